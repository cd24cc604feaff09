"""Comparisons of sums or integrals in the masses of distributions.

An integrand in two masses is fitted, in floating point, as a combination of those of the usual divergences. Then their
inequalities are offered to the goal, and only the ones that it seems to need are proved.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product

import numpy as np
from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.general.comparisons import spans_of, unit_totals
from asymptotix.search.general.definedness import bound_on
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.information.pairs import Pair, follows, relative, summed
from asymptotix.search.general.integrals import is_real_integral
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.named_parts import body_at
from asymptotix.search.general.parts import atoms_of, distinct, replaced, simplified, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import draw_facts, pool_of
from asymptotix.search.general.sums.closing import by_arithmetic, by_helpful
from asymptotix.support.work import counted_cache
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.kernel.product_spaces import innermost
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import is_concrete, sort_of
from asymptotix.trusted.language.propositions import basis, compare, defined, shape
from asymptotix.trusted.language.sorts import REAL, declared
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, make, mul, number, split_product, symbol

_A, _B = symbol("first mass"), symbol("second mass")
_KINDS = (
    _A, _B, relative(_A, _B), relative(_B, _A), make("Abs", _A - _B), (_A - _B) ** 2 / _B, (_A - _B) ** 2 / _A,
    (_A * _B) ** HALF,
)  # fmt: skip
_SAMPLES = [{_A.name: fmpq(a, 7), _B.name: fmpq(b, 5)} for a, b in product((1, 4, 6, 9), (1, 3, 8))]
_MAX_PAIRS = 4
_OF_VECTORS = ("RelativeEntropy", "TotalVariation", "ChiSquare", "Hellinger")


@counted_cache(256)
def _at_samples(formula: Term) -> tuple[float, ...]:
    balls = [enclose(formula, 64, point) for point in _SAMPLES]
    return () if None in balls else tuple(float(ball) for ball in balls)  # type: ignore[arg-type]


def _fitted(formula: Term) -> list[Term] | None:
    """Its rational weights as a combination of the kinds."""
    if not is_concrete(formula) or not formula.free <= {_A.name, _B.name} or not (values := _at_samples(formula)):
        return None
    matrix = np.array(list(map(_at_samples, _KINDS))).T
    weights = [Fraction(each).limit_denominator(64) for each in np.linalg.lstsq(matrix, values, rcond=None)[0]]
    is_exact = np.allclose(matrix @ np.array(weights, float), values, rtol=0, atol=1e-9)
    return [number(fmpq(each.numerator, each.denominator)) for each in weights] if is_exact else None


def _kinds_of(pair: Pair) -> list[Term]:
    other = pair.swapped()
    return [*pair.units, pair.entropy, other.entropy, pair.distance, pair.chi_square, other.chi_square, pair.affinity]


def _tie(pair: Pair, integral: Term) -> list[Term]:
    """Makes known what an integral is in the divergences of a pair, and returns those that it has."""
    reasoner, span = pair.reasoner, pair.span
    scale, body = split_product(span.body(integral).factors, span.variable)
    body = body.args[-1] if body.head == "Cases" else body  # the chi-square divergence leaves out 0/0
    first, second = sorted(((pair.p, _A), (pair.q, _B)), key=lambda each: -each[0].size)
    if (weights := _fitted(replaced(replaced(body, *first), *second))) is None:
        return []
    parts = [(scale * weight, kind) for weight, kind in zip(weights, _kinds_of(pair), strict=True) if weight != ZERO]
    curved = [(weight, kind) for weight, kind in parts if kind not in pair.units]
    if [(ONE, shape(integral))] != [(weight, shape(kind)) for weight, kind in parts]:
        whole = integral
        if (
            len(curved) == 1 and not span.is_finite and scale.value is not None
        ):  # only the integral may be known to exist
            ((own, whole),) = curved
            parts = [(1 / own, integral), *((-weight / own, kind) for weight, kind in parts if kind is not whole)]
        reasoner.add(reasoner.apply(measures.mean_linearity, whole, tuple(parts), ZERO))
    return [kind for _, kind in curved]


def _has_distributions(reasoner: Reasoner) -> bool:
    facts = (*reasoner.comparisons, *reasoner.others, *reasoner.universals)
    claims = (claim for fact in facts for claim in innermost(fact.claim))
    return any(
        claim.head == "InSimplex" or (claim.head == "Eq" and claim.args[1] == ONE and is_real_integral(claim.args[0]))
        for claim in claims
    )


def _is_mass(reasoner: Reasoner, span: Span, mass: Term) -> bool:
    is_unit = compare(span.over(mass), "==", 1)
    if not reasoner.recall(is_unit) and (mass.head in ("Call", "Coordinate")):
        draw_facts(reasoner, is_unit)
        return reasoner.recall(is_unit) is not None
    if (fact := reasoner.attempt(is_unit, CONDITION)) is not None:
        reasoner.add(fact)
    return fact is not None


def _pairs_in(reasoner: Reasoner, span: Span, integrals: list[Term]) -> Iterator[Pair]:
    """The two arguments of each relative entropy; and the masses that one integrand has, or else any two."""
    bodies = [span.body(integral) for integral in integrals]
    logarithms = (part.args for body in bodies for part in subterms(body) if part.head == "xlogy")
    found = [(p, q) for p, q in logarithms if shape(p) != shape(q) and p.has(span.variable)]
    calls = [
        [atom for atom in atoms_of(body) if atom.has(span.variable) and atom.head != "Indicator"] for body in bodies
    ]
    masses = [atom for atom in distinct(atom for each in calls for atom in each) if _is_mass(reasoner, span, atom)]
    together = [[atom for atom in each if atom in masses] for each in calls]
    twos = [each for each in together if len(each) == 2] or [masses]
    found += [(each[0], each[1]) for each in twos if len(each) == 2]
    seen = set[frozenset[object]]()
    for p, q in found:
        if (key := frozenset(map(shape, (p, q)))) not in seen and _is_mass(reasoner, span, p):
            seen.add(key)
            yield from [Pair(reasoner, span, p, q)] if _is_mass(reasoner, span, q) else []


def _weighted(pair: Pair, integrals: list[Term], mass: Term) -> Iterator[Term]:
    """The functions whose means under one of the two are among the integrals."""
    for factors in (list(pair.span.body(integral).factors) for integral in integrals):
        if mass in factors:
            factors.remove(mass)
            if factors and {pair.p, pair.q}.isdisjoint(mul(*factors).walk()):
                yield mul(*factors)


def _bounds(pair: Pair, function: Term) -> tuple[Term, Term] | None:
    if function.head == "Indicator":
        return ZERO, ONE
    there = pair.reasoner.inside(pair.span.variable, pair.span.inside)
    draw_facts(there, defined(function))
    low, high = (bound_on(there, function, pair.span.variable.free, op) for op in (">=", "<="))
    return None if low is None or high is None else (low, high)


def _gap(f: Term, g: Term) -> Term | None:
    """A lower bound on the sum of two losses: of two tests, or of an estimate's distances from two values."""
    if f.head == g.head == "Indicator":
        return ONE
    if f.head == g.head == "Abs":
        return make("Abs", simplified(f.argument - g.argument))
    return simplified(f.base - g.base) ** 2 / 2 if f.head == g.head == "pow" and f.exponent.integer == 2 else None


def _about_means(pair: Pair, integrals: list[Term], goal: Term) -> Iterator[Premise]:
    under_p, under_q = (list(_weighted(pair, integrals, mass)) for mass in (pair.p, pair.q))
    swapped = pair.swapped()
    for f, g in product(under_p, under_q):
        if shape(f) == shape(g) and (ends := _bounds(pair, f)):
            yield from (each.change_of_mean(f, *ends) for each in (pair, swapped))
            if ends == (ZERO, ONE) and any(part.head == "xlogy" for part in subterms(goal)):
                yield from (each.of_coins(f) for each in (pair, swapped))
        elif (gap := _gap(f, g)) is not None and not gap.has(pair.span.variable):
            yield pair.two_errors(f, g, gap)
    for each, functions in ((pair, under_q), (swapped, under_p)):
        for exponent in (f.argument for f in functions if f.head == "exp"):
            is_whole = shape(pair.span.over(each.p * exponent)) in map(shape, integrals)
            yield each.donsker_varadhan(exponent, is_expanded=not is_whole)


def _premises(pair: Pair, integrals: list[Term], goal: Term) -> Iterator[Premise]:
    present = []
    for integral in integrals:
        with suppress(NoAnswer):
            present += _tie(pair, integral)
    about_means = list(_about_means(pair, integrals, goal))
    present += [atom for premise in about_means for atom in atoms_of(premise.claim) if atom == pair.distance]
    if pair.distance in present and about_means:  # floating point seldom sees the need for this one
        pair.reasoner.add(pair.at_most_two(compare(pair.distance, "<=", 2)))
    allowed = {shape(each) for each in (*present, *integrals)}
    swapped = pair.swapped()
    has_logarithm = any(part.head == "log" for part in subterms(goal))
    for premise in (premise for each in (pair, swapped) for premise in each.inequalities(in_logarithms=has_logarithm)):
        yield from [premise] if allowed.issuperset(map(shape, atoms_of(premise.claim))) else []
    divergences = set(map(shape, _kinds_of(pair))) - allowed
    yield from (each for each in about_means if divergences.isdisjoint(map(shape, atoms_of(each.claim))))


def _against_mixture(reasoner: Reasoner, total: Term) -> Fact | None:
    """The relative entropy to an average of distributions is at most the average of those to each; also summed."""
    span = reasoner.span_of(total)
    body = span.body(total)
    if is_real_integral(body):
        there = reasoner.inside(span.variable, span.inside)
        if (found := _against_mixture(there, body)) is None:
            return None
        scale, bound = split_product(found.claim.args[1].factors, span.variable)
        parts = [(-ONE, total), (scale, span.over(bound))]
        facts = summed(reasoner, span, parts, lambda inner: list(filter(None, [_against_mixture(inner, body)])))
        return follows(reasoner, compare(total, "<=", scale * span.over(bound)), facts)
    for p, q in (part.args for part in subterms(body) if part.head == "xlogy"):
        mixed = next((factor for factor in q.factors if factor.head == "Sum"), None)
        if mixed is not None and shape(body) == shape(relative(p, q)) and mixed.ends[0] == ONE:
            members = Span.of(mixed, body)
            (_, count), member = mixed.ends, members.body(mixed)
            values = {"a": p, "n": count, declared(REAL.of(REAL), "b").name: make("Lambda", member, members.variable)}
            double = span.over(members.over(relative(p, member)))
            parts = [(-ONE, total), (1 / count, double)]
            facts = summed(reasoner, span, parts, lambda inner, at=values: [inner.standard("mixture_term", at)])  # type: ignore[misc]
            turned = reasoner.apply(measures.exchange, double)
            return follows(reasoner, compare(total, "<=", turned.claim.args[1] / count), [*facts, turned])
    return None


def _is_mixed(integral: Term) -> bool:
    return any(part.head == "xlogy" and "Sum" in (f.head for f in part.args[1].factors) for part in integral.walk())


def _draw_coordinates(reasoner: Reasoner) -> None:
    """What is said of each coordinate, in the inner products with the basis that the divergences are defined by."""

    def with_basis(term: Term) -> Term:
        if term.head == "Coordinate":
            vector, index = term.args
            return make("dot", vector, basis(index, *sort_of(vector).spaces))
        return term.with_args(map(with_basis, term.args))

    for claim in [fact.claim for fact in reasoner.universals if with_basis(fact.claim) != fact.claim]:

        def at_an_index(inner: Reasoner, goal: Term, stated: Term = claim) -> Fact:
            draw_facts(inner, body_at(stated, inner.variables[-1]))
            return inner.prove(goal)

        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            reasoner.add(reasoner.within(with_basis(claim), at_an_index))


def by_divergences(reasoner: Reasoner, goal: Term) -> Fact | None:
    has_vectors = any(atom.head in _OF_VECTORS for atom in atoms_of(goal))
    if goal.head not in ("Le", "Ge", "Lt", "Gt", "Eq") or not (has_vectors or spans_of(goal)):
        return None
    if not _has_distributions(reasoner) and not _is_mixed(goal):
        return None
    there, premises = reasoner.copy(), list[Premise]()
    if has_vectors:
        _draw_coordinates(there)
        draw_facts(there, goal)
    pool = [atom for atom in pool_of(there, goal) if is_real_integral(atom)]
    with there.at_exactly(CONDITION):
        for fact in (_against_mixture(there, atom) for atom in atoms_of(goal) if atom in pool and _is_mixed(atom)):
            if fact is not None and there.add(fact) and (found := by_arithmetic(there, goal)):
                return found
        for span in (there.span_of(each.over(1)) for each in spans_of(add(*pool) if has_vectors else goal)):
            integrals = list(filter(span.matches, pool))
            for pair in list(_pairs_in(there, span, integrals))[:_MAX_PAIRS]:
                premises += _premises(pair, integrals, goal)
    if not premises:
        return None
    algebraic = [each for each in premises if not any(part.head in ("exp", "log") for part in subterms(each.claim))]
    return by_arithmetic(there, goal) or by_helpful(there, goal, algebraic) or by_helpful(there, goal, premises)


def is_dominated(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a goal that an integral is defined: it is, if its integrand is no larger than some densities together."""
    integral, _ = goal.args
    if integral.head != "Mean" or (span := reasoner.span_of(integral)).is_finite or span.is_probability:
        return None
    parts = list(span.body(integral).walk())
    if not (units := tuple(unit for unit in unit_totals(reasoner, span) if span.body(unit) in parts)):
        return None
    with reasoner.at_exactly(CONDITION):
        return reasoner.apply(measures.domination, integral, units)
