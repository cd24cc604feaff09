"""The density from which the estimator draws weights. Any density is valid; a good one is near Jeffreys' prior.

The first guess is a ladder of Gaussians of growing scale, each shaped by the mean Fisher information at its scale,
which whitens the design, and narrowed to the ellipsoid. The ladder ends where that stops its growth, or where less
than one label is expected on the wrong side. Two kinds of design need more:

- A direction that many rows share gets rungs that are thin across it, since only there are those labels in doubt.
- Very long rows hold a ladder to the thin region where their labels are in doubt. The other rows get their own.
"""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from asymptotix.regret.design import Reduced
from asymptotix.regret.mixture import Mixture
from asymptotix.support.arrays import Floats

_MAX_RUNGS = 120
_MAX_SLABS = 24
_MAX_PARTS = 6
_FLAT_TOP = 4.0  # the power of a component that fills the ellipsoid evenly
_SLAB_WIDTH = 2.5


def first_guess(parts: list[Reduced]) -> tuple[Mixture, Floats]:
    """The ladders as one mixture, and the reciprocal of the largest variance that a rung gives each coordinate."""
    components = []  # each a logarithmic mass, a precision and a power
    for part in parts:
        rungs = list(_ladder(part))
        components += [(_log_cells(part, rung), rung, 1.0) for rung in rungs]
        widest_mass, widest, _ = components[-1]
        components.append((widest_mass, widest, _FLAT_TOP))
        thin = [rung + slab for slab in _slabs(part) for rung in rungs if np.trace(np.linalg.solve(rung, slab)) > 2]
        slabs = [(_log_cells(part, precision), precision, 1.0) for precision in thin]
        components += sorted(slabs, key=lambda slab: -slab[0])[: _MAX_SLABS if part is parts[0] else _MAX_SLABS // 3]
    masses, precisions, powers = map(np.array, zip(*components, strict=True))
    shares = np.exp(masses - masses.max())
    shares = 0.8 * shares / shares.sum() + 0.2 / len(shares)
    roots = np.linalg.cholesky(precisions).astype(float).transpose(0, 2, 1)
    return Mixture(shares, roots, powers), 1 / (np.linalg.inv(roots) ** 2).sum(axis=2).max(axis=0)


def parts_of(design: Reduced) -> list[Reduced]:
    """The design, and sets of its rows that are shaped unlike it: those that are short in a random basis of rows."""
    rng, (m, d) = np.random.default_rng(0), design.rows.shape
    parts, shapes = [design], [_information(design, design.counts)]
    sample = np.sort(rng.permutation(m)[:500])
    for _ in range(64):
        chosen = rng.choice(m, d, replace=False)
        scales = np.maximum(np.abs(design.rows[chosen]).max(axis=0), 1e-100)
        if np.linalg.cond(design.rows[chosen] / scales) > 1e6:
            continue
        inverse = np.linalg.inv(design.rows[chosen] / scales) / scales[:, None]
        limit = max(2.0, 10 * np.quantile(np.linalg.norm(design.rows[sample] @ inverse, axis=1), 0.1))
        short = ((inverse.T @ design.rows.T) ** 2).sum(axis=0) <= limit**2
        if short.all() or short.sum() < min(3 * d, m / 2):
            continue
        part = Reduced(design.rows[short], design.counts[short], design.curvatures)
        shape = _information(part, part.counts)
        if all(_unlike(shape, other) for other in shapes):
            parts.append(part)
            shapes.append(shape)
    return parts[:_MAX_PARTS]


def _unlike(shape: Floats, other: Floats) -> bool:
    """Whether no scaling brings the axes of these two ellipsoids within a factor 8 of each other."""
    return bool(np.linalg.cond(np.linalg.solve(np.linalg.cholesky(shape), np.linalg.cholesky(other))) > 8)


def _spreads(design: Reduced, precision: Floats) -> Floats:
    """The standard deviation of <w, x_j> for each row."""
    image = np.linalg.inv(np.linalg.cholesky(precision)) @ design.rows.T
    return np.sqrt(np.einsum("in,in->n", image, image))


def _doubts(design: Reduced, spreads: Floats) -> Floats:
    """About the mean of n p (1 - p) for each row. Far out, the copies of a row agree, and count as few."""
    few = 1 + np.log(design.counts)
    return (few + (design.counts - few) * np.exp(-np.minimum(spreads, 100) / 2)) / np.hypot(4, 2.5 * spreads)


def _information(design: Reduced, doubts: Floats) -> Floats:
    information = (design.rows.T * doubts) @ design.rows
    return information + 1e-12 * np.diag(np.diag(information))


def _ladder(design: Reduced) -> Iterator[Floats]:
    d, ball = design.rank, np.diag(design.curvatures) * design.rank
    growth, precision = min(2.0, math.exp(1.5 / math.sqrt(d))), _information(design, design.counts / 4)
    # The first rung has a spread of about 1 in the longest rows, and is no narrower than one posterior.
    free = precision * min(1.0, _spreads(design, precision).max() ** 2)
    for _ in range(_MAX_RUNGS):
        yield (precision := free + ball)
        spreads = _spreads(design, precision)
        doubts = _doubts(design, spreads)
        # A row that the ball keeps in doubt is no reason to go on.
        room = 1 - (_spreads(design, precision + free) / np.maximum(spreads, 1e-300)) ** 2
        if doubts @ (room > 0.1) < 0.6:
            return
        shape = _information(design, doubts)
        free = shape * math.exp((_log_determinant(free) - _log_determinant(shape)) / d) / growth**2


def _log_determinant(matrix: Floats) -> float:
    _, logarithm = np.linalg.slogdet(matrix)
    return logarithm


def _log_cells(design: Reduced, precision: Floats) -> float:
    """Roughly the logarithm of the number of distinguishable models under a Gaussian. Far out, lengths look alike."""
    spreads = _spreads(design, precision)
    doubts = _doubts(design, spreads) / (1 + spreads / len(spreads) / 4)  # there are only so many chambers
    volume = _log_determinant(precision + _information(design, doubts)) - _log_determinant(precision)
    radial_share = doubts @ (1 / (1 + spreads**2 / 3)) / doubts.sum()
    return float(volume + math.log(radial_share)) / 2


def _slabs(design: Reduced) -> list[Floats]:
    """Precisions that keep <w, x> small for the commonest directions x: singly, in pairs, and all together."""
    leading = design.rows[np.arange(len(design.rows)), np.abs(design.rows).argmax(axis=1)]
    directions = np.round(design.rows / np.where(leading, leading, 1)[:, None] * 50) @ np.sqrt(
        2 + np.arange(design.rank) * math.pi
    )
    _, line = np.unique(directions, return_inverse=True)
    totals = np.bincount(line, design.counts)
    singles = []
    for common in np.argsort(-totals, kind="stable")[:8]:
        if totals[common] >= max(4, design.counts.sum() / 50):
            rows, counts = design.rows[line == common], design.counts[line == common]
            singles.append((rows.T * counts) @ rows / totals[common] / _SLAB_WIDTH**2)
    together = [sum(singles, np.zeros(1))] if len(singles) > 2 else []
    return [*singles, *(a + b for a, b in combinations(singles[:4], 2)), *together]
