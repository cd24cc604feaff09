"""A quick look at a claim in some hundreds of instances, in floating point. It gives no verdict."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np

from asymptotix.errors import NoAnswer
from asymptotix.search.instances.batches.drawing import Shape
from asymptotix.search.instances.batches.experiments import (
    Experiment,
    Result,
    experiment_on,
    first_generation,
    next_generation,
)
from asymptotix.support.work import OutOfBudget, at_most, charge, ticks_spent
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.terms import Term

_INSTANCES, _SHAPES = 120, 6
_FEW = 10  # if fewer of a batch meet the hypotheses, its best are bred
_QUICK_TICKS = 1000  # while batches take no more than this, their best are bred too
_ENOUGH_TICKS, _MOST_TICKS = 12_000, 100_000  # after which no batch is begun, and one is given up
_GLANCE_TICKS = 20_000


@dataclass(frozen=True)
class Screening:
    """Of the instances `tried`, `met` meet the hypotheses and have both sides defined, and in `failed` of those the
    conclusion is false by more than rounding explains. In `undefined` others, the hypotheses hold and a side has no
    value. The search stops at the first batch with a failure.

    The hypotheses that are `doubtful` could not be evaluated and were left out, or were tried at a few points only.
    `obstacle` says why nothing could be tried.
    """

    tried: int = 0
    met: int = 0
    failed: int = 0
    undefined: int = 0
    doubtful: tuple[Term, ...] = ()
    obstacle: str = ""

    @property
    def is_screened(self) -> bool:
        return self.tried > 0

    @property
    def fails(self) -> bool:
        """Whether the claim is all but certainly false."""
        return self.failed > 0 and not self.doubtful


def _result(experiment: Experiment, shape: Shape, instances: int, *, breeds: bool) -> Result:
    result = first_generation(experiment, shape, instances)
    if result.clearly_failing.any() or not (breeds or result.allowed.sum() < _FEW):
        return result
    return next_generation(result)


def screen(claim: Claim) -> Screening:
    """A hypothesis on all indices is held to those from 0 to the last that the rest of the claim uses."""
    if claim.limit is not None or has_order_term(claim.conclusion):
        return Screening(obstacle="no single instance tells an order of growth")
    start, obstacle = ticks_spent(), "the hypotheses allow no small sizes"
    doubtful = list(filter(has_order_term, claim.hypotheses))
    tried = met = failed = undefined = 0
    try:
        experiment = experiment_on(tuple(h for h in claim.hypotheses if h not in doubtful), claim.conclusion)
        shapes = experiment.shapes()[:_SHAPES]
    except NoAnswer as error:
        return Screening(obstacle=str(error))
    pooled = _SHAPES if experiment.has_one_shape else 1
    for shape in shapes[::pooled]:
        try:
            with at_most(_MOST_TICKS):
                is_quick = pooled > 1 or ticks_spent() - start < _QUICK_TICKS * (shape.variant + 1)
                result = _result(experiment, shape, pooled * _INSTANCES, breeds=is_quick)
                failed = result.steady_failures()
        except NoAnswer as error:
            obstacle = str(error)
            continue
        except OutOfBudget as error:
            obstacle = str(error)
            charge(1)  # if the caller's own budget has ended, this says so
            break
        is_undefined = np.isnan(result.margins)
        tried += result.batch.instances
        met += int((result.allowed & ~is_undefined).sum())
        undefined += int((result.allowed & is_undefined).sum())
        doubtful += result.doubtful
        if failed or ticks_spent() - start > _ENOUGH_TICKS:
            break
    return Screening(tried, met, failed, undefined, tuple(dict.fromkeys(doubtful)), "" if tried else obstacle)


def fails_at_a_glance(hypotheses: Sequence[Term], conclusion: Term) -> bool:
    """Whether it clearly fails in one small batch, which was held to all the hypotheses."""
    with suppress(NoAnswer, OutOfBudget), at_most(_GLANCE_TICKS):
        experiment = Experiment(hypotheses, conclusion)
        for shape in islice(experiment.shapes(), 1):
            result = _result(experiment, shape, _INSTANCES, breeds=False)
            return not result.doubtful and result.steady_failures() > 0
    charge(1)  # if the caller's own budget has ended, this says so
    return False
