"""Penalised empirical risk minimisation: the hypothesis with the least summed loss plus weight * log(1/prior).

The weight is tested on a family whose risk is known exactly. The best hypothesis has prior 1/2, and M rivals share the
rest. Their excess losses are independent, equal to +a or -a, and have mean m, so that a^2 = B m^beta meets the
Bernstein condition with equality. A rival wins when its excess losses sum to less than -weight * log(M).
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from asymptotix.rates.losses import MAX_LOSS
from asymptotix.support.arrays import Floats, as_floats, as_integer, as_number, as_positive, as_probabilities

MAX_SAMPLE = 10**6
_MEANS_PER_DECADE = 12


@dataclass(frozen=True, eq=False)
class Selection:
    """The chosen column, which is the first if several tie, and the penalised loss of every column."""

    chosen: int
    objectives: Floats


def penalised_erm(losses: Any, prior: Any = None, *, weight: float) -> Selection:
    """`losses` has a row for each sample point and a column for each hypothesis. One of prior 0 is never chosen."""
    losses = as_floats(losses, "losses", 2, -MAX_LOSS, MAX_LOSS)
    prior = as_probabilities(prior, "prior", losses.shape[1], "column of losses")
    weight, allowed = as_number(weight, "weight", 0, MAX_LOSS), prior > 0
    objectives = np.full(len(prior), math.inf)
    objectives[allowed] = losses.sum(axis=0)[allowed] - weight * np.log(prior[allowed])
    return Selection(int(objectives.argmin()), objectives)


def erm_excess_risk(n: int, weight: float, *, mean: float, size: float, rivals: int) -> float:
    """The expected excess risk on n points, against rivals whose excess losses are ±size with the given mean."""
    size, weight = as_positive(size, "size"), as_number(weight, "weight", 0)
    mean = as_number(mean, "mean", 0, size)
    # An int is taken as it is, since the number of rivals that matters is too large for a float.
    log_rivals = math.log(rivals if isinstance(rivals, int) and rivals > 0 else as_integer(rivals, "rivals", 1))
    sums, log_tails = _lower_tails(as_integer(n, "n", 1, MAX_SAMPLE), mean, size)
    winning = log_tails[sums < -weight * log_rivals]
    return mean * float(_chance_of_any(winning[-1], log_rivals)) if len(winning) else 0.0


def worst_erm_excess_risk(n: int, weight: float, B: float, beta: float) -> float:
    """The worst `erm_excess_risk` over all numbers of rivals, and a grid of means with size^2 = B mean^beta <= 1."""
    n, weight = as_integer(n, "n", 1, MAX_SAMPLE), as_positive(weight, "weight")
    B, beta = as_number(B, "B", 1), as_number(beta, "beta", 0, 1)
    largest = B ** (-1 / beta) if beta else 1.0
    steps = np.arange(math.ceil(_MEANS_PER_DECADE * math.log10(100 * n)))
    worst = 0.0
    for mean in (largest * 10 ** (-steps / _MEANS_PER_DECADE)).tolist():
        if mean <= worst:
            break
        sums, log_tails = _lower_tails(n, mean, max(mean, min(1, math.sqrt(B * mean**beta))))
        # For each sum, the most rivals among which it still wins.
        log_rivals = -sums[sums < 0] / weight
        few = log_rivals < 30
        log_rivals[few] = np.log(np.ceil(np.expm1(log_rivals[few])))
        worst = max(worst, mean * float(_chance_of_any(log_tails[sums < 0], log_rivals).max()))
    return worst


def _lower_tails(n: int, mean: float, size: float) -> tuple[Floats, Floats]:
    """The values of a rival's summed excess loss, and the logarithm of the chance that it is at most each."""
    from scipy.special import gammaln, xlogy

    ups, up = np.arange(n + 1.0), (1 + mean / size) / 2
    log_factorials = gammaln(ups + 1)
    log_masses = log_factorials[-1] - log_factorials - log_factorials[::-1] + xlogy(ups, up) + xlogy(n - ups, 1 - up)
    return size * (2 * ups - n), np.logaddexp.accumulate(log_masses)


def _chance_of_any(log_chance: Any, log_count: Any) -> Any:
    """1 - (1 - chance)^count, where the chance may underflow and the count overflow."""
    with np.errstate(divide="ignore", over="ignore"):
        log_hazard = np.where(log_chance < -40, log_chance, np.log(-np.log1p(-np.exp(np.minimum(log_chance, 0)))))
        return -np.expm1(-np.exp(log_count + log_hazard))
