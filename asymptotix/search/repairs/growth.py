"""A glance at a claim about a limit, from its values at two points on the way there."""

from flint import fmpq

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.scalar.search import Prover
from asymptotix.search.scalar.witnesses import allowed_points
from asymptotix.support.work import counted_cache
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.kernel.goals import goals_of
from asymptotix.trusted.kernel.statements import Asymptotic, parts_of
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Approach, Conditions
from asymptotix.trusted.language.terms import Term, is_infinite, make, number, outer_binders, substitute

_NEAR, _NEARER = number(10**3), number(10**12)
_GROWTH, _BITS = 3, 512


@counted_cache(16)
def _points(where: Conditions, symbols: frozenset[str], approach: Approach) -> list[dict[str, Term]]:
    return allowed_points(Prover().space(where), symbols, approach, 3)


def _ratio(bound: Asymptotic, values: dict[str, Term], closeness: Term) -> float:
    approach = bound.approach
    side = approach.side or 1
    place = -side * closeness if is_infinite(approach.point) else approach.point + side / closeness
    ratio = substitute(make("Abs", (bound.function - bound.main) / bound.order), {approach.variable.name: place})
    ball = None if outer_binders(ratio) else enclose(substitute(ratio, values), _BITS)
    if ball is None:
        raise NoAnswer("the ratio has no value in balls")
    return float(ball if isinstance(ball, fmpq) else abs(ball).mid())


def may_hold(claim: Claim) -> bool | None:
    """Whether each error stays within a few times its order. None if that cannot be seen."""
    try:
        *_, goal = goals_of(claim)
        bounds = [part for part in parts_of(goal.assertion) if isinstance(part, Asymptotic)]
        for bound in bounds:
            for values in _points(goal.where, bound.free, bound.approach):
                if _ratio(bound, values, _NEARER) > _GROWTH * _ratio(bound, values, _NEAR) + 1e-9:
                    return False
    except (InputError, NoAnswer, OverflowError):
        return None
    return True if bounds else None
