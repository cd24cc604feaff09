"""The parts of which an exploratory distribution is a mixture."""

from dataclasses import dataclass

from asymptotix.geometry.level_sets import LevelSet
from asymptotix.geometry.vectors import Indices
from asymptotix.support.arrays import Floats


@dataclass(frozen=True, eq=False)
class Component:
    """The losses `members` of one class, and their part of the mixture. The point mass has level 0 and no body."""

    level: float
    weight: float
    members: Indices
    body: LevelSet | None
    position: Floats
