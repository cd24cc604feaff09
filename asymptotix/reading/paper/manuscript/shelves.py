"""Where a paper's files lie: in a folder, or in an archive that is read into memory and never unpacked."""

import os
from abc import ABC, abstractmethod
from functools import cached_property
from itertools import islice
from pathlib import Path

from asymptotix.errors import InputError
from asymptotix.support.files import MAX_TEXT_BYTES, decode_text, read_text

MAX_FILES = 20_000
STYLES = (".sty", ".cls")
SOURCES = (".tex", ".ltx", ".latex")
_STYLE_FOLDERS = ("macros", "style", "styles", "sty", "cls", "texmf", "common", "shared", "include", "lib")


def is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX")) and name not in (".", "..")


class Shelf(ABC):
    """`name` is that of the folder or the archive."""

    name: Path

    @abstractmethod
    def has(self, path: Path) -> bool: ...

    @abstractmethod
    def text(self, path: Path) -> str: ...

    @abstractmethod
    def identity(self, path: Path) -> Path: ...

    @cached_property
    @abstractmethod
    def paths(self) -> list[Path]:
        """All files that are not hidden."""

    def in_any_case(self, path: Path) -> Path | None:
        """The file that a system finds which does not tell capitals from small letters."""
        return next((other for other in self.paths if str(other).lower() == str(path).lower()), None)

    @cached_property
    def styles(self) -> list[Path]:
        return [path for path in self.paths if path.suffix in STYLES]


class Folder(Shelf):
    """Beyond the folder, only LaTeX files count, so that a paper cannot have any other file copied into its review."""

    def __init__(self, folder: Path, *, is_given: bool) -> None:
        self.name, self._resolved, self._is_given = folder, folder.resolve(), is_given

    def has(self, path: Path) -> bool:
        if not os.path.isfile(path):
            return False
        target = path.resolve()
        is_inside = target.is_relative_to(self._resolved)
        is_plain = is_inside and not any(map(is_hidden, target.relative_to(self._resolved).parts))
        return is_plain or target.suffix.lower() in (*SOURCES, *STYLES)

    def text(self, path: Path) -> str:
        return read_text(path, errors="surrogateescape")

    def identity(self, path: Path) -> Path:
        return path.resolve()

    def in_any_case(self, path: Path) -> Path | None:
        if not path.is_relative_to(self.name) or ".." in (parts := path.relative_to(self.name).parts):
            return None
        found = self.name
        for part in parts:
            try:
                found /= next((name for name in sorted(os.listdir(found)) if name.lower() == part.lower()), part)
            except (OSError, ValueError):
                return None
        return found

    @cached_property
    def paths(self) -> list[Path]:
        found: list[Path] = []
        for folder, folders, names in os.walk(self.name):
            folders[:] = sorted(name for name in folders if not is_hidden(name))
            found += (Path(folder, name) for name in sorted(names) if not is_hidden(name))
            if len(found) > MAX_FILES:
                raise InputError(f"{self.name} holds more than {MAX_FILES:,} files; name the paper's main file")
        return found

    @cached_property
    def styles(self) -> list[Path]:
        """A main file may lie among other people's papers, so only folders that are named for styles are searched."""
        if self._is_given:
            return [path for path in self.paths if path.suffix in STYLES]
        folders = [Path(os.path.normpath(self.name / up / name)) for up in (".", "..") for name in _STYLE_FOLDERS]
        paths = (path for folder in folders if os.path.isdir(folder) for path in islice(folder.rglob("*"), MAX_FILES))
        return sorted(path for path in paths if path.suffix in STYLES)


class Archive(Shelf):
    def __init__(self, name: Path, contents: dict[Path, bytes]) -> None:
        self.name, self._contents = name, contents

    def has(self, path: Path) -> bool:
        return path in self._contents

    def text(self, path: Path) -> str:
        if len(self._contents[path]) > MAX_TEXT_BYTES:
            raise InputError(f"{path} is larger than {MAX_TEXT_BYTES:,} bytes")
        return decode_text(self._contents[path], path, errors="surrogateescape")

    def identity(self, path: Path) -> Path:
        return path

    @cached_property
    def paths(self) -> list[Path]:
        return sorted(self._contents)
