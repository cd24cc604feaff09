"""Properties of functions, and suprema and infima."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.continuity import continuous_form
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.kernel.rules.deduction import equivalence, sequent
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import Conditions, Relation, free_in
from asymptotix.trusted.language.operators import is_concrete, kind_of, sort_of
from asymptotix.trusted.language.properties import meaning_of
from asymptotix.trusted.language.propositions import (
    all_of,
    applied,
    bound_by,
    compare,
    conjuncts,
    defined,
    ends_of_range,
    exists,
    for_all,
    fresh_like,
    needs,
    proposition_of,
    put,
    relation_of,
    variable_of,
)
from asymptotix.trusted.language.sorts import Kind, parameters_of
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, at, make, symbol

_DIRECTIONS = {"Convex": "<=", "Concave": ">="}
_WORDS = {
    "Convex": "convexity", "Concave": "concavity", "StronglyConvex": "strong convexity", "ConvexSet": "convexity",
    "Increasing": "monotonicity", "Decreasing": "monotonicity", "Lipschitz": "the Lipschitz bound",
    "Bounded": "the bound",
}  # fmt: skip


@rule
def definition(scope: Scope, claim: Expression) -> Sequent:
    """A property holds exactly if its definition does."""
    meaning = meaning_of(claim)
    scope.say(_WORDS[claim.head])
    return sequent(equivalence(claim, meaning))


def _strictly(bound: Relation, x: Term) -> Relation | None:
    """The strict form of a bound on a variable by something free of it."""
    is_bound = bound.op[0] in "<>" and {(side == x, side.has(x)) for side in (bound.left, bound.right)} == {
        (True, True),
        (False, False),
    }
    return Relation(bound.left, bound.op[0], bound.right) if is_bound else None


@rule
def hessian(scope: Scope, claim: Expression, where: Conditions) -> Sequent:
    """A smooth function on a convex set is convex if its second derivative along every line is not negative.

    Likewise concave, and strongly convex. On an interval it need only be continuous at the ends.
    """
    if claim.head not in (*_DIRECTIONS, "StronglyConvex") or not sort_of(claim):
        raise NoAnswer(f"{claim} is not about curvature")
    function, *modulus = claim.args
    old, _ = parameters_of(function)
    *names, step = fresh_like((*old, *(symbol("h") for _ in old), symbol("t")), claim.free | free_in(where))
    xs, directions = names[: len(old)], names[len(old) :] if old[1:] else [ONE]
    body, inside = applied(function, *xs).args
    bounds = [bound for part in conjuncts(inside) if (bound := relation_of(part))]
    stated = (body, *modulus, *xs, *(side for r in (*bounds, *where) for side in (r.left, r.right)))
    if len(bounds) < len(conjuncts(inside)) or not all(map(is_concrete, stated)):
        raise NoAnswer("the function and its domain must be explicit, in real variables")
    interior = [strict for bound in bounds if not xs[1:] and (strict := _strictly(bound, xs[0]))]
    region = Context((*where, *bounds), scope.oracle)
    conditions = [make("ConvexSet", bound_by("Lambda", xs, make("Tuple", ZERO, inside)))]
    if len(interior) == len(bounds):
        conditions = []
        if interior != bounds:
            region.require_defined(continuous_form(body, xs))
            region = Context((*where, *interior), scope.oracle)
    line = put(body, xs, [x + step * h for x, h in zip(xs, directions, strict=True)])
    region.require_smooth(line, step, ZERO)
    curvature = region.simplify(at(differentiate(line, step, 2), step, 0))
    least = modulus[0] * add(*(h**2 for h in directions)) if modulus else ZERO
    region.require(Relation(least, _DIRECTIONS.get(claim.head, "<="), curvature))
    scope.say("the sign of the second derivative, {}", curvature)
    return sequent(claim, *map(proposition_of, where), *conditions, *needs(*modulus))


@rule
def jensen(scope: Scope, claim: Expression, weight: Expression, points: tuple[Expression, ...]) -> Sequent:
    """A mean of points of a convex function's domain lies in it, and there the function is at most its own mean.

    The mean is against a weight of total 1 in a finite sum or a measure. `points` are functions of its variable, one
    for each argument of the convex function. For a concave function the inequality turns round.
    """
    span = Span.of(weight, claim, *points, heads=("Sum", "Mean"))
    if claim.head not in _DIRECTIONS or (span.head == "Sum" and not span.is_finite_sum):
        raise NoAnswer("Jensen's inequality needs a convex or concave function, and a finite sum or a measure")
    w, values = span.body(weight), [applied(point, span.variable) for point in points]
    value, inside = applied(claim.argument, *values).args
    means = [span.over(w * point) for point in values]
    central, contained = applied(claim.argument, *means).args
    scope.say("Jensen's inequality")
    return sequent(
        all_of(contained, compare(central, _DIRECTIONS[claim.head], span.over(w * value))),
        *(claim, compare(weight, "==", 1), span.everywhere(compare(w, ">="), inside, *needs(*values))),
        *(*needs(*means, span.over(w * value)), *span.conditions),
    )


def _extreme(extreme: Term, *others: Term) -> tuple[str, Term, Term, Term]:
    """How the values compare with a supremum or infimum; a fresh variable; and the value and the condition at it."""
    if extreme.head not in ("Sup", "Inf") or not sort_of(extreme):
        raise NoAnswer(f"{extreme} is no supremum or infimum")
    x = variable_of(extreme, *others)
    value, inside = (put(part, (extreme.variable,), (x,)) for part in extreme.body.args)
    return "<=" if extreme.head == "Sup" else ">=", x, value, inside


@rule
def extreme_is_bound(scope: Scope, extreme: Expression) -> Sequent:
    """A supremum is defined only if the values are; it is an upper bound of them. Likewise an infimum."""
    op, x, value, inside = _extreme(extreme)
    scope.say(f"the definition of the {'supremum' if op == '<=' else 'infimum'}")
    return sequent(for_all([x], inside, compare(value, op, extreme)), defined(extreme))


@rule
def extreme_is_best(scope: Scope, extreme: Expression, scale: Expression, bound: Expression) -> Sequent:
    """A bound on a multiple of the values, which is not a negative one, is a bound on that of the extreme."""
    op, x, value, inside = _extreme(extreme, scale, bound)
    scope.say(f"the definition of the {'supremum' if op == '<=' else 'infimum'}")
    everywhere = for_all([x], inside, compare(scale * value, op, bound))
    return sequent(compare(scale * extreme, op, bound), everywhere, compare(scale, ">="), defined(extreme))


@rule
def extreme_exists(scope: Scope, extreme: Expression, member: Expression, bound: Expression) -> Sequent:
    """Values that have a bound, on a set that has a member, have an extreme."""
    op, x, value, inside = _extreme(extreme, bound)
    everywhere = for_all([x], inside, compare(value, op, bound))
    return sequent(defined(extreme), everywhere, put(inside, [x], [member]), *needs(member))


def has_finitely_many(x: Term, inside: Term) -> bool:
    """Whether a condition keeps its variable in a finite set, or among the integers between two ends."""
    parts = conjuncts(inside)
    if any(ends_of_range(x, all_of(*parts[place : place + 3])) for place in range(len(parts))):
        return True
    sets = (members for members, point in (part.args for part in parts if part.head == "Carries") if point == x)
    return any(kind_of(members) is Kind.FINITE and not members.has(x) for members in sets)


@rule
def extreme_of_few(scope: Scope, extreme: Expression, member: Expression) -> Sequent:
    """Finitely many values, of which there is at least one, have a largest and a least."""
    _, x, value, inside = _extreme(extreme)
    if not has_finitely_many(x, inside):
        raise NoAnswer(f"{extreme} may have infinitely many values")
    attained = all_of(defined(extreme), exists(x, inside, compare(value, "==", extreme)))
    return sequent(attained, for_all([x], inside, defined(value)), put(inside, [x], [member]), *needs(member))
