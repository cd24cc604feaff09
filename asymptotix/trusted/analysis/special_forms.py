"""The expansions of special functions at 0 and at infinity. Section numbers are those of the NIST DLMF.

Where a series envelops its function, the remainder is at most the first term left out, and so has a constant.
"""

from __future__ import annotations

from collections.abc import Callable
from math import factorial

from flint import arb, fmpq, fmpq_series

from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.series_algebra import SeriesAlgebra
from asymptotix.trusted.arithmetic.balls import series_length
from asymptotix.trusted.arithmetic.series import Series
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Term,
    add,
    at,
    make,
    mul,
    number,
    substitute,
    symbol,
)

_MAX_ORDER = 64
Coefficient = Callable[[int], Term]


def _sum(
    expander: SeriesAlgebra, coefficient: Coefficient, step: Term, *, envelops: str = "", **values: Term
) -> Series:
    """The sum of `coefficient(k)*step**k`, for a step that tends to 0.

    `envelops` is the condition on the number K of terms under which the remainder is at most the next term.
    """
    *known, last = (expander.context.value(coefficient(k)) for k in range(expander.depth + 1))
    bounded = expander.gauge and envelops and expander.knows(envelops, K=number(expander.depth), **values)
    return expander.of(step).compose(known, (lambda _: expander.measure(last).abs_upper()) if bounded else None)


def _entire(
    expander: SeriesAlgebra, coefficient: Coefficient, step: Term, falls: str = "K > 0", **values: Term
) -> Series:
    """Likewise for a convergent series. From K on, under `falls`, each coefficient is at most the last over k."""
    *known, last = (expander.context.value(coefficient(k)) for k in range(expander.depth + 1))

    def constant(radius: arb) -> arb:
        return expander.measure(last).abs_upper() * radius.exp()

    bounded = expander.gauge and expander.knows(falls, K=number(expander.depth), **values)
    return expander.of(step).compose(known, constant if bounded else None)


def _rising(a: Term, count: int) -> Term:
    return mul(*(a + j for j in range(count)))


def stirling(expander: SeriesAlgebra, u: Term, order: int) -> Series:
    """The derivative of log(gamma(u)) of the given order at infinity (5.11.1, 5.11(ii), 5.15.8)."""
    z, count = symbol("z"), expander.depth // 2 + 1
    summands = [formula("(z - 1/2)*log(z) - z + log(2*pi)/2")]
    summands += [z ** (1 - 2 * k) * (fmpq.bernoulli(2 * k) / (2 * k * (2 * k - 1))) for k in range(1, count + 1)]
    *kept, left_out = summands
    main, last = (at(differentiate(part, z, order), z, u) for part in (add(*kept), left_out))
    return expander.with_error(main, last)


def zeta_in_shift(expander: SeriesAlgebra, n: Term, s: Term, u: Term) -> Series | None:
    """25.11.43. The remainder is at most the next term once `s + 2*K > 0`."""
    order = n.integer
    if order is None or not 0 <= order <= _MAX_ORDER:
        return None
    if expander.tends_to(u) != INFINITY or not expander.knows("s != 1", s=s):
        return None
    if order:
        return _shift_derivative(expander, "u**(1 - s)/(s - 1)", order, s, u)

    def coefficient(k: int) -> Term:
        return _rising(s, 2 * k + 1) * (fmpq.bernoulli(2 * k + 2) / factorial(2 * k + 2))

    rest = expander.of(u ** (-s - 1)) * _sum(expander, coefficient, u**-2, envelops="s + 2*K > 0", s=s)
    return expander.of(formula("u**(1 - s)/(s - 1) + u**(-s)/2", u=u, s=s)) + rest


def _shift_derivative(expander: SeriesAlgebra, first: str, order: int, s: Term, u: Term) -> Series:
    """The same series, with another first term, differentiated in s. It is uniform in s, so that is allowed."""
    z, v, count = symbol("s"), symbol("u"), expander.depth // 2 + 1
    terms = [
        _rising(z, 2 * k - 1) * v ** (1 - 2 * k - z) * (fmpq.bernoulli(2 * k) / factorial(2 * k))
        for k in range(1, count)
    ]
    main = substitute(differentiate(add(formula(first), v**-z / 2, *terms), z, order), {"s": s, "u": u})
    return expander.with_error(main, u ** (1 - 2 * count - s) * make("log", u) ** order, bounded=False)


def stieltjes_in_shift(expander: SeriesAlgebra, n: Term, u: Term) -> Series | None:
    """The Taylor coefficients at s = 1 of 25.11.43, less its pole."""
    order = n.integer
    if order is None or not 0 < order <= _MAX_ORDER or expander.tends_to(u) != INFINITY:
        return None
    rest = _shift_derivative(expander, "0", order, ONE, u).scaled((-1) ** order)
    return expander.of(-(make("log", u) ** (order + 1)) / (order + 1)) + rest


def zeta_at_infinity(expander: SeriesAlgebra, u: Term, a: Term) -> Series:
    """The defining series; its tail is at most its first term plus an integral."""
    expander.sign(expander.of(u - 1))
    head = add(*((a + k) ** -u for k in range(expander.depth)))
    return expander.with_error(head, formula("(1 + b/(u - 1))*b**(-u)", b=a + expander.depth, u=u))


def erfc(expander: SeriesAlgebra, u: Term) -> Series | None:
    """7.12.1."""
    if expander.tends_to(u) != INFINITY:
        return None
    front = expander.of(formula("exp(-u**2)/(u*sqrt(pi))", u=u))
    return front * _sum(expander, lambda k: _rising(formula("1/2"), k), -(u**-2), envelops="K > 0")


def upper_gamma(expander: SeriesAlgebra, a: Term, u: Term) -> Series | None:
    """8.11.2 at infinity; 8.7.3, 8.8.2 and 6.6.2 at 0."""
    centre = expander.tends_to(u)
    if centre == INFINITY:
        front = expander.of(formula("u**(a - 1)*exp(-u)", u=u, a=a))
        return front * _sum(expander, lambda k: _rising(1 - a, k), -1 / u, envelops="K >= a - 1", a=a)
    if centre != ZERO:
        return None
    whole = expander.context.value(a).integer
    if whole == 0:
        return expander.of(formula("-EulerGamma - log(u)", u=u)) + _logarithmic_part(expander, -u).scaled(-1)
    if whole is not None and -_MAX_ORDER < whole < 0:
        return expander.of(formula("(uppergamma(a + 1, u) - u**a*exp(-u))/a", a=number(whole), u=u))
    expander.of(make("log", u))
    series = _entire(expander, lambda k: 1 / (a + k) / factorial(k), -u, "a + K > 0", a=a)
    return expander.of(make("gamma", a)) + expander.of(-(u**a)) * series


def _logarithmic_part(expander: SeriesAlgebra, u: Term) -> Series:
    return _entire(expander, lambda k: number(fmpq(1, k * factorial(k))) if k else ZERO, u)


def exponential_integral(expander: SeriesAlgebra, u: Term) -> Series | None:
    """6.12.2 at infinity, and 6.6.1 at 0."""
    centre = expander.tends_to(u)
    if centre == INFINITY:
        return expander.of(make("exp", u) / u) * _sum(expander, lambda k: number(factorial(k)), 1 / u)
    return expander.of(formula("EulerGamma + log(u)", u=u)) + _logarithmic_part(expander, u) if centre == ZERO else None


def trigonometric_integral(head: str, expander: SeriesAlgebra, u: Term) -> Series | None:
    """6.2.19, 6.2.20 and 6.12.3 at infinity; 6.6.5 and 6.6.6 at 0."""
    centre, odd = expander.tends_to(u), 1 if head == "Si" else 0
    if centre == MINUS_INFINITY and odd:
        return expander.of(-make(head, -u))
    if centre == INFINITY:
        f, g = (_sum(expander, lambda k, j=j: number(factorial(2 * k + j)), -(u**-2), envelops="K > 0") for j in (0, 1))  # type: ignore[misc]
        texts = ("pi/2", "-cos(u)/u", "-sin(u)/u**2") if odd else ("0", "sin(u)/u", "-cos(u)/u**2")
        level, first, second = (expander.of(formula(text, u=u)) for text in texts)
        return level + first * f + second * g
    if centre != ZERO:
        return None

    def coefficient(k: int) -> Term:
        return number(fmpq(1, (2 * k + odd) * factorial(2 * k + odd))) if k + odd else ZERO

    series = _entire(expander, coefficient, -(u**2))
    return expander.of(u) * series if odd else expander.of(formula("EulerGamma + log(u)", u=u)) + series


def _hankel(n: Term, k: int) -> Term:
    """10.17.1."""
    return mul(*(4 * n**2 - (2 * j - 1) ** 2 for j in range(1, k + 1))) / (factorial(k) * 8**k)


def bessel(head: str, expander: SeriesAlgebra, n: Term, u: Term) -> Series | None:
    centre = expander.tends_to(u)
    if centre == ZERO and not (head in ("besselj", "besseli") and expander.knows("n in Integers", n=n)):
        expander.of(make("log", u))
        return _bessel_at_zero(head, expander, n, u)
    if centre != INFINITY:
        return None
    if head == "besselk":  # 10.40.2, 10.40(ii)
        series = _sum(expander, lambda k: _hankel(n, k), 1 / u, envelops="K >= Abs(n) - 1/2", n=n)
        return expander.of(formula("sqrt(pi/(2*u))*exp(-u)", u=u)) * series
    if head == "besseli":  # 10.40.1
        return expander.of(formula("exp(u)/sqrt(2*pi*u)", u=u)) * _sum(expander, lambda k: _hankel(n, k), -1 / u)
    # 10.17.3, 10.17.4, 10.17(iii)
    angle = formula("u - n*pi/2 - pi/4 - q*pi/2", u=u, n=n, q=1 if head == "bessely" else 0)
    even, odd = (
        _sum(expander, lambda k, j=j: _hankel(n, 2 * k + j), -(u**-2), envelops="K >= Abs(n)/2", n=n)  # type: ignore[misc]
        for j in (0, 1)
    )
    waves = expander.of(make("cos", angle)) * even + expander.of(-make("sin", angle) / u) * odd
    return expander.of(formula("sqrt(2/(pi*u))", u=u)) * waves


def _bessel_at_zero(head: str, expander: SeriesAlgebra, n: Term, u: Term) -> Series | None:
    """10.2.2, 10.2.3, 10.8.1, 10.25.2, 10.27.4 and 10.31.1."""
    sign = 1 if head in ("besseli", "besselk") else -1
    step = u**2 * sign / 4
    if head in ("besselj", "besseli"):
        series = _entire(expander, lambda k: make("rgamma", n + k + 1) / factorial(k), step, "n + K >= 0", n=n)
        return expander.of((u / 2) ** n) * series
    if expander.knows("n not in Integers", n=n):
        modified = "pi*(besseli(-n, u) - besseli(n, u))/(2*sin(pi*n))"
        return expander.of(
            formula(modified if sign > 0 else "(besselj(n, u)*cos(pi*n) - besselj(-n, u))/sin(pi*n)", n=n, u=u)
        )
    m = expander.context.value(n).integer
    if m is None or not 0 <= m <= _MAX_ORDER:
        return None

    def coefficient(k: int) -> Term:
        return formula("(polygamma(0, k + 1) + polygamma(0, m + k + 1))/(factorial(k)*factorial(m + k))", k=k, m=m)

    poles = (u / 2) ** -m * add(*((-step) ** k * fmpq(factorial(m - k - 1), factorial(k)) for k in range(m)))
    logarithm = -2 * make("log", u / 2) * make("besseli" if sign > 0 else "besselj", m, u)
    regular = expander.of(logarithm) + expander.of((u / 2) ** m) * _sum(expander, coefficient, step)
    front = expander.of(formula("1/2" if sign > 0 else "-1/pi"))
    return front * (expander.of(poles) + regular.scaled((-sign) ** m))


def lambert(expander: SeriesAlgebra, u: Term, branch: Term = ZERO) -> Series | None:
    """By iterating `W == log(u) - log(W)` where W is large, and by reversion at the branch point (4.13)."""
    centre, lower = expander.tends_to(u), branch == -ONE
    if branch != ZERO and not lower:
        return None
    if centre == (ZERO if lower else INFINITY):
        sign = -1 if lower else 1
        logarithm = make("log", u * sign)
        spread = make("log", logarithm * sign)
        expander.sign(expander.of(spread))
        series = expander.with_error(logarithm, spread, bounded=not lower)
        for _ in range(expander.depth):
            series = expander.of(logarithm) + expander.log(series.scaled(sign)).scaled(-1)
        return series
    if not expander.knows("c == -1/E", c=centre):
        return None
    coefficients = _branch_coefficients(expander.depth + 1)
    return _sum(expander, lambda k: number(coefficients[k]), formula("q*sqrt(2*(E*u + 1))", u=u, q=-1 if lower else 1))


def _branch_coefficients(count: int) -> list[fmpq]:
    """W in powers of p, where `p**2/2 == 1 + (v - 1)*exp(v)` and `v == W + 1`."""
    with series_length(count + 1):
        root = fmpq_series([fmpq(2 * (k + 1), factorial(k + 2)) for k in range(count + 1)]).sqrt()
        v = (root * fmpq_series([0, 1])).reversion()
        return [fmpq(-1), *(v[k] for k in range(1, count))]


def polylogarithm(expander: SeriesAlgebra, s: Term, u: Term) -> Series | None:
    """25.12.10 at 0, and 25.12.12 at 1; for the dilogarithm, 25.12.6 at 1 and 25.12.4 at minus infinity."""
    centre, whole = expander.tends_to(u), expander.context.value(s).integer
    if centre == ZERO:
        return _sum(expander, lambda k: number(k) ** -s if k else ZERO, u)
    forms = {
        ONE: "pi**2/6 - log(u)*log(1 - u) - polylog(2, 1 - u)",
        MINUS_INFINITY: "-pi**2/6 - log(-u)**2/2 - polylog(2, 1/u)",
    }
    if whole == 2 or centre != ONE:
        return expander.of(formula(forms[centre], u=u)) if centre in forms and whole == 2 else None
    if whole is not None and whole >= 1:
        singular = "log(u)**(s - 1)*(harmonic(s - 1) - log(-log(u)))/factorial(s - 1)"
    else:
        singular = "gamma(1 - s)*(-log(u))**(s - 1)"

    def coefficient(k: int) -> Term:
        return ZERO if whole == k + 1 else make("zeta", s - k) / factorial(k)

    return expander.of(formula(singular, s=s, u=u)) + _sum(expander, coefficient, make("log", u))
