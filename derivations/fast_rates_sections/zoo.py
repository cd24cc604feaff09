"""The map of conditions. Only its layout is typed: each arrow's status and constant are read from the checked lemma."""

from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Patch

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.runner import Run
from asymptotix.display.general import presented
from asymptotix.display.latex import latex
from asymptotix.display.web import COLOURS
from asymptotix.results.verdicts import Status
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.propositions import relation_of
from asymptotix.trusted.language.terms import symbol

Point = tuple[float, float]
_SIZE = 6.5, 5.2  # inches, which are also the map's units

BOXES: dict[str, tuple[str, Point]] = {
    "squared": ("Squared loss", (0.6, 4.9)),
    "logistic": ("Logistic loss", (2.1, 4.9)),
    "exp-concave": ("Exp-concavity", (1.35, 3.85)),
    "mixable": ("Mixability", (1.35, 2.9)),
    "stochastic": ("Stochastic\nmixability", (1.35, 1.9)),
    "pseudo": ("Pseudo-probability\nconvexity", (0.8, 0.45)),
    "densities": ("Convex model\nof densities", (3.3, 1.9)),
    "central": ("Central\ncondition", (3.3, 0.45)),
    "bernstein": ("Bernstein,\n$\\beta = 1$", (5.8, 0.45)),
    "experts": ("Experts", (4.7, 1.9)),
    "hinge": ("Hinge loss", (5.8, 1.9)),
    "margin": ("Tsybakov's margin\ncondition, $\\beta = \\alpha/(1 + \\alpha)$", (4.75, 4.9)),
    "bernstein-beta": ("Bernstein, any $\\beta$", (4.75, 3.85)),
    "generalised": ("Generalised central condition", (4.75, 2.8)),
}


@dataclass(frozen=True)
class Arrow:
    """`constant` is the symbol that the lemma gives a value. With none, the lemma keeps one eta throughout."""

    start: str
    end: str
    lemma: str
    constant: str = ""
    side: int = 1  # of the label, and of the arrow if there is one back: to its left, or -1 for its right


ARROWS = (
    Arrow("squared", "exp-concave", "squared-exp-concave", "eta", -1),
    Arrow("logistic", "exp-concave", "logistic-exp-concave", "eta"),
    Arrow("exp-concave", "mixable", "exp-concave-to-mixable"),
    Arrow("mixable", "stochastic", "mixable-to-stochastic"),
    Arrow("stochastic", "pseudo", "stochastic-to-pseudo", side=-1),
    Arrow("pseudo", "central", "pseudo-to-central"),
    Arrow("central", "pseudo", "central-to-pseudo"),
    Arrow("central", "stochastic", "central-to-stochastic", side=-1),
    Arrow("densities", "central", "li-to-central", "eta", -1),
    Arrow("central", "bernstein", "central-to-bernstein", "B"),
    Arrow("bernstein", "central", "bernstein-to-central", "eta"),
    Arrow("experts", "bernstein", "experts-constant", "B", -1),
    Arrow("hinge", "bernstein", "hinge-constant", "B"),
    Arrow("margin", "bernstein-beta", "margin-to-bernstein", "B"),
    Arrow("bernstein-beta", "margin", "bernstein-to-margin", "c"),
    Arrow("bernstein-beta", "generalised", "bernstein-to-generalised", "eta"),
    Arrow("generalised", "bernstein-beta", "generalised-to-bernstein", "B"),
)


def constant_in(checked: Checked, name: str) -> Relation:
    """The condition of a lemma that sets a symbol, or bounds it from above."""
    assert isinstance(checked.shown, Sequent)
    conditions = filter(None, map(relation_of, checked.shown.hypotheses))
    return next(c for c in conditions if c.left == symbol(name) and c.op in ("==", "<="))


def label_of(arrow: Arrow, checked: Checked) -> str:
    if checked.overall is not Status.PROVED:
        return "cited" if checked.overall is Status.ASSUMED else str(checked.overall)
    if not arrow.constant:
        return "same $\\eta$"
    relation = constant_in(checked, arrow.constant)
    left, right = (latex(presented(side), inline=True) for side in (relation.left, relation.right))
    return f"${left} = {right}$" if relation.op == "==" else f"${left} \\leq {right}$"


def _draw_arrow(axes: Axes, arrow: Arrow, checked: Checked, boxes: dict[str, Patch | None]) -> None:
    start, end = (complex(*BOXES[name][1]) for name in (arrow.start, arrow.end))
    outward = 1j * arrow.side * (end - start) / abs(end - start)
    shift = 0.06 * outward * any((other.start, other.end) == (arrow.end, arrow.start) for other in ARROWS)
    tail, head = ((point.real, point.imag) for point in (start + shift, end + shift))
    axes.add_patch(
        FancyArrowPatch(
            tail, head, patchA=boxes[arrow.start], patchB=boxes[arrow.end], arrowstyle="-|>", mutation_scale=9,
            linewidth=0.8, color="black", linestyle="-" if checked.overall is Status.PROVED else "--",
        )
    )  # fmt: skip
    place = (start + end) / 2 + shift + 0.09 * outward
    across = "center" if abs(outward.real) < 0.3 else "left" if outward.real > 0 else "right"
    upward = "center" if across != "center" else "bottom" if outward.imag > 0 else "top"
    axes.text(place.real, place.imag, label_of(arrow, checked), ha=across, va=upward, size=8.5)


def draw(run: Run) -> Figure:
    figure = Figure(figsize=_SIZE)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, _SIZE[0]), ylim=(0, _SIZE[1]))
    axes.set_axis_off()
    boxes: dict[str, Patch | None] = {}
    for name, (title, (x, y)) in BOXES.items():
        is_condition = any(arrow.end == name for arrow in ARROWS)
        style = {
            "boxstyle": "round,pad=0.45",
            "linewidth": 0.6,
            "fc": COLOURS["undecided"] if is_condition else "white",
        }
        boxes[name] = axes.text(x, y, title, ha="center", va="center", size=8.5, bbox=style).get_bbox_patch()
    for arrow in ARROWS:
        _draw_arrow(axes, arrow, run.lemmas[arrow.lemma], boxes)
    for patch in axes.patches:  # an arrow is clipped by the boxes, which are placed only when they are drawn
        patch.set_zorder(4)
    return figure
