"""One display with its marks, read as claims."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import filterfalse

from asymptotix.display.names import look_of
from asymptotix.reading.latex.atoms import GROUPING, NAMES, Atom, has_relation, split
from asymptotix.reading.latex.binders import read_approach
from asymptotix.reading.latex.claims import claim_of
from asymptotix.reading.latex.directives import Directive
from asymptotix.reading.latex.lasting import Marks
from asymptotix.reading.latex.letters import name_of, variable_of
from asymptotix.reading.latex.logic import has_connective, refuse_quantified_hypothesis, refuse_unclear_reach
from asymptotix.reading.latex.notation import RELATIONS
from asymptotix.reading.latex.pins import pinned_statement, require_unchanged
from asymptotix.reading.latex.relations import Step, conditions_of, is_limit, refuse_shared_bounds, steps_of
from asymptotix.reading.latex.roots import with_real_roots
from asymptotix.reading.latex.rows import Statement, statements_of
from asymptotix.reading.latex.source import Display
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.latex.vocabulary import Doubts, Vocabulary, symbol_named
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Approach, Relation, bearing_on, free_in
from asymptotix.trusted.language.counts import is_said_to_be_real
from asymptotix.trusted.language.propositions import compare, concrete_relations, relation_of, shape
from asymptotix.trusted.language.sorts import OMEGA, REAL, plain_name, sort_of_name
from asymptotix.trusted.language.terms import BINDERS, BINDING, Term

Propositions = tuple[Term, ...]


@dataclass
class Formula:
    """One chain of a display: the claim of each step with its place, and the labels of its rows."""

    claims: list[tuple[Claim, str]]
    labels: list[str]


@dataclass
class _Chain:
    """`printed` are the conditions that the display gives it, and `marked` those of the marks that bear on it."""

    steps: list[Step]
    printed: Propositions = ()
    labels: list[str] = field(default_factory=list)
    marked: Propositions = ()

    @property
    def where(self) -> Propositions:
        return self.marked + self.printed

    @property
    def binders(self) -> list[Term]:
        return [part for step in self.steps for part in step.claim.walk() if part.head in BINDING]

    @property
    def symbols(self) -> frozenset[str]:
        return free_in(step.claim for step in self.steps)


def _printed(atoms: list[Atom]) -> Iterator[tuple[Atom, bool]]:
    """The letters and words of a display, at every depth, each with whether a bracket follows it."""
    for atom, after in zip(atoms, [*atoms[1:], None], strict=False):
        if atom.kind in NAMES:
            yield atom, after is not None and after.is_bracket(*GROUPING)
        for part in (*atom.parts, atom.sub or [], atom.sup or []):
            yield from _printed(part)


def _letters(atoms: list[Atom], vocabulary: Vocabulary, place: str) -> frozenset[str]:
    """The names that a mark may use for a display's symbols, known before the display is read."""
    named = {(name, atom.text) for atom, _ in _printed(atoms) if (name := name_of(atom))}
    vocabulary.adopt({symbol_named(name).name for name, _ in named} | {stem for _, stem in named}, place)
    found: set[str] = set()
    for name, stem in named:
        forms = vocabulary.meanings.get((name, 0)) or vocabulary.meanings.get((stem, 1), {})
        found.add(symbol_named(name).name)
        found.update(*(meaning.body.free - set(meaning.parameters) for meaning in forms.values()))
    return frozenset(found)


def _statements(atoms: list[Atom], display: Display, *, are_separate: bool) -> list[Statement]:
    r"""A display with \exists is one statement, since the order of its quantifiers matters."""
    if any(atom.text == r"\exists" for atom in atoms):
        chain = [
            atom for atom in atoms if atom.kind not in ("label", "remark") and not atom.is_sign("gap", "&", "\\\\")
        ]
        labels = [atom.text for atom in atoms if atom.kind == "label"]
        return [Statement(chain[:-1] if chain[-1].is_sign(".", ",", ";") else chain, labels=labels)]
    refuse_unclear_reach([atom for atom in atoms if atom.kind not in ("label", "remark")])
    statements = statements_of(atoms, display.environment, are_separate=are_separate)
    if not statements[0].chain:
        refuse(display.place, "this display has no formula")
    parts = [part for statement in statements for part in (statement.chain, *statement.loose)]
    lists = [parts, *([item for item in statement.conditions if item] for statement in statements)]
    if any(len(items) > 1 and any(map(has_connective, items)) for items in lists):
        advice = r"join the statements with \land and brackets, and bring in conditions with \text{for}"
        refuse(display.place, f"it is not clear how far a connective reaches in this display; {advice}")
    return statements


def read_display(display: Display, directives: list[Directive], reader: Marks) -> list[Formula]:
    given = {directive.name: directive for directive in directives}
    vocabulary, doubts = reader.vocabulary, reader.doubts
    if "checksum" in given:
        require_unchanged(display, given["checksum"])
    pinned = None
    if "read" in given:
        atoms = []
        reader.statement(given["read"])  # for its symbols
        vocabulary.adopt(reader.symbols, display.place)
    else:
        atoms = reader.laid_out(display.tokens)
        pinned = pinned_statement(atoms, display, given["pin"]) if "pin" in given else None
        reader.printed = [*pinned.chain, *(atom for item in pinned.conditions for atom in item)] if pinned else atoms
        reader.symbols = _letters(reader.printed, vocabulary, display.place)
        doubts.bare = {atom.text for atom, is_called in _printed(atoms) if not is_called}
    own = tuple(c for directive in directives if directive.name == "where" for c in reader.conditions(directive))
    throughout = vocabulary.throughout
    approach = reader.approach(given["limit"]) if "limit" in given else None
    doubts.note_numbers(vocabulary.numbers | reader.names.numbers)
    is_almost_sure = any(atom.kind == "surely" for atom in atoms)
    if "read" in given:
        parts = reader.statement(given["read"], approach)
        chains = [_Chain([Step(part, display.place, approach, is_asymptotic=True) for part in parts])]
    else:
        spaced = [Atom("sign", "gap", atom.place) if atom.kind == "surely" else atom for atom in atoms]
        if pinned:
            refuse_unclear_reach(pinned.chain)
        statements = [pinned] if pinned else _statements(spaced, display, are_separate="separate" in given)
        refuse_quantified_hypothesis(atoms, has_declarations=bool(reader.names.taken))
        if is_almost_sure:
            _refuse_partly_sure(atoms, statements)
        chains = [_chain(each, reader, own + throughout, approach, "definition" in given) for each in statements]
    doubts.settle()
    chains = [_under(chain, own, throughout) for chain in chains if chain.steps]
    steps = [step for chain in chains for step in chain.steps]
    depends_on = reader.constant(given.get("depends_on"), given.get("absolute"))
    if (doubts.moving or depends_on is not None) and not any(step.is_asymptotic for step in steps):
        what = "a limit is given" if doubts.moving else "the marks speak of a constant"
        refuse(display.place, rf"{what}, but the formula has no O-term, o-term, \lesssim, \sim or \to")
    if is_almost_sure and not any(step.claim.has(OMEGA) for step in steps):
        refuse(display.place, "this is said to hold almost surely, but nothing in it is random; mark 'let random X'")
    for atom in (atom for atom in atoms if atom.is_qualified and any(step.claim.has(OMEGA) for step in steps)):
        advice = r"state it with \Pr, \mathbb{E} or \text{a.s.}, or use 'read'"
        refuse(atom.place, f"a remark or a note may say that this holds only for some outcomes; {advice}")
    for chain in chains:
        _refuse_lost_conditions(chain, throughout, doubts)
    if not reader.names.taken:
        _refuse_slips(own, chains, given["where"].place if "where" in given else display.place)
    _refuse_lookalikes(chains, reader, display.place)

    def claims(chain: _Chain) -> Iterator[tuple[Claim, str]]:
        for step in chain.steps:
            context = reader.context
            yield (
                claim_of(step, chain.marked, chain.printed, context, depends_on, is_almost_sure=is_almost_sure),
                step.place,
            )

    return [Formula(list(claims(chain)), chain.labels) for chain in chains]


def _under(chain: _Chain, own: Propositions, throughout: Propositions) -> _Chain:
    """The chain with the conditions of the marks, and with its roots as those make them."""
    chain = replace(chain, marked=bearing_on(throughout, chain.symbols | free_in(own + chain.printed)) + own)
    of_degrees = tuple(c for c in concrete_relations(chain.where) if c.op in ("in", "not in", "=="))

    def kept(conditions: Iterable[Term]) -> Propositions:
        return tuple(with_real_roots(c, of_degrees) for c in conditions if not _is_idle(c, chain))

    chain = replace(chain, marked=kept(chain.marked), printed=kept(chain.printed))
    known = concrete_relations(chain.where)
    chain.steps = [replace(step, claim=with_real_roots(step.claim, known)) for step in chain.steps]
    _refuse_hidden_dependence(chain)
    return chain


def _is_idle(condition: Term, chain: _Chain) -> bool:
    """That a symbol is real matters only where it might be taken for an integer, and is not said to be one."""
    if not is_said_to_be_real(condition):
        return False
    counting = (binder for binder in chain.binders if binder.head in ("Sum", "Product", "Coeff"))
    counts = free_in(end for binder in counting for end in binder.outer)
    real, _ = condition.args
    return real.name not in counts or compare(real, "in") in chain.where


def _refuse_hidden_dependence(chain: _Chain) -> None:
    """Under the condition y = x^2, the derivative of y is not meant to be 0."""
    for binder in (binder for binder in chain.binders if binder.head in BINDERS):
        for condition in concrete_relations(chain.where):
            if condition.op == "==" and binder.variable.name in condition.free:
                for name in sorted(condition.free & binder.body.free - binder.variable.free):
                    advice = f"mark 'define {name} = ...' in place of the condition"
                    refuse(chain.steps[0].place, f"{name} would stay fixed while {binder.variable} varies; {advice}")


def _refuse_partly_sure(atoms: list[Atom], statements: list[Statement]) -> None:
    """An "almost surely" is read for the whole display, so it must not seem to be for a part."""
    last = max(place for place, atom in enumerate(atoms) if atom.kind == "surely")
    if any(has_connective(each.chain) for each in statements) or (statements[1:] and has_relation(atoms[last:])):
        advice = r"write \Pr(...) = 1 around each part that it is for"
        refuse(atoms[last].place, f"it is not clear for which part of this display 'almost surely' is said; {advice}")


def _refuse_lost_conditions(chain: _Chain, throughout: Propositions, doubts: Doubts) -> None:
    """A condition does not reach the variable of an extreme or a quantifier, though its author may think so."""
    for variable in sorted({binder.variable for binder in chain.binders} & doubts.ranged, key=lambda term: term.name):
        if variable.name in chain.symbols:
            continue
        name = plain_name(variable.name)
        inside = free_in(binder.body for binder in chain.binders if binder.variable == variable) - variable.free
        for condition in (condition for condition in chain.where + throughout if condition.has(variable)):
            if variable in doubts.unranged and condition.head != "Whole" and not is_said_to_be_real(condition):
                advice = "write it in the range, or rename the variable"
                refuse(
                    doubts.unranged[variable], f"a condition on {name} does not hold for this bound {name}; {advice}"
                )
            for side in condition.args if condition.head == "Eq" else ():
                if side.head == "symbol" and side.name in inside:
                    advice = f"mark 'define {plain_name(side.name)} = ...' in place of the condition"
                    refuse(
                        chain.steps[0].place, f"{plain_name(side.name)} would stay fixed while {name} varies; {advice}"
                    )


def _refuse_slips(own: Propositions, chains: list[_Chain], place: str) -> None:
    """A condition on a symbol that the formula lacks, beside a symbol with no condition, is likely a slip."""
    own = tuple(filterfalse(is_said_to_be_real, own))
    symbols = frozenset[str]().union(*(chain.symbols for chain in chains))
    bound = {binder.variable.name for chain in chains for binder in chain.binders}
    stray = free_in(own) - free_in(bearing_on(own, symbols)) - bound
    unconditioned = symbols - free_in(condition for chain in chains for condition in chain.where)
    if stray and unconditioned:
        listed = ", ".join(sorted(map(plain_name, symbols)))
        refuse(place, f"the mark has a condition on {plain_name(min(stray))}, but the formula's symbols are {listed}")


def _refuse_lookalikes(chains: list[_Chain], reader: Marks, place: str) -> None:
    """Two symbols that print almost alike are more likely one that was typed in two ways, unless each is named."""
    vocabulary, declared = reader.vocabulary, reader.names.taken
    symbols = frozenset(name for chain in chains for name in chain.symbols if sort_of_name(name) == REAL)
    alike = defaultdict(set)
    for name in symbols | declared | vocabulary.defined | set(map(plain_name, free_in(vocabulary.throughout))):
        alike[look_of(name)].add(name)
    for name in sorted(symbols - reader.doubts.stated):
        variants = {f"var{name}", name.removeprefix("var")} & (symbols | declared)
        if others := (alike[look_of(name)] | variants) - {name}:
            refuse(place, f"{name} and {min(others)} are two symbols; use one, or give a condition on each")


def _chain(
    statement: Statement, reader: Marks, marked: Propositions, approach: Approach | None, is_definition: bool
) -> _Chain:
    context, doubts, place = reader.context, reader.doubts, statement.chain[0].place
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
    where += tuple(compare(real, "<=", real) for real in filter(None, map(variable_of, statement.reals)))
    doubts.stated |= free_in(where)
    known = (*marked, *where, *reader.names.implied)
    doubts.integers = free_in(c for c in known if c.head == "Whole" and c.argument.head == "symbol")
    doubts.reals = free_in(c for c in known if is_said_to_be_real(c)) - doubts.integers
    doubts.moving |= approach.variable.free if approach else set()
    chain = _after_definition(statement.chain, reader, where, is_definition)
    steps = steps_of(chain, context, approach, concrete_relations(marked + where)) if chain else []
    return _Chain(steps, where, statement.labels)


def _after_definition(chain: list[Atom], reader: Marks, where: Propositions, is_definition: bool) -> list[Atom]:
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
    if has_connective(chain):
        refuse(place, "a definition cannot stand in a compound statement")
    old, new = reader.define(name, lambda parameters: reader.context.binding(*parameters).formula(body, place), place)
    if old is not None and not old.is_like(new):
        if free_in(where).intersection(new.parameters):
            refuse(place, r"a definition by cases is read only in one formula; write it with \begin{cases}")
        if signs[0].is_noted and not is_definition:
            advice = "for a new definition, mark 'definition'; for a claim, drop the note"
            refuse(place, f"this is already defined, so 'def' may be the reason for an equation; {advice}")
    return rest if signs[1:] else []


def _is_range(condition: Relation) -> bool:
    """Whether a relation only bounds one symbol, as x > 0, |x| < 1 or k <= n does."""
    sides = [side.argument if side.head == "Abs" else side for side in (condition.left, condition.right)]
    symbols = [side for side in sides if side.head == "symbol" and sort_of_name(side.name) == REAL]
    return bool(symbols) and all(side in symbols or not side.free for side in sides)


def _loose_conditions(items: list[list[Atom]], reader: Marks, marked: Propositions) -> Propositions:
    """What follows a comma is a condition if the marks say the same, or if as a claim it could only be false."""
    found, same = conditions_of(items, reader.context), set(map(shape, marked))
    restricted = free_in(c for c in marked if c.head != "Whole" and not is_said_to_be_real(c))

    def is_condition(part: Term) -> bool:
        if shape(part) in same or is_said_to_be_real(part):
            return True
        relation = relation_of(part)
        return relation is not None and _is_range(relation) and (relation.op == "in" or not part.free <= restricted)

    if not all(map(is_condition, found)):
        advice = "for a condition, repeat it in the mark's 'where'; for a claim, mark 'separate'"
        refuse(items[0][0].place, f"what follows the formula may be a condition or another claim; {advice}")
    return found
