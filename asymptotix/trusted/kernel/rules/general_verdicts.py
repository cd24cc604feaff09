"""The last step of a certificate for a general claim."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.kernel.product_spaces import require_product_space
from asymptotix.trusted.kernel.readable import dimensions_declared, require_readable
from asymptotix.trusted.kernel.repetitions import Repetition
from asymptotix.trusted.kernel.rules.deduction import instantiated_sequent
from asymptotix.trusted.kernel.statements import Expression, FailsIn, Holds, Sequent, Values
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import FALSE, all_of, conjuncts, negation
from asymptotix.trusted.language.sorts import spaces_in
from asymptotix.trusted.language.terms import make, substitute


def _conditions(claim: Sequent) -> tuple[Expression, ...]:
    """The hypotheses, and what the declarations in the claim's text say of sizes."""
    return tuple(dict.fromkeys((*claim.hypotheses, *dimensions_declared(*claim.hypotheses, claim.conclusion))))


def _failure(claim: Sequent) -> tuple[Expression, ...]:
    """What is true where a claim is false."""
    return *_conditions(claim), negation(claim.conclusion)


def _require_values(scope: Scope, values: Values, names: frozenset[str]) -> None:
    if scope.hypotheses or len(dict(values)) < len(values) or not names <= dict(values).keys():
        raise NoAnswer("an instance gives one value to each symbol, and nothing else is assumed")


def _require_true(scope: Scope, dimension: int, values: Values, claim: Expression) -> None:
    _require_values(scope, values, claim.free)
    if not Instance(dimension, dict(values), scope.bare()).truth(claim, {}):
        raise NoAnswer("the instance is not shown to be one")


def _require_on_product_space(scope: Scope, claims: tuple[Expression, ...], met: Sequent, values: Values) -> None:
    _require_values(scope, values, frozenset())
    require_product_space(scope.bare(), met.hypotheses)
    needed = instantiated_sequent(Sequent(claims, FALSE), values).hypotheses
    if not set(conjuncts(all_of(*needed))) <= set(conjuncts(met.conclusion)):
        raise NoAnswer("the hypotheses are not shown to hold at these values")


@rule
def holds_generally(
    scope: Scope,
    claim: Given[Sequent],
    dimension: int,
    values: Values,
    names: tuple[tuple[Expression, Expression], ...],
) -> Holds:
    """A proved sequent holds. If the dimension is not 0, the values are an instance of its hypotheses.

    `names` pairs formulas with their abbreviations, for the reader alone.
    """
    require_readable(claim)
    if dimension:
        _require_true(scope, dimension, values, all_of(*_conditions(claim)))
    scope.say("", dimension, values, names)
    return Holds(Sequent(claim.hypotheses, claim.conclusion), ())


@rule
def holds_on_product_space(
    scope: Scope,
    claim: Given[Sequent],
    met: Given[Sequent],
    values: Values,
    names: tuple[tuple[Expression, Expression], ...],
) -> Holds:
    """A proved sequent holds. Its hypotheses have an instance if, at some values of their symbols, they follow from
    laws and independence that a product space meets."""
    require_readable(claim)
    _require_on_product_space(scope, _conditions(claim), met, values)
    scope.say("", 0, values, names)
    return Holds(Sequent(claim.hypotheses, claim.conclusion), ())


@rule
def fails_by_proof(scope: Scope, claim: Sequent, values: Values, proof: Given[Sequent]) -> FailsIn:
    """A sequent is false if, with constants and explicit functions for all its symbols, its hypotheses and the denial
    of its conclusion are proved."""
    require_readable(claim)
    _require_values(scope, values, free_in(_failure(claim)))
    explicit = dict(values).values()
    if free_in(explicit) or spaces_in(*_failure(claim), *explicit):
        raise NoAnswer("the values must leave nothing open, not even a dimension")
    there = instantiated_sequent(claim, values)
    if proof.hypotheses or proof.conclusion != all_of(*there.hypotheses, negation(there.conclusion)):
        raise NoAnswer("the proof is of something else")
    return FailsIn(claim, (), 1, values)


@rule
def fails_in_instance(scope: Scope, claim: Sequent, dimension: int, values: Values) -> FailsIn:
    """A sequent is false if, in some instance, its hypotheses are true and its conclusion is not."""
    require_readable(claim)
    _require_true(scope, dimension, values, all_of(*_failure(claim)))
    return FailsIn(claim, (), dimension, values)


@rule
def fails_on_product_space(scope: Scope, claim: Sequent, met: Given[Sequent], values: Values) -> FailsIn:
    """A sequent is false if, at some values of its symbols, its hypotheses and the denial of its conclusion follow from
    laws and independence that a product space meets. The dimension 0 says that the instance is no finite one."""
    require_readable(claim)
    _require_on_product_space(scope, _failure(claim), met, values)
    return FailsIn(claim, (), 0, values)


@rule
def fails_in_trials(scope: Scope, claim: Sequent, failure: Given[FailsIn]) -> FailsIn:
    """A sequent is false if it is so for independent variables with two values, which `repetitions` counts.

    Among the values, that of the random symbol lists the number of trials, a, p and b.
    """
    require_readable(claim)
    repetition, values = Repetition(Sequent(_conditions(claim), claim.conclusion)), dict(failure.values)
    if scope.hypotheses or failure.claim != repetition.counted:
        raise NoAnswer("the failure is of something else")
    law = make("Tuple", repetition.trials, repetition.a, repetition.p, repetition.b)
    shown = {name: value for name, value in values.items() if name in free_in(_failure(claim))}
    shown |= {name: substitute(value, values) for name, value in repetition.constants.items()}
    return FailsIn(claim, (), 0, (*shown.items(), (repetition.random.name, substitute(law, values))))
