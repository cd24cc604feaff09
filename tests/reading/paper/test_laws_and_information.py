"""What words say of laws, processes and distributions, and the divergences that a paper leaves undefined."""

import math

import pytest
from scipy import integrate, special, stats

from asymptotix.refereeing.judging import plain_reading
from asymptotix.trusted.analysis.enclosure import enclose
from tests.reading.paper.snippets import premises_read, scenes, text_read

_SQUARE = r" Then \[ \E[X^2] \le 7. \]"


@pytest.mark.parametrize(
    ("text", "hypotheses"),
    [
        ("Let $X$ be exponentially distributed with rate $r$.", ["Follows(X, Exponential(r))"]),
        ("Let $X$ be a Poisson random variable with mean $r$.", ["Follows(X, Poisson(r))"]),
        ("Let $X$ be Gaussian with mean $a$ and variance $v$.", ["Follows(X, Gaussian(a, sqrt(v)))"]),
        ("Let $X$ be uniformly distributed on $[0, 2]$.", ["Follows(X, Uniform(0, 2))"]),
        (r"Let $X \sim \chi^2_k$.", ["Follows(X, ChiSquared(k))"]),
        (r"Let $X$ be uniform on $\{0, 4\}$.", ["Always(X == 0 or X == 4)", "E(X) == 2"]),
        ("Let $X$ be exponentially distributed with parameter $r$.", []),
        (r"Let $X \sim \mathrm{Exp}(r)$.", ["Follows(X, Exponential(r))"]),
        ("Let $X$ be a truncated standard normal variable.", []),
        ("Let $X$ be a biased Rademacher variable.", []),
        ("Let $X$ be approximately Poisson with rate $a$.", []),
        ("Let $X$ be not uniformly distributed on $[0, 2]$.", []),
        ("Let $X$ be conditionally Bernoulli with parameter $a$.", []),
        ("Let $X$ be a truncated Gaussian with mean $a$ and variance $v$.", ["E(X) == a", "Var(X) == v"]),
        ("Let $X$ be a mixture of Gaussian variables with mean $a$ and variance $v$.", []),
    ],
)
def test_a_law_is_read_only_where_it_is_certain(tmp_path, text, hypotheses):
    assert premises_read(scenes(tmp_path, text + _SQUARE)[-1])[0] == hypotheses


@pytest.mark.parametrize(("word", "sign"), [("martingale", "=="), ("supermartingale", "<="), ("submartingale", ">=")])
def test_a_process_has_the_filtration_that_is_named(tmp_path, word, sign):
    text = rf"Let $(M_t)_{{t=0}}^n$ be a {word} with respect to $(\mathcal{{F}}_t)$."
    hypotheses, _ = premises_read(scenes(tmp_path, text + r" \[ \E[M_n \mid \mathcal{F}_0] \le 7. \]")[-1])
    assert f"ForAll(AlmostSurely(E(M(k + 1) | F_cal(k)) {sign} M(k)), (k, 0, n - 1))" in hypotheses


def _between_gaussians(first, second):
    return integrate.quad(lambda x: first.pdf(x) * (first.logpdf(x) - second.logpdf(x)), -40, 40)[0]


@pytest.mark.parametrize(
    ("laws", "divergence"),
    [
        (r"N(1, 4) \| N(3, 9)", _between_gaussians(stats.norm(1, 2), stats.norm(3, 3))),
        (r"\mathrm{Ber}(1/4) \| \mathrm{Ber}(2/3)", stats.entropy([1, 3], [2, 1])),
        (
            r"\mathrm{Poi}(2) \| \mathrm{Poi}(5)",
            math.fsum(special.rel_entr(*(stats.poisson(mean).pmf(range(60)) for mean in (2, 5)))),
        ),
    ],
)
def test_the_divergence_of_two_named_laws_is_that_of_scipy(tmp_path, laws, divergence):
    left, _ = plain_reading(scenes(tmp_path, rf"\[ \mathrm{{KL}}({laws}) \le 7 \]")[-1]).conclusion.args
    assert float(enclose(left, 64)) == pytest.approx(divergence)


@pytest.mark.parametrize(
    ("text", "is_entropy"),
    [
        ("Let $X$ be a random variable, and $H$ the entropy.", True),
        ("Let $X$ be a random variable, and $H$ the energy.", False),
        ("Let $X$ be a random variable, and $H$ the differential entropy.", False),
        ("Let $X$ be a matrix, and $H$ the entropy.", False),
    ],
)
def test_a_letter_is_the_entropy_only_if_the_text_allows_no_other(tmp_path, text, is_entropy):
    assert ("Entropy(X)" in text_read(scenes(tmp_path, text + r" \[ H(X) \ge 0 \]")[-1])) == is_entropy
