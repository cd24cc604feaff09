"""Mixtures of centred elliptical laws: sampling, density, and fitting to weighted points."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

from asymptotix.support.arrays import Floats


@dataclass(frozen=True)
class Mixture:
    """Component c has covariance (R'R)^-1, R = roots[c], and a density like exp(-a |Rw|^(2 powers[c]))."""

    shares: Floats
    roots: Floats
    powers: Floats

    def _stretches(self) -> Floats:
        """The scale a for which |Rw|^2 is a times a gamma variable to the power 1/power."""
        d = self.roots.shape[1]
        return d * np.exp(gammaln(d / 2 / self.powers) - gammaln((d + 2) / 2 / self.powers))

    def sample(self, rng: np.random.Generator, n: int) -> Floats:
        d, chosen = self.roots.shape[1], rng.choice(len(self.shares), n, p=self.shares)
        squares = self._stretches()[chosen] * rng.gamma(d / 2 / self.powers[chosen]) ** (1 / self.powers[chosen])
        points = rng.standard_normal((n, d))
        points *= np.sqrt(squares / (points**2).sum(axis=1))[:, None]
        return np.einsum("nij,nj->ni", np.linalg.inv(self.roots)[chosen], points)

    def _log_terms(self, w: Floats) -> Floats:
        d = w.shape[1]
        roots = self.roots / np.sqrt(self._stretches())[:, None, None]
        _, log_determinants = np.linalg.slogdet(roots)
        heights = np.log(self.shares * self.powers) + log_determinants
        heights += gammaln(d / 2) - gammaln(d / 2 / self.powers) - d / 2 * math.log(math.pi)
        terms, columns = np.empty((len(roots), len(w))), w.T.copy()
        for term, root, power, height in zip(terms, roots, self.powers, heights, strict=True):
            image = root @ columns
            squares = np.einsum("in,in->n", image, image)
            term[:] = height - (squares if power == 1 else np.minimum(squares, 1e30) ** power)
        return terms

    def log_density(self, w: Floats) -> Floats:
        terms = self._log_terms(w)
        top = terms.max(axis=0)
        terms -= top
        return top + np.log(np.exp(np.maximum(terms, -700, out=terms), out=terms).sum(axis=0))

    def refitted(self, w: Floats, weights: Floats) -> "Mixture":
        """A few EM steps towards the weighted points. The present mixture counts as some points too."""
        d, fitted = w.shape[1], self
        weights = weights * weights.sum() / (weights @ weights)  # they now add up to the effective number of points
        for _ in range(3):
            claims = np.exp(fitted._log_terms(w) - fitted.log_density(w)) * weights
            masses = claims.sum(axis=1) + 10 * self.shares
            roots = np.empty_like(self.roots)
            for c, claim in enumerate(claims):
                white = w @ self.roots[c].T
                spread = ((white.T * claim) @ white + 4 * d * np.eye(d)) / (claim.sum() + 4 * d)
                roots[c] = np.linalg.solve(np.linalg.cholesky(spread), self.roots[c])
            fitted = Mixture(masses / masses.sum(), roots, self.powers)
        return fitted

    def blended(self, other: "Mixture", share: float) -> "Mixture":
        shares = np.append((1 - share) * self.shares, share * other.shares)
        return Mixture(shares, np.vstack([self.roots, other.roots]), np.append(self.powers, other.powers))
