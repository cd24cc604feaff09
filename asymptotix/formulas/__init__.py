"""Proved formulas, one module for each derivation, as in `from asymptotix.formulas import logistic_regret`."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from asymptotix.formulas.formula import Formula

__all__ = ["Formula"]


def __getattr__(name: str) -> Any:
    if not name.isidentifier() or find_spec(f"{__name__}.{name}") is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
