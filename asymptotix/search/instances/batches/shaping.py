"""Turning random choices into values that have a shape: within bounds or a ball, semidefinite, with a given mean."""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from asymptotix.search.instances.batches.arrays import Value, length, summed, times, total, widened
from asymptotix.search.instances.batches.linear import matrix_power, spectrum, transposed
from asymptotix.search.instances.batches.noise import GAPS, REALS, SHARES, picked, rounded_down, rounded_up

End = tuple[Value, bool]  # a bound, and whether it is strict

_MOST_UNKNOWNS, _FLAT = 16, 1e-10
_GRID = 720  # on which a short fraction loses the error of its solution
_OPEN_GAPS = GAPS[GAPS > 0]
_SHARES = {
    (is_low_strict, is_high_strict): SHARES[
        ((SHARES > 0) | (not is_low_strict)) & ((SHARES < 1) | (not is_high_strict))
    ]
    for is_low_strict in (False, True)
    for is_high_strict in (False, True)
}


def tightest(ends: Sequence[End], sign: int) -> End | None:
    """Of lower bounds for the sign 1, and of upper bounds for -1."""
    if not ends:
        return None
    return sign * reduce(np.fmax, (sign * end for end, _ in ends)), any(is_strict for _, is_strict in ends)


def number_between(choice: Value, low: End | None, high: End | None, *, is_whole: bool) -> Value:
    def inward(end: End, sign: int) -> End:
        value, is_strict = end
        if is_whole:
            return sign * (np.floor(sign * value + 1e-9) + 1 if is_strict else np.ceil(sign * value - 1e-9)), False
        return sign * rounded_up(sign * value), is_strict

    if low and high:
        (first, is_low_strict), (last, is_high_strict) = inward(low, 1), inward(high, -1)
        value = total([first, (last - first) * picked(_SHARES[is_low_strict, is_high_strict], choice)])
    elif only := low or high:
        sign = 1 if low else -1
        end, is_strict = inward(only, sign)
        value = total([end, sign * picked(_OPEN_GAPS if is_strict else GAPS, choice)])
    else:
        value = picked(REALS, choice)
    return np.rint(value) if is_whole else value


def one_of(choice: Value, values: Sequence[Value]) -> Value:
    """Even the smallest choices reach every value."""
    places = (choice * 8 * len(values)).astype(int) % len(values)
    return np.select([places == place for place in range(len(values))], values)


def in_ball(vector: Value, centre: Value, radius: Value, *, is_on_edge: bool) -> Value:
    """A vector that is too long is shortened to the edge, or nearly if that would make it irrational."""
    size = length(vector)
    scale = radius / size if is_on_edge else np.fmin(1, rounded_down(radius) / rounded_up(size))
    return total([centre, vector * widened(scale, 1)])


def in_simplex(vector: Value) -> Value:
    masses = abs(vector) + widened((vector == 0).all(-1), 1)
    return masses / widened(summed(masses), 1)


def symmetric(matrix: Value) -> Value:
    return np.triu(matrix) + transposed(np.triu(matrix, 1))


def projector(matrix: Value) -> Value:
    """That on the first column, or on what is orthogonal to it."""
    if matrix.shape[-1] != matrix.shape[-2]:
        return 0 * matrix
    column = matrix[..., 0]
    line = column[..., :, None] * column[..., None, :] / widened(np.fmax(summed(column**2), 1e-9), 2)
    return np.where(matrix[..., -1:, -1:] < 0, total([np.eye(column.shape[-1]), -line]), line)


def _room_for(gram: Value, ceiling: Value) -> Value:
    """The largest multiple of a Gram matrix below a definite one, and 0 below any other."""
    is_definite = spectrum(ceiling)[..., -1] > 0
    whitening = matrix_power(np.where(widened(is_definite, 2), ceiling, np.eye(gram.shape[-1])), np.float64(-0.5))
    return np.where(is_definite, 1 / spectrum(symmetric(whitening @ gram @ whitening))[..., 0], 0)


def matrix_between(root: Value, choice: Value, low: End | None, high: End | None) -> Value:
    """In the semidefinite order. It differs from a bound by a multiple of the Gram matrix of the root."""
    (end, is_strict), sign = (low, 1) if low else (high or (0, False), -1)
    gram = times(root, transposed(root))
    if is_strict:
        gram = gram + widened(picked(_OPEN_GAPS, choice), 2) * np.eye(gram.shape[-1])
    if low and high:
        gram = gram * widened(np.fmin(1, rounded_down(_room_for(gram, high[0] - end))), 2)
    return total([end, sign * gram])


def share_within(centre: Value, deviation: Value, low: End | None, high: End | None) -> Value:
    """The largest share of a random deviation, up to all of it, that stays within the bounds at every outcome."""
    share = np.ones_like(deviation)
    for end, is_beyond in ((low, deviation < 0), (high, deviation > 0)):
        if end:
            bound, is_strict = end
            share = np.where(is_beyond, np.fmin(share, (bound - centre) / deviation / (2 if is_strict else 1)), share)
    return share.min(0, keepdims=True)


def nearest_root(residuals: Callable[[Value], Value], start: Value) -> Value:
    """Of an affine function that gives a row for each instance. Where it has none, a point that comes near."""
    outcomes, instances, *own = start.shape
    if (count := start.size // instances) > _MOST_UNKNOWNS:
        return start
    here, units = residuals(start), np.eye(count).reshape(count, outcomes, 1, *own)
    slopes = np.nan_to_num(np.stack([residuals(start + unit) - here for unit in units], -1))
    steps = (np.linalg.pinv(slopes, _FLAT) @ np.nan_to_num(here)[..., None]).reshape(instances, outcomes, *own)
    return np.round(total([start, -steps.swapaxes(0, 1)]) * _GRID, 9) / _GRID
