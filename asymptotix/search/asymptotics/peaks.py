"""Sums, and integrals whose shape changes with the parameter: finding the peak and its width."""

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.critical_points import SIZES, Offset, critical_point, offset_of
from asymptotix.search.asymptotics.plans import Plan, Setting
from asymptotix.search.asymptotics.scalings import moved
from asymptotix.search.asymptotics.substitutions import counted_from
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import integrals, peaks
from asymptotix.trusted.kernel.strips import in_range
from asymptotix.trusted.kernel.summands import envelope_of, factors_of
from asymptotix.trusted.kernel.theorems import Rule, Theorem
from asymptotix.trusted.language.conditions import Approach, between
from asymptotix.trusted.language.terms import INFINITY, ONE, ZERO, E, Term, add, at, is_infinite, make, open_binder

_LOGARITHMS = {
    "factorial": "log(gamma(a + 1))",
    "binomial": "log(gamma(a + 1)) - log(gamma(b + 1)) - log(gamma(a - b + 1))",
}


def _with_gammas(term: Term) -> Term:
    """The logarithm of a factorial has a series near a peak, though the factorial itself has none."""
    if term.head == "log" and (inner := term.argument).head in _LOGARITHMS:
        return formula(_LOGARITHMS[inner.head], **dict(zip("ab", inner.args, strict=False)))
    return term.with_args(map(_with_gammas, term.args))


def by_peak(setting: Setting, binder: Term) -> Plan | None:
    x, close = setting.x, setting.close
    if binder.head not in ("Sum", "Integral"):
        return None
    (body, k), (lower, upper), is_sum = open_binder(binder, close.taken), binder.ends, binder.head == "Sum"
    factors = [factor for factor in factors_of(body, k, x) if factor.has(k)]
    if not any(factor.heavy for factor in factors) or not body.has(x):
        return None
    if (restated := _with_gammas(binder)) != binder:
        return setting.rewriting(close.apply(integrals.linearity, binder, ((ONE, restated),), ()))
    ends = tuple(c for c in in_range(k, lower, upper) if c.op != "in") if is_sum else between(lower, k, upper)
    closed, inside = close.assuming(*ends), close.assuming(*between(lower, k, upper))
    envelope = envelope_of(factors, closed.context, k, x)
    slope = inside.tidy(differentiate(envelope, k))
    if slope == ZERO:
        return None
    limits = {size: [None if is_infinite(e) else setting.value(e, size) for e in (lower, upper)] for size in SIZES}

    def is_outside(point: arb, size: fmpq) -> bool:
        low, high = limits[size]
        return (low is not None and not point > low) or (high is not None and not point < high)

    def peak_from(origin: Term, direction: int) -> Offset | None:
        def beyond(point: arb, size: fmpq) -> bool:
            return is_outside(point, size) or not setting.value(slope, size, **{k.name: point}) * direction > 0

        return offset_of(setting, origin, direction, beyond)

    def plan(rule: Rule, *arguments: Term) -> Plan:
        def leaf(wanted: Term | None, further: int) -> Theorem:
            return setting.space.apply(rule, binder, setting.approach, setting.near, *arguments, further + 1)

        return Plan(leaves=[leaf])

    def at_end(end: Term, direction: int) -> Plan:
        if direction < 0 or end.has(x):
            return setting.rewriting(counted_from(close, binder, end, direction))
        base = {size: setting.value(envelope, size, **{k.name: setting.value(end) + arb(2) ** -300}) for size in SIZES}

        def has_fallen(point: arb, size: fmpq) -> bool:
            return is_outside(point, size) or not setting.value(envelope, size, **{k.name: point}) > base[size] - 1

        fall = offset_of(setting, end, 1, has_fallen)
        if fall is None or (is_sum and fall.power < 0):
            raise NoAnswer("the first terms fall too fast for a peak")
        moving = differentiate(envelope_of([f for f in factors if f.has(x)], closed.context, k, x), k)
        tilt = setting.limit(at(inside.tidy(moving), k, end + 1)) if is_sum or not fall.power else ZERO
        if is_infinite(tilt):
            raise NoAnswer("the terms near the first have no limiting ratio")
        return plan(peaks.end_peak, fall.scale(setting), tilt)

    origins = [(end, direction) for end, direction in ((lower, 1), (upper, -1)) if not is_infinite(end)]
    offsets = [(origin, peak_from(*origin)) for origin in origins or [(ZERO, 1), (ZERO, -1)]]
    for (end, direction), offset in offsets if origins else ():
        if offset is None or (is_sum and offset.power <= 0):
            return at_end(end, direction)
    found = [offset for _, offset in offsets if offset is not None]
    if not found:
        return plan(peaks.inner_peak, ZERO, _width_at_zero(setting, envelope, k))
    offset = min(found, key=lambda offset: offset.power)
    centre, width = critical_point(setting, slope, k, offset, upper if offset.direction > 0 else lower)
    if origins and not is_infinite(setting.limit(offset.scale(setting) / width)):
        return at_end(offset.origin, offset.direction)
    return plan(peaks.inner_peak, centre, width)


def _width_at_zero(setting: Setting, envelope: Term, k: Term) -> Term:
    def has_fallen(point: arb, size: fmpq) -> bool:
        return not setting.value(envelope - at(envelope, k, 0), size, **{k.name: point}) > -1

    if (fall := offset_of(setting, ZERO, 1, has_fallen)) is None:
        raise NoAnswer("the peak at 0 has no width")
    return fall.scale(setting)


def by_end_terms(setting: Setting, binder: Term) -> Plan | None:
    """A finite sum whose terms fall from its ends by a power of the parameter at each step."""
    if binder.head != "Sum" or any(map(is_infinite, binder.ends)) or not binder.body.has(setting.x):
        return None
    body, k, lower, upper = binder.args
    ratios = [at(body, k, end + 2 * step) / at(body, k, end + step) for end, step in ((lower, 1), (upper, -1))]
    if not any(abs(setting.value(ratio, SIZES[0])) < 2**-12 for ratio in ratios):
        return None
    arguments = peaks.end_terms, binder, setting.approach, setting.near
    return Plan(leaves=[lambda _, further: setting.space.apply(*arguments, further + 2)])


def by_exponential_scale(setting: Setting, binder: Term) -> Plan | None:
    """A peak that moves like `exp(x)` moves like a power of `y == exp(x)`."""
    x, space = setting.x, setting.fixed
    if binder.head not in ("Sum", "Integral") or setting.approach.point != INFINITY or add(*binder.ends).has(x):
        return None
    y, (body, k) = space.fresh("yv", binder), open_binder(binder, space.taken)
    heavy = [factor for factor in factors_of(body, k, x) if factor.heavy and factor.has(k)]
    if {factor.base == E if factor.has(x) else None for factor in heavy} != {True, None}:
        return None
    return moved(setting, binder, Approach.to(y, INFINITY), make("log", y), make("exp", x), setting.approach.near)
