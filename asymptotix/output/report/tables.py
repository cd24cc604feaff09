"""The report's tables of numbers: a formula against its evaluator, or against quadrature."""

from dataclasses import dataclass

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.links import ACCURACY, Comparison, Row
from asymptotix.display.latex import latex, name_to_latex
from asymptotix.errors import NoAnswer
from asymptotix.output.report.media import Medium
from asymptotix.runtime.client import run
from asymptotix.trusted.kernel.statements import Asymptotic
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import Term, outer_binders

_SPOT_POINTS = 3
_MAX_ROWS = 12

# A point, and the values of both sides there.
Spot = tuple[dict[str, Term], float, float]


@dataclass(frozen=True)
class Table:
    caption: str
    head: list[str]
    rows: list[list[str]]


def table_of(checked: Checked, spots: list[Spot], medium: Medium) -> Table | None:
    if checked.comparison:
        return _against_evaluator(checked.comparison, medium)
    return _against_quadrature(spots, medium) if spots else None


def _number(value: float, digits: int) -> str:
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return mantissa + (rf" \cdot 10^{{{int(exponent)}}}" if exponent else "")


def _ratio(row: Row, medium: Medium) -> str:
    if row.is_resolved and row.order:
        return medium.formula(_number(row.error / row.order, 3))
    return f"below {medium.formula(_number(ACCURACY, 1))} relative"


def _points(count: int) -> str:
    return "1 point" if count == 1 else f"{count} points"


def _agreement(comparison: Comparison, medium: Medium) -> str:
    """What an evaluator shows about a value or an expansion."""
    verdict = "agrees with" if comparison.agrees else medium.strong("disagrees with")
    is_expansion = isinstance(comparison.claim, Asymptotic)
    tolerance = "the order of its remainder" if is_expansion else f"a relative {medium.formula(_number(ACCURACY, 1))}"
    return f"{verdict} the formula to {tolerance}, over {_points(len(comparison.rows))}."


def _compliance(comparison: Comparison, medium: Medium) -> str:
    """What an evaluator shows about an inequality: on which side its values lie, and whether there is slack."""
    tried = f"is compared with the {comparison.target} at {_points(len(comparison.rows))}."
    if comparison.failures:
        return f"{tried} The claim {medium.strong('fails')} at {_points(len(comparison.failures))}."
    equal = sum(not row.is_resolved for row in comparison.rows)
    if not equal:
        return f"{tried} The claim holds at each, with slack."
    return f"{tried} The claim fails at none, and the two are equal within rounding at {_points(equal)}."


def _against_evaluator(comparison: Comparison, medium: Medium) -> Table:
    claim, formula = comparison.claim, medium.formula
    is_inequality = isinstance(claim, Relation) and claim.op != "=="
    outcome = _compliance(comparison, medium) if is_inequality else _agreement(comparison, medium)
    caption = f"The evaluator {medium.code(comparison.evaluator)}, which computes the left side, {outcome}"
    rows = [curve[-1] for curve in comparison.curves().values()]
    if len(rows) > _MAX_ROWS:
        rows = comparison.failures or rows
        is_nearest_first = is_inequality and not comparison.failures
        rows = sorted(rows, key=lambda row: row.error / (abs(row.formula) or 1), reverse=not is_nearest_first)
        rows = rows[:_MAX_ROWS]
        among = ", among those that fail" if comparison.failures else ""
        extreme = "least" if is_nearest_first else "largest"
        caption += f" The table has the {_points(len(rows))} with the {extreme} relative difference{among}."
    compared = comparison.target if is_inequality else "formula"
    head = [*(formula(name_to_latex(symbol)) for symbol in rows[0].point), "evaluator", compared]
    cells = [
        [formula(_number(value, 6)) for value in row.point.values()]
        + [formula(_number(value, 11)) for value in (row.evaluated, row.formula)]
        for row in rows
    ]
    if not isinstance(claim, Asymptotic):
        return Table(caption, head, cells)
    caption += (
        f" The claim is that their difference, divided by the order {formula(latex(claim.order, inline=True))},"
        f" stays bounded as {formula(latex(claim.approach))}."
    )
    ratios = [[*line, _ratio(row, medium)] for line, row in zip(cells, rows, strict=True)]
    return Table(caption, [*head, medium.words("|difference| / order")], ratios)


def _has_plain_integrals(term: Term) -> bool:
    binders = outer_binders(term)
    return bool(binders) and all(b.head == "Integral" and not outer_binders(b.body) for b in binders)


def spot_check(checked: Checked) -> list[Spot]:
    """Both sides by quadrature at a few points, for a relation with integrals that has no evaluator."""
    result = checked.result
    if checked.comparison or result is None or not isinstance(result.claim, Relation):
        return []
    if not _has_plain_integrals(result.claim.difference):
        return []
    try:
        return run("spot_check", result.claim, result.where, _SPOT_POINTS, timeout=checked.lemma.timeout)
    except NoAnswer:
        return []


def _against_quadrature(spots: list[Spot], medium: Medium) -> Table:
    names = sorted(spots[0][0])
    head = [*(medium.formula(name_to_latex(name)) for name in names), "left side", "right side"]
    cells = [[*(latex(point[name]) for name in names), _number(a, 10), _number(b, 10)] for point, a, b in spots]
    caption = "The two sides by numerical quadrature, which plays no part in the proof:"
    return Table(caption, head, [list(map(medium.formula, row)) for row in cells])
