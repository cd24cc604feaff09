"""Lemmas 7, 11 and 12: means over the sphere, for a long weight vector. The engines find every expansion."""

import asymptotix as ax
from asymptotix import regret
from logistic_sections import DIMENSION

LARGE_W = "w -> oo"
GRID = {"d": [3, 10, 30], "w": [15, 22, 33, 50, 75, 110, 160, 240]}


def state(paper: ax.Derivation) -> None:
    paper.define("L(z)", "log(1 + exp(-z))", note="The logistic loss, and the logistic function:")
    paper.define("sigma(z)", "1/(1 + exp(-z))")
    paper.define("I(w)", "Integral(L(w*sin(t))*cos(t)**(d - 1), (t, 0, pi/2))/s_d", note="Lemma 7's means:")
    paper.define("J(w)", "Integral(exp(-w*sin(t))*cos(t)**(d - 1), (t, 0, pi/2))/s_d")
    paper.define("G(w)", "Integral(sigma(w*sin(t))*cos(t)**(d - 1), (t, 0, pi/2))/s_d", note="Lemmas 11 and 12:")
    paper.define("Q(v, w)", "Integral(exp(-v*sin(t))*sigma(w*sin(t))*cos(t)**(d - 1), (t, 0, pi/2))/s_d")
    _lemma_7(paper)
    _bounds(paper)
    _lemmas_11_and_12(paper)


def _lemma_7(paper: ax.Derivation) -> None:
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
        passage="Lemma 7, proof, after the transform",
        note="The expansion is unaffected: a pole to the right of the strip enters it with the opposite sign.",
    )

    paper.section("Lemma 7: expansions")
    I_series = paper.expand(
        "I-expansion", "I(w)", limit=LARGE_W, order="w**-5", uses=[sign, I_3],
        export="I_expansion", headline=True, title="Lemma 7 for $I(w)$, one term past the paper",
    )  # fmt: skip
    J_series = paper.expand(
        "J-expansion", "J(w)", limit=LARGE_W, order="w**-5", method="mellin", uses=[J_1, J_3],
        export="J_expansion", title="Lemma 7 for $J(w)$, one term past the paper",
    )  # fmt: skip
    paper.link(I_series, regret.mean_softplus, **GRID)
    paper.link(J_series, regret.mean_exponential, **GRID)
    I_leading = paper.claim(
        "lemma-7-I", "I(w) == pi**2/(12*s_d*w) + O(w**-2)", limit=LARGE_W, uses=[I_series],
        name="I_0", title="Lemma 7 for $I(w)$, as printed", note="The remainder is not sharp: $w**-2$ does not occur.",
    )  # fmt: skip
    J_leading = paper.claim(
        "lemma-7-J", "J(w) == 1/(s_d*w) + O(w**-2)", limit=LARGE_W, uses=[J_series],
        name="J_0", title="Lemma 7 for $J(w)$, as printed",
    )  # fmt: skip
    paper.evaluate(
        "lemma-7-ratio", f"{I_leading}/{J_leading}", where="w > 0",
        title="The ratio of the leading terms of $I(w)$ and $J(w)$", note="It depends on neither $d$ nor $w$.",
    )  # fmt: skip


def _bounds(paper: ax.Derivation) -> None:
    """The paper's bound, and one for features in the plane, whose weight is that of d = 1."""
    bound = paper.claim(
        "J-bound", "J(w) <= 1/(s_d*w)", where="w > 0",
        hints=["through Integral(exp(-w*sin(t))*cos(t), (t, 0, pi/2))/s_d"],
        title="The bound on $J(w)$ in section 3.2.3",
    )  # fmt: skip
    paper.link(bound, regret.mean_exponential, d=[2, 3, 10], w=[1, 10, 100])
    paper.claim(
        "J-circle",
        "Integral(exp(-w*sin(t)), (t, 0, pi/2)) <= Integral(exp(-2*w*t/pi), (t, 0, pi/2)) <= pi/(2*w)",
        where="w > 0",
        title="A bound of the same order for features in the plane, whose weight is 1",
        note="This is ours. The paper's bound holds with its own weight; this one serves once $d - 1$ is read for $d$.",
    )


def _lemmas_11_and_12(paper: ax.Derivation) -> None:
    paper.section("Lemmas 11 and 12")
    P_series = paper.expand(
        "P-expansion", "G(w)", limit=LARGE_W, order="w**-5",
        export="sigmoid_expansion", title="Lemma 11, one term past the paper",
    )  # fmt: skip
    paper.link(P_series, regret.mean_sigmoid, **GRID)
    paper.claim(
        "lemma-11", "G(w) == 1 - log(2)/(s_d*w) + O(1/(s_d*w**3))", limit=LARGE_W, uses=[P_series],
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
    weighted = "Integral({}*sigma(w*sin(t))*cos(t)**(d - 1), (t, 0, pi/2))".format
    shift = weighted("(exp(-v*sin(t)) - exp(-w*sin(t)))")
    split = f"{shift} == {weighted('exp(-v*sin(t))')} - {weighted('exp(-w*sin(t))')}"
    paper.claim(
        "lemma-12-difference", split, where=f"{DIMENSION}, v > 0, w > 0", title="The difference of two such means"
    )
    paper.claim(
        "lemma-12-shift", f"Abs({shift}) <= Integral(Abs(v - w)*cos(t)**(d - 1), (t, 0, pi/2)) == Abs(v - w)*s_d",
        where="v > 0, w > 0", title="Lemma 12: the cost of unequal norms",
    )  # fmt: skip
    paper.claim(
        "lemma-12", f"Abs(Q(v, w) - {diagonal}) <= Abs(Q(w, w) - {diagonal}) + Abs(v - w)", where="v > 0, w > 0",
        proof=f"""s_d > 0
        Abs({shift}) <= Abs(v - w)*s_d by `lemma-12-shift`
        {split} by `lemma-12-difference`""",
        title="Lemma 12: the error is at most that at equal norms, plus their distance",
    )  # fmt: skip
    paper.claim(
        "lemma-12-kernel",
        "Abs(Integral(exp(-u*x)*sigma(x), (x, 0, oo)) - log(2)) <= 2*Abs(u - 1)", where="1/2 <= u <= 2",
        title="Lemma 12: the limiting integral",
    )  # fmt: skip
