"""Marked papers as wholes: macros, inputs, marks, ids, and what is bad input."""

import json
import shutil
from pathlib import Path

import pytest

from asymptotix.derivation.loading import load
from asymptotix.trusted.language.writing import text_of

PAPERS = Path(__file__).parents[1] / "papers"
MARK = "% asymptotix: check\n"


@pytest.fixture
def write(cli):
    def file(text, name="p.tex"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
        return Path(name)

    return file


def readings(path):
    return [text_of(lemma.question.outline.claim.conclusion) for lemma in load(path)[0].lemmas.values()]


def test_a_paper_of_forty_displays_with_five_planted_errors(cli):
    shutil.copytree(PAPERS, "papers")
    done = cli("check", "papers/physics.tex", "--json")
    claims = json.loads(done.out)["claims"]
    wrong = {c["id"]: (c["status"], c["place"]) for c in claims if c["status"] != "proved"}
    assert done.status == 1
    assert wrong == {
        "wrong:heat": ("refuted", "papers/physics.tex:29"),
        "wrong:fermi": ("refuted", "papers/physics.tex:41"),
        "wrong:maxwell": ("refuted", "papers/physics.tex:54"),
        "wrong:landau.2": ("refuted", "papers/physics.tex:85"),
        "wrong:virial": ("refuted", "papers/physics.tex:125"),
    }
    assert len({claim["id"].partition(".")[0] for claim in claims}) == 40
    assert readings(Path("papers/physics.tex")) == (PAPERS / "physics.txt").read_text().splitlines()


def test_the_bad_step_of_a_chain_is_named_and_taints_its_users(cli, write):
    write(
        "% asymptotix: where x > 0\n\\begin{align}\n \\log(1+x) &\\le x \\label{eq:a}\\\\\n &\\le x^2\n\\end{align}\n"
        "% asymptotix: uses eq:a; id later\n\\[ \\pi > 3 \\]\n"
    )
    done = cli("check", "p.tex")
    assert done.status == 1
    assert done.out.splitlines()[:3] == [
        "p.tex:3: eq:a.1: proved: log(1 + x) <= x, where x > 0",
        "p.tex:4: eq:a.2: refuted: x <= x**2, where x > 0; it fails at x == 1/2",
        "p.tex:7: later: not-established (its own step is proved): pi > 3",
    ]


def test_expectations_assumptions_and_hints(cli, write):
    write(
        "% asymptotix: where x > 0; expect refuted at step 2\n\\[ 0 < x < 1 \\label{a} \\]\n"
        "% asymptotix: assumed Jensen; 1906\n\\[ f(\\mathbb{E} X) \\le \\mathbb{E} f(X) \\label{b} \\]\n"
        "% asymptotix: uses a, b; expect_overall not-established; timeout 20\n"
        "% asymptotix: hint split x < 0; title A & B\n\\[ e^x \\ge 1 + x \\]\n"
    )
    done = cli("check", "p.tex", "--json")
    claims = json.loads(done.out)["claims"]
    assert done.status == 0
    assert [claim["status"] for claim in claims] == ["proved", "refuted", "assumed", "proved"]
    assert (claims[2]["source"], claims[3]["title"], claims[3]["uses"]) == (
        "Jensen; 1906",
        "A & B",
        ["a.1", "a.2", "b"],
    )


@pytest.mark.parametrize(
    ("preamble", "formula", "reading"),
    [
        (r"\newcommand{\s}{a+b}", r"2\s > 0", "2*a + b > 0"),
        (r"\newcommand{\f}[2][2]{#2^{#1}}", r"\f{x} > \f[3]y", "x**2 > y**3"),
        (r"\newcommand\c{1}\renewcommand\c{2}\providecommand\c{3}", r"x > \c", "x > 2"),
        (r"\def\c{1}\let\d=\c\def\c{2}", r"\d < \c x", "1 < 2*x"),
        (r"\let\oldlog\log\renewcommand{\log}{\oldlog_2}", r"\log x > 0", "log(x)/log(2) > 0"),
        (r"\def\c{1}\begin{proof}\def\c{2}\end{proof}", r"x > \c", "x > 1"),
        (r"\newif\iflong\longtrue\iflong\def\c{1}\else\def\c{2}\fi", r"x > \c", "x > 1"),
        (r"\def\c{1}\iffalse\def\c{2}\ifx ab\fi\fi", r"x > \c", "x > 1"),
        (r"\ifdefined\c\else\def\c{1}\fi", r"x > \c", "x > 1"),
        (r"\DeclarePairedDelimiter\abs{\lvert}{\rvert}", r"\abs*{x} > \abs[\big]{y}", "Abs(x) > Abs(y)"),
        (r"\def\n{12}", r"\frac\n4 > x", "3 > x"),
        (r"\def\f{\@ifnextchar\bgroup{2}{1}}", r"\f{x} > y", "2*x > y"),
        (r"\NewDocumentCommand{\p}{s m}{#2\IfBooleanT{#1}{^2}}", r"\p{x} > \p*{y}", "x > y**2"),
        (r"\NewDocumentCommand{\p}{O{2} m}{#2^{#1}}", r"\p{x} > \p[3]{y}", "x**2 > y**3"),
        (r"\newcommand{\c}{\ensuremath{\ifmmode c\else$c$\fi}\xspace}", r"x > \c", "x > c"),
        (r"\def\loop{\loop} \def\odd#1.{#1} \odd x. \verb|\[| \url{a%b} $a$$b$", "x > 0", "x > 0"),
        ("% asymptotix: \\newcommand{\\abs}[1]{|#1|}", r"\abs{x} > 0", "Abs(x) > 0"),
    ],
)
def test_macros_mean_what_they_do_to_tex(write, preamble, formula, reading):
    assert readings(write(f"{preamble}\n{MARK}\\[ {formula} \\]")) == [reading]


@pytest.mark.parametrize(
    "text",
    [
        "%asymptotix:\n\\[ x > 1 \\]",
        "%% Asymptotix: check\n\n\n\\[ x > 1 \\]",
        "Some text % asymptotix\n\\begin{lemma} We have\n$$x > 1$$ \\end{lemma}",
        "\\begin{equation} % asymptotix: check\n x % a comment\n > 1 \\end{equation}",
        "\\newcommand{\\eq}[1]{\\begin{align}#1\\end{align}}\n" + MARK + "\\eq{x &> 1}",
        "\\newenvironment{sm}{\\small\\begin{equation}}{\\end{equation}}\n" + MARK + "\\begin{sm}x > 1\\end{sm}",
        MARK + "\\[ x > 1 \\]\n% % asymptotix: check\n\\[ x > 2 \\] \\% asymptotix: check\n\\[ \\unknown \\]",
        f"\\begin{{verbatim}}\n{MARK}\\end{{verbatim}}\\iffalse\n{MARK}\\[ x > 2 \\]\\fi\n{MARK}\\[ x > 1 \\]",
        f"\\begin{{document}}\n{MARK}\\[ x > 1 \\]\\end{{document}}\n{MARK}\\[ x > 2 \\]",
        "% asymptotix: define c = 1\nText. \\[ y > 2 \\]\n" + MARK + "\\[ x > c \\]",
    ],
)
def test_which_displays_are_marked(write, text):
    assert readings(write(text)) == ["x > 1"]


def test_inputs_and_local_packages_are_read_in_order(write):
    write("\\RequirePackage{inner}\\def\\odd#1{", "outer.sty")
    write("\\newcommand{\\c}{7}", "inner.sty")
    write(f"\n{MARK}\\[ x > \\c \\]\\input b \\endinput\n{MARK}", "parts/a.tex")
    write(f"{MARK}\\[ x > 8 \\]", "b.tex")
    path = write(f"\\usepackage[x]{{amsmath, outer}}\\input{{parts/a}}%\\input{{gone}}\n{MARK}\\[ x > 9 \\]")
    assert readings(path) == ["x > 7", "x > 8", "x > 9"]
    assert [lemma.place for lemma in load(path)[0].lemmas.values()] == ["parts/a.tex:3", "b.tex:2", "p.tex:3"]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-8", "\r"), ("latin-1", "\n")])
def test_files_as_other_systems_save_them(cli, write, encoding, newline):
    text = "% asymptotix: where x > 0\nHölder gives\n\\[ x + \\pi \\ge \\pi - x \\]\n"
    write(text)
    clean = cli("check", "p.tex")
    if encoding != "latin-1":
        text = text.replace("\\pi", "π").replace("\\ge", "≥").replace("-", "−").replace("x > 0", "𝑥\u00a0> 0")
    Path("p.tex").write_text(text, encoding=encoding, newline=newline)
    assert cli("check", "p.tex") == clean
    assert clean.status == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MARK + "\\[ x >\n \\foo \\]", "p.tex:3: unknown macro \\foo"),
        ("\n\\input{gone}", "p.tex:2: \\input names 'gone'"),
        ("\n\n\\input{p}", "p.tex:3: these files input one another: p.tex -> p.tex"),
        ("\\def\\a{\\a}\n" + MARK + "\\[ \\a \\]", "p.tex:3: \\a expands without end"),
        ("\\def\\a#1{\\a{#1#1}}\n" + MARK + "\\[ \\a x \\]", "p.tex:3: \\a expands without end"),
        ("\\def\\a{\\def\\b{}\\a}\n\\a", "p.tex:2: \\a expands without end"),
        ("\\ifpdf\\def\\c{1}\\else\\def\\c{2}\\fi\n" + MARK + "\\[ \\c > 0 \\]", "p.tex:3: \\c cannot be read"),
        ("\n" + MARK + "Text.\n\n\\[ x > 0 \\]", "p.tex:2: no displayed formula follows"),
        (MARK + "$x > 0$\n" + MARK + "\\[ x > 0 \\]", "p.tex:1: no displayed formula follows"),
        (MARK, "p.tex:1: no displayed formula follows"),
        ("\\[ x > 0 \\] " + MARK + "\\[ y > 0 \\]", "p.tex:1: this mark follows a formula"),
        (MARK + "\\[ x > 0", "p.tex:2: this display is never closed"),
        ("% asymptotix: where n \\ge 1 integer\n\\[ n > 0 \\]", "p.tex:1: the word 'integer' is not read"),
        (MARK + "\\[ \\min_{k} k^2 = 0 \\]", "p.tex:2: k may run through the integers or through all"),
        (MARK + "\\[ \\]", "p.tex:2: this display has no formula"),
        (2 * (MARK + "\\[ x > 0 \\label{a} \\]\n"), "p.tex:4: the id a is already that of the formula at p.tex:2"),
        ("% asymptotix: uses b\n\\[ x > 0 \\label{a} \\]", "p.tex:2: lemma a uses 'b', which is no lemma"),
        ("% asymptotix: uses e:a\n\\[ x > 0 \\label{e:a} \\]", "p.tex:2: these lemmas rest on one another in a cycle"),
        ("% asymptotix: where x > 1, x < 0\n\\[ x > 0 \\]", "p.tex:2: lemma p-2"),
        (MARK + "\\[" + "(" * 500 + "x" + ")" * 500 + "> 0 \\]", "p.tex:2: the formula is nested"),
        (MARK + "\\[" + "\\log" * 5000 + " x > 0 \\]", "p.tex:2: the formula is nested"),
        ("\\[ x > 0 \\]", "p.tex has no marked formulas"),
        ("", "p.tex has no marked formulas"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_exits_with_2_and_names_the_line(cli, write, text, message):
    write(text)
    done = cli("check", "p.tex")
    assert (done.status, done.out) == (2, "")
    assert done.err.startswith(f"asymptotix: {message}")


def test_all_unreadable_formulas_are_listed_at_once(cli, write):
    write(f"{MARK}\\[ 1/2x > 0 \\]\n{MARK}\\[ x > 0 \\]\n{MARK}\\[ f(x) > 0 \\]")
    first, second, way_out = cli("check", "p.tex").err.splitlines()
    assert ("p.tex:2: " in first, "p.tex:6: " in second, "asymptotix: read" in way_out) == (True, True, True)


def test_a_damaged_title_prints_no_warning(python, tmp_path):
    (tmp_path / "p.tex").write_text("\\title{\\frac}\n\\section{\\begin{a}\\sqrt}\n\\[ 1 > 0 \\]")
    assert python("-m", "asymptotix", "check", "--unmarked", "p.tex", cwd=tmp_path).err == ""


def test_unmarked_formulas_are_listed_with_their_readings(cli, write):
    write(f"\\[ \\sin x \\le x, \\quad x > 0 \\]\n{MARK}\\[ 1 > 0 \\]\n\\[ f(x) := x \\]\n\\[ f(2) > 0 \\]")
    done = cli("check", "--unmarked", "p.tex")
    lines = done.out.splitlines()
    assert done.status == 0
    assert lines[0] == "p.tex:1: reads as: sin(x) <= x, where x > 0"
    assert lines[1].startswith("p.tex:4: not read: it is a definition; mark it")
    assert lines[2].startswith("p.tex:5: not read: f(...) may be a function")
    assert lines[3:] == ["1 of 3 unmarked displays could be checked"]


def test_a_paper_has_a_report_that_never_replaces_it(cli, write):
    text = (
        '\\title{H\\"older \\& <b>}\\section{One}\n% asymptotix: title \\input{x} <i>\n\\[ \\pi > 3 \\label{eq:a} \\]'
    )
    path = write(text)
    assert cli("report", "p.tex", "--out", ".").status == 2
    assert path.read_text() == text
    assert cli("report", "p.tex").status == 0
    page = Path("reports/p.html").read_text(encoding="utf-8")
    assert "Hölder &amp; &lt;b&gt;" in page
    assert "\\input{x}" not in Path("reports/p.tex").read_text(encoding="utf-8")
    assert cli("verify", "reports/p.json").status == 0
