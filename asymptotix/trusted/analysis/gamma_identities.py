"""Gamma, zeta and their relatives in normal form: recurrences and exact values (DLMF 5.4, 5.5, 5.15, 25.6, 25.11).

An argument is moved by whole steps towards a standard one, and downward only as far as it provably meets no pole.
"""

from __future__ import annotations

from math import comb, factorial

from flint import fmpq, fmpq_poly, fmpz

from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.normal_form import Identities, NormalForm
from asymptotix.trusted.arithmetic.rational import Element, evaluate
from asymptotix.trusted.language.terms import at, make, symbol

_MAX_SYMBOLIC_STEPS = 64
_MAX_RATIONAL_STEPS = 5000
_MAX_ORDER = 400
_DIGAMMA = {
    fmpq(1): "0",
    fmpq(1, 2): "-2*log(2)",
    fmpq(1, 3): "-3*log(3)/2 - pi*sqrt(3)/6",
    fmpq(1, 4): "-3*log(2) - pi/2",
    fmpq(1, 6): "-2*log(2) - 3*log(3)/2 - pi*sqrt(3)/2",
}


def _standard(forms: NormalForm, x: Element, allowed: tuple[str, ...]) -> tuple[Element, int]:
    """z and k with x = z + k, where z is as near its standard place as the allowed conditions permit."""
    constant = x.constant_term
    is_number = x.rational is not None
    falling = all(share < 0 for share, unit in x.pieces() if unit != 1)  # as in gamma(1 - s)
    steps = int(constant.ceil() - 1 if falling else constant.floor())
    if abs(steps) > (_MAX_RATIONAL_STEPS if is_number else _MAX_SYMBOLIC_STEPS):
        return x, 0
    while steps > 0 and not is_number and not any(forms.follows(text, x=x - steps) for text in allowed):
        steps -= 1
    return x - steps, steps


def _off_poles(forms: NormalForm, x: Element) -> tuple[Element, int]:
    return _standard(forms, x, ("x > 0", "x not in Integers"))


def _passed(z: Element, steps: int) -> list[Element]:
    """The points at which a recurrence is applied on the way from z to z + steps."""
    return [z + j for j in range(min(steps, 0), max(steps, 0))]


def gamma(forms: NormalForm, x: Element) -> Element:
    z, steps = _off_poles(forms, x)
    base = forms.field.one if z == 1 else forms.formula("sqrt(pi)") if z == fmpq(1, 2) else forms.atom("gamma", z)
    return base * forms.product(_passed(z, steps)) ** (1 if steps > 0 else -1)


def reciprocal_gamma(forms: NormalForm, x: Element) -> Element | None:
    """`rgamma(x) == x*rgamma(x + 1)` everywhere, so an argument that is bounded below can be made positive."""
    lowest = forms.context.lower_bound(x)
    if lowest is None or not 0 <= -lowest < _MAX_SYMBOLIC_STEPS:
        return None
    steps = int((-lowest).floor()) + 1
    return forms.product(_passed(x, steps)) / gamma(forms, x + steps)


def binomial(forms: NormalForm, n: Element, k: Element) -> Element | None:
    count = k.integer
    if count is None or not 0 <= count <= (_MAX_SYMBOLIC_STEPS if n.rational is None else _MAX_RATIONAL_STEPS):
        return None
    return forms.product(n - j for j in range(count)) / factorial(count)


def polygamma(forms: NormalForm, n: Element, x: Element) -> Element | None:
    order = n.integer
    if order is None or order > _MAX_ORDER:
        return None
    z, steps = _off_poles(forms, x)
    passed = sum((point ** -(order + 1) for point in _passed(z, steps)), forms.field.zero)
    return _standard_polygamma(forms, order, z) + passed * ((-1) ** order * factorial(order) * (1 if steps > 0 else -1))


def _standard_polygamma(forms: NormalForm, order: int, z: Element) -> Element:
    value = z.rational
    if value is None or not 0 < value <= 1:
        return forms.atom("polygamma", order, z)
    if fmpq(1, 2) < value < 1:
        return _standard_polygamma(forms, order, 1 - z) * (-1) ** order - _cotangent_derivative(forms, order, z)
    if order == 0 and value in _DIGAMMA:
        return forms.formula(f"{_DIGAMMA[value]} - EulerGamma")
    if order == 1 and value == fmpq(1, 4):
        return forms.formula("pi**2 + 8*Catalan")
    # The sum of zeta(s, a) over a = value and 1 - value, as a multiple of zeta(s).
    s = order + 1
    pair = {1: 2, 2: 2 * (2**s - 1), 3: 3**s - 1, 4: 4**s - 2**s, 6: (2**s - 1) * (3**s - 1)}.get(int(value.q))
    if pair is None or (order % 2 and value.q > 2):
        return forms.atom("polygamma", order, z)
    mean = _riemann_zeta(forms, s) * fmpq((-1) ** s * factorial(order) * pair, 2)
    return mean if value.q <= 2 else mean - _cotangent_derivative(forms, order, z) / 2


def _cotangent_derivative(forms: NormalForm, order: int, z: Element) -> Element:
    """The derivative of `pi*cot(pi*z)` of the given order, which is a polynomial in the cotangent."""
    polynomial = fmpq_poly([0, 1])
    for _ in range(order):
        polynomial = polynomial.derivative() * fmpq_poly([-1, 0, -1])
    return evaluate(polynomial, forms.formula("cot(pi*z)", z=z)) * forms.pi ** (order + 1)


def _riemann_zeta(forms: NormalForm, s: int) -> Element:
    if s % 2:
        return forms.atom("zeta", s)
    return forms.pi**s * (abs(fmpq.bernoulli(s)) * fmpz(2) ** (s - 1) / factorial(s))


def zeta_derivative(forms: NormalForm, n: Element, s: Element, a: Element) -> Element | None:
    order, whole = n.integer, s.integer
    if order is None or order > _MAX_ORDER:
        return None
    if order == 0 and whole is not None and abs(whole) <= _MAX_ORDER:
        if whole <= 0:
            return -evaluate(fmpq_poly.bernoulli_poly(1 - whole), a) / (1 - whole)
        return forms.formula("(-1)**s*polygamma(s - 1, a)/factorial(s - 1)", s=s, a=a)
    z, steps = _standard(forms, a, ("x > 0",))
    if abs(steps) > _MAX_SYMBOLIC_STEPS:
        z, steps = a, 0
    text = "(-log(x))**n*x**(-s)"
    passed = sum((forms.formula(text, x=point, n=n, s=s) for point in _passed(z, steps)), forms.field.zero)
    return _standard_zeta(forms, order, s, z) - passed * (1 if steps > 0 else -1)


def _standard_zeta(forms: NormalForm, order: int, s: Element, a: Element) -> Element:
    whole = s.integer
    if a == fmpq(1, 2):
        u = symbol("u")
        term = formula("(2**u - 1)*zeta(u)")
        for _ in range(order):
            term = differentiate(term, u)
        return forms.of(at(term, u, forms.term(s)))
    if order == 1 and whole == 0:
        return forms.formula("log(gamma(a)) - log(2*pi)/2", a=a)
    if a == 1 and order == 2 and whole == 0:
        return forms.formula("stieltjes(1) + EulerGamma**2/2 - pi**2/24 - log(2*pi)**2/2")
    if a == 1 and order == 1 and whole is not None and -_MAX_ORDER <= whole < 0 and whole % 2 == 0:
        return forms.formula("(-1)**(m/2)*factorial(m)*zeta(m + 1)/(2*(2*pi)**m)", m=-whole)
    if order:
        return forms.atom("zeta_derivative", order, s, a)
    return forms.atom("zeta", s) if a == 1 else forms.atom("zeta", s, a)


def stieltjes(forms: NormalForm, n: Element, a: Element) -> Element | None:
    """The coefficients of `zeta(s, a) - 1/(s - 1)` at 1, which inherit its recurrence and its value at a = 1/2."""
    order = n.integer
    if order is None or not 0 < order <= _MAX_SYMBOLIC_STEPS:
        return None
    z, steps = _standard(forms, a, ("x > 0",))
    if abs(steps) > _MAX_SYMBOLIC_STEPS:
        return None
    passed = sum((forms.formula("log(x)**n/x", x=point, n=n) for point in _passed(z, steps)), forms.field.zero)
    if z == fmpq(1, 2):
        shift = forms.formula("-log(2)")
        known = [forms.of(make("stieltjes", j)) for j in range(order + 1)]
        mixed = sum((known[j] * shift ** (order - j) * comb(order, j) for j in range(order + 1)), forms.field.zero)
        base = 2 * mixed - known[order] - 2 * shift ** (order + 1) / (order + 1)
    else:
        base = forms.atom("stieltjes", n) if z == 1 else forms.atom("stieltjes", n, z)
    return base - passed * (1 if steps > 0 else -1)


def upper_gamma(forms: NormalForm, a: Element, x: Element) -> Element | None:
    """`uppergamma(a + 1, x) == a*uppergamma(a, x) + x**a*exp(-x)`, for positive x and rational a."""
    value = a.rational
    if value is None or 0 <= value <= 1 or abs(value) > _MAX_SYMBOLIC_STEPS or not forms.follows("x > 0", x=x):
        return None
    if value > 1:
        return forms.formula("(a - 1)*uppergamma(a - 1, x) + x**(a - 1)*exp(-x)", a=a, x=x)
    return forms.formula("(uppergamma(a + 1, x) - x**a*exp(-x))/a", a=a, x=x)


IDENTITIES: Identities = {
    "gamma": gamma,
    "rgamma": reciprocal_gamma,
    "binomial": binomial,
    "polygamma": polygamma,
    "zeta_derivative": zeta_derivative,
    "stieltjes": stieltjes,
    "uppergamma": upper_gamma,
}
