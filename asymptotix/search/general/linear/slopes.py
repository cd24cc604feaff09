"""What convexity, smoothness and Lipschitz bounds say at the points of a step."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.general.definitions import consequences
from asymptotix.search.general.facts import Fact, by, sequent_of
from asymptotix.search.general.linear.points import Points, function_and_set, is_member, law_between, named
from asymptotix.search.general.linear.premises import is_compound
from asymptotix.search.general.linear.statements import Premise, Statement, by_law, statements
from asymptotix.search.general.matching import matches
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.parts import all_atoms, distinct
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import at_points, plainly, unfolded
from asymptotix.trusted.kernel.rules.gradients import gradient_formula
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import is_vector, sort_of
from asymptotix.trusted.language.propositions import TRUE, applied, compare, defined, shape, size_of
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, mul

_TANGENTS = {
    "Convex": ("convex_tangent", "convexity"),
    "Concave": ("concave_tangent", "concavity"),
    "StronglyConvex": ("strong_tangent", "strong convexity"),
}


class Property(NamedTuple):
    """Of a function of a vector. `constant` is 0 if the property has none."""

    fact: Fact
    function: Term
    domain: Term
    constant: Term

    @property
    def head(self) -> str:
        return self.fact.claim.head

    @property
    def is_global(self) -> bool:
        return self.domain.body == TRUE


def _instances(reasoner: Reasoner, statement: Statement, values: Sequence[Term]) -> Iterator[Fact]:
    """A property of each member of a family, for the members that the step has."""
    if not statement.variables:
        yield statement.fact
        return
    subject, *_ = statement.claim.args
    function, _ = function_and_set(subject)
    names = free_in((*statement.variables, function.variable))
    for found in (each for value in values for each in matches(function.body, value, names)[:1]):
        if found.keys() == names:
            with suppress(NoAnswer):
                yield reasoner.remember(statement.at(reasoner, found))


def properties(reasoner: Reasoner, values: Sequence[Term]) -> list[Property]:
    stated = list(statements(reasoner, (*_TANGENTS, "Smooth", "Lipschitz")))
    facts = (fact for s in stated if s.claim.args[0].body.head != "Lambda" for fact in _instances(reasoner, s, values))
    found = []
    for fact in {shape(fact.claim): fact for fact in facts}.values():
        subject, *constants = fact.claim.args
        function, domain = function_and_set(subject)
        if is_vector(subject.variable):
            found.append(Property(fact, function, domain, *(constants or [ZERO])))
    return found


def gradient_exists(reasoner: Reasoner, function: Term, point: Term) -> Fact | None:
    """A fact that shows it, found with no search."""
    claim = defined(make("Gradient", function, point))
    if fact := reasoner.recall(claim):
        return fact
    for statement in list(statements(reasoner, ("Differentiable", "Smooth", "Eq"))):
        if statement.claim.head == "Eq":
            if statement.variables and (found := statement.fits(statement.claim, claim)) is not None:
                return reasoner.remember(statement.at(reasoner, found))
        elif (found := statement.fits(statement.claim.args[0], function)) is not None:
            (meaning,) = consequences(reasoner, statement.at(reasoner, found))
            if meaning.claim.head == "Lipschitz":
                return reasoner.remember(at_points(reasoner, unfolded(meaning), [point, point]))
            return reasoner.remember(at_points(reasoner, meaning, [point]))
    with suppress(NoAnswer):
        if is_compound(function):
            theorem = by(gradient_formula, function, point)
            parts = (condition.args[0] for condition in sequent_of(theorem).hypotheses)
            if all(gradient_exists(reasoner, *part.args) for part in parts if part.head == "Gradient"):
                return reasoner.remember(reasoner.discharged(theorem))
    return None


def _square(vector: Term) -> Term:
    return make("norm", vector) ** 2


def _change(function: Term, v: Term, w: Term) -> Term:
    return make("Gradient", function, w) - make("Gradient", function, v)


def _at_pair(reasoner: Reasoner, known: Property, v: Term, w: Term) -> Iterator[Premise]:
    """The bounds on a function at w by its tangent at v. The upper one comes first."""
    gap, curve = make("Bregman", known.function, w, v), known.constant / 2 * _square(w - v)
    values = {"f": known.function, "v": v, "w": w}
    if known.head == "Smooth":
        for claim in (compare(gap, "<=", curve), compare(-curve, "<=", gap)):
            yield law_between(reasoner, "descent", "smoothness", claim, c=known.constant, **values)
    elif known.head in _TANGENTS and all(is_member(reasoner, point, known.domain) for point in (v, w)):
        if known.head == "StronglyConvex":
            claim, values["c"] = compare(gap, ">=", curve), known.constant
        else:
            claim = compare(gap, "<=" if known.head == "Concave" else ">=")
        name, title = _TANGENTS[known.head]
        yield law_between(reasoner, name, title, claim, K=known.domain, **values)


def _lipschitz_gradient(reasoner: Reasoner, smooth: Property, v: Term, w: Term) -> Premise:
    def prove() -> Fact:
        (meaning,) = consequences(reasoner, smooth.fact)
        return named(reasoner, at_points(reasoner, unfolded(meaning), [w, v]), "smoothness", v, w)

    bound = smooth.constant * make("norm", w - v)
    return Premise(compare(make("norm", _change(smooth.function, v, w)), "<=", bound), prove)


def _lipschitz_bound(reasoner: Reasoner, known: Property, v: Term, w: Term) -> Premise:
    def prove() -> Fact:
        return named(reasoner, at_points(reasoner, unfolded(known.fact), [v, w]), "the Lipschitz bound", v, w)

    change = applied(known.function, v) - applied(known.function, w)
    return Premise(compare(size_of(change), "<=", known.constant * size_of(v - w)), prove)


def _interpolations(reasoner: Reasoner, convex: Property, smooth: Property, v: Term, w: Term) -> Iterator[Premise]:
    """All that the two properties say together of two points."""
    f, c, p = smooth.function, smooth.constant, convex.constant
    for first, second in ((v, w), (w, v)):
        gap, change, step = make("Bregman", f, second, first), _change(f, first, second), second - first
        values = {"f": f, "c": c, "v": first, "w": second}
        if convex.head == "Convex":
            claim = compare(_square(change), "<=", 2 * c * gap)
            yield law_between(reasoner, "cocoercivity", "cocoercivity", claim, **values)
        else:
            claim = compare(_square(change - p * step), "<=", (c - p) * (2 * gap - p * _square(step)))
            yield law_between(reasoner, "interpolation", "smoothness with strong convexity", claim, p=p, **values)


def _of_subgradients(points: Points, known: Property) -> Iterator[Premise]:
    """What a modulus or a Lipschitz bound adds to their definition."""
    reasoner, f, c = points.reasoner, known.function, known.constant
    for slope, function, v in (fact.claim.args for fact in reasoner.others if fact.claim.head == "Subgradient"):
        if shape(function) == shape(f) and known.head == "Lipschitz":
            claim = compare(make("norm", slope), "<=", c)
            yield Premise.by_law(reasoner, "bounded_subgradient", claim, f=f, c=c, v=v, y=slope)
        elif shape(function) == shape(f) and known.head == "StronglyConvex":
            for w in filter(partial(points.differ, v), points.valued(f)):
                bound = applied(f, v) + make("dot", slope, w - v) + c / 2 * _square(w - v)
                claim = compare(applied(f, w), ">=", bound)
                yield law_between(
                    reasoner, "strong_subgradient", "strong convexity", claim, f=f, c=c, v=v, w=w, y=slope
                )


def of_functions(points: Points) -> Iterator[Premise]:
    """The plain inequalities come before those that two properties give together."""
    reasoner, joint = points.reasoner, list[Premise]()
    found = properties(reasoner, points.values)
    for known in found:
        f, bases = known.function, points.bases(known.function)
        same = [other for other in found if shape(other.function) == shape(f) and other.is_global]
        convex = [other for other in same if other.head in ("Convex", "StronglyConvex")]
        for v in bases:
            for w in filter(partial(points.differ, v), points.valued(f)):
                yield from list(_at_pair(reasoner, known, v, w))[: 1 if convex else None]
            if known.head == "Lipschitz" and known.is_global and sort_of(f.body) == REAL:
                claim = compare(make("norm", make("Gradient", f, v)), "<=", known.constant)
                yield Premise.by_law(reasoner, "bounded_gradient", claim, f=f, c=known.constant, v=v)
        for v, w in combinations(points.valued(f), 2) if known.head == "Lipschitz" else ():
            if all(is_member(reasoner, point, known.domain) for point in (v, w)):
                yield _lipschitz_bound(reasoner, known, v, w)
        for v, w in combinations(bases, 2) if known.head == "Smooth" else ():
            joint.append(_lipschitz_gradient(reasoner, known, v, w))
            joint += (premise for other in convex for premise in _interpolations(reasoner, other, known, v, w))
        yield from _of_subgradients(points, known) if known.is_global else ()
    yield from joint


def _printed_smoothness(statement: Statement) -> Term | None:
    """The property that `norm(grad(f, x) - grad(f, y)) <= L*norm(x - y)` for all x and y amounts to."""
    low, high = ascending(statement.claim)
    slopes = [atom for atom in all_atoms(low) if atom.head == "Gradient" and atom.args[1] in statement.variables]
    if low.head != "norm" or len(slopes) != 2 or len(statement.variables) != 2:
        return None
    constant = mul(ONE, *(factor for factor in high.factors if factor.free.isdisjoint(free_in(statement.variables))))
    return make("Smooth", slopes[0].args[0], constant)


def draw_properties(reasoner: Reasoner, goal: Term) -> None:
    """Smoothness that is given by its formula, and the order of the constants, which a text often leaves out."""
    for statement in list(statements(reasoner, ("Le", "Ge"))):
        claim = _printed_smoothness(statement) if statement.variables and not statement.fact.theorems else None
        if claim and claim.free & goal.free and (fact := reasoner.attempt(claim, CONDITION)):
            reasoner.add(fact)
    found = [known for known in properties(reasoner, distinct(all_atoms(goal))) if known.is_global]
    for smooth in (known for known in found if known.head == "Smooth"):
        f, c = smooth.function, smooth.constant
        strong = (known for known in found if known.head == "StronglyConvex" and shape(known.function) == shape(f))
        laws = [
            ("smoothness_constant", ZERO, {}),
            *(("ordered_constants", s.constant, {"p": s.constant}) for s in strong),
        ]
        for name, least, values in laws:
            if not plainly(reasoner, compare(least, "<=", c)):
                reasoner.add(by_law(reasoner, name, f=f, c=c, **values))


def draw_segments(reasoner: Reasoner, goal: Term) -> None:
    """The integral of a slope along a segment is the change of the function."""
    integrals = (atom for atom in all_atoms(goal) if atom.head == "Integral" and atom.body.head == "dot")
    for integral in integrals:
        s = integral.variable
        for slope, step in permutations(integral.body.args):
            if slope.head == "Gradient" and not step.has(s) and not slope.args[0].has(s):
                function, point = slope.args
                start = add(*(part for part in point.summands if not part.has(s)))
                reasoner.add(_along_segment(reasoner, integral, {"f": function, "v": start, "y": step}))


def _along_segment(reasoner: Reasoner, integral: Term, values: dict[str, Term]) -> Fact:
    if sort_of(values["v"]) != sort_of(values["y"]):
        raise NoAnswer("the segment has no start")
    for known in properties(reasoner, [applied(values["f"], values["v"])]):
        if known.head == "Smooth" and shape(known.function) == shape(values["f"]):
            return by_law(reasoner, "along_smooth_segment", c=known.constant, **values)
    for statement in list(statements(reasoner, ["Eq"])):
        if (found := statement.fits(statement.claim, defined(integral))) is not None:
            reasoner.remember(statement.at(reasoner, found))
    return by_law(reasoner, "along_segment", **values)
