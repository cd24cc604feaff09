"""Bodies, their measures and their position."""

import itertools
import math
import shutil

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from scipy.special import ellipe
from scipy.stats import chisquare

from asymptotix import InputError, NoAnswer
from asymptotix import geometry as geo
from asymptotix.geometry import hulls, zonotopes

SQUARE, AXES = geo.cube(2), [[1, 0], [-1, 0], [0, 1], [0, -1]]


def turn(d, seed=0):
    return np.linalg.qr(np.random.default_rng(seed).standard_normal((d, d)))[0]


def in_position(body):
    return body.transformed(geo.minimal_surface_position(body))


@pytest.mark.parametrize("d", range(1, 7))
def test_standard_bodies(d):
    assert (geo.volume(geo.cube(d)), geo.surface_area(geo.cube(d))) == pytest.approx((2**d, d * 2**d))
    assert geo.volume(geo.cross_polytope(d)) == pytest.approx(2**d / math.factorial(d))
    assert geo.surface_shadow_ratio(geo.cube(d)) == pytest.approx(2 * d, rel=1e-12)
    assert geo.surface_shadow_ratio(geo.simplex(d)) == pytest.approx(math.sqrt(2 * d * (d + 1)), rel=1e-12)
    assert geo.surface_shadow_ratio(geo.cross_polytope(d)) == pytest.approx(math.sqrt(8 * d) if d > 1 else 2, rel=1e-12)


def noisy_cube(d, count, noise, seed):
    rng = np.random.default_rng(seed)
    faces = rng.uniform(-1, 1, (count, d))
    points = np.vstack([geo.cube(d).vertices, faces / np.abs(faces).max(axis=1, keepdims=True)])
    return points + noise * rng.uniform(-1, 1, points.shape)


@pytest.mark.parametrize("noise", [1e-14, 3e-14, 1e-13])
def test_facets_that_qhull_triangulates_with_overlaps(noise):
    for seed in range(20):
        body = geo.Polytope(noisy_cube(3, 300, noise, seed))
        assert (geo.volume(body), geo.surface_area(body)) == pytest.approx((8, 24), rel=1e-11)


def test_a_joggled_hull_is_close_or_refused(monkeypatch):
    monkeypatch.setattr(hulls, "_NOISES", ())
    points = noisy_cube(4, 50, 0, 0)
    assert geo.volume(geo.Polytope(points)) == pytest.approx(16, rel=1e-8)
    monkeypatch.setattr(hulls, "ConvexHull", lambda points, qhull_options: ConvexHull(points, qhull_options="QJ1e-4"))
    with pytest.raises(InputError, match="too nearly degenerate"):
        geo.Polytope(points)


@pytest.mark.parametrize("d", range(1, 7))
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-8, 0), (1e8, 3e8), (1, 1e3)])
def test_repeated_interior_and_coplanar_points(d, scale, shift):
    grid = np.array(list(itertools.product([-1, 0, 1] if d < 5 else [-1, 1], repeat=d)))
    body = geo.Polytope(np.vstack([grid, grid, grid / 2]) @ turn(d) * scale + shift)
    assert geo.volume(body) == pytest.approx((2 * scale) ** d, rel=1e-10, abs=0)
    assert geo.surface_area(body) == pytest.approx(2 * d * (2 * scale) ** (d - 1), rel=1e-10, abs=0)
    assert geo.surface_shadow_ratio(body) == pytest.approx(2 * d, rel=1e-10)
    assert shift or (len(body.vertices), len(body.facet_areas)) == (2**d, 2 * d)


@pytest.mark.parametrize("d", range(2, 6))
def test_measures_agree_with_hulls(d):
    body = geo.random_polytope(d, 15, seed=d).transformed(turn(d) * np.arange(1, d + 1)).translated(np.ones(d))
    hull, basis = ConvexHull(body.vertices), turn(d, 1)
    assert (geo.volume(body), geo.surface_area(body)) == pytest.approx((hull.volume, hull.area), rel=1e-12)
    flat = body.vertices @ basis[1:].T
    assert geo.shadow(body, -1e200 * basis[0]) == pytest.approx(ConvexHull(flat).volume if d > 2 else np.ptp(flat))
    again = geo.Polytope.from_halfspaces(*body.halfspaces)
    assert geo.volume(again) == pytest.approx(hull.volume, rel=1e-10)
    assert body.contains(body.vertices).all()
    assert not body.contains(1 + 1.000001 * (body.vertices - 1)).any()


@pytest.mark.parametrize("widths", [(1, 2, 3), (1e-8,) * 3, (1e8,) * 3, (1e-8, 1, 1e8)])
@pytest.mark.parametrize("shift", [0, 1, 1e6])
def test_boxes_from_halfspaces(widths, shift):
    axes, low = np.eye(3), shift * np.array(widths)
    normals = np.vstack([axes, -axes, 5 * axes, [1, 0, 0], [0, 0, 0]])
    body = geo.Polytope.from_halfspaces(normals, [*(low + widths), *-low, *5 * (low + widths), 1e20, 1])
    assert len(body.vertices) == 8
    assert geo.volume(body) == pytest.approx(math.prod(widths), rel=1e-8, abs=0)


def test_ellipsoids():
    assert geo.surface_area(geo.Ellipsoid([1, 1], turn(2) * [3, 1])) == pytest.approx(12 * ellipe(8 / 9), rel=1e-13)
    assert geo.surface_area(geo.Ellipsoid([0, 0, 0], [1e8, 1e8, 1e-8])) == pytest.approx(2e16 * math.pi, rel=1e-13)
    body = geo.Ball([0, 0, 0], 2).transformed(np.diag([1, 2, 3]))
    assert geo.volume(body) == pytest.approx(64 * math.pi)
    assert geo.shadow(body, np.eye(3)) == pytest.approx(np.array([24, 12, 8]) * math.pi)
    assert geo.smallest_shadow(body).area == pytest.approx(8 * math.pi)
    assert geo.surface_shadow_ratio(in_position(body)) == pytest.approx(4)
    assert geo.surface_shadow_ratio(geo.Ball(np.zeros(600))) == pytest.approx(math.sqrt(1200 * math.pi), rel=1e-3)


@pytest.mark.parametrize(("d", "points"), [(2, 30), (3, 25), (4, 11), (5, 8), (6, 8)])
def test_cutting_and_enumeration_find_the_same_shadow(d, points, monkeypatch):
    body = geo.random_polytope(d, points, seed=1)
    for shown in (body.transformed(turn(d) * 10.0 ** np.arange(d)), in_position(body)):
        areas = []
        for few in (0, math.inf):
            monkeypatch.setattr(zonotopes, "_FEW_CHOICES", few)
            least = geo.smallest_shadow(shown)
            assert least.is_exact
            assert geo.shadow(shown, least.direction) == pytest.approx(least.area)
            areas.append(least.area)
        assert areas[0] == pytest.approx(areas[1], rel=1e-10)


def test_a_costly_shadow_is_refused_or_labelled(monkeypatch):
    body = geo.cross_polytope(6)
    exact = geo.smallest_shadow(body).area
    monkeypatch.setattr(zonotopes, "_BUDGET", 20_000)
    with pytest.raises(NoAnswer, match="lies between"):
        geo.surface_shadow_ratio(body)
    bounds = geo.smallest_shadow(body, allow_bound=True)
    assert not bounds.is_exact
    assert 0 < bounds.lower_bound < exact <= bounds.area * (1 + 1e-12)


@pytest.mark.parametrize("d", range(1, 7))
def test_minimal_position(d):
    matrix, rng = turn(d) * 3.0 ** np.arange(d), np.random.default_rng(0)
    for body in (geo.random_polytope(d).transformed(matrix), geo.Ellipsoid(np.ones(d), matrix)):
        position = geo.minimal_surface_position(body)
        assert np.linalg.det(position) == pytest.approx(1, rel=1e-12)
        assert position == pytest.approx(position.T, abs=1e-11)
        placed = body.transformed(position)
        assert geo.isotropy_residual(placed) < 1e-12
        assert d == 1 or geo.isotropy_residual(body) > 0.1
        nudge = np.eye(d) + 1e-3 * rng.standard_normal((d, d))
        nudged = placed.transformed(nudge / np.linalg.det(nudge) ** (1 / d))
        assert geo.surface_area(nudged) >= geo.surface_area(placed) * (1 - 1e-14)


def test_minimal_position_of_a_very_thin_box():
    box = geo.Polytope(geo.cube(3).vertices * [1e-8, 1, 1e8])
    assert geo.surface_shadow_ratio(box) == pytest.approx(2e16, rel=1e-7)
    assert geo.surface_area(in_position(box)) == pytest.approx(24, rel=1e-12)
    assert geo.surface_shadow_ratio(in_position(box)) == pytest.approx(6, rel=1e-12)


def test_samples_are_uniform_by_area():
    widths = np.array([1, 2, 5])
    points = geo.cube(3).transformed(np.diag(widths)).sample_boundary(20_000) / widths
    assert np.abs(points).max(axis=1) == pytest.approx(1)
    faces = np.abs(points).argmax(axis=1)
    assert chisquare(np.bincount(faces), 20_000 * np.array([10, 5, 2]) / 17).pvalue > 1e-3
    assert chisquare(np.histogram2d(*points[faces == 0, 1:].T, bins=5)[0].ravel()).pvalue > 1e-3
    angles = np.arcsin(np.abs(geo.Ellipsoid([0, 0], [4, 1]).sample_boundary(20_000)[:, 1]))
    speeds = np.hypot(4 * np.sin(fine := (np.arange(1000) + 0.5) * np.pi / 2000), np.cos(fine))
    expected = 20_000 * speeds.reshape(10, -1).sum(axis=1) / speeds.sum()
    assert chisquare(np.histogram(angles, 10, (0, np.pi / 2))[0], expected).pvalue > 1e-3


BAD = [
    ("flat", lambda: geo.Polytope([[0, 0], [0.1, 0.3], [0.2, 0.6], [0.7, 2.1]])),
    ("flat", lambda: geo.Polytope([[0, 0, 1], [1, 0, 1], [0, 1, 1], [1, 1, 1]])),
    ("flat", lambda: geo.Polytope(np.pad(geo.cube(3).vertices, [(0, 0), (0, 1)]) @ turn(4) + 100)),
    ("at least 4 vertices", lambda: geo.Polytope(np.eye(3))),
    ("empty", lambda: geo.Polytope([])),
    (r"vertices\[1, 0\] is nan", lambda: geo.Polytope([[0, 0], [math.nan, 1], [1, 0]])),
    ("ragged", lambda: geo.Polytope([[0, 0], [1], [1, 0]])),
    ("empty", lambda: geo.Polytope.from_halfspaces(AXES, [1, -2, 1, 1])),
    ("empty", lambda: geo.Polytope.from_halfspaces(AXES, [1e-9, -2e-9, 1, 1])),
    ("empty", lambda: geo.Polytope.from_halfspaces([*AXES, [0, 0]], [1, 1, 1, 1, -1])),
    ("flat", lambda: geo.Polytope.from_halfspaces(AXES, [1, -1, 1, 1])),
    ("flat", lambda: geo.Polytope.from_halfspaces(AXES, [0, 0, 0, 0])),
    ("unbounded", lambda: geo.Polytope.from_halfspaces(AXES[:3], [1, 1, 1])),
    ("unbounded", lambda: geo.Polytope.from_halfspaces(AXES[:3] @ turn(2), [1, 2, 3])),
    ("unbounded", lambda: geo.Polytope.from_halfspaces(AXES[:2], [1, 1])),
    ("unbounded", lambda: geo.Polytope.from_halfspaces([[1, 0], [0, 1], [1, 1]], [0, 0, -1])),
    ("one entry for each normal", lambda: geo.Polytope.from_halfspaces(AXES, [1, 1])),
    ("too large", lambda: geo.cube(20)),
    ("too far away", lambda: geo.psi(SQUARE, np.full(2, 1e308))),
    ("too large or too small", lambda: SQUARE.transformed(1e200 * np.eye(2)).transformed(1e200 * np.eye(2))),
    ("positive", lambda: geo.Ball([0, 0], 0)),
    ("above 0", lambda: geo.Ellipsoid([0, 0], [1, 0])),
    ("singular", lambda: SQUARE.transformed([[0.1, 0.3], [0.2, 0.6]])),
    ("must be 2 by 2", lambda: SQUARE.transformed(np.eye(3))),
    ("zero vector", lambda: geo.shadow(SQUARE, [0, 0])),
    ("3 coordinates", lambda: geo.psi(SQUARE, np.ones(3))),
    ("finite", lambda: geo.psi(SQUARE, np.array([3, math.nan]))),
    ("finite", lambda: geo.psi_max(SQUARE, np.array([3, math.inf]))),
    (r"x = \(0.5, 0\) is in it", lambda: geo.psi(SQUARE, [[3, 0], [0.5, 0]])),
    ("on its boundary", lambda: geo.psi_max(SQUARE, [1, 0.3])),
    ("on its boundary", lambda: geo.psi(geo.Ball([0, 0]), [0.6, 0.8])),
    ("origin", lambda: geo.psi(SQUARE.translated([3, 0]), [9, 0])),
    ("outside the body's shadow", lambda: geo.psi_at(SQUARE, [3, 0], [0, 1.001])),
    ("outside the body's shadow", lambda: geo.psi_at(geo.Ball([0, 0]), [3, 0], [0, 1.001])),
    ("must be a Polytope", lambda: geo.psi(SQUARE.vertices, [3, 0])),
]


@pytest.mark.parametrize(("message", "call"), BAD)
def test_bad_input(message, call):
    with pytest.raises(InputError, match=message):
        call()


def test_it_runs_without_sympy_or_a_place_for_compiled_code(python, root, tmp_path):
    package = shutil.copytree(
        root / "asymptotix", tmp_path / "asymptotix", ignore=shutil.ignore_patterns("__pycache__")
    )
    blocked = package / "geometry" / "__pycache__"
    blocked.touch()  # a file in the folder's place stops even the superuser
    code = (
        "import sys; from asymptotix.geometry import *; from asymptotix.geometry import pictures, trials;"
        "print(minimal_surface_position(simplex(2)).trace().round(9), 'sympy' in sys.modules)"
    )
    done = python(
        "-c", code, cwd=tmp_path, PYTHONPATH=tmp_path, XDG_CACHE_HOME=blocked, HOME=blocked, NUMBA_CACHE_DIR=""
    )
    assert done.out == "2.0 False\n", done
