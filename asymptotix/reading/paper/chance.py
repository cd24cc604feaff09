"""Which letters are means, probabilities and indicators, and which names stand under them."""

from collections.abc import Iterator

from asymptotix.reading.latex.atoms import GROUPING, NAMES, Atom, has_relation, is_sum, split
from asymptotix.reading.latex.chance import BLACKBOARD_OPERATORS, OPERATOR_WORDS
from asymptotix.reading.paper.printed import PLUS_OR_MINUS, is_relation, latex_of, runs_in, sides_of, summands_of
from asymptotix.reading.paper.uses import Notation, head_of, is_transposed

_WORDS_FOR_MEAN = ("Ex", "Exp", "Expect", "EE")


def chance_operator(atom: Atom, after: Atom | None, notation: Notation) -> str | None:
    """E, P, Var, Cov or Indicator. A plain letter is one only before what could not be a function's argument."""
    is_enclosed = after is not None and after.is_bracket(*GROUPING)
    if atom.kind == "set":
        is_space = atom.text in ("V", "P") and not is_enclosed
        return None if is_space else BLACKBOARD_OPERATORS.get(atom.text)
    if atom.kind not in NAMES or atom.primes:
        return None
    if after is not None and is_enclosed and has_relation(after.inside):
        if atom.is_letter("P", "P_cal"):
            return "P"
        if atom.is_letter("I", "I_bf", "I_rm") and not atom.sub and not split(after.inside, (";", "mid"))[1]:
            return "Indicator"
    if atom.is_letter("E") or atom.text in _WORDS_FOR_MEAN:
        is_round = is_enclosed and atom.is_letter("E") and bool(notation.near.signs["plain P"])
        return "E" if is_round or (after is not None and after.is_bracket("[")) else None
    if atom.is_letter("I") and len(atom.sub or []) == 1 and atom.sub and atom.sub[0].is_bracket("{"):
        return "Indicator" if has_relation(atom.sub[0].inside) else None
    is_letter = atom.text[1:2] == "_"  # a bold E or P may be a matrix
    is_sure = not is_letter or (
        after is not None
        and (after.is_bracket("[", "{") or not notation.near.operand[atom.text] or notation.near.signs[f"{atom.text}["])
    )
    return (
        OPERATOR_WORDS.get(atom.text)
        if is_sure and (is_enclosed or atom.text[0] == "E" or atom.text == "Var")
        else None
    )


def is_vector_of_ones(atom: Atom, after: Atom | None, notation: Notation) -> bool:
    """Whether a bold 1 is no indicator. With a subscript, it has its ones on a set, or it gives their number."""
    if atom.text != "1" or has_relation(atom.sub or []):
        return False
    is_applied = after is not None and after.is_bracket(*GROUPING)
    is_size = is_sum(atom.sub or []) and all(
        part.kind != "bracket" and not part.text.isupper() for part in atom.sub or []
    )
    is_among_vectors = bool(notation.near.signs["turned ones"]) and not any(part.parts for part in atom.sub or [])
    return is_transposed(atom) or (not is_applied and (atom.sub is None or is_size or is_among_vectors))


def is_implicit_integral(atoms: list[Atom], place: int) -> bool:
    return atoms[place].text == r"\int" and not (atoms[place].sub and atoms[place].sup)


def names_by_mean(atoms: list[Atom], notation: Notation, inside: str | None = None) -> Iterator[tuple[str, str | None]]:
    """Each name with the subscript of the innermost mean around it, or None. A mean itself has the empty name."""
    reach, place = inside, 0
    while place < len(atoms):
        atom, after = atoms[place], atoms[place + 1] if place + 1 < len(atoms) else None
        operator, place = chance_operator(atom, after, notation), place + 1
        if is_relation(atom) or (atom.is_sign(*PLUS_OR_MINUS) and reach != r"\int"):
            reach = inside
        if operator not in (None, "Indicator"):
            subscript = latex_of(atom.sub or [])
            yield "", subscript
            if after is not None and after.is_bracket(*GROUPING):
                yield from names_by_mean(after.inside, notation, subscript)
                place += 1
            else:
                reach = subscript
            continue
        if is_implicit_integral(atoms, place - 1):
            reach = r"\int"
        if atom.kind in NAMES and operator is None:
            yield head_of(atom), reach
        for part in (*atom.parts, atom.sub or [], atom.sup or []):
            yield from names_by_mean(part, notation, reach)


def has_mean_inside_plain_one(atoms: list[Atom], notation: Notation) -> bool:
    """Whether a mean with a subscript stands under one with none, so that its law may depend on the outcome."""
    for run in runs_in(atoms):
        for place, atom in enumerate(run[:-1]):
            after = run[place + 1]
            if atom.sub is None and chance_operator(atom, after, notation) not in (None, "Indicator"):
                reach = (
                    after.inside if after.is_bracket(*GROUPING) else summands_of(sides_of(run[place + 1 :])[0][0])[0][1]
                )
                if any(mean for name, mean in names_by_mean(reach, notation) if not name):
                    return True
    return False
