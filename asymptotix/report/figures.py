"""The report's figures: the graph of lemmas, and each expansion against its evaluator."""

from pathlib import Path
from statistics import fmean
from typing import Any

import networkx as nx
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch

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
_STYLE: Any = {"font.family": "serif", "font.size": 9, "text.parse_math": True, "mathtext.fontset": "dejavuserif"}
_ROW, _COLUMN, _LETTER = 0.42, 0.55, 0.062  # inches


def _save(figure: Figure, path: Path) -> None:
    undated = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}.get(path.suffix)
    figure.savefig(path, metadata=undated, bbox_inches="tight", dpi=200)


def _layout(graph: nx.DiGraph) -> tuple[list[list[str]], dict[str, float]]:
    """Columns by depth, and a height for each node near those of its neighbours."""
    places = {node: place for place, node in enumerate(graph)}
    columns = [sorted(generation, key=places.__getitem__) for generation in nx.topological_generations(graph)]
    tallest = max(map(len, columns))
    heights = {node: place * tallest / len(places) for node, place in places.items()}
    for _ in range(8):
        for column in columns:
            wanted = {n: fmean([heights[n], *(heights[other] for other in nx.all_neighbors(graph, n))]) for n in column}
            column.sort(key=wanted.__getitem__)
            heights |= {node: (place + 0.5) * tallest / len(column) for place, node in enumerate(column)}
    return columns, heights


def draw_graph(run: Run, path: Path) -> None:
    graph = nx.DiGraph()
    graph.add_nodes_from(run.graph)
    graph.add_edges_from(sorted(nx.transitive_reduction(run.graph).edges))
    columns, heights = _layout(graph)
    left, spans = 0.0, {}
    for column in columns:
        width = max(max(map(len, column)), len(Status.NOT_ESTABLISHED)) * _LETTER + 0.15
        spans |= dict.fromkeys(column, (left, width))
        left += width + _COLUMN
    size = left - _COLUMN, max(map(len, columns)) * _ROW
    with rc_context(_STYLE):
        figure = Figure(figsize=size)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-0.02, size[0] + 0.02), ylim=(size[1], 0))
        axes.set_axis_off()
        for used, user in graph.edges:
            ends = (sum(spans[used]), heights[used] * _ROW), (spans[user][0], heights[user] * _ROW)
            axes.add_patch(FancyArrowPatch(*ends, arrowstyle="-|>", mutation_scale=7, color="0.45", lw=0.6, shrinkA=0, shrinkB=0))
        for node, (start, width) in spans.items():
            checked, middle = run.lemmas[node], heights[node] * _ROW
            axes.barh(middle, width, 0.32, start, color=COLOURS[checked.overall], edgecolor="0.3", lw=0.5, zorder=2)
            axes.text(start + width / 2, middle - 0.055, node, ha="center", va="center", size=7.5)
            axes.text(start + width / 2, middle + 0.085, checked.overall, ha="center", va="center", size=6, style="italic")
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
        for axes, title in ((values, "evaluator (marks) and formula (lines)"), (errors, "|difference| / order of remainder")):
            axes.set_xlabel(comparison.variable, style="italic")
            axes.set_title(title, size=9)
            for set_scale, (low, high) in ((axes.set_xscale, axes.dataLim.intervalx), (axes.set_yscale, axes.dataLim.intervaly)):
                set_scale("log" if 0 < 5 * low < high else "linear")
        if len(comparison.curves()) > 1:
            values.legend(frameon=False, fontsize=8)
        _save(figure, path)
