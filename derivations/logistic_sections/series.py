"""Lemma 10 and the series of section 3.2.1, where the proof of the upper bound fails."""

import asymptotix as ax
from asymptotix.derivation.lemma import Reference
from logistic_sections import ANYWHERE, evaluators

LARGE_T = "T -> oo"
LEVY = "Integral(rho_c(l)*{}, (l, 0, oo))".format


def state(paper: ax.Derivation) -> None:
    _lemma_10(paper)
    _series(paper)


def _lemma_10(paper: ax.Derivation) -> None:
    paper.section("Lemma 10")
    orthant = paper.evaluate(
        "orthant-integral", "Integral(y**(k - 1)*exp(-sqrt(c*y)), (y, 0, oo))/factorial(k - 1)",
        where="c > 0, k in Integers, k >= 1",
        name="V_k", export="orthant_integral", title="The integral $V_k$ to which Lemma 10 reduces",
    )  # fmt: skip
    paper.erratum(
        "orthant-first-value",
        printed=f"{orthant} == factorial(2*k - 1)/(2*factorial(k - 1)*c**k)",
        corrected=f"{orthant} == 2*factorial(2*k - 1)/(factorial(k - 1)*c**k)",
        title="The first value of Lemma 10's integral $V_k$",
        passage="Lemma 10, last display of the proof, first line",
        note="The printed value is a quarter of the true one.",
    )
    value = paper.erratum(
        "orthant-value",
        printed=f"{orthant} == factorial(2*k)/(2*factorial(k)*c**k)",
        corrected=f"{orthant} == factorial(2*k)/(factorial(k)*c**k)",
        title="The second value of $V_k$",
        passage="Lemma 10, last display of the proof, second line",
        note="The printed value is half of the true one. Lemma 10 states only an order, so it is unaffected.",
    )
    _mixture(paper, value)


def _mixture(paper: ax.Derivation, value: Reference) -> None:
    """The paper integrates over simplices. Here exp(-sqrt(y)) is a mixture of exponentials, so the mean factorises."""
    paper.define("rho_c(l)", "sqrt(c/(4*pi))*l**(-3/2)*exp(-c/(4*l))", note="The density of the Lévy law:")
    mixture = paper.claim(
        "levy-transform", f"{LEVY('exp(-l*y)')} == exp(-sqrt(c*y))", where="c > 0, y >= 0",
        hints=["split y > 0"], title="The integrand of Lemma 10, as a mixture of exponentials",
    )  # fmt: skip
    moment = paper.claim(
        "levy-moment", f"{LEVY('l**-k')} == factorial(2*k)/(factorial(k)*c**k)",
        where="c > 0, k in Integers, k >= 0", title="The mass and the moments of that mixture",
    )  # fmt: skip
    paper.claim(
        "lemma-10", f"T**k*E(exp(-sqrt(c*S))) <= {value}",
        let="for i from 1 to k; random s(i); X(i) = T*s(i)/s_d; S = Sum(X(i), i); probability rho; for l in rho",
        where="Independent(s(i)), s(i) >= 0, ForAll(E(exp(-w*s(i))) == J(w), w, w > 0), T > 0, l > 0, "
        f"ForAll(E(exp(-l*y), l) == {LEVY('exp(-l*y)')}, y, y >= 0), E(l**-k, l) == {LEVY('l**-k')}",
        proof=f"""s_d > 0
        X(i) >= 0
        S >= 0
        Independent(X(i))
        E(exp(-l*X(i))) == J(l*T/s_d) at l*T/s_d
        J(l*T/s_d) <= 1/(T*l) by `J-bound`(w = l*T/s_d)
        0 <= exp(-l*S) <= 1
        E(exp(-l*S)) == Product(E(exp(-l*X(i))), i) <= Product(1/(T*l), i) == l**-k/T**k by independence
        ForAll(E(exp(-l*y), l) == exp(-sqrt(c*y)), y, y >= 0) by {mixture}
        exp(-sqrt(c*S)) == E(exp(-l*S), l) at S
        0 <= E(Abs(exp(-l*S)), l) <= 1
        E(exp(-sqrt(c*S))) == E(E(exp(-l*S), l)) == E(E(exp(-l*S)), l) by exchange
        E(l**-k, l) == {moment} by {moment}
        E(E(exp(-l*S)), l) <= E(l**-k/T**k, l) == {moment}/T**k""",
        title="Lemma 10, with the constant 1",
        note="The conditions say that each $s$ is the sine of an angle with the paper's weight, and that $rho$ is the "
        "Lévy law. This proof replaces the reduction to $V_k$.",
    )  # fmt: skip


def _series(paper: ax.Derivation) -> None:
    paper.section("Section 3.2.1: the main fault")
    paper.define(
        "Z(T, x)",
        "Sum(binomial(T, k)*factorial(2*k)/(factorial(k)*T**k)*x**k, (k, 0, T))",
        note="The series of section 3.2.1, over the number $k$ of flipped labels among $T$:",
    )
    paper.erratum(
        "loss-constant", printed="I_0*s_d*w == pi**2/6", corrected="I_0*s_d*w == pi**2/12", where="w > 0",
        headline=True, title="The main fault: the constant of the mean loss in section 3.2.1",
        passage='section 3.2.1, the display after "we have with high probability"',
        note="Here $I_0$ is the leading term of Lemma 7. The display puts $(1 - 2*epsilon)*pi**2/(6*s_d*w)$ in place "
        "of $(1 - epsilon)*I(w)$. The right constant doubles the argument of the section's series.",
    )  # fmt: skip
    paper.claim(
        "am-gm", "A/w + B*w >= 2*sqrt(A*B)", where="A >= 0, B >= 0, w > 0",
        title="The worst norm $w$", note="So a constant $A$ in the loss gives $c == 4*A$ in Lemma 10.",
    )  # fmt: skip
    x = paper.evaluate(
        "series-argument", "1/(4*I_0*s_d*w)", where="w > 0", uses=["am-gm", "orthant-value"],
        title="The argument $x$ of the series, from Lemma 10 and Lemma 7's constant",
    )  # fmt: skip
    below = paper.expand(
        "series-below", "Z(T, 3/(2*pi**2))", limit=LARGE_T, order="T**-2",
        title="The series at the paper's $x == 3/(2*pi**2)$, which is below 1/4",
    )  # fmt: skip
    paper.claim(
        "series-bounded", "Z(T, 3/(2*pi**2)) == O(1)", limit=LARGE_T, uses=[below], title="The series, as printed"
    )
    paper.expand("series-critical", "Z(T, 1/4)", limit=LARGE_T, order="T**(-1/4)", title="The series at $x == 1/4$")
    paper.define("b_0", "12*exp(pi**2/12 - 1)/pi**2", note="The base of its growth at $x == 3/pi**2$, about 1.018:")
    above = paper.claim(
        "series-above", "Z(T, 3/pi**2) == sqrt(24/(12 - pi**2))*b_0**T + O(b_0**T/T)", limit=LARGE_T, headline=True,
        title="The series of section 3.2.1 with Lemma 7's constant, which puts $x$ above 1/4",
    )  # fmt: skip
    paper.link(above, evaluators.flip_series, T=[125, 250, 500, 1000, 2000, 4000])
    paper.claim(
        "series-bounded-corrected", f"Z(T, {x.at(**ANYWHERE)}) == O(1)", limit=LARGE_T, uses=[above],
        expect="refuted", headline=True, title="The bound that section 3.2.1 needs, with Lemma 7's constant",
        passage="section 3.2.1, last display",
        reconstruction="We carry Lemma 7's constant through the section, and leave out its factors near 1, "
        "which can only enlarge the bound. The printed series, with the wrong constant, is bounded.",
        note="The series $Z(T, x)$ sums over the number of flipped labels. The paper has "
        "$x == 3/(2*pi**2)$. At twice that it grows exponentially, so that section does not give its result.",
    )  # fmt: skip
    paper.claim(
        "small-norms", "log(2) >= (1 - 2*epsilon)*I_0", where="w > 0, 0 < epsilon <= 1/4",
        expect="refuted", headline=True,
        title="A second gap: at every norm, section 3.2.1 puts this floor under a mean of losses of at most $log(2)$",
        passage='section 3.2.1, the display after "we have with high probability"',
        reconstruction="The display replaces $I(w)$ by a leading term for all norms up to $W_0$. We write out what "
        "that needs, with Lemma 7's own constant.",
        note="Lemma 7 is about large norms. Its leading term $I_0$ is unbounded as the norm falls to 0.",
    )  # fmt: skip
