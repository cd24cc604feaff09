"""Runs every benchmark, each in a process of its own, and gives its time and the peak memory of any one process.

Run with `python benchmarks/everything.py [NAME ...]`, on Linux and on an idle machine.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(__file__).parent
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# The campaigns look for faults, and measure no speed.
NAMES = [
    "claims",
    "long_claims",
    "expansions",
    "general",
    "first_order",
    "evaluators",
    "regret",
    "geometry",
    "rates",
    "margin",
    "papers",
    "reruns",
    "reviews",
    "unmarked",
    "reports",
]


def run(name: str) -> bool:
    print(f"\n== {name} ==", flush=True)
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, FOLDER / f"{name}.py"], env={**os.environ, **ONE_THREAD})
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    failure = " It failed." * bool(process.returncode)
    print(f"{name} took {time.perf_counter() - started:.0f} s, and at most {usage.ru_maxrss >> 10} MB.{failure}")
    return not process.returncode


if __name__ == "__main__":
    sys.exit(not all([run(name) for name in sys.argv[1:] or NAMES]))  # noqa: C419
