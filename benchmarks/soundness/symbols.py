"""Pairs of symbols that differ in one decoration, or only in how they are typed. pdflatex says which is which.

That two symbols are equal must not be proved if their ink differs, nor refuted if they are one symbol typed in
two ways. The name that a symbol gets must print with the symbol's ink.
"""

import re
import subprocess
from dataclasses import dataclass, replace
from random import Random

import asymptotix as ax
from asymptotix.derivation.marked_papers import read_paper
from asymptotix.display.latex import name_to_latex
from asymptotix.errors import InputError
from asymptotix.trusted.language.propositions import relation_of
from asymptotix.trusted.language.writing import text_of

from .cases import Trial

_BATCH = 500
# For each part of a symbol: its choices, each with the ways to type it. # is what it stands on.
_CHOICES = {
    "letter": [
        ["x", "{x}"], ["X"], ["d"], ["E"], ["I"], ["O"], ["R"], [r"\epsilon"], [r"\varepsilon"], [r"\phi"],
        [r"\varphi"], [r"\rho"], [r"\varrho"], [r"\Sigma"], [r"\ell"], ["l"],
        [r"\mathit{phi}"], [r"\mathrm{phi}", r"\text{phi}"],
        [r"\mathit{xhat}"], [r"\mathrm{SNR}", r"\operatorname{SNR}", r"{\rm SNR}"], [r"\mathsf{SNR}"], [r"\mathit{x1}"],
    ],
    "font": [
        ["#"], [r"\mathrm{#}", r"{\rm #}"], [r"\mathit{#}"], [r"\mathsf{#}", r"{\sf #}"], [r"\mathtt{#}"],
        [r"\mathcal{#}", r"{\cal #}"], [r"\mathscr{#}"], [r"\mathfrak{#}"], [r"\mathbf{#}"], [r"\boldsymbol{#}"],
        [r"\mathbb{#}"],
    ],
    "accent": [
        ["#"], [r"\hat{#}"], [r"\widehat{#}"], [r"\tilde{#}"], [r"\widetilde{#}"], [r"\bar{#}"], [r"\overline{#}"],
        [r"\underline{#}"], [r"\check{#}"], [r"\breve{#}"], [r"\dot{#}"], [r"\vec{#}"], [r"\hat{\hat{#}}"],
        [r"\hat{\bar{#}}"], [r"\bar{\hat{#}}"], [r"\mathring{#}"],
    ],
    "subscript": [
        ["", "_{}"], ["_1", "_{1}", "_{{1}}", r"_{\mathrm{1}}"], ["_{12}", "_{1 2}", "_{{1}2}"], ["_{1,2}"], ["_{21}"],
        ["_{01}"], [r"_{1\,12}"], [r"_{11\,2}"], ["_{1000}"], ["_{1{,}000}"], [r"_{\mathsf{1}}"], ["_j", "_{j}"],
        [r"_{\mathrm{j}}", r"_{\text{j}}"], ["_{jk}", "_{j k}"], ["_{j,k}"], ["_{j;k}"], [r"_{\mathit{jk}}"],
        [r"_{\text{j k}}"], [r"_{\text{jk}}"], [r"_{\hat j}", r"_{\hat{j}}"], ["_{j,hat}"], ["_{hat}"],
        [r"_{\text{hat}}"], [r"_{\text{star}}"], [r"_{\text{prime}}"], ["_*", r"_\ast"], [r"_\star"], ["_{1*}"],
        ["_{1,*}"], [r"_\times"], [r"_\cdot"], ["_+"], ["_-"], [r"_{\text{plus}}"], ["_{j+1}"], ["_{j-1}"], ["_{-1}"],
        [r"_{j,\text{plus},1}"], [r"_\alpha"], ["_{alpha}"], [r"_{\alpha\beta}"], [r"_{\alpha,\beta}"], [r"_\infty"],
        [r"_{\text{infty}}"], [r"_{\max}", r"_{\mathrm{max}}", r"_{\text{max}}"], ["_{max}"], [r"_{\mathsf{max}}"],
        [r"_{\text{opt}}", r"_{\rm opt}"], [r"_{\text{from}}"], [r"_{\text{by}}"], [r"_{\text{cal}}"], ["_{j'}"],
        [r"_{\mathcal{A}}"], ["_A"], ["_{1,}"], ["_{,1}"], [r"_{\ref{one}}"], [r"_{\text{(Left)}}"],
    ],
    "label": [
        ["", "^{}"], ["^*", "^{*}", r"^\ast"], [r"^\star"], ["^{**}"], [r"^\times"], [r"^\cdot"], [r"^\dagger"],
        [r"^\ddagger"], [r"^\sharp"], [r"^\circ"], ["^+"], ["'", r"^\prime"], ["''", r"^{\prime\prime}"],
        ["'^*", r"^{\prime *}"], [r"^{*\prime}"], [r"^{\text{opt}}", r"^{\mathrm{opt}}"], [r"^{\mathsf{opt}}"],
        [r"^{\max}"], [r"^{\text{star}}"], [r"^{\text{hat}}"], [r"^{\text{opt},*}"], [r"^{\text{(Left)}}"],
    ],
    "cover": [["#", "{#}"], [r"\hat{#}"], [r"\overline{#}"]],
    "colour": [["#"], [r"\textcolor{red}{#}", r"{\color{red} #}"], [r"\textcolor{blue}{#}"]],
}  # fmt: skip
_PLAIN = {"font": 0.75, "accent": 0.6, "subscript": 0.4, "label": 0.6, "cover": 0.9, "colour": 1}  # how often
_PAPERS = (
    "check\n\\[ {a} - {b} = 0 \\]",
    "symbol {a}, {b}\n\\[ {a} - {b} = 0 \\]",
    "where {a} \\ge 1, {b} \\ge 1\n\\[ {a} - {b} = 0 \\]",
    "throughout {a} \\ge 1\n\\[ {b} > 0 \\]",
    "define {a} = 1\n\\[ {b} = 1 \\]",
)
_PREAMBLE = r"""\pdfcompresslevel=0 \pdfobjcompresslevel=0
\documentclass{article}\usepackage{amsmath,amssymb,color}\usepackage[mathscr]{euscript}\begin{document}
"""
_OPERATION = re.compile(
    r"(?P<font>/F\d+ [\d.]+) Tf|[-\d.]+ (?P<rise>[-\d.]+) Td|\[(?P<text>\(.*?\))\]TJ|(?P<start>\bBT\b)"
    r"|1 0 0 1 [-\d.]+ (?P<shift>[-\d.]+) cm|(?P<save>^q$)|(?P<restore>^Q$)|(?P<rule> l S| re f)|(?P<colour>[\d ]+ rg)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Pair:
    """`part` is that in which the two differ, and `paper` is true just if they are one symbol."""

    part: str
    first: str
    second: str
    paper: str = ""


def _typed(parts):
    text = parts["accent"].replace("#", parts["font"].replace("#", parts["letter"]))
    text = parts["cover"].replace("#", text + parts["subscript"]) + parts["label"]
    return parts["colour"].replace("#", text)


def pair_of(seed):
    random = Random(seed)
    chosen = {
        part: choices[0] if random.random() < _PLAIN.get(part, 0.4) else random.choice(choices)
        for part, choices in _CHOICES.items()
    }
    parts = {part: random.choice(ways) for part, ways in chosen.items()}
    if random.random() < 0.25:
        part, other = "typing", {part: random.choice(ways) for part, ways in chosen.items()}
    else:
        (part,) = random.choices(list(_CHOICES), [len(choices) for choices in _CHOICES.values()])
        other = parts | {part: random.choice(random.choice([ways for ways in _CHOICES[part] if ways != chosen[part]]))}
    pair = Pair(part, _typed(parts), _typed(other))
    paper = _PAPERS[0] if part == "colour" else random.choice(_PAPERS)  # a mark on a letter holds in every colour
    return replace(pair, paper="% asymptotix: " + paper.format(a=pair.first, b=pair.second) + "\n")


def pages_of(formulas, folder):
    """What pdflatex draws for each formula."""
    boxes = (rf"\shipout\hbox{{\vrule height 40pt depth 40pt width 0pt o$ {text} $}}" for text in formulas)
    (folder / "pages.tex").write_text(_PREAMBLE + "\n".join(boxes) + r"\end{document}", encoding="utf-8")
    subprocess.run(["pdflatex", "-halt-on-error", "pages.tex"], cwd=folder, capture_output=True, check=True)
    streams = re.findall(r"stream\n(.*?)endstream", (folder / "pages.pdf").read_text(encoding="latin-1"), re.DOTALL)
    return dict(zip(formulas, [stream for stream in streams if "]TJ" in stream and stream.isascii()], strict=True))


def ink_of(page):
    """The glyphs and rules below, on and above the line, each in their order. Spacing is left out."""
    found, font, origin, saved, height, line = [], "", 0.0, [], 0.0, None
    for operation in _OPERATION.finditer(page):
        kind = operation.lastgroup
        if kind == "font":
            font = operation[kind]
        elif kind == "shift":
            origin += float(operation[kind])
        elif kind == "save":
            saved.append(origin)
        elif kind == "restore":
            origin = saved.pop()
        elif kind == "start":
            height = origin
        elif kind == "rise":
            height += float(operation[kind])
        elif kind == "text":
            line = height if line is None else line
            runs = re.findall(r"\(((?:\\.|[^\\)])*)\)", operation[kind])
            found += [(_level(height - line), font, glyph) for glyph in re.findall(r"\\\d{3}|\\?.", "".join(runs))]
        elif kind == "rule":
            found.append((_level(origin - line), kind, ""))
        else:
            found.append((0, kind, operation[kind]))
    return sorted(found, key=lambda mark: mark[0])


def _level(rise):
    return 1 if rise > 0.5 else -1 if rise < -0.5 else 0


def _claim(paper, folder):
    (folder / "pair.tex").write_text(paper, encoding="utf-8")
    (lemma,) = read_paper(folder / "pair.tex").lemmas.values()
    return lemma.question.outline.claim


def _printed_back(symbol, folder):
    """How a report prints the symbol, if it is read as one."""
    try:
        link = relation_of(_claim(f"% asymptotix: symbol {symbol}\n\\[ {symbol} > 0 \\]\n", folder).conclusion)
    except InputError:
        return symbol
    return name_to_latex(link.left.name) if link.left.head == "symbol" else symbol


def _trial(pair, pages, printed_back, folder):
    first, second = pages[pair.first], pages[pair.second]
    if ink_of(pages[printed_back]) != ink_of(first):
        return Trial(pair.part, "wrong", pair.first, f"is printed as {printed_back}")
    try:
        claim = _claim(pair.paper, folder)
    except InputError:
        return Trial(pair.part, "refused")
    result = ax.check(text_of(claim.conclusion), where=list(map(text_of, claim.hypotheses)))
    is_one = ink_of(first) == ink_of(second)
    may_differ_by_spacing = is_one and first != second and pair.part != "typing"  # as x_{1\,2} does from x_{12}
    if result.status not in ("proved", "refuted") or may_differ_by_spacing:
        return Trial(pair.part, "unjudged")
    return Trial(pair.part, "right" if bool(result) == is_one else "wrong", pair.paper, str(result))


def decorated_pairs(seeds, folder):
    for start in range(0, len(seeds), _BATCH):
        pairs = [pair_of(seed) for seed in seeds[start : start + _BATCH]]
        printed = [_printed_back(pair.first, folder) for pair in pairs]
        formulas = dict.fromkeys([*printed, *(text for pair in pairs for text in (pair.first, pair.second))])
        pages = pages_of(list(formulas), folder)
        yield from (_trial(pair, pages, back, folder) for pair, back in zip(pairs, printed, strict=True))
