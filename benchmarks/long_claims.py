"""CPU time and peak memory of `check` on claims with N summands or conditions, each in a new process.

Run with `python benchmarks/long_claims.py [N ...]`, on Linux.
"""

import atexit
import resource
import subprocess
import sys

# The summand, the rest of the claim, the condition on each index, and the right status.
CLAIMS = [
    ("x#**2", ">= 0", "", "proved"),
    ("(x# - 1)**2", ">= 0", "", "proved"),
    ("Abs(x#)", ">= 0", "", "proved"),
    ("log(1 + x#**2)", ">= 0", "", "proved"),
    ("x#*y#", ">= 0", "x# >= 0, y# >= 0", "proved"),
    ("x#**2", ">= x1**2", "", "proved"),
    ("x#**2", ">= 1", "", "refuted"),
    ("sqrt(x# - y#)", ">= 0", "x# >= y#", "proved"),
]


def print_usage() -> None:
    caller, worker = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    seconds = sum(usage.ru_utime + usage.ru_stime for usage in (caller, worker))
    print(f"{seconds:.1f} s, {max(caller.ru_maxrss, worker.ru_maxrss) >> 10} MB")


def measure(place: int, count: int) -> None:
    atexit.register(print_usage)  # before asymptotix registers the end of its worker, so that it runs after that
    import asymptotix as ax

    summand, rest, condition, status = CLAIMS[place]
    total = " + ".join(summand.replace("#", str(n)) for n in range(1, count + 1))
    where = ", ".join(condition.replace("#", str(n)) for n in range(1, count + 1) if condition)
    verdict = ax.check(f"{total} {rest}", where=where, timeout=120)
    if verdict.status != status:
        print(f"{verdict.status}, and not {status}:", end=" ")


def main(counts: list[str]) -> None:
    print("N", *counts, sep=" | ")
    for place, (summand, rest, condition, _) in enumerate(CLAIMS):
        commands = ([sys.executable, __file__, "--one", str(place), count] for count in counts)
        figures = [subprocess.check_output(command, text=True).strip() for command in commands]
        print(f"sum of {summand} {rest}" + (f", where {condition}" if condition else ""), *figures, sep=" | ")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--one", place, count]:
            measure(int(place), int(count))
        case counts:
            main(counts or ["1000", "2000", "4000"])
