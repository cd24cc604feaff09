"""Prediction with expert advice: Squint (Koolen and van Erven 2015), and Hedge.

In each round the learner plays weights w, sees losses l in [0, 1], and suffers w.l. Against expert k, its regret R sums
w.l - l_k over the rounds, and its variance V sums the squares. Squint, with the improper prior 1/eta on its learning
rate, plays w_k in proportion to prior_k times the integral of exp(eta R - eta^2 V) over 0 < eta < 1/2. Hedge plays it
in proportion to prior_k exp(eta R), for one eta.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from asymptotix.errors import InputError
from asymptotix.rates.bounds import hedge_bound, squint_bound
from asymptotix.support.arrays import Floats, as_floats, as_integer, as_number, as_positive, as_probabilities

MAX_EXPERTS = 10**8
MAX_RATE = 1e100
_LOG_OF_ZERO = -1e300  # the compiled rounds take only finite numbers


@dataclass(frozen=True, eq=False)
class ExpertsRun:
    """`losses` has the learner's loss in each round. The other fields have an entry for each expert, at the end."""

    losses: Floats
    regret: Floats
    variance: Floats
    bound: Floats
    weights: Floats


class _Learner(ABC):
    def __init__(self, experts: int, prior: Any = None) -> None:
        experts = as_integer(experts, "experts", 1, MAX_EXPERTS)
        self._prior = as_probabilities(prior, "prior", experts, "expert")
        self._log_prior = np.log(self._prior, out=np.full(experts, _LOG_OF_ZERO), where=self._prior > 0)
        self._weights, self._regret, self._variance = self._prior.copy(), np.zeros(experts), np.zeros(experts)
        self.played = 0

    @property
    def weights(self) -> Floats:
        """What the learner plays in the next round."""
        return self._weights / self._weights.sum()

    @property
    def regret(self) -> Floats:
        return self._regret.copy()

    @property
    def variance(self) -> Floats:
        return self._variance.copy()

    @property
    @abstractmethod
    def bound(self) -> Floats:
        """What the regret against each expert cannot exceed by now."""

    def update(self, losses: Any) -> Any:
        """Plays one round, or one for each row of a table, and returns the learner's loss in each."""
        losses = as_floats(losses, "losses", (1, 2), 0, 1)
        if losses.shape[-1] != len(self._prior):
            raise InputError(f"losses has {losses.shape[-1]} entries a round, but there are {len(self._prior)} experts")
        return self._suffer(losses) if losses.ndim == 2 else float(self._suffer(losses[None])[0])

    def _suffer(self, losses: Floats) -> Floats:
        suffered = np.empty(len(losses))
        self._play(losses, suffered, self._weights, self._regret, self._variance)
        self.played += len(losses)
        return suffered

    def _run(self, losses: Floats) -> ExpertsRun:
        return ExpertsRun(self._suffer(losses), self._regret, self._variance, self.bound, self.weights)

    @abstractmethod
    def _play(self, *arrays: Floats) -> None: ...


class Squint(_Learner):
    """Squint, round by round. It has nothing to tune."""

    @property
    def bound(self) -> Floats:
        return squint_bound(self._variance, max(self.played, 1), self._prior)

    def _play(self, *arrays: Floats) -> None:
        from asymptotix.rates.expert_rounds import play_squint  # loads numba

        play_squint(*arrays, self._prior, self._log_prior)


class Hedge(_Learner):
    """Hedge with a fixed learning rate, round by round."""

    def __init__(self, experts: int, rate: float, prior: Any = None) -> None:
        super().__init__(experts, prior)
        self._rate = as_number(as_positive(rate, "rate"), "rate", high=MAX_RATE)

    @property
    def bound(self) -> Floats:
        return hedge_bound(self._rate, max(self.played, 1), self._prior)

    def _play(self, *arrays: Floats) -> None:
        from asymptotix.rates.expert_rounds import play_hedge  # loads numba

        play_hedge(*arrays, self._rate, self._log_prior)


def squint(losses: Any, prior: Any = None) -> ExpertsRun:
    """Squint on a table of losses in [0, 1], with a row for each round and a column for each expert."""
    losses = as_floats(losses, "losses", 2, 0, 1)
    return Squint(losses.shape[1], prior)._run(losses)


def hedge(losses: Any, prior: Any = None, *, rate: float | None = None) -> ExpertsRun:
    """Hedge on a table as for `squint`. The default rate is the one that is best in the worst case."""
    losses = as_floats(losses, "losses", 2, 0, 1)
    rounds, experts = losses.shape
    if rate is None:
        rate = math.sqrt(8 * math.log(max(experts, 2)) / rounds)
    return Hedge(experts, rate, prior)._run(losses)
