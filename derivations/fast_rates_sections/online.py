"""Bernstein's condition in online learning: experts, the hinge loss, and the rates of Squint and MetaGrad."""

import asymptotix as ax
from asymptotix import rates
from asymptotix.rates import trials
from fast_rates_sections import ONLINE_PAPER

EXPERTS = "for i, j from 1 to d; random Delta(i); r(j) = E(Delta(j)**2)/E(Delta(j))"
GAPS = "d in Integers, d >= 1, -1 <= Delta(i) <= 1, E(Delta(i)) > 0"
LINEAR = "vector theta, u, v; random vector X; random Y; Delta = Y*dot(u - theta, X)"
SECOND_ORDER = "The talk reports only the final rates. We supply the second-order bound as the route to them."


def _experts(paper: ax.Derivation) -> None:
    paper.section("Prediction with expert advice")
    paper.claim(
        "expert-loss", "Abs(y - E(x(i), (i, rho))) == E(Abs(y - x(i)), (i, rho))",
        let="for i; probability rho; function x(i)", where="y == 0 or y == 1, 0 <= x(i) <= 1",
        proof="""0 <= E(x(i), (i, rho)) <= 1
        Abs(y - x(i)) == y + (1 - 2*y)*x(i)
        E(Abs(y - x(i)), (i, rho)) == y + (1 - 2*y)*E(x(i), (i, rho))""",
        title="The loss of a mixture of experts is their mean loss",
    )  # fmt: skip
    title = "The experts' constant"
    printed = paper.claim(
        "experts-constant-printed", "E(Delta(i)**2) <= Inf(r(j), j)*E(Delta(i))", let=EXPERTS, where=GAPS,
        expect="refuted", title=title, passage='slide "Online Learning: Prediction with Expert Advice", Proposition',
    )  # fmt: skip
    printed.lemma.corrected_by = "experts-constant"
    paper.claim(
        "experts-constant", "E(Delta(i)**2) <= Sup(r(j), j)*E(Delta(i)) == B*E(Delta(i))",
        let=EXPERTS, where=f"{GAPS}, B == Sup(r(j), j)",
        proof="r(i) <= Sup(r(j), j) at i", title=title,
        note="$Delta$ is the excess loss over the best expert, for each of the $d$ others. The printed minimum fails "
        "whenever two ratios differ. The rate of Squint is unaffected, but its constant can be larger by any factor.",
    )  # fmt: skip
    paper.claim(
        "experts-mixture", "E(D**2) <= B*E(D)",
        let="for i; probability rho; random Delta(i); D = E(Delta(i), (i, rho))",
        where="-1 <= Delta(i) <= 1, E(Delta(i)**2) <= B*E(Delta(i))",
        proof="""-1 <= D <= 1 and 0 <= E(Delta(i)**2, (i, rho)) <= 1
        -1 <= E(Delta(i)) <= 1 and 0 <= E(Delta(i)**2) <= 1
        0 <= E(Abs(Delta(i))) <= 1 and 0 <= E(Abs(Delta(i)**2)) <= 1
        D**2 <= E(Delta(i)**2, (i, rho)) by jensen
        E(D**2) <= E(E(Delta(i)**2, (i, rho))) == E(E(Delta(i)**2), (i, rho)) <= B*E(E(Delta(i)), (i, rho)) by exchange
        E(D) == E(E(Delta(i)), (i, rho)) by exchange""",
        title="The same constant serves every mixture of experts",
    )  # fmt: skip


def _example_mean(formula: str) -> str:
    """The mean of a formula in {x} and {y} over the three points of the example."""
    terms = (f"{mass}*({formula.format(x=f'({x})', y=f'({y})')})" for (x, y), mass in trials.HINGE_EXAMPLE.items())
    return f"({' + '.join(terms)})"


def _hinge(paper: ax.Derivation) -> None:
    paper.section("Linearised losses, and the hinge loss")
    paper.claim(
        "linearised", "Sum(l(t, w(t)) - l(t, u), t) <= Sum(dot(w(t) - u, g(t)), t)",
        let="for t from 1 to T; vector u, v, w(t), g(t); function l(t, v)",
        where="ForAll(l(t, v) >= l(t, w(t)) + dot(v - w(t), g(t)), v)",
        proof="l(t, w(t)) - l(t, u) <= dot(w(t) - u, g(t)) at u",
        title="Linearising overestimates the regret",
        note="In each round, $g$ is a subgradient at the point $w$ that is played.",
    )  # fmt: skip
    linear = paper.claim(
        "hinge-linear", "Max(1 - y*dot(theta, x), 0) == 1 - y*dot(theta, x)", let="vector theta, x",
        where="norm(theta) <= 1, norm(x) <= 1, -1 <= y <= 1", proof="-1 <= dot(theta, x) <= 1",
        title="On the unit ball, the hinge loss is its own linearisation",
    )  # fmt: skip
    constant = paper.evaluate(
        "hinge-ratio", "lambda_max*((1 - c)**2 + (1 - c**2))/(m*(1 - c))", where="m > 0, -1 <= c < 1",
        title="The constant that the hinge loss needs",
        note="Let the mean of $Y*X$ be $m$ times a unit vector $u$, which is then the best parameter. Let $X$ have the "
        "second moment $lambda_max$ in every direction. This is Bernstein's ratio for a unit vector whose "
        "cosine with $u$ is $c$, so the constant is attained.",
    )  # fmt: skip
    B = constant.at(c=0)
    paper.claim(
        "hinge-constant", "E(Delta**2) <= B*E(Delta)", let=LINEAR, uses=[linear],
        where=f"norm(theta) <= 1, norm(X) <= 1, Y**2 == 1, norm(u) == 1, lambda_max >= 0, B == {B}, "
        "ForAll(E(Y*dot(v, X)) == m*dot(v, u), v), ForAll(E(dot(v, X)**2) <= lambda_max*norm(v)**2, v)",
        proof="""E(Delta) == m*dot(u - theta, u) == m*(1 - dot(theta, u)) at u - theta
        Delta**2 == dot(u - theta, X)**2
        E(Delta**2) == E(dot(u - theta, X)**2) <= lambda_max*norm(u - theta)**2 at u - theta
        norm(u - theta)**2 <= 2*(1 - dot(theta, u))""",
        headline=True, title="Bernstein's condition for the hinge loss, under every law",
        note="$lambda_max$ is the largest eigenvalue of the second moment of $X$, and $m*u$ is the mean of $Y*X$.",
    )  # fmt: skip

    stated = paper.evaluate(
        "hinge-example", constant.at(c=0, lambda_max=_example_mean("{x}**2"), m=_example_mean("{y}*{x}")),
        name="B_0", title="The hinge loss's constant in an example",
        note="In one dimension, the point and its label are (1, 1), (-1, 1) or (-1, -1), with the probabilities 3/10, "
        "1/5 and 1/2. The best parameter is 1, for the hinge loss and for the printed one.",
    )  # fmt: skip
    ratios = {}
    for name, loss in (("printed", "Max({y} - T*{x}, 0)"), ("hinge", "Max(1 - {y}*T*{x}, 0)")):
        excess = f"{loss.replace('T', 'theta')} - {loss.replace('T', '1')}"
        ratios[name] = f"{_example_mean(f'({excess})**2')}/{_example_mean(excess)}"
    inside = "-1 <= theta < 1"
    paper.define("r_printed(theta)", ratios["printed"], note="Bernstein's ratio on three points, for the misprint:")
    paper.define("r_hinge(theta)", ratios["hinge"], note="The same ratio for the hinge loss:")
    needed = paper.claim(
        "printed-loss", "r_printed(theta) == 5*(1 - theta)", where=inside, title="The printed loss in that example"
    )
    paper.link(needed, trials.printed_hinge_constant, theta=[-1, 0, 0.5])
    paper.erratum(
        "hinge-loss",
        printed=f"{needed} <= {stated}",
        corrected=f"r_hinge(theta) <= {stated}",
        where=inside,
        title="The hinge loss on three points, against the stated constant $B_0$",
        passage='slide "Bernstein Condition for General Online Learning", Hinge Loss and Theorem',
        note="Read $Max(1 - Y*z, 0)$ for $Max(Y - z, 0)$, where $z$ is the prediction and the label $Y$ is 1 or $-1$. "
        "Bernstein's ratio is taken on a law with three points, where both losses are their own linearisations. With "
        "the right loss the theorem holds.",
    )


def _algorithms(paper: ax.Derivation) -> None:
    paper.section("Squint and MetaGrad")
    variance = paper.claim(
        "summed-variance", "Sum(m(t)**beta, t) <= T**(1 - beta)*R**beta", let="for t from 1 to T; function m(t)",
        where="m(t) >= 0, T >= 1, R == Sum(m(t), t), R > 0, 0 <= beta <= 1",
        proof="""let a = (R/T)**beta
        ForAll(x**beta <= 1 - beta + beta*x, x, x >= 0)
        m(t)**beta == a*(m(t)*T/R)**beta <= a*(1 - beta + beta*m(t)*T/R) at m(t)*T/R
        Sum(a*(1 - beta + beta*m(t)*T/R), t) == a*(1 - beta)*T + a*beta*T/R*Sum(m(t), t) == a*T
        Sum(m(t)**beta, t) <= Sum(a*(1 - beta + beta*m(t)*T/R), t)
        a*T == T**(1 - beta)*R**beta""",
        title="A sum of powers of the rounds' excess risks",
    )  # fmt: skip
    solved = paper.claim(
        "second-order", "R <= (4*A)**a_beta + 2*K", let="", where="R > 0, K >= 0, A > 0, R <= sqrt(A*R**beta) + K",
        proof="""(4*A)**a_beta > 0
        Implies(R >= (4*A)**a_beta, sqrt(A*R**beta) <= R/2 and R <= 2*K)""",
        title="Solving for the regret",
    )  # fmt: skip
    rate = paper.claim(
        "mean-regret", "E(R) <= (4*K*B*T**(1 - beta))**a_beta + 2*K",
        let="for t from 1 to T; random Delta(t); R = Sum(Delta(t), t); V = Sum(Delta(t)**2, t)",
        where="R <= sqrt(K*V) + K, -1 <= Delta(t) <= 1, E(Delta(t)) >= 0, E(Delta(t)**2) <= B*E(Delta(t))**beta, "
        "K > 0, B > 0, T >= 1",
        proof=f"""let m = Sum(E(Delta(t)), t); let A = K*B*T**(1 - beta); let powers = Sum(E(Delta(t))**beta, t)
        0 <= V <= T and A > 0 and (4*A)**a_beta > 0
        E(R) == m and E(V) == Sum(E(Delta(t)**2), t) <= B*powers and E(V) >= 0
        E(R) <= E(sqrt(K*V)) + K <= sqrt(K*E(V)) + K by jensen
        Implies(m > 0, powers <= T**(1 - beta)*m**beta) by {variance}(m(t) = E(Delta(t)), R = m)
        Implies(m > 0, K*E(V) <= A*m**beta and sqrt(K*E(V)) <= sqrt(A*m**beta))
        Implies(m > 0, m <= (4*A)**a_beta + 2*K) by {solved}(R = m, A = A, K = K)""",
        title="Under Bernstein's condition, a second-order regret bound gives the talk's rate",
        note="$Delta$ is the excess loss in a round, and $R$ the regret. The condition with the root is the "
        "second-order bound.",
    )  # fmt: skip
    paper.assume(
        "squint",
        "With $d$ experts, Squint has the second-order bound, with $K$ near $log(d)$. With probability $1 - delta$, "
        "the regret itself has the order of its mean, once $log(1/delta)$ is added to $B*log(d)$.",
        source=ONLINE_PAPER, uses=[rate], title="The regret of Squint", reconstruction=SECOND_ORDER,
    )  # fmt: skip
    metagrad = paper.assume(
        "metagrad",
        "In $d$ dimensions, MetaGrad has the same two properties for the linearised loss, with $d*log(T)$ for "
        "$log(d)$. The slide's line for high probability has a stray expectation round the regret.",
        source=ONLINE_PAPER, uses=[rate, "linearised"], title="The regret of MetaGrad", reconstruction=SECOND_ORDER,
    )  # fmt: skip
    paper.figure(
        "regret", rates.regret_figure, after=metagrad,
        caption="Measured regret on problems with a known exponent $beta$, beside the predicted slopes. Squint and "
        "MetaGrad adapt to $beta$; Hedge and gradient descent do not.",
    )  # fmt: skip


def state(paper: ax.Derivation) -> None:
    _experts(paper)
    _hinge(paper)
    _algorithms(paper)
