"""The generated formulas, against mpmath and against the derivations that they come from."""

import runpy

import mpmath as mp
import numpy as np
import pytest
import sympy

import asymptotix as ax
from asymptotix.derivation.formula_export import module_source
from asymptotix.derivation.loading import built_in
from asymptotix.formulas import Formula
from asymptotix.formulas import logistic_regret as lr

FORMULAS = {name: value for name, value in vars(lr).items() if isinstance(value, Formula)}
POINT = {"n": 12, "xi": 0.25, "d": 7, "s": 0.375, "w": 20, "u": 1.5, "k": 3, "c": 2.5}


def exactly(expr, point):
    with mp.workdps(50):
        function = sympy.lambdify(list(point), expr, "mpmath")
        return complex(function(*map(mp.mpmathify, point.values())))


def test_the_formulas_have_not_drifted(checked_paper, root):
    paths = [path for path in root.glob("asymptotix/formulas/*.py") if path.stem not in ("__init__", "formula")]
    committed = {path.stem.replace("_", "-"): path.read_text(encoding="utf-8") for path in paths}
    runs = {name: checked_paper(name) for name in built_in()}
    assert all(run.is_as_expected for run in runs.values())
    is_current = committed == {name: source for name, run in runs.items() if (source := module_source(run))}
    assert is_current, "run `asymptotix formulas --out asymptotix/formulas`"


@pytest.mark.parametrize("name", FORMULAS)
@pytest.mark.parametrize("d", [2, 7, 150, 341, 400, 10**6, 10**12])
def test_each_function_agrees_with_its_sympy_form(name, d):
    formula = FORMULAS[name]
    point = {symbol: {**POINT, "d": d}[symbol] for symbol in formula.symbols}
    assert formula.status == "proved"
    assert formula(**point) == pytest.approx(exactly(formula.expr, point), rel=1e-12, abs=0)


def test_the_formulas_agree_with_quadrature():
    def mean(function):
        return mp.quad(lambda t: function(mp.sin(t)) * mp.cos(t) ** 6, [0, 0.01, 0.1, mp.pi / 2]) / mass

    mass = mp.quad(lambda t: mp.cos(t) ** 6, [0, mp.pi / 2])
    assert lr.s_d(d=7) == pytest.approx(float(mass))
    assert lr.beta_integral(d=7, s=1.5) == pytest.approx(float(mean(lambda x: x**1.5) * mass))
    assert lr.orthant_integral(k=3, c=2) == pytest.approx(15)
    for formula, function in [
        (lr.I_expansion, lambda x: mp.log1p(mp.exp(-200 * x))),
        (lr.J_expansion, lambda x: mp.exp(-200 * x)),
        (lr.sigmoid_expansion, lambda x: 1 / (1 + mp.exp(-200 * x))),
    ]:
        assert formula(d=7, w=200) == pytest.approx(float(mean(function)), abs=200 * 200.0**-5)


@pytest.mark.parametrize(("k", "c"), [(200, 500), (80, 10**4), (1000, 1500)])
def test_a_value_is_found_though_its_factors_overflow(k, c):
    assert lr.orthant_integral(k=k, c=c) == pytest.approx(
        exactly(lr.orthant_integral.expr, {"k": k, "c": c}), rel=1e-11, abs=0
    )


@pytest.mark.parametrize("point", [{"d": 5, "s": 0.5 + 3j}, {"d": 1000, "s": 0.5 - 40j}, {"d": 500, "s": 2.5}])
def test_a_transform_is_continued_to_complex_arguments(point):
    assert lr.I_transform(**point) == pytest.approx(exactly(lr.I_transform.expr, point), rel=1e-11, abs=0)
    assert lr.I_transform.strip == (0, 1)


def test_arrays_broadcast_and_scalars_stay_scalars():
    table = lr.J_expansion(d=np.array([[2], [1000]]), w=np.array([100, 200, 400], dtype=np.float32))
    assert table.shape == (2, 3)
    assert table[0] == pytest.approx([1 / 100, 1 / 200, 1 / 400], rel=1e-14)
    assert table[1, 2] == pytest.approx(lr.J_expansion(d=1000, w=400), rel=1e-14)
    assert type(lr.s_d(d=2)) is float
    assert lr.s_d(d=[]).shape == (0,)


@pytest.mark.parametrize(
    ("formula", "values", "cause"),
    [
        (lr.s_d, {"d": [3, 1]}, "needs d >= 2, and was given d = 1"),
        (lr.s_d, {"d": 2.5}, "needs d in Integers"),
        (lr.s_d, {"d": np.nan}, "needs d in Integers"),
        (lr.s_d, {"d": "many"}, "takes numbers"),
        (lr.s_d, {"n": 3}, "takes a value for each of: d"),
        (lr.beta_integral, {"d": 3, "s": 1j}, "needs s to be real"),
        (lr.I_expansion, {"d": 3, "w": 0}, "needs w > 0"),
        (lr.I_expansion, {"d": [3, 4], "w": [1, 2, 3]}, "broadcast"),
        (lr.L_transform, {"s": 0}, "has no value"),
    ],
)
def test_a_violated_condition_is_an_error(formula, values, cause):
    with pytest.raises(ax.InputError, match=cause):
        formula(**values)


def test_formulas_are_called_without_sympy(python, tmp_path):
    code = "import sys, asymptotix as ax; print(ax.formulas.logistic_regret.s_d(d=400) < 1, 'sympy' in sys.modules)"
    assert python("-c", code, cwd=tmp_path).out == "True False\n"


@pytest.mark.parametrize(
    "text",
    [
        "1 - (lambda - 2)/(3*lambda**2) - 2**-lambda",
        "1/(1/lambda + 1)**2/(2/lambda)",
        "factorial(lambda)**2/gamma(2*lambda)*rgamma(lambda) - 1/gamma(lambda)",
        "2/sec(lambda) + harmonic(lambda)*erf(lambda)",
        "Max(lambda, 1)*besselk(0, lambda) + 10**30/7 + 1" + "0" * 30 + "*log(1" + "0" * 30 + ")",
    ],
)
def test_a_users_own_result_is_exported(cli, script, tmp_path, text):
    path = script(f"paper.claim('a', '{text} == {text}', where='lambda == 5/4', export='f')")
    assert cli("formulas", path, "--out", "out").status == 0
    formula = runpy.run_path(str(tmp_path / "out/paper.py"))["f"]
    expected = formula.expr.subs(sympy.Symbol("lambda"), sympy.Rational(5, 4)).evalf(30)
    assert formula(**{"lambda": 1.25}) == pytest.approx(float(expected), rel=1e-13)


def test_check_notices_a_changed_lemma(cli, script):
    path = script("paper.evaluate('a', 'Integral(x, (x, 0, 1))', export='area')")
    assert cli("formulas", path, "--out", "out").status == 0
    assert cli("formulas", path, "--out", "out", "--check").status == 0
    script("paper.evaluate('a', 'Integral(x, (x, 0, 2))', export='area')")
    assert cli("formulas", path, "--out", "out", "--check")[:2] == (1, "out/paper.py is out of date\n")


def test_only_what_is_proved_is_exported_and_nothing_else_is_overwritten(cli, script, tmp_path):
    path = script("paper.claim('a', 'pi < 3', expect='refuted', export='wrong')")
    assert "cannot be exported" in cli("formulas", path, "--out", "out").err
    source = script("paper.claim('a', 'pi > 3', export='bound')").read_text()
    assert cli("formulas", path, "--out", tmp_path).status == 2
    assert path.read_text() == source


@pytest.mark.parametrize(
    ("lemma", "cause"),
    [
        ("'Sum(1/k, (k, 1, oo)) == oo'", "oo has no floating-point value"),
        ("'X <= Abs(X)', let='random X'", "does not end in a formula in numbers"),
    ],
)
def test_a_result_that_is_no_number_is_refused(cli, script, lemma, cause):
    done = cli("formulas", script(f"paper.claim('a', {lemma}, export='f')"), "--out", "out")
    assert (done.status, cause in done.err) == (2, True)
