"""`expand` on integrals, sums and coefficients: its terms, its errors, its explicit remainders and its plot.

The terms in expansions.jsonl are model-labelled, and were compared with values in high precision. With
`open_constant`, one coefficient is returned as an integral or sum.
"""

import json
from pathlib import Path
from random import Random

import pytest
import sympy
from flint import acb, arb, ctx, fmpq, fmpq_poly

import asymptotix as ax

PROBLEMS = [json.loads(line) for line in Path(__file__).with_name("expansions.jsonl").read_bytes().splitlines()]
LARGE = "n -> oo"


def value(expr, **point):
    expr = sympy.sympify(expr, rational=True)
    return expr.subs({s: sympy.Rational(point[s.name]) for s in expr.free_symbols}).evalf(25)


def assert_same(found, expected, variable="n", **parameters):
    for size in (7, 12):
        ours, theirs = (value(expr, **{variable: size}, **parameters) for expr in (found, expected))
        assert abs(ours - theirs) <= 1e-18 * abs(theirs)


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem["expr"])
def test_a_problem_is_expanded_rightly_and_its_certificate_replays(problem):
    result = ax.expand(problem["expr"], **{key: problem.get(key, "") for key in ("limit", "order", "where")})
    assert result.status == "proved"
    assert result.expr.has(sympy.Sum, sympy.Integral) == problem.get("open_constant", False)
    assert_same(result.expr, problem["expected"], problem["limit"].split()[0], **problem.get("params", {}))
    assert [again.status for again in ax.verify(result.certificate)] == ["proved"]


@pytest.mark.parametrize(
    ("expr", "order", "expected"),
    [
        ("Integral(cos(t)**n, (t, 0, pi))", "n**(-3/2)", "(1 + (-1)**n)*sqrt(pi/(2*n))"),
        ("Integral((sin(t)/t)**n, (t, 0, oo))", "n**(-5/2)", "sqrt(3*pi/(2*n))*(1 - 3/(20*n))"),
        ("Integral(exp(-n*(t**2 - 1)**2), (t, -oo, oo))", "n**(-5/2)", "sqrt(pi/n)*(1 + 3/(16*n))"),
        ("Integral(1/log(t), (t, 2, n))", "n/log(n)**3", "n/log(n) + n/log(n)**2"),
        ("Sum((-1)**k/k, (k, 1, n))", "n**-2", "-log(2) + (-1)**n/(2*n)"),
        ("Sum(k**k, (k, 1, n))", "n**(n - 2)", "n**n*(1 + 1/(E*n))"),
        ("Sum(1/k, (k, n, 2*n))", "n**-2", "log(2) + 3/(4*n)"),
        ("Sum(log(k), (k, 1, n))", "1/n", "n*log(n) - n + log(2*pi*n)/2"),
        ("Sum(harmonic(k)/k, (k, 1, n))", "log(n)/n", "(log(n) + EulerGamma)**2/2 + pi**2/12"),
        ("Product(1 - k/n**2, (k, 1, n))", "n**-2", "exp(-1/2)*(1 - 2/(3*n))"),
        ("Sum(binomial(n, k)*log(binomial(n, k)), (k, 0, n))/2**n", "n**-2", "n*log(2) - log(pi*E*n/2)/2"),
        ("Sum(binomial(n, k)*(k/n)**k*(1 - k/n)**(n - k), (k, 0, n))", "n**(-1/2)", "sqrt(pi*n/2) + 2/3"),
        ("log(Sum(factorial(n)/(factorial(n - k)*n**k), (k, 1, n)))", "1/n", "log(pi*n/2)/2 - sqrt(2/(pi*n))/3"),
        ("Coeff(z/(exp(z) - 1), z, 2*n)", "(4*pi)**(-2*n)", "-2*(-1)**n/(2*pi)**(2*n)"),
        ("Coeff(1/((1 - 2*z)*sqrt(1 - z)), z, n)", "n**(-3/2)", "sqrt(2)*2**n - 1/sqrt(pi*n)"),
        ("Coeff(cosh(z), z, 2*n)*factorial(2*n)", "n**-3", "1"),
        ("Coeff(exp(z**2), z, 2*n)*factorial(n)", "n**-3", "1"),
        ("Coeff(exp(-z)/(2 - z), z, n)", "3**-n", "exp(-2)/2**(n + 1)"),
        ("Sum(binomial(n, k)*xlogy(k/n, k/n), (k, 0, n))/2**n", "n**-2", "1/(4*n) - log(2)/2"),
        ("Coeff(z/log(1 + z), z, n)", "1/(n*log(n)**3)", "-(-1)**n/(n*log(n)**2)"),
        ("Sum((-1)**k*k**2/(k + 1), (k, 0, n))", "1/n", "(-1)**n*(2*n - 1)/4 + log(2) - 3/4"),
        ("Sum(binomial(2*n, k)*Abs(k - n), (k, 0, 2*n))/4**n", "n**(-3/2)", "sqrt(n/pi)*(1 - 1/(8*n))"),
        ("Sum(exp(-n)*n**k/factorial(k)*Max(k - n, 0), (k, 0, oo))", "n**(-1/2)", "sqrt(n/(2*pi))"),
        ("Residue(exp(z)/z**(n + 1), z, 0)*factorial(n)", "n**-3", "1"),
        ("Integral(exp(n*exp(I*t) - I*n*t), (t, -pi, pi))", "exp(n)/n**(3/2)", "sqrt(2*pi/n)*exp(n)"),
    ],
)
def test_each_kind_of_problem(expr, order, expected):
    result = ax.expand(expr, limit=LARGE, order=order, where="n in Integers")
    assert_same(result.expr, expected)
    assert result and ax.verify(result.certificate)


def test_a_constant_with_no_closed_form_is_a_limit():
    result = ax.expand("Sum(1/(k*log(k)), (k, 2, n))", limit=LARGE, terms=2)
    assert result.expr.has(sympy.Limit) and ax.verify(result.certificate)


@pytest.mark.parametrize("seed", range(6))
def test_a_large_power_of_a_random_polynomial_agrees_with_its_exact_coefficient(seed):
    random, size = Random(seed), 400
    weights = [random.randint(1, 5) for _ in range(3)]
    expr = f"Coeff(({weights[0]} + {weights[1]}*z + {weights[2]}*z**2)**n, z, n)"
    exact = int((fmpq_poly(weights) ** size)[size])
    assert abs(value(ax.expand(expr, limit=LARGE, terms=3).expr, n=size) / exact - 1) < 10 / size**3


def test_many_terms_are_all_right():
    result = ax.expand("Sum(binomial(n, k)**3, (k, 0, n))", limit=LARGE, terms=10)
    exact = sum(sympy.binomial(60, k) ** 3 for k in range(61))
    assert len(result.expr.args) == 10
    assert abs(value(result.expr - exact, n=60)) < 1e3 * value(result.remainder, n=60)


def test_a_predicted_depth_gives_just_the_terms_asked_for():
    result = ax.expand("Sum(sqrt(k), (k, 1, n))", limit=LARGE, terms=16)
    exact = sum(sympy.sqrt(k) for k in range(1, 41))
    assert len(result.expr.args) == 16
    assert abs(value(result.expr - exact, n=40)) < 1e5 * value(result.remainder, n=40)


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("Coeff(exp(z)/sqrt(1 - z), z, n) == E/sqrt(pi*n) + O(n**(-3/2))", "proved"),
        ("Coeff(exp(z)/sqrt(1 - z), z, n) == E/sqrt(pi*n) + O(n**-2)", "refuted"),
        ("Coeff(1/(1 + z)**2, z, n) == O(1)", "refuted"),
        ("Integral(sin(t)**n, (t, 0, pi))/Integral(sin(t)**(2*n), (t, 0, pi)) == sqrt(2) + O(1/n)", "proved"),
        ("Sum(sqrt(k), (k, 1, n)) == 2*n**(3/2)/3 + sqrt(n)/2 + O(1/sqrt(n))", "refuted"),
    ],
)
def test_check_uses_every_method(statement, status):
    assert ax.check(statement, limit=LARGE).status == status


@pytest.mark.parametrize(
    ("statement", "where", "status"),
    [
        ("Coeff(exp(z + z**2/2), z, n) <= exp(n/2 + sqrt(n))/n**(n/2)", "n >= 1", "proved"),
        ("Coeff(exp(z/(1 - z)), z, n) <= exp(r/(1 - r))/r**n", "n >= 0, 0 < r < 1", "proved"),
        ("Coeff(exp(exp(z) - 1), z, n) <= exp(n - 1)/log(n)**n", "n >= 2", "proved"),
        ("Coeff(exp(z/(1 - z)), z, n) <= exp(r/(1 - r))/r**n", "n >= 0, r > 1", "refuted"),
        ("Limit(Sum(1/sqrt(k), (k, 1, n)) - 2*sqrt(n), n, oo) == zeta(1/2)", "", "proved"),
        ("Integral(log(1 + exp(-x))**2, (x, 0, oo)) == zeta(3)/4", "", "proved"),
    ],
)
def test_saddle_point_bounds_and_limits(statement, where, status):
    assert ax.check(statement, where=where).status == status


@pytest.mark.parametrize(
    ("expr", "words"),
    [
        ("Integral(exp(-n*t)/(1 + t), (t, 0, oo))", ["Watson's lemma", "t -> 0+", "converges absolutely"]),
        ("Sum(binomial(n, k)**3, (k, 0, n))", ["Laplace's method", "k == n/2", "concave"]),
        ("Sum(sqrt(k), (k, 1, n))", ["Euler and Maclaurin"]),
        ("Coeff(1/sqrt(1 - 4*z**2), z, n)", ["singularity analysis", "z == 1/2", "z == -1/2"]),
        ("Coeff(exp(z + z**2/2), z, n)", ["saddle-point method", "z == sqrt(n) - 1/2"]),
    ],
)
def test_the_explanation_names_the_method_and_the_point(expr, words):
    text = ax.expand(expr, limit=LARGE, terms=2).explain()
    assert all(word in text for word in words), text


def test_a_method_can_be_chosen():
    expr = "Integral(exp(-n*t)/(1 + t), (t, 0, oo))"
    mellin, laplace = (ax.expand(expr, limit=LARGE, terms=2, method=method) for method in ("mellin", "laplace"))
    assert mellin.expr == laplace.expr and "pole" in mellin.explain() and "pole" not in laplace.explain()
    with pytest.raises(ax.InputError, match="one of"):
        ax.expand(expr, limit=LARGE, terms=2, method="magic")


def test_a_hypothesis_that_resists_gives_tested_and_is_named():
    result = ax.expand("Sum(exp(-n)*n**k/factorial(k)*besselj(0, k/n), (k, 0, oo))", limit=LARGE, terms=1)
    assert result.status == "tested" and not result and result.certificate is None
    assert "negligible" in result.explain() and "seems bounded" in result.explain()
    with pytest.raises(ax.NoAnswer, match="only tested"):
        result.bound(start=10)


def test_a_saddle_point_that_moves_like_lambert_w_is_only_tested():
    result = ax.expand("factorial(n)*Coeff(exp(exp(z) - 1), z, n)", limit=LARGE, terms=2)
    assert result.status == "tested" and "no rule covers" in result.explain()
    assert abs(value(result.expr, n=200) / sympy.bell(200) - 1) < 1e-5


def test_terms_that_numbers_contradict_are_not_returned():
    with pytest.raises(ax.NoAnswer, match="another point of the circle"):
        ax.expand("Coeff(exp(z**2 + z**4), z, n)", limit=LARGE, terms=1)


@pytest.mark.parametrize(
    ("expr", "extent", "error", "cause"),
    [
        ("Integral(exp(-n*t)/t, (t, 0, 1))", {"terms": 2}, ax.NoAnswer, "diverges"),
        ("Sum(n/k, (k, 1, oo))", {"terms": 2}, ax.NoAnswer, "diverges"),
        ("Integral(cos(n*t)*exp(-t**3), (t, 0, 1))", {"terms": 2}, ax.NoAnswer, "oscillates"),
        ("Sum(sin(k**2), (k, 1, n))", {"terms": 2}, ax.NoAnswer, "oscillates"),
        ("Sum(binomial(n, k)*Abs(2*k - n), (k, 0, n))", {"terms": 1}, ax.NoAnswer, "kink at n/2"),
        ("Sum((-1)**k*binomial(n, k)/k, (k, 1, n))", {"terms": 1}, ax.NoAnswer, "alternate"),
        ("Sum((-2)**k*binomial(n, k)/k**2, (k, 1, n))", {"terms": 1}, ax.NoAnswer, "alternate"),
        ("Coeff(sqrt(z), z, n)", {"terms": 2}, ax.NoAnswer, "no power series"),
        ("Integral(exp(-n*(t**2 + cos(3*t))), (t, 0, 2))", {"terms": 1}, ax.NoAnswer, "no closed form"),
        ("Integral(exp(-n*t**2), (t, 0, 1))", {"order": "sin(n)"}, ax.NoAnswer, "not an order of growth"),
        ("Integral(exp(-x*t**2), (t, 0, 1))", {"terms": 2}, ax.InputError, "does not occur"),
        ("Integral(cos(t)**n, (t, 0, 1))", {"terms": 10**6}, ax.InputError, "number of terms"),
        ("Integral(cos(t)**n, (t, 0, 1))", {"order": "n**-1000000"}, ax.NoAnswer, "more than 200 terms"),
    ],
)
def test_a_refusal_names_its_cause(expr, extent, error, cause):
    with pytest.raises(error, match=cause):
        ax.expand(expr, limit=LARGE, **extent)


def ball(expr, x):
    return arb(str(sympy.sympify(expr).subs(dict.fromkeys(expr.free_symbols, x)).evalf(60))) * arb(1, 1e-55)


def integral(function, lower, upper):
    return acb.integral(function, lower, upper).real


def up_to(n):
    return [arb(k + 1) for k in range(int(n.unique_fmpz()))]


def wallis_integral(n):
    return arb.pi().sqrt() * ((n + 1) / 2).gamma() / (n / 2 + 1).gamma() / 2


def sphere_integral(w):
    return integral(
        lambda t, analytic: (1 + (-w * t.sin()).exp()).log(analytic=analytic) * t.cos() ** 2, 0, arb.pi() / 2
    )


FUNCTIONS = [
    ("loggamma(n)", "n**-3", 10, lambda n: n.lgamma()),
    ("loggamma(n)", "n**-7", 2, lambda n: n.lgamma()),
    ("harmonic(n)", "n**-4", 2, lambda n: (n + 1).digamma() + arb.const_euler()),
    ("log(1 + n)*sqrt(n + 2)", "log(n)/n**(3/2)", 2, lambda n: (1 + n).log() * (n + 2).sqrt()),
    ("sqrt(n**2 + 1)*log(n + 1)", "n**-2", 5, lambda n: (n * n + 1).sqrt() * (n + 1).log()),
    ("binomial(2*n, n)", "4**n/n**(5/2)", 3, lambda n: (2 * n + 1).gamma() / (n + 1).gamma() ** 2),
]
BINDERS = [
    ("Integral(exp(-n*t)/(1 + t), (t, 0, oo))", "n**-3", 10, lambda n: n.exp() * n.expint(1)),
    ("Integral(cos(t)**n, (t, 0, pi/2))", "n**(-5/2)", 5, wallis_integral),
    ("Sum(sqrt(k), (k, 1, n))", "n**(-1/2)", 2, lambda n: sum(k.sqrt() for k in up_to(n))),
    ("Sum(n/(n**2 + k**2), (k, 1, n))", "n**-2", 2, lambda n: sum(n / (n * n + k * k) for k in up_to(n))),
    ("Sum((-1)**k/k**2, (k, 1, n))", "n**-2", 1, lambda n: sum((-1) ** int(k.unique_fmpz()) / k**2 for k in up_to(n))),
    ("Coeff(1/sqrt(1 - z), z, n)", "n**(-3/2)", 1, lambda n: (n + 0.5).gamma() / (n + 1).gamma() / arb.pi().sqrt()),
    ("Integral(exp(t)/t, (t, 1, n))", "exp(n)/n**3", 10, lambda n: n.ei() - arb(1).ei()),
    ("Integral(log(1 + exp(-n*sin(t)))*cos(t)**2, (t, 0, pi/2))", "n**-3", 10, sphere_integral),
]  # fmt: skip


@pytest.mark.parametrize(
    ("expr", "order", "start", "exact"), FUNCTIONS + BINDERS, ids=lambda x: x if isinstance(x, str) else ""
)
def test_a_bound_holds_in_balls_and_for_a_function_is_sharp(expr, order, start, exact):
    expansion = ax.expand(expr, limit=LARGE, order=order)
    inequality = expansion.inequality(start)
    constant = fmpq(inequality.constant.p, inequality.constant.q)
    with ctx.workprec(200):
        points = (start, start + 1, start + 3, 3 * start, 10 * start)
        ratios = [abs(exact(arb(n)) - ball(expansion.expr, n)) / ball(expansion.remainder, n) for n in points]
    assert all(ratio < constant for ratio in ratios)
    assert "Integral" in expr or any(constant < 3 * ratio for ratio in ratios)
    assert ax.verify(inequality.certificate)


@pytest.mark.parametrize(
    ("body", "start", "least", "most"),
    [("1/(k*sqrt(k + 1))", 2, 1 / 6, 1 / 3), ("1/(k**2*log(k))", 3, 1, 20)],  # the least is the ratio's limit
)
def test_the_tail_of_a_series_has_a_bound(body, start, least, most):
    inequality = ax.expand(f"Sum({body}, (k, n, oo))", limit=LARGE, terms=1).inequality(start)
    assert least < inequality.constant < most and ax.verify(inequality.certificate)


def test_a_bound_at_a_two_sided_limit_and_with_a_parameter():
    assert sympy.Rational(1, 120) <= ax.expand("sin(x)", limit="x -> 0", order="x**5").bound("1/2") < 0.01
    assert 0.5 <= ax.expand("log(n + a)", limit=LARGE, order="3/n**2", where="0 < a < 1").bound(3) * 3 < 1


@pytest.mark.parametrize(
    ("expr", "order", "start", "error", "cause"),
    [
        ("Coeff(exp(z)/sqrt(1 - z), z, n)", "1/n", 3, ax.NoAnswer, "singularity analysis, whose theorem gives no"),
        ("Sum(1 - exp(-n/2**k), (k, 0, oo))", "1/n", 3, ax.NoAnswer, "periodic"),
        ("log(n + a**2)", "n**-2", 3, ax.NoAnswer, "depend on the other symbols"),
        ("log(n + 1)", "log(n)/n**2", 1, ax.NoAnswer, "at the start"),
        ("log(n + 1)", "n**-2", "m", ax.InputError, "finite number"),
    ],
)
def test_a_missing_bound_is_explained(expr, order, start, error, cause):
    with pytest.raises(error, match=cause):
        ax.expand(expr, limit=LARGE, order=order).bound(start)


def test_the_plot_shows_the_error_over_the_remainder(tmp_path):
    expansion = ax.expand("Coeff(1/sqrt(1 - z), z, n)", limit=LARGE, terms=1)
    ratios = expansion.plot(tmp_path / "error.png").axes[1].lines[0].get_ydata()
    assert ratios[-1] == pytest.approx(1 / (8 * 3.14159265**0.5), rel=0.01)
    assert (tmp_path / "error.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(ax.InputError, match="saved as"):
        expansion.plot(tmp_path / "error.txt")


def test_the_command_gives_a_bound_and_a_plot(cli, tmp_path):
    done = cli("expand", "harmonic(n)", "--limit", LARGE, "--terms", 3, "--bound", 2, "--plot", "error.svg")
    assert done.status == 0 and "proved: Abs(harmonic(n) - " in done.out and (tmp_path / "error.svg").exists()


def test_a_later_lemma_takes_a_bound(cli, script):
    path = script(
        "series = paper.expand('series', 'loggamma(x)', limit='x -> oo', order='1/x')",
        "error = paper.bound('error', series, start=2)",
        "paper.claim('small', f'{error} <= 1/20')",
        "paper.claim('too-small', f'{error} <= 1/50', expect='refuted')",
    )
    assert cli("check", path).status == 0
