"""Reading the declared names and the abbreviations of a claim, each at its sort."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import TypeVar

from asymptotix.trusted.language.combining import at_sort, checked, has_either_sign, sort_as_written
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.operators import clash, is_concrete, sort_of
from asymptotix.trusted.language.parser import TYPED, Parser
from asymptotix.trusted.language.propositions import carries, fresh_like
from asymptotix.trusted.language.sorts import (
    LINEAR,
    MEASURES,
    REAL,
    IllSorted,
    Kind,
    Sort,
    Space,
    declared,
    is_variable,
)
from asymptotix.trusted.language.terms import ZERO, Term
from asymptotix.trusted.language.tokens import Token

Item = TypeVar("Item")

# With abbreviations written out: the symbols, operations and digits of a claim and its outline, and their nesting.
MAX_WEIGHT, MAX_HEIGHT = 300_000, 100
MAX_VARIABLES = 10
_MAX_QUOTED = 120
HOLDERS = (Kind.TRUTH, *MEASURES)
_TOO_LARGE = f"written out in full, the formulas have more than {MAX_WEIGHT:,} symbols and digits"


@lru_cache(maxsize=1 << 15)
def _extent(term: Term) -> tuple[int, int]:
    """Its weight and its height."""
    if not term.args:
        return 1 + (0 if term.value is None else term.value.height_bits() // 3), 0
    weights, heights = zip(*map(_extent, term.args), strict=True)
    return 1 + sum(weights), 1 + max(heights)


def _weight_at(parameters: tuple[Term, ...], body: Term, arguments: list[Term]) -> int:
    """That of an abbreviation, written out."""
    parts, pairs = Counter(body.walk()), zip(parameters, arguments, strict=True)
    return _extent(body)[0] + sum(parts[parameter] * _extent(argument)[0] for parameter, argument in pairs)


class NameParser(Parser):
    def __init__(
        self, text: str, functions: Mapping[str, Collection[int]], definitions: Mapping[str, int], names: Declarations
    ) -> None:
        super().__init__(text, functions, definitions, TYPED)
        self.names = names

    def _peek(self, offset: int) -> str:
        return self.tokens[min(self.position + offset, len(self.tokens) - 1)].text

    def _list(self, read: Callable[[], Item], separator: str = ",") -> list[Item]:
        items = [read()]
        while self._take(separator):
            items.append(read())
        return items

    def _few(self, read: Callable[[], Item]) -> list[Item]:
        token, items = self._next, self._list(read)
        if len(items) > MAX_VARIABLES:
            self._fail(f"at most {MAX_VARIABLES} variables may stand here", token)
        return items

    def _expect(self, text: str, purpose: str = "") -> None:
        if not self._take(text):
            self._fail(f"expected {text!r} {purpose}".strip())

    def _enclosed(self, read: Callable[[], Item]) -> Item:
        opening = self._next
        self._expect("(")
        self.depth += 1
        if self.depth > self.limits.nesting:
            self._fail(f"the formula is nested more than {self.limits.nesting} deep")
        item = read()
        self._close(opening)
        self.depth -= 1
        return item

    def _spend(self, weight: int, token: Token) -> None:
        self.names.weight += weight
        if self.names.weight > MAX_WEIGHT:
            self._fail(_TOO_LARGE, token)

    @contextmanager
    def _naming_clashes(self, start: Token) -> Iterator[None]:
        """A clash of sorts is an error that quotes what has been read since a token."""
        try:
            yield
        except IllSorted as error:
            quoted = " ".join(self.text[start.start : self._next.start].split())
            self._fail(f"{error.cause} in {quoted}" if 0 < len(quoted) <= _MAX_QUOTED else error.cause, start)

    def _require_small(self, term: Term, token: Token) -> None:
        if is_concrete(term) and not self.names.abbreviations:  # the limits on its text are enough
            return
        weight, height = _extent(term)
        if weight > MAX_WEIGHT:
            self._fail(_TOO_LARGE, token)
        if height > MAX_HEIGHT:
            self._fail(f"written out in full, the formula is nested more than {MAX_HEIGHT} deep", token)

    def _sorted(self, term: Term, token: Token, wanted: Sort | None = None) -> Term:
        """A term that has a sort; with `wanted`, that one. A plain 0 may stand for the origin."""
        self._require_small(term, token)
        with self._naming_clashes(token):
            return checked(term) if wanted is None else at_sort(term, wanted)

    def _kept(self, term: Term, token: Token) -> Term:
        """A finished formula, which counts towards the limit of size."""
        self._sorted(term, token)
        if has_either_sign(term):
            self._fail("± can stand only in a side of a relation", token)
        if self.names.abbreviations:
            self._spend(_extent(term)[0], token)
        return term

    def _quantity(self, wanted: Sort | None = None) -> Term:
        """A number, a vector or a matrix."""
        start = self._next
        term = self._sorted(self._sum(), start, wanted)
        with self._naming_clashes(start):
            if sort_as_written(term).kind not in LINEAR:
                raise clash(sort_as_written(term), REAL, term)
        return term

    def _arguments(self) -> list[Term]:
        return self._enclosed(lambda: self._list(self._quantity))

    def _variable(self) -> Term:
        token = self._next
        variable = self._primary() if token.kind == "name" and self._peek(1) != "(" else ZERO
        if not is_variable(variable) or token.text in self.names.abbreviations:
            self._fail("expected a variable", token)
        return variable

    def _declared(self, name: str) -> Sort | None:
        return self.names.sort_named(name)

    def _kind_of_name(self, name: str) -> Kind | None:
        return sort.kind if (sort := self._declared(name)) else None

    def _sort_of_token(self, token: Token) -> Sort:
        sort = self._declared(token.text)
        assert sort is not None
        return sort

    def _use(self, token: Token, args: list[Term]) -> Term:
        """A declared name or an abbreviation, at its arguments."""
        sort = self._sort_of_token(token)
        if len(args) != len(sort.written_parameters):
            self._fail(f"{token.text} takes {len(sort.written_parameters)} argument(s), not {len(args)}", token)
        if token.text in self.names.abbreviations:
            self._spend(_weight_at(*self.names.abbreviations[token.text], args), token)
        with self._naming_clashes(token):
            value = self.names.use(token.text, args)
        self._require_small(value, token)
        return value

    def _holder(self, member: Term) -> tuple[Term, tuple[Term, ...]]:
        """That the set or measure named next holds a member; and the measure, if it is one."""
        token = self._next
        kind = self._kind_of_name(token.text)
        if kind not in HOLDERS:
            self._fail("expected a declared set or measure")
        self.position += 1
        indices = self._arguments() if self._next.text == "(" else []
        if kind is Kind.TRUTH:
            return self._use(token, [*indices, member]), ()
        measure = self._use(token, indices)
        return self._sorted(carries(measure, member), token), (measure,)

    @cached_property
    def _words(self) -> set[str]:
        return {token.text for token in self.tokens}

    def _arguments_of(self, token: Token) -> list[Term]:
        """Variables for the arguments of a declared name, which nothing in the text, or written out from it, has."""
        variables = [declared(sort, "x") for sort in self._sort_of_token(token).written_parameters]
        if token.text in self.names.abbreviations:
            variables = list(self.names.abbreviations[token.text][0])
        words = {declared(sort_of(variable), word).name for variable in variables for word in self._words}
        return list(fresh_like(variables, words | self.names.mentioned))

    def _size(self) -> Space:
        token, size = self._next, self._quantity(REAL)
        is_explicit = is_concrete(size) and not any(part.head.startswith("@") for part in size.walk())
        if (
            not is_explicit
            or size.free & self.names.running_symbols
            or (size.value is not None and (size.integer or 0) < 1)
        ):
            self._fail("a size is a positive integer, or an explicit formula in numbers that stay fixed", token)
        self.names.mentioned |= size.free
        return self.names.space(size)
