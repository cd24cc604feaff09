"""Running an evaluator against the lemma that it is linked to."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from flint import acb, fmpq

from asymptotix.analysis.enclosure import enclose
from asymptotix.errors import InputError
from asymptotix.kernel.statements import Asymptotic, Claim, parts_of
from asymptotix.lemmas.lemma import Link
from asymptotix.prover.sampling import is_allowed
from asymptotix.syntax.conditions import Conditions, Relation
from asymptotix.syntax.terms import Term, number, substitute

# An evaluator is held to this relative accuracy; a smaller difference says nothing about the formula.
ACCURACY = 1e-12
_MAX_GROWTH = 2.0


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
    def is_resolved(self) -> bool:
        return self.error > ACCURACY * abs(self.evaluated)


@dataclass(frozen=True)
class Comparison:
    """`variable` is the limit's, for an expansion; the rows that differ only in it come together, nearest last."""

    evaluator: str
    variable: str
    rows: tuple[Row, ...]
    agrees: bool

    def curves(self) -> dict[tuple[tuple[str, float], ...], list[Row]]:
        found: dict[tuple[tuple[str, float], ...], list[Row]] = {}
        for row in self.rows:
            found.setdefault(tuple(pair for pair in row.point.items() if pair[0] != self.variable), []).append(row)
        return found


def _float(term: Term, values: dict[str, Term]) -> float:
    ball = enclose(substitute(term, values), 256)
    if ball is None or isinstance(ball, acb):
        raise InputError(f"{term} has no numerical value at {values}; a link needs a value for every symbol")
    return float(ball)


def _row(link: Link, part: Relation | Asymptotic, where: Conditions, point: dict[str, Any]) -> Row:
    values = {name: number(fmpq(*Fraction(value).as_integer_ratio())) for name, value in point.items()}
    if not all(is_allowed(condition, values) for condition in where):
        raise InputError(f"the lemma's conditions do not allow the point {point}")
    try:
        evaluated = float(link.function(**point))
    except Exception as error:
        raise InputError(f"{link.evaluator} fails at {point}: {type(error).__name__}: {error}") from None
    floats = {name: float(value) for name, value in point.items()}
    if isinstance(part, Asymptotic):
        return Row(floats, evaluated, _float(part.main, values), abs(_float(part.order, values)))
    return Row(floats, evaluated, _float(part.right, values), None)


def _stays_within_order(rows: list[Row]) -> bool:
    """Whether the error over the order, at the point nearest the limit, is no larger than about before."""
    *earlier, last = [row.error / (row.order or math.inf) for row in rows]
    return not rows[-1].is_resolved or last <= _MAX_GROWTH * earlier[-1]


def compare(link: Link, claim: Claim, where: Conditions) -> Comparison:
    part, *others = parts_of(claim)
    if others or not isinstance(part, Relation | Asymptotic):
        raise InputError("only a single relation or an expansion can be linked to an evaluator")
    grid, variable = dict(link.grid), ""
    if isinstance(part, Asymptotic):
        variable = part.approach.variable.name
        if len(set(grid.get(variable, ()))) < 3:
            raise InputError(f"a link to an expansion needs at least three values of {variable}")
        grid[variable] = sorted(grid.pop(variable), reverse=part.approach.side > 0)
    rows = tuple(_row(link, part, where, dict(zip(grid, values, strict=True))) for values in product(*grid.values()))
    finite = all(math.isfinite(row.evaluated) for row in rows)
    if isinstance(part, Asymptotic):
        curves = Comparison(link.evaluator, variable, rows, agrees=False).curves().values()
        return Comparison(link.evaluator, variable, rows, finite and all(map(_stays_within_order, curves)))
    holds = {"==": lambda gap: False, "!=": lambda gap: True, "<": lambda gap: gap < 0, ">": lambda gap: gap > 0}
    test = holds[part.op if part.op in holds else part.op[0]]
    return Comparison(
        link.evaluator, "", rows, finite and all(not r.is_resolved or test(r.evaluated - r.formula) for r in rows)
    )
