"""Rewritings of a row of atoms that leave its print as it is, and make its parts easier to find."""

import re
from dataclasses import replace

from asymptotix.display.names import UPRIGHT
from asymptotix.reading.latex import notation
from asymptotix.reading.latex.atoms import NAMES, Atom, has_relation, is_sum
from asymptotix.reading.latex.lettering import named

KNOWN_WORDS = {*notation.FUNCTIONS, "KL", "kl", "TV", "tr", "Tr", "Var", "Cov", "Pr", "diag", "det", "poly", "rank"}
_WORD = re.compile(r"[A-Z]?[a-z]*[aeou][a-z]*")
_STUTTER = re.compile(r"(?=[A-Z]{3,}$).*(.)\1.*")  # such as HHT, which a product would write with a power
_SHORTEST_WORD = 4
_HALF_BLACKBOARD = ("Var", "Cov", "Pr")  # as in \mathbb{V}\mathrm{ar}


def _word_end(atoms: list[Atom], start: int) -> int:
    end = start
    while end < len(atoms) and atoms[end].kind == "letter" and len(atoms[end].text) == 1:
        if end > start and (atoms[end].is_apart or atoms[end].is_spaced or not atoms[end - 1].is_plain):
            break
        end += 1
    return end


def _as_word(word: str, first: Atom, last: Atom) -> Atom:
    whole = named(word, UPRIGHT, first.place)
    return replace(whole, sub=last.sub, sup=last.sup, primes=last.primes, is_spaced=first.is_spaced)


def with_words(atoms: list[Atom]) -> list[Atom]:
    """Italic letters that spell a word, as in Regret_T, are one name. Taking a product for a name proves less."""
    found: list[Atom] = []
    start = 0
    while start < len(atoms):
        end = _word_end(atoms, start)
        word = "".join(atom.text for atom in atoms[start:end])
        is_called = end < len(atoms) and atoms[end].kind == "open"
        is_known = len(word) > 1 and word in KNOWN_WORDS and is_called
        may_be_differential = "d" in word[-2:] and not word.endswith("ed")
        is_known |= bool(_STUTTER.fullmatch(word)) and atoms[end - 1].is_plain
        if is_known or (len(word) >= _SHORTEST_WORD and _WORD.fullmatch(word) and not may_be_differential):
            found.append(_as_word(word, atoms[start], atoms[end - 1]))
        else:
            found += atoms[start : max(end, start + 1)]
        start = max(end, start + 1)
    return found


def _goes_on_in_thousands(found: list[Atom], atom: Atom, *, is_in_list: bool) -> bool:
    """In brackets or a script, a comma may part a list, unless zeros follow it."""
    if len(found) < 2 or not found[-1].is_sign(",") or found[-2].kind != "number" or not found[-2].is_plain:
        return False
    is_group = atom.kind == "number" and not atom.is_apart and bool(re.fullmatch(r"\d{3}(?:\.\d+)?", atom.text))
    return is_group and bool(re.fullmatch(r"[1-9]\d*", found[-2].text)) and (not is_in_list or atom.text[0] == "0")


def with_whole_numbers(atoms: list[Atom], *, is_script: bool) -> list[Atom]:
    """2,598,960 is one number."""
    found, depth = list[Atom](), 0
    for atom in atoms:
        depth += (atom.kind == "open") - (atom.kind == "close")
        if _goes_on_in_thousands(found, atom, is_in_list=is_script or depth > 0):
            found[-2:] = [replace(found[-2], text=found[-2].text + atom.text, sub=atom.sub, sup=atom.sup, piece=None)]
        else:
            found.append(atom)
    return found


def _is_typewritten(atom: Atom) -> bool:
    return atom.kind in NAMES and atom.piece is not None and atom.piece.font == "tt"


def _is_asterisk(atom: Atom) -> bool:
    return atom.is_sign("*") and atom.piece is not None and atom.piece.text in ("*", r"\ast")


def _is_hyphen(atom: Atom) -> bool:
    """A minus in text has no print of its own."""
    return atom.is_sign("-") and atom.piece is None


def with_joined_pairs(atoms: list[Atom]) -> list[Atom]:
    r"""\mid\mid is one separator. The field of a record, as in u.left, is a name with the record as its subscript."""
    found: list[Atom] = []
    for atom in atoms:
        before = found[-1] if found and found[-1].is_plain else Atom("end", "", "")
        if atom.is_sign("mid") and before.is_sign("mid"):
            found[-1] = replace(before, text="||", piece=None)
        elif atom.kind == "letter" and _is_asterisk(before) and found[1:] and found[-2].kind == "letter":
            found[-1:] = [Atom("unknown", r"\ast", before.place), atom]  # it may be a convolution
        elif (
            atom.kind in NAMES and _is_hyphen(before) and found[1:] and found[-2].kind == "word" and found[-2].is_plain
        ):
            found[-2:] = [_as_word(found[-2].text + atom.text.capitalize(), found[-2], atom)]
        elif before.kind == "set" and atom.kind in NAMES and before.text + atom.text in _HALF_BLACKBOARD:
            found[-1] = _as_word(before.text + atom.text, before, atom)
        elif (
            before.is_sign(".") and found[1:] and _is_typewritten(found[-2]) and _is_typewritten(atom) and not atom.sub
        ):
            found[-2:] = [replace(atom, sub=[found[-2]])]
        else:
            found.append(atom)
    return found


def _takes_argument(atom: Atom) -> bool:
    """Braces after such an atom may show how far the author meant it to reach."""
    return atom.kind in ("function", "set", "name", "word", "unknown") or atom.is_sign("/")


def _opened(group: Atom, before: Atom | None, after: Atom | None) -> list[Atom]:
    inside, last = group.inside, group.inside[-1]
    if not group.is_plain:
        is_value = len(inside) == 2 and inside[0].kind in NAMES and last.is_bracket("(", "[") and last.is_plain
        return [inside[0], replace(last, sup=group.sup)] if is_value and not (group.sub or group.primes) else [group]
    is_between = all(atom is None or atom.is_sign(*notation.RELATIONS, ",", "&", "\\\\") for atom in (before, after))
    is_added = inside[0].is_sign("+") and (after is None or after.is_sign(*notation.RELATIONS, "+", "-"))
    is_product = not (is_sum(inside) or has_relation(inside) or any(atom.kind == "sign" for atom in inside))
    is_product &= not any(atom.kind in ("operator", "function", "set") for atom in inside)
    is_taken = (before is not None and _takes_argument(before)) or (after is not None and after.is_sign("!"))
    if is_between or is_added or (is_product and not is_taken):
        return [replace(inside[0], is_spaced=group.is_spaced, is_apart=True), *inside[1:]]
    return [group]


def without_idle_braces(atoms: list[Atom]) -> list[Atom]:
    """Braces print nothing. They are kept only where they might group otherwise than the print does."""
    found: list[Atom] = []
    for place, atom in enumerate(atoms):
        if atom.kind == "bracket":
            found.append(replace(atom, parts=[without_idle_braces(atom.inside)]))
        elif atom.kind == "group" and atom.inside:
            found += _opened(atom, found[-1] if found else None, next(iter(atoms[place + 1 : place + 2]), None))
        else:
            found.append(atom)
    return found
