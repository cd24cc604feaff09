"""Maximum likelihood for many labellings at once, one in each SIMD lane, with bounds that include rounding.

A path is a labelling followed by moves that each change one label. A lane takes the next move as soon as its fit has
converged, and predicts the new fit from the old Hessian; at the end of its path it takes up another.

Rounding. Let u = 2^-53, let there be m distinct rows in dimension d and T labels, and let the entries of the rows, at
most 1 in size, be rounded once. Then z_j is off by at most zeta size_j, with zeta = (d + 3) u |w|_1. While zeta <= 1e-3
that changes each slope and curvature by a factor below 1 + 2 zeta, so with `mass` from `likelihood.evaluate`:

    the loss is off by at most   2 zeta mass + (m + 32) u (loss + T),
    each entry of G by at most   (2 zeta + (m + 40) u) mass + 1e-80 T,  and u times itself.

A point with w'Cw <= 1 + eta enters the ellipsoid when shrunk by 1 + eta, which by convexity costs at most eta T log 2.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asymptotix.regret.design import Reduced
from asymptotix.regret.lanes import (
    LANES,
    Lanes,
    bits,
    decay,
    fma,
    full,
    larger,
    load,
    lowest_bit,
    size,
    smaller,
    sqrt,
    store,
    where,
    workspace,
)
from asymptotix.regret.likelihood import BLOCK, evaluate
from asymptotix.regret.newton_step import UNIT, factorise, gauge, newton_point, proved_gap, tangent_gap
from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled_loop

GAP = 1e-9  # between the bounds on one log-likelihood
_UNCERTIFIED_GAP = 1e-7
_MAX_PASSES = 200
_NO_MOVES = np.zeros((0, 2), np.int64)
# Rows of the state, which holds one number for each lane.
_VALUE, _BEST, _LOWER, _UPPER, _PASSES, _FAILURES, _STALLS, _FATE, _STATE_ROWS = range(9)
_STEP, _RETREAT, _RESTART, _BEGIN = 0.0, 1.0, 2.0, 3.0  # a lane's fate


class Fits(NamedTuple):
    lower: Floats
    upper: Floats
    weights: Floats  # empty along paths, as are the packed Hessians
    hessians: Floats


def fit_labels(design: Reduced, labels: Floats, ceilings: Floats, moves: NDArray[np.int64] = _NO_MOVES) -> Fits:
    """Bounds on the best log-likelihood along paths. A move is (row, change of its count of +1 labels).

    `ceilings` has a known upper bound for each labelling of each path. Where no fit is certified, that one stays."""
    nothing = np.zeros((len(labels), design.rank))
    return _fit(design, design.curvatures, np.zeros(design.rank), labels, nothing, nothing, moves, ceilings)


def fit_statistics(design: Reduced, statistics: Floats, guesses: Floats, ridge: Floats | None = None) -> Fits:
    """Fits without a certificate, from each labelling's s. A ridge w'diag(ridge)w/2 replaces the ellipsoid."""
    none = np.zeros(design.rank)
    c, ridge = (design.curvatures, none) if ridge is None else (none, ridge)
    n = len(statistics)
    return _fit(design, c, ridge, np.zeros((n, 0)), statistics, guesses, _NO_MOVES, np.zeros((n, 1)))


def _fit(design: Reduced, c: Floats, ridge: Floats, *tasks: NDArray) -> Fits:
    labels, _, _, moves, ceilings = tasks = tuple(np.ascontiguousarray(array) for array in tasks)
    d, triangle = design.rank, design.rank * (design.rank + 1) // 2
    kept = 0 if len(moves) else len(labels)
    fits = Fits(np.empty(ceilings.shape), np.empty(ceilings.shape), np.empty((kept, d)), np.empty((kept, triangle)))
    heights = [max(1, labels.shape[1]), 2 * BLOCK, _STATE_ROWS, triangle, triangle, *[d] * 7]
    memory = tuple(np.split(workspace(sum(heights)), np.cumsum(heights[:-1])))
    sizes, lanes = np.abs(design.rows).max(axis=1), np.full((2, LANES), -1)
    semi_axes = np.divide(1, np.sqrt(c), out=np.full(d, np.inf), where=c > 0)
    # From s, the gradient is a difference of large sums. In a flat direction its rounding must not pass for a slope.
    damping = (4 * UNIT * design.counts @ np.abs(design.rows)) ** 2 * 3 / _UNCERTIFIED_GAP
    rows, counts = design.rows, design.counts
    _run(rows, counts, sizes, c, semi_axes, ridge, damping, counts.sum(), *tasks, *fits, memory, lanes)
    return fits


@compiled_loop
def _stretched(value: Lanes, square: Lanes, total: float) -> Lanes:
    """A lower bound on the best log-likelihood, given one at a point with w'Cw = square.

    If it exceeds -log 2 by a, every margin is at least 2a, and at the edge of the ellipsoid 2a/sqrt(square)."""
    return where(value > -0.69, larger(-total * decay((value + 0.69) / sqrt(square)), value), value)


@compiled_loop
def _run(
    rows: Floats, counts: Floats, sizes: Floats, c: Floats, semi_axes: Floats, ridge: Floats, damping: Floats,
    total: float,
    starts: Floats, statistics: Floats, guesses: Floats, moves: NDArray[np.int64], ceilings: Floats,
    lowers: Floats, uppers: Floats, weights: Floats, hessians: Floats,
    memory: tuple[Floats, ...], lanes: NDArray[np.int64],
) -> None:  # fmt: skip
    """Each turn replaces the lanes that have finished, moves every lane, and makes one pass over the rows."""
    labels, terms, state, hessian, factor, w, best_w, found, g, s, y, v = memory
    m, d = rows.shape
    certify = starts.shape[1] > 0
    eta = (2 * d + 16) * UNIT
    mu, taken, busy, finished = full(0.0), 0, 0, (1 << LANES) - 1
    while True:
        while finished:
            lane = lowest_bit(finished)
            finished &= finished - 1
            path, place = lanes[0, lane], lanes[1, lane]
            if path >= 0:
                lowers[path, place], uppers[path, place] = state[_LOWER, lane], state[_UPPER, lane]
            if path >= 0 and place < len(moves):
                j, change = moves[place, 0], moves[place, 1]
                labels[j, lane] += change
                z = 0.0
                for i in range(d):
                    g[i, lane] += change * rows[j, i]
                    z += rows[j, i] * w[i, lane]
                # A fit that has run far out is a worse start than 0.
                far = state[_VALUE, lane] > -1e-3 or state[_PASSES, lane] > 12 or change * z < -total
                state[_VALUE, lane] += change * z
                state[_FATE, lane] = _RESTART if far else _STEP
                place += 1
            else:
                if path >= 0 and len(weights):
                    for i in range(d):
                        weights[path, i] = found[i, lane] if certify else w[i, lane]
                    for i in range(len(hessian)):
                        hessians[path, i] = hessian[i, lane]
                if taken == len(starts):
                    busy &= ~(1 << lane)
                    continue
                path, place, taken, busy = taken, 0, taken + 1, busy | 1 << lane
                for j in range(starts.shape[1]):
                    labels[j, lane] = starts[path, j]
                for i in range(d):
                    w[i, lane], s[i, lane] = guesses[path, i], statistics[path, i]
                state[_FATE, lane] = _BEGIN
            lanes[0, lane], lanes[1, lane] = path, place
            state[_UPPER, lane] = ceilings[path, place]
            state[_LOWER, lane] = -np.inf
            state[_PASSES, lane] = state[_FAILURES, lane] = state[_STALLS, lane] = 0.0
        if not busy:
            return

        # Move each lane as its fate says. No step goes much further than the point is from 0.
        fate = load(state, _FATE)
        stepping, retreating, afresh = fate <= _STEP, (fate > _STEP) & (fate <= _RETREAT), fate >= _RESTART
        new_mu = newton_point(c, mu, w, g, hessian, factor, y, v, busy & bits(stepping))
        mu = where(stepping, new_mu, where(retreating, mu, 0.0))
        reach, distance = full(8.0 * d), full(0.0)
        for i in range(d):
            reach += size(load(w, i))
            distance += size(load(v, i) - load(w, i))
        share = smaller(reach / distance, 1.0)
        for i in range(d):
            here, there, best_here = load(w, i), load(v, i), load(best_w, i)
            there = where(share < 1.0, fma(share, there - here, here), there)
            otherwise = where(retreating, fma(0.3, here - best_here, best_here), where(fate >= _BEGIN, here, 0.0))
            store(w, i, where(stepping, there, otherwise))
            store(best_w, i, where(retreating, best_here, here))
        best = where(afresh, -np.inf, where(retreating, load(state, _BEST), load(state, _VALUE)))

        loss, mass = evaluate(rows, counts, sizes, labels, w, g, hessian, terms)
        value = 0.0 - loss
        if not certify:  # the pass saw only labels of -1, so add the terms in s
            for i in range(d):
                value += load(w, i) * (load(s, i) - 0.5 * ridge[i] * load(w, i))
                store(g, i, load(g, i) + load(s, i) - ridge[i] * load(w, i))
                store(hessian, i * (i + 3) // 2, load(hessian, i * (i + 3) // 2) + ridge[i] + damping[i])
        square, length = gauge(c, w)
        decrement = factorise(c, mu, w, g, hessian, factor, y)
        slack = 0.5 * mu * larger(1.0 - square, 0.0)
        passes, stalls = load(state, _PASSES) + 1.0, load(state, _STALLS)
        if certify:
            zeta = (d + 3) * UNIT * length
            error = 2.0 * zeta * mass + (m + 32) * UNIT * (loss + total) + 2 * eta * total
            noise = fma(2.0 * zeta + (m + 40) * UNIT, mass, 1e-80 * total)
            gap = proved_gap(c, mu, hessian, factor, decrement, noise, m, y, v) + fma(mu, eta, slack)
            gap = smaller(tangent_gap(semi_axes, w, g, noise), gap)
            sound = (zeta <= 1e-3) & (square <= 1.0 + eta)
            lower = larger(where(sound, _stretched(value - error, square, total), -np.inf), load(state, _LOWER))
            if len(weights):
                for i in range(d):
                    store(found, i, where(lower > load(state, _LOWER), load(w, i), load(found, i)))
            upper = smaller(where(sound, value + error + gap, np.inf), load(state, _UPPER))
            stalls += where(decrement + slack <= 0.1 * GAP, where(mu > 0.0, 0.3, 1.0), 0.0)
            done = (upper - lower <= fma(3.0, smaller(error, 1e-6), GAP)) | (stalls > 3.0)
        else:
            error = 64 * UNIT * (loss + total)
            lower = upper = larger(_stretched(value - 0.03 * error, square, total), load(state, _LOWER))
            gap = decrement if ridge[0] else smaller(decrement + slack, 0.0 - lower)
            near = gap <= fma(0.03, error, _UNCERTIFIED_GAP)
            # The tail of one very long row can hide the pull of the others. The ridge alone gives a gap that sees it.
            hidden = full(0.0)
            for i in range(d if ridge[0] else 0):
                hidden = fma(load(g, i) / ridge[i], load(g, i), hidden)
            stalls += where(near, 1.0, 0.0)
            done = near & (value >= best - 2.0 * error) & ((hidden <= 1e-6) | (stalls > 40.0))
        finished = bits(done | (passes >= float(_MAX_PASSES))) & busy

        failed = ~(value >= best - 2.0 * error)
        failures = load(state, _FAILURES) + where(failed, 1.0, 0.0)
        fate = where(failed, where((failures > 3.5) & (failures < 4.5), _RESTART, _RETREAT), _STEP)
        store(state, _VALUE, value)
        store(state, _BEST, best)
        store(state, _LOWER, lower)
        store(state, _UPPER, upper)
        store(state, _PASSES, passes)
        store(state, _FAILURES, failures)
        store(state, _STALLS, stalls)
        store(state, _FATE, fate)
