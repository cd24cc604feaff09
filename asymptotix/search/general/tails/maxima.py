"""The mean of the largest of finitely many sub-Gaussian variables, which need not be independent: Massart's lemma."""

from collections.abc import Iterator

from asymptotix.errors import NoAnswer
from asymptotix.search.general.cases import reopened
from asymptotix.search.general.comparisons import as_excess
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import by_law, law_at
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.outcomes import plain_mean
from asymptotix.search.general.parts import atoms_of, distinct, gathered, linear_in, monomials, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.sums.rewriting import Rewriting, for_every
from asymptotix.search.general.tails.concentration import closed
from asymptotix.search.general.tails.forms import cancelled, count_of, scaled_part, sign_of, span_from
from asymptotix.search.general.tails.growths import growths
from asymptotix.search.general.tails.offers import Gaussian, Growth, Tilted, is_plain_mean
from asymptotix.search.general.tails.stated import spoken_means
from asymptotix.search.general.tails.tilts import by_lemma, loosened
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import bound_by, compare, conjuncts, defined
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make


def sub_gaussian(reasoner: Reasoner, term: Term, outcome: Term) -> Tilted | None:
    return next((offer for offer in growths(reasoner, term, outcome) if offer.growth.curve == Gaussian()), None)


def integrable(reasoner: Reasoner, term: Term, outcome: Term) -> Fact:
    """If need be, from the means of its exponentials."""
    if fact := reasoner.attempt(defined(plain_mean(term, outcome))):
        return fact
    there = reasoner.copy()
    for side in (term, -term):
        if (offer := sub_gaussian(there, side, outcome)) is None:
            raise NoAnswer("a tail may be heavy")
        there.add(offer.prove(there, ONE))
    return by_law(there, "integrable_by_mgf", X=make("Lambda", term, outcome))


def member_of(reasoner: Reasoner, members: Term) -> Term:
    for own, point in (fact.claim.args for fact in reasoner.others if fact.claim.head == "Carries"):
        if own == members:
            return point
    raise NoAnswer("the set may be empty")


def _is_mean_of_maximum(term: Term) -> bool:
    return term.head == "Mean" and term.outer == (CHANCE,) and term.body.head == "Sup"


class _Largest:
    """The largest of finitely many variables."""

    def __init__(self, reasoner: Reasoner, largest: Term, outcome: Term) -> None:
        self.reasoner, self.largest, self.outcome = reasoner.copy(), largest, outcome
        self.reasoner.names |= outcome.free
        x, self.value, inside = self.reasoner.opened(largest)
        span = span_from(x, conjuncts(inside))
        if span is None or not span.is_finite:
            raise NoAnswer("the range may be infinite")
        self.member = span.outer[0] if span.head == "Sum" else member_of(reasoner, span.measure)
        self.span, self.inner = span, self.reasoner.inside(x, span.inside)

    def lemma(self, reasoner: Reasoner, name: str, each: Fact, **values: Term) -> Fact:
        """`each` meets its condition on one variable."""
        span, x = self.span, self.span.variable
        ends = {"N": span.measure} if span.head == "Mean" else dict(zip("mn", span.outer, strict=True))
        variables, name = bound_by("Lambda", (x, self.outcome), self.value), name + "_over_set" * ("N" in ends)
        theorem = law_at(reasoner, name, X=variables, k=self.member, **ends, **values)
        return reasoner.discharged(theorem, for_every(reasoner, x, span.inside, each))

    def integrability(self) -> Fact:
        core = self.value.argument if self.value.head == "Abs" else self.value
        self.inner.remember(integrable(self.inner, core, self.outcome))
        return self.lemma(
            self.reasoner, "integrable_maximum", self.inner.prove(defined(plain_mean(self.value, self.outcome)))
        )


class _Maximum(_Largest):
    """The variables, or those of which they are the sizes, are sub-Gaussian."""

    def __init__(self, reasoner: Reasoner, largest: Term, outcome: Term) -> None:
        super().__init__(reasoner, largest, outcome)
        self.core = self.value.argument if self.value.head == "Abs" else self.value
        sides = (self.core, -self.core) if self.value.head == "Abs" else (self.core,)
        self.offers = [offer for side in sides if (offer := sub_gaussian(self.inner, side, self.outcome))]
        if len(self.offers) < len(sides):
            raise NoAnswer("the variables may not be sub-Gaussian")
        self.count = len(sides) * count_of(self.span)

    def uniform_growths(self, wanted: Term) -> Iterator[Growth]:
        """Where the variance proxy depends on the index, the bound says how large it may be."""
        growth, x = self.offers[0].growth, self.span.variable
        mean = ZERO if growth.mean.has(x) or self.offers[1:] else growth.mean
        if not growth.size.has(x):
            yield Growth(mean, growth.size)
            return
        for logarithm in distinct(part for part in subterms(wanted) if part.head == "log")[:1]:
            yield Growth(mean, cancelled(cancelled(wanted - mean) ** 2 / (2 * logarithm)))

    def _at_tilt(self, growth: Growth, reasoner: Reasoner, goal: Term) -> Fact:
        t = reasoner.variables[-1]
        inner, exponent = reasoner.inside(self.span.variable, self.span.inside), growth.at(t)
        facts = [loosened(inner, offer.prove(inner, t), exponent) for offer in self.offers]
        bound = len(facts) * make("exp", exponent)
        if facts[1:]:
            theorem = law_at(inner, "mgf_of_size", X=make("Lambda", self.core, self.outcome), t=t, c=exponent)
            facts = [inner.discharged(theorem, *facts)]
        reasoner.add(self.lemma(reasoner, "mgf_of_maximum", *facts, t=t, b=bound))
        return reasoner.prove(goal)

    def bounded(self, growth: Growth, wanted: Term) -> Fact:
        there, rate = self.reasoner.copy(), make("log", self.count)
        distance = wanted - growth.mean
        far = compare(2 * growth.size * rate, "<=", cancelled(distance**2))
        there.add(there.prove(compare(self.count, ">=", 1)))
        there.add(there.prove(far))
        there.add(there.prove(compare(distance, ">=")))
        there.add(self.integrability())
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
        chance = there.span_of(mean)
        maximum, wanted = _Maximum(there, chance.body(mean), chance.variable), rest / -scale
        for growth in maximum.uniform_growths(wanted):
            there.add(maximum.bounded(growth, wanted))
            return closed(there, goal)
    return None


def _of_exponentials(reasoner: Reasoner, name: str, t: Term, extreme: Term, outcome: Term) -> Fact:
    largest = _Largest(reasoner, extreme, outcome)
    exists = largest.inner.prove(defined(plain_mean(make("exp", t * largest.value), outcome)))
    return reasoner.remember(largest.lemma(reasoner, name, exists, t=t))


def _below_sum(reasoner: Reasoner, body: Term, outcome: Term) -> Fact | None:
    """For the mean of the exponential of a maximum."""
    t, extreme, shift = scaled_part(body.argument, outcome) if body.head == "exp" else (ONE, body, ONE)
    is_fit = extreme.head == "Sup" and shift == ZERO
    return _of_exponentials(reasoner, "maximum_below_sum", t, extreme, outcome) if is_fit else None


def by_exponentials(reasoner: Reasoner, goal: Term) -> Fact | None:
    """The largest exponential is that of the maximum, which is at most the sum of the exponentials."""
    means = [atom for atom in atoms_of(goal) if is_plain_mean(atom) and atom.body.head in ("Sup", "exp")]
    if not any(part.head == "Sup" for mean in means for part in mean.walk()) or reasoner.shared.proves_a_lemma:
        return None
    there = reopened(reasoner, goal)
    rewriting, chance = Rewriting(there, goal), Span.of(means[0], goal)
    with there.at_most(CONDITION):
        for extreme in (body for body in map(chance.body, means) if body.head == "Sup"):
            value, inside = extreme.body.args
            t, core, shift = scaled_part(value.argument, chance.variable) if value.head == "exp" else (ONE, ONE, ONE)
            if shift == ZERO and not t.has(extreme.variable):
                plain = make("Sup", make("Tuple", core, inside), extreme.variable)
                rewriting.put_in(_of_exponentials(there, "exponential_of_maximum", t, plain, chance.variable))
        low, high = ascending(goal) if goal.head in ("Le", "Ge") else (ONE, ONE)
        fact = _below_sum(there, chance.body(low), chance.variable) if low in means else None
        for mean in filter(is_plain_mean, atoms_of(rewriting.current)) if low.head == "exp" else ():
            if mean.body.head == "exp":
                t, core, _ = scaled_part(chance.body(mean).argument, chance.variable)
                there.add(by_law(there, "exponential_of_mean", X=make("Lambda", core, chance.variable), t=t))
                return rewriting.concluded(closed(there, rewriting.current))
    if fact is None:
        return rewriting.concluded(there.prove(rewriting.current)) if rewriting.has_moved else None
    there.add(fact)
    there.add(there.prove(compare(fact.claim.args[1], "<=", high)))
    return closed(there, goal)


def _random_variable(reasoner: Reasoner, goal: Term) -> tuple[Term, Term] | None:
    """That which a goal says is integrable, and the outcome."""
    mean, _ = goal.args
    if not is_plain_mean(mean) or mean.body.head == "Indicator" or reasoner.shared.proves_a_lemma:
        return None
    chance = reasoner.span_of(mean)
    return chance.body(mean), chance.variable


def largest_has_mean(reasoner: Reasoner, goal: Term) -> Fact | None:
    """The largest of finitely many integrable variables is integrable, and likewise its exponential."""
    match _random_variable(reasoner, goal):
        case Term(head="Sup") as largest, outcome:
            return _Largest(reasoner, largest, outcome).integrability()
        case Term(head="exp") as body, outcome if _below_sum(there := reasoner.copy(), body, outcome):
            return there.recall(goal)
    return None


def has_mean(reasoner: Reasoner, goal: Term) -> Fact | None:
    """A variable with exponential moments has two moments."""
    if (found := _random_variable(reasoner, goal)) is None:
        return None
    (body, outcome), there = found, reasoner.copy()
    if not any(other.body.head == "exp" and other.free & body.free - CHANCE.free for other in spoken_means(there)):
        return None
    if body.head == "exp" and (offer := sub_gaussian(there, body.argument, outcome)):
        there.add(offer.prove(there, ONE))
    elif (variable := body.base if body.head == "pow" else body).head == "Call":
        there.add(integrable(there, variable, outcome))
    return there.recall(goal)


def _constant_part(term: Term, x: Term) -> Term:
    """The summands that are free of x, also inside a finite sum."""
    parts = []
    for scale, monomial in monomials(term, x):
        if monomial.head == "Sum" and not any(end.has(x) for end in monomial.outer):
            inner = _constant_part(monomial.body, x)
            parts += [] if inner == ZERO else [scale * monomial.with_args((inner, *monomial.args[1:]))]
        elif monomial == ONE:
            parts.append(scale)
    return add(*parts)


def by_common_shift(reasoner: Reasoner, goal: Term) -> Fact | None:
    """What is added to each of some variables leaves their maximum."""
    means = list(filter(_is_mean_of_maximum, atoms_of(goal)))
    if len(means) != 2 or reasoner.shared.proves_a_lemma:
        return None
    there = reopened(reasoner, goal)
    chance = Span.of(means[0], goal)
    first, second = map(chance.body, means)
    shifts = [_constant_part(extreme.body.args[0], extreme.variable) for extreme in (first, second)]
    if shifts.count(ZERO) != 1:
        return None
    shift = shifts[0] if shifts[1] == ZERO else -shifts[1]
    variables = {
        name: make("Lambda", each, chance.variable) for name, each in zip("ZXY", (first, second, shift), strict=True)
    }
    fact = by_law(there, "mean_of_combination", **variables, a=ONE, b=ONE, c=ZERO)
    rewriting = Rewriting(there, goal)
    rewriting.put_in(there.remember(fact))
    return rewriting.concluded(there.prove(rewriting.current))
