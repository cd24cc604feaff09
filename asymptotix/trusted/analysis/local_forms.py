"""How functions behave where Taylor's theorem does not apply: at poles, kinks and branch points, and at infinity.

Each form gives the function of a moving argument u as a simpler term, exactly or up to a stated order. The formulas
are those of the NIST Digital Library of Mathematical Functions (DLMF).
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import factorial

from flint import arb, fmpq

from asymptotix.trusted.analysis import special_forms
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.series_algebra import SeriesAlgebra
from asymptotix.trusted.arithmetic.gauge import UNBOUNDED
from asymptotix.trusted.arithmetic.growth import CONSTANT
from asymptotix.trusted.arithmetic.series import Series
from asymptotix.trusted.language.conditions import NEGATIVE, Relation
from asymptotix.trusted.language.terms import INFINITY, MINUS_INFINITY, ONE, PI, Term, add, is_infinite, make, mul

_MAX_SHIFT = 64


def expand_specially(expander: SeriesAlgebra, call: Term) -> Series | None:
    """The series of a call whose one moving argument tends to a special point, or None at an ordinary one."""
    moving = [index for index, arg in enumerate(call.args) if arg.has(expander.variable)]
    match moving:
        case [index] if form := _FORMS.get((call.head, index)):
            return form(expander, *call.args)
    return None


def _absolute(expander: SeriesAlgebra, u: Term) -> Series:
    return expander.of(-u if expander.sign(expander.of(u)) == NEGATIVE else u)


def _floor(expander: SeriesAlgebra, u: Term) -> Series | None:
    centre = expander.tends_to(u)
    if is_infinite(centre):
        return expander.with_error(u, ONE)
    if not expander.knows("c in Integers", c=centre):
        return None
    expander.require_below_one(expander.of(u - centre))
    from_below = expander.sign(expander.of(u - centre)) == NEGATIVE
    return expander.of(centre - 1 if from_below else centre)


def _sine(expander: SeriesAlgebra, u: Term) -> Series | None:
    return _wave(expander, u, "sin", "cos", 1)


def _cosine(expander: SeriesAlgebra, u: Term) -> Series | None:
    return _wave(expander, u, "cos", "sin", -1)


def _wave(expander: SeriesAlgebra, u: Term, head: str, partner: str, sign: int) -> Series | None:
    """The addition formula, with the unbounded part of the angle left as a wave."""
    large, centre, small = expander.split(expander.of(u))
    if not large:
        return None
    forms = expander.forms
    angle = expander.sum_term({**large, CONSTANT: centre})
    wave, slope = forms.opaque(make(head, angle)), forms.opaque(make(partner, angle)) * sign
    if not expander.laurent and expander.context.holds_evidently(Relation(angle / PI, "in")):
        wave, slope = forms.of(make(head, angle)), forms.of(make(partner, angle)) * sign
    cycle = (wave, slope, -wave, -slope)
    return small.compose(
        [cycle[k % 4] / factorial(k) for k in range(expander.depth)], lambda _: 1 / arb(factorial(expander.depth))
    )


def _arctangent(expander: SeriesAlgebra, u: Term) -> Series | None:
    centre = expander.tends_to(u)
    if not is_infinite(centre):
        return None
    return expander.of(formula("side*pi/2 - atan(1/u)", u=u, side=1 if centre == INFINITY else -1))


def _arcsine(expander: SeriesAlgebra, u: Term) -> Series | None:
    centre = expander.tends_to(u)
    if not expander.knows("c**2 == 1", c=centre):
        return None
    return expander.of(formula("c*(pi/2 - 2*asin(sqrt((1 - c*u)/2)))", c=centre, u=u))


def _at_gamma_pole(expander: SeriesAlgebra, centre: Term) -> bool:
    return expander.knows("c in Integers, c <= 0", c=centre)


def _gamma(expander: SeriesAlgebra, u: Term) -> Series | None:
    centre = expander.tends_to(u)
    if centre == INFINITY:
        return expander.exp(special_forms.stirling(expander, u, 0))
    return expander.of(formula("pi/(sin(pi*u)*gamma(1 - u))", u=u)) if _at_gamma_pole(expander, centre) else None


def _reciprocal_gamma(expander: SeriesAlgebra, u: Term) -> Series | None:
    centre = expander.tends_to(u)
    if expander.knows("c > 0", c=centre) or expander.knows("c not in Integers", c=centre):
        return None
    if centre == MINUS_INFINITY or expander.knows("c < 1", c=centre):
        return expander.of(formula("sin(pi*u)*gamma(1 - u)/pi", u=u))
    lowest = None if centre == INFINITY else expander.context.ranges.of(centre).lower
    if lowest is None or not 0 <= -lowest < _MAX_SHIFT:
        return None
    steps = int((-lowest).floor()) + 1
    return expander.of(mul(*(u + j for j in range(steps)), make("rgamma", u + steps)))


def _polygamma(expander: SeriesAlgebra, n: Term, u: Term) -> Series | None:
    centre, order = expander.tends_to(u), expander.context.value(n).integer
    if order is None or not 0 <= order <= _MAX_SHIFT:
        return None
    if centre == INFINITY:
        return special_forms.stirling(expander, u, order + 1)
    steps = expander.context.value(centre).integer if _at_gamma_pole(expander, centre) else None
    if steps is None:
        return None
    passed = add(*((u + j) ** -(order + 1) for j in range(1 - steps)))
    return expander.of(make("polygamma", n, u + 1 - steps) - passed * ((-1) ** order * factorial(order)))


def _zeta_derivative(expander: SeriesAlgebra, n: Term, u: Term, a: Term) -> Series | None:
    centre, order = expander.tends_to(u), expander.context.value(n).integer
    if order == 0 and centre == INFINITY and expander.knows("a > 0", a=a):
        return special_forms.zeta_at_infinity(expander, u, a)
    if order is None or not 0 <= order <= _MAX_SHIFT or not expander.knows("c == 1, a > 0", c=centre, a=a):
        return None
    # DLMF 25.2.4, differentiated
    pole = expander.of((u - 1) ** -(order + 1) * ((-1) ** order * factorial(order)))
    value = expander.context.value
    taylor = [
        value(make("stieltjes", order + k, a)) * fmpq((-1) ** (order + k), factorial(k)) for k in range(expander.depth)
    ]

    def constant(radius: arb) -> arb:  # Berndt: |stieltjes(k)|/k! <= 4/pi**k
        return 4 / arb.pi() ** expander.depth / (1 - radius / arb.pi()) if radius < 3 else UNBOUNDED

    return pole + expander.split(expander.of(u)).small.compose(taylor, constant if order == 0 and a == ONE else None)


# The forms of each function, by the place of the argument that moves.
_FORMS: dict[tuple[str, int], Callable[..., Series | None]] = {
    ("Abs", 0): _absolute,
    ("floor", 0): _floor,
    ("sin", 0): _sine,
    ("cos", 0): _cosine,
    ("atan", 0): _arctangent,
    ("asin", 0): _arcsine,
    ("gamma", 0): _gamma,
    ("rgamma", 0): _reciprocal_gamma,
    ("polygamma", 1): _polygamma,
    ("zeta_derivative", 1): _zeta_derivative,
    ("zeta_derivative", 2): special_forms.zeta_in_shift,
    ("stieltjes", 1): special_forms.stieltjes_in_shift,
    ("erfc", 0): special_forms.erfc,
    ("uppergamma", 1): special_forms.upper_gamma,
    ("Ei", 0): special_forms.exponential_integral,
    ("LambertW", 0): special_forms.lambert,
    ("polylog", 1): special_forms.polylogarithm,
    **{(head, 0): partial(special_forms.trigonometric_integral, head) for head in ("Si", "Ci")},
    **{(f"bessel{kind}", 1): partial(special_forms.bessel, f"bessel{kind}") for kind in "jyik"},
}
