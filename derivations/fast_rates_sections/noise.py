"""Tsybakov's lemma. With g = |P(Y = 1 | X) - 1/2|, a classifier that leaves the Bayes rule on an event A has an
excess 0/1 loss with the second moment P(A) and the mean E(2 g 1_A)."""

import asymptotix as ax

BETA = "alpha/(1 + alpha)"
NOISE = "0 <= g <= 1/2, alpha > 0"


def state(paper: ax.Derivation) -> None:
    paper.section("Tsybakov's lemma")
    gap = paper.claim(
        "noisy-half", "u*P(A) <= E(2*g*Indicator(A))", let="random g; event A",
        where="0 <= g <= 1/2, u > 0, P(g <= u) <= P(A)/2",
        proof="""2*u*Indicator(A) - 2*u*Indicator(g <= u) <= 2*g*Indicator(A)
        2*u*P(A) - 2*u*P(g <= u) <= E(2*g*Indicator(A))""",
        title="The excess risk, if at most half of the disagreement is noisy",
        note="$g$ is the distance of the label's conditional mean from 1/2, and $A$ the event that a classifier leaves "
        "the Bayes rule. Its excess 0/1 loss has the chance of $A$ as second moment, and the right side as mean.",
    )  # fmt: skip
    solved = paper.claim(
        "noise-level", f"p <= (2*c)**(1/(1 + alpha))*m**({BETA})", let="",
        where="p > 0, c > 0, alpha > 0, m > 0, (p/(2*c))**(1/alpha)*p <= m",
        proof=f"""log(p) + (log(p) - log(2*c))/alpha == log((p/(2*c))**(1/alpha)*p) <= log(m)
        log(p) <= log(2*c)/(1 + alpha) + {BETA}*log(m) == log((2*c)**(1/(1 + alpha))*m**({BETA}))""",
        title="Solving for the chance of disagreement",
    )  # fmt: skip
    paper.claim(
        "margin-to-bernstein", f"P(A) <= B*m**({BETA})", let="random g; event A; m = E(2*g*Indicator(A))",
        where=f"{NOISE}, c > 0, ForAll(P(g <= t) <= c*t**alpha, t, t > 0), "
        "B == (2*c)**(1/(1 + alpha))",
        proof=f"""let u = (P(A)/(2*c))**(1/alpha)
        m >= 0 and B > 0 and m**({BETA}) >= 0
        Implies(P(A) > 0, u > 0 and P(g <= u) <= c*u**alpha == P(A)/2) at u
        Implies(P(A) > 0, 0 < u*P(A) <= m) by {gap}(u = u)
        Implies(P(A) > 0, P(A) <= (2*c)**(1/(1 + alpha))*m**({BETA})) by {solved}(p = P(A), m = m)
        (2*c)**(1/(1 + alpha))*m**({BETA}) == B*m**({BETA}) >= 0""",
        title="The margin condition gives Bernstein's",
        note="Labels with no noise, where $g == 1/2$, meet the conditions with $c == 2**alpha$.",
    )  # fmt: skip
    inverted = paper.claim(
        "noise-share", "p <= 2**alpha*B**(1 + alpha)*t**alpha", let="",
        where=f"p > 0, B > 0, alpha > 0, t > 0, 0 < m <= 2*t*p, p <= B*m**({BETA})",
        proof=f"""log(p) <= log(B*m**({BETA})) == log(B) + {BETA}*log(m)
        log(m) <= log(2*t*p) == log(2*t) + log(p)
        log(p) <= (1 + alpha)*log(B) + alpha*log(2*t) == log(2**alpha*B**(1 + alpha)*t**alpha)""",
        title="Solving for the share of noisy points",
    )  # fmt: skip
    converse = paper.claim(
        "bernstein-to-margin-reconstructed", "P(g == 0) == 0",
        let="random g; event A; m = E(2*g*Indicator(A))",
        where=f"{NOISE}, B > 0, P(A) <= B*m**({BETA})", expect="refuted",
        title="Tsybakov's lemma, from Bernstein's condition on the model alone",
        passage='slide "Understanding Classification", Lemma',
        reconstruction="The slide calls the two conditions equivalent, and does not say over which classifiers "
        "Bernstein's runs. We read it as running over the model, and test one consequence of the margin condition.",
        note="For any $c$, the margin condition leaves no mass at $g == 0$, which is the claim here. But a model can "
        "meet Bernstein's condition under any noise, as one that holds only the Bayes rule does.",
    )  # fmt: skip
    converse.lemma.corrected_by = "bernstein-to-margin"
    paper.claim(
        "bernstein-to-margin", "P(g <= t) <= c*t**alpha", let="random g; m = E(2*g*Indicator(g <= t))",
        where=f"{NOISE}, B > 0, t > 0, P(g <= t) <= B*m**({BETA}), c == 2**alpha*B**(1 + alpha)",
        proof=f"""P(g <= t) >= 0 and 0 <= m <= 2*t*P(g <= t)
        0 < 2**alpha*B**(1 + alpha)*t**alpha == c*t**alpha
        Implies(m <= 0, m**({BETA}) == 0 and P(g <= t) <= c*t**alpha)
        Implies(m > 0, P(g <= t) > 0 and P(g <= t) <= c*t**alpha) by {inverted}(p = P(g <= t), m = m)""",
        title="Bernstein's condition for all classifiers gives the margin condition",
        note="The converse needs Bernstein's condition for the classifiers that leave the Bayes rule where $g <= t$, "
        "whether or not the model holds them.",
    )  # fmt: skip
