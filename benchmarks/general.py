"""Times the proofs of general claims and their replay: the standard lemmas, Chernoff bounds, and growing outlines.

Run with `python benchmarks/general.py`. Times are seconds on the clock, through the Python interface, with a warm
worker. A standard lemma's time leaves out those that it cites, which an earlier row has proved. No other tool makes
these proofs, so there is no peer.
"""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

import asymptotix as ax
from asymptotix.search.library import LIBRARY

LAWS = [
    "Bernoulli(p)",
    "Binomial(m, p)",
    "Poisson(m)",
    "Gaussian(m, s)",
    "Exponential(r)",
    "ChiSquared(k)",
    "Geometric(p)",
]


def timed(prove: Callable[[], ax.Verdict]) -> tuple[float, float, int]:
    """The seconds of the search and of the replay, and the steps of the certificate."""
    started = time.perf_counter()
    verdict = prove()
    found = time.perf_counter()
    assert verdict and verdict.certificate, verdict.explain()
    ax.verify(verdict.certificate)
    return found - started, time.perf_counter() - found, len(verdict.certificate["steps"])


def row(name: str, proofs: list[Callable[[], ax.Verdict]]) -> None:
    search, replay, steps = zip(*map(timed, proofs), strict=True)
    print(
        f"{name:28} search {median(search):5.2f} s (at most {max(search):5.2f}), "
        f"replay {median(replay):5.2f} s, {median(steps):5.0f} steps"
    )


def chain(length: int) -> ax.Verdict:
    """An outline with one step for each of some variables, each of which is at most the next."""
    names = [f"X{k}" for k in range(length + 1)]
    where = [*(f"X{k} <= X{k + 1}" for k in range(length)), *(f"Integrable({name})" for name in names)]
    proof = [f"E(X{k}) <= E(X{k + 1})" for k in range(length)]
    return ax.check(f"E(X0) <= E(X{length})", let=f"random {', '.join(names)}", where=where, proof=proof, timeout=300)


if __name__ == "__main__":
    assert ax.check("E(X) <= 1", let="random X", where="0 <= X <= 1")
    row(f"{len(LIBRARY)} standard lemmas", [partial(ax.lemma, name) for name in LIBRARY])
    tails = [partial(ax.chernoff, law, tail=tail) for law in LAWS for tail in ("upper", "lower")]
    row(f"{len(tails)} Chernoff bounds", tails)
    for length in (5, 50):
        row(f"an outline of {length} steps", [partial(chain, length)])
