"""Nonnegative formulas as a constant times a product of powers of atoms.

An atom is a nonnegative formula that is no product or power: a symbol, a sum, a logarithm, an exponential. Exponents
may be symbolic. `2**n` is `exp(n)` to the power `log(2)`, so that exponentials compare as powers do.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.orders.facts import lightened
from asymptotix.trusted.analysis.enclosure import enclose, precision
from asymptotix.trusted.arithmetic.balls import ball_signs, rounded_up
from asymptotix.trusted.arithmetic.rational import Element, Scalar
from asymptotix.trusted.language.conditions import COMPARISONS, Relation
from asymptotix.trusted.language.terms import MINUS_ONE, ONE, ZERO, E, Term, add, make, mul, number

_DIGITS = 3
_EXACT_SIZE = 4
_EXACT_BITS = 8


class Monomial(dict[Term, Element]):
    """The nonzero exponent of each atom."""

    def __mul__(self, other: Mapping[Term, Element]) -> Monomial:
        merged = {**self, **{atom: self[atom] + e if atom in self else e for atom, e in other.items()}}
        return Monomial({atom: e for atom, e in merged.items() if not e.is_zero})

    def __pow__(self, exponent: Scalar) -> Monomial:
        return Monomial() * {atom: e * exponent for atom, e in self.items()}

    def __truediv__(self, other: Monomial) -> Monomial:
        return self * other**-1

    @property
    def key(self) -> frozenset[tuple[Term, Element]]:
        return frozenset(self.items())


class Reading(NamedTuple):
    constant: Term
    monomial: Monomial


def _product(readings: Iterable[Reading]) -> Reading:
    constant, monomial = ONE, Monomial()
    for factor, part in readings:
        constant, monomial = constant * factor, monomial * part
    return Reading(constant, monomial)


def exponent_of(power: Term) -> Term:
    """That of a power or of an exponential."""
    return power.argument if power.head == "exp" else power.exponent


def logarithm(term: Term) -> Term:
    if term.head == "exp":
        return term.argument
    return ZERO if term == ONE else ONE if term == E else make("log", term)


def powered(constant: Term, exponent: Term) -> Term:
    return ONE if constant == ONE or exponent == ZERO else constant**exponent


class Reader:
    """Formulas in the `fixed` symbols are constants. `signs` gathers the facts that only the prover could show."""

    def __init__(self, space: Workspace, fixed: frozenset[str]) -> None:
        self.space, self.fixed, self.context = space, fixed, space.context
        self.signs: list[Relation] = []
        self._atoms: dict[Element, Term] = {}
        self.knows, self.read = cache(self._knows), cache(self._read)

    def _knows(self, goal: Relation) -> bool:
        if self.context.holds_evidently(goal):
            return True
        self.space.search.renew()
        if not self.space.proves(lightened(self.space).hypotheses, goal):
            return False
        self.signs.append(goal)
        return True

    def has_sign(self, value: Term | Element, op: str) -> bool:
        if (rational := value.value if isinstance(value, Term) else value.rational) is not None:
            return bool(ball_signs(rational) & COMPARISONS[op])
        return self.knows(Relation(value if isinstance(value, Term) else self.space.term(value), op))

    def magnitude(self, term: Term) -> Term:
        """The absolute value, without `Abs` if the sign is known."""
        if self.has_sign(term, ">="):
            return term
        if not self.has_sign(term, "<="):
            return make("Abs", term)
        if term.head == "log":
            return make("log", 1 / term.argument)
        return make("add", *(-part for part in term.args)) if term.head == "add" else -term

    def term(self, monomial: Monomial) -> Term:
        return mul(
            *(atom ** self.space.term(monomial[atom]) for atom in sorted(monomial, key=lambda a: (a.size, str(a))))
        )

    def is_defined(self, monomial: Monomial) -> bool:
        """Whether no atom that may be 0 has an exponent that may be negative."""
        return all(self.has_sign(e, ">=") or self.has_sign(atom, ">") for atom, e in monomial.items())

    def _read(self, term: Term) -> Reading:
        """The absolute value of the term."""
        if term.free <= self.fixed:
            return Reading(self.magnitude(term), Monomial())
        if term.head in ("mul", "Abs"):
            return _product(map(self.read, term.args))
        match term:
            case Term(head="Max", args=(part, Term(integer=0))) if self.context.holds_evidently(Relation(part, ">=")):
                return self.read(part)
        if term.head == "pow":
            return self._power(self.read(term.base), term.exponent)
        if term.head == "exp":
            return self._exponential(term.argument)
        if term.head == "log" and term.argument.head == "exp":
            return self.read(term.argument.argument)
        if term.head == "log":
            base, exponent = term.argument.base_and_exponent
            if exponent not in (ONE, MINUS_ONE) and self.has_sign(base, ">"):
                return self.read(exponent * logarithm(base))
        return self._atom(self.magnitude(term))

    def _atom(self, term: Term) -> Reading:
        with suppress(NoAnswer):  # a sum or an integral with no closed form has no normal form either
            term = self._atoms.setdefault(self.context.forms.of(term), term)
        return Reading(ONE, Monomial({term: self.context.forms.field.one}))

    def _is_mild(self, exponent: Term) -> bool:
        span = self.context.ranges.of(exponent)
        return exponent.free <= self.fixed or (span.lower is not None and span.upper is not None)

    def _power(self, base: Reading, exponent: Term) -> Reading:
        (constant, monomial), value = base, self.space.element(exponent)
        if self._is_mild(exponent):
            return Reading(powered(constant, exponent), monomial**value)
        parts = [self._exponential(exponent * logarithm(factor)) for factor in constant.factors if factor != ONE]
        for atom, share in monomial.items():
            if atom.head != "exp" and not atom.free & exponent.free:
                parts.append(Reading(ONE, Monomial({atom: share * value})))
            elif self.has_sign(atom, ">"):
                parts.append(self._exponential(self.space.term(share) * exponent * logarithm(atom)))
            else:
                parts.append(self._atom(atom ** (self.space.term(share) * exponent)))
        return _product(parts)

    def _exponential(self, exponent: Term) -> Reading:
        if exponent.free <= self.fixed:
            return Reading(make("exp", exponent), Monomial())
        factors = exponent.factors
        for place, factor in enumerate(factors):
            rest = mul(*factors[:place], *factors[place + 1 :])
            if factor.head == "add" and not factor.free <= self.fixed:
                return _product(self._exponential(part * rest) for part in factor.args)
            is_power = (
                factor.head == "log" and not factor.free <= self.fixed and not factor.free & (rest.free - self.fixed)
            )
            if is_power:
                return self._power(self.read(factor.argument), rest)
        rate = mul(*(factor for factor in factors if factor.free <= self.fixed))
        moving = mul(*(factor for factor in factors if not factor.free <= self.fixed))
        if self.has_sign(moving, ">=") or self.has_sign(moving, "<="):
            scale, size = self.read(moving)
            rate, moving = rate * scale * (1 if self.has_sign(moving, ">=") else -1), self.term(size)
        return Reading(ONE, Monomial() * {make("exp", moving): self.space.element(rate)})

    def rounded(self, constant: Term) -> Term:
        """A short formula that is no smaller than a nonnegative constant."""
        element = self.space.element(constant)
        simpler = add(
            *(
                part / self.space.term(element.denominator)
                for part in self.context.forms.expanded(element.numerator).summands
            )
        )
        parts = min(simpler, constant, key=lambda term: term.size).summands
        numeric = add(*(part for part in parts if not part.free))
        return add(*(_rounded_up(p) if self.has_sign(p, ">=") else p for p in (numeric, *(p for p in parts if p.free))))


def _rounded_up(product: Term) -> Term:
    """The product, with its numerical factors as one short decimal unless they are short already."""
    numeric = mul(*(factor for factor in product.factors if not factor.free))
    ball = enclose(numeric, 128)
    is_short = numeric.size <= _EXACT_SIZE and all(
        p.value.height_bits() <= _EXACT_BITS for p in numeric.walk() if p.value
    )
    if is_short or not isinstance(ball, fmpq | arb) or not ball > 0:
        return product
    with precision(128):
        return mul(number(rounded_up(ball, _DIGITS)), *(factor for factor in product.factors if factor.free))
