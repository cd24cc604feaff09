"""The text of each operator reads back as the same formula."""

import pytest

from asymptotix.trusted.language.propositions import shape
from asymptotix.trusted.language.writing import text_of
from tests.trusted.language.records import CALLS, formula


@pytest.mark.parametrize("text", CALLS)
def test_a_call_reads_back(text):
    call = formula(text)
    assert shape(formula(text_of(call))) == shape(call), text_of(call)
