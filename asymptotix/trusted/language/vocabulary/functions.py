"""Properties of functions and sets, and gradients."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language import bending
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.models import Bindings, Model, Scalars
from asymptotix.trusted.language.operators import (
    PROPERTIES,
    Law,
    N,
    Operator,
    Sizes,
    Slot,
    define,
    expect,
    linear_sort,
    pair_in,
    sort_of,
    takes,
)
from asymptotix.trusted.language.properties import meaning_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    applied,
    compare,
    conjuncts,
    defined,
    exists,
    for_all,
    fresh_like,
    relation_of,
    size_of,
    variable_of,
)
from asymptotix.trusted.language.sorts import REAL, TRUTH, IllSorted, Kind, Sort, parameters_of, vector_in
from asymptotix.trusted.language.terms import HALF, ZERO, Term, add, make, number, split_coefficient, symbol

_CONTINUOUS = ("add", "mul", "Abs", "Min", "Max", "exp", "sin", "cos")
_FAR = number(10**6)
# The definitions of the other properties measure distances, for which matrices have no one norm.
_OF_MATRICES = ("Convex", "Concave", "ConvexSet")


def _sort_of_property(claim: Term) -> Sort:
    function, *constants = claim.args or (claim,)
    variables, pair = parameters_of(function)
    kinds = {sort_of(variable).kind for variable in variables}
    allowed = {Kind.NUMBER, Kind.VECTOR, Kind.MATRIX} if claim.head in _OF_MATRICES else {Kind.NUMBER, Kind.VECTOR}
    is_monotone = claim.head in ("Increasing", "Decreasing")
    if not kinds or not kinds <= allowed or (is_monotone and list(map(sort_of, variables)) != [REAL]):
        raise IllSorted(f"{claim.head} cannot stand like this", claim)
    value, _ = pair_in(pair, claim)
    if claim.head not in ("Lipschitz", "Bounded") or linear_sort(claim, value).kind is not Kind.VECTOR:
        expect(claim, [value], [REAL])
    expect(claim, constants, [REAL] * PROPERTIES[claim.head])
    return TRUTH


def _is_continuous(term: Term) -> bool:
    """Whether a term about numbers is plainly defined and continuous everywhere. A root is so if it is a norm."""
    if term.head == "pow":
        base, exponent = term.args
        is_norm = exponent == HALF and all(map(_is_square, base.summands))
        return (is_norm or (exponent.integer or 0) > 0) and _is_continuous(base)
    return not term.args or (term.head in _CONTINUOUS and all(map(_is_continuous, term.args)))


def _is_square(term: Term) -> bool:
    coefficient, factors = split_coefficient(term)
    return coefficient >= 0 and all(factors.count(factor) % 2 == 0 for factor in factors)


def _closed_conditions(model: Model, claim: Term, bound: Bindings) -> Iterator[Relation]:
    """Relations between numbers that together say just what the claim does, and each of which holds on a closed set."""
    for part in conjuncts(claim):
        if part.head == "Call":
            yield from _closed_conditions(model, *model.entry(part, bound))
        elif (relation := relation_of(part)) and relation.op in ("<=", ">=", "=="):
            for left, right in zip(model.of(relation.left, bound), model.of(relation.right, bound), strict=True):
                if not (_is_continuous(left) and _is_continuous(right)):
                    raise NoAnswer("the set may not be closed")
                yield Relation(left, relation.op, right)
        else:
            raise NoAnswer("the set may not be closed")


def _is_compact(model: Model, claim: Term, bound: Bindings) -> bool | None:
    """True only if the set lies in a cube, and is given by weak inequalities between continuous functions."""
    variables, pair = parameters_of(*claim.args)
    (_, inside), (unknowns, there) = pair.args, _at_unknowns(model, variables, bound)
    relations = list(_closed_conditions(model, inside, there))
    return model.follows(relations, *(Relation(x**2, "<=", _FAR**2) for x in unknowns)) or None


def _at_unknowns(model: Model, variables: Scalars, bound: Bindings) -> tuple[Scalars, Bindings]:
    unknowns = {variable.name: model.unknown(variable) for variable in variables}
    return tuple(x for xs in unknowns.values() for x in xs), {**bound, **unknowns}


def _by_derivatives(model: Model, claim: Term, bound: Bindings) -> bool:
    """True only if the property holds. A set is convex if convex functions are at most 0 just on it."""
    function, *constants = claim.args
    variables, pair = parameters_of(function)
    (value, inside), (unknowns, there) = pair.args, _at_unknowns(model, variables, bound)
    (constant,) = [c for given in constants for c in model.defined(given, bound)] or [ZERO]
    if claim.head == "Lipschitz" and sort_of(value) == REAL:
        return bending.is_lipschitz(model, model.of(value, there)[0], unknowns, constant)
    if claim.head not in ("Convex", "Concave", "StronglyConvex", "ConvexSet"):
        return False
    for relation in _closed_conditions(model, inside, there):
        for sign in {"<=": (1,), ">=": (-1,), "==": (1, -1)}[relation.op]:
            if not bending.is_convex(model, sign * relation.difference, unknowns, ZERO):
                return False
    if claim.head == "ConvexSet":
        return True
    (scalar,) = model.of(value, there)
    signed = add(*(-summand for summand in scalar.summands)) if claim.head == "Concave" else scalar
    return bending.is_convex(model, signed, unknowns, constant)


def _has_property(model: Model, claim: Term, bound: Bindings) -> bool | None:
    with suppress(NoAnswer):
        if _by_derivatives(model, claim, bound):
            return True
    return model.truth(meaning_of(claim), bound)


def _value_of_smoothness(model: Model, claim: Term, bound: Bindings) -> bool | None:
    function, constant = claim.args
    unknowns, there = _at_unknowns(model, (function.variable,), bound)
    with suppress(NoAnswer):
        (scalar,), (bend,) = model.of(function.body, there), model.defined(constant, bound)
        return bending.is_smooth(model, scalar, unknowns, bend) or None
    return None


def _inner(first: Term, second: Term) -> Term:
    return first * second if sort_of(first) == REAL else make("dot", first, second)


def _gap(function: Term, point: Term, slope: Term, base: Term) -> Term:
    """How far a function lies, at a point, above the plane with a slope through its value at the base."""
    return applied(function, point) - applied(function, base) - _inner(slope, point - base)


def _gradient(_: Sizes, function: Term, point: Term) -> Term:
    """The slope whose plane misses the function by little against the distance."""
    x = variable_of(function, point)
    slope, small, near = fresh_like([x, symbol("epsilon"), symbol("delta")], function.free | point.free | x.free)
    distance = size_of(x - point)
    close = compare(make("Abs", _gap(function, x, slope, point)), "<=", small * distance)
    eventually = exists(near, compare(near, ">"), for_all([x], compare(distance, "<", near), close))
    return make("The", make("Lambda", for_all([small], compare(small, ">"), eventually), slope))


def _value_of_gradient(model: Model, term: Term, bound: Bindings) -> Scalars:
    function, point = term.args
    (x,), body = parameters_of(function)
    unknowns = model.unknown(x)
    (value,) = model.of(body, {**bound, x.name: unknowns})
    return model.slope(value, unknowns, model.defined(point, bound))


def _is_differentiable(_: Sizes, function: Term) -> Term:
    x = variable_of(function)
    return for_all([x], TRUE, defined(make("Gradient", function, x)))


def _is_smooth(_: Sizes, function: Term, constant: Term) -> Term:
    x = variable_of(function, constant)
    return make("Lipschitz", make("Lambda", make("Tuple", make("Gradient", function, x), TRUE), x), constant)


def _is_subgradient(_: Sizes, slope: Term, function: Term, point: Term) -> Term:
    x = variable_of(function, slope, point)
    return for_all([x], TRUE, compare(_gap(function, x, slope, point), ">="))


_POINTS = (vector_in(N), REAL)
_AT_TWO = "v in K, w in K, Defined(grad(f, v))"
_OF_SLOPES = (
    Law("convex_tangent", "convexity", f"Convex(f, K), {_AT_TWO}", "bregman(f, w, v) >= 0"),
    Law("concave_tangent", "concavity", f"Concave(f, K), {_AT_TWO}", "bregman(f, w, v) <= 0"),
    Law(
        "strong_tangent",
        "strong convexity",
        f"StronglyConvex(f, c, K), {_AT_TWO}",
        "bregman(f, w, v) >= c/2*norm(w - v)**2",
    ),
    Law("descent", "smoothness", "Smooth(f, c)", "-c/2*norm(w - v)**2 <= bregman(f, w, v) <= c/2*norm(w - v)**2"),
)
_LEAST, _LEAST_IN_SET = "v in ArgMin(f(x), x)", "v in ArgMin(f(x), (x, K))"
_CHANGE, _ALONG = "grad(f, w) - grad(f, v)", "Integral(dot(grad(f, v + s*y), y), (s, 0, 1))"
_OF_MINIMISERS = (
    Law("first_order", "optimality", f"{_LEAST_IN_SET}, Convex(K), w in K, Defined(grad(f, v))",
        "dot(grad(f, v), w - v) >= 0"),
    Law("stationary_point", "optimality", f"{_LEAST}, Defined(grad(f, v))", "grad(f, v) == 0"),
    Law("composite_optimality", "optimality",
        "v in ArgMin(f(x) + c*g(x), (x, K)), c >= 0, Convex(g, K), w in K, Defined(grad(f, v))",
        "dot(grad(f, v), w - v) + c*g(w) - c*g(v) >= 0"),
    Law("quadratic_growth", "strong convexity", f"{_LEAST_IN_SET}, StronglyConvex(f, c, K), w in K",
        "f(w) >= f(v) + c/2*norm(w - v)**2"),
    Law("gradient_by_gap", "smoothness", f"{_LEAST}, Smooth(f, c)", "norm(grad(f, w))**2 <= 2*c*(f(w) - f(v))"),
)  # fmt: skip
# Every space has at least one dimension, so the constants are ordered.
_OF_GRADIENTS = (
    Law("smoothness_constant", "", "Smooth(f, c)", "0 <= c"),
    Law("ordered_constants", "", "Smooth(f, c), StronglyConvex(f, p)", "p <= c"),
    Law("cocoercivity", "cocoercivity", "Smooth(f, c), Convex(f)", f"norm({_CHANGE})**2 <= 2*c*bregman(f, w, v)"),
    Law("interpolation", "smoothness with strong convexity", "Smooth(f, c), StronglyConvex(f, p)",
        f"norm({_CHANGE} - p*(w - v))**2 <= (c - p)*(2*bregman(f, w, v) - p*norm(w - v)**2)"),
    Law("bounded_gradient", "the Lipschitz bound", "Lipschitz(f, c), Defined(grad(f, v))", "norm(grad(f, v)) <= c"),
    Law("bounded_subgradient", "the Lipschitz bound", "Lipschitz(f, c), Subgradient(y, f, v)", "norm(y) <= c"),
    Law("strong_subgradient", "strong convexity", "StronglyConvex(f, c), Subgradient(y, f, v)",
        "f(w) >= f(v) + dot(y, w - v) + c/2*norm(w - v)**2"),
    Law("along_segment", "the fundamental theorem of calculus", f"Differentiable(f), Defined({_ALONG})",
        f"{_ALONG} == f(v + y) - f(v)"),
    Law("along_smooth_segment", "the fundamental theorem of calculus", "Smooth(f, c)", f"{_ALONG} == f(v + y) - f(v)"),
)  # fmt: skip

define(
    *(Operator(head, _sort_of_property, value=_has_property) for head in PROPERTIES if head != "Compact"),
    Operator("Compact", _sort_of_property, value=_is_compact),
    Operator(
        "Gradient",
        takes(*((REAL.of(x), x, x) for x in _POINTS)),
        (Slot.FUNCTION, Slot.VALUE),
        name="grad",
        text="grad(#1, #2)",
        latex=r"\nabla #(1)(#2)",
        meaning=_gradient,
        laws=(*_OF_MINIMISERS, *_OF_GRADIENTS),
        value=_value_of_gradient,
    ),
    Operator(
        "Differentiable",
        takes(*((REAL.of(x), TRUTH) for x in _POINTS)),
        (Slot.FUNCTION,),
        name="Differentiable",
        text="Differentiable(#1)",
        latex=r"#1\text{ is differentiable}",
        meaning=_is_differentiable,
    ),
    Operator(
        "Smooth",
        takes(*((REAL.of(x), REAL, TRUTH) for x in _POINTS)),
        (Slot.FUNCTION, Slot.VALUE),
        name="Smooth",
        text="Smooth(#1, #2)",
        latex=r"#1\text{ is }#2\text{-smooth}",
        meaning=_is_smooth,
        value=_value_of_smoothness,
        title="smoothness",
    ),
    Operator(
        "Subgradient",
        takes(*((x, REAL.of(x), x, TRUTH) for x in _POINTS)),
        (Slot.VALUE, Slot.FUNCTION, Slot.VALUE),
        name="Subgradient",
        text="Subgradient(#1, #2, #3)",
        latex=r"#1 \in \partial #(2)(#3)",
        meaning=_is_subgradient,
        title="the subgradient inequality",
    ),
    Operator(
        "Bregman",
        takes(*((REAL.of(x), x, x, REAL) for x in _POINTS)),
        (Slot.FUNCTION, Slot.VALUE, Slot.VALUE),
        name="bregman",
        text="bregman(#1, #2, #3)",
        latex="D_{#1}(#2, #3)",
        meaning=lambda _, function, x, y: _gap(function, x, make("Gradient", function, y), y),
        laws=_OF_SLOPES,
        title="the definition of the Bregman divergence",
    ),
)
