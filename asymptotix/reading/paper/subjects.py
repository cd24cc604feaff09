"""The names that a formula lists, of which words may then say something."""

from dataclasses import dataclass

from asymptotix.reading.latex.atoms import NAMES, Atom, is_dots, printed_word, split
from asymptotix.reading.paper.printed import latex_of, sides_of

_TIMES = ("k", "n", "t")
_JOINTS = (r"\longrightarrow", r"\leftrightarrow")
ENDLESS = Atom("constant", r"\infty", "")


@dataclass(eq=False)
class Subject:
    """A name as printed. `ends` are the first and last index of a list such as a_1, ..., a_n.

    `run` has those of a family such as (a_t)_{t=1}^n, of which most things are said at any index.
    """

    atoms: list[Atom]
    ends: tuple[list[Atom], list[Atom]] | None = None
    run: tuple[list[Atom], list[Atom]] | None = None
    is_family: bool = False


def is_name(atoms: list[Atom]) -> bool:
    is_call = len(atoms) == 2 and atoms[1].is_bracket("(") and atoms[1].is_plain
    return bool(atoms) and atoms[0].kind in NAMES and (len(atoms) == 1 or is_call)


def is_any_member(subject: Subject) -> bool:
    """As is x_i, of which a plural may be said."""
    index = subject.atoms[0].sub
    return index is not None and not printed_word(index).isdigit()


def _is_family(bracket: Atom) -> bool:
    return bool(bracket.sub) or (bracket.is_plain and latex_of(bracket.inside[0].sub or []) in _TIMES)


def _run_of(family: Atom) -> tuple[list[Atom], list[Atom]] | None:
    sides, signs = sides_of(family.sub or [])
    index, texts = latex_of(family.inside[0].sub or []), [sign.text for sign in signs]
    if texts in (["="], [">="]) and latex_of(sides[0]) == index and (family.sup or texts == [">="]):
        return sides[1], family.sup or [ENDLESS]
    return (sides[0], sides[2]) if texts == ["<=", "<="] and latex_of(sides[1]) == index else None


def listed_subjects(atoms: list[Atom]) -> list[Subject]:
    """The names of a list with commas, or none if it holds anything else."""
    if len(atoms) == 1 and atoms[0].is_bracket("(", "{") and is_name(atoms[0].inside) and _is_family(atoms[0]):
        return [Subject(atoms[0].inside, run=_run_of(atoms[0]), is_family=True)]
    items, found = split(atoms, ",")[0], list[Subject]()
    while items:
        item = items.pop(0)
        if is_dots(item) and found:
            last = items.pop(0) if items else [Atom("letter", "", "", sub=[ENDLESS])]
            family = [each for each in found if each.atoms[0].text == found[-1].atoms[0].text and not each.ends]
            first = family[0].atoms[0] if family else None
            if first is None or not first.sub or not last or not last[0].sub or last[0].text not in ("", first.text):
                return []
            found[-len(family) :] = [Subject(family[0].atoms, (first.sub, last[0].sub))]
        elif is_name(item):
            found.append(Subject(item))
        else:
            return []
    return found


def links_of_chain(atoms: list[Atom], *, may_be_dashed: bool) -> list[list[Atom]]:
    r"""Those of X \to Y \to Z, if each is a name, a tuple or a value of a function."""
    joints = [
        n
        for n, atom in enumerate(atoms)
        if atom.is_sign("->") or atom.closer in _JOINTS or (may_be_dashed and atom.is_sign("-"))
    ]
    links = [atoms[start + 1 : end] for start, end in zip([-1, *joints], [*joints, len(atoms)], strict=True)]
    are_names = all(is_name(link) or (len(link) == 1 and link[0].is_bracket("(")) for link in links)
    return links if links[2:] and are_names else []


def subjects_of(atoms: list[Atom], *, are_several: bool) -> list[Subject]:
    r"""The names that a formula such as x, y \in K or 1 \le k \le n brings in."""
    if any(atom.is_sign(":") for atom in atoms[1:2] + atoms[3:4]):
        return listed_subjects(split(atoms, ":")[0][0])
    if chain := links_of_chain(atoms, may_be_dashed=False):
        return [subject for link in chain for subject in listed_subjects(link)]
    sides, signs = sides_of(atoms)
    lists = [listed_subjects(side) for side in sides]
    if not signs or (lists[0] and (len(signs) == 1 or not are_several) and not (are_several and len(lists[0]) == 1)):
        return lists[0]
    if not signs[0].is_sign("<", "<=", ">", ">="):
        return lists[0]
    named = list(filter(None, lists))
    if are_several:
        return [subject for each in named for subject in each]
    return named[0] if named and (len(signs) > 1 or len(sides[0]) == 1) else []
