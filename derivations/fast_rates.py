"""Van Erven's talk on fast rates: the map of its conditions, their constants, and the rates that follow."""

from fast_rates_sections import bernstein, known_rates, losses, mixing, noise, online, penalties, zoo

import asymptotix as ax

paper = ax.Derivation(
    "fast-rates",
    title="Fast rates in statistical and online learning",
    source="T. van Erven, Welcome to the Zoo: Fast Rates in Statistical and Online Learning (slides, 2018)",
    summary="The talk's map of conditions is sound: all its arrows are proved here, for bounded losses and with "
    "explicit constants, one of them under the talk's condition (*).\n\n"
    "Two statements are wrong as printed: the experts' constant needs a maximum for its minimum, and the hinge loss is "
    "misprinted. Two more fail as we read them. If its rate is to be uniform over models, the weight of penalised ERM "
    "needs a further factor $B$. The converse in Tsybakov's lemma needs Bernstein's condition for more classifiers "
    "than the model's. Each has a simple repair. "
    "Two slips cannot be refuted: the detailed theorem on stochastic mixability names the wrong direction, and "
    "MetaGrad's bound has a stray expectation. All were held against a text conversion of the slides, so check a "
    "misprint against the original.\n\n"
    "Below, $Delta$ is a parameter's loss less that of the best parameter, and a bare mean is over the data.",
)
for section in (losses, mixing, bernstein, noise, known_rates, online, penalties):
    section.state(paper)
paper.figure(
    "map", zoo.draw,
    caption="The map of conditions. Each arrow is a lemma proved below, and has that lemma's constant. The "
    "dashed arrow needs the cited condition (*). Between the central condition and Bernstein's, the excess loss is "
    "at most $c$ in size; for the generalised condition, it is at most 1 and its $eta$ is $epsilon**(1 - beta)/b$. "
    "$r$ is an expert's ratio of moments. The arrow to the margin condition needs Bernstein's for all classifiers.",
)  # fmt: skip

if __name__ == "__main__":
    ax.run_script(paper)
