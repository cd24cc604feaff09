"""Telling which files hold claims, in the same way for `check` and for pytest.

Every pytest run loads this, so it imports nothing heavy until it meets a mark.
"""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatch
from pathlib import Path

from asymptotix.errors import InputError
from asymptotix.reading.latex.spelling import may_have_mark

SUFFIXES = (".py", ".toml", ".tex")
_LEFT_OUT = ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}")  # as by pytest
_LARGEST = 20_000_000

_TEX_SUFFIXES = (".tex", ".sty", ".cls")
_INPUT = re.compile(
    r"\\(?:input|include|subfile|InputIfFileExists|(?:sub)?import\*?\s*\{([^{}]*)\})(?![A-Za-z])\s*\{?\s*([^\s{}]+)"
)
_COMMENT = re.compile(r"(?<!\\)%.*")
_DOCUMENT = re.compile(r"\\documentclass\s*(?:\[[^]]*\]\s*)?\{(?!subfiles|standalone)")

_CLAIM_TABLE = re.compile(r"""^[ \t]*(?:\[\[[ \t]*["']?claims?["']?[ \t]*\]\]|claim[ \t]*=[ \t]*\[)""", re.M)
_TEXT_ENTRY = re.compile(r"""(\w+)["']?[ \t]*=[ \t]*("{3}[^"]*|'{3}[^']*|"[^"\n]*|'[^'\n]*)""")
_RELATION_KEYS = ("statement", "printed")
_RELATION = re.compile(r"[<>=≤≥≠∈]|\bin (?:Integers|Naturals|Reals)|\b[A-Z]\w+\(")
_OTHER_KEYS = ("evaluate", "expand", "mellin", "residue", "big_o", "chernoff", "assume")
_IMPORT = re.compile(r"(?:^|;)[ \t]*(?:from|import)[ \t][^#\n]*\basymptotix\b", re.M)


def _text(path: Path) -> str:
    if not os.path.isfile(path):
        return ""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(_LARGEST)
    except OSError:
        return ""


def files_under(top: Path) -> Iterator[Path]:
    """In order, and without hidden files, builds and virtual environments."""
    seen = set[str]()
    for folder, folders, names in os.walk(top, followlinks=True):
        if (real := os.path.realpath(folder)) in seen or (seen and "pyvenv.cfg" in names):
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not any(fnmatch(name, pattern) for pattern in _LEFT_OUT))
        yield from (Path(folder, name) for name in sorted(names) if name[0] != ".")


@dataclass(frozen=True)
class _Glance:
    """What a file's text suggests, with no regard to what TeX would make of it."""

    may_have_mark: bool
    names: list[str]  # that it inputs
    is_document: bool


class Papers:
    """The marked papers under a folder. Each is read once, so the work is linear in the number of files."""

    def __init__(self, top: Path) -> None:
        self._glances: dict[Path, _Glance] = {}
        self.files = dict.fromkeys(path.resolve() for path in files_under(top) if path.suffix.lower() in _TEX_SUFFIXES)
        self.marked: set[Path] = set()
        glances = [self._glance(path) for path in self._named_from(self.files, set())]
        if any(glance.may_have_mark or "\\" in "".join(glance.names) for glance in glances):
            self._survey([path for path in self.files if path.suffix.lower() == ".tex"])

    def _glance(self, path: Path) -> _Glance:
        if path not in self._glances:
            text = _text(path)
            bare = _COMMENT.sub("", text)
            names = [os.path.join(*parts) for parts in _INPUT.findall(bare)]
            self._glances[path] = _Glance(may_have_mark(text), names, bool(_DOCUMENT.search(bare)))
        return self._glances[path]

    def _inputs_of(self, path: Path, paper: Path) -> Iterator[Path]:
        for name in self._glance(path).names:
            tried = (folder / f"{name}{ending}" for folder in (paper.parent, path.parent) for ending in (".tex", ""))
            if found := next(filter(os.path.isfile, tried), None):
                yield found.resolve()

    def _named_from(self, papers: Iterable[Path], seen: set[Path]) -> Iterator[Path]:
        """The papers and the files that they name, if not yet seen. TeX may discard the line that names one."""
        for paper in papers:
            waiting = [paper]
            while waiting:
                if (path := waiting.pop()) not in seen:
                    seen.add(path)
                    yield path
                    waiting += self._inputs_of(path, paper)

    def _survey(self, paths: list[Path]) -> None:
        """A document is a paper. Any other file is one only if no paper reads or names it."""
        named = {part for path in paths for part in self._inputs_of(path, path)}
        parts, seen = set[Path](), set[Path]()
        for path in sorted(paths, key=lambda path: (not self._glance(path).is_document, path in named)):
            glance = self._glance(path)
            if glance.is_document or (path not in parts and (glance.may_have_mark or glance.names)):
                read, is_marked = self._read(path)
                if not glance.is_document:  # a subfile reads its main file, and is still no more than a part
                    read = {part for part in read if not self._glance(part).is_document}
                parts |= {*read, *self._named_from([path], seen)} - {path}
                self.marked |= {path} if is_marked else set()
        self.marked = {path for path in self.marked if path not in parts or self._glance(path).is_document}

    def _read(self, path: Path) -> tuple[set[Path], bool]:
        """The files that TeX would read, and whether it would meet a mark."""
        from asymptotix.reading.latex.reading import survey

        try:
            return survey(path)
        except InputError:  # if it may have marks, checking it will say what is wrong
            named = set(self._named_from([path], set()))
            return named, any(self._glance(part).may_have_mark for part in named)


def is_claim_file(path: Path, *, is_named: bool = False) -> bool:
    """Other programs have tables of claims too, so one of them must state mathematics, unless the user names it."""
    if path.suffix.lower() != ".toml" or path.name[0] == ".":
        return False
    text = _text(path)
    table = _CLAIM_TABLE.search(text)
    if (table or path.stem == "claims") and (is_named or "asymptotix" in text.lower()):
        return True
    if table is None and path.stem != "claims":
        return False
    return any(
        key in _OTHER_KEYS or (_RELATION.search(value) and get_close_matches(key.lower(), _RELATION_KEYS, cutoff=0.85))
        for key, value in _TEXT_ENTRY.findall(text)
    )


def is_derivation_script(path: Path, *, is_named: bool) -> bool:
    """A script is run to be read, so it must lie in a folder `derivations`, or be named by the user."""
    if path.suffix != ".py" or path.name.startswith(("_", ".", "test_", "conftest")) or path.stem.endswith("_test"):
        return False
    if path.parent.name != "derivations" and not is_named:
        return False
    text = _text(path)
    return bool(_IMPORT.search(text)) and (path.parent.name == "derivations" or "Derivation(" in text)
