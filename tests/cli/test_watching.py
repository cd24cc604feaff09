"""`referee --watch`, with an author who saves whenever the command waits."""

import os
from itertools import count

import pytest

from asymptotix.cli import watching
from asymptotix.cli.watching import Superseded, Watcher

PAPER = "\\documentclass{article}\n\\begin{document}\nLet $x > 0$. Then\n%s\n\\end{document}\n"
TRUE, FALSE = r"\[ (x + 1)^2 \ge 4x. \]", r"\[ (x + 1)^2 \ge 5x. \]"
_SECONDS = count(1)


def save(path, text):
    """Each at a time of its own, long ago, so that no test depends on the clock."""
    path.write_text(text)
    os.utime(path, (moment := next(_SECONDS), moment))


@pytest.fixture
def watch(cli, tmp_path, monkeypatch):
    def run(first, *saves, options=()):
        waiting, sound = list(saves), Watcher.wait_for_change

        def wait(watcher):
            assert not watcher.sees_change()
            if not waiting:
                raise KeyboardInterrupt
            name, text = waiting.pop(0)
            save(tmp_path / name, text)
            assert watcher.sees_change()
            sound(watcher)

        monkeypatch.setattr(Watcher, "wait_for_change", wait)
        save(tmp_path / "paper.tex", first)
        return cli("referee", "paper.tex", "--watch", "--jobs", 1, *options)

    return run


def test_each_save_prints_what_changed(watch):
    done = watch(
        PAPER % TRUE, ("paper.tex", PAPER % FALSE), ("paper.tex", PAPER % f"\n{FALSE}"), ("paper.tex", PAPER % TRUE)
    )
    summaries = [line for line in done.out.splitlines() if line.startswith("paper.tex: ")]
    proved, suspect = "paper.tex: 1 proved; no step is suspect", "paper.tex: 1 suspect"
    assert summaries == [proved, suspect, suspect, proved]
    assert done.out.count("paper.tex:4: suspect") == done.out.count("no finding has changed") == 1
    assert "the suspect at paper.tex:5 is gone" in done.out


def test_an_input_that_was_missing_is_followed_once_it_is_there(watch):
    done = watch(PAPER % r"\input{part}", ("part.tex", FALSE), ("part.tex", TRUE))
    assert "part.tex:1: suspect" in done.out and "part.tex:1: proved" in done.out


def test_a_paper_that_cannot_be_read_does_not_end_the_watch(watch, tmp_path):
    done = watch(PAPER % TRUE, ("paper.tex", "\0" * 100), ("paper.tex", PAPER % FALSE), options=("--out", "review"))
    assert "Traceback" not in done.err and "paper.tex:4: suspect" in done.out
    (written,) = (tmp_path / "review").glob("*.json")
    assert '"finding": "suspect"' in written.read_text()


def test_a_save_during_a_review_ends_it(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "_PAUSE", -1)
    save(paper := tmp_path / "paper.tex", "before")
    watcher = Watcher()
    watcher.follow({paper})
    watcher.require_unchanged()
    save(paper, "after")
    with pytest.raises(Superseded):
        watcher.require_unchanged()


@pytest.mark.parametrize("is_saved_meanwhile", [False, True])
def test_a_save_during_the_first_review_counts(tmp_path, is_saved_meanwhile):
    save(paper := tmp_path / "paper.tex", "before")
    watcher = Watcher()
    if is_saved_meanwhile:
        os.utime(paper, ns=(watcher._reading_began + 1,) * 2)
    watcher.follow({paper})
    assert watcher.sees_change() == is_saved_meanwhile
