"""A goal that something holds almost surely."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.comparisons import as_excess, integrals_in, integrand, spans_of
from asymptotix.search.general.conditioning.almost_surely import Surely, all_at_once, draw_stated
from asymptotix.search.general.conditioning.averaging import WEAK, averaged, marked, with_marks
from asymptotix.search.general.conditioning.freezing import by_freezing, fields_in
from asymptotix.search.general.conditioning.measurability import is_known
from asymptotix.search.general.conditioning.towers import finer_fields
from asymptotix.search.general.conditioning.values import by_moments, over_draw
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.named_parts import real_relation
from asymptotix.search.general.outcomes import (
    GIVEN,
    event_at,
    field_of,
    is_conditional,
    random_names,
    variable_and_field,
)
from asymptotix.search.general.parts import all_atoms, atoms_of, linear_in, replaced, simplified
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.sums.closing import by_arithmetic
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, conjuncts, for_all, put, shape
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ZERO, Term, add, at
from asymptotix.trusted.language.vocabulary.fields import is_countable
from asymptotix.trusted.language.vocabulary.probability import almost_surely, mean_given

Method = Callable[[], Fact | None]


def _own_means(claim: Term) -> list[Term]:
    return [atom for atom in all_atoms(claim) if atom.head == "MeanGiven"]


def _at_once(place: Surely, claim: Term) -> Fact | None:
    with place.there.at_most(GUESS):
        fact = place.there.recall(claim) or (real_relation(claim) and by_arithmetic(place.there, claim))
    return place.concluded(fact) if fact else None


def _at_outcome(place: Surely, claim: Term) -> Fact:
    return place.concluded(place.there.prove(claim))


def _for_each(place: Surely, index: Term, inside: Term, claim: Term) -> None:
    """Shows that a claim is almost sure for each index, and takes it for all of them at the outcome."""
    each = place.outer.prove(for_all([index], inside, almost_surely(claim, place.outcome)))
    place.assume(Premise.of(all_at_once(place.outer, each, place.outcome)))


def _by_instances(place: Surely, claim: Term) -> Fact | None:
    if claim.head != "ForAll" or claim.body.head != "Implies" or not is_countable(claim.variable, claim.body.args[0]):
        return None
    _for_each(place, claim.variable, *claim.body.args)
    return _at_outcome(place, claim)


def _term_by_term(place: Surely, claim: Term) -> Fact | None:
    if claim.head not in WEAK or not real_relation(claim):
        return None
    excess, op = as_excess(claim)
    for span in (span for span in spans_of(claim) if span.is_finite_sum):
        span = place.there.span_of(span.over(claim.args[0] - claim.args[1]))
        parts, rest = integrals_in(excess, span)
        if any(is_conditional(total) for _, total in parts):
            share = ZERO if simplified(rest) == ZERO else simplified(rest / span.mass()[0])
            _for_each(place, span.variable, span.inside, compare(integrand(span, parts, share), op))
            return _at_outcome(place, claim)
    return None


def _with_sums_outside(place: Surely, claim: Term) -> Fact | None:
    """The claim about sums of conditional means, in the place of conditional means of sums."""
    outcome, new = place.outcome, claim
    for mean in _own_means(claim):
        body, field = variable_and_field(mean)
        pairs, rest = linear_in(body, lambda part: part.head == "Sum" and sort_of(part) == REAL)
        if pairs and all(is_known(place.outer, scale, field, outcome) for scale, _ in pairs):
            sums = (scale * total.with_args((marked(total.body, outcome), *total.args[1:])) for scale, total in pairs)
            equation = compare(marked(body, outcome), "==", add(*sums, marked(rest, outcome) if rest != ZERO else ZERO))
            fact = averaged(place.outer, equation, outcome, (field,), place.outer.prove)
            place.assume(Premise.of(fact))
            new = new.with_args(_put_in(side, mean, event_at(fact.claim, outcome).args[1]) for side in new.args)
    if new == claim:
        return None
    place.assume(Premise.of(place.outer.prove(almost_surely(new, outcome))))
    return _at_outcome(place, claim)


def _with_last_term_apart(place: Surely, claim: Term) -> Fact | None:
    """For a sum of which the σ-algebra may know all terms but the last."""
    outcome = place.outcome
    for mean in _own_means(claim):
        body, field = variable_and_field(mean)
        for total in (atom for atom in atoms_of(body) if atom.head == "Sum" and Span.of(atom).is_finite_sum):
            first, last = total.ends
            if (before := simplified(last - 1)).free and before in field.walk():
                parts = total.with_args((*total.args[:2], first, before)) + at(total.body, total.variable, last)
                equation = compare(marked(body, outcome), "==", marked(replaced(body, total, parts), outcome))
                fact = averaged(place.outer, equation, outcome, (field,), place.outer.prove)
                place.assume(Premise.of(fact))
                new = claim.with_args(_put_in(side, mean, event_at(fact.claim, outcome).args[1]) for side in claim.args)
                place.assume(Premise.of(place.outer.prove(almost_surely(new, outcome))))
                return _at_outcome(place, claim)
    return None


def _put_in(term: Term, old: Term, new: Term) -> Term:
    return (
        new if term == old else term if term.head in GIVEN else term.with_args(_put_in(a, old, new) for a in term.args)
    )


def _over_draws(place: Surely, claim: Term) -> Fact | None:
    facts = [fact for mean in _own_means(claim) if (fact := over_draw(place, mean))]
    for fact in facts:
        _, sure = conjuncts(fact.claim)
        place.assume(Premise.of(fact.restated(sure)))
    return _at_outcome(place, claim) if facts else None


def _by_values_of_terms(place: Surely, claim: Term) -> Fact | None:
    """With the value of each conditional mean that stands in a sum."""
    totals = [atom for atom in all_atoms(claim) if atom.head == "Sum" and is_conditional(atom)]
    for total in totals:
        span = place.there.span_of(total)
        inner = Surely(place.outer.inside(span.variable, span.inside), claim)
        body = put(span.body(total), [place.outcome], [inner.outcome])
        inner.assume_given(body)
        values = [compare(mean, "==", by_moments(inner, mean)) for mean in _own_means(body)]
        for value in (value for value in values if not is_conditional(value.args[1])):
            _for_each(place, span.variable, span.inside, put(value, [inner.outcome], [place.outcome]))
    return _at_outcome(place, claim) if totals else None


def _through_finer(place: Surely, claim: Term, field: Term, finer: Term) -> Fact:
    """From the same comparison given more."""
    outcome = place.outcome

    def variable_of(term: Term) -> Term | None:
        is_own = term.head == "MeanGiven" and shape(field_of(term)) == shape(field)
        return mean_given(variable_and_field(term)[0], finer, outcome) if is_own else None

    fact = averaged(place.outer, with_marks(claim, outcome, variable_of), outcome, (field,), place.outer.prove)
    place.assume(Premise.of(fact))
    return by_freezing(place, field, claim)


def _methods(place: Surely, claim: Term) -> Iterator[Method]:
    yield partial(_at_once, place, claim)
    yield partial(_by_instances, place, claim)
    near = [fact.claim for fact in (*place.there.comparisons, *place.there.others) if fact.claim.has(place.outcome)]
    near = [each for each in near if random_names(each) & random_names(claim)]
    fields = fields_in(claim) or fields_in(*near)
    if not is_conditional(claim):
        yield partial(_briefly, place, claim)
    totals = [atom for atom in all_atoms(claim) if atom.head == "Sum"]
    are_inside = any(part.head == "Sum" for mean in _own_means(claim) for part in mean.walk())
    frozen: list[Method] = [partial(by_freezing, place, field, claim) for field in fields[:2]]
    by_sums: list[Method] = [partial(_over_draws, place, claim), partial(_with_sums_outside, place, claim)]
    if are_inside:
        yield partial(_with_last_term_apart, place, claim)
    if totals and not are_inside:
        by_sums += [partial(_term_by_term, place, claim), partial(_by_values_of_terms, place, claim)]
    yield from by_sums + frozen if totals else frozen + by_sums
    for field in fields_in(claim)[:1] if claim.head in WEAK else ():
        for finer in finer_fields(place.outer, claim, field):
            yield partial(_through_finer, place, claim, field, finer)
    yield partial(_at_outcome, place, claim)


def _briefly(place: Surely, claim: Term) -> Fact:
    with place.there.at_most(GUESS):
        return _at_outcome(place, claim)


def by_outcomes(reasoner: Reasoner, goal: Term) -> Fact | None:
    draw_stated(reasoner, goal)
    place = Surely(reasoner, goal)
    place.assume_given(goal)
    claim = event_at(goal, place.outcome)
    if claim.head == "And":
        for part in claim.args:
            place.assume(Premise.of(reasoner.prove(almost_surely(part, place.outcome))))
        return _at_outcome(place, claim).restated(goal)
    for method in _methods(place, claim):
        with suppress(NoAnswer):
            if (fact := method()) is not None:
                return fact.restated(goal)
    return None
