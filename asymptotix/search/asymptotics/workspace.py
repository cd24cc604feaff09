"""What a search works with: hypotheses, a scratch context for them, and the prover for side conditions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Protocol, TypeVar

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.analysis.powers import surd_parts
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.kernel.statements import Rewrite, Transform
from asymptotix.trusted.kernel.theorems import Rule, Search, Theorem
from asymptotix.trusted.language.conditions import Conditions, Relation, free_in, without
from asymptotix.trusted.language.terms import Term, fresh_symbol

Choice = TypeVar("Choice")
Answer = TypeVar("Answer")


class Guide(Search, Protocol):
    """A search, with what its methods may ask of it or tell it."""

    leads: list[dict[str, Term]]  # points at which a method saw a goal fail or nearly fail
    enclosed: dict[Relation, bool | None]  # what enclosures of their binders said of relations between constants
    hunted: set[Relation]  # those for which numbers have found no counterexample
    is_thorough: bool

    def obstacle(self, hypotheses: Conditions, goal: Relation | Term) -> str: ...

    def renew(self, *, thorough: bool = False) -> None: ...

    def spend(self, goals: int) -> None: ...

    def unaided_by_lemmas(self) -> Search: ...

    def may_ask_sympy(self, question: Term) -> bool: ...

    def sample(self, hypotheses: Conditions, symbols: frozenset[str]) -> dict[str, Term]: ...


class Unaided:
    """A search that finds nothing, for scratch work."""

    def __init__(self) -> None:
        self.leads: list[dict[str, Term]] = []
        self.enclosed: dict[Relation, bool | None] = {}
        self.hunted: set[Relation] = set()
        self.is_thorough = False

    def prove(self, hypotheses: Conditions, goal: Relation) -> None:
        return None

    def rewrite(self, hypotheses: Conditions, binder: Term) -> None:
        return None

    def obstacle(self, hypotheses: Conditions, goal: Relation | Term) -> str:
        return ""

    def renew(self, *, thorough: bool = False) -> None:
        return None

    def spend(self, goals: int) -> None:
        return None

    def unaided_by_lemmas(self) -> Search:
        return self

    def may_ask_sympy(self, question: Term) -> bool:
        return False

    def sample(self, hypotheses: Conditions, symbols: frozenset[str]) -> dict[str, Term]:
        return {}


class Workspace:
    """Its normal forms do not check definedness: whatever a search proposes, a rule checks afresh."""

    def __init__(self, hypotheses: Conditions, search: Guide) -> None:
        self.hypotheses, self.search = hypotheses, search

    @cached_property
    def context(self) -> Context:
        return Context(self.hypotheses, self)

    def proves(self, hypotheses: Conditions, goal: Relation) -> bool:
        return self.search.prove(hypotheses, goal) is not None

    def rewrites(self, hypotheses: Conditions, binder: Term) -> Term | None:
        theorem = self.search.rewrite(hypotheses, binder)
        return None if theorem is None else rewrite_of(theorem).replacement

    def assuming(self, *further: Relation) -> Workspace:
        return Workspace(tuple(dict.fromkeys(self.hypotheses + further)), self.search)

    def without(self, *variables: Term) -> Workspace:
        kept = without(self.hypotheses, *variables)
        return self if kept == self.hypotheses else Workspace(kept, self.search)

    def apply(self, rule: Rule, *arguments: Any, offered: Iterable[Theorem] = ()) -> Theorem:
        return rule(self.hypotheses, *arguments, offered=offered, search=self.search)

    @property
    def taken(self) -> frozenset[str]:
        return free_in(self.hypotheses)

    def fresh(self, stems: str, *terms: Term) -> Term:
        """A new symbol, named by the first of the letters that is free."""
        taken = self.taken.union(*({part.name for part in term.walk()} for term in terms))
        return fresh_symbol(next((stem for stem in stems if stem not in taken), stems[0]), taken)

    def element(self, term: Term) -> Element:
        """The normal form, with a square root taken out of the denominator if that makes it shorter."""
        element = self.context.forms.of(term)
        if parts := surd_parts(self.context.forms, element.denominator):
            rational, surd = parts
            conjugate = rational - surd
            if not (norm := element.denominator * conjugate).is_zero:
                return min(element, element.numerator * conjugate / norm, key=lambda other: other.length)
        return element

    def term(self, element: Element) -> Term:
        return self.context.forms.term(element)

    def tidy(self, term: Term) -> Term:
        return self.term(self.element(term))

    def knows(self, text: str, /, **values: Any) -> bool:
        return self.context.holds(*conditions(text, **values))


def first_answer(attempt: Callable[[Choice], Answer | None], choices: Iterable[Choice]) -> Answer | None:
    """The answer for the first choice that has one. If none has, the first failure is raised, if there was any."""
    failure = None
    for choice in choices:
        try:
            if (answer := attempt(choice)) is not None:
                return answer
        except NoAnswer as error:
            failure = failure or error
    if failure:
        raise failure
    return None


def transform_of(theorem: Theorem) -> Transform:
    assert isinstance(theorem.statement, Transform)
    return theorem.statement


def rewrite_of(theorem: Theorem) -> Rewrite:
    assert isinstance(theorem.statement, Rewrite)
    return theorem.statement
