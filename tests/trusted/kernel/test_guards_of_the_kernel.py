"""Instances, spans, claims and certificates, each where one check alone prevents a wrong reading."""

import pytest

from asymptotix.errors import CertificateError, InputError, NoAnswer
from asymptotix.reading.inputs import Inputs
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.certificates import replay, to_certificate
from asymptotix.trusted.kernel.goals import goals_of
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.kernel.rules import algebra, verdicts
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.theorems import rule
from asymptotix.trusted.language.counts import with_counts
from asymptotix.trusted.language.properties import meaning_of
from asymptotix.trusted.language.propositions import concrete_relations
from asymptotix.trusted.language.sorts import Kind, Sort
from tests.trusted.general import name_of, raw, space
from tests.trusted.twins import apply, relation, rows


def instance(values):
    pairs = (item.split(" = ") for item in values.split("; ") if item)
    return Instance(2, {name_of(name): raw(text) for name, text in pairs}, Context())


@pytest.mark.parametrize(
    "values",
    [
        "x = y",
        "x = Lambda(t, t)",
        "x = Atoms(1, 0)",
        "x = Tuple(1, 2)",
        "T = 1",
        "mu = Atoms(1, 0, 1)",
        "mu = Atoms(1, 1/0)",
        "lam = Lambda(Atoms(1, t), t)",
        "mu = Atoms(pi, 0)",
        "u = Tuple(1, 1/0)",
        "x = Tuple(1)",
        "S = Tuple(1, 2)",
        "N = Atoms(2, 0)",
        "N = Atoms(1, 2, 1, 2)",
        "G = Tuple(0, 1); P = Atoms(1/2, 0, 1/2, 0)",
        "G = Tuple(0); P = Atoms(1/2, 0, 1/2, 1)",
    ],
)
def test_a_value_is_closed_total_and_of_its_symbol_s_sort(values):
    with pytest.raises(NoAnswer):
        instance(values)


# The claim, the instance, and what an answer other than None must be.
TRUTHS = """
Eq(Call(f, log(Integral(t**t, (t, 0, 1)) - 5)), 1) | f = Lambda(1, t) | False
Eq(Indicator(Lt(0, Integral(t**t, (t, 0, 1)))), 0) | | False
Not(Lt(0, Integral(t**t, (t, 0, 1)))) | | False
Eq(Integral(t, (t, 0, 2)), 2) | | True
Eq(Sum(Call(f, k), (k, 1, 20)), 20) | f = Lambda(1, t) | True
Eq(Sum(k, (k, 1, 20)), 210) | | True
Eq(Sum(Call(f, k), (k, 1/2, 1)), 2) | f = Lambda(1, t) | False
ForAll(Implies(And(Le(0, t), Le(t, 1)), Eq(t**2, t)), t) | | False
ForAll(Implies(And(Whole(t), Le(0, t)), Le(t, 1)), t) | | False
ForAll(Implies(And(Whole(t), Le(t, 0)), Le(-1, t)), t) | | False
ForAll(Implies(And(Whole(t), Le(0, t), Ge(t, 1)), Le(t, 1)), t) | | False
ForAll(Implies(And(Whole(t), Le(0, t), Le(t, 2*t)), Le(t, 0)), t) | t = 0 | False
ForAll(Implies(Carries(mu, 2*t), Eq(t, 2)), t) | mu = Atoms(1, 2) | False
ForAll(Implies(Carries(Call(lam, t), t), Eq(t, 0)), t) | t = 0; lam = Lambda(Table(Tuple(0), Atoms(1, 0),
    Tuple(1), Atoms(1, 1)), t) | False
ForAll(Implies(Eq(u, v), Eq(dot(u, basis(2)), 0)), u) | v = Tuple(0, 7) | False
Eq(Gradient(Lambda(Abs(t), t), 0), 0) | | False
Eq(Gradient(Lambda(t + 0*log(t), t), -1), 1) | | False
Eq(SupportSize(u/0), 0) | u = Tuple(1, 1) | False
Subgradient(1, Lambda(t, t), 1/0) | | False
Eq(Determinant(MatPow(S/0, 0)), 1) | S = Tuple(1, 0, 0, 1) | False
Not(Call(L, 1/0)) | L = Lambda(Lt(0, 1), t) | True
ForAll(Implies(And(Whole(t), Le(0, t), Le(0, 1)), Le(t, 1)), t) | | False
ForAll(Implies(Not(Le(t, 7)), Le(t, 7)), t) | | False
IndependentFamily(Lambda(Lambda(Tuple(Call(X, other), Le(0, i)), other), i), P) | P = Atoms(1/2, 0, 1/2, 1);
    X = Lambda(Table(Tuple(0), 0, Tuple(1), 1), other) | False
"""


@pytest.mark.parametrize(("claim", "values", "truth"), rows(TRUTHS))
def test_an_instance_gives_no_wrong_truth_value(claim, values, truth):
    assert str(instance(values).truth(raw(claim), {})) in ("None", truth)


@pytest.mark.parametrize(
    ("claim", "values"),
    [
        ("Eq(Mean(t, t, mu), 1)", "mu = Atoms(1, Tuple(1, 1))"),
        ("Eq(Mean(1, other, Q), 1)", "Q = Atoms(1, 5); P = Atoms(1, 0)"),
    ],
)
def test_a_mean_over_points_of_another_sort_has_no_value(claim, values):
    assert instance(values).truth(raw(claim), {}) is None


@pytest.mark.parametrize(
    ("binder", "other"),
    [
        ("Sum(k, (k, 0, 1))", "Integral(k, (k, 0, 1))"),
        ("Mean(t, t, mu)", "Mean(norm(u), u, mu)"),
    ],
)
def test_a_span_gives_no_body_of_another_functional(binder, other):
    with pytest.raises(NoAnswer):
        Span.of(raw(binder)).body(raw(other))


@pytest.mark.parametrize("size", ["3/2", "0", "1025"])
def test_a_space_has_a_small_whole_dimension(size):
    with pytest.raises(NoAnswer):
        instance("").size(space(size))


def test_a_matrix_is_smaller_than_a_vector_may_be():
    model, long, short = instance(""), space("13"), space("12")
    assert (model.width(Sort(Kind.VECTOR, (long,))), model.width(Sort(Kind.MATRIX, (short, short)))) == (13, 144)
    with pytest.raises(NoAnswer):
        model.width(Sort(Kind.MATRIX, (short, long)))


def test_a_span_captures_no_free_symbol():
    span = Span.of(formula("Sum(k, (k, 0, 1))"))
    with pytest.raises(NoAnswer):
        span.body(formula("Sum(j*x, (j, 0, 1))", x=span.variable))


@pytest.mark.parametrize("ends", ["0, oo", "-oo, 0"])
def test_an_infinite_range_has_no_mass(ends):
    with pytest.raises(NoAnswer):
        Span.of(formula(f"Integral(t, (t, {ends}))")).mass()


@pytest.mark.parametrize(
    ("read", "text"),
    [(Span.of, "Sum(k, (k, 0, u))"), (meaning_of, "Increasing(Lambda(Tuple(norm(u), Le(0, 0)), u))")],
)
def test_an_ill_sorted_formula_has_no_meaning(read, text):
    with pytest.raises(NoAnswer):
        read(raw(text))


def near_infinity(text):
    (goal,) = goals_of(Inputs().outline(text, limit="x -> oo").claim)
    return goal.assertion


@pytest.mark.parametrize(
    "text", ["x < O(1)", "x >= O(1)", "x != O(1)", "O(1) == O(x)", "x == O(O(x))", "x == exp(O(x))", "x == O(x)*O(1)"]
)
def test_an_order_term_stands_only_as_a_summand_on_the_right(text):
    with pytest.raises(InputError):
        near_infinity(text)


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("Sum(k, (k, 1, sqrt(x)))", ""),
        ("Sum(k, (k, 1, 1/x))", ""),
        ("Sum(k, (k, 1, 2*floor(x)))", ""),
        ("Integral(n, (n, 0, Sum(k, (k, 1, n))))", "n in Integers"),
    ],
)
def test_only_a_symbol_that_is_counted_is_an_integer(text, where):
    assert concrete_relations(with_counts([], [formula(text)])) == conditions(where)


def test_zero_times_an_order_term_is_zero():
    assert near_infinity("x == 0*O(x)").order == formula("0*x")


@pytest.mark.parametrize(
    ("statement", "where", "let", "proof"),
    [
        ("x >= 0", "", [1], ""),
        ("x >= 0", "", "", [1]),
        ("Sum(a(i), (i, 1, n)) >= 0", "a(i) >= 0", "function a(i)", ""),
        ("x >= 0", "", "", "let x = 1"),
    ],
)
def test_an_outline_that_would_be_misread_is_refused(statement, where, let, proof):
    with pytest.raises(InputError, match=r"must be text|one value of i|is a symbol of the claim"):
        Inputs().outline(statement, where=where, let=let, proof=proof)


def test_a_running_variable_that_is_not_used_makes_nothing_an_integer():
    assert not Inputs().outline("n**2 >= n", let="for i from 1 to n").claim.hypotheses


def test_a_condition_that_an_index_is_in_a_set_is_not_about_every_index():
    assert len(Inputs().outline("Sum(i, (i, 1, 2)) > 0", where="i in L", let="real set L").claim.hypotheses) == 1


def test_no_two_rules_share_a_name():
    with pytest.raises(TypeError):
        rule(algebra.evident.function)


def _last(**changes):
    return lambda c: {**c, "steps": [*c["steps"][:-1], {**c["steps"][-1], **changes}]}


def _conclusion(**changes):
    return lambda c: _last(conclusion={**c["steps"][-1]["conclusion"], **changes})(c)


DAMAGE = {
    "no object": lambda c: [c],
    "another format": lambda c: {**c, "format": "other"},
    "another version": lambda c: {**c, "version": 3},
    "no list of sorts": lambda c: {**c, "sorts": None},
    "a version that is no integer": lambda c: {**c, "version": 2.0},
    "no steps": lambda c: {**c, "steps": []},
    "no verdict": lambda c: {**c, "status": "refuted", "steps": c["steps"][:1]},
    "a place from the end": _last(arguments={"claim": {"step": -1}, "point": []}),
    "no list of steps": lambda c: {**c, "steps": 5},
    "another status": lambda c: {**c, "status": "refuted"},
    "a step that is no object": lambda c: {**c, "steps": [5]},
    "a further key": _last(note=""),
    "arguments that are no object": _last(arguments=["claim", "point"]),
    "a missing argument": _last(arguments={}),
    "a place that is no number": _last(arguments={"claim": {"step": "0"}, "point": []}),
    "a reference with no place": _last(arguments={"claim": {"place": 0}, "point": []}),
    "a reference with more": _last(arguments={"claim": {"step": 0, "note": ""}, "point": []}),
    "a reference for a point": _last(arguments={"claim": {"step": 0}, "point": {"step": 0}}),
    "a list for a name": _last(rule=[]),
    "an object for a name": _last(rule={}),
    "another conclusion": _conclusion(claim="1 > 2"),
    "a chain": _conclusion(claim="1 < 2 < 0"),
    "a further field": _conclusion(note=""),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_certificate_is_refused(damage):
    certificate = to_certificate(apply(verdicts.holds, "", apply(algebra.evident, "", relation("1 < 2")), ()))
    replay(certificate)
    with pytest.raises(CertificateError):
        replay(DAMAGE[damage](certificate))
