"""Times the online algorithms against plain NumPy loops over rounds, and the conditions against SciPy's root finder.

Run with `OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 python benchmarks/rates.py`. Times are CPU time, the least of
several runs, and include the checks of the input. The loops are vectorised over experts, coordinates and learning
rates, and must give the same losses as asymptotix.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.optimize import brentq
from scipy.special import erfcx

from asymptotix import rates
from asymptotix.support.arrays import Floats


def squint_loop(losses: Floats) -> Floats:
    regret, variance = np.zeros(losses.shape[1]), np.zeros(losses.shape[1])
    weights, suffered = np.ones(losses.shape[1]), np.empty(len(losses))
    for t, row in enumerate(losses):
        suffered[t] = weights @ row / weights.sum()
        step = suffered[t] - row
        regret += step
        variance += step * step
        twice_root = 2 * np.sqrt(variance)
        # The shortest form that survives a long run; it fails when a variance is tiny.
        upper = np.exp(regret / 2 - variance / 4) * erfcx((variance - regret) / twice_root)
        weights = (erfcx(-regret / twice_root) - upper) / twice_root
    return suffered


def hedge_loop(losses: Floats) -> Floats:
    rate = np.sqrt(8 * np.log(losses.shape[1]) / len(losses))
    totals, suffered = np.zeros(losses.shape[1]), np.empty(len(losses))
    for t, row in enumerate(losses):
        weights = np.exp(rate * (totals.min() - totals))
        suffered[t] = weights @ row / weights.sum()
        totals += row
    return suffered


def gradient_descent_loop(features: Floats, labels: Floats) -> Floats:
    point, suffered = np.zeros(features.shape[1]), np.empty(len(features))
    for t, (x, y) in enumerate(zip(features, labels, strict=True)):
        suffered[t] = loss = max(1 - y * (point @ x), 0)
        if loss > 0:
            point += 2 * y / np.sqrt(t + 1) * x
            point /= max(1, np.sqrt(point @ point))
    return suffered


def onto_ball(points: Floats, variances: Floats) -> Floats:
    multipliers = np.zeros((len(points), 1))
    while True:
        inverse = 1 / (1 + multipliers * variances)
        projected = points * inverse
        squares = projected * projected
        totals = squares.sum(axis=1)
        if totals.max() < 1 + 1e-13:
            return projected
        multipliers[:, 0] += (np.sqrt(totals) - 1) * totals / (squares * variances * inverse).sum(axis=1)


def metagrad_loop(features: Floats, labels: Floats, diagonal: bool) -> Floats:
    """One eigendecomposition serves all the slaves' projections, and is made only when one is needed."""
    rounds, d = features.shape
    grid = np.arange(np.ceil(np.log2(rounds) / 2) + 1)
    etas, weights = 0.5**grid / 10, 1 / ((grid + 1) * (grid + 2))
    column, curvatures = etas[:, None], 2 * etas[:, None] ** 2
    slaves, suffered = np.zeros((len(grid), d)), np.empty(rounds)
    moments = np.zeros(d if diagonal else (d, d))
    covariances = None if diagonal else np.tile(4 * np.eye(d), (len(grid), 1, 1))
    for t, (x, y) in enumerate(zip(features, labels, strict=True)):
        tilted = weights * etas
        point = tilted @ slaves / tilted.sum()
        suffered[t] = max(1 - y * (point @ x), 0)
        gradient = -y * x
        if covariances is None:
            moments += gradient * gradient
            variances = 1 / (0.25 + curvatures * moments)
            scaled = column * gradient
            excess = scaled * (slaves - point)
            slaves -= variances * scaled * (1 + 2 * excess)
            weights *= np.exp(-(excess + excess * excess).sum(axis=1) / d)
        else:
            moments += gradient[:, None] * gradient
            excess = etas * ((slaves - point) @ gradient)
            steps = covariances @ gradient
            damped = steps / (1 + curvatures * (steps @ gradient)[:, None])
            covariances -= (curvatures * damped)[:, :, None] * steps[:, None, :]
            slaves -= (etas * (1 + 2 * excess))[:, None] * damped
            weights *= np.exp(-excess - excess * excess)
        weights /= weights.sum()
        outside = (slaves * slaves).sum(axis=1) > 1
        if outside.any() and diagonal:
            slaves[outside] = onto_ball(slaves[outside], variances[outside])
        elif outside.any():
            values, vectors = np.linalg.eigh(moments)
            rotated = onto_ball(slaves[outside] @ vectors, 1 / (0.25 + curvatures[outside] * values))
            slaves[outside] = rotated @ vectors.T
    return suffered


def eta_by_brentq(losses: Floats) -> float:
    excess = losses.T - losses[:, losses.mean(axis=0).argmin()]
    excess = np.ascontiguousarray(excess[excess.min(axis=1) < 0])
    return min(brentq(lambda eta, row=row: np.expm1(-eta * row).mean() / eta, 1e-12, 100) for row in excess)


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    times: list[float] = []
    while len(times) < 2 or (sum(times) < 0.5 and len(times) < 200):
        start = time.process_time()
        result = call()
        times.append(time.process_time() - start)
    return min(times), result


def compare(name: str, shape: tuple[int, ...], ours: Callable[[], Any], theirs: Callable[[], Any]) -> None:
    (our_time, our_result), (their_time, their_result) = timed(ours), timed(theirs)
    difference = np.abs(our_result - their_result).max()
    assert difference < 1e-8, (name, difference)
    times = f"{our_time / shape[0] * 1e6:>12.3f} {their_time / shape[0] * 1e6:>12.3f} {their_time / our_time:>7.1f}"
    print(f"{name:<30} {shape[1]:>6} {shape[0]:>8} {times} {difference:>11.0e}", flush=True)


def hinge_problem(rounds: int, d: int, signal: float, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """With a signal the slaves reach the edge of the ball, and are projected. With none they mostly stay inside."""
    labels = rng.choice([-1.0, 1.0], rounds)
    features = rng.normal(size=(rounds, d)) / np.sqrt(d) + signal * labels[:, None] * np.eye(d)[0]
    return features / np.linalg.norm(features, axis=1, keepdims=True), labels


def main() -> None:
    rng = np.random.default_rng(0)
    print(f"{'':<30} {'size':>6} {'rows':>8} {'us per row':>12} {'NumPy':>12} {'ratio':>7} {'difference':>11}")

    def losses_of(algorithm: Callable[..., Any], *arguments: Any, **options: Any) -> Callable[[], Floats]:
        return lambda: algorithm(*arguments, **options).losses

    for size, rounds, full_rounds in [(10, 20_000, 20_000), (100, 10_000, 1000), (1000, 5000, 30)]:
        table = rng.random((rounds, size)) * rng.uniform(0.8, 1, size)
        compare("Squint", table.shape, losses_of(rates.squint, table), partial(squint_loop, table))
        compare("Hedge", table.shape, losses_of(rates.hedge, table), partial(hedge_loop, table))
        X, y = hinge_problem(rounds, size, 0.5, rng)
        ours = losses_of(rates.gradient_descent, X, y, "hinge")
        compare("gradient descent", X.shape, ours, partial(gradient_descent_loop, X, y))
        for diagonal in (False, True):
            for place, signal in [("edge", 0.5), ("inside", 0.0)]:
                X, y = hinge_problem(rounds if diagonal else full_rounds, size, signal, rng)
                ours = losses_of(rates.metagrad, X, y, "hinge", diagonal=diagonal)
                name = f"MetaGrad, {'diagonal' if diagonal else 'full'}, {place}"
                compare(name, X.shape, ours, partial(metagrad_loop, X, y, diagonal))
    for shape in [(100, 10), (100_000, 100), (1000, 10_000)]:
        table = rng.random(shape) * rng.uniform(0.8, 1, shape[1])
        ours = lambda table=table: rates.central_condition(table).eta  # noqa: E731
        compare("central condition", shape, ours, partial(eta_by_brentq, table))


if __name__ == "__main__":
    main()
