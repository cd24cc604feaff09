"""Bounds on a long sum or product of fixed terms, which hold for every length.

Euler and Maclaurin's terms, plus a multiple of their error, make a function G whose differences are at least the terms
from some index N on. By induction the sum up to m is then at most the sum up to N, plus G(m) - G(N). Lower bounds and
products go the same way. This proves what plain induction cannot, such as a constant bound on a convergent series.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product

from flint import fmpq

from asymptotix.errors import NoAnswer, NotShown
from asymptotix.search.asymptotics.primitives import primitive_of
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.descent import approximate
from asymptotix.search.scalar.goals import Side, side_with, with_part
from asymptotix.search.scalar.probing import seems_false
from asymptotix.search.scalar.sampling import Values, truth_in_balls
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.kernel.rules import induction, logic
from asymptotix.trusted.kernel.rules.primitives import Primitive, change
from asymptotix.trusted.kernel.strips import in_range
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import INFINITY, Term, at, make, number, outer_binders

_SPANS = (1, 2, 3)
_HEAD_LENGTHS = (1, 4, 12)
_STEPS = (1, 2, 3, 5, 8, *(4**j for j in range(2, 14)))
_MARGIN = fmpq(1, 2)
_ROUNDING = fmpq(1, 10**20)
_FAR = (3, 6, 12, 30, 100)  # digits
_MAX_ATTEMPTS = 2


def _majorant(summand: Term, found: Primitive, start: int, sign: int) -> Term | None:
    """G, whose differences after the start seem to be at least the summand (sign 1), or at most it (-1)."""
    k = found.local.variable
    trend = change(found.order, k, True)
    excess = (summand - change(found.terms, k, True)) * sign / trend
    slope = approximate(make("sign", trend), {k.name: fmpq(start + 1)})
    seen = [approximate(excess, {k.name: fmpq(start + step)}) for step in _STEPS]
    if slope is None or seen[0] is None:
        return None
    ratios = [ratio * slope for ratio in seen if ratio is not None]
    multiple = rounded_up(max(ratios) + max(map(abs, ratios)) * _MARGIN, 2)
    return found.terms + found.order * (multiple * slope * sign)


def _up_to(binder: Term, last: Term | int) -> Term:
    first, _ = binder.ends
    return make(binder.head, binder.body, binder.variable, first, last)


def _bounds(space: Workspace, binder: Term, m: Term, sign: int) -> Iterator[tuple[int, Term]]:
    """An index, and what seems to bound the binder up to any m from there on. The simplest come first."""
    body, (first, _), is_sum = at(binder.body, binder.variable, m), binder.ends, binder.head == "Sum"
    summand, context = body if is_sum else make("log", body), Workspace((Relation(m, "in"),), space.search).context

    @cache
    def primitive(span: int) -> Primitive:
        found, _ = primitive_of(context, summand, Approach.to(m, INFINITY), span, is_sum=True)
        return found

    for length, span in product(_HEAD_LENGTHS, _SPANS):
        start = (first.integer or 0) + length - 1
        if (majorant := _majorant(summand, primitive(span), start, sign)) is not None:
            head, growth = _up_to(binder, start), majorant if is_sum else make("exp", majorant)
            constant = approximate(head - growth if is_sum else head / growth, {m.name: fmpq(start)})
            if constant is not None:
                constant = sign * rounded_up(sign * constant + _ROUNDING, 2 + span + length // 2)
                yield start, constant + growth if is_sum else constant * growth


def _far_failure(space: Workspace, goal: Relation) -> Values | None:
    """A large allowed value of the goal's only symbol, at which it is false."""
    far = ({name: number(10) ** digits} for name in goal.free for digits in _FAR if len(goal.free) == 1)
    allowed = (values for values in far if all(truth_in_balls(h.substitute(values)) for h in space.hypotheses))
    return next((values for values in allowed if truth_in_balls(goal.substitute(values)) is False), None)


def _from_index(space: Workspace, side: Side, m: Term, start: int, bound: Term) -> Theorem:
    """The goal, in a space where the binder reaches the start."""
    binder, (_, last) = side.part, side.part.ends
    link = side.link(at(bound, m, last))
    general = with_part(side.link(bound), binder, _up_to(binder, m))
    kept = space.hypotheses if general.free - m.free else ()
    where = kept + in_range(m, number(start), INFINITY)
    remaining = side.remaining(at(bound, m, last))
    if (rest := space.search.prove(space.hypotheses, remaining)) is None:
        raise NotShown(f"cannot show {remaining}")
    every = Workspace(where, space.search).apply(induction.induction, general, m, number(start), INFINITY)
    this = space.apply(logic.instance, link, general, where, ((m.name, last),), offered=[every])
    return side.through(space, at(bound, m, last), offered=[this, rest])


def by_partial_sums(space: Workspace, goal: Relation) -> Theorem | None:
    side = side_with(space, goal, "Sum", "Product")
    if side is None:
        return None
    body, k, first, last = side.part.args
    if body.free != k.free or first.integer is None or last == INFINITY:
        return None
    if any(part.head == "Abs" and outer_binders(part) for part in goal.difference.walk(into_binders=False)):
        return None  # one bound is not enough
    m, attempts, lead = space.fresh("mnj", goal.difference), 0, None
    for start, bound in _bounds(space, side.part, m, side.sign):
        long = Relation(last, ">=", number(start))
        if space.context.holds_evidently(long.opposite()):
            break
        beyond = space if space.context.holds_evidently(long) else space.assuming(long)
        remaining = side.remaining(at(bound, m, last))
        lead = _far_failure(beyond, remaining)
        if attempts < _MAX_ATTEMPTS and lead is None and not seems_false(beyond, remaining):
            attempts += 1
            with suppress(NoAnswer):
                theorem = _from_index(beyond, side, m, start, bound)
                return theorem if beyond is space else space.apply(logic.cases, goal, long, offered=[theorem])
    space.search.leads += [lead] if lead else []  # where even the closest bound is too large
    return None
