"""General claims as users state them: each true one is proved and replays, and each false twin is not proved."""

import re

import pytest

import asymptotix as ax
from asymptotix.search import outlined_proofs
from asymptotix.search.library import (
    CONCENTRATION,
    LIBRARY,
    SUMS,
)
from asymptotix.trusted.kernel.rules.axioms import AXIOMS

PAIR = "random X, Y; function f(x)"
SPACE = "vector x, y, z; function f(x), g(x), h(x, y); set K"
FAMILY = "for i from 1 to n; random X(i); function c(i); S = Sum(X(i), i)"
WEIGHTS = "c(i) >= 0, Sum(c(i), i) == 1"
BOTH = "Integrable(X), Integrable(Y)"
SQUARES = "Integrable(X**2), Integrable(Y**2)"

TRUE = [
    (PAIR, "E(2*X + 3) == 2*E(X) + 3", "Integrable(X)", ""),
    (PAIR, "E(X) <= E(Y)", f"X <= Y, {BOTH}", ""),
    (PAIR, "Var(X + Y) == Var(X) + Var(Y)", f"Independent(X, Y), {SQUARES}", "E(X*Y) == E(X)*E(Y) by independence"),
    (PAIR, "E(X)**2 <= E(X**2)", "Integrable(X**2)", ""),
    (PAIR, "E(X*Y)**2 <= E(X**2)*E(Y**2)", SQUARES, "by cauchy_schwarz"),
    (PAIR, "E(sqrt(X)) <= sqrt(E(X))", "0 <= X <= 5", "by jensen"),
    (PAIR, "E(log(X)) <= log(E(X))", "1 <= X <= 5", "by jensen"),
    (PAIR, "f(E(X)) <= E(f(X))", "Convex(f), Integrable(X), Integrable(f(X))", "by jensen"),
    (PAIR, "P(X >= 1 or Y >= 1) <= P(X >= 1) + P(Y >= 1)", "", ""),
    (PAIR, "P(X**2 >= 4) <= E(X**2)/4", "Integrable(X**2)", "by markov"),
    (PAIR, "f(a) <= f(a + 1)", "Increasing(f)", ""),
    (PAIR, "E(exp(t*X)) == exp(m*t + s**2*t**2/2)", "Follows(X, Gaussian(m, s))", ""),
    (PAIR, "Var(X) == m", "Follows(X, Poisson(m))", ""),
    (PAIR, "P(X == 1) == p", "Follows(X, Bernoulli(p))", ""),
    (PAIR, "P(X < 1 or X > 2) == 1/4", "Follows(X, Binomial(3, 1/2))", ""),
    (PAIR, "P(X == n) == p**n", "Follows(X, Binomial(n, p)), 0 < p < 1", ""),
    (PAIR, "P(X > a) == exp(-r*a)", "Follows(X, Exponential(r)), a > 0", ""),
    (PAIR, "Convex(log(E(exp(t*X))), t)", "-1 <= X <= 1", ""),
    (PAIR, "E(Max(X, Y)) <= log(E(exp(t*X)) + E(exp(t*Y)))/t", "t > 0, -1 <= X <= 1, -1 <= Y <= 1", ""),
    (FAMILY, "E(Sup(X(i), i)) <= log(Sum(E(exp(X(i))), i))", "n >= 1, Integrable(X(i)), Integrable(exp(X(i)))", ""),
    (FAMILY, "Convex(log(Sum(exp(t*c(i)), i)), t)", "n >= 1", ""),
    (FAMILY, "0 <= -Sum(xlogy(c(i), c(i)), i) <= log(n)", WEIGHTS, ""),
    (f"{FAMILY}; function q(i)", "Sum(xlogy(c(i), c(i)/q(i)), i) >= 0", f"{WEIGHTS}, q(i) > 0, Sum(q(i), i) == 1", ""),
    (SPACE, "norm(x + y)**2 + norm(x - y)**2 == 2*norm(x)**2 + 2*norm(y)**2", "", ""),
    (SPACE, "norm(x - z) <= norm(x - y) + norm(y - z)", "", ""),
    (SPACE, "f((x + y)/2) <= (f(x) + f(y))/2", "Convex(f)", ""),
    (SPACE, "f((x + y)/2) <= (f(x) + f(y))/2 - m*norm(x - y)**2/8", "StronglyConvex(f, m)", "at x, y, 1/2"),
    (SPACE, "f(x) - f(y) <= L*norm(x - y)", "Lipschitz(f, L, K), x in K, y in K", ""),
    (SPACE, "Abs(f(x) - f(y)) <= 2*B", "Bounded(f, B)", ""),
    (SPACE, "Convex(f(2*x - y) - 3*g(x), x)", "Convex(f), Concave(g)", ""),
    (SPACE, "Convex(exp(f(x)), x)", "Convex(f)", ""),
    (SPACE, "Convex(Max(f(x), norm(x - y)), x)", "Convex(f)", ""),
    (SPACE, "Concave(Min(f(x), dot(x, y)), x)", "Concave(f)", ""),
    (SPACE, "Convex(log(1 + exp(-dot(x, y))), x)", "", ""),
    (SPACE, "Convex(t*f(x/t), x, t, t > 0)", "Convex(f)", ""),
    (SPACE, "Convex(a*log(a/b), a, b, a > 0 and b > 0)", "", ""),
    (SPACE, "Convex(f(x) <= 1, x)", "Convex(f)", ""),
    (SPACE, "Convex(Inf(norm(x - y), (y, K)), x)", "Convex(K), z in K", ""),
    (
        f"{SPACE}; top(x) = Sup(h(x, y), (y, K))",
        "Convex(top)",
        "ForAll(Convex(h(x, y), x), y), ForAll(top(x) <= 1, x)",
        "",
    ),
    ("vector x, a(i); for i from 1 to n", "Convex(Sum(exp(dot(a(i), x)), i), x)", "", ""),
    ("random vector Z", "norm(E(Z)) <= E(norm(Z))", "Integrable(norm(Z))", "by jensen"),
    (SPACE, "Lipschitz(dot(y, x), norm(y), x)", "", ""),
    (
        "vector u, x(t), g(t); for t from 1 to T; D(t) = norm(x(t) - u)**2",
        "Sum(dot(g(t), x(t) - u), t) <= D(1)/(2*eta) + eta*T*G**2/2",
        "x(t + 1) == x(t) - eta*g(t), norm(g(t)) <= G, eta > 0, T >= 1",
        """dot(g(t), x(t) - u) <= (D(t) - D(t + 1))/(2*eta) + eta*G**2/2
        Sum(D(t + 1) - D(t), t) == D(T + 1) - D(1) by telescoping
        Sum(dot(g(t), x(t) - u), t) <= -Sum(D(t + 1) - D(t), t)/(2*eta) + eta*T*G**2/2""",
    ),
    (FAMILY, "Sum(c(i), i)**2 == Sum(Sum(c(i)*c(j), (j, 1, n)), i)", "", ""),
    (FAMILY, "exp(Sum(c(i), i)/n) <= Sum(exp(c(i)), i)/n", "n >= 1", "by jensen"),
    (FAMILY, "Sup(c(i), i) <= Sum(c(i), i)", "c(i) >= 0, n >= 1", ""),
    (FAMILY, "Product(c(i), i) >= 0", "c(i) >= 0", ""),
    (FAMILY, "E(S) == n*m", "E(X(i)) == m, n >= 1", ""),
    (FAMILY, "E(exp(t*S)) == Product(E(exp(t*X(i))), i)", "Independent(X(i)), 0 <= X(i) <= 1", "by independence"),
    (FAMILY, "Sum(c(i), i)**2 <= n*Sum(c(i)**2, i)", "n >= 1", "by cauchy_schwarz"),
    (FAMILY, "P(Exists(X(i) > 1, i)) <= n*p", "P(X(i) > 1) <= p, n in Naturals", "by union_bound(A(i) = X(i) > 1)"),
    (
        FAMILY,
        "P(S >= n*(m + s)) <= exp(-2*n*s**2)",
        "Independent(X(i)), 0 <= X(i) <= 1, E(X(i)) == m, s >= 0, n >= 1",
        "by hoeffding(a(i) = 0, b(i) = 1, mu = n*m, v = n, s = n*s)",
    ),
]

REFUTED = [
    (PAIR, "P(X >= a) <= E(X)/a", "a > 0, Integrable(X)"),
    (PAIR, "P(X >= a) <= E(X)/(2*a)", "a > 0, X >= 0, Integrable(X)"),
    (PAIR, "E(X*Y) == E(X)*E(Y)", BOTH),
    (PAIR, "E(X)**2 >= E(X**2)", "Integrable(X**2)"),
    (PAIR, "E(sqrt(X)) <= sqrt(E(X))", "-1 <= X <= 5"),
    (PAIR, "f(E(X)) <= E(f(X))", "Integrable(X), Integrable(f(X))"),
    (SPACE, "norm(x + y) >= norm(x)", ""),
    (SPACE, "f((x + y)/2) <= (f(x) + f(y))/2", ""),
    (SPACE, "Convex(f(x) - g(x), x)", "Convex(f), Convex(g)"),
    (FAMILY, "E(exp(S)) == Product(E(exp(X(i))), i)", "0 <= X(i) <= 1"),
    (FAMILY, "Sum(c(i), i)**2 <= Sum(c(i)**2, i)", "n >= 1"),
    (FAMILY, "-Sum(xlogy(c(i), c(i)), i) <= log(n)", "c(i) >= 0, n >= 1"),
    (PAIR, "Concave(log(E(exp(t*X))), t)", "-1 <= X <= 1"),
    (PAIR, "E(Max(X, Y)) <= log(E(exp(X)) + E(exp(Y))) - 1", "-1 <= X <= 1, -1 <= Y <= 1"),
]


@pytest.mark.parametrize(("let", "statement", "where", "proof"), TRUE, ids=[case[1] for case in TRUE])
def test_a_true_claim_is_proved_and_replays(let, statement, where, proof):
    verdict = ax.check(statement, let=let, where=where, proof=proof)
    assert verdict, verdict.explain()
    assert ax.verify(verdict.certificate)[0].claim == verdict.claim
    assert "__" not in verdict.explain() + verdict.latex()


@pytest.mark.parametrize(("let", "statement", "where"), REFUTED, ids=[case[1] for case in REFUTED])
def test_a_false_claim_is_refuted_by_an_instance_that_is_shown(let, statement, where):
    verdict = ax.check(statement, let=let, where=where)
    assert verdict.status == "refuted"
    assert "; it fails for " in repr(verdict)
    assert ax.verify(verdict.certificate)[0].status == "refuted"


def test_the_end_of_an_event_counts_under_a_discrete_law():
    assert not ax.check("P(X > 1) == p", let=PAIR, where="Follows(X, Bernoulli(p)), 0 < p < 1")


@pytest.mark.parametrize(
    ("let", "where", "proof"),
    [
        ("for x; random X(x); function m(x)", "E(X(x)) == m(x), 0 < X(x) < 1", ""),
        ("random X", "1/(128*d) <= E(X) <= 1/(32*d), d >= 1", ""),
        ("random X", "0 <= X <= 1, Var(X) > 0, 777 < a**3 < 778", "by instance(a = 9.195)"),
        ("vector x; dimension d", "norm(x) == 7, d >= 5", "by instance(x = 7*basis(5))"),
    ],
)
def test_a_proof_has_an_instance_of_its_conditions(let, where, proof):
    verdict = ax.check("z**2 >= 0", let=let, where=where, proof=proof)
    assert ax.verify(verdict.certificate)[0].status == "proved"
    assert "A finite instance meets the conditions" in verdict.explain()


def test_the_authors_instance_can_refute():
    verdict = ax.check("E(X) != 1234", let=PAIR, where="Integrable(X)", proof="by instance(X = 1234)")
    assert verdict.status == "refuted"


def test_a_mean_that_may_not_exist_is_not_proved_to():
    verdict = ax.check("E(X - X**2) <= 1/4", let=PAIR)
    assert verdict.status == "tested"
    assert "is finite" in verdict.outcome.account


# In this process, other tests use their proofs too.
_SMALL_LEMMAS = SUMS | CONCENTRATION  # the others are proved in this process, where later tests need them


@pytest.mark.parametrize("name", LIBRARY)
def test_each_standard_lemma_is_proved_and_is_in_the_manual(name, root):
    assert ax.lemma(name) if name in _SMALL_LEMMAS else outlined_proofs._from_library(name)
    pages = (page.read_text(encoding="utf-8") for page in (root / "docs").glob("*.md"))
    assert any(f"`{re.sub('_(lower|of_vectors)$', '', name)}`" in page for page in pages)
    assert name not in AXIOMS


def test_a_failed_step_is_named_with_the_condition_that_a_lemma_lacks():
    proof = "P(X >= 2) <= E(X)/2 by markov"
    verdict = ax.check("P(X >= 2) <= 1", let=PAIR, where="Follows(X, Gaussian(0, 1))", proof=proof)
    assert f"at the step '{proof}'" in verdict.outcome.account
    assert "for Markov's inequality, cannot show X >= 0" in verdict.outcome.account


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            {"let": "random X", "where": "X >= 1, E(X) <= 0, a > 0, a < 0"},
            "the conditions allow no point: a > 0, a < 0",
        ),
        ({"let": "random X", "where": "X >= 1, E(X) <= 0"}, "the conditions allow no instance"),
        ({"let": "vector X"}, "vectors have no order"),
        ({"let": "randon X"}, "a declaration starts with"),
        ({"let": "random X", "proof": "by markof"}, "did you mean markov"),
        ({"let": "random X", "where": "X >= 0, Integrable(X)", "proof": "by markov(b = 1)"}, "has no symbol b"),
        ({"let": "random X", "where": "X >= 1", "proof": "by instance(X = 0)"}, "does not meet the condition X >= 1"),
        ({"let": "random X", "where": "X >= 1", "proof": "by instance(X = a)"}, "X needs a value that is explicit"),
        ({"let": "random X", "proof": "X >= 0; X >"}, "line 2 of the proof"),
        ({"let": "random X", "where": "Follows(X, Cauchy(0, 1))"}, "unknown distribution 'Cauchy'"),
        ({"let": "random X", "limit": "n -> oo"}, "has no O-term"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(ax.InputError, match=message):
        ax.check("E(X) >= 0", **arguments)


def test_a_correction_may_add_a_condition():
    paper = ax.Derivation("paper")
    markov = "P(X >= 2) <= E(X)/2"
    paper.erratum("markov", printed=markov, corrected=markov, provided="X >= 0", where="Integrable(X)", let="random X")
    assert [checked.status for checked in ax.check_derivation(paper, jobs=1).lemmas.values()] == ["refuted", "proved"]


class TestCiting:
    def run(self, paper):
        return ax.check_derivation(paper, jobs=1).lemmas

    def test_a_proved_lemma_joins_the_certificate_at_other_values(self):
        paper = ax.Derivation("paper")
        paper.define("h(u)", "(1 + u)*log(1 + u) - u")
        scalar = paper.claim("scalar", "h(u) >= u**2/(2 + 2*u/3)", where="u >= 0")
        paper.claim(
            "mean", "h(E(X)) >= E(X)**2/(2 + 2*E(X)/3)", let="random X", where="0 <= X <= 1", proof=f"by {scalar}"
        )
        mean = self.run(paper)["mean"]
        assert (mean.overall, mean.uses) == ("proved", ("scalar",))
        assert "lemma scalar" in mean.result.explain()

    def test_a_lemma_that_says_the_same_is_named_and_not_proved_again(self):
        paper, stated = ax.Derivation("paper"), {"let": "random X", "where": "X >= 0, Integrable(X)"}
        paper.claim("first", "P(X >= 2) <= E(X)/2", proof="by markov", **stated)
        paper.claim("second", "P(X >= 2) <= E(X)/2", proof="by `first`", **stated)
        assert "The claim follows from lemma first." in self.run(paper)["second"].result.explain()

    def test_a_refuted_lemma_leaves_one_that_cites_it_not_established(self):
        paper = ax.Derivation("paper")
        paper.claim("wrong", "pi < 3")
        paper.claim("later", "E(X) < 3", let="random X", where="0 <= X <= pi", proof="by `wrong`")
        later = self.run(paper)["later"]
        assert (later.status, later.overall) == ("undecided", "not-established")

    def test_an_assumption_gives_its_part_about_numbers(self):
        paper = ax.Derivation("paper")
        paper.assume("both", "Cited.", source="a book", statement="X <= a and a <= 1/2", let="random X")
        paper.claim("later", "a + 1 < 2", let="random X", proof="by `both`")
        assert self.run(paper)["later"].status == "proved"

    def test_one_name_for_two_things_gets_no_verdict(self):
        paper = ax.Derivation("paper")
        paper.assume("small", "Cited.", source="a book", statement="E(X) <= 1", let="random X")
        paper.claim("later", "X <= 1", let="random Y", proof="by `small`")
        assert self.run(paper)["later"].status == "undecided"

    def test_a_statement_is_shown_without_the_names_of_its_proof(self):
        paper = ax.Derivation("paper")
        proof = "let p = exp(-x)\nE(X) <= 2*p"
        paper.claim("first", "E(X) <= 2*exp(-x)", let="random X", where="0 <= X <= exp(-x)", proof=proof)
        assert "p" not in self.run(paper)["first"].shown.conclusion.free

    def test_an_assumption_becomes_a_condition_of_all_that_rests_on_it(self):
        paper = ax.Derivation("paper")
        paper.assume("small", "Cited.", source="a book", statement="E(X) <= 1/3", let="random X")
        tail = paper.claim("tail", "P(X >= 1) <= 1/3", let="random X", where="X >= 0", proof="by `small`, markov")
        paper.claim("later", f"P(X >= 2) <= {tail}", let="random X", where="X >= 0", proof=f"by {tail}")
        later = self.run(paper)["later"]
        assert (later.status, later.overall) == ("proved", "assumed")
        assert "E(X) <= 1/3" in repr(ax.verify(later.result.certificate)[0])

    def test_an_assumption_says_nothing_of_other_symbols(self):
        paper = ax.Derivation("paper")
        paper.assume("small", "Cited.", source="a book", statement="E(X) <= 1/3", let="random X")
        paper.claim("other", "E(Y) <= 1/3", let="random X, Y", where="Integrable(Y)", proof="by `small`")
        assert self.run(paper)["other"].status == "refuted"

    def test_a_lemma_is_not_used_outside_its_conditions(self):
        paper = ax.Derivation("paper")
        paper.claim("positive", "x**3 >= 0", where="x >= 0")
        paper.claim("any", "y**3 >= 0", proof="by `positive`(x = y)")
        assert self.run(paper)["any"].status == "refuted"


@pytest.mark.parametrize(
    ("claim", "let", "where", "shown"),
    [
        ("Implies(X >= 1, X <= 0)", "random X", None, "refuted: let random X; Implies(X >= 1, X <= 0)"),
        ("Implies(x > 0, f(x) <= 0)", "function f(x); for x", None, "ForAll(f(x) <= 0, x, x > 0)"),
        (
            "E(X(1)*X(2)) == E(X(1))*E(X(2))",
            "random X(i); for i from 2 to n",
            "Independent(X(i))",
            "IndependentOver(X(i), (i, 2, n))",
        ),
    ],
)
def test_a_verdict_shows_which_condition_holds_where(claim, let, where, shown):
    assert shown in repr(ax.check(claim, let=let, where=where))
