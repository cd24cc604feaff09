"""Drawing plane bodies, and an exploratory distribution over its level sets."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from asymptotix.geometry.bodies import Body
from asymptotix.geometry.components import Component
from asymptotix.geometry.polytopes import Polytope
from asymptotix.support.arrays import Floats

WIDTH = 7.2  # inches
BLUE, RED, GREY, PALE = "#1f5fa8", "#c8372d", "#6b6b6b", "#dfe9f5"


def draw_body(axes: Axes, body: Body, **style: Any) -> None:
    axes.fill(*_outline(body).T, **{"facecolor": PALE, "edgecolor": BLUE, "linewidth": 1.2, **style})
    axes.set_aspect("equal")


def _outline(body: Body) -> Floats:
    if isinstance(body, Polytope):
        return body.vertices[np.argsort(np.arctan2(*body.mesh.vertices.T))]
    angles = np.linspace(0, 2 * np.pi, 200)
    return body.frame.to_body(np.column_stack([np.cos(angles), np.sin(angles)]))


def draw_distribution(
    domain: Body, components: list[Component], origin: Floats, minimisers: Floats, samples: Floats
) -> Figure:
    """`origin` is the reference's minimiser, and `minimisers` has a row for each loss."""
    figure = Figure(figsize=(WIDTH, 4), layout="constrained")
    whole, near = figure.subplots(1, 2)
    draw_body(whole, domain, facecolor="none", edgecolor=GREY)
    colours = colormaps["viridis"](np.linspace(0, 0.85, len(components)))
    for component, colour in zip(components, colours, strict=True):
        name, colour = (f"level {component.level:.1e}", colour) if component.body else ("point mass", GREY)
        label = f"{name}: {component.weight:.0%}"
        whole.plot(*minimisers[component.members].T, "o", ms=3, color=colour, label=label)
        if component.body:
            draw_body(near, component.body.translated(-origin), facecolor="none", edgecolor=colour, linewidth=1.8)
    near.plot(*(samples - origin).T, ".", ms=2.5, color="black")
    near.plot(0, 0, "+", ms=9, color=RED)
    whole.plot(*origin, "+", ms=9, mew=1.5, color=RED, label="the reference's minimiser")
    whole.set_title("each loss's minimiser, by class", size=10)
    near.set_title(f"level sets and {len(samples)} samples, relative to +", size=10)
    near.set_aspect("equal", adjustable="datalim")
    near.set_box_aspect(1)
    for axes in (whole, near):
        axes.tick_params(labelsize=8)
        axes.xaxis.set_major_locator(MaxNLocator(4))
        axes.yaxis.set_major_locator(MaxNLocator(4))
    figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=8)
    return figure
