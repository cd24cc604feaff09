"""What a review says of a suspect: the counterexample, the repair, and whether it matters."""

import json

import pytest

import asymptotix as ax
from asymptotix.errors import AsymptotixError


@pytest.fixture
def review_of(tmp_path):
    def review(body):
        (path := tmp_path / "paper.tex").write_text(
            rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
        )
        found = ax.referee(path, jobs=1)
        assert not found.faults
        return found

    return review


@pytest.mark.parametrize(
    ("context", "printed", "slip", "repair"),
    [
        (r"Let $a, b > 0$.", r"(a+b)^2 \geq 5ab", "a constant", r"(a+b)^2 \geq 4ab"),
        (r"Let $a, b > 0$.", r"(a-b)^2 = a^2 + 2ab + b^2", "a sign", r"(a-b)^2 = a^2 - 2ab + b^2"),
        (r"Let $x > 0$.", r"e^{x}(1+x) \le 1", "a sign", r"e^{-x}(1+x) \le 1"),
        (
            r"Let $u \in \mathbb{R}^d$.",
            r"\langle u, 2u \rangle = 2\|u\|",
            "an exponent",
            r"\langle u, 2u \rangle = 2\|u\|^2",
        ),
        (r"Let $a, b, c > 0$.", r"a(a-b+c) = a^2 + ab - ac", "two signs", r"a(a-b+c) = a^2 - ab + ac"),
        (r"Let $x > 0$.", r"\log(1+x) \geq x", "the direction", r"\log(1+x) \leq x"),
        (r"Let $x > 0$.", r"(x+1)(x-1) = x^3 - 1", "an exponent", r"(x+1)(x-1) = x^{2} - 1"),
        (r"Let $n \ge 1$ be an integer.", r"\sum_{k=1}^{n+1} 2k = n(n+1)", "an index", r"\sum_{k=1}^{n} 2k = n(n+1)"),
        (
            r"Let $u, v \in \mathbb{R}^d$.",
            r"\|u+v\|^2 \le \|u\|^2 + \|v\|^2",
            "a missing constant",
            r"\|u+v\|^2 \le 2\left(\|u\|^2 + \|v\|^2\right)",
        ),
    ],
)
def test_a_repair_is_the_authors_latex_with_one_edit(review_of, context, printed, slip, repair):
    (step,) = review_of(rf"{context} Then \[ {printed}. \]").steps
    assert (step.finding, step.slip, step.repair) == ("suspect", slip, repair)
    assert ax.verify(step.repaired.verdict.certificate)
    (mended,) = review_of(rf"{context} Then \[ {repair}. \]").steps
    assert (mended.finding, mended.repair) == ("proved", None)


def test_a_counterexample_has_the_papers_names_and_both_sides(review_of):
    (step,) = review_of(r"Let $x_1, x_2 \ge 1$. Then \[ x_1 x_2 \ge x_1 + x_2. \]").steps
    assert step.why == "it fails at x_1 == 1, x_2 == 1: the left side is 1 and the right side is 2"


CHAIN = r"Let $x > 1$. Then \begin{equation}\label{a} (x+1)^2 = x^2 + x + 1 \RELATION. \end{equation}"


@pytest.mark.parametrize(("end", "finding"), [(r"\ge 3x", "proved"), (r"\le 3x^2", "suspect")])
def test_the_ends_of_a_chain_are_judged_without_its_links(review_of, end, finding):
    first, second = review_of(CHAIN.replace(r"\RELATION", end)).steps
    assert (first.finding, second.finding, first.ends.finding) == ("suspect", "proved", finding)


def test_the_later_steps_that_rest_on_a_suspect_are_listed(review_of):
    suspect, resting, apart = review_of(
        r"Let $x > 1$. Then \begin{equation}\label{a} (x+1)^2 = x^2 + x + 1. \end{equation}"
        r"By \eqref{a}, \[ (x+1)^2 \le 3x^2. \] Also \[ x^2 \ge x. \]"
    ).steps
    assert (suspect.affects, resting.is_settled, apart.finding) == ([resting.id], False, "proved")


def test_a_stored_repair_is_replayed(review_of, tmp_path):
    review_of(CHAIN.replace(r"\RELATION", r"\ge 3x")).save(path := tmp_path / "review.json")
    assert ax.verify(path)
    stored = json.loads(path.read_text())
    stored["steps"][0]["repair"] = "(x+1)^2 = x^2"
    path.write_text(json.dumps(stored))
    with pytest.raises(AsymptotixError, match="its repair is not one that it holds a proof of"):
        ax.verify(path)


UNREAD = r"Let $a, b$ be the weights that the oracle returns, where $a \bowtie b$."


@pytest.mark.parametrize(
    ("printed", "repair"),
    [
        (r"(a - b)^2 = a^2 + 2ab + b^2", r"(a - b)^2 = a^2 - 2ab + b^2"),
        (r"2ab \ge a^2 + b^2", r"2ab \le a^2 + b^2"),
        (r"(a^3 + b)^4 + 2ab \le (a^3 - b)^4 + a^2 + b^2", r"(a^3 + b)^4 + 2ab \le (a^3 + b)^4 + a^2 + b^2"),
        (r"(a + b)^2 = a^2 + b^2", None),  # they may be orthogonal
        (r"a^2 b = a b", None),  # a may be 0 or 1
        (r"a^2 - 3 \ge b^2 - b^2", None),  # a may be large
        (r"2a^2 + b \le 3b^2 + b + 1", None),  # a changed sign would make it true, but loose
    ],
)
def test_what_is_not_read_is_no_excuse_for_a_near_miss(review_of, printed, repair):
    (step,) = review_of(rf"{UNREAD} Then \[ {printed}. \]").steps
    assert (step.finding, step.repair) == ("suspect" if repair else "open", repair)
    assert "as read, it fails at a == " in step.why
    assert step.verdict.status == "refuted"


@pytest.mark.parametrize(
    ("words", "finding"), [("Hence", "suspect"), ("Up to a constant factor,", "open"), ("Modulo 2,", "open")]
)
def test_an_equation_may_be_meant_loosely(review_of, words, finding):
    (step,) = review_of(rf"{UNREAD} {words} \[ (a + b)^2 - (a - b)^2 = 2ab. \]").steps
    assert step.finding == finding


@pytest.mark.parametrize(
    ("context", "false", "true"),
    [
        (
            r"Let $b_t \ge 0$. Let $x_{t+1} = x_t + b_t$ for $t \ge 1$.",
            r"x_3 = x_1 + b_2 + b_3",
            r"x_3 = x_1 + b_1 + b_2",
        ),
        (r"Let $0 < a_t \le 1$.", r"a_1 a_2 \le a_1^2", r"a_1 \log a_2 \le a_1 - a_1^3"),
        (
            r"Let $\eta > 0$, let $f$ be convex, "
            r"and let $x_{t+1} = x_t - \eta \nabla f(x_t)$ for all $t \ge 1$. Let $s \ge 1$.",
            r"\|x_{s+1} - x_s\| = \eta^2 \|\nabla f(x_s)\|",
            r"\|x_{s+1} - x_s\| = \eta \|\nabla f(x_s)\|",
        ),
        (
            r"Let $x \in \mathbb{R}^d$, and let $x^+ = x/2$.",
            r"\|x^+\|^2 \le \|x\|^2/8",
            r"\|x^+\|^2 \le \|x\|^2/4",
        ),
    ],
)
def test_a_name_that_the_text_settles_is_no_excuse(review_of, context, false, true):
    findings = [review_of(rf"{context} Then \[ {printed}. \]").steps[0].finding for printed in (false, true)]
    assert findings[0] == "suspect" != findings[1]


def test_a_repair_that_says_nothing_is_not_offered(review_of):
    (step,) = review_of(r"Let $q, r \in (0, 1)$. Then \[ \frac{qr}{q + 1} \ge r - qr. \]").steps
    assert step.finding == "suspect"
    assert not (step.repair or "").endswith("-r - qr")


@pytest.mark.parametrize(
    "paper",
    [
        r"Let $X_1, \dots, X_n$ ($n \ge 2$) be i.i.d.\ variables. Then "
        r"\[ \mathbb{E} X_1^2 + \mathbb{E} X_2^2 = 2 \mathbb{E} X_1^2. \]",
        r"Let $u \in \mathbb{R}^m$ and $v \in \mathbb{R}^m$ be unit vectors. Then \[ \|u + v\|^2 = 2 + 2 u^\top v. \]",
        r"Let $j \ge 3$, and let $B$ have a law with two points. Then \[ \Pr(B = j) \le \Pr(B = j)^2 + 1/8. \]",
        r"Let $p$ be a lottery on $\{1, \dots, n\}$, with $p_i > 0$ for all $i$. "
        r"Then \[ \sum_{i=1}^n p_i^2 \le \sum_{i=1}^n p_i. \]",
        r"Let $A_1, A_2$ be independent events. Then \[ \Pr(A_1 \cap A_2) \le \Pr(A_1) \Pr(A_2). \]",
        r"Take real numbers $a_1, a_2$ and i.i.d.\ Rademacher variables $s_1, s_2$. Then "
        r"\[ \mathbb{E}[(a_1 s_1 + a_2 s_2)^2] \le a_1^2 + a_2^2. \]",
        r"Let $s > 0$, and let $W$ be a random variable with $\mathbb{E}[e^{W}] \le e^{s}$. Let $u > 0$. Then "
        r"\[ \Pr(W \ge u) \le \exp(s - u). \]",
    ],
)
def test_what_a_sentence_says_is_used_or_else_is_an_excuse(review_of, paper):
    assert not review_of(paper).suspects


def test_a_repair_may_use_the_row_above(review_of):
    rows = r"\begin{align} x^2 &\ge x \\ (x + 1)^2 &\ge 5x \end{align}"
    first, second = review_of(rf"Let $x \ge 1$. Then {rows}").steps
    assert (first.finding, second.repair) == ("proved", r"(x + 1)^2 \ge 4x")


def test_a_repair_that_hides_an_exponent_shows_no_slip(review_of):
    (step,) = review_of(
        r"Let $w$ be the code's weight. Then \[ \sum_{x \in S} 2^{w(x)} = \sum_{x \in S} 2^{p_x}. \]"
    ).steps
    assert step.finding == "open"


def test_suspects_are_described_side_by_side(tmp_path):
    slips = (rf"\section{{A}} Let $x > 0$. \[ (x + {n})^2 = x^2 + {n * n} \]" for n in range(1, 7))
    (path := tmp_path / "paper.tex").write_text("".join(slips))
    assert all("the left side is" in step.why for step in ax.referee(path, jobs=2).steps)


@pytest.mark.parametrize(
    "body",
    [
        r"The exponent $p$ is the one for the recurrence: \[ 2 \cdot (1/2)^p = 1. \]",
        r"Let $X$ be the arm played, and $Y$ its index. Then \[ \Pr(X = 1) \le \Pr(X = 1, Y > X). \]",
        r"Let $p(x)$ be a mass function, and $k \ge 1$. Then \[ \|p\|_1 \le \sqrt{k} \|p\|_2. \]",
        r"Let $\lambda$ be the empty string. Then \[ \lambda \cdot \lambda = \lambda. \]",
        r"We know that \[ z_{t+1} = z_t - r_t \odot z_t. \] Hence \[ \|z_{t+1}\| \le (1 + \|r_t\|) \|z_t\|. \]",
    ],
)
def test_a_small_edit_is_no_sign_of_a_slip_where_the_step_may_say_something_new(review_of, body):
    assert review_of(body).steps[-1].finding == "open"
