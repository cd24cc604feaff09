"""What the dots in `a(1) + ... + a(n)`, `1*2*...*n` and `Max(a(1), ..., a(n))` stand for.

Some part of the term after the dots counts up by ones. Each choice of that part gives a pattern, and the pattern that
gives the most of the written terms is meant. If two give as many, or a neighbour looks like a term that the pattern
does not give, the dots are refused.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import factorial

from asymptotix.trusted.language.combining import extreme, over, product, total
from asymptotix.trusted.language.counts import is_whole_formula
from asymptotix.trusted.language.operators import is_concrete
from asymptotix.trusted.language.propositions import in_range, shape
from asymptotix.trusted.language.sorts import IllSorted
from asymptotix.trusted.language.terms import (
    BINDING,
    ONE,
    ZERO,
    Term,
    add,
    at,
    fresh_symbol,
    make,
    mul,
    number,
    split_coefficient,
)

DOTS = Term("constant", name="...")  # it stands only in the lists that the functions here take
_STARTS = range(-2, 13)
_SHIFTS = range(-3, 5)
_MAX_PLACES = 5  # of the counting part, in the term after the dots
_MAX_SIZE = 80  # of that term
_INDEXING = ("Call", "Coordinate", "Entry")
_ADVICE = "write more terms, or a sum, a product or a maximum with its range"

Path = tuple[int, ...]


@dataclass(frozen=True)
class Progression:
    """The values of a body, as its index runs from the first to the last."""

    body: Term
    index: Term
    first: Term
    last: Term

    def term(self, place: Term) -> Term:
        return _evaluated(at(self.body, self.index, place))

    def gives(self, place: Term, written: Term) -> bool:
        return shape(self.term(place)) == shape(_evaluated(written))

    @property
    def opening(self) -> Hashable:
        """The same for two ways of counting the same terms."""
        return tuple(shape(self.term(self.first + step)) for step in range(4))

    def shifted(self) -> "Progression":
        """With a(i) for a(i - 1), where the index has the same offset everywhere."""
        sums = {part for part in self.body.walk() if part.head == "add" and self.index in part.args}
        offsets = {summand.integer for part in sums for summand in part.args if summand.integer is not None}
        for offset in offsets if len(offsets) == 1 else ():
            body = at(self.body, self.index, self.index - offset)
            if body.size < self.body.size:
                return Progression(body, self.index, self.first + offset, self.last + offset)
        return self


def _evaluated(term: Term) -> Term:
    """The term with the values that a first term is written with, as 1 for x**0 and for 1/sqrt(1)."""
    term = term.with_args(map(_evaluated, term.args))
    match term.head, term.args:
        case "pow", (base, exponent) if base == ONE or exponent == ZERO:
            return ONE
        case "pow", (base, Term(integer=int(power))) if base.value and abs(power) <= 64:
            return number(base.value**power) if base.value.height_bits() < 64 else term
        case "factorial", (Term(integer=int(count)),) if 0 <= count < 20:
            return number(factorial(count))
        case "add", summands:
            return add(*(summand for summand in summands if summand.factors[0] != ZERO))
    return term


def _parts(term: Term, path: Path = ()) -> Iterator[tuple[Term, Path]]:
    yield term, path
    for place, argument in enumerate(term.args):
        if not (term.head in BINDING and place == 1):
            yield from _parts(argument, (*path, place))


def _with_index(term: Term, paths: Sequence[Path], index: Term) -> Term:
    if () in paths:
        return index
    inner = ([path[1:] for path in paths if path[0] == place] for place in range(len(term.args)))
    return term.with_args(_with_index(arg, own, index) for arg, own in zip(term.args, inner, strict=True))


def _may_count(term: Term) -> bool:
    return is_whole_formula(term) and is_concrete(term)


def _patterns(closing: Term, index: Term) -> Iterator[tuple[Term, Term]]:
    """Each body that gives the closing term, with the value of the index at which it does."""
    places: dict[Term, list[Path]] = {}
    for part, path in _parts(closing):
        if _may_count(part) and part.free <= closing.free:
            places.setdefault(part, []).append(path)
    for last, paths in places.items():
        if len(paths) > _MAX_PLACES:
            raise IllSorted(f"{last} stands too often in the term after the dots; {_ADVICE}", closing)
        for count in range(1, len(paths) + 1):
            yield from ((_with_index(closing, chosen, index), last) for chosen in combinations(paths, count))


def _is_indexed(body: Term, index: Term) -> bool:
    return any(part.head in _INDEXING and part.has(index) for part in body.walk())


def _offset(term: Term) -> int:
    return sum(summand.integer or 0 for summand in term.summands)


def _may_lie_beyond(last: Term, place: Term) -> bool:
    if place.free and not last.free:  # as in a(n) + ... + a(1), which counts down
        return False
    is_fixed_gap = last - _offset(last) == place - _offset(place)
    return not is_fixed_gap or _offset(last) > _offset(place) + 1


def _fits(before: Sequence[Term], closing: Term, index: Term) -> Iterator[tuple[Progression, int]]:
    """Each progression that ends in the closing term, with the number of terms before the dots that it gives."""
    opening = before[-1]
    names = dict.fromkeys(part for part in opening.walk() if part.head == "symbol" and _may_count(part))
    places = [*map(number, _STARTS), *(name + shift for name in names for shift in _SHIFTS)]
    for body, last in _patterns(closing, index):
        for place in places:
            tried, count = Progression(body, index, place, last), 0
            while count < len(before) and tried.gives(place - count, before[-1 - count]):
                count += 1
            is_guess = count == 1 and bool(place.free) and not _is_indexed(body, index)
            if count and not is_guess and _may_lie_beyond(last, place):
                yield Progression(body, index, place - (count - 1), last).shifted(), count


def _look(term: Term) -> Hashable:
    _, factors = split_coefficient(_evaluated(term))
    return shape(mul(*factors))


def _is_like(written: Term, found: Progression) -> bool:
    """Whether a term is a multiple of one that the pattern would give near its ends."""
    places = (end + shift for end in (found.first, found.last) for shift in range(-4, 5))
    looks = {_look(found.term(place)) for place in places}
    return _look(written) in looks and (bool(written.free) or not found.term(found.first).free)


def progression_in(items: Sequence[Term]) -> tuple[list[Term], Progression, list[Term]]:
    """The first dots in a list, with the items before and after those that they stand among.

    The dots have a minus sign if the first term that they hide has one.
    """
    place = next(place for place, item in enumerate(items) if item in (DOTS, -DOTS))
    before, after = list(items[:place]), list(items[place + 1 :])
    if not before or not after or after[0] in (DOTS, -DOTS):
        raise IllSorted("the dots need a term on each side", DOTS)
    closing = after.pop(0)
    if max(closing.size, before[-1].size) > _MAX_SIZE:
        raise IllSorted(f"the terms beside the dots are too long; {_ADVICE}", closing)
    inner = (part.name for item in items for part in item.walk() if part.head == "symbol")
    fits = dict(_fits(before, closing, fresh_symbol("i", set(inner))))
    count = max(fits.values(), default=0)
    best = {found.opening: found for found in reversed(fits) if fits[found] == count}.values()
    if len(best) != 1:
        cause = "have more than one pattern" if best else "have no clear pattern"
        raise IllSorted(f"the terms around the dots {cause}; {_ADVICE}", closing)
    (found,), before = best, before[: len(before) - count]
    hidden, _ = split_coefficient(found.term(found.first + count))
    while after and found.gives(found.last + 1, after[0]):
        found, after = Progression(found.body, found.index, found.first, found.last + 1), after[1:]
    if any(_is_like(neighbour, found) for neighbour in (*before[-1:], *after[:1])):
        raise IllSorted(f"a term near the dots does not follow their pattern; {_ADVICE}", closing)
    if _may_count(closing) and any(map(_may_count, (*before[-1:], *after[:1]))):  # as in 1 + 2 + ... + n + m
        raise IllSorted("it is not clear where the terms around the dots start and end; add brackets", closing)
    if items[place] != DOTS and hidden > 0:
        raise IllSorted(f"the sign before the dots does not follow their pattern; {_ADVICE}", closing)
    return before, found, after


def _resolved(items: Sequence[Term], whole: Callable[[Progression], Term]) -> list[Term]:
    while DOTS in items or -DOTS in items:
        before, found, after = progression_in(items)
        items = [*before, whole(found), *after]
    return list(items)


def summed(summands: Sequence[Term]) -> Term:
    return total(_resolved(summands, lambda p: over("Sum", p.body, p.index, (p.first, p.last))))


def multiplied(factors: Sequence[Term]) -> Term:
    return product(_resolved(factors, lambda p: over("Product", p.body, p.index, (p.first, p.last))))


def _with_extremes(head: str, items: Sequence[Term]) -> list[Term]:
    """The arguments of Max or Min, with one in place of each run that has dots."""

    def whole(found: Progression) -> Term:
        condition = in_range(found.index, found.first, found.last)
        return extreme(f"{head}imum", found.body, found.index, condition, is_finite=True)

    return _resolved(items, whole)


def extreme_of(head: str, items: Sequence[Term]) -> Term:
    """The largest or the least of some numbers."""
    first, *others = items = _with_extremes(head, items)
    if not others:
        return first
    middle = len(items) // 2
    return make(head, extreme_of(head, items[:middle]), extreme_of(head, items[middle:]))
