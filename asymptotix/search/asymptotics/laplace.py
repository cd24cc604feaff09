"""Integrals in which the parameter multiplies a fixed phase. The range is split until each part peaks at one end."""

from contextlib import suppress
from itertools import pairwise

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.equations import real_roots
from asymptotix.search.asymptotics.plans import BETWEEN_POWERS, Plan, Setting, leading_term, power_in
from asymptotix.search.asymptotics.shapes import gaps, in_order, resolved, separated
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.kernel.rules import integrals, laplace
from asymptotix.trusted.kernel.rules.convergence import behaviour
from asymptotix.trusted.kernel.rules.evaluation import limit_of
from asymptotix.trusted.kernel.rules.laplace import Integrand
from asymptotix.trusted.kernel.statements import Estimate
from asymptotix.trusted.kernel.strips import is_below
from asymptotix.trusted.kernel.summands import Factor, factors_of, gamma_argument
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Approach, between
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    E,
    Term,
    add,
    is_infinite,
    make,
    mul,
    number,
    open_binder,
    split_product,
)

_GRID = 48
_THRESHOLDS = (fmpq(1), fmpq(4, 3), fmpq(2), fmpq(3), *(fmpq(2) ** j for j in range(2, 9)))
_COMPARED = 3
_SAFE_RATES = (1, 4, 16, 64)


def _inside(space: Workspace, terms: list[Term], t: Term, lower: Term, upper: Term) -> tuple[Term, ...]:
    """The zeros of the terms that certainly lie inside the range."""
    roots = (root for term in terms for root in real_roots(space.assuming(*between(lower, t, upper)), term, t))
    return in_order(
        space, [r for r in roots if is_below(space.context, lower, r) and is_below(space.context, r, upper)]
    )


def _scan(setting: Setting, term: Term, t: Term, lower: Term, upper: Term) -> list[tuple[float, float]]:
    """Values of a term at points across the range, each with its point."""
    low, high = (None if is_infinite(end) else setting.value(end) for end in (lower, upper))
    rows = []
    for share in (fmpq(j, _GRID) for j in range(1, _GRID)):
        odds = arb(share / (1 - share))
        if low is not None and high is not None:
            point = low + (high - low) * share
        else:
            point = low + odds if low is not None else high - odds if high is not None else odds - 1 / odds
        if (value := setting.value(term, **{t.name: point})).is_finite():
            rows.append((float(value), float(point)))
    return rows


def _middle(lower: Term, upper: Term) -> Term:
    if is_infinite(lower):
        return ZERO if is_infinite(upper) else upper - 1
    return lower + 1 if is_infinite(upper) else (lower + upper) / 2


def _parts(setting: Setting, factors: list[Factor], t: Term, inside: Workspace) -> Integrand | None:
    x = setting.x
    exponent = add(*(factor.logarithm for factor in factors if factor.has(t) and factor.has(x)))
    pairs = separated(inside, inside.element(exponent), x, t) or []
    moving = [(rate, phase) for rate, phase in pairs if rate.has(x) and phase.has(t)]
    if len(moving) != 1:
        return None
    ((rate, phase),) = moving
    if not is_infinite(limit := setting.limit(rate)):
        return None
    others = [inside.tidy(make("exp", a * b)) for a, b in pairs if (a, b) not in moving]
    everything = [factor.term for factor in factors if not (factor.has(t) and factor.has(x))] + others
    sign = 1 if limit == INFINITY else -1
    front, amplitude = split_product(everything, t)
    return Integrand(t, front, amplitude, inside.tidy(rate * sign), inside.tidy(phase * -sign))


def _flipped(setting: Setting, integral: Term, factors: list[Factor], power: Factor, t: Term) -> Plan:
    """The sign of a negative base is taken out."""
    others = [factor.term for factor in factors if factor != power]
    positive = make("Integral", mul(*others, (-power.base) ** power.exponent), t, *integral.ends)
    parts = ((MINUS_ONE**power.exponent, positive),)
    return setting.rewriting(setting.close.apply(integrals.linearity, integral, parts, ()))


def _split_at_zero(setting: Setting, integral: Term, factors: list[Factor], power: Factor, t: Term, zero: Term) -> Plan:
    """A part on which the only large power has a much smaller base is just bounded, however many zeros it has."""
    plan = setting.rewriting(split := setting.close.apply(integrals.split_range, integral, zero))
    others, parts = [factor.term for factor in factors if factor != power], rewrite_of(split).replacement.args
    sizes = [max(abs(value) for value, _ in _scan(setting, power.base, t, *part.ends)) for part in parts]
    if min(sizes) < 0.8 * max(sizes):
        front, amplitude = split_product(others, t)
        bound = number(rounded_up(arb(min(sizes) * max(sizes)).sqrt(), 2))
        arguments = Integrand(t, front, amplitude, power.exponent, power.base), bound, _SAFE_RATES[2]
        with suppress(NoAnswer):
            smaller = parts[sizes.index(min(sizes))]
            small = setting.space.apply(laplace.small_power, smaller, setting.approach, setting.near, *arguments)
            plan.leaves.append(lambda wanted, further: small)
    return plan


def by_laplace(setting: Setting, integral: Term) -> Plan | None:
    x, fixed, close = setting.x, setting.fixed, setting.close
    if integral.head != "Integral" or any(end.has(x) for end in integral.ends):
        return None
    (body, t), (lower, upper) = open_binder(integral, close.taken), integral.ends
    if not is_below(fixed.context, lower, upper):
        return None
    inside = close.assuming(*between(lower, t, upper))
    factors = factors_of(resolved(inside, body), t, x)
    mixed = [factor for factor in factors if factor.has(t) and factor.has(x)]
    if not mixed or not all(factor.heavy and gamma_argument(factor, t, x) is None for factor in mixed):
        return None

    def split(point: Term) -> Plan:
        return setting.rewriting(close.apply(integrals.split_range, integral, point))

    bases = [factor for factor in mixed if factor.base != E and not factor.base.has(x)]
    for power in bases:
        for zero in _inside(fixed, [power.base], t, lower, upper):
            return _split_at_zero(setting, integral, factors, power, t, zero)
    pieces = add(*(f.base for f in factors if not f.base.has(x)), *(f.exponent for f in mixed))
    for point in (point for point in gaps(fixed, pieces, t, lower, upper) if not point.has(x)):
        return split(point)
    for power in (factor for factor in bases if not inside.knows("b > 0", b=factor.base)):
        return _flipped(setting, integral, factors, power, t)
    parts = _parts(setting, factors, t, inside)
    if parts is None:
        return None
    ends = [Approach.to(t, lower, 1), Approach.to(t, upper, -1)]
    levels = {end.point: limit_of(fixed.context, parts.phase, end) for end in ends}
    heights = {p: float("inf") if v == INFINITY else float(setting.value(v)) for p, v in levels.items()}
    if MINUS_INFINITY in levels.values():
        return None
    for point in _inside(fixed, [differentiate(parts.phase, t)], t, lower, upper):
        heights[point] = float(setting.value(parts.phase, **{t.name: setting.value(point)}))
    least, (seen, place) = min(heights.values()), min(_scan(setting, parts.phase, t, lower, upper))
    if seen < least - 1e-9 * (1 + abs(seen)):
        raise NoAnswer(
            f"the integrand is largest near {t} = {place:.3g}, at a point for which no closed form was found"
        )
    peaks = [point for point, height in heights.items() if height <= least + 1e-9 * (1 + abs(least))]
    if peaks not in ([lower], [upper]):
        return split(peaks[-1] if peaks[-1] != upper else _middle(lower, upper))
    peak, far = ends if peaks == [lower] else reversed(ends)
    return _at_end(setting, integral, parts, peak, far, levels[peak.point])


def _at_end(setting: Setting, integral: Term, parts: Integrand, peak: Approach, far: Approach, level: Term) -> Plan:
    context, at_lower = setting.fixed.context, peak.side > 0
    flatness = -power_in(leading_term(context, parts.phase - level, peak).growth) or fmpq(1)
    speed = power_in(setting.leading(parts.rate).growth) or fmpq(1)
    safe = ONE
    for safe in map(number, _SAFE_RATES):
        with suppress(NoAnswer):
            if not behaviour(context, parts.damped(safe), far):
                break

    def span(further: int) -> Term:
        return number(flatness * (further + 1) / speed)

    def leaf(wanted: Term | None, further: int) -> Theorem:
        arguments = integral, setting.approach, setting.near, parts, at_lower, safe, span(further)
        return setting.space.apply(laplace.laplace, *arguments)

    def estimate(wanted: Term | None, further: int) -> list[Theorem]:
        """Of a few thresholds near the peak, the one that gives the least error at the least rate."""
        space, found = setting.space, list[Theorem]()
        rate, least = (space.context.ranges.of(term).lower for term in (parts.rate, setting.large))
        if rate is None or rate <= 0 or (parts.amplitude * parts.phase).free - parts.variable.free:
            raise NoAnswer("an explicit remainder needs a rate that is positive from the start, and no other symbol")
        failure = NoAnswer("the range is too short")
        for start in map(number, _THRESHOLDS):
            edge = peak.place(start)
            low, high = (edge, far.point) if at_lower else (far.point, edge)
            if is_below(context, low, high) and len(found) < _COMPARED:
                rest = _rest(setting, parts, parts.phase - level, rate, edge, low, high)
                arguments = (
                    integral,
                    setting.x,
                    parts,
                    at_lower,
                    span(further) + BETWEEN_POWERS,
                    start,
                    number(rate),
                    rest,
                )
                try:
                    found.append(space.apply(laplace.laplace_estimate, *arguments))
                except NoAnswer as error:
                    failure = error
        if not found:
            raise failure
        errors = [t.statement.error for t in found if isinstance(t.statement, Estimate)]
        sizes = [setting.value(error, least or fmpq(1)).mid() for error in errors]
        return [found[sizes.index(min(sizes))] if all(size.is_finite() for size in sizes) else found[0]]

    return Plan(leaves=[leaf], estimate=estimate)


def _rest(
    setting: Setting, parts: Integrand, rise: Term, rate: fmpq, edge: Term, lower: Term, upper: Term
) -> tuple[Term, Term]:
    """Guesses at bounds on the least rise beyond the edge, and on the integral there."""
    t, place = parts.variable, setting.value(edge)
    body = make("Abs", parts.amplitude) * make("exp", -rate * rise)
    rises, sizes = (
        [(float(setting.value(term, **{t.name: place})), float(place)), *_scan(setting, term, t, lower, upper)]
        for term in (rise, body)
    )
    mass = sum(max(a, b) * (y - x) for (a, x), (b, y) in pairwise(sorted(sizes, key=lambda row: row[1])))
    least_rise, _ = min(rises)
    return number(rounded_up(arb(0.9 * least_rise), 2)), number(rounded_up(arb(1.5 * mass), 2))
