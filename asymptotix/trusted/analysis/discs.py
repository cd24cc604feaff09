"""Showing that a real power series continues to a closed disc, but for some listed points.

Each function takes its principal value. So each divisor may vanish only at 0 and at listed points, and each argument of
a logarithm or root must stay off the negative axis, and vanish only at listed points of the rim.
"""

from contextlib import suppress
from dataclasses import dataclass
from math import gcd

from flint import acb, arb, fmpq, fmpq_poly

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import deepening
from asymptotix.trusted.analysis.enclosure import enclose, precision
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.language import conditions, definition_of, formula
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.analysis.meromorphic import is_meromorphic, is_polynomial
from asymptotix.trusted.analysis.positive_series import CoefficientSigns, polynomial_coefficients
from asymptotix.trusted.analysis.ranges import mentions_imaginary
from asymptotix.trusted.arithmetic.balls import excludes_zero
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import PI, ZERO, Term, at, number

_ENTIRE = ("add", "mul", "exp", "sin", "cos")
# Each function is analytic in its last argument x wherever these are off the closed negative axis.
CUTS = {
    "log": ("x",),
    "asin": ("1 - x", "1 + x"),
    "atan": ("1 + x**2",),
    "LambertW": ("1 + E*x",),
    "polylog": ("1 - x",),
}
_BITS = 128
_MAX_ARCS = 4_000
_MAX_MULTIPLICITY = 8
_SUPPORT = 12


@dataclass(frozen=True)
class Polar:
    """A point of the closed upper half-plane. It stands for its conjugate too."""

    modulus: Term
    angle: Term

    @property
    def point(self) -> Term:
        return formula("r*(cos(a) + I*sin(a))", r=self.modulus, a=self.angle)

    @property
    def count(self) -> int:
        return 1 if self.angle in (ZERO, PI) else 2


def critical_parts(term: Term, z: Term) -> list[tuple[Term, bool]]:
    """The divisors of a term, and with True the parts that must stay off the negative axis."""
    if term == z or not term.has(z):
        return []
    if (definition := definition_of(term)) is not None:
        return critical_parts(definition, z)
    inner = [part for arg in term.args for part in critical_parts(arg, z)]
    if term.head in _ENTIRE:
        return inner
    if term.head == "pow":
        whole = term.exponent.integer
        return inner if whole is not None and whole >= 0 else [*inner, (term.base, whole is None)]
    *parameters, x = term.args
    expected = 1 if term.head == "polylog" else 0
    if term.head not in CUTS or len(parameters) != expected or any(parameter.has(z) for parameter in parameters):
        raise NoAnswer(f"the singularities of {term} are not known")
    return inner + [(formula(text, x=x), True) for text in CUTS[term.head]]


class Disc:
    def __init__(self, context: Context, z: Term, radius: Term, points: tuple[Polar, ...]) -> None:
        self.context, self.z, self.radius, self.points = context, z, radius, points
        context.require_fresh(z, (radius, *(point.point for point in points)))
        context.require(Relation(radius, ">"))
        self.rim = [point for point in points if context.holds(Relation(point.modulus, "==", radius))]
        for place, point in enumerate(points):
            context.require(Relation(point.modulus, ">"))
            if point.count == 2:
                context.require(*conditions("0 < a < pi", a=point.angle))
            if point not in self.rim:
                context.require(Relation(point.modulus, "<", radius))
            for other in points[:place]:
                pairs = ((point.modulus, other.modulus), (point.angle, other.angle))
                if not any(context.holds(Relation(a, "!=", b)) for a, b in pairs):
                    raise NoAnswer("two of the singularities may be the same")

    def require_analytic(self, term: Term) -> None:
        """The term has at most a pole at 0. What it does at the listed points is left open."""
        if mentions_imaginary(term):
            raise NoAnswer(f"{term} may not be real")
        for part, is_cut in dict.fromkeys(critical_parts(term, self.z)):
            if not is_cut:
                self._require_listed_zeros(part)
            elif not self.context.holds(Relation(self._signs().at_zero(part), ">")) or self._spread(part) > 2:
                raise NoAnswer(f"cannot show that {part} stays off the negative axis for |{self.z}| <= {self.radius}")
        laurent_part(self.context, term, self.z, ZERO, -1)

    def _signs(self) -> CoefficientSigns:
        return CoefficientSigns(self.context, self.z)

    def _spread(self, term: Term) -> fmpq:
        """In quarter turns, a strict bound on how far the argument strays from its value at 0, once the term is divided
        by its leading power of z."""
        if term == self.z or not term.has(self.z):
            return fmpq(0)
        if term.head == "log" and self._is_rim_factor(term.argument):
            return fmpq(1)  # -log(1 - w)/w is the mean of 1/(1 - t*w) over 0 < t < 1, so its real part is positive
        with suppress(NoAnswer):
            self._require_dominant_constant(term)
            return fmpq(1)
        if term.head == "mul":
            return sum(map(self._spread, term.args), fmpq(0))
        if term.head == "pow" and term.exponent.value is not None:
            return abs(term.exponent.value) * self._spread(term.base)
        if is_polynomial(term, self.z):
            self._require_listed_roots(term, self.rim)
            return fmpq(max(polynomial_coefficients(self.context, term, self.z)))
        raise NoAnswer(f"cannot show that {term} stays off the negative axis for |{self.z}| <= {self.radius}")

    def _is_rim_factor(self, term: Term) -> bool:
        """Whether the term is `1 - z/p` or its reciprocal, for a real point p of the rim."""
        near = self.context.assuming(generic=self.z)
        factors = [1 - self.z / point.point for point in self.rim if point.count == 1]
        return is_meromorphic(term, self.z) and any(
            near.holds(Relation(term, "==", factor**side)) for factor in factors for side in (1, -1)
        )

    def _require_listed_zeros(self, term: Term) -> None:
        if term == self.z or not term.has(self.z) or term.head == "exp":
            return
        if term.head in ("mul", "pow"):
            for part in term.args if term.head == "mul" else (term.base,):
                self._require_listed_zeros(part)
            return
        if term.head == "log":  # it vanishes only where the numerator of its argument less 1 does
            near = self.context.assuming(generic=self.z)
            numerator = near.forms.term(near.value(term.argument - 1).numerator)
            if is_meromorphic(term.argument, self.z) and is_polynomial(numerator, self.z) and numerator != ZERO:
                self._require_listed_zeros(numerator)
                return
        if is_polynomial(term, self.z):
            with suppress(NoAnswer):
                self._require_listed_roots(term, list(self.points))
                return
        with suppress(NoAnswer):
            self._require_dominant_constant(term)
            return
        listed = sum(self._multiplicity(term, point.point) * point.count for point in self.points)
        if critical_parts(term, self.z) or self._winding(term) != listed + self._multiplicity(term, ZERO):
            raise NoAnswer(f"cannot place the zeros of {term} for |{self.z}| <= {self.radius}")

    def _multiplicity(self, term: Term, point: Term) -> int:
        """A lower bound on the order of an entire function's zero."""
        for order in range(_MAX_MULTIPLICITY):
            if laurent_part(self.context, term, self.z, self.context.simplify(point), order):
                return order
        return _MAX_MULTIPLICITY

    def _require_listed_roots(self, polynomial: Term, points: list[Polar]) -> None:
        context = self.context
        _, _, factors = context.value(polynomial).factors()
        for factor, _ in factors:
            term = context.forms.expanded(factor)
            coefficients = polynomial_coefficients(context, term, self.z)
            listed = sum(p.count for p in points if context.is_zero(context.value(at(term, self.z, p.point))))
            values = [coefficients.get(k, context.forms.field.zero).rational for k in range(max(coefficients) + 1)]
            if max(coefficients) == 0:
                continue
            if max(coefficients) == 1:
                low, high = (context.forms.term(coefficients.get(k, 0)) for k in (0, 1))
                context.require(Relation(low, "!="))
                is_outside = context.holds(*conditions("a**2 > (b*r)**2", a=low, b=high, r=self.radius))
                inside = 0 if is_outside else 1
            elif None not in values and isinstance(radius := enclose(self.radius, _BITS), fmpq | arb):
                with precision(_BITS):
                    inside = sum(not abs(root) > radius for root, _ in fmpq_poly(values).complex_roots())  # type: ignore[arg-type, misc, has-type]
            else:
                inside = max(coefficients)
                context.require(Relation(at(term, self.z, ZERO), "!="))
            if listed < inside:
                raise NoAnswer(f"cannot place the zeros of {term} for |{self.z}| <= {self.radius}")

    def _require_dominant_constant(self, term: Term) -> None:
        """The term is c plus a series of one sign that reaches at most |c|. It can then vanish only on the rim, and
        only where all its powers of z point the same way (Flajolet and Sedgewick's daffodil lemma, IV.1)."""
        signs, context = self._signs(), self.context
        if context.holds(Relation(signs.at_zero(term), "<")):
            term = -term
        mirrored = self._signs().of(term) > 0
        signs.require_falling(2 * signs.at_zero(term) - term if mirrored else term)
        for guard in signs.guards:
            value = self._at_rim(guard)
            context.require(Relation(value, ">="))
        if context.holds(Relation(value, ">")):
            return
        support = [k for k, c in signs.coefficients(term, _SUPPORT).items() if context.is_nonzero(c)]
        period, angles = gcd(*support), [point.angle for point in self.rim]
        if not period:
            raise NoAnswer(f"cannot tell the period of {term}")
        for half_turns in range(1 if mirrored else 0, period + 1, 2):
            angle = PI * number(fmpq(half_turns, period))
            if not any(context.holds(Relation(angle, "==", other)) for other in angles):
                raise NoAnswer(f"{term} may vanish on the circle of radius {self.radius}")

    def _at_rim(self, term: Term) -> Term:
        return deepening(lambda depth: Expander(self.context, Approach(self.z, self.radius, -1), depth).limit(term))

    def _winding(self, term: Term) -> int:
        """The number of an entire function's zeros inside the circle, on which it must have none."""
        with precision(_BITS):
            radius, total, pending = enclose(self.radius, _BITS), arb(0), [(fmpq(0), fmpq(1))]

            def value(half_turns: arb) -> acb:
                ball = radius and enclose(term, _BITS, {self.z.name: acb(half_turns).exp_pi_i() * radius})
                return acb(arb.nan() if ball is None else ball)

            for _ in range(_MAX_ARCS):
                if not pending:  # the lower half of the circle adds as much
                    count = (total / arb.pi()).unique_fmpz()
                    return -1 if count is None else int(count)
                low, high = pending.pop()
                if excludes_zero(value(arb(low).union(arb(high)))):  # so the arc's image lies in a half-plane
                    total += (value(arb(high)) / value(arb(low))).arg()
                else:
                    pending += [(low, (low + high) / 2), ((low + high) / 2, high)]
        raise NoAnswer(f"cannot count the zeros of {term} for |{self.z}| <= {self.radius}")
