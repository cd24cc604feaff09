"""Linear systems whose entries are normal forms. FLINT's matrices hold only numbers, and SymPy's are far slower."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from asymptotix.trusted.arithmetic.rational import Element

Key = TypeVar("Key")


def combination(
    columns: Sequence[Mapping[Key, Element]], target: Mapping[Key, Element], zero: Element
) -> list[Element] | None:
    """Weights that combine sparse columns to the target, by Gauss-Jordan elimination. A column that earlier ones span
    gets the weight 0."""
    table = [*columns, target]
    rows = [[column.get(key, zero) for column in table] for key in dict.fromkeys(key for c in table for key in c)]
    solved: dict[int, list[Element]] = {}
    for place in range(len(columns)):
        if (pivot := next((row for row in rows if not row[place].is_zero), None)) is not None:
            unit = [entry / pivot[place] for entry in pivot]
            rows = [_cleared(row, unit, place) for row in rows if row is not pivot]
            solved = {earlier: _cleared(row, unit, place) for earlier, row in solved.items()} | {place: unit}
    if not all(row[-1].is_zero for row in rows):
        return None
    return [solved[place][-1] if place in solved else zero for place in range(len(columns))]


def _cleared(row: list[Element], unit: list[Element], place: int) -> list[Element]:
    return row if row[place].is_zero else [a - row[place] * b for a, b in zip(row, unit, strict=True)]
