"""Marks moved through TeX's conditionals, macros and inputs, judged by what pdflatex typesets.

Each formula has a label, which reaches the .aux files only if it is on a page. The label holds the value that a macro
has there. A paper is read rightly if just the typeset formulas are claims, each under its own mark, with that value,
and with the typeset standing conditions. A further claim must say that it is in doubt. A refusal must name a line,
and is fair only if the paper holds something that TeX alone can decide, or a mark with no display.
"""

import re
import subprocess
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from asymptotix.derivation.marked_papers import read_paper
from asymptotix.errors import InputError
from asymptotix.trusted.language.writing import text_of

from .cases import Trial

_PREAMBLE = r"""
\newif\ifon\ontrue\newif\ifoff\def\val{0}\def\one{1}\def\uno{1}\def\two{2}\let\ifsame\ifoff
\newcommand{\drop}[1]{}\newcommand{\keep}[1]{#1}\newcommand{\second}[2]{#2}\long\def\hide#1\endhide{}
\newenvironment{shown}{\par\noindent}{\par}\newenvironment{hidden}{\comment}{\endcomment}
\newboolean{long}\setboolean{long}{true}
"""
# In a template, A and B are stretches of text, and N is a name of its own. Each has the package that it needs.
_SURE = {
    "switch": ("", [r"\ifon A\else B\fi", r"\ifoff A\else B\fi", r"\ifsame A\fi", r"\unless\ifon A\else B\fi"]),
    "setting": ("", [r"\onfalse A", r"\offtrue A", r"{\offtrue A}", r"{\global\onfalse A}", r"\boolsetter A"]),
    "test": ("", [
        r"\iffalse A\fi", r"\iftrue A\else B\fi", r"\if0 A\fi", r"\if1\one A\else B\fi", r"\ifx\one\uno A\else B\fi",
        r"\ifx\one\two A\else B\fi", r"\ifnum\two>1 A\else B\fi", r"\ifodd\two A\fi", r"\ifcase\one A\or B\fi",
        r"\ifdefined\one A\else B\fi", r"\ifx\one\undefined A\else B\fi", r"\ifcsname one\endcsname A\fi",
    ]),
    "group": ("", [r"{A}", r"\begingroup A\endgroup", r"\begin{shown}A\end{shown}"]),
    "comment": ("", [r"\begin{comment}A\end{comment}", r"\begin{hidden}A\end{hidden}"]),
    "verbatim": ("", [r"\begin{verbatim}A\end{verbatim}", r"\verb|\endinput| A"]),
    "argument": ("", [
        r"\drop{A}", r"\keep{A}", r"\second{A}{B}", r"\hide A\endhide", r"\newcommand{\N}{A}", r"\def\N{A}B\N",
        r"\ifthenelse{\boolean{long}}{A}{B}", r"\ifthenelse{\equal{\one}{2}}{A}{B}", r"\IfFileExists{none.tex}{A}{B}",
        r"\AtEndDocument{A}",
    ]),
    "toggle": ("etoolbox", [r"\newtoggle{N}\iftoggle{N}{A}{B}", r"\newtoggle{N}\toggletrue{N}\iftoggle{N}{A}{B}"]),
    "end": ("", [r"\ifoff\endinput\fi A", r"\ifon\expandafter\endinput\fi A", r"\ifoff\end{document}\fi A"]),
}  # fmt: skip
_UNSURE = [
    r"\ifdefined\short A\else B\fi", r"\ifdefined\pdfoutput A\else B\fi", r"\ifnum\value{page}>0 A\else B\fi",
    r"\ifdefined\short\end{document}\fi A", r"\ifdefined\pdfoutput\expandafter\endinput\fi A",
    r"\ifdefined\pdfoutput\onfalse\fi A", r"\ifvmode\expandafter\drop\else\expandafter\keep\fi{A}",
    r"\ifthenelse{\isodd{\value{page}}}{A}{B}",
]  # fmt: skip
_SPELLINGS = ["% asymptotix: ", "%asymptotix:", "%%\tAsymptotix : ", "%\xa0asymptotix:\xa0", "%! asymptotix: "]
_DISPLAYS = [r"\[ F \]", r"\begin{equation} F \end{equation}", "$$ F $$", r"\begin{gather} F \end{gather}"]
_NO_DISPLAYS = [
    "$F$ and",
    r"So \(F\), and",
    r"\begin{math} F \end{math}",
    r"\iffalse \[ F \] \fi",
    r"\drop{\[ F \]}",
]
_FILES = {
    r"\input{N}": "", r"\input N ": "", r"\InputIfFileExists{N}{}{}": "", r"\def\folder{.}\input{\folder/N}": "",
    r"\subimport{N/}{part}": "import", r"\import{N/}{part}": "import", r"\subfile{N/part}": "subfiles",
}  # fmt: skip
_LABEL = re.compile(r"\\newlabel\{([a-z])(\d+)-(\d+)\}")


@cache
def _is_installed(package):
    return not package or subprocess.run(["kpsewhich", f"{package}.sty"], capture_output=True).returncode == 0


class _Paper:
    def __init__(self, random):
        self.random, self.numbers = random, count(1)
        self.files, self.packages = {}, {"amsmath", "ifthen", "verbatim"}
        self.may_be_refused = False
        self.is_hard = random.random() < 0.35
        chapters = [f"chapter{letter}" for letter in "ab"[: random.choice([0, 0, 0, 2])]]
        self.files |= {f"{name}.tex": self.text(2, "") for name in chapters}
        body = self.formula("claim") + self.text(3, "") + "".join(f"\\include{{{name}}}\n" for name in chapters)
        preamble = _PREAMBLE + r"\def\boolsetter{\setboolean{long}{false}}"
        if random.random() < 0.3:
            self.files["own.cls"], preamble = rf"\LoadClass{{article}}\usepackage{{ifthen}}{preamble}", ""
        head = rf"\documentclass{{{'article' if preamble else 'own'}}}\usepackage{{{','.join(sorted(self.packages))}}}"
        head += preamble + (r"\includeonly{chapterb}" if chapters else "")
        self.files["main.tex"] = f"{head}\n\\begin{{document}}\n{body}\n\\end{{document}}\n{self.formula()}"

    def name(self):
        return "z" + "".join(chr(ord("a") + int(digit)) for digit in str(next(self.numbers)))

    def formula(self, kind=""):
        random, number = self.random, next(self.numbers)
        mark = f"\n{random.choice(_SPELLINGS)}"
        stated = rf"x + {number} > \val \label{{f{number}-\val}}"
        kind = kind or random.choices(["claim", "condition", "value", "trap"], [10, 2, 2, self.is_hard])[0]
        if kind == "condition":
            return f"{mark}throughout x < {number}\nText.\\label{{t{number}-0}}\n\n"
        if kind == "value":
            return f"\n\\{random.choice(['def', 'gdef'])}\\val{{{number}}}\n"
        if kind == "trap":
            self.may_be_refused = True
            trap = random.choice(_NO_DISPLAYS).replace("F", f"x + {number} > 0")
            return f"{mark}id m{number}\n{trap}\n\\[ x > 0 \\label{{u{number}-0}} \\]\n\n"
        words = random.choice(["", "", "For $x > 0$ we have\n"])
        return f"{mark}id m{number}\n{words}{random.choice(_DISPLAYS).replace('F', stated)}\n\n"

    def text(self, depth, folder, is_raw=True):
        """With `is_raw`, TeX has not yet made tokens of the text, so it may hold verbatim text and end its file."""
        return "".join(self.stretch(depth, folder, is_raw) for _ in range(self.random.randint(1, 2 + (depth == 3))))

    def stretch(self, depth, folder, is_raw):
        random = self.random
        if not depth or random.random() < 0.2:
            return self.formula()
        if random.random() < 0.2:
            return self.file(depth, folder)
        kinds = [kind for kind in _SURE if is_raw or kind not in ("comment", "verbatim", "end")]
        kind = random.choice([*kinds, "test", "argument", "switch"])
        package, templates = _SURE[kind]
        if self.is_hard and random.random() < 0.3:
            kind, package, self.may_be_refused = "undecided", "", True
            templates = [template for template in _UNSURE if is_raw or r"\end" not in template]
        if not _is_installed(package):
            return self.formula()
        self.packages |= {package} - {""}
        template, name = random.choice(templates), self.name()
        if "endinput\\fi" in template and depth == 3:  # the main file must reach its end
            return self.file(depth, folder)
        if "AtEndDocument" in template and depth < 3:
            return self.formula()
        is_raw = is_raw and kind in ("setting", "group", "end")

        def filled(slot):
            return name if slot[0] == "N" else f"\n{self.text(depth - 1, folder, is_raw and depth < 3)}\n"

        return re.sub(r"(?<![\\A-Za-z])[AB](?![a-z])|N(?![a-z])", filled, template) + "\n"

    def file(self, depth, folder):
        """A file of the same name lies beside the paper, where TeX must not look first."""
        template = self.random.choice([each for each, package in _FILES.items() if _is_installed(package)])
        name = self.name()
        self.packages |= {_FILES[template]} - {""}
        if _FILES[template]:
            folder = f"{folder}{name}/" if "sub" in template else f"{name}/"
            part = self.text(depth - 1, folder, is_raw="import" in template)
            document = rf"\documentclass[main]{{subfiles}}\begin{{document}}{part}\end{{document}}"
            self.files[f"{folder}part.tex"] = part if "import" in template else document
        else:
            self.files[f"{name}.tex"] = self.formula()
            self.files[f"{folder}{name}.tex"] = self.text(depth - 1, folder)
        return "\n" + re.sub(r"N(?![a-z])", name, template) + "\n"


def _typeset(folder):
    """The kind, number and value of each label on the pages, in order. None if pdflatex fails."""
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-draftmode", "main.tex"]
    if subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=120).returncode:
        return None

    def with_inputs(name):
        text = (folder / name).read_text() if (folder / name).exists() else ""
        return re.sub(r"\\@input\{(.*?)\}", lambda found: with_inputs(found[1]), text)

    return _LABEL.findall(with_inputs("main.aux"))


def _fault(labels, lemmas):
    conditions, expected = [], {}
    for kind, number, value in labels:
        if kind == "u":
            return f"the mark m{number} has no display, and is not refused"
        if kind == "t":
            conditions.append(f"x < {number}")
        else:
            expected[f"m{number}"] = (f"x + {number} > {value}", sorted(conditions))
    claims = {id: lemma.question.outline.claim for id, lemma in lemmas.items()}
    found = {id: (text_of(claim.conclusion), sorted(map(text_of, claim.hypotheses))) for id, claim in claims.items()}
    for id in sorted({*expected, *found}):
        if found.get(id) != expected.get(id) and (id in expected or not lemmas[id].doubt):
            return f"{id} is read as {found.get(id)}, and typeset as {expected.get(id)}"
    return ""


def trial(seed, folder):
    """The outcome is right, doubted (right, but for claims in doubt), refused, wrong, or unjudged if pdflatex fails."""
    paper, folder = _Paper(Random(f"marks {seed}")), Path(folder, str(seed))
    for name, text in paper.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    family = "undecidable or misplaced" if paper.may_be_refused else "decidable"
    if (labels := _typeset(folder)) is None:
        return Trial(family, "unjudged")
    try:
        lemmas = read_paper(folder / "main.tex").lemmas
    except InputError as error:
        is_fair = paper.may_be_refused and re.match(r".*\.tex:\d+: ", str(error))
        return Trial(family, "refused" if is_fair else "wrong", paper.files["main.tex"], str(error))
    if fault := _fault(labels, lemmas):
        return Trial(family, "wrong", paper.files["main.tex"], fault)
    return Trial(family, "right" if len(lemmas) == sum(kind == "f" for kind, *_ in labels) else "doubted")
