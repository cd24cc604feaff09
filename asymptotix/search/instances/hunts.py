"""From batches of instances in floating point to exact ones that the kernel can judge.

A batch is bred towards a failure of the claim, and then towards simpler values.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from asymptotix.errors import NoAnswer
from asymptotix.search.instances.batches.arrays import Value
from asymptotix.search.instances.batches.drawing import Shape
from asymptotix.search.instances.batches.exact import Exact
from asymptotix.search.instances.batches.experiments import (
    Experiment,
    Result,
    experiment_on,
    first_generation,
    next_generation,
)
from asymptotix.search.instances.batches.laws import ENDLESS_LAWS
from asymptotix.search.instances.batches.noise import Noise
from asymptotix.search.instances.walks import Candidate
from asymptotix.support.work import OutOfBudget, at_most, charge, ticks_spent
from asymptotix.trusted.kernel.product_spaces import innermost
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.propositions import TRUE

_SHRINKINGS, _SMALLER_SHAPES, _READINGS = 4, 3, 12
_MOST_TICKS = 300_000  # for one shape
# The shapes, the instances of a batch, its generations, and the work after which no shape is begun.
_QUICK, _THOROUGH = (6, 120, 2, 15_000), (20, 200, 8, 400_000)


def _size(shape: Shape) -> float:
    return shape.dimension + sum(map(abs, shape.counts.values()))


def _simplest(result: Result, wanted: Callable[[Result], Value]) -> Result:
    """`wanted` scores the instances that will do above 0."""
    noise = result.batch.noise.copy()
    for _ in range(_SHRINKINGS):
        noise.breed(_preference(result, wanted), simpler=True)
        result = result.experiment.run(result.batch.shape, noise)
    return result


def _preference(result: Result, wanted: Callable[[Result], Value]) -> Value:
    return wanted(result) + 1 / (2 + result.batch.noise.complexity)


def _exact(result: Result, wanted: Callable[[Result], Value], truth: bool | None) -> Iterator[Candidate]:
    """The best instances first."""
    experiment, seen = result.experiment, []
    order = np.argsort(-_preference(result, wanted), kind="stable")[: int((wanted(result) > 0).sum())]
    experiment.come_to_rest(result.batch)
    for instance in order[:: max(1, len(order) // _READINGS)]:
        with suppress(NoAnswer):
            values = Exact(result.batch, int(instance), experiment.propositions, experiment.unending).values()
            if values not in seen:
                seen.append(values)
                yield Candidate(result.batch.shape.dimension, values, truth)


def _failure(result: Result) -> Value:
    """A tie may be one of rounding, so a clear failure counts for more."""
    return result.failing.astype(int) + result.clearly_failing


def simple_failures(result: Result) -> Iterator[Candidate]:
    return _exact(_simplest(result, _failure), _failure, False)


class Hunt:
    """`met` counts the instances that met the hypotheses. `seems_false` says that the claim clearly failed in one."""

    def __init__(self, claim: Sequent) -> None:
        self.claim, self.met, self.seems_false = claim, 0, False

    @cached_property
    def _experiment(self) -> Experiment:
        return experiment_on(self.claim.hypotheses, self.claim.conclusion)

    def _bred(self, shape: Shape, instances: int, generations: int) -> Result | None:
        """The first generation with a clear failure, or else the last, if the claim fails in it at all."""
        result = first_generation(self._experiment, shape, instances)
        for generation in range(generations):
            result = next_generation(result) if generation else result
            self.met += int(result.allowed.sum())
            if result.clearly_failing.any():
                break
        return result if result.failing.any() else None

    def _failing(self, shapes: list[Shape], instances: int, generations: int, ticks: int) -> Iterator[Result]:
        start = ticks_spent()
        for shape in shapes:
            if ticks_spent() - start > ticks:
                return
            result = None
            with suppress(NoAnswer, OutOfBudget), at_most(_MOST_TICKS):
                result = self._bred(shape, instances, generations)
            charge(1)  # if the caller's own budget has ended, this says so
            if result:
                yield result

    def counterexamples(self, *, thorough: bool) -> Iterator[Candidate]:
        """Two at most for each shape that fails. Before those of the first come any of a smaller shape."""
        if any(part.head in ENDLESS_LAWS for hypothesis in self.claim.hypotheses for part in innermost(hypothesis)):
            return
        count, instances, *effort = _THOROUGH if thorough else _QUICK
        with suppress(NoAnswer):
            shapes = list(self._experiment.shapes())
            pooled = count if self._experiment.has_one_shape and not thorough else 1
            for place, result in enumerate(self._failing(shapes[:count:pooled], pooled * instances, *effort)):
                self.seems_false |= not result.doubtful and bool(result.steady_failures())
                smaller = sorted((s for s in shapes if not place and _size(s) < _size(result.batch.shape)), key=_size)
                distinct = {(s.dimension, *s.counts.values()): s for s in reversed(smaller)}
                plainer = self._failing(sorted(distinct.values(), key=_size)[:_SMALLER_SHAPES], *_QUICK[1:])
                for found in (*islice((r for r in plainer if r.clearly_failing.any()), 1), result):
                    with suppress(NoAnswer):
                        yield from islice(simple_failures(found), 2 * pooled)

    def examples(self) -> Iterator[Candidate]:
        """Simple instances of the hypotheses, one of each shape."""
        _, instances, generations, _ = _QUICK
        with suppress(NoAnswer):
            experiment = Experiment(self.claim.hypotheses, TRUE)
            for shape in sorted(islice(experiment.shapes(), 3), key=_size):
                noise = Noise(experiment.instances_for(shape, instances), shape.variant)
                with suppress(NoAnswer):
                    result = experiment.run(shape, noise)
                    for _ in range(0 if result.allowed.any() else generations):
                        noise.breed(result.fitness)
                        result = experiment.run(shape, noise)
                    if result.allowed.any():
                        yield from islice(_exact(result, lambda r: r.allowed.astype(int), None), 1)
