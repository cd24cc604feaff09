"""The Shtarkov sum by enumeration, between proved bounds.

Labellings that give each distinct row the same count k_j of +1 labels have the same likelihood, so

    S = sum over k of prod_j binomial(n_j, k_j) exp F(k),    F(k) the best log-likelihood,

and F(n - k) = F(k) halves the work. The counts of the first few rows run through a Gray code, which makes a path
for `newton`, and those of the others number the paths. At R = oo the sum is a product over independent sets of rows.
"""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

from asymptotix.regret.design import ExactDesign
from asymptotix.regret.newton import fit_labels
from asymptotix.regret.newton_step import UNIT
from asymptotix.regret.refinement import Refiner, ceiling
from asymptotix.regret.workers import Progress, Workers
from asymptotix.support.arrays import Floats

_LONGEST_PATH = 256
_CHUNK = 2**17  # labellings in memory at once
_PIECE = 8  # chunks in one task for a worker


def log_sum_bounds(design: ExactDesign, workers: Workers, progress: Progress) -> tuple[float, float]:
    moves, walk = _gray_walk(design.counts)
    paths = math.prod(_radices(design.counts, walk.shape[1]))
    span = _PIECE * _paths_in_chunk(walk)
    pieces = -(-paths // span)
    ranges = (range(first, min(first + span, paths)) for first in range(0, paths, span))
    task = partial(_sum_paths, design, moves, walk, pieces)
    totals = np.zeros(2)
    for done, sums in enumerate(workers.map(task, ranges) if pieces > 1 else map(task, ranges), 1):
        totals += sums
        progress(done / pieces)
    # Each sum is of positive terms, and each logarithm of a weight has terms no larger than T log T.
    T, m = design.counts.sum(), len(design.counts)
    rounding = (pieces + _CHUNK + 64 * T + 8 * (m + 8) * gammaln(design.counts + 1).sum()) * UNIT
    lower, upper = np.log(np.maximum(totals, 1))  # w = 0 alone gives S >= 1
    return float(lower - rounding), float(upper + rounding)


def _radices(counts: Floats, walked: int) -> list[int]:
    """How many values each count outside the walk takes. The last stops half-way, by symmetry."""
    return [*(int(n) + 1 for n in counts[walked:-1]), int(counts[-1]) // 2 + 1]


def _paths_in_chunk(walk: Floats) -> int:
    return _CHUNK // max(len(walk), 8)


def _gray_walk(counts: Floats) -> tuple[NDArray[np.int64], Floats]:
    """The moves, and the counts that they visit, of a reflected Gray code on the first rows."""
    longest = min(_LONGEST_PATH, math.prod(_radices(counts, 0)) // 128)
    walk = np.zeros((1, 0))
    for n in counts[:-1].astype(int):
        if len(walk) * (n + 1) > longest:
            break
        passes = (walk[::-1] if k % 2 else walk for k in range(n + 1))
        walk = np.vstack([np.column_stack([rows, np.full(len(rows), k)]) for k, rows in enumerate(passes)])
    steps = np.diff(walk, axis=0)
    _, moved = np.nonzero(steps)
    return np.column_stack([moved, steps[steps != 0]]).astype(np.int64), walk


def _log_binomials(counts: Floats, labels: Floats) -> Floats:
    n, k = counts[counts > 1], labels[:, counts > 1]
    return (gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)).sum(axis=1)


def _chunks(counts: Floats, walk: Floats, paths: range) -> Iterator[Floats]:
    walked, span = walk.shape[1], _paths_in_chunk(walk)
    for first in paths[::span]:
        index = np.arange(first, min(first + span, paths.stop))
        starts = np.zeros((len(index), len(counts)))
        for j, radix in enumerate(_radices(counts, walked), walked):
            index, starts[:, j] = np.divmod(index, radix)
        yield starts


def _sum_paths(design: ExactDesign, moves: NDArray[np.int64], walk: Floats, pieces: int, paths: range) -> Floats:
    """Lower and upper bounds on these paths' part of the sum, but for the rounding of the weights and of the sum."""
    walked = walk.shape[1]
    inner, outer = design.counts[:walked], design.counts[walked:]
    refiner, totals = Refiner(design, share=1 / pieces), np.zeros(2)
    for starts in _chunks(design.counts, walk, paths):
        ceilings = ceiling(outer, starts[:, walked:])[:, None] + ceiling(inner, walk)
        lower, upper, _, _ = fit_labels(design.reduced, starts, ceilings, moves)
        mirrored = math.log(2) * (2 * starts[:, -1] < outer[-1])
        weights = (_log_binomials(outer, starts[:, walked:]) + mirrored)[:, None] + _log_binomials(inner, walk)
        path, place = np.nonzero(refiner.is_open(lower, upper))
        if len(path):
            labels = starts[path]
            labels[:, :walked] = walk[place]
            lower[path, place], upper[path, place] = refiner.bounds(labels)
        for side, bound in enumerate((lower, upper)):
            bound += weights
            totals[side] += np.exp(bound, out=bound).sum()
    return totals
