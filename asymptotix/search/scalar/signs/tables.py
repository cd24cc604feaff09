"""What is known of signs in one case, with each fact reduced to what it says of its irreducible factors."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from itertools import chain, compress, count, repeat

from flint import fmpq, fmpq_mpoly

from asymptotix.errors import NoAnswer
from asymptotix.search.scalar.signs.facts import (
    Joint,
    Signed,
    jointly,
    opposite,
    scaled,
    signs_of_product,
    total,
)
from asymptotix.support.work import charge
from asymptotix.trusted.analysis.signs import multiply_signs, power_signs
from asymptotix.trusted.arithmetic.balls import ball_signs
from asymptotix.trusted.language.conditions import ANY_SIGN, NEGATIVE, NONZERO, NULL, POSITIVE

_MAX_TERMS, _MAX_DEGREE = 120, 130


class Contradiction(Exception):
    def __init__(self, fact: Signed) -> None:
        self.fact = fact


class Table:
    """`facts` has them by the text of their polynomials, whose leading coefficient is 1."""

    def __init__(self) -> None:
        self.facts: dict[str, Signed] = {}
        self._factorisations: dict[str, tuple[fmpq, list[tuple[fmpq_mpoly, int]]]] = {}
        self._bits = count()
        self._is_reviewed = False

    def only(self, facts: Iterable[Signed]) -> Table:
        """A copy with some of the facts."""
        other, kept = copy(self), set(facts)
        other.facts = {text: fact for text, fact in self.facts.items() if fact in kept}
        return other

    def supposition(self, polynomial: fmpq_mpoly, signs: int) -> Signed:
        return Signed(polynomial, signs, 1 << next(self._bits))

    def factors(self, polynomial: fmpq_mpoly) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
        """Of one that is not constant: its leading coefficient, and powers of irreducible polynomials."""
        leading = polynomial.leading_coefficient()
        if polynomial.total_degree() == 1:
            return leading, [(polynomial / leading, 1)]
        if (text := str(polynomial)) not in self._factorisations:
            if len(polynomial) > _MAX_TERMS or polynomial.total_degree() > _MAX_DEGREE:
                raise NoAnswer("the polynomials grow too long")
            charge(40 + 3 * len(polynomial) * int(polynomial.total_degree()))
            _, powers = polynomial.factor()
            self._factorisations[text] = leading, [(base / base.leading_coefficient(), int(n)) for base, n in powers]
        return self._factorisations[text]

    def _by_monomials(self, polynomial: fmpq_mpoly) -> Signed:
        ring, seen = polynomial.context(), 0
        names, terms = ring.names(), list(polynomial.terms())
        for exponents, coefficient in terms:
            signs = POSITIVE if coefficient > 0 else NEGATIVE
            for name, power in compress(zip(names, exponents, strict=True), exponents):
                signs = multiply_signs(
                    signs, power_signs(self.facts[name].signs if name in self.facts else ANY_SIGN, power)
                )
            charge(8)
            if (seen := seen | signs) & NONZERO == NONZERO:
                return Signed(polynomial)
        variables = [self.facts.get(name) or Signed(ring.gen(place)) for place, name in enumerate(names)]
        return total(*((c, tuple(chain(*map(repeat, variables, map(int, exponents))))) for exponents, c in terms))

    def of_factor(self, factor: fmpq_mpoly) -> Signed:
        stated = self.facts.get(str(factor)) or Signed(factor)
        return stated if len(factor) == 1 else jointly(stated, self._by_monomials(factor))

    def of(self, polynomial: fmpq_mpoly) -> Signed:
        """What the signs of its factors say."""
        if polynomial.is_constant():
            return Signed(polynomial, NULL if polynomial.is_zero() else ball_signs(polynomial.leading_coefficient()))
        leading, powers = self.factors(polynomial)
        factors = tuple(fact for base, times in powers for fact in [self.of_factor(base)] * times)
        return scaled(factors[0], leading) if len(factors) == 1 else total((leading, factors))

    def _keep(self, fact: Signed) -> None:
        text = str(fact.polynomial)
        self.facts[text] = fact = jointly(self.facts[text], fact) if text in self.facts else fact
        self._is_reviewed &= len(fact.polynomial) > 1
        if not fact.signs:
            raise Contradiction(fact)

    def _narrow(self, fact: Signed, base: fmpq_mpoly, powers: list[tuple[fmpq_mpoly, int]]) -> None:
        """Keep what a fact about a product says of one factor."""
        others = tuple(each for other, times in powers if other is not base for each in [self.of_factor(other)] * times)
        times = next(times for other, times in powers if other is base)

        def factors(case: Signed) -> tuple[Signed, ...]:
            return (*others, *[case] * times)

        cases = (Signed(base, sign) for sign in (NEGATIVE, NULL, POSITIVE))
        barred = sum(case.signs for case in cases if not signs_of_product(fmpq(1), factors(case)) & fact.signs)
        if barred & self.of_factor(base).signs and barred != ANY_SIGN:
            case = self.supposition(base, barred)
            self._keep(opposite(case, jointly(fact, total((fmpq(1), factors(case))))))

    def _is_news(self, fact: Signed) -> bool:
        known = self.of(fact.polynomial)
        if not known.signs & fact.signs:
            raise Contradiction(Joint(fact.polynomial, 0, fact.cases | known.cases, (fact, known)))
        return bool(known.signs & ~fact.signs)

    def learn(self, fact: Signed) -> None:
        charge(25)
        if not self._is_news(fact):
            return
        leading, powers = self.factors(fact.polynomial)
        fact = scaled(fact, 1 / leading)
        if [times for _, times in powers] != [1]:
            for base, _ in (*powers, *powers[:-1]):  # that one is not 0 may settle an earlier one
                self._narrow(fact, base, powers)
            if not self._is_news(fact):
                return
        self._keep(fact)

    def is_product(self, fact: Signed) -> bool:
        _, powers = self.factors(fact.polynomial)
        return len(powers) > 1

    def review(self) -> None:
        """Learn each fact again that is not linear, since more may now be known of its parts."""
        was_reviewed, self._is_reviewed = self._is_reviewed, True
        for text, fact in list(self.facts.items()):
            if fact.polynomial.total_degree() > 1 and (not was_reviewed or self.is_product(fact)):
                self.learn(self.facts.pop(text))
