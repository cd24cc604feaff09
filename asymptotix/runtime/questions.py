"""Whether a replayed theorem answers the question that a task asks.

A stored certificate is used only if it does, so the worst that a cache can hold is another true answer. A task is
listed here only if all of its true answers agree in value. One whose search is free to choose, such as the constant of
a remainder, is not: a later lemma could then depend on what was stored.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.kernel.goals import goals_of, sequent_of_claim
from asymptotix.trusted.kernel.statements import Assertion, Asymptotic, Fails, Holds, Sequent, Transform, parts_of
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.terms import Term, outer_binders

if TYPE_CHECKING:
    from asymptotix.trusted.kernel.theorems import Theorem


def _proved(theorem: "Theorem", hypotheses: Conditions) -> Assertion | None:
    is_proof = isinstance(theorem.statement, Holds) and theorem.hypotheses == hypotheses
    return theorem.statement.claim if is_proof else None  # type: ignore[union-attr]


def _settles(theorem: "Theorem", outline: Outline, *_: Any) -> bool:
    """The outline and the sources only steer the search, which may reason about numbers in sequents too."""
    verdict, claim = theorem.statement, outline.claim
    if not isinstance(verdict, Holds | Fails):
        return False
    if isinstance(verdict.claim, Sequent) and claim.limit is None and not theorem.hypotheses:
        return verdict.claim == sequent_of_claim(claim.hypotheses, claim.conclusion)
    goal = next(goals_of(claim))
    return goal.is_exact and (verdict.claim, theorem.hypotheses) == (goal.assertion, goal.where)


def _evaluates(theorem: "Theorem", term: Term, hypotheses: Conditions, *_: Any) -> bool:
    found = _proved(theorem, hypotheses)
    return isinstance(found, Relation) and (found.left, found.op) == (term, "==") and not outer_binders(found.right)


def _transforms(theorem: "Theorem", function: Term, x: Term, s: Term, hypotheses: Conditions, *_: Any) -> bool:
    found = _proved(theorem, hypotheses)
    return isinstance(found, Transform) and (found.function, found.variable, found.argument) == (function, x, s)


def _expands(
    theorem: "Theorem", function: Term, approach: Approach, order: Term, hypotheses: Conditions, *_: Any
) -> bool:
    """The terms must be those that the rule `expansion` computes: `f == f + O(r)` is true too."""
    found = _proved(theorem, hypotheses)
    bounds = [part for part in parts_of(found) if isinstance(part, Asymptotic)] if found else []
    sides = (approach.side,) if approach.side else (1, -1)
    asked = [(function, order, Approach(approach.variable, approach.point, side)) for side in sides]
    return [(bound.function, bound.order, bound.approach) for bound in bounds] == asked and any(
        step.rule == "expansion" and step.key == (hypotheses, bounds[0]) for step in theorem.steps()
    )


ANSWERS: dict[str, Callable[..., bool]] = {
    "settle": _settles,
    "evaluate": _evaluates,
    "mellin": _transforms,
    "expand": _expands,
}


def is_cached(task: str, arguments: tuple[Any, ...]) -> bool:
    """The search chooses the remainder for a number of terms, and the constant where there is no limit."""
    if task == "settle":
        claim = arguments[0].claim
        return claim.limit is not None or not any(map(has_order_term, claim.propositions))
    return task in ANSWERS and not (task == "expand" and isinstance(arguments[2], int))
