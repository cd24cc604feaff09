"""The clauses of a complete statement: `let DECLARATIONS; STATEMENT as LIMIT with SYMBOLS fixed, where CONDITIONS`."""

import re
from dataclasses import dataclass

_LET = re.compile(r"\s*let\s(?P<let>.*);(?P<rest>[^;]*)", re.DOTALL)
_WHERE = re.compile(r",\s*where\s")
_AS = re.compile(r"(?<=[\w)])\s+as\s+(?=\w+\s*->)")
_FIXED = re.compile(r"\swith\s[\w\s,]+\sfixed\s*$")


@dataclass(frozen=True)
class Clauses:
    let: str | None
    statement: str
    limit: str | None
    where: str


def clauses_of(text: str) -> Clauses:
    declared = _LET.fullmatch(text)
    let, text = (declared["let"], declared["rest"].strip()) if declared else (None, text)
    text, *where = _WHERE.split(text, maxsplit=1)
    statement, *limits = _AS.split(text, maxsplit=1)
    return Clauses(let, statement, _limit(limits[0]) if limits else None, "".join(where))


def _limit(text: str) -> str:
    """A limit from both sides is written as `x -> 0+, x -> 0-`."""
    text = _FIXED.sub("", text).strip()
    above, _, below = text.partition("+, ")
    return above if below == f"{above}-" else text
