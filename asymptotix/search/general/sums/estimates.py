"""Bounds that put a sum in the place of a part of a goal, or something simpler in the place of a sum.

Each is a fact with that part on its left.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.comparisons import as_excess, pointwise
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.parts import all_atoms, atoms_of, distinct, linear_in, simplified, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.bounds import directions
from asymptotix.search.general.sums.closing import by_arithmetic
from asymptotix.search.general.sums.indices import functions_in, is_finite_range, is_sum, range_of, uses_of
from asymptotix.search.general.sums.induction import inductively
from asymptotix.search.general.sums.recursions import recursions
from asymptotix.search.general.sums.rewriting import span_in, tidy
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import compare, conjuncts, fresh_like
from asymptotix.trusted.language.terms import ONE, Term, at, is_infinite, make, mul, symbol


def _by_average(reasoner: Reasoner, goal: Term, part: Term, op: str, span: Span, value: Term) -> Fact | None:
    """From a comparison of the part with each value. The weights are the terms of a sum that divides, or equal."""
    divisors = (each.base for each in subterms(goal) if each.head == "pow" and each.exponent == -ONE)
    mass = next(filter(span.matches, divisors), None)
    total = span.over(span.body(mass) * value if mass else value)
    mass = mass or simplified(span.mass()[0])
    if (weighted := pointwise(reasoner, compare(part * mass, op, total))) is None:
        return None
    return by_template(reasoner, f"a {op} s/m", f"a*m {op} s, m > 0", weighted, a=part, s=total, m=mass)


def _of_extremes(reasoner: Reasoner, goal: Term) -> Iterator[Fact | None]:
    """The least of some values is at most their average, and the largest at least that."""
    summed = set().union(*(functions_in(atom) for atom in all_atoms(goal) if is_sum(atom)))
    for extreme in (atom for atom in atoms_of(goal) if atom.head in ("Sup", "Inf")):
        x, value, condition = reasoner.opened(extreme)
        ends, op = range_of(x, conjuncts(condition)), "<=" if extreme.head == "Inf" else ">="
        is_range = ends and not is_infinite(ends[1]) and compare(x, "in") in conjuncts(condition)
        is_bounded = any(recursions(reasoner, value)) or not functions_in(value) <= summed
        if ends and is_range and is_bounded and op in directions(goal, extreme):
            draw_facts(reasoner, extreme)
            yield _by_average(reasoner, goal, extreme, op, Span("Sum", x, ends), value)


def _from_variable(n: Term, reasoner: Reasoner, claim: Term) -> Fact:
    *_, start = reasoner.variables
    return inductively(reasoner, claim, n, start)


def _of_last_terms(reasoner: Reasoner, goal: Term) -> Iterator[Fact | None]:
    """A sequence that falls ends below its average."""
    wholes = [symbol(name) for name in sorted(goal.free) if reasoner.recall(make("Whole", symbol(name)))]
    for last, n in ((atom, n) for atom in atoms_of(goal) for n in wholes if any(uses_of(atom, n))):
        if is_sum(last) or not any(recursions(reasoner, last)) or "<=" not in directions(goal, last):
            continue
        (t,) = fresh_like([symbol("t")], reasoner.names | goal.free)
        span, value = Span("Sum", t, (ONE, n)), at(last, n, t)
        earlier = reasoner.inside(t, Span("Sum", t, (ONE, n - 1)).inside)
        if by_arithmetic(earlier, compare(tidy(at(last, n, t + 1)), "<=", value)):
            below = span.everywhere(compare(last, "<=", value))
            reasoner.add(reasoner.within(below, partial(_from_variable, n)))
            yield _by_average(reasoner, goal, last, "<=", span, value)


def _of_shares(reasoner: Reasoner, goal: Term) -> Iterator[Fact]:
    """A sum of increments, each times a negative power of the total so far, is below the integral of that power."""
    for total in (atom for atom in atoms_of(goal) if is_finite_range(atom) and atom.head == "Sum"):
        span, (first, n) = span_in(reasoner, total), total.ends
        t, body = span.variable, span.body(total)
        for factor in body.factors if n.head == "symbol" and "<=" in directions(goal, total) else ():
            base, exponent = factor.base_and_exponent
            pairs, rest = linear_in(base, lambda part, t=t: part.head == "Sum" and part.ends[1] == t)  # type: ignore[misc]
            if len(pairs) != 1 or rest.has(t) or (exponent.value or 0) >= 0:
                continue
            ((scale, earlier),) = pairs
            others = mul(*(other for other in body.factors if other is not factor))
            if not (ratio := simplified(others / (scale * at(earlier.body, earlier.variable, t)))).has(t):
                area = make("log", base) if exponent == -ONE else base ** (exponent + 1) / (exponent + 1)
                bound = at(body, t, first) + ratio * (at(area, t, n) - at(area, t, first))
                yield inductively(reasoner, compare(total, "<=", bound), n, first)


def _of_logarithms(reasoner: Reasoner, goal: Term) -> Iterator[Fact]:
    """The logarithm of a sum is below its tangent: at the argument of another logarithm, or else at 1."""
    excess, _ = as_excess(goal)
    pairs, rest = linear_in(excess, lambda part: part.head == "log" and any(map(is_sum, atoms_of(part))))
    logarithms = distinct(part for _, part in pairs)
    for logarithm in logarithms if any(map(is_sum, atoms_of(rest))) else ():
        if directions(goal, logarithm) == ("<=",):
            values = {"s": logarithm.argument, "w": next((o.argument for o in logarithms if o != logarithm), ONE)}
            if values["w"] == ONE:
                yield by_template(reasoner, "log(s) <= s - 1", "s > 0", s=logarithm.argument)
            else:
                yield by_template(reasoner, "log(s) <= log(w) + s/w - 1", "s > 0, w > 0", **values)


def _of_exponentials(reasoner: Reasoner, goal: Term) -> Iterator[Fact]:
    """The exponential of a sum is above its tangent at 0."""
    excess, _ = as_excess(goal)
    pairs, rest = linear_in(excess, lambda part: part.head == "exp" and any(map(is_sum, atoms_of(part))))
    for _, exponential in pairs[:1] if any(map(is_sum, atoms_of(rest))) else ():
        if directions(goal, exponential) == (">=",):
            yield by_template(reasoner, "exp(s) >= 1 + s", "", s=exponential.argument)


Method = Callable[[Reasoner, Term], Iterator[Fact | None]]
TANGENTS: tuple[Method, ...] = (_of_logarithms, _of_exponentials)
OF_RUNS: tuple[Method, ...] = (_of_extremes, _of_last_terms, _of_shares)


def estimates(reasoner: Reasoner, goal: Term, methods: Sequence[Method]) -> Iterator[Fact]:
    for method in methods:
        fact = None
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            fact = next(filter(None, method(reasoner, goal)), None)
        if fact is not None:
            yield fact
