"""A heuristic for the regret on rows that are uniform on the unit sphere of R^d. Nothing here is proved.

Laplace's method counts the labellings whose best weight is inside the ball, and those for which it is on the sphere:

    S  ~  (2 pi)^(-d/2) int_ball sqrt(det H)  +  (1/2) (2 pi)^(-(d-1)/2) int_sphere sqrt(det H_tangential),

where H is the expected Fisher information. At |w| = r, with u a coordinate of a row and h = p (1 - p), it has the
radial eigenvalue T E h(r u) u^2, and d - 1 tangential ones T E h(r u) (1 - u^2)/(d - 1). Past r = T only a few rows are
in doubt, and the method fails, so the radius is capped there.
"""

import math

import numpy as np
from numpy.polynomial.legendre import leggauss
from scipy.special import betaln, gammaln, logsumexp

from asymptotix.regret.design import as_radius
from asymptotix.support.arrays import Floats, as_integer

_NODES, _WEIGHTS = leggauss(96)
_NODES, _WEIGHTS = (_NODES + 1) / 2, _WEIGHTS / 2


def heuristic_log_sum(T: int, d: int, radius: float = math.inf) -> float:
    """An approximation to log S for a random design, with no bound on its error. It needs T far above d."""
    T, d = as_integer(T, "T", 1, 1e18), as_integer(d, "d", 1, 10**6)
    if not (radius := min(as_radius(radius), T if d > 1 else 80)):
        return 0.0
    span = math.log1p(radius)
    r = np.append(np.expm1(span * _NODES), radius)
    radial, tangential = np.log(T / (2 * math.pi) * _information(r, d))
    with np.errstate(divide="ignore"):
        shells = (
            math.log(2) + d / 2 * math.log(math.pi) - gammaln(d / 2) + (d - 1) * (np.log(r + 1e-300) + tangential / 2)
        )
        inside = logsumexp((shells + radial / 2 + np.log1p(r))[:-1] + np.log(span * _WEIGHTS))
    return max(0.0, float(np.logaddexp(inside, shells[-1] - math.log(2))))


def heuristic_exponent(alpha: float, d: int) -> float:
    """The limit of the heuristic's log S/log T for R = T^alpha, where alpha >= 0 and d >= 2."""
    return d / 2 + min(alpha, 1) * (d / 2 - 1)


def _information(r: Floats, d: int) -> Floats:
    """The radial and tangential eigenvalues for one round. With u = sin t, t has a density like cos(t)^(d-2)."""
    if d == 1:
        return np.array([0.25 / np.cosh(r / 2) ** 2, np.ones_like(r)])
    ends = np.minimum(np.arcsin(50 / np.maximum(r, 50)), 10 / math.sqrt(d))[:, None]
    t = ends * _NODES
    terms = ends * _WEIGHTS * np.cos(t) ** (d - 2) * 0.25 / np.cosh(r[:, None] * np.sin(t) / 2) ** 2
    terms *= 2 / math.exp(betaln(0.5, (d - 1) / 2))
    return np.array([(terms * np.sin(t) ** 2).sum(axis=1), (terms * np.cos(t) ** 2).sum(axis=1) / (d - 1)])
