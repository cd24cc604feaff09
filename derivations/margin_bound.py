"""The margin bound for voting classifiers, from the random sparsification of a vote to Theorem 20.1."""

from margin_sections import averages, draws, theorem

import asymptotix as ax

paper = ax.Derivation(
    "margin-bound",
    title="The margin bound for voting classifiers",
    source="Lecture notes on statistical learning theory, Theorem 20.1",
    summary="The theorem stands, given the uniform bound of Lecture 19, and no printed formula is refuted. The "
    "proof leaves gaps, which are all filled here. Inequality (1) holds on average over the random vote $g$. As we "
    "read the proof, it is then used for a fixed one, for which it is false. The term $T$ of the minimum is never "
    "proved, and neither is the step from the last display to the theorem. The number of draws, "
    "$k_0(s) == 2*log(n)/s**2$ for a margin $s$, is not rounded; the theorem holds with either rounding.\n\n"
    "Below, $x$ is a labelled point, $mu$ its law and $nu$ the law of the sample. The vote $f$ has the margin $m$. "
    "Its sparse copy $g$ has the margin $G$, the mean of $k$ independent draws $Y$. A mean or a probability that "
    "names no law is over these draws.",
)
for section in (draws, averages, theorem):
    section.state(paper)

if __name__ == "__main__":
    ax.run_script(paper)
