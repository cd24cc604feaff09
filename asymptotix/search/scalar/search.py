"""The prover: tries each method on a goal, remembers what it has found, and counts its work."""

from collections.abc import Callable
from typing import TypeVar

from asymptotix.errors import NoAnswer, NotShown
from asymptotix.search.asymptotics.closed_forms import closed_form
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.budget import SYMPY_UNITS, OutOfBudget, affords
from asymptotix.search.scalar.goals import INEQUALITIES
from asymptotix.search.scalar.methods import (
    FOR_CLOSED_FORMS,
    FOR_OPEN_BINDERS,
    FOR_UNDEFINED_SIDES,
    OPENING,
    STANDARD_BOUNDS,
    Method,
)
from asymptotix.search.scalar.probing import Falsified, has_points, in_closed_form, seems_false
from asymptotix.search.scalar.sampling import Sampler
from asymptotix.support.work import charge
from asymptotix.trusted.analysis.ranges import mentions_imaginary
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Conditions, Relation
from asymptotix.trusted.language.terms import MINUS_ONE, ONE, ZERO, Term, is_infinite, number, outer_binders

_FEW_GOALS = 60
_MANY_GOALS = 400
_PROPOSALS = 3
_SAMPLES = 6
_MAX_NESTING = 24

Goal = TypeVar("Goal", Relation, Term)


class Prover:
    """Work is bounded by counts, never by time, so the same input gives the same proof on any machine."""

    def __init__(self) -> None:
        self._found: dict[tuple[Conditions, Relation | Term], Theorem | NoAnswer] = {}
        self._nesting, self._allowance, self.is_thorough = 0, _MANY_GOALS, True
        self._questions: set[Term] = set()
        self._is_light = True  # whether the closed forms that failed were sought without SymPy
        self.leads: list[dict[str, Term]] = []
        self.enclosed: dict[Relation, bool | None] = {}
        self.hunted: set[Relation] = set()
        self._running: list[Method] = []

    def space(self, hypotheses: Conditions) -> Workspace:
        return Workspace(hypotheses, self)

    def prove(self, hypotheses: Conditions, goal: Relation) -> Theorem | None:
        found = self._settle(hypotheses, goal, self._try_methods)
        return found if isinstance(found, Theorem) else None

    def rewrite(self, hypotheses: Conditions, binder: Term) -> Theorem | None:
        found = self._settle(hypotheses, binder, closed_form)
        return found if isinstance(found, Theorem) else None

    def obstacle(self, hypotheses: Conditions, goal: Relation | Term) -> str:
        """Why a goal that was tried was not reached."""
        found = self._found.get((hypotheses, goal))
        return str(found) if isinstance(found, NoAnswer) else ""

    def _settle(
        self, hypotheses: Conditions, goal: Goal, attempt: Callable[[Workspace, Goal], Theorem]
    ) -> Theorem | NoAnswer:
        key = hypotheses, goal
        if key not in self._found:
            self._allowance -= 1
            if self._allowance < 0 or self._nesting >= _MAX_NESTING:
                return NoAnswer("the search reached its limit of work")
            self._found[key] = NoAnswer("the goal depends on itself")
            self._nesting += 1
            try:
                self._found[key] = attempt(self.space(hypotheses), goal)
            except NoAnswer as error:
                self._found[key] = error.with_traceback(None)
            except OutOfBudget:  # a later phase may ask again
                self._found.pop(key, None)
                raise
            finally:
                self._nesting -= 1
        return self._found[key]

    def renew(self, *, thorough: bool = False) -> None:
        """Start a new phase of the search, with a fresh allowance of work. Only a thorough one may ask SymPy."""
        self._allowance, self.is_thorough = _MANY_GOALS if thorough else _FEW_GOALS, thorough
        kept: dict[tuple[Conditions, Relation | Term], Theorem | NoAnswer] = {}
        seeks_anew = thorough and self._is_light  # SymPy may now find closed forms, or better ones
        for (hypotheses, goal), found in self._found.items():
            is_kept = not seeks_anew if isinstance(goal, Term) else isinstance(found, Theorem)
            if is_kept:
                kept[hypotheses, goal] = found
        self._found = kept
        self._is_light &= not thorough

    def spend(self, goals: int) -> None:
        """Charge a costly step as so many goals."""
        self._allowance -= goals
        if self._allowance < 0:
            raise NoAnswer("the search reached its limit of work")

    def unaided_by_lemmas(self) -> "Prover":
        """A new prover for the lemmas themselves, whose proofs then depend on nothing that came before."""
        prover = Prover()
        prover._running += [STANDARD_BOUNDS] * STANDARD_BOUNDS.nesting
        prover._questions |= set(map(number, range(_PROPOSALS)))  # so that SymPy stays unloaded
        return prover

    def may_ask_sympy(self, question: Term) -> bool:
        has_room = len(self._questions) < _PROPOSALS and question not in self._questions
        if self.is_thorough and has_room and affords(SYMPY_UNITS):
            self._questions.add(question)
        return question in self._questions

    def sample(self, hypotheses: Conditions, symbols: frozenset[str]) -> dict[str, Term]:
        """An allowed point, if possible with no value of 0 or 1, at which formulas tend to degenerate."""
        points = list(Sampler(self.space(hypotheses), symbols).points(_SAMPLES)) if symbols else []
        return min(points, key=lambda point: sum(v in (ZERO, ONE, MINUS_ONE) for v in point.values()), default={})

    def _try_methods(self, space: Workspace, goal: Relation) -> Theorem:
        for side in (goal.left, goal.right) if goal.op in INEQUALITIES else ():
            if mentions_imaginary(side) and not outer_binders(side) and not space.context.is_real(side):
                raise NoAnswer(f"{side} may not be real")
        if goal.free and seems_false(space, goal):
            raise NoAnswer(f"{goal} seems false")
        failures: list[NoAnswer] = []
        theorem = self._first(OPENING, space, goal, failures)
        if theorem is None and not (is_infinite(goal.left) or is_infinite(goal.right)):
            closed = not outer_binders(in_closed_form(space, goal).difference)
            if closed and has_points(space):
                try:
                    space.context.require_defined(goal.difference)
                except NoAnswer:
                    if (theorem := self._first(FOR_UNDEFINED_SIDES, space, goal, [])) is None:
                        raise
                    return theorem
                failures.clear()
            theorem = self._first(FOR_CLOSED_FORMS if closed else FOR_OPEN_BINDERS, space, goal, failures)
        if theorem is None:
            telling = [failure for failure in failures if not isinstance(failure, NotShown)]
            raise next(iter(telling or failures), NoAnswer(f"no method applies to {goal}"))
        return theorem

    def _first(
        self, methods: list[Method], space: Workspace, goal: Relation, failures: list[NoAnswer]
    ) -> Theorem | None:
        for method in methods:
            affordable = not method.costly or (self.is_thorough and len(self._running) <= 1)
            if affordable and self._running.count(method) < method.nesting and self._allowance >= 0:
                charge(10)
                self._running.append(method)
                withheld = max(0, self._allowance - (method.goals or self._allowance))
                self._allowance -= withheld
                try:
                    if (theorem := method.attempt(space, goal)) is not None:
                        return theorem
                except Falsified as error:
                    raise NoAnswer(str(error)) from None
                except NoAnswer as error:
                    failures.append(error)
                finally:
                    self._running.pop()
                    self._allowance += withheld
        return None
