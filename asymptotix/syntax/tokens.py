"""Formula text as tokens, with the signs that people type or paste mapped to their plain forms."""

import re
import unicodedata
from typing import NamedTuple, NoReturn

from asymptotix.errors import InputError

_SPELLINGS = {
    "^": "**", "=": "==", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "−": "-", "–": "-", "×": "*",
    "·": "*", "⋅": "*", "∗": "*", "÷": "/", "→": "->", "∞": "oo", "π": "pi", "∈": "in", "ℤ": "Integers", "ℝ": "Reals",
}  # fmt: skip
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TOKEN = re.compile(
    rf"""(?P<space>[\s\ufeff\u200b]+)
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<superscript>⁻?[{_SUPERSCRIPTS}]+)
    |(?P<name>π|∞|[^\W\dπ_{_SUPERSCRIPTS}][^\Wπ{_SUPERSCRIPTS}]*|`[^`\s]+`)
    |(?P<sign>\*\*|->|[<>=!]=|'[-+]'|"[-+]"|[-+*/^(),<>=≤⩽≥⩾≠−–×·⋅∗÷→∈])""",
    re.VERBOSE,
)
_PYTHON = "a formula is mathematics, not Python code"
_ADVICE = {
    "!": "write n! as factorial(n)",
    "|": "write |x| as Abs(x)",
    "√": "write sqrt(x)",
    "\\": "write formulas in plain syntax, such as log(1 + x), not in LaTeX",
    **dict.fromkeys("[]{}", "use round brackets"),
    **dict.fromkeys("_.:;'\"@#", _PYTHON),
}


class Token(NamedTuple):
    kind: str
    text: str
    start: int


def fail(text: str, position: int, cause: str) -> NoReturn:
    """Raise an error that shows the place in the text."""
    line_start = text.rfind("\n", 0, position) + 1
    start = max(line_start, position - 40)
    excerpt = text[start : position + 40].partition("\n")[0]
    shown = "".join(character if character.isprintable() else " " for character in excerpt)
    line = f"line {text.count(chr(10), 0, position) + 1}, " if line_start else ""
    place = f"{line}column {position - line_start + 1}"
    raise InputError(f"{cause} ({place})\n    {shown}\n    {' ' * (position - start)}^")


def tokenize(text: str) -> list[Token]:
    tokens, position = [], 0
    while position < len(text):
        match = _TOKEN.match(text, position)
        if match is None:
            character = text[position]
            advice = f": {_ADVICE[character]}" if character in _ADVICE else ""
            fail(text, position, f"unexpected character {character!r}{advice}")
        kind, word = match.lastgroup or "", match.group()
        if kind == "superscript":
            digits = unicodedata.normalize("NFKC", word.lstrip("⁻"))
            tokens += [Token("sign", "**", position), *[Token("sign", "-", position)] * word.startswith("⁻")]
            tokens.append(Token("number", digits, position))
        elif kind == "name" and not (word.isidentifier() or word in _SPELLINGS or word[0] == "`"):
            fail(text, position, f"{word!r} is not a name")
        elif kind != "space":
            tokens.append(Token(kind, _SPELLINGS.get(word, word), position))
        position = match.end()
    return [*tokens, Token("end", "", len(text))]
