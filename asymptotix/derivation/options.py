"""An author's arguments that are not formulas: ids, texts, statuses and the values for a link."""

import math
import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from pathlib import Path
from traceback import walk_stack
from typing import Any, TypedDict

from asymptotix.derivation.lemma import Link, Reference
from asymptotix.errors import InputError
from asymptotix.results.verdicts import Status

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.:-]*")


class Options(TypedDict, total=False):
    """What every kind of lemma accepts."""

    where: Any  # conditions on the symbols; those of the results that it takes are added
    uses: Iterable[Reference | str]  # lemmas that it rests on, besides those whose results it takes
    title: str
    note: str  # text, in which $...$ is a formula
    passage: str  # where the source has it, such as "Lemma 7, second display"
    reconstruction: str  # if the source does not print it: what was supplied, or how the source was read
    headline: bool  # whether the report's first page shows it
    name: str  # a symbol for its result, in later formulas and in the report
    export: str  # a name for its result in the generated formulas
    expect: str  # its own status, if that should not be "proved"
    expect_overall: str
    timeout: float


def checked_id(text: str, what: str) -> str:
    if not isinstance(text, str) or not _ID.fullmatch(text):
        raise InputError(f"{what} may hold only letters, digits, '-', '_', ':' and '.', unlike {text!r}")
    return text


def checked_text(text: Any, what: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"{what} must be text, not {type(text).__name__}")
    return text


def listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def as_status(text: str) -> Status:
    try:
        return Status(text)
    except ValueError:
        raise InputError(f"{text!r} is not a status; the statuses are {', '.join(Status)}") from None


def as_link(function: Callable[..., Any], grid: Mapping[str, Any]) -> Link:
    values = {name: listed(given) for name, given in grid.items()}
    for name, numbers in values.items():
        if not numbers or not all(isinstance(number, Real) and math.isfinite(number) for number in numbers):
            raise InputError(f"a link needs finite real numbers as the values of {name}")
    module, name = getattr(function, "__module__", None), getattr(function, "__qualname__", "<")
    if module == "__main__":  # a script's report must not depend on how the script is run
        module = Path(sys.argv[0]).stem
    if "<" in name or not callable(function):
        raise InputError("an evaluator must be a module-level function, so that the report can name it")
    return Link(f"{module}.{name}", function, values)


def calling_line() -> str:
    """The line of the author's own code that called asymptotix, such as "derivations/paper.py:12"."""
    for frame, line in walk_stack(sys._getframe()):
        if not frame.f_globals.get("__name__", "").startswith("asymptotix."):
            return f"{frame.f_code.co_filename.removeprefix(os.getcwd() + os.sep)}:{line}"
    return ""
