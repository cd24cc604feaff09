"""Claims for the tests that call the search in their own process."""

from dataclasses import replace

from asymptotix.reading.inputs import Inputs
from asymptotix.trusted.language.claims import with_integers


def outline_of(statement, where="", let=None, **options):
    outline = Inputs().outline(statement, where=where, let=let, **options)
    return replace(outline, claim=with_integers(outline.claim))
