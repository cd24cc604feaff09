"""The estimator, against exact sums."""

import math

import numpy as np
import pytest

from asymptotix import NoAnswer, regret
from asymptotix.regret.mixture import Mixture

INF = math.inf
SPHERE = regret.random_design(16, 3)
DESIGNS = {
    "random": SPHERE,
    "repeated": np.repeat([[1, 0], [0, 1], [1, 1]], 60, axis=0),
    "collinear": SPHERE[np.arange(16) % 5] * 2.0 ** (np.arange(16) // 5 - 1)[:, None],
    "badly scaled": SPHERE * [1e4, 1, 1e-4],
    "rank-deficient": np.tile(SPHERE[:, :2], 2),
    "one long row": np.vstack([SPHERE[:6], [1e9, 1, 1]]),
}


@pytest.mark.parametrize("radius", [2, INF])
@pytest.mark.parametrize("kind", DESIGNS)
def test_it_is_within_its_standard_error_of_the_exact_sum(kind, radius):
    estimate = regret.shtarkov(DESIGNS[kind], radius, 0.01, method="estimate")
    assert estimate.method == "estimate"
    assert 0 < estimate.error <= 0.01
    assert abs(estimate.log_sum - regret.shtarkov(DESIGNS[kind], radius).log_sum) < 4 * estimate.error


def test_heavily_repeated_rows_leave_no_bias():
    X = np.repeat([[1, 0], [0, 1], [1, 1]], 100, axis=0)
    estimate = regret.shtarkov(X, INF, 0.001, method="estimate")
    assert abs(estimate.log_sum - regret.shtarkov(X).log_sum) < 4 * estimate.error <= 0.004


def test_the_standard_error_is_the_scatter_over_seeds():
    exact = regret.shtarkov(SPHERE, 16).log_sum
    results = [regret.shtarkov(SPHERE, 16, 0.05, seed, method="estimate", workers=1) for seed in range(40)]
    scores = np.array([(result.log_sum - exact) / result.error for result in results])
    assert abs(scores.mean()) < 0.55
    assert 0.65 < scores.std() < 1.4


def test_a_row_that_is_far_longer_than_the_others_adds_about_one_label():
    X = regret.random_design(150, 3)
    rise = regret.shtarkov(np.vstack([X, [1e9, 1, 0]]), 10, 0.02).log_sum - regret.shtarkov(X, 10, 0.02).log_sum
    assert -0.05 < rise < math.log(2)


def test_a_seed_fixes_the_result_whatever_the_threads():
    X = regret.random_design(100, 2)
    one, three = (regret.shtarkov(X, 50, 0.003, seed=7, workers=workers) for workers in (1, 3))
    assert one == three != regret.shtarkov(X, 50, 0.003, seed=8)


def test_a_large_design_is_near_the_heuristic():
    estimate = regret.shtarkov(regret.random_design(5000, 3), 70, 0.02)
    assert estimate.log_sum == pytest.approx(regret.heuristic_log_sum(5000, 3, 70), abs=0.05)


def test_an_error_beyond_the_budget_is_refused_with_its_cost():
    with pytest.raises(NoAnswer, match=r"1e-07 would take about .* samples and .* seconds"):
        regret.shtarkov(regret.random_design(100, 2), 1, 1e-7)


def test_a_mixture_samples_from_its_density():
    roots = np.array([[[1, 0.5], [0, 2]], [[0.5, 0], [0, 0.7]]])
    mixture = Mixture(np.array([0.3, 0.7]), roots, np.array([1.0, 4.0]))
    w = mixture.sample(np.random.default_rng(0), 100_000)
    area = np.mean((np.abs(w) < 1).all(axis=1) * np.exp(-mixture.log_density(w)))
    assert area == pytest.approx(4, rel=0.02)


def test_many_distinct_rows_agree_with_the_repeated_ones_that_they_are_near():
    X = np.repeat([[1, 0.2], [-0.3, 1]], [700, 300], axis=0)
    estimate = regret.shtarkov(X + np.random.default_rng(0).normal(0, 1e-6, X.shape), 8, 0.003)
    assert estimate.method == "estimate"
    assert abs(estimate.log_sum - regret.shtarkov(X, 8).log_sum) < 4 * estimate.error
