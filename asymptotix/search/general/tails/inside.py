"""Probabilities and exponential moments that are parts of a formula, also under sums and products.

Each is replaced by its best bound, and the search goes on.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from asymptotix.errors import NoAnswer
from asymptotix.search.general.cases import reopened
from asymptotix.search.general.comparisons import pointwise
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import draw_signs
from asymptotix.search.general.linear.events import is_chance
from asymptotix.search.general.linear.statements import by_law
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.parts import atoms_of, replaced
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.sums.rewriting import for_every, span_in
from asymptotix.search.general.tails.concentration import INSIDE, best_bounds, closed
from asymptotix.search.general.tails.forms import cancelled
from asymptotix.search.general.tails.growths import growths
from asymptotix.search.general.tails.offers import Bound, Tilted
from asymptotix.search.general.tails.tilts import loosened, weakenings
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import compare, defined
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import ONE, Term, make

_MAX_BOUNDS = 3


def _is_exponential_moment(term: Term) -> bool:
    return term.head == "Mean" and term.outer == (CHANCE,) and term.body.head == "exp"


def _is_wanted(term: Term) -> bool:
    return any(is_chance(part) or _is_exponential_moment(part) for part in term.walk())


def _at_unit_tilt(offer: Tilted, exponent: Term, reasoner: Reasoner) -> Fact:
    return loosened(reasoner, offer.prove(reasoner, ONE), exponent)


def _of_binder(binder: Term, span: Span, bound: Bound, reasoner: Reasoner) -> Fact:
    there, value = reasoner.copy(), span.over(bound.value)
    there.add(for_every(there, span.variable, span.inside, bound.prove(there.inside(span.variable, span.inside))))
    if span.head == "Product":
        there.add(there.apply(measures.factor_by_factor, binder, value, False))
        return there.prove(compare(binder, "<=", value))
    if (fact := pointwise(there, compare(binder, "<=", value))) is None:
        raise NoAnswer("the terms do not compare")
    return fact


def _of_atom(reasoner: Reasoner, atom: Term) -> Iterator[Bound]:
    if is_chance(atom) or _is_exponential_moment(atom):
        span = reasoner.span_of(atom)
        there, argument = reasoner.copy(), span.body(atom).argument
        there.names |= span.variable.free
        if is_chance(atom):
            yield from best_bounds(there, argument, span.variable)
            return
        for offer in (each for found in growths(there, argument, span.variable) for each in weakenings(there, found)):
            exponent = cancelled(offer.growth.at(ONE))
            if there.attempt(offer.growth.curve.allows(ONE)):
                yield Bound(make("exp", exponent), partial(_at_unit_tilt, offer, exponent))
    elif atom.head in ("Sum", "Product", "Mean") and atom.outer != (CHANCE,):
        span = span_in(reasoner, atom)
        for bound in upper_bounds(reasoner.inside(span.variable, span.inside), span.body(atom)):
            yield Bound(span.over(bound.value), partial(_of_binder, atom, span, bound))


def _of_formula(term: Term, value: Term, bounds: tuple[Bound, ...], reasoner: Reasoner) -> Fact:
    there, goal = reasoner.copy(), compare(term, "<=", value)
    for bound in bounds:
        there.add(bound.prove(there))
    if term.head == "log":
        draw_signs(there, defined(term))
    with suppress(NoAnswer):
        return closed(there, goal)
    return there.prove(goal)


def upper_bounds(reasoner: Reasoner, term: Term) -> Iterator[Bound]:
    """If the term grows with its probabilities and exponential moments."""
    atoms = list(filter(_is_wanted, atoms_of(term)))
    for bounds in islice(zip(*(_of_atom(reasoner, atom) for atom in atoms), strict=False), _MAX_BOUNDS):
        value = term
        for atom, bound in zip(atoms, bounds, strict=True):
            value = replaced(value, atom, bound.value)
        if value.head == "log" and value.argument.head == "exp":
            value = value.argument.argument
        yield Bound(value, partial(_of_formula, term, value, bounds))


def by_bounds_inside(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.head not in ("Le", "Ge") or INSIDE in reasoner.done or reasoner.shared.proves_a_lemma:
        return None
    low, high = ascending(goal)
    if is_chance(low) or not _is_wanted(low) or _is_wanted(high):
        return None
    outer = reopened(reasoner, goal)
    outer.done.add(INSIDE)
    outer.names |= goal.free
    outer.goals.append(goal)
    with outer.at_most(CONDITION):
        for bound in upper_bounds(outer, low):
            there = outer.copy()
            with suppress(NoAnswer):
                with there.at_exactly(reasoner.effort):
                    there.add(there.prove(compare(bound.value, "<=", high)))
                there.add(bound.prove(there))
                return closed(there, goal)
    return None


def by_like_factors(reasoner: Reasoner, goal: Term) -> Fact | None:
    """A product is at most a power, if each factor is at most the base."""
    low, high = ascending(goal) if goal.head in ("Le", "Ge") else (goal, goal)
    if low.head != "Product" or high.head != "pow" or low.ends != (ONE, high.exponent):
        return None
    with reasoner.at_most(CONDITION):
        fact = by_law(reasoner, "product_below", a=make("Lambda", low.body, low.variable), c=high.base, n=high.exponent)
    return fact.restated(goal)
