"""The curvature of a function of one part of a term: compositions, and the perspective."""

from collections.abc import Iterator, Sequence

from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.definedness import bound_on
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.mixtures import HEADS, OPS, Mixture
from asymptotix.search.general.named_parts import subject_of
from asymptotix.search.general.parts import distinct, replaced, subterms
from asymptotix.search.general.reasoner import CONDITION, Obstacle, Reasoner
from asymptotix.search.general.specialising import MIXING, at_points, unfolded
from asymptotix.trusted.language.operators import kind_of, sort_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    bound_by,
    compare,
    fresh_like,
    put,
    ranged_at,
    shape,
)
from asymptotix.trusted.language.sorts import LINEAR, REAL, declared, parameters_of
from asymptotix.trusted.language.terms import ZERO, Term, make, mul


def _property(head: str, variables: Sequence[Term], body: Term, inside: Term) -> Term:
    return make(head, bound_by("Lambda", variables, make("Tuple", body, inside)))


def _stated_domains(reasoner: Reasoner, body: Term, y: Term) -> Iterator[Term]:
    """The sets on which parts of a formula in y are known to be convex or concave."""
    for function in (subject_of(fact.claim) for fact in reasoner.others if fact.claim.head in MIXING):
        variables, _ = parameters_of(function)
        if list(map(sort_of, variables)) == [sort_of(y)]:
            value, domain = ranged_at(function, y)
            if shape(value) in map(shape, subterms(body)):
                yield domain


def _interval_around(reasoner: Reasoner, y: Term, points: Sequence[Term], moving: frozenset[str]) -> Term:
    """A condition on y that the points meet, with ends that do not move."""
    ends = []
    for weak, strict in ((">=", ">"), ("<=", "<")):
        bounds = distinct(filter(None, (bound_on(reasoner, points[0], moving, weak), ZERO)))
        for end in (compare(y, op, bound) for bound in bounds for op in (strict, weak)):
            if all(reasoner.attempt(put(end, [y], [point])) for point in points):
                ends.append(end)
                break
    return all_of(*ends)


def curvatures_of(reasoner: Reasoner, function: Term, points: Sequence[Term], moving: frozenset[str]) -> Iterator[Term]:
    """Claims that a function of one variable is convex or concave, on sets that may hold the points."""
    body, y = function.args
    domains = list(_stated_domains(reasoner, body, y))
    if sort_of(y) == REAL and not domains:
        domains = [_interval_around(reasoner, y, points, moving)]
    for domain in distinct(domains or [TRUE]):
        yield from (_property(head, [y], body, domain) for head in HEADS.values())


def _cores(mixture: Mixture, term: Term) -> Iterator[tuple[Term, Term]]:
    """The ways to see a term as a function of one part, outermost first."""
    for inner in distinct(part for part in subterms(term) if mixture.moves(part) and part is not term):
        if inner.head not in ("Tuple", "Lambda") and kind_of(inner) in LINEAR:
            (y,) = fresh_like([declared(sort_of(inner), "y")], term.free | mixture.reasoner.names)
            if not mixture.moves(body := replaced(term, inner, y)):
                yield make("Lambda", body, y), inner


def _curved(mixture: Mixture, function: Term, inner: Term, sign: int) -> Iterator[Fact]:
    moving = frozenset(x.name for x in (*mixture.first, *mixture.second, mixture.weight))
    for claim in curvatures_of(mixture.reasoner, function, mixture.values(inner), moving):
        if claim.head == HEADS[sign] and (fact := mixture.reasoner.attempt(claim, CONDITION)):
            yield fact


def composed(mixture: Mixture, term: Term, sign: int) -> list[Fact] | None:
    """A convex function of an affine one, or a monotone convex function of one that curves the right way."""
    failure = None
    for function, inner in _cores(mixture, term):
        if (inner,) == mixture.variables and term.size >= mixture.size:  # this is the whole function again
            continue
        for outer in _curved(mixture, function, inner, sign):
            if mixture.is_affine(inner):
                return [mixture.at(outer, [inner], mixture.weight)]
            for side, head in ((1, "Increasing"), (-1, "Decreasing")) if sort_of(inner) == REAL else ():
                if (monotone := mixture.reasoner.attempt(make(head, subject_of(outer.claim)), CONDITION)) is not None:
                    try:
                        return _chained(mixture, outer, monotone, inner, sign * side)
                    except Obstacle as obstacle:
                        failure = failure or obstacle
    if failure is not None:
        raise failure
    return None


def _chained(mixture: Mixture, outer: Fact, monotone: Fact, inner: Term, sign: int) -> list[Fact]:
    (x, y, z), there = mixture.values(inner), mixture.reasoner.copy()
    there.add(mixture.bend(inner, sign))
    there.add(curved := at_points(there, unfolded(outer), (x, y, mixture.weight)))
    smaller, larger = (z, mixture.mixed(x, y)) if sign > 0 else (mixture.mixed(x, y), z)
    return [curved, at_points(there, unfolded(monotone), (smaller, larger))]


def perspective(mixture: Mixture, term: Term, sign: int) -> list[Fact] | None:
    """t*f(a/t), for a convex f, and affine a and t > 0."""
    if len(term.args) < 2:
        return None
    for t in (factor for factor in term.factors if mixture.moves(factor) and mixture.is_affine(factor)):
        rest = mul(*(factor for factor in term.factors if factor is not t))
        for function, inner in _cores(mixture, rest):
            above = [factor for factor in inner.factors if shape(factor) != shape(1 / t)]
            if len(above) == len(inner.factors) - 1 and mixture.is_affine(mul(*above)):
                (a, b, c), (x, y, z) = mixture.values(t), mixture.values(rest)
                for outer in _curved(mixture, function, inner, sign):
                    fact = mixture.at(outer, [inner], mixture.weight * a / c)
                    statement = f"c*z {OPS[sign]} w*a*x + (1 - w)*b*y"
                    where = f"c > 0, c == w*a + (1 - w)*b, z {OPS[sign]} w*a/c*x + (1 - w*a/c)*y"
                    values = {"a": a, "b": b, "c": c, "x": x, "y": y, "z": z, "w": mixture.weight}
                    return [by_template(mixture.reasoner, statement, where, fact, **values)]
    return None
