"""Lemma 6 and Remark 7: the area measure on the boundary of a level set explores well, once the set is in position.

The probability space is the shadow with its uniform measure: phi is the depth Psi there, Y the far point, and W the
point where the ray from x_star to Y enters the level set.
"""

import asymptotix as ax
from asymptotix.geometry import pictures, trials
from bandit_sections import TRIED
from bandit_sections.concave_variables import PHI, TYPICAL
from bandit_sections.rays import LOSSES, on_chord

WINDOW = "1/(128*d) <= E(phi) <= 1/(32*d)"
RAYS = f"""{LOSSES}; {PHI}; random vector Y; probability rho; W = phi*x_star + (1 - phi)*Y
U = (f(Y) - g(Y))**2; V = (f(W) - g(W))**2; M = E((f(x) - g(x))**2, (x, rho)); B = Indicator({TYPICAL})
J = Max(0, 1 - d*phi)"""
CHORDS = f"{on_chord('Y', 'phi')}, {WINDOW}, d >= 1"
LEMMA_6 = f"{CHORDS}, E(g(x), (x, rho)) <= L"
ON_A_LINE = "by instance(d = 1, f(x) = 0, g(x) = dot(x, basis(1)), L = 1, x_star = 64*basis(1), Y = 0, phi = 1/64)"
FROM_LEMMA_5 = """Implies(phi > 0, U + V >= phi**2*(L - f(x_star))**2/2) by `lemma-5`(y = Y, psi = phi)
U + V >= phi**2*(L - f(x_star))**2/2"""
LOSS_GAP = "E(g(x), (x, rho)) - f(x_star)"
GAP = f"({LOSS_GAP})/(d*sqrt(R*M))"

AREA = "dimension d; vector u, v, theta; measure S; for theta in S; for i from 1 to d; function shadow(u)"
ON_SPHERE = "norm(u) == 1, norm(theta) == 1, Integral(1, theta) > 0"
CUBE = """dimension d; vector u; for i from 1 to d; surface = Sum(2*a, i)
shadow(u) = Sum(a*Abs(dot(u, basis(i))) + a*Abs(dot(u, -basis(i))), i)/2"""


def state(paper: ax.Derivation) -> None:
    _jacobian(paper)
    _lemma_6(paper)
    _position(paper)


def _jacobian(paper: ax.Derivation) -> None:
    paper.section("Eq. 8 and 9: from the shadow to the boundary")
    paper.claim(
        "eq-8-injective", "t*(1 - h(t*z)) < 1 - h(z)", let="vector z; function h(z); set A",
        where="Concave(h, A), 0 in A, z in A, h(0) >= 0, h(z) <= 1/2, 0 < t < 1",
        proof="h(t*z) >= t*h(z) at z, 0, t", uses=["lemma-8"], title="The map of Eq. 8 is one-to-one",
        note="With $h == Psi$, the map takes $z$ to $1 - h$ times $z$. It keeps each ray from 0, and the order of "
        "its points. The change of variables needs this, and the paper does not say it.",
    )  # fmt: skip
    paper.define(
        "jacobian(p)", "(1 - p)**(d - 1)*(2 - 1/(1 - p))",
        note="The lower bound of Eq. 9 on the Jacobian at a point of depth $p$, with $1$ for the value at the origin:",
    )  # fmt: skip
    linear = paper.claim(
        "eq-9-linear", "jacobian(p) >= 1 - d*p", where="d in Integers, d >= 2, 0 <= p <= 1/2",
        proof="""(1 - p)**(d - 2) >= 1 - (d - 2)*p
        jacobian(p) == (1 - p)**(d - 2)*(1 - 2*p) >= (1 - (d - 2)*p)*(1 - 2*p)""",
        title="The Jacobian at any depth",
    )  # fmt: skip
    paper.claim(
        "eq-9", "(1 - p)**(d - 1)*(1 + s/(1 - p)) >= jacobian(p) >= 1/2",
        where="d in Integers, d >= 2, 0 <= p <= 1/(2*d), 1 - p - s <= 1",
        proof=f"jacobian(p) >= 1 - d*p by {linear}", uses=["lemma-8"],
        title="Eq. 9, with $1/2$ in place of the paper's $1/4$",
        note="The left side is the determinant. In it $s$ is the derivative of $1 - Psi$ along $z$, and the last "
        "condition is its tangent at $z$, taken at the origin. The $1/2$ is attained at $d == 2$.",
    )  # fmt: skip


def _lemma_6(paper: ax.Derivation) -> None:
    paper.section("Lemma 6: exploring on a boundary")
    share = paper.claim(
        "eq-5", f"P({TYPICAL}) >= 1/32", let=PHI, where=f"phi >= 0, {WINDOW}, d >= 1", proof="by `lemma-15`",
        uses=["lemma-8"], title="Eq. 5",
        note="From here on $phi$ is the depth $Psi$ at a uniform point of the shadow; Lemma 8 makes it concave.",
    )  # fmt: skip
    paper.link(share, trials.equation_5, d=TRIED)
    typical = paper.claim(
        "eq-6", f"Implies({TYPICAL}, 1/(2**9*d) <= phi <= 1/(2*d))", let=PHI, where=f"{WINDOW}, d >= 1", title="Eq. 6"
    )
    weighted = paper.assume(
        "area-formula", "$Y$ is the far point over the shadow, $W$ the entry point, and $rho$ the area measure on the "
        "boundary, scaled to mass 1. $R$ is the surface area over the least shadow. Projection lowers area, and the "
        "map to the entry points has a Jacobian of at least $J$; for $d == 1$ that is 1. The map is one-to-one, since "
        "no depth exceeds $d$ times the mean. The far and the entry points overlap in no area, as their normals face "
        "away from and towards $x_star$; the paper uses this without saying so.",
        source="Our own strengthening of step 2 of Lemma 6. It is not a cited theorem",
        reconstruction="Eq. 8 has the weight $1/4$, on the points of typical depth. We take the weight $J$, on the "
        "whole shadow. The constant 201 rests on this.",
        statement="R*M >= E(U + J*V)", let=RAYS, uses=["eq-8-injective", "eq-9-linear", "eq-9", "lemma-14-maximum"],
        title="Integrals over the boundary and the shadow",
    )  # fmt: skip
    area = paper.claim(
        "eq-8", "R*M >= E(B*(U + V/4))", let=RAYS, where=f"{WINDOW}, d >= 1",
        proof=f"""Implies({TYPICAL}, phi <= 1/(2*d)) by {typical}
        J >= B/4
        0 <= B*(U + V/4) <= U + J*V
        R*M >= E(U + J*V) >= E(B*(U + V/4)) by {weighted}""",
        title="Eq. 8, for the squared gaps", note="The paper keeps only the points of typical depth, where $B == 1$.",
    )  # fmt: skip
    gaps = paper.claim(
        "eq-10", "U + V >= B*(L - f(x_star))**2/(2**19*d**2)", let=RAYS, where=CHORDS,
        proof=f"""{FROM_LEMMA_5}
        Implies({TYPICAL}, phi >= 1/(2**9*d)) by {typical}
        phi**2 >= B/(2**18*d**2)
        {ON_A_LINE}""",
        title="Eq. 10",
    )  # fmt: skip
    lemma_6 = paper.claim(
        "lemma-6", f"{GAP} <= 2**13", let=RAYS, where=LEMMA_6,
        proof=f"""let c = (L - f(x_star))**2/(2**19*d**2)
        U + V >= B*c by {gaps}
        B*(U + V/4) >= B*c/4
        E(B) >= 1/32 by {share}
        R*M >= E(B*(U + V/4)) >= E(B)*c/4 >= c/128 by {area}
        0 < L - f(x_star) <= 2**13*d*sqrt(R*M)
        {ON_A_LINE}""",
        title="Lemma 6",
        note="$K$ is the domain of the losses, and $L$ the level, so the ray from $x_star$ to $Y$ enters the level set "
        "at $W$. The factors are $2**19$ from Eq. 10, 4 from Eq. 8 and 32 from Eq. 5. Their product is $2**26$.",
    )  # fmt: skip
    paper.link(lemma_6, trials.lemma_6, d=TRIED)

    moment = paper.claim(
        "weighted-depth", "E(phi**2 - d*phi**3) >= 13/(2**18*d**2)", let=PHI, where=f"phi >= 0, {WINDOW}, d >= 1",
        proof="""E(phi**3) <= 24*E(phi)**3 by `log-concave-moment`
        E(phi**2) >= E(phi)**2
        E(phi**2 - d*phi**3) == E(phi**2) - d*E(phi**3) >= E(phi)**2 - 24*d*E(phi)**3 >= 13/(2**18*d**2)""",
        uses=["lemma-8"], title="The mean squared depth, weighted by the Jacobian",
    )  # fmt: skip
    sharper = paper.claim(
        "lemma-6-sharper", f"{GAP} <= 201", let=RAYS, where=LEMMA_6,
        proof=f"""let c = (L - f(x_star))**2/2
        {FROM_LEMMA_5}
        U + J*V >= J*(U + V) >= J*phi**2*c >= (phi**2 - d*phi**3)*c
        E(phi**2 - d*phi**3) >= 13/(2**18*d**2) by {moment}
        R*M >= E(U + J*V) >= E(phi**2 - d*phi**3)*c >= 13*c/(2**18*d**2) by {weighted}
        0 < L - f(x_star) <= 201*d*sqrt(R*M)
        {ON_A_LINE}""",
        title="Slack in Lemma 6: 201 can replace $2**13$", headline=True,
        note="Averaging over the whole shadow makes Lemma 15 and Eq. 5 and 6 unnecessary. It needs our own, stronger "
        "form of Eq. 8, which is assumed. The evaluator shows that little more can be gained for small $d$.",
    )  # fmt: skip
    paper.link(sharper, trials.lemma_6, d=TRIED)


def _position(paper: ax.Derivation) -> None:
    paper.section("Remark 7: minimal surface area position")
    cauchy = paper.assume(
        "cauchy", "$S$ is the surface area measure of a convex body, on the unit sphere.",
        source="Cauchy's projection formula, which the paper does not cite",
        let=AREA, title="The volume of a shadow",
        statement="ForAll(shadow(u) == Integral(Abs(dot(u, theta)), theta)/2, u, norm(u) == 1)",
    )  # fmt: skip
    isotropy = paper.assume(
        "isotropy", "Some linear image of a convex body has an isotropic surface area measure: that of least area "
        "for its volume.",
        source="A. Giannopoulos and M. Papadimitrakis, Isotropic surface area measures, as the paper cites it",
        statement="ForAll(Integral(dot(v, theta)**2, theta) == c*norm(v)**2, v)", let=AREA, title="Isotropy",
    )  # fmt: skip
    paper.figure(
        "position", pictures.positioning, after=isotropy,
        caption="A body before and after it is put in minimal surface area position.",
    )  # fmt: skip
    ratio = paper.claim(
        "remark-7", "Integral(1, theta)/shadow(u) <= 2*d", let=AREA,
        where=ON_SPHERE,
        proof=f"""Sum(dot(theta, basis(i))**2, i) == 1 by parseval
        Integral(1, theta) == Integral(Sum(dot(theta, basis(i))**2, i), theta)
        Integral(dot(basis(i), theta)**2, theta) == c by {isotropy}
        Integral(Sum(dot(theta, basis(i))**2, i), theta) == c*d
        c == Integral(dot(u, theta)**2, theta) <= Integral(Abs(dot(u, theta)), theta) == 2*shadow(u) by {cauchy}""",
        title="Remark 7: surface area over any shadow", headline=True,
    )  # fmt: skip
    paper.link(ratio, trials.remark_7, d=TRIED)
    cube = paper.claim(
        "remark-7-cube",
        "Sum(2*a*dot(u, basis(i))**2, i) == 2*a and surface/shadow(u) <= surface/shadow(basis(1)) == 2*d",
        let=CUBE, where="norm(u) == 1, a > 0",
        proof="""1 == Sum(dot(u, basis(i))**2, i) <= Sum(Abs(dot(u, basis(i))), i) by parseval
        Sum(Abs(dot(basis(1), basis(i))), i) == Sum(Indicator(i == 1), i) == 1 by one_term
        shadow(u) == a*Sum(Abs(dot(u, basis(i))), i) >= a
        shadow(basis(1)) == a and surface == 2*a*d""",
        title="Remark 7: the cube is in position, and attains the bound",
        note="Its area measure has the mass $a$ of a facet at each basis vector and at its opposite. The paper "
        "also guesses that the order of Lemma 6 is sharp for a cube; that is not checked, and nothing rests on it.",
    )  # fmt: skip
    paper.figure(
        "ratios", pictures.shadow_ratios, after=cube,
        caption="Surface area over the least shadow, for bodies in position, against the bound $2*d$.",
    )  # fmt: skip
