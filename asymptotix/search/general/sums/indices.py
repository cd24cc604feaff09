"""Where an index stands in a term, and how the ends of ranges compare."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.language.like_terms import collected, multiples_in
from asymptotix.trusted.language.operators import kind_of
from asymptotix.trusted.language.propositions import compare
from asymptotix.trusted.language.sorts import Kind
from asymptotix.trusted.language.terms import BINDING, INFINITY, Term, is_infinite

RANGED = ("Sum", "Product")


def is_sum(term: Term) -> bool:
    """Over a range of integers, or over a finite set."""
    return term.head == "Sum" or (term.head == "Mean" and kind_of(*term.outer) is Kind.FINITE)


def is_finite_range(term: Term) -> bool:
    return term.head in RANGED and not any(map(is_infinite, term.ends))


def has_sums(term: Term) -> bool:
    return any(is_sum(part) or part.head == "Product" for part in term.walk())


def distance(first: Term, second: Term) -> int | None:
    """`second - first`, if that is plainly one integer."""
    if is_infinite(first) or is_infinite(second):
        return None
    if (difference := collected(second - first).integer) is not None:
        return difference
    (a, x), (b, y) = (
        (sum(part.integer or 0 for part in end.summands), [part for part in end.summands if part.integer is None])
        for end in (first, second)
    )
    return b - a if x == y else None


def ordered(reasoner: Reasoner, low: Term, high: Term) -> Fact | None:
    """That one integer is at most another, if linear arithmetic shows it."""
    claim = compare(low, "<=", high)
    if (distance(low, high) or 0) < 0:
        return None
    with suppress(NoAnswer):
        fact = reasoner.recall(claim) or linearly(reasoner, claim)
        if fact is None and linearly(reasoner, compare(low - 1, "<", high)):
            fact = reasoner.attempt(claim)
        return fact and reasoner.remember(fact)
    return None


class Use(NamedTuple):
    """An argument that is `sign*index + offset`. `name` tells the function and the place of the argument."""

    name: tuple[str, int]
    sign: int
    offset: Term


def linear_use(argument: Term, index: Term, name: tuple[str, int] = ("", 0)) -> Use | None:
    multiples = multiples_in(argument) or {}
    if multiples.get(index) in (1, -1) and all(multiple.q == 1 for multiple in multiples.values()):
        sign = int(multiples[index].p)
        return Use(name, sign, collected(argument - sign * index))
    return None


def uses_of(term: Term, index: Term, bound: frozenset[str] = frozenset()) -> Iterator[Use]:
    """In the arguments of unknown functions, but for those that an inner variable has a part in."""
    if not term.has(index):
        return
    if term.head == "Call":
        function, *arguments = term.args
        for place, argument in enumerate(arguments):
            if argument.free.isdisjoint(bound) and (use := linear_use(argument, index, (function.name, place))):
                yield use
    if term.head in BINDING:
        if term.variable != index:
            yield from uses_of(term.body, index, bound | term.variable.free)
        parts = term.outer
    else:
        parts = term.args
    for part in parts:
        yield from uses_of(part, index, bound)


def functions_in(term: Term) -> set[Term]:
    return {function for function, *_ in (part.args for part in term.walk() if part.head == "Call")}


def range_of(index: Term, conditions: Iterable[Term]) -> tuple[Term, Term] | None:
    """The first and the last integer that some plain bounds allow, if there is a first."""
    first, last = None, INFINITY
    for bound in (part for part in conditions if part.has(index) and part.head != "Whole"):
        if bound.head not in ("Le", "Lt", "Ge", "Gt") or index not in bound.args:
            return None
        (low, high), gap = ascending(bound), 1 if bound.head in ("Lt", "Gt") else 0
        first, last = (low + gap, last) if high == index else (first, high - gap)
    return None if first is None else (first, last)
