"""The author's own commands: where they are defined, how long they last, and what they expand to.

A command whose meaning cannot be told without running TeX is recorded as such, and is refused only where it is used.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from asymptotix.errors import InputError
from asymptotix.lemmas.papers.notation import COMMANDS, DISPLAYS
from asymptotix.lemmas.papers.tokens import Stream, Token, refuse, text_of, tokenize

MAX_FORMULA_TOKENS = 100_000
INPUTS = (r"\input", r"\include", r"\subfile", r"\import", r"\subimport", r"\InputIfFileExists")

_NEW_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_DOCUMENT_COMMANDS = tuple(rf"\{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare"))
_DEFS = (r"\def", r"\gdef", r"\edef", r"\xdef")
_STRUCTURE = {r"\[", r"\]", r"\let", *INPUTS, *_NEW_COMMANDS, *_DEFS}
_OPENS_DISPLAY = re.compile(rf"\$\$|\\(?:begin|end) ?\{{(?:#|{'|'.join(DISPLAYS)})")
# Authors and styles redefine these only to change how they look.
_RESTYLED = re.compile(
    r"\\(?:left|right|[bB]igg?[lrm]?|label|tag|notag|nonumber|eqref|ref|cite|section|title|input|include|usepackage"
    rf"|begin|end|frac|text|q?quad|[][\\,;!]|(?:begin|end)\{{(?:document|{'|'.join(DISPLAYS)})\*?\}})"
)
_SCOPES = {"{": "{", r"\begingroup": "group"}
_SCOPE_ENDS = {"}": "{", r"\endgroup": "group"}


@dataclass(frozen=True)
class Macro:
    body: tuple[Token, ...] = ()
    count: int = 0
    default: tuple[Token, ...] | None = None  # of a first argument that is optional
    is_delimiter: bool = False  # takes a star or a size first
    problem: str = ""

    def is_like(self, other: "Macro") -> bool:
        shapes = [(text_of(m.body), m.count, text_of(m.default or ()), m.problem) for m in (self, other)]
        return shapes[0] == shapes[1]


def _tokens(text: str) -> tuple[Token, ...]:
    return tuple(tokenize(text, ""))


class Macros:
    def __init__(self) -> None:
        self.packages: dict[str, set[str]] = {}  # each that is loaded so far, or may be, with its options
        self._known: dict[str, Macro] = {}
        self._flags: dict[str, bool | None] = {r"\iftrue": True, r"\iffalse": False, r"\ifmmode": True}
        self._scopes: list[tuple[str, dict[str, Macro | None]]] = []  # each with the meanings that it replaced
        self._structural: dict[str, bool] = {}

    def obey(self, token: Token, stream: Stream) -> bool:
        """Carry out a definition or a conditional, or note a brace. False if the token is none of these."""
        text = token.text
        if text in _SCOPES:
            self.open(_SCOPES[text])
        elif text in _SCOPE_ENDS:
            self.close(_SCOPE_ENDS[text])
        else:
            return text[0] == "\\" and (self._define(token, stream) or self._branch(token, stream))
        return True

    def open(self, kind: str) -> None:
        self._scopes.append((kind, {}))

    def close(self, kind: str) -> None:
        """Leave a scope. Braces may be an argument that is run later, and a branch may not be taken at all."""
        last = next((n for n in range(len(self._scopes))[:-20:-1] if self._scopes[n][0] == kind), None)
        for name, old in self._scopes.pop(last)[1].items() if last is not None else ():
            new = self._known.pop(name, None)
            if kind == "group" or new is None:
                new = old
            elif not new.is_like(old) if old else name in COMMANDS:
                new = Macro(problem="its meaning depends on a branch or a group that only TeX can follow")
            if kind != "group" and self._scopes:
                self._scopes[-1][1].setdefault(name, old)
            self._known |= {name: new} if new else {}
            self._structural.clear()

    @contextmanager
    def package(self) -> Iterator[None]:
        """Code that cannot be followed ends a package. A command that it would have defined is then unknown."""
        depth = len(self._scopes)
        with suppress(InputError):
            yield
        while len(self._scopes) > depth:
            self.close(self._scopes[-1][0])

    def _set(self, name: str, macro: Macro, *, is_global: bool = False) -> None:
        if _RESTYLED.fullmatch(name) or (name in COMMANDS and "@" in text_of(macro.body)):  # the latter is a style's
            return
        if self._scopes:
            self._scopes[-1][1].setdefault(name, self._known.get(name))
        for kind, replaced in self._scopes if is_global else ():
            if kind == "group":
                replaced[name] = macro
        self._known[name] = macro
        self._structural.clear()

    def _define(self, token: Token, stream: Stream) -> bool:
        is_global = token.text in (r"\gdef", r"\xdef")
        if token.text == r"\global" and stream.peek() in (*_DEFS, r"\let"):
            token, is_global = stream.pop(), True
        text = token.text
        if text == r"\newif":
            self._flags[text_of(stream.argument(token))] = False
        elif text in (r"\newenvironment", r"\renewenvironment"):
            stream.take("*")
            name = text_of(stream.argument(token))
            self._set(rf"\begin{{{name}}}", _command(token, stream))
            self._set(rf"\end{{{name}}}", Macro(tuple(stream.argument(token))))
        elif text == r"\let" or text in _READERS:
            stream.take("*")
            name = text_of(stream.argument(token))
            macro = self._copy(token, stream) if text == r"\let" else _READERS[text](token, stream)
            if text.lower().startswith(r"\provide") and (name in self._known or name in COMMANDS):
                return True
            if name[:1] == "\\":
                self._set(name, macro, is_global=is_global)
        else:
            return False
        return True

    def _copy(self, token: Token, stream: Stream) -> Macro:
        stream.take("=")
        original = stream.pop() if stream.peek() else token
        return self._known.get(original.text) or Macro((original._replace(is_primitive=True),))

    def _is_conditional(self, text: str, stream: Stream) -> bool:
        return text in self._flags or (text.startswith(r"\if") and text != r"\iff" and stream.peek() != "{")

    def _branch(self, token: Token, stream: Stream) -> bool:
        text = token.text
        innermost = next((kind for kind, _ in self._scopes[:-20:-1] if kind in ("taken", "unknown")), "")
        if (setting := re.fullmatch(r"\\(\w+?)(true|false)", text)) and rf"\if{setting[1]}" in self._flags:
            is_sure = not any(kind in ("unknown", "{") for kind, _ in self._scopes)
            self._flags[rf"\if{setting[1]}"] = setting[2] == "true" if is_sure else None
        elif self._is_conditional(text, stream):
            if (value := self._flags.get(text)) is None:
                self.open("unknown")
            elif value or self._skip(token, stream, r"\else"):
                self.open("taken")
        elif text in (r"\else", r"\fi") and innermost:
            if text == r"\else" and innermost == "taken":
                self._skip(token, stream, r"\fi")
            self._leave(innermost)
            if text == r"\else" and innermost == "unknown":
                self.open("unknown")
        else:
            return False
        return True

    def _leave(self, kind: str) -> None:
        if kind == "taken":  # its definitions are sure, and belong to the scope around it
            last = max(n for n, scope in enumerate(self._scopes) if scope[0] == kind)
            replaced = self._scopes.pop(last)[1]
            for name, old in replaced.items() if self._scopes else ():
                self._scopes[-1][1].setdefault(name, old)
        else:
            self.close(kind)

    def _skip(self, start: Token, stream: Stream, stop: str) -> bool:
        """Pass over a branch that is not taken. True if another follows it."""
        depth = 0
        while stream:
            text = stream.pop().text
            if not depth and text in (stop, r"\fi"):
                return text == r"\else"
            depth += self._is_conditional(text, stream) - (text == r"\fi")
        refuse(start.place, rf"\fi is missing after {start.text}")

    def is_structural(self, name: str) -> bool:
        """Whether a command may open or close a display, read a file or define another. Prose needs no others."""
        if name not in self._known:
            return False
        if name not in self._structural:
            seen, waiting, found = {name}, [name], False
            while waiting and not found:
                body = self._known[waiting.pop()].body
                texts = {token.text for token in body}
                found = bool(texts & _STRUCTURE or _OPENS_DISPLAY.search(text_of(body)))
                waiting += (new := {text for text in texts - seen if text in self._known})
                seen |= new
            self._structural[name] = found
        return self._structural[name]

    def expand(self, token: Token, stream: Stream) -> None:
        """Replace one command and its arguments, at the head of the stream."""
        macro = self._known[token.text]
        if macro.problem:
            advice = rf"say what it means with '% asymptotix: \renewcommand{{{token.text}}}{{...}}'"
            refuse(token.place, f"{token.text} cannot be read, since {macro.problem}; {advice}")
        if macro.is_delimiter and not stream.take("*"):
            stream.optional(token)
        arguments = []
        if macro.default is not None:
            given = stream.optional(token)
            arguments.append([part._replace(place=token.place) for part in macro.default] if given is None else given)
        arguments += [stream.argument(token) for _ in range(macro.count - len(arguments))]
        filled: list[Token] = []
        body = iter(macro.body)
        for part in body:
            if part.text == "#" and (part := next(body, part)).text in "123456789"[: macro.count]:
                filled += arguments[int(part.text) - 1]
            else:
                filled.append(part._replace(place=token.place))
            if len(filled) > stream.room:
                break
        stream.push(filled)
        if stream.room < 0:
            refuse(token.place, f"{token.text} expands without end, or to more than a formula may hold")

    def expanded(self, tokens: list[Token]) -> list[Token]:
        """A formula with none of the author's commands left in it."""
        if len(tokens) > MAX_FORMULA_TOKENS:
            refuse(tokens[0].place, f"a formula may have at most {MAX_FORMULA_TOKENS:,} tokens")
        stream, found, depth = Stream(tokens, MAX_FORMULA_TOKENS), [], len(self._scopes)
        try:
            while stream:
                token = stream.pop()
                is_sure = self._flags.get(token.text) is not None or token.text in (r"\else", r"\fi")
                if token.text in self._known and not token.is_primitive:
                    self.expand(token, stream)
                elif not (is_sure and self._branch(token, stream)):
                    found.append(token)
        finally:
            del self._scopes[depth:]
        return found


def _command(token: Token, stream: Stream) -> Macro:
    count = text_of(stream.optional(token) or ()) or "0"
    default = stream.optional(token)
    body = tuple(stream.argument(token))
    if not re.fullmatch("[0-9]", count):
        return Macro(problem="its number of arguments is no digit")
    return Macro(body, int(count), None if default is None else tuple(default))


def _def(token: Token, stream: Stream) -> Macro:
    parameters = text_of(stream.until("{", token))
    body = tuple(stream.until("}", token))
    if parameters != "".join(f"#{n + 1}" for n in range(len(parameters) // 2)):
        return Macro(problem="its arguments are delimited")
    if token.text in (r"\edef", r"\xdef") and any(part.text[0] == "\\" for part in body):
        return Macro(problem=f"it is defined by {token.text}")
    return Macro(body, len(parameters) // 2)


def _document_command(token: Token, stream: Stream) -> Macro:
    kinds, body = text_of(stream.argument(token)).replace(" ", ""), tuple(stream.argument(token))
    if not (match := re.fullmatch(r"(?:O\{([^{}]*)\})?(m*)", kinds)):
        return Macro(problem="it has optional arguments of kinds other than a first O{...}")
    macro = Macro(body, len(match[2]))
    return macro if match[1] is None else replace(macro, count=macro.count + 1, default=_tokens(match[1]))


def _operator(token: Token, stream: Stream) -> Macro:
    return Macro((*_tokens(r"\operatorname{"), *stream.argument(token), *_tokens("}")))


def _delimiter(token: Token, stream: Stream) -> Macro:
    left, right = stream.argument(token), stream.argument(token)
    return Macro((*_tokens(r"\left"), *left, *_tokens(r"#1\right"), *right), 1, is_delimiter=True)


_READERS = {
    **dict.fromkeys(_NEW_COMMANDS, _command),
    **dict.fromkeys(_DEFS, _def),
    **dict.fromkeys(_DOCUMENT_COMMANDS, _document_command),
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _delimiter,
}
