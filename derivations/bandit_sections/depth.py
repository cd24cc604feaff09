"""Eq. 4 and Lemmas 8 to 13: how Psi, the share of a chord from x that lies in a body, depends on its arguments."""

import asymptotix as ax
from asymptotix.geometry import pictures, trials
from bandit_sections import DIMENSION, TRIED

PSI = """vector x, z, w, y; set K; shadow(z) = Exists(z + t*x in K, t); least(z) = Inf(t, t, z + t*x in K)
far(z) = z + least(z)*x; Psi(z) = Sup(p, p, far(z) + p*(x - far(z)) in K)"""
GROWTH = [1.02, 1.1]
SHRINK = "(2*gamma - 1)"


def deepest(depth: str, far: str, body: str) -> str:
    """The condition that no point of the chord from `far` to x is in the body, past the share `depth` of the way."""
    return f"ForAll(q <= {depth}, q, {far} + q*(x - {far}) in {body})"


def between_bodies(y: str, p: str, w: str) -> str:
    """The conditions of Eq. 12: a chord of A from y has the depth p, and that of B from w has at most the depth b."""
    return (
        f"Convex(A), Convex(B), 0 in A, gamma > 1, ForAll(u/gamma in B, (u, A)), {y} in A, {y} + {p}*(x - {y}) in A, "
        f"0 <= {p} <= 1/2, t >= 0, {w} in B, {deepest('b', w, 'B')}"
    )


def state(paper: ax.Derivation) -> None:
    _concavity(paper)
    _scaling(paper)
    _nesting(paper)


def _concavity(paper: ax.Derivation) -> None:
    paper.section("Eq. 4 and Lemma 8: the depth of a body")
    paper.define(
        "Psi_ball(r, s)", "2*(1 + r*sqrt(1 - s**2))/(r**2 + 1 + 2*r*sqrt(1 - s**2))",
        note="Eq. 4 on the unit ball, seen from a distance $r$, at a point of the shadow at a distance $s$ from 0:",
    )  # fmt: skip
    ball = paper.claim(
        "eq-4-ball", "((1 - p)*s)**2 + (p*r - (1 - p)*sqrt(1 - s**2))**2 == 1",
        where="r > 1, 0 <= s <= 1, p == Psi_ball(r, s)", title="Eq. 4 and 7 on the unit ball",
        note="Go from the far point of the line through a point of the shadow towards $x$. $Psi$ is the share of the "
        "way at which the chord leaves the body; on the ball, that is where it meets the sphere again.",
    )  # fmt: skip
    paper.figure(
        "definition", pictures.psi_definition, after=ball,
        caption="The definition of $Psi$: the share of the chord from $x$ to the far point that lies in the body.",
    )  # fmt: skip
    mixed = paper.claim(
        "lemma-8-chords", "m + (1 - 1/s)*(x - m) in K and 1 > 1 - 1/s >= l*p + (1 - l)*q",
        let="vector x, y, z; set K; m = l*y + (1 - l)*z",
        where="Convex(K), y + p*(x - y) in K, z + q*(x - z) in K, p < 1, q < 1, 0 <= l <= 1, "
        "s == l/(1 - p) + (1 - l)/(1 - q)",
        proof="""s > 0 and 0 <= l/(1 - p)/s <= 1
        m + (1 - 1/s)*(x - m) in K at y + p*(x - y), z + q*(x - z), l/(1 - p)/s""",
        title="The chord from a mixture of two points is at least as deep as theirs are on average",
        note="This is the perspective step of Lemma 8. The chords from $y$ and $z$ towards $x$ have the depths $p$ "
        "and $q$.",
    )  # fmt: skip
    further = paper.claim(
        "further-start", "y + p*(x - y) in K", let="vector x, y; set K; z = y + t*x",
        where="Convex(K), 0 in K, y in K, t >= 0, z + p*(x - z) in K, 0 <= p <= 1",
        proof="""(1 - p)*y in K at 0, y, p
        by between(u = (1 - p)*y, v = x, a = 0, b = p, c = p + (1 - p)*t)""",
        title="On a line parallel to $x$, the far point has the deepest chord",
    )  # fmt: skip
    ends = "y = far(z), z = far(w), p = Psi(z), q = Psi(w), s = s"
    concave = paper.claim(
        "lemma-8", "Concave(Psi(z), z, shadow(z))", let=PSI, where="Convex(K), Compact(K), 0 in K, x not in K",
        proof=f"""let for y in K; let for z where shadow(z); let for w where shadow(w); let for l where 0 <= l <= 1
        let m = l*z + (1 - l)*w; let a = l*least(z) + (1 - l)*least(w); let u = l*far(z) + (1 - l)*far(w)
        let for r where 0 <= r <= 1; let s = l/(1 - Psi(z)) + (1 - l)/(1 - Psi(w))
        x != 0 and x != y
        ForAll(Implies(z + t*x in K, far(z) in K), t) by first_on_line(s = t)
        far(z) in K and far(z) + Psi(z)*(x - far(z)) in K by last_on_line(s = 0)
        Implies(Psi(z) >= 1, x in K) by between(u = far(z), v = x - far(z), a = 0, b = 1, c = Psi(z))
        0 <= Psi(z) < 1 at 0
        m + a*x in K and shadow(m) and least(m) <= a at far(z), far(w), l at a
        Implies(u + r*(x - u) in K, far(m) + r*(x - far(m)) in K) by {further}(y = far(m), t = a - least(m), p = r)
        Implies(u + r*(x - u) in K, Psi(m) >= r) at r
        u + (1 - 1/s)*(x - u) in K and 1 > 1 - 1/s >= l*Psi(z) + (1 - l)*Psi(w) >= 0 by {mixed}({ends})
        Psi(m) >= 1 - 1/s at 1 - 1/s""",
        title="Lemma 8: $Psi$ is concave, for every convex body", headline=True, timeout=180,
        note="The proof starts from the definition of $Psi$. It covers every $z$ whose line meets $K$, and so the "
        "paper's shadow, which consists of those that are orthogonal to $x$.",
    )  # fmt: skip
    paper.figure("shadow", pictures.psi_over_shadow, after=concave, caption="$Psi$ over a shadow, where it is concave.")


def _scaling(paper: ax.Derivation) -> None:
    paper.section("Lemmas 9 and 10: linear maps and scaling")
    chord = paper.claim(
        "lemma-9-chord", "T(w) == W and norm(W - T(y))/norm(T(x) - T(y)) == p == norm(w - y)/norm(x - y)",
        let="vector x, y, u, v, T(x); w = p*x + (1 - p)*y; W = p*T(x) + (1 - p)*T(y)",
        where="ForAll(T(a*u + b*v) == a*T(u) + b*T(v), a, u, b, v), x != y, T(x) != T(y), p >= 0",
        proof="""T(w) == W at p, x, 1 - p, y
        norm(W - T(y)) == p*norm(T(x) - T(y))
        norm(w - y) == p*norm(x - y)""",
        title="Lemma 9 on one chord: a linear map keeps ratios of lengths",
        note="The paper writes these four lengths as volumes of dimension $d - 1$, which are 0 for $d >= 3$.",
    )  # fmt: skip
    invariant = paper.assume(
        "lemma-9", "A linear bijection maps one shadow onto the other with a constant Jacobian, so it keeps the mean.",
        source="The paper's change of variables", statement="Psi_TK/Psi_K == 1", uses=[chord],
        title="Lemma 9: a linear map keeps the mean depth",
    )  # fmt: skip
    paper.link(invariant, trials.lemma_9, d=TRIED)
    misprint = paper.erratum(
        "lemma-10-step",
        printed="Psi_ball(r, gamma*s) >= Psi_ball(gamma*r, s)",
        corrected="Psi_ball(r, s) >= Psi_ball(gamma*r, s)",
        where="r > 1, gamma > 1, s >= 0, gamma*s <= 1", uses=["eq-4-ball"],
        title="The first step of Lemma 10, on the unit ball", passage="Lemma 10, first line of the proof",
        note="A misprint: both sides need the same point of the shadow, as in the paper's next display. The lemma "
        "stands.",
    )  # fmt: skip
    nearer = paper.claim(
        "lemma-10-chord", "y + p*(x - y) in K", let="vector x, y; set K",
        where="Convex(K), 0 in K, y in K, y + p*(gamma*x - y) in K, 0 <= p <= 1, gamma > 1",
        proof="""(1 - p)*y in K at 0, y, p
        at y + p*(gamma*x - y), (1 - p)*y, 1/gamma""",
        title="The corrected step of Lemma 10, for every convex body",
        note="Each share $p$ of the chord that is inside as seen from $gamma*x$ is inside as seen from $x$.",
    )  # fmt: skip
    monotone = paper.claim(
        "lemma-10", "E(chi)/E(phi) <= 1", let="vector x; set K; random vector Y; random phi, chi",
        where=f"Convex(K), 0 in K, Y in K, gamma > 1, {deepest('phi', 'Y', 'K')}, phi <= 1, E(phi) > 0, "
        "Y + chi*(gamma*x - Y) in K, 0 <= chi <= 1",
        proof=f"""Y + chi*(x - Y) in K by {nearer}(y = Y, p = chi)
        0 <= chi <= phi at chi
        E(chi) <= E(phi)""",
        uses=[misprint, invariant], title="Lemma 10: scaling a body up raises the mean depth",
        note="$Y$ is the far point over a uniform point of the shadow. Its chord has the depth $phi$ towards $x$, and "
        "$chi$ towards $gamma*x$. By Lemma 9, the mean of $chi$ is the mean depth of $K/gamma$ as seen from $x$. The "
        "paper's last display leaves out the shadow's volume on both sides.",
    )  # fmt: skip
    paper.link(monotone, trials.lemma_10, d=TRIED)


def _nesting(paper: ax.Derivation) -> None:
    paper.section("Lemma 11 and Corollaries 12 and 13: nested bodies")
    paper.claim(
        "eq-13", "(p*x + (1 - p)*y)/gamma == p/gamma*x + (1 - p/gamma)*((1 - p)/(gamma - p)*y)",
        let="vector x, y", where="gamma > 1, 0 <= p <= 1/2", title="Eq. 13, the similar triangles",
        note="Shrink the entry point of a chord of depth $p$ by $gamma$. The line from $x$ through it meets the ray "
        "to $y$ at $(1 - p)/(gamma - p)$ times $y$, and the new chord has the depth $p/gamma$.",
    )  # fmt: skip
    paper.claim(
        "eq-13-range", "1/(2*gamma - 1) <= (1 - p)/(gamma - p) <= 1/gamma", where="gamma > 1, 0 <= p <= 1/2",
        title="The display after Eq. 13", note="There is no slack: $p == 1/2$ and $p == 0$ attain the two ends.",
    )  # fmt: skip
    bodies = "vector x, u; set A, B"
    pointwise = paper.claim(
        "eq-12", f"p/b <= {SHRINK} <= {SHRINK}**2", let=f"{bodies}; vector y; w = y/{SHRINK} - t*x",
        where=f"{between_bodies('y', 'p', 'w')}, p > 0",
        proof=f"""let r = p/{SHRINK}; let c = 1 + p - r; let v = (y + p*(x - y) + (p - r)*y)/c; let z = y/{SHRINK}
        0 < r <= p and 0 <= gamma*c/{SHRINK} <= 1
        v in A at y + p*(x - y), y, 1/c
        gamma*c/{SHRINK}*v in A at v, 0, gamma*c/{SHRINK}
        z + r*(x - z) in B at gamma*c/{SHRINK}*v
        0 in B at 0
        w + r*(x - w) in B by `further-start`(K = B, y = w, p = r, t = t)
        r <= b at r
        by instance(gamma = 2, p = 1/4, t = 1/2, b = 4, x = 0, y = basis(1))
        by instance(A(u) = dot(u, u)**2 <= 2, B(u) = dot(u, u) <= 1)""",
        title="Eq. 12, with one power of $2*gamma - 1$ to spare",
        note="$B$ holds $A/gamma$. The far point $y$ of $A$ has the depth $p$. Over the point of the shadow that is "
        "$2*gamma - 1$ times nearer to 0, the far point $w$ of $B$ has the depth $b$. This proof needs neither Eq. 13 "
        "nor Lemma 8.",
    )  # fmt: skip
    paper.link(pointwise, trials.equation_12, d=TRIED, gamma=GROWTH)
    shrunk = paper.assume(
        "shrunk-shadow", "$chi$ is the depth of $B$ at a uniform point of its shadow, and $b$ that at a uniform point "
        "of the shadow of $A$, shrunk by $2*gamma - 1$. The shrunk shadow lies in that of $B$, and has at least "
        "$(2*gamma - 1)**(1 - d)$ of its volume.",
        source="The paper's change of variables", statement=f"E(b) <= {SHRINK}**(d - 1)*E(chi)", let="random b, chi",
        title="The mean over a shrunk shadow",
    )  # fmt: skip
    nested = paper.claim(
        "lemma-11", f"E(phi)/E(chi) <= {SHRINK}**d <= {SHRINK}**(d + 1)",
        let=f"{bodies}; random vector Y; random phi, t, b, chi; W = Y/{SHRINK} - t*x",
        where=f"{between_bodies('Y', 'phi', 'W')}, E(chi) > 0",
        proof=f"""Implies(phi > 0, phi/b <= {SHRINK}) by {pointwise}(y = Y, p = phi, t = t, b = b)
        b >= 0 at 0
        phi <= {SHRINK}*b
        E(phi) <= {SHRINK}*E(b) <= {SHRINK}**d*E(chi) by {shrunk}
        by instance(gamma = 2, x = 2*basis(1), A(u) = dot(u, basis(1)) <= 1, B(u) = dot(u, basis(1)) <= 1, b = 1)""",
        title="Lemma 11: the mean depths of nested bodies",
        note="The conditions are those of Eq. 12, at a uniform point of the shadow of $A$. The means of $phi$ and "
        "$chi$ are the mean depths of $A$ and $B$. The last side is the paper's bound.",
    )  # fmt: skip
    paper.link(nested, trials.lemma_11, d=TRIED, gamma=GROWTH)

    paper.define("gamma_d", "1 + 1/(9*d)", note="The ratio of successive levels in the grid of Theorem 3:")
    cost = nested.at(gamma="gamma_d")
    bounded = paper.claim(
        "corollary-12-power", f"{cost} <= 121/81", where=DIMENSION, title="The power in Corollary 12",
        note="It is attained at $d == 1$. The paper needs only 2.",
    )  # fmt: skip
    corollary = paper.claim(
        "corollary-12", "Max(Psi_A/Psi_B, Psi_B/Psi_A) <= 2",
        where=f"Psi_A > 0, Psi_B > 0, Psi_C > 0, Psi_A/Psi_B <= {cost}, Psi_B/Psi_C <= {cost}, "
        f"Psi_C/Psi_A <= 1, {DIMENSION}",
        proof=f"{cost} <= {bounded} by {bounded}", uses=["lemma-10", "lemma-14-maximum"], title="Corollary 12",
        note="$B$ lies between $C == A/gamma_d$ and $A$, and each $Psi$ is a mean depth. The conditions are Lemma 11 "
        "for two pairs of bodies, and Lemma 10. Lemma 14 keeps every depth at most $1/2$, as Lemma 11 needs.",
    )  # fmt: skip
    paper.link(corollary, trials.corollary_12, d=TRIED)
    paper.claim(
        "corollary-12-sharper", f"{nested.at(gamma='1 + 1/(5*d)')} <= 2", where=DIMENSION,
        title="Slack in Corollary 12: 5 can replace 9", note="The grid then has about $5/9$ as many levels.",
    )  # fmt: skip
    level = paper.assume(
        "corollary-13", "The mean of the depth $phi$ of a level set is continuous in the level, tends to 0 with it, "
        "and reaches $1/(64*d)$. So some level has exactly that mean depth. The point $x$ must be an action, which the "
        "paper leaves unsaid.",
        source="The paper's continuity argument", statement="64*d*E(phi) == 1", let="random phi",
        uses=[nested, "lemma-10", "lemma-14-maximum"], title="Corollary 13: a level with the right depth",
    )  # fmt: skip
    paper.link(level, trials.corollary_13, d=TRIED)
