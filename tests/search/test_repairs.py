"""A refuted claim comes with the values of its sides, and with a proved repair if one small edit gives one."""

import pytest

import asymptotix as ax


@pytest.mark.parametrize(
    ("statement", "options", "change", "repaired"),
    [
        ("(a + b)**2 <= a**2 + b**2", {}, "a missing constant", "(a + b)**2 <= 2*(a**2 + b**2)"),
        ("x*(1 - x) <= 1/5", {}, "a constant", "x*(1 - x) <= 1/4"),
        ("log(1 + x) >= x", {"where": "x > 0"}, "the direction", "log(1 + x) <= x, where x > 0"),
        ("(a - b)**2 == a**2 + 2*a*b + b**2", {}, "a sign", "(a - b)**2 == a**2 - 2*a*b + b**2"),
        ("Sum(2*k, (k, 2, n)) == n*(n + 1)", {"where": "n >= 1"}, "an index", "Sum(2*k, (k, 1, n)) == n*(n + 1)"),
        ("norm(2*x)**2 == 4*norm(x)", {"let": "vector x"}, "an exponent", "norm(2*x)**2 == 4*norm(x)**2"),
        ("Abs(1 - h*L) <= 1", {"where": "h > 0, L > 0"}, "a missing hypothesis", "<= 2/"),
        ("log(1 + 1/n) == 1/n + O(1/n**3)", {"limit": "n -> oo"}, "an exponent", "O(1/n**2)"),
    ],
)
def test_a_refuted_claim_has_a_proved_repair(statement, options, change, repaired):
    repair = ax.check(statement, **options).repair
    assert repair.change == change
    assert repaired in repr(repair.verdict)
    assert ax.verify(repair.verdict.certificate)
    assert repair.verdict.repair is None


def test_the_command_prints_the_repair(cli):
    assert "A repair of a constant is proved: x*(1 - x) <= 1/4" in cli("check", "x*(1 - x) <= 1/5").out


@pytest.mark.parametrize(
    ("statement", "options", "sides"),
    [
        ("log(1 + x) >= x", {"where": "x == 1"}, "the left side is about 0.6931 and the right side is 1"),
        ("2*x == x", {"let": "vector x"}, "in coordinate 1, the left side is 2 and the right side is 1"),
        ("x**2 >= 0", {}, ""),
    ],
)
def test_both_sides_are_worked_out(statement, options, sides):
    assert ax.check(statement, **options).sides == sides


@pytest.mark.parametrize(
    ("statement", "options", "is_undefined"),
    [
        ("sqrt(x - 1) >= 0", {}, True),
        ("norm(x)/norm(x) == 1", {"let": "vector x"}, True),
        ("sqrt(x) >= x", {"where": "x >= 0"}, False),
    ],
)
def test_the_first_line_says_if_a_side_is_undefined(statement, options, is_undefined):
    verdict = ax.check(statement, **options)
    assert verdict.status == "refuted"
    assert verdict.explain().splitlines()[0].endswith("is undefined") == is_undefined


def test_a_claim_with_a_quantifier_is_repaired():
    assert "x**2 + a**2 >= 2*a*x" in str(ax.check("ForAll(x**2 + a**2 >= 4*a*x, x)").repair)
    assert ax.check("ForAll(x**2 >= 2*a*x, x)").repair is None
