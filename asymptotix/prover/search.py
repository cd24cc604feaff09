"""The prover: tries each method on a goal, remembers what it has found, and counts its work."""

from collections.abc import Callable
from typing import TypeVar

from asymptotix.asymptotics.closed_forms import closed_form
from asymptotix.asymptotics.workspace import Workspace
from asymptotix.errors import NoAnswer
from asymptotix.kernel.theorems import Theorem
from asymptotix.prover.methods import METHODS, Method
from asymptotix.syntax.conditions import Conditions, Relation
from asymptotix.syntax.terms import Term

_MAX_GOALS = 3_000
_MAX_NESTING = 12

Goal = TypeVar("Goal", Relation, Term)


class Prover:
    """Work is bounded by counts, never by time, so the same input gives the same proof on any machine."""

    def __init__(self) -> None:
        self._found: dict[tuple[Conditions, Relation | Term], Theorem | NoAnswer] = {}
        self._nesting = 0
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
            if len(self._found) >= _MAX_GOALS or self._nesting >= _MAX_NESTING:
                return NoAnswer("the search reached its limit of work")
            self._found[key] = NoAnswer("the goal depends on itself")
            self._nesting += 1
            try:
                self._found[key] = attempt(self.space(hypotheses), goal)
            except NoAnswer as error:
                self._found[key] = error.with_traceback(None)
            finally:
                self._nesting -= 1
        return self._found[key]

    def _try_methods(self, space: Workspace, goal: Relation) -> Theorem:
        failure = None
        for method in METHODS:
            if method.reentrant or method not in self._running:
                self._running.append(method)
                try:
                    if (theorem := method.attempt(space, goal)) is not None:
                        return theorem
                except NoAnswer as error:
                    failure = failure or error
                finally:
                    self._running.pop()
        raise failure or NoAnswer(f"no method applies to {goal}")
