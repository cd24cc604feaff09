"""How entropies, divergences and means under a distribution are read, and where they are not."""

import math

import numpy as np
import pytest
from scipy import special, stats

import asymptotix as ax
from asymptotix.refereeing.judging import plain_reading, readings_of
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.language.writing import text_of
from tests.reading.paper.snippets import premises_read, scenes, text_read

_VARIABLES = r"Let $X_1, \dots, X_n, Y, Z, W$ be random variables with finite ranges, and $H$ the entropy. "
_TWO = r"Let $P$ and $Q$ be distributions on a finite set $S$, let $A \subseteq S$ and $f: S \to \R$. "
_OWN = r"Define $\Phi(P, Q) = \sum_{x \in S} P(x) Q(x)$. "


def _left(tmp_path, text, formula):
    return text_read(scenes(tmp_path, rf"{text} Then \[ {formula} \le 7. \]")[-1]).split("; ")[-1].removesuffix(" <= 7")


@pytest.mark.parametrize(
    ("text", "formula", "read"),
    [
        (_VARIABLES, r"H(X_1, \dots, X_n)", "Entropy(history(X(l), (l, 1, n)))"),
        (_VARIABLES, r"H(X_2^n \mid Y)", "Entropy(history(X(l), (l, 2, n)) | Y)"),
        (_VARIABLES, r"I(X_{<n}; (Y, Z))", "Information(history(X(l), (l, 1, n - 1)), (Y, Z))"),
        (_VARIABLES, r"H(Y \mid X^{-i})", "Entropy(Y | X**(-i))"),
        (_VARIABLES, r"H(Y^2)", "Entropy(Y**2)"),
        (_TWO, r"\E_{x \sim P}[f(x)]", "Sum(P(x)*f(x), (x, range_S))"),
        (_TWO, r"\E_Q[f^2]", "Sum(Q(i)*f(i)**2, (i, range_S))"),
        (_TWO, r"Q(A^c)", "Sum(Q(i)*Indicator(i not in set_A), (i, range_S))"),
        (_TWO, r"Q(f > 0)", "Sum(Q(i)*Indicator(f(i) > 0), (i, range_S))"),
        (_TWO + _OWN, r"\Phi(Q, Q)", "Sum(Q(x)*Q(x), (x, range_S))"),
        (_TWO + _OWN + "Let $R$ be a distribution on a finite set $U$.", r"\Phi(R, R)", "Sum(R(x)*R(x), (x, range_U))"),
    ],
)
def test_a_quantity_is_read(tmp_path, text, formula, read):
    assert _left(tmp_path, text, formula).replace("P_1", "P") == read


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        (_VARIABLES, r"H(Y \mid Z = 1)"),
        (_VARIABLES, r"H(Y \mid \{Z = 1\})"),
        (_VARIABLES, r"I(Y; W \mid Z = 1)"),
        (_VARIABLES + r"Let $X_0, \dots, X_n$ be random variables.", r"H(X_{\le n})"),
        (_VARIABLES + "Consider the cross-entropy.", "H(Y, Z)"),
        (_VARIABLES + "Here $H$ is the collision entropy.", "H(Y)"),
        (_VARIABLES + r"Define the entropy $H(Y) = \E[Y \log Y] - \E[Y] \log \E[Y]$.", "H(Y)"),
        (_VARIABLES + "Let $I(Y; Z)$ be the directed information.", "I(Y; Z)"),
        ("Let $Y$ be a continuous random variable, and $H$ the entropy.", "H(Y)"),
        (_VARIABLES + r"Here $H$ is the R\'enyi entropy.", "H(Y)"),
        (_TWO, r"\mathrm{KL}(P Q \| Q)"),
        (_TWO, r"\mathrm{KL}(P^t \| Q^t)"),
        (_TWO, r"\mathrm{KL}(P^{\otimes n} \| Q^{\otimes m})"),
        (_TWO, r"\mathrm{TV}(P^{\otimes n}, Q^{\otimes n})"),
        (_TWO, r"\E_P[f \mid A]"),
        (_TWO + r"Let $g: S^n \to \R$.", r"\E_P[g]"),
        (_TWO + "Let $T$ be a test based on $n$ samples.", r"P(T = 1)"),
        (_TWO + "Let $R$ be a distribution on a finite set $U$.", r"\mathrm{KL}(P \| R)"),
        (_TWO + r"Define $\mathrm{KL}(P \| Q) = \sum_x P(x) \log_2 (P(x)/Q(x))$.", r"\mathrm{KL}(P^n \| Q^n)"),
        (r"Let $p$ and $q$ be probability densities on $[0, 1]$.", r"\mathrm{KL}(p \| q) + \int p \, d\mu"),
    ],
)
def test_what_may_be_something_else_is_not_read_as_the_usual_quantity(tmp_path, text, formula):
    read = _left(tmp_path, text, formula)
    assert not any(name in read for name in ("Entropy(", "Information(", "Indicator(", "Sum(", "xlogy("))


_VECTORS, _POISSONS = r"Let $u, v \in \R^d$.", r"(\mathrm{Poi}(a) \| \mathrm{Poi}(b))"


def _defining(name, formula):
    return _TWO + rf"Define ${name}(P \| Q) = {formula}$.", name + _POISSONS


def _shifted(spread):
    return _VECTORS, rf"\mathrm{{KL}}(N(u, {spread}) \| N(v, {spread}))"


@pytest.mark.parametrize(
    ("text", "formula", "has_value"),
    [
        (*_defining(r"\mathrm{KL}", r"\sum_{x: P(x) > 0} P(x) \log \frac{P(x)}{Q(x)}"), True),
        (*_defining(r"\mathrm{KL}", r"\int \log \frac{dP}{dQ} \, dP"), True),
        (*_defining(r"\mathrm{KL}", r"\E_{x \sim P}[\log (p(x)/q(x))]"), True),
        (*_defining(r"\mathrm{KL}", r"\sum_x Q(x) \log (Q(x)/P(x))"), False),
        (*_defining(r"\mathrm{KL}", r"\sum_x (P(x) - Q(x)) \log (P(x)/Q(x))"), False),
        (*_defining(r"\chi^2", r"\sum_x (P(x) - Q(x))^2/Q(x)"), True),
        (*_defining(r"\chi^2", r"\sum_x P(x)^2/Q(x) - 1"), True),
        (*_defining(r"\chi^2", r"\sum_x P(x)^2/Q(x)"), False),
        (*_defining(r"\chi^2", r"\sum_x (P(x) - Q(x))^2/P(x)"), False),
        (*_defining(r"\chi^2", r"\sum_x (P(x) - Q(x))^2/(P(x) + Q(x))"), False),
        (*_shifted(r"\sigma^2 I_d"), True),
        (*_shifted(r"\Sigma + \sigma^2 I"), False),
        (*_shifted(r"S \otimes I"), False),
        (*_shifted("I^{-1}"), False),
        (*_shifted(r"I_\theta"), False),
        ("", r"\mathrm{KL}(N(0, s^2) \| N(0, t^2))", True),
        ("", r"\mathrm{KL}(N(0, s^2 I_d) \| N(0, t^2 I_d))", False),
        ("", r"\mathrm{KL}(N(0, \Sigma_1) \| N(0, \Sigma_2))", False),
        (_TWO, r"\mathrm{KL}(P \times Q \| Q \times P)", True),
        ("", r"\mathrm{KL}(P_X \times P_{Y|X} \| Q_X \times Q_{Y|X})", False),
    ],
)
def test_a_closed_form_is_only_for_the_usual_divergence_of_the_usual_laws(tmp_path, text, formula, has_value):
    (*_, scene) = scenes(tmp_path, rf"{text} Then \[ {formula} \le 7. \]")
    *_, last = readings_of(scene, plain_reading(scene))
    assert any(name in text_of(last.conclusion) for name in ("Poi(", "N(", "KL_")) != has_value


@pytest.mark.parametrize(("first", "second"), [("p^n", "q^n"), (r"p \times q", r"q \times r")])
def test_powers_and_products_of_chances_are_no_products_of_laws(tmp_path, first, second):
    read = _left(
        tmp_path, r"Let $p, q \in (0, 1)$, and take $n$ independent samples.", rf"\mathrm{{kl}}({first}, {second})"
    )
    assert read.startswith(("xlogy(p**n, ", "xlogy(p*q, "))


@pytest.mark.parametrize(
    ("claim", "finding"),
    [
        (r"\chi^2(\mathrm{Ber}(a), \mathrm{Ber}(b)) \ge 4 (a - b)^2", "proved-if"),
        (r"\chi^2(\mathrm{Ber}(a), \mathrm{Ber}(b)) \ge 5 (a - b)^2", "suspect"),
    ],
)
def test_only_parameters_that_a_law_can_have_refute_a_step(tmp_path, claim, finding):
    paper, proof = tmp_path / "paper.tex", rf"\begin{{proof}}We have \[ {claim}. \]\end{{proof}}"
    paper.write_text(rf"\documentclass{{article}}\begin{{document}}{proof}\end{{document}}")
    assert [str(step.finding) for step in ax.referee(paper, jobs=1).steps] == [finding]


def test_an_estimator_that_is_a_function_sees_only_its_argument(tmp_path):
    text = _VARIABLES + r"For any function $g$, \[ \Pr(g(Y) \ne Z) \ge H(Z \mid Y) - 7. \]"
    assert "function g" in text_read(scenes(tmp_path, text)[-1])


def test_members_of_one_family_may_be_on_different_sets(tmp_path):
    text = "Let $P_1, Q_1$ be distributions on a finite set $S$. Let $P_2, Q_2$ be distributions on a finite set $U$."
    assert "range_U" in _left(tmp_path, text, r"\mathrm{KL}(P_2 \| Q_2)")
    assert "Sum(" not in _left(tmp_path, text, r"\mathrm{KL}(P_1 \| Q_2)")


@pytest.mark.parametrize(
    ("text", "is_chain"),
    [
        (r"Suppose that $Y \to Z \to W$ is a Markov chain.", True),
        (r"Assume $Y - Z - W$ forms a Markov chain.", True),
        (r"Suppose $Y$ and $W$ are conditionally independent given $Z$.", True),
        (r"Suppose that $Y \to Z \to W$ is not a Markov chain.", False),
        (r"Suppose that $Y \to W \to Z$ is a Markov chain.", False),
        (r"Suppose $Y$ and $W$ are not independent given $Z$.", False),
    ],
)
def test_a_markov_chain_has_no_conditional_information(tmp_path, text, is_chain):
    hypotheses, _ = premises_read(scenes(tmp_path, _VARIABLES + text + r" Then \[ I(Y; W) \le I(Y; Z). \]")[-1])
    assert any("Information(Y, W | Z) == 0" in each for each in hypotheses) == is_chain
    assert not any("Independent(" in each for each in hypotheses)


@pytest.mark.parametrize(
    ("text", "claim", "proviso"),
    [
        (_VARIABLES, r"H(Y)/\log n \le H(Z)/\log 2", None),
        (_VARIABLES, r"H(Y) \le 1", "entropy is in nats"),
        (_VARIABLES, r"H(Y) \le \ln 2", None),
        (_VARIABLES + "It is measured in bits.", r"H(Y) \le \ln 2", "entropy is in nats"),
        ("With the precision $s$:", r"\mathrm{KL}(N(a, s) \| N(b, 1)) \le 1", "N(m, v) has the variance v"),
        (_VARIABLES, r"H(Y)^2 \le H(Z)", "entropy is in nats"),
        ("", r"\mathrm{KL}(\mathrm{Exp}(a) \| \mathrm{Exp}(b)) \le 1", "Exp(r) has the rate r"),
        (_TWO, r"\mathrm{KL}(P^n \| Q^n) \le 1", "P^{n} is a product of n copies"),
        (_TWO, r"\mathrm{KL}(P^{\otimes n} \| Q^{\otimes n}) \le 1", None),
        (_TWO + "Take independent samples.", r"\mathrm{KL}(P^n \| Q^n) \le 1", None),
        (
            _TWO + "Take the empirical laws of independent samples.",
            r"\mathrm{KL}(P^n \| Q^n) \le 1",
            "P^{n} is a product of n copies",
        ),
        (
            _TWO + "Regard the second as a kernel.",
            r"\mathrm{KL}(P \otimes Q \| Q \otimes P) \le 1",
            r"P \otimes Q is a product of independent factors",
        ),
        (
            "Clocks have rates, and are exponential with mean $a$.",
            r"\mathrm{KL}(\mathrm{Exp}(a) \| \mathrm{Exp}(b)) \le 1",
            "Exp(r) has the rate r",
        ),
        ("", r"\mathrm{KL}(N(a, \sigma) \| N(b, \sigma)) \le 1", "N(m, v) has the variance v"),
        ("With the standard deviation $s$:", r"\mathrm{KL}(N(a, s) \| N(b, 1)) \le 1", "N(m, v) has the variance v"),
        ("With the standard deviation $s$:", r"\mathrm{KL}(N(a, s^2) \| N(b, 1)) \le 1", None),
        (_TWO, r"\E_{x \sim P}[R f(x)] \le 1", "R does not depend on x"),
    ],
)
def test_a_convention_that_the_paper_does_not_state_is_a_condition(tmp_path, text, claim, proviso):
    reading = plain_reading(scenes(tmp_path, rf"{text} Then \[ {claim}. \]")[-1])
    assert list(reading.trace.provisos) == ([proviso] if proviso else [])


def test_general_measures_are_first_unknown_and_then_densities_of_total_one(tmp_path):
    (scene,) = scenes(tmp_path, r"\[ \mathrm{KL}(\mu \| \nu) \ge 0 \]")
    first, last = readings_of(scene, plain_reading(scene))
    assert "Integral" not in text_of(first.conclusion)
    assert "Integral(nu(i), (i, measure_1)) == 1" in map(text_of, last.trace.conditions)


def _masses(law):
    """On a grid that is fine enough for a smooth density."""
    if hasattr(law, "pmf"):
        return law.pmf(np.arange(70))
    return law.pdf(np.arange(-20, 40, 1e-3) + 5e-4) * 1e-3


_PEERS = {
    r"\mathrm{Ber}(1/3)": stats.bernoulli(1 / 3), r"\mathrm{Ber}(4/5)": stats.bernoulli(4 / 5),
    r"\mathrm{Poi}(2)": stats.poisson(2), r"\mathrm{Poi}(3)": stats.poisson(3),
    "N(1, 4)": stats.norm(1, 2), "N(2, 4)": stats.norm(2, 2),
    r"\mathrm{Exp}(3)": stats.expon(scale=1 / 3), r"\mathrm{Exp}(2)": stats.expon(scale=1 / 2),
    r"\mathrm{Geom}(2/3)": stats.geom(2 / 3), r"\mathrm{Geom}(1/2)": stats.geom(1 / 2),
    r"\mathrm{Bin}(5, 1/3)": stats.binom(5, 1 / 3), r"\mathrm{Bin}(5, 1/2)": stats.binom(5, 1 / 2),
}  # fmt: skip
_PAIRS = list(zip(list(_PEERS)[::2], list(_PEERS)[1::2], strict=True))
_DIVERGENCES = {
    r"\mathrm{KL}": (lambda p, q: special.rel_entr(p, q).sum(), 6),
    r"\chi^2": (lambda p, q: (p[q > 0] ** 2 / q[q > 0]).sum() - 1, 3),
    "H^2": (lambda p, q: 2 - 2 * np.sqrt(p * q).sum(), 3),
    r"\mathrm{TV}": (lambda p, q: 1 - np.minimum(p, q).sum(), 1),
}


def _value(tmp_path, formula):
    (scene,) = scenes(tmp_path, rf"As for Hellinger's distance, \[ {formula} \le 7. \]")
    return float(enclose(plain_reading(scene).conclusion.args[0], 64))


@pytest.mark.parametrize(
    ("name", "pair"), [(name, pair) for name, (_, count) in _DIVERGENCES.items() for pair in _PAIRS[:count]]
)
def test_a_divergence_between_named_laws_is_that_of_their_masses(tmp_path, name, pair):
    wanted = _DIVERGENCES[name][0](*(_masses(_PEERS[law]) for law in pair))
    assert math.isclose(_value(tmp_path, rf"{name}({pair[0]}, {pair[1]})"), wanted, rel_tol=1e-4)


@pytest.mark.parametrize("name", [r"\mathrm{KL}", r"\chi^2"])
@pytest.mark.parametrize("others", _PAIRS[:2])
def test_a_divergence_between_products_is_that_of_their_masses(tmp_path, name, others):
    pairs = list(zip(_PAIRS[0], others, strict=True))
    printed = [rf"{a}^{{\otimes 2}}" if a == b else rf"{a} \otimes {b}" for a, b in pairs]
    wanted = _DIVERGENCES[name][0](*(np.outer(_masses(_PEERS[a]), _masses(_PEERS[b])) for a, b in pairs))
    assert math.isclose(_value(tmp_path, rf"{name}({printed[0]} \| {printed[1]})"), wanted)


@pytest.mark.parametrize(
    ("text", "hypotheses"),
    [
        (
            r"Let $X$ have density $f(t) = 2t$ on $[0, 1]$.",
            ["HasDensity(X, Lambda(t, 2*t), Lambda(t, t >= 0 and t <= 1))"],
        ),
        (r"Let $X$ have the density $e^{-x}$ for $x > 0$.", ["HasDensity(X, Lambda(x, exp(-x)), Lambda(x, x > 0))"]),
        (r"Let $X$ have the density $e^{-x}$.", []),
        (
            r"Let $X$ have the density $e^{-x}$ for $x > 0$, and $0$ otherwise.",
            ["HasDensity(X, Lambda(x, exp(-x)), Lambda(x, x > 0))"],
        ),
        (r"Let $X$ have the density $e^{-x}/2$ for $x > 0$, and $e^x/2$ otherwise.", []),
        (r"Let $X$ have density $2x$ on $[0, 1]$ with respect to $\mu$.", []),
        (r"Let $X$ have unnormalized density $x$ on $[0, 1]$.", []),
        (r"Let $X$ have conditional density $2x$ on $[0, 1]$.", []),
        (r"Let $X$ be geometric on $\{0, 1, \dots\}$ with parameter $p$.", ["Follows(X + 1, Geometric(p))"]),
    ],
)
def test_a_law_is_read_with_its_support(tmp_path, text, hypotheses):
    assert premises_read(scenes(tmp_path, text + r" Then \[ \E[X^2] \le 7. \]")[-1])[0] == hypotheses
