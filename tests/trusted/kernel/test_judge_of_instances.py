"""On generated claims of every sort, the judge of instances agrees with an evaluator that shares no code with it."""

import pytest

from benchmarks.soundness.instances import JUDGED, compared


@pytest.mark.parametrize("topic", JUDGED)
def test_the_judge_agrees_with_the_reference(topic):
    agreed, differing = compared(topic, 8)
    assert not differing
    assert agreed[True]
    assert agreed[False]
