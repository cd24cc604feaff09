"""What LaTeX's commands stand for, and the letters that have a standard meaning."""

from asymptotix.display import names
from asymptotix.display.escaping import GREEK
from asymptotix.trusted.analysis.language import ARITIES

DISPLAYS = (
    "equation", "align", "gather", "multline", "eqnarray", "flalign", "alignat", "displaymath", "dmath", "IEEEeqnarray",
)  # fmt: skip

LETTERS = {f"\\{name}": name for name in names.GREEK_LETTERS}
ACCENTS = {command: name for name, command in names.ACCENTS.items()}
FONTS = {
    **{command: name for name, command in names.FONTS.items()},
    **dict.fromkeys((r"\mathup", r"\operatorname"), names.UPRIGHT),
    **dict.fromkeys((r"\bm", r"\pmb"), "bm"),
}
BLACKBOARD = (r"\mathbb", r"\mathbbm", r"\mathds")
TEXTS = {
    **dict.fromkeys((r"\text", r"\textrm", r"\textnormal", r"\textup", r"\mbox", r"\hbox"), names.UPRIGHT),
    r"\textit": "mathit", r"\emph": "mathit", r"\textsf": "sf", r"\texttt": "tt", r"\textbf": "bf",
}  # fmt: skip
DIFFERENTIALS = ("d", "d_rm", "d_mathit", "d_sf")
REFERENCES = (r"\ref", r"\eqref", r"\cref", r"\Cref", r"\autoref", r"\vref", r"\cite", r"\citep", r"\citet")

TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth", "sech", "csch")
_TEX_FUNCTIONS = (*TRIGONOMETRIC, "log", "ln", "lg", "exp", "min", "max", "arcsin", "arccos", "arctan", "Re", "Im")
# By the name that is printed. Greek names are letters, never functions.
FUNCTIONS = {
    **{name: name for name in ARITIES if name not in GREEK},
    **{prefix + name: f"a{name}" for name in TRIGONOMETRIC for prefix in ("ar", "arc") if f"a{name}" in ARITIES},
    "ln": "log", "lg": "lg", "min": "Min", "max": "Max", "Re": "re", "Im": "im", "sgn": "sign", "abs": "Abs",
    "tg": "tan", "Li": "polylog",
}  # fmt: skip
FUNCTION_COMMANDS = {f"\\{name}": name for name in _TEX_FUNCTIONS}
OPERATORS = (r"\sum", r"\prod", r"\int", r"\lim", r"\bigcup", r"\bigcap")
EXTREMES = {"sup": "Sup", "inf": "Inf", "max": "Maximum", "min": "Minimum", "argmax": "ArgMax", "argmin": "ArgMin"}
WORD_COMMANDS = {f"\\{name}": name for name in ("sup", "inf", "arg", "det", "Pr")}

SIGNS = {
    **{sign: sign for sign in ("+", "-", "*", "/", "=", "<", ">", "!", ",", ";", ".", ":", "&", "\\\\")},
    **dict.fromkeys((r"\le", r"\leq", r"\leqslant", r"\leqq"), "<="),
    **dict.fromkeys((r"\ge", r"\geq", r"\geqslant", r"\geqq"), ">="),
    **dict.fromkeys((r"\ne", r"\neq"), "!="),
    **dict.fromkeys((r"\cdot", r"\times", r"\ast", r"\cdotp"), "*"),
    **dict.fromkeys((r"\to", r"\rightarrow", r"\longrightarrow"), "->"),
    **dict.fromkeys((r"\coloneqq", r"\coloneq", r"\triangleq"), ":="),
    **dict.fromkeys((r"\dots", r"\ldots", r"\cdots", r"\dotsc", r"\dotsb"), "..."),
    **dict.fromkeys((r"\quad", r"\qquad", r"\hfill"), "gap"),
    **dict.fromkeys((r"\downarrow", r"\searrow"), "->+"),
    **dict.fromkeys((r"\uparrow", r"\nearrow"), "->-"),
    **dict.fromkeys((r"\eqqcolon", r"\eqcolon"), "=:"),
    **dict.fromkeys((r"\iff", r"\Leftrightarrow", r"\Longleftrightarrow"), "iff"),
    **dict.fromkeys((r"\implies", r"\Rightarrow", r"\Longrightarrow"), "implies"),
    **dict.fromkeys((r"\impliedby", r"\Leftarrow", r"\Longleftarrow"), "if"),
    r"\land": "and", r"\lor": "or", r"\neg": "not", r"\lnot": "not", r"\wedge": "wedge", r"\vee": "vee",
    r"\cup": "cup", r"\cap": "cap", r"\setminus": "minus", r"\backslash": "minus", r"\pm": "+-", r"\mp": "-+",
    r"\preceq": "⪯", r"\preccurlyeq": "⪯", r"\succeq": "⪰", r"\succcurlyeq": "⪰", r"\prec": "≺", r"\succ": "≻",
    r"\lesssim": "≲", r"\gtrsim": "≳", r"\asymp": "≍", r"\dotsm": "...",
    r"\lt": "<", r"\gt": ">", r"\in": "in", r"\notin": "not in", r"\sim": "~", r"\div": "/", r"\colon": ":",
    r"\cr": "\\\\", r"\mid": "mid", r"\parallel": "||", r"\vcentcolon": ":",
}  # fmt: skip
COMPARISONS = {"=": "==", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="} | {op: op for op in "⪯⪰≺≻≲≳≍"}
CONNECTIVES = ("iff", "implies", "if", "or", "and", "not")
ARROWS = ("->", "->+", "->-")
OTHER = "another relation"  # such as \approx in a paper with no marks; its atom's `closer` has its LaTeX
RELATIONS = (*COMPARISONS, *ARROWS, "in", "not in", "~", ":=", "=:", OTHER)

OPENERS = {
    "(": "(", "[": "[", r"\lbrack": "[", r"\{": "{", r"\lbrace": "{", r"\lvert": "|", r"\lfloor": "floor",
    r"\lceil": "ceiling", r"\lparen": "(", r"\lVert": "||", r"\langle": "<", r"\begin{cases}": "cases",
    r"\begin{dcases}": "cases",
}  # fmt: skip
CLOSERS = {
    ")": "(", "]": "[", r"\rbrack": "[", r"\}": "{", r"\rbrace": "{", r"\rvert": "|", r"\rfloor": "floor",
    r"\rceil": "ceiling", r"\rparen": "(", r"\rVert": "||", r"\rangle": "<", r"\end{cases}": "cases",
    r"\end{dcases}": "cases",
}  # fmt: skip
BARS = {"|": "|", r"\vert": "|", r"\|": "||", r"\Vert": "||"}
FRACTIONS = (r"\frac", r"\dfrac", r"\tfrac", r"\cfrac", r"\nicefrac", r"\sfrac")
BINOMIALS = (r"\binom", r"\dbinom", r"\tbinom")

COMMANDS = {
    *LETTERS, *ACCENTS, *FUNCTION_COMMANDS, *OPERATORS, *SIGNS, *OPENERS, *CLOSERS, *FRACTIONS, *BINOMIALS,
    *names.LABELS.values(), *WORD_COMMANDS, r"\mathcal", r"\mathscr", r"\mathfrak",
}  # fmt: skip

# For each letter: its forms, as (subscripts, arguments, meaning). a, b stand for those, and m for a superscript (m).
Form = tuple[int, int, str] | tuple[int, int, str, str]
ALWAYS: dict[str, list[Form]] = {
    "e": [(0, 0, "E")],
    "pi": [(0, 0, "pi")],
    "gamma_E": [(0, 0, "EulerGamma")],
    "gamma_E_rm": [(0, 0, "EulerGamma")],
    "Gamma": [(0, 1, "gamma(a)"), (0, 2, "uppergamma(a, b)")],
    "zeta": [(0, 1, "zeta(a)"), (0, 2, "zeta(a, b)", "zeta_derivative(m, a, b)")],
}
STANDARD: dict[str, list[Form]] = {
    "i": [(0, 0, "I")],
    "gamma": [(0, 0, "EulerGamma"), (0, 2, "lowergamma(a, b)"), (1, 0, "stieltjes(a)"), (1, 1, "stieltjes(a, b)")],
    "psi": [(0, 1, "digamma(a)", "polygamma(m, a)")],
    "eta": [(0, 1, "dirichlet_eta(a)")],
    "B": [(0, 2, "beta(a, b)")],
    "E": [(1, 1, "expint(a, b)")],
    "G": [(0, 0, "Catalan")],
    "H": [(1, 0, "harmonic(a)", "harmonic(a, m)")],
    "I": [(1, 1, "besseli(a, b)")],
    "J": [(1, 1, "besselj(a, b)")],
    "K": [(1, 1, "besselk(a, b)")],
    "Y": [(1, 1, "bessely(a, b)")],
    "W": [(0, 1, "LambertW(a)"), (1, 1, "LambertW(b, a)")],
    "lambda": [],  # with a subscript, the eigenvalues of a matrix, from the largest
    "Phi": [(0, 1, "erfc(-a/sqrt(2))/2")],
}

_IN_STATEMENTS = "it stands only between statements, events or sets"
ADVICE = {
    **dict.fromkeys((r"\ll", r"\gg", r"\propto"), r"authors differ on it; write \lesssim, an O-term or an o-term"),
    **dict.fromkeys((r"\approx", r"\simeq"), "it claims nothing exact; state an inequality or an O-term"),
    **dict.fromkeys((r"\limsup", r"\liminf"), "state an inequality with an o-term instead"),
    **dict.fromkeys((r"\cancel", r"\bcancel", r"\xcancel", r"\cancelto"), "what is struck out may count or not"),
    **dict.fromkeys((r"\dot", r"\ddot"), r"it may be a derivative or part of a name; write \frac{d}{dt}"),
    **dict.fromkeys((r"\subset", r"\subseteq"), r"write x \in A \implies x \in B"),
    **dict.fromkeys((r"\bigcup", r"\bigcap", "cup", "cap", *CONNECTIVES), _IN_STATEMENTS),
    r"\top": "it stands only as the superscript of a declared vector or matrix",
    r"\not": r"write the opposite relation",
    r"\equiv": "it may mean a congruence, an identity or a definition",
    "...": r"dots need a term and the same operation on each side; or write \sum or \prod",
}
