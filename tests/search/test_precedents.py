"""A proof serves again under fewer hypotheses, and only where it still holds."""

import pytest

from asymptotix.reading.inputs import Inputs
from asymptotix.search import tasks
from asymptotix.support.work import ticks_spent
from asymptotix.trusted.kernel.certificates import replay

UNITS = 1300
LET = "function a(t), b(t); for t from 1 to T"
CLAIM = "Sum(a(t), t) <= b(1)/c"
NEEDED = "a(t) <= (b(t) - b(t + 1))/c, T >= 1, b(T + 1) >= 0"


def question(where, earlier=None):
    return Inputs().outline(CLAIM, let=LET, where=f"T in Integers, {where}"), UNITS, True, earlier


def answer(asked):
    before = ticks_spent()
    outcome, used = tasks.attempt(*asked)
    return outcome, used, ticks_spent() - before


@pytest.fixture(scope="module")
def first():
    asked = question(f"{NEEDED}, c > 0, c > 1, z > 5")
    assert answer(asked)[0].status == "proved"
    return asked


@pytest.mark.parametrize("others", ["c > 0, c > 1", "c > 1", "c >= 2"])
def test_the_proof_serves_with_less_work_where_its_assumptions_follow(first, others):
    (outcome, _, work), (afresh, _, more) = (answer(question(f"{NEEDED}, {others}", each)) for each in (first, None))
    assert replay(outcome.certificate).statement.claim == replay(afresh.certificate).statement.claim
    assert outcome.status == "proved"
    assert work < more


@pytest.mark.parametrize("where", [f"{NEEDED}, c != 0", "a(t) <= (b(t) - b(t + 1))/c, T >= 1, c > 1"])
def test_it_does_not_serve_where_one_is_lost(first, where):
    assert answer(question(where, first)) == answer(question(where))
    assert answer(question(where, first))[0].status == "refuted"


def test_a_process_that_lacks_the_earlier_proof_gives_the_same_answer(first):
    answer(first)
    remembering = answer(question(f"{NEEDED}, c > 1", first))
    tasks._latest_proofs.clear()
    assert answer(question(f"{NEEDED}, c > 1", first)) == remembering
