"""Reading users' arrays, numbers and seeds."""

import math
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from asymptotix import InputError
from asymptotix.support.arrays import (
    as_floats,
    as_generator,
    as_integer,
    as_number,
    as_positive,
    as_probabilities,
    as_signs,
)

ENDLESS = []
ENDLESS.append(ENDLESS)


@pytest.mark.parametrize(
    "values",
    [
        [[1, 0], [0.5, 1]],
        ((True, False), (Fraction(1, 2), Decimal(1))),
        np.array([[1, 0.5], [0, 1]], dtype=">f4").T,
        np.ma.array([[1, 0], [0.5, 1]]),
        [np.array([1, 0]), [0.5, 1]],
    ],
)
def test_array_likes_become_the_same_floats(values):
    array = as_floats(values, "X", 2, 0, 1)
    assert type(array) is np.ndarray and array.dtype == np.float64 and array.flags.c_contiguous
    assert array.tolist() == [[1, 0], [0.5, 1]]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([[1, 0], [1]], "X is ragged: X[1] has length 1, but X[0] has length 2"),
        ([[1, 0], 1], "X[1] has a single value"),
        ([[1, 0], [0, math.nan]], "X[1, 1] is nan, but must be finite"),
        ([[1, -math.inf]], "X[0, 1] is -inf"),
        ([[1, 1.0000000001]], "X[0, 1] is 1.0000000001, but must be in [0, 1]"),
        ([[1, "0.5"]], "X[0, 1] is '0.5', but must be a real number"),
        (np.ones((1, 1), "m8[ns]"), "but must be a real number"),
        ([[1, None]], "X[0, 1] is None"),
        ([[1, 1j]], "X[0, 1] is 1j"),
        ([[1, 10**400]], "X[0, 1] is too large"),
        (np.ma.masked_equal([[1, 0]], 0), "X[0, 1] is masked"),
        ([1, 0], "X must be 2-dimensional, but its shape is (2,)"),
        ([], "X is empty"),
        ("data.csv", "not str"),
        ({1: 2}, "not dict"),
        (None, "not NoneType"),
        (ENDLESS, "nested more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_array_is_named(values, message):
    with pytest.raises(InputError, match=re.escape(message)):
        as_floats(values, "X", 2, 0, 1)


def test_probabilities():
    assert as_probabilities(None, "p", 4, "row").tolist() == [0.25] * 4
    assert as_probabilities(np.full(10, 0.1, np.float32), "p", 10, "row").sum() == pytest.approx(1, abs=1e-15)
    for values, message in [([0.5, 0.4], "sum is 0.9"), ([1.5, -0.5], r"p\[1\] is -0.5"), ([1], "each row")]:
        with pytest.raises(InputError, match=message):
            as_probabilities(values, "p", 2, "row")


def test_labels():
    for labels in ([0, 1], [False, True], [-1.0, 1.0], np.array([0, 1], np.uint8)):
        assert as_signs(labels, "y").tolist() == [-1, 1]
    for labels, message in [([1, 2], r"y\[1\] is 2"), ([1, 0, -1], r"y\[1\] is 0 and y\[2\] is -1")]:
        with pytest.raises(InputError, match=message):
            as_signs(labels, "y")


def test_numbers_and_seeds():
    assert as_number(Fraction(1, 4), "x", 0, 1) == 0.25
    assert as_positive(math.inf, "x", infinite=True) == math.inf
    assert as_integer(1e6, "x", 1) == 10**6
    assert as_generator(3).random() == as_generator(np.int8(3)).random()
    bad = [(as_number, "1"), (as_number, math.nan), (as_number, math.inf), (as_number, np.ones(1)), (as_positive, 0)]
    for read, value in [*bad, (as_integer, 2.5)]:
        with pytest.raises(InputError, match=r"^x is"):
            read(value, "x")
    for seed in (-1, 0.5, "a"):
        with pytest.raises(InputError, match=r"^seed is"):
            as_generator(seed)
