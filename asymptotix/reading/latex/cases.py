"""The rows of a `cases` environment."""

from itertools import combinations, product

from asymptotix.reading.latex.atoms import Atom, printed_word, split
from asymptotix.reading.latex.context import Context
from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.propositions import all_of, conjuncts, negation, relation_of
from asymptotix.trusted.language.terms import Term

_SIGNS = {"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}


def read_cases(cases: Atom, context: Context) -> list[tuple[Term, Term | None]]:
    """The value and the condition of each row. That of "otherwise" is None."""
    found: list[tuple[Term, Term | None]] = []
    for row in filter(None, split(cases.inside, ("\\\\",))[0]):
        columns = [_trimmed(column) for column in split(row, "&")[0]]
        if len(columns) != 2 or (found and found[-1][1] is None):
            refuse(row[0].place, r"write each case as 'value & \text{if } condition', with 'otherwise' last")
        value, condition = columns
        words = [printed_word([atom]).lower() for atom in condition]
        if words in (["otherwise"], ["else"]):
            found.append((context.read(value, row[0].place), None))
        else:
            condition = condition[1:] if words[:1] in (["if"], ["for"], ["when"]) else condition
            found.append((context.read(value, row[0].place), context.proposition(condition, row[0].place)))
    if not found:
        refuse(cases.place, "a case is missing")
    return found


def overlapping_cases(side: list[Atom], context: Context) -> list[tuple[Term, Term]]:
    """The values and conditions of a side that is only cases, if two may apply at once. Each is then claimed."""
    is_cases = len(side) == 1 and side[0].is_bracket("cases") and side[0].is_plain
    rows = read_cases(side[0], context) if is_cases else []
    conditions = [condition for _, condition in rows if condition is not None]
    if all(_are_apart(*pair) for pair in combinations(conditions, 2)):
        return []
    otherwise = all_of(*map(negation, conditions))
    return [(value, otherwise if condition is None else condition) for value, condition in rows]


def _are_apart(one: Term, other: Term) -> bool:
    """Whether two conditions plainly exclude each other."""
    if one == negation(other):
        return True
    links = [list(filter(None, map(relation_of, conjuncts(condition)))) for condition in (one, other)]
    return any(_exclude(*pair) for pair in product(*links))


def _exclude(one: Relation, other: Relation) -> bool:
    """Whether two comparisons of the same term, with the same bound or with two numbers, cannot both hold."""
    for (term, signs, bound), (same, other_signs, other_bound) in product(_as_signs(one), _as_signs(other)):
        if term == same and bound == other_bound:
            return signs.isdisjoint(other_signs)
        if term == same and term.free and bound.value is not None and other_bound.value is not None:
            low, high = (signs, other_signs) if bound.value < other_bound.value else (other_signs, signs)
            return 1 not in low and -1 not in high
    return False


def _as_signs(link: Relation) -> list[tuple[Term, set[int], Term]]:
    """A comparison from each side, with the signs that it allows for the difference."""
    if (signs := _SIGNS.get(link.op)) is None:
        return []
    return [(link.left, signs, link.right), (link.right, {-sign for sign in signs}, link.left)]


def _trimmed(atoms: list[Atom]) -> list[Atom]:
    atoms = [atom for atom in atoms if not atom.is_sign("gap")]
    while atoms and atoms[-1].is_sign(",", ".", ";"):
        atoms = atoms[:-1]
    return atoms
