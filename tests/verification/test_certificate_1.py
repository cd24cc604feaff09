"""Certificates of version 1 are migrated, and then judged like any other."""

from copy import deepcopy

import pytest

import asymptotix as ax
from asymptotix.trusted.kernel.certificates import replay
from asymptotix.trusted.kernel.stored_terms import StoredReader
from asymptotix.trusted.language.sorts import COMMON, MEASURE, OUTCOME, PROBABILITY, REAL, TRUTH, declared, vector_in
from asymptotix.verification.certificate_1 import migrated

VECTOR = vector_in(COMMON)


def tautology(proposition, label=""):
    """As 0.3.0 wrote it."""
    claim = {"kind": "Sequent", "hypotheses": [proposition], "conclusion": proposition, "label": ""}
    steps = [
        ("propositional", {"goal": claim, "premises": []}, claim),
        ("labelled", {"premise": {"step": 0}, "label": label}, claim | {"label": label}),
        (
            "holds-generally",
            {"claim": {"step": 1}, "dimension": 0, "values": [], "names": []},
            {"kind": "Holds", "claim": claim, "point": []},
        ),
    ]
    return {
        "format": "asymptotix-certificate",
        "version": 1,
        "status": "proved",
        "steps": [{"rule": r, "where": [], "arguments": a, "premises": [], "conclusion": c} for r, a, c in steps],
    }


@pytest.mark.parametrize(
    ("name", "sort", "text"),
    [
        ("x", REAL, "x"),
        ("v__x_1", VECTOR, "x_1"),
        ("v__λ", VECTOR, "λ"),
        ("o__omega", OUTCOME, "omega"),
        ("p__P", PROBABILITY, "P"),
        ("mr__mu", MEASURE.of(REAL), "mu"),
        ("rrv__f", REAL.of(REAL, VECTOR), "f"),
        ("vro__Z", VECTOR.of(REAL, OUTCOME), "Z"),
        ("tv__K", TRUTH.of(VECTOR), "K"),
    ],
)
def test_the_letters_of_a_name_become_its_sort(name, sort, text):
    certificate = migrated(tautology(name))
    stored = certificate["steps"][0]["conclusion"]["conclusion"]
    assert StoredReader(certificate["sorts"]).term(stored) == declared(sort, text)


def test_a_migrated_certificate_shows_its_claim_and_keeps_its_labels():
    old = tautology("Gt(Call(rv__f, v__x), norm(v__y))", "by lemma v__x")
    before = deepcopy(old)
    (verdict,) = ax.verify(old)
    assert "let vector x, y; function f(x); f(x) > norm(y), where f(x) > norm(y)" in str(verdict)
    assert verdict.certificate["steps"][1]["conclusion"]["label"] == "by lemma v__x"
    assert migrated(verdict.certificate) is verdict.certificate
    assert old == before


def test_in_a_claim_about_numbers_such_a_name_stays_a_number():
    old = {key: value for key, value in ax.check("v__x**2 >= 0").certificate.items() if key != "sorts"}
    assert str(ax.verify(old | {"version": 1})) == "[proved: v__x**2 >= 0]"


@pytest.mark.parametrize(
    "proposition", ["Gt(v__x, 0)", "Gt(r__pi, 0)", "Gt(q__x, 0)", "Gt(norm(v__x), x)", "Gt(norm(`x:7`), 0)"]
)
def test_migration_makes_no_bad_certificate_good(proposition):
    with pytest.raises(ax.CertificateError, match=r"stands where|no declaration|two things|has no sort"):
        ax.verify(tautology(proposition))


@pytest.mark.parametrize("change", [{"version": True}, {"version": 1.0}, {"steps": None}, {"steps": [None, 5, []]}])
def test_what_is_malformed_is_left_for_the_replay_to_refuse(change):
    with pytest.raises(ax.CertificateError):
        ax.verify(tautology("Gt(x, 0)") | change)


def test_the_kernel_itself_reads_no_old_version():
    with pytest.raises(ax.CertificateError, match="version 1"):
        replay(tautology("Gt(x, 0)"))
