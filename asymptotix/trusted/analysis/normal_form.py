"""Terms as rational functions of atoms.

Each generator of the field stands for an atom: a symbol, a call, `exp(m)` for a monomial m, or a root of a
nonnegative polynomial. Conversion keeps the value at every point where the hypotheses hold and the term is defined.
It does not check definedness: `Context.value` does that first.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Literal, NamedTuple

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.support.work import charge
from asymptotix.trusted.analysis.knowledge import Knowledge
from asymptotix.trusted.analysis.language import arguments_of, conditions, definition_of, formula, record_of
from asymptotix.trusted.analysis.ranges import is_real_binder
from asymptotix.trusted.arithmetic.rational import Element, Field, Scalar
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import (
    BINDERS,
    IMAGINARY_UNIT,
    INFINITY,
    PI,
    E,
    Term,
    add,
    make,
    mul,
    number,
    split_coefficient,
)

_EXP_OF_ONE = make("exp", 1)

# For a head, the normal form of a call from those of its arguments, or None if no identity applies.
Identities = Mapping[str, Callable[..., Element | None]]


@dataclass(frozen=True)
class Atom:
    """What a generator stands for. `term` is the generator raised to its grain.

    `inner` is the exponent of an "exp", the base of a "root", or the argument of a "log".
    """

    term: Term
    kind: Literal["plain", "exp", "root", "log"] = "plain"
    inner: Element | None = None
    real: bool = True


class Line(NamedTuple):
    slope: Element
    intercept: Element


class NormalForm:
    def __init__(self, context: Knowledge, identities: Identities) -> None:
        self.context, self._identities = context, identities
        self.field = Field()
        self.atoms: list[Atom] = []
        self._indices: dict[tuple[Term, str, int], int] = {}
        self._elements: dict[Term, Element] = {}
        self._terms: dict[Element, Term] = {}
        self._expansions: dict[Element, Term] = {}
        self._powers: dict[tuple[int, int], tuple[Term, Scalar]] = {}
        self._bases: set[Element] = set()

    def forget(self) -> None:
        """Convert afresh from here on, with what has been learnt since."""
        self._elements.clear()

    def index(self, atom: Atom, grain: int = 1, relation: tuple[int, Element] | None = None) -> int:
        key = (atom.term, atom.kind, grain)
        if key not in self._indices:
            self._indices[key] = self.field.extend(grain, relation)
            self.atoms.append(atom)
            if atom.inner is not None and atom.kind != "exp":
                self._bases.add(atom.inner)
        return self._indices[key]

    def opaque(self, term: Term, *, real: bool = True, relation: tuple[int, Element] | None = None) -> Element:
        return self.field.generator(self.index(Atom(term, real=real), 1, relation))

    def atom(self, head: str, *args: Scalar) -> Element:
        """The call as a generator of its own, with no identity applied."""
        real = head == "re" or all(self.is_real(arg) for arg in args if isinstance(arg, Element))
        return self.opaque(make(head, *map(self._argument, args)), real=real)

    def _argument(self, element: Scalar) -> Term:
        """The element's term, written `(1 - s)/2` and not `-(s - 1)/2`."""
        term = self.term(element)
        coefficient, factors = split_coefficient(term)
        if coefficient < 0 and [factor.head for factor in factors] == ["add"] and isinstance(element, Element):
            return self.expanded(element / -coefficient) * -coefficient
        return term

    @property
    def pi(self) -> Element:
        return self.opaque(PI)

    @property
    def i(self) -> Element:
        return self.opaque(IMAGINARY_UNIT, real=False, relation=(2, -self.field.one))

    def of(self, term: Term) -> Element:
        element = self._elements.get(term)
        if element is None:
            charge(5)
            element = self._elements[term] = self._convert(term)
        return element

    def formula(self, text: str, /, **values: Scalar) -> Element:
        """One of our own formulas, which the caller knows to be defined at these values."""
        return self.of(formula(text, **{name: self.term(value) for name, value in values.items()}))

    def follows(self, text: str, /, **values: Scalar) -> bool:
        terms = {name: self.term(value) for name, value in values.items()}
        return all(map(self.context.follows, conditions(text, **terms)))

    def _convert(self, term: Term) -> Element:
        if term.value is not None:
            return self.field.constant(term.value)
        if not term.args:
            return self._leaf(term)
        if term.head == "add":
            return self.field.total([self.of(arg) for arg in term.args])
        if term.head == "mul":
            return self.product(map(self.of, term.args))
        if term.head in BINDERS:
            rewritten = self.context.rewritten(term)
            return self.of(rewritten) if rewritten else self.opaque(term, real=is_real_binder(term))
        definition = definition_of(term)
        if definition is not None:
            return self.of(definition)
        args = [self.of(arg) for arg in term.args]
        if term.head in self._identities and (element := self._identities[term.head](self, *args)) is not None:
            return element
        for condition, value in record_of(term).values:
            if all(map(self.context.follows, conditions(condition, **arguments_of(term)))):
                return self.of(formula(value, **arguments_of(term)))
        return self.atom(term.head, *args)

    def _leaf(self, term: Term) -> Element:
        if term == INFINITY:
            raise NoAnswer("oo is not a number")
        if term == E:
            return self._convert(_EXP_OF_ONE)
        if term in self.context.bindings:
            return self.of(self.context.bindings[term])
        return self.i if term == IMAGINARY_UNIT else self.opaque(term)

    def product(self, elements: Iterable[Element]) -> Element:
        return reduce(operator.mul, list(elements) or [self.field.one])

    def sole_atom(self, element: Element) -> Atom | None:
        """The atom that the element is, if it is one."""
        match element.generators:
            case [index] if self.field.grains[index] == 1 and element == self.field.generator(index):
                return self.atoms[index]
        return None

    def is_real(self, element: Element) -> bool:
        return all(self.atoms[index].real for index in element.generators)

    def real_and_imaginary(self, element: Element) -> tuple[Element, Element] | None:
        """The two parts, if `I` is the only generator that is not real."""
        unreal = [index for index in element.generators if not self.atoms[index].real]
        if not unreal:
            return element, self.field.zero
        if [self.atoms[index].term for index in unreal] != [IMAGINARY_UNIT]:
            return None
        conjugate = element.denominator.numerator_at(dict.fromkeys(unreal, -self.i))
        parts = (element.numerator * conjugate).coefficients(unreal)
        norm = element.denominator * conjugate
        return parts.get((0,), self.field.zero) / norm, parts.get((1,), self.field.zero) / norm

    def varying(self, element: Element, variable: Term) -> list[int]:
        """The element's generators that depend on the variable."""
        return [index for index in element.generators if self.atoms[index].term.has(variable)]

    def linear(self, element: Element, variable: Term) -> Line | None:
        """Slope and intercept, if the element is affine in the variable."""
        indices = self.varying(element, variable)
        if not indices:
            return Line(self.field.zero, element)
        if self.varying(element.denominator, variable) or self.sole_atom(self.of(variable)) is None:
            return None
        parts = element.coefficients(indices)
        if indices != self.of(variable).generators or not set(parts) <= {(0,), (1,)}:
            return None
        return Line(parts[1,], parts.get((0,), self.field.zero))

    def term(self, element: Scalar) -> Term:
        """A term with the element's value, in factors."""
        if not isinstance(element, Element):
            return number(element)
        if (value := element.rational) is not None:
            return number(value)
        term = self._terms.get(element)
        if term is None:
            charge(45 * element.length)
            constant, monomial, polynomials = element.factors()
            sums = []
            for polynomial, count in polynomials:
                if self._reads_better_negated(polynomial):
                    polynomial, constant = -polynomial, constant * (-1) ** (count % 2)
                sums.append((self.expanded(polynomial), count))
            term = self._terms[element] = self._product(constant, monomial, sums)
        self._elements.setdefault(term, element)
        return term

    def expanded(self, polynomial: Element) -> Term:
        """A term for the element's numerator, as a sum of monomials."""
        if polynomial not in self._expansions:
            summands = sorted((self._product(c, monomial, []) for c, monomial in polynomial.monomials()), key=_place)
            first = next((summand for summand in summands if _coefficient(summand) > 0), None)
            self._expansions[polynomial] = add(*sorted(summands, key=lambda summand: summand is not first))
        return self._expansions[polynomial]

    def _reads_better_negated(self, polynomial: Element) -> bool:
        if polynomial in self._bases or -polynomial in self._bases:
            return polynomial not in self._bases
        return _coefficient(min(self.expanded(polynomial).summands, key=_place)) < 0

    def _product(self, constant: fmpq, monomial: Mapping[int, int], sums: list[tuple[Term, int]]) -> Term:
        exponents: dict[Term, Scalar] = {}
        for base, exponent in [*(self._as_power(index, count) for index, count in monomial.items()), *sums]:
            exponents[base] = exponent + exponents.get(base, 0)
        factors = [
            (E if exponent == 1 else make("exp", self.term(exponent)))
            if base == E
            else base ** self._argument(exponent)
            for base, exponent in exponents.items()
            if exponent != 0
        ]
        return mul(number(constant), *sorted(factors, key=_place))

    def _as_power(self, index: int, count: int) -> tuple[Term, Scalar]:
        if (index, count) not in self._powers:
            self._powers[index, count] = self._base_and_exponent(index, count)
        return self._powers[index, count]

    def _base_and_exponent(self, index: int, count: int) -> tuple[Term, Scalar]:
        atom, share = self.atoms[index], fmpq(count, self.field.grains[index])
        if atom.kind == "exp" and atom.inner is not None:
            logs = [self.atoms[i] for i in atom.inner.numerator.generators if self.atoms[i].kind == "log"]
            if len(logs) == 1:
                (logarithm,) = logs
                rest = atom.inner / self.field.generator(self.index(logarithm))
                if self.index(logarithm) not in rest.generators:
                    return logarithm.term.argument, rest * share
            return E, atom.inner * share
        return atom.term, share

    def relation(self, left: Scalar, op: str, right: Scalar = 0) -> Relation:
        return Relation(self.term(left), op, self.term(right))


def _coefficient(product: Term) -> fmpq:
    coefficient, _ = split_coefficient(product)
    return coefficient


@lru_cache(maxsize=8192)
def _place(term: Term) -> tuple[int, str]:
    """The order in which factors and summands are written: it does not depend on the order of generators."""
    if term.value is not None:
        return 9, ""
    _, factors = split_coefficient(term)
    rest = mul(*factors)
    base, _ = rest.base_and_exponent
    rank = 0 if not rest.free and not base.args else 1 if not base.args else 2 if base.head == "add" else 3
    return rank, repr(rest)
