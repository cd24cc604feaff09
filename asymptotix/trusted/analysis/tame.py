"""Tame terms: those at most a fixed power of X + |k| in size, near a limit and for all k in a range.

Beside an exponential that falls faster than every power, a tame factor does not matter.
"""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import deepening
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.power_logs import top_power
from asymptotix.trusted.arithmetic.growth import power_of_x
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import INFINITY, ONE, Term, make

_BOUNDED = ("sin", "cos", "atan", "tanh", "erf", "erfc")
# Each is at most a power of its last argument, if that argument and its reciprocal are tame.
_SLOW = ("log", "loggamma", "digamma", "trigamma", "polygamma")
_RECIPROCAL_POWER = 8


def is_tame_at(context: Context, term: Term, approach: Approach) -> bool:
    """For a term with no k in it."""

    def attempt(depth: int) -> bool:
        expander = Expander(context, approach, depth)
        series = expander.of(term)
        return all(expander.scale.is_within(g, power_of_x(top_power(expander, series) + 1)) for g in series.size)

    with suppress(NoAnswer):
        return deepening(attempt, limit=12)
    return False


class Tameness:
    """`inside` holds the range of k, on which the terms must be defined. `counting` means that k is an integer with
    a fixed lower bound, so that a term in k alone needs only be tame at infinity."""

    def __init__(self, outside: Context, approach: Approach, inside: Context, k: Term, *, counting: bool) -> None:
        self.outside, self.approach, self.inside, self.k, self.counting = outside, approach, inside, k, counting

    def require(self, *terms: Term) -> None:
        for term in terms:
            if not self.holds(term):
                raise NoAnswer(f"cannot show that {term} grows at most like a power")

    def holds(self, term: Term) -> bool:
        x, k = self.approach.variable, self.k
        if term == k or not term.has(k):
            return term == k or not term.has(x) or is_tame_at(self.outside, term, self.approach)
        if self.counting and not term.has(x):
            whole = self.outside.assuming(Relation(k, "in"))
            if is_tame_at(whole, term, Approach.to(k, INFINITY)):
                return True
        if term.head in ("add", "mul", "Abs", "Min", "Max"):
            return all(map(self.holds, term.args))
        if term.head == "pow" and not term.exponent.has(x) and not term.exponent.has(k):
            base, exponent = term.args
            sides = ((">=", self.holds), ("<=", self._has_tame_reciprocal))
            return all(test(base) or self.outside.holds(Relation(exponent, op).opposite()) for op, test in sides)
        *parameters, u = term.args
        if term.head == "log" and u.head == "gamma":
            return self.holds(make("loggamma", u.argument))
        if term.head == "xlogy" and parameters == [u]:  # it is at most 1 + u**2 in size
            return self.holds(u)
        if term.head == "harmonic" and not parameters:
            return self.holds(make("digamma", u + 1))
        if term.head in _SLOW and not any(parameter.has(x) or parameter.has(k) for parameter in parameters):
            return self.holds(u) and self._has_tame_reciprocal(u) and self.inside.holds(Relation(u, ">"))
        return term.head in _BOUNDED and self.inside.is_real(u)

    def _has_tame_reciprocal(self, term: Term) -> bool:
        if not term.has(self.k):
            return self.holds(ONE / term)
        if self.counting and not term.has(self.approach.variable):
            return is_tame_at(self.outside, ONE / term, Approach.to(self.k, INFINITY))
        if term.head == "mul":
            return all(map(self._has_tame_reciprocal, term.args))
        if term.head == "pow" and term.exponent.value is not None:
            return self.holds(ONE / term if term.exponent.value > 0 else term.base)
        lowest = abs(self.inside.ranges.of(term)).lower
        scaled = term * self.approach.large**_RECIPROCAL_POWER
        return (lowest is not None and lowest > 0) or self.inside.holds(Relation(scaled, ">=", ONE))
