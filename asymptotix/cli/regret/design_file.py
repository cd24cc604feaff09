"""Reading a design from a .npy file, or from a table of numbers as people and spreadsheets save one."""

import csv
import math
import re
import reprlib
import warnings
from pathlib import Path
from tokenize import TokenError

import numpy as np

from asymptotix.cli.regret.table import Line, counts_rows, is_value, read_table
from asymptotix.errors import InputError
from asymptotix.support.arrays import Floats, as_floats, is_narrow

MAX_BYTES = 200_000_000
_COULD_BE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")
_TRUTH = {"true": 1.0, "false": 0.0}
_ROW_NAMES = {"id", "index", "row", "t", "round", "#", "unnamed: 0"}


def read_design(path: Path, columns: str | None = None, header: str | None = None) -> Floats:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"it is larger than {MAX_BYTES:,} bytes")
        if path.suffix.lower() == ".npy":
            return _read_array(path, columns)
        return _read_table(path.read_text(encoding="utf-8-sig"), columns, header)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text: save it as CSV in UTF-8, or as .npy") from None
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None


def _read_array(path: Path, columns: str | None) -> Floats:
    try:
        with warnings.catch_warnings(action="ignore"):  # such as that Python 2 wrote the file
            array = np.lib.format.open_memmap(path, mode="r")
    except (ValueError, SyntaxError, TokenError, TypeError) as error:  # NumPy reads the header as Python
        raise InputError(f"it is not a .npy file of numbers ({error})") from None
    stored = np.array(array[:, None] if array.ndim == 1 else array)
    matrix = as_floats(stored, "X", 2)
    if is_narrow(stored.dtype):  # the type says which digits are only rounding
        matrix = stored
    return matrix[:, _chosen(columns, [""] * matrix.shape[1])] if columns else matrix


def _read_table(text: str, columns: str | None, header: str | None) -> Floats:
    names, lines = read_table(text, header)
    chosen = _chosen(columns, names or [""] * len(lines[0].cells)) if columns else _features(names, lines)
    comma = _has_decimal_commas(lines, chosen)
    return np.array([[_number(line, column, comma) for column in chosen] for line in lines])


def _features(names: list[str], lines: list[Line]) -> list[int]:
    """Every column, but for the nameless first one in which pandas, R and spreadsheets keep row labels or a margin."""
    every = list(range(len(lines[0].cells)))
    while not any(line.cells[every[0]] for line in lines):
        every.pop(0)
    if len(every) > 1 and names and not names[every[0]]:
        return every[1:]
    for column, name in enumerate(names):
        if name.lower() in _ROW_NAMES and len(every) > 1 and counts_rows(lines, column):
            raise InputError(f"column {name!r} only numbers the rows: name the features with --columns")
    return every


def _chosen(columns: str, names: list[str]) -> list[int]:
    chosen = []
    for word in map(str.strip, columns.split(",")):
        if word and names.count(word) == 1:
            chosen.append(names.index(word))
        elif word in map(str, range(1, len(names) + 1)):
            chosen.append(int(word) - 1)
        else:
            known = f", or one of {reprlib.repr(names)}" if any(names) else ""
            raise InputError(f"--columns has {word!r}, which must be a number from 1 to {len(names)}{known}")
    return chosen


def _has_decimal_commas(lines: list[Line], chosen: list[int]) -> bool:
    cells = [(line.number, line.cells[column]) for line in lines for column in chosen]
    commas = [(number, cell) for number, cell in cells if "," in cell]
    if not commas:
        return False
    if all(_COULD_BE_THOUSANDS.fullmatch(cell) for _, cell in commas) or any("." in cell for _, cell in cells):
        number, cell = commas[0]
        raise InputError(
            f"line {number}: the comma in {reprlib.repr(cell)} could mark decimals or thousands: "
            "write decimal points, and no thousands separators"
        )
    return True


def _number(line: Line, column: int, decimal_comma: bool) -> float:
    cell = line.cells[column]
    try:
        value = float((cell.replace(",", ".") if decimal_comma else cell).replace("−", "-"))
    except ValueError:
        value = _TRUTH.get(cell.lower(), math.nan)
    if not math.isfinite(value):
        found = reprlib.repr(cell) if cell else "empty"
        hint = "" if is_value(cell or "0") else "; --columns can leave a column out"
        raise InputError(f"line {line.number}, column {column + 1} is {found}, but must be a finite number{hint}")
    return value
