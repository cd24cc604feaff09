"""Intervals of the real line with exact ends, each open or closed, and possibly infinite."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from flint import arb, fmpq

from asymptotix.trusted.arithmetic.balls import lower_bound, upper_bound
from asymptotix.trusted.language.conditions import NEGATIVE, NULL, POSITIVE

_MAX_BITS = 20_000


class End(NamedTuple):
    """Lower ends order as their positions do. `infinite` is -1, 0 or 1; an infinite end has the value 0 and is open."""

    infinite: int
    sign: int
    value: fmpq
    open: bool

    @property
    def position(self) -> tuple[int, fmpq]:
        return self.infinite, self.value

    def negated(self) -> End:
        return End(-self.infinite, -self.sign, -self.value, self.open)


def _at(value: fmpq, is_open: bool) -> End:
    return End(0, 0 if not value else 1 if value.p > 0 else -1, value, is_open)


_BOTTOM, _TOP = End(-1, -1, fmpq(0), True), End(1, 1, fmpq(0), True)
_AT_ZERO, _NEAR_ZERO = _at(fmpq(0), False), _at(fmpq(0), True)


def _plus(a: End, b: End) -> End:
    return a if a.infinite else b if b.infinite else _at(a.value + b.value, a.open or b.open)


def _times(a: End, b: End) -> End:
    if not (a.sign and b.sign):
        return _NEAR_ZERO if (a.sign or a.open) and (b.sign or b.open) else _AT_ZERO
    if a.infinite or b.infinite:
        return _TOP if a.sign == b.sign else _BOTTOM
    return End(0, a.sign * b.sign, a.value * b.value, a.open or b.open)


def _as_upper(end: End) -> tuple[int, int, fmpq, bool]:
    """The order of upper ends, in which an open one comes before a closed one."""
    return end.infinite, end.sign, end.value, not end.open


class Interval:
    __slots__ = ("high", "low")

    def __init__(self, low: End = _BOTTOM, high: End = _TOP) -> None:
        self.low, self.high = low, high

    @classmethod
    def spanning(cls, low: fmpq | None, high: fmpq | None, low_open: bool = False, high_open: bool = False) -> Interval:
        return cls(_BOTTOM if low is None else _at(low, low_open), _TOP if high is None else _at(high, high_open))

    @classmethod
    def around(cls, ball: fmpq | arb) -> Interval:
        if isinstance(ball, fmpq):
            return cls(end := _at(ball, False), end)
        return cls.spanning(lower_bound(ball), upper_bound(ball))

    @classmethod
    def with_signs(cls, signs: int) -> Interval:
        zero = _AT_ZERO if signs & NULL else _NEAR_ZERO
        return cls(_BOTTOM if signs & NEGATIVE else zero, _TOP if signs & POSITIVE else zero)

    @property
    def lower(self) -> fmpq | None:
        return None if self.low.infinite else self.low.value

    @property
    def upper(self) -> fmpq | None:
        return None if self.high.infinite else self.high.value

    @property
    def signs(self) -> int:
        low, high = self.low, self.high
        has_zero = low.sign < (0 if low.open else 1) and high.sign > (0 if high.open else -1)
        return (NEGATIVE if low.sign < 0 else 0) | (NULL if has_zero else 0) | (POSITIVE if high.sign > 0 else 0)

    def __neg__(self) -> Interval:
        return Interval(self.high.negated(), self.low.negated())

    def __add__(self, other: Interval) -> Interval:
        return Interval(_plus(self.low, other.low), _plus(self.high, other.high))

    def __mul__(self, other: Interval) -> Interval:
        ends = (self.low,) if self.low is self.high else (self.low, self.high)
        corners = [_times(a, b) for a in ends for b in (other.low, other.high)]
        product = Interval(min(corners), max(corners, key=_as_upper))
        if max(product.low.value.height_bits(), product.high.value.height_bits()) > _MAX_BITS:
            return product.image(lambda end: end, rising=True) & Interval.with_signs(product.signs)
        return product

    def __and__(self, other: Interval) -> Interval:
        return Interval(max(self.low, other.low), min(self.high, other.high, key=_as_upper))

    def __abs__(self) -> Interval:
        if self.low.sign >= 0:
            return self
        if self.high.sign <= 0:
            return -self
        return Interval(_AT_ZERO, max(self.low.negated(), self.high, key=_as_upper))

    def reciprocal(self) -> Interval:
        """The reciprocals of the nonzero points."""
        if self.low.sign < 0:
            return -(-self).reciprocal() if self.high.sign <= 0 else Interval()

        def flipped(end: End) -> End:
            return _NEAR_ZERO if end.infinite else _TOP if end.sign == 0 else _at(1 / end.value, end.open)

        return Interval(flipped(self.high), flipped(self.low)) if self.high.sign > 0 else Interval()

    def __pow__(self, exponent: int) -> Interval:
        if exponent < 0:
            return (self**-exponent).reciprocal()
        if exponent < 2:
            return self if exponent else Interval.around(fmpq(1))
        size = abs(self)
        even = (size * size) ** (exponent // 2)
        return self * even if exponent % 2 else even

    def image(self, function: Callable[[arb], arb], *, rising: bool) -> Interval:
        """The values of a strictly monotone function whose domain is an interval. It gives NaN outside its domain."""
        first, last = (self.low, self.high) if rising else (self.high, self.low)
        low = None if first.infinite else lower_bound(function(arb(first.value)))
        high = None if last.infinite else upper_bound(function(arb(last.value)))
        return Interval.spanning(low, high, first.open, last.open)

    def integers(self) -> Interval:
        """The smallest interval that holds the integers of this one."""

        def raised(end: End) -> End:
            return end if end.infinite else _at(fmpq(end.value.floor() + 1 if end.open else end.value.ceil()), False)

        return Interval(raised(self.low), raised(self.high.negated()).negated())

    @property
    def is_empty(self) -> bool:
        low, high = self.low, self.high
        return low.position > high.position or (low.position == high.position and (low.open or high.open))
