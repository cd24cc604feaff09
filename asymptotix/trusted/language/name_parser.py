"""Reading the declared names and the abbreviations of a general claim, each at its sort."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import cached_property, lru_cache
from typing import TypeVar

from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.parser import TYPED, Parser
from asymptotix.trusted.language.propositions import ORIGIN, carries, fresh_like, put
from asymptotix.trusted.language.sorts import (
    MEASURE,
    OMEGA,
    OUTCOME,
    PROBABILITY,
    REAL,
    SORT_NAMES,
    TRUTH,
    VECTOR,
    IllSorted,
    declared,
    is_variable,
    signature_of,
    sort_of,
)
from asymptotix.trusted.language.terms import ZERO, Term, make
from asymptotix.trusted.language.tokens import Token

Item = TypeVar("Item")

# With abbreviations written out: the symbols, operations and digits of a claim and its outline, and their nesting.
MAX_WEIGHT, MAX_HEIGHT = 300_000, 100
MAX_VARIABLES = 10
_TOO_LARGE = f"written out in full, the formulas have more than {MAX_WEIGHT:,} symbols and digits"


@lru_cache(maxsize=1 << 15)
def _extent(term: Term) -> tuple[int, int]:
    """Its weight and its height."""
    if not term.args:
        return 1 + (0 if term.value is None else term.value.height_bits() // 3), 0
    weights, heights = zip(*map(_extent, term.args), strict=True)
    return 1 + sum(weights), 1 + max(heights)


class NameParser(Parser):
    def __init__(
        self, text: str, functions: Mapping[str, Collection[int]], definitions: Mapping[str, int], names: Declarations
    ) -> None:
        super().__init__(text, functions, definitions, TYPED)
        self.names = names
        for token in self.tokens:
            if "__" in token.text and token.text[0] != "`":
                self._fail("a name cannot hold two underscores in a row", token)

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

    def _sorted(self, term: Term, token: Token, *allowed: str) -> Term:
        """A term of one of the allowed sorts, if any are given. A plain 0 may stand for the origin."""
        weight, height = _extent(term)
        if weight > MAX_WEIGHT:
            self._fail(_TOO_LARGE, token)
        if height > MAX_HEIGHT:
            self._fail(f"written out in full, the formula is nested more than {MAX_HEIGHT} deep", token)
        try:
            sort = sort_of(term)
        except IllSorted as error:
            self._fail(error.cause, token)
        if term == ZERO and allowed == (VECTOR,):
            return ORIGIN
        if allowed and sort not in allowed:
            self._fail(f"{SORT_NAMES[sort]} stands where {SORT_NAMES[allowed[0]]} must", token)
        return term

    def _kept(self, term: Term, token: Token) -> Term:
        """A finished formula, which counts towards the limit of size."""
        self._spend(_extent(self._sorted(term, token))[0], token)
        return term

    def _quantity(self, *allowed: str) -> Term:
        start = self._next
        return self._sorted(self._sum(), start, *(allowed or (REAL, VECTOR)))

    def _arguments(self) -> list[Term]:
        return self._enclosed(lambda: self._list(self._quantity))

    def _variable(self) -> Term:
        token = self._next
        variable = self._primary() if token.kind == "name" and self._peek(1) != "(" else ZERO
        if not is_variable(variable) or token.text in self.names.abbreviations:
            self._fail("expected a variable", token)
        return variable

    def _sort_of_name(self, name: str) -> str:
        """The sort of the values of a declared name, or else nothing."""
        if name in self.names.abbreviations:
            return sort_of(self.names.abbreviations[name][1])
        return signature_of(self.names.symbols[name].name)[0] if name in self.names.symbols else ""

    def _parameter_sorts(self, name: str) -> str:
        if name in self.names.abbreviations:
            return "".join(map(sort_of, self.names.abbreviations[name][0]))
        return signature_of(self.names.symbols[name].name)[1:]

    def _use(self, token: Token, args: list[Term]) -> Term:
        """A declared name or an abbreviation, at its arguments."""
        sorts = self._parameter_sorts(token.text)
        if len(args) != len(typed := sorts.removesuffix(OUTCOME)):
            self._fail(f"{token.text} takes {len(typed)} argument(s), not {len(args)}", token)
        args = [self._sorted(arg, token, sort) for arg, sort in zip(args, typed, strict=True)]
        args += [OMEGA] * (typed != sorts)
        name = declared(self._sort_of_name(token.text) + sorts, token.text)
        call = make("Call", name, *args) if args else name
        if token.text not in self.names.abbreviations:
            return call
        value = self._written_out(token, args)
        if value.size > 3:
            self.names.written_out.setdefault(value, call)
        return value

    def _written_out(self, token: Token, args: list[Term]) -> Term:
        parameters, body = self.names.abbreviations[token.text]
        parts = Counter(body.walk())
        pairs = list(zip(parameters, args, strict=True))
        self._spend(_extent(body)[0] + sum(parts[parameter] * _extent(arg)[0] for parameter, arg in pairs), token)
        about_outcomes = [part.args[0] for part in parts if part.args[1:2] == (OMEGA,) and not part.has(OMEGA)]
        for parameter, arg in pairs:
            if arg.has(OMEGA) and any(part.has(parameter) for part in about_outcomes):
                self._fail(f"{token.text} treats its argument as a constant, so that cannot be random", token)
        return self._sorted(put(body, parameters, args), token)

    def _holder(self, member: Term) -> tuple[Term, tuple[Term, ...]]:
        """That the set or measure named next holds a member; and the measure, if it is one."""
        token = self._next
        sort = self._sort_of_name(token.text)
        if sort not in (TRUTH, MEASURE, PROBABILITY):
            self._fail("expected a declared set or measure")
        self.position += 1
        indices = self._arguments() if self._next.text == "(" else []
        if sort == TRUTH:
            return self._use(token, [*indices, member]), ()
        measure = self._use(token, indices)
        return carries(measure, member), (measure,)

    @cached_property
    def _words(self) -> set[str]:
        return {declared(sort, token.text).name for token in self.tokens for sort in (REAL, VECTOR)}

    def _arguments_of(self, token: Token) -> list[Term]:
        """Variables for the arguments of a declared name, which nothing in the text, or written out from it, has."""
        variables = [declared(sort, "x") for sort in self._parameter_sorts(token.text).removesuffix(OUTCOME)]
        if token.text in self.names.abbreviations:
            variables = list(self.names.abbreviations[token.text][0])
        return list(fresh_like(variables, self._words | self.names.mentioned))
