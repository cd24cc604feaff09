"""The analysis of a first-order method, from its one step to its rate."""

from pathlib import Path

import pytest

import asymptotix as ax
from tests.reading.paper.snippets import premises_read, scenes, written

PAPERS = Path(__file__).parents[1] / "papers" / "first_order"
THEOREM = r"\begin{lemma} For every integer $n \ge 1$, \[ a_n \le 2^{-n} a_0. \] \end{lemma}"
HALVING = r"\begin{equation}\label{e} a_{k+1} \le a_k / 2. \end{equation}"
CLOSING = r"From \eqref{e} it follows by induction that \[ a_n \le 2^{-n} a_0. \]"


@pytest.mark.parametrize("name", ["accelerated", "online"])  # benchmarks/unmarked.py reviews them all
def test_every_step_of_a_paper_is_proved(name):
    review = ax.referee(PAPERS / f"{name}.tex", jobs=1)
    assert {str(step.finding) for step in review.steps} - {"given"} == {"proved"}


def test_nine_steps_in_ten_are_proved_in_a_paper_on_chance():
    findings = [str(step.finding) for step in ax.referee(PAPERS.parent / "conditioning" / "sgd.tex", jobs=1).steps]
    assert "suspect" not in findings
    assert findings.count("proved") >= 0.9 * (len(findings) - findings.count("given")), findings


@pytest.mark.parametrize(
    ("opening", "is_for_all"),
    [
        (r"We have for all $k \ge 0$", True),
        (r"We have for all $k \le n$", False),
        (r"Suppose that for some $k$", False),
        (r"If $a_k \le 1$, we have for all $k \ge 0$", False),
    ],
)
def test_a_rate_may_unroll_what_its_proof_derived_for_every_round(tmp_path, opening, is_for_all):
    statement, *_, last = scenes(tmp_path, rf"{THEOREM} \begin{{proof}} {opening} {HALVING} {CLOSING} \end{{proof}}")
    for scene in (statement, last):
        assert any(fact.startswith("ForAll(a(k + 1) <= a(k)/2") for fact in premises_read(scene)[1]) == is_for_all


@pytest.mark.parametrize(
    ("opening", "is_used"), [("", True), (r"Suppose that $a_{n-1} \le 1$.", False), ("We use induction.", False)]
)
def test_a_theorem_follows_from_a_closing_display_in_other_letters(tmp_path, opening, is_used):
    proof = rf"Write $h_k = 2^k a_k$. {opening} It follows by induction that \[ h_n \le a_0. \]"
    statement, *_ = scenes(tmp_path, rf"{THEOREM} \begin{{proof}} {proof} \end{{proof}}")
    assert ("h(n) <= a(0)" in premises_read(statement)[1]) == is_used


def test_a_sum_of_rounds_may_need_its_length_to_be_a_count(tmp_path):
    body = (
        r"Let $f: \R^n \to \R$ be convex, $u \in \R^n$ and $z_1, z_2, \dots \in \R^n$. For every $k \ge 1$, "
        r"\[ \|z_{k+1} - u\|^2 \le \|z_k - u\|^2 - (f(z_k) - f(u)) + c^2. \] "
        r"Summing, \[ \sum_{k=1}^K (f(z_k) - f(u)) \le \|z_1 - u\|^2 + c^2 K. \]"
    )
    *_, summed = ax.referee(written(tmp_path, body), jobs=1).steps
    assert summed.finding == "proved-if"
    assert "K >= 0" in summed.needs
