"""The uniform bound of Lecture 19, its inversion, and the theorem."""

from matplotlib.figure import Figure

import asymptotix as ax
from asymptotix import margin
from margin_sections.averages import DRAWN, ERROR, LAWS, RAMP, TAIL, VOTE

SIZES = "n in Integers, n >= 2, K >= 1, V >= 1, t >= 0"
SPARSE = "A = E(phi(G(x)), (x, mu)); B = E(phi(G(x)), (x, nu))"
DENSE = "a = E(phi(m(x)), (x, mu)); b = E(phi(m(x)), (x, nu))"
FOR_G, FOR_F = "A - B <= epsilon(k, s)*sqrt(A)", "a - b <= epsilon(T, s)*sqrt(a)"
SHARE = "P(m(x) <= 3*s, (x, nu))"


def _boosted_ensemble() -> Figure:
    return margin.plot(margin.distribution(*margin.example()), K=1, V=3)


def _inversion(paper: ax.Derivation) -> None:
    paper.section("Inversion")
    paper.define(
        "Phi(x, y)", "(x - y)/sqrt(x)", note="The relative deviation of a mean $x$ from its sample version $y$:"
    )
    paper.define("F(e, y)", "(e + sqrt(y + e**2))**2", note="The form of the theorem's bound:")
    paper.claim(
        "Phi-monotone", "Phi(x, v) <= Phi(u, y)", where="0 < x <= u, 0 <= y <= v", hints=["through Phi(x, y)"],
        title="$Phi(x, y)$ rises with $x$ and falls with $y$",
    )  # fmt: skip
    inversion = paper.claim(
        "inversion", "x <= F(e/2, y)", where="x - y <= e*sqrt(x), x >= 0, y >= 0, e >= 0", title="The inversion",
        note="The condition is $Phi(x, y) <= e$, in a form that allows $x == 0$.",
    )  # fmt: skip
    averaged = paper.claim(
        "averaging", "E(A) - E(B) <= e*sqrt(E(A))",
        let="random A, B", where="0 <= A <= 1, 0 <= B <= 1, A - B <= e*sqrt(A), e >= 0",
        proof="""E(sqrt(A)) <= sqrt(E(A)) by jensen
        E(A) - E(B) <= e*E(sqrt(A))""",
        title="The repair: a bound for every $g$ holds for the means over $g$",
    )  # fmt: skip
    absorbed = paper.claim(
        "absorption", "F(e/2, z) + r <= F(u, y)", where="0 <= z <= y + r, y >= 0, 0 <= r <= e**2, 0 <= e <= u",
        title="Absorbing both terms $1/n$",
        note="Here $r$ is the tail bound, which the lecture makes $1/n$. The lecture stops before this step. It "
        "also calls the uniform bound $e/2$ and inverts it as $e$, which changes only $K$.",
    )  # fmt: skip
    paper.claim(
        "substitution", f"{ERROR} <= F(u, {SHARE})",
        let=f"{VOTE}; {RAMP}; {SPARSE}", where=f"{DRAWN}, A - B <= e*sqrt(A), {TAIL} <= e**2, 0 <= e <= u",
        proof=f"""Indicator(G(x) <= s) <= phi(G(x)) <= Indicator(G(x) <= 2*s) by `eq-2`(u = G(x), s = s)
        0 <= A <= 1
        0 <= B <= 1
        0 <= P(G(x) <= s, (x, mu)) <= 1
        0 <= P(G(x) <= 2*s, (x, nu)) <= 1
        P(G(x) <= s, (x, mu)) <= A and B <= P(G(x) <= 2*s, (x, nu))
        E(P(G(x) <= s, (x, mu))) <= E(A) and 0 <= E(B) <= E(P(G(x) <= 2*s, (x, nu)))
        {ERROR} <= E(A) + {TAIL} by `eq-1`
        E(B) <= {SHARE} + {TAIL} by `sample-version`
        E(A) - E(B) <= e*sqrt(E(A)) by {averaged}(A = A, B = B, e = e)
        E(A) <= F(e/2, E(B)) by {inversion}(x = E(A), y = E(B), e = e)
        by {absorbed}(z = E(B), y = {SHARE}, r = {TAIL}, e = e, u = u)""",
        title="The substitution, repaired",
        note="Inverting before substituting avoids the lecture's need for an error above $1/n$.",
    )  # fmt: skip
    paper.claim(
        "no-sparsification", f"{ERROR} <= F(u, {SHARE})",
        let=f"{LAWS}; {RAMP}; {DENSE}", where="s > 0, a - b <= e*sqrt(a), 0 <= e <= u",
        proof=f"""Indicator(m(x) <= s) <= phi(m(x)) <= Indicator(m(x) <= 2*s) by `eq-2`(u = m(x), s = s)
        0 <= {ERROR} <= a and 0 <= b <= {SHARE}
        a <= F(e/2, b) by {inversion}(x = a, y = b, e = e)
        by {absorbed}(z = b, y = {SHARE}, r = 0, e = e, u = u)""",
        title="The substitution for $f$ itself, which the lecture omits",
        note="The lecture proves only the second term of the theorem's minimum. This gives the term $T$.",
    )  # fmt: skip


def state(paper: ax.Derivation) -> None:
    _inversion(paper)
    paper.section("The theorem")
    paper.define(
        "epsilon(k, s)", "K*(sqrt(V*k*log(n/s)/n) + sqrt(t/n))", note="The uniform bound for votes of $k$ classifiers:"
    )
    uniform = paper.assume(
        "lecture-19",
        "With probability at least $1 - exp(-t)$ over the sample, the first bound holds for all $k$ and $s$, and every "
        "vote $g$ of $k$ classifiers. The second is the case of $f$, a vote of $T$ classifiers. The constant $K$ is "
        "not specified. The theorem is about such a sample.",
        source="Lecture 19 of the same course", statement=f"{FOR_G} and {FOR_F}",
        let=f"{VOTE}; {RAMP}; {SPARSE}; {DENSE}", title="The uniform bound",
        reconstruction="The lecture quotes only the first bound. Its use for $f$ itself is ours.",
    )  # fmt: skip
    renamed = paper.claim(
        "renaming", "0 <= epsilon(k, s) <= 8*epsilon(M, 3*s)", let="", where=f"{SIZES}, 0 < s < 1/3, 0 < k <= 20*M",
        proof="""0 < log(n/s) <= 3*log(n/(3*s))
        0 <= V*k*log(n/s)/n <= 64*(V*M*log(n/(3*s))/n)
        0 <= sqrt(V*k*log(n/s)/n) <= 8*sqrt(V*M*log(n/(3*s))/n)""",
        title="Renaming $3*s$ as $delta$ costs a constant factor",
    )  # fmt: skip
    rounded = f"{SIZES}, k_0(s) - 1 <= k <= k_0(s) + 1"
    draws = paper.claim(
        "chosen-draws", f"{TAIL} <= epsilon(k, s)**2 and k <= 20*M", let="",
        where=f"{rounded}, k >= 1, 0 < s < 1/3, M >= log(n)/(3*s)**2",
        proof=f"""k*s**2/2 >= log(n) - 1/18
        {TAIL} <= exp(1/18 - log(n)) == exp(1/18)/n <= log(6)/n <= V*k*log(n/s)/n <= epsilon(k, s)**2
        k <= 13/12*k_0(s) <= 20*(log(n)/(3*s)**2)""",
        title="Rounded either way, the number of draws is enough, and not too many",
        note="The theorem does not need the tail to be at most $1/n$, but only at most the square of its error term.",
    )  # fmt: skip
    second = "log(n)/(3*s)**2"
    few, many = (f"F(8*epsilon({terms}, 3*s), {SHARE})" for terms in ("T", second))
    theorem = paper.claim(
        "theorem", f"{ERROR} <= {few} and {ERROR} <= {many}",
        let=f"{VOTE}; {RAMP}; {SPARSE}; {DENSE}", where=f"{DRAWN}, {rounded}, T >= 1",
        proof=f"""0 <= epsilon(T, s) <= 8*epsilon(T, 3*s) by {renamed}(k = T, M = T)
        {ERROR} <= {few} by {uniform}, `no-sparsification`(e = epsilon(T, s), u = 8*epsilon(T, 3*s))
        {TAIL} <= epsilon(k, s)**2 and k <= 20*({second}) by {draws}(M = {second})
        0 <= epsilon(k, s) <= 8*epsilon({second}, 3*s) by {renamed}(M = {second})
        {ERROR} <= {many} by `substitution`(e = epsilon(k, s), u = 8*epsilon({second}, 3*s))
        by instance(n = 2, s = 33/100, k = 12)""",
        headline=True, title="Theorem 20.1, with either term of its minimum",
        note="This holds for each $delta == 3*s$ between 0 and 1, and so for the infimum. The theorem's constant is 8 "
        "times that of Lecture 19, once that is at least 1.",
    )  # fmt: skip
    paper.figure(
        "boosted", _boosted_ensemble, after=theorem,
        caption="The margins of 300 boosted stumps on 200,000 synthetic points, and the theorem's bound at each "
        "$delta$. The constant is set to 1 for illustration: no value is known to be valid, so this is no guarantee.",
    )  # fmt: skip

    paper.section("The remark")
    paper.define("C", "V*Min(T, log(n)/delta**2)*log(n/delta)/n", note="The complexity term of the remark:")
    sizes = "n >= 2, K > 0, V >= 1, T >= 1, t >= 0, 0 < delta < 1"
    square = paper.claim(
        "epsilon-squared", "epsilon(Min(T, log(n)/delta**2), delta) <= K*sqrt(2*(C + t/n))", where=sizes,
        title="The theorem's error term, under one root",
    )  # fmt: skip
    paper.link(square, margin.epsilon, delta=[0.1, 0.5], n=[10**3, 10**6], T=[100], K=[1], V=[3], t=[3])
    paper.claim(
        "remark", "F(e, y) <= 2*y + 4*e**2 <= 2*y + 8*K**2*(C + t/n)", let="",
        where=f"{sizes}, y >= 0, e == epsilon(Min(T, log(n)/delta**2), delta)",
        proof=f"""ForAll(F(u, y) <= 2*y + 4*u**2, u)
        0 <= e <= K*sqrt(2*(C + t/n)) by {square}
        e**2 <= 2*K**2*(C + t/n)
        at e""",
        headline=True, title="The remark: the bound is at most a constant times the sum of three terms",
    )  # fmt: skip
