"""Sines, cosines and their inverses in normal form: symmetry, shifts by quarter turns, and exact values."""

from __future__ import annotations

from functools import partial

from flint import fmpq

from asymptotix.trusted.analysis.normal_form import Identities, NormalForm
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.terms import MINUS_ONE

# sin(k*pi/12) and tan(k*pi/12), for k = 0, 1, 2, ...
_SINES = ("0", "(sqrt(6) - sqrt(2))/4", "1/2", "sqrt(2)/2", "sqrt(3)/2", "(sqrt(6) + sqrt(2))/4", "1")
_TANGENTS = ("0", "2 - sqrt(3)", "sqrt(3)/3", "1", "sqrt(3)", "2 + sqrt(3)")
# The cosine and sine of each inverse function's value.
_INVERSES = {"atan": ("1/sqrt(1 + x**2)", "x/sqrt(1 + x**2)"), "asin": ("sqrt(1 - x**2)", "x")}
_MAX_MULTIPLE = 200


def parity(forms: NormalForm, whole: Element) -> Element:
    """`(-1)**whole`, which for an integer is `cos(pi*whole)`."""
    pieces = whole.pieces()
    if not all(share.q == 1 and forms.context.is_integer(unit) for share, unit in pieces):
        pieces = [(fmpq(1), whole)]
    one = forms.field.one
    return forms.product(
        -one if unit == 1 else forms.opaque(MINUS_ONE ** forms.term(unit), relation=(2, one))
        for share, unit in pieces
        if share.p % 2
    )


def _exact_sine(forms: NormalForm, twelfths: int) -> Element:
    half_turns, rest = divmod(twelfths, 12)
    return forms.formula(_SINES[min(rest, 12 - rest)]) * (-1) ** (half_turns % 2)


def _cosine_and_sine(forms: NormalForm, share: fmpq, unit: Element) -> tuple[Element, Element] | None:
    """The cosine and sine of `share*unit`, if they are algebraic in a way that we know."""
    if unit == forms.pi and (12 * share).q == 1:
        twelfths = int((12 * share).p)
        return _exact_sine(forms, twelfths + 6), _exact_sine(forms, twelfths)
    if share.q == 1 and forms.context.is_integer(unit / forms.pi):
        return parity(forms, unit / forms.pi * share), forms.field.zero
    atom = forms.sole_atom(unit)
    if atom is None or atom.term.head not in _INVERSES or share.q != 1 or abs(share) > _MAX_MULTIPLE:
        return None
    cosine, sine = (forms.formula(text, x=forms.of(atom.term.argument)) for text in _INVERSES[atom.term.head])
    return forms.real_and_imaginary((cosine + forms.i * sine * (1 if share > 0 else -1)) ** abs(int(share.p)))


def rotation(forms: NormalForm, share: fmpq, unit: Element) -> Element | None:
    """`exp(I*share*unit)`, if it is algebraic in a way that we know."""
    if unit.leading_coefficient < 0:
        share, unit = -share, -unit
    parts = _cosine_and_sine(forms, share, unit)
    if parts is None:
        return None
    cosine, sine = parts
    return cosine + forms.i * sine


def _wave(forms: NormalForm, angle: Element, quarter_turns: int) -> Element:
    """`sin(angle + quarter_turns*pi/2)`."""
    turn, rest, cosine, sine = fmpq(quarter_turns, 2), forms.field.zero, forms.field.one, forms.field.zero
    if forms.context.is_integer(angle / forms.pi):
        return parity(forms, angle / forms.pi) * quarter_turns
    for share, unit in angle.pieces():
        if unit == forms.pi:
            turn += share
        elif (parts := _cosine_and_sine(forms, share, unit)) is not None:
            cos_part, sin_part = parts
            cosine, sine = cosine * cos_part - sine * sin_part, sine * cos_part + cosine * sin_part
        else:
            rest += unit * share
    value = cosine * _plain_sine(forms, rest, turn) if not cosine.is_zero else cosine
    return value if sine.is_zero else value + sine * _plain_sine(forms, rest, turn + fmpq(1, 2))


def _plain_sine(forms: NormalForm, rest: Element, turn: fmpq) -> Element:
    """`sin(rest + turn*pi)`, as a sine or cosine whose own multiple of pi is least."""
    if rest.is_zero and (12 * turn).q == 1:
        return _exact_sine(forms, int((12 * turn).p))
    if not rest.is_zero and rest.leading_coefficient < 0:
        return -_plain_sine(forms, -rest, -turn)
    quarters = int((2 * turn + fmpq(1, 2)).floor())
    turn -= fmpq(quarters, 2)
    sign = -1 if quarters % 4 >= 2 else 1
    if rest.is_zero and turn < 0:
        turn, sign = -turn, sign * (1 if quarters % 2 else -1)
    return forms.atom("cos" if quarters % 2 else "sin", rest + forms.pi * turn) * sign


def _inverse(head: str, exact: tuple[str, ...], forms: NormalForm, value: Element) -> Element:
    if not forms.term(value).free:
        for twelfths, text in enumerate(exact):
            for sign in (1, -1):
                if (value - forms.formula(text) * sign).is_zero:
                    return forms.pi * fmpq(sign * twelfths, 12)
    return -forms.atom(head, -value) if value.leading_coefficient < 0 else forms.atom(head, value)


IDENTITIES: Identities = {
    "sin": partial(_wave, quarter_turns=0),
    "cos": partial(_wave, quarter_turns=1),
    "atan": partial(_inverse, "atan", _TANGENTS),
    "asin": partial(_inverse, "asin", _SINES),
}
