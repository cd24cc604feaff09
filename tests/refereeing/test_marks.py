"""`referee --marks` pins the proved steps for `check`, and marks override a review."""

import shutil
import subprocess
from pathlib import Path

import pytest

import asymptotix as ax
from asymptotix.derivation.marked_papers import read_paper
from asymptotix.errors import InputError
from asymptotix.output.review.text import pin_lines, review_lines
from asymptotix.refereeing.pinning import pins_for

MAIN = r"""\documentclass{article}
\usepackage[latin1]{inputenc}\usepackage{amsmath,amssymb}
\begin{document}
\input{parts/one two}
\section{Café}
Let $q > 0$. Then % a comment
  $$ q + 1/q \ge 2 \ge 3q $$
Let $z > 1$. Then \[ z^2 > z \] and \[ z^3 > z. \]
Moreover,\[ \frac{y}{\sqrt{y}} = \sqrt{y}. \]
\end{document}"""
PART = r"""\section{Squares}
Let $x > 0$. Then
\begin{align*}
  (x+1)^2 &= x^2 + 2x + 1 \\
          &\ge 4x.
\end{align*}
Define $h(u) := u^2 + 1$. We get \begin{equation}\label{eq:h} h(x) \ge 2x. \end{equation}"""
FILES = {"main.tex": MAIN.replace("\n", "\r\n").encode("latin1"), "parts/one two.tex": PART.encode()}
PINNED = 5


def write(folder):
    (folder / "parts").mkdir(parents=True)
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run(*command, folder, given=b""):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    done = subprocess.run(command, cwd=folder, input=given, capture_output=True, timeout=120)
    assert done.returncode == 0, done


@pytest.fixture(scope="module")
def pins(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("paper"))
    found = pins_for(ax.referee(folder, jobs=1, cache=True), timeout=30, jobs=1, cache=True)
    assert contents(folder) == FILES
    return found


@pytest.fixture
def patched(pins, tmp_path):
    run("git", "apply", folder=write(tmp_path), given=pins.patch)
    return tmp_path


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def test_the_command_prints_the_patch_alone_and_changes_no_file(cli, tmp_path):
    Path("paper.tex").write_text(PART)
    done = cli("referee", "paper.tex", "--marks", "--jobs", 1)
    assert done.status == 0 and done.out.startswith("--- a/paper.tex\n+++ b/paper.tex\n@@")
    assert "+% asymptotix: pin step 1\n+% asymptotix: pin step 2\n \\begin{align*}\n" in done.out
    assert "pins 3 of 3 proved steps" in done.err
    assert contents(tmp_path) == {"paper.tex": PART.encode()}
    archive = shutil.make_archive("sent", "zip", tmp_path, "paper.tex")
    assert cli("referee", archive, "--marks").status == 2


def test_what_is_not_pinned_is_named_with_its_reason(pins):
    count, left_out, where = pin_lines(pins)
    assert f"pins {PINNED} of {PINNED + 2} proved steps" in count
    assert left_out.startswith("2 not pinned") and "main.tex:8" in left_out
    assert where == f"apply the patch in {pins.folder}"


def test_patch_does_what_git_does_and_the_files_keep_their_bytes(pins, patched, tmp_path_factory):
    other = write(tmp_path_factory.mktemp("other"))
    run("patch", "-p1", folder=other, given=pins.patch)
    main, part = (contents(patched)[name] for name in FILES)
    assert contents(other) == contents(patched)
    assert main.count(b"\n") == main.count(b"\r\n") and b"Caf\xe9" in main and b"\r" not in part
    assert main.endswith(rb"\end{document}") and part.endswith(rb"\end{equation}")
    assert b"note The text does not give: y > 0" in main


def test_tex_prints_the_patched_paper_as_before(patched, tmp_path_factory):
    def typeset(folder):
        run("latex", "-no-shell-escape", "-halt-on-error", "-output-comment=-", "main.tex", folder=folder)
        return (folder / "main.dvi").read_bytes()

    assert typeset(patched) == typeset(write(tmp_path_factory.mktemp("original")))


def test_the_patched_paper_passes_check_until_a_pinned_step_is_broken(cli, patched):
    done = cli("check", "main.tex", "--jobs", 1)
    assert done.status == 0 and f"{PINNED} proved; all as expected" in done.out
    edit(patched / "parts/one two.tex", r"\ge 4x", r"\ge 5x")
    done = cli("check", "main.tex", "--jobs", 1)
    assert done.status == 1 and "refuted: x**2 + 2*x + 1 >= 5*x" in done.out


def test_a_pinned_paper_gets_the_same_review_and_no_further_patch(patched):
    review = ax.referee(patched, jobs=1, cache=True)
    assert sum(step.is_marked and step.finding == "proved" for step in review.steps) == PINNED
    assert [(step.reading, step.is_marked) for step in review.suspects] == [("2 >= 3*q", False)]
    assert pins_for(review, timeout=30, jobs=1, cache=True).patch == b""


def test_a_checksum_holds_a_spelled_out_reading_to_its_display(tmp_path):
    path = tmp_path / "paper.tex"
    path.write_text("% asymptotix: pin step 1; read x**2 >= 0; checksum 0\n" r"\[ \oint^2 \ge 0 \]")
    with pytest.raises(InputError, match=r"write 'checksum \w{8}'") as refusal:
        read_paper(path)
    edit(path, "checksum 0", str(refusal.value).split("'")[1])
    edit(path, r"\ge 0", r"  \ge   0 \label{a}")
    assert list(read_paper(path).lemmas) == ["a.1"]
    edit(path, "^2", "^3")
    with pytest.raises(InputError, match=r"paper\.tex:1: the display at .*paper\.tex:2 has changed"):
        read_paper(path)


@pytest.mark.parametrize(
    ("mark", "cause"),
    [
        ("pin step 3", "has 2 step.s., so it has no step 3"),
        ("pin last", "write 'pin step 2'"),
        ("where x > 1; pin step 1", "'pin' must stand first"),
    ],
)
def test_a_bad_pin_is_an_error_at_its_line(tmp_path, mark, cause):
    (path := tmp_path / "paper.tex").write_text(f"% asymptotix: {mark}\n" r"\[ x^3 \ge x^2 \ge x \]")
    with pytest.raises(InputError, match=f"paper.tex:1: .*{cause}"):
        read_paper(path)


MARKED = r"""Let $x > 0$. Then
% asymptotix: where x > -2
\[ x^3 \ge 0. \]
% asymptotix: where y >= 1
\[ y^2 \ge y. \]
% asymptotix: assumed Folklore
\begin{equation}\label{cited} 1 \le 0. \end{equation}
% asymptotix: uses cited; read z**2 >= 0
\[ \oint \le 1 \le 2. \]
\section{Unmarked}
Let $v > 0$. Then
\[ v + 1/v \ge 2. \]
Let $A$ and $D$ be matrices.
% asymptotix: where D > 0
\[ D^{-1/2} A D^{1/2} = A. \]
% asymptotix: where q > 0

No display follows.
"""


def test_marks_override_the_prose_and_a_bad_one_costs_only_its_display(tmp_path):
    (path := tmp_path / "paper.tex").write_text(MARKED)
    review = ax.referee(path, jobs=1, cache=True)
    assert [(step.finding, step.reading, step.is_marked) for step in review.steps] == [
        ("suspect", "x**3 >= 0, where x > -2", True),
        ("proved", "y**2 >= y, where y >= 1", True),
        ("given", None, True),
        ("proved", "z**2 >= 0", True),
        ("proved", "v + 1/v >= 2", False),
        ("unread", None, True),
    ]
    assert (review.steps[3].uses, review.steps[3].overall) == (["3.1"], "assumed")
    assert sum("would be read as a number" in line for line in review_lines(review, is_brief=False)) == 2
    assert [trouble.place for trouble in review.troubles] == [f"{path}:16"]
    assert len(ax.verify(review.data())) == 4
