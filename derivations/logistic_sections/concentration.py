"""Lemmas 8 and 13: Chernoff bounds for the total loss, and for a count of rare events."""

from typing import Any

import asymptotix as ax
from asymptotix.derivation.lemma import Reference
from logistic_sections import ANYWHERE, SUM, evaluators

SMALL_TILT = "0 < c <= 1, 0 < epsilon < c**2/100"
LEMMA_13: dict[str, Any] = {
    "statement": "P(S >= s) <= (E*mu/s)**s",
    "let": SUM,
    "where": "Independent(X(i)), X(i) == 0 or X(i) == 1, mu == Sum(E(X(i)), i), mu > 0, s >= E*mu",
    "proof": """let t = log(s/mu); let c(i) = E(X(i))*(exp(t) - 1)
        E(exp(t*X(i))) <= exp(c(i)) by unit_mgf
        P(S >= s) <= exp(Sum(c(i), i) - t*s) == exp(s - mu - t*s) <= (E*mu/s)**s by chernoff""",
}
LEMMA_8: dict[str, Any] = {
    "statement": "P(Abs(S - T*m) >= epsilon*T*m) <= 2*exp(-T*m*epsilon**2/(3*b))",
    "let": SUM,
    "where": "Independent(X(i)), 0 <= X(i) <= b, b > 0, E(X(i)) == m, m > 0, T >= 1, 0 < epsilon < 1",
    "proof": """let Y(i) = X(i)/b; let mu = T*m/b; let A = Sum(Y(i), i)
        mu >= 0 and Sum(E(Y(i)), i) == mu and S == b*A
        mu*epsilon**2/(2 + epsilon) >= mu*epsilon**2/3 and mu*epsilon**2/2 >= mu*epsilon**2/3
        P(A >= (1 + epsilon)*mu) <= exp(-mu*epsilon**2/(2 + epsilon)) by multiplicative(X = Y, delta = epsilon, mu = mu)
        exp(-mu*epsilon**2/(2 + epsilon)) <= exp(-mu*epsilon**2/3)
        P(A <= (1 - epsilon)*mu) <= exp(-mu*epsilon**2/2) by multiplicative_lower(X = Y, delta = epsilon, mu = mu)
        exp(-mu*epsilon**2/2) <= exp(-mu*epsilon**2/3)
        P(Abs(S - T*m) >= epsilon*T*m) <= P(A >= (1 + epsilon)*mu) + P(A <= (1 - epsilon)*mu)""",
}


def state(paper: ax.Derivation) -> None:
    _lemma_13(paper)
    _moment_generating_function(paper)


def _lemma_13(paper: ax.Derivation) -> None:
    paper.section("Lemma 13")
    paper.chernoff(
        "rare-events", mgf_bound="exp(mu*(exp(t) - 1))", n=1, threshold="s", where="mu > 0",
        title="The tail that the bound $exp(mu*(exp(t) - 1))$ gives at its best tilt",
    )  # fmt: skip
    lemma = paper.claim("lemma-13", **LEMMA_13, title="Lemma 13")
    paper.link(lemma, evaluators.binomial_tail, mu=[0.3, 1], s=[3, 6, 12], T=[1000])


def _moment_generating_function(paper: ax.Derivation) -> None:
    paper.section("Lemma 8: the moment generating function")
    paper.define("h(xi)", "Integral((1 + exp(-x))**xi - 1 - xi*L(x), (x, 0, oo))", note="Lemma 8's second-order term:")
    h_series = paper.expand(
        "h-expansion", "h(xi)", limit="xi -> 0+", order="xi**3",
        export="h_expansion", title="The function $h(xi)$ of Lemma 8, for a small tilt",
    )  # fmt: skip
    paper.erratum(
        "h-integrand",
        printed="Integral((1 + exp(-x))**xi - 1 - L(x), (x, 0, oo)) == O(xi**2)",
        corrected="h(xi) == O(xi**2)",
        limit="xi -> 0+",
        uses=[h_series],
        title="The integrand of $h(xi)$",
        passage="Lemma 8, proof, the display that defines $h(xi)$",
        note="The display gives this integral a leading term in $xi**2$. But the last term of the integrand lacks its "
        "factor $xi$, so the integral tends to $-pi**2/12$.",
    )
    paper.erratum(
        "h-coefficient",
        printed=f"{h_series.coefficient('xi**2')} == Integral(L(x)**2, (x, 0, oo))",
        corrected=f"{h_series.coefficient('xi**2')} == Integral(L(x)**2, (x, 0, oo))/2",
        title="The coefficient of $xi**2$ in $h(xi)$",
        passage="Lemma 8, proof, the line that defines $alpha_2$",
        note="The left side is that coefficient, once the integrand is mended. The printed value lacks the factor 1/2 "
        "of Taylor's formula. The theorems use only its sign.",
    )
    paper.define(
        "F(w, xi)", "Integral(((1 + exp(-w*sin(t)))**xi - 1)*cos(t)**(d - 1), (t, 0, pi/2))/s_d",
        note="The moment generating function of one loss, less 1:",
    )  # fmt: skip
    paper.claim(
        "mgf-power", "E(exp(xi*S)) == f**T", let=SUM,
        where="Independent(X(i)), E(exp(xi*X(i))) == f, f > 0, T >= 1",
        proof="E(exp(xi*S)) == Product(E(exp(xi*X(i))), i) == Product(f, i) by independence",
        title="The moment generating function of the total loss",
    )  # fmt: skip
    transform = paper.mellin("mgf-transform", "F(w, 2)", "w", name="F_star", title="The transform of $F(w, 2)$")
    paper.erratum(
        "mgf-normalisation",
        printed=f"{transform} == gamma(s)*(2 + 2**-s)*gamma(d/2)*gamma((1 - s)/2)/(2*gamma((d - s + 1)/2))",
        corrected=f"{transform} == gamma(s)*(2 + 2**-s)*gamma(d/2)*gamma((1 - s)/2)/(2*gamma((d - s + 1)/2))/s_d",
        where="0 < s < 1",
        title="The transform $F_star$ of the moment generating function less 1, in Lemma 8 at the tilt 2",
        passage="Lemma 8, proof, third display",
        note="The printed one lacks $1/s_d$, and is claimed for every $s > 0$, past its pole at 1.",
    )
    paper.erratum(
        "mgf-expansion",
        printed="F(w, 2) == 2*I(w) + h(2)/w + O(w**-3)",
        corrected="F(w, 2) == 2*I(w) + h(2)/(s_d*w) + O(w**-3)",
        limit="w -> oo", uses=[transform],
        title="The expansion of the moment generating function less 1, in Lemma 8 at the tilt 2",
        passage="Lemma 8, proof, fifth display", note="Both lines take $h(xi)$ with its integrand mended.",
    )  # fmt: skip
    paper.claim(
        "mgf-exponential", "(xi*y)**2/3 <= exp(xi*y) - 1 - xi*y <= (xi*y)**2", where="-1 <= xi <= 1, 0 < y <= 1",
        title="The second-order term for one summand $y$",
        note="With $y == exp(-w*sin(t))$, the second sum of Lemma 8 has the moment generating function "
        "$1 + xi*J(w)$, to within $xi**2*J(2*w)$. The paper puts the leading term of $J(w)$ in its place, which is "
        "harmless at a fixed tilt.",
    )  # fmt: skip
    paper.claim("loss-range", "exp(-x)/2 <= L(x) <= exp(-x)", where="x >= 0", title="The loss, up to a factor 2")
    paper.claim(
        "mgf-every-tilt", "E(X)/12 <= E(Y) <= E(X)", let="random z, X, Y",
        where="Y == exp(xi*L(z)) - 1 - xi*L(z), X == xi**2*exp(-2*z), -1 <= xi <= 1, z >= 0",
        proof="""0 < exp(-z)/2 <= L(z) <= exp(-z) <= 1 by `loss-range`(x = z)
        (xi*L(z))**2/3 <= exp(xi*L(z)) - 1 - xi*L(z) <= (xi*L(z))**2 by `mgf-exponential`(y = L(z))
        exp(-2*z)/4 <= L(z)**2 <= exp(-2*z) <= 1
        xi**2*exp(-2*z)/4 <= (xi*L(z))**2 <= xi**2*exp(-2*z) <= 1
        0 <= X/12 <= Y <= X <= 1""",
        uses=["lemma-7-J"], title="The second-order term at every tilt that the proof can use",
        note="With $z == w*sin(t)$, the middle is $F(w, xi) - xi*I(w)$, and the right side is $xi**2*J(2*w)$. So it "
        "is of order $xi**2/(s_d*w)$, and the printed $h(xi)/w$ lacks $1/s_d$ at these tilts too.",
    )  # fmt: skip
    _tilt(paper, h_series.coefficient("xi**2"))


def _tilt(paper: ax.Derivation, square: Reference) -> None:
    paper.section("Lemma 8: the tilt and the tails")
    mean = paper.references["`loss-constant`"].at(**ANYWHERE)
    paper.chernoff(
        "leading-tail", mgf_bound=f"exp(({mean}*t + {square}*t**2)/u)", n="T",
        threshold=f"(1 + epsilon)*{mean}/u", where="u > 0, epsilon > 0", uses=["mgf-power", "mgf-expansion"],
        title="The paper's Chernoff step at its best tilt, where $u == s_d*w$",
        note="Like the paper, this takes the first terms of the moment generating function for a bound on it.",
    )  # fmt: skip
    paper.define(
        "K(xi)", f"{square}*xi**2 - {mean}*epsilon*xi",
        note="The exponent of Lemma 8's upper tail at the tilt $xi$, to leading order and in units of $T/(s_d*w)$:",
    )  # fmt: skip
    paper.claim(
        "best-tilt", "K(xi) >= K(pi**2*epsilon/(3*zeta(3))) == -u*`leading-tail-tilt`",
        title="That best tilt is linear in $epsilon$",
    )  # fmt: skip
    paper.erratum(
        "tilt-choice", printed="K(c*sqrt(epsilon)) < 0", corrected="K(c*epsilon) < 0",
        where=SMALL_TILT, title="The exponent $K(xi)$ at the tilt of Lemma 8",
        passage='Lemma 8, proof, at "We just choose"',
        reconstruction="The tilt $c*sqrt(epsilon)$ is printed. We put it in the leading terms of the exponent, with "
        "their coefficients mended, and read the small constant $c$ as free of $epsilon$.",
        note="However small $c$ is, that tilt gives a bound above 1 for all small $epsilon$.",
    )  # fmt: skip
    paper.claim("tilt-any-constant", "K(c*sqrt(epsilon)) > 0", where=SMALL_TILT, title="No smaller $c$ saves that tilt")
    paper.erratum(
        "rate-order", printed="epsilon == O(`leading-tail-tilt`)", corrected="`leading-tail-tilt` == O(epsilon**2)",
        limit="epsilon -> 0+", headline=True, title="The best rate of Lemma 8's Chernoff step",
        passage="Lemma 8, statement",
        reconstruction="The lemma prints a rate of order at least $epsilon$ for the tail itself. We refute this for "
        "the best rate that its Chernoff step gives, to leading order, and prove no lower bound on the tail.",
        note="Here $u == s_d*w$. The theorems use Lemma 8 at a fixed $epsilon$, so they do not suffer.",
    )  # fmt: skip
    paper.claim(
        "lemma-8", **LEMMA_8, headline=True, title="Lemma 8 mended: both tails, with no remainder",
        note="For the losses, $b == log(2)$ and $m == I(w)$; for the second sum, $b == 1$ and $m == J(w)$. By "
        "Lemma 7, the exponent is of order $epsilon**2*sqrt(d)*T/w$ for large $w$.",
    )  # fmt: skip
