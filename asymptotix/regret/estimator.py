"""An unbiased estimate of the Shtarkov sum, by importance sampling.

Draw w_1 from a density p, and labels y from the model at w_1. Then y has probability Q(y) = int p(w) P(y|w) dw, and
exp F(y)/Q(y) has mean S. Q(y) is never integrated. Take a kernel k(w|y) that is near the posterior, and put
rho(w) = p(w) P(y|w)/k(w|y). Under k, rho has mean Q(y); and given y, rho(w_1) has the size-biased law of rho. So if
w_2, w_3, ... are drawn from k, and U is uniform, the points

    U rho(w_1),  U rho(w_1) + rho(w_2),  U rho(w_1) + rho(w_2) + rho(w_3),  ...

are a stationary renewal process, and the number N of them below any c has mean exactly c/Q(y). With c a multiple of
exp F(y), N estimates S. U is averaged out. Unlike the reciprocal of a mean of rho, N has light tails even where the
kernel is much wider than the posterior, as it is when all copies of a repeated row get the same label.
"""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logsumexp

from asymptotix.errors import NoAnswer
from asymptotix.regret.design import Reduced
from asymptotix.regret.kernels import Kernels
from asymptotix.regret.lanes import LANES, into_lanes, out_of_lanes, workspace
from asymptotix.regret.likelihood import draw_statistics, log_partition
from asymptotix.regret.mixture import Mixture
from asymptotix.regret.newton import fit_statistics
from asymptotix.regret.newton_step import UNIT
from asymptotix.regret.proposal import first_guess, parts_of
from asymptotix.regret.workers import Progress, Workers
from asymptotix.support.arrays import Floats

_DRAWS = 12  # from the kernel, for a sample of average weight
_PILOT_ROUNDS = 6
_MIN_EFFECTIVE = 1000  # samples, before a standard error is believed
_MAX_DRAWS = 1000  # for each sample of a batch, on average
_MAX_AT_ONCE = 2**15  # draws in memory
_MAX_NOISE = 1e-3  # the rounding error of a log-likelihood, at the far end of the prior
_FEW_COPIES = 16  # up to here a row's labels are drawn one by one


class Estimate(NamedTuple):
    log_sum: float
    error: float
    samples: int


@dataclass(frozen=True)
class Sampler:
    parts: list[Reduced]  # the first is the whole design
    prior: Mixture
    ridge: Floats  # makes the kernel's centre unique, and so a function of the labels alone
    seed: int
    batch: int
    log_guess: float = 0.0  # of S, from the pilot


def seconds_per_sample(m: int, d: int) -> float:
    """A model of the cost, which unlike a clock gives every machine the same decisions."""
    return 4e-6 + 1.5e-6 * d + 4e-8 * d**3 / 4 + m * (8e-9 + 2.5e-10 * d * d)


def estimate(design: Reduced, rtol: float, seed: int, budget: float, workers: Workers, progress: Progress) -> Estimate:
    """Samples until the standard error of log S is at most rtol. Raises NoAnswer if that would exceed the budget."""
    cost = seconds_per_sample(*design.rows.shape)
    sampler = _tuned(design, seed, batch=LANES * min(128, max(16, round(0.03 / cost / LANES))))
    cost += 3e-7 * len(sampler.prior.shares)
    total = squares = 0.0
    with closing(workers.map(partial(_moments, sampler), count(_PILOT_ROUNDS))) as batches:
        for n in count(sampler.batch, sampler.batch):
            total, squares = np.add((total, squares), next(batches))
            variance = max(n * squares / total**2 - 1, 0.0) if total else n
            needed = max(variance / max(rtol, 1e-100) ** 2 + 1, _MIN_EFFECTIVE * (1 + variance))
            progress(min(1.0, n / needed))
            if n >= needed:
                break
            # One heavy sample can inflate an early forecast.
            if needed * cost > budget * (1 if n * cost > budget / 4 else 10):
                raise NoAnswer(
                    f"a relative error of {rtol:g} would take about {needed:.2g} samples and {needed * cost:.2g} "
                    f"seconds of one core, and the budget is {budget:,g}: raise rtol or the budget"
                )
    return Estimate(float(sampler.log_guess) + math.log(total / n), math.sqrt(variance / (n - 1)), n)


def _tuned(design: Reduced, seed: int, batch: int) -> Sampler:
    """Fits the prior to pilot samples, which the estimate does not use. Part of the first guess stays, as a guard."""
    guard, ridge = first_guess(parts := parts_of(design))
    if UNIT * design.counts @ np.sqrt(design.rows**2 @ (1 / ridge)) > _MAX_NOISE:
        raise NoAnswer("the lengths of the rows are too unequal to be estimated in double precision at this radius")
    sampler, fitted, last = Sampler(parts, guard, ridge, seed, batch), guard, math.inf
    for index in range(_PILOT_ROUNDS):
        samples = _Samples(sampler, index)
        ratios = np.column_stack([samples.log_ratio, *samples.more_log_ratios(np.arange(batch), _DRAWS)])
        log_weights = math.log(_DRAWS + 1) - logsumexp(ratios, axis=1)
        weights = np.exp(log_weights - log_weights.max())
        sampler = replace(sampler, log_guess=log_weights.max() + math.log(weights.mean()))
        weights = np.minimum(weights, np.sort(weights)[-4])
        variance = float(weights.var() / weights.mean() ** 2)
        if variance < 0.15 or 0.8 * last < variance < 3:
            break
        fitted, last = fitted.refitted(samples.w, weights), variance
        sampler = replace(sampler, prior=fitted.blended(guard, 0.1))
    return sampler


def _moments(sampler: Sampler, index: int) -> tuple[float, float]:
    """The sum of one batch's estimates of S, and of their squares, in units of the guess."""
    samples, shift = _Samples(sampler, index), sampler.log_guess - math.log(_DRAWS)

    def in_units_of_c(log_ratios: Floats) -> Floats:
        return np.exp(np.clip(log_ratios + shift, -300, 300))

    first = in_units_of_c(samples.log_ratio)
    renewals, room = np.minimum(1 / first, 1), np.ones(sampler.batch)
    unfinished, each, drawn = np.arange(sampler.batch), _DRAWS // 2, 0
    while len(unfinished):
        for log_ratios in samples.more_log_ratios(unfinished, each):
            left = room[unfinished, None] - in_units_of_c(log_ratios).cumsum(axis=1)
            renewals[unfinished] += np.clip(left / first[unfinished, None], 0, 1).sum(axis=1)
            room[unfinished] = left[:, -1]
        drawn += each * len(unfinished)
        if drawn > _MAX_DRAWS * sampler.batch:
            raise NoAnswer("the importance weights of this design are too uneven for an estimate that can be trusted")
        unfinished = np.flatnonzero(room > 0)
        each = max(each, sampler.batch // (len(unfinished) + 1))
    weights = renewals / _DRAWS
    return float(weights.sum()), float((weights**2).sum())


class _Samples:
    """A batch of weights from the prior, each with labels, their best log-likelihood F, and their kernel."""

    def __init__(self, sampler: Sampler, index: int) -> None:
        self._design = design = sampler.parts[0]
        self._prior, self._rng = sampler.prior, np.random.default_rng([index, sampler.seed])
        self.w = sampler.prior.sample(self._rng, sampler.batch)
        self._statistics = self._draw_labels()
        _, _, centres, packed = fit_statistics(design, self._statistics, self.w, sampler.ridge)
        inside = centres / np.sqrt(np.maximum(centres**2 @ design.curvatures, 1))[:, None]
        self._best = fit_statistics(design, self._statistics, inside).lower[:, 0]
        self._kernels = Kernels(sampler.parts, sampler.ridge, centres, packed)
        self.log_ratio = self._log_ratios(np.arange(sampler.batch), self.w[:, None])[:, 0]

    def _draw_labels(self) -> Floats:
        rows, counts = self._design.rows, self._design.counts.astype(int)
        few, w = counts <= _FEW_COPIES, into_lanes(self.w)
        drawn = workspace(len(w))
        draw_statistics(np.repeat(rows[few], counts[few], axis=0), w, int(self._rng.integers(2**58)), drawn)
        statistics = out_of_lanes(drawn, *self.w.shape)
        for row, copies in zip(rows[~few], counts[~few], strict=True):
            statistics = statistics + self._rng.binomial(copies, expit(self.w @ row))[:, None] * row
        return statistics

    def more_log_ratios(self, chosen: np.ndarray, each: int) -> Iterator[Floats]:
        """log(rho/exp F) at `each` new draws from the kernel of each chosen sample, a few columns at a time."""
        step = max(1, _MAX_AT_ONCE // len(chosen))
        for done in range(0, each, step):
            yield self._log_ratios(chosen, self._kernels.draw(self._rng, chosen, min(step, each - done)))

    def _log_ratios(self, chosen: np.ndarray, w: Floats) -> Floats:
        d = self._design.rank
        points = w.reshape(-1, d)
        lanes = into_lanes(points)
        partition = np.empty((len(lanes) // d, LANES))
        log_partition(self._design.rows, self._design.counts, lanes, partition)
        ratios = (self._prior.log_density(points) - partition.ravel()[: len(points)]).reshape(w.shape[:2])
        ratios += np.einsum("nki,ni->nk", w, self._statistics[chosen]) - self._best[chosen, None]
        return ratios - self._kernels.log_density(chosen, w)
