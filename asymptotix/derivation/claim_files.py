"""A claim file as a derivation. Each [[claim]] is one call of `Derivation`, with the same names for its options."""

import inspect
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from asymptotix.derivation.derivation import Derivation
from asymptotix.derivation.options import Options
from asymptotix.derivation.questions import RemainderOf, bound_in
from asymptotix.derivation.stating import as_id, check_graph, state
from asymptotix.errors import InputError
from asymptotix.reading.inputs import Inputs
from asymptotix.reading.tails import TailOptions
from asymptotix.support.files import read_text
from asymptotix.trusted.language.conditions import Conditions, bearing_on, free_in
from asymptotix.trusted.language.terms import Term

VERSION = 1

# The key that says what a claim is, with the method of `Derivation` and the parameter that its value goes to.
KINDS = {
    "statement": ("claim", "statement"),
    "evaluate": ("evaluate", "expr"),
    "expand": ("expand", "expr"),
    "mellin": ("mellin", "expr"),
    "residue": ("residue", "expr"),
    "bound": ("bound", "expansion"),
    "big_o": ("big_o", "expr"),
    "chernoff": ("chernoff", "distribution"),
    "printed": ("erratum", "printed"),
    "assume": ("assume", "text"),
}
TOP_KEYS = ("version", "name", "title", "source", "summary", "where", "timeout", "definitions", "claim")

_LISTS = ("where", "uses", "hints", "depends_on", "let", "proof", "tilts")
_FORMULAS = ("order", "start", "at", "n", "threshold", "tilt")
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|#[^\n]*', re.DOTALL
)
_KEY = re.compile(r"""\s*(\[\[?)?\s*("[^"]*"|'[^']*'|[\w-]+)\s*(?(1)[].]|[=.])""")


def _blanked(found: re.Match[str]) -> str:
    """Of a comment or a string of several lines, only the line breaks are kept."""
    text = found.group()
    return "\n" * text.count("\n") if text.startswith("#") or "\n" in text else text


class _Lines:
    """The line of each key, which tomllib does not report. A table is its name and its number among its like."""

    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._lines: dict[tuple[str, int, str], int] = {}
        bare = _STRING_OR_COMMENT.sub(_blanked, text)
        table, counts = "", {"": 0}
        for line, content in enumerate(bare.split("\n"), 1):
            if found := _KEY.match(content):
                key = found[2].strip("\"'")
                if found[1] and not found[0].endswith("."):
                    self._lines.setdefault(("", 0, key), line)
                    table, counts[key], key = key, counts.get(key, -1) + 1, ""
                self._lines.setdefault((table, counts[table], key), line)

    def place(self, key: str, table: str = "", number: int = 0) -> str:
        tried = (table, number, key), (table, number, ""), ("", 0, table)
        return f"{self._path}:{next((self._lines[each] for each in tried if each in self._lines), 1)}"


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _refuse_unknown(key: str, known: Collection[str]) -> None:
    if key not in known:
        near = get_close_matches(key.lower(), known, 1)
        advice = f"did you mean {near[0]!r}?" if near else f"the keys here are {', '.join(known)}"
        raise InputError(f"unknown key {key!r}; {advice}")


def _require_type(key: str, value: Any) -> None:
    is_number = isinstance(value, int | Decimal) and not isinstance(value, bool)
    if key == "timeout":
        fits, kind = is_number and 0 < float(value) < float("inf"), "a positive number of seconds"
    elif key in ("terms", "version"):
        fits, kind = is_number and isinstance(value, int), "a whole number"
    elif key == "headline":
        fits, kind = isinstance(value, bool), "true or false"
    elif key in _LISTS:
        items = value if isinstance(value, list) else [value]
        fits, kind = all(isinstance(item, str) for item in items), "text, or a list of texts"
    else:
        fits, kind = isinstance(value, str) or (is_number and key in _FORMULAS), "text in quotes"
    if not fits:
        raise InputError(f"{key} must be {kind}")


def _parsed(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise InputError(f"{path} is nested too deeply") from None
    except ValueError as error:
        line = found[1] if (found := re.search(r"at line (\d+)", str(error))) else text.rstrip().count("\n") + 1
        advice = "; formulas are in the plain syntax, not in LaTeX" if "\\" in str(error) else ""
        raise InputError(f"{path}:{line}: this is not valid TOML: {error}{advice}") from None


def read_claim_file(path: Path) -> Derivation:
    text = read_text(path)
    data, lines = _parsed(path, text), _Lines(path, text)
    with _at(lines.place("version")):
        _require_type("version", version := data.get("version", VERSION))
        if version != VERSION:
            raise InputError(f"this file has version {version}, but this asymptotix reads version {VERSION}")
    claims, definitions = data.pop("claim", []), data.pop("definitions", {})
    for key in data:
        with _at(lines.place(key)):
            _refuse_unknown(key, TOP_KEYS)
            _require_type(key, data[key])
    if not isinstance(claims, list) or not all(isinstance(claim, dict) for claim in claims):
        raise InputError(f"{lines.place('claim')}: each claim starts with a line [[claim]], in double brackets")
    if not claims:
        raise InputError(f"{path} has no claims; each starts with a line [[claim]]")
    if not isinstance(definitions, dict):
        raise InputError(f'{lines.place("definitions")}: write [definitions], and below it lines like "f(x)" = "x**2"')
    with _at(lines.place("name")):
        texts = {key: data[key] for key in ("title", "source", "summary") if key in data}
        derivation = Derivation(data.get("name", as_id(path.stem).replace(":", "-")), **texts)
    for signature, body in definitions.items():
        with _at(lines.place(signature, "definitions")):
            if signature in TOP_KEYS:
                raise InputError(f"{signature} belongs at the top of the file, above [definitions]")
            derivation.define(signature, body)
    with _at(lines.place("where")):
        shared = Inputs(derivation.names).conditions(data.get("where"))
    for number, claim in enumerate(claims):
        defaults = {"timeout": data["timeout"]} if "timeout" in data else {}
        _state_claim(derivation, defaults | claim, lines, number)
    for lemma in derivation.lemmas.values():
        symbols = frozenset().union(*(_symbols(term, derivation) for term in lemma.terms))
        symbols -= {variable.name for variable in bound_in(lemma.question)}
        if not isinstance(lemma.question, RemainderOf):
            lemma.where = tuple(dict.fromkeys((*_shared_for(shared, symbols, derivation), *lemma.where)))
    check_graph(derivation)
    return derivation


def _symbols(term: Term, derivation: Derivation) -> frozenset[str]:
    """The free symbols of a term, and of the definitions and results in it."""
    found, seen, waiting = term.free, set[str](), [term]
    while waiting:
        for name in {part.head[1:] for part in waiting.pop().walk() if part.head[0] == "@"} - seen:
            seen.add(name)
            if definition := derivation.definitions.get(name):
                found |= definition.body.free - definition.call.free
                waiting.append(definition.body)
    return found


def _shared_for(shared: Conditions, symbols: frozenset[str], derivation: Derivation) -> Conditions:
    """The file's conditions that bear on these symbols. One that names a definition is always kept."""
    named = tuple(c for c in shared if _symbols(c.difference, derivation) != c.free or not c.free)
    kept = bearing_on(shared, symbols.union(free_in(named), *(_symbols(c.difference, derivation) for c in named)))
    return tuple(condition for condition in shared if condition in named or condition in kept)


def _state_claim(derivation: Derivation, claim: dict[str, Any], lines: _Lines, number: int) -> None:
    kinds = [key for key in claim if key in KINDS and not (key == "statement" and "assume" in claim)]
    name, first = KINDS[kinds[0] if kinds else "statement"]
    method = getattr(derivation, name)
    parameters = inspect.signature(method).parameters
    own = [key for key in parameters if key not in (first, "options")]
    extra = TailOptions.__annotations__ if name == "chernoff" else ()
    for key in claim:
        with _at(lines.place(key, "claim", number)):
            if key in kinds[1:]:
                raise InputError(f"a claim has only one of {kinds[0]} and {key}")
            _refuse_unknown(key, [*own, *extra, *(kinds or KINDS), *Options.__annotations__, "section"])
            _require_type(key, claim[key])
    place = lines.place(kinds[0] if kinds else "", "claim", number)
    with _at(lines.place("", "claim", number)):
        if not kinds:
            raise InputError(f"this claim needs a statement, or one of: {', '.join(list(KINDS)[1:])}")
        if missing := [key for key in own if key not in claim and parameters[key].default is inspect.Parameter.empty]:
            raise InputError(f"this claim needs the key {missing[0]!r}")
    if "timeout" in claim:
        claim["timeout"] = float(claim["timeout"])
    if "section" in claim:
        derivation.section(claim.pop("section"))
    claim[first] = claim.pop(kinds[0])
    if name == "chernoff":
        claim[first] = claim[first] or None  # where a moment generating function stands in for a distribution
    if name == "bound":
        claim[first] = next((r for r in derivation.references.values() if r.lemma.id == claim[first]), None)
        if claim[first] is None:
            raise InputError(f"{place}: bound takes the id of an earlier claim that has the key 'expand'")
    id = claim.pop("id")
    if id in derivation.lemmas:
        place = lines.place("id", "claim", number)
    state(derivation, method, id, place, **claim)
