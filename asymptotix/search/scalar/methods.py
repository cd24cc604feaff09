"""The methods for proving a relation, in the order in which they are tried."""

from collections.abc import Callable
from dataclasses import dataclass

from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar import (
    comparison,
    constants,
    enclosing,
    identities,
    integers,
    monotonicity,
    one_variable,
    partial_sums,
    polynomial,
    relaxing,
    restating,
    saddle_bounds,
    several_variables,
    standard_bounds,
    tilting,
)
from asymptotix.trusted.kernel.rules import algebra
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation


@dataclass(frozen=True)
class Method:
    """`attempt` returns None if the method does not apply. `nesting` is how often it may serve its own subgoals."""

    attempt: Callable[[Workspace, Relation], Theorem | None]
    nesting: int = 20
    goals: int | None = None  # the most subgoals that it may try
    costly: bool = False  # tried only in a thorough search, on the goal itself or a direct subgoal


STANDARD_BOUNDS = Method(standard_bounds.by_standard_bounds, nesting=2, goals=16)
# These do not need the sides to have closed forms that are defined.
OPENING = [
    Method(comparison.with_infinite_side),
    Method(comparison.bound_integral),
    Method(constants.by_long_sums),
    Method(lambda space, goal: space.apply(algebra.evident, goal)),
    Method(comparison.by_integrals_for_powers, nesting=1, goals=20),
]
# A side may be defined for different reasons at an end of a range and inside it.
FOR_UNDEFINED_SIDES = [
    Method(restating.by_kinked_ends, nesting=3),
    Method(restating.by_unfolding, nesting=3),
    Method(restating.by_closed_ends, nesting=4),
]
FOR_OPEN_BINDERS = [
    Method(restating.by_kinked_ends, nesting=3),
    Method(comparison.by_order_of_limits, nesting=3),
    Method(comparison.by_empty_sums, nesting=3),
    Method(restating.by_bases_in_sums, nesting=2),
    Method(enclosing.by_enclosure),
    Method(integers.by_enumeration),
    Method(tilting.by_tilting_a_sum, nesting=3),
    Method(saddle_bounds.by_saddle_bound),
    Method(relaxing.by_smoother_terms, nesting=2),
    Method(comparison.term_by_term),
    Method(integers.by_recurrence),
    Method(comparison.by_comparison, nesting=1),
    Method(integers.by_induction, nesting=1),
    Method(comparison.by_integral_test, nesting=1),
    Method(partial_sums.by_partial_sums, nesting=1),
    Method(relaxing.by_fewer_factors, nesting=2),
    Method(restating.by_closed_ends, nesting=2),
]
FOR_CLOSED_FORMS = [
    Method(constants.by_balls),
    STANDARD_BOUNDS,
    Method(tilting.by_tilting_a_term, nesting=3),
    Method(relaxing.by_infinite_sum, nesting=1),
    Method(restating.by_simplifying),
    Method(restating.by_elimination),
    Method(identities.by_injectivity, nesting=1),
    Method(relaxing.by_extreme_value),
    Method(polynomial.if_algebraic),
    Method(integers.by_both_signs, nesting=1),
    Method(restating.by_sign),
    Method(restating.by_cases),
    Method(restating.by_vanishing_bases, nesting=4),
    Method(integers.by_jumps, nesting=8),
    Method(restating.by_factors),
    Method(restating.by_exponentiating, nesting=2),
    Method(monotonicity.by_easy_derivative, nesting=6),
    Method(identities.by_equality, nesting=1),
    Method(monotonicity.by_constancy, nesting=2),
    Method(one_variable.by_series_and_boxes),
    Method(polynomial.by_real_algebra),
    Method(restating.by_unfolding, nesting=3),
    Method(integers.by_fractional_parts, nesting=1),
    Method(integers.by_enumeration, nesting=2),
    Method(restating.by_hypothesis, nesting=1),
    Method(several_variables.by_homogeneity, nesting=1),
    Method(several_variables.by_naming, nesting=2),
    Method(restating.by_taking_logarithms, nesting=2),
    Method(integers.by_ratios, nesting=1),
    Method(monotonicity.by_isolating, nesting=2),
    Method(monotonicity.by_derivative, nesting=3),
    Method(integers.by_induction, nesting=1),
    Method(several_variables.by_boxes, nesting=1, costly=True),
    Method(constants.by_many_digits),
]
