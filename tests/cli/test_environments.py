"""Unusual surroundings: damaged caches, no home folder, closed pipes, narrow locales and GitHub's limits."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

CLAIM = '[[claim]]\nid = "c{0}"\ntitle = "Szegő ≤ α"\nstatement = "α**2 >= {0}"\n'
COMPILED = """
from asymptotix.support.compiling import compiled

@compiled
def shifted(x):
    return x + 0x1122334455

print(hex(shifted(1)), sum(shifted.stats.cache_hits.values()))
"""
# As in a container whose user has no entry in /etc/passwd.
HOMELESS = """
import os, pwd
for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "MPLCONFIGDIR", "NUMBA_CACHE_DIR", "ASYMPTOTIX_CACHE_DIR"):
    os.environ.pop(name, None)
pwd.getpwuid = {}.__getitem__
"""
NUMBER = (0x1122334455).to_bytes(5, "little")
DAMAGES = [
    ("*.nbi", lambda content: b""),
    ("*.nbi", lambda content: content[:-9]),
    ("*.nbc", lambda content: content[: len(content) // 2]),
    ("*.nbc", lambda content: content.replace(NUMBER, NUMBER[::-1])),  # still a pickle, and still runs
]


def asymptotix(*arguments, cwd, variables=(), **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    command = [sys.executable, "-m", "asymptotix", *arguments]
    return subprocess.run(command, cwd=cwd, env=os.environ | dict(variables), timeout=120, **streams)


def test_damaged_machine_code_is_rebuilt(python, tmp_path):
    def run():
        return python("shifting.py", cwd=tmp_path, NUMBA_CACHE_DIR=tmp_path / "cache")

    (tmp_path / "shifting.py").write_text(COMPILED)
    built, loaded = (0, "0x1122334456 0\n", ""), (0, "0x1122334456 1\n", "")
    assert run() == built
    for pattern, damage in DAMAGES:
        (path,) = tmp_path.rglob(pattern)
        path.write_bytes(damage(path.read_bytes()))
        assert run() == built
    assert run() == loaded


def test_with_no_home_folder_everything_runs_and_leaves_nothing(python, tmp_path):
    (tmp_path / "__pycache__").touch()  # so that nothing can be kept beside the code
    (tmp_path / "claims.toml").write_text(CLAIM.format(0), encoding="utf-8")
    commands = """
from asymptotix.cli import main
assert main(["graph", "claims.toml", "--out", "graph.svg"]) == 0
os.environ["ASYMPTOTIX_CACHE_DIR"] = "~/cache"
assert main(["check", "claims.toml"]) == 0
"""
    (tmp_path / "homeless.py").write_text(HOMELESS + COMPILED + commands)
    done = python("homeless.py", cwd=tmp_path)
    assert done.status == 0, done
    assert sorted(os.listdir(tmp_path)) == ["__pycache__", "claims.toml", "graph.svg", "homeless.py"]


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize("command", ["--help", "--version", "init", "check x**2>=0"])
def test_a_closed_pipe_is_a_clear_error(command, closed_pipe, tmp_path):
    settings = {"cwd": tmp_path, "variables": {"PYTHONUNBUFFERED": ""}, "stdout": closed_pipe}
    done = asymptotix(*command.split(), **settings)
    unheard = asymptotix(*command.split(), **settings, stderr=closed_pipe)
    assert done.returncode == unheard.returncode == 141
    assert done.stderr == b"asymptotix: cannot write the output: the program that reads it has closed the pipe\n"


@pytest.mark.parametrize("command", ["check x**2>=0 --junit a.xml", "regret --rounds 4 --dimension 2 --plot a.svg"])
def test_a_closed_pipe_costs_no_file(command, closed_pipe, tmp_path):
    done = asymptotix(*command.split(), cwd=tmp_path, variables={"PYTHONUNBUFFERED": "1"}, stdout=closed_pipe)
    assert (done.returncode, os.listdir(tmp_path)) == (141, command.split()[-1:])


def test_closed_streams(tmp_path):
    done = asymptotix("check", "x**2 >= 0", cwd=tmp_path, preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (2, b"asymptotix: cannot write the output: it is closed\n")
    done = asymptotix("check", "x**2 >= 0", "--json", cwd=tmp_path, preexec_fn=lambda: os.close(2))
    assert (done.returncode, json.loads(done.stdout)["claims"][0]["status"]) == (0, "proved")


@pytest.mark.parametrize("encoding", ["ascii", "latin-1"])
def test_json_is_utf_8_and_plain_output_survives_in_any_locale(encoding, tmp_path):
    (tmp_path / "claims.toml").write_text(CLAIM.format(0), encoding="utf-8")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": encoding}
    printed = asymptotix("check", "claims.toml", "--json", cwd=tmp_path, variables=locale).stdout
    assert json.loads(printed.decode("utf-8"))["claims"][0]["title"] == "Szegő ≤ α"
    plain = asymptotix("check", "claims.toml", cwd=tmp_path, variables=locale)
    assert plain.returncode == 0 and rb"\u03b1**2 >= 0" in plain.stdout


@pytest.mark.parametrize(
    ("system", "machine", "is_capped"),
    [("darwin", "x86_64", True), ("darwin", "arm64", False), ("linux", "x86_64", False)],
)
def test_only_intel_macs_are_held_to_the_last_numba_with_a_wheel_for_them(system, machine, is_capped, root):
    listed = map(Requirement, tomllib.loads((root / "pyproject.toml").read_text())["project"]["dependencies"])
    platform = {"sys_platform": system, "platform_machine": machine}
    ranges = [r.specifier for r in listed if r.name == "numba" and (not r.marker or r.marker.evaluate(platform))]
    assert all("0.62.1" in allowed for allowed in ranges)
    assert any("0.63.0" not in allowed for allowed in ranges) == is_capped


def test_the_tenth_annotation_lists_the_failures_that_github_would_drop(cli, run_pytest, monkeypatch):
    Path("claims.toml").write_text("".join(CLAIM.format(n) for n in range(1, 13)), encoding="utf-8")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    for done in (cli("check", "claims.toml"), run_pytest()):
        *first, last = [line for line in done.out.splitlines() if line.startswith("::error")]
        assert len(first) == 9 and all("file=claims.toml" in line for line in first)
        assert last.startswith("::error title=3 more failures::")
        assert last.count("%0Aclaims.toml:") == 3
