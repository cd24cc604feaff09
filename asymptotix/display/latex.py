"""Terms as LaTeX, as they stand. SymPy's printer would need a SymPy expression, which reorders and evaluates."""

import re

from asymptotix.display.escaping import GREEK, escape, greek_name
from asymptotix.display.general_latex import GENERAL_FORMS, OPEN_ENDED, SIGNS, general_latex, is_closed, is_tall
from asymptotix.display.names import symbol_latex, symbol_of
from asymptotix.trusted.analysis.functions import FUNCTIONS
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import (
    BINDERS,
    HALF,
    MINUS_ONE,
    ONE,
    Term,
    as_fraction,
    is_divisor,
    is_infinite,
    mul,
    split_coefficient,
)

_CONSTANTS = {"pi": r"\pi", "E": "e", "EulerGamma": r"\gamma_{\mathrm{E}}", "Catalan": "G", "I": "i", "oo": r"\infty"}
_BARE_ARGUMENT = ("log", "sin", "cos", "tan", "cot", "sinh", "cosh", "tanh", "asin", "acos", "atan")
_WAVES = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth", "sech", "csch")
_OPERATOR_NAME = re.compile(r"\\(?:log|exp|sin|cos|tan|cot|arc|min|max|operatorname)")
_LONG_EXPONENT = 16
_LONG_GROUP = 600  # characters; TeX breaks no line inside a fraction or between tall brackets
_LONG_NUMBER = 400  # digits; TeX cannot set a box that is much wider


def latex(item: Term | Relation | Approach, *, inline: bool = False) -> str:
    """With `inline`, fractions are written with a slash."""
    if isinstance(item, Relation):
        right = r"\mathbb{Z}" if "in" in item.op else _term(item.right, inline)
        return f"{_term(item.left, inline)} {SIGNS[item.op]} {right}"
    if isinstance(item, Approach):
        side = "" if is_infinite(item.point) else {1: "^+", -1: "^-", 0: ""}[item.side]
        point = latex(item.point)
        is_open = side and ("^" in point or item.point.head == "add")  # TeX allows no second superscript
        return rf"{latex(item.variable)} \to {_bracketed(point) if is_open else point}{side}"
    return _term(item, inline)


def name_to_latex(name: str) -> str:
    if printed := symbol_of(name):
        return symbol_latex(printed)
    stem, _, index = name.partition("_")
    if not index and (match := re.fullmatch(r"(\D+)(\d+)", name)):
        stem, index = match.groups()
    if index == "star":
        return f"{_word(stem)}^*"
    return _word(stem) + (f"_{{{_word(index)}}}" if index else "")


def _word(word: str) -> str:
    greek = word if word in GREEK else greek_name(word) if len(word) == 1 else None
    if greek:
        return f"\\{greek}"
    if word.isascii() and word.isalnum():
        return word if len(word) == 1 or word.isdigit() else rf"\mathit{{{word}}}"
    return rf"\text{{{escape(word)}}}"


def _bracketed(text: str) -> str:
    return rf"\left({text}\right)" if is_tall(text) and len(text) < _LONG_GROUP else f"({text})"


def _integer(digits: str) -> str:
    if len(digits) <= _LONG_NUMBER:
        return digits
    return rf"\underbrace{{{digits[:12]}\ldots{digits[-12:]}}}_{{{len(digits)}\text{{ digits}}}}"


def _term(term: Term, small: bool = False) -> str:
    """With `small`, as in an exponent, fractions are written with a slash."""
    if term.head == "symbol":
        return name_to_latex(term.name)
    if term.head == "constant":
        return _CONSTANTS[term.name]
    if term.integer is not None:
        return ("-" if term.integer < 0 else "") + _integer(str(term.value).lstrip("-"))
    if term.head == "add":
        first, *rest = (_term(summand, small) for summand in term.args)
        return first + "".join(f" - {text[1:]}" if text[0] == "-" else f" + {text}" for text in rest)
    if term.head in ("mul", "number") or is_divisor(term):
        return _product(term, small)
    if term.head == "pow":
        return _power(*term.base_and_exponent, small)
    if term.head in GENERAL_FORMS:
        return general_latex(term, lambda part: _term(part, small), lambda part: _term(part, True))
    return _binder(term) if term.head in BINDERS else _call(term, small)


def _upright(factor: Term) -> Term:
    """The reciprocal of a divisor, which arises when a fraction is divided by, is shown as a plain factor."""
    base, exponent = factor.base_and_exponent
    return base.base**-base.exponent if exponent == MINUS_ONE and is_divisor(base) else factor


def _factor(factor: Term, small: bool, *, is_last: bool) -> str:
    """A factor, closed off so that it cannot seem to take in the next one."""
    text = _term(factor, small)
    if factor.head == "add" or (factor.head in OPEN_ENDED and not is_last):
        return _bracketed(text)
    if factor.head in _BARE_ARGUMENT and not is_last and not text.endswith(")"):
        return "{}({})".format(*text.split(" ", 1))
    return text


def _space_between(before: Term, factor: str) -> str:
    takes_more = before.head in _WAVES and before.argument.head == "add"  # sin (n + 1) x may be read as sin((n + 1) x)
    if factor[0].isdigit() or factor.startswith(r"\underbrace") or (takes_more and not _OPERATOR_NAME.match(factor)):
        return r" \cdot "
    return " " if len(factor) == 1 or _OPERATOR_NAME.match(factor) else r"\,"


def _product(term: Term, small: bool) -> str:
    negative, above, below = as_fraction(mul(*map(_upright, term.factors)))

    def joined(factors: list[Term], alone: bool, *, goes_on: bool = False) -> str:
        if alone and len(factors) == 1:
            return _term(factors[0], small)
        texts = [_factor(f, small, is_last=place == len(factors) and not goes_on) for place, f in enumerate(factors, 1)]
        return texts[0] + "".join(_space_between(f, text) + text for f, text in zip(factors, texts[1:], strict=False))

    sign = "-" if negative else ""
    if not below:
        return sign + joined(above, False)
    if small or len(repr(term)) > _LONG_GROUP:
        divisor = joined(below, False) if len(below) == 1 else _bracketed(joined(below, True))
        return f"{sign}{joined(above, False, goes_on=True)}/{divisor}"
    if above[-1].head in OPEN_ENDED:
        return rf"{sign}\frac{{{joined(above[:-1] or [ONE], True)}}}{{{joined(below, True)}}} {_term(above[-1])}"
    return rf"{sign}\frac{{{joined(above, True)}}}{{{joined(below, True)}}}"


def _power(base: Term, exponent: Term, small: bool) -> str:
    if exponent == HALF:
        return rf"\sqrt{{{_term(base, small)}}}"
    text = _term(base, small)
    closed = (
        base.head in ("symbol", "constant", "Abs", "floor", "gamma", "zeta") or base.head[0] == "@" or is_closed(base)
    )
    has_label = base.head == "symbol" and "^" in text
    if (has_label or not closed) and not (base.integer is not None and base.integer >= 0):
        text = _bracketed(text)
    return f"{text}^{{{_term(exponent, True)}}}"


def _call(call: Term, small: bool) -> str:
    function = FUNCTIONS.get((call.head, len(call.args)))
    texts = [_term(arg, small or arg.size < 12) for arg in call.args]
    if call.head[0] == "@":
        return name_to_latex(call.head[1:]) + (_bracketed(", ".join(texts)) if texts else "")
    (first, *others), (text, *other_texts) = call.args, texts
    if call.head == "exp" and first == ONE:
        return "e"
    if call.head == "exp":
        return f"e^{{{_term(first, True)}}}" if first.size < _LONG_EXPONENT else rf"\exp{_bracketed(text)}"
    if call.head == "zeta_derivative" and others[-1] == ONE:
        return rf"\zeta^{{({text})}}{_bracketed(other_texts[0])}"
    if call.head == "O":
        base, exponent = first.base_and_exponent
        is_power = not base.args and exponent not in (ONE, MINUS_ONE)
        return "O" + _bracketed(_power(base, exponent, True) if is_power else text)
    template = function.latex if function else ""
    if not template:
        return rf"\operatorname{{{escape(call.head)}}}" + _bracketed(", ".join(texts))
    if not any(map(is_tall, texts)):
        template = re.sub(r"\\(?:left|right)(?=[()\[\]])", "", template)
    simple = not first.args and split_coefficient(first)[0] >= 0 and "/" not in text
    if template.endswith("#1") and first.head == "binomial":  # which has brackets of its own
        text = f" {text}"
    elif template.endswith("#1"):
        text = f" {text}" if simple and call.head in _BARE_ARGUMENT else _bracketed(text)
    elif template == "#1!" and not simple:
        text = _bracketed(text)
    return re.sub(r"#(\d)", lambda match: [text, *other_texts][int(match[1]) - 1], template)


def _binder(binder: Term) -> str:
    inner, variable, *outer = binder.args
    body, name = _term(inner), _term(variable)
    base = f"{{{name}}}" if "^" in name else name  # TeX allows no second superscript
    ends = [_term(end, True) for end in outer]
    may_end_early = inner.head == "mul" and (
        binder.head == "Derivative" or (binder.head == "Product" and not inner.factors[-1].has(variable))
    )
    enclosed = _bracketed(body) if inner.head == "add" or body[0] == "-" or may_end_early else body
    if binder.head == "Integral" and len(ends) == 1:
        return rf"\int {enclosed} \,{ends[0]}(\mathrm{{d}}{name})"
    if binder.head == "Integral":
        return rf"\int_{{{ends[0]}}}^{{{ends[1]}}} {enclosed} \,\mathrm{{d}}{name}"
    if binder.head in ("Sum", "Product"):
        return (r"\sum" if binder.head == "Sum" else r"\prod") + f"_{{{name} = {ends[0]}}}^{{{ends[1]}}} {enclosed}"
    if binder.head == "Limit":
        return rf"\lim_{{{latex(Approach.to(variable, outer[0], outer[1].integer or 0))}}} {enclosed}"
    if binder.head == "Derivative":
        order = "" if outer[0] == ONE else f"^{{{ends[0]}}}"
        text = rf"\frac{{\partial{order}}}{{\partial {base}{order}}} {enclosed}"
        return text if outer[1] == variable else rf"\left.{text}\right|_{{{name} = {ends[1]}}}"
    if binder.head == "Coeff":
        return f"[{base}^{{{ends[0]}}}]\\, {enclosed}"
    if binder.head == "Mellin":
        return rf"\mathcal{{M}}_{{{name}}}\!\left[{body}\right]\!({ends[0]})"
    return rf"\operatorname*{{Res}}_{{{name} = {ends[0]}}} {enclosed}"
