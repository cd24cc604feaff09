import pytest

from tests.reading.paper.manuscript.outlines import parts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            r"Let~$f$ be \emph{non-negative}, {\bf and} con\-vex. Is it? Yes!",
            "Let $f$ be non-negative , and convex . / Is it ? / Yes !",
        ),
        (
            r"H\"older, Erd\H{o}s, Cram\'{e}r, na\"\i ve, Gau\ss{} and Lévy",
            "Hölder , Erdős , Cramér , naïve , Gauß and Lévy",
        ),
        (
            r"Take i.i.d.\ $X_i$, i.e., w.l.o.g. one s.t. $x$ is 0.5 w.r.t. Q",
            "Take i.i.d. $X_i$ , i.e. , w.l.o.g. one s.t. $x$ is 0.5 w.r.t. Q",
        ),
        ("It converges a.s. Then we stop.", "It converges a.s. / Then we stop ."),
        (
            "By J. Doe et al. in Sec. 2.1 and Appendix A. Next, stop.",
            "By J . Doe et al. in Sec. 2.1 and Appendix A . / Next , stop .",
        ),
        (r"An $L$-smooth $f$ -- by Cauchy--Schwarz", "An $L$ -smooth $f$ – by Cauchy-Schwarz"),
        (
            r"A\index{b}\vspace*{2mm} c\todo[inline]{d} \includegraphics[width=1cm]{e}\vskip 2pt \textcolor{red}{f}",
            "A c f",
        ),
        (
            r"If $x > 0,$ then $y = 1.$ $z$ is $\left. a \right.$ too",
            r"If $x>0$ , then $y=1$ . / $z$ is $\left.a\right.$ too",
        ),
        (
            r"So \[ a. \] $b$ is \[ c \] Then \[ d, \] where $e$ is.",
            "So [[a.]] / $b$ is [[c]] / Then [[d,]] where $e$ is .",
        ),
        (r"So \begin{align} a. \label{x} \\ \end{align} $b$ is", r"So [[a.\label{x}\\]] / $b$ is"),
        ("We have\n\n\\[ a \\]\n\nwhere $b$ is\n\nnew", "We have [[a]] where $b$ is / new"),
        ("One % no\n  \ntwo", "One / two"),
        ("(It holds.) So (see below) it does", "( It holds . ) / So ( see below ) it does"),
        (r"By \eqref{a}, \Cref{b, c} and \citep[p.~3]{d,e}", "By ref<a> , ref<b,c> and cite<d,e>"),
        (r"Let $x$\footnote{See $y$.} be real. So", "Let $x$ be real . / aside:Footnote{See $y$ .} / So"),
        (r"So \[ a \footnote{Or \[ b \]} \] holds.", "So [[a]] holds . / aside:Footnote{Or [[b]]}"),
        (
            r"\def\R{\ensuremath{\mathbb R}}In \R, $x \in \R \text{ if \R, $\R$}$",
            r"In $\mathbbR$ , $x\in\mathbbR\text{if$\mathbbR$,$\mathbbR$}$",
        ),
        (r"Call #add(i%n)# if $#n#_i > 0$", r"Call $\mathtt{add(i\%n)}$ if $\mathtt{n}_i>0$"),
    ],
)
def test_words_and_sentences(paper, text, expected):
    assert parts(paper(rf"\relax {text}").body) == expected


def test_each_item_keeps_its_line(paper):
    document = paper("\\def\\a{b}One\ntwo $x$\n\\input{more}", {"more.tex": "\n\\[ a +\n\\a \\]"})
    (sentence,) = document.body.sentences()
    assert [item.place for item in sentence.items] == ["p.tex:1", "p.tex:2", "p.tex:2", "more.tex:2"]
    (display,) = document.displays()
    assert [token.place for token in display.tokens if token.text in "ab"] == ["more.tex:2", "more.tex:3"]
    assert (display.number, display.end) == (1, "more.tex:3")
