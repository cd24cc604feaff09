"""A condition that holds for each value of a parameter, such as a step size, is taken at the best one."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from asymptotix.search.general.comparisons import as_excess
from asymptotix.search.general.extremes import objective_of
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.named_parts import body_at, real_relation
from asymptotix.search.general.objectives import is_explicit_extreme
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import at_points
from asymptotix.search.general.sums.closing import by_helpful
from asymptotix.trusted.language.propositions import TRUE
from asymptotix.trusted.language.terms import ZERO, Term, make

_MAX_POINTS = 4


def _parts(claim: Term) -> tuple[Term, ...]:
    return claim.args if claim.head == "Implies" else (TRUE, claim)


def _tuned(reasoner: Reasoner, fact: Fact) -> Iterator[Premise]:
    condition, claim = _parts(fact.claim.body)
    if real_relation(claim) and claim.head in ("Le", "Ge", "Lt", "Gt"):
        excess, _ = as_excess(claim)
        if is_explicit_extreme(least := make("Inf", make("Tuple", excess, condition), fact.claim.variable)):
            objective = objective_of(reasoner, least)
            for point in map(
                objective.tidy, islice(filter(objective.seems_allowed, objective.points(ZERO)), _MAX_POINTS)
            ):
                _, instance = _parts(body_at(fact.claim, point))
                yield Premise(instance, partial(at_points, reasoner, fact, [point]))


def by_tuning(reasoner: Reasoner, goal: Term) -> Fact | None:
    there, near = reasoner.copy(), [fact for fact in reasoner.universals if fact.claim.free & goal.free]
    return by_helpful(there, goal, (premise for fact in near for premise in _tuned(there, fact)))
