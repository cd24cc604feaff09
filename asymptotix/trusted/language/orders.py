"""What the notation for orders of growth says: each use is a bound `|function - main| <= C*|order|`, or two.

Ω and Θ are about sizes, as O is. In an inequality only the excess counts, so `f <= O(r)` lets f be far below 0.
`f ≲ g` says that `f <= C*g` for some C > 0, and `f >= Omega(r)` that `Abs(r) ≲ f`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from asymptotix.errors import InputError
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.propositions import relation_of
from asymptotix.trusted.language.terms import ZERO, E, Term, add, make, mul
from asymptotix.trusted.language.vocabulary.orders import NOTATION, ORDER_TERMS, order_near

Knows = Callable[[Relation], bool]  # whether the conditions plainly give a relation


@dataclass(frozen=True)
class OrderBound:
    """With `is_little`, every positive constant serves in the end.

    With `is_signed`, the bound is `function <= C*order` for some C > 0, and the main part is 0.
    """

    function: Term
    main: Term
    order: Term
    is_little: bool = False
    is_signed: bool = False

    def is_about_sizes(self, knows: Knows) -> bool:
        """Whether its stronger and its weaker form say the same: the function or the order is never negative."""
        if not self.is_signed or self.function.head == "Abs":
            return True
        return knows(Relation(self.order, ">=")) or knows(Relation(self.function, ">="))

    def unsigned(self, knows: Knows, *, is_stronger: bool) -> "OrderBound":
        """A bound between sizes. The stronger one says too that the order is not negative; the weaker one says only
        that the function is not positive where the order is not."""
        if not self.is_signed:
            return self
        excess = self.function if self.function.head == "Abs" else _positive_part(self.function, knows)
        if knows(Relation(self.order, ">=")):
            return OrderBound(excess.argument if excess.head == "Abs" else excess, ZERO, self.order)
        if is_stronger or self.is_about_sizes(knows):
            excess = make("Max", excess, -self.order)
        return OrderBound(excess, ZERO, make("Max", self.order, 0))

    def near(self, allowed: Term, approach: Approach) -> Term:
        """The proposition that an unsigned bound holds near a limit."""
        head = "NegligibleAt" if self.is_little else "OrderAt"
        return order_near(head, (self.function, self.main, self.order), allowed, approach)


@lru_cache(maxsize=8192)
def has_order_term(term: Term) -> bool:
    return term.head in NOTATION or any(map(has_order_term, term.args))


def hides_logarithms(term: Term) -> bool:
    return any(part.head == "SoftO" for part in term.walk())


def with_logarithms(term: Term, count: int) -> Term:
    """The term with each Õ as an O that has so many factors of a logarithm."""
    if term.head != "SoftO":
        return term.with_args(with_logarithms(arg, count) for arg in term.args) if has_order_term(term) else term
    order, hidden = term.args
    return make("O", order * make("log", E + make("Abs", hidden)) ** count if count else order)


def _split(term: Term) -> tuple[Term, list[tuple[str, Term]]]:
    """g and the orders r, each with its kind, such that the term is g plus the sum of O(r) and the like."""
    if not has_order_term(term):
        return term, []
    if term.head == "SoftO":
        raise InputError("Õ cannot stand here; write its logarithms out")
    if term.head in ORDER_TERMS and not has_order_term(term.argument):
        return ZERO, [(term.head, term.argument)]
    if term.head == "add":
        halves = [_split(summand) for summand in term.args]
        return add(*(main for main, _ in halves)), [order for _, orders in halves for order in orders]
    holder, *others = [factor for factor in term.factors if has_order_term(factor)]
    if term.head != "mul" or others:
        raise InputError(f"an O-term may only be added, or multiplied by a formula; it cannot stand as in {term}")
    rest = mul(*(factor for factor in term.args if factor != holder))
    main, orders = _split(holder)
    scaled = [(kind, order if rest.value is not None and rest != ZERO else rest * order) for kind, order in orders]
    return (ZERO if main == ZERO else rest * main), scaled


def _is_subtracted(term: Term) -> bool:
    holders = [summand for summand in term.summands if has_order_term(summand)]
    return any(summand.head in ("add", "mul") for summand in holders)


def _positive_part(term: Term, knows: Knows) -> Term:
    return term if knows(Relation(term, ">=")) else make("Max", term, 0)


def _of_relation(link: Relation, knows: Knows) -> list[OrderBound]:
    if has_order_term(link.left) or link.op not in ("==", "<=", ">="):
        raise InputError(f"write a statement with an O-term as f == g + O(r), not as {link}")
    main, orders = _split(link.right)
    kind, *other_kinds = dict.fromkeys(kind for kind, _ in orders)
    if other_kinds or (kind in ("Omega", "Theta") and len(orders) > 1):
        raise InputError(f"a side can have O-terms, or o-terms, or one Ω or Θ, but not all that stand in {link}")
    sizes = [order for _, order in orders]
    order = add(*sizes) if len(sizes) == 1 else add(*(make("Abs", size) for size in sizes))
    upper, gap = OrderBound(link.left, main, order, is_little=kind == "SmallO"), link.left - main
    if link.op == "==":
        lower = OrderBound(order, ZERO, gap)
        return {"Omega": [lower], "Theta": [upper, lower]}.get(kind, [upper])
    if kind in ("O", "SmallO") and (link.op == "<=" or main != ZERO):
        return [replace(upper, function=_positive_part(gap if link.op == "<=" else -gap, knows), main=ZERO)]
    if kind == "Omega" and link.op == ">=" and not _is_subtracted(link.right):
        return [OrderBound(order if knows(Relation(order, ">=")) else make("Abs", order), ZERO, gap, is_signed=True)]
    raise InputError(f"{link} has no single meaning; write f <= g + O(r), f >= g - O(r) or f >= g + Omega(r)")


def bounds_of(proposition: Term, knows: Knows) -> list[OrderBound]:
    """For a relation that holds an order, or `≲`."""
    if (link := relation_of(proposition)) is not None:
        return _of_relation(link, knows)
    if proposition.head != "Lesssim" or any(map(has_order_term, proposition.args)):
        raise InputError("an order of growth can stand only in a relation, as in f == g + O(r)")
    low, high = proposition.args
    return [OrderBound(low, ZERO, high, is_signed=True)]


def with_orders_changed(proposition: Term, change: Callable[[Term, bool], Term], is_denied: bool = False) -> Term:
    """`change` takes each relation that has an order, and whether it stands where it is denied."""
    if not has_order_term(proposition):
        return proposition
    match proposition.head, proposition.args:
        case "Not", (inner,):
            return make("Not", with_orders_changed(inner, change, not is_denied))
        case "Implies", (condition, consequence):
            condition = with_orders_changed(condition, change, not is_denied)
            return make("Implies", condition, with_orders_changed(consequence, change, is_denied))
        case (("And" | "Or" | "ForAll"), parts):
            return proposition.with_args(with_orders_changed(part, change, is_denied) for part in parts)
    return change(proposition, is_denied)
