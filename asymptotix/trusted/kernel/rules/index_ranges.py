"""Sums, products and extremes over a range of integers, whatever their terms are; and induction over such a range."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules.deduction import equivalence, sequent
from asymptotix.trusted.kernel.spans import INTEGRALS, Span
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.like_terms import collected
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    all_of,
    any_of,
    applied,
    compare,
    defined,
    for_all,
    implication,
    put,
    shape,
    size_of,
    variable_of,
    zero,
)
from asymptotix.trusted.language.terms import ONE, Term, add, make, mul

MAX_WRITTEN_OUT = 8


def _range(binder: Term, *others: Term) -> Span:
    """That of a sum, which may be a series, or of a finite product."""
    span = Span.of(binder, *others, heads=("Sum", "Product"))
    if binder.head == "Product" and not span.is_finite_sum:
        raise NoAnswer(f"{binder} is infinite")
    return span


def _same_value(old: Term, new: Term) -> Term:
    """If either has a value, then both have the same."""
    return implication(any_of(defined(old), defined(new)), compare(old, "==", new))


@rule
def like_terms(scope: Scope, first: Expression, second: Expression) -> Sequent:
    """Propositions are equivalent if they are the same once the multiples of each real symbol are collected."""
    if shape(collected(first)) != shape(collected(second)):
        raise NoAnswer("the propositions differ by more than like terms")
    return sequent(equivalence(first, second))


@rule
def same_terms(scope: Scope, old: Expression, new: Expression) -> Sequent:
    """Sums, products, integrals or means over one range are equal if their terms are, and if one of them exists."""
    span = Span.of(old, new, heads=(*INTEGRALS, "Product"))
    return sequent(
        _same_value(old, new), span.everywhere(compare(span.body(old), "==", span.body(new))), *span.conditions
    )


@rule
def cutting(scope: Scope, binder: Expression, cut: Expression) -> Sequent:
    """A sum is its part up to an integer plus its part after it. Either part may be empty. Likewise a product."""
    span = _range(binder, cut)
    body, i, (first, last) = span.body(binder), span.variable, binder.ends
    parts = make(binder.head, body, i, first, cut), make(binder.head, body, i, cut + 1, last)
    within = [compare(first - 1, "<=", cut), *([compare(cut, "<=", last)] if span.is_finite_sum else [])]
    scope.say("splitting the range")
    whole = add(*parts) if binder.head == "Sum" else mul(*parts)
    return sequent(_same_value(binder, whole), compare(cut, "in"), *within, *span.conditions)


@rule
def few_terms(scope: Scope, binder: Expression, count: int) -> Sequent:
    """A sum or product of so many terms is those terms, written out. An empty sum is 0, and an empty product is 1."""
    span = _range(binder)
    if not span.is_finite_sum or not 0 <= count <= MAX_WRITTEN_OUT:
        raise NoAnswer(f"only up to {MAX_WRITTEN_OUT} terms are written out")
    first, last = binder.ends
    if not count:
        empty = zero(sort_of(binder)) if binder.head == "Sum" else ONE
        return sequent(compare(binder, "==", empty), compare(last, "<", first), *span.conditions)
    terms = [put(span.body(binder), [span.variable], [first + k]) for k in range(count)]
    whole = add(*terms) if binder.head == "Sum" else mul(*terms)
    return sequent(_same_value(binder, whole), compare(last, "==", first + (count - 1)), *span.conditions)


@rule
def change_of_index(scope: Scope, binder: Expression, origin: Expression, reverses: bool) -> Sequent:
    """A sum or product keeps its value with `origin + i` for its index i; if it is finite, with `origin - i` too."""
    span = _range(binder, origin)
    i, (first, last) = span.variable, binder.ends
    if reverses and not span.is_finite_sum:
        raise NoAnswer("a series has no last term to start from")
    if reverses:
        index, ends = origin - i, (origin - last, origin - first)
    else:
        index, ends = origin + i, (first - origin, last - origin if span.is_finite_sum else last)
    scope.say("a change of the index")
    new = make(binder.head, put(span.body(binder), [i], [index]), i, *ends)
    return sequent(_same_value(binder, new), compare(origin, "in"), *span.conditions)


@rule
def same_pairs(scope: Scope, double: Expression, exchanged: Expression) -> Sequent:
    """A finite double sum may be taken in the other order, if the new ranges give the same pairs of indices."""
    rows = Span.of(double, exchanged, heads=("Sum",))
    columns = Span.of(exchanged, double, rows.variable, heads=("Sum",))
    row, column = rows.body(double), columns.body(exchanged)
    if row.head != "Sum" or column.head != "Sum":
        raise NoAnswer("these are not double sums")
    in_row, in_column = Span("Sum", columns.variable, row.outer), Span("Sum", rows.variable, column.outer)
    if not all(span.is_finite_sum for span in (rows, columns, in_row, in_column)):
        raise NoAnswer("a range is infinite")
    if shape(in_row.body(row)) != shape(in_column.body(column)):
        raise NoAnswer("the terms differ")
    scope.say("an exchange of order")
    return sequent(
        _same_value(double, exchanged),
        rows.everywhere(*in_row.conditions, in_row.everywhere(columns.inside, in_column.inside)),
        columns.everywhere(*in_column.conditions, in_column.everywhere(rows.inside, in_row.inside)),
        *(*rows.conditions, *columns.conditions),
    )


@rule
def comparison_test(scope: Scope, series: Expression, majorant: Expression) -> Sequent:
    """A series converges if the sizes of its terms are at most the terms of one that converges."""
    span = Span.of(series, majorant, heads=("Sum",))
    below = span.everywhere(compare(size_of(span.body(series)), "<=", span.body(majorant)))
    return sequent(defined(series), below, defined(majorant), *span.conditions)


@rule
def induction_over_range(scope: Scope, place: Expression, first: Expression, last: Expression) -> Sequent:
    """What holds at an integer, and passes from each integer to the next, holds at a later one.

    `place` is a proposition with a variable for the integer.
    """
    k = variable_of(place, first, last)
    before_last = all_of(compare(k, "in"), compare(first, "<=", k), compare(k, "<=", last - 1))
    step = for_all([k], before_last, make("Implies", applied(place, k), applied(place, k + 1)))
    scope.say("induction on {}", last)
    ends = compare(first, "in"), compare(last, "in"), compare(first, "<=", last)
    return sequent(applied(place, last), applied(place, first), step, *ends)
