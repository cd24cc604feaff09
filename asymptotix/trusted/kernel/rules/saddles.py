"""The saddle-point method, for a power series with nonnegative coefficients.

Cauchy's integral is taken over a circle of radius r. Near the positive axis the integrand is a bell, which is
integrated term by term. Elsewhere its modulus has dropped by more than every power of X: that is the function's
admissibility (Hayman; Flajolet and Sedgewick, chapter VIII).
"""

from contextlib import suppress
from itertools import combinations
from math import gcd
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.bell import bell, half_moment
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.expander import holds_eventually
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.analysis.meromorphic import is_polynomial
from asymptotix.trusted.analysis.positive_series import CoefficientSigns, polynomial_coefficients
from asymptotix.trusted.analysis.power_logs import require_span
from asymptotix.trusted.analysis.tame import is_tame_at
from asymptotix.trusted.kernel.rules.evaluation import index_of, limit_of, opened
from asymptotix.trusted.kernel.rules.orders import near_limit, require_limit
from asymptotix.trusted.kernel.statements import Asymptotic, Bounds
from asymptotix.trusted.kernel.summands import Factor, factors_of
from asymptotix.trusted.kernel.theorems import Scope, pending, rule
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    ONE,
    PI,
    ZERO,
    E,
    Term,
    add,
    at,
    fresh_symbol,
    is_infinite,
    make,
    mul,
)

_SUPPORT = 6


class _Drop(NamedTuple):
    """At the angle t, the logarithm of the modulus has dropped by a fixed multiple of
    `min(near*(1 - cos(period*t)), far)`, and `near` is at least a fixed multiple of `far`."""

    period: int
    near: Term
    far: Term


class _Circle:
    def __init__(self, scope: Scope, close: Context, approach: Approach, z: Term, radius: Term) -> None:
        self.scope, self.close, self.approach, self.z, self.radius = scope, close, approach, z, radius
        self.signs = CoefficientSigns(close, z)

    def _there(self, term: Term) -> Term:
        return at(term, self.z, self.radius)

    def _monomials(self, series: Term) -> dict[int, Term]:
        exact = is_polynomial(series, self.z)
        found = (
            polynomial_coefficients(self.close, series, self.z) if exact else self.signs.coefficients(series, _SUPPORT)
        )
        return {k: self.close.forms.term(c) * (self.radius**k if k else ONE) for k, c in found.items()}

    def _of_exponent(self, exponent: Term) -> list[_Drop]:
        """Each monomial drops by its size times `1 - cos(k*t)`. One with a negative coefficient must stay bounded."""
        sizes = {k: size for k, size in self._monomials(exponent).items() if k}
        if is_polynomial(exponent, self.z):
            for size in sizes.values():
                if is_infinite(limit_of(self.scope, size, self.approach)):
                    require_limit(self.scope, size, self.approach, INFINITY)
        elif self.signs.of(exponent) < 0:
            raise NoAnswer(f"the coefficients of {exponent} are negative")
        return [_Drop(k, size, size) for k, size in sizes.items()] + self._of_pole(exponent)

    def _of_pole(self, exponent: Term) -> list[_Drop]:
        """A negative power of `1 - q*z`, times a positive series, drops with `|1 - q*z|`."""
        for place, (base, power) in enumerate(factor.base_and_exponent for factor in exponent.factors):
            if base.has(self.z) and is_polynomial(base, self.z) and (power.value or 0) < 0:
                with suppress(NoAnswer):
                    line = self._monomials(base)
                    self.signs.require_falling(base)
                    self.signs.require_nonnegative(mul(*exponent.factors[:place], *exponent.factors[place + 1 :]))
                    if set(line) == {0, 1}:
                        constant, linear = line[0], line[1]
                        far = self._there(exponent) * -linear / constant
                        return [_Drop(1, far / (1 + linear / constant) ** 2, far)]
        return []

    def _of_factor(self, factor: Factor) -> list[_Drop]:
        if not factor.heavy:
            polynomial = is_polynomial(factor.term, self.z)
            if not polynomial:
                self.signs.of_all(factor.term)
            sizes = self._monomials(factor.term).values() if polynomial else [self._there(factor.term)]
            if not all(is_tame_at(self.scope, size, self.approach) for size in sizes):
                raise NoAnswer(f"cannot show that {factor.term} grows at most like a power")
            return []
        natural = conditions("m in Integers, m >= 0", m=factor.exponent)
        if factor.base == E or factor.exponent.has(self.z) or not self.close.holds(*natural):
            return self._of_exponent(factor.logarithm)
        # The square of the modulus loses `2*a*b*(1 - cos((j - i)*t))` for each two monomials of sizes a and b.
        self.signs.require_nonnegative(factor.base)
        scale = factor.exponent / self._there(factor.base) ** 2
        pairs = combinations(self._monomials(factor.base).items(), 2)
        return [_Drop(abs(j - i), scale * a * b, scale * a * b) for (i, a), (j, b) in pairs]

    def require_unbranched(self, function: Term) -> None:
        """Merging exponents hides a branch point at 0, as that of `sqrt(z**(2*n))`."""
        for base, exponent in (part.args for part in function.walk() if part.head == "pow"):
            if base.has(self.z) and not self.close.holds(Relation(exponent, "in")):
                self.close.require(Relation(self.signs.at_zero(base), ">"), purpose="for a power series at 0")

    def require_admissible(self, factors: list[Factor], width: Term) -> None:
        """The drop outgrows log(X) at `log(X)**2` widths from the axis, and at every fixed angle."""
        merged = [f for f in factors if f.base == E and f.heavy and is_polynomial(f.exponent, self.z)]
        polynomial, others = add(*(f.exponent for f in merged)), [f for f in factors if f not in merged]
        drops = self._of_exponent(polynomial) + [drop for factor in others for drop in self._of_factor(factor)]
        near_limit(self.scope, self.approach, tuple(Relation(self._there(guard), ">") for guard in self.signs.guards))
        logarithm = make("log", self.approach.large)

        def is_large(size: Term) -> bool:
            return limit_of(self.scope, size / logarithm, self.approach) == INFINITY

        strong = [drop for drop in drops if is_large(drop.far)]
        if gcd(*(drop.period for drop in strong)) != 1:
            raise NoAnswer("the modulus may be as large at another point of the circle")
        if not any(is_large(drop.near * (width * logarithm**2) ** 2) for drop in strong):
            raise NoAnswer("the modulus may not fall fast enough")


def _separated(close: Context, approach: Approach, function: Term, z: Term) -> tuple[Term, list[Factor]]:
    """The part that is free of z, which is defined near the limit, and the other factors."""
    factors = factors_of(mul(*(part for part in function.factors if part.has(z))), z, approach.variable)
    fixed = [factor for factor in factors if not factor.has(z)]
    near_limit(close, approach, tuple(Relation(factor.base, ">") for factor in fixed if factor.heavy))
    parts = [part for part in function.factors if not part.has(z)] + [factor.term for factor in fixed]
    for part in parts:
        if not (part.has(approach.variable) and holds_eventually(close, Relation(part, "!="), approach)):
            close.require_defined(part)
    return mul(*parts), [factor for factor in factors if factor.has(z)]


@rule
def saddle_point(
    scope: Scope, binder: Term, approach: Approach, near: Conditions, radius: Term, width: Term, span: int
) -> Asymptotic:
    """With `z == radius*exp(width*u)`, let `f(z)/z**n` be `exp(c*u**2)` times a series of polynomials in u, with c > 0.
    If f is admissible, its coefficient is the integral of that along the imaginary axis."""
    require_span(span)
    close, x = near_limit(scope, approach, near), approach.variable
    function, z = opened(close.assuming(*approach.near), binder, "Coeff")
    n = index_of(binder)
    close.require_fresh(z, (radius, width))
    close.require(Relation(n, "in"))
    near_limit(scope, approach, (Relation(radius, ">"), Relation(width, ">")))
    u = fresh_symbol("u", close.symbols.union(*(term.free for term in (binder, radius, width, x, z))))
    front, factors = _separated(close, approach, function, z)
    point = radius * make("exp", width * u)
    amplitude = at(mul(*(factor.term for factor in factors if not factor.heavy)), z, point)
    phase = at(add(*(f.logarithm for f in factors if f.heavy)), z, point) - n * (make("log", radius) + width * u)
    found = bell(scope, approach, u, amplitude, phase, span)
    if set(found.shape) != {2}:
        raise NoAnswer(f"{radius} is not a simple saddle point of this width")
    scope.require(Relation(found.shape[2], ">"))
    moments = (
        half_moment(m, 2, found.shape[2]) * layer * (-1) ** (m // 2) for m, layer in found.layers.items() if m % 2 == 0
    )
    size = front * found.height * width
    conclusion = Asymptotic(binder, size * add(*moments) / PI, size * found.order, approach)
    with pending(conclusion, "the circle is negligible away from the saddle point"):
        if not is_tame_at(scope, 1 / width, approach):
            raise NoAnswer(f"the width {width} is too small")
        circle = _Circle(scope, close, approach, z, radius)
        circle.require_unbranched(function)
        circle.require_admissible(factors, width)
    scope.say("Apply the saddle-point method at {}, where the angular width is {}.", Relation(z, "==", radius), width)
    scope.say("The function is analytic on that circle, and its positive coefficients make the rest of it negligible.")
    return conclusion


@rule
def saddle_bound(scope: Scope, binder: Term, radius: Term) -> Bounds:
    """A nonnegative coefficient is at most `f(r)/r**n`, for each r > 0 at which the series converges."""
    function, z = opened(scope, binder, "Coeff")
    n = index_of(binder)
    signs = CoefficientSigns(scope, z)
    signs.require_nonnegative(function)
    scope.require(Relation(n, "in"), Relation(radius, ">"))
    scope.require(
        *(Relation(at(guard, z, radius), ">") for guard in signs.guards), purpose="for the series to converge"
    )
    bound = at(function, z, radius) / radius**n
    scope.require_defined(bound)
    scope.say("The coefficients are nonnegative, so each term is at most the sum at {}.", Relation(z, "==", radius))
    return Bounds(binder, ZERO, bound)
