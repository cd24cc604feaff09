"""From a claim to its goals: what is refused, and which verdicts on a goal count for the claim."""

import pytest

from asymptotix.errors import InputError, NoAnswer
from asymptotix.reading.inputs import Inputs
from asymptotix.trusted.kernel.goals import goals_of
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.terms import symbol


def goals(text):
    return list(goals_of(Inputs().outline(text).claim))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x >= 0 with a constant that depends only on x", "has no order of growth"),
        ("n >= 0 as n -> oo", "has no O-term"),
        ("x == O(x) as n -> oo", "does not occur"),
        ("x == o(x**2)", "needs a limit"),
        ("let random X; E(X)*x == o(x**2)", "needs a limit"),
        ("x == O(x) with a constant that depends only on d", "occurs in neither"),
        ("x == O(n), where x == SoftO(n)", "cannot stand in a condition"),
        ("let random X; n > 0 or E(X) == O(n) as n -> oo", "tends to a limit"),
    ],
)
def test_a_claim_with_no_goal_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        goals(text)


@pytest.mark.parametrize(
    "text",
    [
        "let random X; x >= 0, where x == E(X)",
        "let random X; x == O(1) with an absolute constant, where x == E(X)",
        "let random X; x == O(E(X)) with an absolute constant",
    ],
)
def test_nothing_general_is_left_out_of_a_goal(text):
    assert all(isinstance(goal.assertion, Sequent) for goal in goals(text))


def test_a_constant_takes_only_the_symbols_that_it_may_depend_on():
    (goal,) = goals("let random X; d*E(X) == O(n) with a constant that depends only on d")
    assert goal.at(symbol("d")).settles("proved")
    assert not goal.at(symbol("d")).settles("refuted")
    with pytest.raises(NoAnswer):
        goal.at(symbol("n"))


def test_an_order_with_no_stated_scope_is_never_refuted():
    assert not any(goal.settles("refuted") or goal.is_exact for goal in goals("x == O(y)"))
    assert not any(goal.settles("refuted") for goal in goals("x <= O(y)"))


def test_between_sides_of_open_sign_no_goal_is_exact():
    found = goals("x ≲ y")
    assert not any(goal.is_exact for goal in found)
    assert any(goal.settles("refuted") and not goal.settles("proved") for goal in found)
