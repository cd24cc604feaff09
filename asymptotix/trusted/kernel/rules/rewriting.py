"""A formula keeps its meaning if its parts are replaced by others that mean the same, also under a binder."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules.deduction import equivalence, sequent
from asymptotix.trusted.kernel.spans import INTEGRALS, Span
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.operators import kind_of, sort_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    any_of,
    compare,
    defined,
    for_all,
    implication,
    put,
    shape,
    variable_of,
)
from asymptotix.trusted.language.sorts import LINEAR, TRUTH
from asymptotix.trusted.language.terms import BINDERS, Term, make

EXTREME_OF = {"Maximum": "Sup", "Minimum": "Inf"}


def agreement(old: Term, new: Term) -> Term:
    """Two propositions are equivalent. If either of two quantities has a value, then both have the same."""
    if shape(old) == shape(new):
        return TRUE
    if old.head == new.head == "Lambda":
        x, first, second = _bodies(old, new)
        return for_all([x], TRUE, agreement(first, second))
    if sort_of(old) == TRUTH:
        return equivalence(old, new)
    if kind_of(old) not in LINEAR:
        raise NoAnswer("only propositions, numbers, vectors and matrices can be replaced")
    return implication(any_of(defined(old), defined(new)), compare(old, "==", new))


def _bodies(old: Term, new: Term) -> tuple[Term, Term, Term]:
    """A variable that is free in neither binder, and their bodies at it."""
    x = variable_of(old, new)
    return x, put(old.body, [old.variable], [x]), put(new.body, [new.variable], [x])


def _of_ranges(old: Term, new: Term) -> list[Term]:
    """The same points count, and the values agree at those."""
    x, first, second = _bodies(old, new)
    (value, inside), (other, other_inside) = first.args, second.args
    return [for_all([x], TRUE, agreement(inside, other_inside)), for_all([x], inside, agreement(value, other))]


@rule
def same_parts(scope: Scope, old: Expression, new: Expression) -> Sequent:
    """Two formulas with one operator agree if their arguments do. Bodies need do so only inside the range."""
    if old.head != new.head or len(old.args) != len(new.args) or not old.args or sort_of(old) != sort_of(new):
        raise NoAnswer("the formulas do not have the same operator")
    if old.head in (*INTEGRALS, "Product"):
        span = Span.of(old, new, heads=(old.head,))
        conditions = [span.everywhere(agreement(span.body(old), span.body(new))), *span.conditions]
    elif old.head in ("Sup", "Inf"):
        conditions = _of_ranges(old, new)
    elif old.head in EXTREME_OF:
        conditions = _of_ranges(old.argument, new.argument)
    elif old.head == "ForAll":
        x, first, second = _bodies(old, new)
        conditions = [for_all([x], TRUE, agreement(first, second))]
    elif old.head in BINDERS:
        raise NoAnswer(f"nothing is replaced inside {old}")
    else:
        conditions = list(map(agreement, old.args, new.args))
    return sequent(agreement(old, new), *conditions)


@rule
def attained_extreme(scope: Scope, optimum: Expression) -> Sequent:
    """A maximum that exists is the supremum, and a minimum the infimum."""
    if optimum.head not in EXTREME_OF or not sort_of(optimum):
        raise NoAnswer(f"{optimum} is no maximum or minimum")
    return sequent(compare(optimum, "==", make(EXTREME_OF[optimum.head], *optimum.argument.args)), defined(optimum))
