"""Which of some linear comparisons contradict one another, by Fourier-Motzkin elimination."""

from collections.abc import Hashable, Iterator
from math import prod
from typing import NamedTuple

from flint import fmpq

from asymptotix.support.work import charge
from asymptotix.trusted.language.propositions import relation_of, shape
from asymptotix.trusted.language.terms import Term, mul, split_coefficient

_MAX_ROWS = 300
# The multiples of a comparison's left side minus its right that are not negative.
_SIGNS = {"<": (-1,), "<=": (-1,), ">": (1,), ">=": (1,), "==": (1, -1)}


class Row(NamedTuple):
    """The sum of the coefficients' multiples, with None for the constant, is positive, or at least not negative."""

    coefficients: dict[Hashable, fmpq]
    strict: bool
    sources: frozenset[int]


def linear_parts(term: Term) -> Iterator[tuple[fmpq, Term | None]]:
    """A term as rational multiples of parts that are not taken apart."""
    for summand in term.summands:
        coefficient, factors = split_coefficient(summand)
        if len(factors) == 1 and factors[0].head == "add":
            yield from ((coefficient * c, part) for c, part in linear_parts(factors[0]))
        else:
            yield coefficient, mul(*factors) if factors else None


def rows_of(comparison: Term, source: int) -> list[Row]:
    relation = relation_of(comparison)
    if relation is None or relation.op not in _SIGNS:
        return []
    total: dict[Hashable, fmpq] = {}
    for side, sign in ((relation.left, 1), (relation.right, -1)):
        for coefficient, part in linear_parts(side):
            key = None if part is None else shape(part)
            total[key] = total.get(key, 0) + sign * coefficient
    strict, sources = relation.op in ("<", ">"), frozenset([source])
    return [Row({key: sign * c for key, c in total.items() if c}, strict, sources) for sign in _SIGNS[relation.op]]


def _combined(first: Row, second: Row, key: Hashable) -> Row:
    a, b = -second.coefficients[key], first.coefficients[key]
    total = {k: a * c for k, c in first.coefficients.items()}
    for k, c in second.coefficients.items():
        total[k] = total.get(k, 0) + b * c
    return Row({k: c for k, c in total.items() if c}, first.strict or second.strict, first.sources | second.sources)


def contradiction(rows: list[Row]) -> frozenset[int] | None:
    """The sources of some rows that have no common solution."""
    while len(rows) <= _MAX_ROWS:
        charge(len(rows))
        # For each unknown, in how many rows its coefficient is positive, and in how many it is negative.
        counts: dict[Hashable, tuple[int, int]] = {}
        false = []
        for row in rows:
            for key, coefficient in row.coefficients.items():
                positive, negative = counts.get(key, (0, 0))
                counts[key] = (positive + 1, negative) if coefficient > 0 else (positive, negative + 1)
            constant = row.coefficients.get(None, 0)
            if row.coefficients.keys() <= {None} and (constant < 0 or (row.strict and constant == 0)):
                false.append(row.sources)
        counts.pop(None, None)
        if false or not counts:
            return min(false, key=len, default=None)
        if one_sided := {key for key, count in counts.items() if 0 in count}:
            rows = [row for row in rows if one_sided.isdisjoint(row.coefficients)]
            continue
        key = min(counts, key=lambda key: prod(counts[key]))
        above, below = ([row for row in rows if sign * row.coefficients.get(key, 0) > 0] for sign in (1, -1))
        pairs = [_combined(a, b, key) for a in above for b in below if a.sources != b.sources or len(a.sources) > 1]
        rows = [row for row in (*rows, *pairs) if key not in row.coefficients and (row.coefficients or row.strict)]
    return None
