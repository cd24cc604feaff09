"""Recurrences of divide and conquer give their order of growth, and no smaller one."""

import pytest

from asymptotix.search.budget import limited_work
from asymptotix.search.settling import settle
from asymptotix.trusted.kernel.certificates import replay
from tests.search.stated import outline_of

_SELECTION = "ForAll(T(k) >= 0, k), ForAll(T(k) <= T(floor(k/5)) + T(floor(7*k/10)) + c*k, k, k >= 10)"
_SORTING = "n in Integers, ForAll(T(k) == T(floor(k/2)) + T(ceiling(k/2)) + k - 1, (k, 2, oo))"


def _outcome(order, where):
    with limited_work(4000):
        return settle(outline_of(f"T(n) == O({order})", where, "function T(k)", limit="n -> oo"), {})


@pytest.mark.parametrize(
    ("order", "where", "twin"),
    [
        ("n", _SELECTION, ("n", _SELECTION.replace("7*k", "8*k"))),
        ("n*log(n)", _SORTING, ("n", _SORTING)),
    ],
)
def test_an_order_is_proved_and_its_twin_is_not(order, where, twin):
    outcome = _outcome(order, where)
    assert outcome.status == "proved", outcome.account
    replay(outcome.certificate)
    assert _outcome(*twin).status != "proved"
