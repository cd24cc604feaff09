"""The names and the declarations under which a claim's symbols are written."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby

from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declarations import KINDS, declaration_of
from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.sorts import (
    CHANCE,
    COMMON,
    OMEGA,
    REAL,
    Kind,
    Sort,
    Space,
    plain_name,
    sort_of_name,
    spaces_in,
    spaces_text,
    vector_in,
)
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.undeclared import constants_under_means

# The words that the writer itself uses for some operators, and that a claim may declare.
_WORDS = {"Whole": "Integers", "NotWhole": "Integers", "Lambda": "Lambda", "OrderAt": "Near", "NegligibleAt": "Near o"}


@dataclass(frozen=True)
class Declared:
    """A name with its kind, such as "random vector", the names of its parameters, and its spaces."""

    kind: str
    name: str
    parameters: tuple[str, ...] = ()
    spaces: tuple[Space, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})" if self.parameters else self.name

    @property
    def size(self) -> str:
        is_common = self.kind != "finite set" and set(self.spaces) == {COMMON}
        return "" if is_common or not self.spaces else f" in {spaces_text(self.spaces)}"


def declarations_text(entries: Sequence[Declared]) -> str:
    groups = groupby(entries, lambda entry: (entry.kind, entry.size))
    return "; ".join(f"{kind} {', '.join(map(str, group))}{size}" for (kind, size), group in groups)


class Spelling:
    """Gives each symbol a name of its own: the one that it has, unless another or the language has taken that.

    `known` has the names that cannot be declared with arguments.
    """

    def __init__(self, terms: Sequence[Term], known: Container[str]) -> None:
        parts = dict.fromkeys(part for term in terms for part in term.walk())
        self._spaces = spaces_in(*terms)
        sizes = free_in(space.size for space in self._spaces if space.size is not None)
        self._order = [part.name for part in parts if part.head == "symbol" and part not in (OMEGA, CHANCE)]
        self._has_common = COMMON in self._spaces or any(part.head == "basis" and not part.args[1:] for part in parts)
        self._constants = {name for term in terms for name in constants_under_means(term)}
        self._taken = {*map(plain_name, self._order), *sizes}
        in_use = " ".join(_WORDS.get(p.head) or OPERATORS[p.head].text for p in parts if p.head in OPERATORS)
        free, self.names = free_in(terms), {name: name for name in sizes}
        for name in sorted(set(self._order) - sizes, key=lambda name: (name not in free, name)):
            plain, sort = plain_name(name), sort_of_name(name)
            hides = (plain in known and bool(sort.written_parameters)) or (sort != REAL and plain in _words(in_use))
            self.names[name] = self._unused(plain) if hides or plain in self.names.values() else plain

    def _unused(self, stem: str) -> str:
        name = next(name for name in (f"{stem}_{k}" if k else stem for k in count()) if name not in self._taken)
        self._taken.add(name)
        return name

    def _parameters(self, sorts: tuple[Sort, ...], variables: dict[Sort, list[str]]) -> Iterator[str]:
        """`variables` grows if a function takes more vectors or matrices of a sort than are declared."""
        others = {text for name, text in self.names.items() if sort_of_name(name) != REAL}
        reals = (name for name in (f"{stem}{k or ''}" for k in count() for stem in "ijtu") if name not in others)
        for place, sort in enumerate(sorts):
            if sort == REAL:
                yield next(reals)
                continue
            known, earlier = variables.setdefault(sort, []), sorts[:place].count(sort)
            if earlier == len(known):
                known.append(self._unused("v" if sort.kind is Kind.VECTOR else "V"))
            yield known[earlier]

    def declarations(self) -> tuple[Declared, ...]:
        """Vectors and matrices come first, since they give the sorts of the others' arguments."""
        variables: dict[Sort, list[str]] = {}
        others = []
        for name in self._order:
            if (sort := sort_of_name(name)).kind in (Kind.VECTOR, Kind.MATRIX) and not sort.parameters:
                variables.setdefault(sort, []).append(self.names[name])
        for name in self._order:
            sort = sort_of_name(name)
            if sort not in variables and (sort != REAL or name in self._constants):
                kind, parameters, spaces = declaration_of(sort) or ("function", (), ())
                others.append(Declared(kind, self.names[name], tuple(self._parameters(parameters, variables)), spaces))
        is_declared = any(COMMON in entry for entry in (*(s.spaces for s in variables), *(e.spaces for e in others)))
        if self._has_common and not is_declared and set(self._spaces) - {COMMON}:  # or `basis(i)` would be elsewhere
            variables[vector_in(COMMON)] = [self._unused("v")]
        first = [Declared(sort.kind, name, (), sort.spaces) for sort, names in variables.items() for name in names]
        return (*first, *sorted(others, key=lambda entry: list(KINDS).index(entry.kind)))


def _words(text: str) -> list[str]:
    return "".join(letter if letter.isalpha() or letter == "_" else " " for letter in text).split()
