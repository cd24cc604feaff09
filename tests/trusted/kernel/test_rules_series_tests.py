"""The rules that bound monotone and alternating sums, and sum rational functions by residues."""

from mpmath import mp

from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.rules import series_tests
from asymptotix.trusted.kernel.statements import Bounds
from asymptotix.trusted.language.terms import outer_binders, replace, symbol
from tests.trusted.reference import close, value
from tests.trusted.twins import rule_test, terms


def bounded_by(lower, upper):
    def check(statement, arguments):
        assert statement == Bounds(arguments[0], *terms(lower, upper))

    return check


@rule_test(
    series_tests.monotone_sum,
    bounded_by("Integral(1/k, (k, 2, n + 1))", "Integral(1/k, (k, 1, n))"),
    where="n in Integers, n >= 2",
    first_kept={
        "binder": "Sum(1/k, (k, 1, n))",
        "keep_first": True,
        "gives": bounded_by("Integral(1/k, (k, 1, n + 1))", "Integral(1/k, (k, 1, n)) + 1"),
    },
    rising={
        "binder": "Sum(log(k), (k, 2, n))",
        "falling": False,
        "gives": bounded_by("Integral(log(k), (k, 1, n))", "Integral(log(k), (k, 2, n + 1))"),
    },
    infinite={
        "binder": "Sum(k**-2, (k, 2, oo))",
        "gives": bounded_by("Integral(k**-2, (k, 2, oo))", "Integral(k**-2, (k, 1, oo))"),
    },
    product={"binder": "Product(1/k, (k, 2, n))"},
    fractional_first={"binder": "Sum(1/k, (k, 3/2, n))"},
    fractional_last={"where": "n >= 2"},
    starts_at_minus_infinity={"binder": "Sum(exp(k), (k, -oo, 0))", "falling": False},
    empty={"binder": "Sum(1/k, (k, 5, 2))"},
    does_not_rise={"falling": False},
    does_not_fall={"binder": "Sum(k, (k, 2, n))"},
    rises_before_the_first={"binder": "Sum(-k**2, (k, 0, 0))"},
    rises_after_the_last={"binder": "Sum(k**2, (k, 0, 0))"},
    jump={"binder": "Sum(sign(k - 5/2), (k, 2, 3))"},
    pole={"binder": "Sum(1/(k - 5/2), (k, 2, 3))"},
    infinite_and_rising={"binder": "Sum(-k**-2, (k, 2, oo))", "falling": False},
    infinite_and_negative={"binder": "Sum(-k, (k, 2, oo))"},
    diverges={"binder": "Sum(1/k, (k, 2, oo))"},
    complex={"binder": "Sum(I - k, (k, 2, n))"},
    infinite_and_constant={"binder": "Sum(0, (k, 2, oo))", "falling": False},
)
def test_monotone_sum(binder="Sum(1/k, (k, 2, n))", falling=True, keep_first=False):
    return formula(binder), falling, keep_first


def encloses(truth, width):
    def check(statement, arguments):
        lower, upper = value(statement.lower), value(statement.upper)
        assert statement.term == arguments[0]
        assert lower <= value(truth) <= upper <= lower + width

    return check


def alternating(size, first=1, **others):
    return {"binder": f"Sum((-1)**k*({size}), (k, {first}, oo))", "size": size, **others}


@rule_test(
    series_tests.alternating_sum,
    encloses("-log(2)", 5e-3),
    no_head=alternating("1/(2*k + 1)", 0, stop=0, gives=encloses("pi/4", 0.35)),
    negative_stop=alternating("exp(-k)", -3, stop=-2, gives=encloses("-exp(3)/(1 + exp(-1))", 2.5)),
    integral={"binder": "Integral((-1)**k/k, (k, 1, oo))"},
    finite={"binder": "Sum((-1)**k/k, (k, 1, 10))"},
    fractional_first=alternating("1/k", "1/2"),
    stop_before_the_range=alternating("1/k", 13),
    odd_stop={"stop": 11},
    index_in_the_hypotheses={"binder": "Sum(1/k, (k, 1, oo))", "where": "k == 10"},
    another_size={"size": "k**-2"},
    does_not_alternate={"binder": "Sum(1/k, (k, 1, oo))"},
    concave=alternating("-1/k"),
    not_yet_convex=alternating("exp(-k**2/9)*k**2", 0, stop=0),
    jump=alternating("exp(-k) + Heaviside(21/2 - k)"),
    positive_limit=alternating("1 + 1/k"),
    unbounded=alternating("k**2"),
    pole_in_the_head=alternating("1/k", 0),
    pole_in_the_tail=alternating("(k - 20)**-2"),
)
def test_alternating_sum(binder="Sum((-1)**k/k, (k, 1, oo))", size="1/k", stop=10):
    return *terms(binder, size), stop


def sums_to(truth):
    """Each residue is the mean over a small circle."""

    def residue(binder):
        body, z, pole = binder.args
        steps = [mp.expjpi(mp.mpf(j) / 8) / 64 for j in range(16)]
        return mp.fsum(value(body, **{z.name: value(pole) + step}) * step for step in steps) / 16

    def check(statement, arguments):
        names = {binder: symbol(f"r{j}") for j, binder in enumerate(outer_binders(statement.replacement))}
        found = value(replace(statement.replacement, names), **{r.name: residue(b) for b, r in names.items()})
        assert statement.term == arguments[0]
        assert close(found, value(truth), 10)

    return check


def over_all(body, *poles, **others):
    return {"binder": f"Sum({body}, (k, -oo, oo))", "poles": poles, **others}


@rule_test(
    series_tests.sum_by_residues,
    sums_to("pi*coth(pi)"),
    from_zero={"binder": "Sum(1/(k**2 + 1), (k, 0, oo))", "gives": sums_to("(pi*coth(pi) + 1)/2")},
    from_one={"binder": "Sum(1/(k**2 + 1), (k, 1, oo))", "gives": sums_to("(pi*coth(pi) - 1)/2")},
    double_pole=over_all("(k - 1/3)**-2", ("1/3", 2), gives=sums_to("4*pi**2/3")),
    numerator=over_all("k/(k - 1/2)**3", ("1/2", 3), top="z", gives=sums_to("pi**2")),
    integral={"binder": "Integral(1/(k**2 + 1), (k, -oo, oo))"},
    finite={"binder": "Sum(1/(k**2 + 1), (k, 0, 10))"},
    from_two={"binder": "Sum(1/(k**2 + 1), (k, 2, oo))"},
    not_even={"binder": "Sum((k - 1/3)**-2, (k, 0, oo))", "poles": (("1/3", 2),)},
    index_in_the_hypotheses=over_all("1/(k**4 + 1)", ("I", 1), ("-I", 1), where="z == 1"),
    index_in_the_sum=over_all("1/(z**2 + 1)", ("I", 1), ("-I", 1)),
    numerator_is_no_polynomial=over_all("Abs(sign(k))/(k**2 + 1)", ("I", 1), ("-I", 1), top="Abs(sign(z))"),
    numerator_has_a_removable_gap={"top": "(z - 1/2)**0"},
    order_zero={"poles": (("I", 1), ("-I", 1), ("1/2", 0))},
    negative_order=over_all("(k - 1/2)/(k**2 + 1)**2", ("I", 2), ("-I", 2), ("1/2", -1)),
    order_too_high=over_all("(k - 1/2)**-21", ("1/2", 21)),
    simple_pole_only=over_all("1/(k - 1/3)", ("1/3", 1)),
    falls_too_slowly=over_all("k/(k**2 + 1)", ("I", 1), ("-I", 1), top="z"),
    no_poles=over_all("1"),
    integer_pole=over_all("0", ("0", 2), top="0"),
    term_at_a_pole=over_all("k**-2", ("0", 2)),
    pole_may_be_an_integer=over_all("(k - a)**-2", ("a", 2)),
    pole_listed_twice=over_all("(k - 1/3)**-2", ("1/3", 1), ("1/3", 1)),
    poles_may_meet=over_all("1/((k - a)*(k - 1/2))", ("a", 1), ("1/2", 1), where="0 < a < 1"),
    other_poles={"poles": (("2*I", 1), ("-2*I", 1))},
    another_numerator={"top": "2"},
)
def test_sum_by_residues(binder="Sum(1/(k**2 + 1), (k, -oo, oo))", top="1", poles=(("I", 1), ("-I", 1))):
    return *terms(binder, "z", top), tuple((formula(pole), order) for pole, order in poles)
