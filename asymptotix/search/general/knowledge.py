"""What is known at one place in a proof, sorted by how it can be used."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterator
from itertools import permutations
from typing import Any, Self

from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.named_parts import real_relation
from asymptotix.support.work import charge
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import COMPARING
from asymptotix.trusted.language.propositions import (
    FALSE,
    TRUE,
    defined,
    fresh_like,
    negation,
    put,
    shape,
    strict_parts,
)
from asymptotix.trusted.language.terms import Term, symbol

_GROWING = (list, dict, set)


def is_definedness(claim: Term) -> bool:
    if claim.head != "Eq":
        return False
    left, right = claim.args
    return left == right


def options_of(claim: Term) -> list[Term]:
    """The alternatives of a claim that is a disjunction in any guise."""
    if claim.head == "Implies":
        condition, consequence = claim.args
        return [negation(condition), consequence]
    if claim.head == "Not" and claim.argument.head == "And":
        return list(map(negation, claim.argument.args))
    return list(claim.args) if claim.head == "Or" else []


def parts_of(claim: Term) -> list[Term]:
    """The parts of a claim that is a conjunction in any guise."""
    if claim.head == "Not" and claim.argument.head == "Not":
        return [claim.argument.argument]
    if claim.head == "Not" and claim.argument.head in ("Or", "Implies"):
        return list(map(negation, options_of(claim.argument)))
    return list(claim.args) if claim.head == "And" else []


class Knowledge:
    """It only grows. An assumption is made in a copy."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Fact] = {shape(TRUE): Fact(TRUE)}
        self.comparisons: list[Fact] = []  # of real numbers
        self.universals: list[Fact] = []
        self.choices: list[Fact] = []
        self.others: list[Fact] = []
        self.defined: dict[Hashable, tuple[Term, Fact]] = {}
        self.variables: list[Term] = []  # those that a quantifier has brought in
        self.points: list[tuple[Term, ...]] = []  # at which the author asks for instances
        self.cases: list[Term] = []  # what was assumed to split or to contradict, latest last
        self.cited: list[Term] = []  # what the author has brought in for the step at hand
        self.goals: list[Term] = []  # those that a tactic has taken apart, whose terms its parts should use
        self.names: set[str] = set()
        self.done: set[Any] = set()  # the work that need not be done again here

    def copy(self) -> Self:
        charge(45)
        other = object.__new__(type(self))
        vars(other).update({name: v.copy() if isinstance(v, _GROWING) else v for name, v in vars(self).items()})
        return other

    def assuming(self, claim: Term) -> Self:
        other = self.copy()
        other.done = {work for work in self.done if work[0] != "failed"}
        other.add(Fact.assumed(claim))
        return other

    def inside(self, x: Term, condition: Term) -> Self:
        """A place in which to try things out for a new variable that meets a condition."""
        other = self.assuming(condition)
        other.variables.append(x)
        other.names.add(x.name)
        return other

    def span_of(self, binder: Term) -> Span:
        """With a variable that is new here."""
        return Span.of(binder, *map(symbol, self.names))

    def opened(self, extreme: Term) -> tuple[Term, Term, Term]:
        """A new variable for a supremum or an infimum, and the value and the condition at it."""
        (x,) = fresh_like([extreme.variable], self.names | extreme.free)
        value, condition = (put(part, [extreme.variable], [x]) for part in extreme.body.args)
        return x, value, condition

    def compared_with(self, term: Term, heads: Container[str] = COMPARING) -> Iterator[Term]:
        """The other side of each comparison that has the term as a side."""
        claims = (fact.claim for fact in self.comparisons if fact.claim.head in heads)
        return (other for claim in claims for side, other in permutations(claim.args) if shape(side) == shape(term))

    def add(self, fact: Fact) -> bool:
        """Returns whether anything is new."""
        claim = fact.claim
        if parts := parts_of(claim):
            own = claim.head == "And" and not fact.theorems and fact.assumptions == claim.args
            return any([self.add(Fact.assumed(part) if own else fact.restated(part)) for part in parts])  # noqa: C419
        if ("added", shape(claim)) in self.done:
            return False
        self.done.add(("added", shape(claim)))
        self.names |= claim.free
        self.remember(fact)
        if (opposite := self.known.get(shape(negation(claim)))) is not None:
            self.known.setdefault(shape(FALSE), inferred(FALSE, fact, opposite))
        if not is_definedness(claim):
            self._list_for(claim).append(fact)
        return True

    def _list_for(self, claim: Term) -> list[Fact]:
        if real_relation(claim):
            return self.comparisons
        if claim.head == "ForAll":
            return self.universals
        return self.choices if options_of(claim) else self.others

    def remember(self, fact: Fact) -> Fact:
        """Keep a fact for when it is asked for, and for what it shows to be defined."""
        self.known.setdefault(shape(fact.claim), fact)
        for part in strict_parts(fact.claim):
            if part.args:
                self.defined.setdefault(shape(part), (part, fact))
        return fact

    def recall(self, claim: Term) -> Fact | None:
        """The claim, if it follows at once from what is known."""
        charge(7)
        if (fact := self.known.get(shape(claim)) or self.known.get(shape(FALSE))) is not None:
            return fact.restated(claim)
        if is_definedness(claim):
            term, _ = claim.args
            if shape(term) not in self.defined:
                return None
            part, source = self.defined[shape(term)]
            return inferred(defined(part), source, using=[by(deduction.strictness, source.claim, part)])
        if parts := parts_of(claim):
            facts = [fact for part in parts if (fact := self.recall(part))]
            return inferred(claim, *facts) if len(facts) == len(parts) else None
        return next((fact.restated(claim) for option in options_of(claim) if (fact := self.recall(option))), None)
