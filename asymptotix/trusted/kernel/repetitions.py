"""A claim about many independent variables, as one about plain sums.

Let the X(i) be independent, and each be a with probability p and otherwise b, where 0 < p < 1. Of m such variables,
the number k that are a has the binomial law, and a sum of h(X(i)) over them is `k*h(a) + (m - k)*h(b)`. So the mean of
a formula in such sums is a sum over k, and that of a formula in one X(i) has two terms. A variable with no index and a
binomial law is k itself. Each sequence that stands in such a sum is taken to be constant.
"""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.product_spaces import is_about_coordinates, is_coordinate
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.instantiation import instance_of
from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    compare,
    conjuncts,
    for_all,
    implication,
    in_range,
    partial_parts,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    LINEAR,
    OMEGA,
    OUTCOME,
    REAL,
    Kind,
    Space,
    declared,
    plain_name,
    sort_of_name,
)
from asymptotix.trusted.language.terms import BINDING, ONE, ZERO, Term, fresh_symbol, make, symbol

_BY_MEANS = ("AlmostSurely", "MeanOnEvent", "ChanceOnEvent", "VarianceOnEvent")


def _no_size(_: Space) -> Term:
    raise NoAnswer("a size is not known")


def _exchanged(term: Term, old: Term, new: Term) -> Term:
    """Wherever the symbols of `old` are free. No binder may have a symbol of `new`."""
    if term == old:
        return new
    if term.head in BINDING and old.has(term.variable):
        return term
    return term.with_args(_exchanged(argument, old, new) for argument in term.args)


class Repetition:
    """`counted` has no chance in it, and if it is false then so is the claim. `constants` are the sequences' values."""

    def __init__(self, claim: Sequent) -> None:
        propositions = (*claim.hypotheses, claim.conclusion)
        parts = list(dict.fromkeys(part for proposition in propositions for part in proposition.walk()))
        random = [name for name in sorted(free_in(propositions)) if sort_of_name(name).is_random]
        if len(random) != 1 or sort_of_name(random[0]) not in (REAL.of(OUTCOME), REAL.of(REAL, OUTCOME)):
            raise NoAnswer("just one number, or one sequence of numbers, must be random")
        self.random, self._taken = symbol(random[0]), {plain_name(part.name) for part in parts}
        self.a, self.b, self.p, self._k = map(self._fresh, ("a", "b", "p", "k"))
        self._is_count = sort_of_name(random[0]) == REAL.of(OUTCOME)
        sums = [part for part in parts if part.head == "Sum" and part.body.has(self.random)]
        laws = [part for part in parts if part.head == "IsBinomial"]
        ranges = [(ONE, law.args[2]) for law in laws] if self._is_count else [total.ends for total in sums]
        if not ranges or any(part.variable.name in free_in(ranges[0]) for part in parts if part.head in BINDING):
            raise NoAnswer("the number of trials is not fixed")
        self._ends = first, last = ranges[0]
        self.trials = last - first + 1
        self.constants = dict(self._constant(call) for total in sums for call in self._terms_in(total))
        possible = all_of(compare(self.p, ">"), compare(self.p, "<", 1), compare(self.trials, ">=", 1))
        met = (self._enough_for(instance_of(hypothesis, self.constants)) for hypothesis in claim.hypotheses)
        hypotheses = conjuncts(all_of(compare(first, "in"), compare(last, "in"), possible, *met))
        conclusion = self._without_chance(instance_of(claim.conclusion, self.constants))
        self.counted = Sequent(tuple(dict.fromkeys(hypotheses)), conclusion)
        left = (sort_of_name(part.name) for each in (*hypotheses, conclusion) for part in each.walk())
        if any(sort.is_random or sort.kind in (Kind.OUTCOME, Kind.FIELD) for sort in left):
            raise NoAnswer("a formula is no function of one trial, nor of sums over all")

    def _fresh(self, stem: str) -> Term:
        found = fresh_symbol(stem, self._taken)
        self._taken.add(found.name)
        return found

    def _terms_in(self, total: Term) -> list[Term]:
        calls = (part for part in total.body.walk() if part.head == "Call" and part.args[1:] == (total.variable,))
        return [call for call in calls if sort_of_name(call.args[0].name).kind in LINEAR]

    def _constant(self, call: Term) -> tuple[str, Term]:
        function, index = call.args
        value = declared(sort_of_name(function.name).result, self._fresh(plain_name(function.name)).name)
        return function.name, make("Lambda", value, index)

    def _enough_for(self, hypothesis: Term) -> Term:
        """A proposition from which a hypothesis follows."""
        match hypothesis.head, hypothesis.args:
            case "And", parts:
                return all_of(*map(self._enough_for, parts))
            case "Implies", (condition, consequence):
                return implication(self._without_chance(condition), self._enough_for(consequence))
            case "ForAll", (Term(head="ForAll", args=(body, index)), outcome) if outcome == OMEGA != index:
                return self._enough_for(make("ForAll", make("ForAll", body, outcome), index))
            case "ForAll", (body, variable) if variable != OMEGA:
                inner = self._enough_for(body)
                said = inner.args[-1] if inner.head == "Implies" else inner
                return make("ForAll", inner, variable) if said.has(variable) else said
            case "Independent" | "IndependentFamily", _ if is_about_coordinates(hypothesis):
                return TRUE
            case "Identical", (Term(args=(Term(args=(pair, outcome)), _)), _) if outcome == OMEGA:
                member, _ = pair.args
                return TRUE if is_coordinate(member) else self._without_chance(hypothesis)
            case "IsBernoulli", (_, _, chance) if is_about_coordinates(hypothesis) and not self._is_count:
                return all_of(compare(self.a, "==", 1), compare(self.b, "==", 0), compare(self.p, "==", chance))
            case "IsBinomial", (_, _, trials, chance) if is_about_coordinates(hypothesis) and self._is_count:
                return all_of(
                    compare(trials, "<=", self.trials),
                    compare(trials, ">=", self.trials),
                    compare(self.p, "==", chance),
                )
        return self._without_chance(hypothesis)

    def _without_chance(self, term: Term) -> Term:
        """The inner means are taken first, so each outcome that is left in a body is that of its own binder."""
        if term.head in _BY_MEANS and (meaning := OPERATORS[term.head].meaning):
            return self._without_chance(meaning(_no_size, *term.args))
        term = term.with_args(map(self._without_chance, term.args))
        if term.head not in BINDING or term.variable != OMEGA:
            return term
        is_mean = term.head == "Mean" and term.outer == (CHANCE,)
        if not is_mean and term.head != "ForAll":
            raise NoAnswer("only means and statements about all outcomes are counted")
        k, m, p = self._k, self.trials, self.p
        if not (by_count := self._by_count(term.body)).has(OMEGA):
            weight = make("binomial", m, k) * p**k * (1 - p) ** (m - k)
            return (
                make("Sum", weight * by_count, k, ZERO, m) if is_mean else for_all([k], in_range(k, ZERO, m), by_count)
            )
        trial = next((part for part in term.body.walk() if is_coordinate(part)), OMEGA)
        at_a, at_b = self._on_faces(term.body, trial)
        if at_a.has(OMEGA):
            raise NoAnswer("a formula is about two trials")
        return p * at_a + (1 - p) * at_b if is_mean else all_of(at_a, at_b)

    def _on_faces(self, body: Term, trial: Term) -> tuple[Term, Term]:
        return _exchanged(body, trial, self.a), _exchanged(body, trial, self.b)

    def _by_count(self, term: Term) -> Term:
        """With k in place of the outcome, as far as that goes.

        A summand must be defined at a just if it is at b, since the formula has both even where one does not occur.
        """
        if not term.has(OMEGA):
            return term
        if self._is_count and term == make("Call", self.random, OMEGA):
            return self._k
        term = term.with_args(map(self._by_count, term.args))
        if term.head != "Sum" or term.ends != self._ends or any(part.has(OMEGA) for part in partial_parts(term.body)):
            return term
        at_a, at_b = self._on_faces(term.body, make("Call", self.random, term.variable, OMEGA))
        return term if at_a.has(term.variable) else self._k * at_a + (self.trials - self._k) * at_b
