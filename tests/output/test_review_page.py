"""The page of a review, in Chromium, and its list of suspects, in pdflatex."""

import shutil
import subprocess
from html import unescape
from xml.etree.ElementTree import fromstring

import pytest

import asymptotix as ax
from asymptotix.output.review.suspects import suspects_in_latex
from asymptotix.output.review.typesetting import typeset, typeset_source
from asymptotix.output.review.writing import write_review
from asymptotix.reading.latex.tokens import Token, tokenize
from tests.output.test_browser import Page

MARKUP = '</title></script></template><script>document.title = "run"</script><img src=x onerror=alert(1)>'
FILE = "<b>&amp;_#.tex"
PAPER = r"""\documentclass{article}
\usepackage{amsmath,amssymb,amsthm}
\newtheorem{lemma}{Lemma}
\newcommand{\half}{\frac{1}{2}}
\title{MARKUP}
\begin{document}
\section{Squares}
Let $a > 0$ and $b > 0$ be real numbers. This sentence serves no step. Here is the plan. Then
\begin{align}
  (a+b)^2 &= a^2 + 2ab + b^2 \label{<i>_#} \\
          &\le 2a^2 + 2b^2 \\
          &\le 3ab.
\end{align}
\paragraph{Thanks} These lead to no display.
\section{Roots MARKUP}
\begin{lemma}[MARKUP]
Suppose that $0 < x < 1$, and never mind MARKUP. Then
\[ \half x^2 \le x. \]
\begin{enumerate} \item That is all. \end{enumerate}
\end{lemma}
Moreover,
\[ \frac{y}{\sqrt{y}} = \sqrt{y}. \]
Define
\[ c := 2 + \href{javascript:alert(1)}{z} \tag{MARKUP}. \]
\section{The rest}
Now
\[ R \le \int_\Gamma WIDE \, \mathrm{d}\star\omega, \]
and
\[ \le 3 \]
\input{<u>missing}
\end{document}
""".replace("MARKUP", MARKUP).replace("WIDE", " + ".join(f"K_{{{n}}}" for n in range(2, 30)))
FINDINGS = ["proved", "proved", "suspect", "proved", "proved-if", "given", "open", "unread"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    (folder / FILE).write_text(PAPER)
    review = ax.referee(folder / FILE, jobs=1)
    assert [step.finding for step in review.steps] == FINDINGS
    write_review(review, folder)
    return folder


@pytest.fixture(scope="module")
def address(folder, tmp_path_factory):
    return shutil.copy(folder / "review.html", tmp_path_factory.mktemp("alone") / "review.html").as_uri()


@pytest.fixture
def page(chromium, address):
    yield Page(chromium, address)
    assert not chromium.get_log("browser")


def choose(page, id):
    page.click(f"#paper [data-step='{id}']")
    return page["#details"].text


def chosen(page):
    return page.values("[aria-current]", "e.dataset.step")


def test_the_suspects_come_first_and_lead_to_their_steps(page):
    assert page.values("main > section", "e.id") == ["suspects", "counts", "paper"]
    (suspect,) = page.values("#suspects article", "e.textContent")
    assert f"{FILE}:12" in suspect and "2a2+2b2≤3ab" in suspect and "fails at a=1, b=1" in suspect
    page.click("#suspects a")
    assert chosen(page) == ["1.3"]
    assert "Counterexample" in page["#details"].text and "Refutation" in page["#details"].text


def test_a_suspect_shows_both_sides_its_repair_and_whether_it_matters(page):
    (suspect,) = page.values("#suspects article", "e.textContent")
    assert "the left side is 4 and the right side is 3" in suspect
    assert "The ends of its chain do not compare as claimed either." in suspect
    assert "≥" in page.values("#suspects .repair math", "e.textContent")[0]


def test_sections_and_displays_are_typeset_in_reading_order(page):
    order = page.values("#paper h2, #paper .step", "e.dataset.step || e.textContent.split(' ')[0]")
    assert order == ["Squares", "1.1", "1.2", "1.3", "Roots", "2.1", "3.1", "4.1", "The", "5.1", "6.1"]
    page.click("#paper [data-step='2.1']")
    above, below = page.values(".theorem .display mfrac > *", "e.getBoundingClientRect()")
    assert above["bottom"] < below["top"]
    (text,) = page.values("#paper", "e.textContent")
    assert "be real numbers" in text and "Here is the plan" in text
    assert not [words for words in ("serves no step", "Thanks", "enumerate") if words in text]


def test_each_finding_has_a_colour_and_a_glyph_of_its_own(page):
    looks = page.values("#paper .step", "[e.classList[e.classList.length - 1], getComputedStyle(e).backgroundColor]")
    assert [finding for finding, _ in looks] == FINDINGS
    assert len({colour for _, colour in looks}) == len({tuple(look) for look in looks}) == len(set(FINDINGS))
    assert page.values("#paper munder.step", "e.textContent") == ["=✓", "≤✓", "≤✗", "≤✓", "=✓if", "≔•", "≤?", "≤∅"]


def test_a_click_shows_the_reading_the_hypotheses_in_their_sentences_and_the_proof(page):
    assert page["#details"].text == ""
    choose(page, "2.1")
    assert page["#details .reading"].text == "x**2/2 <= x"
    assert page.values("#details blockquote mark", "e.textContent") == ["0<x<1"]
    assert page["#details blockquote p"].text.startswith("Suppose that")
    page.click("#details summary")
    assert page["#details summary"].text == "Proof" and page["#details details > :last-child"].is_displayed()
    choose(page, "3.1")
    assert page["#details .needs"].text == "y > 0"
    assert "Proof" not in choose(page, "5.1")


def test_keys_go_from_step_to_step(page):
    for key, id in [("n", "1.3"), ("j", "2.1"), ("p", "1.2"), ("k", "1.1"), ("k", "6.1")]:
        page.driver.switch_to.active_element.send_keys(key)
        assert chosen(page) == [id]
    page.click("[data-key=Escape]")
    assert chosen(page) == []


def test_the_page_is_one_file_in_which_the_papers_text_stays_text(page):
    for id in page.values("#paper .step", "e.dataset.step"):
        choose(page, id)
        assert page.values("[href]:not([href^='#']), [src], img, i, u, [onerror]", "e.outerHTML") == []
    assert page.values("script", "e.parentNode.tagName") == ["BODY"]
    assert page["h1"].text.replace(" ", "") == MARKUP.replace(" ", "")
    assert page.driver.title.startswith("Review: <")
    assert "<u>missing" in page.values("#troubles", "e.textContent")[0]


def test_a_phone_scrolls_a_wide_display_alone_and_shows_a_step_above_its_details(chromium, address):
    page = Page(chromium, f"{address}#step-5.1", width=360)
    assert page.values("html", "e.scrollWidth <= e.clientWidth") == [True]
    assert any(page.values("#paper .wide", "e.scrollWidth > e.clientWidth"))
    step, panel = page.values("[aria-current], #panel", "e.getBoundingClientRect()")
    assert 0 <= step["top"] < step["bottom"] <= panel["top"]


def test_the_list_of_suspects_has_the_place_the_step_and_its_counterexample(folder):
    text = (folder / "suspects.tex").read_text()
    assert text.count(r"\item") == 1
    assert "line 12" in text and r"$2\,a^{2} + 2\,b^{2} \le 3 a b$." in text and "fail at $a = 1$, $b = 1$" in text
    assert "hypotheses at line 8" in text and r"since this holds: $2\,a^{2} + 2\,b^{2} \ge 3 a b$" in text


def test_the_list_says_what_a_name_stands_for_that_it_makes_up(tmp_path):
    (path := tmp_path / "paper.tex").write_text(
        r"Let $f$ be a function. Then \[ (f(x) + f(y))^2 \le f(x)^2 + f(y)^2. \]"
    )
    text = suspects_in_latex(ax.referee(path, jobs=1))
    assert "since this holds: $(f_{x} + f_{y})^{2}" in text and "Here $f_{x}$ is $f(x)$." in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_list_of_suspects_compiles(folder):
    command = ["pdflatex", "-no-shell-escape", "-halt-on-error", "-interaction=batchmode", "suspects.tex"]
    assert subprocess.run(command, cwd=folder, capture_output=True, timeout=120).returncode == 0


def printed(mathml):
    return unescape("".join(fromstring(mathml).itertext())).replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(
    ("latex", "environment", "text"),
    [
        (r"[a] &= b \\ [c] &= d \\[2pt] e &= f", "align", "[a]=b[c]=de=f"),
        (r"\mathbf{{Pr}} = \arg z", "equation", "Pr=argz"),
        (r"\MoveEqLeft[3] a \\ &= \raisebox{1pt}{b} \makebox[1cm][l]{c d}", "align", "a=bc d"),
        (r"a =: b \quad \text{if $x_1$ \& so on} \label{x} \nonumber", "equation", "a≕bif x1 & so on"),
    ],
)
def test_a_display_prints_what_tex_would(latex, environment, text):
    shown = typeset_source(latex, environment)
    assert shown.startswith("<math") and printed(shown) == text


@pytest.mark.parametrize(
    ("latex", "start", "sign"),
    [
        (r"a \xrightarrow[n \to 0]{} b", r"\xrightarrow", "→n→0"),
        (r"a \overset{\text{a.s.}}\to b", r"\overset", "→a.s."),
        (r"a \stackrel{(i)}{\le} b", r"\le", "≤"),
        ("a := b", ":", "≔"),
    ],
)
def test_a_sign_is_found_again_with_all_that_belongs_to_it(latex, start, sign):
    tokens, found = [Token(*token) for token in tokenize(latex, "")], []
    first = next(token for token in tokens if token.text == start)
    shown = typeset(tokens, "equation", {id(first): lambda element: found.append(element) or element})
    assert shown.startswith("<math")
    assert [unescape("".join(element.itertext())) for element in found] == [sign]


@pytest.mark.parametrize(
    "command",
    ["", r"\text", r"\mathrm", r"\operatorname", r"\href", r"\style", r"\color", r"\hspace", r"\left", r"\no"],
)
def test_no_command_turns_its_argument_into_markup(command):
    parts = list(fromstring(typeset_source(f"{command}{{{MARKUP}}}{{x}}", "equation")).iter())
    assert all(part.tag == "code" or part.tag.startswith("m") for part in parts)
    assert not [value for part in parts for value in part.attrib.values() if "alert" in value]


def test_a_function_stands_apart_from_its_neighbours_in_a_row_as_in_a_line():
    for environment in ("equation", "align"):
        assert typeset_source(r"t \log n", environment).count("<mspace") == 2


def test_what_cannot_be_typeset_shows_as_its_source():
    assert typeset_source(r"\left( <a>") == r'<code class="source">\left ( &lt;a&gt;</code>'
