"""The parts of general formulas that the scalar prover cannot see into, and sums of products of them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from asymptotix.errors import NoAnswer
from asymptotix.search.general.elimination import linear_parts
from asymptotix.support.work import counted_cache
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.spans import INTEGRALS, Span
from asymptotix.trusted.language.operators import COMPARING, MEMBERSHIP, OPERATORS, is_concrete, kind_of, sort_of
from asymptotix.trusted.language.propositions import components, shape
from asymptotix.trusted.language.sorts import REAL, Kind
from asymptotix.trusted.language.terms import (
    BINDERS,
    BINDING,
    ONE,
    ZERO,
    Term,
    add,
    fresh_symbol,
    make,
    mul,
    number,
    substitute,
)

_MAX_MONOMIALS = 80
_MAX_POWER = 6
_TRANSPARENT = ("And", "Or", "Not", "Implies", *COMPARING, *MEMBERSHIP)

Combination = list[tuple[Term, Term]]  # coefficients and what they multiply


def is_atom(term: Term) -> bool:
    return term.head in BINDERS or (term.head in OPERATORS and term.head not in _TRANSPARENT)


def distinct(terms: Iterable[Term]) -> list[Term]:
    found: dict[Hashable, Term] = {}
    for term in terms:
        found.setdefault(shape(term), term)
    return list(found.values())


@lru_cache(maxsize=1 << 14)
def atoms_of(term: Term) -> tuple[Term, ...]:
    """The outermost atoms."""
    return (term,) if is_atom(term) else tuple(distinct(atom for arg in term.args for atom in atoms_of(arg)))


def leaves_of(term: Term) -> Iterator[Term]:
    """The outermost atoms, and the symbols outside them."""
    if is_atom(term) or term.head == "symbol":
        yield term
    for arg in () if is_atom(term) else term.args:
        yield from leaves_of(arg)


def operands(term: Term) -> Sequence[Term]:
    """The arguments, without a binder's body and variable, and without the function of a call."""
    if term.head in BINDING:
        return term.outer
    if term.head == "Call":
        _, *arguments = term.args
        return arguments
    return term.args


def subterms(term: Term) -> Iterator[Term]:
    """Every part outside the bodies of binders, outermost first."""
    pending = [term]
    while pending:
        yield (part := pending.pop())
        if part.args:
            pending += operands(part)[::-1]


def all_atoms(*terms: Term) -> list[Term]:
    """The atoms, with those in their arguments."""
    return distinct(part for term in terms for part in subterms(term) if is_atom(part) and part.head != "Lambda")


def replaced(term: Term, old: Term, new: Term) -> Term:
    """The term with a part replaced wherever it has the same meaning."""
    if not old.free <= term.free:
        return term
    if shape(term) == shape(old):
        return new
    if term.head in BINDING and (old.has(term.variable) or new.has(term.variable)):
        return term.with_args((term.body, term.variable, *(replaced(arg, old, new) for arg in term.outer)))
    return term.with_args(replaced(arg, old, new) for arg in term.args)


def is_explicit(binder: Term) -> bool:
    """Whether a binder is a scalar one, but for atoms that do not depend on its variable."""

    def is_scalar_in(term: Term, bound: frozenset[str]) -> bool:
        if term.free.isdisjoint(bound) and term is not binder:
            return True
        inner = bound | term.variable.free if term.head in BINDERS else bound
        return term.head not in OPERATORS and all(is_scalar_in(arg, inner) for arg in term.args)

    return binder.head in BINDERS and sort_of(binder) == REAL and is_scalar_in(binder, frozenset())


class Abstraction:
    """Gives atoms the names of new real symbols. With `explicit`, the binders that are explicit stay."""

    def __init__(self, terms: Iterable[Term], *, explicit: bool = False) -> None:
        self._taken = {part.name for term in terms for part in term.walk()}
        self._names: dict[Hashable, Term] = {}
        self.values: dict[str, Term] = {}
        self.explicit = explicit

    def name(self, term: Term) -> Term:
        if shape(term) not in self._names:
            self._names[shape(term)] = name = fresh_symbol("u", self._taken)
            self._taken.add(name.name)
            self.values[name.name] = term
        return self._names[shape(term)]

    def of(self, term: Term, bound: frozenset[str] = frozenset()) -> Term:
        if self.explicit and term.head in BINDERS and (is_explicit(term) or not term.free.isdisjoint(bound)):
            body, variable, *outer = term.args
            return make(term.head, self.of(body, bound | variable.free), variable, *(self.of(a, bound) for a in outer))
        return self.name(term) if is_atom(term) else term.with_args([self.of(arg, bound) for arg in term.args])

    def restored(self, term: Term) -> Term:
        return substitute(term, self.values)


@counted_cache(4096)
def simplified(term: Term) -> Term:
    """A real term in normal form. It is only a proposal, and may be defined where the term is not."""
    names = Abstraction([term])
    with suppress(NoAnswer):
        forms = Context().forms
        if is_concrete(abstract := names.of(term)):
            return names.restored(forms.term(forms.of(abstract)))
    return term


def gathered(pairs: Iterable[tuple[Term, Term]]) -> Combination:
    """Like terms together, without those that cancel."""
    groups: dict[Hashable, tuple[list[Term], Term]] = {}
    for coefficient, base in pairs:
        group, _ = groups.setdefault(shape(base), ([], base))
        group.append(coefficient)
    sums = ((simplified(add(*group)) if len(group) > 1 else group[0], base) for group, base in groups.values())
    return [(coefficient, base) for coefficient, base in sums if coefficient != ZERO]


def is_plainly_equal(first: Term, second: Term) -> bool:
    if shape(first) == shape(second):
        return True
    if kind_of(first) in (Kind.VECTOR, Kind.MATRIX):
        return all(simplified(coefficient) == ZERO for coefficient, _ in gathered(components(first - second)))
    return sort_of(first) == REAL and simplified(first - second) == ZERO


def _product(first: Term, second: Term) -> Term:
    counts: Counter[Term] = Counter()
    for factor in (*first.factors, *second.factors):
        base, exponent = factor.base_and_exponent
        if exponent.integer is not None and exponent.integer > 0:
            counts[base] += exponent.integer
        else:
            counts[factor] += 1
    return mul(*(base if base.head == "Indicator" else base**count for base, count in counts.items() if base != ONE))


def _multiplied_out(product: Term, factors: Sequence[Term], x: Term) -> Combination:
    """The product stays whole if it has too many monomials."""
    found: Combination = [(ONE, ONE)]
    for factor in factors:
        found = gathered((a * b, _product(u, v)) for a, u in found for b, v in monomials(factor, x))
        if len(found) > _MAX_MONOMIALS:
            return [(ONE, product)]
    return found


def monomials(term: Term, x: Term) -> Combination:
    """A real term multiplied out in its parts that depend on x."""
    if not term.has(x):
        return [(term, ONE)]
    match term.head, term.args:
        case "add", summands:
            return gathered(pair for summand in summands for pair in monomials(summand, x))
        case "mul", factors:
            return _multiplied_out(term, factors, x)
        case "pow", (Term(head="norm", args=(vector,)), Term(integer=2)):
            return monomials(make("dot", vector, vector), x)
        case "pow", (base, Term(integer=int(count))) if 1 < count <= _MAX_POWER:
            return _multiplied_out(term, [base] * count, x)
        case "exp", (exponent,):
            pairs = monomials(exponent, x)
            constant, varying = add(*(c for c, m in pairs if m == ONE)), add(*(c * m for c, m in pairs if m != ONE))
            return [(ONE if constant == ZERO else make("exp", constant), make("exp", varying))]
        case "dot", (left, right) if left.head in ("add", "mul") or right.head in ("add", "mul"):
            products = (a * b * make("dot", u, v) for a, u in components(left) for b, v in components(right))
            return monomials(add(*products), x)
    if term.head in INTEGRALS and sort_of(term) == REAL and not any(end.has(x) for end in term.outer):
        span = Span.of(term, x)
        pairs = monomials(span.body(term), span.variable)
        if not any(m.has(x) for _, m in pairs) and pairs != [(ONE, span.body(term))]:
            return gathered((c * span.over(m), factor) for whole, m in pairs for c, factor in monomials(whole, x))
    return [(ONE, term)]


def linear_in(term: Term, is_wanted: Callable[[Term], bool]) -> tuple[Combination, Term]:
    """A term as a combination of wanted parts, and a rest. Of two wanted factors, the later is a coefficient."""
    if is_wanted(term):
        return [(ONE, term)], ZERO
    if term.head == "add":
        halves = [linear_in(arg, is_wanted) for arg in term.args]
        return [pair for pairs, _ in halves for pair in pairs], add(*(rest for _, rest in halves))
    factors = term.args if term.head == "mul" else ()
    for place, factor in enumerate(factors):
        pairs, rest = linear_in(factor, is_wanted)
        if pairs:
            others = mul(*factors[:place], *factors[place + 1 :])
            scales = [number(c) * (factor or ONE) for c, factor in linear_parts(others)]
            return [(scale * c, part) for scale in scales for c, part in pairs], ZERO if rest == ZERO else others * rest
    return [], term
