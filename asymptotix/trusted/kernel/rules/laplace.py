"""Watson's lemma and Laplace's method, for an integrand `g(t)*exp(-r*phi(t))` that is largest at an end.

Let s be the distance to that end, and `phi == phi(end) + c*s**m*(1 + psi)`. The exponential of the part with psi is
expanded in powers, and each term is then a gamma integral (Olver, chapter 3, sections 7 and 8; Wong, II.1 and II.2).
"""

from dataclasses import dataclass

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import MAX_DEPTH, deepening
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.analysis.power_logs import depth_limit, power_logs, top_power
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.arithmetic.growth import CONSTANT, power_of_x, raised
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.arithmetic.series import Series
from asymptotix.trusted.kernel.rules.convergence import behaviour
from asymptotix.trusted.kernel.rules.evaluation import body_at, limit_of, opened
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.rules.orders import near_limit, require_limit
from asymptotix.trusted.kernel.statements import Asymptotic, Estimate
from asymptotix.trusted.kernel.strips import oriented, require_below
from asymptotix.trusted.kernel.theorems import Scope, pending, rule
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, between
from asymptotix.trusted.language.terms import (
    INFINITY,
    ONE,
    ZERO,
    Term,
    add,
    at,
    fresh_symbol,
    is_infinite,
    make,
    number,
)


@dataclass(frozen=True)
class Integrand:
    """`front*amplitude*exp(-rate*phase)`. Only the amplitude and the phase depend on `variable`."""

    variable: Term
    front: Term
    amplitude: Term
    rate: Term
    phase: Term

    def damped(self, rate: Term) -> Term:
        return self.amplitude * make("exp", -rate * self.phase)


def _checked(scope: Scope, near: Context, integral: Term, parts: Integrand, x: Term) -> Context:
    """The hypotheses that are free of the parameter x, once the parts are shown to be smooth and make the integrand."""
    opened(scope, integral, "Integral")
    t, (lower, upper) = parts.variable, integral.ends
    near.require_fresh(t, (integral, parts.front, parts.rate, x))
    if any(term.has(x) for term in (lower, upper, parts.amplitude, parts.phase)):
        raise NoAnswer(f"the range, the amplitude and the phase must be free of {x}")
    fixed = scope.without(x)
    require_below(fixed, lower, upper)
    inside = fixed.assuming(*between(lower, t, upper))
    for term in (parts.amplitude, parts.phase):
        inside.require_smooth(term, t, t)
        require_real(inside, term)
    require_real(near, parts.front, parts.rate)
    inside = near.assuming(*between(lower, t, upper))
    inside.require_defined(parts.phase)
    inside.require(Relation(body_at(integral, t), "==", parts.front * parts.damped(parts.rate)))
    return fixed


class _Layers:
    """The series of `amplitude*psi**j`, for j = 0, 1, ..., up to the first that is all remainder."""

    def __init__(self, expander: Expander, parts: Integrand, span: fmpq) -> None:
        self.expander, self.forms, self.rate = expander, expander.forms, parts.rate
        large, level, rise = expander.split(expander.of(parts.phase))
        if large:
            raise NoAnswer(f"the phase {parts.phase} is unbounded as {expander.approach}")
        growth, self.steepness = expander.leading(rise)
        ((_, self.flatness, logs),) = power_logs(expander, {growth: self.steepness})
        if logs:
            raise NoAnswer(f"the phase {parts.phase} has a logarithm in its leading term")
        self.level = self.forms.term(level)
        expander.context.require(self.forms.relation(self.steepness, ">"), purpose="for the end to be a maximum")
        self.psi = expander.relative_rest(rise, growth, self.steepness)
        jacobian = power_of_x(2) if is_infinite(expander.approach.point) else CONSTANT
        amplitude = expander.of(parts.amplitude).scaled(1, jacobian)
        self.cut = self.forms.field.one * (span - top_power(expander, amplitude))
        order = power_of_x(-self.cut)
        for series in (amplitude, amplitude.majorant() * Series(expander.scale, {}, self.psi.errors.items())):
            expander.require_within(series, order)
        self.series = [amplitude.truncated(order)]
        while self.series[-1].terms:
            if len(self.series) > MAX_DEPTH:
                raise NoAnswer(f"the phase {parts.phase} is too near its leading term")
            self.series.append(self.series[-1].times(self.psi, [order]) if self.psi.size else self.psi)
            expander.require_within(self.series[-1], order)
        self.terms = [power_logs(expander, series.terms) for series in self.series]
        of_amplitude, *_ = self.terms
        powers = (*(term.power for term in of_amplitude), self.cut)
        integrable = (self.forms.relation(power, ">", -1) for power in powers)
        expander.context.require(*integrable, purpose=f"for the integral to converge as {expander.approach}")

    def moment(self, power: Element, weights: dict[int, Element]) -> Term:
        """The integral over s > 0 of `s**power*exp(-y)*sum(w*y**j/j!)`, where `y == rate*c*s**m`."""
        share, total = (power + 1) / self.flatness, self.forms.field.zero
        for j in range(max(weights), -1, -1):
            total = total * (share + j) / (j + 1) + weights.get(j, 0)
        steepness, share_term = self.forms.term(self.steepness), self.forms.term(share)
        constant = self.forms.term(total / self.flatness) * make("gamma", share_term)
        return constant * (ONE if steepness == ONE else steepness**-share_term) * self.rate**-share_term

    def main(self) -> Term:
        groups: dict[tuple[Element, int], dict[int, Element]] = {}
        for j, terms in enumerate(self.terms):
            for coefficient, power, logs in terms:
                groups.setdefault((power, logs), {})[j] = coefficient * (-1) ** j
        used = (self.rate, self.expander.variable, *(atom.term for atom in self.forms.atoms))
        shift = fresh_symbol("e", self.expander.context.symbols.union(*(term.free for term in used)))
        return add(*(
            at(differentiate(self.moment(power + self.forms.of(shift), weights), shift, logs), shift, ZERO)
            if logs else self.moment(power, weights)
            for (power, logs), weights in groups.items()
        ))  # fmt: skip

    @property
    def order(self) -> Term:
        return self.rate ** self.forms.term(-(self.cut + 1) / self.flatness)


def _layers(context: Context, end: Approach, parts: Integrand, span: Term, start: fmpq | None = None) -> _Layers:
    reach = span.value
    if reach is None or reach <= 0:
        raise NoAnswer("the span must be a positive number")

    def attempt(depth: int) -> _Layers:
        return _Layers(Expander(context, end, depth, start=start), parts, reach)

    return deepening(attempt, int(reach) + 2, depth_limit(reach))


def _ends(integral: Term, t: Term, at_lower: bool) -> tuple[Approach, Approach]:
    """The end with the maximum, and the other."""
    lower, upper = integral.ends
    start, end = Approach.to(t, lower, 1), Approach.to(t, upper, -1)
    return (start, end) if at_lower else (end, start)


def _height(parts: Integrand, layers: _Layers) -> Term:
    return parts.front * (ONE if layers.level == ZERO else make("exp", -parts.rate * layers.level))


@rule
def laplace(
    scope: Scope,
    integral: Term,
    approach: Approach,
    near: Conditions,
    parts: Integrand,
    at_lower: bool,
    safe_rate: Term,
    span: Term,
) -> Asymptotic:
    """Laplace's method. The amplitude's series is used for `span` powers of the distance to the end.

    The rate tends to infinity. The phase exceeds its value at the end everywhere inside the range, and in the limit at
    the other end. At one rate, `safe_rate`, the integral converges absolutely.
    """
    x, t = approach.variable, parts.variable
    fixed = _checked(scope, near_limit(scope, approach, near), integral, parts, x)
    require_limit(scope, parts.rate, approach, INFINITY)
    peak, far = _ends(integral, t, at_lower)
    layers = _layers(fixed, peak, parts, span)
    height = _height(parts, layers)
    found = Asymptotic(integral, height * layers.main(), height * layers.order, approach)
    if safe_rate.has(x) or safe_rate.has(t) or behaviour(fixed, parts.damped(safe_rate), far):
        raise NoAnswer(f"the integral diverges as {far}")
    with pending(found, f"the integrand is largest only as {peak}"):
        beyond = limit_of(fixed, parts.phase, far)
        if beyond != INFINITY:
            fixed.require(Relation(beyond, ">", layers.level))
        lower, upper = integral.ends
        inside = fixed.assuming(*between(lower, t, upper))
        inside.require(Relation(parts.phase, ">", layers.level))
    rise = layers.expander.sum_term({power_of_x(-layers.flatness): layers.steepness})
    name = "Laplace's method" if layers.psi.size else "Watson's lemma"
    scope.say(f"Apply {name}, with the phase {{}} and the rate {{}}.", parts.phase, parts.rate)
    scope.say("The phase is least only as {}, where it rises like {}.", peak, rise)
    scope.say("The integral converges absolutely, so the rest of the range is exponentially small.")
    return found


@rule
def laplace_estimate(
    scope: Scope,
    integral: Term,
    x: Term,
    parts: Integrand,
    at_lower: bool,
    span: Term,
    start: Term,
    least_rate: Term,
    rest: tuple[Term, Term],
) -> Estimate:
    """Laplace's method with an explicit error, for rates of at least `least_rate`, which is positive.

    Within 1/start of the end, each series has an explicit remainder, and |psi| < 1. Beyond, each term of the series is
    at most a multiple of that remainder. `rest` bounds the integral there: it holds the least rise of the phase, and
    the absolute integral at the least rate.
    """
    t, (least_rise, mass) = parts.variable, rest
    fixed = _checked(scope, scope, integral, parts, x)
    peak, far = _ends(integral, t, at_lower)
    if start.value is None or start.value < 1 or any(term.value is None for term in (least_rate, least_rise, mass)):
        raise NoAnswer("the threshold must be at least 1, and the bounds rational")
    scope.require(*conditions("0 < a <= r", a=least_rate, r=parts.rate), Relation(least_rise, ">="))
    layers = _layers(fixed, peak, parts, span, start.value)
    edge = peak.place(start)
    lower, upper = oriented(edge, far.point, peak.side)
    require_below(fixed, lower, upper)
    beyond = fixed.assuming(*between(lower, t, upper))
    beyond.require(Relation(parts.phase, ">=", layers.level + least_rise))
    weight = beyond.simplify(make("Abs", parts.amplitude)) * make("exp", -least_rate * (parts.phase - layers.level))
    fixed.require(Relation(make("Integral", weight, t, lower, upper), "<=", mass))
    error = _local_error(layers, start.value) + mass * make("exp", (least_rate - parts.rate) * least_rise)
    scope.say("Apply Laplace's method as {}, with explicit remainders up to {}.", peak, Relation(t, "==", edge))
    scope.say("Beyond that point the phase has risen by {}, which bounds the rest.", least_rise)
    height = _height(parts, layers)
    return Estimate(integral, height * layers.main(), make("Abs", height) * error)


def _local_error(layers: _Layers, start: fmpq) -> Term:
    measure, one = layers.expander.measure, layers.forms.field.one
    order, sizes = power_of_x(-layers.cut), []
    for series, terms in zip(layers.series, layers.terms, strict=True):
        inner = Series(series.scale, {}, series.errors.items()).scaled(1, raised(order, -1)).supremum()
        outer = arb(0)
        for coefficient, power, logs in terms:  # the largest `s**-gap*|log(s)|**logs` for s >= 1/start
            gap = measure(layers.cut - power)
            if not gap > 0:
                raise NoAnswer("a term with a logarithm has the power of the remainder")
            small = arb(start) ** gap * arb(start).log() ** logs if logs else arb(start) ** gap
            outer += measure(coefficient).abs_upper() * small.max((logs / (arb.const_e() * gap)) ** logs if logs else 0)
        sizes.append(inner.max(outer))
    # The last layer bounds Taylor's remainder for the exponential, so it has the slower decay exp(-(1 - |psi|)*y).
    slack = 1 - layers.psi.supremum()
    sizes[-1] *= slack ** -(measure((layers.cut + 1) / layers.flatness) + len(sizes) - 1) if slack > 0 else arb.nan()
    return layers.moment(layers.cut, {j: one * rounded_up(size) for j, size in enumerate(sizes)})


@rule
def small_power(
    scope: Scope, integral: Term, approach: Approach, near: Conditions, parts: Integrand, bound: Term, safe: int
) -> Asymptotic:
    """The integral of `front*amplitude*h**rate` is O(front*bound**rate) if |h| <= bound, the rate tends to infinity,
    and the integral converges absolutely at the rate `safe`. Here the phase of `parts` is h."""
    opened(scope, integral, "Integral")
    x, t, (lower, upper), base = approach.variable, parts.variable, integral.ends, parts.phase
    close = near_limit(scope, approach, near)
    close.require_fresh(t, (integral, parts.front, parts.rate, bound, x))
    if safe < 0 or any(term.has(x) for term in (lower, upper, parts.amplitude, base, bound)):
        raise NoAnswer(f"the range, the amplitude and the base must be free of {x}")
    fixed = scope.without(x)
    require_below(fixed, lower, upper)
    require_limit(scope, parts.rate, approach, INFINITY)
    inside, weight = fixed.assuming(*between(lower, t, upper)), parts.amplitude * base ** number(safe)
    inside.require_smooth(parts.amplitude * base, t, t)
    inside.require(*conditions("q > 0, -q <= h <= q", h=base, q=bound))
    if any(behaviour(fixed, weight, end) for end in _ends(integral, t, True)):
        raise NoAnswer(f"the integral of {weight} diverges")
    body = Relation(body_at(integral, t), "==", parts.front * parts.amplitude * base**parts.rate)
    close.assuming(*between(lower, t, upper)).require(body)
    scope.say("On this range {} is at most {} in absolute value.", base, bound)
    return Asymptotic(integral, ZERO, parts.front * bound**parts.rate, approach)
