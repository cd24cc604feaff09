"""Commands of installed packages, rewritten as the standard LaTeX that prints the same, or refused."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import NoReturn

from asymptotix.reading.latex.notation import TRIGONOMETRIC
from asymptotix.reading.latex.tokens import Stream, Token, braced, refuse, source_of, text_of, tokenize, ungrouped

Rewriting = Callable[[Token, Stream], list[Token]]  # takes a command's arguments, and gives what stands for it

_SIZES = (r"\big", r"\Big", r"\bigg", r"\Bigg")
_INVERSES = [prefix + name for prefix in ("a", "arc") for name in TRIGONOMETRIC[:6]]
_PHYSICS_WORDS = "if then else otherwise unless given using assume since let for all even odd integer and or as in"
_SIZING = re.compile(
    r"\\(?:left|right|middle|[bB]igg?[lrm]?|(?:display|text|(?:script)+)style|(?:no)?limits)\b|\\[,;:!]|[ {}]"
    r"|(?<=\\)[dt](?=frac|binom)|\\m(?:kern|skip) ?-?[0-9.]+ ?mu"
)
_DECIMAL_COMMA = ("icomma", "ziffer", "ncccomma")


def _filled(template: str, owner: Token, *arguments: list[Token]) -> list[Token]:
    """The template, with the arguments in place of #1 and #2. Its own commands are not rewritten again."""
    found: list[Token] = []
    for part in re.split("(#[12])", template):
        if part.startswith("#"):
            found += arguments[int(part[1]) - 1]
        else:
            found += (Token(token.text, owner.place, is_primitive=True) for token in tokenize(part, ""))
    return found


def _group(token: Token, stream: Stream) -> list[Token] | None:
    return stream.argument(token) if stream.peek() == "{" else None


def _text(template: str, token: Token, stream: Stream) -> list[Token]:
    return _filled(template, token)


def _enclosing(template: str, token: Token, stream: Stream) -> list[Token]:
    """A command of one argument, after a star or a size."""
    stream.take("*")
    if stream.peek() in _SIZES:
        stream.pop()
    return _filled(template, token, stream.argument(token))


def _sized_by_option(template: str, token: Token, stream: Stream) -> list[Token]:
    stream.optional(token)
    return _filled(template, token, stream.argument(token))


def _two_arguments(template: str, token: Token, stream: Stream) -> list[Token]:
    return _filled(template, token, stream.argument(token), stream.argument(token))


def _quantity(token: Token, stream: Stream) -> list[Token]:
    if stream.peek() in _SIZES:
        stream.pop()
    if stream.take("|"):
        return _filled(r"\lvert#1\rvert", token, stream.until("|", token))
    if stream.peek() in ("(", "["):
        return []
    return _filled(r"\{#1\}", token, _group(token, stream) or [])


def _powered(name: str, token: Token, stream: Stream) -> list[Token]:
    r"""\sin[2](x) prints a square, but \sin[2] x prints its brackets."""
    function, option = _filled(rf"\operatorname{{{name}}}", token), stream.optional(token)
    if option is None:
        return function
    return _filled("#1^{#2}" if stream.peek() == "(" else "#1[#2]", token, function, option)


def _braced(name: str, token: Token, stream: Stream) -> list[Token]:
    r"""\exp{a + b} prints its braces."""
    function, group = _filled(rf"\operatorname{{{name}}}", token), _group(token, stream)
    return function if group is None else _filled(r"#1\{#2\}", token, function, group)


def _differential(token: Token, stream: Stream) -> list[Token]:
    order = stream.optional(token) or []
    return _filled(r"\mathrm{d}^{#1}#2", token, order, _group(token, stream) or [])


def _fraction(sign: str, token: Token, order: list[Token], function: list[Token], variable: list[Token]) -> list[Token]:
    above = _filled(sign + "^{#1}#2", token, order, function)
    return _filled(r"\frac{#1}{#2}", token, above, _filled(sign + " #1^{#2}", token, variable, order))


def _derivative(sign: str, token: Token, stream: Stream) -> list[Token]:
    stream.take("*")
    order, first, second = stream.optional(token) or [], stream.argument(token), _group(token, stream)
    if second is None:
        return _fraction(sign, token, order, [], first)
    if stream.peek() == "(" or (sign == r"\partial" and stream.peek() == "{"):  # the former is not even printed
        refuse(
            token.place, rf"{token.text} with a third argument is not read; write \frac{{d}}{{dx}} for each variable"
        )
    return _fraction(sign, token, order, first, second)


def _commath_derivative(sign: str, token: Token, stream: Stream) -> list[Token]:
    return _fraction(sign, token, stream.optional(token) or [], stream.argument(token), stream.argument(token))


def _simple_derivative(sign: str, token: Token, stream: Stream) -> list[Token]:
    order = stream.optional(token) or []
    function, variable = _group(token, stream), _group(token, stream)
    variable = variable and ungrouped(variable)
    is_several = variable is None or "," in text_of(variable) or text_of(variable).startswith("{")
    if function is None or variable is None or is_several or stream.ahead() == "[":
        refuse(token.place, f"{token.text} is read only on a function and one variable, each in braces")
    return _fraction(sign, token, order, function, variable)


def _strut(token: Token, stream: Stream) -> list[Token]:
    """A rule with no width prints nothing."""
    stream.optional(token)
    width, height = stream.argument(token), stream.argument(token)
    return (
        [] if re.fullmatch(r"0(?:\.0*)? ?[a-z]{2}", text_of(width)) else _filled(r"\rule{#1}{#2}", token, width, height)
    )


def _footnote_mark(token: Token, stream: Stream) -> list[Token]:
    stream.optional(token)
    return []


def _box(token: Token, stream: Stream) -> list[Token]:
    r"""`\mbox{\boldmath $x$}` is the old way to a bold symbol."""
    kept = token._replace(is_primitive=True)
    if not re.match(r" ?\{ ?\\boldmath", stream.ahead(4)):
        return [kept]
    text = stream.argument(token)
    inside = Stream(text)
    inside.take(r"\boldmath")
    inside = Stream(ungrouped(inside.drain()))
    symbol = inside.delimited(("$",)) if inside.take("$") else None
    if symbol is None or inside.peek():
        return [kept, *braced(text, token)]
    return _filled(r"\boldsymbol{#1}", token, [part for part in symbol if not part.text.endswith("style")])


def _bold(token: Token, stream: Stream) -> list[Token]:
    return _filled(r"\boldsymbol{#1}" if stream.take("*") else r"\mathbf{#1}", token, stream.argument(token))


def _word(word: str, token: Token, stream: Stream) -> list[Token]:
    stream.take("*")
    return _filled(rf"\quad\text{{{word}}}\quad", token)


def _number(token: Token, stream: Stream) -> list[Token]:
    has_options = stream.optional(token) is not None
    match = re.fullmatch(r"([0-9]*[.,]?[0-9]+)(?:[eE]\+?(-?[0-9]+))?", text_of(stream.argument(token)))
    if has_options or match is None:
        refuse(token.place, r"\num is read only with no options, on a number such as 1.5 or 2e-3")
    digits = match[1].replace(",", ".")
    return _filled(rf"{{{digits} \times 10^{{{match[2]}}}}}" if match[2] else f"{{{digits}}}", token)


def _condition(token: Token, stream: Stream) -> list[Token]:
    """Of breqn: text after a comma, or with a star a formula."""
    is_formula, mark = stream.take("*"), stream.optional(token)
    template = r"#1\quad#2" if is_formula else r"#1\quad\text{#2}"
    return _filled(template, token, _filled(",", token) if mark is None else mark, stream.argument(token))


def _first_of_four(token: Token, stream: Stream) -> list[Token]:
    """The four styles of a formula must differ in no more than sizes and spaces."""
    styles = [stream.argument(token) for _ in range(4)]
    if len({_SIZING.sub("", source_of(style)) for style in styles}) > 1:
        refuse(token.place, r"\mathchoice is not read: its four forms differ in more than size")
    return styles[0]


def _unread(cause: str, token: Token, stream: Stream) -> NoReturn:
    refuse(token.place, f"{token.text} is not read: {cause}")


def _changed(package: str, names: str) -> dict[str, Rewriting]:
    cause = rf"the package {package} changes it; say what it means with '% asymptotix: \renewcommand...'"
    return dict.fromkeys(names.split(), partial(_unread, cause))


_BARS, _NORM, _EVALUATED = r"\lvert#1\rvert", r"\|#1\|", r"\left.#1\right|"
_PHYSICS: dict[str, Rewriting] = {
    **dict.fromkeys(("qty", "quantity"), _quantity),
    **dict.fromkeys(("abs", "absolutevalue", "vqty"), partial(_enclosing, _BARS)),
    **dict.fromkeys(("eval", "evaluated"), partial(_enclosing, _EVALUATED)),
    **dict.fromkeys(("dd", "differential"), _differential),
    **dict.fromkeys(("dv", "derivative"), partial(_derivative, r"\mathrm{d}")),
    **dict.fromkeys(("pdv", "pderivative", "partialderivative"), partial(_derivative, r"\partial")),
    **dict.fromkeys(("qq", "qqtext"), partial(_enclosing, r"\quad\text{#1}\quad")),
    **dict.fromkeys(("qc", "qcomma"), partial(_text, r",\quad")),
    **{f"q{word}": partial(_word, word) for word in _PHYSICS_WORDS.split()},
    **{name: partial(_braced, name) for name in ("Re", "Im")},
    **{name: partial(_text, rf"\operatorname{{{name}}}") for name in (*_INVERSES, "sech", "csch", "erf", "Res")},
    "pqty": partial(_enclosing, "(#1)"),
    "bqty": partial(_enclosing, "[#1]"),
    "Bqty": partial(_enclosing, r"\{#1\}"),
    "norm": partial(_enclosing, _NORM),
    "order": partial(_enclosing, r"\mathcal{O}(#1)"),
    **dict.fromkeys(("vb", "vectorbold"), _bold),
    **dict.fromkeys(("tr", "trace"), partial(_text, r"\operatorname{tr}")),
    **dict.fromkeys(("Tr", "Trace"), partial(_text, r"\operatorname{Tr}")),
    "rank": partial(_text, r"\operatorname{rank}"),
    **dict.fromkeys(("grad", "gradient"), partial(_text, r"\nabla")),
    "flatfrac": partial(_two_arguments, "#1/#2"),
    "divisionsymbol": partial(_text, r"\div"),
    "div": partial(_unread, r"the package physics makes it a divergence; write / or \frac"),
}
_PHYSICS_FUNCTIONS: dict[str, Rewriting] = {
    **{name: partial(_powered, name) for name in (*TRIGONOMETRIC, *_INVERSES, "log", "ln")},
    "exp": partial(_braced, "exp"),
}
_COMMATH: dict[str, Rewriting] = {
    **dict.fromkeys(("del", "intoo"), partial(_sized_by_option, "(#1)")),
    **dict.fromkeys(("sbr", "intcc"), partial(_sized_by_option, "[#1]")),
    **dict.fromkeys(("cbr", "set"), partial(_sized_by_option, r"\{#1\}")),
    **dict.fromkeys(("abs", "envert"), partial(_sized_by_option, _BARS)),
    **dict.fromkeys(("norm", "enVert"), partial(_sized_by_option, _NORM)),
    **dict.fromkeys(("od", "tod", "dod"), partial(_commath_derivative, r"\mathrm{d}")),
    **dict.fromkeys(("pd", "tpd", "dpd"), partial(_commath_derivative, r"\partial")),
    "intoc": partial(_sized_by_option, "(#1]"),
    "intco": partial(_sized_by_option, "[#1)"),
    "eval": partial(_sized_by_option, _EVALUATED),
    "dif": partial(_text, r"\mathrm{d}"),
}
_BRAKET: dict[str, Rewriting] = {
    **dict.fromkeys(("set", "Set"), partial(_enclosing, r"\{#1\}")),
    **dict.fromkeys(("braket", "Braket"), partial(_enclosing, r"\langle#1\rangle")),
}
_ESDIFF: dict[str, Rewriting] = {
    "diff": partial(_simple_derivative, r"\mathrm{d}"),
    "diffp": partial(_simple_derivative, r"\partial"),
}
_ALWAYS: dict[str, Rewriting] = {  # no other package gives these names another meaning
    "delimsize": partial(_text, r"\middle"),
    "nonscript": partial(_text, ""),
    "enskip": partial(_text, r"\;"),
    "hdots": partial(_text, r"\dots"),
    "mfrac": partial(_text, r"\frac"),
    "colonequals": partial(_text, r"\coloneqq"),
    "equalscolon": partial(_text, r"\eqqcolon"),
    "Vec": partial(_text, r"\vec"),
    "operatornamewithlimits": partial(_text, r"\operatorname*"),
    **dict.fromkeys(("large", "Large", "LARGE", "huge", "Huge"), partial(_text, "")),
    "footnotemark": _footnote_mark,
    **dict.fromkeys(("setlength", "settoheight", "settowidth", "settodepth"), partial(_two_arguments, "")),
    "index": partial(_enclosing, ""),
    "rule": _strut,
    **dict.fromkeys(("mbox", "hbox", "text"), _box),
    "hiderel": partial(_enclosing, "#1"),
    "mathchoice": _first_of_four,
}
_UNIT = partial(_unread, "a formula is about numbers with no units")
_COMMANDS: dict[str, dict[str, Rewriting]] = {  # of two packages with one command, the later here prevails
    "siunitx": {"num": _number, **dict.fromkeys(("SI", "si", "qty", "unit", "ang"), _UNIT)},
    "braket": _BRAKET,
    "breqn": {"condition": _condition},
    **dict.fromkeys(("esdiff", "diffcoeff"), _ESDIFF),
    "commath": _COMMATH,
    "physics": _PHYSICS,
    "skmath": _changed("skmath", " ".join((*TRIGONOMETRIC, *_INVERSES, "log ln exp min max Re Im"))),
    "akkmathrel": _changed("akkmathrel", "leq geq"),
    "nuc": _changed("nuc", "Re"),
    "zed-csp": _changed("zed-csp", "div star"),
    **{package: _changed(package, "div") for package in ("oz", "mathsemantics")},
}
_LOADED_BY = {"fnspe": "physics", "jkmath": "physics", "skrapport": "skmath"}


@lru_cache(maxsize=16)
def _commands_of(packages: frozenset[str], *, is_plain_trigonometry: bool) -> dict[str, Rewriting]:
    loaded = {_LOADED_BY.get(name, name) for name in packages}
    commands = {name: how for package in _COMMANDS if package in loaded for name, how in _COMMANDS[package].items()}
    if "physics" in loaded and not is_plain_trigonometry:
        commands |= _PHYSICS_FUNCTIONS
    return _ALWAYS | commands


def in_standard_latex(tokens: list[Token], packages: Mapping[str, set[str]]) -> list[Token]:
    """A formula whose author's commands are expanded. `packages` are those of the paper, with their options."""
    commands = _commands_of(frozenset(packages), is_plain_trigonometry="notrig" in packages.get("physics", ()))
    if any(name in packages for name in _DECIMAL_COMMA) and re.search("[0-9],[0-9]", text_of(tokens)):
        refuse(tokens[0].place, "a package makes a comma between digits a decimal sign; write a point, or add a space")
    stream, found = Stream(tokens), []
    while stream:
        token = stream.pop()
        if token.text[0] == "\\" and token.text[1:] in commands and not token.is_primitive:
            stream.push(commands[token.text[1:]](token, stream))
            if stream.room < 0:
                refuse(token.place, "the formula is nested too deeply")
        else:
            found.append(token)
    return found
