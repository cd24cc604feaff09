"""Removing one variable by the sign of a derivative: go down to an end, or to a critical point that has a formula."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import groups, in_order
from asymptotix.search.asymptotics.workspace import Workspace, first_answer
from asymptotix.search.scalar.goals import INEQUALITIES
from asymptotix.search.scalar.probing import has_points, signs_seen
from asymptotix.search.scalar.restating import signed
from asymptotix.search.scalar.spans import is_inside, span_of, variables_of, zeros_of
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.kernel.rules import calculus, logic
from asymptotix.trusted.kernel.rules.calculus import gap_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import NEGATIVE, NONZERO, POSITIVE, Relation, between, without
from asymptotix.trusted.language.terms import Term, is_infinite, outer_binders

_SIMPLE_POINT = 9
_MAX_ROOTS = 2


def is_algebraic(space: Workspace, term: Term) -> bool:
    """Whether the term is built from its symbols by arithmetic, roots and absolute values alone."""
    forms = space.context.forms

    def plain(index: int) -> bool:
        atom = forms.atoms[index]
        if atom.kind == "root" or atom.term.head == "Abs":
            return is_algebraic(space, atom.term if atom.kind == "root" else atom.term.argument)
        return not atom.term.free or atom.term.head == "symbol"

    return all(map(plain, space.element(term).generators))


def suits_z3(space: Workspace, term: Term) -> bool:
    """Several roots in one variable can hold Z3 up for minutes, and series and boxes settle those anyway."""
    atoms = (space.context.forms.atoms[index] for index in space.element(term).generators)
    roots = sum(atom.kind == "root" and bool(atom.term.free) for atom in atoms)
    return is_algebraic(space, term) and (len(term.free) > 1 or roots <= _MAX_ROOTS)


def _wide(space: Workspace, x: Term, lower: Term, upper: Term) -> Workspace:
    """The interval in x, without the other conditions on x, as the rule sees it."""
    return Workspace(without(space.hypotheses, x) + between(lower, x, upper), space.search)


def along(space: Workspace, goal: Relation, x: Term, *, only_easy: bool = False) -> Theorem | None:
    """With `only_easy`, the derivative's sign must be evident or a matter of algebra."""
    space.search.spend(1 + goal.difference.size // 30)
    lower, upper = span_of(space, x)
    whole = _wide(space, x, lower, upper)
    slope = whole.tidy(differentiate(gap_of(goal), x))
    seen, turns = signs_seen(whole, slope), []
    if seen & NONZERO == NONZERO or (
        len(goal.free) == 1 and not any(whole.context.follows(Relation(slope, op)) for op in ("<=", ">="))
    ):
        turns = list(in_order(whole, [p for p in zeros_of(whole, slope, x) if is_inside(whole, x, p)]))
    if only_easy and any(turn.size > _SIMPLE_POINT and turn.free for turn in turns):
        return None
    plans = []
    for start, end in pairwise((lower, *turns, upper)):
        if not (_lies_within(space, start, lower, ">=") and _lies_within(space, end, upper, "<=")):
            return _beyond_range(space, goal, x, turns, only_easy)
        inside = _wide(space, x, start, end)
        trend = signs_seen(inside, slope) & NONZERO
        if trend == NONZERO:
            return None if only_easy or turns else _by_concavity(space, goal, x, lower, upper, slope)
        sign = Relation(slope, ">=" if trend == POSITIVE else "<=")
        if only_easy and not (inside.context.holds_evidently(sign) or _is_algebra(inside, slope)):
            return None
        plans.append((start, end, trend == POSITIVE))

    return on_open_pieces(space, goal, x, plans, partial(_monotone, goal, x))


def _monotone(goal: Relation, x: Term, piece: Workspace, start: Term, end: Term, rising: bool) -> Theorem:
    if goal.op in ("<", ">"):
        with suppress(NoAnswer):
            return piece.apply(calculus.monotone, goal, x, start, end, rising, True)
    return piece.apply(calculus.monotone, goal, x, start, end, rising, False)


def _is_algebra(space: Workspace, slope: Term) -> bool:
    return all(suits_z3(space, factor) or space.context.follows(Relation(factor, ">=")) for factor in slope.factors)


def _lies_within(space: Workspace, point: Term, end: Term, op: str) -> bool:
    return is_infinite(end) or not signs_seen(space, point - end) & (NEGATIVE if op == ">=" else POSITIVE)


def _beyond_range(space: Workspace, goal: Relation, x: Term, turns: list[Term], only_easy: bool) -> Theorem | None:
    """The critical point lies in the range only for some values of the other symbols, so those cases come first."""
    for turn in () if only_easy else turns:
        for end in (end for end in span_of(space, x) if not is_infinite(end)):
            if signs_seen(space, turn - end) & NONZERO == NONZERO:
                return space.apply(logic.cases, goal, Relation(turn, "<=", end))
    return None


def on_open_pieces(
    space: Workspace, goal: Relation, x: Term, plans: Sequence[tuple[Any, ...]], prove: Callable[..., Theorem]
) -> Theorem:
    """Prove the goal on each planned open interval, and leave the points between them, and closed ends, to the
    prover."""
    (lower, *_), (_, upper, *_) = plans[0], plans[-1]
    ends = [lower, *(end for _, end, *_ in plans)]
    inner = ends[1:-1]
    closed = [
        end for end in (lower, upper) if not is_infinite(end) and not space.context.follows(Relation(x, "!=", end))
    ]
    if not inner and not closed:
        return prove(space, *plans[0])
    points = tuple(end for end in ends if end in inner or end in closed)
    offered = []
    for plan in plans:
        start, stop, *_ = plan
        conditions = [c for c in between(start, x, stop) if c.right in points]
        piece = space.assuming(*conditions)
        if has_points(piece) or not piece.context.follows(Relation(x, "in")):
            offered.append(prove(piece, *plan))
    return space.apply(logic.pieces, goal, x, points, offered=offered)


def _by_concavity(space: Workspace, goal: Relation, x: Term, lower: Term, upper: Term, slope: Term) -> Theorem | None:
    if (
        is_infinite(lower)
        or is_infinite(upper)
        or signs_seen(_wide(space, x, lower, upper), differentiate(slope, x)) & POSITIVE
    ):
        return None
    return on_open_pieces(
        space, goal, x, [(lower, upper)], lambda piece, a, b: piece.apply(calculus.concave, goal, x, a, b)
    )


def _difficulty(space: Workspace, goal: Relation, x: Term) -> int:
    """The size of the critical points in x; more, if the derivative changes sign and none is known."""
    with suppress(NoAnswer):
        slope = space.tidy(differentiate(goal.difference, x))
        if signs_seen(space, slope) & NONZERO != NONZERO:
            return 0
        return sum(point.size for point in zeros_of(space, slope, x)) or 10**3
    return 10**4


def _by_some_variable(space: Workspace, goal: Relation, *, only_easy: bool) -> Theorem | None:
    if goal.op not in INEQUALITIES or outer_binders(goal.difference):
        return None
    variables = variables_of(goal) if only_easy else sorted(variables_of(goal), key=partial(_difficulty, space, goal))
    return first_answer(lambda x: along(space, goal, x, only_easy=only_easy), variables)


def by_easy_derivative(space: Workspace, goal: Relation) -> Theorem | None:
    return _by_some_variable(space, goal, only_easy=True)


def by_derivative(space: Workspace, goal: Relation) -> Theorem | None:
    return _by_some_variable(space, goal, only_easy=False)


def by_constancy(space: Workspace, goal: Relation) -> Theorem | None:
    """An identity whose difference has the derivative 0."""
    for x in variables_of(goal) if goal.op == "==" and not outer_binders(goal.difference) else ():
        lower, upper = span_of(space, x)
        whole = _wide(space, x, lower, upper)
        if whole.context.is_zero(whole.element(differentiate(goal.difference, x))):
            for rising in (not is_infinite(lower), is_infinite(lower)):
                with suppress(NoAnswer):
                    return on_open_pieces(space, goal, x, [(lower, upper, rising)], partial(_monotone, goal, x))
    return None


def _divisors(space: Workspace, goal: Relation, x: Term) -> Iterator[Term]:
    """What to divide by, so that one derivative removes a function from the goal."""
    forms, element = space.context.forms, space.element(goal.difference)
    indices = [
        i
        for i in forms.varying(element.numerator, x)
        if not is_algebraic(space, space.term(element.field.generator(i)))
    ]
    calls = [i for i in indices if forms.atoms[i].kind != "exp"]
    for part in groups(space, element, calls or indices):
        _, monomial, _ = part.factors()
        present = {i: count for i, count in monomial.items() if i in calls}
        if present or not calls:
            yield space.term(part / element.field.monomial(present))


def by_isolating(space: Workspace, goal: Relation) -> Theorem | None:
    """Divide by a function's coefficient, and differentiate."""
    if goal.op not in INEQUALITIES or outer_binders(goal.difference):
        return None
    for x in variables_of(goal):
        for divisor in (d for d in _divisors(space, goal, x) if d.has(x)):
            sign = signed(space, divisor, strict=True)
            with suppress(NoAnswer):
                if sign is None or not space.context.holds(sign):
                    lower, upper = span_of(space, x)
                    points = [p for p in zeros_of(space, divisor, x) if is_inside(space, x, p) or p in (lower, upper)]
                    if points := [p for p in points if not space.context.follows(Relation(x, "!=", p))]:
                        return space.apply(logic.pieces, goal, x, in_order(space, points))
                    continue
                op = goal.op if sign.op == ">" else goal.op.translate(str.maketrans("<>", "><"))
                quotient = Relation(space.tidy(goal.difference / divisor), op)
                theorem = along(space, quotient, x, only_easy=True) or along(space, quotient, x)
                if theorem is not None:
                    return space.apply(logic.product, goal, (sign, quotient), offered=[theorem])
    return None
