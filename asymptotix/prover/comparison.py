"""Bounds on integrals, by comparing integrands."""

from asymptotix.asymptotics.workspace import Workspace
from asymptotix.kernel.rules.integrals import integral_bound
from asymptotix.kernel.theorems import Theorem
from asymptotix.syntax.conditions import Relation


def bound_integral(space: Workspace, goal: Relation) -> Theorem | None:
    """A goal of the form `Abs(Integral(f)) <= Integral(g)`, over one range."""
    left, right = goal.left, goal.right
    if goal.op != "<=" or left.head != "Abs" or not left.args[0].head == right.head == "Integral":
        return None
    return space.apply(integral_bound, left.args[0], right)
