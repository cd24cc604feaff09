"""From explicit errors of integrals and sums to an explicit error of a formula that holds them."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.statements import Estimate, Rewrite
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import Term, fresh_symbol, outer_binders, replace, substitute


def rewritten(term: Term, rewrites: tuple[Rewrite, ...]) -> Term:
    for step in rewrites:
        term = replace(term, {step.term: step.replacement})
    return term


@rule
def within_estimates(
    scope: Scope,
    claim: Estimate,
    rewrites: tuple[Given[Rewrite], ...],
    known: tuple[Given[Estimate], ...],
    unevaluated: tuple[Term, ...],
) -> Relation:
    """A function that is monotone in each of some estimated parts is largest and least at corners of their box.

    `unevaluated` lists the constants of the estimates that stay as they are.
    """
    for constant in unevaluated:
        if not any(constant in outer_binders(estimate.main) for estimate in known):
            raise NoAnswer(f"no estimate shows that {constant} is defined")
        scope.take_as_defined(constant)
    function = rewritten(claim.function, rewrites)
    taken = {*scope.symbols, *function.free}.union(*((e.main + e.error).free for e in known))
    names, box = {}, []
    for estimate in known:
        names[estimate.function] = y = fresh_symbol("y", taken)
        taken.add(y.name)
        box += [Relation(y, ">=", estimate.main - estimate.error), Relation(y, "<=", estimate.main + estimate.error)]
    function, inside = replace(function, names), scope.assuming(*box) if box else scope
    require_real(inside, function)
    require_real(scope, claim.main, claim.error)
    corners: list[dict[str, Term]] = [{}, {}]
    for estimate in known:
        y = names[estimate.function]
        inside.require_smooth(function, y, y)
        slope = inside.simplify(differentiate(function, y))
        sign = 1 if inside.holds(Relation(slope, ">=")) else -1
        inside.require(Relation(slope * sign, ">="))
        for corner, side in zip(corners, (1, -1), strict=True):
            corner[y.name] = estimate.main + estimate.error * (sign * side)
    for corner, side in zip(corners, (1, -1), strict=True):
        excess = (substitute(function, corner) - claim.main) * side
        scope.require(Relation(scope.simplify(excess) if known else excess, "<=", claim.error))
    scope.say("Put in the largest and the least values that the estimates allow." if known else "Both signs are shown.")
    return claim.relation
