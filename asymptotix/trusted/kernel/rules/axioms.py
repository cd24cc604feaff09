"""Vectors, and the general theorems that the language can state about itself."""

from functools import cache

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.kernel.rules.deduction import equivalence, sequent
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declaration_parser import ClaimParser
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.operators import LAW_NAMES, OPERATORS, Slot, sort_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    any_of,
    coefficients,
    compare,
    defined,
    has_dimension,
    implication,
    needs,
    number_in,
    space_named_in,
)
from asymptotix.trusted.language.sorts import REAL, TRUTH, Space, spaces_in
from asymptotix.trusted.language.terms import Term, add, make

_NAMES = "vector u, v; set K; function a(i)"
_WHOLE = "m in Integers, n in Integers"
_LINE = "Compact(K), u + s*v in K, norm(v) > 0"
# Each has its name in a proof, its hypotheses and its conclusion. Those with `basis` or d are about the dimension d.
AXIOMS = {
    "norm": ("", "", "norm(u) >= 0 and dot(u, u) == norm(u)**2"),
    "angle": ("the Cauchy-Schwarz inequality", "", "-norm(u)*norm(v) <= dot(u, v) <= norm(u)*norm(v)"),
    "definite": ("", "dot(u - v, u - v) == 0", "u == v"),
    "distinct": ("", "u != v", "norm(u - v) > 0"),
    "nonzero": ("", "u != 0", "norm(u) > 0"),
    "dimension": ("", "", "d in Integers and d >= 1"),
    "finite_dimension": ("", "", "Dimension(trace(identity()))"),
    "orthonormal": (
        "orthonormality",
        "i in Integers, j in Integers, 1 <= i <= d, 1 <= j <= d",
        "dot(basis(i), basis(j)) == Indicator(i == j)",
    ),
    "unit": ("", "i in Integers, 1 <= i <= d", "norm(basis(i)) == 1"),
    "parseval": ("Parseval's identity", "", "dot(u, v) == Sum(dot(u, basis(i))*dot(v, basis(i)), (i, 1, d))"),
    "last_on_line": ("compactness", _LINE, "u + Sup(t, t, u + t*v in K)*v in K"),
    "first_on_line": ("compactness", _LINE, "u + Inf(t, t, u + t*v in K)*v in K"),
    "one_term": ("", f"{_WHOLE}, j in Integers, m <= j <= n", "Sum(Indicator(i == j)*a(i), (i, m, n)) == a(j)"),
    "splitting": (
        "splitting the sum",
        f"{_WHOLE}, j in Integers, m - 1 <= j <= n",
        "Sum(a(i), (i, m, n)) == Sum(a(i), (i, m, j)) + Sum(a(i), (i, j + 1, n))",
    ),
    "telescoping": ("telescoping", f"{_WHOLE}, m - 1 <= n", "Sum(a(i + 1) - a(i), (i, m, n)) == a(n + 1) - a(m)"),
}
_DIMENSIONAL = ("dimension", "orthonormal", "unit", "parseval")


LAWS_OF_OPERATORS = {law.name: law for operator in OPERATORS.values() for law in operator.laws}
AXIOMS |= {name: (law.title, law.where, law.statement) for name, law in LAWS_OF_OPERATORS.items()}


@cache
def stated(name: str) -> Sequent:
    """A law that speaks of a size has it as the dimension of its space."""
    names, (_, where, conclusion) = Declarations(), AXIOMS[name]
    let = LAW_NAMES if name in LAWS_OF_OPERATORS else f"{_NAMES}; dimension d" if name in _DIMENSIONAL else _NAMES
    for text in let.split(";"):
        ClaimParser(text, ARITIES, {}, names).declaration()
    claim, hypotheses = (
        ClaimParser(conclusion, ARITIES, {}, names).claim(),
        ClaimParser(where, ARITIES, {}, names).hypotheses(),
    )
    sizes = ((space, space.size) for space in spaces_in(claim, *hypotheses) if space.size is not None)
    dimensions = [has_dimension(space, size) for space, size in sizes if size.free <= free_in((claim, *hypotheses))]
    return sequent(claim, *names.implied, *dimensions, *hypotheses)


@rule
def axiom(scope: Scope, name: str) -> Sequent:
    """One of the table above, or a law in an operator's record.

    `basis(i)`, for i from 1 to the dimension, is an orthonormal basis.
    """
    if name not in AXIOMS:
        raise NoAnswer(f"there is no axiom {name}")
    title, _, _ = AXIOMS[name]
    if title:
        scope.say(title)
    return stated(name)


@rule
def defining_facts(scope: Scope, call: Expression, dimensions: tuple[Expression, ...]) -> Sequent:
    """A call whose arguments have values is what its record's meaning says, and the record's facts are true of it.

    `dimensions` are propositions that give the sizes of the spaces.
    """
    operator = OPERATORS.get(call.head)
    if operator is None or not (operator.meaning or operator.facts) or any(d.head != "Dimension" for d in dimensions):
        raise NoAnswer(f"{call} has no definition in the language")
    sizes = {space_named_in(dimension): number_in(dimension) for dimension in Sequent(dimensions, TRUE).hypotheses}

    def size_of_space(space: Space) -> Term:
        if space not in sizes:
            raise NoAnswer("the dimension has no name")
        return sizes[space]

    is_proposition = sort_of(call) == TRUTH
    if any(slot is Slot.CHANCE and argument.args for slot, argument in zip(operator.slots, call.args, strict=False)):
        raise NoAnswer("the measure on the outcomes must be a symbol, which no definition's variable can capture")
    facts = list(operator.facts(size_of_space, call)) if operator.facts else []
    if operator.meaning is not None:
        meaning = operator.meaning(size_of_space, *call.args)
        if is_proposition:
            facts.insert(0, equivalence(call, meaning))
        else:
            has_value = TRUE if operator.is_total else any_of(defined(call), defined(meaning))
            facts.insert(0, implication(has_value, compare(call, "==", meaning)))
    if operator.title:
        scope.say(operator.title)
    arguments = operator.strict_arguments(call) if operator.slots else []
    return sequent(all_of(*facts), *dimensions, *needs(*arguments))


@rule
def bilinearity(scope: Scope, first: Expression, second: Expression) -> Sequent:
    """An inner product is linear in each vector."""
    expanded = add(*(a * b * make("dot", u, v) for a, u in coefficients(first) for b, v in coefficients(second)))
    return sequent(compare(make("dot", first, second), "==", expanded), *needs(first, second))


@rule
def same_coefficients(scope: Scope, first: Expression, second: Expression) -> Sequent:
    """Two linear combinations are equal if each vector or matrix has the same coefficient in both."""
    if sort_of(first - second) == REAL:
        raise NoAnswer("these are neither vectors nor matrices")
    vanishing = (compare(coefficient, "==") for coefficient, _ in coefficients(first - second))
    return sequent(compare(first, "==", second), *vanishing, *needs(first, second))
