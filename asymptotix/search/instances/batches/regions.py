"""The explicit sets that stand for an unknown one. All are closed and convex, and have a plain projection."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from asymptotix.search.instances.batches.arrays import Value, compared, length, total, widened
from asymptotix.search.instances.batches.shaping import in_ball
from asymptotix.trusted.language.propositions import all_of, compare
from asymptotix.trusted.language.terms import Term, add


class Form(Enum):
    BALL = auto()
    BOX = auto()
    HALF_SPACE = auto()  # the first coordinate is at most the radius beyond that of the centre


@dataclass(frozen=True)
class Region:
    form: Form
    centre: Value
    radius: Value

    def _offset(self, point: Value) -> Value:
        return total([point, -self.centre])

    def holds(self, point: Value) -> Value:
        offset = self._offset(point)
        if self.form is Form.BALL:
            return compared(length(offset), "<=", self.radius)
        return compared(abs(offset).max(-1) if self.form is Form.BOX else offset[..., 0], "<=", self.radius)

    def nearest(self, point: Value) -> Value:
        offset, radius = self._offset(point), widened(self.radius, 1)
        if self.form is Form.BALL:
            inside = offset * np.fmin(1, radius / widened(length(offset), 1))
        elif self.form is Form.BOX:
            inside = np.clip(offset, -radius, radius)
        else:
            inside = np.where(np.arange(offset.shape[-1]) == 0, np.minimum(offset, radius), offset)
        return total([self.centre, inside])

    def member_near(self, point: Value) -> Value:
        """One whose coordinates are short fractions."""
        if self.form is Form.BALL:
            return in_ball(self._offset(point), self.centre, self.radius, is_on_edge=False)
        return self.nearest(point)

    def condition(self, coordinates: list[Term], exact: Callable[[Value, int], list[Term]]) -> Term:
        """`exact` reads the numbers of one instance from a value of some rank."""
        (radius,), (square,), centre = exact(self.radius, 0), exact(self.radius**2, 0), exact(self.centre, 1)
        offsets = [x - c if c.value else x for x, c in zip(coordinates, centre, strict=True)]
        if self.form is Form.BALL:
            return compare(add(*(y**2 for y in offsets)), "<=", square)
        if self.form is Form.HALF_SPACE:
            return compare(offsets[0], "<=", radius)
        return all_of(*(compare(low, "<=", high) for y in offsets for low, high in ((-radius, y), (y, radius))))
