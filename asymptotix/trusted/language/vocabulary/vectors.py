"""Vectors: inner products, coordinates, norms, the simplex and projections."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.models import Bindings, Model, Scalars
from asymptotix.trusted.language.operators import N, Operator, Sizes, Slot, define, sort_of, takes
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    applied,
    basis,
    compare,
    for_all,
    fresh_like,
    implication,
    in_range,
    index_for,
    only_if,
    space_named_in,
    variable_of,
    zero,
)
from asymptotix.trusted.language.sorts import COMMON, REAL, TRUTH, Kind, Sort, parameters_of, vector_in
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, make, symbol

VECTOR, SPACE = vector_in(N), Sort(Kind.SPACE, (N,))


def _inner_product(model: Model, term: Term, bound: Bindings) -> Scalars:
    vectors = [model.of(vector, bound) for vector in term.args]
    total = add(*(a * b for a, b in zip(vectors[0], vectors[-1], strict=True)))
    return (total if term.head == "dot" else total**HALF,)


def _unit_vector(model: Model, term: Term, bound: Bindings) -> Scalars:
    (index,) = model.of(term.args[0], bound)
    return tuple(ONE if model.rational(index) == place + 1 else ZERO for place in range(model.width(sort_of(term))))


def _has_dimension(model: Model, claim: Term, bound: Bindings) -> bool:
    (size,) = model.of(claim.args[0], bound)
    return model.rational(size) == model.size(space_named_in(claim))


def coordinates(sizes: Sizes, *vectors: Term) -> tuple[Term, Term, list[Term]]:
    """An index, its last value, and each vector's coordinate there. Further terms only keep the index apart."""
    (space,) = sort_of(vectors[0]).spaces
    i = index_for(*vectors, sizes(space))
    return i, sizes(space), [make("dot", x, basis(i, space)) for x in vectors if sort_of(x) != REAL]


def _coordinate(sizes: Sizes, vector: Term, index: Term) -> Term:
    (space,) = sort_of(vector).spaces
    return only_if(in_range(index, ONE, sizes(space)), make("dot", vector, basis(index, space)))


def _p_norm(sizes: Sizes, vector: Term, p: Term) -> Term:
    i, last, (x,) = coordinates(sizes, vector, p)
    return only_if(compare(p, ">=", 1), make("Sum", make("Abs", x) ** p, i, 1, last) ** (1 / p))


def _largest_coordinate(sizes: Sizes, vector: Term) -> Term:
    i, last, (x,) = coordinates(sizes, vector)
    return make("Sup", make("Tuple", make("Abs", x), in_range(i, ONE, last)), i)


def _in_simplex(sizes: Sizes, vector: Term) -> Term:
    i, last, (x,) = coordinates(sizes, vector)
    return all_of(for_all([i], in_range(i, ONE, last), compare(x, ">=")), compare(make("Sum", x, i, 1, last), "==", 1))


def _is_norm(_: Sizes, size: Term) -> Term:
    x = variable_of(size)
    y, (c,) = variable_of(size, x), fresh_like([symbol("c")], size.free)
    return all_of(
        for_all([x, y], TRUE, compare(applied(size, x + y), "<=", applied(size, x) + applied(size, y))),
        for_all([x, c], TRUE, compare(applied(size, c * x), "==", make("Abs", c) * applied(size, x))),
        for_all([x], TRUE, compare(applied(size, x), ">=")),
        for_all([x], compare(applied(size, x), "=="), compare(x, "==", zero(sort_of(x)))),
    )


def _explicit(model: Model, function: Term, bound: Bindings) -> tuple[Scalars, Scalars]:
    """Unknown coordinates, and a function's value at them."""
    (x,), body = parameters_of(function)
    unknowns = model.unknown(x)
    return unknowns, model.of(body, {**bound, x.name: unknowns})


def _exponent_of_norm(model: Model, size: Term, bound: Bindings) -> int | None:
    """1, 2, or 0 for the largest coordinate, if a function is plainly that norm."""
    (x,), _ = parameters_of(size)
    unknowns, value = _explicit(model, size, bound)
    known = {1: make("PNorm", x, 1), 2: make("norm", x), 0: make("MaxNorm", x)}
    return next((p for p, norm in known.items() if model.of(norm, {x.name: unknowns}) == value), None)


def _dual_norm(_: Sizes, size: Term, vector: Term) -> Term:
    x = variable_of(size, vector)
    return make("Sup", make("Tuple", make("dot", vector, x), compare(applied(size, x), "<=", 1)), x)


def _value_of_dual_norm(model: Model, term: Term, bound: Bindings) -> Scalars | None:
    size, vector = term.args
    duals = {1: make("MaxNorm", vector), 2: make("norm", vector), 0: make("PNorm", vector, 1)}
    p = _exponent_of_norm(model, size, bound)
    return None if p is None else model.of(duals[p], bound)


def _projection(_: Sizes, point: Term, holds: Term) -> Term:
    x = variable_of(holds, point)
    return make("ArgMin", make("Lambda", make("Tuple", make("norm", x - point), applied(holds, x)), x))


def _value_of_projection(model: Model, term: Term, bound: Bindings) -> Scalars | None:
    """Of a member, and onto a ball around 0."""
    point, holds = term.args
    (x,), inside = parameters_of(holds)
    there: Bindings = {**bound, x.name: model.defined(point, bound)}
    if model.truth(inside, there):
        return there[x.name]
    while inside.head == "Call" and inside.args[-1] == x and sum(arg.has(x) for arg in inside.args) == 1:
        inside, there = model.entry(inside, there)
        x = symbol(list(there)[-1])
    if inside.head != "Le" or inside.args[1].has(x) or inside.args[0] not in (make("norm", x), make("dot", x, x)):
        return None
    size, limit = inside.args
    radius = limit if size.head == "norm" else limit**HALF
    if not model.truth(all_of(compare(limit, ">="), compare(size, ">", limit)), there):
        raise NoAnswer("the ball may be empty")
    return model.of(radius / make("norm", x) * x, there)


def _is_closed(_: Sizes, holds: Term) -> Term:
    """Each point outside has a ball around it that is outside too."""
    x = variable_of(holds)
    y, (radius,) = variable_of(holds, x), fresh_like([symbol("r")], holds.free | x.free | variable_of(holds, x).free)
    distance = make("Abs" if sort_of(x) == REAL else "norm", x - y)
    apart = for_all([y], applied(holds, y), compare(distance, ">=", radius))
    touches = for_all([radius], compare(radius, ">"), make("Not", apart))
    return for_all([x], TRUE, implication(touches, applied(holds, x)))


def _value_of_closedness(model: Model, claim: Term, bound: Bindings) -> bool | None:
    (x,), inside = parameters_of(*claim.args)
    is_compact = model.truth(make("Compact", make("Lambda", make("Tuple", ZERO, inside), x)), bound)
    return is_compact or model.truth(for_all([x], TRUE, inside), bound) or None


define(
    Operator("dot", takes((VECTOR, VECTOR, REAL)), is_total=True, value=_inner_product),
    Operator("norm", takes((VECTOR, REAL)), is_total=True, value=_inner_product),
    Operator("basis", takes((REAL, vector_in(COMMON)), (REAL, SPACE, VECTOR)), is_total=True, value=_unit_vector),
    Operator("Dimension", takes((REAL, TRUTH), (REAL, SPACE, TRUTH)), value=_has_dimension),
    Operator(
        "Coordinate",
        takes((VECTOR, REAL, REAL)),
        (Slot.VALUE, Slot.VALUE),
        text="#(1)[#2]",
        latex="[#1]_{#2}",
        meaning=_coordinate,
    ),
    Operator(
        "PNorm",
        takes((VECTOR, REAL, REAL)),
        (Slot.VALUE, Slot.VALUE),
        name="norm",
        text="norm(#1, #2)",
        latex=r"\|#1\|_{#2}",
        meaning=_p_norm,
        title="the definition of the norm",
    ),
    Operator(
        "MaxNorm",
        takes((VECTOR, REAL)),
        (Slot.VALUE,),
        text="norm(#1, oo)",
        latex=r"\|#1\|_\infty",
        is_total=True,
        meaning=_largest_coordinate,
        title="the definition of the norm",
    ),
    Operator(
        "IsNorm",
        takes((REAL.of(VECTOR), TRUTH)),
        (Slot.FUNCTION,),
        name="IsNorm",
        text="IsNorm(#1)",
        latex=r"#1\text{ is a norm}",
        meaning=_is_norm,
        value=lambda model, claim, bound: _exponent_of_norm(model, claim.argument, bound) is not None or None,
        title="the laws of a norm",
    ),
    Operator(
        "DualNorm",
        takes((REAL.of(VECTOR), VECTOR, REAL)),
        (Slot.FUNCTION, Slot.VALUE),
        name="dual_norm",
        text="dual_norm(#1, #2)",
        latex="#(1)^*(#2)",
        meaning=_dual_norm,
        value=_value_of_dual_norm,
        title="the definition of the dual norm",
    ),
    Operator(
        "InSimplex",
        takes((VECTOR, TRUTH)),
        (Slot.VALUE,),
        text="#1 in Simplex",
        latex=r"#1 \in \Delta",
        meaning=_in_simplex,
        title="the definition of the simplex",
    ),
    Operator(
        "Projection",
        takes((VECTOR, TRUTH.of(VECTOR), VECTOR)),
        (Slot.VALUE, Slot.SET),
        name="projection",
        text="projection(#1, #2)",
        latex=r"\Pi_{#2}(#1)",
        meaning=_projection,
        value=_value_of_projection,
        title="the definition of the projection",
    ),
    Operator(
        "Closed",
        takes((TRUTH.of(VECTOR), TRUTH), (TRUTH.of(REAL), TRUTH)),
        (Slot.SET,),
        name="Closed",
        text="Closed(#1)",
        latex=r"#1\text{ is closed}",
        meaning=_is_closed,
        value=_value_of_closedness,
    ),
)
