"""Formula text as tokens, with the signs that people type or paste mapped to their plain forms."""

import re
import unicodedata
from typing import NamedTuple, NoReturn

from asymptotix.errors import InputError

_SPELLINGS = {
    "^": "**", "=": "==", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "−": "-", "–": "-", "×": "*",
    "·": "*", "⋅": "*", "∗": "*", "÷": "/", "→": "->", "∞": "oo", "π": "pi", "∈": "in", "ℤ": "Integers", "ℝ": "Reals",
    "≦": "<=", "≧": ">=", "‐": "-", "‑": "-", "∕": "/", "⟶": "->",
    "≼": "⪯", "≽": "⪰", "∼": "~", "∣": "|", "…": "...", "⋯": "...",
}  # fmt: skip
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SUBSCRIPTS = re.compile("[₀-₉ₐ-ₜᵢ-ᵥⱼ]+")
_TOKEN = re.compile(
    rf"""(?P<space>[\s\ufeff\u200b\u2060\u2061]+)
    |(?P<dots>\.\.\.|[…⋯])
    |(?P<number>(?:[0-9]+(?:\.(?!\.\.)[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<superscript>⁻?[{_SUPERSCRIPTS}]+)
    |(?P<name>π|∞|[^\W\dπ_{_SUPERSCRIPTS}][^\Wπ{_SUPERSCRIPTS}]*|`[^`\s]+`)
    |(?P<sign>\*\*|->|[<>=!]=|'[-+]'|"[-+]"|[-+*/^(),<>=≤⩽≦≥⩾≧≠−–‐‑×·⋅∗÷∕→⟶∈⪯⪰≼≽≺≻≲≳≍~∼±∓|∣\[\]{{}}])""",
    re.VERBOSE,
)
_PYTHON = "a formula is mathematics, not Python code"
_ADVICE = {
    "!": "write n! as factorial(n)",
    "√": "write sqrt(x)",
    "∉": "write 'not in Integers'",
    **dict.fromkeys("\\$", "write formulas in plain syntax, such as log(1 + x), not in LaTeX"),
    **dict.fromkeys("_.:;'\"@#", _PYTHON),
}

# Signs that have their places, and are usually a slip anywhere else.
MISPLACED = {
    "|": "write |x| as Abs(x)",
    "...": "dots stand only in a claim, between the terms of a sum, a product, Max or Min",
    **dict.fromkeys("[]{}", "use round brackets"),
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


def _upright(character: str) -> str:
    """The letter that an italic one, as copied from a PDF, stands for. Bold, script and variant letters stay apart."""
    if character in "\N{MICRO SIGN}\N{PLANCK CONSTANT}" or "MATHEMATICAL ITALIC" in unicodedata.name(character, ""):
        return chr(int(unicodedata.decomposition(character).split()[-1], 16))
    return character


def _plain(small: str) -> str:
    return unicodedata.normalize("NFKC", small)


def tokenize(text: str) -> list[Token]:
    tokens, position = [], 0
    upright = text if text.isascii() else "".join(map(_upright, text))
    while position < len(text):
        match = _TOKEN.match(upright, position)
        if match is None:
            character = text[position]
            advice = f": {_ADVICE[character]}" if character in _ADVICE else ""
            fail(text, position, f"unexpected character {character!r}{advice}")
        kind, word = match.lastgroup or "", _SPELLINGS.get(typed := match[0], typed)
        if kind == "superscript":
            tokens += [Token("sign", sign, position) for sign in (("**", "-") if word[0] == "⁻" else ("**",))]
            tokens.append(Token("number", _plain(word.lstrip("⁻")), position))
        elif kind == "name" and word[0] != "`":
            name = word if word.isascii() else _SUBSCRIPTS.sub(lambda index: f"_{_plain(index[0])}", word)
            if not name.isidentifier() or name[0] == "_":
                fail(text, position, f"{word!r} is not a name")
            tokens.append(Token(kind, name, position))
        elif kind == "number" and word[0] == "0" and word[1:2].isdigit():  # Max(1,000, x) is not Max(1, 0, x)
            fail(text, position, "a number cannot start with 0; write thousands with no separator, and 0.05 with a dot")
        elif kind != "space":
            tokens.append(Token(kind, word, position))
        position = match.end()
    return [*tokens, Token("end", "", len(text))]
