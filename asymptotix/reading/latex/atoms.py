"""The parts of a formula as they are printed: letters, signs, fractions and brackets, each with its scripts."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from asymptotix.display.names import Piece
from asymptotix.reading.latex.notation import RELATIONS
from asymptotix.reading.latex.tokens import Token, refuse
from asymptotix.trusted.language.terms import Term

MAX_NESTING = 50
NAMES = ("letter", "name", "word")
SEPARATORS = (",", ";", "mid", "||")  # of a function's arguments
OPERANDS = (*NAMES, "constant", "number", "bracket", "group", "frac", "binom", "sqrt", "term")
GROUPING = ("(", "[", "{")


@dataclass
class Atom:
    """`kind` is one of OPERANDS, or function, operator, set, sign, open, close, bar, label, remark or unknown.

    A name is an upright word. A bracket's `text` is the kind of its opening, and `closer` that of its end.
    `piece` is how the atom prints, if it can be part of a symbol's name.
    """

    kind: str
    text: str
    place: str
    parts: list[list[Atom]] = field(default_factory=list)
    sub: list[Atom] | None = None
    sup: list[Atom] | None = None
    primes: int = 0
    closer: str = ""
    piece: Piece | None = None
    term: Term | None = None  # of an atom that is not printed, but stands for a term that is read already
    token: Token | None = field(default=None, compare=False)  # of a sign, to find it in the source
    colour: str = ""  # of an atom that has one to itself
    is_noted: bool = False  # of a := that is printed as = with "def" on it
    is_qualified: bool = False  # of a remark, or a relation with a note, that may say for which outcomes it holds
    is_doubled: bool = False  # of a bar that another follows at once
    is_braced: bool = False
    is_spaced: bool = False  # by a command such as \, before it
    is_apart: bool = False  # from the atom before it, in the source
    head: str = field(default="", init=False, compare=False, repr=False)  # its name in a paper, once that is known

    @property
    def is_plain(self) -> bool:
        return self.sub is None and self.sup is None and not self.primes

    @property
    def inside(self) -> list[Atom]:
        return self.parts[0]

    def is_sign(self, *texts: str) -> bool:
        return self.kind == "sign" and self.text in texts

    def is_letter(self, *names: str) -> bool:
        return self.kind == "letter" and self.text in names

    def is_bracket(self, *kinds: str) -> bool:
        return self.kind == "bracket" and self.text in kinds


def standing_for(term: Term, place: str) -> Atom:
    return Atom("term", "", place, term=term)


def printed_word(atoms: list[Atom]) -> str:
    """What a script such as op, F or * spells, in any font."""
    texts = (printed_word(a.inside) if a.kind == "group" else a.piece.text if a.piece else a.text for a in atoms)
    return "".join(texts) if all(atom.is_plain for atom in atoms) else ""


def split(atoms: list[Atom], signs: Collection[str]) -> tuple[list[list[Atom]], list[Atom]]:
    """The runs between the signs, and the signs."""
    runs: list[list[Atom]] = [[]]
    found = []
    for atom in atoms:
        if atom.is_sign(*signs):
            runs.append([])
            found.append(atom)
        else:
            runs[-1].append(atom)
    return runs, found


def has_relation(atoms: list[Atom]) -> bool:
    return any(atom.is_sign(*RELATIONS) for atom in atoms)


def is_dots(atoms: list[Atom]) -> bool:
    return len(atoms) == 1 and atoms[0].is_sign("...")


def is_sum(atoms: list[Atom]) -> bool:
    return any(atom.is_sign("+", "-", "+-", "-+") for atom in atoms[1:])


def is_single(atoms: list[Atom]) -> bool:
    """Whether this is one letter or number, around which a product would need no brackets."""
    return len(atoms) == 1 and atoms[0].kind in ("letter", "number", "constant") and atoms[0].sup is None


def _is_aside(atom: Atom) -> bool:
    return atom.kind == "remark" or atom.is_sign(",", ";", ".")


def refuse_repeated_minus(before: Atom, after: Atom) -> None:
    if before.is_sign("-") and after.is_sign("-"):
        refuse(after.place, "a minus on both sides of a line break may be one sign or two; keep one")


def _refuse_unclear_break(before: Atom, after: Atom) -> None:
    refuse_repeated_minus(before, after)
    is_product = before.kind == "bracket" and after.kind == "open"
    if not is_product and before.kind in OPERANDS and after.kind in (*OPERANDS, "open", "function", "operator"):
        refuse(after.place, r"rows in brackets may be a column or a product; for a product, write \times")


def _closes(bar: Atom, opener: Atom | None, before: list[Atom]) -> bool:
    if opener is None or opener.text not in (bar.text, "."):
        return False
    if not before:
        opener.is_doubled = opener.kind == "bar" and bar.text == "|" and not (bar.is_spaced or bar.is_apart)
        return False
    last = before[-1]
    return last.kind in OPERANDS or last.is_sign("!") or (last.kind == "set" and last.text != "E")


def _closed(opener: Atom, inside: list[Atom], closer: Atom) -> Atom:
    whole = replace(opener, kind="bracket", closer=closer.text, parts=[inside])
    whole.sub, whole.sup, whole.primes = closer.sub, closer.sup, closer.primes
    if opener.is_doubled and (len(inside) == 1 or not opener.is_spaced):
        if len(inside) > 1 or not inside[0].is_plain:
            refuse(opener.place, r"|| may be a norm; for nested absolute values, write \bigl| ... \bigr|")
        return replace(whole, text="||", closer="||", parts=inside[0].parts)
    is_qualified = any(part.is_qualified for part in inside)
    is_remark = any(part.kind == "remark" for part in inside) and all(map(_is_aside, inside)) and whole.is_plain
    return Atom("remark", "", whole.place, is_qualified=is_qualified) if is_remark else whole


def nested(atoms: list[Atom]) -> list[Atom]:
    """The atoms with each pair of brackets gathered into one.

    A bar closes if it can, and else opens. One that is still open when its bracket ends is a separator, as in H(X|Y).
    """
    levels: list[list[Atom]] = [[]]
    openers: list[Atom] = []
    is_new_row = False  # inside brackets
    for atom in atoms:
        kind, is_in_cases = atom.kind, bool(openers) and openers[-1].text == "cases"
        if not is_in_cases and not (atom.is_sign("&", "gap") or kind == "label"):
            if is_new_row and levels[-1]:
                _refuse_unclear_break(levels[-1][-1], atom)
            is_new_row = bool(openers) and atom.is_sign("\\\\")
            while is_new_row and levels[-1] and levels[-1][-1].kind == "remark":
                levels[-1].pop()
        if kind == "bar":
            kind = "close" if _closes(atom, openers[-1] if openers else None, levels[-1]) else "open"
        elif kind == "close" and openers[1:] and openers[-1].kind == "bar" and openers[-1].text != atom.text:
            bar, after = openers.pop(), levels.pop()
            levels[-1] += [replace(bar, kind="sign", text="mid" if bar.text == "|" else "||"), *after]
        if kind == "open":
            if not atom.is_plain:
                refuse(atom.place, "a script stands on an opening bracket, or on a bar that closes nothing")
            if len(openers) >= MAX_NESTING:
                refuse(atom.place, f"the formula is nested more than {MAX_NESTING} deep")
            openers.append(atom)
            levels.append([])
        elif kind == "close":
            if not openers:
                refuse(atom.place, "a closing bracket has no opening bracket")
            inside = levels.pop()
            levels[-1].append(_closed(openers.pop(), inside, atom))
        elif kind == "label":
            levels[0].append(atom)
        elif not openers or is_in_cases or not atom.is_sign("&", "\\\\", "gap"):
            levels[-1].append(atom)
    if openers:
        refuse(openers[-1].place, "a bracket or a bar is never closed")
    return levels[0]
