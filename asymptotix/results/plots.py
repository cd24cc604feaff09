"""The plot of an expansion's error beside its claimed remainder, and figures as files."""

from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from asymptotix.errors import InputError
from asymptotix.support.files import write_atomically
from asymptotix.trusted.kernel.statements import Asymptotic
from asymptotix.trusted.language.terms import Term

_FORMATS = (".pdf", ".png", ".svg")
_MAX_LABEL = 44


def error_plot(bound: Asymptotic, values: dict[str, Term], rows: list[tuple[float, ...]]) -> Figure:
    """Each row holds X, and the decimal logarithms of the error and the order, which may be too large for floats."""
    figure = Figure(figsize=(7.2, 3), layout="constrained")
    sizes, ratios = figure.subplots(1, 2)
    points, errors, orders = zip(*rows, strict=True)
    order = str(bound.order) if len(str(bound.order)) <= _MAX_LABEL else "the order"
    sizes.plot(points, errors, "o", ms=4, label="|error|")
    sizes.plot(points, orders, label=order)
    sizes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    sizes.yaxis.set_major_formatter(FuncFormatter(lambda power, _: f"$10^{{{power:g}}}$"))
    sizes.set_title("error and remainder", size=10)
    sizes.legend(frameon=False, fontsize=8)
    ratios.plot(
        points, [10 ** min(300, error - order) for error, order in zip(errors, orders, strict=True)], "o-", ms=4
    )
    ratios.set_ylim(0, 1.1 * ratios.dataLim.y1 or 1)
    ratios.set_title("|error| / remainder", size=10)
    for axes in (sizes, ratios):
        axes.set_xscale("log")
        axes.set_xlabel(str(bound.approach.large))
    if values:
        figure.suptitle("at " + ", ".join(f"{name} = {value}" for name, value in sorted(values.items())), size=10)
    return figure


def rendered(figure: Figure, format: str) -> bytes:
    """The figure's file, with no date or random name in it."""
    undated: Any = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(format)
    with rc_context({"svg.hashsalt": "asymptotix"}):
        figure.savefig(content := BytesIO(), format=format, metadata=undated, bbox_inches="tight", dpi=200)
    return content.getvalue()


def save(figure: Figure, path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"a plot is saved as {', '.join(_FORMATS)}, unlike {path}")
    write_atomically(path, rendered(figure, path.suffix[1:].lower()))
