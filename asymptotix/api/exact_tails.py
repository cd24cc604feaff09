"""The exact tails of sums of the named distributions, in floating point."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from scipy import stats

from asymptotix.errors import NoAnswer

# The law of the sum of n terms, from n and the parameters.
_SUMS: dict[str, Callable[..., Any]] = {
    "Bernoulli": lambda n, p: stats.binom(n, p),
    "Binomial": lambda n, m, p: stats.binom(n * m, p),
    "Poisson": lambda n, mean: stats.poisson(n * mean),
    "Geometric": lambda n, p: stats.nbinom(n, p, loc=n),
    "Gaussian": lambda n, mean, sigma: stats.norm(n * mean, sigma * math.sqrt(n)),
    "Exponential": lambda n, rate: stats.gamma(n, scale=1 / rate),
    "ChiSquared": lambda n, k: stats.chi2(n * k),
    "Gamma": lambda n, k, rate: stats.gamma(n * k, scale=1 / rate),
}


class TailComparison(NamedTuple):
    exact: float
    bound: float
    ratio: float  # of the bound to the exact tail; infinite if that is too small for a float's logarithm


def compared(
    law: str, n: float, parameters: list[float], total: float, whole: int, side: int, log_bound: float
) -> TailComparison:
    """`whole` is the nearest integer in the tail, which the float `total` may be too coarse to give."""
    if law not in _SUMS:
        raise NoAnswer(f"the exact tail is known only for these distributions: {', '.join(_SUMS)}")
    sums = _SUMS[law](n, *parameters)
    is_discrete = hasattr(sums.dist, "pmf")
    if side > 0:  # the survival function leaves out its argument
        log_exact = float(sums.logsf(whole - 1 if is_discrete else total))
    else:
        log_exact = float(sums.logcdf(whole if is_discrete else total))
    excess = log_bound - log_exact
    return TailComparison(math.exp(log_exact), math.exp(log_bound), math.exp(excess) if excess < 700 else math.inf)
