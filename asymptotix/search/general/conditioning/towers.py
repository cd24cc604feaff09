"""A comparison of plain means, from what holds almost surely of their variables or of conditional means."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.comparisons import pointwise
from asymptotix.search.general.conditioning.almost_surely import (
    Surely,
    at_every_outcome,
    conditional_facts,
    draw_stated,
    has_sure_facts,
    sure_premises,
)
from asymptotix.search.general.conditioning.averaging import WEAK, averaged, marked_linearly, with_marks
from asymptotix.search.general.conditioning.freezing import fields_in
from asymptotix.search.general.conditioning.integrability import given_fields
from asymptotix.search.general.conditioning.values import by_moments
from asymptotix.search.general.definitions import facts_of_call, meaning_at
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.identities import by_identity
from asymptotix.search.general.linear.inequalities import by_vectors
from asymptotix.search.general.linear.premises import Answers, Bench
from asymptotix.search.general.linear.statements import statements
from asymptotix.search.general.named_parts import real_relation
from asymptotix.search.general.outcomes import (
    BY_MEANS,
    is_about_null_sets,
    is_conditional,
    is_plain_mean,
    new_outcome,
    plain_mean,
    random_names,
    variable_and_field,
)
from asymptotix.search.general.parts import all_atoms, distinct
from asymptotix.search.general.reasoner import CONDITION, GUESS, STEP, Reasoner
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, compare, defined, has_outcome, put, shape
from asymptotix.trusted.language.sorts import FIELD
from asymptotix.trusted.language.terms import Name, Term
from asymptotix.trusted.language.vocabulary.fields import known_to
from asymptotix.trusted.language.vocabulary.probability import mean_given

_MAX_FIELDS = 2
_RELAXED, _VALUED = ("without null sets",), ("with values",)


def _independent_fields(reasoner: Reasoner, about: Term) -> list[Term]:
    lists = (each.claim.args[0].body.args for each in statements(reasoner, ["Independent"]) if not each.variables)
    return [last for *members, last in lists if sort_of(last) == FIELD and random_names(members[0]) & about.free]


def fields_for(reasoner: Reasoner, claim: Term) -> list[Term]:
    """The σ-algebras of its conditional means, and those given which the conditions say something of its variables."""
    fields = distinct([*fields_in(claim), *given_fields(reasoner, claim), *_independent_fields(reasoner, claim)])
    return [field for field in fields if field.free <= reasoner.names | claim.free]


def finer_fields(reasoner: Reasoner, claim: Term, field: Term) -> Iterator[Term]:
    outcome = new_outcome(reasoner, claim)
    for other in (other for other in fields_for(reasoner, claim) if shape(other) != shape(field)):
        if reasoner.attempt(known_to(other, outcome, field), CONDITION):
            yield other


def _finest_first(reasoner: Reasoner, fields: list[Term], outcome: Term) -> list[Term]:
    def coarser(field: Term) -> int:
        return sum(
            bool(reasoner.attempt(known_to(field, outcome, other), CONDITION)) for other in fields if other != field
        )

    return sorted(fields, key=coarser, reverse=True)


def _means(goal: Term) -> list[Term]:
    return [atom for atom in all_atoms(goal) if is_plain_mean(atom) and not has_outcome(atom)]


def _as_numbers(reasoner: Reasoner, goal: Term) -> Fact | None:
    return linearly(reasoner, goal) or settle(reasoner, goal, quickly) if real_relation(goal) else None


def _closed(reasoner: Reasoner, goal: Term) -> Fact | None:
    if fact := _as_numbers(reasoner, goal):
        return fact
    return (
        reasoner.recall(goal)
        or by_identity(reasoner, goal)
        or (by_vectors(reasoner, goal) if real_relation(goal) else None)
    )


def _draw_same_means(reasoner: Reasoner, claim: Term, outcome: Term) -> None:
    """A conditional mean has the mean of its variable."""
    for mean in distinct(part for part in claim.walk() if is_plain_mean(part) and part.body.head == "MeanGiven"):
        if mean.free <= claim.free and not has_outcome(mean):
            with reasoner.at_most(CONDITION), suppress(NoAnswer):
                for fact in facts_of_call(reasoner, put(mean.body, [mean.variable], [outcome])):
                    if not fact.claim.has(outcome) and fact.claim.head == "Eq":
                        reasoner.add(fact)


def _lifted(reasoner: Reasoner, goal: Term, field: Term) -> Fact | None:
    """From the same comparison of the conditional means."""
    there, outcome = reasoner.copy(), new_outcome(reasoner, goal)
    _draw_same_means(there, goal, outcome)

    def variable_of(term: Term) -> Term | None:
        return mean_given(put(term.body, [term.variable], [outcome]), field, outcome) if term in _means(goal) else None

    with there.at_most(CONDITION):
        for mean in _means(goal):
            there.prove(defined(mean))
    there.add(fact := averaged(there, with_marks(goal, outcome, variable_of), outcome, (), there.prove))
    _draw_same_means(there, fact.claim, outcome)
    return _closed(there, goal)


def _by_averaged_facts(reasoner: Reasoner, goal: Term) -> Fact | None:
    """From the means of both sides of what is given about the conditional means of the goal's own variables."""
    there, place, before = reasoner, Surely(reasoner, goal), len(reasoner.known)
    place.assume_given(goal)
    outcome, means = place.outcome, set(map(shape, _means(goal)))
    for fact in list(conditional_facts(place, goal)):
        given = [side for side in fact.claim.args if side.head in ("MeanGiven", "ChanceGiven")]
        bodies = (variable_and_field(meaning_at(there, g) if g.head in BY_MEANS else g)[0] for g in given)
        if fact.claim.head in WEAK and any(shape(plain_mean(body, outcome)) in means for body in bodies):
            sides = (marked_linearly(side, outcome) for side in fact.claim.args)
            with suppress(NoAnswer):
                mean = averaged(there, fact.claim.with_args(sides), outcome, (), lambda _, f=fact: place.concluded(f))  # type: ignore[misc]
                there.add(mean)
                _draw_same_means(there, mean.claim, outcome)
    return _closed(there, goal) if len(there.known) > before else None


def _without_idle_means(term: Term, outcome: Term) -> Term:
    """With its variable in the place of each conditional mean that has only a constant factor."""
    if term.head == "MeanGiven":
        return applied(term.args[0], outcome)
    is_linear = term.head == "add" or (term.head == "mul" and sum(arg.has(outcome) for arg in term.args) == 1)
    return term.with_args(_without_idle_means(arg, outcome) for arg in term.args) if is_linear else term


def _by_values(reasoner: Reasoner, goal: Term, field: Term) -> Fact | None:
    """With the conditional moments that are given put in under each mean."""
    there, place = reasoner.copy(), Surely(reasoner, goal)
    there.done.add(_VALUED)
    place.assume_given(goal)
    rewriting, outcome = Rewriting(there, goal), place.outcome
    for mean in _means(goal):
        body = put(mean.body, [mean.variable], [outcome])
        value = _without_idle_means(by_moments(place, mean_given(body, field, outcome)), outcome)
        forms = Bench(Answers(place.there, defined(body)), unfolds=False).forms
        if not is_conditional(value) and not forms.vanishes(forms.of(body - value)):
            with suppress(NoAnswer):
                if fact := _lifted(there, compare(mean, "==", plain_mean(value, outcome)), field):
                    rewriting.put_in(fact)
    if not rewriting.has_moved:
        return None
    there.done = {work for work in there.done if work[0] != "open"}
    return rewriting.concluded(there.prove(rewriting.current))


def _term_by_term(reasoner: Reasoner, goal: Term) -> Fact | None:
    """With the finite sums moved out of the means. Each term may then have a σ-algebra of its own."""
    there = reasoner.copy()
    rewriting = Rewriting(there, goal)
    for mean in (mean for mean in _means(goal) if any(part.head == "Sum" for part in mean.walk())):
        normal = Bench(Answers(there, defined(mean)), unfolds=False).forms.normal(mean)
        if fact := by_identity(there, compare(mean, "==", normal)):
            rewriting.put_in(fact)
    fact = pointwise(there, rewriting.current) if real_relation(goal) else None
    return fact and rewriting.concluded(fact)


def _without_null_sets(reasoner: Reasoner, goal: Term) -> Fact | None:
    premises = list(sure_premises(reasoner, goal, new_outcome(reasoner, goal)))

    def prove(there: Reasoner) -> Fact:
        there.done = {work for work in there.done if work[0] != "open"} | {_RELAXED}
        return there.prove(goal)

    return at_every_outcome(reasoner, premises, prove) if premises else None


def _bounds_a_mean(fact: Fact, goal: Term) -> bool:
    """Whether it is a condition on a plain mean, with a constant that the goal has."""
    constants = {name for name in fact.claim.free & goal.free if not isinstance(name, Name)}
    return not fact.theorems and bool(constants) and bool(_means(fact.claim))


def _as_variables(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Conditioning may be of no use, and a glance at the variables costs less."""
    with reasoner.at_most(GUESS):
        return pointwise(reasoner, goal)


def _methods(reasoner: Reasoner, goal: Term) -> Iterator[Callable[[], Fact | None]]:
    there, outcome = reasoner.copy(), new_outcome(reasoner, goal)
    if is_conditional(goal):
        _draw_same_means(there, goal, outcome)
    yield partial(_closed, there, goal) if is_conditional(goal) else partial(_as_numbers, there, goal)
    yield partial(_by_averaged_facts, reasoner, goal)
    if _VALUED in reasoner.done:
        return
    if not is_conditional(goal) and real_relation(goal):
        yield partial(_as_variables, reasoner, goal)
    fields = _finest_first(reasoner, fields_for(reasoner, goal), outcome)[:_MAX_FIELDS] if _means(goal) else []
    valued = [partial(_by_values, reasoner, goal, field) for field in fields if reasoner.effort == STEP]
    is_mixed = any(_bounds_a_mean(fact, goal) for fact in reasoner.comparisons)
    yield from valued if is_mixed else ()
    yield from (partial(_lifted, reasoner, goal, field) for field in fields if goal.head in WEAK)
    if any(part.head == "Sum" for part in goal.walk()) and goal.head in WEAK:
        yield partial(_term_by_term, reasoner, goal)
    yield from () if is_mixed else valued
    if reasoner.effort == STEP:
        yield partial(_without_null_sets, reasoner, goal)


def by_tower(reasoner: Reasoner, goal: Term) -> Fact | None:
    if has_outcome(goal) or _RELAXED in reasoner.done or not any(map(is_plain_mean, goal.walk())):
        return None
    if not (is_about_null_sets(goal) or has_sure_facts(reasoner) or _independent_fields(reasoner, goal)):
        return None
    draw_stated(reasoner, goal)
    for method in _methods(reasoner, goal):
        with suppress(NoAnswer):
            if (fact := method()) is not None:
                return fact
    return None
