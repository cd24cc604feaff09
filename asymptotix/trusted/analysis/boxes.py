"""Showing that a term is positive on a box, and enclosing its integral, by bisection and Taylor's theorem in balls."""

from collections.abc import Mapping

import flint
from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.enclosure import enclose, truth_of
from asymptotix.trusted.analysis.taylor import taylor
from asymptotix.trusted.arithmetic.balls import Ball
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import Term, symbol

MAX_BOXES = 4_000
_ORDER = 6
_QUADRATURE_ORDER = 14

Range = tuple[fmpq, fmpq]
Box = Mapping[str, Range]


class Unsettled(NoAnswer):
    """A part of the box resisted. `centre` is its midpoint."""

    def __init__(self, message: str, centre: dict[str, fmpq]) -> None:
        super().__init__(message)
        self.centre = centre


class Negative(Unsettled):
    """The term is negative at the centre."""


def _ball(span: Range) -> Ball:
    low, high = span
    return low if low == high else arb(low).union(arb(high))


def _width(span: Range) -> fmpq:
    low, high = span
    return high - low


def _integers_of(span: Range) -> Range:
    low, high = span
    return fmpq(low.ceil()), fmpq(high.floor())


def cut_point(low: fmpq, high: fmpq) -> fmpq:
    """The midpoint, or for a range over many orders of magnitude, a power of 2 halfway along them."""
    if low < 0 < high and max(-low, high) > 4:
        return fmpq(0)
    if high <= 0 and low < high:
        return -cut_point(-high, -low)
    floor = low if low > 0 else min(fmpq(1), high / 4)
    if low >= 0 and high > 8 * floor:
        sizes = (end.p.bit_length() - end.q.bit_length() for end in (floor, high))
        middle = fmpq(2) ** (sum(sizes) // 2)
        if low < middle < high:
            return middle
    return (low + high) / 2


class Subdivision:
    """`constraints` may exclude parts of the box. The symbols in `whole` take only integer values."""

    def __init__(self, term: Term, constraints: list[Relation], whole: set[str]) -> None:
        self.term, self.constraints, self.whole = term, constraints, whole

    def prove_positive(self, box: Box) -> int:
        """The number of parts that it took."""
        pending, settled = [dict(box)], 0
        for _ in range(MAX_BOXES // len(box)):
            if not pending:
                return settled
            part = pending.pop()
            part |= {name: _integers_of(part[name]) for name in self.whole}
            if any(low > high for low, high in part.values()) or self._is_settled(part):
                settled += 1
                continue
            centre = {name: (low + high) / 2 for name, (low, high) in part.items()}
            name = max(part, key=lambda n: _width(part[n]) / (_width(box[n]) or 1))
            low, high = part[name]
            if (high - low) * 2 ** (flint.ctx.prec // 3) <= max(abs(low), abs(high), min(1, _width(box[name]))):
                raise Unsettled(f"{self.term} has no certain sign near {_place(centre)}", centre)
            middle = cut_point(low, high)
            resume = fmpq(middle.floor() + 1) if name in self.whole else middle
            pending += [{**part, name: (resume, high)}, {**part, name: (low, middle)}]
        raise Unsettled(f"the sign of {self.term} near {_place(centre)} takes too many boxes", centre)

    def _is_settled(self, box: Box) -> bool:
        bits, balls = flint.ctx.prec, {name: _ball(span) for name, span in box.items()}
        if len(box) > 1 and any(truth_of(c, bits, balls) is False for c in self.constraints):
            return True
        value = enclose(self.term, bits, balls)
        if isinstance(value, fmpq | arb) and value > 0:
            return True
        centre = {name: (low + high) / 2 for name, (low, high) in box.items()}
        radii = {name: arb((high - low) / 2) for name, (low, high) in box.items() if low < high}
        middle = enclose(self.term, bits, centre)
        if not isinstance(middle, fmpq | arb):
            return False
        if middle < 0 and all(truth_of(c, bits, centre) for c in self.constraints):
            raise Negative(f"{self.term} is negative at {_place(centre)}", centre)
        lowest = arb(middle)
        order = _ORDER if len(radii) == 1 else 1
        for name, radius in radii.items():
            over = taylor(self.term, symbol(name), balls, order + 1)
            at = taylor(self.term, symbol(name), centre, order) if over and order > 1 else [lowest]
            if over is None or at is None:
                return False
            for k, coefficient in enumerate([*at[1:], over[-1]], 1):
                lowest -= 0 if k % 2 == 0 and coefficient > 0 else coefficient.abs_upper() * radius**k
        return lowest > 0


def _place(centre: Mapping[str, fmpq]) -> str:
    return ", ".join(f"{name} = {arb(value).str(6, radius=False)}" for name, value in centre.items())


def integrate(term: Term, variable: Term, span: Range, tolerance: arb) -> tuple[arb, int]:
    """A ball that holds the integral over a rational range, and the number of parts that it took.

    On each part the term is analytic, or else bounded, and so continuous but for jumps of its pieces.
    """
    pending, total, parts = [span], arb(0), 0
    for _ in range(MAX_BOXES):
        if not pending:
            return total, parts
        low, high = pending.pop()
        piece = _integrate_part(term, variable, low, high, tolerance)
        if piece is not None:
            total, parts = total + piece, parts + 1
        else:
            middle = cut_point(low, high)
            pending += [(middle, high), (low, middle)]
    raise NoAnswer(f"the integral of {term} takes over {MAX_BOXES:,} parts")


def _integrate_part(term: Term, variable: Term, low: fmpq, high: fmpq, tolerance: arb) -> arb | None:
    radius, balls = arb((high - low) / 2), {variable.name: _ball((low, high))}
    bound = enclose(term, flint.ctx.prec, balls)
    if isinstance(bound, fmpq | arb) and (crude := 2 * radius * bound).rad() < tolerance:
        return crude
    over = taylor(term, variable, balls, _QUADRATURE_ORDER + 1)
    error = over and 2 * over[-1].abs_upper() * radius ** (_QUADRATURE_ORDER + 1) / (_QUADRATURE_ORDER + 1)
    if not isinstance(error, arb) or not error < tolerance:
        return None
    at = taylor(term, variable, {variable.name: (low + high) / 2}, _QUADRATURE_ORDER)
    if at is None:
        return None
    return sum((2 * at[k] * radius ** (k + 1) / (k + 1) for k in range(0, len(at), 2)), arb(0, error.upper()))
