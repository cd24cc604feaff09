"""Null sets and conditioning. A rule's side conditions are the hypotheses of its sequent."""

import pytest

from asymptotix.trusted.kernel.rules import axioms, conditioning, deduction, null_sets
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.propositions import conjuncts, opened
from asymptotix.trusted.language.sorts import CHANCE, FIELD, OMEGA, OUTCOME, REAL, declared
from asymptotix.trusted.language.terms import make, substitute, symbol
from tests.trusted.finite_spaces import verdicts
from tests.trusted.general import SYMBOLS, raw, read_sequent, says
from tests.trusted.twins import rule_test

_LET = "random X, Y, Z(i); event A; sigma algebra G, H, F(i); function f(x); finite set N; probability rho"
_G = declared(FIELD, "G")
_CHOSEN = make("Call", declared(OUTCOME.of(REAL), "w"), symbol("x"))


def _claim(text, let=_LET):
    return read_sequent(text, let=let).conclusion if isinstance(text, str) else text


def _at_outcome(text):
    return opened(_claim(text))


def _function(text):
    """A random quantity."""
    return make("Lambda", _claim(f"Defined(E({text}))").args[0].body, OMEGA)


def _field(text):
    return _claim(f"Measurable(X, {text})").args[1]


def _elsewhere(text):
    """Under another measure."""
    return substitute(_claim(text), {CHANCE.name: SYMBOLS["Q"]})


def _theorem(conclusion, *hypotheses):
    """Its conclusion is among its hypotheses, which is enough to see what a rule makes of each."""
    stated = tuple(map(_claim, dict.fromkeys((*hypotheses, conclusion))))
    return deduction.propositional((), Sequent(stated, _claim(conclusion)), ())


def _gives(*texts, let=_LET):
    return says(*(_claim(text, let) for text in texts))


@rule_test(
    null_sets.almost_everywhere,
    _gives("AlmostSurely(X > x)", "AlmostSurely(X > x)", "AlmostSurely(Y > 0)", "x > 0"),
    a_number={"outcome": symbol("x")},
    a_formula={"outcome": _CHOSEN},
)
def test_almost_everywhere(outcome=OMEGA):
    return _theorem(_at_outcome("X > x"), _at_outcome("Y > 0"), "x > 0"), outcome


_EACH = "ForAll(AlmostSurely(Z(i) > 0), {})".format
_FOR_EVER = _EACH("(i, 1, oo)")


@rule_test(
    null_sets.countably_many,
    _gives("AlmostSurely(ForAll(Z(i) > 0, (i, 1, oo)))", _EACH("(i, 1, oo)")),
    a_finite_set={
        "universal": _EACH("(i, N)"), "gives": _gives("AlmostSurely(ForAll(Z(i) > 0, (i, N)))", _EACH("(i, N)")),
    },
    an_interval={"universal": _EACH("i, 0 < i < 1")},
    another_integer={"universal": _EACH("i, n in Integers")},
    a_measure={"universal": _EACH("(i, rho)")},
    a_set_that_moves={
        "universal": _claim(_EACH("i, i in M(i)"), "random Z(i); finite set M(i)"),
    },
    all_numbers={"universal": _EACH("i")},
    another_measure={"universal": _elsewhere(_EACH("(i, 1, oo)"))},
)  # fmt: skip
def test_countably_many(universal=_FOR_EVER):
    return (_claim(universal),)


def _kept(text):
    return {"kept": text, "gives": _gives("E(X) >= 0", "E(X) >= 0", "AlmostSurely(X >= 0)", text)}


@rule_test(
    null_sets.null_set,
    _kept("x > 0")["gives"],
    at_every_outcome=_kept("ForAll(Always(Z(i) > 0 and Measurable(Z(i), F(i))), (i, 1, n))"),
    independence=_kept("Independent(X, Y)"),
    a_conditional_mean=_kept("E(X | Y) > 0"),
    a_conclusion_at_every_outcome={"conclusion": "X >= 0"},
    a_conclusion_on_knowledge={"conclusion": "Measurable(X, G)"},
    a_conclusion_on_a_filtration={"conclusion": "Filtration(F)"},
    a_law={"conclusion": "Follows(X, Poisson(1))"},
    a_hidden_quantifier={"conclusion": "Indicator(Always(Y > 0)) == 1"},
    a_mean_by_another_measure={"conclusion": _elsewhere("E(Y) > 0")},
    an_event_by_another_measure={"conclusion": _elsewhere("AlmostSurely(Y > 0)")},
    some_outcome={"kept": "not Always(Y > 0)"},
    some_outcome_in_a_part={"kept": "x > 0 and not Always(Y > 0)"},
    a_condition_on_all_outcomes={"kept": "Implies(Always(Y > 0), x > 0)"},
    a_consequence_for_some_outcome={"kept": "Implies(x > 0, not Always(Y > 0))"},
    what_is_not_known={"kept": "not Measurable(Y, G)"},
    a_quantifier_in_a_variable={"kept": "Measurable(Y*Indicator(Always(Y > 0)), G)"},
    independence_by_another_measure={"kept": _elsewhere("Independent(X, Y)")},
    one_outcome={"kept": _at_outcome("Y > 0")},
    an_outcome_that_a_function_gives={"conclusion": substitute(_at_outcome("X >= 0"), {OMEGA.name: _CHOSEN})},
    a_relaxed_quantifier={"relaxed": "X >= Indicator(Always(Y > 0))"},
    all_numbers={"relaxed": "ForAll(f(x) > 0, x)"},
    no_quantifier={"relaxed": "x > 0"},
)  # fmt: skip
def test_null_set(conclusion="E(X) >= 0", kept="x > 0", relaxed="X >= 0"):
    return _theorem(conclusion, kept, relaxed), (_claim(relaxed),)


_X, _C = symbol("x"), symbol("c")
_BY_RANDOM_MEASURE = make("Mean", _X, _X, make("Call", declared(CHANCE.name.sort.of(OUTCOME), "m"), OMEGA))
_KNOWN = "random X, c; event A; sigma algebra G"


@rule_test(
    conditioning.disintegration,
    _gives(
        "E((X - E(X | G))**2 | G) <= c", "E((X - E(X | G))**2 | G) <= c", "AlmostSurely(X <= c*x)", "x > 0",
        "Measurable(c, G)", "Integrable(X)", "Integrable((X - E(X | G))**2)", let=_KNOWN,
    ),
    a_family={"hypothesis": "Z(1) > 0"},
    a_mean_for_each_number={"hypothesis": "ForAll(E(exp(t*X)) <= 2, t)"},
    two_outcomes={"hypothesis": raw("Le(Mean(Mean(Call(X, omega)*Call(X, other), other, P), omega, P), 1)")},
    one_outcome={"hypothesis": _at_outcome("X > 0")},
    some_outcome={"hypothesis": "not Always(X > 0)"},
    independence={"hypothesis": "Independent(X, Y)"},
    a_conditional_mean={"hypothesis": "E(E(X | H)) > 0"},
    a_filtration={"hypothesis": "Filtration(F)"},
    another_measure={"hypothesis": _elsewhere("E(X) > 0")},
    the_measure_on_numbers={"hypothesis": raw("Le(Mean(x, x, P), 1)")},
    a_random_measure={"hypothesis": make("ForAll", make("Le", _BY_RANDOM_MEASURE, 1), OMEGA)},
    a_bound_constant={"hypothesis": "ForAll(f(c) > 0, c)"},
    a_name_that_is_taken={"known": (symbol("X"),)},
    a_known_formula={"known": (2 * symbol("c"),)},
    a_known_measure={"known": (SYMBOLS["rho"],)},
    a_field_that_is_a_formula={"field": _field("F(1)")},
    no_field={"field": symbol("x")},
)  # fmt: skip
def test_disintegration(hypothesis="X <= c*x", field=_G, known=(_C,)):
    return _theorem("Var(X) <= c", hypothesis, "x > 0"), field, known


@rule_test(
    conditioning.known_still,
    _gives("Measurable(X, H)", "Measurable(Y, G)", "X == Y", "Measurable(G, H)"),
    the_same_variable={
        "earlier": "Measurable(X, G)", "gives": _gives("Measurable(X, H)", "Measurable(X, G)", "Measurable(G, H)"),
    },
    the_same_field={"earlier": "Measurable(Y, H)", "gives": _gives("Measurable(X, H)", "Measurable(Y, H)", "X == Y")},
    a_list={"claim": "Measurable((X, Y), H)"},
    no_measurability={"earlier": "AlmostSurely(Y > 0)"},
    two_fields={"claim": "Measurable(F(1), H)", "earlier": "Measurable(F(2), H)"},
)  # fmt: skip
def test_known_still(claim="Measurable(X, H)", earlier="Measurable(Y, G)"):
    return _claim(claim), _claim(earlier)


@rule_test(
    conditioning.independent_of_generated,
    _gives("Independent(X, sigma(Y, Z(1)))", "Independent(X, Y, Z(1))"),
    any_field={"field": "G"},
    an_event={"variable": make("Lambda", _at_outcome("X > 0"), OMEGA)},
)
def test_independent_of_generated(variable=None, field="sigma(Y, Z(1))"):
    return variable or _function("X"), _field(field)


_FAMILY = "IndependentOver(Z(i), (i, 1, n))"


@rule_test(
    conditioning.independent_of_others,
    _gives(
        "Independent(Z(1/x), history(Z(i), i, i < k))", _FAMILY, "Defined(1/x)",
        "1/x in Integers and 1 <= 1/x <= n", "ForAll(i in Integers and 1 <= i <= n and i != 1/x, i, i < k)",
    ),
    a_list={"family": "Independent(X, Y)"},
    another_measure={"family": _elsewhere(_FAMILY)},
)  # fmt: skip
def test_independent_of_others(family=_FAMILY):
    return _claim(family), 1 / symbol("x"), make("Lambda", _claim("i < k"), symbol("i"))


@rule_test(
    conditioning.independent_of_field,
    _gives("E(X**2 | F(1/x)) == E(X**2)", "Independent(X, F(1/x))", "Integrable(X**2)", "Defined(1/x)"),
    no_field={"independent": "Independent(X, Y)"},
    no_independence={"independent": "Measurable((X, G), H)"},
    another_measure={"independent": _elsewhere("Independent(X, G)")},
)
def test_independent_of_field(independent="Independent(X, F(1/x))"):
    return _claim(independent), make("Lambda", symbol("y") ** 2, symbol("y"))


class _Silent:
    def say(self, *_):
        pass


def _applied(rule, *arguments):
    """To a premise that is true, and is not proved here."""
    return rule.function(_Silent(), *arguments)


def _true(conclusion, *hypotheses):
    return Sequent(tuple(map(_claim, hypotheses)), _claim(conclusion))


def _given(*texts):
    return _applied(conditioning.disintegration, _true(*texts), _G, (symbol("c"),))


def _knowledge(text):
    """The last of the facts that define it."""
    condition, claim = conjuncts(axioms.defining_facts((), _claim(text), ()).statement.conclusion)[-1].args
    return Sequent(conjuncts(condition), claim)


_SQUARE = make("Lambda", symbol("y") ** 2 + symbol("y"), symbol("y"))
# Each with the heads of the hypotheses without which it must fail in some space.
_SEQUENTS = {
    "a known factor": (_given("E(c*X) == c*E(X)"), ["Measurable"]),
    "Markov": (_given("c*P(X >= c) <= E(X)", "X >= 0"), ["Measurable", "AlmostSurely"]),
    "the best predictor": (_given("Var(X) <= E((X - c)**2)"), ["Measurable"]),
    "a centred variable": (_given("E((c + X)**2) == c**2 + E(X**2)", "E(X) == 0"), ["AlmostSurely"]),
    "a strict bound": (_given("E(X) < c", "X < c"), ["AlmostSurely"]),
    "a null set": (
        _applied(null_sets.null_set, _true("E(X*Y) >= 0", "X >= 0", "Y >= 0"), (_claim("X >= 0"),)),
        ["AlmostSurely", "ForAll"],
    ),
    "one outcome": (
        _applied(null_sets.almost_everywhere, _true(*map(_at_outcome, ("X + Y >= 0", "X >= 0", "Y >= 0"))), OMEGA),
        ["AlmostSurely"],
    ),
    "many events": (
        _applied(null_sets.countably_many, _claim("ForAll(AlmostSurely(Z(i) >= 0), (i, 1, 2))")), ["ForAll"],
    ),
    "a finer field": (
        _applied(conditioning.known_still, *map(_claim, ("Measurable(X, H)", "Measurable(X, G)"))), ["Measurable"],
    ),
    "an equal variable": (
        _applied(conditioning.known_still, *map(_claim, ("Measurable(X**2, G)", "Measurable(Y**2, G)"))), ["ForAll"],
    ),
    "generators": (
        _applied(conditioning.independent_of_generated, _function("X"), _field("sigma(Y, Z(1))")), ["Independent"],
    ),
    "a history": (
        _applied(
            conditioning.independent_of_others, _claim("IndependentOver(Z(i), (i, 1, 2))"), symbol("c"),
            make("Lambda", _claim("i == 1"), symbol("i")),
        ),
        ["IndependentFamily", "ForAll"],
    ),
    "an independent variable": (
        _applied(conditioning.independent_of_field, _claim("Independent(X, F(2))"), _SQUARE), ["Independent"],
    ),
    "a known sum": (_knowledge("Measurable(Sum(Z(i)*Y, (i, 1, 2)), F(2))"), ["ForAll"]),
    "a known event": (_knowledge("Measurable(Indicator(Exists(Z(i) > 0, (i, 1, 2))), F(1))"), ["ForAll"]),
    "a known tilt": (axioms.stated("known_tilt"), ["ForAll"]),
    "the tower": (axioms.stated("tower"), ["Measurable"]),
    "a growing union": (axioms.stated("increasing_union"), ["ForAll"]),
}  # fmt: skip


@pytest.mark.parametrize("name", _SEQUENTS)
def test_a_conclusion_holds_in_finite_spaces_and_needs_its_conditions(name):
    sequent, needed = _SEQUENTS[name]
    found = verdicts(sequent.conclusion, sequent.hypotheses)
    assert all(found) and len(found) >= 5
    for head in needed:
        assert not all(verdicts(sequent.conclusion, [each for each in sequent.hypotheses if each.head != head])), head


@pytest.mark.parametrize(
    "text", ["Sup(Z(t), t, 0 < t < 1)", "Integral(Z(t), (t, 0, 1))", "Sum(Z(i), (i, 1, floor(Y)))"]
)
def test_uncountably_many_known_variables_or_a_random_number_of_them_make_nothing_known(text):
    sequent = _knowledge(f"Measurable({text}, G)")
    assert sequent.conclusion in sequent.hypotheses
