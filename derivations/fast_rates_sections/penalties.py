"""Penalised ERM: the weight that balances the rate, why it works, and a family on which the printed one fails."""

import asymptotix as ax
from asymptotix import rates
from asymptotix.rates import trials

PROPOSITION = 'slide "Achieving Fast Rates in Statistical Learning", Proposition'
SAMPLE = "for j from 1 to n; random Delta(j); S = Sum(Delta(j), j)"


def _weight(paper: ax.Derivation) -> None:
    paper.section("Penalised ERM: the weight")
    paper.define(
        "L_0", "log(1/prior)",
        note="Penalised ERM minimises the summed loss plus $w*log(1/p)$, for a hypothesis of prior mass $p$. For the "
        "best hypothesis, the factor of $w$ is:",
    )  # fmt: skip
    paper.define(
        "r_n", "(B*L_0/n)**a_beta", note="The rate to reach, with $a_beta == 1/(2 - beta)$, and the printed weight:"
    )
    paper.define("w_printed", "(n/(B*L_0))**(1 - a_beta)")
    sizes = "B >= 1, 0 < prior < 1, n >= 1"
    weight = paper.erratum(
        "penalty-weight", printed="n*r_n/L_0 == w_printed", corrected="n*r_n/L_0 == B*w_printed", where=sizes,
        title="The weight of the penalty", passage=PROPOSITION,
        reconstruction="The slide prints the weight and the rate, and no equation between them. We supply the left "
        "side: the weight at which the best hypothesis's penalty per point equals the rate.",
        note="The factor $B$ matters: without it, ERM can fail to learn at all. With it, the proposition is "
        "proved below.",
    )  # fmt: skip
    paper.link(weight, rates.penalty_weight, n=[1000], B=[1, 4], beta=[0, 0.5, 1], prior=[0.5])
    paper.claim("weight-and-rate", f"{weight}*r_n**(1 - beta) == B", title="The corrected weight is tuned to the rate")


def _guarantee(paper: ax.Derivation) -> None:
    paper.section("Penalised ERM: the corrected proposition")
    tuned = "w >= 1, r > 0, 0 <= beta <= 1, w*r**(1 - beta) == B"
    moment = paper.claim(
        "rival-moment", "E(exp(-Delta/w)) <= exp(-E(Delta)/(4*w))", let="random Delta", uses=["weight-and-rate"],
        where=f"{tuned}, -1 <= Delta <= 1, E(Delta) >= r, E(Delta**2) <= B*E(Delta)**beta",
        proof="""r**(1 - beta)*E(Delta)**beta <= E(Delta) by `geometric-mean`(epsilon = r, m = E(Delta))
        E(Delta**2) <= w*E(Delta)
        E(exp(-Delta/w)) <= 1 - E(Delta)/w + 3/4*E(Delta**2)/w**2 by `unit-moments`(eta = 1/w)
        E(exp(-Delta/w)) <= 1 - E(Delta)/(4*w) <= exp(-E(Delta)/(4*w))""",
        title="One point, for a rival whose excess risk is above the rate $r$",
    )  # fmt: skip
    rival = paper.claim(
        "rival-tail", "P(S + w*log(1/p) <= w*L) <= p*delta", let=SAMPLE,
        where=f"{tuned}, n >= 1, p > 0, delta > 0, Independent(Delta(j)), -1 <= Delta(j) <= 1, E(Delta(j)) == m, "
        "E(Delta(j)**2) <= B*m**beta, m >= r, n*m >= 4*w*(L + log(1/delta))",
        proof=f"""let s = w*L - w*log(1/p)
        E(Delta(j)**2) <= B*E(Delta(j))**beta
        E(exp(-Delta(j)/w)) <= exp(-E(Delta(j))/(4*w)) == exp(-m/(4*w)) by {moment}(Delta = Delta(j))
        P(S <= s) <= exp(s/w - n*m/(4*w)) by chernoff_lower(X = Delta, n = n, t = -1/w, c(j) = -m/(4*w), s = s)
        s/w - n*m/(4*w) <= log(p*delta)
        P(S + w*log(1/p) <= w*L) == P(S <= s) <= exp(s/w - n*m/(4*w)) <= p*delta""",
        title="The chance that such a rival, of prior mass $p$, beats the best hypothesis",
    )  # fmt: skip
    wins = "S(i) + w*log(1/p(i)) <= w*L"
    paper.claim(
        "erm-rate", f"P(Exists({wins}, i)) <= delta",
        let="for i from 1 to M; for j from 1 to n; function p(i), m(i); random Delta(i, j); S(i) = Sum(Delta(i, j), j)",
        where=f"{tuned}, n >= 1, delta > 0, p(i) > 0, Sum(p(i), i) <= 1, Independent(Delta(i, j), j), "
        "-1 <= Delta(i, j) <= 1, E(Delta(i, j)) == m(i), E(Delta(i, j)**2) <= B*m(i)**beta, m(i) >= r, "
        "n*m(i) >= 4*w*(L + log(1/delta))",
        proof=f"""P({wins}) <= p(i)*delta by {rival}(Delta(j) = Delta(i, j), p = p(i), m = m(i))
        P(Exists({wins}, i)) <= Sum(P({wins}), i) <= delta*Sum(p(i), i) by union_bound(A(i) = {wins}, n = M)""",
        headline=True, title="With the corrected weight, penalised ERM has the stated rate",
        note="Take the corrected weight as $w$, $r_n$ as $r$, and $L_0$ as $L$. Then $w*L == n*r$, and $w >= 1$ "
        "whenever the rate is below 1. So with probability $1 - delta$, no rival with an excess risk $m$ above "
        "$4*r*(1 + log(1/delta)/L)$ is chosen. The slide's bound omits this dependence on $delta$. The number $M$ of "
        "rivals is arbitrary, so a countable model follows by a limit.",
    )  # fmt: skip


def _counterexample(paper: ax.Derivation) -> None:
    paper.section("Penalised ERM: the printed weight can fail")
    paper.define(
        "M_n", "ceiling(5*(8/3)**n)",
        note="The family on which the printed weight fails gives the best hypothesis the prior mass 1/2, and shares "
        "the rest among $M_n$ rivals. Their excess losses are independent, equal to 1 or $-1$, and have the mean 1/4. "
        "So $B == 4$, $beta == 1$, and the printed weight is 1.",
    )  # fmt: skip
    few = paper.claim(
        "lucky-rival", "-n + log(2*M_n) < log(2)", where="n >= 85",
        title="A rival that gains on every point beats the best hypothesis",
    )  # fmt: skip
    some = paper.claim(
        "no-luck", "(1 - p)**M <= exp(-5)", where="0 < p < 1, M*p >= 5", title="The chance that none of $M$ rivals does"
    )
    risk = paper.claim(
        "printed-weight-risk", "(1 - (1 - (3/8)**n)**M_n)/4 >= (1 - exp(-5))/4", let="", where="n >= 85", uses=[few],
        proof=f"""0 < (3/8)**n < 1 and M_n >= 5*(8/3)**n
        M_n*(3/8)**n >= 5*(8/3)**n*(3/8)**n == 5
        by {some}(p = (3/8)**n, M = M_n)""",
        title="The excess risk with the printed weight",
        note="Each rival gains on every point with probability $(3/8)**n$. If one does, ERM loses 1/4. The table has "
        "the exact excess risk.",
    )  # fmt: skip
    paper.link(risk, trials.printed_weight_risk, n=[85, 100, 150])
    printed = paper.claim(
        "printed-weight-rate", f"{risk} == O(1/n)", limit="n -> oo", expect="refuted",
        title="The proposition on penalised ERM, with the printed weight", passage=PROPOSITION,
        reconstruction="The family is ours, and its model grows with $n$. So we read the slide's O-term as uniform "
        "over models with the same $B$, $beta$ and best prior mass. That ERM has this risk is argued in notes.",
        note="On a family with $B == 4$ and $beta == 1$, the excess risk stays above the left side. The slide promises "
        "the order $1/n$.",
    )  # fmt: skip
    paper.figure(
        "penalty", rates.penalty_figure, after=printed,
        caption="The exact excess risk of penalised ERM on the worst such family, with the corrected and the printed "
        "weight, beside the predicted slopes.",
    )  # fmt: skip


def state(paper: ax.Derivation) -> None:
    _weight(paper)
    _guarantee(paper)
    _counterexample(paper)
