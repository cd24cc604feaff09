"""A finite learning problem as excess losses: each hypothesis's loss minus that of the one with the least risk.

Whether the best hypothesis is unique decides whether the fast-rate conditions hold, so rounding must not decide it.
Losses, and risks, that differ by no more than the rounding of the losses count as equal.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from asymptotix.rates.losses import MAX_LOSS
from asymptotix.support.arrays import Floats, as_floats, as_probabilities, blocks

_ROUNDING = 4 * np.finfo(float).eps
BLOCK = 2**16  # entries worked on at once, which fit in the processor's cache


@dataclass(frozen=True, eq=False)
class Excess:
    """Arrays have an entry, or in `table` a row, for each hypothesis. The gap of a tied hypothesis is exactly 0."""

    best: int
    probabilities: Floats
    table: Floats
    gaps: Floats
    squares: Floats  # the mean of the squared excess loss, over the square of `sizes`
    sizes: Floats  # the largest absolute excess loss

    @property
    def tied(self) -> tuple[int, ...]:
        return tuple(k for k in np.flatnonzero(self.gaps == 0).tolist() if k != self.best)

    @property
    def close(self) -> tuple[int, ...]:
        """The worse hypotheses whose gap, taken as the mean of a sample, is within two standard errors of 0."""
        with np.errstate(invalid="ignore"):
            gaps = self.gaps / self.sizes
        near = gaps * gaps * (len(self.probabilities) - 1) <= 4 * (self.squares - gaps * gaps)
        return tuple(np.flatnonzero(near & (gaps > 0)).tolist())


def excess_losses(losses: Any, probabilities: Any) -> Excess:
    losses = as_floats(losses, "losses", 2, -MAX_LOSS, MAX_LOSS)
    probabilities = as_probabilities(probabilities, "probabilities", len(losses), "row of losses")
    if not (possible := probabilities > 0).all():
        losses, probabilities = losses[possible], probabilities[possible]
    best, tried = int((probabilities @ losses).argmin()), set()
    while best not in tried:  # a loss that all hypotheses share can hide from the risks what the gaps show
        tried.add(best)
        excess = _against(best, losses, probabilities)
        best = int(excess.gaps.argmin())
    np.maximum(excess.gaps, 0, out=excess.gaps)
    return excess


def _against(best: int, losses: Floats, probabilities: Floats) -> Excess:
    table, (gaps, squares, sizes) = np.empty(losses.shape[::-1]), np.empty((3, losses.shape[1]))
    for outcomes in blocks(len(losses), losses.shape[1], BLOCK):
        table[:, outcomes] = losses[outcomes].T
    own = table[best].copy()
    own_rounding = _ROUNDING * np.abs(own)
    for rows in blocks(len(table), len(own), BLOCK):
        block = np.subtract(table[rows], own, out=table[rows])
        magnitudes = np.abs(block)
        differs = magnitudes > own_rounding
        block *= differs
        magnitudes *= differs
        sizes[rows] = magnitudes.max(axis=1)
        means = (block * probabilities).sum(axis=1)  # summed pairwise, unlike a matrix product
        noise = differs @ (own_rounding * probabilities) + 4 * _ROUNDING * (magnitudes @ probabilities)
        gaps[rows] = np.where((np.abs(means) > noise) | (block.min(axis=1) >= 0), means, 0)
        magnitudes /= np.where(sizes[rows] > 0, sizes[rows], 1)[:, None]
        squares[rows] = np.square(magnitudes, out=magnitudes) @ probabilities
    return Excess(best, probabilities, table, gaps, squares, sizes)
