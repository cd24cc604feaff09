"""Taylor's theorem in a small parameter, under the sign of an integral or sum."""

from math import factorial

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.derivative import collected, differentiate
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.analysis.power_logs import require_span
from asymptotix.trusted.kernel.rules.convergence import require_convergent
from asymptotix.trusted.kernel.rules.evaluation import opened
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.rules.orders import near_limit, require_limit
from asymptotix.trusted.kernel.rules.riemann import Grid
from asymptotix.trusted.kernel.statements import Asymptotic
from asymptotix.trusted.kernel.strips import in_span
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, between
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, at, make, mul, number


def _coefficients(inside: Context, function: Term, small: Term, count: int) -> tuple[dict[int, Term], Term]:
    """The Taylor coefficients at 0 that are not plainly 0, and the next derivative."""
    require_span(count)
    inside.require_smooth(function, small, ZERO)
    found = {j: at(differentiate(function, small, j), small, ZERO) / factorial(j) for j in range(count)}
    require_real(inside, *found.values())
    coefficients = {j: collected(c) for j, c in found.items() if not inside.value(c).is_zero}
    return coefficients, differentiate(function, small, count)


@rule
def uniform_taylor(
    scope: Scope, binder: Term, approach: Approach, near: Conditions, grid: Grid, small: Term, value: Term, count: int
) -> Asymptotic:
    """If H(t, e) is analytic at e = 0 for all 0 <= t <= 1, its Taylor series in e holds uniformly in t, and may be
    integrated or summed. The symbol `small` stands for e, whose `value` tends to 0."""
    opened(scope, binder, "Sum", "Integral")
    close, x, t, (lower, upper) = near_limit(scope, approach, near), approach.variable, grid.variable, binder.ends
    others = (binder, grid.origin, grid.length, grid.front, value, x)
    close.require_fresh(t, others)
    close.require_fresh(small, (*others, t))
    require_limit(scope, value, approach, ZERO)
    if grid.function.has(x):
        raise NoAnswer(f"{grid.function} depends on {x}")
    closed = conditions("0 <= t <= 1", t=t)
    inside = scope.without(x).assuming(*closed)
    # Adding the other variable, times 0, makes each function that moves with either prove its smoothness in both.
    inside.require_smooth(at(grid.function, t, t + 0 * small), small, ZERO)
    found, _ = _coefficients(inside, grid.function, small, count)
    coefficients = {j: inside.simplify(c) for j, c in found.items()}
    require_real(close, grid.front)
    close.require(Relation(grid.length, ">"))
    same = Relation(grid.body_of(binder), "==", grid.front * at(grid.function, small, value))
    close.assuming(*(closed if binder.head == "Sum" else between(ZERO, t, ONE))).require(same)
    ends = {"a": lower, "b": upper, "c": grid.origin, "L": grid.length}
    if binder.head == "Sum":
        close.require(*conditions("a in Integers, b in Integers, c <= a, b <= c + L, L >= 1", **ends))
        parts = {
            j: make("Sum", at(c, t, (t - grid.origin) / grid.length), t, lower, upper) for j, c in coefficients.items()
        }
    else:
        close.require(*conditions("a == c, b == c + L", **ends))
        parts = {j: grid.length * make("Integral", c, t, ZERO, ONE) for j, c in coefficients.items()}
    scope.say(
        "Expand {} in powers of {}; it is analytic, so that is uniform.", grid.function, Relation(small, "==", value)
    )
    main = add(*(part * value ** number(j) if j else part for j, part in parts.items()))
    return Asymptotic(binder, grid.front * main, grid.front * grid.length * value ** number(count), approach)


@rule
def dominated_taylor(scope: Scope, binder: Term, approach: Approach, count: int) -> Asymptotic:
    """Over a fixed range, the Taylor series at x = 0+ may be integrated or summed if each coefficient may, and the next
    derivative is a sum of products of a bounded factor and an absolutely integrable one that is free of x."""
    x = approach.variable
    body, t = opened(scope.assuming(Relation(x, ">")), binder, "Sum", "Integral")
    lower, upper = binder.ends
    if approach != Approach.to(x, ZERO) or lower.has(x) or upper.has(x):
        raise NoAnswer(f"{x} must tend to 0 from above, and the range be free of it")
    fixed = scope.without(x)
    inside = fixed.assuming(*in_span(binder.head, t, lower, upper))
    coefficients, derivative = _coefficients(inside, body, x, count)
    nearby = inside.assuming(*conditions("0 <= x <= 1/8", x=x))
    nearby.require_smooth(body, x, x)
    require_real(nearby, body, derivative)
    if binder.head == "Integral":
        nearby.require_smooth(body, t, t)
    majorants = []
    for summand in derivative.summands:
        moving = mul(*(factor for factor in summand.factors if factor.has(x)))
        if abs(nearby.ranges.of(moving)).upper is None:
            raise NoAnswer(f"cannot show that {moving} is bounded")
        majorants.append(mul(*(factor for factor in summand.factors if not factor.has(x))))
    for term in (*coefficients.values(), *majorants):
        require_convergent(fixed, make(binder.head, term, t, lower, upper))
    scope.say("Expand in powers of {}. The derivative of order {} is dominated by {}.", x, count, majorants)
    parts = (make(binder.head, c, t, lower, upper) * (x ** number(j) if j else ONE) for j, c in coefficients.items())
    return Asymptotic(binder, add(*parts), x ** number(count), approach)
