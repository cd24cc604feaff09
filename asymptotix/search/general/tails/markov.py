"""Tail bounds from a few moments: the inequalities of Markov, Chebyshev and Cantelli."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import by_law
from asymptotix.search.general.outcomes import plain_mean
from asymptotix.search.general.parts import distinct, replaced, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.tails.forms import affine, cancelled
from asymptotix.search.general.tails.offers import Bound, Tail
from asymptotix.search.general.tails.stated import range_of_values, spoken_means
from asymptotix.search.general.tails.sums import has_families
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import put, shape
from asymptotix.trusted.language.terms import ZERO, Term, make


def _by_markov(tail: Tail, variable: Term, level: Term, reasoner: Reasoner) -> Fact:
    event, function = (make("Lambda", each, tail.outcome) for each in (tail.event, variable))
    return by_law(reasoner, "markov_for_event", U=event, X=function, a=level)


def _functions(reasoner: Reasoner, tail: Tail, means: list[Term]) -> Iterator[tuple[Term, Term]]:
    """Functions of the variable that have a mean, each with its value at the level."""
    variable, level = tail.variable, tail.level
    core = variable.argument if variable.head == "Abs" else variable
    for body in distinct(put(mean.body, [mean.variable], [tail.outcome]) for mean in means):
        value = replaced(replaced(body, variable, level), core, level)
        is_linear = shape(body) == shape(core)
        if not value.has(tail.outcome) and body.head != "Indicator" and not is_linear:
            yield body, value
    if variable.head == "Abs":
        if not any(
            mean.body.head == "exp" and mean.free & core.free - tail.outcome.free for mean in spoken_means(reasoner)
        ):
            yield variable, level
        if has_families(reasoner) or any(mean.body.head == "pow" for mean in means):
            yield core**2, level**2
    elif (low := range_of_values(reasoner, variable, tail.outcome)[0]) is not None:
        yield variable - low, cancelled(level - low)


def _by_cantelli(tail: Tail, variable: Term, sign: Term, distance: Term, reasoner: Reasoner) -> Fact:
    event, function = (make("Lambda", each, tail.outcome) for each in (tail.event, variable))
    return by_law(reasoner, "cantelli", U=event, X=function, a=distance, k=sign)


def of_tail(reasoner: Reasoner, tail: Tail) -> Iterator[Bound]:
    if tail.ranges:
        return
    own = tail.variable.free - tail.outcome.free
    bound = free_in(fact.claim.variable for fact in reasoner.universals if fact.claim.head == "ForAll") - own
    means = [mean for mean in spoken_means(reasoner) if mean.free & own and mean.free <= reasoner.names - bound]
    written = [part.head for term in (tail.level, *reasoner.goals[-1:]) for part in subterms(term)]
    is_exponential = "exp" in written or "log" in written
    for function, value in _functions(reasoner, tail, means):
        if value != ZERO and (function.head == "exp" or not is_exponential):
            yield Bound(plain_mean(function, tail.outcome) / value, partial(_by_markov, tail, function, value))
    if (
        tail.variable.head != "Abs"
        and not is_exponential
        and any(mean.body.head == "pow" for mean in spoken_means(reasoner))
    ):
        match affine(tail.variable, tail.outcome):
            case [(Term(integer=-1 | 1) as sign, core)], _:
                pass
            case _:
                return
        mean = plain_mean(core, tail.outcome)
        variance, distance = plain_mean((core - mean) ** 2, tail.outcome), cancelled(tail.level - sign * mean)
        with suppress(NoAnswer), reasoner.at_most(CONDITION):
            reasoner.add(by_law(reasoner, "nonnegative_square", X=make("Lambda", core - mean, tail.outcome)))
        yield Bound(variance / (variance + distance**2), partial(_by_cantelli, tail, core, sign, distance))
