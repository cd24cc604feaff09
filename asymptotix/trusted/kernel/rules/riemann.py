"""Riemann sums: the Euler-Maclaurin formula for `h(j/L)`, with Navot's terms for singular ends."""

from dataclasses import dataclass
from math import factorial

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import precision
from asymptotix.trusted.analysis.power_logs import image, power_log_sum, require_span, sector_series
from asymptotix.trusted.analysis.taylor import taylor
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.kernel.rules.evaluation import body_at, opened
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.rules.orders import near_limit, require_limit
from asymptotix.trusted.kernel.statements import Asymptotic, Estimate
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, between
from asymptotix.trusted.language.terms import INFINITY, ONE, ZERO, Term, add, at, fresh_symbol, make, number

_MAX_OFFSET = 20
_PARTS = 64


@dataclass(frozen=True)
class Grid:
    """At `origin + length*variable`, a binder's body is `front*function`."""

    variable: Term
    origin: Term
    length: Term
    front: Term
    function: Term

    def body_of(self, binder: Term) -> Term:
        return body_at(binder, self.origin + self.length * self.variable)


def _last(binder: Term) -> Term:
    _, upper = binder.ends
    return INFINITY if upper == INFINITY else ONE


def _loose_ends(close: Context, binder: Term, grid: Grid, x: Term) -> tuple[Term, int]:
    """The terms by which the sum differs from that over the grid's inner points, and the length that this needs."""
    opened(close, binder, "Sum")
    t, (body, k, lower, upper) = grid.variable, binder.args
    close.require_fresh(t, (binder, grid.origin, grid.length, grid.front, x))
    is_finite = upper != INFINITY
    close.require(Relation(grid.origin, "in"), Relation(grid.length, "in" if is_finite else ">"))
    if grid.function.has(x):
        raise NoAnswer(f"{grid.function} depends on {x}")
    require_real(close, grid.front)
    close.assuming(*between(ZERO, t, _last(binder))).require(
        Relation(grid.body_of(binder), "==", grid.front * grid.function)
    )
    terms, needed = [], -1
    ends = [(lower, grid.origin, 1)]
    if is_finite:
        ends.append((upper, grid.origin + grid.length, -1))
    for end, own, inward in ends:
        offset = close.value((end - own) * inward).integer
        if offset is None or abs(offset) > _MAX_OFFSET:
            raise NoAnswer(f"the end {end} is not near {own}")
        terms += [at(body, k, close.simplify(own + j * inward)) for j in range(offset, 1)]
        terms += [-at(body, k, close.simplify(own + j * inward)) for j in range(1, offset)]
        needed += max(offset, 1)
    require_real(close, *terms)
    return add(*terms), needed


@rule
def riemann_sum(scope: Scope, binder: Term, approach: Approach, near: Conditions, grid: Grid, span: int) -> Asymptotic:
    """Let h be smooth between 0 and 1, and expand in powers and logarithms of the distance s to each end. The sum of
    `h(j/L)` over 0 < j < L is L times the finite part of its integral, plus `zeta(-p)*L**-p` for each power `s**p`.

    An infinite sum needs instead that h expands so at infinity, and is integrable there.
    Logarithms come by differentiating in p (Navot 1961 and 1962; Sidi 2004).
    """
    require_span(span)
    t, h, x = grid.variable, grid.function, approach.variable
    loose, _ = _loose_ends(near_limit(scope, approach, near), binder, grid, x)
    require_limit(scope, grid.length, approach, INFINITY)
    size = fresh_symbol("L", scope.symbols | h.free | t.free)
    fixed = scope.without(x)
    inside = fixed.assuming(*between(ZERO, t, last := _last(binder)))
    inside.require_smooth(h, t, t)
    require_real(inside, h)
    context, integrand, finite, parts = fixed.assuming(Relation(size, ">")), h, [], []
    ends = [(ZERO, 1, t), (ONE, -1, 1 - t)] if last == ONE else [(ZERO, 1, t)]
    for end, side, distance in ends:
        terms, _ = sector_series(context, h, Approach(t, end, side), span)
        parts += [image(context, term, lambda p: make("zeta", -p) * size**-p) for term in terms]
        singular = [term for term in terms if not context.holds_evidently(context.forms.relation(term.power, ">", -1))]
        finite += [image(context, term, lambda p: 1 / (p + 1)) for term in singular]
        integrand = integrand - power_log_sum(context, singular, distance) if singular else integrand
    if last == INFINITY:
        tail, _ = sector_series(context, h, Approach.to(t, INFINITY), 2)
        context.require(
            *(context.forms.relation(term.power, ">", 1) for term in tail), purpose="for the sum to converge"
        )
    if last == INFINITY and finite:
        finite.append(make("Integral", h, t, ONE, INFINITY))
    integral = make("Integral", integrand, t, ZERO, ONE if finite else last)
    total = grid.length * add(integral, *finite) + at(add(*parts), size, grid.length)
    scope.say("This is a Riemann sum of {}, which is smooth inside the range, with the step {}.", h, 1 / grid.length)
    scope.say("Apply the Euler-Maclaurin formula, in which each power at an end gives a value of the zeta function.")
    return Asymptotic(binder, grid.front * total + loose, grid.front * grid.length ** number(-span), approach)


@rule
def riemann_estimate(scope: Scope, binder: Term, x: Term, grid: Grid, count: int) -> Estimate:
    """The Euler-Maclaurin formula to the Bernoulli number B of index 2*count, for h smooth at the ends too. Its error
    is at most `|B|*L**(1 - 2*count)` times the largest Taylor coefficient of h of that index (DLMF 2.10.1)."""
    t, h = grid.variable, grid.function
    loose, needed = _loose_ends(scope, binder, grid, x)
    require_span(count)
    if _last(binder) != ONE:
        raise NoAnswer("no explicit remainder is known for an infinite Riemann sum")
    scope.require(Relation(grid.length, ">=", number(needed)))
    largest = arb(0)
    with precision(128):
        for j in range(_PARTS):
            found = taylor(h, t, {t.name: arb(fmpq(j, _PARTS)).union(arb(fmpq(j + 1, _PARTS)))}, 2 * count + 1)
            if found is None:
                raise NoAnswer(f"an explicit remainder needs {h} to be smooth from 0 to 1, and free of parameters")
            largest = largest.max(found[-1].abs_upper())
    parts = [grid.length * make("Integral", h, t, ZERO, ONE), -(at(h, t, ZERO) + at(h, t, ONE)) / 2]
    for j in range(1, count + 1):
        slope = differentiate(h, t, 2 * j - 1)
        across = scope.simplify(at(slope, t, ONE) - at(slope, t, ZERO))
        parts.append(across * grid.length ** number(1 - 2 * j) * (fmpq.bernoulli(2 * j) / factorial(2 * j)))
    error = grid.length ** number(1 - 2 * count) * rounded_up(largest * abs(fmpq.bernoulli(2 * count)))
    scope.say("Apply the Euler-Maclaurin formula to {}, and bound its derivative of order {} in balls.", h, 2 * count)
    return Estimate(binder, grid.front * add(*parts) + loose, make("Abs", grid.front) * error)
