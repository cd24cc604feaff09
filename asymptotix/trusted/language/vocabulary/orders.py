"""Orders of growth near a limit, as propositions; and the notation for orders, which a claim holds until it is settled.

`OrderAt(Lambda(Tuple(f, g, r, allowed), x), point, side)` says that `f == g + O(r)` as x tends to the point through
the allowed values. The constant may depend on everything else.
"""

from collections.abc import Callable

from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.operators import Operator, Sizes, Slot, define, expect, sort_of
from asymptotix.trusted.language.propositions import (
    all_of,
    applied,
    compare,
    exists,
    for_all,
    fresh_like,
    needs,
    variable_of,
)
from asymptotix.trusted.language.sorts import REAL, TRUTH, IllSorted, Sort, parameters_of
from asymptotix.trusted.language.terms import Term, is_infinite, make, symbol

ORDER_TERMS = ("O", "SmallO", "Omega", "Theta", "SoftO")
NOTATION = (*ORDER_TERMS, "Lesssim")
NEAR_LIMIT = ("OrderAt", "NegligibleAt")


def order_near(head: str, parts: tuple[Term, Term, Term], allowed: Term, approach: Approach) -> Term:
    function = make("Lambda", make("Tuple", *parts, allowed), approach.variable)
    return make(head, function, approach.point, approach.side)


def taken_apart(claim: Term) -> tuple[tuple[Term, Term, Term], Term, Approach]:
    """The function, its main part and the order; the condition on the variable; and the limit."""
    function, point, side = claim.args
    x = variable_of(function, point)
    value, main, order, allowed = applied(function, x).args
    return (value, main, order), allowed, Approach(x, point, side.integer or 0)


def _sort_near_limit(claim: Term) -> Sort:
    if len(claim.args) != 3:
        raise IllSorted("the number of arguments is wrong", claim)
    function, point, side = claim.args
    variables, parts = parameters_of(function)
    sides = (1, -1) if not is_infinite(point) else (Approach.to(point, point).side,)
    if parts.head != "Tuple" or side.integer not in sides:
        raise IllSorted(f"{claim.head} cannot stand like this", claim)
    expect(claim, [*variables, *parts.args], [REAL, REAL, REAL, REAL, TRUTH])
    if len(variables) != 1 or (not is_infinite(point) and sort_of(point) != REAL):
        raise IllSorted(f"{claim.head} cannot stand like this", claim)
    return TRUTH


def _meaning(head: str, quantifier: Callable[[Term, Term, Term], Term]) -> Callable[..., Term]:
    def meaning(_: Sizes, *arguments: Term) -> Term:
        claim = make(head, *arguments)
        (value, main, order), allowed, approach = taken_apart(claim)
        constant, start = fresh_like([symbol("C"), symbol("start")], claim.free | approach.variable.free)
        within = compare(make("Abs", value - main), "<=", constant * make("Abs", order))
        late = for_all([approach.variable], all_of(allowed, compare(approach.large, ">", start)), within)
        eventually = exists(start, compare(start, ">"), late)
        return all_of(*needs(approach.point), quantifier(constant, compare(constant, ">"), eventually))

    return meaning


def _only_notation(term: Term) -> Sort:
    raise IllSorted("an order of growth stands only as a summand of a side", term)


def _notation(head: str, name: str, latex: str) -> Operator:
    return Operator(head, _only_notation, (Slot.BRANCH,), name, f"{name}(#1)", latex)


define(
    Operator("OrderAt", _sort_near_limit, meaning=_meaning("OrderAt", exists)),
    Operator("NegligibleAt", _sort_near_limit, meaning=_meaning("NegligibleAt", lambda c, *p: for_all([c], *p))),
    _notation("SmallO", "o", "o(#1)"),
    _notation("Omega", "Omega", r"\Omega(#1)"),
    _notation("Theta", "Theta", r"\Theta(#1)"),
    # The second argument is the quantity whose logarithm is hidden.
    Operator("SoftO", _only_notation, (Slot.BRANCH,) * 2, "SoftO", "SoftO(#1, #2)", r"\tilde{O}(#1)"),
    Operator("Lesssim", _only_notation, (Slot.BRANCH,) * 2, "Lesssim", "#1 ≲ #2", r"#1 \lesssim #2"),
)
