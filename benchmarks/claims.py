"""Times `check` against SymPy, claim by claim, in one warm process.

Run with `python benchmarks/claims.py [FILE]`, on Linux or macOS. Each line of the file is a JSON object with
`statement`, `truth` and perhaps `where`; the default is tests/search/claims.jsonl. Each tool sees each claim once.
"""

import json
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

import sympy

import asymptotix as ax
from asymptotix.reading.inputs import Inputs
from asymptotix.search.symbolic.to_sympy import to_sympy
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.language.conditions import Conditions, Relation
from asymptotix.trusted.language.terms import symbol

SYMPY_SECONDS = 5
WARM_UP = [
    {"statement": "exp(2*z) > z", "where": "z > 0"},
    {"statement": "u**4 + v**4 >= u*v**3"},
    {"statement": "Integral(z*exp(-3*z), (z, 0, 1)) < 1"},
    {"statement": "Integral(z*atan(z), (z, 0, 1)) == pi/4 - 1/2"},
    {"statement": "Sum(j**3, (j, 1, m)) > m", "where": "m >= 2"},
]

Assertion = dict[str, Any]


class OutOfTime(BaseException):
    """Not an Exception, which SymPy would catch."""


def interrupt(*_: Any) -> None:
    raise OutOfTime


def by_asymptotix(claim: Assertion) -> bool | None:
    with suppress(ax.InputError):
        return {"proved": True, "refuted": False}.get(ax.check(claim["statement"], where=claim.get("where", "")).status)
    return None


def sympy_answers(relations: list[Any], conditions: list[Any]) -> Iterator[Any]:
    """SymPy's ways to decide a claim, cheapest first. The symbols already carry what assumptions they can."""
    claim = sympy.And(*relations)
    yield claim
    relations = [relation.doit() for relation in relations]
    yield sympy.And(*relations)
    yield sympy.And(*map(sympy.simplify, relations))
    if len(claim.free_symbols) == 1 and not (x := next(iter(claim.free_symbols))).is_integer:
        allowed = sympy.Intersection(sympy.Reals, *(c.as_set() for c in conditions if c.free_symbols))
        holds = sympy.Intersection(*(sympy.solveset(relation, x, allowed) for relation in relations))
        yield None if holds.has(sympy.ConditionSet) else (allowed - holds).is_empty


def assumptions(name: str, where: Conditions) -> dict[str, bool]:
    context, signs = Context(where), {"positive": ">", "nonnegative": ">=", "negative": "<", "integer": "in"}
    return {"real": True} | {word: True for word, op in signs.items() if context.holds(Relation(symbol(name), op))}


def for_sympy(claim: Assertion) -> Callable[[], bool | None]:
    """Reading the text is left out of SymPy's time, though not out of ours."""
    inputs = Inputs()
    chain = inputs.statement(claim["statement"])
    where = inputs.hypotheses(claim.get("where", ""), *(link.difference for link in chain))
    names = frozenset().union(*(relation.free for relation in chain + where))
    symbols = {name: sympy.Symbol(name, **assumptions(name, where)) for name in names}

    def built(relations: Conditions) -> list[Any]:
        comparisons = (relation for relation in relations if "in" not in relation.op)
        return [sympy.Rel(to_sympy(r.left, symbols), to_sympy(r.right, symbols), r.op) for r in comparisons]

    def answer() -> bool | None:
        signal.alarm(SYMPY_SECONDS)
        try:
            with suppress(Exception, OutOfTime):
                return next(
                    bool(found) for found in sympy_answers(built(chain), built(where)) if found in (True, False)
                )
            return None
        finally:
            signal.alarm(0)

    return answer


def timed(call: Callable[[], bool | None]) -> tuple[bool | None, float]:
    start = time.perf_counter()
    return call(), time.perf_counter() - start


def both(claim: Assertion) -> list[tuple[bool | None, float]]:
    ours = timed(lambda: by_asymptotix(claim))
    with suppress(ax.InputError):
        return [ours, timed(for_sympy(claim))]
    return [ours, (None, 0.0)]


def main() -> None:
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "tests/search/claims.jsonl"
    claims = [claim for claim in map(json.loads, path.read_bytes().splitlines()) if not claim.get("limit")]
    signal.signal(signal.SIGALRM, interrupt)
    for claim in WARM_UP:
        both(claim)
    rows = [(claim["truth"], *both(claim)) for claim in claims]
    for place, tool in enumerate(("asymptotix", "SymPy"), 1):
        right = [row[place][1] for row in rows if row[place][0] == row[0]]
        wrong = sum(row[place][0] == (not row[0]) for row in rows)
        print(f"{tool}: {len(right)} right and {wrong} wrong of {len(rows)}; median {median(right) * 1e3:.1f} ms")
    shared = [(ours[1], theirs[1]) for truth, ours, theirs in rows if ours[0] == theirs[0] == truth]
    print(f"On the {len(shared)} that both get right:")
    for name, measure in (("median", median), ("geometric mean", geometric_mean), ("total", sum)):
        ours, theirs = (measure(times) for times in zip(*shared, strict=True))
        print(f"  {name}: {ours * 1e3:.1f} ms against {theirs * 1e3:.1f} ms, {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
