"""Rewriting and comparing definite integrals."""

from itertools import pairwise

from asymptotix.errors import Divergent, NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.kernel.rules.evaluation import body_at, limit_of, opened
from asymptotix.trusted.kernel.statements import Rewrite
from asymptotix.trusted.kernel.strips import in_range, is_below, require_below
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import Approach, Relation, between
from asymptotix.trusted.language.terms import INFINITY, ONE, ZERO, Term, add, at, is_infinite, make, open_binder


def require_equal_between(
    context: Context, variable: Term, points: tuple[Term, ...], left: Term, right: Term, defined: tuple[Term, ...] = ()
) -> None:
    """Two terms are defined and equal in each open interval between successive points, which must increase.

    A premise has shown that the terms in `defined` are.
    """
    context.require_fresh(variable, points)
    for lower, upper in pairwise(points):
        require_below(context, lower, upper)
        inside = context.assuming(*between(lower, variable, upper))
        for term in defined:
            inside.take_as_defined(term)
        inside.require(Relation(left, "==", right))


def _require_same_end(context: Context, found: Term, wanted: Term) -> None:
    if found != wanted and (
        is_infinite(found) or is_infinite(wanted) or not context.holds(Relation(found, "==", wanted))
    ):
        raise NoAnswer(f"the substitution takes an end to {found}, not to {wanted}")


@rule
def substitution(scope: Scope, integral: Term, new: Term, inner: Term, breaks: tuple[Term, ...]) -> Rewrite:
    """If `inner` maps the new open range onto the old one, smoothly and with a derivative of one sign, and the new
    integrand is `f(inner)*|inner'|` except at the breaks, then the two improper integrals converge together, and agree.
    """
    body, old = opened(scope, integral, "Integral")
    if new.head != "Integral":
        raise NoAnswer(f"{new} is not an integral")
    integrand, variable, lower, upper = new.args
    scope.require_fresh(variable, (integral, lower, upper))
    require_below(scope, lower, upper)
    inside = scope.assuming(*between(lower, variable, upper))
    inside.require_smooth(inner, variable, variable)
    slope = inside.simplify(differentiate(inner, variable))
    rising = inside.holds(*conditions("x > 0", x=slope))
    inside.require(*conditions("x > 0" if rising else "x < 0", x=slope), purpose="for the substitution to be monotone")
    ends = [limit_of(scope, inner, Approach.to(variable, end, side)) for end, side in ((lower, 1), (upper, -1))]
    for found, wanted in zip(ends if rising else ends[::-1], integral.ends, strict=True):
        _require_same_end(scope, found, wanted)
    transformed = at(body, old, inner) * (slope if rising else -slope)
    require_equal_between(scope, variable, (lower, *breaks, upper), transformed, integrand)
    scope.say("Substitute {}, which is smooth and monotone.", Relation(old, "==", inner))
    return Rewrite(integral, new)


@rule
def antiderivative(scope: Scope, integral: Term, variable: Term, primitive: Term) -> Rewrite:
    """If F is smooth on the open range with the integrand as its derivative, the integral is the difference of F's
    limits at the ends, if they are finite (the fundamental theorem of calculus)."""
    opened(scope, integral, "Integral")
    scope.require_fresh(variable, (integral,))
    body, (lower, upper) = body_at(integral, variable), integral.ends
    require_below(scope, lower, upper)
    inside = scope.assuming(*between(lower, variable, upper))
    inside.require_smooth(primitive, variable, variable)
    inside.require(Relation(body, "==", differentiate(primitive, variable)))
    start, end = (limit_of(scope, primitive, Approach.to(variable, *place)) for place in ((lower, 1), (upper, -1)))
    if is_infinite(start) or is_infinite(end):
        raise Divergent(f"{integral} diverges")
    scope.say("The integrand is the derivative of {}, which is smooth inside the range.", primitive)
    return Rewrite(integral, scope.simplify(end - start))


@rule
def leibniz(scope: Scope, binder: Term, variable: Term, lower: Term, upper: Term, majorant: Term) -> Rewrite:
    """An integral may be differentiated under its sign at a point where it converges, if on an open interval around it
    the integrand is smooth and its derivative is dominated by one whose integral converges (dominated convergence)."""
    opened(scope, binder, "Derivative")
    integral, (order, point) = body_at(binder, variable), binder.outer
    scope.require_fresh(variable, (binder, lower, upper, majorant))
    if order != ONE or integral.head != "Integral" or majorant.head != "Integral" or majorant.ends != integral.ends:
        raise NoAnswer("this needs the first derivative of an integral, and a majorant over the same fixed range")
    body, t = open_binder(integral, scope.symbols | binder.free | majorant.free | (lower + upper).free | variable.free)
    start, end = integral.ends
    for low, high in ((lower, point), (point, upper), (start, end)):
        require_below(scope, low, high)
    for convergent in (majorant, at(integral, variable, point)):
        scope.cite(scope.hypotheses, Relation(make("Abs", convergent), "<", INFINITY))
    inside = scope.assuming(*between(lower, variable, upper), *between(start, t, end))
    for moving in (variable, t):
        inside.require_smooth(body, moving, moving)
    slope, bound = differentiate(body, variable), body_at(majorant, t)
    inside.require(Relation(slope, "<=", bound), Relation(-slope, "<=", bound))
    scope.say("Differentiate under the integral sign; nearby, the derivative is at most {} in absolute value.", bound)
    return Rewrite(binder, make("Integral", at(inside.simplify(slope), variable, point), t, start, end))


@rule
def same_derivative(scope: Scope, binder: Term, variable: Term, lower: Term, upper: Term, other: Term) -> Rewrite:
    """Functions that agree on an open interval have the same derivatives there."""
    opened(scope, binder, "Derivative")
    scope.require_fresh(variable, (binder,))
    order, point = binder.outer
    require_below(scope, lower, point)
    require_below(scope, point, upper)
    require_equal_between(scope, variable, (lower, upper), body_at(binder, variable), other)
    scope.say("Near the point, the function is {}.", other)
    return Rewrite(binder, make("Derivative", other, variable, order, point))


@rule
def split_range(scope: Scope, integral: Term, point: Term) -> Rewrite:
    """An integral is the sum of its parts on either side of a point inside its range, if both converge."""
    body, variable = opened(scope, integral, "Integral")
    lower, upper = integral.ends
    require_below(scope, lower, point)
    require_below(scope, point, upper)
    scope.say("Split the range at {}.", point)
    parts = (make("Integral", body, variable, *ends) for ends in ((lower, point), (point, upper)))
    return Rewrite(integral, add(*parts))


@rule
def empty_range(scope: Scope, integral: Term) -> Rewrite:
    """An integral between equal limits is 0."""
    opened(scope, integral, "Integral")
    lower, upper = integral.ends
    scope.require(Relation(lower, "==", upper), Relation(lower, "<=", upper))
    scope.say("The range is empty.")
    return Rewrite(integral, ZERO)


@rule
def reverse_range(scope: Scope, integral: Term) -> Rewrite:
    """Swapping the limits changes an integral's sign."""
    body, variable = opened(scope, integral, "Integral")
    lower, upper = integral.ends
    scope.say("Swap the limits.")
    return Rewrite(integral, -make("Integral", body, variable, upper, lower))


@rule
def linearity(scope: Scope, binder: Term, parts: tuple[tuple[Term, Term], ...], breaks: tuple[Term, ...]) -> Rewrite:
    """If an integrand or summand is a linear combination of others whose integrals or sums converge over the same
    range, then so does its own, to that combination. Each part is a coefficient and a binder."""
    opened(scope, binder, "Integral", "Sum")
    taken = scope.symbols.union(*(c.free | part.free for c, part in parts))
    (body, variable), (lower, upper) = open_binder(binder, taken), binder.ends
    if any(part.head != binder.head or part.ends != (lower, upper) for _, part in parts):
        raise NoAnswer("the parts have other ranges")
    combination = add(*(c * body_at(part, variable) for c, part in parts))
    if not parts and binder.head == "Sum":
        raise NoAnswer("a sum needs at least one part")
    if binder.head == "Integral":
        require_equal_between(scope, variable, (lower, *breaks, upper), body, combination)
    else:
        scope.assuming(*in_range(variable, lower, upper)).require(Relation(body, "==", combination))
    scope.say("Rewrite what is {}, and use linearity.", "integrated" if binder.head == "Integral" else "summed")
    return Rewrite(binder, add(*(c * part for c, part in parts)))


@rule
def integral_bound(scope: Scope, integral: Term, majorant: Term) -> Relation:
    """If f is smooth on an open range and |f| <= g there, and the integral of g converges, then so does that of f,
    and it is at most as large in absolute value."""
    opened(scope, majorant, "Integral")
    opened(scope, integral, "Integral")
    body, variable = open_binder(integral, scope.symbols | majorant.free)
    lower, upper = integral.ends
    if majorant.ends != (lower, upper) or not is_below(scope, lower, upper):
        raise NoAnswer("the integrals must have one range, from a lower to an upper limit")
    scope.require_defined(majorant)
    inside = scope.assuming(*between(lower, variable, upper))
    inside.require_smooth(body, variable, variable)
    bound = body_at(majorant, variable)
    inside.require(Relation(body, "<=", bound), Relation(-body, "<=", bound))
    scope.say("The integrand is at most {} in absolute value.", bound)
    return Relation(make("Abs", integral), "<=", majorant)
