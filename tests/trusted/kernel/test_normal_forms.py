"""The normal form of a random term has the term's value, as NumPy computes both."""

import random
from contextlib import suppress

import numpy as np
import pytest

from asymptotix.errors import InputError, NoAnswer
from asymptotix.trusted.kernel.multilinear.totals import NormalForms
from asymptotix.trusted.kernel.rules.linear import linear_algebra
from asymptotix.trusted.language.propositions import opened
from asymptotix.trusted.language.sorts import CHANCE, OMEGA
from benchmarks.soundness.finite_reference import Reference, Undefined, Unknown
from tests.trusted.general import read_sequent
from tests.trusted.models import drawn
from tests.trusted.twins import rows
from tests.trusted.values import Values

_LET = (
    "vector u in R^m; vector v, w, z(i) in R^n; matrix A in R^(m, n); matrix S, T, W(i) in R^(n, n); "
    "function a(i), f(v); random X, Z(i); random vector V, U(i) in R^n; random matrix R in R^(n, n); finite set N"
)
# The first few of each kind hold no other. So few indices make free and bound ones meet often.
_GRAMMAR = {
    "index": ["i", "j"],
    "range": ["({index}, 1, p)", "({index}, 1, 2)", "({index}, 0, {index})", "({index}, N)"],
    "exponent": ["-1", "-1", "2", "0", "(1/2)", "(-1/2)", "(-2)", "q", "(3/2)"],
    "number": [
        "p", "x", "X", "a({index})", "Z({index})", "2", "({number} - {number})", "{number}*{number}",
        "({number})**{exponent}", "({number})**{exponent}", "Abs({number})**{exponent}", "dot({vector}, {vector})",
        "dot({vector}, {vector})", "norm({vector})**{exponent}", "trace({square})", "trace({square}*{square})",
        "det({square})", "frobenius_norm({square})", "norm({square})", "f({vector})", "Sum({number}, {range})",
        "E({number})", "({vector})[1]", "({square})[1, n]", "Indicator({number} > 0)",
    ],
    "vector": [
        "v", "w", "V", "z({index})", "U({index})", "transpose(A)*u", "({vector} - {vector})", "{number}*{vector}",
        "{square}*{vector}", "{square}*{vector}", "Sum({vector}, {range})", "E({vector})",
    ],
    "square": [
        "S", "S", "T", "R", "W({index})", "identity(n)", "transpose(A)*A", "({square} + {square})", "{number}*{square}",
        "{square}*{square}", "transpose({square})", "({square})**{exponent}", "({square})**{exponent}",
        "S**{exponent}*S**{exponent}", "({vector})*transpose({vector})", "Sum({square}, {range})", "E({square})",
    ],
}  # fmt: skip
_SIMPLEST = dict.fromkeys(("number", "vector", "square"), 6)


def _claim(text):
    return opened(read_sequent(text, let=_LET).conclusion)


def _term(text):
    side, _ = _claim(f"Defined({text})").args
    return side


class _TrueIn:
    """Grants whatever is true in an instance, so that each law is used wherever it may be."""

    def __init__(self, reference, bound):
        self.reference, self.bound = reference, bound

    def holds(self, claim):
        return self.reference.truth(claim, self.bound)

    def value(self, claim):
        return None


def _agrees(term, seed):
    """Whether the two could be compared."""
    drawing, bound = Values(seed), {OMEGA.name: 1.0}
    values = {name: drawing.of(name) for name in sorted((term.free | {CHANCE.name, *"mnk"}) - OMEGA.free)}
    reference = Reference(1, values)
    try:
        wanted = reference.value(term, bound)
    except Undefined:
        return False
    try:
        normal = NormalForms(_TrueIn(reference, bound), term.free | {*"mnk"}).normal(term)
    except NoAnswer:
        return False
    assert np.allclose(reference.value(normal, bound), wanted, rtol=1e-5, atol=1e-5), (term, normal, values)
    return True


def _comparisons(term, seeds):
    count = 0
    for seed in seeds:
        with suppress(Unknown):
            count += _agrees(term, seed)
    return count


@pytest.mark.parametrize("kind", ["number", "vector", "square"])
def test_a_normal_form_keeps_the_value(kind, terms=150):
    compared = 0
    for seed in range(terms):
        with suppress(InputError):
            term = _term(drawn(random.Random(seed), f"{{{kind}}}", 2 + seed % 3, _GRAMMAR, _SIMPLEST))
            compared += _comparisons(term, range(3 * seed, 3 * seed + 3))
    assert compared > terms


@pytest.mark.parametrize(
    "text",
    [
        "Sum(1/p, (i, 1, p))", "Sum(a(i)/Sum(a(j), (j, 1, p)), (i, 1, p))", "Sum(S**-1*z(i), (i, 1, p))",
        "Sum(x, (i, 3, p))", "Sum(1/Card(N), (i, N))", "sqrt(x**2)", "(S**2)**(1/2)", "transpose(S**q)*S",
        "(A*transpose(A))**-1", "det(transpose(A)*A)", "det(x*S)", "trace(S*T*W(1)) - trace(T*S*W(1))",
        "trace(S**-1*T*S)", "dot(E(V), E(X*V))", "E(X*dot(V, E(V)))", "E(transpose(R))*E(R)",
        "Sum(Sum(a(i)*dot(z(i), S*z(j)), (j, 1, p)), (i, 1, 2))", "Sum(Sum(a(i)*a(j), (j, 1, i)), (i, 1, 2))",
        "dot(Sum(z(i), (i, 1, 2)), z(i))", "E(norm(Sum(U(i), (i, 1, 2)))**2)", "Sum(v*transpose(z(i))*W(i), (i, 1, p))",
        "S*Sum(z(i)*transpose(z(i)), (i, 1, p))*T*z(i)", "E(V*transpose(V))*E(V*transpose(V))*(v*transpose(V))",
    ],
)  # fmt: skip
def test_a_delicate_term_keeps_its_value(text):
    assert _comparisons(_term(text), range(25)) >= 3


def _is_identity(goal, premise=""):
    """A premise that is an equation is put in."""
    facts = (_claim(premise),) if premise else ()
    values = tuple(fact for fact in facts if fact.head == "Eq" and len(set(fact.args)) == 2)
    with suppress(NoAnswer):
        return bool(linear_algebra((), _claim(goal), (), facts, values))
    return False


# An identity with its premise, and a twin with its own that must be refused.
_TWINS = """
Abs(x)**2 == x**2 | | Abs(x)**3 == x**3 |
(x - x)**2 == 0 | | (x - x)**-1 == 0 |
sqrt(2*x)**2 == 2*x | | sqrt(2*x) == sqrt(x) |
(1/(1 + y) + y/(1 + y))*sqrt(1 + x) == sqrt(1 + x) | | (1/(1 + y) + y/(1 + y))*sqrt(1 + x) == 1 + x |
(x*identity(n))**-1 == identity(n)/x | | (x*identity(n))**-1 == x*identity(n) |
(2*identity(n))**-1 == identity(n)/2 | | (2*identity(n))**-1 == 2*identity(n) |
(S*T)**-1 == T**-1*S**-1 | | (S*T)**-1 == S**-1*T**-1 |
transpose(S**q) == transpose(S)**q | q in Integers | transpose(S**q) == transpose(S)**q |
det(S**q) == det(S)**q | S ⪰ 0 | det(S**q) == det(S)**q | Symmetric(S)
trace(identity(n)) == n | Dimension(n, n) | trace(identity(n)) == n |
Sum(a(i)/x, (i, 1, 2)) == Sum(a(i), (i, 1, 2))/x | 1 <= 2 | Sum(a(i)/x, (i, 1, 2)) == Sum(a(i), (i, 1, 2))/x |
Sum(a(i)/x, (i, N)) == Sum(a(i), (i, N))/x | Defined(1/x) | Sum(1/Card(N), (i, N)) == 1 |
2*a(i) == 2 | a(i) == 1 | Sum(a(i), (i, 1, 2)) == Sum(1, (i, 1, 2)) | a(i) == 1
a(i)**2 == 1 | a(i) == 1 | Product(a(i), (i, 1, 2)) == Product(1, (i, 1, 2)) | a(i) == 1
E(X*Sum(Z(i), (i, 1, 2))) == Sum(E(X*Z(i)), (i, 1, 2)) | |
    E(X*Sum(Z(i), (i, 1, oo))) == Sum(E(X*Z(i)), (i, 1, oo)) |
Sum(z(i)*transpose(z(i)), (i, 1, 2))*v == Sum(dot(z(i), v)*z(i), (i, 1, 2)) | |
    Sum(z(i)*transpose(z(i)), (i, 1, oo))*v == Sum(dot(z(i), v)*z(i), (i, 1, oo)) |
Sum(a(i) - a(i), (i, 1, 2)) == 0 | | Integral(a(t) - a(t), (t, 1, 2)) == 0 |
"""


@pytest.mark.parametrize(("identity", "premise", "twin", "other"), rows(_TWINS))
def test_a_law_is_used_only_under_its_conditions(identity, premise, twin, other):
    assert _is_identity(identity, premise)
    assert not _is_identity(twin, other)


@pytest.mark.parametrize("tower", ["(((x - x + 2)**-200)**-200)**-200", "((((x + y)**-200)**200)**200)**-200"])
def test_a_tower_of_powers_is_not_multiplied_out(tower):
    assert not _is_identity(f"{tower}*v == {tower}*v")


@pytest.mark.parametrize("whole", ["Sum(v*transpose(z(j))/i**2, (i, 1, oo))", "(v*transpose(z(j)) + S)**-1"])
def test_a_vector_stays_outside_a_sum_in_which_it_meets_nothing(whole):
    assert _is_identity(f"Sum({whole}*w, (j, 1, 2)) == Sum({whole}, (j, 1, 2))*w", "1 <= 2")
