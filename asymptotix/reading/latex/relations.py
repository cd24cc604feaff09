"""From a chain of atoms to its steps, and from a list of them to conditions."""

from dataclasses import dataclass, replace
from itertools import filterfalse, pairwise

from asymptotix.errors import InputError
from asymptotix.reading.latex.atoms import Atom, has_relation, split
from asymptotix.reading.latex.binders import is_first_integers, limit_of, read_approach
from asymptotix.reading.latex.notation import ARROWS, COMPARISONS, RELATIONS
from asymptotix.reading.latex.reader import Context
from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.counts import is_said_to_be_real
from asymptotix.trusted.language.orders import bounds_of, has_order_term
from asymptotix.trusted.language.propositions import compare, proposition_of
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    is_infinite,
    make,
    outer_binders,
)


@dataclass(frozen=True)
class Step:
    relation: Relation
    place: str
    approach: Approach | None = None  # of an O-term
    is_asymptotic: bool = False


def _contains(term: Term, head: str) -> bool:
    return any(part.head == head for part in term.walk())


def _has_order(term: Term) -> bool:
    return has_order_term(term) or _contains(term, "o")


def _rewritten(term: Term, old: Term, new: Term) -> Term:
    return new if term == old else term.with_args(_rewritten(arg, old, new) for arg in term.args)


def _as_big_o(term: Term) -> Term:
    args = [_as_big_o(arg) for arg in term.args]
    return make("O", *args) if term.head == "o" else term.with_args(args)


def _little_o(left: Term, right: Term, approach: Approach, place: str) -> Relation:
    """f = g + o(r) says that (f - g)/r tends to 0."""
    if has_order_term(right):
        refuse(place, "a formula cannot have both an O-term and an o-term")
    try:
        (bound,) = bounds_of(compare(left, "==", _as_big_o(right)), lambda _: False)
    except InputError as error:
        refuse(place, str(error).replace("O-term", "o-term"))
    return Relation(limit_of((left - bound.main) / bound.order, approach, place), "==", ZERO)


def _one_sided(step: Step, where: Conditions) -> list[Step]:
    """A limit from both sides is the limit from above, and the further step that the one from below agrees."""
    relation, pairs = step.relation, []
    for limit in outer_binders(relation.left) + outer_binders(relation.right):
        if limit.head == "Limit" and limit.args[3] == ZERO:
            above, below = (make("Limit", *limit.args[:3], side) for side in (ONE, MINUS_ONE))
            only = _only_side(limit.args[1], limit.args[2], where)
            sides = (_rewritten(side, limit, below if only < 0 else above) for side in (relation.left, relation.right))
            relation = Relation(next(sides), relation.op, next(sides))
            pairs += [] if only else [(below, above)]
    if any(part.head == "Limit" and part.args[3] == ZERO for part in relation.difference.walk()):
        refuse(step.place, r"a limit inside a sum, an integral or a limit needs a side, as in x \to 0^+")
    # An infinite limit equals only oo, not another limit. So an equation's other side stands in where it can.
    values = {relation.left: relation.right, relation.right: relation.left} if relation.op == "==" else {}
    further = [Step(Relation(below, "==", values.get(above, above)), step.place) for below, above in pairs]
    return [replace(step, relation=relation), *further]


def _only_side(variable: Term, point: Term, where: Conditions) -> int:
    """1 or -1 if a condition such as x > 0 leaves only one side of the point, and else 0."""
    for condition in where:
        if condition.op[0] in "<>" and {condition.left, condition.right} == {variable, point}:
            return 1 if (condition.op[0] == ">") == (condition.left == variable) else -1
    return 0


def steps_of(chain: list[Atom], context: Context, approach: Approach | None, where: Conditions) -> list[Step]:
    """A step from a side with an O-term is taken from the last side without one."""
    runs, signs = split(chain, RELATIONS)
    if not signs:
        context.read(chain, chain[0].place)
        refuse(chain[0].place, r"this has no relation, such as = or \le, so it claims nothing")
    if signs[-1].is_sign("in", "not in"):
        earlier = steps_of(chain[: -len(runs[-1]) - 1], context, approach, where) if signs[1:] else []
        found = _membership([context.read(runs[-2], signs[-1].place)], signs[-1], runs[-1], context)
        if not found:
            refuse(signs[-1].place, "this claims nothing, since every symbol is real")
        return earlier + [Step(relation, signs[-1].place) for relation in found]
    steps, left = [], context.read(runs[0], signs[0].place)
    exact: Term | None = None  # the side that an asymptotic chain is about
    for sign, run in zip(signs, runs[1:], strict=True):
        right = context.read(run, sign.place)
        if _has_order(left) and (exact is None or not sign.is_sign("=", "~", *ARROWS)):
            refuse(sign.place, "an O-term is read only on the right of =, as in f = g + O(r)")
        if sign.sub and not (sign.is_sign("~", "->") or _has_order(right)):
            refuse(sign.place, r"a limit on a relation is read only with \to, \sim or an O-term")
        limit = read_approach(sign.sub, context, sign.place) if sign.sub else approach
        exact = exact if _has_order(left) and exact is not None else left
        step = _step(exact, sign, right, limit)
        steps += _one_sided(replace(step, is_asymptotic=_has_order(right) or sign.text not in COMPARISONS), where)
        left = right
    return list(dict.fromkeys(steps))


def _step(left: Term, sign: Atom, right: Term, approach: Approach | None) -> Step:
    place = sign.place
    if sign.text in COMPARISONS and not _has_order(right):
        return Step(Relation(left, COMPARISONS[sign.text], right), place)
    if not sign.is_sign("=", "~", "->") or (_has_order(right) and not sign.is_sign("=")):
        refuse(place, r"this relation is not read here; the forms at a limit are f = g + O(r), f \sim g and f \to c")
    if approach is None:
        refuse(place, "this needs a limit; mark it with 'limit n -> oo', or the like")
    if not (left - right).has(approach.variable):
        refuse(place, f"the limit is in {approach.variable}, which does not occur in the formula")
    if sign.is_sign("~"):
        return Step(Relation(limit_of(left / right, approach, place), "==", ONE), place)
    if sign.is_sign("->"):
        if right.has(approach.variable):
            refuse(place, rf"a limit cannot depend on {approach.variable}; write \sim, or an O-term")
        return Step(Relation(limit_of(left, approach, place), "==", right), place)
    if _contains(right, "o"):
        return Step(_little_o(left, right, approach, place), place)
    return Step(Relation(left, "==", right), place, approach)


def _membership(members: list[Term], sign: Atom, run: list[Atom], context: Context) -> list[Relation]:
    """What it means for each of the members to lie in an interval or a set of numbers."""
    whole = run[0] if len(run) == 1 else Atom("unknown", "", sign.place)
    ends = split(whole.inside, ",")[0] if whole.kind == "bracket" else []
    bounds: list[tuple[str, Term]] = []
    if not sign.is_plain:
        refuse(sign.place, "a relation with a script is not read")
    if sign.is_sign("not in"):
        if (whole.kind, whole.text) != ("set", "Z") or not whole.is_plain:
            refuse(sign.place, r"\notin is read only before \mathbb{Z}")
        bounds = [("not in", ZERO)]
    elif whole.kind == "set" and whole.text in ("R", "Z", "N"):
        bounds = [("in", ZERO)] * (whole.text != "R") + _least(whole)
    elif whole.is_bracket("{") and whole.closer == "{" and whole.is_plain and len(ends) > 2:
        bounds = _counted(ends, context, sign)
    elif is_first_integers(run):
        bounds = [("in", ZERO), (">=", ONE), ("<=", context.read(whole.inside, sign.place))]
    elif len(ends) == 2 and {whole.text, whole.closer} <= {"(", "["} and whole.is_plain:
        low, high = (context.read(end, sign.place) for end in ends)
        bounds = [(">" + "=" * (whole.text == "["), low), ("<" + "=" * (whole.closer == "["), high)]
    else:
        refuse(sign.place, r"after \in, write an interval, [n], \{1, \dots, n\}, \mathbb{R}, \mathbb{Z} or \mathbb{N}")
    if any(end == (INFINITY if op[0] == ">" else MINUS_INFINITY) for op, end in bounds):
        refuse(sign.place, "this interval is empty")
    return [Relation(member, op, end) for member in members for op, end in bounds if not is_infinite(end)]


def _least(numbers: Atom) -> list[tuple[str, Term]]:
    scripts = (numbers.sub or [], numbers.sup or [])
    below, above = ("".join(atom.text if atom.is_plain else "?" for atom in script) for script in scripts)
    if numbers.text == "N" and below + above in ("", "+", "*", "0"):
        return [(">=", ZERO if below + above == "0" else ONE)]
    if (script := ">0" if (below, above) == ("", "+") or below == "++" else below + above) in (">0", ">=0", ">=1"):
        return [(script[:-1], ONE if script[-1] == "1" else ZERO)]
    if script:
        refuse(numbers.place, r"authors differ on this set; write a subscript > 0 or \ge 0")
    return []


def _counted(items: list[list[Atom]], context: Context, sign: Atom) -> list[tuple[str, Term]]:
    """The bounds that a list such as 0, 1, ..., n puts on its members."""
    dots = next((n for n, item in enumerate(items) if len(item) == 1 and item[0].is_sign("...")), 0)
    firsts = [context.read(item, sign.place).integer for item in items[:dots]]
    if not firsts or firsts[0] is None or firsts != list(range(firsts[0], firsts[0] + dots)) or items[dots + 2 :]:
        refuse(sign.place, r"a list is read only in the form 1, 2, \dots or 1, \dots, n")
    return [
        ("in", ZERO),
        (">=", ZERO + firsts[0]),
        *(("<=", context.read(end, sign.place)) for end in items[dots + 1 :]),
    ]


def says_real(condition: Relation) -> bool:
    r"""As in the plain syntax, x \in \mathbb{R} is kept as x <= x, so that x is not taken for an integer."""
    return is_said_to_be_real(proposition_of(condition))


def is_limit(item: list[Atom]) -> bool:
    return any(atom.is_sign(*ARROWS) for atom in item)


def conditions_of(items: list[list[Atom]], context: Context, *, is_introduced: bool = False) -> Conditions:
    """The items of a list with commas. In `a, b > 0`, the bound is on both.

    Bare symbols may follow "for all", and an empty item, which stands for "such that" or a further "for", ends them.
    """
    found: list[Relation] = []
    bare: list[Term] = []
    waiting, is_fresh = items[::-1], True  # until a condition has followed the last "for"
    while waiting:
        if not (item := waiting.pop()):
            bare, is_fresh = [], True
            continue
        runs, signs = split(item, RELATIONS)
        first = context.read(runs[0], item[0].place)
        context.doubts.stated |= first.free.union(*(term.free for term in bare))
        if not signs:
            if first.head != "symbol":
                refuse(item[0].place, "a condition needs a relation, such as x > 0")
            bare.append(first)
            continue
        if not all(sign.is_plain for sign in signs):
            refuse(item[0].place, "a relation with a script is not read")
        if len(signs) == 1 and signs[0].is_sign("in", "not in"):
            members = _membership([*bare, first], signs[0], runs[1], context)
            is_real = all(c.op in COMPARISONS.values() and c.left.head == "symbol" for c in members)
            found += members + ([Relation(term, "<=", term) for term in (*bare, first)] if is_real else [])
        elif (
            signs[0].is_sign("=")
            and waiting
            and waiting[-1]
            and not has_relation(waiting[-1])
            and waiting[-1][0].kind != "letter"
        ):
            listed = [runs[1]]
            while waiting and waiting[-1] and not has_relation(waiting[-1]):
                listed.append(waiting.pop())
            found += [
                Relation(term, *bound) for term in (*bare, first) for bound in _counted(listed, context, signs[0])
            ]
        elif all(sign.text in COMPARISONS for sign in signs):
            sides = [first, *(context.read(run, signs[0].place) for run in runs[1:])]
            links = [Relation(a, COMPARISONS[s.text], b) for s, (a, b) in zip(signs, pairwise(sides), strict=True)]
            if bare and (first.head != "symbol" or signs[1:]):
                refuse(item[0].place, "it is not clear which symbols this bound is on; state a condition for each")
            found += [replace(links[0], left=term) for term in bare] + links
        else:
            refuse(item[0].place, "a condition is a comparison, or membership of an interval or a set of numbers")
        bare, is_fresh = [], False
    if bare and not (is_introduced and is_fresh):
        refuse(item[0].place, f"it is not clear what is said of {bare[0]}; state a condition for each symbol")
    return tuple(found)


def refuse_shared_bounds(conditions: Conditions, place: str) -> None:
    """`0 < a, b < 1` usually puts both bounds on both symbols, but does not say so."""
    conditions = tuple(filterfalse(says_real, conditions))
    for first, second in pairwise(conditions):
        ends_are_bounds = first.left.head != "symbol" and second.right.head != "symbol"
        is_split = first.right.head == second.left.head == "symbol" and first.right != second.left
        lone = (sum(c.difference.has(term) for c in conditions) == 1 for term in (first.right, second.left))
        if ends_are_bounds and is_split and first.op[0] == second.op[0] == "<" and all(lone):
            low, a, b, high = first.left, first.right, second.left, second.right
            advice = f"write {low} < {a} < {high}, {low} < {b} < {high}, or else {a} > {low}, {b} < {high}"
            refuse(place, f"both bounds may be meant for both {a} and {b}; {advice}")
