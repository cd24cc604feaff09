"""The logistic paper's derivation: its findings, and false twins of its general steps."""

import json
import runpy
from collections import Counter
from importlib import import_module

import pytest

import asymptotix as ax


@pytest.fixture(scope="module")
def claims(report):
    return {claim["id"]: claim for claim in json.loads((report / "logistic-regret.json").read_bytes())["claims"]}


@pytest.fixture
def section(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "derivations")
    return lambda name: import_module(f"logistic_sections.{name}")


def ancestors(claims, id):
    return {found for used in claims[id]["uses"] for found in (used, *ancestors(claims, used))}


def test_every_statement_is_settled_or_cited_and_the_evaluators_agree(claims):
    counts = Counter(claim["status"] for claim in claims.values())
    assert set(counts) == {"proved", "refuted", "assumed"}
    assert counts["proved"] >= 90 and counts["refuted"] >= 20
    agreements = [claim["evaluator_agrees"] for claim in claims.values() if claim.get("evaluator")]
    assert len(agreements) >= 7 and all(agreements)


def test_the_papers_values_are_found(claims):
    assert claims["I-transform"]["scope"] == claims["J-transform"]["scope"] == "for 0 < re(s) < 1"
    assert "zeta(3)*xi**2/8" in claims["h-expansion"]["statement"]
    assert "pi/sqrt(pi**2 - 6)" in claims["series-below"]["statement"]
    assert claims["I-expansion"]["evaluator"].endswith("mean_softplus")
    assert "pi**4*epsilon**2/(72*u*zeta(3))" in claims["leading-tail-tilt"]["statement"]


def test_the_main_fault_undermines_the_upper_bounds_and_nothing_else(claims):
    assert claims["loss-constant-printed"]["status"] == claims["series-bounded-corrected"]["status"] == "refuted"
    assert {"series-bounded-corrected", "loss-constant-printed", "lemma-7-I"} <= ancestors(claims, "theorem-5-upper")
    undermined = {id for id, claim in claims.items() if claim["overall"] == "not-established"}
    assert undermined == {"short-weights", "theorem-5-upper", "theorem-6-upper", "theorem-1"}


def test_only_the_refutation_of_lemma_18_is_conditional(claims):
    conditional = {id: claim["conditional_on"] for id, claim in claims.items() if claim["conditional_on"]}
    assert conditional == {"lemma-18-printed": ["shtarkov", "isotonic-regret"]}


def test_the_upper_bound_cites_the_broken_step_in_its_proof(report):
    tex = (report / "logistic-regret.tex").read_text(encoding="utf-8")
    (entry,) = (entry for entry in tex.split(r"\lemmahead") if r"\textbf{\textsf{theorem-5-upper}}" in entry)
    assert "short-weights" in entry[entry.index(r"\begin{enumerate}") :]
    assert r"\status{proved}" not in entry


def test_the_general_steps_rest_on_nothing_cited(claims):
    steps = "lemma-3-chernoff", "lemma-8", "lemma-9", "lemma-10", "lemma-12", "lemma-13", "cover-sum", "regret-floor"
    steps += "mgf-every-tilt", "same-chamber", "typical-regret", "binomial-mode"
    assert {claims[id]["overall"] for id in steps} == {"proved"}


def test_lemmas_10_and_12_are_about_the_papers_own_integrals(claims):
    assert {"J-bound", "levy-transform", "levy-moment"} <= set(claims["lemma-10"]["uses"])
    assert "cos(t)**(d - 1)" in claims["lemma-10"]["where"]
    assert "cos(t)**(d - 1)" in claims["lemma-12"]["statement"]


def test_the_calculations_in_the_papers_arguments_are_checked(claims):
    steps = "lemma-3", "lemma-4", "inequality-7", "crude-bound", "middle-weights", "long-weights", "theorem-5-upper"
    assert {claims[id]["status"] for id in (*steps, "theorem-6-lower", "theorem-6-upper")} == {"proved"}


@pytest.mark.parametrize(
    ("repair", "cited"),
    [
        ("repaired-upper", {"cutting"}),
        ("repaired-mean", {"shells", "shtarkov", "lemma-2", "density"}),
        ("repaired-lower", {"packing-sum", "shtarkov", "lemma-2", "parted-pairs", "density"}),
    ],
)
def test_a_repair_cites_only_what_the_summary_says(claims, repair, cited):
    assert claims[repair]["status"] == "proved"
    assert {id for id in ancestors(claims, repair) if claims[id]["status"] != "proved"} == cited


LEMMA_3, LEMMA_8, LEMMA_13 = ("nets", "LEMMA_3"), ("concentration", "LEMMA_8"), ("concentration", "LEMMA_13")
CELL, FLOOR = ("cells", "CELL"), ("repairs", "FLOOR")
TWINS = [
    (LEMMA_13, "where", "Independent(X(i)), ", ""),
    (LEMMA_13, "where", "X(i) == 0 or X(i) == 1", "X(i) >= 0"),
    (LEMMA_13, "statement", "S >= s", "S <= s"),
    (LEMMA_13, "statement", "E*mu/s", "mu/(2*s)"),
    (LEMMA_3, "where", "Independent(X(i)), ", ""),
    (LEMMA_3, "statement", "S >= log(T)", "S <= log(T)"),
    (LEMMA_3, "statement", "exp(g*c)", "1"),
    (LEMMA_8, "where", "Independent(X(i)), ", ""),
    (LEMMA_8, "where", "0 <= X(i) <= b", "X(i) <= b"),
    (LEMMA_8, "statement", ">= epsilon*T*m", "<= epsilon*T*m"),
    (LEMMA_8, "statement", "epsilon**2/(3*b)", "3*epsilon/b"),
]
REPAIR_TWINS = [
    (CELL, "where", "Independent(Y(i)), ", ""),
    (CELL, "statement", "exp(Sum(b(i) - a(i), i))", "exp(Sum(b(i) - a(i), i)/2)"),
    (FLOOR, "statement", "(1 - q)*log(N)", "log(N)"),
]


def twin_of(section, lemma, part, old, new):
    twin = dict(getattr(section(lemma[0]), lemma[1]))
    assert twin[part].count(old) == 1
    return twin | {part: twin[part].replace(old, new)}


@pytest.mark.parametrize(("lemma", "part", "old", "new"), TWINS)
def test_a_false_twin_is_not_proved(section, lemma, part, old, new):
    twin = twin_of(section, lemma, part, old, new)
    assert ax.check(twin.pop("statement"), **twin, timeout=4).status != "proved"


@pytest.mark.parametrize(("lemma", "part", "old", "new"), REPAIR_TWINS)
def test_a_false_twin_of_a_repair_is_refuted(section, lemma, part, old, new):
    twin = twin_of(section, lemma, part, old, new)
    assert ax.check(twin["statement"], where=twin["where"], let=twin["let"]).status == "refuted"


CHANGES = {
    "lemma-7-J": ("J(w) == 1/(s_d*w)", "J(w) == 1.001/(s_d*w)", {"lemma-7-ratio"}),
    "residue-sign": ("-pi**2/(12*s_d)", "-pi**2/(6*s_d)", {"I-expansion", "lemma-7-I", "lemma-7-ratio"}),
    "lemma-11": ("1 - log(2)/(s_d*w)", "1 - log(3)/(s_d*w)", set()),
    "lemma-12-diagonal": ("Q(w, w) == log(2)/(s_d*w)", "Q(w, w) == log(2)/(2*s_d*w)", {"lemma-12"}),
    "lemma-12-shift": ("== Abs(v - w)*s_d", "== Abs(v - w)*s_d/2", {"lemma-12"}),
}


def test_a_changed_constant_is_refuted_and_undermines_what_rests_on_it(section, root, tmp_path):
    text = (root / "derivations/logistic_sections/means.py").read_text(encoding="utf-8")
    for old, new, _ in CHANGES.values():
        assert text.count(old) == 1
        text = text.replace(old, new)
    (tmp_path / "changed.py").write_text(text, encoding="utf-8")
    paper = ax.Derivation("changed")
    section("sphere").state(paper)
    runpy.run_path(str(tmp_path / "changed.py"))["state"](paper)
    lemmas = ax.check_derivation(paper).lemmas
    unexpected = {id: found.status for id, found in lemmas.items() if found.status is not found.lemma.expect}
    assert {id: status for id, status in unexpected.items() if id != "lemma-12"} == dict.fromkeys(CHANGES, "refuted")
    undermined = {id for id, found in lemmas.items() if found.overall == "not-established"}
    assert undermined == set().union(*(users for _, _, users in CHANGES.values()))


def test_only_the_conditions_of_lemma_10_lack_a_finite_instance(report):
    """They ask for the Lévy law and the paper's weight, which no finite space carries."""
    tex = (report / "logistic-regret.tex").read_text(encoding="utf-8")
    (entry,) = (entry for entry in tex.split(r"\lemmahead") if "No instance" in entry)
    assert r"\textbf{\textsf{lemma-10}}" in entry
