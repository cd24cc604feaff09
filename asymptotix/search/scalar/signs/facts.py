"""Facts about the sign of a polynomial, each with the way in which it follows from others."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, reduce
from math import prod
from operator import or_
from typing import Any

from flint import fmpq, fmpq_mpoly, fmpq_poly

from asymptotix.support.work import charge
from asymptotix.trusted.analysis.signs import add_signs, multiply_signs, power_signs
from asymptotix.trusted.language.conditions import ANY_SIGN, NEGATIVE, NULL, POSITIVE

Product = tuple[fmpq, tuple["Signed", ...]]


@dataclass(frozen=True, eq=False)
class Signed:
    """With no signs, it is a contradiction. `cases` has a bit for each supposition on which it rests."""

    polynomial: fmpq_mpoly
    signs: int = ANY_SIGN
    cases: int = 0

    @cached_property
    def degrees(self) -> dict[int, int]:
        """In each of its variables."""
        return {place: int(degree) for place, degree in enumerate(self.polynomial.degrees()) if degree > 0}

    def along(self, variable: int) -> fmpq_poly:
        """The polynomial, if it has no other variable."""
        coefficients = {exponents[variable]: coefficient for exponents, coefficient in self.polynomial.terms()}
        return fmpq_poly([coefficients.get(power, 0) for power in range(self.degrees[variable] + 1)])


@dataclass(frozen=True, eq=False)
class Total(Signed):
    products: tuple[Product, ...] = ()


@dataclass(frozen=True, eq=False)
class Joint(Signed):
    """What facts about one polynomial say together. With a `variable`, the facts are in it alone, and clash."""

    grounds: tuple[Signed, ...] = ()
    variable: int | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Opposite(Signed):
    case: Signed
    contradiction: Signed


def _cases_of(facts: tuple[Signed, ...]) -> int:
    return reduce(or_, (fact.cases for fact in facts), 0)


def signs_of_product(coefficient: fmpq, factors: tuple[Signed, ...]) -> int:
    signs = POSITIVE if coefficient > 0 else NEGATIVE
    for factor in set(factors):
        signs = multiply_signs(signs, power_signs(factor.signs, factors.count(factor)))
    return signs


def total(*products: Product) -> Signed:
    """No coefficient is 0, and at least one of the products has a factor."""
    polynomial: Any = 0
    signs, cases = NULL, 0
    for coefficient, factors in products:
        polynomial += coefficient * prod(factor.polynomial for factor in factors)
        signs, cases = add_signs(signs, signs_of_product(coefficient, factors)), cases | _cases_of(factors)
    charge(20 + 6 * len(products) + len(polynomial))
    return Total(polynomial, signs, cases, products)


def scaled(fact: Signed, factor: fmpq | int) -> Signed:
    return fact if factor == 1 else total((fmpq(factor), (fact,)))


def jointly(first: Signed, second: Signed) -> Signed:
    """Both are about the same polynomial."""
    signs = first.signs & second.signs
    stronger = (fact for fact in (first, second) if fact.signs == signs)
    return next(stronger, None) or Joint(first.polynomial, signs, first.cases | second.cases, (first, second))


def clash(facts: tuple[Signed, ...], variable: int) -> Signed:
    return Joint(facts[0].polynomial, 0, _cases_of(facts), facts, variable)


def opposite(case: Signed, contradiction: Signed) -> Signed:
    cases = contradiction.cases & ~case.cases
    return Opposite(case.polynomial, ANY_SIGN & ~case.signs, cases, case=case, contradiction=contradiction)
