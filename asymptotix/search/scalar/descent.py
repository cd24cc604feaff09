"""Numerical minimisation over the allowed points, by pattern search on exact rationals."""

from collections.abc import Iterator

from flint import arb, fmpq

from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.probing import BITS, scattered
from asymptotix.trusted.analysis.enclosure import enclose, precision, truth_of
from asymptotix.trusted.arithmetic.balls import lower_bound
from asymptotix.trusted.language.terms import Term

_STARTING_POINTS = 60
_EVALUATIONS = 500
_SIGNIFICANT_BITS = 60

Rationals = dict[str, fmpq]


def decimal_exponent(value: fmpq) -> int:
    """That of the power of 10 which is about as large, or 0 for 0."""
    return len(str(abs(value.p))) - len(str(value.q))


def approximate(term: Term, point: Rationals | None = None) -> fmpq | None:
    """The term's value as a rational, if balls give it to many digits."""
    ball = enclose(term, BITS, point)
    with precision(BITS):
        if isinstance(ball, fmpq) or (isinstance(ball, arb) and ball.rad() * 2**80 < 1 + abs(ball)):
            return lower_bound(arb(ball) if isinstance(ball, fmpq) and ball.height_bits() > BITS else ball)
    return None


def _rounded(value: fmpq) -> fmpq:
    unit = fmpq(2) ** (value.p.bit_length() - value.q.bit_length() - _SIGNIFICANT_BITS)
    return round(value / unit) * unit


def minima(
    space: Workspace, term: Term, symbols: frozenset[str], starts: int, enough: fmpq | None = None
) -> Iterator[tuple[fmpq, Rationals]]:
    """Local minima, from the best few scattered points. A descent stops early once it is below `enough`."""
    whole = {x.name for x in space.context.integer_symbols}

    def measure(point: Rationals) -> fmpq | None:
        return approximate(term, point) if all(truth_of(h, BITS, point) for h in space.hypotheses) else None

    points = scattered(space.hypotheses, symbols, _STARTING_POINTS)
    exact = ({name: value for name, value in point.items() if isinstance(value, fmpq)} for point in points)
    measured = [(value, point) for point in exact if (value := measure(point)) is not None]
    for best, point in sorted(measured, key=lambda pair: pair[0])[:starts]:
        steps, budget = dict.fromkeys(point, fmpq(1, 2)), _EVALUATIONS
        while budget > 0 and (enough is None or best >= enough) and any(s * 10**14 > 1 for s in steps.values()):
            for name, step in steps.items():
                here, steps[name] = point[name], step / 4
                for move in (here * (1 + step), here / (1 + step), here + step, here - step):
                    budget -= 1
                    trial = {**point, name: fmpq(round(move)) if name in whole else _rounded(move)}
                    if (value := measure(trial)) is not None and value < best:
                        best, point, steps[name] = value, trial, min(2 * step, fmpq(2**40))
                        break
        yield best, point
