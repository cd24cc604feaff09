"""Quick numerical looks at a term, at scattered allowed points. They steer the search and conclude nothing."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import solutions
from asymptotix.search.asymptotics.workspace import Unaided, Workspace
from asymptotix.support.work import counted_cache
from asymptotix.trusted.analysis.enclosure import enclose, precision, truth_of
from asymptotix.trusted.arithmetic.balls import Ball, ball_signs, lower_bound
from asymptotix.trusted.language.conditions import COMPARISONS, NEGATIVE, NULL, POSITIVE, Conditions, Relation, free_in
from asymptotix.trusted.language.terms import ZERO, Term, outer_binders, replace, symbol

BITS = 320
_POINTS = 14
_CORNERS = 6
_HAIR = fmpq(1, 4096)

Numbers = dict[str, Ball]


class Falsified(NoAnswer):
    """The goal is false, so no other method need be tried."""


@counted_cache(2048)
def ends_of(hypothesis: Relation, name: str) -> tuple[Term, ...]:
    """Candidates for the values of a symbol at which the sides of a hypothesis meet."""
    if hypothesis.op not in COMPARISONS or outer_binders(hypothesis.difference):
        return ()
    for side, other in ((hypothesis.left, hypothesis.right), (hypothesis.right, hypothesis.left)):
        if side == symbol(name) and name not in other.free:
            return (other,)
    try:
        return tuple(solutions(Workspace((), Unaided()), hypothesis.difference, symbol(name), ZERO))
    except NoAnswer:
        return ()


def in_drawing_order(hypotheses: Conditions, symbols: frozenset[str]) -> list[str]:
    """The symbols as the hypotheses bring them in, with any that an equation fixes last."""
    mentioned = [name for hypothesis in hypotheses for name in sorted(hypothesis.free)]
    solved = {h.left.name for h in hypotheses if h.op == "==" and h.left.head == "symbol"}
    return sorted(dict.fromkeys([*mentioned, *sorted(symbols)]), key=lambda name: name in solved)


def by_last_symbol(hypotheses: Iterable[Relation], names: list[str]) -> dict[str, list[Relation]]:
    """For each of the names in turn, the hypotheses that can be tested once it has a value, and no sooner."""
    places = {name: place for place, name in enumerate(names)}
    due = defaultdict(list)
    for hypothesis in hypotheses:
        if hypothesis.free:
            due[max(hypothesis.free, key=places.__getitem__)].append(hypothesis)
    return due


def _draw(random: Random, name: str, relevant: list[Relation], point: Numbers, spread: int | None) -> Ball | None:
    """An allowed value, at a distance of up to `2**spread` from an end, or with no spread at an end or just inside."""
    point = {other: point[other] for other in free_in(relevant) - {name}}
    balls = [(h, enclose(end, BITS, point)) for h in relevant for end in ends_of(h, name)]
    for hypothesis, ball in balls:
        if hypothesis.op == "==" and isinstance(ball, fmpq | arb):
            return None if any(truth_of(h, 128, {**point, name: ball}) is False for h in relevant) else ball
    with precision(64):
        bounds = [lower_bound(ball) for _, ball in balls if isinstance(ball, fmpq | arb)]
    ends = [end for end in bounds if end is not None] or [fmpq(0)]
    for _ in range(12):
        a, b, share = random.choice(ends), random.choice(ends), fmpq(random.randrange(1, 1009), 1009)
        if spread is None:
            value = a + random.choice((0, 0, 1, -1)) * _HAIR * (abs(a) or 1)
        elif a != b:
            value = a + (b - a) * (share if random.random() < 0.7 else share / 64)
        else:
            step = random.choice((1, -1)) * (1 + share) * fmpq(2) ** random.randint(-spread, spread)
            value = a + step * (1 + abs(a) / 8)
        if Relation(symbol(name), "in") in relevant:
            value = fmpq(value.floor() + random.randrange(2))
        if all(truth_of(h, 128, {**point, name: value}) for h in relevant):
            return value
    return None


@counted_cache(512)
def scattered(
    hypotheses: Conditions, symbols: frozenset[str], count: int = _POINTS, corners: bool = False
) -> tuple[Numbers, ...]:
    """Seeded points of no special kind, or with most symbols at an end of their range. There may be fewer than asked
    for, or none."""
    # Balls cannot confirm `a <= a`, which is what a hypothesis becomes at its own end.
    plain = [
        h for h in hypotheses if not outer_binders(h.difference) and (h.left != h.right or h.op in ("<", ">", "!="))
    ]
    names, random, found = in_drawing_order(hypotheses, symbols), Random(1), []
    due = by_last_symbol(plain, names)
    for attempt in range(6 * count if names else 1):
        point: Numbers = {}
        for name in names:
            at_end = corners and (not attempt or random.random() < 0.7)
            value = _draw(random, name, due[name], point, None if at_end else 2 + attempt % 3 * 2)
            if value is None:
                break
            point[name] = value
        else:
            found.append(point)
            if len(found) == count:
                break
    return tuple(found)


def signs_seen(space: Workspace, term: Term) -> int:
    """The signs that the term takes at the points. A value too near 0 to tell counts as 0."""
    seen = 0
    for point in scattered(space.hypotheses, term.free - free_in(space.hypotheses)):
        ball = enclose(term, BITS, point)
        if isinstance(ball, fmpq | arb):
            seen |= ball_signs(ball) if ball_signs(ball) in (POSITIVE, NEGATIVE) else NULL
    return seen


def has_points(space: Workspace) -> bool:
    return bool(scattered(space.hypotheses, frozenset()))


def in_closed_form(space: Workspace, relation: Relation) -> Relation:
    """The relation with each binder that has a closed form replaced by it."""

    def closed(term: Term) -> Term:
        found = {binder: space.rewrites(space.hypotheses, binder) for binder in outer_binders(term)}
        return replace(term, {binder: closed(value) for binder, value in found.items() if value is not None})

    return Relation(closed(relation.left), relation.op, closed(relation.right))


def seems_false(space: Workspace, goal: Relation) -> bool:
    others = goal.free - free_in(space.hypotheses)

    def fails(points: tuple[Numbers, ...]) -> bool:
        return any(truth_of(goal, BITS, point) is False for point in points)

    points = scattered(space.hypotheses, others)
    return fails(points) or (bool(points) and fails(scattered(space.hypotheses, others, _CORNERS, corners=True)))


def seems_equal(space: Workspace, goal: Relation) -> bool:
    return not seems_false(space, Relation(goal.left, "==", goal.right))
