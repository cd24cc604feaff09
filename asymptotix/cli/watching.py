"""Waiting for a change to a paper's files. They are polled, which works on network drives too."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from asymptotix.reading.paper.document import Document

_PAUSE = 0.1  # seconds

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


def wait_for_change(files: set[Path], since: int) -> None:
    """`since` is when the last reading began, in nanoseconds. A save after that counts too."""
    stamps = _stamps_around(files)
    is_changed = any(since < saved <= time.time_ns() for saved, *_ in _stamps(files).values())
    while True:
        time.sleep(_PAUSE)
        earlier, stamps = stamps, _stamps_around(files)
        if is_changed and stamps == earlier:  # the editor has finished writing
            return
        is_changed |= stamps != earlier
