r"""What the commands and environments of LaTeX and its common packages do in prose.

Arguments are written as in xparse: s is a star, o is in brackets, and m is in braces.
"""

import re


def _each(names: str) -> list[str]:
    return [f"\\{name}" for name in names.split()]


def _table(rows: dict[str, str], prefix: str = "\\") -> dict[str, str]:
    return {prefix + name: value for value, names in rows.items() for name in names.split()}


SECTIONS = {
    r"\part": 0, r"\chapter": 1, r"\addchap": 1, r"\section": 2, r"\addsec": 2, r"\subsection": 3, r"\subsubsection": 4,
    r"\paragraph": 5, r"\subparagraph": 6,
}  # fmt: skip
TITLES = _each("title icmltitle aistatstitle TITLE")
ASIDES = _table({
    "Footnote": "footnote footnotetext sidenote marginpar marginnote endnote tablefootnote",
    "Caption": "caption subcaption tcaption captionof", "Abstract": "abstract ABSTRACT",
    "Comment": "Comment COMMENT tcp tcc",
})  # fmt: skip
REFERENCE = re.compile(r"\\(?!href)(?:[A-Za-z]*ref|[cC]refrange|[cC]pageref|refeq)")
CITATION = re.compile(r"\\(?!nocite|\w*style)(?:[A-Za-z]*[cC]ite[A-Za-z]*)")
# The arguments that print nothing. Any after these are read as text.
SILENT = _table({
    "som": "index vspace hspace includegraphics todo color pagecolor thanks author date address affiliation affil "
    "institute email keywords bibliography bibliographystyle nocite pagestyle thispagestyle pagenumbering hypersetup "
    "graphicspath usetikzlibrary tikzset pgfplotsset lstset captionsetup theoremstyle geometry textcolor colorbox "
    "hypertarget hyperlink includepdf lstinputlisting verbatiminput includesvg addbibresource selectlanguage "
    "foreignlanguage enlargethispage addvspace linespread setstretch cline cmidrule rowcolor cellcolor subtitle "
    "icmlauthor icmlkeywords icmltitlerunning icmladdress titlerunning authorrunning markright phantom vphantom "
    "hphantom rotatebox scalebox raisebox adjustbox missingfigure epsfig epsfbox arabic roman alph Roman Alph value "
    "bibitem setlist urlstyle fontfamily fontseries fontshape newlength glossary editor aistatsauthor aistatsaddress "
    "IEEEauthorblockN IEEEauthorblockA printAffiliationsAndNotice chaptermark sectionmark tikz SetKwInOutWidth "
    "lhead rhead chead lfoot rfoot cfoot fancyhead fancyfoot fancyhf algsetup uses lean proves discussion",
    "somm": "setlength addtolength rule resizebox fcolorbox markboth numberwithin fontsize multicolumn multirow "
    "addtocontents nomenclature icmlaffiliation icmlcorrespondingauthor icmlsetsymbol ShortHeadings inputminted "
    "settowidth counterwithin floatname newglossaryentry pdfbookmark "
    "SetKwFunction tcolorboxenvironment",
    "ommm": "addcontentsline definecolor crefname Crefname newacronym SetKwComment SetKwBlock SetKwRepeat",
    "ommmm": "SetKwProg SetKwFor",
    "ooom": "parbox", "mo": "newcounter", "so": "\\ linebreak pagebreak nopagebreak footnotemark "
    "printbibliography allowdisplaybreaks toprule midrule bottomrule subfloat subfigure", "oo": "makebox framebox",
})  # fmt: skip
LENGTHS = frozenset(
    _each("vskip hskip kern penalty looseness parindent parskip itemsep baselineskip tabcolsep spacefactor")
)
SPACES = frozenset(_each(r"\ , ; : quad qquad space newline hfill enspace thinspace hspace linebreak and hskip"))
PRINTED = {
    **{f"\\{sign}": sign for sign in "%&#_${}"}, **{f"\\{name}": name for name in ("TeX", "LaTeX")},
    **dict.fromkeys(_each("dots ldots textellipsis"), "…"),
    r"\S": "§", r"\P": "¶", r"\textendash": "–", r"\textemdash": "—", r"\slash": "/", r"\textquoteright": "'",
    r"\proofname": "Proof",
}  # fmt: skip
LETTERS = {
    r"\ss": "ß", r"\o": "ø", r"\O": "Ø", r"\l": "ł", r"\L": "Ł", r"\ae": "æ", r"\AE": "Æ", r"\oe": "œ", r"\OE": "Œ",
    r"\aa": "å", r"\AA": "Å", r"\i": "i", r"\j": "j",
}  # fmt: skip
ACCENTS = {
    "\\`": "\u0300", "\\'": "\u0301", r"\^": "\u0302", r"\~": "\u0303", r"\=": "\u0304", r"\u": "\u0306",
    r"\.": "\u0307", '\\"': "\u0308", r"\r": "\u030a", r"\H": "\u030b", r"\v": "\u030c", r"\d": "\u0323",
    r"\c": "\u0327", r"\k": "\u0328",
}  # fmt: skip
EMPHASES = frozenset(_each("textbf textit emph textsc textsl underline"))
EMPHATIC_FONTS = frozenset(_each("bf it em sc sl bfseries itshape scshape slshape"))
PROOF_ENDS = frozenset(_each("qed QED qedsymbol endproof Halmos BlackBox IEEEQED"))

LISTS = re.compile(r"(?:compact|inpara|aspara)(?:item|enum|desc)|\w*(?:itemize|enumerate)|description|list")
ALGORITHMS = re.compile(r"algorithm(?:ic|2e)?|procedure|function|pseudocode|codebox")
FLOATS = re.compile(r"(?:wrap|sideways|margin|SC|long)?(?:figure|table)|(?:xl)?tabular[xy]?|abstract")
UNREAD = re.compile(
    r"(?:tikz|pgf|ps)?picture|tikzcd|circuitikz|forest|thebibliography|asy|axis|groupplot|py(?:code|block|verbatim|console)|CCSXML|keywords?|IEEEkeywords"
)
# The arguments of environments that print nothing.
SETTINGS = _table({
    "ooom": "minipage subfigure subtable", "om": "tabular longtable multicols adjustbox spacing otherlanguage",
    "mm": "list xltabular tabularx tabulary adjustwidth", "omom": "wrapfigure wraptable",
}, "")  # fmt: skip

# Commands that start a line of an algorithm, by their names in lower case, each with its keyword.
STATEMENTS = {
    **dict.fromkeys(("state", "statex", "begin", ";", "\\"), ""),
    **{f"end{name}": "" for name in ("for", "while", "loop", "function", "procedure")},
    "endif": "end if",
    **dict.fromkeys(("require", "input", "kwin", "kwdata", "kwinput"), "input"),
    **dict.fromkeys(("ensure", "output", "kwout", "kwresult", "kwoutput"), "output"),
    **dict.fromkeys(("for", "lfor"), "for"),
    **dict.fromkeys(("forall", "lforall"), "for all"),
    **dict.fromkeys(("foreach", "lforeach"), "for each"),
    **dict.fromkeys(("if", "uif", "lif", "eif", "leif"), "if"),
    **dict.fromkeys(("elsif", "elseif", "uelseif", "lelseif"), "else if"),
    **dict.fromkeys(("else", "uelse", "lelse"), "else"),
    **dict.fromkeys(("while", "lwhile"), "while"),
    **dict.fromkeys(("return", "kwret"), "return"),
    **{word: word for word in ("repeat", "until", "loop", "function", "procedure")},
}

# Whatever a style makes of these, they frame the paper as usual.
FRAME = frozenset([
    *SECTIONS.keys() - {r"\part"},
    *_each("maketitle tableofcontents appendix footnote caption"),
    *_each("abstract endabstract thebibliography endthebibliography"),
])  # fmt: skip
# A style may redefine these in TeX's internals. They still do what their names say.
STRUCTURAL = frozenset([
    *SECTIONS, *ASIDES, *SILENT, *EMPHASES, *EMPHATIC_FONTS, *PROOF_ENDS,
    *_each("item maketitle appendix newtheorem cref Cref autoref citep citet pageref noindent xspace ensuremath"),
    *_each("normalsize small footnotesize scriptsize tiny large Large LARGE huge Huge tableofcontents icmltitle"),
    *(f"\\{end}{name}" for end in ("", "end") for name in (
        "abstract", "figure", "table", "figure*", "table*", "itemize", "enumerate", "description", "thebibliography",
        "algorithm", "algorithmic", "subequations", "tabular", "array", "cases",
    )),
])  # fmt: skip
