import pytest

from tests.reading.paper.manuscript.outlines import displays, parts


@pytest.mark.parametrize(
    ("preamble", "typed", "expected"),
    [
        (
            r"\NewDocumentCommand{\E}{s o m}{E\IfValueT{#2}{_{#2}}\IfBooleanTF{#1}{(#3)}{[#3]}}",
            r"\E{x}\E*[a[1]]{y}",
            "E[x]E_{a[1]}(y)",
        ),
        (
            r"\NewDocumentCommand{\f}{m O{2} d() g}{#1^#2\IfNoValueF{#3}{(#3)}\IfNoValueTF{#4}{}{+#4}}",
            r"\f a\f b[3](g(x)){c}",
            "a^2b^3(g(x))+c",
        ),
        (r"\NewDocumentCommand{\S}{E{_^}{{0}{n}} t'}{S(#1,#2)\IfBooleanT{#3}{!}}", r"\S^a_b'\S_c", "S(b,a)!S(c,n)"),
        (r"\newcommandx{\f}[3][1=a, 3={c,d}]{#1#2#3}", r"\f{b}\f[x]{y}[z]", "abc,dxyz"),
        (r"\DeclarePairedDelimiterX{\ip}[2]{\langle}{\rangle}{#1,#2}", r"\ip*{a}{b}", r"\left\langlea,b\right\rangle"),
        (
            r"\providecommand\given{:}\DeclarePairedDelimiterXPP\P[1]{P}(){}{\renewcommand\given{\delimsize|}#1}",
            r"\P[\big]{A \given B} \given",
            r"P\left(A\middle|B\right):",
        ),
        (
            r"\def\R{\ifmmode R\else$R$\fi}\def\d{\mathchoice{\dfrac12}{\frac12}{\frac12}{\tfrac12}}",
            r"\R\d",
            r"R\dfrac12",
        ),
        (r"\def\all#1{\ifx\all#1\else\csdef{c#1}{\mathcal{#1}}\expandafter\all\fi}\all AB\all", r"\cB", r"\mathcal{B}"),
        (
            r"\foreach \x in {A,...,Z}{\expandafter\xdef\csname b\x\endcsname{\noexpand\mathbb{\x}}}",
            r"\bQ",
            r"\mathbb{Q}",
        ),
        (r"\@tfor\x:=ab\do{\csedef{v\x}{\noexpand\vec\x}}\@for\x:=tr,rk\do{\csedef{\x}{\x}}", r"\vb\rk", r"\vecbrk"),
        (r"\def\make#1{\csdef{#1}{\mathrm{#1}}}\forcsvlist\make{tr, rk}", r"\rk", r"\mathrm{rk}"),
        (r"\def\f#1{f\if\relax\detokenize{#1}\relax\else_#1\fi}", r"\f{}\f{\ell}", r"ff_\ell"),
        (r"\def\f#1{\ifthenelse{\equal{#1}{}}{f}{f(#1)}}", r"\f{}\f{\mathbf x}", r"ff(\mathbfx)"),
        (r"\def\f{\@ifnextchar\bgroup{2}{1}}", r"\f{x}\f", "2{x}1"),
        (r"\def\name#1#2{\newcommand{{#1}}{#2}}\name\n{12}", r"\frac\n4\frac{a}\n", r"\frac{12}4\frac{a}{12}"),
        (r"\def\v#1{\mbox{\boldmath $#1$}}", r"\v a\mbox{b}", r"\boldsymbol{a}\mbox{b}"),
        (r"\usepackage{esdiff}", r"\diffp[2]{f}{x}\rule{0pt}{2em}", r"\frac{\partial^{2}f}{\partialx^{2}}"),
        (r"\def\a{1}$\def\a{2}\a$", r"\a", "1"),
        (r"\renewmathcommand{\c}{\mathcal}", r"\c A", r"\mathcalA"),
        (r"\usepackage{physics,braket,breqn}", r"\abs{x} \hiderel{\in} \Set{y}", r"\lvertx\rvert\in\{y\}"),
    ],
)
def test_macros_are_followed(paper, preamble, typed, expected):
    document = paper(rf"{preamble}\[ {typed} \]")
    (display,) = document.displays()
    assert (displays(document), display.unfollowed, display.doubt, document.troubles) == ([expected], {}, "", [])


@pytest.mark.parametrize(
    "preamble",
    [
        r"\ifxetex\def\f{1}\else\def\f{2}\fi",
        r"\NewDocumentCommand{\f}{v}{#1}",
        r"\def\f{\mathpalette\@f{}}",
        r"\def\f{x\f}",
        r"\def\f{\f\f}",
        r"\def\f{\g}\def\g{y\f}",
        r"\ExplSyntaxOn\NewDocumentCommand{\f}{}{\int_eval:n{1}}\ExplSyntaxOff",
    ],
)
def test_a_macro_that_cannot_be_followed_costs_only_its_formula(paper, preamble):
    document = paper(rf"{preamble}\def\h{{c}}\[ a + \f \]" "\n" r"\[ b + \f \] \[ \h \]")
    first, second, third = document.displays()
    assert displays(document)[1:] == [r"b+\f", "c"]
    assert (bool(first.unfollowed), list(second.unfollowed), third.unfollowed) == (True, [r"\f"], {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            r"$$a$$ $b$$c$ \begin{alignat*}{2}d\end{alignat*}\begin{dmath}[label={x}]e\end{dmath}",
            ["a", "d", r"e\label{x}"],
        ),
        (
            r"\def\be{"
            r"\begin{equation}}\def\ee{\end{equation}}\be a \ee \newenvironment{w}{\align}{\endalign}\begin{w}b\end{w}",
            ["a", "b"],
        ),
        (
            r"\resizebox{1cm}{!}{\parbox{1cm}{\begin{equation}a\end{equation}}}\begin{dgroup}"
            r"\begin{dmath}b\end{dmath}\end{dgroup}",
            ["a", "b"],
        ),
        (
            r"\begin{numcases}{f=}a\end{numcases}\begin{empheq}[box=\fbox]{align}b\end{empheq}",
            [r"f=\begin{cases}a\end{cases}", "b"],
        ),
        (r"\begin{align}a\intertext{so $x$}b\end{align}", [r"a\intertext{so$x$}b"]),
        (
            "% \\[a\\]\n"
            r"\iffalse\[b\]\fi\begin{verbatim}\[c\]\end{verbatim}\verb|\[d\]|\begin{comment}\[e\]\end{comment}\[f\]",
            ["f"],
        ),
        (
            r"\begin{thebibliography}{9}$a$\end{thebibliography}\excludecomment{proof}"
            r"\begin{proof}\[b\]\end{proof}\[c\]",
            ["c"],
        ),
        (r"\newenvironment{w}{\begin{tikzpicture}}{\end{tikzpicture}}\begin{w}$a$\end{w}\[b\]", ["b"]),
    ],
)
def test_which_displays_count(paper, text, expected):
    document = paper(text)
    assert (displays(document), document.troubles) == (expected, [])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (r"\begin{equation} x", r"never closed by \end{equation}"),
        ("$x", "never closed by $"),
        (r"\input{gone}", "no such file"),
        (r"\include{gone}", "no such file"),
        (r"\input{p}", "input one another"),
        (r"\begin{tikzpicture}", "never closed"),
        (r"\begin{tikzpicture}\[ a \]\end{tikzpicture}", "is not read"),
        (r"\begin{verbatim}", "never closed"),
        (r"\def\a#1{\a{#1#1}}\a x", "without end"),
        (r"\newcommand{\a}{", "} is missing"),
        (r"\documentclass{article}", r"\begin{document} is missing"),
        ("% asymptotix: \\foo", "cannot start with"),
    ],
)
def test_damage_is_listed_and_the_rest_is_read(paper, damage, cause):
    document = paper(damage + "\n\n" r"Then $y$ has \[ z \]")
    assert any(cause in trouble.cause and trouble.place == "p.tex:1" for trouble in document.troubles)
    assert parts(document.body).endswith("Then $y$ has [[z]]")


def test_a_branch_that_only_tex_can_choose_is_in_doubt(paper):
    document = paper(r"\ifshort\[ a \]\fi \[ b \ifshort c\fi \] \unknown{\[ d \]} \[ e \]")
    assert [bool(display.doubt) for display in document.displays()] == [True, True, True, False]


def test_marks_go_to_their_display(paper):
    document = paper("% asymptotix: lost\nText.\n\n% asymptotix: one\n\\[ a % asymptotix: two\n\\] \\[ b \\]")
    assert [[mark.text for mark in display.marks] for display in document.displays()] == [["%one", "%two"], []]
    assert [mark.text for mark in document.stray_marks] == ["%lost"]


def test_an_unclosed_argument_leaves_room_for_the_macros_after_it(paper):
    document = paper(r"\def\a#1{}\def\b{x}\def\loop{\loop}\a{ " + "\n" + r"\loop " + "\n" + r"\[ \b \b \b \b \]" * 700)
    assert set(displays(document)) == {"xxxx"}
