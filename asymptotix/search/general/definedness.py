"""Showing that a term has a value. For a mean that is integrability."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import closed_form
from asymptotix.search.general.definitions import has_definition, value_by_definition
from asymptotix.search.general.distributions import by_distribution
from asymptotix.search.general.extremes import draw_attainment, explicit_extreme_exists
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import draw_counts, expansion
from asymptotix.search.general.laws import draw_laws
from asymptotix.search.general.objectives import is_explicit_extreme
from asymptotix.search.general.parts import all_atoms, atoms_of, distinct, is_explicit, replaced, simplified, subterms
from asymptotix.search.general.reasoner import CONDITION, GUESS, Obstacle, Reasoner
from asymptotix.search.general.specialising import at_points, draw_facts
from asymptotix.search.general.sums.series import series_value
from asymptotix.trusted.kernel.rules import convexity, deduction, measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import COMPARING, OPERATORS, sort_of
from asymptotix.trusted.language.propositions import (
    bound_by,
    compare,
    conjuncts,
    defined,
    ends_of_range,
    fresh_like,
    needs,
    put,
    shape,
    size_of,
    zero,
)
from asymptotix.trusted.language.sorts import REAL, Sort
from asymptotix.trusted.language.terms import (
    ONE,
    ZERO,
    Term,
    add,
    is_divisor,
    make,
    mul,
    number,
    split_coefficient,
    split_product,
    symbol,
)

_MAX_CANDIDATES = 8
_OTHER_WAY = {"<=": ">=", ">=": "<="}


def bound_on(reasoner: Reasoner, term: Term, variables: frozenset[str], op: str) -> Term | None:
    """Something free of the variables that the term is at most (`op` is "<=") or at least."""
    if term.free.isdisjoint(variables):
        return term
    if term.head == "Indicator":
        return ONE if op == "<=" else ZERO
    draw_facts(reasoner, term)
    ends = (side for side in reasoner.compared_with(term) if side.free.isdisjoint(variables))
    strict = "<" if op == "<=" else ">"
    if known := next((side for side in ends for o in (op, strict) if reasoner.recall(compare(term, o, side))), None):
        return known
    if term.head == "add" and all(parts := [bound_on(reasoner, part, variables, op) for part in term.args]):
        return add(*filter(None, parts))
    scale, factors = split_coefficient(term)
    if scale != 1 and (inner := bound_on(reasoner, mul(*factors), variables, op if scale > 0 else _OTHER_WAY[op])):
        return number(scale) * inner
    if term.head == "exp":
        end = bound_on(reasoner, term.argument, variables, op)
        return make("exp", end) if end is not None else ZERO if op == ">=" else None
    low = bound_on(reasoner, term.base, variables, ">=") if is_divisor(term) else None
    if low is not None and reasoner.attempt(compare(low, ">")):
        return low**term.exponent if op == "<=" else ZERO
    if term.head == "Sum" and Span.of(term).is_finite_sum:
        span = reasoner.span_of(term)
        inner = bound_on(reasoner.inside(span.variable, span.inside), span.body(term), variables, op)
        return inner if inner in (None, ZERO) else span.over(inner)
    if term.head in ("Sup", "Inf"):
        x, value, condition = reasoner.opened(term)
        if (inner := bound_on(reasoner.inside(x, condition), value, variables | x.free, op)) is not None:
            return inner
    if term.head == "dot":
        u, v = (bound_on(reasoner, make("norm", arg), variables, "<=") for arg in term.args)
        if u is not None and v is not None:
            return u * v if op == "<=" else -u * v
    claims = (part for fact in (*reasoner.comparisons, *reasoner.choices) for part in subterms(fact.claim))
    near = [claim for claim in claims if claim.head in COMPARING and shape(term) in map(shape, subterms(claim))]
    sides = [side for claim in near for side in claim.args if side.free.isdisjoint(variables)]
    candidates = distinct(signed for side in (*sides, ZERO, ONE) for signed in (side, -side))
    effort = CONDITION if reasoner.choices else GUESS
    return next((c for c in candidates[:_MAX_CANDIDATES] if reasoner.attempt(compare(term, op, c), effort)), None)


def ranges_in(reasoner: Reasoner, body: Term, x: Term) -> dict[Term, tuple[Term, Term]]:
    """Bounds on the parts of an integrand, the largest parts first."""
    draw_facts(reasoner, body)
    ranges = {}
    for part in (part for part in subterms(body) if part.head in ("add", "mul") and part.has(x)):
        sizes = [side for side in reasoner.compared_with(make("Abs", part), ["Le", "Lt"]) if not side.has(x)]
        if sizes and sort_of(part) == REAL:
            ranges[part] = -sizes[0], sizes[0]
    wholes = [body] if body.head == "mul" and sum(not side.has(x) for side in reasoner.compared_with(body)) > 1 else []
    for atom in (atom for atom in (*wholes, *atoms_of(body), x) if atom.has(x) and sort_of(atom) == REAL):
        low = bound_on(reasoner, atom, x.free, ">=")
        if low is not None and (high := bound_on(reasoner, atom, x.free, "<=")) is not None:
            ranges[atom] = low, high
    for part in (part for part in subterms(body) if part.has(x) and (part.head == "exp" or is_divisor(part))):
        is_wild = any(atom.has(x) and not any(atom in each.walk() for each in ranges) for atom in atoms_of(part))
        if is_wild and (high := bound_on(reasoner, part, x.free, "<=")) is not None:  # a bound on one side is enough
            ranges = {part: (ZERO, high), **ranges}
    return ranges


def _by_bounds(reasoner: Reasoner, mean: Term) -> Fact | None:
    """The integrand's bounded factors are taken off, and what is left is known to be integrable."""
    span = reasoner.span_of(mean)
    x, body, there = span.variable, span.body(mean), reasoner.inside(span.variable, span.inside)
    ranges = ranges_in(there, body, x)
    variables = fresh_like([symbol("y")] * len(ranges), reasoner.names | body.free)
    tame, wild = ONE, ONE
    for factor in [body] if body in ranges else body.factors:
        template = factor
        for atom, y in zip(ranges, variables, strict=True):
            template = replaced(template, atom, y)
        if template.has(x):
            wild *= factor
        else:
            tame *= template
    used, box = [], []
    for y, (atom, (low, high)) in zip(variables, ranges.items(), strict=True):
        if tame.has(y):
            used.append(y)
            box.append((low, make("Lambda", atom, x), high))
    if not used:
        return None
    return reasoner.apply(measures.bounded_factor, span.over(wild), bound_by("Lambda", used, tame), tuple(box))


def _related_means(reasoner: Reasoner, mean: Term, span: Span) -> list[Term]:
    """The means that are known to exist, of functions of the same atoms."""
    own = {shape(atom) for atom in all_atoms(span.body(mean)) if atom.has(span.variable)} or {shape(span.variable)}
    known = [part for part, _ in reasoner.defined.values() if span.matches(part) and not part.has(span.variable)]
    parts = ((part, set(map(shape, span.body(part).walk()))) for part in known)
    related = (part for part, shapes in parts if not own.isdisjoint(shapes) and shape(mean) not in shapes)
    return [part for part in related if not (span.is_probability and part.body.head == "Indicator")]


def _by_proportion(reasoner: Reasoner, mean: Term) -> Fact | None:
    span = Span.of(mean)
    for other in _related_means(reasoner, mean, span):
        if sort_of(other) == REAL:
            ratio = simplified(span.body(mean) / span.body(other))
            if not ratio.has(span.variable):
                with suppress(NoAnswer):
                    return reasoner.apply(measures.mean_linearity, mean, ((ratio, other),), ZERO)
    return None


def _stated_bounds(reasoner: Reasoner, mean: Term, span: Span) -> list[Term]:
    """The means of what the integrand is known to be comparable with."""
    body, there = span.body(mean), reasoner.inside(span.variable, span.inside)
    draw_facts(there, body)
    return [span.over(bound) for bound in there.compared_with(body) if bound.has(span.variable)]


def _by_stated_bound(reasoner: Reasoner, mean: Term) -> Fact | None:
    """This spares taking a long integrand apart."""
    span = reasoner.span_of(mean)
    if span.body(mean).head in ("add", "mul") and _related_means(reasoner, mean, span):
        for other in (other for other in _stated_bounds(reasoner, mean, span) if reasoner.recall(defined(other))):
            with reasoner.at_most(GUESS), suppress(NoAnswer):
                return reasoner.apply(measures.domination, mean, (other,))
    return None


def _by_domination(reasoner: Reasoner, mean: Term) -> Fact | None:
    span = reasoner.span_of(mean)
    body, others = span.body(mean), _related_means(reasoner, mean, span)
    inner = []
    match body:
        case Term(head="pow" | "Abs" | "norm", args=(core, *_)) if core.has(span.variable):
            inner.append(span.over(core))
    inner += _stated_bounds(reasoner, mean, span)
    others = [other for other in inner if reasoner.attempt(defined(other), CONDITION)] + others
    unit = [span.over(1)] if reasoner.attempt(defined(span.over(1))) else []
    for chosen in (*([other] for other in others), others + unit) if others or sort_of(mean) != REAL else ():
        with reasoner.at_most(GUESS if len(chosen) == 1 else CONDITION), suppress(NoAnswer):
            return reasoner.apply(measures.domination, mean, tuple(chosen))
    if sort_of(mean) != REAL:
        return reasoner.apply(measures.domination, mean, (span.over(size_of(body)),))
    return None


def _total_size(extreme: Term) -> Term | None:
    """For a supremum or an infimum over a finite range, the sum of the values' sizes."""
    value, condition = extreme.body.args
    ends = ends_of_range(extreme.variable, condition)
    return None if ends is None else make("Sum", make("Abs", value), extreme.variable, *ends)


def _by_total_size(reasoner: Reasoner, mean: Term) -> Fact | None:
    """The largest or the least of finitely many integrable variables is integrable."""
    span, outer = reasoner.span_of(mean), reasoner.copy()
    if (body := span.body(mean)).head not in ("Sup", "Inf") or (total := _total_size(body)) is None:
        return None

    def between(inner: Reasoner, goal: Term) -> Fact:
        first, _ = total.ends
        at_first = at_points(inner, inner.apply(convexity.extreme_is_bound, body), [first])
        first_value, _ = at_first.claim.args
        inner.add(at_first)
        inner.add(inner.prove(compare(make("Abs", first_value), "<=", total)))
        return inner.prove(goal)

    outer.add(outer.within(span.everywhere(compare(-total, "<=", body), compare(body, "<=", total)), between))
    return outer.apply(measures.domination, mean, (span.over(total),))


def attained_among_few(reasoner: Reasoner, extreme: Term) -> Fact:
    """That a supremum or an infimum of finitely many values exists, and is one of them."""
    x, _, condition = reasoner.opened(extreme)
    bounds = (part.args for part in conjuncts(condition) if part.head == "Le")
    carried = (fact.claim.args for fact in reasoner.others if fact.claim.head == "Carries")
    for member in (*(end for pair in bounds for end in pair), *(point for _, point in carried)):
        if not member.has(x) and _has_sort(member, sort_of(x)) and reasoner.attempt(put(condition, [x], [member])):
            return reasoner.remember(reasoner.apply(convexity.extreme_of_few, extreme, member))
    raise NoAnswer("its range may be empty")


def _of_extreme(reasoner: Reasoner, extreme: Term) -> Fact | None:
    x, value, condition = reasoner.opened(extreme)
    if convexity.has_finitely_many(x, condition):
        draw_counts(reasoner, condition)
        return attained_among_few(reasoner, extreme)
    for other in [part for part, _ in reasoner.defined.values() if part.head in ("Sup", "Inf")]:
        reasoner.add(reasoner.apply(convexity.extreme_is_bound, other))
    limit = bound_on(reasoner.inside(x, condition), value, x.free, "<=" if extreme.head == "Sup" else ">=")
    seen = (part for fact in (*reasoner.others, *reasoner.comparisons) for part in fact.claim.args)
    asked = (point for points in reasoner.points for point in points)
    points = [*asked, *reasoner.variables, *seen, zero(sort_of(x)), ONE]
    members = distinct(
        p for p in points if p.head != "Lambda" and p.free <= reasoner.names and _has_sort(p, sort_of(x))
    )
    for member in members[: 2 * _MAX_CANDIDATES] if limit is not None else ():
        if reasoner.attempt(put(condition, [x], [member])):
            return reasoner.apply(convexity.extreme_exists, extreme, member, limit)
    return None


def _has_sort(term: Term, sort: Sort) -> bool:
    with suppress(NoAnswer):
        return sort_of(term) == sort
    return False


def _attempts(reasoner: Reasoner, term: Term) -> Iterator[Fact | None]:
    """Each fact that is yielded has the term in it."""
    if term.head in ("Sup", "Inf"):
        if is_explicit_extreme(term):
            yield explicit_extreme_exists(reasoner, term)
        yield _of_extreme(reasoner, term)
    elif term.head in OPERATORS and OPERATORS[term.head].slots:
        if term.head in ("Maximum", "Minimum"):
            draw_attainment(reasoner, term)
        draw_laws(reasoner, defined(term))
        yield reasoner.recall(defined(term))
        if has_definition(term):
            yield value_by_definition(reasoner, term)
    elif term.head in ("Sum", "Product", "Mean") and Span.of(term, heads=(term.head,)).is_finite:
        yield reasoner.apply(measures.finitely_many, term)
    elif term.head == "Mean" and term.body.head == "MeanGiven":
        value_by_definition(reasoner, term.body)
        yield reasoner.recall(defined(term))
    elif is_explicit(term):
        yield closed_form(reasoner, term)
    elif term.head == "Sum" and (fact := series_value(reasoner, term)):
        yield fact
    elif term.head in ("Sum", "Integral", "Mean"):
        span = Span.of(term)
        scale, _ = split_product(span.body(term).factors, span.variable)
        if scale == ONE and _related_means(reasoner, term, span):
            linear = [_by_proportion, expansion]
        else:
            linear = [expansion, _by_proportion]
        methods: list[Callable[[Reasoner, Term], Fact | None]] = [*linear] if sort_of(term) == REAL else []
        if term.head == "Mean":
            methods = [_by_stated_bound, _by_total_size, *methods, by_distribution, _by_bounds, _by_domination]
        for method in methods:
            with suppress(NoAnswer):
                yield method(reasoner, term)


def has_value(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a goal that a term is defined. The scalar functions are left to arithmetic."""
    term, _ = goal.args
    if needs(term) != (goal,):
        return reasoner.apply(deduction.totality, term)
    if atoms_of(term) != (term,):
        for atom in atoms_of(term):
            reasoner.prove(defined(atom))
        return None
    draw_facts(reasoner, goal)
    try:
        with reasoner.at_exactly(CONDITION):  # even a guess needs its terms to have values
            for fact in (reasoner.recall(goal),) if reasoner.recall(goal) else _attempts(reasoner, term):
                if fact is not None and reasoner.remember(fact) and (found := reasoner.recall(goal)):
                    return found
    except NoAnswer as error:
        raise Obstacle(f"cannot show that {reasoner.text(term)} is defined: {error}") from None
    if term.head == "Mean":
        advice = "a condition Integrable(...) or a bound on the variables may help"
        raise Obstacle(f"cannot show that {reasoner.text(term)} is finite; {advice}")
    raise Obstacle(f"cannot show that {reasoner.text(term)} is defined")
