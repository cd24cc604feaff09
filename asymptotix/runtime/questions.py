"""Whether a replayed theorem answers the question that a task asks.

A stored certificate is used only if it does, so the worst that a cache can hold is another true answer. A task is
listed here only if all of its true answers agree in value. One whose search is free to choose, such as the constant of
a remainder, is not: a later lemma could then depend on what was stored.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.kernel.goals import Goal, goals_of, sequent_of_claim
from asymptotix.trusted.kernel.statements import Assertion, Asymptotic, Fails, Holds, Sequent, Transform, parts_of
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import conjuncts
from asymptotix.trusted.language.terms import ONE, Term, outer_binders

if TYPE_CHECKING:
    from asymptotix.trusted.kernel.theorems import Theorem


def _proved(theorem: "Theorem", hypotheses: Conditions) -> Assertion | None:
    is_proof = isinstance(theorem.statement, Holds) and theorem.hypotheses == hypotheses
    return theorem.statement.claim if is_proof else None  # type: ignore[union-attr]


def _with_constants(goal: Goal, shown: Assertion) -> Iterator[Goal]:
    """The goal at each value that its constant may have in what is shown: one that is said there to be positive, or a
    number, which may have been multiplied into another."""
    if not goal.is_sufficient or not isinstance(shown, Sequent) or not isinstance(goal.assertion, Sequent):
        return
    numbers, factors = (
        {ONE, *(part for part in sequent.conclusion.walk() if part.value)} for sequent in (shown, goal.assertion)
    )
    values = {part.args[0] for part in conjuncts(shown.conclusion) if part.head == "Gt"}
    values |= {number / factor for number in numbers for factor in factors}
    yield from (goal.at(value) for value in values if value.free <= goal.allowed_in_constant)


def settles_claim(theorem: "Theorem", claim: Claim) -> bool:
    """The search may reason about numbers in sequents too."""
    verdict = theorem.statement
    if not isinstance(verdict, Holds | Fails):
        return False
    has_order = claim.limit is not None or any(map(has_order_term, claim.propositions))
    if isinstance(verdict.claim, Sequent) and not has_order and not theorem.hypotheses:
        return verdict.claim == sequent_of_claim(claim.hypotheses, claim.conclusion)
    return any(
        goal.settles("proved" if isinstance(verdict, Holds) else "refuted")
        and (verdict.claim, theorem.hypotheses) == (goal.assertion, goal.where)
        for stated in goals_of(claim)
        for goal in ([stated] if stated.constant is None else _with_constants(stated, verdict.claim))
    )


def _settles(theorem: "Theorem", outline: Outline, *_: Any) -> bool:
    """The outline and the sources only steer the search."""
    return settles_claim(theorem, outline.claim)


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
