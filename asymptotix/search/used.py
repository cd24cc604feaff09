"""A guess at the hypotheses that a proof needed. Only a proof from those alone shows that they are enough."""

from asymptotix.trusted.kernel.outcomes import Outcome
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import conjuncts, shape
from asymptotix.trusted.language.terms import Term


def _tied_to_conclusion(claim: Claim) -> tuple[Term, ...]:
    names = claim.conclusion.free
    while True:
        tied = tuple(h for h in claim.hypotheses if not h.free or not h.free.isdisjoint(names))
        if free_in(tied) <= names:
            return tied
        names |= free_in(tied)


def hypotheses_used(claim: Claim, outcome: Outcome) -> tuple[Term, ...]:
    """Some of the claim's hypotheses, in their order.

    Each step of a general proof lists what it rests on. A rule about numbers sees all the conditions and does not say
    which it used, so there the guess is those that a chain of shared symbols ties to the conclusion.
    """
    if outcome.status != "proved":
        return claim.hypotheses
    *_, verdict = steps = outcome.steps
    proof = steps[verdict.uses[0]] if verdict.uses else verdict
    if not isinstance(proof.statement, Sequent):
        return _tied_to_conclusion(claim)
    links = (steps[place].statement for place in proof.uses)
    assumed = {shape(part) for link in links if isinstance(link, Sequent) for part in link.hypotheses}
    stated = {shape(part) for hypothesis in proof.statement.hypotheses for part in conjuncts(hypothesis)}

    def is_needed(hypothesis: Term) -> bool:
        """One that the search had to restate, such as an order, is kept."""
        if has_order_term(hypothesis) or hypothesis.head == "Dimension":
            return True
        return any(shape(part) in assumed or shape(part) not in stated for part in conjuncts(hypothesis))

    return tuple(filter(is_needed, claim.hypotheses))
