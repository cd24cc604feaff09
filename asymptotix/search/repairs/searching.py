"""The edits of a claim that no batch can try, such as an order of growth. Each gets a glance, and a brief search."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.budget import within_share
from asymptotix.search.instances.batches.clauses import ascending
from asymptotix.search.repairs.edits import Edit, Proposal, Slip, oddity
from asymptotix.search.repairs.growth import may_hold
from asymptotix.search.settling import settle
from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.kernel.outcomes import Outcome
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.propositions import compare
from asymptotix.trusted.language.sorts import REAL, sort_of_name
from asymptotix.trusted.language.terms import symbol

_MOST_SEARCHES, _SHARE = 24, 0.08
_FEW_VALUES, _POWERS = 2, (1, 2, 3, 4)
_REGIME = 1.5  # the cost of a hypothesis such as T >= n**3, which authors often get wrong


def settled_briefly(claim: Claim, share: float) -> Outcome:
    with suppress(InputError, NoAnswer):
        if outcome := within_share(share, lambda: settle(Outline(claim), {})):
            return outcome
    return Outcome("undecided")


def edited(claim: Claim, edit: Edit, proposal: Proposal) -> Claim:
    further = [proposal.hypothesis] if proposal.hypothesis else []
    return replace(claim, conclusion=edit.filled(proposal.value)).under((*claim.hypotheses, *further))


def _regimes(claim: Claim, place: int) -> Iterator[Proposal]:
    """A hypothesis of the same form as one that the claim has, with another power."""
    numbers = [symbol(name) for name in sorted(claim.conclusion.free) if sort_of_name(name) == REAL]
    for low, high, _ in filter(None, map(ascending, claim.hypotheses)):
        for x, y in ((x, y) for x, y in permutations(numbers, 2) if (high.free, low.free) == (x.free, y.free)):
            yield from (Proposal(_REGIME + k / 100, place, hypothesis=compare(x, ">=", y**k)) for k in _POWERS)


def _candidates(claim: Claim, place: int, edit: Edit) -> Iterator[Proposal]:
    if edit.slip is Slip.HYPOTHESIS:
        yield from _regimes(claim, place)
        return
    for rank, value in enumerate(sorted(edit.values, key=oddity) or [None]):
        seems_true = may_hold(replace(claim, conclusion=edit.filled(value)))
        if seems_true or (seems_true is None and rank < _FEW_VALUES):
            doubt = 0 if seems_true or value is None else 2 + rank
            yield Proposal(edit.cost(claim.conclusion) + (oddity(value) if value else 0) + doubt, place, value)
        if seems_true:
            return


def by_brief_searches(claim: Claim, edits: Sequence[Edit]) -> list[Proposal]:
    """The first that is proved; or else the first that is not refuted, which a longer search may prove."""
    candidates = (each for place, edit in enumerate(edits) for each in _candidates(claim, place, edit))
    unsettled = []
    for proposal in sorted(candidates, key=lambda each: each.cost)[:_MOST_SEARCHES]:
        status = settled_briefly(edited(claim, edits[proposal.place], proposal), _SHARE).status
        if status == "proved":
            return [proposal]
        unsettled += [] if status == "refuted" else [proposal]
    return unsettled[:1]
