"""Properties of functions and sets as goals, and the instances of convexity that a goal's points suggest."""

from __future__ import annotations

from contextlib import suppress
from itertools import permutations

from asymptotix.errors import NoAnswer
from asymptotix.search.general.bending import WAYS
from asymptotix.search.general.facts import Fact, by, inferred, instantiated
from asymptotix.search.general.matching import matches
from asymptotix.search.general.mixtures import HEADS, Mixture
from asymptotix.search.general.named_parts import subject_of
from asymptotix.search.general.parts import (
    Abstraction,
    all_atoms,
    atoms_of,
    distinct,
    gathered,
    is_plainly_equal,
    simplified,
    subterms,
)
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.specialising import MIXING, at_points, draw_facts, plainly, unfolded
from asymptotix.trusted.kernel.rules import convexity
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.properties import meaning_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    applied,
    bound_by,
    compare,
    components,
    fresh_like,
    relation_of,
    shape,
)
from asymptotix.trusted.language.sorts import REAL, parameters_of
from asymptotix.trusted.language.terms import ZERO, Term, make

_MAX_TRIPLES = 24


def by_hessian(reasoner: Reasoner, goal: Term) -> Fact:
    function, *moduli = goal.args
    variables, _ = parameters_of(function)
    apart = fresh_like(variables, reasoner.names | goal.free)
    value, inside = applied(function, *apart).args
    atoms = (*atoms_of(value), *atoms_of(inside))
    if any(sort_of(x) != REAL or any(atom.has(x) for atom in atoms) for x in apart):
        raise NoAnswer("the function is not explicit")
    names = Abstraction([goal, *apart, *(fact.claim for fact in reasoner.comparisons)])
    explicit = bound_by("Lambda", apart, make("Tuple", names.of(value), names.of(inside)))
    claim = make(goal.head, explicit, *map(names.of, moduli))
    near = [relation_of(names.of(fact.claim)) for fact in reasoner.comparisons]
    where = tuple(dict.fromkeys(r for r in near if isinstance(r, Relation) and r.free <= claim.free))
    reasoner.shared.spend(10)
    reasoner.shared.prover.renew(thorough=True)
    theorem = convexity.hessian((), claim, where, search=reasoner.shared.prover)
    return reasoner.discharged(instantiated(theorem, {n: v for n, v in names.values.items() if n in claim.free}))


def _by_restriction(reasoner: Reasoner, goal: Term) -> Fact | None:
    """A function that curves on the whole space does so on a convex set."""
    function, *moduli = goal.args
    if goal.head not in MIXING or function.body.head != "Tuple":
        return None
    value, inside = function.body.args
    everywhere = make(goal.head, make("Lambda", make("Tuple", value, TRUE), function.variable), *moduli)
    of_set = make("ConvexSet", make("Lambda", make("Tuple", ZERO, inside), function.variable))
    facts = [fact for claim in (everywhere, of_set) if (fact := reasoner.recall(claim))]
    if len(facts) < 2:
        return None

    def between(inner: Reasoner, claim: Term) -> Fact:
        points = inner.variables[len(reasoner.variables) :]
        return inferred(claim, *(at_points(inner, unfolded(fact), points) for fact in facts))

    return inferred(goal, reasoner.within(meaning_of(goal), between), using=[by(convexity.definition, goal)])


def has_property(reasoner: Reasoner, goal: Term) -> Fact | None:
    """By the second derivative; or else from the definition, with the calculus for what curves."""
    if fact := _by_restriction(reasoner, goal):
        return fact
    draw_facts(reasoner, goal)
    if goal.head == "Compact" or reasoner.recall(goal):
        return reasoner.recall(goal)
    if goal.head in ("Convex", "Concave", "StronglyConvex"):
        with suppress(NoAnswer):
            return by_hessian(reasoner, goal)
    function = subject_of(goal)
    parameters, _ = parameters_of(function)
    count = len(parameters)

    def between(inner: Reasoner, claim: Term) -> Fact:
        draw_facts(inner, claim)
        if goal.head in MIXING and not plainly(inner, claim):
            *points, weight = inner.variables[len(reasoner.variables) :][: 2 * count + 1]
            taken = inner.names - {x.name for x in points} | goal.free
            variables = fresh_like(parameters, taken)
            body, inside = applied(function, *variables).args
            first, second = tuple(points[:count]), tuple(points[count:])
            mixture = Mixture(inner, variables, first, second, weight, WAYS, body.size)
            mixture.holds_between(inside)
            if goal.head in HEADS.values():
                inner.add(mixture.bend(body, 1 if goal.head == "Convex" else -1))
            elif goal.head == "StronglyConvex":
                for summand in body.summands:
                    for sign in (1, -1):
                        with suppress(NoAnswer):
                            inner.add(mixture.bend(summand, sign))
                            break
        return inner.prove(claim)

    return inferred(goal, reasoner.within(meaning_of(goal), between), using=[by(convexity.definition, goal)])


def _weight_between(a: Term, b: Term, c: Term) -> Term | None:
    """The weight with which a and b mix to c."""
    if sort_of(a) == REAL:
        return None if is_plainly_equal(a, b) else simplified((c - b) / (a - b))
    spread, offset = gathered(components(a - b)), {shape(v): k for k, v in gathered(components(c - b))}
    if not spread:
        return None
    coefficient, direction = spread[0]
    if shape(direction) not in offset:
        return None
    weight = simplified(offset[shape(direction)] / coefficient)
    return weight if is_plainly_equal(weight * a + (1 - weight) * b, c) else None


def draw_mixtures(reasoner: Reasoner, goal: Term) -> None:
    """A convex function's or set's definition, wherever one of the points at hand lies between two others."""
    own = all_atoms(goal)
    seen = all_atoms(
        *(fact.claim for fact in (*reasoner.others, *reasoner.comparisons) if fact.claim.head not in MIXING)
    )
    for fact in [fact for fact in reasoner.others if fact.claim.head in MIXING]:
        function = subject_of(fact.claim)
        variables, _ = parameters_of(function)
        x, *more = fresh_like(variables, reasoner.names | goal.free)
        patterns = [] if more else [p for p in applied(function, x).args if p.has(x) and p.head != "symbol"]

        def points(terms: list[Term], x: Term = x, patterns: list[Term] = patterns) -> list[Term]:
            return distinct(m[x.name] for p in patterns for term in terms for m in matches(p, term, x.free)[:1] if m)

        wanted, everything = points([*own, *subterms(goal)]), points([*own, *subterms(goal), *seen])
        places = permutations(range(len(everything)), 3)
        triples = [(i, j, k) for i, j, k in places if i < j and min(i, k) < len(wanted)]
        for a, b, c in ([everything[k] for k in triple] for triple in sorted(triples, key=max)[: _MAX_TRIPLES * 4]):
            weight = _weight_between(a, b, c)
            if weight is not None and reasoner.attempt(all_of(compare(0, "<=", weight), compare(weight, "<=", 1))):
                with reasoner.at_most(GUESS), suppress(NoAnswer):
                    reasoner.add(at_points(reasoner, unfolded(fact), (a, b, weight)))
