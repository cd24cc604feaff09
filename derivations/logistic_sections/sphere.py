"""The law of one coordinate of a random feature, which the paper writes in two ways that differ by a dimension."""

import asymptotix as ax
from logistic_sections import DIMENSION


def state(paper: ax.Derivation) -> None:
    paper.section("The sphere")
    paper.evaluate(
        "sphere-mass", "Integral(cos(t)**(d - 1), (t, 0, pi/2))", where=DIMENSION,
        name="s_d", export="s_d", title="The normalising constant $s_d$",
    )  # fmt: skip
    mass = paper.expand(
        "sphere-mass-large-d", "s_d", limit="d -> oo", order="d**(-5/2)", export="s_d_expansion",
        title="The constant $s_d$ in high dimension",
    )  # fmt: skip
    paper.bound("sphere-mass-error", mass, start=2, title="The error of that expansion, in every dimension")
    paper.evaluate(
        "beta-integral", "Integral(sin(t)**s*cos(t)**(d - 1), (t, 0, pi/2))", where=f"{DIMENSION}, s > -1",
        export="beta_integral", title="The beta integral",
    )  # fmt: skip
    _density(paper)


def _density(paper: ax.Derivation) -> None:
    paper.define("h_0", "gamma(d/2)/(sqrt(pi)*gamma((d - 1)/2))", note="The density of a feature's coordinate, at 0:")
    paper.assume(
        "density",
        "If $x$ is uniform on the unit sphere in dimension $d$, its inner product $s$ with a unit vector has the "
        "density $h_0*(1 - s**2)**((d - 3)/2)$. So $t == asin(Abs(s))$ has the density $2*h_0*cos(t)**(d - 2)$.",
        source="White (1953), as cited in section 2; the change to the angle is ours", title="The law of a coordinate",
    )  # fmt: skip
    paper.claim(
        "density-mass", "Integral(2*h_0*cos(t)**(d - 2), (t, 0, pi/2)) == 1", where=DIMENSION,
        title="That density has mass 1",
    )  # fmt: skip
    paper.erratum(
        "two-spheres",
        printed="Integral(sin(t)**2*cos(t)**(d - 1), (t, 0, pi/2))/s_d == 1/d",
        corrected="Integral(sin(t)**2*2*h_0*cos(t)**(d - 2), (t, 0, pi/2)) == 1/d",
        where=DIMENSION,
        title="The paper's weight, tried on a coordinate's mean square, which is $1/d$ by symmetry",
        passage="Lemma 7, first display of the proof",
        reconstruction="The paper takes no mean square. We apply its weight to one, to test the weight.",
        note="The weight of Lemmas 3, 7, 8 and 10 to 12 belongs to the unit sphere in dimension $d + 1$, while the "
        "counts of chambers and covers are for dimension $d$. Read $d - 1$ for $d$ in each integral over an angle. "
        "Only constants change.",
    )
    paper.claim(
        "density-peak", "h_0 == sqrt(d/(2*pi)) + O(1/sqrt(d))", limit="d -> oo", title="The density at 0, for large $d$"
    )
    paper.claim("peak-bound", "h_0 <= sqrt(d/(2*pi))", where=DIMENSION, title="The density at 0, in every dimension")
    paper.claim(
        "slab-density", "(1 - s**2)**((d - 3)/2) <= 2/sqrt(3)", where="d >= 2, -1/2 <= s <= 1/2",
        hints=["through (1 - s**2)**(-1/2)"], title="The density's other factor, in a slab",
        note="With the last bound, a slab of half-width $delta <= 1/2$ has probability at most $sqrt(d)*delta$.",
    )  # fmt: skip
