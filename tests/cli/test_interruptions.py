"""Signals, forks and full disks lose nothing and leave nothing behind."""

import errno
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import asymptotix as ax
from asymptotix.errors import NoAnswer
from asymptotix.output.report.writing import write_report
from asymptotix.runtime import client
from asymptotix.support import files
from tests.output.test_report import contents
from tests.output.test_report_files import run_of
from tests.runtime.test_parallel import SLOW, facts_of, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
WAIT = "def wait(): open('waiting', 'w').close(); time.sleep(600)"
STAGES = {
    "checking": f"paper.claim('slow', {SLOW!r}, timeout=600)",
    "plotting": "paper.figure('sketch', wait, caption='')",
    "typesetting": "",
    "moving": "replace = os.replace; os.replace = lambda *paths: [replace(*paths), os.kill(0, {number})]",
}


@pytest.fixture(autouse=True)
def without_tex(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture(scope="module")
def runs():
    return run_of(2), run_of(3)


@pytest.fixture
def start(tmp_path):
    """Starts Python in a process group of its own, with the signals that a terminal would give it."""
    started = []

    def launch(code, *arguments):
        prelude = "import os, signal, sys, time; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        command = [sys.executable, "-c", prelude + code, *map(str, arguments)]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        started.append(subprocess.Popen(command, cwd=tmp_path, text=True, process_group=0, **pipes))
        return started[-1]

    yield launch
    for process in started:
        with process, suppress(ProcessLookupError):
            if group_of(process):
                os.killpg(process.pid, signal.SIGKILL)


def group_of(process):
    """The ticks that each living process of a group has used."""
    facts = {int(pid): facts_of(pid) for pid in os.listdir("/proc") if pid.isdigit()}
    return {pid: int(f[11]) for pid, f in facts.items() if f[0] != "Z" and f[2] == str(process.pid)}


def fake_tex(folder, code):
    (folder / "pdflatex").write_text(f"#!{sys.executable}\nimport os, time\n{code}\n")
    (folder / "pdflatex").chmod(0o755)


def no_space(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    ("stage", "name", "send"),
    [
        ("checking", "SIGTERM", os.kill),
        ("plotting", "SIGINT", os.killpg),
        ("typesetting", "SIGINT", os.killpg),
        ("typesetting", "SIGTERM", os.kill),
        ("typesetting", "SIGKILL", os.kill),
        ("moving", "SIGTERM", None),
    ],
)
def test_a_signal_leaves_a_whole_report_and_nothing_else(stage, name, send, start, script, tmp_path, runs):
    out, number, waiting = tmp_path / "reports", signal.Signals[name], tmp_path / "waiting"
    write_report(runs[1], tmp_path / "new")
    write_report(runs[0], out)
    expected = contents(tmp_path / "new" if stage == "moving" else out)
    if stage == "typesetting":  # it prints as it goes, like the real one
        fake_tex(tmp_path, f"open({str(waiting)!r}, 'w')\nwhile True: print(flush=True); time.sleep(0.05)")
    path = script("import os, time", WAIT, "paper.claim('above-3', 'pi > 3')", STAGES[stage].format(number=number))
    process = start("from asymptotix.cli import main; sys.exit(main())", "report", path, "--jobs=1", "--no-cache")
    if stage == "checking":
        until(lambda: any(ticks > 50 for pid, ticks in group_of(process).items() if pid != process.pid))
    elif stage != "moving":
        until(waiting.exists)
    if send:
        send(process.pid, number)
    ending = (130, "asymptotix: interrupted\n") if name == "SIGINT" else (-number, "")
    complaint = process.communicate(timeout=120)[1]
    assert (process.returncode, complaint) == ending
    until(lambda: not group_of(process))
    if name == "SIGKILL":
        (tmp_path / "pdflatex").unlink(missing_ok=True)
        assert {file: text for file, text in contents(out).items() if not str(file).startswith(".")} == expected
        write_report(runs[0], out)
    assert contents(out) == expected
    assert not list(out.glob(".*"))


def test_only_abandoned_scratch_folders_are_cleared(tmp_path):
    for name in (".asymptotix-cache", f"{files._SCRATCH}abandoned"):
        files.write_atomically(tmp_path / name / "file", "text", make_folder=True)
    with files.scratch_folder(tmp_path) as busy:
        (busy / "draft").touch()
        files.clear_abandoned(tmp_path)
        assert set(contents(tmp_path)) == {Path(".asymptotix-cache/file"), Path(busy.name, "draft")}


@pytest.mark.parametrize("failing", [0, 3])
def test_a_move_that_fails_brings_the_last_report_back(failing, tmp_path, monkeypatch, runs):
    write_report(runs[0], tmp_path)
    (tmp_path / "paper.json").unlink()
    before, moves = contents(tmp_path), [os.replace] * failing + [no_space] + [os.replace] * 10
    monkeypatch.setattr(os, "replace", lambda *paths: moves.pop(0)(*paths))
    with pytest.raises(ax.InputError, match="No space left"):
        write_report(runs[1], tmp_path)
    assert contents(tmp_path) == before


def test_a_signal_that_ends_pdflatex_is_named(tmp_path, runs):
    fake_tex(tmp_path, "print('This is pdfTeX', flush=True); os.kill(os.getpid(), 9)")
    with pytest.raises(ax.InputError, match=r"failed on paper\.tex: Killed$"):
        write_report(runs[0], tmp_path / "out")
    assert not os.listdir(tmp_path / "out")


@pytest.mark.parametrize(
    "command",
    ["check pi>3 --certificate a.json", "check paper.py --junit a.xml", "macros paper.py --out a.tex",
     "graph paper.py --out a.svg"],
)  # fmt: skip
def test_a_full_disk_leaves_the_last_file_and_the_cache_clean(command, cli, script, tmp_path, monkeypatch):
    script("paper.claim('a', 'pi > 3')", "paper.expand('b', 'sin(x)', limit='x -> 0+', terms=1, export='b')")
    assert cli(*command.split()).status == 0
    before, write = contents(tmp_path), Path.write_bytes
    monkeypatch.setenv("ASYMPTOTIX_CACHE_DIR", str(tmp_path / "cache"))
    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", lambda path, content: no_space(write(path, content[:10])))
        done = cli(*command.split())
    assert (done.status, done.err) == (2, f"asymptotix: cannot write {command.split()[-1]}: No space left on device\n")
    assert contents(tmp_path) == before
    assert not list(tmp_path.rglob(".asymptotix-*"))


def test_a_full_disk_under_the_standard_output_gives_a_message(start):
    redirect = "os.dup2(os.open('/dev/full', os.O_WRONLY), 1)\n"
    process = start(redirect + "from asymptotix.cli import main; sys.exit(main())", "check", "pi > 3", "--json")
    assert process.communicate(timeout=120)[1] == "asymptotix: cannot write the output: No space left on device\n"
    assert process.returncode == 2


def test_a_worker_outlasts_an_interrupt_while_it_starts(capfd):
    worker = client.Worker()
    try:
        worker.process.send_signal(signal.SIGINT)
        with pytest.raises(ax.CertificateError):
            worker.call("verify", ({},), 60)
    finally:
        worker.stop()
    assert not capfd.readouterr().err


def test_a_worker_killed_while_it_starts_is_no_fault_of_ours(monkeypatch):
    monkeypatch.setattr(client, "_START", "import os; os.kill(os.getpid(), 9)")
    with pytest.raises(NoAnswer, match="died"):
        client.Worker().call("verify", ({},), 60)


def test_a_forked_child_can_check_and_does_not_keep_its_parents_worker_alive(start):
    process = start(
        "import asymptotix as ax; from asymptotix.runtime import client\n"
        "ax.check('pi > 3'); worker = client._idle[0].process.pid\n"
        "if os.fork(): time.sleep(600)\n"
        "print(worker, flush=True); input(); print(ax.check('pi < 3').status)\n"
    )
    worker = int(process.stdout.readline())
    process.kill()
    until(lambda: worker not in group_of(process))
    assert process.communicate("\n", timeout=120) == ("refuted\n", "")
