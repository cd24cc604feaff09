"""Ranges of integers. A rule's side conditions are the hypotheses of its sequent."""

from asymptotix.trusted.kernel.rules import convexity, index_ranges
from tests.trusted.general import general, generals, iff, says
from tests.trusted.twins import rule_test

_N, _M = "n in Integers", "m in Integers"
_LIMIT = "Limit(sin(pi*n) + Sum(0, (k, 1, {})), n, oo) == 0"


def _same(old, new):
    return f"Implies(Defined({old}) or Defined({new}), {old} == {new})"


def _sum(body="f(i)", ends="1, n", head="Sum"):
    return f"{head}({body}, (i, {ends}))"


@rule_test(
    index_ranges.like_terms,
    says(iff("f(n - (n - j)) > 0", "f(j) > 0")),
    another_index={"second": "f(n - j) > 0"},
    a_lost_domain={"first": "f(j + log(n) - log(n)) > 0"},
    a_lost_divisor={"first": "f(j*n/n) > 0"},
    a_bound_variable={"first": f"{_sum('f(i - i)')} > 0", "second": f"{_sum('f(i)')} > 0"},
    a_sequence_no_more={"first": _LIMIT.format("n - n + 1"), "second": _LIMIT.format("1")},
)
def test_like_terms(first="f(n - (n - j)) > 0", second="f(j) > 0"):
    return generals(first, second)


@rule_test(
    index_ranges.same_terms,
    says(_same(_sum(), _sum("g(i)")), "ForAll(f(i) == g(i), (i, 1, n))", _N),
    other_range={"new": _sum("g(i)", "0, n")},
    a_sum_and_a_product={"new": _sum("g(i)", head="Product")},
    a_supremum={"old": _sum(head="Sup"), "new": _sum("g(i)", head="Sup")},
)
def test_same_terms(old="Sum(f(i), (i, 1, n))", new="Sum(g(i), (i, 1, n))"):
    return generals(old, new)


@rule_test(
    index_ranges.cutting,
    says(_same(_sum(), f"{_sum(ends='1, m')} + {_sum(ends='m + 1, n')}"), _M, "0 <= m", "m <= n", _N),
    a_series={
        "binder": _sum(ends="1, oo"),
        "gives": says(_same(_sum(ends="1, oo"), f"{_sum(ends='1, m')} + {_sum(ends='m + 1, oo')}"), _M, "0 <= m"),
    },
    an_infinite_product={"binder": _sum(ends="1, oo", head="Product")},
    an_integral={"binder": _sum(head="Integral")},
)
def test_cutting(binder="Sum(f(i), (i, 1, n))"):
    return generals(binder, "m")


@rule_test(
    index_ranges.few_terms,
    says(_same(_sum(), "f(1) + f(2)"), "n == 2", _N),
    an_empty_product={
        "binder": _sum(head="Product"), "count": 0, "gives": says(f"{_sum(head='Product')} == 1", "n < 1", _N),
    },
    a_series={"binder": _sum(ends="1, oo")},
    too_many={"count": 1000},
    fewer_than_none={"count": -1},
)  # fmt: skip
def test_few_terms(binder="Sum(f(i), (i, 1, n))", count=2):
    return general(binder), count


@rule_test(
    index_ranges.change_of_index,
    says(_same(_sum(), _sum("f(m - i)", "m - n, m - 1")), _M, _N),
    no_capture={
        "origin": "i", "reverses": False,
        "gives": says(_same(_sum(), "Sum(f(i + j), (j, 1 - i, n - i))"), "i in Integers", _N),
    },
    a_series_backwards={"binder": _sum(ends="1, oo")},
)  # fmt: skip
def test_change_of_index(binder="Sum(f(i), (i, 1, n))", origin="m", reverses=True):
    return *generals(binder, origin), reverses


_BY_ROWS, _BY_COLUMNS = "Sum(Sum(h(i, j), (j, 1, i)), (i, 1, n))", "Sum(Sum(h(i, j), (i, j, n)), (j, 1, n))"


def _is_an_exchange(statement, _):
    assert statement.conclusion == general(_same(_BY_ROWS, _BY_COLUMNS))
    assert [hypothesis.head for hypothesis in statement.hypotheses] == ["ForAll", "ForAll", "Whole"]


@rule_test(
    index_ranges.same_pairs,
    _is_an_exchange,
    transposed={"exchanged": _BY_COLUMNS.replace("h(i, j)", "h(j, i)")},
    an_inner_series={"exchanged": _BY_COLUMNS.replace("j, n)", "j, oo)")},
    a_single_sum={"exchanged": _sum()},
)
def test_same_pairs(exchanged=_BY_COLUMNS):
    return generals(_BY_ROWS, exchanged)


@rule_test(
    index_ranges.comparison_test,
    says(
        f"Defined({_sum(ends='1, oo')})", "ForAll(Abs(f(i)) <= g(i), (i, 1, oo))", f"Defined({_sum('g(i)', '1, oo')})"
    ),
    a_start_that_may_not_be_whole={
        "first": "m", "majorant": _sum("g(i)", "m, oo"),
        "gives": says(
            f"Defined({_sum(ends='m, oo')})",
            *("ForAll(Abs(f(i)) <= g(i), (i, m, oo))", f"Defined({_sum('g(i)', 'm, oo')})", _M),
        ),
    },
    a_finite_majorant={"majorant": _sum("g(i)")},
)  # fmt: skip
def test_comparison_test(first="1", majorant="Sum(g(i), (i, 1, oo))"):
    return generals(_sum(ends=f"{first}, oo"), majorant)


@rule_test(
    index_ranges.induction_over_range,
    says("f(n) > k", "f(m) > k", "ForAll(Implies(f(i) > k, f(i + 1) > k), (i, m, n - 1))", _M, _N, "m <= n"),
    no_proposition={"place": "x -> f(x)"},
    a_vector={"place": "u -> F(u) > 0"},
)
def test_induction_over_range(place="x -> f(x) > k"):
    return generals(place, "m", "n")


_LARGEST = "Sup(f(i), (i, 1, n))"


@rule_test(
    convexity.extreme_of_few,
    says(
        f"Defined({_LARGEST}) and Exists(f(i) == {_LARGEST}, (i, 1, n))",
        "ForAll(Defined(f(i)), (i, 1, n))",
        "m in Integers and 1 <= m and m <= n",
    ),
    a_member_that_may_not_exist={
        "member": "1/m",
        "gives": says(
            f"Defined({_LARGEST}) and Exists(f(i) == {_LARGEST}, (i, 1, n))",
            *("ForAll(Defined(f(i)), (i, 1, n))", "1/m in Integers and 1 <= 1/m and 1/m <= n", "Defined(1/m)"),
        ),
    },
    an_interval={"extreme": "Sup(f(x), x, 1 <= x <= n)"},
    no_last={"extreme": "Sup(f(i), (i, 1, oo))"},
    an_end_that_moves={"extreme": "Sup(f(i), i, i in Integers and 1 <= i and i <= 2*i)"},
    a_measure={"extreme": "Sup(f(x), (x, mu))"},
)
def test_extreme_of_few(extreme=_LARGEST, member="m"):
    return generals(extreme, member)
