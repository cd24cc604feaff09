"""Each operator in LaTeX, MathML and plain text, and the values of each sort in a counterexample."""

import re
import shutil
import subprocess

import pytest

from asymptotix.display.counterexamples import instance_sentence
from asymptotix.display.general import described, presented
from asymptotix.display.latex import latex
from asymptotix.display.mathml import mathml
from asymptotix.display.prose import LATEX, TEXT
from asymptotix.display.verdicts import described as with_declarations
from asymptotix.trusted.kernel.statements import FailsIn
from asymptotix.trusted.language.sorts import CHANCE, FIELD, Kind, Sort, declared, matrix_in
from tests.trusted.general import raw, read_sequent, space
from tests.trusted.vocabulary import STATEMENTS, sequent_of


def typeset(statement):
    return latex(presented(sequent_of(statement).conclusion))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is the judge")
def test_every_operator_compiles(tmp_path):
    lines = [with_declarations(sequent_of(statement), (), LATEX) for statement in STATEMENTS]
    head = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    (tmp_path / "page.tex").write_text("\n\n".join([head, *lines, r"\end{document}"]), encoding="utf-8")
    done = subprocess.run(["pdflatex", "-halt-on-error", "page"], cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-600:]


@pytest.mark.parametrize("statement", STATEMENTS)
def test_no_latex_is_left_in_the_mathml_of_an_operator(statement):
    assert not re.search(r"<code>|\\|&amp;|#\d", mathml(typeset(statement)))


@pytest.mark.parametrize(
    ("statement", "wanted"),
    [
        ("transpose(S)**-1 == S**(-1/2)", r"(S^\top)^{-1} = S^{-1/2}"),
        ("Sum(W(i), (i, 1, k))**-1 == S", r"\left(\sum_{i = 1}^{k} W(i)\right)^{-1} = S"),
        ("Sum(W(i), (i, 1, k))*v == w", r"\left(\sum_{i = 1}^{k} W(i)\right) v = w"),
        ("Sum(a(i), (i, N))*x == Card(N)", r"\left(\sum_{i \in N} a(i)\right) x = |N|"),
        ("Product(x*a(i), (i, N)) > 0", r"\prod_{i \in N} (x\,a(i)) > 0"),
        ("norm(v, 1)**2 > trace(S)**2", r"\|v\|_{1}^{2} > (\operatorname{tr}(S))^{2}"),
        ("grad(h(x), v) == w", r"\nabla h(x, \cdot)(v) = w"),
        ("Smooth(f, x + 1)", r"f\text{ is }(x + 1)\text{-smooth}"),
        ("AlmostSurely(B or C)", r"(B \text{ or } C)\text{ a.s.}"),
    ],
)
def test_brackets_show_how_far_an_operator_reaches(statement, wanted):
    assert typeset(statement) == wanted


@pytest.mark.parametrize(
    "statement", ["A*(v + x*w) == u", "(S*T)**2 == S*(T*S)", "S ⪯ x*T", "Information(X, (Y, V)) > Card(N)"]
)
def test_the_plain_text_of_a_step_has_just_the_brackets_that_it_needs(statement):
    assert described(sequent_of(statement).conclusion, {}) == statement


def test_a_size_stands_with_the_declaration_and_not_among_the_conditions():
    claim = read_sequent("norm(A*v) > 0", let="matrix A in R^(m + 1, n); vector v in R^n")
    assert with_declarations(claim, (), LATEX) == (
        r"$\|A v\| > 0$, for the matrix $A$ in $\mathbb{R}^{(m + 1) \times n}$ and the vector $v$ in $\mathbb{R}^{n}$"
    )


def test_a_conditional_mean_at_every_outcome_is_not_shown_as_almost_sure():
    assert "at every outcome" in with_declarations(sequent_of("Always(E(X | G) > 0)"), (), LATEX)


def test_a_counterexample_shows_matrices_by_rows_and_sets_by_members():
    values = {
        declared(matrix_in(space("2"), space("3")), "A"): "Tuple(1, 2, 3, 4, 5, 6)",
        declared(Sort(Kind.FINITE), "N"): "Atoms(1, 4, 1, 7)",
        declared(FIELD, "G"): "Tuple(0, 0)",
        CHANCE: "Atoms(1/2, 0, 1/2, 1)",
    }
    pairs = tuple((name.name, raw(text)) for name, text in values.items())
    sentence = instance_sentence(FailsIn(sequent_of("x > 0"), (), 1, pairs))
    assert TEXT.sentence(sentence).startswith("A == ((1, 2, 3), (4, 5, 6)), N == {4, 7}, G == sigma((0, 0)), where")
    assert r"\begin{pmatrix} 1 & 2 & 3 \\ 4 & 5 & 6 \end{pmatrix}" in LATEX.sentence(sentence)
