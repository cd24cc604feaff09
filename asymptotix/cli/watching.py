"""Waiting for a change to a paper's files. They are polled, which works on network drives too."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from asymptotix.reading.paper.document import Document

_PAUSE = 0.05  # seconds

Stamps = dict[Path, tuple[int, int, int]]


def sources_of(document: Document) -> set[Path]:
    return {document.archive} if document.archive else {document.main, *document.files}


def _stamps(paths: Iterable[Path]) -> Stamps:
    """A file that is missing has none."""
    found = {}
    for path in paths:
        with suppress(OSError):
            facts = path.stat()
            found[path] = facts.st_mtime_ns, facts.st_size, facts.st_ino
    return found


def _stamps_around(files: set[Path]) -> Stamps:
    """A LaTeX file beside these may be an input that was missing, or that could not be read."""
    folders = {path.parent for path in files}
    return _stamps({*files, *(path for folder in folders for path in folder.glob("*.tex"))})


class Superseded(Exception):
    """The paper was saved again while it was being reviewed."""


class Watcher:
    """Make it before the first reading, so that a save during that counts too."""

    def __init__(self) -> None:
        self.files: set[Path] = set()
        self._stamps: Stamps = {}  # as they were when the last reading began
        self._reading_began, self._last_look = time.time_ns(), time.monotonic()

    def follow(self, files: set[Path]) -> None:
        """One that is newly followed counts as changed if it was saved after the last reading began."""
        now = _stamps_around(files)
        unchanged = {path: stamp for path, stamp in now.items() if not self._reading_began < stamp[0] <= time.time_ns()}
        folders = {path.parent for path in files}
        kept = {path: stamp for path, stamp in self._stamps.items() if path in files or _is_source_in(folders, path)}
        self.files, self._stamps = files, unchanged | kept

    def sees_change(self) -> bool:
        self._last_look = time.monotonic()
        return _stamps_around(self.files) != self._stamps

    def require_unchanged(self) -> None:
        if time.monotonic() > self._last_look + _PAUSE and self.sees_change():
            raise Superseded

    def wait_for_change(self) -> None:
        """And then until the editor has finished writing."""
        while not self.sees_change():
            time.sleep(_PAUSE)
        self._stamps = {}
        while True:
            self._reading_began, earlier, self._stamps = time.time_ns(), self._stamps, _stamps_around(self.files)
            if self._stamps == earlier:
                return
            time.sleep(_PAUSE)


def _is_source_in(folders: set[Path], path: Path) -> bool:
    return path.parent in folders and path.match("*.tex")
