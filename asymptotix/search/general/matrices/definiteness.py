"""That a matrix is symmetric or semidefinite, where that follows at once from what is known of it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.definitions import by_meaning, consequences
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.linear.statements import Statement, innermost, law_at, statements
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.language.propositions import conjuncts
from asymptotix.trusted.language.terms import Term, add, make

ORDERS = ("PositiveDefinite", "PositiveSemidefinite", "Loewner", "StrictLoewner")
STRICT = ("PositiveDefinite", "StrictLoewner")
_SOURCES = {
    "PositiveDefinite": ("PositiveDefinite",),
    "PositiveSemidefinite": ("PositiveSemidefinite", "PositiveDefinite"),
    "Symmetric": ("Symmetric", "Eq", *ORDERS),
}


def difference_in(order: Term) -> Term:
    """The matrix that an order says is semidefinite, or definite."""
    *low, high = order.args
    return high - add(*low) if low else high


def as_sign(reasoner: Reasoner, order: Fact) -> Fact:
    """The same, as a fact about that matrix."""
    if not order.claim.head.endswith("Loewner"):
        return order
    (meaning,) = consequences(reasoner, order)
    *_, sign = conjuncts(meaning.claim)
    return meaning.restated(sign)


def _subjects(statement: Statement) -> Iterator[Term]:
    claim = statement.claim
    if claim.head != "Eq":
        yield from claim.args
    else:
        yield from (side for side in claim.args if make("Transposed", side) in claim.args)


def _from_statement(statement: Statement, subject: Term, reasoner: Reasoner, goal: Term) -> Fact:
    fact = statement.at(reasoner, statement.fits(subject, goal.argument) or {})
    if fact.claim.head == goal.head:
        return fact.restated(goal)
    if goal.head == "PositiveSemidefinite":
        return reasoner.discharged(law_at(reasoner, "definite_matrix", S=goal.argument), fact).restated(goal)
    if fact.claim.head == "Eq":
        there = reasoner.copy()
        there.remember(fact)
        return inferred(goal, *filter(None, [by_meaning(there, goal)]))
    return inferred(goal, *consequences(reasoner, fact))


def as_stated(reasoner: Reasoner, claim: Term) -> Fact | None:
    """The claim may be quantified."""
    wanted = innermost(claim)
    for statement in statements(reasoner, _SOURCES.get(wanted.head, ())):
        for subject in _subjects(statement):
            if statement.fits(subject, wanted.argument) is not None:
                with suppress(NoAnswer):
                    return reasoner.within(claim, partial(_from_statement, statement, subject))
    return None
