"""Balls: FLINT's rigorous floating point, and the few questions that we ask of it.

A comparison of balls is True only when it is certain, so its negation proves nothing. Ask `ball_signs` instead.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from flint import acb, arb, ctx, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import ANY_SIGN, NEGATIVE, NULL, POSITIVE

# Rationals stay exact for as long as they can, so that `floor(3*(1/3))` and `sqrt(1/3 - 1/3)` have values.
Ball = fmpq | arb | acb

_MAX_EXPONENT = 4096


@contextmanager
def series_length(count: int) -> Iterator[None]:
    """FLINT cuts every power series at one global length."""
    saved, ctx.cap = ctx.cap, count
    try:
        yield
    finally:
        ctx.cap = saved


def ball_signs(ball: Ball) -> int:
    """The signs that a real number in the ball may have."""
    if isinstance(ball, acb) or (isinstance(ball, arb) and not ball.is_finite()):
        return ANY_SIGN
    return (0 if ball >= 0 else NEGATIVE) | (0 if ball > 0 or ball < 0 else NULL) | (0 if ball <= 0 else POSITIVE)


def excludes_zero(ball: Ball) -> bool:
    parts = (ball.real, ball.imag) if isinstance(ball, acb) else (ball,)
    return any(not ball_signs(part) & NULL for part in parts)


def inexact(ball: Ball) -> arb | acb:
    return arb(ball) if isinstance(ball, fmpq) else ball


def upper_bound(ball: fmpq | arb) -> fmpq | None:
    """A rational of moderate size that nothing in the ball exceeds, or None."""
    if isinstance(ball, fmpq):
        return ball
    if not ball.is_finite():
        return None
    mantissa, exponent = ball.upper().man_exp()
    magnitude = exponent + mantissa.bit_length()
    if magnitude > _MAX_EXPONENT:
        return None if mantissa > 0 else -(fmpq(2) ** _MAX_EXPONENT)
    if magnitude < -_MAX_EXPONENT:
        return fmpq(2) ** -_MAX_EXPONENT if mantissa > 0 else fmpq(0)
    return mantissa * fmpq(2) ** int(exponent)


def rounded_up(ball: fmpq | arb, digits: int = 3) -> fmpq:
    """An upper bound that is a short decimal."""
    bound = upper_bound(ball)
    if bound is None:
        raise NoAnswer("no finite bound was found")
    unit = fmpq(10) ** ((bound.p.bit_length() - bound.q.bit_length()) * 30103 // 100000 - digits + 1)
    return (bound / unit).ceil() * unit


def lower_bound(ball: fmpq | arb) -> fmpq | None:
    bound = upper_bound(-ball)
    return None if bound is None else -bound


def integer_power(ball: arb | acb, exponent: int) -> arb | acb:
    """A power that stays finite on a real ball around 0, where FLINT's own gives NaN."""
    if isinstance(ball, arb) and exponent > 0 and ball.contains(0):
        return arb(0, (ball.abs_upper() ** exponent).upper())
    return ball**exponent
