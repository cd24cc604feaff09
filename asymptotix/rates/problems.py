"""The measured regret of the online algorithms, on a family of problems whose Bernstein exponent is known.

Each round draws x = ±a with mean m, where a^2 = m^beta. For the experts, one loses 1/2 and the other (1 + x)/2, which
meets the Bernstein condition with B = 2^(beta - 2). For the convex learners, w in [-1, 1] loses w x, and
B = 2^(2 - beta). Neither constant depends on m. A rate is about the worst problem with given B and beta, so the regret
is maximised over m.

The regret here sums the excess risk of what the learner plays. It has the mean of the regret against the best
hypothesis, and less noise.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from asymptotix.rates.convex import ConvexRun, gradient_descent, metagrad
from asymptotix.rates.experts import ExpertsRun, hedge, squint
from asymptotix.support.arrays import Floats, as_generator, as_integer, as_number

MAX_ROUNDS = 2**20
MAX_REPEATS = 100
_LARGEST_MEAN = 1 / 8
_STRETCHES = 32


def _on_experts(algorithm: Callable[[Floats], ExpertsRun]) -> Callable[[Floats], Floats]:
    return lambda x: (algorithm(np.column_stack([np.full(len(x), 0.5), (1 + x) / 2])).losses - 0.5) / x


def _on_interval(algorithm: Callable[[Floats], ConvexRun]) -> Callable[[Floats], Floats]:
    return lambda x: algorithm(x[:, None]).predictions / x + 1


# Each gives the excess risk in every round, in units of m, which is at most 2.
_EXCESS_RISKS = {
    "Squint": _on_experts(squint),
    "Hedge": _on_experts(hedge),
    "MetaGrad": _on_interval(lambda x: metagrad(x, diagonal=True)),  # on a line the two versions are the same
    "gradient descent": _on_interval(gradient_descent),
}


def measured_regret(beta: float, rounds: int, *, repeats: int = 8, seed: Any = 0) -> dict[str, float]:
    """Each algorithm's regret, averaged over `repeats` draws, at the worst m among 1/8, 1/32, 1/128, ..."""
    from scipy.stats import binom, qmc

    beta, rounds = as_number(beta, "beta", 0, 1), as_integer(rounds, "rounds", 1, MAX_ROUNDS)
    repeats, rng = as_integer(repeats, "repeats", 1, MAX_REPEATS), as_generator(seed)
    # A Latin hypercube sets the number of positive draws in each stretch of the rounds. Each repeat stays i.i.d., and
    # one seed gives every horizon much the same luck, which takes noise out of a slope.
    quantiles = qmc.LatinHypercube(_STRETCHES, rng=rng).random(repeats)
    lengths = np.diff(np.linspace(0, rounds, _STRETCHES + 1).astype(int))
    places = np.concatenate([rng.permuted(np.tile(np.arange(n), (repeats, 1)), axis=1) for n in lengths], axis=1)
    worst, mean = dict.fromkeys(_EXCESS_RISKS, 0.0), _LARGEST_MEAN
    while totals := {name: 0.0 for name, regret in worst.items() if regret < 2 * mean * rounds}:
        size = mean ** (beta / 2)
        for place, ups in zip(places, binom.ppf(quantiles, lengths, (1 + mean / size) / 2), strict=True):
            x = np.where(place < np.repeat(ups, lengths), size, -size)
            for name in totals:
                totals[name] += mean * float(_EXCESS_RISKS[name](x).sum()) / repeats
        worst |= {name: max(worst[name], total) for name, total in totals.items()}
        mean /= 4
    return worst
