"""Reading general quantities: inner products, means, sums and extremes, with the ranges of their variables."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from asymptotix.trusted.language.conditions import COMPARISONS, free_in
from asymptotix.trusted.language.declarations import Running
from asymptotix.trusted.language.name_parser import MAX_VARIABLES, NameParser
from asymptotix.trusted.language.propositions import all_of, in_range
from asymptotix.trusted.language.sorts import (
    CHANCE,
    MEASURE,
    OMEGA,
    PROBABILITY,
    PROPERTIES,
    REAL,
    TRUTH,
    VECTOR,
    sort_of,
)
from asymptotix.trusted.language.terms import INFINITY, MINUS_INFINITY, Term, is_infinite, make
from asymptotix.trusted.language.tokens import Token

SYNONYMS = {"Expectation": "E", "Probability": "P", "Variance": "Var", "Normal": "Gaussian"}
_QUANTITIES = ("E", "P", "Var", "Indicator", "Sum", "Product", "Integral", "Sup", "Inf", "dot", "norm", "basis")
PREDICATES = (
    "ForAll", "Exists", "Implies", "Always", "Defined", "Integrable", "Independent", "IndependentOver", "Follows",
    "Dimension", *PROPERTIES,
)  # fmt: skip
WORDS = ("by", "at", "let", "where", "from", "to")
RESERVED = frozenset((*_QUANTITIES, *SYNONYMS, *PREDICATES, *WORDS)) - {"E", "P"}
_RELATING = (*COMPARISONS, "in", "not", "and", "or")
INTEGERS_ONLY = "a range between two ends holds only integers; for an interval, give a condition such as 0 <= x <= 1"


class QuantityParser(NameParser, ABC):
    @abstractmethod
    def _proposition(self) -> Term: ...

    def _ahead(self, start: int) -> Iterator[tuple[str, bool]]:
        """The tokens to the end of an argument, and what ends it; each with whether it is outside all calls."""
        calls: list[bool] = []
        for place in range(start, len(self.tokens)):
            text = self.tokens[place].text
            yield text, not any(calls)
            if not calls and text in (")", ",", *WORDS):
                return
            if text == "(":
                calls.append(place > start and self.tokens[place - 1].kind == "name")
            elif text == ")":
                calls.pop()
            if len(calls) > self.limits.nesting:
                self._fail(f"the formula is nested more than {self.limits.nesting} deep", self.tokens[place])

    def _is_proposition_ahead(self, start: int) -> bool:
        return any(
            is_outside and (text in _RELATING or text in PREDICATES or self._sort_of_name(text) == TRUTH)
            for text, is_outside in self._ahead(start)
        )

    def _is_last_argument(self) -> bool:
        return [*self._ahead(self.position)][-1][0] != ","

    def _name(self, token: Token) -> Term:
        if token.text in RESERVED:
            self._fail(f"{token.text!r} cannot stand here", token)
        return self._use(token, []) if self._sort_of_name(token.text) else super()._name(token)

    def _call(self, token: Token) -> Term:
        name = SYNONYMS.get(token.text, token.text)
        if self._sort_of_name(token.text):
            return self._use(token, self._arguments())
        if token.text in self.definitions or name not in _QUANTITIES:
            if name in PREDICATES:
                self._fail(f"{name}(...) is a proposition, and a quantity must stand here", token)
            return self._sorted(super()._call(token), token)
        return self._sorted(self._enclosed(lambda: self._built_in(name, token)), token)

    def _built_in(self, name: str, token: Token) -> Term:
        if name in ("dot", "norm", "basis"):
            return make(name, *self._list(lambda: self._quantity(REAL if name == "basis" else VECTOR)))
        body = make("Indicator", self._proposition()) if name in ("P", "Indicator") else self._quantity()
        if name in ("Sup", "Inf"):
            (running,) = self._ranges(1)
            return make(name, make("Tuple", body, running.condition), running.variable)
        if name in ("E", "P", "Var"):
            return self._mean(body, token, centred=name == "Var")
        return body if name == "Indicator" else self._total(name, body, token)

    def _mean(self, body: Term, token: Token, *, centred: bool) -> Term:
        (running,) = self._ranges(1) if self._next.text == "," else [Running(OMEGA, span=(CHANCE,))]
        if len(running.span) != 1 or sort_of(running.span[0]) != PROBABILITY:
            self._fail(f"the variable of {token.text} must run over a probability measure", token)
        for name, other in self.names.running.items() if running.variable == OMEGA and not body.has(OMEGA) else ():
            if len(other.span) == 1 and body.has(other.variable):
                self._fail(f"nothing here is random; for a mean over {name}, write {token.text}(..., {name})", token)
        mean = make("Mean", body, running.variable, *running.span)
        return make("Mean", (body - mean) ** 2, running.variable, *running.span) if centred else mean

    def _total(self, head: str, body: Term, token: Token) -> Term:
        """A sum, a product or an integral. The innermost range comes first."""
        self._expect(",", "and a range, such as (i, 1, n)")
        ranges = self._few(self._range)
        self._require_nested(ranges[::-1], token)
        for running in ranges:
            if len(running.span) not in (2, 1 + (head != "Integral")):
                measure = ", or over a measure, as in (x, mu)" * (head == "Integral")
                self._fail(f"the variable of {head} must run between two ends, as in (i, 1, n){measure}", token)
            if head == "Integral" and running.span[1:] and any(running is r for r in self.names.running.values()):
                self._fail(f"{running.variable} runs over integers; write (x, a, b) for an interval", token)
            body = make(head if running.span[1:] else "Mean", body, running.variable, *running.span)
        return body

    def _require_nested(self, outermost_first: Sequence[Running], token: Token) -> None:
        for place, outer in enumerate(outermost_first):
            if any(outer.condition.has(inner.variable) for inner in outermost_first[place + 1 :]):
                self._fail("a variable repeats, or an outer range depends on an inner variable; reorder them", token)

    def _range(self) -> Running:
        """A variable alone, with any range that was declared for it; or (x, K), (x, mu) or (i, 1, n)."""
        if self._next.text != "(":
            name, variable = self._next.text, self._variable()
            return self.names.running.get(name, Running(variable))

        def read() -> Running:
            variable = self._variable()
            self._expect(",")
            if self._sort_of_name(self._next.text) in (TRUTH, MEASURE, PROBABILITY):
                return Running(variable, *self._holder(variable))
            first = self._sum()
            self._expect(",", "and the last value")
            return Running(variable, in_range(variable, first, last := self._sum()), (first, last))

        return self._enclosed(read)

    def _plain_range(self, running: Running, token: Token) -> Running:
        """A range that is to be a condition on its variable. It must not look like an interval."""
        if running.variable.name in free_in(running.span):
            self._fail("a range cannot depend on its own variable", token)
        if running.span[1:]:
            first, last = running.span
            if first == INFINITY or last == MINUS_INFINITY:
                self._fail("the range runs backwards", token)
            constants = [end for end in running.span if end.head in ("number", "constant") and not is_infinite(end)]
            if any(end.integer is None for end in constants) or (first.integer, last.integer) in ((0, 1), (-1, 1)):
                self._fail(INTEGERS_ONLY, token)
        return running

    def _ranges(self, most: int = MAX_VARIABLES) -> list[Running]:
        """Ranges after commas. Further conditions join the range before them, which then has no span."""
        self._expect(",", "and a variable")
        found: list[tuple[Running, list[Term]]] = []
        while not found or self._take(","):
            token = self._next
            if found and not self._opens_tuple() and self._is_proposition_ahead(self.position):
                found[-1][1].append(self._proposition())
            elif len(found) == most:
                self._fail("expected a condition, or the closing bracket")
            else:
                found.append((self._plain_range(self._range(), token), []))
        return [Running(r.variable, all_of(r.condition, *further)) if further else r for r, further in found]
