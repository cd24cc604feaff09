"""Building and taking apart general formulas: connectives, quantifiers, functions as values, and sameness."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import Relation, free_in
from asymptotix.trusted.language.operators import (
    COMPARING,
    MEMBERSHIP,
    OPERATORS,
    Slot,
    is_concrete,
    kind_of,
    sort_of,
)
from asymptotix.trusted.language.sorts import (
    COMMON,
    OMEGA,
    OUTCOME,
    REAL,
    TRUTH,
    Kind,
    Sort,
    Space,
    parameters_of,
    sort_of_name,
    space_term,
)
from asymptotix.trusted.language.terms import (
    BINDING,
    ONE,
    ZERO,
    Name,
    Term,
    TermLike,
    add,
    fresh_symbol,
    is_infinite,
    make,
    mul,
    substitute,
)

_HEADS = {op: head for head, op in (COMPARING | MEMBERSHIP).items()}
_MIRRORED = {"Gt": "Lt", "Ge": "Le"}
_COMMUTATIVE = ("add", "mul", "dot", "Eq", "Ne")
# These functions of numbers have a value wherever their arguments have.
_TOTAL = frozenset(("add", "mul", "exp", "Abs", "Min", "Max", "sin", "cos", "floor"))


def compare(left: TermLike, op: str, right: TermLike = 0) -> Term:
    return make(_HEADS[op], left) if op in MEMBERSHIP.values() else make(_HEADS[op], left, right)


TRUE, FALSE = compare(0, "=="), compare(0, "<")


def proposition_of(relation: Relation) -> Term:
    return compare(relation.left, relation.op, relation.right)


@lru_cache(maxsize=1 << 13)
def relation_of(proposition: Term) -> Relation | None:
    op = COMPARING.get(proposition.head) or MEMBERSHIP.get(proposition.head)
    if op is None:
        return None
    left, *right = proposition.args
    return Relation(left, op, *right)


def concrete_relations(propositions: Iterable[Term]) -> tuple[Relation, ...]:
    """Those of the propositions that the rules about numbers can read."""
    relations = filter(None, map(relation_of, propositions))
    return tuple(r for r in relations if is_concrete(r.left) and is_concrete(r.right))


@lru_cache(maxsize=1 << 12)
def defined(term: Term) -> Term:
    return compare(term, "==", term)


def negation(proposition: Term) -> Term:
    return proposition.argument if proposition.head == "Not" else make("Not", proposition)


def conjuncts(proposition: Term) -> tuple[Term, ...]:
    if proposition.head != "And":
        return () if proposition == TRUE else (proposition,)
    return tuple(part for arg in proposition.args for part in conjuncts(arg))


def all_of(*propositions: Term) -> Term:
    parts = [part for proposition in propositions for part in conjuncts(proposition)]
    return make("And", *parts) if len(parts) > 1 else parts[0] if parts else TRUE


def any_of(*propositions: Term) -> Term:
    return make("Or", *propositions) if len(propositions) > 1 else propositions[0] if propositions else FALSE


def implication(condition: Term, consequence: Term) -> Term:
    return consequence if condition == TRUE else make("Implies", condition, consequence)


def for_all(variables: Sequence[Term], condition: Term, body: Term) -> Term:
    return bound_by("ForAll", variables, implication(condition, body))


def exists(variable: Term, condition: Term, body: Term) -> Term:
    return negation(for_all([variable], condition, negation(body)))


def only_if(condition: Term, value: Term) -> Term:
    """The value where the condition is true, and undefined elsewhere."""
    return make("Cases", value, condition, ONE / ZERO * value)


def bound_by(head: str, variables: Sequence[Term], body: Term) -> Term:
    for variable in reversed(variables):
        body = make(head, body, variable)
    return body


@lru_cache(maxsize=1 << 10)
def in_range(index: Term, first: Term, last: Term) -> Term:
    lower = TRUE if is_infinite(first) else compare(first, "<=", index)
    upper = TRUE if is_infinite(last) else compare(index, "<=", last)
    return all_of(compare(index, "in"), lower, upper)


def ends_of_range(index: Term, condition: Term) -> tuple[Term, Term] | None:
    """The first and last value, if the condition says just that the index is an integer between two."""
    match conjuncts(condition):
        case _, Term(head="Le", args=(first, _)), Term(head="Le", args=(_, last)):
            is_range = condition == in_range(index, first, last) and not (first.has(index) or last.has(index))
            return (first, last) if is_range else None
    return None


def carries(measure: Term, point: Term) -> Term:
    """Each measure comes with a set outside which it is 0. On outcomes, that is all of them."""
    return TRUE if sort_of(point) == OUTCOME else make("Carries", measure, point)


def is_equivalence(term: Term) -> bool:
    match term.head, term.args:
        case "And", (Term(head="Implies", args=forwards), Term(head="Implies", args=backwards)):
            return forwards == backwards[::-1]
    return False


def has_outcome(term: Term) -> bool:
    return any(sort_of_name(name) == OUTCOME for name in term.free)


def is_known_almost_surely(claim: Term) -> bool:
    """Whether a proposition about the outcome holds a conditional mean, of which no more than that is known."""
    return any(Slot.OUTCOME in slots_of(part) for part in claim.walk()) and claim.has(OMEGA)


def slots_of(term: Term) -> tuple[Slot, ...]:
    return OPERATORS[term.head].slots if term.head in OPERATORS else ()


def opened(claim: Term) -> Term:
    """Without the quantifiers over outcomes that go without saying: those that could stand in front of the whole."""
    match claim.head, claim.args:
        case "ForAll", (body, variable) if not is_known_almost_surely(body):
            return opened(body) if sort_of(variable) == OUTCOME else make("ForAll", opened(body), variable)
        case "Implies", (condition, consequence) if not has_outcome(condition):
            return make("Implies", condition, opened(consequence))
        case "And", parts if not is_equivalence(claim):
            return make("And", *map(opened, parts))
    return claim


def size_of(term: Term) -> Term:
    return make({Kind.VECTOR: "norm", Kind.MATRIX: "OperatorNorm"}.get(kind_of(term), "Abs"), term)


def _with_space(head: str, argument: Term, space: Space) -> Term:
    return make(head, argument) if space == COMMON else make(head, argument, space_term(space))


def space_named_in(term: Term) -> Space:
    """The space of a vector of the basis, or of a statement of the dimension."""
    _, *named = term.args
    (space,) = sort_of(*named).spaces if named else (COMMON,)
    return space


def number_in(term: Term) -> Term:
    """The index of a vector of the basis, or the size that a statement of the dimension gives."""
    number, *_ = term.args
    return number


def basis(index: Term, space: Space) -> Term:
    return _with_space("basis", index, space)


def has_dimension(space: Space, size: Term) -> Term:
    return _with_space("Dimension", size, space)


def zero(sort: Sort) -> Term:
    """The number 0, or the origin of a space of vectors or matrices."""
    units = [basis(ONE, space) for space in sort.spaces]
    return ZERO * (make("Outer", *units) if sort.kind is Kind.MATRIX else units[0]) if units else ZERO


def is_origin(term: Term) -> bool:
    """Whether a term is the origin that `zero` gives. It may be any part of a formula."""
    match term.head, term.args:
        case "mul", (coefficient, Term(head="basis" | "Outer") as unit) if coefficient == ZERO:
            return term == zero(sort_of(unit))
    return False


def components(term: Term) -> list[tuple[Term, Term]]:
    """A vector or a matrix as a sum of multiples of others that are neither sums nor multiples."""
    if term.head == "add":
        return [pair for summand in term.args for pair in components(summand)]
    if term.head != "mul":
        return [(ONE, term)]
    (inner,) = (factor for factor in term.args if sort_of(factor) != REAL)
    scale = mul(*(factor for factor in term.args if sort_of(factor) == REAL))
    return [(scale * coefficient, base) for coefficient, base in components(inner)]


def coefficients(term: Term) -> list[tuple[Term, Term]]:
    """The components, with each vector or matrix once."""
    groups: dict[Hashable, tuple[list[Term], Term]] = {}
    for coefficient, base in components(term):
        groups.setdefault(shape(base), ([], base))[0].append(coefficient)
    return [(add(*group), base) for group, base in groups.values()]


def moved(term: Term, spaces: Mapping[Space, Space]) -> Term:
    """The term with each of some spaces replaced by another."""
    if isinstance(term.name, Name):
        return Term(term.head, name=Name(term.name.text, term.name.sort.moved(spaces)))
    if term.head in ("basis", "Dimension"):
        space = space_named_in(term)
        return _with_space(term.head, moved(number_in(term), spaces), spaces.get(space, space))
    return term.with_args(moved(arg, spaces) for arg in term.args)


def fresh_like(variables: Iterable[Term], taken: Iterable[str]) -> tuple[Term, ...]:
    """Distinct symbols of the same sorts, and with the same names if those are not taken."""
    names, found = set(taken), []
    for variable in variables:
        found.append(fresh_symbol(variable.name, names))
        names.add(found[-1].name)
    return tuple(found)


def variable_of(function: Term, *others: Term) -> Term:
    """A variable like the first one of a `Lambda`, which is free in neither it nor the others."""
    (variable,) = fresh_like([function.variable], free_in((function, *others)))
    return variable


def index_for(*terms: Term) -> Term:
    return fresh_symbol("i", free_in(terms))


def put(term: Term, variables: Sequence[Term], values: Sequence[Term]) -> Term:
    if list(map(sort_of, variables)) != list(map(sort_of, values)):
        raise NoAnswer("the values do not match the variables in number and sort")
    return substitute(term, {variable.name: value for variable, value in zip(variables, values, strict=True)})


def applied(function: Term, *values: Term) -> Term:
    parameters, body = parameters_of(function)
    return put(body, parameters, values)


def ranged_at(ranged: Term, point: Term) -> tuple[Term, Term]:
    """The value at a point, and the condition under which it counts."""
    value, inside = applied(ranged, point).args
    return value, inside


def partial_parts(*terms: Term) -> Iterator[Term]:
    """The outermost parts that may have no value. A term is defined if they all are."""
    for term in terms:
        whole_power = term.head == "pow" and term.exponent.integer is not None and term.exponent.integer >= 0
        if term.head in _TOTAL or whole_power or (term.head in OPERATORS and OPERATORS[term.head].is_total):
            yield from partial_parts(*(arg for arg in term.args if arg.head != "Lambda" or term.head == "Call"))
        elif term.args and term.head != "Indicator":
            yield term


@lru_cache(maxsize=1 << 13)
def needs(*terms: Term) -> tuple[Term, ...]:
    return tuple(map(defined, dict.fromkeys(partial_parts(*terms))))


def strict_parts(term: Term) -> Iterator[Term]:
    """The parts that are defined whenever a term is defined, or a proposition is true."""
    if sort_of(term) != TRUTH:
        yield term
    arguments: Sequence[Term] = ()
    if slots_of(term):
        arguments = OPERATORS[term.head].strict_arguments(term)
    elif term.head == "Call":
        _, *arguments = term.args
    elif term.head in ("And", *COMPARING, *MEMBERSHIP) or (
        sort_of(term) != TRUTH and term.head not in (*BINDING, "Indicator")
    ):
        arguments = term.args
    for argument in arguments:
        yield from strict_parts(argument)


@lru_cache(maxsize=1 << 15)
def shape(term: Term) -> Hashable:
    """The same for terms that differ only in the names of bound variables, and in the order of commuting parts."""
    return _shape(term, ())


@lru_cache(maxsize=1 << 16)
def _shape(term: Term, bound: tuple[str, ...]) -> Hashable:
    """`bound` has the innermost variable first."""
    if bound and term.free.isdisjoint(bound):
        return _shape(term, ())
    if not term.args:
        return bound.index(term.name) if bound else term
    if term.head in BINDING:
        body, variable, *outer = term.args
        parts = (sort_of(variable), _shape(body, (variable.name, *bound)), *(_shape(arg, bound) for arg in outer))
    else:
        parts = tuple(_shape(arg, bound) for arg in term.args)
    if term.head in _MIRRORED:
        return frozenset([(_MIRRORED[term.head], parts[::-1])])
    # A frozen set remembers its hash, which a tuple does not.
    return frozenset([(term.head, frozenset(Counter(parts).items()) if term.head in _COMMUTATIVE else parts)])
