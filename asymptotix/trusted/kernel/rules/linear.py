"""The algebra of vectors, matrices, finite sums and means."""

from collections.abc import Iterable

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.multilinear.totals import NormalForms
from asymptotix.trusted.kernel.rules.deduction import sequent
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, compare, defined, needs, shape
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import Term, add, make

_STRICT = ("Lt", "Gt")


def excess_of(comparison: Term) -> Term:
    """What a comparison says is 0, is not negative, or is positive."""
    if comparison.head not in ("Eq", "Le", "Ge", *_STRICT) or not sort_of(comparison):
        raise NoAnswer(f"{comparison} is no equation or inequality")
    left, right = comparison.args
    return right - left if comparison.head in ("Le", "Lt") else left - right


def as_value(equation: Term) -> tuple[Term, Term]:
    """Under the same quantifiers, the claim that the left side is defined; and the right side as a function."""
    match equation.head, equation.args:
        case "ForAll", (body, variable):
            claim, value = as_value(body)
            return make("ForAll", claim, variable), make("Lambda", value, variable)
        case "Implies", (condition, consequence):
            claim, value = as_value(consequence)
            return make("Implies", condition, claim), value
        case "Eq", (left, right):
            return defined(left), right
    raise NoAnswer(f"{equation} is no equation")


class _Listed:
    def __init__(self, facts: Iterable[Term], values: Iterable[Term]) -> None:
        self._facts = set(map(shape, facts))
        self._values = {shape(claim): value for claim, value in map(as_value, values)}

    def holds(self, claim: Term) -> bool:
        return shape(claim) in self._facts

    def value(self, claim: Term) -> Term | None:
        return self._values.get(shape(claim))


def remainder_of(goal: Term, parts: Iterable[tuple[Term, Term]]) -> tuple[Term, list[Term]]:
    """The goal's excess less what the parts add, and the conditions under which the goal holds if that is 0."""
    summands, conditions, lacks_strict = [excess_of(goal)], [], goal.head in _STRICT
    for premise, use in parts:
        excess = excess_of(premise)
        if premise.head == "Eq":
            left, right = (applied(use, side) for side in premise.args)
            summands.append(right - left)
            conditions += [premise, *needs(left)]
        elif goal.head == "Eq":
            raise NoAnswer("an equation follows from equations only")
        else:
            is_strict = lacks_strict and premise.head in _STRICT
            lacks_strict = lacks_strict and not is_strict
            summands.append(-use * excess)
            conditions.append(premise)
            if use.value is None or use.value <= 0:
                conditions.append(compare(use, ">" if is_strict else ">="))
    if lacks_strict:
        raise NoAnswer("a strict inequality needs a strict one")
    return add(*summands), conditions


@rule
def linear_algebra(
    scope: Scope,
    goal: Expression,
    parts: tuple[tuple[Expression, Expression], ...],
    facts: tuple[Expression, ...],
    values: tuple[Expression, ...],
) -> Sequent:
    """A comparison holds if its sides are defined, and their difference has the normal form of a sum of parts.

    A part is an inequality with a weight that is not negative, and adds that multiple of its excess. Or it is an
    equation with a function, and adds the difference of that function's values at its sides, which is 0. The normal
    form may use the `facts`, such as that a matrix is symmetric, and put in the right side of each of the `values`.
    """
    rest, conditions = remainder_of(goal, parts)
    stated = sequent(goal, *conditions, *facts, *values, *needs(*goal.args))
    sort = sort_of(rest)
    forms = NormalForms(_Listed(facts, values), free_in((rest, *facts, *values)))
    if not forms.vanishes(forms.of(rest)):
        raise NoAnswer(f"the parts do not add up to the difference of the sides of {goal}")
    heads = {part.head for part in rest.walk()}
    if "Mean" in heads:
        scope.say("linearity")
    if sort != REAL or not heads.isdisjoint(("dot", "norm", "Trace", "Determinant", "FrobeniusNorm")):
        scope.say("linear algebra")
    return stated
