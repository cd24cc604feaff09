r"""What the scripts of a sum or an extreme say that it runs over, where they give no plain range from a to b.

Each variable gets a set, and the rest of the scripts become conditions. So \sum_{i : a_i > 0} is a part of \sum_i.
"""

from dataclasses import dataclass, replace

from asymptotix.reading.latex.atoms import Atom, is_dots, split
from asymptotix.reading.latex.letters import variable_of
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.place import Place
from asymptotix.reading.paper.printed import every_atom, latex_of, letters_in, sides_of
from asymptotix.reading.paper.uses import head_of, variables_under

_BETWEEN_INDICES = ("<", "<=", ">", ">=", "!=")
_PAIRED = ("ij", "jk", "kl", "ik", "st", "uv", "ab", "xy", "mn")


@dataclass(frozen=True)
class Index:
    """`scripts` are those of a sum over this letter alone, if it has a plain range. Else its set prints as `members`.

    One that `follows` others is a later coordinate of a tuple, so its set depends on them.
    """

    letter: Atom
    scripts: tuple[list[Atom], list[Atom] | None] | None
    members: list[Atom]
    text: str
    follows: int = 0
    is_unsaid: bool = False


def _is_letter(atoms: list[Atom]) -> bool:
    return len(atoms) == 1 and variable_of(atoms[0]) is not None


def _unranged(letter: Atom, place: Place, *, may_borrow: bool = True) -> Index:
    """It has the range that the theorem or the section gives that letter wherever it prints one."""
    spans = [each for (name, _), each in place.setting.usage.notation.near.spans.items() if name == letter.text]
    if may_borrow and len(spans) == 1 and letter.is_plain and letters_in(spans[0].sup or []).isdisjoint(place.bound):
        (total,) = spans
        is_shown = latex_of([total]) in (latex_of([atom]) for atom in every_atom(place.setting.step))
        return Index(
            letter, (total.sub or [], total.sup), [], latex_of([total]).removeprefix(total.text), 0, not is_shown
        )
    return Index(letter, None, [], latex_of([letter]), 0, True)


def _members(subject: list[Atom], sign: Atom, members: list[Atom], earlier: list[Atom]) -> list[Index]:
    if any(atom.is_bracket("[") and sides_of(atom.inside)[1] for atom in members):  # the outcomes of an event
        return []
    if _is_letter(subject):
        return [
            Index(each, ([each, sign, *members], None), members, latex_of(members)) for each in (*earlier, *subject)
        ]
    is_tuple = len(subject) == 1 and subject[0].is_bracket("(", "{") and subject[0].is_plain
    letters = split(subject[0].inside, ",")[0] if is_tuple else []
    if earlier or len(letters) < 2 or not all(map(_is_letter, letters)):
        return []
    if len(members) == 1 and latex_of(members[0].sup or []) == str(len(letters)) and subject[0].is_bracket("("):
        return _members(letters[-1], sign, [replace(members[0], sup=None)], [each for (each,) in letters[:-1]])
    text = latex_of(members)
    return [Index(each, None, members, rf"\text{{place {n + 1} in }} {text}", n) for n, (each,) in enumerate(letters)]


def _of_pair(first: Atom, second: Atom, place: Place) -> list[Atom]:
    r"""Under \sum_{i \ne j}, a letter that stands outside the sum too is fixed, and any other varies."""
    varying = [each for each in (first, second) if not place.is_standing(head_of(each))]
    if len(varying) == 2 and any(place.setting.is_introduced(head_of(each)) for each in varying):
        refuse(first.place, "this sum may run over one index or over both")
    return varying or [first]


def _compared(item: list[Atom], place: Place) -> list[Index]:
    """The variables of a subscript that is only a condition."""
    sides, signs = sides_of(item)
    if len(signs) != 1 or not _is_letter(sides[0]) or not signs[0].is_sign(*_BETWEEN_INDICES, "~", "not in"):
        return []
    (letter,), other = sides[0], sides[1]
    if _is_letter(other) and "".join(sorted(letter.text + other[0].text)) in _PAIRED:
        return [_unranged(each, place) for each in _of_pair(letter, other[0], place)]
    return [_unranged(letter, place, may_borrow=signs[0].is_sign("!=", "not in"))]


def _items(atoms: list[Atom]) -> list[list[Atom]]:
    r"""The runs between commas and rows, with i = 1, \dots, n as one."""
    found: list[list[Atom]] = []
    is_in_list = False
    for item in filter(None, split(atoms, (",", ";", "\\\\"))[0]):
        is_listed = bool(found) and any(atom.is_sign("=") for atom in found[-1]) and not sides_of(item)[1]
        if is_listed and (is_in_list or is_dots(item) or item[0].kind == "number"):
            found[-1] = [*found[-1], Atom("sign", ",", item[0].place), *item]
        else:
            found.append(item)
        is_in_list = is_dots(item)
    return found


def _brought_in(item: list[Atom], waiting: list[Atom], upper: list[Atom] | None) -> list[Index]:
    """The variables of an item that gives them a range. `waiting` are the letters listed before it."""
    sides, signs = sides_of(item)
    if len(signs) == 1 and signs[0].is_sign("in"):
        return _members(sides[0], signs[0], sides[1], waiting)
    is_counted = len(signs) == 1 and signs[0].is_sign("=") and _is_letter(sides[0])
    if is_counted and (upper or any(atom.is_sign("...") for atom in item)):
        return [Index(each, ([each, *item[1:]], upper), [], "") for each in (*waiting, *sides[0])]
    is_between = len(signs) == 2 and all(sign.is_sign("<", "<=") for sign in signs) and _is_letter(sides[1])
    is_between = is_between and sides[1][0].sub is None  # and not the points x_k of a grid
    return [Index(sides[1][0], (item, None), [], "")] if is_between and not waiting else []


def indices_of(operator: Atom, place: Place) -> tuple[list[Index], list[list[Atom]]]:
    """The variables, outermost first, and the conditions on them. There are none if the scripts are not understood."""
    before, *after = split(operator.sub or [], (":", "mid"))[0]
    indices, conditions, waiting = list[Index](), list[list[Atom]](), list[Atom]()
    for item in _items(before):
        own = {head_of(each.letter) for each in indices}
        if _is_letter(item):
            waiting += item
        elif (found := _brought_in(item, waiting, operator.sup)) and own.isdisjoint(head_of(i.letter) for i in found):
            indices, waiting = indices + found, []
        else:
            indices += [_unranged(each, place) for each in waiting] or ([] if indices else _compared(item, place))
            conditions, waiting = [*conditions, item], []
            if not indices:
                return [], []
    indices += [_unranged(each, place, may_borrow=not _is_bounded(each, after)) for each in waiting]
    has_upper_end = any(each.scripts and each.scripts[1] is operator.sup for each in indices)
    if after[1:] or (operator.sup and not has_upper_end) or len({head_of(i.letter) for i in indices}) < len(indices):
        return [], []
    return indices, [*conditions, *(run for run in after if run)]


def _is_bounded(letter: Atom, conditions: list[list[Atom]]) -> bool:
    """Whether a condition compares the letter itself, and so may reach beyond its usual range."""
    sides = (side for condition in conditions for item in _items(condition) for side in sides_of(item)[0])
    return any(latex_of(side) == latex_of([letter]) for side in sides)


def by_print_alone(operator: Atom) -> list[Index]:
    """For scripts that are not understood: one set for each variable, of which nothing is known."""
    letters = variables_under(operator)
    scripts = [atom for atom in (*(operator.sub or []), *(operator.sup or [])) if atom not in letters]
    text = latex_of([replace(operator, kind="unknown", text="", piece=None)])
    return [Index(each, None, scripts, text + " " * n, n) for n, each in enumerate(letters)]
