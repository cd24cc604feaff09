"""A paper's marks, displays and headings, in the order in which TeX would meet them.

A mark belongs to the next display only if nothing before that display could be the formula that was meant.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from asymptotix.errors import InputError
from asymptotix.reading.latex.files import Files
from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.meanings import Scope
from asymptotix.reading.latex.notation import COMPARISONS, DISPLAYS, LETTERS, SIGNS
from asymptotix.reading.latex.reading import END_OF_FILE, Reading
from asymptotix.reading.latex.titles import title_of
from asymptotix.reading.latex.tokens import DISCARDED, PARAGRAPH, Token, braced, refuse, text_of

INLINE = {"$": "$", r"\(": r"\)", r"\begin{math}": r"\end{math}"}
_NOT_FOLLOWED = "no displayed formula follows this mark in its paragraph"
_CLAIMING = {text for text, sign in SIGNS.items() if sign in (*COMPARISONS, "~", "->")} | {
    r"\lesssim", r"\gtrsim", r"\ll", r"\gg", r"\asymp", r"\approx", r"\simeq", r"\equiv", r"\propto", r"\preceq",
    r"\succeq", r"\prec", r"\succ", r"\implies", r"\iff", r"\Rightarrow",
}  # fmt: skip
_REFERENCE = re.compile(r"\\(?:label|\w*ref|cite\w*)")
_LENGTH = re.compile(r"\\\w*(?:skip|sep|indent|width|jot|penalty)")
_PLAIN_SIDE = re.compile(r"[-+]?[0-9./]+|-?\\infty|\|?(?P<symbol>\\?[A-Za-z]+)(?:_\w|_\{\w+\})?\|?")
_ROWS_OF_EMPHEQ = ("equation", "align", "gather", "flalign")
_ONLY_BOXED = re.compile(r"(?:(?:inner|outer)?box ?=[^,]*,? ?)*")


@dataclass(frozen=True)
class Mark:
    """`doubts` are the stretches around it that TeX may not read."""

    token: Token
    doubts: tuple[Scope, ...]


@dataclass(frozen=True)
class Display:
    """`marks` stand before it or inside it; with `follows_mark`, no prose stands between."""

    environment: str
    tokens: list[Token]
    marks: list[Mark]
    place: str
    follows_mark: bool
    doubts: tuple[Scope, ...]


@dataclass(frozen=True)
class Strays:
    """Marks that have no display, and the reason."""

    marks: list[Mark]
    cause: str


@dataclass(frozen=True)
class Heading:
    command: str
    text: str


class Source:
    """`macros` is as of the last item that iteration has yielded."""

    def __init__(self, path: Path, files: Callable[[Path, Macros], Files] = Files) -> None:
        self._reading = Reading(path, files)
        self.macros = self._reading.macros
        self._tokens = iter(self._reading)
        self._marks: list[Mark] = []
        self._prose_follows = False  # the last mark
        self._follows_display = False  # the first mark, or else what is read next
        self._last_end = self._last_prose = ""
        self._is_in_option = False

    def __iter__(self) -> Iterator[Display | Heading | Strays]:
        for token in self._tokens:
            if token.is_mark:
                yield from self._mark(token)
            elif token.text == PARAGRAPH:
                if token.is_typed and (self._prose_follows or self._follows_display):
                    yield from self._strays(_NOT_FOLLOWED)
                self._follows_display = self._is_in_option = False
            elif token.text == " " or self._reading.is_preamble:
                self._prose_follows |= token.text != " " and token.text != END_OF_FILE
            elif environment := self._opens(token):
                yield self._display(token, environment)
            elif token.text in INLINE:
                yield from self._inline(token)
            else:
                yield from self._prose(token)
            if token.text in (r"\title", r"\section"):
                yield from self._heading(token)
        yield from self._strays(_NOT_FOLLOWED)
        if marks := self.macros.ledger.left_over():
            cause = "this mark stands in a definition or an argument, and only TeX can tell whether that is typeset"
            raise InputError("\n".join(f"{mark.place}: {cause}" for mark in marks))

    def _strays(self, cause: str) -> Iterator[Strays]:
        marks, self._marks = self._marks, []
        if marks:
            yield Strays(marks, cause)

    def _mark(self, token: Token) -> Iterator[Strays]:
        if token.place == self._last_end:
            refuse(token.place, "this mark follows a formula on its line; put it on the line before the formula")
        if self._prose_follows:
            yield from self._strays(_NOT_FOLLOWED)
        self._marks.append(Mark(token, self._reading.doubts))
        self._prose_follows = False

    def _prose(self, token: Token) -> Iterator[Strays]:
        text = token.text
        if text == END_OF_FILE:
            if any(mark.token.place.rpartition(":")[0] == token.place for mark in self._marks[-1:]):
                yield from self._strays("no displayed formula follows this mark in its file")
            return
        if text in "[]":
            self._is_in_option = text == "["
        if self._marks and (obstacle := self._obstacle(token)):
            yield from self._strays(f"{obstacle}; put the mark directly before a display that asymptotix reads")
        self._prose_follows, self._follows_display = True, False
        self._last_prose = text
        if text.isalnum():
            self._reading.stream.drop_words()

    def _obstacle(self, token: Token) -> str:
        """Why a mark cannot reach past a token."""
        text, stream = token.text, self._reading.stream
        if text == DISCARDED:
            return f"TeX discards the formula that follows this mark, at {token.place}"
        if text.startswith(r"\end{"):
            return f"{text} at {token.place} stands between this mark and any display"
        if _REFERENCE.fullmatch(text) and stream.peek() == "{":
            stream.argument(token)
        sets_length = text == "=" and (not token.is_typed or _LENGTH.fullmatch(self._last_prose))
        if (text in _CLAIMING or text == "^") and not self._is_in_option and not sets_length:
            return f"the formula at {token.place} is in no display that asymptotix knows"
        return ""

    def _inline(self, start: Token) -> Iterator[Strays]:
        """Words such as "for $x > 0$" may lead from a mark to its display. An inline claim may not."""
        tokens, conditionals = list[Token](), self.macros.conditionals
        conditionals.is_math = True
        for token in self._tokens:
            if token.text in (INLINE[start.text], PARAGRAPH, END_OF_FILE):
                break
            tokens.append(token)
        conditionals.is_math = False
        inside = [Mark(token, self._reading.doubts) for token in tokens if token.is_mark]
        self._marks += inside
        if inside or (self._marks and _may_be_claim(tokens, is_first=not self._prose_follows)):
            advice = "only displays are checked: display it, or put the mark directly before its display"
            yield from self._strays(f"{_NOT_FOLLOWED} before the inline one at {start.place}; {advice}")
        self._prose_follows, self._follows_display = True, False

    def _heading(self, token: Token) -> Iterator[Heading]:
        stream = self._reading.stream
        try:
            stream.take("*")
            stream.optional(token)
            if stream.peek() != "{":
                return
            tokens = stream.argument(token)
        except InputError:
            return
        stream.push(braced(tokens, token))
        yield Heading(token.text, title_of(tokens, self.macros))

    def _opens(self, token: Token) -> str:
        text, stream = token.text, self._reading.stream
        if text == "$":
            return stream.pop().text * 2 if stream.ahead() == "$" else ""
        if not text.startswith(r"\begin{"):
            return text if text == r"\[" else ""
        name = text.removeprefix(r"\begin{")[:-1]
        if name == "empheq":  # its other options add to the formula
            is_plain = _ONLY_BOXED.fullmatch(text_of(stream.optional(token) or ()))
            return name if is_plain and text_of(stream.argument(token)).removesuffix("*") in _ROWS_OF_EMPHEQ else ""
        if name.removesuffix("*") not in DISPLAYS:
            return ""
        if name.startswith(("alignat", "IEEE")):
            stream.optional(token)
            stream.argument(token)
        return name

    def _display(self, start: Token, environment: str) -> Display:
        closer = closer_of(environment)
        tokens, depth, doubts = list[Token](), 0, self._reading.doubts
        self.macros.conditionals.is_math = True
        for token in self._tokens:
            if token.text == closer and (closer != "$" or (not depth and self._reading.stream.take("$"))):
                self.macros.conditionals.is_math = False
                marks, self._marks = self._marks, []
                self._last_end, self._follows_display = token.place, True
                name = environment.removesuffix("*")
                return Display(name, tokens, marks, start.place, not self._prose_follows, doubts)
            depth += (token.text == "{" or token.text.startswith("\0{")) - (token.text == "}")
            if token.is_mark:
                self._marks.append(Mark(token, self._reading.doubts))
            elif token.text != END_OF_FILE:
                tokens.append(token)
        refuse(start.place, f"this display is never closed by {'$$' if closer == '$' else closer}")


def closer_of(environment: str) -> str:
    return {"$$": "$", r"\[": r"\]"}.get(environment, rf"\end{{{environment}}}")


def _may_be_claim(tokens: list[Token], *, is_first: bool) -> bool:
    """Whether an inline formula is more than a symbol's range. With no word before it, any relation may be meant."""
    sides = "".join("\n" if token.text in _CLAIMING else token.text for token in tokens if token.text != " ").split(
        "\n"
    )
    if len(sides) == 1:
        return False
    matches = [_PLAIN_SIDE.fullmatch(part) for side in sides for part in side.split(",")]
    symbols = {match["symbol"] for match in matches if match and match["symbol"]}
    are_letters = all(len(symbol) == 1 or symbol in LETTERS for symbol in symbols)
    return is_first or not all(matches) or not are_letters or symbols <= {"e", r"\pi"}
