"""Sums, integrals, means and independence. A rule's side conditions are the hypotheses of its sequent."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS, SUMS, law_of_sum
from asymptotix.trusted.kernel.rules import measures, probability
from asymptotix.trusted.language.propositions import all_of, for_all
from tests.trusted.general import SYMBOLS, family, general, generals, of_outcome, says, stated
from tests.trusted.twins import rule_test

_N = "n in Integers"


def _sum(body, ends="1, n", head="Sum"):
    return f"{head}({body}, (i, {ends}))"


def _each(proposition, ends="1, n"):
    return f"ForAll({proposition}, (i, {ends}))"


def _always(proposition):
    return stated(proposition).conclusion


def _mean(body, measure="mu", variable="x"):
    return f"Integral({body}, ({variable}, {measure}))"


def _needs(hypothesis):
    def check(statement, _):
        assert general(hypothesis) in statement.hypotheses

    return check


def _linear(over, value, *conditions):
    whole, part = over("g(x)"), over("f(x)")
    return {
        "whole": whole,
        "part": part,
        "gives": says(f"{whole} == c*{part} + {value}", f"Defined({part})", *conditions),
    }


_AGREE = "g(x) == c*f(x) + b"


@rule_test(
    measures.mean_linearity,
    says("E(Y) == c*E(X) + b", "Y == c*X + b", "Integrable(X)"),
    a_sum=_linear("Sum({}, (x, 1, n))".format, "b*n", f"ForAll({_AGREE}, (x, 1, n))", _N, "0 <= n"),
    an_integral=_linear(lambda f: _mean(f, "0, a"), "b*a", f"ForAll({_AGREE}, x, x > 0 and x < a)", "0 <= a"),
    a_measure=_linear(_mean, f"b*{_mean(1)}", f"ForAll({_AGREE}, (x, mu))", f"Defined({_mean(1)})"),
    no_capture={
        "whole": _sum("g(i)"), "part": _sum("f(i)"), "factor": "i", "constant": "0",
        "gives": says(
            f"{_sum('g(i)')} == i*{_sum('f(i)')}", "ForAll(g(j) == i*f(j), (j, 1, n))", f"Defined({_sum('f(i)')})", _N
        ),
    },
    other_range={"whole": _sum("g(i)"), "part": _sum("f(i)", "0, n")},
    other_measure={"whole": _mean("g(x)"), "part": _mean("f(x)", "nu")},
    other_points={"whole": _mean("g(x)"), "part": _mean("F(u)", variable="u")},
    constant_on_an_infinite_range={"whole": _sum("g(i)", "1, oo"), "part": _sum("f(i)", "1, oo")},
    a_product={"whole": _sum("g(i)", head="Product"), "part": _sum("f(i)", head="Product")},
)  # fmt: skip
def test_mean_linearity(whole="E(Y)", part="E(X)", factor="c", constant="b"):
    return general(whole), (generals(factor, part),), general(constant)


@rule_test(
    measures.positivity,
    says("E(X) > 0", "X > 0", "Integrable(X)"),
    an_integral={
        "integral": _mean("f(x)", "a, b"), "strict": False,
        "gives": says(
            f"{_mean('f(x)', 'a, b')} >= 0", "ForAll(f(x) >= 0, x, x > a and x < b)",
            f"Defined({_mean('f(x)', 'a, b')})", "a <= b",
        ),
    },
    empty_sum={"integral": _sum("f(i)")},
    zero_measure={"integral": _mean("f(x)")},
    backwards={"integral": _mean("f(x)", "0, -oo"), "strict": False},
    vectors={"integral": _sum("z(i)"), "strict": False},
)  # fmt: skip
def test_positivity(integral="E(X)", strict=True):
    return general(integral), strict


@rule_test(
    measures.finitely_many,
    says(f"Defined({_sum('1/i')})", _each("Defined(1/i)"), _N),
    variable_in_an_end={
        "binder": _sum("1/i", "i, n"),
        "gives": says(f"Defined({_sum('1/i', 'i, n')})", "ForAll(Defined(1/j), (j, i, n))", "i in Integers", _N),
    },
    infinite={"binder": _sum("1/i", "1, oo")},
    no_first_term={"binder": _sum("1", "-oo, 0")},
    a_mean={"binder": "E(X)"},
)
def test_finitely_many(binder="Sum(1/i, (i, 1, n))"):
    return (general(binder),)


_MOVING = partial(_mean, measure="kappa(1/x)", variable="y")


@rule_test(
    measures.domination,
    says("Integrable(X)", "Abs(X) <= Abs(Y) + Abs(1)", "Integrable(Y)", "Integrable(1)"),
    other_measure={"mean": _mean("f(x)"), "others": [_mean("g(x)", "nu")]},
    measure_may_be_undefined={
        "mean": _MOVING("f(y)"),
        "others": [_MOVING("g(y)")],
        "gives": _needs("Defined(1/x)"),
    },
    conditionally_convergent={"mean": _mean("Abs(sin(x)/x)", "1, oo"), "others": [_mean("sin(x)/x", "1, oo")]},
)
def test_domination(mean="E(X)", others=("E(Y)", "E(1)")):
    return general(mean), generals(*others)


@rule_test(
    measures.bounded_factor,
    says("Integrable(log(Y)*X)", "Integrable(X)", "ForAll(Defined(log(y)), y, a <= y <= b)", "a <= Y <= b"),
    power_jumps_at_zero={
        "factor": "y -> c**y",
        "gives": says(
            "Integrable(c**Y*X)", "Integrable(X)", "ForAll(Defined(exp(y*log(c))), y, a <= y <= b)", "a <= Y <= b"
        ),
    },
    measure_may_be_undefined={"mean": _MOVING("f(y)"), "inner": "y -> g(y)", "gives": _needs("Defined(1/x)")},
    unknown_function={"factor": "y -> f(y)"},
    not_continuous={"factor": "y -> 1/(y + Indicator(y == 0))"},
    bound_holds_the_variable={"high": "y"},
    a_sum={"mean": _sum("f(i)", "1, oo")},
)
def test_bounded_factor(mean="E(X)", factor="y -> log(y)", high="b", inner=None):
    return (
        general(mean),
        general(factor),
        ((general("a"), general(inner) if inner else of_outcome("Y"), general(high)),),
    )


_DOUBLE = _mean(_mean("h(x, y)", "nu", "y"))


@rule_test(
    measures.exchange,
    says(f"E({_sum('Z(i)')}) == {_sum('E(Z(i))')}", _each("Integrable(Z(i))"), _N),
    fubini={
        "double": _DOUBLE,
        "gives": says(
            f"{_DOUBLE} == {_mean(_mean('h(x, y)'), 'nu', 'y')}", f"Defined({_mean(_mean('Abs(h(x, y))', 'nu', 'y'))})"
        ),
    },
    sum_outside={"double": _sum("E(Z(i))"), "gives": _needs(_N)},
    triangular={"double": "Sum(h(i, j), (j, 1, i), (i, 1, n))"},
    dependent_measure={"double": _mean(_mean("h(x, y)", "kappa(x)", "y"))},
    two_series={"double": "Sum(h(i, j), (j, 1, oo), (i, 1, oo))"},
    two_integrals={"double": "Integral(h(x, y), (y, 0, 1), (x, 0, 1))"},
    a_product={"double": f"E({_sum('Z(i)', head='Product')})"},
)
def test_exchange(double="E(Sum(Z(i), (i, 1, n)))"):
    return (general(double),)


@rule_test(
    measures.cauchy_schwarz,
    says(
        "E(Z(1))**2 <= c*E(X)*E(Y)", "X >= 0 and Y >= 0 and Z(1)**2 <= c*X*Y", "c >= 0",
        "Integrable(X)", "Integrable(Y)", "Integrable(Z(1))",
    ),
    other_measure={"second": "E(f(x), (x, rho))"},
)  # fmt: skip
def test_cauchy_schwarz(second="E(Y)"):
    return generals("E(Z(1))", "E(X)", second, "c")


@rule_test(
    measures.hoelder,
    says(
        "E(Z(1)) <= c*E(X)**r*E(Y)**(1 - r)", "X >= 0 and Y >= 0 and Z(1) <= c*X**r*Y**(1 - r)", "c >= 0", "r > 0",
        "r < 1", "Integrable(X)", "Integrable(Y)", "Integrable(Z(1))",
    ),
    other_measure={"second": "E(f(x), (x, rho))"},
    an_interval={
        **dict.fromkeys(("middle", "first", "second"), "Integral(f(x), (x, a, b))"),
        "gives": lambda statement, _: general("a <= b") in statement.hypotheses or pytest.fail("no order of the ends"),
    },
)  # fmt: skip
def test_hoelder(middle="E(Z(1))", first="E(X)", second="E(Y)"):
    return generals(middle, first, second, "c", "r")


@rule_test(
    measures.inner_product_of_integral,
    says(
        f"dot(z(1/i), {_sum('z(i)')}) == Sum(dot(z(1/i), z(j)), (j, 1, n))",
        "Defined(1/i)",
        f"Defined({_sum('z(i)')})",
        _N,
    ),
    numbers={"integral": _sum("f(i)")},
)
def test_inner_product_of_integral(integral="Sum(z(i), (i, 1, n))"):
    return generals("z(1/i)", integral)


_F, _G = _sum("f(i)", head="Product"), _sum("g(i)", head="Product")


@rule_test(
    measures.factor_by_factor,
    says(f"0 <= {_F} <= {_G}", _each("0 <= f(i) <= g(i)"), _N),
    equal={"equal": True, "gives": says(f"{_F} == {_G}", _each("f(i) == g(i)"), _N)},
    other_range={"larger": _sum("g(i)", "0, n", "Product")},
    infinite={"smaller": _sum("f(i)", "1, oo", "Product"), "larger": _sum("g(i)", "1, oo", "Product")},
)
def test_factor_by_factor(smaller=_F, larger=_G, equal=False):
    return *generals(smaller, larger), equal


@rule_test(
    measures.exponential_of_sum,
    says(f"{_F} == exp({_sum('log(f(i))')})", _each("f(i) > 0"), _N),
    infinite={"product": _sum("f(i)", "1, oo", "Product")},
    a_sum={"product": _sum("f(i)")},
)
def test_exponential_of_sum(product=_F):
    return (general(product),)


@rule_test(
    probability.members,
    says("Independent(Z(1/j), Z(k))", family(), *(f"{i} in Integers and 1 <= {i} <= n" for i in ("1/j", "k")),
         "1/j != k", "Defined(1/j)"),
    a_list={"claim": general("Independent(X, Y)")},
    a_vector_index={"index": "u"},
)  # fmt: skip
def test_members(claim=None, index="k"):
    return claim or family(), generals("1/j", index)


@rule_test(
    probability.independence,
    says("E(f(X)*Y**2) == E(f(X))*E(Y**2)", "Independent(X, Y)", "Integrable(f(X))", "Integrable(Y**2)"),
    a_family={"claim": family()},
    other_sort={"functions": ["u -> F(u)", "y -> y"]},
)
def test_independence(claim=None, functions=("x -> f(x)", "y -> y**2")):
    return claim or general("Independent(X, Y)"), generals(*functions)


@rule_test(
    probability.functions_of_members,
    says(
        family("i/Z(i)", "where i > 2"), family(),
        for_all(
            generals("i"), general("i > 2"),
            all_of(general("i in Integers and 1 <= i <= n"), _always("Defined(i/Z(i))")),
        ),
    ),
    a_list={"claim": general("Independent(X, Y)")},
    no_condition={"kept": "i -> i"},
)  # fmt: skip
def test_functions_of_members(claim=None, kept="i -> i > 2"):
    return claim or family(), *generals("i, x -> i/x", kept)


@rule_test(
    probability.independence_of_family,
    says(
        "E(Product(Z(i), (i, a, b))) == Product(E(Z(i)), (i, a, b))", family(), "a in Integers", "b in Integers",
        _each("i in Integers and 1 <= i <= n and Integrable(Z(i))", "a, b"),
    ),
    vectors={"claim": family("Z(i)*u")},
    a_list={"claim": general("Independent(X, Y)")},
)  # fmt: skip
def test_independence_of_family(claim=None):
    return claim or family(), *generals("a", "b")


_POISSON = "Follows(X, Poisson(m))"
_SERIES = "Sum({}*exp(-m)*m**x/factorial(x), (x, 0, oo))".format


@rule_test(
    probability.support,
    says(all_of(general("m > 0"), _always("X in Integers and 0 <= X and Defined(X)")), _POISSON),
    no_law={"follows": "Independent(X, Y)"},
)
def test_support(follows=_POISSON):
    return (general(follows),)


_MEAN_OF_F = f"E(f(X)) == {_SERIES('f(x)')}", _POISSON, f"Defined({_SERIES('f(x)')})"


@rule_test(
    probability.distribution,
    says(*_MEAN_OF_F, "ForAll(f(x) >= 0, (x, 0, oo))"),
    signed={"signed": True, "gives": says(*_MEAN_OF_F, f"Defined({_SERIES('f(x)**2')})")},
    vectors={"function": "x -> z(x)", "signed": True},
)
def test_distribution(function="x -> f(x)", signed=False):
    return *generals(_POISSON, function), signed


@rule_test(
    probability.sum_of_trials,
    says(
        "Follows(Sum(Z(i), (i, a, b)), Poisson((b - a + 1)*m))", family(), "a in Integers", "b in Integers", "a <= b",
        _each("i in Integers and 1 <= i <= n and Follows(Z(i), Poisson(m))", "a, b"),
    ),
    vectors={"claim": family("Z(i)*u")},
    a_list={"claim": general("Independent(X, Y)")},
    no_law_of_sums={"name": "Geometric"},
    too_few_parameters={"name": "Gaussian"},
)  # fmt: skip
def test_sum_of_trials(claim=None, name="Poisson"):
    return claim or family(), name, generals("m"), *generals("a", "b")


_PAIR = "Follows(X, Gaussian(a, s))", "Follows(Y, Gaussian(b, t))"


@rule_test(
    probability.gaussian_pair,
    says(
        "Follows(X + 1/c*Y, Gaussian(a + 1/c*b, sqrt(s**2 + (1/c)**2*t**2)))",
        *_PAIR,
        "Independent(X, Y)",
        "Defined(1/c)",
    ),
    first_is_other={"first": _POISSON},
    second_is_other={"second": _POISSON},
    other_measure={"measure": SYMBOLS["rho"]},
)
def test_gaussian_pair(first=_PAIR[0], second=_PAIR[1], measure=None):
    variable, chance, *parameters = (law := general(second)).args
    return general(first), law.with_args((variable, measure or chance, *parameters)), general("1/c")


_LAWS = {
    "Bernoulli": stats.bernoulli, "Binomial": stats.binom, "Poisson": stats.poisson, "Gaussian": stats.norm,
    "Exponential": lambda rate: stats.expon(scale=1 / rate), "ChiSquared": stats.chi2,
    "Gamma": lambda k, rate: stats.gamma(k, scale=1 / rate),
}  # fmt: skip


@pytest.mark.parametrize("name", SUMS)
def test_the_cumulants_of_a_sum_of_trials_add_up(name):
    def cumulants(law, values):
        mean, variance, skew, excess = _LAWS[law](*(float(enclose(value, 64)) for value in values)).stats("mvsk")
        return np.array([mean, variance, skew * variance**1.5, excess * variance**2])

    parameters = generals("4", "1/3")[-len(DISTRIBUTIONS[name].parameters.split(",")) :]
    assert cumulants(*law_of_sum(name, parameters, general("5"))) == pytest.approx(5 * cumulants(name, parameters))


def _tail(op):
    value = "erfc(-(c*a + 1/b)/(Abs(c)*s*2**(1/2)))/2"
    return says(f"P(c*X + 1/b {op} 0) == {value}", _PAIR[0], "c != 0", "Defined(1/b)")


@rule_test(
    probability.gaussian_tail,
    _tail(">"),
    not_strict={"strict": False, "gives": _tail(">=")},
    other_law={"follows": _POISSON},
)
def test_gaussian_tail(follows=_PAIR[0], strict=True):
    return *generals(follows, "c", "1/b"), strict


@pytest.mark.parametrize("slope", [2, -3])
def test_the_tail_of_a_gaussian_is_that_of_scipy(slope):
    arguments = generals("Follows(X, Gaussian(1, 5))", str(slope), "4")
    _, tail = probability.gaussian_tail((), *arguments, True).statement.conclusion.args
    assert float(enclose(tail, 64)) == pytest.approx(stats.norm(slope + 4, 5 * abs(slope)).sf(0))
