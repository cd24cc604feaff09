"""Upper bounds from recurrences of divide and conquer, by the substitution method.

Let `T(k) <= sum of w*T(a(k)) + f(k)`, with whole arguments a(k) below k. If an increasing g leaves the slack
`g(k) - sum of w*g(a(k))`, and f is at most a multiple of that, then `T(k) <= K*g(k)` by strong induction. The constant
K pays for f, and for the finitely many values at which the induction starts.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template, lightly, settle
from asymptotix.search.general.constants import constant_between
from asymptotix.search.general.facts import Fact, by, inferred, sequent_of
from asymptotix.search.general.integrals import at_term
from asymptotix.search.general.parts import Combination, atoms_of, linear_in
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import at_points, conclusion_at, skeleton
from asymptotix.search.general.sums.rewriting import for_every
from asymptotix.trusted.kernel.rules import deduction, index_ranges, measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import (
    all_of,
    compare,
    conjuncts,
    for_all,
    fresh_like,
    implication,
    in_range,
)
from asymptotix.trusted.language.terms import Term, add, at, make, number, symbol

_FIRST, _START = number(2), number(1000)  # from the first on, a logarithm is positive
_SPARE = 100  # the slack is at least this part of its rate
_ROUNDINGS = {"floor": 0, "ceiling": 1}  # by how much each may exceed its argument


@dataclass(frozen=True)
class _Recurrence:
    """At the variable `k`, for its `large` values. `calls` has the weights and the arguments."""

    source: Fact
    k: Term
    large: Term
    function: Term
    calls: Combination
    cost: Term
    is_equation: bool

    def size(self, point: Term) -> Term:
        """An equation bounds the size, and an inequality only the value."""
        value = make("Call", self.function, point)
        return make("Abs", value) if self.is_equation else value


def _recurrences(reasoner: Reasoner, value: Term, k: Term) -> Iterator[_Recurrence]:
    for fact in reasoner.universals:
        match skeleton(fact.claim):
            case [x], Term(head="Implies", args=(guard, Term(head="Le" | "Eq", args=(left, right)) as claim)):
                if left.head != "Call" or left.args[1:] != (x,) or not value.has(function := left.args[0]):
                    continue
                pairs, cost = linear_in(at(right, x, k), lambda part: part.head == "Call")
                calls = [(w, call.args[-1]) for w, call in pairs if call.args[:-1] == (function,)]
                is_plain = all((w.value or 0) > 0 and point.head in _ROUNDINGS for w, point in calls)
                if calls and len(calls) == len(pairs) and is_plain and not atoms_of(cost):
                    whole = [compare(k, "in")] if compare(x, "in") in conjuncts(guard) else []
                    large = all_of(*whole, compare(k, ">", _START))
                    yield _Recurrence(fact, k, large, function, calls, cost, claim.head == "Eq")


def _unrounded(point: Term) -> Term:
    return point.argument + _ROUNDINGS[point.head]


def _draw_rounding(reasoner: Reasoner, point: Term) -> None:
    rounded = f"{point.head}(u)"
    for statement in (f"{rounded} in Integers", f"u - 1 <= {rounded}", f"{rounded} <= u + {_ROUNDINGS[point.head]}"):
        reasoner.add(by_template(reasoner, statement, "", u=point.argument))


class _Induction:
    """`order` is g, in the recurrence's variable."""

    def __init__(self, reasoner: Reasoner, recurrence: _Recurrence, order: Term) -> None:
        self.outer, self.recurrence, self.order, k = reasoner, recurrence, order, recurrence.k
        self.j, self.m = fresh_like([symbol("j"), symbol("m")], reasoner.names | k.free)
        self.spent = add(*(w * self._g(_unrounded(point)) for w, point in recurrence.calls))
        there = reasoner.inside(k, recurrence.large)
        self.rate, self.slack = self._slack(there)
        is_large, fixed = there.prove(compare(k, ">", _START)), frozenset(there.names) - k.free
        self.factor, self.cost = constant_between(there, recurrence.cost, self.rate, [is_large], fixed)
        self.span = Span("Sum", self.j, (_FIRST, _START))
        self.total = self.span.over(make("Abs", make("Call", recurrence.function, self.j)))
        self.constant = _SPARE * self.factor + self.total / self._g(_FIRST)
        reasoner.add(reasoner.apply(measures.positivity, self.total, False))
        values = {"c": self.factor, "s": self.total, "g": self._g(_FIRST)}
        for least in ("0", f"{_SPARE}*c", "s/g"):
            reasoner.add(by_template(reasoner, f"{_SPARE}*c + s/g >= {least}", "c >= 0, s >= 0, g > 0", **values))

    def _g(self, point: Term) -> Term:
        return at(self.order, self.recurrence.k, point)

    def _slack(self, there: Reasoner) -> tuple[Term, Fact]:
        """What the slack is at least a multiple of: the order, or the order less a logarithm."""
        for rate in (self.order, self.order / make("log", self.recurrence.k)):
            if fact := settle(there, compare(self.spent + rate / _SPARE, "<=", self.order), lightly):
                return rate, fact
        raise NoAnswer("the order leaves no slack in the recurrence")

    def _bound(self, point: Term) -> Term:
        return compare(self.recurrence.size(point), "<=", self.constant * self._g(point))

    def _up_to(self, last: Term) -> Term:
        return for_all([self.j], in_range(self.j, _FIRST, last), self._bound(self.j))

    def _rises(self, reasoner: Reasoner, low: Term, high: Term) -> Fact:
        a, b = fresh_like([symbol("a"), symbol("b")], self.order.free)
        statement, where = f"{self._g(a)} <= {self._g(b)}", f"{_FIRST} <= {a}, {a} <= {b}"
        return by_template(reasoner, statement, where, **{a.name: low, b.name: high})

    def _start(self, reasoner: Reasoner, bound: Term) -> Fact:
        *_, j = reasoner.variables
        single = at_term(reasoner, "single_term", self.span, self.total.body, j)
        values = {"s": self.total, "g": self._g(_FIRST), "h": self._g(j), "K": self.constant}
        statement = "Abs(t) <= K*h" if self.recurrence.is_equation else "t <= K*h"
        value, rises = make("Call", self.recurrence.function, j), self._rises(reasoner, _FIRST, j)
        where = "Abs(t) <= s, 0 < g, g <= h, K >= s/g"
        return by_template(reasoner, statement, where, single, rises, t=value, **values).restated(bound)

    def _summed(self, there: Reasoner) -> Fact:
        """The recurrence, with the bound for each of its calls."""
        recurrence, values = self.recurrence, {"K": self.constant, "f": self.recurrence.cost}
        size, op = ("Abs({})", "==") if recurrence.is_equation else ("{}", "<=")
        for place, (_, point) in enumerate(recurrence.calls):
            values |= {f"t{place}": make("Call", recurrence.function, point), f"b{place}": self._g(_unrounded(point))}
        weights = dict(enumerate(w for w, _ in recurrence.calls))
        calls, bounds = (" + ".join(f"{w}*{name}{place}" for place, w in weights.items()) for name in "tb")
        where = [f"t {op} {calls} + f", *(f"{size.format(f't{place}')} <= K*b{place}" for place in weights)]
        statement = f"{size.format('t')} <= K*({bounds}) + Abs(f)"
        values["t"] = make("Call", recurrence.function, recurrence.k)
        return by_template(there, statement, ", ".join(where), **values)

    def _step(self) -> Fact:
        """For each large k, the bound at the smaller integers gives that at k."""
        recurrence, k, earlier = self.recurrence, self.recurrence.k, self._up_to(self.recurrence.k - 1)
        there = self.outer.inside(k, recurrence.large)
        there.add(at_points(there, recurrence.source, [k]))
        for _, point in recurrence.calls:
            _draw_rounding(there, point)
            top = _unrounded(point)
            known = at_points(there, Fact.assumed(earlier), [point]), self._rises(there, point, top)
            values = {"t": recurrence.size(point), "K": self.constant, "a": self._g(point), "b": self._g(top)}
            there.add(by_template(there, "t <= K*b", "t <= K*a, a <= b, K >= 0", *known, **values))
        there.add(self._summed(there))
        where = f"t <= K*p + Abs(f), Abs(f) <= c*r, p + r/{_SPARE} <= g, K >= {_SPARE}*c, c >= 0, r >= 0"
        values = {"t": recurrence.size(k), "K": self.constant, "p": self.spent, "f": recurrence.cost}
        values |= {"c": self.factor, "r": self.rate, "g": self.order}
        bound = by_template(there, "t <= K*g", where, self.cost, self.slack, **values)
        passed = inferred(implication(earlier, bound.claim), bound, dropping=[earlier])
        return for_every(self.outer, k, recurrence.large, passed)

    def _grown(self, reasoner: Reasoner, bound: Term, step: Fact) -> Fact:
        """At a point up to m + 1, given the bound up to m."""
        *_, m, j = reasoner.variables
        old, new = compare(j, "<=", m), compare(j, ">", m)
        proofs = reasoner.assuming(old).prove(bound), conclusion_at(reasoner.assuming(new), step, [j])
        cases = (inferred(bound, proof, dropping=[case]) for case, proof in zip((old, new), proofs, strict=True))
        return inferred(bound, *cases, reasoner.apply(deduction.opposition, old))

    def proof(self) -> Fact:
        """The bound for all large values."""
        k, step = self.recurrence.k, self._step()
        there, last = self.outer.inside(k, self.recurrence.large), make("floor", k)
        _draw_rounding(there, last)
        there.add(by_template(there, f"{_START} <= floor(u)", f"u > {_START}", u=k))
        theorem = by(index_ranges.induction_over_range, make("Lambda", self._up_to(self.m), self.m), _START, last)
        base, passing, *_ = sequent_of(theorem).hypotheses
        begun = there.within(base, self._start)
        passed = there.within(passing, lambda inner, bound: self._grown(inner, bound, step))
        there.add(there.discharged(theorem, begun, passed))
        return for_every(self.outer, k, self.recurrence.large, conclusion_at(there, step, [k]))


def draw_recurrence(reasoner: Reasoner, value: Term, order: Term, variable: Term) -> None:
    """A recurrence for a function in the value gives way to the bound by the order, which is in the variable."""
    (k,) = fresh_like([symbol("k")], reasoner.names | value.free | order.free)
    for recurrence in list(_recurrences(reasoner, value, k))[:1] if order.free == variable.free else ():
        if not atoms_of(order):
            there = reasoner.copy()
            there.universals.clear()  # their instances would only cost work, and bring in ever more values
            reasoner.add(_Induction(there, recurrence, at(order, variable, k)).proof())
            reasoner.universals.remove(recurrence.source)
