"""The methods for proving a relation, in the order in which they are tried."""

from collections.abc import Callable
from dataclasses import dataclass

from asymptotix.asymptotics.workspace import Workspace
from asymptotix.kernel.rules import algebra
from asymptotix.kernel.theorems import Theorem
from asymptotix.prover import comparison, constants, identities, polynomial
from asymptotix.syntax.conditions import Relation


@dataclass(frozen=True)
class Method:
    """`attempt` returns None if the method does not apply. One that is not reentrant never serves its own subgoals."""

    attempt: Callable[[Workspace, Relation], Theorem | None]
    reentrant: bool = True


METHODS = [
    Method(comparison.bound_integral),
    Method(lambda space, goal: space.apply(algebra.evident, goal)),
    Method(constants.by_balls),
    Method(identities.by_injectivity, reentrant=False),
    Method(polynomial.by_real_algebra),
    Method(identities.by_equality, reentrant=False),
    Method(constants.by_many_digits),
]
