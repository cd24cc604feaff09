"""Weights for some inequalities that leave of a goal only a sum of squares.

The polynomials are linear in their monomials about vectors, with coefficients in the parameters. A monomial that is no
entry of the Gram matrix must cancel, and so must a row whose diagonal is 0. Where that leaves a choice, further entries
are made to cancel, or a determinant is made greatest. Each choice is tried in floating point, at a few values of the
parameters, and then done exactly.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import reduce
from heapq import heappop, heappush
from itertools import combinations, islice
from operator import or_
from typing import Any, NamedTuple

from asymptotix.support.work import charge

Column = Mapping[Any, Any]  # of floats, or of rational functions

_MAX_USED = 7
_MAX_SUBSETS = 700
_MAX_SOLVED = 250
_MAX_CHOICES = 15
_MAX_MINORS = 3
_TINY = 1e-9


class Gram(NamedTuple):
    """`entries` has the place of each monomial, with the row first and not after the column."""

    size: int
    entries: Mapping[Hashable, tuple[int, int]]
    signed: frozenset[Hashable]  # other monomials that are never negative


class Choice(NamedTuple):
    used: tuple[int, ...]
    cancelled: tuple[Hashable, ...]  # as many monomials, which fix the weights
    minor: tuple[Hashable, ...] = ()  # or one fewer, and the last weight makes this minor's determinant greatest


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


def _best_last_weight(rows: list[list[Any]], minor: list[list[Any]], zero: Any, is_zero: Callable[[Any], bool]) -> Any:
    """The entries a, b and c/2 of the minor are affine in that weight, so a*b - c**2/4 is a parabola in it."""
    ends = []
    for last in (zero, zero + 1):
        if (weights := solved([*rows, _fixing_last(len(rows), last, zero)], is_zero)) is None:
            return None
        ends.append([goal - sum((w * c for w, c in zip(weights, row, strict=True)), zero) for *row, goal in minor])
    (a, b, c), (da, db, dc) = ends[0], (end - start for start, end in zip(*ends, strict=True))
    bend = 4 * da * db - dc * dc
    return None if is_zero(bend) else (c * dc - 2 * (da * b + a * db)) / bend


def _fixing_last(others: int, value: Any, zero: Any) -> list[Any]:
    return [*[zero] * others, zero + 1, value]


def weights_for(
    choice: Choice, goal: Column, facts: Sequence[Column], zero: Any, is_zero: Callable[[Any], bool]
) -> tuple[list[Any], dict[Hashable, Any]] | None:
    """The weights, and what they leave of the goal."""
    columns = [facts[place] for place in choice.used]
    rows, minor = (
        [[column.get(key, zero) for column in (*columns, goal)] for key in keys]
        for keys in (choice.cancelled, choice.minor)
    )
    if minor:
        if (last := _best_last_weight(rows, minor, zero, is_zero)) is None:
            return None
        rows.append(_fixing_last(len(rows), last, zero))
    if (weights := solved(rows, is_zero)) is None:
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


def _bits_in(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits)
        bits ^= lowest


class _Signs:
    """Sets of monomials and of facts as bits, to tell at once what a set of facts still lacks."""

    def __init__(self, columns: Sequence[Column], gram: Gram) -> None:
        self.bits = {key: 1 << place for place, key in enumerate(dict.fromkeys(k for c in columns for k in c))}
        self.goal, *facts = ([self._of(k for k, v in c.items() if sign * v > 0) for sign in (1, -1)] for c in columns)
        self.facts = {1 << place: signs for place, signs in enumerate(facts)}
        rows = [self._of(k for k, place in gram.entries.items() if row in place) for row in range(gram.size)]
        diagonals = [self._of(k for k, place in gram.entries.items() if place == (r, r)) for r in range(gram.size)]
        self.rows = list(zip(diagonals, rows, strict=True))
        self.signed = self._of(gram.signed) | sum(diagonals)
        self.plain = sum(self.bits.values()) & ~self._of(gram.entries) & ~self.signed
        # The facts that lower, and those that raise, what is left of a monomial.
        self.lowering, self.raising = Counter[int](), Counter[int]()
        for fact, (positive, negative) in self.facts.items():
            self.lowering.update(dict.fromkeys(_bits_in(positive), fact))
            self.raising.update(dict.fromkeys(_bits_in(negative), fact))

    def _of(self, keys: Any) -> int:
        return sum(self.bits.get(key, 0) for key in keys)

    def review(self, used: int) -> tuple[int, list[int], int]:
        """The monomials that must cancel; for each that cannot, the facts that would help; and the facts nearby."""
        above, below = self.goal
        for positive, negative in map(self.facts.__getitem__, _bits_in(used)):
            above, below = above | negative, below | positive
        empty = [(diagonal, row) for diagonal, row in self.rows if not diagonal & above]
        forced = reduce(or_, (row for _, row in empty), self.plain)
        remedies = []
        for monomial in _bits_in((forced & (above ^ below)) | (self.signed & below & ~above)):
            filling = (self.raising[diagonal] for diagonal, row in empty if row & monomial)
            remedies.append(reduce(or_, filling, (self.lowering if monomial & above else self.raising)[monomial]))
        near = (fact for fact, (positive, negative) in self.facts.items() if positive & above or negative & below)
        return forced & above, remedies, 0 if remedies else sum(near)


def _ways(used: tuple[int, ...], forced: int, sample: Sequence[Column], signs: _Signs, gram: Gram) -> Iterator[Choice]:
    """To fix the weights of some facts."""
    columns = [sample[place + 1] for place in used]
    keys = list(dict.fromkeys(key for column in columns for key in column))
    fixed = _independent([key for key in keys if signs.bits[key] & forced], columns)
    free = sorted((k for k in keys if not signs.bits[k] & forced), key=lambda k: not signs.bits[k] & signs.signed)
    free = [key for key in free if len(_independent([*fixed, key], columns)) > len(fixed)] if fixed else free
    for further in islice(combinations(free, len(used) - len(fixed)), _MAX_CHOICES):
        yield Choice(used, (*fixed, *further))
    if len(used) == len(fixed) + 1:
        at = {place: key for key, place in gram.entries.items()}
        for key in islice((key for key in free if len(set(gram.entries.get(key, ()))) == 2), _MAX_MINORS):
            row, column = gram.entries[key]
            yield Choice(used, tuple(fixed), (at.get((row, row)), at.get((column, column)), key))


def choices(samples: Sequence[Sequence[Column]], gram: Gram, needed: frozenset[int] | None) -> Iterator[Choice]:
    """Each sample has the goal and then the facts. One of the `needed` facts must be used, if that is not None.

    A set of facts grows by one that can cancel what the others cannot. Only if nothing is lacking, and still no weights
    will do, is it tried with any further fact.
    """
    first, *_ = samples
    signs, tries, seen, waiting = _Signs(first, gram), 0, {0}, [(0, 0)]
    wanted = None if needed is None else sum(1 << place for place in needed)
    for _ in range(_MAX_SUBSETS):
        if not waiting or tries > _MAX_SOLVED:
            return
        charge(25)
        cost, used = heappop(waiting)
        forced, remedies, near = signs.review(used)
        remedies += [wanted] if wanted is not None and not wanted & used else []
        places = tuple(fact.bit_length() - 1 for fact in _bits_in(used))
        for choice in () if remedies else _ways(places, forced, first, signs, gram):
            tries += 1
            if all(_holds_at(choice, sample, gram) for sample in samples):
                yield choice
                break
        further = min((facts & ~used for facts in remedies), key=int.bit_count, default=near & ~used)
        for larger in (used | fact for fact in _bits_in(further) if len(places) < _MAX_USED):
            if larger not in seen:
                seen.add(larger)
                heappush(waiting, (cost + (1 if remedies else 2), larger))
