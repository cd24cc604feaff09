"""Sums and integrals of a fixed body up to a moving end: the primitive is built one term at a time."""

from contextlib import suppress

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.plans import BETWEEN_POWERS, Plan, Setting, is_exponential, leading_term, power_in
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import TooShallow, deepening
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.power_logs import depth_limit
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.arithmetic.growth import Growth, over, power_of_x, times
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.arithmetic.series import Series
from asymptotix.trusted.kernel.rules import primitives
from asymptotix.trusted.kernel.rules.primitives import Primitive, change
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import POSITIVE, Approach, Relation
from asymptotix.trusted.language.terms import INFINITY, MINUS_ONE, ONE, Term, add, at, is_infinite, number, open_binder

_TERMS_PER_POWER = 3
_MARGINS = (1.25, 2, 4, 16)
_SOON = fmpq(2) ** 12


class _Builder:
    def __init__(self, expander: Expander, is_sum: bool) -> None:
        self.expander, self.is_sum, self.k = expander, is_sum, expander.variable

    def change(self, term: Term) -> Series:
        return self.expander.of(change(term, self.k, self.is_sum))

    def integrated(self, growth: Growth) -> Growth:
        """The growth whose change has this growth."""
        if is_exponential(growth):
            slope, _ = self.expander.leading(self.change(self.expander.growth_term(growth)))
            return times(growth, over(growth, slope))
        growth = times(growth, power_of_x(1 if is_infinite(self.expander.approach.point) else -1))
        base = 0
        while base not in dict(growth):
            base += 1
            growth = times(growth, ((base, 1),))
        return growth

    def _waves(self, coefficient: Element) -> list[tuple[Term, Element]]:
        """The coefficient as a constant plus a multiple of `(-1)**k`."""
        forms = self.expander.forms
        if self.expander.is_steady(coefficient):
            return [(ONE, coefficient)]
        sign = MINUS_ONE**self.k
        if not self.is_sum or forms.varying(coefficient, self.k) != forms.of(sign).generators:
            raise NoAnswer(f"the body oscillates like {forms.term(coefficient)}, which no method here treats")
        return [(sign if odd else ONE, c) for (odd,), c in coefficient.coefficients(forms.of(sign).generators).items()]

    def build(self, body: Term, span: int) -> tuple[Term, Term]:
        """Terms whose change is the body to `span` powers, and their order."""
        expander, forms, terms, top = self.expander, self.expander.forms, list[Term](), None
        residual = expander.of(body)
        while residual.size:
            growth = residual.size[0]
            top = growth if top is None else top
            ratio = over(top, growth)
            if is_exponential(ratio) or power_in(ratio) >= span or len(terms) >= _TERMS_PER_POWER * span:
                return add(*terms), expander.growth_term(self.integrated(growth))
            if growth not in residual.terms:
                raise TooShallow("the body was not expanded far enough", span - power_in(ratio))
            for wave, coefficient in self._waves(residual.terms[growth]):
                term = wave * expander.growth_term(self.integrated(growth) if wave == ONE else growth)
                step = self.change(term)
                if growth not in step.terms:
                    raise TooShallow("a difference was not expanded far enough")
                factor = coefficient * forms.of(wave) / step.terms[growth]
                terms.append(forms.term(factor) * term)
                residual += step.scaled(-factor)
        return add(*terms), expander.growth_term(self.integrated(times(top or (), power_of_x(-span - 2))))


def primitive_of(context: Context, body: Term, local: Approach, span: int, *, is_sum: bool) -> tuple[Primitive, int]:
    """A primitive to `span` powers, and the depth of series that it took."""

    def attempt(depth: int) -> tuple[Primitive, int]:
        return Primitive(local, *_Builder(Expander(context, local, depth), is_sum).build(body, span)), depth

    return deepening(attempt, span + 2, depth_limit(span))


def _is_soon_within(context: Context, ratio: Term, bound: fmpq, local: Approach) -> bool:
    """Whether series show `Abs(ratio) < bound` from a modest threshold. In powers of a logarithm they converge so
    slowly that a close bound would leave boxes an enormous range to cover."""

    def attempt(depth: int) -> bool:
        expander = Expander(context, local, depth, start=_SOON)
        return all(expander.sign(expander.of(bound + ratio * side)) == POSITIVE for side in (1, -1))

    with suppress(NoAnswer):
        return deepening(attempt, 4, 12)
    return False


def by_primitive(setting: Setting, binder: Term) -> Plan | None:
    x, space, is_sum = setting.x, setting.space, binder.head == "Sum"
    if binder.head not in ("Sum", "Integral"):
        return None
    body, k = open_binder(binder, setting.close.taken | x.free)
    end = next((end for end in binder.ends if end.has(x)), None)
    if body.has(x) or end is None:
        return None
    point = setting.limit(end)
    side = 1 if is_infinite(point) or space.knows("c > 0", c=setting.leading(end - point).coefficient) else -1
    local = Approach.to(k, point, side)
    if is_sum and point != INFINITY:
        return None
    context = (setting.fixed.assuming(Relation(k, "in")) if is_sum else setting.fixed).context
    speed = abs(power_in(setting.leading(end if is_infinite(point) else end - point).growth)) or fmpq(1)

    def primitive(further: int) -> tuple[Primitive, int]:
        return primitive_of(context, body, local, int(((further + 1) / speed).ceil()), is_sum=is_sum)

    def leaf(wanted: Term | None, further: int) -> Theorem:
        found, enough = primitive(further)
        arguments = binder, setting.approach, setting.near, found
        return deepening(
            lambda depth: space.apply(primitives.asymptotic_primitive, *arguments, depth), enough, 3 * enough
        )

    def estimate(wanted: Term | None, further: int) -> list[Theorem]:
        (found, _), starts = primitive(further), []
        growth = leading_term(context, found.order, local).growth
        # With logarithms it may turn late, so take a power, one step on.
        if len(growth) > 1 and 0 in dict(growth) and not is_exponential(growth):
            finer, _ = primitive(further + int(speed.ceil()))
            power = power_in(leading_term(context, finer.order, local).growth)
            if power < power_in(growth):
                found = Primitive(local, finer.terms, local.large ** number(power + BETWEEN_POWERS))
        lower, upper = binder.ends
        for moving in (lower - 1 if is_sum else lower, upper):
            interval = space.context.ranges.of(moving)
            if moving.has(x):
                starts.append(interval.lower if local.side < 0 else interval.upper)
        if None in starts or body.free - k.free:
            raise NoAnswer("an explicit remainder needs a body with no other symbol, and ends with numerical bounds")
        start = number((min if local.side < 0 else max)(s for s in starts if s is not None))
        ratio = (body - change(found.terms, k, is_sum)) / change(found.order, k, is_sum)
        steps = [fmpq(j) for j in range(1, 9)] + [fmpq(2) ** j for j in range(4, 40, 2)]
        steps = steps if is_sum else [fmpq(0), *(step / 8 for step in steps)]
        largest = max(float(abs(setting.value(at(ratio, k, local.onward(start, step))))) for step in steps)
        multiples = [rounded_up(arb(margin * largest or 1), 2) for margin in _MARGINS]
        multiple = next((c for c in multiples if _is_soon_within(context, ratio, c, local)), multiples[0])
        scaled = Primitive(local, found.terms, found.order * multiple)
        return [space.apply(primitives.primitive_estimate, binder, x, scaled, start)]

    return Plan(leaves=[leaf], estimate=estimate)
