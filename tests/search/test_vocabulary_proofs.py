"""What the definitions of the operators give at once. Each true claim has a false twin."""

import pytest
import sympy

import asymptotix as ax

MATRICES = "matrix A, B in R^(d, d); vector u, v in R^d"
# The statement, the twin, the declarations and the conditions.
PAIRS = [
    ("Sup(x*(1 - x), x, 0 <= x <= 1) == 1/4", "Sup(x*(1 - x), x, 0 <= x <= 1) == 1/3", "", ""),
    ("Sup(a*x - x**2/2, x) == a**2/2", "Sup(a*x - x**2/2, x) == a**2", "", ""),
    ("Inf(exp(x) - x, x, x >= 1) == exp(1) - 1", "Inf(exp(x) - x, x, x >= 1) == 1", "", ""),
    ("Minimum(x + 4/x, x, x > 0) == 4", "Minimum(x, x, x > 0) == 0", "", ""),
    ("1/2 in ArgMax(x*(1 - x), x)", "1/2 in ArgMin(x*(1 - x), x)", "", ""),
    ("f(y) <= f(z)", "f(y) < f(z)", "function f(x)", "y in ArgMin(f(x), x)"),
    ("Cases(x, x > 0, -x) == Abs(x)", "Cases(x, x > 1, -x) == Abs(x)", "", ""),
    ("Cases(log(x), x > 0, 0) <= Abs(x)", "Cases(log(x), x >= 0, 0) <= Abs(x)", "", ""),
    ("trace(A + B) == trace(A) + trace(B)", "trace(A*B) == trace(A)*trace(B)", MATRICES, ""),
    ("det(A*B) == det(B*A)", "det(A + B) == det(A) + det(B)", MATRICES, ""),
    ("dot(u, A*v) == dot(transpose(A)*u, v)", "dot(u, A*v) == dot(A*u, v)", MATRICES, ""),
    ("(A*B)*u == A*(B*u)", "(A*B)*u == B*(A*u)", MATRICES, ""),
    ("dot(u, A*u) >= 0", "dot(u, A*v) >= 0", MATRICES, "PositiveSemidefinite(A)"),
    ("u[1] + v[1] == (u + v)[1]", "u[2] + v[2] == (u + v)[2]", MATRICES, ""),
    ("Sum(u[i], (i, 1, d)) == 1", "u[1] == 1", MATRICES, "u in Simplex"),
    ("P(U | V)*P(V) == P(U and V)", "P(U | V) == P(U)", "event U, V", "P(V) > 0"),
    ("E(E(X | G)) == E(X)", "E(X | G) == E(X)", "random X; sigma algebra G", "Integrable(X)"),
    ("E(X)/n + Var(X)/n ≲ 1/n", "E(X)/n ≲ 1/n**2", "random X", "0 <= X <= 1, n >= 1"),
    ("Var(X)/n == O(1/n)", "Var(X)/n ≲ 1/n**2", "random X", "0 <= X <= 1, n >= 1"),
    ("Var(X)/n == O(1/n) as n -> oo", "Var(X)/n == O(1/n**2) as n -> oo", "random X", "0 <= X <= 1"),
    (
        "Var(X)/n == O(1/n) with a constant that depends only on X",
        "Var(X)/n == O(1/n**2) with a constant that depends only on X",
        "random X",
        "Integrable(X**2), n >= 1",
    ),
]


@pytest.mark.parametrize(("statement", "twin", "let", "where"), PAIRS)
def test_a_definition_proves_a_claim_and_not_its_twin(statement, twin, let, where):
    verdict = ax.check(statement, let=let, where=where)
    assert verdict.status == "proved"
    assert [claim.status for claim in ax.verify(verdict.certificate)] == ["proved"]
    assert ax.check(twin, let=let, where=where, timeout=3).status != "proved"


def test_a_variance_that_may_be_infinite_has_no_order():
    verdict = ax.check("Var(X)/n == O(1/n)", let="random X", limit="n -> oo")
    assert verdict.status != "proved"
    assert "Integrable" in str(verdict.outcome.account)


@pytest.mark.parametrize(
    ("statement", "options", "status"),
    [
        ("exp(x) <= 1 + x + x**2", {"where": "x <= 1.8"}, "refuted"),
        ("exp(x) <= 1 + x + x**2", {"where": "x <= 1.7"}, "proved"),
        ("log(1 + 1/n) == 1/n + O(1/n**2)", {"limit": "n -> oo"}, "proved"),
        ("x > 0 or x <= 0", {}, "proved"),
        ("exp(x) <= 1 + x + x**2 or x > 1.8", {}, "refuted"),
        ("not (exp(x) < 1 + x)", {}, "proved"),
        ("Implies(x <= 1.8, exp(x) <= 1 + x + x**2)", {}, "refuted"),
    ],
)
def test_empty_declarations_change_no_verdict(statement, options, status):
    assert ax.check(statement, **options).status == ax.check(statement, let="", **options).status == status


def test_sympy_connectives_are_read():
    x, y = sympy.symbols("x y")
    assert ax.check(sympy.Or(x > 1, sympy.And(x < 2, x + y**2 >= x))).status == "proved"
    assert ax.check(sympy.Implies(sympy.And(x > 0, y > 0), x * y > 1)).status == "refuted"
    assert ax.check(sympy.Not(sympy.And(x > y**2, x**3 < 0))).status == "proved"


@pytest.mark.parametrize(
    ("statement", "hint", "wrong_hint"),
    [
        ("E(X) <= exp(E(X))", "through 1 + E(X)", "through 2 + E(X)"),
        ("E(X)**2 <= E(X**2) + 1", "use E(X)**2 <= E(X**2)", "use E(X)**2 >= E(X**2)"),
        ("Abs(X - 1/2) <= 1/2", "split X < 1/2", None),
        ("exp(t)*Var(X) >= (1 + t)*Var(X)", "differentiate t", None),
    ],
)
def test_hints_steer_a_general_claim(statement, hint, wrong_hint):
    options = {"let": "random X", "where": "0 <= X <= 1"}
    assert ax.check(statement, hints=hint, **options).status == "proved"
    if wrong_hint:
        assert wrong_hint.split()[0] in ax.check(statement, hints=wrong_hint, **options).outcome.account


def test_an_open_claim_with_hidden_logarithms_is_shown_with_them():
    verdict = ax.check("n**2 == SoftO(n)", limit="n -> oo")
    assert verdict.status == "undecided"
    assert "log" in str(verdict.claim)


@pytest.mark.parametrize(("statement", "let"), [("1 == o(n)", ""), ("E(X) == O(n)", "random X")])
def test_conditions_must_let_the_variable_reach_its_limit(statement, let):
    with pytest.raises(ax.InputError, match="no point near"):
        ax.check(statement, let=let, where="n < 5", limit="n -> oo")


def test_an_outline_is_never_ignored():
    with pytest.raises(ax.InputError, match="outline cannot steer"):
        ax.check("n ≲ n**2", where="n >= 1", proof="n <= 0")


def test_a_constant_of_one_is_tried_between_sides_of_either_sign():
    assert ax.check("x ≲ x").status == "proved"
