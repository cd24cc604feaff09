"""Inequalities in a real variable: by the sign of a derivative, by a series near a limit, and by subdivision."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.boxes import Subdivision
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import precision
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.ranges import mentions_imaginary
from asymptotix.trusted.kernel.rules.evaluation import limit_of
from asymptotix.trusted.kernel.rules.logic import require_comparison
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import COMPARISONS, NULL, Approach, Relation, between, without
from asymptotix.trusted.language.terms import INFINITY, MINUS_INFINITY, ZERO, Term, is_infinite, symbol


def gap_of(goal: Relation) -> Term:
    """The larger side less the smaller, as the goal has it."""
    return goal.right - goal.left if goal.op in ("<", "<=") else goal.left - goal.right


def around(context: Context, variable: Term, lower: Term, upper: Term) -> Context:
    """The hypotheses that do not mention the variable, and that the ends are in order."""
    ordered = (
        () if is_infinite(lower) or is_infinite(upper) or not (lower - upper).free else (Relation(lower, "<", upper),)
    )
    return Context(tuple(dict.fromkeys(without(context.hypotheses, variable) + ordered)), context.oracle)


@rule
def monotone(
    scope: Scope, goal: Relation, variable: Term, lower: Term, upper: Term, rising: bool, strictly: bool
) -> Relation:
    """A function that is smooth and rising on an open interval is at least its limit at the lower end; a falling one,
    at the upper end. If its derivative is never 0 it is greater, and if always 0, equal (the mean value theorem)."""
    require_comparison(scope, goal)
    if variable.head != "symbol" or lower.has(variable) or upper.has(variable) or goal.op == "!=":
        raise NoAnswer("the ends must be free of the variable")
    if lower == INFINITY or upper == MINUS_INFINITY:
        raise NoAnswer("the interval is empty")
    scope.require(*between(lower, variable, upper))
    outside, gap = around(scope, variable, lower, upper), gap_of(goal)
    inside = outside.assuming(*between(lower, variable, upper))
    inside.require_smooth(gap, variable, variable)
    slope = inside.simplify(differentiate(gap, variable))
    end = Approach.to(variable, lower if rising else upper, 1 if rising else -1)
    value = limit_of(outside, gap, end)
    if goal.op == "==":
        slope_op = value_op = "=="
    elif strictly:
        slope_op, value_op = ">" if rising else "<", ">="
    else:
        slope_op, value_op = ">=" if rising else "<=", ">" if goal.op in ("<", ">") else ">="
    outside.require(Relation(value, value_op))
    inside.require(Relation(slope, slope_op))
    trend = "is constant" if goal.op == "==" else "rises" if rising else "falls"
    scope.say(f"The difference {{}} has the derivative {{}}, so it {trend}.", gap, Relation(slope, slope_op))
    scope.say("As {} it tends to {}.", end, value)
    return goal


def neighbourhood(approach: Approach, start: Term) -> tuple[Relation, ...]:
    """Where the distance to a finite point is at most 1/start, or the size of the variable is at least start."""
    x, point, side = approach.variable, approach.point, approach.side
    if is_infinite(point):
        return (Relation(x * -side, ">=", start),)
    return Relation((x - point) * side, ">"), Relation((x - point) * side, "<=", 1 / start)


@rule
def dominant_term(scope: Scope, goal: Relation, approach: Approach, start: Term, depth: int) -> Relation:
    """Where the leading term of a series exceeds all the others and the remainder together, it gives the sign."""
    if goal.op not in COMPARISONS or start.value is None or start.value <= 0:
        raise NoAnswer("this needs a comparison, and a positive rational threshold")
    scope.require(*neighbourhood(approach, start))
    expander = Expander(scope.without(approach.variable), approach, depth, start=start.value)
    series = expander.of(goal.left) + expander.of(-goal.right)
    sign = expander.sign(series)
    if not sign & COMPARISONS[goal.op]:
        raise NoAnswer(f"the series near {approach} does not have the sign that is claimed")
    lead = ZERO if sign == NULL else expander.sum_term(dict([expander.leading(series)]))
    scope.say("As {}, the left side less the right is {} times a factor that tends to 1.", approach, lead)
    scope.say("With explicit remainders, that factor stays between 0 and 2 on this range.")
    return goal


@rule
def subdivision(scope: Scope, goal: Relation, box: tuple[tuple[Term, Term, Term], ...], bits: int) -> Relation:
    """A strict inequality holds on a box if Taylor's theorem, in balls, shows it on each part of a subdivision.

    The box gives each symbol a rational lower and upper end. Parts that the hypotheses exclude are left out.
    """
    ends = {x.name: (low.value, high.value) for x, low, high in box if low.value is not None and high.value is not None}
    if goal.op not in ("<", "<=", ">", ">=") or len(ends) != len(box) or any(x.head != "symbol" for x, _, _ in box):
        raise NoAnswer("this needs an inequality, and a box with rational ends")
    if not box or not goal.free <= set(ends) or mentions_imaginary(gap_of(goal)):
        raise NoAnswer("the box must bound every symbol of a real inequality")
    for x, low, high in box:
        scope.require(Relation(x, ">=", low), Relation(x, "<=", high))
    constraints = [h for h in scope.hypotheses if h.free <= set(ends)]
    whole = {name for name in ends if Relation(symbol(name), "in") in constraints}
    with precision(bits):
        count = Subdivision(gap_of(goal), constraints, whole).prove_positive(ends)
    if count > 1:
        scope.say("Cut the range into {} parts; on each, Taylor's theorem in balls shows the inequality.", count)
    else:
        scope.say("On this range, Taylor's theorem in balls shows the inequality.")
    return goal


@rule
def concave(scope: Scope, goal: Relation, variable: Term, lower: Term, upper: Term) -> Relation:
    """A smooth function that is concave on a bounded open interval is at least the lesser of its limits at the ends."""
    require_comparison(scope, goal)
    if variable.head != "symbol" or (lower + upper).has(variable) or goal.op in ("==", "!="):
        raise NoAnswer("this needs an inequality, and ends that are free of the variable")
    scope.require(Relation(variable, ">", lower), Relation(variable, "<", upper))
    outside, gap = around(scope, variable, lower, upper), gap_of(goal)
    inside = outside.assuming(*between(lower, variable, upper))
    inside.require_smooth(gap, variable, variable)
    curvature = Relation(inside.simplify(differentiate(gap, variable, 2)), "<" if goal.op in ("<", ">") else "<=")
    ends = [limit_of(outside, gap, Approach(variable, end, side)) for end, side in ((lower, 1), (upper, -1))]
    outside.require(*(Relation(value, ">=") for value in ends))
    inside.require(curvature)
    scope.say("The difference {} is concave, as {}, and at the ends it tends to {}.", gap, curvature, ends)
    return goal
