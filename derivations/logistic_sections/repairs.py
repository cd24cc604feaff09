"""Three repairs, which are not in the paper. Together they give more than Theorems 5 and 6.

Above, for all features: cut the space of weights into cells on which the T predictions vary by 2 in total.
Above, for random features: cover it by balls that grow with the norm, on which they vary by a constant in the mean.
Below: take the logarithm of (6), and use its concavity before the mean.
"""

from typing import Any

import asymptotix as ax
from logistic_sections import MEAN_BOUNDS, SUM
from logistic_sections.cells import BY_CELLS, COVERED, FAIR, FEATURES, FITTED
from logistic_sections.lower_bounds import LARGE, PACKING, SEPARATE
from logistic_sections.nets import SMALL_PACKING

SHELLS = "for i from 1 to T; for k from 1 to N; function w(k); random S, s(k, i)"
FACTOR = "1 + 6*Max(1, w(k))/T*exp(-w(k)*s(k, i))"
CROSSINGS = "Sum(ceiling(T*b(k, i)) - floor(T*a(k, i)) - 1, i)"
REGRET = "S >= 1, Integrable(S), Lambda(j) >= 0, E(Lambda(j)) <= m, N in Integers, N >= 1"
FLOOR: dict[str, Any] = {
    "statement": "E(log(S)) >= (1 - q)*log(N) - m",
    "let": PACKING,
    "where": f"{REGRET}, {SEPARATE}, P(good) >= 1 - q",
    "proof": """let M = Sum(Lambda(j), j)/N
        0 <= log(S) <= S and M >= 0 and log(N) >= 0
        Sum(exp(-Lambda(j)), j) >= N*exp(-M) by `likelihood-sum`(x = Lambda, m = M)
        Implies(good, S >= N*exp(-M) and log(S) >= log(N*exp(-M)) == log(N) - M)
        log(S) >= Indicator(good)*log(N) - M
        E(Sum(Lambda(j), j)) == Sum(E(Lambda(j)), j) <= N*m
        E(log(S)) >= P(good)*log(N) - E(Sum(Lambda(j), j))/N""",
}


def state(paper: ax.Derivation) -> None:
    _cutting(paper)
    _shells(paper)
    _floor(paper)


def _cutting(paper: ax.Derivation) -> None:
    paper.section("Repair of the upper bounds, for all features")
    paper.claim(
        "cell-width", "Sum(b(i) - a(i), i) <= 2", let="for i from 1 to T; function a(i), b(i)",
        where="Sum(ceiling(T*b(i)) - floor(T*a(i)) - 1, i) <= T, T >= 1",
        proof="""T*(b(i) - a(i)) <= ceiling(T*b(i)) - floor(T*a(i))
        T*Sum(b(i) - a(i), i) <= Sum(ceiling(T*b(i)) - floor(T*a(i)) - 1, i) + T""",
        title="A cell that few levels cross is narrow",
        note="The condition counts the levels $j/T$ that lie strictly between $a$ and $b$.",
    )  # fmt: skip
    paper.assume(
        "cutting",
        "For $n$ hyperplanes in dimension $d$ and $1 <= r <= n$, space is a union of $C*r**d$ simplices, bounded or "
        "not, each with an interior that at most $n/r$ of them cross; $C$ depends on $d$ alone. "
        "Take $r == T$, and the $T*(T - 1)$ hyperplanes on which a round's prediction is one of the levels $j/T$. Let "
        "$a$ and $b$ be the infimum and supremum of prediction $i$ on simplex $k$. A level strictly between them is a "
        "hyperplane that crosses it. The hyperplanes differ if no two features are parallel. That loses nothing, "
        "since at each finite radius $S$ is continuous in the features.",
        source="the cutting lemma, as the abstract of J. Matoušek, Cutting hyperplane arrangements (1991), states it. "
        "The abstract of B. Chazelle, Cutting hyperplanes for divide-and-conquer (1993), has it for every $r$. Their "
        "proofs were not read",
        let=FEATURES,
        statement="N in Naturals and N <= C*T**d "
        f"and ForAll(ForAll(0 <= a(k, i) < b(k, i) <= 1, i) and {CROSSINGS} <= T, k) and {COVERED}",
        title="The cutting lemma, for the level sets of the predictions",
        reconstruction="Only the cutting lemma is cited. Its use for the predictions is ours, and not in the paper.",
    )  # fmt: skip
    paper.claim(
        "repaired-upper", "E(fit) <= C*exp(2)*T**d", where=f"{FAIR}, T in Integers", let=FITTED,
        proof=f"""Sum(b(k, i) - a(k, i), i) <= 2 by `cutting`, `cell-width`(a(i) = a(k, i), b(i) = b(k, i))
        {BY_CELLS}""",
        headline=True, title="The upper bound on $S$ repaired, for all features and radii",
        note="The labels $Y$ are fair coins. Let $W$ fit them as well as one likes: then the left side is as near $S$ "
        "as one likes. So the regret is at most $d*log(T)$ plus a constant, which implies (8) and the upper halves of "
        "Theorems 5 and 6.",
    )  # fmt: skip


def _shells(paper: ax.Derivation) -> None:
    paper.section("A second repair, for random features")
    paper.claim(
        "ball-width", "sigma(z + r) - sigma(z - r) <= 6*r*exp(-z)", where="0 < r <= 1",
        title="How far a prediction varies on a ball of radius $r$",
        note="Here $z$ is the size of the centre's inner product with the feature.",
    )  # fmt: skip
    paper.claim(
        "cone-width", "1 - sigma(z - 1) <= 6*exp(-z)",
        title="How far it varies on a cone of angle $1/T$, past the norm $T$",
        note="Take for its centre the point of norm $T$ on its axis. For $z < 1$ the right side exceeds 1.",
    )  # fmt: skip
    paper.assume(
        "shells",
        "Cover the weights of norm at most $T$ by balls, of radius $Max(1, w)/T$ about a centre of norm $w$. The unit "
        "ball, and each shell in which the norm doubles, takes a constant times $T**d$ of them. Cover the rest by "
        "cones of angle $1/T$. Let $s$ be the size of the inner product of feature $i$ with the direction of cell "
        "$k$. A cell adds to $S$ at most the product over the rounds of 1 plus the prediction's range.",
        statement="N in Naturals and N <= C*T**d*log(T) and ForAll(w(k) >= 0, k) "
        f"and S <= Sum(Product({FACTOR}, i), k)",
        let=SHELLS, source="our own covering argument, which is not in the paper",
        title="A cover by balls that grow with the norm",
        uses=["shtarkov", "lemma-2", "cell-sum", "ball-width", "cone-width"],
    )  # fmt: skip
    paper.claim(
        "repaired-mean", "E(S) <= C*exp(6*c)*T**d*log(T)", let=SHELLS,
        where="S >= 1, Independent(s(k, i), i), s(k, i) >= 0, w(k)*E(exp(-w(k)*s(k, i))) <= c, c >= 1, T >= 2",
        proof=f"""let V(k, i) = {FACTOR}
        0 < exp(-w(k)*s(k, i)) <= 1 by `shells`
        0 <= E(exp(-w(k)*s(k, i))) <= 1
        Max(1, w(k))*E(exp(-w(k)*s(k, i))) <= c
        V(k, i) >= 0
        E(V(k, i)) == 1 + 6*Max(1, w(k))*E(exp(-w(k)*s(k, i)))/T <= 1 + 6*c/T
        Independent(V(k, i), i)
        E(Product(V(k, i), i)) <= exp(Sum(6*c/T, i)) == exp(6*c) by `product-mean`(V(i) = V(k, i), c(i) = 6*c/T)
        E(Sum(Product(V(k, i), i), k)) == Sum(E(Product(V(k, i), i)), k) <= Sum(exp(6*c), k) by exchange
        Sum(exp(6*c), k) == N*exp(6*c) <= C*exp(6*c)*T**d*log(T)
        0 <= S <= Sum(Product(V(k, i), i), k)
        E(S) <= E(Sum(Product(V(k, i), i), k))""",
        uses=MEAN_BOUNDS, headline=True, title="Theorem 5's upper half repaired, with no cutting lemma",
        note="By the bounds on $J(w)$, the condition on the means holds with a $c$ that depends on $d$ alone.",
    )  # fmt: skip


def _floor(paper: ax.Derivation) -> None:
    paper.section("A sharper lower bound")
    paper.claim(
        "mean-loss", "E(Sum(L(X(i)), i)) <= T*c/R", let=SUM, where="X(i) >= 0, E(exp(-X(i))) <= c/R, R > 0, T >= 1",
        proof="""0 <= L(X(i)) <= exp(-X(i))
        E(L(X(i))) <= E(exp(-X(i))) <= c/R
        E(Sum(L(X(i)), i)) == Sum(E(L(X(i))), i) <= Sum(c/R, i)""",
        uses=MEAN_BOUNDS, title="The mean total loss of a point of norm $R$",
        note="Each $X$ is the size of the point's inner product with a feature. By the bounds on $J(w)$, the "
        "condition holds with a $c$ that depends on $d$ alone, in the plane too.",
    )  # fmt: skip
    paper.claim(
        "likelihood-sum", "Sum(exp(-x(j)), j) >= N*exp(-m)", let="for j from 1 to N; function x(j)",
        where="N >= 1, Sum(x(j), j) == N*m",
        proof="""exp(-x(j)) >= exp(-m)*(1 + m - x(j))
        Sum(exp(-x(j)), j) >= Sum(exp(-m)*(1 + m - x(j)), j) == N*exp(-m)""",
        title="A sum of likelihoods, from the average loss $m$",
    )  # fmt: skip
    paper.claim("regret-floor", **FLOOR, title="The mean regret, from a sum like (6)")
    q, n = "T**(-2*d)", "((d - 1)*log(T/log(T)) + log(c))"
    paper.claim(
        "repaired-lower", f"E(log(S)) >= {n} - m - 1", let=PACKING,
        where=f"{REGRET}, {LARGE}",
        proof=f"""P(good) >= 1 - {q} by `lemma-4`
        c*(T/log(T))**(d - 1) > 0
        log(N) >= log(c*(T/log(T))**(d - 1)) == {n}
        0 < {q} <= 1 and {n} <= 2*d*log(T)
        {q}*{n} <= {q}*2*d*log(T) <= 1
        (1 - {q})*log(N) >= (1 - {q})*{n} >= {n} - 1
        E(log(S)) >= (1 - {q})*log(N) - m >= {n} - m - 1 by `packing-sum`, `regret-floor`(q = {q})
        {SMALL_PACKING}""",
        uses=["mean-loss"], headline=True, title="The abstract's lower bound, from $R == T$ on",
        note="For $R >= T$ the mean total loss $m$ is at most a constant. So the loss against $(d - 1)*log(T)$ is of "
        "order $log(log(T))$, where Theorem 6 has $log(T)/log(log(T))$ and needs $R >= c*T*log(T)$.",
    )  # fmt: skip
