"""Polynomial and rational goals, and goals that become so when function values are taken as unknowns."""

from typing import Any

from flint import fmpq

from asymptotix.analysis.language import formula
from asymptotix.asymptotics.workspace import Workspace
from asymptotix.errors import NoAnswer
from asymptotix.kernel.rules.polynomials import Query, real_algebra
from asymptotix.kernel.theorems import Theorem
from asymptotix.prover.sampling import Values, seems_false
from asymptotix.syntax.conditions import COMPARISONS, Conditions, Relation
from asymptotix.syntax.terms import Term, number


def by_real_algebra(space: Workspace, goal: Relation) -> Theorem | None:
    if goal.op not in COMPARISONS:
        return None
    space.context.require_defined(goal.difference)
    if seems_false(space, goal):
        return None
    try:
        return space.apply(real_algebra, goal, False)
    except NoAnswer:
        if not any(symbol.name in goal.free for symbol in space.context.integer_symbols):
            raise
    return space.apply(real_algebra, goal, True)


def solve(space: Workspace, further: Conditions) -> tuple[str, Values]:
    """Z3's answer for the hypotheses and further relations, and rational values near its model if it has one."""
    query = Query(space.context, further, integers=True)
    answer, values = query.check(), {}
    if answer == "sat":
        model = query.solver.model()
        for index, variable in query.variables.items():
            atom, value = space.context.forms.atoms[index], model.eval(variable, model_completion=True)
            if atom.kind == "plain" and atom.term.head == "symbol":
                values[atom.term.name] = _exact(query.z3, value)
    return answer, values


def _exact(z3: Any, value: Any) -> Term:
    """A rational or a quadratic surd exactly, and any other algebraic number to 30 digits."""
    if not z3.is_algebraic_value(value):
        return number(fmpq(value.as_string()))
    near = fmpq(value.approx(30).as_string())
    coefficients = [fmpq(c.as_string()) for c in value.poly()]
    if len(coefficients) != 3:
        return number(near)
    c, b, a = coefficients
    middle = -b / (2 * a)
    return formula("m + side*sqrt(d)", m=middle, side=1 if near > middle else -1, d=middle**2 - c / a)
