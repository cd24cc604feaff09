"""Parts of a step whose value a standard lemma gives. They are replaced by it, and the search goes on."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.budget import within_share
from asymptotix.search.general.definitions import known_dimensions
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import by_law
from asymptotix.search.general.named_parts import stated_size
from asymptotix.search.general.parts import atoms_of, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import conjuncts, shape
from asymptotix.trusted.language.terms import Term, make

_SHARE = 0.7

_Source = Callable[[Reasoner, Term], Fact | None]


def _over_ball(reasoner: Reasoner, supremum: Term) -> Fact | None:
    x = supremum.variable
    match supremum.body.args:
        case Term(head="dot", args=factors), Term(head="Le", args=(size, radius)) if size == make("norm", x):
            for own, v in (factors, factors[::-1]):
                if own == x and not v.has(x) and not radius.has(x):
                    return by_law(reasoner, "ball_support", v=v, c=radius)
    return None


def _in_coordinates(reasoner: Reasoner, part: Term) -> Fact | None:
    base, _ = part.base_and_exponent
    u, *others = base.args
    (space,) = sort_of(u).spaces
    if (dimension := known_dimensions(reasoner).get(space)) is None:
        return None
    if others:
        return by_law(reasoner, "coordinates", u=u, v=others[0], d=stated_size(dimension))
    fact = by_law(reasoner, "length", u=u, d=stated_size(dimension))
    return next(fact.restated(each) for each in conjuncts(fact.claim) if each.args[0] == part)


def _vectors_summed(goal: Term) -> frozenset[str]:
    """The symbols of the vectors over whose coordinates a sum runs."""
    sums = (atom for atom in atoms_of(goal) if atom.head == "Sum")
    parts = ((part, total.variable) for total in sums for part in total.body.walk() if part.head == "Coordinate")
    return frozenset(name for part, i in parts if part.args[1] == i for name in part.args[0].free)


def _parts(reasoner: Reasoner, goal: Term) -> Iterator[tuple[Term, _Source]]:
    for atom in atoms_of(goal):
        if atom.head == "Sup":
            yield atom, _over_ball
    if summed := _vectors_summed(goal):
        for atom in (atom for atom in atoms_of(goal) if atom.head in ("dot", "norm") and atom.free & summed):
            is_squared = atom.head == "norm" and atom**2 in subterms(goal)
            yield atom**2 if is_squared else atom, _in_coordinates


def by_closed_forms(reasoner: Reasoner, goal: Term) -> Fact | None:
    if ("closed", shape(goal)) in reasoner.done or not (parts := list(_parts(reasoner, goal))):
        return None
    there = reasoner.copy()
    rewriting = Rewriting(there, goal)
    for part, source in parts:
        with there.at_most(CONDITION), suppress(NoAnswer):
            if (equation := source(there, part)) is not None:
                rewriting.put_in(there.remember(equation))
    if not rewriting.has_moved:
        return None
    there.done.add(("closed", shape(rewriting.current)))
    return within_share(_SHARE, lambda: rewriting.concluded(there.prove(rewriting.current)))
