"""A marked display is refused if it would be read against what the paper says of a symbol, and only then."""

import pytest

from asymptotix.derivation.marked_papers import read_paper
from asymptotix.errors import InputError

SIMILAR = r"D^{-1/2} A D^{1/2} = A"


@pytest.fixture
def paper(tmp_path):
    def write(before, mark, formula, after=""):
        lines = [r"\documentclass{article}\newtheorem{lemma}{Lemma}\begin{document}", before, f"% asymptotix: {mark}"]
        (tmp_path / "paper.tex").write_text("\n".join([*lines, rf"\[ {formula} \] {after}", r"\end{document}"]))
        return tmp_path / "paper.tex"

    return write


def test_matrices_do_not_commute_as_numbers_would(paper, cli):
    done = cli("check", paper("Let $A$ and $D$ be matrices.", "where D > 0", SIMILAR).name)
    assert (done.status, done.out) == (2, "")
    assert (
        "paper.tex:4: A would be read as a number, but at paper.tex:2 it is a matrix; mark 'let matrix A'" in done.err
    )
    assert cli("check", paper("Let $A$ and $D$ be numbers.", "where D > 0", SIMILAR), "--jobs", 1).status == 0


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (r"Let $A, D \in \mathbb{R}^{n \times n}$.", ""),
        (r"Let $A \in \mathbb{C}^{n \times n}$.", ""),
        (r"Let $A \in \mathbb{S}^n_+$.", ""),
        (r"Let $A \in \mathbb{S}_{++}$.", ""),
        (r"Let $A \in \mathbb{S}^n$.", ""),
        (r"Let $A \in \mathbb{S}^n_+$ be given.", ""),
        ("We write $A$ for the adjacency matrix.", ""),
        ("Let $A$ be a linear operator.", ""),
        ("Let $A$ be Hermitian.", ""),
        (r"Let $A \succeq 0$.", ""),
        (r"Let $A = \operatorname{diag}(a_1, \dots, a_n)$.", ""),
        (r"Note that $\operatorname{tr}(A) = 0$.", ""),
        (r"Since $A = A^\top$,", ""),
        (r"Since $x^T A x \ge 0$,", ""),
        (r"Since $u^\top A v = 0$,", ""),
        ("Since $A^T A = 1$,", ""),
        (r"Let $A$ be a matrix. \section{Next} Then", ""),
        ("We have", "where $A$ and $D$ are matrices."),
        (r"\begin{lemma} Let $A$ be a matrix. Then all is well. \end{lemma} \begin{proof}", r"\end{proof} \[ 1 \]"),
    ],
)
def test_each_way_to_call_a_letter_a_matrix_counts(paper, before, after):
    with pytest.raises(InputError, match=r"A would be read as a number, but at .* it is a matrix"):
        read_paper(paper(before, "where D > 0", SIMILAR, after))


@pytest.mark.parametrize(
    ("before", "mark", "formula", "complaint", "remedy"),
    [
        (r"Let $x \in \mathbb{R}^d$.", "", r"x^3 = x x^2", "it is a vector", "let real x"),
        ("Let $f$ be a convex function.", "where f > 0", "f(x+y) = f x + f y", "it is a function", "symbol f"),
        (
            "Let $X$ be a random variable.",
            "let random Y",
            r"\mathbb{E}[XY] = X \mathbb{E}[Y]",
            "random",
            "let random X",
        ),
        ("The iterates $x^t$ are bounded.", "where x > 0", "x^{t+1} = x x^t", "iterates", "let real x"),
        ("All logarithms are base 2.", "where x > 0", r"\log x \le x - 1", "base 2", "log-base 2"),
        ("Let $A$ be a matrix.", "define B = 2A", r"B^2 \ge 0", "it is a matrix", "symbol A"),
        ("Let $A$ be a matrix.", "let matrix B", "AB - BA = 0", "it is a matrix", "let matrix A"),
        (r"Let $\pi$ be a function.", "", r"\pi(x+1) = \pi x + \pi", "it is a function", r"let function \pi(x)"),
    ],
)
def test_a_clash_is_refused_until_a_mark_settles_it(paper, before, mark, formula, complaint, remedy):
    with pytest.raises(InputError, match=f"would be read as .*{complaint}"):
        read_paper(paper(before, mark, formula))
    formula = r"\pi(x+1) = \pi(1+x)" if "function" in remedy else formula
    assert read_paper(paper(before, f"{remedy}; {mark}", formula)).lemmas


@pytest.mark.parametrize(
    ("before", "mark", "formula"),
    [
        ("Let $M$ be a matrix with norm $A$ and trace $D$.", "where D > 0", SIMILAR),
        ("Let $A$ be the largest eigenvalue of the matrix.", "where D > 0", SIMILAR),
        (r"Let $A$ be a matrix. \section{Next} Now let $A > 0$.", "where D > 0", SIMILAR),
        (r"\begin{lemma} Let $A$ be a matrix. Then all is well. \end{lemma} Now", "where D > 0", SIMILAR),
        (r"Suppose that $A \succeq D$.", "where D > 0", SIMILAR),
        ("After $T$ rounds the gain is $A^T D$.", "where D > 0", SIMILAR),
        ("Let $A$ be a matrix.", "", r"A_{ij}^2 \ge 0"),
        ("Let $A$ be a matrix.", "read x**2 >= 0", r"A^2 \ge 0"),
        (r"Let $x \in \mathbb{R}^d$.", "", r"e^x \ge 1 + x \quad \text{for all } x \in \mathbb{R}"),
        ("Let $e$ be a vector.", "", r"e^x \ge 1 + x"),
        ("Let $X$ be a random variable.", "", r"X^2 \ge 0"),
        ("The variance is $p(1-p)$.", "", r"p(1-p) \le 1/4"),
        ("It takes time $O(n)$.", "limit n -> oo", "n + 1 = O(n)"),
        (r"Recall the function $\Gamma(x)$.", "where x > 0", r"\Gamma(x+1) = x \Gamma(x)"),
        ("Let $I$ be the identity matrix.", "let matrix A", "A I = A"),
        ("We write $P(A)$ for its chance.", "let event A", r"P(A) \le 1"),
        (r"An empty formula, $\,$, says nothing.", "", r"x^2 \ge 0"),
    ],
)
def test_what_does_not_clash_is_read_as_before(paper, before, mark, formula):
    assert len(read_paper(paper(before, mark, formula)).lemmas) == 1
