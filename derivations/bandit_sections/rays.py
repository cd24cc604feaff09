"""Lemma 5: two convex functions with different minimisers differ at one end of a chord through a level set."""

import asymptotix as ax
from asymptotix.geometry import trials
from bandit_sections import TRIED

LOSSES = "vector x, x_star; function f(x), g(x); set K"


def on_chord(far: str, depth: str) -> str:
    """The conditions of the mended lemma: past the share `depth` of the way to x_star, g is above the level L."""
    return (
        f"Convex(f, K), Convex(g, K), x_star in K, {far} in K, f(x_star) < L, g({far}) <= L, 0 <= {depth} < 1, "
        f"ForAll(g(p*x_star + (1 - p)*{far}) > L, p, {depth} < p <= 1)"
    )


def state(paper: ax.Derivation) -> None:
    paper.section("Lemma 5: losses differ along a ray")
    paper.define("f_0(a, b)", "((a - 1)**2 + b**2)/1000", note="Two losses on the unit square, which refute Lemma 5:")
    paper.define("g_0(a, b)", "(a**2 + b**2)/1000 + Max(0, a - 1/2)")
    example = paper.claim(
        "lemma-5-example",
        "Convex(f_0(a, b), a, b) and Convex(g_0(a, b), a, b) and f_0(a, b) >= f_0(1, 0) == 0 "
        "and g_0(a, b) >= g_0(0, 0) == 0 and g_0(1/2, 0) <= 1/4 < g_0(1, 0)",
        let="", title="An example that meets the printed conditions of Lemma 5",
        note="Take the unit square as the domain, and $epsilon == 1/4$. The points (0, 0) and (1/2, 0) are in the "
        "level set and on the square's edge, so on the level set's boundary. The minimiser (1, 0) of the first loss "
        "is outside, and $psi == 1/2$.",
    )  # fmt: skip
    printed = paper.claim(
        "lemma-5-printed",
        "(f_0(psi, 0) - g_0(psi, 0))**2 + (f_0(0, 0) - g_0(0, 0))**2 >= psi**2*(g_0(0, 0) + epsilon - f_0(1, 0))**2/2",
        where="psi == 1/2, epsilon == 1/4", uses=[example], expect="refuted", headline=True,
        title="Lemma 5, on the edge of the unit square", passage="Lemma 5, statement",
    )  # fmt: skip
    printed.lemma.corrected_by = "lemma-5"  # it shares no condition with its mend, as `erratum` would have it
    squares = paper.claim(
        "lemma-5-displays", "u**2 + v**2 >= (u - (1 - psi)*v)**2/(2 - 2*psi + psi**2) >= (u - (1 - psi)*v)**2/2",
        where="0 <= psi <= 1", title="The two displays of Lemma 5",
        note="Here $u$ and $v$ are the values of $g - f$ at the two ends. The 2 is attained at $psi == 0$.",
    )  # fmt: skip
    chord = f"{LOSSES}; vector y; w = psi*x_star + (1 - psi)*y"
    entry = paper.claim(
        "eq-7", "g(w) >= L", let=chord,
        where="Convex(g, K), x_star in K, y in K, 0 <= psi < 1, ForAll(g(p*x_star + (1 - p)*y) > L, p, psi < p <= 1)",
        proof="""let t = (L - g(w))/(g(x_star) - g(w))
        g(x_star) > L at 1
        w in K at x_star, y, psi
        Implies(g(w) < L, 0 < t < 1 and g(t*x_star + (1 - t)*w) <= L) at x_star, w, t
        Implies(g(w) < L, g(t*x_star + (1 - t)*w) > L) at psi + t*(1 - psi)""",
        title="Eq. 7: where a ray enters the level set, $g$ is not below the level $L$",
    )  # fmt: skip
    mended = paper.claim(
        "lemma-5", "((f(w) - g(w))**2 + (f(y) - g(y))**2)/(psi*(L - f(x_star)))**2 >= 1/2",
        let=chord, where=on_chord("y", "psi") + ", psi > 0",
        proof=f"""let u = g(w) - f(w); let v = g(y) - f(y)
        g(w) >= L by {entry}
        f(w) <= psi*f(x_star) + (1 - psi)*f(y) at x_star, y, psi
        u - (1 - psi)*v >= psi*(L - f(x_star)) >= 0
        u**2 + v**2 >= (u - (1 - psi)*v)**2/2 >= (psi*(L - f(x_star)))**2/2 by {squares}(u = u, v = v)""",
        title="Lemma 5, for the point where the ray enters",
        note="The printed lemma allows any boundary point of the level set, but on the edge of the domain $g$ can be "
        "below the level $L == g_star + epsilon$. The mend is to ask that the ray from $x_star$ enters the level set "
        "at $w$. Lemma 6 uses no other case, so nothing later changes.",
    )  # fmt: skip
    paper.link(mended, trials.lemma_5, d=TRIED)

    line = "function f(x), g(x); real set K"
    near = paper.claim(
        "sketch-level", "s <= 2*x", let=line,
        where="Convex(g, K), 0 in K, s in K, 0 < x < s, delta > 0, g(x) == g(0) + delta, g(s) <= g(0) + 2*delta",
        proof="""g(x) <= x/s*g(s) + (1 - x/s)*g(0) at s, 0, x/s
        delta <= x/s*(g(s) - g(0)) <= x/s*2*delta
        by instance(g(x) = x)""",
        title="The sketch for $d == 1$: doubling the level at most doubles the level set",
    )  # fmt: skip
    paper.claim(
        "sketch", "g(x) - f(s) <= sqrt(16*(u**2 + v**2)/2)", let=f"{line}; u = g(x) - f(x); v = g(y) - f(y)",
        where="Convex(f, K), y in K, s in K, y <= 0 < x < s <= 2*x, f(s) <= g(x), g(y) <= g(x)",
        proof="""let psi = (x - y)/(s - y)
        1/2 <= psi <= 1
        f(x) <= psi*f(s) + (1 - psi)*f(y) at s, y, psi
        u - (1 - psi)*v >= psi*(g(x) - f(s)) >= (g(x) - f(s))/2 >= 0
        g(x) - f(s) <= 2*(Abs(u) + Abs(v))
        ForAll(2*(Abs(a) + Abs(b)) <= sqrt(16*(a**2 + b**2)/2), a, b)
        2*(Abs(u) + Abs(v)) <= sqrt(16*(u**2 + v**2)/2) at u, v""",
        uses=[near], title="The sketch for $d == 1$, third case: its constant $beta$ can be 16",
        note="The level set runs from $y$ to $x$, and $s$ minimises $f$. The first two cases are those of the point "
        "mass in Theorem 3.",
    )  # fmt: skip
