"""The finding of a step, and what it rests on."""

import random

import pytest

import asymptotix as ax
from tests.reading.paper.snippets import written


@pytest.fixture
def steps_of(tmp_path):
    def steps(body):
        review = ax.referee(written(tmp_path, body), jobs=1)
        assert not review.faults
        return review.steps

    return steps


def findings(steps):
    return [str(step.finding) for step in steps]


@pytest.mark.parametrize(
    ("context", "true", "false"),
    [
        (r"Let $x > 0$.", r"\log(1 + x) \le x", r"\log(1 + x) \le x/2"),
        (r"Let $x > 0$, and put $y = 2x + 1$.", r"y^2 - 1 = 4x(x + 1)", r"y^2 + 1 = 4x(x + 1)"),
        (r"Let $n \ge 1$ be an integer.", r"\sum_{k=1}^n (2k - 1) = n^2", r"\sum_{k=0}^n (2k - 1) = n^2"),
        (r"Let $u, v \in \R^d$.", r"2 u^\top v \le \|u\|^2 + \|v\|^2", r"3 u^\top v \le \|u\|^2 + \|v\|^2"),
        (r"Let $A, B \in \R^{n \times n}$.", r"(AB)^\top = B^\top A^\top", r"(AB)^\top = A^\top B^\top"),
        (r"Let $A$ and $B$ be events.", r"\Pr(A \cup B) \le \Pr(A) + \Pr(B)", r"\Pr(A \cup B) \ge \Pr(A) + \Pr(B)"),
        (
            r"Let $K \ge 1$, and let $d_k \ge 0$ satisfy $d_{k+1} \le d_k - g_k$ for all $k \ge 0$.",
            r"\sum_{k=0}^{K-1} g_k \le d_0",
            r"\sum_{k=0}^{K-1} g_k \le d_0 - g_0",
        ),
        (r"As $n \to \infty$,", r"n \log n + n = O(n^2)", r"n \log n + n = O(n)"),
    ],
)
def test_a_true_step_is_proved_and_its_false_twin_is_suspect(steps_of, context, true, false):
    proved, suspect = steps_of(rf"\section{{A}} {context} \[ {true}. \] \section{{B}} {context} \[ {false}. \]")
    assert findings([proved, suspect]) == ["proved", "suspect"]
    assert [verdict.status for step in (proved, suspect) for verdict in ax.verify(step.verdict.certificate)] == [
        "proved",
        "refuted",
    ]


def test_a_proof_lists_only_the_hypotheses_that_it_needs(steps_of):
    (step,) = steps_of("Let $x > 1$.\nLet $y > 0$, and assume that $x < 9$. Then \\[ x^2 + y^2 > 1. \\]")
    assert [(each.latex, each.place[-2:]) for each in step.hypotheses] == [("x > 1", ":4")]


@pytest.mark.parametrize(
    ("body", "needs"),
    [
        (r"\[ \sqrt{x^2} + y = x + y \]", ["x >= 0"]),
        (r"\[ \frac{x^2}{x} + y = x + y \]", ["x != 0"]),
        (r"Let $g$ and $h$ be elements of a group. \[ gh = hg \]", ["g is a number", "h is a number"]),
        (r"\[ \sum_{i \in S} 2 a_i = 2 \sum_{i \in S} a_i \]", ["the range S is finite"]),
        (r"\[ \sum_{i=0}^\infty x^i = \frac{1}{1 - x} \]", ["x > -1", "x < 1"]),
        (
            r"\[ \Pr(\sum_{i \in S} X_i > 2) \le \Pr(\sum_{i \in S} X_i > 1) \]",
            ["the range S is finite", "the range S is not random"],
        ),
    ],
)
def test_routine_conditions_are_named_and_few(steps_of, body, needs):
    (step,) = steps_of(body)
    assert (step.finding, step.needs) == ("proved-if", needs)


def test_a_routine_condition_never_contradicts_the_text(steps_of):
    (step,) = steps_of(r"Let $x < 0$. Then \[ \sqrt{x^2} + 1 = x + 1. \]")
    assert step.finding == "suspect"


def test_hypotheses_that_clash_prove_nothing(steps_of):
    (step,) = steps_of(r"Suppose that $x > 2$ and $x^2 < 1$. Then \[ x + 1 \le 0. \]")
    assert step.finding == "open"


def test_an_opaque_part_stands_in_a_proof(steps_of):
    proved, unknown = steps_of(r"\[ 2 (u \odot v) + 1 \ge u \odot v + u \odot v \ge 3 \]")
    assert findings([proved, unknown]) == ["proved", "open"]
    assert proved.legend == {"part_1": r"u \odot v"}


def test_an_earlier_step_is_a_fact_with_an_edge(steps_of):
    first, second = steps_of(
        r"\section{A} One checks that \begin{equation}\label{e} R(T) \le 3. \end{equation}"
        r"\section{B} By \eqref{e}, \[ 2 R(T) \le 6. \]"
    )
    assert findings([first, second]) == ["open", "proved"]
    assert second.uses == [first.id] and second.overall != "proved"


def test_a_suspect_is_no_fact(steps_of):
    first, second = steps_of(r"Let $x > 0$. Then \[ x + 1 \le x/2 + 1. \] Hence \[ 2x + 2 \le x + 2. \]")
    assert first.finding == "suspect" and not second.is_settled


@pytest.mark.parametrize(
    "body",
    [
        r"Let $x > 0$. For $x$ small enough, \[ x^2 \le x/2. \]",
        r"Let $x > 0$. We want to show that \[ x^2 \le x. \]",
        r"Let $x$ be the probability of an error. Then \[ x^3 \le x^2 + x/9. \]",
        r"Let $x > 0$ satisfy $x \ll 1$. Then \[ x^2 \le x. \]",
        r"Let $f : \R \to \R$ be a sublinear function, and $S = f(2)$. Then \[ S + 1 \le 2 f(1) + 1. \]",
        r"Let $x > 0$, $h(x) = g(x)^2$ and $h'(x) \ge x$. Then \[ h'(x) + 1 \le 2x + h(x) + 1. \]",
        r"The eigenvalues are in the order \[ \lambda_1 > \lambda_2. \]",
        r"The terms are \begin{align*} \lefteqn{(2 + 3)} \\ & (1 + 1) \\ & = 7 \end{align*}",
    ],
)
def test_a_step_that_the_text_may_excuse_is_not_suspect(steps_of, body):
    assert findings(steps_of(body)) == ["open"]


def test_expanded_products_are_proved_unless_a_coefficient_is_changed(steps_of):
    generator, sections, expected = random.Random(3), [], []
    for _ in range(12):
        a, b, slip = generator.randint(1, 9), generator.randint(1, 9), generator.choice((0, 1))
        sections.append(rf"\section{{A}} Let $x > 0$. \[ (x + {a})(x + {b}) = x^2 + {a + b + slip} x + {a * b} \]")
        expected.append("suspect" if slip else "proved")
    assert findings(steps_of("".join(sections))) == expected


def test_a_law_may_depend_on_the_mean_of_its_own_sum(steps_of):
    (step,) = steps_of(
        r"Let $n \ge 1$, and let $Y_1, \dots, Y_n$ be independent, with $Y_i \in \{0, 1\}$ and $\E[Y_i] = m/n$, where "
        r"$m = \E[\sum_{i=1}^n Y_i]$. Then \[ \Pr[\sum_{i=1}^n Y_i \ge m + 1] \le e^{-m}. \]"
    )
    assert not step.is_settled


def test_no_routine_condition_empties_an_event(steps_of):
    (step,) = steps_of(r"Let $T$ be the number of failures. Then \[ \Pr[T = 0] \le e^{-\E[T]}. \]")
    assert not step.is_settled


def theorem(statement, proof):
    return rf"\begin{{lemma}} Let $a > 0$. Then \[ {statement}. \] \end{{lemma}} \begin{{proof}} {proof} \end{{proof}}"


DERIVATION = r"We have \[ R \le S + c \] and \[ S \le U \le a. \]"


def test_a_theorem_follows_from_the_displays_of_its_proof(steps_of):
    statement, *derivation = steps_of(theorem(r"R \le 3a", rf"Let $c = 2a$. {DERIVATION}"))
    assert (statement.finding, statement.overall) == ("proved", "undecided")
    assert sorted(statement.uses) == [step.id for step in derivation]


@pytest.mark.parametrize(
    ("statement", "proof"),
    [
        (r"R \le 2a", rf"Let $c = 2a$. {DERIVATION}"),
        (r"R \le a + c", rf"Choose $c = 2a$. {DERIVATION}"),
        (r"R \le a + c", rf"Let $c$ be the largest gap. {DERIVATION}"),
        (r"R \le a + c", rf"Suppose first that $a < 1$. {DERIVATION}"),
        (r"R \le a + c", rf"We use induction. {DERIVATION}"),
        (r"R \le a + c", r"With probability $1/2$, \[ R \le S + c \le a + c. \]"),
        (r"R \le a + c", r"We want to show that \[ R \le S + c \le a + c. \]"),
        (r"R \le a + c", r"Clearly \[ R \le a + c. \]"),
    ],
)
def test_a_theorem_does_not_follow_from_less(steps_of, statement, proof):
    assert steps_of(theorem(statement, proof))[0].finding == "open"


def test_a_circular_proof_leaves_its_theorem_open(steps_of):
    claimed = r"\begin{lemma} \label{it} We have \[ R + S \le a + b. \] \end{lemma}"
    used = r"By Lemma~\ref{it}, \begin{equation} \label{so} R + S - a \le b. \end{equation}"
    proof = r"\begin{proof}[Proof of Lemma~\ref{it}] By \eqref{so}, \[ R + S - b \le a. \] \end{proof}"
    statement, *others = steps_of(claimed + used + proof)
    assert statement.finding == "open" and "rests on it in turn" in statement.why
    assert [(step.finding, step.overall) for step in others] == [("proved", "undecided")] * 2


@pytest.mark.parametrize(
    ("context", "true", "false"),
    [
        (r"Let $f(x) = x \log x$ for $x > 0$, and let $y > 0$.", r"f'(y) = 1 + \log y", r"f'(y) = \log y"),
        (r"Let $f(x) = x^5$.", r"f^{(3)}(2) = 240", r"f^{(3)}(2) = 120"),
        (r"Let $p > 0$.", r"\Gamma(p + 1) = p \Gamma(p)", r"\Gamma(p + 1) = (p + 1) \Gamma(p)"),
        ("", r"L(g) - L(f) \le 2 \sup_{h \in H} |L(h)|", r"2 L(g) - L(f) \le \sup_{h \in H} |L(h)|"),
        ("", r"\sum_{i : a_i > 0} a_i \ge \sum_i a_i", r"\sum_{i : a_i > 1} a_i \ge \sum_i a_i"),
    ],
)
def test_usual_meanings_prove_a_step_and_not_its_twin(steps_of, context, true, false):
    steps = steps_of(rf"\section{{A}} {context} Then \[ {true}. \] \section{{B}} {context} Then \[ {false}. \]")
    assert [step.is_settled for step in steps] == [True, False]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        (r"since $a \le b$", ["proved", "open"]),
        (r"(using $a \le b$ and $b > 0$)", ["proved", "open"]),
        (r"by the lemma with $a \le b$", ["open", "open"]),
        (r"since $a \le b$ fails", ["open", "open"]),
    ],
)
def test_a_reason_beside_a_row_serves_that_row_alone(steps_of, note, expected):
    rows = rf"a + c &\le b + c && \text{{{note}}} \\ &\le 2b + c - a"
    assert findings(steps_of(rf"Let $a$ be the gap. Then \begin{{align}} {rows} \end{{align}}")) == expected


@pytest.mark.parametrize(
    ("later", "needs"),
    [
        (r"Then \[ q^2 - p^2 = q - p. \]", ["q = 1 - p still holds"]),
        (r"Then \[ q^2 - p^2 = p - q. \]", None),
        (r"Let $q$ be the largest rate. Then \[ q^2 - p^2 = q - p. \]", None),
        (r"Then \[ q + p \le 1 + p^2. \]", ["q = 1 - p still holds"]),
        (r"\chapter{C} Then \[ q + p \le 1 + p^2. \]", None),
    ],
)
def test_a_definition_from_an_earlier_section_is_a_condition(steps_of, later, needs):
    (step,) = steps_of(rf"\chapter{{A}} \section{{A}} Let $q = 1 - p$ and $p = a^2$. \section{{B}} {later}")
    assert (step.needs if step.is_settled else None) == needs


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (
            r"\sum_{k=0}^n ((-x)^k + x^k) = \sum_{k=0}^n (-x)^k + \sum_{k=0}^n x^k",
            r"\sum_{k=0}^n (-x)^k = \sum_{k=0}^n x^k",
        ),
        (r"\Pr(X \ge t) = \Pr(e^{\theta X} \ge e^{\theta t})", r"\Pr(X \ge t) = \Pr(e^{\theta X} > e^{\theta t})"),
        (r"\sum_{j=1}^n a_j - \sum_{j=1, j \ne i}^n a_j = a_i", r"\sum_{j=1}^n a_j - \sum_{j=1, j \ne i}^n a_j = a_1"),
        (
            r"\min_{w \in K} \sum_{t=1}^T f_t(w) \le \sum_{t=1}^T f_t(w_0)",
            r"\min_{w \in K} \sum_{t=1}^T f_t(w) \le \sum_{t=1}^T f_t(w_t)",
        ),
        (r"x^{{}^{1}{\mskip-5mu/\mskip-3mu}_{2}} = \sqrt{x}", r"x^{{}^{2}{\mskip-5mu/\mskip-3mu}_{1}} = \sqrt{x}"),
    ],
)
def test_routine_conditions_prove_a_step_and_not_its_twin(steps_of, true, false):
    steps = steps_of(rf"\section{{A}} Then \[ {true}. \] \section{{B}} Then \[ {false}. \]")
    assert [step.is_settled for step in steps] == [True, False]


def test_a_hypothesis_about_other_symbols_hides_no_near_miss(steps_of):
    context = r"Let $c_0 = \sup_{f \in F} \max_j |f(z_j)|$, $c_i = 2^{-i} c_0$ and $v \in \R^d$ with $v \in B(c_i)$. "
    step = r"Then \[ \|(u_i - v) - (u_{i-1} - v)\| \le \|u_i - v\| SIGN \|u_{i-1} - v\|. \]"
    assert findings(steps_of(context + step.replace("SIGN", "-"))) == ["suspect"]
    assert findings(steps_of(context + step.replace("SIGN", "+"))) == ["proved"]


def test_a_trace_under_a_root_has_its_routine_sign(steps_of):
    body = r"Let $B$ be a matrix and $k > 0$. \[ \sqrt{\mathrm{tr}(B) \mathrm{tr}(B)/k} \le \mathrm{tr}(B)/\sqrt{k} \]"
    (step,) = steps_of(body)
    assert step.finding == "proved-if"
    assert list(step.needs) == ["trace(B) >= 0"]


@pytest.mark.parametrize(
    "body",
    [r"\[ \sum_{n \in \mathbb{N}} \frac{1}{2^{n+1}} = 1 \]", r"Let $A$ and $B$ be events. \[ \Pr[A \mid B] = 0.99 \]"],
)
def test_a_convention_or_a_datum_is_no_slip(steps_of, body):
    assert findings(steps_of(body)) == ["open"]
