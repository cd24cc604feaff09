"""The outlines that prove a Chernoff bound, and what follows from one."""

from dataclasses import replace
from itertools import pairwise

from asymptotix.search.steering.outlines import Citation, Move, Outline
from asymptotix.search.steering.tails import TailPlan, terms_of
from asymptotix.trusted.language.claims import Claim, Naming
from asymptotix.trusted.language.combining import mean
from asymptotix.trusted.language.conditions import Conditions, Relation, free_in
from asymptotix.trusted.language.declarations import sort_declared
from asymptotix.trusted.language.propositions import all_of, bound_by, compare, for_all, in_range, proposition_of
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, REAL, declared
from asymptotix.trusted.language.terms import ONE, Term, at, fresh_symbol, make, substitute

EARLIER = "`bound`"


class _Setting:
    """Independent variables X(i), their sum S, and its tail. `values` replace symbols of the question."""

    def __init__(self, plan: TailPlan, bound: Term, where: Conditions, values: dict[str, Term]) -> None:
        self.plan, self.tail, self.values = plan, plan.tail, values
        self.bound, self.where = bound, where
        taken = free_in((*terms_of(plan.tail), bound, plan.tail.t, *values.values())) | free_in(where)
        self.names = {stem: fresh_symbol(stem, taken) for stem in ("i", "X", "S", "c", "tau")}
        self.i, self.n = self.names["i"], self._there(plan.tail.n)
        variables = declared(sort_declared("random", (REAL,), ()), self.names["X"].name)
        self.term = make("Call", variables, self.i, OMEGA)
        self.total = make("Sum", self.term, self.i, ONE, self.n)
        self.edge = self.n * self._there(plan.tail.threshold)
        self.chance = mean(make("Indicator", compare(self.total, ">=" if plan.tail.side > 0 else "<=", self.edge)))

    def _there(self, term: Term) -> Term:
        return substitute(term, self.values)

    def for_each_term(self, proposition: Term) -> Term:
        return for_all([self.i], in_range(self.i, ONE, self.n), proposition)

    def moment(self, tilt: Term) -> Term:
        return mean(make("exp", tilt * self.term))

    def moments(self) -> Term:
        """What is known of the moment generating function."""
        tilts = all_of(*(proposition_of(condition.substitute(self.values)) for condition in self.plan.tilts))
        known = compare(self.moment(self.tail.t), "<=" if self.tail.is_bound else "==", self._there(self.plan.mgf))
        return self.for_each_term(for_all([self.tail.t], tilts, known))

    def _law(self) -> Term:
        parameters = map(self._there, self.tail.parameters)
        return self.for_each_term(make(f"Is{self.tail.law}", make("Lambda", self.term, OMEGA), CHANCE, *parameters))

    def outline(self, moves: list[Move], uses: tuple[tuple[Term, Term], ...] = ()) -> Outline:
        """`uses` pairs formulas of the proof with short names for them."""
        family = bound_by("Lambda", (self.i, OMEGA), make("Tuple", self.term, in_range(self.i, ONE, self.n)))
        conditions = (*(condition.substitute(self.values) for condition in self.tail.where), *self.where)
        hypotheses = [proposition_of(condition) for condition in conditions if condition.free or self.values]
        hypotheses += [make("IndependentFamily", family, CHANCE), self._law() if self.tail.law else self.moments()]
        taken = tuple(sorted(self.names[stem].name for stem in "SXi"))
        naming = Naming(((self.total, self.names["S"]), *uses), ((self.names["S"], self.total),), taken)
        return Outline(Claim(compare(self.chance, "<=", self.bound), naming=naming).under(hypotheses), tuple(moves))


def _equalities(first: Term, *others: Term) -> list[Term]:
    return [compare(left, "==", right) for left, right in pairwise((first, *others))]


def bound_outline(plan: TailPlan) -> Outline:
    setting, tail, tilt = _Setting(plan, plan.bound, (), {}), plan.tail, plan.tilt
    i, exponent = setting.i, at(plan.exponent, tail.t, tilt)
    moves = [Move("the moment generating function", setting.moments())] if tail.law else []
    moves += [Move("the tilt is allowed", proposition_of(c.substitute({tail.t.name: tilt}))) for c in plan.tilts]

    sides = [make("exp", exponent)] if plan.mgf.head == "exp" else [at(plan.mgf, tail.t, tilt), make("exp", exponent)]
    one_term = all_of(compare(setting.moment(tilt), "<=", sides[0]), *_equalities(*sides))
    moves.append(Move("the moment of one term at the tilt", setting.for_each_term(one_term), ((tilt,),)))

    summed = make("exp", make("Sum", exponent, i, ONE, tail.n) - tilt * setting.edge)
    closed = make("exp", tail.n * exponent - tilt * setting.edge)
    chain = all_of(compare(setting.chance, "<=", summed), *_equalities(summed, closed, plan.bound))
    values = (
        ("X", (i,), setting.term),
        ("t", (), tilt),
        ("c", (i,), exponent),
        ("s", (), setting.edge),
        ("n", (), tail.n),
    )
    moves.append(
        Move("the Chernoff bound", chain, (), (Citation("chernoff" if tail.side > 0 else "chernoff_lower", values),))
    )

    short = make("Call", declared(REAL.of(REAL), setting.names["c"].name), i)
    uses = ((tilt, setting.names["tau"]), (exponent, short))
    return setting.outline(moves, tuple((formula, name) for formula, name in uses if formula.args))


def consequence(plan: TailPlan, bound: Term, where: Conditions, values: dict[str, Term]) -> Outline:
    """A weaker bound from the earlier one, perhaps at given values of its symbols."""
    setting, rate = _Setting(plan, bound, where, values), substitute(plan.rate, values)
    least = -bound.argument if bound.head == "exp" else -make("log", bound)
    earlier = make("exp", -setting.n * rate)
    chain = all_of(compare(setting.chance, "<=", earlier), compare(earlier, "<=", make("exp", -least)))
    cited = Citation(EARLIER, tuple((name, (), value) for name, value in values.items()))
    exponents = Move("the comparison of the exponents", compare(setting.n * rate, ">=", least))
    return setting.outline([exponents, Move("the earlier bound", chain, (), (cited,))])


def weakened(plan: TailPlan, rate: Term, where: Conditions) -> TailPlan:
    return replace(plan, rate=rate, tail=replace(plan.tail, where=(*plan.tail.where, *where)))


def optimality(plan: TailPlan) -> tuple[Conditions, Conditions]:
    """The chain that says that no tilt gives more than the best one, and its conditions."""
    gain = plan.tail.threshold * plan.tail.t - plan.exponent
    best = at(gain, plan.tail.t, plan.tilt)
    where = [c for c in plan.tail.where if not c.free <= plan.tail.n.free or not c.free.isdisjoint(gain.free)]
    chain = [Relation(gain, "<=", best)]
    if best != plan.rate:
        chain.append(Relation(best, "==", plan.rate))
    return tuple(chain), (*where, *plan.tilts)
