"""Expansions and O-statements. Integrals and sums go by the methods of `leaves`, and the rest by series."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any

from asymptotix.analysis.expander import MAX_DEPTH, Expander, TooShallow, deepening, depths
from asymptotix.arithmetic.growth import Growth
from asymptotix.asymptotics.leaves import METHODS, Leaf
from asymptotix.asymptotics.workspace import Workspace, rewrite_of
from asymptotix.errors import NoAnswer
from asymptotix.kernel.rules import orders
from asymptotix.kernel.rules.evaluation import chain
from asymptotix.kernel.rules.orders import Working
from asymptotix.kernel.statements import Asymptotic
from asymptotix.kernel.theorems import Rule, Theorem
from asymptotix.syntax.conditions import POSITIVE, Approach, Conditions
from asymptotix.syntax.terms import Term, outer_binders, replace

_SPARE_DEPTH = 24


def _expand(space: Workspace, approach: Approach, function: Term, order: Term) -> Theorem:
    return ExpansionSearch(space, approach, function).to_order(function, order)


class ExpansionSearch:
    """Expands some terms near one limit, going deeper until a rule is satisfied."""

    def __init__(self, space: Workspace, approach: Approach, *terms: Term) -> None:
        self.space, self.approach = space, approach
        self.near: Conditions = approach.near
        self.leaves: list[Leaf] = []
        self._rewrites: list[Theorem] = []
        for term in terms:
            self._plan(term)
        near = space.assuming(*self.near)
        self.rewrites = [r if r.hypotheses == near.hypotheses else near.apply(chain, r, ()) for r in self._rewrites]

    def _plan(self, term: Term) -> None:
        """Find a leaf or a closed form for each binder of the term."""
        for binder in outer_binders(term):
            if not binder.has(self.approach.variable):
                continue
            failure = None
            for method in METHODS:
                try:
                    plan = method(self.space, self.approach, binder, _expand)
                except NoAnswer as error:
                    failure = failure or error
                    continue
                if plan is not None:
                    self.near = tuple(dict.fromkeys(self.near + plan.near))
                    self._rewrites += [plan.rewrite] if plan.rewrite else []
                    self.leaves += plan.leaves
                    break
            else:
                closed = self.space.search.rewrite(self.space.assuming(*self.near).hypotheses, binder)
                if closed is None:
                    raise failure or NoAnswer(f"no method expands {binder}")
                self._rewrites.append(closed)
                self._plan(rewrite_of(closed).replacement)

    def _growth(self, order: Term) -> Growth:
        def attempt(depth: int) -> Growth:
            expander = Expander(self.space.context, self.approach, depth)
            return expander.leading(expander.of(order))[0]

        try:
            return deepening(attempt)
        except NoAnswer as error:
            raise NoAnswer(f"{order} is not an order of growth that we can compare with: {error}") from None

    def _stages(self, order: Term | None, terms: int = 0) -> Iterator[tuple[tuple[Theorem, ...], Working]]:
        wanted, span = None, terms
        if order is not None:
            growth = dict(self._growth(order))
            exponent = self.space.context.forms.term(growth.get(0, 0))
            wanted = -exponent if min(growth, default=0) >= 0 else None
            span = int(abs(exponent.value).ceil()) if exponent.value is not None else 0
            if span > MAX_DEPTH // 2:
                raise NoAnswer(f"{order} asks for more than {MAX_DEPTH // 2} terms")
        limit = min(MAX_DEPTH, 4 * span + _SPARE_DEPTH)
        schedules = (depths(0, limit) if self.leaves else ()), depths(max(2, terms), limit)
        for further, depth in zip_longest(*schedules, fillvalue=limit):
            yield tuple(leaf(wanted, further) for leaf in self.leaves), Working(depth, self.near)

    def _first(
        self, attempt: Callable[[tuple[Theorem, ...], Working], Theorem], order: Term | None, terms: int = 0
    ) -> Theorem:
        tried = set()
        for known, working in self._stages(order, terms):
            if (stage := (tuple(k.statement for k in known), working)) in tried:
                continue
            tried.add(stage)
            try:
                return attempt(known, working)
            except TooShallow as error:
                failure = error
        raise NoAnswer(f"{failure}, even with {working.depth} terms of each function")

    def _apply(self, rule: Rule, order: Term, *arguments: Any) -> Theorem:
        return self._first(
            lambda known, working: self.space.apply(rule, *arguments, known, working, offered=self.rewrites), order
        )

    def to_order(self, function: Term, order: Term) -> Theorem:
        return self._apply(orders.expansion, order, function, order, self.approach)

    def bound(self, claim: Asymptotic) -> Theorem:
        return self._apply(orders.order_bound, claim.order, claim)

    def excess(self, claim: Asymptotic) -> Theorem:
        return self._apply(orders.order_exceeded, claim.order, claim)

    def to_terms(self, function: Term, count: int) -> Theorem:
        """The first terms that are not 0, with the next as the remainder."""

        def attempt(known: tuple[Theorem, ...], working: Working) -> Theorem:
            order = self._next_order(function, count, known, working)
            return self.space.apply(
                orders.expansion, function, order, self.approach, known, working, offered=self.rewrites
            )

        return self._first(attempt, None, count + 1)

    def _next_order(self, function: Term, count: int, known: tuple[Theorem, ...], working: Working) -> Term:
        statements = [k.statement for k in known if isinstance(k.statement, Asymptotic)]
        near = self.space.assuming(*self.near).context
        for step in map(rewrite_of, self.rewrites):
            function = replace(function, {step.term: step.replacement})
        leaves = {s.function: (s.main, s.order) for s in statements}
        waves = tuple(wave for s in statements for wave in s.waves)
        expander = Expander(self.space.context, self.approach, working.depth, leaves=leaves, waves=waves, near=near)
        series = expander.of(function)
        terms = expander.ordered({g: c for g, c in series.terms.items() if not self.space.context.is_zero(c)})
        if len(terms) > count:
            return expander.growth_term(terms[count][0])
        if not series.errors and len(terms) == count:
            return expander.growth_term(terms[-1][0]) * expander.growth_term(((0, -1),))
        if not series.errors:
            raise NoAnswer(f"the expansion is exact, and has only {len(terms)} term(s)")
        last = working.depth >= 2 * count + 8
        if (
            len(terms) == count
            and last
            and all(expander.scale.compare(terms[-1][0], e) == POSITIVE for e in series.errors)
        ):
            return expander.growth_term(next(iter(series.errors)))
        raise TooShallow(f"the number of terms that are not 0 is only {len(terms)}")
