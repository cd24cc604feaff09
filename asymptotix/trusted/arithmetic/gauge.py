"""Explicit bounds on growths, for all X from a threshold on. They give a series' remainder its constant."""

from collections.abc import Callable

from flint import arb, fmpq

from asymptotix.trusted.arithmetic.growth import Growth, Scale, has_exponential, over, raised
from asymptotix.trusted.arithmetic.rational import Scalar
from asymptotix.trusted.language.conditions import POSITIVE

# A bound that is not finite says nothing, and makes every bound computed from it not finite.
UNBOUNDED = arb.nan()


class GaugedScale(Scale):
    """The scale of a series. It has a gauge if a threshold is given."""

    def __init__(self, signs: Callable[[Scalar], int], start: fmpq | None, measure: Callable[[Scalar], arb]) -> None:
        super().__init__(signs)
        self.gauge = None if start is None else Gauge(self, start, measure)


class Gauge:
    """`measure` gives a ball that holds every value of a coefficient or exponent."""

    def __init__(self, scale: Scale, start: fmpq, measure: Callable[[Scalar], arb]) -> None:
        self.scale, self.start, self.measure = scale, start, measure
        self._suprema: dict[Growth, arb] = {(): arb(1)}

    def size(self, coefficient: Scalar) -> arb:
        return self.measure(coefficient).abs_upper()

    def logarithm_at_start(self, base: int) -> arb:
        """The iterated logarithm of the threshold, which must be positive for the base to make sense."""
        value = arb(self.start) if base == 0 else self.logarithm_at_start(base - 1).log()
        return value if value > 0 else UNBOUNDED

    def is_positive(self, growth: Growth) -> bool:
        """Whether each base of the growth is defined and positive from the threshold on."""
        return all(
            self.logarithm_at_start(base).is_finite() if base >= 0 else self.is_positive(self.scale.logarithm(base))
            for base, _ in growth
        )

    def supremum(self, growth: Growth) -> arb:
        if growth not in self._suprema:
            if not self.is_positive(growth):
                bound = UNBOUNDED
            else:
                bound = self._with_exponentials(growth) if has_exponential(growth) else self._of_logarithms(growth)
            self._suprema[growth] = bound.upper() if bound.is_finite() else UNBOUNDED
        return self._suprema[growth]

    def _of_logarithms(self, growth: Growth) -> arb:
        """From the slowest base up: a negative power is largest at the threshold, and a positive one is traded for a
        power of the next base, since `y**a*exp(-b*y)` is largest at a/b."""
        exponents = {base: self.measure(exponent).upper() for base, exponent in growth}
        bound = arb(1)
        for base, exponent in growth:  # below 1, it is the least exponent that gives the largest power
            if not (low := self.logarithm_at_start(base)) >= 1:
                bound *= low ** (self.measure(exponent).lower() - exponents[base])
        for base in range(max(exponents), -1, -1):
            a, low = exponents.get(base, arb(0)), self.logarithm_at_start(base)
            if a <= 0 and low.is_finite():
                bound *= low**a
            elif base == 0 or not a > 0:
                return UNBOUNDED
            else:
                above = exponents.get(base - 1, arb(0))
                b = -above if above < 0 else arb(1)
                exponents[base - 1] = arb(0) if above < 0 else (above + b).upper()
                peak = low if low > a / b else a / b
                bound *= peak**a * (-b * peak).exp()
        return bound

    def _with_exponentials(self, growth: Growth) -> arb:
        """The logarithm of the growth is a sum, which its largest term must make negative."""
        logarithms, front = [], arb(1)
        for base, exponent in growth:
            logarithm, ball = self.scale.logarithm(base), self.measure(exponent)
            if self.is_positive(logarithm):
                logarithms.append((logarithm, ball.upper()))
            elif ball <= 0:  # a base that starts below 1
                front *= self.logarithm_at_start(base) ** ball
            else:
                return UNBOUNDED
        for top, rate in logarithms:
            others = [(g, e) for g, e in logarithms if g != top]
            if all(self.scale.compare(top, g) == POSITIVE for g, _ in others):
                total = sum((e * self.supremum(over(g, top)) for g, e in others if not e <= 0), rate)
                return front * (total / self.supremum(raised(top, -1))).exp() if total < 0 else UNBOUNDED
        return UNBOUNDED
