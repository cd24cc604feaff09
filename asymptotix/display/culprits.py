"""Which symbols to blame when an order of growth fails along a path."""

from asymptotix.trusted.kernel.statements import BigO, Point
from asymptotix.trusted.language.conditions import COMPARISONS, Conditions


def followers(claim: BigO, where: Conditions, path: Point) -> frozenset[str]:
    """The symbols outside the order that move, and that a condition bounds by a formula in others that move."""
    moving = {name for name, value in path if value.free}
    sides = [(h.left, h.right)[::way] for h in where if h.op in COMPARISONS for way in (1, -1)]
    found = {one.name for one, other in sides if other.args and other.free & (moving - one.free)} & moving
    return frozenset(found - claim.order.free if moving - found else ())


def culprits(claim: BigO, where: Conditions, path: Point) -> tuple[str, ...]:
    return tuple(name for name, value in path if value.free and name not in followers(claim, where, path))
