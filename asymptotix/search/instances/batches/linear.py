"""The operators on vectors and matrices, as functions of their arguments' values in a batch."""

from collections.abc import Callable

import numpy as np

from asymptotix.search.instances.batches import arrays
from asymptotix.search.instances.batches.arrays import (
    NAN,
    Value,
    both,
    compared,
    is_constant,
    snapped,
    summed,
    times,
    true_along,
    widened,
)

_ENTRIES = (-2, -1)
_SINGULAR = 1e-9
_MAX_POWER = 16
_MAX_EXPONENT = 6  # beyond it, the small eigenvalues of an exponential drown in the rounding of the large


def transposed(matrix: Value) -> Value:
    return matrix.swapaxes(-1, -2)


def _cleaned(matrix: Value) -> tuple[Value, Value]:
    """LAPACK refuses a batch for one NaN. So those matrices become 0, and a summand puts the NaN back."""
    is_defined = np.isfinite(matrix).all(_ENTRIES)
    return np.where(widened(is_defined, 2), matrix, 0), np.where(is_defined, 0, NAN)


def _snapped_by_largest(values: Value, axes: int | tuple[int, ...]) -> Value:
    return snapped(values, abs(values).max(axes, keepdims=True))


def singular_values(matrix: Value) -> Value:
    clean, undefined = _cleaned(matrix)
    return _snapped_by_largest(np.linalg.svd(clean, compute_uv=False), -1) + widened(undefined, 1)


def _is_symmetric(matrix: Value) -> Value:
    return true_along(compared(matrix, "==", transposed(matrix)), _ENTRIES)


def spectrum(matrix: Value) -> Value:
    """Largest first. Only that of a symmetric matrix is computed."""
    clean, undefined = _cleaned(matrix)
    values = _snapped_by_largest(np.linalg.eigvalsh(clean)[..., ::-1], -1)
    return np.where(widened(_is_symmetric(clean) > 0, 1), values, np.inf) + widened(undefined, 1)


def _determinant(matrix: Value) -> Value:
    clean, undefined = _cleaned(matrix)
    return snapped(np.linalg.det(clean), arrays.length(clean).prod(-1)) + undefined


def _inverse(matrix: Value) -> Value:
    clean, _ = _cleaned(matrix)
    size = abs(_determinant(clean))
    is_regular = widened(size > _SINGULAR * arrays.length(clean).prod(-1), 2)
    inverse = _snapped_by_largest(np.linalg.inv(np.where(is_regular, clean, np.eye(matrix.shape[-1]))), _ENTRIES)
    return np.where(is_regular, inverse, widened(np.where(size == 0, NAN, np.inf), 2))


def _pseudoinverse(matrix: Value) -> Value:
    clean, undefined = _cleaned(matrix)
    return _snapped_by_largest(np.linalg.pinv(clean, _SINGULAR), _ENTRIES) + widened(undefined, 2)


def matrix_power(matrix: Value, exponent: Value) -> Value:
    if is_constant(exponent) and exponent % 1 == 0 and abs(exponent) <= _MAX_POWER:
        base, result = _inverse(matrix) if exponent < 0 else matrix, np.eye(matrix.shape[-1]) + 0 * matrix
        for _ in range(abs(int(exponent))):
            result = times(result, base)
        return result
    return _on_spectrum(matrix, lambda values: arrays.power(values, widened(exponent, 1)))


def _on_spectrum(matrix: Value, function: Callable[[Value], Value]) -> Value:
    clean, undefined = _cleaned(matrix)
    values, vectors = np.linalg.eigh(clean)
    images = function(_snapped_by_largest(values, -1))
    result = _snapped_by_largest(vectors * images[..., None, :] @ transposed(vectors), _ENTRIES)
    is_kept = (_is_symmetric(clean) > 0) & ~np.isinf(images).any(-1)
    return np.where(widened(is_kept, 2), result, np.inf) + widened(undefined, 2)


def _is_definite(op: str) -> Callable[[Value], Value]:
    return lambda m: both(_is_symmetric(m), compared(spectrum((m + transposed(m)) / 2)[..., -1], op, 0.0))


def coordinate(vector: Value, index: Value) -> Value:
    places = range(1, vector.shape[-1] + 1)
    if is_constant(index):
        return vector[..., int(index) - 1] if index in places else NAN * vector[..., 0]
    return np.select([index == place for place in places], [vector[..., place - 1] for place in places], NAN)


def _entry(matrix: Value, row: Value, column: Value) -> Value:
    return coordinate(coordinate(matrix, widened(column, 1)), row)


def _p_norm(vector: Value, p: Value) -> Value:
    largest = abs(vector).max(-1)
    shares = abs(vector) / widened(np.where(largest > 0, largest, 1), 1)
    return np.where(p > 0, largest * (shares ** widened(p, 1)).sum(-1) ** (1 / p), NAN)


def _in_simplex(vector: Value) -> Value:
    return both(true_along(compared(vector, ">=", 0.0), -1), compared(vector.sum(-1), "==", 1.0))


LINEAR_OPERATORS: dict[str, Callable[..., Value]] = {
    "dot": lambda x, y: summed(x * y),
    "norm": arrays.length,
    "Coordinate": coordinate,
    "PNorm": _p_norm,
    "MaxNorm": lambda x: abs(x).max(-1),
    "InSimplex": _in_simplex,
    "Apply": lambda matrix, x: summed(matrix * x[..., None, :]),
    "MatMul": times,
    "Outer": lambda x, y: x[..., :, None] * y[..., None, :],
    "Transposed": transposed,
    "Inverse": _inverse,
    "MatPow": matrix_power,
    "MatExp": lambda matrix: _on_spectrum(matrix, lambda x: np.exp(np.where(abs(x) > _MAX_EXPONENT, np.inf, x))),
    "MatLog": lambda matrix: _on_spectrum(matrix, lambda x: np.log(np.where(x > 0, x, NAN))),
    "PseudoInverse": _pseudoinverse,
    "LeastSingularValue": lambda matrix: singular_values(matrix)[..., -1],
    "Entry": _entry,
    "Diagonal": lambda x: x[..., None] * np.eye(x.shape[-1]),
    "Trace": lambda matrix: summed(matrix.diagonal(0, -2, -1)),
    "Determinant": _determinant,
    "OperatorNorm": lambda matrix: singular_values(matrix)[..., 0],
    "FrobeniusNorm": lambda matrix: arrays.length(arrays.length(matrix)),
    "NuclearNorm": lambda matrix: singular_values(matrix).sum(-1),
    "LargestEigenvalue": lambda matrix: spectrum(matrix)[..., 0],
    "LeastEigenvalue": lambda matrix: spectrum(matrix)[..., -1],
    "Eigenvalue": lambda matrix, index: coordinate(spectrum(matrix), index),
    "Symmetric": _is_symmetric,
    "PositiveSemidefinite": _is_definite(">="),
    "PositiveDefinite": _is_definite(">"),
}
