"""What is plain to see from some facts, with no premise: equality, signs and integrality.

All terms here are known to be defined. `Context` shows that they are.
"""

from __future__ import annotations

from abc import ABC, abstractmethod

from flint import fmpq

from asymptotix.support.work import charge
from asymptotix.trusted.analysis import gamma_identities, powers, trig_identities
from asymptotix.trusted.analysis.integrality import Integrality
from asymptotix.trusted.analysis.nonzero import is_nonzero
from asymptotix.trusted.analysis.normal_form import NormalForm
from asymptotix.trusted.analysis.ranges import Ranges
from asymptotix.trusted.analysis.signs import Signs
from asymptotix.trusted.analysis.zero_test import is_zero
from asymptotix.trusted.arithmetic.balls import ball_signs
from asymptotix.trusted.arithmetic.intervals import Interval
from asymptotix.trusted.arithmetic.rational import Element, Scalar
from asymptotix.trusted.language.conditions import (
    COMPARISONS,
    NULL,
    Conditions,
    Relation,
    negate_signs,
)
from asymptotix.trusted.language.terms import Term

_IDENTITIES = {**powers.IDENTITIES, **trig_identities.IDENTITIES, **gamma_identities.IDENTITIES}


class Facts(ABC):
    """Puts normal forms, ranges, signs and integrality together, and is the `Knowledge` that each of them asks."""

    def __init__(self, hypotheses: Conditions, generic: Term | None) -> None:
        charge(18 * (1 + len(hypotheses)))
        self.hypotheses, self.generic = hypotheses, generic
        self.bindings: dict[Term, Term] = {}
        self.integer_symbols: set[Term] = set()
        self.forms, self.ranges = NormalForm(self, _IDENTITIES), Ranges(self)
        self._integrality, self._signs = Integrality(self.forms), Signs(self.forms, self.ranges)
        self._true: set[Relation] = set()
        self._not_plain: set[Relation] = set()

    @abstractmethod
    def rewritten(self, binder: Term) -> Term | None:
        """A term that the binder equals, or None if the binder stays as it is."""

    @abstractmethod
    def _narrowed(self, condition: Relation) -> Facts:
        """These facts, or some of them, from which to decide a condition."""

    def _bind(self, hypothesis: Relation) -> None:
        name, value = hypothesis.left, hypothesis.right
        if name.head != "symbol":
            return
        if hypothesis.op == "in":
            self.integer_symbols.add(name)
        elif hypothesis.op == "==" and not any(value.has(other) for other in (name, *self.bindings)):
            self.bindings.setdefault(name, value)

    def _bound_symbol(self, hypothesis: Relation) -> bool:
        """Take in a bound of a symbol by a rational, and say whether that was all of the hypothesis."""
        if hypothesis.op in ("not in", "!=") or self.bindings:
            return False
        if hypothesis.op == "in":
            return hypothesis.left.head == "symbol"
        name, bound, signs = hypothesis.left, hypothesis.right, COMPARISONS[hypothesis.op]
        if name.value is not None:
            name, bound, signs = bound, name, negate_signs(signs)
        if name.head != "symbol" or bound.value is None:
            return False
        self.ranges.restrict(name, Interval.around(bound.value) + Interval.with_signs(signs))
        return True

    def _learn(self, fact: Relation) -> None:
        self._true.add(fact)
        element = self.forms.of(fact.difference)
        if fact.op not in COMPARISONS:
            self._integrality.learn(element, fact.op)
        elif self.forms.is_real(element) and element.rational is None:
            self._signs.learn(element, COMPARISONS[fact.op])
        self._not_plain.clear()

    def _combine(self, *, several: bool) -> None:
        """Draw what the facts say together. With `several`, a later one may sharpen the bounds from an earlier one."""
        if several:
            for polynomial, signs in self._signs.known:
                self._signs.bound_atoms(polynomial, signs)
        self._signs.learn_chains()
        self.forms.forget()
        self._not_plain.clear()

    def follows(self, condition: Relation) -> bool:
        """Whether a relation between defined terms is true, as far as that is plain to see."""
        if condition not in self._true and condition not in self._not_plain:
            if self._narrowed(condition)._decide(condition):
                self._true.add(condition)
            else:
                self._not_plain.add(condition)
        return condition in self._true

    def _decide(self, condition: Relation) -> bool:
        op, difference = condition.op, condition.difference
        if op == "in":
            return self.is_integer(self.forms.of(difference))
        if op == "not in":
            return self.is_not_integer(self.forms.of(difference))
        if op == "==":
            return condition.left == condition.right or self.is_zero(self.forms.of(difference))
        if self._signs.of_term(difference, COMPARISONS[op]) & ~COMPARISONS[op] == 0:
            return op == "!=" or (self.is_real(condition.left) and self.is_real(condition.right))
        return op == "!=" and self.is_nonzero(self.forms.of(difference))

    def signs(self, element: Scalar) -> int:
        """The signs that an element may have. All of them, if it may not be real."""
        return self._signs.of(element) if isinstance(element, Element) else ball_signs(fmpq(element))

    def is_real(self, term: Term) -> bool:
        return self.ranges.is_real(term) or self.forms.is_real(self.forms.of(term))

    def is_zero(self, element: Element) -> bool:
        if element.is_zero or element.rational is not None:
            return element.is_zero
        atoms = (self.forms.atoms[index] for index in element.generators)
        unrelated = all(not atom.term.args or (atom.kind == "exp" and atom.real) for atom in atoms)
        return not (unrelated and all(h.op in ("<", ">", "!=") for h in self.hypotheses)) and is_zero(
            self.forms, element
        )

    def is_nonzero(self, element: Element) -> bool:
        return is_nonzero(self.forms, element)

    def is_integer(self, element: Element) -> bool:
        return self._integrality.is_integer(element)

    def is_not_integer(self, element: Element) -> bool:
        return self._integrality.is_not_integer(element)

    def lower_bound(self, element: Element) -> fmpq | None:
        return self.ranges.of(self.forms.term(element)).lower

    def moves(self, element: Element) -> bool:
        """Whether the element is affine in the generic symbol, with a slope that is not 0."""
        line = self.forms.linear(element, self.generic) if self.generic is not None else None
        return line is not None and not self.signs(line.slope) & NULL
