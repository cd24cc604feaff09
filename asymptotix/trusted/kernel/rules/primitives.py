"""Sums and integrals with a moving end, from a function whose differences or derivative nearly give their body.

This is the theorem of Stolz and Cesàro, and l'Hôpital's rule. It covers the Euler-Maclaurin formula, whose terms make
such a function, and repeated integration by parts.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import MAX_DEPTH, deepening
from asymptotix.trusted.analysis.derivative import differentiate, smoothness
from asymptotix.trusted.analysis.expander import Expander, holds_eventually
from asymptotix.trusted.arithmetic.series import Series
from asymptotix.trusted.kernel.regularised import summation_constant
from asymptotix.trusted.kernel.rules.convergence import behaviour
from asymptotix.trusted.kernel.rules.evaluation import body_at, limit_of, opened
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.rules.orders import near_limit, require_limit
from asymptotix.trusted.kernel.statements import Asymptotic, Estimate
from asymptotix.trusted.kernel.strips import in_range, oriented, require_below
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import NEGATIVE, Approach, Conditions, Relation, between
from asymptotix.trusted.language.terms import INFINITY, MINUS_ONE, ZERO, Term, add, at, fresh_symbol, is_infinite, make


@dataclass(frozen=True)
class Primitive:
    """`terms + O(order)`, as `local` takes the bound variable to the point to which the moving ends tend."""

    local: Approach
    terms: Term
    order: Term


def change(term: Term, k: Term, is_sum: bool) -> Term:
    return term - at(term, k, k - 1) if is_sum else differentiate(term, k)


class _End(NamedTuple):
    """An end of a range. `sign` is -1 for the lower one, and 1 for the upper."""

    place: Term
    sign: int


class _Range:
    """A binder whose body is free of the parameter x, and each of whose ends moves, is the local point or is fixed."""

    def __init__(self, scope: Scope, binder: Term, x: Term, primitive: Primitive) -> None:
        opened(scope, binder, "Sum", "Integral")
        self.binder, self.primitive, self.is_sum = binder, primitive, binder.head == "Sum"
        self.local, self.k = primitive.local, primitive.local.variable
        scope.require_fresh(self.k, (binder, x, self.local.point))
        if self.local.side not in (1, -1):
            raise NoAnswer(f"the limit in {self.k} must be one-sided")
        self.body = body_at(binder, self.k)
        if any(term.has(x) for term in (self.body, primitive.terms, primitive.order, self.local.point)):
            raise NoAnswer(f"only the ends of the range may depend on {x}")
        lower, upper = binder.ends
        # A sum is a difference of partial sums, of which the earlier stops before the first term.
        outer = _End(lower - 1 if self.is_sum else lower, -1), _End(upper, 1)
        self.moving = [end for end in outer if end.place.has(x)]
        fixed = (end for end in (_End(lower, -1), _End(upper, 1)) if not end.place.has(x))
        self.anchor = next((end for end in fixed if end.place != self.local.point), None)
        self.reaches_point = self.local.point in (lower, upper)
        if not self.moving or (self.is_sum and (self.local.point != INFINITY or lower == INFINITY)):
            raise NoAnswer("an end must move, and a sum's towards infinity")
        self.plain = scope.without(x)
        self.fixed = self.plain.assuming(Relation(self.k, "in")) if self.is_sum else self.plain
        self.residual = self.body - change(primitive.terms, self.k, self.is_sum)
        self.slope = change(primitive.order, self.k, self.is_sum)

    def require_regular(self, close: Context) -> None:
        """The binder has a value: a sum has integer ends in order, and the body is regular up to a fixed end."""
        lower, upper = self.binder.ends
        if self.is_sum:
            close.require(*(Relation(end, "in") for end in (lower, upper) if end != INFINITY))
            if self.anchor and self.anchor.sign > 0:
                raise NoAnswer("the sum is empty near the limit")
            if self.anchor:
                require_real(self.plain.assuming(*in_range(self.k, lower, INFINITY)), self.body)
        elif self.anchor:
            inside = self.between(self.anchor.place)
            inside.require_smooth(self.body, self.k, self.k)
            require_real(inside, self.body)
            if behaviour(self.plain, self.body, far := Approach.to(self.k, self.anchor.place, -self.local.side)):
                raise NoAnswer(f"the integral diverges as {far}")

    def between(self, end: Term) -> Context:
        """The bound variable lies between an end and the local point."""
        lower, upper = oriented(self.local.point, end, self.local.side)
        require_below(self.plain, lower, upper)
        return self.fixed.assuming(*between(lower, self.k, upper))

    def at_ends(self, term: Term) -> Term:
        return add(*(at(term, self.k, end) * sign for end, sign in self.moving))

    def size_at_ends(self, term: Term) -> Term:
        return add(*(make("Abs", at(term, self.k, end)) for end, _ in self.moving))

    def constant(self) -> Term:
        """What the ends that do not move add, given that the residual is integrable at the local point."""
        k, local = self.k, self.local

        def lasting(depth: int) -> tuple[Term, bool]:
            expander = Expander(self.fixed, local, depth)
            series = expander.of(self.primitive.terms)
            expander.split(Series(series.scale, {}, series.errors.items()))  # the remainder tends to 0
            terms = {g: c for g, c in series.terms.items() if expander.scale.trend(g) != NEGATIVE}
            sign = self.fixed.value(MINUS_ONE**k) if self.is_sum else 1
            return expander.sum_term(terms), () in terms and not expander.is_steady(terms[()] * sign)

        large, has_constant = deepening(lasting, limit=MAX_DEPTH)
        if self.reaches_point and large != ZERO:
            raise NoAnswer(f"{self.binder} diverges")
        if self.anchor is None:
            return ZERO
        (end, sign), head = self.anchor, self.binder.head
        if large == ZERO:
            return make(head, self.body, k, *oriented(local.point, end, sign))
        if self.is_sum and end.integer is not None and not has_constant:
            with suppress(NoAnswer):
                return summation_constant(self.plain, self.body, k, end.integer)
        y = fresh_symbol("m", self.fixed.symbols | self.binder.free | large.free | k.free)
        partial = make(head, self.body, k, *oriented(y, end, sign)) + at(large, k, y) * sign
        return make("Limit", partial, y, local.point, local.side)


@rule
def asymptotic_primitive(
    scope: Scope, binder: Term, approach: Approach, near: Conditions, primitive: Primitive, depth: int
) -> Asymptotic:
    """Let the body be the change of F plus O of the change of R, where R is monotone near the local point. If R tends
    to infinity, the sum or integral is F + O(R). If R tends to 0, it is a constant plus F + O(R)."""
    span, close = _Range(scope, binder, approach.variable, primitive), near_limit(scope, approach, near)
    local, (lower, upper) = primitive.local, binder.ends
    span.require_regular(close)
    for end, _ in span.moving:
        require_limit(scope, end, approach, local.point)
        if not is_infinite(local.point):
            near_limit(scope, approach, (Relation((end - local.point) * local.side, ">"),))
    if span.is_sum and upper != INFINITY:
        near_limit(scope, approach, (Relation(upper, ">=", lower),))
    smooth = () if span.is_sum else (span.body, primitive.terms, primitive.order)
    for options in (options for term in smooth for options in smoothness(term, span.k)):
        if not any(all(holds_eventually(span.fixed, c, local) for c in option) for option in options):
            raise NoAnswer(f"cannot show that the integrand and its primitive are smooth as {local}")
    expander = Expander(span.fixed, local, depth)
    expander.of(primitive.terms)  # which shows it to be defined, as its derivative does not
    expander.require_within(expander.of(span.residual).majorant(), expander.leading(expander.of(span.slope)).growth)
    trend = limit_of(span.fixed, primitive.order, local)
    if trend not in (ZERO, INFINITY) or (trend == INFINITY and span.reaches_point):
        raise NoAnswer(f"the order {primitive.order} must tend to 0, or with no end at {local.point} to infinity")
    main = span.at_ends(primitive.terms) + (span.constant() if trend == ZERO else ZERO)
    scope.say(
        "Sum by Euler and Maclaurin's method: as {}, each term is the difference of {}, plus O of that of {}."
        if span.is_sum
        else "Integrate by parts: as {}, the integrand is the derivative of {}, plus O of that of {}.",
        local,
        primitive.terms,
        primitive.order,
    )
    return Asymptotic(binder, main, span.size_at_ends(primitive.order), approach)


@rule
def primitive_estimate(scope: Scope, binder: Term, x: Term, primitive: Primitive, start: Term) -> Estimate:
    """The same with an explicit error, if the residual is at most the change of R in size from `start` on.

    If R tends to 0, the error at a moving end is at most |R|. Otherwise it is the change of R since the start.
    """
    span = _Range(scope, binder, x, primitive)
    local, k, (lower, upper) = primitive.local, span.k, binder.ends
    if start.has(x) or start.has(k):
        raise NoAnswer("the start must be fixed")
    span.require_regular(scope)
    beyond = span.between(start)
    for end, _ in span.moving:
        scope.require(Relation((end - start) * local.side, "<="))
        if not is_infinite(local.point):
            scope.require(Relation((end - local.point) * local.side, ">"))
    if span.is_sum:
        scope.require(Relation(start, "in"))
        if upper != INFINITY:
            scope.require(Relation(upper, ">=", lower - 1))
        if span.anchor:
            scope.require(Relation(start, ">=", span.anchor.place - 1))
    for term in (primitive.terms, primitive.order):
        require_real(span.plain, at(term, k, start))
        if not span.is_sum:
            span.plain.require_smooth(term, k, start)
    for term in (span.body, primitive.terms, primitive.order):
        require_real(beyond, term)
        if not span.is_sum:
            beyond.require_smooth(term, k, k)
    falls = limit_of(span.fixed, primitive.order, local) == ZERO
    allowed = span.slope * (local.side if falls else -local.side)
    beyond.require(Relation(span.residual, "<=", allowed), Relation(-span.residual, "<=", allowed))
    scope.say("From {} on, the body differs from the change of {} by at most {}.", start, primitive.terms, allowed)
    if falls:
        return Estimate(binder, span.at_ends(primitive.terms) + span.constant(), span.size_at_ends(primitive.order))
    if span.reaches_point:
        raise NoAnswer(f"the order {primitive.order} must tend to 0")
    main = span.at_ends(primitive.terms - at(primitive.terms, k, start))
    if span.anchor:
        main += make(binder.head, span.body, k, *oriented(start, span.anchor.place, span.anchor.sign))
    return Estimate(binder, main, span.size_at_ends(primitive.order - at(primitive.order, k, start)))
