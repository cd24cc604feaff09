"""The quantified conditions that tie the terms of a sequence to earlier ones."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import skeleton
from asymptotix.search.general.sums.indices import distance, is_finite_range, uses_of
from asymptotix.trusted.language.propositions import conjuncts
from asymptotix.trusted.language.terms import Term


class Recursion(NamedTuple):
    """`claim` holds under the `conditions`. It has one argument of a function at values that lie `depth` apart, of
    which the last is `counter + lead`. A depth of 0 stands for a sum over all earlier terms."""

    variables: list[Term]
    conditions: tuple[Term, ...]
    claim: Term
    counter: Term
    name: tuple[str, int]
    lead: Term
    depth: int

    @property
    def function(self) -> str:
        function, _ = self.name
        return function


def _in_history(claim: Term, index: Term) -> set[tuple[str, int]]:
    ranges = (part for part in claim.walk() if is_finite_range(part) and part.ends[1].has(index))
    return {use.name for part in ranges for use in uses_of(part.body, part.variable)}


@lru_cache(maxsize=2048)
def _recursions_of(universal: Term) -> list[Recursion]:
    (variables, body), conditions, found = skeleton(universal), list[Term](), []
    while body.head == "Implies":
        condition, body = body.args
        conditions += conjuncts(condition)
    for claim, x in ((claim, x) for claim in conjuncts(body) for x in variables):
        uses = list(uses_of(claim, x))
        for name in dict.fromkeys(use.name for use in uses):
            first, *others = dict.fromkeys(use.offset for use in uses if use.name == name)
            gaps = [0, *(distance(first, other) or 0 for other in others)]
            if others or name in _in_history(claim, x):
                lead, depth = first + max(gaps), max(gaps) - min(gaps)
                found.append(Recursion(variables, tuple(conditions), claim, x, name, lead, depth))
    return found


def recursions(reasoner: Reasoner, term: Term) -> Iterator[Recursion]:
    """Those of the functions in a term."""
    stated = (each for fact in reasoner.universals for each in _recursions_of(fact.claim))
    return (each for each in stated if each.function in term.free)
