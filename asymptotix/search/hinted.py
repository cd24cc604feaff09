"""Hints for a claim that is not about numbers alone. Most become lines of its outline."""

from contextlib import suppress

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.general.arithmetic import settle
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.scalar.hints import with_hints
from asymptotix.search.steering.hints import Hint
from asymptotix.search.steering.outlines import Move
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    compare,
    for_all,
    implication,
    negation,
    opened,
    proposition_of,
    relation_of,
)
from asymptotix.trusted.language.sorts import OMEGA
from asymptotix.trusted.language.terms import Term

_FOR_NUMBERS = ("substitute", "differentiate", "induct")


def _at_every_outcome(proposition: Term) -> Term:
    return for_all([OMEGA], TRUE, proposition) if proposition.has(OMEGA) else proposition


def _steps(hint: Hint, conclusion: Term) -> list[Term]:
    relations = list(map(proposition_of, hint.relations))
    if hint.kind == "split":
        return [implication(case, conclusion) for relation in relations for case in (relation, negation(relation))]
    if hint.kind == "through":
        if (ends := relation_of(conclusion)) is None or ends.op not in ("<", "<=", "==", ">=", ">"):
            raise InputError("the hint `through` needs a statement that is one comparison")
        weak = ends.op if ends.op.endswith("=") else f"{ends.op}="
        return [all_of(compare(ends.left, weak, hint.term), compare(hint.term, ends.op, ends.right))]
    return relations if hint.kind == "use" else []


def moves_of(hints: tuple[Hint, ...], conclusion: Term) -> tuple[Move, ...]:
    return tuple(
        Move(repr(hint), _at_every_outcome(step)) for hint in hints for step in _steps(hint, opened(conclusion))
    )


def by_hints_about_numbers(reasoner: Reasoner, goal: Term, hints: tuple[Hint, ...]) -> Fact | None:
    """The prover about numbers takes these hints, with all that is not explicit as unknown numbers."""
    chosen = tuple(hint for hint in hints if hint.kind in _FOR_NUMBERS)

    def attempt(space: Workspace, relation: Relation) -> Theorem | None:
        space.search.renew(thorough=True)
        with suppress(NoAnswer, InputError):  # a hint may be meant for another step
            return with_hints(space, relation, chosen)
        return None

    return settle(reasoner, goal, attempt, explicit=True) if chosen and relation_of(goal) else None
