"""Figures 1 and 2 of Drmota, Jacquet, Wu and Szpankowski, "Phase Transition of Regret for Logistic Regression with
Large Weights", drawn from computed values."""

import math
from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Wedge
from numpy.typing import ArrayLike

from asymptotix.errors import InputError
from asymptotix.regret.arrangements import chambers
from asymptotix.regret.design import as_design, random_design
from asymptotix.regret.heuristic import heuristic_exponent, heuristic_log_sum
from asymptotix.regret.sums import shtarkov
from asymptotix.support.arrays import Floats, as_floats, as_generator, as_integer

_ALPHAS = (0, 0.25, 0.5, 0.75, 1, 1.25, 1.5)
_PAPER_ROWS = np.array([[1, 1], [-1, 1], [-2, 1]]) / np.sqrt([[2], [2], [5]])
_MAX_DRAWN_ROWS = 8


def growth_exponents(
    d: int = 3, alphas: ArrayLike = _ALPHAS, rounds: Sequence[int] = (100, 1000), designs: int = 3, seed: int = 0
) -> tuple[Floats, Floats]:
    """The slope of log S against log T between two values of T, at R = T^alpha, and its standard error.

    Each is a mean over random designs. The error is the larger of their scatter and the estimator's own."""
    powers, designs = as_floats(alphas, "alphas", 1, 0, 10), as_integer(designs, "designs", 2)
    ends = [as_integer(T, "a number of rounds", 2) for T in as_floats(rounds, "rounds", 1)]
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise InputError(f"rounds must be two increasing numbers, not {ends}")
    rng, values, errors = as_generator(seed), *np.empty((2, len(powers), designs, 2))
    for design, end in product(range(designs), range(2)):
        X = random_design(ends[end], d, rng)
        for i, alpha in enumerate(powers):
            result = shtarkov(X, ends[end] ** alpha, rtol=0.04, seed=rng, method="estimate", workers=1)
            values[i, design, end], errors[i, design, end] = result.log_sum, result.error
    rises, run = values[..., 1] - values[..., 0], math.log(ends[1] / ends[0])
    variances = np.maximum(rises.var(axis=1, ddof=1), (errors**2).sum(axis=2).mean(axis=1))
    return rises.mean(axis=1) / run, np.sqrt(variances / designs) / run


def phase_transition_figure(d: int = 3, rounds: Sequence[int] = (100, 1000), designs: int = 3, seed: int = 0) -> Figure:
    """Figure 1: beta in regret ~ beta d log T for R = T^alpha, as computed, beside the paper's curve and bounds."""
    d = as_integer(d, "d", 2)
    slopes, errors = growth_exponents(d, _ALPHAS, rounds, designs, seed)
    (short, long), last = rounds, _ALPHAS[-1]
    figure = Figure(figsize=(7.2, 3.9), layout="constrained")
    axes = figure.subplots()
    axes.fill_between([1, last], 1 - 1 / d, 1 + 1 / d, color="C0", alpha=0.12, lw=0, label="Theorem 6: $(d \\pm 1)/d$")
    axes.plot([0, 0.25, np.nan, 1, last], [0.5, 0.625, np.nan, 1, 1], "C0", lw=2, label="Figure 1, drawn as proved")
    axes.plot([0.25, 1], [0.625, 1], "C3--", lw=2, label="Figure 1, conjectured")
    alphas = np.linspace(0, last, 61)
    rises = [heuristic_log_sum(long, d, long**alpha) - heuristic_log_sum(short, d, short**alpha) for alpha in alphas]
    axes.plot(alphas, np.array(rises) / math.log(long / short) / d, "0.45", lw=1, label="heuristic, at these $T$")
    limits = [heuristic_exponent(alpha, d) / d for alpha in alphas]
    axes.plot(alphas, limits, ":", color="0.45", label="heuristic, as $T \\to \\infty$")
    label = "computed, $\\pm 2$ standard errors"
    axes.errorbar(_ALPHAS, slopes / d, 2 * errors / d, fmt="ko", ms=3, capsize=4, lw=1, label=label)
    axes.set(xlabel="$\\alpha$, where $R = T^\\alpha$", ylabel="$\\beta$, where regret $\\sim \\beta\\, d \\log T$")
    axes.set_xticks(_ALPHAS)
    axes.set_title(f"$d = {d}$: slopes from $T = {short}$ to ${long}$, over {designs} random designs", size=10)
    axes.legend(frameon=False, fontsize=8, loc="upper left")
    return figure


def chambers_figure(X: ArrayLike | None = None) -> Figure:
    """Figure 2: the chambers of a few rows in the plane, each with its labelling. The default rows are the paper's."""
    rows = as_design(_PAPER_ROWS if X is None else X)
    if rows.shape[1] != 2 or len(rows) > _MAX_DRAWN_ROWS or not rows.any(axis=1).all():
        raise InputError(f"chambers are drawn for at most {_MAX_DRAWN_ROWS} nonzero rows in the plane")
    count, directions = chambers(rows), np.arctan2(rows[:, 1], rows[:, 0])
    figure = Figure(figsize=(4.6, 4.6), layout="constrained")
    axes = figure.subplots()
    walls = np.sort(np.append(directions + np.pi / 2, directions - np.pi / 2) % (2 * np.pi))
    sectors = [(start, end) for start, end in pairwise([*walls, walls[0] + 2 * np.pi]) if end - start > 1e-9]
    for index, (start, end) in enumerate(sectors):
        shade, middle = "#f4f4f4" if index % 2 else "#dbe7f3", (start + end) / 2
        axes.add_patch(Wedge((0, 0), 1, math.degrees(start), math.degrees(end), fc=shade, ec="0.4", lw=0.8))
        signs = ",".join("+" if side > 0 else "−" for side in np.cos(middle - directions))
        tilt = (math.degrees(middle) + 90) % 180 - 90 if end - start < 0.6 or len(rows) > 4 else 0
        axes.text(
            *_at(0.78, middle), f"({signs})", ha="center", va="center", rotation=tilt, size=min(10, 44 / len(rows))
        )
    for t, angle in enumerate(directions, 1):
        axes.annotate("", _at(0.42, angle), (0, 0), arrowprops={"arrowstyle": "-|>", "color": "C3", "shrinkA": 0})
        axes.text(*_at(0.49, angle), f"$x_{t}$", ha="center", va="center", color="C3")
        wall = angle % np.pi - np.pi / 2
        axes.text(*_at(1.09, wall), f"$x_{t}^\\perp$", ha="center", va="center", color="0.3")
    axes.set(xlim=(-1.2, 1.2), ylim=(-1.2, 1.2), aspect="equal")
    axes.set_axis_off()
    axes.set_title(f"{count} of the {2 ** len(rows)} labellings are separable", size=10)
    return figure


def _at(distance: float, angle: float) -> tuple[float, float]:
    return distance * math.cos(angle), distance * math.sin(angle)
