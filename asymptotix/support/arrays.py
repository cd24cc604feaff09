"""Users' arrays, numbers and seeds for the evaluators, with errors that name the entry."""

import math
import reprlib
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from asymptotix.errors import InputError

Floats = NDArray[np.float64]

SUM_TOLERANCE = 1e-6  # wide enough for probabilities that were stored in single precision
_MAX_DIMENSIONS = 32
_SAMPLE = 64  # entries that tell most computed arrays from typed ones
_NOT_REAL = (str, bytes, complex, np.complexfloating, np.datetime64, np.timedelta64)  # though float() takes some


def as_floats(
    values: Any, name: str, ndim: int | tuple[int, ...], low: float = -math.inf, high: float = math.inf
) -> Floats:
    """A non-empty, C-ordered array of finite floats in [low, high]. It may be the caller's own: do not write to it."""
    array = as_reals(values, name)
    allowed = (ndim,) if isinstance(ndim, int) else ndim
    if not array.size:
        raise InputError(f"{name} is empty")
    if array.ndim not in allowed:
        wanted = " or ".join(map(str, allowed))
        raise InputError(f"{name} must be {wanted}-dimensional, but its shape is {array.shape}")
    least, most = array.min(), array.max()
    if not (math.isfinite(least) and math.isfinite(most)):
        require(np.isfinite(array), array, name, "finite")
    if least < low or most > high:
        require((array >= low) & (array <= high), array, name, _range(low, high))
    return array


def as_probabilities(values: Any, name: str, count: int, per: str) -> Floats:
    """A probability for each of `count` things, each called a `per`. None stands for equal ones."""
    if values is None:
        return np.full(count, 1 / count)
    array = as_floats(values, name, 1, low=0)
    require_length(array, name, count, per)
    if abs((total := array.sum()) - 1) > SUM_TOLERANCE:
        raise InputError(f"{name} must sum to 1, but the sum is {total:.9g}")
    return array / total


def as_weights(weights: Any) -> Floats:
    """Scaled so that the largest is 1: their sum cannot overflow, and equal ones add up exactly."""
    weights = as_floats(weights, "weights", 1, low=0)
    if not weights.any():
        raise InputError("the weights are all 0")
    return weights / weights.max()


def as_signs(labels: Any, name: str) -> Floats:
    """Labels given as 0/1, booleans or ±1, as ±1."""
    array = as_floats(labels, name, 1)
    zero, negative = array == 0, array == -1
    require(zero | negative | (array == 1), array, name, "0 or 1, a boolean, or ±1")
    if zero.any() and negative.any():
        raise InputError(f"{name}[{zero.argmax()}] is 0 and {name}[{negative.argmax()}] is -1; use 0/1 or ±1, not both")
    return array - zero


def as_number(
    value: Any, name: str, low: float = -math.inf, high: float = math.inf, *, infinite: bool = False
) -> float:
    """A float in [low, high], which is finite unless `infinite` is set."""
    number = _number(value, name)
    if math.isnan(number) or (math.isinf(number) and not infinite):
        raise InputError(f"{name} is {number}, but must be {'a number' if infinite else 'finite'}")
    if not low <= number <= high:
        raise InputError(f"{name} is {_shown(number)}, but must be {_range(low, high)}")
    return number


def as_positive(value: Any, name: str, *, infinite: bool = False) -> float:
    if (number := as_number(value, name, infinite=infinite)) <= 0:
        raise InputError(f"{name} is {_shown(number)}, but must be positive")
    return number


def as_integer(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> int:
    """A whole number in [low, high]; 1e6 counts as one."""
    if not (number := as_number(value, name, low, high)).is_integer():
        raise InputError(f"{name} is {number}, but must be a whole number")
    return int(value)


def as_generator(seed: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise InputError(f"seed is {reprlib.repr(seed)}, but must be an integer from 0 up, or a Generator") from None


def require(holds: NDArray[np.bool_], array: Floats, name: str, wanted: str) -> None:
    """Names the first entry of `array` at which `holds` is false."""
    if not holds.all():
        index = np.unravel_index(holds.argmin(), holds.shape)
        raise InputError(f"{_entry(name, index)} is {_shown(array[index])}, but must be {wanted}")


def require_length(array: Floats, name: str, count: int, per: str) -> None:
    if len(array) != count:
        raise InputError(f"{name} has length {len(array)}, but needs one entry for each {per}, which makes {count}")


def blocks(count: int, width: int, size: int = 2**20) -> list[slice]:
    """Slices of `count` rows, such that a temporary array with `width` numbers a row has about `size` of them."""
    step = max(1, size // width)
    return [slice(start, start + step) for start in range(0, count, step)]


def as_reals(values: Any, name: str) -> Floats:
    """A C-ordered array of floats, of any shape and with any values."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise InputError(f"{_entry(name, np.argwhere(np.ma.getmaskarray(values))[0])} is masked")
    try:
        array = np.asarray(values)
    except (TypeError, ValueError) as error:
        _regular_shape(values, name, ())
        raise InputError(f"{name} cannot be read as an array: {error}") from None
    if is_narrow(array.dtype):
        return as_printed(array)
    if array.dtype.kind in "biuf":
        with np.errstate(over="ignore"):
            return np.asarray(array, dtype=np.float64, order="C")
    # NumPy turns every entry into text if one is, so go back to the entries as they were given.
    entries = np.asarray(values, dtype=object) if array.dtype.kind in "USc" else array
    if not entries.ndim and not isinstance(values, Real | Decimal):
        raise InputError(f"{name} must be an array or list of numbers, not {type(values).__name__}")
    numbers = [_number(value, name, index) for index, value in np.ndenumerate(entries)]
    return np.array(numbers, dtype=np.float64).reshape(entries.shape)


def is_narrow(dtype: np.dtype[Any]) -> bool:
    return dtype.kind == "f" and dtype.itemsize < 8


def as_printed(narrow: NDArray[Any]) -> Floats:
    """Single or half precision as doubles. If the type keeps every entry as a short decimal, they mean those decimals.

    So float32(0.1) is 0.1, and a tie or a dependence among typed numbers survives."""
    doubles, digits = np.asarray(narrow, dtype=np.float64, order="C"), np.finfo(narrow.dtype).precision

    def decimals(values: NDArray[Any]) -> Floats | None:
        rounded = np.array([float(f"{value:.{digits}g}") for value in values.tolist()])
        with np.errstate(over="ignore"):
            return rounded if np.array_equal(rounded.astype(narrow.dtype), values, equal_nan=True) else None

    if decimals(narrow.flat[:_SAMPLE]) is None or (narrow == np.rint(narrow)).all():
        return doubles
    values = np.unique(narrow)
    meant = decimals(values)
    return doubles if meant is None else np.asarray(meant[np.searchsorted(values, narrow)], order="C")


def _regular_shape(values: Any, name: str, index: tuple[int, ...]) -> tuple[int, ...]:
    if isinstance(values, str) or not isinstance(values, Sequence):
        return getattr(values, "shape", ())
    if len(index) > _MAX_DIMENSIONS:
        raise InputError(f"{name} is nested more than {_MAX_DIMENSIONS} deep")
    shapes = [_regular_shape(item, name, (*index, i)) for i, item in enumerate(values)]
    for i, shape in enumerate(shapes):
        if shape != shapes[0]:
            this, first = _entry(name, (*index, i)), _entry(name, (*index, 0))
            raise InputError(f"{name} is ragged: {this} has {_size(shape)}, but {first} has {_size(shapes[0])}")
    return (len(shapes), *shapes[0]) if shapes else (0,)


def _number(value: Any, name: str, index: tuple[int, ...] = ()) -> float:
    try:
        if isinstance(value, _NOT_REAL) or getattr(value, "ndim", 0) > 0:
            raise TypeError
        return float(value)
    except OverflowError:
        raise InputError(f"{_entry(name, index)} is too large for a float") from None
    except (TypeError, ValueError):
        raise InputError(f"{_entry(name, index)} is {reprlib.repr(value)}, but must be a real number") from None


def _entry(name: str, index: Any) -> str:
    return f"{name}[{', '.join(map(str, index))}]" if len(index) else name


def _shown(number: float) -> str:
    return repr(float(number)).removesuffix(".0")


def _size(shape: tuple[int, ...]) -> str:
    return f"shape {shape}" if len(shape) > 1 else f"length {shape[0]}" if shape else "a single value"


def _range(low: float, high: float) -> str:
    if high == math.inf:
        return f"at least {_shown(low)}"
    return f"at most {_shown(high)}" if low == -math.inf else f"in [{_shown(low)}, {_shown(high)}]"
