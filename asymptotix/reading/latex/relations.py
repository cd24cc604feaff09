"""From a chain of atoms to its steps, and from a list of them to conditions."""

from dataclasses import dataclass, replace
from itertools import pairwise, product

from asymptotix.errors import InputError
from asymptotix.reading.latex.atoms import Atom, has_relation, split
from asymptotix.reading.latex.binders import limit_of, read_approach
from asymptotix.reading.latex.cases import overlapping_cases
from asymptotix.reading.latex.clashes import naming_clashes
from asymptotix.reading.latex.context import Context
from asymptotix.reading.latex.logic import has_connective, is_proposition, refuse_unclear_sides
from asymptotix.reading.latex.notation import ARROWS, COMPARISONS, RELATIONS
from asymptotix.reading.latex.sets import belonging, listed
from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.language.combining import chained, fitted_together, related, sort_as_written
from asymptotix.trusted.language.conditions import Approach, Conditions, free_in
from asymptotix.trusted.language.counts import is_said_to_be_real
from asymptotix.trusted.language.operators import COMPARING, is_concrete
from asymptotix.trusted.language.orders import bounds_of, has_order_term, with_logarithms
from asymptotix.trusted.language.parser import bounds_by_infinity
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    compare,
    concrete_relations,
    conjuncts,
    implication,
    relation_of,
)
from asymptotix.trusted.language.sorts import OMEGA, REAL
from asymptotix.trusted.language.terms import MINUS_ONE, ONE, ZERO, Term, is_infinite, make, outer_binders


@dataclass(frozen=True)
class Step:
    claim: Term
    place: str
    approach: Approach | None = None  # of an order of growth
    is_asymptotic: bool = False


def _rewritten(term: Term, old: Term, new: Term) -> Term:
    return new if term == old else term.with_args(_rewritten(arg, old, new) for arg in term.args)


def _as_big_o(term: Term) -> Term:
    args = [_as_big_o(arg) for arg in term.args]
    return make("O", *args) if term.head == "SmallO" else term.with_args(args)


def is_two_sided(term: Term) -> bool:
    match term:
        case Term(head="Limit", args=(_, _, _, side)):
            return side == ZERO
    return False


def one_sided(step: Step, where: Conditions) -> list[Step]:
    """A limit from both sides is the limit from above, and the further step that the one from below agrees."""
    claim, pairs = step.claim, []
    for limit in filter(is_two_sided, outer_binders(claim) if claim.head in COMPARING else ()):
        body, variable, point, _ = limit.args
        above, below = (make("Limit", body, variable, point, side) for side in (ONE, MINUS_ONE))
        only = _only_side(variable, point, where)
        if limit.free <= claim.free:
            claim = _rewritten(claim, limit, below if only < 0 else above)
            pairs += [] if only else [(below, above)]
    # An infinite limit equals only oo, not another limit. So an equation's other side stands in where it can.
    values = dict(zip(claim.args, reversed(claim.args), strict=True)) if claim.head == "Eq" else {}
    further = [Step(compare(below, "==", values.get(above, above)), step.place) for below, above in pairs]
    return [replace(step, claim=claim), *further]


def _only_side(variable: Term, point: Term, where: Conditions) -> int:
    """1 or -1 if a condition such as x > 0 leaves only one side of the point, and else 0."""
    for condition in where:
        if condition.op[0] in "<>" and {condition.left, condition.right} == {variable, point}:
            return 1 if (condition.op[0] == ">") == (condition.left == variable) else -1
    return 0


def steps_of(chain: list[Atom], context: Context, approach: Approach | None, where: Conditions) -> list[Step]:
    """A step from a side with an O-term is taken from the last side without one."""
    runs, signs = split(chain, RELATIONS)
    if has_connective(chain) or (not signs and is_proposition(chain, context)):
        return [Step(context.proposition(chain, chain[0].place), chain[0].place)]
    if not signs:
        context.read(chain, chain[0].place)
        refuse(chain[0].place, r"this has no relation, such as = or \le, so it claims nothing")
    refuse_unclear_sides(runs, signs)
    if signs[-1].is_sign("in", "not in"):
        earlier = steps_of(chain[: -len(runs[-1]) - 1], context, approach, where) if signs[1:] else []
        with naming_clashes(place := signs[-1].place):
            parts = conjuncts(belonging(context.read(runs[-2], place), signs[-1], runs[-1], context))
        if not parts:
            refuse(place, "this claims nothing, since every symbol is real")
        return earlier + [Step(part, place) for part in parts]
    sides = [context.read(run, sign.place) for run, sign in zip(runs, [signs[0], *signs], strict=True)]
    rows = {side: overlapping_cases(run, context) for side, run in zip(sides, runs, strict=True)}
    steps, exact, is_equal = [], sides[0], True  # the side that an asymptotic chain is about, and how it is related
    for sign, (left, right) in zip(signs, pairwise(fitted_together(sides)), strict=True):
        if not has_order_term(left):
            exact, is_equal = left, sign.is_sign("=")
        elif left == sides[0] or not is_equal or not sign.is_sign("=", "~", *ARROWS):
            refuse(sign.place, "an O-term is read only on the right of a relation, as in f = g + O(r)")
        if sign.sub and not (sign.is_sign("~", "->") or has_order_term(right)):
            refuse(sign.place, r"a limit on a relation is read only with \to, \sim or an O-term")
        limit = read_approach(sign.sub, context, sign.place) if sign.sub else approach
        with naming_clashes(sign.place):
            step = step_between(exact, sign, right, limit)
            if rows.get(exact) or rows.get(right):
                step = _for_each_case(step, sign, *(rows.get(side) or [(side, TRUE)] for side in (exact, right)))
            steps += one_sided(step, where)
    return list(dict.fromkeys(steps))


def _for_each_case(step: Step, sign: Atom, *sides: list[tuple[Term, Term]]) -> Step:
    if step.is_asymptotic:
        refuse(step.place, "these cases may overlap; beside an order or a limit, state each by itself")
    claims = (
        implication(all_of(first, second), related(left, COMPARISONS[sign.text], right))
        for (left, first), (right, second) in product(*sides)
    )
    return replace(step, claim=all_of(*claims))


def step_between(left: Term, sign: Atom, right: Term, approach: Approach | None) -> Step:
    place = sign.place
    if sign.is_sign("~", "->") and not has_order_term(right):
        return _at_limit(left, sign, right, _required(approach, left - right, place))
    if sign.text not in COMPARISONS:
        refuse(place, r"this relation is not read here; the forms at a limit are f = g + O(r), f \sim g and f \to c")
    claim = related(left, COMPARISONS[sign.text], right)
    if not has_order_term(claim):
        return Step(claim, place)
    try:
        bounds = [bound for part in conjuncts(claim) for bound in bounds_of(with_logarithms(part, 1), lambda _: False)]
    except InputError as error:
        refuse(place, str(error))
    if approach is not None or bounds[0].is_little:
        approach = _required(approach, claim, place)
        if bounds[0].is_little and sign.is_sign("=") and is_concrete(left - _as_big_o(right)):
            ratio = (left - bounds[0].main) / bounds[0].order
            return Step(compare(limit_of(ratio, approach, place), "==", ZERO), place, is_asymptotic=True)
    return Step(claim, place, approach, is_asymptotic=True)


def _required(approach: Approach | None, formula: Term, place: str) -> Approach:
    if approach is None:
        refuse(place, "this needs a limit; mark it with 'limit n -> oo', or the like")
    if not formula.has(approach.variable):
        refuse(place, f"the limit is in {approach.variable}, which does not occur in the formula")
    return approach


def _at_limit(left: Term, sign: Atom, right: Term, approach: Approach) -> Step:
    r"""f \sim g or f \to c. Only an explicit function has a `Limit`, so of any other it is said with an o-term."""
    place, is_tending = sign.place, sign.is_sign("->")
    if is_tending and right.has(approach.variable):
        refuse(place, rf"a limit cannot depend on {approach.variable}; write \sim, or an O-term")
    if is_concrete(left - right):
        limit = limit_of(left if is_tending else left / right, approach, place)
        return Step(compare(limit, "==", right if is_tending else ONE), place, is_asymptotic=True)
    if is_infinite(right) or OMEGA.name in left.free | right.free:
        refuse(place, "a limit of what is unknown is read only if it is finite, and nothing in it is random")
    claim = related(left, "==", right + make("SmallO", ONE)) if is_tending else related(left, "~", right)
    return Step(claim, place, approach, is_asymptotic=True)


def is_limit(item: list[Atom]) -> bool:
    return any(atom.is_sign(*ARROWS) for atom in item)


def _goes_on_list(waiting: list[list[Atom]]) -> bool:
    return bool(waiting and waiting[-1]) and not has_relation(waiting[-1])


def conditions_of(items: list[list[Atom]], context: Context, *, is_introduced: bool = False) -> tuple[Term, ...]:
    """The items of a list with commas. In `a, b > 0`, the bound is on both.

    Bare symbols may follow "for all", and an empty item, which stands for "such that" or a further "for", ends them.
    """
    found: list[Term] = []
    bare: list[Term] = []
    waiting, is_fresh = items[::-1], True  # until a condition has followed the last "for"
    while waiting:
        if not (item := waiting.pop()):
            bare, is_fresh = [], True
            continue
        place = item[0].place
        if has_connective(item) or (not has_relation(item) and is_proposition(item, context)):
            if bare:
                refuse(place, f"it is not clear what is said of {bare[0]}; state a condition for each symbol")
            found.append(context.proposition(item, place))
        elif not has_relation(item):
            bare.append(context.read(item, place))
            context.doubts.stated |= bare[-1].free
            if bare[-1].head not in ("symbol", "Call"):
                refuse(place, "a condition needs a relation, such as x > 0")
            continue
        else:
            with naming_clashes(place):
                found += _said_of(bare, item, waiting, context)
        bare, is_fresh = [], False
    if bare and not (is_introduced and is_fresh):
        refuse(place, f"it is not clear what is said of {bare[0]}; state a condition for each symbol")
    parts = (part for condition in found for part in conjuncts(condition))
    return tuple(part for part in parts if not ((relation := relation_of(part)) and bounds_by_infinity(relation)))


def _said_of(bare: list[Term], item: list[Atom], waiting: list[list[Atom]], context: Context) -> list[Term]:
    """What an item says of its first side, and of the bare symbols before it. A list takes the items that follow."""
    (first, *runs), signs = split(item, RELATIONS)
    place, sign = item[0].place, signs[0]
    subjects = [*bare, context.read(first, place)]
    context.doubts.stated |= free_in(subjects)
    refuse_unclear_sides([first, *runs], signs)
    if not all(sign.is_plain for sign in signs):
        refuse(place, "a relation with a script is not read")
    if len(signs) == 1 and sign.is_sign("in", "not in"):
        found = [part for subject in subjects for part in conjuncts(belonging(subject, sign, runs[0], context))]
        are_symbols = all(subject.head == "symbol" and sort_as_written(subject) == REAL for subject in subjects)
        is_real = are_symbols and sign.is_sign("in") and all(part.head in ("Lt", "Le", "Gt", "Ge") for part in found)
        return found + ([compare(subject, "<=", subject) for subject in subjects] if is_real else [])
    if sign.is_sign("=") and not signs[1:] and _goes_on_list(waiting) and waiting[-1][0].kind != "letter":
        values = runs
        while _goes_on_list(waiting):
            values.append(waiting.pop())
        return [listed(subject, values, context, place).condition for subject in subjects]
    if not all(sign.text in COMPARISONS for sign in signs):
        refuse(place, "a condition is a comparison, or membership of an interval or a set")
    if bare and (subjects[-1].head not in ("symbol", "Call") or signs[1:]):
        refuse(place, "it is not clear which symbols this bound is on; state a condition for each")
    sides, ops = [context.read(run, sign.place) for run in runs], [COMPARISONS[sign.text] for sign in signs]
    return [chained([subject, *sides], ops) for subject in subjects]


def refuse_shared_bounds(propositions: tuple[Term, ...], place: str) -> None:
    """`0 < a, b < 1` usually puts both bounds on both symbols, but does not say so."""
    conditions = concrete_relations(part for part in propositions if not is_said_to_be_real(part))
    for first, second in pairwise(conditions):
        ends_are_bounds = first.left.head != "symbol" and second.right.head != "symbol"
        is_split = first.right.head == second.left.head == "symbol" and first.right != second.left
        lone = (sum(c.difference.has(term) for c in conditions) == 1 for term in (first.right, second.left))
        if ends_are_bounds and is_split and first.op[0] == second.op[0] == "<" and all(lone):
            low, a, b, high = first.left, first.right, second.left, second.right
            advice = f"write {low} < {a} < {high}, {low} < {b} < {high}, or else {a} > {low}, {b} < {high}"
            refuse(place, f"both bounds may be meant for both {a} and {b}; {advice}")
