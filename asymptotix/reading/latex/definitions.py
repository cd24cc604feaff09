"""The commands that define others, each read into the macros that it makes."""

import re
from collections.abc import Callable
from dataclasses import replace

from asymptotix.reading.latex.meanings import Macro, Meanings, alias
from asymptotix.reading.latex.signatures import Parameter, optional, signature_of
from asymptotix.reading.latex.tokens import Stream, Token, items_of, text_of, tokenize, ungrouped

VERBATIM = r"\@verbatim"  # the meaning of an environment whose body TeX does not run

_VERBS = ("New", "Renew", "Provide", "Declare")
_NEW_COMMANDS = (
    r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand", r"\newrobustcmd",
    r"\renewrobustcmd",
)  # fmt: skip
_COPIES = (r"\let", r"\LetLtxMacro", r"\NewCommandCopy", r"\RenewCommandCopy", r"\DeclareCommandCopy")
_PATCHES = (
    r"\g@addto@macro", r"\appto", r"\gappto", r"\preto", r"\gpreto", r"\apptocmd", r"\pretocmd", r"\patchcmd",
    r"\xpatchcmd", r"\futurelet", r"\newcommandPIE", r"\undef", r"\gundef", r"\letcs", r"\eappto", r"\xappto",
    r"\pgfmathsetmacro", r"\pgfmathtruncatemacro", r"\chardef", r"\protected@edef", r"\protected@xdef",
)  # fmt: skip
_EXCLUSIONS = (
    r"\excludecomment", r"\excludeversion", r"\lstnewenvironment", r"\DefineVerbatimEnvironment", r"\newtcblisting",
    r"\NewTCBListing", r"\DeclareTCBListing",
)  # fmt: skip
_INCLUSIONS = (r"\includecomment", r"\includeversion", r"\markversion")

Defined = dict[str, Macro]
Reader = Callable[[Token, Stream], Macro]


def _tokens(text: str) -> tuple[Token, ...]:
    return tuple(tokenize(text, ""))


def _command(token: Token, stream: Stream) -> Macro:
    count = text_of(stream.optional(token) or ()) or "0"
    default = stream.optional(token)
    body = tuple(stream.argument(token))
    if not re.fullmatch("[0-9]", count):
        return Macro(problem="its number of arguments is no digit", alternatives=(body,))
    return Macro(body, int(count), None if default is None else tuple(default), is_long=True)


def _def(token: Token, stream: Stream) -> Macro:
    stream.peek()
    parameters = stream.until("{", token)
    body = tuple(stream.until("}", token))
    delimiters: list[list[str]] = [[]]
    texts, last = iter(part.text for part in parameters if not part.is_mark), ""
    for text in texts:
        if text == "#":
            if next(texts, "") != str(len(delimiters)):
                return Macro(problem="its arguments end at a brace", alternatives=(body,))
            delimiters.append([])
        elif text != " " or not last[1:].isalpha():  # TeX drops the space after a command's name
            delimiters[-1].append(text)
        last = text
    return Macro(body, len(delimiters) - 1, delimiters=tuple(map(tuple, delimiters)) if any(delimiters) else ())


def _signed(signature: tuple[Parameter, ...] | None, body: list[Token]) -> Macro:
    if signature is None:
        return Macro(problem="it has arguments of a kind that is not followed", alternatives=(tuple(body),))
    takes_body = any(parameter.kind == "b" for parameter in signature)
    return Macro(tuple(body), len(signature), signature=signature, takes_body=takes_body, is_long=True)


def _document_command(token: Token, stream: Stream) -> Macro:
    kinds, body = stream.argument(token), stream.argument(token)
    return _signed(signature_of(kinds, token), body)


def _keyed_command(token: Token, stream: Stream) -> Macro:
    """As in the package xargs, `[3][1=a, 3=b]` gives defaults to the first and the last of three arguments."""
    count, keys = text_of(stream.optional(token) or ()) or "0", stream.optional(token) or []
    body = stream.argument(token)
    if not re.fullmatch("[0-9]", count):
        return _signed(None, body)
    signature = [Parameter("m")] * int(count)
    for number, *default in items_of(keys, token):
        if number.text not in "123456789"[: int(count)]:
            return _signed(None, body)
        value = Stream(default)
        value.take("=")
        value.peek()
        signature[int(number.text) - 1] = optional(ungrouped(value.drain()))
    return _signed(tuple(signature), body)


def _two_options(token: Token, stream: Stream) -> Macro:
    count = text_of(stream.optional(token) or ())
    options = tuple(optional(stream.optional(token) or []) for _ in range(2))
    others = (Parameter("m"),) * (int(count) - 2) if re.fullmatch("[2-9]", count) else None
    return _signed(None if others is None else options + others, stream.argument(token))


def _math_command(token: Token, stream: Stream) -> Macro:
    return replace(_command(token, stream), is_math_only=True)


def _collecting_command(token: Token, stream: Stream) -> Macro:
    r"""As in the package environ, `\BODY` is one more argument."""
    macro = _command(token, stream)
    last = _tokens(f"#{macro.count + 1}")
    body = tuple(new for part in macro.body for new in (last if part.text == r"\BODY" else (part,)))
    return replace(macro, body=body, count=macro.count + 1, takes_body=True)


def _operator(token: Token, stream: Stream) -> Macro:
    return Macro((*_tokens(r"\operatorname{"), *stream.argument(token), *_tokens("}")))


def _delimiter(token: Token, stream: Stream) -> Macro:
    left, right = stream.argument(token), stream.argument(token)
    return Macro((*_tokens(r"\left"), *left, *_tokens(r"#1\right"), *right), 1, is_delimiter=True)


def _delimiter_with_body(token: Token, stream: Stream) -> Macro:
    """Of mathtools. The form that ends in PP has text before and after its brackets."""
    count, is_pp = text_of(stream.optional(token) or ()) or "0", token.text.endswith("PP")
    before = stream.argument(token) if is_pp else []
    left, right = stream.argument(token), stream.argument(token)
    after = stream.argument(token) if is_pp else []
    inside = stream.argument(token)
    if not re.fullmatch("[0-9]", count):
        return _signed(None, inside)
    body = (*before, *_tokens(r"\left"), *left, *inside, *_tokens(r"\right"), *right, *after)
    if any(part.text in DEFINITIONS for part in inside):  # such as that of \given, which ends with the brackets
        body = (*_tokens(r"\begingroup"), *body, *_tokens(r"\endgroup"))
    return Macro(body, int(count), is_delimiter=True)


_COMMANDS: dict[str, Reader] = {
    **dict.fromkeys(_NEW_COMMANDS, _command),
    **dict.fromkeys((r"\def", r"\gdef", r"\edef", r"\xdef"), _def),
    **{rf"\{verb}{kind}DocumentCommand": _document_command for verb in _VERBS for kind in ("", "Expandable")},
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _delimiter,
    **dict.fromkeys((r"\DeclarePairedDelimiterX", r"\DeclarePairedDelimiterXPP"), _delimiter_with_body),
    **{rf"\{verb}commandx": _keyed_command for verb in ("new", "renew", "provide")},
    **{rf"\{verb}commandtwoopt": _two_options for verb in ("new", "renew", "provide")},
    **{rf"\{verb}mathcommand": _math_command for verb in ("new", "renew", "provide", "declare")},
}
_ENVIRONMENTS: dict[str, Reader] = {
    **dict.fromkeys((r"\newenvironment", r"\renewenvironment"), _command),
    **{rf"\{verb}DocumentEnvironment": _document_command for verb in _VERBS},
    **dict.fromkeys((r"\NewEnviron", r"\RenewEnviron"), _collecting_command),
}
DEFINITIONS = {
    *_COMMANDS,
    *_ENVIRONMENTS,
    *_COPIES,
    *_PATCHES,
    *_EXCLUSIONS,
    *_INCLUSIONS,
    r"\newif",
    r"\specialcomment",
}


def read_definition(token: Token, stream: Stream, meanings: Meanings) -> Defined:
    """As in LaTeX, an environment is a command of its name, and one of that name after `end`."""
    text = token.text
    stream.take("*")
    if text in _EXCLUSIONS:
        stream.optional(token)
    name = text_of(ungrouped(stream.argument(token)))
    if text in _COMMANDS:
        return {name: _COMMANDS[text](token, stream)}
    if text in _COPIES:
        stream.take("=")
        (original, *_) = [stream.following(token)] if text == r"\let" else stream.argument(token) or [token]
        return {name: meanings.of(original) or alias(original)}
    if text in _PATCHES:
        old = meanings.known.get(name, Macro())
        return {name: Macro(problem=f"it is set by {text}", alternatives=old.bodies)}
    if text == r"\newif":
        switches = {rf"\{name[3:]}{value}": Macro(_tokens(rf"\let{name}\if{value}")) for value in ("true", "false")}
        return {name: alias(Token(r"\iffalse", token.place)), **switches}
    begin, end = Macro(), Macro()
    if text in _EXCLUSIONS:
        begin = alias(Token(VERBATIM, token.place))
    elif text in _ENVIRONMENTS:
        begin = _ENVIRONMENTS[text](token, stream)
        end = Macro() if text.endswith("Environ") else Macro(tuple(stream.argument(token)))
    elif text == r"\specialcomment":
        begin, end = Macro(tuple(stream.argument(token))), Macro(tuple(stream.argument(token)))
    if begin.takes_body:  # its end may use its arguments too
        begin, end = replace(begin, body=begin.body + end.body), Macro()
    return {f"\\{name}": begin, rf"\end{name}": end}
