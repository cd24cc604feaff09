"""The compiled rounds of Squint and Hedge.

Squint weighs an expert by its evidence, the integral of exp(eta R - eta^2 V) over 0 < eta < 1/2. With s = sqrt(V),
a = -R/(2s) and b = a + s/2, that is sqrt(pi)/(2s) exp(a^2) (erfc a - erfc b). As it stands this is infinity times zero
for any poor expert, so it is computed from erfcx(x) = exp(x^2) erfc(x) at |a| and |b|, and from its Taylor series when
R and V are both small. Squint's regret bound keeps prior times evidence from overflowing.

exp and erfcx are polynomials here, because a loop that calls the C library is not vectorised.
"""

import math
from functools import partial

import numpy as np
from numpy.polynomial import chebyshev
from scipy.special import erfcx

from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled_inline

_LOG_2_HEAD = float(np.float32(math.log(2)))  # short, so that its whole multiples are exact
_LOG_2_TAIL = -1.904654299957768e-09
_EXP_TERMS = tuple(1 / math.factorial(n) for n in range(14))
_LEAST_EXPONENT = -600.0  # far enough from underflow that no product is subnormal, which is slow
_SERIES_REACH = 0.05
_SHIFT = 4.0


def _fitted_erfcx() -> tuple[float, ...]:
    """(x + c) erfcx(x) for x >= 0 as a polynomial in (x - c)/(x + c)."""
    nodes = chebyshev.chebpts1(200)
    x = _SHIFT * (1 + nodes) / (1 - nodes)
    return tuple(chebyshev.cheb2poly(chebyshev.chebfit(nodes, (x + _SHIFT) * erfcx(x), 21)).tolist())


_ERFCX_TERMS = _fitted_erfcx()


@partial(compiled_inline, reorder=False)
def _polynomial(terms: tuple[float, ...], x: float) -> float:
    even, odd, square = 0.0, 0.0, x * x
    for n in range(len(terms) // 2):
        even = even * square + terms[len(terms) - 2 - 2 * n]
        odd = odd * square + terms[len(terms) - 1 - 2 * n]
    return even + x * odd


@partial(compiled_inline, reorder=False)
def _exp(x: float) -> float:
    clipped = x if x > _LEAST_EXPONENT else _LEAST_EXPONENT
    doublings = np.rint(clipped * (1 / math.log(2)))
    rest = clipped - doublings * _LOG_2_HEAD - doublings * _LOG_2_TAIL
    power_of_two = np.int64((np.int64(doublings) + 1023) << 52).view(np.float64)
    return _polynomial(_EXP_TERMS, rest) * power_of_two if x > _LEAST_EXPONENT else 0.0


@partial(compiled_inline, reorder=False)
def _signed_erfcx(x: float) -> float:
    inverse = 1 / (abs(x) + _SHIFT)
    return _polynomial(_ERFCX_TERMS, (abs(x) - _SHIFT) * inverse) * (inverse if x >= 0 else -inverse)


@compiled_inline
def _evidence_series(regret: float, variance: float) -> float:
    before, term, total = 0.0, 0.5, 0.5
    for n in range(1, 9):
        before, term = term, (regret * term - variance * before) * (0.5 / n)
        total += term * (1 / (n + 1))
    return total


@compiled_inline
def weighted_evidence(prior: float, log_prior: float, regret: float, variance: float) -> float:
    root = math.sqrt(variance + 1e-100)
    half_inverse = 0.5 / root
    a = -regret * half_inverse
    b = a + root / 2
    peaks_inside = (a < 0) & (b >= 0)
    peak = _exp(log_prior + a * a if peaks_inside else _LEAST_EXPONENT)
    ends = prior * _signed_erfcx(a) - _exp(log_prior + regret / 2 - variance / 4) * _signed_erfcx(b)
    closed_form = math.sqrt(math.pi) * half_inverse * max(2 * peak + ends, 0.0)
    series = prior * _evidence_series(regret, variance)
    return series if (abs(regret) < _SERIES_REACH) & (root < _SERIES_REACH) else closed_form


@compiled_inline
def _suffer(losses: Floats, t: int, weights: Floats, regret: Floats, variance: Floats) -> float:
    mixed, total = 0.0, 0.0
    for k in range(len(weights)):
        mixed += weights[k] * losses[t, k]
        total += weights[k]
    mixed /= total
    for k in range(len(weights)):
        step = mixed - losses[t, k]
        regret[k] += step
        variance[k] += step * step
    return mixed


@compiled_inline
def play_squint(
    losses: Floats,
    suffered: Floats,
    weights: Floats,
    regret: Floats,
    variance: Floats,
    prior: Floats,
    log_prior: Floats,
) -> None:
    for t in range(len(losses)):
        suffered[t] = _suffer(losses, t, weights, regret, variance)
        for k in range(len(weights)):
            weights[k] = weighted_evidence(prior[k], log_prior[k], regret[k], variance[k])


@compiled_inline
def play_hedge(
    losses: Floats, suffered: Floats, weights: Floats, regret: Floats, variance: Floats, rate: float, log_prior: Floats
) -> None:
    for t in range(len(losses)):
        suffered[t] = _suffer(losses, t, weights, regret, variance)
        highest = -1e308
        for k in range(len(weights)):
            weights[k] = score = log_prior[k] + rate * regret[k]
            highest = score if score > highest else highest
        for k in range(len(weights)):
            weights[k] = _exp(weights[k] - highest)
