"""The derivation of the margin bound: its findings, and false twins of its general steps."""

from fractions import Fraction
from math import comb

import pytest

import asymptotix as ax
from asymptotix import margin

DRAWS = "for j from 1 to k; random Y(j); G = Sum(Y(j), j)/k"
HOEFFDING = ["Independent(Y(j))", "-1 <= Y(j) <= 1", "E(Y(j)) <= 0", "k >= 1", "0 <= s < 1"]


@pytest.fixture(scope="session")
def run(checked_paper):
    return checked_paper("margin-bound")


def having(run, status):
    return {id for id, checked in run.lemmas.items() if checked.status == status}


def test_statuses_and_links_are_as_expected(run):
    assert run.is_as_expected
    assert len(having(run, "proved")) >= 12
    assert having(run, "refuted") == {"fixed-g-reconstructed"}
    assert sum(checked.comparison is not None for checked in run.lemmas.values()) >= 2


def test_the_theorem_rests_only_on_lecture_19(run):
    assert having(run, "assumed") == {"lecture-19"}
    theorem = run.lemmas["theorem"]
    assert (theorem.status, theorem.overall, len(theorem.unproved)) == ("proved", "assumed", 2)
    assert "A finite instance meets the conditions" in theorem.result.explain()
    for id in ("upper-tail", "eq-1", "sample-version", "substitution", "remark"):
        assert run.lemmas[id].overall == "proved"


def test_the_hoeffding_step_goes_through_the_relative_entropy(run):
    assert set(run.lemmas["upper-tail"].uses) == {"relative-entropy", "pinsker-step"}
    assert ax.verify(run.lemmas["upper-tail"].result.certificate)


@pytest.mark.parametrize(
    ("statement", "dropped", "narrowed"),
    [
        ("P(G >= s) <= exp(-k*s**2/2)", "Independent(Y(j))", ["k == 2", "s == 9/10"]),
        ("P(G >= s) <= exp(-k*s**2/2)", "E(Y(j)) <= 0", []),
        ("P(G <= s) <= exp(-k*s**2/2)", "", []),
        ("P(G >= s) >= exp(-k*s**2/2)", "", []),
        ("P(G >= s) <= exp(-k*s**2)", "", ["k == 1", "s == 9/10"]),
    ],
)
def test_false_twins_of_the_hoeffding_step_are_refuted(statement, dropped, narrowed):
    where = [condition for condition in HOEFFDING if condition != dropped] + narrowed
    assert ax.check(statement, let=DRAWS, where=where, timeout=20).status == "refuted"


@pytest.mark.parametrize("dropped", ["Independent(Y(j))", "-1 <= Y(j) <= 1"])
def test_the_outline_of_the_hoeffding_step_needs_each_condition(dropped):
    outline = """let Z(j) = (Y(j) + 1)/2
    P(G >= s) == P(Sum(Z(j), j) >= k*(1 + s)/2)
    by relative_entropy(X = Z, n = k, p = (1 + s)/2, q = 1/2), pinsker(p = (1 + s)/2, q = 1/2)"""
    where = [condition for condition in HOEFFDING if condition != dropped]
    assert ax.check("P(G >= s) <= exp(-k*s**2/2)", let=DRAWS, where=where, proof=outline, timeout=5).status != "proved"


@pytest.mark.parametrize(
    ("statement", "where"),
    [
        ("p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) >= 2.001*(p - q)**2", "1/2 < p < 0.51, q == 1/2"),
        ("(e + sqrt(y + e**2))**2 <= y + 1000*e**2", "y >= 0, e >= 0"),
        ("x <= (e/3 + sqrt(y + e**2/9))**2", "x - y <= e*sqrt(x), x >= 0, y >= 0, e >= 0"),
    ],
)
def test_tighter_constants_are_refuted(statement, where):
    assert ax.check(statement, where=where).status == "refuted"


@pytest.mark.parametrize("k", [1, 5, 20, 50])
@pytest.mark.parametrize("s", ["0", "0.1", "0.2", "0.55", "1"])
def test_tie_tail_counts_the_signs(k, s):
    count = sum(comb(k, heads) for heads in range(k + 1) if Fraction(2 * heads - k, k) >= Fraction(s))
    assert margin.tie_tail(k, float(s)) == pytest.approx(count / 2**k, rel=1e-12)
