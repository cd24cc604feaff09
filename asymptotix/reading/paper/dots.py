"""Sums with dots that the strict reading refuses: those that count down, and those that go on for ever."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from asymptotix.trusted.language.combining import over, total
from asymptotix.trusted.language.dots import DOTS, Progression, progression_in, summed
from asymptotix.trusted.language.sorts import IllSorted
from asymptotix.trusted.language.terms import INFINITY, ONE, Term, fresh_symbol, make, mul, number, split_coefficient

_LEAST_SHOWN = 3  # terms, to fix a pattern that has no general term


def _geometric(terms: Sequence[Term]) -> Progression | None:
    """Of plain numbers, such as 1/2, 1/8, 1/32."""
    values = [term.value for term in terms]
    ratios = {b / a if a and b else None for a, b in pairwise(values)}
    if len(ratios) != 1 or (ratio := ratios.pop()) is None:
        return None
    index = fresh_symbol("i", set())
    return Progression(terms[0] * make("pow", number(ratio), index), index, number(0), INFINITY)


def _with_general_term(closing: Term, place: int, index: Term) -> Term:
    """The last printed term, with the index wherever it has its own place, or the next whole number."""
    if closing.integer in (place, place + 1):
        return index + (closing.integer or 0) - place
    if closing.head == "mul" and (coefficient := split_coefficient(closing)[0]).q != 1:
        parts = (_with_general_term(number(part), place, index) for part in (coefficient.p, coefficient.q))
        above, below = parts
        return mul(above, ONE / below, *(_with_general_term(f, place, index) for f in split_coefficient(closing)[1]))
    return closing.with_args(_with_general_term(arg, place, index) for arg in closing.args)


def _endless(terms: Sequence[Term]) -> Term:
    """All the printed terms must follow one pattern, and no other pattern that is tried may give them."""
    if DOTS in terms:  # a general term is printed
        before, found, after = progression_in(terms)
        if after or not found.last.free:
            raise IllSorted("the terms around the dots have no clear pattern", DOTS)
        counter = found.last.free
        if any(not counter.isdisjoint(term.free) for term in (*before, found.first, found.body)):
            raise IllSorted("the terms around the dots have no clear pattern", DOTS)
        return total([*before, over("Sum", found.body, found.index, (found.first, INFINITY))])
    index = fresh_symbol("i", {part.name for term in terms for part in term.walk() if part.head == "symbol"})
    lasts = range(len(terms) - 1, len(terms) + 1)
    tried = [
        Progression(_with_general_term(terms[-1], n, index), index, number(n - len(terms) + 1), INFINITY) for n in lasts
    ]
    fits = [each for each in tried if all(each.gives(each.first + n, term) for n, term in enumerate(terms))]
    fits += filter(None, [_geometric(terms)])
    if len(terms) < _LEAST_SHOWN or len({each.opening for each in fits}) != 1 or not fits[0].body.has(fits[0].index):
        raise IllSorted("the terms before the dots have no clear pattern", DOTS)
    return over("Sum", fits[0].body, fits[0].index, (fits[0].first, INFINITY))


def summed_in_any_order(summands: Sequence[Term]) -> Term:
    if summands[-1] == DOTS:
        return _endless(summands[:-1])
    if DOTS in summands:
        with suppress(IllSorted):
            return summed(summands)
        return summed(summands[::-1])
    return summed(summands)
