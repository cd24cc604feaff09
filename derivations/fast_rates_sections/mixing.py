"""From exp-concavity to the central condition, through mixability; Li's lemma; and the way back."""

import asymptotix as ax
from fast_rates_sections import MAP_PAPER

# The loss of each parameter t, that of one prediction, and the mix loss of a prior rho.
MODEL = "vector t; probability rho; random l(t), l_0; M = E(exp(-eta*l(t)), (t, rho)); mix = -log(M)/eta"
# The same with named laws for the data z, since condition (*) is about many laws.
DATA = """for z; vector t; probability rho; function l(t, z)
M(z) = E(exp(-eta*l(t, z)), (t, rho)); mix(z) = -log(M(z))/eta"""
RATIOS = f"{DATA}; probability mu; function l_0(z); R(t, z) = exp(-eta*(l(t, z) - l_0(z))); S(z) = E(R(t, z), (t, rho))"
LAWS = f"""{DATA}; for k; probability mu(k); vector u, b(k), t_rho
S_pi(k, u) = E(E(exp(-eta*(l(t, z) - l(u, z))), (t, rho)), (z, mu(k)))"""
LOSSES = "eta > 0, ForAll(0 <= l(t, z) <= c, t), 0 <= l_0(z) <= c"
CENTRAL = "ForAll(E(R(t, z), (z, mu)) <= 1, t)"
BEATS_MIX = "E(l_0(z), (z, mu)) <= E(mix(z), (z, mu))"
BOUNDED = "eta > 0, ForAll(0 <= l(t) <= c, t)"
CONVEX_MODEL = "a > 0, a <= p <= c, a <= q <= c, ForAll(E(-log(p)) <= E(-log((1 - w)*p + w*q)), w, 0 <= w <= 1)"


def _densities(paper: ax.Derivation) -> None:
    paper.section("Li's lemma")
    slope = paper.claim(
        "segment-step", "E(R) - 1 <= w*E((R - 1)**2)", let="random R",
        where="0 < R <= b, 0 < w <= 1/2, E(log(1 - w + w*R)) <= 0",
        proof="""ForAll(log(1 + x) >= x - x**2, x, x >= -1/2)
        log(1 - w + w*R) >= w*(R - 1) - w**2*(R - 1)**2 at w*(R - 1)
        w*(E(R) - 1) - w**2*E((R - 1)**2) <= E(log(1 - w + w*R))""",
        title="A short step along a segment", note="This replaces the talk's derivative under the mean.",
    )  # fmt: skip
    segment = paper.claim(
        "segment", "E(R) <= 1", let="random R", where="0 < R <= b, ForAll(E(log(1 - w + w*R)) <= 0, w, 0 < w <= 1/2)",
        proof=f"""let a = E(R) - 1; let v = E((R - 1)**2); let for w where 0 < w <= 1/2
        v >= 0
        a <= w*v by {slope}(R = R, w = w, b = b)
        Implies(a > 0, a <= a/(2*a + 2*v)*v) at a/(2*a + 2*v)""",
        title="If no step gains, the mean ratio is at most 1",
    )  # fmt: skip
    li = paper.claim(
        "li", "E(q/p) <= 1", let="random p, q",
        where=CONVEX_MODEL,
        proof=f"""let for w where 0 < w <= 1/2
        0 < q/p <= c/a
        E(-log(p)) <= E(-log((1 - w)*p + w*q)) at w
        log(1 - w + w*(q/p)) == log((1 - w)*p + w*q) - log(p)
        E(log(1 - w + w*(q/p))) == E(-log(p)) - E(-log((1 - w)*p + w*q)) <= 0
        by {segment}(R = q/p, b = c/a)""",
        title="Li's lemma: a convex model of densities meets inequality (1)",
        note="$p$ is the best density and $q$ any other, at the random outcome. The model holds their mixtures.",
    )  # fmt: skip
    paper.claim(
        "well-specified", "Integral(q(y)/p(y)*p(y), y) == 1", let="measure mu; for y in mu; function p(y), q(y)",
        where="p(y) > 0, Integral(q(y), y) == 1", title="Equality holds in (1) if $p$ is the true density",
    )  # fmt: skip
    paper.claim(
        "li-to-central", "E(exp(-eta*(log(1/q) - log(1/p)))) == E(q/p) <= 1", let="random p, q",
        where=f"{CONVEX_MODEL}, eta == 1",
        proof=f"""E(q/p) <= 1 by {li}
        exp(-eta*(log(1/q) - log(1/p))) == q/p""",
        title="For the log loss, inequality (1) is the central condition",
    )  # fmt: skip


def _towards_central(paper: ax.Derivation) -> None:
    paper.section("From exp-concavity to the central condition")
    paper.claim(
        "exp-concave-to-mixable", "l(t_rho) <= -log(M)/eta",
        let="vector t; set K; probability rho; function l(t); t_rho = E(t, (t, rho)); M = E(exp(-eta*l(t)), (t, rho))",
        where=f"{BOUNDED}, Concave(exp(-eta*l(t)), t, t in K), ForAll(t in K, (t, rho)), "
        "Integrable(t, (t, rho))",
        proof="""ForAll(exp(-eta*c) <= exp(-eta*l(t)) <= 1, t)
        exp(-eta*c) <= M <= exp(-eta*l(t_rho)) by jensen
        log(M) <= -eta*l(t_rho)""",
        title="An exp-concave loss is mixable",
        note="The prediction is the mean of the prior $rho$, whatever the outcome. The right side is the mix loss.",
    )  # fmt: skip
    paper.claim(
        "mixable-to-stochastic", "E(l_0) <= E(mix)", let=MODEL, where=f"{BOUNDED}, 0 <= l_0 <= mix",
        proof="""ForAll(exp(-eta*c) <= exp(-eta*l(t)) <= 1, t)
        exp(-eta*c) <= M <= 1
        0 <= mix <= c""",
        title="A mixable loss is stochastically mixable, under every law",
        note="$l_0$ is the loss of the prediction for $rho$.",
    )  # fmt: skip
    paper.claim(
        "stochastic-to-pseudo", "E(l_0) <= E(mix)", let=f"{MODEL}; vector t_rho",
        where="ForAll(E(l_0) <= E(l(t)), t), E(l(t_rho)) <= E(mix)", proof="at t_rho",
        title="Stochastic mixability gives pseudo-probability convexity",
        note="$l_0$ is the loss of the best parameter. No mixture beats it, which is that convexity.",
    )  # fmt: skip
    paper.claim(
        "pseudo-to-central", "E(exp(-eta*(l - l_0))) <= 1",
        let="random l, l_0; mix(w) = -log((1 - w)*exp(-eta*l_0) + w*exp(-eta*l))/eta",
        where="eta > 0, 0 <= l <= c, 0 <= l_0 <= c, ForAll(E(l_0) <= E(mix(w)), w, 0 <= w <= 1)",
        proof="""let for w where 0 < w <= 1/2; let R = exp(-eta*(l - l_0))
        0 < R <= exp(eta*c)
        log(1 - w + w*R) == eta*l_0 - eta*mix(w)
        E(l_0) <= E(mix(w)) at w
        E(log(1 - w + w*R)) == eta*E(l_0) - eta*E(mix(w)) <= 0
        by `segment`(R = R, b = exp(eta*c))""",
        title="Pseudo-probability convexity gives the central condition",
        note="Priors on two parameters suffice: the best one, with the loss $l_0$, and any other.",
    )  # fmt: skip


def _from_central(paper: ax.Derivation) -> None:
    paper.section("Back from the central condition")
    premise = paper.claim(
        "minimax-premise", "E(S(z), (z, mu)) <= 1", let=RATIOS, where=f"{LOSSES}, {CENTRAL}",
        proof="""ForAll(0 <= R(t, z) <= exp(eta*c), t)
        ForAll(0 <= E(R(t, z), (z, mu)), t)
        0 <= S(z) <= exp(eta*c)
        0 <= E(Abs(R(t, z)), (t, rho)) <= exp(eta*c)
        E(S(z), (z, mu)) == E(E(R(t, z), (z, mu)), (t, rho)) <= 1 by exchange""",
        title="The central condition gives the premise of (*)",
        note="The data $z$ have the law $mu$. The mean of $S$ is the talk's $S_pi$.",
    )  # fmt: skip
    beats = paper.claim(
        "mix-loss", BEATS_MIX, let=RATIOS, where=f"{LOSSES}, E(S(z), (z, mu)) <= 1",
        proof="""ForAll(exp(-eta*c) <= exp(-eta*l(t, z)) <= 1, t)
        exp(-eta*c) <= M(z) <= 1
        -eta*c <= log(M(z)) <= 0
        S(z) == exp(eta*l_0(z))*M(z)
        eta*l_0(z) + log(M(z)) <= exp(eta*l_0(z))*M(z) - 1
        eta*E(l_0(z), (z, mu)) - eta*E(mix(z), (z, mu)) <= E(S(z), (z, mu)) - 1""",
        title="A prediction for which $S$ has mean at most 1 beats the mix loss",
    )  # fmt: skip
    paper.claim(
        "central-to-pseudo", BEATS_MIX, let=RATIOS, where=f"{LOSSES}, {CENTRAL}",
        proof=f"""E(S(z), (z, mu)) <= 1 by {premise}
        by {beats}""",
        title="The central condition gives pseudo-probability convexity",
    )  # fmt: skip
    swap = paper.assume(
        "minimax",
        "A number $k$ labels each law $mu$ of the data. Condition (*) says that if each law has a prediction $b$ with "
        "$S_pi <= 1$, then one prediction $t_rho$ serves all laws. It holds if the loss is continuous on a Polish "
        "space, the loss or $exp(eta*l)$ is convex in the parameter, the laws form a closed, convex and tight set, and "
        "$S$ is uniformly integrable.",
        statement="Implies(ForAll(S_pi(k, b(k)) <= 1, k), ForAll(S_pi(k, t_rho) <= 1, k))", let=LAWS,
        source=MAP_PAPER, title="Condition (*)",
        reconstruction="The slide states (*) with infima. We take them to be attained.",
    )  # fmt: skip
    paper.claim(
        "central-to-stochastic", "E(l(t_rho, z), (z, mu(k))) <= E(mix(z), (z, mu(k)))", let=LAWS,
        where="eta > 0, ForAll(0 <= l(t, z) <= c, t), ForAll(E(exp(-eta*(l(t, z) - l(b(k), z))), (z, mu(k))) <= 1, t)",
        proof=f"""S_pi(k, b(k)) <= 1 by {premise}(l_0(z) = l(b(k), z), mu = mu(k))
        S_pi(k, t_rho) <= 1 by {swap}
        by {beats}(l_0(z) = l(t_rho, z), mu = mu(k))""",
        title="Under (*), the central condition gives stochastic mixability",
        note="The slide says that (*) leads from stochastic mixability to the central condition. That direction is "
        "proved above without (*), so the slide is not false, but it must mean this one.",
    )  # fmt: skip


def state(paper: ax.Derivation) -> None:
    _densities(paper)
    _towards_central(paper)
    _from_central(paper)
