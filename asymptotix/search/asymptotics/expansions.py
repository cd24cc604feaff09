"""Expansions and O-statements. Integrals, sums and coefficients go by the planner's methods, and the rest by series."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.planning import Extent, Findings, Planner
from asymptotix.search.asymptotics.plans import Setting, is_exponential, leading_term, power_in
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import MAX_DEPTH, TooShallow, deepening
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.analysis.rational_series import RationalSeries
from asymptotix.trusted.arithmetic.growth import power_of_x
from asymptotix.trusted.kernel.rules import orders
from asymptotix.trusted.kernel.rules.evaluation import chain, counted_in_limit
from asymptotix.trusted.kernel.rules.orders import Working, constants_of
from asymptotix.trusted.kernel.statements import Asymptotic
from asymptotix.trusted.kernel.theorems import Rule, Theorem, Unproved
from asymptotix.trusted.language.conditions import POSITIVE, Approach, Conditions
from asymptotix.trusted.language.terms import Term, is_infinite, open_binder, outer_binders

_SPARE_DEPTH = 24
_FIRST_DEPTH = 2
_CHEAP_DEPTH = 6
_ORDER_DEPTH = 9
_MAX_BLIND_STAGES = 6
_PROBES = (6, 12)
_FAR_LIMIT = 80  # of depth, which only a call for many terms is given

_Attempt = Callable[[Findings, Working], Theorem]


def _expand(space: Workspace, approach: Approach, function: Term, extent: Term | int) -> Theorem:
    search = ExpansionSearch(space, approach, function)
    return search.to_stage(function, extent) if isinstance(extent, int) else search.to_order(function, extent)


def _near(approach: Approach) -> Conditions:
    x, point, side = approach.variable, approach.point, approach.side
    if is_infinite(point):
        return conditions("x > 8" if side < 0 else "x < -8", x=x)
    return conditions("p < x < p + 1/8" if side > 0 else "p - 1/8 < x < p", x=x, p=point)


def _after_probes(stage: Callable[[int], Theorem], limit: int) -> Theorem:
    """A deep stage costs far more than all before it, so two shallow ones predict the depth, to spare a second."""
    gaps = []
    for depth in _PROBES:
        try:
            return stage(depth)
        except TooShallow as error:
            gaps.append(error.gap or fmpq(0))
    (first, second), (before, after) = _PROBES, gaps
    further = int((after * (second - first) / (before - after)).ceil()) if 0 < after < before else 0
    return deepening(stage, second + further + 1, limit)


class _Rewrites:
    """An oracle for scratch work, which knows the planner's rewrites."""

    def __init__(self, space: Workspace, findings: Findings) -> None:
        self.proves, self._closed_form = space.proves, space.rewrites
        self._known = {step.term: step.replacement for step in map(rewrite_of, findings.rewrites)}

    def rewrites(self, hypotheses: Conditions, binder: Term) -> Term | None:
        return self._known.get(binder) or self._closed_form(hypotheses, binder)


class ExpansionSearch:
    """Expands some terms near one limit, going deeper until a rule is satisfied.

    If a hypothesis of a method resists proof, `Unproved` is raised with the expansion.
    """

    def __init__(
        self, space: Workspace, approach: Approach, *terms: Term, family: str = "", near: Conditions | None = None
    ) -> None:
        self.space, self.approach, self.terms = space, approach, terms
        symbols = space.taken.union(approach.point.free, *(term.free for term in terms))
        self.setting = Setting(space, approach, _near(approach) if near is None else near, _expand, symbols)
        self.planner = Planner(self.setting, family)
        self.has_binders = any(binder.has(approach.variable) for term in terms for binder in outer_binders(term))
        self.extent: Extent = None, 0  # that of the last stage
        self.evaluates_limits = True

    def _first(self, attempt: _Attempt, order: Term | None, terms: int = 0) -> Theorem:
        """The first stage that is deep enough. If a method cannot get there, the next one is tried."""
        wanted, span = None, terms
        if order is not None:
            try:
                growth = leading_term(self.space.context, order, self.approach, _ORDER_DEPTH).growth
            except NoAnswer as error:
                raise NoAnswer(f"{order} is not an order of growth that we can compare with: {error}") from None
            wanted = None if is_exponential(growth) else -self.space.context.forms.term(dict(growth).get(0, 0))
            span = int(abs(power_in(growth)).ceil())
            if span > MAX_DEPTH // 2:
                raise NoAnswer(f"{order} asks for more than {MAX_DEPTH // 2} terms")
        limit, failure = min(MAX_DEPTH, 4 * span + _SPARE_DEPTH), None
        start = _FIRST_DEPTH if self.has_binders else max(_FIRST_DEPTH, terms, min(span + 1, _CHEAP_DEPTH))
        while True:
            try:
                return self._deepening(attempt, wanted, start, limit)
            except TooShallow as error:
                failure = failure or NoAnswer(f"{error}, however far the series are taken")
                if not self.planner.reject(self.terms):
                    raise failure from None
            except NoAnswer as error:
                raise (error if failure is None or isinstance(error, Unproved) else failure) from None

    def _deepening(self, attempt: _Attempt, wanted: Term | None, start: int, limit: int) -> Theorem:
        blind: list[TooShallow] = []

        def stage(depth: int) -> Theorem:
            if len(blind) >= _MAX_BLIND_STAGES:  # the remainder is not within a power of what is asked
                raise blind[-1]
            self.extent = wanted, depth - _FIRST_DEPTH
            findings = self.planner.gather(self.terms, self.extent)
            try:
                return attempt(findings, Working(depth, tuple(dict.fromkeys(self.approach.near + findings.near))))
            except TooShallow as error:
                if error.gap is None and findings.statements:
                    blind.append(error)
                raise

        if not self.has_binders or limit <= _FAR_LIMIT or start > _PROBES[0]:
            return deepening(stage, start, limit)
        return _after_probes(stage, limit)

    def closed_constants(self, constants: list[Term]) -> tuple[Term, ...]:
        """Those that have closed forms."""
        closed = []
        for constant in dict.fromkeys(c for c in constants if self.evaluates_limits or c.head != "Limit"):
            with suppress(NoAnswer):
                Context(self.space.hypotheses, self.space).require_defined(constant)
                closed.append(constant)
        return tuple(closed)

    def _apply(self, rule: Rule, findings: Findings, working: Working, *arguments: Any) -> Theorem:
        if findings.unproved:
            raise NoAnswer(str(findings.unproved[0]))
        near = self.space.assuming(*working.near)
        offered = [r if r.hypotheses == near.hypotheses else near.apply(chain, r, ()) for r in findings.rewrites]
        return self.space.apply(rule, *arguments, tuple(findings.known), working, offered=offered)

    def _scratch(self, findings: Findings, working: Working) -> Expander:
        context = Context(self.space.hypotheses, _Rewrites(self.space, findings))
        return orders.expander_for(context, self.approach, findings.statements, working)

    def _expansion(self, function: Term, order_of: Callable[[Findings, Working], Term]) -> _Attempt:
        """Only the constants that are left in the result are put in closed form."""

        def attempt(findings: Findings, working: Working) -> Theorem:
            order, theorem = order_of(findings, working), None
            if findings.unproved:
                main = orders.terms_beyond(self._scratch(findings, working), function, order)
                found = Asymptotic(function, main, order, self.approach)
            else:
                theorem = self._apply(orders.expansion, findings, working, function, order, self.approach)
                assert isinstance(theorem.statement, Asymptotic)
                found = theorem.statement
            if closed := self.closed_constants([c for c in constants_of(found) if c not in working.evaluated]):
                return attempt(findings, replace(working, evaluated=working.evaluated + closed))
            if theorem is None:
                raise Unproved(str(findings.unproved[0]), found)
            return theorem

        return attempt

    def to_order(self, function: Term, order: Term) -> Theorem:
        return self._first(self._expansion(function, lambda *_: order), order)

    def to_terms(self, function: Term, count: int) -> Theorem:
        """The first terms that are not 0, with the next as the remainder."""
        attempt = self._expansion(function, lambda *stage: self._next_order(function, count, *stage))
        # FLINT's series cost little, so they start deep enough for a function that is odd or even.
        is_cheap = not self.has_binders and RationalSeries(self.space.context, self.approach, 2).coefficients(function)
        return self._first(attempt, None, count + 1 if is_cheap in (None, False) else 2 * count + 12)

    def to_stage(self, function: Term, further: int) -> Theorem:
        """As far as the methods go with so many further powers."""

        def remainder(findings: Findings, working: Working) -> Term:
            expander = self._scratch(findings, working)
            errors = expander.of(function).errors or [power_of_x(-further - 1)]
            return expander.growth_term(next(iter(errors)))

        return self._deepening(
            self._expansion(function, remainder), None, further + _FIRST_DEPTH, further + _SPARE_DEPTH
        )

    def _about(self, rule: Rule, claim: Asymptotic) -> Theorem:
        def attempt(findings: Findings, working: Working) -> Theorem:
            closed = self.closed_constants([c for statement in findings.statements for c in constants_of(statement)])
            return self._apply(rule, findings, replace(working, evaluated=closed), claim)

        return self._first(attempt, claim.order)

    def bound(self, claim: Asymptotic) -> Theorem:
        return self._about(orders.order_bound, claim)

    def excess(self, claim: Asymptotic) -> Theorem:
        return self._about(orders.order_exceeded, claim)

    def _next_order(self, function: Term, count: int, findings: Findings, working: Working) -> Term:
        expander = self._scratch(findings, working)
        series = expander.of(function)
        terms = expander.ordered({g: c for g, c in series.terms.items() if not expander.context.is_zero(c)})
        growths = [growth for growth, _ in terms]
        if len(terms) > count:
            return expander.growth_term(growths[count])
        if not series.errors and len(terms) == count:
            return expander.growth_term(growths[-1]) * expander.growth_term(((0, -1),))
        if not series.errors:
            raise NoAnswer(f"the expansion is exact, and has only {len(terms)} term(s)")
        below = len(terms) == count and all(expander.scale.compare(growths[-1], e) == POSITIVE for e in series.errors)
        if below and working.depth >= 2 * count + 8:
            return expander.growth_term(next(iter(series.errors)))
        raise TooShallow(f"the number of terms that are not 0 is only {len(terms)}", fmpq(count + 1 - len(terms)))


def limit_by_expansion(space: Workspace, binder: Term) -> Theorem:
    """The limit of a term with integrals, sums or coefficients that have no closed form."""
    body, x = open_binder(binder, space.taken)
    if not any(inner.has(x) for inner in outer_binders(body)):
        raise NoAnswer(f"no rule evaluates {binder}")
    point, side = binder.outer
    approach = Approach.to(x, point, side.integer or 0)
    search = ExpansionSearch(space.assuming(*counted_in_limit(body, approach)), approach, body)
    search.evaluates_limits = False  # it would ask for this very one
    theorem = search.to_order(body, search.setting.large ** fmpq(-1, 64))
    assert isinstance(theorem.statement, Asymptotic)
    if any(constant.head == "Limit" for constant in constants_of(theorem.statement)):
        raise NoAnswer(f"no closed form was found for {binder}")
    return space.apply(orders.limit_by_expansion, binder, theorem.statement, offered=[theorem])
