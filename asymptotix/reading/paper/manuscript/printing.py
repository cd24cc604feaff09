"""The text that a command of the prose prints, if any."""

import re

from asymptotix.reading.latex.tokens import Token
from asymptotix.reading.paper.manuscript import commands
from asymptotix.reading.paper.manuscript.cursor import Cursor

_LENGTH = re.compile(r"[-=+.0-9 ]*(?:(?:pt|em|ex|mm|cm|in|plus|minus|fill?)\b[-.0-9 ]*)*")
_DOTLESS = (r"\i", r"\j")


def text_printed(command: Token, cursor: Cursor) -> str:
    """The arguments that print nothing are taken. Any others stay, to be read as prose."""
    text = command.text
    if text in commands.ACCENTS:
        return _accented(commands.ACCENTS[text], cursor)
    if text in commands.LETTERS:
        cursor.take_space()
        return commands.LETTERS[text]
    if text == r"\texorpdfstring" and (first := cursor.group()) is not None:
        cursor.blank(cursor.argument())
        cursor.at = first.start
    elif text in commands.LENGTHS:
        while cursor.at < cursor.end and _LENGTH.fullmatch(cursor.texts[cursor.at]):
            cursor.at += 1
    cursor.skip(commands.SILENT.get(text, ""))
    return " " if text in commands.SPACES else commands.PRINTED.get(text, "")


def _accented(accent: str, cursor: Cursor) -> str:
    cursor.take("{")
    letters = cursor.peek()
    if not letters[:1].isalpha() and letters not in _DOTLESS:
        return ""
    cursor.take(letters)
    if letters in _DOTLESS:
        cursor.take_space()
        return letters[1] + accent
    return letters[0] + accent + letters[1:]
