"""The rules for convergence and divergence, and for relations with an infinite side."""

from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import algebra, convergence, enclosures
from asymptotix.trusted.kernel.statements import Diverges, Undefined
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import INFINITY, make
from tests.trusted.twins import apply, goal, relation, rule_test, terms

HARMONIC, SQUARES = "Sum(1/k, (k, 1, oo))", "Sum(k**-2, (k, 1, oo))"


def is_finite(statement, arguments):
    assert statement == Relation(make("Abs", arguments[0]), "<", INFINITY)


def towards(direction):
    def check(statement, arguments):
        assert statement == Diverges(arguments[0], direction)

    return check


def divergent(binder, where=""):
    return apply(convergence.diverges, where, formula(binder))


@rule_test(
    convergence.converges,
    is_finite,
    parameter={"binder": "Sum(k**-a, (k, 1, oo))", "where": "a > 1", "gives": is_finite},
    logarithm={"binder": "Sum(1/(k*log(k)**(3/2)), (k, 2, oo))", "gives": is_finite},
    iterated_logarithm={"binder": "Sum(1/(k*log(k)*log(log(k))**2), (k, 3, oo))", "gives": is_finite},
    oscillating={"binder": "Integral(sin(x)/(1 + x**2), (x, -oo, oo))", "gives": is_finite},
    finitely_many={"binder": "Sum(1/k, (k, 1, n))", "where": "n in Integers", "gives": is_finite},
    product={"binder": "Product(1 + k, (k, 1, oo))"},
    at_infinity={"binder": "Integral(1/x, (x, 1, oo))"},
    at_minus_infinity={"binder": "Sum(2**-k, (k, -oo, oo))"},
    at_the_lower_end={"binder": "Integral(exp(-x)/x, (x, 0, oo))"},
    at_the_upper_end={"binder": "Integral(1/(1 - x), (x, 0, 1))"},
    critical_parameter={"binder": "Sum(k**-a, (k, 1, oo))", "where": "a >= 1"},
    critical_logarithm={"binder": "Sum(1/(k*log(k)), (k, 2, oo))"},
    critical_logarithm_at_zero={"binder": "Integral(1/(x*log(x)), (x, 0, 1/2))"},
    critical_iterated_logarithm={"binder": "Sum(1/(k*log(k)*log(log(k))), (k, 3, oo))"},
    oscillating_and_too_large={"binder": "Integral(sin(x)**2/x, (x, 1, oo))"},
    pole_inside={"binder": "Integral(x**-2, (x, -1, 1))"},
    pole_in_a_reversed_range={"binder": "Integral(x**-2, (x, 1, -1))"},
    not_smooth={"binder": "Integral(Abs(x), (x, -1, 1))"},
    undefined_term={"binder": "Sum((k - 5)**-2, (k, 1, oo))"},
    fractional_first={"binder": "Sum(k**-2, (k, 1/2, oo))"},
    starts_at_infinity={"binder": "Sum(2**-k, (k, oo, oo))"},
    ends_at_minus_infinity={"binder": "Sum(2**k, (k, -oo, -oo))"},
    complex={"binder": "Sum(I*k, (k, 1, 2))"},
)
def test_converges(binder="Integral(exp(-x)/sqrt(x), (x, 0, oo))"):
    return terms(binder)


@rule_test(
    convergence.diverges,
    towards(1),
    downward={"binder": "Integral(log(x)/x, (x, 0, 1))", "gives": towards(-1)},
    at_both_ends={"binder": "Integral(1/x, (x, 0, oo))", "gives": towards(1)},
    both_ways={"binder": "Integral(x, (x, -oo, oo))", "gives": towards(0)},
    iterated_logarithm={"binder": "Sum(1/(k*log(k)*log(log(k))), (k, 3, oo))", "gives": towards(1)},
    parameter={"binder": "Sum(a/k, (k, 1, oo))", "where": "a < 0", "gives": towards(-1)},
    limit={"binder": "Limit(log(x), x, 0, '+')", "gives": towards(-1)},
    limit_upward={"binder": "Limit(log(x), x, oo)", "gives": towards(1)},
    product={"binder": "Product(1 + k**-2, (k, 1, oo))"},
    converges={"binder": SQUARES},
    converges_barely={"binder": "Sum(1/(k*log(k)**(11/10)), (k, 2, oo))"},
    converges_at_zero={"binder": "Integral(1/sqrt(x), (x, 0, 1))"},
    converges_by_oscillation={"binder": "Integral(sin(x)/x, (x, 1, oo))"},
    vanishes_at_the_integers={"binder": "Sum(sin(pi*k)**2, (k, 1, oo))"},
    leading_terms_cancel={"binder": "Sum(1/k - log(1 + 1/k), (k, 1, oo))"},
    coefficient_may_vanish={"binder": "Sum(a/k, (k, 1, oo))", "where": "a >= 0"},
    exponent_may_be_large={"binder": "Sum(k**-a, (k, 1, oo))", "where": "a > 0"},
    finitely_many={"binder": "Sum(k, (k, 1, n))", "where": "n in Integers"},
    reversed={"binder": "Integral(x**-2, (x, 0, -1))"},
    may_be_empty={"binder": "Integral(1/x, (x, 0, a))", "where": "a >= 0"},
    pole_of_the_other_sign={"binder": "Integral(1 - (x - 1)**-2, (x, 0, oo))"},
    finite_limit={"binder": "Limit(sin(x)/x, x, 0, '+')"},
)
def test_diverges(binder=HARMONIC):
    return terms(binder)


@rule_test(
    convergence.diverges_in_part,
    towards(0),
    infinite_range={"integral": "Integral(1/x, (x, -oo, oo))", "gives": towards(0)},
    sum={"integral": "Sum(1/x, (x, -1, 1))"},
    part_is_a_sum={
        "integral": "Integral(1/x, (x, 1, oo))",
        "part": "Sum(1/x, (x, 1, oo))",
    },
    another_integrand={"integral": "Integral(x, (x, -1, 1))"},
    another_variable={"integral": "Integral(1/x, (t, -1, 1))", "where": "x > 0"},
    starts_outside={"integral": "Integral(1/x, (x, 1/2, 1))"},
    ends_outside={"integral": "Integral(1/x, (x, 1, 2))", "part": "Integral(1/x, (x, 1, oo))"},
    may_start_outside={"integral": "Integral(1/x, (x, a, 1))", "where": "a < 1"},
    part_needs_a_hypothesis={
        "integral": "Integral(a/x, (x, 0, 2))",
        "part": "Integral(a/x, (x, 0, 1))",
        "needs": "a > 0",
    },
)
def test_diverges_in_part(integral="Integral(1/x, (x, -1, 1))", part="Integral(1/x, (x, 0, 1))", needs=""):
    return formula(integral), divergent(part, needs)


@rule_test(
    convergence.diverges_in_pieces,
    towards(1),
    downward={"integral": "Integral(-1/x**2, (x, -1, oo))", "gives": towards(-1)},
    sum={"integral": "Sum(1/x**2, (x, -1, 1))"},
    both_ways={"integral": "Integral(1/x**3, (x, -1, 1))"},
    converges={"integral": "Integral(x**2, (x, -1, 1))"},
    pole_missed={"integral": "Integral(1/x**2 + 1/(x - 1/2)**3, (x, -1, 1))"},
    point_outside={"integral": "Integral(1/x**2, (x, 1, 2))"},
    reversed={"integral": "Integral(1/x**2, (x, 1, -1))"},
)
def test_diverges_in_pieces(integral="Integral(1/x**2, (x, -1, 1))"):
    return formula(integral), terms("0")


@rule_test(
    convergence.terms_persist,
    towards(0),
    unbounded={"binder": "Sum((-2)**k, (k, -oo, oo))", "gives": towards(0)},
    integral={"binder": "Integral((-1)**k, (k, 1, oo))"},
    finitely_many={"binder": "Sum((-1)**k, (k, 1, 10))"},
    terms_vanish={"binder": "Sum((-1)**k/k, (k, 1, oo))"},
    vanishes_at_the_integers={"binder": "Sum(sin(pi*k), (k, 1, oo))"},
    coefficient_may_vanish={"binder": "Sum(a*(-1)**k, (k, 1, oo))"},
    ratio_may_be_small={"binder": "Sum(a**k, (k, 1, oo))", "where": "a > 0"},
)
def test_terms_persist(binder="Sum((-1)**k*k/(k + 1), (k, 1, oo))"):
    return terms(binder)


def has_no_value(statement, arguments):
    assert statement == Undefined(arguments[0])


@rule_test(
    convergence.no_value,
    has_no_value,
    no_part={"term": f"1 + {SQUARES}"},
    inside_an_empty_sum={"term": f"Sum({HARMONIC}, (j, 1, 0))"},
    part_needs_a_hypothesis={"term": "Sum(a/k, (k, 1, oo))", "part": "Sum(a/k, (k, 1, oo))", "needs": "a > 0"},
)
def test_no_value(term=f"1 + 0*{HARMONIC}", part=HARMONIC, needs=""):
    return formula(term), divergent(part, needs)


SLOW = "Sum(1/(k**2 + log(k)), (k, 1, oo))"


def convergent(binder=SLOW, where=""):
    return (apply(convergence.converges, where, formula(binder)),)


@rule_test(
    convergence.finite,
    goal,
    on_the_right={"claim": f"-oo < {SLOW}", "gives": goal},
    unequal={"claim": f"2*{SLOW} != -oo", "gives": goal},
    no_binder={"claim": "log(x) <= oo", "where": "x > 0", "known": tuple, "gives": goal},
    from_bounds={"known": lambda: (apply(enclosures.summation, "", formula(SLOW), 10, 64, 2),), "gives": goal},
    membership={"claim": "oo in Integers"},
    both_infinite={"claim": "oo < oo"},
    neither_infinite={"claim": "3 < 2"},
    infinity_plus_one={"claim": "oo + 1 < oo"},
    twice_infinity={"claim": "2*oo < oo"},
    infinity_less_infinity={"claim": "oo - oo < oo"},
    above_infinity={"claim": f"{SLOW} >= oo"},
    below_minus_infinity={"claim": f"-oo > {SLOW}"},
    equal={"claim": f"{SLOW} == oo"},
    no_premise={"known": tuple},
    another_binder={"claim": f"{HARMONIC} < oo"},
    undefined={"claim": f"log(-Abs({SLOW})) < oo"},
    complex={"claim": f"I + {SLOW} < oo"},
    premise_claims_divergence={
        "claim": f"{HARMONIC} < oo",
        "known": lambda: (apply(convergence.infinite, "", relation(f"{HARMONIC} == oo"), divergent(HARMONIC)),),
    },
    premise_is_about_something_else={
        "claim": f"{HARMONIC} < oo",
        "known": lambda: (apply(algebra.evident, "", relation("Abs(1) < 2")),),
    },
    premise_needs_a_hypothesis={
        "claim": "Sum(k**-a, (k, 1, oo)) < oo",
        "known": lambda: convergent("Sum(k**-a, (k, 1, oo))", "a > 1"),
    },
)
def test_finite(claim=f"{SLOW} < oo", known=convergent):
    return relation(claim), known()


FALLING, BOTH_WAYS = "Sum(-1/k, (k, 1, oo))", "Integral(x, (x, -oo, oo))"


@rule_test(
    convergence.infinite,
    goal,
    downward={"claim": f"-oo == {FALLING}", "binder": FALLING, "gives": goal},
    denied={"claim": f"{HARMONIC} != -oo", "gives": goal},
    other_way={"claim": f"{HARMONIC} == -oo"},
    other_way_downward={"claim": f"{FALLING} == oo", "binder": FALLING},
    wrongly_denied={"claim": f"{HARMONIC} != oo"},
    below_infinity={"claim": f"{HARMONIC} < oo"},
    finite_value={"claim": f"{FALLING} == 0", "binder": FALLING},
    another_binder={"claim": f"{SQUARES} == oo"},
    no_direction={"claim": f"{BOTH_WAYS} == oo", "binder": BOTH_WAYS},
    unknown_direction={"claim": "Sum(k, (k, 1, oo)) != oo", "binder": "Sum(k, (k, 1, oo))", "rule": "terms_persist"},
)
def test_infinite(claim=f"{HARMONIC} == oo", binder=HARMONIC, rule="diverges"):
    return relation(claim), apply(getattr(convergence, rule), "", formula(binder))
