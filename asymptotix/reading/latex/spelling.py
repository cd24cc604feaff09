"""How a mark is spelled. Every pytest run loads this, so it imports nothing heavy."""

import re
import unicodedata
from difflib import get_close_matches

LASTING = ("define", "symbol", "standard", "throughout", "declare", "log-base", "matrix-norm")  # these need no formula
REPEATABLE = ("where", "let", "uses", "hint", "proof")
FLAGS = ("check", "definition", "separate", "absolute")
SINGLE = (
    "limit",
    "depends_on",
    "id",
    "expect",
    "expect_overall",
    "timeout",
    "export",
    "read",
    "title",
    "note",
    "assumed",
    "pin",
    "checksum",
)
DIRECTIVES = (*LASTING, *REPEATABLE, *FLAGS, *SINGLE)

_NAME = "asymptotix"
_DIRECTIVE = rf"(?:{'|'.join(DIRECTIVES)})\b"
# A second % after a space takes the mark out, as it does any other line.
_MARK = re.compile(rf"%+(?:[^\w%]|_)*{_NAME}(?:\s*:|\W*$|[^\w\\]+(?={_DIRECTIVE}|\\(?:\w*command|def|let)\b))", re.I)
_NEAR_MISS = re.compile(rf"%+\s*([\w -]{{8,12}}):\s*{_DIRECTIVE}", re.I)


def _plain(text: str) -> str:
    """With no invisible characters, and with the usual space and colon."""
    if text.isascii():
        return text
    visible = "".join(character for character in text if unicodedata.category(character) != "Cf")
    return re.sub(r"[^\S\n]", " ", visible).replace("\N{FULLWIDTH COLON}", ":")


def mark_in(comment: str) -> str | None:
    """What a comment says to asymptotix, if it is a mark. A misspelt mark is kept whole, so that it is refused."""
    comment = _plain(comment)
    if mark := _MARK.match(comment):
        return comment[mark.end() :].strip()
    near = _NEAR_MISS.match(comment)
    return comment.lstrip("% ") if near and get_close_matches(near[1].lower(), [_NAME], cutoff=0.8) else None


def may_have_mark(text: str) -> bool:
    """A quick test, which does not know what TeX would discard."""
    lines = (line for line in _plain(text).lower().split("\n") if _NAME in line)
    return any(_MARK.match(line, max(line.rfind("%", 0, line.find(_NAME)), 0)) for line in lines)
