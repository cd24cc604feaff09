"""A bound on a probability: the event is covered by tails, and their bounds are added up.

The bound that is wanted is first shared out equally. If that fails, each tail gets its best bound, and their total is
compared with the goal.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.cases import reopened
from asymptotix.search.general.comparisons import as_excess
from asymptotix.search.general.facts import Fact, by
from asymptotix.search.general.linear.events import is_chance
from asymptotix.search.general.linear.statements import by_law, law_at
from asymptotix.search.general.outcomes import chance_of, new_outcome
from asymptotix.search.general.parts import atoms_of, gathered, linear_in
from asymptotix.search.general.reasoner import CONDITION, STEP, Reasoner
from asymptotix.search.general.sums.rewriting import for_every
from asymptotix.search.general.tails.covers import Cover, Covers, implied
from asymptotix.search.general.tails.forms import cancelled, count_of
from asymptotix.search.general.tails.identical import draw_first_member
from asymptotix.search.general.tails.offers import Bound, Piece, Tail
from asymptotix.search.general.tails.providers import PROVIDERS
from asymptotix.search.general.tails.stated import stated_bounds
from asymptotix.search.general.tails.tilts import bounds_from
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import any_of, bound_by, compare, fresh_like, negation, put, shape
from asymptotix.trusted.language.terms import BINDING, ONE, Term, add, at, make, mul, symbol

_MAX_BOUNDS = 4
INSIDE = ("tails",)


def _offered(reasoner: Reasoner, piece: Piece, wanted: Term | None) -> Iterator[Bound]:
    """A bound that an offer gives whatever is wanted may be another."""
    if wanted is not None and shape(wanted) == shape(piece.chance):
        yield Bound(wanted, lambda there: there.prove(compare(wanted, "<=", wanted)))
    yield from stated_bounds(reasoner, piece.event, piece.outcome)
    for provider in PROVIDERS if isinstance(piece, Tail) else ():
        assert isinstance(piece, Tail)
        with suppress(NoAnswer):
            for offer in provider(reasoner, piece):
                yield from [offer] if isinstance(offer, Bound) else bounds_from(reasoner, piece, offer, wanted)
    if piece.ranges:
        yield from _of_union(reasoner, piece, wanted)


def _share(span: Span, wanted: Term | None) -> Term | None:
    """The term of a sum over the range, or an equal part."""
    if wanted is None:
        return None
    for total in (factor for factor in wanted.factors if span.matches(factor) and factor.body != ONE):
        return mul(*(factor for factor in wanted.factors if factor is not total), span.body(total))
    return cancelled(wanted / count_of(span)) if span.is_finite else None


def _of_union(reasoner: Reasoner, piece: Piece, wanted: Term | None) -> Iterator[Bound]:
    span, *inner = piece.ranges
    x, each = span.variable, replace(piece, ranges=tuple(inner))
    share = _share(span, wanted)
    if wanted is not None and share is None:
        return

    def prove(bound: Bound, outer: Reasoner) -> Fact:
        always = for_every(outer, x, span.inside, bound.prove(outer.inside(x, span.inside)))
        values = {"A": bound_by("Lambda", (x, piece.outcome), each.event), "b": make("Lambda", bound.value, x)}
        if span.head == "Mean":
            return outer.discharged(law_at(outer, "union_over_set", **values, N=span.measure), always)
        first, last = span.outer
        if span.is_finite:
            return outer.discharged(law_at(outer, "union_over_range", **values, m=first, n=last), always)
        return outer.discharged(law_at(outer, "union_over_series", **values, m=first), always)

    for bound in _bounds(reasoner.inside(x, span.inside), each, share):
        yield Bound(span.over(bound.value), partial(prove, bound))


def _compared(reasoner: Reasoner, value: Term, wanted: Term) -> Fact:
    """A bound with sums or means in it may take a whole step."""
    with reasoner.at_exactly(STEP if atoms_of(value) else CONDITION):
        return reasoner.prove(compare(value, "<=", wanted))


def _below(chance: Term, bound: Bound, wanted: Term, reasoner: Reasoner) -> Fact:
    """The comparison comes first, since it is what fails if the bound is too weak."""
    if shape(bound.value) == shape(wanted):
        return bound.prove(reasoner)
    there = reasoner.copy()
    there.add(_compared(there, bound.value, wanted))
    there.add(bound.prove(there))
    return closed(there, compare(chance, "<=", wanted))


def closed(reasoner: Reasoner, goal: Term) -> Fact:
    if (fact := reasoner.recall(goal) or linearly(reasoner, goal) or settle(reasoner, goal, quickly)) is None:
        raise NoAnswer("the bounds do not add up")
    return fact


def _bounds(reasoner: Reasoner, piece: Piece, wanted: Term | None) -> Iterator[Bound]:
    """If a bound is wanted, just that one, with each offer as a way to it."""
    if wanted is None:
        yield from islice(_offered(reasoner, piece, None), _MAX_BOUNDS)
        return
    offers = _offered(reasoner, piece, wanted)
    if (first := next(offers, None)) is None:
        return

    def prove(there: Reasoner) -> Fact:
        with suppress(NoAnswer):
            return _below(piece.chance, first, wanted, there)
        for bound in offers:
            with suppress(NoAnswer):
                return _below(piece.chance, bound, wanted, there)
        raise NoAnswer(f"no tail bound gives {there.text(wanted)}")

    yield Bound(wanted, prove)


def _added_up(reasoner: Reasoner, event: Term, cover: Cover, bounds: Sequence[Bound]) -> None:
    """Adds the facts from which the total of the bounds follows."""
    outcome, events = cover.pieces[0].outcome, [piece.event for piece in cover.pieces]
    for bound in bounds:
        reasoner.add(bound.prove(reasoner))
    for place in range(1, len(events)):
        u, v, w = (
            make("Lambda", any_of(*part), outcome) for part in (events[: place + 1], events[:place], [events[place]])
        )
        reasoner.add(by_law(reasoner, "either_event", U=u, V=v, W=w))
    if shape(event) != shape(cover.union):
        there = reasoner.copy()
        there.variables.append(outcome)
        always = Fact.of(by(deduction.generalisation, implied(there, event, cover.prove).theorem(), outcome))
        u, v = (make("Lambda", each, outcome) for each in (event, cover.union))
        reasoner.add(reasoner.discharged(law_at(reasoner, "inclusion", U=u, V=v), always))


def _shares(cover: Cover, wanted: Term) -> Iterator[Sequence[Term | None]]:
    count = len(cover.pieces)
    if count > 1 and len(wanted.summands) == count:
        yield wanted.summands
    else:
        yield [wanted / count] * count
    yield [None] * count


def _covers(reasoner: Reasoner, event: Term, outcome: Term) -> Iterator[Cover]:
    return Covers(outcome, lambda there, part: any(stated_bounds(there, part, outcome))).of(reasoner, event)


def _total(event: Term, cover: Cover, bounds: Sequence[Bound], reasoner: Reasoner) -> Fact:
    there = reasoner.copy()
    _added_up(there, event, cover, bounds)
    return closed(there, compare(chance_of(event, cover.pieces[0].outcome), "<=", add(*(b.value for b in bounds))))


def best_bounds(reasoner: Reasoner, event: Term, outcome: Term) -> Iterator[Bound]:
    """Bounds on the probability of an event, where none is wanted."""
    for cover in _covers(reasoner, event, outcome):
        for bounds in zip(*(_bounds(reasoner, piece, None) for piece in cover.pieces), strict=False):
            yield Bound(add(*(bound.value for bound in bounds)), partial(_total, event, cover, bounds))


def bounded_chance(reasoner: Reasoner, event: Term, outcome: Term, wanted: Term) -> Fact | None:
    """That the probability of an event is at most what is wanted."""
    goal = compare(chance_of(event, outcome), "<=", wanted)
    for cover in _covers(reasoner, event, outcome):
        for shares in _shares(cover, wanted):
            ways = (_bounds(reasoner, piece, share) for piece, share in zip(cover.pieces, shares, strict=True))
            is_offered = False
            for bounds in zip(*ways, strict=False):
                there, is_offered = reasoner.copy(), True
                with suppress(NoAnswer):
                    there.add(_compared(there, add(*(bound.value for bound in bounds)), wanted))
                    _added_up(there, event, cover, bounds)
                    return closed(there, goal)
            if not is_offered and all(span.is_finite for piece in cover.pieces for span in piece.ranges):
                break
    return None


def by_concentration(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.head not in ("Le", "Ge") or INSIDE in reasoner.done or reasoner.shared.proves_a_lemma:
        return None
    excess, _ = as_excess(goal)
    pairs, rest = linear_in(excess, is_chance)
    match gathered(pairs):
        case [(Term(value=scale), chance)] if scale is not None:
            pass
        case _:
            return None
    there, outcome = reopened(reasoner, goal), new_outcome(reasoner, goal)
    there.done.add(INSIDE)
    there.names |= goal.free | outcome.free
    there.goals.append(goal)
    draw_first_member(there)
    event = _without_index_t(put(chance.body.argument, [chance.variable], [outcome]), there.names)
    wanted = rest / -scale if scale < 0 else 1 + rest / scale
    with there.at_most(CONDITION):
        if (fact := bounded_chance(there, event if scale < 0 else negation(event), outcome, _tidy(wanted))) is None:
            return None
        there.add(fact)
        if scale > 0:
            u, v = (make("Lambda", each, outcome) for each in (event, negation(event)))
            there.add(by_law(there, "complement", U=u, V=v))
        return closed(there, goal)


def _without_index_t(term: Term, taken: Iterable[str]) -> Term:
    """The lemmas call their tilt t, and their proofs go under the binders of the event."""
    if term.head in BINDING and term.variable == symbol("t"):
        (index,) = fresh_like([symbol("i")], {*taken, *term.free, *term.body.free})
        term = term.with_args((at(term.body, term.variable, index), index, *term.args[2:]))
    return term.with_args(_without_index_t(arg, taken) for arg in term.args)


def _tidy(term: Term) -> Term:
    """With signs multiplied into brackets, so that 1 - (1 - delta) is delta."""
    parts = []
    for summand in term.summands:
        match summand.factors:
            case (Term(head="number") as scale, Term(head="add") as inner):
                parts += [_tidy(scale * part) for part in inner.args]
            case _:
                parts.append(summand)
    return add(*parts)
