"""Polynomials whose monomials are a product of numbers times a word, in which the order counts.

A letter is a matrix, a vector, or the `Row` of one. No vector follows a row in a word, since that part would be a
number. The empty word is 1, or the identity.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from flint import fmpq

from asymptotix.trusted.language.combining import product
from asymptotix.trusted.language.sorts import REAL, Sort, space_term
from asymptotix.trusted.language.terms import ONE, Term, make, mul, number

Word = tuple[Term, ...]
Exponent = int | Fraction


class Monomial(NamedTuple):
    numbers: frozenset[tuple[Term, Exponent]] = frozenset()
    word: Word = ()


Polynomial = dict[Monomial, fmpq]


def constant(value: int | fmpq) -> Polynomial:
    return {Monomial(): fmpq(value)} if value != 0 else {}


def single(monomial: Monomial) -> Polynomial:
    return {monomial: fmpq(1)}


def scaled(polynomial: Polynomial, factor: int | fmpq) -> Polynomial:
    return {monomial: coefficient * factor for monomial, coefficient in polynomial.items() if factor != 0}


def total(polynomials: Iterable[Polynomial]) -> Polynomial:
    found: Polynomial = {}
    for polynomial in polynomials:
        for monomial, coefficient in polynomial.items():
            found[monomial] = found[monomial] + coefficient if monomial in found else coefficient
    return {monomial: coefficient for monomial, coefficient in found.items() if coefficient != 0}


def sole_word(polynomial: Polynomial) -> Word | None:
    """The word, if the polynomial is just that."""
    match list(polynomial.items()):
        case [(Monomial(numbers, word), coefficient)] if not numbers and coefficient == 1:
            return word
    return None


def exponent_term(exponent: Exponent) -> Term:
    return number(fmpq(exponent.numerator, exponent.denominator))


def as_power(letter: Term) -> tuple[Term, Term]:
    """A letter's base and exponent."""
    match letter.head, letter.args:
        case "Inverse", (base,):
            return base, -ONE
        case "MatPow", (base, exponent):
            return base, exponent
    return letter, ONE


def has_row(word: Word) -> bool:
    return any(letter.head == "Row" for letter in word)


def without_row(letter: Term) -> Term:
    return letter.argument if letter.head == "Row" else letter


def word_term(word: Sequence[Term], sort: Sort) -> Term:
    """The product of some letters. `sort` tells the empty word's."""
    if word:
        return product(word)
    return ONE if sort == REAL else make("Identity", space_term(sort.spaces[0]))


def closed_term(word: Sequence[Term]) -> Term:
    """The number that a word from a row to a vector is, or the trace of a square one."""
    first, *rest = word
    if first.head != "Row":
        return make("Trace", product(word))
    return make("dot", first.argument, reduce(lambda image, matrix: make("Apply", matrix, image), reversed(rest)))


def numbers_term(numbers: Iterable[tuple[Term, Exponent]]) -> Term:
    return mul(*(atom ** exponent_term(exponent) for atom, exponent in numbers))
