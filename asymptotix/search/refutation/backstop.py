"""A last comparison of each verdict with its claim as typed, in balls. A clash means a fault in asymptotix."""

from asymptotix.errors import InternalError
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.probing import scattered
from asymptotix.search.scalar.sampling import truth_in_balls
from asymptotix.trusted.analysis.enclosure import truth_of
from asymptotix.trusted.kernel.statements import BigO, Conjunction, Fails, Holds, parts_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation

_POINTS = 4
_BITS = 128


def cross_check(space: Workspace, theorem: Theorem) -> None:
    verdict = theorem.statement
    assert isinstance(verdict, Holds | Fails)
    relations = [part for part in parts_of(verdict.claim) if isinstance(part, Relation)]
    if isinstance(verdict.claim, BigO) and isinstance(verdict, Holds):
        _, constant = theorem.supports[0].arguments
        relations = [verdict.claim.inequality(constant)]
    if isinstance(verdict, Fails):
        there = [truth_in_balls(part.substitute(dict(verdict.point)), (_BITS,)) for part in relations]
        allowed = [truth_in_balls(h.substitute(dict(verdict.point)), (_BITS,)) for h in space.hypotheses]
        whole = not isinstance(verdict.claim, Conjunction) or len(relations) == len(verdict.claim.parts)
        clash = (bool(there) and whole and all(there)) or False in allowed
    else:
        clash = any(
            truth_of(part, _BITS, point) is False
            for part in relations
            for point in scattered(space.hypotheses, part.free, _POINTS)
        )
    if clash:
        raise InternalError(f"a proof and ball arithmetic disagree about {verdict.claim}; please report this")
