"""Tables of steps that the search must prove, each with a twin that it must not."""

from contextlib import suppress

import pytest

from asymptotix.search.budget import OutOfBudget, limited_work
from asymptotix.search.settling import settle
from asymptotix.trusted.kernel.certificates import replay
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
