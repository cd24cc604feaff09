"""A display as statements: which rows and columns continue a chain, and which words bring in conditions."""

from dataclasses import dataclass, field, replace

from asymptotix.reading.latex.atoms import Atom, has_relation, printed_word, refuse_repeated_minus
from asymptotix.reading.latex.notation import CONNECTIVES, RELATIONS
from asymptotix.reading.latex.tokens import refuse

_WORDS = {
    "for": {"for", "if", "when", "whenever", "where", "provided", "as", r"\forall"},
    "with": {"with", "such"},
    "and": {"and"},
    "all": {"all", "any", "every", "each"},
    "reals": {"real", "reals"},
    "filler": {"that", "numbers", "number"},
    "holds": {"holds"},
    "integers": {"integer", "integers"},
}
_PUNCTUATION = {"\\\\": "row", ",": "comma", ";": "comma", ".": "comma", ":": "colon"}
_OPERATIONS = ("+", "*", "/", "+-", "-+")
_ONE_FORMULA = ("multline", "dmath")
_WHICH_INTEGERS = r"it is not clear which symbols are integers; write n \in \mathbb{Z}"
_ROW = "\\\\"


@dataclass
class Statement:
    """`conditions` are brought in by a word. `loose` parts follow a mere comma, gap or bracket."""

    chain: list[Atom] = field(default_factory=list)
    conditions: list[list[Atom]] = field(default_factory=list)
    loose: list[list[Atom]] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    reals: list[Atom] = field(default_factory=list)  # letters of the conditions that a word calls real


@dataclass
class _Piece:
    """Atoms between breaks. `breaks` holds what came before: a new row, an indent, a gap, a comma, words."""

    breaks: set[str]
    atoms: list[Atom] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)


def is_condition_word(atom: Atom) -> bool:
    return _break_of(atom, 0, []) in _WORDS


def _break_of(atom: Atom, column: int, row: list[Atom]) -> str | None:
    """The kind of break that an atom is: empty for one that only aligns, None for part of a formula."""
    if atom.kind in ("word", "name") and atom.is_plain:
        word = atom.piece.text if atom.piece else atom.text
        return next((kind for kind, words in _WORDS.items() if word[:1].lower() + word[1:] in words), None)
    if atom.kind == "remark":
        return "gap" if row else ""
    if atom.is_sign("&"):
        return "indent" if not row else "gap" if column % 2 and not row[-1].is_sign(*RELATIONS) else ""
    if atom.is_sign("gap"):
        return "gap" if row else "wide"
    return _PUNCTUATION.get(atom.text) if atom.kind == "sign" else None


def _pieces(atoms: list[Atom]) -> list[_Piece]:
    pieces, column, row = [_Piece(set())], 0, list[Atom]()
    for before, atom in zip([None, *atoms], atoms, strict=False):
        is_set_off = bool(pieces[1:] if not pieces[-1].atoms else atom.is_spaced)
        if atom.kind == "label":
            is_late = not pieces[-1].atoms and "row" not in pieces[-1].breaks and len(pieces) > 1
            pieces[-2 if is_late else -1].labels.append(atom.text)
        elif atom.is_bracket("(") and has_relation(atom.inside) and atom.is_plain and is_set_off:
            inner = _pieces(atom.inside)
            inner[0].breaks |= set() if pieces[-1].atoms else pieces[-1].breaks & {"for"}
            for piece in inner:
                piece.breaks |= {"comma", "bracket"}
            pieces += [*inner, _Piece({"gap"})]
        elif (kind := _break_of(atom, column, row)) is None:
            if before and before.kind == "remark":
                refuse(before.place, "a remark stands inside a formula; move it to the end of its row")
            pieces[-1].atoms.append(atom)
            row.append(atom)
        elif kind:
            if pieces[-1].atoms:
                pieces.append(_Piece(set()))
            pieces[-1].breaks.add(kind)
        column, row = (0, []) if atom.is_sign(_ROW) else (column + atom.is_sign("&"), row)
    return pieces


def _is_connective(atom: Atom) -> bool:
    return atom.is_sign(*CONNECTIVES) or (atom.kind in ("word", "name") and printed_word([atom]) == "or")


def _with_leading_claim(pieces: list[_Piece]) -> list[_Piece]:
    r"""In \forall x > 0, A, with no colon or gap, the claim starts after the last comma or at a space."""
    filled = [piece for piece in pieces if piece.atoms]
    if not filled or "for" not in filled[0].breaks:
        return pieces
    ends = (n for n, piece in enumerate(filled) if n and piece.breaks & {"row", "colon", "gap"})
    end = next(ends, len(filled))
    if end < len(filled) and not filled[end].atoms[0].is_sign(*RELATIONS, *_OPERATIONS):
        return pieces
    last = filled[end - 1]
    if end > 1 and last.breaks == {"comma"} and not _ends_of_range(last.atoms):
        last.breaks = {"colon"}
    elif starts := _ends_of_range(last.atoms):
        claim = _Piece({"colon"}, last.atoms[starts[0] :], last.labels)
        last.atoms, last.labels = last.atoms[: starts[0]], []
        place = next(n for n, piece in enumerate(pieces) if piece is last)
        return [*pieces[: place + 1], claim, *pieces[place + 1 :]]
    return pieces


def _ends_of_range(atoms: list[Atom]) -> list[int]:
    """The place of the one space that may end a range, if a whole relation follows it."""
    spaces = [
        n for n in range(1, len(atoms)) if atoms[n].is_spaced and "sign" not in (atoms[n - 1].kind, atoms[n].kind)
    ]
    ranges = [n for n in spaces if (n == 1 or has_relation(atoms[:n])) and has_relation(atoms[n:])]
    return ranges if len(ranges) == 1 and (ranges[0] > 1 or atoms[1].text == atoms[0].text) else []


def _continues(chain: list[Atom], piece: _Piece, *, is_one_formula: bool, is_hanging: bool) -> bool:
    """Whether a piece goes on with the chain before it. With `is_hanging`, that chain began left of its `&`."""
    first, breaks = piece.atoms[0], piece.breaks
    if _is_connective(first) or _is_connective(chain[-1]):
        return True
    if "and" in breaks:
        return False
    if first.is_sign(*RELATIONS):
        return True
    if "comma" in breaks:
        return False
    if chain[-1].is_sign(*RELATIONS, *_OPERATIONS, "-") or first.is_sign(*_OPERATIONS):
        return True
    is_whole = has_relation(chain) and has_relation(piece.atoms)
    is_set_in = "row" in breaks and (is_one_formula or ("indent" in breaks and ("wide" in breaks or is_hanging)))
    if not is_whole:
        return first.is_sign("-") or is_set_in
    if is_one_formula and "row" in breaks:
        return True
    if is_set_in or (first.is_sign("-") and ("row" not in breaks or breaks & {"indent", "wide"})):
        if first.is_sign("-") and {"row", "wide"} <= breaks:
            return True
        refuse(first.place, "this may go on with the formula before it, or start another; use a comma or an operator")
    return False


def _join(chain: list[Atom], piece: list[Atom]) -> None:
    """Some authors repeat a sign on both sides of a line break."""
    if chain[-1].kind == "sign" and piece[0].is_sign(chain[-1].text):
        refuse_repeated_minus(chain[-1], piece[0])
        if piece[0].is_plain:
            piece = piece[1:]
        elif chain[-1].is_plain:
            chain.pop()
    chain += [replace(atom, is_apart=True) for atom in piece[:1]] + piece[1:]


def _as_integers(piece: _Piece, earlier: list[list[Atom]]) -> list[Atom]:
    """In "for integers n >= 1", the first letter is an integer. After "and x > 0" that may hold or not."""
    letters = [atom for atom in piece.atoms if atom.kind == "letter"]
    is_further = "integers" not in piece.breaks and bool(earlier) and has_relation(earlier[-1])
    if len(letters) != 1 or (is_further and letters[0].text[0] not in "ijklmnMN"):
        refuse(piece.atoms[0].place, _WHICH_INTEGERS)
    return [letters[0], Atom("sign", "in", letters[0].place), Atom("set", "Z", letters[0].place)]


def _stays_condition(statement: Statement, piece: _Piece, following: _Piece) -> bool:
    """Conditions before a claim end at a colon or a gap. After one, what has conditions of its own may be a claim."""
    if not statement.chain:
        return not piece.breaks & {"row", "colon", "gap"}
    return not piece.breaks & {"row", "gap"} and "for" not in following.breaks


def _starts_claim(piece: _Piece, *, follows_chain: bool, are_separate: bool) -> bool:
    if "bracket" in piece.breaks:
        return False
    has_operator = any(atom.kind == "operator" for atom in piece.atoms)
    return are_separate or has_operator or "row" in piece.breaks or ("and" in piece.breaks and follows_chain)


def statements_of(atoms: list[Atom], environment: str, *, are_separate: bool) -> list[Statement]:
    """With `are_separate`, what follows a mere comma or gap is another claim."""
    found, pieces = [Statement()], _with_leading_claim(_pieces(atoms))
    target: list[list[Atom]] | None = None  # the list that the last piece went to, unless that was a chain
    is_hanging = are_integers = are_real = has_own_conditions = False
    for piece, following in zip(pieces, [*pieces[1:], _Piece(set())], strict=True):
        statement, breaks = found[-1], piece.breaks
        is_introduced = bool(breaks & {"for", "with"})
        is_called_real = "reals" in breaks or ("reals" in following.breaks and not following.atoms)
        is_new_kind = is_introduced or is_called_real or "all" in breaks
        are_integers = "integers" in breaks or (are_integers and not is_new_kind)
        are_real = is_called_real or (are_real and not is_new_kind and not are_integers)
        is_condition = target is statement.conditions and _stays_condition(statement, piece, following)
        if "integers" in breaks and not (piece.atoms and (is_introduced or is_condition)):
            refuse(atoms[-1].place, _WHICH_INTEGERS)
        is_dangling = not piece.atoms and breaks & {"for", "with", "all"}
        if is_dangling or (breaks & {"all", "reals", "filler"} and not is_introduced and target is None):
            refuse(atoms[-1].place, "the words in this display bring in no condition; move them out of it")
        if not piece.atoms:
            pass
        elif is_introduced or is_condition:
            target, has_own_conditions = statement.conditions, bool(statement.chain)
            target += [[]] if breaks & {"with", "for", "all"} else []
            target += [_as_integers(piece, statement.conditions), piece.atoms] if are_integers else [piece.atoms]
            if are_real:
                statement.reals += [atom for atom in piece.atoms if atom.kind == "letter"][:1]
        elif not statement.chain:
            statement.chain, target, is_hanging = piece.atoms, None, "indent" not in breaks
        elif (target is None or "row" in breaks) and _continues(
            statement.chain, piece, is_one_formula=environment in _ONE_FORMULA, is_hanging=is_hanging
        ):
            _join(statement.chain, piece.atoms)
            target = None
        elif _starts_claim(piece, follows_chain=target is None, are_separate=are_separate):
            shares = "row" not in breaks and not has_own_conditions  # as in "A and B for x > 0"
            found.append(replace(statement, chain=piece.atoms, labels=[]) if shares else Statement(piece.atoms))
            target, is_hanging, has_own_conditions = None, "indent" not in breaks, False
        else:
            target, has_own_conditions = statement.loose, True
            target.append(piece.atoms)
        found[-1].labels += piece.labels
    return found
