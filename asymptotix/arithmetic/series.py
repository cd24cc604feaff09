"""Finite sums of growths with bounded coefficients, plus a remainder that is O of some growths."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from asymptotix.arithmetic.growth import CONSTANT, Growth, Scale, raised, times
from asymptotix.arithmetic.rational import Element, Scalar


class Series:
    """`sum(c*g for g, c in terms.items()) + O(sum(errors))`. With no errors it is exact."""

    __slots__ = ("errors", "scale", "terms")

    def __init__(self, scale: Scale, terms: dict[Growth, Element], errors: Iterable[Growth] = ()) -> None:
        self.scale = scale
        self.errors = scale.largest(list(errors))
        self.terms = {g: c for g, c in terms.items() if not c.is_zero and not self._absorbs(g)}

    def _absorbs(self, growth: Growth) -> bool:
        return any(self.scale.is_within(growth, error) for error in self.errors)

    @property
    def size(self) -> list[Growth]:
        """Growths whose sum the whole series is O of."""
        return self.scale.largest([*self.terms, *self.errors])

    def __add__(self, other: Series) -> Series:
        terms = dict(self.terms)
        for growth, coefficient in other.terms.items():
            terms[growth] = terms[growth] + coefficient if growth in terms else coefficient
        return Series(self.scale, terms, self.errors + other.errors)

    def __sub__(self, other: Series) -> Series:
        return self + other.scaled(-1)

    def scaled(self, factor: Scalar, growth: Growth = CONSTANT) -> Series:
        terms = {times(g, growth): c * factor for g, c in self.terms.items()}
        return Series(self.scale, terms, [times(error, growth) for error in self.errors] if factor != 0 else [])

    def __mul__(self, other: Series) -> Series:
        return self.times(other, [])

    def times(self, other: Series, slack: list[Growth]) -> Series:
        """The product, with no work spent on terms that are O of the slack."""
        errors = [times(e, g) for a, b in ((self, other), (other, self)) if a.errors for g in b.size for e in a.errors]
        product = Series(self.scale, {}, errors + slack)
        terms: dict[Growth, Element] = {}
        for a, first in self.terms.items():
            for b, second in other.terms.items():
                growth = times(a, b)
                if growth in terms:
                    terms[growth] += first * second
                elif not product._absorbs(growth):
                    terms[growth] = first * second
        return Series(self.scale, terms, product.errors)

    def compose(self, coefficients: Sequence[Element]) -> Series:
        """f(self), for a series that tends to 0 and `f(z) == sum(c*z**k) + O(z**len(coefficients))`."""
        slack = [raised(growth, len(coefficients)) for growth in self.size]
        total = Series(self.scale, {CONSTANT: coefficients[0]}, slack)
        if len(self.terms) == 1 and not self.errors:
            ((growth, factor),) = self.terms.items()
            return Series(self.scale, {raised(growth, k): c * factor**k for k, c in enumerate(coefficients)}, slack)
        power = self
        for place, coefficient in enumerate(coefficients[1:]):
            power = power.times(self, total.errors) if place else power
            total += power.scaled(coefficient)
        return total
