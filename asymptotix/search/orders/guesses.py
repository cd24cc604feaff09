"""Bounds that parts cannot give, as when terms cancel: numbers suggest them, and the prover checks."""

from collections.abc import Iterator
from contextlib import suppress

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.plans import leading_term
from asymptotix.search.asymptotics.primitives import primitive_of
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.descent import approximate
from asymptotix.search.scalar.sampling import Sampler
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.enclosure import enclose, precision, truth_of
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.kernel.strips import in_range
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    ONE,
    Term,
    at,
    make,
    number,
    open_binder,
    outer_binders,
    replace,
    split_product,
    substitute,
)

_SAMPLES = 60
_MARGINS = (fmpq(5, 4), fmpq(4))
_MAX_THOROUGH_SYMBOLS = 2
_MAX_SHIFT = 4
_LENGTHS = (0, 1, 3, 10, 100)
_SUM_MARGIN = fmpq(3, 2)


def sum_bound(space: Workspace, binder: Term) -> Term | None:
    """For a sum whose other symbols are in a factor: that factor, times a multiple of the growth of the rest."""
    (body, k), (first, last) = open_binder(binder, space.taken), binder.ends
    front, rest = split_product(space.assuming(*in_range(k, first, last)).tidy(body).factors, k)
    if rest.free != k.free or first.integer is None or last == INFINITY:
        return None
    context, local = Context((Relation(k, "in"),)), Approach.to(k, INFINITY)
    primitive, _ = primitive_of(context, rest, local, 1, is_sum=True)
    _, growth, coefficient = leading_term(context, make("Abs", primitive.terms) + 1, local)
    shifted = (at(growth, k, k + shift) for shift in range(_MAX_SHIFT))
    size = next((g for g in shifted if truth_of(Relation(at(g, k, first), ">"), 64)), None)
    if size is None:
        return None
    ends = [first + length for length in _LENGTHS]
    ratios = [coefficient, *(make("Sum", rest, k, first, end) / at(size, k, end) for end in ends)]
    largest = max(approximate(ratio) or fmpq(0) for ratio in ratios)
    return front * at(size, k, last) * rounded_up(largest * _SUM_MARGIN, 2)


def with_sum_bounded(space: Workspace, function: Term) -> Term | None:
    """The function with a likely bound of the same growth in place of its one sum, if that has no closed form."""
    match outer_binders(function):
        case [binder] if binder.head == "Sum" and space.rewrites(space.hypotheses, binder) is None:
            with suppress(NoAnswer):
                bound = sum_bound(space, binder)
                return bound and replace(function, {binder: bound})
    return None


def guessed_constants(space: Workspace, function: Term, order: Term) -> Iterator[Term]:
    """Constants a little above the largest ratio seen, with which the prover shows `function <= C*order`."""
    ratio, largest = make("Abs", function / order), fmpq(0)
    for values in Sampler(space, ratio.free).points(_SAMPLES):
        ball = enclose(substitute(ratio, values), 512)
        if isinstance(ball, fmpq) or (isinstance(ball, arb) and ball.rel_accuracy_bits() > 8):
            with precision(64), suppress(NoAnswer):
                largest = max(largest, rounded_up(ball))
    for constant in [number(rounded_up(largest * margin, 2)) for margin in _MARGINS] if largest else [ONE]:
        space.search.renew(thorough=len(ratio.free | space.taken) <= _MAX_THOROUGH_SYMBOLS)
        if space.proves(space.hypotheses, Relation(function, "<=", constant * order)):
            yield constant
