"""Reading declarations. This is the parser of the whole language."""

from collections.abc import Container, Iterable

from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declarations import KINDS, Running, sort_declared
from asymptotix.trusted.language.operators import LAWS, sort_of
from asymptotix.trusted.language.parser import ALIASES
from asymptotix.trusted.language.proposition_parser import PropositionParser
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    carries,
    compare,
    conjuncts,
    for_all,
    has_dimension,
    in_range,
    shape,
)
from asymptotix.trusted.language.quantity_parser import RESERVED
from asymptotix.trusted.language.sorts import (
    CHANCE,
    COMMON,
    REAL,
    Kind,
    Space,
    declared,
    sizes_in,
    sort_of_name,
    vector_in,
)
from asymptotix.trusted.language.terms import BINDERS, CONSTANTS, Term, make, symbol
from asymptotix.trusted.language.tokens import Token

MAX_RUNNING = 30
# These declare a name of another kind, and a condition on it.
_WITH_CONDITION = {
    "integer": "real", "sequence": "function", "norm": "function", "index set": "finite set",
    "filtration": "sigma algebra",
}  # fmt: skip
DECLARING = (*KINDS, *_WITH_CONDITION)
NOT_NAMES = frozenset((*RESERVED, *BINDERS, *CONSTANTS, "sqrt", "O", "in", "not", "and", "or"))
_FORMS = f"{', '.join(DECLARING)}, dimension or for; or else it is an abbreviation, such as S = X + Y"


def known_calls(functions: Iterable[str]) -> frozenset[str]:
    """The names that have a meaning before a bracket."""
    return frozenset((*functions, *ALIASES, *LAWS, "P"))


def condition_declared(kind: str, name: Term) -> Term:
    """What a declaration says of a name, beyond its sort."""
    i = symbol("i")
    if kind in ("norm", "filtration"):
        x = declared(sort_of_name(name.name).parameters[0], "x")
        return make("IsNorm" if kind == "norm" else "Filtration", make("Lambda", make("Call", name, x), x))
    if kind == "index set":
        return for_all([i], carries(name, i), compare(i, "in"))
    if kind in ("real", "integer"):
        return compare(name, "in") if kind == "integer" else compare(name, "<=", name)
    return TRUE


class ClaimParser(PropositionParser):
    def declaration(self) -> None:
        token = self._next
        kind = next(
            (k for k in (f"{token.text} {self._peek(1)}", token.text) if k in KINDS or k in _WITH_CONDITION), ""
        )
        if self._peek(1) in ("==", "("):
            self._abbreviation()
        elif kind:
            self.position += len(kind.split())
            self._declare(kind)
        elif self._take("dimension"):
            size = self._quantity(REAL)
            if self.names.spaces.setdefault(shape(size), COMMON) != COMMON:
                self._fail(f"declare the dimension {size} before the vectors of that size", token)
            dimension = self._kept(self.names.closed(has_dimension(COMMON, size)), token)
            self.names.implied.append(dimension)
            self.names.mentioned |= dimension.free
        elif self._take("for"):
            self._running()
        else:
            self._fail(f"a declaration starts with {_FORMS}")
        self._finish()

    def _is_known_call(self, name: str) -> bool:
        return name in known_calls(self.functions)

    def _new_name(self) -> Token:
        token = self._next
        name = token.text
        known = (self.names.symbols, self.names.abbreviations, self.names.running, self.definitions)
        built_in = name in NOT_NAMES or (self._peek(1) == "(" and self._is_known_call(name))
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

    def _spaces(self, kind: str) -> tuple[Space, ...]:
        """The `in R^d` or `in R^(m, n)` that may end a declaration. A matrix has two sizes, and a vector one."""
        token, (result, unwritten) = self._next, KINDS[kind]
        if not self._take("in"):
            return ()
        if not (self._take("R", "Reals") and self._take("**")):
            self._fail("write the size as in R^d, or R^(m, n)")
        spaces = self._enclosed(lambda: self._list(self._size)) if self._next.text == "(" else [self._size()]
        count = 2 if result is Kind.MATRIX else int(bool({result, *unwritten} & {Kind.VECTOR, Kind.FINITE}))
        if len(spaces) != count:
            self._fail(f"a {kind} has {('no size', 'one size, as in R^d', 'two sizes, as in R^(m, n)')[count]}", token)
        return tuple(spaces)

    def _declare(self, typed_kind: str) -> None:
        kind, start = _WITH_CONDITION.get(typed_kind, typed_kind), self.position
        while self._next.text not in ("in", ""):
            self.position += 1
        spaces, end = self._spaces("vector" if typed_kind == "norm" else kind), self.position
        self.position = start
        self._list(lambda: self._declare_one(typed_kind, kind, spaces))
        if self._next.text == "in":
            self.position = end

    def _declare_one(self, typed_kind: str, kind: str, spaces: tuple[Space, ...]) -> None:
        token, variables = self._new_name(), self._parameters()
        parameters = tuple(map(sort_of, variables))
        if typed_kind in ("sequence", "filtration") and not parameters:
            parameters = (REAL,)
        elif typed_kind == "norm" and not parameters:
            parameters, spaces = (vector_in(*spaces or (self._only_space(token),)),), ()
        elif typed_kind in ("filtration", "norm", "index set") and parameters:
            self._fail(f"write {typed_kind} {token.text}, with no arguments", token)
        if kind == "function" and not parameters:
            self._fail(
                f"give the function's arguments, as in {token.text}(x); declare any that are vectors first", token
            )
        if kind == "real" and parameters:
            self._fail(f"a number has no arguments; write function {token.text}(...)", token)
        if parameters and self._is_known_call(token.text):
            self._fail(f"{token.text!r} is already in use, or is not a name", token)
        if kind != "real":
            self._require_unused(token, self.names.mentioned)
        name = declared(sort_declared(kind, parameters, spaces), token.text)
        if name == CHANCE:
            self._fail("P is the probability of events; give this measure another name", token)
        self.names.symbols[token.text] = name
        self.names.implied += conjuncts(condition_declared(typed_kind, name))

    def _value(self) -> Term:
        token = self._next
        if token.text in ("sigma", "history") and self._peek(1) == "(":
            return self._kept(self._sum(), token)
        return self._kept(self._proposition() if self._is_proposition_ahead(self.position) else self._quantity(), token)

    def whole_formula(self) -> Term:
        """A quantity or a proposition."""
        self._refuse_empty("formula")
        value = self._value()
        self._finish()
        return value

    def _abbreviation(self) -> None:
        token, parameters = self._new_name(), self._parameters()
        self._expect("==")
        body = self._value()
        if sizes := free_in(parameters) & sizes_in(body):
            self._fail(f"{min(sizes)} is the size of a space, so it cannot be a parameter", token)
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
                running = running.restricted(*own)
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
