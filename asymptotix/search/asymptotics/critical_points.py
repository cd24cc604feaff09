"""Where a slope vanishes, as a series in the parameter. Numbers guess its scale, and Newton's method refines it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.equations import real_roots
from asymptotix.search.asymptotics.plans import BITS, Setting, power_in
from asymptotix.trusted.analysis.bell import MARGIN
from asymptotix.trusted.analysis.depths import TooShallow, deepening
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import precision
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import ONE, ZERO, Term, at, is_infinite, number

SIZES = (fmpq(2) ** 48, fmpq(2) ** 96)
_REACH = 400.0
_HALVINGS = 20
_MAX_DENOMINATOR = 12
_MAX_NEWTON_STEPS = 12

# Whether a point, at a size of X, lies beyond what is sought.
Beyond = Callable[[arb, fmpq], bool]


@dataclass(frozen=True)
class Offset:
    """A point about `factor*X**power` from the origin, in the direction 1 or -1."""

    origin: Term
    direction: int
    power: fmpq
    factor: float

    def scale(self, setting: Setting) -> Term:
        return setting.large ** number(self.power) if self.power else ONE


def offset_of(setting: Setting, origin: Term, direction: int, beyond: Beyond) -> Offset | None:
    """By bisection on the logarithm of the distance. None if every distance is too far."""
    exponents = []
    with precision(BITS):
        for size in SIZES:
            start, low, high = setting.value(origin, size), -_REACH, _REACH
            for _ in range(_HALVINGS):
                middle = (low + high) / 2
                low, high = (
                    (low, middle) if beyond(start + direction * (arb(2) ** middle).mid(), size) else (middle, high)
                )
            if low == -_REACH:
                return None
            if high == _REACH:
                raise NoAnswer("no maximum was found at a distance that is a power of the parameter")
            exponents.append(low)
    (early, late), (few_bits, many_bits) = exponents, (size.p.bit_length() - 1 for size in SIZES)
    slope = (late - early) / (many_bits - few_bits)
    power = Fraction(slope).limit_denominator(_MAX_DENOMINATOR)
    if abs(slope - power) > 0.004:
        raise NoAnswer("the critical point does not move like a power of the parameter")
    return Offset(origin, direction, fmpq(power.numerator, power.denominator), 2 ** (late - power * many_bits))


def _first_term(setting: Setting, slope: Term, k: Term, offset: Offset, limit: Term) -> Term:
    """The point whose factor makes the slope's largest term vanish. It lies before `limit`."""
    c, scale = setting.close.fresh("cb", slope, offset.origin, limit), offset.scale(setting)
    bounds = conditions("c > 0", c=c)
    if not is_infinite(limit):
        room = setting.limit((limit - offset.origin) * offset.direction / scale)
        bounds += () if is_infinite(room) else (Relation(c, "<", room),)
    if not slope.free - k.free - setting.x.free:
        low, high = (rounded_up(arb(offset.factor * share)) for share in (0.98, 1.02))
        bounds += conditions("a < c < b", a=low, b=high, c=c)
    space, point = setting.space.assuming(*bounds), offset.origin + c * scale * offset.direction

    def largest(depth: int) -> Term:
        expander = Expander(space.context, setting.approach, depth)
        terms = expander.ordered(expander.of(at(slope, k, point)).terms)
        if not terms:
            raise TooShallow("the slope cancels further than it was computed")
        (_, coefficient), *_ = terms
        return space.term(coefficient)

    equation = deepening(largest, limit=12)
    for root in real_roots(space, equation, c):
        if abs(setting.value(root) / offset.factor - 1) < 0.02:
            return setting.close.tidy(at(point, c, root))
    raise NoAnswer(f"the critical point needs a root of {equation} near {c} = {offset.factor:.4g}, with no closed form")


def critical_point(
    setting: Setting, slope: Term, k: Term, offset: Offset, limit: Term, *, angular: bool = False
) -> tuple[Term, Term]:
    """A point at which the slope times the width is small, and the width. If `angular`, both are in log(k)."""
    centre, bend = _first_term(setting, slope, k, offset, limit), differentiate(slope, k)
    power = -power_in(setting.leading(at(bend * k if angular else bend, k, centre)).growth) / 2
    for _ in range(_MAX_NEWTON_STEPS):
        there = at(slope, k, centre)
        if setting.close.tidy(there) == ZERO or power_in(setting.leading(there).growth) + power <= -MARGIN:
            return centre, setting.large ** number(power) if power else ONE
        _, growth, coefficient = setting.leading(there / at(bend, k, centre))
        centre -= coefficient * growth
    raise NoAnswer("Newton's method does not settle on the critical point")
