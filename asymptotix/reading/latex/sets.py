r"""What stands after \in: intervals, sets of numbers, lists, declared sets, simplices, subgradients, minimisers."""

from dataclasses import dataclass, replace

from asymptotix.reading.latex.atoms import NAMES, SEPARATORS, Atom, is_dots, printed_word, split, standing_for
from asymptotix.reading.latex.context import Context
from asymptotix.reading.latex.declared import as_function, declared_name
from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.language.combining import (
    called,
    checked,
    has_either_sign,
    is_optimiser,
    related,
    sort_as_written,
    within,
)
from asymptotix.trusted.language.propositions import TRUE, all_of, any_of, carries, compare, needs, negation, shape
from asymptotix.trusted.language.sorts import COMMON, MEASURES, REAL, Kind, Sort, Space, matrix_in, vector_in
from asymptotix.trusted.language.terms import INFINITY, MINUS_INFINITY, ONE, ZERO, Term, is_infinite, make

COMPLEMENTS = ("c", "C", r"\complement")
_FORMS = r"an interval, [n], \{1, \dots, n\}, \mathbb{R}, \mathbb{Z}, \mathbb{N} or a declared set"


@dataclass(frozen=True)
class Membership:
    """`span` has the two ends of a set of consecutive integers, or else a finite set, or nothing."""

    condition: Term
    span: tuple[Term, ...] = ()


def is_first_integers(atoms: list[Atom]) -> bool:
    """Whether this is the set [n], of the integers from 1 to n."""
    whole = atoms[0] if len(atoms) == 1 else None
    if whole is None or not whole.is_bracket("[") or whole.closer != "[" or not whole.is_plain:
        return False
    return not split(whole.inside, SEPARATORS)[1]


def _is_simplex(atoms: list[Atom], context: Context) -> bool:
    return bool(atoms) and atoms[0].is_letter("Delta") and not declared_name(atoms[0], context)


def sort_of_members(atoms: list[Atom], context: Context) -> Sort | None:
    """That of the members of a set, if the set shows it."""
    first = atoms[0] if atoms else Atom("end", "", "")
    if found := declared_name(first, context):
        _, sort, _ = found
        if sort.kind is Kind.FINITE:
            return vector_in(*sort.spaces) if sort.spaces else REAL
        return sort.parameters[-1] if sort.kind is Kind.TRUTH and sort.written_parameters else None
    if (first.kind, first.text) == ("set", "R") and first.sup and not first.sup[0].is_sign("+", "*", ">", ">="):
        spaces = [_space(run, context, first.place) for run in split(first.sup, "*")[0]]
        return matrix_in(*spaces) if len(spaces) == 2 else vector_in(spaces[0])
    return REAL if first.is_bracket("[", "(") else None


def _space(size: list[Atom], context: Context, place: str) -> Space:
    term = context.read(size, place)
    space = context.names.spaces.get(shape(term))
    if space is None and context.names.only_space() != COMMON:
        refuse(place, f"no declared space has the size {term}")
    if space is None:
        refuse(place, f"declare the size of the vectors, as in 'let vector x in R^{term}'")
    return space


def belonging(member: Term, sign: Atom, atoms: list[Atom], context: Context) -> Term:
    r"""What \in or \notin says."""
    if not sign.is_plain:
        refuse(sign.place, "a relation with a script is not read")
    inside = holding(member, atoms, context, sign.place).condition
    if sign.is_sign("in"):
        return inside
    return compare(member, "not in") if inside.head == "Whole" else all_of(negation(inside), *needs(member))


def holding(member: Term, atoms: list[Atom], context: Context, place: str) -> Membership:
    runs, signs = split(atoms, ("cup", "cap", "minus"))
    if signs and not atoms[0].is_sign("minus") and atoms[0].text not in ("argmin", "argmax"):
        if len({sign.text for sign in signs}) > 1:
            refuse(place, "it is not clear in which order these sets are joined; add brackets")
        first, *others = [holding(member, run, context, place) for run in runs]
        conditions = [other.condition for other in others]
        if signs[0].is_sign("cup"):
            return Membership(any_of(first.condition, *conditions))
        further = map(negation, conditions) if signs[0].is_sign("minus") else conditions
        return Membership(all_of(first.condition, *further), first.span)
    if not atoms:
        refuse(place, rf"after \in, write {_FORMS}")
    if declared := _in_declared(member, atoms, context, place):
        return declared
    if (members := context.finite_set(atoms, sort_as_written(member))) is not None:
        return Membership(checked(carries(members, member)), (members,))
    if (sort := sort_of_members(atoms, context)) is not None and atoms[0].kind == "set":
        if sort != sort_as_written(member) or len(atoms) > 1 or atoms[0].sub:
            refuse(place, f"{sort_as_written(member)} is said to be {sort}, or to lie in a part of that space")
        return Membership(TRUE)
    if _is_simplex(atoms, context) and sort_as_written(member).kind is Kind.VECTOR:
        return Membership(_in_simplex(member, atoms, context))
    if atoms[0].text == r"\partial" and len(atoms) == 3 and atoms[2].is_bracket("(") and atoms[2].is_plain:
        point = context.read(atoms[2].inside, place)
        return Membership(
            called("Subgradient", [member, as_function([atoms[1]], sort_as_written(point), context), point])
        )
    if atoms[0].text in ("argmin", "argmax") and (best := context.read(atoms, place)).head in ("ArgMin", "ArgMax"):
        return Membership(is_optimiser(member, best))
    if any(atom.is_sign("+-", "-+") for atom in _unwrapped(atoms)):
        interval = context.read(_unwrapped(atoms), place)
        assert has_either_sign(interval)
        return Membership(within(member, interval))
    return _in_numbers(member, atoms, context, place)


def _unwrapped(atoms: list[Atom]) -> list[Atom]:
    is_wrapped = len(atoms) == 1 and atoms[0].is_bracket("(", "[") and atoms[0].is_plain
    return atoms[0].inside if is_wrapped and not split(atoms[0].inside, ",")[1] else atoms


def _in_declared(member: Term, atoms: list[Atom], context: Context, place: str) -> Membership | None:
    found = declared_name(atoms[0], context) if atoms[0].kind in NAMES else None
    if found is None or found[1].kind not in (Kind.TRUTH, *MEASURES):
        return None
    if found[1].kind is not Kind.TRUTH:
        measure = context.read(atoms, place)
        return Membership(checked(carries(measure, member)), (measure,))
    if found[1].is_random:
        refuse(place, f"{found[0]} is an event, and a set of numbers or vectors must stand here")
    letter, *brackets = atoms
    if len(brackets) > 1 or not all(bracket.is_bracket("(") and bracket.is_plain for bracket in brackets):
        refuse(place, rf"after \in, write {_FORMS}")
    earlier = [atom for bracket in brackets for atom in (*bracket.inside, Atom("sign", ",", place))]
    bracket = Atom("bracket", "(", place, [[*earlier, standing_for(member, place)]], closer="(")
    is_complement = printed_word(letter.sup or []) in COMPLEMENTS and len(found[1].parameters) == 1
    inside = context.read([replace(letter, sup=None) if is_complement else letter, bracket], place)
    return Membership(all_of(negation(inside), *needs(member)) if is_complement else inside)


def _in_simplex(member: Term, atoms: list[Atom], context: Context) -> Term:
    r"""\Delta_d, \Delta^{d-1} and \Delta([d]) are all the distributions on the coordinates of the member."""
    letter, *rest = atoms
    scripts = [script for script in (letter.sub, letter.sup) if script]
    if len(rest) == 1 and rest[0].is_bracket("(") and rest[0].is_plain:
        scripts, rest = [*scripts, rest[0].inside], []
    (space,) = sort_as_written(member).spaces
    sizes = [context.read(run[0].inside if is_first_integers(run) else run, letter.place) for run in scripts]
    known = context.names.spaces
    if rest or not all(space in (known.get(shape(size)), known.get(shape(size + 1))) for size in sizes):
        refuse(letter.place, f"this simplex does not have the declared size of its member, {sort_as_written(member)}")
    return checked(make("InSimplex", member))


def _in_numbers(member: Term, atoms: list[Atom], context: Context, place: str) -> Membership:
    whole = atoms[0] if len(atoms) == 1 else Atom("unknown", "", place)
    items = split(whole.inside, ",")[0] if whole.kind == "bracket" else []
    if whole.is_bracket("{") and whole.closer == "{" and whole.is_plain:
        return listed(member, items, context, place)
    if whole.kind == "set" and whole.text in ("R", "Z", "N"):
        bounds = _least(whole)
        if whole.text != "R":
            op, first = bounds[0] if bounds else (">=", MINUS_INFINITY)
            span = (first + 1 if op == ">" else first, INFINITY)
            return Membership(all_of(_whole(member), _bounded(member, bounds, place)), span)
    elif is_first_integers(atoms):
        return _between(member, ONE, context.read(whole.inside, place), place)
    elif len(items) == 2 and {whole.text, whole.closer} <= {"(", "["} and whole.is_plain:
        low, high = (context.read(end, place) for end in items)
        bounds = [(">=" if whole.text == "[" else ">", low), ("<=" if whole.closer == "[" else "<", high)]
    else:
        refuse(place, rf"after \in, write {_FORMS}")
    if sort_as_written(member) != REAL:
        refuse(place, f"{sort_as_written(member)} is said to lie in a set of numbers")
    return Membership(_bounded(member, bounds, place))


def _whole(member: Term) -> Term:
    return checked(compare(member, "in"))


def _bounded(member: Term, bounds: list[tuple[str, Term]], place: str) -> Term:
    if any(end == (INFINITY if op[0] == ">" else MINUS_INFINITY) for op, end in bounds):
        refuse(place, "this interval is empty")
    return all_of(*(related(member, op, end) for op, end in bounds if not is_infinite(end)))


def _between(member: Term, first: Term, last: Term, place: str) -> Membership:
    return Membership(all_of(_whole(member), _bounded(member, [(">=", first), ("<=", last)], place)), (first, last))


def _least(numbers: Atom) -> list[tuple[str, Term]]:
    scripts = (numbers.sub or [], numbers.sup or [])
    below, above = ("".join(atom.text if atom.is_plain else "?" for atom in script) for script in scripts)
    if numbers.text == "N" and below + above in ("", "+", "*", "0"):
        return [(">=", ZERO if below + above == "0" else ONE)]
    if (script := ">0" if (below, above) == ("", "+") or below == "++" else below + above) in (">0", ">=0", ">=1"):
        return [(script[:-1], ONE if script[-1] == "1" else ZERO)]
    if script:
        refuse(numbers.place, r"authors differ on this set; write a subscript > 0 or \ge 0")
    return []


def listed(member: Term, items: list[list[Atom]], context: Context, place: str) -> Membership:
    """That a member is one of a list, such as -1, 1 or 0, 1, ..., n."""
    dots = next((n for n, item in enumerate(items) if is_dots(item)), None)
    if dots is None:
        return Membership(any_of(*(related(member, "==", context.read(item, place)) for item in items)))
    firsts = [context.read(item, place) for item in items[:dots]]
    is_count = bool(firsts) and firsts == [firsts[0] + step for step in range(dots)]
    if not is_count or (firsts[0].integer is None and not firsts[0].free) or items[dots + 2 :]:
        refuse(place, r"a list with dots is read only in the form 1, 2, \dots or 1, \dots, n")
    last = context.read(items[-1], place) if items[dots + 1 :] else INFINITY
    if firsts[0].free and (dots < 2 and not _are_counts(firsts[0], last, context)):
        refuse(place, r"this list may not be of integers in a row; write its second member too")
    if firsts[0].free and last.integer is not None and dots == 1 and not items[0][0].is_sign("-"):
        refuse(place, "this list may count down; start with its least member")
    return _between(member, firsts[0], last, place)


def may_have_other_step(atoms: list[Atom], first: Term, last: Term) -> bool:
    """Whether a list with these ends is such as 2, ..., 2n or 2, ..., 2^n."""
    items = split(atoms[0].inside, ",")[0] if atoms[0].is_bracket("{") else []
    is_multiple = (first.integer or 0) > 1 and first in (last.factors[0], last.base) and bool(last.free)
    return is_multiple and len(items) == 3 and is_dots(items[1])


def _are_counts(first: Term, last: Term, context: Context) -> bool:
    return all(name in context.bound or name in tuple("ijklmntNTK") for name in first.free | last.free)
