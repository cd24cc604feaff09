"""That a mean exists, by what holds almost surely or of conditional means."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product

from asymptotix.errors import NoAnswer
from asymptotix.search.general.conditioning.almost_surely import (
    Surely,
    at_every_outcome,
    draw_stated,
    given_values,
    has_sure_facts,
    sure_premises,
    surely_like,
)
from asymptotix.search.general.conditioning.freezing import by_freezing, fields_in
from asymptotix.search.general.conditioning.measurability import is_known
from asymptotix.search.general.conditioning.squares import Squares
from asymptotix.search.general.conditioning.values import over_draw
from asymptotix.search.general.definedness import bound_on, ranges_in
from asymptotix.search.general.definitions import meaning_at
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import Premise, by_law
from asymptotix.search.general.matching import matches
from asymptotix.search.general.outcomes import (
    BY_MEANS,
    GIVEN,
    field_of,
    is_conditional,
    is_plain_mean,
    new_outcome,
    plain_mean,
    random_names,
    random_parts,
    variable_and_field,
)
from asymptotix.search.general.parts import all_atoms, distinct, linear_in, replaced, simplified, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import TRUE, compare, defined, for_all, has_outcome, put, shape
from asymptotix.trusted.language.sorts import REAL, spaces_in
from asymptotix.trusted.language.terms import ONE, ZERO, Term, is_divisor, make, mul, substitute
from asymptotix.trusted.language.vocabulary.probability import almost_surely, mean_given

_RELAXED = ("relaxed",)


def _body_of(reasoner: Reasoner, goal: Term) -> tuple[Term, Term] | None:
    mean, _ = goal.args
    if not is_plain_mean(mean) or has_outcome(mean) or mean.body.head == "Indicator":
        return None
    outcome = new_outcome(reasoner, goal)
    return put(mean.body, [mean.variable], [outcome]), outcome


def as_stated(reasoner: Reasoner, goal: Term) -> Fact | None:
    """By a condition on its conditional mean, or by second moments."""
    if (found := _body_of(reasoner, goal)) is None:
        return None
    body, outcome = found
    with reasoner.at_exactly(CONDITION), suppress(NoAnswer):
        draw_stated(reasoner, body)
        if body.head in BY_MEANS:
            other = plain_mean(meaning_at(reasoner, body), outcome)
            reasoner.remember(reasoner.apply(measures.mean_linearity, goal.args[0], ((ONE, other),), ZERO))
        elif not reasoner.recall(goal) and (has_sure_facts(reasoner) or is_conditional(body)):
            Squares(reasoner, outcome).integrable(body)
    return reasoner.recall(goal)


def _ranges_of_means(reasoner: Reasoner, body: Term, outcome: Term) -> Iterator[Premise]:
    """A conditional mean keeps the bounds of its variable."""

    def shown(claim: Term, field: Term) -> Fact:
        place = Surely(reasoner, claim)
        place.assume_given(claim)
        return by_freezing(place, field, put(claim, [outcome], [place.outcome]))

    for call in (atom for atom in all_atoms(body) if atom.head in GIVEN and sort_of(atom) == REAL):
        variable, field = variable_and_field(meaning_at(reasoner, call) if call.head in BY_MEANS else call)
        for op in (">=", "<="):
            bound = bound_on(reasoner.inside(outcome, TRUE), variable, outcome.free, op) or _range_by_calculus(
                variable, op
            )
            if bound is not None:
                claim = compare(call, op, bound)
                yield Premise(almost_surely(claim, outcome), partial(shown, claim, field))


def _range_by_calculus(variable: Term, op: str) -> Term | None:
    is_square = variable.head == "pow" and variable.exponent.integer == 2
    return ZERO if op == ">=" and (is_square or variable.head == "exp") else None


def _without_null_sets(reasoner: Reasoner, goal: Term, body: Term, outcome: Term) -> Fact | None:
    if _RELAXED in reasoner.done:
        return None
    premises = [each for each in sure_premises(reasoner, body, outcome) if random_names(each.claim) & body.free]
    if not is_conditional(body) and body.head != "Call":
        premises = [each for each in premises if not is_conditional(each.claim)]
    premises += _ranges_of_means(reasoner, body, outcome)

    def prove(there: Reasoner) -> Fact:
        there.done = {work for work in there.done if work[0] != "open"} | {_RELAXED}
        return there.prove(goal)

    return at_every_outcome(reasoner, premises, prove) if premises else None


def given_fields(reasoner: Reasoner, about: Term) -> list[Term]:
    """The σ-algebras given which the conditions speak of a formula's random variables. Ranges are not checked."""
    outcome = new_outcome(reasoner, about)
    parts, fields = [part for part in random_parts(about, outcome) if part.head == "Call"], []
    for fact in (fact for fact in (*reasoner.others, *reasoner.universals) if is_conditional(fact.claim)):
        for mean in (part for part in fact.claim.walk() if part.head in GIVEN and fact.assumptions):
            unknown = mean.free - fact.claim.free
            patterns = (pattern for pattern in random_parts(mean.args[0], outcome) if pattern.head == "Call")
            for pattern, part in product(patterns, parts):
                for found in matches(pattern, part, unknown - outcome.free)[:1]:
                    if field_of(mean).free & unknown <= found.keys():
                        fields.append(substitute(field_of(mean), found))
    return distinct([*fields, *fields_in(about)])


def _factors(body: Term) -> list[Term]:
    """A power of an indicator is the indicator."""
    if body.head == "exp":
        summands, rest = linear_in(body.argument, lambda part: part.head not in ("add", "mul") and has_outcome(part))
        return [make("exp", scale * part) for scale, part in summands] + ([make("exp", rest)] if rest != ZERO else [])
    powers = (factor.base_and_exponent for factor in simplified(body).factors)
    return [base if base.head == "Indicator" and (power.value or 0) > 0 else base**power for base, power in powers]


def _stated_exponent(reasoner: Reasoner, exponent: Term, outcome: Term, field: Term) -> Term | None:
    """One that differs from it by what is known, and whose exponential is integrable."""
    means = (mean for mean, _ in reasoner.defined.values() if is_plain_mean(mean) and mean.body.head == "exp")
    others = [put(mean.body.argument, [mean.variable], [outcome]) for mean in means if not has_outcome(mean)]
    unknown = (other for other in others if not is_known(reasoner, other, field, outcome))
    return next((other for other in unknown if is_known(reasoner, simplified(exponent - other), field, outcome)), None)


def _with_known_factor(reasoner: Reasoner, goal: Term, body: Term, outcome: Term, field: Term) -> Fact | None:
    """A known factor need not be bounded, if the rest is never negative and the product has a conditional mean."""
    factors = _factors(body)
    known = [factor for factor in factors if is_known(reasoner, factor, field, outcome)]
    rest, factor = mul(*(each for each in factors if each not in known)), mul(*known)
    if body.head == "exp" and (stated := _stated_exponent(reasoner, body.argument, outcome, field)) is not None:
        rest, factor = make("exp", stated), make("exp", simplified(body.argument - stated))
    if not rest.has(outcome) or (not factor.has(outcome) and shape(factor * rest) == shape(body)):
        return None
    if not reasoner.attempt(for_all([outcome], TRUE, compare(rest, ">=")), CONDITION):
        return None
    reasoner.prove(defined(plain_mean(rest, outcome)))
    own = mean_given(rest, field, outcome)
    for mean, value in given_values(reasoner, rest, outcome):
        if shape(own) == shape(meaning_at(reasoner, mean) if mean.head in BY_MEANS else mean):
            means = (plain_mean(each, outcome) for each in (factor * own, simplified(factor * value)))
            reasoner.remember(surely_like(reasoner, *means))
    values = {name: make("Lambda", term, outcome) for name, term in (("X", rest), ("Y", factor))}
    fact = reasoner.remember(by_law(reasoner, "known_factor", G=field, **values))
    (mean, _), (known_product, _) = goal.args, fact.claim.args
    return reasoner.recall(goal) or reasoner.apply(measures.mean_linearity, mean, ((ONE, known_product),), ZERO)


def _is_bounded(reasoner: Reasoner, body: Term, outcome: Term) -> bool:
    """Whether it seems so: its random variables are, and no divisor comes near 0."""
    there = reasoner.inside(outcome, TRUE)
    divisors = (part.base for part in subterms(body) if is_divisor(part) and part.has(outcome))
    if any(bound_on(there, divisor, outcome.free, ">=") in (None, ZERO) for divisor in divisors):
        return False
    for part in ranges_in(there, body, outcome):
        body = replaced(body, part, ONE)
    return not body.has(outcome)


def by_known_factors(reasoner: Reasoner, goal: Term) -> Fact | None:
    """An early try, for an importance weight or the last factor of an exponential."""
    if (found := _body_of(reasoner, goal)) is None or not has_sure_facts(reasoner):
        return None
    body, outcome = found
    is_product = body.head in ("mul", "exp", "pow") and len(random_parts(body, outcome)) > 1
    if not is_product or spaces_in(body) or is_conditional(body) or _is_bounded(reasoner, body, outcome):
        return None
    for field in given_fields(reasoner, body)[:2]:
        with reasoner.at_exactly(CONDITION), suppress(NoAnswer):
            if (fact := _with_known_factor(reasoner, goal, body, outcome, field)) and reasoner.remember(fact):
                return reasoner.recall(goal)
    return None


def by_conditioning(reasoner: Reasoner, goal: Term) -> Fact | None:
    if (found := _body_of(reasoner, goal)) is None:
        return None
    body, outcome = found
    if not has_sure_facts(reasoner) and not is_conditional(body):
        return None
    place = Surely(reasoner, body)
    place.assume_given(body)
    own = put(body, [outcome], [place.outcome])
    fields = given_fields(reasoner, body)[:2]
    methods = [partial(over_draw, place, mean_given(own, field, place.outcome)) for field in fields]
    methods.insert(
        0 if is_conditional(body) else len(methods), partial(_without_null_sets, reasoner, goal, body, outcome)
    )
    for method in methods:
        with reasoner.at_exactly(CONDITION), suppress(NoAnswer):
            if (fact := method()) is not None and reasoner.remember(fact) and (proof := reasoner.recall(goal)):
                return proof
    return None
