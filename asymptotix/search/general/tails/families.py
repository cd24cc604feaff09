"""The independent families that a term is a function of."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import Premise, Statement, statements
from asymptotix.search.general.matching import Found, matches
from asymptotix.search.general.named_parts import subject_of
from asymptotix.search.general.parts import distinct, replaced
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.kernel.rules import probability
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, bound_by, fresh_like, shape
from asymptotix.trusted.language.sorts import CHANCE, declared
from asymptotix.trusted.language.terms import Term, make, substitute


def function_of(term: Term, member: Term, outcome: Term, *indices: Term) -> Term | None:
    """The function that gives a term from one random variable, if there is one."""
    (y,) = fresh_like([declared(sort_of(member), "y")], term.free | member.free | free_in(indices))
    return None if (body := replaced(term, member, y)).has(outcome) else bound_by("Lambda", (*indices, y), body)


def occurrences(pattern: Term, term: Term, unknown: frozenset[str]) -> Iterator[Found]:
    """Values of all the unknown symbols at which a pattern is a part of a term, also under its binders."""
    for part in distinct(part for part in term.walk() if part.head == pattern.head and part.free <= term.free):
        for found in matches(pattern, part, unknown)[:1]:
            if found.keys() == unknown:
                yield found


def _proof(statement: Statement, found: Found, claim: Term, function: Term, reasoner: Reasoner) -> Fact:
    there = reasoner.copy()
    there.add(known := statement.at(there, found))
    if shape(known.claim) == shape(claim):
        return known
    family = subject_of(claim)
    _, inside = family.body.body.args
    return there.apply(probability.functions_of_members, known.claim, function, make("Lambda", inside, family.variable))


def independence_of(reasoner: Reasoner, span: Span, term: Term, outcome: Term) -> Premise | None:
    """That the terms of a range are independent, if each is a function of its own member of a family that is."""
    i = span.variable
    claim = make("IndependentFamily", bound_by("Lambda", (i, outcome), make("Tuple", term, span.inside)), CHANCE)
    for statement in statements(reasoner, ["IndependentFamily"]):
        with suppress(NoAnswer):
            pattern, _ = applied(subject_of(statement.claim), i, outcome).args
            for found in occurrences(pattern, term, free_in(statement.variables)):
                function = function_of(term, substitute(pattern, found), outcome, i)
                if function is not None and not any(value.has(i) for value in found.values()):
                    return Premise(claim, partial(_proof, statement, found, claim, function, reasoner))
    return None
