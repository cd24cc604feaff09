"""The minimax regret of logistic regression on a fixed design: log S, where

    S = sum over y in {-1, 1}^T of the supremum over |w| <= R of prod_t 1/(1 + exp(-y_t <w, x_t>)).

This module chooses between `exact` and `estimator`, by a model of their costs.
"""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from asymptotix.errors import InputError
from asymptotix.regret import estimator, exact
from asymptotix.regret import workers as execution
from asymptotix.regret.design import (
    MAX_SHORT_SIDE,
    ExactDesign,
    Reduced,
    as_design,
    as_integers,
    as_radius,
    balanced,
    echelon,
    grouped,
    independent_sets,
    owes_rank_to_rounding,
    was_single,
)
from asymptotix.regret.newton_step import UNIT
from asymptotix.support.arrays import Floats, as_generator, as_positive

METHODS = ("auto", "exact", "estimate")
MAX_ESTIMATED_RANK = 40
_DEFAULT_RTOL = 0.01
_QUICK_SECONDS = 12  # of one core: up to here the exact sum is the default
_WIDE = 1e-5
_WIDE_NOTE = (
    "The bound is wide because some rows are nearly dependent, or vastly unequal in length, so that at this radius "
    "the regret depends on their last digits. Round the design to the digits that are meant, or lower the radius."
)


@dataclass(frozen=True)
class Regret:
    """The regret log S in nats. `error` is a bound if `method` is "exact", and otherwise a standard error."""

    log_sum: float
    error: float
    method: str
    samples: int = 0
    note: str = ""

    def rounded(self) -> tuple[str, str]:
        """The value to the digits that its error allows, and the error. A bound covers that rounding too."""
        if not self.error:
            return f"{self.log_sum:g}", "0"
        digits = max(2, 1 - math.floor(math.log10(self.error)))
        error = 1.05 * (self.error + 10.0**-digits / 2) if self.method == "exact" else self.error
        return f"{self.log_sum:.{digits}f}", f"{error:.2g}"

    def __str__(self) -> str:
        value, error = self.rounded()
        kind = "exact, error at most" if self.method == "exact" else f"{self.samples:,} samples, standard error"
        return f"log S = {value} ({kind} {error})\n{self.note}".rstrip()


def shtarkov(
    X: ArrayLike,
    radius: float = math.inf,
    rtol: float | None = None,
    seed: Any = 0,
    *,
    method: str = "auto",
    budget: float = 3600.0,
    workers: int | None = None,
    scheduler: Any = None,
    progress: execution.Progress | None = None,
) -> Regret:
    """The logarithm of the Shtarkov sum of the design X, one row a round, for weights of norm at most `radius`.

    It is exact where that takes seconds, and otherwise estimated to a relative standard error `rtol` in S (default 1%).
    `method` may demand "exact" or "estimate". Work forecast to exceed `budget` seconds of one core is refused. It runs
    on `workers` threads (default: all cores) or on a dask `scheduler`, and neither changes the result.
    """
    radius, seed = as_radius(radius), int(as_generator(seed).integers(2**63))
    rows, counts = grouped(as_design(X, radius))
    rtol = _DEFAULT_RTOL if rtol is None else as_positive(rtol, "rtol")
    budget = as_positive(budget, "budget", infinite=True)
    if method not in METHODS:
        raise InputError(f"the method must be one of {', '.join(METHODS)}, not {method!r}")
    progress = progress or (lambda _: None)
    with execution.start(workers, scheduler) as pool:
        if not radius or not len(rows):
            return Regret(0.0, 0.0, "exact")
        factors = _factors(rows, counts, radius) if method != "estimate" else []
        log_seconds = _log_exact_seconds(factors, counts, rows.shape[1])
        cost = f"about {_power_of_e(log_seconds)} seconds of one core"
        if method == "exact" and log_seconds > math.log(budget):
            raise InputError(
                f"the exact sum over {len(rows):,} distinct rows would take {cost}, and the budget is {budget:,g}: "
                "estimate it, or raise the budget"
            )
        sampling = estimator.seconds_per_sample(len(rows), min(rows.shape)) / rtol / rtol
        if factors and (method == "exact" or log_seconds <= math.log(min(budget, max(_QUICK_SECONDS, sampling)))):
            log_sum, error = _exact(factors, pool, progress)
            is_wide = error > _WIDE + 1e4 * UNIT * counts.sum()
            note = _WIDE_NOTE if is_wide else _fragility(rows, radius, sum(len(factor.basis) for factor in factors))
            return Regret(log_sum, error, "exact", note=note)
        design = _whitened(rows, counts, radius)
        log_sum, error, samples = estimator.estimate(design, rtol, seed, budget, pool, progress)
    note = f"Estimated, because the exact sum would take {cost}." if method == "auto" else ""
    return Regret(log_sum, error, "estimate", samples, f"{note} {_fragility(rows, radius, design.rank)}".strip())


def _fragility(rows: Floats, radius: float, rank: int) -> str:
    """A warning if the weights are free to use a direction that only rounding errors in the design span."""
    in_double = radius * float(np.abs(rows).max()) >= 1e10 and np.linalg.matrix_rank(balanced(rows)) < rank
    if not (in_double or (was_single(rows) and owes_rank_to_rounding(rows, np.dtype(np.float32), radius))):
        return ""
    return (
        f"The design has rank {rank} only by its last digits, and at this radius the regret depends on them. "
        "If some columns were meant to be dependent, drop the redundant ones."
    )


def _factors(rows: Floats, counts: Floats, radius: float) -> list[ExactDesign]:
    """Designs whose sums multiply to S, or none if there are far too many rows to enumerate.

    With no ball, sets of rows whose spans are independent have independent weights."""
    m, d = rows.shape
    if m > (60 if radius < math.inf else 30 * d) or m * d * min(m, d) ** 2 > 3e8:
        return []
    design = ExactDesign(*as_integers(rows), counts, radius)
    if radius < math.inf:
        return [design]
    return [design.part(members) for members in independent_sets(echelon(design.integers))]


def _log_exact_seconds(factors: list[ExactDesign], counts: Floats, d: int) -> float:
    def log_seconds(counts: Floats, d: int) -> float:
        m, d = len(counts), min(d, len(counts))
        each = 1e-7 + m * d * (1e-10 + 1.5e-10 * d)
        if counts.min() > 255:
            each += 2e-7
        return float(np.log(counts + 1).sum()) + math.log(each / 2)

    each = [log_seconds(factor.counts, len(factor.basis)) for factor in factors] or [log_seconds(counts, d)]
    return float(np.logaddexp.reduce(each))


def _power_of_e(exponent: float) -> str:
    return f"{float(f'{math.exp(exponent):.2g}'):,g}" if exponent < 13 else f"10^{exponent / math.log(10):,.0f}"


def _exact(factors: list[ExactDesign], pool: execution.Workers, progress: execution.Progress) -> tuple[float, float]:
    def report(done: int, share: float) -> None:
        progress((done + share) / len(factors))

    bounds = [exact.log_sum_bounds(factor, pool, partial(report, done)) for done, factor in enumerate(factors)]
    lower, upper = map(math.fsum, zip(*bounds, strict=True))
    return (lower + upper) / 2, (upper - lower) / 2 + 8 * UNIT * upper


def _whitened(rows: Floats, counts: Floats, radius: float) -> Reduced:
    """The design in its principal axes, scaled alike. Where doubles cannot resolve them, the reduction is exact."""
    too_wide = InputError(
        f"the design is too large for the exact sum, and the estimator takes a rank of at most {MAX_ESTIMATED_RANK}"
    )
    if min(rows.shape) > MAX_SHORT_SIDE:
        raise too_wide
    largest = np.abs(rows).max()
    _, lengths, axes = np.linalg.svd(rows / largest * np.sqrt(counts / counts.sum())[:, None], full_matrices=False)
    resolved = lengths > 1e-7 * lengths[0]
    if resolved.sum() > MAX_ESTIMATED_RANK:
        raise too_wide
    if not resolved.all():
        return ExactDesign(*as_integers(rows), counts, radius).reduced
    with np.errstate(over="ignore"):
        curvatures = np.maximum(radius * float(largest) * lengths, 1e-30) ** -2.0
    return Reduced(rows / largest @ (axes.T / lengths), counts, curvatures)
