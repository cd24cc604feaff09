"""The value of a conditional mean: by linearity and the moments that are given, or over the values of a draw."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.general.conditioning.almost_surely import Surely
from asymptotix.search.general.conditioning.freezing import FrozenPlace
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import with_one_term
from asymptotix.search.general.linear.premises import Answers, Bench
from asymptotix.search.general.linear.statements import Statement, by_law, statements
from asymptotix.search.general.outcomes import field_of, random_parts, variable_and_field
from asymptotix.search.general.parts import replaced, simplified
from asymptotix.search.general.reasoner import CONDITION
from asymptotix.search.general.specialising import skeleton
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    applied,
    bound_by,
    defined,
    ends_of_range,
    fresh_like,
    shape,
)
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import Term, at, make, substitute


def by_moments(place: Surely, mean: Term) -> Term:
    """A proposal, in which the means that nothing gives are left."""
    frozen = FrozenPlace(place, field_of(mean), defined(mean))
    plain, _ = frozen.claim.args
    return frozen.frozen.thawed(Bench(Answers(frozen.reasoner, frozen.claim), unfolds=True).forms.normal(plain))


class Draw(NamedTuple):
    """An integer between two ends, which takes the value `value` with the conditional probability `chance`."""

    variable: Term
    value: Term
    ends: tuple[Term, Term]
    chance: Term


def _event_of(mean: Term, outcome: Term) -> Term | None:
    if mean.head not in ("ChanceGiven", "MeanGiven"):
        return None
    subject = applied(mean.args[0], outcome)
    event = subject.argument if subject.head == "Indicator" else subject
    return event if event.head == "Eq" else None


def _ranges(statement: Statement) -> Iterator[tuple[Term, tuple[Term, Term]]]:
    _, body = skeleton(statement.fact.claim)
    for guard in (part.args[0] for part in body.walk() if part.head == "Implies"):
        yield from ((x, ends) for x in statement.variables if (ends := ends_of_range(x, guard)))


def draws_in(place: Surely, body: Term, field: Term) -> Iterator[Draw]:
    """The variables of a formula whose conditional law is given."""
    outcome = place.outcome
    for statement in statements(place.there, ["Eq"]):
        mean, chance = statement.claim.args
        if (event := _event_of(mean, outcome)) is None:
            continue
        for x, ends in _ranges(statement):
            others = statement._replace(variables=tuple(y for y in statement.variables if y != x))
            for pattern in (side for side in event.args if x in event.args and side != x):
                wanted = (make("Tuple", part, field) for part in random_parts(body, outcome))
                fitting = (others.fits(make("Tuple", pattern, field_of(mean)), each) for each in wanted)
                for found in (found for found in fitting if found is not None):
                    (i,) = fresh_like([x], place.there.names | {part.name for part in body.walk()})
                    first, last, variable, mass = (substitute(t, found) for t in (*ends, pattern, at(chance, x, i)))
                    yield Draw(variable, i, (first, last), mass)


def _collapsed(term: Term) -> Term:
    """With each sum in which an indicator leaves one term as that term."""
    term = term if term.head == "Call" else term.with_args(map(_collapsed, term.args))
    if term.head == "Sum" and sort_of(term) == REAL and (single := with_one_term(term.body, term.variable)):
        rest, index = single
        return at(rest, term.variable, index)
    return term


def over_draw(place: Surely, mean: Term) -> Fact | None:
    """That a function of a draw and of what is known is integrable, and has a sum as its conditional mean."""
    (body, field), outcome = variable_and_field(mean), place.outcome
    for draw in list(draws_in(place, body, field)) if sort_of(body) == REAL else ():
        value = replaced(body, draw.variable, draw.value)
        share = draw.chance * _collapsed(value)
        families = {"Y": value, "V": simplified(share)}
        values = {name: bound_by("Lambda", (draw.value, outcome), term) for name, term in families.items()}
        values |= dict(zip("mn", draw.ends, strict=True)) | {"J": make("Lambda", draw.variable, outcome), "G": field}
        with place.outer.at_most(CONDITION), suppress(NoAnswer):
            if shape(value) != shape(body):
                return by_law(place.outer, "drawn", **values)
    return None
