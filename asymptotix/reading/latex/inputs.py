"""Which file a name stands for, as TeX would find it."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

PLAIN_INPUTS = (r"\input", r"\@@input", r"\include", r"\@input", r"\InputIfFileExists", r"\subfile", r"\subfileinclude")
IMPORTS = (r"\import", r"\inputfrom", r"\includefrom", r"\subimport", r"\subinputfrom", r"\subincludefrom")
PACKAGES = (r"\usepackage", r"\RequirePackage", r"\RequirePackageWithOptions")
CLASSES = (r"\documentclass", r"\LoadClass", r"\LoadClassWithOptions")

_READS = re.compile(r"\\(?!end).*(?:input|include|import(?!an)|load)", re.I)
_ONLY_SHOWS = re.compile("verbatim|lst|listing|mint|graphic|pdf|svg|only|encoding", re.I)
_SHIPPED_WITH_TEX = ("glyphtounicode", "xy", "xypic", "epsf", "pdfcolor", "amssym")
# These come with TeX, or are written by it and its tools.
_NOT_THE_AUTHORS = (
    ".def",
    ".sty",
    ".cls",
    ".clo",
    ".cfg",
    ".ldf",
    ".fd",
    ".aux",
    ".bbl",
    ".ind",
    ".toc",
    ".gls",
    ".nls",
)
_SEARCH_SECONDS = 10


@lru_cache(maxsize=10_000)
def is_input(command: str) -> bool:
    """Whether a command reads a file as LaTeX or, by its name, may do so."""
    return command in (*PLAIN_INPUTS, *PACKAGES) or bool(_READS.match(command) and not _ONLY_SHOWS.search(command))


def candidates(name: str, folders: Iterable[Path], endings: Iterable[str] = (".tex", "")) -> list[Path]:
    name = name.replace('"', "")
    return [Path(os.path.normpath(folder / f"{name}{ending}")) for folder in folders for ending in endings]


def is_not_the_authors(name: str) -> bool:
    return name.endswith(_NOT_THE_AUTHORS) or name.removesuffix(".tex") in _SHIPPED_WITH_TEX


def installed(name: str) -> Path | None:
    """The file of that name on TeX's own search path, if TeX is installed."""
    if (program := shutil.which("kpsewhich")) is None:
        return None
    try:
        found = subprocess.run([program, "--", name], capture_output=True, timeout=_SEARCH_SECONDS, check=True)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    path = Path(os.fsdecode(found.stdout.strip()))
    return path if path.is_absolute() else None
