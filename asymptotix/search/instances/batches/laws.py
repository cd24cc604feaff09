"""A named distribution as a die: exactly if its support is finite, and otherwise by the nodes of a quadrature."""

from collections.abc import Sequence
from math import comb, factorial

import numpy as np
from numpy.polynomial import hermite_e, laguerre, legendre

from asymptotix.search.instances.batches.arrays import Unscreenable, Value, is_constant, widened
from asymptotix.trusted.language.operators import LAWS

FINITE_LAWS = ("IsBernoulli", "IsBinomial")
ENDLESS_LAWS = {f"Is{law}" for law in LAWS}.difference(FINITE_LAWS)
_MAX_TRIALS, _COUNTS_PER_REACH, _LEAST_LOGARITHM = 30, 5, -300


def die_of(law: str, parameters: Sequence[Value], sides: int) -> tuple[Value, Value]:
    """The value on each face, and a multiple of its probability. A finite law has the sides that it needs."""
    counts = np.arange(sides, dtype=float)[:, None]
    match law, parameters:
        case "IsBernoulli", [p]:
            return die_of("IsBinomial", [1.0, p], sides)
        case "IsBinomial", [n, p] if is_constant(n) and n in range(_MAX_TRIALS):
            counts = np.arange(n + 1)[:, None]
            ways = np.array([[comb(int(n), k)] for k in range(int(n) + 1)])
            return counts, ways * p**counts * (1 - p) ** (n - counts)
        case "IsPoisson", [mean]:
            return counts, mean**counts / np.array([[float(factorial(k))] for k in range(sides)])
        case "IsGeometric", [p]:
            return counts + 1, (1 - p) ** counts
        case "IsGaussian", [mean, sigma]:
            nodes, weights = hermite_e.hermegauss(sides)
            return mean + sigma * nodes[:, None], weights[:, None]
        case "IsUniform", [low, high]:
            nodes, weights = legendre.leggauss(sides)
            return low + (high - low) * (1 + nodes[:, None]) / 2, weights[:, None]
        case "IsGamma", [k, rate]:
            nodes, weights = laguerre.laggauss(sides)
            return nodes[:, None] / rate, weights[:, None] * nodes[:, None] ** (k - 1)
        case "IsExponential", [rate]:
            return die_of("IsGamma", [1.0, rate], sides)
        case "IsChiSquared", [k]:
            return die_of("IsGamma", [k / 2, 0.5], sides)
    raise Unscreenable("a distribution has no small die")


def fine_die_of(law: str, parameters: Sequence[Value], sides: int, reach: float) -> tuple[Value, Value]:
    """By the midpoint rule, which errs little even on an indicator. It goes `reach` standard deviations far."""
    shares = (np.arange(sides)[:, None] + 0.5) / sides
    match law, parameters:
        case "IsGaussian", [mean, sigma]:
            nodes = reach * (2 * shares - 1)
            return mean + sigma * nodes, np.exp(-(nodes**2) / 2)
        case "IsUniform", [low, high]:
            return low + (high - low) * shares, np.ones_like(shares)
        case "IsGamma", [k, rate]:
            nodes = (k + reach * (np.sqrt(k) + 2)) * shares**2
            logarithms = (k - 1) * np.log(nodes) - nodes + np.log(shares)
            return nodes / rate, np.exp(np.fmax(logarithms - logarithms.max(0), _LEAST_LOGARITHM))
        case "IsExponential", [rate]:
            return fine_die_of("IsGamma", [1.0, rate], sides, reach)
        case "IsChiSquared", [k]:
            return fine_die_of("IsGamma", [k / 2, 0.5], sides, reach)
    return die_of(law, parameters, min(sides, int(_COUNTS_PER_REACH * reach)))


def white_die(mean: Value, variance: Value, dimension: int) -> tuple[Value, Value]:
    """For a vector with uncorrelated coordinates: signs from the columns of a Hadamard matrix."""
    signs = np.ones((1, 1))
    while len(signs) <= dimension:
        signs = np.block([[signs, signs], [signs, -signs]])
    return mean + widened(np.sqrt(variance), 1) * signs[:, None, 1 : dimension + 1], np.ones((len(signs), 1))
