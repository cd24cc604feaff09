"""Hypotheses about laws and independence that a product space meets.

Give each random symbol one law. Kolmogorov's theorem gives a probability space on which its values at all indices,
and those of all the other symbols, are independent and have those laws. A symbol with no law may be constant.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.operators import is_concrete, sort_of
from asymptotix.trusted.language.propositions import conjuncts, space_named_in
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, REAL, parameters_of, space_term
from asymptotix.trusted.language.terms import Term


def innermost(hypothesis: Term) -> Iterator[Term]:
    """Propositions that give the hypothesis, if they hold for all values of their variables."""
    for part in conjuncts(hypothesis):
        if part.head == "ForAll":
            yield from innermost(part.body)
        elif part.head == "Implies":
            _, consequence = part.args
            yield from innermost(consequence)
        else:
            yield part


def is_coordinate(variable: Term) -> bool:
    """Whether a term is a random symbol at indices that are plain numbers or symbols."""
    if variable.head != "Call":
        return False
    _, *indices, outcome = variable.args
    return outcome == OMEGA and all(not index.args and sort_of(index) == REAL for index in indices)


def _are_apart(first: Term, second: Term) -> bool:
    (name, *indices), (other, *others) = first.args, second.args
    pairs = zip(indices, others, strict=False)
    return name != other or any(i.value is not None and j.value is not None and i != j for i, j in pairs)


def is_about_coordinates(fact: Term) -> bool:
    """Whether a proposition gives one coordinate a law, or says that distinct ones are independent."""
    if not (fact.head.removeprefix("Is") in DISTRIBUTIONS or fact.head.startswith("Independent")):
        return False
    subject, measure, *_ = fact.args
    (*indices, outcome), body = parameters_of(subject)
    if measure != CHANCE or outcome != OMEGA:
        return False
    if fact.head == "Independent":
        return all(map(is_coordinate, body.args)) and all(_are_apart(*pair) for pair in combinations(body.args, 2))
    if fact.head == "IndependentFamily":
        (index,), (member, _) = indices, body.args
        return is_coordinate(member) and index in member.args
    return is_coordinate(body)


def require_product_space(context: Context, hypotheses: Sequence[Term]) -> None:
    """One probability space, and one dimension, meet all the hypotheses, whatever the numbers in them stand for."""
    said: dict[Term, tuple[Term, ...]] = {}
    for fact in (fact for hypothesis in hypotheses for fact in innermost(hypothesis)):
        if fact.head == "Dimension":
            size, *_ = fact.args
            if (size.integer or 0) < 1:
                raise NoAnswer("a dimension must be a positive integer")
            subject, value = space_term(space_named_in(fact)), fact.args
        elif not is_about_coordinates(fact):
            raise NoAnswer("a product space is not known to meet this")
        elif fact.head.startswith("Independent"):
            continue
        else:
            function, _, *parameters = fact.args
            if any(parameter.free or not is_concrete(parameter) for parameter in parameters):
                raise NoAnswer("the parameters of a law must be constants")
            context.require(*DISTRIBUTIONS[fact.head.removeprefix("Is")].conditions(tuple(parameters)))
            context.require(*(Relation(parameter, "<=", parameter) for parameter in parameters))
            subject, *_ = function.body.args
            value = Term(fact.head), *parameters
        if said.setdefault(subject, value) != value:
            raise NoAnswer("a symbol has two laws, or the space two dimensions")
