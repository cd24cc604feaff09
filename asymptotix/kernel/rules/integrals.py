"""Rewriting and comparing definite integrals."""

from itertools import pairwise

from asymptotix.analysis.context import Context
from asymptotix.analysis.derivative import differentiate
from asymptotix.analysis.language import conditions
from asymptotix.errors import NoAnswer
from asymptotix.kernel.rules.evaluation import limit_of, opened
from asymptotix.kernel.statements import Rewrite
from asymptotix.kernel.strips import is_below, require_below
from asymptotix.kernel.theorems import Scope, rule
from asymptotix.syntax.conditions import Approach, Relation, between
from asymptotix.syntax.terms import Term, add, at, is_infinite, make, open_binder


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
    for found, wanted in zip(ends if rising else ends[::-1], integral.args[2:], strict=True):
        _require_same_end(scope, found, wanted)
    transformed = at(body, old, inner) * (slope if rising else -slope)
    require_equal_between(scope, variable, (lower, *breaks, upper), transformed, integrand)
    scope.say("Substitute {}, which is smooth and monotone.", Relation(old, "==", inner))
    return Rewrite(integral, new)


@rule
def split_range(scope: Scope, integral: Term, point: Term) -> Rewrite:
    """An integral is the sum of its parts on either side of a point inside its range, if both converge."""
    body, variable = opened(scope, integral, "Integral")
    lower, upper = integral.args[2:]
    require_below(scope, lower, point)
    require_below(scope, point, upper)
    scope.say("Split the range at {}.", point)
    parts = (make("Integral", body, variable, *ends) for ends in ((lower, point), (point, upper)))
    return Rewrite(integral, add(*parts))


@rule
def reverse_range(scope: Scope, integral: Term) -> Rewrite:
    """Swapping the limits changes an integral's sign."""
    body, variable = opened(scope, integral, "Integral")
    scope.say("Swap the limits.")
    return Rewrite(integral, -make("Integral", body, variable, integral.args[3], integral.args[2]))


@rule
def linearity(scope: Scope, binder: Term, parts: tuple[tuple[Term, Term], ...], breaks: tuple[Term, ...]) -> Rewrite:
    """If an integrand or summand is a linear combination of others whose integrals or sums converge over the same
    range, then so does its own, to that combination. Each part is a coefficient and a binder."""
    opened(scope, binder, "Integral", "Sum")
    taken = scope.symbols.union(*(c.free | part.free for c, part in parts))
    (body, variable), (lower, upper) = open_binder(binder, taken), binder.args[2:]
    if any(part.head != binder.head or part.args[2:] != (lower, upper) for _, part in parts):
        raise NoAnswer("the parts have other ranges")
    combination = add(*(c * at(part.args[0], part.args[1], variable) for c, part in parts))
    if not parts and binder.head == "Sum":
        raise NoAnswer("a sum needs at least one part")
    if binder.head == "Integral":
        require_equal_between(scope, variable, (lower, *breaks, upper), body, combination)
    else:
        ends = (Relation(variable, op, end) for op, end in ((">=", lower), ("<=", upper)) if not is_infinite(end))
        scope.assuming(Relation(variable, "in"), *ends).require(Relation(body, "==", combination))
    scope.say("Rewrite what is {}, and use linearity.", "integrated" if binder.head == "Integral" else "summed")
    return Rewrite(binder, add(*(c * part for c, part in parts)))


@rule
def integral_bound(scope: Scope, integral: Term, majorant: Term) -> Relation:
    """If f is smooth on an open range and |f| <= g there, and the integral of g converges, then so does that of f,
    and it is at most as large in absolute value."""
    opened(scope, majorant, "Integral")
    opened(scope, integral, "Integral")
    body, variable = open_binder(integral, scope.symbols | majorant.free)
    lower, upper = integral.args[2:]
    if majorant.args[2:] != (lower, upper) or not is_below(scope, lower, upper):
        raise NoAnswer("the integrals must have one range, from a lower to an upper limit")
    scope.require_defined(majorant)
    inside = scope.assuming(*between(lower, variable, upper))
    inside.require_smooth(body, variable, variable)
    bound = at(majorant.args[0], majorant.args[1], variable)
    inside.require(Relation(body, "<=", bound), Relation(-body, "<=", bound))
    scope.say("The integrand is at most {} in absolute value.", bound)
    return Relation(make("Abs", integral), "<=", majorant)
