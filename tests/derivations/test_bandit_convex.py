"""The derivation of the bandit paper: its statuses, its findings, and false twins of its general steps."""

import copy

import numpy as np
import pytest

import asymptotix as ax
from asymptotix import geometry
from asymptotix.derivation.loading import load


@pytest.fixture(scope="session")
def stated(root):
    """The paper, and the arguments of the call that states each claim or assumption."""
    calls = {}

    def recording(method):
        def record(paper, id, text, **options):
            calls[id] = method, text, copy.copy(options)
            return method(paper, id, text, **options)

        return record

    with pytest.MonkeyPatch.context() as patch:
        for name in ("claim", "assume"):
            patch.setattr(ax.Derivation, name, recording(getattr(ax.Derivation, name)))
        (paper,) = load(root / "derivations" / "bandit_convex.py")
    return paper, calls


@pytest.fixture(scope="session")
def lemmas(checked_paper):
    return checked_paper("bandit-convex").lemmas


def test_every_status_is_as_expected(lemmas):
    assert {id: checked.surprise for id, checked in lemmas.items() if checked.surprise} == {}
    assert sum(checked.status == "proved" for checked in lemmas.values()) >= 35
    assert sum(bool(checked.comparison and checked.comparison.agrees) for checked in lemmas.values()) >= 11


def test_each_refutation_has_a_proved_correction(lemmas):
    mends = {checked.lemma.corrected_by for checked in lemmas.values() if checked.status == "refuted"}
    assert mends == {"lemma-5", "lemma-10-step", "eq-18-step"}
    assert {lemmas[id].overall for id in mends} == {"proved"}


def test_what_rests_on_geometry_says_so(lemmas):
    for id in ("lemma-4", "lemma-8", "lemma-10-chord", "remark-7-cube", "eq-12", "eq-15", "eq-18", "grid-size"):
        assert lemmas[id].overall == "proved", id
    for id in ("lemma-15", "remark-7", "lemma-6", "lemma-6-sharper", "theorem-3", "theorem-2", "theorem-1"):
        assert (lemmas[id].status, lemmas[id].overall) == ("proved", "assumed"), id
    for id in ("lemma-10", "lemma-11", "eq-8", "lowest-level", "theorem-3-step-1", "total-information"):
        assert (lemmas[id].status, lemmas[id].overall) == ("proved", "assumed"), id
    for id in ("lemma-9", "corollary-13", "lemma-14-maximum"):
        assert lemmas[id].status == "assumed", id
        assert lemmas[id].comparison.agrees, id


def test_the_sharper_lemma_6_is_nearly_attained(lemmas):
    row = lemmas["lemma-6-sharper"].comparison.rows[0]
    assert 0.85 * row.formula < row.evaluated < row.formula == 201


def test_the_formula_for_the_ball_is_the_evaluators_psi(stated):
    formula = stated[0].definitions["Psi_ball"].body
    for r, s in ((10, 0.8), (1.25, 0.5)):
        value = geometry.psi_at(geometry.Ball(np.zeros(2)), [r, 0], [0, s])
        assert ax.check(f"Abs({formula} - {float(value)}) < 1e-12", where=f"r == {r}, s == {s}").status == "proved"


def test_the_conditions_of_each_general_step_have_an_instance(lemmas):
    proofs = {id: checked.result.explain() for id, checked in lemmas.items() if checked.status == "proved"}
    assert not [id for id, proof in proofs.items() if "No instance" in proof]
    assert "A finite instance meets the conditions" in proofs["lemma-8"]


# A lemma, a piece of it or of an assumption that it cites, what replaces that, and whether an instance refutes it.
TWINS = [
    ("lemma-4", "beta*k*variance", "beta*variance", False),
    ("lemma-4", "regret <= alpha + sqrt", "regret >= alpha + sqrt", False),
    ("lemma-8", "Convex(K), ", "", False),
    ("lemma-8", "Concave(Psi", "Convex(Psi", False),
    ("lemma-15", ">= 1/32", "<= 1/32", True),
    ("lemma-15", ">= 1/32", ">= 1/2", True),
    ("lemma-14", "2*E(phi**3)/3 <= 2*(2*E(phi))**3", "E(phi**3) >= 0", True),
    ("typical-share", "phi >= 0, ", "", False),
    ("remark-7", "<= 2*d", "<= 3*d/2", True),
    ("remark-7", "<= 2*d", ">= 2*d", False),
    ("remark-7", "== c*norm(v)**2", ">= 0", False),
    ("remark-7-cube", "== 2*d", "== d", True),
    ("eq-12", "p/b <= (2*gamma - 1) ", "p/b <= 1/2 ", False),
    ("lemma-5", "Convex(f, K), ", "", False),
    ("eq-9-linear", "d >= 2", "d >= 1", True),
]


@pytest.mark.parametrize(("target", "old", "new", "is_refuted"), TWINS)
def test_a_false_twin_is_not_proved(stated, target, old, new, is_refuted):
    paper, calls = stated
    twin = ax.Derivation("twin")
    twin.definitions = paper.definitions
    changed = []
    enough_to_prove = 5 if target == "lemma-8" else 3  # the seconds for a twin that no instance will refute

    def restate(id):
        method, text, options = calls[id]
        for cited in paper.lemmas[id].uses:
            if f"`{cited}`" in options.get("proof", "") and cited not in twin.lemmas:
                restate(cited)
        parts = {"text": text} | {key: options[key] for key in ("statement", "where") if key in options}
        if id == target or "statement" in options:
            changed.extend(part for part in parts.values() if old in part)
            parts = {key: part.replace(old, new) for key, part in parts.items()}
        timeout = enough_to_prove if id == target and not is_refuted else 60
        method(twin, id, parts.pop("text"), **options | parts | {"uses": (), "timeout": timeout})

    restate(target)
    assert changed
    status = ax.check_derivation(twin, cache=True).lemmas[target].status
    assert status == "refuted" if is_refuted else status != "proved"
