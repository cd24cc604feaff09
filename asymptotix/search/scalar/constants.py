"""Comparisons of constants, by balls of rising precision."""

from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.arithmetic.balls import excludes_zero
from asymptotix.trusted.kernel.rules import algebra
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import COMPARISONS, Relation
from asymptotix.trusted.language.terms import Term, is_infinite, outer_binders

_USUAL_BITS = (64, 256, 1024, 4096)
# Special functions cost much more per digit than elementary ones.
_MANY_BITS = (1 << 14, 1 << 16, 1 << 18, 1 << 20)
_MANY_BITS_IF_SPECIAL = (1 << 14,)
_CHEAP = {"number", "constant", "add", "mul", "pow", "Abs", "exp", "log"}
_CHEAP |= {"sin", "cos", "tan", "atan", "sinh", "cosh", "tanh"}


def _at_first_of(space: Workspace, goal: Relation, precisions: tuple[int, ...]) -> Theorem | None:
    if goal.free or goal.op not in COMPARISONS or goal.op == "==":
        return None
    difference = _evaluable(space, goal.left) - _evaluable(space, goal.right)
    for bits in precisions:
        ball = enclose(difference, bits)
        if ball is not None and (excludes_zero(ball) or ball == 0):
            return space.apply(algebra.balls, goal, bits)
    return None


def _evaluable(space: Workspace, side: Term) -> Term:
    return space.context.simplify(side) if outer_binders(side) and enclose(side, 64) is None else side


def by_balls(space: Workspace, goal: Relation) -> Theorem | None:
    return _at_first_of(space, goal, _USUAL_BITS)


def by_long_sums(space: Workspace, goal: Relation) -> Theorem | None:
    """A finite sum of constants is added up in balls before any closed form is looked for."""
    binders = outer_binders(goal.difference)
    if (
        goal.free
        or not binders
        or any(b.head not in ("Sum", "Product") or any(map(is_infinite, b.ends)) for b in binders)
    ):
        return None
    return _at_first_of(space, goal, _USUAL_BITS[:2])


def by_many_digits(space: Workspace, goal: Relation) -> Theorem | None:
    """The last resort, once no proof of equality has been found."""
    if goal.free or goal.op == "==" or space.proves(space.hypotheses, Relation(goal.left, "==", goal.right)):
        return None
    is_cheap = all(part.head in _CHEAP for part in (goal.left - goal.right).walk())
    return _at_first_of(space, goal, _MANY_BITS if is_cheap else _MANY_BITS_IF_SPECIAL)
