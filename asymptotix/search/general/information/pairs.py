"""The inequalities between the divergences of two distributions, for sums and for densities alike.

With masses p and q, they are the relative entropy K, the distance L = Σ|p - q|, the chi-square divergence C, and the
affinity B = Σ sqrt(p*q). Each inequality is the sum of one between numbers, or the Cauchy-Schwarz inequality.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template, lightly, linearly, quickly, settle
from asymptotix.search.general.comparisons import integrand, integrated
from asymptotix.search.general.facts import Fact, by, sequent_of
from asymptotix.search.general.integrals import beside_total
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.parts import Combination, monomials
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import compare, conjuncts, defined
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, make

Lemmas = Callable[[Reasoner], list[Fact]]


def relative(a: Term, b: Term) -> Term:
    return make("xlogy", a, a) - make("xlogy", a, b)


def follows(reasoner: Reasoner, claim: Term, facts: list[Fact]) -> Fact:
    """By arithmetic, from some facts and from what is known of the same unknowns."""
    parts = [fact.restated(part) for fact in facts for part in conjuncts(reasoner.remember(fact).claim)]
    there = reasoner.copy()
    there.comparisons = [*reasoner.comparisons, *parts]
    found = linearly(there, claim) or settle(reasoner, claim, quickly, about=parts)
    if (found := found or settle(reasoner, claim, lightly, about=parts)) is None:
        raise NoAnswer("the arithmetic does not follow")
    return found


def summed(reasoner: Reasoner, span: Span, parts: Combination, lemmas: Lemmas) -> list[Fact]:
    """That a combination of integrals is not negative, since some lemmas show that of its integrand."""

    def at_a_point(inner: Reasoner, goal: Term) -> Fact:
        draw_facts(inner, goal)
        return follows(inner, goal, lemmas(inner))

    there = reasoner.copy()
    there.add(there.within(span.everywhere(compare(integrand(span, parts, ZERO), ">=")), at_a_point))
    return integrated(there, span, parts, ZERO, ">=")


@dataclass(frozen=True)
class Pair:
    """The masses are formulas in the variable of the span, which is new to the reasoner."""

    reasoner: Reasoner
    span: Span
    p: Term
    q: Term
    is_swapped: bool = False  # the distance and the affinity are then written as they are for the other order

    def swapped(self) -> "Pair":
        return Pair(self.reasoner, self.span, self.q, self.p, not self.is_swapped)

    @property
    def units(self) -> tuple[Term, Term]:
        return self.span.over(self.p), self.span.over(self.q)

    @property
    def entropy(self) -> Term:
        return self.span.over(relative(self.p, self.q))

    @property
    def distance(self) -> Term:
        return self.span.over(make("Abs", self.q - self.p if self.is_swapped else self.p - self.q))

    @property
    def chi_square(self) -> Term:
        return self.span.over((self.p - self.q) ** 2 / self.q)

    @property
    def affinity(self) -> Term:
        return self.span.over((self.p * self.q) ** HALF)

    def _lemma(self, name: str, **further: Term) -> Lemmas:
        return lambda inner: [inner.standard(name, {"a": self.p, "b": self.q, **further})]

    def _by_sum(self, claim: Term, parts: Combination, lemmas: Lemmas = lambda _: []) -> Fact:
        return follows(self.reasoner, claim, summed(self.reasoner, self.span, parts, lemmas))

    def _totals(self, of_p: Term | int, of_q: Term | int) -> Combination:
        return [(ONE * weight, unit) for weight, unit in zip((of_p, of_q), self.units, strict=True) if weight != 0]

    def _total(self, parts: Combination) -> Fact:
        whole = self.span.over(integrand(self.span, parts, ZERO))
        return self.reasoner.remember(self.reasoner.apply(measures.mean_linearity, whole, tuple(parts), ZERO))

    def _by_cauchy_schwarz(self, claim: Term, first: Combination, second: Combination, lemmas: Lemmas) -> Fact:
        """For the square of the distance."""
        totals, there = [self._total(first), self._total(second)], self.reasoner.copy()
        (u, _), (v, _) = (fact.claim.args for fact in totals)
        theorem = by(measures.cauchy_schwarz, self.distance, u, v, ONE)

        def at_a_point(inner: Reasoner, goal: Term) -> Fact:
            draw_facts(inner, goal)
            for fact in lemmas(inner):
                inner.add(fact)
            return inner.prove(goal)

        there.prove(defined(self.distance))
        pointwise = there.within(sequent_of(theorem).hypotheses[0], at_a_point)
        return follows(there, claim, [*totals, there.discharged(theorem, pointwise)])

    def gibbs(self, claim: Term) -> Fact:
        return self._by_sum(claim, [(ONE, self.entropy), *self._totals(-1, 1)], self._lemma("tangent", t=ZERO))

    def at_most_two(self, claim: Term) -> Fact:
        return self._by_sum(claim, [*self._totals(1, 1), (-ONE, self.distance)])

    def pinsker(self, claim: Term) -> Fact:
        excess, lemma = [(ONE, self.entropy), *self._totals(-1, 1)], self._lemma("pinsker_term")
        return self._by_cauchy_schwarz(claim, self._totals(ONE * 2 / 3, ONE * 4 / 3), excess, lemma)

    def below_chi_square(self, claim: Term) -> Fact:
        return self._by_cauchy_schwarz(claim, self._totals(0, 1), [(ONE, self.chi_square)], lambda _: [])

    def le_cam(self, claim: Term) -> Fact:
        first, second = ([*self._totals(1, 1), (ONE * sign, self.affinity)] for sign in (-2, 2))
        return self._by_cauchy_schwarz(claim, first, second, self._lemma("root_terms"))

    def by_roots(self, claim: Term, distance: int) -> Fact:
        """That the squared Hellinger distance is not negative; or, with `distance`, at most the distance."""
        sign = -1 if distance else 1
        parts = [*self._totals(sign, sign), (ONE * -2 * sign, self.affinity), *[(ONE, self.distance)] * distance]
        return self._by_sum(claim, parts, self._lemma("root_terms"))

    def above_affinity(self, claim: Term, t: Term) -> Fact:
        parts = [(ONE, self.entropy), (2 * make("exp", t), self.affinity), *self._totals(-2 - 2 * t, 0)]
        facts = summed(self.reasoner, self.span, parts, self._lemma("affinity_term", t=t))
        if t == ZERO:
            return follows(self.reasoner, claim, facts)
        bound = follows(self.reasoner, compare(make("exp", t) * self.affinity, ">=", 1), facts)
        statement = "exp(-K) <= B**2" if claim.args[0].head == "exp" else "-K <= 2*log(B)"
        self.reasoner.add(
            by_template(self.reasoner, "B > 0", "exp(K/2)*B >= 1", bound, K=self.entropy, B=self.affinity)
        )
        return by_template(self.reasoner, statement, "exp(K/2)*B >= 1, B > 0", bound, K=self.entropy, B=self.affinity)

    def below_tangent(self, claim: Term, s: Term) -> Fact:
        self.reasoner.add(self.reasoner.apply(measures.positivity, self.chi_square, False))
        parts = [(-ONE, self.entropy), (1 / s, self.chi_square), *self._totals(make("log", s) - 1 + 2 / s, -1 / s)]
        return self._by_sum(claim, parts, self._lemma("chi_square_term", s=s))

    def bretagnolle_huber(self, claim: Term) -> Fact:
        K, L, B = self.entropy, self.distance, self.affinity
        facts = [
            self.above_affinity(compare(make("exp", -K), "<=", B**2), K / 2),
            self.le_cam(compare(L**2, "<=", 4 - 4 * B**2)),
        ]
        where = "exp(-K) <= B**2, L**2 <= 4 - 4*B**2"
        statement = "exp(-K) <= 2 - L" if claim.args[0].head == "exp" else "L**2 <= 4 - 4*exp(-K)"
        return by_template(self.reasoner, statement, where, *facts, K=K, L=L, B=B)

    def inequalities(self, *, in_logarithms: bool) -> Iterator[Premise]:
        K, L, C, B = self.entropy, self.distance, self.chi_square, self.affinity

        squared = compare(make("exp", -K), "<=", B**2)

        def sign(claim: Term) -> Fact:
            return self.reasoner.apply(measures.positivity, claim.args[0], False)

        table: list[tuple[Term, Callable[[Term], Fact]]] = [
            *((compare(each, ">="), sign) for each in (L, C, B)),
            (compare(K, ">="), self.gibbs),
            (compare(L, "<=", 2), self.at_most_two),
            (compare(B, "<=", 1), partial(self.by_roots, distance=0)),
            (compare(2 - 2 * B, "<=", L), partial(self.by_roots, distance=1)),
            (compare(2 - 2 * B, "<=", K), partial(self.above_affinity, t=ZERO)),
            (
                compare(-K, "<=", 2 * make("log", B)) if in_logarithms else squared,
                partial(self.above_affinity, t=K / 2),
            ),
            (compare(K, "<=", C), partial(self.below_tangent, s=ONE)),
            (compare(K, "<=", make("log", 1 + C)), partial(self.below_tangent, s=1 + C)),
            (compare(L**2, "<=", C), self.below_chi_square),
            (compare(L**2, "<=", 4 - 4 * B**2), self.le_cam),
            (compare(L**2, "<=", 2 * K), self.pinsker),
            (compare(make("exp", -K), "<=", 2 - L), self.bretagnolle_huber),
            (compare(L**2, "<=", 4 - 4 * make("exp", -K)), self.bretagnolle_huber),
        ]
        for share in (c for c, part in monomials(self.q, self.span.variable) if part == self.p):  # of a mixture
            parts, lemma = [(-ONE, K), *self._totals(-make("log", share), 0)], self._lemma("dominated_term", c=share)
            table.append((compare(K, "<=", -make("log", share)), partial(self._by_sum, parts=parts, lemmas=lemma)))
        return (Premise(claim, partial(prove, claim)) for claim, prove in table)

    def change_of_mean(self, f: Term, low: Term, high: Term) -> Premise:
        """For a function between two bounds."""
        under_p, under_q = (self.span.over(mass * f) for mass in (self.p, self.q))
        middle, radius = (low + high) / 2, (high - low) / 2
        claim = compare(under_p - under_q, "<=", radius * self.distance)
        parts = [(-ONE, under_p), (ONE, under_q), (radius, self.distance), *self._totals(middle, -middle)]
        return Premise(claim, partial(self._by_sum, claim, parts, self._lemma("bounded_term", f=f, l=low, h=high)))

    def two_errors(self, f: Term, g: Term, gap: Term) -> Premise:
        """Le Cam's bound, for two losses that are not negative and whose sum is at least a gap."""
        under_p, under_q = self.span.over(self.p * f), self.span.over(self.q * g)
        claim = compare(under_p + under_q, ">=", gap * (1 - self.distance / 2))
        parts = [(ONE, under_p), (ONE, under_q), (gap / 2, self.distance), *self._totals(-gap / 2, -gap / 2)]
        return Premise(claim, partial(self._by_sum, claim, parts, self._lemma("overlap_term", f=f, g=g, c=gap)))

    def donsker_varadhan(self, f: Term, *, is_expanded: bool) -> Premise:
        moment = self.span.over(self.q * make("exp", f))
        terms = monomials(self.p * f, self.span.variable) if is_expanded else [(ONE, self.p * f)]
        means = [(c, self.span.over(part)) for c, part in terms]
        claim = compare(add(*(c * mean for c, mean in means)), "<=", self.entropy + make("log", moment))

        def prove() -> Fact:
            self.reasoner.add(beside_total(self.reasoner, moment, self.units[1]))
            scaled = [(-c, mean) for c, mean in means]
            parts = [(ONE, self.entropy), (1 / moment, moment), *scaled, *self._totals(make("log", moment) - 1, 0)]
            return self._by_sum(claim, parts, self._lemma("scaled_tangent", t=f, s=moment))

        return Premise(claim, prove)

    def of_coins(self, f: Term) -> Premise:
        """Data processing: the relative entropy of the means of a function with values in [0, 1] is no larger."""
        a, b = (self.span.over(mass * f) for mass in (self.p, self.q))
        claim = compare(make("xlogy", a, a / b) + make("xlogy", 1 - a, (1 - a) / (1 - b)), "<=", self.entropy)
        u, v = a / b, (1 - a) / (1 - b)

        def prove() -> Fact:
            for inside in (compare(end, op, bound) for end in (a, b) for op, bound in ((">", 0), ("<", 1))):
                self.reasoner.add(self.reasoner.prove(inside))
            means = [(make("log", v) - make("log", u), a), (u - v, b)]
            parts = [(ONE, self.entropy), *means, *self._totals(-1 - make("log", v), v)]
            facts = summed(self.reasoner, self.span, parts, self._lemma("two_tangents", f=f, u=u, v=v))
            bound = follows(
                self.reasoner, compare(a * make("log", u) + (1 - a) * make("log", v), "<=", self.entropy), facts
            )
            return follows(self.reasoner, claim, [bound])

        return Premise(claim, prove)
