"""Lemmas 14 and 15: a concave function phi >= 0, at a uniform point of its domain, is often near its mean."""

import asymptotix as ax
from asymptotix.geometry import trials
from bandit_sections import TRIED

PHI = "random phi"
POSITIVE = "phi >= 0, E(phi) > 0"
TYPICAL = "E(phi)/4 <= phi <= 16*E(phi)"


def state(paper: ax.Derivation) -> None:
    paper.section("Lemmas 14 and 15: concave random variables")
    third = paper.assume(
        "log-concave-moment",
        "Let $phi >= 0$ be a concave function at a uniform point of a convex set of dimension $d - 1$. The slices of "
        "the body between $-phi$ and $phi$ have log-concave volumes, and the cited bound on their second moment, "
        "written in terms of $phi$, is this one.",
        source="Brunn's principle, and Corollary 2.24 of T. Tkocz, Asymptotic Convex Geometry, as the paper quotes it",
        statement="2*E(phi**3)/3 <= 2*(2*E(phi))**3", let=PHI, title="The third moment",
        reconstruction="The paper bounds an integral over the slices. Its form as a moment of $phi$ is ours.",
    )  # fmt: skip
    second = paper.claim(
        "lemma-14", "E(phi**2)/E(phi)**2 <= 2**(5/2)", let=PHI, where=POSITIVE,
        proof=f"""E(phi**3) <= 24*E(phi)**3 by {third}
        E(phi**2)**2 <= E(phi)*E(phi**3) by cauchy_schwarz
        E(phi**2)**2 <= 24*E(phi)**4""",
        title="Lemma 14, the second moment",
    )  # fmt: skip
    paper.link(second, trials.lemma_14_moment, d=TRIED)
    largest = paper.assume(
        "lemma-14-maximum", "The region under $phi$ holds a cone of the same base and height.",
        source="Lemma 14, second part", statement="phi/E(phi) <= d", let=PHI, title="Lemma 14, the maximum",
    )  # fmt: skip
    paper.link(largest, trials.lemma_14_maximum, d=TRIED)

    share = paper.claim(
        "typical-share", f"P({TYPICAL}) >= 9/(16*c) - 1/16", let=PHI, where=f"{POSITIVE}, E(phi**2)/E(phi)**2 <= c",
        proof=f"""P(phi >= 16*E(phi)) <= 1/16 by markov
        0 < E(phi)**2 <= E(phi**2)
        P(phi >= E(phi)/4) >= 9/16*E(phi)**2/E(phi**2) >= 9/(16*c) by paley_zygmund(theta = 1/4)
        P({TYPICAL}) >= P(phi >= E(phi)/4) - P(phi >= 16*E(phi))""",
        title="Lemma 15, for any bound $c$ on the second moment",
    )  # fmt: skip
    lemma_15 = paper.claim(
        "lemma-15", f"P({TYPICAL}) >= 1/32", let=PHI, where=POSITIVE,
        proof=f"""E(phi**2)/E(phi)**2 <= {second} by {second}
        P({TYPICAL}) >= 9/(16*{second}) - 1/16 by {share}(c = {second})""",
        title="Lemma 15",
    )  # fmt: skip
    paper.link(lemma_15, trials.lemma_15, d=TRIED)

    berwald = paper.assume(
        "berwald", "The sharp form of Lemma 14. Cones attain it.",
        source="Berwald's inequality, which the paper does not cite",
        statement="E(phi**2)/E(phi)**2 <= 2*d/(d + 1)", let=PHI, title="The sharp second moment",
    )  # fmt: skip
    paper.link(berwald, trials.lemma_14_moment, d=TRIED)
    paper.claim(
        "lemma-15-sharper", f"P({TYPICAL}) >= 7/32", let=PHI, where=f"{POSITIVE}, d >= 1",
        proof=f"""E(phi**2)/E(phi)**2 <= 2 by {berwald}
        by {share}(c = 2)""",
        title="Slack in Lemma 15: $7/32$ can replace $1/32$",
    )  # fmt: skip
