"""The mean of the largest of finitely many sub-Gaussian variables, which need not be independent: Massart's lemma."""

from collections.abc import Iterator

from asymptotix.errors import NoAnswer
from asymptotix.search.general.comparisons import as_excess
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import by_law, law_at
from asymptotix.search.general.parts import distinct, gathered, linear_in, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.sums.rewriting import for_every
from asymptotix.search.general.tails.concentration import closed
from asymptotix.search.general.tails.forms import cancelled, count_of, sign_of, span_from
from asymptotix.search.general.tails.growths import growths
from asymptotix.search.general.tails.offers import Gaussian, Growth, Tilted, mean_of
from asymptotix.search.general.tails.tilts import by_lemma, loosened
from asymptotix.trusted.language.propositions import bound_by, compare, conjuncts, defined
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make


def sub_gaussian(reasoner: Reasoner, term: Term, outcome: Term) -> Tilted | None:
    return next((offer for offer in growths(reasoner, term, outcome) if offer.growth.curve == Gaussian()), None)


def integrable(reasoner: Reasoner, term: Term, outcome: Term, name: str = "integrable_by_mgf") -> Fact:
    """From the means of its exponentials."""
    if name == "integrable_by_mgf" and (fact := reasoner.attempt(defined(mean_of(term, outcome)))):
        return fact
    there = reasoner.copy()
    for side in (term, -term):
        if (offer := sub_gaussian(there, side, outcome)) is None:
            raise NoAnswer("a tail may be heavy")
        there.add(offer.prove(there, ONE))
    return by_law(there, name, X=make("Lambda", term, outcome))


def member_of(reasoner: Reasoner, members: Term) -> Term:
    for own, point in (fact.claim.args for fact in reasoner.others if fact.claim.head == "Carries"):
        if own == members:
            return point
    raise NoAnswer("the set may be empty")


def _is_mean_of_maximum(term: Term) -> bool:
    return term.head == "Mean" and term.outer == (CHANCE,) and term.body.head == "Sup"


class _Maximum:
    """The largest of some variables, or of their sizes."""

    def __init__(self, reasoner: Reasoner, mean: Term) -> None:
        chance = reasoner.span_of(mean)
        self.outcome, self.largest = chance.variable, chance.body(mean)
        self.reasoner = reasoner.copy()
        self.reasoner.names |= self.outcome.free
        x, self.value, inside = self.reasoner.opened(self.largest)
        span = span_from(x, conjuncts(inside))
        if span is None or not span.is_finite:
            raise NoAnswer("the range may be infinite")
        self.member = span.outer[0] if span.head == "Sum" else member_of(reasoner, span.measure)
        self.span, self.inner = span, self.reasoner.inside(x, span.inside)
        self.core = self.value.argument if self.value.head == "Abs" else self.value
        sides = (self.core, -self.core) if self.value.head == "Abs" else (self.core,)
        self.offers = [offer for side in sides if (offer := sub_gaussian(self.inner, side, self.outcome))]
        if len(self.offers) < len(sides):
            raise NoAnswer("the variables may not be sub-Gaussian")
        self.count = len(sides) * count_of(span)

    def uniform_growths(self, wanted: Term) -> Iterator[Growth]:
        """Where the variance proxy depends on the index, the bound says how large it may be."""
        growth, x = self.offers[0].growth, self.span.variable
        mean = ZERO if growth.mean.has(x) or self.offers[1:] else growth.mean
        if not growth.size.has(x):
            yield Growth(mean, growth.size)
            return
        for logarithm in distinct(part for part in subterms(wanted) if part.head == "log")[:1]:
            yield Growth(mean, cancelled(cancelled(wanted - mean) ** 2 / (2 * logarithm)))

    def _lemma(self, reasoner: Reasoner, name: str, each: Fact, **values: Term) -> Fact:
        span, x = self.span, self.span.variable
        ends = {"N": span.measure} if span.head == "Mean" else dict(zip("mn", span.outer, strict=True))
        ends["k"] = self.member
        variables = bound_by("Lambda", (x, self.outcome), self.value)
        theorem = law_at(reasoner, name + ("_over_set" if span.head == "Mean" else ""), X=variables, **ends, **values)
        return reasoner.discharged(theorem, for_every(reasoner, x, span.inside, each))

    def _at_tilt(self, growth: Growth, reasoner: Reasoner, _: Term) -> Fact:
        t = reasoner.variables[-1]
        inner, exponent = reasoner.inside(self.span.variable, self.span.inside), growth.at(t)
        facts = [loosened(inner, offer.prove(inner, t), exponent) for offer in self.offers]
        bound = len(facts) * make("exp", exponent)
        if facts[1:]:
            theorem = law_at(inner, "mgf_of_size", X=make("Lambda", self.core, self.outcome), t=t, c=exponent)
            facts = [inner.discharged(theorem, *facts)]
        reasoner.add(self._lemma(reasoner, "mgf_of_maximum", *facts, t=t, b=bound))
        return reasoner.prove(_)

    def bounded(self, growth: Growth, wanted: Term) -> Fact:
        there, rate = self.reasoner.copy(), make("log", self.count)
        distance = wanted - growth.mean
        far = compare(2 * growth.size * rate, "<=", cancelled(distance**2))
        there.add(there.prove(compare(self.count, ">=", 1)))
        there.add(there.prove(far))
        there.add(there.prove(compare(distance, ">=")))
        inner = there.inside(self.span.variable, self.span.inside)
        inner.remember(integrable(inner, self.core, self.outcome))
        there.add(self._lemma(there, "integrable_maximum", inner.prove(defined(mean_of(self.value, self.outcome)))))
        values = {"m": growth.mean, "v": growth.size, "K": self.count, "B": wanted, "q": far.args[1]}
        largest = make("Lambda", self.largest, self.outcome)
        return by_lemma(
            there, "mean_by_mgf", lambda inner, goal: self._at_tilt(growth, inner, goal), X=largest, **values
        )


def by_maximal_inequality(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.head not in ("Le", "Ge") or reasoner.shared.proves_a_lemma:
        return None
    excess, _ = as_excess(goal)
    pairs, rest = linear_in(excess, _is_mean_of_maximum)
    if len(pairs := gathered(pairs)) != 1 or not any(part.head == "log" for part in subterms(rest)):
        return None
    (scale, mean), there = pairs[0], reasoner.copy()
    there.names |= goal.free
    with there.at_most(CONDITION):
        if sign_of(there, scale) >= 0:
            return None
        maximum, wanted = _Maximum(there, mean), rest / -scale
        for growth in maximum.uniform_growths(wanted):
            there.add(maximum.bounded(growth, wanted))
            return closed(there, goal)
    return None
