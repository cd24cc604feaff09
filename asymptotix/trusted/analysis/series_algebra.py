"""Working with the series of terms near one limit: their limits and signs, exponentials, logarithms and compositions.

The form of each special function is written with these steps. `Expander` adds which form a term takes, and its module
explains the options.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import factorial

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import MAX_DEPTH, TooEarly, TooShallow
from asymptotix.trusted.analysis.language import (
    conditions,
)
from asymptotix.trusted.analysis.series_reading import SeriesReader
from asymptotix.trusted.analysis.taylor import taylor
from asymptotix.trusted.arithmetic.gauge import UNBOUNDED
from asymptotix.trusted.arithmetic.growth import CONSTANT, Growth, power_of_x, raised
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.arithmetic.series import Series
from asymptotix.trusted.language.conditions import COMPARISONS, NEGATIVE, POSITIVE, Approach, Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    Term,
    is_infinite,
    make,
    symbol,
)

ARGUMENT = symbol("the argument")


class SeriesAlgebra(SeriesReader, ABC):
    def __init__(
        self,
        context: Context,
        approach: Approach,
        depth: int,
        *,
        laurent: bool,
        ray: bool,
        waves: tuple[Term, ...],
        start: fmpq | None,
    ) -> None:
        if not 1 <= depth <= MAX_DEPTH:
            raise NoAnswer(f"a series may have at most {MAX_DEPTH} terms")
        super().__init__(context, approach, start, poles_only=laurent and not ray)
        self.depth, self.laurent = depth, laurent
        self._series = {wave: self.constant(self.forms.opaque(wave)) for wave in waves}
        self._series[self.variable] = self._variable_series()

    @abstractmethod
    def _expand(self, term: Term) -> Series:
        """The series of a term that has not been met before."""

    def _variable_series(self) -> Series:
        point, one = self.approach.point, self.forms.field.one
        if is_infinite(point):
            return Series(self.scale, {power_of_x(1): one if point == INFINITY else -one})
        if not (self.laurent or self.context.is_real(point)):
            raise NoAnswer(f"{point} is not real")
        return Series(self.scale, {CONSTANT: self.context.value(point), power_of_x(-1): one * self.approach.side})

    def of(self, term: Term) -> Series:
        if term not in self._series:
            series = self._expand(term)
            # A finite constant is also what shows that the term is defined from the threshold on.
            if self.gauge and not all(bound.is_finite() for bound in series.errors.values()):
                raise TooEarly(f"no explicit remainder is known for {term} from this threshold on")
            self._series[term] = series
        return self._series[term]

    @property
    def expanded(self) -> Mapping[Term, Series]:
        """Every term that has been expanded on the way."""
        return self._series

    def with_error(self, main: Term, order: Term, *, bounded: bool = True) -> Series:
        """`main + O(order)`. If `bounded`, the difference is at most `|order|` wherever both are defined."""
        errors = self.of(order).majorant().errors
        return self.of(main) + Series(self.scale, {}, ((g, b if bounded else UNBOUNDED) for g, b in errors.items()))

    def knows(self, text: str, /, **values: Term) -> bool:
        return not any(map(is_infinite, values.values())) and self.context.holds(*conditions(text, **values))

    def tends_to(self, term: Term) -> Term:
        if not self.laurent:
            return self.limit(term)
        large, centre, _ = self.split(self.of(term))
        if large:
            raise NoAnswer(f"{term} is unbounded near the point")
        return self.forms.term(centre)

    def _compose(self, small: Series, coefficients: list[Element], function: Term, centre: Element) -> Series:
        """A function of `ARGUMENT`, at `centre + small`, given its Taylor coefficients at the centre."""

        def constant(radius: arb) -> arb:  # Lagrange's remainder
            values = {name: self.measure(self.forms.of(symbol(name))) for name in function.free - {ARGUMENT.name}}
            found = taylor(
                function,
                ARGUMENT,
                {**values, ARGUMENT.name: self.measure(centre) + arb(0, radius.upper())},
                len(coefficients) + 1,
            )
            if found is None:
                raise TooEarly(f"{function} may not be smooth so far from the limit")
            return found[-1].abs_upper()

        return small.compose(coefficients, constant)

    def eventually(self, condition: Relation) -> bool:
        """Whether the condition certainly holds near the limit."""
        if self.variable.name not in condition.free:
            return self.context.holds(condition)
        if condition.op not in COMPARISONS:
            return False
        try:
            series = self.of(condition.difference)
            if condition.op == "==":
                return not series.size
            return bool(self.sign(series) & COMPARISONS[condition.op])
        except (TooShallow, TooEarly):
            raise
        except NoAnswer:
            return False

    def limit(self, term: Term) -> Term:
        """A defined term, or `oo` or `-oo`."""
        series = self.of(term)
        if any(self.scale.trend(growth) == POSITIVE for growth in series.terms):
            trend = self.scale.trend(self.leading(series).growth)
            if trend == POSITIVE:
                return INFINITY if self.sign(series) == POSITIVE else MINUS_INFINITY
        large, centre, _ = self.split(series)
        if large:
            raise NoAnswer(f"cannot tell whether {term} stays bounded")
        return self.forms.term(centre)

    def exp(self, series: Series) -> Series:
        large, centre, small = self.split(series)
        exponents = {self.scale.exponential(g): c for g, c in large.items()}
        growth = tuple((base, exponents[base]) for base in sorted(exponents))
        field = self.forms.field
        coefficients = [field.constant(fmpq(1, factorial(k))) for k in range(self.depth)]
        return self._compose(small, coefficients, make("exp", ARGUMENT), field.zero).scaled(
            self.forms.formula("exp(c)", c=centre), raised(growth, 1)
        )

    def _normalised(self, series: Series) -> tuple[Growth, Element, Series]:
        """g, c and z, such that the series is c*g*(1 + z) and z tends to 0."""
        growth, coefficient = self.leading(series)
        return growth, coefficient, self.relative_rest(series, growth, coefficient)

    def _refuse_branch_point(self, growth: Growth) -> None:
        if growth and self.poles_only:
            raise NoAnswer("the point may be a branch point")

    def _logarithm(self, value: Element) -> Element:
        """The logarithm of a positive number or, for a complex variable, the principal one off the real line."""
        parts = self.forms.real_and_imaginary(value) if self.laurent else None
        if parts is not None:
            real, imaginary = parts
            if self.context.signs(imaginary) in (POSITIVE, NEGATIVE):
                return self.forms.formula("log(a**2 + b**2)/2 + I*(sign(b)*pi/2 - atan(a/b))", a=real, b=imaginary)
        self._decide(self.forms.relation(value, ">"))
        return self.forms.formula("log(c)", c=value)

    def log(self, series: Series) -> Series:
        growth, coefficient, small = self._normalised(series)
        self._refuse_branch_point(growth)
        field = self.forms.field
        coefficients = [self._logarithm(coefficient)]
        coefficients += [field.constant(fmpq((-1) ** (k + 1), k)) for k in range(1, self.depth + 1)]
        logarithm = {self.scale.logarithm(base): field.one * exponent for base, exponent in growth}
        return Series(self.scale, logarithm) + self._compose(small, coefficients, make("log", ARGUMENT), field.one)
