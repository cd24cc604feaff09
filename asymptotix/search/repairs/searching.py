"""The edits of a claim that no batch can try, such as an order of growth. Each gets a glance, and a brief search."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.budget import within_share
from asymptotix.search.repairs.edits import Edit, Proposal, Slip, is_about_growth, oddity
from asymptotix.search.repairs.growth import may_hold
from asymptotix.search.settling import settle
from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.kernel.outcomes import Outcome
from asymptotix.trusted.language.claims import Claim

_MOST_SEARCHES, _SHARE = 24, 0.08
_FEW_VALUES = 2
_REGIME = 1.5  # the cost of a hypothesis such as T >= n**3, which authors often get wrong


def settled_briefly(claim: Claim, share: float) -> Outcome:
    with suppress(InputError, NoAnswer):
        if outcome := within_share(share, lambda: settle(Outline(claim), {})):
            return outcome
    return Outcome("undecided")


def _candidates(claim: Claim, place: int, edit: Edit) -> Iterator[Proposal]:
    if edit.slip is Slip.HYPOTHESIS:
        choices = range(len(edit.values) if is_about_growth(claim) else 0)
        yield from (Proposal(_REGIME + choice / 100, place, choice) for choice in choices)
        return
    oddities = sorted((oddity(value), choice) for choice, value in enumerate(edit.values))
    for rank, (cost, choice) in enumerate(oddities or [(0.0, 0)]):
        seems_true = may_hold(edit.applied(claim, choice))
        if seems_true or (seems_true is None and rank < _FEW_VALUES):
            doubt = 0 if seems_true or not edit.values else 2 + rank
            yield Proposal(edit.cost(claim.conclusion) + cost + doubt, place, choice)
        if seems_true:
            return


def by_brief_searches(claim: Claim, edits: Sequence[Edit]) -> list[Proposal]:
    """The first that is proved; or else the first that is not refuted, which a longer search may prove."""
    candidates = (each for place, edit in enumerate(edits) for each in _candidates(claim, place, edit))
    unsettled = []
    for proposal in sorted(candidates)[:_MOST_SEARCHES]:
        status = settled_briefly(edits[proposal.place].applied(claim, proposal.choice), _SHARE).status
        if status == "proved":
            return [proposal]
        unsettled += [] if status == "refuted" else [proposal]
    return unsettled[:1]
