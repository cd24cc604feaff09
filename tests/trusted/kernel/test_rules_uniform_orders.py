"""The rules for orders of growth with one constant, and their false twins."""

import pytest

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.expansions import ExpansionSearch
from asymptotix.search.scalar.search import Prover
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules import algebra, uniform_orders, verdicts
from asymptotix.trusted.kernel.statements import Asymptotic, BigO, Conjunction, Fails, Undefined
from tests.trusted.twins import apply, approach, expanded, goal, point_of, relation, rule_test, terms


def big_o(function, order, *depends_on):
    return BigO(formula(function), formula(order), terms(*depends_on))


def proof(text, where=""):
    theorem = Prover().prove(conditions(where), relation(text))
    assert theorem is not None
    return [theorem]


def outgrows(function, order):
    bound = Asymptotic(*terms(function, "0", order), approach("t -> oo"))
    space = Prover().space(conditions("t in Integers"))
    return [ExpansionSearch(space, bound.approach, bound.function, bound.main).excess(bound)]


def refutes(statement, arguments):
    assert statement == Fails(*arguments[:2])


def offering(premises, **twins):
    """The twins, and the true case, each with these premises unless it has its own."""
    return {name: {"offered": premises, **twin} for name, twin in twins.items()}


_WHERE, _LATE = "d >= 1, n >= 1", "d >= 1, n >= 2"


@rule_test(
    uniform_orders.explicit_constant,
    goal,
    _WHERE,
    **offering(
        lambda: proof("Abs(d*n) <= d*n", _WHERE),
        true={"gives": goal},
        hides_a_symbol={"depends_on": ()},
        hides_another_symbol={"depends_on": ("n",)},
        premise_has_another_constant={"constant": "d/2"},
        premise_has_other_hypotheses={"where": "d >= 0"},
        negative={"constant": "-d", "order": "-n"},
    ),
)
def test_explicit_constant(constant="d", order="n", depends_on=("d",)):
    return big_o("d*n", order, *depends_on), formula(constant)


@rule_test(
    uniform_orders.from_a_start,
    goal,
    "d >= 1",
    **offering(
        lambda: proof("Abs(d*n) <= d*Abs(n)", _LATE),
        true={"gives": goal},
        the_constant_moves={"order": "d", "constant": "n", "offered": lambda: proof("Abs(d*n) <= n*Abs(d)", _LATE)},
        a_wave={"waves": ["n"]},
        a_finite_point={"limit": "n -> 0+"},
        the_other_infinity={"limit": "n -> -oo"},
        another_start={"start": 1},
        another_order={"order": "1"},
    ),
)
def test_from_a_start(limit="n -> oo", start=2, order="n", constant="d", waves=()):
    return Asymptotic(*terms("d*n", "0", order), approach(limit), terms(*waves)), start, formula(constant)


@rule_test(
    uniform_orders.no_constant_at,
    refutes,
    "n >= 1",
    **offering(
        lambda: proof("log(1) <= 0"),
        true={"gives": refutes},
        undefined={
            "gives": refutes,
            "function": "1/(n - 1)",
            "why": Undefined(formula("1/0")),
            "offered": lambda: [apply(verdicts.undefined, "", *terms("1/0", "1/0"))],
        },
        function_is_zero={"function": "n - 1"},
        not_allowed={"where": "n >= 2"},
        other_point={"point": "n == 2"},
        symbol_left_out={"where": "n >= 1, d >= 1"},
        not_constant={"where": "", "function": "d", "point": "n == 1, d == exp(x)"},
        not_real={"where": "", "function": "d", "point": "n == 1, d == I"},
        no_premise={"offered": list},
    ),
    symbol_twice={"point": "n == 2, n == 1", "offered": lambda: proof("log(1) <= 0")},
)
def test_no_constant_at(function="n", point="n == 1", why=None):
    return big_o(function, "log(n)"), point_of(point), why or relation("log(1) <= 0")


@rule_test(
    uniform_orders.no_constant_along,
    refutes,
    "1 <= d <= n, n in Integers",
    **offering(
        lambda: outgrows("t*t", "t"),
        true={"gives": refutes},
        moves_a_permitted_symbol={"depends_on": ("d",)},
        moves_a_part_of_a_permitted_formula={"depends_on": ("2*d",)},
        leaves_the_region={"where": "1 <= d <= 1000"},
        leaves_the_integers={"where": "d/2 in Integers"},
        other_path={"path": "d == 1, n == t"},
        other_symbol={"where": "m > 0", "path": "d == t, m == exp(x), n == t"},
        not_real={"where": "m != 0", "path": "d == t, m == I, n == t"},
        symbol_left_out={"where": "t >= 1"},
        no_premise={"offered": list},
    ),
)
def test_no_constant_along(path="d == t, n == t", depends_on=()):
    return big_o("d*n", "n", *depends_on), point_of(path), formula("t"), 2


def with_constant(where="n >= 1", *depends_on):
    premise = proof("Abs(n) <= n", where)
    return apply(uniform_orders.explicit_constant, where, big_o("n", "n", *depends_on), formula("1"), offered=premise)


def together(statement, arguments):
    (parts,) = arguments
    assert statement == Conjunction(tuple(part.statement for part in parts))


@rule_test(
    uniform_orders.orders_together,
    together,
    "n >= 1",
    two_orders={"parts": lambda: (with_constant("n >= 1", "d"),) * 2, "gives": together},
    part_needs_more={"where": "n >= 0"},
    part_is_no_theorem={"parts": lambda: (with_constant(), big_o("n", "1"))},
    part_is_near_a_limit={"parts": lambda: (expanded("sin(y)", "y -> 0+", "y**2"),)},
    constants_depend_on_other_symbols={"parts": lambda: (with_constant(), with_constant("n >= 1", "d"))},
    no_parts={"parts": tuple},
)
def test_orders_together(parts=lambda: (with_constant(), apply(algebra.evident, "", relation("n**2 >= 0")))):
    return (parts(),)


_FALSE_ORDER, _AT_ONE = big_o("n", "log(n)"), point_of("n == 1")
_FALSE_BOUND = Asymptotic(*terms("t*t", "0", "t"), approach("t -> oo"))


def no_constant(where="n >= 1"):
    why = "log(1) <= 0"
    return [apply(uniform_orders.no_constant_at, where, _FALSE_ORDER, _AT_ONE, relation(why), offered=proof(why))]


def bound_fails():
    (excess,) = outgrows("t*t", "t")
    return [apply(verdicts.fails, "t in Integers", _FALSE_BOUND, (), excess.statement, offered=[excess])]


def fails_at_one(statement, arguments):
    assert statement == Fails(arguments[0], _AT_ONE)


@rule_test(
    uniform_orders.fails_in_part,
    fails_at_one,
    "n >= 1",
    **offering(
        no_constant,
        true={"gives": fails_at_one},
        no_premise={"offered": list},
        further_hypotheses={"where": "n >= 1, n >= 2"},
        other_point={"failure": Fails(_FALSE_ORDER, point_of("n == 2"))},
        no_part={"parts": (relation("n > 0"), big_o("n", "n"))},
        constant_may_depend_on_more={"parts": (relation("n > 0"), big_o("n", "log(n)", "n"))},
        near_a_limit={
            "offered": bound_fails,
            "where": "t in Integers",
            "parts": (_FALSE_BOUND, Asymptotic(*terms("t", "0", "t"), approach("t -> 0+"))),
            "failure": Fails(_FALSE_BOUND, ()),
        },
    ),
)
def test_fails_in_part(parts=None, failure=None):
    return Conjunction(parts or (relation("n > 0"), _FALSE_ORDER)), failure or Fails(_FALSE_ORDER, _AT_ONE)


@pytest.mark.parametrize(
    "parts",
    [
        (big_o("n", "n", "d"), _FALSE_ORDER),
        (relation("t > 5"), _FALSE_BOUND),
        (_FALSE_ORDER, _FALSE_BOUND),
    ],
)
def test_parts_that_one_scope_would_misstate_make_no_conjunction(parts):
    with pytest.raises(NoAnswer):
        Conjunction(parts)
