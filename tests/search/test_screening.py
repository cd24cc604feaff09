"""A look in floating point tells a slip from its true twin, for every sort, and says what it could not judge."""

import pytest

from asymptotix.search.instances.batches.experiments import Experiment
from asymptotix.search.instances.screening import screen
from asymptotix.trusted.language.writing import text_of
from tests.search.slips import SLIPS
from tests.search.stated import outline_of


def screened(*parts, **options):
    return screen(outline_of(*parts, **options).claim)


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip.name)
def test_a_slip_fails_and_its_twin_does_not(slip):
    assert screen(slip.false.claim).fails
    twin = screen(slip.true.claim)
    assert twin.met > 0
    assert (twin.failed, twin.undefined, twin.doubtful) == (0, 0, ())


@pytest.mark.parametrize(
    ("statement", "where"),
    [
        ("(x + 1/10 + 1/5) - x - 3/10 == 0", ""),
        ("sqrt((x + y)**2 - x**2 - 2*x*y - y**2) == 0", ""),
        ("floor(3*(n/3 + 1/10) - 3/10) == n", "n in Integers"),
        ("1 - exp(-x**2) < 1", ""),
        ("exp(-x**4) > 0", ""),
        ("((1 + x**5)**2 - 1 - 2*x**5)/x**10 == 1", "0 < x < 1"),
        ("log(1 + x**6)/x**6 <= 1", "0 < x < 1"),
        ("Indicator(x/10 + x/5 <= 3*x/10) == 1", ""),
    ],
)
def test_rounding_is_no_failure(statement, where):
    found = screened(statement, where)
    assert found.met > 0
    assert not found.failed


def test_a_side_without_a_value_is_counted_apart():
    found = screened("log(a(1)*a(2)) == log(a(1)) + log(a(2))", "", "sequence a")
    assert found.met > 0
    assert found.undefined > 0
    assert not found.failed


def test_hypotheses_that_clash_are_never_met():
    found = screened("norm(x) <= 0", "norm(x) <= c, dot(x, x) > c**2", "vector x")
    assert found.is_screened
    assert not found.met


def test_a_failure_is_in_doubt_if_a_hypothesis_could_not_be_judged():
    found = screened("E(X**2) == 2", "Follows(X, Gaussian(0, 1))", "random X")
    assert found.failed
    assert not found.fails
    assert list(map(text_of, found.doubtful)) == ["Follows(X, Gaussian(0, 1))"]


@pytest.mark.parametrize(
    ("statement", "options"),
    [("n + 1 == O(n)", {"limit": "n -> oo"}), ("Sum(2**-k, (k, 0, oo)) == 3", {}), ("Exists(x*y == 17, y)", {})],
)
def test_what_cannot_be_screened_says_why(statement, options):
    found = screened(statement, **options)
    assert found.obstacle
    assert not found.is_screened
    assert not found.fails


@pytest.mark.parametrize(
    ("claim", "let", "batches"),
    [("x*y <= x**2 + y**2", "", 1), ("dot(x, y) <= norm(x)**2 + norm(y)**2", "vector x, y", 6)],
)
def test_plain_numbers_get_as_many_instances_in_fewer_batches(claim, let, batches, monkeypatch):
    shapes, run = [], Experiment.run
    monkeypatch.setattr(Experiment, "run", lambda self, shape, noise: shapes.append(shape) or run(self, shape, noise))
    assert screen(outline_of(f"{claim} + 1/17", "", let).claim).met == 720
    assert len(set(shapes)) == batches
