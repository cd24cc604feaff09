"""Replacing a part of an inequality by something simpler that bounds it: a symbol by its bound in a hypothesis, or the
body of a sum or integral by one with no rounding, no minimum, or a monotone factor less."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.comparison import factorings, term_by_term
from asymptotix.search.scalar.goals import INEQUALITIES, Side, side_of, side_with
from asymptotix.search.scalar.probing import Falsified, ends_of, in_closed_form, seems_false
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import enclosures, logic
from asymptotix.trusted.kernel.strips import in_span
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation, free_in, without
from asymptotix.trusted.language.terms import (
    INFINITY,
    ZERO,
    Term,
    at,
    is_infinite,
    make,
    mul,
    open_binder,
    outer_binders,
    replace,
    split_product,
    symbol,
)

_MAX_RELAXATIONS = 2
# For a function of x, or of x and y: what may bound it, from either side.
_SMOOTHER = {
    "floor": ("x", "x - 1"),
    "ceiling": ("x", "x + 1"),
    "Min": ("x", "y"),
    "Max": ("x", "y", "x + y"),
    "binomial": ("x**y/factorial(y)",),
}

# From the range's hypotheses, a body, its variable and the ends, to bodies that may bound it.
Bodies = Callable[[Workspace, Term, Term, tuple[Term, ...]], Iterator[Term]]


def by_extreme_value(space: Workspace, goal: Relation) -> Theorem | None:
    """An unknown that one hypothesis bounds by a formula in the other symbols, as in the step of an induction, is at
    its worst at that bound. This loses nothing, so no other method follows it."""
    for x in map(symbol, sorted(goal.free)) if goal.op in INEQUALITIES and len(goal.free) > 1 else ():
        match [h for h in space.hypotheses if x.name in h.free]:
            case [given] if given.op in ("<=", ">=") and ends_of(given, x.name):
                bound, *_ = ends_of(given, x.name)
            case _:
                continue
        line = space.context.forms.linear(space.element(goal.difference), x)
        side = side_of(space, goal, x) if line and bound.free & goal.free else None
        if side is None or not space.context.holds_evidently(side.link(bound)):
            continue
        rest, others = side.remaining(bound), without(space.hypotheses, x)
        if (theorem := space.search.prove(others, rest)) is None:
            raise Falsified(space.search.obstacle(others, rest) or f"cannot show {rest}")
        return side.through(space, bound, [space.apply(logic.instance, rest, rest, others, (), offered=[theorem])])
    return None


def by_infinite_sum(space: Workspace, goal: Relation) -> Theorem | None:
    """A bound that holds for every length of a sum of positive terms holds for the series, whose closed form is
    shorter."""
    side = side_with(space, goal, "Sum")
    if side is None or side.sign < 0:
        return None
    body, k, first, last = side.part.args
    series = make("Sum", body, k, first, INFINITY)
    if not last.free or last.free & side.remaining(series).free or space.rewrites(space.hypotheses, series) is None:
        return None
    if seems_false(space, in_closed_form(space, side.remaining(series))):
        return None
    known = space.apply(enclosures.comparison, side.part, ZERO, series)
    return side.through_bounds(space, space.context.simplify(series), known)


def _smoothed(inside: Workspace, body: Term, t: Term, ends: tuple[Term, ...]) -> Iterator[Term]:
    for call in dict.fromkeys(part for part in body.walk(into_binders=False) if part.has(t)):
        for text in _SMOOTHER.get(call.head, ()):
            yield replace(body, {call: formula(text, **dict(zip("xy", call.args, strict=False)))})


def _with_fewer_factors(inside: Workspace, body: Term, t: Term, ends: tuple[Term, ...]) -> Iterator[Term]:
    """With the other symbols in a factor of their own, or with one factor fixed at its value at an end."""
    for factors in factorings(inside, body):
        moving = [factor for factor in factors if factor.has(t)]
        if body.free != t.free == free_in(moving):
            yield mul(*factors)
        for factor in sorted(moving, key=lambda factor: -factor.size) if len(moving) > 1 else ():
            rest = mul(*(other for other in factors if other != factor))
            yield from (rest * at(factor, t, end) for end in ends if not is_infinite(end))


def _relaxations(space: Workspace, side: Side, bodies: Bodies) -> Iterator[Term]:
    """Sums or integrals over the same range that seem to bound the binder term by term, and to be good enough."""
    head, ends, (body, t) = side.part.head, side.part.ends, open_binder(side.part, space.taken | side.goal.free)
    inside = space.assuming(*in_span(head, t, *ends))
    for simpler in bodies(inside, body, t, ends):
        if not seems_false(inside, Relation(body, "<=" if side.sign > 0 else ">=", simpler)):
            front, rest = split_product(simpler.factors, t)
            bound = front * make(head, rest, t, *ends)
            if bound != side.part and not seems_false(space, in_closed_form(space, side.remaining(bound))):
                yield bound


def _by_other_terms(space: Workspace, goal: Relation, bodies: Bodies) -> Theorem | None:
    side = side_with(space, goal, "Sum", "Integral")
    if side is None or outer_binders(side.part.body):
        return None
    for bound in islice(_relaxations(space, side, bodies), _MAX_RELAXATIONS):
        with suppress(NoAnswer):
            rest = space.search.prove(space.hypotheses, side.remaining(bound))
            if rest is not None and (link := term_by_term(space, side.link(bound))) is not None:
                return side.through(space, bound, [link, rest])
    return None


def by_smoother_terms(space: Workspace, goal: Relation) -> Theorem | None:
    return _by_other_terms(space, goal, _smoothed)


def by_fewer_factors(space: Workspace, goal: Relation) -> Theorem | None:
    return _by_other_terms(space, goal, _with_fewer_factors) if goal.free else None
