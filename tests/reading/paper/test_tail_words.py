"""What a paper says of confidence levels, good events, light tails and finite classes."""

import pytest

import asymptotix as ax
from asymptotix.refereeing.describing import reading_text
from asymptotix.refereeing.judging import plain_reading, readings_of
from tests.reading.paper.snippets import premises_read, scenes, written

LIGHT = r"Let $X$ be a random variable. Suppose that $X$ is %s. Then \[ \Pr(X \ge t) \le e^{-t^2/(2\sigma^2)}. \]"
GOOD = r"Let $X$ be a random variable and let $G$ be an event. %s Then \[ \E[X \mathbf{1}_G] \le a \Pr(G). \]"
LEVEL = r"Let $X$ be a random variable. Suppose that $X \le 1$ %s. Then \[ \Pr(X > 1) \le \delta. \]"
TREND = r"Let $(M_t)$ be %s. Then \[ \E[M_{t+1}] \le \E[M_t]. \]"
TOTAL = r"Let $p$ be %s on $[n]$. Then \[ \sum_{i=1}^n p(i) \le 1. \]"
QUOTIENT = r"%s Then \[ a \le 2 \log n/s. \]"


def _last(folder, body):
    return scenes(folder, rf"\begin{{lemma}} {body} \end{{lemma}}")[-1]


@pytest.mark.parametrize(
    ("body", "part", "is_read"),
    [
        (r"Let $H$ be a finite set. Then \[ \max_{h \in H} f(h) \le \log |H|. \]", "finite set", True),
        (r"Let $H$ be a set. Then \[ \max_{h \in H} f(h) \le \log |H|. \]", "finite set", False),
        (QUOTIENT % r"Let $b = \frac{\log n}{s}$.", "2*log(n)/s", True),
        (QUOTIENT % r"Let $b = \frac{\log n}{s}$ and $c = \log(n/s)$.", "2*log(n)/s", False),
        (QUOTIENT % r"Let $b = \frac{\log n}{s}$ and $c = \log\frac{n}{s}$.", "2*log(n)/s", False),
        (QUOTIENT % "", "2*log(n)/s", False),
    ],
)
def test_a_step_is_read_only_as_far_as_its_words_go(tmp_path, body, part, is_read):
    scene = _last(tmp_path, body)
    plain = plain_reading(scene)
    readings = [] if isinstance(plain, str) else readings_of(scene, plain)
    assert any(part in reading_text(each) for each in readings) == is_read


@pytest.mark.parametrize(
    ("body", "part", "is_given"),
    [
        (LIGHT % r"$\sigma$-sub-Gaussian", "<= exp(s**2*sigma**2/2)", True),
        (LIGHT % r"sub-Gaussian with variance proxy $\sigma^2$", "<= exp(s**2*sigma**2/2)", True),
        (LIGHT % r"not $\sigma$-sub-Gaussian", "exp(", False),
        (LIGHT % r"locally $\sigma$-sub-Gaussian", "exp(", False),
        (LIGHT % r"upper $\sigma$-sub-Gaussian", "exp(", False),
        (LIGHT % r"sub-Gaussian with variance factor $\sigma^2$ on the left tail", "exp(", False),
        (LEVEL % r"with probability $1 - \delta$", "P(X <= 1)", True),
        (LEVEL % r"with probability at least $1 - \delta$ if $n \ge 100$", "P(X <= 1)", False),
        (LEVEL % r"with probability at least $1 - \delta$ under $Q$", "P(X <= 1)", False),
        (LEVEL % r"except with probability $\delta$", "P(X <= 1)", False),
        (LEVEL % "with probability $1/2$", "P(X <= 1)", False),
        (GOOD % r"Suppose that $X \le a$ except on $G$.", "X <= a", False),
        (GOOD % r"Suppose that on $G$ we have $X \le 1$, and on its complement $X \le a$.", "X <= a", False),
        (TREND % "a martingale", "== M(k)", True),
        (TREND % "a martingale under $Q$", "== M(k)", False),
        (TREND % "a martingale noise sequence", "== M(k)", False),
        (TREND % "a supermartingale difference sequence", "<= M(k)", False),
        (TOTAL % "a distribution", "== 1", True),
        (TOTAL % "an unnormalized distribution", "== 1", False),
        (TOTAL % "a distribution function", "== 1", False),
        (r"Let $f$ be locally $L$-Lipschitz. Then \[ |f(x) - f(y)| \le L. \]", "Lipschitz", False),
        (r"Let $f_1(x) \ge \dots \ge f_n(x)$. Then \[ f_2(x) \le f_1(x). \]", "f(i + 1, x)", True),
        (r"Let $u_1, \dots, u_n$ be orthonormal with respect to $A$. Then \[ u_1^\top u_1 \le 1. \]", "dot(", False),
        (LIGHT % r"sub-exponential with parameters $(\sigma, b)$", "b*Abs(s) < 1", True),
        (LIGHT % r"$\sigma$-sub-exponential", "exp(", False),
        (GOOD % r"Suppose that on $G$ we have $X \le a$.", "Implies(G, X <= a)", True),
        (GOOD % r"Suppose that on $G$ we have $X \le a$.", "Always(X <= a)", False),
        (GOOD % r"Let $F$ be an event, on which the test fails, with $a > 0$.", "a > 0", True),
        (GOOD % r"Let $F$ be an event, on which $X > 0$ fails, with $a > 0$.", "a > 0", False),
    ],
)
def test_a_hypothesis_says_no_more_than_its_words(tmp_path, body, part, is_given):
    hypotheses, _ = premises_read(_last(tmp_path, body))
    assert any(part in each for each in hypotheses) == is_given, hypotheses


@pytest.mark.parametrize(
    ("phrase", "is_proved"),
    [
        (r"With probability at least $1 - \delta$", True),
        (r"With probability at least $1 - \delta/2$", False),
        (r"With probability at most $\delta$", False),
        ("With high probability", False),
    ],
)
def test_a_confidence_level_is_part_of_the_claim(tmp_path, phrase, is_proved):
    setting = r"Let $X$ be a nonnegative random variable with mean $1$, and let $\delta \in (0,1)$."
    body = rf"\begin{{lemma}} {setting} {phrase}, \[ X \le 1/\delta. \] \end{{lemma}}"
    (step,) = ax.referee(written(tmp_path, body), jobs=1).steps
    assert (step.finding == "proved") == is_proved


def test_one_confidence_level_for_all_members_makes_no_true_step_suspect(tmp_path):
    body = r"""\begin{lemma} Let $X_1, X_2$ be random variables. Suppose that with probability at least $1 - \delta$,
    $X_t \le 1$ for all $t \in [2]$. Then \[ \Pr(X_1 + X_2 > 2) \le \delta. \] \end{lemma}"""
    (step,) = ax.referee(written(tmp_path, body), jobs=1).steps
    assert step.finding != "suspect"
