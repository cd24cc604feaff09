"""A display as chains of links, each with the conditions that are printed beside it."""

import re
from dataclasses import dataclass, field

from asymptotix.errors import InputError
from asymptotix.reading.latex.atoms import NAMES, Atom, is_dots, split
from asymptotix.reading.latex.rows import Statement, is_condition_word, statements_of
from asymptotix.reading.paper.printed import is_relation, letters_in, sides_of

_ARROWS = ("iff", "implies", "if")
_BETWEEN_ROWS = (r"\vdots", r"\Downarrow", r"\updownarrow")  # a row that starts so explains the next one
_ROW = "\\\\"
_OPTIMISES = re.compile(r"(?i)\b(?:arg)?(?:min|max|inf|sup)(?:imi[sz]e)?\b")
_CONSTRAINS = re.compile(r"(?i)\bs \. t\b|\bsubject to\b|\bsuch that\b")
_ENDS = (",", ".", ";", "gap", "&", _ROW)


@dataclass(eq=False)
class Link:
    """Two sides and the sign between them. With no sign, all is in `left`, and `obstacle` says why it is no step."""

    left: list[Atom]
    sign: Atom | None
    right: list[Atom]
    obstacle: str = ""

    @property
    def atoms(self) -> list[Atom]:
        return [*self.left, *([self.sign] if self.sign else []), *self.right]

    @property
    def joins_statements(self) -> bool:
        return self.sign is not None and self.sign.is_sign(*_ARROWS)


@dataclass(eq=False)
class Chain:
    """`has_asides` if words or formulas beside it were set aside, which may narrow what it claims."""

    links: list[Link]
    conditions: list[list[Atom]] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    has_asides: bool = False
    is_problem: bool = False  # of optimisation, with its constraints

    @property
    def atoms(self) -> list[Atom]:
        return [*self.links[0].left, *(atom for link in self.links for atom in link.atoms[len(link.left) :])]


def _is_text(atom: Atom) -> bool:
    return atom.kind == "word" and atom.text[0] != "\\" and len(atom.text) > 1 and atom.is_plain


def _starts_aside(row: list[Atom], place: int) -> bool:
    """Whether words stand here, set off from the formula before them, and bring in no condition."""
    atom, before = row[place], row[place - 1]
    if atom.is_bracket("(", "[") and atom.inside and atom.is_plain:
        atom = atom.inside[0]
    is_set_off = before.is_sign("gap", "&", ",", ";", ".") or before.kind == "remark"
    if atom.kind == "remark":
        return is_set_off or place == len(row) - 1 or not row[place + 1].is_sign("+", "-", "*", "=", "<=", ">=")
    is_prose = _is_text(atom) and not is_condition_word(atom) and atom.text != "or"
    rest = row[place + 1 :]
    is_subject = bool(rest) and (is_relation(rest[0]) or rest[0].is_bracket("(", "[") or rest[0].is_sign("&"))
    return is_set_off and is_prose and not is_subject and any(part.kind != "sign" for part in row[:place])


def _is_note(row: list[Atom]) -> bool:
    """Whether a whole row only explains its neighbours."""
    if len(row) == 1 and row[0].is_bracket("(", "[") and row[0].is_plain and row[0].inside:
        return _is_text(row[0].inside[0]) and not is_condition_word(row[0].inside[0])
    return any(atom.is_sign("->+", "->-") or atom.text in _BETWEEN_ROWS for atom in row[:1])


def _without_asides(atoms: list[Atom]) -> tuple[list[Atom], bool]:
    found, has_asides = list[Atom](), False
    rows, breaks = split(atoms, (_ROW,))
    for row, end in zip(rows, [*breaks, None], strict=True):
        is_note = len(rows) > 1 and _is_note(trimmed(row))
        cut = 0 if is_note else next((place for place in range(1, len(row)) if _starts_aside(row, place)), len(row))
        has_asides |= any(atom.kind not in ("remark", "label", "sign") for atom in row[cut:])
        kept = [atom for atom in row[:cut] if atom.kind not in ("remark", "surely")]
        found += [*kept, *(atom for atom in row[cut:] if atom.kind == "label"), *([end] if end else [])]
    return found, has_asides


def trimmed(atoms: list[Atom]) -> list[Atom]:
    atoms = [atom for atom in atoms if atom.kind not in ("label", "remark") and not atom.is_sign("&", _ROW, "gap")]
    while atoms and atoms[-1].is_sign(*_ENDS):
        atoms = atoms[:-1]
    return atoms


def _names_ring(atom: Atom) -> bool:
    return atom.is_bracket("(") and atom.is_spaced and [part.kind for part in atom.inside] == ["set"]


def _other_meaning(link: Link) -> str:
    """Why its sides may be no quantities."""
    if link.sign is None or link.joins_statements or link.sign.is_sign("~"):
        return ""
    if any(atom.is_sign("mid") for side in (link.left, link.right) for atom in side[1:-1]):
        return "a bar outside all brackets may be a relation of its own"
    first = next(iter(trimmed(link.right)), link.sign)
    is_set = first.kind == "set" or (first.is_bracket("[", "{") and any(atom.is_sign(",") for atom in first.inside))
    return (
        "this arrow may give a function's range" if link.sign.is_sign("->") and is_set and len(link.right) == 1 else ""
    )


def links_of(atoms: list[Atom]) -> list[Link]:
    statements, arrows = split(atoms, _ARROWS)
    if arrows and not statements[0] and len(arrows) == 1:  # the arrow is from the text before
        return links_of(statements[1])
    sides, signs = (statements, arrows) if arrows else sides_of(atoms)
    if not signs:
        return [Link(atoms, None, [], r"this has no relation, such as = or \le, so it claims nothing by itself")]
    for place in reversed(range(1, len(signs))):  # a = ... = b says that a = b
        if is_dots(trimmed(sides[place])) and signs[place - 1].text == signs[place].text:
            del sides[place], signs[place - 1]
    links = [Link(left, sign, right) for left, sign, right in zip(sides, signs, sides[1:], strict=False)]
    if arrows and not statements[0]:
        return links_of(statements[1]) + links[1:]
    has_ring = any(link.right[1:] and _names_ring(link.right[-1]) for link in links)
    has_options = not arrows and sum(any(map(is_relation, each)) for each in split(atoms, ("or",))[0]) > 1
    for link in links:
        if has_ring:
            link.obstacle = "this may hold only in the ring that is named after it"
        if obstacle := _other_meaning(link):
            link.obstacle = obstacle
        if has_options:
            link.obstacle = "this is one of several options"
        if not link.left or not link.right:
            link.obstacle = "a side of this relation is not in the display"
    return links


def _is_range(atoms: list[Atom]) -> bool:
    """Whether this only bounds letters, as x > 0, i = 1 or t \\in [T] does, or goes on with a list."""
    sides, signs = sides_of(atoms)
    if not signs:
        return len(atoms) <= 3 or atoms[0].is_sign("...")
    is_short = all(len(side) <= 3 and not any(atom.parts and atom.kind != "bracket" for atom in side) for side in sides)
    has_letter = any(len(side) == 1 and (side[0].kind in NAMES or side[0].is_bracket("|")) for side in sides)
    is_value = signs[0].is_sign("=", ":=") and ((sides[0][-1:] and not sides[0][-1].is_plain) or len(sides[0]) > 1)
    is_equation = signs[0].is_sign("=", ":=") and bool(letters_in(sides[1]))
    return has_letter and not is_value and not is_equation and (is_short or signs[-1].is_sign("in"))


def _is_half_range(atoms: list[Atom]) -> bool:
    return len(atoms) == 3 and atoms[0].kind == "number" and atoms[1].is_sign("<", "<=") and atoms[2].kind == "letter"


def _joined(items: list[list[Atom]]) -> list[list[Atom]]:
    """Items between commas, with each list such as x, y > 0 or i = 1, ..., n as one."""
    found: list[list[Atom]] = []
    for item in items:
        comma = [Atom("sign", ",", item[0].place)] if item else []
        is_open = bool(found and found[-1]) and not any(map(is_relation, found[-1]))
        is_listing = bool(found and found[-1]) and not any(map(is_relation, item))
        is_open |= bool(found) and _is_half_range(found[-1]) and _is_half_range(item[::-1])  # 0 < p, q < 1
        if item and (is_open or (is_listing and any(atom.is_sign("=") for atom in found[-1]))):
            found[-1] = [*found[-1], *comma, *item]
        else:
            found.append(item)
    return list(filter(None, found))


def parts_of(atoms: list[Atom]) -> list[list[Atom]]:
    """The statements that commas or gaps part in an inline formula."""
    items = [trimmed(item) for item in split(atoms, (",", ";", "gap"))[0]]
    return _joined(list(filter(None, items)))


def _stands_apart(item: list[Atom], chain: list[Atom]) -> bool:
    """Whether a short relation compares letters that the chain does not have, and so is a claim of its own."""
    sides, signs = sides_of(item)
    is_comparison = len(signs) == 1 and not signs[0].is_sign("in", "~", "->") and all(map(letters_in, sides))
    return is_comparison and letters_in(item).isdisjoint(letters_in(chain))


def _conjuncts(atoms: list[Atom]) -> list[list[Atom]]:
    parts = split(atoms, ("and",))[0]
    is_conjunction = all(any(map(is_relation, part)) for part in parts) and not split(atoms, (*_ARROWS, "or", "not"))[1]
    return parts if is_conjunction else [atoms]


def _chains(statement: Statement) -> list[Chain]:
    loose = _joined(statement.loose)
    ranges = [item for item in loose if _is_range(item) and not _stands_apart(item, statement.chain)]
    others = [item for item in loose if not any(item is each for each in ranges)]
    if not any(map(is_relation, statement.chain)) and others and not any(map(is_relation, statement.chain + others[0])):
        return [Chain(links_of(statement.chain))]
    conditions = _joined(statement.conditions) + ranges
    claims = [each for atoms in (statement.chain, *others) for each in _conjuncts(atoms)]
    chains = [Chain(links_of(atoms), conditions, statement.labels) for atoms in claims]
    if not any(map(is_relation, statement.chain)) and others and statement.chain[-1].kind != "word":
        chains[1].links[0].obstacle = "what stands before this may be part of its left side"
        return chains[1:]
    if statement.chain[-1].kind == "number" and loose and loose[0][0].kind == "number" and not loose[0][0].is_apart:
        chains[0].links[-1].obstacle = "a comma between digits may be a decimal point"
    return chains


def _has_two_columns(atoms: list[Atom]) -> bool:
    """Whether some row goes on with two chains at once."""
    rows = ([cell for cell in map(trimmed, split(row, "&")[0]) if cell] for row in split(atoms, (_ROW,))[0])
    return any(len(cells) > 1 and all(is_relation(cell[0]) and cell[1:] for cell in cells[:2]) for cells in rows)


def _opening_rows(atoms: list[Atom]) -> list[list[Atom]]:
    """Those that no sign at the end of the row before leads into. More of them than chains means a guessed product."""
    rows = list(filter(None, map(trimmed, split(atoms, (_ROW,))[0])))
    return [row for before, row in zip([None, *rows], rows, strict=False) if not before or before[-1].kind != "sign"]


def _with_one_table(chains: list[Chain]) -> list[Chain]:
    """Rows that have no relation, as those of a table, are one step."""
    bare = [chain for chain in chains if chain.links[0].sign is None]
    for chain in bare[1:]:
        bare[0].links[0].left += [Atom("sign", _ROW, ""), *chain.links[0].left]
    return [chain for chain in chains if not any(chain is each for each in bare[1:])]


def _statements(atoms: list[Atom], environment: str) -> list[Statement]:
    return statements_of(atoms, environment, are_separate=False)


def _by_rows(atoms: list[Atom], environment: str) -> list[Chain]:
    """Where the whole display cannot be parted, each row that starts with no relation begins anew."""
    groups: list[list[Atom]] = []
    for row in filter(trimmed, split(atoms, (_ROW,))[0]):
        if groups and trimmed(row)[0].kind == "sign":
            groups[-1] += [Atom("sign", _ROW, row[0].place), *row]
        else:
            groups.append(row)
    found = []
    for group in groups:
        try:
            found += [c for each in _statements(group, environment) if each.chain for c in _chains(each)]
        except InputError as error:
            found.append(Chain([Link(trimmed(group), None, [], str(error).partition(": ")[2])]))
    for chain in found:
        chain.has_asides = True
    return found


def _is_problem(atoms: list[Atom]) -> bool:
    flat = (part for atom in atoms for part in (atom.inside if atom.kind == "group" else [atom]))
    text = " ".join(atom.text.removesuffix("_rm") for atom in flat)
    return bool(_OPTIMISES.search(text) and _CONSTRAINS.search(text)) and r"\exists" not in text


def chains_of(atoms: list[Atom], environment: str) -> list[Chain]:
    """Every display has a link, if only one that says why it has none."""
    if _is_problem(atoms):
        return [Chain([Link(trimmed(atoms), None, [])], is_problem=True)]
    atoms, has_asides = _without_asides(atoms)
    if any(atom.text == r"\exists" for atom in atoms):
        return [Chain([Link(trimmed(atoms), None, [])])]
    try:
        statements = [statement for statement in _statements(atoms, environment) if statement.chain]
        chains = [chain for statement in statements for chain in _chains(statement)]
    except InputError:
        chains = _by_rows(atoms, environment)
    has_asides |= sum(row[0].kind != "sign" for row in _opening_rows(atoms)) > len(chains)
    for chain in chains:
        chain.has_asides |= has_asides or any(each.links[0].sign is None for each in chains)
        for link in chain.links[1:] if _has_two_columns(atoms) else ():
            link.obstacle = "this row may go on with either of two columns"
    return _with_one_table(chains) or [Chain([Link(trimmed(atoms), None, [], "this display has no formula")])]
