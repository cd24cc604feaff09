"""Where the graph of lemmas puts its boxes and arrows, in inches from the top left.

Each connected part is drawn in layers, from left to right, with every box as level with its neighbours as the others
allow. A graph too large for a page becomes several panels, by section, so that no label ever needs to be small.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate
from statistics import fmean
from textwrap import wrap
from typing import Any

import networkx as nx
from scipy.optimize import isotonic_regression

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.lemma import Origin
from asymptotix.results.verdicts import Status

FONT_POINTS, LINE = 8, 0.125
CONDITIONAL = "refuted, conditional"
_LETTER, _LINE_LETTERS, _PADDING = 0.067, 15, 0.04
_COLUMN_GAP, _ROW_GAP, _PART_GAP = 0.3, 0.08, 0.16
_TEXT_WIDTH, _MAX_WIDTH, _MAX_HEIGHT = 6.6, 7.6, 8.8
_MAX_BOXES, _MAX_USES = 48, 12
_SWEEPS = 4

Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    """The last of `lines` gives the status. A guest belongs to another panel, and is used in this one."""

    id: str
    status: Status
    lines: tuple[str, ...]
    is_guest: bool
    left: float = 0
    top: float = 0

    @property
    def width(self) -> float:
        return max(map(len, self.lines)) * _LETTER + 2 * _PADDING

    @property
    def height(self) -> float:
        return len(self.lines) * LINE + 2 * _PADDING

    @property
    def labels(self) -> list[tuple[float, float, str]]:
        """Each line, after the position of its centre."""
        middle, first = self.left + self.width / 2, self.top + _PADDING + LINE / 2
        return [(middle, first + place * LINE, line) for place, line in enumerate(self.lines)]


@dataclass(frozen=True)
class Arrow:
    """`points` holds a start, and then three points for each piece of a cubic Bézier curve."""

    used: str
    user: str
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Panel:
    boxes: tuple[Box, ...]
    arrows: tuple[Arrow, ...]
    width: float
    height: float
    title: str = ""

    def moved(self, right: float, down: float) -> "Panel":
        boxes = (replace(box, left=box.left + right, top=box.top + down) for box in self.boxes)
        arrows = (replace(a, points=tuple((x + right, y + down) for x, y in a.points)) for a in self.arrows)
        return Panel(tuple(boxes), tuple(arrows), self.width + right, self.height + down, self.title)


def panels(lemmas: Mapping[str, Checked]) -> list[Panel]:
    if whole := _fitting(list(lemmas), lemmas):
        return [whole]
    sections: dict[str, list[str]] = {}
    for id, checked in lemmas.items():
        sections.setdefault(checked.lemma.section, []).append(id)
    return [
        replace(panel, title=f"{title} (continued)" if title and place else title)
        for title, ids in sections.items()
        for place, panel in enumerate(_divided(ids, lemmas))
    ]


def _divided(ids: list[str], lemmas: Mapping[str, Checked]) -> Iterator[Panel]:
    """Each panel takes as many of the next lemmas as fit. A lemma that uses too many is spread over several."""
    while ids:
        count, panel = _longest(ids[:_MAX_BOXES], lemmas)
        yield from [panel] if panel else _fanned(ids[0], lemmas)
        ids = ids[count or 1 :]


def _fanned(id: str, lemmas: Mapping[str, Checked]) -> list[Panel]:
    """One lemma with a few of its uses at a time, two such fans to a panel."""
    uses = lemmas[id].uses
    fans = [
        _drawn({id: uses[start : start + _MAX_USES]}, lemmas, own=[] if start else [id])
        for start in range(0, len(uses) or 1, _MAX_USES)
    ]
    return [_shelved(fans[start : start + 2]) for start in range(0, len(fans), 2)]


def _longest(ids: list[str], lemmas: Mapping[str, Checked]) -> tuple[int, Panel | None]:
    """How many of the first lemmas fit on a panel, by bisection, and that panel."""
    low, high, count, best = 0, len(ids) + 1, len(ids), None
    while low < count:
        if panel := _fitting(ids[:count], lemmas):
            low, best = count, panel
        else:
            high = count
        count = (low + high) // 2
    return low, best


def _fitting(ids: list[str], lemmas: Mapping[str, Checked]) -> Panel | None:
    if len(ids) > _MAX_BOXES:
        return None
    panel = _drawn({id: lemmas[id].uses for id in ids}, lemmas, own=ids)
    return panel if panel.width <= _MAX_WIDTH and panel.height <= _MAX_HEIGHT else None


def _drawn(uses: Mapping[str, tuple[str, ...]], lemmas: Mapping[str, Checked], own: list[str]) -> Panel:
    graph = nx.DiGraph()
    graph.add_nodes_from(uses)
    graph.add_edges_from((used, id) for id in uses for used in uses[id])
    boxes = {id: _box(lemmas[id], is_guest=id not in own) for id in graph}
    edges = sorted(nx.transitive_reduction(graph).edges)
    parts = [
        _layered({id: box for id, box in boxes.items() if id in part}, [edge for edge in edges if edge[0] in part])
        for part in nx.weakly_connected_components(graph)
    ]
    return _shelved(sorted(parts, key=lambda part: len(part.boxes) == 1))


def _box(checked: Checked, *, is_guest: bool) -> Box:
    id, overall = checked.lemma.id, checked.overall
    lines = wrap(id, _LINE_LETTERS, break_long_words=len(id) > 2 * _LINE_LETTERS)
    if checked.lemma.reconstruction and not id.endswith(Origin.RECONSTRUCTED):
        lines.append(f"[{Origin.RECONSTRUCTED}]")
    if checked.given:
        lines.append(CONDITIONAL)
    elif overall is checked.counted:
        lines.append(str(overall))
    else:
        lines.append(f"via {overall}")
    return Box(id, overall, tuple(lines), is_guest)


def _shelved(parts: list[Panel]) -> Panel:
    """The parts side by side, on as many shelves as they need."""
    placed: list[Panel] = []
    left = top = 0.0
    for part in parts:
        if placed and left + part.width > _TEXT_WIDTH:
            left, top = 0, max(other.height for other in placed) + _PART_GAP
        placed.append(part.moved(left, top))
        left = placed[-1].width + _PART_GAP
    boxes, arrows = (b for part in placed for b in part.boxes), (a for part in placed for a in part.arrows)
    return Panel(tuple(boxes), tuple(arrows), max(p.width for p in placed), max(p.height for p in placed))


def _routed(ids: list[str], edges: list[tuple[str, str]]) -> tuple[nx.DiGraph, dict[Any, int], list[list[Any]]]:
    """The graph with a waypoint wherever a lemma's arrows cross a column, each node's column, and each edge's path."""
    graph, routed, paths = nx.DiGraph(edges), nx.DiGraph(), []
    graph.add_nodes_from(ids)
    routed.add_nodes_from(ids)
    depth: dict[Any, int] = {n: k for k, generation in enumerate(nx.topological_generations(graph)) for n in generation}
    depth |= {id: min(map(depth.__getitem__, graph[id])) - 1 for id in ids if graph[id] and not depth[id]}
    for used, user in edges:
        waypoints = [(used, column) for column in range(depth[used] + 1, depth[user])]
        depth |= {waypoint: waypoint[1] for waypoint in waypoints}
        paths.append([used, *waypoints, user])
        nx.add_path(routed, paths[-1])
    return routed, depth, paths


def _levels(graph: nx.DiGraph, columns: list[list[Any]], room: dict[Any, float]) -> dict[Any, float]:
    """The height of each node's middle. `room` is the height that it takes up."""
    total = max(sum(room[node] for node in column) for column in columns)
    levels: dict[Any, float] = dict.fromkeys(graph, total / 2)

    def arrange(column: list[Any], neighbours: Callable[[Any], Any]) -> None:
        wanted = {node: fmean([levels[other] for other in neighbours(node)] or [levels[node]]) for node in column}
        column.sort(key=lambda node: round(wanted[node], 6))
        ends = list(accumulate(room[node] for node in column))
        tight = [end - room[node] / 2 for node, end in zip(column, ends, strict=True)]
        # Least squares with no overlap is an isotonic regression, once the tightest packing is subtracted.
        slack = isotonic_regression([wanted[node] - level for node, level in zip(column, tight, strict=True)]).x
        levels.update(zip(column, (slack.clip(0, total - ends[-1]) + tight).tolist(), strict=True))

    for _ in range(_SWEEPS if len(columns) > 1 else 0):
        for column in reversed(columns):
            arrange(column, graph.successors)
        for column in columns:
            arrange(column, graph.predecessors)
    return levels


def _layered(boxes: dict[str, Box], edges: list[tuple[str, str]]) -> Panel:
    graph, depth, paths = _routed(list(boxes), edges)
    columns = [[node for node in graph if depth[node] == column] for column in range(max(depth.values()) + 1)]
    levels = _levels(graph, columns, {n: _ROW_GAP + (boxes[n].height if n in boxes else 0) for n in graph})
    widths = [max((boxes[node].width for node in column if node in boxes), default=0) for column in columns]
    lefts = [0.0, *accumulate(width + _COLUMN_GAP for width in widths)]

    def curve(path: list[Any]) -> Iterator[Point]:
        """Level through each column, and bending only between columns."""
        yield (x := lefts[depth[path[0]]] + boxes[path[0]].width), (y := levels[path[0]])
        for node in path[1:]:
            end = lefts[depth[node]]
            start, middle = end - _COLUMN_GAP, end - _COLUMN_GAP * 0.6
            yield from ((x, y), (start, y), (start, y), (middle, y), (middle, levels[node]), (end, levels[node]))
            x, y = end, levels[node]

    placed = [replace(box, left=lefts[depth[id]], top=levels[id] - box.height / 2) for id, box in boxes.items()]
    arrows = (Arrow(path[0], path[-1], tuple(curve(path))) for path in paths)
    height = max(*levels.values(), *(box.top + box.height for box in placed))
    return Panel(tuple(placed), tuple(arrows), lefts[-1] - _COLUMN_GAP, height)
