"""Sphere means from Lemmas 7 and 11 of Drmota, Jacquet, Wu and Szpankowski, "Phase Transition of Regret for
Logistic Regression with Large Weights". The weight is the paper's, and gives the mean of f(w |x_1|) over the unit
sphere of R^(d+1). With s_d the integral of cos(t)^(d-1) over [0, pi/2], and sin t = tanh u, that mean is

    (1/s_d) int_0^(pi/2) f(w sin t) cos(t)^(d-1) dt  =  (1/s_d) int_0^oo f(w tanh u) sech(u)^d du.

The second form has no branch point at the end of its range, and in v = (w + 3 sqrt d) u its width is of order 1, so
one rule in v serves every w and d. Where many w share a d, the rule only feeds an interpolant of mean/z, which is
smooth in z = 3 sqrt d/(w + 3 sqrt d) on all of [0, 1].

Throughout, w in [0, inf] and finite d >= 2 are scalars or arrays that broadcast, and two scalars give a float.
"""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.polynomial.legendre import Legendre, leggauss
from numpy.typing import ArrayLike

from asymptotix.errors import InputError
from asymptotix.support.arrays import Floats, as_reals, require

Profile = Callable[[Any], Any]  # f(x) as a function of exp(-x)

_LARGEST = sys.float_info.max
_BLOCK = 20_480  # numbers in a temporary array: few enough to stay in the cache
_PANELS = 32
_PANEL_NODES = (1 + np.cos(np.pi * (np.arange(9) + 0.5) / 9)) / 2
_WORTH_INTERPOLATING = 512


def mean_softplus(w: ArrayLike, d: ArrayLike) -> float | Floats:
    """I(w) of Lemma 7: the mean of log(1 + exp(-w |x_1|)) over the unit sphere of R^(d+1)."""
    return _mean(np.log1p, w, d)


def mean_exponential(w: ArrayLike, d: ArrayLike) -> float | Floats:
    """J(w) of Lemma 7: the mean of exp(-w |x_1|) over the unit sphere of R^(d+1)."""
    return _mean(lambda decay: decay, w, d)


def mean_sigmoid(w: ArrayLike, d: ArrayLike) -> float | Floats:
    """The mean of 1/(1 + exp(-w |x_1|)) over the unit sphere of R^(d+1), from Lemma 11."""
    # The complement decays as the rule needs, and is at most 1/2, so nothing cancels.
    return 1 - _mean(lambda decay: decay / (1 + decay), w, d)


def _mean(profile: Profile, w: ArrayLike, d: ArrayLike) -> float | Floats:
    w = _checked("w", w, 0, np.inf, "at least 0")
    d = _checked("d", d, 2, _LARGEST, "finite and at least 2")
    try:
        means = np.empty(np.broadcast(w, d).shape)
    except ValueError:
        raise InputError(f"w of shape {w.shape} and d of shape {d.shape} do not broadcast") from None
    with np.errstate(under="ignore"):
        if means.ndim == 0:
            means[()] = _by_quadrature(profile, w[()], float(d))
        elif means.size >= _WORTH_INTERPOLATING * d.size:
            every_w = np.broadcast_to(w, means.shape)
            for index in np.ndindex(d.shape):
                sharing_d = (..., *(i if length > 1 else slice(None) for i, length in zip(index, d.shape, strict=True)))
                _fill(means[sharing_d], _interpolant(profile, float(d[index])), _BLOCK, every_w[sharing_d])
        else:
            _fill(means, lambda w, d: _by_quadrature(profile, w, d), _BLOCK // _NODES.size, w, d)
    # Rounding must neither miss f(0) at w = 0 nor pass it nearby.
    at_zero = profile(1.0)
    np.copyto(means, at_zero, where=(w == 0) | (means > at_zero))
    return means if means.ndim else float(means)


def _fill(out: Floats, function: Callable[..., Floats], block: int, *arguments: Floats) -> None:
    modes: Any = [["writeonly"]] + [["readonly"]] * len(arguments)
    with np.nditer([out, *arguments], ["external_loop", "buffered", "zerosize_ok"], modes, buffersize=block) as blocks:
        for target, *pieces in blocks:
            target[...] = function(*pieces)


def _half_line_rule(size: int) -> tuple[Floats, Floats]:
    """Gauss-Legendre stretched over [0, 226], to reach the slowest tail: d = 2 with w near 15."""
    roots, _ = leggauss(size)
    weights = 1 / ((1 - roots**2) * Legendre.basis(size).deriv()(roots) ** 2)  # leggauss's own lose a digit
    x = (1 + roots) / 2
    nodes = 8 * np.expm1(2.25 * (x + x**6 / 2))
    return nodes, weights * (nodes + 8) * 2.25 * (1 + 3 * x**5)


_NODES, _WEIGHTS = _half_line_rule(36)


def _by_quadrature(profile: Profile, w: Any, d: Any) -> Floats:
    inverse_width = w + 3 * d**0.5
    u = _NODES / inverse_width[..., None]
    decay = np.exp(np.tanh(u) * -np.minimum(w, _LARGEST)[..., None])  # inf * 0 would be NaN
    sech_power = np.exp(np.log1p(np.sinh(u) ** 2) * np.asarray(-d / 2)[..., None])  # cosh(u) would round to 1
    return (profile(decay) * sech_power) @ _WEIGHTS / _total_weight(d) / inverse_width


def _total_weight(d: Any) -> Any:
    """s_d, by Stirling's series at d + 24 and s_d = s_(d+2) (d + 1)/d. Log-gammas would cancel for large d."""
    r = 1 / (d + 24)
    q = r * r
    series = r * (1 / 4 - q * (1 / 24 - q * (1 / 20 - q * (17 / 112 - q * (31 / 36 - q * 691 / 88)))))
    total = (np.pi / 2 / (d + 24)) ** 0.5
    for shift in range(22, -1, -2):
        total = total + total / (d + shift)
    return total * np.exp(series)


def _interpolant(profile: Profile, d: float) -> Callable[[Floats], Floats]:
    knee = 3 * d**0.5
    sample_z = (np.arange(_PANELS) + _PANEL_NODES[:, None]) / _PANELS
    samples = _by_quadrature(profile, knee * (1 - sample_z) / sample_z, d) / sample_z
    coefficients = np.linalg.solve(np.vander(_PANEL_NODES), samples)

    def evaluate(w: Floats) -> Floats:
        z = knee / (w + knee)
        position = z * _PANELS
        panel = np.minimum(position.astype(np.intp), _PANELS - 1)
        position -= panel
        total = coefficients[0][panel]
        for row in coefficients[1:]:
            total *= position
            total += row[panel]
        return total * z

    return evaluate


def _checked(name: str, given: ArrayLike, lowest: float, highest: float, wanted: str) -> Floats:
    if isinstance(given, float | int) and lowest <= given <= _LARGEST:
        return np.array(given, dtype=float)  # for one number, the checks below would take as long as the mean
    array = as_reals(given, name)
    require((array >= lowest) & (array <= highest), array, name, wanted)
    return array
