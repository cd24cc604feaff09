"""Reading quantities: arithmetic at every sort; means, sums and extremes with their ranges; and named operators."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from asymptotix.trusted.language.blocks import from_blocks
from asymptotix.trusted.language.combining import (
    EITHER_SIGN,
    RELATIONS,
    Argument,
    called,
    checked,
    count_of,
    extreme,
    fitted_together,
    indexed,
    is_finite_range,
    mean,
    over,
    product,
    raised,
    restricted,
    transposed,
    variance,
)
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declarations import Running
from asymptotix.trusted.language.dots import DOTS, extreme_of, multiplied, summed
from asymptotix.trusted.language.name_parser import HOLDERS, MAX_VARIABLES, Item, NameParser
from asymptotix.trusted.language.operators import OPERATORS, PROPERTIES, is_concrete, sort_of
from asymptotix.trusted.language.parser import ALIASES
from asymptotix.trusted.language.propositions import all_of, basis, bound_by, in_range
from asymptotix.trusted.language.sorts import (
    CHANCE,
    COMMON,
    OMEGA,
    PROBABILITY,
    REAL,
    Kind,
    Space,
    space_term,
)
from asymptotix.trusted.language.terms import (
    HALF,
    INFINITY,
    MINUS_INFINITY,
    MINUS_ONE,
    ONE,
    Term,
    is_infinite,
    make,
    reciprocal,
)
from asymptotix.trusted.language.tokens import Token

SYNONYMS = {"Expectation": "E", "Probability": "P", "Variance": "Var", "Normal": "Gaussian"}
_EXTREMES = ("Sup", "Inf", "Maximum", "Minimum", "ArgMax", "ArgMin")
_QUANTITIES = ("E", "P", "Var", "Indicator", "Sum", "Product", "Integral", "Sup", "Inf", "dot", "norm", "basis")
_AXES = {"first_axes": "FirstAxes", "last_axes": "LastAxes"}
# A claim may declare these names for itself.
_OPTIONAL = (
    "transpose",
    "identity",
    "Matrix",
    *_AXES,
    "Card",
    "Lambda",
    *(operator.name for operator in OPERATORS.values() if operator.name),
)
_OPTIONAL_PREDICATES = (
    "IsNorm", "Closed", "Differentiable", "Smooth", "Subgradient", "Symmetric", "PositiveSemidefinite",
    "PositiveDefinite", "Loewner", "StrictLoewner", "AlmostSurely", "Measurable", "Filtration", "Lesssim", "Near",
    "IdenticallyDistributed", "HasDensity", "GaussianVector",
)  # fmt: skip
PREDICATES = (
    "ForAll", "Exists", "Implies", "Always", "Defined", "Integrable", "Independent", "IndependentOver", "Follows",
    "Dimension", *PROPERTIES,
)  # fmt: skip
WORDS = ("by", "at", "let", "where", "from", "to")
RESERVED = frozenset((*_QUANTITIES, *SYNONYMS, *PREDICATES, *WORDS)) - {"E", "P"}
OPERATOR_NAMES = frozenset((*_OPTIONAL, "Simplex"))
_RELATING = (*RELATIONS, "in", "not", "and", "or")
_SIGNS = {"+": ONE, "-": MINUS_ONE, "±": EITHER_SIGN, "∓": -EITHER_SIGN}
INTEGERS_ONLY = "a range between two ends holds only integers; for an interval, give a condition such as 0 <= x <= 1"


class QuantityParser(NameParser, ABC):
    @abstractmethod
    def _proposition(self) -> Term: ...

    def _ahead(self, start: int) -> Iterator[tuple[int, bool]]:
        """The places to the end of an argument, and that of what ends it; each with whether it is outside all calls."""
        calls: list[bool] = []
        for place in range(start, len(self.tokens)):
            text = self.tokens[place].text
            yield place, not any(calls)
            if not calls and text in (")", "]", "}", ",", "|", *WORDS):
                return
            if text in ("(", "[", "{"):
                calls.append(text != "(" or (place > start and self.tokens[place - 1].kind == "name"))
            elif text in (")", "]", "}"):
                calls.pop()
            if len(calls) > self.limits.nesting:
                self._fail(f"the formula is nested more than {self.limits.nesting} deep", self.tokens[place])

    def _is_predicate_at(self, place: int) -> bool:
        name = self.tokens[place].text
        is_own = self._declared(name) is not None or name in self.definitions
        is_known = name in PREDICATES or name in _OPTIONAL_PREDICATES
        return is_known and not is_own and self.tokens[place + 1].text == "("

    def _is_proposition_ahead(self, start: int) -> bool:
        def shows_one(place: int) -> bool:
            text = self.tokens[place].text
            return text in _RELATING or self._is_predicate_at(place) or self._kind_of_name(text) is Kind.TRUTH

        return any(is_outside and shows_one(place) for place, is_outside in self._ahead(start))

    def _end_of_argument(self, start: int) -> str:
        *_, (place, _) = self._ahead(start)
        return self.tokens[place].text

    def _is_last_argument(self) -> bool:
        return self._end_of_argument(self.position) != ","

    def _takes_dots(self, *signs: str) -> bool:
        if self._next.text == "..." and self._peek(1) not in signs:
            self._fail(f"the dots need {' or '.join(map(repr, signs))} and a last term after them")
        return bool(self._take("..."))

    def _argument(self, function: str, *, first: bool) -> Term | tuple[Term, ...] | str:
        if function in ("Max", "Min") and self._takes_dots(","):
            return DOTS
        return super()._argument(function, first=first)

    def _sum(self) -> Term:
        start, summands = self._next, [self._product()]
        while sign := self._take(*_SIGNS):
            summand = DOTS if sign in "+-" and self._takes_dots("+", "-") else self._product()
            with self._naming_clashes(start):
                summands.append(product([_SIGNS[sign], summand]))
        with self._naming_clashes(start):
            return summed(summands)

    def _product(self) -> Term:
        start, factors = self._next, [self._signed()]
        while sign := self._take("*", "/"):
            token, factor = self._next, DOTS if sign == "*" and self._takes_dots("*") else self._signed()
            factors.append(factor if sign == "*" else reciprocal(self._sorted(factor, token, REAL)))
        with self._naming_clashes(start):
            return multiplied(factors)

    def _signed(self) -> Term:
        self.depth += 1
        if self.depth > self.limits.nesting:
            self._fail(f"the formula is nested more than {self.limits.nesting} deep")
        start = self._next
        with self._naming_clashes(start):
            if sign := self._take(*_SIGNS):
                term = product([_SIGNS[sign], self._signed()])
            else:
                term = self._primary()
                while not is_concrete(term) and self._take("["):
                    indices = self._list(lambda: self._quantity(REAL))
                    self._expect("]")
                    term = indexed(term, indices)
                if self._take("**"):
                    term = raised(term, self._signed())
        self.depth -= 1
        return term

    def _name(self, token: Token) -> Term:
        return self._use(token, []) if self._declared(token.text) else super()._name(token)

    def _further_names(self) -> Collection[str]:
        return (*super()._further_names(), *_QUANTITIES, *_OPTIONAL)

    def _call(self, token: Token) -> Term:
        name = SYNONYMS.get(token.text, token.text)
        if self._declared(token.text):
            return self._use(token, self._arguments())
        if token.text not in self.definitions:
            if name in PREDICATES or name in _OPTIONAL_PREDICATES:
                self._fail(f"{name}(...) is a proposition, and a quantity must stand here", token)
            if ALIASES.get(name, name) in ("Max", "Min") and self._has_range():
                name = f"{ALIASES.get(name, name)}imum"
            if name in _QUANTITIES or name in _OPTIONAL:
                return self._operation(name, token)
        return self._sorted(super()._call(token), token)

    def _function(self, name: str, args: list[Term], token: Token) -> Term:
        if name == "sqrt" and name not in self.definitions and len(args) == 1:
            return raised(args[0], HALF)
        if DOTS in args:
            with self._naming_clashes(token):
                return extreme_of(name, args)
        return super()._function(name, args, token)

    def _has_range(self) -> bool:
        """Whether the second argument of the call that opens here is a range, as in `Max(a(i), (i, 1, n))`."""
        *_, (place, _) = self._ahead(self.position + 1)
        return [token.text for token in self.tokens[place : place + 4]][:2] == [",", "("] and self._is_list_at(
            place + 1
        )

    def _is_list_at(self, place: int) -> bool:
        return self.tokens[place].text == "(" and self._end_of_argument(place + 1) == ","

    def _operation(self, name: str, token: Token) -> Term:
        """A call of an operator, from its opening bracket on."""
        with self._naming_clashes(token):
            build = self._enclosed(lambda: self._builder(name, token))
            term = build()
        return term if name == "Lambda" else self._sorted(term, token)

    def _builder(self, name: str, token: Token) -> Callable[[], Term]:
        """Reads the arguments. The term is built after the closing bracket, so that a clash can quote all of it."""
        if name in ("E", "P", "Var"):
            return self._mean(name, token)
        if name in ("Sum", "Product", "Integral"):
            return partial(checked, self._total(name, self._quantity(), token))
        if name in _EXTREMES:
            value, (running,) = self._quantity(), self._ranges(1)
            is_finite = is_finite_range(running.span)
            return partial(extreme, name, value, running.variable, running.condition, is_finite=is_finite)
        if name == "Lambda":
            variable = self._variable()
            self._expect(",")
            return partial(make, name, self._formula(), variable)
        if name in ("history", "IdenticallyDistributed"):
            member, (running,) = self._quantity(), self._ranges(1)
            family = bound_by("Lambda", (running.variable, OMEGA), make("Tuple", member, running.condition))
            return partial(called, name, [family])
        if name == "basis":
            index = self._quantity(REAL)
            return partial(basis, index, self._size() if self._take(",") else self._only_space(token))
        if name == "identity":
            return partial(make, "Identity", space_term(self._size() if self._next.text != ")" else COMMON))
        if name in _AXES:
            return partial(make, _AXES[name], *map(space_term, self._list(self._size)))
        if name == "Matrix":
            return partial(from_blocks, self._in_square_brackets(self._row), self.names.space)
        if name == "Indicator":
            return partial(make, name, self._proposition())
        if name in ("transpose", "Card"):
            return partial(transposed if name == "transpose" else count_of, self._sum())
        if name == "dot":
            return partial(make, name, *fitted_together(self._list(self._quantity)))
        arguments = self._list(self._argument_of_operator)
        return partial(called, name, arguments, self._list(self._formula) if self._take("|") else ())

    def _in_square_brackets(self, item: Callable[[], Item]) -> list[Item]:
        self._expect("[")
        items = self._list(item)
        self._expect("]")
        return items

    def _row(self) -> list[Term]:
        return self._in_square_brackets(self._sum) if self._next.text == "[" else [self._sum()]

    def _only_space(self, token: Token) -> Space:
        if (space := self.names.only_space()) is None:
            self._fail("there are several spaces; give the size too, as in basis(i, n)", token)
        return space

    def _formula(self) -> Term:
        return self._proposition() if self._is_proposition_ahead(self.position) else self._sum()

    def _argument_of_operator(self) -> Argument:
        """A formula, a list of them in brackets, or a function or set by its name and perhaps its first arguments."""
        if self._is_list_at(self.position):
            return tuple(self._enclosed(lambda: self._list(self._formula)))
        token, sort = self._next, self._declared(self._next.text)
        if sort is not None and self._arguments_written() == len(sort.written_parameters) - 1:
            self.position += 1
            first, variable = self._arguments() if self._next.text == "(" else [], self._arguments_of(token)[-1]
            return make("Lambda", self._use(token, [*first, variable]), variable)
        return self._formula()

    def _arguments_written(self) -> int | None:
        """How many arguments follow the next name, if nothing else belongs to the formula that it starts."""
        place, count = self.position + 1, 0
        while self.tokens[place].text == ("," if count else "("):
            *_, (place, _) = self._ahead(place + 1)
            count += 1
        after = self.tokens[min(place + 1, len(self.tokens) - 1) if count else place]
        return count if after.text in (",", ")") else None

    def _mean(self, name: str, token: Token) -> Callable[[], Term]:
        subject = self._proposition() if name == "P" else self._quantity()
        if self._take("|"):
            return partial(called, name, [subject], self._list(self._formula))
        body = make("Indicator", subject) if name == "P" else subject
        (running,) = self._ranges(1) if self._next.text == "," else [Running(OMEGA, span=(CHANCE,))]
        if len(running.span) != 1 or sort_of(running.span[0]) != PROBABILITY or running.is_restricted:
            self._fail(f"the variable of {token.text} must run over a probability measure", token)
        for other, declared_range in self.names.running.items() if running.variable == OMEGA else ():
            is_over_measure = [sort_of(part).kind for part in declared_range.span] in (
                [Kind.MEASURE],
                [Kind.PROBABILITY],
            )
            if is_over_measure and body.has(declared_range.variable) and not body.has(OMEGA):
                self._fail(f"nothing here is random; for a mean over {other}, write {token.text}(..., {other})", token)
        return partial(variance if name == "Var" else mean, body, running.variable, *running.span)

    def _total(self, head: str, body: Term, token: Token) -> Term:
        """A sum, a product or an integral. The innermost range comes first, and a condition may follow the last."""
        self._expect(",", "and a range, such as (i, 1, n)")
        ranges, conditions = [self._range()], []
        while self._take(","):
            if self._opens_tuple() or not self._is_proposition_ahead(self.position):
                ranges.append(self._range())
            else:
                conditions.append(self._proposition())
        if len(ranges) > MAX_VARIABLES:
            self._fail(f"at most {MAX_VARIABLES} variables may stand here", token)
        if not all(running.span for running in ranges) or not is_concrete(body):
            self._require_nested(ranges[::-1], token)
        conditions += [running.condition for running in ranges if running.is_restricted]
        body = restricted(head, body, all_of(*conditions)) if conditions else body
        for running in ranges:
            self._require_span(head, running, token)
            body = over(head, body, running.variable, running.span)
        return body

    def _require_span(self, head: str, running: Running, token: Token) -> None:
        is_measure = len(running.span) == 1 and (head == "Integral" or is_finite_range(running.span))
        if len(running.span) != 2 and not is_measure:
            other = "a measure, as in (x, mu)" if head == "Integral" else "a finite set, as in (i, S)"
            self._fail(f"the variable of {head} must run between two ends, as in (i, 1, n), or over {other}", token)
        if head == "Integral" and not is_measure and any(running is r for r in self.names.running.values()):
            self._fail(f"{running.variable} runs over integers; write (x, a, b) for an interval", token)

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
            if self._kind_of_name(self._next.text) in HOLDERS:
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
        """Ranges after commas. Further conditions join the range before them."""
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
        return [running.restricted(*further) for running, further in found]
