"""The kinds of slip that people make, and the values that may mend each."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import permutations
from math import log2
from typing import NamedTuple

from flint import fmpq

from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import compare, shape
from asymptotix.trusted.language.sorts import REAL, sort_of_name
from asymptotix.trusted.language.terms import HALF, PI, ZERO, E, Term, at, make, mul, number, split_coefficient, symbol

HOLE = symbol("value_sought")
_ON_THE_LEFT, _LOST_SYMBOL = 0.7, 2.0
_ENDS = {">=": (0, 1, 2, 3, 4, 8), "<=": (2, 1, HALF, HALF / 2)}
_MOST_SYMBOLS, _POWERS = 6, (1, 2, 3, 4)


class Slip(Enum):
    """Each has what a repair changes, and a cost, which is lower the more often that is all that is wrong."""

    SIGN = "a sign", 1.0
    DIRECTION = "the direction", 1.05
    CONSTANT = "a constant", 0.9
    EXPONENT = "an exponent", 1.2
    INDEX = "an index", 1.1
    RELATION = "the relation", 2.6
    COEFFICIENT = "a missing constant", 1.3
    LETTER = "a letter", 2.0
    FACTOR = "a missing factor", 2.2
    SIGNS = "two signs", 2.4
    TERM = "a missing term", 3.0
    HYPOTHESIS = "a missing hypothesis", 3.2

    def __init__(self, what: str, cost: float) -> None:
        self.what, self.cost = what, cost


_FIRST = (Slip.SIGN, Slip.CONSTANT, Slip.EXPONENT, Slip.INDEX, Slip.COEFFICIENT)
_LAST = (Slip.LETTER, Slip.FACTOR, Slip.TERM)


def is_about_growth(claim: Claim) -> bool:
    return claim.limit is not None or any(map(has_order_term, claim.propositions))


def is_trivial(conclusion: Term) -> bool:
    """Whether the two sides are the same, once like summands are collected."""
    totals: dict[Hashable, fmpq] = defaultdict(fmpq)
    for sign, side in zip((1, -1), conclusion.args, strict=False):
        for coefficient, rest in map(split_coefficient, side.summands):
            totals[shape(mul(*rest))] += sign * coefficient
    return len(conclusion.args) == 2 and not any(totals.values())


def cancels(conclusion: Term) -> int:
    """How many sums in it are 0 on their face, as x - x is."""
    sums = (part for part in conclusion.walk() if part.head == "add")
    return sum(is_trivial(Term("Eq", (total, ZERO))) for total in sums)


def likeness(conclusion: Term) -> int:
    """How many compound parts the two sides share."""
    parts = [{shape(part) for part in side.walk() if part.args} for side in conclusion.args]
    return len(parts[0] & parts[1]) if len(parts) == 2 else 0


def rounds_for(claim: Claim) -> tuple[tuple[Slip, ...], ...]:
    """The slips of a round are tried only if none of an earlier one has a proved repair."""
    if not is_about_growth(claim):
        return (*_FIRST, Slip.DIRECTION), (*_LAST, Slip.SIGNS, Slip.RELATION, Slip.HYPOTHESIS)
    if claim.limit is None:  # the hidden constant takes up any other
        return (Slip.EXPONENT, Slip.RELATION, Slip.HYPOTHESIS), (*_LAST, Slip.DIRECTION, Slip.INDEX)
    return (*_FIRST, Slip.RELATION), (*_LAST, Slip.DIRECTION)


@dataclass(frozen=True)
class Edit:
    """A changed conclusion. One of the `values` is to stand in its `HOLE`, or is the missing hypothesis."""

    slip: Slip
    conclusion: Term
    values: tuple[Term, ...] = ()

    def cost(self, old: Term) -> float:
        """The left side is mostly what the author starts from. An edit that loses a symbol says something else."""
        is_on_left = (
            len(old.args) == 2 and self.conclusion.args[1:] == old.args[1:] and self.conclusion.args != old.args
        )
        return self.slip.cost + _ON_THE_LEFT * is_on_left + _LOST_SYMBOL * len(old.free - self.conclusion.free)

    def filled(self, choice: int) -> Term:
        return at(self.conclusion, HOLE, self.values[choice]) if self.conclusion.has(HOLE) else self.conclusion

    def further(self, choice: int) -> tuple[Term, ...]:
        return (self.values[choice],) if self.slip is Slip.HYPOTHESIS else ()

    def applied(self, claim: Claim, choice: int) -> Claim:
        return replace(claim, conclusion=self.filled(choice)).under((*claim.hypotheses, *self.further(choice)))


class Proposal(NamedTuple):
    """The edit at a place in a list, and the place of one of its values."""

    cost: float
    place: int
    choice: int = 0


WHOLE_NUMBERS = tuple(map(number, (*range(1, 11), 12, 14, 16, 18, 20, 24, 32, 36, 48, 64, 128)))
_RATIOS = ((3, 2), (4, 3), (5, 2), (5, 3), (5, 4), (7, 2), (7, 4), (8, 3), (9, 2), (9, 4), (9, 8))
_ABOVE_ONE = (*WHOLE_NUMBERS[1:], *(number(fmpq(*ratio)) for ratio in _RATIOS), number(2) ** HALF, E, PI)
CONSTANTS = (WHOLE_NUMBERS[0], *_ABOVE_ONE, *(1 / value for value in _ABOVE_ONE), make("log", 2))


def constants_for(old: Term, *, is_whole: bool = False) -> tuple[Term, ...]:
    """What may stand in place of a positive number."""
    near = (old * 2, old / 2, old * 4, old / 4, old + 1, old - 1)
    values = (*near, *CONSTANTS)
    return tuple(dict.fromkeys(v for v in values if v not in (old, ZERO) and (v.integer or not is_whole)))


def factors_from(quantities: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(factor for part in quantities for factor in (part, 1 / part, part**HALF, 1 / part**HALF))


def terms_from(quantities: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(sign * part for part in (*WHOLE_NUMBERS[:2], HALF, *quantities) for sign in (1, -1))


def numbers_in(term: Term) -> list[Term]:
    return [symbol(name) for name in sorted(term.free) if sort_of_name(name) == REAL]


def _ranges(numbers: list[Term]) -> Iterator[Term]:
    """Bounds of the kind that a step size or a count is given."""
    for x in numbers:
        yield from (compare(x, op, end) for op, ends in _ENDS.items() for end in ends)
    for x, y in permutations(numbers, 2):
        yield from (compare(x, "<=", end) for end in (y, 2 / y, 1 / y, HALF / y))


def _regimes(numbers: list[Term], hypotheses: Iterable[Term]) -> Iterator[Term]:
    """One such as T >= n**3, where a hypothesis compares the same two symbols."""
    for hypothesis in (h for h in hypotheses if h.head in ("Le", "Lt", "Ge", "Gt")):
        low, high = hypothesis.args[:: 1 if hypothesis.head in ("Le", "Lt") else -1]
        for x, y in ((x, y) for x, y in permutations(numbers, 2) if (high.free, low.free) == (x.free, y.free)):
            yield from (compare(x, ">=", y**power) for power in _POWERS)


def hypotheses_for(claim: Claim) -> tuple[Term, ...]:
    calls = (part for part in claim.conclusion.walk() if part.head == "Call" and part.free <= claim.conclusion.free)
    values = dict.fromkeys(call for call in calls if sort_of(call) == REAL)
    numbers = [*numbers_in(claim.conclusion), *values][:_MOST_SYMBOLS]
    if is_about_growth(claim):
        return tuple(_regimes(numbers, claim.hypotheses))
    bounded = claim.conclusion.args  # to assume a bound on a whole side would beg the question
    return tuple(each for each in _ranges(numbers) if each.args[0] not in bounded or not each.args[1].free)


def exponents_for(old: fmpq) -> list[fmpq]:
    return [new for new in dict.fromkeys((old - 1, old + 1, old * 2, old / 2, -old)) if new not in (0, old)]


def oddity(value: Term) -> float:
    """A small cost, so that of two values that work about as well, the simpler is chosen."""
    if value.value is None:
        return 0.1 * value.size
    return 0.04 * log2(1 + abs(int(value.value.p * value.value.q))) + 0.3 * (value.value < 0)
