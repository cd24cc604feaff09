"""A place in a row of pieces, from which arguments are taken as spans."""

from collections import defaultdict

from asymptotix.reading.latex.tokens import PARAGRAPH, Token
from asymptotix.reading.paper.document import Formula
from asymptotix.reading.paper.manuscript.pieces import Piece
from asymptotix.reading.paper.manuscript.tolerant import OWN_BEGIN, OWN_END

BEGINS = (r"\begin{", OWN_BEGIN)
_MAX_OPTION = 2_000  # in pieces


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
            elif text.startswith(BEGINS):
                opened[text[1:].replace("begin", "end", 1)].append(number)
            elif (text == "}" or text.startswith((r"\end{", OWN_END))) and (starts := opened[text[1:] or text]):
                self.partners[starts.pop()] = number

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

    def take_space(self) -> None:
        if self.at < self.end and self.texts[self.at] == " ":
            self.at += 1

    def is_before_display(self) -> bool:
        piece = self.pieces[self._past_spaces()] if self.peek() else None
        return isinstance(piece, Formula) and piece.is_display

    def blank(self, span: range) -> None:
        """Put spaces in place of pieces that lie ahead."""
        for number in span:
            self.pieces[number], self.texts[number] = Token(" ", self.pieces[number].place), " "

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

    def side_comment(self) -> None:
        """Pass over round brackets that stand before braces."""
        start = self.at
        if self.optional("()") is None or self.peek() != "{":
            self.at = start

    def optional(self, brackets: str = "[]") -> range | None:
        if self.peek() != brackets[0]:
            return None
        start = at = self._past_spaces()
        while at < min(self.end, start + _MAX_OPTION) and self.texts[at] != PARAGRAPH:
            if self.texts[at] == brackets[1]:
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
