"""The commands that define others, each read into the macros that it makes."""

import re
from collections.abc import Callable
from dataclasses import replace

from asymptotix.reading.latex.meanings import Macro, Meanings, alias
from asymptotix.reading.latex.tokens import Stream, Token, text_of, tokenize

VERBATIM = r"\@verbatim"  # the meaning of an environment whose body TeX does not run

_VERBS = ("New", "Renew", "Provide", "Declare")
_NEW_COMMANDS = (
    r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand", r"\newrobustcmd",
    r"\renewrobustcmd",
)  # fmt: skip
_COPIES = (r"\let", r"\LetLtxMacro", r"\NewCommandCopy", r"\RenewCommandCopy", r"\DeclareCommandCopy")
_PATCHES = (
    r"\g@addto@macro", r"\appto", r"\gappto", r"\preto", r"\gpreto", r"\apptocmd", r"\pretocmd", r"\patchcmd",
    r"\xpatchcmd", r"\futurelet", r"\newcommandx", r"\renewcommandx", r"\DeclarePairedDelimiterX",
    r"\DeclarePairedDelimiterXPP", r"\newcommandtwoopt", r"\undef", r"\gundef", r"\letcs", r"\eappto", r"\xappto",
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


def _document_command(token: Token, stream: Stream) -> Macro:
    kinds, body = re.sub(r"[ +!]", "", text_of(stream.argument(token))), tuple(stream.argument(token))
    if not (match := re.fullmatch(r"(?:O\{([^{}]*)\})?(m*)(b?)", kinds)):
        return Macro(problem="it has optional arguments of kinds other than a first O{...}", alternatives=(body,))
    macro = Macro(body, len(match[2] + match[3]), takes_body=bool(match[3]), is_long=True)
    return macro if match[1] is None else replace(macro, count=macro.count + 1, default=_tokens(match[1]))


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


_COMMANDS: dict[str, Reader] = {
    **dict.fromkeys(_NEW_COMMANDS, _command),
    **dict.fromkeys((r"\def", r"\gdef", r"\edef", r"\xdef"), _def),
    **{rf"\{verb}{kind}DocumentCommand": _document_command for verb in _VERBS for kind in ("", "Expandable")},
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _delimiter,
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
    name = text_of(stream.argument(token))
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
