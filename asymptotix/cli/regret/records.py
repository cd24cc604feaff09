"""The points of a sweep, their results, and the file that keeps them."""

import csv
import io
import math
import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from asymptotix.errors import InputError
from asymptotix.support.files import read_json, to_json, updating, write_atomically


class Point(NamedTuple):
    design: str  # "sphere", or a digest of a file's numbers
    T: int
    d: int
    radius: float
    seed: int


class Answer(NamedTuple):
    log_sum: float
    error: float
    method: str
    samples: int


VERSION = 1  # a file that states none has this one
_FORMAT = "asymptotix-sweep"
_COLUMNS = {**Point.__annotations__, **Answer.__annotations__}
_ALWAYS_SAVED = 200  # points; past that, rewriting the file gets a twentieth of the time


def as_text(results: Iterable[tuple[Point, Answer]], form: str, *, versioned: bool = False) -> str:
    """A table's version is its last column, where it is in no reader's way."""
    rows = [point._asdict() | answer._asdict() for point, answer in results]
    if form == "json":  # which has no infinity
        points = [row | {"radius": "inf"} if row["radius"] == math.inf else row for row in rows]
        return to_json(({"format": _FORMAT, "version": VERSION} if versioned else {}) | {"points": points})
    columns = [*_COLUMNS, "version"] if versioned else list(_COLUMNS)
    writer = csv.DictWriter(text := io.StringIO(), columns, restval=VERSION, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _read(path: Path, form: str) -> list[tuple[Point, Answer]]:
    try:
        if not path.exists() or not path.stat().st_size:
            return []
        return [_result(row) for row in (_json_rows(path) if form == "json" else _csv_rows(path))]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, csv.Error):
        raise InputError(f"{path} exists, and is not a table that this command wrote: choose another --out") from None


def _json_rows(path: Path) -> list[dict[str, Any]]:
    content = read_json(path)
    if content.get("format", _FORMAT) != _FORMAT:
        raise ValueError
    rows = content["points"]
    _require_version(path, content.get("version", VERSION))
    return rows


def _csv_rows(path: Path) -> list[dict[str, Any]]:
    reader = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    names, rows = list(reader.fieldnames or ()), list(reader)
    if names[: len(_COLUMNS)] != list(_COLUMNS):
        raise ValueError
    for row in rows:
        _require_version(path, row.pop("version", VERSION))
    return rows


def _require_version(path: Path, version: Any) -> None:
    if float(version) > VERSION:
        raise InputError(f"{path} is a sweep of version {version}: upgrade asymptotix, or choose another --out")
    if float(version) != VERSION:
        raise ValueError


def _result(row: dict[str, Any]) -> tuple[Point, Answer]:
    if row.keys() != _COLUMNS.keys():
        raise ValueError
    values: list[Any] = [kind(row[name]) for name, kind in _COLUMNS.items()]
    return Point(*values[: len(Point._fields)]), Answer(*values[len(Point._fields) :])


def _best(results: Iterable[tuple[Point, Answer]]) -> dict[Point, Answer]:
    """For each point an exact answer if there is one, and the least error."""

    def merit(result: tuple[Point, Answer]) -> tuple[bool, float]:
        _, answer = result
        return answer.method == "exact", -answer.error

    return dict(sorted(results, key=merit))  # the best comes last, and so stays


class Records:
    """The answers so far. Those that other runs put in the file, before this one or beside it, stay there."""

    def __init__(self, path: Path | None) -> None:
        self._form = path.suffix.lower().removeprefix(".") if path else ""
        if path is not None and self._form not in ("csv", "json"):
            raise InputError(f"--out must end in .csv or .json, unlike {path}")
        self._path = Path(os.path.realpath(path)) if path and os.path.islink(path) else path
        self.answers = _best(_read(path, self._form)) if path else {}
        self._next_save = 0.0

    def __enter__(self) -> None:
        self._save()  # a file that cannot be written should stop the work before it starts

    def __exit__(self, *_: object) -> None:
        self._save()

    def add(self, point: Point, answer: Answer) -> None:
        self.answers[point] = answer
        if time.monotonic() >= self._next_save:
            self._save()

    def _save(self) -> None:
        if self._path is None:
            return
        try:
            with updating(self._path):
                start = time.monotonic()
                merged = _best([*self.answers.items(), *_read(self._path, self._form)])
                write_atomically(self._path, as_text(sorted(merged.items()), self._form, versioned=True))
        except OSError as error:
            raise InputError(f"cannot write {self._path}: {error.strerror}") from None
        if len(merged) >= _ALWAYS_SAVED:
            self._next_save = start + 20 * (time.monotonic() - start)
