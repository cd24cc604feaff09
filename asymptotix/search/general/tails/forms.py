"""Tidy forms of the terms in a tail bound. They are proposals, and may be defined where the terms are not."""

from collections.abc import Sequence

from asymptotix.search.general.linear.statements import INEQUALITIES
from asymptotix.search.general.parts import Abstraction, Combination, gathered, simplified
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.sums import indices
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import kind_of
from asymptotix.trusted.language.propositions import compare
from asymptotix.trusted.language.sorts import Kind
from asymptotix.trusted.language.terms import (
    HALF,
    ONE,
    ZERO,
    Term,
    add,
    make,
    mul,
    number,
    split_product,
    symbol,
)


def affine(term: Term, outcome: Term) -> tuple[Combination, Term]:
    """A term as a combination of random parts, and a rest that is not random. Nothing is multiplied out."""
    if not term.has(outcome):
        return [], term
    if term.head == "add":
        halves = [affine(arg, outcome) for arg in term.args]
        return gathered(pair for pairs, _ in halves for pair in pairs), add(*(rest for _, rest in halves))
    scale, varying = split_product(term.factors, outcome)
    if varying.head != "add":
        return [(scale, varying)], ZERO
    pairs, rest = affine(varying, outcome)
    return [(scale * c, part) for c, part in pairs], ZERO if rest == ZERO else scale * rest


def _without_squared_roots(term: Term) -> Term:
    if term.head not in ("add", "mul", "pow"):
        return term
    base, exponent = term.base_and_exponent
    if base.head == "pow" and base.exponent == HALF and exponent.integer is not None and exponent.integer % 2 == 0:
        return base.base ** number(exponent.integer // 2)
    return term.with_args(map(_without_squared_roots, term.args))


def cancelled(term: Term) -> Term:
    """In normal form as a rational function. Logarithms and roots stay as they are written."""
    names = Abstraction([term])

    def abstract(part: Term) -> Term:
        if part.head in ("add", "mul") or (part.head == "pow" and part.exponent.integer is not None):
            return part.with_args(map(abstract, part.args))
        return names.name(part) if part.args else part

    found = names.restored(simplified(abstract(term)))
    return found if (plain := _without_squared_roots(found)) == found else cancelled(plain)


def exponential(exponent: Term) -> Term:
    """With each multiple of a logarithm as a power."""
    powers, others = [], []
    for summand in exponent.summands:
        match summand.factors:
            case (Term(head="log") as logarithm,):
                powers.append(logarithm.argument)
            case (Term(head="number") as count, Term(head="log") as logarithm):
                powers.append(logarithm.argument**count)
            case _:
                others.append(summand)
    return cancelled(mul(*powers)) * (make("exp", add(*others)) if others else ONE)


def count_of(span: Span) -> Term:
    return simplified(span.mass()[0]) if span.head == "Sum" else span.over(1)


def total_of(span: Span, term: Term) -> Term:
    """A finite sum with its constant factor taken out."""
    scale, varying = split_product(term.factors, span.variable)
    return ZERO if scale == ZERO else scale * (count_of(span) if varying == ONE else span.over(varying))


def sign_of(reasoner: Reasoner, term: Term) -> int:
    """It is 0 if the sign is not known. Factors are tried one by one, which costs less."""
    if term.value is not None:
        return (term.value > 0) - (term.value < 0)
    if term.head == "pow" and term.exponent == -ONE:
        return sign_of(reasoner, term.base)
    if term.head == "mul":
        first, *others = term.args
        if sign := sign_of(reasoner, first) * sign_of(reasoner, mul(*others)):
            return sign
    return 1 if reasoner.attempt(compare(term, ">")) else -1 if reasoner.attempt(compare(term, "<")) else 0


def merged(reasoner: Reasoner, pairs: Combination, outcome: Term) -> Term:
    """A combination as one sum, if all its parts are finite sums over one range that is not random."""
    first = pairs[0][1]
    if first.head == "Sum" and not any(end.has(outcome) for end in first.outer):
        span = Span.of(first, *(term for pair in pairs for term in pair), *map(symbol, reasoner.names))
        if span.is_finite_sum and all(span.matches(part) for _, part in pairs):
            return span.over(add(*(c * span.body(part) for c, part in pairs)))
    return add(*(c * part for c, part in pairs))


def span_from(index: Term, conditions: Sequence[Term]) -> Span | None:
    """A finite set or a range of integers in which some conditions keep an index."""
    for members, point in (part.args for part in conditions if part.head == "Carries"):
        if point == index and kind_of(members) is Kind.FINITE and not members.has(index):
            return Span("Mean", index, (members,))
    bounds = [
        part
        for part in conditions
        if part.head in INEQUALITIES and [arg for arg in part.args if arg.has(index)] == [index]
    ]
    ends = indices.range_of(index, bounds) if compare(index, "in") in conditions else None
    return None if ends is None else Span("Sum", index, ends)


def scaled_part(term: Term, outcome: Term) -> tuple[Term, Term, Term]:
    """A random term as `scale*core + shift`, where only the core is random."""
    pairs, shift = affine(term, outcome)
    scale, core = pairs[0] if len(pairs) == 1 else (ONE, add(*(c * part for c, part in pairs)))
    return scale, core, shift
