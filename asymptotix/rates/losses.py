"""Convex losses of a linear prediction z = w.x with label y."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from asymptotix.errors import InputError
from asymptotix.support.arrays import Floats, as_floats, as_signs, require_length

MAX_LOSS = 1e150  # so that a square does not overflow


@dataclass(frozen=True)
class Loss:
    name: str
    value: Callable[[Floats, Floats], Floats]
    steepest: Callable[[Floats, Floats], Any] = lambda reach, y: 1.0  # bounds the slope for |z| <= reach
    classifies: bool = False

    def labels(self, labels: Any, rounds: int) -> Floats:
        if self.name == "linear":
            if labels is not None:
                raise InputError("the linear loss takes no labels; name another, such as loss='hinge'")
            return np.zeros(rounds)
        if labels is None:
            raise InputError(f"the {self.name} loss needs labels")
        labels = as_signs(labels, "labels") if self.classifies else as_floats(labels, "labels", 1, -MAX_LOSS, MAX_LOSS)
        require_length(labels, "labels", rounds, "row of features")
        return labels


LOSSES = (
    Loss("linear", lambda z, y: z),
    Loss("hinge", lambda z, y: np.maximum(1 - y * z, 0), classifies=True),
    Loss("logistic", lambda z, y: np.logaddexp(0, -y * z), classifies=True),
    Loss("absolute", lambda z, y: np.abs(z - y)),
    Loss("squared", lambda z, y: (z - y) ** 2, steepest=lambda reach, y: 2 * (reach + np.abs(y))),
)
LINEAR, HINGE, LOGISTIC, ABSOLUTE, SQUARED = range(len(LOSSES))


def loss_code(name: Any) -> int:
    names = [loss.name for loss in LOSSES]
    if not isinstance(name, str) or name not in names:
        raise InputError(f"loss is {name!r}, but must be one of {', '.join(names)}")
    return names.index(name)
