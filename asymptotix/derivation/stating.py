"""What claim files and papers share: stating lemmas so that each, and each error, has its file and line."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from asymptotix.derivation.derivation import Derivation
from asymptotix.derivation.graph import graph_of
from asymptotix.derivation.lemma import Reference
from asymptotix.errors import InputError, LemmaError

SETTLING = r"settle that in an earlier mark, such as '% asymptotix: \let\short\undefined' or '\let\ifpdf\iftrue'"


def as_id(text: str) -> str:
    """A label or a file's name, with a dash for what an id cannot hold."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Za-z0-9_.:-]+", "-", plain.strip()).lstrip("_.:-") or "unnamed"


def state(derivation: Derivation, method: Callable[..., Reference], id: str, place: str, **arguments: Any) -> None:
    """Call one of the derivation's methods."""
    if id in derivation.lemmas:
        raise InputError(f"{place}: the id {id} is already that of the claim at {derivation.lemmas[id].place}")
    before = len(derivation.lemmas)
    try:
        method(id, **arguments)
    except InputError as error:
        raise InputError(f"{place}: {str(error).removeprefix(f'lemma {id}: ')}") from None
    for lemma in islice(reversed(derivation.lemmas.values()), len(derivation.lemmas) - before):
        lemma.place = place


@contextmanager
def placing_errors(derivation: Derivation) -> Iterator[None]:
    """Put the place of the lemma that an error names before it."""
    try:
        yield
    except LemmaError as error:
        lemma = derivation.lemmas[error.lemma]
        if not lemma.location:
            raise
        raise InputError(f"{lemma.location}: {error}") from None


def check_graph(derivation: Derivation) -> None:
    with placing_errors(derivation):
        graph_of(derivation)
