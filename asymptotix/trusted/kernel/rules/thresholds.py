"""Best constants."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.expander import holds_eventually
from asymptotix.trusted.kernel.rules.evaluation import limit_of
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.statements import Point, Threshold
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import COMPARISONS, Approach, Conditions, Relation
from asymptotix.trusted.language.terms import Term, is_infinite


def _require_valid(scope: Scope, relation: Relation, constant: Term, valid: Term) -> None:
    scope.require_fresh(constant, (valid,))
    if valid.free or relation.op not in COMPARISONS:
        raise NoAnswer("this needs a comparison, and a value that is a constant")
    require_real(scope, valid)
    scope.require(relation.substitute({constant.name: valid}))


def _values(context: Context, point: Point, *apart: Term) -> dict[str, Term]:
    values = dict(point)
    if any(symbol.name in values or any(value.has(symbol) for value in values.values()) for symbol in apart):
        raise NoAnswer("the point must leave the constant alone")
    require_real(context, *values.values())
    return values


@rule
def sharp_at_point(
    scope: Scope, relation: Relation, constant: Term, valid: Term, limit: Term, least: bool, point: Point
) -> Threshold:
    """A constant cannot be improved past a limit if, at one allowed point, the relation fails for each value
    past it."""
    _require_valid(scope, relation, constant, valid)
    bare = scope.bare()
    values = _values(bare, point, constant)
    if limit.free:
        raise NoAnswer("the limit must be a constant")
    require_real(bare, limit)
    bare.require(*(hypothesis.substitute(values) for hypothesis in scope.hypotheses))
    bare.assuming(Relation(constant, "<" if least else ">", limit)).require(relation.opposite().substitute(values))
    scope.say("The first bound holds throughout, and one point rules out any better constant than {}.", limit)
    return Threshold(relation, constant, valid, limit, least)


@rule
def sharp_in_limit(
    scope: Scope,
    relation: Relation,
    constant: Term,
    valid: Term,
    least: bool,
    point: Point,
    approach: Approach,
    near: Conditions,
    ratio: Term,
) -> Threshold:
    """Likewise if, at allowed points near a limit, it fails for each value past a ratio: take that ratio's limit.

    `point` fixes the other symbols. An integer variable may tend to infinity.
    """
    _require_valid(scope, relation, constant, valid)
    bare, x = scope.bare(), approach.variable
    values = _values(bare, point, constant, x)
    if not ratio.free <= x.free or approach.point.free or x == constant:
        raise NoAnswer("the ratio and the limit may depend on the variable alone")
    for condition in (*near, *(h.substitute(values) for h in scope.hypotheses)):
        on_integers = condition == Relation(x, "in") and is_infinite(approach.point)
        if constant.name in condition.free or not (on_integers or holds_eventually(bare, condition, approach)):
            raise NoAnswer(f"cannot show that {condition} as {approach}")
    limit = limit_of(bare, ratio, approach)
    require_real(bare, limit)
    bare.assuming(*near, Relation(constant, "<" if least else ">", ratio)).require(
        relation.opposite().substitute(values)
    )
    scope.say(
        "The first bound holds throughout. The constant must reach {}, which tends to {} as {}.", ratio, limit, approach
    )
    return Threshold(relation, constant, valid, limit, least)
