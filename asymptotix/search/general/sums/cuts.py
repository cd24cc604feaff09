"""Cutting the ranges of sums and products at one another's ends, so that they come to agree or not to overlap."""

from collections.abc import Sequence
from functools import partial

from asymptotix.search.general.facts import Fact
from asymptotix.search.general.parts import all_atoms, distinct
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.sums.indices import RANGED, distance, functions_in, linear_use, ordered
from asymptotix.search.general.sums.rewriting import Rewriting, equation_by, tidy
from asymptotix.trusted.kernel.rules import index_ranges
from asymptotix.trusted.language.like_terms import collected
from asymptotix.trusted.language.propositions import shape
from asymptotix.trusted.language.terms import INFINITY, Term, is_infinite

_FEW_TERMS = 4


def written_out(reasoner: Reasoner, binder: Term) -> Fact | None:
    """A sum or product with a few terms, or none."""
    length = distance(*binder.ends) if binder.head in RANGED else None
    if length is None or length >= _FEW_TERMS:
        return None
    return equation_by(reasoner, index_ranges.few_terms, binder, max(length + 1, 0))


def cut_at(reasoner: Reasoner, binder: Term, cuts: Sequence[Term]) -> Fact | None:
    """At the first of the cuts that is known to lie in the range."""
    first, last = binder.ends
    for cut in cuts:
        is_end = distance(first, cut) == -1 or distance(cut, last) == 0
        if not is_end and ordered(reasoner, first - 1, cut) and (last == INFINITY or ordered(reasoner, cut, last)):
            return equation_by(reasoner, index_ranges.cutting, binder, cut)
    return None


def _cuts_of(binder: Term) -> list[Term]:
    first, last = binder.ends
    return [collected(cut) for cut in (first - 1, last) if not is_infinite(cut)]


def thresholds_of(binder: Term) -> list[Term]:
    """Where an indicator in the body compares the index with something fixed."""
    cuts = []
    for event in (atom.argument for atom in all_atoms(binder.body) if atom.head == "Indicator"):
        if event.head in ("Le", "Lt", "Ge", "Gt"):
            left, right = event.args
            if use := linear_use(left - right, binder.variable):
                is_last_alike = (event.head in ("Le", "Gt")) == (use.sign > 0)
                point = collected(-use.sign * use.offset)
                cuts.append(point if is_last_alike else point - 1)
    return cuts


def _are_related(first: Term, second: Term) -> bool:
    (_, one), (_, other) = first.ends, second.ends
    return distance(one, other) is not None or not functions_in(first).isdisjoint(functions_in(second))


def _widened(reasoner: Reasoner, binder: Term, others: Sequence[Term]) -> Fact | None:
    """A sum as a longer one of the same terms, less a few. This serves where the ranges may not overlap."""
    first, last = binder.ends
    for other in (other for other in others if other.head == binder.head == "Sum"):
        start, end = other.ends
        before, after = distance(start, first), distance(last, end)
        longer = tidy(binder.with_args((binder.body, binder.variable, start, end)))
        if before and after and before * after < 0 and shape(longer) == shape(other):
            return _from_longer(reasoner, binder, before, after)
    return None


def _from_longer(reasoner: Reasoner, binder: Term, before: int, after: int) -> Fact | None:
    first, last = binder.ends
    ends = (first - before, last) if before > 0 else (first, last + after)
    longer = binder.with_args((binder.body, binder.variable, *ends))
    if not ordered(reasoner, first - 1, last):
        return None
    there = reasoner.copy()
    there.add(parts := equation_by(there, index_ranges.cutting, longer, first - 1 if before > 0 else last))
    _, both = parts.claim.args
    (extra,) = (part for part in both.args if shape(part) != shape(binder))
    return there.attempt(Term("Eq", (binder, longer - extra)))


def _aligned(binders: Sequence[Term], further: Sequence[Term], reasoner: Reasoner, atom: Term) -> Fact | None:
    if atom.head not in RANGED:
        return None
    others = [other for other in binders if _are_related(atom, other)]
    _, last = atom.ends
    near = [cut for cut in further if distance(cut, last) is not None]
    cuts = distinct([*near, *(cut for other in others for cut in _cuts_of(other))])
    return written_out(reasoner, atom) or cut_at(reasoner, atom, cuts)


def align(rewriting: Rewriting, others: Sequence[Term] = (), cuts: Sequence[Term] = ()) -> None:
    """`others` are more sums and products to agree with, and `cuts` more ends."""
    rewriting.exhaust(written_out)
    binders = [atom for atom in (*all_atoms(rewriting.current), *others) if atom.head in RANGED]
    rewriting.exhaust(partial(_aligned, binders, cuts))
    left = [atom for atom in all_atoms(rewriting.current) if atom.head in RANGED]
    if len({tuple(map(shape, binder.ends)) for binder in left}) > 1:
        rewriting.exhaust(
            lambda reasoner, atom: _widened(reasoner, atom, left) if atom in left else written_out(reasoner, atom)
        )
