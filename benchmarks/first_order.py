"""One step of first-order methods, proved for all parameters beside PEPit's solution of one instance.

Run with `python benchmarks/first_order.py`, after `pip install PEPit` for the peer. Times are seconds on the clock.
Each repeat gives the constant a new name, so that no answer is remembered. Our time is that of a whole verdict: the
proof, a confirmed instance of its conditions, and a search for a counterexample. A cold start is a new process that
settles the first step.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from statistics import median
from typing import Any, NamedTuple

LET = "vector x, y, z, u, v, w; function f(x)"
REPEATS = 5
L, M, C, K = 1.0, 0.1, 0.9, 3.0


class Step(NamedTuple):
    """`excess` is the left side less the right, in PEPit's terms. Its worst case is 0 if the step is true."""

    claim: str
    where: str
    modulus: float
    excess: Callable[..., Any]


def decrease(f: Any, x: Any, _v: Any, _z: Any) -> Any:
    return f(x - C * f.gradient(x)) - f(x) + C / 2 * f.gradient(x) ** 2


def contraction(f: Any, x: Any, _v: Any, z: Any) -> Any:
    return (x - C * f.gradient(x) - z) ** 2 - (1 - C * M) * (x - z) ** 2


def values(f: Any, x: Any, _v: Any, z: Any) -> Any:
    return f(x - f.gradient(x) / L) - f(z) - (1 - M / L) * (f(x) - f(z))


def potential(f: Any, x: Any, _v: Any, z: Any) -> Any:
    y = x - f.gradient(x) / L
    return (K + 1) * (f(y) - f(z)) - K * (f(x) - f(z)) + L / 2 * ((y - z) ** 2 - (x - z) ** 2)


def acceleration(f: Any, x: Any, v: Any, z: Any) -> Any:
    u = (1 - 1 / K) * x + v / K
    y, w = u - f.gradient(u) / L, v - K * f.gradient(u) / L
    return K**2 * (f(y) - f(z)) - (K**2 - K) * (f(x) - f(z)) + L / 2 * ((w - z) ** 2 - (v - z) ** 2)


STEPS = [
    Step("f(y) <= f(x) - c/2*norm(grad(f, x))**2", "Smooth(f, L), 0 < c <= 1/L, y == x - c*grad(f, x)", 0, decrease),
    Step(
        "norm(y - z)**2 <= (1 - c*m)*norm(x - z)**2",
        "Smooth(f, L), StronglyConvex(f, m), m > 0, 0 < c <= 1/L, y == x - c*grad(f, x), z in ArgMin(f(u), u)",
        M,
        contraction,
    ),
    Step(
        "f(y) - f(z) <= (1 - m/L)*(f(x) - f(z))",
        "Smooth(f, L), StronglyConvex(f, m), 0 < m <= L, y == x - grad(f, x)/L",
        M,
        values,
    ),
    Step(
        "(k + 1)*(f(y) - f(z)) + L/2*norm(y - z)**2 <= k*(f(x) - f(z)) + L/2*norm(x - z)**2",
        "Smooth(f, L), Convex(f), L > 0, k >= 0, y == x - grad(f, x)/L",
        0,
        potential,
    ),
    Step(
        "t**2*(f(y) - f(z)) + L/2*norm(w - z)**2 <= (t**2 - t)*(f(x) - f(z)) + L/2*norm(v - z)**2",
        "Convex(f), Smooth(f, L), L > 0, t >= 1, u == (1 - 1/t)*x + v/t, y == u - grad(f, u)/L, "
        "w == v - t*grad(f, u)/L",
        0,
        acceleration,
    ),
]


def prove(step: Step, repeat: int) -> None:
    import asymptotix as ax  # a cold start loads only the tool that it times

    claim, where = (text.replace("L", f"L{repeat}") for text in (step.claim, step.where))
    verdict = ax.check(claim, let=LET, where=where)
    assert verdict, verdict.explain()


def solve(step: Step, _repeat: int) -> None:
    from PEPit import PEP
    from PEPit.functions import SmoothStronglyConvexFunction

    problem = PEP()
    f = problem.declare_function(SmoothStronglyConvexFunction, L=L, mu=step.modulus)
    z, x, v = f.stationary_point(), problem.set_initial_point(), problem.set_initial_point()
    problem.set_initial_condition((x - z) ** 2 + (v - z) ** 2 <= 1)
    problem.set_performance_metric(step.excess(f, x, v, z))
    assert abs(problem.solve(verbose=0)) < 1e-3


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def compare(tools: list[str]) -> None:
    def row(name: str, ours: float, *theirs: float) -> None:
        print(
            f"{name:14} asymptotix {ours:6.3f} s",
            *(f"PEPit {each:6.3f} s, ratio {ours / each:5.2f}" for each in theirs),
        )

    for step in STEPS:
        times = ([seconds(partial(TOOLS[tool], step, k)) for k in range(1 + REPEATS)] for tool in tools)
        row(step.excess.__name__, *(median(each[1:]) for each in times))
    starts = (partial(subprocess.run, [sys.executable, __file__, tool], check=True) for tool in tools)
    row("a cold start", *(median(seconds(start) for _ in range(3)) for start in starts))


TOOLS = {"asymptotix": prove, "PEPit": solve}

if __name__ == "__main__":
    if sys.argv[1:]:
        TOOLS[sys.argv[1]](STEPS[0], 0)
    else:
        compare([tool for tool in TOOLS if find_spec(tool)])
