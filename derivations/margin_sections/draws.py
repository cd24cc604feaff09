"""The random vote g at one point: its mean, and Hoeffding's bound on its tails."""

import asymptotix as ax
from asymptotix import margin

DRAWS = "for j from 1 to k; random Y(j); G = Sum(Y(j), j)/k"
BOUNDED = "Independent(Y(j)), -1 <= Y(j) <= 1, k >= 1"
ENTROPY = "KL(p, q) = xlogy(p, p/q) + xlogy(1 - p, (1 - p)/(1 - q))"


def state(paper: ax.Derivation) -> None:
    paper.section("The random vote at one point")
    paper.claim(
        "sparsification", "E(Y(j)) == m and E(G) == m",
        let="for i from 1 to T; for j from 1 to k; random J(j); function h(i), w(i); m = Sum(w(i)*h(i), i)\n"
        "Y(j) = Sum(Indicator(J(j) == i)*h(i), i); G = Sum(Y(j), j)/k",
        where="P(J(j) == i) == w(i), k >= 1",
        proof="""E(Indicator(J(j) == i)*h(i)) == w(i)*h(i)
        E(Y(j)) == Sum(E(Indicator(J(j) == i)*h(i)), i) == m
        E(Sum(Y(j), j)) == Sum(E(Y(j)), j) == k*m""",
        title="Sparsification keeps the mean",
        note="Draw $j$ picks classifier $i$, whose margin at the point is $h$, with its weight $w$ as chance, and "
        "otherwise abstains. $m$ is the margin of $f$, and $G$ that of $g$.",
    )  # fmt: skip
    shift = paper.claim(
        "shift", "0 <= Z <= 1 and E(Z) <= (1 + m)/2", let="random Y; Z = (Y + 1)/2", where="-1 <= Y <= 1, E(Y) <= m",
        title="The shift to the unit interval", note="The lecture needs $m == 0$. Its sample version needs other $m$.",
    )  # fmt: skip
    entropy = paper.claim(
        "relative-entropy", "P(G >= m + s) <= exp(-k*KL((1 + m + s)/2, (1 + m)/2))",
        let=f"{DRAWS}; {ENTROPY}", where=f"{BOUNDED}, E(Y(j)) <= m, m > -1, s >= 0, m + s < 1",
        proof=f"""let Z(j) = (Y(j) + 1)/2
        0 <= Z(j) <= 1 and E(Z(j)) <= (1 + m)/2 by {shift}(Y = Y(j), m = m)
        P(G >= m + s) == P(Sum(Z(j), j) >= k*(1 + m + s)/2)
        by relative_entropy(X = Z, n = k, p = (1 + m + s)/2, q = (1 + m)/2)""",
        title="Hoeffding's step: from independence to the relative entropy",
    )  # fmt: skip
    pinsker = paper.claim(
        "pinsker-step", "KL(q + s/2, q) >= s**2/2", let=ENTROPY, where="0 < q < 1, s >= 0, q + s/2 <= 1",
        proof="by pinsker(p = q + s/2, q = q)", title="Pinsker's step",
    )  # fmt: skip
    upper = paper.claim(
        "upper-tail", "P(G >= m + s) <= exp(-k*s**2/2)",
        let=f"{DRAWS}; {ENTROPY}", where=f"{BOUNDED}, E(Y(j)) <= m, m > -1, s >= 0, m + s < 1",
        proof=f"""KL((1 + m + s)/2, (1 + m)/2) >= s**2/2 by {pinsker}(q = (1 + m)/2, s = s)
        P(G >= m + s) <= exp(-k*KL((1 + m + s)/2, (1 + m)/2)) <= exp(-k*s**2/2) by {entropy}""",
        headline=True, title="The random vote rarely gains a margin $s$",
        note="The table has the exact tail for a tied vote, with $m == 0$ and draws of 1 or $-1$.",
    )  # fmt: skip
    paper.link(upper, margin.tie_tail, k=[5, 50, 500], s=[0.1, 0.5])
    paper.claim(
        "lower-tail", "P(G <= 2*s) <= exp(-k*s**2/2)", let=DRAWS, where=f"{BOUNDED}, E(Y(j)) >= 3*s, 0 < s < 1/3",
        proof=f"""let Z(j) = -Y(j)
        P(G <= 2*s) == P(Sum(Z(j), j)/k >= -3*s + s) <= exp(-k*s**2/2) by {upper}(Y = Z, m = -3*s, s = s, k = k)""",
        title="The random vote rarely loses a margin $s$", note="The lecture leaves this step to the reader.",
    )  # fmt: skip

    paper.section("The number of draws")
    paper.define("k_0(s)", "2*log(n)/s**2", note="The lecture's number of draws:")
    paper.claim(
        "choice-of-k", "exp(-k_0(s)*s**2/2) == 1/n", where="n >= 2, s > 0", title="The choice of $k$, as a real number"
    )
    paper.claim(
        "rounding",
        "exp(-ceiling(k_0(s))*s**2/2) <= 1/n",
        where="n in Integers, n >= 2, 0 < s < 1/3",
        title="The number of draws, rounded up",
        note="The lecture does not round $k$, which counts draws. Rounding up keeps its bound on the tail.",
    )
    cost = paper.claim(
        "rounding-cost", "ceiling(k_0(delta)) <= 13/12*k_0(delta)", where="n >= 2, 0 < delta < 1/3",
        title="What rounding up costs",
    )  # fmt: skip
    paper.link(cost, margin.draws_needed, n=[2, 1000], delta=[0.05, 0.3])
