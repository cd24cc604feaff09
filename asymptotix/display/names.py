r"""The names of printed symbols: \hat{x}_1^* is x_hat_1_star, and x_* is x_sub_star.

A name is words joined by `_`: those of the stem, of the subscript, and of the label that stands as a superscript.
A font or an accent follows the piece that has it. A name is given only if it reads back as its symbol, so no two
symbols share one.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from string import ascii_lowercase

from asymptotix.display.escaping import GREEK

GREEK_LETTERS = (*GREEK, "varrho", "varsigma", "varpi", "varkappa", "hbar")
ITALIC, UPRIGHT = "it", "rm"
FONTS = {
    ITALIC: r"\mathnormal", UPRIGHT: r"\mathrm", "mathit": r"\mathit", "sf": r"\mathsf", "tt": r"\mathtt",
    "cal": r"\mathcal", "scr": r"\mathscr", "frak": r"\mathfrak", "bf": r"\mathbf", "bm": r"\boldsymbol",
}  # fmt: skip
ACCENTS = {
    "hat": r"\hat", "widehat": r"\widehat", "tilde": r"\tilde", "widetilde": r"\widetilde", "bar": r"\bar",
    "overline": r"\overline", "under": r"\underline", "check": r"\check", "breve": r"\breve", "acute": r"\acute",
    "grave": r"\grave", "ring": r"\mathring", "vec": r"\vec",
}  # fmt: skip
OVER = "over"  # the accents after it reach over the subscript
LABELS = {
    "star": "*", "fivestar": r"\star", "prime": r"\prime", "dagger": r"\dagger", "ddagger": r"\ddagger",
    "sharp": r"\sharp", "flat": r"\flat", "natural": r"\natural",
}  # fmt: skip
SIGNS = {"plus": "+", "minus": "-", "comma": ",", "times": r"\times", "cdot": r"\cdot", "space": r"\,", **LABELS}
_COMMANDS = {**SIGNS, **{name: f"\\{name}" for name in (*GREEK_LETTERS, "infty")}}
_WORD_OF = {command: word for word, command in _COMMANDS.items()}
# `sub` and `sup` start a script, `then` joins two pieces with no comma, and after `word` a word means itself.
_RESERVED = {*FONTS, *ACCENTS, *_COMMANDS, OVER, "sub", "sup", "then", "word"}
_NARROW = {"widehat": "hat", "widetilde": "tilde", "overline": "bar", "fivestar": "star"}


@dataclass(frozen=True)
class Piece:
    """A run of letters and digits, a Greek letter or a sign, as LaTeX. The innermost accent comes first."""

    text: str
    font: str = ITALIC
    accents: tuple[str, ...] = ()

    @property
    def is_sign(self) -> bool:
        return self.text in SIGNS.values()

    @property
    def is_label(self) -> bool:
        return self.text in LABELS.values()


@dataclass(frozen=True)
class Symbol:
    stem: Piece
    sub: tuple[Piece, ...] = ()
    sup: tuple[Piece, ...] = ()


_COMMA, PRIME, SPACE = Piece(","), Piece(r"\prime"), Piece(r"\,")


def merged(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """Pieces with each run of one font as one. Digits look the same among italic and upright letters."""
    found: list[Piece] = []
    for piece in pieces:
        run = [*found[-1:], piece]
        fonts = {part.font for part in run if not (part.text.isdigit() and part.font == ITALIC)}
        has_plain_digits = any(part.text.isdigit() and part.font == ITALIC for part in run)
        is_one_font = len(fonts) <= 1 and (not has_plain_digits or fonts <= {ITALIC, UPRIGHT})
        if found and is_one_font and all(part.text.isalnum() and not part.accents for part in run):
            found[-1] = Piece(found[-1].text + piece.text, next(iter(fonts), ITALIC))
        else:
            found.append(piece)
    return tuple(found)


def _usual_font(text: str, *, is_stem: bool) -> str:
    """The font that a name need not mention: words are upright, and letters and indices such as ijk are italic."""
    if not text.isalnum() or len(text) == 1:
        return ITALIC
    if is_stem:
        return "mathit" if re.fullmatch("d[A-Za-z]", text) else UPRIGHT  # which would be a differential
    return UPRIGHT if re.search("[A-Za-z]{3}", text) and text not in ascii_lowercase else ITALIC


def _words(piece: Piece, *, is_stem: bool = False) -> list[str]:
    is_taken = piece.text in _RESERVED or (is_stem and piece.text[-1].isdigit())  # x1 is a short form of x_1
    words = ["word", piece.text] if is_taken else [_WORD_OF.get(piece.text, piece.text)]
    if piece.font != _usual_font(piece.text, is_stem=is_stem):
        words.append(piece.font)
    return [*words, *piece.accents]


def _script_words(script: tuple[Piece, ...], *, is_sub: bool) -> list[str]:
    words = ["sup"] if script and not is_sub and not script[0].is_label else []
    for before, piece, after in zip((_COMMA, *script), script, (*script[1:], _COMMA), strict=False):
        if piece == _COMMA and not before.is_sign and not after.is_sign:
            continue
        if not before.is_sign and not piece.is_sign:
            words.append("then")
        if is_sub and piece.is_label:
            words.append("sub")
        words += _words(piece)
    return words


def _spelled(symbol: Symbol) -> str:
    scripts = _script_words(symbol.sub, is_sub=True) + _script_words(symbol.sup, is_sub=False)
    return "_".join(_words(symbol.stem, is_stem=True) + scripts)


@lru_cache(maxsize=4096)
def name_for(symbol: Symbol) -> str | None:
    name = _spelled(symbol)
    return name if symbol_of(name) == symbol else None


def symbol_of(name: str) -> Symbol | None:
    """The symbol with this name, if any has it."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*", name):
        return None
    stem, sub, sup = list[Piece](), list[Piece](), list[Piece]()
    last, before = stem, ""  # the part that was last added to, and the reserved word just read
    for word in name.split("_"):
        is_literal = before == "word" or word not in _RESERVED
        if is_literal or word in _COMMANDS:
            text = word if is_literal else _COMMANDS[word]
            piece = Piece(text, _usual_font(text, is_stem=not stem))
            if stem and last is not sup:
                last = sup if piece.is_label and before != "sub" else sub
            if last and last[-1].text == "":
                last.pop()
            elif last and not last[-1].is_sign and not piece.is_sign:
                last.append(_COMMA)
            last.append(piece)
        elif word == "sup":
            last = sup
        elif word == "then":
            last.append(Piece(""))
        elif last and word in FONTS:
            last[-1] = replace(last[-1], font=word)
        elif last and (word in ACCENTS or word == OVER):
            last[-1] = replace(last[-1], accents=(*last[-1].accents, word))
        before = "" if is_literal else word
    if not stem or stem[0].is_sign or not all(piece.text for piece in (*stem, *sub, *sup)):
        return None
    symbol = Symbol(stem[0], tuple(sub), tuple(sup))
    return symbol if _spelled(symbol) == name else None


def _piece_latex(piece: Piece, subscript: str = "") -> str:
    text = piece.text if piece.font == ITALIC else f"{FONTS[piece.font]}{{{piece.text}}}"
    for accent in piece.accents:
        text = text + subscript if accent == OVER else f"{ACCENTS[accent]}{{{text}}}"
    return text if OVER in piece.accents else text + subscript


def symbol_latex(symbol: Symbol) -> str:
    below, above = (" ".join(map(_piece_latex, script)) for script in (symbol.sub, symbol.sup))
    text = _piece_latex(symbol.stem, f"_{{{below}}}" if below else "")
    if not above:
        return text
    return f"{text}^*" if above == "*" else f"{text}^{{{above}}}"


def look_of(name: str) -> Symbol | str:
    r"""What a name shares with those that an author may not tell from it, as c_{min} from c_{\min}."""

    def plain(piece: Piece) -> Piece:
        word = _WORD_OF.get(piece.text, "")
        return Piece(
            _COMMANDS[_NARROW[word]] if word in _NARROW else piece.text,
            ITALIC if piece.font in (UPRIGHT, "mathit") else piece.font,
            tuple(_NARROW.get(accent, accent) for accent in piece.accents if accent != OVER),
        )

    symbol = symbol_of(name.removesuffix("_"))
    if symbol is None:
        return name
    sub, sup = (merged(plain(piece) for piece in script if piece != SPACE) for script in (symbol.sub, symbol.sup))
    return Symbol(plain(symbol.stem), sub, sup)


def short_name(name: str) -> str:
    r"""A name as one would type it, with no regard to the place or the type of a script: R_opt for R^{\text{opt}}."""
    symbol = symbol_of(name)
    if symbol is None:
        return name

    def typed(piece: Piece, *, is_stem: bool = False) -> str:
        has_font = piece.font in ("cal", "scr", "frak") or (is_stem and len(piece.text) == 1 and piece.font != ITALIC)
        words = [piece.font, *piece.accents] if has_font else piece.accents
        styles = [_NARROW.get(word, word) for word in words if word != OVER]
        word = _WORD_OF.get(piece.text)
        text = "_".join([_NARROW.get(word, word) if word else piece.text, *styles])
        return "" if piece == SPACE else "_" if piece == _COMMA else f"_{text}_" if piece.is_sign else text

    scripts = ("".join(map(typed, script)) for script in (symbol.sub, symbol.sup))
    return re.sub("_+", "_", "_".join([typed(symbol.stem, is_stem=True), *scripts])).strip("_")
