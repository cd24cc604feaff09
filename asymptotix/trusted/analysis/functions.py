"""The table of functions: one record each, written in the formula language itself.

Conventions are SymPy's, on the real line. In `facts`, `y` is the function's value.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import factorial
from typing import Any

from flint import acb, acb_series, arb

from asymptotix.trusted.arithmetic.balls import series_length


@dataclass(frozen=True, eq=False)
class Function:
    """What is known of one function. A tuple of conditions lists alternatives, of which one must hold."""

    name: str
    parameters: str
    latex: str = ""  # with #1, #2, ... for the arguments
    definition: str = ""  # in terms of other functions; it must be defined too
    domain: tuple[str, ...] = ("",)  # enough to be defined
    undefined: tuple[str, ...] = ()  # exactly where it is undefined; if given, it and the domain leave nothing out
    gaps: tuple[str, ...] = ()  # enough to be undefined, for a function that has other values outside the domain
    smooth: tuple[str, ...] | None = None  # enough to be analytic nearby; the domain unless given
    derivatives: Mapping[str, str] = field(default_factory=dict)
    ball: Callable[..., Any] | None = None  # not finite where the function has no real value
    monotone: int = 0  # 1 or -1 if strictly monotone, on a domain that is an interval
    facts: tuple[tuple[str, str], ...] = ()  # (if, then)
    values: tuple[tuple[str, str], ...] = ()  # (if, value)
    meromorphic_in: str = ""  # the parameter that may be any complex number
    poles: str = ""  # in that parameter: "", "one" or "nonpositive integers"
    decay: str = "0"  # r such that |f(c + I*t)| <= exp(-r*|t|) times a power of |t|, for bounded c
    two_sided: bool = False  # whether 1/f obeys that bound with -r

    @cached_property
    def names(self) -> list[str]:
        return self.parameters.split(", ")

    @property
    def without_value(self) -> tuple[str, ...]:
        return self.undefined + self.gaps


def _whole(ball: arb | acb) -> int:
    value = ball.real.unique_fmpz() if ball.is_exact() else None
    if value is None or not 0 <= value <= 1000:
        raise ValueError("the order must be a small natural number")
    return int(value)


def _zeta_derivative(n: arb, s: arb | acb, a: arb) -> acb:
    order = _whole(n)
    if not a.real > 0:
        raise ValueError("the shift must be positive")
    with series_length(order + 1):
        return acb_series([acb(s), 1]).zeta(acb(a))[order] * factorial(order)


def _erfc(x: arb) -> arb:
    # FLINT's erfc loses its sign on a huge inexact argument; the incomplete gamma function does not.
    return (x * x).gamma_upper(arb(0.5)) / arb.pi().sqrt() if x > 1000 else x.erfc()


def _moderate(order: arb) -> arb:
    """FLINT's incomplete gamma functions can take minutes at a huge order."""
    if not abs(order) < 10**6:
        raise ValueError("the order is too large")
    return order


def _positive(x: arb) -> arb:
    """Outside the domain, FLINT works out a complex value before it gives up, and that can take many seconds."""
    if not x.real > 0:
        raise ValueError("the argument must be positive")
    return x


def _binomial(n: arb, k: arb) -> arb:
    if k.is_integer() and k >= 0:
        return (n - k + 1).rising(k) * (k + 1).rgamma()
    return (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma()


_OFF_POLES = ("x > 0", "x not in Integers")
_AT_A_POLE = "x in Integers, x <= 0"
_NATURAL = "n in Integers, n >= 0"
_UNNATURAL = ("n < 0", "n not in Integers")

# fmt: off
_ELEMENTARY = [
    Function("pow", "b, e", domain=("b > 0", "b >= 0, e >= 0", "e in Integers, b != 0", "e in Integers, e >= 0"),
             undefined=("b == 0, e < 0", "b < 0, e not in Integers"),
             smooth=("b > 0", "e in Integers, b != 0", "e in Integers, e >= 0"),
             derivatives={"b": "e*b**(e - 1)", "e": "b**e*log(b)"}),
    Function("exp", "x", "e^{#1}", derivatives={"x": "exp(x)"}, ball=lambda x: x.exp(), monotone=1,
             facts=(("", "y > 0"), ("", "y >= 1 + x")), meromorphic_in="x"),
    Function("log", "x", r"\log#1", domain=("x > 0",), undefined=("x <= 0",), derivatives={"x": "1/x"},
             ball=lambda x: x.log(), monotone=1,
             facts=(("x > 1", "y > 0"), ("x < 1", "y < 0"), ("", "1 - 1/x <= y <= x - 1"))),
    Function("sin", "x", r"\sin#1", derivatives={"x": "cos(x)"}, ball=lambda x: x.sin(),
             facts=(("", "-1 <= y <= 1"), ("0 < x < pi", "y > 0"), ("0 <= x <= pi", "y >= 0"), ("-pi < x < 0", "y < 0"),
                    ("-pi/2 < x < pi/2", "-1 < y < 1"), ("x/pi not in Integers", "y != 0")),
             meromorphic_in="x", decay="-1", two_sided=True),
    Function("cos", "x", r"\cos#1", derivatives={"x": "-sin(x)"}, ball=lambda x: x.cos(),
             facts=(("", "-1 <= y <= 1"), ("-pi/2 < x < pi/2", "y > 0"), ("-pi/2 <= x <= pi/2", "y >= 0"),
                    ("pi/2 < x < 3*pi/2", "y < 0"), ("0 < x < pi", "-1 < y < 1"),
                    ("x/pi + 1/2 not in Integers", "y != 0")),
             meromorphic_in="x", decay="-1", two_sided=True),
    Function("tan", "x", r"\tan#1", "sin(x)/cos(x)", undefined=("cos(x) == 0",)),
    Function("cot", "x", r"\cot#1", "cos(x)/sin(x)", undefined=("sin(x) == 0",)),
    Function("sec", "x", r"\sec#1", "1/cos(x)", undefined=("cos(x) == 0",)),
    Function("csc", "x", r"\csc#1", "1/sin(x)", undefined=("sin(x) == 0",)),
    Function("sinc", "x", "", smooth=("x != 0",), derivatives={"x": "(cos(x) - sinc(x))/x"}, ball=lambda x: x.sinc(),
             facts=(("", "-1 <= y <= 1"),), values=(("x == 0", "1"), ("x != 0", "sin(x)/x"))),
    Function("sinh", "x", r"\sinh#1", "(exp(x) - exp(-x))/2", ball=lambda x: x.sinh(), monotone=1),
    Function("cosh", "x", r"\cosh#1", "(exp(x) + exp(-x))/2", ball=lambda x: x.cosh(), facts=(("", "y >= 1"),)),
    Function("tanh", "x", r"\tanh#1", "1 - 2/(exp(2*x) + 1)", ball=lambda x: x.tanh(), monotone=1),
    Function("coth", "x", r"\coth#1", "1 + 2/(exp(2*x) - 1)", undefined=("x == 0",)),
    Function("sech", "x", "", "1/cosh(x)"),
    Function("csch", "x", "", "1/sinh(x)", undefined=("x == 0",)),
    Function("atan", "x", r"\arctan#1", derivatives={"x": "1/(1 + x**2)"}, ball=lambda x: x.atan(), monotone=1,
             facts=(("", "-pi/2 < y < pi/2"),)),
    Function("acot", "x", "", "atan(1/x)"),
    Function("asin", "x", r"\arcsin#1", domain=("-1 <= x <= 1",), undefined=("x > 1", "x < -1"),
             smooth=("-1 < x < 1",), derivatives={"x": "1/sqrt(1 - x**2)"}, ball=lambda x: x.asin(), monotone=1,
             facts=(("", "-pi/2 <= y <= pi/2"), ("-1 < x < 1", "-pi/2 < y < pi/2"))),
    Function("acos", "x", r"\arccos#1", "pi/2 - asin(x)", undefined=("x > 1", "x < -1"), ball=lambda x: x.acos(),
             monotone=-1),
    Function("asinh", "x", "", "log(x + sqrt(x**2 + 1))", ball=lambda x: x.asinh(), monotone=1),
    Function("acosh", "x", "", "log(x + sqrt(x**2 - 1))", domain=("x >= 1",), undefined=("x < 1",)),
    Function("atanh", "x", "", "(log(1 + x) - log(1 - x))/2", undefined=("x >= 1", "x <= -1")),
    Function("xlogy", "x, z", "", domain=("z > 0", "x == 0"), undefined=("z <= 0, x != 0",), smooth=("z > 0",),
             derivatives={"x": "log(z)", "z": "x/z"}, ball=lambda x, z: x if x.is_zero() else x * z.log(),
             values=(("z > 0", "x*log(z)"), ("x == 0", "0"))),
]

_PIECEWISE = [
    Function("Abs", "x", r"\left|#1\right|", smooth=("x != 0",), derivatives={"x": "sign(x)"}, ball=abs,
             facts=(("", "y >= 0"), ("x != 0", "y > 0"))),
    Function("Min", "a, b", r"\min\left(#1, #2\right)", "(a + b - Abs(a - b))/2", ball=lambda a, b: a.min(b),
             facts=(("", "y <= a"), ("", "y <= b"), ("a > 0, b > 0", "y > 0"), ("a >= 0, b >= 0", "y >= 0"))),
    Function("Max", "a, b", r"\max\left(#1, #2\right)", "(a + b + Abs(a - b))/2", ball=lambda a, b: a.max(b),
             facts=(("", "y >= a"), ("", "y >= b"))),
    Function("sign", "x", "", smooth=("x != 0",), derivatives={"x": "0"}, ball=lambda x: x.sgn(),
             facts=(("", "-1 <= y <= 1"),), values=(("x > 0", "1"), ("x < 0", "-1"), ("x == 0", "0"))),
    Function("Heaviside", "x", r"\operatorname{Heaviside}#1", "(1 + sign(x))/2"),
    Function("floor", "x", r"\left\lfloor #1\right\rfloor", smooth=("x not in Integers",), derivatives={"x": "0"},
             ball=lambda x: x.floor(), facts=(("", "x - 1 < y <= x"),)),
    Function("ceiling", "x", r"\left\lceil #1\right\rceil", "-floor(-x)"),
    Function("frac", "x", r"\left\{#1\right\}", "x - floor(x)", facts=(("", "0 <= y < 1"),)),
    Function("re", "z", r"\operatorname{Re}#1", smooth=(), ball=lambda z: z.real),
    Function("im", "z", r"\operatorname{Im}#1", "re(-I*z)"),
]

_GAMMA_AND_ZETA = [
    Function("gamma", "x", r"\Gamma#1", domain=_OFF_POLES, undefined=(_AT_A_POLE,),
             derivatives={"x": "gamma(x)*polygamma(0, x)"}, ball=lambda x: x.gamma(),
             facts=(("", "y != 0"), ("x > 0", "y > 0")),
             meromorphic_in="x", poles="nonpositive integers", decay="pi/2", two_sided=True),
    Function("rgamma", "x", r"\frac{1}{\Gamma\left(#1\right)}", smooth=_OFF_POLES,
             derivatives={"x": "-rgamma(x)*polygamma(0, x)"}, ball=lambda x: x.rgamma(),
             values=(("x > 0", "1/gamma(x)"), ("x not in Integers", "1/gamma(x)"), (_AT_A_POLE, "0")),
             meromorphic_in="x", decay="-pi/2"),
    Function("factorial", "x", "#1!", "gamma(x + 1)", undefined=("x in Integers, x < 0",)),
    Function("loggamma", "x", r"\log\Gamma#1", "log(gamma(x))", domain=("x > 0",), undefined=("x <= 0",),
             ball=lambda x: x.lgamma()),
    Function("beta", "a, b", r"\mathrm{B}\left(#1, #2\right)", "gamma(a)*gamma(b)*rgamma(a + b)",
             gaps=tuple(f"{x} in Integers, {x} <= 0, a + b {rest}"
                        for x in "ab" for rest in ("> 0", "not in Integers"))),
    Function("binomial", "n, k", r"\binom{#1}{#2}", domain=("n > -1", "n not in Integers", "k in Integers, k >= 0"),
             gaps=("n in Integers, n < 0, k not in Integers",), smooth=("n > -1",), ball=_binomial,
             derivatives={"n": "binomial(n, k)*(polygamma(0, n + 1) - polygamma(0, n - k + 1))",
                          "k": "binomial(n, k)*(polygamma(0, n - k + 1) - polygamma(0, k + 1))"},
             values=(("n > -1", "gamma(n + 1)*rgamma(k + 1)*rgamma(n - k + 1)"),)),
    Function("polygamma", "n, x", r"\psi^{(#1)}\left(#2\right)", domain=tuple(f"{_NATURAL}, {c}" for c in _OFF_POLES),
             gaps=(f"{_NATURAL}, {_AT_A_POLE}",), derivatives={"x": "polygamma(n + 1, x)"},
             ball=lambda n, x: acb(x).polygamma(_whole(n)),
             facts=(("x > 0, (n + 1)/2 in Integers", "y > 0"),), meromorphic_in="x", poles="nonpositive integers"),
    Function("digamma", "x", r"\psi#1", "polygamma(0, x)", undefined=(_AT_A_POLE,)),
    Function("trigamma", "x", r"\psi'#1", "polygamma(1, x)", undefined=(_AT_A_POLE,)),
    Function("harmonic", "x", "H_{#1}", "polygamma(0, x + 1) + EulerGamma", undefined=("x in Integers, x < 0",)),
    Function("harmonic", "x, m", "H_{#1}^{(#2)}", "zeta(m) - zeta(m, x + 1)",
             gaps=("x in Integers, x < 0, m > 0",)),
    Function("zeta_derivative", "n, s, a", r"\zeta^{(#1)}\left(#2, #3\right)", domain=(f"{_NATURAL}, s != 1, a > 0",),
             gaps=("s == 1",), derivatives={"s": "zeta_derivative(n + 1, s, a)"},
             ball=_zeta_derivative, meromorphic_in="s", poles="one"),
    Function("zeta", "s", r"\zeta#1", "zeta_derivative(0, s, 1)", undefined=("s == 1",), ball=lambda s: s.zeta(),
             facts=(("s > 1", "y > 1"), ("-2 < s < 1", "y < 0"))),
    Function("zeta", "s, a", r"\zeta\left(#1, #2\right)", "zeta_derivative(0, s, a)", domain=("s != 1, a > 0",),
             gaps=("s == 1", "a in Integers, a <= 0, s > 0"), facts=(("s > 1", "y > 0"),)),
    Function("dirichlet_eta", "s", r"\eta#1", "(1 - 2**(1 - s))*zeta(s)", ball=lambda s: acb(s).dirichlet_eta()),
    Function("stieltjes", "n", r"\gamma_{#1}", "stieltjes(n, 1)", undefined=_UNNATURAL),
    Function("stieltjes", "n, a", r"\gamma_{#1}\left(#2\right)", domain=(f"{_NATURAL}, a > 0",),
             gaps=(*_UNNATURAL, "a in Integers, a <= 0"),
             ball=lambda n, a: acb.stieltjes(_whole(n), a) if a > 0 else arb.nan(),
             values=(("n == 0", "-polygamma(0, a)"),)),
]

# On a branch cut, a function is undefined where its principal value is not real.
_ON_GAMMA_CUT = "x < 0, a > 0, a not in Integers"
_SPECIAL = [
    Function("erfc", "x", "", derivatives={"x": "-2*exp(-x**2)/sqrt(pi)"}, ball=_erfc, monotone=-1,
             facts=(("", "0 < y < 2"),), values=(("x == 0", "1"), ("x < 0", "2 - erfc(-x)"))),
    Function("erf", "x", "", "1 - erfc(x)", ball=lambda x: x.erf(), monotone=1),
    Function("uppergamma", "a, x", r"\Gamma\left(#1, #2\right)", domain=("x > 0", "x >= 0, a > 0"), smooth=("x > 0",),
             gaps=("x <= 0, a in Integers, a <= 0", _ON_GAMMA_CUT),
             derivatives={"x": "-x**(a - 1)*exp(-x)"}, ball=lambda a, x: x.gamma_upper(_moderate(a)),
             facts=(("x >= 0", "y > 0"),),
             values=(("x == 0", "gamma(a)"), ("a == 1", "exp(-x)"), ("a == 1/2", "sqrt(pi)*erfc(sqrt(x))")),
             meromorphic_in="a"),
    Function("lowergamma", "a, x", r"\gamma\left(#1, #2\right)", "gamma(a) - uppergamma(a, x)",
             gaps=("a in Integers, a <= 0, x != 0", _ON_GAMMA_CUT),
             ball=lambda a, x: x.gamma_lower(_moderate(a))),
    Function("expint", "n, x", r"E_{#1}\left(#2\right)", "x**(n - 1)*uppergamma(1 - n, x)", domain=("x > 0",),
             gaps=("x < 0, n > 0", "x < 0, n not in Integers", "x == 0, n <= 1"),
             ball=lambda n, x: x.expint(_moderate(n))),
    Function("E1", "x", "E_1#1", "uppergamma(0, x)", undefined=("x <= 0",)),
    Function("Ei", "x", "", domain=("x != 0",), undefined=("x == 0",), derivatives={"x": "exp(x)/x"},
             ball=lambda x: x.ei(), values=(("x < 0", "-uppergamma(0, -x)"),)),
    Function("Si", "x", "", smooth=("x != 0",), derivatives={"x": "sin(x)/x"}, ball=lambda x: x.si(),
             values=(("x == 0", "0"),)),
    Function("Ci", "x", "", domain=("x > 0",), undefined=("x <= 0",), derivatives={"x": "cos(x)/x"},
             ball=lambda x: x.ci()),
    Function("LambertW", "x", "W#1", domain=("x >= -exp(-1)",), undefined=("x < -exp(-1)",), smooth=("x > -exp(-1)",),
             derivatives={"x": "exp(-LambertW(x))/(1 + LambertW(x))"}, ball=lambda x: x.lambertw(), monotone=1,
             facts=(("", "y >= -1"), ("x > -exp(-1)", "y > -1")),
             values=(("x == 0", "0"), ("x == E", "1"), ("x == -exp(-1)", "-1"))),
    Function("LambertW", "x, k", r"W_{#2}\left(#1\right)", domain=("k == -1, -exp(-1) <= x < 0", "k == 0, x >= -1/E"),
             undefined=("x < -exp(-1)", "k != 0, x >= 0", "k != 0, k != -1"),
             smooth=("k == -1, -exp(-1) < x < 0",), derivatives={"x": "exp(-LambertW(x, k))/(1 + LambertW(x, k))"},
             ball=lambda x, k: x.lambertw(-_whole(-k)), values=(("k == 0", "LambertW(x)"),)),
    Function("polylog", "s, x", r"\operatorname{Li}_{#1}\left(#2\right)", domain=("x < 1", "x <= 1, s > 1"),
             gaps=("x > 1, s > 0", "x > 1, s not in Integers", "x == 1, s == 1"),
             smooth=("x < 1",), derivatives={"x": "polylog(s - 1, x)/x"}, ball=lambda s, x: x.polylog(s),
             values=(("x == 0", "0"), ("s == 1", "-log(1 - x)"), ("s == 0", "x/(1 - x)"), ("x == 1", "zeta(s)"),
                     ("x == -1, s != 1", "(2**(1 - s) - 1)*zeta(s)"), ("s == 2, x == 1/2", "pi**2/12 - log(2)**2/2"),
                     ("s == 3, x == 1/2", "7*zeta(3)/8 - pi**2*log(2)/12 + log(2)**3/6"))),
    Function("besselj", "n, x", r"J_{#1}\left(#2\right)", domain=("x > 0", "n in Integers"),
             gaps=("n not in Integers, n < 0, x == 0", "n not in Integers, x < 0, besselj(n, -x) != 0"),
             derivatives={"x": "(besselj(n - 1, x) - besselj(n + 1, x))/2"}, ball=lambda n, x: x.bessel_j(n),
             values=(("x == 0, n == 0", "1"), ("x == 0, n != 0", "0"), ("n in Integers, n < 0",
                     "(-1)**n*besselj(-n, x)"))),
    Function("bessely", "n, x", r"Y_{#1}\left(#2\right)", domain=("x > 0",),
             gaps=("x == 0, n >= 0", "x == 0, n + 1/2 not in Integers",
                   "x < 0, 2*cos(pi*n)*besselj(n, -x) != sin(pi*n)*bessely(n, -x)"),
             derivatives={"x": "(bessely(n - 1, x) - bessely(n + 1, x))/2"},
             ball=lambda n, x: _positive(x).bessel_y(n)),
    Function("besseli", "n, x", r"I_{#1}\left(#2\right)", domain=("x > 0", "n in Integers"),
             gaps=("n not in Integers, n < 0, x == 0", "n not in Integers, x < 0, besseli(n, -x) != 0"),
             derivatives={"x": "(besseli(n - 1, x) + besseli(n + 1, x))/2"}, ball=lambda n, x: x.bessel_i(n),
             facts=(("x > 0, n > -1", "y > 0"),),
             values=(("x == 0, n == 0", "1"), ("x == 0, n != 0", "0"), ("n in Integers, n < 0", "besseli(-n, x)"))),
    Function("besselk", "n, x", r"K_{#1}\left(#2\right)", domain=("x > 0",),
             gaps=("x == 0", "x < 0, sin(pi*n)*besselk(n, -x) + pi*besseli(n, -x) != 0"),
             derivatives={"x": "-(besselk(n - 1, x) + besselk(n + 1, x))/2"},
             ball=lambda n, x: _positive(x).bessel_k(n),
             facts=(("", "y > 0"),), values=(("n < 0", "besselk(-n, x)"), ("n == 1/2", "sqrt(pi/(2*x))*exp(-x)")),
             meromorphic_in="n", decay="pi/2"),
]
# fmt: on

FUNCTIONS = {(f.name, len(f.names)): f for f in (*_ELEMENTARY, *_PIECEWISE, *_GAMMA_AND_ZETA, *_SPECIAL)}
