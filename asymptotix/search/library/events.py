"""The algebra of events, and union bounds with a bound for each event."""

from asymptotix.search.library.entry import Entry

_EVENTS = "event U, V, W"
_UNION = "P(Exists(A(i), i)) <= Sum(b(i), i)"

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
    "value_of_abs": Entry("the two signs", "Abs(a) == a or Abs(a) == -a"),
    "value_of_max": Entry("the two cases", "Max(a, b) == a or Max(a, b) == b"),
    "value_of_min": Entry("the two cases", "Min(a, b) == a or Min(a, b) == b"),
}
