"""A proved formula that can be imported, with its conditions and a vectorised function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import starmap
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from asymptotix.errors import InputError

_SAFE_DIGITS = 280  # factors whose decimal exponents add up to less than this cannot overflow or underflow


@dataclass(frozen=True)
class Formula:
    """Call it with a number or an array for each of its `symbols`. `status` is the lemma's overall status."""

    lemma: str
    statement: str
    text: str
    symbols: tuple[str, ...]
    conditions: tuple[str, ...]
    status: str
    certificate_sha256: str = field(repr=False)
    tests: Callable[..., Sequence[Any]] = field(repr=False)
    compute: Callable[..., Any] = field(repr=False)
    limit: str | None = None
    remainder_text: str | None = None
    argument: str | None = None  # of a Mellin transform; the only symbol that may be complex
    strip_text: tuple[str, str] | None = None

    @cached_property
    def expr(self) -> Any:
        """The formula in SymPy."""
        return _sympy(self.text)

    @cached_property
    def remainder(self) -> Any:
        """The order of the error, if the formula is an expansion."""
        return self.remainder_text and _sympy(self.remainder_text)

    @cached_property
    def strip(self) -> Any:
        """Where the integral converges, if the formula is a Mellin transform. Elsewhere it is the continuation."""
        return self.strip_text and tuple(map(_sympy, self.strip_text))

    def __call__(self, **values: ArrayLike) -> Any:
        if set(values) != set(self.symbols):
            raise InputError(f"{self.lemma} takes a value for each of: {', '.join(self.symbols) or 'no symbols'}")
        try:
            arrays = [_floats(values[name]) for name in self.symbols]
            shape = np.broadcast_shapes(*(array.shape for array in arrays))
        except (TypeError, ValueError) as error:
            raise InputError(f"{self.lemma} takes numbers, or arrays that broadcast together: {error}") from None
        for name, array in zip(self.symbols, arrays, strict=True):
            if np.iscomplexobj(array) and name != self.argument:
                raise InputError(f"{self.lemma} needs {name} to be real")
        with np.errstate(all="ignore"):
            for condition, holds in zip(self.conditions, self.tests(*arrays), strict=True):
                self._refuse_where(~np.broadcast_to(holds, shape), arrays, f"needs {condition}")
            result = np.broadcast_to(self.compute(*arrays), shape)
        self._refuse_where(np.isnan(result), arrays, "has no value in floating point")
        return result.item() if not shape else result.copy()

    def _refuse_where(self, wrong: np.ndarray, arrays: list[np.ndarray], cause: str) -> None:
        if wrong.any():
            place = tuple(np.argwhere(wrong)[0])
            point = (
                f"{name} = {np.broadcast_to(a, wrong.shape)[place]}"
                for name, a in zip(self.symbols, arrays, strict=True)
            )
            raise InputError(f"{self.lemma} {cause}, and was given {', '.join(point)}")


def _floats(value: ArrayLike) -> np.ndarray:
    return np.asarray(value, dtype=complex if np.iscomplexobj(value) else float)


def _sympy(text: str) -> Any:
    # The formulas load without SymPy and the prover.
    from asymptotix.search.symbolic.to_sympy import to_sympy
    from asymptotix.trusted.analysis.language import parser
    from asymptotix.trusted.language.parser import STORED

    return to_sympy(parser(text, limits=STORED).whole_term())


def gamma_quotient(above: Sequence[Any], below: Sequence[Any], powers: Sequence[tuple[Any, Any]] = ()) -> Any:
    """The gamma functions of `above` over those of `below`, times the powers, even where each alone overflows."""
    from scipy import special

    factors = [*map(special.gamma, above), *map(special.rgamma, below), *starmap(np.float_power, powers)]
    direct = prod(factors)
    large = np.abs(np.log10(np.abs(np.broadcast_arrays(*factors)))).sum(axis=0) > _SAFE_DIGITS
    if not large.any():
        return direct
    # Each argument above is paired with the one of the same rank below, so that most of the size cancels exactly.
    tops, bottoms = (_largest_first(side, max(len(above), len(below))) for side in (above, below))
    logarithm = sum(_log_gamma_ratio(top, bottom) for top, bottom in zip(tops, bottoms, strict=True))
    logarithm = logarithm + sum(exponent * np.log(base + 0j) for base, exponent in powers)
    careful = np.exp(logarithm) if np.iscomplexobj(direct) else np.exp(logarithm).real
    return np.where(large & ~np.isnan(careful), careful, direct)


def _largest_first(arguments: Sequence[Any], count: int) -> np.ndarray:
    padded = np.array(np.broadcast_arrays(*arguments, *[1.0] * (count - len(arguments))), dtype=complex)
    return np.sort(padded, axis=0)[::-1]


def _log_gamma_ratio(a: np.ndarray, b: np.ndarray) -> Any:
    """`loggamma(a) - loggamma(b)`, from Stirling's series where the two are large and would cancel."""
    from scipy import special

    def tail(z: np.ndarray) -> Any:
        return (1 / 12 - (1 / 360 - 1 / (1260 * z * z)) / (z * z)) / z

    close = (b - 0.5) * special.log1p((a - b) / b) + (a - b) * (np.log(a) - 1) + tail(a) - tail(b)
    return np.where((a.real > 80) & (b.real > 80), close, special.loggamma(a) - special.loggamma(b))
