"""The report's figures: the graph of lemmas, each expansion against its evaluator, and the author's own."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Rectangle
from matplotlib.path import Path as Curve
from matplotlib.ticker import NullLocator

from asymptotix.derivation.layout import FONT_POINTS, Panel, panels
from asymptotix.derivation.lemma import Picture
from asymptotix.derivation.links import Comparison
from asymptotix.derivation.runner import Run
from asymptotix.display.web import COLOURS
from asymptotix.errors import InputError
from asymptotix.results.plots import rendered
from asymptotix.support.files import write_atomically

FILES = r"(graph|lemma|figure)(-\d+)?\.pdf"
_STYLE: Any = {"font.family": "serif", "font.size": 9, "mathtext.fontset": "dejavuserif", "text.usetex": False}
_MARGIN, _HEADING = 0.02, 0.4  # inches


def panel_name(number: int) -> str:
    return f"graph-{number}"


def comparison_name(number: int) -> str:
    return f"lemma-{number}"


def picture_name(number: int) -> str:
    return f"figure-{number}"


def drawings(run: Run, graph: list[Panel]) -> dict[str, dict[str, bytes]]:
    """The figures by format and name. The HTML draws the graph by itself."""
    found: dict[str, dict[str, bytes]] = {"pdf": {}, "svg": {}}
    with rc_context(_STYLE):
        for number, panel in enumerate(graph, 1):
            found["pdf"][panel_name(number)] = rendered(_graph([panel], titled=False), "pdf")
        for name, files in _plots(run, list(found)):
            for format, content in zip(found, files, strict=True):
                found[format][name] = content
    return found


def _plots(run: Run, formats: list[str]) -> Iterator[tuple[str, list[bytes]]]:
    for number, checked in enumerate(run.lemmas.values(), 1):
        if checked.comparison and checked.comparison.variable:
            figure = _comparison(checked.comparison)
            yield comparison_name(number), [rendered(figure, format) for format in formats]
    for number, picture in enumerate(run.derivation.figures.values(), 1):
        try:
            with redirect_stdout(sys.stderr):
                figure = _picture(picture, run)
                files = [rendered(figure, format) for format in formats]
        except Exception as error:  # the author's code, or a label that Matplotlib cannot set
            raise InputError(f"figure {picture.id} cannot be drawn: {type(error).__name__}: {error}") from None
        yield picture_name(number), files


def _picture(picture: Picture, run: Run) -> Figure:
    figure = picture.draw(run=run) if "run" in inspect.signature(picture.draw).parameters else picture.draw()
    if not isinstance(figure, Figure):
        raise TypeError(f"its function must return a Matplotlib Figure, not {type(figure).__name__}")
    if pyplot := sys.modules.get("matplotlib.pyplot"):  # which would keep it, and show it in a notebook
        pyplot.close(figure)
    return figure


def draw_graph(run: Run, path: Path) -> None:
    """The whole graph in one picture, in the format of the path's suffix."""
    with rc_context(_STYLE):
        write_atomically(path, rendered(_graph(panels(run.lemmas), titled=True), path.suffix[1:]), make_folder=True)


def _graph(parts: list[Panel], *, titled: bool) -> Figure:
    """The panels, one below another."""
    stacked: list[Panel] = []
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    heading = _HEADING if titled and len(parts) > 1 else 0
    for part in parts:
        top = (stacked[-1].height if stacked else 0) + heading
        stacked.append(part.moved(0, top))
        if titled:
            axes.text(0, top - _HEADING / 5, part.title, weight="bold", parse_math=False)
    for arrow in (arrow for part in stacked for arrow in part.arrows):
        curve = Curve(arrow.points, [Curve.MOVETO] + [Curve.CURVE4] * (len(arrow.points) - 1))
        axes.add_artist(FancyArrowPatch(path=curve, arrowstyle="-|>", mutation_scale=6, color="0.45", lw=0.5))
    for box in (box for part in stacked for box in part.boxes):
        style = {"fc": COLOURS[box.status], "ec": "0.3", "lw": 0.5, "ls": (0, (5, 3)) if box.is_guest else "-"}
        axes.add_artist(Rectangle((box.left, box.top), box.width, box.height, **style))  # type: ignore[arg-type]
        for place, (x, y, line) in enumerate(box.labels, 1):
            font: Any = {"style": "italic", "color": "0.25"} if place == len(box.lines) else {}
            axes.text(
                x, y, line, ha="center", va="center", size=FONT_POINTS, family="monospace", parse_math=False, **font
            )
    width, height = max(part.width for part in stacked), stacked[-1].height
    axes.set(xlim=(-_MARGIN, width + _MARGIN), ylim=(height + _MARGIN, -_MARGIN))
    figure.set_size_inches(width + 2 * _MARGIN, height + 2 * _MARGIN)
    return figure


def _comparison(comparison: Comparison) -> Figure:
    """Left, the evaluator's values and the formula; right, their difference divided by the remainder's order."""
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
    return figure
