"""A certificate's list of sorts, and the terms that refer to it."""

import pytest

from asymptotix.errors import CertificateError, InputError
from asymptotix.trusted.kernel.stored_terms import StoredReader, StoredWriter
from tests.trusted.vocabulary import STATEMENTS, sequent_of


def test_every_operator_reads_back():
    writer = StoredWriter()
    terms = [part for s in map(sequent_of, STATEMENTS) for part in (s.conclusion, *s.hypotheses)]
    texts = list(map(writer.text, terms))
    assert list(map(StoredReader(writer.sorts).term, texts)) == terms


def sort(kind, *sizes, of=()):
    return {"kind": kind, "sizes": list(sizes), "parameters": list(of)}


@pytest.mark.parametrize(
    "stored",
    [
        "vector",
        {"kind": "vector", "sizes": [None]},
        sort("tensor"),
        sort(["vector"], None),
        sort("vector"),
        sort("number", "n"),
        sort("matrix", "n"),
        sort("vector", 3),
        sort("vector", ""),
        sort("vector", "n > 0"),
        sort("vector", "norm(u)"),
        sort("vector", "`n:0`"),
        sort("number", of=[sort("proposition")]),
        sort("number", of=[sort("vector")]),
        sort("number", of=[sort("number", of=[sort("number")])]),
    ],
    ids=str,
)
def test_a_malformed_sort_is_refused(stored):
    with pytest.raises(CertificateError):
        StoredReader([stored])


@pytest.mark.parametrize("text", ["`x:2`", "`x:-1`", "`x`", "`x+y:0`", "`x:1`"])
def test_a_symbol_needs_a_listed_sort_other_than_that_of_numbers(text):
    with pytest.raises(InputError, match="has no sort"):
        StoredReader([sort("vector", None), sort("number")]).term(text)


def test_a_symbol_is_known_by_its_sort_and_not_by_the_place_of_that():
    reader = StoredReader([sort("vector", "n"), sort("vector", "n"), sort("vector", "m"), sort("vector", None)])
    first, again, *others = (reader.term(f"`x:{place}`") for place in range(4))
    assert first == again and len({first, *others, reader.term("x")}) == 4
