"""Finite sums and means in the normal form. Each holds one monomial, with no factor that is free of its variable.

They are moved out of inner products and traces, and finite sums are moved out of means. The one exception is the mean
of a single letter, which stays in its place, so that `dot(E(x), E(y))` has just one form.
"""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.multilinear.algebra import Algebra, Premises
from asymptotix.trusted.kernel.multilinear.words import (
    Monomial,
    Polynomial,
    Word,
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
from asymptotix.trusted.language.operators import kind_of, sort_of
from asymptotix.trusted.language.propositions import compare, fresh_like, needs
from asymptotix.trusted.language.sorts import OMEGA, OUTCOME, REAL, Kind, declared
from asymptotix.trusted.language.terms import Term, make

_PRODUCTS = ("mul", "Apply", "MatMul", "Outer")


class NormalForms(Algebra):
    """`taken` holds the free names of all the terms and premises."""

    def __init__(self, premises: Premises, taken: frozenset[str]) -> None:
        super().__init__(premises)
        self.taken = taken
        self._is_exchanging = False

    def _span(self, term: Term, *others: Term) -> Span | None:
        """That of a finite sum or a mean, with a variable that is new."""
        if term.head not in ("Sum", "Mean"):
            return None
        try:
            span = Span.of(term)
        except NoAnswer:
            return None
        if term.head == "Sum" and not span.is_finite_sum:
            return None
        if not all(c.argument.integer is not None or self.holds(c) for c in span.conditions if term.head == "Sum"):
            return None
        stem = OMEGA if sort_of(term.variable) == OUTCOME else declared(sort_of(term.variable), "i")
        bound = (outer.variable.name for outer in self.spans)
        (variable,) = fresh_like([stem], self.taken.union(bound, term.free, *(other.free for other in others)))
        return Span(span.head, variable, span.outer)

    def _form(self, term: Term) -> Polynomial:
        if (span := self._span(term)) is None:
            return super()._form(term)
        with self.inside(span):
            body = self.of(span.body(term))
        return total(scaled(self._summed(span, monomial, term), c) for monomial, c in body.items())

    def _has_members(self, span: Span) -> bool:
        return span.is_probability or (span.head == "Sum" and self.holds(compare(span.outer[0], "<=", span.outer[1])))

    def _summed(self, span: Span, monomial: Monomial, whole: Term) -> Polynomial:
        """A factor that may have no value is taken out only if the range is not empty."""
        x, (numbers, word) = span.variable, monomial
        fixed = frozenset((atom, exponent) for atom, exponent in numbers if not atom.has(x))
        places = [place for place, letter in enumerate(word) if letter.has(x)]
        start, end = (places[0], places[-1] + 1) if places else (0, 0)
        outside = needs(numbers_term(self.ordered(fixed)), *map(without_row, word[:start] + word[end:]))
        if outside and not self._has_members(span) and not all(map(self.holds, outside)):
            return self.atom(span.over(self.term(single(monomial), sort_of(whole))))
        core = self._of_core(span, Monomial(numbers - fixed, word[start:end]))
        return self.times(single(Monomial(fixed, word[:start])), core, single(Monomial(word=word[end:])))

    def _mass(self, span: Span) -> Polynomial:
        mass, conditions = span.mass()
        if span.is_probability:
            return constant(1)
        if span.head == "Sum" and (self._has_members(span) or all(map(self.holds, conditions))):
            return self.of(mass)
        return self.atom(span.over(1))

    def _of_core(self, span: Span, core: Monomial) -> Polynomial:
        numbers, word = core
        if not numbers and not word:
            return self._mass(span)
        if word and word[0].head == "Row":
            with self.inside(span):
                column = self.term(self.transposed(single(core)), sort_of(word[0].argument))
            return self.transposed(self.of(span.over(column)))
        if not self._is_exchanging and (exchanged := self._exchanged(span, core)) is not None:
            return exchanged
        if span.is_probability and (moved := self._moved_in(span, core)) is not None:
            return moved
        return self.atom(span.over(self.term(single(core))))

    def _moved_in(self, span: Span, core: Monomial) -> Polynomial | None:
        """The mean of an inner product, a trace or a transpose in which just one letter is random."""
        match list(core.numbers), core.word:
            case [(atom, 1)], () if atom in self.words:
                letter, *others = (letter for letter in self.words[atom] if letter.has(span.variable))
                if not others:
                    return self.of(closed_term(_changed(self.words[atom], letter, span.over(without_row(letter)))))
            case [], (Term(head="Transposed", args=(matrix,)),):
                mean = self.of(span.over(matrix))
                match sole_word(mean):
                    case (Term(head="Mean") as letter,):
                        return single(Monomial(word=(make("Transposed", letter),)))
                return self.transposed(mean)
        return None

    def _exchanged(self, span: Span, core: Monomial) -> Polynomial | None:
        """With a finite sum that is a factor moved to the outside. Of two such sums, the order met first is kept."""
        numbers, word = core
        powers = self.ordered(numbers)
        factors = [*(atom for atom, e in powers if e >= 1 and e.denominator == 1), *map(without_row, word)]
        for factor in factors:
            if factor.head not in ("Sum", "Mean") or any(end.has(span.variable) for end in factor.outer):
                continue
            if (inner := self._span(factor, span.variable)) is None or not inner.is_finite:
                continue
            if sort_of(factor) == REAL:
                rest = numbers_term(
                    (atom, e - 1 if atom == factor else e) for atom, e in powers if (atom, e) != (factor, 1)
                )
                body = rest * inner.body(factor) * word_term(word, REAL)
            else:
                letter = next(letter for letter in word if without_row(letter) == factor)
                body = numbers_term(powers) * word_term(_changed(word, letter, inner.body(factor)), REAL)
            if not span.is_finite:
                return self.of(inner.over(span.over(body)))
            return self._in_either_order(span.over(self.term(single(core))), inner.over(span.over(body)))
        return None

    def _in_either_order(self, own: Term, exchanged: Term) -> Polynomial:
        place, own = self.interned(own)
        self._is_exchanging = True
        try:
            other = self._form(exchanged)
        finally:
            self._is_exchanging = False
        atoms = [atom for numbers, word in other for atom in (*dict(numbers), *word)]
        return other if all(self.interned(atom)[0] < place for atom in atoms) else self.atom(own)

    def transposed_letter(self, letter: Term) -> Polynomial:
        if kind_of(letter) is not Kind.MATRIX or (span := self._span(letter)) is None:
            return super().transposed_letter(letter)
        return self.of(span.over(make("Transposed", span.body(letter))))

    def _has_outer(self, term: Term) -> bool:
        """Whether an outer product is a factor in it. One in a sum that stays whole can meet no vector."""
        if (span := self._span(term)) is not None:
            with self.inside(span):
                return self._has_outer(span.body(term))
        return term.head == "Outer" or (term.head in ("mul", "MatMul") and any(map(self._has_outer, term.args)))

    def joined(self, first: Word, second: Word) -> Polynomial | None:
        if not has_row(first) and any(kind_of(letter) is Kind.VECTOR for letter in second):
            for letter in filter(self._has_outer, first):
                if (span := self._span(letter, *first, *second)) is not None:
                    return self.of(span.over(word_term(_changed(first + second, letter, span.body(letter)), REAL)))
        return super().joined(first, second)

    def closed(self, word: Word) -> Polynomial:
        for letter in word:
            inner = without_row(letter)
            span = self._span(inner, *word)
            if span is not None and not (span.is_probability and inner.body.head not in _PRODUCTS):
                return self.of(span.over(closed_term(_changed(word, letter, span.body(inner)))))
        return super().closed(word)


def _changed(word: Word, letter: Term, new: Term) -> Word:
    """With something in the first place of a letter. In that of a row, it stands as a row."""
    place = word.index(letter)
    return (*word[:place], make("Row", new) if letter.head == "Row" else new, *word[place + 1 :])
