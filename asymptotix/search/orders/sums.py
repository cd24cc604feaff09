"""Bounds of the right order on a sum: its terms are a power or an exponential of the index, times monotone factors.

Those factors are fixed at an end of the range, and what is left is compared with an integral or is a geometric series.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.orders.facts import proved
from asymptotix.search.orders.guesses import sum_bound
from asymptotix.search.orders.monomials import exponent_of
from asymptotix.search.scalar.descent import approximate
from asymptotix.search.scalar.lemmas import lemma_at
from asymptotix.search.scalar.probing import seems_false
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.kernel.rules import convergence, enclosures, logic
from asymptotix.trusted.kernel.statements import BigO
from asymptotix.trusted.kernel.strips import in_range
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    ONE,
    ZERO,
    Term,
    add,
    at,
    make,
    mul,
    number,
    open_binder,
    outer_binders,
    replace,
    split_coefficient,
    substitute,
)

_OTHER_SIDE = {"<=": ">=", ">=": "<="}
_MARGINS = (4, 256)
_RANGE = "c >= 0, a in Integers, n in Integers, a <= n"
_POWERS, _GEOMETRIC, _SERIES = (f"c*Sum({body}, (k, a, {end}))" for body, end in (
    ("(k + s)**p", "n"), ("exp(p*k)", "n"), ("(k + s)**p", "oo")
))  # fmt: skip
_FROM_ONE = f"{_RANGE}, a + s >= 1"
# An inequality, and its conditions. The first whose conditions hold is taken.
_LEMMAS = [
    (f"{_POWERS} <= c*(n + s)**(p + 1)/(p + 1)", f"{_FROM_ONE}, -1 < p < 0"),
    (f"{_POWERS} <= c*(n + s)**(p + 1)", f"{_FROM_ONE}, p > 0"),
    (f"{_POWERS} <= c*((a + s)**p - (a + s)**(p + 1)/(p + 1))", f"{_FROM_ONE}, p < -1"),
    (f"{_SERIES} <= c*((a + s)**p - (a + s)**(p + 1)/(p + 1))", "c >= 0, a in Integers, a + s >= 1, p < -1"),
    ("c*Sum(1/(k + s), (k, a, n)) <= c*log((n + s)/(a + s - 1))", f"{_RANGE}, a + s >= 2"),
    ("c*Sum(1/(k + s), (k, a, n)) <= c*(1 + log((n + s)/(a + s)))", _FROM_ONE),
    (f"{_GEOMETRIC} <= c*exp(p*n)/(1 - exp(-p))", f"{_RANGE}, p > 0"),
    (f"{_GEOMETRIC} <= c*exp(p*a)/(1 - exp(p))", f"{_RANGE}, p < 0"),
    ("c*Sum(1, (k, a, n)) <= c*(n - a + 1)", _RANGE),
    ("c*Sum(1/(k + s), (k, a, n)) >= c*log((n + s + 1)/(a + s))", _FROM_ONE),
    (f"{_POWERS} >= c*(n + s)**(p + 1)/(p + 1)", f"{_RANGE}, a + s == 1, p > 0"),
    (f"{_POWERS} >= c*(n - a + 1)*(n + s)**p", f"{_FROM_ONE}, -1 < p < 0"),
    (f"{_POWERS} >= c*(a + s)**p", f"{_FROM_ONE}, p < -1"),
    (f"{_SERIES} >= -c*(a + s)**(p + 1)/(p + 1)", "c >= 0, a in Integers, a + s >= 1, p < -1"),
    (f"{_GEOMETRIC} >= c*exp(p*n)", f"{_RANGE}, p > 0"),
    (f"{_GEOMETRIC} >= c*exp(p*a)", f"{_RANGE}, p < 0"),
    ("c*Sum(1, (k, a, n)) >= c*(n - a + 1)", _RANGE),
]


class _Terms(NamedTuple):
    """`others` times `(k + shift)**power`, or times `exp(power*k)` if there is no shift."""

    others: list[Term]
    shift: Term | None
    power: Term


def _powers(term: Term, exponent: Term) -> Iterator[tuple[Term, Term]]:
    """The bases and exponents of a product of powers, taken to be positive."""
    for factor in term.factors:
        if factor.head == "pow":
            yield from _powers(factor.base, exponent * factor.exponent)
        else:
            yield factor, exponent


def _taken_apart(space: Workspace, body: Term, k: Term) -> _Terms:
    rates, shifts, others = [], dict[Term, list[tuple[Term, Term]]](), []
    for base, exponent in _powers(body, ONE):
        logarithm = exponent * (base.argument if base.head == "exp" else make("log", base))
        if not (base**exponent).has(k):
            others.append(base**exponent)
        elif not exponent.has(k) and not (shift := space.tidy(base - k)).has(k):
            shifts.setdefault(shift, []).append((base, exponent))
        elif not (rate := space.tidy(at(logarithm, k, k + 1) - logarithm)).has(k):
            rates.append(rate)
            others.append(space.tidy(at(base**exponent, k, ZERO)))
        else:
            others.append(base**exponent)
    chosen = None if rates else next(iter(shifts), None)
    others += [base**exponent for shift, pairs in shifts.items() if shift != chosen for base, exponent in pairs]
    if chosen is None:
        return _Terms(others, None, space.tidy(add(*rates)))
    return _Terms(others, chosen, space.tidy(add(*(exponent for _, exponent in shifts[chosen]))))


def _form(terms: _Terms, last: Term) -> str:
    if terms.power == ZERO:
        return "c*Sum(1, "
    if terms.shift is None:
        return _GEOMETRIC
    return _SERIES if last == INFINITY else "c*Sum(1/(k + s)" if terms.power == -ONE else _POWERS


def _termwise(space: Workspace, goal: Relation, parts: tuple[tuple[Term, Term], ...]) -> Theorem:
    offered = [space.apply(convergence.converges, binder) for _, binder in parts]
    index = space.fresh("ktj", goal.difference)
    return space.apply(enclosures.termwise, goal, parts, index, ZERO, offered=offered)


def _damped(space: Workspace, terms: _Terms, k: Term, first: Term) -> Iterator[_Terms]:
    """Half of a geometric decay may pay for factors that grow, which then stay at their first value."""
    rate = None if terms.power.free or terms.shift is not None else approximate(terms.power)
    if rate is not None and rate < 0 and any(factor.has(k) for factor in terms.others):
        start = [at(factor, k, first) for factor in terms.others]
        for margin in _MARGINS:
            yield _Terms(
                [number(margin), *start, space.tidy(make("exp", terms.power * first / 2))], None, terms.power / 2
            )


def _by_simpler_terms(space: Workspace, total: Term, op: str, terms: _Terms, k: Term) -> Theorem | None:
    """`terms` may bound the total's own."""
    first, last = total.ends
    inside, own = space.assuming(*in_range(k, first, last)), at(total.body, total.variable, k)
    ends = [end for end in (last, first) if end != INFINITY]
    options = [[at(factor, k, end) for end in ends] if factor.has(k) else [factor] for factor in terms.others]
    lemmas = [(text, where) for text, where in _LEMMAS if text.startswith(_form(terms, last)) and op in text]
    for factors, (text, where) in product(product(*options), lemmas):
        (general,) = conditions(text)
        known = {"c": mul(*factors), "a": first, "n": last, "s": terms.shift or ZERO, "p": terms.power}
        values = {name: value for name, value in known.items() if name in general.free}
        _, pattern = general.left.factors
        simple = substitute(pattern, values)
        termwise = Relation(own, op, values["c"] * at(simple.body, simple.variable, k))
        if any(seems_false(space, need) for need in conditions(where, **values)) or seems_false(inside, termwise):
            continue
        with suppress(NoAnswer):
            space.search.renew()
            lemma, special = lemma_at(space, text, where, **values), general.substitute(values)
            if special.left == total:
                return lemma
            link = _termwise(space, Relation(total, op, special.left), ((ONE, total), (-values["c"], simple)))
            return space.apply(
                logic.through, Relation(total, op, special.right), special.left, True, offered=[link, lemma]
            )
    return None


def _guessed_from_below(space: Workspace, total: Term) -> Iterator[Theorem]:
    """A logarithm that is fixed at the first term would lose its growth."""
    with suppress(NoAnswer):
        if (upper := sum_bound(space, total)) and not seems_false(space, goal := Relation(total, ">=", upper / 8)):
            yield proved(space, goal)


def _bounds(space: Workspace, total: Term, op: str) -> Iterator[Theorem]:
    """Theorems with the sum on their left. `op` is "<=" or ">="."""
    (body, k), (first, last) = open_binder(total, space.taken), total.ends
    choices = [part for part in body.walk() if part.head == ("Min" if op == "<=" else "Max") and part.has(k)]
    bodies = [replace(body, {part: option}) for part in choices[:1] for option in part.args]
    if op == ">=" and any(part.head == "log" for part in body.walk()):
        yield from _guessed_from_below(space, total)
    for simpler in sorted(bodies, key=lambda other: not other.has(k)) or [body]:
        with suppress(NoAnswer):
            terms = _taken_apart(space.assuming(*in_range(k, first, last)), simpler, k)
            forms = (*(_damped(space, terms, k, first) if op == "<=" else ()), terms)
            yield from islice(filter(None, (_by_simpler_terms(space, total, op, form, k) for form in forms)), 1)


def _sides_needed(term: Term, total: Term, op: str) -> set[str]:
    """From which sides a sum must be bounded, for a bound from one side on a term that is monotone in it."""
    if term == total:
        return {op}
    _, exponent = term.base_and_exponent
    coefficient, _ = split_coefficient(exponent)
    return set().union(*(_sides_needed(arg, total, _OTHER_SIDE[op] if coefficient < 0 else op) for arg in term.args))


def bounds_needed(space: Workspace, claim: BigO, total: Term) -> Iterator[list[Theorem]]:
    """For each side from which the claim needs a bound on the sum, those that are found."""
    sides = _sides_needed(claim.function, total, "<=") | _sides_needed(claim.order, total, ">=")
    if "<=" in sides:
        yield list(_bounds(space, total, "<="))
    if ">=" in sides or total in outer_binders(claim.order):  # a divisor must be positive
        yield list(_bounds(space, total, ">="))
    else:
        space.search.renew()
        yield [_termwise(space, Relation(total, ">="), ((ONE, total),))]


def is_plain(*totals: Term) -> bool:
    """Whether the terms are powers and logarithms, whose sums grow as their first Euler-Maclaurin term does."""
    powers = (part for total in totals for part in total.body.walk() if part.head in ("pow", "exp"))
    return not any(exponent_of(power).free for power in powers)
