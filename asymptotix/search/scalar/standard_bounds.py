"""Replacing a part of an inequality by its textbook bound, such as `(1 + x)**k` by `exp(k*x)`."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.goals import INEQUALITIES, Side, is_strict, side_of
from asymptotix.search.scalar.lemmas import lemma_at
from asymptotix.search.scalar.probing import seems_false
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.kernel.rules import logic
from asymptotix.trusted.kernel.rules.logic import WEAK
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation, free_in
from asymptotix.trusted.language.terms import Term, outer_binders, replace

_MAX_ATTEMPTS = 2
_CHOICE = "x in Integers, y in Integers, 1 <= y <= x"
# For a function of x, or of x and y: a bound on it, and its conditions.
_TABLE = {
    "pow": [
        ("x**y < exp((x - 1)*y)", "0 < x < 1, y > 0"),
        ("x**y <= exp((x - 1)*y)", "x > 0, y >= 0"),
        ("x**y >= exp((1 - 1/x)*y)", "x > 0, y >= 0"),
    ],
    "binomial": [
        ("binomial(x, y) <= (E*x/y)**y", _CHOICE),
        ("binomial(x, y) >= (x/y)**y", _CHOICE),
        ("binomial(x, y) <= x**y/factorial(y)", "x in Integers, y in Integers, 0 <= y <= x, x >= 1"),
    ],
    "factorial": [("factorial(x) >= (x/E)**x", "x >= 1"), ("factorial(x) <= x**x", "x >= 1")],
    "floor": [("floor(x) <= x", ""), ("floor(x) > x - 1", "")],
    "ceiling": [("ceiling(x) >= x", ""), ("ceiling(x) < x + 1", "")],
}


class _Choice(NamedTuple):
    side: Side
    lemma: str
    where: str
    values: dict[str, Term]
    fact: Relation


def _is_worth_bounding(part: Term, parts: list[Term]) -> bool:
    """Other methods do better with one variable, and with powers of one exponent."""
    powers = [other for other in parts if other.head == "pow" and other.exponent.free]
    if part.head in ("floor", "ceiling"):
        return any(part in power.exponent.walk() for power in powers)
    if part.head == "pow":
        is_alone = all(other == part or other.exponent != part.exponent or not other.base.free for other in powers)
        return part in powers and part.base.head == "add" and len(part.free) > 1 and is_alone
    return len(free_in(parts)) > 1 and bool(part.free)


def _choices(space: Workspace, goal: Relation) -> Iterator[_Choice]:
    parts = list(dict.fromkeys(goal.difference.walk(into_binders=False)))
    for part in (part for part in parts if part.head in _TABLE and _is_worth_bounding(part, parts)):
        side, values = side_of(space, goal, part), dict(zip("xy", part.args, strict=False))
        for lemma, where in _TABLE[part.head] if side else ():
            (general,) = conditions(lemma)
            assert side is not None
            if general.free != set(values) or general.op.startswith("<") != (side.sign > 0):
                continue
            if part.head == "pow" and is_strict(general) and not is_strict(goal):
                continue
            fact = general.substitute(values)
            needs = [*conditions(where, **values), _remaining(side, fact)]
            if not any(seems_false(space, need) for need in needs):
                yield _Choice(side, lemma, where, values, fact)


def _is_link_strict(side: Side, fact: Relation) -> bool:
    return is_strict(side.goal) and is_strict(fact)


def _remaining(side: Side, fact: Relation) -> Relation:
    rest = side.remaining(fact.right)
    return Relation(rest.left, WEAK[rest.op], rest.right) if _is_link_strict(side, fact) else rest


def _link(space: Workspace, side: Side, known: Theorem, fact: Relation) -> Theorem:
    """That the part's side moves with the part, whatever values the part and its bound have."""
    link = side.link(fact.right)
    if _is_link_strict(side, fact):
        link = Relation(link.left, side.goal.op, link.right)
    u = space.fresh("uvw", side.goal.difference)
    v = space.fresh("vwu", side.goal.difference, u)
    whole = side.goal.left if side.is_left else side.goal.right
    old, new = (replace(whole, {side.part: name}) for name in (u, v))
    general = Relation(old, link.op, new) if side.is_left else Relation(new, link.op, old)
    signs = [Relation(name, ">") for name in (u, v) if side.part.head not in ("floor", "ceiling")]
    where = (*(h for h in space.hypotheses if h.free & general.free), Relation(u, fact.op, v), *signs)
    values = (u.name, side.part), (v.name, fact.right)
    return space.apply(logic.instance, link, general, where, values, offered=[known])


def _without_rounded_exponents(space: Workspace, goal: Relation) -> Theorem | None:
    """For a rounded number that pulls one way in an exponent, and the other way elsewhere."""
    parts = dict.fromkeys(goal.difference.walk(into_binders=False))
    for power in (part for part in parts if part.head == "exp"):
        rounded = [part for part in power.walk() if part.head in ("floor", "ceiling")]
        if rounded and (side := side_of(space, goal, power)):
            x, step = rounded[0].argument, 1 if rounded[0].head == "ceiling" else -1
            for bound in (replace(power, {rounded[0]: value}) for value in (x, x + step)):
                if not seems_false(space, side.link(bound)) and not seems_false(space, side.remaining(bound)):
                    return side.through(space, bound)
    return None


def by_standard_bounds(space: Workspace, goal: Relation) -> Theorem | None:
    if goal.op not in INEQUALITIES or outer_binders(goal.difference):
        return None
    for side, lemma, where, values, fact in islice(_choices(space, goal), _MAX_ATTEMPTS):
        with suppress(NoAnswer):
            remaining = _remaining(side, fact)
            if (rest := space.search.prove(space.hypotheses, remaining)) is not None:
                link = _link(space, side, lemma_at(space, lemma, where, **values), fact)
                middle = remaining.left if side.is_left else remaining.right
                is_first_strict = side.is_left == _is_link_strict(side, fact)
                return space.apply(logic.through, goal, middle, is_first_strict, offered=[link, rest])
    return _without_rounded_exponents(space, goal)
