"""A question about the tail of a sum of independent terms, and its proposed answer. Neither is trusted."""

from dataclasses import dataclass

from asymptotix.trusted.language.conditions import Conditions
from asymptotix.trusted.language.terms import ZERO, Term, make


@dataclass(frozen=True)
class Tail:
    """The mean of n terms lies beyond the threshold: above it if `side` is 1, and below it if that is -1.

    A term has the named law, or else `mgf`, in t, is its moment generating function or a bound on that.
    """

    law: str
    parameters: tuple[Term, ...]
    mgf: Term
    is_bound: bool
    t: Term
    tilts: Conditions
    n: Term
    threshold: Term
    side: int
    where: Conditions
    tilt: Term | None = None


@dataclass(frozen=True)
class TailPlan:
    """`exponent` is the logarithm of `mgf`, and `validity` is what the threshold must meet."""

    tail: Tail
    mgf: Term
    tilts: Conditions
    validity: Conditions
    exponent: Term
    mean: Term
    tilt: Term
    rate: Term

    @property
    def bound(self) -> Term:
        return make("exp", -self.tail.n * self.rate)


def terms_of(tail: Tail) -> list[Term]:
    sides = (side for condition in (*tail.tilts, *tail.where) for side in (condition.left, condition.right))
    return [*tail.parameters, tail.mgf, tail.n, tail.threshold, tail.tilt or ZERO, *sides]
