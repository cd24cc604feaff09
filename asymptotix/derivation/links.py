"""Running an evaluator against the lemma that it is linked to."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from flint import acb

from asymptotix.derivation.lemma import Link
from asymptotix.errors import InputError
from asymptotix.reading.inputs import Inputs
from asymptotix.search.scalar.sampling import is_allowed
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.kernel.statements import Assertion, Asymptotic
from asymptotix.trusted.language.conditions import (
    COMPARISONS,
    NEGATIVE,
    POSITIVE,
    Approach,
    Conditions,
    Relation,
    free_in,
)
from asymptotix.trusted.language.terms import Term, substitute

# An evaluator is held to this relative accuracy; a smaller difference says nothing about the formula.
ACCURACY = 1e-12
_MAX_GROWTH = 2.0
_MIN_POINTS = 3
_BITS = 256
_TARGETS = {
    "==": "value", "!=": "excluded value",
    "<": "upper bound", "<=": "upper bound", ">": "lower bound", ">=": "lower bound",
}  # fmt: skip


@dataclass(frozen=True)
class Row:
    """`order` is the size of the remainder's order at the point, for an expansion."""

    point: dict[str, float]
    evaluated: float
    formula: float
    order: float | None

    @property
    def error(self) -> float:
        return abs(self.evaluated - self.formula)

    @property
    def noise(self) -> float:
        return ACCURACY * abs(self.evaluated)

    @property
    def is_resolved(self) -> bool:
        return self.error > self.noise

    @property
    def sign(self) -> int:
        return POSITIVE if self.evaluated > self.formula else NEGATIVE


@dataclass(frozen=True)
class Comparison:
    """`variable` is the limit's, for an expansion; the rows that differ only in it come together, nearest last."""

    evaluator: str
    claim: Relation | Asymptotic
    rows: tuple[Row, ...]

    @property
    def variable(self) -> str:
        return self.claim.approach.variable.name if isinstance(self.claim, Asymptotic) else ""

    @property
    def target(self) -> str:
        """What the formula is to the evaluator's values."""
        return "expansion" if isinstance(self.claim, Asymptotic) else _TARGETS[self.claim.op]

    @property
    def failures(self) -> list[Row]:
        """The rows that contradict the claim. No single finite value contradicts an expansion."""
        allowed = POSITIVE | NEGATIVE if isinstance(self.claim, Asymptotic) else COMPARISONS[self.claim.op]
        return [r for r in self.rows if not math.isfinite(r.evaluated) or (r.is_resolved and not allowed & r.sign)]

    @property
    def agrees(self) -> bool:
        """Whether the values are as the claim says. A bound may have any slack."""
        if self.failures:
            return False
        return not isinstance(self.claim, Asymptotic) or all(map(_stays_within_order, self.curves().values()))

    def curves(self) -> dict[tuple[tuple[str, float], ...], list[Row]]:
        """The rows, by the values of the other symbols."""
        found: dict[tuple[tuple[str, float], ...], list[Row]] = {}
        for row in self.rows:
            found.setdefault(tuple(pair for pair in row.point.items() if pair[0] != self.variable), []).append(row)
        return found


def _stays_within_order(rows: list[Row]) -> bool:
    """Whether error over order, nearest the limit, is not much above what it is in the half farthest from it."""
    ratios = [max(row.error, row.noise) / (row.order or math.inf) for row in rows]
    return not rows[-1].is_resolved or ratios[-1] <= _MAX_GROWTH * max(ratios[: (len(rows) + 1) // 2])


def _float(term: Term, values: dict[str, Term]) -> float:
    ball = enclose(substitute(term, values), _BITS)
    if ball is None or isinstance(ball, acb):
        raise InputError(f"its link needs a real value of {term}, and there is none at {values}")
    return float(ball)


def _row(link: Link, claim: Relation | Asymptotic, where: Conditions, point: dict[str, Any]) -> Row:
    values = {name: Inputs().term(value) for name, value in point.items()}
    if broken := [condition for condition in where if not is_allowed(condition, values)]:
        raise InputError(f"its link has the point {values}, where the condition {broken[0]} fails")
    try:
        evaluated = float(link.function(**point))
    except Exception as error:
        raise InputError(f"{link.evaluator} fails at {values}: {type(error).__name__}: {error}") from None
    floats = {name: float(value) for name, value in point.items()}
    if isinstance(claim, Asymptotic):
        return Row(floats, evaluated, _float(claim.main, values), abs(_float(claim.order, values)))
    return Row(floats, evaluated, _float(claim.right, values), None)


def _towards_limit(grid: Mapping[str, Sequence[Any]], approach: Approach) -> dict[str, Sequence[Any]]:
    """The grid with the limit's variable last, and its values in the order of approach."""
    variable = approach.variable.name
    values = sorted(set(grid[variable]), reverse=approach.side > 0)
    if len(values) < _MIN_POINTS:
        raise InputError(f"a link to an expansion needs at least {_MIN_POINTS} values of {variable}")
    return {**{name: others for name, others in grid.items() if name != variable}, variable: values}


def compare(link: Link, claim: Assertion, where: Conditions) -> Comparison:
    if not isinstance(claim, Relation | Asymptotic) or (isinstance(claim, Relation) and claim.op not in COMPARISONS):
        raise InputError("only a single comparison, or an expansion at a one-sided limit, can have a link")
    needed = claim.right.free if isinstance(claim, Relation) else claim.free | claim.approach.variable.free
    where = tuple(c for c in where if c.free & (needed | claim.free | link.grid.keys()))  # a result taken brings others
    if missing := sorted((needed | free_in(where)) - set(link.grid)):
        raise InputError(f"its link needs values of {', '.join(missing)}")
    grid = _towards_limit(link.grid, claim.approach) if isinstance(claim, Asymptotic) else link.grid
    points = (dict(zip(grid, values, strict=True)) for values in product(*grid.values()))
    return Comparison(link.evaluator, claim, tuple(_row(link, claim, where, point) for point in points))
