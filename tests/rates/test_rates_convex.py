"""MetaGrad and gradient descent against their definitions, their bounds and bad input."""

import math
import re

import numpy as np
import pytest
from scipy.optimize import brentq

from asymptotix import InputError, rates
from asymptotix.rates.convex_rounds import project

SLOPES = {
    "linear": lambda z, y: 1,
    "hinge": lambda z, y: -y * (y * z <= 1),
    "logistic": lambda z, y: -y / (1 + math.exp(y * z)),
    "absolute": lambda z, y: np.sign(z - y),
    "squared": lambda z, y: 2 * (z - y),
}


def slow_projection(point, precision, radius):
    def nearest(multiplier):
        return np.linalg.solve(precision + multiplier * np.eye(len(point)), precision @ point)

    if np.linalg.norm(nearest(0)) <= radius:
        return point
    return nearest(brentq(lambda m: np.linalg.norm(nearest(m)) - radius, 0, 1e9, xtol=1e-15, maxiter=500))


def slow_metagrad(gradient_at, rounds, d, radius, G, diagonal):
    """The points played, and the matrices M and gradients of the surrogate losses."""
    D, count = 2 * radius, math.ceil(math.log2(rounds) / 2) + 1
    etas = np.array([2**-i / (5 * D * G) for i in range(count)])
    weights = np.array([1 / ((i + 1) * (i + 2)) for i in range(count)])
    slaves, total, history = np.zeros((count, d)), np.zeros((d, d)), []
    for t in range(rounds):
        w = np.average(slaves, axis=0, weights=weights * etas)
        g = gradient_at(t, w)
        M = np.diag(g * g) if diagonal else np.outer(g, g)
        total += M
        history.append((w, g, M))
        for i, eta in enumerate(etas):
            away, precision = slaves[i] - w, np.eye(d) / D**2 + 2 * eta**2 * total
            weights[i] *= math.exp(-(eta * away @ g + eta**2 * away @ M @ away) / (d if diagonal else 1))
            moved = slaves[i] - np.linalg.solve(precision, eta * g + 2 * eta**2 * M @ away)
            slaves[i] = slow_projection(moved, precision, radius)
    return history


def problem(rounds, d, seed):
    rng = np.random.default_rng(seed)
    labels = np.where(rng.random(rounds) < 0.8, 1.0, -1.0)
    features = (rng.normal(size=(rounds, d)) + labels[:, None]) * np.geomspace(1, 0.1, d)
    return features / np.linalg.norm(features, axis=1, keepdims=True), labels


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize(("loss", "d"), list(zip(SLOPES, [1, 3, 6, 2, 12], strict=True)))
def test_metagrad_follows_its_definition(loss, d, diagonal):
    X, y = problem(60, d, 0)
    X, radius, G = 3 * X, 0.5, 15 if loss == "squared" else 3
    history = slow_metagrad(lambda t, w: SLOPES[loss](w @ X[t], y[t]) * X[t], 60, d, radius, G, diagonal)
    run = rates.metagrad(X, None if loss == "linear" else y, loss, radius=radius, gradient_bound=G, diagonal=diagonal)
    assert run.predictions == pytest.approx([w @ x for (w, _, _), x in zip(history, X, strict=True)], abs=1e-10)
    u = -radius * X[0] / 3
    regret = run.against(u)
    assert regret.linearised == pytest.approx(sum((w - u) @ g for w, g, _ in history))
    assert regret.variance == pytest.approx(sum((w - u) @ M @ (w - u) for w, _, M in history))
    assert regret.regret - 1e-12 <= regret.linearised <= regret.bound


@pytest.mark.parametrize("loss", SLOPES)
def test_gradient_descent_follows_its_definition(loss):
    (X, y), w, predictions = problem(200, 4, 1), np.zeros(4), []
    for t in range(200):
        predictions.append(w @ X[t])
        w = w - 2 * 1.5 / (5 * math.sqrt(t + 1)) * SLOPES[loss](w @ X[t], y[t]) * X[t]
        w *= min(1, 1.5 / np.linalg.norm(w))
    run = rates.gradient_descent(X, None if loss == "linear" else y, loss, radius=1.5, gradient_bound=5)
    assert run.predictions == pytest.approx(predictions, abs=1e-12) and run.point == pytest.approx(w, abs=1e-12)
    z = np.array(predictions)
    values = [z, np.maximum(1 - y * z, 0), np.log1p(np.exp(-y * z)), abs(z - y), (z - y) ** 2]
    assert run.losses == pytest.approx(values[list(SLOPES).index(loss)])


@pytest.mark.parametrize("d", [2, 7, 60])
def test_projections_in_a_badly_conditioned_norm(d):
    rng = np.random.default_rng(d)
    for overshoot in (1e-9, 1e-3, 0.5):
        rotation, variances = np.linalg.qr(rng.normal(size=(d, d)))[0], np.geomspace(4, 4e-5, d)
        point = rotation @ (rng.normal(size=d) / variances ** rng.random())
        point *= (1 + overshoot) / np.linalg.norm(point)
        expected = slow_projection(point, rotation / variances @ rotation.T, 1).copy()
        project(point, rotation * variances @ rotation.T, np.empty((d + 1, d)), np.empty((7, d)))
        assert point == pytest.approx(expected, abs=1e-9)


def unit(vector):
    return vector / np.linalg.norm(vector) if vector.any() else np.eye(len(vector))[0]


ADVERSARIES = {
    "along the point": lambda w, total, t: unit(w),
    "across the point and the sum": lambda w, total, t: unit(np.array([-total[1], total[0]])) * (-1) ** (w[0] < 0),
    "pull to a corner": lambda w, total, t: unit(w - [0.6, -0.7]),
    "switch": lambda w, total, t: np.array([0.6, 0.8]) * (-1) ** int(math.log(t + 1, 3)),
}


@pytest.mark.parametrize("adversary", ADVERSARIES)
@pytest.mark.parametrize("kind", ["full", "diagonal", "gradient descent"])
def test_the_bounds_hold_against_adversaries(adversary, kind):
    T, diagonal = 4096, kind == "diagonal"
    learner = rates.GradientDescent(2) if kind == "gradient descent" else rates.MetaGrad(2, T, diagonal=diagonal)
    points, gradients, total = np.empty((T, 2)), np.empty((T, 2)), np.zeros(2)
    for t in range(T):
        points[t] = learner.point
        gradients[t] = ADVERSARIES[adversary](points[t], total, t)
        learner.update(gradients[t])
        total += gradients[t]
    run = (
        rates.gradient_descent(gradients)
        if kind == "gradient descent"
        else rates.metagrad(gradients, diagonal=diagonal)
    )
    assert run.losses == pytest.approx((points * gradients).sum(axis=1), abs=1e-12)
    moments = np.diag((gradients**2).sum(axis=0)) if diagonal else gradients.T @ gradients
    for u in (-unit(total), np.zeros(2), np.array([0.6, -0.7])):
        regret = run.against(u)
        assert regret.linearised <= regret.bound
        if kind != "gradient descent":  # the sharper inequality that the bound is derived from, at every rate
            for i, eta in enumerate(0.5 ** np.arange(7) / 10):
                slave = u @ u / 8 + np.linalg.slogdet(np.eye(2) + 8 * eta**2 * moments)[1] / 2
                master = math.log((i + 1) * (i + 2)) * (2 if diagonal else 1)
                assert eta * regret.linearised - eta**2 * regret.variance <= slave + master


def test_the_bounds_have_their_published_values():
    cost = 1 / 4 + 2 * math.log(1 + 2 * 1024 / 50) + 4 * math.log(8)
    assert rates.metagrad_bound(7, 1024, 2, radius=3, gradient_bound=2) == pytest.approx(
        math.sqrt(56 * cost) + 60 * cost
    )
    assert rates.gradient_descent_bound(100, radius=3, gradient_bound=2) == 180


def test_a_million_rounds():
    X, y = problem(10**6, 3, 2)
    best = unit(y @ X)
    full, diagonal = (rates.metagrad(X, y, "hinge", diagonal=diagonal) for diagonal in (False, True))
    for run in (full, diagonal, rates.gradient_descent(X, y, "hinge")):
        regret = run.against(best)
        assert regret.regret <= regret.bound < 5000
        assert np.linalg.norm(run.point) <= 1 + 1e-12 and run.point == pytest.approx(best, abs=0.1)
    assert full.against(best).regret < 100


def test_a_million_updates_leave_the_covariances_accurate():
    rng = np.random.default_rng(3)
    gradients = rng.normal(size=(10**6, 3)) * [1, 1e-3, 0] @ np.linalg.qr(rng.normal(size=(3, 3)))[0] / 6
    learner = rates.MetaGrad(3, 10**6)
    learner._run(gradients, None, "linear")
    for eta, covariance in zip(learner._etas, learner._covariances, strict=True):
        assert covariance @ (np.eye(3) / 4 + 2 * eta**2 * gradients.T @ gradients) == pytest.approx(np.eye(3), abs=1e-8)


def test_labels_in_any_coding_and_features_at_any_scale_agree():
    X, y = problem(100, 3, 4)
    first, *others = (rates.metagrad(X, labels, "hinge").losses.tolist() for labels in (y, y > 0, (y + 1) // 2))
    assert others == [first, first]
    assert rates.metagrad(X * 1e90, y, "hinge", radius=1e-90, gradient_bound=1e90).losses == pytest.approx(first)


def overplay():
    learner = rates.MetaGrad(1, 1)
    learner.update([1])
    learner.update([1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rates.metagrad([[0, 1], [3, 4]]), "features[1] allows a gradient of norm 5"),
        (lambda: rates.gradient_descent([[1]], [3], "squared"), "features[0] allows a gradient of norm 8"),
        (lambda: rates.metagrad([[0, math.nan]]), "features[0, 1] is nan"),
        (lambda: rates.metagrad([[1]], [1, 0], "hinge"), "labels has length 2"),
        (lambda: rates.metagrad([[1]], [2], "hinge"), "labels[0] is 2"),
        (lambda: rates.metagrad([[1]], [1]), "takes no labels"),
        (lambda: rates.metagrad([[1]], loss="hinge"), "needs labels"),
        (lambda: rates.metagrad([[1]], [1], "huber"), "must be one of"),
        (lambda: rates.metagrad([[1]], radius=-1), "radius is -1"),
        (lambda: rates.metagrad([[1]]).against([2]), "comparator has norm 2"),
        (lambda: rates.GradientDescent(2).update([3, 4]), "gradient has norm 5"),
        (lambda: rates.MetaGrad(5000, 10), "use diagonal=True"),
        (overplay, "has played them all"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=re.escape(message)):
        call()
