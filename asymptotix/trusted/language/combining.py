"""From what is written to the term that it means, where that depends on the sorts. Every reader builds terms here.

`A*x` applies a matrix, `transpose(x)*y` is an inner product, and `I` beside a matrix is the identity. A clash of sorts
or sizes raises `IllSorted`.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import pairwise

from asymptotix.trusted.language.operators import OPERATORS, UNWRITTEN, Operator, Slot, clash, is_concrete, sort_of
from asymptotix.trusted.language.propositions import (
    all_of,
    any_of,
    compare,
    defined,
    fresh_like,
    is_origin,
    needs,
    negation,
    zero,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    FIELD,
    OMEGA,
    REAL,
    TRUTH,
    IllSorted,
    Kind,
    Sort,
    declared,
    space_term,
    vector_in,
)
from asymptotix.trusted.language.terms import (
    BINDING,
    IMAGINARY_UNIT,
    INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    add,
    make,
    mul,
    substitute,
    symbol,
)
from asymptotix.trusted.language.vocabulary.orders import ORDER_TERMS

EITHER_SIGN = Term("constant", name="±")  # `a ± b` is `a + EITHER_SIGN*b` until a relation resolves it
RELATIONS = ("==", "!=", "<", "<=", ">", ">=", "⪯", "⪰", "≺", "≻", "≲", "≳", "≍", "~")
_SEMIDEFINITE = {"⪯": "Loewner", "≺": "StrictLoewner"}
_DEFINITE = {"⪯": "PositiveSemidefinite", "≺": "PositiveDefinite"}
_MIRRORED = {"⪰": "⪯", "≻": "≺", "≳": "≲"}
_PRODUCTS = {
    (Kind.MATRIX, Kind.MATRIX): "MatMul", (Kind.MATRIX, Kind.VECTOR): "Apply", (Kind.VECTOR, Kind.ROW): "Outer",
}  # fmt: skip
_SOME_NUMBER = symbol("c")

Argument = Term | tuple[Term, ...]


@lru_cache(maxsize=1 << 14)
def _finite(term: Term) -> Term:
    """The term with a number in place of what only a claim may hold: `oo`, `I` and the notation for orders."""
    if term in (INFINITY, IMAGINARY_UNIT):
        return _SOME_NUMBER
    args = tuple(map(_finite, term.args))
    if term.head in (*ORDER_TERMS, "Lesssim"):
        return Term("Le" if term.head == "Lesssim" else "Max", args)
    if term.head in ("OrderAt", "NegligibleAt"):
        return Term(term.head, (args[0], *term.args[1:]))
    return Term(term.head, args) if args else term


def sort_as_written(term: Term) -> Sort:
    return REAL if is_concrete(term) else sort_of(_finite(term))


def checked(term: Term) -> Term:
    sort_as_written(term)
    return term


def fitted(term: Term, sort: Sort) -> Term:
    """A plain 0 as the origin of a space, and a multiple of `I` as that of the identity."""
    if sort == REAL or sort_as_written(term) != REAL:
        return term
    if term == ZERO:
        return zero(sort)
    if sort.kind is Kind.MATRIX and all(summand.factors.count(IMAGINARY_UNIT) == 1 for summand in term.summands):
        unit = make("Identity", space_term(sort.spaces[0]))
        return add(*(mul(*(unit if f == IMAGINARY_UNIT else f for f in summand.factors)) for summand in term.summands))
    return term


def fitted_together(terms: Sequence[Term]) -> list[Term]:
    sort = next((sort for sort in map(sort_as_written, terms) if sort != REAL), REAL)
    return [fitted(term, sort) for term in terms]


def total(summands: Sequence[Term]) -> Term:
    if len(summands) == 1 or all(map(is_concrete, summands)):
        return add(*summands)
    if all(summand.head == "Row" for summand in summands):
        return make("Row", total([summand.argument for summand in summands]))
    return checked(add(*fitted_together(summands)))


def _times(first: Term, second: Term) -> Term:
    kinds = sort_as_written(first).kind, sort_as_written(second).kind
    if kinds == (Kind.ROW, Kind.MATRIX):
        return make("Row", checked(make("Apply", transposed(second), first.argument)))
    if kinds == (Kind.VECTOR, Kind.VECTOR):
        raise IllSorted("two vectors are multiplied without dot", Term("mul", (first, second)))
    if kinds not in _PRODUCTS:
        cause = f"{sort_as_written(first)} cannot be multiplied by {sort_as_written(second)}"
        raise IllSorted(cause, Term("mul", (first, second)))
    return checked(make(_PRODUCTS[kinds], first, second.argument if second.head == "Row" else second))


def product(factors: Sequence[Term]) -> Term:
    """The factors in their order. Numbers move freely, and a transposed vector meets the next vector."""
    if len(factors) == 1 or all(map(is_concrete, factors)):
        return mul(*factors)
    parts = [part for factor in factors for part in factor.factors]
    numbers = [part for part in parts if sort_as_written(part) == REAL]
    others = [part for part in parts if sort_as_written(part) != REAL]
    if others and IMAGINARY_UNIT in numbers:
        return product([part for part in parts if part != IMAGINARY_UNIT])
    if len(others) <= 1 and not any(part.head == "Row" for part in others):
        return checked(mul(*parts))
    kinds = [sort_as_written(part).kind for part in others]
    if Kind.ROW in kinds and Kind.VECTOR in kinds[(start := kinds.index(Kind.ROW)) :]:
        end = kinds.index(Kind.VECTOR, start)
        inner = checked(make("dot", others[start].argument, product(others[start + 1 : end + 1])))
        return product([*numbers, inner, *others[:start], *others[end + 1 :]])
    whole = reduce(_times, others)
    return make("Row", mul(*numbers, whole.argument)) if whole.head == "Row" else mul(*numbers, whole)


def raised(base: Term, exponent: Term) -> Term:
    if sort_as_written(base).kind is not Kind.MATRIX or exponent == ONE:
        return checked(base**exponent)
    return checked(make("Inverse", base) if exponent == MINUS_ONE else make("MatPow", base, exponent))


def transposed(term: Term) -> Term:
    if term.head == "Row":
        return term.argument
    return checked(make("Row" if sort_as_written(term).kind is Kind.VECTOR else "Transposed", term))


def indexed(term: Term, indices: Sequence[Term]) -> Term:
    """A coordinate of a vector, or an entry of a matrix."""
    return checked(make("Coordinate" if len(indices) == 1 else "Entry", term, *indices))


def put_in(body: Term, parameters: Sequence[Term], arguments: Sequence[Term]) -> Term:
    """The body of an abbreviation, at its arguments."""
    about_outcomes = [part.body for part in body.walk() if part.head in BINDING and part.variable == OMEGA]
    for parameter, argument in zip(parameters, arguments, strict=True):
        if argument.has(OMEGA) and any(part.has(parameter) for part in about_outcomes):
            raise IllSorted("a definition treats its argument as a constant, so that cannot be random", argument)
    return substitute(body, {parameter.name: value for parameter, value in zip(parameters, arguments, strict=True)})


def at_sort(term: Term, wanted: Sort) -> Term:
    """The term, if it has that sort. A plain 0 may stand for the origin."""
    term = fitted(term, wanted)
    if sort_as_written(term) != wanted:
        raise clash(sort_as_written(term), wanted, term)
    return term


def _with_sign(term: Term, sign: Term) -> Term:
    return sign if term == EITHER_SIGN else term.with_args(_with_sign(arg, sign) for arg in term.args)


def has_either_sign(term: Term) -> bool:
    return EITHER_SIGN in term.walk()


def _is_never_negative(term: Term) -> bool:
    if term.head == "pow":
        return (term.exponent.integer or 1) % 2 == 0 or _is_never_negative(term.base)
    if term.head in ("add", "mul"):
        return all(map(_is_never_negative, term.args))
    return term.head in ("Abs", "exp", "norm", "Indicator") or (term.value is not None and term.value >= 0)


def _is_finite(term: Term) -> Term:
    """`E(X**2) < oo` says that the mean exists. Of a variable that may be negative, it says less."""
    if term.head not in ("Mean", "Sum", "Integral") or not _is_never_negative(term.body):
        raise IllSorted(
            "only a mean or a sum of what is never negative can be `< oo`; write Integrable or Defined", term
        )
    return defined(term)


def related(left: Term, op: str, right: Term) -> Term:
    """With `±` on one side of an equation, one of the signs makes it true. Otherwise both do, taken in step."""
    if op in _MIRRORED:
        return related(right, _MIRRORED[op], left)
    if has_either_sign(left) or has_either_sign(right):
        return _for_each_sign(left, op, right)
    if op == "<" and right == INFINITY and not is_concrete(left):
        return _is_finite(left)
    if op in ("≲", "≍"):
        sides = [(left, right), (right, left)] if op == "≍" else [(left, right)]
        return all_of(*(checked(make("Lesssim", *pair)) for pair in sides))
    if op == "~":
        return related(left, "==", right + make("SmallO", right))
    if op in _DEFINITE and (left == ZERO or is_origin(left)):
        return checked(make(_DEFINITE[op], right))
    left, right = fitted_together([left, right])
    sort = sort_as_written(left)
    if op in _SEMIDEFINITE:
        return checked(make(_SEMIDEFINITE[op], left, right))
    if sort_as_written(right) != sort:
        cause = f"{sort} is compared with {sort_as_written(right)}"
        raise IllSorted(cause, Term("Eq", (left, right)))
    if sort != REAL and op not in ("==", "!="):
        advice = (
            "write ⪯ for the semidefinite order"
            if sort.kind is Kind.MATRIX
            else "compare their norms or inner products"
        )
        raise IllSorted(f"{'matrices' if sort.kind is Kind.MATRIX else 'vectors'} have no order; {advice}", left)
    if sort != REAL and op == "!=":
        return checked(all_of(negation(compare(left, "==", right)), *needs(left, right)))
    return compare(left, op, right) if sort == REAL else checked(compare(left, op, right))


def _for_each_sign(left: Term, op: str, right: Term) -> Term:
    signed = [part for side in (left, right) for part in side.walk() if EITHER_SIGN in part.args]
    cases = [related(_with_sign(left, sign), op, _with_sign(right, sign)) for sign in (ONE, MINUS_ONE)]
    if op == "==" and signed and all(any(factor.head in ORDER_TERMS for factor in part.factors) for part in signed):
        return cases[0]  # an order has either sign already
    return any_of(*cases) if op == "==" and has_either_sign(left) != has_either_sign(right) else all_of(*cases)


def chained(sides: Sequence[Term], ops: Sequence[str]) -> Term:
    if len(ops) > 1 and any(op in (*_SEMIDEFINITE, "⪰", "≻", "==", "!=") for op in ops):
        sides = fitted_together(sides)
    links = [related(left, op, right) for op, (left, right) in zip(ops, pairwise(sides), strict=True)]
    return links[0] if len(links) == 1 else all_of(*links)


def within(member: Term, interval: Term) -> Term:
    """That a number lies in `a ± b`, an interval."""
    first, second = (_with_sign(interval, sign) for sign in (ONE, MINUS_ONE))
    return chained([make("Min", first, second), member, make("Max", first, second)], ["<=", "<="])


def restricted(head: str, body: Term, condition: Term) -> Term:
    """The body of a sum or a product in which only the terms that meet a condition count."""
    if head != "Product" and not needs(body):
        return product([make("Indicator", condition), body])
    return checked(make("Cases", body, condition, ONE if head == "Product" else zero(sort_as_written(body))))


def _members(argument: Argument) -> tuple[Term, ...]:
    listed = argument if isinstance(argument, tuple) else (argument,)
    return tuple(make("Indicator", member) if sort_as_written(member) == TRUTH else member for member in listed)


def _in_slot(slot: Slot, argument: Argument) -> Term:
    if slot is Slot.VARIABLES:
        return make("Lambda", make("Tuple", *_members(argument)), OMEGA)
    if slot is Slot.FIELD:
        first, *others = _members(argument)
        if any(member.has(OMEGA) and sort_as_written(member) == FIELD for member in (first, *others)):
            raise IllSorted("a σ-algebra cannot depend on the outcome", first)
        is_field = sort_as_written(first) == FIELD and not others
        return first if is_field else make("Generated", _in_slot(Slot.VARIABLES, argument))
    if isinstance(argument, tuple):
        if slot is not Slot.EVENT and len(argument) > 1:
            raise IllSorted("a list stands where one formula must", Term("Tuple", argument))
        argument = all_of(*argument) if len(argument) > 1 else argument[0]
    if slot in (Slot.VARIABLE, Slot.EVENT):
        return make("Lambda", argument, OMEGA)
    if slot in (Slot.FUNCTION, Slot.SET) and argument.head != "Lambda":
        raise clash(sort_as_written(argument), "a function or a set", argument)
    return argument


def call_of(operator: Operator, arguments: Sequence[Argument]) -> Term:
    """An operator at its written arguments."""
    if len(arguments) != len(operator.written_slots):
        raise IllSorted("the number of arguments is wrong", Term(operator.head))
    written = iter(arguments)
    unwritten = dict(zip(UNWRITTEN, (CHANCE, OMEGA), strict=True))
    args = [unwritten[slot] if slot in unwritten else _in_slot(slot, next(written)) for slot in operator.slots]
    if operator.head == "Cases":
        args[::2] = fitted_together(args[::2])
    elif operator.head in _SEMIDEFINITE.values():
        args = fitted_together(args)
    return checked(make(operator.head, *args))


def operators_named(name: str) -> list[Operator]:
    return [operator for operator in OPERATORS.values() if operator.name == name]


def called(name: str, arguments: Sequence[Argument], given: Sequence[Term] = ()) -> Term:
    """The operator of a name that takes these arguments. `given` is what stands after a bar, as in `E(X | Y)`."""
    if name == "norm" and isinstance(first := arguments[0], Term):
        arguments = [first] if list(arguments[1:]) == [2 * ONE] else arguments
        if sort_as_written(first).kind is not Kind.MATRIX and len(arguments) == 1:
            return checked(make("norm", first))
        if list(arguments[1:]) == [INFINITY]:
            return checked(make("MaxNorm", first))
        if list(arguments[1:]) == [ZERO]:
            return checked(make("SupportSize", first))
    if name == "SoftO" and isinstance(order := arguments[0], Term):
        hidden = [argument for argument in arguments[1:] if isinstance(argument, Term)]
        arguments = [order, add(*hidden) if hidden else order]
    if name in ("E", "P", "Var") and given:
        _refuse_mixed(given)
    elif any(sort_as_written(part) == TRUTH for part in given):
        raise IllSorted(f"{name} is conditional on variables only; write Indicator(A) to know an event", given[0])
    failures = []
    for operator in operators_named(name):
        if ("|" in operator.text.replace("\\|", "")) != bool(given):
            continue
        slots = operator.written_slots[:-1] if given else operator.written_slots
        is_list = slots == (Slot.VARIABLES,) and all(isinstance(argument, Term) for argument in arguments)
        own: list[Argument] = [tuple(arguments)] if is_list else list(arguments)  # type: ignore[arg-type]
        if given and Slot.FIELD in operator.slots and all(sort_as_written(part) == TRUTH for part in given):
            continue
        if given and operator.written_slots[-1] is Slot.EVENT and any(sort_as_written(p) != TRUTH for p in given):
            continue
        try:
            return call_of(operator, [*own, tuple(given)] if given else own)
        except IllSorted as failure:
            failures.append((len(own) != len(slots), failure))
    if not failures:
        raise IllSorted(f"{name} takes no condition after a bar", Term(name))
    raise min(failures, key=lambda pair: pair[0])[1]


def _refuse_mixed(given: Sequence[Term]) -> None:
    """Given an event and a variable, one may mean that the event happens, or only that it is known whether it does."""
    if len({sort_as_written(part) == TRUTH for part in given}) > 1:
        raise IllSorted(
            "condition on events or on variables, not on both; write Indicator(A) to know an event", given[0]
        )


def is_finite_range(span: tuple[Term, ...]) -> bool:
    """Whether a variable runs over finitely many values, so that a supremum is attained."""
    if len(span) == 2:
        return INFINITY not in (*span[0].factors, *span[1].factors)
    return len(span) == 1 and sort_as_written(span[0]).kind is Kind.FINITE


def extreme(word: str, value: Term, variable: Term, condition: Term, *, is_finite: bool) -> Term:
    """`word` is Sup, Inf, Maximum, Minimum, ArgMax or ArgMin."""
    pair = make("Tuple", value, condition)
    if word in ("Sup", "Inf") or (is_finite and word in ("Maximum", "Minimum")):
        return checked(make("Sup" if word in ("Sup", "Maximum") else "Inf", pair, variable))
    return checked(make(word, make("Lambda", pair, variable)))


def is_optimiser(member: Term, optimiser: Term) -> Term:
    """`x in ArgMin(...)`, which does not say that x is the only one."""
    return checked(make("Maximises" if optimiser.head == "ArgMax" else "Minimises", member, optimiser.argument))


def over(head: str, body: Term, variable: Term, span: tuple[Term, ...]) -> Term:
    """A sum, a product or an integral between two ends, or over a measure or a finite set."""
    if len(span) == 2:
        return checked(make(head, body, variable, *span))
    if head == "Product":
        return checked(make("ProductOver", make("Lambda", body, variable), *span))
    return checked(make("Mean", body, variable, *span))


def count_of(members: Term) -> Term:
    sort = sort_as_written(members)
    if sort.kind is not Kind.FINITE:
        raise clash(sort, "a finite set", members)
    (x,) = fresh_like([declared(vector_in(*sort.spaces) if sort.spaces else REAL, "i")], members.free)
    return make("Mean", 1, x, members)


def mean(body: Term, variable: Term = OMEGA, measure: Term = CHANCE) -> Term:
    return checked(make("Mean", body, variable, measure))


def variance(body: Term, variable: Term = OMEGA, measure: Term = CHANCE) -> Term:
    return mean(raised(total([body, -mean(body, variable, measure)]), 2 * ONE), variable, measure)
