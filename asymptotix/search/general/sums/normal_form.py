"""A normal form for sums and products of unknown sequences.

Each sum is multiplied out, so that its body is one monomial. The index is shifted until it is the plain argument of
the monomial's first function, and double sums are put in one order. Then the ranges are cut at one another's ends.
Equal sums are now the same atom, and one that telescopes has left only its first and last terms.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import closed_form
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.integrals import one_term
from asymptotix.search.general.parts import atoms_of, is_explicit
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.sums.cuts import align, cut_at, thresholds_of, written_out
from asymptotix.search.general.sums.exchanges import exchanged
from asymptotix.search.general.sums.indices import RANGED, Use, distance, has_sums, is_sum, linear_use, ordered, uses_of
from asymptotix.search.general.sums.rewriting import Rewriting, equation_by, in_terms, span_in
from asymptotix.search.general.sums.summands import Expander
from asymptotix.trusted.kernel.rules import deduction, index_ranges, measures
from asymptotix.trusted.kernel.spans import INTEGRALS, Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, negation, shape
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, split_product


def _is_positive(reasoner: Reasoner, term: Term) -> bool:
    return term.value > 0 if term.value is not None else reasoner.attempt(compare(term, ">")) is not None


def _has_length(reasoner: Reasoner, span: Span) -> bool:
    """Whether the number of terms is known to be the difference of the ends, and 1."""
    if not span.is_finite_sum:
        return False
    first, last = span.outer
    return ordered(reasoner, first - 1, last) is not None


def multiplied_out(reasoner: Reasoner, total: Term) -> Fact | None:
    span = span_in(reasoner, total)
    i, body = span.variable, span.body(total)
    pairs = Expander(i, partial(_is_positive, reasoner.inside(i, span.inside))).of(body)
    fixed = [(c, m) for c, m in pairs if not m.has(i)]
    if fixed and _has_length(reasoner, span):
        constant, pairs = add(*(c * m for c, m in fixed)), [pair for pair in pairs if pair not in fixed]
    elif [(c, shape(m)) for c, m in pairs] == [(ONE, shape(body))]:
        return None
    else:
        constant = ZERO
    return reasoner.apply(measures.mean_linearity, total, tuple((c, span.over(m)) for c, m in pairs), constant)


def _leading_use(body: Term, index: Term) -> Use | None:
    """The earliest argument of the first unknown function; or else of a partial sum."""
    ends = (end for part in atoms_of(body) if part.head in RANGED for end in part.ends)
    uses = list(uses_of(body, index)) or [use for end in ends if (use := linear_use(end, index))]
    if not uses:
        return None
    leading, *others = sorted(uses, key=lambda use: (use.name, -use.sign))
    for use in others:
        if use.name == leading.name and (distance(leading.offset, use.offset) or 0) < 0:
            leading = use
    return leading


def shifted(reasoner: Reasoner, binder: Term) -> Fact | None:
    use = _leading_use(binder.body, binder.variable)
    if use is None or (use.sign, use.offset) == (1, ZERO):
        return None
    with reasoner.at_most(GUESS):
        reasoner.prove(compare(use.offset, "in"))
    return equation_by(reasoner, index_ranges.change_of_index, binder, -use.sign * use.offset, use.sign < 0)


def _is_geometric(total: Term) -> bool:
    """Whether the terms are a whole power of the index times exponentials, so that a closed form is soon found."""
    i = total.variable

    def is_simple(factor: Term) -> bool:
        base, exponent = factor.base_and_exponent
        if base == i:
            return exponent.integer is not None and exponent.integer > 0
        _, varying = split_product(exponent.factors, i)
        return not base.has(i) and varying == i

    return is_explicit(total) and total.body != ONE and all(map(is_simple, total.body.factors))


def _decided(reasoner: Reasoner, indicator: Term) -> Fact | None:
    """The value of an indicator that compares integers whose order is known."""
    event = indicator.argument
    if event.head not in ("Le", "Lt", "Ge", "Gt"):
        return None
    low, high = event.args if event.head in ("Le", "Lt") else reversed(event.args)
    gap = 1 if event.head in ("Lt", "Gt") else 0
    if ordered(reasoner, low + gap, high):
        reason, value = event, 1
    elif ordered(reasoner, high + (1 - gap), low):
        reason, value = negation(event), 0
    else:
        return None
    fact, cases = reasoner.prove(reason), reasoner.apply(deduction.indicator, event)
    return inferred(compare(indicator, "==", value), fact, cases)


@dataclass(frozen=True)
class NormalForm:
    """`others` are sums whose ranges those of the result should agree with, and `cuts` more ends for them."""

    others: Sequence[Term] = ()
    cuts: Sequence[Term] = ()
    keeps_products: bool = False  # or else those of positive factors become exponentials

    def rewrite(self, rewriting: Rewriting) -> None:
        rewriting.exhaust(self._step)
        align(rewriting, self.others, self.cuts)

    def _inside(self, reasoner: Reasoner, binder: Term) -> Fact | None:
        has_work = has_sums(binder.body) or (binder.head in RANGED and thresholds_of(binder))
        return in_terms(reasoner, binder, replace(self, others=()).rewrite) if has_work else None

    def _step(self, reasoner: Reasoner, atom: Term) -> Fact | None:
        if atom.head == "Indicator":
            return _decided(reasoner, atom)
        if is_sum(atom):
            moves = [written_out, self._inside, multiplied_out, _by_indicators, _in_closed_form, exchanged]
        elif atom.head == "Product":
            moves = [written_out, self._inside, *([] if self.keeps_products else [_as_exponential])]
        elif atom.head in INTEGRALS:
            moves = [self._inside]
        else:
            return None
        for move in (*moves, shifted) if atom.head in RANGED else moves:
            with suppress(NoAnswer):
                if (equation := move(reasoner, atom)) is not None:
                    return reasoner.remember(equation)
        return None


def _by_indicators(reasoner: Reasoner, total: Term) -> Fact | None:
    if total.head != "Sum" or sort_of(total) != REAL:
        return None
    return one_term(reasoner, total) or cut_at(reasoner, total, thresholds_of(total))


def _in_closed_form(reasoner: Reasoner, total: Term) -> Fact | None:
    return closed_form(reasoner, total) if total.head == "Sum" and _is_geometric(total) else None


def _as_exponential(reasoner: Reasoner, product: Term) -> Fact | None:
    with reasoner.at_most(GUESS):
        return reasoner.apply(measures.exponential_of_sum, product)
