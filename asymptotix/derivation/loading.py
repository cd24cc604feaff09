"""Finding derivations: in Python scripts, which are run, and in claim files and marked papers, which are only read."""

import os
import runpy
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from difflib import get_close_matches
from pathlib import Path

from asymptotix.derivation.claim_files import read_claim_file
from asymptotix.derivation.derivation import Derivation
from asymptotix.derivation.discovery import SUFFIXES, Papers, files_under, is_claim_file, is_derivation_script
from asymptotix.errors import AsymptotixError, InputError

LOCAL = Path("derivations")


def _scripts_in(folder: Path) -> dict[str, Path]:
    return {path.stem.replace("_", "-"): path for path in sorted(folder.glob("[!_.]*.py"))}


def _files_in(folder: Path) -> list[Path]:
    """What pytest would collect in a folder. With no claim file or paper there, each script in it is run too."""
    files, papers = list(files_under(folder)), Papers(folder).marked
    read = [path for path in files if is_claim_file(path) or (path.suffix != ".py" and path.resolve() in papers)]
    scripts = [path for path in files if is_derivation_script(path, is_named=False)]
    if folder.name == LOCAL.name or not (read or scripts):
        scripts += _scripts_in(folder).values()
    elif not any(path.parent == folder for path in read):
        scripts += (path for path in _scripts_in(folder).values() if is_derivation_script(path, is_named=True))
    return [*sorted(set(scripts)), *read]


def built_in() -> dict[str, Path]:
    """The scripts that ship with asymptotix: in a checkout beside the package, and in a wheel inside it."""
    package = Path(__file__).parent.parent
    return _scripts_in(package / "_derivations") or _scripts_in(package.parent / "derivations")


def find(targets: list[str]) -> list[Derivation]:
    """The derivations of the targets. With no target, those in `./derivations`, or else the built-in ones."""
    if targets:
        found = [derivation for target in dict.fromkeys(targets) for derivation in derivations_of(target)]
    else:
        found = _load_all(_files_in(LOCAL)) or _load_all(built_in().values())
    names = [derivation.name for derivation in found]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two derivations are both named {repeated[0]}")
    return found


def derivations_of(target: str) -> list[Derivation]:
    found = _load_all(_files_of(target))
    if not found:
        raise InputError(f"{target} builds no Derivation")
    return found


def _files_of(target: str) -> Iterable[Path]:
    """A target is a file, the name of one in `./derivations` or of a built-in one, or a folder."""
    if target.lower().endswith(SUFFIXES):
        return [Path(target)]
    named = built_in() | {path.stem.replace("_", "-"): path for path in _files_in(LOCAL)}
    if script := named.get(target.replace("_", "-")):
        return [script]
    if os.path.isdir(target):
        return _files_in(Path(target))
    near = [target + end for end in SUFFIXES if os.path.isfile(target + end)] or get_close_matches(target, named, 1)
    advice = (
        f"did you mean {near[0]}?"
        if near
        else f"give the path of a .py, .toml or .tex file, or one of: {', '.join(named)}"
    )
    raise InputError(f"there is no derivation {target!r}; {advice}")


def _load_all(paths: Iterable[Path]) -> list[Derivation]:
    return [derivation for path in paths for derivation in load(path)]


def load(path: Path) -> list[Derivation]:
    if path.suffix.lower() == ".toml":
        return [read_claim_file(path)]
    if path.suffix.lower() == ".tex":
        from asymptotix.derivation.marked_papers import read_paper  # the reader of LaTeX is slow to load

        return [read_paper(path)]
    return _run_script(path)


def _run_script(path: Path) -> list[Derivation]:
    """The derivations that a script leaves in its variables."""
    if not os.path.isfile(path):
        raise InputError(f"there is no file {path}")
    try:
        with _importing_from(path.resolve().parent), redirect_stdout(sys.stderr):  # stdout may be JSON
            variables = runpy.run_path(str(path), run_name=path.stem)
    except (Exception, SystemExit) as error:
        raise InputError(_account(error, path)) from None
    return list(dict.fromkeys(value for value in variables.values() if isinstance(value, Derivation)))


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let a script import the modules beside it. They are then forgotten, so that the next load starts afresh."""
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in set(sys.modules) - before:
            if Path(getattr(sys.modules[name], "__file__", None) or "").parent == folder:
                del sys.modules[name]


def _account(error: BaseException, path: Path) -> str:
    """The error, at the last line of the author's own files that led to it."""
    if isinstance(error, SyntaxError):
        return f"{error.filename or path}, line {error.lineno}: {error.msg}"
    folder = path.resolve().parent
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if f.filename == str(path) or Path(f.filename).parent == folder]
    place = f"{own[-1].filename}, line {own[-1].lineno}" if own else str(path)
    return f"{place}: {error}" if isinstance(error, AsymptotixError) else f"{place}: {type(error).__name__}: {error}"
