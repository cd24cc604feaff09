"""The graph of lemmas as SVG, for the HTML report and for notebooks."""

from collections.abc import Callable, Mapping
from html import escape

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.layout import FONT_POINTS, Arrow, Box, Panel, panels
from asymptotix.display.web import COLOURS, badge

_SCALE = 110  # pixels to the inch
_MARGIN = 3
_SMALLEST = 0.8  # a narrower window scrolls the panel, and shrinks it no further


def _pixels(*inches: float) -> str:
    return " ".join(f"{length * _SCALE:.1f}" for length in inches)


def _arrow(arrow: Arrow) -> str:
    start, *others = (_pixels(*point) for point in arrow.points)
    return (
        f'<g class="arrow" data-used="{escape(arrow.used)}" data-user="{escape(arrow.user)}" stroke="#777">'
        f'<path fill="none" d="M{start}C{" ".join(others)}"/><path fill="#777" d="M{others[-1]}l-5 -2v4z"/></g>'
    )


def _box(box: Box, link: Callable[[str], str] | None) -> str:
    *name, status = (f'x="{_pixels(x)}" y="{_pixels(y)}" dy=".33em">{escape(line)}</text>' for x, y, line in box.labels)
    outline = ' stroke-dasharray="3 2"' if box.is_guest else ""
    shapes = (
        f'<rect x="{_pixels(box.left)}" y="{_pixels(box.top)}" width="{_pixels(box.width)}" '
        f'height="{_pixels(box.height)}" rx="3" fill="{COLOURS[box.status]}" stroke="#555"{outline}/>'
        + "".join(f"<text {line}" for line in name)
        + f'<text fill="#444" font-style="italic" {status}'
    )
    if link is None:
        return shapes
    return f'<a class="node" href="{link(box.id)}" data-id="{escape(box.id)}">{shapes}</a>'


def svg(panel: Panel, link: Callable[[str], str] | None = None) -> str:
    """`link` gives the address to which a click on a lemma leads."""
    width, height = (round(length * _SCALE) + 2 * _MARGIN for length in (panel.width, panel.height))
    return (
        f'<div style="overflow-x:auto"><svg viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" text-anchor="middle" '
        f'fill="#111" font-family="monospace" font-size="{_pixels(FONT_POINTS / 72)}" '
        f'style="width:100%;max-width:{width}px;min-width:{round(width * _SMALLEST)}px">'
        + "".join(map(_arrow, panel.arrows))
        + "".join(_box(box, link) for box in panel.boxes)
        + "</svg></div>"
    )


def in_notebook(summary: str, lemmas: Mapping[str, Checked]) -> str:
    surprises = [
        f"<li>{badge(checked.counted)} <code>{escape(id)}</code> is {escape(checked.surprise)}</li>"
        for id, checked in lemmas.items()
        if checked.surprise
    ]
    parts = [f"<p><b>{escape(summary)}</b></p>"]
    if surprises:
        parts.append(f"<ul>{''.join(surprises)}</ul>")
    for panel in panels(lemmas):
        if panel.title:
            parts.append(f"<p>{escape(panel.title)}</p>")
        parts.append(svg(panel))
    return "".join(parts)
