"""That a series of unknown terms converges: it differs from a known one in a few terms, or has bounds that converge."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.parts import atoms_of, distinct, is_explicit, replaced
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.indices import distance, uses_of
from asymptotix.search.general.sums.normal_form import multiplied_out
from asymptotix.search.general.sums.rewriting import equation_by, span_in
from asymptotix.trusted.kernel.rules import index_ranges
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import defined, shape
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import INFINITY, ZERO, Term, make

_MAX_MAJORANTS = 3


def _from_known(reasoner: Reasoner, series: Term) -> Fact | None:
    first, _ = series.ends
    for known in [part for part, _ in reasoner.defined.values() if part.head == "Sum" and INFINITY in part.ends]:
        start, _ = known.ends
        gap = distance(start, first)
        if gap and shape(make("Sum", known.body, known.variable, *series.ends)) == shape(series):
            longer, later = (known, first) if gap > 0 else (series, start)
            return equation_by(reasoner, index_ranges.cutting, longer, later - 1)
    return None


def _majorants(reasoner: Reasoner, series: Term) -> Iterator[Term]:
    """With the one unknown in the terms replaced by the size of a bound on it."""
    span = span_in(reasoner, series)
    body, there = span.body(series), reasoner.inside(span.variable, span.inside)
    unknowns = [atom for atom in atoms_of(body) if atom.has(span.variable)]
    if len(unknowns) == 1 and sort_of(series) == REAL:
        draw_facts(there, body)
        sizes = (*unknowns, make("Abs", *unknowns))
        for bound in distinct(bound for size in sizes for bound in there.compared_with(size) if bound != ZERO):
            majorant = span.over(replaced(body, unknowns[0], bound))
            if is_explicit(majorant) or reasoner.recall(defined(majorant)):
                yield majorant


def series_value(reasoner: Reasoner, series: Term) -> Fact | None:
    """A fact that has the series in it."""
    offsets = [use.offset for use in uses_of(series.body, series.variable) if use.sign > 0]
    with suppress(NoAnswer):
        if offsets and ZERO not in offsets:
            return equation_by(reasoner, index_ranges.change_of_index, series, -offsets[0], False)
        if fact := _from_known(reasoner, series) or multiplied_out(reasoner, series):
            return fact
    for majorant in list(_majorants(reasoner, series))[:_MAX_MAJORANTS]:
        with reasoner.at_most(GUESS), suppress(NoAnswer):
            reasoner.prove(defined(majorant))
            return reasoner.apply(index_ranges.comparison_test, series, majorant)
    return None
