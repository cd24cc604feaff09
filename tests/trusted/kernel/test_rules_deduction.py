"""The logic of general claims, and their verdicts."""

from asymptotix.search.asymptotics.expansions import ExpansionSearch
from asymptotix.search.scalar.search import Prover
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.kernel.rules import deduction, general_verdicts
from asymptotix.trusted.kernel.statements import Asymptotic, FailsIn, Holds
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.propositions import (
    FALSE,
    TRUE,
    all_of,
    any_of,
    basis,
    compare,
    for_all,
    has_dimension,
    negation,
    proposition_of,
)
from asymptotix.trusted.language.sorts import COMMON, REAL, declared, space_term, vector_in
from asymptotix.trusted.language.terms import ONE, Name, make, substitute, symbol
from tests.trusted.general import (
    SYMBOLS,
    family,
    general,
    generals,
    iff,
    name_of,
    raw,
    says,
    sized,
    space,
    stated,
    tautology,
)
from tests.trusted.twins import apply, approach, goal, relation, rule_test, terms


@rule_test(
    deduction.propositional,
    goal,
    mirrored={"conclusion": "0 < x", "hypotheses": ["x > 0"], "gives": goal},
    renamed={"conclusion": "ForAll(f(x) > 0, x)", "hypotheses": ["ForAll(f(y) > 0, y)"], "gives": goal},
    converse={"conclusion": "f(x) == f(x) and 1/x == 1/x", "hypotheses": ["f(x) == f(x)"]},
    premise_missing={"used": False},
    hypothesis_of_the_premise_missing={"hypotheses": []},
    undefined_sides={"conclusion": "1/x > 0 or 1/x <= 0", "hypotheses": []},
    bound_is_not_free={"conclusion": "ForAll(h(x, x) > 0, x)", "hypotheses": ["ForAll(h(x, y) > 0, x)"]},
    swapped={"conclusion": "ForAll(h(x, y) > 0, x, y)", "hypotheses": ["ForAll(h(y, x) > 0, x, y)"]},
    repeated_term={"conclusion": "x + x + y > 0", "hypotheses": ["x + y + y > 0"]},
    other_sort={"conclusion": "ForAll(x > 0, (u, mu))", "hypotheses": ["ForAll(x > 0, (y, mu))"]},
)
def test_propositional(conclusion="Defined(f(1/x))", hypotheses=("Defined(1/x)",), used=True):
    return stated(conclusion, *hypotheses), (apply(deduction.totality, "", general("f(1/x)")),) * used


@rule_test(deduction.labelled, says("x > 0", "x > 0"))
def test_labelled():
    return tautology("x > 0", "x > 0"), "step"


@rule_test(
    deduction.generalisation,
    says("ForAll(x > 0 or y > 0, x)", "y > 0"),
    assumed={"variable": general("y")},
    no_variable={"variable": general("2*x")},
    a_function={"variable": SYMBOLS["f"]},
)
def test_generalisation(variable=None):
    return tautology("x > 0 or y > 0", "y > 0"), variable or general("x")


_OF_VECTORS = Relation(SYMBOLS["u"], "==", SYMBOLS["u"])
_UNIVERSAL = "ForAll(h(x, y) > 0, x, y)"


@rule_test(
    deduction.specialisation,
    says("h(y, 1/x) > 0", _UNIVERSAL, "Defined(1/x)"),
    no_capture={"values": ["y"], "gives": says("ForAll(h(y, t) > 0, t)", _UNIVERSAL)},
    too_many={"values": ["1", "2", "3"]},
    other_sort={"values": ["u"]},
    no_quantifier={"universal": "Implies(x > 0, y > 0)", "values": ["y > 1"]},
)
def test_specialisation(universal=_UNIVERSAL, values=("y", "1/x")):
    return general(universal), generals(*values)


def _instance(claim, name, value, *needed):
    """The twin in which a claim that follows from itself becomes `needed[0]`, under the rest too."""
    return {"claim": claim, "name": name, "value": value, "gives": says(needed[0], *needed)}


@rule_test(
    deduction.instantiation,
    says("f(1/y) > 0", "f(1/y) > 0", "Defined(1/y)"),
    function=_instance("f(x) > 0", "f", "t -> log(t)", "log(x) > 0", "Defined(log(x))"),
    no_capture=_instance("ForAll(f(y) > 0, y)", "f", "t -> t*y", "ForAll(t*y > 0, t)"),
    in_a_sum=_instance(
        "Sum(f(i), (i, 1, n)) > 0", "f", "t -> 1/t", "Sum(1/i, (i, 1, n)) > 0", "ForAll(Defined(1/i), (i, 1, n))"
    ),
    variable_in_an_end=_instance(
        "Sum(f(n), (n, n + 1, m)) > 0",
        "f",
        "t -> 1/t",
        "Sum(1/i, (i, n + 1, m)) > 0",
        "ForAll(Defined(1/i), (i, n + 1, m))",
    ),
    variable_in_a_measure=_instance(
        "E(f(x), (x, kappa(y))) > 0",
        "f",
        "t -> 1/t",
        "E(1/x, (x, kappa(y))) > 0",
        "ForAll(Defined(1/x), (x, kappa(y)))",
    )
    | {"claim": raw("Gt(Mean(Call(f, y), y, Call(kappa, y)), 0)")},
    in_a_mean=_instance(
        "E(f(x), (x, rho)) > 0", "f", "t -> 1/t", "E(1/x, (x, rho)) > 0", "ForAll(Defined(1/x), (x, rho))"
    ),
    probability_for_measure=_instance("Integral(1, (x, mu)) > 0", "mu", "rho", "E(1, (x, rho)) > 0")
    | {"value": SYMBOLS["rho"]},
    measure_for_probability={"claim": "E(1, (x, rho)) == 1", "name": "rho", "value": SYMBOLS["mu"]},
    ignored_argument={"claim": "f(1/x) > 0", "name": "f", "value": "t -> 1"},
    argument_of_a_set={"claim": "1/x in L", "name": "L", "value": "t -> not t > 0"},
    other_sort={"value": "u"},
    renamed_to_a_vector=_instance("ForAll(v_ > x, v_)", "x", "v_", "ForAll(t > v_, t)"),
    other_arity={"name": "f", "value": "s, t -> s"},
)
def test_instantiation(claim="f(x) > 0", name="x", value="1/y"):
    return tautology(claim, claim), ((name_of(name), general(value) if isinstance(value, str) else value),)


def is_long(vector):
    return compare(make("norm", vector), ">=", 1)


def _moved(conclusion, *changes):
    return tautology(conclusion, conclusion), tuple(
        (space_term(space(old)), space_term(space(new))) for old, new in changes
    )


def _about(first, second):
    """With a free vector, a bound one, a vector of the basis and a dimension, each in a space of its own."""
    u, v = sized("u", first), sized("v", second)
    bounded = compare(make("dot", v, basis(symbol("i"), space(second))), "<=", make("norm", u))
    return all_of(for_all([v], TRUE, bounded), has_dimension(space(first), symbol("m")))


def _becomes(claim):
    return says(claim, claim)


@rule_test(
    deduction.change_of_spaces,
    _becomes(_about("k", "n")),
    swapped={"changes": [("m", "n"), ("n", "m")], "gives": _becomes(_about("n", "m"))},
    merged={"changes": [("m", "n")], "gives": _becomes(_about("n", "n"))},
    to_the_common_space={"changes": [("m", ""), ("n", "")], "gives": _becomes(_about("", ""))},
    from_the_common_space={"claim": _about("", ""), "changes": [("", "k")], "gives": _becomes(_about("k", "k"))},
    arguments_move_too={
        "claim": general("F(u) > 0"),
        "changes": [("", "k")],
        "gives": _becomes(compare(make("Call", declared(REAL.of(vector_in(space("k"))), "F"), sized("u", "k")), ">")),
    },
    two_free_become_one={"claim": all_of(is_long(sized("u", "m")), is_long(sized("u", "k")))},
    captured={"claim": for_all([sized("u", "m")], is_long(sized("u", "m")), is_long(sized("u", "k")))},
    vector_for_a_space={"pair": (space_term(space("m")), sized("u", "k"))},
    space_for_a_vector={"pair": (sized("u", "m"), space_term(space("k")))},
)
def test_change_of_spaces(claim=None, changes=(("m", "k"),), pair=None):
    premise, pairs = _moved(claim or _about("m", "n"), *changes)
    return premise, (pair,) if pair else pairs


def _bound(function="a/n", order="1/n", limit="n -> oo"):
    return Asymptotic(*terms(function, "0", order), approach(limit))


def _order(where="a > 0, n in Integers", bound=None, **twin):
    """The twin whose premise is a proof of the bound."""
    bound = bound or _bound()
    return {"given": where, "bound": bound, "offered": lambda: [proved_bound(where, bound)], **twin}


def proved_bound(where, bound):
    search = ExpansionSearch(
        Prover().space(conditions(where) if isinstance(where, str) else where),
        bound.approach,
        bound.function,
        bound.main,
    )
    return search.bound(bound)


@rule_test(
    deduction.order_from_scalars,
    None,
    true=_order(gives=says("Near(a/n == O(1/n), n -> oo, n in Integers)", "a > 0")),
    condition_with_both=_order("n > a", gives=says("Near(a/n == O(1/n), n -> oo, n > a)")),
    from_below=_order(
        "a > 0",
        _bound("x - 1/a", "1", "x -> 1/a-"),
        gives=says("Near(x - 1/a == O(1), x -> 1/a-)", "a > 0", "Defined(1/a)"),
    ),
    no_premise=_order(offered=tuple),
    hypothesis_dropped=_order(given="a > 0"),
    other_order=_order() | {"bound": _bound(order="1/n**2")},
    other_limit=_order() | {"bound": _bound(limit="n -> 0+")},
    named_like_a_vector=_order((_OF_VECTORS,)),
)
def test_order_from_scalars(given, bound):
    return conditions(given) if isinstance(given, str) else given, bound


def _scalar(where, claim):
    return lambda: [Prover().prove(conditions(where), _relation(claim))]


def _relation(claim):
    return relation(claim) if isinstance(claim, str) else claim


@rule_test(
    deduction.from_scalars,
    says("x + 1 > 0", "x > 0"),
    no_premise={"offered": lambda: (), "given": "x > 0", "claim": "x > 1"},
    hypothesis_dropped={"offered": _scalar("x > 0", "x + 1 > 0"), "given": ""},
    named_like_a_vector={"offered": _scalar("", _OF_VECTORS), "given": "", "claim": _OF_VECTORS},
    complex_numbers={"offered": _scalar("", "I*I == -1"), "given": "", "claim": "I*I == -1"},
    true={"offered": _scalar("x > 0", "x + 1 > 0"), "gives": says("x + 1 > 0", "x > 0")},
)
def test_from_scalars(given="x > 0", claim="x + 1 > 0"):
    return conditions(given), _relation(claim)


@rule_test(
    deduction.totality,
    says("Defined(f(x)**2 + log(1/y)*E(X))", "Defined(log(1/y))", "Integrable(X)"),
    indicator={"term": "Indicator(1/x > 0)", "gives": says("Defined(Indicator(1/x > 0))")},
    times_zero={"term": "0*x**y", "gives": says("Defined(0*x**y)", "Defined(x**y)")},
    proposition={"term": "x in L"},
)
def test_totality(term="f(x)**2 + log(1/y)*E(X)"):
    return (general(term),)


@rule_test(
    deduction.strictness,
    says("Defined(1/x)", "y > 0 and f(1/x) in L"),
    negated={"proposition": "not 1/x > 0"},
    one_option={"proposition": "y > 0 or 1/x > 0"},
    implied={"proposition": "Implies(y > 0, 1/x > 0)"},
    in_an_indicator={"proposition": "Indicator(1/x > 0) == 0"},
    in_a_sum={"proposition": "Sum(1/x, (i, 1, n)) == 0"},
    quantified={"proposition": "ForAll(1/x > 0, (y, L))"},
)
def test_strictness(proposition="y > 0 and f(1/x) in L"):
    return generals(proposition, "1/x")


@rule_test(
    deduction.opposition,
    says(iff("not 1/x < y", "1/x >= y"), "Defined(1/x)"),
    whole={"comparison": "x in Integers", "gives": says(iff("not x in Integers", "x not in Integers"))},
    vectors={"comparison": "u == v"},
    no_comparison={"comparison": "x in L"},
)
def test_opposition(comparison="1/x < y"):
    return (general(comparison),)


@rule_test(
    deduction.equals_for_equals,
    says("ForAll(h(y, s) > 0, s)", "ForAll(h(x, s) > 0, s)", "x == y"),
    propositions={"old": "x > 0", "new": "y > 0"},
    other_sort={"new": "u"},
    no_proposition={"place": "t -> f(t)"},
)
def test_equals_for_equals(place="t -> ForAll(h(t, y) > 0, y)", old="x", new="y"):
    return generals(place, old, new)


@rule_test(
    deduction.indicator,
    says("x > 0 and Indicator(x > 0) == 1 or not x > 0 and Indicator(x > 0) == 0"),
    a_number={"event": "x"},
)
def test_indicator(event="x > 0"):
    return (general(event),)


def _values(*pairs):
    return tuple(
        (name_of(name) if isinstance(name, str) else name.name, raw(value) if isinstance(value, str) else value)
        for name, value in pairs
    )


def or_sized(text, size):
    """A proposition that declares a size, though its value can be found without that."""
    u = sized("u", size)
    return any_of(general(text), for_all([u], TRUE, is_long(u)))


def _holds(statement, arguments):
    assert statement == Holds(arguments[0].statement, ())


@rule_test(
    general_verdicts.holds_generally,
    _holds,
    no_instance={"dimension": 0, "values": [], "gives": _holds},
    hypothesis_false={"values": [("x", "-1")]},
    value_missing={"values": []},
    two_values={"values": [("x", "-1"), ("x", "1")]},
    further_hypotheses={"where": "x < 0"},
    about_one_outcome={"dimension": 0, "values": [], "more": [general("X > 0")]},
    **{
        name: {"dimension": 0, "values": [], "more": [raw(text)]}
        for name, text in {
            "second_outcome": "ForAll(Gt(Call(X, other), 0), other)",
            "outcome_in_front": "ForAll(Gt(Call(Reversed, omega, 1), 0), omega)",
            "supremum_over_outcomes": "Gt(Sup(Tuple(Call(X, omega), Eq(0, 0)), omega), 0)",
            "law_with_a_random_parameter": "ForAll(IsPoisson(Lambda(Call(X, omega), omega), P, Call(Y, omega)), omega)",
            "condition_under_another_measure": "AlmostSurely(Lambda(Call(A, omega), omega), rho)",
            "measure_of_outcomes_on_numbers": "Carries(P, 1)",
            "two_underscores": "Gt(y__z, 0)",
            "second_outcome_beside_the_first": "ForAll(ForAll(Gt(Call(X, other), Call(X, omega)), other), omega)",
            "named_like_infinity": "Gt(inf, 0)",
            "other_measure_on_outcomes": "Gt(Mean(Call(X, omega), omega, rho), 0)",
            "numbers_as_outcomes": "Gt(Mean(x, x, P), 0)",
            "law_under_another_measure": "IsPoisson(Lambda(Call(X, omega), omega), rho, 1)",
        }.items()
    },
    named_like_a_constant={"dimension": 0, "values": [], "more": [compare(symbol("pi"), ">")]},
    number_with_a_sort={"dimension": 0, "values": [], "more": [compare(symbol(Name("y", REAL)), ">")]},
    read_as_another_name={"dimension": 0, "values": [], "more": [is_long(declared(vector_in(COMMON), "π"))]},
    named_like_a_word={"dimension": 0, "values": [], "more": [is_long(sized("Sum", ""))]},
    named_by_a_number={"dimension": 0, "values": [], "more": [is_long(sized("2", ""))]},
    infinite_size={"dimension": 0, "values": [], "more": [is_long(sized("u", "oo"))]},
    size_named_like_a_vector={"dimension": 0, "values": [], "more": [is_long(sized("n", "n"))]},
    of_its_size={
        "values": [("x", "1"), (sized("u", "x"), "Tuple(1)")],
        "more": [is_long(sized("u", "x"))],
        "gives": _holds,
    },
    size_not_whole={"values": [("x", "1/2")], "more": [or_sized("x > 0", "x")]},
    one_name_for_two={"dimension": 0, "values": [], "more": ["Integrable(X)", proposition_of(relation("X > 0"))]},
)
def test_holds_generally(dimension=1, values=(("x", "1"),), more=()):
    return tautology("x > 0", "x > 0", *more), dimension, _values(*values), ()


_NORMAL = "Follows(X, Gaussian(0, 1))"


@rule_test(
    general_verdicts.holds_on_product_space,
    _holds,
    at_a_value={"wanted": ["Follows(X, Gaussian(x, 1))"], "values": [("x", "0")], "gives": _holds},
    independent={"basic": [_NORMAL, "Independent(X, Y, Z(1), Z(2))", "Dimension(2)"], "gives": _holds},
    iid={"basic": [_NORMAL, family(), "ForAll(Follows(Z(i), Poisson(1)), i)"], "gives": _holds},
    hypothesis_not_shown={"wanted": [_NORMAL, "X > 0"]},
    value_undefined={"wanted": [_NORMAL, "x == x"], "values": [("x", "1/0")]},
    further_hypotheses={"where": "x < 0"},
    one_name_for_two={"conclusion": any_of(stated(_NORMAL).conclusion, proposition_of(relation("X > 0")))},
    other_fact={"basic": [_NORMAL, "X > 0"]},
    two_laws={"basic": [_NORMAL, "Follows(X, Gaussian(1, 1))"]},
    law_of_a_formula={"basic": [_NORMAL, "Follows(0*Y, Poisson(1))"]},
    law_at_a_random_index={"basic": [_NORMAL, "Follows(Z(X), Poisson(1))"]},
    invalid_parameter={"basic": [_NORMAL, "Follows(Y, Poisson(-1))"]},
    undefined_parameter={"basic": [_NORMAL, "Follows(Y, Gaussian(1/0, 1))"]},
    parameter_with_a_symbol={"basic": [_NORMAL, "Follows(Z(1), Gaussian(x, 1))"]},
    independent_of_itself={"basic": [_NORMAL, "Independent(X, X)"]},
    perhaps_the_same_index={"basic": [_NORMAL, "Independent(Z(x), Z(y))"]},
    constant_family={"basic": [_NORMAL, family("Z(0*i)")]},
    family_without_its_index={"basic": [_NORMAL, "IndependentOver(X, (i, 1, 2))"]},
    the_same_index={"basic": [_NORMAL, "Independent(Z(1), Z(1))"]},
    independent_formulas={"basic": [_NORMAL, "Independent(X, X + 1)"]},
    family_of_formulas={"basic": [_NORMAL, family("X + i")]},
    law_under_another_measure={"basic": [_NORMAL, raw("IsPoisson(Lambda(Call(Y, omega), omega), rho, 1)")]},
    law_at_one_outcome={"basic": [_NORMAL, raw("IsPoisson(Lambda(Call(Y, other), omega), P, 1)")]},
    law_of_a_constant={"basic": [_NORMAL, raw("IsPoisson(Lambda(Call(Y, omega), other), P, 1)")]},
    two_dimensions={"basic": [_NORMAL, "Dimension(1)", "Dimension(2)"]},
    size_not_shown={"conclusion": any_of(stated(_NORMAL).conclusion, or_sized("0 < 1", "1/2"))},
    no_dimension={"basic": [_NORMAL, "Dimension(0)"]},
)
def test_holds_on_product_space(wanted=(_NORMAL,), basic=(_NORMAL,), values=(), conclusion=None):
    return tautology(conclusion or wanted[0], *wanted), tautology(_NORMAL, *basic), _values(*values), ()


def _fails_on_a_space(statement, arguments):
    claim, _, values = arguments
    assert statement == FailsIn(claim, (), 0, values)


@rule_test(
    general_verdicts.fails_on_product_space,
    _fails_on_a_space,
    conclusion_not_denied={"conclusion": "E(X) == x"},
    other_value={"values": [("x", "1")]},
    two_values={"values": [("x", "1"), ("x", "0")]},
    size_not_shown={"wanted": [_NORMAL, or_sized("0 < 1", "1/2")]},
    hypothesis_not_shown={"wanted": [_NORMAL, "X > 0"]},
    further_hypotheses={"where": "x < 0"},
    other_fact={"basic": [_NORMAL, "X > 0"]},
    a_name_that_misleads={"conclusion": compare(symbol("pi"), "<"), "values": [("pi", "0")]},
)
def test_fails_on_product_space(wanted=(_NORMAL,), basic=(_NORMAL,), values=(("x", "0"),), conclusion="x < 0"):
    claim = tautology(_NORMAL, *wanted).statement
    met = tautology(all_of(stated(_NORMAL).conclusion, negation(FALSE)), *basic)
    return stated(conclusion, *claim.hypotheses), met, _values(*values)


def _fails(statement, arguments):
    assert statement == FailsIn(arguments[0], (), *arguments[1:])


_COIN = {"P": "Atoms(1/2, 0, 1/2, 1)", "X": "Lambda(Table(Tuple(0), 1, Tuple(1), -1), omega)"}


_ABSURD = "{0} > 0 and not {0} > 0"
_U, _F = sized("u", "n"), declared(REAL.of(vector_in(space("n"))), "F")


def _fails_at_one(statement, arguments):
    claim, values, _ = arguments
    assert statement == FailsIn(claim, (), 1, values)


@rule_test(
    general_verdicts.fails_by_proof,
    _fails_at_one,
    a_symbol_is_left={"values": [], "shown": _ABSURD.format("x")},
    a_symbol_in_a_value={"values": [("x", "y")], "shown": _ABSURD.format("y")},
    two_values={"values": [("x", "2"), ("x", "1")]},
    another_failure={"shown": _ABSURD.format(2)},
    an_undefined_value={"values": [("x", "1/0")], "shown": _ABSURD.format("1/0")},
    further_hypotheses={"where": "x < x"},
    a_proof_with_hypotheses={"assumed": ["1 < 1"]},
    a_size_that_is_no_dimension={
        "claim": substitute(general(_ABSURD.format("x")), {"x": make("Call", _F, _U)}),
        "values": [("n", "-1"), (_F, make("Lambda", 1, _U)), (_U, basis(ONE, space("n")))],
    },
    a_name_that_misleads={
        "claim": substitute(general(_ABSURD.format("x")), {"x": symbol("pi")}),
        "values": [("pi", "1")],
    },
)
def test_fails_by_proof(claim="x > 0 and not x > 0", values=(("x", "1"),), shown="1 > 0 and not 1 > 0", assumed=()):
    return stated(claim), _values(*values), tautology(f"not ({shown})", *assumed)


@rule_test(
    general_verdicts.fails_in_instance,
    _fails,
    undefined={"claim": ["1/E(X) > 0"], "gives": _fails},
    conclusion_true={"claim": ["E(X**2) >= E(X)**2"]},
    hypothesis_false={"claim": ["E(X) > 0", "X >= 0"]},
    hypothesis_unknown={"claim": ["E(X) > 0", "Follows(X, Poisson(1))"]},
    hypothesis_true_at_samples={"claim": ["E(X) > 0", "ForAll(x < 100, x)"]},
    atom_twice={"claim": [family("X*i", "in mu")], "changes": {"mu": "Atoms(1, 1, 1, 1)"}},
    compact={"claim": ["E(X) > 0", "Compact(Abs(x) <= 1, x)"], "gives": _fails},
    not_closed={"claim": ["E(X) > 0", "Compact(Abs(x) < 1, x)"]},
    not_bounded={"claim": ["E(X) > 0", "Compact(x <= 1, x)"]},
    not_bounded_in_one_variable={"claim": ["E(X) > 0", "Compact(Abs(x) <= 1, x, y)"]},
    not_continuous={"claim": ["E(X) > 0", "Compact(Abs(x) <= 5 and floor(x) <= 0, x)"]},
    not_defined_at_the_edge={"claim": ["E(X) > 0", "Compact(Abs(x) <= 1 and 1/x >= 0, x)"]},
    mass_not_one={"claim": ["E(1) == 1"], "changes": {"P": "Atoms(1/2, 0)"}},
    negative_mass={"claim": ["P(X < 0) >= 0"], "changes": {"P": "Atoms(2, 0, -1, 1)"}},
    partial_function={"claim": ["Defined(f(0))"], "changes": {"f": "Lambda(1/x, x)"}},
    undefined_value={"claim": ["x == x"], "changes": {"x": "1/0"}},
    imaginary_value={"claim": ["x**2 >= 0"], "changes": {"x": "sqrt(-1)"}},
    short_vector={"claim": ["norm(u) > 0"], "changes": {"u": "Tuple(0, 0)"}},
    no_dimension={"dimension": 0},
    size_allowed={"claim": ["n < 0", or_sized("n > 0", "n")], "changes": {"n": "2"}, "gives": _fails},
    size_not_whole={"claim": ["n in Integers", or_sized("n > 0", "n")], "changes": {"n": "1/2"}},
    vector_of_another_size={"claim": [is_long(sized("u", "2"))], "changes": {sized("u", "2"): "Tuple(0)"}},
    table_with_a_key_alone={"changes": {"X": "Lambda(Table(Tuple(0), 1, Tuple(1)), omega)"}},
    unused_value_missing={"claim": ["1 < 0 and q > 0"]},
    one_name_for_two={"claim": ["E(X) > 0", proposition_of(relation("X > 0"))], "changes": {symbol("X"): "1"}},
    further_hypotheses={"where": "x < x"},
)
def test_fails_in_instance(claim=("E(X**2) <= E(X)**2", "X**2 <= 1"), changes=(), dimension=1):
    return stated(*claim), dimension, _values(*(_COIN | dict(changes)).items())
