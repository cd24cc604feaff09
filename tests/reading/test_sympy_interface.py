"""SymPy objects and Python numbers as input, and SymPy objects as output."""

from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy as sp

import asymptotix as ax
from asymptotix.reading.inputs import Inputs
from asymptotix.search.symbolic.to_sympy import to_sympy
from asymptotix.trusted.analysis.language import parser

x, y, s = sp.symbols("x y s")


@pytest.mark.parametrize(
    ("assumptions", "conditions"),
    [
        ({}, []),
        ({"real": True}, []),
        ({"positive": True}, ["t > 0"]),
        ({"nonpositive": True}, ["t <= 0"]),
        ({"nonzero": True}, ["t != 0"]),
        ({"zero": False}, ["t != 0"]),
        ({"negative": False}, ["t >= 0"]),
        ({"extended_positive": True}, ["t > 0"]),
        ({"integer": False}, ["t != 0", "t not in Integers"]),
        ({"integer": True, "nonnegative": True}, ["t >= 0", "t in Integers"]),
        ({"odd": True}, ["t != 0", "t in Integers", "(t + 1)/2 in Integers"]),
    ],
)
def test_assumptions_become_conditions(assumptions, conditions):
    t = sp.Symbol("t", **assumptions)
    verdict = ax.check(sp.Ge(t**2, -1, evaluate=False))
    assert list(map(repr, verdict.where)) == conditions


def test_an_assumption_decides_the_verdict():
    n = sp.Symbol("n", integer=True)
    assert ax.check(n**2 >= n).status == "proved"
    refuted = ax.check(x**2 >= x)
    assert refuted.status == "refuted"
    assert isinstance(refuted.counterexample["x"], sp.Rational)
    assert 0 < refuted.counterexample["x"] < 1


def test_conditions_may_be_sympy_objects_or_a_list():
    for where in (x >= 1, sp.And(x >= 1, x < 3), [x >= 1, "x < 3"], sp.Contains(x, sp.S.Integers)):
        assert ax.check(x**2 >= x, where=where)


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (sp.Float(0.1), "1/10"),
        (sp.Float(0.1) * 3, "3/10"),
        (sp.Float("-1e-30"), "-1e-30"),
        (0.1, "1/10"),
        (np.float32(0.1), "1/10"),
        (np.int64(-2), "-2"),
        (Decimal("0.1"), "1/10"),
        (Fraction(1, 3), "1/3"),
        (float("-inf"), "-oo"),
        (0.5 - 2j, "1/2 - 2*I"),
    ],
)
def test_a_number_is_read_as_it_prints(number, text):
    assert Inputs().term(number) == parser(text).whole_term()


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (x == x, "Python has already reduced"),
        (sp.Eq(x, x), "SymPy has already reduced"),
        (sp.Function("sin")(x) <= 1, "nothing for SymPy's sin"),
        (sp.Piecewise((x, x > 0), (0, True)) >= y, "nothing for SymPy's Piecewise"),
        (sp.IndexedBase("a")[1] >= 0, "nothing for SymPy's Indexed"),
        (sp.Xor(x > 0, x**2 < 1), "nothing for SymPy's Xor"),
        (x >= sp.Symbol("x", positive=True), "two different SymPy symbols"),
        (sp.Symbol("pi") > 3, "reserved"),
        (sp.Symbol("x + 1") > x, "not a plain name"),
        (sp.Eq(sp.Symbol("z", imaginary=True), x), "not to be a real"),
        (sp.Symbol("p", prime=True) > x, "no condition expresses"),
        (sp.Symbol("q", rational=False) > x, "no condition expresses"),
        (sp.Symbol("q", algebraic=True) > x, "no condition expresses"),
        (sp.Symbol("q", integer=True, prime=False) > x, "no condition expresses"),
        (sp.Eq(sp.Symbol("q", positive=False, nonpositive=False), x), "not to be a real"),
        (sp.Eq(sp.Symbol("q", finite=False), x), "not to be a real"),
        (sp.Eq(type("gamma", (sp.Function,), {"__module__": __name__})(2), 1), "nothing for SymPy's gamma"),
        (sp.Poly(3 * x + 7, x, modulus=5), "with a modulus"),
        (sp.Eq(sp.Sum(x, (x, 5, 2)), -7, evaluate=False), "reversed limits"),
        (None, "expected text or a SymPy object"),
    ],
)
def test_what_would_be_misread_is_refused(statement, cause):
    with pytest.raises(ax.InputError, match=cause):
        ax.check(statement)


def test_an_order_term_must_be_for_the_same_limit():
    statement = sp.Eq(sp.exp(x), 1 + x + sp.O(x**2))
    assert ax.check(statement, limit="x -> 0")
    with pytest.raises(ax.InputError, match=r"O-term is for x -> 0"):
        ax.check(statement, limit="x -> oo")


def test_results_hold_the_callers_own_symbols():
    a, t = sp.symbols("a t", positive=True)
    transform = ax.mellin(sp.exp(-a * t), t, s)
    assert sp.simplify(transform.expr - sp.gamma(s) / a**s) == 0
    assert transform.strip == (0, sp.oo)
    expansion = ax.expand(sp.log(1 + t), limit="t -> 0", order=sp.O(t**3))
    assert (expansion.expr, expansion.remainder) == (t - t**2 / 2, t**3)


def test_sympy_decides_nothing_on_the_way_out():
    assert to_sympy(parser("floor(tanh(200))").whole_term()) != 1
    assert to_sympy(parser("9**9**9").whole_term()).is_Pow


def test_a_derivative_of_zeta_has_a_value_and_reads_back():
    residue = ax.residue("zeta(s)/(s - 2)**2", "s", at=2).expr
    with mpmath.workdps(40):
        assert abs((1 + residue).evalf(35) - 1 - mpmath.zeta(2, derivative=1)) < 1e-33
    assert float(residue.evalf()) == pytest.approx(-0.937548254315844)
    assert ax.check(sp.Lt(residue, 0, evaluate=False))


def test_xlogy_has_a_value():
    expr = to_sympy(parser("xlogy(x, y)").whole_term())
    assert expr.subs({x: 0, y: 0}) == 0
    assert expr.subs({x: 2, y: 3}) == 2 * sp.log(3)


@pytest.mark.parametrize(
    "text",
    [
        "Integral(exp(-x*t), (t, 0, oo))",
        "Sum(1/k**2, (k, 1, n))",
        "Limit(sin(x), x, 0, '-')",
        "Derivative(gamma(x), x, 2)",
        "Derivative(gamma(x), x, 2, 1)",
        "Mellin(exp(-x), x, s)",
        "xlogy(x, y)",
        "besselk(0, x)",
        "Heaviside(x)",
    ],
)
def test_a_term_survives_the_trip_through_sympy(text):
    term = parser(text).whole_term()
    assert to_sympy(Inputs().term(to_sympy(term))) == to_sympy(term)
    assert Inputs().term(to_sympy(term)).head == term.head
