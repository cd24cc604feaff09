"""Convergence and divergence, and relations with an infinite side."""

from itertools import pairwise

from asymptotix.errors import Divergent, NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import deepening
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.arithmetic.growth import Growth, power_of_x, times
from asymptotix.trusted.kernel.rules.evaluation import approach_of, limit_of, opened
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.statements import Bounds, Diverges, Undefined
from asymptotix.trusted.kernel.strips import in_range, is_below, require_below
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import COMPARISONS, NEGATIVE, POSITIVE, Approach, Relation, between
from asymptotix.trusted.language.terms import INFINITY, MINUS_INFINITY, ONE, Term, is_infinite, make

_ITERATED = 4


def _integrability(expander: Expander, growth: Growth) -> int:
    """Bertrand's scale: 1 if the growth is integrable at the limit, -1 if not, 0 if unknown."""
    growth = times(growth, power_of_x(1 if is_infinite(expander.approach.point) else -1))
    for base in range(1, _ITERATED + 1):
        if expander.scale.is_within(times(growth, ((base, 2),)), ()):
            return 1
        if expander.scale.is_within((), times(growth, ((base, 1),))):
            return -1
        critical = expander.scale.trend(times(growth, ((base, 1), (base + 1, 2))))
        if critical == NEGATIVE:
            return 1
        growth = times(growth, ((base, 1),))
    return 0


def behaviour(context: Context, body: Term, approach: Approach) -> int:
    """0 if the body is absolutely integrable at the limit, and else the sign with which its integral diverges."""

    def attempt(depth: int) -> int:
        expander = Expander(context, approach, depth)
        series = expander.of(body)
        if all(_integrability(expander, growth) > 0 for growth in series.size):
            return 0
        if _integrability(expander, expander.leading(series).growth) < 0:
            return 1 if expander.sign(series) == POSITIVE else -1
        raise NoAnswer(f"cannot tell whether {body} is integrable as {approach}")

    return deepening(attempt, limit=12)


def _ends(scope: Context, binder: Term) -> list[int]:
    """The behaviour at each end where it matters, once the body is shown to be regular inside."""
    body, t = opened(scope, binder, "Integral", "Sum")
    lower, upper = binder.ends
    if lower == INFINITY or upper == MINUS_INFINITY:
        raise NoAnswer("the range is reversed")
    if binder.head == "Integral":
        require_below(scope, lower, upper)
        inside = scope.assuming(*between(lower, t, upper))
        inside.require_smooth(body, t, t)
    else:
        scope.require(*(Relation(end, "in") for end in (lower, upper) if not is_infinite(end)))
        inside = scope.assuming(*in_range(t, lower, upper))
    require_real(inside, body)
    ends = [(end, side) for end, side in ((lower, 1), (upper, -1)) if binder.head == "Integral" or is_infinite(end)]
    return [behaviour(scope, body, Approach.to(t, end, side)) for end, side in ends]


def require_convergent(context: Context, binder: Term) -> None:
    """The integral or sum converges absolutely."""
    if any(_ends(context, binder)):
        raise Divergent(f"{binder} diverges")


@rule
def converges(scope: Scope, binder: Term) -> Relation:
    """An integral or sum converges if its body is regular inside the range and O of an integrable growth at
    each end."""
    require_convergent(scope, binder)
    if binder.head == "Sum" and not any(map(is_infinite, binder.ends)):
        scope.say("The sum has finitely many terms, each defined.")
        return Relation(make("Abs", binder), "<", INFINITY)
    scope.say("At each end, the body is small enough to converge absolutely, by comparison with powers and logarithms.")
    return Relation(make("Abs", binder), "<", INFINITY)


@rule
def diverges(scope: Scope, binder: Term) -> Diverges:
    """An integral or sum diverges if at an end its body is asymptotic to a growth that is not integrable.

    A growth is eventually monotone, so the integral test applies. A limit diverges if it is infinite.
    """
    if binder.head == "Limit":
        body, t = opened(scope, binder, "Limit")
        value = limit_of(scope, body, approach_of(binder, t))
        signs = {1 if value == INFINITY else -1} if is_infinite(value) else set()
    else:
        signs = set(_ends(scope, binder)) - {0}
    if not signs:
        raise NoAnswer(f"{binder} converges")
    scope.say("The leading term of the expansion at an end is too large for convergence.")
    return Diverges(binder, sum(signs))


@rule
def diverges_in_part(scope: Scope, integral: Term, part: Given[Diverges]) -> Diverges:
    """An integral diverges if it does over a part of its range."""
    opened(scope, integral, "Integral")
    inner = part.term
    if inner.head != "Integral" or (inner.body, inner.variable) != (integral.body, integral.variable):
        raise NoAnswer(f"{inner} has another integrand")
    lower, upper = integral.ends
    if not all(is_below(scope, a, b, "<=") for a, b in pairwise((lower, *inner.ends, upper))):
        raise NoAnswer(f"{inner} is not over a part of the range")
    return Diverges(integral, 0)


@rule
def diverges_in_pieces(scope: Scope, integral: Term, points: tuple[Term, ...]) -> Diverges:
    """An integral diverges upward if, between some points in turn, it does so at least once and otherwise converges.

    So it is for downward.
    """
    body, variable = opened(scope, integral, "Integral")
    lower, upper = integral.ends
    pieces = (make("Integral", body, variable, a, b) for a, b in pairwise((lower, *points, upper)))
    signs = {sign for piece in pieces for sign in _ends(scope, piece)} - {0}
    if len(signs) != 1:
        raise NoAnswer(f"the pieces of {integral} do not diverge in one direction")
    scope.say("Split the range at {}. Each piece converges, or diverges in the same direction.", list(points))
    return Diverges(integral, signs.pop())


@rule
def terms_persist(scope: Scope, binder: Term) -> Diverges:
    """A sum diverges if its terms do not tend to 0."""
    body, k = opened(scope, binder, "Sum")
    first, last = binder.ends
    if last != INFINITY:
        raise NoAnswer("the sum is not infinite")
    large = Relation(k, ">=", ONE if is_infinite(first) else first)
    square = scope.assuming(Relation(k, "in"), large).simplify(body**2)
    size = limit_of(scope, square, Approach.to(k, INFINITY))
    if size != INFINITY:
        scope.require(Relation(size, ">"))
    scope.say("The squares of the terms tend to {}, and not to 0.", size)
    return Diverges(binder, 0)


@rule
def no_value(scope: Scope, term: Term, known: Given[Diverges]) -> Undefined:
    """A term with a divergent part, outside its other binders, equals nothing."""
    if known.term not in term.walk(into_binders=False):
        raise NoAnswer(f"{known.term} is not a part of {term}")
    return Undefined(term)


def _finite_side(goal: Relation) -> tuple[Term, int]:
    """The side that is not infinite, and the sign of the difference of the sides if it is finite."""
    if goal.op not in COMPARISONS or is_infinite(goal.left) == is_infinite(goal.right):
        raise NoAnswer("just one side must be infinite")
    side, infinite, direction = (goal.left, goal.right, -1) if is_infinite(goal.right) else (goal.right, goal.left, 1)
    return side, POSITIVE if (infinite == INFINITY) == (direction > 0) else NEGATIVE


@rule
def finite(scope: Scope, goal: Relation, known: tuple[Given[Relation | Bounds], ...]) -> Relation:
    """A real number lies strictly between -oo and oo. Premises may show that its integrals and sums converge."""
    side, sign = _finite_side(goal)
    for premise in known:
        if isinstance(premise, Bounds):
            scope.take_as_defined(premise.term)
        elif (premise.left.head, premise.op, premise.right) == ("Abs", "<", INFINITY):
            scope.take_as_defined(premise.left)
    require_real(scope, side)
    if not sign & COMPARISONS[goal.op]:
        raise NoAnswer(f"{side} is finite")
    scope.say("So {} is finite.", side)
    return goal


@rule
def infinite(scope: Scope, goal: Relation, known: Given[Diverges]) -> Relation:
    """`== oo` claims divergence upward, and `== -oo` divergence downward; `!=` denies it."""
    side, _ = _finite_side(goal)
    claimed = 1 if INFINITY in (goal.left, goal.right) else -1
    if side != known.term or not known.direction or goal.op != ("==" if known.direction == claimed else "!="):
        raise NoAnswer(f"it is not shown that {known.term} diverges in that way")
    return goal
