"""Definite integrals, as values of Mellin transforms after a few changes of variable."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer, NotShown
from asymptotix.search.asymptotics.mellin import MellinSearch
from asymptotix.search.asymptotics.shapes import gaps, in_order, kinks, moving_factors, summands
from asymptotix.search.asymptotics.substitutions import joined, new_integral, substituted
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import integrals
from asymptotix.trusted.kernel.rules import transforms as rules
from asymptotix.trusted.kernel.strips import is_below
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import between
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    PI,
    ZERO,
    E,
    Term,
    at,
    is_infinite,
    open_binder,
    outer_binders,
)

_MAX_CHANGES = 3
_MAX_ATTEMPTS = 20
_CIRCULAR = ("sin", "cos", "tan", "cot", "sec", "csc")

Change = tuple[Term, Term, Term]


def evaluate_integral(space: Workspace, integral: Term) -> Theorem:
    lower, upper = integral.ends
    if is_below(space.context, upper, lower):
        return space.apply(integrals.reverse_range, integral)
    if not is_below(space.context, lower, upper):
        with suppress(NoAnswer):
            return space.apply(integrals.empty_range, integral)
        raise NotShown(f"cannot show {lower} < {upper} for the limits of {integral}")
    return _Evaluation(space).of(integral, _MAX_CHANGES)


class _Evaluation:
    def __init__(self, space: Workspace) -> None:
        self.space = space
        self.tried: dict[tuple[Term, Term, Term], NoAnswer | Theorem] = {}

    def of(self, integral: Term, changes: int) -> Theorem:
        body, t, lower, upper = integral.args
        key = at(body, t, formula("oo")), lower, upper
        if len(self.tried) >= _MAX_ATTEMPTS or isinstance(self.tried.get(key), NoAnswer):
            raise NoAnswer(f"no rule evaluates {integral}")
        failure = self.tried[key] = NoAnswer(f"no rule evaluates {integral}")
        if is_below(self.space.context, ZERO, lower, "<="):
            try:
                self.tried[key] = theorem = self._as_transform(integral)
                return theorem
            except NoAnswer as error:
                failure = NoAnswer(f"{failure}: {error}")
        for rewrite in self._rewrites(integral, changes) if changes else ():
            with suppress(NoAnswer):
                self.tried[key] = theorem = joined(self.space, *rewrite())
                return theorem
        raise failure

    def _as_transform(self, integral: Term) -> Theorem:
        space, (lower, upper) = self.space, integral.ends
        body, x = open_binder(integral, space.taken)
        mellin = MellinSearch(space, x, space.fresh("sz", integral, x))
        if outer_binders(body) and (lower, upper) == (ZERO, INFINITY):
            body = mellin.positive.tidy(body)
        pieces = mellin.assembler.pieces(body, (), lower, upper)
        inner = [b for b in pieces.breaks if is_below(space.context, lower, b) and is_below(space.context, b, upper)]
        breaks = in_order(space, [*inner, *gaps(space, body, x, lower, upper)])
        return space.apply(rules.mellin_integral, mellin.assembler.total(pieces), integral, breaks)

    def _rewrites(self, integral: Term, changes: int) -> Iterator[Callable[[], tuple[Theorem, list[Theorem | None]]]]:
        space, (lower, upper) = self.space, integral.ends
        body, t = open_binder(integral, space.taken)
        u = space.fresh("uvy", integral, t)

        def by_change(inner: Term, start: Term, end: Term) -> tuple[Theorem, list[Theorem | None]]:
            new = new_integral(space, integral, u, inner, start, end)
            value = self.of(new, changes - 1)
            return substituted(space, integral, new, inner), [value]

        def by_split(point: Term) -> tuple[Theorem, list[Theorem | None]]:
            split = space.apply(integrals.split_range, integral, point)
            return split, [self.of(part, changes) for part in outer_binders(rewrite_of(split).replacement)]

        inside = space.assuming(*between(lower, t, upper))
        for point in _split_points(space, inside, body, t, lower, upper)[:1]:
            yield partial(by_split, point)
        for change in _changes(space, body, t, u, lower, upper):
            yield partial(by_change, *change)


def _has(body: Term, t: Term, *heads: str) -> bool:
    return any(part.head in heads and part.has(t) for part in body.walk())


def _split_points(space: Workspace, inside: Workspace, body: Term, t: Term, lower: Term, upper: Term) -> list[Term]:
    points = list(kinks(space, body, t, lower, upper))
    exponent = moving_factors(inside, inside.element(body), t).moving.get(E, ZERO)
    by_degree = {moving_factors(inside, inside.element(p), t).moving.get(t): p for p in summands(inside, exponent, t)}
    if set(by_degree) == {ONE, formula("2")}:
        points.append(inside.tidy(-by_degree[ONE] * t / (2 * by_degree[formula("2")])))  # the top of a Gaussian
    points.append(ZERO)
    if _has(body, t, "sin", "cos", "tan") and not is_infinite(upper):
        points += [PI, PI / 2, -PI / 2, 3 * PI / 2]
    return [p for p in points if is_below(space.context, lower, p) and is_below(space.context, p, upper)]


def _changes(space: Workspace, body: Term, t: Term, u: Term, lower: Term, upper: Term) -> Iterator[Change]:
    """Substitutions `t = inner(u)`, each with the new range."""
    exponential = _has(body, t, "exp", "sinh", "cosh", "tanh", "coth", "sech", "csch")
    rates = {space.tidy(part.argument / t) for part in body.walk() if part.head in _CIRCULAR and part.has(t)}
    for rate in rates if len(rates) == 1 and not (is_infinite(lower) or is_infinite(upper)) else ():
        if rate != ONE and not rate.has(t) and space.knows("r > 0", r=rate):
            yield u / rate, space.tidy(lower * rate), space.tidy(upper * rate)
    if (lower, upper) == (MINUS_INFINITY, INFINITY):
        if exponential:
            yield formula("log(u)", u=u), ZERO, INFINITY
    elif lower == MINUS_INFINITY:
        yield upper - u, ZERO, INFINITY
    elif upper == INFINITY:
        if lower != ZERO:
            yield lower + u, ZERO, INFINITY
        if lower == ZERO and exponential:
            yield formula("-log(u)", u=u), ZERO, ONE
        if lower == ONE and _has(body, t, "log"):
            yield formula("exp(u)", u=u), ZERO, INFINITY
    elif _has(body, t, *_CIRCULAR) and space.knows("b - a == pi/2", a=lower, b=upper):
        yield lower + formula("asin(u)", u=u), ZERO, ONE
        yield lower + formula("atan(u)", u=u), ZERO, INFINITY
        yield lower + formula("2*atan(u)", u=u), ZERO, ONE
    elif (lower, upper) != (ZERO, ONE):
        yield lower + (upper - lower) * u, ZERO, ONE
    else:
        yield formula("exp(-u)", u=u), ZERO, INFINITY
        yield u / (1 + u), ZERO, INFINITY
        yield 1 - u, ZERO, ONE
