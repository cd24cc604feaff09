"""A budget ends any search, costs the same whatever came before, and leaves nothing behind."""

from contextlib import nullcontext, suppress

import flint
import pytest

from asymptotix.errors import AsymptotixError
from asymptotix.search.budget import (
    OutOfBudget,
    affords,
    is_limited,
    last_look,
    limited_work,
    only_for_proof,
    within_share,
)
from asymptotix.search.settling import settle
from asymptotix.search.used import hypotheses_used
from asymptotix.support.work import charge, counted_cache, ticks_left, ticks_spent
from asymptotix.trusted.kernel.certificates import replay
from asymptotix.trusted.language.writing import text_of
from tests.search.stated import outline_of

TRUE_CLAIMS = [
    outline_of("log(1 + x) >= x - x**2/2", "x >= 0"),
    outline_of("sqrt(n*log(n)) + 3 ≲ n", "n >= 2"),
    outline_of("log(1 + 1/n) == 1/n + O(1/n**2)", limit="n -> oo"),
    outline_of("E(X)**2 <= E(X**2)", "Integrable(X**2)", "random X"),
    outline_of("dot(x, y) <= norm(x)**2/(2*c) + c*norm(y)**2/2", "c > 0", "vector x, y"),
]


def cost_of(outline, units):
    before = ticks_spent()
    with limited_work(units):
        outcome = settle(outline, {})
    return outcome, ticks_spent() - before


@pytest.mark.parametrize("outline", TRUE_CLAIMS, ids=lambda outline: text_of(outline.claim.conclusion))
def test_a_search_that_is_cut_short_changes_no_later_one(outline):
    settings = flint.ctx.prec, flint.ctx.cap
    with pytest.raises(OutOfBudget), limited_work(0.05):
        settle(outline, {})
    for units in (0.5, 1, 2, 4, 8):
        with suppress(OutOfBudget):
            cost_of(outline, units)
    assert (flint.ctx.prec, flint.ctx.cap) == settings
    assert not is_limited()
    (first, cost), (second, cost_again) = cost_of(outline, 1000), cost_of(outline, 1000)
    assert first.status == "proved"
    assert (first.certificate, cost) == (second.certificate, cost_again)
    replay(first.certificate)


def test_a_new_process_counts_the_same_and_loads_no_sympy(python, root):
    program = """
import sys
from tests.search.test_budget import *
print([cost_of(outline, 1000)[1] for outline in reversed(TRUE_CLAIMS)][::-1])
with suppress(OutOfBudget):
    cost_of(outline_of("Integral(exp(sin(t))*log(2 + t), (t, 0, x)) <= x*exp(x + 1)", "x > 0"), 200)
print("sympy" in sys.modules)
"""
    for outline in TRUE_CLAIMS:
        settle(outline, {})
    costs = [cost_of(outline, 1000)[1] for outline in TRUE_CLAIMS]
    assert python("-c", program, cwd=root).out.splitlines() == [str(costs), "False"]


@pytest.mark.parametrize(
    "outline",
    [outline_of("log(1 + x) >= x", "x > 0"), outline_of("norm(x + y) <= norm(x)", "", "vector x, y")],
)
def test_a_budget_still_refutes(outline):
    assert cost_of(outline, 300)[0].status == "refuted"


def test_no_handler_of_the_package_s_errors_catches_the_end_of_a_budget():
    assert not issubclass(OutOfBudget, AsymptotixError)


def test_a_phase_that_needs_more_than_its_share_costs_only_that():
    with limited_work(10):
        assert within_share(0.25, lambda: charge(9000) or "done") is None
        assert ticks_left() == 7500
        assert not affords(4)
        assert affords(3)
        assert ticks_left() == 4500
    assert within_share(0.25, lambda: charge(10**9) or "done") == "done"


def test_a_remembered_result_costs_what_it_did_at_first():
    calls = []

    @counted_cache(4)
    def costly():
        calls.append(charge(700))

    with limited_work(2):
        costly()
        costly()
        with pytest.raises(OutOfBudget):
            costly()
    assert len(calls) == 1


@pytest.mark.parametrize(
    ("statement", "where", "let", "needed"),
    [
        ("x*y > 0", "x > z, z > 0, y > 0, w > 1", None, "x > z; z > 0; y > 0"),
        ("a(1) <= a(3)", "a(1) <= a(2), a(4) >= 0, a(2) <= a(3)", "sequence a", "a(1) <= a(2); a(2) <= a(3)"),
        ("dot(x, y) <= norm(y)", "norm(x) <= 1, norm(z) <= 1, c > 0", "vector x, y, z", "norm(x) <= 1"),
    ],
)
def test_the_hypotheses_that_a_proof_used(statement, where, let, needed):
    outline = outline_of(statement, where, let)
    assert "; ".join(map(text_of, hypotheses_used(outline.claim, settle(outline, {})))) == needed


@pytest.mark.parametrize(("is_for_proof", "found"), [(False, "a counterexample"), (True, None)])
def test_the_last_look_for_a_counterexample_is_brief_where_only_a_proof_is_wanted(is_for_proof, found):
    def long_look():
        charge(200_000)
        return "a counterexample"

    with limited_work(1000), only_for_proof() if is_for_proof else nullcontext():
        assert last_look(0.5, long_look) == found
        assert last_look(0.5, lambda: charge(1000) or "a quick one") == "a quick one"
    with only_for_proof():
        assert last_look(0.5, long_look) == "a counterexample"
