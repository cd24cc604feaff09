"""Comparing sums, products, means and suprema by their terms."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import is_real_integral
from asymptotix.search.general.parts import (
    Combination,
    all_atoms,
    atoms_of,
    distinct,
    gathered,
    linear_in,
    replaced,
    simplified,
)
from asymptotix.search.general.reasoner import CONDITION, GUESS, Obstacle, Reasoner
from asymptotix.search.general.specialising import pool_of
from asymptotix.trusted.kernel.rules import convexity, measures
from asymptotix.trusted.kernel.spans import INTEGRALS, Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, relation_of, shape
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, is_divisor, make, mul

_MAX_PAIRS = 4
_MAX_EITHER = 3


def spans_of(goal: Term) -> list[Span]:
    spans: list[Span] = []
    for integral in filter(is_real_integral, atoms_of(goal)):
        if not any(span.matches(integral) for span in spans):
            spans.append(Span.of(integral, goal))
    return spans


def integrals_in(term: Term, span: Span) -> tuple[Combination, Term]:
    return linear_in(term, lambda part: is_real_integral(part) and span.matches(part))


def unit_totals(reasoner: Reasoner, span: Span) -> list[Term]:
    """The integrals that are known to be 1."""
    return list(filter(span.matches, reasoner.compared_with(ONE, ["Eq"])))


def as_excess(goal: Term) -> tuple[Term, str]:
    """What the goal says is not negative, is positive, or is 0."""
    relation = relation_of(goal)
    if relation is None or relation.op not in ("<", "<=", ">", ">=", "=="):
        raise NoAnswer("this is no inequality")
    if relation.op in ("<", "<="):
        return relation.right - relation.left, relation.op.replace("<", ">")
    return relation.left - relation.right, relation.op


def _readings(reasoner: Reasoner, excess: Term, span: Span) -> Iterator[tuple[Combination, Term]]:
    """A term as a combination of integrals and a constant. A mean that also stands inside another may be either.

    If some weights are known to add up to 1, or are divided by their total, the constant is first spread over those.
    """
    pairs, rest = integrals_in(excess, span)
    for unit in unit_totals(reasoner, span) if rest != ZERO and pairs else ():
        yield gathered([*pairs, (rest, unit)]), ZERO
    divisors = (factor.base for c, _ in pairs for factor in c.factors if is_divisor(factor) and factor.exponent == -ONE)
    for total in distinct(filter(span.matches, divisors))[:1] if rest != ZERO else ():
        yield gathered([*pairs, (rest / total, total)]), ZERO
    yield gathered(pairs), rest
    inner = {shape(part) for _, integral in pairs for part in integral.body.walk()}
    either = [place for place, (_, part) in enumerate(pairs) if shape(part) in inner][:_MAX_EITHER]
    for fixed in (chosen for count in range(len(either)) for chosen in combinations(either, count + 1)):
        yield (
            gathered(pair for k, pair in enumerate(pairs) if k not in fixed),
            add(rest, *(mul(*pairs[k]) for k in fixed)),
        )


def integrand(span: Span, parts: Combination, constant: Term) -> Term:
    return add(*(c * span.body(part) for c, part in parts), constant)


def integrated(reasoner: Reasoner, span: Span, parts: Combination, rest: Term, op: str) -> list[Fact]:
    """The value and the sign of one integral that stands for the parts and the rest."""
    if simplified(rest) == ZERO:
        constant = ZERO
    elif span.is_probability:
        constant = rest
    else:
        mass, _ = span.mass()
        constant = simplified(rest / mass)
    whole = span.over(integrand(span, parts, constant))
    value = reasoner.remember(reasoner.apply(measures.mean_linearity, whole, tuple(parts), constant))
    if op == "==":
        return [value, reasoner.apply(measures.mean_linearity, whole, (), ZERO)]
    return [value, reasoner.apply(measures.positivity, whole, op == ">")]


def pointwise(reasoner: Reasoner, goal: Term) -> Fact | None:
    """A goal that is linear in the integrals over one span follows from the same comparison of the integrands."""
    excess, op = as_excess(goal)
    failure: Obstacle | None = None
    for span in (span for span in spans_of(goal) if op != ">" or span.is_probability):
        for parts, rest in _readings(reasoner, excess, span):
            if not parts:
                continue
            try:
                with reasoner.at_most(GUESS if len(parts) == 1 and reasoner.shared.is_patient else reasoner.effort):
                    facts = integrated(reasoner, span, parts, rest, op)
                if fact := settle(reasoner, goal, quickly, about=facts):
                    return fact
            except Obstacle as obstacle:
                failure = failure or obstacle
            except NoAnswer as error:
                if len(parts) > 1:
                    failure = failure or Obstacle(f"term by term, {error}")
    if failure is not None:
        raise failure
    return None


def after_equations(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Term by term, once the goal's integrals are replaced by what they are known to equal."""
    new = goal
    for atom in filter(is_real_integral, atoms_of(goal)):
        equations = (f.claim.args for f in reversed(reasoner.comparisons) if f.claim.head == "Eq")
        value = next((right for left, right in equations if shape(left) == shape(atom) and atoms_of(right)), atom)
        new = replaced(new, atom, value)
    if new == goal or (fact := pointwise(reasoner, new)) is None:
        return None
    return settle(reasoner, goal, quickly, about=[fact])


def _compared(reasoner: Reasoner, first: Term, op: str, second: Term) -> Fact | None:
    with suppress(NoAnswer):
        if first.head == "Product":
            smaller, larger = (second, first) if op == ">=" else (first, second)
            return reasoner.apply(measures.factor_by_factor, smaller, larger, op == "==")
        if first.head in ("Sup", "Inf"):
            return reasoner.prove(compare(first, op, second))
        if op == "==":  # either side may be the one that is known to converge
            if shape(first) in reasoner.defined and shape(second) not in reasoner.defined:
                first, second = second, first
            return reasoner.apply(measures.mean_linearity, first, ((ONE, second),), ZERO)
        return pointwise(reasoner, compare(first, op, second))
    return None


def by_pairs(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Compare the binders of one side with like ones of the other, or with those that facts tie to the other."""
    if len(goal.args) != 2:
        return None
    left, right = (pool_of(reasoner, side) for side in goal.args)
    own = set(map(shape, all_atoms(goal)))
    pairs = [(a, b) for a in left for b in right if _are_comparable(a, b) and (shape(a) in own or shape(b) in own)]
    pairs.sort(key=lambda pair: -sum(shape(atom) in own for atom in pair))
    forward = {"Le": "<=", "Lt": "<=", "Ge": ">=", "Gt": ">="}.get(goal.head)
    if forward is None:
        attempts = [("==", GUESS), ("==", CONDITION)]
    else:
        backward = "<=" if forward == ">=" else ">="
        attempts = [("==", GUESS), (forward, reasoner.effort), (backward, CONDITION)]
    settled = set()
    for op, effort in attempts:
        for first, second in pairs[:_MAX_PAIRS]:
            if (key := frozenset(map(shape, (first, second)))) in settled or compare(first, op, second) == goal:
                continue
            with reasoner.at_most(effort):
                fact = _compared(reasoner, first, op, second)
            if fact is not None:
                settled.add(key)
                reasoner.add(fact)
                if found := reasoner.recall(goal) or linearly(reasoner, goal) or settle(reasoner, goal, quickly):
                    return found
    return None


def _are_comparable(first: Term, second: Term) -> bool:
    if first.head != second.head or shape(first) == shape(second) or sort_of(first) != REAL:
        return False
    if first.head in ("Sup", "Inf"):
        return True
    return first.head in (*INTEGRALS, "Product") and Span.of(first, heads=(first.head,)).matches(second)


def whole_against_whole(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Two products, or two equal integrals, compared directly."""
    relation = relation_of(goal)
    if relation is None or not _are_comparable(relation.left, relation.right) or relation.left.head in ("Sup", "Inf"):
        return None
    if relation.op == "==" or (relation.left.head == "Product" and relation.op in ("<=", ">=")):
        fact = _compared(reasoner, relation.left, relation.op, relation.right)
        return fact and fact.restated(goal)
    return None


def by_known_terms(reasoner: Reasoner, goal: Term) -> Fact | None:
    """An early try for two totals whose terms are already known to be equal."""
    if goal.head != "Eq" or not all(map(is_real_integral, goal.args)) or not _are_comparable(*goal.args):
        return None
    span = Span.of(*goal.args)
    is_known = reasoner.recall(span.everywhere(make("Eq", *map(span.body, goal.args))))
    return is_known and whole_against_whole(reasoner, goal)


def by_extremes(reasoner: Reasoner, goal: Term) -> Fact | None:
    """An upper bound on a supremum follows from that on each value, and likewise for an infimum."""
    excess, op = as_excess(goal)
    if op == "==" and any(atom.head in ("Sup", "Inf") for atom in atoms_of(goal)):
        left, right = goal.args
        both = [reasoner.prove(compare(left, weak, right)) for weak in ("<=", ">=")]
        return settle(reasoner, goal, quickly, about=both)
    for extreme in distinct(atom for atom in atoms_of(goal) if atom.head in ("Sup", "Inf") and op == ">="):
        pairs, rest = linear_in(excess, lambda part, extreme=extreme: shape(part) == shape(extreme))  # type: ignore[misc]
        sign = -1 if extreme.head == "Sup" else 1
        scale = sign * add(*(coefficient for coefficient, _ in pairs))
        if pairs and reasoner.attempt(compare(scale, ">=")):
            with suppress(NoAnswer):
                fact = reasoner.apply(convexity.extreme_is_best, extreme, scale, -sign * rest)
                return settle(reasoner, goal, quickly, about=[fact])
    return None
