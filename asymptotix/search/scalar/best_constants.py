"""The best value of a constant in an inequality.

Solving for the constant gives a ratio, whose supremum or infimum is the answer. Candidates are the ratio's values
and limits at special points, and its numerical extreme.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import solutions
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.descent import approximate, decimal_exponent, minima
from asymptotix.search.scalar.probing import in_closed_form, signs_seen
from asymptotix.search.scalar.sampling import Sampler, Values, is_allowed
from asymptotix.search.scalar.spans import span_of, variables_of, zeros_of
from asymptotix.search.scalar.witnesses import as_point
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.kernel.rules import thresholds
from asymptotix.trusted.kernel.rules.calculus import gap_of
from asymptotix.trusted.kernel.rules.evaluation import limit_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import NEGATIVE, NONZERO, POSITIVE, Approach, Relation
from asymptotix.trusted.language.terms import INFINITY, ONE, ZERO, Term, at, is_infinite, number, substitute

_DIGITS = (12, 6, 3)


@dataclass(frozen=True)
class Extreme:
    """A value that the ratio takes at a point, or tends to as one symbol approaches a limit."""

    value: Term
    size: fmpq
    point: Values
    approach: Approach | None = None


class _Ratio:
    def __init__(self, space: Workspace, relation: Relation, constant: Term) -> None:
        self.space, self.relation, self.constant = space, relation, constant
        closed, positive = in_closed_form(space, relation), space.assuming(Relation(constant, ">"))
        trend = signs_seen(positive, differentiate(gap_of(closed), constant)) & NONZERO
        if trend not in (POSITIVE, NEGATIVE):
            raise NoAnswer(f"changing {constant} helps at some points and hurts at others, so no value is best")
        self.least, self.direction = trend == POSITIVE, 1 if trend == POSITIVE else -1
        ratio = next(solutions(positive, closed.difference, constant, ZERO), None)
        if ratio is None:
            raise NoAnswer(f"cannot solve {relation} for {constant}")
        self.term = space.tidy(ratio)
        self.others = Relation(self.term, "==", at(closed.difference, constant, ONE))

    def size(self, value: Term) -> fmpq | None:
        """The value as a rational, with the sign that makes the extreme a maximum."""
        return approximate(value * self.direction)

    def numerical(self) -> Extreme | None:
        for least, point in minima(self.space, -self.direction * self.term, self.others.free, starts=1):
            values = {name: number(value) for name, value in point.items()}
            return Extreme(substitute(self.term, values), -least, values)
        return None

    def exact(self) -> Iterator[Extreme]:
        space, bare = self.space, Workspace((), self.space.search)
        for x in variables_of(self.others):
            lower, upper = span_of(space, x)
            special = [lower, upper, ZERO, ONE]
            with suppress(NoAnswer):
                special += zeros_of(space, differentiate(self.term, x), x) + zeros_of(
                    space, space.term(space.element(self.term).denominator), x
                )
            if x in space.context.integer_symbols:
                special += [lower + k for k in range(1, 12)]
            for values in Sampler(space, self.others.free).points(1 if len(self.others.free) == 1 else 12):
                fixed = {name: value for name, value in values.items() if name != x.name}
                for place in dict.fromkeys(substitute(p, fixed) for p in special):
                    yield from self._at(bare, x, place, fixed)

    def _at(self, bare: Workspace, x: Term, place: Term, fixed: Values) -> Iterator[Extreme]:
        ratio, hypotheses = substitute(self.term, fixed), self.space.hypotheses
        with suppress(NoAnswer):
            if not is_infinite(place) and all(is_allowed(h, {**fixed, x.name: place}) for h in hypotheses):
                value = bare.context.simplify(at(ratio, x, place))
                if (size := self.size(value)) is not None:
                    yield Extreme(value, size, {**fixed, x.name: place})
                return
        for approach in dict.fromkeys(Approach.to(x, place, side) for side in (1, -1)):
            with suppress(NoAnswer):
                if all(is_allowed(h, {**fixed, x.name: approach.place(10**9)}) for h in hypotheses):
                    value = limit_of(bare.context, ratio, approach)
                    if is_infinite(value) and (value == INFINITY) == self.least:
                        raise UnboundedRatio(
                            f"no value of {self.constant} works: as {approach} it would have to reach {value}"
                        )
                    if (size := self.size(value)) is not None:
                        yield Extreme(value, size, fixed, approach)

    def certify(self, extreme: Extreme, valid: Term, limit: Term) -> Theorem:
        arguments = (self.relation, self.constant, valid)
        if extreme.approach is None:
            return self.space.apply(thresholds.sharp_at_point, *arguments, limit, self.least, as_point(extreme.point))
        approach, failure = extreme.approach, NoAnswer("")
        op = "<" if approach.side > 0 else ">"
        for size in (None, 4, 1000):
            close = [Relation(approach.variable, op, approach.place(size))] if size else []
            near = (*approach.near, *close)
            try:
                ratio = substitute(self.term, extreme.point)
                return self.space.apply(
                    thresholds.sharp_in_limit, *arguments, self.least, as_point(extreme.point), approach, near, ratio
                )
            except NoAnswer as error:
                failure = error
        raise failure


class UnboundedRatio(Exception):
    """Not a `NoAnswer` until it leaves this module, so that nothing here suppresses it."""


def best_constant(space: Workspace, relation: Relation, constant: Term) -> Theorem:
    ratio = _Ratio(space, relation, constant)
    try:
        exact = max(ratio.exact(), key=lambda extreme: (extreme.size, extreme.approach is None), default=None)
    except UnboundedRatio as error:
        raise NoAnswer(str(error)) from None
    found = ratio.numerical()
    if exact is not None and (found is None or exact.size >= found.size - (1 + abs(found.size)) / 10**20):
        with suppress(NoAnswer):
            return ratio.certify(exact, exact.value, exact.value)
        found = exact
    if found is None:
        raise NoAnswer("the ratio could not be evaluated")
    for digits in _DIGITS:
        space.search.renew(thorough=True)
        unit = fmpq(10) ** (decimal_exponent(found.size) - digits)
        limit, valid = (number(((found.size / unit).floor() + k) * unit * ratio.direction) for k in (0, 2))
        try:
            return ratio.certify(found, valid, limit)
        except NoAnswer as error:
            failure = error
    raise failure
