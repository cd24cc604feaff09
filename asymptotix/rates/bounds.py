"""The regret bounds of the online algorithms, and the rates that a Bernstein condition implies.

Each bound holds on every sequence, however it was chosen. docs/rates.md derives them.
"""

import math
from typing import Any

import numpy as np

from asymptotix.errors import InputError
from asymptotix.support.arrays import as_floats, as_integer, as_number, as_positive, require_length


def squint_bound(variance: Any, rounds: int, prior: Any) -> Any:
    """Squint's regret against an expert of this prior mass, whose squared instantaneous regrets sum to `variance`.

    It has the form of Koolen and van Erven's (2015). It also holds for a set of experts, with its total mass and its
    prior-weighted mean regret and variance. `variance` and `prior` may be arrays.
    """
    variance, prior = as_floats(variance, "variance", (0, 1), low=0), as_floats(prior, "prior", (0, 1), 0, 1)
    if variance.ndim and prior.ndim:
        require_length(prior, "prior", len(variance), "variance")
    with np.errstate(divide="ignore"):
        cost = math.log(0.5 + math.log1p(as_integer(rounds, "rounds", 1))) - np.log(prior)
    spread = np.sqrt(2 * variance) * (1 + np.sqrt(2 * np.where(prior > 0, cost, 0)))
    return spread + 5 * np.logaddexp(0, math.log(2) + cost)


def hedge_bound(rate: float, rounds: int, prior: Any) -> Any:
    """Hedge's regret against an expert of this prior mass, which may be an array."""
    rate, rounds = as_positive(rate, "rate"), as_integer(rounds, "rounds", 1)
    with np.errstate(divide="ignore"):
        return rate * rounds / 8 - np.log(as_floats(prior, "prior", (0, 1), 0, 1)) / rate


def metagrad_bound(
    variance: float,
    rounds: int,
    dimensions: int,
    *,
    radius: float = 1,
    gradient_bound: float = 1,
    diagonal: bool = False,
) -> float:
    """MetaGrad's linearised regret against a point u of the ball, when it is tuned for this number of rounds.

    `variance` sums ((w - u).g)^2 over the rounds or, for the diagonal version, ((w_j - u_j) g_j)^2 over rounds and
    coordinates. It has the form of van Erven and Koolen's (2016), with the log-determinant at its largest.
    """
    variance = as_number(variance, "variance", 0)
    rounds, dimensions = as_integer(rounds, "rounds", 1), as_integer(dimensions, "dimensions", 1)
    master = 4 * math.log(3 + math.log2(rounds) / 2) * (dimensions if diagonal else 1)
    cost = 1 / 4 + dimensions * math.log1p(2 * rounds / (25 * dimensions)) + master
    return math.sqrt(8 * variance * cost) + 5 * _loss_range(radius, gradient_bound) * cost


def gradient_descent_bound(rounds: int, *, radius: float = 1, gradient_bound: float = 1) -> float:
    """The linearised regret of online gradient descent against any point of the ball."""
    return 1.5 * _loss_range(radius, gradient_bound) * math.sqrt(as_integer(rounds, "rounds", 1))


def _loss_range(radius: float, gradient_bound: float) -> float:
    return 2 * as_positive(radius, "radius") * as_positive(gradient_bound, "gradient_bound")


def risk_exponent(beta: float) -> float:
    """Under a (B, beta)-Bernstein condition, the excess risk falls as the sample size to minus this power."""
    return 1 / (2 - as_number(beta, "beta", 0, 1))


def regret_exponent(beta: float) -> float:
    """Under a (B, beta)-Bernstein condition, the regret of Squint and MetaGrad grows as the rounds to this power."""
    return 1 - risk_exponent(beta)


def penalty_weight(n: int, B: float, beta: float, prior: float) -> float:
    """The weight B (n/(B L))^((1 - beta)/(2 - beta)) for penalised ERM, where L = log(1/prior) for the best hypothesis.

    It makes weight * L/n equal to the rate (B L/n)^(1/(2 - beta)). The talk prints it without the first factor B.
    """
    n, B, prior = as_integer(n, "n", 1), as_positive(B, "B"), as_number(prior, "prior")
    if not 0 < prior < 1:
        raise InputError(f"prior is {prior:g}, but must lie strictly between 0 and 1")
    return B * (n / (B * -math.log(prior))) ** regret_exponent(beta)
