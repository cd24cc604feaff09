"""`referee` from the command line, and `verify` on what it writes."""

import copy
import json
import lzma
import shutil
from pathlib import Path

import pytest

import asymptotix as ax
from asymptotix.verification.review_entries import checksum_of

PAPER = r"""\documentclass{article}
\begin{document}
Let $a > 0$. Then
\[ (a + 1)^2 \ge 4a \ge 5a. \]
\section{Roots}
Moreover,
\[ \frac{y}{\sqrt{y}} = \sqrt{y}. \]
Define
\[ c := 2. \]
\input{missing}
\end{document}
"""
KEYS = {"finding", "place", "reading", "hypotheses", "needs", "counterexample", "repair", "display"}


@pytest.fixture
def paper(tmp_path):
    (path := tmp_path / "paper.tex").write_text(PAPER)
    return path


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    (path := tmp_path_factory.mktemp("review") / "paper.tex").write_text(PAPER)
    return json.loads(json.dumps(ax.referee(path, jobs=1, cache=True).data()))


def test_a_suspect_is_named_when_it_is_found_and_at_the_end_and_gives_status_1(cli, paper):
    done = cli("referee", paper.name, "--jobs", 1, "--out", "review")
    first, *details, trouble, summary = done.out.splitlines()
    assert done.status == 1
    assert first == "paper.tex:4: suspect: 4*a >= 5*a" and f"found {first}" in done.err
    assert "    given a > 0 (paper.tex:3)" in details and all(line.startswith("    ") for line in details)
    assert trouble.startswith("paper.tex:10: not followed:") and "missing" in trouble
    assert summary == "paper.tex: 1 suspect, 1 proved, 1 proved-if, 1 given"
    assert sorted(path.name for path in Path("review").iterdir()) == ["review.html", "review.json", "suspects.tex"]
    assert paper.read_text() == PAPER
    verified = cli("verify", "review/review.json")
    assert verified.status == 0 and "accepted" in verified.out


def test_a_paper_with_no_suspect_gives_status_0_and_all_lists_every_step(cli, paper):
    paper.write_text(PAPER.replace(r" \ge 5a", ""))
    archive = shutil.make_archive("sent", "gztar", paper.parent, paper.name)
    done = cli("referee", archive, "--jobs", 1, "--all")
    assert done.status == 0
    assert done.out.splitlines()[:3] == [
        "paper.tex:4: proved: (a + 1)**2 >= 4*a",
        "paper.tex:7: proved-if: y/sqrt(y) == sqrt(y)",
        "    needs y > 0",
    ]
    assert done.out.endswith("paper.tex: 1 proved, 1 proved-if, 1 given; no step is suspect\n")


def test_json_has_every_step_with_its_keys(cli, paper):
    done = cli("referee", paper.name, "--jobs", 1, "--json")
    proved, suspect, conditional, given = steps = json.loads(done.out)["steps"]
    assert done.status == 1 and all(step.keys() >= KEYS for step in steps)
    assert [step["finding"] for step in steps] == ["proved", "suspect", "proved-if", "given"]
    assert [step["display"] for step in steps] == [1, 1, 2, 3]
    assert (proved["place"], proved["reading"], proved["counterexample"]) == ("paper.tex:4", "(a + 1)**2 >= 4*a", None)
    assert ax.check(f"{suspect['counterexample']['a']} > 0")
    assert [(each["latex"], each["place"]) for each in suspect["hypotheses"]] == [("a > 0", "paper.tex:3")]
    assert (conditional["needs"], given["certificate"]) == (["y > 0"], None)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("absent.tex", None, "there is no file or folder absent.tex"),
        ("empty.tex", b"", "empty.tex holds no LaTeX"),
        ("fetched.zip", b"<html>Not found</html>", "fetched.zip holds no LaTeX"),
        ("cut.zip", b"PK\3\4abc", "cannot read cut.zip"),
        ("paper.pdf", b"%PDF-1.5", "paper.pdf is a PDF"),
        ("paper.tex.xz", lzma.compress(PAPER.encode()), "paper.tex.xz is not UTF-8 text, a .zip or a .tar.gz"),
        ("wide.tex", PAPER.encode("utf-16"), "wide.tex is not UTF-8"),
        ("red\x1b[31m.tex", None, r"no file or folder red\x1b[31m.tex"),
    ],
    ids=lambda value: ascii(value)[:16],
)
def test_what_is_no_paper_gives_status_2_with_the_cause(cli, name, content, cause):
    if content is not None:
        Path(name).write_bytes(content)
    done = cli("referee", name)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err and "Traceback" not in done.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--timeout", "nan"], "--timeout must be a positive number"),
        (["--json", "--marks"], "not allowed with"),
        (["--watch", "--json"], "takes no --json"),
        (["--out", "paper.tex"], "cannot write to the folder paper.tex"),
        (["--out", "."], "suspects.tex is no review, and would be overwritten"),
    ],
)
def test_a_bad_option_gives_status_2_and_changes_nothing(cli, paper, options, cause):
    Path("suspects.tex").write_text("mine")
    done = cli("referee", paper.name, *options)
    assert (done.status, done.out) == (2, "") and cause in done.err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"paper.tex": PAPER, "suspects.tex": "mine"}


def test_verify_replays_every_certificate_of_a_review(stored):
    shown = {(str(verdict.status), verdict.latex()) for verdict in ax.verify(stored)}
    assert {("refuted", r"4 a \ge 5 a"), ("proved", r"(a + 1)^{2} \ge 4 a")} <= shown


def swap_certificates(steps):
    steps[0]["certificate"], steps[2]["certificate"] = steps[2]["certificate"], steps[0]["certificate"]


def rest_on(id):
    return {"hypotheses": [{"latex": "", "place": "", "origin": "step", "steps": [id]}], "uses": [id]}


FORGERIES = [
    (lambda steps: steps[1].update(finding="proved"), "given as proved, but its claim as refuted"),
    (lambda steps: steps[1].update(finding="given"), "given as given, but has a certified claim"),
    (lambda steps: steps[3].update(finding="proved"), "has no claim with a certificate"),
    (lambda steps: steps[2].update(finding="proved"), "given as proved, but it needs"),
    (lambda steps: steps[2].update(overall="proved"), "what it uses makes it assumed"),
    (lambda steps: steps[0]["claim"].update(statement="(a + 1)**2 >= 5*a"), "its statement is given as"),
    (lambda steps: steps[2]["claim"].update(where=""), "its where is given as"),
    (lambda steps: steps[1].update(counterexample={"a": "-7"}), "its counterexample is given as"),
    (lambda steps: steps[0]["certificate"]["steps"].clear(), r"step 1\.1 at .*paper\.tex:4"),
    (swap_certificates, "but the certificate shows"),
    (lambda steps: steps[0].update(rest_on("1.2")), "what it uses makes it not-established"),
    (lambda steps: steps[0].update(rest_on("1.1")), "cycle"),
    (lambda steps: steps[0].update(rest_on("9.1")), "not in the review"),
    (lambda steps: steps[3].update(id="1.1"), "another step has its id"),
    (lambda steps: steps.pop(1), "its counts are given as"),
    (lambda steps: steps[0].update(needs=None), "no well-formed 'needs'"),
]


@pytest.mark.parametrize(("forge", "cause"), FORGERIES, ids=[cause for _, cause in FORGERIES])
def test_verify_rejects_a_forgery_even_with_new_checksums(stored, forge, cause):
    review = copy.deepcopy(stored)
    forge(review["steps"])
    for step in review["steps"]:
        step["checksum"] = checksum_of(step)
    with pytest.raises(ax.CertificateError, match=cause):
        ax.verify(review)


def test_verify_gives_status_1_for_an_edited_reading(cli, stored):
    Path("review.json").write_text(json.dumps(stored).replace('"reading": "4*a >= 5*a"', '"reading": "4*a >= 3*a"'))
    done = cli("verify", "review.json")
    assert done.status == 1 and "step 1.2" in done.out + done.err and "checksum" in done.out + done.err
