"""Expansions and O-statements. Harmonic integrals and sums go by the mapping theorem, and the rest by series."""

from collections.abc import Callable, Iterator
from typing import Any

from asymptotix.analysis.expander import MAX_DEPTH, Expander, TooShallow, deepening, depths
from asymptotix.analysis.meromorphic import ClosedForm
from asymptotix.arithmetic.growth import Growth
from asymptotix.asymptotics.harmonic import as_harmonic
from asymptotix.asymptotics.mellin import MellinSearch
from asymptotix.asymptotics.workspace import Workspace, rewrite_of, transform_of
from asymptotix.errors import NoAnswer
from asymptotix.kernel.rules import mapping, orders
from asymptotix.kernel.rules.evaluation import chain
from asymptotix.kernel.rules.orders import Working
from asymptotix.kernel.statements import Asymptotic
from asymptotix.kernel.strips import is_below
from asymptotix.kernel.theorems import Rule, Theorem
from asymptotix.syntax.conditions import POSITIVE, Approach, Conditions, Relation
from asymptotix.syntax.terms import INFINITY, ZERO, Term, is_infinite, outer_binders, replace

MAX_TERMS = 100
_SPARE_DEPTH = 24


def _near(approach: Approach) -> Conditions:
    if is_infinite(approach.point):
        return (Relation(approach.variable, ">" if approach.point == INFINITY else "<"),)
    return (Relation(approach.variable, ">" if approach.side > 0 else "<", approach.point),)


class ExpansionSearch:
    """Expands some terms near one limit, going deeper until a rule is satisfied."""

    def __init__(self, space: Workspace, approach: Approach, *terms: Term) -> None:
        self.space, self.approach, self.near = space, approach, _near(approach)
        self.rewrites: list[Theorem] = []
        self.transforms: list[Theorem] = []
        x = approach.variable
        self.at_zero = approach.point == ZERO
        for binder in (b for term in terms for b in outer_binders(term) if b.has(x)):
            if binder.head in ("Integral", "Sum") and self.near == (Relation(x, ">"),):
                self._reduce(binder, MellinSearch(space.without(x), x, space.fresh("sz", *terms)))

    def _reduce(self, binder: Term, mellin: MellinSearch) -> None:
        try:
            rewrite, transforms = as_harmonic(mellin, binder)
            for transform in map(transform_of, transforms):
                generic = mellin.space.context.assuming(generic=mellin.s)
                for rate in ClosedForm(generic, transform.formula, mellin.s).decay_rates():
                    if not mellin.space.knows("r > 0", r=rate):
                        raise NoAnswer(f"the transform {transform.formula} is not known to decay along vertical lines")
        except NoAnswer:
            if self.space.search.rewrite(self.space.assuming(*self.near).hypotheses, binder) is None:
                raise
            return
        if rewrite is not None:
            self.rewrites.append(self._under_near(rewrite))
        self.transforms += transforms

    def _under_near(self, rewrite: Theorem) -> Theorem:
        near = self.space.assuming(*self.near)
        return rewrite if rewrite.hypotheses == near.hypotheses else near.apply(chain, rewrite, ())

    def _cut(self, theorem: Theorem, wanted: Term | None, further: int) -> Term:
        """Where to move the line of integration: `further` past the power wanted, or past the strip."""
        strip, direction = transform_of(theorem).strip, -1 if self.at_zero else 1
        far, near = (strip.left, strip.right)[::direction]
        if wanted is None or not is_below(self.space.context, *(far, wanted)[::direction]):
            wanted = near if not is_infinite(near) else ZERO if is_infinite(far) else far + direction
        return self.space.tidy(wanted + direction * further)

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
            wanted = (exponent if self.at_zero else -exponent) if min(growth, default=0) >= 0 else None
            span = int(abs(exponent.value).ceil()) if exponent.value is not None else 0
            if span > MAX_DEPTH // 2:
                raise NoAnswer(f"{order} asks for more than {MAX_DEPTH // 2} terms")
        base = self.space.without(self.approach.variable)
        limit = min(MAX_DEPTH, 4 * span + _SPARE_DEPTH)
        for further, depth in zip(depths(0, limit), (*depths(max(2, terms), limit), *[limit] * limit), strict=False):
            cuts = [self._cut(theorem, wanted, further) for theorem in self.transforms]
            pairs = zip(self.transforms, cuts, strict=True)
            yield tuple(base.apply(mapping.mellin_mapping, t, self.at_zero, cut) for t, cut in pairs), Working(depth, self.near)

    def _first(self, attempt: Callable[[tuple[Theorem, ...], Working], Theorem], order: Term | None, terms: int = 0) -> Theorem:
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
        return self._first(lambda known, working: self.space.apply(rule, *arguments, known, working, offered=self.rewrites), order)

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
            return self.space.apply(orders.expansion, function, order, self.approach, known, working, offered=self.rewrites)

        return self._first(attempt, None, count + 1)

    def _next_order(self, function: Term, count: int, known: tuple[Theorem, ...], working: Working) -> Term:
        statements = [k.statement for k in known if isinstance(k.statement, Asymptotic)]
        near = self.space.assuming(*self.near).context
        function = replace(function, {step.term: step.replacement for step in map(rewrite_of, self.rewrites)})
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
        if len(terms) == count and last and all(expander.scale.compare(terms[-1][0], e) == POSITIVE for e in series.errors):
            return expander.growth_term(series.errors[0])
        raise TooShallow(f"only {len(terms)} term(s) are not 0")
