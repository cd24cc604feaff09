"""Means in pieces, under a named law or a density, and the laws of sums."""

import math

import pytest
from scipy import integrate, stats

from asymptotix.trusted.kernel.rules import probability
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import INFINITY, substitute
from tests.trusted.general import SYMBOLS, family, general, generals, says
from tests.trusted.reference import value
from tests.trusted.twins import rule_test

_POISSON, _TENT = "Follows(X, Poisson(m))", "HasDensity(X, Lambda(x, 2*x), Lambda(x, 0 <= x <= 1))"
_MASS = "exp(-m)*m**x/factorial(x)"


def _pieces(*texts):
    return tuple(generals(f"x -> {formula}", sign) for formula, sign in texts)


@rule_test(
    probability.distribution_in_pieces,
    says(
        f"E(f(X)) == c + Sum(g(x)*{_MASS}, (x, 0, k - 1)) + Sum(h(x, 1)*{_MASS}, (x, k, oo))",
        _POISSON,
        "k - 1 in Integers",
        "k in Integers",
        "-1 <= k - 1",
        "ForAll(f(x) == c + g(x), (x, 0, k - 1))",
        "ForAll(f(x) == c + h(x, 1), (x, k, oo))",
        "ForAll(-h(x, 1) >= 0, (x, k, oo))",
        f"Defined(Sum(g(x)*{_MASS}, (x, 0, k - 1)))",
        f"Defined(Sum(h(x, 1)*{_MASS}, (x, k, oo)))",
    ),
    density={
        "follows": _TENT,
        "gives": says(
            "E(f(X)) == c + Integral(g(x)*2*x, (x, 0, k)) + Integral(h(x, 1)*2*x, (x, k, 1))",
            _TENT,
            "0 <= k",
            "k <= 1",
            "ForAll(f(x) == c + g(x), x, x > 0 and x < k)",
            "ForAll(f(x) == c + h(x, 1), x, x > k and x < 1)",
            "Defined(Integral(g(x)**2*2*x, (x, 0, k)))",
            "ForAll(-h(x, 1) >= 0, x, x > k and x < 1)",
            "Defined(Integral(g(x)*2*x, (x, 0, k)))",
            "Defined(Integral(h(x, 1)*2*x, (x, k, 1)))",
        ),
    },
    no_law={"follows": "E(X) == 0"},
    no_interval={"follows": "HasDensity(X, Lambda(x, 1), Lambda(x, x**2 < 1/4))"},
    moving_end={"follows": "HasDensity(X, Lambda(x, 1), Lambda(x, 0 < x and x < 2*x))"},
    no_end={"follows": "HasDensity(X, Lambda(x, 1), Lambda(x, 0 < x and m < 1))"},
    two_upper_ends={"follows": "HasDensity(X, Lambda(x, 1), Lambda(x, x < 1 and x < 2))"},
    without_a_point={"follows": "HasDensity(X, Lambda(x, 1), Lambda(x, x != 0))"},
    missing_piece={"cuts": ("k", "k + 1")},
    unknown_sign={"sign": "s"},
    infinite_cut={"cuts": (INFINITY,)},
)
def test_distribution_in_pieces(follows=_POISSON, cuts=("k",), sign="-1"):
    cuts = tuple(general(cut) if isinstance(cut, str) else cut for cut in cuts)
    return *generals(follows, "x -> f(x)", "c"), cuts, _pieces(("g(x)", "0"), ("h(x, 1)", sign))


@pytest.mark.parametrize(
    ("follows", "peer"),
    [
        ("Follows(X, Poisson(2))", stats.poisson(2)),
        ("Follows(X, Geometric(1/3))", stats.geom(1 / 3)),
        ("Follows(X, Binomial(7, 1/3))", stats.binom(7, 1 / 3)),
        ("Follows(X, Exponential(1/2))", stats.expon(scale=2)),
        ("HasDensity(X, Lambda(x, x/8), Lambda(x, 4 >= x > 0))", stats.triang(1, scale=4)),
    ],
)
def test_a_mean_in_pieces_is_that_of_scipy(follows, peer):
    arguments = *generals(follows, "x -> Min(x, 3)", "3"), generals("3"), _pieces(("x - 3", "-1"), ("0", "0"))
    _, total = probability.distribution_in_pieces((), *arguments).statement.conclusion.args
    if hasattr(peer, "pmf"):
        wanted = sum(min(k, 3) * peer.pmf(k) for k in range(200))
    else:
        wanted = integrate.quad(peer.sf, 0, 3)[0]
    assert math.isclose(value(total).real, wanted)


_COUNTS = "Follows(X, Binomial(m, p))", "Follows(Y, Binomial(n, q))"


@rule_test(
    probability.sum_of_pair,
    says("Follows(X + Y, Binomial(m + n, p))", *_COUNTS, "Independent(X, Y)", "p == q"),
    two_kinds={"second": "Follows(Y, Gamma(n, q))"},
    two_spaces={"second": substitute(general(_COUNTS[1]), {CHANCE.name: SYMBOLS["Q"]})},
    gaussian={"first": "Follows(X, Gaussian(0, 1))", "second": "Follows(Y, Gaussian(0, 1))"},
    exponential={"first": "Follows(X, Exponential(1))", "second": "Follows(Y, Exponential(1))"},
)
def test_sum_of_pair(first=_COUNTS[0], second=_COUNTS[1]):
    return general(first), general(second) if isinstance(second, str) else second


_VARIANCE = "Sum((1/i)**2*g(i)**2, (i, 1, m))"


@rule_test(
    probability.gaussian_sum,
    says(
        f"Follows(Sum(1/i*Z(i), (i, 1, m)), Gaussian(Sum(1/i*f(i), (i, 1, m)), {_VARIANCE}**(1/2)))",
        family(),
        "ForAll(i in Integers and 1 <= i <= n and Follows(Z(i), Gaussian(f(i), g(i))) and Defined(1/i), (i, 1, m))",
        f"{_VARIANCE} > 0",
        "m in Integers",
    ),
    series={"weights": "Sum(1/i, (i, 1, oo))"},
    product={"weights": "Product(1/i, (i, 1, m))"},
)
def test_gaussian_sum(weights="Sum(1/i, (i, 1, m))"):
    return family(), general(weights), *generals("i -> f(i)", "i -> g(i)")
