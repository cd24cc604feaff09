"""Chernoff bounds against the textbook rates and the exact tails."""

import math

import pytest
import sympy

import asymptotix as ax

# The rate at a, a point for the upper tail, and the threshold for the lower.
LAWS = {
    "Bernoulli(p)": ("a*log(a/p) + (1 - a)*log((1 - a)/(1 - p))", {"p": 0.25, "a": 0.5}, 0.1),
    "Binomial(m, p)": ("a*log(a/(m*p)) + (m - a)*log((m - a)/(m - m*p))", {"m": 4, "p": 0.25, "a": 2}, 0.5),
    "Poisson(m)": ("a*log(a/m) - a + m", {"m": 2, "a": 3}, 1),
    "Normal(m, s)": ("(a - m)**2/(2*s**2)", {"m": 1, "s": 2, "a": 2}, -1),
    "Exponential(r)": ("a*r - 1 - log(a*r)", {"r": 2, "a": 1}, 0.25),
    "chi-squared(k)": ("(a - k - k*log(a/k))/2", {"k": 3, "a": 5}, 2),
    "Geometric(p)": ("(a - 1)*log((a - 1)/(1 - p)) - a*log(a) - log(p)", {"p": 0.5, "a": 3}, 1.5),
}


def value(expression, point):
    return float(expression.subs({symbol: point[symbol.name] for symbol in expression.free_symbols}))


@pytest.mark.parametrize("tail", ["upper", "lower"])
@pytest.mark.parametrize("law", LAWS)
def test_a_named_distribution_has_its_textbook_rate_and_lies_above_the_exact_tail(law, tail):
    rate, point, low = LAWS[law]
    point = point if tail == "upper" else {**point, "a": low}
    bound = ax.chernoff(law, tail=tail)
    assert bound, bound.explain()
    assert value(bound.rate, point) == pytest.approx(value(sympy.sympify(rate), point))
    assert 1 < bound.compare(n=40, **point).ratio < 40


def test_the_tilt_is_best_and_the_certificate_replays():
    bound = ax.chernoff("Poisson(m)")
    assert bound.optimality()
    assert ax.verify(bound.certificate)[0].claim == bound.claim
    assert ax.chernoff("Poisson(m)", tilt="(a - m)/a").optimality().status == "refuted"


@pytest.mark.parametrize(
    ("arguments", "rate", "validity"),
    [
        ({"mgf": "1/(1 - t)**2"}, 3 - 2 - 2 * math.log(3 / 2), "a >= 2"),
        ({"mgf": "Integral(exp(t*x - x), (x, 0, oo))"}, 2 - math.log(3), "a >= 1"),
        ({"mgf_bound": "exp(t**2/(2*(1 - t)))"}, 4 - math.sqrt(7), "a >= 0"),
        ({"mgf_bound": "exp(t**2/2)", "tilts": "t <= 4"}, 9 / 2, "a >= 0, a <= 4"),
    ],
)
def test_a_moment_generating_function_or_a_bound_on_one(arguments, rate, validity):
    bound = ax.chernoff(**arguments)
    assert bound, bound.explain()
    assert (value(bound.rate, {"a": 3}), bound.validity) == (pytest.approx(rate), validity)


def test_a_simpler_form_is_proved_and_inverted_and_a_tighter_one_is_not():
    coin = ax.chernoff("Bernoulli(1/2)", threshold="1/2 + s")
    simple = coin.implies("exp(-2*n*s**2)")
    assert simple
    assert not ax.chernoff("Bernoulli(1/2)", threshold="1/2 + s", timeout=5).implies("exp(-3*n*s**2)")
    deviation = simple.deviation("delta")
    assert deviation
    assert value(deviation.expr, {"delta": 0.05, "n": 100}) == pytest.approx(math.sqrt(math.log(20) / 200))
    assert value(coin.expand_rate(2).expr, {"s": 0.1}) == pytest.approx(2 * 0.1**2 + 4 * 0.1**4 / 3)


def test_numbers_are_rounded_to_the_safe_side():
    size = ax.chernoff("Bernoulli(1/2)", threshold="0.6").sample_size(0.05)
    assert size
    assert size.expr == math.ceil(math.log(20) / (0.6 * math.log(1.2) + 0.4 * math.log(0.8)))
    deviation = ax.chernoff("Poisson(3)", n=20).deviation(0.01)
    a = float(deviation.expr)
    assert deviation
    assert 0.00999 < math.exp(-20 * (a * math.log(a / 3) - a + 3)) <= 0.01


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"distribution": "Poison(2)"}, "did you mean Poisson"),
        ({"distribution": "Zipf(2)"}, "unknown distribution 'Zipf'"),
        ({"distribution": "Poisson(1, 2)"}, r"write Poisson\(mean\)"),
        ({"distribution": "Bernoulli(2)"}, "allow no point"),
        ({"distribution": "Cauchy(0, 1)"}, "infinite for every positive tilt"),
        ({"mgf": "Integral(exp(t*x)/(pi*(1 + x**2)), (x, -oo, oo))"}, "infinite for every positive tilt"),
        ({"mgf": "1/(1 - t)", "tilts": "t <= 0"}, "infinite for every positive tilt"),
        ({"mgf": "2*exp(t)"}, "is 1 at t == 0"),
        ({"distribution": "Poisson(2)", "threshold": 1}, "below the mean 2"),
        ({"distribution": "Poisson(m)", "where": "a > m", "tail": "lower"}, "above the mean m"),
        ({"distribution": "Bernoulli(1/2)", "threshold": 2}, "only for a threshold < 1"),
        ({}, "give a distribution"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(ax.InputError, match=message):
        ax.chernoff(**arguments)


def test_a_later_lemma_takes_the_bound_and_cites_it():
    paper = ax.Derivation("paper")
    tail = paper.chernoff("tail", "Gaussian(0, 1)")
    paper.claim("value", f"{tail.at(a=2, n=5)} == exp(-10)")
    let, where = "for i from 1 to 5; random Z(i)", "Independent(Z(i)), Follows(Z(i), Gaussian(0, 1))"
    paper.claim(
        "five", "P(Sum(Z(i), i) >= 10) <= 1/20000", let=let, where=where, proof=f"by {tail}(X = Z, a = 2, n = 5)"
    )
    run = ax.check_derivation(paper, jobs=1)
    assert {id: checked.overall for id, checked in run.lemmas.items()} == dict.fromkeys(
        ["tail-tilt", "tail", "value", "five"], "proved"
    )
