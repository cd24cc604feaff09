"""Hypotheses taken apart into their quantifiers, their conditions and what they say; and the ranges of variables."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import conjuncts
from asymptotix.trusted.language.sorts import OUTCOME
from asymptotix.trusted.language.terms import Term


class Clause(NamedTuple):
    """`said` holds at every outcome, for all values of the variables that meet the conditions."""

    variables: tuple[Term, ...]
    conditions: tuple[Term, ...]
    said: Term


def clauses_of(claim: Term, variables: tuple[Term, ...] = (), conditions: tuple[Term, ...] = ()) -> Iterator[Clause]:
    match claim.head, claim.args:
        case "And", parts:
            for part in parts:
                yield from clauses_of(part, variables, conditions)
        case "ForAll", (body, variable):
            yield from clauses_of(
                body, variables if sort_of(variable) == OUTCOME else (*variables, variable), conditions
            )
        case "Implies", (condition, consequence):
            yield from clauses_of(consequence, variables, conditions + conjuncts(condition))
        case "AlmostSurely", (event, _):
            yield from clauses_of(event.body, variables, conditions)
        case _:
            yield Clause(variables, conditions, claim)


class Range(NamedTuple):
    """What some conditions say of a variable. Each end comes with whether it is left out."""

    is_whole: bool
    lows: tuple[tuple[Term, bool], ...]
    highs: tuple[tuple[Term, bool], ...]
    carrier: Term | None
    others: tuple[Term, ...]

    @property
    def is_finite(self) -> bool:
        return self.carrier is not None or (self.is_whole and bool(self.lows and self.highs))


def ascending(comparison: Term) -> tuple[Term, Term, bool] | None:
    """The smaller and the larger side of an inequality, and whether it is strict."""
    match comparison.head, comparison.args:
        case ("Le" | "Lt", (low, high)) | ("Ge" | "Gt", (high, low)):
            return low, high, comparison.head in ("Lt", "Gt")
    return None


@lru_cache(maxsize=4096)
def range_of(variable: Term, conditions: tuple[Term, ...]) -> Range:
    is_whole, lows, highs, carrier, others = False, [], [], None, []
    for condition in conditions:
        low, high, is_strict = ascending(condition) or (condition, condition, False)
        if condition.head == "Whole" and condition.argument == variable:
            is_whole = True
        elif condition.head == "Carries" and carrier is None and condition.args[-1] == variable:
            carrier, _ = condition.args
        elif high == variable and not low.has(variable):
            lows.append((low, is_strict))
        elif low == variable and not high.has(variable):
            highs.append((high, is_strict))
        else:
            others.append(condition)
    return Range(is_whole, tuple(lows), tuple(highs), carrier, tuple(others))


def offset_from(index: Term, variables: tuple[Term, ...]) -> tuple[Term, int] | None:
    """The variable and the integer of which an index is the sum."""
    match sorted(index.summands, key=lambda summand: summand.value is not None):
        case [variable] if variable in variables:
            return variable, 0
        case [variable, shift] if variable in variables and shift.integer is not None:
            return variable, shift.integer
    return None
