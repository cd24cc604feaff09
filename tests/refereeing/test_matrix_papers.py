"""The notation of papers that live on matrices, and the findings of their steps."""

import pytest

import asymptotix as ax
from tests.reading.paper.snippets import premises_read, scenes, text_read, written

SQUARE = r"Let $A, B \in \R^{n \times n}$ be symmetric. "


@pytest.mark.parametrize(
    ("body", "has", "lacks"),
    [
        (SQUARE + r"\[ \sigma_{\max}(A) \ge \sigma_{\min}(A) \]", "norm(A) >= sigma_min(A)", "sigma_max"),
        (SQUARE + r"Write $A^+$ for the pseudoinverse. \[ A A^+ = (A B)^\dagger \]", "A*pinv(A) == pinv(A*B)", "part"),
        (
            SQUARE + r"Write $A^+$ for the pseudoinverse, and $A^\dagger$ for the adjoint. \[ A^\dagger = A \]",
            "",
            "pinv",
        ),
        (SQUARE + r"Let $\lambda_1(A) \le \dots \le \lambda_n(A)$. \[ \lambda_1(A) \ge 0 \]", "lambda(1", "eigenvalue"),
        (SQUARE + r"Order the eigenvalues by absolute value. \[ \lambda_1(A) \ge 0 \]", "lambda(1", "eigenvalue"),
        (
            r"Let $\lambda_{\min}(A)$ be the least nonzero eigenvalue. \[ \lambda_{\min}(A) \ge 0 \]",
            "",
            "lambda_min(A)",
        ),
        (r"\[ \det \begin{pmatrix} a & b \\[2pt] b & c \end{pmatrix} \le ac \]", "axis", "2*p"),
        (r"\[ \det \begin{pmatrix} a & \star \\ \star & c \end{pmatrix} \le ac \]", "", "axis"),
        (SQUARE + r"\[ A^+ \succeq A \]", "A_plus", "pinv"),
        (SQUARE + r"\[ \lambda_1(A) \ge 0 \]", "eigenvalue(A, 1)", "lambda"),
        (SQUARE + r"Eigenvalues are in increasing order. \[ \lambda_1(A) \ge 0 \]", "lambda(1, A)", "eigenvalue"),
        (SQUARE + r"Let $\|\cdot\|$ be the spectral norm. \[ \|A^{-1}(A - B)\| \le 1 \]", "norm(A**(-1)*", "norm_1"),
        (r"\[ \begin{pmatrix} n \\ k \end{pmatrix} \le 2^n \]", "", "axis"),
        (r"\[ \det \begin{pmatrix} P & Q \\ R & S \end{pmatrix} = PS - QR \]", "", "axis"),
    ],
)
def test_a_notation_is_read_only_where_it_is_sure(tmp_path, body, has, lacks):
    text = text_read(scenes(tmp_path, body)[-1])
    assert has in text
    assert lacks not in text


def test_listed_eigenvalues_are_the_sorted_ones_only_if_they_decrease(tmp_path):
    body = r"Let $A$ be a symmetric $n \times n$ matrix with eigenvalues $\mu_1, \dots, \mu_n$. \[ \det A \le \mu_1 \]"
    hypotheses, _ = premises_read(scenes(tmp_path, body)[-1])
    assert "det(A) == Product(mu(i), (i, 1, n))" in hypotheses
    assert all(each.startswith("Implies") for each in hypotheses if "eigenvalue" in each)


@pytest.mark.parametrize(
    ("body", "finding"),
    [
        (SQUARE + r"\[ \operatorname{tr} A = \sum_{i=1}^n \lambda_i(A). \]", "proved"),
        (SQUARE + r"\[ \lambda_1(A) = \lambda_{\max}(A). \]", "proved-if"),
        (SQUARE + r"\[ \lambda_1(A) = \lambda_{\min}(A). \]", "open"),
        (r"For real $a, b$, \[ \det \begin{pmatrix} a & b \\ b & a \end{pmatrix} = a^2 - b^2. \]", "proved"),
        (r"For real $a, b$, \[ \det \begin{pmatrix} a & b \\ b & a \end{pmatrix} = a^2 + b^2. \]", "suspect"),
        (
            r"Let $A \in \R^{n \times n}$ be invertible, $B \in \R^{n \times m}$ and $C \in \R^{m \times m}$. Then "
            r"\[ \det \begin{pmatrix} A & B \\ B^\top & C \end{pmatrix} = \det(A) \det(C - B^\top A^{-1} B). \]",
            "proved",
        ),
    ],
)
def test_a_step_has_its_finding(tmp_path, body, finding):
    (step,) = ax.referee(written(tmp_path, body), jobs=1).steps
    assert step.finding == finding
