"""Vectors: inner products, coordinates, norms, the simplex and projections."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.models import Bindings, Model, Scalars
from asymptotix.trusted.language.operators import Law, N, Operator, Sizes, Slot, define, sort_of, takes
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    applied,
    basis,
    compare,
    conjuncts,
    for_all,
    fresh_like,
    implication,
    in_range,
    index_for,
    number_in,
    only_if,
    put,
    size_of,
    space_named_in,
    variable_of,
    zero,
)
from asymptotix.trusted.language.sorts import COMMON, REAL, TRUTH, Kind, Sort, parameters_of, vector_in
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, make, symbol

VECTOR, SPACE = vector_in(N), Sort(Kind.SPACE, (N,))


def _inner_product(model: Model, term: Term, bound: Bindings) -> Scalars:
    first, second = (model.of(vector, bound) for vector in term.args)
    return (add(*(a * b for a, b in zip(first, second, strict=True))),)


def _length(model: Model, term: Term, bound: Bindings) -> Scalars:
    return (add(*(x * x for x in model.of(term.argument, bound))) ** HALF,)


def _unit_vector(model: Model, term: Term, bound: Bindings) -> Scalars:
    place = model.rational(*model.of(number_in(term), bound))
    return tuple(ONE if place == other + 1 else ZERO for other in range(model.width(sort_of(term))))


def _has_dimension(model: Model, claim: Term, bound: Bindings) -> bool:
    return model.rational(*model.of(number_in(claim), bound)) == model.size(space_named_in(claim))


def coordinates(sizes: Sizes, vector: Term, *others: Term) -> tuple[Term, Term, list[Term]]:
    """An index, its last value, and each vector's coordinate there. Further terms only keep the index apart."""
    (space,) = sort_of(vector).spaces
    i = index_for(vector, *others, sizes(space))
    return i, sizes(space), [make("dot", x, basis(i, space)) for x in (vector, *others) if sort_of(x) != REAL]


def _coordinate(sizes: Sizes, vector: Term, index: Term) -> Term:
    (space,) = sort_of(vector).spaces
    return only_if(in_range(index, ONE, sizes(space)), make("dot", vector, basis(index, space)))


def _p_norm(sizes: Sizes, vector: Term, p: Term) -> Term:
    """Below 1 it is no norm, but is written as one."""
    i, last, (x,) = coordinates(sizes, vector, p)
    return only_if(compare(p, ">"), make("Sum", make("Abs", x) ** p, i, 1, last) ** (1 / p))


def _size_of_support(sizes: Sizes, vector: Term) -> Term:
    i, last, (x,) = coordinates(sizes, vector)
    return make("Sum", make("Indicator", compare(x, "!=")), i, 1, last)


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


def _known_norms(x: Term) -> list[Term]:
    """The dual of each stands as far from the other end."""
    return [make("PNorm", x, 1), make("norm", x), make("MaxNorm", x)]


def _place_of_norm(model: Model, size: Term, bound: Bindings) -> int | None:
    """Which of the known norms a function plainly is."""
    x = size.variable
    unknowns, value = _explicit(model, size, bound)
    return next((k for k, norm in enumerate(_known_norms(x)) if model.of(norm, {x.name: unknowns}) == value), None)


def _dual_norm(_: Sizes, size: Term, vector: Term) -> Term:
    x = variable_of(size, vector)
    return make("Sup", make("Tuple", make("dot", vector, x), compare(applied(size, x), "<=", 1)), x)


def _value_of_dual_norm(model: Model, term: Term, bound: Bindings) -> Scalars | None:
    size, vector = term.args
    place = _place_of_norm(model, size, bound)
    return None if place is None else model.of(_known_norms(vector)[-1 - place], bound)


def _projection(_: Sizes, point: Term, holds: Term) -> Term:
    """A nearest member. If there are several, nothing says which."""
    x = variable_of(holds, point)
    return make("ArgMin", make("Lambda", make("Tuple", size_of(x - point), applied(holds, x)), x))


def _excesses(model: Model, inside: Term, bound: Bindings) -> Iterator[Term]:
    """Terms that are all at most 0 just where a condition is true."""
    for part in conjuncts(inside):
        if part.head == "Call":
            yield from _excesses(model, *model.entry(part, bound))
        elif part.head in ("Le", "Ge"):
            (low,), (high,) = (model.of(side, bound) for side in part.args[:: 1 if part.head == "Le" else -1])
            is_root = (
                low.head == "pow" and low.exponent == HALF and not high.free and model.decide(Relation(high, ">="))
            )
            yield low.base - high**2 if is_root and model.follows((), Relation(low.base, ">=")) else low - high
        else:
            raise NoAnswer("a condition is no inequality")


def _dot(first: Scalars, second: Scalars) -> Term:
    return add(*(x * y for x, y in zip(first, second, strict=True)))


def _onto_ball(model: Model, excess: Term, unknowns: Scalars, point: Scalars) -> Scalars | None:
    """Of a point outside, if the excess is `norm(x - centre)**2 - radius**2`."""
    centre = tuple(-slope / 2 for slope in model.slope(excess, unknowns, (ZERO,) * len(unknowns)))
    offsets, outward = (tuple(x - c for x, c in zip(xs, centre, strict=True)) for xs in (unknowns, point))
    square = -put(excess, unknowns, centre)
    if not model.follows((), Relation(square, ">="), Relation(excess, "==", _dot(offsets, offsets) - square)):
        return None
    scale = (square / _dot(outward, outward)) ** HALF
    return tuple(c + scale * offset for c, offset in zip(centre, outward, strict=True))


def _onto_polyhedron(model: Model, excesses: list[Term], unknowns: Scalars, point: Scalars) -> Scalars | None:
    """The point moves against the normal of each affine condition that it breaks. If it then meets all conditions, and
    those with equality, it is the nearest member, by the conditions of Karush, Kuhn and Tucker."""
    origin, nearest, broken = (ZERO,) * len(unknowns), point, []
    for excess in excesses:
        normal, there = model.slope(excess, unknowns, origin), put(excess, unknowns, point)
        if not model.follows((), Relation(excess, "==", _dot(normal, unknowns) + put(excess, unknowns, origin))):
            return None
        if model.decide(Relation(there, ">")):
            broken.append(excess)
            nearest = tuple(x - there * n / _dot(normal, normal) for x, n in zip(nearest, normal, strict=True))
    met = (Relation(put(excess, unknowns, nearest), "==" if excess in broken else "<=") for excess in excesses)
    return nearest if model.follows((), *met) else None


def _value_of_projection(model: Model, term: Term, bound: Bindings) -> Scalars | None:
    """Of a member; and onto a ball, a half-space or a box."""
    point, holds = term.args
    (x,), inside = parameters_of(holds)
    values = model.defined(point, bound)
    is_member = model.truth(inside, {**bound, x.name: values})
    if is_member is not False:
        return values if is_member else None
    unknowns = model.unknown(x)
    with suppress(NoAnswer):
        excesses = list(_excesses(model, inside, {**bound, x.name: unknowns}))
        onto_ball = _onto_ball(model, excesses[0], unknowns, values) if len(excesses) == 1 else None
        return onto_ball or _onto_polyhedron(model, excesses, unknowns, values)
    return None


def _is_closed(_: Sizes, holds: Term) -> Term:
    """Each point outside has a ball around it that is outside too."""
    x = variable_of(holds)
    y, radius = fresh_like([x, symbol("r")], holds.free | x.free)
    apart = for_all([y], applied(holds, y), compare(size_of(x - y), ">=", radius))
    touches = for_all([radius], compare(radius, ">"), make("Not", apart))
    return for_all([x], TRUE, implication(touches, applied(holds, x)))


def _value_of_closedness(model: Model, claim: Term, bound: Bindings) -> bool | None:
    (x,), inside = parameters_of(*claim.args)
    is_compact = model.truth(make("Compact", make("Lambda", make("Tuple", ZERO, inside), x)), bound)
    return is_compact or model.truth(for_all([x], TRUE, inside), bound) or None


def _laws_of_norm(name: str, where: str, norm: str) -> Law:
    """`norm` has braces in the place of its vector."""
    v, w, whole, multiple = map(norm.format, ("v", "w", "v + w", "c*v"))
    return Law(name, "the laws of a norm", where, f"{whole} <= {v} + {w} and {multiple} == Abs(c)*{v} and {v} >= 0")


def _holder(name: str, where: str, bound: str) -> Law:
    return Law(name, "Hölder's inequality", where, f"-{bound} <= dot(v, w) <= {bound}")


define(
    Operator("dot", takes((VECTOR, VECTOR, REAL)), is_total=True, value=_inner_product),
    Operator("norm", takes((VECTOR, REAL)), is_total=True, value=_length),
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
        laws=(
            _laws_of_norm("p_norm", "p >= 1", "norm({}, p)"),
            _holder("holder", "p > 1, q > 1, 1/p + 1/q == 1", "norm(v, p)*norm(w, q)"),
        ),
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
        laws=(
            _laws_of_norm("max_norm", "", "norm({}, oo)"),
            _holder("holder_at_ends", "", "norm(v, 1)*norm(w, oo)"),
            Law("ordered_norms", "the order of the norms", "", "norm(v, oo) <= norm(v) <= norm(v, 1)"),
            Law("equivalent_norms", "the order of the norms", "", "norm(v, 1) <= sqrt(n)*norm(v) <= n*norm(v, oo)"),
        ),
        title="the definition of the norm",
    ),
    Operator(
        "SupportSize",
        takes((VECTOR, REAL)),
        (Slot.VALUE,),
        text="norm(#1, 0)",
        latex=r"\|#1\|_0",
        is_total=True,
        meaning=_size_of_support,
    ),
    Operator(
        "IsNorm",
        takes((REAL.of(VECTOR), TRUTH)),
        (Slot.FUNCTION,),
        name="IsNorm",
        text="IsNorm(#1)",
        latex=r"#1\text{ is a norm}",
        meaning=_is_norm,
        value=lambda model, claim, bound: _place_of_norm(model, claim.argument, bound) is not None or None,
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
        laws=(
            _laws_of_norm("dual_norm", "IsNorm(f)", "dual_norm(f, {})"),
            _holder("duality", "IsNorm(f)", "dual_norm(f, v)*f(w)"),
        ),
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
        takes((VECTOR, TRUTH.of(VECTOR), VECTOR), (REAL, TRUTH.of(REAL), REAL)),
        (Slot.VALUE, Slot.SET),
        name="projection",
        text="projection(#1, #2)",
        latex=r"\Pi_{#2}(#1)",
        meaning=_projection,
        laws=(
            Law("nearest_point", "", "Closed(K), v in K", "Defined(projection(w, K))"),
            Law(
                "obtuse_angle",
                "the projection onto a convex set",
                "Convex(K), v in K, Defined(projection(w, K))",
                "dot(w - projection(w, K), v - projection(w, K)) <= 0",
            ),
        ),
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
