"""The margin bound for voting classifiers.

For some constant K, with probability 1 - exp(-t) over a sample of n points, every vote f of T classifiers from a class
of VC dimension V has P(y f(x) <= 0) <= (e + sqrt(share + e^2))^2 for all 0 < delta < 1. Here `share` is that of the
sample with margin at most delta, and e = K (sqrt(V min(T, log(n)/delta^2) log(n/delta)/n) + sqrt(t/n)).

e falls with delta, and the share is constant between margins. So the infimum over delta is the limit from below at one
of the positive margins, or at 1.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from asymptotix.errors import InputError
from asymptotix.margin.voting import Distribution
from asymptotix.support.arrays import Floats, as_floats, as_integer, as_number, as_positive, require


@dataclass(frozen=True, repr=False)
class Bound:
    """The infimum `value`, approached as the margin rises to `delta`. `share` is that of the margins below `delta`."""

    value: float
    delta: float
    share: float
    epsilon: float
    uses_T: bool  # whether T is the smaller term in the minimum
    K: float
    V: float
    confidence: float

    def __repr__(self) -> str:
        vacuous = ", which says nothing" if self.value >= 1 else ""
        branch = "\nthis uses the term T of the minimum, which the lecture does not prove" if self.uses_T else ""
        return (
            f"if the theorem holds with K = {self.K:g}, then with confidence {self.confidence:.15g} "
            f"the error is at most {self.value:.4g}{vacuous}\n"
            f"at delta = {self.delta:.4g}, with a share {self.share:.4g} of the margins below it{branch}"
        )


def epsilon(delta: Any, *, n: int, T: int, K: float, V: float, t: float) -> Any:
    """The theorem's e. `delta` may be an array."""
    delta = as_floats(delta, "delta", (0, 1), 0, 1)
    require(delta > 0, delta, "delta", "positive")
    n, T = as_integer(n, "n", 1), as_integer(T, "T", 1)
    return _epsilon(delta, n, T, as_positive(K, "K"), as_positive(V, "V"), as_number(t, "t", 0))


def bound_at(margins: Distribution, delta: Any, *, K: float, V: float, confidence: float = 0.95) -> Any:
    """The bound for one `delta`, or for each of an array. It is a guarantee only if the theorem holds with this K."""
    n, T = _sizes(margins)
    return _inverted(margins.share(delta), epsilon(delta, n=n, T=T, K=K, V=V, t=_exponent(confidence)))


def bound(margins: Distribution, *, K: float, V: float, confidence: float = 0.95) -> Bound:
    """The bound, minimised exactly over delta. It is a guarantee only if the theorem holds with this K."""
    n, T = _sizes(margins)
    K, V, t = as_positive(K, "K"), as_positive(V, "V"), _exponent(confidence)

    def candidates(ranks: Any) -> tuple[Floats, Floats]:
        """Just below the margin of each rank, or below 1 for rank n. A repeated margin is best at its first rank."""
        deltas = np.where(ranks < n, margins.ordered[np.minimum(ranks, n - 1)], 1.0)
        return deltas, _epsilon(deltas, n, T, K, V, t)

    # No rank of a block beats its first share with its last epsilon, which rules out most blocks.
    stride = math.isqrt(n)
    firsts = np.arange(np.searchsorted(margins.ordered, 0, side="right"), n + 1, stride)
    lasts = np.minimum(firsts + stride - 1, n)
    _, epsilons = candidates(lasts)
    hopeful = _inverted(firsts / n, epsilons) <= _inverted(lasts / n, epsilons).min()
    ranks = np.minimum(firsts[hopeful, None] + np.arange(stride), n).ravel()
    deltas, epsilons = candidates(ranks)
    values = _inverted(ranks / n, epsilons)
    best = values.argmin()
    delta, share = float(deltas[best]), int(ranks[best]) / n
    uses_T = T * delta**2 < math.log(n)
    return Bound(float(values[best]), delta, share, float(epsilons[best]), uses_T, K, V, float(confidence))


def _sizes(margins: Distribution) -> tuple[int, int]:
    if not isinstance(margins, Distribution):
        raise InputError(f"expected the result of margin.distribution, not {type(margins).__name__}")
    return len(margins.ordered), margins.classifiers


def _exponent(confidence: float) -> float:
    if not 0 < (confidence := as_number(confidence, "confidence")) < 1:
        raise InputError(f"confidence is {confidence:g}, but must lie strictly between 0 and 1")
    return -math.log1p(-confidence)


def _epsilon(delta: Floats, n: int, T: int, K: float, V: float, t: float) -> Floats:
    with np.errstate(over="ignore"):
        terms = np.minimum(T, math.log(n) / delta / delta)
        return K * (np.sqrt(V / n * terms * (math.log(n) - np.log(delta))) + math.sqrt(t / n))


def _inverted(share: Floats, e: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return (e + np.sqrt(share + e * e)) ** 2
