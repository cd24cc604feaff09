"""What the properties of functions and sets mean."""

from functools import lru_cache

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.operators import PROPERTIES, sort_of
from asymptotix.trusted.language.propositions import TRUE, all_of, applied, compare, for_all, fresh_like, size_of
from asymptotix.trusted.language.sorts import parameters_of
from asymptotix.trusted.language.terms import HALF, ZERO, Term, add, symbol


@lru_cache(maxsize=512)
def meaning_of(claim: Term) -> Term:
    """The quantifiers run over a first point, a second point, and then a weight, as far as they are needed."""
    head = claim.head
    if head not in PROPERTIES or head == "Compact":
        raise NoAnswer(f"{claim} has no definition in the language")
    sort_of(claim)
    function, *constants = claim.args
    (constant,), (variables, _) = constants or [ZERO], parameters_of(function)
    *points, weight = fresh_like((*variables, *variables, symbol("lambda")), claim.free)
    xs, ys = points[: len(variables)], points[len(variables) :]
    (fx, x_inside), (fy, y_inside) = applied(function, *xs).args, applied(function, *ys).args
    gaps = [size_of(x - y) for x, y in zip(xs, ys, strict=True)]
    squared = add(*(gap**2 for gap in gaps))
    if head == "Bounded":
        return for_all(xs, x_inside, compare(size_of(fx), "<=", constant))
    if head == "Lipschitz":
        distance = add(*gaps) if len(gaps) == 1 else squared**HALF
        return for_all(points, all_of(x_inside, y_inside), compare(size_of(fx - fy), "<=", constant * distance))
    if head in ("Increasing", "Decreasing"):
        ordered = all_of(x_inside, y_inside, *(compare(x, "<=", y) for x, y in zip(xs, ys, strict=True)))
        return for_all(points, ordered, compare(fx, "<=" if head == "Increasing" else ">=", fy))
    value, inside = applied(function, *(weight * x + (1 - weight) * y for x, y in zip(xs, ys, strict=True))).args
    chord = weight * fx + (1 - weight) * fy
    if head == "StronglyConvex":
        chord -= constant * weight * (1 - weight) * squared / 2
    below = TRUE if head == "ConvexSet" else compare(value, ">=" if head == "Concave" else "<=", chord)
    mixed = all_of(x_inside, y_inside, compare(0, "<=", weight), compare(weight, "<=", 1))
    return for_all((*points, weight), mixed, all_of(inside, below))
