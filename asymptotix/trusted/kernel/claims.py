"""From relations as typed to the claims that they make."""

from asymptotix.errors import InputError
from asymptotix.trusted.kernel.statements import Assertion, Asymptotic, Conjunction
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.terms import ZERO, Term, add, make, mul


def has_order_term(term: Term) -> bool:
    return any(part.head == "O" for part in term.walk())


def claim_of(chain: Conditions, approach: Approach | None) -> Assertion:
    parts: list[Relation | Asymptotic] = []
    for link in chain:
        if not (has_order_term(link.left) or has_order_term(link.right)):
            if approach is not None:
                raise InputError(f"a limit is given, but {link} has no O-term: write f == g + O(r), or drop the limit")
            parts.append(link)
        elif approach is None:
            raise InputError("a statement with an O-term needs a limit, such as 'n -> oo'")
        else:
            parts += [_bound(link, Approach(approach.variable, approach.point, side)) for side in sides_of(approach)]
    return parts[0] if len(parts) == 1 else Conjunction(tuple(parts))


def sides_of(approach: Approach) -> tuple[int, ...]:
    return (approach.side,) if approach.side else (1, -1)


def _bound(link: Relation, approach: Approach) -> Asymptotic:
    if link.op != "==" or has_order_term(link.left):
        raise InputError(f"write a statement with an O-term as f == g + O(r), not as {link}")
    main, orders = _split(link.right)
    order = orders[0] if len(orders) == 1 else add(*(make("Abs", order) for order in orders))
    return Asymptotic(link.left, main, order, approach)


def _split(term: Term) -> tuple[Term, list[Term]]:
    """g and the orders r, such that the term is g plus the sum of O(r)."""
    if not has_order_term(term):
        return term, []
    if term.head == "O" and not has_order_term(term.args[0]):
        return ZERO, [term.args[0]]
    if term.head == "add":
        halves = [_split(summand) for summand in term.args]
        return add(*(main for main, _ in halves)), [order for _, orders in halves for order in orders]
    holders = [factor for factor in term.factors if has_order_term(factor)]
    if term.head != "mul" or len(holders) > 1:
        raise InputError(f"an O-term may only be added, or multiplied by a formula; it cannot stand as in {term}")
    rest = mul(*(factor for factor in term.args if factor != holders[0]))
    main, orders = _split(holders[0])
    orders = [order if rest.value is not None and rest != ZERO else rest * order for order in orders]
    return (ZERO if main == ZERO else rest * main), orders
