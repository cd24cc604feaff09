"""Derives and machine-checks the calculations in theory papers."""

from __future__ import annotations

from importlib import import_module

from asymptotix.errors import AsymptotixError, CertificateError, InputError, InternalError, NoAnswer, TimedOut

TYPE_CHECKING = False  # importing `typing` would be a tenth of the start-up
if TYPE_CHECKING:
    from typing import Any

    from asymptotix.api.calls import best_constant, big_o, check, evaluate, expand, lemma, mellin, residue, simplify
    from asymptotix.api.tails import TailBound, chernoff
    from asymptotix.cli import run_script
    from asymptotix.derivation.derivation import Derivation
    from asymptotix.derivation.runner import check_derivation
    from asymptotix.pytest_plugin.assertions import assert_proved, assert_refuted
    from asymptotix.refereeing.referee import referee
    from asymptotix.refereeing.review import Review
    from asymptotix.results.orders import OrderBound
    from asymptotix.results.verdicts import BestConstant, Expansion, MellinTransform, Remainder, Status, Value, Verdict
    from asymptotix.verification.replaying import verify

__all__ = [
    "AsymptotixError",
    "BestConstant",
    "CertificateError",
    "Derivation",
    "Expansion",
    "InputError",
    "InternalError",
    "MellinTransform",
    "NoAnswer",
    "OrderBound",
    "Remainder",
    "Review",
    "Status",
    "TailBound",
    "TimedOut",
    "Value",
    "Verdict",
    "assert_proved",
    "assert_refuted",
    "best_constant",
    "big_o",
    "check",
    "check_derivation",
    "chernoff",
    "evaluate",
    "expand",
    "lemma",
    "mellin",
    "referee",
    "residue",
    "run_script",
    "simplify",
    "verify",
]

# Names load on first use, so that the evaluators and `--help` start fast.
_HOMES = {
    "OrderBound": "results.orders",
    "Derivation": "derivation.derivation",
    "assert_proved": "pytest_plugin.assertions",
    "assert_refuted": "pytest_plugin.assertions",
    "check_derivation": "derivation.runner",
    "chernoff": "api.tails",
    "TailBound": "api.tails",
    "referee": "refereeing.referee",
    "Review": "refereeing.review",
    "run_script": "cli",
    "verify": "verification.replaying",
}
_PACKAGES = ("formulas", "geometry", "margin", "rates", "regret")


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f"{__name__}.{name}")
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = _HOMES.get(name, "results.verdicts" if name[0].isupper() else "api.calls")
    globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, *_PACKAGES]
