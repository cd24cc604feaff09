"""Online convex optimisation on a ball: MetaGrad (van Erven and Koolen 2016), and online gradient descent.

In each round the learner plays a point w, and sees the gradient g of a convex loss there. The ball has diameter D, and
gradients have norm at most G. Gradient descent steps by D/(G sqrt(t)) times g. MetaGrad runs a slave for each
eta = 2^-i/(5DG), 0 <= i <= ceil(log2(T)/2), on the surrogate loss eta (u - w).g + (eta (u - w).g)^2 of its point u: a
Newton step with covariance (I/D^2 + 2 eta^2 sum g g^T)^-1, and a projection. Its master starts from weights in
proportion to 1/((i + 1)(i + 2)), multiplies them by exp(-surrogate loss), and plays the slaves' mean, tilted by eta.
The diagonal version keeps only the diagonal of g g^T, and divides the surrogate loss in the master by d.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from asymptotix.errors import InputError
from asymptotix.rates.bounds import gradient_descent_bound, metagrad_bound
from asymptotix.rates.losses import LINEAR, LOSSES, loss_code
from asymptotix.support.arrays import Floats, as_floats, as_integer, as_number, require_length

MAX_DIMENSIONS = 10**7
MAX_FULL_DIMENSIONS = 4000
MAX_SCALE = 1e100
_NORM_SLACK = 1 + 1e-6  # for rows that were normalised in single precision
_WORK_PER_CALL = 10**8  # compiled code does not notice Ctrl-C, so it returns often


@dataclass(frozen=True)
class Regret:
    """Against one point u: `regret` <= `linearised` <= `bound`."""

    regret: float
    linearised: float
    variance: float
    bound: float


@dataclass(frozen=True, eq=False, repr=False)
class ConvexRun:
    """The learner's loss and prediction w.x in each round, and the point that it would play next."""

    losses: Floats
    predictions: Floats
    point: Floats
    _learner: "_Learner"
    _features: Floats
    _labels: Floats
    _loss: int
    _slopes: Floats

    def against(self, comparator: Any) -> Regret:
        """The regret against a point of the ball, and its bound."""
        comparator = self._learner._vector(comparator, "comparator", "radius", self._learner._radius)
        theirs = self._features @ comparator
        steps = self._slopes * (self.predictions - theirs)
        regret = float(np.sum(self.losses - LOSSES[self._loss].value(theirs, self._labels)))
        variance = self._learner._variance(comparator, steps)
        return Regret(regret, float(steps.sum()), variance, self._learner._bound(variance))

    def __repr__(self) -> str:
        return f"{len(self.losses)} rounds of the {LOSSES[self._loss].name} loss, with total {self.losses.sum():.6g}"


class _Learner(ABC):
    def __init__(self, dimensions: int, *, radius: float = 1, gradient_bound: float = 1) -> None:
        self._point = np.zeros(as_integer(dimensions, "dimensions", 1, MAX_DIMENSIONS))  # in units of the radius
        self._radius = as_number(radius, "radius", 1 / MAX_SCALE, MAX_SCALE)
        self._gradient_bound = as_number(gradient_bound, "gradient_bound", 1 / MAX_SCALE, MAX_SCALE)
        self._work_per_round = len(self._point)
        self.played = 0

    @property
    def point(self) -> Floats:
        """What the learner plays in the next round."""
        return self._radius * self._point

    def update(self, gradient: Any) -> None:
        """Plays one round of any convex loss, given its gradient at `point`."""
        gradient = self._vector(gradient, "gradient", "gradient_bound", self._gradient_bound)
        self._suffer(gradient[None], np.zeros(1), LINEAR)

    def _suffer(self, features: Floats, labels: Floats, code: int) -> Floats:
        """The prediction and the loss's slope there, in each round."""
        outputs = np.empty((len(features), 2))
        stride = 1 + _WORK_PER_CALL // self._work_per_round
        for start in range(0, len(features), stride):
            rows = slice(start, start + stride)
            self._play(features[rows], labels[rows], code, self._radius, self._gradient_bound, outputs[rows])
            self.played += len(outputs[rows])
        return outputs

    def _run(self, features: Floats, labels: Any, name: str) -> ConvexRun:
        loss = LOSSES[code := loss_code(name)]
        labels = loss.labels(labels, len(features))
        norms = np.sqrt(np.einsum("ij,ij->i", features, features))
        reach = norms * loss.steepest(self._radius * norms, labels)
        if reach[worst := reach.argmax()] > self._gradient_bound * _NORM_SLACK:
            raise InputError(
                f"features[{worst}] allows a gradient of norm {reach[worst]:.7g}, the largest of any row, "
                f"but gradient_bound is {self._gradient_bound:.7g}"
            )
        predictions, slopes = self._suffer(features, labels, code).T
        losses = loss.value(predictions, labels)
        return ConvexRun(losses, predictions, self.point, self, features, labels, code, slopes)

    def _vector(self, values: Any, name: str, limit_name: str, limit: float) -> Floats:
        vector = as_floats(values, name, 1)
        require_length(vector, name, len(self._point), "dimension")
        if (norm := math.sqrt(vector @ vector)) > limit * _NORM_SLACK:
            raise InputError(f"{name} has norm {norm:.7g}, but {limit_name} is {limit:.7g}")
        return vector

    def _variance(self, comparator: Floats, steps: Floats) -> float:
        return float(steps @ steps)

    @abstractmethod
    def _bound(self, variance: float) -> float: ...

    @abstractmethod
    def _play(self, *arguments: Any) -> None: ...


class GradientDescent(_Learner):
    """Online gradient descent, round by round."""

    def _bound(self, variance: float) -> float:
        return gradient_descent_bound(self.played, radius=self._radius, gradient_bound=self._gradient_bound)

    def _play(self, *arguments: Any) -> None:
        from asymptotix.rates.convex_rounds import play_gradient_descent  # loads numba

        play_gradient_descent(*arguments, self._point, self.played)


class MetaGrad(_Learner):
    """MetaGrad, round by round. Its learning rates are chosen for `rounds` rounds, and it plays no more."""

    def __init__(
        self, dimensions: int, rounds: int, *, radius: float = 1, gradient_bound: float = 1, diagonal: bool = False
    ) -> None:
        super().__init__(dimensions, radius=radius, gradient_bound=gradient_bound)
        self._rounds, self._diagonal = as_integer(rounds, "rounds", 1, 1e15), bool(diagonal)
        if (d := len(self._point)) > MAX_FULL_DIMENSIONS and not diagonal:
            raise InputError(f"full MetaGrad takes up to {MAX_FULL_DIMENSIONS} dimensions, not {d}; use diagonal=True")
        grid = np.arange(math.ceil(math.log2(self._rounds) / 2) + 1)
        first_covariance = 4 * (np.ones((1, d)) if diagonal else np.eye(d))  # in these units D = 2 and G = 1
        self._etas, self._log_weights = 0.5**grid / 10, -np.log((grid + 1) * (grid + 2))
        self._slaves, self._covariances = np.zeros((len(grid), d)), np.tile(first_covariance, (len(grid), 1, 1))
        self._scratch = np.empty((len(first_covariance) + 1, d)), np.empty((7, d))
        self._moments = np.zeros((3, d))
        self._work_per_round = self._covariances.size

    def _variance(self, comparator: Floats, steps: Floats) -> float:
        if not self._diagonal:
            return super()._variance(comparator, steps)
        u, (plain, linear, quadratic) = comparator / self._radius, self._moments
        return (
            max(float(np.sum(quadratic - 2 * u * linear + u * u * plain)), 0)
            * (self._radius * self._gradient_bound) ** 2
        )

    def _bound(self, variance: float) -> float:
        options: Any = {"radius": self._radius, "gradient_bound": self._gradient_bound, "diagonal": self._diagonal}
        return metagrad_bound(variance, self._rounds, len(self._point), **options)

    def _play(self, *arguments: Any) -> None:
        from asymptotix.rates.convex_rounds import play_metagrad  # loads numba

        if self.played == self._rounds:
            raise InputError(f"this MetaGrad was set up with rounds={self._rounds}, and has played them all")
        state = self._point, self._slaves, self._covariances, self._etas, self._log_weights
        play_metagrad(*arguments, *state, *self._scratch, self._moments)


def metagrad(
    features: Any,
    labels: Any = None,
    loss: str = "linear",
    *,
    radius: float = 1,
    gradient_bound: float = 1,
    diagonal: bool = False,
) -> ConvexRun:
    """MetaGrad on a loss of the prediction w.x, with a row x of `features` for each round."""
    features = as_floats(features, "features", 2)
    rounds, dimensions = features.shape
    learner = MetaGrad(dimensions, rounds, radius=radius, gradient_bound=gradient_bound, diagonal=diagonal)
    return learner._run(features, labels, loss)


def gradient_descent(
    features: Any, labels: Any = None, loss: str = "linear", *, radius: float = 1, gradient_bound: float = 1
) -> ConvexRun:
    """Online gradient descent, with the arguments of `metagrad`."""
    features = as_floats(features, "features", 2)
    learner = GradientDescent(features.shape[1], radius=radius, gradient_bound=gradient_bound)
    return learner._run(features, labels, loss)
