"""Measures the exact Shtarkov sum against SLSQP and batched NumPy Newton, and the estimator's speed and coverage.

Run with `OMP_NUM_THREADS=1 python benchmarks/regret.py [exact] [estimator] [coverage]`. Times are CPU seconds of one
thread, without compilation. Rows are uniform on the unit sphere unless stated.
"""

import math
import sys
import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from asymptotix import regret
from asymptotix.regret.design import ExactDesign, as_integers
from asymptotix.regret.refinement import Refiner
from asymptotix.support.arrays import Floats

SLSQP_SAMPLE, NEWTON_SAMPLE = 200, 4096  # labellings: the peers' cost for each does not depend on how many there are
SEEDS = 100


def timed(function: Callable[..., Any], *arguments: Any, repeats: int = 1, **options: Any) -> tuple[Any, float]:
    best = math.inf
    for _ in range(repeats):
        start = time.process_time()
        result = function(*arguments, **options)
        best = min(best, time.process_time() - start)
    return result, best


def peak_megabytes(*arguments: Any) -> float:
    """The compiled code allocates nothing, so tracemalloc sees every array."""
    tracemalloc.start()
    regret.shtarkov(*arguments, workers=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def by_slsqp(X: Floats, labels: Floats, radius: float) -> Floats:
    def loss(w: Floats, signed: Floats) -> tuple[float, Floats]:
        margins = signed @ w
        return np.logaddexp(0, -margins).sum(), -expit(-margins) @ signed

    ball = [{"type": "ineq", "fun": lambda w: radius**2 - w @ w, "jac": lambda w: -2 * w}] * (radius < math.inf)
    settings = {"jac": True, "method": "SLSQP", "constraints": ball, "options": {"ftol": 1e-10}}
    return np.array(
        [-minimize(loss, np.zeros(X.shape[1]), (X * (2 * y - 1)[:, None],), **settings).fun for y in labels]
    )


def by_numpy(X: Floats, labels: Floats, radius: float) -> Floats:
    """Newton's method on all labellings at once, with a multiplier for the ball. Those that converge drop out."""
    (n, _), d = labels.shape, X.shape[1]
    outer, identity = (X[:, :, None] * X[:, None, :]).reshape(len(X), -1), np.eye(d)
    statistics, fits = labels @ X, np.zeros((n, d))
    open_, w, mu = np.arange(n), np.zeros((n, d)), np.zeros(n)
    for _ in range(60):
        p = 0.5 + 0.5 * np.tanh(w @ X.T / 2)
        gradient, hessian = statistics[open_] - p @ X, ((p - p * p) @ outer).reshape(-1, d, d)
        target = gradient + np.einsum("nij,nj->ni", hessian, w)
        inverse = np.linalg.inv(hessian + (mu[:, None, None] + 1e-14) * identity)
        v = np.einsum("nij,nj->ni", inverse, target)
        if radius < math.inf:
            length, slope = np.linalg.norm(v, axis=1), np.einsum("nij,nj->ni", inverse, v)
            change = np.maximum((length / radius - 1) * length**2 / np.einsum("ni,ni->n", v, slope), -mu)
            mu, v = mu + change, v - change[:, None] * slope
            v *= np.minimum(1, radius / np.linalg.norm(v, axis=1))[:, None]
        going = np.abs(np.einsum("ni,ni->n", gradient, v - w)) > 1e-9
        fits[open_] = v
        open_, w, mu = open_[going], v[going], mu[going]
        if not len(open_):
            break
    return np.einsum("ni,ni->n", fits, statistics) - np.logaddexp(0, fits @ X.T).sum(axis=1)


def exact() -> None:
    T = 20
    print(f"\nExact sum at T = {T}, for each of the 2^{T - 1} fits. A miss is a peer's 99th percentile of error.")
    print(" d    R   ours ns  bound    SLSQP us  ratio  miss    NumPy us  ratio  miss")
    labels = np.random.default_rng(0).integers(2, size=(NEWTON_SAMPLE, T)).astype(float)
    for d in (2, 3, 5):
        X = regret.random_design(T, d)
        for radius in (1.0, float(T), math.inf):
            result, seconds = timed(regret.shtarkov, X, radius, workers=1, repeats=5)
            ours = seconds / 2 ** (T - 1)
            truth = Refiner(ExactDesign(*as_integers(X), np.ones(T), radius)).bounds(labels)[0]
            line = f"{d:2} {radius:4g} {ours * 1e9:9.0f}  {result.error:.0e}"
            for peer, n in ((by_slsqp, SLSQP_SAMPLE), (by_numpy, NEWTON_SAMPLE)):
                values, seconds = timed(peer, X, labels[:n], radius, repeats=5)
                miss = np.quantile(np.abs(values - truth[:n]), 0.99)
                line += f" {seconds / n * 1e6:11.1f} {seconds / n / ours:6.0f}  {miss:.0e}"
            print(line, flush=True)
    for T in (20, 23, 26):
        megabytes, seconds = timed(peak_megabytes, regret.random_design(T, 3), T)
        print(f"T = {T}, d = 3, R = T: {seconds:.2f} s, peak {megabytes:.1f} MB", flush=True)


def estimator() -> None:
    print("\nSeconds to a 1% standard error at d = 3, pilot included: the median over designs.")
    for T, designs in ((10**3, 5), (10**4, 5), (10**5, 1)):
        line = f"T = {T:6}"
        for name, radius in (("1", 1), ("sqrt T", T**0.5), ("T", T), ("inf", math.inf))[: 4 if T < 10**5 else 3]:
            seeds = range(designs if radius < math.inf else 1)
            times = [timed(regret.shtarkov, regret.random_design(T, 3, seed), radius, workers=1)[1] for seed in seeds]
            line += f"   R = {name}: {np.median(times):5.2f}"
        print(f"{line}   peak {peak_megabytes(regret.random_design(T, 3), T, 0.1):.0f} MB", flush=True)


def coverage() -> None:
    print(f"\nHow often 1.96 standard errors cover the exact sum, in {SEEDS} seeds with rtol = 0.03; and the mean z.")
    X = regret.random_design(20, 3)
    designs = {
        "random": X,
        "repeated": np.repeat([[1, 0], [0, 1], [1, 1]], 100, axis=0),
        "collinear": X[np.arange(20) % 5] * 2.0 ** (np.arange(20) // 5 - 2)[:, None],
        "badly scaled": X * [1e3, 1, 1e-3],
    }
    for kind, design in designs.items():
        line = f"{kind:13}"
        for name, radius in (("1", 1), ("T", len(design)), ("inf", math.inf)):
            truth = regret.shtarkov(design, radius, method="exact").log_sum
            results = [regret.shtarkov(design, radius, 0.03, s, method="estimate", workers=1) for s in range(SEEDS)]
            scores = np.array([(result.log_sum - truth) / result.error for result in results])
            line += f"   R = {name}: {np.mean(np.abs(scores) <= 1.96):.1%} {scores.mean():+.2f}"
        print(line, flush=True)


if __name__ == "__main__":
    regret.shtarkov(regret.random_design(40, 2), 1)
    for part in (exact, estimator, coverage):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
