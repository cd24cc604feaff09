"""The regret of logistic regression with large weights: the paper's statements, and repairs of its two theorems."""

from logistic_sections import (
    cells,
    chambers,
    concentration,
    lower_bounds,
    means,
    monotone,
    nets,
    repairs,
    series,
    sphere,
    upper_bounds,
)

import asymptotix as ax
from asymptotix import regret

paper = ax.Derivation(
    "logistic-regret",
    title="Regret of logistic regression with large weights",
    source="M. Drmota, P. Jacquet, C. Wu and W. Szpankowski, "
    "Phase Transition of Regret for Logistic Regression with Large Weights",
    summary="What is wrong: section 3.2.1 takes the constant $pi**2/6$ where Lemma 7 gives $pi**2/12$. With the right "
    "constant, the series that ends its argument is not bounded but grows exponentially in the number $T$ of rounds. "
    "The section also uses Lemma 7 at small norms, where it fails. So the paper's proof does not establish the upper "
    "halves of Theorems 5 and 6.\n\n"
    "What stands: the lower halves of both theorems, and Lemmas 3, 7 and 9 to 13. The upper halves are true too, by "
    "another proof. The other refutations change constants or side remarks. The chief ones concern Lemma 8, whose "
    "Chernoff step gives a rate of order $epsilon**2$ and not $epsilon$; Lemma 18, which needs one fixed link "
    "function, if an unchecked argument of ours holds; Lemma 4, whose proof covers less than its stated range; and "
    "the integrals over the sphere, which are one dimension too high. A refutation that is marked as reconstructed is "
    "of a formula that we wrote to test a step, and the paper does not print it. All were held against a text "
    "conversion of the paper, so check a misprint against the original.\n\n"
    "How to mend it: replace section 3.2 by a cover of the weights. Balls that grow with the norm bound the mean of "
    "the Shtarkov sum $S$ by a constant times $T**d*log(T)$, which is better than Theorem 5. The cutting lemma of "
    "discrete geometry removes the logarithm, for all features. A short argument from inequality (6) gives the lower "
    "bound that the abstract claims and Theorem 6 does not reach. For random features and a radius $R >= T$, the mean "
    "regret then lies between $(d - 1)*log(T/log(T))$ and $d*log(T)$, up to constants.\n\n"
    "What is taken on trust: the cited theorems, and the geometry and counting of covers, packings and chambers, in "
    "the repairs as in the paper; and the reductions in section 3.2. Where a lemma about any random variables is "
    "applied to the features, a note says why its conditions hold, and that note is not checked.",
)
for section in (
    chambers, sphere, means, series, concentration, cells, nets, lower_bounds, monotone, upper_bounds, repairs,
):  # fmt: skip
    section.state(paper)
paper.figure(
    "phase-transition",
    regret.phase_transition_figure,
    caption="The paper's Figure 1, beside slopes of the computed regret. From $R == T$ on, the computed slope is near "
    "$d - 1$, the lower end of Theorem 6, where Figure 1 draws $d$. This is numerical evidence at moderate $T$, and "
    "proves nothing.",
)

if __name__ == "__main__":
    ax.run_script(paper)
