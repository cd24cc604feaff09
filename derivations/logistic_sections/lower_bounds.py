"""The lower halves of Theorems 5 and 6. Each point of a packing has a chamber of its own, and so a labelling."""

import asymptotix as ax
from logistic_sections import MEAN_BOUNDS, SUM
from logistic_sections.nets import SMALL_PACKING

PACKING = "for j from 1 to N; random S, Lambda(j); event good"
SEPARATE = "Implies(good, S >= Sum(exp(-Lambda(j)), j))"
LARGE = "d >= 2, T in Integers, T >= 3"
COUNT = "Independent(X(i)), X(i) == 0 or X(i) == 1, mu == Sum(E(X(i)), i)"
LEVEL = "3*d*log(T)/log(log(T))"
TYPICAL = f"S >= 1, P(Lambda(j) > B) <= T**(-2*d), N in Naturals, {LARGE}"


def state(paper: ax.Derivation) -> None:
    paper.section("The lower bounds")
    paper.assume(
        "packing-sum",
        "Scale the $N$ directions of Lemma 4's packing to the norm $R$. "
        "Let $Lambda$ be the total loss of point $j$ on the labelling of its own chamber. On the good event of "
        "Lemma 4 these labellings differ, so each adds its likelihood to $S$.",
        source="the argument for (6)", uses=["shtarkov", "parted-pairs"], title="Inequality (6)",
        statement=SEPARATE, let=PACKING,
    )  # fmt: skip
    _mean_sum(paper)
    _regret(paper)


def _mean_sum(paper: ax.Derivation) -> None:
    paper.claim(
        "mean-likelihood", "E(exp(-S)) >= exp(-T*m)", let=SUM, where="0 <= X(i) <= log(2), E(X(i)) <= m, T >= 1",
        proof="""0 <= S <= T*log(2)
        E(S) == Sum(E(X(i)), i) <= T*m
        E(exp(-S)) >= exp(-E(S)) by jensen""",
        title="The mean likelihood of one point",
        note="At a norm $R >= T$ the mean loss $m$ is at most $1/(s_d*T)$, so this is at least a constant.",
    )  # fmt: skip
    paper.claim(
        "mean-sum", "E(S) >= N*(z - T**(-2*d))", let=PACKING,
        where=f"S >= 1, Integrable(S), Lambda(j) >= 0, E(exp(-Lambda(j))) >= z, N in Naturals, {LARGE}",
        proof=f"""0 <= exp(-Lambda(j)) <= 1
        Sum(exp(-Lambda(j)), j) <= N
        S >= Sum(exp(-Lambda(j)), j) - N*(1 - Indicator(good)) by `packing-sum`
        E(Sum(exp(-Lambda(j)), j)) == Sum(E(exp(-Lambda(j))), j) >= N*z
        E(S) >= E(Sum(exp(-Lambda(j)), j)) - N*(1 - P(good))
        P(good) >= 1 - T**(-2*d) by `lemma-4`
        N*(1 - P(good)) <= N*T**(-2*d)
        E(S) >= N*z - N*T**(-2*d)
        {SMALL_PACKING}""",
        uses=["mean-likelihood", "loss-range", *MEAN_BOUNDS], title="Theorem 5, lower half",
        note="Here $z$ is the constant of the last lemma. The paper passes over the bad event, which costs little.",
    )  # fmt: skip


def _regret(paper: ax.Derivation) -> None:
    paper.claim(
        "large-loss", "L(R*u) <= exp(-R*u) < 1/T", where="R > 0, T >= 1, u > log(T)/R",
        title="Outside a thin slab, a round's loss is small",
        note="So the number of larger losses has a mean $mu <= sqrt(d)*T*log(T)/R$, or $1/E$ at the paper's radius.",
    )  # fmt: skip
    paper.claim(
        "few-large-losses", "P(S >= y) <= y**-y", let=SUM, where=f"{COUNT}, 0 < mu <= 1/E, y >= 1",
        proof="""P(S >= y) <= (E*mu/y)**y by `lemma-13`(s = y)
        (E*mu/y)**y <= y**-y""",
        uses=["large-loss", "density", "peak-bound", "slab-density"], title="The number of large losses",
    )  # fmt: skip
    paper.erratum(
        "level-exponent",
        printed="log(3*d*exp(l)/l)/l == 1 - l/log(l)",
        corrected="log(3*d*exp(l)/l)/l == 1 + (log(3*d) - log(l))/l",
        where="d >= 2, l >= 2",
        title=f"The ratio of $y*log(y)$ to $3*d*log(T)$, at $y == {LEVEL}$ and with $l == log(log(T))$",
        passage='section 2, the display after "we arrive at"',
        note="The printed ratio is upside down. The conclusion drawn from it holds.",
    )
    paper.claim("level", "`level-exponent` >= 2/3", title="That ratio is large enough for $y**-y <= T**(-2*d)$")
    paper.claim(
        "total-loss", "Sum(L(z(i)), i) <= 1 + log(2)*Sum(Indicator(L(z(i)) >= 1/T), i)",
        let="for i from 1 to T; function z(i)", where="z(i) >= 0, T >= 1",
        proof="""L(z(i)) <= log(2)
        L(z(i)) <= 1/T + log(2)*Indicator(L(z(i)) >= 1/T)""",
        title="The total loss, from the number of large ones",
    )  # fmt: skip
    paper.claim(
        "point-loss", "P(Sum(L(z(i)), i) > 1 + log(2)*y) <= y**-y", let="for i from 1 to T; random z(i)",
        where="Independent(z(i)), z(i) >= 0, 0 < Sum(P(L(z(i)) >= 1/T), i) <= 1/E, T >= 1, y >= 1",
        proof="""let X(i) = Indicator(L(z(i)) >= 1/T)
        Independent(X(i))
        P(Sum(X(i), i) >= y) <= y**-y by `few-large-losses`(X = X, mu = Sum(E(X(i)), i))
        Sum(L(z(i)), i) <= 1 + log(2)*Sum(X(i), i) by `total-loss`(z = z)
        P(Sum(L(z(i)), i) > 1 + log(2)*y) <= P(Sum(X(i), i) >= y)""",
        title="The total loss of one point",
    )  # fmt: skip
    paper.claim(
        "typical-regret", "P(log(S) >= log(N) - B) >= P(good) - N*q", let=PACKING,
        where=f"S >= 1, {SEPARATE}, P(Lambda(j) > B) <= q, N in Naturals",
        proof="""let heavy = Exists(Lambda(j) > B, j)
        P(heavy) <= Sum(P(Lambda(j) > B), j) <= N*q by union_bound
        Implies(not heavy, ForAll(exp(-Lambda(j)) >= exp(-B), j))
        Implies(not heavy, Sum(exp(-Lambda(j)), j) >= Sum(exp(-B), j) == N*exp(-B))
        Implies(good and not heavy, S >= N*exp(-B) and log(S) >= log(N*exp(-B)) == log(N) - B)
        P(log(S) >= log(N) - B) >= P(good) - P(heavy)""",
        title="The regret when no point loses more than $B$",
    )  # fmt: skip
    paper.claim(
        "inequality-7", "P(log(S) >= log(N) - B) >= 1 - T**-d", let=PACKING, where=TYPICAL,
        proof=f"""let q = T**(-2*d)
        P(good) >= 1 - q by `lemma-4`
        P(log(S) >= log(N) - B) >= P(good) - N*q by `packing-sum`, `typical-regret`(B = B, q = q, N = N)
        T**(d - 1) + 1 <= T**d
        (N + 1)*q <= T**d*q == T**-d
        {SMALL_PACKING}""",
        uses=["point-loss", "level"], title="Inequality (7)",
        note="At a radius $R >= E*sqrt(d)*T*log(T)$, the steps above give the condition on $B$ for "
        f"$B == 1 + log(2)*{LEVEL}$.",
    )  # fmt: skip
    paper.claim(
        "theorem-6-lower", "E(log(S)) >= (1 - T**-d)*(log(N) - B)", let=PACKING,
        where=f"{TYPICAL}, Integrable(S), B < log(N)",
        proof=f"""0 <= log(S) <= S
        P(log(S) >= log(N) - B) >= 1 - T**-d by `inequality-7`
        P(log(S) >= log(N) - B) <= E(log(S))/(log(N) - B) by markov(X = log(S), a = log(N) - B)
        {SMALL_PACKING}""",
        title="Theorem 6, lower half",
    )  # fmt: skip
