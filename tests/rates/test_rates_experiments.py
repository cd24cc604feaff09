"""Penalised ERM, the measured rates and their figures, and what the package needs in order to load."""

import itertools
import math
import shutil

import numpy as np
import pytest

from asymptotix import InputError, rates


def test_the_penalty_changes_the_choice():
    losses, prior = [[1, 0, 0], [1, 1, 0]], [0.9, 0.1, 0]
    assert [rates.penalised_erm(losses, prior, weight=weight).chosen for weight in (0, 0.4, 0.5)] == [1, 1, 0]
    assert rates.penalised_erm(losses, weight=2).objectives == pytest.approx(np.array([2, 1, 0]) + 2 * math.log(3))
    with pytest.raises(InputError, match="weight is -1"):
        rates.penalised_erm(losses, weight=-1)


@pytest.mark.parametrize("weight", [0, 0.3, 1, 3])
def test_the_exact_excess_risk_agrees_with_enumeration(weight):
    risk = 0
    for signs in itertools.product([1, -1], repeat=9):
        losses = np.column_stack([np.zeros(3), 0.5 * np.reshape(signs, (3, 3))])
        if rates.penalised_erm(losses, [1 / 2, 1 / 6, 1 / 6, 1 / 6], weight=weight).chosen:
            risk += 0.1 * math.prod(0.5 + 0.1 * sign for sign in signs)
    assert rates.erm_excess_risk(3, weight, mean=0.1, size=0.5, rivals=3) == pytest.approx(risk)


def test_the_printed_weight_does_not_learn_and_the_corrected_one_does():
    for n in (85, 2000):
        family = {"mean": 0.25, "size": 1, "rivals": 5 * 8**n // 3**n + 1}
        assert rates.erm_excess_risk(n, 1, **family) >= 0.993 / 4
        assert rates.erm_excess_risk(n, rates.penalty_weight(n, 4, 1, 0.5), **family) == 0
        assert rates.worst_erm_excess_risk(n, 1, 4, 1) == pytest.approx(0.25)
        assert rates.worst_erm_excess_risk(n, 4, 4, 1) < 4 * math.log(2) / n


def test_the_worst_case_is_that_over_whole_numbers_of_rivals():
    means = 0.25 * 10 ** (-np.arange(12) / 12)
    risks = [rates.erm_excess_risk(9, 2, mean=m, size=math.sqrt(4 * m), rivals=M) for m in means for M in range(1, 92)]
    assert rates.worst_erm_excess_risk(9, 2, 4, 1) == pytest.approx(max(risks))


@pytest.mark.parametrize("beta", [0, 0.3, 1])
def test_the_weight_balances_the_rate(beta):
    cost = math.log(20)
    assert rates.penalty_weight(500, 3, beta, 0.05) * cost / 500 == pytest.approx((3 * cost / 500) ** (1 / (2 - beta)))


def slopes(axes):
    return [np.polyfit(*np.log(line.get_data()), 1)[0] for line in axes.lines]


def test_the_adaptive_algorithms_beat_the_baselines_where_predicted():
    hard_experts, easy_experts, hard_convex, easy_convex = rates.regret_figure([0, 1], rounds=2**14).axes
    for axes in (hard_experts, hard_convex):
        assert slopes(axes) == pytest.approx([0.5, 0.5, 0.5], abs=0.1)
    for axes in (easy_experts, easy_convex):
        adaptive, baseline, predicted = slopes(axes)
        assert adaptive < 0.3 and baseline > 0.4 and predicted == pytest.approx(0)
    assert rates.measured_regret(0.5, 20) == rates.measured_regret(0.5, 20) != rates.measured_regret(0.5, 20, seed=1)


def test_the_figure_of_the_penalty():
    half, one = rates.penalty_figure().axes
    assert slopes(half)[::2] == pytest.approx([-2 / 3, -2 / 3], abs=0.06)
    assert slopes(one) == pytest.approx([-1, 0, -1], abs=0.05)


USE = """
import sys
from asymptotix import margin, rates
assert not {"matplotlib", "numba", "sklearn", "sympy"} & set(sys.modules)
rates.hedge([[0, 1]])
assert "sympy" not in sys.modules
from asymptotix.rates.expert_rounds import play_hedge
print(sum(play_hedge.stats.cache_hits.values()))
"""


def test_compiled_code_is_cached_elsewhere_if_the_package_cannot_be_written(python, root, tmp_path):
    site, cache = tmp_path / "site", tmp_path / "cache"
    shutil.copytree(root / "asymptotix", site / "asymptotix", ignore=shutil.ignore_patterns("__pycache__"))
    # A file in the folder's place stops even a user whom permissions do not.
    blocked = site / "asymptotix" / "rates" / "__pycache__"
    blocked.touch()
    for home, hits in [(cache, 0), (cache, 1), (blocked, 0)]:
        done = python("-c", USE, cwd=site, PYTHONPATH=site, HOME=home, XDG_CACHE_HOME=home, NUMBA_CACHE_DIR="")
        assert (done.out, done.err) == (f"{hits}\n", "")
