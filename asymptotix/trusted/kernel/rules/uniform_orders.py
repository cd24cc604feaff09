"""Orders of growth that hold at every allowed point, with one constant."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.expander import holds_eventually
from asymptotix.trusted.kernel.statements import Asymptotic, BigO, Conjunction, Exceeds, Fails, Point, Undefined
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import Approach, Relation, free_in
from asymptotix.trusted.language.terms import INFINITY, ZERO, Term, make, number, substitute, symbol


@rule
def explicit_constant(scope: Scope, claim: BigO, constant: Term) -> BigO:
    """A nonnegative formula in the permitted symbols is such a constant, if the inequality holds with it."""
    if not set(map(symbol, constant.free)) <= set(claim.depends_on):
        raise NoAnswer(f"the constant {constant} depends on other symbols")
    scope.cite(scope.hypotheses, claim.inequality(constant))
    scope.require(Relation(constant, ">="))
    scope.say("The constant is {}.", constant)
    return claim


@rule
def from_a_start(scope: Scope, claim: Asymptotic, start: int, constant: Term) -> Asymptotic:
    """A bound holds at infinity if, from some start on, it holds with a constant that is free of the variable."""
    x = claim.approach.variable
    if claim.approach.point != INFINITY or claim.waves or constant.has(x):
        raise NoAnswer("this needs a limit at infinity, and a constant that stays fixed")
    late = scope.assuming(Relation(x, ">=", number(start)))
    scope.cite(late.hypotheses, BigO(claim.function - claim.main, make("Abs", claim.order), ()).inequality(constant))
    scope.say("From {} on, the constant {} serves.", Relation(x, "==", number(start)), constant)
    return claim


def _along(scope: Scope, claim: BigO, point: Point) -> tuple[dict[str, Term], Term, Term]:
    """The values, and the function and the order at them."""
    values = dict(point)
    if len(values) != len(point) or set(values) != claim.function.free | claim.order.free | free_in(scope.hypotheses):
        raise NoAnswer("each symbol needs one value")
    return values, substitute(claim.function, values), substitute(claim.order, values)


@rule
def no_constant_at(scope: Scope, claim: BigO, point: Point, why: Relation | Undefined) -> Fails:
    """No constant serves if, at an allowed point, a side is undefined, or the function is not 0 and the order is not
    positive."""
    values, function, order = _along(scope, claim, point)
    if any(value.free for value in values.values()):
        raise NoAnswer("the values must be constants")
    bare = scope.bare()
    bare.require(*(Relation(v, "<=", v) for v in values.values()), *(h.substitute(values) for h in scope.hypotheses))
    scope.cite((), why)
    if why == Relation(order, "<="):
        bare.require(Relation(function, "!="))
        scope.say("There the order is not positive, and the formula is not 0.")
    elif why not in (Undefined(function), Undefined(order)):
        raise NoAnswer("the premise does not contradict the claim")
    return Fails(claim, point)


@rule
def no_constant_along(scope: Scope, claim: BigO, path: Point, variable: Term, start: int) -> Fails:
    """No constant serves if the function outgrows the order along a path on which the permitted symbols stand still.

    The variable grows through the integers. Each hypothesis holds on the path eventually, or from `start` on.
    """
    values, function, order = _along(scope, claim, path)
    moving = [symbol(name) for name, value in path if value.free]
    if variable.head != "symbol" or any(not value.free <= variable.free for value in values.values()):
        raise NoAnswer("the path may depend on its variable alone")
    if free_in(moving) & free_in(claim.depends_on):
        raise NoAnswer("the path moves a symbol on which the constant may depend")
    approach, whole = Approach.to(variable, INFINITY), Relation(variable, "in")
    scope.cite((whole,), Exceeds(Asymptotic(function, ZERO, order, approach)))
    bare = scope.bare()
    late = bare.assuming(whole, Relation(variable, ">=", number(start)))
    for condition in (
        *(Relation(v, "<=", v) for v in values.values()),
        *(h.substitute(values) for h in scope.hypotheses),
    ):
        if not (late.holds_evidently(condition) or holds_eventually(bare, condition, approach)):
            late.require(condition, purpose="for the path to be allowed")
    equations = [Relation(symbol(name), "==", value) for name, value in path]
    scope.say("The conditions allow {} for all large integers {}, and the ratio is unbounded.", equations, variable)
    culprits = "one of {}" if len(moving) > 1 else "{}"
    scope.say(f"So the constant would have to depend on {culprits}.", moving)
    return Fails(claim, path)


@rule
def orders_together(scope: Scope, parts: tuple[Given[Relation | BigO], ...]) -> Conjunction:
    """Relations, and orders that each have a constant, hold together if each holds."""
    scope.say("Each part is shown.")
    return Conjunction(parts)


@rule
def fails_in_part(scope: Scope, claim: Conjunction, failure: Fails) -> Fails:
    """Relations and orders with a constant fail together if one of them fails, under the same hypotheses."""
    scope.cite(scope.hypotheses, failure)
    if failure.claim not in claim.parts or any(isinstance(part, Asymptotic) for part in claim.parts):
        raise NoAnswer("what fails is no part of the claim")
    return Fails(claim, failure.point)
