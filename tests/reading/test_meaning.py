"""The claim that is checked is the claim that was made: ties to a moving variable, and symbols that count."""

import pytest
import sympy

import asymptotix as ax
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.language.counts import with_counts


@pytest.mark.parametrize(
    ("statement", "where", "status"),
    [
        ("Derivative(x*y, x) == y", "y == x**2", "refuted"),
        ("Derivative(x*y, x) == 3*y", "y == x**2", "proved"),
        ("Derivative(y, x) == 2*x", "y == x**2", "proved"),
        ("Derivative(y, x) == 4*x", "y == 2*u, u == x**2", "proved"),
        ("Derivative(y, x) == 0", "u == x**2, y == 2*u", "refuted"),
        ("Derivative(Derivative(y, x), x) == 2", "y == x**2", "proved"),
        ("Derivative(y, x, 1, 3) == 6", "y == x**2", "proved"),
        ("Limit(Derivative(y, x), x, 1) == 0", "y == x**2", "refuted"),
        ("Limit(k/n, n, oo) == 0", "k == n/2", "refuted"),
        ("Limit(k/n, n, oo) == 1/2", "k == n/2", "proved"),
        ("Limit((1 - p)**n, n, oo) == exp(-c)", "p == c/n, c > 0", "proved"),
        ("Derivative(log(x - a), x) == 1/(x - a)", "x > a", "proved"),
        ("Derivative(a*x**2, x) == 2*a*x", "0 <= a <= x", "proved"),
        ("Derivative(a*x**2, x) == 2*a", "x == 1", "proved"),
        ("Limit((x**2 - a**2)/(x - a), x, a) == 2*a", "x > a", "proved"),
    ],
)
def test_a_definition_is_honoured_and_a_loose_tie_does_no_harm(statement, where, status):
    assert ax.check(statement, where=where).status == status


@pytest.mark.parametrize(
    ("statement", "where"),
    [
        ("Derivative(y, x) == 0", "x**2 + y**2 == 1"),
        ("Derivative(y, x) == 0", "x*y == c"),
        ("Derivative(y, x) == 0", "c == x*y"),
        ("Derivative(t, x) == 0", "x == exp(t)"),
        ("Derivative(y, x) == 0", "x + y in Integers"),
        ("Derivative(y, x) == 0", "x**2 <= y <= x**2"),
        ("Derivative(y, x) == 0", "y <= u, u <= x, x <= y"),
        ("Derivative(y, x) == 0", "Abs(y - x) <= 0"),
        ("Derivative(x*log(x/a), x) == 0", "x == a/E, a > 0"),
        ("Limit(k/n, n, oo) == 0", "0 <= k <= n"),
        ("Limit(k/n, n, oo) == 0", "2*k == n"),
        ("Limit(n*p, n, oo) == oo", "0 < p <= q, q <= 1/n"),
        ("Limit(Abs(x)/x, x, 0) == -1", "x < 0"),
        ("Integral(y, (x, 0, 1)) == y", "y == x**2"),
        ("Sum(a, (k, 1, n)) == n*a", "a == 1/k, n >= 1"),
        ("Coeff(y*z, z, 1) == y", "y == 1 + z"),
    ],
)
@pytest.mark.parametrize("let", [None, ""])
def test_a_tie_that_cannot_be_honoured_is_refused(statement, where, let):
    with pytest.raises(ax.InputError, match=r"ties|no room|excludes|only finite"):
        ax.check(statement, where=where, let=let)


@pytest.mark.parametrize(
    "statement",
    [
        "Implies(y == x**2, Derivative(x*y, x) == y)",
        "ForAll(Derivative(x*y, x) == y, y, y == x**2)",
        "y != x**2 or Derivative(x*y, x) == y",
        "Exists(Derivative(y, x) == 0, y, y == x)",
    ],
)
def test_a_tie_inside_the_statement_counts(statement):
    try:
        assert not ax.check(statement, let="", timeout=5)
    except ax.InputError as error:
        assert "ties y to x" in str(error)


def test_a_property_of_a_tied_symbol_is_refused():
    with pytest.raises(ax.InputError, match="ties y to x"):
        ax.check("Convex(y, x)", where="y == -x**2", let="")


@pytest.mark.parametrize("where", ["0 < p < 1, n*p >= 1", "0 < p < 1, n >= m, m*p >= 1", "0 < p < 1, c == n*p"])
def test_a_symbol_tied_to_the_variable_of_an_order_does_not_stay_fixed(where):
    with pytest.raises(ax.InputError, match="ties p to n"):
        ax.check("(1 - p)**n == O(1/n**5)", where=where, limit="n -> oo")
    with pytest.raises(ax.InputError, match="ties p to n"):
        ax.expand("log(1 + p/n)", where=where, limit="n -> oo", terms=1)


def test_a_definition_is_honoured_in_an_order_an_expansion_and_a_value():
    assert ax.check("(1 - p)**n == O(1/n)", where="p == 1/n", limit="n -> oo").status == "refuted"
    assert ax.check("(1 - p)**n == exp(-c) + O(1/n)", where="p == c/n", limit="n -> oo")
    assert ax.expand("log(1 + k/n)", where="k == 1/n", limit="n -> oo", terms=1).expr == sympy.Symbol("n") ** -2
    assert str(ax.evaluate("Derivative(y, x)", where="y == x**3").expr) == "3*x**2"
    assert ax.big_o("Derivative(y, x)", "1", where="y == x**2, x >= 1").status == "refuted"


def test_an_order_names_the_symbols_that_stay_fixed():
    verdict = ax.check("log(n + a*b) == log(n) + O(1/n)", where="a > 0", limit="n -> oo")
    assert "as n -> oo with a, b fixed" in str(verdict)
    assert "fixed" not in str(ax.check("log(n + 1) == log(n) + O(1/n)", limit="n -> oo"))


def test_a_lemma_shows_the_formula_that_was_checked():
    paper = ax.Derivation("tied")
    paper.claim("slope", "Derivative(y, x) == 2*x", where="y == x**2")
    paper.evaluate("value", "Derivative(y, x)", where="y == x**3")
    lemmas = ax.check_derivation(paper).lemmas
    assert [str(lemmas[id].shown.left) for id in lemmas] == ["Derivative(x**2, x, 1)", "Derivative(x**3, x, 1)"]


@pytest.mark.parametrize(
    ("ends", "counts"),
    [
        ("1, n - 1", "n"), ("0, 2*n", "n"), ("-x, x + 1", "x"), ("a, a + b", "a b"), ("1, m + n", "m n"),
        ("1, 2**n", "n"), ("1, N**2", "N"), ("1, n*p", ""), ("1, n*m", ""), ("1, 100*p", ""), ("1, x + y", ""),
        ("1, 2**x", ""), ("1, x**2", ""), ("1, n**p", ""), ("n, n*p", "n"), ("1, n/2", ""), ("1, floor(x)", ""),
    ],
)  # fmt: skip
def test_only_what_counts_becomes_an_integer(ends, counts):
    found = with_counts([], [formula(f"Sum(1, (k, {ends}))")])
    assert [whole.args[0].name for whole in found] == counts.split()


@pytest.mark.parametrize("let", [None, ""])
@pytest.mark.parametrize(
    ("statement", "where"),
    [
        ("Sum(1, (k, 1, n*p)) == n*p**2", "0 <= p <= 1, n >= 1"),
        ("Sum(1, (k, 1, 100*p)) == 100*p**2", "0 <= p <= 1"),
        ("Sum(1, (k, 1, 4**x)) == 1 + 3*x", "0 <= x <= 1"),
    ],
)
def test_a_symbol_inside_an_end_stays_real(statement, where, let):
    verdict = ax.check(statement, where=where, let=let)
    assert verdict.status in ("refuted", "undecided") and "Integers" not in str(verdict)


def test_an_end_that_may_be_no_integer_is_named():
    verdict = ax.check("Sum(1, (k, 1, n/2)) == n/2", where="n >= 2")
    assert verdict.status == "undecided" and "add the condition n/2 in Integers" in verdict.explain()


@pytest.mark.parametrize("let", [None, ""])
@pytest.mark.parametrize("where", ["x in Reals, x >= 1", "x not in Integers"])
def test_nothing_becomes_an_integer_against_the_words(where, let):
    with pytest.raises(ax.InputError, match=r"write floor\(x\)"):
        ax.check("Sum(1/k, (k, 1, x)) >= log(x + 1)", where=where, let=let)


def test_a_real_symbol_of_sympy_or_of_a_range_does_not_become_an_integer():
    x, k = sympy.Symbol("x", real=True), sympy.Symbol("k")
    with pytest.raises(ax.InputError, match="floor"):
        ax.evaluate(sympy.Sum(k, (k, 1, x)))
    with pytest.raises(ax.InputError, match="floor"):
        ax.check("a(i) <= Abs(a(i))", let="for i from 1 to x; function a(i)", where="x in Reals")
    assert str(ax.check("x**2 >= 0", where="x in Reals")) == "proved: x**2 >= 0"


def test_the_variable_of_a_limit_does_not_become_an_integer_unseen():
    with pytest.raises(ax.InputError, match="add the condition x in Integers"):
        ax.check("Limit(Sum(1, (k, 1, 2**x))/2**x, x, oo) == 1")
    assert ax.check("Limit(Sum(1, (k, 1, 2*n))/n, n, oo) == 2")


def test_a_pole_inside_the_range_can_make_an_integral_infinite():
    assert ax.check("Integral(1/x**2, (x, -1, 1)) == oo")
    assert not ax.check("Integral(1/x**3, (x, -1, 1)) == oo")


def test_an_account_blames_no_place_that_the_conditions_exclude():
    assert "other way" not in ax.check("exp(x) <= 3", where="Abs(x) <= 1").explain()
