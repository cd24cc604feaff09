"""Trials of the geometric lemmas of Lattimore's paper. They are evidence, and no proof.

Each function returns the worst value that it finds of the quantity that a lemma bounds, in dimension d. The bodies are
the cube, simplex, cross-polytope and ball, the simplex and ball with the origin on their boundary, and random skewed
polytopes. The same arguments always give the same value. S is surface area, and K, A and B hold the origin.
"""

import math
from collections.abc import Iterator

import numpy as np
from scipy.optimize import brentq

from asymptotix.geometry.bodies import Body, Ellipsoid
from asymptotix.geometry.depth import far_point, psi, psi_at, psi_max, sample_shadow
from asymptotix.geometry.exploration import ExploratoryDistribution, Loss
from asymptotix.geometry.measures import minimal_surface_position, surface_shadow_ratio
from asymptotix.geometry.polytopes import Polytope
from asymptotix.geometry.standard import cube, random_losses, simplex
from asymptotix.geometry.trial_cases import (
    between,
    moved_until,
    psi_or_one,
    radius_of,
    roofs,
    scaled,
    skew,
    started,
    trial_bodies,
    views,
)
from asymptotix.geometry.vectors import lengths
from asymptotix.support.arrays import Floats, as_number

_SAMPLES = 2000


def lemma_5(d: int) -> float:
    """The least of ((f - g)^2(x) + (f - g)^2(y))/(psi (g* + e - f*))^2. The lemma says at least 1/2.

    Here g is the gauge of K, e = 1, and [x, y] is the part in K of a segment from x*. The loss is
    f = -1 + s |. - x*|^p with the most harmful s; p = 1 with x* far away is the extremal case.
    """
    worst = math.inf
    for body, star in views(d, (1.5, 10, 1000), may_touch_origin=False):
        z = sample_shadow(body, star, 50)
        y, share = far_point(body, star, z), psi_at(body, star, z)
        x = y + share[:, None] * (star - y)
        for power in (1, 1.5, 2):
            heights = lengths(np.stack([x, y]) - star) ** power
            slopes = 2 * heights.sum(axis=0) / (heights**2).sum(axis=0)
            worst = min(worst, (((slopes * heights - 2) ** 2).sum(axis=0) / (2 * share) ** 2).min())
    return float(worst)


def lemma_6(d: int) -> float:
    """The largest of (E g - f*)/(d sqrt(R E (f - g)^2)), where R is S over the least shadow. At most 2^13.

    Psi is near each end of [1/(128d), 1/(32d)], and g is the gauge of K. The loss is the cone f* + s |. - x*| with
    the most harmful s.
    """
    worst = 0.0
    for body, x in views(d, (2,), may_touch_origin=False):
        boundary, ratio = body.sample_boundary(_SAMPLES), surface_shadow_ratio(body)
        for depth in (1 / (125 * d), 1 / (32 * d)):
            heights = lengths(boundary - moved_until(body, x, depth))
            hidden = heights.var() / (heights**2).mean()  # the least of E (s heights - 1)^2
            worst = max(worst, 1 / (d * math.sqrt(ratio * hidden)))
    return worst


def equation_5(d: int) -> float:
    """The least share of the shadow on which Psi(x, z) is within [1/4, 16] times its mean. At least 1/32."""
    cases = views(d, (1.2, 100))
    return min(_typical_share(psi_at(body, x, sample_shadow(body, x, _SAMPLES)), psi(body, x)) for body, x in cases)


def _typical_share(values: Floats, mean: float) -> float:
    return float(np.mean((values >= mean / 4) & (values <= 16 * mean)))


def remark_7(d: int) -> float:
    """The largest S over the least shadow, in minimal surface area position. At most 2d, which the cube attains."""
    return max(surface_shadow_ratio(body.transformed(minimal_surface_position(body))) for body in trial_bodies(d))


def lemma_8(d: int) -> float:
    """The largest (Psi(x, z) + Psi(x, w))/(2 Psi(x, (z + w)/2)). At most 1, since Psi is concave."""
    worst = 0.0
    for body, x in views(d, (1.05, 3, 100)):
        z, w = np.split(sample_shadow(body, x, 400), 2)
        ends, middle = psi_at(body, x, np.stack([z, w])), psi_at(body, x, (z + w) / 2)
        worst = max(worst, float((ends.mean(axis=0) / middle).max()))
    return worst


def lemma_9(d: int) -> float:
    """Of the ratios Psi_TK(Tx)/Psi_K(x), the farthest from 1, with TK built anew. The lemma says that it is 1."""
    d, rng = started(d)
    ratios = []
    for body, x in views(d, (2,)):
        matrix = skew(d, rng)
        if isinstance(body, Polytope):
            image: Body = Polytope(body.vertices @ matrix.T)
        else:
            image = Ellipsoid(matrix @ body.frame.center, np.linalg.cholesky(matrix @ matrix.T))
        ratios.append(psi(image, matrix @ x) / psi(body, x))
    return max(ratios, key=lambda ratio: abs(ratio - 1))


def lemma_10(d: int, gamma: float = 1.05) -> float:
    """The largest Psi_A(x)/Psi_(gamma A)(x). At most 1."""
    gamma = as_number(gamma, "gamma", 1)
    return max(psi(scaled(body, 1 / gamma), x) / psi(body, x) for body, x in views(d, (1.001, 5)))


def _nested(d: int, gamma: float) -> Iterator[tuple[Body, Body, Floats]]:
    """The bodies gamma A and B of Lemma 11, and x. From three times its radius, a body's Psi is at most 1/2."""
    d, rng = started(d)
    for outer, x in views(d, (3, 100)):
        yield from ((outer, body, x) for body in between(outer, as_number(gamma, "gamma", 1), rng))


def lemma_11(d: int, gamma: float = 1.05) -> float:
    """The largest Psi_(gamma A)(x)/Psi_B(x), for B between A and gamma A. At most (2 gamma - 1)^(d + 1)."""
    return max(psi(outer, x) / psi(body, x) for outer, body, x in _nested(d, gamma))


def equation_12(d: int, gamma: float = 1.05) -> float:
    """The largest Psi_(gamma A)(x, z)/Psi_B(x, z/(2 gamma - 1)), in Lemma 11. At most (2 gamma - 1)^2."""
    worst = 0.0
    for outer, body, x in _nested(d, gamma):
        z = sample_shadow(outer, x, 200)
        worst = max(worst, float((psi_at(outer, x, z) / psi_at(body, x, z / (2 * gamma - 1))).max()))
    return worst


def corollary_12(d: int) -> float:
    """The largest of Psi_B/Psi_A and its inverse, for B between A/gamma and A with gamma = 1 + 1/(9d). At most 2.

    Psi_A is just below 1/(2d), the most that the corollary allows, or about a hundredth of that.
    """
    d, rng = started(d)
    ratios = []
    for outer, direction in views(d, (1,)):
        x, inner = moved_until(outer, direction, 1 / (2 * d)), between(outer, 1 + 1 / (9 * d), rng)
        for point in (x, 100 * x):
            ratios += [psi(body, point) / psi(outer, point) for body in inner]
    return max(max(ratios), 1 / min(ratios))


def corollary_13(d: int) -> float:
    """Of the values 64 d Psi at the level that bisection finds, the farthest from 1. A jump would leave it off 1.

    The loss is the largest of t + c max(t, 0)^2 over several t = a.y, so its level sets change shape as they grow.
    """
    d, rng = started(d)
    values = []
    for _ in range(6 if d <= 4 else 2):
        normals, x = np.vstack([simplex(d).vertices, rng.standard_normal((2, d))]), rng.standard_normal(d)
        bends = rng.uniform(0, 200, len(normals))

        def depth(log_level: float, normals: Floats = normals, bends: Floats = bends, x: Floats = x) -> float:
            offsets = 2 * math.exp(log_level) / (1 + np.sqrt(1 + 4 * bends * math.exp(log_level)))
            body = Polytope.from_halfspaces(normals, offsets)
            return 64 * d * psi_or_one(body, x)

        values.append(depth(brentq(lambda log_level: math.log(depth(log_level)), -15, 10, xtol=1e-14)))
    return max(values, key=lambda value: abs(value - 1))


def lemma_14_moment(d: int) -> float:
    """The largest E phi^2/(E phi)^2, for concave phi >= 0 in R^(d-1). At most 2^(5/2); cones give 2d/(d + 1)."""
    return max(
        float(shares @ ((phi**2).sum(axis=1) + phi.sum(axis=1) ** 2) / (d * (d + 1)) / (shares @ phi.mean(axis=1)) ** 2)
        for phi, shares in roofs(d)
    )


def lemma_14_maximum(d: int) -> float:
    """The largest max phi/E phi, for concave phi >= 0 in R^(d-1). At most d, which cones attain."""
    return max(float(phi.max() / (shares @ phi.mean(axis=1))) for phi, shares in roofs(d))


def lemma_15(d: int) -> float:
    """The least share of its domain on which a concave phi >= 0 is within [1/4, 16] times its mean. At least 1/32."""
    d, rng = started(d)
    worst = 1.0
    for phi, shares in roofs(d):
        corners = phi[rng.choice(len(phi), _SAMPLES, p=shares)]
        values = (corners * rng.dirichlet(np.ones(d), _SAMPLES)).sum(axis=1)
        worst = min(worst, _typical_share(values, shares @ phi.mean(axis=1)))
    return worst


def psi_upper_bound(d: int) -> float:
    """The largest |x| Psi^oo/r, for K in the ball of radius r about 0. At most 2; the ball from afar nears that.

    The mean Psi, which the proof of Theorem 3 bounds so, is at most the maximum Psi^oo.
    """
    return max(psi_max(body, x) * float(lengths(x)) / radius_of(body) for body, x in views(d, (1.01, 3, 1000)))


def theorem_3(d: int, n: int = 100, m: float | None = None) -> float:
    """The largest beta that Eq. 2 needs with alpha = 1/n. The theorem gives 2^27 d^3 (1 + the size of the grid).

    The losses are random quadratics on the cube, and cones that equal the reference loss at its minimiser, where the
    point mass then learns nothing. Those are the hard case. `m` sets the grid, and is the paper's by default.
    """
    d, rng = started(d)
    reference, *quadratics = random_losses(d, 41, rng)
    easy = ExploratoryDistribution(cube(d), reference, quadratics, horizon=n, strong_convexity=m)

    def cone(star: Floats) -> Loss:
        slope = 0.2 / math.dist(star, easy.origin)
        return lambda x: 0.3 + slope * math.dist(star, x)

    # Far from the origin, so that the cones stay below 1.
    stars = -np.sign(easy.origin) * rng.uniform(0.8, 1, (10, d))
    hard = ExploratoryDistribution(cube(d), reference, map(cone, stars), horizon=n, strong_convexity=m)
    return float(max(rho.guarantee().beta_needed for rho in (easy, hard)))
