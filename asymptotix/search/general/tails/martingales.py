"""Tails of martingales: the bound for one term given the past is that for a variable with nothing given."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from asymptotix.search.general.cases import reopened
from asymptotix.search.general.conditioning.almost_surely import Surely, draw_stated, has_sure_facts
from asymptotix.search.general.conditioning.freezing import FrozenPlace
from asymptotix.search.general.conditioning.processes import past_of, rounds
from asymptotix.search.general.definedness import bound_on
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import Premise, by_law, law_at, statements
from asymptotix.search.general.outcomes import (
    at_outcome,
    event_at,
    is_conditional,
    plain_mean,
    random_parts,
    variable_and_field,
)
from asymptotix.search.general.parts import all_atoms
from asymptotix.search.general.reasoner import CONDITION, STEP, Reasoner
from asymptotix.search.general.specialising import skeleton
from asymptotix.search.general.sums.rewriting import for_every
from asymptotix.search.general.tails.forms import affine, cancelled, exponential, total_of
from asymptotix.search.general.tails.offers import Bound, Growth, Tail, Tilted
from asymptotix.search.general.tails.one_variable import classified, growths_of_one
from asymptotix.search.general.tails.tilts import loosened, new_tilt
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import all_of, bound_by, compare, conjuncts, defined, fresh_like, put
from asymptotix.trusted.language.terms import ONE, ZERO, Term, at, is_infinite, make, split_product, substitute, symbol
from asymptotix.trusted.language.vocabulary.probability import almost_surely, mean_given

_MAX_OFFERS = 3


def _below(reasoner: Reasoner, tail: Tail, value: Term) -> Fact:
    goal = compare(tail.chance, "<=", value)
    return reopened(reasoner, goal).prove(goal)


class _Sum:
    """A tail's variable as a sum of terms. If the tail has a range, the sum runs up to each of its indices."""

    def __init__(self, tail: Tail, span: Span, term: Term, past: Term, whole: Term | None = None) -> None:
        """`whole` is a part of the term that is taken as one variable."""
        self.tail, self.span, self.term, self.past, self.whole = tail, span, term, past, whole
        self.lemma = "maximal_tail" if tail.ranges else "martingale_tail"

    def _place(self, reasoner: Reasoner) -> tuple[Surely, Term]:
        inner = reasoner.inside(self.span.variable, self.span.inside)
        draw_stated(inner, self.term)
        place = Surely(inner, self.term)
        place.assume_given(self.term)
        return place, put(self.term, [self.tail.outcome], [place.outcome])

    def _frozen(self, reasoner: Reasoner) -> tuple[FrozenPlace, Term]:
        (place, term), wholes = self._place(reasoner), []
        given = partial(mean_given, field=self.past, outcome=place.outcome)
        if self.whole is not None:
            wholes.append(whole := put(self.whole, [self.tail.outcome], [place.outcome]))
            trends = (almost_surely(compare(given(whole), op), place.outcome) for op in ("==", "<=", ">="))
            if fact := next(filter(None, (place.outer.attempt(trend, CONDITION) for trend in trends)), None):
                place.assume(Premise.of(fact))
        spoken = [variable_and_field(mean)[0] for mean in self._means_given()]
        moments = all_of(*(defined(given(at_outcome(body, place.outcome))) for body in (term, *spoken)))
        frozen = FrozenPlace(place, self.past, moments, wholes)
        return frozen, frozen.frozen.of(term)

    def _means_given(self) -> Iterator[Term]:
        """The conditional means that the rest of the event adds up, at this sum's index."""
        for total in (part for event in self.tail.given for part in all_atoms(event) if part.head == "Sum"):
            body = at(total.body, total.variable, self.span.variable)
            yield from (part for part in all_atoms(body) if part.head == "MeanGiven")

    def _thawed(self, frozen: FrozenPlace, term: Term) -> Term:
        return put(frozen.frozen.thawed(term), [frozen.frozen.outcome], [self.tail.outcome])

    def _total(self, reasoner: Reasoner, term: Term) -> Term | None:
        """A bound on a sum of means or of variances. If that is random, the event or a condition must give one."""
        outcome, total = self.tail.outcome, total_of(self.span, term)
        scale, core = split_product(total.factors, outcome)
        if core == ONE:
            return total
        for span in self.tail.ranges:
            reasoner, core = (
                reasoner.inside(span.variable, span.inside),
                core.with_args((*core.args[:3], span.variable)),
            )
        bound = bound_on(reasoner.inside(outcome, all_of(*self.tail.given)), core, outcome.free, "<=")
        return bound and cancelled(scale * bound)

    def _by_offer(self, place: int, reasoner: Reasoner, t: Term) -> Fact:
        frozen, term = self._frozen(reasoner)
        offer = next(islice(growths_of_one(frozen.reasoner, term, frozen.frozen.outcome), place, None))
        return frozen.brought_back(loosened(frozen.reasoner, offer.prove(frozen.reasoner, t), offer.growth.at(t)))

    def _by_search(self, growth: Growth, reasoner: Reasoner, t: Term) -> Fact:
        mean = mean_given(make("exp", t * self.term), self.past, self.tail.outcome)
        bound = almost_surely(compare(mean, "<=", make("exp", growth.at(t))), self.tail.outcome)
        return reasoner.inside(self.span.variable, self.span.inside).prove(bound)

    def _as_stated(self, reasoner: Reasoner) -> Iterator[Tilted]:
        """From a bound for each tilt, which cannot be frozen."""
        place, term = self._place(reasoner)
        t = new_tilt(place.there, term)
        sure = (
            each._replace(claim=event_at(each.claim, place.outcome))
            for each in statements(place.outer, ["AlmostSurely"])
        )
        for statement in (each for each in (*statements(place.there, ["Le"]), *sure) if each.claim.head == "Le"):
            mean, bound = statement.claim.args
            if mean.head == "MeanGiven" and bound.head == (body := variable_and_field(mean)[0]).head == "exp":
                for found in filter(None, [statement.fits(body, make("exp", t * term))]):
                    guards = (
                        part.args[0] for part in skeleton(statement.fact.claim)[1].walk() if part.head == "Implies"
                    )
                    own = [g for guard in guards for g in conjuncts(substitute(guard, found)) if g.has(t)]
                    exponent = at_outcome(substitute(bound.argument, found), self.tail.outcome)
                    yield Tilted(growth := classified(place.outer, exponent, own, t), partial(self._by_search, growth))

    def _of_one_term(self, reasoner: Reasoner) -> Iterator[Tilted]:
        """Each proof is of an almost sure bound, inside the range."""
        yield from self._as_stated(reasoner)
        frozen, term = self._frozen(reasoner)
        offers = enumerate(islice(growths_of_one(frozen.reasoner, term, frozen.frozen.outcome), _MAX_OFFERS))
        for place, offer in reversed(list(offers)) if self.tail.given else offers:
            mean, size, curve = offer.growth.mean, offer.growth.size, offer.growth.curve
            if all(self._thawed(frozen, part) == part for part in vars(curve).values() if part is not None):
                growth = Growth(self._thawed(frozen, mean), self._thawed(frozen, size), curve)
                yield Tilted(growth, partial(self._by_offer, place))

    def _proof(self, each: Tilted, total: Growth, reasoner: Reasoner, t: Term) -> Fact:
        i, outcome, growth = self.span.variable, self.tail.outcome, each.growth
        always = for_every(reasoner, i, self.span.inside, each.prove(reasoner, t))
        values = {
            name: bound_by("Lambda", (i, outcome), part) for name, part in (("a", growth.mean), ("v", growth.size))
        }
        values |= {"t": t, "c": growth.curve.at(t), "M": total.mean, "V": total.size, "s": self.tail.level}
        values |= rounds(self.span, self.term, self.past, outcome) | {"U": make("Lambda", self.tail.event, outcome)}
        return reasoner.discharged(law_at(reasoner, self.lemma, **values), always)

    def by_growths(self, reasoner: Reasoner) -> Iterator[Tilted]:
        for each in self._of_one_term(reasoner):
            curve = each.growth.curve
            if not any(part.has(self.span.variable) for part in vars(curve).values() if part is not None):
                mean, size = self._total(reasoner, each.growth.mean), self._total(reasoner, each.growth.size)
                if mean is not None and size is not None:
                    yield Tilted(total := Growth(mean, size, curve), partial(self._proof, each, total))

    def _compensated(self, t: Term, value: Term, reasoner: Reasoner) -> Fact:
        i, outcome, there = self.span.variable, self.tail.outcome, reasoner.copy()
        values = dict.fromkeys("av", bound_by("Lambda", (i, outcome), ZERO)) | dict.fromkeys("cMV", ZERO)
        values |= rounds(self.span, self.term, self.past, outcome) | {"U": make("Lambda", self.tail.event, outcome)}
        tame = almost_surely(compare(mean_given(make("exp", t * self.term), self.past, outcome), "<=", 1), outcome)
        with there.at_exactly(STEP):
            there.add(there.prove(self.span.everywhere(tame)))
        there.add(by_law(there, self.lemma, **values, t=t, s=self.tail.level))
        return _below(there, self.tail, value)

    def as_compensated(self) -> Iterator[Bound]:
        """The terms may have their variances taken off already, for a tilt that the level shows."""
        level = self.tail.level
        if len(affine(self.term, self.tail.outcome)[0]) > 1 or level.head == "log":
            for logarithm in [factor for factor in level.factors if factor.head == "log"][:1] or [level]:
                value = exponential(-logarithm)
                yield Bound(value, partial(self._compensated, cancelled(logarithm / level), value))


def _first_index(reasoner: Reasoner, member: Term, others: list[Term]) -> Term | None:
    """That of another term of the sequence in the variable, or of one whose value is given."""
    stated = (each.claim.args[0] for each in statements(reasoner, ["Eq"]) if len(each.variables) == 1)
    calls = (call for call in (*others, *stated) if call.head == "Call" and call.args[0] == member.args[0])
    return next((call.args[1] for call in calls if call.args[1].integer is not None), None)


def _sums(reasoner: Reasoner, tail: Tail) -> Iterator[_Sum]:
    outcome, variable = tail.outcome, tail.variable
    end, lasts = [span.variable for span in tail.ranges], [span.outer[-1] for span in tail.ranges]
    if variable.head == "Sum" and Span.of(variable).is_finite_sum and end in ([], [variable.ends[1]]):
        span = reasoner.span_of(variable)
        term, span = span.body(variable), Span("Sum", span.variable, (variable.ends[0], *(lasts or variable.ends[1:])))
        if not any(map(term.has, end)) and (past := past_of(reasoner, span, term)) is not None:
            yield _Sum(tail, span, term, past)
        return
    pairs, _ = affine(variable, outcome)
    members = [part for _, part in pairs if part.head == "Call" and len(part.args) == 3]
    for scale, member in (pair for pair in pairs if pair[1] in members and pair[1].args[1].integer is None):
        if (first := _first_index(reasoner, member, members)) is not None and end in ([], [member.args[1]]):
            (i,) = fresh_like([symbol("i")], reasoner.names | tail.event.free | variable.free)
            span = Span("Sum", i, (first + 1, *(lasts or member.args[1:2])))
            later, earlier = (member.with_args((member.args[0], index, outcome)) for index in (i, i - 1))
            if (past := past_of(reasoner, span, later)) is not None:
                yield _Sum(tail, span, scale * (later - earlier), past, later - earlier)


def _maximal(name: str, tail: Tail, past: Term, value: Term, reasoner: Reasoner) -> Fact:
    (span,), outcome, there = tail.ranges, tail.outcome, reasoner.copy()
    k, (first, last) = span.variable, span.outer
    values = {"W": bound_by("Lambda", (k, outcome), tail.variable), "G": make("Lambda", at(past, k, k - 1), k)}
    values |= {"a": tail.level, "m": first} | ({} if is_infinite(last) else {"n": last})
    there.add(fact := by_law(there, name, **values))
    if name == "doob":  # its mean is over the event alone
        there.add(there.prove(compare(fact.claim.args[1], "<=", plain_mean(at(tail.variable, k, last), outcome))))
    return _below(there, tail, value)


def _may_rise(reasoner: Reasoner, member: Term) -> bool:
    claims = (fact.claim for fact in (*reasoner.others, *reasoner.universals) if fact.claim.has(member.args[0]))
    return any(part.head == "Ge" and part.args[0].head == "MeanGiven" for claim in claims for part in claim.walk())


def _by_crossing(reasoner: Reasoner, tail: Tail) -> Iterator[Bound]:
    """Ville's inequality, by the mean of the first term; and Doob's, by that of the last."""
    (span,), outcome = tail.ranges, tail.outcome
    k, (first, last) = span.variable, span.outer
    steps = Span("Sum", k, (first, last if is_infinite(last) else last - 1))
    if tail.given or tail.level.has(k) or (past := past_of(reasoner, steps, at(tail.variable, k, k + 1))) is None:
        return
    lemmas = [("ville_for_ever", first)] if is_infinite(last) else [("ville", first), ("doob", last)]
    is_falling = tail.variable.head == "Call" and not _may_rise(reasoner, tail.variable)
    for name, index in lemmas if is_falling else reversed(lemmas):
        value = plain_mean(at(tail.variable, k, index), outcome) / tail.level
        yield Bound(value, partial(_maximal, name, tail, past, value))


def of_tail(reasoner: Reasoner, tail: Tail) -> Iterator[Bound | Tilted]:
    if (
        tail.ranges[1:]
        or any(span.head != "Sum" for span in tail.ranges)
        or not random_parts(tail.variable, tail.outcome)
    ):
        return
    if not has_sure_facts(reasoner) and not is_conditional(tail.variable):
        return
    if tail.ranges and tail.variable.head != "Sum":
        yield from _by_crossing(reasoner, tail)
    for total in _sums(reasoner, tail) if all(span.is_finite for span in tail.ranges) else ():
        yield from total.by_growths(reasoner)
        yield from total.as_compensated()
