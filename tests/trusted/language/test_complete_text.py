"""The text of a verdict holds its declarations, and reads back as the same claim."""

import pytest

import asymptotix as ax
from asymptotix.display.verdicts import stated
from asymptotix.search.library import LIBRARY
from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.propositions import conjuncts, opened, shape
from asymptotix.trusted.language.vocabulary.orders import NOTATION
from tests.trusted.general import as_sequent, read_sequent
from tests.trusted.vocabulary import LET, STATEMENTS, parts_of_statements, sequent_of

NAMES = (
    "vector x, y, g(x), a(i); function f(x), h(x, y), c(i); random X, Y(i); random vector Z; event A, B(i); set K; "
    "real set L; measure mu; probability rho(i); real r"
)


def essence(claim):
    hypotheses = {shape(part) for hypothesis in claim.hypotheses for part in conjuncts(opened(hypothesis))}
    return hypotheses, [shape(part) for part in conjuncts(opened(claim.conclusion))]


def read_back(claim):
    return read_sequent(str(stated(claim, ())))


@pytest.mark.parametrize(
    "text",
    [
        "0 <= Y(j) <= 1", "Var(X) <= E(X**2)", "E(r) == r", "P(A and not B(j)) <= 1", "Exists(B(j), j)",
        "Implies(Always(X > 0), E(X) > 0)", "not (x == y/t)", "x != y/t", "x != 0", "0*x == 0", "x/t not in K",
        "not (t in Integers)", "t not in Integers", "Convex(f)", "Convex(f, K)", "Convex(h(x, y), x, (y, K))",
        "Lipschitz(g, 2)", "Convex(K) and Compact(L)", "Convex(norm(x) <= 1, x)", "Increasing(c(t), t, t in Integers)",
        "Sup(f(x), (x, K)) <= Inf(c(t), t, 0 <= t <= 1)", "Sup(c(t), (t, 1, 5)) > 0",
        "ForAll(c(t) > 0, t, t in Integers)",
        "E(f(x), (x, rho(1))) <= Integral(f(x), (x, mu))", "Integrable(f(x), (x, rho(2)))", "x in mu",
        "Independent(Y(j))", "Independent(X, Z)", "Follows(Y(j), Gaussian(0, c(j)))", "A or (X > 0 and t < 1)",
        "norm(Sum(a(j), j) + basis(1)) >= Indicator(A)", "Defined(log(t))", "Dimension(3)", "0 < t > s",
    ],
)  # fmt: skip
def test_a_statement_and_a_condition_read_back(text):
    for statement, where in ((text, "t > 5"), ("t > 5", text)):
        claim = read_sequent(statement, where=where, let=f"{NAMES}; for j from 1 to n")
        assert essence(read_back(claim)) == essence(claim)


def test_the_statements_use_every_operator():
    never_in_a_sequent = {*NOTATION, "Row", "Table", "Steps", "Formula", "Atoms"}
    assert set(OPERATORS) - never_in_a_sequent <= {part.head for part in parts_of_statements()}


@pytest.mark.parametrize("text", STATEMENTS)
def test_the_whole_vocabulary_reads_back(text):
    for claim in (sequent_of(text), read_sequent("j > k", where=text, let=LET)):
        assert essence(read_back(claim)) == essence(claim)


@pytest.mark.parametrize(
    ("statement", "let"),
    [
        ("Sum(a(i), (i, 1, n)) in Integers", "function a(i); real set Integers"),
        ("x in Simplex and y > 0", "vector x; set Simplex"),
        ("Smooth(Lambda, 2) and Differentiable(size)", "vector v; function Lambda(x); size(v) = norm(v)**2"),
        ("trace(x) > det(S)", "function trace(x); matrix S"),
        ("norm(basis(1, m)) > norm(u)", "vector u"),
        ("norm(u) + norm(v) > d", "dimension d; vector u in R^d; vector v in R^(d + 1)"),
        ("norm(S*u) > 0 and S ⪯ I", "vector u; matrix S"),
        ("Sum(i, (i, N)) > N_1(1)", "index set N; sequence N_1"),
        ("size(u) >= E(X | F(1))", "vector u; norm size; random X; filtration F"),
    ],
)
def test_a_claim_with_unusual_declarations_reads_back(statement, let):
    claim = read_sequent(statement, let=let)
    again = read_back(claim)
    assert [part.head for part in again.conclusion.walk()] == [part.head for part in claim.conclusion.walk()]
    assert sorted(h.head for h in again.hypotheses) == sorted(h.head for h in claim.hypotheses)


@pytest.mark.parametrize("name", LIBRARY)
def test_a_standard_lemma_reads_back(name):
    claim = as_sequent(LIBRARY[name].outline.claim)
    assert essence(read_back(claim)) == essence(claim)


@pytest.mark.parametrize(
    ("statement", "options"),
    [
        ("E(X)**2 <= E(X**2)", {"let": "random X", "where": "Integrable(X**2)"}),
        ("0 < x**2 + 1 > 1/2", {}),
        ("log(n + a) == log(n) + O(1/n)", {"limit": "n -> oo", "where": "a > 0"}),
        ("exp(x) == 1 + O(x)", {"limit": "x -> 0"}),
        ("log(n) == o(n)", {"limit": "n -> oo"}),
        ("2*n + 1 == Theta(n)", {"limit": "n -> oo"}),
        ("d*n + 1 ≲ n", {"where": "n >= 1, d >= 1", "depends_on": "d"}),
        ("2*n + 1 ≍ n", {"where": "n >= 1"}),
    ],
)
def test_check_takes_the_text_of_its_own_verdict(statement, options):
    verdict = ax.check(statement, **options)
    again = ax.check(str(verdict).removeprefix("proved: ").partition("; the constant is")[0])
    assert again and (again.claim, again.where) == (verdict.claim, verdict.where)


def test_a_constant_and_a_random_variable_have_different_texts():
    assert str(ax.check("Var(X) == 0", let="real X")) == "proved: let real X; Var(X) == 0"
    assert str(ax.check("Var(X) == 0", let="random X")).startswith("refuted: let random X; Var(X) == 0;")


@pytest.mark.parametrize(
    ("statement", "let", "where"),
    [
        ("E(X*Y) == E(X)*E(Y)", "random X", "Integrable(X)"),
        ("Var(Y) == 0", "", "Follows(Y, Gaussian(0, 1))"),
        ("P(Y > 0) == P(Y > 0)**2", "", ""),
        ("E(f(Y)) == f(Y)", "function f(x)", ""),
        ("E(X) == E(X)", "random X", "Integrable(X), Independent(X, Y)"),
        ("E(S) == S", "S = Y + 1", ""),
        ("E(Y, (x, rho)) == Y", "probability rho", ""),
    ],
)
def test_a_mean_of_undeclared_symbols_asks_for_the_declaration(statement, let, where):
    with pytest.raises(ax.InputError, match="declare `random Y` in `let`, or `real Y`"):
        ax.check(statement, let=let, where=where)


@pytest.mark.parametrize(
    "let",
    [
        "function exp(u)",
        "function ln(u)",
        "log(u) = u",
        "random gamma(i)",
        "function P(u)",
        "vector pi",
        "vector Max(i)",
    ],
)
def test_a_known_name_cannot_be_declared(let):
    with pytest.raises(ax.InputError, match="already in use"):
        ax.check("x > 0", let=let)


def test_a_greek_letter_without_brackets_is_free_to_declare():
    assert ax.check("norm(beta) >= 0", let="vector beta")
