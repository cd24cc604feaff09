"""Tables of steps that the search must prove, each with a twin that it must not."""

from contextlib import suppress

import pytest

from asymptotix.errors import NoAnswer
from asymptotix.search import outlined_proofs
from asymptotix.search.budget import OutOfBudget, limited_work
from asymptotix.search.settling import settle
from asymptotix.trusted.kernel.certificates import replay
from asymptotix.trusted.kernel.goals import sequent_of_claim
from tests.search.stated import outline_of
from tests.trusted.twins import rows

_BAR = "¦"  # stands for the bar of a conditional mean, since the plain one parts the fields


def step_test(let, table, work=4000):
    """A row has a name, the claim, its conditions, and the text that the twin has in place of another."""

    @pytest.mark.parametrize(("name", "claim", "where", "slip"), rows(table))
    def test(name, claim, where, slip):
        claim, where, slip = (text.replace(_BAR, "|") for text in (claim, where, slip))
        with limited_work(work):
            outcome = settle(outline_of(claim, where, let), {})
        assert outcome.status == "proved", outcome.account
        replay(outcome.certificate)
        old, new = slip.split(" -> ")
        assert old in claim
        with suppress(OutOfBudget), limited_work(min(work, 300)):
            assert settle(outline_of(claim.replace(old, new), where, let), {}).status != "proved"

    return test


def _prove(claim, where, let, work):
    outline = outline_of(claim, where, let)
    stated = sequent_of_claim(outline.claim.hypotheses, outline.claim.conclusion)
    with limited_work(work):
        assert outlined_proofs._Proof(stated, outline, {}).theorem().statement.conclusion == stated.conclusion


def found_test(let, table):
    """As `step_test`, without the search for instances, which would take most of the time."""

    @pytest.mark.parametrize(("name", "claim", "where", "slip"), rows(table))
    def test(name, claim, where, slip):
        claim, where, slip = (text.replace(_BAR, "|") for text in (claim, where, slip))
        _prove(claim, where, let, 1000)
        old, new = slip.split(" -> ")
        assert old in claim
        with pytest.raises((NoAnswer, OutOfBudget)):
            _prove(claim.replace(old, new), where, let, 80)

    return test
