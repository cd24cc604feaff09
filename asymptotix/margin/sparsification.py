"""Random sparsification: g is the mean of k classifiers drawn independently by their weights in f, so that E g = f.

By Hoeffding's inequality, at any point y g exceeds y f by delta with probability at most exp(-k delta^2/2), and
likewise falls short of it. That is a statement about the random draw, and not about every g that can be drawn.
"""

import math
from fractions import Fraction
from typing import Any

from asymptotix.errors import InputError
from asymptotix.support.arrays import Floats, as_generator, as_integer, as_number, as_positive, as_weights

MAX_DRAWS = 10**18
MAX_EXACT_DRAWS = 10**6


def sparsify(weights: Any, k: int, seed: Any = 0) -> Floats:
    """The weights of g: multiples of 1/k that sum to 1."""
    weights, k = as_weights(weights), as_integer(k, "k", 1, MAX_DRAWS)
    return as_generator(seed).multinomial(k, weights / weights.sum()) / k


def draws_needed(n: int, delta: float) -> int:
    """The least k that brings exp(-k delta^2/2) down to 1/n: 2 log(n)/delta^2, rounded up."""
    n, delta = as_integer(n, "n", 1), as_number(as_positive(delta, "delta"), "delta", high=1)
    if (draws := 2 * math.log(n) / delta / delta) > MAX_DRAWS:
        raise InputError(f"delta is {delta:g}, which needs more than {MAX_DRAWS:.0e} draws")
    return max(1, math.ceil(draws))


def tie_tail(k: int, s: float) -> float:
    """The chance that g has margin at least s where f is tied: that the mean of k fair signs reaches s."""
    from scipy.special import bdtrc

    k, s = as_integer(k, "k", 1, MAX_EXACT_DRAWS), as_number(s, "s", 0, 1)
    heads = math.ceil(k * (1 + Fraction(str(s))) / 2)  # 0.1 means one tenth, which the mean can equal
    return float(bdtrc(heads - 1, k, 0.5))
