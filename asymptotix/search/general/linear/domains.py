"""That an inverse, a gradient or a projection exists, and that a quadratic form lies in the domain of a function."""

from collections.abc import Callable
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.inequalities import by_vectors
from asymptotix.search.general.linear.integrability import of_mean
from asymptotix.search.general.linear.points import members_of
from asymptotix.search.general.linear.slopes import gradient_exists
from asymptotix.search.general.linear.statements import by_law, law_at
from asymptotix.search.general.matrices.definiteness import as_stated
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.language.operators import is_vector, sort_of
from asymptotix.trusted.language.propositions import basis, compare, needs
from asymptotix.trusted.language.terms import ONE, Term, make


def _of_inverse(reasoner: Reasoner, matrix: Term) -> Fact | None:
    definite = make("PositiveDefinite", matrix)
    if nonzero := reasoner.recall(compare(make("Determinant", matrix), "!=")):
        return reasoner.discharged(law_at(reasoner, "regular", S=matrix), nonzero)
    if known := as_stated(reasoner, definite) or reasoner.attempt(definite, CONDITION):
        return reasoner.discharged(law_at(reasoner, "definite_matrix", S=matrix), known)
    return None


def _of_power(reasoner: Reasoner, matrix: Term, exponent: Term) -> Fact:
    if known := as_stated(reasoner, make("PositiveDefinite", matrix)):
        return reasoner.discharged(law_at(reasoner, "definite_power", S=matrix, p=exponent), known)
    if reasoner.attempt(compare(exponent, "in")) and reasoner.attempt(compare(exponent, ">=")):
        if reasoner.attempt(compare(exponent, ">=", 1)):
            return by_law(reasoner, "whole_power", S=matrix, p=exponent)
        reasoner.remember(by_law(reasoner, "whole_power", S=matrix, p=exponent + 1))
        return reasoner.prove(compare(make("MatPow", matrix, exponent), "==", make("MatPow", matrix, exponent)))
    is_positive = reasoner.attempt(compare(exponent, ">"))
    return by_law(reasoner, "semidefinite_power" if is_positive else "definite_power", S=matrix, p=exponent)


def _of_projection(reasoner: Reasoner, point: Term, domain: Term) -> Fact | None:
    if is_vector(point) and reasoner.recall(make("Closed", domain)):
        stated = [fact.claim for fact in reasoner.others if fact.claim.free & domain.free]
        for member in members_of(reasoner, domain, [claim.args[-1] for claim in stated if claim.head == "Call"]):
            return by_law(reasoner, "nearest_point", w=point, v=member, K=domain)
    return None


def _of_dual_norm(reasoner: Reasoner, norm: Term, vector: Term) -> Fact:
    return by_law(reasoner, "dual_norm", f=norm, v=vector, w=vector, c=ONE)


def _of_eigenvalue(reasoner: Reasoner, matrix: Term) -> Fact:
    space, _ = sort_of(matrix).spaces
    return by_law(reasoner, "rayleigh", S=matrix, v=basis(ONE, space))


def _of_form(reasoner: Reasoner, argument: Term, exponent: Term | None = None) -> None:
    """Draws the sign of the argument of a logarithm, or of the base of a power."""
    is_root = exponent is not None and exponent.value is not None and exponent.value > 0
    sign = compare(argument, ">=" if is_root else ">")
    has_form = any(part.head in ("dot", "Trace", "norm") for part in argument.walk())
    is_new = has_form and not reasoner.recall(sign) and reasoner.is_new("failed", sign)
    if is_new and (fact := by_vectors(reasoner, sign)):
        reasoner.add(fact)


_SOURCES: dict[str, Callable[..., Fact | None]] = {
    "Inverse": _of_inverse,
    "MatPow": _of_power,
    "Gradient": gradient_exists,
    "Projection": _of_projection,
    "DualNorm": _of_dual_norm,
    "LargestEigenvalue": _of_eigenvalue,
    "LeastEigenvalue": _of_eigenvalue,
    "Mean": of_mean,
    "log": _of_form,
    "pow": _of_form,
}


def has_value(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a goal that a term is defined."""
    term, _ = goal.args
    if term.head in _SOURCES and needs(term) == (goal,):
        with reasoner.at_exactly(CONDITION), suppress(NoAnswer):
            if (fact := _SOURCES[term.head](reasoner, *term.args)) is not None:
                reasoner.remember(fact)
    return reasoner.recall(goal)
