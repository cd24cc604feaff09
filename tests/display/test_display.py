"""General claims and their proofs as text, MathML, the layout of large graphs, and what a notebook is given."""

import random
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

import asymptotix as ax
from asymptotix.derivation.layout import panels
from asymptotix.derivation.runner import check_derivation
from asymptotix.display.escaping import escape
from asymptotix.display.latex import latex
from asymptotix.display.lists import steps_text
from asymptotix.display.mathml import mathml
from asymptotix.display.prose import LATEX, TEXT
from asymptotix.display.web import HTML
from asymptotix.reading.inputs import Inputs
from asymptotix.results.verdicts import Verdict
from asymptotix.trusted.analysis.functions import FUNCTIONS
from asymptotix.trusted.kernel.outcomes import Outcome
from tests.trusted.general import read_sequent

CALLS = [f"{name}({', '.join(['1/x'] * count)})" for name, count in FUNCTIONS if name != "pow"]
OTHERS = [
    "Limit(Coeff(z, z, n), n, oo)", "Derivative(x**2, (x, 2))", "Sum(Product(j, (j, 1, k)), (k, 1, n))", "x_star**2",
    "Integral(t, (t, 0, oo))", "Mellin(exp(-x), x, s)", "Residue(1/s, s, 0)", "EulerGamma*a_b_c*Omega", "1" * 500,
    "Limit(x, x, exp(-1))", "Limit(x, x, x_star)",
]  # fmt: skip


def parsed(markup):
    return ElementTree.fromstring(f"<all>{markup}</all>")


def typeset(formula):
    return parsed(mathml(latex(Inputs().term(formula)), displayed=True))


@pytest.mark.parametrize("formula", CALLS + OTHERS, ids=lambda formula: formula[:20])
def test_no_latex_is_left_in_mathml(formula):
    text = "".join(typeset(formula).itertext())
    assert text
    assert not re.search(r"[\\$&#]", text)


def test_mathml_keeps_signs_spaces_and_names():
    assert "".join(typeset("漢*log(x) - y").itertext()) == "漢logx−y"
    assert [part.tag for part in typeset("2*sin(x)")[0]] == ["mn", "mspace", "mi", "mspace", "mi"]
    assert [sign.get("form") for sign in typeset("Abs(-x - y)").iter("mo") if sign.text == "−"] == ["prefix", "infix"]
    assert "".join(parsed(mathml(r"a < \text{<b>}")).itertext()) == "a<<b>"


def test_a_formula_that_cannot_be_converted_is_shown_as_it_stands():
    assert mathml("x^a^b < 1") == "<code>x^a^b &lt; 1</code>"


@pytest.mark.parametrize("sections", [1, 6])
def test_a_large_graph_has_every_lemma_once_on_panels_that_fit_a_page(sections):
    paper, chance = ax.Derivation("paper"), random.Random(sections)
    ids = [f"lemma-{number}" + "-with-a-longer-name" * (number % 7 == 0) for number in range(130)]
    for number, id in enumerate(ids):
        paper.section(f"Part {number * sections // len(ids)}")
        near = ids[max(0, number - 12) : number]
        paper.assume(id, "", source="a book", uses=chance.sample(near, min(len(near), chance.randrange(4))))
    paper.assume("theorem", "", source="a book", uses=ids[::2])
    run = check_derivation(paper)
    graph = panels(run.lemmas)
    assert len(graph) < 20
    into_theorem = [arrow.used for panel in graph for arrow in panel.arrows if arrow.user == "theorem"]
    assert sorted(into_theorem) == sorted(ids[::2])
    assert sorted(box.id for panel in graph for box in panel.boxes if not box.is_guest) == sorted(run.lemmas)
    for panel in graph:
        boxes = {box.id: box for box in panel.boxes}
        assert panel.width < 8 and panel.height < 9
        assert all(set(run.lemmas[id].uses) <= set(boxes) for id in ids if id in boxes and not boxes[id].is_guest)
        for arrow in panel.arrows:
            ends = [box.left for box in panel.boxes if box.id == arrow.user]
            assert arrow.used in run.lemmas[arrow.user].uses
            assert arrow.points[0][0] < arrow.points[-1][0] in map(pytest.approx, ends)
        for a, b in combinations(panel.boxes, 2):
            level = a.top < b.top + b.height and b.top < a.top + a.height
            assert not (level and a.left < b.left + b.width and b.left < a.left + a.width)


def test_results_show_their_status_formula_and_proof_in_a_notebook():
    refuted = parsed(ax.check("x/x == 1")._repr_html_())
    assert refuted.find("p/span").text == "refuted"
    assert "add the condition" in "".join(refuted.itertext())
    assert refuted.find("details/summary").text == "Refutation"
    assert parsed(ax.expand("1/(1 + n)", limit="n -> oo", terms=2)._repr_html_()).find("p/math/mfrac") is not None
    undecided = parsed(ax.check("re(zeta(1/2 + 10**19*I)) > 0", timeout=0.1)._repr_html_())
    assert "ran out of time" in "".join(undecided.itertext())
    assert undecided.find("details") is None


def test_a_run_shows_its_graph_and_its_surprises_in_a_notebook():
    paper = ax.Derivation("paper")
    paper.claim("wrong", "pi < 3")
    paper.claim("user", "pi > 3", uses="wrong")
    run = check_derivation(paper)
    shown = parsed(run._repr_html_())
    assert repr(run) == shown.find("p/b").text == "paper: 1 not-established, 1 refuted"
    assert [item.text for item in shown.iter("code")] == ["wrong", "user"]
    assert [label.text for label in shown.iter("text")] == ["wrong", "refuted", "user", "not-established"]


def read(statement, where="", let=""):
    return Verdict(read_sequent(statement, where=where, let=let), (), Outcome("undecided"), {})


@pytest.mark.parametrize(
    ("statement", "let", "text"),
    [
        ("Var(X + 2*Y) >= Var(-X)", "random X, Y", "let random X, Y; Var(X + 2*Y) >= Var(-X)"),
        ("E((X - E(Y))**2) >= 0", "random X, Y", "let random X, Y; E((X - E(Y))**2) >= 0"),
        ("Exists(x**2 == 2, (x, 0, 2))", "", "Exists(x**2 == 2, x, x in Integers and 0 <= x <= 2)"),
        ("Sup(x, (x, 0, 2)) <= 2", "", "Sup(x, x, x in Integers and 0 <= x <= 2) <= 2"),
        ("Exists(k**2 == 2, (k, 0, 2))", "", "Exists(k**2 == 2, (k, 0, 2))"),
    ],
)
def test_a_general_claim_is_shown_in_text_that_means_the_same(statement, let, text):
    assert read(statement, let=let).describe(TEXT) == text


def test_conditions_share_a_quantifier_only_where_they_have_the_same():
    let = "for i from 1 to n; for k from 1 to m; function a(i), b(i), c(i, k)"
    shown = read("x > 0", "a(i) > 0, b(i) > 0, c(i, k) > 0, ForAll(Exists(c(i, k) > 1, k), i)", let).describe(LATEX)
    rows, columns = r"i = 1, \ldots, n", r"k = 1, \ldots, m"
    assert rf"$a(i) > 0 \text{{ and }} b(i) > 0\ \text{{for all }}{rows}$; " in shown
    assert rf"$c(i, k) > 0\ \text{{for all }}{rows}\text{{ and }}{columns}$; " in shown
    assert rf"$\text{{for all }}{rows},\ \text{{for some }}{columns}\text{{: }}c(i, k) > 1$" in shown
    assert not re.search(r"[\\$]", "".join(parsed(read("Var(X) > 0", let="random X").describe(HTML)).itertext()))


def test_neighbouring_steps_with_the_same_grounds_are_one():
    verdict = ax.check("0 <= E(exp(X)) <= E", let="random X", where="0 <= X <= 1", proof="1 <= exp(X) <= E")
    assert "1. By the conditions:\n    1 <= exp(X) <= E\n2. " in verdict.explain()
    assert [steps_text(numbers) for numbers in ([2], [3, 1, 2], [7, 1, 2, 3, 4])] == [
        "step 2", "steps 1, 2, 3", "steps 1 to 4, 7",
    ]  # fmt: skip


def test_quotation_marks_open_and_close():
    assert escape('a "b" 5"') == "a ``b'' 5''"
