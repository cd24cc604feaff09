"""What a paper says of the past, of processes and of draws, and what it says only of some members of a family."""

import pytest

import asymptotix as ax
from tests.reading.paper.snippets import premises_read, scenes, text_read, written

F = r"\mathcal{F}_{t-1}"
MEAN = rf" Then \[ \E[X_t Y_t \mid {F}] \le 1. \]"
SUM = r" \[ z + \sum_{i=1}^n z_i \le 1. \]"
SETTING = r"\section{%s} %s $\lambda \ge 2$. \section{Results} \begin{lemma} \[ \lambda^2 \ge 4. \] \end{lemma}"


def _premises(folder, body):
    return "; ".join(each for found in premises_read(scenes(folder, body)[-1]) for each in found)


@pytest.mark.parametrize(
    ("lead", "part", "is_read"),
    [
        (rf"Let $X_t$ be ${F}$-measurable.", "Measurable(X(t), F_cal(t - 1))", True),
        (rf"Let $X_t$ be a random variable, which is ${F}$-measurable.", "Measurable(X(t)", True),
        (rf"Let $X_t$ have mean $Y_t$, which is ${F}$-measurable.", "Measurable(X(t)", False),
        (rf"Suppose that $X_t > 0$ and the reward $Y_t$ are both ${F}$-measurable.", "Measurable(X(t)", True),
        (rf"Suppose that $X_t > 0$ and the reward $Y_t$ is ${F}$-measurable.", "Measurable(X(t)", False),
        (rf"Given ${F}$, the noise $X_t$ has mean zero.", "E(X(t) | F_cal(t - 1)) == 0", True),
        (rf"Given ${F}$, the variables $X_t$ and $Y_t$ are independent.", "Independent", False),
        (r"Given $Z$, the variables $X_t$ and $Y_t$ are independent.", "Independent", False),
        (r"Conditioned on the sample, $X_t$ and $Y_t$ are independent.", "Independent", False),
        (r"Given $T$, let $X_t$ and $Y_t$ be independent.", "Independent", True),
        (r"Let $X_t$ and $Y_t$ be random variables, not assumed independent.", "Independent", False),
        (r"Given the past, $X_t$ has mean zero.", "E(X(t))", False),
        (r"Let $X_t$ be a bounded random variable.", "bound_on_X", True),
        (r"Let $X_t$ be bounded below.", "bound_on_X", False),
        (r"Let $X_t$ be bounded in $L^2$.", "bound_on_X", False),
        (r"Let $(X_t)$ be a martingale.", "E(X(k + 1)", True),
        (r"Let $(X_t)$ be a backward martingale.", "E(X(k + 1)", False),
        (r"Let $X_t$ be a fair bit.", "E(X(t)) == 1/2", True),
        (rf"Given ${F}$, $X_t$ is a fair bit.", "E(X(t)) == 1/2", False),
    ],
)
def test_what_is_said_of_a_variable(tmp_path, lead, part, is_read):
    assert (part in _premises(tmp_path, lead + MEAN)) is is_read


@pytest.mark.parametrize(
    "lead",
    [
        "Since no $z$ is negative,",
        "Since no $z_i < 0$,",
        "Since some $z_i$ is negative,",
        "Since exactly one $z_i$ is negative,",
        "Since not every $z_i$ is negative,",
        "Since most $z_i$ are negative,",
        "Since infinitely many $z_i$ are negative,",
        "Suppose that none of the $z_i < 0$. Then",
        "Suppose that at least one $z_i < 0$. Then",
        "Assume that $z_i < 0$ for no $i$. Then",
        "Assume that $z_i < 0$ for at most one $i$. Then",
        "Assume that $z_i < 0$ for all but one $i$. Then",
        "Assume that $z_i$ is negative for infinitely many $i$. Then",
        "It is impossible that $z < 0$. So",
        "Perhaps $z < 0$. So",
        "This rules out that $z < 0$. So",
        "We allow $z$ to be negative. So",
        "Here $z$ is rarely negative. So",
        "We remove the assumption that $z < 0$. So",
        "Earlier analyses assume $z < 0$. Here",
        "Outside the region $z < 0$, we have",
        "Suppose that $z < 0$ never holds. Then",
        "The condition $z < 0$ is sufficient. Hence",
        "Let $j$ be the first index with $z_i < 0$. Then",
        "The smallest $z_i$ is negative. Hence",
        "For odd $i$, $z_i < 0$. Hence",
        "Assume that $z_i < 0$ infinitely often. Then",
        "Assume that $z_i < 0$ except for one index. Then",
    ],
)
def test_what_is_denied_or_said_only_of_some_is_no_premise(tmp_path, lead):
    assert "< 0" not in _premises(tmp_path, rf"Let $z, z_1, \dots, z_n$ be real numbers. {lead}{SUM}")


@pytest.mark.parametrize(
    "lead", ["Since each $z_i$ is negative,", "Fix some $z < 0$. Then", "Suppose that $z < 0$ always. Then"]
)
def test_what_is_said_of_all_is_read(tmp_path, lead):
    assert "< 0" in _premises(tmp_path, rf"Let $z_1, \dots, z_n$ be real numbers. {lead}{SUM}")


@pytest.mark.parametrize(
    ("title", "opening", "is_read"),
    [
        ("Problem setup", "We assume that", True),
        ("Problem setup", "Assume for example that", False),
        ("A first example", "We assume that", False),
    ],
)
def test_the_assumptions_of_a_setting_reach_later_sections(tmp_path, title, opening, is_read):
    assert (">= 2" in _premises(tmp_path, SETTING % (title, opening))) is is_read


def test_the_small_letter_of_an_event_is_a_value(tmp_path):
    body = (
        rf"Let $A_t$ be ${F}$-measurable, and let $O_t \in [0, 1]$ be a random variable with $\E[O_t \mid {F}] = \mu$. "
        r"Then \[ \E[O_t \mathbf{1}\{A_t = a\}] = \mu \Pr(A_t = a). \]"
    )
    assert ", a;" not in text_read(scenes(tmp_path, body)[-1])
    assert [str(step.finding) for step in ax.referee(written(tmp_path, body), jobs=1).steps] == ["proved"]
