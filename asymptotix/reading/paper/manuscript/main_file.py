"""Which of a folder's or an archive's files is the paper."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from asymptotix.errors import InputError
from asymptotix.reading.paper.manuscript.shelves import SOURCES, Shelf

_COMMENT = re.compile(r"(?<!\\)%.*")
_CLASS = re.compile(r"\\document(?:class|style)\s*(?:\[[^]]*\])?\s*\{\s*([^{}\s]*)")
_INPUT = re.compile(r"\\(?:input|include\w*|subfile\w*|\w*import\*?\s*\{[^{}]*\})\s*\{?\s*([^{}\s\\]+)")
_NO_PAPERS = ("standalone", "subfiles", "beamer", "letter", "scrlttr2", "tikzposter", "a0poster", "baposter")
_USUAL_NAMES = ("main", "ms", "paper", "master", "thesis", "manuscript", "article", "root")
_BESIDE_A_PAPER = re.compile("rebuttal|respon|reply|cover|letter|template|sample|example|slides|poster", re.I)
_MAX_LISTED = 20


def main_file(shelf: Shelf) -> Path:
    texts = {}
    for path in shelf.paths:
        if path.suffix.lower() in SOURCES and shelf.has(path):
            with suppress(InputError):
                texts[path] = _COMMENT.sub("", shelf.text(path))
    if not texts:
        raise InputError(f"{shelf.name} holds no .tex file that can be read")
    classes = {path: found[1] for path, text in texts.items() if (found := _CLASS.search(text))}
    names = {
        path: {Path(name).name.removesuffix(".tex") for name in _INPUT.findall(text)} for path, text in texts.items()
    }
    included = {name for path, inputs in names.items() for name in inputs if name != path.stem}
    lend_class = {path.stem for path in classes}
    paths = _narrowed(list(texts), _declared(shelf).__contains__)
    paths = _narrowed(
        paths, lambda path: path in classes or r"\begin{document}" in texts[path] or names[path] & lend_class
    )
    paths = _narrowed(paths, lambda path: classes.get(path) not in _NO_PAPERS)
    paths = _narrowed(paths, lambda path: path.stem not in included)
    paths = _narrowed(paths, lambda path: not _BESIDE_A_PAPER.search(path.stem))
    top = Path(os.path.commonpath([path.parent for path in paths]))
    paths = _narrowed(paths, lambda path: path.parent == top)
    if len({path.parent for path in paths}) == 1:  # in different folders, they are versions or different papers
        compiled = _narrowed(paths, lambda path: shelf.has(path.with_suffix(".bbl")))
        likely = _narrowed(compiled, lambda path: path.stem.lower() in _USUAL_NAMES)
        paths = likely if len(likely) == 1 else paths
    if len(paths) > 1:
        listed = "".join(f"\n  {path}" for path in paths[:_MAX_LISTED])
        more = f"\n  and {len(paths) - _MAX_LISTED} more" if len(paths) > _MAX_LISTED else ""
        advice = "name one of them" if shelf.name.is_dir() else "unpack it, and name one of them"
        raise InputError(f"several files in {shelf.name} may be the paper; {advice}:{listed}{more}")
    return paths[0]


def _narrowed(paths: list[Path], test: Callable[[Path], object]) -> list[Path]:
    """A test that no file passes tells nothing."""
    return list(filter(test, paths)) or paths


def _declared(shelf: Shelf) -> list[Path]:
    """The files that arXiv's 00README.json names as those to compile."""
    for path in shelf.paths:
        if path.name == "00README.json":
            with suppress(InputError, ValueError, LookupError, TypeError, RecursionError):
                sources = json.loads(shelf.text(path))["sources"]
                return [path.parent / source["filename"] for source in sources if source["usage"] == "toplevel"]
    return []
