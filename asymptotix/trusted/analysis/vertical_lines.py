"""Explicit bounds on a meromorphic closed form along a vertical line, and on the integral of its modulus."""

from math import factorial
from typing import NamedTuple

from flint import acb, arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.analysis.language import definition_of
from asymptotix.trusted.analysis.meromorphic import is_polynomial
from asymptotix.trusted.language.terms import Term, make

BITS = 96
_HEIGHTS = (8, 16, 32, 64, 128, 256)
_MAX_PARTS = 6_000


class _Envelope(NamedTuple):
    """`factor*t**power*exp(rate*t)`, for all heights t from the threshold on."""

    factor: arb
    power: arb
    rate: arb

    def times(self, other: "_Envelope") -> "_Envelope":
        return _Envelope(self.factor * other.factor, self.power + other.power, self.rate + other.rate)

    def raised(self, exponent: int) -> "_Envelope":
        return _Envelope(self.factor**exponent, self.power * exponent, self.rate * exponent)


def _no_bound(call: Term) -> NoAnswer:
    return NoAnswer(f"no explicit bound is known for {call} along a vertical line")


class _Line:
    """The points `abscissa + I*t` with t >= height >= 1."""

    def __init__(self, s: Term, abscissa: fmpq, height: int) -> None:
        self.s, self.abscissa, self.height, self.context = s, abscissa, arb(height), Context()

    def _real(self, term: Term) -> arb:
        ball = enclose(term, BITS)
        if not isinstance(ball, fmpq | arb):
            raise NoAnswer(f"an explicit remainder needs {term} to be a real number")
        return arb(ball)

    def _line(self, term: Term) -> tuple[arb, arb]:
        """The real part of an affine term, and the size of its slope."""
        forms = self.context.forms
        line = forms.linear(self.context.value(term), self.s)
        if line is None or line.slope.is_zero:
            raise NoAnswer(f"no explicit bound is known for a function of {term} along a vertical line")
        slope, intercept = (self._real(forms.term(part)) for part in line)
        return slope * self.abscissa + intercept, abs(slope)

    def bound(self, term: Term, side: int) -> _Envelope:
        """An upper bound on the modulus if `side` is 1, and a lower one if it is -1."""
        zero = arb(0)
        if not term.has(self.s):
            return _Envelope(abs(self._real(term)), zero, zero)
        if term.head == "mul":
            first, *rest = term.args
            return self.bound(first, side).times(self.bound(make("mul", *rest), side))
        if term.head == "pow" and (whole := term.exponent.integer) is not None:
            base = self.bound(term.base, side if whole >= 0 else -side)
            if whole < 0 and not base.factor > 0:
                raise NoAnswer(f"no lower bound is known for {term.base} along the line")
            return base.raised(whole)
        if term.head == "exp" or (term.head == "pow" and not term.base.has(self.s)):
            exponent = term.argument if term.head == "exp" else term.exponent * make("log", term.base)
            real_part, _ = self._line(exponent)
            return _Envelope(real_part.exp(), zero, zero)
        if term == self.s:
            return _Envelope(1 + abs(arb(self.abscissa)) / self.height if side > 0 else arb(1), arb(1), zero)
        if term.head == "add":
            return self._of_sum(term.args, side)
        if (definition := definition_of(term)) is not None:
            return self.bound(definition, side)
        return self._of_call(term, side)

    def _of_sum(self, summands: tuple[Term, ...], side: int) -> _Envelope:
        uppers = [self.bound(summand, 1) for summand in summands]
        if side > 0:
            power, rate = max(u.power.upper() for u in uppers), max(u.rate.upper() for u in uppers)
            return _Envelope(sum((self._share(u, power, rate) for u in uppers), arb(0)), power, rate)
        for place, summand in enumerate(summands):
            factor, power, rate = self.bound(summand, -1)
            others = uppers[:place] + uppers[place + 1 :]
            left = factor - sum((self._share(u, power, rate) for u in others), arb(0))
            if left > 0 and all(u.power <= power and u.rate <= rate for u in others):
                return _Envelope(left, power, rate)
        raise NoAnswer("no lower bound is known for a sum along the line")

    def _share(self, envelope: _Envelope, power: arb, rate: arb) -> arb:
        """The envelope's largest ratio to one of at least its power and rate, which it has at the threshold."""
        return envelope.factor * self.height ** (envelope.power - power) * ((envelope.rate - rate) * self.height).exp()

    def _of_call(self, call: Term, side: int) -> _Envelope:
        if call.head == "zeta_derivative" and side > 0:
            return self._of_zeta(call)
        if call.head not in ("sin", "cos", "gamma", "rgamma"):
            raise _no_bound(call)
        sigma, slope = self._far_line(call, call.argument)
        least = slope * self.height
        if call.head == "rgamma":
            return self.bound(make("gamma", *call.args), -side).raised(-1)
        if call.head == "gamma":  # Stirling's formula, whose remainder is below 0.57/|z| for |arg z| <= 3*pi/4
            slack = fmpq(57, 100) / least + (abs(sigma) ** 3 / 3 + abs(sigma - 0.5) * sigma * sigma / 2) / least**2
            factor = (2 * arb.pi()).sqrt() * slope ** (sigma - 0.5) * (slack * side).exp()
            return _Envelope(factor, sigma - 0.5, -arb.pi() / 2 * slope)
        return _Envelope((1 + side * (-2 * least).exp()) / 2, arb(0), slope)

    def _far_line(self, call: Term, argument: Term, radius: float = 0) -> tuple[arb, arb]:
        """`_line` for the points within a radius of a call's argument, which must stay well off the real axis."""
        if not is_polynomial(argument, self.s):
            raise _no_bound(call)
        sigma, slope = self._line(argument)
        sigma += arb(0, radius)
        if not slope * self.height > abs(sigma) + 1:
            raise NoAnswer("the height is too small")
        return sigma, slope

    def _of_zeta(self, call: Term) -> _Envelope:
        """The Euler-Maclaurin formula with no terms of the series (DLMF 25.11.7), in which each |s + j| >= 1.

        A derivative is bounded by Cauchy's inequality on a circle of radius 1/2.
        """
        n, argument, shift = call.args
        order = n.integer
        if order is None or order < 0:
            raise _no_bound(call)
        sigma, slope = self._far_line(call, argument, 0.5 if order else 0)
        a, count = self._real(shift), max(1, int((1 - sigma / 2).upper().ceil().unique_fmpz() or 0))
        if not a > 0:
            raise NoAnswer(f"{call} is not defined")
        weights = [
            arb(abs(fmpq.bernoulli(2 * k))) / factorial(2 * k) * a ** (1 - sigma - 2 * k) for k in range(1, count + 1)
        ]
        total = a ** (1 - sigma) + a**-sigma / 2 + sum(weights, weights[-1] / (sigma + 2 * count - 1))
        total *= factorial(order) * 2**order
        return _Envelope(
            total * (slope + (abs(sigma) + 2 * count + 1) / self.height) ** (2 * count), arb(2 * count), arb(0)
        )

    def tail(self, term: Term) -> arb:
        """A bound on the integral of the modulus from the threshold on."""
        factor, power, rate = self.bound(term, 1)
        decay = -rate - power.max(0) / self.height
        return factor * self.height**power * (rate * self.height).exp() / decay if decay > 0 else arb.nan()


def _finite_part(term: Term, s: Term, abscissa: fmpq, height: int) -> arb:
    total, pending = arb(0), [(fmpq(j, 4), fmpq(j + 1, 4)) for j in reversed(range(4 * height))]
    for _ in range(_MAX_PARTS):
        if not pending:
            return total
        low, high = pending.pop()
        ball = enclose(term, BITS, {s.name: acb(abscissa, arb(low).union(arb(high)))})
        size = arb.nan() if ball is None else abs(acb(ball))
        piece = size.upper() * (high - low)
        if size.is_finite() and (4 * size.rad() < size.mid() or 200 * piece < total or (high - low) * 256 <= 1):
            total += piece
        else:
            pending += [((low + high) / 2, high), (low, (low + high) / 2)]
    raise NoAnswer(f"{term} could not be bounded on the line at {abscissa}")


def mean_modulus(term: Term, s: Term, abscissa: fmpq) -> arb:
    """A bound on the integral of |term| along the whole line, over 2*pi. The term is real on the real axis."""
    failure = NoAnswer(f"{term} is not known to decay along the line at {abscissa}")
    scale = _finite_part(term, s, abscissa, 1) if not term.free - s.free else arb(0)
    for height in _HEIGHTS:
        try:
            tail = _Line(s, abscissa, height).tail(term)
        except NoAnswer as error:
            failure = error
            continue
        if tail < scale or (height == _HEIGHTS[-1] and tail.is_finite()):
            return (_finite_part(term, s, abscissa, height) + tail) / arb.pi()
    raise failure
