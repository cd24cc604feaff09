"""The few hypotheses and earlier facts that bear on a step, read in its setting.

They are found through the step's names, nearest first, so their number does not grow with the paper.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from asymptotix.reading.latex.binders import read_approach
from asymptotix.reading.paper.clauses import Stance
from asymptotix.reading.paper.confidence import as_premise
from asymptotix.reading.paper.document import Role
from asymptotix.reading.paper.entropies import note_base
from asymptotix.reading.paper.grammar import cause_of
from asymptotix.reading.paper.links import Reading, note_chance
from asymptotix.reading.paper.meanings import proposition_of
from asymptotix.reading.paper.meanings import said_by as said_of_its_letters
from asymptotix.reading.paper.optimisation import is_nearest_point
from asymptotix.reading.paper.phrases import PROCESSES, Quality
from asymptotix.reading.paper.place import Unread
from asymptotix.reading.paper.printed import latex_of, letters_in
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.setting import Trace
from asymptotix.reading.paper.uses import head_of, heads_in
from asymptotix.refereeing.claims import sizes_in
from asymptotix.refereeing.conclusions import derived_for, is_auxiliary
from asymptotix.refereeing.instances import instances_of
from asymptotix.refereeing.sequences import needs_member, not_empty, recurring_in, unrolled, whole_indices
from asymptotix.trusted.language.combining import checked, has_either_sign, is_optimiser, sort_as_written
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declarations import Declarations, declaration_of
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import TRUE, all_of, compare, conjuncts, implication, shape
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, TRUTH, Kind, sort_of_name
from asymptotix.trusted.language.terms import BINDING, INFINITY, MINUS_INFINITY, ONE, Term, symbol

_MOST_HYPOTHESES, _MOST_FACTS, _MOST_READ, _MOST_FURTHER = 16, 5, 30, 6
_LARGE = 16
_OF_MATRICES = ("Symmetric", "PositiveSemidefinite", "PositiveDefinite", "Loewner", "StrictLoewner")
_REASONS = ("since", "because", "as", "using", "use", "uses", "used", "by", "follows", "recall", "note")
_UNSURE = re.compile(
    r"\b(?:show|prove|verify|check|claim|want|need|suffic\w*|enough|remains|goal|aim|require|not|never|false|wrong\w*"
    r"|incorrect\w*|bogus|either|or|whether|unless|conjecture\w*|the event)\b|n't\b|\?"
)
_NOT_RANDOM = "a mean is taken of what seems not to be random"


@dataclass(frozen=True)
class Premise:
    """One with no `source` is a routine condition."""

    term: Term
    source: Scoped | None = None
    definitions: tuple[Scoped, ...] = ()  # that were put into it
    provisos: tuple[str, ...] = ()
    is_exact: bool = True  # nothing in it is opaque or in doubt


class Premises:
    """`barred` has the statements that are suspect, and so no facts."""

    def __init__(self, scene: Scene, reading: Reading, barred: Container[Scoped]) -> None:
        self.scene, self.reading, self._barred = scene, reading, barred
        self._read: dict[Scoped, list[Premise] | str] = {}
        self._generic: dict[Premise, tuple[frozenset[str], Term]] = {}  # with the letters of each, and their range
        self._runs: dict[Term, set[object]] = {}  # unrolled recurrences, with the conditions that their range holds
        self._symbols = reading.conclusion.free - CHANCE.free - OMEGA.free
        self._has_matrix = has_matrix(reading.conclusion)
        self._bound = {part.variable.name for part in reading.conclusion.walk() if part.head in BINDING} - self._symbols
        unfolded = {name for each in reading.trace.definitions for name in each.statement.subject_names}
        used = {head_of(use.atom) for use in reading.trace.uses.values()}
        wholes = {
            whole for name in used if (whole := name.rstrip("_")) != name and scene.usage.support(whole) is not None
        }
        if any(part.head == "LeastSingularValue" for part in reading.conclusion.walk()):  # which size is the smaller?
            sizes = sizes_in([reading.conclusion], reading)
            used, self._symbols = used | sizes, self._symbols | sizes
        self.names = sorted(used | wholes | (scene.names - unfolded) | scene.events_supposed)

    def _proposition(self, scoped: Scoped) -> tuple[Term, Trace]:
        grammar, setting, statement = self.reading.grammar, self.reading.setting, scoped.statement
        if setting.has_means and scoped not in self.scene.ranges:
            statement = as_premise(statement, scoped.passage.parsed, scoped.passage.statements) or statement
        setting.trace, setting.failures, setting.printed = Trace(), 0, statement.whole
        if statement is not scoped.statement and statement.over:
            setting.trace.doubts["one probability may be meant for all the members at once"] = None
        if setting.has_means:
            note_chance(self.scene, setting, statement.printed)
        else:  # a name of the step must not be taken for a constant under a mean
            setting.fixed |= {name for name in heads_in(statement.printed) if self.scene.is_constant(name)}
        if self._has_matrix:  # the step's own part of the paper may never use the identity, or an auxiliary vector
            for key, kind in self.scene.usage.paper.usage(scoped.passage.stretch.unit).kinds.items():
                if key.name in letters_in(statement.printed) and key not in setting.keys.values():
                    setting.kinds.setdefault(key, kind)
        own = statement.subject_names if statement.is_definition else frozenset()
        is_objective = any(atom.text == "argmin" for atom in statement.atoms)  # whose own names the step may lack
        unfolds = setting.unfolds
        setting.unfolds = lambda name: name not in own and (unfolds(name) or (is_objective and name not in self.names))
        try:
            is_own_range = scoped in self.scene.ranges
            term = (said_of_its_letters if is_own_range else proposition_of)(grammar, statement)
        finally:
            setting.unfolds = unfolds
        note_base(setting, term)
        if term.head == "Eq" and term.args[1].head in ("ArgMin", "ArgMax"):  # that it is the only one is not needed
            term = is_optimiser(*term.args)
        return checked(implication(all_of(*setting.trace.obligations), term)), setting.trace

    def _is_for_some_outcomes(self, scoped: Scoped) -> bool:
        role = scoped.passage.stretch.home.role
        is_case = scoped.is_case and (role is Role.PROOF or scoped.statement.stance is Stance.CONDITION)
        own = (each for each in scoped.passage.statements if each.subject_names & scoped.statement.names)
        is_new = scoped.statement.stance is Stance.INTRODUCED and any(each.quality in PROCESSES for each in own)
        return scoped.statement.is_by_chance or (is_case and role is not Role.THEOREM and not is_new)

    def _near_limit(self, scoped: Scoped) -> list[Premise]:
        """As n grows, a relation is meant for large n. So it is enough to prove it from some point on."""
        limit = read_approach(scoped.statement.atoms, self.reading.grammar, scoped.statement.place)
        x, point = limit.variable, limit.point
        if self.reading.setting.moving or point == MINUS_INFINITY:
            return []
        if point == INFINITY:
            return [Premise(compare(x, ">=", _LARGE), scoped)]
        low = point if limit.side > 0 else point - ONE / _LARGE
        high = point if limit.side < 0 else point + ONE / _LARGE
        return [
            Premise(bound, scoped) for bound in (compare(x, ">", low), compare(x, "<", high), compare(x, "!=", point))
        ]

    def _premises_of(self, scoped: Scoped) -> list[Premise] | str:
        try:
            if scoped.statement.is_limit and scoped.is_hypothesis:
                return self._near_limit(scoped)
            term, trace = self._proposition(scoped)
        except Unread as error:
            return cause_of(error)
        if _NOT_RANDOM in trace.doubts or has_either_sign(term):
            return "it is not clear what it says"
        if any(declaration_of(sort_of_name(name)) is None for name in term.free - OMEGA.free):
            return "it has a random law or range"
        if term.has(OMEGA) and self._is_for_some_outcomes(scoped):
            return "it may hold only for some outcomes"
        if has_order_term(term) and not (self.reading.limit and has_order_term(self.reading.conclusion)):
            return "an order is not used as a hypothesis here"
        parts = [part for part in conjuncts(term) if not _is_opaque_statement(part, trace)]
        if not parts and term != TRUE:
            return next(iter(trace.opaque.values()), "it is not read")
        letters = frozenset() if scoped in self.scene.ranges else self.scene.generic_letters(scoped)
        if OMEGA in term.walk():  # E_t at another time is another mean
            letters = frozenset(each for each in letters if each not in self.reading.setting.plain_mean.split())
        letters |= frozenset(scoped.statement.parameters if scoped.statement.is_definition else ())
        limit = self._limit(scoped, letters)
        instances = (each for part in parts for each in instances_of(part, letters, self.reading.conclusion, limit))
        made = Premise(
            TRUE, scoped, tuple(trace.definitions), tuple(trace.provisos), not trace.opaque and not trace.doubts
        )
        self._generic |= {replace(made, term=part): (letters, limit) for part in parts if letters & part.free}
        runs = (run for part in parts for run in self._unrolled(scoped, part, letters, limit))
        return [
            replace(made, term=Declarations().closed(part))
            for part in (*instances, *runs)
            if part.free.isdisjoint(self._bound - OMEGA.free)
        ]

    def _ranges_of(self, scoped: Scoped, letters: frozenset[str]) -> list[Scoped]:
        """What is said, where a statement stands, of the letters for which it is meant."""
        scopes, position = self.scene.paper.scopes, scoped.position
        about = (each for letter in sorted(letters) for each in scopes.about(letter, position, scoped.passage.end))
        stated = (each for each in dict.fromkeys(about) if each.is_hypothesis and each.may_hold_at(position))
        ranges = [each for each in stated if each.statement.atoms and letters & each.statement.subject_names]
        births = {
            name: each.position for each in sorted(ranges, key=lambda each: each.position) for name in each.introduces
        }
        return [
            each
            for each in ranges
            if all(each.position >= births.get(name, 0) for name in each.statement.subject_names)
        ]

    def _limit(self, scoped: Scoped, letters: frozenset[str]) -> Term:
        parts = []
        for each in self._ranges_of(scoped, letters):
            with suppress(*Unread):
                parts += [part for part in conjuncts(self._proposition(each)[0]) if part.free & letters]
        return all_of(*dict.fromkeys(parts))

    def _unrolled(self, scoped: Scoped, part: Term, letters: frozenset[str], limit: Term) -> Iterator[Term]:
        """Its other letters take their values from the step."""
        scene, step = self.scene, self.reading.conclusion
        for letter in (letter for letter in sorted(letters) if recurring_in(part, letter)):
            given = (each for name in sorted(scoped.statement.names) for each in scene.hypotheses(name))
            starts = self._each(each for each in given if each.statement.gives_first_term and each is not scoped)
            own = [each for each in conjuncts(limit) if letter in each.free]
            if (run := unrolled(part, letter, own, step, [each.term for each in starts])) is not None:
                others = all_of(*(each for each in conjuncts(limit) if each not in own))
                for instance in instances_of(run, letters - {letter}, step, others):
                    self._runs[Declarations().closed(instance)] = {*map(shape, (*own, compare(symbol(letter), "in")))}
                    yield instance

    def for_other_terms(self, premises: Sequence[Premise], *, is_for_proof: bool = True) -> list[Premise]:
        """A premise on a range speaks of terms that the step does not. What is said of each term holds of those too."""
        step, ranged = self.reading.conclusion, [each for each in premises if each.term.head == "ForAll"]
        found = [replace(each, term=term) for each in ranged for term in whole_indices(each.term, step) if each.source]
        lists = (each for each in ranged if each.source and _is_of_list(each.source))
        found += [replace(each, term=term) for each in lists for term in not_empty(each.term, step)]
        for generic, (letters, limit) in self._generic.items():
            others = all_of(*(each.term for each in ranged if each.source is not generic.source))
            is_plain = not any(recurring_in(generic.term, letter) for letter in letters)
            is_sure = generic.source is not None and generic.source.is_hypothesis and self.scene.holds(generic.source)
            if is_plain and (is_sure or not is_for_proof):
                instances = (
                    each for each in instances_of(generic.term, letters, others, limit) if each.head == "ForAll"
                )
                found += [
                    replace(generic, term=Declarations().closed(each)) for each in instances if each != generic.term
                ]
        return [each for each in found if each.term.free.isdisjoint(self._bound - OMEGA.free)]

    def read(self, scoped: Scoped) -> list[Premise] | str:
        """Its parts, or why it is not read."""
        if scoped not in self._read:
            self._read[scoped] = "it rests on itself"  # as the first terms of two recurrences may, on one another
            self._read[scoped] = self._premises_of(scoped)
        return self._read[scoped]

    def _each(self, statements: Iterable[Scoped]) -> list[Premise]:
        found = (self.read(scoped) for scoped in statements)
        return [premise for each in found if not isinstance(each, str) for premise in each]

    def hypotheses(self) -> list[Premise]:
        """Those on the step's symbols, and then on the symbols that those bring in."""
        scene, found, waiting, names = self.scene, list[Premise](), list[Premise](), self.names
        symbols, seen = set(self._symbols), set[Scoped]()
        for _ in range(2):
            near = dict.fromkeys(each for name in names for each in scene.hypotheses(name) if each not in seen)
            nearest = sorted(near, key=lambda each: abs(each.position - scene.position))[:_MOST_READ]
            seen.update(nearest)
            stated = (
                each
                for each in nearest
                if not each.statement.is_definition or each.statement.gives_first_term or _is_choice(each)
            )
            waiting += self._each(stated)
            rules = (each for each in nearest if each.statement.is_definition and each.statement.parameters)
            of_premises = self._each(each for each in rules if each.statement.subject_names.isdisjoint(self.names))
            waiting += [each for each in of_premises if each.term.head == "ForAll"]  # the others go by their terms
            updates = (each for each in nearest if each.statement.is_definition and each.is_update)
            waiting += self._each(each for each in updates if each.statement.subject_names.isdisjoint(self.names))
            premises = [each for each in waiting if not each.term.free.isdisjoint(symbols)]
            waiting = [each for each in waiting if each not in premises]
            found += sorted(premises, key=lambda each: len(each.term.free - symbols - CHANCE.free))
            symbols |= free_in(each.term for each in premises) - CHANCE.free
            sources = [
                each for premise in premises if premise.source for each in (premise.source, *premise.definitions)
            ]
            names = sorted({name for each in sources for name in each.statement.names} - {*names})
        found = _distinct(found)[:_MOST_HYPOTHESES]
        return _distinct([*found, *self.for_other_terms(found)[:_MOST_FURTHER], *self._lengths(seen, found)])

    def _lengths(self, stated: Iterable[Scoped], known: list[Premise]) -> Iterator[Premise]:
        r"""The n of x_1, \dots, x_n is a count. It is not 0 if the step needs a member."""
        for scoped in sorted(stated, key=lambda each: each.position):
            for first, last in (subject.ends for subject in scoped.statement.subjects if subject.ends):
                if latex_of(first) == "1" and len(last) == 1 and last[0].text in self._symbols:
                    count = symbol(last[0].text)
                    yield Premise(compare(count, "in"), scoped)
                    if not any(each.term == compare(count, ">=", least) for each in known for least in (1, 2)):
                        yield Premise(compare(count, ">=", int(needs_member(count, self.reading.conclusion))), scoped)

    def _is_row_above(self, scoped: Scoped) -> bool:
        """An earlier chain of the step's own display, outside a theorem's statement."""
        passage, chain = scoped.passage, scoped.statement.chain
        is_plain = chain is not None and not chain.has_asides and passage.stretch.home.role is not Role.THEOREM
        order = [id(each.chain) for each in passage.statements].index  # a repair is in no passage, but its chain is
        is_earlier = passage is self.scene.step.passage and order(id(chain)) < order(id(self.scene.statement.chain))
        return is_plain and is_earlier and scoped.statement.stance is self.scene.statement.stance

    def _is_carried_on(self, scoped: Scoped) -> bool:
        """A display that is in doubt, as a guess or one side of an equivalence is, still leads to the next one."""
        passage, here = scoped.passage, self.scene.step.passage
        is_just_before = here.number - passage.number <= 1 and scoped.position < self.scene.position
        is_alike = passage.stretch is here.stretch and passage.stretch.home.role is not Role.THEOREM
        return bool(scoped.statement.links) and is_just_before and is_alike and not _UNSURE.search(passage.parsed.text)

    def _may_be_fact(self, scoped: Scoped, *, is_cited: bool) -> bool:
        statement, scene = scoped.statement, self.scene
        is_cited_hypothesis = is_cited and bool(statement.links) and not statement.is_definition
        if scoped in self._barred or (scoped.is_hypothesis and not is_cited_hypothesis):
            return False
        if statement.reason_for is not None:
            return any(link.sign and link.sign.token is statement.reason_for for link in scene.statement.links)
        if statement.chain is not None and statement.chain is scene.statement.chain:
            return False
        if statement.formula is scene.statement.formula:
            return self._is_row_above(scoped)
        if statement.stance is Stance.DOUBTED:
            return self._is_carried_on(scoped)
        if scoped.passage is scene.step.passage and scene.step.cue in ("since", "because"):
            return scoped.cue in _REASONS and scoped.position < scene.position  # the rest is what the step is for
        if scoped.position > scene.position:
            return scoped.cue in _REASONS and not statement.links and scoped.is_sure_at(scene.position)
        if scoped.is_hypothesis:
            return scoped.passage.stretch.home.role is Role.ASSUMPTION or scoped.may_hold_at(scene.position)
        is_near = scoped.passage.stretch.home is scene.step.passage.stretch.home and scoped.is_sure_at(scene.position)
        return (is_near and not scene.is_void(scoped)) or (is_cited and scene.may_cite(scoped))

    def _under_conditions(self, fact: Scoped, known: set[object]) -> list[Premise]:
        premises, conditions = self.read(fact), self.scene.conditions_of(fact)
        if (absent := self.scene.generic_letters(fact) - self._symbols) and not isinstance(premises, str):
            ranges = self._ranges_of(fact, self.scene.generic_letters(fact))  # each instance has them as its condition
            conditions = [
                each
                for each in conditions
                if each not in ranges or not self._limit(fact, each.statement.subject_names).free
            ]
            premises = [each for each in premises if each.term.free.isdisjoint(absent)]
        is_later = fact.passage.stretch.home.proved is self.scene.step.passage.stretch.home
        auxiliary = [each for each in conditions if is_later and is_auxiliary(self.scene, each)]
        conditions = [each for each in conditions if each not in auxiliary]
        defining = self._each(each for each in auxiliary if each.statement.subject_names & fact.statement.names)
        read = [self.read(each) for each in conditions if not each.statement.is_mere_description]
        if isinstance(premises, str) or any(isinstance(each, str) for each in read):
            return []
        terms = [p.term for each in read if not isinstance(each, str) for p in each if shape(p.term) not in known]
        conditional = []
        for each in premises:
            own = [term for term in terms if shape(term) not in self._runs.get(each.term, ())]
            if all(self.scene.generic_letters(fact) & term.free <= self._symbols for term in own):
                conditional.append(replace(each, term=implication(all_of(*own), each.term)))
        said = all_of(*(each.term for each in premises))
        defining += [
            replace(each, term=term)
            for each in defining
            if each.source
            for term in instances_of(each.term, frozenset(each.source.statement.parameters), said)
        ]
        return [*conditional, *defining] if conditional else []

    def facts(self, hypotheses: list[Premise]) -> list[Premise]:
        """Those that are cited come first. Any other must be about the step's own symbols, or come just before it."""
        scene, known = self.scene, {shape(each.term) for each in hypotheses}
        cited = [each for each in scene.cited if self._may_be_fact(each, is_cited=True)]
        about = dict.fromkeys(each for name in self.names for each in scene.about(name))  # this order breaks ties
        near = [each for each in about if self._may_be_fact(each, is_cited=False)]
        names = {*self.names, *(name for each in hypotheses if each.source for name in each.source.statement.names)}

        def rank(scoped: Scoped) -> tuple[int, int, int]:
            distance = abs(scene.step.passage.number - scoped.passage.number)
            strangers = 0 if scoped.statement.reason_for else len(scoped.statement.names - names)
            return 3 * strangers + min(distance, 6) - (len(scoped.statement.links) > 1), distance, -scoped.position

        derived = [each for each in derived_for(scene) if each not in self._barred]
        ranked = [*derived, *sorted(cited, key=rank), *(each for each in sorted(near, key=rank) if rank(each)[0] <= 7)]
        found, symbols = list[Premise](), set(self._symbols)
        for fact in list(dict.fromkeys(ranked))[: 2 * _MOST_FACTS]:
            for premise in self._under_conditions(fact, known):
                if not premise.term.free.isdisjoint(symbols):
                    found.append(premise)
                    symbols |= premise.term.free - CHANCE.free if fact in derived else set()
        found = [each for each in _distinct(found) if shape(each.term) not in known]
        orders = [each for each in found[_MOST_FACTS:] if relates_matrices(each.term)]  # they cost the search little
        found = [*found[:_MOST_FACTS], *orders[:_MOST_FACTS]]
        setting = (each for each in near if each.statement.given or each.statement.quality is Quality.MEASURABLE)
        said = (premise for each in setting for premise in self._under_conditions(each, known))
        found = _distinct([*[each for each in said if shape(each.term) not in known][:_MOST_FURTHER], *found])
        further = [each for each in self.for_other_terms(found) if shape(each.term) not in known]
        return _distinct([*found, *further[:_MOST_FURTHER]])


def has_matrix(term: Term) -> bool:
    return any(sort_of_name(name).kind is Kind.MATRIX for name in term.free)


def relates_matrices(claim: Term) -> bool:
    return claim.head in _OF_MATRICES or (claim.head == "Eq" and sort_as_written(claim.args[0]).kind is Kind.MATRIX)


def _is_of_list(scoped: Scoped) -> bool:
    return any(subject.ends for each in (scoped.statement, *scoped.statement.over) for subject in each.subjects)


def _is_choice(scoped: Scoped) -> bool:
    """A definition serves by being put in, unless it picks one of several things, or gives one value of a function."""
    statement = scoped.statement
    is_one_value = not statement.parameters and len(statement.subjects[0].atoms) > 1
    return is_one_value or any(atom.text in ("argmin", "argmax") or is_nearest_point(atom) for atom in statement.atoms)


def _is_opaque_statement(part: Term, trace: Trace) -> bool:
    name = part.args[0].name if part.head == "Call" else part.name
    return name in trace.opaque and getattr(name, "sort", TRUTH).kind is TRUTH.kind


def _distinct(premises: list[Premise]) -> list[Premise]:
    found: dict[object, Premise] = {}
    for premise in premises:
        found.setdefault(shape(premise.term), premise)
    return list(found.values())
