"""Cramér's method: from a moment generating function M to the best tilt and the rate of a tail.

For independent terms, P(mean >= x) <= exp(-n*(t*x - log M(t))) at each t >= 0, and the best t solves (log M)'(t) = x.
All that is found here is a proposal, which an outline then proves.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from flint import fmpq

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.asymptotics.shapes import solutions
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.probing import scattered
from asymptotix.search.scalar.search import Prover
from asymptotix.search.scalar.witnesses import allowed_points
from asymptotix.search.steering.tails import Tail, TailPlan
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import truth_of
from asymptotix.trusted.analysis.functions import FUNCTIONS
from asymptotix.trusted.analysis.language import domain_of
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, without
from asymptotix.trusted.language.terms import (
    HALF,
    INFINITY,
    ONE,
    ZERO,
    Term,
    at,
    is_infinite,
    make,
    number,
    outer_binders,
    reciprocal,
)

_BISECTIONS = 40


def _limit(space: Workspace, term: Term, approach: Approach) -> Term | None:
    with suppress(NoAnswer):
        return space.context.simplify(make("Limit", term, approach.variable, approach.point, approach.side))
    return None


def _solved(space: Workspace, term: Term, x: Term, value: Term) -> Iterator[Term]:
    with suppress(NoAnswer):
        yield from map(space.tidy, solutions(space, term, x, value))
    with suppress(NoAnswer):
        numerator = space.term(space.element(term - value).numerator)
        c, b, a = (space.tidy(at(differentiate(numerator, x, k), x, 0)) for k in range(3))
        if a != ZERO and not space.tidy(differentiate(numerator, x, 2)).has(x):
            yield from ((side * space.tidy(b**2 - 2 * a * c) ** HALF - b) / a for side in (1, -1))


def _is_algebraic(part: Term) -> bool:
    _, exponent = part.base_and_exponent
    return part.head not in ("exp", "log") and exponent.value is not None


def _shortest(space: Workspace, term: Term) -> Term:
    """The term, its normal form, or one logarithm for a sum of them."""
    element = space.element(term)
    forms = [term, space.term(element)]
    if element.is_polynomial:
        forms.append(space.context.forms.expanded(element))
    inside = space.tidy(make("exp", term))
    if all(map(_is_algebraic, inside.walk())):
        forms.append(make("log", inside))
    return min(forms, key=lambda form: form.size)


def _infinite(tail: Tail) -> InputError:
    word = "positive" if tail.side > 0 else "negative"
    return InputError(
        f"the moment generating function is infinite for every {word} tilt, so this tail has no Chernoff bound"
    )


def _edge_of_integral(space: Workspace, tail: Tail, binder: Term) -> Conditions:
    """The tilts at which the integrand still decays exponentially."""
    if binder.head not in ("Sum", "Integral"):
        return ()
    body, x, lower, upper = binder.args
    if is_infinite(upper if tail.side > 0 else lower):
        far = Approach.to(x, INFINITY * tail.side)
        decay = _limit(space.without(tail.t), -make("log", at(body, tail.t, 0)) / x, far)
        if decay is not None and space.context.holds(Relation(decay, "==")):
            raise _infinite(tail)
        if decay is not None:
            return (Relation(tail.t, "<" if tail.side > 0 else ">", decay),)
    return ()


def _edge_of_formula(space: Workspace, tail: Tail, mgf: Term) -> Conditions:
    """The tilts before each point at which a part of the formula leaves its domain."""
    calls = (part for part in mgf.walk() if part.has(tail.t) and (part.head, len(part.args)) in FUNCTIONS)
    borders = (c.difference for call in calls for c in domain_of(call)[0] if c.op != "in" and tail.t.name in c.free)
    points = dict.fromkeys(point for border in borders for point in _solved(space, border, tail.t, ZERO))
    ahead = [point for point in points if space.without(tail.t).context.holds(Relation(point * tail.side, ">"))]
    return tuple(Relation(tail.t, "<" if tail.side > 0 else ">", point) for point in ahead)


def _closed_mgf(space: Workspace, tail: Tail) -> tuple[Term, Conditions]:
    """The function in closed form, and the tilts of the tail's sign for which that holds."""
    mgf, signed = tail.mgf, Relation(tail.t, ">=" if tail.side > 0 else "<=")
    if tail.law:
        span, weight = DISTRIBUTIONS[tail.law].support(
            tail.parameters, x := space.fresh("xyz", tail.t, *tail.parameters)
        )
        mgf = span.over(make("exp", tail.t * x) * weight)
    if mgf == INFINITY or (
        tail.tilts and space.assuming(*tail.tilts).context.holds(Relation(tail.t * tail.side, "<="))
    ):
        raise _infinite(tail)
    edges = [edge for binder in outer_binders(mgf) for edge in _edge_of_integral(space, tail, binder)]
    tilts = (
        signed,
        *(
            c
            for c in tail.tilts or edges or _edge_of_formula(space, tail, mgf)
            if not space.assuming(signed).context.holds(c)
        ),
    )
    space.search.renew(thorough=True)
    try:
        closed = space.assuming(*tilts).context.simplify(mgf)
    except NoAnswer:  # a formula may need the value 0 left out
        tilts = (Relation(tail.t, ">" if tail.side > 0 else "<"), *tilts[1:])
        try:
            closed = space.assuming(*tilts).context.simplify(mgf)
        except NoAnswer as error:
            raise NoAnswer(
                f"the moment generating function has no value for {', '.join(map(str, tilts))}: {error}"
            ) from None
    if not space.context.holds(Relation(_at_zero(space, closed, tail), ">=" if tail.is_bound else "==", ONE)):
        raise InputError(f"a moment generating function is 1 at {tail.t} == 0, and this is not shown for {closed}")
    return _shortest(space.assuming(*tilts), closed) if outer_binders(mgf) else mgf, tilts


def _at_zero(space: Workspace, term: Term, tail: Tail) -> Term:
    with suppress(NoAnswer):
        return space.context.simplify(at(term, tail.t, 0))
    if (value := _limit(space, term, Approach.to(tail.t, ZERO, tail.side))) is None:
        raise _infinite(tail) if term == tail.mgf else NoAnswer(f"{term} has no limit at {tail.t} == 0")
    return value


def _require_reachable(space: Workspace, validity: Conditions, complaints: list[str]) -> None:
    for count, complaint in enumerate(complaints, 1):
        try:
            with suppress(NoAnswer):
                allowed_points(space.assuming(*validity[:count]), frozenset())
        except InputError:
            raise InputError(complaint) from None


def plan_tail(tail: Tail) -> TailPlan:
    space, t, side = Prover().space(tail.where), tail.t, tail.side
    allowed_points(space, frozenset())
    mgf, tilts = _closed_mgf(space, tail)
    tilted = space.assuming(*tilts)
    exponent = _shortest(tilted, make("log", mgf))
    slope = tilted.tidy(differentiate(exponent, t))
    mean, beyond, short = _at_zero(space, slope, tail), ">=" if side > 0 else "<=", "<" if side > 0 else ">"
    validity = [Relation(tail.threshold, beyond, mean)]
    complaints = [
        f"the threshold {tail.threshold} is {'below' if side > 0 else 'above'} the mean {mean}, so the "
        f"{'upper' if side > 0 else 'lower'} tail is not small; ask for tail={'lower' if side > 0 else 'upper'!r}"
    ]
    edge = next((c for c in tilts[1:] if c.left == t), Relation(t, short, INFINITY * side))
    if tail.tilt is None and (last := _limit(space, slope, Approach.to(t, edge.right, -side))) is not None:
        validity.append(Relation(tail.threshold, edge.op, last))
        complaints.append(f"a best tilt exists only for a threshold {edge.op} {last}; give a fixed one with tilt=")
    _require_reachable(space, tuple(validity), complaints)
    where = (*tail.where, *(c for c in validity if not space.context.holds(c)))
    signs = (Relation(tail.threshold, op) for op in "<>")
    valid = Prover().space(where)
    valid = valid.assuming(*(sign for sign in signs if valid.context.holds(sign)))  # normal forms then drop Abs
    x = space.fresh("xyz", mgf, tail.threshold, t)
    found = (at(root, x, tail.threshold) for root in _solved(tilted, slope, t, x)) if tail.tilt is None else [tail.tilt]
    for tilt in found:
        there = [condition.substitute({t.name: tilt}) for condition in tilts]
        if not any(truth_of(c, 128, point) is False for c in there for point in scattered(valid.hypotheses, tilt.free)):
            tilt = _shortest(valid, tilt)
            rate = _shortest(valid, tail.threshold * tilt - _shortest(valid, at(exponent, t, tilt)))
            return TailPlan(replace(tail, where=where), mgf, tilts, tuple(validity), exponent, mean, tilt, rate)
    if tail.tilt is not None:
        raise InputError(f"the tilt {tail.tilt} must meet {', '.join(map(str, tilts))}")
    raise NoAnswer(f"the best tilt solves {slope} == {tail.threshold}, which has no closed form; give one with tilt=")


def at_the_mean(plan: TailPlan, variable: Term) -> tuple[Term, int]:
    """The value of a symbol at which the threshold is the mean, and the side of it on which the tail lies."""
    space = Prover().space(plan.tail.where)
    for value in _solved(space.without(variable), plan.tail.threshold, variable, plan.mean):
        for side, op in ((1, ">="), (-1, "<=")):
            if space.context.holds(Relation(variable, op, value)):
                return value, side
    raise NoAnswer(f"the threshold does not move away from the mean with {variable}")


def inverted(plan: TailPlan, variable: Term, level: Term, where: Conditions) -> Term:
    """A value of a symbol of the threshold at which the rate reaches a level: exact, or else rounded outward."""
    conditions = (*plan.tail.where, *where)
    space = Prover().space(without(conditions, variable))
    y = space.fresh("yz", plan.rate, level, variable)
    for value in (at(root, y, level) for root in _solved(space.assuming(Relation(y, ">")), plan.rate, variable, y)):
        there = [condition.substitute({variable.name: value}) for condition in conditions]
        points = scattered(space.hypotheses, value.free)
        if any(all(truth_of(c, 128, point) for c in there if c.op != "in") for point in points):
            return value
    if (plan.rate.free | level.free) - variable.free:
        raise NoAnswer(
            f"{plan.rate} == {level} has no closed form for {variable}; invert a simpler form, from implies()"
        )
    start, side = at_the_mean(plan, variable)

    def is_far(distance: fmpq) -> bool:
        """Whether the rate is large enough there, or the point is beyond the range of validity."""
        value = {variable.name: start + side * number(distance)}
        return truth_of(Relation(plan.rate, "<", level).substitute(value), 128) is not True

    near, far = fmpq(0), next((fmpq(2) ** k for k in range(-60, 200) if is_far(fmpq(2) ** k)), fmpq(0))
    for _ in range(_BISECTIONS):
        near, far = (near, (near + far) / 2) if is_far((near + far) / 2) else ((near + far) / 2, far)
    scale = next(fmpq(10) ** k for k in range(-70, 70) if far * fmpq(10) ** k >= 10**5 or k == 69)
    value = start + side * number((far * scale).ceil()) * reciprocal(number(scale))
    if truth_of(Relation(at(plan.rate, variable, value), ">=", level), 128) is not True:
        raise NoAnswer(f"the bound does not fall that low anywhere in its range, {', '.join(map(str, plan.validity))}")
    return value
