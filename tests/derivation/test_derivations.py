"""Stating lemmas, the graph that they form, and what a changed constant does to it."""

import math

import numpy as np
import pytest

import asymptotix as ax
from asymptotix.derivation.runner import check_derivation


@pytest.fixture
def paper():
    return ax.Derivation("paper")


def statuses(paper):
    return {id: (checked.status, checked.overall) for id, checked in check_derivation(paper).lemmas.items()}


def test_the_overall_status_is_the_weakest_along_the_way(paper):
    paper.assume("cited", "It is so.", source="a book")
    paper.claim("on-cited", "pi > 3", uses=["cited"])
    paper.claim("false", "pi < 3")
    paper.claim("on-false", "E > 2", uses=["false", "on-cited"])
    paper.claim("further", "E < 3", uses="on-false")
    paper.claim("alone", "1 < 2")
    assert statuses(paper) == {
        "cited": ("assumed", "assumed"),
        "on-cited": ("proved", "assumed"),
        "false": ("refuted", "refuted"),
        "on-false": ("proved", "not-established"),
        "further": ("proved", "not-established"),
        "alone": ("proved", "proved"),
    }


def test_uses_may_look_ahead_and_be_any_iterable(paper):
    paper.claim("theorem", "pi > 3", uses=(id for id in ["appendix"]))
    paper.claim("appendix", "pi < 3")
    assert statuses(paper)["theorem"] == ("proved", "not-established")


def test_a_cycle_is_refused(paper):
    paper.claim("a", "pi > 3", uses=["b"])
    paper.claim("b", "pi > 3", uses=["a"])
    with pytest.raises(ax.InputError, match="cycle: a -> b -> a"):
        check_derivation(paper)


def test_an_unknown_use_is_refused(paper):
    paper.claim("lemma-1", "pi > 3")
    paper.claim("theorem", "pi > 3", uses=["lemma1"])
    with pytest.raises(ax.InputError, match=r"'lemma1', which is no lemma; did you mean lemma-1\?"):
        check_derivation(paper)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda p: p.claim("a", "1 < 2"), "two lemmas have the id a"),
        (lambda p: p.claim("a b", "1 < 2"), "may hold only letters"),
        (lambda p: p.claim("b", "1 < 2", use=["a"]), "no option use"),
        (lambda p: p.claim("b", "1 < 2", uses=[1]), "lemmas, or their ids"),
        (lambda p: p.claim("b", "1 < 2", uses=[ax.Derivation("other").claim("a", "1 < 2")]), "another derivation"),
        (lambda p: p.claim("b", "1 < 2", expect="true"), "not a status"),
        (lambda p: p.claim("b", "1 < 2", export="a-b"), "plain Python name"),
        (lambda p: p.assume("b", "It is so.", source=" "), "needs its source"),
        (lambda p: p.define("log(x)", "x"), "already in use"),
        (lambda p: p.define("f(x, x)", "x"), "repeat"),
        (lambda p: p.define("c", "2"), "c is a free symbol of an earlier formula"),
        (lambda p: p.evaluate("b", "2", name="c"), "c is a free symbol of an earlier formula"),
        (lambda p: p.claim("b", "1 < 2").coefficient("x"), "not an expansion"),
        (lambda p: p.link("a", math.exp, x=[1]), "a whole lemma"),
        (lambda p: p.link(p.claim("b", "x <= x"), lambda x: x, x=[1]), "module-level"),
        (lambda p: p.link(p.claim("b", "x <= x"), half, x=[math.nan]), "finite real numbers"),
        (lambda p: p.link(p.assume("b", "So.", source="a book"), half, x=[1]), "a relation or an expansion"),
    ],
)
def test_a_mistake_is_refused_where_it_is_made(paper, mistake, cause):
    paper.claim("a", "c**2 >= 0")
    with pytest.raises(ax.InputError, match=cause):
        mistake(paper)


def test_taking_a_result_makes_an_edge_and_brings_its_conditions(paper):
    mass = paper.evaluate("mass", "Integral(exp(-a*x), (x, 0, oo))", where="a > 0", name="m")
    paper.define("twice", "2*m")
    paper.claim("by-object", f"{mass} > 0")
    paper.claim("by-definition", "twice == 2/a")
    for checked in list(check_derivation(paper).lemmas.values())[1:]:
        assert (checked.status, checked.uses, repr(checked.result.where)) == ("proved", ("mass",), "(a > 0,)")


def test_a_result_at_given_values(paper):
    mass = paper.evaluate("mass", "Integral(exp(-a*x), (x, 0, oo))", where="a > 0")
    paper.evaluate("three", "1 + 2", name="c")
    paper.claim("number", f"{mass.at(a=0.1)} == 10")
    paper.claim("in-turn", f"{mass.at(a='b**2').at(b=2)} == 1/4")
    paper.claim("named", f"{mass.at(a='c')} == 1/3")
    run = check_derivation(paper)
    assert run.is_as_expected
    assert run.lemmas["named"].uses == ("mass", "three")


@pytest.mark.parametrize(("values", "cause"), [({"a": -1}, "allow no point"), ({"b": 1}, "has no symbol b")])
def test_a_result_cannot_be_taken_where_it_does_not_hold(paper, values, cause):
    mass = paper.evaluate("mass", "Integral(exp(-a*x), (x, 0, oo))", where="a > 0")
    paper.claim("user", f"{mass.at(**values)} != 0")
    with pytest.raises(ax.InputError, match=f"lemma user of paper: .*{cause}"):
        check_derivation(paper)


def test_a_misspelt_symbol_is_not_excused_by_its_own_value(paper):
    mass = paper.evaluate("mass", "Integral(exp(-a*x), (x, 0, oo))", where="a > 0")
    paper.claim("user", f"{mass.at(b='2*b')} != 0")
    with pytest.raises(ax.InputError, match="has no symbol b"):
        check_derivation(paper)


def test_the_coefficients_of_an_expansion(paper):
    series = paper.expand("series", "log(1 + a/n)", limit="n -> oo", terms=2, where="a > 0")
    paper.claim("second", f"{series.coefficient('n**-2')} == -a**2/2")
    paper.claim("second-at-4", f"{series.coefficient('n**-2').at(a=4)} == -8")
    assert check_derivation(paper).is_as_expected
    paper.claim("beyond", f"{series.coefficient('n**-3')} == 0")
    with pytest.raises(ax.InputError, match="has no term in"):
        check_derivation(paper)


def test_a_lemma_is_shown_at_the_side_of_the_limit_that_was_checked(paper):
    paper.claim("a", "sqrt(x) == O(1)", limit="x -> 0", where="x > 0")
    assert repr(check_derivation(paper).lemmas["a"].shown.approach) == "x -> 0+"


def test_a_lemma_with_no_result_leaves_its_users_undecided(paper):
    hard = paper.evaluate("hard", "Integral(gamma(2 + sin(x**3)), (x, 0, 1))")
    paper.claim("user", f"{hard} > 0")
    run = check_derivation(paper)
    assert [checked.status for checked in run.lemmas.values()] == ["undecided", "undecided"]
    assert "needs the result of hard" in run.lemmas["user"].problem


def test_an_erratum_is_refuted_beside_its_correction(paper):
    value = paper.erratum("basel", printed="zeta(2) == pi**2/12", corrected="zeta(2) == pi**2/6")
    paper.claim("user", f"{value} > 1")
    assert statuses(paper) == {
        "basel-printed": ("refuted", "refuted"),
        "basel": ("proved", "proved"),
        "user": ("proved", "proved"),
    }
    assert check_derivation(paper).is_as_expected


@pytest.mark.parametrize(
    ("lines", "status", "words"),
    [
        (["paper.claim('a', 'pi < 3', expect='refuted')"], 0, "all as expected"),
        (["paper.claim('a', 'pi > 3', expect='refuted')"], 1, "a is proved, but expected to be refuted"),
        (["paper.erratum('a', printed='pi > 3', corrected='pi > 2')"], 1, "a-printed is proved"),
        (["paper.claim('a', 'pi > 3', expect_overall='assumed')"], 1, "proved overall, but expected to be assumed"),
        (["a = paper.claim('a', 'pi < 3', expect='refuted')", "paper.claim('b', '1 < 2', uses=a)"], 1, "b is not-est"),
        (
            [
                "a = paper.claim('a', 'pi < 3', expect='refuted')",
                "paper.claim('b', '1 < 2', uses=a, expect_overall='not-established')",
            ],
            0,
            "all as expected",
        ),
    ],
)
def test_expectations_set_the_exit_status(cli, script, lines, status, words):
    done = cli("check", script(*lines))
    assert done.status == status
    assert words in done.out


def half(x):
    return x / 2


def logarithm(n):
    return math.log1p(1 / n)


def logarithm_off_by_one_order(n):
    return logarithm(n) + 50 / n**2


def not_a_number(n):
    return math.nan


@pytest.mark.parametrize(
    ("evaluator", "agrees"), [(logarithm, True), (logarithm_off_by_one_order, False), (not_a_number, False)]
)
def test_a_link_to_an_expansion(paper, evaluator, agrees):
    series = paper.expand("series", "log(1 + 1/n)", limit="n -> oo", order="n**-3")
    paper.link(series, evaluator, n=np.geomspace(100, 10, 8))
    checked = check_derivation(paper).lemmas["series"]
    assert checked.comparison.agrees is agrees
    assert bool(checked.surprise) is not agrees


@pytest.mark.parametrize(
    ("statement", "agrees"),
    [("x/2 == 2*x/4", True), ("x/3 == 2*x/6", False), ("x/2 < x", True), ("x/4 <= x/3", False), ("x >= x/3", True)],
)
def test_a_link_to_a_relation(paper, statement, agrees):
    paper.link(paper.claim("a", statement, where="0 < x <= 0.1"), half, x=[0.05, 0.1])
    assert check_derivation(paper).is_as_expected is agrees


@pytest.mark.parametrize(
    ("grid", "cause"),
    [({"n": [1, 2]}, "at least 3 values"), ({"m": [1]}, "needs values of n"), ({"n": [-1, 1, 2]}, "n > 0 fails")],
)
def test_a_link_needs_points_that_test_the_lemma(paper, grid, cause):
    paper.link(paper.expand("a", "log(1 + 1/n)", limit="n -> oo", terms=1, where="n > 0"), logarithm, **grid)
    with pytest.raises(ax.InputError, match=cause):
        check_derivation(paper)


def test_a_link_that_disagrees_fails_the_run(cli, script):
    path = script("def third(x): return x/3", "paper.link(paper.claim('a', 'x/2 == 2*x/4'), third, x=[1])")
    assert cli("check", path)[:2] == (1, "paper: 1 proved\n  paper.py:4: a is at odds with paper.third\n")
