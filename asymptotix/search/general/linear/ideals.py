"""Which multiples of some equations add up to a polynomial.

Wherever a monomial of an equation stands in one of the polynomial, the equation is put there. Gaussian elimination then
tells what is left, and its monomials are treated in the same way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from flint import fmpq

from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.equations import is_about_axes
from asymptotix.search.general.linear.premises import Bench, Part, function_of
from asymptotix.search.general.linear.statements import Premise
from asymptotix.trusted.kernel.multilinear.words import (
    Monomial,
    Polynomial,
    Word,
    closed_term,
    numbers_term,
    scaled,
    single,
    total,
    word_term,
)
from asymptotix.trusted.language.operators import is_vector, kind_of, sort_of
from asymptotix.trusted.language.propositions import applied, compare
from asymptotix.trusted.language.sorts import REAL, IllSorted, Kind, Sort
from asymptotix.trusted.language.terms import Term, make, number

_MAX_MULTIPLES = 90
_MAX_GROWTH = 3  # letters beyond the longest word at the start

Context = Callable[[Term], Term]


class _Equation(NamedTuple):
    premise: Premise
    is_transposed: bool
    polynomial: Polynomial


class _Row(NamedTuple):
    polynomial: Polynomial
    shares: dict[int, fmpq]  # of each multiple


class Ideal:
    """For polynomials of one sort."""

    def __init__(self, bench: Bench, premises: Sequence[Premise], sort: Sort) -> None:
        self.bench, self.forms, self.sort = bench, bench.forms, sort
        self._equations = [equation for premise in premises for equation in self._readings(premise)]
        self._multiples: list[tuple[Premise, Term]] = []
        self._rows: dict[Monomial, _Row] = {}
        self._treated: set[Monomial] = set()
        self._tried: set[tuple[Term, Term]] = set()
        self._is_nonzero = cache(lambda atom: bool(bench.reasoner.attempt(compare(atom, "!="))))
        self._rank = cache(self._rank_of)

    def _readings(self, premise: Premise) -> Iterator[_Equation]:
        left, right = premise.claim.args
        if polynomial := self.forms.of(left - right):
            yield _Equation(premise, False, polynomial)
            transposed = self.forms.transposed(polynomial)
            if transposed not in (polynomial, scaled(polynomial, -1)):
                yield _Equation(premise, True, transposed)

    def _length(self, monomial: Monomial) -> int:
        return len(monomial.word) + sum(len(self.forms.words.get(atom, ())) for atom, _ in monomial.numbers)

    def _rank_of(self, monomial: Monomial) -> tuple[object, ...]:
        places = [self.forms.interned(letter)[0] for letter in monomial.word]
        powers = sorted((self.forms.interned(atom)[0], exponent) for atom, exponent in monomial.numbers)
        return self._length(monomial), sum(max(e, -e) for _, e in powers), places, powers[::-1]

    def _reduced(self, row: _Row) -> _Row:
        polynomial, shares = row.polynomial, dict(row.shares)
        while leading := [monomial for monomial in polynomial if monomial in self._rows]:
            monomial = max(leading, key=self._rank)
            pivot = self._rows[monomial]
            factor = -polynomial[monomial] / pivot.polynomial[monomial]
            polynomial = total([polynomial, scaled(pivot.polynomial, factor)])
            for place, share in pivot.shares.items():
                shares[place] = shares.get(place, 0) + factor * share
        return _Row(polynomial, shares)

    def _quotient(self, monomial: Monomial, divisor: Monomial, *left_out: Term) -> Term | None:
        """Of their numbers, if no atom that may be 0 must be divided by."""
        own = dict(monomial.numbers)
        exponents = dict(own)
        for atom, exponent in (*divisor.numbers, *((atom, 1) for atom in left_out)):
            exponents[atom] = exponents.get(atom, 0) - exponent
        for atom, exponent in exponents.items():
            is_new_divisor = exponent < 0 <= own.get(atom, 0) and dict(divisor.numbers).get(atom, 1) > 0
            if is_new_divisor and (atom in self.forms.words or not divisor.word or not self._is_nonzero(atom)):
                return None
        return numbers_term(self.forms.ordered((atom, e) for atom, e in exponents.items() if e))

    def _contexts(self, monomial: Monomial, equation: _Equation) -> Iterator[Context]:
        """The functions that turn a monomial of the equation into this one."""
        left, _ = equation.premise.claim.args
        is_of_blocks = is_about_axes(equation.premise.claim)  # those only ever shorten a word
        for own in [max(equation.polynomial, key=self._rank)] if is_of_blocks else equation.polynomial:
            if sort_of(left) == REAL:
                if own.numbers and (scale := self._quotient(monomial, own)) is not None:
                    yield lambda z, scale=scale: scale * z * word_term(monomial.word, self.sort)  # type: ignore[misc]
                continue
            if self.sort != REAL and (scale := self._quotient(monomial, own)) is not None:
                for around in _places(own.word, monomial.word):
                    yield partial(_put, scale, around, equation, lambda word: word_term(word, self.sort))
            for atom, exponent in self.forms.ordered(monomial.numbers):
                if exponent >= 1 and atom in self.forms.words and (scale := self._quotient(monomial, own, atom)):
                    rest = scale * word_term(monomial.word, self.sort)
                    for word in _turns(self.forms.words[atom]):
                        for around in _places(own.word, word):
                            yield partial(_put, rest, around, equation, _closed)

    def _treat(self, monomial: Monomial, longest: int) -> None:
        self._treated.add(monomial)
        for equation in self._equations:
            left, right = equation.premise.claim.args
            for context in self._contexts(monomial, equation):
                try:
                    use = function_of(left, context, self.forms.term(single(monomial), self.sort), right)
                    if (equation.premise.claim, use) in self._tried or sort_of(use.body) != self.sort:
                        continue
                except IllSorted:
                    continue
                self._tried.add((equation.premise.claim, use))
                multiple = self.forms.of(applied(use, left) - applied(use, right))
                if max(map(self._length, multiple), default=0) <= longest:
                    row = self._reduced(_Row(multiple, {len(self._multiples): fmpq(1)}))
                    self._multiples.append((equation.premise, use))
                    if row.polynomial:
                        self._rows[max(row.polynomial, key=self._rank)] = row

    def reduced(self, polynomial: Polynomial, *, deeply: bool = False) -> Polynomial:
        """What is left of it. Only a deep search looks at monomials that are no longer there."""
        if not self._equations:
            return polynomial
        lengths = (self._length(m) for each in (polynomial, *(e.polynomial for e in self._equations)) for m in each)
        longest = max(lengths) + _MAX_GROWTH
        while True:
            rest = self._reduced(_Row(polynomial, {})).polynomial
            waiting = [monomial for monomial in (*polynomial, *rest) if monomial not in self._treated]
            if not waiting and deeply:
                met = [m for row in self._rows.values() for m in row.polynomial if m not in self._treated]
                waiting = sorted(met, key=self._length)
            if not waiting or len(self._tried) > _MAX_MULTIPLES or self.forms.vanishes(rest):
                return rest
            self._treat(waiting[0], longest)

    def parts(self, polynomial: Polynomial) -> tuple[list[Part], list[Fact]]:
        """The multiples that were taken from it, and the proofs of their equations."""
        shares = self._reduced(_Row(polynomial, {})).shares
        used = [(*self._multiples[place], number(-share)) for place, share in shares.items() if share != 0]
        parts = [(premise.claim, make("Lambda", share * use.body, use.variable)) for premise, use, share in used]
        return parts, [premise.prove() for premise in dict.fromkeys(premise for premise, _, _ in used)]


def _turns(word: Word) -> list[Word]:
    if word[0].head == "Row":
        return [word]
    return [word[place:] + word[:place] for place in range(len(word))]


def _places(part: Word, word: Word) -> Iterator[tuple[Word, Word]]:
    """What stands before and after each occurrence."""
    for start in range(len(word) - len(part) + 1):
        if word[start : start + len(part)] == part:
            yield word[:start], word[start + len(part) :]


def _closed(word: Word) -> Term:
    middle, last = word[1:-1], word[-1]
    if word[0].head == "Row" and (not is_vector(last) or any(kind_of(x) is not Kind.MATRIX for x in middle)):
        raise IllSorted("a matrix stands outside an inner product", last)
    return closed_term(word)


def _put(scale: Term, around: tuple[Word, Word], equation: _Equation, whole: Callable[[Word], Term], z: Term) -> Term:
    before, after = around
    letter = make("Row" if is_vector(z) else "Transposed", z) if equation.is_transposed else z
    return scale * whole((*before, letter, *after))
