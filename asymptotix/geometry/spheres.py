"""Integrals over the unit sphere of R^d, each reduced to one dimension."""

import math

import numpy as np
from scipy.special import betainc

from asymptotix.geometry.vectors import lengths
from asymptotix.support.arrays import Floats


def _double_exponential_rule(step: float) -> tuple[Floats, Floats]:
    """Nodes and weights on (0, 1), which crowd towards both ends."""
    t = np.arange(-3.2, 3.2, step)
    nodes = 1 / (1 + np.exp(-np.pi * np.sinh(t)))
    return nodes, step * np.pi / 4 * np.cosh(t) / np.cosh(np.pi / 2 * np.sinh(t)) ** 2


_NODES, _WEIGHTS = _double_exponential_rule(1 / 32)


def log_ball_volume(d: int) -> float:
    return d / 2 * math.log(math.pi) - math.lgamma(d / 2 + 1)


def area_shares(matrix: Floats) -> Floats:
    """The means of y_i^2/|y| over unit vectors theta, for y = matrix @ theta along its principal axes.

    They add up to the mean of |y|. With Gaussian theta they change by a constant, and 1/|y| is a multiple of the
    integral of exp(-t |y|^2/2)/sqrt(t). The trapezoid rule in log t converges geometrically.
    """
    stretches: Floats = np.linalg.svd(matrix, compute_uv=False).astype(float)
    largest = stretches.max()
    t = np.exp(np.arange(-90, 80, 0.25))

    def integrals(squares: Floats) -> Floats:
        growth = np.outer(t, squares)
        return (np.sqrt(t) * np.exp(-np.log1p(growth).sum(axis=1) / 2)) @ (squares / (1 + growth))

    return largest * integrals((stretches / largest) ** 2) / integrals(np.ones_like(stretches)).sum()


def _mean_positive_part(shift: Floats, spread: Floats, k: int) -> Floats:
    """The mean of max(0, shift + spread * theta_1) over the unit sphere of R^k, where |shift| <= spread."""
    s = np.clip(shift / spread, -1, 1)
    share = betainc((k - 1) / 2, (k - 1) / 2, (1 + s) / 2) if k > 1 else 0.5
    moment = math.exp(math.lgamma(k / 2) - math.lgamma((k + 1) / 2)) / math.sqrt(4 * math.pi)
    return shift * share + spread * moment * (1 - s * s) ** ((k - 1) / 2)


def ball_psi(x: Floats, direction: Floats) -> float:
    """The mean of Psi for the unit ball about 0, seen from x, over its shadow along the unit vector `direction`.

    At a far point at the angle pi/2 + t from x, Psi = u/(1 + u) with u = 2 (1 + r sin t)/(r^2 - 1) and r = |x|.
    The points at that angle cast a share of the shadow that has a closed form. It has kinks at t = +-tilt, the angle
    between x and the direction.
    """
    d, r = len(x), float(lengths(x))
    if d == 1:
        return 2 / (r + 1)
    along = x @ direction
    tilt = math.atan2(lengths(x - along * direction), along)
    t = tilt + (math.pi / 2 - tilt) * _NODES
    weights = (math.pi / 2 - tilt) * _WEIGHTS * np.sin(t) * math.cos(tilt)
    if tilt > 1e-15:
        rim = tilt * np.concatenate([-_NODES, _NODES])
        lit = _mean_positive_part(np.sin(rim) * math.cos(tilt), np.cos(rim) * math.sin(tilt), d - 1)
        t, weights = np.concatenate([t, rim]), np.concatenate([weights, tilt * np.tile(_WEIGHTS, 2) * lit])
    weights *= np.abs(np.cos(t)) ** (d - 2)
    u = 2 * np.maximum(1 / r + np.sin(t), 0) / ((r - 1) * (1 + 1 / r))
    return float(weights @ (u / (1 + u)) / weights.sum())
