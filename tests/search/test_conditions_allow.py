"""A general claim is proved with an instance of its conditions, or says that it has none; contradictions are errors."""

import json

import pytest

import asymptotix as ax

RANDOM, FUNCTION = "random X, Y", "function f(x)"


@pytest.mark.parametrize(
    ("statement", "let", "where"),
    [
        ("P(X >= 5) == 1", RANDOM, "Follows(X, Poisson(3)), X >= 5"),
        ("E(X) <= B", RANDOM, "Follows(X, Gaussian(0, 1)), Abs(X) <= B"),
        ("P(X > 0) == 1", RANDOM, "Follows(X, Gaussian(3, 1)), X > 0"),
        ("P(X <= 1/2) == 1", RANDOM, "Follows(X, Uniform(0, 1)), X <= 1/2"),
        ("P(X == 1) == 1", RANDOM, "Follows(X, Bernoulli(1/2)), X == 1"),
        ("E(X) == 1", RANDOM, "Follows(X, Gaussian(0, 1)), E(X) == 1"),
        ("E(X) == 1", RANDOM, "Follows(X, Poisson(1)), Follows(X, Bernoulli(1/2))"),
        ("E(X) == 0", RANDOM, "Follows(X, Gaussian(0, 1)), Independent(X, X)"),
        ("Var(c) == 0", "real c", "Follows(c, Gaussian(0, 1))"),
        ("E(X) > 0", RANDOM, "X > 0, X < 0, Integrable(X)"),
        ("E(X) > 1", RANDOM, "E(X) > 1, X <= 1"),
        ("P(A) > 1", "event A", "P(A) > 1"),
        ("f(0) > f(0)", FUNCTION, "Increasing(f), Decreasing(f), f(1) > f(0)"),
        ("f(1) > f(0)", FUNCTION, "Lipschitz(f, 1), f(1) - f(0) > 2"),
        ("f(0) > 1", FUNCTION, "Bounded(f, 1), f(0) > 2"),
        ("f(2) > 0", FUNCTION, "ForAll(f(x) > 0, x), ForAll(f(x) < 0, x)"),
        ("f(0) + f(2) > 2*f(1)", FUNCTION, "Concave(f), f(0) + f(2) > 2*f(1)"),
        ("f(x) <= f(0) + G*norm(x)", "vector x; function f(x)", "StronglyConvex(f, m), m > 0, Lipschitz(f, G)"),
        ("a(1) > 0", "for i from 1 to n; function a(i)", "n >= 1, a(i) > 0, a(i) < 0"),
    ],
)
def test_conditions_that_contradict_one_another_are_an_error(statement, let, where):
    with pytest.raises(ax.InputError, match="the conditions allow no"):
        ax.check(statement, let=let, where=where)


@pytest.mark.parametrize(
    ("statement", "let", "where"),
    [
        ("Var(X) == 1", RANDOM, "Follows(X, Gaussian(0, 1))"),
        ("E(X) == m", RANDOM, "Follows(X, Poisson(m)), m > 2"),
        ("P(X >= 0) == 1", RANDOM, "Follows(X, Exponential(r)), X >= 0"),
        ("E(X*Y) == p/2", RANDOM, "Follows(X, Bernoulli(p)), Follows(Y, Uniform(0, 1)), Independent(X, Y)"),
        ("mu >= 0", RANDOM, "Follows(X, Poisson(2)), mu == E(X)"),
        ("Y >= 1", RANDOM, "Follows(X, Poisson(2)), Y == X + 1"),
        ("X(i) >= 0", "for i from 1 to n; random X(i)", "Follows(X(i), Bernoulli(p)), Independent(X(i)), n >= 2"),
        ("norm(x) >= 0", "vector x; set K", "Compact(K), Convex(K), x in K"),
        ("x**2 >= 0", "real set A", "Compact(A), x in A, x > 1"),
    ],
)
def test_an_instance_is_found_under_laws_and_compact_sets(statement, let, where):
    verdict = ax.check(statement, let=let, where=where)
    assert verdict and not verdict.outcome.lacks_instance
    assert str(ax.verify(verdict.certificate)[0]) == str(verdict)


def test_a_compact_set_can_be_part_of_a_counterexample():
    assert ax.check("norm(x) <= 1/2", let="vector x; set K", where="Compact(K), x in K").status == "refuted"


def test_every_view_says_when_no_instance_was_found(cli, script):
    claim = {"let": RANDOM, "where": "Follows(X + Y, Gaussian(0, 1))"}
    verdict = ax.check("E(X + Y) == 0", **claim)
    views = [str(verdict), verdict.explain(), verdict._repr_html_(), verdict._repr_latex_()]
    path = script(f"paper.claim('mean', 'E(X + Y) == 0', **{claim!r})")
    assert cli("report", path, "--out", "out").status == 0
    views += [(path.parent / "out" / f"paper.{suffix}").read_text(encoding="utf-8") for suffix in ("tex", "html")]
    views += [cli("verify", "out/paper.json").out, cli("check", path).out]
    assert verdict and all("no instance of the conditions was found" in view.lower() for view in views)
    assert json.loads(cli("check", path, "--json").out)["claims"][0]["instance_found"] is False
