"""Which edits of a false claim seem true, and how likely each is to be what its author meant.

All are tried in the same few batches, so that what an edit leaves alone is computed once. Of two inequalities that
hold, the one with less room to spare is the better repair.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from asymptotix.errors import NoAnswer
from asymptotix.search.instances.batches.arrays import BARELY, Value, as_array, stacked, true_along
from asymptotix.search.instances.batches.clauses import ascending
from asymptotix.search.instances.batches.evaluation import Bound
from asymptotix.search.instances.batches.experiments import Experiment, Result
from asymptotix.search.instances.batches.noise import Noise
from asymptotix.search.repairs.edits import HOLE, Edit, Proposal, Slip, is_about_growth, is_trivial, likeness, oddity
from asymptotix.search.repairs.searching import by_brief_searches
from asymptotix.support.work import OutOfBudget, at_most, charge
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.terms import ZERO

_SHAPES, _INSTANCES, _GENERATIONS = 4, 120, 4
_MOST_TICKS = 60_000  # for one shape
_SLACK, _TRIVIAL = 3.0, 1.0  # the cost of the most room to spare, and of two sides that are the same
_ALIKE = 0.5  # is gained by an edit that makes a part of one side what it is on the other
_LEAST_SHARE = 0.05  # of the instances, that a further hypothesis must leave
_FEW_VALUES, _ROUNDING = 4, 1e-9


def _batches(claim: Claim) -> Iterator[Result]:
    """Each as it is drawn, and then bred until the claim fails in it."""
    experiment = Experiment(claim.hypotheses, claim.conclusion)
    for form in islice(experiment.shapes(), _SHAPES):
        noise, found = Noise(experiment.instances_for(form, _INSTANCES), form.variant), list[Result]()
        with suppress(NoAnswer, OutOfBudget), at_most(_MOST_TICKS):
            found.append(result := experiment.run(form, noise))
            for _ in range(_GENERATIONS):
                if result.clearly_failing.any():
                    break
                noise = noise.copy()
                noise.breed(result.fitness)
                found[1:] = [result := experiment.run(form, noise)]
        charge(1)  # if the caller's own budget has ended, this says so
        yield from (result for result in found if (result.allowed & ~np.isnan(result.margins)).any())


def _hole(result: Result, edit: Edit) -> Bound:
    return {HOLE.name: stacked([result.batch.of(value, {}) for value in edit.values], 0)} if edit.values else {}


def _rows(result: Result, edit: Edit, values: Value) -> Value:
    """A row for each value of the hole, and a column for each instance in which the claim has its sides."""
    least = np.broadcast_to(true_along(as_array(values), -2), (len(edit.values) or 1, result.batch.instances))
    return least[:, result.allowed & ~np.isnan(result.margins)]


def _needs_axis_of_hole(result: Result, edit: Edit) -> bool:
    """The nodes of an integral lie along the axis that the values of the hole would take, and so do sampled points."""
    if any(part.head == "Integral" and part.has(HOLE) for part in edit.conclusion.walk()):
        return True
    return result.batch.is_sampled and any(part.head in ("Lambda", "ForAll") for part in edit.conclusion.walk())


def _margins(result: Result, edit: Edit) -> Value:
    """A quadrature in doubt is no failure."""
    if _needs_axis_of_hole(result, edit):
        claims = map(edit.filled, range(len(edit.values))) if edit.values else [edit.conclusion]
        each = (result.batch.verdicts(claim, is_assumed=False) for claim in claims)
        return _rows(result, edit, np.nan_to_num(np.stack(list(each))[:, None], nan=BARELY))
    return _rows(result, edit, result.batch.judged(edit.conclusion, _hole(result, edit), is_assumed=False))


def _is_idle(results: list[Result], edit: Edit) -> Value:
    """For each value, whether one number lies between two sides that vary, as 1 does in P(A) <= exp(t**2)."""
    low, high, _ = ascending(edit.conclusion) or (ZERO, ZERO, False)
    if not (low.free - HOLE.free and high.free - HOLE.free):
        return False
    below, above = (
        np.concatenate([_rows(result, edit, result.batch.of(side, _hole(result, edit))) for result in results], 1)
        for side in (-low, high)
    )
    return above.min(1) + below.min(1) >= -_ROUNDING


def _passing(results: list[Result], place: int, edit: Edit) -> Iterator[Proposal]:
    """With the best value, and then with the simplest, which may be easier to prove."""
    printed = results[0].experiment.conclusion
    if edit.slip is Slip.FACTOR and ascending(printed) and edit.conclusion.args[1] == printed.args[1]:
        return  # it would bound something else
    holds, rows = np.ones(len(edit.values) or 1, bool), []
    for result in results:
        rows.append(_margins(result, edit))
        holds &= (rows[-1] >= -BARELY).all(1)
        if not holds.any():
            return
    holds &= ~np.asarray(_is_idle(results, edit))
    if not holds.any():
        return
    slack, values = np.concatenate(rows, 1).mean(1), edit.values or (None,)
    passed = [int(row) for row in np.flatnonzero(holds)]
    costs = {row: oddity(value) if (value := values[row]) else 0.0 for row in passed}
    best, *looser = sorted(passed, key=lambda row: (round(slack[row], 9), costs[row]))
    least = edit.cost(printed) + costs[best]
    for row in (best, *sorted(looser[:_FEW_VALUES], key=costs.__getitem__)[:1]):
        mended = edit.filled(row)
        resemblance = _TRIVIAL if is_trivial(mended) else -_ALIKE * (likeness(mended) > likeness(printed))
        cost = least + _SLACK * slack[row] + resemblance
        yield Proposal(float(cost), place, row)


def _further_hypotheses(results: list[Result], place: int, edit: Edit) -> Iterator[Proposal]:
    """One that leaves room only on its edge says too much."""
    fails = np.concatenate([result.clearly_failing[result.allowed] for result in results])
    for choice, hypothesis in enumerate(edit.values if fails.any() else ()):
        margins = np.concatenate([r.batch.verdicts(hypothesis, is_assumed=True)[r.allowed] for r in results])
        if not ((margins > 0) & fails).any() and (share := (margins > BARELY).mean()) >= _LEAST_SHARE:
            yield Proposal(Slip.HYPOTHESIS.cost + 1 - float(share), place, choice)


def proposals(claim: Claim, edits: Sequence[Edit]) -> list[Proposal]:
    """The most likely first."""
    results, found = list[Result](), list[Proposal]()
    with np.errstate(all="ignore"):
        with suppress(NoAnswer):
            results = [] if is_about_growth(claim) else list(_batches(claim))
        if not results:
            return by_brief_searches(claim, edits)
        results.sort(key=lambda result: not result.clearly_failing.any())
        for place, edit in enumerate(edits):
            with suppress(NoAnswer):
                is_further = edit.slip is Slip.HYPOTHESIS
                found += (_further_hypotheses if is_further else _passing)(results, place, edit)
    distinct: dict[object, Proposal] = {}
    for proposal in sorted(found):
        edit = edits[proposal.place]
        distinct.setdefault((edit.filled(proposal.choice), edit.further(proposal.choice)), proposal)
    return list(distinct.values())
