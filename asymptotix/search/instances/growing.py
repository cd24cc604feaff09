"""Counterexamples that need a large size: long sums, many dimensions, or many independent variables.

All the terms of a sequence are drawn alike, and all the coordinates of a vector, so that one draw serves for any size.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from asymptotix.errors import NoAnswer
from asymptotix.search.instances.batches.drawing import Shape
from asymptotix.search.instances.batches.experiments import Experiment, Result
from asymptotix.search.instances.batches.noise import Noise
from asymptotix.search.instances.hunts import simple_failures
from asymptotix.search.instances.walks import Candidate
from asymptotix.support.work import OutOfBudget, at_most, charge
from asymptotix.trusted.kernel.statements import Sequent

_SIZES = (8, 32, 128, 400)
_INSTANCES, _GENERATIONS, _MOST_TICKS = 160, 5, 400_000


def _bred(experiment: Experiment, shape: Shape, noise: Noise, generations: int) -> Result | None:
    for _ in range(generations):
        if (result := experiment.run(shape, noise)).clearly_failing.any():
            return result
        noise.breed(result.fitness)
    return None


def _smallest(result: Result, high: int) -> Result:
    """By bisection, with the draws that fail at the size `high`."""
    experiment, low = result.experiment, 0
    while high - low > 1:
        middle, smaller = (low + high) // 2, None
        with suppress(NoAnswer):
            smaller = _bred(experiment, experiment.shape_near(middle), result.batch.noise.copy(), 2)
        if smaller:
            result, high = smaller, middle
        else:
            low = middle
    return result


def large_counterexamples(claim: Sequent) -> Iterator[Candidate]:
    with suppress(NoAnswer):
        experiment, noise, seen = Experiment(claim.hypotheses, claim.conclusion), Noise(_INSTANCES, 0, is_flat=True), []
        for size in _SIZES if experiment.can_grow else ():
            result = None
            with suppress(NoAnswer, OutOfBudget), at_most(_MOST_TICKS):
                if (shape := experiment.shape_near(size)) not in seen:
                    seen.append(shape)
                    result = _bred(experiment, shape, noise, _GENERATIONS)
            charge(1)  # if the caller's own budget has ended, this says so
            if result:
                yield from islice(simple_failures(_smallest(result, size)), 2)
                return
