"""The algebra of events, and union bounds with a bound for each event."""

from asymptotix.search.library.entry import Entry

_EVENTS = "event U, V, W"
_UNION = "P(Exists(A(i), i)) <= Sum(b(i), i)"
_FAMILY = "for i from m to n; event U, A(i); random X(i); function p(i)"
_FACTORS = "Independent(X(i)), X(i) == Indicator(A(i)), E(X(i)) == p(i)"

EVENTS = {
    "inclusion": Entry(
        "the inclusion of the events", "P(U) <= P(V)", "Implies(U, V)", _EVENTS, "Indicator(U) <= Indicator(V)"
    ),
    "either_event": Entry(
        "the union bound",
        "P(U) <= P(V) + P(W)",
        "Implies(U, V or W)",
        _EVENTS,
        "Indicator(U) <= Indicator(V) + Indicator(W)",
    ),
    "complement": Entry(
        "the complement", "P(U) + P(V) == 1", "U or V, not (U and V)", _EVENTS, "Indicator(U) + Indicator(V) == 1"
    ),
    "disjoint_events": Entry(
        "the complement", "P(U) + P(V) <= 1", "not (U and V)", _EVENTS, "Indicator(U) + Indicator(V) <= 1"
    ),
    "union_over_range": Entry(
        "the union bound",
        _UNION,
        "P(A(i)) <= b(i)",
        "for i from m to n; event A(i); function b(i)",
        "P(Exists(A(i), i)) <= Sum(P(A(i)), i) <= Sum(b(i), i) by union_bound_range",
    ),
    "union_over_set": Entry(
        "the union bound",
        _UNION,
        "P(A(i)) <= b(i)",
        "finite set N; for i in N; event A(i); function b(i)",
        "P(Exists(A(i), i)) <= Sum(P(A(i)), i) <= Sum(b(i), i) by union_bound_set",
    ),
    "union_over_series": Entry(
        "the union bound",
        "P(U) <= Sum(b(i), (i, m, oo))",
        "ForAll(P(A(i)) <= b(i), i, later(i)), Defined(Sum(b(i), (i, m, oo))), m in Integers",
        "event A(i); function b(i); later(i) = i in Integers and m <= i; U = Exists(A(i), i, later(i))",
        """let T = Sum(Indicator(A(i)), (i, m, oo))
        ForAll(0 <= P(A(i)) <= b(i), i, later(i))
        Sum(P(A(i)), (i, m, oo)) <= Sum(b(i), (i, m, oo)) by smaller_series(a(i) = P(A(i)))
        ForAll(Implies(Defined(T), Indicator(A(j)) <= T), j, later(j)) by term_of_series
        Implies(Defined(T), 0 <= T and Indicator(U) <= T)
        P(U) <= Sum(P(A(i)), (i, m, oo)) by monotone_convergence""",
    ),
    "smaller_series": Entry(
        "the comparison test",
        "Sum(a(i), (i, m, oo)) <= Sum(b(i), (i, m, oo))",
        "ForAll(0 <= a(i) <= b(i), i, i in Integers and m <= i), Defined(Sum(b(i), (i, m, oo)))",
        "function a(i), b(i)",
    ),
    "term_of_series": Entry(
        "the signs of the other terms",
        "a(j) <= Sum(a(i), (i, m, oo))",
        "ForAll(a(i) >= 0, i, i in Integers and m <= i), Defined(Sum(a(i), (i, m, oo))), j in Integers, m <= j",
        "function a(i)",
        """Sum(a(i), (i, m, oo)) == Sum(a(i), (i, m, j)) + Sum(a(i), (i, j + 1, oo))
        Sum(a(i), (i, j + 1, oo)) >= 0
        a(j) <= Sum(a(i), (i, m, j))""",
    ),
    "all_independent": Entry(
        "independence",
        "P(U) == Product(p(i), i)",
        f"{_FACTORS}, Implies(U, ForAll(A(i), i)), Implies(ForAll(A(i), i), U)",
        _FAMILY,
        """let for j from m to n
        Product(X(i), i) == Product(X(i), (i, m, j - 1))*X(j)*Product(X(i), (i, j + 1, n))
        Implies(not A(j), X(j) == 0 and Product(X(i), i) == 0)
        Implies(ForAll(A(i), i), ForAll(X(i) == exp(0), i) and Product(X(i), i) == Product(exp(0), i) == 1)
        Implies(not ForAll(A(i), i), Product(X(i), i) == 0)
        Indicator(U) == Product(X(i), i)
        P(U) == E(Product(X(i), i)) == Product(E(X(i)), i) == Product(p(i), i) by independence""",
    ),
    "some_independent": Entry(
        "independence",
        "P(U) == 1 - Product(p(i), i)",
        f"{_FACTORS}, U or ForAll(A(i), i), not (U and ForAll(A(i), i))",
        _FAMILY,
        """P(not U) == Product(p(i), i) by all_independent(U = not U)
        P(U) + P(not U) == 1 by complement(V = not U)""",
    ),
    "constant_product": Entry(
        "the like factors",
        "Product(c, (i, 1, n)) == c**n",
        "n in Integers, n >= 0, c >= 0, c > 0 or n > 0",
        "",
        """Implies(c > 0, Product(c, (i, 1, n)) == c**n)
        Implies(c <= 0, n >= 1 and c == 0 and c**n == 0)
        Implies(c <= 0, Product(c, (i, 1, n)) == Product(c, (i, 1, n - 1))*c == 0)""",
    ),
    "product_below": Entry(
        "a comparison of the factors",
        "Product(a(i), i) <= c**n",
        "0 <= a(i) <= c, n >= 0, c >= 0, c > 0 or n > 0",
        "for i from 1 to n; function a(i)",
        "Product(a(i), i) <= Product(c, i) == c**n by constant_product",
    ),
    "root_of_power": Entry(
        "taking roots", "x >= s**(1/p)", "x**p >= s, x >= 0, s >= 0, p > 0", "", "s**(1/p) <= (x**p)**(1/p) == x"
    ),
    "value_of_abs": Entry("the two signs", "Abs(a) == a or Abs(a) == -a"),
    "value_of_max": Entry("the two cases", "Max(a, b) == a or Max(a, b) == b"),
    "value_of_min": Entry("the two cases", "Min(a, b) == a or Min(a, b) == b"),
}
