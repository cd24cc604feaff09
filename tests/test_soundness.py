"""A quick seeded sample of the campaigns in benchmarks/soundness."""

import re
import shutil
from random import Random

import pytest

import asymptotix as ax
from benchmarks.soundness import derived, mutation


@pytest.fixture
def campaign(python, root):
    """The counts of a campaign that finds no fault. It has its own process, as its time limits cut into libraries."""

    def run(*arguments):
        done = python("-m", "benchmarks.soundness", *arguments, cwd=root)
        assert done.status == 0, done.out + done.err
        (total,) = re.findall(r"^all +\d+ (.*)", done.out, re.MULTILINE)
        return {outcome: int(count) for count, outcome in re.findall(r"(\d+) (\w+)", total)}

    return run


def test_no_verdict_is_wrong(campaign):
    assert campaign("claims", "--count", 110)["right"] > 65


def test_no_verdict_in_the_wider_vocabulary_is_wrong(campaign):
    assert campaign("vocabulary", "--count", 30)["right"] > 8


def test_no_verdict_on_matrices_is_wrong(campaign):
    assert campaign("matrices", "--count", 12, "--seconds", 0.1)["right"] > 4


def test_no_altered_certificate_shows_something_false(campaign):
    counts = campaign("certificates", "--count", 150)
    assert counts["rejected"] > counts["accepted"] > 0


def test_damaged_text_is_read_or_refused(campaign):
    assert set(campaign("texts", "--count", 500)) == {"read", "refused"}


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex judges what is printed")
def test_symbols_are_one_only_if_they_print_alike(campaign):
    assert campaign("symbols", "--count", 120)["right"] > 54


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is the judge")
def test_the_marks_that_are_checked_are_those_that_tex_typesets(campaign):
    assert campaign("marks", "--count", 30)["right"] > 18


def test_the_twins_notice_a_missing_side_condition(campaign):
    assert campaign("mutants", "--files", "uniform_orders")["killed"] > 10


def test_the_tests_notice_a_missing_guard(campaign):
    tests = "tests/trusted/analysis/test_guards_of_series.py"
    assert campaign("guards", "--files", "analysis.tame", "--tests", tests)["killed"] > 20


@pytest.mark.parametrize(
    ("family", "other"),
    [
        (derived.expansion, lambda: ax.expand("sqrt(x**2 + 1) + exp(1/x)/7", limit="x -> oo", terms=3)),
        (derived.residue, lambda: ax.residue("(1 + 1e-9)/s", "s", 0)),
        (derived.transform, lambda: ax.mellin("exp(-7*x)")),
        (derived.long_sum, lambda: ax.expand("Sum(k**(1/7), (k, 1, n))", limit="n -> oo", terms=3)),
    ],
)
def test_the_reference_notices_the_answer_to_another_question(family, other):
    assert family(Random(1)).is_right(other()) is False


def test_each_excuse_is_for_a_side_condition_that_exists():
    assert set(mutation.EXCUSED) <= {mutant.name for name in mutation.MODULES for mutant in mutation.mutants(name)}
