"""A place in a row of pieces, from which arguments are taken as spans."""

from collections import defaultdict

from asymptotix.reading.latex.tokens import PARAGRAPH, Token
from asymptotix.reading.paper.manuscript.pieces import Piece

_MAX_OPTION = 2_000  # in pieces


def environment_of(text: str) -> str:
    return text.partition("{")[2][:-1]


class Cursor:
    """`texts` has "$" for each formula. `partners` gives the end of each group and environment that has one."""

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces, self.at, self.end = pieces, 0, len(pieces)
        self.texts = [piece.text if isinstance(piece, Token) else "$" for piece in pieces]
        self.partners: dict[int, int] = {}
        opened = defaultdict[str, list[int]](list)
        for number, text in enumerate(self.texts):
            if text == "{" or text.startswith("\0{"):
                opened["}"].append(number)
            elif text.startswith((r"\begin{", "\0begin{")):
                opened[text.replace("begin", "end", 1)].append(number)
            elif opened.get(text):
                self.partners[opened[text].pop()] = number

    def peek(self) -> str:
        """The next text that is no space. The cursor stays."""
        at = self._past_spaces()
        return self.texts[at] if at < self.end else ""

    def _past_spaces(self) -> int:
        at = self.at
        while at < self.end and self.texts[at] == " ":
            at += 1
        return at

    def take(self, text: str) -> bool:
        is_there = self.peek() == text
        if is_there:
            self.at = self._past_spaces() + 1
        return is_there

    def group(self) -> range | None:
        start = self._past_spaces()
        if self.peek() != "{" or self.partners.get(start, self.end) >= self.end:
            return None
        self.at = self.partners[start] + 1
        return range(start + 1, self.at - 1)

    def argument(self) -> range:
        """What stands in braces, or one command."""
        if (group := self.group()) is not None:
            return group
        if self.peek().startswith("\\") and self.peek() != PARAGRAPH and "{" not in self.peek():
            self.at = self._past_spaces() + 1
            return range(self.at - 1, self.at)
        return range(0)

    def optional(self) -> range | None:
        if self.peek() != "[":
            return None
        start = at = self._past_spaces()
        while at < min(self.end, start + _MAX_OPTION) and self.texts[at] != PARAGRAPH:
            if self.texts[at] == "]":
                self.at = at + 1
                return range(start + 1, at)
            at = self.partners.get(at, at) + 1
        return None

    def skip(self, kinds: str) -> None:
        for kind in kinds:
            if kind == "s":
                self.take("*")
            elif kind == "o":
                self.optional()
            else:
                self.argument()

    def text(self, span: range) -> str:
        return "".join(self.texts[span.start : span.stop]).strip()
