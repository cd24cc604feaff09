"""What convexity, smoothness, projections and minimisers say at the points of a step."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations
from typing import NamedTuple

from asymptotix.display.outlines import CITED
from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.definitions import consequences, facts_of_call
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.linear.premises import Answers, Bench
from asymptotix.search.general.linear.statements import Premise, Statement, by_law, statements
from asymptotix.search.general.matching import matches
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.parts import distinct, subterms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import at_points, axiom
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import is_vector, sort_of
from asymptotix.trusted.language.propositions import TRUE, applied, compare, conjuncts, defined, shape, zero
from asymptotix.trusted.language.terms import ONE, Term, make

_TANGENTS = {"Convex": "convex_tangent", "Concave": "concave_tangent", "StronglyConvex": "strong_tangent"}
_MAX_POINTS = 4


class _Property(NamedTuple):
    head: str
    function: Term
    domain: Term
    constants: tuple[Term, ...]


def function_and_set(subject: Term) -> tuple[Term, Term]:
    """The function and the set of a `Lambda`, which may hold a value with its condition."""
    value, inside = subject.body.args if subject.body.head == "Tuple" else (subject.body, TRUE)
    return make("Lambda", value, subject.variable), make("Lambda", inside, subject.variable)


def _values_and_slopes(terms: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    """The values of functions in some terms, and those values at whose points a gradient is taken."""
    parts = [part for term in terms for part in subterms(term)]
    sloped = distinct(applied(*part.args) for part in parts if part.head == "Gradient" and is_vector(part))
    return distinct([*(part for part in parts if part.head == "Call"), *sloped]), sloped


def _points(function: Term, values: Sequence[Term]) -> list[Term]:
    x = function.variable
    found = (each for value in values for each in matches(function.body, value, x.free)[:1] if each)
    return distinct(each[x.name] for each in found)[:_MAX_POINTS]


def _instances(reasoner: Reasoner, statement: Statement, values: Sequence[Term]) -> Iterator[Term]:
    """A property of each member of a family, for the members that the step has."""
    if not statement.variables:
        yield statement.claim
        return
    subject, *_ = statement.claim.args
    function, _ = function_and_set(subject)
    names = free_in((*statement.variables, function.variable))
    for found in (each for value in values for each in matches(function.body, value, names)[:1]):
        if found.keys() == names:
            with suppress(NoAnswer):
                yield reasoner.remember(statement.at(reasoner, found)).claim


def _properties(reasoner: Reasoner, values: Sequence[Term]) -> Iterator[_Property]:
    stated = (s for s in statements(reasoner, (*_TANGENTS, "Smooth")) if s.claim.args[0].body.head != "Lambda")
    for claim in distinct(claim for statement in stated for claim in _instances(reasoner, statement, values)):
        subject, *constants = claim.args
        if is_vector(subject.variable):
            yield _Property(claim.head, *function_and_set(subject), tuple(constants))


def _is_member(reasoner: Reasoner, point: Term, domain: Term) -> bool:
    """With no search, unless the set is explicit."""
    if sort_of(point) != sort_of(domain.variable):
        return False
    claim = applied(domain, point)
    if reasoner.recall(claim):
        return True
    with suppress(NoAnswer):
        if point.head == "Projection" and shape(point.args[1]) == shape(domain):
            return bool(reasoner.remember(_nearest_is_member(reasoner, point).restated(claim)))
        for statement in statements(reasoner, ["Call"]):
            if (found := statement.fits(statement.claim, claim)) is not None:
                return bool(reasoner.remember(statement.at(reasoner, found)))
    return claim.head != "Call" and bool(reasoner.attempt(claim))


def _nearest_is_member(reasoner: Reasoner, nearest: Term) -> Fact:
    """By way of its definition as a minimiser."""
    there = reasoner.copy()
    (equation,) = map(there.remember, facts_of_call(there, nearest)[:1])
    _, minimiser = equation.claim.args if equation.claim.head == "Eq" else equation.claim.args[1].args
    equation = inferred(compare(nearest, "==", minimiser), equation, there.prove(defined(nearest)))
    there.remember(equation)
    optimal, *_ = facts_of_call(there, minimiser)
    _, domain = nearest.args
    theorem = by(deduction.equals_for_equals, domain, minimiser, nearest)
    return there.discharged(theorem, equation, *consequences(there, optimal))


def _at_pair(reasoner: Reasoner, known: _Property, v: Term, w: Term) -> Iterator[Premise]:
    """The bounds on a function at w by its tangent at v."""
    gap, values = make("Bregman", known.function, w, v), {"f": known.function, "v": v, "w": w}
    values |= dict(zip("c", known.constants, strict=False))
    curve = sum(constant / 2 * make("norm", w - v) ** 2 for constant in known.constants)
    if known.head == "Smooth":
        yield Premise.by_law(reasoner, "descent", compare(gap, "<=", curve), **values)
        yield Premise.by_law(reasoner, "descent", compare(-curve, "<=", gap), **values)
    elif _is_member(reasoner, v, known.domain) and _is_member(reasoner, w, known.domain):
        claim = compare(gap, "<=" if known.head == "Concave" else ">=", curve)
        yield Premise.by_law(reasoner, _TANGENTS[known.head], claim, K=known.domain, **values)


def _cocoercive(bench: Bench, convex: _Property, smooth: _Property, v: Term, w: Term) -> Premise:
    """Both bounds, at a step from w along the difference of the gradients."""
    (constant,), function = smooth.constants, smooth.function
    change = make("Gradient", function, w) - make("Gradient", function, v)
    claim = compare(make("Bregman", function, w, v), ">=", make("norm", change) ** 2 / (2 * constant))

    def prove() -> Fact:
        point = w - change / constant
        facts = [
            next(_at_pair(bench.reasoner, known, base, point)).prove() for known, base in ((convex, v), (smooth, w))
        ]
        return bench.concluded(claim, [(fact.claim, ONE) for fact in facts], facts)

    return Premise(claim, prove)


def of_functions(bench: Bench, terms: Sequence[Term]) -> Iterator[Premise]:
    reasoner, (values, sloped) = bench.reasoner, _values_and_slopes(terms)
    properties = list(_properties(reasoner, values))
    for known in properties:
        bases = _points(known.function, sloped)
        same = [other for other in properties if shape(other.function) == shape(known.function)]
        convex = next((other for other in same if other.head == "Convex" and other.domain.body == TRUE), None)
        for v in bases:
            for w in (w for w in _points(known.function, values) if shape(w) != shape(v)):
                bounds = list(_at_pair(reasoner, known, v, w))  # the upper one comes first
                yield from bounds[:1] if convex else bounds
        if known.head == "Smooth" and convex and reasoner.attempt(compare(known.constants[0], ">")):
            yield from (_cocoercive(bench, convex, known, v, w) for v, w in permutations(bases, 2))


def members_of(reasoner: Reasoner, domain: Term, terms: Sequence[Term]) -> list[Term]:
    """Among the vectors of some terms that are neither sums nor multiples."""
    parts = (part for term in terms for part in subterms(term) if part.head in ("symbol", "Call", "Projection"))
    return [part for part in distinct(parts) if _is_member(reasoner, part, domain)][:_MAX_POINTS]


def of_projections(reasoner: Reasoner, terms: Sequence[Term]) -> Iterator[Premise]:
    for nearest in distinct(part for term in terms for part in subterms(term) if part.head == "Projection"):
        point, domain = nearest.args
        for member in members_of(reasoner, domain, terms) if is_vector(point) else ():
            if shape(member) != shape(nearest):
                claim = compare(make("dot", point - nearest, member - nearest), "<=")
                yield Premise.by_law(reasoner, "obtuse_angle", claim, w=point, v=member, K=domain)


def _compared_at(reasoner: Reasoner, optimal: Fact, point: Term) -> Fact:
    (meaning,) = consequences(reasoner, optimal)
    *_, universal = conjuncts(meaning.claim)
    return at_points(reasoner, meaning.restated(universal), [point])


def minimisers(reasoner: Reasoner) -> Iterator[Fact]:
    """Those that are said to be, and the points at which a function is said to be at most its every value."""
    yield from (fact for fact in reasoner.others if fact.claim.head == "Minimises" and is_vector(fact.claim.args[0]))
    for statement in statements(reasoner, ("Le", "Ge")):
        (low, high), claim = ascending(statement.claim), statement.fact.claim
        if (
            len(statement.variables) == 1
            and is_vector(claim.variable)
            and high.head == "Call"
            and claim.body.head != "Implies"
        ):
            function = make("Lambda", high, *statement.variables)
            for best in _points(function, [low]) if not statement.fact.theorems else ():
                ranged = make("Lambda", make("Tuple", high, TRUE), function.variable)
                if fact := reasoner.attempt(make("Minimises", best, ranged)):
                    yield fact


def of_minimisers(reasoner: Reasoner, terms: Sequence[Term]) -> Iterator[Premise]:
    _, sloped = _values_and_slopes(terms)
    for optimal in minimisers(reasoner):
        best, ranged = optimal.claim.args
        function, domain = function_and_set(ranged)
        has_slope = shape(applied(function, best)) in map(shape, sloped)
        for member in (
            members_of(reasoner, domain, terms) if domain.body != TRUE or function.body.head != "Call" else ()
        ):
            if shape(member) != shape(best):
                claim = compare(applied(function, best), "<=", applied(function, member))
                yield Premise(claim, partial(_compared_at, reasoner, optimal, member))
                if has_slope:
                    claim = compare(make("dot", make("Gradient", function, best), member - best), ">=")
                    yield Premise.by_law(reasoner, "first_order", claim, f=function, K=domain, v=best, w=member)


def _vanishing_slope(reasoner: Reasoner, function: Term, domain: Term, best: Term) -> Fact:
    """No step against the gradient lowers the function."""
    slope, origin = make("Gradient", function, best), zero(sort_of(best))
    square, there = make("dot", slope - origin, slope - origin), reasoner.copy()
    bench = Bench(Answers(there, defined(square)), unfolds=False)
    optimality = by_law(there, "first_order", f=function, K=domain, v=best, w=best - slope)
    sign = by_template(there, "a**2 >= 0", "", a=make("norm", slope))
    for op, fact in (("<=", optimality), (">=", sign)):
        there.add(bench.concluded(compare(square, op), [(fact.claim, ONE)], [fact]))
    return axiom(there, "definite", u=slope, v=origin).labelled(CITED + "optimality")


def draw_optimality(reasoner: Reasoner, goal: Term) -> None:
    """For a smooth function with a least value: its gradient there, and its value after a step from other points."""
    _, sloped = _values_and_slopes([goal])
    smooth = [fact.claim for fact in reasoner.others if fact.claim.head in ("Smooth", "Differentiable")]
    for optimal in minimisers(reasoner) if smooth else ():
        best, ranged = optimal.claim.args
        function, domain = function_and_set(ranged)
        own = [claim for claim in smooth if shape(claim.args[0]) == shape(function)]
        if domain.body != TRUE or not own or not best.free <= goal.free or not reasoner.is_new("optimal", shape(best)):
            continue
        reasoner.remember(optimal)
        with suppress(NoAnswer):
            reasoner.add(_vanishing_slope(reasoner, function, domain, best))
            for constant in (constant for claim in own for constant in claim.args[1:]):
                for point in (point for point in _points(function, sloped) if shape(point) != shape(best)):
                    reasoner.add(_compared_at(reasoner, optimal, point - make("Gradient", function, point) / constant))
