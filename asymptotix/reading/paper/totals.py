r"""Sums and extremes over a range that is known only by its print, such as \sum_i or \sup_{f \in F}."""

from contextlib import suppress
from dataclasses import replace

from asymptotix.errors import InputError
from asymptotix.reading.latex.atoms import NAMES, Atom, split
from asymptotix.reading.latex.context import Cursor
from asymptotix.reading.latex.letters import variable_of
from asymptotix.reading.latex.logic import with_signs_for_words
from asymptotix.reading.latex.notation import EXTREMES
from asymptotix.reading.latex.ranges import Ranges
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.index_sets import Index, by_print_alone, indices_of
from asymptotix.reading.paper.named_laws import UNNAMED_SET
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
from asymptotix.trusted.language.combining import (
    count_of,
    extreme,
    is_finite_range,
    over,
    product,
    restricted,
    sort_as_written,
)
from asymptotix.trusted.language.dots import multiplied
from asymptotix.trusted.language.propositions import all_of, carries, in_range
from asymptotix.trusted.language.sorts import REAL, TRUTH, Kind, Sort, declared
from asymptotix.trusted.language.terms import BINDING, ONE, Term


def _has_free(factors: list[Atom], letters: list[Atom]) -> bool:
    """m_2 is not the variable m_1."""
    free, scripts = heads_in(factors), [(atom.text, latex_of(atom.sub or [])) for atom in every_atom(factors)]
    return any(
        head_of(each) in free and (not each.sub or (each.text, latex_of(each.sub)) in scripts) for each in letters
    )


def _in_subscripts(atoms: list[Atom]) -> list[Atom]:
    return [part for atom in every_atom(atoms) if atom.kind in NAMES for run in subscripts_in(atom)[0] for part in run]


def subscript_letters(atoms: list[Atom]) -> set[str]:
    return {atom.text for atom in _in_subscripts(atoms) if atom.kind in NAMES}


def _in_font_of_term(total: Atom, term: list[Atom]) -> Atom:
    r"""\sum_{r=1}^n x_\mathtt{r} runs over the subscript, if the term has the letter in that font alone."""
    letters = variables_under(total)
    if len(letters) != 1 or letters[0].piece is None or letters[0].text in letters_in(term):
        return total
    alike = [each for each in _in_subscripts(term) if each.piece and each.piece.text == letters[0].piece.text]
    if not alike or alike[0].piece is None or alike[0].piece.accents or not alike[0].is_plain:
        return total
    return replace(total, sub=[alike[0] if atom is letters[0] else atom for atom in total.sub or []])


def with_reach_of_binders(atoms: list[Atom]) -> list[Atom]:
    r"""In \max_x f(x) + g(x), the later summands that have the variable stand inside.

    The reach stops before the next summand that binds the same letter anew.
    """
    if any(atom.text == r"\int" for atom in atoms):
        return atoms
    atoms = [
        _in_font_of_term(atom, atoms[n + 1 : end_of_summand(atoms, n)]) if is_binder(atom) else atom
        for n, atom in enumerate(atoms)
    ]
    for place, atom in enumerate(atoms):
        if not is_binder(atom):
            continue
        letters = variables_under(atom)
        variables = set(map(head_of, letters))
        first, *others = summands_of(atoms[place + 1 :])
        rebinding = (n for n, (_, factors) in enumerate(others) if variables & bound_in(factors))
        others = others[: next(rebinding, None)]
        escaped = [n for n, (_, factors) in enumerate(others) if _has_free(factors, letters)]
        if escaped:
            inside = [part for signs, factors in (first, *others[: escaped[-1] + 1]) for part in (*signs, *factors)]
            return [*atoms[: place + 1], enclosed(inside), *with_reach_of_binders(atoms[place + 1 + len(inside) :])]
    return atoms


def with_its_index(total: Atom, term: list[Atom], place: Place) -> Atom:
    r"""A bare \sum runs over the one index of its term that nothing else binds."""
    if total.sub:
        return total
    indices = {atom.text: atom for atom in _in_subscripts(term) if atom.text in INDEX_LETTERS}
    free = [atom for name, atom in indices.items() if name not in place.bound | bound_in(term)]
    if len(free) != 1 or place.is_standing(free[0].text):
        refuse(total.place, r"it is not clear what this \sum runs over")
    return replace(total, sub=free)


def _from_first(bound: list[Atom], term: list[Atom], place: Place) -> list[Atom]:
    r"""The bound i \le n as 1 \le i \le n, if i is the index of a list such as x_1, \dots, x_n."""
    (index, *_), signs = sides_of(bound)
    if len(index) != 1 or len(signs) != 1 or not signs[0].is_sign("<="):
        return bound
    members = (atom for atom in every_atom(term) if atom.kind in NAMES and latex_of(atom.sub or []) == index[0].text)
    firsts = {latex_of(first): first for atom in members for first in place.setting.first_indices(head_of(atom))}
    return [*firsts.popitem()[1], signs[0], *bound] if len(firsts) == 1 else bound


def from_first_member(operator: Atom, term: list[Atom], place: Place) -> Atom:
    return (
        replace(operator, sub=_from_first(operator.sub, term, place)) if operator.sub and not operator.sup else operator
    )


def with_whole_range(atoms: list[Atom], place: Place) -> list[Atom]:
    """Likewise for the range of one quantifier, before a colon or after what it is for."""
    printed, atoms = atoms, with_signs_for_words(atoms)
    starts = [n + 1 for n, atom in enumerate(atoms) if atom.text in (r"\forall", r"\exists")]
    if len(starts) != 1:
        return printed
    (bound, *_), _ = split(atoms[starts[0] :], (":", ","))
    return (
        [*atoms[: starts[0]], *_from_first(bound, atoms, place), *atoms[starts[0] + len(bound) :]] if bound else atoms
    )


def is_over_no_integers(total: Atom) -> bool:
    """As over the points x_k of a grid, or over the outcomes in an event [R = x]."""
    has_event = any(atom.is_bracket("[") and sides_of(atom.inside)[1] for atom in total.sub or [])
    return bool(total.sub) and not total.sup and (has_event or any(each.sub for each in variables_under(total)))


def counted_under(extreme: Atom, body: list[Atom]) -> set[str]:
    """Those of its variables that are indices. One with a decimal or a fraction as a bound is a time, or the like."""
    indices = subscript_letters(body) | {*"ijk"}
    indices &= {atom.text for atom in variables_under(extreme)}
    is_interval = any(atom.kind in ("frac", "bracket") or "." in atom.text for atom in extreme.sub or [])
    ends = letters_in(extreme.sub or []) - indices
    is_continuous = extreme.text in ("sup", "inf") and ("s" in indices or "t" in indices) and "n" not in ends
    return set() if is_interval or is_continuous else {name for name in indices if len(name) == 1}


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


def runs_over_unsaid_indices(extreme: Atom, body: list[Atom]) -> bool:
    r"""As \max_i a_i does, which is not meant for all the integers."""
    is_bare = extreme.text in ("max", "min") and not sides_of(extreme.sub or [])[1] and extreme.sup is None
    return is_bare and 0 < len(variables_under(extreme)) == len(counted_under(extreme, body) & INDEX_LETTERS)


def is_varied(extreme: Term) -> bool:
    """Whether its term has its variable. If not, other letters there depend on it in silence."""
    binder = extreme if extreme.head in BINDING else extreme.argument
    value, _ = binder.body.args
    return value.has(binder.variable) or not value.free


def _is_any_finite_set(place: Place, printed: list[Atom]) -> bool:
    """Whether the text calls it a finite set, and says no more than that, or than that distributions are on it."""
    if len(printed) != 1 or printed[0].kind not in NAMES or not printed[0].is_plain:
        return False
    setting, name = place.setting, printed[0].text
    is_support = any(heads_in(support) == {name} for support in setting.usage.declared.supports.values())
    qualities = setting.qualities(name)
    is_plain = is_support or Quality.DESCRIBED not in qualities
    return {Quality.FINITE, Quality.SET} <= qualities and is_plain and not setting.definitions(name)


def _over_support(index: Index, term: list[Atom], place: Place) -> Index:
    r"""\sum_x P(x) runs over the set that P is a distribution on."""
    usage, letter = place.setting.usage, index.letter
    uses = (
        use for use in usage.notation.uses_in(term) if [letter.text] == [*map(latex_of, use.arguments or use.indices)]
    )
    found = (usage.support(use.key.name) for use in uses) if index.is_unsaid and usage.declared.supports else ()
    supports = {latex_of(support): support for support in found if support is not None}
    if len(supports) != 1:
        return index
    ((text, members),) = supports.items()
    scripts = ([letter, Atom("sign", "in", letter.place), *members], None) if members else None
    return Index(letter, scripts, members, text or UNNAMED_SET)


def _span_of(index: Index, operator: Atom, place: Place, earlier: list[Term]) -> tuple[Term, tuple[Term, ...]]:
    """The variable, with its two ends or with its finite set."""
    letter, trace = variable_of(index.letter), place.setting.trace
    if letter is None:
        refuse(operator.place, f"it is not clear what {latex_of([operator])} runs over")
    if index.scripts:
        sub, sup = index.scripts
        with suppress(InputError):
            (running,) = Ranges(replace(operator, sub=sub, sup=sup), place, are_counted=True).found
            if index.is_unsaid:
                trace.provisos[f"{letter.name} has the range {index.text.strip()}"] = None
                trace.doubts[f"the range of {letter.name} is not printed"] = None
            if len(running.span) == 2 and running.condition == in_range(running.variable, *running.span):
                return running.variable, running.span
        if not index.members:
            refuse(operator.place, f"it is not clear what {latex_of([operator])} runs over")
    upper_ends = (end for atom in every_atom(place.setting.printed) if is_binder(atom) for end in atom.sup or [])
    if index.members and any(end.text == r"\infty" for end in upper_ends):
        refuse(operator.place, "beside a series, this range may be infinite")
    variable = declared(place.sort_named(letter.name) or REAL, letter.name)
    if sort_as_written(variable).kind not in (Kind.NUMBER, Kind.VECTOR):
        refuse(operator.place, "this variable is not read")
    if index.text != UNNAMED_SET and not _is_any_finite_set(place, index.members):
        place.setting.trace.doubts[f"the range {index.text.strip()} is read as an unknown set"] = None
        _note_finite(place, index.members, index.text)
    before = tuple(earlier[len(earlier) - index.follows :])
    outside = replace(place, variables={name: term for name, term in place.variables.items() if term not in before})
    members = Sort(Kind.FINITE, sort_as_written(variable).spaces)
    return variable, (outside.unknown("range", index.members, members, before, index.text),)


def _term_under(reader: Cursor, operator: Atom, inner: Place, variables: list[Term], *, may_be_constant: bool) -> Term:
    outer, reader.context = reader.context, inner
    try:
        sign = -ONE if reader.peek().is_sign("-") and reader.pop() else ONE
        factors = reader.factors()
    finally:
        reader.context = outer
    if operator.text != r"\sum" and len(factors) > 1 and not any(map(factors[-1].has, variables)):
        doubt = f"it is not clear whether the last factor stands inside {operator.text}"
        if operator.kind != "function":
            refuse(operator.place, doubt)
        inner.setting.trace.doubts[doubt] = None
    body = product([sign, multiplied(factors)])
    if not any(map(body.has, variables)) and body.free and not (may_be_constant and _is_all_read(body, inner)):
        refuse(operator.place, f"it is not clear what varies under {latex_of([operator])}")
    return body


def read_total(reader: Cursor, place: Place, operator: Atom) -> Term:
    """A sum, a product, or the largest or least of finitely many terms."""
    indices, printed = indices_of(operator, place)
    if not indices:
        indices = by_print_alone(operator)
        indices = [each for each in indices if each.letter.text not in place.bound] or indices[:1]
    if not indices or len({each.letter.text for each in indices}) < len(indices):
        refuse(operator.place, f"it is not clear what {latex_of([operator])} runs over")
    inner, variables, spans = place, list[Term](), list[tuple[Term, ...]]()
    term = reader.atoms[reader.position : end_of_summand(reader.atoms, reader.position)]
    for index in indices:
        variable, span = _span_of(_over_support(index, term, place), operator, inner, variables)
        inner, variables, spans = inner.binding(variable), [*variables, variable], [*spans, span]
    conditions = [inner.proposition(run, operator.place) for run in printed]
    is_sum = operator.text == r"\sum"
    body = _term_under(
        reader, operator, inner, variables, may_be_constant=is_sum and bool(sides_of(operator.sub or [])[1])
    )
    head = "Sum" if is_sum else "Product"
    body = restricted(head, body, all_of(*conditions)) if conditions else body
    for variable, span in zip(reversed(variables), reversed(spans), strict=True):
        if operator.kind == "function":
            inside = in_range(variable, *span) if span[1:] else carries(span[0], variable)
            body = extreme(EXTREMES[operator.text], body, variable, inside, is_finite=is_finite_range(span))
        else:
            body = over(head, body, variable, span)
    return body


def read_extreme(reader: Cursor, place: Place, operator: Atom) -> Term:
    """One over a set that may be infinite."""
    letters = variables_under(operator)
    letter = variable_of(letters[0]) if len(letters) == 1 else None
    if letter is None:
        several = "an extreme over several variables is not read"
        refuse(operator.place, several if letters[1:] else f"it is not clear what {latex_of([operator])} runs over")
    variable = declared(place.sort_named(letter.name) or REAL, letter.name)
    if sort_as_written(variable).kind not in (Kind.NUMBER, Kind.VECTOR, Kind.MATRIX):
        refuse(operator.place, "this variable is not read")
    body = _term_under(reader, operator, place.binding(variable), [variable], may_be_constant=False)
    (*_, last), signs = sides_of(operator.sub or [])
    is_member = len(signs) == 1 and signs[0].is_sign("in") and len(operator.sub or []) == len(last) + 2
    is_member &= operator.sup is None and not split(last, (",", ":", "mid", "\\\\"))[1]
    (index,) = [Index(letters[0], None, last, latex_of(last))] if is_member else by_print_alone(operator)
    place.setting.trace.doubts[f"the range {index.text} is read as an unknown set"] = None
    outside = replace(place, variables={name: term for name, term in place.variables.items() if term != variable})
    inside = outside.unknown("set", index.members, TRUTH, (variable,), index.text)
    return extreme(EXTREMES[operator.text], body, variable, inside, is_finite=False)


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
