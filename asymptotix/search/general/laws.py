"""Instances of the operators' laws that speak of a goal's parts."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from asymptotix.errors import NoAnswer
from asymptotix.search.general.definitions import known_dimensions
from asymptotix.search.general.facts import Fact, in_spaces, instantiated, sequent_of
from asymptotix.search.general.matching import Found, matches
from asymptotix.search.general.named_parts import stated_size
from asymptotix.search.general.parts import all_atoms, distinct, subterms
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.specialising import draw_facts, pool_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import OPERATORS
from asymptotix.trusted.language.propositions import conjuncts, shape, space_named_in
from asymptotix.trusted.language.sorts import CHANCE, spaces_in
from asymptotix.trusted.language.terms import Term

_MAX_PLACINGS = 27
_MAX_INSTANCES = 6
# The methods of `linear` choose where the laws of these apply.
_LEFT_OUT = (
    "Gradient", "Bregman", "Projection", "OperatorNorm", "FrobeniusNorm", "LargestEigenvalue", "PNorm", "MaxNorm",
    "DualNorm",
)  # fmt: skip


def _placed(law: Theorem, goal: Term) -> Iterator[Theorem]:
    """The law in each choice of the goal's spaces."""
    stated = sequent_of(law)
    own = spaces_in(stated.conclusion, *stated.hypotheses)
    for chosen in islice(product(spaces_in(goal), repeat=len(own)), _MAX_PLACINGS):
        with suppress(NoAnswer):
            yield in_spaces(law, dict(zip(own, chosen, strict=True)))


def _values(reasoner: Reasoner, law: Theorem, parts: list[Term]) -> Iterator[Found]:
    """Values for all of a law's symbols at which its conclusion has one of the parts."""
    stated, known = sequent_of(law), known_dimensions(reasoner)
    sizes = [part for part in stated.hypotheses if part.head == "Dimension" and space_named_in(part) in known]
    given = {stated_size(size).name: stated_size(known[space_named_in(size)]) for size in sizes}
    unknown = free_in((stated.conclusion, *stated.hypotheses)) - CHANCE.free - frozenset(given)
    patterns = (part for link in conjuncts(stated.conclusion) for part in subterms(link) if part.args)
    for pattern in distinct(pattern for pattern in patterns if unknown <= pattern.free):
        for part in (part for part in parts if part.head == pattern.head):
            yield from (given | found for found in matches(pattern, part, unknown)[:1] if found.keys() == unknown)


def _instances(reasoner: Reasoner, name: str, goal: Term, parts: list[Term]) -> Iterator[Fact]:
    for law in _placed(reasoner.shared.standard(name), goal):
        for values in islice(_values(reasoner, law, parts), _MAX_INSTANCES):
            if reasoner.is_new("failed", name, frozenset((key, shape(value)) for key, value in values.items())):
                with reasoner.at_most(GUESS), suppress(NoAnswer):
                    yield reasoner.discharged(instantiated(law, values))


def draw_laws(reasoner: Reasoner, goal: Term) -> None:
    atoms = distinct([*all_atoms(goal), *pool_of(reasoner, goal)])
    operators = [OPERATORS[head] for head in dict.fromkeys(atom.head for atom in atoms) if head in OPERATORS]
    names = [
        law.name for operator in operators if operator.slots and operator.head not in _LEFT_OUT for law in operator.laws
    ]
    facts = [fact for name in names for fact in _instances(reasoner, name, goal, distinct([goal, *atoms]))]
    for fact in facts:
        reasoner.add(fact)
    if facts:
        draw_facts(reasoner, goal)
