"""A question on which Z3 would not return is given up, and the search goes on."""

from itertools import count

import pytest

from asymptotix.errors import NoAnswer
from asymptotix.search.scalar import rehearsal
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import parser


@pytest.mark.parametrize(
    ("where", "goal"),
    [("", "x**4*y**3 > 1"), ("x**9 > y", "x > 1"), ("y > 0", "x**4/(1 + y**3) > 1"), ("x > 0", "x**(1/8) > y")],
)
def test_a_question_of_high_degree_that_never_ends_is_given_up(monkeypatch, where, goal):
    monkeypatch.setattr(rehearsal, "SECONDS", 0.02)
    context, further = Context(parser(where).conditions()), parser(goal).statement()
    with pytest.raises(NoAnswer, match="takes too long"):
        rehearsal.rehearsed(lambda: sum(count()), context, further)


def test_a_question_that_ends_gives_its_answer_or_its_error():
    def refuse():
        raise NoAnswer("its own reason")

    further = parser("x**9 > 1").statement()
    assert rehearsal.rehearsed(lambda: "unsat", Context(), further) == "unsat"
    with pytest.raises(NoAnswer, match="its own reason"):
        rehearsal.rehearsed(refuse, Context(), further)
