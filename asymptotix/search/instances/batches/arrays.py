"""Values in a batch of instances, and arithmetic on them.

A number that is the same in all instances is a float. Any other value is an array whose axes are the outcome, the
instance, and then those of a vector or a matrix. An axis of length 1 stands for all. NaN is an undefined value.

The value of a proposition is a margin: positive if it is true, negative if it is false, and the larger the clearer.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from asymptotix.errors import NoAnswer

Value = Any

NAN, YES, NO = np.float64("nan"), np.float64(1), np.float64(-1)
BARELY = 1e-200  # the margin where rounding might have decided
_CANCELLED, _UNCLEAR, _NEGLIGIBLE = 1e-11, 1e-7, 1e-10


class Unscreenable(NoAnswer):
    """A formula has no value that a batch can compute."""


def is_constant(value: Value) -> bool:
    return isinstance(value, float)


def where(holds: Value, value: Value, otherwise: Value) -> Value:
    """NumPy's, but a constant stays one."""
    if isinstance(holds, np.bool_) and isinstance(value, float) and isinstance(otherwise, float):
        return np.float64(value if holds else otherwise)
    found: Value = np.where(holds, value, otherwise)
    return found if found.ndim else found[()]


def as_array(value: Value) -> Value:
    return np.full((1, 1), value) if is_constant(value) else value


def widened(number: Value, rank: int) -> Value:
    """A number, to stand beside a value that has so many axes of its own."""
    return number if not rank or is_constant(number) else number.reshape(number.shape + (1,) * rank)


def stacked(values: Sequence[Value], axis: int = -1) -> Value:
    if len(values) == 1 and axis == -1:
        return as_array(*values)[..., None]
    return np.stack(np.broadcast_arrays(*map(as_array, values)), axis)


def snapped(value: Value, size: Value) -> Value:
    """What is left when terms of this size cancel is 0, so that it divides and compares as 0 does."""
    return value * (abs(value) > _CANCELLED * size)


def total(values: Sequence[Value]) -> Value:
    first, *others = values
    result, size = first, abs(first)
    for value in others:
        result, size = result + value, size + abs(value)
    return snapped(result, size)


def summed(values: Value, axis: int = -1) -> Value:
    return snapped(np.add.reduce(values, axis), np.add.reduce(abs(values), axis))


def length(vector: Value) -> Value:
    return np.sqrt(np.add.reduce(vector * vector, -1))


def times(first: Value, second: Value) -> Value:
    return snapped(first @ second, abs(first) @ abs(second))


def are_close(first: Value, second: Value) -> Value:
    return abs(first - second) <= _CANCELLED * (abs(first) + abs(second))


def compared(left: Value, op: str, right: Value) -> Value:
    if op in (">", ">="):
        left, right = right, left
    size = abs(left) + abs(right)
    gap = right - left
    distance = abs(gap)
    margin, is_unclear = gap / (size + 1), distance <= _UNCLEAR * size + _NEGLIGIBLE
    if has_unclear := np.count_nonzero(is_unclear):
        margin = where(is_unclear, np.sign(gap) * BARELY, margin)
    if op in ("==", "!="):
        margin = -abs(margin) if op == "==" else abs(margin)
    tie = BARELY if op in ("==", "<=", ">=") else -BARELY
    return where(distance <= _CANCELLED * size, tie, margin) if has_unclear else margin


def both(first: Value, second: Value) -> Value:
    return all_true((first, second))


def all_true(margins: Iterable[Value]) -> Value:
    """What is false makes a conjunction false, even beside what is undefined."""
    listed = list(margins)
    if len(listed) < 2:
        return listed[0] if listed else YES
    least = reduce(np.fmin, listed)
    return where(least < 0, least, reduce(np.minimum, listed))


def any_true(margins: Iterable[Value]) -> Value:
    return -all_true(-margin for margin in margins)


def true_along(margins: Value, axis: int | tuple[int, ...]) -> Value:
    if np.ndim(margins) > 1 and axis in (-1, (-1,)) and margins.shape[-1] == 1:
        return margins[..., 0]
    least = np.fmin.reduce(margins, axis)
    return np.where(least < 0, least, np.minimum.reduce(margins, axis))


def margin_of(holds: Value) -> Value:
    return where(holds, YES, NO)


def chosen(margin: Value, value: Value, otherwise: Value) -> Value:
    return where(margin > 0, value, np.where(margin < 0, otherwise, NAN))


def floor(x: Value) -> Value:
    return np.floor(x + _CANCELLED * abs(x))


def is_whole(x: Value) -> Value:
    return are_close(x, np.rint(x))


def _one_by_one(function: Callable[..., float], count: int = 1) -> Callable[..., Value]:
    def guarded(*numbers: float) -> float:
        try:
            return function(*numbers)
        except (ValueError, ZeroDivisionError):
            return math.nan
        except OverflowError:
            return math.inf

    each = np.frompyfunc(guarded, count, 1)
    return lambda *values: np.asarray(each(*values), float)[()]


def _binomial(n: float, k: float) -> float:
    if n % 1 == 0 and k % 1 == 0 and 0 <= n < 1000:
        return float(math.comb(int(n), int(k))) if k >= 0 else 0.0
    if k % 1 == 0 and 0 <= k < 50:
        return math.prod((n - j) / (j + 1) for j in range(int(k)))
    return math.gamma(n + 1) / math.gamma(k + 1) / math.gamma(n - k + 1)


def _harmonic(n: float) -> float:
    return math.fsum(1 / k for k in range(1, int(n) + 1)) if n % 1 == 0 and 0 <= n < 200 else math.inf


def _log(x: Value) -> Value:
    return snapped(np.log(np.where(x > 0, x, NAN)), 1e-3)


def _exp(x: Value) -> Value:
    return np.exp(np.where(x < -600, np.inf, x))


def power(base: Value, exponent: Value) -> Value:
    if is_constant(exponent) and exponent > 0:
        return base**exponent
    if is_constant(exponent) and -math.inf < exponent < 0:
        return where(base == 0, NAN, base**exponent + 0 * base)
    return where((base == 0) & (exponent < 0), NAN, base**exponent + 0 * (base + exponent))


# An infinite result says that floating point cannot give the value. Other functions are taken by their definitions.
FUNCTIONS: dict[tuple[str, int], Callable[..., Value]] = {
    ("pow", 2): power,
    ("exp", 1): _exp,
    ("log", 1): _log,
    ("xlogy", 2): lambda x, y: where(x == 0, 0 * y, x * _log(y)),
    ("sin", 1): lambda x: snapped(np.sin(x), abs(x)),
    ("cos", 1): lambda x: snapped(np.cos(x), abs(x)),
    ("asin", 1): np.arcsin,
    ("atan", 1): np.arctan,
    ("tanh", 1): np.tanh,
    ("Abs", 1): abs,
    ("Min", 2): np.minimum,
    ("Max", 2): np.maximum,
    ("sign", 1): np.sign,
    ("floor", 1): floor,
    ("gamma", 1): _one_by_one(math.gamma),
    ("loggamma", 1): _one_by_one(lambda x: math.lgamma(x) if x > 0 else math.nan),
    ("erfc", 1): _one_by_one(lambda x: math.inf if x > 25 else math.erfc(x)),
    ("erf", 1): _one_by_one(math.erf),
    ("binomial", 2): _one_by_one(_binomial, 2),
    ("harmonic", 1): _one_by_one(_harmonic),
}
CONSTANTS = {"pi": math.pi, "E": math.e, "EulerGamma": np.euler_gamma}
