"""The walk that screens questions about numbers finds the facts that matter, and gives up no true goal."""

from random import Random

import pytest

from asymptotix.search.general.countermodels import likely_reasons
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.language.propositions import proposition_of


def reasons(goal, where):
    (claim,) = map(proposition_of, conditions(goal))
    found = likely_reasons(list(map(proposition_of, conditions(where))), claim, {})
    return found and len(found)


@pytest.mark.parametrize(
    ("goal", "where", "count"),
    [
        ("a <= c", "a <= b, b <= c, c <= d, d >= 0", 2),
        ("c <= a", "a <= b, b <= c, c <= d, d >= 0", None),
        ("log(a) <= log(b)", "a <= b, c <= a, c > 0, d > 0", 3),
        ("log(a) <= log(b)", "a <= b, c <= a, d > 0", None),
        ("n >= 1", "n > 0, n in Integers", 2),
        ("n >= 1", "n > 0", None),
        ("t**2/2 <= (exp(t*b) - 1 - t*b)/b**2", "b > 0, t >= 0", 2),
        ("gamma(a) > 0", "a > 0, b > 0", 2),
    ],
)
def test_a_goal_fails_or_has_its_reasons(goal, where, count):
    assert reasons(goal, where) == count


def test_a_combination_of_the_facts_is_never_seen_to_fail():
    random = Random(0)
    for _ in range(60):
        parts = [" + ".join(f"({random.randint(-3, 3)})*{m}" for m in ("a", "b*c", "c**2", "exp(a)")) for _ in range(3)]
        where = ", ".join(f"{part} {op} 0" for part, op in zip(parts, (">=", ">=", "=="), strict=True))
        assert reasons("({}) + b**2*({}) - c*({}) >= 0".format(*parts), where) is not None
