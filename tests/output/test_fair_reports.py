"""No view says more than was shown: about the source, a refutation, a broken lemma or an evaluator."""

import json
import re

import pytest

import asymptotix as ax
from asymptotix.derivation.loading import built_in, load
from asymptotix.display.web import badge
from asymptotix.output.findings import listing
from asymptotix.output.report.data import report_data
from asymptotix.output.report.document import Report
from asymptotix.results.verdicts import Status


def square(x):
    return x * x


@pytest.fixture(scope="module")
def run():
    paper = ax.Derivation("paper")
    paper.erratum("slip", printed="pi < 3", corrected="pi < 4", passage="Eq. 1 & <b>")
    paper.erratum("gap", printed="E < 2", corrected="E < 3", passage="Eq. 2", reconstruction="We supply $x**2$.")
    floor = paper.assume("floor", "", source="our own", statement="r >= 5")
    doubled = paper.claim("doubled", f"2*{floor} == 10")
    paper.claim("ceiling", f"{doubled} <= 9", expect="refuted", passage="Eq. 3")
    paper.claim("plain", "1 > 2", expect="refuted")
    broken = {"expect_overall": "not-established"}
    paper.erratum("victim", printed="2 < 1", corrected="1 < 2", uses="slip-printed", **broken)
    paper.claim("surprised", "pi > 3", uses="slip-printed")
    return ax.check_derivation(paper)


@pytest.fixture(scope="module")
def documents(run):
    report = Report(run)
    return report.tex(), report.html({})


def text_of(html):
    return re.sub(r"<[^>]*>", "", html)


def article(page, id):
    return re.search(rf'<article id="s-{id}".*?</article>', page, re.DOTALL)[0]


def test_json_says_what_is_printed_and_what_a_refutation_rests_on(run):
    keys = "origin", "passage", "conditional_on"
    claims = {claim["id"]: [claim[key] for key in keys] for claim in report_data(run)["claims"]}
    assert claims["slip-printed"] == ["printed", "Eq. 1 & <b>", []]
    assert claims["gap-reconstructed"] == ["reconstructed", "Eq. 2", []]
    assert claims["gap"] == [None, "Eq. 2", []]
    assert claims["ceiling"] == ["printed", "Eq. 3", ["floor"]]
    assert claims["victim-printed"] == ["printed", None, ["slip-printed"]]
    assert claims["plain"] == claims["doubled"] == [None, None, []]


def test_the_terminal_qualifies_each_status(run):
    assert repr(run) == "paper: 3 proved, 1 assumed, 2 not-established, 5 refuted (1 reconstructed, 2 conditional)"
    lines = listing(run)
    assert "gap-reconstructed: refuted (reconstructed) [Eq. 2]: " in lines
    assert "ceiling: refuted (conditional on floor) [Eq. 3]: " in lines
    assert repr(run.lemmas["victim"]) == "victim: not-established (its own step is proved)"


def test_the_findings_keep_printed_and_reconstructed_apart(documents):
    tex, page = documents
    opening = text_of(page[: page.index('<div id="browser">')])
    assert "False as stated (1): plain. False as printed (3): slip-printed, ceiling, victim-printed." in opening
    assert "not printed so (1): gap-reconstructed." in opening
    assert "conditional on a step that is not proved (2): ceiling, victim-printed." in opening
    assert "slip-printed (Eq. 1 &amp; &lt;b&gt;)." in opening
    assert r"\text{reconstructed: } e < 2" in tex and r"\text{printed: } \pi < 3" in tex
    assert tex.count(r"\textbf{Reconstructed, not printed.} We supply $x^{2}$.") == 2
    assert "[reconstructed] (Eq. 2)" in text_of(article(page, "gap-reconstructed"))


def test_a_conditional_refutation_names_its_assumption(run, documents):
    tex, page = documents
    assert text_of(page).count("The refutation is conditional: it rests on floor,") == 2
    assert f"{badge('refuted')} given {badge('assumed')}" in article(page, "ceiling")
    assert tex.count(r"\status{refuted} given \status{assumed}") == 2
    assert "conditional" not in article(page, "slip-printed")
    assert run._repr_html_().count(">refuted, conditional<") == 2


def test_what_is_not_established_has_no_green_badge(run, documents):
    tex, page = documents
    assert badge("proved") not in article(page, "victim") + run._repr_html_()
    assert all(r"\status{proved}" not in line for line in tex.splitlines() if r"\textsf{victim}" in line)
    assert r"\text{proposed (not-established): } 1 < 2" in tex


def test_a_claim_file_takes_a_passage_and_a_reconstruction(cli, tmp_path):
    claim = '[[claim]]\nid = "a"\nprinted = "1 > 2"\ncorrected = "1 < 2"\npassage = "p. 3"\nreconstruction = '
    (tmp_path / "slips.toml").write_text(f'{claim}"Ours."', encoding="utf-8")
    wrong, _ = json.loads(cli("check", "slips.toml", "--json").out)["claims"]
    assert (wrong["id"], wrong["passage"], wrong["reconstruction"]) == ("a-reconstructed", "p. 3", "Ours.")
    (tmp_path / "slips.toml").write_text(f"{claim}true", encoding="utf-8")
    assert "slips.toml:6: reconstruction must be text" in cli("check", "slips.toml").err


@pytest.mark.parametrize("option", ["passage", "reconstruction"])
def test_these_options_must_be_text(option):
    with pytest.raises(ax.InputError, match=f"the {option} must be text"):
        ax.Derivation("paper").erratum("a", printed="1 > 2", corrected="1 < 2", **{option: True})


def test_each_step_that_uses_an_assumption_names_it():
    paper, let = ax.Derivation("paper"), "function f(x), g(x)"
    paper.assume("all", "", source="a book", statement="ForAll(f(x) <= x, x)", let=let)
    paper.assume("one", "", source="a book", statement="g(0) <= 1", let=let)
    steps = "f(1) <= 1 by `all`; f(1) + f(2) <= 3 at 2; g(1) <= 3; g(0) + g(1) <= 4 by `one`"
    paper.claim("sum", "f(1) + f(2) + g(0) + g(1) < 8", let=let, where="g(1)**2 <= 9", proof=steps)
    page = Report(ax.check_derivation(paper)).html({})
    items = re.findall(r"<li>(.*?)</li>", article(page, "sum"), re.DOTALL)
    named = [re.findall(r'href="#s-(\w+)"', item) for item in items]
    assert named == [["all"], ["all"], [], ["one"], []]


def test_an_assumption_that_meets_the_condition_of_a_cited_lemma_is_named():
    paper, let = ax.Derivation("paper"), "random X"
    paper.assume("range", "", source="a book", statement="0 <= X <= 1", let=let)
    paper.claim("moment", "E(X**2) <= E(X)", let=let, where="0 <= X <= 1")
    paper.claim("user", "E(X**2) <= E(X)", let=let, proof="by `range`, `moment`")
    page = article(Report(ax.check_derivation(paper)).html({}), "user")
    assert 'href="#s-range"' in page[page.index('class="proof"') :]


@pytest.mark.parametrize(
    ("statement", "target", "passes", "words"),
    [
        ("x*x == x**2", "value", True, "agrees with the formula"),
        ("x**2 <= 5", "upper bound", True, "with the upper bound at 2 points. The claim holds at each, with slack."),
        ("x**2 >= 1", "lower bound", True, "equal within rounding at 1 point."),
        ("x <= 3", "upper bound", False, r"The claim \textbf{fails} at 1 point."),
    ],
)
def test_a_link_says_what_was_compared(statement, target, passes, words):
    paper = ax.Derivation("paper")
    paper.link(paper.claim("a", statement, where="1 <= x <= 2"), square, x=[1, 2])
    run = ax.check_derivation(paper)
    (claim,), tex = report_data(run)["claims"], Report(run).tex()
    assert (claim["evaluator_compared_with"], claim["evaluator_agrees"]) == (target, passes)
    assert words in tex
    assert ("agrees" in tex) is (target == "value")


@pytest.mark.parametrize("name", built_in())
def test_each_built_in_refutation_has_its_place_in_the_source(name):
    (paper,) = load(built_in()[name])
    refuted = [lemma for lemma in paper.lemmas.values() if lemma.expect is Status.REFUTED]
    assert refuted
    for lemma in refuted:
        assert re.search(r"\d|slide", lemma.passage), lemma.id
        assert not (lemma.reconstruction and lemma.id.endswith("-printed")), lemma.id
