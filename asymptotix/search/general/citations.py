"""Using a proved lemma: finding values for its symbols from the step at hand, and showing its conditions for them."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.general.facts import in_spaces, instantiated, sequent_of
from asymptotix.search.general.matching import Found, matches
from asymptotix.search.general.parts import all_atoms, distinct, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.steering.outlines import Citation
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.instantiation import instance_of
from asymptotix.trusted.language.operators import sort_of_value, spaces_matching
from asymptotix.trusted.language.propositions import bound_by, conjuncts, fresh_like, moved, relation_of, shape, zero
from asymptotix.trusted.language.sorts import (
    CHANCE,
    MEASURE,
    OMEGA,
    PROBABILITY,
    Space,
    plain_name,
    sort_of_name,
    spaces_in,
)
from asymptotix.trusted.language.terms import ZERO, Term, substitute, symbol

_MAX_TRIED = 6


def given_values(citation: Citation, symbols: frozenset[str], title: str) -> Found:
    by_name, found = {plain_name(name): name for name in sorted(symbols)}, {}
    for typed, parameters, value in citation.values:
        if typed not in by_name:
            near = get_close_matches(typed, by_name, 1)
            raise InputError(
                f"{title} has no symbol {typed}; "
                + (f"did you mean {near[0]}?" if near else f"it has {', '.join(by_name)}")
            )
        wanted = sort_of_name(by_name[typed])
        value = zero(wanted.result) if value == ZERO else value
        value = bound_by("Lambda", (*parameters, OMEGA) if wanted.is_random else parameters, value)
        given = sort_of_value(value)
        fitting = wanted.moved(spaces_matching(wanted, given, {}))
        if fitting != given and not (
            {fitting.result, given.result} <= {MEASURE, PROBABILITY} and fitting.parameters == given.parameters
        ):
            raise InputError(f"in {title}, {typed} is {wanted.of(*wanted.written_parameters)}")
        found[by_name[typed]] = value
    return found


def patterns_of(conclusion: Term) -> list[Term]:
    """The parts of a lemma that a goal may have an instance of: the sides, their atoms, and their summands."""
    sides = [side for link in conjuncts(conclusion) if relation_of(link) for side in link.args if side.args]
    summands = (part for side in sides for part in side.summands if part.args and part.head != "mul")
    return distinct([*sides, *all_atoms(*sides), *summands])


class Use:
    """A lemma whose symbols are named apart from those of the proof."""

    def __init__(self, reasoner: Reasoner, stated: Sequent, given: Found, goal: Term) -> None:
        self.reasoner, self.goal = reasoner, goal
        self.names = sorted(free_in((stated.conclusion, *stated.hypotheses)) - CHANCE.free)
        taken = reasoner.names | goal.free | free_in(given.values()) | set(self.names)
        self.apart = dict(zip(self.names, fresh_like(map(symbol, self.names), taken), strict=True))
        self.unknown = free_in(self.apart.values())
        self.given = {self.apart[name].name: value for name, value in given.items()}
        self.conclusion = substitute(stated.conclusion, self.apart)
        self.hypotheses = [substitute(part, self.apart) for h in stated.hypotheses for part in conjuncts(h)]

    def _matching(self, pattern: Term, terms: list[Term], found: Found) -> Iterator[Found]:
        with suppress(NoAnswer):
            pattern = instance_of(pattern, found)
            for term in terms if pattern.free & self.unknown else ():
                yield from (found | values for values in matches(pattern, term, self.unknown)[:1])

    def starts(self) -> Iterator[Found]:
        """From the whole conclusion, then with the names as they are, then from one side or atom of the conclusion."""
        links = conjuncts(self.conclusion)
        for link in links:
            yield from self._matching(link, [self.goal], self.given)
        if self.given or set(self.names) <= self.reasoner.names | self.goal.free:
            yield self.given
        near = [fact.claim for fact in self.reasoner.comparisons[-2:]]
        parts = distinct(part for claim in (self.goal, *near) for part in subterms(claim) if part.args)
        for pattern in patterns_of(self.conclusion):
            yield from self._matching(pattern, [part for part in parts if part.head == pattern.head], self.given)
        yield self.given

    def completed(self, found: Found) -> Found:
        """The other symbols have the values that the lemma's conditions suggest, or else keep their names."""
        reasoner, own = self.reasoner, {new.name: name for name, new in self.apart.items()}
        known = [fact.claim for fact in reversed((*reasoner.others, *reasoner.universals))]
        comparisons = [fact.claim for fact in reversed(reasoner.comparisons)]
        is_plain = found is self.given
        for hypothesis in self.hypotheses:
            unnamed = {
                name for name in hypothesis.free & self.unknown - found.keys() if own[name] not in reasoner.names
            }
            if (unnamed or not is_plain) and not relation_of(hypothesis):
                alike = [claim for claim in known if claim.head == hypothesis.head]
                found = next(self._matching(hypothesis, alike, found), found)
        for name, value in (hypothesis.args for hypothesis in self.hypotheses if hypothesis.head == "Eq"):
            is_open = name.name in self.unknown - found.keys() and not (is_plain and own[name.name] in reasoner.names)
            if is_open and value.free & self.unknown <= found.keys():
                found = found | {name.name: instance_of(value, found)}
        for hypothesis in self.hypotheses:
            if any(own[name] not in reasoner.names for name in hypothesis.free & self.unknown - found.keys()):
                found = next(self._matching(hypothesis, comparisons, found), found)
        return {own[name]: value for name, value in found.items()}


def _in_spaces_of(goal: Term, theorem: Theorem, given: Found) -> tuple[Theorem, Found]:
    """A lemma is about the spaces of the values that are given, or else about the goal's, if that has just one."""
    stated, spaces = sequent_of(theorem), dict[Space, Space]()
    for name, value in given.items():
        spaces = spaces_matching(sort_of_name(name), sort_of_value(value), spaces)
    if len(own := spaces_in(goal)) == 1:
        spaces = dict.fromkeys(spaces_in(stated.conclusion, *stated.hypotheses), own[0]) | spaces
    return in_spaces(theorem, spaces), {moved(symbol(name), spaces).name: value for name, value in given.items()}


def cite(reasoner: Reasoner, theorem: Theorem, given: Found, goal: Term) -> Iterator[NoAnswer | None]:
    """Adds one instance of a lemma at a time, and then yields None. If its conditions fail, it yields the failure."""
    draw_facts(reasoner, goal)
    theorem, given = _in_spaces_of(goal, theorem, given)
    use, tried = Use(reasoner, sequent_of(theorem), given, goal), set[object]()
    for start in islice(use.starts(), 4 * _MAX_TRIED):
        try:
            values = use.completed(start)
            key = frozenset((name, shape(value)) for name, value in values.items() if value.name != name)
            if key in tried or len(tried) == _MAX_TRIED:
                continue
            tried.add(key)
            with reasoner.at_most(CONDITION):
                reasoner.add(fact := reasoner.discharged(instantiated(theorem, values)))
            reasoner.cited.append(fact.claim)
            yield None
        except NoAnswer as error:
            yield error
