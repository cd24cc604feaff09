"""Laplace's method for sums, and for integrals whose shape changes with the parameter.

Within `log(X)**2` widths of the peak, the body is a bell times a series of polynomials. Its envelope is concave and has
fallen by more than every multiple of log(X) there, so the rest of the range is smaller than every power of X. The bell
is then summed or integrated term by term (de Bruijn, chapter 3; Flajolet and Sedgewick, B.6).
"""

from math import factorial

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.bell import MARGIN, Bell, bell, half_moment
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.power_logs import image, power_logs, require_span, series_to
from asymptotix.trusted.analysis.tame import Tameness
from asymptotix.trusted.kernel.regularised import regularised_sum
from asymptotix.trusted.kernel.rules.evaluation import opened
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.rules.orders import near_limit, require_limit
from asymptotix.trusted.kernel.statements import Asymptotic
from asymptotix.trusted.kernel.strips import in_closed_interval, in_range
from asymptotix.trusted.kernel.summands import Factor, envelope_of, factors_of, gamma_argument
from asymptotix.trusted.kernel.theorems import Scope, pending, rule
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, between
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    E,
    Term,
    add,
    at,
    fresh_symbol,
    is_infinite,
    make,
    mul,
    number,
    open_binder,
)


class _Body:
    """The factors of a binder's body, and the checks that every kind of peak shares."""

    def __init__(self, scope: Scope, binder: Term, approach: Approach, near: Conditions, *taken: Term) -> None:
        opened(scope, binder, "Sum", "Integral")
        self.scope, self.approach, self.close = scope, approach, near_limit(scope, approach, near)
        names = self.close.symbols.union(*(term.free for term in (approach.variable, approach.point, *taken)))
        self.term, self.k = open_binder(binder, names)
        self.binder, self.is_sum, (self.lower, self.upper) = binder, binder.head == "Sum", binder.ends
        self.u = fresh_symbol("u", names | binder.free | self.k.free)
        self.large = approach.large
        self.reach = make("log", self.large) ** 2
        if self.lower == INFINITY or self.upper == MINUS_INFINITY:
            raise NoAnswer("the range is reversed")
        everything = factors_of(self.term, self.k, approach.variable)
        self.front = mul(*(factor.term for factor in everything if not factor.has(self.k)))
        self.factors = [factor for factor in everything if factor.has(self.k)]
        self._fixed = [factor for factor in everything if factor.heavy and not factor.has(self.k)]

    def bell(self, factors: list[Factor], point: Term, span: int, tilt: Term = ZERO) -> Bell:
        require_span(span)
        amplitude = mul(*(factor.term for factor in factors if not factor.heavy))
        phase = add(*(factor.logarithm for factor in factors if factor.heavy), -tilt * self.k)
        return bell(self.scope, self.approach, self.u, at(amplitude, self.k, point), at(phase, self.k, point), span)

    def require_large(self, term: Term) -> None:
        """The term outgrows some power of X."""
        require_limit(self.scope, term / self.large ** number(MARGIN), self.approach, INFINITY)

    def require_tails(self, centre: Term, width: Term, sides: tuple[int, ...]) -> None:
        k, x, ends = self.k, self.approach.variable, (self.lower, self.upper)
        inside = self.close.assuming(*between(self.lower, k, self.upper))
        closed, points = inside, inside
        if self.is_sum:
            self.close.require(*(Relation(end, "in") for end in ends if not is_infinite(end)))
            points = self.close.assuming(*in_range(k, *ends))
            closed = self.close.assuming(*in_closed_interval(k, *ends))
        else:
            inside.require_smooth(self.term, k, k)
        require_real(points, self.term, self.front)
        counting = self.is_sum and not is_infinite(self.lower) and not self.lower.has(x)
        tame = Tameness(self.scope, self.approach, points, k, counting=counting)
        tame.require(centre, width, 1 / width, *(factor.term for factor in self.factors if not factor.heavy))
        for factor in self._fixed + [factor for factor in self.factors if factor.heavy]:
            require_real(points, factor.exponent)  # else a power of the factor may be on another branch
            if (argument := gamma_argument(factor, k, x)) is not None:
                tame.require(argument)
                closed.require(Relation(argument, ">"))
            elif factor.base != E:
                inside.require(Relation(factor.base, ">"))
            for part in (factor.base, factor.exponent) if argument is None else (argument,):
                closed.require_smooth(part, k, k)
        envelope = envelope_of(self.factors, closed, k, x)
        inside.require_smooth(envelope, k, k)
        inside.require(Relation(inside.simplify(differentiate(envelope, k, 2)), "<="))
        envelope = inside.simplify(envelope)
        for side in sides:
            fall = at(envelope, k, centre) - at(envelope, k, centre + width * self.reach * side)
            require_limit(self.scope, fall / make("log", self.large), self.approach, INFINITY)
        self.scope.say("Up to tame factors the logarithm of the body is {}, which is concave.", envelope)
        self.scope.say("So all but {} widths around the peak is negligible.", self.reach)


def _steepness(context: Context, found: Bell) -> tuple[int, Term]:
    """m and c > 0, such that the bell is `exp(-c*u**m)`."""
    if len(found.shape) != 1:
        raise NoAnswer("the peak is not at this point, or not of this width")
    ((power, coefficient),) = found.shape.items()
    context.require(Relation(coefficient, "<"), purpose="for the point to be a peak")
    return power, context.simplify(-coefficient)


@rule
def inner_peak(
    scope: Scope, binder: Term, approach: Approach, near: Conditions, centre: Term, width: Term, span: int
) -> Asymptotic:
    """A peak that is many widths from both ends. If it is wide, its sum and its integral differ by less than every
    power of the width (Poisson's formula)."""
    body = _Body(scope, binder, approach, near, centre, width)
    for end, distance in ((body.lower, centre - body.lower), (body.upper, body.upper - centre)):
        if not is_infinite(end):
            body.require_large(distance / width)
    require_limit(scope, make("sign", width), approach, ONE)
    if body.is_sum:
        body.require_large(width)
    found = body.bell(body.factors, centre + width * body.u, span)
    flatness, steepness = _steepness(scope, found)
    if flatness % 2:
        raise NoAnswer(f"{centre} is not a peak")
    moments = (2 * half_moment(m, flatness, steepness) * layer for m, layer in found.layers.items() if m % 2 == 0)
    size = body.front * found.height * width
    conclusion = Asymptotic(binder, size * add(*moments), size * found.order, approach)
    scope.say(
        "Apply Laplace's method. The peak is near {}, and its width is {}.", Relation(body.k, "==", centre), width
    )
    with pending(conclusion, f"the terms far from {centre} are negligible"):
        body.require_tails(centre, width, (1, -1))
    return conclusion


@rule
def end_peak(
    scope: Scope, binder: Term, approach: Approach, near: Conditions, width: Term, tilt: Term, span: int
) -> Asymptotic:
    """A peak at a fixed lower end, many widths from the upper one. The weight is `exp(tilt*k)` times the factors that
    are free of the parameter.

    If the width is 1, the weight falls fast, and its moments are the coefficients. Otherwise a sum's peak must be wide
    and its weight expand in powers and logarithms, and an integrand must be smooth at the end.
    """
    body = _Body(scope, binder, approach, near, width, tilt)
    x, k, first = approach.variable, body.k, body.lower
    if is_infinite(first) or first.has(x) or tilt.has(x):
        raise NoAnswer(f"the lower end and the tilt must be free of {x}")
    require_real(scope, first, tilt)
    require_limit(scope, make("sign", width), approach, ONE)
    if body.upper != INFINITY:
        body.require_large((body.upper - first) / width)
    moving = [factor for factor in body.factors if factor.has(x)]
    weight = mul(*(f.term for f in body.factors if not f.has(x)), ONE if tilt == ZERO else make("exp", tilt * k))
    if width == ONE:
        found = body.bell(moving, body.u, span, tilt)
        if found.shape:
            raise NoAnswer("the tilt is not that of the terms")
        moments = {m: make(binder.head, weight * (k**m if m else ONE), k, first, INFINITY) for m in found.layers}
        main, order = add(*(moments[m] * layer for m, layer in found.layers.items())), found.order
    elif body.is_sum:
        body.require_large(width)
        found = body.bell(moving, width * body.u, span, tilt)
        main, order = _wide_sum(body, weight, width, found, span)
    else:
        found = body.bell(body.factors, first + width * body.u, span)
        shape = _steepness(scope, found)
        main, order = width * add(*(half_moment(m, *shape) * p for m, p in found.layers.items())), width * found.order
    size = body.front * found.height
    conclusion = Asymptotic(binder, size * main, size * order, approach)
    scope.say("Apply Laplace's method. The peak is at {}, and its width is {}.", Relation(k, "==", first), width)
    with pending(conclusion, f"the terms far from {first} are negligible"):
        body.require_tails(first + width, width, (1,))
    return conclusion


def _wide_sum(body: _Body, weight: Term, width: Term, found: Bell, span: int) -> tuple[Term, Term]:
    """The sum of the weight times the bell at u = k/width, and its order, by the Mellin transform in the width.

    Each term of the weight's series gives an integral, and each term of the bell's series a regularised sum.
    """
    k, first, scope = body.k, body.lower.integer, body.scope
    if first is None or first < 0:
        raise NoAnswer("a wide peak must start at a natural number")
    flatness, steepness = _steepness(scope, found)
    w = fresh_symbol("w", body.close.symbols | body.binder.free | width.free | k.free)
    context = scope.without(body.approach.variable).assuming(Relation(w, ">"))
    count = 2 * span + 1
    expander, series, _ = series_to(context, weight, Approach.to(k, INFINITY), count + 2)
    terms = power_logs(expander, series.terms)
    sums = [regularised_sum(context, weight * (k**power if power else ONE), k, first) for power in range(count)]
    parts = []
    for m, layer in found.layers.items():

        def integral(p: Term, m: int = m) -> Term:
            return w ** (1 - p) * half_moment(m - p, flatness, steepness)

        summands = [image(context, term, integral) for term in terms]
        for i, power in enumerate(range(m, count, flatness)):
            summands.append(sums[power] * (-steepness) ** number(i) * w**-power * fmpq(1, factorial(i)))
        parts.append(layer * at(add(*summands), w, width))
    mass = add(ONE, *(width * at(expander.growth_term(growth), k, width) for growth in series.size))
    return add(*parts), mass * found.order + found.size * width ** number(fmpq(1, 2) - count)


@rule
def end_terms(scope: Scope, binder: Term, approach: Approach, near: Conditions, count: int) -> Asymptotic:
    """Positive terms that fall, or whose ratios rise, are at most the larger of the first and the last. So a finite sum
    is its first and last `count` terms, plus O of its length times the next one at each end."""
    require_span(count)
    close = near_limit(scope, approach, near)
    body, k = opened(close.assuming(*approach.near), binder, "Sum")
    lower, upper = binder.ends
    close.require(Relation(lower, "in"), Relation(upper, "in"))
    require_limit(scope, upper - lower, approach, INFINITY)
    close.assuming(*in_range(k, lower, upper)).require(Relation(body, ">"))
    steps = close.assuming(*in_range(k, lower, upper - 1))
    ratio = steps.simplify(at(body, k, k + 1) / body)
    if steps.holds(Relation(ratio, "<=", ONE)):
        ends = [(lower, 1)]
    else:
        close.assuming(*in_range(k, lower, upper - 2)).require(Relation(ratio, "<=", at(ratio, k, k + 1)))
        ends = [(lower, 1), (upper, -1)]
    rows = [[at(body, k, close.simplify(end + j * inward)) for j in range(count + 1)] for end, inward in ends]
    scope.say("The ratio of the terms is {}, so none is larger than those at the ends of the range.", ratio)
    main, following = add(*(term for row in rows for term in row[:-1])), add(*(row[-1] for row in rows))
    return Asymptotic(binder, main, (upper - lower) * following, approach)
