"""The finite set in which a random variable has its values."""

from collections.abc import Iterator

from asymptotix.search.general.definedness import bound_on
from asymptotix.search.general.distributions import draw_laws_of_parts
from asymptotix.search.general.named_parts import Follows, is_law
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.trusted.kernel.product_spaces import innermost
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import kind_of, sort_of
from asymptotix.trusted.language.propositions import TRUE, defined, for_all, put
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, REAL, Kind
from asymptotix.trusted.language.terms import Term, fresh_symbol, make, number


def _listed_ends(choice: Term) -> tuple[Term, ...]:
    """The least and the largest of the integers in X == 0 or X == 1."""
    values = [option.args[-1].integer if option.head == "Eq" else None for option in choice.args]
    whole = [value for value in values if value is not None]
    return (number(min(whole)), number(max(whole))) if len(whole) == len(values) else ()


def _proposals(reasoner: Reasoner, variable: Term) -> Iterator[Span]:
    point = fresh_symbol("k", reasoner.names | variable.free)
    stated = (part for fact in (*reasoner.universals, *reasoner.others) for part in innermost(fact.claim))
    said = [claim for claim in stated if claim.free & variable.free - OMEGA.free]
    for claim in said:
        if claim.head == "Carries" and kind_of(claim.args[0]) is Kind.FINITE and claim.has(OMEGA):
            yield Span("Mean", point, claim.args[:1])
        elif claim.head == "Or" and (ends := _listed_ends(claim)):
            yield Span("Sum", point, ends)
        elif is_law(claim):
            _, distribution, parameters = Follows.of(claim)
            yield distribution.support(parameters, point)[0]
    if any(claim.head == "Whole" and claim.has(OMEGA) for claim in said):
        there = reasoner.inside(OMEGA, TRUE)
        draw_facts(there, defined(variable))
        low, high = (bound_on(there, variable, OMEGA.free, op) for op in (">=", "<="))
        if low is not None and high is not None:
            yield Span("Sum", point, (low, high))


def lies_in(reasoner: Reasoner, span: Span, variable: Term) -> bool:
    inside = for_all([OMEGA], TRUE, put(span.inside, [span.variable], [variable]))
    with reasoner.at_exactly(CONDITION):
        return all(reasoner.attempt(claim, CONDITION) for claim in (*span.conditions, inside))


def alphabet_of(reasoner: Reasoner, variable: Term) -> Span | None:
    """A range of integers or a finite set that holds every value of a variable."""
    if sort_of(variable) != REAL:
        return None
    draw_laws_of_parts(reasoner, make("Mean", variable, OMEGA, CHANCE))
    spans = dict.fromkeys(_proposals(reasoner, variable))
    return next((span for span in spans if span.is_finite and lies_in(reasoner, span, variable)), None)
