"""Times the sphere means against scipy.integrate.quad, and measures the error of both against balls.

Run with `python benchmarks/evaluators.py`. Points are log-uniform, with w in [1e-3, 1e8] and d in [2, 100].
"""

import time
from collections.abc import Callable
from functools import partial
from math import cos, exp, lgamma, log1p, pi, sin, sqrt
from typing import Any

import numpy as np
from flint import acb, arb, ctx
from scipy.integrate import quad

from asymptotix.regret import mean_exponential, mean_sigmoid, mean_softplus

Mean = Callable[..., Any]

SHARED_D = 5.0  # a whole number is quad's best case: no branch point at pi/2
QUAD_SAMPLE = 1000  # quad's cost per point does not depend on the size of the array


def by_quad(mean: Mean, w: float, d: float) -> float:
    power = d - 1
    # Beyond this, exp(-w sin t) or the weight is below exp(-30), which is 1e-13.
    end = min(pi / 2, sqrt(60 / power), 32 / w if w > 60 else pi)
    if mean is mean_softplus:
        integrand = lambda t: log1p(exp(-w * sin(t))) * cos(t) ** power  # noqa: E731
    elif mean is mean_exponential:
        integrand = lambda t: exp(-w * sin(t)) * cos(t) ** power  # noqa: E731
    else:
        integrand = lambda t: cos(t) ** power / (1 + exp(w * sin(t)))  # noqa: E731
    total_weight = sqrt(pi) / 2 * exp(lgamma(d / 2) - lgamma((d + 1) / 2))
    value = quad(integrand, 0, end, epsabs=0, epsrel=1e-11)[0] / total_weight
    return 1 - value if mean is mean_sigmoid else value


def by_balls(mean: Mean, w: float, d: float) -> arb:
    def integrand(t: acb, analytic: bool) -> acb:
        value = (-w * t.sin()).exp()
        if mean is mean_softplus:
            value = (1 + value).log(analytic=analytic)
        elif mean is mean_sigmoid:
            value = value / (1 + value)
        return value * t.cos().pow(arb(d) - 1, analytic=analytic)

    with ctx.workprec(100):
        end = arb(min(100 / w, pi / 2 - 1e-11))
        head = acb.integral(integrand, 0, end, rel_tol=2.0**-64, abs_tol=2.0**-64 / (1 + w)).real
        # Each integrand is at most exp(-w sin t) cos(t)^(d-1), which decreases.
        tail = (arb.pi() / 2 - end) * (-w * end.sin()).exp() * end.cos() ** (arb(d) - 1)
        total_weight = arb.pi().sqrt() / 2 * (arb(d) / 2).gamma() / ((arb(d) + 1) / 2).gamma()
        enclosure = (head + tail.union(arb(0))) / total_weight
        return 1 - enclosure if mean is mean_sigmoid else enclosure


def worst_errors(mean: Mean) -> tuple[float, float]:
    """Upper bounds on the relative errors of the evaluator, called in each of its three ways, and of quad."""
    every_w = np.concatenate([np.geomspace(1e-3, 1e8, 34), np.geomspace(1.5, 90, 16)])
    ours, theirs = [], []
    for d in [*np.geomspace(2, 100, 12).tolist(), 2.1, 2.5, 3.0, SHARED_D]:
        short_array, long_array = mean(every_w, d), mean(np.tile(every_w, 20), d)
        for i, w in enumerate(every_w.tolist()):
            ball = by_balls(mean, w, d)
            with ctx.workprec(100):
                values = (by_quad(mean, w, d), mean(w, d), short_array[i], long_array[i])
                errors = [float((float(value) / ball - 1).abs_upper()) for value in values]
            theirs.append(errors[0])
            ours.extend(errors[1:])
    return float(np.max(ours)), float(np.max(theirs))


def best_seconds(call: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.1:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def one_by_one(function: Mean, points: list[tuple[float, float]]) -> list[float]:
    return [function(w, d) for w, d in points]


def main() -> None:
    rng = np.random.default_rng(0)
    every_w, every_d = 10 ** rng.uniform(-3, 8, 10**6), 2 * 50 ** rng.random(10**6)
    cases = [(1, False), (100, False), (1000, False), (10**6, False), (1000, True), (10**5, True)]
    for mean in (mean_softplus, mean_exponential, mean_sigmoid):
        our_error, quad_error = worst_errors(mean)
        print(f"\n{mean.__name__}: worst relative error {our_error:.1e} (quad {quad_error:.1e})")
        print(f"{'points':>9} {'d':>9} {'ns/point':>10} {'quad':>10} {'ratio':>8}")
        for size, distinct in cases:
            sample_d = every_d[:QUAD_SAMPLE].tolist() if distinct else [SHARED_D] * QUAD_SAMPLE
            points = list(zip(every_w[:QUAD_SAMPLE].tolist(), sample_d, strict=True))
            theirs = best_seconds(partial(one_by_one, partial(by_quad, mean), points)) / QUAD_SAMPLE
            if size == 1:
                ours = best_seconds(partial(one_by_one, mean, points)) / QUAD_SAMPLE
            else:
                ours = best_seconds(partial(mean, every_w[:size], every_d[:size] if distinct else SHARED_D)) / size
            label = "distinct" if distinct else "shared"
            print(f"{size:>9} {label:>9} {ours * 1e9:>10.1f} {theirs * 1e9:>10.0f} {theirs / ours:>8.1f}")


if __name__ == "__main__":
    main()
