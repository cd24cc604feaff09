"""The best constants in the central and Bernstein conditions, for a finite table of losses.

Let D be a hypothesis's loss minus that of the best hypothesis. The central condition asks that E exp(-eta D) <= 1 for
every hypothesis; its generalised form allows exp(eta slack). The left side is convex in eta, so the condition holds up
to one root. The (B, beta)-Bernstein condition asks that E D^2 <= B (E D)^beta.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from asymptotix.errors import NoAnswer
from asymptotix.rates.bounds import risk_exponent
from asymptotix.rates.excess import BLOCK, Excess, excess_losses
from asymptotix.rates.losses import MAX_LOSS
from asymptotix.support.arrays import Floats, as_integer, as_number, as_positive, blocks

_LISTED = 5


@dataclass(frozen=True, repr=False)
class _Condition:
    holds: bool
    binding: int | None  # the hypothesis that sets the constant, or breaks the condition
    best: int
    tied: tuple[int, ...]  # the other hypotheses of least risk
    close: tuple[int, ...]  # for a sample, those that it cannot tell from the best
    hypotheses: int

    def __bool__(self) -> bool:
        return self.holds

    def _complexity_per_point(self, n: int, complexity: float | None) -> float:
        if not self.holds:
            raise NoAnswer(f"no rate follows, since {self}")
        given = math.log(self.hypotheses) if complexity is None else as_positive(complexity, "complexity")
        return given / as_integer(n, "n", 1)

    def _described(self, name: str, constant: str, rate: str) -> str:
        if not self.holds:
            lines = [f"{name} fails: hypothesis {self.binding} has the least risk too, with different losses"]
        else:
            binds = "no hypothesis binds" if self.binding is None else f"hypothesis {self.binding} binds"
            lines = [f"{name} holds {constant}; {binds}", f"excess risk of order {rate}"]
        if self.tied:
            lines.append(f"the best hypothesis is not unique: {self.best} ties with {_listed(self.tied)}")
        else:
            lines.append(f"the best hypothesis is {self.best}")
        if self.close:
            lines.append(f"the sample does not settle that; within two standard errors of it: {_listed(self.close)}")
        return "\n".join(lines)


@dataclass(frozen=True, repr=False)
class CentralCondition(_Condition):
    """`eta` is the largest that works: 0 if the condition fails, and infinite if any does."""

    eta: float
    slack: float

    def rate(self, n: int, complexity: float | None = None) -> float:
        """complexity/(eta n) + slack, the order of the excess risk. The default complexity is log(hypotheses)."""
        return self._complexity_per_point(n, complexity) / self.eta + self.slack

    def __repr__(self) -> str:
        name = f"the central condition with slack {self.slack:g}" if self.slack else "the central condition"
        constant = "for every eta" if self.eta == math.inf else f"up to eta = {self.eta:.6g}"
        return self._described(name, constant, "complexity/(eta n) + slack" if self.slack else "complexity/(eta n)")


@dataclass(frozen=True, repr=False)
class BernsteinCondition(_Condition):
    """`B` is the smallest that works, and infinite if the condition fails."""

    B: float
    beta: float

    def rate(self, n: int, complexity: float | None = None) -> float:
        """(B complexity/n)^(1/(2 - beta)), the order of the excess risk. The default complexity is log(hypotheses)."""
        return (self._complexity_per_point(n, complexity) * self.B) ** risk_exponent(self.beta)

    def __repr__(self) -> str:
        rate = f"(B complexity/n)^{risk_exponent(self.beta):.4g}" if self.beta < 1 else "B complexity/n"
        return self._described(f"the Bernstein condition with beta = {self.beta:g}", f"from B = {self.B:.6g}", rate)


def central_condition(losses: Any, probabilities: Any = None, *, slack: float = 0) -> CentralCondition:
    """The largest eta. `losses` has a row for each outcome and a column for each hypothesis.

    With no `probabilities` the rows are a sample, and the answer is about its empirical law.
    """
    slack = as_number(slack, "slack", 0, MAX_LOSS)
    excess = excess_losses(losses, probabilities)
    eta, binding = _largest_eta(excess, slack)
    return CentralCondition(eta > 0, binding, *_standings(excess, probabilities is None), eta, slack)


def bernstein_condition(losses: Any, probabilities: Any = None, *, beta: float = 1) -> BernsteinCondition:
    """The smallest B for the exponent `beta`, on a table as for `central_condition`."""
    beta = as_number(beta, "beta", 0, 1)
    excess = excess_losses(losses, probabilities)
    constants, rivals = np.zeros(len(excess.gaps)), excess.sizes > 0
    sizes = excess.sizes[rivals]
    with np.errstate(divide="ignore", over="ignore"):
        constants[rivals] = excess.squares[rivals] / (excess.gaps[rivals] / sizes) ** beta * sizes ** (2 - beta)
    B, binding = float(constants.max()), int(constants.argmax()) if rivals.any() else None
    return BernsteinCondition(math.isfinite(B), binding, *_standings(excess, probabilities is None), B, beta)


def _standings(excess: Excess, sampled: bool) -> tuple[int, tuple[int, ...], tuple[int, ...], int]:
    return excess.best, excess.tied, excess.close if sampled else (), len(excess.gaps)


def _largest_eta(excess: Excess, slack: float) -> tuple[float, int | None]:
    """Solves for the hypothesis that looks worst, and then only for those that break the condition at its root."""
    suspects = np.flatnonzero(excess.table.min(axis=1) < -slack)
    gaps, sizes = excess.gaps[suspects] + slack, excess.sizes[suspects]
    eta, binding, danger = math.inf, None, -gaps / sizes / sizes / excess.squares[suspects]
    if not gaps.all():
        return 0.0, int(suspects[gaps.argmin()])
    while len(suspects):
        worst = int(suspects[danger.argmax()])
        if (root := _root(excess.table[worst] + slack, excess.gaps[worst] + slack, excess.probabilities)) < eta:
            eta, binding = root, worst
        others = suspects[suspects != worst]
        surplus = np.empty(len(others))
        for rows in blocks(len(others), len(excess.probabilities), BLOCK):
            with np.errstate(over="ignore"):
                surplus[rows] = np.expm1(-eta * (excess.table[others[rows]] + slack)) @ excess.probabilities
        # Copies of the worst hypothesis break the condition only by rounding, and need no root of their own.
        broken = surplus > 1e-13 * min(1, eta * (excess.gaps[worst] + slack))
        suspects, danger = others[broken], surplus[broken]
    return eta, binding


def _root(differences: Floats, mean: float, probabilities: Floats) -> float:
    """The positive root of E exp(-eta D) = 1, where D has a positive mean and can be negative."""
    from scipy.optimize import brentq

    negative = differences < 0
    # At this eta one outcome alone brings the mean above 1, and none overflows.
    limit = float(np.min((np.log(probabilities[negative]) - 1) / differences[negative]))

    def secant_slope(share: float) -> float:
        if not share:
            return -mean * limit
        return float(np.expm1(np.minimum(-share * limit * differences, 709)) @ probabilities) / share

    return limit * brentq(secant_slope, 0, 1, xtol=1e-300, rtol=1e-14, maxiter=2000)


def _listed(indices: tuple[int, ...]) -> str:
    more = f" and {len(indices) - _LISTED} more" if len(indices) > _LISTED else ""
    return ", ".join(map(str, indices[:_LISTED])) + more
