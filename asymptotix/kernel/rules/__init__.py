"""The trusted rules. Each is one theorem: its docstring states it, and its body checks every hypothesis."""

from asymptotix.kernel.rules import (
    algebra,
    evaluation,
    harmonic,
    integrals,
    mapping,
    orders,
    poisson,
    polynomials,
    sums,
    transforms,
    verdicts,
)

__all__ = [
    "algebra",
    "evaluation",
    "harmonic",
    "integrals",
    "mapping",
    "orders",
    "poisson",
    "polynomials",
    "sums",
    "transforms",
    "verdicts",
]
