"""Inequalities between a few means: those of Cauchy and Schwarz, Hölder, Lyapunov, Jensen and Popoviciu, and the
moments of a sub-Gaussian variable. Floating point picks those that the goal needs, and only they are proved."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations

from asymptotix.errors import NoAnswer
from asymptotix.search.general.cases import reopened
from asymptotix.search.general.definedness import bound_on
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.events import is_chance
from asymptotix.search.general.linear.statements import INEQUALITIES, Premise, by_law, statements
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.outcomes import plain_mean
from asymptotix.search.general.parts import atoms_of, distinct, replaced
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.closing import by_helpful
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.search.general.sums.weights import hoelder_between
from asymptotix.search.general.tails.forms import cancelled, scaled_part
from asymptotix.search.general.tails.maxima import sub_gaussian
from asymptotix.search.general.tails.offers import Growth
from asymptotix.search.general.tails.stated import range_of_values
from asymptotix.search.general.tails.sums import has_families, value_of
from asymptotix.search.general.tails.tilts import by_lemma, loosened
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import TRUE, all_of, compare, conjuncts, negation, shape
from asymptotix.trusted.language.sorts import CHANCE, REAL
from asymptotix.trusted.language.terms import ONE, Term, make

_MAX_MEANS = 4
_DONE = ("inequalities between means",)


def _means_in(term: Term) -> list[Term]:
    return [
        atom for atom in atoms_of(term) if atom.head == "Mean" and atom.outer == (CHANCE,) and sort_of(atom) == REAL
    ]


def _root(term: Term) -> Term | None:
    """A term whose square this is, up to its sign."""
    base, exponent = term.base_and_exponent
    if term.head == "Indicator":
        return term
    if exponent.integer is not None and exponent.integer > 0 and exponent.integer % 2 == 0:
        return base ** (exponent / 2)
    return None


def _sizes(term: Term) -> set[object]:
    """The factors, without regard to signs and indicators."""
    if term.head in ("mul", "Abs", "dot", "norm"):
        return set[object]().union(*map(_sizes, term.args))
    return set() if term.head == "Indicator" or term.value is not None else {shape(term)}


def _cauchy_schwarz(reasoner: Reasoner, span: Span, means: list[Term]) -> Iterator[Premise]:
    roots = {mean: root for mean in means if (root := _root(span.body(mean))) is not None} | {span.over(ONE): ONE}
    for (first, u), (second, v) in combinations(roots.items(), 2):
        for middle in (mean for mean in means if mean not in (first, second)):
            if _sizes(span.body(middle)) == _sizes(u * v) and not is_chance(middle):
                claim = compare(middle**2, "<=", first if v == ONE else first * second)
                yield Premise(claim, partial(_by_cauchy_schwarz, reasoner, middle, first, second, claim))


def _by_cauchy_schwarz(reasoner: Reasoner, middle: Term, first: Term, second: Term, claim: Term) -> Fact:
    there = reopened(reasoner, claim)
    there.add(there.apply(measures.cauchy_schwarz, middle, first, second, ONE))
    return there.prove(claim)


def _by_size(reasoner: Reasoner, span: Span, mean: Term) -> Iterator[Premise]:
    """The mean size of a sum, from its second moment."""
    body = span.body(mean)
    if body.head in ("Abs", "norm") and any(part.head == "Sum" for part in body.walk()) and has_families(reasoner):
        square = span.over((body.argument if body.head == "Abs" else body) ** 2)
        rewriting = Rewriting(reasoner, square)
        rewriting.exhaust(value_of)
        if rewriting.has_moved:
            yield Premise.of(reasoner.remember(rewriting.link))
            claim = compare(mean**2, "<=", square)
            yield Premise(claim, partial(_by_cauchy_schwarz, reasoner, mean, square, span.over(ONE), claim))


def _of_square(reasoner: Reasoner, span: Span, mean: Term) -> Iterator[Premise]:
    outcome, (base, exponent) = span.variable, span.body(mean).base_and_exponent
    if exponent.integer != 2 or base.head == "norm":
        return
    scale, core, shift = scaled_part(base, outcome)
    centre, variable = plain_mean(core, outcome), make("Lambda", core, outcome)
    if scale == ONE and shape(base) == shape(core - centre):
        low, high = range_of_values(reasoner, core, outcome)
        if low is not None and high is not None:
            for bound in ((centre - low) * (high - centre), (high - low) ** 2 / 4):
                claim = compare(mean, "<=", bound)
                yield Premise(claim, partial(_by_popoviciu, reasoner, claim, variable, low, high))
            return
    is_stated = any(part.head == "exp" for each in statements(reasoner, ("Le", "Ge")) for part in each.claim.walk())
    if is_stated and (offer := sub_gaussian(reasoner, core, outcome)):
        growth = offer.growth
        bias = cancelled(scale * growth.mean + replaced(shift, centre, growth.mean))
        claim = compare(mean, "<=", cancelled(scale**2 * growth.size + bias**2))
        yield Premise(claim, partial(_of_sub_gaussian, reasoner, claim, core, growth, outcome))


def _by_popoviciu(reasoner: Reasoner, claim: Term, variable: Term, low: Term, high: Term) -> Fact:
    there = reasoner.copy()
    there.add(by_law(there, "popoviciu", X=variable, a=low, b=high))
    return there.prove(claim)


def _of_sub_gaussian(reasoner: Reasoner, claim: Term, core: Term, growth: Growth, outcome: Term) -> Fact:
    there, centred = reopened(reasoner, claim), core - growth.mean

    def at_tilt(inner: Reasoner, goal: Term) -> Fact:
        for link in conjuncts(goal):
            mean, bound = link.args
            side = inner.span_of(mean)
            if (offer := sub_gaussian(inner, side.body(mean).argument, side.variable)) is None:
                raise NoAnswer("a tail may be heavy")
            inner.add(loosened(inner, offer.prove(inner, ONE), bound.argument))
        return inner.prove(goal)

    there.add(by_lemma(there, "sub_gaussian_variance", at_tilt, X=make("Lambda", centred, outcome), v=growth.size))
    return there.prove(claim)


def _truncated(reasoner: Reasoner, span: Span, mean: Term, means: list[Term]) -> Iterator[Premise]:
    """A moment beyond a level, from a higher one."""
    match sorted(span.body(mean).factors, key=lambda factor: factor.head == "Indicator"):
        case [power, Term(head="Indicator", args=(event,))] if event.head in INEQUALITIES:
            (level, size), (base, k) = ascending(event), power.base_and_exponent
            for other in means if shape(size) == shape(base) and not level.has(span.variable) else ():
                own, p = span.body(other).base_and_exponent
                if shape(own) == shape(base):
                    parts = {"U": event, "X": base, "Y": span.body(mean)}
                    values = {name: make("Lambda", part, span.variable) for name, part in parts.items()}
                    prove = partial(by_law, reasoner, "truncated_moment", **values, a=level, k=k, p=p)
                    yield Premise(compare(mean, "<=", other / level ** (p - k)), prove)


def _on_events(reasoner: Reasoner, span: Span, mean: Term, chances: list[Term]) -> Iterator[Premise]:
    """A variable that has one bound on an event, and another off it."""
    outcome, variable = span.variable, span.body(mean)
    for chance in chances:
        event = span.body(chance).argument
        places = [reasoner.inside(outcome, each) for each in (event, negation(event))]
        a, b = (bound_on(there, variable, outcome.free, "<=") for there in places)
        if event.head in INEQUALITIES:
            low, high = ascending(event)
            a, b = high if shape(low) == shape(variable) else a, low if shape(high) == shape(variable) else b
        if a is not None and b is not None and a != b and not (a.has(outcome) or b.has(outcome)):
            draw_facts(anywhere := reasoner.inside(outcome, TRUE), variable)
            yield from (Premise.of(fact) for end in (a, b) if (fact := anywhere.attempt(compare(end, ">="))))
            values = {"U": make("Lambda", event, outcome), "X": make("Lambda", variable, outcome), "a": a, "b": b}
            for claim in (
                compare(mean, "<=", a * chance + b * (1 - chance)),
                compare(chance, ">="),
                compare(chance, "<=", 1),
            ):
                yield Premise.by_law(reasoner, "on_good_event", claim, **values)


def by_inequalities_of_means(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.head not in ("Le", "Ge") or _DONE in reasoner.done or reasoner.shared.proves_a_lemma:
        return None
    if not (own := _means_in(goal)):
        return None
    there = reasoner.copy()
    there.done.add(_DONE)
    there.names |= goal.free
    there.goals.append(goal)
    span, names = there.span_of(own[0]), all_of(*(compare(mean, "==") for mean in own)).free - CHANCE.free
    there.names |= span.variable.free
    stated = (mean for fact in there.comparisons for mean in _means_in(fact.claim) if mean.free & names)
    means = distinct([*own, *stated])[:_MAX_MEANS]
    premises = list(_cauchy_schwarz(there, span, means))
    with there.at_most(CONDITION):
        for mean in own:
            with suppress(NoAnswer):
                premises += [*_of_square(there, span, mean), *_by_size(there, span, mean)]
                premises += _truncated(there, span, mean, means)
        small, _ = ascending(goal)
        if own == [small] and not is_chance(small):
            chances = (mean for fact in there.comparisons for mean in _means_in(fact.claim) if is_chance(mean))
            premises += _on_events(there, span, small, distinct(chances)[:2])
    powers = (part.exponent for part in goal.walk() if part.head == "pow")
    if any(exponent.integer is None for exponent in powers) and len(means) > 1:
        premises += hoelder_between(there, span, means)
    return by_helpful(there, goal, premises) if premises else None
