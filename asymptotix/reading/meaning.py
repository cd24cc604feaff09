"""What a claim says beyond its formulas: which symbols are integers, and which move with a variable.

Every reader's claim passes through here on its way to the search.
"""

from collections.abc import Sequence
from dataclasses import replace

from asymptotix.errors import InputError
from asymptotix.runtime.client import run
from asymptotix.trusted.language.claims import Claim, with_integers
from asymptotix.trusted.language.conditions import Approach, Conditions
from asymptotix.trusted.language.counts import with_counts
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import concrete_relations, proposition_of, relation_of
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.ties import Honouring, near_limit
from asymptotix.trusted.language.writing import text_of


def _with_ties(terms: Sequence[Term], conditions: Sequence[Term], timeout: float) -> tuple[list[Term], list[Term]]:
    honouring = Honouring()
    terms, conditions = honouring.claim(terms, conditions)
    for room in honouring.room:
        if not run("allows_a_point", concrete_relations(room), timeout=timeout):
            raise InputError(
                "the conditions leave a bound variable no room to move while the other symbols stay fixed; "
                "if one of them is a formula in it, say so with =="
            )
    return terms, conditions


def as_meant(
    terms: Sequence[Term], where: Conditions, timeout: float, approach: Approach | None = None
) -> tuple[list[Term], Conditions]:
    """The terms and the conditions of a claim about numbers, as the rules are to read them."""
    terms, conditions = _with_ties(terms, list(map(proposition_of, where)), timeout)
    if approach is not None:
        terms, conditions = near_limit(approach, terms, conditions)
    return terms, tuple(filter(None, map(relation_of, with_counts(conditions, terms))))


def claim_as_meant(claim: Claim, timeout: float) -> Claim:
    """An order in a condition has a limit of its own, so it ties nothing to the variable."""
    (conclusion,), hypotheses = _with_ties([claim.conclusion], claim.hypotheses, timeout)
    if claim.limit is not None:
        orders = [hypothesis for hypothesis in hypotheses if has_order_term(hypothesis)]
        for order in orders:
            _require_moving_subject(order, claim.limit)
        others = [hypothesis for hypothesis in hypotheses if hypothesis not in orders]
        (conclusion, *orders), others = near_limit(claim.limit, [conclusion, *orders], others)
        hypotheses = [*others, *orders]
    return with_integers(replace(claim, conclusion=conclusion).under(hypotheses))


def _require_moving_subject(order: Term, limit: Approach) -> None:
    """In `R == O(1/n)`, R is meant to depend on n. As a number that stays fixed, it could only be 0."""
    for part in (
        part for part in order.walk() if has_order_term(part) and (relation_of(part) or part.head == "Lesssim")
    ):
        subject, *_ = part.args
        x = limit.variable
        if not subject.has(x):
            raise InputError(
                f"the condition {text_of(order)} ties {text_of(subject)} to {x}, so it does not stay fixed; "
                f"declare a sequence, and write it with its argument, as in a({x})"
            )
