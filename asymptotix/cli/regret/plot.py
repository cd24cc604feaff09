"""The plot of a sweep: the regret against T, or against whichever of the radius and d varies if T does not."""

import math
from collections import defaultdict
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from asymptotix import regret
from asymptotix.cli.regret.records import Answer, Point
from asymptotix.results import plots

_MAX_LEGEND = 24


def draw(curves: dict[str, list[Point]], answers: dict[Point, Answer], path: Path) -> None:
    varying = [name for name in ("T", "radius", "d") if len({getattr(point, name) for point in answers}) > 1]
    across = next(iter(varying), "radius")
    series: dict[str, dict[float, list[Point]]] = defaultdict(lambda: defaultdict(list))
    for radius, points in curves.items():
        for point in filter(answers.__contains__, points):
            fixed = {"T": f"T = {point.T}", "d": f"d = {point.d}", "radius": f"R = {radius}"}
            del fixed[across]
            series[", ".join(fixed.values())][getattr(point, across)].append(point)

    figure = Figure(figsize=(7.2, 4.2), layout="constrained")
    axes = figure.subplots()
    place = _axis(axes, across, sorted({getattr(point, across) for point in answers}))
    on_sphere = next(iter(answers)).design == "sphere"
    for label, groups in series.items():
        xs, alike = zip(*sorted(groups.items()), strict=True)
        means, errors = np.array([_mean([answers[point] for point in points]) for points in alike]).T
        places = [place[x] for x in xs]
        bars = axes.errorbar(places, means, 2 * errors, fmt="o-", ms=3.5, lw=1.2, capsize=3, label=label)
        if on_sphere:
            guesses = [regret.heuristic_log_sum(point.T, point.d, point.radius) for point, *_ in alike]
            axes.plot(places, guesses, ":", color=bars.lines[0].get_color())
    axes.set_ylabel("regret, log S (nats)")
    axes.set_title("bars: twice the error" + ("; dotted: the heuristic" if on_sphere else ""), size=10)
    if len(series) <= _MAX_LEGEND:
        figure.legend(loc="outside right upper", frameon=False, fontsize=8)
    plots.save(figure, path)


def _axis(axes: Axes, across: str, values: list[float]) -> dict[float, float]:
    """Labels the axis, and says where each value goes. Radii of 0 and infinity go at the ends of a logarithmic one."""
    axes.set_xlabel({"T": "rounds T", "radius": "radius R", "d": "dimension d"}[across])
    if across == "d":
        place = {value: value for value in values}
    else:
        place = {value: math.log10(value) for value in values if 0 < value < math.inf}
        low, high = min(place.values(), default=0), max(place.values(), default=0)
        step = max(high - low, 1) / 4
        place |= {0: low - step, math.inf: high + step}
    shown = values[:: math.ceil(len(values) / 10)]
    axes.set_xticks([place[value] for value in shown], ["∞" if value == math.inf else f"{value:g}" for value in shown])
    return place


def _mean(answers: list[Answer]) -> tuple[float, float]:
    """The mean over seeds, and its error: that of the answers, or their scatter if it is larger."""
    values, errors = np.array([(answer.log_sum, answer.error) for answer in answers]).T
    variance = max((errors**2).mean(), values.var(ddof=1) if len(values) > 1 else 0)
    return values.mean(), math.sqrt(variance / len(values))
