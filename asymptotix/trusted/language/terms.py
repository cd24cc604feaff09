"""Immutable formula trees, and their text.

A term never evaluates itself. The constructors only flatten sums and products and combine rational numbers, so a
term is defined at exactly the points where the formula that was typed is: `x/x` and `0*log(x)` keep their domains.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from threading import Lock
from typing import Any
from weakref import ref

from flint import fmpq, fmpz

# A binder's arguments are (body, variable, *outer); the variable is bound in the body only.
BINDERS = {
    "Integral": ("lower", "upper"),
    "Sum": ("first", "last"),
    "Product": ("first", "last"),
    "Limit": ("point", "side"),
    "Derivative": ("order", "point"),
    "Coeff": ("index",),
    "Mellin": ("argument",),
    "Residue": ("point",),
}
# General formulas, described in `vocabulary`, bind variables in the same way.
BINDING = frozenset((*BINDERS, "ForAll", "Lambda", "Mean", "Sup", "Inf"))
_NO_SYMBOLS: frozenset[str] = frozenset()
_REMEMBERED = 8192
_FEW_ARGUMENTS = 16
_SMALL = 200  # nodes

_TERMS: dict[tuple[Any, ...], ref[Term]] = {}
_young: list[Term] = []  # those made since the last sweep, which are likely to be asked for again
_entering = Lock()
if sys.platform != "win32":
    os.register_at_fork(before=_entering.acquire, after_in_parent=_entering.release, after_in_child=_entering.release)


class Name(str):
    """The name of a symbol that is not a real number, with its sort.

    Symbols are looked up by name, and those of numbers have plain strings. So this is a string too, which differs for
    different sorts. Nothing reads that string: `text` is what a person sees.
    """

    text: str
    sort: Any

    def __new__(cls, text: str, sort: Any) -> Name:
        name = super().__new__(cls, f"{text}<{sort}>")
        name.text, name.sort = text, sort
        return name

    def __reduce__(self) -> tuple[Any, ...]:
        return Name, (self.text, self.sort)


class Term:
    """A node: a number, a symbol, a named constant, or a head applied to arguments.

    Equal terms are one object, so that comparing and hashing them cost nothing.
    """

    __slots__ = ("__weakref__", "args", "free", "head", "name", "size", "value")

    head: str
    args: tuple[Term, ...]
    name: str
    value: fmpq | None
    free: frozenset[str]
    size: int

    def __new__(cls, head: str, args: tuple[Term, ...] = (), name: str = "", value: fmpq | None = None) -> Term:
        key = (head, args, name) if value is None else (value.p, value.q)
        if (known := _TERMS.get(key)) is not None and (term := known()) is not None:
            return term
        free = frozenset((name,)) if head == "symbol" else _NO_SYMBOLS
        if len(args) > _FEW_ARGUMENTS and head not in BINDING:  # or each argument would copy the set
            free = free.union(*(arg.free for arg in args))
        size = 1
        for index, arg in enumerate(args):
            size += arg.size
            if index == 1 and head in BINDING:
                free -= arg.free
            elif not arg.free <= free:
                free = arg.free if free <= arg.free else free | arg.free
        term = object.__new__(cls)
        term.head, term.args, term.name, term.value, term.free, term.size = head, args, name, value, free, size
        with _entering:
            if (known := _TERMS.get(key)) is not None and (other := known()) is not None:  # from another thread
                return other
            _TERMS[key] = ref(term)
            _young.append(term)
            if len(_young) > _REMEMBERED and 2 * len(_young) > len(_TERMS):
                _sweep()
        return term

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.head, self.args, self.name, self.value)

    def __repr__(self) -> str:
        return to_text(self)

    def __add__(self, other: TermLike) -> Term:
        return add(self, as_term(other))

    def __radd__(self, other: TermLike) -> Term:
        return add(as_term(other), self)

    def __sub__(self, other: TermLike) -> Term:
        return add(self, -as_term(other))

    def __rsub__(self, other: TermLike) -> Term:
        return add(as_term(other), -self)

    def __neg__(self) -> Term:
        return mul(MINUS_ONE, self)

    def __mul__(self, other: TermLike) -> Term:
        return mul(self, as_term(other))

    def __rmul__(self, other: TermLike) -> Term:
        return mul(as_term(other), self)

    def __truediv__(self, other: TermLike) -> Term:
        return mul(self, reciprocal(as_term(other)))

    def __rtruediv__(self, other: TermLike) -> Term:
        return mul(as_term(other), reciprocal(self))

    def __pow__(self, other: TermLike) -> Term:
        return power(self, as_term(other))

    def has(self, variable: Term) -> bool:
        return variable.name in self.free

    @property
    def integer(self) -> int | None:
        """The value, if this is a literal integer."""
        return int(self.value.p) if self.value is not None and self.value.q == 1 else None

    @property
    def summands(self) -> tuple[Term, ...]:
        return self.args if self.head == "add" else (self,)

    @property
    def factors(self) -> tuple[Term, ...]:
        return self.args if self.head == "mul" else (self,)

    @property
    def base_and_exponent(self) -> tuple[Term, Term]:
        return (self.args[0], self.args[1]) if self.head == "pow" else (self, ONE)

    @property
    def argument(self) -> Term:
        """The argument of a head that takes exactly one."""
        (argument,) = self.args
        return argument

    @property
    def base(self) -> Term:
        """The base of a power."""
        base, _ = self.args
        return base

    @property
    def exponent(self) -> Term:
        """The exponent of a power."""
        _, exponent = self.args
        return exponent

    @property
    def body(self) -> Term:
        """The part of a binder in which its variable is bound."""
        return self.args[0]

    @property
    def variable(self) -> Term:
        """The variable that a binder binds."""
        return self.args[1]

    @property
    def outer(self) -> tuple[Term, ...]:
        """The arguments of a binder in which its variable is not bound."""
        return self.args[2:]

    @property
    def ends(self) -> tuple[Term, Term]:
        """The lower and upper end of an integral, a sum or a product."""
        _, _, lower, upper = self.args
        return lower, upper

    def with_args(self, args: Iterable[Term]) -> Term:
        if not self.args:
            return self
        return _CONSTRUCTORS[self.head](*args) if self.head in _CONSTRUCTORS else Term(self.head, tuple(args))

    def walk(self, *, into_binders: bool = True) -> Iterator[Term]:
        """Every subterm, innermost first."""
        return iter(_small_subterms(self, into_binders) if self.size <= _SMALL else _subterms(self, into_binders))


def _sweep() -> None:
    """Drop the entries of terms that are gone. A key keeps its arguments alive, so the latest go first."""
    _young.clear()
    keys = list(_TERMS)
    while keys:
        if _TERMS[key := keys.pop()]() is None:
            del _TERMS[key]


def _subterms(term: Term, into_binders: bool) -> list[Term]:
    found, pending = [], [term]
    while pending:
        found.append(term := pending.pop())
        pending += term.args if into_binders or term.head not in BINDERS else term.args[2:]
    return found[::-1]


_small_subterms = lru_cache(_REMEMBERED)(_subterms)

TermLike = Term | int | fmpz | fmpq


def number(value: int | fmpz | fmpq) -> Term:
    return Term("number", (), "", value) if isinstance(value, fmpq) else _whole_number(value)


@lru_cache(1024, typed=True)
def _whole_number(value: int | fmpz) -> Term:
    return number(fmpq(value))


def as_term(value: TermLike) -> Term:
    return value if isinstance(value, Term) else number(value)


@lru_cache(_REMEMBERED)
def symbol(name: str) -> Term:
    return Term("symbol", name=name)


ZERO, ONE, MINUS_ONE, HALF = number(0), number(1), number(-1), number(fmpq(1, 2))
CONSTANTS = {name: Term("constant", name=name) for name in ("pi", "E", "EulerGamma", "Catalan", "I", "oo")}
PI, E, IMAGINARY_UNIT, INFINITY = (CONSTANTS[name] for name in ("pi", "E", "I", "oo"))


@lru_cache(_REMEMBERED)
def add(*terms: Term) -> Term:
    summands: list[Term] = []
    total, place = fmpq(0), None
    for term in terms:
        for summand in term.summands:
            if summand.value is None:
                summands.append(summand)
            else:
                total += summand.value
                place = len(summands) if place is None else place
    if total != 0 or not summands:
        summands.insert(place or 0, number(total))
    return summands[0] if len(summands) == 1 else Term("add", tuple(summands))


def is_divisor(term: Term) -> bool:
    """Whether a factor is written below the fraction bar."""
    if term.head != "pow":
        return False
    base, exponent = term.args
    if exponent.value is None or exponent.value >= 0:
        return False
    return exponent != MINUS_ONE or not (base == ZERO or (base.head == "pow" and base.args[1].value is not None))


@lru_cache(_REMEMBERED)
def mul(*terms: Term) -> Term:
    above: list[Term] = []
    below: list[Term] = []
    coefficient = fmpq(1)
    for term in terms:
        for factor in term.factors:
            if factor.value is None:
                (below if is_divisor(factor) else above).append(factor)
            else:
                coefficient *= factor.value
    factors = above + below
    if coefficient != 1 or not factors:
        factors.insert(0, number(coefficient))
    return factors[0] if len(factors) == 1 else Term("mul", tuple(factors))


@lru_cache(_REMEMBERED)
def reciprocal(term: Term) -> Term:
    if term.value is not None and term.value != 0:
        return number(1 / term.value)
    if term.head == "mul":
        return mul(*map(reciprocal, term.args))
    base, exponent = term.base_and_exponent
    if exponent.value is not None and exponent.value > 0:
        return Term("pow", (base, number(-exponent.value)))
    return Term("pow", (term, MINUS_ONE))


def power(base: Term, exponent: Term) -> Term:
    if exponent == ONE:
        return base
    return reciprocal(base) if exponent == MINUS_ONE else Term("pow", (base, exponent))


_CONSTRUCTORS: dict[str, Callable[..., Term]] = {"add": add, "mul": mul, "pow": power}


def make(head: str, *args: TermLike) -> Term:
    """The term `head(*args)`."""
    terms = tuple([arg if isinstance(arg, Term) else number(arg) for arg in args])
    return _CONSTRUCTORS[head](*terms) if head in _CONSTRUCTORS else Term(head, terms)


MINUS_INFINITY = -INFINITY


def is_infinite(term: Term) -> bool:
    return term in (INFINITY, MINUS_INFINITY)


def split_coefficient(term: Term) -> tuple[fmpq, tuple[Term, ...]]:
    """The rational factor of a product, and the other factors."""
    factors = term.factors
    return (fmpq(1), factors) if factors[0].value is None else (factors[0].value, factors[1:])


def split_product(factors: Sequence[Term], variable: Term) -> tuple[Term, Term]:
    """The product of the factors that are free of the variable, and that of the others."""
    return mul(*(f for f in factors if not f.has(variable))), mul(*(f for f in factors if f.has(variable)))


def fresh_symbol(stem: str, taken: frozenset[str] | set[str]) -> Term:
    def numbered(index: int) -> str:
        return Name(f"{stem.text}_{index}", stem.sort) if isinstance(stem, Name) else f"{stem}_{index}"

    candidates = (numbered(index) if index else stem for index in count())
    return symbol(next(name for name in candidates if name not in taken))


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    """Replace free symbols, all at once, renaming any bound variable that would capture one."""
    if values.keys().isdisjoint(term.free):
        return term
    if term.head == "symbol":
        return values[term.name]
    if term.head not in BINDING:
        return term.with_args([substitute(arg, values) if arg.free else arg for arg in term.args])
    body, variable, *outer = term.args
    inner = {name: value for name, value in values.items() if name != variable.name and name in body.free}
    arriving = _NO_SYMBOLS.union(*(value.free for value in inner.values()))
    if variable.name in arriving:
        renamed = fresh_symbol(variable.name, arriving | body.free)
        inner[variable.name], variable = renamed, renamed
    return make(term.head, substitute(body, inner), variable, *(substitute(arg, values) for arg in outer))


def at(term: Term, variable: Term, value: TermLike) -> Term:
    return substitute(term, {variable.name: as_term(value)})


def open_binder(binder: Term, taken: frozenset[str]) -> tuple[Term, Term]:
    """A binder's body and variable, renamed apart from `taken` and from the binder's own free symbols."""
    body, variable = binder.args[:2]
    renamed = fresh_symbol(variable.name, taken | binder.free)
    return at(body, variable, renamed), renamed


def replace(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replace whole subterms, outside the bodies of binders."""
    if term in replacements:
        return replacements[term]
    return term if term.head in BINDERS else term.with_args([replace(arg, replacements) for arg in term.args])


def outer_binders(term: Term) -> list[Term]:
    """The binders of a term that lie in no other binder's body."""
    return list(dict.fromkeys(part for part in term.walk(into_binders=False) if part.head in BINDERS))


# The heads that `display.general` gives to propositions.
_COMPARING = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
_JOINING = ("and", "or", "iff")


@lru_cache(maxsize=4096)
def to_text(term: Term) -> str:
    """For a formula about numbers, reading the text back gives the same term."""
    if term.value is not None:
        return str(term.value)
    if not term.args:
        return term.name or term.head.removeprefix("@")
    if term.head == "add":
        first, *rest = map(to_text, term.args)
        return first + "".join(f" - {text[1:]}" if text[0] == "-" else f" + {text}" for text in rest)
    if term.head == "mul" or is_divisor(term):
        return _product(term)
    if term.head == "pow":
        base, exponent = term.args
        return f"sqrt({to_text(base)})" if exponent == HALF else f"{_operand(base)}**{_operand(exponent)}"
    if term.head in _COMPARING or term.head in _JOINING:
        return f" {term.head} ".join(f"({arg})" if arg.head in _JOINING else to_text(arg) for arg in term.args)
    return f"{term.head.removeprefix('@')}({', '.join(_arguments(term))})"


def as_fraction(term: Term) -> tuple[bool, list[Term], list[Term]]:
    """Whether a product is negative, and the factors above and below its fraction bar."""
    coefficient, factors = split_coefficient(term)
    above = [number(abs(coefficient.p))] if abs(coefficient.p) != 1 else []
    below = [number(coefficient.q)] if coefficient.q != 1 else []
    for factor in factors:
        if is_divisor(factor):
            below.append(power(factor.args[0], mul(number(-1), factor.args[1])))
        else:
            above.append(factor)
    return coefficient < 0, above or [ONE], below


def _product(term: Term) -> str:
    negative, above, below = as_fraction(term)
    top, bottom = ("*".join(f"({part})" if part.head == "add" else to_text(part) for part in p) for p in (above, below))
    return "-" * negative + top + ("" if not below else f"/{bottom}" if len(below) == 1 else f"/({bottom})")


def _operand(term: Term) -> str:
    if term.value is not None:
        bare = term.value.q == 1 and term.value >= 0
    else:
        bare = term.head not in ("add", "mul", "pow") or term.base_and_exponent[1] == HALF
    return to_text(term) if bare else f"({to_text(term)})"


def _arguments(term: Term) -> list[str]:
    texts = [to_text(arg) for arg in term.args]
    if term.head not in BINDERS:
        return texts
    if term.head in ("Integral", "Sum", "Product"):
        return [texts[0], f"({', '.join(texts[1:])})"]
    if term.head == "Limit":
        return texts[:3] + (["'-'"] if term.args[3] != ONE else [])
    if term.head == "Derivative" and term.args[3] == term.args[1]:
        return texts[:3]
    return texts
