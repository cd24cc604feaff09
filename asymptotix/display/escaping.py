"""Arbitrary text as LaTeX that prints that text, with the fonts of the smallest TeX installation."""

import re
import unicodedata

GREEK = [
    "alpha", "beta", "gamma", "delta", "epsilon", "varepsilon", "zeta", "eta", "theta", "vartheta", "iota", "kappa",
    "lambda", "mu", "nu", "xi", "pi", "rho", "sigma", "tau", "upsilon", "phi", "varphi", "chi", "psi", "omega", "Gamma",
    "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Upsilon", "Phi", "Psi", "Omega", "ell",
]  # fmt: skip

_MATH_SIGNS = {
    "\\": r"\backslash", "{": r"\{", "}": r"\}", "<": "<", ">": ">", "|": "|", "~": r"\sim", "≤": r"\le", "≥": r"\ge",
    "≠": r"\ne", "−": "-", "×": r"\times", "·": r"\cdot", "∞": r"\infty", "→": r"\to", "∈": r"\in", "±": r"\pm",
    "√": r"\surd", "§": r"\mathsection", "²": "^2", "³": "^3", "ℓ": r"\ell", "$": r"\mathdollar",
}  # fmt: skip
_TEXT_SIGNS = {
    "&": r"\&", "%": r"\%", "#": r"\#", "_": r"\_", "^": r"\^{}", '"': "''", "`": "{`}", "[": "{[}", "]": "{]}",
    "–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''", "ß": r"\ss{}", "ø": r"\o{}", "ł": r"\l{}",
    "Ø": r"\O{}", "Ł": r"\L{}", "æ": r"\ae{}", "…": r"\ldots{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}",
    "ı": r"\i{}", "đ": r"d\llap{\raise.6ex\hbox{-}}", "Đ": r"\rlap{\raise.2ex\hbox{-}}D", "¡": "!`", "¿": "?`",
}  # fmt: skip
_OPENING_QUOTE = re.compile(r'(?<![^\s(])"(?=\w)')
# These fonts have no ogonek, so a cedilla stands for it.
_MARKS_BELOW = {"\u0323": "d", "\u0331": "b", "\u0326": "textcommabelow", "\u0328": "c"}
_ACCENTS = _MARKS_BELOW | dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)


def greek_name(character: str) -> str | None:
    words = unicodedata.name(character, "").replace("LAMDA", "LAMBDA").split()
    if words[:1] != ["GREEK"] or len(words) != 4:
        return None
    name = words[3].capitalize() if words[1] == "CAPITAL" else words[3].lower()
    return name if name in GREEK else None


def escape(text: str) -> str:
    return "".join(map(_character, unicodedata.normalize("NFC", _OPENING_QUOTE.sub("“", text))))


def _character(character: str) -> str:
    if character in _MATH_SIGNS:
        return f"${_MATH_SIGNS[character]}$"
    if character in _TEXT_SIGNS:
        return _TEXT_SIGNS[character]
    if character.isspace():
        return " "
    if character.isascii() and character.isprintable():
        return character
    if name := greek_name(character):
        return f"$\\{name}$"
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and marks and all(mark in _ACCENTS for mark in marks):
        for mark in marks:
            letter = f"\\{_ACCENTS[mark]}{{{letter}}}"
        return letter
    return f"(U+{ord(character):04X})"
