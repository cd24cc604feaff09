r"""Sums and extremes over a range that is known only by its print, such as \sum_i or \sup_{f \in F}."""

from dataclasses import replace

from asymptotix.reading.latex.atoms import NAMES, Atom, split
from asymptotix.reading.latex.context import Cursor
from asymptotix.reading.latex.letters import variable_of
from asymptotix.reading.latex.notation import EXTREMES
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import INDEX_LETTERS, Place
from asymptotix.reading.paper.printed import (
    PLUS_OR_MINUS,
    enclosed,
    every_atom,
    latex_of,
    letters_in,
    sides_of,
    summands_of,
)
from asymptotix.reading.paper.uses import bound_in, head_of, heads_in, is_binder, subscripts_in, variables_under
from asymptotix.trusted.language.combining import count_of, extreme, over, product, sort_as_written
from asymptotix.trusted.language.dots import multiplied
from asymptotix.trusted.language.propositions import TRUE
from asymptotix.trusted.language.sorts import REAL, TRUTH, Kind, Sort, declared
from asymptotix.trusted.language.terms import ONE, Term

_PAIRS = (r"i \ne j", r"i \neq j", "i < j")


def _free_in_summand(factors: list[Atom]) -> frozenset[str]:
    return heads_in(factors) - bound_in(factors)


def with_reach_of_binders(atoms: list[Atom]) -> list[Atom]:
    r"""In \max_x f(x) + g(x), the later summands that have the variable stand inside.

    The reach stops before the next summand that binds the same letter anew.
    """
    if any(atom.text == r"\int" for atom in atoms):
        return atoms
    for place, atom in enumerate(atoms):
        if not is_binder(atom):
            continue
        variables = set(map(head_of, variables_under(atom)))
        first, *others = summands_of(atoms[place + 1 :])
        rebinding = (n for n, (_, factors) in enumerate(others) if variables & bound_in(factors))
        others = others[: next(rebinding, None)]
        escaped = [n for n, (_, factors) in enumerate(others) if variables & _free_in_summand(factors)]
        if escaped:
            inside = [part for signs, factors in (first, *others[: escaped[-1] + 1]) for part in (*signs, *factors)]
            return [*atoms[: place + 1], enclosed(inside), *with_reach_of_binders(atoms[place + 1 + len(inside) :])]
    return atoms


def with_its_index(total: Atom, rest: list[Atom], place: Place) -> Atom:
    r"""A bare \sum runs over the one index of its term that nothing else binds."""
    term = rest[: end_of_summand(rest, 0)]
    scripts = (run for atom in every_atom(term) if atom.kind in NAMES for run in subscripts_in(atom)[0])
    indices = {atom.text: atom for run in scripts for atom in run if atom.text in INDEX_LETTERS}
    free = [atom for name, atom in indices.items() if name not in place.bound | bound_in(term)]
    if len(free) != 1:
        refuse(total.place, r"it is not clear what this \sum runs over")
    return replace(total, sub=free)


def is_over_no_integers(total: Atom) -> bool:
    """As over the points x_k of a grid, or over the outcomes in an event [R = x]."""
    has_event = any(atom.is_bracket("[") and sides_of(atom.inside)[1] for atom in total.sub or [])
    return not total.sup and (has_event or any(each.sub for each in variables_under(total)))


def counted_under(extreme: Atom, body: list[Atom]) -> set[str]:
    """Those of its variables that are indices. One with a decimal or a fraction as a bound is a time, or the like."""
    scripts = (run for atom in every_atom(body) if atom.kind in NAMES for run in subscripts_in(atom)[0])
    indices = {atom.text for run in scripts for atom in run} | {*"ijk"}
    indices &= {atom.text for atom in variables_under(extreme)}
    is_interval = any(atom.kind in ("frac", "bracket") or "." in atom.text for atom in extreme.sub or [])
    ends = letters_in(extreme.sub or []) - indices
    is_continuous = extreme.text in ("sup", "inf") and ("s" in indices or "t" in indices) and "n" not in ends
    return set() if is_interval or is_continuous else {name for name in indices if len(name) == 1}


def _range_of(operator: Atom, count: int) -> tuple[list[Atom], str]:
    """What names the range. With one variable, that of x \\in S is S alone, so that another letter may run over it."""
    sides, signs = sides_of(operator.sub or [])
    is_membership = len(signs) == 1 and signs[0].is_sign("in") and not split(sides[1], (",", ":", "mid", "\\\\"))[1]
    if is_membership and count == 1 and len(sides[0]) == 1 and operator.sup is None:
        return sides[1], latex_of(sides[1])
    own = variables_under(operator)
    scripts = [atom for atom in (*(operator.sub or []), *(operator.sup or [])) if atom not in own]
    return scripts, latex_of([replace(operator, kind="unknown", text="", piece=None)])


def _is_all_read(body: Term, place: Place) -> bool:
    """Whether no name of a term may depend on a variable in silence."""
    return not any(name[0].isupper() or name in place.setting.legend for name in body.free)


def read_size(place: Place, members: list[Atom]) -> Term:
    """|S|, for the S over which a sum may run."""
    _note_finite(place, members, text := latex_of(members))
    return count_of(place.unknown("range", members, Sort(Kind.FINITE), (), text))


def _note_finite(place: Place, printed: list[Atom], text: str) -> None:
    if not any(Quality.FINITE in place.setting.qualities(name) for name in heads_in(printed)):
        place.setting.trace.provisos[f"the range {text.strip()} is finite"] = None


def read_total(reader: Cursor, place: Place, operator: Atom) -> Term:
    letters = list(filter(None, map(variable_of, variables_under(operator))))
    if not letters or len(set(letters)) < len(letters) or operator.text == r"\lim":
        refuse(operator.place, f"it is not clear what {latex_of([operator])} runs over")
    rest = reader.atoms[reader.position : end_of_summand(reader.atoms, reader.position)]
    if latex_of(operator.sub or []) in _PAIRS and "j" in letters_in(rest) - place.bound:
        refuse(operator.place, f"{latex_of([operator])} may run over one index or over both")
    if len(letters) > 1 and not all(letter.name not in place.bound for letter in letters):
        letters = [letter for letter in letters if letter.name not in place.bound] or letters[:1]
    variables = [declared(place.sort_named(letter.name) or REAL, letter.name) for letter in letters]
    if any(sort_as_written(variable).kind not in (Kind.NUMBER, Kind.VECTOR, Kind.MATRIX) for variable in variables):
        refuse(operator.place, "this variable is not read")
    reader.context = place.binding(*variables)
    try:
        sign = -ONE if reader.peek().is_sign("-") and reader.pop() else ONE
        factors = reader.factors()
    finally:
        reader.context = place
    is_sum = operator.text == r"\sum"
    if not is_sum and len(factors) > 1 and not any(factors[-1].has(variable) for variable in variables):
        doubt = f"it is not clear whether the last factor stands inside {operator.text}"
        if operator.kind != "function":
            refuse(operator.place, doubt)
        place.setting.trace.doubts[doubt] = None
    body = product([sign, multiplied(factors)])
    is_counted = is_sum and any(atom.is_sign("in") for atom in operator.sub or [])
    if not any(map(body.has, variables)) and body.free and not (is_counted and _is_all_read(body, place)):
        refuse(operator.place, f"it is not clear what varies under {latex_of([operator])}")
    printed, text = _range_of(operator, len(variables))
    outside = replace(place, variables={name: term for name, term in place.variables.items() if term not in variables})
    trace = place.setting.trace
    trace.doubts[f"the range {text} is read as an unknown set"] = None
    for count in range(len(variables), 0, -1):
        *earlier, variable = variables[:count]
        if operator.kind == "function":
            is_last = count == len(variables)
            inside = outside.unknown("set", printed, TRUTH, tuple(variables), text) if is_last else TRUE
            word = EXTREMES[operator.text] if len(variables) == 1 else None
            if word is None:
                refuse(operator.place, "an extreme over several variables is not read")
            body = extreme(word, body, variable, inside, is_finite=False)
            continue
        if sort_as_written(variable).kind is Kind.MATRIX:
            refuse(operator.place, "a sum over matrices is not read")
        members = Sort(Kind.FINITE, sort_as_written(variable).spaces)
        body = over(
            "Sum" if is_sum else "Product",
            body,
            variable,
            (outside.unknown("range", printed, members, tuple(earlier), text),),
        )
        _note_finite(place, printed, text)
    return body


def end_of_summand(atoms: list[Atom], start: int) -> int:
    """An integral reaches past any sign, since its differential may come later."""
    for place in range(start + 1, len(atoms)):
        if any(atom.text == r"\int" for atom in atoms[start:place]):
            has_ended = any(atom.is_letter("d", "d_rm") or "d" in heads_in([atom]) for atom in atoms[start:place])
            if not has_ended:
                continue
        before = atoms[place - 1]
        is_operand = not (before.kind in ("operator", "function") or before.is_sign("*", "/", *PLUS_OR_MINUS))
        if atoms[place].is_sign(*PLUS_OR_MINUS) and is_operand:
            return place
    return len(atoms)
