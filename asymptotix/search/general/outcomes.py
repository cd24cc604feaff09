"""The parts of formulas about outcomes: random variables, conditional means, and what holds almost surely."""

from functools import lru_cache

from asymptotix.search.general.parts import distinct
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, fresh_like
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, OUTCOME, Kind, sort_of_name
from asymptotix.trusted.language.terms import Term, make, substitute

BY_MEANS = ("ChanceGiven", "VarianceGiven")
GIVEN = ("MeanGiven", *BY_MEANS)


def new_outcome(reasoner: Reasoner, goal: Term) -> Term:
    (outcome,) = fresh_like([OMEGA], reasoner.names | goal.free)
    return outcome


def event_at(surely: Term, outcome: Term) -> Term:
    event, _ = surely.args
    return applied(event, outcome)


def plain_mean(body: Term, outcome: Term) -> Term:
    return make("Mean", body, outcome, CHANCE)


def chance_of(event: Term, outcome: Term) -> Term:
    return plain_mean(make("Indicator", event), outcome)


def is_plain_mean(term: Term) -> bool:
    return term.head == "Mean" and term.outer == (CHANCE,)


def variable_and_field(mean: Term) -> tuple[Term, Term]:
    """The variable of a conditional mean at its own outcome, and the σ-algebra."""
    variable, field, _, outcome = mean.args
    return applied(variable, outcome), field


def field_of(mean: Term) -> Term:
    _, field, *_ = mean.args
    return field


@lru_cache(maxsize=1 << 12)
def is_conditional(claim: Term) -> bool:
    return any(part.head in GIVEN for part in claim.walk())


@lru_cache(maxsize=1 << 12)
def has_fields(claim: Term) -> bool:
    """Whether it speaks of a σ-algebra, or of what holds almost surely."""
    names = (sort_of_name(name).kind for name in claim.free)
    return Kind.FIELD in names or is_about_null_sets(claim)


def at_outcome(term: Term, outcome: Term) -> Term:
    return substitute(term, {name: outcome for name in term.free if sort_of_name(name) == OUTCOME})


def random_parts(term: Term, outcome: Term) -> list[Term]:
    """Its random variables and conditional means, also under binders, each at one outcome."""
    parts = (part for part in term.walk() if part.head in ("Call", *GIVEN) and part.args[-1].head == "symbol")
    return distinct(at_outcome(part, outcome) for part in parts if sort_of(part.args[-1]) == OUTCOME)


def random_names(term: Term) -> frozenset[str]:
    return frozenset(name for name in term.free if sort_of_name(name).is_random)


@lru_cache(maxsize=1 << 12)
def is_about_null_sets(claim: Term) -> bool:
    return any(part.head in (*GIVEN, "AlmostSurely") for part in claim.walk())
