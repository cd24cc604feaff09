"""Squint and Hedge against their definitions, their bounds and bad input."""

import math
import re

import mpmath
import numpy as np
import pytest
from scipy.integrate import quad
from scipy.special import softmax

from asymptotix import InputError, rates
from asymptotix.rates.expert_rounds import weighted_evidence


def integral_over_rates(integrand):
    return quad(integrand, 0, 0.5, epsabs=0, epsrel=1e-12)[0]


def slow_run(losses, weigh):
    regret, variance, suffered = np.zeros(losses.shape[1]), np.zeros(losses.shape[1]), []
    for row in losses:
        suffered.append(np.average(row, weights=weigh(regret, variance)))
        regret, variance = regret + suffered[-1] - row, variance + (suffered[-1] - row) ** 2
    return suffered, regret, variance


@np.vectorize
def slow_evidence(regret, variance):
    return integral_over_rates(lambda eta: math.exp(eta * regret - eta * eta * variance))


@pytest.mark.parametrize("scale", [1, 0.02, 1e-9])
def test_squint_and_hedge_follow_their_definitions(scale):
    rng = np.random.default_rng(0)
    losses, prior = scale * rng.random((60, 19)) * rng.random(19), np.append(0, rng.dirichlet(np.ones(18)))
    pairs = [
        (rates.squint(losses, prior), lambda regret, variance: prior * slow_evidence(regret, variance)),
        (rates.hedge(losses, prior, rate=0.7), lambda regret, _: prior * np.exp(0.7 * regret)),
        (rates.hedge(losses), lambda regret, _: softmax(math.sqrt(8 * math.log(19) / 60) * regret)),
    ]
    for run, weigh in pairs:
        for ours, slow in zip((run.losses, run.regret, run.variance), slow_run(losses, weigh), strict=True):
            np.testing.assert_allclose(ours, slow, rtol=1e-10)


def test_the_evidence_is_accurate_at_every_scale():
    rng = np.random.default_rng(1)
    variances = 10 ** rng.uniform(-12, 7, 600)
    # Regret is at most a few standard deviations above 0, but may be far below.
    ratios = np.where(rng.random(600) < 0.5, rng.uniform(-3, 12, 600), -(10 ** rng.uniform(-3, 3, 600)))
    with mpmath.workdps(60):
        for regret, variance in [*zip(ratios * np.sqrt(variances), variances, strict=True), (3.0, 3.0), (0.0, 1.0)]:
            root = mpmath.sqrt(variance)
            a = -regret / (2 * root)
            exact = (
                mpmath.sqrt(mpmath.pi) / (2 * root) * mpmath.exp(a * a) * (mpmath.erfc(a) - mpmath.erfc(a + root / 2))
            )
            assert weighted_evidence(1.0, 0.0, regret, variance) == pytest.approx(float(exact), rel=1e-12, abs=0)
    assert weighted_evidence(1.0, 0.0, 0.0, 0.0) == 0.5


ADVERSARIES = {
    "punish the favourite": lambda weights, t, rng: np.arange(len(weights)) == weights.argmax(),
    "spare the least trusted": lambda weights, t, rng: np.arange(len(weights)) != weights.argmin(),
    "punish the upper half": lambda weights, t, rng: weights >= np.median(weights),
    "switch": lambda weights, t, rng: np.arange(len(weights)) != int(math.log(t + 1, 3)) % len(weights),
    "coins": lambda weights, t, rng: rng.integers(2, size=len(weights)),
}


@pytest.mark.parametrize("adversary", ADVERSARIES)
@pytest.mark.parametrize("prior", [[0.5, 0.5], [0.9, 0.05, 0.03, 0.02 - 1e-9, 1e-9]])
def test_the_bounds_hold_in_every_round_against_adversaries(adversary, prior):
    for learner in (rates.Squint(len(prior), prior), rates.Hedge(len(prior), 0.1, prior)):
        rng = np.random.default_rng(2)
        for t in range(1500):
            learner.update(ADVERSARIES[adversary](learner.weights, t, rng))
            assert (learner.regret <= learner.bound).all()
        assert learner.bound.max() < 750  # following the leader can cost this much


def test_squints_potential_never_rises():
    learner, rng, potentials = rates.Squint(4), np.random.default_rng(3), [0]
    for t in range(100):
        learner.update(ADVERSARIES["punish the upper half" if t % 3 else "coins"](learner.weights, t, rng))
        R, V = learner.regret, learner.variance
        potentials.append(integral_over_rates(lambda eta, R=R, V=V: np.expm1(eta * R - eta * eta * V).mean() / eta))
    assert (np.diff(potentials) < 1e-12).all()


def test_the_bounds_have_their_published_values():
    spread = math.sqrt(2 * 50) * (1 + math.sqrt(2 * math.log((0.5 + math.log(101)) / 0.1)))
    assert rates.squint_bound(50, 100, 0.1) == pytest.approx(spread + 5 * math.log(1 + (1 + 2 * math.log(101)) / 0.1))
    assert rates.squint_bound([0, 1], 100, 0).tolist() == [math.inf] * 2
    assert rates.hedge(np.zeros((100, 10))).bound == pytest.approx(math.sqrt(100 * math.log(10) / 2))


def test_a_million_rounds():
    rng = np.random.default_rng(4)
    losses = (rng.random((10**6, 5)) < [0, 0.5, 0.499, 1, 0]).astype(float)
    losses[300_000:, 0] = 1  # the leader turns bad, and the expert of prior 0 stays perfect
    prior = [0.97, 0.01, 1e-200, 0.02, 0]
    for run in (rates.squint(losses, prior), rates.hedge(losses, prior), rates.hedge(losses, prior, rate=50)):
        assert (run.regret <= run.bound).all() and np.isfinite(run.bound[:4]).all()
        assert run.regret == pytest.approx(math.fsum(run.losses) - losses.sum(axis=0), abs=1e-4)
        assert run.weights.min() >= 0 and run.weights[1:3].sum() > 0.9 and run.weights[4] == 0


def test_rounds_blocks_and_tables_agree():
    losses, learner = np.random.default_rng(5).random((30, 3)), rates.Squint(3)
    suffered = [learner.update(losses[0].tolist()), *learner.update(losses[1:])]
    assert suffered == rates.squint(losses).losses.tolist()
    assert rates.squint([[0.3]] * 4).regret == pytest.approx([0], abs=1e-15)
    assert rates.squint(np.full((9, 4), 0.1)).weights == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rates.squint([[0, 1], [1.5, 0]]), "losses[1, 0] is 1.5, but must be in [0, 1]"),
        (lambda: rates.hedge([[0, math.nan]]), "losses[0, 1] is nan"),
        (lambda: rates.squint([[0, 1]], [0.5, 0.6]), "prior must sum to 1"),
        (lambda: rates.squint([[0, 1]], [1]), "prior has length 1"),
        (lambda: rates.hedge([[0, 1]], rate=0), "rate is 0"),
        (lambda: rates.Squint(3).update([0, 1]), "there are 3 experts"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=re.escape(message)):
        call()
