"""What the known facts say, with or without quantifiers, and their instances."""

from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from asymptotix.search.general.facts import Fact, instantiated, sequent_of
from asymptotix.search.general.matching import Found, matches
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import conclusion_at, skeleton
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import Slot, sort_of
from asymptotix.trusted.language.propositions import conjuncts, fresh_like, needs, shape, slots_of
from asymptotix.trusted.language.sorts import declared, plain_name
from asymptotix.trusted.language.terms import Term, substitute

INEQUALITIES = ("Le", "Ge", "Lt", "Gt")


class Statement(NamedTuple):
    """One conclusion of a fact, in the variables of its quantifiers."""

    fact: Fact
    variables: tuple[Term, ...]
    claim: Term

    def fits(self, pattern: Term, term: Term) -> Found | None:
        """Values of all the variables at which a part of the claim is the term."""
        if not self.variables:
            return {} if shape(pattern) == shape(term) else None
        names = free_in(self.variables)
        if pattern.head != term.head or not names <= pattern.free:
            return None
        return next((found for found in matches(pattern, term, names) if found.keys() == names), None)

    def at(self, reasoner: Reasoner, values: Found) -> Fact:
        with reasoner.at_most(CONDITION):
            fact = conclusion_at(reasoner, self.fact, [values[x.name] for x in self.variables])
        return fact.restated(substitute(self.claim, values))


def innermost(claim: Term) -> Term:
    """What stands inside all quantifiers and conditions."""
    while claim.head in ("ForAll", "Implies"):
        if claim.head == "ForAll":
            claim = claim.body
        else:
            _, claim = claim.args
    return claim


@lru_cache(maxsize=4096)
def _conclusions(universal: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    variables, body = skeleton(universal)
    return tuple(variables), conjuncts(innermost(body))


def _is_unfolding(fact: Fact) -> bool:
    """Whether it is the equation of an operator with its meaning, which the normal form does better without."""
    if fact.claim.head != "Eq" or not fact.theorems:
        return False
    (call, _), (first, *_) = fact.claim.args, fact.theorems
    return first.rule in ("defining-facts", "bilinearity") and Slot.CHANCE not in slots_of(call)


def statements(reasoner: Reasoner, heads: Container[str]) -> Iterator[Statement]:
    for fact in (*reasoner.others, *reasoner.comparisons):
        if fact.claim.head in heads and not _is_unfolding(fact):
            yield Statement(fact, (), fact.claim)
    for fact in reasoner.universals:
        variables, claims = _conclusions(fact.claim)
        yield from (Statement(fact, variables, claim) for claim in claims if claim.head in heads)


def law_at(reasoner: Reasoner, name: str, **values: Term) -> Theorem:
    """A law, with values for its symbols by their plain names."""
    theorem = reasoner.shared.standard(name)
    stated = sequent_of(theorem)
    names = {plain_name(each): each for each in free_in((stated.conclusion, *stated.hypotheses))}
    partial = {key: value for key, value in values.items() if value.head != "Lambda" and needs(value)}
    if not partial or all(value.head != "Lambda" for value in values.values()):
        return instantiated(theorem, {names[key]: value for key, value in values.items()})
    # A function that ignores its argument cannot take one that may be undefined, so such values go in afterwards.
    letters = fresh_like((declared(sort_of(value), "point") for value in partial.values()), free_in(values.values()))
    first = values | dict(zip(partial, letters, strict=True))
    theorem = instantiated(theorem, {names[key]: value for key, value in first.items()})
    return instantiated(theorem, {x.name: value for x, value in zip(letters, partial.values(), strict=True)})


def by_law(reasoner: Reasoner, name: str, **values: Term) -> Fact:
    return reasoner.discharged(law_at(reasoner, name, **values))


class Premise(NamedTuple):
    """A claim that is proved only if it is used."""

    claim: Term
    prove: Callable[[], Fact]

    @classmethod
    def of(cls, fact: Fact) -> "Premise":
        return cls(fact.claim, lambda: fact)

    @classmethod
    def by_law(cls, reasoner: Reasoner, name: str, claim: Term, **values: Term) -> "Premise":
        """The claim is the law's conclusion, or one part of that."""
        return cls(claim, lambda: by_law(reasoner, name, **values).restated(claim))
