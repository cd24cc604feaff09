"""Time limits hold inside native code, wherever the call comes from."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import asymptotix as ax
from asymptotix.runtime import client

SLOW_IN_FLINT = "re(zeta(1/2 + 10**19*I)) > 0"

# Z3's own work limit would end a real query, so the worker is given a task that has none.
ENDLESS_IN_Z3 = """
import sys

if "-c" in sys.orig_argv:
    import z3
    from asymptotix.search import tasks

    def pigeonhole():
        holes = range(40)
        places = [[z3.Bool(f"{pigeon} {hole}") for hole in holes] for pigeon in range(41)]
        solver = z3.Solver()
        solver.add(*map(z3.Or, places))
        solver.add(*(z3.AtMost(*(row[hole] for row in places), 1) for hole in holes))
        open("entered", "w").close()
        return str(solver.check())

    tasks.pigeonhole = pigeonhole
"""


def test_a_time_limit_holds_inside_flint_and_the_next_call_works():
    verdict = ax.check(SLOW_IN_FLINT, timeout=0.5)
    assert verdict.status == "undecided"
    assert "ran out of time after 0.5 s" in verdict.explain()
    assert ax.check("pi > 3")


def test_a_time_limit_holds_inside_z3(python, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(ENDLESS_IN_Z3)
    (tmp_path / "main.py").write_text("from asymptotix.runtime.client import run\nrun('pigeonhole', timeout=2)\n")
    done = python("main.py", cwd=tmp_path, PYTHONPATH=tmp_path / "site")
    assert ": it ran out of time" in done.err.splitlines()[-1]  # a TimedOut, or its subclass on a busy machine
    assert (tmp_path / "entered").exists()


def test_a_call_with_no_verdict_raises_when_time_is_up():
    with pytest.raises(ax.TimedOut):
        ax.expand("exp(sin(gamma(1 + x)))", limit="x -> 0+", terms=100, timeout=0.05)


def test_a_script_needs_no_main_guard_and_stray_modules_are_ignored(python, tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work/z3.py").write_text("raise SystemExit('the wrong z3')")
    (tmp_path / "main.py").write_text(
        "import asymptotix as ax\n"
        "print('once')\n"
        f"print(ax.check({SLOW_IN_FLINT!r}, timeout=0.3).status, ax.check('x**2 + y**2 >= x*y').status)\n"
    )
    assert python("../main.py", cwd=tmp_path / "work") == (0, "once\nundecided proved\n", "")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_daemon_gets_a_worker_of_its_own(python, tmp_path):
    (tmp_path / "main.py").write_text(
        "import multiprocessing, asymptotix as ax\n"
        "def status(text): return str(ax.check(text, timeout=0.5).status)\n"
        "ax.check('pi > 3')\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n"
        f"    print(*pool.map(status, [{SLOW_IN_FLINT!r}]), ax.check('pi < 3').status)\n"
    )
    assert python("main.py", cwd=tmp_path).out == "undecided refuted\n"


def test_threads_get_their_own_answers_while_one_runs_out_of_time():
    calls = [(SLOW_IN_FLINT, 1), *((f"{n} > 4", 60) for n in range(10))]
    with ThreadPoolExecutor(3) as pool:
        statuses = list(pool.map(lambda call: ax.check(call[0], timeout=call[1]).status, calls))
    assert statuses == ["undecided", *["refuted"] * 5, *["proved"] * 5]


def test_a_worker_that_died_while_idle_is_replaced():
    assert ax.check("pi > 3")
    for worker in client._idle:
        worker.process.kill()
        worker.process.wait()
    assert ax.check("pi > 3")


def test_a_worker_is_replaced_after_many_tasks_so_that_memory_stays_flat():
    with client.borrowed() as worker:
        worker.tasks = client._MAX_TASKS - 1
    assert ax.check("pi > 3")
    assert worker.process.poll() is not None
    assert ax.check("pi > 3")


@pytest.mark.parametrize("timeout", [float("inf"), np.float32(60), 60])
def test_any_positive_number_is_a_timeout(timeout):
    assert ax.check("pi > 3", timeout=timeout)


@pytest.mark.parametrize("timeout", [0, -1, None, "10", True, float("nan")])
def test_nothing_else_is(timeout):
    with pytest.raises(ax.InputError, match="positive number"):
        ax.check("pi > 3", timeout=timeout)
