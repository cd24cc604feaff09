"""Induction on the length of a sum or product, or on the index of a sequence that obeys a recurrence."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact, by, sequent_of
from asymptotix.search.general.parts import all_atoms, distinct
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.sums.closing import closed, is_outermost
from asymptotix.search.general.sums.cuts import cut_at, written_out
from asymptotix.search.general.sums.indices import RANGED, distance, is_finite_range, linear_use, ordered, uses_of
from asymptotix.search.general.sums.normal_form import NormalForm
from asymptotix.search.general.sums.rewriting import Rewriting, for_every, in_terms
from asymptotix.search.general.sums.unfolding import consequences_of
from asymptotix.trusted.kernel.rules import index_ranges
from asymptotix.trusted.language.like_terms import collected
from asymptotix.trusted.language.propositions import all_of, compare, fresh_like, shape
from asymptotix.trusted.language.terms import Name, Term, at, make, symbol

_MAX_ATTEMPTS = 2


def recurring(reasoner: Reasoner) -> set[tuple[str, int]]:
    """The arguments of functions at two values of which a quantified condition speaks."""
    names = set()
    for fact in reasoner.universals:
        variables, claims = consequences_of(fact.claim)
        for x in variables:
            uses = set(uses_of(all_of(*claims), x))
            names |= {use.name for use in uses if any(other.name == use.name and other != use for other in uses)}
    return names


def _lengths(reasoner: Reasoner, goal: Term) -> Iterator[Term]:
    """The integers that end a range, or are the index of a recurring sequence."""
    names, ends = recurring(reasoner), [last for _, last in (a.ends for a in all_atoms(goal) if is_finite_range(a))]
    for n in map(symbol, sorted(goal.free)):
        if not isinstance(n.name, Name) and reasoner.recall(compare(n, "in")):
            uses = [*(linear_use(end, n) for end in ends), *(use for use in uses_of(goal, n) if use.name in names)]
            if any(use and use.sign > 0 for use in uses):
                yield n


def _starts(reasoner: Reasoner, n: Term, goal: Term) -> list[Term]:
    """The stated lower bounds, or else the value at which a range is empty."""
    stated = [side + step for side in reasoner.compared_with(n) if not side.has(n) for step in (0, 1)]
    ranges = (atom.ends for atom in all_atoms(goal) if is_finite_range(atom))
    empty = [collected(n + first - 1 - last) for first, last in ranges]
    starts = [
        start
        for start in distinct([*stated, *empty])
        if not start.has(n) and ordered(reasoner, start, n) and reasoner.attempt(compare(start, "in"))
    ]
    highest = [start for start in starts if not any(o is not start and ordered(reasoner, start, o) for o in starts)]
    return highest or starts


def _peeled(cuts: list[Term], k: Term, reasoner: Reasoner, atom: Term) -> Fact | None:
    """Without the terms by which a range has grown."""
    if atom.head not in RANGED:
        return None
    _, last = atom.ends
    near = sorted((cut for cut in cuts if (distance(cut, last) or 0) > 0), key=lambda cut: distance(cut, last) or 0)
    if equation := written_out(reasoner, atom) or cut_at(reasoner, atom, near):
        return equation
    if not _has_moving_range(atom.body, k):
        return None
    return in_terms(reasoner, atom, lambda body: body.exhaust(partial(_peeled, cuts, k)))


def _has_moving_range(term: Term, k: Term) -> bool:
    return any(end.has(k) for part in term.walk() if part.head in RANGED for end in part.ends)


def _after(reasoner: Reasoner, goal: Term, k: Term) -> Fact:
    """`goal` says that the claim at k gives that at k + 1."""
    before, _ = goal.args
    ranges = [part for part in before.walk() if is_finite_range(part)]
    cuts = distinct(collected(last) for _, last in (part.ends for part in ranges) if last.has(k))
    rewriting = Rewriting(reasoner, goal)
    rewriting.exhaust(partial(_peeled, cuts, k))
    if any(part.body.has(k) for part in ranges):
        NormalForm(cuts=cuts, keeps_products=True).rewrite(rewriting)
    return rewriting.concluded(reasoner.within(rewriting.current, closed))


def _from(reasoner: Reasoner, goal: Term, n: Term, start: Term) -> Fact:
    (k,) = fresh_like([symbol("k")], reasoner.names | {part.name for part in goal.walk()})
    theorem = by(index_ranges.induction_over_range, make("Lambda", at(goal, n, k), k), start, n)
    base, step, *_ = sequent_of(theorem).hypotheses
    first = Rewriting(reasoner.copy(), base)
    first.exhaust(partial(_peeled, [], k))
    begun = first.concluded(closed(first.reasoner, first.current))
    (k,) = fresh_like([step.variable], reasoner.names | step.free)
    guard, claim = at(step.body, step.variable, k).args
    passed = for_every(reasoner, k, guard, _after(reasoner.inside(k, guard), claim, k))
    return reasoner.discharged(theorem, begun, passed).restated(goal)


def _is_recursive(reasoner: Reasoner, goal: Term) -> bool:
    """Whether the goal has a product, a sum of partial sums, or a sequence that obeys a recurrence."""
    ranges = list(filter(is_finite_range, all_atoms(goal)))
    names = {name for name, _ in recurring(reasoner)}
    return not names.isdisjoint(goal.free) or any(
        binder.head == "Product" or _has_moving_range(binder.body, binder.variable) for binder in ranges
    )


def by_recursion(reasoner: Reasoner, goal: Term) -> Fact | None:
    """An early try, where an induction is likely to be the proof."""
    return by_induction(reasoner, goal) if is_outermost(reasoner) and _is_recursive(reasoner, goal) else None


def by_induction(reasoner: Reasoner, goal: Term) -> Fact | None:
    if not is_outermost(reasoner) or not reasoner.is_new("failed", "induction", shape(goal)):
        return None
    attempts = ((n, start) for n in _lengths(reasoner, goal) for start in _starts(reasoner, n, goal)[:1])
    for n, start in islice(attempts, _MAX_ATTEMPTS):
        there = reasoner.copy()
        with there.at_most(CONDITION), suppress(NoAnswer):
            return _from(there, goal, n, start)
    return None
