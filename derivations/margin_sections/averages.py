"""From one point to the whole law: inequality (1), its sample version, and the ramp between them."""

import asymptotix as ax
from margin_sections.draws import BOUNDED, DRAWS

LAWS = "probability mu, nu; for x; function m(x)"
VOTE = f"{LAWS}; for j from 1 to k; random Y(x, j); G(x) = Sum(Y(x, j), j)/k"
DRAWN = "Independent(Y(x, j), j), -1 <= Y(x, j) <= 1, E(Y(x, j)) == m(x), k >= 1, 0 < s < 1/3"
ERROR = "P(m(x) <= 0, (x, mu))"
RAMP = "phi(z) = Min(1, Max(0, 2 - z/s))"
TAIL = "exp(-k*s**2/2)"


def state(paper: ax.Derivation) -> None:
    paper.section("Inequalities (1) and (2)")
    split = paper.claim(
        "split", "P(A) <= P(G <= s) + P(A and G > s)", let="event A; random G", title="Splitting the error",
        note="$A$ is the event that $f$ errs. The last term is at most the lecture's conditional probability.",
    )  # fmt: skip
    point = paper.erratum(
        "fixed-g",
        printed=f"Indicator(m <= 0) <= Indicator(G <= s) + {TAIL}",
        corrected=f"Indicator(m <= 0) <= P(G <= s) + {TAIL}",
        let=DRAWS, where=f"{BOUNDED}, E(Y(j)) == m, 0 < s < 1/3",
        proof=f"""Implies(m <= 0, P(G > s) <= P(G >= 0 + s) <= {TAIL}) by `upper-tail`(Y = Y, m = 0, s = s, k = k)
        P(m <= 0) <= P(G <= s) + P(m <= 0 and G > s) by {split}(A = m <= 0, G = G, s = s)
        Implies(m <= 0, P(m <= 0) == 1 and P(m <= 0 and G > s) <= P(G > s))""",
        title="Inequality (1) for a fixed $g$, on a single point",
        passage='proof of Theorem 20.1, the display after "By inequalities (1) and (2)"',
        reconstruction="Inequality (1) is true as derived, with $g$ random. The lecture then joins it to a bound for "
        "each fixed $g$. We write out (1) for a fixed $g$, as that step reads to us.",
        note="Where $f$ is tied, every draw may vote for the right label. The theorem survives, if the uniform "
        "bound is averaged over $g$ too.",
    )  # fmt: skip
    exchange = paper.claim(
        "order-of-means", "E(P(G(x) <= s), (x, mu)) == E(P(G(x) <= s, (x, mu)))",
        let="probability mu; for x; random G(x)",
        proof="""0 <= E(Abs(Indicator(G(x) <= s))) <= 1
        0 <= P(G(x) <= s) <= 1
        0 <= P(G(x) <= s, (x, mu)) <= 1
        by exchange""",
        title="The point and the vote can be drawn in either order",
    )  # fmt: skip
    paper.claim(
        "eq-1", f"{ERROR} <= E(P(G(x) <= s, (x, mu))) + {TAIL}", let=VOTE, where=DRAWN,
        proof=f"""Indicator(m(x) <= 0) <= P(G(x) <= s) + {TAIL} by {point}(Y(j) = Y(x, j), m = m(x), s = s, k = k)
        0 <= P(G(x) <= s) <= 1
        {ERROR} <= E(P(G(x) <= s), (x, mu)) + {TAIL}
        by {exchange}(G = G, s = s, mu = mu)""",
        title="Inequality (1), on average over $g$",
    )  # fmt: skip
    paper.claim(
        "sample-version", f"E(P(G(x) <= 2*s, (x, nu))) <= P(m(x) <= 3*s, (x, nu)) + {TAIL}", let=VOTE, where=DRAWN,
        proof=f"""Implies(m(x) > 3*s, P(G(x) <= 2*s) <= {TAIL}) by `lower-tail`(Y(j) = Y(x, j), s = s, k = k)
        0 <= P(G(x) <= 2*s) <= 1
        P(G(x) <= 2*s) <= Indicator(m(x) <= 3*s) + {TAIL}
        E(P(G(x) <= 2*s), (x, nu)) <= P(m(x) <= 3*s, (x, nu)) + {TAIL}
        by {exchange}(G = G, s = 2*s, mu = nu)""",
        title="The sample version, also on average over $g$",
        note="The sample's law $nu$ counts labelled points, although the lecture's definition leaves out the labels.",
    )  # fmt: skip
    paper.claim(
        "eq-2", "Indicator(u <= s) <= phi(u) <= Indicator(u <= 2*s)", let=RAMP, where="s > 0",
        title="Inequality (2): the ramp lies between two steps",
    )  # fmt: skip
