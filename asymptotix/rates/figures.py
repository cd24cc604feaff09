"""Measured regret and excess risk, beside the slopes that a Bernstein condition predicts."""

from typing import TYPE_CHECKING, Any

import numpy as np

from asymptotix.rates.bounds import penalty_weight, regret_exponent, risk_exponent
from asymptotix.rates.erm import MAX_SAMPLE, worst_erm_excess_risk
from asymptotix.rates.problems import MAX_ROUNDS, measured_regret
from asymptotix.support.arrays import Floats, as_floats, as_integer, as_positive

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_POINTS = 5
_PAIRS = (("Squint", "Hedge"), ("MetaGrad", "gradient descent"))


def regret_figure(betas: Any = (0, 0.5, 1), *, rounds: int = 2**16, repeats: int = 8, seed: Any = 0) -> "Figure":
    """`measured_regret` up to this many rounds, with a column for each exponent."""
    betas, horizons = as_floats(betas, "betas", 1, 0, 1), _sizes(as_integer(rounds, "rounds", 2**10, MAX_ROUNDS), 2**8)
    figure, panels = _panels(2, len(betas), height=5)
    for beta, column in zip(betas, panels.T, strict=True):
        regrets = [measured_regret(beta, horizon, repeats=repeats, seed=seed) for horizon in horizons]
        for axes, pair in zip(column, _PAIRS, strict=True):
            _compare(axes, horizons, {name: [row[name] for row in regrets] for name in pair}, regret_exponent(beta))
        top, bottom = column
        top.set_title(f"β = {beta:g}", size=10)
        bottom.set_xlabel("rounds")
    for axes, setting in zip(panels[:, 0], ("two experts", "linear loss on [−1, 1]"), strict=True):
        axes.set_ylabel(f"regret, {setting}")
    figure.supxlabel("The predicted slopes are those of upper bounds, and leave out logarithmic factors.", size=8)
    return figure


def penalty_figure(betas: Any = (0.5, 1), *, B: float = 4, n: int = 10**4) -> "Figure":
    """`worst_erm_excess_risk` up to n points, with the corrected weight and the printed one, which is 1/B of it."""
    betas, B = as_floats(betas, "betas", 1, 0, 1), as_positive(B, "B")
    sizes = _sizes(as_integer(n, "n", 200, MAX_SAMPLE), 100)
    figure, (panels,) = _panels(1, len(betas), height=3)
    for beta, axes in zip(betas, panels, strict=True):
        risks = {
            name: [worst_erm_excess_risk(size, factor * penalty_weight(size, B, beta, 0.5), B, beta) for size in sizes]
            for name, factor in (("corrected weight", 1), ("printed weight", 1 / B))
        }
        _compare(axes, sizes, risks, -risk_exponent(beta))
        axes.set_title(f"B = {B:g}, β = {beta:g}", size=10)
        axes.set_xlabel("sample size")
    panels[0].set_ylabel("worst expected excess risk")
    return figure


def _sizes(largest: int, smallest: int) -> Floats:
    return np.geomspace(smallest, largest, _POINTS).round()


def _panels(rows: int, columns: int, height: float) -> tuple["Figure", Any]:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.2, height), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, sharex=True, sharey="row")


def _compare(axes: "Axes", sizes: Floats, curves: dict[str, list[float]], predicted: float) -> None:
    """The predicted slope is drawn through the last point of the first curve."""
    for (name, values), marker in zip(curves.items(), "os", strict=True):
        slope, _ = np.polyfit(np.log(sizes), np.log(values), 1)
        axes.loglog(sizes, values, marker=marker, ms=4, label=f"{name}, slope {_rounded(slope)}")
    line = next(iter(curves.values()))[-1] * (sizes / sizes[-1]) ** predicted
    axes.loglog(sizes, line, "--", color="0.3", lw=1, label=f"predicted slope {_rounded(predicted)}")
    axes.margins(y=0.25)
    axes.legend(frameon=False, fontsize=7)


def _rounded(slope: float) -> str:
    return f"{slope:z.2f}".replace("-", "−")
