"""The derivation of the talk on fast rates: its findings, its map, and false twins of its general steps."""

import math
from dataclasses import replace

import pytest
import sympy
from matplotlib.patches import FancyArrowPatch

import asymptotix as ax
from asymptotix.rates import trials
from asymptotix.results.verdicts import Status

CENTRAL = "E(exp(-eta*Delta)) <= 1"
BOUNDED = "-1 <= Delta <= 1, eta > 0"


@pytest.fixture(scope="session")
def run(checked_paper):
    return checked_paper("fast-rates")


def having(run, status):
    return {id for id, checked in run.lemmas.items() if checked.status == status}


def drawn(run):
    """The map's labels, and how many of its arrows are dashed."""
    (axes,) = run.derivation.figures["map"].draw(run=run).axes
    arrows = [patch for patch in axes.patches if isinstance(patch, FancyArrowPatch)]
    return [text.get_text() for text in axes.texts], sum(arrow.get_linestyle() == "--" for arrow in arrows)


def test_statuses_and_links_are_as_expected(run):
    assert run.is_as_expected
    assert len(having(run, "proved")) >= 20
    assert sum(checked.comparison is not None for checked in run.lemmas.values()) >= 4


def test_each_erratum_has_a_proved_correction(run):
    corrections = {run.lemmas[id].lemma.corrected_by for id in having(run, "refuted") - {"printed-weight-rate"}}
    assert corrections == {"experts-constant", "hinge-loss", "penalty-weight", "bernstein-to-margin"}
    assert all(run.lemmas[id].overall == "proved" for id in (*corrections, "erm-rate"))


@pytest.mark.parametrize(
    ("id", "expected"),
    [
        ("squared-eta", "1/(8*B**2)"),
        ("logistic-eta", "exp(-r)"),
        ("hinge-ratio", "2*lambda_max/m"),
        ("hinge-example", "10/3"),
        ("risk-exponent", "1/(2 - beta)"),
        ("regret-exponent", "(1 - beta)/(2 - beta)"),
        ("margin-exponent", "(1 + alpha)/(2 + alpha)"),
    ],
)
def test_constants_are_derived(run, id, expected):
    found = run.lemmas[id].result.expr
    assert sympy.simplify(found - sympy.sympify(expected, {s.name: s for s in found.free_symbols})) == 0


def test_the_map_has_the_lemmas_constants_and_one_cited_arrow(run):
    labels, dashed = drawn(run)
    assert (dashed, labels.count("cited")) == (1, 1)
    assert any(label.startswith("$\\eta \\leq") and "8" in label for label in labels)


def test_only_citations_are_assumed(run):
    assert (run.lemmas["central-to-stochastic"].status, run.lemmas["mean-regret"].overall) == ("proved", "proved")
    assert {id for id, checked in run.lemmas.items() if checked.overall == "assumed"} - having(run, "assumed") == {
        "central-to-stochastic"
    }


def test_the_map_loses_an_arrow_whose_lemma_fails(run):
    failed = replace(run.lemmas["central-to-bernstein"], status=Status.TESTED, overall=Status.TESTED)
    labels, dashed = drawn(replace(run, lemmas=run.lemmas | {"central-to-bernstein": failed}))
    assert (dashed, labels.count("tested")) == (2, 1)


@pytest.mark.parametrize(
    ("statement", "let", "where"),
    [
        ("E(Delta**2) <= E(Delta)/eta", "random Delta", f"{BOUNDED}, {CENTRAL}"),
        ("E(Delta**2) <= (2/eta + 1)*E(Delta)", "random Delta", f"eta > 0, Integrable(Delta**2), {CENTRAL}"),
        (CENTRAL, "random Delta", f"{BOUNDED}, B > 0, E(Delta**2) <= B*E(Delta), eta == 6/B"),
        ("E(q/p) <= 1", "random p, q", "1/4 <= p <= 2, 1/4 <= q <= 2, E(-log(p)) <= E(-log(q))"),
        ("u*P(A) <= E(2*g*Indicator(A))", "random g; event A", "0 <= g <= 1/2, u > 0"),
    ],
)
def test_false_twins_are_not_proved(statement, let, where):
    assert ax.check(statement, let=let, where=where, timeout=5).status != "proved"


def test_trials_agree_with_their_closed_forms():
    assert trials.coin_constant(0.7, 2) == pytest.approx(2 / math.tanh(0.7))
    assert trials.printed_hinge_constant(-1) == pytest.approx(10)
    assert trials.printed_weight_risk(100) == pytest.approx((1 - math.exp(-5)) / 4)
