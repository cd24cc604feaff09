"""Times first runs, cached reruns, growth, memory and start-up.

Run with `python benchmarks/reruns.py [reruns|growth|memory|start-up ...]`, on Linux. Runs are whole processes, with a
new cache. Processor time includes the workers'.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import asymptotix as ax
from asymptotix.runtime import client

CLAIMS = Path(__file__).parent.parent / "tests/search/claims.jsonl"
COMMAND = str(Path(sys.executable).with_name("asymptotix"))
FAMILIES = [
    ("log(1 + {k}*x) <= {k}*x", "x >= 0"),
    ("exp({k}*x) >= 1 + {k}*x + {k}**2*x**2/2", "x >= 0"),
    ("x**2 + {k}**2*y**2 >= 2*{k}*x*y", ""),
    ("Integral(x*exp(-{k}*x), (x, 0, oo)) == 1/{k}**2", ""),
    ("Sum(j + {k}, (j, 1, n)) == n*(n + 1)/2 + {k}*n", "n >= 1"),
]

Assertion = tuple[str, str]


def generated(count: int) -> list[Assertion]:
    """Claims that all differ."""
    return [(text.format(k=k), where) for k in range(2, count // len(FAMILIES) + 2) for text, where in FAMILIES]


def timed(*command: str, cache: str = "") -> tuple[float, float, str]:
    """Seconds on the clock and of processor time, and the output."""

    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    started, before = time.perf_counter(), used()
    done = subprocess.run(command, env={**os.environ, "ASYMPTOTIX_CACHE_DIR": cache}, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return time.perf_counter() - started, used() - before, done.stdout


def twice(name: str, claims: list[Assertion]) -> list[str]:
    """Print the times of a first run and of a rerun, and return the statuses."""
    lines = [f"paper.claim('c{n}', {text!r}, where={where!r})" for n, (text, where) in enumerate(claims)]
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "paper.py")
        script.write_text("\n".join(["import asymptotix as ax", "paper = ax.Derivation('paper')", *lines]))
        first, again = (timed(COMMAND, "check", "--json", str(script), cache=folder) for _ in range(2))
    assert first[2] == again[2], "the cache changed the output"
    print(
        f"{len(claims):5} {name:10} first {first[0]:5.1f} s ({first[1]:5.1f} processor), "
        f"rerun {again[0]:5.1f} s ({again[1]:5.1f}), ratio {first[0] / again[0]:.1f} ({first[1] / again[1]:.1f})"
    )
    return [claim["status"] for claim in json.loads(first[2])["claims"]]


def reruns() -> None:
    claims = [(claim["statement"], claim.get("where", "")) for claim in map(json.loads, CLAIMS.open())]
    usable = []
    for text, where in claims:
        try:
            usable.append((text, where, ax.check(text, where=where).certificate is not None))
        except ax.InputError:  # the set has conditions that allow no point
            continue
    twice("settled", [(text, where) for text, where, is_settled in usable if is_settled])
    twice("all", [(text, where) for text, where, _ in usable])


def growth() -> None:
    for count in (200, 2000):
        assert set(twice("generated", generated(count))) == {"proved"}


def memory() -> None:
    def megabytes(pid: int) -> int:
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() >> 20

    for number, (text, where) in enumerate(generated(10_000), 1):
        assert ax.check(text, where=where)
        if number % 2000 == 1999:
            with client.borrowed() as worker:
                print(
                    f"{number:6} checks: caller {megabytes(os.getpid())} MB, worker {megabytes(worker.process.pid)} MB"
                )


def start_up() -> None:
    pairs = [(["--help"], "pass"), (["check", "exp(x) >= 1 + x"], "import sympy")]
    for arguments, code in pairs:
        runs = [(timed(COMMAND, *arguments), timed(sys.executable, "-c", code)) for _ in range(15)]
        for kind, name in enumerate(("clock", "processor")):
            ours, theirs = (median(run[side][kind] for run in runs) for side in (0, 1))
            print(f"{' '.join(arguments)}: {ours:.3f} s of {name} time, {ours / theirs:.1f} times python -c {code!r}")


if __name__ == "__main__":
    PARTS = {"reruns": reruns, "growth": growth, "memory": memory, "start-up": start_up}
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
