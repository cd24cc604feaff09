"""The search for a proof of one proposition: its connectives and quantifiers, and then a list of tactics."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from math import inf
from typing import Any

from asymptotix.display.general import described
from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact, by, inferred, instantiated, sequent_of
from asymptotix.search.general.knowledge import Knowledge, is_definedness, options_of, parts_of
from asymptotix.search.general.named_parts import body_at
from asymptotix.search.scalar.search import Prover
from asymptotix.support.work import ticks_spent
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.kernel.theorems import Rule, Theorem
from asymptotix.trusted.language.propositions import FALSE, all_of, conjuncts, fresh_like, negation, shape
from asymptotix.trusted.language.terms import Term

# How hard a goal is tried: as a guess that may well be false, as a side condition, and as a step of the author's.
GUESS, CONDITION, STEP = range(3)
_WORK = 1_500
_MAX_NESTING = 60
_RECURRING = ("Measurable", "AlmostSurely")
_TICKS_BEFORE_A_GLANCE = 24_000  # more than one may cost, so that a quick proof never pays for it


class OutOfWork(Exception):
    """The search has reached its limit. Unlike `NoAnswer`, no tactic may catch this and try another way."""


@dataclass(frozen=True)
class Tactic:
    """`attempt` returns a proof of the goal, or else None, perhaps after adding to what is known."""

    attempt: Callable[[Reasoner, Term], Fact | None]
    effort: int = GUESS


@dataclass
class Shared:
    """What all the places of one proof have in common."""

    tactics: Callable[[Term], Sequence[Tactic]]
    standard: Callable[[str], Theorem]  # the standard lemma of a name
    library: Callable[[], Mapping[str, Sequent]] = dict  # the standard lemmas that may be used unasked
    barred: frozenset[str] = frozenset()  # the standard lemmas whose use would go round in a circle
    prover: Prover = field(default_factory=Prover)
    attempts: dict[Any, Theorem | None] = field(default_factory=dict)
    abbreviations: dict[Term, Term] = field(default_factory=dict)
    point: dict[Hashable, float] = field(default_factory=dict)  # values of the atoms, at which a goal last failed
    seems_false: Callable[[Sequence[Term], Term], bool] = lambda _assumptions, _goal: False
    shown: dict[Hashable, list[Fact]] = field(default_factory=dict)  # each from the assumptions of some place
    work: int = _WORK
    nesting: int = 0
    resisted: str = ""  # the first subgoal of a step that a method could not show
    keeps_to_outline: bool = False  # in the first pass over a step of the author's
    is_patient: bool = False  # whether the scalar prover may search at length, which a wrong guess makes costly

    @property
    def proves_a_lemma(self) -> bool:
        """Then a tactic that rests on many lemmas must keep out, or it might go round in a circle."""
        return self.library is dict

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise OutOfWork

    def renew(self, *, patient: bool, work: int = _WORK) -> None:
        self.work, self.is_patient, self.keeps_to_outline = work, patient, False


class Obstacle(NoAnswer):
    """A failure that says more than which goal was not reached."""


class Unreached(NoAnswer):
    """A failure that says only which goal was not reached."""

    def __init__(self, goal: Term, text: str) -> None:
        super().__init__("no contradiction" if goal == FALSE else f"cannot show {text}")
        self.goal = goal


class Reasoner(Knowledge):
    def __init__(self, shared: Shared) -> None:
        super().__init__()
        self.shared, self.effort = shared, STEP

    def text(self, term: Term) -> str:
        return described(term, self.shared.abbreviations)

    @contextmanager
    def at_exactly(self, effort: int) -> Iterator[None]:
        before, self.effort = self.effort, effort
        try:
            yield
        finally:
            self.effort = before

    def at_most(self, effort: int) -> AbstractContextManager[None]:
        return self.at_exactly(min(self.effort, effort))

    def is_new(self, *work: Any) -> bool:
        """Whether some work has not yet been started here, with this much effort."""
        if any((*work, effort) in self.done for effort in range(self.effort, STEP + 1)):
            return False
        self.done.add((*work, self.effort))
        return True

    def attempt(self, goal: Term, effort: int = GUESS) -> Fact | None:
        with self.at_most(effort), suppress(NoAnswer):
            return self.prove(goal)
        return None

    def discharged(self, theorem: Theorem, *facts: Fact) -> Fact:
        """The conclusion of a theorem, whose hypotheses are among the facts or are proved here."""
        at_hand = {shape(part): fact for fact in facts for part in (fact.claim, *conjuncts(fact.claim))}
        stated = sequent_of(theorem)
        proofs = [at_hand.get(shape(hypothesis)) or self.prove(hypothesis) for hypothesis in stated.hypotheses]
        return inferred(stated.conclusion, *proofs, using=[theorem])

    def apply(self, rule: Rule, *arguments: Any) -> Fact:
        return self.discharged(by(rule, *arguments))

    def standard(self, name: str, values: dict[str, Term]) -> Fact:
        """A standard lemma or an axiom at some values of its symbols."""
        return self.discharged(instantiated(self.shared.standard(name), values))

    def within(self, goal: Term, prove: Callable[[Reasoner, Term], Fact]) -> Fact:
        """A proof of a goal from one of what lies inside its quantifiers and implications."""
        if goal.head == "Implies":
            condition, consequence = goal.args
            fact = self.assuming(condition).within(consequence, prove)
            new = [part for part in conjuncts(condition) if shape(part) not in self.known]
            closed = Fact.of(fact.theorem()) if len(fact.theorems) > 1 else fact
            return inferred(goal, closed, dropping=new)
        if goal.head != "ForAll":
            return prove(self, goal)
        (x,) = fresh_like([goal.variable], self.names | goal.free)
        inner = self.copy()
        inner.variables.append(x)
        inner.cited.clear()
        inner.names.add(x.name)
        fact = inner.within(body_at(goal, x), prove)
        return Fact.of(by(deduction.generalisation, fact.theorem(), x)).restated(goal)

    def by_cases(self, goal: Term, choice: Fact, options: Sequence[Term]) -> Fact:
        """`choice` shows that one of the options is true."""
        cases = []
        for option in options:
            inner = self.assuming(option)
            inner.done.discard(("open", shape(goal)))
            inner.cases.append(option)
            inner.choices = [other for other in inner.choices if other is not choice]
            fact = inner.prove(goal)
            new = all_of(*(part for part in conjuncts(option) if shape(part) not in self.known))
            if not fact.rests_on(new):
                return fact
            cases.append(inferred(goal, Fact.of(fact.theorem()), dropping=[new]))
        return Fact.of(inferred(goal, choice, *cases).theorem())

    def prove(self, goal: Term) -> Fact:
        if (fact := self.recall(goal)) is not None:
            return fact
        if parts := parts_of(goal):
            return inferred(goal, *map(self.prove, parts))
        is_recurring = goal.head in _RECURRING or (is_definedness(goal) and goal.args[0].head == "Mean")
        if is_recurring and (fact := self._shown_elsewhere(goal)) is not None:
            return self.remember(fact)
        key = "failed", shape(goal), len(self.comparisons) + len(self.others) + len(self.universals)
        if self.shared.nesting > _MAX_NESTING or ("open", shape(goal)) in self.done or not self.is_new(*key):
            raise Unreached(goal, self.text(goal))
        self.shared.spend(1)
        self.shared.nesting += 1
        try:
            fact = self.remember(self._prove_afresh(goal))
        finally:
            self.shared.nesting -= 1
        if is_recurring:
            self.shared.shown.setdefault(shape(goal), []).append(fact)
        return fact

    def _shown_elsewhere(self, goal: Term) -> Fact | None:
        """That a mean exists, or what a σ-algebra knows, is asked again in each branch of a search."""
        for fact in self.shared.shown.get(shape(goal), ()):
            own = [self.known.get(shape(assumption)) for assumption in fact.assumptions]
            if all(own):
                return inferred(goal, *filter(None, own), using=fact.theorems)
        return None

    def _seems_false(self, goal: Term) -> bool:
        """Whether a subgoal fails in an instance of all that is assumed here."""
        assumptions = dict.fromkeys(assumption for fact in self.known.values() for assumption in fact.assumptions)
        return goal != FALSE and self.shared.seems_false(list(assumptions), goal)

    def _prove_afresh(self, goal: Term) -> Fact:
        if goal.head in ("ForAll", "Implies"):
            return self.within(goal, Reasoner.prove)
        if options := options_of(goal):
            for option in options:
                if (fact := self.attempt(option)) is not None:
                    return fact.restated(goal)
            *others, last = options
            otherwise = Term("Implies", (all_of(*map(negation, others)), last))
            return self.prove(otherwise).restated(goal)
        self.done.add(("open", shape(goal)))
        obstacles, due = [], ticks_spent() + _TICKS_BEFORE_A_GLANCE if self.shared.nesting > 1 else inf
        try:
            for tactic in self.shared.tactics(goal):
                if ticks_spent() > due:
                    if self._seems_false(goal):
                        break
                    due = inf
                try:
                    if tactic.effort <= self.effort and (fact := self.recall(goal) or tactic.attempt(self, goal)):
                        return fact
                except Obstacle as obstacle:
                    obstacles.append(obstacle)
                    if self.shared.nesting == 1:
                        self.shared.resisted = self.shared.resisted or str(obstacle)
                except NoAnswer:
                    continue
        finally:
            self.done.discard(("open", shape(goal)))
        if (fact := self.recall(goal)) is not None:
            return fact
        raise obstacles[0] if obstacles else Unreached(goal, self.text(goal))
