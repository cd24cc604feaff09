"""From the text of a claim to the claim.

A complete statement is `let DECLARATIONS; STATEMENT SCOPE, where CONDITIONS`, where the scope is a limit, as in
`as n -> oo`, or says on what a constant depends. Each clause may also be given by itself.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from asymptotix.errors import InputError
from asymptotix.trusted.language.claims import Claim, claim_from
from asymptotix.trusted.language.declaration_parser import ClaimParser
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.parser import TYPED
from asymptotix.trusted.language.terms import Term

MAX_LINES = 200
_LET = re.compile(r"\s*let\s(?P<let>.*);(?P<rest>[^;]*)", re.DOTALL)
_WHERE = re.compile(r",\s*where\s")
_AS = re.compile(r"(?<=[\w)\]])\s+as\s+(?=\w+\s*->)")
_FIXED = re.compile(r"\swith\s[\w\s,]+\sfixed\s*$")
_CONSTANT = re.compile(r"\swith (?:an absolute constant|a constant that depends only on (?P<symbols>[\w\s,]+))\s*$")


@dataclass(frozen=True)
class Clauses:
    statement: str
    let: Sequence[str] = ()
    where: Sequence[str] = ()
    limit: str | None = None
    depends_on: Sequence[str] | None = None

    def split(self) -> "Clauses":
        """With the clauses that the statement holds taken out of it."""
        if len(self.statement) > TYPED.length:
            return self
        declared = _LET.fullmatch(self.statement)
        let, text = ([declared["let"]], declared["rest"].strip()) if declared else ([], self.statement)
        text, *where = _WHERE.split(text, maxsplit=1)
        text, *limits = _AS.split(_FIXED.sub("", text), maxsplit=1)
        constant = _CONSTANT.search(text)
        if (limits and self.limit) or (constant and self.depends_on is not None):
            raise InputError("the statement has its own limit or constant, so no other can be given")
        return Clauses(
            text[: constant.start()] if constant else text,
            [*self.let, *let],
            [*self.where, *where],
            _limit(limits[0]) if limits else self.limit,
            (constant["symbols"] or "").replace(",", " ").split() if constant else self.depends_on,
        )


def _limit(text: str) -> str:
    """A limit from both sides is written as `x -> 0+, x -> 0-`."""
    text = text.strip()
    above, _, below = text.partition("+, ")
    return above if below == f"{above}-" else text


def lines_of(texts: Sequence[str], what: str) -> list[str]:
    """Declarations and the steps of an outline are separated by semicolons or new lines."""
    lines = [line for text in texts for line in re.split(r";|\n", text) if line.strip()]
    if len(lines) > MAX_LINES:
        raise InputError(f"{what} has {len(lines):,} lines; the limit is {MAX_LINES}")
    return lines


@contextmanager
def reading(what: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"in {what}: {error}") from None


def read_claim(
    clauses: Clauses, functions: Mapping[str, Collection[int]], definitions: Mapping[str, int], names: Declarations
) -> Claim:
    """The declarations are left in `names`."""

    def parser(text: str) -> ClaimParser:
        return ClaimParser(text, functions, definitions, names)

    def symbol_in(text: str) -> Term:
        term = names.symbols.get(text) or parser(text).whole_term()
        if term.head != "symbol":
            raise InputError(f"each entry must be a symbol, not {text}")
        return term

    clauses = clauses.split()
    with reading("the declarations"):
        for line in lines_of(clauses.let, "let"):
            parser(line).declaration()
    with reading("the limit"):
        limit = parser(clauses.limit).approach() if clauses.limit else None
    with reading("the statement"):
        conclusion = parser(clauses.statement).claim(limit.variable if limit else None)
    with reading("the conditions"):
        hypotheses = [found for text in clauses.where for found in parser(text).hypotheses()]
    with reading("depends_on"):
        symbols = (
            None if clauses.depends_on is None else tuple(sorted(set(map(symbol_in, clauses.depends_on)), key=str))
        )
    return claim_from(conclusion, hypotheses, names, limit, symbols)
