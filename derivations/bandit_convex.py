"""Lattimore's regret bound for bandit convex optimisation, from the geometric lemmas to Theorem 1.

The sections are in `bandit_sections`, in the order in which they rest on one another.
"""

from bandit_sections import boundaries, concave_variables, depth, mixture, rays, regret, slack

import asymptotix as ax

paper = ax.Derivation(
    "bandit-convex",
    title="Regret of zeroth-order adversarial bandit convex optimisation",
    source="T. Lattimore, Improved Regret for Zero-Order Adversarial Bandit Convex Optimisation",
    summary="Theorem 1 stands, given the steps assumed below: citations, facts about volumes, a continuity "
    "argument, and our own stronger form of Eq. 8. Two printed steps fail, and neither harms it. "
    "Lemma 5 is false on the edge of the domain, and needs its "
    "point to be where the ray enters the level set, as it is in Lemma 6. The first step of Lemma 10 has a stray "
    "$gamma$. Eq. 18 comes without details; our reconstruction proves it only for $beta >= 3/2$, which is enough.\n\n"
    "The constants have much slack. Given our form of Eq. 8, 201 can replace $2**13$ in Lemma 6, which makes $beta$ "
    "1661 times smaller; "
    "$1/2$ can replace $1/4$ in Eq. 9, $7/32$ can replace $1/32$ in Lemma 15, and 5 can replace 9 in the grid's "
    "ratio. Eq. 12 and Lemma 11 hold with one power fewer. Lemma 5's $1/2$ and Remark 7's $2*d$ are sharp.\n\n"
    "Slips of notation are noted at Lemmas 9 and 10, Theorem 3's first step, Proposition 16 and Eq. 19. "
    "Here $g$ is the reference loss, $d$ the dimension and $n$ the horizon. A few steps, such as Corollary 12 and "
    "Theorem 3, apply an earlier result to several bodies or losses. It then enters as a condition, which a note "
    "names; that match is not checked.",
)
for section in (concave_variables, depth, rays, boundaries, mixture, regret):
    section.state(paper)
paper.figure(
    "slack", slack.picture,
    caption="The slack in each bound that has an evaluator, over standard and random bodies in dimensions 1 to 3. "
    "A factor of 1 means that some case attains or nears the bound. A larger one suggests room, but is no proof.",
)  # fmt: skip

if __name__ == "__main__":
    ax.run_script(paper)
