"""Level sets, the exploratory distribution, the trials of the lemmas, and the pictures."""

import math
from io import BytesIO

import numpy as np
import pytest
from scipy.stats import chisquare

from asymptotix import InputError, NoAnswer
from asymptotix import geometry as geo
from asymptotix.geometry import level_sets, pictures, trials
from asymptotix.geometry.functions import Function, minimise

SQUARE = geo.cube(2)


def bowl(x):
    return 0.5 + x @ x / 4


def cone(star, minimum=0.3, slope=0.25):
    return lambda x: minimum + slope * math.dist(x, star)


def explore(reference=bowl, losses=None, domain=SQUARE, **options):
    losses = [cone([0.6, 0.6])] if losses is None else losses
    return geo.ExploratoryDistribution(domain, reference, losses, **{"horizon": 100, **options})


@pytest.mark.parametrize("widths", [(2,), (1, 3), (1e-8, 1e-4), (1e8, 1e8), (1, 2, 1e3)])
def test_an_ellipsoidal_level_set_is_within_its_stated_error(widths):
    d = len(widths)
    axes = np.linalg.qr(np.random.default_rng(0).standard_normal((d, d)))[0] * widths
    inverse, true = np.linalg.inv(axes), geo.Ellipsoid(np.zeros(d), axes)
    body = geo.LevelSet(lambda x: (inverse @ x) @ (inverse @ x), 1, 0.9 * axes[:, 0], tolerance=0.03)
    assert body.error <= 0.03
    assert true.contains(body.vertices).all()
    rim = true.sample_boundary(3000) - body.center
    assert body.contains(body.center + rim / (1 + body.error)).all()
    assert d == 1 or not body.contains(body.center + rim / (1 + body.error / 10)).all()


def test_a_level_set_is_cut_by_the_domain_and_never_leaves_it():
    def inside_only(x):
        assert (x >= 0).all()
        return x @ x

    quarter = geo.LevelSet(inside_only, 1, [0, 0], SQUARE.translated([1, 1]), tolerance=1e-4)
    assert math.pi / 4 / (1 + quarter.error) ** 2 <= geo.volume(quarter) <= math.pi / 4
    barrier = geo.LevelSet(lambda x: x @ x if x[0] >= 0 else math.inf, 1, [0.1, 0])
    assert geo.volume(barrier) == pytest.approx(math.pi / 2, rel=0.02)


@pytest.mark.parametrize("radius", [2, 0.8])
def test_the_bound_is_sharpened_when_no_more_vertices_can_be_afforded(monkeypatch, radius):
    monkeypatch.setattr(level_sets, "_USUAL_RAYS", 600)
    domain = geo.cube(4).transformed(radius * np.eye(4))
    body = geo.LevelSet(lambda x: x @ x if np.abs(x).max() <= radius else None, 1, np.zeros(4), domain)
    rim = geo.Ball(np.zeros(4)).sample_boundary(20_000)
    rim = rim / np.maximum(np.abs(rim).max(axis=1, keepdims=True) / radius, 1) - body.center
    assert body.contains(body.center + rim / (1 + body.error)).all()
    assert not body.contains(body.center + rim / (1 + body.error / 5)).all()


def test_a_tolerance_out_of_reach_is_refused(monkeypatch):
    monkeypatch.setattr(level_sets, "_MOST_RAYS", 300)
    with pytest.raises(NoAnswer, match="too costly"):
        geo.LevelSet(bowl, 1, [0, 0], tolerance=1e-9)


@pytest.mark.parametrize("d", [1, 2, 3])
def test_minima_at_kinks_and_on_the_boundary(d):
    rng = np.random.default_rng(d)
    stars = [np.zeros(d), *rng.uniform(-0.5, 0.5, (10, d))]
    norms = [lambda x, star=star, p=p: 0.2 + np.linalg.norm(x - star, p) for star in stars for p in (1, np.inf)]
    for domain, least in ((geo.cube(d), -d), (geo.Ball(np.zeros(d)), -math.sqrt(d))):
        _, minima = minimise([Function(f, "f") for f in [*norms, np.sum, lambda x: 1]], domain, 1e-8)
        assert minima == pytest.approx([0.2] * len(norms) + [least, 1], abs=1e-7)


@pytest.mark.parametrize(("d", "seed"), [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0)])
def test_equation_2_on_random_instances(d, seed):
    reference, *losses = geo.random_losses(d, 31, seed)
    weights = np.random.default_rng(seed).random(30)
    rho = explore(reference, losses, geo.cube(d), weights=weights)
    assert sorted(j for component in rho.components for j in component.members) == list(range(30))
    assert len(rho.components) > 1
    for component in rho.components[1:]:
        assert component.level in rho.grid
        heights = [reference(vertex) - 0.5 for vertex in component.body.vertices]
        assert max(heights) == pytest.approx(component.level, rel=1e-3)
        depths = geo.psi(component.body.translated(-rho.origin), rho.minimisers[component.members] - rho.origin)
        assert ((d * depths >= 1 / 128) & (d * depths <= 1 / 32)).all()

    found, points = rho.guarantee(), rho.sample(1000)
    values = np.array([[function(x) for x in points] for function in (reference, *losses)])
    assert found.regret == pytest.approx(values[0].mean() - weights @ rho.minima / weights.sum(), rel=1e-3)
    assert found.information == pytest.approx(np.average(((values[1:] - values[0]) ** 2).mean(1), None, weights), 0.02)
    assert found.holds
    assert found.beta == 2**27 * d**3 * (1 + len(rho.grid))
    assert found.alpha + math.sqrt(found.beta_needed * found.information) == pytest.approx(found.regret, rel=1e-4)


def test_the_level_sets_do_what_a_point_mass_cannot():
    """The loss agrees with the reference at its minimiser, so only the level set tells them apart."""
    rho = explore(losses=[cone([0.8, 0])])
    (component,), found = rho.components, rho.guarantee(4096)
    radius = 2 * math.sqrt(component.level)
    assert len(rho.grid) == 709
    assert found.information == pytest.approx((0.25 * radius) ** 2 / 2, rel=0.02)
    assert 1e3 < found.beta_needed < 2**30
    assert rho.expectation(lambda x: x @ x) == pytest.approx(radius**2, rel=0.01)


def test_samples_fit_the_positioned_measure_and_no_other():
    """Level sets are boxes. In position they are cubes, so each side is as likely, whatever its length."""
    widths = np.array([1, 0.8])
    rho = explore(lambda x: 0.5 + 0.3 * np.abs(x / widths).max() ** 2, [cone([0.8, 0]), cone([0, 0], 0.6)])
    points = (rho.sample(16_000) - rho.origin) / widths
    is_origin = ~points.any(axis=1)
    assert chisquare([is_origin.sum(), (~is_origin).sum()]).pvalue > 1e-3
    points = points[~is_origin]
    across = np.abs(points).argmax(axis=1)
    counts = np.bincount(2 * across + (points[np.arange(len(points)), across] > 0))
    assert chisquare(counts).pvalue > 1e-3
    by_length = np.repeat(widths[::-1], 2)
    assert chisquare(counts, by_length / by_length.sum() * counts.sum()).pvalue < 1e-9
    assert chisquare(np.histogram(points[across == 0, 1], 10)[0]).pvalue > 1e-3


@pytest.mark.parametrize("domain", [SQUARE, geo.Ball([0, 0]), geo.simplex(2)])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-2, 1), (1e8, 0)])
def test_a_reference_that_is_least_on_the_boundary(domain, scale, shift):
    def moved(loss):
        return lambda x: loss((x - shift) / scale)

    region = domain.transformed(scale * np.eye(2)).translated([shift, shift])
    reference = moved(lambda x: 0.5 + (x - 1.2) @ (x - 1.2) / 25)
    rho = explore(reference, [moved(cone([-0.3, -0.3], 0.2))], region)
    assert rho.components[0].body is not None
    assert region.contains(rho.sample(200)).all()
    assert rho.guarantee().holds


@pytest.mark.parametrize(
    "loss",
    [lambda x: math.sqrt(np.abs(x).sum()) / 2, lambda x: 1 - x @ x / 2, lambda x: bowl(x) + 0.02 * math.sin(9 * x[0])],
)
def test_a_loss_that_is_not_convex_is_refused_with_its_points(loss):
    for call in (
        lambda: explore(losses=[bowl, loss]),
        lambda: explore(loss),
        lambda: geo.LevelSet(loss, 0.7, [0.7, 0.5], SQUARE),
    ):
        with pytest.raises(geo.NotConvex) as caught:
            call()
        *ends, middle = caught.value.points
        assert middle == pytest.approx(np.mean(ends, axis=0))
        assert loss(middle) > np.mean([loss(end) for end in ends])


BAD = [
    ("unbounded", lambda: geo.LevelSet(lambda x: x[0] ** 2, 1, [0, 0])),
    ("unbounded", lambda: geo.LevelSet(lambda x: (x[0] - 0.37 * x[1]) ** 2, 1, [0, 0])),
    ("clearly below the level", lambda: geo.LevelSet(bowl, 0.5, [0, 0])),
    ("outside the domain", lambda: geo.LevelSet(bowl, 9, [2, 0], SQUARE)),
    (r"losses\[0\] gives nan", lambda: explore(losses=[lambda x: math.nan])),
    ("use float64", lambda: explore(lambda x: np.float32(bowl(x)))),
    ("one finite number", lambda: explore(lambda x: x)),
    ("fails at .* IndexError", lambda: explore(lambda x: x[2])),
    ("list of functions", lambda: explore(losses=bowl)),
    ("empty", lambda: explore(losses=[])),
    ("at least 0", lambda: explore(weights=[-1])),
    ("one entry for each loss", lambda: explore(weights=[1, 1])),
    ("horizon", lambda: explore(horizon=0)),
    ("no level of the grid", lambda: explore(lambda x: 0.5)),
    ("2 dimensions", lambda: explore(domain=geo.cube(1), losses=[bowl]).plot()),
]


@pytest.mark.parametrize(("message", "call"), BAD)
def test_bad_input(message, call):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize("d", [1, 2, 3])
def test_the_trials_keep_the_lemmas_bounds_and_reach_the_sharp_ones(d):
    assert 0.5 <= trials.lemma_5(d) < 0.501
    assert 100 < trials.lemma_6(d) <= 2**13
    assert trials.lemma_10(d) < 1 < trials.lemma_11(d) <= 1.1 ** (d + 1)
    assert 1 < trials.equation_12(d) <= 1.1**2
    assert 1 < trials.corollary_12(d) <= 2
    assert 1.99 < trials.psi_upper_bound(d) <= 2
    assert 1e3 < trials.theorem_3(d) <= 2**27 * d**3
    for share in (trials.equation_5(d), trials.lemma_15(d)):
        assert share == pytest.approx((1 - 1 / (4 * d)) ** (d - 1), abs=0.03)  # what a cone gives
    sharp = {trials.lemma_8: 1, trials.lemma_9: 1, trials.corollary_13: 1, trials.remark_7: 2 * d}
    sharp |= {trials.lemma_14_maximum: d, trials.lemma_14_moment: 2 * d / (d + 1)}
    for trial, value in sharp.items():
        assert trial(d) == pytest.approx(value, rel=1e-12), trial.__name__


@pytest.mark.parametrize(
    "name", ["psi_definition", "psi_over_shadow", "positioning", "shadow_ratios", "exploratory_distribution"]
)
def test_a_picture_is_the_same_each_time(name):
    images = [BytesIO(), BytesIO()]
    for image in images:
        getattr(pictures, name)().savefig(image, format="raw", dpi=30)
    assert images[0].getvalue() == images[1].getvalue()
    assert len(set(images[0].getvalue())) > 50
