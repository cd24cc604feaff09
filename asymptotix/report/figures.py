"""The report's figures: the graph of lemmas, and each expansion against its evaluator."""

from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import Any

import networkx as nx
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path as Polyline
from matplotlib.ticker import NullLocator
from scipy.optimize import isotonic_regression

from asymptotix.lemmas.links import Comparison
from asymptotix.lemmas.runner import Run
from asymptotix.results import Status

COLOURS = {
    Status.PROVED: "#cfe8cf",
    Status.ASSUMED: "#d3e0f5",
    Status.TESTED: "#f7efb8",
    Status.UNDECIDED: "#e2e2e2",
    Status.NOT_ESTABLISHED: "#fbd9ae",
    Status.REFUTED: "#f5c2c2",
}
_STYLE: Any = {"font.family": "serif", "font.size": 9, "mathtext.fontset": "dejavuserif", "text.usetex": False}
_ROW, _COLUMN, _LETTER = 0.42, 0.35, 0.064  # inches
_SWEEPS = 4


def figure_name(place: int | str) -> str:
    return f"lemma-{place}.pdf"


def _save(figure: Figure, path: Path) -> None:
    undated = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}.get(path.suffix)
    figure.savefig(path, metadata=undated, bbox_inches="tight", dpi=200)


def _routed(graph: nx.DiGraph) -> tuple[nx.DiGraph, dict[Any, int], list[list[Any]]]:
    """The graph with a waypoint wherever an edge crosses a column, the column of each node, and each edge's path."""
    depth: dict[Any, int] = {n: k for k, generation in enumerate(nx.topological_generations(graph)) for n in generation}
    routed, paths = nx.DiGraph(), []
    routed.add_nodes_from(graph)
    for used, user in sorted(nx.transitive_reduction(graph).edges):
        waypoints = [(used, user, column) for column in range(depth[used] + 1, depth[user])]
        depth |= {waypoint: waypoint[2] for waypoint in waypoints}
        paths.append([used, *waypoints, user])
        nx.add_path(routed, paths[-1])
    return routed, depth, paths


def _arrange(
    column: list[Any], neighbours: Callable[[Any], Any], heights: dict[Any, float], rows: tuple[float, float]
) -> None:
    """Put each node of a column level with its neighbours, as far as the rows allow with no overlap."""
    wanted = {node: fmean([heights[other] for other in neighbours(node)] or [heights[node]]) for node in column}
    column.sort(key=wanted.__getitem__)
    # Least squares under heights that rise by at least 1 is an isotonic regression, once the place is subtracted.
    levels = isotonic_regression([wanted[node] - place for place, node in enumerate(column)]).x
    levels = levels.clip(rows[0], rows[1] - len(column) + 1)
    heights |= {node: levels[place] + place for place, node in enumerate(column)}


def _heights(graph: nx.DiGraph, depth: dict[Any, int]) -> dict[Any, float]:
    """Each connected part gets rows of its own, in which a node is placed near its neighbours."""
    heights: dict[Any, float] = {}
    top = 0.5
    for part in nx.weakly_connected_components(graph):
        columns = [[n for n in graph if n in part and depth[n] == k] for k in range(max(depth[n] for n in part) + 1)]
        rows = top, top + max(map(len, columns)) - 1
        heights |= {node: top + place for column in columns for place, node in enumerate(column)}
        for _ in range(_SWEEPS):
            for column in reversed(columns):
                _arrange(column, graph.successors, heights, rows)
            for column in columns:
                _arrange(column, graph.predecessors, heights, rows)
        top = rows[1] + 1
    return heights


def draw_graph(run: Run, path: Path) -> None:
    graph, depth, paths = _routed(run.graph)
    heights = {node: height * _ROW for node, height in _heights(graph, depth).items()}
    labels = [[node for node in run.graph if depth[node] == column] for column in range(max(depth.values()) + 1)]
    widths = [
        max(len(text) for node in column for text in (node, run.lemmas[node].overall)) * _LETTER + 0.12
        for column in labels
    ]
    lefts = [0.0, *accumulate(width + _COLUMN for width in widths)]
    size = lefts[-1] - _COLUMN, max(heights.values()) + _ROW / 2
    with rc_context(_STYLE):
        figure = Figure(figsize=size)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-0.02, size[0] + 0.02), ylim=(size[1], 0))
        axes.set_axis_off()
        for nodes in paths:
            points = [(lefts[depth[n]] + side * widths[depth[n]], heights[n]) for n in nodes for side in (0, 1)]
            line = Polyline(points[1:-1])
            axes.add_patch(FancyArrowPatch(path=line, arrowstyle="-|>", mutation_scale=7, color="0.4", lw=0.6))
        for node, checked in run.lemmas.items():
            left, width, middle = lefts[depth[node]], widths[depth[node]], heights[node]
            axes.barh(middle, width, 0.32, left, color=COLOURS[checked.overall], edgecolor="0.3", lw=0.5)
            axes.text(left + width / 2, middle - 0.055, node, ha="center", va="center", size=8)
            axes.text(
                left + width / 2, middle + 0.09, checked.overall, ha="center", va="center", size=7, style="italic"
            )
        _save(figure, path)


def draw_comparison(comparison: Comparison, path: Path) -> None:
    """Left, the evaluator's values and the formula; right, their difference divided by the remainder's order."""
    with rc_context(_STYLE):
        figure = Figure(figsize=(6.3, 2.3), layout="constrained")
        values, errors = figure.subplots(1, 2)
        for place, (fixed, rows) in enumerate(comparison.curves().items()):
            style = {"color": f"C{place % 10}", "ms": 3.5, "lw": 1, "marker": "os^Dv"[place % 5]}
            label = ", ".join(f"{name} = {value:g}" for name, value in fixed)
            points = [row.point[comparison.variable] for row in rows]
            values.plot(points, [row.evaluated for row in rows], **{**style, "lw": 0}, label=label)
            values.plot(points, [row.formula for row in rows], **{**style, "marker": ""})
            seen = [row for row in rows if row.is_resolved and row.order]
            errors.plot([r.point[comparison.variable] for r in seen], [r.error / (r.order or 1) for r in seen], **style)
        ticks = points[:: len(points) // 9 + 1]
        for axes, title in (
            (values, "evaluator (marks) and formula (lines)"),
            (errors, "|difference| / order of remainder"),
        ):
            axes.set_xlabel(comparison.variable, style="italic")
            axes.set_title(title, size=9)
            for set_scale, (low, high) in (
                (axes.set_xscale, axes.dataLim.intervalx),
                (axes.set_yscale, axes.dataLim.intervaly),
            ):
                set_scale("log" if 0 < 5 * low < high else "linear")
            axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
            axes.xaxis.set_minor_locator(NullLocator())
        if len(comparison.curves()) > 1:
            values.legend(frameon=False, fontsize=8)
        _save(figure, path)
