"""Vectors, and the general theorems that the language can state about itself."""

from collections.abc import Hashable
from functools import cache

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.kernel.rules.deduction import sequent
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.outline_parser import OutlineParser
from asymptotix.trusted.language.propositions import compare, needs, shape
from asymptotix.trusted.language.sorts import VECTOR, sort_of
from asymptotix.trusted.language.terms import ONE, Term, add, make, mul

_NAMES = "vector u, v", "set K", "function a(i)"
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


@cache
def stated(name: str) -> Sequent:
    names = Declarations()
    for text in (*_NAMES, *["dimension d"] * (name in _DIMENSIONAL)):
        OutlineParser(text, ARITIES, {}, names).declaration()
    where, conclusion = (OutlineParser(text, ARITIES, {}, names) for text in AXIOMS[name][1:])
    return sequent(conclusion.claim(), *names.implied, *where.hypotheses())


@rule
def axiom(scope: Scope, name: str) -> Sequent:
    """One of the table above. `basis(i)`, for i from 1 to the dimension, is an orthonormal basis."""
    if name not in AXIOMS:
        raise NoAnswer(f"there is no axiom {name}")
    if AXIOMS[name][0]:
        scope.say(AXIOMS[name][0])
    return stated(name)


def components(vector: Term) -> list[tuple[Term, Term]]:
    """A vector as a sum of multiples of vectors that are neither sums nor multiples."""
    if vector.head == "add":
        return [pair for summand in vector.args for pair in components(summand)]
    if vector.head != "mul":
        return [(ONE, vector)]
    (inner,) = (factor for factor in vector.args if sort_of(factor) == VECTOR)
    scale = mul(*(factor for factor in vector.args if sort_of(factor) != VECTOR))
    return [(scale * coefficient, base) for coefficient, base in components(inner)]


def coefficients(vector: Term) -> list[tuple[Term, Term]]:
    """The components, with each vector once."""
    groups: dict[Hashable, tuple[list[Term], Term]] = {}
    for coefficient, base in components(vector):
        groups.setdefault(shape(base), ([], base))[0].append(coefficient)
    return [(add(*group), base) for group, base in groups.values()]


@rule
def bilinearity(scope: Scope, first: Expression, second: Expression) -> Sequent:
    """An inner product is linear in each vector."""
    expanded = add(*(a * b * make("dot", u, v) for a, u in coefficients(first) for b, v in coefficients(second)))
    return sequent(compare(make("dot", first, second), "==", expanded), *needs(first, second))


@rule
def same_coefficients(scope: Scope, first: Expression, second: Expression) -> Sequent:
    """Two linear combinations are equal if each vector has the same coefficient in both."""
    if sort_of(first - second) != VECTOR:
        raise NoAnswer("these are not vectors")
    vanishing = (compare(coefficient, "==") for coefficient, _ in coefficients(first - second))
    return sequent(compare(first, "==", second), *vanishing, *needs(first, second))
