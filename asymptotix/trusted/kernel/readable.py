"""That a general claim is one that its text can show. A certificate may hold any term, and some would mislead."""

from itertools import pairwise

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declaration_parser import NOT_NAMES
from asymptotix.trusted.language.declarations import declaration_of
from asymptotix.trusted.language.operators import LAWS, Slot
from asymptotix.trusted.language.propositions import slots_of
from asymptotix.trusted.language.sorts import (
    CHANCE,
    OMEGA,
    OUTCOME,
    REAL,
    plain_name,
    sort_of_name,
    spaces_in,
)
from asymptotix.trusted.language.terms import CONSTANTS, Name, Term


def _require_declarable(name: str) -> None:
    plain, sort = plain_name(name), sort_of_name(name)
    is_taken = plain in (CONSTANTS if sort == REAL else NOT_NAMES)
    if isinstance(name, Name) == (sort == REAL) or is_taken or declaration_of(sort) is None:
        raise NoAnswer(f"no declaration gives the symbol {plain}")
    if "__" in plain or not plain.isidentifier():
        raise NoAnswer(f"no declaration gives the symbol {plain}: a name cannot hold two underscores in a row")


def _require_one_space(term: Term) -> None:
    """The text leaves out the outcome and its measure, so there must be just one of each."""
    if slots_of(term):
        pairs = zip(slots_of(term), term.args, strict=True)
        fits = all((slot is Slot.CHANCE) == (argument == CHANCE) for slot, argument in pairs)
    elif term.head == "Mean":
        _, variable, measure = term.args
        fits = (variable == OMEGA) == (measure == CHANCE)
    elif term.head.startswith("Independent") or term.head[2:] in LAWS:
        fits = term.args[1] == CHANCE
    else:
        fits = CHANCE not in term.args and (sort_of_name(term.name) != OUTCOME or term == OMEGA)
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
    sizes = free_in(space.size for space in spaces_in(*propositions) if space.size is not None)
    for name, other in pairwise(sorted(map(plain_name, free | sizes))):
        if name == other:
            raise NoAnswer(f"{name} stands for two things of different kinds; rename one")
