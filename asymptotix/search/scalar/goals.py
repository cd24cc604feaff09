"""Putting a bound in for one part of an inequality."""

from collections.abc import Iterable
from dataclasses import dataclass

from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.probing import signs_seen
from asymptotix.trusted.kernel.rules import enclosures, logic
from asymptotix.trusted.kernel.rules.calculus import gap_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import NEGATIVE, NONZERO, POSITIVE, Relation
from asymptotix.trusted.language.terms import ONE, Term, number, outer_binders, replace

INEQUALITIES = ("<", "<=", ">", ">=")


def is_strict(inequality: Relation) -> bool:
    return inequality.op in ("<", ">")


def is_rising(inequality: Relation) -> bool:
    """Whether its left side is the smaller."""
    return inequality.op in ("<", "<=")


def smaller_and_larger(inequality: Relation) -> tuple[Term, Term]:
    return (inequality.left, inequality.right) if is_rising(inequality) else (inequality.right, inequality.left)


def with_part(goal: Relation, old: Term, new: Term) -> Relation:
    return Relation(replace(goal.left, {old: new}), goal.op, replace(goal.right, {old: new}))


@dataclass(frozen=True)
class Side:
    """An inequality with a part on one side only, for which it needs an upper bound (`sign` 1) or a lower one (-1)."""

    goal: Relation
    part: Term
    sign: int

    @property
    def is_left(self) -> bool:
        return self.part in self.goal.left.walk(into_binders=False)

    def remaining(self, bound: Term) -> Relation:
        """What is left to prove once the bound stands for the part."""
        return with_part(self.goal, self.part, bound)

    def link(self, bound: Term) -> Relation:
        """The comparison of the part's side with the same side of what remains."""
        goal, rest = self.goal, self.remaining(bound)
        weak = "<=" if is_rising(goal) else ">="
        return Relation(goal.left, weak, rest.left) if self.is_left else Relation(rest.right, weak, goal.right)

    def through(self, space: Workspace, bound: Term, offered: Iterable[Theorem] = ()) -> Theorem:
        rest = self.remaining(bound)
        middle = rest.left if self.is_left else rest.right
        return space.apply(logic.through, self.goal, middle, not self.is_left, offered=offered)

    def through_bounds(self, space: Workspace, bound: Term, known: Theorem) -> Theorem:
        """The same, given a theorem that bounds the part."""
        return self.through(space, bound, [space.apply(enclosures.within_bounds, self.link(bound), (known,))])


def side_of(space: Workspace, goal: Relation, part: Term) -> Side | None:
    """None unless the part is on one side of an inequality, which seems to get harder as it moves one way."""
    if goal.op not in INEQUALITIES or sum(part in s.walk(into_binders=False) for s in (goal.left, goal.right)) != 1:
        return None
    loss = gap_of(with_part(goal, part, ONE)) - gap_of(with_part(goal, part, number(2)))
    sign = {POSITIVE: 1, NEGATIVE: -1}.get(signs_seen(space, loss) & NONZERO)
    return None if sign is None else Side(goal, part, sign)


def side_with(space: Workspace, goal: Relation, *heads: str) -> Side | None:
    """For a goal with just one binder, of one of these kinds."""
    match outer_binders(goal.difference):
        case [binder] if binder.head in heads:
            return side_of(space, goal, binder)
    return None
