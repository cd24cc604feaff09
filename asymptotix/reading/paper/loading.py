"""Any paper as a document. What cannot be followed costs only what uses it."""

from pathlib import Path

from asymptotix.reading.paper.document import Document
from asymptotix.reading.paper.manuscript.pieces import pieces_of
from asymptotix.reading.paper.manuscript.structure import Structure
from asymptotix.reading.paper.manuscript.tolerant import TolerantReading


def load(path: Path) -> Document:
    reading = TolerantReading(path)
    structure = Structure(pieces_of(reading), reading.theorems)
    body = structure.body(f"{path}:1")
    document = Document(path, structure.title, body, list(reading.troubles), sorted(reading.files.read))
    for number, display in enumerate(document.displays(), 1):
        display.number = number
    return document
