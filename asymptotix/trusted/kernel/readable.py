"""That a general claim is one that its text can show. A certificate may hold any term, and some would mislead."""

from itertools import pairwise

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.outline_parser import NOT_NAMES
from asymptotix.trusted.language.sorts import CHANCE, LAWS, OMEGA, OUTCOME, declared, plain_name, signature_of
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.writing import kind_of


def _require_declarable(name: str) -> None:
    plain, signature = plain_name(name), signature_of(name)
    if declared(signature, plain).name != name or "__" in plain or plain in NOT_NAMES or kind_of(signature) is None:
        raise NoAnswer(f"no declaration gives the symbol {name}")


def _require_one_space(term: Term) -> None:
    """The text leaves out the outcome and its measure, so there must be just one of each."""
    if term.head == "Mean":
        _, variable, measure = term.args
        fits = (variable == OMEGA) == (measure == CHANCE)
    elif term.head.startswith("Independent") or term.head[2:] in LAWS:
        fits = term.args[1] == CHANCE
    else:
        fits = CHANCE not in term.args and (signature_of(term.name) != OUTCOME or term == OMEGA)
    if not fits:
        raise NoAnswer("the claim is not about one probability space")


def require_readable(claim: Sequent) -> None:
    propositions = (*claim.hypotheses, claim.conclusion)
    free = free_in(propositions) - CHANCE.free
    if OMEGA.name in free:
        raise NoAnswer("the claim is about one outcome")
    for part in {part for proposition in propositions for part in proposition.walk()}:
        _require_one_space(part)
        if part.head == "symbol" and part not in (OMEGA, CHANCE):
            _require_declarable(part.name)
    for name, other in pairwise(sorted(map(plain_name, free))):
        if name == other:
            raise NoAnswer(f"{name} stands for two things of different kinds; rename one")
