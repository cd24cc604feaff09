"""How functions behave where Taylor's theorem does not apply: at poles, kinks, branch points and infinity.

Each form gives the function of a moving argument u as a simpler term, exactly or up to a stated order. The formulas
are those of the NIST Digital Library of Mathematical Functions (DLMF).
"""

from __future__ import annotations

from collections.abc import Callable
from math import factorial
from typing import TYPE_CHECKING

from flint import fmpq

from asymptotix.analysis.derivative import differentiate
from asymptotix.analysis.language import conditions, formula
from asymptotix.arithmetic.growth import CONSTANT
from asymptotix.arithmetic.series import Series
from asymptotix.syntax.conditions import NEGATIVE
from asymptotix.syntax.terms import INFINITY, MINUS_INFINITY, ONE, Term, add, at, is_infinite, make, mul, symbol

if TYPE_CHECKING:
    from asymptotix.analysis.expander import Expander

_MAX_SHIFT = 64


def expand_specially(expander: Expander, call: Term) -> Series | None:
    """The series of a call whose one moving argument tends to a special point, or None at an ordinary one."""
    if call.head not in _FORMS:
        return None
    place, form = _FORMS[call.head]
    if any(arg.has(expander.variable) for index, arg in enumerate(call.args) if index != place):
        return None
    return form(expander, *call.args)


def _tends_to(expander: Expander, u: Term) -> Term:
    if expander.laurent:
        return expander.forms.term(expander.split(expander.of(u))[1])
    return expander.limit(u)


def _is(expander: Expander, text: str, /, **values: Term) -> bool:
    return not any(map(is_infinite, values.values())) and expander.context.holds(*conditions(text, **values))


def _absolute(expander: Expander, u: Term) -> Series:
    return expander.of(-u if expander.sign(expander.of(u)) == NEGATIVE else u)


def _floor(expander: Expander, u: Term) -> Series | None:
    centre = _tends_to(expander, u)
    if is_infinite(centre):
        return expander.with_error(u, ONE)
    if not _is(expander, "c in Integers", c=centre):
        return None
    return expander.of(centre - int(expander.sign(expander.of(u - centre)) == NEGATIVE))


def _sine(expander: Expander, u: Term) -> Series | None:
    return _wave(expander, u, "sin", "cos", 1)


def _cosine(expander: Expander, u: Term) -> Series | None:
    return _wave(expander, u, "cos", "sin", -1)


def _wave(expander: Expander, u: Term, head: str, partner: str, sign: int) -> Series | None:
    """The addition formula, with the unbounded part of the angle left as a wave."""
    large, centre, small = expander.split(expander.of(u))
    if not large:
        return None
    forms = expander.forms
    angle = expander.sum_term({**large, CONSTANT: centre})
    wave, slope = forms.opaque(make(head, angle)), forms.opaque(make(partner, angle)) * sign
    cycle = (wave, slope, -wave, -slope)
    return small.compose([cycle[k % 4] / factorial(k) for k in range(expander.depth)])


def _arctangent(expander: Expander, u: Term) -> Series | None:
    centre = _tends_to(expander, u)
    if not is_infinite(centre):
        return None
    return expander.of(formula("side*pi/2 - atan(1/u)", u=u, side=1 if centre == INFINITY else -1))


def _arcsine(expander: Expander, u: Term) -> Series | None:
    centre = _tends_to(expander, u)
    if not _is(expander, "c**2 == 1", c=centre):
        return None
    return expander.of(formula("c*(pi/2 - 2*asin(sqrt((1 - c*u)/2)))", c=centre, u=u))


def _stirling(expander: Expander, u: Term, order: int) -> Series:
    """The derivative of log(gamma(u)) of the given order at infinity (DLMF 5.11.1, 5.11.2, 5.15.8)."""
    z, count = symbol("z"), expander.depth // 2 + 1
    summands = [formula("(z - 1/2)*log(z) - z + log(2*pi)/2")]
    summands += [z ** (1 - 2 * k) * (fmpq.bernoulli(2 * k) / (2 * k * (2 * k - 1))) for k in range(1, count + 1)]
    main, last = (at(differentiate(part, z, order), z, u) for part in (add(*summands[:-1]), summands[-1]))
    return expander.with_error(main, last)


def _at_gamma_pole(expander: Expander, centre: Term) -> bool:
    return _is(expander, "c in Integers, c <= 0", c=centre)


def _gamma(expander: Expander, u: Term) -> Series | None:
    centre = _tends_to(expander, u)
    if centre == INFINITY:
        return expander.exp(_stirling(expander, u, 0))
    return expander.of(formula("pi/(sin(pi*u)*gamma(1 - u))", u=u)) if _at_gamma_pole(expander, centre) else None


def _reciprocal_gamma(expander: Expander, u: Term) -> Series | None:
    centre = _tends_to(expander, u)
    if _is(expander, "c > 0", c=centre) or _is(expander, "c not in Integers", c=centre):
        return None
    if centre == MINUS_INFINITY or _is(expander, "c < 1", c=centre):
        return expander.of(formula("sin(pi*u)*gamma(1 - u)/pi", u=u))
    lowest = None if centre == INFINITY else expander.context.ranges.of(centre).lower
    if lowest is None or not 0 <= -lowest < _MAX_SHIFT:
        return None
    steps = int((-lowest).floor()) + 1
    return expander.of(mul(*(u + j for j in range(steps)), make("rgamma", u + steps)))


def _polygamma(expander: Expander, n: Term, u: Term) -> Series | None:
    centre, order = _tends_to(expander, u), expander.context.value(n).integer
    if order is None or not 0 <= order <= _MAX_SHIFT:
        return None
    if centre == INFINITY:
        return _stirling(expander, u, order + 1)
    steps = expander.context.value(centre).integer if _at_gamma_pole(expander, centre) else None
    if steps is None:
        return None
    passed = add(*((u + j) ** -(order + 1) for j in range(1 - steps)))
    return expander.of(make("polygamma", n, u + 1 - steps) - passed * ((-1) ** order * factorial(order)))


def _zeta_derivative(expander: Expander, n: Term, u: Term, a: Term) -> Series | None:
    centre, order = _tends_to(expander, u), expander.context.value(n).integer
    if order is None or not 0 <= order <= _MAX_SHIFT or not _is(expander, "c == 1, a > 0", c=centre, a=a):
        return None
    # DLMF 25.2.4, differentiated
    pole = expander.of((u - 1) ** -(order + 1) * ((-1) ** order * factorial(order)))
    value = expander.context.value
    taylor = [
        value(make("stieltjes", order + k, a)) * fmpq((-1) ** (order + k), factorial(k)) for k in range(expander.depth)
    ]
    return pole + expander.split(expander.of(u))[2].compose(taylor)


def _asymptotic_sum(expander: Expander, front: Term, ratio: Callable[[int], Term], step: Term) -> Series:
    """`front` times the sum over k of `ratio(1)*...*ratio(k)*step**k`, for a step that tends to 0."""
    coefficients = [expander.forms.field.one]
    for k in range(1, expander.depth):
        coefficients.append(coefficients[-1] * expander.context.value(ratio(k)))
    return expander.of(front) * expander.of(step).compose(coefficients)


def _erfc(expander: Expander, u: Term) -> Series | None:
    if _tends_to(expander, u) != INFINITY:
        return None
    # DLMF 7.12.1
    return _asymptotic_sum(expander, formula("exp(-u**2)/(u*sqrt(pi))", u=u), lambda k: formula("1/2 - k", k=k), u**-2)


def _upper_gamma(expander: Expander, a: Term, u: Term) -> Series | None:
    if _tends_to(expander, u) != INFINITY:
        return None
    # DLMF 8.11.2
    return _asymptotic_sum(expander, formula("u**(a - 1)*exp(-u)", u=u, a=a), lambda k: a - k, 1 / u)


def _bessel_k(expander: Expander, n: Term, u: Term) -> Series | None:
    if _tends_to(expander, u) != INFINITY:
        return None

    def ratio(k: int) -> Term:  # DLMF 10.40.2
        return formula("(4*n**2 - (2*k - 1)**2)/(8*k)", n=n, k=k)

    return _asymptotic_sum(expander, formula("sqrt(pi/(2*u))*exp(-u)", u=u), ratio, 1 / u)


# For each function, the place of the argument that may move, and its forms.
_FORMS: dict[str, tuple[int, Callable[..., Series | None]]] = {
    "Abs": (0, _absolute),
    "floor": (0, _floor),
    "sin": (0, _sine),
    "cos": (0, _cosine),
    "atan": (0, _arctangent),
    "asin": (0, _arcsine),
    "gamma": (0, _gamma),
    "rgamma": (0, _reciprocal_gamma),
    "polygamma": (1, _polygamma),
    "zeta_derivative": (1, _zeta_derivative),
    "erfc": (0, _erfc),
    "uppergamma": (1, _upper_gamma),
    "besselk": (1, _bessel_k),
}
