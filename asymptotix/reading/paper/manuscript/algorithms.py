"""The lines of an algorithm, as the packages algorithmic, algpseudocode and algorithm2e write them."""

from asymptotix.reading.latex.tokens import Token
from asymptotix.reading.paper.document import Word
from asymptotix.reading.paper.manuscript.commands import STATEMENTS
from asymptotix.reading.paper.manuscript.cursor import Cursor
from asymptotix.reading.paper.manuscript.writer import Writer

_KEYWORDS = {r"\KwTo": "to", **{f"\\{word.upper()}": word for word in ("to", "and", "or", "not", "true", "false")}}
_WITHOUT_CONDITION = ("", "else", "repeat", "loop", "end if")


class Lines:
    """A line may also end where one of a command's arguments does."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._after: dict[int, str] = {}  # the keyword of the line after each such end

    def obey(self, token: Token, writer: Writer) -> bool:
        """False if the token is no part of an algorithm's frame."""
        if token.text in _KEYWORDS:
            writer.add(Word(_KEYWORDS[token.text], token.place))
        elif token.text == "}" and self._cursor.at in self._after:
            _start_line(self._after.pop(self._cursor.at), token, writer)
        elif token.text[0] == "\\" and token.text[1:].lower() in STATEMENTS:
            keyword = STATEMENTS[token.text[1:].lower()]
            _start_line(keyword, token, writer)
            self._arguments(keyword, token, writer)
        else:
            return False
        return True

    def _arguments(self, keyword: str, token: Token, writer: Writer) -> None:
        cursor = self._cursor
        if token.text == r"\\":
            cursor.skip("so")
        if keyword and keyword != "return":
            cursor.optional()
            cursor.side_comment()
        start, ends = cursor.at, list[int]()
        while keyword and len(ends) < 3 and (group := cursor.group()) is not None:
            ends += [cursor.at] if group else []
        cursor.at = start
        if keyword in _WITHOUT_CONDITION:
            writer.end_sentence()
        if keyword in ("function", "procedure"):  # a name, and then its parameters
            cursor.blank(range(ends[0] - 1, ends[0]) if len(ends) > 1 else range(0))
            ends = ends[1:]
        self._after |= dict.fromkeys(ends, "")
        if len(ends) > (keyword != "else") and keyword in ("if", "else if", "else"):  # algorithm2e has no \EndIf
            self._after[ends[-1]] = "end if"
        if len(ends) == 3 and token.text in (r"\eIf", r"\leIf"):
            self._after[ends[1]] = "else"
        if len(ends) == 2 and keyword == "repeat":  # algorithm2e takes the condition first
            writer.add(Word("until", token.place))


def _start_line(keyword: str, token: Token, writer: Writer) -> None:
    writer.end_sentence()
    writer.add(*(Word(word, token.place) for word in keyword.split()))
    if keyword and token.text == "}":
        writer.end_sentence()
