"""Explicit remainders from Mellin transforms, and the use of estimates inside a formula."""

import pytest
from flint import fmpq
from mpmath import mp

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis import vertical_lines
from asymptotix.trusted.analysis.enclosure import precision
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import estimates, harmonic, mapping, primitives
from asymptotix.trusted.kernel.statements import Estimate
from tests.trusted.reference import midpoint, value
from tests.trusted.remainders import encloses
from tests.trusted.twins import apply, approach, rule_test, scaled, table, terms, weights

POINTS = ("1/100", "1/3", "1", "4", "50")


def exponential():
    return table("exponential")


def summed(rate="1", **kind):
    return apply(harmonic.harmonic_sum, "", exponential(), weights(**kind), *terms(rate, "k"))


@rule_test(
    mapping.mellin_estimate,
    encloses("x**(5/2)", x=POINTS),
    where="x > 0",
    at_infinity={
        "base": lambda: table("logarithm"),
        "at_zero": False,
        "cut": "3/2",
        "gives": encloses("x**(-3/2)", x=POINTS),
    },
    inside_the_strip={"cut": "1", "gives": encloses("1/x", x=POINTS)},
    with_zeta={"base": summed, "cut": "-3/2", "gives": encloses("x**(3/2)/10", "1/(exp(x) - 1)", x=POINTS)},
    sign_unknown={"where": ""},
    pole_on_the_line={"cut": "-2"},
    symbolic_line={"cut": "a", "where": "x > 0, -1 < a < 0"},
    wrong_side={"base": lambda: table("pole"), "cut": "3/2"},
    parameter={"base": lambda: table("beta-line", "a", where="a > 1"), "where": "x > 0, a > 1"},
    periodic={"base": lambda: summed("log(2)", geometric=True), "cut": "-1/2"},
    no_decay={"base": lambda: table("sine"), "at_zero": False, "cut": "3/2"},
    discontinuous={"base": lambda: table("half-pole"), "cut": "-1/2"},
    irrational_line={"base": lambda: scaled(exponential(), shift="1/2"), "cut": "-pi"},
)
def test_mellin_estimate(base=exponential, at_zero=True, cut="-5/2"):
    return base(), at_zero, formula(cut)


@pytest.mark.parametrize("abscissa", [fmpq(-7, 2), fmpq(1, 4), fmpq(3)], ids=str)
@pytest.mark.parametrize(
    "text",
    [
        "gamma(s)",
        "gamma(1 - s/2)**2/gamma(s + 3)",
        "rgamma(2*s)",
        "zeta(s)",
        "zeta(1 - 2*s, 1/3)",
        "zeta_derivative(2, s, 5)",
        "tan(s)/(cos(s/2)*s**2)",
        "(s**2 - 3*s)/(s - 5)**3",
        "3**s/(1 - 2**-s)",
    ],
)
def test_envelopes_hold_along_vertical_lines(text, abscissa):
    with precision(vertical_lines.BITS):
        line = vertical_lines._Line(formula("s"), abscissa, 16)
        for side in (1, -1)[: 1 if "zeta" in text else 2]:
            factor, power, rate = map(midpoint, line.bound(formula(text), side))
            for t in (16, 17.3, 40, 150):
                size = abs(value(text, s=mp.mpc(midpoint(abscissa), t)))
                assert (factor * t**power * mp.exp(rate * t) / size - 1) * side > -1e-6


@pytest.mark.parametrize(("text", "abscissa"), [("gamma(s)", fmpq(-1, 2)), ("pi/(s*sin(pi*s))", fmpq(5, 2))])
def test_the_mean_modulus_is_a_close_upper_bound(text, abscissa):
    truth = mp.quad(lambda t: abs(value(text, s=mp.mpc(midpoint(abscissa), t))), [0, 1, 4, 40]) / mp.pi
    with precision(vertical_lines.BITS):
        assert truth <= midpoint(vertical_lines.mean_modulus(*terms(text, "s"), abscissa)) <= 2 * truth


@pytest.mark.parametrize(
    "text", ["1/s**2", "gamma(s)*sin(pi*s/2)", "gamma(s)/zeta(s)", "gamma(s)*exp(s**2)", "a*gamma(s)"]
)
def test_no_mean_modulus_without_a_known_decay(text):
    with precision(vertical_lines.BITS), pytest.raises(NoAnswer):
        vertical_lines.mean_modulus(*terms(text, "s"), fmpq(3, 2))


RANGE = "n in Integers, n >= 2"
SUM = "Sum(j, (j, 1, n))"


def triangular(where=RANGE):
    """The sum is within (n - 1)/2 of (n**2 + 1)/2, and is at the upper end of that."""
    found = primitives.Primitive(approach("k -> oo"), *terms("k**2/2", "k/2"))
    return (apply(primitives.primitive_estimate, where, *terms(SUM, "n"), found, formula("1")),)


def holds(statement, arguments):
    assert statement == arguments[0].relation
    assert all(value(statement.left, n=n) <= value(statement.right, n=n) for n in (2, 3, 50))


@rule_test(
    estimates.within_estimates,
    holds,
    where=RANGE,
    falling={"function": f"-2*{SUM}", "main": "-n**2", "error": "n", "gives": holds},
    no_binder={"function": "1/(n + 1)", "main": "1/n", "error": "1/n**2", "known": tuple, "gives": holds},
    fails_above={"main": "n**2/2 - 1"},
    fails_below={"main": "n**2/2 + 2"},
    falling_and_fails={"function": f"-2*{SUM}", "main": "-n**2", "error": "n - 1"},
    not_monotone={"function": f"({SUM} - (n**2 + 1)/2)**2", "main": "(n - 1)**2/4", "error": "0"},
    pole_in_the_box={"function": f"1/({SUM} - (n**2 + 1)/2)", "main": "0", "error": "2"},
    jumps={"function": f"floor({SUM}) - {SUM}", "main": "0", "error": "1/2"},
    complex_function={"function": f"I*{SUM}"},
    undefined_main_term={"main": "n**2/2 + 0/(n - 2)"},
    another_binder={"function": "Sum(j**2, (j, 1, n))"},
    unknown_constant={"unevaluated": ("Sum(1/j, (j, 1, oo))",)},
    premise_needs_more={"known": lambda: triangular("n in Integers, n >= 3")},
)
def test_within_estimates(function=SUM, main="n**2/2", error="n/2", known=triangular, unevaluated=()):
    return Estimate(*terms(function, main, error)), (), known(), terms(*unevaluated)
