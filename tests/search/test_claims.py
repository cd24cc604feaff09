"""`check` on claims from information theory, concentration, optimisation and the analysis of algorithms.

The truth of each claim in claims.jsonl is model-labelled. One marked `open` is beyond the search, and is left to the
benchmark, since a search that fails takes seconds.
"""

import json
from pathlib import Path

import mpmath
import pytest
import sympy
from flint import fmpq

import asymptotix as ax
from asymptotix.search.refutation import numerics
from asymptotix.trusted.analysis.language import parser
from asymptotix.trusted.language.terms import symbol

CLAIMS = [json.loads(line) for line in Path(__file__).with_name("claims.jsonl").read_bytes().splitlines()]
PATIENCE = 300


def replayed(result, tmp_path):
    result.save_certificate(tmp_path / "proof.json")
    (again,) = ax.verify(tmp_path / "proof.json")
    return again


@pytest.mark.parametrize("claim", [c for c in CLAIMS if not c.get("open")], ids=lambda claim: claim["statement"])
def test_a_claim_is_settled_rightly_and_its_certificate_replays(claim, tmp_path):
    verdict = ax.check(claim["statement"], where=claim.get("where", ""), limit=claim.get("limit"), timeout=PATIENCE)
    assert verdict.status == ("proved" if claim["truth"] else "refuted"), verdict.explain()
    assert repr(replayed(verdict, tmp_path)) == repr(verdict)


@pytest.mark.parametrize(
    ("statement", "where"),
    [
        ("x >= 0", "sqrt(x*sqrt(y**2 - 2)) <= 1"),
        ("Limit(besselj(x, 0), x, 0) == 1", ""),
        ("x != 0", "sinc(x) > 1/2"),
        ("y > 0", "y == uppergamma(a, x)"),
        ("Derivative(Abs(1 + I*x), x) == I", "x == 0"),
        ("sqrt(exp(I*x)) == exp(I*x/2)", "exp(I*x) >= 0"),
        ("exp(-x)*sin(1000*pi*x)/log(x)**6 < 1.21", "x >= 2"),
        ("Integral(exp(-30*x)/log(log(x))**110, (x, 3999/1000, oo)) < 1/10", ""),
        ("Integral(1/x, (x, 1, oo)) < oo", ""),
        ("a <= c", "a <= b, c <= b"),
        ("a < c", "a <= b <= c"),
        ("a <= c", "a <= b, 2*b <= c"),
        ("xlogy(p, p - 1/2) <= 1", "0 <= p <= 1"),
        ("Integral(exp(-t**3)/t, (t, 0, x)) >= 0", "x >= 0"),
    ],
)
def test_a_trap_is_not_proved(statement, where):
    assert ax.check(statement, where=where, timeout=PATIENCE).status != "proved"


@pytest.mark.parametrize(
    "statement",
    [
        "Integral(exp(-30*x)/log(log(x))**110, (x, 3999/1000, oo)) > 1/10",
        "Integral(1/x, (x, 1, oo)) > -oo",
        "Integral(-1/x, (x, 1, oo)) < oo",
    ],
)
def test_a_trap_is_not_refuted(statement):
    assert ax.check(statement, timeout=PATIENCE).status != "refuted"


@pytest.mark.parametrize(
    ("statement", "where", "point"),
    [
        ("exp(x) > 1 + x", "", {"x": 0}),
        ("sin(x) < 1", "0 < x < 2", {"x": sympy.pi / 2}),
        ("(x**2 - 2)**2 > 0", "x > 0", {"x": sympy.sqrt(2)}),
        ("log(x) < x/E", "x > 0", {"x": sympy.E}),
        ("2**n >= n**2", "n in Integers, n >= 0", {"n": 3}),
        ("log(x) <= x", "x >= 0", {"x": 0}),
    ],
)
def test_the_only_counterexample_is_found_exactly(statement, where, point):
    assert ax.check(statement, where=where).counterexample == point


def test_a_counterexample_may_lie_beyond_floating_point():
    assert ax.check("x**(1/1000) < log(x)", where="x >= 3").counterexample["x"] > 10**3900


def test_an_undefined_side_names_the_condition_to_add():
    assert "add the condition x - 1 >= 0" in ax.check("sqrt(x - 1) >= 0").explain()


def test_a_claim_beyond_reach_names_what_resisted():
    verdict = ax.check("Integral(log(1 + x)/(1 + x**2), (x, 0, 1)) == pi*log(2)/8")
    assert (verdict.status, verdict.certificate) == ("tested", None)
    assert "no rule evaluates Integral(log(1 + x)/(1 + x**2), (x, 0, 1))" in verdict.explain()


def test_an_inequality_between_complex_numbers_is_not_tested():
    assert ax.check("I*x <= 3", where="x >= 1").status == "undecided"


def test_many_boxes_are_one_sentence():
    explanation = ax.check("sin(30*x) + cos(60*x) + x/100 < 1.3", where="0 <= x <= 10").explain()
    assert "Cut the range into" in explanation
    assert len(explanation.splitlines()) == 2


def test_a_proof_shows_no_traces_of_substitution():
    explanation = ax.check("Abs(log(1 + exp(-x)) - log(1 + exp(-y))) <= x - y", where="x >= y >= 0").explain()
    assert explanation.startswith("proved")
    assert "exp(0)" not in explanation
    assert "0*" not in explanation


@pytest.mark.parametrize(
    ("statement", "where", "hint", "rule"),
    [
        ("log(1 + x) >= x/(1 + x)", "x > -1", "split x < 7", "cases"),
        ("log(x) <= x**2/2", "x > 0", "substitute x = exp(t)", "instance"),
        ("log(x) <= x**2", "x > 0", "use log(x) <= x - 1", "using"),
        ("atan(x) <= sinh(x)", "x >= 0", "through x", "through"),
        ("atan(x) >= x - x**3/3", "x >= 0", "differentiate x", "monotone"),
        ("3**n > n**2", "n in Integers, n >= 2", "induct n", "induction"),
    ],
)
def test_a_hint_shapes_the_proof(statement, where, hint, rule, tmp_path):
    verdict = ax.check(statement, where=where, hints=hint)
    assert replayed(verdict, tmp_path).status == "proved"
    assert rule in [step["rule"] for step in verdict.certificate["steps"]]


def test_a_false_hint_proves_nothing():
    assert ax.check("atan(x) <= x/2", where="x >= 0", hints="use x <= 0").status == "refuted"
    verdict = ax.check("atan(x) >= x - x**3/3", where="x >= 0", hints="use x <= 0")
    assert verdict.status == "tested"
    assert "after the hint 'use x <= 0'" in verdict.explain()


@pytest.mark.parametrize("hint", ["guess", "induct n + 1", "substitute x < 1", "split", 3])
def test_a_malformed_hint_is_bad_input(hint):
    with pytest.raises(ax.InputError):
        ax.check("x**2 >= 0", hints=[hint])


def test_hints_reach_the_command_line_and_derivations(cli, script):
    claim, where, hints = "x**y + y**x > 1", "x > 0, y > 0", ["split x < 1", "split y < 1"]
    assert cli("check", claim, "--where", where, "--hint", hints[0], "--hint", hints[1]).status == 0
    assert cli("check", script(f"paper.claim('one', {claim!r}, where={where!r}, hints={hints!r})")).status == 0


@pytest.mark.parametrize(
    ("statement", "where", "best", "is_least"),
    [
        ("log(x) <= c*x", "x > 0", 1 / sympy.E, True),
        ("sin(x) >= c*x", "0 <= x <= pi/2", 2 / sympy.pi, False),
        ("log(cosh(x)) <= c*x**2", "", sympy.Rational(1, 2), True),
        ("atan(x) <= c", "", sympy.pi / 2, True),
    ],
)
def test_a_best_constant_has_its_closed_form(statement, where, best, is_least, tmp_path):
    found = ax.best_constant(statement, "c", where=where)
    assert (found.expr, found.lower, found.upper, found.is_least) == (best, best, best, is_least)
    assert replayed(found, tmp_path).status == "proved"


def test_a_best_constant_with_no_closed_form_is_enclosed():
    found = ax.best_constant("log(1 + x) <= c*sqrt(x)", "c", where="x > 0")
    x = sympy.Symbol("x")
    ratio = sympy.log(1 + x) / sympy.sqrt(x)
    peak = ratio.subs(x, sympy.nsolve(ratio.diff(x), x, 4, prec=30))
    assert found.expr is None
    assert found.lower < peak < found.upper == found.valid < found.lower + 1e-10


def test_no_constant_may_work():
    with pytest.raises(ax.NoAnswer, match="no value of c works"):
        ax.best_constant("exp(x) <= c*x", "c", where="x > 0")


def test_an_expansion_with_periodic_terms_finishes():
    found = ax.expand("Sum(1 - exp(-x/2**k), (k, 0, oo))", limit="x -> oo", order="1/x")
    assert found.expr.has(sympy.Sum)


def test_a_numerical_value_that_is_not_finite_is_not_taken_for_zero():
    for value in (mpmath.inf, mpmath.nan, mpmath.mpc(1, mpmath.ninf)):
        with pytest.raises(ax.NoAnswer):
            numerics._to_ball(value)


def test_a_coefficient_is_computed_under_a_negative_power_of_a_negative_base():
    function = parser("(z - 2)**(-2)").whole_term()
    assert numerics._coefficient(function, symbol("z"), 3, {}).contains(fmpq(1, 8))
