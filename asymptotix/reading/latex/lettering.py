"""Letters and words as atoms, each with its font and its accents."""

from dataclasses import replace

from asymptotix.display.names import OVER, SIGNS, UPRIGHT, Piece, Symbol, name_for
from asymptotix.reading.latex.atoms import NAMES, Atom
from asymptotix.reading.latex.notation import ACCENTS, EXTREMES, FUNCTIONS
from asymptotix.reading.latex.tokens import Token, refuse

_IN_NAMES = {**{text: text for text in (*SIGNS.values(), r"\infty")}, r"\ast": "*", r"\dag": r"\dagger"}


def piece_of(sign: str) -> Piece | None:
    return Piece(_IN_NAMES[sign]) if sign in _IN_NAMES else None


def letter(piece: Piece, place: str, kind: str = "letter") -> Atom:
    name = name_for(Symbol(piece))
    if name is None:
        refuse(place, f"{piece.text} is not read as a name; use Latin letters, or commands for Greek ones")
    return Atom(kind, name, place, piece=piece)


def named(word: str, font: str, place: str, kind: str = "name") -> Atom:
    """A word that stands by itself may be a function or a constant."""
    piece = Piece(word, font)
    if (word in FUNCTIONS or word in EXTREMES) and len(word) > 1:
        return Atom("function", word, place, piece=piece)
    if word in ("lim", "Res"):
        return Atom("operator", f"\\{word}", place, piece=piece)
    if font == UPRIGHT and word in ("e", "i"):
        return Atom("constant", word, place, piece=piece)
    return letter(piece, place, "letter" if len(word) == 1 or (font, kind) == ("mathit", "name") else kind)


def accented(atoms: list[Atom], accent: Token) -> Atom:
    match atoms:
        case [Atom(piece=Piece() as piece, sup=None, primes=0) as atom] if atom.kind in NAMES:
            accents = list(piece.accents)
        case _:
            refuse(accent.place, f"{accent.text} is read only on one letter, as part of its name, with no prime")
    if atom.sub is not None and OVER not in accents:
        accents.append(OVER)
    # A line below prints the same whether it is inside the other accents or outside.
    lowest = accents.index(OVER) + 1 if OVER in accents else 0
    accents.insert(lowest if accent.text == r"\underline" else len(accents), ACCENTS[accent.text])
    whole = letter(replace(piece, accents=tuple(accents)), accent.place)
    return replace(atom, kind="letter", text=whole.text, piece=whole.piece)
