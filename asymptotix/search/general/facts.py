"""Facts: propositions that follow from some theorems and assumptions by propositional logic.

Most inferences only pool their premises' theorems. The one rule application that checks them all is made when a
theorem is needed, which keeps certificates short.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from asymptotix.display.outlines import CITED
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.kernel.theorems import Rule, Theorem
from asymptotix.trusted.language.operators import sort_of_value, spaces_matching
from asymptotix.trusted.language.propositions import conjuncts, moved, shape
from asymptotix.trusted.language.sorts import Space, space_term
from asymptotix.trusted.language.terms import Name, Term, symbol


@dataclass(frozen=True, eq=False)
class Fact:
    claim: Term
    assumptions: tuple[Term, ...] = ()
    theorems: tuple[Theorem, ...] = ()

    @classmethod
    def assumed(cls, claim: Term) -> Fact:
        return cls(claim, conjuncts(claim))

    @classmethod
    def of(cls, theorem: Theorem) -> Fact:
        stated = sequent_of(theorem)
        return cls(stated.conclusion, stated.hypotheses, (theorem,))

    @property
    def _mark(self) -> str:
        """A certificate keeps one proof of a statement. This keeps a cited lemma's own from hiding the citation."""
        near = (source.statement for theorem in self.theorems for source in (theorem, *theorem.supports[:1]))
        labels = (stated.label for stated in near if isinstance(stated, Sequent))
        return next((f", {label.partition(', ')[2] or label}" for label in labels if CITED in label), "")

    def theorem(self, label: str = "") -> Theorem:
        goal = Sequent(self.assumptions, self.claim, label + self._mark)
        if len(self.theorems) == 1 and self.theorems[0].statement == goal:
            return self.theorems[0]
        return deduction.propositional((), goal, self.theorems)

    def restated(self, claim: Term) -> Fact:
        """A claim that follows from this one by propositional logic, such as one of its conjuncts."""
        return Fact(claim, self.assumptions, self.theorems)

    def labelled(self, label: str) -> Fact:
        return Fact.of(self.theorem(label))

    def rests_on(self, assumption: Term) -> bool:
        return not set(map(shape, conjuncts(assumption))).isdisjoint(map(shape, self.assumptions))


def sequent_of(theorem: Theorem) -> Sequent:
    assert isinstance(theorem.statement, Sequent)
    return theorem.statement


def inferred(claim: Term, *facts: Fact, using: Iterable[Theorem] = (), dropping: Iterable[Term] = ()) -> Fact:
    """A claim that follows from facts and theorems, with some of the facts' assumptions discharged."""
    dropped = {shape(part) for assumption in dropping for part in conjuncts(assumption)}
    assumptions = {shape(a): a for fact in facts for a in fact.assumptions if shape(a) not in dropped}
    theorems = dict.fromkeys((*using, *(theorem for fact in facts for theorem in fact.theorems)))
    return Fact(claim, tuple(assumptions.values()), tuple(theorems))


def in_spaces(theorem: Theorem, spaces: Mapping[Space, Space]) -> Theorem:
    changes = tuple((space_term(old), space_term(new)) for old, new in spaces.items() if old != new)
    return deduction.change_of_spaces((), theorem, changes) if changes else theorem


def instantiated(theorem: Theorem, values: dict[str, Term]) -> Theorem:
    """The theorem is first moved to the spaces in which the values lie."""
    spaces: dict[Space, Space] = {}
    for name, value in values.items():
        if isinstance(name, Name):
            spaces = spaces_matching(name.sort, sort_of_value(value), spaces)
    theorem = in_spaces(theorem, spaces)
    values = {moved(symbol(name), spaces).name: value for name, value in values.items()}
    changed = tuple((name, value) for name, value in values.items() if value.name != name)
    return deduction.instantiation((), theorem, changed) if changed else theorem


def by(rule: Rule, *arguments: Any) -> Theorem:
    return rule((), *arguments)
