"""Inequalities between sums or means that rest on the tangent of the logarithm, log(y) <= y - 1.

If two weights u and v both have the total 1, a multiple of v - u can be added to an integrand at no cost. With the
right v, what is left holds term by term. That gives Gibbs' inequality, the entropy bound, the bound on a mean by the
logarithm of an exponential moment, and Hölder's inequality.
"""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template, quickly, settle
from asymptotix.search.general.comparisons import as_excess, integrals_in, integrand, integrated, spans_of, unit_totals
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import is_real_integral
from asymptotix.search.general.mixtures import Mixture
from asymptotix.search.general.parts import Combination, atoms_of, gathered, linear_in, replaced, simplified
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import compare
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make

Weight = tuple[Combination, Term]  # integrals and a constant, which add up to 1
_CONSTANT: Weight = [], ONE


def _exchanged(reasoner: Reasoner, total: Term, span: Span) -> Term:
    """A term with the span on the outside of each finite sum of its integrals."""
    for atom in atoms_of(total):
        if atom.head == "Sum" and not span.matches(atom) and span.matches(atom.body):
            reasoner.add(fact := reasoner.apply(measures.exchange, atom))
            _, exchanged = fact.claim.args
            total = replaced(total, atom, exchanged)
    return total


def _below_tangent(reasoner: Reasoner, span: Span, u: Term, k: Term, v: Term, total: Term) -> Fact:
    """That u is below the tangent of k*log at a total, since it is at most k*log(v)."""

    def at_a_point(inner: Reasoner, _: Term) -> Fact:
        where = "k >= 0, S > 0, v > 0, u <= k*log(v)"
        return by_template(inner, "u <= k*(log(S) + v/S - 1)", where, u=u, k=k, v=v, S=total)

    return reasoner.within(span.everywhere(compare(u, "<=", k * (make("log", total) + v / total - 1))), at_a_point)


def _second_weights(reasoner: Reasoner, excess: Term, span: Span, first: Weight) -> Iterator[tuple[Term, Weight]]:
    """Multiples and weights: the integrals under a logarithm, scaled to 1; other unit totals; and equal weights."""
    pairs, rest = integrals_in(excess, span)
    multiples, _ = linear_in(rest, lambda part: part.head == "log")
    logarithms = gathered(multiples)
    for multiple, logarithm in logarithms:
        total = logarithm.argument
        with suppress(NoAnswer):
            parts, constant = integrals_in(_exchanged(reasoner, total, span), span)
            if parts and first == _CONSTANT:  # this is Jensen's inequality, with no need for the mean of a logarithm
                u = simplified(multiple * logarithm - integrand(span, pairs, rest))
                reasoner.add(_below_tangent(reasoner, span, u, multiple, integrand(span, parts, constant), total))
            if parts and (constant == ZERO or span.is_probability):
                share = ZERO if constant == ZERO else constant / total
                yield multiple, ([(c / total, part) for c, part in parts], share)
    multiple = next((multiple for multiple, _ in logarithms), ONE)
    yield from ((multiple, weight) for weight in _known_weights(reasoner, span) if weight != first)
    if logarithms and span.is_finite_sum:
        yield multiple, _CONSTANT


def _known_weights(reasoner: Reasoner, span: Span) -> list[Weight]:
    weights: list[Weight] = [([(ONE, unit)], ZERO) for unit in unit_totals(reasoner, span)]
    return [*weights, _CONSTANT] if span.is_probability else weights


def _draw_tangent(reasoner: Reasoner, span: Span, first: Weight, second: Weight) -> None:
    """At the ratio of two weights that are positive. The scalar prover would be slow to find it among many unknowns."""
    u, v = (integrand(span, *weight) for weight in (first, second))

    def at_a_point(inner: Reasoner, _: Term) -> Fact:
        return by_template(inner, "u*log(v/u) <= v - u", "u > 0, v > 0", u=u, v=v)

    with reasoner.at_most(GUESS), suppress(NoAnswer):
        if first[0] and second[0]:
            reasoner.add(reasoner.within(span.everywhere(compare(u * make("log", v / u), "<=", v - u)), at_a_point))


def by_tangent(reasoner: Reasoner, goal: Term) -> Fact | None:
    excess, op = as_excess(goal)
    if op != ">=" or not any(part.head in ("log", "xlogy") for part in goal.walk()):
        return None
    for span in spans_of(goal):
        pairs, rest = integrals_in(excess, span)
        for first in _known_weights(reasoner, span) if pairs else ():
            for multiple, second in _second_weights(reasoner, excess, span, first):
                weights = (rest - multiple, first), (multiple, second)
                parts = gathered([*pairs, *((k * c, part) for k, (terms, _) in weights for c, part in terms)])
                constant = add(*(k * constant for k, (_, constant) in weights if constant != ZERO))
                _draw_tangent(there := reasoner.copy(), span, first, second)
                with suppress(NoAnswer):
                    if fact := settle(there, goal, quickly, about=integrated(there, span, parts, constant, op)):
                        return fact
    return None


def by_hoelder(mixture: Mixture, term: Term, sign: int) -> list[Fact] | None:
    """The logarithm of a weighted sum or mean of exponentials of convex functions is convex."""
    if sign < 0 or term.head != "log" or not is_real_integral(total := term.argument):
        return None
    reasoner = mixture.reasoner.copy()
    span = reasoner.span_of(total)
    moving = list(filter(mixture.moves, span.body(total).factors))
    if any(factor.head != "exp" for factor in moving) or any(map(mixture.moves, span.outer)):
        return None
    exponent = add(*(factor.argument for factor in moving))
    (a, b, c), (A, B, C), w = mixture.values(exponent), mixture.values(total), mixture.weight
    for value in (A, B, C):
        reasoner.add(reasoner.prove(compare(value, ">")))
    mean = make("exp", mixture.mixed(make("log", A), make("log", B)))

    def at_a_point(inner: Reasoner, _: Term) -> Fact:
        bent, values = mixture.within(inner).bend(exponent, 1), {"a": a, "b": b, "c": c, "A": A, "B": B, "w": w}
        statement = "exp(c) <= exp(w*log(A) + (1 - w)*log(B))*(w*exp(a)/A + (1 - w)*exp(b)/B)"
        return by_template(inner, statement, "0 <= w <= 1, A > 0, B > 0, c <= w*a + (1 - w)*b", bent, **values)

    bound = mean * mixture.mixed(make("exp", a) / A, make("exp", b) / B)
    reasoner.add(reasoner.within(span.everywhere(compare(make("exp", c), "<=", bound)), at_a_point))
    facts = integrated(reasoner, span, [(mean * w / A, A), (mean * (1 - w) / B, B), (-ONE, C)], ZERO, ">=")
    if (below := settle(reasoner, compare(C, "<=", mean), quickly, about=facts)) is None:
        return None
    return [by_template(reasoner, "log(C) <= k", "0 < C <= exp(k)", below, C=C, k=mean.argument)]
