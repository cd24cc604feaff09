"""From a bound on a moment generating function to one on a tail: the choice of the tilt.

For the usual curves a standard lemma picks the tilt from the bound that is wanted, `exp(-L)`, and what is left to show
is a polynomial inequality in L. For any other, the tilt is where the exponent has slope 0.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.extremes import objective_of
from asymptotix.search.general.facts import Fact, inferred, sequent_of
from asymptotix.search.general.integrals import draw_expansions
from asymptotix.search.general.linear.statements import by_law, law_at
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.objectives import is_explicit_extreme
from asymptotix.search.general.parts import distinct, simplified, subterms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import at_points
from asymptotix.search.general.sums.rewriting import for_every
from asymptotix.search.general.tails.forms import cancelled, exponential, sign_of
from asymptotix.search.general.tails.offers import (
    Bound,
    Formula,
    Gamma,
    Gaussian,
    Growth,
    Limited,
    Poisson,
    Tail,
    Tilted,
)
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import all_of, compare, conjuncts, defined, fresh_like, implication, shape
from asymptotix.trusted.language.sorts import REAL, sort_of_name
from asymptotix.trusted.language.terms import ONE, ZERO, E, Term, add, make, mul, symbol

_MAX_TILTS = 3


def by_lemma(reasoner: Reasoner, name: str, prove: Callable[[Reasoner, Term], Fact], **values: Term) -> Fact:
    """A lemma whose first quantified condition is shown by `prove`, from inside its quantifiers."""
    theorem = law_at(reasoner, name, **values)
    universal = next(part for part in sequent_of(theorem).hypotheses if part.head == "ForAll")
    return reasoner.discharged(theorem, reasoner.within(universal, prove))


def loosened(reasoner: Reasoner, fact: Fact, exponent: Term) -> Fact:
    """A bound by an exponential, with an exponent that is no smaller."""
    small, bound = ascending(reasoner.remember(fact).claim)
    if shape(bound.argument) == shape(exponent):
        return fact
    return by_template(reasoner, "p <= exp(b)", "p <= exp(a), a <= b", fact, p=small, a=bound.argument, b=exponent)


def new_tilt(reasoner: Reasoner, *terms: Term) -> Term:
    (t,) = fresh_like([symbol("t")], reasoner.names.union(*(term.free for term in terms)))
    return t


def _at_tilt(tail: Tail, offer: Tilted, reasoner: Reasoner, t: Term, exponent: Term) -> Fact:
    """That the tail's probability is at most the exponential of an exponent."""
    fact = offer.prove(reasoner, t)
    small, bound = ascending(fact.claim)
    if shape(small) != shape(tail.chance):
        functions = {"U": tail.event, "S": tail.variable}
        values = {name: make("Lambda", body, tail.outcome) for name, body in functions.items()}
        theorem = law_at(reasoner, "exponential_markov", **values, t=t, s=tail.level, c=bound.argument)
        fact = reasoner.discharged(theorem, fact)
    return loosened(reasoner, fact, exponent)


def weakenings(reasoner: Reasoner, offer: Tilted) -> Iterator[Tilted]:
    """Bennett's curve is below Bernstein's, and for a negative jump below Hoeffding's."""
    growth = offer.growth
    if isinstance(curve := growth.curve, Poisson) and (sign := sign_of(reasoner, curve.jump)):
        weaker = replace(growth, curve=Gamma(curve.jump / 3) if sign > 0 else Gaussian())

        def prove(there: Reasoner, t: Term) -> Fact:
            below = by_law(there, "bennett_curve" if sign > 0 else "bennett_curve_lower", t=t, b=curve.jump)
            (old, new), fact = ascending(below.claim), there.remember(offer.prove(there, t))
            small, bound = ascending(fact.claim)
            values = {"p": small, "a": bound.argument, "v": growth.size, "x": old, "y": new}
            return by_template(there, "p <= exp(a + v*(y - x))", "p <= exp(a), v >= 0, x <= y", fact, below, **values)

        yield Tilted(weaker, prove)
    yield offer


def logarithm_of(reasoner: Reasoner, bound: Term, near: Term) -> Term:
    """Minus the logarithm of a positive bound, as it is written near it or in what is known, if it is."""
    exponents, others = [], []
    for factor in bound.factors:
        base, exponent = factor.base_and_exponent
        if base.head == "exp" or base == E:
            exponents.append(-exponent * (ONE if base == E else base.argument))
        else:
            others.append(factor)
    if (rest := cancelled(mul(*others))) == ONE:
        return add(*exponents)
    written = (part for term in (near, *(f.claim for f in reasoner.comparisons)) for part in subterms(term))
    for logarithm in distinct(part for part in written if part.head == "log"):
        if cancelled(logarithm.argument * rest) == ONE:
            return add(*exponents, logarithm)
    return add(*exponents, make("log", cancelled(1 / rest)))


def _enough(growth: Growth, distance: Term, rate: Term) -> tuple[str, Term, dict[str, Term]]:
    """The lemma for a curve, what it asks of the distance from the mean at a positive rate, and its other values."""
    v, curve = growth.size, growth.curve
    if isinstance(curve, Gamma):
        spare = distance - curve.scale * rate
        return "sub_gamma_tail", all_of(compare(2 * v * rate, "<=", spare**2), compare(spare, ">=")), {"c": curve.scale}
    far = compare(2 * v * rate, "<=", distance**2)
    if isinstance(curve, Limited):
        return "sub_exponential_tail", all_of(far, compare(2 * curve.scale * rate, "<=", distance)), {"c": curve.scale}
    return "sub_gaussian_tail", far, {}


def _tidily(reasoner: Reasoner, goal: Term) -> Fact:
    """Each comparison with its sides cancelled first, which takes the roots out of the square of a radius."""
    facts = []
    for part in conjuncts(goal):
        plain = part.with_args(map(cancelled, part.args))
        there = reasoner.copy()
        there.add(there.prove(plain))
        for old, new in zip(part.args, plain.args, strict=True):
            there.add(there.prove(compare(old, "==", new)))
        facts.append(there.prove(part))
    return inferred(goal, *facts)


def _at_rate(tail: Tail, offer: Tilted, rate: Term, value: Term, reasoner: Reasoner) -> Fact:
    """The conditions come first, since they are what fails if the offer is too weak."""
    growth, there = offer.growth, reasoner.copy()
    distance = tail.level - growth.mean
    name, enough, values = _enough(growth, distance, rate)
    draw_expansions(there, all_of(defined(distance), defined(rate)))
    there.remember(there.within(implication(compare(rate, ">"), all_of(enough, compare(distance, ">"))), _tidily))
    there.remember(there.prove(compare(make("exp", -rate), "<=", value)))

    def at_each_tilt(inner: Reasoner, goal: Term) -> Fact:
        _, bound = ascending(goal)
        return _at_tilt(tail, offer, inner, inner.variables[-1], bound.argument)

    event = make("Lambda", tail.event, tail.outcome)
    return by_lemma(
        there, name, at_each_tilt, U=event, m=growth.mean, v=growth.size, s=tail.level, L=rate, B=value, **values
    )


def _rates(tail: Tail, growth: Growth) -> Iterator[Term]:
    """The best one for Hoeffding's curve. A radius for another has its rate in it, as a logarithm."""
    distance, curve = cancelled(tail.level - growth.mean), growth.curve
    if not isinstance(curve, Limited):
        yield cancelled(distance**2 / (2 * growth.size))
        return
    yield from distinct(part for part in subterms(tail.level) if part.head == "log")[:1]
    yield cancelled(distance**2 / (2 * growth.size + 2 * curve.scale * distance))


def _best_tilts(reasoner: Reasoner, tail: Tail, growth: Growth) -> Iterator[Term]:
    if isinstance(curve := growth.curve, Poisson):
        yield make("log", cancelled(1 + curve.jump * (tail.level - growth.mean) / growth.size)) / curve.jump
    elif isinstance(curve, Formula):
        t = new_tilt(reasoner, growth.at(ONE), tail.level)
        least = make("Inf", make("Tuple", growth.at(t) - t * tail.level, curve.allows(t)), t)
        with suppress(NoAnswer):
            if is_explicit_extreme(least):
                objective = objective_of(reasoner, least)
                yield from map(objective.tidy, filter(objective.seems_allowed, objective.points(ZERO)))


def _own_tilts(reasoner: Reasoner, tail: Tail, growth: Growth, wanted: Term) -> list[Term]:
    """A symbol that stands in the exponent of the bound alone may be the author's tilt."""
    exponents = (part.argument for part in wanted.factors if part.head == "exp")
    names = free_in(exponents) - tail.event.free - growth.at(ONE).free
    symbols = [symbol(name) for name in sorted(names) if sort_of_name(name) == REAL]
    return [t for t in symbols if not reasoner.recall(compare(t, "in")) and reasoner.attempt(compare(t, ">="))]


def _at_given_tilt(tail: Tail, offer: Tilted, tilt: Term, value: Term, reasoner: Reasoner) -> Fact:
    """The tilt may be 0, where the bound is 1."""
    growth, there = offer.growth, reasoner.copy()
    t = new_tilt(there, tilt, value, tail.event)
    allowed, exponent = growth.curve.allows(t), growth.at(t) - t * tail.level
    draw_expansions(there, defined(tail.level - growth.mean))
    there.add(there.prove(compare(make("exp", growth.at(tilt) - tilt * tail.level), "<=", value)))
    there.add(there.prove(compare(tilt, ">=")))
    always = for_every(there, t, allowed, _at_tilt(tail, offer, there.inside(t, allowed), t, exponent))
    goal, positive = compare(tail.chance, "<=", value), compare(tilt, ">")

    def if_positive(inner: Reasoner, _: Term) -> Fact:
        inner.add(at_points(inner, always, [tilt]))
        return inner.prove(goal)

    if there.attempt(positive):
        return if_positive(there, goal)
    there.add(there.within(make("Implies", positive, goal), if_positive))
    values = {"U": make("Lambda", tail.event, tail.outcome), "t": tilt, "B": value}
    return by_law(there, "no_tilt", **values)


def bounds_from(reasoner: Reasoner, tail: Tail, offer: Tilted, wanted: Term | None) -> Iterator[Bound]:
    """Ways to the bound that is wanted; or, with none, the best bounds."""
    if any(tail.level.has(span.variable) for span in tail.ranges):
        return
    for each in weakenings(reasoner, offer):
        growth = each.growth
        has_lemma = not isinstance(growth.curve, Poisson | Formula)
        if has_lemma and wanted is not None:
            yield Bound(wanted, partial(_at_rate, tail, each, logarithm_of(reasoner, wanted, tail.level), wanted))
        for rate in _rates(tail, growth) if has_lemma and wanted is None else ():
            value = exponential(cancelled(-rate))
            yield Bound(value, partial(_at_rate, tail, each, rate, value))
        own = _own_tilts(reasoner, tail, growth, wanted) if wanted is not None else []
        for tilt in islice(chain(own, _best_tilts(reasoner, tail, growth)), _MAX_TILTS):
            value = wanted or make("exp", simplified(growth.at(tilt) - tilt * tail.level))
            yield Bound(value, partial(_at_given_tilt, tail, each, tilt, value))
