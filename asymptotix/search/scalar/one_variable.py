"""Inequalities in one variable: series with explicit remainders where the sides touch or the range ends, and
subdivision in between."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.goals import INEQUALITIES
from asymptotix.search.scalar.probing import Falsified, ends_of
from asymptotix.search.scalar.spans import span_of, zeros_of
from asymptotix.trusted.analysis.boxes import Negative, Unsettled
from asymptotix.trusted.analysis.depths import TooEarly, TooShallow, deepening
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import enclose, precision, truth_of
from asymptotix.trusted.analysis.expander import Expander, holds_eventually
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.taylor import taylor
from asymptotix.trusted.arithmetic.balls import lower_bound, upper_bound
from asymptotix.trusted.kernel.rules import calculus, logic
from asymptotix.trusted.kernel.rules.calculus import gap_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import COMPARISONS, Approach, Relation, between
from asymptotix.trusted.language.terms import Term, is_infinite, number, outer_binders, symbol

_LOG_THRESHOLDS = (1, 2, 3, 5, 8, 12, 20, 32, 48, 80, 128, 256, 512, 1024, 3000)
_MAX_TOUCHES = 6
_SIMPLE_FORMS = (
    ("y", "y"),
    ("y/pi", "pi*y"),
    ("y**2", "sqrt(y)"),
    ("log(y)", "exp(y)"),
    ("exp(y)", "log(y)"),
    ("y**2", "-sqrt(y)"),
)


def by_series_and_boxes(space: Workspace, goal: Relation) -> Theorem | None:
    if goal.op not in INEQUALITIES or len(goal.free) != 1 or outer_binders(goal.difference):
        return None
    x = symbol(min(goal.free))
    return _Line(goal, x).prove(space, *span_of(space, x, constant=True))


def _rational(term: Term, direction: int, bits: int) -> fmpq:
    """A rational at or just beyond a constant, above it (1) or below it (-1)."""
    ball = enclose(term, bits)
    with precision(bits):
        bound = (upper_bound if direction > 0 else lower_bound)(ball) if isinstance(ball, fmpq | arb) else None
    if bound is None:
        raise NoAnswer(f"{term} is too large to work with")
    return bound


class _Line:
    def __init__(self, goal: Relation, x: Term) -> None:
        self.goal, self.x, self.gap = goal, x, gap_of(goal)
        literals = (part.value.height_bits() for part in self.gap.walk() if part.value is not None)
        powers = (
            abs(p.exponent.integer or 0) * 4 for p in self.gap.walk() if p.head == "pow" and p.base.value is not None
        )
        self.bits = 160 + 3 * min(max([0, *literals, *powers]), 1000)
        self.touches = 0

    def prove(self, space: Workspace, lower: Term, upper: Term) -> Theorem:
        x = self.x
        holes = [end for h in space.hypotheses if h.op == "!=" and h.free == x.free for end in ends_of(h, x.name)]
        for hole in holes:
            if all(space.context.follows(c) for c in between(lower, hole, upper)):
                return self._split(space, lower, hole, upper)
        for end, side in ((lower, 1), (upper, -1)):
            if not self._is_ordinary(end):
                return self._from_end(space, lower, upper, Approach.to(x, end, side))
        box = (x, number(_rational(lower, -1, 60)), number(_rational(upper, 1, 60)))
        try:
            return space.apply(calculus.subdivision, self.goal, (box,), self.bits)
        except Unsettled as error:
            centre = error.centre[x.name]
            space.search.leads.append({x.name: number(centre)})
            self.touches += 1
            for point in self._exact_points(space, centre) if self.touches <= _MAX_TOUCHES else ():
                return self._split(space, lower, point, upper)
            there = {x.name: number(centre)}
            if any(truth_of(h.substitute(there), self.bits) is False for h in self._comparisons(space)):
                raise NoAnswer(f"the range found for {x} is wider than the conditions allow") from None
            if isinstance(error, Negative):
                raise Falsified(str(error)) from None
            raise NoAnswer(str(error)) from None

    def _is_ordinary(self, end: Term) -> bool:
        """Whether the gap is analytic and positive around a finite end."""
        if is_infinite(end) or not isinstance(centre := enclose(end, self.bits), fmpq | arb):
            return False
        with precision(self.bits):
            nearby = centre if isinstance(centre, fmpq) else centre + arb(0, 2**-50) * centre
            series = taylor(self.gap, self.x, {self.x.name: nearby}, 2)
        return series is not None and series[0] > 0

    def _exact_points(self, space: Workspace, centre: fmpq) -> Iterator[Term]:
        """Simple constants near the centre at which the gap vanishes, or has no derivative."""
        candidates = zeros_of(space, differentiate(self.gap, self.x), self.x) + zeros_of(space, self.gap, self.x)
        for forward, back in _SIMPLE_FORMS:
            image = enclose(formula(forward, y=centre), 64)
            if isinstance(image, fmpq | arb) and abs(float(image)) < 1e15:
                near = Fraction(float(image)).limit_denominator(1000)
                candidates.append(formula(back, y=fmpq(near.numerator, near.denominator)))
        for point in dict.fromkeys(candidates):
            distance = enclose((point - centre) / (1 + abs(centre)), 64)
            if isinstance(distance, fmpq | arb) and abs(float(distance)) < 1e-6 and not self._is_ordinary(point):
                space.search.leads.append({self.x.name: point})
                yield point

    def _split(self, space: Workspace, lower: Term, point: Term, upper: Term) -> Theorem:
        """Prove the goal on each side of a point. The point itself, if it is allowed, is left to the prover."""
        offered = []
        for op, start, end in (("<", lower, point), (">", point, upper)):
            condition = Relation(self.x, op, point)
            if start != end and not space.context.follows(condition.opposite()):
                piece = space.assuming(condition)
                ends = span_of(piece, self.x, constant=True) if self._is_whole(space) else (start, end)
                offered.append(self.prove(piece, *ends))
        return space.apply(logic.pieces, self.goal, self.x, (point,), offered=offered)

    def _comparisons(self, space: Workspace) -> list[Relation]:
        return [h for h in space.hypotheses if h.op in COMPARISONS and self.x.name in h.free]

    def _is_whole(self, space: Workspace) -> bool:
        return self.x in space.context.integer_symbols

    def _from_end(self, space: Workspace, lower: Term, upper: Term, approach: Approach) -> Theorem:
        x, end, side = self.x, approach.point, approach.side
        if not is_infinite(end) and not space.context.follows(Relation(x, "!=", end)):
            if self._is_whole(space):  # past one integer, the next is the new end
                self.touches += 1
            if self.touches > _MAX_TOUCHES:
                raise NoAnswer(f"the sides of {self.goal} touch at too many points")
            return self._split(space, lower, end, upper)
        start, depth = self._threshold(space, approach)
        self.bits = max(self.bits, min(160 + 2 * depth * start.height_bits(), 20_000))
        if all(map(space.context.follows, calculus.neighbourhood(approach, number(start)))):
            return space.apply(calculus.dominant_term, self.goal, approach, number(start), depth)
        if is_infinite(end):
            cut = number(start * -side)
        else:  # well inside the neighbourhood, if the end is not rational
            unit, centre = 1 / (4 * start), _rational(end + side / (2 * start), side, 64 + start.height_bits())
            cut = end + side / start if end.value is not None else number((centre / unit).floor() * unit)
        near = Relation(x, "<=" if side > 0 else ">=", cut)
        first = space.assuming(near).apply(calculus.dominant_term, self.goal, approach, number(start), depth)
        if space.context.follows(near):
            return space.apply(logic.using, self.goal, (near,), offered=[first])
        rest = self.prove(space.assuming(near.opposite()), *((cut, upper) if side > 0 else (lower, cut)))
        return space.apply(logic.cases, self.goal, near, offered=[first, rest])

    def _threshold(self, space: Workspace, approach: Approach) -> tuple[fmpq, int]:
        """A threshold from which the series of the gap shows its sign, and the depth that does it."""
        context = space.without(self.x).context

        def sign_at(depth: int, start: fmpq | None = None) -> tuple[int, int]:
            expander = Expander(context, approach, depth, start=start)
            return expander.sign(expander.of(self.goal.left) + expander.of(-self.goal.right)), depth

        sign, least = deepening(sign_at, limit=24)
        is_false = not sign & COMPARISONS[self.goal.op]
        if is_false and any(holds_eventually(context, h.opposite(), approach) for h in self._comparisons(space)):
            raise NoAnswer(f"no explicit range for {self.x} was found in the conditions")
        for exponent in _LOG_THRESHOLDS:
            start = fmpq(2) ** exponent
            if is_false:
                space.search.leads.append({self.x.name: approach.place(start)})
                continue
            with suppress(TooEarly, TooShallow):
                _, depth = sign_at(least + 2, start)
                return start, depth
        if is_false:
            raise Falsified(f"as {approach}, the sides compare the other way")
        raise NoAnswer(f"the series of {self.gap} has no explicit remainder as {approach}")
