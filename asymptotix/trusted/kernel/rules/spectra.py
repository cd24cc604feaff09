"""The spectral theorem: a symmetric matrix is diagonal in some orthonormal basis, with its eigenvalues as entries.

So is each formula in that one matrix, in the same basis. Its entries are the same formula at the eigenvalues.
"""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules.deduction import equivalence, sequent
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    all_of,
    compare,
    defined,
    exists,
    has_dimension,
    index_for,
    is_origin,
    needs,
)
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, mul

_SIGNS = {"PositiveSemidefinite": ">=", "PositiveDefinite": ">"}
_TOTALS = {"Trace": "Sum", "Determinant": "Product"}
EXTREMES = {"LargestEigenvalue": "<=", "LeastEigenvalue": ">=", "OperatorNorm": "<="}
_FUNCTIONS = {"MatExp": "exp", "MatLog": "log"}


def on_diagonal(formula: Term, matrix: Term, value: Term) -> Term:
    """The entry of a formula in a matrix, where that has the entry `value`. Numbers in the formula stay as they are."""

    def entry(part: Term) -> Term:
        return on_diagonal(part, matrix, value)

    if formula == matrix:
        return value
    if is_origin(formula):
        return ZERO
    match formula.head, formula.args:
        case "Identity", _:
            return ONE
        case "add", summands:
            return add(*map(entry, summands))
        case (("mul" | "MatMul" | "Transposed"), factors):
            return mul(*(factor if sort_of(factor) == REAL else entry(factor) for factor in factors))
        case "Inverse", (base,):
            return entry(base) ** -1
        case "MatPow", (base, exponent):
            return entry(base) ** exponent
        case "PseudoInverse", (base,):  # where the base has no value, the test is false and the entry has none either
            return make("Cases", ZERO, compare(entry(base), "=="), entry(base) ** -1)
        case head, (argument,) if head in _FUNCTIONS:
            return make(_FUNCTIONS[head], entry(argument))
    raise NoAnswer(f"{formula} is no function of {matrix} alone")


def _said_of(subject: Term, span: Span, entries: list[Term]) -> Term:
    match subject.head, entries:
        case "Symmetric", [entry]:
            return equivalence(subject, span.everywhere(defined(entry)))
        case "Eq", [left, right]:
            return equivalence(subject, span.everywhere(compare(left, "==", right)))
        case head, [entry] if head in _SIGNS:
            return equivalence(subject, span.everywhere(compare(entry, _SIGNS[head])))
        case head, [entry] if head in _TOTALS:
            return compare(subject, "==", make(_TOTALS[head], entry, span.variable, *span.outer))
        case head, [entry] if head in EXTREMES:
            value = make("Abs", entry) if head == "OperatorNorm" else entry
            is_attained = exists(span.variable, span.inside, compare(subject, "==", value))
            return all_of(span.everywhere(compare(value, EXTREMES[head], subject)), is_attained)
    raise NoAnswer(f"the eigenvalues do not tell {subject}")


@rule
def spectral_theorem(scope: Scope, subject: Expression, matrix: Expression, size: Expression) -> Sequent:
    """A function of a symmetric matrix is defined, and then symmetric, just if it is defined at each eigenvalue.

    Its values there tell its signs and what it equals. Its trace is their sum, its determinant their product, its
    extreme eigenvalues their extremes, and its norm their largest size. The subject is one of these things.
    """
    symmetric = make("Symmetric", matrix)
    if not (sort_of(symmetric) and sort_of(subject)) or any(sort_of(part) != sort_of(matrix) for part in subject.args):
        raise NoAnswer(f"{subject} is not about matrices like {matrix}")
    span, (space, _) = Span("Sum", index_for(subject, matrix, size), (ONE, size)), sort_of(matrix).spaces
    entries = [on_diagonal(part, matrix, make("Eigenvalue", matrix, span.variable)) for part in subject.args]
    said, values = _said_of(subject, span, entries), () if subject.head == "Symmetric" else needs(*subject.args)
    scope.say("the spectral theorem")
    return sequent(said, symmetric, has_dimension(space, size), *values)
