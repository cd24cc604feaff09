"""`chernoff`, and what can be done with its result."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

from asymptotix.api import calls
from asymptotix.errors import InputError, NoAnswer
from asymptotix.reading.inputs import Inputs
from asymptotix.reading.meaning import as_meant
from asymptotix.reading.tails import TailOptions, read_tail, with_conditions
from asymptotix.results.verdicts import Expansion, Verdict
from asymptotix.runtime.client import DEFAULT_TIMEOUT, run
from asymptotix.search.steering import tail_outlines
from asymptotix.search.steering.outlines import Outline
from asymptotix.search.steering.tails import Tail, TailPlan
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.enclosure import enclose, truth_of
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, free_in, without
from asymptotix.trusted.language.terms import Term, is_infinite, make, substitute, symbol

if TYPE_CHECKING:
    from asymptotix.api.exact_tails import TailComparison

_BITS = 256


class Guarantee(Verdict):
    """That a tail has at most a given probability, at the threshold or from the sample size `expr`."""

    def __init__(self, verdict: Verdict, term: Term) -> None:
        super().__init__(verdict.claim, (), verdict.outcome, verdict._symbols)
        self.term = term

    @cached_property
    def expr(self) -> Any:
        return self._sympy(self.term)


class TailBound(Verdict):
    """The result of `chernoff`: the tail is at most `bound`, which is `exp(-n*rate)`."""

    def __init__(self, plan: TailPlan, verdict: Verdict, timeout: float) -> None:
        super().__init__(verdict.claim, (), verdict.outcome, verdict._symbols)
        self.plan, self._timeout = plan, timeout

    @cached_property
    def tilt(self) -> Any:
        return self._sympy(self.plan.tilt)

    @cached_property
    def rate(self) -> Any:
        return self._sympy(self.plan.rate)

    @cached_property
    def bound(self) -> Any:
        return self._sympy(self.plan.bound)

    @cached_property
    def mgf(self) -> Any:
        return self._sympy(self.plan.mgf)

    @property
    def validity(self) -> str:
        """The range of the threshold, as conditions."""
        return ", ".join(map(str, self.plan.validity))

    def optimality(self) -> Verdict:
        """Whether no tilt gives a larger rate."""
        chain, where = tail_outlines.optimality(self.plan)
        return calls.settle(Outline(calls.claim_about_numbers(chain, where)), self._timeout, self._symbols)

    def _follows(self, bound: Term, where: Conditions, values: dict[str, Term]) -> Verdict:
        if not self or self.certificate is None:
            raise NoAnswer(f"nothing follows from a bound that is {self.status}")
        sources = {tail_outlines.EARLIER: ("the bound with the best tilt", self.certificate)}
        return calls.settle(
            tail_outlines.consequence(self.plan, bound, where, values), self._timeout, self._symbols, sources
        )

    def implies(self, bound: Any, *, where: Any = "") -> "TailBound":
        """A simpler bound on the same tail, proved from this one. It can be inverted in turn."""
        inputs = Inputs()
        term, further = inputs.term(bound, "the bound"), inputs.conditions(where)
        exponent = -term.argument if term.head == "exp" else -make("log", term)
        n, factors = self.plan.tail.n, list(exponent.factors)
        if n in factors:
            factors.remove(n)
            rate = make("mul", *factors)
        else:
            rate = exponent / n
        return TailBound(
            tail_outlines.weakened(self.plan, rate, further), self._follows(term, further, {}), self._timeout
        )

    def _level(self, delta: Any) -> tuple[Term, Conditions]:
        term = Inputs().term(delta, "the probability")
        where = conditions("0 < delta < 1", delta=term)
        if not term.free and not all(truth_of(condition, _BITS) for condition in where):
            raise InputError(f"the probability must lie strictly between 0 and 1, and {term} does not")
        return term, tuple(condition for condition in where if condition.free)

    def _variable(self, name: Any) -> Term:
        tail = self.plan.tail
        own = tail.threshold.free - self.plan.mgf.free - tail.n.free
        if name is None and len(own) != 1:
            raise InputError("the threshold needs one symbol of its own; if it has several, name one with variable=")
        variable = symbol(min(own)) if name is None else Inputs().symbol(name, "the variable")
        if variable.name not in own:
            raise InputError(f"{variable} is not a symbol of the threshold alone")
        return variable

    def sample_size(self, delta: Any = "delta") -> Guarantee:
        """The least n from which the bound is at most delta."""
        (level, where), n, rate = self._level(delta), self.plan.tail.n, self.plan.rate
        if n.head != "symbol" or rate.has(n):
            raise InputError("for a sample size, n must be a symbol that the rate does not depend on")
        least = make("log", 1 / level) / rate
        if not least.free:
            least = _rounded(make("ceiling", least))
        positive = [Relation(rate, ">")] if rate.free else []
        further = (*where, *positive, Relation(n, ">=", least))
        return Guarantee(self._follows(level, further, {}), least)

    def deviation(self, delta: Any = "delta", *, variable: Any = None) -> Guarantee:
        """The value of the threshold's symbol at which the bound is delta. With no closed form, it is rounded."""
        (level, where), x = self._level(delta), self._variable(variable)
        value = run("inverted", self.plan, x, make("log", 1 / level) / self.plan.tail.n, where, timeout=self._timeout)
        return Guarantee(self._follows(level, where, {x.name: value}), value)

    def expand_rate(self, terms: int = 2, *, variable: Any = None) -> Expansion:
        """The rate for small deviations: its first terms as the threshold tends to the mean."""
        x = self._variable(variable)
        point, side = run("at_the_mean", self.plan, x, timeout=self._timeout)
        where = tuple(c for c in without(self.plan.tail.where, x) if c.free & self.plan.rate.free)
        extent = calls.extent_of(Inputs(), None, terms)
        return calls.expand_terms(
            self.plan.rate, Approach(x, point, side), extent, where, self._timeout, dict(self._symbols)
        )

    def compare(self, **values: Any) -> "TailComparison":
        """The exact tail and the bound, as floats, at numerical values of the symbols."""
        from asymptotix.api.exact_tails import compared  # SciPy is slow to load

        tail = self.plan.tail
        point = {name: Inputs().term(value, f"the value of {name}") for name, value in values.items()}
        needed = free_in(tail.where) | self.plan.bound.free
        if needed != point.keys() or any(value.free or is_infinite(value) for value in point.values()):
            raise InputError(f"give a number for each of these symbols, and no other: {', '.join(sorted(needed))}")
        if broken := [c for c in tail.where if truth_of(c.substitute(point), _BITS) is False]:
            raise InputError(f"the bound needs {broken[0]}")
        total = substitute(tail.n * tail.threshold, point)
        n, edge, exponent, *parameters = (
            float(enclose(substitute(term, point), _BITS))  # type: ignore[arg-type]
            for term in (tail.n, total, self.plan.bound.argument, *tail.parameters)
        )
        whole = _rounded(make("ceiling" if tail.side > 0 else "floor", total)).integer or 0
        return compared(tail.law, n, parameters, edge, whole, tail.side, exponent)


def _rounded(term: Term) -> Term:
    try:
        return Context().simplify(term)
    except NoAnswer:
        raise NoAnswer(f"{term} has no value; the threshold may be the mean itself") from None


def bound_of(tail: Tail, timeout: float, symbols: Mapping[str, Any]) -> TailBound:
    plan = run("plan_tail", tail, timeout=timeout)
    return TailBound(plan, calls.settle(tail_outlines.bound_outline(plan), timeout, symbols), timeout)


def chernoff(
    distribution: Any = None, *, where: Any = "", timeout: float = DEFAULT_TIMEOUT, **options: Unpack[TailOptions]
) -> TailBound:
    """The Chernoff bound on the probability that the mean of n independent terms reaches a threshold.

    A term has a named distribution, such as "Poisson(m)"; or else `mgf` or `mgf_bound` gives a formula in t.
    """
    inputs = Inputs()
    tail = read_tail(inputs, distribution, options)
    _, meant = as_meant([], inputs.hypotheses(where, bound=(tail.t,)), timeout)
    return bound_of(with_conditions(tail, meant), timeout, inputs.symbols)
