"""Polynomial and rational goals, and goals that become so when function values are taken as unknowns."""

from contextlib import suppress
from typing import Any

from flint import fmpq

from asymptotix.errors import NoAnswer, NotShown
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.monotonicity import suits_z3
from asymptotix.search.scalar.probing import Falsified, has_points
from asymptotix.search.scalar.rehearsal import rehearsed
from asymptotix.search.scalar.sampling import Values, truth_in_balls
from asymptotix.search.scalar.signs.proofs import by_simple_witness, by_witness
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules.polynomials import Query, Solvable, real_algebra
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import COMPARISONS, Conditions, Relation
from asymptotix.trusted.language.terms import Term, number


def if_algebraic(space: Workspace, goal: Relation) -> Theorem | None:
    """For these Z3 is nearly complete, so it goes first. So it does for hypotheses that seem to allow nothing."""
    if goal.op not in COMPARISONS or (has_points(space) and not suits_z3(space, goal.difference)):
        return None
    try:
        return _by_polynomials(space, goal)
    except NoAnswer:
        answer, values = solve(space, (goal.opposite(),))
        if answer == "sat" and all(truth_in_balls(h.substitute(values)) for h in (*space.hypotheses, goal.opposite())):
            space.search.leads.append(values)
            raise Falsified(f"{goal} is false") from None
        raise


def by_real_algebra(space: Workspace, goal: Relation) -> Theorem | None:
    return None if suits_z3(space, goal.difference) else _by_polynomials(space, goal)


def _by_polynomials(space: Workspace, goal: Relation) -> Theorem | None:
    if goal.op not in COMPARISONS:
        return None
    element = space.element(goal.difference)
    if theorem := by_simple_witness(space, goal):
        return theorem
    has_integers = any(space.context.is_integer(atom) for atom in map(element.field.generator, element.generators))
    theorem = rehearsed(lambda: by_z3(space, goal, has_integers=has_integers), space.context, (goal,))
    return without_z3(space, theorem)


def _has_whole_values(query: Query) -> bool:
    """Whether Z3's solution gives each integer a whole value."""
    model, field = query.solver.model(), query.forms.field
    integers = (variable for i, variable in query.variables.items() if query.context.is_integer(field.generator(i)))
    return all(_exact(query.z3, model.eval(each, model_completion=True)).integer is not None for each in integers)


def by_z3(space: Workspace, goal: Relation, *, has_integers: bool) -> Theorem:
    """Over the reals, and then over the integers if that may make a difference."""
    try:
        return space.apply(real_algebra, goal, False)
    except Solvable as error:
        has_integers = has_integers and not _has_whole_values(error.query)
    except NoAnswer:
        if not has_integers:
            raise
    with suppress(Solvable):  # a failure is remembered, and must not keep Z3's memory
        if has_integers:
            return space.apply(real_algebra, goal, True)
    raise NotShown(f"Z3 does not settle {goal}")


def without_z3(space: Workspace, theorem: Theorem) -> Theorem:
    """The same theorem by a witness, if it is by Z3 and one is found. Z3 is the quicker to tell that none exists."""
    goal = theorem.statement
    is_by_z3 = theorem.rule == real_algebra.name and isinstance(goal, Relation)
    return (by_witness(space, goal) if is_by_z3 else None) or theorem  # type: ignore[arg-type]


def solve(space: Workspace, further: Conditions) -> tuple[str, Values]:
    """Z3's answer for the hypotheses and further relations, and rational values near its model if it has one."""
    query = Query(space.context, further, integers=True)
    answer, values = rehearsed(query.check, space.context, further), {}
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
