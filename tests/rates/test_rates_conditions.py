"""The central and Bernstein constants against exact arithmetic."""

import math
import re
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from asymptotix import InputError, NoAnswer, rates


def slow_eta(differences, probabilities):
    if min(differences) >= 0:
        return math.inf
    low, high = mpmath.mpf(0), mpmath.mpf(10**4)
    for _ in range(70):
        eta = (low + high) / 2
        holds = sum(p * mpmath.expm1(-eta * d) for p, d in zip(probabilities, differences, strict=True)) <= 0
        low, high = (eta, high) if holds else (low, eta)
    return float(low)


@pytest.mark.parametrize("seed", range(25))
def test_the_constants_agree_with_exact_arithmetic(seed):
    rng = np.random.default_rng(seed)
    outcomes, hypotheses = rng.integers(2, 7, 2)
    losses = rng.integers(-99, 100, (outcomes, hypotheses)) * Fraction(1, 97)
    counts = rng.integers(1, 30, outcomes)
    probabilities = counts * Fraction(1, int(counts.sum()))
    best = (probabilities @ losses).argmin()
    excess = losses.T - losses[:, best]
    for slack in (Fraction(0), Fraction(1, 20)):
        etas = [slow_eta(row + slack, probabilities) for row in excess]
        central = rates.central_condition(losses, probabilities, slack=slack)
        assert central.eta == pytest.approx(min(etas), rel=1e-10) and central.best == best
        assert central.binding == (np.argmin(etas) if min(etas) < math.inf else None)
    for beta in (0, 0.4, 1):
        ratios = [float(probabilities @ row**2) / float(probabilities @ row or 1) ** beta for row in excess]
        bernstein = rates.bernstein_condition(losses, probabilities, beta=beta)
        assert math.isclose(bernstein.B, max(ratios), rel_tol=1e-12) and bernstein.binding == np.argmax(ratios)
    sample = np.repeat(losses.astype(float), counts, axis=0)
    assert rates.central_condition(sample, slack=0.05).eta == pytest.approx(central.eta, rel=1e-10)


@pytest.mark.parametrize("scale", [1, 1e-140, 1e140])
def test_a_coin_at_any_scale(scale):
    losses, probabilities = scale * np.array([[0, 1], [0, -1]]), [5 / 8, 3 / 8]
    central, bernstein = (
        rates.central_condition(losses, probabilities),
        rates.bernstein_condition(losses, probabilities),
    )
    assert central.eta * scale == pytest.approx(math.log(5 / 3)) and bernstein.B / scale == pytest.approx(4)
    assert central.rate(100) / scale == pytest.approx(math.log(2) / (100 * math.log(5 / 3)))
    assert bernstein.rate(100, complexity=5) / scale == pytest.approx(0.2)


def test_the_experts_constant_is_the_largest_ratio():
    condition = rates.bernstein_condition([[0, 0.1, 1]], [1])
    assert (condition.B, condition.binding, condition.tied) == (1, 2, ())
    assert rates.bernstein_condition([[0, 0.1, 1]], beta=0.5).rate(8, 1) == pytest.approx(0.25)
    assert "for every eta" in str(rates.central_condition([[0, 0.1, 1]]))


def test_a_tie_that_rounding_hides_breaks_the_conditions():
    losses = [[0.1, 0.3, 0.9], [0.2, 0.0, 0.9], [0.7, 0.7, 0.9]]
    central, bernstein = rates.central_condition(losses), rates.bernstein_condition(losses, beta=0.1)
    assert (central.eta, bernstein.B) == (0, math.inf)
    for condition in (central, bernstein):
        assert not condition and (condition.best, condition.tied, condition.binding) == (0, (1,), 1)
        assert "fails" in str(condition) and "not unique" in str(condition)
        with pytest.raises(NoAnswer, match="fails"):
            condition.rate(10)
    assert rates.bernstein_condition(losses, beta=0) and rates.central_condition(losses, slack=0.01)
    assert not rates.central_condition(np.repeat([[0.1, 0.3], [0.2, 0.1]], [10**5, 2 * 10**5], axis=0))


def test_a_copy_of_the_best_ties_without_breaking_them():
    losses, probabilities = [[0.1 + 0.2, 0.3, 1], [0.5, 0.5, 0], [9, -9, 0]], [0.5, 0.5, 0]
    for condition in (rates.central_condition(losses, probabilities), rates.bernstein_condition(losses, probabilities)):
        assert condition and (condition.best, condition.tied, condition.binding) == (0, (1,), 2)
        assert "not unique" in str(condition)


def test_small_gaps_rare_outcomes_and_shared_losses():
    assert rates.central_condition([[0, 1], [0, -1]], [0.5 + 1e-10, 0.5 - 1e-10]).eta == pytest.approx(4e-10, rel=1e-5)
    assert rates.central_condition([[0, 1], [0, -1]], [1, 1e-200]).eta == pytest.approx(200 * math.log(10))
    assert rates.central_condition([[1e20, 1e20], [2, 1]]).best == 1
    alone = rates.bernstein_condition([[1], [2]])
    assert (alone.B, alone.binding, alone.rate(5)) == (0, None, 0)


def test_a_sample_says_which_rivals_it_cannot_rule_out():
    losses = np.repeat([[0, 1, 1], [0, -1, 1]], [52, 48], axis=0)
    assert rates.central_condition(losses).close == (1,)
    assert rates.central_condition(np.tile(losses, (100, 1))).close == ()
    assert rates.central_condition(losses, np.full(100, 0.01)).close == ()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[0, math.nan]],), "losses[0, 1] is nan"),
        (([[0, 1], [0]],), "losses[1] has length 1"),
        (([[0, 1], [1, 0]], [0.5, 0.4]), "the sum is 0.9"),
        (([[0, 1], [1, 0]], [1.5, -0.5]), "probabilities[1] is -0.5"),
        (([[0, 1]], [0.5, 0.5]), "probabilities has length 2"),
    ],
)
def test_bad_input_is_named(arguments, message):
    for condition in (rates.central_condition, rates.bernstein_condition):
        with pytest.raises(InputError, match=re.escape(message)):
            condition(*arguments)
