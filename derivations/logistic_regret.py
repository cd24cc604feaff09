"""The integrals behind the regret of logistic regression with large weights: Lemmas 7, 8 and 10 to 12, and the sums
of section 3.2.

The script states the integrals, and the paper's claims about them. Every closed form and expansion is found by the
engines.
"""

import asymptotix as ax
from asymptotix import regret

paper = ax.Derivation(
    "logistic-regret",
    title="Regret of logistic regression with large weights: the integrals",
    source="M. Drmota, P. Jacquet, C. Wu and W. Szpankowski, "
    "Phase Transition of Regret for Logistic Regression with Large Weights",
    summary="This report covers Lemma 7, the integrals of Lemmas 8 and 10 to 12, and two sums of section 3.2, and "
    "nothing else of the paper. "
    "$I(w)$, $J(w)$ and $P(w)$ are the means of $log(1 + exp(-w*sin(t)))$, $exp(-w*sin(t))$ and "
    "$1/(1 + exp(-w*sin(t)))$ over $0 < t < pi/2$, under the paper's weight $cos(t)**(d - 1)$, whose mass is $s_d$. "
    "That weight belongs to the unit sphere in dimension $d + 1$. $I_star$ is the Mellin transform of $I(w)$.",
)
DIMENSION = "d in Integers, d >= 2"
LARGE_W = "w -> oo"
GRID = {"d": [3, 10, 30], "w": [15, 22, 33, 50, 75, 110, 160, 240]}

paper.section("The sphere")
paper.evaluate(
    "sphere-mass", "Integral(cos(t)**(d - 1), (t, 0, pi/2))", where=DIMENSION,
    name="s_d", export="s_d", headline=True, title="The normalising constant $s_d$",
)  # fmt: skip
mass = paper.expand(
    "sphere-mass-large-d", "s_d", limit="d -> oo", order="d**(-5/2)", export="s_d_expansion",
    title="The constant $s_d$ in high dimension",
)  # fmt: skip
paper.bound("sphere-mass-error", mass, start=2, title="The error of that expansion, in every dimension")
paper.evaluate(
    "beta-integral", "Integral(sin(t)**s*cos(t)**(d - 1), (t, 0, pi/2))", where=f"{DIMENSION}, s > -1",
    export="beta_integral", title="The beta integral",
)  # fmt: skip

paper.define("L(z)", "log(1 + exp(-z))", note="The logistic loss, and the logistic function:")
paper.define("sigma(z)", "1/(1 + exp(-z))")
paper.define("I(w)", "Integral(L(w*sin(t))*cos(t)**(d - 1), (t, 0, pi/2))/s_d", note="The means of Lemma 7:")
paper.define("J(w)", "Integral(exp(-w*sin(t))*cos(t)**(d - 1), (t, 0, pi/2))/s_d")
paper.define("P(w)", "Integral(sigma(w*sin(t))*cos(t)**(d - 1), (t, 0, pi/2))/s_d", note="Those of Lemmas 11 and 12:")
paper.define("Q(v, w)", "Integral(exp(-v*sin(t))*sigma(w*sin(t))*cos(t)**(d - 1), (t, 0, pi/2))/s_d")

paper.section("Lemma 7: transforms and residues")
kernel = paper.mellin("L-transform", "L(x)", "x", export="L_transform", title="The transform of the loss")
I_star = paper.mellin(
    "I-transform", "I(w)", "w", uses=[kernel, "beta-integral"],
    name="I_star", export="I_transform", title="The transform of $I(w)$, with its strip",
)  # fmt: skip
J_star = paper.mellin(
    "J-transform", "J(w)", "w", uses=["beta-integral"],
    name="J_star", export="J_transform", title="The transform of $J(w)$, with its strip",
)  # fmt: skip
I_1 = paper.residue("I-residue-1", I_star, "s", at=1, name="r_1", title="The residue of $I_star$ at 1")
I_3 = paper.residue("I-residue-3", I_star, "s", at=3, title="The residue of $I_star$ at 3")
J_1 = paper.residue("J-residue-1", J_star, "s", at=1, title="The residue of $J_star$ at 1")
J_3 = paper.residue("J-residue-3", J_star, "s", at=3, title="The residue of $J_star$ at 3")
sign = paper.erratum(
    "residue-sign",
    printed=f"{I_1} == pi**2/(12*s_d)",
    corrected=f"{I_1} == -pi**2/(12*s_d)",
    title="The sign of the residue $r_1$ of $I_star$ at 1",
    note="The expansion is unaffected: a pole to the right of the strip enters it with the opposite sign.",
)

paper.section("Lemma 7: expansions")
I_series = paper.expand(
    "I-expansion", "I(w)", limit=LARGE_W, order="w**-5", uses=[sign, I_3],
    export="I_expansion", headline=True, title="Lemma 7 for $I(w)$, one term past the paper",
)  # fmt: skip
J_series = paper.expand(
    "J-expansion", "J(w)", limit=LARGE_W, order="w**-5", method="mellin", uses=[J_1, J_3],
    export="J_expansion", headline=True, title="Lemma 7 for $J(w)$, one term past the paper",
)  # fmt: skip
paper.link(I_series, regret.mean_softplus, **GRID)
paper.link(J_series, regret.mean_exponential, **GRID)
I_leading = paper.claim(
    "lemma-7-I", "I(w) == pi**2/(12*s_d*w) + O(w**-2)", limit=LARGE_W, uses=[I_series],
    name="I_0", title="Lemma 7 for $I(w)$, as printed", note="The remainder is not sharp: no term in $w**-2$ occurs.",
)  # fmt: skip
J_leading = paper.claim(
    "lemma-7-J", "J(w) == 1/(s_d*w) + O(w**-2)", limit=LARGE_W, uses=[J_series],
    name="J_0", title="Lemma 7 for $J(w)$, as printed",
)  # fmt: skip
paper.evaluate(
    "lemma-7-ratio", f"{I_leading}/{J_leading}", where="w > 0",
    title="The ratio of the leading terms of $I(w)$ and $J(w)$", note="It depends on neither $d$ nor $w$.",
)  # fmt: skip

paper.section("Lemma 8")
paper.define("h(xi)", "Integral((1 + exp(-x))**xi - 1 - xi*L(x), (x, 0, oo))", note="The second-order term of Lemma 8:")
h_series = paper.expand(
    "h-expansion", "h(xi)", limit="xi -> 0+", order="xi**3",
    export="h_expansion", headline=True, title="The function $h(xi)$ of Lemma 8, for a small tilt",
)  # fmt: skip
paper.erratum(
    "h-integrand",
    printed="Integral((1 + exp(-x))**xi - 1 - L(x), (x, 0, oo)) == O(xi**2)",
    corrected="h(xi) == O(xi**2)",
    limit="xi -> 0+",
    uses=[h_series],
    title="The integrand of $h(xi)$",
    note="As printed, the last term lacks its factor $xi$, and the integral tends to $-pi**2/12$.",
)
paper.erratum(
    "h-coefficient",
    printed=f"{h_series.coefficient('xi**2')} == Integral(L(x)**2, (x, 0, oo))",
    corrected=f"{h_series.coefficient('xi**2')} == Integral(L(x)**2, (x, 0, oo))/2",
    title="The coefficient of $xi**2$ in $h(xi)$",
    note="The printed value lacks the factor 1/2 of Taylor's formula. The theorems use only its sign.",
)

paper.section("Lemma 10")
orthant = paper.evaluate(
    "orthant-integral", "Integral(y**(k - 1)*exp(-sqrt(c*y)), (y, 0, oo))/factorial(k - 1)",
    where="c > 0, k in Integers, k >= 1",
    name="V_k", export="orthant_integral", headline=True, title="The integral $V_k$ to which Lemma 10 reduces",
)  # fmt: skip
paper.erratum(
    "orthant-first-value",
    printed=f"{orthant} == factorial(2*k - 1)/(2*factorial(k - 1)*c**k)",
    corrected=f"{orthant} == 2*factorial(2*k - 1)/(factorial(k - 1)*c**k)",
    title="The first value of Lemma 10's integral $V_k$",
    note="The printed value is a quarter of this.",
)
value = paper.erratum(
    "orthant-value",
    printed=f"{orthant} == factorial(2*k)/(2*factorial(k)*c**k)",
    corrected=f"{orthant} == factorial(2*k)/(factorial(k)*c**k)",
    title="The second value of $V_k$",
    note="The printed value is half of this. Lemma 10 states only an order, so it is unaffected.",
)
paper.assume(
    "lemma-10",
    f"The integral over $k$ angles in Lemma 10 is at most ${value}$, for $d >= 2$. The argument drops the weight, "
    "which is at most 1, extends the range to the whole orthant, and integrates over the simplices on which the sum "
    "of the coordinates is $y$. That leaves $V_k$.",
    source="the proof of Lemma 10, in Appendix A of the paper",
    uses=[value],
    title="Lemma 10: the reduction from $k$ dimensions to one",
)

paper.section("Lemmas 11 and 12")
P_series = paper.expand(
    "P-expansion", "P(w)", limit=LARGE_W, order="w**-5",
    export="sigmoid_expansion", headline=True, title="Lemma 11, one term past the paper",
)  # fmt: skip
paper.link(P_series, regret.mean_sigmoid, **GRID)
paper.claim(
    "lemma-11", "P(w) == 1 - log(2)/(s_d*w) + O(1/(s_d*w**3))", limit=LARGE_W, uses=[P_series],
    title="Lemma 11, as printed", note="This is for fixed $d$: the constant of the remainder grows like $d$.",
)  # fmt: skip
Q_series = paper.expand(
    "Q-expansion", "Q(u*w, w)", limit=LARGE_W, order="w**-3", where="1/2 <= u <= 2",
    export="shifted_sigmoid_expansion", title="The mean of Lemma 12, at a fixed ratio of its two norms",
)  # fmt: skip
diagonal = paper.claim(
    "lemma-12-diagonal", "Q(w, w) == log(2)/(s_d*w) + O(1/(s_d*w**3))", limit=LARGE_W, uses=[Q_series],
    title="Lemma 12 at equal norms",
)  # fmt: skip
shift = paper.claim(
    "lemma-12-shift",
    "Abs(Integral((exp(-v*sin(t)) - exp(-w*sin(t)))*sigma(w*sin(t))*cos(t)**(d - 1), (t, 0, pi/2)))"
    " <= Integral(Abs(v - w)*cos(t)**(d - 1), (t, 0, pi/2)) == Abs(v - w)*s_d",
    where="v > 0, w > 0",
    title="Lemma 12: the cost of unequal norms",
)
paper.assume(
    "lemma-12",
    f"$Q(v, w) == {diagonal} + O(w**-3) + O(Abs(v - w))$ as $w -> oo$, uniformly in $v > 0$. Dividing the last bound "
    "by $s_d$ gives $Abs(Q(v, w) - Q(w, w)) <= Abs(v - w)$; add the case of equal norms. "
    "A remainder that is uniform in a second variable is beyond the checker, so this last step is left to the reader.",
    source="the triangle inequality",
    uses=[diagonal, shift],
    title="Lemma 12: the sum of its two proved parts",
)

paper.section("The sums of section 3.2")
paper.define(
    "S(T, x)",
    "Sum(binomial(T, k)*factorial(2*k)/(factorial(k)*T**k)*x**k, (k, 0, T))",
    note="The series of section 3.2.1, over the number $k$ of flipped labels among $T$:",
)
LARGE_T = "T -> oo"
below = paper.expand(
    "series-below", "S(T, 3/(2*pi**2))", limit=LARGE_T, order="T**-2",
    title="The series at the paper's $x == 3/(2*pi**2)$, which is below 1/4",
)  # fmt: skip
paper.claim("series-bounded", "S(T, 3/(2*pi**2)) == O(1)", limit=LARGE_T, uses=[below], title="The series, as printed")
paper.expand("series-critical", "S(T, 1/4)", limit=LARGE_T, order="T**(-1/4)", title="The series at $x == 1/4$")
above = paper.expand(
    "series-above", "S(T, 3/pi**2)", limit=LARGE_T, order="(12*exp(pi**2/12 - 1)/pi**2)**T/T", headline=True,
    title="The series at $x == 3/pi**2$, which is above 1/4",
    note="Section 3.2.1 takes $pi**2/6$ where Lemma 7 gives $pi**2/12$. Lemma 7's constant gives this $x$.",
)  # fmt: skip
paper.claim(
    "series-bounded-corrected", "S(T, 3/pi**2) == O(1)", limit=LARGE_T, uses=[above], expect="refuted",
    title="The bound that section 3.2.1 needs, with Lemma 7's constant",
    note="The series grows exponentially, so the argument of that section does not give its result.",
)  # fmt: skip
modes = paper.expand(
    "small-k-sum", "Sum(k**k*exp(-k)/factorial(k), (k, 1, n))", limit="n -> oo", order="n**(-3/2)",
    export="small_k_expansion", title="The sum over small $k$ in section 3.2.2",
)  # fmt: skip
paper.claim(
    "small-k-printed", "Sum(k**k*exp(-k)/factorial(k), (k, 1, n)) == O(n)", limit="n -> oo", uses=[modes],
    title="The same sum, as printed", note="The bound is true, and not sharp.",
)  # fmt: skip

if __name__ == "__main__":
    ax.run_script(paper)
