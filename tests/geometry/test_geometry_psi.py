"""Psi against references that share no code with it."""

import itertools
import math

import mpmath as mp
import numpy as np
import pytest

from asymptotix import geometry as geo
from asymptotix.geometry import depth, simplex_means
from asymptotix.geometry.cells import psi_by_cells

DISTANCES = [1 + 1e-9, 1.3, 40, 1e6, 1e13]


def corners(d):
    return np.array(list(itertools.product([-1.0, 1.0], repeat=d)))


def mean_from_tail(tail, end):
    """The mean of u/(1 + u), from the polynomial P(u > t), in the variable p = t/(1 + t)."""
    top = end / (1 + end)
    return top * mp.quad(lambda s: tail(top * s / (1 - top * s)), [0, 0.5, 0.99, 0.9999, 1 - mp.mpf(1e-7), 1])


@mp.workdps(25)
def cube_psi(x):
    """On a far facet the coordinates are independent, and u is the least of (1 - y_i)/(x_i - 1)."""
    x = [mp.mpf(abs(value)) for value in x]
    gaps = [max(value - 1, 0) for value in x]

    def tail(t):
        return sum(x[j] * mp.fprod(1 - t * gap / 2 for i, gap in enumerate(gaps) if i != j) for j in range(len(x)))

    return float(mean_from_tail(tail, 2 / max(gaps)) / sum(x))


def skew(d, seed):
    return np.eye(d) + 0.2 * np.random.default_rng(seed).standard_normal((d, d))


@pytest.mark.parametrize("d", range(1, 7))
@pytest.mark.parametrize("distance", DISTANCES)
def test_skewed_cubes(d, distance):
    x, matrix = distance * np.array([1, -0.9, 0.8, 0.95, -0.5, 0.99])[:d], skew(d, d)
    body = geo.Polytope(corners(d) @ matrix.T)
    assert geo.psi(body, matrix @ x) == pytest.approx(cube_psi(x), rel=1e-12, abs=0)
    assert geo.psi_max(body, matrix @ x) == pytest.approx(2 / (distance + 1), rel=1e-12, abs=0)


@pytest.mark.parametrize("x", [(3, 0, 0, 0), (3, 1, 1, 1), (3, 3, 3, 3), (3, 3, 1, 0), (2, 1 + 1e-13, 1 - 1e-15, 2)])
@pytest.mark.parametrize("noise", [0, 3e-16, 1e-14, 1e-13, 1e-12, 1e-10])
def test_ties_and_nearly_coplanar_facets(x, noise):
    body = geo.Polytope(corners(4) + noise * np.random.default_rng(0).standard_normal((16, 4)))
    assert geo.psi(body, x) == pytest.approx(cube_psi(x), rel=1e-11 + 100 * noise)
    assert geo.psi_max(body, x) == pytest.approx(2 / (x[0] + 1), rel=1e-11 + 100 * noise)


@pytest.mark.parametrize("d", range(2, 9))
def test_simplices(d):
    """u is the least ratio of barycentric coordinates, so P(u > t) is a power on every far facet."""
    body, x = geo.simplex(d), np.random.default_rng(d).standard_normal(d) * 3
    weights = np.linalg.solve(np.vstack([body.vertices.T, np.ones(d + 1)]), [*x, 1])
    beyond = -weights[weights < 0].sum()
    expected = mean_from_tail(lambda t: (1 - t * beyond) ** (d - 1), 1 / mp.mpf(beyond))
    assert geo.psi(body, x) == pytest.approx(float(expected), rel=1e-12)
    assert geo.psi_max(body, x) == pytest.approx(1 / (1 + beyond), rel=1e-12)


@pytest.mark.parametrize(("d", "points"), [(2, 200), (3, 60), (4, 20), (5, 12), (6, 10)])
def test_random_polytopes(d, points):
    body, x = geo.random_polytope(d, points, seed=d), np.cos(np.arange(d))
    mean_chord = geo.volume(body) / geo.shadow(body, x)
    assert geo.psi(body, 1e200 * x) * 1e200 * np.linalg.norm(x) == pytest.approx(mean_chord, rel=1e-12)
    estimate = geo.estimate_psi(body, 5 * x, 20_000)
    assert abs(geo.psi(body, 5 * x) - estimate) < 4 * estimate.standard_error < 0.03 * estimate


@pytest.mark.parametrize("distance", [1.001, 7, 1e6, 1e10, 1e40])
def test_the_maximum_in_high_dimensions(distance):
    x = distance * np.array([1, -0.9, 0.8, 0.95, -0.5, 0.99, 0.97, 0.2, 0.7, 0.1]) / 7.06
    assert geo.psi_max(geo.cross_polytope(10), x) == pytest.approx(2 / (np.abs(x).sum() + 1), rel=1e-12, abs=0)


@pytest.mark.parametrize("d", [8, 10])
def test_what_is_too_costly_is_an_estimate(d):
    body, x = geo.cube(d), np.linspace(3, 6, d)
    value = geo.psi(body, x)
    assert (geo.psi_max(body, x), geo.surface_area(body)) == pytest.approx((2 / 7, d * 2**d), rel=1e-12)
    assert isinstance(value, geo.Estimate)
    assert "±" in repr(value)
    assert abs(value - cube_psi(x)) < 4 * value.standard_error < 0.02 * value


@pytest.mark.parametrize("d", [2, 3, 8, 300])
@pytest.mark.parametrize("r", DISTANCES)
@mp.workdps(25)
def test_balls(d, r):
    def integrand(t):
        h = r * mp.sin(t)
        return r * 2 * (1 + h) / (mp.mpf(r) ** 2 + 1 + 2 * h) * (d - 1) * mp.cos(t) ** (d - 2) * mp.sin(t)

    expected = float(mp.quad(integrand, [0, 0.1, 0.4, mp.pi / 2]) / r)
    assert geo.psi(geo.Ball(np.zeros(d), 2), 2 * r * np.eye(d)[0]) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(("center", "x"), [((0.3, 0.5), (3, 1)), ((0, 1), (0.01, 0)), ((-0.6, 0.7), (2e5, 1e6))])
@mp.workdps(25)
def test_discs_about_another_point(center, x):
    c, point = mp.mpc(*center), mp.mpc(*x)

    def integrand(angle):
        normal = -point / abs(point) * mp.expj(angle)
        ray = point - c - normal
        return -(mp.conj(normal) * ray).real / abs(ray) ** 2 * mp.cos(angle)

    expected = mp.quad(integrand, [mp.pi / 2 * share for share in (-1, -0.99, -0.9, 0, 0.9, 0.99, 1)])
    assert geo.psi(geo.Ball(center), x) == pytest.approx(float(expected), rel=1e-11, abs=0)


@pytest.mark.parametrize("d", [1, 3, 4, 12])
def test_ellipsoids_about_another_point(d):
    body = geo.Ellipsoid(skew(d, 1) @ np.full(d, 0.9 / math.sqrt(d)), skew(d, 1))
    x = -1.2 * np.eye(d)[0]
    estimate = geo.estimate_psi(body, x)
    assert abs(geo.psi(body, x) - estimate) < 4 * estimate.standard_error + 1e-14
    assert geo.psi_at(body, x, geo.sample_shadow(body, x, 1000)).max() <= geo.psi_max(body, x) * (1 + 1e-14)


@pytest.mark.parametrize("scales", [(1e-8,) * 3, (1e8,) * 3, (1e-8, 1, 1e8), (1e-150, 1e150, 1)])
def test_scales(scales):
    x, z = np.array([4, -2, 1.5]), np.array([0.1, 0.2, 0.3])
    for body in (geo.Polytope(corners(3) * scales), geo.cube(3).transformed(np.diag(scales))):
        assert geo.psi(body, x * scales) == pytest.approx(cube_psi(x), rel=1e-12)
        assert geo.psi_at(body, x * scales, z * scales) == pytest.approx(geo.psi_at(geo.cube(3), x, z), rel=1e-12)


def test_pointwise_values():
    assert geo.far_point(geo.cube(2), [4, 2], [-0.2, 0.4]) == pytest.approx([-1, 0])
    assert geo.psi_at(geo.cube(2), [4, 2], [-0.2, 0.4]) == pytest.approx(2 / 5)
    assert geo.psi_at(geo.cube(2), [3, 0], [[0, -1], [0, 0], [0, 1]]) == pytest.approx([0.5] * 3)
    z = np.linspace(-1, 1, 9)
    h = np.sqrt(1 - z * z)
    assert geo.psi_at(geo.Ball([0, 0]), [0, 5], np.outer(z, [1, 0])) == pytest.approx((2 + 10 * h) / (26 + 10 * h))


def test_the_origin_may_be_a_vertex():
    body = geo.cube(2).translated([1, 1])
    assert geo.psi(body, [-2, 0]) == pytest.approx(0.5)
    assert geo.psi(body, [5, 5]) == pytest.approx(cube_psi([4, 4]))


def test_arrays_of_points():
    x = np.random.default_rng(0).uniform(2, 9, (2, 3, 2))
    for body, function in itertools.product([geo.simplex(2), geo.Ball([0.1, 0])], [geo.psi, geo.psi_max]):
        singly = [[function(body, tuple(point)) for point in row] for row in x]
        assert type(singly[0][0]) is float
        assert function(body, np.asfortranarray(x)).tolist() == singly
    assert geo.psi(geo.Polytope([-1, 2]), 5) == pytest.approx(0.5)


def test_cuts_that_rounding_cannot_tell_apart():
    """Hundreds of facets in ten planes, but for noise, give cells whose edges have more than two ends."""
    x, rng = np.array([5, -4, 3, 4.5, 2]), np.random.default_rng(1)
    for _ in range(4):
        body = geo.Polytope(corners(5) + 3e-12 * rng.standard_normal((32, 5)))
        assert geo.psi(body, x) == pytest.approx(cube_psi(x), rel=5e-11)


def test_the_walk_round_a_polygon_agrees_with_the_cells():
    rng = np.random.default_rng(0)
    for _ in range(150):
        grid = np.vstack([rng.integers(-3, 4, (6, 2)), [[0, 0], [1, 0], [0, 1]]])
        body = geo.Polytope(grid + rng.choice([0, 1e-14, 1e-13]) * rng.standard_normal(grid.shape))
        for x in rng.integers(-6, 7, (8, 2)) * rng.choice([1, 1e7], (8, 1)):
            if not body.contains(x):
                assert geo.psi(body, x) == pytest.approx(psi_by_cells(x, *body.packed, False, 99, 1e9), 1e-13, 0)


def test_polygons_of_corners_agree_with_the_cells():
    rng = np.random.default_rng(0)
    for _ in range(60):
        grid = np.vstack([rng.integers(-3, 4, (12, 3)), np.eye(3), -np.eye(3)])
        body = geo.Polytope(grid + rng.choice([0, 1e-14, 1e-13, 0.1]) * rng.standard_normal(grid.shape))
        for x in rng.integers(-6, 7, (8, 3)) * rng.choice([1, 1e7], (8, 1)):
            if not body.contains(x):
                assert geo.psi(body, x) == pytest.approx(psi_by_cells(x, *body.packed, False, 999, 1e9), 1e-12, 0)


@pytest.mark.parametrize("m", [1, 2, 6, 40])
@pytest.mark.parametrize("largest", [1e-20, 0.99, 5, 1e13])
@mp.workdps(1000)
def test_the_mean_on_a_simplex_is_a_divided_difference(m, largest):
    u = largest * np.random.default_rng(m).random(m + 1)
    v = [1 + mp.mpf(value) for value in u]
    expected = 1 - m * sum(a ** (m - 1) * mp.log(a) / mp.fprod(a - b for b in v if b != a) for a in v)
    nodes, weights, excess = np.zeros((3, simplex_means.MAX_NODES))
    count = simplex_means.fill_rule(nodes, weights, u.max(), m)
    for value in u[:-1]:
        simplex_means.add_vertex(nodes, count, excess, value, excess)
    assert simplex_means.mean_with(nodes, weights, count, excess, u[-1]) == pytest.approx(float(expected), 1e-13, 0)


def test_the_maximum_where_the_solver_fails_at_its_tightest_tolerance(monkeypatch):
    monkeypatch.setattr(depth, "_BUDGET_FOR_MAXIMUM", 0.0)
    for seed in (0, 2, 17):
        rng = np.random.default_rng(seed)
        body = geo.Polytope(corners(5) + 1e-9 * rng.uniform(-1, 1, (32, 5)))
        assert geo.psi_max(body, [8, -4, 2, 6, -2]) == pytest.approx(2 / 9, rel=1e-8)
