"""Orders near a limit for formulas with unknown functions, which the conditions bound.

The values of the functions are taken as unknown numbers, and the search for orders finds one constant for all large
values of the variable.
"""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.cases import with_one
from asymptotix.search.general.constants import constant_between, facts_about
from asymptotix.search.general.definitions import by_meaning, consequences, meaning_at
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.named_parts import body_at
from asymptotix.search.general.parts import atoms_of, distinct
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.recurrences import draw_recurrence
from asymptotix.search.general.specialising import at_points, draw_facts, skeleton
from asymptotix.search.general.sums.rewriting import for_every
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import (
    all_of,
    compare,
    conjuncts,
    defined,
    fresh_like,
    needs,
    negation,
)
from asymptotix.trusted.language.terms import INFINITY, ONE, Term, add, at, make, number
from asymptotix.trusted.language.vocabulary.orders import NEAR_LIMIT, taken_apart

_LEAST_START = number(16)  # from here on, a logarithm of a logarithm is positive


def _starts(reasoner: Reasoner) -> list[Term]:
    """From where on the quantified conditions speak."""
    found = []
    for fact in reasoner.universals:
        variables, body = skeleton(fact.claim)
        guards, *_ = body.args if body.head == "Implies" else (all_of(),)
        for low, high in (g.args if g.head in ("Le", "Lt") else g.args[::-1] for g in conjuncts(guards) if g.args[1:]):
            if high in variables and low.free.isdisjoint(free_in(variables)):
                found.append(low)
    sizes = [s if reasoner.recall(compare(s, ">")) else make("Abs", s) for s in distinct(found) if s.value is None]
    return [*sizes, max([_LEAST_START, *found], key=lambda start: start.value or 0)]


def _shown_by(reasoner: Reasoner, exists: Term, witness: Term, example: Fact) -> Fact:
    """That something exists, from what is said of a witness."""
    instance = by(deduction.specialisation, exists.argument, (witness,))
    sign = reasoner.prove(all_of(compare(witness, ">"), *needs(witness)))
    return inferred(exists, example, sign, using=[instance])


def _constant_for(there: Reasoner, x: Term, excess: Term, order: Term) -> tuple[Term, Fact]:
    """A constant, and the fact that the size of the excess is at most that times the order's."""
    draw_facts(there, all_of(defined(excess), defined(order)))
    sizes = [size for atom in atoms_of(excess) for size in (atom, make("Abs", atom))]
    sides = [side for size in sizes for side in there.compared_with(size)]
    known = facts_about(there, excess, order, *(atom for side in sides for atom in atoms_of(side) if not atom.has(x)))
    bounds = [fact for fact in known if not fact.claim.has(x) or atoms_of(fact.claim) or fact.claim.free == x.free]
    facts = [there.prove(compare(x, ">=", _LEAST_START)), *bounds]  # the start itself would only be in the way
    fixed = free_in((excess, order, *(fact.claim for fact in facts))) - x.free
    return constant_between(there, excess, make("Abs", order), facts, fixed)


class _Order:
    """The parts of a goal, at a variable that is new."""

    def __init__(self, reasoner: Reasoner, goal: Term) -> None:
        (value, main, order), allowed, approach = taken_apart(goal)
        (self.x,) = fresh_like([approach.variable], reasoner.names | goal.free)
        parts = (at(part, approach.variable, self.x) for part in (value - main, order, allowed))
        self.excess, self.order, self.allowed = parts
        self.start = add(*_starts(reasoner))

    def beyond(self, start: Term) -> Term:
        return all_of(self.allowed, compare(self.x, ">", start))


def _with_one_constant(reasoner: Reasoner, meaning: Term, claim: _Order) -> Fact:
    there = reasoner.inside(claim.x, late := claim.beyond(claim.start))
    least, bound = _constant_for(there, claim.x, claim.excess, claim.order)
    constant, values = least + 1, {"u": make("Abs", claim.excess), "c": least, "r": claim.order}
    within = by_template(there, "u <= (c + 1)*Abs(r)", "u <= c*Abs(r)", bound, **values)
    _, denied = body_at(meaning.argument, constant).args
    eventually = _shown_by(reasoner, negation(denied), claim.start, for_every(reasoner, claim.x, late, within))
    return _shown_by(reasoner, meaning, constant, eventually)


def _with_every_constant(reasoner: Reasoner, meaning: Term, claim: _Order) -> Fact:
    """From a bound with a logarithm to spare."""
    x, late = claim.x, claim.beyond(claim.start)
    least, bound = _constant_for(reasoner.inside(x, late), x, claim.excess, claim.order / make("log", x))
    always = for_every(reasoner, x, late, bound)
    (small,) = fresh_like([meaning.variable], reasoner.names | meaning.free | x.free)
    is_positive, eventually = body_at(meaning, small).args
    outer, further = reasoner.inside(small, is_positive), make("exp", least / small)
    there = outer.inside(x, later := claim.beyond(claim.start + further))
    values = {"u": make("Abs", claim.excess), "c": least, "r": claim.order, "x": x, "e": small}
    there.add(by_template(there, "exp(c/e) > 0", "e > 0", c=least, e=small))
    where = "u <= c*Abs(r/log(x)), x > exp(c/e), x > 1, e > 0"
    within = by_template(there, "u <= e*Abs(r)", where, at_points(there, always, [x]), **values)
    example = _shown_by(outer, eventually, claim.start + further, for_every(outer, x, later, within))
    return for_every(reasoner, small, is_positive, example)


def _with_explicit_constant(reasoner: Reasoner, goal: Term) -> Fact:
    prove = _with_one_constant if goal.head == "OrderAt" else _with_every_constant
    reasoner.remember(prove(reasoner, meaning_at(reasoner, goal), _Order(reasoner, goal)))
    return by_meaning(reasoner, goal) or reasoner.prove(goal)


def _with_named_constants(reasoner: Reasoner, goal: Term) -> Fact:
    """Each order among the conditions has its constant and its start."""
    for fact in reasoner.others:
        if fact.claim.head == "Not" and fact.claim.argument.head == "ForAll":
            return with_one(reasoner, goal, fact, lambda there, implied: there.within(implied, _with_named_constants))
    return _with_explicit_constant(reasoner, goal)


def by_bounds(reasoner: Reasoner, goal: Term) -> Fact | None:
    parts, _, approach = taken_apart(goal)
    if approach.point != INFINITY or not any(atom.has(approach.variable) for part in parts for atom in atoms_of(part)):
        return None
    there = reasoner.copy()
    for fact in [fact for fact in there.others if fact.claim.head in NEAR_LIMIT]:
        for meaning in consequences(there, fact):
            there.add(meaning if fact.claim.head == "OrderAt" else at_points(there, meaning, [ONE]))
    with there.at_most(CONDITION):
        value, _, order = parts
        if goal.head == "OrderAt":
            with suppress(NoAnswer):
                draw_recurrence(there, value, order, approach.variable)
        return _with_named_constants(there, goal)
