"""Finite sums of growths with bounded coefficients, plus a remainder that is O of some growths.

If the scale has a gauge, each growth of the remainder carries a constant that holds from the gauge's threshold on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from flint import arb

from asymptotix.support.work import charge
from asymptotix.trusted.arithmetic.dense import dense_product
from asymptotix.trusted.arithmetic.gauge import UNBOUNDED, GaugedScale
from asymptotix.trusted.arithmetic.growth import CONSTANT, Growth, over, raised, times
from asymptotix.trusted.arithmetic.rational import Element, Scalar

# Each constant is meaningless without a gauge.
Errors = Iterable[tuple[Growth, arb]]


class Series:
    """`sum(c*g for g, c in terms.items())`, plus at most `sum(b*g for g, b in errors.items())`."""

    __slots__ = ("errors", "scale", "terms")

    def __init__(self, scale: GaugedScale, terms: dict[Growth, Element], errors: Errors = ()) -> None:
        self.scale, errors = scale, list(errors)
        self.errors = dict.fromkeys(scale.largest([growth for growth, _ in errors]), arb(0))
        self.terms: dict[Growth, Element] = {}
        for growth, coefficient in terms.items():
            if self._cover(growth) is not None:
                errors.append((growth, self._size(coefficient)))
            elif not coefficient.is_zero:
                self.terms[growth] = coefficient
        for growth, bound in errors if scale.gauge else ():
            self._absorb(growth, bound)

    def _size(self, coefficient: Scalar) -> arb:
        return self.scale.gauge.size(coefficient) if self.scale.gauge else UNBOUNDED

    def _cover(self, growth: Growth) -> Growth | None:
        return next((error for error in self.errors if self.scale.is_within(growth, error)), None)

    def _absorb(self, growth: Growth, bound: arb) -> None:
        cover = self._cover(growth)
        if cover is None:  # it is within a growth that is within the remainder, but that cannot be seen in one step
            self.errors[growth] = bound
        elif self.scale.gauge:
            self.errors[cover] += bound * self.scale.gauge.supremum(over(growth, cover))

    @property
    def size(self) -> list[Growth]:
        """Growths whose sum the whole series is O of."""
        return self.scale.largest([*self.terms, *self.errors])

    def majorant(self) -> Series:
        """The whole series as a remainder."""
        return Series(self.scale, {}, [*self.errors.items(), *((g, self._size(c)) for g, c in self.terms.items())])

    def truncated(self, order: Growth) -> Series:
        """The series with all that is O(order) in its remainder. An exact one that loses no term stays exact."""
        if not self.errors and not any(self.scale.is_within(growth, order) for growth in self.terms):
            return self
        return Series(self.scale, self.terms, [*self.errors.items(), (order, arb(0))])

    def supremum(self) -> arb:
        """A bound on the absolute value, from the gauge's threshold on."""
        gauge = self.scale.gauge
        if gauge is None:
            return UNBOUNDED
        return sum((bound * gauge.supremum(growth) for growth, bound in self.majorant().errors.items()), arb(0))

    def __add__(self, other: Series) -> Series:
        terms = dict(self.terms)
        for growth, coefficient in other.terms.items():
            terms[growth] = terms[growth] + coefficient if growth in terms else coefficient
        return Series(self.scale, terms, [*self.errors.items(), *other.errors.items()])

    def scaled(self, factor: Scalar, growth: Growth = CONSTANT) -> Series:
        terms = {times(g, growth): c * factor for g, c in self.terms.items()}
        errors = [(times(g, growth), bound * self._size(factor)) for g, bound in self.errors.items()]
        return Series(self.scale, terms, errors if factor != 0 else [])

    def __mul__(self, other: Series) -> Series:
        return self.times(other, [])

    def times(self, other: Series, slack: Iterable[Growth]) -> Series:
        """The product, in which terms that are O of the slack are only bounded."""
        errors = [(growth, arb(0)) for growth in slack]
        for a, b in ((self, other), (other, Series(self.scale, self.terms))) if self.errors or other.errors else ():
            sizes = b.majorant().errors.items() if a.errors else ()
            errors += [(times(e, g), bound * size) for g, size in sizes for e, bound in a.errors.items()]
        product = Series(self.scale, {}, errors)
        if not self.scale.gauge and (dense := dense_product(self.terms, other.terms, list(product.errors))) is not None:
            product.terms = dense
            return product
        charge(30 * len(self.terms) * len(other.terms))
        terms: dict[Growth, Element] = {}
        for left, first in self.terms.items():
            for right, second in other.terms.items():
                growth = times(left, right)
                if growth in terms:
                    terms[growth] += first * second
                elif product._cover(growth) is None:
                    terms[growth] = first * second
                elif self.scale.gauge:
                    product._absorb(growth, self._size(first) * self._size(second))
        return Series(self.scale, terms, product.errors.items())

    def compose(self, coefficients: Sequence[Element], constant: Callable[[arb], arb] | None = None) -> Series:
        """f(self), for a series that tends to 0, where `|f(z) - sum(c*z**k)| <= constant(r)*|z|**count` if `|z| <= r`.

        Without `constant`, that holds for some constant and some r.
        """
        count, sizes = len(coefficients), self.majorant().errors
        known = self.scale.gauge and constant and len(sizes) == 1
        factor = constant(self.supremum()) if known and constant else UNBOUNDED
        slack = [(raised(growth, count), factor * size**count) for growth, size in sizes.items()]
        if len(self.terms) == 1 and not self.errors:
            ((growth, step),) = self.terms.items()
            return Series(self.scale, {raised(growth, k): c * step**k for k, c in enumerate(coefficients)}, slack)
        value, *higher = coefficients
        total, power = Series(self.scale, {CONSTANT: value}, slack), self
        for place, coefficient in enumerate(higher):
            power = power.times(self, total.errors) if place else power
            total += power.scaled(coefficient)
        return total
