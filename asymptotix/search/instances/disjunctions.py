"""Counterexamples to claims that join relations between numbers by `and`, `or` and `not`."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.general.knowledge import options_of, parts_of
from asymptotix.search.refutation.counterexamples import Refuter
from asymptotix.search.scalar.search import Prover
from asymptotix.trusted.kernel.rules.general_verdicts import fails_in_instance
from asymptotix.trusted.kernel.statements import Fails, Sequent
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Conditions, free_in
from asymptotix.trusted.language.propositions import all_of, concrete_relations, negation
from asymptotix.trusted.language.terms import ZERO, Term

_MAX_WAYS = 8
_POINTS = 60


def _ways(proposition: Term) -> Iterator[Conditions]:
    """Sets of relations, each of which is enough for the proposition."""
    if parts := parts_of(proposition):
        for chosen in product(*(islice(_ways(part), _MAX_WAYS) for part in parts)):
            yield tuple(relation for way in chosen for relation in way)
    elif options := options_of(proposition):
        for option in options:
            yield from _ways(option)
    elif proposition.head == "Not":
        yield from ((relation.opposite(),) for relation in concrete_relations([proposition.argument]))
    else:
        yield from ((relation,) for relation in concrete_relations([proposition]))


def _point_in(way: Conditions, prover: Prover) -> dict[str, Term] | None:
    """The longest relation is the one that the refuter hunts for, and the others say where."""
    *others, hardest = sorted(way, key=lambda relation: relation.difference.size)
    space, denied = prover.space(tuple(dict.fromkeys(others))), hardest.opposite()
    refuter = Refuter(space, denied, denied)
    found = refuter.by_sampling(_POINTS) or refuter.by_solving() or refuter.by_hunting()
    return dict(found.statement.point) if found and isinstance(found.statement, Fails) else None


def refutation_by_numbers(claim: Sequent) -> Theorem | None:
    failure, prover = all_of(*claim.hypotheses, negation(claim.conclusion)), Prover()
    for way in islice(_ways(failure), _MAX_WAYS):
        prover.renew()
        with suppress(NoAnswer, InputError):  # the relations of one way may contradict one another
            if (point := _point_in(way, prover)) is not None:
                values = tuple((name, point.get(name, ZERO)) for name in sorted(free_in([failure])))
                return fails_in_instance((), claim, 1, values, search=prover)
    return None
