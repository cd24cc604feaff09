"""`verify` rejects a report whose text, format or edges say more than its certificates do."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
import z3

import asymptotix as ax
from asymptotix.output.report.data import report_data
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.certificates import _applied, replay
from asymptotix.trusted.kernel.rules import polynomials
from asymptotix.verification.replaying import verified

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(scope="module")
def current():
    paper, X = ax.Derivation("moments"), {"let": "random X"}
    second = paper.assume("second", "A small moment.", source="Berwald", statement="E(X**2) <= 2*E(X)**2", **X)
    variance = paper.claim("variance", "Var(X) <= E(X)**2", proof=f"by {second}", **X)
    square = paper.claim("square", "x**2 >= 0")
    paper.claim("looser", "Var(X) <= 2*E(X)**2", proof=f"by {variance}", uses=[square], **X)
    paper.claim("constant", "Var(X) == 0", let="real X")
    paper.claim("random", "Var(X) == 0", expect="refuted", **X)
    return json.loads(json.dumps(report_data(ax.check_derivation(paper))))


@pytest.fixture(scope="module")
def released():
    """The same lemmas, as 0.3.0 wrote them, but for the constant."""
    return json.loads((STORED / "moments-0.3.0.json").read_bytes())


def entry(report, id):
    return next(claim for claim in report["claims"] if claim["id"] == id)


@pytest.mark.parametrize("version", ["current", "released"])
def test_edges_that_no_certificate_uses_are_counted_apart(version, request):
    assert str(verified(request.getfixturevalue(version))).endswith("edges: 2 used by a certificate, 1 only asserted")


@pytest.mark.parametrize("version", ["current", "released"])
@pytest.mark.parametrize("id", ["variance", "looser"])
def test_a_dropped_edge_is_noticed(version, id, request):
    report = deepcopy(request.getfixturevalue(version))
    entry(report, id).update(uses=[], overall="proved")
    entry(report, "looser")["overall"] = "proved"
    with pytest.raises(ax.CertificateError, match=f"{id}: its certificate uses .*no edge"):
        ax.verify(report)


@pytest.mark.parametrize(
    "change", [{"format": "other"}, {"version": 3}, {"version": True}, {"version": "2"}, {"version": 1}]
)
def test_the_format_and_the_version_are_checked(current, change):
    with pytest.raises(ax.CertificateError):
        ax.verify(current | change)


def test_a_report_cannot_go_without_its_format(current):
    with pytest.raises(ax.CertificateError, match="format"):
        ax.verify({key: value for key, value in current.items() if key not in ("format", "version")})


@pytest.mark.parametrize("version", ["current", "released"])
def test_the_certificate_for_a_constant_does_not_serve_a_random_variable(current, version, request):
    report = deepcopy(request.getfixturevalue(version))
    forged = {"status": "proved", "overall": "proved", "counterexample": None, "instance_found": True}
    entry(report, "random").update(forged, certificate=entry(current, "constant")["certificate"])
    with pytest.raises(ax.CertificateError, match=r"random: its (statement|certificate takes X as a constant)"):
        ax.verify(report)


@pytest.mark.parametrize(("old", "new"), [("x", "r__pi"), ("x", "r__y"), ("x", "y__x"), ("x", "inf"), ("x", "Sum")])
def test_a_symbol_cannot_pose_as_something_else(old, new):
    text = json.dumps(ax.check("x > 3 or x > 4", let="").certificate)
    forged = text.replace(f"({old},", f"({new},").replace(f'"{old}"', f'"{new}"')
    assert forged != text
    with pytest.raises(ax.CertificateError, match="no declaration gives"):
        ax.verify(json.loads(forged))


def test_replay_allows_z3_far_more_work_than_the_search(monkeypatch):
    certificate = ax.check("x/(y + z) + y/(z + x) + z/(x + y) >= 3/2", where="x > 0, y > 0, z > 0").certificate
    assert "real-algebra" in [step["rule"] for step in certificate["steps"]]
    monkeypatch.setattr(polynomials, "WORK_LIMIT", polynomials.WORK_LIMIT // 50)
    _applied.cache_clear()
    assert replay(certificate)
    monkeypatch.setattr(polynomials, "REPLAY_FACTOR", 1)
    monkeypatch.setattr(polynomials, "WORK_LIMIT", 8)
    _applied.cache_clear()
    with pytest.raises(ax.CertificateError):
        replay(certificate)


def test_a_z3_with_a_known_fault_is_refused(monkeypatch):
    monkeypatch.setattr(z3, "get_version", lambda: (4, 13, 0, 0))
    with pytest.raises(ax.InputError, match=r"install z3-solver 4\.15"):
        polynomials.Query(Context(), (), integers=False)


def test_the_claim_on_which_an_old_z3_went_wrong_is_not_proved():
    assert not ax.check("-b != a*(a + b) + n", where="n in Integers, 0 <= n <= 0, a > 0, a**2 + b**2 == 1")


@pytest.mark.parametrize(
    ("claim", "relies"), [("x**4 - 4*x + 3 >= 0", False), ("x**4*y**2 + x**2*y**4 + 1 >= 3*x**2*y**2", True)]
)
def test_a_report_may_say_whether_a_proof_relies_on_z3_but_not_falsely(cli, claim, relies):
    report = json.loads(cli("check", claim, "--json").out)
    (stored,) = report["claims"]
    assert stored.pop("relies_on_z3") is relies
    assert ax.verify(report)[0].relies_on_z3 is relies
    stored["relies_on_z3"] = not relies
    with pytest.raises(ax.CertificateError, match="its relies_on_z3 is given as"):
        ax.verify(report)
