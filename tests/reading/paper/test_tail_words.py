"""What a paper says of confidence levels, good events, light tails and finite classes."""

import pytest

from tests.reading.paper.snippets import premises_read, scenes, text_read

LIGHT = r"Let $X$ be a random variable that is %s. Then \[ \Pr(X \ge t) \le e^{-t^2/(2\sigma^2)}. \]"
GOOD = r"Let $X$ be a random variable and let $G$ be an event. %s Then \[ \E[X \mathbf{1}_G] \le a \Pr(G). \]"
QUOTIENT = r"%s Then \[ a \le 2 \log n/s. \]"


def _last(folder, body):
    return scenes(folder, rf"\begin{{lemma}} {body} \end{{lemma}}")[-1]


@pytest.mark.parametrize(
    ("body", "part", "is_read"),
    [
        (r"Let $X$ be a random variable. With probability at least $1 - \delta$, \[ X \le a. \]", "P(X <= a) >=", True),
        (r"Let $X$ be a random variable. With probability at most $\delta$, \[ X \le a. \]", "P(X <= a) >=", False),
        (r"Let $X$ be a random variable. With high probability, \[ X \le a. \]", "P(", False),
        (r"Let $H$ be a finite set. Then \[ \max_{h \in H} f(h) \le \log |H|. \]", "finite set", True),
        (r"Let $H$ be a set. Then \[ \max_{h \in H} f(h) \le \log |H|. \]", "finite set", False),
        (QUOTIENT % r"Let $b = \frac{\log n}{s}$.", "2*log(n)/s", True),
        (QUOTIENT % r"Let $b = \frac{\log n}{s}$ and $c = \log(n/s)$.", "2*log(n)/s", False),
        (QUOTIENT % r"Let $b = \frac{\log n}{s}$ and $c = \log\frac{n}{s}$.", "2*log(n)/s", False),
        (QUOTIENT % "", "2*log(n)/s", False),
    ],
)
def test_a_step_is_read_only_as_far_as_its_words_go(tmp_path, body, part, is_read):
    assert (part in text_read(_last(tmp_path, body))) == is_read


@pytest.mark.parametrize(
    ("body", "part", "is_given"),
    [
        (LIGHT % r"$\sigma$-sub-Gaussian", "<= exp(s**2*sigma**2/2)", True),
        (LIGHT % r"sub-Gaussian with variance proxy $\sigma^2$", "<= exp(s**2*sigma**2/2)", True),
        (LIGHT % r"not $\sigma$-sub-Gaussian", "exp(", False),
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
