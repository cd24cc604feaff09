"""LaTeX text as tokens that know their line, and a stream from which arguments are taken as TeX takes them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, NoReturn

from asymptotix.display.escaping import greek_name
from asymptotix.errors import InputError
from asymptotix.reading.latex.spelling import mark_in

PARAGRAPH = r"\par"
DISCARDED = "\0discarded"  # stands for a formula that TeX passes over; like a space, it is no argument
MAX_TOKENS = 5_000_000
_FIRST_ROOM = 1_000_000
ROOM_PER_TOKEN = 25

_UNICODE = {
    "≤": r"\le", "⩽": r"\le", "≦": r"\le", "≥": r"\ge", "⩾": r"\ge", "≧": r"\ge", "≠": r"\ne", "−": "-", "–": "-",
    "‐": "-", "‑": "-", "×": r"\times", "·": r"\cdot", "⋅": r"\cdot", "∗": "*", "∕": "/", "→": r"\to", "∞": r"\infty",
    "∈": r"\in", "∉": r"\notin", "∑": r"\sum", "∏": r"\prod", "∫": r"\int", "∂": r"\partial", "∀": r"\forall",
    "∼": r"\sim", "≈": r"\approx", "±": r"\pm", "⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil", "⌉": r"\rceil",
    "…": r"\dots", "≔": r"\coloneqq", "′": "'", "ε": r"\varepsilon", "ϵ": r"\epsilon", "φ": r"\varphi", "ϕ": r"\phi",
    "ϑ": r"\vartheta", "ℓ": r"\ell", "µ": r"\mu", "ℎ": "h", "ℝ": r"\mathbb R", "ℤ": r"\mathbb Z", "ℕ": r"\mathbb N",
    "∓": r"\mp", "⟨": r"\langle", "⟩": r"\rangle", "‖": r"\|", "∇": r"\nabla", "⊤": r"\top", "⪯": r"\preceq",
    "⪰": r"\succeq", "≺": r"\prec", "≻": r"\succ", "≲": r"\lesssim", "≳": r"\gtrsim", "≍": r"\asymp", "∩": r"\cap",
    "∪": r"\cup", "∃": r"\exists", "⋯": r"\cdots", "∣": r"\mid", "𝔼": r"\mathbb E", "ℙ": r"\mathbb P",
    "√": r"\sqrt", **dict.fromkeys("\ufeff\u200b\u2060\u2061\u2062", ""),
}  # fmt: skip
_SCRIPTS = re.compile("([⁰¹²³⁴-⁹⁺⁻ⁿ]+)|[₀-₉ₐ-ₜᵢ-ᵥⱼ]+")
# A plain piece has no character that an author might make a delimiter of verbatim text.
_PIECE = re.compile(
    r"[^\S\n]*+(?:(?P<paragraph>\n(?:[^\S\n]*+\n)++)|\s*+(?:(?P<plain>(?: ?[-A-Za-z0-9,.{}()$_^=])++)"
    r"|(?P<command>\\(?:[A-Za-z@]+|.))|(?P<comment>%[^\n]*+(?:\n[^\S\n]*+(?!\n))?)|(?P<other>[^\\])))",
    re.DOTALL,
)
_VERBATIM = re.compile(
    r"\\(?:[Vv]erb\*?|(?:lstinline|Verb)(?:\[[^]\n]*\])?|mint(?:inline)?(?:\[[^]\n]*\])?\{\w*\})"
    r"(?:([^A-Za-z{\[\s])[^\n]*?\1|\{(?:[^{}\n]|\{[^{}\n]*\})*\})|\\(?:url|href|nolinkurl)\{[^{}\n]*\}"
)
_UNDECODED = re.compile("[\udc80-\udcff]+")


class Token(NamedTuple):
    """A character, a command with its backslash, a space, or a mark, whose text starts with `%`."""

    text: str
    place: str
    is_primitive: bool = False  # saved by \let, so that no later definition changes it
    is_typed: bool = True  # at its place, and not in the body of a macro that is used there

    @property
    def is_mark(self) -> bool:
        return self.text[0] == "%"


def refuse(place: str, cause: str) -> NoReturn:
    raise InputError(f"{place}: {cause}")


def _spelled(character: str) -> list[str]:
    if "MATHEMATICAL ITALIC" in unicodedata.name(character, ""):
        character = chr(int(unicodedata.decomposition(character).split()[-1], 16))
    if character in _UNICODE:
        return _UNICODE[character].split()
    return [f"\\{name}"] if (name := greek_name(character)) else [character]


class _TokensAt(dict[str, Token]):
    """The tokens of one line. Each is made once, which saves time and memory."""

    def __init__(self, place: str) -> None:
        self._place = place

    def __missing__(self, text: str) -> Token:
        token = self[text] = Token(text, self._place)
        return token


class Lexer:
    """Reads a text piece by piece, as TeX does, since a command may change how the rest is read.

    `encoding` gives that of the bytes which were no UTF-8, and stand in the text as surrogates.
    """

    def __init__(self, text: str, file: str, line: int = 1, encoding: Callable[[], str] = lambda: "utf-8") -> None:
        self._text, self._file, self._line, self._encoding = text, file, line, encoding
        self._start, self._position, self._end = 0, 0, len(text)  # the last piece starts at the first of these
        self._tokens = _TokensAt(f"{file}:{line}")

    def _move_to(self, start: int) -> None:
        if passed := self._text.count("\n", self._start, start):
            self._line += passed
            self._tokens = _TokensAt(f"{self._file}:{self._line}")
        self._start = start

    def _decoded(self, text: str) -> str:
        if text.isascii():
            return text
        return _UNDECODED.sub(
            lambda run: run[0].encode(errors="surrogateescape").decode(self._encoding(), "replace"), text
        )

    def piece(self) -> list[Token] | None:
        """The next few tokens, or None at the end. Inline verbatim text, and comments that are no marks, have none."""
        text, found = self._text, _PIECE.match(self._text, self._position)
        if found is None or (kind := found.lastgroup) is None or (start := found.start(kind)) >= self._end:
            return None
        self._move_to(start)
        self._position = found.end()
        texts: Iterable[str]
        if kind == "plain":
            texts = found[kind]
        elif kind == "paragraph":
            texts = [PARAGRAPH]
        elif kind == "comment":
            mark = mark_in(self._decoded(found[kind].partition("\n")[0]))
            texts = [] if mark is None else [f"%{mark}"]
        elif kind == "command" and (verbatim := _VERBATIM.match(text, start)):
            texts, self._position = [], verbatim.end()
        elif kind == "command":
            texts = [r"\," if found[kind][1].isspace() else self._decoded(found[kind])]
        elif found[kind].isascii():
            texts = found[kind]
        elif script := _SCRIPTS.match(text, start):
            plain = unicodedata.normalize("NFKC", script[0]).replace("−", "-")
            texts, self._position = ["^" if script[1] else "_", "{", *plain, "}"], script.end()
        else:
            texts = _spelled(self._decoded(found[kind]))
        tokens = list(map(self._tokens.__getitem__, texts))
        return [self._tokens[" "], *tokens] if start > found.start() else tokens

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Go past a match that starts with the last piece, if there is one."""
        if found := pattern.match(self._text, self._start, self._end):
            self._position = found.end()
        return found

    def pass_over(self, environment: str, wanted: re.Pattern[str]) -> bool:
        """Go past the end of an environment that has begun, unless it has no end or holds what is `wanted`."""
        depth, signs = 1, re.compile(rf"\\(begin|end) *\{{{re.escape(environment)}\}}|\\[\\%]|%.*")
        for found in signs.finditer(self._text, self._position, self._end):
            if found[1]:
                depth += 1 if found[1] == "begin" else -1
            if not depth:
                if wanted.search(self._text, self._position, found.start()):
                    return False
                self._position = found.end()
                return True
        return False

    def end_with_line(self) -> None:
        self._end = min(self._end, self._text.find("\n", self._start) + 1 or self._end)

    def verbatim(self, end: re.Pattern[str]) -> tuple[str, int] | None:
        """Pass over text up to its `end`. Gives its lines after the first, with the number of their first."""
        found = end.search(self._text, self._start, self._end)
        if found is None:
            return None
        self._position = found.end()
        return self._text[self._start : found.start()].partition("\n")[2], self._line + 1


def tokenize(text: str, file: str, line: int = 1) -> Iterator[Token]:
    for piece in iter(Lexer(text, file, line).piece, None):
        yield from piece


def text_of(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens).strip()


def source_of(tokens: Iterable[Token]) -> str:
    """LaTeX that gives these tokens, on one line."""
    spaced = (f"{text} " if text[1:].isalpha() else text for text, *_ in tokens if text[0] not in "%\0")
    return " ".join("".join(spaced).split())


class Stream:
    """A mark is no token to TeX, so it is no argument either. One that stands before an argument goes to `passed`."""

    def __init__(self, tokens: Iterable[Token] = (), limit: int = MAX_TOKENS) -> None:
        self._waiting = list(tokens)[::-1]
        self.room = limit  # for tokens that macros add
        self.passed: list[Token] = []

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def pop(self) -> Token:
        return self._waiting.pop()

    def push(self, tokens: list[Token]) -> None:
        self.room -= len(tokens) + 1
        self._waiting += reversed(tokens)

    def drain(self) -> list[Token]:
        """Take the tokens that are made but not yet read."""
        waiting, self._waiting = self._waiting, []
        return waiting[::-1]

    def drop_words(self) -> str:
        waiting, texts = self._waiting, []
        while waiting and (waiting[-1].text.isalnum() or waiting[-1].text == " "):
            texts.append(waiting.pop().text)
        return "".join(texts)

    def ahead(self, count: int = 1) -> str:
        """The text of the next tokens, spaces included."""
        if count == 1:
            return self._waiting[-1].text if self else ""
        return "".join(token.text for token in self._waiting[: -count - 1 : -1])

    def peek(self) -> str:
        """The text of the next token that is no space or mark. The spaces before it are dropped."""
        marks = []
        while (text := self.ahead())[:1] in (" ", "%") or text == DISCARDED:
            if (token := self.pop()).is_mark:
                marks.append(token)
        self._waiting += reversed(marks)
        return text

    def following(self, owner: Token) -> Token:
        """Take the token that `peek` shows."""
        if not self.peek():
            refuse(owner.place, f"{owner.text} lacks an argument")
        while (token := self.pop()).is_mark:
            self.passed.append(token)
        return token

    def take(self, text: str) -> bool:
        return self.peek() == text and bool(self.following(Token(text, "")))

    def delimited(self, closer: tuple[str, ...]) -> list[Token] | None:
        """The tokens before the first `closer` that is outside all braces. If there is none, nothing is taken."""
        found, depth, inside = list[Token](), 0, closer[:-1].count("{")
        while self and depth >= 0:
            found.append(token := self.pop())
            is_last = depth == inside and token.text == closer[-1]
            if is_last and tuple(part.text for part in found[-len(closer) :]) == closer:
                return found[: -len(closer)]
            depth += (token.text == "{") - (token.text == "}")
        self.push(found)
        return None

    def until(self, closer: str, owner: Token) -> list[Token]:
        found = self.delimited((closer,))
        if found is None:
            refuse(owner.place, f"{closer} is missing after {owner.text}")
        return found

    def argument(self, owner: Token) -> list[Token]:
        """One token, or what stands in braces."""
        if self.peek() == "}":
            refuse(owner.place, f"{owner.text} lacks an argument")
        return self.until("}", owner) if self.take("{") else [self.following(owner)]

    def optional(self, owner: Token) -> list[Token] | None:
        return self.until("]", owner) if self.take("[") else None

    def environment(self, name: str) -> list[Token] | None:
        """The body of an environment that has begun. Its end stays in the stream."""
        end = (r"\end", "{", *name, "}")
        body = self.delimited(end)
        if body is not None:
            self.push([Token(text, body[-1].place if body else "") for text in end])
        return body


class FileStream(Stream):
    """A file's tokens, made as they are needed. `seen` is told of each piece."""

    def __init__(self, lexer: Lexer, seen: Callable[[list[Token]], None]) -> None:
        super().__init__(limit=_FIRST_ROOM)
        self.lexer, self._seen = lexer, seen
        self.most_room = MAX_TOKENS

    def __bool__(self) -> bool:
        while not self._waiting and (piece := self.lexer.piece()) is not None:
            self._seen(piece)
            self._waiting += reversed(piece)
            # A loop soon ends, and yet a long paper has room.
            self.room = min(self.room + ROOM_PER_TOKEN * len(piece), self.most_room)
        return bool(self._waiting)


class Trial(Stream):
    """Reads from another stream, and then keeps what it took, or gives all of it back."""

    def __init__(self, stream: Stream) -> None:
        super().__init__()
        self._stream, self._taken = stream, list[Token]()

    def __bool__(self) -> bool:
        if not self._waiting and self._stream:
            self._taken.append(token := self._stream.pop())
            self._waiting.append(token)
        return bool(self._waiting)

    def keep(self) -> None:
        self._stream.passed += self.passed
        self._stream.push(self.drain())

    def undo(self) -> None:
        self._stream.push(self._taken)


def braced(tokens: Iterable[Token], owner: Token) -> list[Token]:
    return [Token("{", owner.place), *tokens, Token("}", owner.place)]


def items_of(tokens: list[Token], owner: Token) -> list[list[Token]]:
    """What stands between commas, with no spaces around it."""
    stream, items = Stream([*tokens, Token(",", owner.place)]), []
    while stream.peek() and (item := stream.delimited((",",))) is not None:
        while item and item[-1].text == " ":
            item.pop()
        items += [item] if item else []
    return items


def ungrouped(tokens: list[Token]) -> list[Token]:
    """Without a pair of braces that holds all the rest."""
    stream = Stream(tokens)
    inside = stream.delimited(("}",)) if stream.take("{") else None
    return tokens if inside is None or stream.peek() else inside
