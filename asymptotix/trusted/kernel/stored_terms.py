"""General formulas and their sorts, as a certificate stores them."""

import re
from functools import lru_cache
from typing import Any

from asymptotix.errors import CertificateError, InputError
from asymptotix.trusted.analysis.language import ARITIES, parser
from asymptotix.trusted.language.operators import OPERATORS, is_concrete
from asymptotix.trusted.language.parser import STORED, Parser
from asymptotix.trusted.language.sorts import COMMON, REAL, Kind, Sort, Space, declared, is_well_formed, space_term
from asymptotix.trusted.language.terms import CONSTANTS, Name, Term, symbol
from asymptotix.trusted.language.tokens import Token

_WITH_OPERATORS = {**ARITIES, **dict.fromkeys(OPERATORS, range(1, 10_000))}
_SORTED = re.compile(r"`(?P<text>\w*):(?P<place>\d{1,6})`")


def _stored_sort(sort: Sort) -> dict[str, Any]:
    sizes = [None if space.size is None else repr(space.size) for space in sort.spaces]
    return {"kind": str(sort.kind), "sizes": sizes, "parameters": list(map(_stored_sort, sort.parameters))}


def _read_sort(data: Any, *, is_parameter: bool = False) -> Sort:
    match data:
        case {"kind": str(kind), "sizes": list(sizes), "parameters": list(parameters)} if kind in tuple(Kind):
            if all(size is None or isinstance(size, str) for size in sizes) and not (is_parameter and parameters):
                spaces = (COMMON if size is None else Space(parser(size).whole_term()) for size in sizes)
                sort = Sort(Kind(kind), tuple(spaces), tuple(_read_sort(p, is_parameter=True) for p in parameters))
                if is_well_formed(sort):
                    return sort
    raise CertificateError(f"malformed sort: {str(data)[:80]}")


class StoredWriter:
    def __init__(self) -> None:
        self._places: dict[Sort, int] = {}
        self._numbered: dict[Term, Term] = {}

    @property
    def sorts(self) -> list[dict[str, Any]]:
        return list(map(_stored_sort, self._places))

    def _with_places(self, term: Term) -> Term:
        if is_concrete(term):
            return term
        if term not in self._numbered:
            if isinstance(term.name, Name):
                self._numbered[term] = symbol(
                    f"`{term.name.text}:{self._places.setdefault(term.name.sort, len(self._places))}`"
                )
            else:
                self._numbered[term] = Term(term.head, tuple(map(self._with_places, term.args)))
        return self._numbered[term]

    def text(self, term: Term) -> str:
        return repr(self._with_places(term))


class _StoredParser(Parser):
    """Each operator is a call, and any other name is a symbol or a constant."""

    def __init__(self, text: str, sorts: tuple[Sort, ...]) -> None:
        super().__init__(text, _WITH_OPERATORS, {}, STORED)
        self._sorts = sorts

    def _name(self, token: Token) -> Term:
        if token.text[0] != "`":
            return CONSTANTS.get(token.text) or symbol(token.text)
        match = _SORTED.fullmatch(token.text)
        if match is None or int(match["place"]) >= len(self._sorts) or self._sorts[int(match["place"])] == REAL:
            self._fail(f"{token.text} has no sort", token)
        sort = self._sorts[int(match["place"])]
        return space_term(*sort.spaces) if sort.kind is Kind.SPACE else declared(sort, match["text"])


@lru_cache(maxsize=1 << 14)
def _parsed(text: str, sorts: tuple[Sort, ...]) -> Term:
    """The certificates of one paper share many formulas."""
    return _StoredParser(text, sorts).whole_term()


class StoredReader:
    def __init__(self, sorts: Any) -> None:
        if not isinstance(sorts, list):
            raise CertificateError("a certificate has a list of sorts")
        try:
            self._sorts = tuple(map(_read_sort, sorts))
        except InputError as error:
            raise CertificateError(f"a size cannot be read: {error}") from None
        self._terms: dict[str, Term] = {}

    def term(self, text: str) -> Term:
        if text not in self._terms:
            self._terms[text] = _parsed(text, self._sorts)
        return self._terms[text]
