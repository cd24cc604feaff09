"""One fit in ball arithmetic, for rows so nearly dependent that doubles cannot tell where the optimum is.

This follows the minimisers of loss(w) + mu w'Cw/2 as mu falls, by Newton's method with a line search. Each gives a
lower bound once it is shrunk into the ellipsoid, and an upper bound by the certificate of `newton_step`. At R = oo a
faint C keeps the steps defined. Rows that end far on their own side are left out of a second fit, as in `refinement`.
"""

import math
from threading import Lock

import numpy as np
from flint import arb, arb_mat, ctx

from asymptotix.regret.design import ExactDesign
from asymptotix.support.arrays import Floats

_BITS = 448
_FAINT = 1e-80
_GAP = 1e-11
_STEPS = 400
_PRECISION_LOCK = Lock()  # FLINT's precision is global


def fit_in_balls(design: ExactDesign, labels: Floats) -> tuple[float, float]:
    """Bounds on the best log-likelihood, given each row's count of +1 labels."""
    with _PRECISION_LOCK, ctx.workprec(_BITS):
        return _bounds(design, labels)


def _bounds(design: ExactDesign, labels: Floats) -> tuple[float, float]:
    problem, bounded = _Problem(design, labels), design.radius < math.inf
    w, mu = arb_mat(problem.rank, 1), arb(1)
    lower, upper = -math.inf, 0.0
    too_small, too_large = arb(0), arb(0)  # values of mu; 0 is none yet
    for _ in range(_STEPS):
        step, square = problem.newton_step(w, mu)
        if not square.is_finite():
            break
        if square > (_GAP**2 * mu.min(1) if bounded else _GAP**5):
            w = problem.line_search(w, step, mu)
            continue
        gauge = problem.gauge(w) if bounded else arb(0)
        inside = w if gauge <= 1 else w * (1 / gauge.upper().sqrt())
        lower = max(lower, _rounded(-problem.loss(inside).upper(), -math.inf))
        upper = min(upper, problem.certificate(w, mu if bounded else arb(0)))
        if upper - lower < _GAP:
            return lower, upper
        if not bounded or (mu < _GAP**4 and gauge <= 1):
            break
        too_small, too_large = (mu, too_large) if gauge > 1 else (too_small, mu)
        mu = (mu * 1e3 if too_large == 0 else mu / 1e6 if too_small == 0 else (too_small * too_large).sqrt()).mid()
    z = np.array([float(entry) for entry in (problem.rows * w).entries()])
    needed = ~(((labels == design.counts) & (z > 30)) | ((labels == 0) & (z < -30)))
    if needed.any() and not needed.all():
        _, without_far_rows = _bounds(design.part(needed), labels[needed])
        upper = min(upper, without_far_rows)
    return lower, upper


def _rounded(bound: arb, towards: float) -> float:
    return math.nextafter(float(bound), towards) if bound.is_finite() else towards


def _softplus(z: arb) -> arb:
    return z + (-z).exp().log1p() if z > 0 else z.exp().log1p()


class _Problem:
    def __init__(self, design: ExactDesign, labels: Floats) -> None:
        self.rank = len(design.basis)
        self.columns = arb_mat([[arb(entry) / pivot for entry in column] for column, pivot, _ in design.basis])
        self.rows = self.columns.transpose()
        self.labels = list(zip(design.counts.tolist(), labels.tolist(), strict=True))
        self.curvatures = arb_mat(self.rank, self.rank)
        for i, (_, _, (above, below)) in enumerate(design.basis):
            bounded = design.radius < math.inf
            self.curvatures[i, i] = arb(below) / above / arb(design.radius) ** 2 if bounded else _FAINT

    def loss(self, w: arb_mat) -> arb:
        pairs = zip((self.rows * w).entries(), self.labels, strict=True)
        return sum(((n - k) * _softplus(z) + k * _softplus(-z) for z, (n, k) in pairs), arb(0))

    def gauge(self, w: arb_mat) -> arb:
        return (w.transpose() * self.curvatures * w)[0, 0]

    def newton_step(self, w: arb_mat, mu: arb) -> tuple[arb_mat, arb]:
        slopes, bends = [], arb_mat(len(self.labels), len(self.labels))
        for j, (z, (n, k)) in enumerate(zip((self.rows * w).entries(), self.labels, strict=True)):
            p, q = 1 / (1 + (-z).exp()), 1 / (1 + z.exp())
            slopes.append([k * q - (n - k) * p])
            bends[j, j] = n * p * q
        gradient = self.columns * arb_mat(slopes) - self.curvatures * w * mu
        step = (self.columns * bends * self.rows + self.curvatures * mu).solve(gradient, nonstop=True)
        return step, (gradient.transpose() * step)[0, 0]

    def certificate(self, w: arb_mat, mu: arb) -> float:
        """An upper bound on the log-likelihood in the ellipsoid, and everywhere if mu is 0."""
        step, square = self.newton_step(w, mu)
        if not all(abs(change) <= 1 for change in (self.rows * step).entries()):
            return math.inf
        return _rounded((square - self.loss(w) + mu * (1 - self.gauge(w)) / 2).upper(), math.inf)

    def line_search(self, w: arb_mat, step: arb_mat, mu: arb) -> arb_mat:
        def cost(point: arb_mat) -> arb:
            return self.loss(point) + mu * self.gauge(point) / 2

        start, best = cost(w), cost(w + step)
        for _ in range(_BITS // 4):
            factor = 4 if best < start else 0.25
            trial = cost(w + step * factor)
            if factor > 1 and not trial < best:
                break
            step, best = step * factor, trial
        return (w + step).mid()
