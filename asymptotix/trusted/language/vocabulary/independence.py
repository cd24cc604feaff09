"""The distributions that variables follow, and their independence. Rules of their own define both."""

from collections.abc import Hashable
from itertools import pairwise
from math import comb, prod

from flint import fmpq

from asymptotix.trusted.language.models import Bindings, Model
from asymptotix.trusted.language.operators import (
    LAWS,
    Operator,
    Slot,
    define,
    expect,
    linear_sort,
    pair_in,
    sort_of,
)
from asymptotix.trusted.language.sorts import (
    FIELD,
    OUTCOME,
    PROBABILITY,
    REAL,
    TRUTH,
    IllSorted,
    Sort,
    parameters_of,
)
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.vocabulary.fields import joint_values

_FINITE_LAWS, _MAX_TRIALS = ("Bernoulli", "Binomial"), 1000


def _taken_apart(claim: Term, *sorts: Sort) -> tuple[Term, Term, list[Term]]:
    """The outcome and the body of its first argument, whose variables have these sorts; and its other arguments."""
    function, *others = claim.args or (claim,)
    variables, body = parameters_of(function)
    if tuple(map(sort_of, variables)) != sorts:
        raise IllSorted(f"{claim.head} cannot stand like this", claim)
    return variables[-1], body, others


def _sort_of_law(claim: Term) -> Sort:
    _, variable, others = _taken_apart(claim, OUTCOME)
    expect(claim, [variable, *others], [REAL, PROBABILITY, *[REAL] * LAWS[claim.head.removeprefix("Is")]])
    return TRUTH


def _sort_of_density(claim: Term) -> Sort:
    """The variable has its values in the set, on which the function is its density against Lebesgue's measure."""
    variable, density, inside, _ = claim.args
    expect(claim, [variable.body, density.body, density.variable, inside.variable], [REAL] * 4)
    return TRUTH


def _sort_of_independence(claim: Term) -> Sort:
    outcome, listed, others = _taken_apart(claim, OUTCOME)
    if listed.head != "Tuple":
        raise IllSorted(f"{claim.head} cannot stand like this", claim)
    for member in listed.args:
        if sort_of(member) != FIELD or member.has(outcome):
            linear_sort(claim, member)
    expect(claim, others, [PROBABILITY])
    return TRUTH


def _sort_of_independent_family(claim: Term) -> Sort:
    outcome, pair, others = _taken_apart(claim, REAL, OUTCOME)
    member, condition = pair_in(pair, claim)
    if condition.has(outcome):
        raise IllSorted("the range of the family is random", claim)
    linear_sort(claim, member)
    expect(claim, others, [PROBABILITY])
    return TRUTH


def _is_independent(model: Model, claim: Term, bound: Bindings) -> bool:
    function, measure = claim.args
    (*_, outcome), _ = parameters_of(function)
    model.atoms(measure, outcome, bound)  # it must be the measure on the outcomes
    joint: dict[tuple[Hashable, ...], fmpq] = {}
    for weight, key in joint_values(model, function, bound):
        joint[key] = joint.get(key, 0) + weight
    # The products of the marginals add up to 1 over all keys, so none is left for a key that does not occur.
    return all(
        mass == prod(sum(m for other, m in joint.items() if other[k] == key[k]) for k in range(len(key)))
        for key, mass in joint.items()
    )


def _has_one_law(model: Model, claim: Term, bound: Bindings) -> bool:
    function, measure = claim.args
    (*_, outcome), _ = parameters_of(function)
    model.atoms(measure, outcome, bound)  # it must be the measure on the outcomes
    laws: dict[int, dict[Hashable, fmpq]] = {}
    for weight, key in joint_values(model, function, bound):
        for place, value in enumerate(key):
            masses = laws.setdefault(place, {})
            masses[value] = masses.get(value, 0) + weight
    return all(first == second for first, second in pairwise(laws.values()))


def _counts_successes(model: Model, claim: Term, bound: Bindings) -> bool | None:
    """Whether a variable has a binomial law. The masses add up to 1, so a value that does not occur needs no check."""
    variable, measure, *parameters = claim.args
    *trials, p = (model.rational(*model.defined(parameter, bound)) for parameter in parameters)
    (n,) = trials or [fmpq(1)]
    if n.q != 1 or not (0 <= n <= _MAX_TRIALS and 0 <= p <= 1):
        return None
    masses: dict[fmpq, fmpq] = {}
    for weight, outcome in model.atoms(measure, variable.variable, bound):
        k = model.rational(*model.defined(variable.body, {**bound, variable.variable.name: outcome}))
        masses[k] = masses.get(k, 0) + model.rational(weight)
    return all(
        k.q == 1 and 0 <= k <= n and mass == comb(int(n), int(k)) * p ** int(k) * (1 - p) ** int(n - k)
        for k, mass in masses.items()
    )


define(
    *(Operator(f"Is{law}", _sort_of_law, value=_counts_successes if law in _FINITE_LAWS else None) for law in LAWS),
    Operator(
        "HasDensity",
        _sort_of_density,
        (Slot.VARIABLE, Slot.FUNCTION, Slot.SET, Slot.CHANCE),
        name="HasDensity",
        text="HasDensity(#1, #2, #3)",
        latex=r"#1\text{ has the density }#2\text{ on }#3",
    ),
    Operator("Independent", _sort_of_independence, value=_is_independent),
    Operator("IndependentFamily", _sort_of_independent_family, value=_is_independent),
    Operator(
        "Identical",
        _sort_of_independent_family,
        (Slot.FAMILY, Slot.CHANCE),
        name="IdenticallyDistributed",
        text="IdenticallyDistributed(#1)",
        latex=r"#1\text{ are identically distributed}",
        value=_has_one_law,
    ),
)
