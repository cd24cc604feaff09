import math
import re
import subprocess
import sys
import tracemalloc
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from flint import acb, arb, ctx

from asymptotix.errors import InputError
from asymptotix.regret import mean_exponential, mean_sigmoid, mean_softplus

pytestmark = pytest.mark.filterwarnings("error")
every_mean = pytest.mark.parametrize("mean", [mean_softplus, mean_exponential, mean_sigmoid])
LARGEST = sys.float_info.max


def ball(mean, w, d):
    """An enclosure from the integral in t, which shares no step with the evaluators."""
    with ctx.workprec(100 + 2 * int(math.log2(d))):
        w, d = arb(w), arb(d)
        width = 1 / (w + d.sqrt())
        end = min(1000 / w, 15 / d.sqrt(), arb.pi() / 2 - arb(2) ** -36, key=float).mid()

        def integrand(x, analytic):
            t = x * width
            value = (-w * t.sin()).exp()
            if mean is mean_softplus:
                value = (1 + value).log(analytic=analytic)
            elif mean is mean_sigmoid:
                value = value / (1 + value)
            if d > 1000:  # a ball around cos t is too wide to raise to such a power
                return value * (1 - t.sin() ** 2).pow((d - 1) / 2, analytic=analytic)
            return value * t.cos().pow(d - 1, analytic=analytic)

        head = acb.integral(integrand, 0, end / width, rel_tol=2.0**-64, abs_tol=2.0**-64).real * width
        # Each integrand is at most exp(-w sin t) cos(t)^(d-1), which decreases.
        tail = (arb.pi() / 2 - end) * (-w * end.sin()).exp() * end.cos() ** (d - 1)
        total_weight = arb.pi().sqrt() / 2 * ((d / 2).lgamma() - ((d + 1) / 2).lgamma()).exp()
        enclosure = (head + tail.union(arb(0))) / total_weight
        return 1 - enclosure if mean is mean_sigmoid else enclosure


def assert_matches_ball(mean, w, d):
    enclosure = ball(mean, w, d)
    for value in (mean(w, d), mean([w, w], [d, d])[0], mean(np.full(1000, w), d)[0]):
        assert abs(float(value) / enclosure - 1) < 2e-14, (w, d, value, enclosure)


@every_mean
def test_random_points_match_balls(mean):
    rng = np.random.default_rng(7)
    for w, d in zip(10 ** rng.uniform(-3, 8, 60), 2 * 50 ** rng.random(60), strict=True):
        assert_matches_ball(mean, w, d)


@every_mean
@pytest.mark.parametrize("d", [2, 2.01, 2.5, 3, 100, 1e6, 1e12])
def test_corners_match_balls(mean, d):
    for w in (1e-300, 1e-3, 1, 5, 15, 30, math.sqrt(d), 10 * math.sqrt(d), 1e8, 1e300):
        assert_matches_ball(mean, w, d)


def test_closed_form_on_the_ordinary_sphere():
    w = np.geomspace(1e-6, 1e9, 30_001)
    np.testing.assert_allclose(mean_exponential(w, 2), -np.expm1(-w) / w, rtol=2e-14)


@pytest.mark.parametrize("d", [1e40, 1e300, LARGEST])
def test_gaussian_limit(d):
    assert mean_exponential(math.sqrt(d), d) == pytest.approx(math.exp(0.5) * math.erfc(0.5**0.5), rel=2e-14, abs=0)


@pytest.mark.parametrize(
    ("mean", "at_zero", "at_infinity"),
    [(mean_softplus, math.log(2), 0), (mean_exponential, 1, 0), (mean_sigmoid, 0.5, 1)],
)
@pytest.mark.parametrize("d", [2, 7.5, 1e12, LARGEST])
def test_ends_of_the_range(mean, at_zero, at_infinity, d):
    w = [0, -0.0, 5e-324, 1e-17, 1e300, LARGEST, math.inf]
    with np.errstate(all="raise"):
        results = [[mean(one, d) for one in w], mean(w, d), mean(w * 100, d)[:7]]
    for values in results:
        assert (values[0], values[1], values[-1]) == (at_zero, at_zero, at_infinity)
        assert all(min(at_zero, at_infinity) <= value <= max(at_zero, at_infinity) for value in values)
        np.testing.assert_allclose(values, [at_zero] * 4 + [at_infinity] * 3, atol=2e-14, rtol=0)


@every_mean
@pytest.mark.parametrize(
    ("w_shape", "d_shape"),
    [
        ((3, 1), (4,)),
        ((), (700,)),
        ((700,), (700,)),
        ((700,), (1, 1)),
        ((700, 1), (3,)),
        ((700,), (3, 1)),
        ((30, 2, 30, 1), (2, 1, 2)),
        ((0,), ()),
        ((), (0,)),
        ((700, 1), (0,)),
    ],
)
def test_arrays_agree_with_scalar_calls(mean, w_shape, d_shape):
    rng = np.random.default_rng(11)
    w, d = 10 ** rng.uniform(-2, 4, w_shape), rng.uniform(2, 30, d_shape)
    expected = np.vectorize(mean, otypes=[float])(w, d)
    values = mean(w, d)
    assert values.shape == expected.shape
    np.testing.assert_allclose(values, expected, rtol=2e-14)


@every_mean
def test_kinds_of_number(mean):
    for three in (3, 3.0, np.float32(3), np.longdouble(3), np.uint8(3), np.array(3), Fraction(3)):
        assert type(mean(three, three)) is float
        assert mean(three, three) == mean(3.0, 3.0)
    np.testing.assert_array_equal(mean([10**30, Fraction(1, 2), math.inf], 2), mean([1e30, 0.5, math.inf], 2))


@every_mean
@pytest.mark.parametrize(
    ("w", "d", "message"),
    [
        (-1, 2, "w is -1, but must be at least 0"),
        (math.nan, 2, "w is nan"),
        ([[1, 2], [-math.inf, -3]], 2, "w[1, 0] is -inf"),
        ([1, 2j], 2, "w[1] is 2j, but must be a real number"),
        ([1, "2"], 2, "w[1] is '2'"),
        ([1, 2, None], 2, "w[2] is None"),
        (None, 2, "not NoneType"),
        (np.array([5], dtype="timedelta64[ns]"), 2, "but must be a real number"),
        ([1, 10**5000], 2, "w[1] is too large for a float"),
        ([[1], [1, 2]], 2, "w is ragged"),
        (1, 1.999, "d is 1.999, but must be finite and at least 2"),
        (1, [2, math.inf], "d[1] is inf"),
        (1, [2, 3, math.nan], "d[2] is nan"),
        ([1, 2], [2, 3, 4], "w of shape (2,) and d of shape (3,) do not broadcast"),
    ],
)
def test_bad_input(mean, w, d, message):
    with pytest.raises(InputError, match=re.escape(message)):
        mean(w, d)


@pytest.mark.parametrize("d_shape", [(), (400_000,)])
def test_memory_stays_near_the_size_of_the_result(d_shape):
    w, d = np.linspace(0, 100, 400_000), np.full(d_shape, 3.0)
    tracemalloc.start()
    try:
        mean_softplus(w, d)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 2 * w.nbytes


def test_import_loads_nothing_heavy():
    script = "import sys, asymptotix.regret; assert not {'sympy', 'scipy', 'flint'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
