"""Two methods that an outline can name: what disjoint parts of a family give is independent, and Fubini's theorem."""

from collections.abc import Callable, Iterator
from functools import partial

from asymptotix.search.general.facts import Fact
from asymptotix.search.general.named_parts import subject_of
from asymptotix.search.general.parts import atoms_of, replaced
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.tails.families import occurrences
from asymptotix.trusted.kernel.rules import laws_of_variables
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, bound_by, compare, fresh_like
from asymptotix.trusted.language.sorts import OMEGA, declared
from asymptotix.trusted.language.terms import Term, make

Attempts = Iterator[Callable[[], Fact]]


def by_grouping(reasoner: Reasoner, goal: Term) -> Attempts:
    """For the goal that a function of one member is independent of one of the others."""
    (outcome,) = fresh_like([OMEGA], reasoner.names | goal.free)
    variables = applied(subject_of(goal), outcome).args if goal.head == "Independent" else ()
    for family in [fact.claim for fact in reasoner.others if fact.claim.head == "IndependentFamily" and variables[1:]]:
        (i,) = fresh_like([subject_of(family).variable], reasoner.names | goal.free)
        member, _ = applied(subject_of(family), i, outcome).args
        for found in occurrences(member, variables[0], i.free):
            first, second, *_ = (make("Lambda", variable, outcome) for variable in variables)
            is_first = make("Lambda", compare(i, "==", found[i.name]), i)
            yield partial(reasoner.apply, laws_of_variables.grouping, family, first, second, is_first)


def by_fubini(reasoner: Reasoner, goal: Term) -> Attempts:
    """For each mean of a function of two independent variables."""
    for mean in (atom for atom in atoms_of(goal) if atom.head == "Mean" and sort_of(atom.variable) == sort_of(OMEGA)):
        span = reasoner.span_of(mean)
        for pair in [fact.claim for fact in reasoner.others if fact.claim.head == "Independent"]:
            members, body = applied(subject_of(pair), span.variable).args, span.body(mean)
            if len(members) == 2 and all(member in body.walk() for member in members):
                letters = fresh_like((declared(sort_of(member), "y") for member in members), reasoner.names | body.free)
                for member, letter in zip(members, letters, strict=True):
                    body = replaced(body, member, letter)
                if not body.has(span.variable):
                    yield partial(reasoner.apply, laws_of_variables.fubini, pair, bound_by("Lambda", letters, body))
