"""Comparisons that a witness shows, by exact arithmetic on polynomials and their signs, with no solver.

A witness is a refutation in the manner of the Positivstellensatz, with cases. Each step narrows the signs that a
polynomial may have, until one has none left.
"""

from __future__ import annotations

from collections import Counter
from copy import copy
from dataclasses import dataclass

from flint import fmpq_poly

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.signs import add_signs, multiply_signs, power_signs
from asymptotix.trusted.arithmetic.rational import Element, evaluate
from asymptotix.trusted.arithmetic.roots import sign_patterns
from asymptotix.trusted.kernel.systems import System
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import (
    ANY_SIGN,
    COMPARISONS,
    NONZERO,
    NULL,
    POSITIVE,
    Relation,
    negate_signs,
)
from asymptotix.trusted.language.terms import Term


@dataclass(frozen=True)
class Products:
    """A sum of products has the signs that its factors allow. A factor that stands twice is a square."""

    summands: tuple[tuple[Term, ...], ...]


@dataclass(frozen=True)
class Roots:
    """No value of the variable gives all these polynomials in it an allowed sign. Coefficients rise in degree."""

    variable: Term
    polynomials: tuple[tuple[Term, ...], ...]


@dataclass(frozen=True)
class Excluded:
    """The steps lead from the case to a contradiction, so its opposite holds."""

    case: Relation
    steps: tuple[Products | Roots | Excluded, ...]


Witness = tuple[Products | Roots | Excluded, ...]


class _Signs:
    """The signs that some real quantities may have. Each is kept with the leading coefficient 1."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.field = scope, scope.forms.field
        self.known = {self.field.zero: NULL, self.field.one: POSITIVE}

    def _value(self, term: Term) -> Element:
        if not self.scope.forms.is_real(element := self.scope.value(term)):
            raise NoAnswer(f"{term} may not be real")
        return element

    def of(self, element: Element) -> int:
        if element.is_zero:
            return NULL
        signs = self.known.get(element / element.leading_coefficient, ANY_SIGN)
        return signs if element.leading_coefficient > 0 else negate_signs(signs)

    def learn(self, element: Element, signs: int) -> None:
        """A quotient has the sign of the product of its parts, and its denominator is not 0."""
        if not element.is_polynomial:
            self.learn(element.denominator, NONZERO)
            element = element.numerator * element.denominator
        leading = 1 if element.is_zero else element.leading_coefficient
        signs &= self.of(element)
        self.known[element / leading] = signs if leading > 0 else negate_signs(signs)

    def _add_up(self, step: Products) -> None:
        total, total_signs = self.field.zero, NULL
        for factors in step.summands:
            product, signs = self.field.one, POSITIVE
            for factor, count in Counter(map(self._value, factors)).items():
                product, signs = product * factor**count, multiply_signs(signs, power_signs(self.of(factor), count))
            total, total_signs = total + product, add_signs(total_signs, signs)
        self.learn(total, total_signs)

    def _isolate(self, step: Roots) -> None:
        if any(coefficient.value is None for row in step.polynomials for coefficient in row):
            raise NoAnswer("a coefficient is no rational number")
        polynomials = [fmpq_poly([coefficient.value or 0 for coefficient in row]) for row in step.polynomials]
        patterns = list(sign_patterns(polynomials))
        allowed = [self.of(evaluate(polynomial, self._value(step.variable))) for polynomial in polynomials]
        if any(all(sign & signs for sign, signs in zip(pattern, allowed, strict=True)) for pattern in patterns):
            raise NoAnswer(f"some value of {step.variable} meets the conditions")
        self.learn(self.field.zero, NONZERO)

    def _exclude(self, step: Excluded) -> None:
        if step.case.op not in COMPARISONS:
            raise NoAnswer(f"{step.case} is not a comparison")
        difference, supposing = self._value(step.case.difference), copy(self)
        supposing.known = dict(self.known)
        supposing.learn(difference, COMPARISONS[step.case.op])
        supposing.refute(step.steps)
        self.learn(difference, ANY_SIGN & ~COMPARISONS[step.case.op])

    def refute(self, steps: Witness) -> None:
        for step in steps:
            if not all(self.known.values()):
                return
            match step:
                case Products():
                    self._add_up(step)
                case Roots():
                    self._isolate(step)
                case Excluded():
                    self._exclude(step)
        if all(self.known.values()):
            raise NoAnswer("the witness ends in no contradiction")


@rule
def polynomial_witness(scope: Scope, goal: Relation, steps: Witness) -> Relation:
    """A comparison of real numbers holds if the steps lead to a contradiction from its opposite, the hypotheses, and
    facts about their atoms. Every term in the steps must be defined and real."""
    if goal.op not in COMPARISONS:
        raise NoAnswer(f"{goal} is not a comparison")
    scope.require(*(Relation(side, "<=", side) for side in (goal.left, goal.right)), purpose="for the sides to be real")
    system, signs = System(scope, (goal.opposite(),)), _Signs(scope)
    for element, op in (*system.stated(), *system.tangents, *system.bounds()):
        signs.learn(element, COMPARISONS[op])
    signs.refute(steps)
    scope.say("The opposite contradicts the conditions, by the signs of sums and products of polynomials.")
    return goal
