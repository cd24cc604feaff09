"""A user's hints, applied in order. Each is a proposal like any other: a rule checks it."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import solutions
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.integers import induct
from asymptotix.search.scalar.monotonicity import along
from asymptotix.search.scalar.several_variables import range_conditions
from asymptotix.search.steering.hints import Hint
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.kernel.rules import logic
from asymptotix.trusted.kernel.rules.logic import with_value
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation, free_in
from asymptotix.trusted.language.terms import symbol


def with_hints(space: Workspace, goal: Relation, hints: tuple[Hint, ...]) -> Theorem:
    if not hints:
        theorem = space.search.prove(space.hypotheses, goal)
        if theorem is None:
            raise NoAnswer(space.search.obstacle(space.hypotheses, goal))
        return theorem
    hint, later = hints[0], hints[1:]
    try:
        return _STEPS[hint.kind](space, goal, hint, later)
    except NoAnswer as error:
        raise NoAnswer(f"after the hint '{hint}': {error}") from None


def _split(space: Workspace, goal: Relation, hint: Hint, later: tuple[Hint, ...]) -> Theorem:
    (condition,) = hint.relations
    if condition.op == "==":
        condition = Relation(condition.left, "<=", condition.right)
    parts = [with_hints(space.assuming(case), goal, later) for case in (condition, condition.opposite())]
    return space.apply(logic.cases, goal, condition, offered=parts)


def _substitute(space: Workspace, goal: Relation, hint: Hint, later: tuple[Hint, ...]) -> Theorem:
    (equation,) = hint.relations
    x, inner = equation.left, equation.right
    new = sorted(inner.free - goal.free - free_in(space.hypotheses))
    if x.head != "symbol" or len(new) != 1:
        raise NoAnswer("a substitution gives one symbol in terms of one new symbol")
    (name,) = new
    u, failure = symbol(name), NoAnswer(f"cannot solve for {name}")
    for inverse in solutions(space, inner, u, x):
        try:
            space.context.require_defined(inverse)
        except NoAnswer as error:
            failure = error
            continue
        where = tuple(
            dict.fromkeys(range_conditions(space, inverse, u) + with_value(space.context, x, inner).hypotheses)
        )
        general = goal.substitute({x.name: inner})
        proof = with_hints(Workspace(where, space.search), general, later)
        return space.apply(logic.instance, goal, general, where, ((u.name, inverse),), offered=[proof])
    raise failure


def _use(space: Workspace, goal: Relation, hint: Hint, later: tuple[Hint, ...]) -> Theorem:
    facts = [with_hints(space, fact, ()) for fact in hint.relations]
    proof = with_hints(space.assuming(*hint.relations), goal, later)
    return space.apply(logic.using, goal, hint.relations, offered=[*facts, proof])


def _through(space: Workspace, goal: Relation, hint: Hint, later: tuple[Hint, ...]) -> Theorem:
    with suppress(NoAnswer):
        return space.apply(logic.through, goal, hint.term, True)
    return space.apply(logic.through, goal, hint.term, False)


def _differentiate(space: Workspace, goal: Relation, hint: Hint, later: tuple[Hint, ...]) -> Theorem:
    theorem = along(space, goal, hint.term)
    if theorem is None:
        raise NoAnswer(
            f"{space.tidy(differentiate(goal.difference, hint.term))} changes sign at a point with no formula"
        )
    return theorem


_STEPS = {
    "split": _split,
    "substitute": _substitute,
    "use": _use,
    "through": _through,
    "differentiate": _differentiate,
    "induct": lambda space, goal, hint, later: induct(space, goal, hint.term),
}
