"""The names and the rows of a table of numbers. Where the text could mean two tables, the user is asked which."""

import csv
import re
from itertools import pairwise
from typing import NamedTuple

from asymptotix.errors import InputError

_STARTS_LIKE_A_NUMBER = re.compile(
    r"[-+−]?[.,]?\d|([-+]?(inf|infinity|nan)|na|n/a|null|#[a-z/0]+[!?]?|true|false)$", re.I
)
_MISSING = re.compile(r"<na>|n\.a\.?|none|nil|missing|unknown|[-−–—?.*]+", re.I)  # or else a name
# A spreadsheet's "#DIV/0!" or "####" is a cell, and so is the name "#".
_COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?]|#*[,;\t])|sep=.$")
_NO_VALUES = re.compile(r"""[\s,;|"]*""")
_RULE = re.compile(r"[\s|+:]*[-=]{3}[-=\s|+:]*")
_COMMA_NUMBER = re.compile(r"[-+−]?\d+(,\d+([eE][-+]?\d+)?)?")
_NO_PAIR_OF_NUMBERS = re.compile(r"[-−]0,|.*,0\d")  # nobody writes -0 or 05


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str]  # up to the last that is not empty


def is_value(cell: str) -> bool:
    """Whether a cell is meant as a number, or stands for a missing one."""
    return bool(_STARTS_LIKE_A_NUMBER.match(cell) or _MISSING.fullmatch(cell))


def counts_rows(rows: list[Line], column: int) -> bool:
    cells = [row.cells[column] for row in rows]
    return cells in ([str(i) for i in range(first, first + len(cells))] for first in (0, 1))


def read_table(text: str, header: str | None) -> tuple[list[str], list[Line]]:
    """The columns' names, if it has any, and rows of equal length. A column of row names has the name ""."""
    if "\0" in text:
        raise InputError("it is not UTF-8 text: save it as CSV in UTF-8, or as .npy")
    texts = {number: line for number, line in enumerate(text.split("\n"), 1) if not _COMMENT.match(line)}
    filled = {number: line for number, line in texts.items() if not _NO_VALUES.fullmatch(line)}
    separator = _separator(list(filled.values()))
    lines = [Line(number, line.strip(), _cells(line, separator)) for number, line in filled.items()]
    heading, rows = _heading_and_rows(lines, header)
    if separator == "," and _is_one_column(heading, rows, header):
        heading, rows = _heading_and_rows([line._replace(cells=[line.text]) for line in lines], header)
    for row in rows:
        if len(row.cells) != len(rows[0].cells):
            found, first = len(row.cells), rows[0]
            values = "value" if found == 1 else "values"
            raise InputError(f"line {row.number} has {found} {values}, but line {first.number} has {len(first.cells)}")
    names = _names(heading, rows, header, separator) if heading else []
    _require_no_empty_row(texts, heading.number if heading and names else rows[0].number, rows, separator)
    return names, rows


def _separator(texts: list[str]) -> str:
    """A line in the middle shows it, as a title would not."""
    numeric = [line for line in texts if re.search(r"\d", line)] or texts
    if not numeric:
        raise InputError("the design is empty")
    sample = re.sub('"[^"]*"', "0", numeric[len(numeric) // 2]).strip()
    if ";" in sample or "|" in sample:
        return ";" if ";" in sample else "|"
    if "\t" in sample and ",\t" not in sample:
        return "\t"
    is_spaced = re.search(r"\d +[-+−]?\d", sample)  # in "1,5 2,5" the commas are decimal
    return "," if "," in sample and not is_spaced else " "


def _cells(text: str, separator: str) -> list[str]:
    text = " ".join(text.split()) if separator == " " else text
    cells = [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _ask(line: Line, if_yes: str, if_no: str) -> InputError:
    return InputError(f"line {line.number} could be {if_yes}, or {if_no}: give --header yes or no")


def _heading_and_rows(lines: list[Line], header: str | None) -> tuple[Line | None, list[Line]]:
    """The last title or line of names, and the lines after it."""
    width = len(lines[len(lines) // 2 if len(lines) > 8 else -1].cells)
    heading, start = None, 0
    for line in lines:
        if not (heading and width > 1 and _RULE.fullmatch(line.text)):
            if _is_row(line, width):
                break
            if heading and header != "yes" and _is_header_over(heading, line, width):
                raise InputError(
                    f"line {line.number} follows the names of the columns, but has missing values or text: "
                    "fill it in or delete it, or give --header yes if it has names too"
                )
            heading = line
        start += 1
    is_named = heading is not None and len(heading.cells) in (width, width - 1)
    if not is_named and start < len(lines) and _takes_as_header(lines[start:], header):
        heading, start = lines[start], start + 1
    if start == len(lines):
        raise InputError("the design is empty: there is no row of numbers")
    return heading, lines[start:]


def _is_row(line: Line, width: int) -> bool:
    """A title may have a number in it, but does not start with one. A name may be such a word as "none"."""
    first = line.cells[0]
    if len(line.cells) != width and first and not is_value(first):
        return False
    has_number = any(_STARTS_LIKE_A_NUMBER.match(cell) for cell in line.cells)
    return has_number or all(map(is_value, filter(None, line.cells)))


def _is_header_over(heading: Line, line: Line, width: int) -> bool:
    is_title = (width == 1 and " " in heading.text) or line.number > heading.number + 1
    return len(heading.cells) == width and not is_title


def _takes_as_header(lines: list[Line], header: str | None) -> bool:
    """Whether a first row with numbers in it is names, as pandas writes for an array."""
    first, *rows = lines
    if header is not None or not rows:
        return header == "yes"
    from_zero, from_one = ([str(start + i) for i in range(len(first.cells))] for start in (0, 1))
    is_indexed = first.cells == ["", *from_zero[:-1]]
    if is_indexed and counts_rows(rows, 0):
        return True
    is_quoted_alone = first.text.count('"') == 2 * len(first.cells) and not any('"' in row.text for row in rows)
    if is_indexed or first.cells == from_zero or (is_quoted_alone and all(map(str.isdecimal, first.cells))):
        raise _ask(first, "the names of the columns", "a row")
    is_numbered = first.cells == from_one and len(first.cells) > 1 and len(rows) > 1
    if is_numbered and not any(cell.lstrip("-−").isdecimal() for row in rows for cell in row.cells):
        raise _ask(first, "the names of the columns", "a row")
    return False


def _is_one_column(heading: Line | None, rows: list[Line], header: str | None) -> bool:
    """Whether lines such as "1,25" are one number each."""
    if (heading and len(heading.cells) > 1) or not all(_COMMA_NUMBER.fullmatch(row.text) for row in rows):
        return False
    if any(_NO_PAIR_OF_NUMBERS.match(row.text) for row in rows):
        return True
    if heading is None or header is not None:
        return heading is not None and header == "yes"
    if heading.text != heading.cells[0] and heading.text.endswith(","):  # padded, as a spreadsheet pads a title
        return False
    if any("," not in row.text for row in rows):
        return True
    if rows[0].number > heading.number + 1:
        return False
    is_phrase = len(re.sub(r"\(.*\)|\[.*\]", "", heading.text).split()) > 1  # but for a unit
    if is_phrase or any(row.text.endswith("0") for row in rows):
        raise _ask(heading, "the name of one column with decimal commas", "a title over two columns")
    return True


def _names(heading: Line, rows: list[Line], header: str | None, separator: str) -> list[str]:
    """None for a title."""
    count, width = len(heading.cells), len(rows[0].cells)
    if count == width:
        return heading.cells
    if header == "no" or (header is None and rows[0].number > heading.number + 1):
        return []
    if count == width - 1 and _starts_with_row_names(heading, rows, header, separator):
        return ["", *heading.cells]
    if count == 1 or separator == " ":
        return []
    raise InputError(
        f"line {heading.number} has {count} names, but line {rows[0].number} has {width} values: "
        "mend the table, or give --header no if that line is a title"
    )


def _starts_with_row_names(heading: Line, rows: list[Line], header: str | None, separator: str) -> bool:
    """R gives no name to the column of row names. They are distinct, and in quotes unless it is told otherwise."""
    firsts = {row.cells[0] for row in rows}
    if len(firsts) < len(rows) or heading.text.endswith(separator):
        return False
    is_quoted = heading.text.startswith('"') and all(row.text.startswith('"') for row in rows)
    if header == "yes" or not any(map(is_value, firsts)) or (is_quoted and any(row.text[-1] != '"' for row in rows)):
        return True
    if not all(map(str.isdecimal, firsts)):
        return False
    if len(heading.cells) > 1 and counts_rows(rows, 0):
        return True
    raise _ask(heading, "the names of all columns but a first one of row names", "a title")


def _require_no_empty_row(texts: dict[int, str], first: int, rows: list[Line], separator: str) -> None:
    """Spreadsheets leave empty rows around a table, but one inside it has missing values.

    With one column such a row is a blank line, unless every line is followed by one."""
    is_double_spaced = all(after.number > before.number + 1 for before, after in pairwise(rows)) and len(rows) > 2
    blank_is_missing = len(rows[0].cells) == 1 and not is_double_spaced
    for number, text in texts.items():
        if first < number < rows[-1].number and _NO_VALUES.fullmatch(text):
            has_cells = bool(text.strip()) or (separator == "\t" and separator in text)
            if has_cells or blank_is_missing:
                raise InputError(f"line {number} is a row of missing values: fill it in, or delete it")
