"""Lemmas 2 to 4: how covers and packings of the sphere meet the chambers. The geometry is assumed, the odds are not."""

from typing import Any

import asymptotix as ax
from logistic_sections import DIMENSION, SUM

BALLS = "for i from 1 to T; for j from 1 to N; random X(j, i), H(j)"
SMALL_PACKING = "by instance(T = 3, d = 2, N = 2, M = 1, c = 1/4, X(k, i) = 0)"
PAIRS = "for i from 1 to T; for k from 1 to M; random X(k, i); event good"
NET = f"{DIMENSION}, c > 0, T >= 1, 0 <= alpha <= d - 1"
LEMMA_3: dict[str, Any] = {
    "statement": "P(S >= log(T)) <= exp(g*c)/T**(4*d)",
    "let": f"{SUM}; g = exp(4*d) - 1",
    "where": "Independent(X(i)), 0 <= X(i) <= 1, E(X(i)) <= c/T, T >= 1, d > 0",
    "proof": """g >= 0
        E(X(i))*g <= g*c/T
        E(exp(4*d*X(i))) <= exp(E(X(i))*g) <= exp(g*c/T) by unit_mgf(X = X(i), t = 4*d)
        P(S >= log(T)) <= exp(Sum(g*c/T, i) - 4*d*log(T)) by chernoff(t = 4*d, c(i) = g*c/T)
        exp(Sum(g*c/T, i) - 4*d*log(T)) == exp(g*c - 4*d*log(T))""",
}


def state(paper: ax.Derivation) -> None:
    _nets(paper)
    _lemma_3(paper)
    _lemma_4(paper)


def _nets(paper: ax.Derivation) -> None:
    paper.section("Lemmas 2 to 4: covers and packings")
    paper.assume(
        "lemma-2",
        "For $0 < delta <= 1$, the sphere has a $delta$-cover of at most $c*delta**(1 - d)$ points, and a "
        "$delta$-packing of at least that many for another $c$. Both constants depend on $d$ alone. The paper allows "
        "every $delta > 0$, but no cover has less than one point. Its grid takes $T**2$ norms in each direction of a "
        "cover, and so has $T**(d + 1 + alpha)$ points.",
        source="M. Wainwright, High-Dimensional Statistics, as Lemma 2 quotes it", title="Lemma 2",
    )  # fmt: skip
    _radius(paper, "cover", sign="+", needed="<=", passage="section 2, (5)")
    _radius(paper, "packing", sign="-", needed=">=", passage="Lemma 4, statement")


def _radius(paper: ax.Derivation, net: str, *, sign: str, needed: str, passage: str) -> None:
    """Lemma 2's count at the paper's radius, against the size that the paper gives the net."""
    count = f"c*(c**({{}}/(d - 1))/T**(1 {sign} alpha/(d - 1)))**(1 - d)".format
    size = f"T**(d - 1 {sign} alpha)"
    paper.erratum(
        f"{net}-radius", printed=f"{count(-1)} {needed} {size}", corrected=f"{count(1)} == {size}", where=NET,
        title=f"The size of the {net}", passage=passage,
        reconstruction="The radius and the size are printed. We put that radius in Lemma 2, whose constant $c$ the "
        "paper leaves open.",
        note="The exponent of $c$ in the radius has the wrong sign. Only constants change.",
    )  # fmt: skip


def _lemma_3(paper: ax.Derivation) -> None:
    paper.claim(
        "cut-ball", "Abs(dot(u, x)) <= delta", let="vector u, v, x",
        where="norm(x) == 1, dot(v, x) == 0, norm(u - v) <= delta",
        proof="Abs(dot(u, x)) == Abs(dot(u - v, x)) <= norm(u - v)*norm(x)",
        title="A hyperplane that meets a ball is nearly parallel to its centre $u$",
    )  # fmt: skip
    paper.claim(
        "cut-chance", "Integral(cos(t)**(d - 1), (t, 0, theta)) <= theta",
        where="d in Integers, d >= 1, 0 < theta < pi/2",
        title="The weight of the features that cut a cap of angle $theta$",
        note="With $theta$ of order $1/T$ at most, a feature cuts the cap with probability at most $c/T$.",
    )  # fmt: skip
    paper.claim("lemma-3-chernoff", **LEMMA_3, title="Lemma 3: few hyperplanes cut one ball")
    paper.assume(
        "cut-balls",
        "Let $X$ be 1 if the hyperplane of round $i$ cuts ball $j$ of the cover, and else 0. That ball meets $H$ "
        "chambers, which is no more than the hyperplanes that cut it make alone. The constants depend on $d$ alone.",
        statement="N in Naturals and N <= T**(2*d - 1) and C > 0 and ForAll(Independent(X(j, i), i), j) "
        "and ForAll(0 <= X(j, i) <= 1, i, j) and ForAll(E(X(j, i)) <= c/T, i, j) "
        "and ForAll(H(j) <= C*(1 + Sum(X(j, i), i)**(d - 1)), j)",
        let=BALLS, source="the geometry in the proof of Lemma 3", title="Lemma 3: the chambers that a ball meets",
        reconstruction="We gather the proof's facts in one statement, for the cover with the corrected radius.",
        uses=["density", "chamber-count", "lemma-2", "cover-radius", "cut-ball", "cut-chance"],
    )  # fmt: skip
    paper.claim(
        "lemma-3", "P(Exists(H(j) > C*(1 + log(T)**(d - 1)), j)) <= B/T**(2*d + 1)",
        let=f"{BALLS}; B = exp((exp(4*d) - 1)*c)", where="d >= 2, T >= 3",
        proof="""let m(j) = Sum(X(j, i), i); let many(j) = H(j) > C*(1 + log(T)**(d - 1))
        m(j) >= 0 by `cut-balls`
        Implies(m(j) <= log(T), m(j)**(d - 1) <= log(T)**(d - 1))
        Implies(m(j) <= log(T), C*(1 + m(j)**(d - 1)) <= C*(1 + log(T)**(d - 1)) and not many(j))
        P(many(j)) <= P(m(j) >= log(T))
        P(m(j) >= log(T)) <= B/T**(4*d) by `lemma-3-chernoff`(X(i) = X(j, i))
        P(Exists(many(j), j)) <= Sum(P(many(j)), j) <= N*B/T**(4*d) by union_bound
        N*B/T**(4*d) <= T**(2*d - 1)*B/T**(4*d) == B/T**(2*d + 1)""",
        title="Lemma 3",
    )  # fmt: skip


def _lemma_4(paper: ax.Derivation) -> None:
    paper.define(
        "U(alpha)", "2*(d - 1 - alpha)*log(T) - 2*kappa*T**(alpha/(d - 1))/pi",
        note="The logarithm of Lemma 4's union bound, for a packing of radius $kappa*T**(alpha/(d - 1) - 1)$:",
    )  # fmt: skip
    least = "log(pi*(4*d + 1)/(2*kappa)*log(T))/log(T)"
    paper.erratum(
        "lemma-4-range", printed=f"U({least}) < -2*d*log(T)",
        corrected=f"U((d - 1)*{least}) <= -(2*d + 3)*log(T) < -2*d*log(T)",
        where=f"{DIMENSION}, 0 < kappa <= 1, T >= 10**6", headline=True,
        title="The logarithm $U(alpha)$ of Lemma 4's union bound, at the least $alpha$ that the lemma allows",
        passage="Lemma 4, statement and last displays of the proof",
        reconstruction="We take the proof's union bound, with its least constant, at the end of the statement's range. "
        "This shows that the proof does not cover that range, and not that the lemma fails there.",
        note="The statement's range lacks the factor $d - 1$. The proof and all the lemma's uses have it.",
    )  # fmt: skip
    paper.claim(
        "lemma-4-any-constant", "U(log(c*log(T))/log(T)) == 4*log(T) + O(sqrt(log(T)))", limit="T -> oo",
        where="d == 3, c > 0, kappa > 0", title="For $d == 3$, no larger constant $c$ saves that union bound",
    )  # fmt: skip
    paper.claim(
        "same-chamber", "P(ForAll(X(i) == 1, i)) <= exp(-T*p)", let=SUM,
        where="Independent(X(i)), X(i) >= 0, E(X(i)) <= Max(0, 1 - p), T >= 1",
        proof="""Implies(ForAll(X(i) == 1, i), Product(X(i), i) == Product(1, i) == 1)
        0 <= Product(X(i), i)
        0 <= E(X(i)) <= Max(0, 1 - p) <= exp(-p)
        E(Product(X(i), i)) == Product(E(X(i)), i) <= Product(exp(-p), i) == exp(-T*p) by independence
        P(ForAll(X(i) == 1, i)) <= E(Product(X(i), i))""",
        title="The chance that no hyperplane parts two directions",
        note="$X$ is 1 if a hyperplane leaves them together, and else 0.",
    )  # fmt: skip
    paper.assume(
        "parted-pairs",
        "At the least $alpha$ of the corrected range, the packing has $N$ points, and its $M$ pairs are at angles of "
        "at least $pi*(4*d + 1)*log(T)/T$. A random hyperplane parts two directions at an angle $theta$ with "
        "probability $theta/pi$. Let $X$ be 1 if hyperplane $i$ leaves pair $k$ together, and else 0. The good event "
        "is that no chamber holds a pair. The constant $c$ depends on $d$ alone. For small $T$ there is one point, "
        "and $X == 0$ serves.",
        statement="0 < c <= 1 and c*(T/log(T))**(d - 1) <= N <= T**(d - 1) and M in Naturals and M <= N**2 "
        "and ForAll(Independent(X(k, i), i), k) and ForAll(X(k, i) >= 0, i, k) "
        "and ForAll(E(X(k, i)) <= Max(0, 1 - (4*d + 1)*log(T)/T), i, k) "
        "and (good or Exists(ForAll(X(k, i) == 1, i), k))",
        let=PAIRS, source="the geometry in the proof of Lemma 4", title="Lemma 4: the pairs of the packing",
        reconstruction="We gather the proof's facts in one statement, for the corrected radius and range.",
        uses=["lemma-2", "packing-radius", "lemma-4-range"],
    )  # fmt: skip
    paper.claim(
        "lemma-4", "P(good) >= 1 - T**(-2*d)", let=PAIRS, where="d >= 2, T in Integers, T >= 3, M in Integers",
        proof=f"""let p = (4*d + 1)*log(T)/T; let together(k) = ForAll(X(k, i) == 1, i)
        P(together(k)) <= exp(-T*p) by `parted-pairs`, `same-chamber`(X(i) = X(k, i), p = p)
        P(Exists(together(k), k)) <= Sum(P(together(k)), k) <= M*exp(-T*p) by union_bound(A(k) = together(k))
        0 < c*(T/log(T))**(d - 1)
        M <= N**2 <= (T**(d - 1))**2
        M*exp(-T*p) <= (T**(d - 1))**2*exp(-T*p) <= T**(-2*d)
        P(good) >= 1 - P(Exists(together(k), k))
        {SMALL_PACKING}""",
        title="Lemma 4, in the corrected range",
    )  # fmt: skip
