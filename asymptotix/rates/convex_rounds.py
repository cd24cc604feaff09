"""The compiled rounds of MetaGrad and online gradient descent, rescaled so that points and gradients have norm <= 1.

A slave of MetaGrad projects a point p onto the ball in the norm of the inverse of its covariance C. The result is
u = (I + m C)^-1 p, for the multiplier m that makes |u| = 1. Since 1/|u| is concave in m, Newton's method finds m from
below. m C is small, so a few steps of Lanczos's method from p give u to full accuracy: a projection costs O(d^2), where
a factorisation would cost O(d^3).
"""

import math

from asymptotix.rates.losses import ABSOLUTE, HINGE, LOGISTIC, SQUARED
from asymptotix.support.arrays import Floats
from asymptotix.support.compiling import compiled_inline

_TOLERANCE = 1e-13
_NEWTON_STEPS = 100


@compiled_inline
def _dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for j in range(len(left)):
        total += left[j] * right[j]
    return total


@compiled_inline
def _add(target: Floats, factor: float, source: Floats) -> None:
    for j in range(len(target)):
        target[j] += factor * source[j]


@compiled_inline
def _assign(target: Floats, factor: float, source: Floats) -> None:
    for j in range(len(target)):
        target[j] = factor * source[j]


@compiled_inline
def _scale(target: Floats, factor: float) -> None:
    for j in range(len(target)):
        target[j] *= factor


@compiled_inline
def _multiply(target: Floats, matrix: Floats, vector: Floats) -> None:
    for j in range(len(target)):
        target[j] = _dot(matrix[j], vector)


@compiled_inline
def _shrink_into_ball(point: Floats) -> None:
    square = _dot(point, point)
    if square > 1:
        _scale(point, 1 / math.sqrt(square))


@compiled_inline
def _slope(loss: int, z: float, y: float) -> float:
    if loss == HINGE:
        return -y if y * z <= 1 else 0.0
    if loss == LOGISTIC:
        odds = math.exp(-abs(z))
        return -y * (odds if y * z > 0 else 1.0) / (1 + odds)
    if loss == ABSOLUTE:
        return 1.0 if z > y else -1.0 if z < y else 0.0
    return 2 * (z - y) if loss == SQUARED else 1.0


@compiled_inline
def play_gradient_descent(
    features: Floats, labels: Floats, loss: int, radius: float, gradient_bound: float, outputs: Floats,
    point: Floats, played: int,
) -> None:  # fmt: skip
    for t in range(len(features)):
        outputs[t, 0] = prediction = radius * _dot(point, features[t])
        outputs[t, 1] = slope = _slope(loss, prediction, labels[t])
        _add(point, -2 / math.sqrt(played + t + 1) * slope / gradient_bound, features[t])
        _shrink_into_ball(point)


@compiled_inline
def _newton_step(square: float, descent: float) -> float:
    """The change in the multiplier, from |u|^2 and minus half its derivative."""
    return (math.sqrt(square) - 1) * square / descent


@compiled_inline
def _solve_tridiagonal(work: Floats, size: int, norm: float, multiplier: float) -> tuple[float, float]:
    """Solves (I + m T) y = norm e_1 into work[2], and returns |y|^2 and y.(I + m T)^-1 T y.

    work[0] and work[1] hold the diagonal of T and the entries beside it; work[3] and work[4] take its factors.
    """
    carried, right = 0.0, norm
    for k in range(size):
        work[3, k] = inverse = 1 / (1 + multiplier * work[0, k] - carried)
        work[4, k] = ratio = multiplier * work[1, k] * inverse
        work[2, k] = right * inverse
        carried, right = ratio * multiplier * work[1, k], -ratio * right
    for k in range(size - 2, -1, -1):
        work[2, k] -= work[4, k] * work[2, k + 1]
    square, descent, left, right, below, ratio = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
    for k in range(size):
        y = work[2, k]
        above = work[1, k] * work[2, k + 1] if k + 1 < size else 0.0
        left, right = y - ratio * left, below + work[0, k] * y + above - ratio * right
        square += y * y
        descent += left * right * work[3, k]
        below, ratio = work[1, k] * y, work[4, k]
    return square, descent


@compiled_inline
def project(point: Floats, covariance: Floats, basis: Floats, work: Floats) -> None:
    """Newton's steps alternate with Lanczos's. A larger basis only raises |u|, so m stays below its root."""
    square = _dot(point, point)
    if square <= 1:
        return
    norm, multiplier, size = math.sqrt(square), 0.0, 0
    _assign(basis[0], 1 / norm, point)
    while True:
        latest, following = basis[size], basis[size + 1]
        _multiply(following, covariance, latest)
        work[0, size] = _dot(following, latest)
        _add(following, -work[0, size], latest)
        for k in range(size - 1, -1, -1):
            _add(following, -_dot(following, basis[k]), basis[k])
        work[1, size] = beside = math.sqrt(_dot(following, following))
        size += 1
        for _ in range(_NEWTON_STEPS):
            square, descent = _solve_tridiagonal(work, size, norm, multiplier)
            multiplier += _newton_step(square, descent)
            residual = 0.0 if size == len(point) else abs(multiplier * beside * work[2, size - 1])
            if residual > _TOLERANCE or square - 1 <= _TOLERANCE:
                break
        if residual <= _TOLERANCE:
            break
        _scale(following, 1 / beside)
    _assign(point, work[2, 0], basis[0])
    for k in range(1, size):
        _add(point, work[2, k], basis[k])
    _shrink_into_ball(point)


@compiled_inline
def _project_diagonally(point: Floats, variances: Floats, projected: Floats) -> None:
    if _dot(point, point) <= 1:
        return
    multiplier = 0.0
    for _ in range(_NEWTON_STEPS):
        square, descent = 0.0, 0.0
        for j in range(len(point)):
            inverse = 1 / (1 + multiplier * variances[j])
            projected[j] = entry = point[j] * inverse
            square += entry * entry
            descent += entry * entry * variances[j] * inverse
        if square - 1 <= _TOLERANCE:
            break
        multiplier += _newton_step(square, descent)
    _assign(point, 1 / math.sqrt(square), projected)


@compiled_inline
def _full_step(slave: Floats, covariance: Floats, eta: float, gradient: Floats, master: Floats, step: Floats) -> float:
    """Moves a slave, short of projecting it, and returns its surrogate loss as the master counts it."""
    excess = 0.0
    for j in range(len(slave)):
        excess += eta * gradient[j] * (slave[j] - master[j])
    _multiply(step, covariance, gradient)
    damping = 1 / (1 + 2 * eta * eta * _dot(gradient, step))
    _add(slave, -eta * (1 + 2 * excess) * damping, step)
    _scale(step, eta * math.sqrt(2 * damping))
    for j in range(len(slave)):
        _add(covariance[j], -step[j], step)
    return excess + excess * excess


@compiled_inline
def _diagonal_step(slave: Floats, variances: Floats, eta: float, gradient: Floats, master: Floats) -> float:
    surrogate = 0.0
    for j in range(len(slave)):
        scaled = eta * gradient[j]
        excess = scaled * (slave[j] - master[j])
        variances[j] /= 1 + 2 * scaled * scaled * variances[j]
        slave[j] -= variances[j] * scaled * (1 + 2 * excess)
        surrogate += excess + excess * excess
    return surrogate / len(slave)


@compiled_inline
def _tilted_mean(master: Floats, slaves: Floats, etas: Floats, log_weights: Floats) -> None:
    highest, total = log_weights[0], 0.0
    for i in range(len(etas)):
        highest = max(highest, log_weights[i])
    _scale(master, 0.0)
    for i in range(len(etas)):
        log_weights[i] -= highest
        weight = etas[i] * math.exp(max(log_weights[i], -600.0))  # subnormal numbers are slow
        total += weight
        _add(master, weight, slaves[i])
    _scale(master, 1 / total)


@compiled_inline
def play_metagrad(
    features: Floats, labels: Floats, loss: int, radius: float, gradient_bound: float, outputs: Floats,
    master: Floats, slaves: Floats, covariances: Floats, etas: Floats, log_weights: Floats,
    basis: Floats, work: Floats, moments: Floats,
) -> None:  # fmt: skip
    """A covariance with one row is a diagonal. `moments` sums g^2, g^2 w and g^2 w^2 in each coordinate.

    `outputs` takes each round's prediction and slope. `basis` and the seven rows of `work` are scratch space.
    """
    gradient, spare = work[5], work[6]
    for t in range(len(features)):
        outputs[t, 0] = prediction = radius * _dot(master, features[t])
        outputs[t, 1] = slope = _slope(loss, prediction, labels[t])
        if slope == 0:
            continue
        _assign(gradient, slope / gradient_bound, features[t])
        for j in range(len(master)):
            square = gradient[j] * gradient[j]
            moments[0, j] += square
            moments[1, j] += square * master[j]
            moments[2, j] += square * master[j] * master[j]
        for i in range(len(etas)):
            if covariances.shape[1] == 1:
                log_weights[i] -= _diagonal_step(slaves[i], covariances[i, 0], etas[i], gradient, master)
                _project_diagonally(slaves[i], covariances[i, 0], spare)
            else:
                log_weights[i] -= _full_step(slaves[i], covariances[i], etas[i], gradient, master, spare)
                project(slaves[i], covariances[i], basis, work)
        _tilted_mean(master, slaves, etas, log_weights)
