"""Orders of growth in several parameters. The statuses in orders.jsonl are model-labelled."""

import json
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
import sympy

import asymptotix as ax
from asymptotix.derivation.checking import check_lemma
from asymptotix.derivation.resolution import Resolver

CASES = [json.loads(line) for line in Path(__file__).with_name("orders.jsonl").read_text().splitlines()]
BANDIT = (
    "d >= 1, n >= 1, D >= 2, m == 1/((n + 1)*D**2), 0 <= beta <= C1*d**4*log(n*d/m), C1 > 0, "
    "0 <= R <= 4 + sqrt(beta*d*n*log(3*n**2*Max(1, sqrt(2*beta))*D))"
)
REGRET = "d**(5/2)*sqrt(n)*log(n*D)"


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['expr'][:30]} in {case['order'][:20]}")
def test_cases_from_learning_theory_and_algorithms(case):
    found = ax.big_o(case["expr"], case["order"], where=case["where"], depends_on=case["depends_on"], timeout=120)
    assert found.status == case["status"]
    assert not found or {str(name) for name in found.constant.free_symbols} <= set(case["depends_on"].split())


def test_the_bandit_regret_follows_from_its_parts_if_the_dimension_is_at_most_the_horizon():
    found = ax.big_o("R", REGRET, where=f"{BANDIT}, d <= n", depends_on="C1", timeout=120)
    assert found
    assert found.constant.subs("C1", 1) < 15


def test_without_that_condition_the_constant_hides_the_dimension():
    found = ax.big_o("R", REGRET, where=BANDIT, depends_on="C1", timeout=120)
    assert (found.status, found.hidden, found.constant) == ("refuted", ("d",), None)
    assert "would have to hide d:" in repr(found)


@pytest.mark.parametrize(
    ("expr", "order", "status"),
    [
        ("Sum(sqrt(d*log(T)/t), (t, 1, T))", "sqrt(d*T*log(T))", "proved"),
        ("Sum(sqrt(d*log(T)/t), (t, 1, T))", "sqrt(d*T)", "refuted"),
        ("d*Sum(1/sqrt(k), (k, 1, T)) + d", "d*sqrt(T)", "proved"),
        ("Sum(d*t, (t, 1, T))", "d*T", "refuted"),
        ("Sum(sqrt(t + d), (t, 1, T))", "d*T", "undecided"),  # false, though bounded wherever the sum is short
    ],
)
def test_a_sum_is_judged_by_its_growth(expr, order, status):
    assert ax.big_o(expr, order, where="d >= 1, T >= 2").status == status


def test_the_number_of_levels_with_its_real_constants():
    levels = "2 + ceiling(log(2**17*d**2*n**4/m)/log(1 + 1/(9*d)))"
    found = ax.big_o(levels, "d*log(n*d/m)", where="d >= 1, n >= 2, 0 < m <= 1")
    assert 140 / sympy.log(2) <= found.constant < 250  # there are 141 levels at d = 1, n = 2, m = 1


@pytest.mark.parametrize(
    ("expr", "order", "where"),
    [
        ("T**(d + 1)*log(T)**(2*d - 2) + T**(d - 1)", "T**(d + 1)*log(T)**(3*d - 3)", "T >= 3, d >= 1"),
        ("B*(N/(B*L))**((1 - b)/(2 - b))*L/N", "(B*L/N)**(1/(2 - b))", "B > 0, L > 0, N > 0, 0 <= b <= 1"),
        ("(4*L/N)**(1/(2 - b))", "sqrt(L/N)", "0 < L <= N, 0 <= b <= 1"),
        ("x", "a + b", "x >= 0, a >= 0, b >= 0, x <= a + sqrt(b*x)"),
        ("exp(-n*e**2)", "delta", "0 < delta < 1, e > 0, n >= log(1/delta)/e**2"),
        ("binomial(2*n, n)", "4**n/sqrt(n)", "n >= 1"),
        ("2**n", "factorial(n)", "n >= 1"),
        ("log(log(n*d))", "log(log(n))", "n >= 3, 1 <= d <= n"),
        ("n*sin(n) + cos(d)", "n", "n >= 1"),
        ("Min(a, b)", "a*b/(a + b)", "a > 0, b > 0"),
        ("sqrt(n + 1) - sqrt(n)", "1/sqrt(n)", "n >= 1"),
    ],
)
def test_a_proof_replays_and_holds_the_inequality_under_the_claims_own_conditions(expr, order, where):
    found = ax.big_o(expr, order, where=where)
    assert [verdict.claim for verdict in ax.verify(found.certificate)] == [found.claim]
    steps = [(step.hypotheses, step.statement) for step in found.outcome.steps]
    assert (found.where, found.claim.inequality(found.constant_term)) in steps


def test_a_refutation_replays_only_for_its_own_claim():
    found = ax.big_o("d*n", "n", where="d >= 1, n >= 1")
    assert found.path["d"].free_symbols and not found.path["n"].free_symbols
    assert ax.verify(found.certificate)[0].status == "refuted"
    forged = json.dumps(found.certificate).replace('"depends_on": []', '"depends_on": ["d"]')
    with pytest.raises(ax.CertificateError, match="may depend"):
        ax.verify(json.loads(forged))


@pytest.mark.parametrize(("expr", "order"), [("n*log(n) + n", "n*log(n)"), ("1/(n - 1)", "1"), ("n", "-n")])
def test_one_point_can_rule_out_every_constant(expr, order):
    found = ax.big_o(expr, order, where="n >= 1")
    assert (found.status, found.path, found.hidden) == ("refuted", {"n": 1}, ())


def test_a_quantity_with_no_lower_bound_is_not_small():
    assert ax.big_o("R", "sqrt(n)", where="n >= 1, R <= sqrt(n)").hidden == ("R",)


def test_a_true_claim_beyond_the_search_is_tested_with_the_reason():
    found = ax.big_o("1", "x**y + y**x", where="x > 0, y > 0")
    assert (found.status, found.constant) == ("tested", None)
    assert "no bound on 1 was found" in found.explain()


def test_a_path_that_no_rule_certifies_is_named():
    found = ax.big_o("n*sin(n)**2*frac(sqrt(2)*n)", "1", where="n >= 1, n in Integers")
    assert found.status == "undecided"
    assert "seems unbounded along n = t" in found.explain()


def test_monomials_compare_as_their_exponents_do():
    """Where 1 <= d <= n, d**a*n**b is bounded just if b <= 0 and a + b <= 0."""
    random = Random(5)
    for _ in range(12):
        a, b = (Fraction(random.randint(-6, 4), random.choice((1, 2, 3))) for _ in range(2))
        found = ax.big_o(f"7*d**({a})*n**({b})", "1", where="1 <= d <= n")
        assert (found.status, found.constant) == (("proved", 7) if max(b, a + b) <= 0 else ("refuted", None))


def test_sympy_objects_bring_their_assumptions():
    k, n = sympy.symbols("k n", positive=True, integer=True)
    assert ax.big_o(k * n + k, n, depends_on=[k]).bound == 2 * k * n


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"depends_on": "k"}, "depends_on names k"),
        ({"depends_on": ["n + 1"]}, "must be a symbol"),
        ({"where": "n > 1, n < 0"}, "allow no point"),
        ({"order": "oo"}, "must be finite"),
        ({"order": "n + O(1)"}, "one formula"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ax.InputError, match=message):
        ax.big_o(**{"expr": "n", "order": "n", "where": "n >= 1", **arguments})


def test_a_lemma_gives_its_explicit_bound_to_later_ones():
    paper = ax.Derivation("orders")
    cost = paper.big_o("cost", "d*n + d", "n", depends_on="d", where="d >= 1, n >= 1")
    paper.claim("use", f"{cost} == 2*d*n")
    hidden = paper.big_o("hidden", "d*n + d", "n", where="d >= 1, n >= 1", expect="refuted")
    paper.claim("misuse", f"{hidden} >= 0")
    resolver = Resolver(paper)
    statuses = [check_lemma(lemma, {}, resolver).status for lemma in paper.lemmas.values()]
    assert statuses == ["proved", "proved", "refuted", "undecided"]


def test_a_refutation_says_so_if_it_may_turn_on_the_sign_of_the_order():
    assert "with its sign" in ax.check("Abs(x) ≲ -x", where="0 < x < 1").outcome.account
    assert "with its sign" not in ax.check("x**2 ≲ x", where="x >= 1").outcome.account
