"""Where the marks of a display go in its file, and the patch that puts them there. TeX prints the same either way."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from asymptotix.reading.paper.document import Document, Formula

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")  # as TeX counts them
_BYTE_ORDER_MARK = "\ufeff"


@dataclass(frozen=True)
class Insertion:
    """Before a line. If text stands before the display's `opener` there, the line is broken after it."""

    file: str
    line: int
    opener: str = ""


Edits = Mapping[Insertion, list[str]]


def _bytes_as_text(file: str) -> str:
    return Path(file).read_bytes().decode(errors="surrogateescape")


def insertion_for(display: Formula, document: Document) -> Insertion | None:
    file, _, number = display.place.rpartition(":")
    lines = document.texts.get(file, "").split("\n", int(number))
    if len(lines) < int(number):
        return None
    line, name = lines[int(number) - 1], display.environment
    openers = re.findall(
        rf"\\begin *\{{{re.escape(name)}\*?\}}" if name.isalpha() else rf"(?<!\\){re.escape(name)}", line
    )
    if not openers or line.lstrip().startswith(openers[0]):
        return Insertion(file, int(number))
    before = line.partition(openers[0])[0]
    return None if re.search(r"\\verb|(?<!\\)%|(?<!\\)\\$", before) else Insertion(file, int(number), openers[0])


def _with_marks(text: str, edits: Edits) -> str:
    start = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
    lines, newline = _LINE.findall(text.removeprefix(start)), "\r\n" if "\r\n" in text else "\n"
    for insertion, marks in edits.items():
        line = lines[insertion.line - 1]
        indent = line[: len(line) - len(line.lstrip(" \t"))]
        before, opener, rest = line.partition(insertion.opener) if insertion.opener else ("", "", line.lstrip(" \t"))
        broken = [before.rstrip(" ") if re.search(r"[^\\] $", before) else f"{before}%"] if before else []
        lines[insertion.line - 1] = newline.join([*broken, *(indent + each for each in (*marks, opener + rest))])
    return start + "".join(lines)


def _by_file(edits: Edits) -> dict[str, Edits]:
    found = defaultdict[str, dict[Insertion, list[str]]](dict)
    for insertion, marks in edits.items():
        found[insertion.file][insertion] = marks
    return dict(found)


def texts_with(edits: Edits, document: Document) -> dict[str, str]:
    return {file: _with_marks(document.texts[file], own) for file, own in _by_file(edits).items()}


def _diff(name: str, before: str, after: str) -> Iterator[str]:
    """A tab ends a name that has spaces."""
    lines = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    old, new = (f"{side}/{name}" + "\t" * (" " in name) for side in "ab")
    for line in unified_diff(next(lines), next(lines), old, new):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def patch_of(edits: Edits, document: Document) -> tuple[bytes, str]:
    """With the folder in which it applies, or nothing for the current one. Neither tool follows a link or a `..`."""
    files = {Path(file).resolve(): _with_marks(_bytes_as_text(file), own) for file, own in _by_file(edits).items()}
    here, parts = Path.cwd().resolve(), list[str]()
    is_here = not document.main.is_absolute() and all(path.is_relative_to(here) for path in files)
    folder = here if is_here else Path(os.path.commonpath([document.main.parent.resolve(), *files]))
    for path, text in files.items():
        parts += _diff(path.relative_to(folder).as_posix(), _bytes_as_text(str(path)), text)
    return "".join(parts).encode(errors="surrogateescape"), "" if folder == here else str(folder)
