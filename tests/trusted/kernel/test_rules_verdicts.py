"""The rules that end a certificate, and what every rule has in common."""

from importlib import import_module
from pathlib import Path

import pytest

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules import algebra, orders, verdicts
from asymptotix.trusted.kernel.statements import Asymptotic, Conjunction, Fails, Holds, Undefined
from asymptotix.trusted.kernel.theorems import RULES, Theorem
from tests.trusted.general import tautology
from tests.trusted.twins import TWINS, apply, approach, expanded, point_of, relation, rule_test, table, terms


def evident(text, where=""):
    return apply(algebra.evident, where, relation(text))


def both(statement, _):
    assert statement == Conjunction(conditions("x > 0, x**2 >= 0"))


@rule_test(
    verdicts.conjunction,
    both,
    where="x > 1",
    part_needs_more={"where": "x > -1"},
    part_is_a_transform={"second": lambda: table("pole", x="y")},
    part_is_no_theorem={"second": lambda: relation("1 == 2")},
    relation_beside_a_bound={"second": lambda: expanded("sin(y)", "y -> 0+", "y**2")},
    other_limits={"first": lambda: at_infinity(), "second": lambda: at_zero()},
)
def test_conjunction(first=lambda: evident("x > 0", "x > 1"), second=lambda: evident("x**2 >= 0")):
    return ((first(), second()),)


def held(statement, arguments):
    assert statement == Holds(arguments[0].statement, arguments[1])


def at_infinity():
    return expanded("1/(n + 1)", "n -> oo", "n**-2")


def at_zero():
    return expanded("1/(n + 1)", "n -> 0+", "n**2")


@rule_test(
    verdicts.holds,
    held,
    where="x > 1, x in Integers",
    along_the_integers={"claim": at_infinity, "where": "n in Integers, n > x", "gives": held},
    point_outside={"point": "x == 1"},
    point_not_whole={"point": "x == 3/2"},
    contradictory={"where": "x > 1, x < 0"},
    symbol_left_out={"point": "y == 2"},
    two_values={"point": "x == 0, x == 2"},
    not_constant={"point": "x == 2 + floor(y)**2"},
    complex_value={"point": "x == I", "where": "x**2 == -1"},
    undefined_value={"point": "x == 2, y == 1/0"},
    claim_needs_more={"claim": lambda: evident("x > 1", "x > 2")},
    not_a_claim={"claim": lambda: apply(verdicts.undefined, "", *terms("1/0", "1/0"))},
    a_general_claim={"claim": lambda: tautology("x > 0", "x > 0")},
    limit_out_of_reach={"claim": at_infinity, "where": "n < 5"},
    value_for_the_limit_variable={"claim": at_infinity, "where": "n < 5", "point": "n == 2"},
    integers_do_not_accumulate={"claim": at_zero, "where": "n in Integers"},
    never_whole_far_out={"claim": at_infinity, "where": "1/n in Integers"},
    wrong_side={"claim": at_zero, "where": "n < 0"},
)
def test_holds(claim=lambda: evident("x**2 >= 0"), point="x == 2"):
    return claim(), point_of(point)


def is_undefined(statement, arguments):
    assert statement == Undefined(arguments[0])


@rule_test(
    verdicts.undefined,
    is_undefined,
    where="x <= 0",
    may_be_defined={"where": "x <= 1"},
    not_a_part={"term": "1 + exp(x)"},
    bound_inside={"term": "Integral(log(x), (x, 1, 2))"},
    in_an_empty_sum={"term": "Sum(log(x), (k, 1, 0))"},
    zero_to_the_zero={"term": "0**0", "part": "0**0"},
    whole_power_of_a_negative={"term": "(-2)**3", "part": "(-2)**3"},
    between_the_poles={"term": "gamma(-1/2)", "part": "gamma(-1/2)"},
    not_a_call={"part": "x"},
)
def test_undefined(term="1 + 0*log(x)", part="log(x)"):
    return terms(term, part)


def failed(statement, arguments):
    assert statement == Fails(*arguments[:2])


def bound(order):
    return Asymptotic(*terms("n + 1", "0", order), approach("n -> oo"))


def exceeded():
    return [apply(orders.order_exceeded, "", bound("n**(1/2)"), (), orders.Working(3, ()))]


def contradicted(where=""):
    return [evident("(1/2)**2 < 1/2", where)]


UNDEFINED = {
    "claim": relation("log(x - 1/2) < 1"),
    "why": lambda: [apply(verdicts.undefined, "", *terms("log(0)", "log(0)"))],
}
EXCEEDED = {"claim": bound("n**x"), "why": exceeded}


def along_integers(limit="n -> oo", function="sin(pi*n) + 1", order="1/n"):
    claim = Asymptotic(*terms(function, "0", order), approach(limit))

    def why():
        return [apply(orders.order_exceeded, "n in Integers", claim, (), orders.Working(3, ()))]

    return {"claim": claim, "why": why}


def citing(case=None, **changes):
    """A case in which the premise that the rule cites is on offer."""
    merged = {"why": contradicted, **(case or {}), **changes}
    return {"offered": merged["why"], **merged}


@rule_test(
    verdicts.fails,
    failed,
    where="x > 0",
    true=citing(gives=failed),
    one_part=citing(claim=Conjunction(conditions("x >= 0, x**2 >= x")), gives=failed),
    undefined_side=citing(UNDEFINED, gives=failed),
    bound_exceeded=citing(EXCEEDED, gives=failed),
    premise_not_proved={},
    premise_has_hypotheses=citing(why=lambda: contradicted("x > 0")),
    point_not_allowed=citing(where="x > 1"),
    another_point=citing(point="x == 2"),
    premise_agrees=citing(claim=relation("x**2 <= x")),
    another_term_undefined=citing(UNDEFINED, claim=relation("log(x) < 1")),
    another_bound=citing(EXCEEDED, point="x == 1"),
    bound_at_a_point_not_allowed=citing(EXCEEDED, where="x >= 1"),
    limit_out_of_reach=citing(EXCEEDED, where="n < 5"),
    exceeded_along_integers=citing(along_integers(), where="n in Integers", gives=failed),
    integers_not_granted=citing(along_integers()),
    integers_out_of_reach=citing(along_integers("n -> 0+", "1", "n"), where="n in Integers"),
)
def test_fails(claim=None, point="x == 1/2", why=contradicted):
    return claim or relation("x**2 >= x"), point_of(point), why()[0].statement


def test_every_rule_has_a_test():
    for path in Path(__file__).parent.glob("test_rules_*.py"):
        import_module(f"{__package__}.{path.stem}")
    assert not set(RULES) - set(TWINS), "give each of these rules a `rule_test`, with a twin for each side condition"


def test_only_a_rule_makes_a_theorem():
    with pytest.raises(TypeError):
        Theorem("evident", (), (), (), relation("1 == 2"), ())


class Answering:
    """A search that gives one theorem, whatever it is asked."""

    def __init__(self, theorem):
        self.prove = self.rewrite = lambda *_: theorem


@pytest.mark.parametrize(
    ("claim", "answer"),
    [
        ("x >= 0", lambda: evident("1 > 0")),
        ("x >= 0", lambda: evident("x > 0", "x > 1")),
        ("x >= 0", lambda: relation("x > 0")),
        ("Limit(-1, t, 0) >= 0", lambda: apply(RULES["limit"], "", formula("Limit(1, t, 0)"))),
    ],
    ids=["another statement", "other hypotheses", "no theorem", "another binder"],
)
def test_a_search_is_held_to_what_was_asked(claim, answer):
    search = Answering(answer())
    with pytest.raises(NoAnswer):
        algebra.weakening((), relation(claim), ">", search=search)
