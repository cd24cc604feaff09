"""Identities that show only after a one-to-one function is applied to both sides."""

from contextlib import suppress
from math import lcm

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.probing import seems_equal
from asymptotix.trusted.kernel.rules import algebra
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation


def by_injectivity(space: Workspace, goal: Relation) -> Theorem | None:
    if goal.op != "==" or not seems_equal(space, goal):
        return None
    difference = space.context.value(goal.difference)
    atoms = [space.context.forms.atoms[index] for index in difference.generators]
    if any(atom.term.head in ("atan", "asin") for atom in atoms):
        pi = space.context.forms.pi
        with suppress(NoAnswer):
            multiple = lcm(*(int(share.q) for share, unit in difference.pieces() if unit != pi))
            return space.apply(algebra.by_angles, goal, multiple)
    if any(atom.kind == "log" for atom in atoms):
        with suppress(NoAnswer):
            return space.apply(algebra.by_exponentials, goal)
    if any(atom.kind in ("exp", "root") for atom in atoms):
        return space.apply(algebra.by_logarithms, goal, -1 if space.knows("x < 0", x=goal.left) else 1)
    return None


def by_equality(space: Workspace, goal: Relation) -> Theorem | None:
    """A weak inequality whose sides are in fact equal."""
    if goal.op not in ("<=", ">=") or not seems_equal(space, goal):
        return None
    return space.apply(algebra.weakening, goal, "==")
