"""Bodies that depend on the limit too: Riemann sums, separate parts, and small parameters."""

from collections.abc import Iterator

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.plans import Plan, Setting
from asymptotix.search.asymptotics.shapes import moving_factors, separated, summands
from asymptotix.search.asymptotics.substitutions import counted_from
from asymptotix.trusted.kernel.rules import integrals, perturbation, riemann
from asymptotix.trusted.kernel.rules.riemann import Grid
from asymptotix.trusted.kernel.strips import in_span
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Approach, Relation, between
from asymptotix.trusted.language.terms import INFINITY, ONE, ZERO, Term, add, at, is_infinite, make, number, open_binder

_ROOTS = (1, 2, 3)


def _frames(setting: Setting, binder: Term) -> Iterator[tuple[Term, Term]]:
    """Origins and lengths for a range. A sum's may lie a step beyond its ends, or be a scale if it is infinite."""
    close, (lower, upper) = setting.close, binder.ends
    if is_infinite(lower) or is_infinite(upper):
        if binder.head == "Sum" and not is_infinite(lower):
            origin = close.tidy(lower - close.element(lower).constant_term)
            yield origin, origin if origin.has(setting.x) else setting.large
        return
    if binder.head == "Integral":
        yield lower, close.tidy(upper - lower)
    elif (upper - lower).has(setting.x):
        low, high = (close.tidy(end - close.element(end).constant_term) for end in (lower, upper))
        frames = [(low, high), (low, high + 1), (lower - 1, upper + 1), (lower, upper)]
        yield from dict.fromkeys((close.tidy(a), close.tidy(b - a)) for a, b in frames)


def by_riemann_sum(setting: Setting, binder: Term) -> Plan | None:
    x, space, t = setting.x, setting.space, setting.close.fresh("tuv", binder)
    inside = setting.close.assuming(*between(ZERO, t, INFINITY if INFINITY in binder.outer else ONE))
    for origin, length in _frames(setting, binder) if binder.head == "Sum" else ():
        body = at(binder.body, binder.variable, origin + length * t)
        try:
            pairs = separated(inside, inside.element(body), x, t)
        except NoAnswer:
            continue
        if pairs and len(pairs) > 1:
            _, k = open_binder(binder, setting.close.taken)
            parts = tuple((c, make("Sum", at(h, t, (k - origin) / length), k, *binder.ends)) for c, h in pairs)
            return setting.rewriting(setting.close.apply(integrals.linearity, binder, parts, ()))
        if pairs:
            grid = Grid(t, origin, length, *pairs[0])
            break
    else:
        return None

    def leaf(wanted: Term | None, further: int) -> Theorem:
        return space.apply(riemann.riemann_sum, binder, setting.approach, setting.near, grid, further + 1)

    return Plan(
        leaves=[leaf],
        estimate=lambda _, further: [space.apply(riemann.riemann_estimate, binder, x, grid, further // 2 + 2)],
    )


def by_separating(setting: Setting, binder: Term) -> Plan | None:
    """A body made of factors in the parameter, and of terms in the bound variable or in its distance from an end."""
    x, close = setting.x, setting.close
    if binder.head not in ("Sum", "Integral") or not any(end.has(x) for end in binder.ends):
        return None
    (body, k), (lower, upper), j = open_binder(binder, close.taken), binder.ends, close.fresh("jim", binder)
    if not body.has(x):
        return None
    inside, parts = close.assuming(*in_span(binder.head, k, lower, upper)), []
    frames = [(ZERO, 1), *((end, sign) for end, sign in ((upper, -1), (lower, 1)) if end.has(x))]
    for summand in summands(inside, body, k):
        for origin, sign in frames:
            ends = [end * sign if is_infinite(end) else close.tidy((end - origin) * sign) for end in (lower, upper)]
            low, high = ends if sign > 0 else reversed(ends)
            there = close.assuming(*in_span(binder.head, j, low, high))
            if pairs := separated(there, there.element(at(summand, k, origin + j * sign)), x, j):
                parts += [(c, at(term, j, (k - origin) * sign)) for c, term in pairs]
                break
        else:
            return None
    if [c for c, _ in parts] == [ONE] and origin != ZERO:
        return setting.rewriting(counted_from(close, binder, origin, sign))
    combination = tuple((c, make(binder.head, term, k, lower, upper)) for c, term in parts)
    return setting.rewriting(close.apply(integrals.linearity, binder, combination, ()))


def by_small_parameter(setting: Setting, binder: Term) -> Plan | None:
    """A body that is analytic in a root of 1/X, uniformly across a finite range."""
    x, close, approach = setting.x, setting.close, setting.approach
    if binder.head not in ("Sum", "Integral") or not binder.body.has(x) or INFINITY in binder.ends:
        return None
    t = close.fresh("tuv", binder)
    small = close.fresh("ehq", binder, t)
    inside = setting.fixed.assuming(*between(ZERO, t, ONE), Relation(small, ">"))
    for origin, length in list(_frames(setting, binder))[:1]:
        for root in _ROOTS:
            place = small ** number(-root) * -approach.side if is_infinite(approach.point) else None
            place = place or approach.point + small**root * approach.side
            body = inside.element(at(at(binder.body, binder.variable, origin + length * t), x, place))
            power = moving_factors(inside, body, small).moving.get(small, ZERO)
            function, value = inside.tidy(inside.term(body) / small**power), setting.large ** (number(-1) / root)
            if setting.fixed.assuming(*between(ZERO, t, ONE)).context.is_evidently_smooth(function, small, ZERO):
                grid = Grid(t, origin, length, ONE if power == ZERO else value**power, function)
                arguments = binder, approach, setting.near, grid, small, value
                rule = perturbation.uniform_taylor
                return Plan(leaves=[lambda _, further: setting.space.apply(rule, *arguments, root * (further + 1))])  # noqa: B023
    return None


def by_dominated_series(setting: Setting, binder: Term) -> Plan | None:
    x, approach = setting.x, setting.approach
    if binder.head not in ("Sum", "Integral") or approach != Approach.to(x, ZERO) or add(*binder.ends).has(x):
        return None

    def leaf(wanted: Term | None, further: int) -> Theorem:
        least = 1 if wanted is None or wanted.value is None else max(1, int(wanted.value.ceil()))
        return setting.space.apply(perturbation.dominated_taylor, binder, approach, least + further)

    return Plan(leaves=[leaf])
