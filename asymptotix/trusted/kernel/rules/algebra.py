"""Relations that follow from normal forms and balls."""

from flint import acb

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.arithmetic.balls import ball_signs, excludes_zero
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import COMPARISONS, Relation
from asymptotix.trusted.language.terms import PI, ZERO, make, outer_binders

_MAX_SHOWN = 400  # nodes of a difference that is worth writing out again


@rule
def evident(scope: Scope, goal: Relation) -> Relation:
    """Both sides are defined, and the normal form of their difference is 0, or has factors of evident sign."""
    scope.require_defined(goal.left)
    scope.require_defined(goal.right)
    if not scope.follows(goal):
        raise NoAnswer(f"{goal} is not evident")
    after = "With these values put in, " if outer_binders(goal.left - goal.right) else ""
    if goal.op == "==":
        scope.say(f"{after}both sides simplify to the same expression.")
    elif goal.op not in COMPARISONS:
        scope.say(f"{after}this is immediate from the hypotheses.")
    elif not goal.free:
        left, right = (scope.forms.term(scope.forms.of(side)) for side in (goal.left, goal.right))
        scope.say(f"{after}the sides are {{}} and {{}}.", left, right)
        if left.value is None or right.value is None:
            scope.say("Ball arithmetic gives the sign of their difference.")
    elif goal.difference.size > _MAX_SHOWN:
        scope.say(f"{after}the sign of the difference of the sides follows from basic bounds on its parts.")
    else:
        difference = scope.forms.term(scope.forms.of(goal.difference))
        scope.say(
            f"{after}the difference of the sides is {{}}, whose sign follows from basic bounds on its parts.",
            difference,
        )
    return goal


@rule
def balls(scope: Scope, goal: Relation, bits: int) -> Relation:
    """A ball that holds the difference of two constants shows its sign."""
    first, second = (
        scope.simplify(side) if outer_binders(side) and enclose(side, bits) is None else side
        for side in (goal.left, goal.right)
    )
    left, right, difference = (enclose(term, bits) for term in (first, second, first - second))
    if goal.op not in COMPARISONS or left is None or right is None or difference is None:
        raise NoAnswer(f"balls do not evaluate {goal}")
    real = not isinstance(left, acb) and not isinstance(right, acb)
    if not (
        excludes_zero(difference) if goal.op == "!=" else real and not ball_signs(difference) & ~COMPARISONS[goal.op]
    ):
        raise NoAnswer(f"balls of {bits} bits do not settle {goal}")
    scope.say("Ball arithmetic at {} bits encloses the difference of the sides, and gives its sign.", bits)
    return goal


@rule
def by_logarithms(scope: Scope, goal: Relation, sign: int) -> Relation:
    """The logarithm is strictly increasing, so positive numbers compare as their logarithms do.

    With `sign` -1, the sides are negative, and the claim is an equation.
    """
    if goal.op not in COMPARISONS or not (sign == 1 or (sign == -1 and goal.op == "==")):
        raise NoAnswer("logarithms do not apply")
    left, right = (make("log", side * sign) for side in (goal.left, goal.right))
    scope.require(Relation(left, goal.op, right))
    scope.say("The sides have one sign, so it is enough to compare {} with {}.", left, right)
    return goal


@rule
def by_exponentials(scope: Scope, goal: Relation) -> Relation:
    """The exponential is strictly increasing, so real numbers compare as their exponentials do."""
    if goal.op not in COMPARISONS:
        raise NoAnswer("exponentials do not apply")
    scope.require(*(Relation(side, "<=", side) for side in (goal.left, goal.right)), purpose="for the sides to be real")
    exponential = scope.simplify(make("exp", goal.difference))
    scope.require(*conditions(f"e {goal.op} 1", e=exponential))
    scope.say("The exponential of the difference of the sides is {}, which compares with 1 as claimed.", exponential)
    return goal


@rule
def by_angles(scope: Scope, goal: Relation, multiple: int) -> Relation:
    """The only angle strictly between -pi and pi whose sine is 0 is 0. The angle is a multiple of the difference."""
    if goal.op != "==" or multiple == 0:
        raise NoAnswer("angles do not apply")
    angle = scope.simplify((goal.left - goal.right) * multiple)
    scope.require(Relation(make("sin", angle), "==", ZERO), *conditions("-pi < x < pi", x=angle))
    scope.say(
        "By the addition formulas, {} has sine 0. It lies strictly between {} and {}, so it is 0.", angle, -PI, PI
    )
    return goal


@rule
def weakening(scope: Scope, goal: Relation, stronger: str) -> Relation:
    """A comparison follows from one between the same sides that allows fewer signs."""
    if goal.op not in COMPARISONS or stronger not in COMPARISONS or COMPARISONS[stronger] & ~COMPARISONS[goal.op]:
        raise NoAnswer(f"{stronger} does not imply {goal.op}")
    scope.require(Relation(goal.left, stronger, goal.right), Relation(goal.left, "<=", goal.left))
    scope.say("This is a weaker form.")
    return goal
