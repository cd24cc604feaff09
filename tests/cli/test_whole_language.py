"""Every interface takes every option of `check`, and gives the verdict that `check` gives."""

import inspect
import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import asymptotix as ax

MATRICES = "matrix A, B in R^(d, d); vector u in R^d"
# A true statement, a false one, and the options of both.
CASES = {
    "matrices": ("det(A*B) == det(B*A)", "A*(B*u) == B*(A*u)", {"let": MATRICES}),
    "conditioning": (
        "E(E(X | Y)) == E(X)",
        "E(X | Y) == E(X)",
        {"let": "random X, Y", "where": ["Integrable(X)", "Y >= 0"]},
    ),
    "set": (
        "Sum(a(i), i) <= Card(S)",
        "Sum(a(i), i) <= 1",
        {"let": ["finite set S", "sequence a; for i in S"], "where": "a(i) <= 1"},
    ),
    "theta": ("n**2 + n == Theta(n**2)", "n == Theta(n**2)", {"limit": "n -> oo"}),
    "negligible": ("log(n) == o(n)", "n == o(n)", {"limit": "n -> oo"}),
    "lesssim": ("Lesssim(n + 1, n)", "n**2 ≲ n", {"where": "n >= 1"}),
    "absolute": ("n + 1 == O(n)", "d*n == O(n)", {"where": ["n >= 1", "d >= 1"], "depends_on": ""}),
    "dependent": ("c*d*n == O(n)", "c*d*n == O(1)", {"where": "n >= 1, d >= 1, c >= 1", "depends_on": ["c", "d"]}),
    "steered": (
        "exp(x) >= 1 + x",
        "exp(x) >= 1 + 2*x",
        {"let": "real x", "where": "x >= 0", "hints": "differentiate x", "proof": "exp(x) >= 1"},
    ),
}
FLAGS = {"hints": "--hint", "depends_on": "--depends-on"}
EACH_CASE = pytest.mark.parametrize(("true", "false", "options"), CASES.values(), ids=CASES)


def as_arguments(options):
    pairs = ((key, item) for key, value in options.items() for item in ([value] if isinstance(value, str) else value))
    return [word for key, item in pairs for word in (FLAGS.get(key, f"--{key}"), item)]


def as_claim(**keys):
    return "[[claim]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def test_the_cases_and_each_interface_have_every_option(cli):
    options = set(inspect.signature(ax.check).parameters) - {"statement", "timeout"}
    assert {key for *_, given in CASES.values() for key in given} == options
    assert options <= {*inspect.signature(ax.Derivation.claim).parameters, "where"}
    assert options <= {*inspect.signature(ax.Derivation.erratum).parameters, "where"}
    assert not [key for key in options if FLAGS.get(key, f"--{key}") not in cli("check", "--help").out]


@EACH_CASE
def test_the_command_line_and_the_assertions_agree(cli, true, false, options):
    for statement, assertion, status in ((true, ax.assert_proved, 0), (false, ax.assert_refuted, 1)):
        verdict = assertion(statement, **options)
        done = cli("check", statement, *as_arguments(options))
        repair = f"{verdict.repair}\n" if verdict.repair else ""
        assert (done.status, done.out) == (status, f"{verdict.explain()}\n{repair}")
        assert "<code>" not in verdict._repr_html_()
        assert verdict._repr_latex_().startswith(f"{verdict.status}: ")


def test_an_order_with_no_limit_is_refuted_only_if_its_constant_is_said_to_be_absolute(cli):
    arguments = "check", "d*n == O(n)", "--where", "n >= 1, d >= 1"
    assert cli(*arguments).status == 2
    assert "would have to hide d" in cli(*arguments, "--depends-on", "").out
    assert "depends only on d, n" in cli(*arguments, "--depends-on", "n, d").out


def test_an_expansion_takes_every_condition_too(cli):
    limit = "--limit", "n -> oo", "--terms", "1", "--explain"
    done = cli("expand", "log(a*b + 1/n)", *limit, "--where", "a > 1", "--where", "b > 1")
    assert done.status == 0
    assert "where a > 1, b > 1" in done.out


@pytest.mark.parametrize("option", ["--where", "--let", "--limit", "--depends-on", "--hint", "--proof"])
def test_an_option_of_statements_is_refused_for_a_file(cli, option):
    Path("c.toml").write_text(as_claim(id="a", statement="pi > 3"), encoding="utf-8")
    done = cli("check", "c.toml", option, "d")
    assert done.status == 2
    assert option in done.err


def test_a_claim_file_of_the_whole_language_has_a_report_that_verifies(cli):
    claims = [as_claim(id=id, printed=false, corrected=true, **options) for id, (true, false, options) in CASES.items()]
    definite = {"let": MATRICES, "where": "A ≻ 0"}
    tower = {"let": "random X; filtration F", "where": "Integrable(X)"}
    claims += [
        as_claim(id="ridge", assume="Known.", source="a book", statement="norm((A + I)**-1) <= 1", **definite),
        as_claim(id="weaker", statement="norm((A + I)**-1) <= 2", proof="by `ridge`", **definite),
        as_claim(id="tower", statement="E(E(X | F(t - 1))) == E(X)", **tower),
        as_claim(id="peak", statement="Sup(x*(1 - x), x, 0 <= x <= 1) == 1/4 and 1/2 in ArgMax(x*(1 - x), x)"),
        as_claim(id="slope", statement="d*n == O(n)", where="n >= 1, d >= 1", depends_on="d"),
    ]
    Path("tour.toml").write_text("".join(claims), encoding="utf-8")
    listing = cli("check", "tour.toml", "--jobs", 1).out
    assert "all as expected" in listing
    assert "Dimension" not in listing
    assert "E(E(X | F(t - 1))) == E(X)" in listing
    assert re.search("lesssim-printed: refuted: .* as t grows, along n == t", listing)
    assert cli("report", "tour.toml", "--jobs", 1).status == 0
    assert cli("verify", "reports/tour.json").status == 0
    assert Path("reports/tour.pdf").exists() or not shutil.which("pdflatex")
    formulas = re.findall("<math.*?</math>", Path("reports/tour.html").read_text(encoding="utf-8"))
    text = "".join(word for formula in formulas for word in ElementTree.fromstring(formula).itertext())
    assert "argmax" in text
    assert not set("\\*") & set(text)


@pytest.mark.parametrize(
    ("relation", "has_result"),
    [("== n**2 + O(n)", True), ("== n**2 + Theta(n)", False), ("== n**2 + Omega(n)", False), ("<= n**2 + O(n)", False)],
)
def test_a_lemma_with_an_order_gives_its_main_part_or_no_result(cli, relation, has_result):
    first = as_claim(id="first", statement=f"n**2 + n {relation}", limit="n -> oo")
    Path("c.toml").write_text(first + as_claim(id="second", statement="`first` == n**2"), encoding="utf-8")
    done = cli("check", "c.toml", "--jobs", 1)
    assert done.status == (0 if has_result else 2)
    assert has_result or "does not end in a formula" in done.err


@pytest.mark.parametrize("statement", ["log(n) >= 5 as n -> oo", "r == O(n)"])
def test_an_assumption_is_not_read_without_its_limit_or_its_constant(cli, statement):
    Path("c.toml").write_text(as_claim(id="a", assume="Known.", source="a book", statement=statement), encoding="utf-8")
    done = cli("check", "c.toml", "--jobs", 1)
    assert done.status == 2
    assert "cannot hold a limit or an order" in done.err
