"""Margins, the bound and sparsification against slow computations and scikit-learn."""

import math
import re
from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import AdaBoostClassifier

from asymptotix import InputError, margin


def slow_bound(margins, delta, T, K, V, t):
    n = len(margins)
    e = K * (math.sqrt(V * min(T, math.log(n) / delta**2) * math.log(n / delta) / n) + math.sqrt(t / n))
    return (e + math.sqrt(sum(m <= delta for m in margins) / n + e**2)) ** 2


@pytest.mark.parametrize("seed", range(40))
def test_the_infimum_agrees_with_a_slow_search(seed):
    rng = np.random.default_rng(seed)
    n, T, K = int(rng.choice([1, 2, 30, 200])), int(rng.choice([1, 4, 60])), 10 ** rng.uniform(-2.5, 0)
    labels, weights = rng.choice([-1, 1], n), rng.integers(1, 1000 if seed % 2 else 3, T)
    votes = labels[:, None] * np.where(rng.random((n, T)) < rng.uniform(0.3, 1.1), 1, -1)
    votes[0, 0] = -1
    exact = [
        float(Fraction(int(y * (row @ weights)), int(weights.sum()))) for row, y in zip(votes, labels, strict=True)
    ]
    margins = margin.distribution(votes, weights, labels)
    assert margins.margins == pytest.approx(exact, abs=1e-15) and margins.error == np.mean(np.less_equal(exact, 0))
    deltas = [*(m - 1e-12 for m in {*exact, 1} if m > 0), *rng.random(50)]
    slow = [slow_bound(exact, delta, T, K, 3, math.log(100)) for delta in deltas]
    assert margin.bound_at(margins, deltas, K=K, V=3, confidence=0.99) == pytest.approx(slow, rel=1e-12)
    least = margin.bound(margins, K=K, V=3, confidence=0.99)
    assert least.value == pytest.approx(min(slow), rel=1e-9)
    assert least.value == pytest.approx(slow_bound(exact, least.delta - 1e-12, T, K, 3, math.log(100)), rel=1e-9)
    assert least.share == np.mean(np.less(exact, least.delta - 1e-12))


def test_a_scikit_learn_ensemble_in_any_coding():
    X, y = load_breast_cancer(return_X_y=True)
    model = AdaBoostClassifier(n_estimators=8, random_state=0).fit(X, y)
    votes = np.column_stack([stump.predict(X) for stump in model.estimators_])
    margins = margin.distribution(votes, model.estimator_weights_, y)
    assert margins.margins == pytest.approx((2 * y - 1) * model.decision_function(X) / 2)
    assert margins.error == pytest.approx(1 - model.score(X, y)) and margins.error > 0
    for coded_votes in (votes == 1, 2 * votes - 1, votes.astype(np.uint8), votes.astype(np.float32), votes.tolist()):
        for labels in (y, y == 1, 2.0 * y - 1):
            other = margin.distribution(coded_votes, model.estimator_weights_ / 100, labels)
            assert other.margins == pytest.approx(margins.margins, abs=1e-15)


def test_ties_abstentions_and_unused_classifiers():
    margins = margin.distribution([[1, 1, -1, 1], [0, 0.5, 1, 1]], [0.1, 0.2, 0.3, 0], [1, -1])
    assert margins.margins.tolist() == [0, pytest.approx(-2 / 3)] and (margins.error, margins.classifiers) == (1, 3)
    assert margin.distribution([[1] * 6 + [-1] * 4], [0.1] * 10, [1]).share([0.19, 0.2]).tolist() == [0, 1]
    votes = np.ones((10**5, 1))
    votes[[0, -1], 0] = 0, -1  # the last row shows that the first abstains
    assert margin.distribution(votes, [1], np.ones(10**5)).margins[0] == 0


def test_no_output_implies_a_guarantee_without_K():
    margins = margin.distribution(*margin.example(20_000, 20))
    for function in (margin.bound, margin.plot):
        with pytest.raises(TypeError, match="'K'"):
            function(margins, V=3)
    least = margin.bound(margins, K=1, V=3)
    assert str(least).startswith("if the theorem holds with K = 1,") and "says nothing" not in str(least)
    assert least.uses_T and "does not prove" in str(least)
    assert "says nothing" in str(margin.bound(margins, K=10, V=3))
    shares, bounds = margin.plot(margins, K=1, V=3).axes
    assert "K = 1" in bounds.get_title() and bounds.lines[0].get_ydata().min() == pytest.approx(least.value)
    assert shares.lines[0].get_ydata()[-1] == 1 and margins.error == pytest.approx(0.02, abs=0.005)


def test_sparsification_is_unbiased_and_meets_hoeffdings_bound():
    weights, votes, rng = np.array([5, 3, 2, 0]), np.array([1, -1, -1, 1]), np.random.default_rng(0)
    draws = np.array([margin.sparsify(weights, 20, rng) for _ in range(4000)])
    assert draws.mean(axis=0) == pytest.approx(weights / 10, abs=0.01) and not draws[:, 3].any()
    assert draws.sum(axis=1) == pytest.approx(1) and draws * 20 == pytest.approx((draws * 20).round())
    tail = sum(math.comb(20, ups) for ups in range(13, 21)) / 2**20
    assert np.mean(draws @ votes > 0.25) == pytest.approx(tail, abs=0.02) and tail < math.exp(-20 * 0.25**2 / 2)
    assert margin.sparsify(weights, 9, seed=1).tolist() == margin.sparsify(weights, 9, seed=1).tolist()


def test_k_is_rounded_up():
    assert (margin.draws_needed(2, 0.5), margin.draws_needed(1, 0.5)) == (6, 1)


ONE = margin.distribution([[1]], [1], [1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: margin.distribution(np.array([[1, math.nan]]), [1, 1], [1]), "votes[0, 1] is nan"),
        (lambda: margin.distribution(np.arange(10**5)[:, None] // 49_999, [1], np.ones(10**5)), "votes[99998, 0] is 2"),
        (lambda: margin.distribution([[1, 1]], [1], [1, 1]), "transpose it"),
        (lambda: margin.distribution([[1, 1]], [1, 1, 1], [1]), "weights has length 3"),
        (lambda: margin.distribution([[1, 1]], [1, 1], [1, 1]), "labels has length 2"),
        (lambda: margin.distribution([[1, 1]], [1, -0.5], [1]), "weights[1] is -0.5"),
        (lambda: margin.distribution([[1, 1]], [0, 0], [1]), "all 0"),
        (lambda: margin.distribution([[1]], [1], ["yes"]), "labels[0] is 'yes'"),
        (lambda: margin.distribution([[0.9], [0.2]], [1], [1, 0]), "pass 2*p - 1"),
        (lambda: margin.bound(ONE, K=None, V=1), "K is None"),
        (lambda: margin.bound(ONE, K=1, V=1, confidence=95), "confidence is 95"),
        (lambda: margin.bound([0.5], K=1, V=1), "margin.distribution"),
        (lambda: margin.bound_at(ONE, [0.5, 0], K=1, V=1), "delta[1] is 0"),
        (lambda: margin.sparsify([1], 5.5), "k is 5.5"),
        (lambda: margin.draws_needed(10, 1e-200), "more than"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=re.escape(message)):
        call()
