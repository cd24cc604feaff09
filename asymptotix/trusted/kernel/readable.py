"""That a general claim is one that its text can show. A certificate may hold any term, and some would mislead."""

from itertools import pairwise

from asymptotix.errors import InputError, NoAnswer
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declaration_parser import NOT_NAMES
from asymptotix.trusted.language.declarations import declaration_of
from asymptotix.trusted.language.operators import LAWS, Slot, sort_of
from asymptotix.trusted.language.parser import TYPED, Parser
from asymptotix.trusted.language.propositions import has_dimension, slots_of
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, OUTCOME, REAL, plain_name, sort_of_name, spaces_in
from asymptotix.trusted.language.terms import Name, Term, symbol
from asymptotix.trusted.language.tokens import tokenize


def dimensions_declared(*propositions: Term) -> list[Term]:
    """What `in R^n` says, for each space that has a size."""
    return [has_dimension(space, space.size) for space in spaces_in(*propositions) if space.size is not None]


def _reads_as_itself(plain: str, *, is_number: bool) -> bool:
    """Some names would be read as others, as π is; and a number has no declaration that could free a word like inf."""
    try:
        if is_number:
            return Parser(plain, {}, {}, TYPED).whole_term() == symbol(plain)
        return plain not in NOT_NAMES and [token.text for token in tokenize(plain)] == [plain, ""]
    except InputError:
        return False


def _require_declarable(name: str) -> None:
    plain, sort = plain_name(name), sort_of_name(name)
    is_name = plain.isidentifier() and _reads_as_itself(plain, is_number=sort == REAL)
    if isinstance(name, Name) == (sort == REAL) or not is_name or declaration_of(sort) is None:
        raise NoAnswer(f"no declaration gives the symbol {plain}")
    if "__" in plain:
        raise NoAnswer(f"no declaration gives the symbol {plain}: a name cannot hold two underscores in a row")


def _require_one_space(term: Term) -> None:
    """The text leaves out the outcome and its measure, so there must be just one of each."""
    if slots_of(term):
        pairs = zip(slots_of(term), term.args, strict=True)
        fits = all((slot is Slot.CHANCE) == (argument == CHANCE) for slot, argument in pairs)
    elif term.head == "Mean":
        _, variable, measure = term.args
        fits = (variable == OMEGA) == (measure == CHANCE)
    elif term.head.startswith("Independent") or term.head.removeprefix("Is") in LAWS:
        _, measure, *parameters = term.args
        fits = measure == CHANCE and OMEGA.name not in free_in(parameters)
    elif term.head in ("Sup", "Inf"):
        fits = term.variable != OMEGA
    else:
        fits = CHANCE not in term.args and (sort_of_name(term.name) != OUTCOME or term == OMEGA)
    if not fits:
        raise NoAnswer("the claim is not about one probability space")


def require_readable(claim: Sequent) -> None:
    stated = (*claim.hypotheses, claim.conclusion)
    dimensions = dimensions_declared(*stated)
    for dimension in dimensions:
        sort_of(dimension)
    propositions = (*stated, *dimensions)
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
