"""Small learning problems on which the report tries its lemmas, through the evaluators of this package."""

import math
from fractions import Fraction

from asymptotix.rates.conditions import bernstein_condition
from asymptotix.rates.erm import MAX_SAMPLE, erm_excess_risk
from asymptotix.support.arrays import as_integer, as_number, as_positive

# Points (x, y) on which the talk's hinge constant fails for its printed loss, with their probabilities.
HINGE_EXAMPLE = {(1, 1): Fraction(3, 10), (-1, 1): Fraction(1, 5), (-1, -1): Fraction(1, 2)}


def coin_constant(eta: float, c: float) -> float:
    """The least B for an excess loss of c or -c that meets the central condition with equality at eta."""
    eta, c = as_positive(eta, "eta"), as_positive(c, "c")
    odds = math.exp(-eta * c)
    return bernstein_condition([[0, c], [0, -c]], [1 / (1 + odds), odds / (1 + odds)]).B


def printed_hinge_constant(theta: float) -> float:
    """The least B for theta against the best parameter, 1, on `HINGE_EXAMPLE` with the loss max(y - theta x, 0)."""
    theta = as_number(theta, "theta", -1, 1)
    losses = [[max(y - x, 0), max(y - theta * x, 0)] for x, y in HINGE_EXAMPLE]
    return bernstein_condition(losses, [float(mass) for mass in HINGE_EXAMPLE.values()]).B


def printed_weight_risk(n: int) -> float:
    """The excess risk of penalised ERM with weight 1, against ceil(5 (8/3)^n) rivals of excess loss ±1 and mean 1/4."""
    n = as_integer(n, "n", 1, MAX_SAMPLE)
    return erm_excess_risk(n, 1, mean=0.25, size=1, rivals=-(-5 * 8**n // 3**n))
