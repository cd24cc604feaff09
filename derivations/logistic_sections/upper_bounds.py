"""Lemma 9 and section 3.2: the paper's upper bound, in three ranges of the norm.

With tau of order log T, the ranges meet at T/tau and at T. A labelling is a chamber's, with k labels flipped.
"""

from typing import Any

import asymptotix as ax
from logistic_sections import MEAN_BOUNDS

LOSSES = "for i from 1 to T; vector v, w, x(i); a(i) = Abs(dot(v, x(i))); b(i) = Abs(dot(w, x(i)))"
UNIT = "norm(x(i)) == 1, T >= 1"
PARTS = "random S_0, S_1, S_2"
LOGS = "log(T)**(2*(d - 1))"  # from Lemma 3, and from the size of the cover
LARGE_K = "Sum(binomial(T, k)*(1 - p + {})**(T - k)*p**k, (k, 0, T))".format
SMALL_K = "Sum(k**k*exp(-k)/factorial(k), (k, 1, n))"
ROUNDS = f"{PARTS}; for i from 1 to T; random s(i)"
SIZES = "C > 0, c > 0, d >= 2, T in Integers, T >= 3"
FEATURES = "Independent(s(i)), s(i) >= 0, E(exp(-T*s(i))) <= c/T"
BROKEN: dict[str, Any] = {"expect_overall": "not-established"}


def state(paper: ax.Derivation) -> None:
    _lemma_9(paper)
    _short_weights(paper)
    _middle_weights(paper)
    _long_weights(paper)
    _theorems(paper)


def _lemma_9(paper: ax.Derivation) -> None:
    paper.section("Lemma 9")
    paper.claim(
        "loss-drop", "L(x) - L(y) <= exp(-x)*(y - x)", where="x <= y", hints=["differentiate y"],
        title="The loss falls slowly far from 0",
    )  # fmt: skip
    gap, top = "Abs(L(x) - L(y))", "exp(-Min(x, y))*Abs(x - y)"
    paper.claim(
        "loss-slope", f"{gap} <= {top}",
        proof=f"""Implies(x <= y, {gap} == L(x) - L(y) <= exp(-x)*(y - x) == {top}) by `loss-drop`(x = x, y = y)
        Implies(y <= x, {gap} == L(y) - L(x) <= exp(-y)*(x - y) == {top}) by `loss-drop`(x = y, y = x)""",
        title="Lemma 9 for one round",
    )  # fmt: skip
    paper.claim(
        "lemma-9", "Sum(Abs(L(a(i)) - L(b(i))), i) <= norm(v - w)*Sum(e(i), i) <= norm(v - w)*T",
        let=f"{LOSSES}; e(i) = exp(-Min(a(i), b(i)))", where=UNIT,
        proof="""Abs(a(i) - b(i)) <= Abs(dot(v, x(i)) - dot(w, x(i))) == Abs(dot(v - w, x(i))) <= norm(v - w)
        Abs(a(i) - b(i)) <= norm(v - w)
        Min(a(i), b(i)) >= 0 and 0 < e(i) <= 1
        Abs(L(a(i)) - L(b(i))) <= e(i)*Abs(a(i) - b(i)) by `loss-slope`(x = a(i), y = b(i))
        e(i)*Abs(a(i) - b(i)) <= e(i)*norm(v - w)
        Sum(Abs(L(a(i)) - L(b(i))), i) <= Sum(e(i)*norm(v - w), i) == norm(v - w)*Sum(e(i), i)
        Sum(e(i), i) <= T""",
        title="Lemma 9",
        note="The first bound is (14), and (16) for equal norms. The second is (15) for equal directions.",
    )  # fmt: skip


def _short_weights(paper: ax.Derivation) -> None:
    paper.section("Section 3.2: the three ranges of the norm")
    paper.claim(
        "flipped-label", "sigma(-z) == exp(-L(z) - z)", title="The likelihood of a flipped label",
        note="A label that is not flipped has the likelihood $exp(-L(z))$.",
    )  # fmt: skip
    paper.assume(
        "rounding",
        "Split $S$ by the norm of $w$ at $T/tau$ and at $T$, where $tau == c*log(T)$, as in (9) to (13). Within a "
        "range, sum over chambers and over sets of $k$ flipped labels, and move each best $w$ to the grid at the cost "
        "that Lemma 9 gives. A grid point serves as many chambers as Lemma 3 allows, which is not the constant number "
        "that the text says. The bad event costs a constant in the mean, by (8).",
        source="the arguments that open sections 3.2.1 to 3.2.3", title="The split, and rounding to the grid",
        uses=["shtarkov", "flipped-label", "lemma-9", "lemma-3", "crude-bound"],
    )  # fmt: skip
    paper.claim(
        "grid-union", "T**(d + 1 + alpha)*exp(-beta*c*log(T)) <= T**(-2*d)", where="T >= 1, beta*c >= 3*d + 1 + alpha",
        title="The union of Lemma 8 over the grid points of norm at most $T/tau$",
        note="The text claims it for the whole grid, but uses only these.",
    )  # fmt: skip
    paper.assume(
        "short-weights",
        "$S_0$ is the part of the first range. "
        "The argument fixes the total loss at its typical value, yet averages freely over the flipped rounds. It ends "
        "in a series that is bounded only with the wrong constant.",
        statement=f"E(S_0) <= C*T**(d + 1)*{LOGS}", let=PARTS,
        source="section 3.2.1", title="Section 3.2.1: the result", **BROKEN,
        uses=["rounding", "lemma-8", "grid-union", "lemma-10",
              "loss-constant-printed", "series-bounded-corrected", "small-norms"],
    )  # fmt: skip


def _middle_weights(paper: ax.Derivation) -> None:
    slope = "Derivative((T - k)*log(1 - a/w) + k*log(a/w), w)"
    exact = paper.claim(
        "flip-slope", f"{slope} == (T*a/w - k)/(w - a)", where="0 < a < w, 0 <= k <= T",
        title="The derivative in section 3.2.2, where $a == log(2)/s_d$",
    )  # fmt: skip
    order = paper.claim(
        "flip-slope-reconstructed", f"{exact.at(a='log(2)', k=0, T='w')} == O(w**-2)", limit="w -> oo",
        expect="refuted", title="The order of that derivative, at $d == 2$, $k == 0$ and $w == T$",
        passage='section 3.2.2, the display after "an easy exercise"',
        reconstruction="The paper gives it as $(T*a/w - k + O(1))*a/w**2$, times a factor near 1, which here has this "
        "order. We differentiate without the error terms of Lemmas 11 and 12.",
        note="The printed form is too small by about $w/a$. Only its sign is used.",
    )  # fmt: skip
    order.lemma.corrected_by = "flip-slope"
    likelihood = "(T - k)*log(1 - {0}) + k*log({0})".format
    paper.claim(
        "worst-short", f"{likelihood('p')} <= {likelihood('q')}", where="0 < p <= q <= k/T, 0 < k < T",
        title="For many flips the least norm is the worst", note="Here $p == a/w$, and $q$ is its value at $T/tau$.",
    )  # fmt: skip
    paper.claim(
        "worst-norm", f"{likelihood('p')} <= {likelihood('k/T')}", where="0 < p < 1, 0 < k < T",
        title="For any number of flips, no norm is worse than $a*T/k$",
    )  # fmt: skip
    paper.claim(
        "large-k-sum", f"{LARGE_K('delta')} == (1 + delta)**T <= exp(T*delta)", where="0 < p < 1, delta >= 0, T >= 1",
        title="The sum over large $k$ in section 3.2.2",
    )  # fmt: skip
    paper.expand(
        "small-k-sum", SMALL_K, limit="n -> oo", order="n**(-3/2)",
        export="small_k_expansion", title="The sum over small $k$ in section 3.2.2",
    )  # fmt: skip
    paper.claim(
        "small-k-printed", f"{SMALL_K} <= n", where="n >= 1",
        title="The same sum, as the paper bounds it", note="The bound is true, and not sharp.",
    )  # fmt: skip
    paper.assume(
        "middle-sums",
        "$S_1$ is the part of the second range. There the mean is a product over the rounds. By Lemmas 11 and 12, a "
        "flipped round gives about $a/w$, and another $1 - a/w$. Take the worst norm for each $k$, and split the sum "
        "at $n$, which is about $a*tau$. The errors of those lemmas are absorbed in the constants.",
        statement=f"0 < p < 1 and n in Naturals and n <= c*log(T) "
        f"and E(S_1) <= C*T**(d + 1)*{LOGS}*({LARGE_K('c/T')} + {SMALL_K})",
        let=PARTS, source="section 3.2.2", title="Section 3.2.2: the reduction to two sums",
        reconstruction="We give the section's O-terms constants, and extend its sum over large $k$ to all $k$.",
        uses=["rounding", "lemma-11", "lemma-12", "worst-short", "worst-norm"],
    )  # fmt: skip
    paper.claim(
        "middle-weights", f"E(S_1) <= C*T**(d + 1)*{LOGS}*(exp(c) + c*log(T))", let=PARTS, where=SIZES,
        proof=f"""{LARGE_K("c/T")} <= exp(c) by `middle-sums`, `large-k-sum`(delta = c/T)
        {SMALL_K} <= n by `small-k-printed`
        C*T**(d + 1)*{LOGS} > 0""",
        title="Section 3.2.2: the result", note="The power of $log(T)$ is $2*d - 1$, within the printed $3*(d - 1)$.",
    )  # fmt: skip


def _long_weights(paper: ax.Derivation) -> None:
    paper.assume(
        "long-product",
        "$S_2$ is the part of the third range. Drop the rounds that are not flipped, and lower the norm to $T$. Let "
        "$s$ be the size of a feature's inner product with a direction of the cover. The sum over the sets of flipped "
        "labels is then a product, and rounding costs at most a factor 2 for each flip.",
        statement=f"E(S_2) <= C*T**(d - 1)*{LOGS}*E(Product(1 + 2*exp(-T*s(i)), i))", let=ROUNDS,
        source="section 3.2.3", title="Section 3.2.3: the reduction to a product", uses=["rounding", "chamber-count"],
        reconstruction="The paper sums over the flips, with an O-term for each. The product and its factor 2 are ours.",
    )  # fmt: skip
    paper.claim(
        "long-weights", f"E(S_2) <= C*T**(d - 1)*{LOGS}*exp(2*c)", let=ROUNDS, where=f"{SIZES}, {FEATURES}",
        proof=f"""let V(i) = 1 + 2*exp(-T*s(i))
        Independent(V(i))
        E(Product(V(i), i)) <= exp(Sum(2*c/T, i)) == exp(2*c) by `product-mean`(V = V, c(i) = 2*c/T)
        C*T**(d - 1)*{LOGS} > 0
        by `long-product`""",
        uses=MEAN_BOUNDS, title="Section 3.2.3: the result",
        note="By the bounds on $J(w)$, $c$ is about $1/s_d$. One printed line drops it, which changes a constant.",
    )  # fmt: skip


def _theorems(paper: ax.Derivation) -> None:
    paper.section("The theorems, by the paper's proofs")
    order = f"T**(d + 1)*{LOGS}*log(T)"
    instance = "by instance(T = 3, d = 2, n = 1, p = 1/2, C = 1, c = 3, s(i) = 0, S = 1, S_0 = 1, S_1 = 0, S_2 = 0)"
    whole: dict[str, Any] = {
        "let": f"{ROUNDS}; random S; B = C*(1 + c + exp(c) + exp(2*c))",
        "where": f"1 <= S <= S_0 + S_1 + S_2, {SIZES}, {FEATURES}",
        **BROKEN,
    }
    paper.claim(
        "theorem-5-upper", f"E(S) <= B*{order}", **whole,
        proof=f"""let u = C*T**(d + 1)*{LOGS}
        E(S_0) <= u by `short-weights`
        E(S_1) <= u*(exp(c) + c*log(T)) by `middle-weights`
        E(S_2) <= C*T**(d - 1)*{LOGS}*exp(2*c) by `long-weights`
        C*T**(d - 1)*{LOGS}*exp(2*c) <= u*exp(2*c)
        E(S) <= E(S_0) + E(S_1) + E(S_2)
        E(S) <= u*(1 + exp(c) + c*log(T) + exp(2*c))
        u > 0
        1 + exp(c) + c*log(T) + exp(2*c) <= (1 + c + exp(c) + exp(2*c))*log(T)
        u*(1 + exp(c) + c*log(T) + exp(2*c)) <= u*(1 + c + exp(c) + exp(2*c))*log(T)
        {instance}""",
        title="Theorem 5, upper half",
    )  # fmt: skip
    paper.claim(
        "mean-regret", "E(log(S)) <= log(m)", let="random S", where="S >= 1, E(S) <= m",
        proof="0 <= log(S) <= S\nE(log(S)) <= log(E(S)) <= log(m) by jensen",
        title="From the Shtarkov sum to the regret",
    )  # fmt: skip
    paper.claim(
        "theorem-6-upper", f"E(log(S)) <= log(B*{order})", **whole,
        proof=f"""E(S) <= B*{order} by `theorem-5-upper`
        by `mean-regret`(m = B*{order})
        {instance}""",
        title="Theorem 6, upper half", note="The right side is $(d + 1)*log(T) + O(log(log(T)))$.",
    )  # fmt: skip
    paper.assume(
        "theorem-1",
        "Theorem 1 repeats Theorems 5 and 6. The abstract claims more than they do: an error of order $log(log(T))$ "
        "on both sides, from $R == T$ on. The repairs give that. Section 1.1 also claims to disprove a conjecture "
        "about $R > sqrt(T)$, but no result of the paper is about $R < T$, or excludes the coefficient $d$.",
        source="the abstract and section 1", **BROKEN, title="Theorem 1 and the abstract",
        uses=["mean-sum", "theorem-5-upper", "theorem-6-lower", "theorem-6-upper"],
    )  # fmt: skip
