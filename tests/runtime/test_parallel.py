"""Several lemmas at once give the same results, and a run that is cut short leaves nothing behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import asymptotix as ax
from asymptotix.derivation.runner import check_derivation
from asymptotix.output.report.writing import write_report
from asymptotix.runtime.session import Session
from tests.output.test_report import contents

SLOW = "re(zeta(1/2 + 10**19*I)) > 0"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def facts_of(pid):
    """The fields of a process that follow its name: 0 is its state, 1 its parent, and 11 its time in ticks."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return ["Z", "0"]


def children_of(pid):
    return [int(name) for name in os.listdir("/proc") if name.isdigit() and facts_of(name)[1] == str(pid)]


def test_reports_are_the_same_for_any_number_of_jobs_and_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    paper = ax.Derivation("paper")
    paper.claim("early", "pi > 3", uses="late")
    for k in range(1, 4):
        value = paper.evaluate(f"value-{k}", f"Integral(x**{k}*exp(-a*x), (x, 0, oo))", where="a > 0")
        paper.erratum(f"sign-{k}", printed=f"{value} < 1", corrected=f"{value} > 0")
    paper.claim("late", "log(1 + x) <= x", where="x > -1", uses="sign-2-printed")
    for name, options in {"one": {"jobs": 1, "cache": False}, "three": {"jobs": 3}, "again": {"jobs": 2}}.items():
        write_report(check_derivation(paper, **options), tmp_path / name)
    assert contents(tmp_path / "one") == contents(tmp_path / "three") == contents(tmp_path / "again")


def test_a_slow_lemma_holds_up_only_those_that_use_it():
    paper, started = ax.Derivation("paper"), []
    paper.claim("slow", SLOW, timeout=1)
    paper.claim("user", "pi > 3", uses="slow")
    paper.claim("other", "pi > 2")
    lemmas = check_derivation(paper, started.append, jobs=2).lemmas
    assert started == ["slow", "other", "user"]
    assert "ran out of time after 1 s" in lemmas["slow"].result.explain()
    assert [checked.overall for checked in lemmas.values()] == ["undecided", "undecided", "proved"]


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_error_is_that_of_the_first_bad_lemma(jobs):
    paper = ax.Derivation("paper")
    paper.claim("first", "x > 0", where="x < x", uses=[paper.evaluate("before", "Integral(exp(-x**2), (x, 0, oo))")])
    paper.claim("second", "x == O(1)")
    with pytest.raises(ax.InputError, match="lemma first"):
        check_derivation(paper, jobs=jobs, cache=False)


def test_jobs_never_run_python_side_by_side():
    inside = threading.Lock()

    def job(number):
        for _ in range(2):
            assert inside.acquire(blocking=False)
            time.sleep(0.005)
            inside.release()
            assert ax.check("pi > 3")
        return number

    with Session(2) as session:
        assert session.map(job, range(6)) == list(range(6))


@pytest.mark.parametrize("jobs", [0, -1, 1.5, "2", True, 10**6])
def test_a_bad_number_of_jobs_is_refused(jobs):
    paper = ax.Derivation("paper")
    paper.claim("a", "pi > 3")
    with pytest.raises(ax.InputError, match="number of jobs"):
        check_derivation(paper, jobs=jobs)


@pytest.fixture
def busy(tmp_path):
    """A run with two workers deep inside FLINT, and their process ids."""
    (tmp_path / "main.py").write_text(
        "import signal, asymptotix as ax\n"
        "from asymptotix.derivation.runner import check_derivation\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "paper = ax.Derivation('paper')\n"
        f"for id in 'ab': paper.claim(id, {SLOW!r}, timeout=1000)\n"
        "paper.claim('c', 'pi > 3')\n"
        "try: print(check_derivation(paper, jobs=2).counts, flush=True)\n"
        "except KeyboardInterrupt: print('interrupted', flush=True)\n"
        "input()\n"
        "print(ax.check('pi > 3').status)\n"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "main.py"], cwd=tmp_path, text=True, **pipes) as process:
        try:
            until(lambda: sum(int(facts_of(pid)[11]) > 50 for pid in children_of(process.pid)) == 2)
            yield process, children_of(process.pid)
        finally:
            process.kill()


@on_linux
def test_an_interrupt_ends_the_workers_and_the_next_call_works(busy):
    process, _ = busy
    process.send_signal(signal.SIGINT)
    assert process.stdout.readline() == "interrupted\n"
    assert not children_of(process.pid)
    assert process.communicate("\n", timeout=60) == ("proved\n", "")


@on_linux
def test_workers_end_with_a_caller_that_is_killed(busy):
    process, workers = busy
    process.kill()
    assert until(lambda: all(facts_of(pid)[0] == "Z" for pid in workers))


@on_linux
def test_a_killed_worker_costs_only_its_own_lemma(busy):
    process, workers = busy
    for pid in workers:
        os.kill(pid, signal.SIGKILL)
    assert process.communicate("\n", timeout=60) == ("1 proved, 2 undecided\nproved\n", "")
