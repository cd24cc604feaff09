"""Any paper as a document. What cannot be followed costs only what uses it."""

import os
import re
from pathlib import Path

from asymptotix.errors import InputError
from asymptotix.reading.paper.document import Document
from asymptotix.reading.paper.manuscript.archives import archive_at
from asymptotix.reading.paper.manuscript.main_file import main_file
from asymptotix.reading.paper.manuscript.pieces import Pieces
from asymptotix.reading.paper.manuscript.shelves import Archive, Folder, Shelf
from asymptotix.reading.paper.manuscript.structure import Structure
from asymptotix.reading.paper.manuscript.tolerant import TolerantReading

_OF_LATEX = re.compile(r"\\(?:[A-Za-z]{2}|[\[(])|\$")


def load(path: Path) -> Document:
    """`path` is a main file, a folder or an archive."""
    shelf, main = _find(path)
    if not _OF_LATEX.search(shelf.text(main)):  # or a failed download would pass as a paper with no suspect
        raise InputError(f"{main} holds no LaTeX: it has neither a command nor a formula")
    reading = TolerantReading(main, shelf)
    pieces = Pieces(reading)
    structure = Structure(list(pieces), f"{main}:1")
    document = Document(main, structure.title, structure.body, list(reading.troubles), sorted(reading.files.read))
    document.texts, document.stray_marks = reading.files.texts, pieces.stray_marks
    document.archive = path if isinstance(shelf, Archive) else None
    for number, display in enumerate(document.displays(), 1):
        display.number = number
    return document


def _find(path: Path) -> tuple[Shelf, Path]:
    if os.path.isdir(path):
        folder = Folder(path, is_given=True)
        return folder, main_file(folder)
    if not os.path.isfile(path):
        raise InputError(f"there is no file or folder {path}")
    if archive := archive_at(path):
        return archive, main_file(archive)
    return Folder(path.parent, is_given=False), path
