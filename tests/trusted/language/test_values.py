"""Each operator's value in a finite instance is the one that NumPy and SciPy compute."""

from collections import Counter

import numpy as np
import pytest

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.language.models import NoValue
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.sorts import OMEGA, TRUTH
from asymptotix.trusted.language.terms import ONE
from benchmarks.soundness.finite_reference import Reference, Undefined, Unknown
from tests.trusted.language.records import CALLS, formula, instances_for, is_field


def _partition(labels):
    labels = list(labels)
    return [labels.index(label) for label in labels]


def _by_kernel(term, instance):
    model, at = Instance(instance.dimension, instance.values, Context()), {OMEGA.name: (ONE,)}
    if sort_of(term) == TRUTH:
        if (truth := model.truth(term, at)) is None:
            raise Unknown
        return [truth]
    try:
        scalars = model.of(term, at)
    except NoValue:
        raise Undefined from None
    except NoAnswer:
        raise Unknown from None
    return _partition(scalars) if is_field(term) else [Reference(1, {}).value(scalar, {}) for scalar in scalars]


def _by_reference(term, instance):
    reference, at = Reference(instance.dimension, instance.values), {OMEGA.name: 1.0}
    value = reference.truth(term, at) if sort_of(term) == TRUTH else reference.value(term, at)
    return _partition(value) if is_field(term) else np.ravel(value)


def _outcome(compute, term, instance):
    try:
        return np.array(compute(term, instance), dtype=float)
    except Undefined:
        return None


# Their meanings would need a finer grid than the reference has, so only their values are compared.
_PROJECTIONS = [
    "projection(x, Lambda(y, dot(y - p, y - p) <= 1))",
    "projection(x, Lambda(y, dot(y, basis(1)) <= 1/2))",
    "projection(s, Lambda(t, 1 <= t <= 2))",
    "projection(x, Lambda(y, -1 <= dot(y, p) <= 0))",
    "projection(x, Lambda(y, dot(y, p) <= 0 and dot(y, basis(1)) <= 0))",
    "projection(s, Lambda(t, 2*t**2 + t**4 <= 1/4))",
]


@pytest.mark.parametrize(("text", "where"), (CALLS | dict.fromkeys(_PROJECTIONS, "")).items())
def test_a_value_agrees_with_the_reference(text, where):
    term, seen = formula(text), Counter()
    for instance in instances_for(term, where):
        try:
            ours, theirs = (_outcome(compute, term, instance) for compute in (_by_kernel, _by_reference))
        except Unknown:
            continue
        assert (ours is None) == (theirs is None), instance
        if ours is not None:
            assert ours == pytest.approx(theirs, rel=2e-4, abs=1e-6), instance
            seen[ours.tobytes()] += 1
    assert len(seen) > 1, "the instances do not tell the operator from a constant"
