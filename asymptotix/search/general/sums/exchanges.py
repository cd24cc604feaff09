"""The order of a double sum. The index that matters less goes inside, where its sum may have a closed form."""

from asymptotix.search.general.facts import Fact
from asymptotix.search.general.parts import all_atoms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.sums.indices import is_sum, linear_use, ordered, uses_of
from asymptotix.search.general.sums.rewriting import Rewriting, equation_by, span_in, value_in, with_terms
from asymptotix.trusted.kernel.rules import index_ranges, measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.like_terms import collected
from asymptotix.trusted.language.terms import ZERO, Term, make, mul


def _weight(body: Term, index: Term) -> tuple[bool, int, list[tuple[str, int]], bool]:
    """An index that an indicator fixes weighs least. So does one that few unknown functions depend on."""
    events = (atom.argument for atom in all_atoms(body) if atom.head == "Indicator")
    is_free = not any(event.head == "Eq" and index in event.args for event in events)
    names = sorted({use.name for use in uses_of(body, index)})
    return is_free, len(names), names, body.has(index)


def _extreme(reasoner: Reasoner, head: str, first: Term, second: Term) -> Term:
    for low, high in ((first, second), (second, first)):
        if ordered(reasoner, low, high):
            return high if head == "Max" else low
    return make(head, first, second)


def _other_way(reasoner: Reasoner, rows: Span, row: Span, body: Term) -> Term | None:
    """The sum by columns, if each end of a row is fixed or moves in step with the row's index."""
    i, j, (start, end), (first, last) = rows.variable, row.variable, rows.outer, row.outer
    ends, lower, upper = list[Term](), list[Term](), list[Term]()
    for side, bound in ((-1, first), (1, last)):
        if not bound.has(i):
            ends.append(bound)
        elif use := linear_use(bound, i):
            rises = use.sign == side
            ends.append(collected(use.sign * (end if rises else start) + use.offset))
            (lower if rises else upper).append(collected(use.sign * (j - use.offset)))
        else:
            return None
    columns = Span("Sum", j, tuple(ends))
    there = reasoner.inside(j, columns.inside)
    for bound in lower:
        start = _extreme(there, "Max", start, bound)
    for bound in upper:
        end = _extreme(there, "Min", end, bound)
    return columns.over(make("Sum", body, i, start, end))


def exchanged(reasoner: Reasoner, total: Term) -> Fact | None:
    rows = span_in(reasoner, total)
    i, factors = rows.variable, rows.body(total).factors
    match [factor for factor in factors if is_sum(factor) and factor.has(i)]:
        case [inner] if rows.is_finite and Span.of(inner).is_finite:
            front = mul(*(factor for factor in factors if factor is not inner))
        case _:
            return None
    there = reasoner.inside(i, rows.inside)
    row = span_in(there, inner)
    body = front * row.body(inner)
    if _weight(body, row.variable) <= _weight(body, i):
        return None
    rewriting = Rewriting(reasoner, total)
    if factors != (inner,):
        inward = there.apply(measures.mean_linearity, row.over(body), ((front, inner),), ZERO)
        rewriting.put_in(
            with_terms(reasoner, total, rows, inward.restated(make("Eq", value_in(inward), row.over(body))))
        )
    if not any(end.has(i) for end in row.outer):
        rewriting.put_in(reasoner.apply(measures.exchange, rewriting.current))
    elif rows.head == row.head == "Sum" and (other := _other_way(reasoner, rows, row, body)):
        rewriting.put_in(equation_by(reasoner, index_ranges.same_pairs, rewriting.current, other))
    else:
        return None
    return rewriting.link
