"""Theorem 2, Proposition 16 and Theorem 1: from exploratory distributions to regret."""

import asymptotix as ax
from bandit_sections.rays import LOSSES

ROUNDS = "for t from 1 to n"
STEP = "sqrt(beta)*(a + 2*n*mesh)"
DRAWS = "for w; vector x, X(w), Y(w); function f(w, x); set K"
ON_THE_NET = (
    "beta >= 3/2, n >= 1, X(w) in K, Y(w) in K, norm(X(w) - Y(w)) <= mesh, Lipschitz(f(w, x), n, x, x in K), "
    "ForAll(0 <= f(w, x) <= 1, (x, K))"
)


def mean(formula: str) -> str:
    """Over the draw w of an action and a loss."""
    return f"E({formula}, (w, rho))"


def state(paper: ax.Derivation) -> None:
    _discretisation(paper)
    _information(paper)
    _relaxation(paper)


def _discretisation(paper: ax.Derivation) -> None:
    paper.section("Theorem 2: the net")
    paper.define("mesh", "1/(n**2*Max(1, sqrt(2*beta)))", note="The mesh of the net in the proof of Theorem 2:")
    packing = paper.assume(
        "packing", "A body of diameter $D$ has a net of mesh $1/s$ with $N$ points.",
        source="The volume bound: Corollary 4.1.14 of Artstein-Avidan, Giannopoulos and Milman, as the paper cites it",
        statement="1 <= N <= (1 + 2*D*s)**d", title="The size of a net",
        reconstruction="The paper quotes only its consequence, Eq. 16. We state the usual form of the volume bound.",
    )  # fmt: skip
    paper.claim(
        "eq-16", "0 <= log(N) <= d*log(3*D*s)", where="s >= 1, D >= 1, d >= 1",
        proof=f"""log(N) <= d*log(1 + 2*D*s) by {packing}
        log(1 + 2*D*s) <= log(3*D*s)""",
        title="Eq. 16",
    )  # fmt: skip
    paper.claim(
        "eq-17", "Sum(f(t, y) - f(t, x), t) <= 1", let=f"{ROUNDS}; vector x, y, z; function f(t, z); set K",
        where="Lipschitz(f(t, z), n, z, z in K), x in K, y in K, norm(y - x) <= mesh, n >= 1, beta >= 0",
        proof="""mesh <= 1/n**2
        f(t, y) - f(t, x) <= n*norm(y - x) <= 1/n at y, x""",
        title="Eq. 17: a comparator in the net costs at most 1",
    )  # fmt: skip
    paper.erratum(
        "eq-18-step",
        printed=f"{STEP} <= 1/n + sqrt(2*beta)*a",
        corrected=f"{STEP} <= sqrt(2)/n + sqrt(2*beta)*a",
        where="a >= 0, beta >= 0, n >= 1", title="One route to the last step of Eq. 18", passage="Appendix A, Eq. 18",
        reconstruction="The paper gives no details of this step. We supply the triangle inequality, and refute only "
        "that it yields the printed $1/n$. Eq. 18 itself is not refuted.",
        note="A gap $g - f$ has the Lipschitz constant $2*n$, so rounding to the net can lower its root mean square by "
        "$2*n*mesh$, to $a$. That costs up to $sqrt(2)/n$, not $1/n$. For $beta >= 3/2$ the first step has enough to "
        "spare, and Eq. 18 and Theorem 2 stand; Theorem 3 has a far larger $beta$. Otherwise this argument gives "
        "Theorem 2 with $2 + sqrt(2)$ for its 3.",
    )  # fmt: skip
    paper.claim(
        "eq-18-any-beta", "n*mesh + sqrt(beta)*2*n*mesh <= (1 + sqrt(2))/n", where="beta >= 0, n >= 1",
        title="The cost of both steps of Eq. 18, for any $beta$", note="It is attained at $beta == 1/2$.",
    )  # fmt: skip
    cost = paper.claim(
        "eq-18-cost", "n*mesh + sqrt(beta)*2*n*mesh <= 2/n", where="beta >= 3/2, n >= 1",
        title="The cost of both steps of Eq. 18, for $beta >= 3/2$",
    )  # fmt: skip
    rounded = paper.claim(
        "rounded-gap", f"sqrt({mean('G(w)**2')}) <= sqrt({mean('H(w)**2')}) + c",
        let="for w; probability rho; function G(w), H(w)",
        where="Abs(G(w) - H(w)) <= c, -1 <= G(w) <= 1, -1 <= H(w) <= 1, c >= 0",
        proof=f"""let a = {mean("Abs(H(w))")}; let b = {mean("H(w)**2")}
        a**2 <= b by cauchy_schwarz
        {mean("G(w)**2")} <= {mean("H(w)**2 + 2*c*Abs(H(w)) + c**2")} == b + 2*c*a + c**2 <= (sqrt(b) + c)**2""",
        title="A change of at most $c$ moves a root mean square by at most $c$",
    )  # fmt: skip
    paper.claim(
        "eq-18", f"{mean('g(Y(w))')} - F <= 2/n + alpha + sqrt(2*beta*{mean('H(w)**2')})",
        let=f"{DRAWS}; function g(x); probability rho; G(w) = g(X(w)) - f(w, X(w)); H(w) = g(Y(w)) - f(w, Y(w))",
        where=f"{ON_THE_NET}, Lipschitz(g, n, K), ForAll(0 <= g(x) <= 1, (x, K)), "
        f"{mean('g(X(w))')} - F <= alpha + sqrt(beta*{mean('G(w)**2')})",
        proof=f"""let a = {mean("G(w)**2")}; let b = {mean("H(w)**2")}
        n*norm(X(w) - Y(w)) <= n*mesh and mesh > 0
        Abs(g(X(w)) - g(Y(w))) <= n*norm(X(w) - Y(w)) at X(w), Y(w)
        Abs(f(w, X(w)) - f(w, Y(w))) <= n*norm(X(w) - Y(w)) at X(w), Y(w)
        0 <= g(X(w)) <= 1 and 0 <= f(w, X(w)) <= 1 at X(w)
        0 <= g(Y(w)) <= 1 and 0 <= f(w, Y(w)) <= 1 at Y(w)
        {mean("g(Y(w))")} <= {mean("g(X(w))")} + n*mesh
        sqrt(a) <= sqrt(b) + 2*n*mesh by {rounded}(G = G, H = H, c = 2*n*mesh)
        sqrt(beta*a) <= sqrt(2*beta*b) + sqrt(beta)*2*n*mesh
        n*mesh + sqrt(beta)*2*n*mesh <= 2/n by {cost}""",
        title="Eq. 18, for $beta >= 3/2$",
        note="A draw $w$ gives an exploratory action $X$, its nearest point $Y$ of the net, and a loss $f$ from the "
        "prior. $F$ is the mean least loss. The condition with the root is Eq. 2.",
    )  # fmt: skip


def _information(paper: ax.Derivation) -> None:
    paper.section("Theorem 2: the Bayesian regret")
    mixture = "for i from 1 to k; vector x, y, z; function w(i), f(i, x); set K; g(x) = Sum(w(i)*f(i, x), i)"
    posterior = paper.claim(
        "posterior-mean", "g(t*x + (1 - t)*y) <= t*g(x) + (1 - t)*g(y) - c and g(x) - g(y) <= n*norm(x - y)",
        let=f"{mixture}; c = m*t*(1 - t)*norm(x - y)**2/2",
        where="StronglyConvex(f(i, z), m, z, z in K), Lipschitz(f(i, z), n, z, z in K), w(i) >= 0, "
        "Sum(w(i), i) == 1, x in K, y in K, 0 <= t <= 1",
        proof="""f(i, t*x + (1 - t)*y) <= t*f(i, x) + (1 - t)*f(i, y) - c at x, y, t
        g(t*x + (1 - t)*y) <= Sum(w(i)*(t*f(i, x) + (1 - t)*f(i, y) - c), i)
        f(i, x) - f(i, y) <= n*norm(x - y) at x, y
        g(x) - g(y) == Sum(w(i)*(f(i, x) - f(i, y)), i) <= Sum(w(i)*n*norm(x - y), i)""",
        title="A posterior mean of losses is strongly convex and Lipschitz",
    )  # fmt: skip
    play = f"{ROUNDS}; random r(t), v(t)"
    minimax = paper.assume(
        "eq-19", "$R_F$ is the minimax regret of Eq. 1, for Lipschitz and strongly convex losses: the best policy's "
        "worst expected loss beyond that of one fixed action. It is at most 1 more "
        "than the worst Bayesian regret on the net, in which $r$ is a round's conditional regret. The priors are on "
        "sequences of losses; the paper misprints them as priors on single losses.",
        source="T. Lattimore and C. Szepesvári, An information-theoretic approach to minimax regret in partial "
        "monitoring, Theorem 1, as the paper cites it",
        statement="R_F <= 1 + Sum(E(r(t)), t)", let=play, uses=["eq-17"], title="Eq. 19, minimax duality",
    )  # fmt: skip
    learning = f"{play}; for i from 1 to N; function H(t), p(i)"
    information = paper.assume(
        "information", "$p$ is the prior law of the best point of the net, and $H$ its mean entropy before each round. "
        "The fall in $H$ is the information that the round gives, and the round's mean squared gap $v$ is at most half "
        "of that. Here $v$ is the double integral alone, without the root.",
        source="Lemma 5 of Bubeck, Dekel, Koren and Peres, as the paper cites it",
        statement="ForAll(E(v(t)) <= (H(t) - H(t + 1))/2, t) and H(n + 1) >= 0 and H(1) == -Sum(xlogy(p(i), p(i)), i) "
        "and ForAll(p(i) >= 0, i) and Sum(p(i), i) == 1",
        let=learning, title="The information gained in a round",
        reconstruction="The paper quotes only the sum over the rounds. The form for one round, by entropies, is ours.",
    )  # fmt: skip
    total = paper.claim(
        "total-information", "Sum(E(v(t)), t) <= log(N)/2", let=learning, where="n >= 1, N in Integers, N >= 1",
        proof=f"""Sum(H(t + 1) - H(t), t) == H(n + 1) - H(1) by telescoping
        Sum(E(v(t)), t) <= -Sum(H(t + 1) - H(t), t)/2 by {information}
        -Sum(xlogy(p(i), p(i)), i) <= log(N)""",
        title="The rounds together give at most the entropy of the best point",
    )  # fmt: skip
    final = paper.claim(
        "final-bound", "Sum(E(sqrt(2*beta*v(t))), t) <= sqrt(n*beta*log(N))", let=learning,
        where="0 <= v(t) <= 1, beta >= 0, n >= 1, N >= 1",
        proof=f"""E(v(t)) >= 0 and E(sqrt(2*beta*v(t))) <= sqrt(2*beta*E(v(t))) by jensen
        Sum(sqrt(2*beta*E(v(t))), t)**2 <= 2*beta*n*Sum(E(v(t)), t) by cauchy_schwarz
        2*beta*n*Sum(E(v(t)), t) <= n*beta*log(N) by {total}
        Sum(E(sqrt(2*beta*v(t))), t) <= Sum(sqrt(2*beta*E(v(t))), t)""",
        title="The last display of the appendix",
    )  # fmt: skip
    paper.define(
        "bound(alpha, beta)", "3 + n*alpha + sqrt(beta*d*n*log(3*n**2*sqrt(2*beta)*D))",
        note="The bound of Theorem 2, for $beta >= 1/2$ and actions in a body of diameter $D$:",
    )  # fmt: skip
    histories = """for a; function g(a, x), F(a); probability rho(a); random A(t)
    U(a) = E((g(a, X(w)) - f(w, X(w)))**2, (w, rho(a))); V(a) = E((g(a, Y(w)) - f(w, Y(w)))**2, (w, rho(a)))
    R(a) = E(g(a, Y(w)), (w, rho(a))) - F(a)"""
    paper.claim(
        "theorem-2", "R_F <= bound(alpha, beta)", let=f"{learning}; {DRAWS}; {histories}",
        where=f"{ON_THE_NET}, Lipschitz(g(a, x), n, x, x in K), ForAll(0 <= g(a, x) <= 1, (x, K)), "
        "E(g(a, X(w)), (w, rho(a))) - F(a) <= alpha + sqrt(beta*U(a)), r(t) == R(A(t)), v(t) == V(A(t)), "
        "-1 <= r(t) <= 1, s == n**2*sqrt(2*beta), D >= 1, d >= 1",
        proof=f"""0 <= g(a, Y(w)) <= 1 and 0 <= f(w, Y(w)) <= 1 at Y(w)
        0 <= V(a) <= 1
        R(a) <= 2/n + alpha + sqrt(2*beta*V(a)) by `eq-18`(g(x) = g(a, x), rho = rho(a), F = F(a), X = X)
        0 <= v(t) <= 1 and r(t) <= 2/n + alpha + sqrt(2*beta*v(t)) at A(t)
        E(r(t)) <= 2/n + alpha + E(sqrt(2*beta*v(t)))
        Sum(E(r(t)), t) <= 2 + n*alpha + Sum(E(sqrt(2*beta*v(t))), t)
        Sum(E(sqrt(2*beta*v(t))), t) <= sqrt(n*beta*log(N)) by {final}
        s >= 1
        0 <= log(N) <= d*log(3*D*s) by `eq-16`
        sqrt(n*beta*log(N)) <= sqrt(beta*d*n*log(3*D*s))
        R_F <= 3 + n*alpha + sqrt(beta*d*n*log(3*D*s)) by {minimax}
        beta*d*n*log(3*D*s) == beta*d*n*log(3*n**2*sqrt(2*beta)*D)
        by instance(d = 1, n = 1, N = 1, D = 1, alpha = 1, beta = 3/2, s = sqrt(3), R_F = 1, F(a) = 0, H(t) = 0)
        by instance(f(w, x) = 0, g(a, x) = 0, r(t) = 0, v(t) = 0)""",
        uses=[posterior], title="Theorem 2, for $beta >= 3/2$",
        note="A number $a$ labels each history of play, and $A$ is the one before round $t$. Given a history, $g$ is "
        "the posterior mean loss, and $rho$ draws a loss from the posterior and an exploratory action. The condition "
        "with the root is the theorem's own, Eq. 2; the others on $w$ are as in Eq. 18.",
    )  # fmt: skip


def _relaxation(paper: ax.Derivation) -> None:
    paper.section("Proposition 16 and Theorem 1")
    paper.define(
        "m_F", "1/((n + 1)*D**2)",
        note="The paper's class of losses has values from 0 to 1, the Lipschitz constant $n$, and this modulus of "
        "strong convexity:",
    )  # fmt: skip
    tilted = f"{LOSSES}; h(x) = n/(n + 1)*(f(x) + norm(x)**2/(n*D**2))"
    paper.claim(
        "proposition-16-class", "StronglyConvex(h(x), 2*m_F, x, x in K)", let=tilted,
        where="Convex(f, K), n >= 1, D > 0",
        title="A small quadratic makes a loss strongly convex", note="The modulus is twice what the paper needs.",
    )  # fmt: skip
    paper.claim(
        "proposition-16-range", "0 <= h(x) <= 1", let=tilted, where="0 <= f(x) <= 1, norm(x) <= D, n >= 1, D > 0",
        title="The changed loss keeps its range",
    )  # fmt: skip
    paper.claim(
        "proposition-16-lipschitz", "f(y) - f(x) <= n*s", let=f"{LOSSES}; vector u; y = x + s*u; z = y + u/n",
        where="Convex(f, K), x in K, z in K, f(x) >= 0, f(z) <= 1, s >= 0, n >= 1",
        proof="""let t = n*s/(n*s + 1)
        f(y) <= t*f(z) + (1 - t)*f(x) at z, x, t""",
        title="A bounded convex loss is Lipschitz away from the boundary",
        note="For a unit vector $u$, $s$ is the distance from $x$ to $y$; and $z$ is an action if $y$ is at least "
        "$1/n$ from the boundary.",
    )  # fmt: skip
    paper.claim(
        "proposition-16-shrunk", "(1 - 1/n)*x + u/n in K", let="vector x, u, v; set K",
        where="Convex(K), ForAll(v in K, v, norm(v) <= 1), x in K, norm(u) <= 1, n >= 1",
        proof="""u in K at u
        at u, x, 1/n""", title="The shrunk comparator is at least $1/n$ from the boundary",
        note="The paper says only that it is an action, but needs this.",
    )  # fmt: skip
    paper.claim(
        "eq-15", "Sum(f(t, a(t)) - f(t, x), t) <= (n + 1)/n*Sum(h(t, a(t)) - h(t, y), t) + 2",
        let=f"{ROUNDS}; vector x, z, a(t); function f(t, z); set K; y = (1 - 1/n)*x\n"
        "h(t, z) = n/(n + 1)*(f(t, z) + norm(z)**2/(n*D**2))",
        where="Convex(f(t, z), z, z in K), 0 in K, x in K, f(t, 0) <= 1, f(t, x) >= 0, norm(x) <= D, D > 0, n >= 1",
        proof="""f(t, y) <= (1 - 1/n)*f(t, x) + f(t, 0)/n <= f(t, x) + 1/n at 0, x, 1/n
        norm(y)**2 <= D**2
        f(t, a(t)) - f(t, x) <= (n + 1)/n*(h(t, a(t)) - h(t, y)) + 2/n""",
        title="Eq. 15: each of the two changes costs at most 1",
    )  # fmt: skip
    paper.define(
        "R_G(beta)", "(n + 1)/n*bound(1/n, beta) + 2", note="Theorem 2 and Eq. 15 bound the regret for all losses by:"
    )
    order = paper.references["`theorem-3-order`"].at(m="m_F")
    theorem = paper.big_o(
        "theorem-1", "R_G(beta)", "d**(5/2)*sqrt(n)*log(n*D)", where=f"1 <= d <= n, D >= 2, 3/2 <= beta <= {order}",
        uses=["theorem-2", "eq-15", *(f"proposition-16-{part}" for part in ("class", "range", "lipschitz", "shrunk"))],
        title="Theorem 1, with a constant", headline=True,
        note="The action set holds a unit ball, so $D >= 2$. For $d > n$ the regret is at most $n$, which is of this "
        "order too.",
    )  # fmt: skip
    paper.claim(
        "theorem-1-horizon", "R_G(beta_1*k_max(m_F)) > n", where="d == 2, D == 2, 1 <= n <= 6*10**14", uses=[theorem],
        title="In the plane, the bound exceeds $n$ up to $n == 6*10**14$",
    )  # fmt: skip
    paper.claim(
        "theorem-1-horizon-sharper", "R_G(beta_2*k_max(m_F)) < n", where="d == 2, D == 2, n == 3*10**11",
        uses=[theorem, "theorem-3-step-1-sharper"], title="With 201 in Lemma 6, it is below $n$ at $n == 3*10**11$",
    )  # fmt: skip
