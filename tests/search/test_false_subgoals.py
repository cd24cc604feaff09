"""A subgoal that has grown costly is dropped if it fails in an instance of what is assumed."""

import pytest

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.reasoner import Reasoner, Shared, Tactic
from asymptotix.search.instances.screening import fails_at_a_glance
from asymptotix.support.work import charge
from tests.trusted.general import general

SUBGOAL = general("E(X**2) <= E(X)")


@pytest.mark.parametrize(
    ("assumed", "cost", "is_dropped"),
    [("E(X) >= 0", 30_000, True), ("E(X**2 - X) <= 0", 30_000, False), ("E(X) >= 0", 10, False)],
)
def test_only_a_costly_false_subgoal_is_dropped(assumed, cost, is_dropped):
    reached = []
    of_subgoal = [Tactic(lambda *_: charge(cost)), Tactic(lambda _, goal: reached.append(goal))]
    of_step = [Tactic(lambda reasoner, _: reasoner.prove(SUBGOAL))]
    shared = Shared(lambda goal: of_subgoal if goal == SUBGOAL else of_step, None, seems_false=fails_at_a_glance)
    reasoner = Reasoner(shared)
    reasoner.add(Fact.assumed(general(assumed)))
    with pytest.raises(NoAnswer):
        reasoner.prove(general("E(X**2) <= 1"))
    assert reached == ([] if is_dropped else [SUBGOAL])
