"""From half-spaces to a polytope. About an interior point, its vertices are the facets of its polar."""

import numpy as np

from asymptotix.errors import InputError
from asymptotix.geometry.frames import FLAT, Frame, rounding_frame
from asymptotix.geometry.hulls import hull_of
from asymptotix.geometry.meshes import Mesh
from asymptotix.geometry.pulling import pulled
from asymptotix.geometry.vectors import EPSILON, lengths
from asymptotix.support.arrays import Floats

_UNBOUNDED = "the half-spaces leave the body unbounded"


def _interior_point(normals: Floats, offsets: Floats) -> Floats:
    """The centre of a ball inside. The solver's tolerance is absolute, so each round zooms in on the last answer."""
    d = normals.shape[1]
    center, rows = np.zeros(d), np.column_stack([normals, np.ones(len(normals))])
    scale = np.abs(offsets[offsets != 0]).min(initial=1.0)
    for _ in range(12):
        rounding = 16 * EPSILON * (np.abs(normals) @ np.abs(center) + np.abs(offsets))
        slack = offsets - normals @ center - 2 * rounding
        if (slack > -rounding).all():
            return center
        from scipy.optimize import linprog

        scale = max(-(slack + rounding).min(), scale)
        near = slack < 1e12 * scale
        best = linprog(-np.eye(d + 1)[d], rows[near], slack[near] / scale, bounds=[(None, None)] * d + [(None, 1)])
        if not best.success:
            break
        center, radius = center + scale * best.x[:d], best.x[d]
        if radius < -1e-5 and radius * scale < 8 * best.ineqlin.marginals @ rounding[near]:
            raise InputError("the body is empty: no point lies in all the half-spaces")
        scale *= 1e-4
    raise InputError(FLAT)


def _centred(normals: Floats, offsets: Floats, center: Floats) -> Floats:
    """Newton's method for the largest product of distances to the planes, which ends just if the body is bounded.

    It is blind to linear maps, so it leaves the end of a long thin body, where the centre of a largest ball may be.
    """
    strides = 2.0 ** np.arange(-12, 12)[:, None]
    for _ in range(200):
        slack = offsets - normals @ center
        if not (slack > 0).all() or np.abs(center).max() > 1e200:
            break
        polar = normals / slack[:, None]
        units = np.abs(polar).max(axis=0)
        scaled_step, *_ = np.linalg.lstsq(polar / units, -np.ones(len(polar)), rcond=None)
        step = scaled_step / units
        if lengths(rates := polar @ step) < 0.3:
            return center
        if rates.max() <= 0:
            break
        center = center + step * strides[np.log(np.maximum(1 - strides * rates, 1e-300)).sum(axis=1).argmax()]
    raise InputError(_UNBOUNDED)


def intersection_of(normals: Floats, offsets: Floats) -> tuple[Floats, Frame, Mesh]:
    """The vertices, frame and mesh of {y: normals @ y <= offsets}. No normal is zero."""
    d = normals.shape[1]
    if not normals.any(axis=0).all():
        raise InputError(_UNBOUNDED)
    units = np.abs(normals / lengths(normals)[:, None]).max(axis=0)
    sizes = lengths(normals / units)
    center = _centred(normals, offsets, _interior_point(normals / units / sizes[:, None], offsets / sizes) / units)
    polar = normals / (offsets - normals @ center)[:, None]
    polar_frame = rounding_frame(polar, _UNBOUNDED)
    used, dual = hull_of(polar_frame.to_shape(polar))
    heights = dual.planes[:, -1] - dual.planes[:, :-1] @ polar_frame.to_shape(np.zeros(d))
    if heights.min() <= 1e-10:
        raise InputError(_UNBOUNDED)
    vertices = center + dual.planes[:, :-1] / heights[:, None] @ polar_frame.inverse
    frame = rounding_frame(vertices)
    planes = np.column_stack([normals @ frame.matrix, offsets - normals @ frame.center])[used]
    planes /= lengths(planes[:, :-1])[:, None]
    shape = frame.to_shape(vertices)
    used, mesh = pulled(shape, planes, dual.simplices.ravel(), dual.owners.repeat(d))
    if not mesh.is_closed(frame.rounding + 1e-12):
        used, mesh = hull_of(shape)
    return vertices[used], frame, mesh
