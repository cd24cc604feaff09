"""A fault of ours costs one step, and the review lists it."""

import pytest

import asymptotix as ax
from asymptotix.errors import InternalError
from asymptotix.refereeing import referee as running
from asymptotix.runtime.client import Worker

PAPER = r"""\documentclass{article}
\begin{document}
Let $x > 0$. Then
\[ (x + 1)^2 \ge 4x. \]
\section{Another}
Let $y > 0$. Then
\[ y + \frac{1}{y} \ge 2. \]
\end{document}
"""


@pytest.fixture
def paper(tmp_path):
    (path := tmp_path / "paper.tex").write_text(PAPER)
    return path


def findings(review):
    return [str(step.finding) for step in review.steps]


def test_a_sound_run_lists_no_fault(paper):
    review = ax.referee(paper, jobs=1)
    assert (findings(review), review.faults) == (["proved", "proved"], [])


@pytest.mark.parametrize("part", ["judge_closely", "described"])
def test_an_error_in_one_step_costs_that_step(paper, monkeypatch, part):
    sound, calls = getattr(running, part), []

    def faulty(*arguments):
        calls.append(arguments)
        if len(calls) == 1:
            raise ZeroDivisionError("planted")
        return sound(*arguments)

    monkeypatch.setattr(running, part, faulty)
    review = ax.referee(paper, jobs=1)
    assert findings(review) == ["unread", "proved"]
    assert "a fault in asymptotix" in review.steps[0].why
    assert review.steps[0].verdict is None
    (fault,) = review.faults
    assert fault.place.endswith("paper.tex:4") and "ZeroDivisionError: planted" in fault.details


@pytest.mark.parametrize(("task", "finding"), [("probe", "unread"), ("screen", "proved")])
def test_a_fault_in_a_worker_is_listed_and_leaves_no_step_open(paper, monkeypatch, task, finding):
    sound = Worker.call

    def faulty(worker, asked, arguments, *rest):
        if asked == task and "y + 1/y" in repr(arguments):
            raise InternalError("planted")
        return sound(worker, asked, arguments, *rest)

    monkeypatch.setattr(Worker, "call", faulty)
    review = ax.referee(paper, jobs=1)
    assert findings(review) == ["proved", finding]
    assert {(fault.place[-2:], fault.details) for fault in review.faults} == {(":7", "planted")}
