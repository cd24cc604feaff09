"""Sums and products with dots that the strict reading refuses: those that count down, and those that go on for ever."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from flint import fmpq

from asymptotix.trusted.language.combining import over, sort_as_written, total
from asymptotix.trusted.language.dots import DOTS, Progression, multiplied, progression_in, summed
from asymptotix.trusted.language.sorts import REAL, IllSorted
from asymptotix.trusted.language.terms import INFINITY, ONE, Term, fresh_symbol, make, mul, number, split_coefficient

_LEAST_SHOWN = 3  # terms, to fix a pattern that has no general term


def _geometric(terms: Sequence[Term]) -> Progression | None:
    """Such as 1/2, 1/8, 1/32, or 1, x^2, x^4, where each exponent goes up by equal steps."""
    index = fresh_symbol("i", {name for term in terms for name in term.free})
    coefficients, powers = zip(*map(_as_monomial, terms), strict=True)
    ratios = {b / a if a and b else None for a, b in pairwise(coefficients)}
    if len(ratios) != 1 or (ratio := ratios.pop()) is None:
        return None
    factors = [number(coefficients[0]), *([make("pow", number(ratio), index)] if ratio != 1 else [])]
    for base in dict.fromkeys(base for own in powers for base in own):
        exponents = [own.get(base, 0) for own in powers]
        if len(steps := {b - a for a, b in pairwise(exponents)}) != 1:
            return None
        step = steps.pop()
        factors += [base ** exponents[0]] if exponents[0] else []
        factors += [make("pow", base**step, index)] if step else []
    return Progression(mul(*factors), index, number(0), INFINITY)


def _as_monomial(term: Term) -> tuple[fmpq, dict[Term, int]]:
    """Its coefficient, and the whole exponent of each base. 2^(3s) is the cube of 2^s."""
    coefficient, factors = split_coefficient(term)
    exponents = Counter[Term]()
    for factor in factors:
        base, count = factor, 1
        while base.head == "pow" and (scale := split_coefficient(base.exponent))[0].q == 1 and scale[0] != 1:
            base, count = make("pow", base.base, mul(*scale[1])) if scale[1] else base.base, count * int(scale[0].p)
        exponents[base] += count
    return coefficient, dict(exponents)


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
    fits = fits or list(filter(None, [_geometric(terms)]))
    if len(terms) < _LEAST_SHOWN or len({each.opening for each in fits}) != 1 or not fits[0].body.has(fits[0].index):
        raise IllSorted("the terms before the dots have no clear pattern", DOTS)
    return over("Sum", fits[0].body, fits[0].index, (fits[0].first, INFINITY))


def summed_in_any_order(summands: Sequence[Term]) -> Term:
    if summands[-1] == DOTS:
        return _endless(summands[:-1])
    return _in_either_order(summands, summed)


def multiplied_in_any_order(factors: Sequence[Term]) -> Term:
    are_numbers = DOTS in factors and all(each == DOTS or sort_as_written(each) == REAL for each in factors)
    return _in_either_order(factors, multiplied) if are_numbers else multiplied(factors)


def _in_either_order(items: Sequence[Term], combined: Callable[[Sequence[Term]], Term]) -> Term:
    try:
        return combined(items)
    except IllSorted:
        if DOTS not in items:
            raise
        return combined(items[::-1])
