"""The LaTeX of what `general.presented` adds to the formula language."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from asymptotix.display.polish import as_variance
from asymptotix.trusted.language.operators import LAWS, OPERATORS, PROPERTIES
from asymptotix.trusted.language.templates import Filling, filled
from asymptotix.trusted.language.terms import BINDERS, Term, is_infinite

Write = Callable[[Term], str]

SIGNS = {"==": "=", "!=": r"\ne", "<=": r"\le", ">=": r"\ge", "in": r"\in", "not in": r"\notin", "<": "<", ">": ">"}
_JOINED = {"and": r"\text{ and }", "or": r"\text{ or }", "Implies": r"\Rightarrow", "iff": r"\Leftrightarrow"}
_FORMS = {
    "dot": r"\langle #1, #2\rangle", "norm": r"\|#1\|", "basis": r"e_{#1}", "Indicator": r"\mathbf{1}[#1]",
    "not": r"\text{not }(#1)", "Defined": r"#1\text{ is defined}", "Follows": r"#1 \sim #2",
    "Dimension": r"\text{the dimension is }#1", "Always": r"(#1\text{ at every outcome})",
    "Mapping": r"(#1 \mapsto #2)", "Members": r"\{#1 : #2\}", "o": "o(#1)", "Card": "|#1|",
}  # fmt: skip
_ADJECTIVES = {"StronglyConvex": "strongly convex", "ConvexSet": "convex"}
_QUANTIFIERS = {"ForAll": "for all", "Exists": "for some"}
_OTHERS = (
    "E", "P", "Var", "Integrable", *_QUANTIFIERS, "Runs", "Sup", "Inf", "Independent", "IndependentOver", "Ranging",
    "Listing", "SumOver", "ProductOf", "Near", "Towards", "Partial", "Set", "Rows", "Space",
    *(head for head, operator in OPERATORS.items() if operator.latex),
)  # fmt: skip
GENERAL_FORMS = frozenset((*SIGNS, *_JOINED, *_FORMS, *_OTHERS, *PROPERTIES, *LAWS))
_TALL = (r"\frac", r"\int", r"\sum", r"\prod", r"\binom", r"\left", r"\begin")
_BRACKETS = re.compile(r"(?<!#)(\(|\[|\\\|)(#\d(?:[^()\[\]]*#\d)?)(\)|\]|\\\|)")
# These reach as far to the right as they can.
OPEN_ENDED = frozenset((*BINDERS, "SumOver", "ProductOf", "Cases", "The"))


def is_tall(text: str) -> bool:
    return any(mark in text for mark in _TALL)


def is_closed(term: Term) -> bool:
    """Whether a general quantity ends in a bracket of its own, or in an index after one, and so can take a power."""
    if term.head in ("Trace", "Determinant"):  # tr(A)^2 may be read as the trace of the square
        return False
    template = OPERATORS[term.head].latex if term.head in OPERATORS else ""
    is_bracketed = template.endswith((")", "]")) or template.startswith((r"\|", "["))
    return term.head in ("E", "P", "Var", "norm", "dot", "Card") or is_bracketed


def _ranges(parts: Sequence[Term], write: Write) -> str:
    """Variables, each perhaps with a set or two ends, and then perhaps a condition."""
    texts = []
    for part in parts:
        match list(map(write, part.args if part.head == "@" else (part,))):
            case x, holder:
                texts.append(rf"{x} \in {holder}")
            case x, first, last:
                texts.append(rf"{x} = {first}, \ldots, {last}")
            case alone:
                texts += alone
    has_condition = parts[-1].head not in ("@", "symbol")
    return ", ".join(texts[:-1]) + f" : {texts[-1]}" if has_condition else ", ".join(texts)


def _enclosed(text: str, opening: str = "(", closing: str = ")") -> str:
    return rf"\left{opening}{text}\right{closing}" if is_tall(text) else f"{opening}{text}{closing}"


def _quantified(term: Term, write: Write) -> str:
    """Quantifiers of one kind follow the formula. Where the kinds alternate, their order matters, so they lead."""
    layers = []
    while term.head in _QUANTIFIERS:
        words, (term, *ranges) = _QUANTIFIERS[term.head], term.args
        layers.append((words, _ranges(ranges, write)))
    phrases = [
        rf"\text{{{words} }}" + r"\text{ and }".join(ranges for _, ranges in run)
        for words, run in groupby(layers, lambda layer: layer[0])
    ]
    if len(phrases) == 1:
        return rf"{write(term)}\ {phrases[0]}"
    return r",\ ".join(phrases) + rf"\text{{: }}{write(term)}"


def _filling(part: Term, text: str) -> Filling:
    """TeX allows no second superscript."""
    if part.head in OPEN_ENDED:
        return Filling(text, is_tight=False, is_loose=True)
    if part.head == "Transposed" or (part.head == "symbol" and "^" in text):
        return Filling(text, is_tight=False)
    return Filling.of(part, text)


def _by_record(call: Term, write: Write, write_small: Write) -> str:
    template = OPERATORS[call.head].latex
    fillings = [
        _filling(part, write_small(part) if f"{{#{place}" in template else write(part))
        for place, part in enumerate(call.args, 1)
    ]
    match call.head, call.args:
        case (("AlmostSurely" | "Measurable"), (subject, *_)) if subject.head in (*_JOINED, *_QUANTIFIERS, "Listing"):
            template = template.replace("#1", "(#1)")
        case "Smooth", (_, constant) if constant.head == "add":
            template = template.replace("#2", "(#2)")
    if any(is_tall(filling.text) for filling in fillings):
        template = _BRACKETS.sub(r"\\left\1\2\\right\3", template)
    return filled(template, fillings, _enclosed)


def _joined(term: Term, write: Write) -> str:
    """A chain of comparisons is written as one."""
    texts: list[str] = []
    end = None
    for part in term.args:
        left, right = part.args if term.head == "and" and part.head in ("<", "<=", "==") else (None, None)
        if left is not None and left == end:
            texts[-1] += write(part).removeprefix(write(left))
        else:
            texts.append(f"({write(part)})" if part.head in (*_JOINED, *_QUANTIFIERS) else write(part))
        end = right
    return f" {_JOINED[term.head]} ".join(texts)


def _moment(term: Term, write: Write) -> str:
    subject, *over = term.args
    law = "".join("_{{{} \\sim {}}}".format(*map(write, pair.args)) for pair in over)
    if term.head == "Integrable":
        return rf"\mathbb{{E}}{law}{_enclosed(write(subject), '|', '|')} < \infty"
    sign = r"\operatorname{Var}" if term.head == "Var" else rf"\mathbb{{{term.head}}}"
    return sign + law + (_enclosed(write(subject), "[", "]") if term.head == "E" else _enclosed(write(subject)))


def _extreme(term: Term, write: Write) -> str:
    value, variable, *condition = term.args
    over = _ranges([variable, *condition], write)
    inner = over if value == variable else f"{write(value)} : {over.split(' : ', 1)[-1]}"
    if variable.head == "symbol" and not condition:
        inner = rf"{write(value)} : \text{{any }}{over}"
    return ("" if term.head == "Ranging" else rf"\{term.head.lower()}") + _enclosed(inner, r"\{", r"\}")


def _property(term: Term, write: Write) -> str:
    head, (subject, *others) = term.head, term.args
    adjective = _ADJECTIVES.get(head, head if head == "Lipschitz" else head.lower())
    if head in ("ConvexSet", "Compact"):
        members = rf"\{{{', '.join(map(write, others))} : {write(subject)}\}}" if others else write(subject)
        return rf"{members}\text{{ is {adjective}}}"
    constants, ranges = others[: PROPERTIES[head]], others[PROPERTIES[head] :]
    prefix = "".join(rf"{write(constant)}\text{{-}}" for constant in constants)
    stated = rf"{write(subject)}\text{{ is }}{prefix}\text{{{adjective}}}"
    is_name = subject.head == "symbol" and all(subject not in item.walk() for item in ranges)
    if is_name:
        return stated + "".join(rf"\text{{ on }}{write(domain)}" for domain in ranges)
    return rf"{stated}\text{{ in }}{_ranges(ranges, write)}"


def general_latex(term: Term, write_term: Write, write_small: Write) -> str:
    """`write_small` is for indices and exponents."""

    def write(part: Term) -> str:
        return r"\mathbb{Z}" if part.name == "Integers" else write_term(part)

    def listed(parts: Sequence[Term]) -> str:
        return ", ".join(map(write, parts))

    term = as_variance(term)
    head = term.head
    match head, term.args:
        case "Listing", members:
            return listed(members)
        case "Set", members:
            return _enclosed(listed(members), r"\{", r"\}")
        case "Rows", rows:
            entries = r" \\ ".join(" & ".join(map(write_small, row.args)) for row in rows)
            return rf"\begin{{pmatrix}} {entries} \end{{pmatrix}}"
        case "Space", sizes:
            template = r"\mathbb{R}^{#1}" if len(sizes) == 1 else r"\mathbb{R}^{#[1] \times #[2]}"
            return filled(template, [Filling.of(size, write_small(size)) for size in sizes])
        case "Partial", (name, *first):
            return write(name) + _enclosed(rf"{listed(first)}, \cdot")
        case (("SumOver" | "ProductOf"), (body, over)):
            sign, text = r"\sum" if head == "SumOver" else r"\prod", write(body)
            is_loose = body.head == "add" or text.startswith("-") or (head, body.head) == ("ProductOf", "mul")
            return rf"{sign}_{{{_ranges([over], write_small)}}} {_enclosed(text) if is_loose else text}"
        case "Towards", (x, point, side):
            sign = "" if is_infinite(point) else "{}^+" if side.integer == 1 else "{}^-"
            return rf"{write(x)} \to {write(point)}{sign}"
        case "Near", (relation, *scope):
            return rf"({write(relation)}\text{{ as }}{listed(scope)})"
        case "not", (Term(head="Near" | "Always") as enclosed,):
            return rf"\text{{not }}{write(enclosed)}"
        case "Defined", (Term(head="Integral") as integral,):
            return rf"{write(integral)}\text{{ is finite}}"
        case "Dimension", (size, label):
            return rf"\dim \mathbb{{R}}^{{{write_small(label)}}} = {write(size)}"
        case "Runs", ranges:
            return _ranges(ranges, write)
        case "Independent", members:
            return rf"{listed(members)}\text{{ independent}}"
        case "IndependentOver", (member, *ranges):
            return rf"({write(member)})_{{{_ranges(ranges, write)}}}\text{{ independent}}"
        case _, (left, right) if head in SIGNS:
            return f"{write(left)} {SIGNS[head]} {write(right)}"
    if head in _QUANTIFIERS:
        return _quantified(term, write)
    if head in OPERATORS and OPERATORS[head].latex:
        return _by_record(term, write, write_small)
    if head in _JOINED:
        return _joined(term, write)
    if head in _FORMS:
        return filled(_FORMS[head], [Filling(write(arg)) for arg in term.args])
    if head in ("E", "P", "Var", "Integrable"):
        return _moment(term, write)
    if head in ("Sup", "Inf", "Ranging"):
        return _extreme(term, write)
    return rf"\operatorname{{{head}}}({listed(term.args)})" if head in LAWS else _property(term, write)
