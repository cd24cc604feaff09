"""The logic of general claims. A sequent holds for every meaning of its symbols, so these rules use no hypotheses
of their scope."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.statements import Asymptotic, Expression, Sequent, Values
from asymptotix.trusted.kernel.tautologies import is_contradictory
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import Conditions, Relation, free_in
from asymptotix.trusted.language.instantiation import instance_of, values_needed
from asymptotix.trusted.language.operators import is_concrete, kind_of, sort_of, sort_of_value
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    applied,
    compare,
    defined,
    implication,
    moved,
    needs,
    negation,
    proposition_of,
    put,
    relation_of,
    strict_parts,
)
from asymptotix.trusted.language.sorts import LINEAR, MEASURE, PROBABILITY, REAL, TRUTH, Space, sort_of_name
from asymptotix.trusted.language.terms import Term, is_infinite, make, substitute
from asymptotix.trusted.language.vocabulary.orders import order_near


def sequent(conclusion: Term, *hypotheses: Term) -> Sequent:
    kept = (h for h in hypotheses if h != TRUE and not (h.head == "Whole" and h.argument.integer is not None))
    return Sequent(tuple(dict.fromkeys(kept)), conclusion)


def equivalence(first: Term, second: Term) -> Term:
    return make("And", make("Implies", first, second), make("Implies", second, first))


@rule
def propositional(scope: Scope, goal: Sequent, premises: tuple[Given[Sequent], ...]) -> Sequent:
    """What follows from sequents by the meaning of "and", "or", "not" and "implies" alone, holds."""
    known = [implication(all_of(*premise.hypotheses), premise.conclusion) for premise in premises]
    if not is_contradictory([*known, *goal.hypotheses, negation(goal.conclusion)]):
        raise NoAnswer("the conclusion does not follow by propositional logic")
    return goal


@rule
def labelled(scope: Scope, premise: Given[Sequent], label: str) -> Sequent:
    """A label changes nothing. It marks the steps that a reader is shown, and the lemmas that are cited."""
    return Sequent(premise.hypotheses, premise.conclusion, label)


@rule
def generalisation(scope: Scope, premise: Given[Sequent], variable: Expression) -> Sequent:
    """What holds for a variable on which nothing is assumed holds for all its values."""
    if variable.name in free_in(premise.hypotheses):
        raise NoAnswer(f"the hypotheses mention {variable}")
    return Sequent(premise.hypotheses, make("ForAll", premise.conclusion, variable))


@rule
def specialisation(scope: Scope, universal: Expression, values: tuple[Expression, ...]) -> Sequent:
    """What holds for all values holds for any that are defined."""
    body = universal
    for value in values:
        if body.head != "ForAll":
            raise NoAnswer(f"{body} has no variable to take a value")
        body = put(body.body, (body.variable,), (value,))
    return sequent(body, universal, *needs(*values))


@rule
def instantiation(scope: Scope, premise: Given[Sequent], values: Values) -> Sequent:
    """A sequent holds with its symbols replaced by defined terms, and its functions by any that are defined where it
    uses them. Elsewhere they could be given the value 0."""
    return instantiated_sequent(premise, values)


def instantiated_sequent(premise: Sequent, values: Values) -> Sequent:
    filled, parts = dict(values), (premise.conclusion, *premise.hypotheses)
    for name, value in filled.items():
        wanted, found = sort_of_name(name), sort_of_value(value)
        if found != wanted and (found.result, wanted) != (PROBABILITY, MEASURE.of(*found.parameters)):
            raise NoAnswer(f"{value} is not of the sort of {name}")
    plain = (value for value in filled.values() if value.head != "Lambda" and sort_of(value) != TRUTH)
    functions = parts if any(value.head == "Lambda" for value in filled.values()) else ()
    used = (need for part in functions for need in values_needed(substitute(part, filled)))
    return sequent(*(instance_of(part, filled) for part in parts), *needs(*plain), *used)


def _space_of(term: Term) -> Space:
    if term.head != "space":
        raise NoAnswer("only a space can take the place of a space")
    (space,) = sort_of(term).spaces
    return space


@rule
def change_of_spaces(
    scope: Scope, premise: Given[Sequent], spaces: tuple[tuple[Expression, Expression], ...]
) -> Sequent:
    """A sequent holds whatever the dimensions are, so it holds with each space replaced by any other.

    Symbols that differ only in their spaces must stay apart, or a quantifier could capture one.
    """
    changes = {_space_of(old): _space_of(new) for old, new in spaces}
    parts = (premise.conclusion, *premise.hypotheses)
    symbols = {part for proposition in parts for part in proposition.walk() if part.head == "symbol"}
    if len({moved(name, changes) for name in symbols}) < len(symbols):
        raise NoAnswer("two symbols would become one")
    return sequent(*(moved(part, changes) for part in parts))


def _require_concrete(*terms: Term) -> None:
    """The rules about numbers take every symbol for one."""
    if not all(map(is_concrete, terms)):
        raise NoAnswer("the theorem is not about numbers alone")


def _sides(*relations: Relation) -> list[Term]:
    return [side for relation in relations for side in (relation.left, relation.right)]


@rule
def order_from_scalars(scope: Scope, where: Conditions, bound: Asymptotic) -> Sequent:
    """An O-statement about numbers is a sequent. The conditions on its variable say through which values it moves."""
    scope.cite(where, bound)
    _require_concrete(bound.function, bound.main, bound.order, bound.approach.point, *_sides(*where))
    x, conditions = bound.approach.variable, list(map(proposition_of, where))
    allowed = all_of(*(condition for condition in conditions if condition.has(x)))
    claim = order_near("OrderAt", (bound.function, bound.main, bound.order), allowed, bound.approach)
    point = () if is_infinite(bound.approach.point) else needs(bound.approach.point)
    return sequent(claim, *(condition for condition in conditions if not condition.has(x)), *point)


@rule
def from_scalars(scope: Scope, where: Conditions, goal: Relation) -> Sequent:
    """A theorem about real numbers is a sequent."""
    scope.cite(where, goal)
    _require_concrete(*_sides(goal, *where))
    return sequent(proposition_of(goal), *map(proposition_of, where))


@rule
def totality(scope: Scope, term: Expression) -> Sequent:
    """Sums, products, whole powers, declared functions and the like are defined wherever their arguments are."""
    return sequent(defined(term), *needs(term))


@rule
def strictness(scope: Scope, proposition: Expression, part: Expression) -> Sequent:
    """A comparison, or a membership, is true only if its parts are defined."""
    if sort_of(proposition) != TRUTH or part not in strict_parts(proposition):
        raise NoAnswer(f"{proposition} can hold without {part} being defined")
    return sequent(defined(part), proposition)


@rule
def opposition(scope: Scope, comparison: Expression) -> Sequent:
    """Of a comparison between defined real numbers and its opposite, exactly one is true."""
    relation = relation_of(comparison)
    if relation is None or sort_of(relation.left) != REAL:
        raise NoAnswer(f"{comparison} does not compare numbers")
    opposite = proposition_of(relation.opposite())
    return sequent(equivalence(negation(comparison), opposite), *needs(*comparison.args))


@rule
def equals_for_equals(scope: Scope, place: Expression, old: Expression, new: Expression) -> Sequent:
    """Equal things have the same properties. `place` is a proposition with a variable for them."""
    if kind_of(old) not in LINEAR:
        raise NoAnswer("only numbers, vectors and matrices can be equal")
    return sequent(applied(place, new), applied(place, old), compare(old, "==", new))


@rule
def indicator(scope: Scope, event: Expression) -> Sequent:
    """An indicator is 1 where its proposition is true, and 0 elsewhere."""
    value = make("Indicator", event)
    cases = all_of(event, compare(value, "==", 1)), all_of(negation(event), compare(value, "==", 0))
    return sequent(make("Or", *cases))
