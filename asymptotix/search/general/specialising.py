"""Facts about a goal's parts from general ones: instances of quantifiers, and what the axioms say of vectors."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from asymptotix.errors import NoAnswer
from asymptotix.search.general import definitions
from asymptotix.search.general.arithmetic import linearly
from asymptotix.search.general.facts import Fact, by, in_spaces, inferred, instantiated
from asymptotix.search.general.knowledge import options_of
from asymptotix.search.general.matching import Found, matches
from asymptotix.search.general.named_parts import body_at, is_law, real_relation, stated_size
from asymptotix.search.general.outcomes import is_conditional
from asymptotix.search.general.parts import all_atoms, atoms_of, distinct, leaves_of
from asymptotix.search.general.reasoner import CONDITION, GUESS, STEP, Reasoner
from asymptotix.trusted.kernel.rules import axioms, convexity, deduction, measures, probability, rewriting
from asymptotix.trusted.kernel.spans import INTEGRALS
from asymptotix.trusted.language.operators import PROPERTIES, is_vector, sort_of
from asymptotix.trusted.language.properties import meaning_of
from asymptotix.trusted.language.propositions import (
    conjuncts,
    defined,
    fresh_like,
    has_outcome,
    is_origin,
    negation,
    proposition_of,
    relation_of,
    shape,
    space_named_in,
    zero,
)
from asymptotix.trusted.language.sorts import COMMON, OMEGA, OUTCOME, Space, declared, plain_name, spaces_in, vector_in
from asymptotix.trusted.language.terms import ZERO, Term, make, substitute

MIXING = ("Convex", "Concave", "StronglyConvex", "ConvexSet")  # their instances come from `draw_mixtures`
_ROUNDS = 4
_MAX_INSTANCES = 12
U, V = (declared(vector_in(COMMON), letter) for letter in "uv")


def axiom(reasoner: Reasoner, name: str, space: Space = COMMON, **values: Term) -> Fact:
    """It is about the space of the vectors that are given, or else about `space`."""
    names = {"u": U.name, "v": V.name}
    theorem = in_spaces(reasoner.shared.standard(name), {COMMON: space})
    return reasoner.discharged(instantiated(theorem, {names.get(k, k): v for k, v in values.items()}))


def unfolded(fact: Fact) -> Fact:
    """The definition of a property that holds."""
    return inferred(meaning_of(fact.claim), fact, using=[by(convexity.definition, fact.claim)])


def _leading_quantifiers(claim: Term) -> int:
    return 1 + _leading_quantifiers(claim.body) if claim.head == "ForAll" else 0


def at_points(reasoner: Reasoner, fact: Fact, points: Sequence[Term]) -> Fact:
    """A universal fact at some values, with the conditions on them shown."""
    while points:
        count = min(len(points), _leading_quantifiers(fact.claim))
        if not count:
            raise NoAnswer("there are more values than variables")
        fact = reasoner.discharged(by(deduction.specialisation, fact.claim, tuple(points[:count])), fact)
        points = points[count:]
        if fact.claim.head == "Implies":
            fact = _detached(reasoner, fact)
    return fact


def _detached(reasoner: Reasoner, implication: Fact) -> Fact:
    condition, consequence = implication.claim.args
    return inferred(consequence, implication, reasoner.prove(condition))


def conclusion_at(reasoner: Reasoner, fact: Fact, points: Sequence[Term]) -> Fact:
    """The same, with any further conditions shown too."""
    fact = at_points(reasoner, fact, points)
    while fact.claim.head == "Implies":
        fact = _detached(reasoner, fact)
    return fact


@lru_cache(maxsize=2048)
def skeleton(universal: Term) -> tuple[list[Term], Term]:
    """The variables of nested quantifiers, named apart, and the whole with the quantifiers left out."""
    if universal.head == "Implies":
        condition, consequence = universal.args
        variables, inner = skeleton(consequence)
        return variables, make("Implies", condition, inner)
    if universal.head != "ForAll":
        return [], universal
    (x,) = fresh_like([declared(sort_of(universal.variable), "bound")], universal.free)
    variables, inner = skeleton(body_at(universal, x))
    return [x, *variables], inner


@lru_cache(maxsize=2048)
def _patterns(body: Term, unknown: frozenset[str]) -> list[Term]:
    atoms = (atom for atom in all_atoms(body) if atom.free & unknown and atom.head != "ForAll")
    return sorted(atoms, key=lambda atom: -len(atom.free & unknown))


@lru_cache(maxsize=1 << 14)
def _guard_at(universal: Term, x: Term) -> list[Term]:
    match body_at(universal, x):
        case Term(head="Implies", args=(condition, _)):
            return [part for part in conjuncts(condition) if part.has(x)]
    return []


@lru_cache(maxsize=2048)
def _has_part_without_outcome(body: Term) -> bool:
    while body.head == "Implies":
        _, body = body.args
    return has_outcome(body) and not all(map(has_outcome, conjuncts(body)))


def _matching_points(universal: Term, pool: list[Term], members: list[Term]) -> Iterator[tuple[Term, ...]]:
    """Values of the variables at which the claim mentions terms of the pool, or says of a variable what is known of a
    member of a set. Any looser match with the members would feed on its own results."""
    variables, body = skeleton(universal)
    unknown = frozenset(x.name for x in variables)
    patterns = _patterns(body, unknown)
    has_means = _has_part_without_outcome(body)

    def complete(found: Found, rest: list[Term]) -> Iterator[Found]:
        if len(found) == len(unknown):
            yield found
            return
        if (
            has_means and found and all(x.name in found or sort_of(x) == OUTCOME for x in variables)
        ):  # a mean has no outcome
            yield {x.name: found.get(x.name, OMEGA) for x in variables}
        for place, pattern in enumerate(rest):
            if open_names := pattern.free & unknown - found.keys():
                *_, element = pattern.args
                terms = (*pool, *members) if element.name in unknown else pool
                for term in (term for term in terms if term.head == pattern.head):
                    for values in matches(substitute(pattern, found), term, open_names)[:1]:
                        yield from complete(found | values, rest[place + 1 :])

    for found in islice(complete({}, patterns), 4 * _MAX_INSTANCES) if len(unknown) == len(variables) else ():
        yield tuple(found[x.name] for x in variables)


def _local_points(reasoner: Reasoner, universal: Term) -> Iterator[tuple[Term, ...]]:
    """The variables in scope that plainly run over the quantifier's range, or have its variable's name."""
    variable = universal.variable
    for x in (x for x in reasoner.variables if sort_of(x) == sort_of(variable)):
        guard = _guard_at(universal, x)
        stems = {plain_name(y.name).rstrip("0123456789").rstrip("_") for y in (x, variable)}
        if sort_of(x) == OUTCOME or (all(map(reasoner.recall, guard)) if guard else len(stems) == 1):
            yield (x,)


def _asked_points(reasoner: Reasoner, universal: Term) -> Iterator[tuple[Term, ...]]:
    """The author's points, unless the universal is an earlier step that is taking this step's variables."""
    variables, _ = skeleton(universal)
    sorts = list(map(sort_of, variables))
    if ("partial", shape(universal)) not in reasoner.done or not any(_local_points(reasoner, universal)):
        for typed in reasoner.points:
            points = tuple(zero(sort) if point == ZERO else point for point, sort in zip(typed, sorts, strict=False))
            if list(map(sort_of, points)) == sorts[: len(typed)] and len(points) == len(typed):
                yield points


def _add_instance(reasoner: Reasoner, fact: Fact, points: tuple[Term, ...], *, is_local: bool) -> None:
    source = fact if fact.claim.head == "ForAll" else unfolded(fact)
    if is_local:  # its condition may be a case that comes later
        instance = reasoner.discharged(by(deduction.specialisation, source.claim, points), source)
    else:
        asked, reasoner.points = reasoner.points, []  # they are for the step, not for its conditions
        try:
            instance = at_points(reasoner, source, points)
        finally:
            reasoner.points = asked
    before = len(reasoner.universals)
    reasoner.done.add(("instance", shape(source.claim), points))
    reasoner.add(instance)
    resolve(reasoner)
    reasoner.done.update(("partial", shape(new.claim)) for new in reasoner.universals[before:])


def _specialise(reasoner: Reasoner, pool: list[Term], is_wanted: Callable[[Term], bool] = lambda _: True) -> None:
    members = [fact.claim for fact in reasoner.others if fact.claim.head in ("Call", "Carries")]
    if reasoner.effort < STEP and not spaces_in(*pool):  # a side condition on numbers seldom needs a point of a set
        members = [member for member in members if member.head == "Carries" or not spaces_in(member)]
    properties = [f for f in reasoner.others if f.claim.head in PROPERTIES and f.claim.head != "Compact"]
    for fact in [fact for fact in (*reasoner.universals, *properties) if is_wanted(fact.claim)]:
        universal = fact.claim if fact.claim.head == "ForAll" else meaning_of(fact.claim)
        asked = list(_asked_points(reasoner, universal))
        local = list(_local_points(reasoner, universal)) if universal is fact.claim else []
        found = [] if fact.claim.head in MIXING else list(dict.fromkeys(_matching_points(universal, pool, members)))
        found = [points for points in found if points[:1] not in local and len(set(points)) >= min(2, len(points))]
        for points in (*local, *asked, *found[:_MAX_INSTANCES]):
            work = shape(universal), points
            effort = CONDITION if points in asked and reasoner.shared.is_patient else GUESS
            known = len(reasoner.others) if points in asked else 0  # what the author asks for is worth another try
            if ("instance", *work) not in reasoner.done and reasoner.is_new("failed", *work, known):
                with reasoner.at_most(effort), suppress(NoAnswer):
                    _add_instance(reasoner, fact, points, is_local=points in local)


def resolve(reasoner: Reasoner) -> None:
    """Take the one option of a choice that is left."""
    for choice in list(reasoner.choices):
        options = options_of(choice.claim)
        excluded = [plainly(reasoner, negation(option)) for option in options]
        left = [option for option, fact in zip(options, excluded, strict=True) if fact is None]
        if choice in reasoner.choices and (len(left) <= 1 or any(map(reasoner.recall, left))):
            reasoner.choices.remove(choice)
            if len(left) <= 1:
                reasoner.add(inferred((left or options)[0], choice, *filter(None, excluded)))


def plainly(reasoner: Reasoner, claim: Term) -> Fact | None:
    facts = []
    for part in conjuncts(claim):
        with reasoner.at_most(GUESS), suppress(NoAnswer):
            if fact := reasoner.recall(part) or linearly(reasoner, part):
                facts.append(fact)
    return inferred(claim, *facts) if len(facts) == len(conjuncts(claim)) else None


def _consequences(reasoner: Reasoner, fact: Fact) -> Iterator[Fact]:
    claim = fact.claim
    match claim.head, claim.args:
        case "Not", (denied,) if relation := real_relation(denied):
            yield inferred(proposition_of(relation.opposite()), fact, reasoner.apply(deduction.opposition, denied))
        case "Not", (Term(head="Eq", args=(u, v)),) if is_vector(u):
            yield axiom(reasoner, "nonzero", u=u) if is_origin(v) else axiom(reasoner, "distinct", u=u, v=v)
        case "Dimension", _:
            yield axiom(reasoner, "dimension", space_named_in(claim), d=stated_size(claim))
        case "Closed", _ if not reasoner.shared.is_patient:  # its definition feeds on its own instances
            return
        case "AlmostSurely", _ if is_conditional(claim):  # that its probability is 1 would only mislead
            return
        case _ if is_law(claim):
            yield reasoner.apply(probability.support, claim)
        case _:
            yield from definitions.consequences(reasoner, fact)


def _size_of_space(reasoner: Reasoner, space: Space) -> Term | None:
    dimensions = (fact.claim for fact in reasoner.others if fact.claim.head == "Dimension")
    return next((stated_size(claim) for claim in dimensions if space_named_in(claim) == space), None)


def _about_atom(reasoner: Reasoner, atom: Term) -> Iterator[Fact]:
    match atom.head, atom.args:
        case "norm", (Term(head="basis", args=(i, *_)) as u,) if d := _size_of_space(reasoner, space_named_in(u)):
            yield axiom(reasoner, "unit", space_named_in(u), i=i, d=d)
        case "norm", (u,):
            yield axiom(reasoner, "norm", u=u)
        case "dot", (u, v) if u.head in ("add", "mul") or v.head in ("add", "mul"):
            yield reasoner.apply(axioms.bilinearity, u, v)
        case "dot", (u, v) if v.head in INTEGRALS:
            yield reasoner.apply(measures.inner_product_of_integral, u, v)
        case "dot", (u, v) if u.head in INTEGRALS:
            yield reasoner.apply(measures.inner_product_of_integral, v, u)
        case "dot", (u, v) if u.head == v.head == "basis" and (d := _size_of_space(reasoner, space_named_in(u))):
            (i, *_), (j, *_) = u.args, v.args
            yield axiom(reasoner, "orthonormal", space_named_in(u), i=i, j=j, d=d)
        case "dot", (u, v) if u == v and shape(make("norm", u)) in reasoner.defined:
            yield axiom(reasoner, "norm", u=u)
        case "Sup" | "Inf", _:
            yield reasoner.apply(convexity.extreme_is_bound, atom)
        case "Maximum" | "Minimum", _ if reasoner.recall(defined(atom)):
            yield reasoner.apply(rewriting.attained_extreme, atom)
        case "Entropy", _:  # its meaning, a mean over two outcomes, is of no use to the search
            yield from (
                fact for fact in definitions.facts_of_call(reasoner, atom) if fact.claim.args[-1].head != "Mean"
            )
        case "MeanGiven", _:  # the tactics of conditioning ask for its facts
            return
        case _:
            yield from definitions.facts_of_call(reasoner, atom)


def pool_of(reasoner: Reasoner, goal: Term) -> list[Term]:
    """The goal's atoms, and those that equations tie to them. For a step, an inequality is a tie too, but only once."""
    is_step = reasoner.effort == STEP
    cited = [part for claim in reasoner.cited for part in conjuncts(claim) if is_step and relation_of(part)]
    pool, ties = all_atoms(goal, *cited), set(map(shape, leaves_of(goal)))
    for distance in range(3):
        shapes, near = ties | set(map(shape, pool)), []
        for claim in (fact.claim for fact in reasoner.comparisons):
            is_tie = claim.head == "Eq" or (distance == 0 and is_step)
            named = [side for side in claim.args if side.head == "symbol" and claim.head == "Eq"]
            if is_tie and not shapes.isdisjoint(map(shape, (*atoms_of(claim), *named))):
                near.append(claim)
        pool = distinct([*pool, *all_atoms(*near)])
    return pool


def draw_instances(
    reasoner: Reasoner, pool: list[Term], heads: Container[str], is_wanted: Callable[[Term], bool] = lambda _: True
) -> None:
    """A lighter draw: some quantified facts at some terms, and the meanings of the propositions with some heads."""
    for _ in range(2):
        _specialise(reasoner, pool, is_wanted)
        for fact in [fact for fact in reasoner.others if fact.claim.head in heads]:
            if reasoner.is_new("meaning", shape(fact.claim)):
                with reasoner.at_most(CONDITION), suppress(NoAnswer):
                    for consequence in list(_consequences(reasoner, fact)):
                        reasoner.add(consequence)
    _specialise(reasoner, pool, is_wanted)


def draw_facts(reasoner: Reasoner, goal: Term) -> None:
    for _ in range(_ROUNDS):
        count, pool = len(reasoner.known), pool_of(reasoner, goal)
        sizes = len(reasoner.comparisons), len(reasoner.others), len(reasoner.universals), len(reasoner.points)
        if not reasoner.is_new("failed", frozenset(map(shape, pool)), len(reasoner.variables), *sizes):
            break
        resolve(reasoner)
        _specialise(reasoner, pool)
        sources = [(f.claim, _consequences(reasoner, f)) for f in reasoner.others]
        for subject, facts in (*sources, *((atom, _about_atom(reasoner, atom)) for atom in pool)):
            if ("drawn", shape(subject)) not in reasoner.done and reasoner.is_new("failed", "drawn", shape(subject)):
                with reasoner.at_most(CONDITION), suppress(NoAnswer):
                    for fact in list(facts):
                        reasoner.add(fact)
                    reasoner.done.add(("drawn", shape(subject)))
        if len(reasoner.known) == count:
            break


def guards_of(universal: Term) -> list[Term]:
    """The conditions on the variables of its skeleton."""
    _, claim = skeleton(universal)
    guards: list[Term] = []
    while claim.head == "Implies":
        condition, claim = claim.args
        guards += conjuncts(condition)
    return guards
