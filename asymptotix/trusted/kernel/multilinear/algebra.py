"""The normal form of a term that is defined. Products are multiplied out, and all that cancels is gone.

Each part of the result is defined too, once means are read in a wider sense: as a linear functional on all functions
that agrees with the mean on those that are integrable. There is one, by the choice of a basis. So a mean may be split
into parts that are not integrable, and an equation that follows holds for the means that exist.

What depends on a hypothesis is asked of the premises, for all values of the variables that are bound at that place.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import reduce
from math import floor
from typing import Protocol

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.support.work import charge
from asymptotix.trusted.kernel.multilinear.words import (
    Exponent,
    Monomial,
    Polynomial,
    Word,
    as_power,
    closed_term,
    constant,
    has_row,
    numbers_term,
    scaled,
    single,
    sole_word,
    total,
    without_row,
    word_term,
)
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import OPERATORS, Slot, is_vector, kind_of, sort_of
from asymptotix.trusted.language.propositions import applied, basis, compare, defined, has_dimension, shape, zero
from asymptotix.trusted.language.sorts import LINEAR, REAL, Kind, Sort, Space
from asymptotix.trusted.language.terms import BINDING, HALF, ONE, Term, add, make, mul, number, substitute, to_text

_MAX_PRODUCTS = 50_000
_MAX_EXPONENT, _MAX_POWER = 200, 8  # of a number, and of a matrix that is multiplied out
_MAX_BITS = 100_000
_BY_MEANING = ("FrobeniusNorm", "Bregman")
_EVEN = ("Abs", "OperatorNorm", "NuclearNorm", "PNorm", "MaxNorm")


class Premises(Protocol):
    def holds(self, claim: Term) -> bool: ...

    def value(self, claim: Term) -> Term | None:
        """For the claim that a term is defined, what that term equals, as a function of the quantified variables."""


class Algebra:
    """Sums and means are left whole here."""

    def __init__(self, premises: Premises) -> None:
        self.premises = premises
        self.spans: tuple[Span, ...] = ()  # those of the binders around the term at hand
        self.words: dict[Term, Word] = {}  # of the atoms that are inner products or traces
        self.compound: set[Term] = set()  # the bases of roots and reciprocals that are no atoms themselves
        self._atoms: dict[Hashable, tuple[int, Term]] = {}
        self._forms: dict[Hashable, Polynomial] = {}
        self._unfolding: set[Term] = set()
        self._products = 0

    @contextmanager
    def inside(self, span: Span) -> Iterator[None]:
        outer, self.spans = self.spans, (*self.spans, span)
        try:
            yield
        finally:
            self.spans = outer

    def _quantified(self, claim: Term) -> tuple[Term, list[Term]]:
        variables: list[Term] = []
        for span in reversed(self.spans):
            if claim.has(span.variable):
                claim, variables = span.everywhere(claim), [span.variable, *variables]
        return claim, variables

    def holds(self, claim: Term) -> bool:
        quantified, _ = self._quantified(claim)
        return self.premises.holds(quantified)

    def interned(self, term: Term) -> tuple[int, Term]:
        """The first term of its shape, and how many others came before that."""
        return self._atoms.setdefault(shape(term), (len(self._atoms), term))

    def atom(self, term: Term) -> Polynomial:
        """A term that is not taken apart, unless the premises give it a value."""
        _, term = self.interned(term)
        claim, variables = self._quantified(defined(term))
        if term not in self._unfolding and (value := self.premises.value(claim)) is not None:
            self._unfolding.add(term)
            try:
                return self.of(applied(value, *variables))
            finally:
                self._unfolding.remove(term)
        return single(Monomial(frozenset([(term, 1)])) if sort_of(term) == REAL else Monomial(word=(term,)))

    def ordered(self, numbers: Iterable[tuple[Term, Exponent]]) -> list[tuple[Term, Exponent]]:
        return sorted(numbers, key=lambda power: self.interned(power[0])[0])

    def term(self, polynomial: Polynomial, sort: Sort = REAL) -> Term:
        summands = [
            mul(number(coefficient), numbers_term(self.ordered(numbers)), word_term(word, sort))
            for (numbers, word), coefficient in polynomial.items()
        ]
        return add(*summands) if summands else zero(sort)

    def normal(self, term: Term) -> Term:
        return self.term(self.of(term), sort_of(term))

    def vanishes(self, polynomial: Polynomial) -> bool:
        """Whether it is 0, once it is multiplied by the sums that stand in its denominators."""
        while divisors := self.ordered(p for m in polynomial for p in m.numbers if p[0] in self.compound and p[1] < 0):
            base, _ = divisors[-1]
            polynomial = self.times(polynomial, single(Monomial(frozenset([(base, 1)]))))
        return not polynomial

    def of(self, term: Term) -> Polynomial:
        key = term, self.spans
        if key not in self._forms:
            charge(25)
            self._forms[key] = self._form(term)
        return self._forms[key]

    def _form(self, term: Term) -> Polynomial:
        match term.head, term.args:
            case "number", _ if term.value is not None:
                return constant(term.value)
            case "Identity", _:
                return constant(1)
            case "add", summands:
                return total(map(self.of, summands))
            case (("mul" | "Apply" | "MatMul"), factors):
                return self.times(*map(self.of, factors))
            case "dot", (left, right):
                return self.times(self.transposed(self.of(left)), self.of(right))
            case "Outer", (left, right):
                return self.times(self.of(left), self.transposed(self.of(right)))
            case "Transposed", (matrix,):
                return self.transposed(self.of(matrix))
            case "Coordinate", (vector, index):
                return self.of(make("dot", vector, basis(index, *sort_of(vector).spaces)))
            case "Entry", (matrix, row, column):
                _, columns = sort_of(matrix).spaces
                return self.of(make("Coordinate", make("Apply", matrix, basis(column, columns)), row))
            case "norm", (vector,):
                return self.of(make("dot", vector, vector) ** HALF)
            case "pow", (Term(head="norm", args=(vector,)), Term(value=value) as exponent) if value is not None:
                return self.of(make("dot", vector, vector) ** (exponent / 2))
            case "pow", (Term(head="Abs", args=(inner,)), Term(integer=int(count))) if count % 2 == 0:
                return self.of(inner**count)
            case "pow", (base, Term(value=value)) if value is not None:
                return self.power(self.of(base), Fraction(int(value.p), int(value.q)))
            case (("Inverse" | "MatPow"), _):
                base, exponent = as_power(term)
                return self.matrix_power(self.of(base), self.normal(exponent), sort_of(term))
            case "Trace", (matrix,):
                space, _ = sort_of(matrix).spaces
                return total(self._with(m, c, self._trace(m.word, space)) for m, c in self.of(matrix).items())
            case "Determinant", (matrix,):
                return self._determinant(self.of(matrix), sort_of(matrix))
            case head, arguments if head in _BY_MEANING and (meaning := OPERATORS[head].meaning):
                return self.of(meaning(None, *arguments))
            case head, (first, *others) if head in _EVEN:
                signed = (make(head, self.normal(sign * first), *map(self.normal, others)) for sign in (1, -1))
                return self.atom(self.earliest(signed))
        return self.atom(term.with_args(self.normal(arg) if is_value else arg for arg, is_value in _arguments(term)))

    def earliest(self, equals: Iterable[Term]) -> Term:
        _, term = min(map(self.interned, equals), key=lambda pair: pair[0])
        return term

    def _with(self, monomial: Monomial, coefficient: fmpq, factor: Polynomial) -> Polynomial:
        """A summand, with something in the place of its word."""
        return self.times({Monomial(monomial.numbers): coefficient}, factor)

    def times(self, *factors: Polynomial) -> Polynomial:
        return reduce(self._times, factors, constant(1))

    def _times(self, first: Polynomial, second: Polynomial) -> Polynomial:
        charge(4 + 8 * len(first) * len(second))
        self._products += len(first) * len(second)
        coefficients = (*first.values(), *second.values())
        if self._products > _MAX_PRODUCTS or any(c.height_bits() > _MAX_BITS for c in coefficients):
            raise NoAnswer("the normal form is too long")
        return total(scaled(self._product(m, n), a * b) for m, a in first.items() for n, b in second.items())

    def _product(self, first: Monomial, second: Monomial) -> Polynomial:
        exponents = dict(first.numbers)
        for atom, exponent in second.numbers:
            exponents[atom] = exponents.get(atom, 0) + exponent
        whole = self.ordered((base, floor(e)) for base, e in exponents.items() if base in self.compound and e >= 1)
        for base, count in whole:
            _require_low(count)
            exponents[base] -= count
        numbers = frozenset((atom, exponent) for atom, exponent in exponents.items() if exponent)
        factors = [self.of(base) for base, count in whole for _ in range(int(count))]
        word = first.word + second.word
        if first.word and second.word and (joined := self.joined(first.word, second.word)) is not None:
            factors, word = [*factors, joined], ()
        plain = single(Monomial(numbers, word))
        return reduce(self._times, factors, plain)

    def joined(self, first: Word, second: Word) -> Polynomial | None:
        """The product of two words, if a row meets a vector in it, or two powers of one matrix meet."""
        rows = [place for place, letter in enumerate(first) if letter.head == "Row"]
        columns = [place for place, letter in enumerate(second) if letter.head != "Row" and is_vector(letter)]
        if (middle := self._merged(first[-1], second[0])) is not None:
            before, after = first[:-1], second[1:]
        elif rows and columns:
            (row,), (column,) = rows, columns
            before, after = first[:row], second[column + 1 :]
            middle = self.closed(first[row:] + second[: column + 1])
        else:
            return None
        return self.times(single(Monomial(word=before)), middle, single(Monomial(word=after)))

    def power(self, base: Polynomial, exponent: Fraction) -> Polynomial:
        """Of a number. A base whose power is not whole cannot be negative, and one that divides is not 0."""
        _require_low(exponent)
        if exponent.denominator == 1 and exponent >= 0:
            return self.times(*[base] * exponent.numerator)
        if not base and exponent < 0:
            raise NoAnswer("a divisor is 0")
        if not base or base == constant(1):
            return base
        match list(base.items()):
            case [(Monomial(numbers, _), coefficient)] if exponent.denominator == 1:
                powers = frozenset((atom, e * exponent.numerator) for atom, e in numbers)
                return self.times({Monomial(powers): coefficient**exponent.numerator})
            case [(Monomial(numbers, _), coefficient)] if coefficient == 1 and [e for _, e in numbers] == [1]:
                ((atom, _),) = numbers
            case _:
                _, atom = self.interned(self.term(base))
                self.compound.add(atom)
        return self.times(single(Monomial(frozenset([(atom, exponent)]))))

    def _obeys_laws(self, base: Term, exponent: Term) -> bool:
        """Whether a power of a matrix is one for which exponents add."""
        is_whole = self.holds(compare(exponent, "in")) if exponent.value is None else exponent.integer is not None
        return is_whole or self.holds(make("PositiveSemidefinite", base))

    def _merged(self, first: Term, second: Term) -> Polynomial | None:
        (base, p), (other, q) = as_power(first), as_power(second)
        if (
            shape(base) != shape(other)
            or p == q == ONE
            or not (self._obeys_laws(base, p) and self._obeys_laws(base, q))
        ):
            return None
        return self.matrix_power(self.of(base), self.normal(p + q), sort_of(base))

    def matrix_power(self, base: Polynomial, exponent: Term, sort: Sort) -> Polynomial:
        """A positive whole power is multiplied out. If a product of square matrices has an inverse, each has one."""
        count = exponent.integer
        if count is not None and 0 <= count <= _MAX_POWER:
            return self.times(*[base] * count)
        match list(base.items()), sole_word(base):
            case _, ():
                return base
            case _, (Term(head="Inverse" | "MatPow") as letter,) if self._is_power_of_power(letter, exponent):
                root, inner = as_power(letter)
                return self.matrix_power(self.of(root), self.normal(inner * exponent), sort)
            case _, (_,):
                pass
            case [(Monomial(numbers, word), coefficient)], _ if (
                count and abs(count) <= _MAX_POWER and _is_of(word, sort)
            ):
                inverses = [self.matrix_power(single(Monomial(word=(one,))), -ONE, sort) for one in reversed(word)]
                return self.times(*[self.power({Monomial(numbers): coefficient}, Fraction(-1)), *inverses] * -count)
        _, matrix = self.interned(self.term(base, sort))
        return self.atom(make("Inverse", matrix) if count == -1 else make("MatPow", matrix, exponent))

    def _is_power_of_power(self, letter: Term, exponent: Term) -> bool:
        """Whether the exponents multiply."""
        root, inner = as_power(letter)
        if exponent.integer is not None and inner.integer is not None:
            return True
        return self.holds(make("PositiveDefinite", root))

    def transposed(self, polynomial: Polynomial) -> Polynomial:
        return total(
            self._with(m, c, self.times(*map(self.transposed_letter, reversed(m.word)))) for m, c in polynomial.items()
        )

    def transposed_letter(self, letter: Term) -> Polynomial:
        if letter.head in ("Row", "Transposed"):
            return single(Monomial(word=letter.args))
        if is_vector(letter):
            return single(Monomial(word=(make("Row", letter),)))
        base, exponent = as_power(letter)
        if exponent != ONE and self._obeys_laws(base, exponent):
            return self.matrix_power(self.transposed(self.of(base)), exponent, sort_of(letter))
        rows, columns = sort_of(letter).spaces
        if rows == columns and self.holds(make("Symmetric", letter)):
            return single(Monomial(word=(letter,)))
        return self.atom(make("Transposed", letter))

    def _dimension(self, space: Space) -> Polynomial:
        if space.size is not None and self.premises.holds(has_dimension(space, space.size)):
            return self.of(space.size)
        return self.atom(make("Trace", word_term((), Sort(Kind.MATRIX, (space, space)))))

    def _trace(self, word: Word, space: Space) -> Polynomial:
        """It keeps its value when the first letter is moved to the end."""
        if not word:
            return self._dimension(space)
        for place, letter in enumerate(word):
            if letter.head == "Row":
                return self.times(single(Monomial(word=word[place:])), single(Monomial(word=word[:place])))
        first, *middle = word
        if middle and (merged := self._merged(middle.pop(), first)) is not None:
            rest = self.times(merged, single(Monomial(word=tuple(middle))))
            inner, _ = sort_of(first).spaces
            return total(self._with(m, c, self._trace(m.word, inner)) for m, c in rest.items())
        return self.closed(word)

    def closed(self, word: Word) -> Polynomial:
        """The number that a word from a row to a vector is, or a trace. Its transpose has the same."""
        mirrored = sole_word(self.times(*map(self.transposed_letter, word[:0:-1])))
        last = sole_word(self.transposed_letter(word[0]))
        equals = [word] if mirrored is None or last is None else [word, mirrored + last]
        if word[0].head != "Row":
            equals = [each[place:] + each[:place] for each in equals if not has_row(each) for place in range(len(each))]
        erased = {span.variable.name: zero(sort_of(span.variable)) for span in self.spans if span.head == "Sum"}
        chosen = min(equals, key=lambda each: [[to_text(substitute(x, names)) for x in each] for names in (erased, {})])
        _, term = self.interned(closed_term(chosen))
        self.words.setdefault(term, chosen)
        return self.atom(term)

    def _determinant(self, matrix: Polynomial, sort: Sort) -> Polynomial:
        """That of a product of square matrices is the product of theirs."""
        space, _ = sort.spaces
        match list(matrix.items()), sole_word(matrix):
            case _, (letter,):
                base, exponent = as_power(letter)
                if exponent != ONE and self._obeys_laws(base, exponent):
                    return self.of(make("Determinant", base) ** exponent)
            case [(Monomial(numbers, word), coefficient)], _ if _is_of(word, sort):
                scale = self.term({Monomial(numbers): coefficient})
                power = ONE if scale == ONE else scale ** self.term(self._dimension(space))
                return self.of(mul(power, *(make("Determinant", letter) for letter in word)))
        equals = (make("Determinant", self.term(each, sort)) for each in (matrix, self.transposed(matrix)))
        return self.atom(self.earliest(equals))


def _require_low(exponent: Exponent) -> None:
    if not -_MAX_EXPONENT <= exponent <= _MAX_EXPONENT:
        raise NoAnswer("a power is too high to multiply out")


def _is_of(word: Word, sort: Sort) -> bool:
    """Whether all its letters have that sort."""
    return all(sort_of(without_row(letter)) == sort for letter in word)


def _arguments(term: Term) -> Iterator[tuple[Term, bool]]:
    """Each argument, and whether it is a quantity that is defined wherever the term is."""
    slots = OPERATORS[term.head].slots if term.head in OPERATORS else ()
    for place, argument in enumerate(term.args):
        if slots:
            is_strict = slots[place] is Slot.VALUE
        else:
            is_strict = term.head not in BINDING and (term.head, place) != ("Call", 0)
        yield argument, is_strict and kind_of(argument) in LINEAR
