"""Putting in the definitions that quantified equations give, such as `ForAll(w(i) == exp(-a(i)), (i, 1, n))`."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.matching import matches
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.specialising import conclusion_at, skeleton
from asymptotix.search.general.sums.indices import functions_in
from asymptotix.search.general.sums.rewriting import Rewriting, in_terms, tidied
from asymptotix.trusted.kernel.spans import INTEGRALS
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import conjuncts
from asymptotix.trusted.language.terms import Term, make, substitute


class Definition(NamedTuple):
    source: Fact
    variables: list[Term]
    call: Term
    value: Term

    @property
    def function(self) -> Term:
        function, *_ = self.call.args
        return function


def consequences_of(universal: Term) -> tuple[list[Term], tuple[Term, ...]]:
    """The variables of a quantified claim, and what it says of them where its conditions hold."""
    variables, body = skeleton(universal)
    while body.head == "Implies":
        _, body = body.args
    return variables, conjuncts(body)


def _stated(reasoner: Reasoner) -> Iterator[Definition]:
    for fact in reasoner.universals:
        variables, claims = consequences_of(fact.claim)
        for call, value in (claim.args for claim in claims if claim.head == "Eq"):
            if call.head == "Call" and free_in(variables) <= call.free:
                function, *arguments = call.args
                is_plain = all(a.head == "symbol" or a.value is not None for a in arguments)
                if is_plain and function not in functions_in(value):
                    yield Definition(fact, variables, call, value)


def definitions_in(reasoner: Reasoner) -> list[Definition]:
    """None of them leads back to an earlier one, so that putting them in comes to an end."""
    found: list[Definition] = []
    for definition in _stated(reasoner):
        reached = functions_in(definition.value)
        for _ in found:
            reached = reached.union(*(functions_in(other.value) for other in found if other.function in reached))
        if definition.function not in reached:
            found.append(definition)
    return found


class Unfolder:
    def __init__(self, reasoner: Reasoner) -> None:
        self.definitions = definitions_in(reasoner)

    def applies_to(self, term: Term) -> bool:
        return any(definition.function.name in term.free for definition in self.definitions)

    def rewrite(self, rewriting: Rewriting) -> None:
        if self.applies_to(rewriting.current):
            rewriting.exhaust(self._step)

    def _step(self, reasoner: Reasoner, atom: Term) -> Fact | None:
        if atom.head in (*INTEGRALS, "Product") and self.applies_to(atom.body):
            return in_terms(reasoner, atom, self.rewrite)
        for source, variables, call, value in self.definitions if atom.head == "Call" else ():
            for found in matches(call, atom, free_in(variables))[:1]:
                with reasoner.at_most(GUESS), suppress(NoAnswer):
                    instance = conclusion_at(reasoner, source, [found[x.name] for x in variables])
                    return reasoner.remember(tidied(instance.restated(make("Eq", atom, substitute(value, found)))))
        return None
