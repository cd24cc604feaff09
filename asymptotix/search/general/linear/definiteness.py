"""That a matrix is symmetric, semidefinite or invertible, where that follows at once from what is known of it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.definitions import by_meaning, consequences
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.linear.statements import Statement, by_law, innermost, law_at, statements
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.multilinear.words import as_power
from asymptotix.trusted.language.propositions import compare, defined
from asymptotix.trusted.language.terms import Term, make

ORDERS = ("PositiveDefinite", "PositiveSemidefinite", "Loewner", "StrictLoewner")
_SOURCES = {
    "PositiveDefinite": ("PositiveDefinite",),
    "PositiveSemidefinite": ("PositiveSemidefinite", "PositiveDefinite"),
    "Symmetric": ("Symmetric", "Eq", *ORDERS),
}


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
    for statement in statements(reasoner, _SOURCES[wanted.head]):
        for subject in _subjects(statement):
            if statement.fits(subject, wanted.argument) is not None:
                with suppress(NoAnswer):
                    return reasoner.within(claim, partial(_from_statement, statement, subject))
    return None


def has_value(reasoner: Reasoner, goal: Term) -> Fact | None:
    """That an inverse or a power is defined."""
    term, _ = goal.args
    if term.head not in ("Inverse", "MatPow"):
        return None
    matrix, exponent = as_power(term)
    definite = make("PositiveDefinite", matrix)
    if term.head == "Inverse":
        if nonzero := reasoner.recall(compare(make("Determinant", matrix), "!=")):
            fact = reasoner.discharged(law_at(reasoner, "regular", S=matrix), nonzero)
        elif known := as_stated(reasoner, definite) or reasoner.attempt(definite, CONDITION):
            fact = reasoner.discharged(law_at(reasoner, "definite_matrix", S=matrix), known)
        else:
            return None
    elif known := as_stated(reasoner, definite):
        fact = reasoner.discharged(law_at(reasoner, "definite_power", S=matrix, p=exponent), known)
    elif reasoner.attempt(compare(exponent, "in")) and reasoner.attempt(compare(exponent, ">=", 1)):
        fact = by_law(reasoner, "whole_power", S=matrix, p=exponent)
    elif reasoner.attempt(compare(exponent, ">")):
        fact = by_law(reasoner, "semidefinite_power", S=matrix, p=exponent)
    else:
        fact = by_law(reasoner, "definite_power", S=matrix, p=exponent)
    reasoner.remember(fact)
    return reasoner.recall(defined(term))
