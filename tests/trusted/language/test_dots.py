"""Dots stand for the one pattern that the written terms give, and are refused if there is no such pattern."""

import pytest

from asymptotix.errors import InputError
from asymptotix.search.steering.outline_reader import read_outline
from asymptotix.trusted.language.propositions import shape
from asymptotix.trusted.language.reader import Clauses


def read(formula):
    return shape(read_outline(Clauses(f"{formula} == y", ["sequence a, b; vector v; random X(i)"])).claim.conclusion)


@pytest.mark.parametrize(
    ("dotted", "meant"),
    [
        ("a(1) + ... + a(n)", "Sum(a(k), (k, 1, n))"),
        ("a(0) + a(1) + … + a(n - 1) + a(n)", "Sum(a(k), (k, 0, n))"),
        ("a(1) + ... + a(n - 1)", "Sum(a(k), (k, 1, n - 1))"),
        ("a(1) + ... + a(2*n)", "Sum(a(k), (k, 1, 2*n))"),
        ("a(2) + a(4) + ... + a(2*n)", "Sum(a(2*k), (k, 1, n))"),
        ("a(m) + ... + a(n)", "Sum(a(k), (k, m, n))"),
        ("a(t + 1) + ... + a(t + h)", "Sum(a(k), (k, t + 1, t + h))"),
        ("a(1)/n + ... + a(n)/n", "Sum(a(k)/n, (k, 1, n))"),
        ("a(1)**2 + ... + a(10)**2", "Sum(a(k)**2, (k, 1, 10))"),
        ("a(1)*b(1) + ... + a(i)*b(i)", "Sum(a(k)*b(k), (k, 1, i))"),
        ("x - a(1) - ... - a(n) + 1", "x + Sum(-a(k), (k, 1, n)) + 1"),
        ("a(1) + ... + a(n) + b(1) + ... + b(m)", "Sum(a(k), (k, 1, n)) + Sum(b(k), (k, 1, m))"),
        ("1 + 2 + ... + n", "Sum(k, (k, 1, n))"),
        ("1 + 2 + ... + 100", "Sum(k, (k, 1, 100))"),
        ("1 + 4 + ... + n**2", "Sum(k**2, (k, 1, n))"),
        ("1 + 3 + ... + (2*n - 1)", "Sum(2*k - 1, (k, 1, n))"),
        ("1 + 2 + 4 + ... + 2**n", "Sum(2**k, (k, 0, n))"),
        ("1 + 1/2 + ... + 1/n", "Sum(1/k, (k, 1, n))"),
        ("1 + 1/sqrt(2) + ... + 1/sqrt(n)", "Sum(1/sqrt(k), (k, 1, n))"),
        ("1 + x + ... + x**(n - 1)", "Sum(x**k, (k, 0, n - 1))"),
        ("1 + x + x**2/2 + ... + x**n/factorial(n)", "Sum(x**k/factorial(k), (k, 0, n))"),
        ("1 - x + x**2 - ... + (-1)**n*x**n", "Sum((-1)**k*x**k, (k, 0, n))"),
        ("binomial(n, 0) + ... + binomial(n, n)", "Sum(binomial(n, k), (k, 0, n))"),
        ("v[1] + ... + v[d]", "Sum(v[k], (k, 1, d))"),
        ("E(X(1) + ... + X(n))", "E(Sum(X(k), (k, 1, n)))"),
        ("1*2*...*n", "Product(k, (k, 1, n))"),
        ("c*(1 - a(1))*...*(1 - a(n))/2", "c*Product(1 - a(k), (k, 1, n))/2"),
        ("n*(n - 1)*...*(n - m + 1)", "Product(n - k + 1, (k, 1, m))"),
        ("Max(a(1), ..., a(n))", "Max(a(k), (k, 1, n))"),
        ("Min(0, a(1), a(2), ..., a(n))", "Min(0, Min(a(k), (k, 1, n)))"),
    ],
)
def test_dots_stand_for_their_pattern(dotted, meant):
    assert read(dotted) == read(meant)


@pytest.mark.parametrize(
    "dotted",
    [
        "1 + ... + n**2",
        "1 + 2 + ... + 2**n",
        "1 + 3 + ... + n",
        "2 + 3 + 5 + ... + n",
        "1 + ... + factorial(n)",
        "a(2) + ... + a(2*n)",
        "a(1) + a(3) + ... + a(n)",
        "a(1) - a(2) + a(3) + ... + a(n)",
        "a(1) - ... + a(n)",
        "a(1) + ... - a(n)",
        "a(1) + ... + b(n)",
        "a(1) + ... + a(n - 2) + a(n)",
        "a(1)*b(1)*...*a(n)*b(n)",
        "a(n) + ... + a(1)",
        "a(n) + ... + a(n - m)",
        "1 + 2 + ... + n + m",
        "n + 1 + ... + 2*n",
        "1*2*...*n*m",
        "x + ... + x",
        "x_1 + ... + x_n",
        "1 + x + x**2 + ...",
        "... + a(n)",
        "a(1) + ...*a(n)",
        "1/2/.../n",
        "Max(a(1), ...)",
        "Max(..., a(n))",
        "exp(...)",
    ],
)
def test_dots_with_no_certain_pattern_are_refused(dotted):
    with pytest.raises(InputError, match="dots"):
        read(dotted)
