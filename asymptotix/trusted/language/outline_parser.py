"""Reading declarations, and the lines of a proof's outline."""

from collections.abc import Container, Iterable

from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declarations import Citation, Move, Running
from asymptotix.trusted.language.general_parser import GeneralParser
from asymptotix.trusted.language.parser import ALIASES
from asymptotix.trusted.language.propositions import all_of, conjuncts, in_range
from asymptotix.trusted.language.quantity_parser import RESERVED
from asymptotix.trusted.language.sorts import (
    CHANCE,
    LAWS,
    MEASURE,
    OUTCOME,
    PROBABILITY,
    REAL,
    TRUTH,
    VECTOR,
    declared,
    sort_of,
)
from asymptotix.trusted.language.terms import BINDERS, CONSTANTS, Term, make
from asymptotix.trusted.language.tokens import Token

MAX_RUNNING = 30
# The sort of the values, and those of the arguments that are not typed.
KINDS = {
    "real": (REAL, ""), "vector": (VECTOR, ""), "function": (REAL, ""), "random": (REAL, OUTCOME),
    "random vector": (VECTOR, OUTCOME), "event": (TRUTH, OUTCOME), "set": (TRUTH, VECTOR), "real set": (TRUTH, REAL),
    "measure": (MEASURE, ""), "probability": (PROBABILITY, ""),
}  # fmt: skip
NOT_NAMES = frozenset((*RESERVED, *BINDERS, *CONSTANTS, "sqrt", "O", "in", "not", "and", "or"))
_FORMS = f"{', '.join(KINDS)}, dimension or for; or else it is an abbreviation, such as S = X + Y"


def known_calls(functions: Iterable[str]) -> frozenset[str]:
    """The names that have a meaning before a bracket."""
    return frozenset((*functions, *ALIASES, *LAWS, "P"))


class OutlineParser(GeneralParser):
    def declaration(self) -> None:
        token = self._next
        kind = next((k for k in (f"{token.text} {self._peek(1)}", token.text) if k in KINDS), "")
        if self._peek(1) in ("==", "("):
            self._abbreviation()
        elif kind:
            self.position += len(kind.split())
            self._list(lambda: self._declare(kind))
        elif self._take("dimension"):
            dimension = self._kept(self.names.closed(make("Dimension", self._quantity(REAL))), token)
            self.names.implied.append(dimension)
            self.names.mentioned |= dimension.free
        elif self._take("for"):
            self._running()
        else:
            self._fail(f"a declaration starts with {_FORMS}")
        self._finish()

    def _new_name(self) -> Token:
        token = self._next
        name = token.text
        known = (self.names.symbols, self.names.abbreviations, self.names.running, self.definitions)
        built_in = name in NOT_NAMES or (self._peek(1) == "(" and name in known_calls(self.functions))
        if token.kind != "name" or name[0] == "`" or built_in or any(name in names for names in known):
            self._fail(f"{name!r} is already in use, or is not a name" if name else "a name is missing")
        self.position += 1
        return token

    def _require_unused(self, token: Token, used: Container[str]) -> None:
        """An earlier use has read the name as a number of its own."""
        if token.text in used:
            self._fail(f"{token.text} is used before it is declared", token)

    def _parameters(self) -> list[Term]:
        token = self._next
        parameters = self._enclosed(lambda: self._few(self._variable)) if token.text == "(" else []
        if len(set(parameters)) < len(parameters):
            self._fail("the parameters repeat", token)
        return parameters

    def _declare(self, kind: str) -> None:
        token, parameters = self._new_name(), self._parameters()
        if kind == "function" and not parameters:
            self._fail(
                f"give the function's arguments, as in {token.text}(x); declare any that are vectors first", token
            )
        if kind == "real" and parameters:
            self._fail(f"a real number has no arguments; write function {token.text}(...)", token)
        self._require_unused(token, self.names.mentioned)
        result, hidden = KINDS[kind]
        self.names.symbols[token.text] = declared(result + "".join(map(sort_of, parameters)) + hidden, token.text)
        if self.names.symbols[token.text] == CHANCE:
            self._fail("P is the probability of events; give this measure another name", token)

    def _value(self) -> Term:
        token = self._next
        return self._kept(self._proposition() if self._is_proposition_ahead(self.position) else self._quantity(), token)

    def _abbreviation(self) -> None:
        token, parameters = self._new_name(), self._parameters()
        self._expect("==")
        body = self._value()
        self.names.mentioned |= body.free - free_in(parameters)
        self._require_unused(token, self.names.mentioned)
        self.names.abbreviations[token.text] = tuple(parameters), body

    def _running(self) -> None:
        """A condition after `where` belongs to the last of the variables that it mentions, or else to them all."""
        names = self._few(lambda: (self._next, self._variable()))
        start, variables = self.position, [variable for _, variable in names]
        for place, (token, variable) in enumerate(names):
            if token.text in self.names.running:
                self._fail(f"{token.text} has a range already", token)
            if len(self.names.running) == MAX_RUNNING:
                self._fail(f"a claim may have at most {MAX_RUNNING} running variables", token)
            self.position = start
            running = self._declared_range(variable)
            if self._take("where"):
                parts = conjuncts(all_of(*self._list(self._proposition)))
                own = (
                    p for p in parts if max((k for k, v in enumerate(variables) if p.has(v)), default=place) == place
                )
                running = Running(variable, all_of(running.condition, *own))
            if any(earlier.condition.has(variable) for earlier in self.names.running.values()):
                self._fail(f"{token.text} is used in a range before it has its own", token)
            self.names.mentioned |= self._kept(running.condition, token).free - variable.free
            self.names.running[token.text] = running

    def _declared_range(self, variable: Term) -> Running:
        token = self._next
        if self._take("in"):
            return self._plain_range(Running(variable, *self._holder(variable)), token)
        if not self._take("from"):
            return Running(variable)
        first = self._quantity(REAL)
        self._expect("to")
        return self._plain_range(
            Running(variable, in_range(variable, first, last := self._sum()), (first, last)), token
        )

    def move(self) -> Move | None:
        """A line of an outline. One that starts with `let` only declares."""
        if self._take("let"):
            self.declaration()
            return None
        token = self._next
        claim = None if token.text in ("by", "at") else self._kept(self.names.closed(self._proposition()), token)
        points, citations = [], []
        while word := self._take("at", "by"):
            if word == "at":
                points.append(tuple(self._list(self._point)))
            else:
                citations += self._list(self._citation)
        self._finish()
        return Move(self.text.strip(), claim, tuple(points), tuple(citations))

    def _point(self) -> Term:
        token = self._next
        return self._kept(self._quantity(), token)

    def _citation(self) -> Citation:
        token = self._next
        if token.kind != "name":
            self._fail("expected a lemma, or the name of a method")
        self.position += 1
        values = self._enclosed(lambda: self._list(self._assignment)) if self._next.text == "(" else []
        return Citation(token.text, tuple(values))

    def _assignment(self) -> tuple[str, tuple[Term, ...], Term]:
        """The name is one of the cited lemma's, and the value is in the names of this claim."""
        token = self._next
        if token.kind != "name":
            self._fail("write a value as x = 1, or as X(i) = Y(i)/2")
        self.position += 1
        parameters = self._parameters()
        self._expect("==", "and a value")
        value = self._next
        alone = self._sort_of_name(value.text) and self._peek(1) in (",", ")")
        if alone and not parameters and (parameters := self._arguments_of(value)):
            self.position += 1
            return token.text, tuple(parameters), self._use(value, parameters)
        if self._sort_of_name(value.text) in (MEASURE, PROBABILITY):
            return token.text, tuple(parameters), self._primary()
        return token.text, tuple(parameters), self._value()
