"""A clash of sorts as an error with its place in the paper."""

from collections.abc import Iterator
from contextlib import contextmanager

from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.language.sorts import IllSorted
from asymptotix.trusted.language.writing import text_of

_MAX_QUOTED = 200


@contextmanager
def naming_clashes(place: str) -> Iterator[None]:
    try:
        yield
    except IllSorted as error:
        quoted = text_of(error.part) if error.part.size < _MAX_QUOTED else ""
        refuse(place, f"{error.cause} in {quoted}" if quoted else error.cause)
