"""A paper whose files are in memory, by the names that places give them."""

from collections.abc import Mapping
from pathlib import Path

from asymptotix.reading.latex.files import Files
from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.tokens import Token


class EditedFiles(Files):
    """These texts stand in place of what is on the disk."""

    def __init__(self, texts: Mapping[str, str], path: Path, macros: Macros) -> None:
        self._texts = texts
        super().__init__(path, macros)

    def text(self, path: Path) -> str:
        return self._texts[str(path)] if str(path) in self._texts else super().text(path)


class LoadedFiles(EditedFiles):
    """There are no others, and one that is missing is passed over."""

    def has(self, path: Path) -> bool:
        return str(path) in self._texts

    def elsewhere(self, name: str, token: Token, searched: list[Path]) -> Path | None:
        return None
