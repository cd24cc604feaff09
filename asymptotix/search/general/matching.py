"""Values for a pattern's unknown symbols that make it a given term, up to the order of sums and products."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from asymptotix.errors import NoAnswer
from asymptotix.support.work import charge, counted_cache
from asymptotix.trusted.language.instantiation import instance_of
from asymptotix.trusted.language.operators import sort_of, sort_of_value
from asymptotix.trusted.language.propositions import bound_by, fresh_like, shape
from asymptotix.trusted.language.sorts import declared, is_variable, sort_of_name
from asymptotix.trusted.language.terms import BINDING, Term, add, make, mul, substitute, symbol

_MAX_MATCHES = 12
_MAX_LEFT_OVER = 6
_MIRRORED = {"Gt": "Lt", "Ge": "Le"}

Found = dict[str, Term]


@counted_cache(1 << 14)
def matches(pattern: Term, term: Term, unknown: frozenset[str]) -> list[Found]:
    """An unknown function that is applied to bound variables may match any term in them."""
    names = sorted(unknown & pattern.free)
    apart = dict(zip(names, fresh_like(map(symbol, names), pattern.free | term.free), strict=True))
    matcher = _Matcher(frozenset(new.name for new in apart.values()))
    found = islice(matcher.match(substitute(pattern, apart), term, {}, frozenset()), _MAX_MATCHES)
    return [{name: values[new.name] for name, new in apart.items() if new.name in values} for values in found]


def _oriented(term: Term) -> Term:
    return make(_MIRRORED[term.head], *reversed(term.args)) if term.head in _MIRRORED else term


class _Matcher:
    def __init__(self, unknown: frozenset[str]) -> None:
        self.unknown = unknown

    def match(self, pattern: Term, term: Term, found: Found, bound: frozenset[str]) -> Iterator[Found]:
        charge(5)
        try:
            pattern, term = _oriented(instance_of(pattern, found)), _oriented(term)
        except NoAnswer:
            return
        if pattern.free.isdisjoint(self.unknown):
            if shape(pattern) == shape(term):
                yield found
        elif self._is_flexible(pattern):
            name, *variables = pattern.args or (pattern,)
            value = bound_by("Lambda", variables, term)
            is_candidate = value.free.isdisjoint(bound) and term.head not in ("Lambda", "Tuple")
            if is_candidate and sort_of_value(value) == sort_of_name(name.name):
                yield {**found, name.name: value}
        elif pattern.head in ("add", "mul"):
            yield from self._commuting(pattern, term, found, bound)
        elif pattern.head != term.head or len(pattern.args) != len(term.args):
            return
        elif pattern.head in BINDING:
            yield from self._binders(pattern, term, found, bound)
        elif self._calls_unknown(pattern):
            yield from self._calls(pattern, term, found, bound)
        else:
            yield from self._each(pattern.args, term.args, found, bound)
            if pattern.head in ("dot", "Eq", "Ne"):
                yield from self._each(pattern.args, term.args[::-1], found, bound)

    def _binders(self, pattern: Term, term: Term, found: Found, bound: frozenset[str]) -> Iterator[Found]:
        """The outer arguments first, and then the bodies at one new variable."""
        if sort_of(pattern.variable) == sort_of(term.variable):
            (x,) = fresh_like([term.variable], pattern.free | term.free | bound | self.unknown)
            first, second = (substitute(binder.body, {binder.variable.name: x}) for binder in (pattern, term))
            for values in self._each(pattern.outer, term.outer, found, bound):
                yield from self.match(first, second, values, bound | x.free)

    def _calls(self, pattern: Term, term: Term, found: Found, bound: frozenset[str]) -> Iterator[Found]:
        """The unknown function is the one that the term calls."""
        unknown, *patterns = pattern.args
        function, *arguments = term.args
        if sort_of_name(unknown.name) == sort_of_name(function.name):
            yield from self._each(patterns, arguments, {**found, unknown.name: _as_lambda(function)}, bound)

    def _calls_unknown(self, pattern: Term) -> bool:
        match pattern:
            case Term(head="Call", args=(function, *_)):
                return function.name in self.unknown
        return False

    def _is_flexible(self, pattern: Term) -> bool:
        name, *variables = pattern.args if pattern.head == "Call" else (pattern,)
        plain = all(is_variable(v) and v.name not in self.unknown for v in variables)
        return name.name in self.unknown and plain and len(set(variables)) == len(variables)

    def _must_wait(self, pattern: Term) -> bool:
        """Whether an unknown function is applied to more than variables, so that another part had better fix it."""
        return not all(map(self._is_flexible, filter(self._calls_unknown, pattern.walk())))

    def _each(
        self, patterns: Sequence[Term], terms: Sequence[Term], found: Found, bound: frozenset[str]
    ) -> Iterator[Found]:
        if not patterns:
            yield found
            return
        for values in self.match(patterns[0], terms[0], found, bound):
            yield from self._each(patterns[1:], terms[1:], values, bound)

    def _commuting(self, pattern: Term, term: Term, found: Found, bound: frozenset[str]) -> Iterator[Found]:
        """A rigid part takes one part of the term, and the flexible ones share what is left."""
        join, head = (add if pattern.head == "add" else mul), pattern.head
        if term.head in ("Lambda", "Tuple") or sort_of(term) != sort_of(pattern):
            return
        items = list(term.args) if term.head == head else [term]
        if head == "mul" and len(items) < len(pattern.args):
            items = [factor for item in items for factor in _unsquared(item)]
        rigid = (part for part in pattern.args if part.value is not None or not self._is_flexible(part))
        first = min(rigid, key=self._must_wait, default=None)
        if first is not None:
            others = list(pattern.args)
            others.remove(first)
            rest = join(*others)
            if first.value is not None and first.value != 0:
                yield from self.match(rest, term - first if head == "add" else term / first, found, bound)
            for place, item in enumerate(items if first.value is None else ()):
                for values in self.match(first, item, found, bound):
                    yield from self.match(rest, join(*items[:place], *items[place + 1 :]), values, bound)
        elif len(items) <= _MAX_LEFT_OVER:
            slots = range(len(pattern.args))
            for choice in sorted(product(slots, repeat=len(items)), key=lambda choice: -len(set(choice))):
                shares = [join(*(item for item, k in zip(items, choice, strict=True) if k == slot)) for slot in slots]
                yield from self._each(pattern.args, shares, found, bound)


def _unsquared(factor: Term) -> list[Term]:
    base, exponent = factor.base_and_exponent
    return [base, base] if exponent.integer == 2 else [factor]


def _as_lambda(function: Term) -> Term:
    """The `Lambda` that calls a function's symbol."""
    variables = fresh_like((declared(sort, "x") for sort in sort_of_name(function.name).parameters), ())
    return bound_by("Lambda", variables, make("Call", function, *variables))
