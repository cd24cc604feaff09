"""One display with its marks, read as steps under conditions."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import filterfalse

from asymptotix.display.names import look_of
from asymptotix.reading.latex.atoms import NAMES, Atom, split
from asymptotix.reading.latex.binders import read_approach
from asymptotix.reading.latex.directives import Directive
from asymptotix.reading.latex.letters import name_of, variable_of
from asymptotix.reading.latex.marks import MarkReader
from asymptotix.reading.latex.notation import RELATIONS
from asymptotix.reading.latex.relations import Step, conditions_of, is_limit, refuse_shared_bounds, says_real, steps_of
from asymptotix.reading.latex.roots import with_real_roots
from asymptotix.reading.latex.rows import Statement, statements_of
from asymptotix.reading.latex.source import Display
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.latex.vocabulary import Vocabulary, symbol_named
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, bearing_on, free_in
from asymptotix.trusted.language.terms import BINDERS, Term

_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass
class Formula:
    """One chain of a display, with the conditions that are its own or bear on it."""

    steps: list[Step]
    where: Conditions
    labels: list[str] = field(default_factory=list)

    @property
    def binders(self) -> list[Term]:
        return [part for step in self.steps for part in step.relation.difference.walk() if part.head in BINDERS]

    @property
    def symbols(self) -> frozenset[str]:
        return free_in(step.relation for step in self.steps)


def _printed(atoms: list[Atom]) -> list[Atom]:
    """The letters and words of a display, at every depth."""
    inner = (part for atom in atoms for part in (*atom.parts, atom.sub or [], atom.sup or []))
    return [atom for atom in atoms if atom.kind in NAMES] + [found for part in inner for found in _printed(part)]


def _letters(atoms: list[Atom], vocabulary: Vocabulary, place: str) -> frozenset[str]:
    """The names that a mark may use for a display's symbols, known before the display is read."""
    named = {(name, atom.text) for atom in _printed(atoms) if (name := name_of(atom))}
    vocabulary.adopt({symbol_named(name).name for name, _ in named} | {stem for _, stem in named}, place)
    found: set[str] = set()
    for name, stem in named:
        forms = vocabulary.meanings.get((name, 0)) or vocabulary.meanings.get((stem, 1), {})
        found.add(symbol_named(name).name)
        found.update(*(meaning.body.free - set(meaning.parameters) for meaning in forms.values()))
    return frozenset(found)


def read_display(display: Display, directives: list[Directive], reader: MarkReader) -> list[Formula]:
    given = {directive.name: directive for directive in directives}
    vocabulary, doubts = reader.vocabulary, reader.doubts
    if "read" in given:
        atoms, chain = [], reader.statement(given["read"])
        vocabulary.adopt(reader.symbols, display.place)
    else:
        atoms, chain = reader.laid_out(display.tokens), ()
        reader.symbols = _letters(atoms, vocabulary, display.place)
    own = tuple(c for directive in directives if directive.name == "where" for c in reader.conditions(directive))
    throughout = vocabulary.throughout
    approach = reader.approach(given["limit"]) if "limit" in given else None
    doubts.note_numbers(vocabulary.symbols | free_in(throughout))
    if chain:
        formulas = [Formula([Step(link, display.place, approach) for link in chain], ())]
    else:
        statements = statements_of(atoms, display.environment, are_separate="separate" in given)
        if not statements[0].chain:
            refuse(display.place, "this display has no formula")
        formulas = [_formula(each, reader, own + throughout, approach, "definition" in given) for each in statements]
    doubts.settle()
    formulas = [formula for formula in formulas if formula.steps]
    if doubts.moving and not any(step.is_asymptotic for formula in formulas for step in formula.steps):
        refuse(display.place, r"a limit is given, but the formula has no O-term, o-term, \sim or \to")
    for formula in formulas:
        shared = bearing_on(throughout, formula.symbols | free_in(own + formula.where))
        where = _without_idle_reals((*shared, *own, *formula.where), formula)
        of_degrees = tuple(condition for condition in where if condition.op in ("in", "not in", "=="))
        formula.where = tuple(dict.fromkeys(with_real_roots(condition, of_degrees) for condition in where))
        formula.steps = [replace(s, relation=with_real_roots(s.relation, formula.where)) for s in formula.steps]
        _refuse_hidden_dependence(formula)
    _refuse_slips(
        tuple(filterfalse(says_real, own)), formulas, given["where"].place if "where" in given else display.place
    )
    _refuse_lookalikes(formulas, vocabulary, doubts.stated, display.place)
    return formulas


def _without_idle_reals(where: Conditions, formula: Formula) -> Conditions:
    """That a symbol is real matters only where it might be taken for an integer, and is not said to be one."""
    counting = (binder for binder in formula.binders if binder.head in ("Sum", "Product", "Coeff"))
    counts = free_in(end for _, _, *ends in (binder.args for binder in counting) for end in ends)
    return tuple(c for c in where if not says_real(c) or (c.free <= counts and Relation(c.left, "in") not in where))


def _refuse_hidden_dependence(formula: Formula) -> None:
    """Under the condition y = x^2, the derivative of y is not meant to be 0."""
    for body, variable, *_ in (binder.args for binder in formula.binders):
        for condition in formula.where:
            if condition.op == "==" and variable.name in condition.free:
                for name in sorted(condition.free & body.free - variable.free):
                    advice = f"mark 'define {name} = ...' in place of the condition"
                    refuse(formula.steps[0].place, f"{name} would stay fixed while {variable} varies; {advice}")


def _refuse_slips(own: Conditions, formulas: list[Formula], place: str) -> None:
    """A condition on a symbol that the formula lacks, beside a symbol with no condition, is likely a slip."""
    symbols = frozenset[str]().union(*(formula.symbols for formula in formulas))
    bound = {binder.args[1].name for formula in formulas for binder in formula.binders}
    stray = free_in(own) - free_in(bearing_on(own, symbols)) - bound
    unconditioned = symbols - free_in(condition for formula in formulas for condition in formula.where)
    if stray and unconditioned:
        listed = ", ".join(sorted(symbols))
        refuse(place, f"the mark has a condition on {min(stray)}, but the formula's symbols are {listed}")


def _refuse_lookalikes(formulas: list[Formula], vocabulary: Vocabulary, named: set[str], place: str) -> None:
    """Two symbols that print almost alike are more likely one that was typed in two ways, unless each is named."""
    symbols = frozenset[str]().union(*(formula.symbols for formula in formulas))
    alike = defaultdict(set)
    for name in symbols | free_in(vocabulary.throughout) | vocabulary.defined:
        alike[look_of(name)].add(name)
    for name in sorted(symbols - named):
        variants = {f"var{name}", name.removeprefix("var")} & symbols
        if others := (alike[look_of(name)] | variants) - {name}:
            refuse(place, f"{name} and {min(others)} are two symbols; use one, or give a condition on each")


def _formula(
    statement: Statement, reader: MarkReader, marked: Conditions, approach: Approach | None, is_definition: bool
) -> Formula:
    context, place = reader.context, statement.chain[0].place
    limits = [item for item in statement.conditions + statement.loose if is_limit(item)]
    for item in limits:
        stated = read_approach(item, context, place)
        if approach is not None and stated not in (approach, replace(approach, side=0)):
            refuse(place, f"this formula has two limits, {approach} and {stated}")
        approach = approach or stated
    where = conditions_of([item for item in statement.conditions if item not in limits], context, is_introduced=True)
    if loose := [item for item in statement.loose if item not in limits]:
        where += _loose_conditions(loose, reader, marked)
    refuse_shared_bounds(where, place)
    where += tuple(Relation(real, "<=", real) for real in filter(None, map(variable_of, statement.reals)))
    reader.doubts.stated |= free_in(where)
    reader.doubts.integers = free_in(c for c in marked + where if c.op == "in" and c.left.head == "symbol")
    reader.doubts.reals = free_in(c for c in marked + where if says_real(c)) - reader.doubts.integers
    reader.doubts.moving |= approach.variable.free if approach else set()
    chain = _after_definition(statement.chain, reader, where, is_definition)
    return Formula(steps_of(chain, context, approach, marked + where) if chain else [], where, statement.labels)


def _after_definition(chain: list[Atom], reader: MarkReader, where: Conditions, is_definition: bool) -> list[Atom]:
    """Record a definition that opens or ends a chain. The rest of the chain is returned, if it claims anything."""
    runs, signs = split(chain, RELATIONS)
    if signs and signs[-1].is_sign("=:"):
        name, body, rest = runs[-1], runs[-2], chain[: -len(runs[-1]) - 1]
    elif signs and (signs[0].is_sign(":=") or (is_definition and signs[0].is_sign("="))):
        name, body, rest = runs[0], runs[1], chain[len(runs[0]) + 1 :]
    elif is_definition:
        refuse(chain[0].place, "a definition starts with what it defines, and then = or :=")
    else:
        return chain
    place = chain[0].place
    old, new = reader.define(name, lambda parameters: reader.context.binding(*parameters).read(body, place), place)
    if old is not None and not old.is_like(new):
        if free_in(where).intersection(new.parameters):
            refuse(place, "a definition by cases is not read; give one formula, with \\max or the like, in 'define'")
        if signs[0].is_noted and not is_definition:
            advice = "for a new definition, mark 'definition'; for a claim, drop the note"
            refuse(place, f"this is already defined, so 'def' may be the reason for an equation; {advice}")
    return rest if signs[1:] else []


def _is_range(condition: Relation) -> bool:
    """Whether a relation only bounds one symbol, as x > 0, |x| < 1 or k <= n does."""
    sides = [side.args[0] if side.head == "Abs" else side for side in (condition.left, condition.right)]
    symbols = [side for side in sides if side.head == "symbol"]
    return bool(symbols) and all(side in symbols or not side.free for side in sides)


def _loose_conditions(items: list[list[Atom]], reader: MarkReader, marked: Conditions) -> Conditions:
    """What follows a comma is a condition if the marks say the same, or if as a claim it could only be false."""
    found = conditions_of(items, reader.context)
    same = {*marked, *(Relation(c.right, _FLIPPED[c.op], c.left) for c in marked if c.op in _FLIPPED)}
    restricted = free_in(condition for condition in marked if condition.op != "in" and not says_real(condition))
    bounds = filterfalse(says_real, found)
    if not all(c in same or (_is_range(c) and (c.op == "in" or not c.free <= restricted)) for c in bounds):
        advice = "for a condition, repeat it in the mark's 'where'; for a claim, mark 'separate'"
        refuse(items[0][0].place, f"what follows the formula may be a condition or another claim; {advice}")
    return found
