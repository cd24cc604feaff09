"""The normal form of a random term has the term's value, as NumPy computes both."""

import random
from contextlib import suppress

import numpy as np
import pytest

from asymptotix.errors import InputError, NoAnswer
from asymptotix.trusted.kernel.multilinear.totals import NormalForms
from asymptotix.trusted.language.propositions import opened
from asymptotix.trusted.language.sorts import CHANCE, OMEGA
from benchmarks.soundness.finite_reference import Reference, Undefined, Unknown
from tests.trusted.general import read_sequent
from tests.trusted.models import drawn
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


def _term(text):
    side, _ = opened(read_sequent(f"Defined({text})", let=_LET).conclusion).args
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
