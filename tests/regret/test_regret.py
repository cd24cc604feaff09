"""The exact Shtarkov sum, against closed forms and a slow solver that shares no code with it."""

import itertools
import math
import shutil

import numpy as np
import pytest
from flint import arb, ctx
from numba import njit
from scipy.optimize import minimize
from scipy.special import expit

from asymptotix import InputError, regret
from asymptotix.regret import lanes
from asymptotix.regret.ball_fit import fit_in_balls
from asymptotix.regret.design import ExactDesign, as_integers
from asymptotix.regret.lanes import decay, load, log, store, uniform
from asymptotix.regret.newton import fit_labels

INF = math.inf
GAUSSIAN = np.random.default_rng(0).normal(size=(12, 3))


def by_slsqp(X, radius):
    total = 0
    for y in itertools.product((-1, 1), repeat=len(X)):
        signed = X * np.array(y)[:, None]
        fit = minimize(
            lambda w, A=signed: (np.logaddexp(0, -A @ w).sum(), -expit(-A @ w) @ A),
            np.zeros(X.shape[1]),
            jac=True,
            method="SLSQP",
            constraints={"type": "ineq", "fun": lambda w: radius**2 - w @ w, "jac": lambda w: -2 * w},
            options={"ftol": 1e-14},
        )
        total += math.exp(-fit.fun)
    return math.log(total)


def bernoulli(n):
    return math.log(sum(math.comb(n, k) * k**k * (n - k) ** (n - k) for k in range(n + 1)) / n**n)


def assert_encloses(result, value, width=1e-8):
    assert result.method == "exact"
    assert abs(result.log_sum - value) <= result.error + 1e-15 < width


@pytest.mark.parametrize(("T", "d", "radius"), [(6, 1, 2), (6, 2, 0.3), (7, 3, 4), (5, 7, 1.5)])
def test_it_agrees_with_slsqp(T, d, radius):
    X = np.random.default_rng(T * d).normal(size=(T, d))
    assert regret.shtarkov(X, radius).log_sum == pytest.approx(by_slsqp(X, radius), abs=1e-7)


@pytest.mark.parametrize(
    ("X", "radius", "value"),
    [
        ([[3.0, 4.0]], 0.5, math.log(2 * expit(2.5))),
        (np.eye(4), 2, 4 * math.log(2 * expit(1))),
        (np.ones((700, 1)), INF, bernoulli(700)),
        (np.ones((700, 1)), 1e9, bernoulli(700)),
        (np.repeat([[1, 2], [-3, 1]], [40, 301], axis=0), 1e6, bernoulli(40) + bernoulli(301)),
        (np.tile(np.eye(30), (50, 1)), INF, 30 * bernoulli(50)),
        (regret.random_design(40, 60), INF, 40 * math.log(2)),
        # Six chambers, and two labellings whose best weight is 0.
        ([[1, 0], [0, 1], [-1, -1]], INF, math.log(6 + 2 / 8)),
        (GAUSSIAN, 0, 0),
        (GAUSSIAN, 5e-324, 0),
        (np.zeros((3, 2)), INF, 0),
    ],
)
def test_the_bound_encloses_a_closed_form(X, radius, value):
    assert_encloses(regret.shtarkov(X, radius), value)


@pytest.mark.parametrize("radius", [0.7, 25, INF])
def test_only_the_structure_of_a_design_matters(radius):
    X = np.round(GAUSSIAN * 8) / 8
    turned = np.column_stack([X[:, :2], 0.6 * X[:, 2], np.zeros(12), 0.8 * X[:, 2]]).round(6)  # of rank 3
    padded = np.vstack([X[::-1] * np.resize([1, -1], 12)[:, None], np.zeros((40, 3))])
    plain = regret.shtarkov(X, radius)
    for other in (
        regret.shtarkov(turned, radius),
        regret.shtarkov(padded, radius),
        regret.shtarkov(X / 2**400, radius * 2**400),
    ):
        assert abs(other.log_sum - plain.log_sum) <= other.error + plain.error < 1e-8


def test_with_no_ball_the_scales_of_the_columns_do_not_matter():
    plain, scaled = regret.shtarkov(GAUSSIAN), regret.shtarkov(GAUSSIAN * [2.0**300, 1, 2.0**-300])
    assert abs(plain.log_sum - scaled.log_sum) <= plain.error + scaled.error < 1e-8


def test_short_decimals_are_exact_and_long_ones_are_binary():
    assert_encloses(regret.shtarkov([[0.1, 0.3], [0.3, 0.9]]), regret.shtarkov([[1], [3]]).log_sum)
    nearly = regret.shtarkov([[0.1, 0.3], [0.1 + 0.2, 0.9]])
    assert_encloses(nearly, math.log(4))
    assert "last digits" in nearly.note


def test_rows_that_are_nearly_parallel_are_resolved_in_balls():
    """As x' nears x, the four labellings that tell them apart at R = oo stay separable or become nearly so."""
    values = [regret.shtarkov([[1, 0.3], [1, 0.3 + gap], [0.2, 1], [-1, 1]]) for gap in (1e-9, 2.0**-52)]
    assert values[1].error < 1e-8
    assert values[1].log_sum == pytest.approx(values[0].log_sum, abs=1e-6)
    assert values[1].log_sum > math.log(8)


def awkward_designs():
    rng = np.random.default_rng(1)
    yield GAUSSIAN * [1e6, 1, 1e-6]
    yield GAUSSIAN * np.exp(3 * rng.normal(size=(12, 1)))
    yield np.column_stack([np.ones(12), rng.integers(2, size=(12, 3))])
    yield GAUSSIAN[rng.integers(4, size=12)] * 2.0 ** rng.integers(-3, 3, size=(12, 1))
    yield np.vander(np.arange(1.0, 13), 4)


@pytest.mark.parametrize("X", list(awkward_designs()))
def test_awkward_designs_get_tight_bounds_that_grow_with_the_radius(X):
    results = [regret.shtarkov(X, radius) for radius in (1e-3, 1, 30, 1e4, 1e30, INF)]
    assert max(result.error for result in results) < 1e-7
    assert all(a.log_sum - a.error <= b.log_sum + b.error for a, b in itertools.pairwise(results))
    assert results[-1].log_sum >= math.log(regret.chambers(X))


@pytest.mark.parametrize("X", list(awkward_designs()))
@pytest.mark.parametrize("radius", [2.0, INF])
def test_the_bounds_from_doubles_overlap_those_from_balls(X, radius):
    design = ExactDesign(*as_integers(X), np.ones(12), radius)
    labels = np.random.default_rng(2).integers(2, size=(4, 12)).astype(float)
    lower, upper, _, _ = fit_labels(design.reduced, labels, np.zeros((4, 1)))
    low, high = np.array([fit_in_balls(design, row) for row in labels]).T
    assert (high - low < 1e-10).all()
    assert (lower[:, 0] <= high).all() and (low <= upper[:, 0]).all()


def test_the_lanes_functions_are_as_accurate_as_the_bound_assumes():
    @njit
    def apply(x, out):
        for i in range(len(x)):
            store(out, 3 * i, decay(load(x, i)))
            store(out, 3 * i + 1, log(1.0 + load(x, i)))
            store(out, 3 * i + 2, uniform(i))

    x = np.exp(np.random.default_rng(3).uniform(-12, math.log(200), (100, lanes.LANES)))
    apply(x, out := np.empty((300, lanes.LANES)))
    with ctx.workprec(100):
        for point, decayed, logarithm in zip(x.flat, out[::3].flat, out[1::3].flat, strict=True):
            assert abs(arb(point).exp() * float(decayed) - 1) < 8 * 2.0**-53
            assert abs(float(logarithm) / arb(1 + point).log() - 1) < 8 * 2.0**-53
    assert np.abs(np.sort(out[2::3], axis=None) - np.linspace(0, 1, x.size)).max() < 0.03


def test_threads_change_nothing_and_progress_reaches_the_end():
    X, shares = regret.random_design(22, 2), []
    assert regret.shtarkov(X, 3, workers=1) == regret.shtarkov(X, 3, workers=3, progress=shares.append)
    assert shares == [0.5, 1]


def test_too_much_work_is_estimated_or_refused():
    X = regret.random_design(50, 2)
    result = regret.shtarkov(X, 1)
    assert result.method == "estimate"
    assert "Estimated, because the exact sum would take about 10^8 seconds" in str(result)
    with pytest.raises(InputError, match=r"50 distinct rows would take about 10\^8 seconds"):
        regret.shtarkov(X, 1, method="exact")
    with pytest.raises(InputError, match="rank of at most 40"):
        regret.shtarkov(regret.random_design(200, 41), 1)


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        ([[1, 2], [3, math.nan]], {}, r"X\[1, 1\] is nan"),
        ([[1, 2], [-INF, 1]], {}, r"X\[1, 0\] is -inf"),
        ([[1, 2], [3, 4], [5]], {}, r"ragged: X\[2\]"),
        ([], {}, "empty"),
        (np.zeros((0, 3)), {}, "empty"),
        ([1, 2], {}, "2-dimensional"),
        ([[1]], {"radius": -2}, "radius is -2"),
        ([[1]], {"radius": math.nan}, "radius is nan"),
        ([[1]], {"rtol": 0}, "rtol is 0"),
        ([[1]], {"seed": -1}, "seed is -1"),
        ([[1]], {"workers": 0}, "workers is 0"),
        ([[1]], {"method": "fast"}, "not 'fast'"),
        ([[1]], {"scheduler": 5}, "not 5"),
    ],
)
def test_bad_input_is_named(X, options, message):
    with pytest.raises(InputError, match=message):
        regret.shtarkov(X, **options)


def test_the_printed_bound_covers_the_printed_digits():
    value, error = regret.Regret(1.23456749, 1.01e-5, "exact").rounded()
    assert abs(float(value) - 1.23456749) + 1.01e-5 <= float(error) < 1.2e-5


def test_imports_are_light_and_compiled_code_is_kept(python, tmp_path):
    regret.shtarkov(GAUSSIAN, 1)
    code = """if True:
        import sys
        import asymptotix.cli.regret
        from asymptotix import regret
        regret.mean_softplus(1, 2), regret.chambers([[1]])
        assert "numba" not in sys.modules
        regret.shtarkov([[1, 2], [3, 4]], 1)
        assert not {"sympy", "matplotlib", "distributed"} & set(sys.modules)
        assert regret.newton._run.stats.cache_hits
    """
    assert python("-c", code, cwd=tmp_path) == (0, "", "")


def test_it_compiles_where_no_cache_can_be_written(python, root, tmp_path):
    """Files stand where the cache folders would go, which stops even a user who may write anywhere."""
    shutil.copy(root / "asymptotix/support/compiling.py", tmp_path / "copied.py")
    (tmp_path / "user.py").write_text("import copied\n@copied.compiled\ndef twice(x):\n    return 2 * x\n")
    (blocked := tmp_path / "__pycache__").touch()
    variables = {"HOME": blocked, "XDG_CACHE_HOME": blocked, "NUMBA_CACHE_DIR": ""}
    assert python("-c", "import user; print(user.twice(4))", cwd=tmp_path, **variables) == (0, "8\n", "")


def test_compiled_code_is_renewed_when_a_file_that_it_uses_changes(python, root, tmp_path):
    shutil.copy(root / "asymptotix/support/compiling.py", tmp_path / "copied.py")
    (tmp_path / "user.py").write_text("import copied, other\n@copied.compiled\ndef f():\n    return other.VALUE\n")
    for value in (2, 30):
        (tmp_path / "other.py").write_text(f"VALUE = {value}\n")
        assert python("-c", "import user; print(user.f())", cwd=tmp_path) == (0, f"{value}\n", "")
