"""Slips about laws, processes, information and matrices. Each text has «the slip¦its true twin»."""

import re

import pytest

from asymptotix.refereeing.judging import left_alone, plain_reading, readings_of
from asymptotix.refereeing.premises import Premises
from asymptotix.refereeing.proving import Attempt, Prover
from asymptotix.refereeing.suspicion import counterexample
from tests.reading.paper.snippets import scenes

_KNOWN = r"\mathcal{F}_{t-1}"
TEXTS = {
    "a subscript that stands for a field": rf"Let $\E_t$ denote the expectation given ${_KNOWN}$, let $a_t$ be "
    rf"${_KNOWN}$-measurable, and let $X_t$ be a bounded random variable with $\E_t[X_t] = 0$. "
    r"\[ \E_t[(a_t + X_t)^2] \le a_t^2 + «\frac12¦» \E_t[X_t^2] \]",
    "martingale differences": r"Let $(D_t)_{t=1}^n$ be a martingale difference sequence with $|D_t| \le c$. "
    r"\[ \E\Big[\Big(\sum_{t=1}^n D_t\Big)^2\Big] \le «\sqrt{n}¦n» c^2 \]",
    "a supermartingale": r"Let $(M_t)_{t=0}^n$ be a nonnegative supermartingale with $M_0 = 1$. "
    r"\[ \E[M_n] «\ge¦\le» 1 \]",
    "a partition, and equations to solve": r"Let $X$ be an integrable random variable, and let the events $A$, $B$ "
    r"partition the sample space, with $\Pr(A) = 1/2$. Suppose that $\E[X \mid A] = 7 + \E[X]$ and $\E[X \mid B] = 6$. "
    r"\[ \E[X] = «12¦13» \]",
    "a centred variable has no routine sign": r"Let $c > 0$, and let $X$ be a zero-mean random variable with "
    r"$|X| \le c$. \[ \E[X^2] \le c^2 «/ 4¦» \]",
    "one law": r"Let $X_1, \dots, X_n$ ($n \ge 2$) be i.i.d.\ with mean $\mu$ and finite variance $\sigma^2$. "
    r"\[ \E[X_1^4] = \E[X_2^4] «+ \sigma^2 \mu¦» \]",
    "a law in words": r"Let $0 < r < 1$, and let $B$ have the binomial distribution with $m$ trials and success "
    r"probability $r$. \[ \E[B^2] = «¦m r (1 - r) +» m^2 r^2 \]",
    "events and their chances": r"Let $0 < \delta < 1/2$, and let $A$ and $B$ be events, each of which has probability "
    r"at least $1 - \delta$. \[ \Pr(A \cap B) \ge 1 - «¦2» \delta \]",
    "a sum of Gaussians": r"Let $X_1, \dots, X_n$ be i.i.d.\ $N(0, 1)$ random variables, $n \ge 30$, and $s > 0$. "
    r"\[ \Pr\Big(\sum_{i=1}^n X_i \ge s \sqrt{n}\Big) \le \exp(-s^2 «¦/ 2») \]",
    "two Gaussians": r"Let $X \sim N(0, 1)$ and $Y \sim N(0, 1)$ be independent, and $s > 0$. "
    r"\[ \Pr(X \ge Y + s) \le \exp(-s^2 «¦/ 4») \]",
    "distributions on a set": r"Let $P$ and $Q$ be distributions with full support on a finite set $S$. "
    r"\[ \sum_{x \in S} |P(x) - Q(x)| \le \sqrt{«\frac12¦2» \mathrm{KL}(P \| Q)} \]",
    "the terms of a probability vector": r"Let $K \ge 2$, and let $p = (p_1, \dots, p_K)$ be a probability vector with "
    r"positive entries. \[ -\sum_{i=1}^K p_i \log p_i \le \log(K «- 1¦») \]",
    "entropy": r"Let $X$ and $Y$ be random variables with finite ranges, and write $H$ for the entropy. "
    r"\[ H(X, Y) = H(X) + H(«X \mid Y¦Y \mid X») \]",
    "the exponential of a sum": r"Let $A, B \in \R^{d \times d}$ be symmetric. "
    r"\[ \exp(A + «B¦A») = \exp(A) \exp(«B¦A») \]",
    "three factors in a trace": r"Let $A, B, C \in \R^{n \times n}$. \[ \mathrm{tr}(ABC) = \mathrm{tr}(«BAC¦BCA») \]",
    "the vector of ones": r"Let $A$ be a symmetric matrix with positive entries, "
    r"and $D = \mathrm{diag}(A \mathbf{1})$. "
    r"\[ D^{-1} A «A¦» \mathbf{1} = \mathbf{1} \]",
    "a Gaussian vector": r"Let $x \sim N(0, I_d)$, and let $A \in \R^{d \times d}$ be a fixed matrix. "
    r"\[ \E \|A x\|_2^2 = \|A\|_«2¦F»^2 \]",
    "eigenvalues in an interval": r"Let $0 < a \le b$, and let $H$ be a symmetric matrix with eigenvalues in $[a, b]$. "
    r"\[ \|b I - H\|_2 \le b - «2¦» a \]",
    "a cone of matrices": r"Suppose $A, B \in \mathbb{S}_{++}^n$. \[ (A B)^\top = «A B¦B A» \]",
    "a start that is put in": r"Let $a > 0$, $S_0 = a$, and $S_t = S_{t-1} + x_t^2$ for $t \ge 1$. "
    r"\[ \sum_{t=1}^T x_t^2 = S_T «+¦-» S_0 \]",
    "a stated dimension": r"Let $d \ge 3$ and $x \in \R^d$. \[ \|x\|_1^2 \le «2¦d» \|x\|_2^2 \]",
}


@pytest.fixture
def refutation(tmp_path):
    def sought(text, side):
        scene = scenes(tmp_path, re.sub("«(.*?)¦(.*?)»", rf"\{side}", text))[-1]
        *_, reading = readings_of(scene, plain_reading(scene))
        return counterexample(scene, Premises(scene, reading, ()), Prover(60), left_alone(scene, reading))

    return sought


@pytest.mark.parametrize("kind", TEXTS)
def test_a_slip_has_a_counterexample_and_its_twin_has_none(refutation, kind):
    found = refutation(TEXTS[kind], 1)
    assert isinstance(found, Attempt), found
    assert refutation(TEXTS[kind], 2) == ""


@pytest.mark.parametrize(
    ("text", "excuse"),
    [
        (r"Let $X$ be a random variable with finite range. Its entropy obeys \[ H(X) \le 1 \]", "in nats"),
        (r"Let $x \sim N(0, I_d)$. \[ \E \|x\|_2^4 \ge 3 \E[\|x\|_2^2] \]", "only the mean and the covariance"),
        (r"Let $X$ be a random variable with mean zero and no skew. \[ \E[X^3] = \E[X] \]", "is not read"),
        (r"Let $X, Y \in [0, 1]$ be uncorrelated random variables. \[ \E[X Y] = \E[X] \E[Y] \]", "may mean more"),
        (r"Let $u, v \in \R^d$ be orthogonal. \[ \|u + v\|_2^2 = \|u\|_2^2 + \|v\|_2^2 \]", "may mean more"),
        (r"Let $A, B \in \R^{n \times n}$ commute. \[ A B = B A \]", "is not read"),
        (r"Let $p$ be a distribution on $[K]$ that is flat. \[ K \sum_{i=1}^K p_i^2 = 1 \]", "may mean more"),
        (r"Let $X$ be $v$-subgaussian, $v > 0$. \[ \E[X^2] \le v \]", "is not read"),
        (r"Let $X_t$ be a bounded random variable. \[ \E_t[X_t^2] \le \E_t[X_t]^2 \]", "a law that is not read"),
        (r"Let $P$ be a distribution on $S$. \[ \sum_{x \in S} P(x)^2 \le \sum_{x \in S} P(x) \]", "an unknown set"),
        (rf"Let $(M_t)$ be a martingale. \[ \E[M_t \mid {_KNOWN}] = M_{{t-1}} + 0 M_t \]", "is not read"),
    ],
)
def test_what_authors_differ_on_is_an_excuse(refutation, text, excuse):
    assert excuse in refutation(text, 1)
