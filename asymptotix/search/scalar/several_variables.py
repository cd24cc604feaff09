"""Lowering the number of variables by homogeneity or by naming a compound, and subdividing a bounded box."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import as_line
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.goals import INEQUALITIES
from asymptotix.search.scalar.probing import seems_equal
from asymptotix.search.scalar.spans import variables_of
from asymptotix.trusted.analysis.boxes import Unsettled
from asymptotix.trusted.kernel.rules import calculus, logic
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import COMPARISONS, Conditions, Relation
from asymptotix.trusted.language.terms import ONE, Term, at, number, outer_binders, replace, substitute, symbol

_DEGREES = (0, 1, 2, -1, 3, 4, -2)
_MAX_BOX_DIMENSION = 3


def _degree(space: Workspace, term: Term, names: list[str]) -> int | None:
    doubled = substitute(term, {name: 2 * symbol(name) for name in names})
    return next((k for k in _DEGREES if seems_equal(space, Relation(doubled, "==", term * number(2) ** k))), None)


def by_homogeneity(space: Workspace, goal: Relation) -> Theorem | None:
    """If scaling every symbol scales the goal, a positive one may be taken to be 1."""
    names = sorted(goal.free)
    units = [x for x in variables_of(goal) if space.context.follows(Relation(x, ">"))]
    if goal.op not in COMPARISONS or len(names) < 2 or not units or outer_binders(goal.difference):
        return None
    degree, unit = _degree(space, goal.difference, names), units[-1]
    if degree is None:
        return None
    scaled = (h for h in space.hypotheses if h.free <= goal.free and h.op in COMPARISONS)
    kept = (h.substitute({unit.name: ONE}) for h in scaled if _degree(space, h.difference, names) is not None)
    where = tuple(h for h in kept if h.free)
    general = goal.substitute({unit.name: ONE})
    values = tuple((name, symbol(name) / unit) for name in names if name != unit.name)
    special = general.substitute(dict(values))
    if degree == 0:
        return space.apply(logic.instance, goal, general, where, values)
    theorem = space.apply(logic.instance, special, general, where, values)
    return space.apply(logic.product, goal, (Relation(unit**degree, ">"), special), offered=[theorem])


def range_conditions(space: Workspace, term: Term, name: Term) -> Conditions:
    interval = space.context.ranges.of(term)
    ends = ((interval.low, ">", ">="), (interval.high, "<", "<="))
    found = [
        Relation(name, strict if end.open else weak, number(end.value))
        for end, strict, weak in ends
        if not end.infinite
    ]
    signs = [Relation(name, op) for op in (">", "<", ">=", "<=") if space.context.follows(Relation(term, op))]
    return tuple(dict.fromkeys(found + signs[:1]))


def by_naming(space: Workspace, goal: Relation) -> Theorem | None:
    """If two symbols occur only inside one compound, such as `x*y`, that compound is a symbol of its own."""
    if goal.op not in COMPARISONS or len(goal.free) < 2 or outer_binders(goal.difference):
        return None
    y = space.fresh("yuvw", goal.difference)
    inner = (arg for part in goal.difference.walk() if part.head not in ("add", "mul") for arg in part.args)
    compounds = [c for part in inner for c in (part, *part.summands) if len(c.free) > 1]
    for compound in list(dict.fromkeys(compounds))[:4]:
        general = Relation(replace(goal.left, {compound: y}), goal.op, replace(goal.right, {compound: y}))
        if len(general.free) >= len(goal.free):
            general = _solved_for(space, goal, compound, y) or general
        if len(general.free) < len(goal.free):
            others = tuple(h for h in space.hypotheses if h.free <= general.free)
            with suppress(NoAnswer):
                where = others + range_conditions(space, compound, y)
                return space.apply(logic.instance, goal, general, where, ((y.name, compound),))
    return None


def _solved_for(space: Workspace, goal: Relation, compound: Term, y: Term) -> Relation | None:
    """The goal after one symbol is written in terms of the compound, in which it is linear."""
    for x in map(symbol, sorted(compound.free)):
        if line := as_line(space, space.element(compound), x):
            slope, level = line
            there = space.without(x).assuming(*range_conditions(space, compound, y))
            value = (y - space.term(level)) / space.term(slope)
            with suppress(NoAnswer):
                return Relation(there.tidy(at(goal.left, x, value)), goal.op, there.tidy(at(goal.right, x, value)))
    return None


def by_boxes(space: Workspace, goal: Relation) -> Theorem | None:
    """A strict margin over a bounded region."""
    if goal.op not in INEQUALITIES or not 2 <= len(goal.free) <= _MAX_BOX_DIMENSION or outer_binders(goal.difference):
        return None
    box = []
    for x in map(symbol, sorted(goal.free)):
        interval = space.context.ranges.of(x)
        if interval.lower is None or interval.upper is None:
            return None
        box.append((x, number(interval.lower), number(interval.upper)))
    try:
        return space.apply(calculus.subdivision, goal, tuple(box), 60)
    except Unsettled as error:
        space.search.leads.append({name: number(value) for name, value in error.centre.items()})
        raise
