"""Numbers at which a claim about named distributions seems to fail, for a proof to confirm.

No finite instance meets such hypotheses. A sum of like trials becomes one variable with the law of the sum, and each
mean is taken on two grids, which must agree on the failure.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from asymptotix.errors import NoAnswer
from asymptotix.search.general.named_parts import Follows
from asymptotix.search.instances.batches.arrays import Value, as_array
from asymptotix.search.instances.batches.drawing import Shape
from asymptotix.search.instances.batches.exact import drawn_numbers
from asymptotix.search.instances.batches.experiments import Experiment, Result
from asymptotix.search.instances.batches.noise import Noise
from asymptotix.search.instances.product_spaces import laws_in
from asymptotix.trusted.kernel.laws import SUMS, law_of_sum
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import conjuncts, in_range, relation_of
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, OUTCOME, REAL, declared
from asymptotix.trusted.language.terms import INFINITY, Term, make

_SHAPES, _GENERATIONS = 3, 3
_INSTANCES = (48, 24)  # for one variable, and for more
_LEAST_SIZE, _ROUNDING = 1e-7, 1e-9  # of the sides, below which the ends of a grid matter
_LEAST_GAP, _LEAST_GAP_OF_EVENTS, _AGREEMENT = 1e-4, 0.02, 0.3  # as shares of the sides, and of the gap
_COMPARING_OUTCOMES = {"MeanGiven", "ChanceGiven", "VarianceGiven", "Measurable", "Generated", "History", "Identical"}
_TOTAL = make("Call", declared(REAL.of(OUTCOME), "the total"), OMEGA)


def _with_variable(term: Term, total: Term) -> Term:
    return _TOTAL if term == total else term.with_args(_with_variable(arg, total) for arg in term.args)


def _with_one_total(claim: Sequent) -> Sequent:
    """If the trials stand only in their sum."""
    laws = [law for hypothesis in claim.hypotheses for law in laws_in(hypothesis)]
    totals = {part for part in claim.conclusion.walk() if part.head == "Sum" and part.body.head == "Call"}
    if len(laws) != 1 or len(totals) != 1 or (name := laws[0].head.removeprefix("Is")) not in SUMS:
        return claim
    (total,), law = totals, Follows.of(laws[0])
    trials, (first, last) = total.body.args[0], total.ends
    others = [h for h in claim.hypotheses if not laws_in(h) and h.head != "IndependentFamily"]
    conclusion, *rest = (_with_variable(each, total) for each in (claim.conclusion, *others))
    is_alike = free_in(law.parameters) <= free_in(claim.hypotheses) and law.random_variable.has(trials)
    if not is_alike or trials.name in free_in((conclusion, *rest)):
        return claim
    summed, parameters = law_of_sum(name, law.parameters, last - first + 1)
    follows = make(f"Is{summed}", make("Lambda", _TOTAL, OMEGA), CHANCE, *parameters)
    return Sequent((*rest, *conjuncts(in_range(last, first, INFINITY)), follows), conclusion)


def _sides(result: Result) -> Value:
    """A row for each. The margin and 1 stand in for those of a conclusion that has none."""
    relation, count = relation_of(result.experiment.conclusion), result.batch.instances
    if relation is None or sort_of(relation.left) != REAL:
        return np.stack([1 + result.margins, np.ones(count)])
    return np.stack(
        [np.broadcast_to(as_array(result.batch.of(side, {}))[0], count) for side in (relation.left, relation.right)]
    )


def _gaps(result: Result) -> Value:
    """By what share of its sides the conclusion fails. It is negative where that holds."""
    left, right = sides = _sides(result)
    size = abs(sides).sum(0)
    return np.where(result.allowed & (size > _LEAST_SIZE), -np.sign(result.margins) * abs(left - right) / size, np.nan)


def _failing_numbers(experiment: Experiment, shape: Shape, instances: int) -> dict[str, Term] | None:
    noise = Noise(instances, shape.variant)
    least = _LEAST_GAP_OF_EVENTS if "Indicator" in experiment.roles.heads else _LEAST_GAP
    for _ in range(_GENERATIONS):
        gaps = _gaps(result := experiment.run(shape, noise))
        if (gaps > least).any():
            sides, again = _sides(result), _sides(experiment.run(shape, noise, is_shaken=True))
            is_steady = (abs(again - sides) <= _AGREEMENT * gaps * abs(sides) + _ROUNDING).all(0)
            if (is_clear := is_steady & (gaps > least)).any():
                is_wide = is_clear & (gaps >= gaps[is_clear].max() / 8)
                return drawn_numbers(result.batch, int(np.where(is_wide, noise.complexity, np.inf).argmin()))
            gaps = np.where(gaps > least, np.nan, gaps)
        noise.breed(np.nan_to_num(gaps, nan=-2))
    return None


def suspect_numbers(claim: Sequent) -> Iterator[dict[str, Term]]:
    """Values of the real symbols."""
    plain = _with_one_total(claim)
    with suppress(NoAnswer):
        experiment = Experiment(plain.hypotheses, plain.conclusion)
        is_fine = not any(
            head in _COMPARING_OUTCOMES or head.startswith(("Entropy", "Inform")) for head in experiment.roles.heads
        )
        instances = _INSTANCES[any(head.startswith("Independent") for head in experiment.roles.heads)]
        for shape in islice(experiment.shapes(), _SHAPES if experiment.roles.counts else 1):
            numbers = None
            with suppress(NoAnswer), np.errstate(all="ignore"):
                numbers = _failing_numbers(experiment, replace(shape, is_fine=is_fine), instances)
            yield from [] if numbers is None else [numbers]
