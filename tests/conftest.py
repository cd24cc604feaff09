"""Fixtures for the tests that use asymptotix from outside."""

import gc
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

import asymptotix as ax
from asymptotix.cli import main
from tests import costs

ROOT = Path(__file__).parent.parent

# The tests fill every core already. Further threads of BLAS would spin, which triples the cost of some.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
gc.set_threshold(20_000)


class Done(NamedTuple):
    status: int
    out: str
    err: str


def _python(*arguments, cwd, **variables):
    environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=600)
    return Done(done.returncode, done.stdout, done.stderr)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the slow tests, and keeps each file on one worker, so that no fixture is built twice.

    The tests of the papers share a worker too. They take longest, so they start first.
    """
    ours = [item for item in items if isinstance(item, pytest.Function) and item.path.is_relative_to(costs.TESTS)]
    for item in costs.slow_among(ours):
        item.add_marker(pytest.mark.slow)
    papers = set(filter(costs.checks_the_papers, ours))
    for item in ours:
        item.add_marker(pytest.mark.xdist_group(costs.group_of(item)))
    items.sort(key=lambda item: (item not in papers, "report" not in getattr(item, "fixturenames", ())))


def pytest_collection_finish():
    gc.freeze()  # the tests and their modules stay, and each full collection would walk them


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["ASYMPTOTIX_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session", autouse=True)
def outside_github_actions():
    for name in ("GITHUB_ACTIONS", "GITHUB_WORKSPACE"):
        os.environ.pop(name, None)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def python():
    """Runs Python in a new process. Keywords other than `cwd` are environment variables."""
    return _python


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command line in this process, in the test's own empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return Done(status, *capsys.readouterr())

    return run


@pytest.fixture
def run_pytest(tmp_path):
    """Runs pytest in the test's own folder, with no plugin but ours, whether or not that is installed."""
    command = "-m", "pytest", "-p", "asymptotix.pytest_plugin"
    return lambda *arguments: _python(*command, *arguments, cwd=tmp_path, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1)


@pytest.fixture
def script(tmp_path):
    """Writes a derivation's script, whose lines can use `paper`, and returns its path."""

    def write(*lines, name="paper"):
        path = tmp_path / f"{name}.py"
        head = ["import asymptotix as ax", f"paper = ax.Derivation({name!r})"]
        path.write_text("\n".join([*head, *lines, ""]), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    """The folder that the four scripts write, in a copy of `derivations`.

    Other tests fill the other cores, and a second worker would prove the standard lemmas again."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copytree(ROOT / "derivations", folder / "derivations")
    for script in sorted(folder.glob("derivations/*.py")):
        done = _python(script, "--jobs", 1, cwd=folder, PYTHONHASHSEED=1)
        assert done.status == 0, done
    return folder / "reports"


@pytest.fixture(scope="session")
def checked_paper():
    """The run of a built-in derivation, by name. After `report`, its certificates come from the cache."""
    from asymptotix.derivation.loading import derivations_of

    return cache(lambda name: ax.check_derivation(*derivations_of(name), jobs=1, cache=True))
