"""Goals about integers that the real relaxation does not settle: finitely many cases, induction, and floors."""

from contextlib import suppress
from itertools import product
from math import lcm

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics import summation
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.goals import INEQUALITIES, with_part
from asymptotix.search.scalar.probing import signs_seen
from asymptotix.search.scalar.spans import span_of, variables_of
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.kernel.rules import algebra, induction, logic
from asymptotix.trusted.kernel.rules.calculus import gap_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import NEGATIVE, Relation
from asymptotix.trusted.language.terms import (
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    at,
    is_infinite,
    make,
    number,
    outer_binders,
    symbol,
)

_MAX_CASES = 40
_MAX_JUMPS = 13
_LATER_STARTS = (0, 1, 3, 8)


def _integer_variables(space: Workspace, goal: Relation) -> list[Term]:
    return [x for x in variables_of(goal) if x in space.context.integer_symbols]


def by_enumeration(space: Workspace, goal: Relation) -> Theorem | None:
    for n in _integer_variables(space, goal):
        first, last = (end.integer for end in span_of(space, n, constant=True))
        if first is not None and last is not None and last - first < _MAX_CASES:
            return space.apply(logic.pieces, goal, n, tuple(map(number, range(first, last + 1))))
    return None


def induct(space: Workspace, goal: Relation, n: Term) -> Theorem:
    """From the least value, or after a few cases if the step fails at first."""
    (first, last), failure = span_of(space, n), NoAnswer(f"{n} has no least value")
    for skipped in () if is_infinite(first) else _LATER_STARTS if first.integer is not None else (0,):
        try:
            if not skipped:
                return space.apply(induction.induction, goal, n, first, last)
            later = space.assuming(Relation(n, ">", first + skipped - 1)).apply(
                induction.induction, goal, n, first + skipped, last
            )
            return space.apply(logic.pieces, goal, n, tuple(first + j for j in range(skipped)), offered=[later])
        except NoAnswer as error:
            failure = error if not skipped else failure
    raise failure


def by_induction(space: Workspace, goal: Relation) -> Theorem | None:
    plain = all(binder.head in ("Sum", "Product") for binder in outer_binders(goal.difference))
    for n in _integer_variables(space, goal) if plain and goal.op not in ("in", "not in") else ():
        with suppress(NoAnswer):
            return induct(space, goal, n)
    return None


def by_recurrence(space: Workspace, goal: Relation) -> Theorem | None:
    """An identity between one sum and a closed form."""
    for binder, value in ((goal.left, goal.right), (goal.right, goal.left)):
        if goal.op == "==" and binder.head == "Sum" and not outer_binders(value):
            _, last = binder.ends
            if last.free & binder.body.free:
                return space.apply(algebra.evident, goal, offered=[summation.by_recurrence(space, binder, value)])
    return None


def by_ratios(space: Workspace, goal: Relation) -> Theorem | None:
    """Induction, ahead of calculus, where consecutive terms differ by something with no gamma function in it."""

    def gammas(where: Workspace, term: Term) -> int:
        return sum(part.head in ("gamma", "polygamma") for part in where.tidy(term).walk())

    for n in _integer_variables(space, goal) if goal.op in INEQUALITIES and gammas(space, goal.difference) else ():
        step = space.assuming(*(h.substitute({n.name: n + 1}) for h in space.hypotheses if h.op in INEQUALITIES))
        gain = at(gap_of(goal), n, n + 1) - gap_of(goal)
        if not gammas(step, gain) and signs_seen(step, gain) != NEGATIVE:
            with suppress(NoAnswer):
                return induct(space, goal, n)
    return None


def _alternations(term: Term) -> set[Term]:
    return {part for part in term.walk() if part.free and part.head == "pow" and part.base == MINUS_ONE}


def by_both_signs(space: Workspace, goal: Relation) -> Theorem | None:
    """An inequality with `(-1)**n` that holds with either sign in its place."""
    if goal.op not in INEQUALITIES or not _alternations(goal.difference):
        return None
    plain = Relation(space.tidy(goal.left), goal.op, space.tidy(goal.right))
    if len(signs := _alternations(plain.difference)) != 1:
        return None
    (sign,), s = signs, space.fresh("sqr", goal.difference)
    general, unit = with_part(plain, sign, s), space.assuming(*conditions("s in Integers, s**2 == 1", s=s))
    ends = conditions("-1 <= s <= 1, s != 0", s=s)
    either = unit.assuming(*ends).apply(logic.pieces, general, s, (MINUS_ONE, ZERO, ONE))
    offered = [unit.apply(logic.using, general, ends, offered=[either])]
    return space.apply(logic.instance, goal, general, unit.hypotheses, ((s.name, sign),), offered=offered)


def _floors(space: Workspace, goal: Relation) -> list[Term]:
    return [part.argument for part in space.tidy(goal.difference).walk() if part.head == "floor" and part.free]


def by_jumps(space: Workspace, goal: Relation) -> Theorem | None:
    """Split where a floor that takes only a few values jumps."""
    for inner in _floors(space, goal):
        values = space.context.ranges.of(inner)
        if values.lower is not None and values.upper is not None and values.upper - values.lower < _MAX_JUMPS:
            for jump in range(int(values.lower.floor()) + 1, int(values.upper.floor()) + 1):
                below = Relation(inner, "<", number(jump))
                if not space.context.follows(below) and not space.context.follows(below.opposite()):
                    return space.apply(logic.cases, goal, below)
    return None


def by_fractional_parts(space: Workspace, goal: Relation) -> Theorem | None:
    """Write each symbol under a floor as a multiple of a period, plus a bounded rest."""
    forms, periods = space.context.forms, dict[Term, int]()
    for inner, x in product(_floors(space, goal), variables_of(goal)):
        if (line := forms.linear(space.element(inner), x)) is None:
            return None
        slope, _ = line
        if slope.rational is None:
            return None
        if inner.has(x):
            periods[x] = lcm(periods.get(x, 1), int(slope.rational.q))
    if not periods or max(periods.values()) > _MAX_JUMPS:
        return None
    where, general = list(space.hypotheses), goal
    values: list[tuple[str, Term]] = []
    for x, period in periods.items():
        m = space.fresh("mjl", general.difference, *(symbol(name) for name, _ in values))
        r = space.fresh("rtuv", general.difference, m, *(symbol(name) for name, _ in values))
        general, quotient = general.substitute({x.name: m * period + r}), make("floor", x / period)
        where = [h.substitute({x.name: m * period + r}) for h in where if h != Relation(x, "in")]
        where += conditions("m in Integers, 0 <= r < p", m=m, r=r, p=period)
        if x in space.context.integer_symbols:
            where.append(Relation(r, "in"))
        values += [(m.name, quotient), (r.name, x - quotient * period)]
    return space.apply(logic.instance, goal, general, tuple(where), tuple(values))
