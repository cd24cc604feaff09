"""What can be said of one sum, product or mean: its value by linearity, its sign, and its single terms."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template, closed_form, linearly
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.knowledge import is_definedness
from asymptotix.search.general.matching import matches
from asymptotix.search.general.parts import (
    all_atoms,
    atoms_of,
    distinct,
    is_atom,
    is_explicit,
    monomials,
    replaced,
    simplified,
    subterms,
)
from asymptotix.search.general.reasoner import CONDITION, GUESS, STEP, Reasoner
from asymptotix.search.general.specialising import draw_facts, plainly, pool_of
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.spans import INTEGRALS, Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, implication, put, shape
from asymptotix.trusted.language.sorts import REAL, declared
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, mul


def is_real_integral(term: Term) -> bool:
    return term.head in INTEGRALS and sort_of(term) == REAL


def value_like(reasoner: Reasoner, integral: Term, equation: Fact) -> Fact:
    """That an integral equals the left side of an equation, whose integrand is the same in another form."""
    reasoner.add(equation)
    other, _ = equation.claim.args
    return reasoner.apply(measures.mean_linearity, integral, ((ONE, other),), ZERO)


def expansion(reasoner: Reasoner, integral: Term) -> Fact | None:
    """An integral as a combination of those of its monomials, or with a finite sum moved to the outside."""
    span = Span.of(integral)
    body = span.body(integral)
    pairs = monomials(body if simplified(body).has(span.variable) else simplified(body), span.variable)
    if body != ONE and [(c, shape(monomial)) for c, monomial in pairs] == [(ONE, shape(body))]:
        is_inside = body.head == "Sum" and not span.is_finite_sum and Span.of(body).is_finite_sum
        is_inside |= body.head == "Mean" and not span.is_finite and Span.of(body).is_finite
        return reasoner.apply(measures.exchange, integral) if is_inside else None
    has_mass = span.head != "Mean" or span.is_probability
    if body == ONE and not has_mass:
        return None
    parts = tuple((c, span.over(m)) for c, m in pairs if m != ONE or not has_mass)
    return reasoner.apply(
        measures.mean_linearity, integral, parts, add(*(c for c, m in pairs if m == ONE and has_mass))
    )


def _of_constant(reasoner: Reasoner, integral: Term) -> Fact | None:
    """The integral of an atom that is known to have the same value throughout."""
    span = reasoner.span_of(integral)
    if not is_atom(body := span.body(integral)) or not reasoner.universals:
        return None
    there = reasoner.inside(span.variable, span.inside)
    draw_facts(there, body)
    value = next((value for value in there.compared_with(body, ["Eq"]) if not value.has(span.variable)), None)
    return None if value is None else reasoner.apply(measures.mean_linearity, integral, (), value)


def with_one_term(body: Term, index: Term) -> tuple[Term, Term] | None:
    """If the body vanishes but for the indicator of one value of the index: the body without that, and the value."""
    for indicator in (part for part in subterms(body) if part.head == "Indicator" and part.argument.head == "Eq"):
        for own, value in permutations(indicator.argument.args):
            if own == index and not value.has(index):
                if indicator in body.factors:
                    return mul(*(factor for factor in body.factors if factor != indicator)), value
                if simplified(replaced(body, indicator, ZERO)) == ZERO:
                    return replaced(body, indicator, ONE), value
    return None


def one_term(reasoner: Reasoner, total: Term) -> Fact | None:
    """A finite sum in which an indicator leaves one term."""
    span = reasoner.span_of(total)
    if span.is_finite_sum and (single := with_one_term(span.body(total), span.variable)):
        with reasoner.at_most(GUESS), suppress(NoAnswer):
            fact = at_term(reasoner, "one_term", span, *single)
            return fact if shape(fact.claim.args[0]) == shape(total) else value_like(reasoner, total, fact)
    return None


def at_term(reasoner: Reasoner, lemma: str, span: Span, body: Term, index: Term) -> Fact:
    """A lemma about one term of a finite sum."""
    terms = {declared(REAL.of(REAL), "a").name: make("Lambda", body, span.variable)}
    first, last = span.outer
    return reasoner.standard(lemma, terms | {"m": first, "n": last, "j": index})


def _values(reasoner: Reasoner, atom: Term) -> Iterator[Fact | None]:
    if is_explicit(atom):
        yield closed_form(reasoner, atom)
    if is_real_integral(atom):
        yield one_term(reasoner, atom) or expansion(reasoner, atom) or _of_constant(reasoner, atom)
    elif atom.head == "Product" and atom.body.head == "exp":
        yield reasoner.apply(measures.exponential_of_sum, atom)


def draw_expansions(reasoner: Reasoner, goal: Term) -> None:
    for _ in range(3):
        for atom in pool_of(reasoner, goal):
            if reasoner.is_new("expanded", shape(atom)):
                with reasoner.at_most(CONDITION), suppress(NoAnswer):
                    for fact in list(filter(None, _values(reasoner, atom)))[:1]:
                        reasoner.add(fact)


def beside_total(reasoner: Reasoner, integral: Term, unit: Term) -> Fact:
    """An integral of what is positive is positive if another is 1, by the Cauchy-Schwarz inequality."""
    span = Span.of(integral, unit)
    other = span.over(span.body(unit) ** 2 / span.body(integral))
    sign = reasoner.apply(measures.positivity, integral, False)
    bound = reasoner.apply(measures.cauchy_schwarz, unit, integral, other, ONE)
    where = "S >= 0, U == 1, U**2 <= S*T"
    return by_template(reasoner, "S > 0", where, sign, bound, S=integral, U=unit, T=other)


def draw_signs(reasoner: Reasoner, goal: Term) -> None:
    needs_strict = goal.head in ("Lt", "Gt", "Ne") or is_definedness(goal)
    for atom in pool_of(reasoner, goal) if reasoner.effort == STEP or is_definedness(goal) else all_atoms(goal):
        if atom.head == "Product" and reasoner.is_new("signed", shape(atom)):
            with reasoner.at_most(GUESS), suppress(NoAnswer):
                reasoner.add(reasoner.apply(measures.factor_by_factor, atom, atom, False))
        if is_real_integral(atom) and reasoner.is_new("signed", shape(atom), needs_strict):
            span = Span.of(atom)
            body = span.body(atom)
            if reasoner.attempt(span.everywhere(compare(body, ">="))):
                may_be_strict = span.is_probability and (needs_strict or body.head == "exp")
                strict = may_be_strict and bool(reasoner.attempt(span.everywhere(compare(body, ">"))))
                with reasoner.at_most(CONDITION), suppress(NoAnswer):
                    reasoner.add(reasoner.apply(measures.positivity, atom, strict))
                    if needs_strict and span.is_finite and not span.is_finite_sum:
                        for unit in list(filter(span.matches, reasoner.compared_with(ONE, ["Eq"])))[:1]:
                            reasoner.add(beside_total(reasoner, atom, unit))
                    if needs_strict and span.is_finite_sum:  # it is positive if its first term is
                        first, _ = span.outer
                        reasoner.add(reasoner.prove(compare(put(body, [span.variable], [first]), ">")))
                        reasoner.add(at_term(reasoner, "single_term", span, body, first))


def draw_counts(reasoner: Reasoner, goal: Term) -> None:
    """Terms whose total is given, and is not 0, are at least one in number."""
    given = (fact.claim for fact in reasoner.comparisons if fact.claim.head == "Eq" and not fact.theorems)
    for total in [side for claim in given for side in claim.args if side.head == "Sum"]:
        first, last = total.ends
        if last.free & goal.free and not atoms_of(goal) and not plainly(reasoner, compare(first, "<=", last)):
            vanishes = implication(compare(last, "<", first), compare(total, "=="))
            with reasoner.at_most(GUESS), suppress(NoAnswer):
                reasoner.add(reasoner.within(vanishes, _of_nothing))
                draw_facts(reasoner, goal)


def _of_nothing(reasoner: Reasoner, vanishes: Term) -> Fact:
    total, _ = vanishes.args
    return reasoner.apply(measures.mean_linearity, total, (), ZERO)


def draw_single_terms(reasoner: Reasoner, goal: Term) -> None:
    """A term of a finite sum is at most the sum, if no term is negative. So a weight is at most 1."""
    totals = distinct((*atoms_of(goal), *reasoner.compared_with(ONE, ["Eq"])))
    for total in (atom for atom in totals if is_real_integral(atom) and Span.of(atom).is_finite_sum):
        span = Span.of(total, goal)
        body, i = span.body(total), span.variable
        pattern = next((atom for atom in atoms_of(body) if atom.has(i)), body)
        for found in (found for part in all_atoms(goal) for found in matches(pattern, part, i.free)[:1] if found):
            with reasoner.at_most(GUESS), suppress(NoAnswer):
                reasoner.add(fact := at_term(reasoner, "single_term", span, body, found[i.name]))
                summand, _ = fact.claim.args
                if weight := linearly(reasoner, compare(summand, "<=", 1)):
                    reasoner.add(weight)
