"""Rational functions over Q in generators, some of which are roots of polynomials in earlier ones.

An element is a quotient of FLINT polynomials with no common factor. Each generator stands for a number, and every
operation keeps the value; a denominator is a product of factors of things that were divided by, so it is nonzero
wherever they are. An element that is not the zero polynomial may still have the value 0.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache, reduce
from itertools import compress, count
from math import gcd
from types import MappingProxyType

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

from asymptotix.errors import NoAnswer
from asymptotix.support.work import charge
from asymptotix.trusted.arithmetic.sparse import (
    WIDE,
    Monomial,
    content_of,
    exponents_of,
    is_plainly_irreducible,
    is_wide,
    widened,
)

MAX_TERMS = 200_000
_MAX_FACTORED_DEGREE = 200
_MAX_FACTORED_TERMS = 2_000
_MAX_SURDS = 3
_SHORT_SUM, _FEW_TERMS = 64, 8

Monomials = tuple[tuple[fmpq, Mapping[int, int]], ...]


@cache
def _polynomial_ring(size: int) -> fmpq_mpoly_ctx:
    # Later generators come first in the lexicographic order, so that `root**n` leads its relation.
    return fmpq_mpoly_ctx.get(tuple(f"g{index}" for index in reversed(range(size))), "lex")


@cache
def _one_of(ring: fmpq_mpoly_ctx) -> fmpq_mpoly:
    return ring.constant(1)


class _Keyed(str):
    """A polynomial as the key of a cache, by its text, which does not tell its ring. FLINT's own have no hash."""

    polynomial: fmpq_mpoly


def _keyed(polynomial: fmpq_mpoly, text: str = "") -> _Keyed:
    keyed = _Keyed(text or polynomial)
    keyed.polynomial = polynomial
    return keyed


def _unfactored(polynomial: fmpq_mpoly) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
    leading = polynomial.leading_coefficient()
    return leading, [] if polynomial.is_constant() else [(polynomial / leading, 1)]


@lru_cache(maxsize=1024)
def _factorisation(keyed: _Keyed, strides: tuple[int, ...]) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
    """The factors of a polynomial in those powers of its generators, unless its degree is too high.

    The number of strides tells the ring."""
    deflated = keyed.polynomial.deflate(list(strides))
    if deflated.total_degree() > _MAX_FACTORED_DEGREE:
        return _unfactored(keyed.polynomial)
    unit, powers = deflated.factor()
    return unit, [(factor.inflate(list(strides)), int(times)) for factor, times in powers]


def _occurring(polynomial: fmpq_mpoly) -> Iterable[int]:
    return () if polynomial.is_constant() else compress(count(), reversed(polynomial.degrees()))


def _monomials_of(polynomial: fmpq_mpoly) -> Monomials:
    return tuple(zip(polynomial.coeffs(), map(MappingProxyType, exponents_of(polynomial)), strict=True))


@lru_cache(maxsize=4096)
def _read_off(keyed: _Keyed) -> tuple[Monomials, tuple[int, ...]]:
    """With the generators. Each field numbers those from 0, so the same short polynomials come up in all."""
    monomials = _monomials_of(keyed.polynomial)
    return monomials, tuple(sorted({index for _, monomial in monomials for index in monomial}))


class Field:
    """A growing set of generators. One with grain n is best read as the n-th root of something."""

    def __init__(self) -> None:
        self.ring = _polynomial_ring(8)
        self.grains: list[int] = []
        self.relations: dict[int, tuple[int, Element]] = {}
        self._powers: dict[tuple[int, int], Element] = {}
        self.zero, self.one = self.constant(0), self.constant(1)

    def constant(self, value: int | fmpq) -> Element:
        return Element(self, self.ring.constant(value), _one_of(self.ring))

    def extend(self, grain: int = 1, relation: tuple[int, Element] | None = None) -> int:
        """Add a generator g, with `g**n == polynomial` if that relation is given, and return its index."""
        index = len(self.grains)
        if index == self.ring.nvars():
            self.ring = _polynomial_ring(2 * index)
        self.grains.append(grain)
        if relation:
            self.relations[index] = relation
        return index

    def generator(self, index: int, exponent: int = 1) -> Element:
        if (index, exponent) not in self._powers:
            power, one = self._variable(index) ** abs(exponent), _one_of(self.ring)
            self._powers[index, exponent] = self.quotient(power, one) if exponent >= 0 else self.quotient(one, power)
        return self._powers[index, exponent]

    def monomial(self, exponents: Mapping[int, int]) -> Element:
        product = self.one
        for index, exponent in exponents.items():
            product *= self.generator(index, exponent)
        return product

    def total(self, elements: list[Element]) -> Element:
        """A long sum is taken by halves, since each addition copies what it has so far."""
        if len(elements) <= _SHORT_SUM:
            return reduce(operator.add, elements)
        half = len(elements) // 2
        return self.total(elements[:half]) + self.total(elements[half:])

    def _variable(self, index: int) -> fmpq_mpoly:
        return self.ring.gen(self.ring.nvars() - 1 - index)

    def _reduce(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        if polynomial.is_constant():
            return polynomial
        degrees = polynomial.degrees()
        for index, (order, value) in reversed(self.relations.items()):
            if degrees[-1 - index] >= order:
                top, _ = value.parts()
                polynomial %= self._variable(index) ** order - top
                degrees = polynomial.degrees()
        return polynomial

    def _conjugate(self, polynomial: fmpq_mpoly) -> fmpq_mpoly | None:
        """For a polynomial in a few square roots of integers above 1 alone, the same with the last root negated."""
        places = [place for place, degree in enumerate(polynomial.degrees()) if degree]
        for place in places:
            order, value = self.relations.get(self.ring.nvars() - 1 - place, (0, self.zero))
            if (value.integer or 0) < 2 or any(2 * exponents[place] % order for exponents in polynomial.monoms()):
                return None
        if len(places) > _MAX_SURDS:
            return None
        last = min(places)  # later generators come first in the ring
        return self.ring.from_dict({exponents: -c if exponents[last] else c for exponents, c in polynomial.terms()})

    def quotient(self, top: fmpq_mpoly, bottom: fmpq_mpoly) -> Element:
        if self.relations:
            top, bottom = self._reduce(top), self._reduce(bottom)
        if self.relations and not bottom.is_constant():
            for index, (order, _) in reversed(self.relations.items()):
                if not bottom.is_constant() and (degree := bottom.term_content().degrees()[-1 - index]):
                    complement = self._variable(index) ** (order - degree)
                    top, bottom = self._reduce(top * complement), self._reduce(bottom * complement)
            while len(bottom) > 1 and (conjugate := self._conjugate(bottom)) is not None:
                top, bottom = self._reduce(top * conjugate), self._reduce(bottom * conjugate)
        if bottom.is_one() and len(top) < MAX_TERMS:
            return Element(self, top, bottom)
        if bottom.is_zero():
            raise NoAnswer("a division by zero")
        if not bottom.is_constant() and not (common := top.gcd(bottom)).is_one():
            top, bottom = top / common, bottom / common
        if len(top) + len(bottom) > MAX_TERMS:
            raise NoAnswer(f"a polynomial grew past {MAX_TERMS:,} terms")
        leading = bottom.leading_coefficient()
        return Element(self, top, bottom) if leading == 1 else Element(self, top / leading, bottom / leading)


class Element:
    __slots__ = ("_bottom", "_generators", "_key", "_monomials", "_top", "field")

    def __init__(self, field: Field, top: fmpq_mpoly, bottom: fmpq_mpoly) -> None:
        charge(8 + (len(top) + len(bottom)) // 4)
        self.field, self._top, self._bottom = field, top, bottom
        self._key = ""
        self._generators: tuple[int, ...] | None = None
        self._monomials: Monomials | None = None

    def parts(self) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        ring = self.field.ring
        if self._top.context() is not ring:
            self._top, self._bottom = widened(self._top, ring), widened(self._bottom, ring)
        return self._top, self._bottom

    def _whole(self, polynomial: fmpq_mpoly) -> Element:
        return Element(self.field, polynomial, _one_of(polynomial.context()))

    def _coerce(self, other: Scalar) -> Element:
        return other if isinstance(other, Element) else self.field.constant(other)

    def __hash__(self) -> int:
        self._key = self._key or self._text()
        return hash(self._key)

    def _text(self) -> str:
        """The same for equal elements, whatever their rings. FLINT's own text leaks memory for each generator."""
        if is_wide(self._top) and max(self.generators, default=0) >= WIDE:
            return f"{self._top.coeffs()} in {self.generators}"
        return str(self._top) if self._bottom.is_one() else f"{self._top}/{self._bottom}"

    def __eq__(self, other: object) -> bool:
        return self.parts() == other.parts() if isinstance(other, Element) else self.rational == other

    def __add__(self, other: Scalar) -> Element:
        (a, b), (c, d) = self.parts(), self._coerce(other).parts()
        if b.is_one() and d.is_one():
            return Element(self.field, a + c, b)
        if b == d:
            return self.field.quotient(a + c, b)
        common = b.gcd(d)
        return self.field.quotient(a * (d / common) + c * (b / common), b * (d / common))

    __radd__ = __add__

    def __neg__(self) -> Element:
        return Element(self.field, -self._top, self._bottom)

    def __sub__(self, other: Scalar) -> Element:
        return self + -other

    def __rsub__(self, other: Scalar) -> Element:
        return -self + other

    def __mul__(self, other: Scalar) -> Element:
        if not isinstance(other, Element):
            return Element(self.field, self._top * other, self._bottom) if other != 0 else self.field.zero
        (a, b), (c, d) = self.parts(), other.parts()
        if (products := len(a) * len(c)) > 100 * MAX_TERMS:
            raise NoAnswer(f"a polynomial grew past {MAX_TERMS:,} terms")
        charge((products + len(b) * len(d)) // 16)
        return self.field.quotient(a * c, b if d.is_one() else d if b.is_one() else b * d)

    __rmul__ = __mul__

    def __truediv__(self, other: Scalar) -> Element:
        (a, b), (c, d) = self.parts(), self._coerce(other).parts()
        return self.field.quotient(a * d, b * c)

    def __rtruediv__(self, other: Scalar) -> Element:
        return self._coerce(other) / self

    def __pow__(self, exponent: int) -> Element:
        if exponent < 0:
            return (1 / self) ** -exponent
        if exponent < 2:
            return self if exponent else self.field.one
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    @property
    def is_zero(self) -> bool:
        return self._top.is_zero()

    @property
    def is_polynomial(self) -> bool:
        return self._bottom.is_one()

    @property
    def rational(self) -> fmpq | None:
        if self._top.is_constant() and self._bottom.is_one():
            return fmpq(0) if self._top.is_zero() else self._top.leading_coefficient()
        return None

    @property
    def integer(self) -> int | None:
        value = self.rational
        return int(value.p) if value is not None and value.q == 1 else None

    @property
    def constant_term(self) -> fmpq:
        return sum((share for share, unit in self.pieces() if unit == 1), fmpq(0))

    @property
    def length(self) -> int:
        """The number of terms above the bar, and beyond one below it."""
        return len(self._top) + len(self._bottom) - 1

    @property
    def numerator(self) -> Element:
        return self if self._bottom.is_one() else self._whole(self._top)

    @property
    def denominator(self) -> Element:
        return self.field.one if self._bottom.is_one() else self._whole(self._bottom)

    @property
    def leading_coefficient(self) -> fmpq:
        return self._top.leading_coefficient()

    def _look_up(self) -> None:
        """The monomials and the generators, if it is a short polynomial."""
        if len(self._top) <= _FEW_TERMS and self._bottom.is_one() and not is_wide(self._top):
            self._key = self._key or self._text()
            self._monomials, self._generators = _read_off(_keyed(self._top, self._key))

    @property
    def generators(self) -> list[int]:
        if self._generators is None:
            self._look_up()
        if self._generators is None:
            self._generators = tuple(sorted({*_occurring(self._top), *_occurring(self._bottom)}))
        return list(self._generators)

    def monomials(self) -> Monomials:
        """The terms of the numerator."""
        if self._monomials is None:
            self._look_up()
        if self._monomials is None:
            self._monomials = _monomials_of(self._top)
        return self._monomials

    def pieces(self) -> list[tuple[fmpq, Element]]:
        """The element as a rational combination of monomials, and of monomials over factors of its denominator."""
        top, bottom = self.parts()
        whole, rest = divmod(top, bottom)
        ring = self.field.ring
        return [(c, self._whole(ring.term(1, m))) for m, c in whole.terms()] + [
            (c, self.field.quotient(ring.term(1, m), bottom)) for m, c in rest.terms()
        ]

    def factors(self) -> tuple[fmpq, Monomial, list[tuple[Element, int]]]:
        """A rational, a monomial, and powers of polynomials with several terms, whose product is the element."""
        constant, monomial, found = fmpq(1), Monomial(), []
        for polynomial, side in zip(self.parts(), (1, -1), strict=True):
            if polynomial.is_constant():
                if not polynomial.is_one():
                    constant *= (fmpq(0) if polynomial.is_zero() else polynomial.leading_coefficient()) ** side
                continue
            if not (content := polynomial.term_content()).is_one():
                ((_, exponents),) = _monomials_of(content) if is_wide(content) else _read_off(_keyed(content))[0]
                monomial |= {index: side * e for index, e in exponents.items()}
                polynomial = polynomial / content
            unit, powers = self._factor(polynomial)
            constant *= unit**side
            found += [(self._whole(factor), side * times) for factor, times in powers]
        return constant, monomial, found

    def _factor(self, polynomial: fmpq_mpoly) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
        if polynomial.is_constant() or len(polynomial) > _MAX_FACTORED_TERMS:
            return _unfactored(polynomial)
        if is_wide(polynomial) and is_plainly_irreducible(polynomial):
            return (unit := content_of(polynomial)), [(polynomial / unit, 1)]
        strides = [1] * (self.field.ring.nvars() - len(self.field.grains)) + self.field.grains[::-1]
        if max(strides) > 1:
            steps, _ = polynomial.deflation_index()
            strides = [gcd(int(step), grain) for step, grain in zip(steps, strides, strict=True)]
        return _factorisation(_keyed(polynomial), tuple(strides))

    def coefficients(self, indices: list[int]) -> dict[tuple[int, ...], Element]:
        """The numerator as a polynomial in some generators, with the denominator left in each coefficient."""
        top, bottom = self.parts()
        groups: dict[tuple[int, ...], dict[tuple[int, ...], fmpq]] = {}
        for exponents, coefficient in top.terms():
            rest = list(exponents)
            for index in indices:
                rest[-1 - index] = 0
            groups.setdefault(tuple(int(exponents[-1 - i]) for i in indices), {})[tuple(rest)] = coefficient
        return {key: self.field.quotient(self.field.ring.from_dict(rest), bottom) for key, rest in groups.items()}

    def numerator_at(self, values: Mapping[int, Element]) -> Element:
        """The numerator, with generators replaced by elements."""
        total = self.field.zero
        for exponents, coefficient in self.numerator.coefficients(list(values)).items():
            for value, exponent in zip(values.values(), exponents, strict=True):
                coefficient *= value**exponent
            total += coefficient
        return total


Scalar = Element | fmpq | int


def evaluate(polynomial: fmpq_poly, point: Element) -> Element:
    if (value := point.rational) is not None:
        return point.field.constant(polynomial(value))
    total = point.field.zero
    for coefficient in reversed(polynomial.coeffs()):
        total = total * point + coefficient
    return total
