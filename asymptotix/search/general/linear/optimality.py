"""What it says of a point that it is a projection, a proximal step or another minimiser."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.definitions import by_meaning, consequences, facts_of_call, meaning_at
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.points import Points, function_and_set, law_between
from asymptotix.search.general.linear.slopes import gradient_exists, properties
from asymptotix.search.general.linear.statements import Premise, by_law, statements
from asymptotix.search.general.matching import matches
from asymptotix.search.general.named_parts import ascending, body_at
from asymptotix.search.general.parts import all_atoms, distinct, subterms
from asymptotix.search.general.reasoner import CONDITION, GUESS, Reasoner
from asymptotix.search.general.specialising import at_points
from asymptotix.trusted.language.operators import is_vector
from asymptotix.trusted.language.propositions import TRUE, applied, compare, conjuncts, shape
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, mul, split_product


def _may_be_convex(reasoner: Reasoner, domain: Term) -> bool:
    """Of a set that is only a name, that must be said."""
    claim = make("ConvexSet", make("Lambda", make("Tuple", ZERO, domain.body), domain.variable))
    return domain.body.head != "Call" or len(domain.body.args) > 2 or reasoner.recall(claim) is not None


def of_projections(points: Points) -> Iterator[Premise]:
    for nearest in distinct(part for term in points.terms for part in subterms(term) if part.head == "Projection"):
        point, domain = nearest.args
        is_usable = is_vector(point) and _may_be_convex(points.reasoner, domain)
        for member in filter(partial(points.differ, nearest), points.members(domain)) if is_usable else ():
            claim = compare(make("dot", point - nearest, member - nearest), "<=")
            yield Premise.by_law(points.reasoner, "obtuse_angle", claim, w=point, v=member, K=domain)


def _printed_minimisers(reasoner: Reasoner) -> Iterator[Term]:
    """That a point is one, if a function is said to be at most its every value there."""
    for statement in list(statements(reasoner, ("Le", "Ge"))):
        universal, (low, high) = statement.fact.claim, ascending(statement.claim)
        if len(statement.variables) == 1 and is_vector(universal.variable) and not statement.fact.theorems:
            (x,) = statement.variables
            body = body_at(universal, x)
            ranged = make("Lambda", make("Tuple", high, body.args[0] if body.head == "Implies" else TRUE), x)
            found = matches(high, low, x.free)[:1] if high.has(x) and not low.has(x) else []
            yield from (make("Minimises", values[x.name], ranged) for values in found if values)


def _minimisers(reasoner: Reasoner) -> list[Fact]:
    return [fact for fact in reasoner.others if fact.claim.head == "Minimises" and is_vector(fact.claim.args[0])]


def draw_minimisers(reasoner: Reasoner, goal: Term) -> None:
    """Those that are given by a formula, and those that the goal names."""
    for claim in _printed_minimisers(reasoner):
        with reasoner.at_most(GUESS), suppress(NoAnswer):
            if all(map(reasoner.recall, conjuncts(meaning_at(reasoner, claim)))) and (
                fact := by_meaning(reasoner, claim)
            ):
                reasoner.add(fact)
    for best in (atom for atom in all_atoms(goal) if atom.head == "ArgMin" and is_vector(atom)):
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            reasoner.add(facts_of_call(reasoner, best)[0])


def _compared_at(reasoner: Reasoner, optimal: Fact, point: Term) -> Fact:
    (meaning,) = consequences(reasoner, optimal)
    *_, universal = conjuncts(meaning.claim)
    return at_points(reasoner, meaning.restated(universal), [point])


def draw_stationary_points(reasoner: Reasoner, goal: Term) -> None:
    """For a function with a least value in the whole space: that its gradient is 0 there."""
    for optimal in _minimisers(reasoner):
        best, ranged = optimal.claim.args
        function, domain = function_and_set(ranged)
        is_relevant = domain.body == TRUE and best.free & goal.free and function.body.head == "Call"
        if is_relevant and gradient_exists(reasoner, function, best):
            reasoner.add(by_law(reasoner, "stationary_point", f=function, v=best))


def _first_order(points: Points, function: Term, domain: Term, best: Term) -> Iterator[Premise]:
    """The summands that may have no gradient must be convex, and enter by their values."""
    reasoner, x = points.reasoner, function.variable

    def has_slope(summand: Term) -> bool:
        with suppress(NoAnswer):
            return bool(gradient_exists(reasoner, make("Lambda", summand, x), best))
        return False

    rough = [summand for summand in function.body.summands if not has_slope(summand)]
    if len(rough) == len(function.body.summands):
        return
    smooth = make("Lambda", add(*(summand for summand in function.body.summands if summand not in rough)), x)
    scale, bent = split_product(rough[0].factors, x) if len(rough) == 1 else (ONE, add(*rough))
    for member in filter(partial(points.differ, best), points.members(domain)):
        excess = make("dot", make("Gradient", smooth, best), member - best)
        values = {"f": smooth, "K": domain, "v": best, "w": member}
        if rough:
            values |= {"c": scale, "g": make("Lambda", bent, x)}
            excess += mul(scale, applied(values["g"], member)) - mul(scale, applied(values["g"], best))
        name = "composite_optimality" if rough else "first_order"
        yield law_between(reasoner, name, "optimality", compare(excess, ">="), **values)


def _growth(points: Points, function: Term, domain: Term, best: Term) -> Iterator[Premise]:
    for known in properties(points.reasoner, [applied(function, best)]):
        if known.head == "StronglyConvex" and shape(known.function) == shape(function):
            for member in filter(partial(points.differ, best), points.members(domain)):
                bound = applied(function, best) + known.constant / 2 * make("norm", member - best) ** 2
                values = {"f": function, "K": domain, "c": known.constant, "v": best, "w": member}
                claim = compare(applied(function, member), ">=", bound)
                yield law_between(points.reasoner, "quadratic_growth", "strong convexity", claim, **values)


def _after_steps(points: Points, best: Term, function: Term) -> Iterator[Premise]:
    """The least value of a smooth function is at most its bound after a gradient step from any point."""
    reasoner = points.reasoner
    for known in properties(reasoner, points.values):
        c, is_own = known.constant, known.head == "Smooth" and shape(known.function) == shape(function)
        for v in filter(partial(points.differ, best), points.bases(function)) if is_own else ():
            gap = applied(function, v) - applied(function, best)
            claim = compare(make("norm", make("Gradient", function, v)) ** 2, "<=", 2 * c * gap)
            yield law_between(reasoner, "gradient_by_gap", "smoothness", claim, f=function, c=c, v=best, w=v)


def of_minimisers(points: Points) -> Iterator[Premise]:
    present = {shape(part) for term in points.terms for part in subterms(term)}
    for optimal in _minimisers(points.reasoner):
        best, ranged = optimal.claim.args
        function, domain = function_and_set(ranged)
        if shape(best) not in present:
            continue
        is_plain = domain.body == TRUE and function.body.head == "Call"
        for member in filter(
            partial(points.differ, best), points.valued(function) if is_plain else points.members(domain)
        ):
            claim = compare(applied(function, best), "<=", applied(function, member))
            yield Premise(claim, partial(_compared_at, points.reasoner, optimal, member))
        if is_plain:
            yield from _after_steps(points, best, function)
        elif _may_be_convex(points.reasoner, domain):
            yield from _first_order(points, function, domain, best)
        yield from _growth(points, function, domain, best)
