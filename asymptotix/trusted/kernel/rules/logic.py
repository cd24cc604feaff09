"""Reducing a relation to others: cases, instances, known facts, and products."""

from itertools import pairwise

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.signs import multiply_signs
from asymptotix.trusted.kernel.statements import Point
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import COMPARISONS, POSITIVE, Conditions, Relation, between
from asymptotix.trusted.language.terms import INFINITY, MINUS_INFINITY, Term, mul, replace, symbol

# The relation that allows equality as well.
WEAK = {"<": "<=", "<=": "<=", ">": ">=", ">=": ">=", "==": "=="}


def require_real(context: Context, *terms: Term) -> None:
    for term in terms:
        context.require_defined(term)
        if not context.is_real(term):
            raise NoAnswer(f"{term} may not be real")


def require_comparison(context: Context, goal: Relation) -> None:
    """The goal compares two defined real terms."""
    if goal.op not in COMPARISONS:
        raise NoAnswer(f"{goal} is not a comparison")
    require_real(context, goal.left, goal.right)


def with_value(context: Context, variable: Term, value: Term) -> Context:
    """The hypotheses, with a defined real value put in for a symbol."""
    values = {variable.name: value}
    kept = (h.substitute(values) for h in context.hypotheses)
    plain = Context()
    return Context(tuple(dict.fromkeys(h for h in kept if h.free or not plain.holds(h))), context.oracle)


@rule
def cases(scope: Scope, goal: Relation, condition: Relation) -> Relation:
    """What holds when a condition is true, and when it is false, holds."""
    require_real(scope, condition.left, condition.right)
    for case in (condition, condition.opposite()):
        scope.assuming(case).require(goal)
    scope.say("The cases {} and {} cover everything.", condition, condition.opposite())
    return goal


@rule
def pieces(scope: Scope, goal: Relation, variable: Term, points: tuple[Term, ...]) -> Relation:
    """What holds at each of some points, before the first, between each two in turn, and after the last, holds.

    A piece is left out if the hypotheses exclude it, or if the variable is an integer and the piece holds none.
    """
    if variable.head != "symbol" or not points or any(point.has(variable) for point in points):
        raise NoAnswer("the points must be free of the variable")
    require_real(scope, *points)
    whole = scope.follows(Relation(variable, "in"))
    for point in points:
        if not scope.follows(Relation(variable, "!=", point)):
            with_value(scope, variable, point).require(goal.substitute({variable.name: point}))
    for lower, upper in pairwise((MINUS_INFINITY, *points, INFINITY)):
        inside = between(lower, variable, upper)
        adjacent = len(inside) == 2 and whole and scope.holds(Relation(lower, "in"), Relation(upper, "==", lower + 1))
        if not adjacent and not any(scope.follows(condition.opposite()) for condition in inside):
            scope.assuming(*inside).require(goal)
    scope.say(
        "Splitting at {} covers the range of {}.", [Relation(variable, "==", point) for point in points], variable
    )
    return goal


@rule
def eliminate(scope: Scope, goal: Relation, variable: Term, value: Term) -> Relation:
    """A symbol that the hypotheses make equal to a term may be replaced by it."""
    if variable.head != "symbol" or value.has(variable):
        raise NoAnswer("the value must be free of the variable")
    scope.require(Relation(variable, "==", value))
    with_value(scope, variable, value).require(goal.substitute({variable.name: value}))
    scope.say("The conditions give {}.", Relation(variable, "==", value))
    return goal


@rule
def product(scope: Scope, goal: Relation, factors: tuple[Relation, ...]) -> Relation:
    """If the difference of the sides is a product of differences of known signs, the rule of signs gives its own."""
    require_comparison(scope, goal)
    signs = POSITIVE
    for factor in factors:
        require_comparison(scope, factor)
        signs = multiply_signs(signs, COMPARISONS[factor.op])
    if signs & ~COMPARISONS[goal.op]:
        raise NoAnswer(f"the signs of the factors do not give {goal}")
    whole = mul(*(factor.difference for factor in factors))
    if not scope.follows(Relation(goal.difference, "==", whole)):
        raise NoAnswer(f"the difference of the sides is not {whole}")
    scope.require(*factors)
    if len(factors) == 1:
        scope.say("Rearrange.")
    else:
        scope.say("The difference of the sides is the product {}.", whole)
    return goal


@rule
def instance(scope: Scope, goal: Relation, general: Relation, where: Conditions, values: Point) -> Relation:
    """A relation that holds under some conditions holds for any real values of its symbols that meet them."""
    filled = dict(values)
    require_real(scope, *filled.values())
    scope.require(*(condition.substitute(filled) for condition in where))
    Context(where, scope.oracle).require(general)
    special = general.substitute(filled)
    if special != goal:
        require_comparison(scope, goal)
        if special.op != goal.op or not scope.holds(Relation(goal.difference, "==", special.difference)):
            raise NoAnswer(f"{goal} is not an instance of {general}")
    if values:
        scope.say("Take {}.", [Relation(symbol(name), "==", value) for name, value in values])
    return goal


@rule
def named_parts(scope: Scope, goal: Relation, names: tuple[tuple[Term, Term], ...], bounds: Conditions) -> Relation:
    """A relation holds if it does with some parts, each paired with a new symbol, taken as unknowns that obey their
    bounds. A bound shows that its left side is a real number, though that may be a sum with no closed form."""
    named = dict(names)
    if len(set(named.values())) < len(names) or any(bound.op not in ("<=", ">=") for bound in bounds):
        raise NoAnswer("the names must differ, and the bounds must be inequalities")
    for part, name in names:
        scope.require_fresh(name, (goal.difference, *(bound.difference for bound in bounds)))
        if all(bound.left != part for bound in bounds):
            raise NoAnswer(f"{part} has no bound")
    scope.require(*bounds)
    *known, general = (Relation(replace(r.left, named), r.op, replace(r.right, named)) for r in (*bounds, goal))
    scope.assuming(*known).require(general)
    scope.say("Take {}.", [Relation(name, "==", part) for part, name in names])
    return goal


@rule
def using(scope: Scope, goal: Relation, facts: Conditions) -> Relation:
    """Facts that follow from the hypotheses may join them."""
    scope.require(*facts)
    scope.assuming(*facts).require(goal)
    scope.say("The added conditions follow from the given ones.")
    return goal


@rule
def through(scope: Scope, goal: Relation, middle: Term, strict_first: bool) -> Relation:
    """An inequality follows from two that meet in a middle term, one of them strict if it is."""
    if goal.op not in ("<", "<=", ">", ">="):
        raise NoAnswer(f"{goal} is not an inequality")
    first, second = (goal.op, WEAK[goal.op]) if strict_first else (WEAK[goal.op], goal.op)
    scope.require(Relation(goal.left, first, middle), Relation(middle, second, goal.right))
    scope.say("Chain the two through {}.", middle)
    return goal
