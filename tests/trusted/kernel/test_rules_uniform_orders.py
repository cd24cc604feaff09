"""The rules for orders of growth with one constant, and their false twins."""

from asymptotix.search.asymptotics.expansions import ExpansionSearch
from asymptotix.search.scalar.search import Prover
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.rules import uniform_orders, verdicts
from asymptotix.trusted.kernel.statements import Asymptotic, BigO, Fails, Undefined
from tests.trusted.twins import apply, approach, goal, point_of, relation, rule_test, terms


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


_WHERE = "d >= 1, n >= 1"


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
