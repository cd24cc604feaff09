"""Tests of a rule: one true application, and twins of it that each break one side condition."""

from functools import partial

import pytest
from mpmath import mp

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.expansions import ExpansionSearch
from asymptotix.search.scalar.search import Prover
from asymptotix.trusted.analysis.language import conditions, formula, parser
from asymptotix.trusted.kernel.rules import mapping, sums, transforms
from asymptotix.trusted.language.terms import outer_binders
from tests.trusted.reference import close, value

# For each rule that has a test, the runs of the twins that it must refuse, and of the cases that pin its conclusion.
TWINS, PINNED = {}, {}
_POINT = {"a": "3/5", "b": "7/4", "n": "11", "s": "3/10 + I/7", "x": "5/7", "y": "9/4"}


def rows(table):
    """One case a line, with its fields between bars. An indented line continues the one above."""
    lines = table.strip().replace("\n    ", " ").splitlines()
    return [pytest.param(*map(str.strip, line.split("|")), id=line.split("|")[0].strip()) for line in lines]


def relation(text):
    (only,) = conditions(text)
    return only


def approach(text):
    return parser(text).approach()


def terms(*texts):
    return tuple(map(formula, texts))


def point_of(text):
    return tuple((equation.left.name, equation.right) for equation in conditions(text))


def apply(rule, where, *arguments, offered=()):
    return rule(conditions(where), *arguments, offered=offered, search=Prover())


def table(name, *parameters, where="", x="x", s="s"):
    return apply(transforms.mellin_table, where, name, terms(*parameters), 0, *terms(x, s))


def scaled(base, front="1", shift="0", factor="1", power="1"):
    return apply(transforms.mellin_scale, "", base, *terms(front, shift, factor, power))


def summed(*parts, extra="0"):
    return apply(mapping.mellin_sum, "", parts, formula(extra))


def weights(geometric=False, alternating=False, first="1", shift="0", exponent="0", logs=0):
    return sums.Weights(geometric, alternating, *terms(first, shift, exponent), logs)


def expanded(function, limit, order):
    search = ExpansionSearch(Prover().space(()), approach(limit), formula(function))
    return search.to_order(*terms(function, order))


def same(term, text):
    """Whether the term is the text, or has its value at a generic point."""
    wanted = formula(text)
    with mp.workdps(30):
        return term == wanted or close(value(term, **_POINT), value(wanted, **_POINT))


def goal(statement, arguments):
    """The rule concludes its first argument."""
    assert statement == arguments[0]


def rewrite(replacement, term=None):
    def check(statement, arguments):
        assert statement.term == (formula(term) if term else arguments[0])
        if outer_binders(formula(replacement)):
            assert statement.replacement == formula(replacement)
        assert same(statement.replacement, replacement)

    return check


def transform(function, closed_form, strip, **fields):
    def check(statement, _):
        assert same(statement.function, function)
        assert same(statement.formula, closed_form)
        for name, wanted in {"strip": strip, **fields}.items():
            found = getattr(statement, name)
            assert found == wanted if name == "regular" else (found.left, found.right) == terms(*wanted), name

    return check


def asymptotic(main, order, limit):
    def check(statement, _):
        assert same(statement.main, main)
        assert same(statement.order, order)
        assert statement.approach == approach(limit)

    return check


def rule_test(rule, gives, where="", **twins):
    """Make a test from a function that builds the rule's arguments, and whose defaults give a true application.

    `gives` checks the conclusion. Each twin changes some defaults, or `where`, and must be refused, unless it has a
    `gives` of its own. Premises are built outside `pytest.raises`, so that only the rule itself can refuse.
    """

    def decorate(build):
        cases = {"true": {"gives": gives}, **twins}

        @pytest.mark.parametrize("case", cases)
        def test(case):
            changes = dict(cases[case])
            check, hypotheses = changes.pop("gives", None), changes.pop("where", where)
            offered = changes.pop("offered", lambda: ())()
            arguments = build(**changes)
            if check:
                check(apply(rule, hypotheses, *arguments, offered=offered).statement, arguments)
            else:
                with pytest.raises(NoAnswer):
                    apply(rule, hypotheses, *arguments, offered=offered)

        for runs, is_accepted in ((TWINS, False), (PINNED, True)):
            chosen = (case for case, changes in cases.items() if bool(changes.get("gives")) is is_accepted)
            runs.setdefault(rule.name, []).extend(partial(test, case) for case in chosen)
        return test

    return decorate
