"""Writing a report under strain, and verifying the edges of one."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import asymptotix as ax
from asymptotix.derivation.runner import check_derivation
from asymptotix.output.report import writing
from asymptotix.output.report.data import report_data
from asymptotix.support.files import locked
from tests.output.test_report import contents


@pytest.fixture(autouse=True)
def without_tex(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def run_of(bound):
    paper = ax.Derivation("paper")
    paper.claim(f"above-{bound}", f"pi > {bound}")
    return check_derivation(paper)


def test_an_interrupt_while_files_are_moved_leaves_the_new_report_whole(tmp_path, monkeypatch):
    new, moves, replace = run_of(3), [], os.replace
    writing.write_report(new, tmp_path / "expected")
    writing.write_report(run_of(2), tmp_path / "out")

    def interrupted(*paths):
        moves.append(replace(*paths))
        if len(moves) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        writing.write_report(new, tmp_path / "out")
    assert contents(tmp_path / "out") == contents(tmp_path / "expected")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_volume_gives_a_message_and_leaves_the_last_report_whole(cli, python, script, tmp_path):
    assert cli("report", script("paper.claim('a', 'pi > 3')")).status == 0
    before = contents(tmp_path / "reports")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))"
    done = python("-B", "-m", "asymptotix", "report", script(limit, "paper.claim('b', 'pi > 2.5')"), cwd=tmp_path)
    assert (done.status, done.err) == (2, "asymptotix: cannot write to the folder reports: File too large\n")
    assert contents(tmp_path / "reports") == before
    assert not list(tmp_path.glob("reports/.*"))
    assert cli("report", script("paper.claim('b', 'pi > 2.5')")).status == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a lock on a folder")
def test_a_second_report_waits_until_the_first_is_in_place(tmp_path):
    run, out = run_of(3), tmp_path / "out"
    out.mkdir()
    with ThreadPoolExecutor(1) as pool:
        with locked(out):
            second = pool.submit(writing.write_report, run, out)
            while not list(out.glob(".*/paper.html")):
                assert not second.done()
            with pytest.raises(TimeoutError):
                second.result(0.2)
            assert not list(out.glob("paper*"))
        assert all(path.is_file() for path in second.result())


def test_old_figures_are_removed_and_other_files_are_not(tmp_path):
    figures = tmp_path / "paper-figures"
    figures.mkdir()
    for name in ("graph-2.pdf", "lemma-7.pdf", "figure-1.pdf", "mine.pdf", "lemma-7-notes.pdf"):
        (figures / name).write_text("old")
    writing.write_report(run_of(3), tmp_path)
    assert sorted(os.listdir(figures)) == ["graph-1.pdf", "lemma-7-notes.pdf", "mine.pdf"]


@pytest.mark.parametrize(
    ("draw", "message"),
    [("1/0", "ZeroDivisionError"), ("None", "must return a Matplotlib Figure, not NoneType"), ("labelled()", "nosuch")],
)
def test_a_figure_that_cannot_be_drawn_is_named(cli, script, draw, message):
    path = script(
        "from matplotlib.figure import Figure",
        r"def labelled(): return Figure().suptitle(r'$\nosuch$').figure",
        "paper.claim('a', 'pi > 3')",
        f"paper.figure('sketch', lambda: {draw}, caption='')",
    )
    done = cli("report", path)
    assert done.status == 2
    assert "figure sketch cannot be drawn" in done.err
    assert message in done.err


@pytest.fixture
def claims():
    paper = ax.Derivation("paper")
    paper.assume("cited", "A theorem.", source="a book")
    paper.claim("a", "pi > 3", uses="cited")
    paper.claim("b", "pi > 2", uses="a")
    claims = json.loads(json.dumps(report_data(check_derivation(paper))))["claims"]
    assert len(ax.verify({"claims": claims + claims})) == 4
    return claims


def test_verify_rejects_an_overall_status_that_the_edges_do_not_give(claims):
    claims[2]["overall"] = "proved"
    with pytest.raises(ax.CertificateError, match="b: it is given as proved overall"):
        ax.verify({"claims": claims})


def test_verify_rejects_a_weak_step_hidden_behind_a_second_of_its_id(claims):
    claims[2]["overall"] = "proved"
    claims.append({**claims[1], "uses": [], "overall": "proved"})
    with pytest.raises(ax.CertificateError, match="stands twice"):
        ax.verify({"claims": claims})


def test_verify_rejects_a_cycle(claims):
    claims[0]["uses"] = ["b"]
    with pytest.raises(ax.CertificateError, match="cycle"):
        ax.verify({"claims": claims})
