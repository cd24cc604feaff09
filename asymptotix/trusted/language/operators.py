"""What the record of an operator holds, and the sort of a term. The records themselves are in `vocabulary`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from asymptotix.trusted.language.sorts import (
    COMMON,
    FIELD,
    LINEAR,
    OUTCOME,
    PROBABILITY,
    REAL,
    TRUTH,
    IllSorted,
    Kind,
    Sort,
    Space,
    is_variable,
    parameters_of,
    sort_of_name,
)
from asymptotix.trusted.language.terms import BINDERS, IMAGINARY_UNIT, INFINITY, Name, Term, is_infinite, symbol

COMPARING = {"Eq": "==", "Ne": "!=", "Lt": "<", "Le": "<=", "Gt": ">", "Ge": ">="}
MEMBERSHIP = {"Whole": "in", "NotWhole": "not in"}
# For each property of a function on a set, and each law of a random variable: the number of its real parameters.
PROPERTIES = {
    "Convex": 0, "Concave": 0, "StronglyConvex": 1, "Increasing": 0, "Decreasing": 0, "Lipschitz": 1, "Bounded": 1,
    "ConvexSet": 0, "Compact": 0,
}  # fmt: skip
LAWS = {
    "Bernoulli": 1, "Binomial": 2, "Poisson": 1, "Geometric": 1, "Gaussian": 2, "Exponential": 1, "ChiSquared": 1,
    "Gamma": 2, "Uniform": 2,
}  # fmt: skip


class Slot(Enum):
    """What stands as one argument of an operator. Those that bind a variable hold a `Lambda`."""

    VALUE = auto()  # the operator is undefined, or false, where this is undefined
    BRANCH = auto()  # a value that may be undefined
    PROPOSITION = auto()
    FUNCTION = auto()  # Lambda(value, x)
    SET = auto()  # Lambda(proposition, x)
    RANGED = auto()  # Lambda(Tuple(value, proposition), x)
    VARIABLE = auto()  # Lambda(value, outcome)
    EVENT = auto()  # Lambda(proposition, outcome)
    VARIABLES = auto()  # Lambda(Tuple(value, ...), outcome)
    FAMILY = auto()  # Lambda(Lambda(Tuple(value, proposition), outcome), index)
    FIELD = auto()  # a σ-algebra
    CHANCE = auto()  # the probability measure on the outcomes, which is never written
    OUTCOME = auto()  # the outcome at which a random value is taken, which is never written


UNWRITTEN = (Slot.CHANCE, Slot.OUTCOME)
Sizes = Callable[[Space], Term]
Typing = Callable[[Term], Sort]


@dataclass(frozen=True)
class Law:
    """An axiom, in the names of `LAW_NAMES`. `title` is how a proof cites it; one with none goes unmentioned."""

    name: str
    title: str
    where: str
    statement: str


LAW_NAMES = (
    "vector u in R^m; vector v, w in R^n; vector z in R^k; matrix A, A2 in R^(m, n); matrix B in R^(n, k); "
    "matrix S, T in R^(n, n); random X, Y; event U, V; sigma algebra G, H; finite set N; function a(i); "
    "vector x, y in R^n; function f(x), g(x); set K in R^n; random vector xi in R^n; event W(i)"
)


@dataclass(frozen=True)
class Operator:
    """One operator of the language.

    - `typing` gives the sort of a call, or raises `IllSorted`. `slots` say what the arguments are and what they bind.
    - One that `is_total` is defined wherever its values are. Any other is defined where its meaning or its laws say.
    - `meaning(sizes, *arguments)` is the term that a call stands for. With none, the operator is primitive, and
      `facts(sizes, call)` and `laws` define it.
    - `value(model, call, bindings)` is its value in a finite instance. With none, or where it returns None for an
      operator with a meaning, that is the meaning's value.
    - `name` is what users type, before brackets. `text` and `latex` have #1 for the first written argument, #(1) where
      it needs brackets unless it is a single symbol or call, and #[1] where only a sum does.

    The core of the language has no slots or templates: `E`, quantifiers and the like have a grammar of their own.
    """

    head: str
    typing: Typing
    slots: tuple[Slot, ...] = ()
    name: str = ""
    text: str = ""
    latex: str = ""
    is_total: bool = False
    meaning: Callable[..., Term] | None = None
    facts: Callable[[Sizes, Term], Iterable[Term]] | None = None
    laws: tuple[Law, ...] = ()
    value: Callable[..., Any] | None = None
    title: str = ""  # how a proof cites its definition

    @property
    def written_slots(self) -> tuple[Slot, ...]:
        return tuple(slot for slot in self.slots if slot not in UNWRITTEN)

    def strict_arguments(self, call: Term) -> list[Term]:
        return [arg for slot, arg in zip(self.slots, call.args, strict=True) if slot in (Slot.VALUE, Slot.FIELD)]


OPERATORS: dict[str, Operator] = {}


def define(*operators: Operator) -> None:
    for operator in operators:
        if OPERATORS.setdefault(operator.head, operator) is not operator:
            raise TypeError(f"two operators have the head {operator.head}")


@lru_cache(maxsize=1 << 15)
def is_concrete(term: Term) -> bool:
    """Whether a term is about numbers alone, with explicit functions."""
    return term.head not in OPERATORS and not isinstance(term.name, Name) and all(map(is_concrete, term.args))


@lru_cache(maxsize=1 << 15)
def sort_of(term: Term) -> Sort:
    if term.head in ("symbol", "space"):
        sort = sort_of_name(term.name)
        if sort.parameters:
            raise IllSorted("a function lacks its arguments", term)
        return sort
    if term in (INFINITY, IMAGINARY_UNIT) or term.head == "O":
        raise IllSorted("only finite real quantities may stand", term)
    if term.head == "add":
        return alike(term, term.args)
    if term.head == "mul":
        return _sort_of_product(term)
    if term.head in BINDERS:
        return _sort_of_binder(term)
    if (operator := OPERATORS.get(term.head)) is None:
        expect(term, term.args, [REAL] * len(term.args))
        return REAL
    if operator.slots:
        _require_slots(term, operator.slots)
    return operator.typing(term)


def sort_of_value(value: Term) -> Sort:
    """The sort of a term, or of a `Lambda` as a function."""
    parameters, body = parameters_of(value)
    return sort_of(body).of(*map(sort_of, parameters))


def kind_of(term: Term) -> Kind:
    return sort_of(term).kind


def is_vector(term: Term) -> bool:
    return kind_of(term) is Kind.VECTOR


def _with_size(sort: Sort | str) -> str:
    is_common = isinstance(sort, Sort) and set(sort.spaces) == {COMMON}
    return f"{sort} whose size is not declared" if is_common else str(sort)


def clash(found: Sort, wanted: Sort | str, term: Term) -> IllSorted:
    differs_in_size = isinstance(wanted, Sort) and (found.kind, found.parameters) == (wanted.kind, wanted.parameters)
    found_text, wanted_text = (_with_size(sort) if differs_in_size else sort for sort in (found, wanted))
    return IllSorted(f"{found_text} stands where {wanted_text} must", term)


def expect(term: Term, parts: Sequence[Term], sorts: Sequence[Sort]) -> None:
    if len(parts) != len(sorts):
        raise IllSorted("the number of arguments is wrong", term)
    for part, wanted in zip(parts, sorts, strict=True):
        if sort_of(part) != wanted:
            raise clash(sort_of(part), wanted, term)


def linear_sort(term: Term, part: Term) -> Sort:
    if kind_of(part) not in LINEAR:
        raise clash(sort_of(part), "a number, a vector or a matrix", term)
    return sort_of(part)


def alike(term: Term, parts: Sequence[Term]) -> Sort:
    """The sort that some numbers, vectors or matrices share."""
    sorts = [linear_sort(term, part) for part in parts]
    wanted = next((sort for sort in sorts if sort != REAL), REAL)
    expect(term, parts, [wanted] * len(parts))
    return wanted


def _sort_of_product(term: Term) -> Sort:
    first, *others = [sort for factor in term.args if (sort := linear_sort(term, factor)) != REAL] or [REAL]
    if others:
        raise clash(others[0], REAL, term)
    return first


def bound_variable(binder: Term) -> Term:
    if len(binder.args) < 2 or not is_variable(binder.variable):
        raise IllSorted("the variable is not a symbol", binder)
    return binder.variable


def _sort_of_binder(term: Term) -> Sort:
    variable, (body, _, *outer) = bound_variable(term), term.args
    is_ranged = term.head in ("Sum", "Product", "Integral")
    if not is_ranged and any(part.head in OPERATORS and part.has(variable) for part in body.walk()):
        raise IllSorted(f"{term.head} needs an explicit function", term)
    ends = [end for end in outer if not (is_infinite(end) and (is_ranged or term.head == "Limit"))]
    expect(term, [variable, *ends], [REAL] * (1 + len(ends)))
    if term.head != "Sum":
        expect(term, [body], [REAL])
    return linear_sort(term, body)


def pair_in(pair: Term, term: Term) -> tuple[Term, Term]:
    """A value, and the condition under which it counts."""
    if pair.head != "Tuple" or len(pair.args) != 2:
        raise IllSorted("a value and its condition are missing", term)
    value, condition = pair.args
    expect(term, [condition], [TRUTH])
    return value, condition


def _require_slots(term: Term, slots: tuple[Slot, ...]) -> None:
    if len(term.args) != len(slots):
        raise IllSorted("the number of arguments is wrong", term)
    for slot, argument in zip(slots, term.args, strict=True):
        variables, body = parameters_of(argument)
        kinds = [sort_of(variable) == OUTCOME for variable in variables]
        if kinds != _BOUND_OUTCOMES.get(slot, []):
            raise IllSorted(f"an argument of {term.head} has the wrong variables", term)
        if slot in _FIXED_SORTS:
            expect(term, [body], [_FIXED_SORTS[slot]])
        elif slot in (Slot.RANGED, Slot.FAMILY):
            value, condition = pair_in(body, term)
            linear_sort(term, value)
            if slot is Slot.FAMILY and condition.has(variables[-1]):
                raise IllSorted("the range of the family is random", term)
        elif slot is Slot.VARIABLES:
            if body.head != "Tuple" or not body.args:
                raise IllSorted("a list of random variables is missing", term)
            for member in (member for member in body.args if sort_of(member) != FIELD):
                linear_sort(term, member)


# For each variable that a slot binds, whether it is the outcome.
_BOUND_OUTCOMES = {
    Slot.FUNCTION: [False], Slot.SET: [False], Slot.RANGED: [False], Slot.VARIABLE: [True], Slot.EVENT: [True],
    Slot.VARIABLES: [True], Slot.FAMILY: [False, True],
}  # fmt: skip
_FIXED_SORTS = {
    Slot.PROPOSITION: TRUTH, Slot.SET: TRUTH, Slot.EVENT: TRUTH, Slot.FIELD: FIELD, Slot.CHANCE: PROBABILITY,
    Slot.OUTCOME: OUTCOME,
}  # fmt: skip

# In a signature, these stand for any spaces.
M, N, K = (Space(symbol(letter)) for letter in "mnk")


def spaces_matching(pattern: Sort, sort: Sort, spaces: Mapping[Space, Space]) -> dict[Space, Space]:
    """`spaces`, with those that the sort has where the pattern has one that is still open."""
    return dict(zip(pattern.every_space(), sort.every_space(), strict=False)) | dict(spaces)


def takes(*signatures: tuple[Sort, ...]) -> Typing:
    """The typing by signatures, each with the sorts of the arguments and then that of the result."""

    def by(signature: tuple[Sort, ...], term: Term) -> Sort:
        *patterns, result = signature
        if len(patterns) != len(term.args):
            raise IllSorted("the number of arguments is wrong", term)
        spaces: dict[Space, Space] = {}
        for pattern, sort in zip(patterns, map(sort_of_value, term.args), strict=True):
            if sort.kind != pattern.kind and not spaces:
                raise clash(sort, f"a {pattern.kind}", term)
            spaces = spaces_matching(pattern, sort, spaces)
            if sort != pattern.moved(spaces):
                raise clash(sort, pattern.moved(spaces), term)
        return result.moved(spaces)

    def typing(term: Term) -> Sort:
        """A clash is told for the signature that has the kinds of the arguments, or else for the first."""
        kinds = [(sort.kind, [p.kind for p in sort.parameters]) for sort in map(sort_of_value, term.args)]
        fitting = (s for s in signatures if [(p.kind, [q.kind for q in p.parameters]) for p in s[:-1]] == kinds)
        return by(next(fitting, signatures[0]), term)

    return typing


def gives(sort: Sort) -> Typing:
    """For an operator whose slots say all that there is to say of its arguments."""
    return lambda _: sort
