"""The report's tables of numbers: a formula against its evaluator, or against quadrature. Cells are in LaTeX."""

from dataclasses import dataclass

from asymptotix.display.escaping import escape
from asymptotix.display.latex import latex, name_to_latex
from asymptotix.errors import NoAnswer
from asymptotix.kernel.statements import Asymptotic
from asymptotix.lemmas.links import ACCURACY, Comparison, Row
from asymptotix.lemmas.runner import Checked
from asymptotix.syntax.conditions import Relation
from asymptotix.syntax.terms import Term, outer_binders
from asymptotix.worker.client import run

_SPOT_POINTS = 3
_MAX_ROWS = 12


@dataclass(frozen=True)
class Table:
    caption: str
    head: list[str]
    rows: list[list[str]]


def table_of(checked: Checked) -> Table | None:
    return _against_evaluator(checked.comparison) if checked.comparison else _against_quadrature(checked)


def _number(value: float, digits: int) -> str:
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return f"${mantissa}" + (rf" \cdot 10^{{{int(exponent)}}}$" if exponent else "$")


def _ratio(row: Row) -> str:
    if row.is_resolved and row.order:
        return _number(row.error / row.order, 3)
    return f"below {_number(ACCURACY, 1)} relative"


def _against_evaluator(comparison: Comparison) -> Table:
    claim, count = comparison.claim, len(comparison.rows)
    name = escape(comparison.evaluator).replace(".", r".\allowbreak{}")
    verdict = "agrees with" if comparison.agrees else r"\textbf{disagrees with}"
    caption = rf"The evaluator \textsf{{{name}}} {verdict} the formula, over {count} point{'s' * (count > 1)}."
    rows = [curve[-1] for curve in comparison.curves().values()]
    if len(rows) > _MAX_ROWS:
        rows = sorted(rows, key=lambda row: -row.error / (abs(row.formula) or 1))[:_MAX_ROWS]
        caption += f" The table has the {_MAX_ROWS} rows with the largest relative difference."
    head = [*(f"${name_to_latex(symbol)}$" for symbol in rows[0].point), "evaluator", "formula"]
    cells = [
        [*(_number(value, 6) for value in row.point.values()), _number(row.evaluated, 11), _number(row.formula, 11)]
        for row in rows
    ]
    if not isinstance(claim, Asymptotic):
        return Table(caption, head, cells)
    caption += (
        f" The claim is that their difference, divided by the order ${latex(claim.order, inline=True)}$,"
        f" stays bounded as ${latex(claim.approach)}$."
    )
    ratios = [[*line, _ratio(row)] for line, row in zip(cells, rows, strict=True)]
    return Table(caption, [*head, "$|$difference$|$ / order"], ratios)


def _has_plain_integrals(term: Term) -> bool:
    binders = outer_binders(term)
    return bool(binders) and all(b.head == "Integral" and not outer_binders(b.args[0]) for b in binders)


def _against_quadrature(checked: Checked) -> Table | None:
    result = checked.result
    if result is None or not isinstance(result.claim, Relation) or not _has_plain_integrals(result.claim.difference):
        return None
    try:
        rows = run("spot_check", result.claim, result.where, _SPOT_POINTS, timeout=checked.lemma.timeout)
    except NoAnswer:
        return None
    if not rows:
        return None
    names = sorted(rows[0][0])
    head = [*(f"${name_to_latex(name)}$" for name in names), "left side", "right side"]
    cells = [[*(f"${latex(point[name])}$" for name in names), _number(a, 10), _number(b, 10)] for point, a, b in rows]
    return Table("The two sides by numerical quadrature, which plays no part in the proof:", head, cells)
