"""Integrals and sums in which the parameter scales one function: the Mellin method, and what reduces to it."""

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.harmonic import as_harmonic
from asymptotix.search.asymptotics.mellin import MellinSearch
from asymptotix.search.asymptotics.plans import BETWEEN_POWERS, Leaf, Plan, Setting
from asymptotix.search.asymptotics.shapes import moving_factors, summands
from asymptotix.search.asymptotics.weights import over_range
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of, transform_of
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.analysis.meromorphic import ClosedForm
from asymptotix.trusted.kernel.rules import integrals, mapping, orders, poisson, sums
from asymptotix.trusted.kernel.strips import is_below
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Approach, Conditions
from asymptotix.trusted.language.terms import (
    INFINITY,
    ONE,
    ZERO,
    E,
    Term,
    at,
    is_infinite,
    make,
    open_binder,
    substitute,
)


def by_mellin(setting: Setting, binder: Term) -> Plan | None:
    """The mapping theorem, for harmonic integrals and sums at 0 and at infinity."""
    space, approach = setting.space, setting.approach
    x = approach.variable
    if binder.head not in ("Integral", "Sum") or approach not in (Approach.to(x, ZERO), Approach.to(x, INFINITY)):
        return None
    if binder.head == "Sum" and any(end.has(x) for end in binder.ends):
        return None
    space, at_zero = space.without(x), approach.point == ZERO
    mellin = MellinSearch(space, x, space.fresh("sz", binder))
    rewrite, transforms = as_harmonic(mellin.assembler, binder)
    for transform in map(transform_of, transforms):
        rates = ClosedForm(space.context.assuming(generic=mellin.s), transform.formula, mellin.s).decay_rates()
        if not all(space.knows("r > 0", r=rate) for rate in rates):
            raise NoAnswer(f"the transform {transform.formula} is not known to decay along vertical lines")

    def cut(theorem: Theorem, wanted: Term | None, further: int) -> Term:
        strip, direction = transform_of(theorem).strip, -1 if at_zero else 1
        far, near = (strip.right, strip.left) if at_zero else (strip.left, strip.right)
        line = None if wanted is None else wanted * direction
        if line is None or not is_below(space.context, far * direction, line * direction):
            line = near if not is_infinite(near) else ZERO if is_infinite(far) else far + direction
        return space.tidy(line + direction * further)

    def leaf(theorem: Theorem) -> Leaf:
        return lambda *extent: space.apply(mapping.mellin_mapping, theorem, at_zero, cut(theorem, *extent))

    def estimate(wanted: Term | None, further: int) -> list[Theorem]:
        step = -BETWEEN_POWERS if at_zero else BETWEEN_POWERS
        lines = [(theorem, cut(theorem, wanted, further) + step) for theorem in transforms]
        return [setting.space.apply(mapping.mellin_estimate, theorem, at_zero, line) for theorem, line in lines]

    return Plan(rewrite, list(map(leaf, transforms)), estimate=estimate)


def by_new_variable(setting: Setting, binder: Term) -> Plan | None:
    """Any other limit is moved to 0 or infinity. For a power series at 1, the new variable is `-log(x)`."""
    space, approach = setting.space, setting.approach
    x, point, side = approach.variable, approach.point, approach.side
    if binder.head not in ("Integral", "Sum") or approach in (Approach.to(x, ZERO), Approach.to(x, INFINITY)):
        return None
    space = space.without(x)
    y, near = space.fresh("yv", binder), approach.near
    if is_infinite(point):
        old, new, target = -y, -x, Approach.to(y, INFINITY)
    elif binder.head == "Sum" and side < 0 and space.knows("p > 0", p=point):
        old, new, target = point * make("exp", -y), -make("log", x / point), Approach.to(y, ZERO)
        near += conditions("x > 0", x=x)
    else:
        old, new, target = point + y * side, (x - point) * side, Approach.to(y, ZERO)
    return moved(setting, binder, target, old, new, near)


def moved(setting: Setting, binder: Term, target: Approach, old: Term, new: Term, near: Conditions) -> Plan:
    """Expand in the variable of `target`, which is `new`, and in terms of which the parameter is `old`."""
    space, y = setting.fixed, target.variable
    restated = at(binder, setting.x, old)
    rewrite = space.assuming(*near).apply(integrals.linearity, binder, ((ONE, at(restated, y, new)),), ())

    def leaf(wanted: Term | None, further: int) -> Theorem:
        return space.apply(
            orders.limit_substitution, setting.expand(space, target, restated, further), new, setting.approach
        )

    return Plan(rewrite, [leaf], near)


def by_poisson_approximation(setting: Setting, binder: Term) -> Plan | None:
    """Sums with `(1 - a)**n`, for a that falls geometrically."""
    space, approach = setting.space, setting.approach
    n = approach.variable
    if binder.head != "Sum" or approach.point != INFINITY:
        return None
    first, last = binder.ends
    if last != INFINITY or first.has(n):
        return None
    space, rewrite = space.without(n), None
    body, k = open_binder(binder, space.taken)
    base = next((p.base for p in body.walk() if p.head == "pow" and p.exponent.has(n) and p.base.has(k)), None)
    if base is None:
        return None
    inside = over_range(space, k, ONE).assuming(*approach.near)
    size, moving = moving_factors(inside, inside.element(1 - base), k)
    rate = inside.tidy(-moving.get(E, ZERO) / k)
    if size != ONE or set(moving) != {E} or rate.has(k):
        return None
    if not space.knows("k > 0", k=first):
        rewrite = space.assuming(*approach.near).apply(sums.split_sum, binder, ONE)
        _, binder = rewrite_of(rewrite).replacement.args
    parts = _binomial_summand(space, body, k, n, rate)

    def leaf(wanted: Term | None, further: int) -> Theorem:
        reach = space.context.ranges.of(space.tidy((wanted or ZERO) + further + parts.growth)).upper
        count = max(1, int(reach.ceil()) if reach is not None else further)
        summand = inside.tidy(parts.at(parts.approximation(space.context, count), k, n))
        inner = setting.expand(
            space, approach, make("Sum", summand, k, *binder.ends), n ** space.tidy(parts.growth - count)
        )
        return space.apply(poisson.poisson_approximation, inner, binder, parts, count)

    return Plan(rewrite, [leaf])


def _binomial_summand(space: Workspace, body: Term, k: Term, n: Term, rate: Term) -> poisson.BinomialSummand:
    a = space.fresh("ab", body, rate)
    u = space.fresh("uv", body, rate, a)
    small = space.assuming(*conditions("0 < a < 1, u > 0", a=a, u=u))
    power = formula("(1 - a)**(u/a)", a=a, u=u)
    element = small.element(substitute(body, {k.name: -make("log", a) / rate, n.name: u / a}))
    split = element.coefficients(small.element(power).numerator.generators)
    plain, with_power = split.get((0,)), [count for count in split if count != (0,)]
    if plain is None or len(with_power) != 1:
        raise NoAnswer(f"{body} is not a polynomial in {n} plus one times a binomial power")
    first = summands(small, small.term(plain), u)[0]
    growth = space.tidy(-moving_factors(small, small.element(first), a).moving.get(a, ZERO))
    polynomial, factor = small.term(plain), small.term(element - plain) / power
    return poisson.BinomialSummand(
        a, u, small.tidy(polynomial * a**growth), small.tidy(factor * a**growth), rate, growth
    )
