"""A statement as a proposition, with the quantifiers of its ranges."""

from collections.abc import Iterator

from asymptotix.reading.latex.atoms import NAMES, Atom
from asymptotix.reading.latex.letters import variable_of
from asymptotix.reading.paper.clauses import Stance
from asymptotix.reading.paper.conditional_laws import said_given
from asymptotix.reading.paper.grammar import PaperGrammar
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import INDEX_LETTERS
from asymptotix.reading.paper.printed import letters_in, sides_of
from asymptotix.reading.paper.qualities import said_in_words
from asymptotix.reading.paper.relations import for_each_member, general_member, printed_relation
from asymptotix.reading.paper.statements import Statement
from asymptotix.reading.paper.uses import subscripts_in
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    compare,
    for_all,
    implication,
)
from asymptotix.trusted.language.sorts import REAL, declared
from asymptotix.trusted.language.terms import Term

Q = Quality


def said_by(grammar: PaperGrammar, statement: Statement) -> Term:
    """What it says of its letters as they stand, with no regard to its ranges."""
    if statement.given is not None:
        members = [general_member(grammar, subject) for subject in statement.subjects]
        return all_of(
            *(for_each_member(i, inside, said_given(grammar, atoms, statement)) for atoms, i, inside in members)
        )
    if statement.quality is not None:
        return said_in_words(grammar, statement)
    return printed_relation(grammar, statement.atoms) if statement.atoms else TRUE


def variables_of(grammar: PaperGrammar, statements: list[Statement]) -> list[Term]:
    letters = (
        variable_of(subject.atoms[0])
        for each in statements
        if each.stance is Stance.UNIVERSAL
        for subject in each.subjects
        if len(subject.atoms) == 1 and subject.ends is None and not any(_index_letters(subject.atoms))
    )
    return [
        declared(grammar.sort_named(letter.name) or REAL, letter.name) for letter in dict.fromkeys(letters) if letter
    ]


def proposition_of(grammar: PaperGrammar, statement: Statement) -> Term:
    """With its quantifiers. An index with no stated range stays free, for the step to give it its values."""
    ranged = {name for each in statement.over if each.atoms for name in each.subject_names}
    variables = [
        v for v in variables_of(grammar, statement.over) if v.name in ranged or v.name not in index_letters(statement)
    ]
    if statement.stance is Stance.INTRODUCED and statement.is_equation:  # one value cannot serve for every parameter
        (left, *_), _ = sides_of(statement.atoms)
        is_name = len(left) == 1 and left[0].kind in NAMES
        variables = [v for v in variables if not is_name or v.name in letters_in(left)]
    inner = grammar.binding(*variables)
    conditions = [said_by(inner, each) for each in statement.over if each.quality is not Q.DESCRIBED]
    body = said_by(inner, statement)
    counted = [compare(v, "in") for v in variables if v.name in index_letters(statement)]
    used = [variable for variable in variables if body.has(variable) or any(c.has(variable) for c in conditions)]
    condition = all_of(*dict.fromkeys((*counted, *conditions)))
    if body == TRUE or (statement.is_definition and body.head == "Eq" and body.args[0] == body.args[1]):
        return TRUE
    return for_all(used, condition, body) if used else implication(condition, body)


def index_letters(statement: Statement) -> set[str]:
    """The letters that stand in its subscripts, or as the number of an iterate."""
    return set(_index_letters(statement.printed))


def _index_letters(atoms: list[Atom]) -> Iterator[str]:
    for atom in atoms:
        upper = [] if atom.text == "e" else atom.sup or []  # which is an exponent
        scripts = [*subscripts_in(atom)[0], upper] if atom.kind == "letter" else []
        parts = (
            part for script in scripts for each in script for part in (each.inside if each.is_bracket("(") else [each])
        )
        yield from (part.text for part in parts if part.text in INDEX_LETTERS)
        for part in (*atom.parts, atom.sup or []):
            yield from _index_letters(part)
