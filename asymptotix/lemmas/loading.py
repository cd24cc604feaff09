"""Finding derivations, and running the Python files that state them."""

import runpy
import sys
import traceback
from difflib import get_close_matches
from pathlib import Path

from asymptotix.errors import AsymptotixError, InputError
from asymptotix.lemmas.derivation import Derivation

LOCAL = Path("derivations")


def _scripts_in(folder: Path) -> dict[str, Path]:
    return {path.stem.replace("_", "-"): path for path in sorted(folder.glob("[!_.]*.py"))}


def built_in() -> dict[str, Path]:
    """The scripts that ship with asymptotix: in a checkout beside the package, and in a wheel inside it."""
    package = Path(__file__).parent.parent
    return _scripts_in(package / "_derivations") or _scripts_in(package.parent / "derivations")


def script_named(target: str) -> Path | None:
    """The script that a path or a name stands for. A name means the one in `./derivations`, or else the
    built-in one."""
    if target.endswith(".py"):
        return Path(target)
    return {**built_in(), **_scripts_in(LOCAL)}.get(target.replace("_", "-"))


def find(targets: list[str]) -> list[Derivation]:
    """The derivations of the targets. With none, those in `./derivations` if there are any, or else the
    built-in ones."""
    if not targets:
        found = [d for path in _scripts_in(LOCAL).values() for d in load(path)]
        found = found or [d for path in built_in().values() for d in load(path)]
    else:
        found = [derivation for target in dict.fromkeys(targets) for derivation in _from_target(target)]
    names = [derivation.name for derivation in found]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two derivations are both named {repeated[0]}")
    return found


def _from_target(target: str) -> list[Derivation]:
    path = script_named(target)
    if path is None:
        known = sorted({*built_in(), *_scripts_in(LOCAL)})
        near = get_close_matches(target, known, 1)
        advice = f"did you mean {near[0]}?" if near else f"give the path of a .py file, or one of: {', '.join(known)}"
        raise InputError(f"there is no derivation {target!r}; {advice}")
    found = load(path)
    if not found:
        raise InputError(f"{path} builds no Derivation")
    return found


def load(path: Path) -> list[Derivation]:
    """The derivations that a script leaves in its variables. Modules beside it can be imported."""
    if not path.is_file():
        raise InputError(f"there is no file {path}")
    folder, modules = str(path.resolve().parent), set(sys.modules)
    sys.path.insert(0, folder)
    try:
        variables = runpy.run_path(str(path), run_name=path.stem)
    except (Exception, SystemExit) as error:
        raise InputError(_account(error, path)) from None
    finally:
        sys.path.remove(folder)
        for name in set(sys.modules) - modules:  # so that a second load builds its derivation afresh
            if Path(getattr(sys.modules[name], "__file__", None) or "").parent == Path(folder):
                del sys.modules[name]
    return list(dict.fromkeys(value for value in variables.values() if isinstance(value, Derivation)))


def _account(error: BaseException, path: Path) -> str:
    """The error, at the last line of the author's own files that led to it."""
    if isinstance(error, SyntaxError):
        return f"{error.filename or path}, line {error.lineno}: {error.msg}"
    folder = path.resolve().parent
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if f.filename == str(path) or Path(f.filename).parent == folder]
    place = f"{own[-1].filename}, line {own[-1].lineno}" if own else str(path)
    return f"{place}: {error}" if isinstance(error, AsymptotixError) else f"{place}: {type(error).__name__}: {error}"
