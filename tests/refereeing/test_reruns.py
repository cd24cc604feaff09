"""A rerun, or the review of an edit, searches only for what is new, and finds just what a fresh review finds."""

import json
import random
from collections import Counter

import pytest

import asymptotix as ax
from asymptotix.errors import NoAnswer, Overdue, TimedOut, WorkerDied
from asymptotix.refereeing.referee import Referee
from asymptotix.runtime import records
from asymptotix.runtime.client import Worker

SQUARE = r"\section{Square} Let $x > 0$. Then \[ (x + 1)^2 \ge 4x. \]"
SLIP = r"\section{Slip} Let $a > 0$ and $b > 0$. Then \[ (a + b)^2 \le a^2 + b^2. \]"
OPEN = r"\section{Open} Let $m \ge 1$. Then \[ \mathfrak{R}(\mathcal{F} \circ \mathcal{F}) \le \frac{2}{m}. \]"


@pytest.fixture(autouse=True)
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("ASYMPTOTIX_CACHE_DIR", str(tmp_path / "cache"))
    return lambda: sorted((tmp_path / "cache/reviews").glob("*.json"))


@pytest.fixture
def write(tmp_path):
    def written(*lines):
        text = "\n".join([r"\documentclass{article}", r"\begin{document}", *lines, r"\end{document}"])
        (path := tmp_path / "paper.tex").write_text(text)
        return path

    return written


@pytest.fixture
def asked(monkeypatch):
    """The tasks that reach a worker, with their arguments as text."""
    sound, calls = Worker.call, []

    def noting(worker, task, arguments, *rest):
        calls.append((task, repr(arguments)))
        return sound(worker, task, arguments, *rest)

    monkeypatch.setattr(Worker, "call", noting)
    return calls


def cached(paper, **options):
    return ax.referee(paper, jobs=1, cache=True, **options)


def findings(review):
    return [str(step.finding) for step in review.steps]


def rewrite(entry, record):
    """As a forger would, with a checksum that fits."""
    entry.write_text(json.dumps({"checksum": records._checksum(entry, record), "record": record}))


def test_a_rerun_searches_nothing_and_replays_its_certificates(write, asked):
    first = cached(paper := write(SQUARE, SLIP, OPEN))
    assert findings(first)[:2] == ["proved", "suspect"] and findings(first)[2] in ("open", "unread")
    asked.clear()
    assert cached(paper).data() == first.data()
    assert {task for task, _ in asked} == {"recall_attempt"}


def test_a_rerun_replays_only_the_proof_that_a_step_keeps(write, asked):
    first = cached(paper := write(r"Let $0 < x < 1$, $y > x$ and $z > y$. Then \[ x^2 \le x. \]"))
    assert findings(first) == ["proved"] and Counter(task for task, _ in asked)["probe"] > 1
    asked.clear()
    assert cached(paper).data() == first.data()
    assert [task for task, _ in asked] == ["recall_attempt"]


def test_no_cache_is_written_unless_it_is_asked_for(write, entries):
    assert findings(ax.referee(write(SQUARE), jobs=1)) == ["proved"]
    assert entries() == []


def test_a_changed_hypothesis_changes_a_cached_finding(write):
    step = r"Then \[ x^2 \le x. \]"
    assert findings(cached(write("Let $0 < x < 1$.", step))) == ["proved"]
    assert findings(cached(write("Let $0 < x < 2$.", step))) == ["suspect"]
    assert findings(cached(write("Let $0 < x < 1$.", step))) == ["proved"]


def test_a_changed_macro_in_another_file_changes_a_cached_finding(write, tmp_path):
    paper, macros = write(r"\input{macros}", r"Let $x > 0$. Then \[ x \le \bound. \]"), tmp_path / "macros.tex"
    macros.write_text(r"\newcommand{\bound}{\mathfrak{R}(\mathcal{F} \circ \mathcal{F})}")
    assert not cached(paper).steps[0].is_settled
    macros.write_text(r"\newcommand{\bound}{x + 1}")
    assert findings(cached(paper)) == ["proved"]


@pytest.mark.parametrize("damage", ["", "{}", "[[", '{"checksum": "", "record": {"answer": [true, true, 0]}}'])
def test_a_damaged_cache_costs_only_time(write, entries, damage):
    first = cached(paper := write(SQUARE, SLIP, OPEN))
    for entry in entries():
        entry.write_text(damage)
    assert cached(paper).data() == first.data()


@pytest.mark.parametrize("forgery", ["another certificate", "a bare status"])
def test_a_forged_entry_proves_nothing(write, entries, forgery):
    proof = cached(write(SQUARE)).steps[0].verdict.certificate
    first = cached(paper := write(SLIP))
    answer = {"status": "proved", "used": [], "certificate": proof if forgery == "another certificate" else None}
    for entry in entries():
        rewrite(entry, {"answer": {**answer, "account": ""}})
    assert cached(paper).data() == first.data()


def test_a_forged_list_of_open_steps_proves_nothing(write, entries):
    first = cached(paper := write(OPEN))
    stored = {entry: json.loads(entry.read_text())["record"] for entry in entries()}
    ((entry, steps),) = ((entry, record) for entry, record in stored.items() if next(iter(record)).startswith("1.1"))
    rewrite(entry, {key: ["proved", *rest] for key, (_, *rest) in steps.items()})
    assert cached(paper).data() == first.data()


def failing_once(monkeypatch, paper, error):
    sound = Worker.call

    def failing(worker, task, *rest):
        if task == "probe":
            raise error("it ran out of time")
        return sound(worker, task, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(Worker, "call", failing)
        assert findings(cached(paper)) == ["open"]


@pytest.mark.parametrize("accident", [WorkerDied, Overdue])
def test_an_accident_is_not_stored(write, monkeypatch, accident):
    failing_once(monkeypatch, paper := write(SQUARE), accident)
    assert findings(cached(paper)) == ["proved"]


def test_a_search_that_used_up_its_time_is_tried_again_only_with_another_limit(write, monkeypatch):
    failing_once(monkeypatch, paper := write(SQUARE), TimedOut)
    assert findings(cached(paper)) == ["open"]
    assert findings(cached(paper, timeout=20)) == ["proved"]


def test_other_code_does_not_use_the_entries(write, asked, monkeypatch):
    cached(paper := write(SQUARE, OPEN))
    before = Counter(asked)
    asked.clear()
    monkeypatch.setattr(records, "hash_of_code", lambda layers: b"another release")
    cached(paper)
    assert Counter(asked) == before


def test_an_edit_is_judged_first_and_nothing_else_is_searched(write, asked):
    reviewer, order = Referee(jobs=1), []
    last = r"\section{Last} Let $y > 0$. Then \[ y + \frac{1}{y} \ge %d. \]"
    assert findings(reviewer.review(write(SQUARE, SLIP, last % 2))) == ["proved", "suspect", "proved"]
    asked.clear()
    edited = reviewer.review(write(SQUARE, SLIP, last % 3), lambda step, count: order.append(step.id))
    assert findings(edited) == ["proved", "suspect", "suspect"]
    assert order[0] == "3.1"
    assert asked and all("1/y" in arguments for _, arguments in asked)


def test_links_that_are_equally_near_come_in_the_same_order_in_every_review(write, monkeypatch):
    questions, reviews = [], []

    def unanswered(worker, task, arguments, *rest):
        questions[-1].append(repr(arguments))
        raise NoAnswer("no search is needed here")

    monkeypatch.setattr(Worker, "call", unanswered)
    paper = write(r"We have \[ a \le 2a \le 3a \le 4a \le 5a \le 6a. \] So \[ a \le 7a. \]")
    for _ in range(5):
        questions.append([])
        reviews.append(ax.referee(paper, jobs=1))  # each is kept, so that the next has other addresses
    assert any("3*a" in each and "7*a" in each for each in questions[0])
    assert all(each == questions[0] for each in questions)


# Each line of a paper is one of its choices. Most choices change what another line means.
CHOICES = [
    ["", r"\newcommand{\two}{2}", r"\newcommand{\two}{3}"],
    ["Let $0 < x < 1$.", "Let $x > 1$.", "Let $x$ be a real number.", ""],
    ["Let $c := 2$.", "Let $c := 1/2$.", "Let $c$ be a constant.", ""],
    [r"Then \[ x^2 \le x. \]", r"Then \[ x^2 \ge x. \]", ""],
    ["", "\n", r"\section{More}", "Suppose that $x < 1/4$."],
    [r"Hence \[ x \le c x \le c x + 1. \]", r"Hence \[ \two x \le x^2 + 1. \]"],
    [r"Let $u, v > 0$. We have \begin{equation} u \le v. \label{a} \end{equation}", "Let $u > v > 0$.", ""],
    [r"By \eqref{a}, \[ 2u \le u + v. \]", r"So \[ u - v \ge 0. \]"],
]


@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_the_findings_are_those_of_a_fresh_review(write, seed):
    chance, reviewer, seen = random.Random(seed), Referee(jobs=1, cache=True), set()
    lines = [chance.choice(choices) for choices in CHOICES]
    for _ in range(8):
        place = chance.randrange(len(lines))
        lines[place] = chance.choice([line for line in CHOICES[place] if line != lines[place]])
        fresh = ax.referee(paper := write(*lines), jobs=1)
        assert reviewer.review(paper).data() == fresh.data(), lines
        assert cached(paper).data() == fresh.data(), lines
        seen.add(tuple(findings(fresh)))
    assert len(seen) > 1
