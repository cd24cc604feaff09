"""The sign of an element, as far as it follows at once from the hypotheses.

The element is factored. Each factor is bounded by intervals, by balls if it is constant, and by comparison with one
hypothesis or one fact of the table. What does not yield to this is left to the rules.
"""

from __future__ import annotations

from functools import cache, reduce
from itertools import combinations

from asymptotix.trusted.analysis import powers
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.analysis.normal_form import NormalForm
from asymptotix.trusted.analysis.ranges import Ranges, facts_about
from asymptotix.trusted.arithmetic.balls import ball_signs
from asymptotix.trusted.arithmetic.intervals import Interval
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import (
    ANY_SIGN,
    COMPARISONS,
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    negate_signs,
)
from asymptotix.trusted.language.terms import Term

_CONSTANT_BITS = (256, 2048)
_MAX_SQUARED = 12
_MAX_CHAINED = 6
_SETTLED = (NEGATIVE, NULL, POSITIVE, 0)


@cache
def multiply_signs(a: int, b: int) -> int:
    return (
        (NULL if (a | b) & NULL else 0)
        | (b & NONZERO if a & POSITIVE else 0)
        | (negate_signs(b) & NONZERO if a & NEGATIVE else 0)
    )


def power_signs(signs: int, exponent: int) -> int:
    """The signs of a defined, nonzero integer power."""
    signs = signs if exponent % 2 else signs & NULL | (POSITIVE if signs & NONZERO else 0)
    return signs & ~NULL if exponent < 0 else signs


@cache
def add_signs(a: int, b: int) -> int:
    if a == NULL or b == NULL:
        return b if a == NULL else a
    return (Interval.with_signs(a) + Interval.with_signs(b)).signs


class Signs:
    def __init__(self, forms: NormalForm, ranges: Ranges) -> None:
        self.context, self.forms, self.ranges = forms.context, forms, ranges
        self.known: list[tuple[Element, int]] = []
        self._cache: dict[Element, int] = {}
        self._places: dict[int, list[int]] = {}  # in `known`, for each generator
        self._indexed = 0

    def learn(self, element: Element, signs: int) -> None:
        """Record that a real element has one of these signs."""
        constant, factors = self._factors(element)
        unknown = []
        for factor, count in factors:
            known = power_signs(self.of_polynomial(factor), count)
            if known in (NEGATIVE, POSITIVE):
                constant = multiply_signs(constant, known)
            else:
                unknown.append((factor, count))
            if count < 0 or not signs & NULL:
                self.known.append((factor, NONZERO))
        if unknown:
            # A denominator has the sign of its reciprocal.
            rest = self.forms.product(factor ** (2 - count % 2) for factor, count in unknown)
            self._learn_polynomial(rest, multiply_signs(constant, signs))
        self._cache.clear()

    def _learn_polynomial(self, polynomial: Element, signs: int) -> None:
        if signs in (NEGATIVE, POSITIVE) and self.context.is_integer(polynomial):
            polynomial, signs = polynomial - (1 if signs == POSITIVE else -1), signs | NULL
        self.known.append((polynomial, signs))
        self.bound_atoms(polynomial, signs)

    def learn_chains(self) -> None:
        """From `a <= b` and `b <= c`, learn `a <= c`: add two linear facts so that a term cancels."""
        linear = []
        for polynomial, signs in self.known:
            shares = {tuple(monomial.items()): share for share, monomial in polynomial.monomials() if monomial}
            if (
                len(shares) > 1
                and all([count for _, count in key] == [1] for key in shares)
                and signs & NONZERO != NONZERO
            ):
                linear.append((polynomial, signs, shares))
        for (first, a, ours), (second, b, theirs) in combinations(linear[:_MAX_CHAINED], 2):
            for ratio in dict.fromkeys(-ours[key] / theirs[key] for key in ours if key in theirs):
                total, signs = first + second * ratio, add_signs(a, multiply_signs(b, ball_signs(ratio)))
                if signs != ANY_SIGN and len(total.generators) > 1:
                    self.known.append((total, signs))
        self._cache.clear()

    def bound_atoms(self, polynomial: Element, signs: int) -> None:
        """Bound each atom in which the polynomial is affine, by the range of the rest."""
        for index in polynomial.generators:
            (slope, monomial), *others = ((share, m) for share, m in polynomial.monomials() if index in m)
            if not others and monomial == {index: 1} and self.forms.field.grains[index] == 1:
                rest = self.ranges.of(self.forms.expanded(self.forms.field.generator(index) * slope - polynomial))
                bound = (Interval.with_signs(signs) + rest) * Interval.around(1 / slope)
                self.ranges.restrict(self.forms.atoms[index].term, bound)

    def _factors(self, element: Element) -> tuple[int, list[tuple[Element, int]]]:
        constant, monomial, polynomials = element.factors()
        generators = [(self.forms.field.generator(index), count) for index, count in monomial.items()]
        return ball_signs(constant), generators + polynomials

    def of(self, element: Element) -> int:
        """Any sign, if the element may not be real."""
        if (value := element.rational) is not None:
            return ball_signs(value)
        if not self.forms.is_real(element):
            return ANY_SIGN
        signs = multiply_signs(self.of_polynomial(element.numerator), self.of_polynomial(element.denominator) & NONZERO)
        if signs in _SETTLED:
            return signs
        product, factors = self._factors(element)
        for factor, count in factors:
            product = multiply_signs(product, power_signs(self.of_polynomial(factor), count))
        return signs & product

    def of_term(self, term: Term, wanted: int) -> int:
        """The signs of a term, from its shape and its normal form, stopping once they are among those wanted."""
        signs = self.ranges.signs(term)
        if signs & ~wanted and signs & wanted and self.ranges.is_real(term):
            base, exponent = term.base_and_exponent
            if term.head == "mul":
                signs &= reduce(multiply_signs, (self.of_term(factor, POSITIVE) for factor in term.args))
            elif term.head == "pow" and exponent.integer:
                signs &= power_signs(self.of_term(base, POSITIVE), exponent.integer)
        return signs if not signs & ~wanted or signs in _SETTLED else signs & self.of(self.forms.of(term))

    def of_polynomial(self, polynomial: Element) -> int:
        if (value := polynomial.rational) is not None:
            return ball_signs(value)
        if polynomial not in self._cache:
            signs = self._cache[polynomial] = ANY_SIGN
            cheap = self._by_range, self._by_hypotheses, self._by_balls
            for method in (*cheap, self._by_logarithms, self._by_squares, self._by_facts):
                signs = self._cache[polynomial] = signs & method(polynomial)
                if signs in _SETTLED:
                    break
            return signs
        return self._cache[polynomial]

    def _by_range(self, polynomial: Element) -> int:
        if polynomial.length == 1 and len(indices := polynomial.generators) == 1:
            (index,) = indices
            atom = self.forms.atoms[index]
            if atom.kind in ("exp", "root") and atom.inner is not None:
                signs = POSITIVE if atom.kind == "exp" else self.of_polynomial(atom.inner) & NONNEGATIVE
                return multiply_signs(signs, ball_signs(polynomial.leading_coefficient))
        return self.ranges.signs(self.forms.expanded(polynomial))

    def _by_balls(self, polynomial: Element) -> int:
        term = self.forms.expanded(polynomial)
        for bits in () if term.free else _CONSTANT_BITS:
            ball = enclose(term, bits)
            if ball is not None and ball_signs(ball) in _SETTLED:
                return ball_signs(ball)
        return ANY_SIGN

    def _by_hypotheses(self, polynomial: Element) -> int:
        """Only one that shares a generator with the polynomial can say anything of it."""
        for place in range(self._indexed, len(self.known)):
            known, _ = self.known[place]
            for index in known.generators:
                self._places.setdefault(index, []).append(place)
        self._indexed = len(self.known)
        places = {place for index in polynomial.generators for place in self._places.get(index, ())}
        return self._compare(polynomial, [self.known[place] for place in sorted(places)])

    def _compare(self, polynomial: Element, known: list[tuple[Element, int]]) -> int:
        """Write the polynomial as a multiple of a known one, plus a rest that intervals can bound."""
        signs = ANY_SIGN
        ours = {tuple(monomial.items()): share for share, monomial in polynomial.monomials() if monomial}
        for other, other_signs in known:
            shared = ((share, ours.get(tuple(monomial.items()))) for share, monomial in other.monomials())
            ratios = (mine / share for share, mine in shared if mine is not None)
            for ratio in {(ratio.p, ratio.q): ratio for ratio in ratios}.values():  # a rational is slow to hash
                rest = self.ranges.signs(self.forms.expanded(polynomial - other * ratio))
                signs &= add_signs(multiply_signs(other_signs, ball_signs(ratio)), rest)
        return signs

    def _by_logarithms(self, polynomial: Element) -> int:
        """A difference of two positive products of powers has the sign of the difference of their logarithms."""
        atoms = self.forms.atoms
        if polynomial.length != 2 or not any(atoms[index].kind in ("exp", "root") for index in polynomial.generators):
            return ANY_SIGN
        (a, first), (b, second) = ((share, self.forms.field.monomial(m)) for share, m in polynomial.monomials())
        if a * b > 0 or self.of(first) != POSITIVE or self.of(second) != POSITIVE:
            return ANY_SIGN
        ratio = first / second * (-a / b)
        return multiply_signs(self.of(powers.log(self.forms, ratio)), ball_signs(a))

    def _by_squares(self, polynomial: Element) -> int:
        """`a + b` has the sign of `(a**2 - b**2)*(a - b)`, if `a - b` is not 0."""
        parts = powers.surd_parts(self.forms, polynomial)
        if parts is None or polynomial.length > _MAX_SQUARED:
            return ANY_SIGN
        a, b = parts
        conjugate = add_signs(self.of(a), self.of(-b))
        return multiply_signs(self.of(a * a - b * b), conjugate) if conjugate in (POSITIVE, NEGATIVE) else ANY_SIGN

    def _by_facts(self, polynomial: Element) -> int:
        known = []
        for index in polynomial.generators:
            for premises, facts in facts_about(self.forms.atoms[index].term):
                if self.forms.atoms[index].kind != "root" and all(map(self.context.follows, premises)):
                    known += [(self.forms.of(fact.difference), COMPARISONS[fact.op]) for fact in facts]
        return self._compare(polynomial, [(element, signs) for element, signs in known if element.is_polynomial])
