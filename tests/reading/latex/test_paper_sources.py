"""How a paper's source is followed: a mark is checked, surely discarded, or an error, and never changes its formula."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from asymptotix.derivation.loading import load
from asymptotix.display.escaping import escape
from asymptotix.errors import InputError
from asymptotix.trusted.language.propositions import concrete_relations, relation_of

MARK = "\n% asymptotix: check\n"
CONDITION = "\n% asymptotix: throughout x > 5\n"
# In a paper below, each of these stands for a marked display, and for the claim that it makes.
CLAIMS = {"<1>": "x > 1", "<2>": "x > 2", "<3>": "x > 3"}


@pytest.fixture
def paper(cli):
    def write(text, **files):
        for name, content in {"p_tex": text, **files}.items():
            for short, claim in CLAIMS.items():
                content = content.replace(short, f"{MARK}\\[ {claim} \\]\n")
            path = Path(".".join(name.replace("__", "/").rsplit("_", 1)))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, encoding="utf-8")
        return Path("p.tex")

    return write


def claims(path):
    """The number of each claim, with its conditions, and with a question mark if it is in doubt."""

    def summary(lemma):
        claim = lemma.question.outline.claim
        parts = [relation_of(claim.conclusion).right, *concrete_relations(claim.hypotheses)]
        return "".join(map(repr, parts)) + ("?" if lemma.doubt else "")

    return " ".join(map(summary, load(path)[0].lemmas.values()))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"<1>\ifdefined\short\end{document}\fi<2>\end{document}<3>", "1 2?"),
        (r"\def\short{}<1>\ifdefined\short\end{document}\fi<2>", "1"),
        ("% asymptotix: \\let\\short\\undefined\n" + r"\ifdefined\short<1>\else<2>\fi", "2"),
        (r"\newcommand{\stop}{\end{document}}<1>\stop<2>", "1"),
        (r"<1>\unknown{\end{document}}<2>", "1 2?"),
        (r"\let\stop\endinput\string\endinput\verb|\endinput|<1>\stop<2>", "1"),
        (r"\MakeShortVerb{\|}|\endinput| <1>", "1"),
        (r"\newif\ifa\let\ifb\iftrue\iffalse\ifb\fi<1>\fi\ifa<2>\fi\ifb<3>\fi", "3"),
        (r"\newif\ifa{\atrue}\ifa<1>\fi{\global\atrue}\ifa<2>\fi", "2"),
        (r"\newif\ifa\ifpdf\atrue\fi\ifa<1>\else<2>\fi", "1? 2?"),
        (r"\if0<1>\fi\def\v{2}\ifnum\v=1<2>\fi\ifcase\v\or\or<3>\fi", "3"),
        (r"\def\v{1}\ifodd\v<1>\fi\ifnum\v>\v<2>\fi", "1"),
        (r"\newboolean{a}\setboolean{a}{True}\ifthenelse{\boolean{a}}{<1>}{<2>}", "1"),
        (r"\newtoggle{a}\iftoggle{a}{<1>}{<2>}\IfFileExists{none}{\input{none}}{<3>}", "2 3"),
        (r"\newcommand{\ignore}[1]{}\ignore{" + CONDITION + "}<1>", "1"),
        (r"\def\hide#1\show{}\hide<1>\show<2>\NewEnviron{off}{}\begin{off}<3>\end{off}", "2"),
        (
            r"\NewEnviron{on}{\BODY}\begin{on}<1>\end{on}\NewDocumentEnvironment{off}{+b}{}{}\begin{off}<2>\end{off}",
            "1",
        ),
        (r"\ifpdf\def\extra#1{#1}\else\def\extra#1{}\fi\extra{<1>}", "1?"),
        (r"\ifpdf\def\emph#1{}\fi\emph{<1>}", "1?"),
        (r"\newcommand{\a}{<1>}\newcommand{\b}{<2>}\b\csname a\endcsname\def\c{<3>}", "2 1"),
        (r"\NewDocumentCommand{\a}{v}{<1>}\a", "1?"),
        (r"\AtEndDocument{<1>}<2>\end{document}", "2 1"),
        (r"\excludecomment{a}\includecomment{comment}\begin{a}<1>\end{a}\begin{comment}<2>\end{comment}", "2"),
        (r"\ifpdf\excludecomment{a}\else\includecomment{a}\fi\begin{a}<1>\end{a}<2>", "1? 2"),
        (r"\let\proof\comment\begin{proof}<1>50% \end{proof}<2>", "2"),
        (r"\lstnewenvironment{code}{}{}\begin{code}\iffalse<1>\end{code}<2>", "2"),
        (r"\newenvironment{off}{\setbox0\vbox\bgroup}{\egroup}\begin{off}<1>\end{off}<2>", "1? 2"),
        (r"\def\code{\begin{verbatim}}<1>\iffalse\begin{comment}\fi<2>", "1 2"),
        ("\\begin{filecontents}{a.tex}<1>\\end{filecontents}<2>\\input{a}", "2 1"),
        (r"\def\all#1{\ifx\all#1\else\expandafter\def\csname c#1\endcsname{#1}\expandafter\all\fi}\all 12\all<1>", "1"),
        (r"\def\small{\@setsize\small{9pt}}\small\loop\ifnum\n>0 \repeat<1>", "1"),
        (r"\def\v{1}\pgfmathsetmacro\v{2}\ifnum\v=2<1>\fi\def\w{1}\csgdef{w}{2}\ifnum\w=2<2>\fi", "1? 2"),
        (r"\newenvironment{eq}{\equation}{\endequation}" + MARK + r"\begin{eq} x > 1 \end{eq}", "1"),
        (MARK + r"\arraycolsep=2pt \added{\[ x > 1 \] \[ x > 2 \]} \[ x > 3 \]", "1?"),
        (r"\def\a{\ifnum\n>0 \a\a\fi}\a<1>", "1"),
        (MARK + r"For $x > 0$ and $0 < \alpha_1 \le 1$, by \eqref{a=b}, $f(x)$ has \[ x > 1 \]", "1"),
        (MARK + r"\newif\ifa\ifa\[ x > 1 \]\else\[ x > 2 \]\fi", "2"),
        (MARK + r"\begin{empheq}[box=\fbox]{align} x > 1 \end{empheq} and so \[ x > 2 \]", "1"),
        (MARK + r"\[ x > 1 \iffalse" + CONDITION + r"\fi \addtocounter{equation}{1} \]", "1"),
        (r"\newcommand{\eq}[1]{\[#1\]}\eq" + MARK + "{x > 1}", "1"),
        (r"\ifpdf" + CONDITION + r"<1>\fi", "1x > 5?"),
    ],
)
def test_just_the_marks_that_tex_may_read_count(paper, text, expected):
    assert claims(paper(text)) == expected


@pytest.mark.parametrize(
    "mark",
    [
        "%\xa0asymptotix:\xa0check", "%\u2009asymptotix\u202f: check", "% \u200basympto\xadtix\uff1a check",
        "%! ASYMPTOTIX", "% -- asymptotix - check", "% asymptotix id a", "text\\\\% asymptotix; check",
    ],
)  # fmt: skip
def test_a_mark_however_it_is_spaced(paper, mark):
    assert claims(paper(f"<1>\n{mark}\n\\[ x > 2 \\]\n% asymptotics: see below\n\\[ x > 3 \\]")) == "1 2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MARK + r"$x^2 \ge x$ and so \[ x > 1 \]", "before the inline one at p.tex:3"),
        (MARK + r"We have \(x^2 \ge x\), and so \[ x > 1 \]", "before the inline one"),
        (MARK + r"Since $\pi > 4$, \[ x > 1 \]", "before the inline one"),
        (MARK + r"So $x^2 \lesssim x$, and \[ x > 1 \]", "before the inline one"),
        ("So $x" + MARK + r"> 0$ and \[ x > 1 \]", "before the inline one"),
        (MARK + r"\begin{maths} x \end{maths} \[ x > 1 \]", r"\end{maths} at p.tex:3 stands between"),
        (r"\begin{maths} x" + MARK + r"\end{maths} \[ x > 1 \]", "stands between"),
        (MARK + r"\begin{empheq}[left=2]{align} x > 1 \end{empheq} \[ x > 1 \]", "in no display that"),
        (MARK + r"\be x \ge 2 \ee \[ x > 1 \]", "in no display that"),
        (MARK + r"\iffalse \[ x > 2 \] \fi \[ x > 1 \]", "TeX discards the formula"),
        (r"\[ x > 2 \]" + MARK + "\n\\[ x > 1 \\]", "no displayed formula follows"),
        (MARK + r"\ifpdf \[ x > 2 \] \else \[ x > 1 \] \fi", r"because of \ifpdf at p.tex:3"),
        (r"\def\drop#1{}\def\a{" + MARK + r"\drop{\[ x > 2 \]} \[ x > 1 \]}\a", "TeX discards the formula"),
        (MARK + r"\alt{\[ x > 2 \]}{\[ x > 1 \]}", r"because of \alt at p.tex:3"),
        (MARK + r"\iffalse \be x > 2 \ee \else Text. \fi \[ x > 1 \]", "TeX discards the formula"),
        (MARK + r"\def\second#1#2{#2}\second{\[ x > 2 \]}{Text.} \[ x > 1 \]", "TeX discards the formula"),
        (r"\ifpdf" + MARK + r"\fi \[ x > 1 \]", r"because of \ifpdf at p.tex:1"),
        (r"\todo{" + CONDITION + "} Text. <1>", r"because of \todo at p.tex:1"),
        (r"\renewcommand{\maketitle}{<1>}<2>", "only TeX can tell whether that is typeset"),
        (r"\def\a{<1>}\csname\romannumeral1\endcsname<2>", "only TeX can tell whether that is typeset"),
        ("\n% asymptotics: where x > 0\n\\[ x > 1 \\]<2>", "a mark starts with '% asymptotix:'"),
        ("\n\\input{\\folder/a}<1>", "only TeX can tell which file"),
        ("\n" + r"\expandafter" * 5000, "nested too deeply"),
        ("\n" + r"\def\a#1\never{}" + r"\a x " * 2000, "expands without end"),
        ("\n\\begin{comment}<1>", "is never closed"),
    ],
    ids=lambda value: value[:60],
)
def test_a_mark_that_may_be_lost_or_moved_is_an_error_with_its_line(paper, text, cause):
    with pytest.raises(InputError, match=r"^p\.tex:2: ") as error:
        load(paper(text))
    assert cause in str(error.value)


PART = r"\documentclass[../p]{subfiles}\def\c{9}\begin{document}\input{b}\end{document}<3>"


@pytest.mark.parametrize(
    ("text", "files", "expected"),
    [
        (r"\subimport{a/}{a}\input{b}", {"a__a_tex": r"\input{b}", "a__b_tex": "<1>", "b_tex": "<2>"}, "1 2"),
        (r"\import{a/}{a}", {"a__a_tex": r"\subimport{c/}{b}", "a__c__b_tex": "<1>", "c__b_tex": "<2>"}, "1"),
        (r"\documentclass{book}\begin{document}\subfile{a/a}<2>", {"a__a_tex": PART, "a__b_tex": "<1>"}, "1 2"),
        (r"\def\c{1}\subfile{a}" + MARK + r"\[ x > \c \]", {"a_tex": r"\def\c{2}"}, "1"),
        (r"\subfile{a/a}<2>", {"a__a_tex": PART, "a__b_tex": "<1>"}, "1 2"),
        (r"\input{a}<2>", {"a_tex": r"<1>\end{document}"}, "1"),
        (r"\input{a}<3>", {"a_tex": r"<1>\ifpdf\endinput\fi<2>"}, "1 2? 3"),
        (r"\input{a}", {"a_tex": r"\endinput \input{b}<2>", "b_tex": "<1>"}, "1"),
        (r"\includeonly{b, c}\include{a}\include{b}\include{c}", {"a_tex": "<1>", "b_tex": "<2>"}, "2"),
        (r"\ifpdf\includeonly{b}\fi\include{a}", {"a_tex": "<1>"}, "1?"),
        (r"\def\d{a}\def\e{b}\input{\d/\e}\input{\jobname.bbl}\input{amssym.def}", {"a__b_tex": "<1>"}, "1"),
        (r"\def\input@path{{a/}}\input{b}\InputIfFileExists{c}{}{<2>}", {"a__b_tex": "<1>"}, "1 2"),
        (r"\ifpdf\def\a{\input{a}}\else\def\a{\input{b}}\fi\a", {"a_tex": "<1>", "b_tex": "<2>"}, "2? 1?"),
        (r"\includestandalone[x]{a}\lstinputlisting{b.tex}", {"a_tex": "<1>", "b_tex": "<2>"}, "1?"),
        (r"\input{a/b}\input{b}\input{b}", {"a__b_tex": "<1>", "b_tex": "<2>"}, "1 2 2"),
        (r"\documentclass{a}\begin{document}\off{<2>}<1>", {"a_cls": r"\LoadClass{b}", "b_cls": r"\def\off#1{}"}, "1"),
        (
            r"\usepackage[long]{a}\iflong<1>\fi\ifdraft<2>\fi",
            {
                "a_sty": r"\newif\iflong\newif\ifdraft\DeclareOption{long}{\longtrue}\DeclareOption{draft}{\drafttrue}"
                r"\def\spin{\spin}\spin\ProcessOptions"
            },
            "1",
        ),
        (r"\usepackage{a}Text.<1>", {"a_sty": r"\input{b}", "b_tex": CONDITION}, "1x > 5"),
    ],
)
def test_files_are_found_and_ended_as_by_tex(paper, text, files, expected):
    assert claims(paper(text, **files)) == expected


def test_a_subfile_by_itself_has_the_preamble_of_its_paper(paper):
    part = r"\documentclass[p]{subfiles}\begin{document}" + MARK + r"\[ x > \c \]\end{document}"
    paper(r"\documentclass{book}\def\c{7}\begin{document}<1>\subfile{a}\end{document}", a_tex=part)
    assert claims(Path("a.tex")) == "7"


def test_a_local_class_may_change_a_function(cli, paper):
    text = r"\documentclass{a}\begin{document}" + MARK + r"\[ \log 2 < 0.7 \]\end{document}"
    for meaning in (r"\operatorname{log}_2", r"\mathop{\operator@font log}\nolimits_2"):
        paper(text, a_cls=rf"\LoadClass{{article}}\renewcommand{{\log}}{{{meaning}}}")
        assert cli("check", "p.tex").status == 1


def test_a_failure_that_tex_may_leave_out_is_shown_and_refused(cli, paper):
    start = MARK + "\\[ \\pi > 3 \\]\n\\ifdefined\\short\\end{document}\\fi"
    paper(start + MARK + r"\[ x^2 \ge 0 \]")
    assert cli("check", "p.tex").status == 0
    paper(start + "<1>")
    done = cli("check", "p.tex")
    assert (done.status, "p.tex:6: p-6: refuted" in done.out) == (2, True)
    assert done.err.startswith("asymptotix: p.tex:6: ")
    assert r"because of \ifdefined at p.tex:4" in done.err
    paper("<2>" + start + "<1>")
    assert cli("check", "p.tex").status == 1


def test_titles_keep_their_accents_and_their_text(cli):
    text = (
        "\\usepackage[latin1]{inputenc}\\newcommand{\\tool}{\\texttt{ucb}}\\title{Étude of \\tool\\thanks{x} \\LaTeX}"
        '\\section*[a]{Théorème de H\\"older, Erd\\H{o}s \\textsf{and} \\c Cinlar\\label{s}}\n'
        "%\xa0asymptotix: title Inégalité\n\\[ \\pi > 3 \\label{éq:a} \\]"
    )
    Path("p.tex").write_text(text, encoding="latin-1")
    (derivation,) = load(Path("p.tex"))
    lemma = derivation.lemmas["eq:a"]
    assert derivation.title == "Étude of ucb LaTeX"
    assert (lemma.section, lemma.title) == ("Théorème de Hölder, Erdős and Çinlar", "Inégalité")


def test_the_letters_of_names_are_typeset(tmp_path):
    names = escape("Œuvre Đoković Nguyễn Lévy Wąs Ștefan Yıldız Việt")
    assert "U+" not in names
    if shutil.which("pdflatex"):
        (tmp_path / "a.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{names}\end{{document}}")
        command = ["pdflatex", "-halt-on-error", "a.tex"]
        subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, check=True)


def test_the_timeout_of_the_command_line_holds_for_each_claim(cli, paper):
    paper("% asymptotix: where x > 0; timeout 50\n\\[ \\log(1 + x) > x - x^2/2 + x^3/3 - x^4/4 \\]")
    (claim,) = json.loads(cli("check", "p.tex", "--json", "--no-cache", "--timeout", "1e-9").out)["claims"]
    assert claim["status"] == "undecided"
    assert [cli("check", "p.tex", "--timeout", seconds).status for seconds in ("0", "nan", "50")] == [2, 2, 0]
