import pytest

from tests.reading.paper.manuscript.outlines import parts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            r"\section{A}\label{a} x \subsection*{B $n$} y \paragraph{C} z \section[d]{D} w",
            "section:Section(A)#a{x / section:Subsection(B $n$){y / section:Paragraph(C){z}}} / section:Section(D){w}",
        ),
        (
            r"\newtheorem{t}[lemma]{Main Theorem}\begin{t}[Doe]\label{t} A.\end{t}"
            r"\begin{proof}[Of \ref{t}] B.\end{proof} C",
            "theorem:Main Theorem(Doe)#t{A .} / proof:Proof(Of ref<t>){B .} / C",
        ),
        (
            r"\newtheorem{h}{Hypoth\`ese}\declaretheorem[name=Satz]{s}\begin{h}A\end{h}"
            r"\begin{s}[name=B, label=s]C\end{s}",
            "assumption:Hypothèse{A} / theorem:Satz(B)#s{C}",
        ),
        (r"\newtheorem{d}{\protect\dname}\def\dname{Definition}\begin{d}A\end{d}", "definition:Definition{A}"),
        (r"\newtcbtheorem[auto counter]{b}{Lemma}{}{lem}\begin{b}{T}{x}A\end{b}", "theorem:Lemma(T)#lem:x{A}"),
        (
            r"\newmdtheoremenv{e}{Exercise}\begin{e}A\end{e}\begin{corollary}B\end{corollary}",
            "remark:Exercise{A} / theorem:Corollary{B}",
        ),
        (
            r"\newenvironment{w}{\begin{quote}\begin{lemma}}{\end{lemma}\end{quote}}\begin{w}[T]A\end{w}B",
            "theorem:Lemma(T){A} / B",
        ),
        (
            r"\newtheorem{in}{Theorem}\newenvironment{w}[1]{\def\thein{#1}\csname in\endcsname}{\endin}"
            r"\begin{w}{3}A\end{w}B",
            "theorem:Theorem{A} / B",
        ),
        (
            r"\newenvironment{proof}{\par\noindent{\bf Proof\ }}{\hfill$\Box$}\begin{proof}A\end{proof}B",
            "proof:Proof{A} / B",
        ),
        (
            r"\newenvironment{w}[1]{\par\textit{Proof of #1.}}{}\begin{w}{\ref{t}}A" "\n\n" r"B\end{w}C",
            "proof:Proof(of ref<t>){A / B} / C",
        ),
        (
            r"\newenvironment{w}{\begin{trivlist}\item[\hskip\labelsep\bf Lemma]}{\end{trivlist}}\begin{w}A\end{w}B",
            "theorem:Lemma{A} / B",
        ),
        (
            r"\textbf{Lemma 2.} A" "\n\nB\n\n" r"\textbf{Proof.} C" "\n\n" r"D \qed E",
            "theorem:Lemma(2){A} / B / proof:Proof{C / D} / E",
        ),
        (
            r"\paragraph{Proof} A \begin{claim}B\end{claim}\begin{proof}C\qed\end{proof} D $\square$ E",
            "proof:Proof{A / theorem:Claim{B} / proof:Proof{C} / D} / E",
        ),
        (r"\emph{Note} that \textbf{Lemma 2} holds", "Note that Lemma 2 holds"),
        (
            r"\begin{restatable}[T]{lemma}{again}\label{l}A\end{restatable}\again*\begin{proof}B\end{proof}",
            r"theorem:Lemma(T)#\again#l{A} / proof:Proof(ref<l>){B}",
        ),
        (
            r"If \begin{enumerate}[(a)]\item\label{i} A \begin{itemize}\item[B] C\end{itemize}\item D\end{enumerate} E",
            "If / list:enumerate{item#i{A / list:itemize{item(B){C}}} / item{D}} / E",
        ),
        (
            r"A \begin{figure}[t]\begin{tikzpicture}\node{$x$};\end{tikzpicture}\caption{B}\label{f}\end{figure} C. D",
            "A C . / aside:Figure#f{aside:Caption{B}} / D",
        ),
        (
            r"\begin{algorithm}\begin{algorithmic}[1]\Require $n$ \For{$t$} \State $x$ \Comment{C} \If{$y$} \Return $z$"
            r"\Else \State $w$ \EndIf\EndFor\end{algorithmic}\end{algorithm}",
            "algorithm:Algorithm{input $n$ / for $t$ / $x$ / aside:Comment{C} /"
            " if $y$ / return $z$ / else / $w$ / end if}",
        ),
        (
            r"\SetKwInOut{P}{Set}"
            r"\begin{algorithm}\KwIn{$n$}\P{$a$}\For(\tcp*{c}){$1$ \KwTo $n$}{$x$\; \eIf{$y$}{$z$}{$w$}}"
            r"\end{algorithm}",
            "algorithm:Algorithm{input $n$ / Set $a$ / for $1$ to $n$ / $x$ / if $y$ / $z$ / else / $w$ / end if}",
        ),
    ],
)
def test_blocks(paper, text, expected):
    assert parts(paper(text).body) == expected


def test_a_style_that_rebuilds_the_structure_does_not_hide_it(paper):
    style = r"""
        \def\section{\@startsection{section}{1}{\z@}{-2ex}{1ex}{\bf}}
        \def\proof{\@ifnextchar[{\@proof}{\@proof[Proof]}}\def\endproof{\hfill\rule{2mm}{2mm}}
        \newtheorem{thm}{Theorem}\renewcommand{\v}{\mathbf{v}}
    """
    text = r"\documentclass{venue}\title{On $x$: a note}\begin{document}\section{A}\begin{thm}$\v$\end{thm}"
    document = paper(text + r"\begin{proof}B\end{proof}C\end{document}", {"venue.cls": style})
    assert parts(document.body) == r"section:Section(A){theorem:Theorem{$\mathbf{v}$} / proof:Proof{B} / C}"
    assert document.title == "On x: a note"


def test_the_label_of_subequations_is_that_of_its_displays(paper):
    document = paper(r"\begin{subequations}\label{g}\[ a \]\[ b \]\end{subequations}\[ c \]")
    assert [display.group_labels for display in document.displays()] == [("g",), ("g",), ()]
    assert not document.body.labels


@pytest.mark.parametrize(
    "opener", [r"\footnote{", r"\begin{itemize}\item ", r"\begin{proof}a", r"\section{", r"\textbf{Proof "]
)
def test_deep_nesting_loses_no_display(paper, opener):
    text = opener * 200 + r"\[ a \]" + "}" * 200
    assert len(list(paper(text).displays())) == 1
