"""Bounds for the labellings that Newton's method in doubles leaves open.

Where some w separates part of the rows and is orthogonal to the rest, the likelihood has no maximiser, or one very far
out. Leaving out the separated rows gives an upper bound, since each has likelihood at most 1, and that bound is tight.
The other rows are reduced afresh, exactly, which removes the flat directions. What is still open then has rows that
are dependent to within rounding, and is fitted in ball arithmetic, up to a limit of work.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from asymptotix.regret.ball_fit import fit_in_balls
from asymptotix.regret.design import ExactDesign
from asymptotix.regret.newton import GAP, fit_labels
from asymptotix.regret.newton_step import UNIT
from asymptotix.support.arrays import Floats

_BALL_FITS = 400  # in one sum
_SEPARATED = 16.0  # a row's margin


def ceiling(counts: Floats, labels: Floats) -> Floats:
    """An upper bound on each log-likelihood: that of giving every distinct row a probability of its own."""
    n, k = counts[counts > 1], labels[:, counts > 1]
    return (xlogy(k, k / n) + xlogy(n - k, (n - k) / n)).sum(axis=1) + (len(n) + 16) * UNIT * n.sum()


class Refiner:
    """Bounds on the best log-likelihoods of one design. `share` is its part of the sum's fits in balls."""

    def __init__(self, design: ExactDesign, share: float = 1.0) -> None:
        self._design = design
        self._parts = {np.ones(len(design.counts), bool).tobytes(): design}
        self._fits_left = math.ceil(share * _BALL_FITS)
        self._tolerance = 30 * GAP + 1000 * UNIT * design.counts.sum()

    def is_open(self, lower: Floats, upper: Floats) -> NDArray[np.bool_]:
        return upper - lower > self._tolerance

    def bounds(self, labels: Floats) -> tuple[Floats, Floats]:
        lower, upper = self._in_doubles(np.ones(labels.shape[1], bool), labels)
        still_open = np.flatnonzero(upper - lower > 10 * self._tolerance)
        # A labelling's multiplicity is about the reciprocal of its ceiling's likelihood.
        tops = ceiling(self._design.counts, labels[still_open])
        widths = np.exp(upper[still_open] - tops) - np.exp(lower[still_open] - tops)
        for index in still_open[np.argsort(-widths, kind="stable")][: self._fits_left]:
            self._fits_left -= 1
            low, high = fit_in_balls(self._design, labels[index])
            lower[index], upper[index] = max(lower[index], low), min(upper[index], high)
        return lower, upper

    def _in_doubles(self, kept: NDArray[np.bool_], every_label: Floats) -> tuple[Floats, Floats]:
        """Bounds for the design that has only the kept rows."""
        if (key := kept.tobytes()) not in self._parts:
            self._parts[key] = self._design.part(kept)
        design, labels = self._parts[key].reduced, every_label[:, kept]
        fits = fit_labels(design, labels, ceiling(design.counts, labels)[:, None])
        lower, upper = fits.lower[:, 0], fits.upper[:, 0]
        unsettled = np.flatnonzero(self.is_open(lower, upper))
        if not len(unsettled):
            return lower, upper
        z, k = fits.weights[unsettled] @ design.rows.T, labels[unsettled]
        needed = ~(((k == design.counts) & (z > _SEPARATED)) | ((k == 0) & (z < -_SEPARATED)))
        patterns = needed @ (1 << np.arange(needed.shape[1]))
        order = np.argsort(patterns, kind="stable")
        for alike in np.split(order, np.flatnonzero(np.diff(patterns[order])) + 1):
            pattern, members = needed[alike[0]], unsettled[alike]
            if pattern.any() and not pattern.all():
                fewer = kept.copy()
                fewer[kept] = pattern
                _, without_separated = self._in_doubles(fewer, every_label[members])
                upper[members] = np.minimum(upper[members], without_separated)
        return lower, upper
