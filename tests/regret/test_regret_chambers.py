"""Chambers, the minimax predictor, the heuristic and the figures."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

from asymptotix import InputError, regret
from asymptotix.results import plots


def by_linear_programs(X):
    halves = ((1, *y) for y in itertools.product((-1, 1), repeat=len(X) - 1))
    programs = (linprog(0 * X[0], -X * np.array(y)[:, None], -np.ones(len(X)), bounds=(None, None)) for y in halves)
    return 2 * sum(program.status == 0 for program in programs)


@pytest.mark.parametrize("d", [2, 3, 4, 5])
def test_degenerate_designs_agree_with_linear_programs(d):
    X = np.random.default_rng(d).integers(-1, 2, size=(7, d))
    X[~X.any(axis=1)] = 1
    assert regret.chambers(X) == by_linear_programs(X)


@pytest.mark.parametrize(("T", "d"), [(1, 1), (5, 1), (300, 2), (40, 3), (14, 6), (12, 11), (30, 50)])
def test_random_designs_are_in_general_position(T, d):
    formula = 2 * sum(math.comb(T - 1, i) for i in range(d))
    assert regret.chambers(regret.random_design(T, d)) == regret.general_position_chambers(T, d) == formula


@pytest.mark.parametrize(
    ("X", "count"),
    [
        ([a - b for a, b in itertools.combinations(np.eye(6), 2)], math.factorial(6)),
        ([[1, 0], [0, 0]], 0),
        ([[0.5, 0], [0, 0]], 0),
        ([[0.1, 0.3], [-0.3, -0.9]], 2),
        ([[2**60, 1], [2**60 + 1, 1]], 4),
        ([[2**60, 2**60], [2**60 + 1, 2**60], [1, 2]], 6),
        ([[Fraction(1, 3), 1], [1, 3]], 2),
        ([[1e300, 1e-300], [1e-300, 1e300], [1, 1]], 6),
        (np.tile(np.eye(70, dtype=bool), (2, 1)), 2**70),
    ],
)
def test_known_counts(X, count):
    assert regret.chambers(X) == count


def test_a_count_that_would_take_too_long_is_refused():
    with pytest.raises(InputError, match="general_position_chambers"):
        regret.chambers(regret.random_design(500, 6))


def test_the_predictor_has_the_minimax_regret_on_every_labelling():
    X = np.array([[1.0], [0.0], [1.0], [-1.0]])
    predictor = regret.nml(X)
    assert abs(predictor.log_sum - regret.shtarkov(X).log_sum) < 1e-8
    for labels in itertools.product((-1, 1), repeat=4):
        chances = [predictor.predict(labels[:t]) for t in range(4)]
        loss = -sum(math.log(p if y > 0 else 1 - p) for p, y in zip(chances, labels, strict=True))
        k = int((X[:, 0] * labels > 0).sum())
        best = -math.log((k / 3) ** k * (1 - k / 3) ** (3 - k) / 2)
        assert loss == pytest.approx(predictor.loss(labels)) == pytest.approx(best + predictor.log_sum)


def test_the_predictor_names_bad_input():
    predictor = regret.nml(np.eye(2), 0)
    assert predictor.predict([True]) == 0.5
    with pytest.raises(InputError, match="only 2 rounds"):
        predictor.predict([1, 0])
    with pytest.raises(InputError, match=r"labels\[1\] is 2"):
        predictor.loss([1, 2])
    with pytest.raises(InputError, match="at most 22, not 23"):
        regret.nml(np.ones((23, 1)))


def test_a_longer_random_design_extends_a_shorter_one():
    X = regret.random_design(9, 4, seed=5)
    assert np.linalg.norm(X, axis=1) == pytest.approx(np.ones(9))
    assert (X[:4] == regret.random_design(4, 4, seed=5)).all()


def test_the_heuristic_has_the_known_limits():
    assert regret.heuristic_log_sum(10**6, 1) == pytest.approx(math.log(math.pi * 10**6 / 2) / 2, abs=1e-3)
    assert regret.heuristic_log_sum(100, 3, 0) == 0
    rise = regret.heuristic_log_sum(1e16, 5, 1e8) - regret.heuristic_log_sum(1e14, 5, 1e7)
    assert rise / math.log(100) == pytest.approx(regret.heuristic_exponent(0.5, 5), abs=1e-3)


def test_the_phase_transition_is_drawn_from_computed_slopes():
    (axes,) = regret.phase_transition_figure(2, rounds=(30, 120), designs=2).axes
    alphas, betas = axes.containers[0].lines[0].get_data()
    slopes, errors = regret.growth_exponents(2, [1], rounds=(30, 120), designs=2, seed=1)
    assert 1 < slopes[0] < 1.4 and 0 < errors[0] < 0.05
    assert 2 * betas[list(alphas).index(1)] == pytest.approx(slopes[0], abs=0.1)


def test_the_chambers_of_the_paper_are_drawn_the_same_each_time():
    figure = regret.chambers_figure()
    labellings = {text.get_text() for text in figure.axes[0].texts if text.get_text().startswith("(")}
    assert len(labellings) == 6 and "(−,+,−)" not in labellings and "(+,+,−)" in labellings
    assert plots.rendered(figure, "svg") == plots.rendered(regret.chambers_figure(), "svg")
