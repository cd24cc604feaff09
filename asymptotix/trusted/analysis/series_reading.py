"""Reading series near one limit: leading terms and signs, large and small parts, and terms as formulas."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import TooEarly, TooShallow
from asymptotix.trusted.arithmetic.gauge import UNBOUNDED, GaugedScale
from asymptotix.trusted.arithmetic.growth import CONSTANT, Growth, over, power_of_x, raised, rational_power
from asymptotix.trusted.arithmetic.rational import Element, Scalar
from asymptotix.trusted.arithmetic.series import Series
from asymptotix.trusted.language.conditions import NEGATIVE, NULL, POSITIVE, Approach, Relation
from asymptotix.trusted.language.terms import (
    Term,
    add,
    is_infinite,
    make,
    mul,
)


class Leading(NamedTuple):
    growth: Growth
    coefficient: Element


class Split(NamedTuple):
    """The unbounded terms of a series, its constant term, and the rest, which tends to 0."""

    large: dict[Growth, Element]
    centre: Element
    small: Series


class SeriesReader:
    """With `start`, remainders carry constants from that threshold on. With `poles_only`, arguments must be bounded."""

    def __init__(self, context: Context, approach: Approach, start: fmpq | None, *, poles_only: bool) -> None:
        variable, point, side = approach.variable, approach.point, approach.side
        if (
            side not in (1, -1)
            or variable.head != "symbol"
            or point.has(variable)
            or approach != Approach.to(variable, point, side)
        ):
            raise NoAnswer(f"{approach} is not a one-sided limit")
        self.context, self.forms, self.approach, self.variable = context, context.forms, approach, variable
        self.poles_only, self.scale = poles_only, GaugedScale(self._signs, start, self.measure)
        self.gauge = self.scale.gauge
        self._measures: dict[Element, arb] = {}

    def _signs(self, exponent: Scalar) -> int:
        if not isinstance(exponent, Element):
            return POSITIVE if exponent > 0 else NEGATIVE if exponent < 0 else NULL
        signs = self.context.signs(exponent)
        return NULL if signs & NULL and self.context.is_zero(exponent) else signs

    def constant(self, value: Scalar) -> Series:
        return Series(self.scale, {CONSTANT: self.forms.field.one * value})

    def measure(self, value: Scalar) -> arb:
        """A ball that holds every value of a coefficient."""
        if not isinstance(value, Element):
            return arb(value)
        if value not in self._measures:
            term = self.forms.term(value)
            interval = self.context.ranges.of(term)
            low, high = interval.lower, interval.upper
            self._measures[value] = UNBOUNDED if low is None or high is None else arb(low).union(arb(high))
        return self._measures[value]

    def require_below_one(self, series: Series) -> None:
        if self.gauge and not series.supremum() < 1:
            raise TooEarly("the leading term does not yet dominate")

    def is_steady(self, coefficient: Element) -> bool:
        return not self.forms.varying(coefficient, self.variable)

    def leading(self, series: Series) -> Leading:
        """The term to which the series is asymptotic."""
        while True:
            top = series.size
            if not top:
                raise NoAnswer("a quantity that must not vanish is exactly 0")
            if any(growth not in series.terms for growth in top):
                raise TooShallow("the terms cancel further than they were computed")
            vanishing = next((growth for growth in top if self.context.is_zero(series.terms[growth])), None)
            if vanishing is None:
                break
            series = Series(
                self.scale, {g: c for g, c in series.terms.items() if g != vanishing}, series.errors.items()
            )
        growth, *_ = top
        coefficient = series.terms[growth]
        for other in (*series.terms, *series.errors):
            if other != growth and self.scale.compare(other, growth) != NEGATIVE:
                raise self.undecided_order(other, growth)
        if not self.is_steady(coefficient):
            raise NoAnswer(f"the leading coefficient {self.forms.term(coefficient)} oscillates")
        if not self.context.is_nonzero(coefficient):
            self._decide(self.forms.relation(coefficient, "!="))
        if self.gauge:
            self.require_below_one(self.relative_rest(series, growth, coefficient))
            if not self.gauge.is_positive(growth):
                raise TooEarly("a logarithm is not yet positive")
        return Leading(growth, coefficient)

    def relative_rest(self, series: Series, growth: Growth, coefficient: Element) -> Series:
        rest = {g: c for g, c in series.terms.items() if self.scale.compare(g, growth) == NEGATIVE}
        return Series(self.scale, rest, series.errors.items()).scaled(1 / coefficient, raised(growth, -1))

    def undecided_order(self, a: Growth, b: Growth) -> NoAnswer:
        return NoAnswer(
            f"the answer depends on which of {self.growth_term(a)} and {self.growth_term(b)} is larger; "
            "add a condition that decides it"
        )

    def _decide(self, condition: Relation) -> None:
        if self.context.holds(condition):
            return
        if condition.free and not self.context.holds(condition.opposite()):
            raise NoAnswer(f"the answer depends on whether {condition}; add a condition that decides it")
        raise NoAnswer(f"a part is undefined near the limit, unless {condition}")

    def sign(self, series: Series) -> int:
        """The one sign that the series has near the limit."""
        if not series.size:
            return NULL
        coefficient = self.leading(series).coefficient
        if self.context.holds(self.forms.relation(coefficient, "<")):
            return NEGATIVE
        self._decide(self.forms.relation(coefficient, ">"))
        return POSITIVE

    def split(self, series: Series) -> Split:
        if any(self.scale.trend(error) != NEGATIVE for error in series.errors):
            raise TooShallow("an argument is not known to within o(1)")
        large, small = {}, {}
        for growth, coefficient in series.terms.items():
            trend = self.scale.trend(growth)
            if growth and trend not in (POSITIVE, NEGATIVE):
                raise self.undecided_order(growth, CONSTANT)
            if trend == NEGATIVE:
                small[growth] = coefficient
            elif not self.is_steady(coefficient):
                raise NoAnswer(f"an argument oscillates like {self.forms.term(coefficient)}")
            elif growth and not self.context.is_zero(coefficient):
                large[growth] = coefficient
        if large and self.poles_only:
            raise NoAnswer("the singularity is not a pole")
        centre = series.terms.get(CONSTANT, self.forms.field.zero)
        return Split(large, centre, Series(self.scale, small, series.errors.items()))

    def coefficient(self, series: Series, power: int) -> Element:
        """The coefficient of a power of the distance to the point, in a Laurent series."""
        growth = power_of_x(-power)
        if any(self.scale.compare(error, growth) != NEGATIVE for error in series.errors):
            raise TooShallow("the terms cancel further than they were computed", gap_of(series, power_of_x(-power - 1)))
        return series.terms.get(growth, self.forms.field.zero)

    def require_within(self, series: Series, order: Growth) -> None:
        if not all(self.scale.is_within(error, order) for error in series.errors):
            raise TooShallow("the expansion does not reach the order asked for", gap_of(series, order))

    def growth_term(self, growth: Growth) -> Term:
        """The growth as a term in the variable."""
        variable, point, side = self.variable, self.approach.point, self.approach.side
        distance, direction = (variable * -side, 1) if is_infinite(point) else ((variable - point) * side, -1)
        factors, exponent = [], []
        for base, power in growth:
            if base < 0 and (as_power := self._as_power(self.scale.logarithm(base), self.forms.field.one * power)):
                factors.append(as_power)
            elif base < 0:
                exponent.append(self.forms.term(power) * self.growth_term(self.scale.logarithm(base)))
            elif base == 0:
                factors.append(distance ** self.forms.term(power * direction))
            else:
                logarithm = make("log", distance**direction)
                for _ in range(base - 1):
                    logarithm = make("log", logarithm)
                factors.append(logarithm ** self.forms.term(power))
        return mul(*factors, *([make("exp", add(*exponent))] if exponent else []))

    def _as_power(self, logarithm: Growth, rate: Element) -> Term | None:
        """`exp(rate*logarithm)` in a form such as `4**n` or `n**-n`, if it has one."""
        match logarithm:
            case [(0, power), (1, 1)]:  # a power of X, times log(X)
                return self.growth_term(power_of_x(1)) ** (self.forms.term(rate) * self.growth_term(((0, power),)))
        atoms = [self.forms.sole_atom(unit) for _, unit in rate.pieces()]
        if all(atom and atom.kind == "log" for atom in atoms) and all(abs(share) <= 64 for share, _ in rate.pieces()):
            return self.forms.term(self.forms.formula("exp(c)", c=rate)) ** self.growth_term(logarithm)
        return None

    def ordered(self, terms: Mapping[Growth, Element]) -> list[tuple[Growth, Element]]:
        """The terms, largest first as far as that is known."""
        if all(rational_power(growth) is not None for growth in terms):
            growths = sorted(terms, key=lambda g: -(rational_power(g) or 0))
        else:
            growths = sorted(terms, key=lambda g: sum(self.scale.compare(other, g) == POSITIVE for other in terms))
        return [(growth, terms[growth]) for growth in growths]

    def sum_term(self, terms: Mapping[Growth, Element]) -> Term:
        summands = []
        for growth, coefficient in self.ordered(terms):
            waves = self.forms.varying(coefficient, self.variable)
            if not waves:
                summands.append(self.forms.term(coefficient) * self.growth_term(growth))
                continue
            factors = coefficient.coefficients(waves)
            for counts in sorted(factors):
                wave = self.forms.field.monomial(dict(zip(waves, counts, strict=True)))
                summands.append(self.forms.term(factors[counts]) * self.forms.term(wave) * self.growth_term(growth))
        return add(*summands)


def gap_of(series: Series, order: Growth) -> fmpq | None:
    """The power of X by which the remainder exceeds an order, if that is a number."""
    exponents = [dict(over(error, order)) for error in series.errors]
    powers = [e.get(0, 0) for e in exponents if min(e, default=0) >= 0]
    return max((fmpq(p) for p in powers if not isinstance(p, Element)), default=None)
