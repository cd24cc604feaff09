"""Weights for some inequalities that leave of a goal only a sum of squares.

The polynomials are linear in their monomials about vectors, with coefficients in the parameters. A monomial that is no
entry of the Gram matrix must cancel, and so must a row whose diagonal is 0. Where that leaves a choice, further entries
are made to cancel. Each choice is tried in floating point, at a few values of the parameters, and then done exactly.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Any, NamedTuple

from asymptotix.support.work import charge

Column = Mapping[Any, Any]  # of floats, or of rational functions

_MAX_USED = 5
_MAX_SUBSETS = 6000
_MAX_SOLVED = 250
_MAX_CHOICES = 15
_TINY = 1e-9


class Gram(NamedTuple):
    """`entries` has the place of each monomial, with the row first and not after the column."""

    size: int
    entries: Mapping[Hashable, tuple[int, int]]
    signed: frozenset[Hashable]  # other monomials that are never negative


class Choice(NamedTuple):
    used: tuple[int, ...]
    cancelled: tuple[Hashable, ...]  # as many monomials, which fix the weights


def _is_tiny(value: float) -> bool:
    return abs(value) < _TINY


def solved(rows: list[list[Any]], is_zero: Callable[[Any], bool]) -> list[Any] | None:
    """The one solution of a square system, whose right side is the last column."""
    for place in range(len(rows)):
        pivot = next((k for k in range(place, len(rows)) if not is_zero(rows[k][place])), None)
        if pivot is None:
            return None
        rows[place], rows[pivot] = rows[pivot], rows[place]
        top = rows[place] = [entry / rows[place][place] for entry in rows[place]]
        rows = [row if row is top else [a - row[place] * b for a, b in zip(row, top, strict=True)] for row in rows]
    return [row[-1] for row in rows]


def weights_for(
    choice: Choice, goal: Column, facts: Sequence[Column], zero: Any, is_zero: Callable[[Any], bool]
) -> tuple[list[Any], dict[Hashable, Any]] | None:
    """The weights, and what they leave of the goal."""
    columns = [facts[place] for place in choice.used]
    weights = solved([[column.get(key, zero) for column in (*columns, goal)] for key in choice.cancelled], is_zero)
    if weights is None:
        return None
    rest = dict(goal)
    for weight, column in zip(weights, columns, strict=True):
        for key, coefficient in column.items():
            rest[key] = rest.get(key, zero) - weight * coefficient
    return weights, {key: value for key, value in rest.items() if not is_zero(value)}


def squares_of(
    rest: Column, gram: Gram, is_zero: Callable[[Any], bool], cost: Callable[[Any], Any]
) -> list[tuple[Any, dict[int, Any]]] | None:
    """Each square's weight, and its combination of the basis. The cheapest pivot is taken first."""
    matrix: dict[tuple[int, int], Any] = {}
    for key, value in rest.items():
        if key in gram.entries:
            row, column = gram.entries[key]
            matrix[row, column] = matrix[column, row] = value if row == column else value / 2
        elif key not in gram.signed:
            return None
    squares = []
    while matrix:
        diagonal = [row for row, column in matrix if row == column]
        if not diagonal:
            return None
        pivot = min(diagonal, key=lambda place: (cost(matrix[place, place]), place))
        weight, line = matrix[pivot, pivot], {column: value for (row, column), value in matrix.items() if row == pivot}
        squares.append((weight, {place: value / weight for place, value in line.items()}))
        for row, a in line.items():
            for column, b in line.items():
                taken = a * b / weight
                matrix[row, column] = matrix[row, column] - taken if (row, column) in matrix else -taken
        matrix = {place: value for place, value in matrix.items() if pivot not in place and not is_zero(value)}
    return squares


def _holds_at(choice: Choice, columns: Sequence[Column], gram: Gram) -> bool:
    charge(40 + 20 * len(choice.used))
    goal, *facts = columns
    if (found := weights_for(choice, goal, facts, 0.0, _is_tiny)) is None:
        return False
    weights, rest = found
    if any(weight < _TINY for weight in weights) or any(rest.get(key, 0) < 0 for key in gram.signed):
        return False
    squares = squares_of(rest, gram, _is_tiny, lambda value: -value)
    return squares is not None and all(weight > 0 for weight, _ in squares)


def _independent(keys: Sequence[Hashable], columns: Sequence[Column]) -> list[Hashable]:
    """The first of the monomials whose rows are linearly independent."""
    kept: list[tuple[Hashable, int, list[float]]] = []
    for key in keys:
        row = [column.get(key, 0.0) for column in columns]
        for _, lead, other in kept:
            row = [a - row[lead] / other[lead] * b for a, b in zip(row, other, strict=True)]
        if not all(map(_is_tiny, row)):
            kept.append((key, max(range(len(row)), key=lambda place: abs(row[place])), row))
    return [key for key, _, _ in kept]


class _Signs:
    """Sets of monomials as bits, to tell at once that a subset of the facts cannot do."""

    def __init__(self, columns: Sequence[Column], gram: Gram) -> None:
        self.bits = {key: 1 << place for place, key in enumerate(dict.fromkeys(k for c in columns for k in c))}
        goal, *facts = ([self._of(k for k, v in c.items() if sign * v > 0) for sign in (1, -1)] for c in columns)
        self.goal, self.facts = goal, facts
        rows = [self._of(k for k, place in gram.entries.items() if row in place) for row in range(gram.size)]
        diagonals = [self._of(k for k, place in gram.entries.items() if place == (r, r)) for r in range(gram.size)]
        self.rows = list(zip(diagonals, rows, strict=True))
        self.signed = self._of(gram.signed) | sum(diagonals)
        self.plain = sum(self.bits.values()) & ~self._of(gram.entries) & ~self.signed

    def _of(self, keys: Any) -> int:
        return sum(self.bits.get(key, 0) for key in keys)

    def forced(self, used: Sequence[int]) -> int | None:
        """The monomials that must cancel, or None if one of them cannot."""
        above, below = self.goal
        for place in used:
            positive, negative = self.facts[place]
            above, below = above | negative, below | positive
        forced = self.plain
        for diagonal, row in self.rows:
            if not diagonal & above:
                forced |= row
        if forced & (above ^ below) or self.signed & below & ~above:
            return None
        return forced & above


def choices(samples: Sequence[Sequence[Column]], gram: Gram, needed: frozenset[int] | None) -> Iterator[Choice]:
    """Each sample has the goal and then the facts. One of the `needed` facts must be used, if that is not None."""
    first, *_ = samples
    signs, count, tries = _Signs(first, gram), len(first) - 1, 0
    subsets = (used for size in range(_MAX_USED + 1) for used in combinations(range(count), size))
    for used in islice(subsets, _MAX_SUBSETS):
        charge(2)
        if (needed is not None and needed.isdisjoint(used)) or (forced := signs.forced(used)) is None:
            continue
        columns = [first[place + 1] for place in used]
        keys = list(dict.fromkeys(key for column in columns for key in column))
        fixed = _independent([key for key in keys if signs.bits[key] & forced], columns)
        free = sorted((k for k in keys if not signs.bits[k] & forced), key=lambda k: not signs.bits[k] & signs.signed)
        for further in islice(combinations(free, len(used) - len(fixed)), _MAX_CHOICES):
            choice, tries = Choice(used, (*fixed, *further)), tries + 1
            if all(_holds_at(choice, sample, gram) for sample in samples):
                yield choice
                break
        if tries > _MAX_SOLVED:
            return
