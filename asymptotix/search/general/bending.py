"""The calculus of convex functions: the ways to show that a term bends up (the sign 1) or down (-1) at a mixture."""

from contextlib import suppress
from dataclasses import replace

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.compositions import composed, perspective
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.logarithms import by_hoelder
from asymptotix.search.general.mixtures import OPS, Mixture, Way
from asymptotix.search.general.reasoner import CONDITION, Obstacle, Reasoner
from asymptotix.search.general.specialising import at_points
from asymptotix.trusted.kernel.rules import convexity
from asymptotix.trusted.kernel.spans import INTEGRALS
from asymptotix.trusted.language.propositions import compare, for_all, fresh_like
from asymptotix.trusted.language.terms import Term, add, mul


def _known(mixture: Mixture, term: Term, sign: int) -> list[Fact] | None:
    """A function that is known to curve, at affine arguments."""
    heads = ("Convex", "StronglyConvex") if sign > 0 else ("Concave",)
    for fact in [fact for fact in mixture.reasoner.others if fact.claim.head in heads]:
        with suppress(NoAnswer):
            return [mixture.instance(fact, term)]
    return None


def _multiple(mixture: Mixture, term: Term, sign: int) -> list[Fact] | None:
    """A constant multiple, which turns the curvature round if the constant is negative."""
    reasoner, moving = mixture.reasoner, list(filter(mixture.moves, term.args))
    if term.head != "mul" or len(moving) != 1:
        return None
    (function,) = moving
    c = mul(*(factor for factor in term.args if factor is not function))
    side = next((s for s in (1, -1) if reasoner.attempt(compare(c, OPS[-s]), CONDITION)), None)
    if side is None:
        raise Obstacle(f"cannot show the sign of {reasoner.text(c)} in {reasoner.text(term)}")
    x, y, z = mixture.values(function)
    bent = mixture.bend(function, sign * side)
    statement = f"c*z {OPS[sign]} w*c*x + (1 - w)*c*y"
    where = f"c {OPS[-side]} 0, z {OPS[sign * side]} w*x + (1 - w)*y"
    return [by_template(reasoner, statement, where, bent, c=c, x=x, y=y, z=z, w=mixture.weight)]


def _by_parts(mixture: Mixture, term: Term, sign: int) -> list[Fact] | None:
    """Sums, maxima of convex functions and minima of concave ones."""
    if term.head not in ("add", "Max" if sign > 0 else "Min"):
        return None
    first, *others = term.args
    rest, op = add(*others), OPS[sign]
    facts = [mixture.bend(first, sign), mixture.bend(rest, sign)]
    (a, b, c), (x, y, z) = mixture.values(first), mixture.values(rest)
    join = "({} + {})" if term.head == "add" else term.head + "({}, {})"
    statement = f"{join.format('c', 'z')} {op} w*{join.format('a', 'x')} + (1 - w)*{join.format('b', 'y')}"
    where = f"0 <= w <= 1, c {op} w*a + (1 - w)*b, z {op} w*x + (1 - w)*y"
    return [by_template(mixture.reasoner, statement, where, *facts, w=mixture.weight, a=a, b=b, c=c, x=x, y=y, z=z)]


def _over_range(mixture: Mixture, term: Term, sign: int) -> list[Fact] | None:
    """Sums and means of convex functions, their suprema, and infima over some of the variables of one."""
    if term.head not in (*INTEGRALS, "Sup", "Inf") or any(map(mixture.moves, term.outer)):
        return None
    reasoner = mixture.reasoner
    if term.head in INTEGRALS:
        span = reasoner.span_of(term)
        u, body, condition = span.variable, span.body(term), span.inside
    else:
        u, body, condition = reasoner.opened(term)
    if term.head != ("Inf" if sign > 0 else "Sup"):
        if mixture.moves(condition):
            return None
        each = for_all([u], condition, mixture.claim(body, sign))
        return [reasoner.within(each, lambda inner, _: mixture.within(inner).bend(body, sign))]
    a, b = fresh_like([u, u], reasoner.names | term.free | u.free)
    joint = replace(mixture, variables=(*mixture.variables, u), first=(*mixture.first, a), second=(*mixture.second, b))
    (x, y, _), (x_inside, y_inside, _) = joint.values(body), joint.values(condition)
    bound = compare(mixture.between(term), OPS[sign], mixture.mixed(x, y))

    def at_both(inner: Reasoner, goal: Term) -> Fact:
        extreme, _ = goal.args
        joint.within(inner).holds_between(condition)
        inner.add(joint.within(inner).bend(body, sign))
        inner.add(at_points(inner, inner.apply(convexity.extreme_is_bound, extreme), [mixture.mixed(a, b)]))
        return inner.prove(goal)

    return [reasoner.within(for_all([a], x_inside, for_all([b], y_inside, bound)), at_both)]


WAYS: tuple[Way, ...] = (_known, _multiple, _by_parts, _over_range, by_hoelder, composed, perspective)
