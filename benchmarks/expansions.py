"""Times `expand` against Maxima and SymPy's `ring_series`, and by the number of terms for each method.

Run with `python benchmarks/expansions.py [FILE]`, with `maxima` on the path. Each line of the file is a JSON object
like those of tests/search/expansions.jsonl, which is the default. Each tool is warm, and sees each problem once.
"""

import json
import re
import select
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

import sympy
from sympy.polys import ring_series

import asymptotix as ax

MAXIMA_SECONDS = 10
WARM_UP = {"expr": "exp(sin(1/y))*gamma(y + 2)/gamma(y)", "limit": "y -> oo", "order": "y**-3"}
METHODS = {
    "function": ("loggamma(n)", "n -> oo"),
    "Watson": ("Integral(exp(-n*t)/(1 + t**2), (t, 0, oo))", "n -> oo"),
    "Laplace": ("Integral(cos(t)**n, (t, 0, pi/2))", "n -> oo"),
    "Mellin": ("Integral(log(1 + exp(-n*sin(t)))*cos(t)**2, (t, 0, pi/2))", "n -> oo"),
    "Euler-Maclaurin": ("Sum(sqrt(k)*log(k), (k, 1, n))", "n -> oo"),
    "Riemann sum": ("Sum(1/sqrt(k*(n - k)), (k, 1, n - 1))", "n -> oo"),
    "peak at an end": ("Sum(factorial(n)/(factorial(n - k)*n**k), (k, 1, n))", "n -> oo"),
    "inner peak": ("Sum(binomial(n, k)**3, (k, 0, n))", "n -> oo"),
    "singularities": ("Coeff((1 - z - sqrt(1 - 2*z - 3*z**2))/(2*z**2), z, n)", "n -> oo"),
    "saddle point": ("Coeff(exp(z + z**2/2), z, n)", "n -> oo"),
}
NAMES = {"pi": "%pi", "E": "%e", "EulerGamma": "%gamma", "oo": "inf", "I": "%i", "loggamma": "log_of_gamma",
         "LambertW": "lambert_w", "Integral": "integrate", "Sum": "sum", "Abs": "abs", "E1": "expintegral_e1",
         "Ei": "expintegral_ei", "digamma": "psi[0]", "uppergamma": "gamma_incomplete"}  # fmt: skip

Problem = dict[str, Any]


def timed(call: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return call(), time.perf_counter() - start


def is_right(found: Any, problem: Problem) -> bool:
    """Whether the answer is the expected one, up to terms within the order asked for."""
    variable, point = (part.strip() for part in problem["limit"].split("->"))

    def gap(size: int) -> Any:
        place = (
            size
            if point == "oo"
            else sympy.sympify(point.rstrip("+-")) + sympy.Rational(-1 if point[-1] == "-" else 1, size)
        )
        values = {**problem.get("params", {}), variable: place}
        expr = (found - sympy.sympify(problem["expected"])) / sympy.sympify(problem["order"])
        return abs(expr.subs({s: sympy.sympify(values[s.name]).evalf(400) for s in expr.free_symbols}).evalf(380))

    with suppress(Exception):
        return not found.has(sympy.Integral, sympy.Sum) and bool(gap(200) < 1e-20 or gap(10**4) <= 1.5 * gap(100))
    return False


class Maxima:
    """One process, which is asked for `taylor` to the power of the order. It is restarted if it stalls."""

    def __init__(self) -> None:
        pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(["maxima", "--very-quiet"], bufsize=0, **pipes)
        self.ask("display2d: false$ linel: 100000$ load(stirling)$ log_of_gamma(x) := log(gamma(x))$ 0")
        self.ask("harmonic(n) := psi[0](n + 1) + %gamma$ 0")
        self.expand(WARM_UP)

    def ask(self, commands: str) -> str:
        assert self.process.stdin and self.process.stdout
        *before, last = commands.split("$")
        self.process.stdin.write("$".join([*before, f'print("<<", string(errcatch({last})), ">>")$\n']).encode())
        reply = b""
        while b">>" not in reply:
            if not select.select([self.process.stdout], [], [], MAXIMA_SECONDS)[0] or b"?" in reply:
                raise TimeoutError
            reply += self.process.stdout.read(1 << 16)
        return reply.decode().rpartition("<<")[2].partition(">>")[0].strip()[1:-1]

    def expand(self, problem: Problem) -> tuple[Any, float]:
        variable, point = (part.strip() for part in problem["limit"].split("->"))
        powers = sympy.sympify(problem["order"]).as_powers_dict()
        depth = abs(powers.get(sympy.Symbol(variable), sympy.S(4)))
        text = re.sub(r"\((\w+), ([^(),]*(?:\([^()]*\))?[^(),]*), ([^,]*?)\)\)", r"\1, \2, \3)", problem["expr"])
        text = f"stirling({text}, 4)" if point == "oo" and "gamma(" in text else text
        text = f"taylor({text}, {variable}, {point.rstrip('+-')}, {int(depth) if depth.is_number else 4})"
        text = re.sub(r"[A-Za-z]\w*", lambda name: NAMES.get(name[0], name[0]), text)
        self.ask(f"forget(facts())$ assume({variable} > 0)")
        reply, seconds = timed(lambda: self.ask(f"ratdisrep({text})"))
        for name, theirs in NAMES.items():
            reply = re.sub(rf"(?<![\w%]){re.escape(theirs)}(?!\w)", name, reply)
        with suppress(Exception):
            return sympy.sympify(reply.replace("^", "**")), seconds
        return None, seconds


def by_asymptotix(problem: Problem) -> tuple[Any, float]:
    with suppress(ax.NoAnswer):
        options = {key: problem.get(key, "") for key in ("limit", "order", "where")}
        result, seconds = timed(lambda: ax.expand(problem["expr"], **options))
        return result.expr, seconds
    return None, 0.0


def against_maxima(problems: list[Problem]) -> None:
    maxima, rows = Maxima(), []
    by_asymptotix(WARM_UP)
    for problem in problems:
        ours = by_asymptotix(problem)
        try:
            theirs = maxima.expand(problem)
        except TimeoutError:
            maxima.process.kill()
            maxima, theirs = Maxima(), (None, 0.0)
        rows.append([seconds if is_right(found, problem) else None for found, seconds in (ours, theirs)])
    maxima.process.kill()
    for place, tool in enumerate(("asymptotix", "Maxima")):
        print(f"{tool}: {sum(row[place] is not None for row in rows)} of {len(rows)} in closed form and right")
    shared = [(ours, theirs) for ours, theirs in rows if ours and theirs]
    print(f"On the {len(shared)} that both get right:")
    for name, measure in (("median", median), ("geometric mean", geometric_mean), ("total", sum)):
        a, b = (measure(times) for times in zip(*shared, strict=True))
        print(f"  {name}: {a * 1e3:.2f} ms against {b * 1e3:.2f} ms, {b / a:.2f} times as fast")


def against_ring_series() -> None:
    """Each of seven runs has a variable of its own, so that neither tool has seen the formula."""

    def theirs(name: str, count: int) -> Any:
        sin, tan, x = ring_series.rs_sin, ring_series.rs_tan, sympy.ring(name, sympy.QQ)[1]
        return tan(sin(x, x, count), x, count) - sin(tan(x, x, count), x, count)

    def both(x: str) -> tuple[float, float]:
        series, their_time = timed(lambda: theirs(x, 67))
        result, our_time = timed(lambda: ax.expand(f"tan(sin({x})) - sin(tan({x}))", limit=f"{x} -> 0+", terms=30))
        assert len(series) == 30 and sympy.sympify(str(result.expr)) == series.as_expr()
        return our_time, their_time

    theirs("t", 9)
    ours, peer = map(median, zip(*map(both, "pquvwxz"), strict=True))
    print(f"30 terms of tan(sin(x)) - sin(tan(x)), median: {ours * 1e3:.1f} ms against {peer * 1e3:.1f} ms")


def by_terms() -> None:
    print(f"{'seconds for terms':20}{5:>8}{20:>8}{50:>8}")
    for method, (expr, limit) in METHODS.items():
        times = (timed(lambda: ax.expand(expr, limit=limit, terms=count, timeout=600))[1] for count in (5, 20, 50))  # noqa: B023
        print(f"{method:20}" + "".join(f"{seconds:8.2f}" for seconds in times), flush=True)


def main() -> None:
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "tests/search/expansions.jsonl"
    against_maxima(list(map(json.loads, path.read_bytes().splitlines())))
    against_ring_series()
    by_terms()


if __name__ == "__main__":
    main()
