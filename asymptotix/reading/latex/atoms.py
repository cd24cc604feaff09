"""The parts of a formula as they are printed: letters, signs, fractions and brackets, each with its scripts."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from asymptotix.display.names import Piece
from asymptotix.reading.latex.notation import RELATIONS
from asymptotix.reading.latex.tokens import refuse

MAX_NESTING = 50
NAMES = ("letter", "name", "word")
SEPARATORS = (",", ";", "mid", "||")  # of a function's arguments
OPERANDS = (*NAMES, "constant", "number", "bracket", "group", "frac", "binom", "sqrt")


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
    colour: str = ""  # of an atom that has one to itself
    is_noted: bool = False  # of a := that is printed as = with "def" on it
    is_braced: bool = False
    is_spaced: bool = False  # by a command such as \, before it
    is_apart: bool = False  # from the atom before it, in the source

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


def is_sum(atoms: list[Atom]) -> bool:
    return any(atom.is_sign("+", "-") for atom in atoms[1:])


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


def nested(atoms: list[Atom]) -> list[Atom]:
    """The atoms with each pair of brackets gathered into one. A bar closes if it can, and else opens."""
    levels: list[list[Atom]] = [[]]
    openers: list[Atom] = []
    is_new_row = False  # inside brackets
    for atom in atoms:
        kind = atom.kind
        if not (atom.is_sign("&", "gap") or kind == "label"):
            if is_new_row and levels[-1]:
                _refuse_unclear_break(levels[-1][-1], atom)
            is_new_row = bool(openers) and atom.is_sign("\\\\")
            while is_new_row and levels[-1] and levels[-1][-1].kind == "remark":
                levels[-1].pop()
        if kind == "bar":
            last = levels[-1][-1] if levels[-1] else None
            ends_operand = last is not None and (last.kind in OPERANDS or last.is_sign("!"))
            kind = "close" if ends_operand and openers and openers[-1].text in ("|", ".") else "open"
            is_double = last is None and openers and openers[-1].kind == "bar" and not openers[-1].is_spaced
            if is_double and not (atom.is_spaced or atom.is_apart):
                refuse(atom.place, r"|| may be a norm; for nested absolute values, write \bigl| ... \bigr|")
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
            whole, inside = openers.pop(), levels.pop()
            whole.kind, whole.closer, whole.parts = "bracket", atom.text, [inside]
            whole.sub, whole.sup, whole.primes = atom.sub, atom.sup, atom.primes
            is_remark = any(part.kind == "remark" for part in inside) and all(map(_is_aside, inside)) and whole.is_plain
            levels[-1].append(Atom("remark", "", whole.place) if is_remark else whole)
        elif not (openers and (atom.is_sign("&", "\\\\", "gap") or atom.kind == "label")):
            levels[-1].append(atom)
        elif atom.kind == "label":
            levels[0].append(atom)
    if openers:
        refuse(openers[-1].place, "a bracket or a bar is never closed")
    return levels[0]
