"""Appendix B: the crude bound (8), from the pseudo-dimension of a monotone class."""

import asymptotix as ax
from logistic_sections import evaluators
from logistic_sections.cells import BY_CELLS, COVERED, FAIR, FEATURES, FITTED


def state(paper: ax.Derivation) -> None:
    paper.section("Appendix B: monotone classes")
    _pseudo_dimension(paper)
    _lemma_18(paper)
    _every_link(paper)


def _pseudo_dimension(paper: ax.Derivation) -> None:
    linear = paper.claim(
        "opposite-patterns", "dot(v - w, x) > 0", let="vector v, w, x", where="dot(v, x) >= s, dot(w, x) < s",
        title="Lemma 14: the difference of two forms needs no threshold",
    )  # fmt: skip
    increasing = paper.claim(
        "increasing-link", "a > b", let="function g(z)", where="Increasing(g), g(a) >= s, g(b) < s",
        proof="Implies(a <= b, g(a) <= g(b))",
        title="Lemma 15: a threshold after an increasing map orders its arguments",
    )  # fmt: skip
    rounded = paper.claim(
        "rounded-threshold",
        "Implies(floor(z + 1/2) >= i, z >= i - 1/2) and Implies(z >= i - 1/2, floor(z + 1/2) > i - 1)",
        let="", where="i in Integers", title="Lemma 16: rounding moves a threshold by half a step",
    )  # fmt: skip
    paper.assume(
        "lemmas-14-to-16",
        "The pseudo-dimension of a class is the most points at which it passes above and below given thresholds in "
        "every pattern. By the last three steps, it is at most $d$ for linear forms, and is raised neither by one "
        "fixed increasing map nor by rounding to a grid.",
        source="the Vapnik-Chervonenkis dimension of half-spaces, and the proofs in Appendix B",
        uses=[linear, increasing, rounded], title="Lemmas 14 to 16",
    )  # fmt: skip
    paper.assume(
        "lemma-17",
        "A class with $m$ values and pseudo-dimension $d$ has at most $(T*m)**d$ patterns on $T$ points. Fix the link, "
        "and round its predictions to a grid of step $2/T$. That has $T/2 + 1$ points, one more than the paper counts. "
        "The predictions that round to pattern $k$ lie between $a$ and $b$.",
        statement="N in Naturals and N <= (T*(T/2 + 1))**d "
        f"and ForAll(0 <= a(k, i) < b(k, i) <= 1 and b(k, i) - a(k, i) <= 2/T, i, k) and {COVERED}",
        let=FEATURES, source="Haussler and Long (1995), as Lemma 17 quotes them", uses=["lemmas-14-to-16"],
        title="Lemma 17, for the rounded predictions",
        reconstruction="Only the count of patterns is cited. Its use for one link, as a cover by cells, is ours.",
    )  # fmt: skip


def _lemma_18(paper: ax.Derivation) -> None:
    paper.erratum(
        "cover-cost", printed="T*log(1 + 2/T) <= 1", corrected="T*log(1 + 2/T) <= 2", where="T >= 2",
        title="The cost of a $1/T$-cover in Lemma 18", passage="Lemma 18, first display of the proof",
        reconstruction="The proof infers from a $1/T$-cover alone that the regret grows by at most 1. We try that "
        "inference on a class of our own, which is not the paper's.",
        note="The experts that stay within $1/T$ of 1/2 have a cover of one point, and this regret.",
    )  # fmt: skip
    bound = paper.claim(
        "crude-bound", "E(fit) <= exp(2)*T**(2*d)", let=FITTED, where=f"{FAIR}, T >= 2, d >= 1",
        proof=f"""Sum(b(k, i) - a(k, i), i) <= Sum(2/T, i) == 2 by `lemma-17`
        {BY_CELLS}
        (T*(T/2 + 1))**d <= (T**2)**d == T**(2*d)""",
        uses=["shtarkov"], title="Lemma 18 for one link, and (8)",
        note="With the best weights $W$ the left side is $S$. So the regret is at most $2*d*log(T) + 2$.",
    )  # fmt: skip
    paper.link(bound, evaluators.unbounded_sum, T=[8, 12, 16], d=[2, 3])


def _every_link(paper: ax.Derivation) -> None:
    paper.define("ell(n)", "log(factorial(n)) - n*log(n) + n", note="What Stirling's leading terms leave:")
    paper.claim(
        "stirling-rest", "log(2*pi*n)/2 <= ell(n) <= log(2*pi*n)/2 + 1/12", where="n in Integers, n >= 1",
        title="Stirling's bounds",
    )  # fmt: skip
    mode = paper.claim(
        "binomial-mode", "ell(n) - ell(k) - ell(n - k) >= -log(4*n)/2",
        where="n in Integers, k in Integers, 1 <= k <= n - 1",
        proof="""let m = n - k
        ell(n) >= log(2*pi*n)/2 by `stirling-rest`(n = n)
        ell(k) <= log(2*pi*k)/2 + 1/12 by `stirling-rest`(n = k)
        ell(m) <= log(2*pi*m)/2 + 1/12 by `stirling-rest`(n = m)
        log(2*pi*k) + log(2*pi*m) - log(2*pi*n) == log(2*pi*k*m/n) <= log(pi*n/2)
        log(pi*n/2) + 1/3 <= log(4*n)""",
        title="The logarithm of the chance of $k$ ones in $n$ rounds, at the frequency $k/n$",
    )  # fmt: skip
    blocks = paper.assume(
        "isotonic-regret",
        "Appendix B defines its class with every increasing link at once. Take $m*n$ distinct features on a line, "
        "in $m$ blocks of $n$. Any increasing list of counts of ones, one for each block, is fitted by its own "
        "frequencies, and there are $binomial(n + m, m)$ such lists. The last step bounds what each block gives.",
        source="our own counting argument, which is not in the paper",
        uses=["shtarkov"], title="The regret when the link may vary",
        statement=f"r >= log(binomial(n + m, m)) + m*{mode.at(k=1)}",
    )  # fmt: skip
    paper.claim(
        "lemma-18-printed", f"{blocks.at(m=20, n=10_000)} <= 2*log(20*10000) + 1", expect="refuted", headline=True,
        title="Lemma 18 with every increasing link, on 20 blocks of 10,000 rounds",
        passage="Appendix B, Lemma 18",
        note="The right side is the lemma's bound at $d == 1$. The left side is our floor for the regret, whose "
        "argument is not checked. The class is printed with every link. The proof and the theorems fix one, and do "
        "not suffer.",
    )  # fmt: skip
