"""Numbers that came from sampling."""

import math
from typing import Self

from asymptotix.support.arrays import Floats


class Estimate(float):
    """A float with a `standard_error`."""

    standard_error: float

    def __new__(cls, value: float, standard_error: float = 0.0) -> Self:
        estimate = super().__new__(cls, value)
        estimate.standard_error = float(standard_error)
        return estimate

    @classmethod
    def mean_of(cls, draws: Floats) -> Self:
        """From independent draws of an estimator."""
        scale = abs(draws).max() or 1.0  # squares of tiny draws would underflow
        return cls(draws.mean(), scale * (draws / scale).std(ddof=1) / math.sqrt(len(draws)))

    def __repr__(self) -> str:
        return f"{float(self):.6g} ± {self.standard_error:.1e}"
