"""A claim prepared for batches: the shapes to try, and what one batch says."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from asymptotix.errors import NoAnswer
from asymptotix.search.instances.batches.arrays import BARELY, Unscreenable, Value
from asymptotix.search.instances.batches.batch import Batch
from asymptotix.search.instances.batches.clauses import Clause, clauses_of, range_of
from asymptotix.search.instances.batches.drawing import Shape
from asymptotix.search.instances.batches.noise import Noise
from asymptotix.search.instances.batches.recipes import Need, Recipe
from asymptotix.search.instances.batches.roles import Roles
from asymptotix.support.work import charge, counted_cache
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import number_in, space_named_in
from asymptotix.trusted.language.sorts import COMMON, OUTCOME, REAL, Kind, sort_of_name, spaces_in
from asymptotix.trusted.language.terms import Term

_CANDIDATES = 300
_STEADY = 1e-3
_FEWEST_INSTANCES, _ENTRIES = 16, 1 << 17
# For one shape after another, the values near which the counts and the dimensions are sought.
_TARGETS = (2, 1, 3, 2, 0, 4, 3, 2, 5, 1, 3, 6, 2, 4, 8, 3, 12, 3, 30, 100)
_DIMENSIONS = (2, 1, 2, 3, 1, 2, 1, 2, 3, 5, 1, 2, 4, 2, 1, 8, 2, 12, 1, 1)
_MAKING_MATRICES = {"Outer", "Identity", "Diagonal"}
_TICKS_PER_PART, _TICKS_OF_A_BATCH = 25, 150


@dataclass(frozen=True, eq=False)
class Result:
    """For each instance of a batch, how many hypotheses it misses, and the margin of the conclusion.

    `doubtful` are the hypotheses that were left out, or judged by samples.
    """

    experiment: Experiment
    batch: Batch
    misses: Value
    margins: Value
    doubtful: tuple[Term, ...]

    @cached_property
    def allowed(self) -> Value:
        return (self.misses == 0) & ~self.batch.lost

    @property
    def failing(self) -> Value:
        """Where the conclusion seems false, if only by a tie."""
        return self.allowed & (self.margins < 0)

    @property
    def clearly_failing(self) -> Value:
        return self.allowed & (self.margins < -BARELY)

    def steady_failures(self) -> int:
        """The number of clear failures that stay as they are when sums are rounded in another way."""
        if not self.clearly_failing.any():
            return 0
        again = self.experiment.run(self.batch.shape, self.batch.noise.copy(), is_shaken=True)
        return int((self.clearly_failing & (abs(again.margins - self.margins) <= _STEADY * abs(self.margins))).sum())

    @property
    def fitness(self) -> Value:
        """Higher where the conclusion is nearer to failing. A tie is mostly degenerate, and leads nowhere."""
        nearness = np.where(np.isnan(self.margins) | (self.margins == BARELY), -1, -self.margins)
        return np.where(self.allowed, nearness, -2 - self.misses)


@lru_cache(maxsize=1024)
def _has_several_terms(hypothesis: Term) -> bool:
    """Of one sequence."""
    functions = [call.args[0] for call in {part for part in hypothesis.walk() if part.head == "Call"}]
    return len(set(functions)) < len(functions)


def _indices_used(batch: Batch) -> range:
    used = [index for cell in (*batch.cells, *batch.families, *batch.regions) for index in cell.key]
    return range(min([0, *used]), max([1, *used]) + 1)


@lru_cache(maxsize=64)
def _candidate_rows(width: int, large: tuple[int, ...]) -> Value:
    random, tops = np.random.default_rng(0), np.resize((3, 4, 5, 7, 13), _CANDIDATES)[:, None]
    rows = np.floor(random.random((_CANDIDATES, width)) * tops)
    rows[:13] = np.arange(13)[:, None]
    return np.concatenate([rows, np.where(random.random(rows.shape) < 0.4, random.choice(large, rows.shape), rows)])


@lru_cache(maxsize=64)
def _nearest_rows(table: bytes, length: int, are_sizes: tuple[bool, ...]) -> list[Value]:
    """The row for each target. Most claims allow the same rows, which come as bytes so that they can be looked up."""
    rows, is_size = np.frombuffer(table).reshape(length, len(are_sizes)), np.array(are_sizes, bool)
    random, repeats, found = np.random.default_rng(0), np.zeros(length), []
    for variant, target in enumerate(_TARGETS if length else ()):
        spread = np.where(is_size, 0.8, 2) if variant > 1 else 0
        wanted = np.where(is_size, _DIMENSIONS[variant], target) + spread * random.uniform(-1, 1, len(is_size))
        found.append(nearest := rows[(((rows - wanted) ** 2).sum(1) + repeats).argmin()])
        repeats += 2 * (rows[:, ~is_size] == nearest[~is_size]).all(1)
    return found


class Experiment:
    def __init__(self, hypotheses: Sequence[Term], conclusion: Term) -> None:
        self.hypotheses, self.conclusion = hypotheses, conclusion
        self._clauses = {hypothesis: list(clauses_of(hypothesis)) for hypothesis in hypotheses}
        clauses = [clause for listed in self._clauses.values() for clause in listed]
        self.propositions = (*hypotheses, conclusion)
        self.roles = Roles(self.propositions, clauses)
        charge(_TICKS_PER_PART * len(self.roles.parts))
        self.recipe = Recipe(clauses, self.roles)
        self._checked = [h for h in hypotheses if not self.recipe.settled.issuperset(self._clauses[h])]
        self._quantified = list(filter(self._is_quantified, self._checked))
        self._is_random = any(sort_of_name(part.name) == OUTCOME for part in self.roles.parts)

    @property
    def _large(self) -> list[int]:
        """Values for counts beyond the small ones: some for long sums, and those that the hypotheses name."""
        bounds = (h for h in self.hypotheses if h.free and h.free <= set(self.roles.counts))
        named = (abs(part.integer or 0) for hypothesis in bounds for part in hypothesis.walk())
        return [*_TARGETS[-2:], *(n + more for n in named if 12 <= n < 10**6 for more in (0, 1, 2))]

    def _allowed_counts(self, large: list[int]) -> Value:
        """Rows of values for the counts, small or `large`, which the hypotheses on counts alone allow."""
        names, rows = self.roles.counts, _candidate_rows(len(self.roles.counts), tuple(large))
        counts = {name: column[None] for name, column in zip(names, rows.T, strict=True)}
        batch, allowed = Batch(self.recipe, Shape(counts, 1, 0), Noise(len(rows), 0)), np.ones(len(rows), bool)
        for hypothesis in (h for h in self.hypotheses if h.free and h.free <= counts.keys() and h.head != "Dimension"):
            with suppress(NoAnswer):
                allowed &= batch.verdicts(hypothesis, is_assumed=True) > 0
        sizes = (space.size for space in spaces_in(*self.propositions) if space.size is not None)
        for size in (*sizes, *(size for size in self._stated_sizes if size.free <= counts.keys())):
            allowed &= np.ravel(batch.of(size, {})) >= 1
        return rows[allowed]

    @counted_cache(8)
    def shapes(self) -> tuple[Shape, ...]:
        """The first is small, but not so small that most slips vanish in it."""
        with np.errstate(all="ignore"):
            rows = self._allowed_counts(self._large)
        nearest = _nearest_rows(rows.tobytes(), len(rows), tuple(self._is_size))
        return tuple(self._shape(counts, _DIMENSIONS[variant], variant) for variant, counts in enumerate(nearest))

    @cached_property
    def has_one_shape(self) -> bool:
        """Plain numbers look alike in all shapes. One large batch of them costs far less than several small ones."""
        return not self.roles.counts and all(sort_of_name(part.name) == REAL for part in self.roles.parts)

    @cached_property
    def _stated_sizes(self) -> list[Term]:
        return [number_in(h) for h in self.hypotheses if h.head == "Dimension" and space_named_in(h) == COMMON]

    @cached_property
    def _is_size(self) -> Value:
        sizes = self.roles.sizes | free_in(self._stated_sizes)
        return np.array([name in sizes for name in self.roles.counts], bool)

    def _shape(self, row: Value, dimension: int, variant: int) -> Shape:
        counts = dict(zip(self.roles.counts, row, strict=True))
        for size in self._stated_sizes:
            dimension = int(counts.get(size.name, size.integer or dimension))
        return Shape(counts, dimension, variant)

    @cached_property
    def _has_long_vectors(self) -> bool:
        """Matrices and functions of vectors are too slow in many dimensions."""
        calls = (part for part in self.roles.parts if part.head == "Call")
        sorts = (sort_of_name(part.name) for part in self.roles.parts)
        is_slow = any(map(self.roles.points, calls)) or any(sort.kind is Kind.MATRIX for sort in sorts)
        return bool(spaces_in(*self.propositions)) and not is_slow and not _MAKING_MATRICES & self.roles.heads

    @property
    def can_grow(self) -> bool:
        return not self._is_random and (self._has_long_vectors or not self._is_size.all())

    def shape_near(self, size: int) -> Shape:
        """With its counts as near to a size as the hypotheses let them be."""
        with np.errstate(all="ignore"):
            rows = self._allowed_counts([size, size, size, size // 2, *self._large])
        if not len(rows):
            raise NoAnswer("the hypotheses allow no such size")
        dimension = size if self._has_long_vectors else 1
        wanted = np.where(self._is_size, dimension, size)
        return self._shape(rows[((rows - wanted) ** 2).sum(1).argmin()], dimension, 0)

    def instances_for(self, shape: Shape, wanted: int) -> int:
        """Fewer where there are many outcomes, since a conditional mean compares each two."""
        if not any(self.recipe.has(name, Need.INDEPENDENT, Need.LAW) for name in list(self.recipe.demands)):
            return wanted
        batch = Batch(self.recipe, shape, Noise(1, 0))
        with np.errstate(all="ignore"):
            batch.throw_dice()
        outcomes, _ = batch.chance.shape
        return min(wanted, max(_FEWEST_INSTANCES, _ENTRIES // outcomes**2))

    @cached_property
    def unending(self) -> frozenset[str]:
        """The symbols of the hypotheses that speak of infinitely many indices."""
        clauses = (clause for listed in self._clauses.values() for clause in listed)
        return free_in(c.said for c in clauses if c.said.head == "Filtration" or self._is_about_all_indices(c))

    def _is_about_all_indices(self, clause: Clause) -> bool:
        unbounded = (x for x in clause.variables if not range_of(x, clause.conditions).is_finite)
        return any(self.roles.runs_over_indices(x, clause.said) for x in unbounded)

    def come_to_rest(self, batch: Batch) -> None:
        """Adds an index at each end of the window, where all that is drawn is as plain as can be. A recurrence then
        often stands still, so that tables which stay constant from there on meet it."""
        if any(map(self.recipe.recurs, self.unending)):
            batch.lively, batch.window = batch.window, range(batch.window.start - 1, batch.window.stop + 1)
            for hypothesis in self._quantified:
                with np.errstate(all="ignore"), suppress(NoAnswer):
                    batch.verdicts(hypothesis, is_assumed=True)

    def _misses_beyond(self, batch: Batch) -> np.ndarray:
        """A recurrence reaches past the window. What is said of each single term is checked there too."""
        misses, window = np.zeros(batch.instances), batch.window
        if any(map(_has_several_terms, self._quantified)):
            batch.window = _indices_used(batch)
            for hypothesis in (each for each in self._quantified if not _has_several_terms(each)):
                with suppress(Unscreenable):
                    misses += ~(batch.verdicts(hypothesis, is_assumed=True) > 0)
            batch.window = window
        return misses

    def run(self, shape: Shape, noise: Noise, *, is_shaken: bool = False) -> Result:
        """Raises `NoAnswer` if the conclusion has no value in batches of this shape."""
        charge(_TICKS_OF_A_BATCH)
        batch = Batch(self.recipe, shape, noise, is_shaken=is_shaken)
        with np.errstate(all="ignore"):
            if self._is_random:
                batch.throw_dice()
            margins = batch.verdicts(self.conclusion, is_assumed=False)
            misses, doubtful = np.zeros(noise.instances), []
            # The hypotheses on all indices are checked on those that the others have used.
            for is_quantified in (False, True):
                for hypothesis in (h for h in self._checked if (h in self._quantified) == is_quantified):
                    batch.is_sampled = False
                    try:
                        misses += ~(batch.verdicts(hypothesis, is_assumed=True) > 0)
                    except Unscreenable:
                        doubtful.append(hypothesis)
                    if batch.is_sampled:
                        doubtful.append(hypothesis)
                if not is_quantified:
                    batch.window = _indices_used(batch)
            misses += self._misses_beyond(batch)
        return Result(self, batch, misses, margins, tuple(dict.fromkeys(doubtful)))

    @staticmethod
    def _is_unbounded(clause: Clause) -> bool:
        return not all(range_of(variable, clause.conditions).is_finite for variable in clause.variables)

    def _is_quantified(self, hypothesis: Term) -> bool:
        return any(map(self._is_unbounded, self._clauses[hypothesis]))


# A proof is checked in the batches that screened its claim, so the latest are kept. Their noise must stay as it is.
@counted_cache(8)
def experiment_on(hypotheses: tuple[Term, ...], conclusion: Term) -> Experiment:
    return Experiment(hypotheses, conclusion)


@counted_cache(24)
def first_generation(experiment: Experiment, shape: Shape, instances: int) -> Result:
    return experiment.run(shape, Noise(experiment.instances_for(shape, instances), shape.variant))


@counted_cache(24)
def next_generation(result: Result) -> Result:
    noise = result.batch.noise.copy()
    noise.breed(result.fitness)
    return result.experiment.run(result.batch.shape, noise)
