"""Instances, spans, claims and certificates, each where one check alone prevents a wrong reading."""

import pytest
from asymptotix.trusted.kernel.claims import claim_of

from asymptotix.errors import CertificateError, InputError, NoAnswer
from asymptotix.search.steering.outline_reader import read_outline
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import conditions, formula, parser, stored_expression
from asymptotix.trusted.kernel.certificates import replay, to_certificate
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.kernel.rules import algebra, verdicts
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.theorems import rule
from asymptotix.trusted.language.counts import with_counts
from asymptotix.trusted.language.properties import meaning_of
from asymptotix.trusted.language.propositions import concrete_relations
from tests.trusted.twins import apply, approach, relation, rows


def instance(values):
    pairs = (item.split(" = ") for item in values.split("; ") if item)
    return Instance(2, {name: stored_expression(text) for name, text in pairs}, Context())


@pytest.mark.parametrize(
    "values",
    [
        "x = y",
        "x = Lambda(t, t)",
        "x = Atoms(1, 0)",
        "x = Tuple(1, 2)",
        "t__A = 1",
        "m__mu = Atoms(1, 0, 1)",
        "m__mu = Atoms(1, 1/0)",
        "mr__mu = Lambda(Atoms(1, t), t)",
        "m__mu = Atoms(pi, 0)",
        "v__x = Tuple(1, 1/0)",
    ],
)
def test_a_value_is_closed_total_and_of_its_symbol_s_sort(values):
    with pytest.raises(NoAnswer):
        instance(values)


# The claim, the instance, and what an answer other than None must be.
TRUTHS = """
Eq(Call(rr__f, log(Integral(t**t, (t, 0, 1)) - 5)), 1) | rr__f = Lambda(1, t) | False
Eq(Indicator(Lt(0, Integral(t**t, (t, 0, 1)))), 0) | | False
Not(Lt(0, Integral(t**t, (t, 0, 1)))) | | False
Eq(Integral(t, (t, 0, 2)), 2) | | True
Eq(Sum(Call(rr__f, k), (k, 1, 20)), 20) | rr__f = Lambda(1, t) | True
Eq(Sum(k, (k, 1, 20)), 210) | | True
Eq(Sum(Call(rr__f, k), (k, 1/2, 1)), 2) | rr__f = Lambda(1, t) | False
ForAll(Implies(And(Le(0, t), Le(t, 1)), Eq(t**2, t)), t) | | False
ForAll(Implies(And(Whole(t), Le(0, t)), Le(t, 1)), t) | | False
ForAll(Implies(And(Whole(t), Le(t, 0)), Le(-1, t)), t) | | False
ForAll(Implies(And(Whole(t), Le(0, t), Ge(t, 1)), Le(t, 1)), t) | | False
ForAll(Implies(And(Whole(t), Le(0, t), Le(t, 2*t)), Le(t, 0)), t) | t = 0 | False
ForAll(Implies(Carries(m__mu, 2*t), Eq(t, 2)), t) | m__mu = Atoms(1, 2) | False
ForAll(Implies(Carries(Call(mr__mu, t), t), Eq(t, 0)), t) | t = 0; mr__mu = Lambda(Table(Tuple(0), Atoms(1, 0),
    Tuple(1), Atoms(1, 1)), t) | False
ForAll(Implies(Eq(v__x, v__y), Eq(dot(v__x, basis(2)), 0)), v__x) | v__y = Tuple(0, 7) | False
ForAll(Implies(Not(Le(t, 7)), Le(t, 7)), t) | | False
IndependentFamily(Lambda(Lambda(Tuple(Call(ro__X, o__w), Le(0, i)), o__w), i), p__P) | p__P = Atoms(1/2, 0, 1/2, 1);
    ro__X = Lambda(Table(Tuple(0), 0, Tuple(1), 1), o__w) | False
"""


@pytest.mark.parametrize(("claim", "values", "truth"), rows(TRUTHS))
def test_an_instance_gives_no_wrong_truth_value(claim, values, truth):
    assert str(instance(values).truth(stored_expression(claim), {})) in ("None", truth)


@pytest.mark.parametrize(
    ("claim", "values"),
    [
        ("Eq(Mean(t, t, m__mu), 1)", "m__mu = Atoms(1, Tuple(1, 1))"),
        ("Eq(Mean(1, o__w, p__Q), 1)", "p__Q = Atoms(1, 5); p__P = Atoms(1, 0)"),
    ],
)
def test_a_mean_over_points_of_another_sort_has_no_value(claim, values):
    assert instance(values).truth(stored_expression(claim), {}) is None


@pytest.mark.parametrize(
    ("binder", "other"),
    [
        ("Sum(k, (k, 0, 1))", "Integral(k, (k, 0, 1))"),
        ("Mean(t, t, m__mu)", "Mean(norm(v__t), v__t, m__mu)"),
    ],
)
def test_a_span_gives_no_body_of_another_functional(binder, other):
    with pytest.raises(NoAnswer):
        Span.of(stored_expression(binder)).body(stored_expression(other))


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
    [(Span.of, "Sum(k, (k, 0, v__x))"), (meaning_of, "Increasing(Lambda(Tuple(norm(v__x), Le(0, 0)), v__x))")],
)
def test_an_ill_sorted_formula_has_no_meaning(read, text):
    with pytest.raises(NoAnswer):
        read(stored_expression(text))


@pytest.mark.parametrize("text", ["x <= O(1)", "O(1) == O(x)", "x == O(O(x))", "x == exp(O(x))", "x == O(x)*O(1)"])
def test_an_order_term_stands_only_as_a_summand_on_the_right(text):
    with pytest.raises(InputError):
        claim_of(parser(text).statement(), approach("x -> oo"))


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
    assert claim_of(parser("x == 0*O(x)").statement(), approach("x -> oo")).order == formula("0*x")


@pytest.mark.parametrize(
    ("statement", "where", "let", "proof"),
    [
        (1, "", "", ""),
        ("x >= 0", [1], "", ""),
        ("Sum(a(i), (i, 1, n)) >= 0", "a(i) >= 0", "function a(i)", ""),
        ("x >= 0", "", "", "let x = 1"),
    ],
)
def test_an_outline_that_would_be_misread_is_refused(statement, where, let, proof):
    with pytest.raises(InputError, match=r"must be text|one value of i|is a symbol of the claim"):
        read_outline(statement, where, let, proof, {})


def test_a_running_variable_that_is_not_used_makes_nothing_an_integer():
    assert not read_outline("n**2 >= n", "", "for i from 1 to n", "", {}).claim.hypotheses


def test_a_condition_that_an_index_is_in_a_set_is_not_about_every_index():
    assert len(read_outline("Sum(i, (i, 1, 2)) > 0", "i in L", "real set L", "", {}).claim.hypotheses) == 1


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
    "another version": lambda c: {**c, "version": 2},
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
