"""The tables of power series and Fourier integrals, and the rules that read them."""

import pytest
from mpmath import mp

from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import power_series
from tests.trusted.reference import close, value
from tests.trusted.twins import apply, rewrite, rule_test, terms

BOUNDED_RADIUS = ("geometric", "logarithm", "polylogarithm", "harmonic", "negative-binomial", "newton")
SMALL_RADIUS = {"central": "1/4", "tree": "1/E", "mappings": "1/E"}


@rule_test(
    power_series.power_series,
    rewrite("1/(1 - x)", term="Sum(x**k, (k, 0, oo))"),
    where="-1 < x < 1",
    differentiated={"degree": 2, "gives": rewrite("x*(1 + x)/(1 - x)**3", term="Sum(k**2*x**k, (k, 0, oo))")},
    symbols_named_like_the_tables={
        "name": "binomial",
        "parameter": "z",
        "point": "k",
        "index": "a",
        "where": "z in Integers, z >= 0",
        "gives": rewrite("(1 + k)**z", term="Sum(binomial(z, a)*k**a, (a, 0, z))"),
    },
    **{f"{name}_to_the_right": {"name": name, "point": "1"} for name in BOUNDED_RADIUS},
    **{f"{name}_to_the_left": {"name": name, "point": "-1", "degree": 2} for name in BOUNDED_RADIUS},
    **{f"{name}_to_the_right": {"name": name, "point": edge} for name, edge in SMALL_RADIUS.items()},
    **{f"{name}_to_the_left": {"name": name, "point": f"-{edge}", "degree": 2} for name, edge in SMALL_RADIUS.items()},
    gamma_has_a_pole={"name": "negative-binomial", "parameter": "-2"},
    fractional_binomial={"name": "binomial", "parameter": "1/2"},
    negative_binomial={"name": "binomial", "parameter": "-2"},
    cosh_of_a_negative={"name": "cosh", "point": "-1"},
    sinh_at_zero={"name": "sinh", "point": "0"},
    unknown={"name": "tangent"},
    negative_degree={"name": "logarithm", "degree": -1},
    degree_too_high={"name": "exponential", "degree": power_series.MAX_DEGREE + 1},
    index_in_the_point={"name": "exponential", "point": "k"},
    index_in_the_parameter={"name": "polylogarithm", "parameter": "k"},
    index_is_no_symbol={"index": "2"},
    undefined_point={"name": "exponential", "point": "1/x"},
    complex_parameter={"name": "polylogarithm", "parameter": "I"},
)
def test_power_series(name="geometric", parameter="1", point="x", degree=0, index="k"):
    return name, *terms(parameter, point), degree, formula(index)


@pytest.mark.parametrize("degree", [0, 1, 3])
@pytest.mark.parametrize("name", power_series.SERIES)
def test_each_series_sums_to_its_value(name, degree):
    parameter = "5" if name == "binomial" else "5/2"
    points = ("1/3", "7/2" if name in ("cosh", "sinh") else "-2/5")
    for point in ("1/12", "-1/10") if name in SMALL_RADIUS else points:
        found = apply(power_series.power_series, "", name, *terms(parameter, point), degree, formula("k")).statement
        body, _, first, last = found.term.args
        with mp.workdps(25):
            total = mp.fsum(value(body, k=k) for k in range(first.integer, (last.integer or 70) + 1))
            assert close(total, value(found.replacement), 15)


@rule_test(
    power_series.fourier,
    rewrite("pi*exp(-y/2)/4", term="Integral(cos(y/2*2*t)/(1 + (2*t)**2), (t, 0, oo))"),
    whole_line={
        "whole_line": True,
        "gives": rewrite("pi*exp(-y/2)/2", term="Integral(cos(y/2*2*t)/(1 + (2*t)**2), (t, -oo, oo))"),
    },
    unknown={"name": "airy"},
    negative_scale={"scale": "-2"},
    scale_of_either_sign={"scale": "a", "where": "a != 0"},
    complex_frequency={"frequency": "2*I"},
    undefined_frequency={"frequency": "1/y"},
    variable_in_the_frequency={"frequency": "t"},
    variable_in_the_scale={"scale": "exp(t)"},
    variable_is_no_symbol={"t": "1"},
)
def test_fourier(name="cauchy", scale="2", frequency="y", t="t", whole_line=False):
    return name, *terms(scale, frequency, t), whole_line


@pytest.mark.parametrize("frequency", ["0", "-2"])
@pytest.mark.parametrize("name", power_series.FOURIER)
def test_each_fourier_integral_has_its_value(name, frequency):
    found = apply(power_series.fourier, "", name, *terms("3/2", frequency, "t"), False).statement

    def integrand(t):
        return value(found.term.args[0], t=t)

    def faded(t):  # a smooth cut, far out, leaves the integral of a wave nearly as it is
        return integrand(t) * mp.erfc((t - 24) / 4) / 2

    with mp.workdps(12):
        if frequency == "0":
            total = mp.quad(integrand, [0, 1, mp.inf], maxdegree=4)
        else:
            total = mp.quad(faded, [0, 1, *range(2, 49, 2)], method="gauss-legendre", maxdegree=3)
        assert close(total, value(found.replacement), 6)
        assert close(integrand(-0.7), integrand(0.7), 10)
