"""Orders of growth: products of powers of X, log X, log log X, ... and of exponentials, as X -> oo.

A growth is a sorted tuple of (base, exponent). Base k >= 0 is the k-th iterated logarithm of X. A negative base is
`exp(g)` for an unbounded growth g. Of two bases, the one with the larger logarithm outgrows every power of the other.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cmp_to_key

from flint import fmpq

from asymptotix.trusted.arithmetic.rational import Element, Scalar
from asymptotix.trusted.language.conditions import NEGATIVE, NONZERO, NULL, POSITIVE

Growth = tuple[tuple[int, Scalar], ...]

CONSTANT: Growth = ()


def plain(exponent: Scalar) -> Scalar:
    """The cheapest type that holds the value, so that equal exponents are equal keys."""
    if isinstance(exponent, Element) and (value := exponent.rational) is not None:
        exponent = value
    return int(exponent.p) if isinstance(exponent, fmpq) and exponent.q == 1 else exponent


def power_of_x(exponent: Scalar, logs: int = 0) -> Growth:
    return tuple((base, e) for base, e in enumerate((plain(exponent), logs)) if e != 0)


def rational_power(growth: Growth) -> int | fmpq | None:
    """p, if the growth is `X**p` for a rational p."""
    if not growth:
        return 0
    if len(growth) > 1:
        return None
    ((base, exponent),) = growth
    return None if base or isinstance(exponent, Element) else exponent


def has_exponential(growth: Growth) -> bool:
    return any(base < 0 for base, _ in growth)


def times(a: Growth, b: Growth) -> Growth:
    if not a or not b:
        return a or b
    exponents = dict(a)
    for base, exponent in b:
        exponents[base] = plain(exponents[base] + exponent) if base in exponents else exponent
    return tuple((base, exponents[base]) for base in sorted(exponents) if exponents[base] != 0)


def raised(growth: Growth, exponent: Scalar) -> Growth:
    return tuple((base, plain(e * exponent)) for base, e in growth) if exponent != 0 else CONSTANT


def over(a: Growth, b: Growth) -> Growth:
    return times(a, raised(b, -1))


class Scale:
    """The exponential bases in use, and the order among growths, given the signs of symbolic exponents."""

    def __init__(self, signs: Callable[[Scalar], int]) -> None:
        self.signs = signs
        self._exponentials: list[Growth] = []
        self._trends: dict[Growth, int] = {}

    @property
    def has_exponentials(self) -> bool:
        return bool(self._exponentials)

    def logarithm(self, base: int) -> Growth:
        return ((base + 1, 1),) if base >= 0 else self._exponentials[-1 - base]

    def exponential(self, growth: Growth) -> int:
        """The base whose logarithm is this unbounded growth."""
        match growth:
            case [(base, exponent)] if base > 0 and exponent == 1:
                return base - 1
        if growth not in self._exponentials:
            self._exponentials.append(growth)
        return -1 - self._exponentials.index(growth)

    def trend(self, growth: Growth) -> int:
        """Which are possible: the growth tends to oo (POSITIVE), is 1 (NULL), or tends to 0 (NEGATIVE)."""
        if growth not in self._trends:
            self._trends[growth] = self._trend(growth)
        return self._trends[growth]

    def _trend(self, growth: Growth) -> int:
        ordered, decided = list(growth), True
        if has_exponential(growth):

            def lead(first: tuple[int, Scalar], second: tuple[int, Scalar]) -> int:
                nonlocal decided
                (a, _), (b, _) = first, second
                trend = self.trend(over(self.logarithm(a), self.logarithm(b)))
                decided &= trend in (POSITIVE, NEGATIVE)
                return -1 if trend == POSITIVE else 1

            ordered.sort(key=cmp_to_key(lead))
        possible = 0
        for _, exponent in ordered:
            signs = self.signs(exponent)
            possible |= signs & NONZERO
            if decided and not signs & NULL:
                return possible
        return possible if possible in (POSITIVE, NEGATIVE) and self._never_one(growth) else possible | NULL

    def _never_one(self, growth: Growth) -> bool:
        return any(not self.signs(exponent) & NULL for _, exponent in growth)

    def compare(self, a: Growth, b: Growth) -> int:
        if (p := rational_power(a)) is not None and (q := rational_power(b)) is not None:
            return POSITIVE if p > q else NEGATIVE if p < q else NULL
        if all(base >= 0 and not isinstance(exponent, Element) for base, exponent in a + b):
            left, right = dict(a), dict(b)
            gaps = (left.get(base, 0) - right.get(base, 0) for base in sorted({*left, *right}))
            return next((self.signs(gap) for gap in gaps if gap != 0), NULL)
        return NULL if a == b else self.trend(over(a, b))

    def is_within(self, a: Growth, b: Growth) -> bool:
        """Whether a is certainly O(b)."""
        return not self.compare(a, b) & POSITIVE

    def largest(self, growths: list[Growth]) -> list[Growth]:
        """Some of the growths, such that each of the others is O of one of them."""
        kept: list[Growth] = []
        for growth in growths:
            if not any(self.is_within(growth, other) for other in kept):
                kept = [other for other in kept if not self.is_within(other, growth)] + [growth]
        return kept
