"""What a claim says beyond its formulas: which symbols are integers, and which move with a variable.

Every reader's claim passes through here on its way to the search.
"""

from collections.abc import Sequence
from dataclasses import replace

from asymptotix.errors import InputError
from asymptotix.runtime.client import run
from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.counts import with_counts
from asymptotix.trusted.language.propositions import concrete_relations, proposition_of, relation_of
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.ties import Honouring, near_limit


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


def chain_as_meant(
    chain: Conditions, where: Conditions, timeout: float, approach: Approach | None = None
) -> tuple[Conditions, Conditions]:
    sides, where = as_meant([side for link in chain for side in (link.left, link.right)], where, timeout, approach)
    links = zip(sides[::2], chain, sides[1::2], strict=True)
    return tuple(Relation(left, link.op, right) for left, link, right in links), where


def outline_as_meant(outline: Outline, timeout: float) -> Outline:
    (conclusion,), hypotheses = _with_ties([outline.claim.conclusion], outline.claim.hypotheses, timeout)
    return replace(outline, claim=Sequent(tuple(hypotheses), conclusion))
