"""The LaTeX of what `general.presented` adds to the formula language."""

from collections.abc import Callable
from itertools import groupby

from asymptotix.display.polish import as_variance
from asymptotix.trusted.language.operators import LAWS, OPERATORS, PROPERTIES
from asymptotix.trusted.language.templates import Filling, filled
from asymptotix.trusted.language.terms import Term, is_infinite

Write = Callable[[Term], str]

SIGNS = {"==": "=", "!=": r"\ne", "<=": r"\le", ">=": r"\ge", "in": r"\in", "not in": r"\notin", "<": "<", ">": ">"}
_JOINED = {"and": r"\text{ and }", "or": r"\text{ or }", "Implies": r"\Rightarrow", "iff": r"\Leftrightarrow"}
_FORMS = {
    "dot": r"\langle #1, #2\rangle", "norm": r"\|#1\|", "basis": r"e_{#1}", "Indicator": r"\mathbf{1}[#1]",
    "not": r"\text{not }(#1)", "Defined": r"#1\text{ is defined}", "Follows": r"#1 \sim #2",
    "Dimension": r"\text{the dimension is }#1", "Always": r"(#1\text{ at every outcome})",
    "Mapping": r"(#1 \mapsto #2)", "Members": r"\{#1 : #2\}", "o": "o(#1)",
}  # fmt: skip
_ADJECTIVES = {"StronglyConvex": "strongly convex", "ConvexSet": "convex"}
_QUANTIFIERS = {"ForAll": "for all", "Exists": "for some"}
_OTHERS = (
    "E", "P", "Var", "Integrable", *_QUANTIFIERS, "Runs", "Sup", "Inf", "Independent", "IndependentOver", "Ranging",
    "Listing", "SumOver", "Near", "Towards", *(head for head, operator in OPERATORS.items() if operator.latex),
)  # fmt: skip
GENERAL_FORMS = frozenset((*SIGNS, *_JOINED, *_FORMS, *_OTHERS, *PROPERTIES, *LAWS))


def _ranges(parts: tuple[Term, ...], write: Write) -> str:
    """Variables, each perhaps with a set or two ends, and then perhaps a condition."""
    texts = []
    for part in parts:
        x, *rest = map(write, part.args if part.head == "@" else (part,))
        texts.append(rf"{x} \in {rest[0]}" if len(rest) == 1 else rf"{x} = {rest[0]}, \ldots, {rest[1]}" if rest else x)
    has_condition = parts[-1].head not in ("@", "symbol")
    return ", ".join(texts[:-1]) + f" : {texts[-1]}" if has_condition else ", ".join(texts)


def _enclosed(text: str, opening: str, closing: str, is_tall: Callable[[str], bool]) -> str:
    return rf"\left{opening}{text}\right{closing}" if is_tall(text) else f"{opening}{text}{closing}"


def _quantified(term: Term, write: Write) -> str:
    """Quantifiers of one kind follow the formula. Where the kinds alternate, their order matters, so they lead."""
    layers = []
    while term.head in _QUANTIFIERS:
        layers.append((_QUANTIFIERS[term.head], _ranges(term.args[1:], write)))
        term = term.args[0]
    phrases = [
        rf"\text{{{words} }}" + r"\text{ and }".join(ranges for _, ranges in run)
        for words, run in groupby(layers, lambda layer: layer[0])
    ]
    if len(phrases) == 1:
        return rf"{write(term)}\ {phrases[0]}"
    return r",\ ".join(phrases) + rf"\text{{: }}{write(term)}"


def general_latex(term: Term, write: Write, is_tall: Callable[[str], bool]) -> str:
    term = as_variance(term)
    head, args = term.head, term.args
    if head in _QUANTIFIERS:
        return _quantified(term, write)
    texts = [r"\mathbb{Z}" if arg.name == "Integers" else write(arg) for arg in args]
    if head in OPERATORS and OPERATORS[head].latex:
        fillings = list(map(Filling.of, args, texts))
        return filled(OPERATORS[head].latex, fillings, lambda text: _enclosed(text, "(", ")", is_tall))
    if head == "Listing":
        return ", ".join(texts)
    if head == "SumOver":
        return rf"\sum_{{{_ranges(args[1:], write)}}} " + _enclosed(texts[0], "(", ")", is_tall)
    if head == "Towards":
        _, point, side = args
        return rf"{texts[0]} \to {texts[1]}" + ("" if is_infinite(point) else "{}^+" if side.integer == 1 else "{}^-")
    if head == "Near":
        return rf"({texts[0]}\text{{ as }}{', '.join(texts[1:])})"
    if head in SIGNS:
        return f"{texts[0]} {SIGNS[head]} {texts[1]}"
    if head in _JOINED:
        parts = [
            f"({text})" if arg.head in (*_JOINED, *_QUANTIFIERS) else text
            for arg, text in zip(args, texts, strict=True)
        ]
        for place in reversed(range(1, len(args) if head == "and" else 1)):  # a chain of comparisons is written as one
            before, link = args[place - 1], args[place]
            if {before.head, link.head} <= {"<", "<=", "=="} and before.args[1] == link.args[0]:
                parts[place - 1] += parts.pop(place).removeprefix(write(link.args[0]))
        return f" {_JOINED[head]} ".join(parts)
    if head == "Defined" and args[0].head == "Integral":
        return rf"{texts[0]}\text{{ is finite}}"
    if head in _FORMS:
        return filled(_FORMS[head], list(map(Filling, texts)))
    if head in ("E", "P", "Var", "Integrable"):
        law = "_{{{} \\sim {}}}".format(*map(write, args[1].args)) if args[1:] else ""
        opening, closing = ("[", "]") if head == "E" else ("(", ")")
        if head == "Integrable":
            return rf"\mathbb{{E}}{law}{_enclosed(texts[0], '|', '|', is_tall)} < \infty"
        sign = r"\operatorname{Var}" if head == "Var" else rf"\mathbb{{{head}}}"
        return sign + law + _enclosed(texts[0], opening, closing, is_tall)
    if head == "Runs":
        return _ranges(args, write)
    if head in ("Sup", "Inf", "Ranging"):
        over = _ranges(args[1:], write)
        inner = over if args[0] == args[1] else f"{texts[0]} : {over.split(' : ', 1)[-1]}"
        return ("" if head == "Ranging" else rf"\{head.lower()}") + _enclosed(inner, r"\{", r"\}", is_tall)
    if head in LAWS:
        return rf"\operatorname{{{head}}}({', '.join(texts)})"
    if head == "Independent":
        return rf"{', '.join(texts)}\text{{ independent}}"
    if head == "IndependentOver":
        return rf"({texts[0]})_{{{_ranges(args[1:], write)}}}\text{{ independent}}"
    adjective = _ADJECTIVES.get(head, head if head == "Lipschitz" else head.lower())
    if head in ("ConvexSet", "Compact"):
        subject = rf"\{{{', '.join(texts[1:])} : {texts[0]}\}}" if args[1:] else texts[0]
        return rf"{subject}\text{{ is {adjective}}}"
    constant, ranges = f"{texts[1]}\\text{{-}}" if PROPERTIES[head] else "", args[1 + PROPERTIES[head] :]
    stated = rf"{texts[0]}\text{{ is }}{constant}\text{{{adjective}}}"
    if args[0].head == "symbol" and args[0] not in (
        part for item in ranges for part in item.walk()
    ):  # a function's name
        return stated + "".join(rf"\text{{ on }}{write(domain)}" for domain in ranges)
    return rf"{stated}\text{{ in }}{_ranges(ranges, write)}"
