"""Building and taking apart general formulas: connectives, quantifiers, functions as values, and sameness."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.sorts import (
    COMPARING,
    LAWS,
    MEMBERSHIP,
    OUTCOME,
    PROBABILITY,
    REAL,
    TRUTH,
    VECTOR,
    is_concrete,
    parameters_of,
    signature_of,
    sort_of,
)
from asymptotix.trusted.language.terms import (
    BINDING,
    ZERO,
    Term,
    TermLike,
    fresh_symbol,
    is_infinite,
    make,
    open_binder,
    substitute,
)

_HEADS = {op: head for head, op in (COMPARING | MEMBERSHIP).items()}
_MIRRORED = {"Gt": "Lt", "Ge": "Le"}
_COMMUTATIVE = ("add", "mul", "dot", "Eq", "Ne")
# These have a value wherever their arguments have.
_TOTAL = frozenset(("add", "mul", "Call", "dot", "norm", "basis", "exp", "Abs", "Min", "Max", "sin", "cos", "floor"))
ORIGIN = ZERO * make("basis", 1)


def compare(left: TermLike, op: str, right: TermLike = 0) -> Term:
    return make(_HEADS[op], left) if op in MEMBERSHIP.values() else make(_HEADS[op], left, right)


TRUE, FALSE = compare(0, "=="), compare(0, "<")


def proposition_of(relation: Relation) -> Term:
    return compare(relation.left, relation.op, relation.right)


def relation_of(proposition: Term) -> Relation | None:
    op = COMPARING.get(proposition.head) or MEMBERSHIP.get(proposition.head)
    return Relation(proposition.args[0], op, *proposition.args[1:]) if op else None


def concrete_relations(propositions: Iterable[Term]) -> tuple[Relation, ...]:
    """Those of the propositions that the rules about numbers can read."""
    relations = filter(None, map(relation_of, propositions))
    return tuple(r for r in relations if is_concrete(r.left) and is_concrete(r.right))


def defined(term: Term) -> Term:
    return compare(term, "==", term)


def negation(proposition: Term) -> Term:
    return proposition.args[0] if proposition.head == "Not" else make("Not", proposition)


def conjuncts(proposition: Term) -> tuple[Term, ...]:
    if proposition.head != "And":
        return () if proposition == TRUE else (proposition,)
    return tuple(part for arg in proposition.args for part in conjuncts(arg))


def all_of(*propositions: Term) -> Term:
    parts = [part for proposition in propositions for part in conjuncts(proposition)]
    return make("And", *parts) if len(parts) > 1 else parts[0] if parts else TRUE


def implication(condition: Term, consequence: Term) -> Term:
    return consequence if condition == TRUE else make("Implies", condition, consequence)


def for_all(variables: Sequence[Term], condition: Term, body: Term) -> Term:
    return bound_by("ForAll", variables, implication(condition, body))


def bound_by(head: str, variables: Sequence[Term], body: Term) -> Term:
    for variable in reversed(variables):
        body = make(head, body, variable)
    return body


def in_range(index: Term, first: Term, last: Term) -> Term:
    ends = [compare(first, "<=", index)] * (not is_infinite(first))
    return all_of(compare(index, "in"), *ends, *[compare(index, "<=", last)] * (not is_infinite(last)))


def carries(measure: Term, point: Term) -> Term:
    """Each measure comes with a set outside which it is 0. On outcomes, that is all of them."""
    return TRUE if sort_of(point) == OUTCOME else make("Carries", measure, point)


def is_equivalence(term: Term) -> bool:
    is_pair = term.head == "And" and [arg.head for arg in term.args] == ["Implies"] * 2
    return is_pair and term.args[0].args == term.args[1].args[::-1]


def has_outcome(term: Term) -> bool:
    return any(signature_of(name) == OUTCOME for name in term.free)


def opened(claim: Term) -> Term:
    """Without the quantifiers over outcomes that go without saying: those that could stand in front of the whole."""
    if claim.head == "ForAll":
        body, variable = claim.args
        return opened(body) if sort_of(variable) == OUTCOME else claim.with_args((opened(body), variable))
    if claim.head == "Implies" and not has_outcome(claim.args[0]):
        return claim.with_args((claim.args[0], opened(claim.args[1])))
    return claim.with_args(map(opened, claim.args)) if claim.head == "And" and not is_equivalence(claim) else claim


def constants_under_means(term: Term, bound: frozenset[str] = frozenset()) -> Iterator[str]:
    """The free numbers of each formula that has a mean, a law or independence, and yet nothing random in it."""
    formulas: tuple[Term, ...] = ()
    if term.head == "Mean" and sort_of(term.args[2]) == PROBABILITY and not term.args[0].has(term.args[1]):
        formulas = term.args[:1]
    elif term.head[2:] in LAWS or term.head.startswith("Independent"):
        indices, body = parameters_of(term.args[0])
        bound |= {index.name for index in indices}
        formulas = {"Independent": body.args, "IndependentFamily": body.args[:1]}.get(term.head, (body,))
    for formula in formulas:
        if not any(OUTCOME in signature_of(name) for name in formula.free):
            yield from (name for name in sorted(formula.free - bound) if signature_of(name) == REAL)
    for place, arg in enumerate(term.args):
        yield from constants_under_means(
            arg, bound | term.args[1].free if term.head in BINDING and not place else bound
        )


def size_of(term: Term) -> Term:
    return make("norm" if sort_of(term) == VECTOR else "Abs", term)


def fresh_like(variables: Iterable[Term], taken: Iterable[str]) -> tuple[Term, ...]:
    """Distinct symbols of the same sorts, and with the same names if those are not taken."""
    names, found = set(taken), []
    for variable in variables:
        found.append(fresh_symbol(variable.name, names))
        names.add(found[-1].name)
    return tuple(found)


def put(term: Term, variables: Sequence[Term], values: Sequence[Term]) -> Term:
    if list(map(sort_of, variables)) != list(map(sort_of, values)):
        raise NoAnswer("the values do not match the variables in number and sort")
    return substitute(term, {variable.name: value for variable, value in zip(variables, values, strict=True)})


def applied(function: Term, *values: Term) -> Term:
    parameters, body = parameters_of(function)
    return put(body, parameters, values)


def partial_parts(*terms: Term) -> Iterator[Term]:
    """The outermost parts that may have no value. A term is defined if they all are."""
    for term in terms:
        whole_power = term.head == "pow" and term.args[1].integer is not None and term.args[1].integer >= 0
        if term.head in _TOTAL or whole_power:
            yield from partial_parts(*term.args)
        elif term.args and term.head != "Indicator":
            yield term


def needs(*terms: Term) -> tuple[Term, ...]:
    return tuple(map(defined, dict.fromkeys(partial_parts(*terms))))


def strict_parts(term: Term) -> Iterator[Term]:
    """The parts that are defined whenever a term is defined, or a proposition is true."""
    if sort_of(term) != TRUTH:
        yield term
    if term.head in ("And", *COMPARING, *MEMBERSHIP) or (sort_of(term) != TRUTH and term.head not in BINDING):
        arguments = () if term.head == "Indicator" else term.args[term.head == "Call" :]
    else:
        arguments = term.args[1:] if term.head == "Call" else ()
    for argument in arguments:
        yield from strict_parts(argument)


def instance_of(term: Term, values: Mapping[str, Term]) -> Term:
    """The term with symbols replaced, and each `Lambda` that takes a function's place applied."""
    term = substitute(term, values)
    return _reduced(term) if any(value.head == "Lambda" for value in values.values()) else term


def _reduced(term: Term) -> Term:
    term = term.with_args(map(_reduced, term.args))
    if term.head != "Call" or term.args[0].head != "Lambda":
        return term
    parameters, body = parameters_of(term.args[0])
    for parameter, argument in zip(parameters, term.args[1:], strict=True):
        if needs(argument) and parameter not in strict_parts(body):  # the call would gain a value that it lacked
            raise NoAnswer(f"the function ignores an argument, {argument}, that may be undefined")
    return applied(term.args[0], *term.args[1:])


def _guard(term: Term, place: int) -> Term:
    """A condition without which one argument of a term does not matter."""
    head, args = term.head, term.args
    if place == 0 and head in ("Sum", "Product", "Mean"):
        return carries(args[2], args[1]) if head == "Mean" else in_range(*args[1:])
    if (head, place) == ("Tuple", 0) and sort_of(args[-1]) == TRUTH:
        return args[-1]
    return args[0] if (head, place) == ("Implies", 1) else TRUE


def values_needed(term: Term) -> Iterator[Term]:
    """That each `Lambda` in a function's place has a value wherever it is used."""
    if term.head in BINDING:  # the ends of Sum(f(n), (n, n + 1, 2*n)) come under the quantifier too
        term = Term(term.head, (*open_binder(term, frozenset()), *term.args[2:]))
    is_applied = term.head == "Call" and term.args[0].head == "Lambda"
    if is_applied and sort_of(value := _reduced(term)) != TRUTH:
        yield from needs(value)
    for place in range(is_applied, len(term.args)):
        for need in values_needed(term.args[place]):
            need = implication(_guard(Term(term.head, tuple(map(_reduced, term.args))), place), need)
            yield make("ForAll", need, term.args[1]) if term.head in BINDING and not place else need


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
