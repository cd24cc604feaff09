"""A marked display is refused if it would be read against what the paper says of one of its symbols."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

from asymptotix.reading.latex.atoms import NAMES, Atom
from asymptotix.reading.latex.context import Context
from asymptotix.reading.latex.declared import declared_name
from asymptotix.reading.latex.lasting import Marks
from asymptotix.reading.latex.letters import is_labelled, meanings_of, name_of
from asymptotix.reading.latex.source import Display
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.latex.vocabulary import symbol_named
from asymptotix.reading.paper.evidence import Evidence, Nature, Testimony
from asymptotix.reading.paper.printed import every_atom, letters_in, runs_in
from asymptotix.reading.paper.uses import bound_in, head_of, subscripts_in
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.sorts import CHANCE, REAL, sort_of_name

_FORMS = {
    Nature.MATRIX: ("a number", "a matrix", "matrix {}"),
    Nature.VECTOR: ("a number", "a vector", "vector {}"),
    Nature.FUNCTION: ("a factor", "a function", "function {}"),
    Nature.ITERATE: ("the base of a power", "a sequence of iterates", "sequence {}"),
    Nature.RANDOM: ("a constant", "a random variable", "random {}"),
}


def _is_declared(name: str, context: Context) -> bool:
    vocabulary = context.vocabulary
    return not {name, f"{name}_"}.isdisjoint(context.names.taken | vocabulary.symbols | vocabulary.confirmed)


def _is_marked(atom: Atom, context: Context) -> bool:
    """Whether a mark says what a letter is."""
    is_defined = any(meaning.is_authors for meaning in meanings_of(context, atom)[0].values())
    return is_defined or bool(declared_name(atom, context)) or _is_declared(name_of(atom) or atom.text, context)


def _printed_as_numbers(atoms: list[Atom]) -> Iterator[str]:
    r"""As by a printed x \in \mathbb{R}."""
    for before, sign, after in zip(atoms, atoms[1:], atoms[2:], strict=False):
        if sign.is_sign("in") and after.is_plain and (after.kind == "set" or after.is_bracket("(", "[")):
            yield head_of(before)


def _undeclared(atoms: list[Atom], context: Context) -> Iterator[tuple[Atom, Atom | None]]:
    """The free letters that are read as numbers, though no mark says so, each with what follows it."""
    bound = {*bound_in(atoms), *_printed_as_numbers(atoms)}
    for run in runs_in(atoms):
        for atom, after in zip_longest(run, run[1:]):
            is_number = atom.kind in NAMES and atom.text in context.doubts.scalars
            if is_number and head_of(atom) not in bound and not _is_marked(atom, context):
                yield atom, after


def _clashes(evidence: Evidence, atom: Atom, after: Atom | None, is_averaged: bool) -> bool:
    """A function's value, or a random variable outside a mean, may well be any number."""
    if len(subscripts_in(atom)[0]) != len(subscripts_in(evidence.atom)[0]):
        return False
    if atom.is_letter("e") and atom.sup:  # an exponential, whatever else is called e
        return False
    match evidence.nature:
        case Nature.FUNCTION:
            return after is not None and after.is_bracket("(")
        case Nature.ITERATE:
            return not is_labelled(atom) and bool(letters_in(atom.sup or []))
        case Nature.RANDOM:
            return is_averaged
    return evidence.nature is not Nature.NUMBER


def _complaint(name: str, evidence: Evidence) -> str:
    taken_for, said, declaration = _FORMS[evidence.nature]
    stem = head_of(evidence.atom).removesuffix("_")
    has_index = bool(subscripts_in(evidence.atom)[0]) or bool(letters_in(evidence.atom.sup or []))
    parameters = ["k"] * (has_index and evidence.nature is not Nature.ITERATE)
    parameters += ["x"] * (evidence.nature is Nature.FUNCTION)
    declared = declaration.format(f"{stem}({', '.join(parameters)})" if parameters else stem)
    advice = f"mark 'let {declared}', or 'let real {name}' if it is a number here"
    return f"{name} would be read as {taken_for}, but at {evidence.place} it is {said}; {advice}"


def refuse_misreading(display: Display, claims: list[Claim], reader: Marks, testimony: Callable[[], Testimony]) -> None:
    """The prose is read only once a display has a letter that no mark declares."""
    atoms, context = reader.printed, reader.context
    parts = [part for claim in claims for proposition in claim.propositions for part in proposition.walk()]
    averaged = free_in(part for part in parts if CHANCE in part.args)
    letters = list(_undeclared(atoms, context))
    printed = {symbol_named(name_of(atom) or atom.text).name for atom in every_atom(atoms) if atom.kind in NAMES}
    for name in sorted(free_in(claim.conclusion for claim in claims) - printed):  # which definitions bring in
        if sort_of_name(name) == REAL and not _is_declared(name, context):
            letters.append((Atom("letter", name, display.place), None))
    complaints = dict[str, str]()
    for atom, after in letters:
        name = name_of(atom) or atom.text
        for evidence in testimony().about(head_of(atom), display.place):
            if _clashes(evidence, atom, after, symbol_named(name).name in averaged):
                complaints.setdefault(head_of(atom), _complaint(name, evidence))
    has_log = any(atom.kind == "function" and atom.text == "log" and atom.sub is None for atom in every_atom(atoms))
    if has_log and not context.vocabulary.has_log_base and (place := testimony().binary_log):
        advice = "mark 'log-base 2', or 'log-base e' if it is natural here"
        complaints[r"\log"] = rf"\log would be read as natural, but at {place} it has base 2; {advice}"
    if complaints:
        refuse(display.place, f"\n{display.place}: ".join(complaints.values()))
