"""Means and probabilities of sums and of other functions of a whole independent family, from those of its members.

Each is replaced by its value, means of identically distributed variables are taken at the first of them, and the
search goes on.
"""

from collections.abc import Iterator
from functools import partial

from asymptotix.search.general.cases import reopened
from asymptotix.search.general.definedness import attained_among_few
from asymptotix.search.general.facts import Fact, sequent_of
from asymptotix.search.general.integrals import expansion, value_like
from asymptotix.search.general.knowledge import parts_of
from asymptotix.search.general.linear.events import is_chance
from asymptotix.search.general.linear.statements import law_at, statements
from asymptotix.search.general.named_parts import ascending, body_at, subject_of
from asymptotix.search.general.outcomes import chance_of, plain_mean
from asymptotix.search.general.parts import atoms_of, distinct
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.sums.rewriting import Rewriting, for_every, in_terms
from asymptotix.search.general.tails.families import function_of, independence_of
from asymptotix.search.general.tails.forms import affine, cancelled, count_of, merged, scaled_part, span_from, total_of
from asymptotix.search.general.tails.identical import at_first_member, draw_copies, draw_first_member
from asymptotix.search.general.tails.stated import Known, is_spoken, known_mean, stated_value
from asymptotix.trusted.kernel.rules import convexity, measures, probability
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import is_vector
from asymptotix.trusted.language.propositions import all_of, applied, bound_by, compare, conjuncts, negation, shape
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, mul

_DONE = ("sums of independent terms",)


def _known_variance(reasoner: Reasoner, variable: Term, outcome: Term, mean: Known) -> Known:
    """In terms of the second moment that the facts or the goal speak of."""
    own = plain_mean(variable, outcome)
    for centre in distinct([own, mean.value, ZERO]):
        moment = known_mean(reasoner, (variable - centre) ** 2, outcome, 0)
        if moment.facts or is_spoken(reasoner, moment.value):
            if centre == own:
                return moment
            shifted = reasoner.discharged(
                law_at(reasoner, "variance_about", X=make("Lambda", variable, outcome), c=centre)
            )
            return Known(cancelled(moment.value - (mean.value - centre) ** 2), (*moment.facts, shifted))
    return known_mean(reasoner, (variable - own) ** 2, outcome, 0)


def _centred_variable(term: Term, outcome: Term) -> Term | None:
    """The variable that a term is, less its mean."""
    *others, last = term.summands
    return add(*others) if shape(last) == shape(-plain_mean(add(*others), outcome)) else None


def _second_moment(reasoner: Reasoner, base: Term, total: Term, shift: Term, outcome: Term) -> Fact | None:
    span = reasoner.span_of(total)
    i, term, (first, last) = span.variable, span.body(total), span.outer
    if (family := independence_of(reasoner, span, term, outcome)) is None:
        return None
    scale, core, offset = scaled_part(term, outcome)
    inner, there = reasoner.inside(i, span.inside), reasoner.copy()
    mean = known_mean(inner, core, outcome, 0)
    variance = _known_variance(inner, core, outcome, mean)
    for known in (mean, variance):
        known.add_to(inner)
    a, v = cancelled(scale * mean.value + offset), cancelled(scale**2) * variance.value
    variables = {name: make("Lambda", each, outcome) for name, each in (("X", core), ("Y", term))}
    each = inner.discharged(law_at(inner, "moments_of_affine", **variables, k=scale, c=offset, a=a, v=v))
    always = for_every(there, i, span.inside, each)
    functions = {"X": bound_by("Lambda", (i, outcome), term), "a": make("Lambda", a, i), "v": make("Lambda", v, i)}
    values = {"m": first, "n": last, "V": total_of(span, v)}
    if (whole := _centred_variable(base, outcome)) is not None:
        _, shift = affine(whole, outcome)
        name, values = "variance_of_sum", values | {"Z": make("Lambda", whole, outcome), "M": span.over(a)}
    else:
        name, values = "second_moment_of_sum", values | {"Z": make("Lambda", base, outcome), "M": total_of(span, a)}
    theorem = law_at(there, name, **functions, **values, c=shift)
    return there.discharged(theorem, always, family.prove())


def _of_vectors(reasoner: Reasoner, base: Term, total: Term, shift: Term, outcome: Term) -> Fact | None:
    """The terms must have the mean 0, once the shift is shared out among them."""
    span = reasoner.span_of(total)
    term = span.body(total) if shift == ZERO else span.body(total) + shift / count_of(span)
    if (family := independence_of(reasoner, span, term, outcome)) is None:
        return None
    variables = {"X": bound_by("Lambda", (span.variable, outcome), term), "Z": make("Lambda", base, outcome)}
    theorem = law_at(reasoner, "square_of_sum_of_vectors", **variables, **dict(zip("mn", span.outer, strict=True)))
    return reasoner.discharged(theorem, family.prove())


def _fourth_moment(reasoner: Reasoner, base: Term, total: Term, outcome: Term) -> Fact | None:
    """The terms must have the mean 0."""
    span = reasoner.span_of(total)
    i, term, (first, last) = span.variable, span.body(total), span.outer
    if (family := independence_of(reasoner, span, term, outcome)) is None:
        return None
    inner, (scale, core, offset) = reasoner.inside(i, span.inside), scaled_part(term, outcome)
    constant = stated_value(inner, core**2, outcome, 0) if offset == ZERO else None
    if constant is not None and not constant.value.has(outcome):
        square, fourth = cancelled(scale**2 * constant.value), cancelled(scale**4 * constant.value**2)
    else:
        square, fourth = plain_mean(term**2, outcome), plain_mean(term**4, outcome)
    for exponent, value in ((2, square), (4, fourth)):
        if constant is not None:
            inner.add(inner.apply(measures.mean_linearity, plain_mean(term**exponent, outcome), (), value))
    excess, mean = cancelled(fourth - 3 * square**2), plain_mean(term, outcome)
    moments = compare(plain_mean(term**2, outcome), "==", square)
    difference = compare(plain_mean(term**4, outcome) - 3 * plain_mean(term**2, outcome) ** 2, "==", excess)
    always = for_every(reasoner, i, span.inside, inner.prove(all_of(compare(mean, "=="), moments, difference)))
    variables = {"X": bound_by("Lambda", (i, outcome), term), "Z": make("Lambda", base, outcome)}
    functions = {"v": make("Lambda", square, i), "w": make("Lambda", excess, i)}
    theorem = law_at(reasoner, "fourth_moment_of_sum", **variables, **functions, m=first, n=last)
    return reasoner.discharged(theorem, always, family.prove())


def _of_power(reasoner: Reasoner, mean: Term) -> Fact | None:
    chance = reasoner.span_of(mean)
    outcome, (base, exponent) = chance.variable, chance.body(mean).base_and_exponent
    base = base.argument if base.head in ("norm", "Abs") else base
    pairs, shift = affine(base, outcome)
    if exponent.integer not in (2, 4) or not pairs or (total := merged(reasoner, pairs, outcome)).head != "Sum":
        return None
    if is_vector(base):
        fact = _of_vectors(reasoner, base, total, shift, outcome) if exponent.integer == 2 else None
    elif exponent.integer == 4:
        fact = _fourth_moment(reasoner, base, total, outcome)
    else:
        fact = _second_moment(reasoner, base, total, shift, outcome)
    if fact is None or shape(fact.claim.args[0]) == shape(mean):
        return fact
    rewriting = Rewriting(reasoner, mean)
    rewriting.put_in(value_like(reasoner, mean, fact))
    rewriting.put_in(fact)
    return rewriting.link


def _as_intersection(reasoner: Reasoner, event: Term, outcome: Term) -> Iterator[tuple[Span, Term, bool]]:
    """A range, the event at its index, and whether it is the opposite of the whole that says that each happens."""
    is_opposite = event.head == "Not"
    if (plain := event.argument if is_opposite else event).head == "ForAll":
        x, *_ = reasoner.opened(make("Sup", make("Tuple", ZERO, plain.body), plain.variable))
        if (claim := body_at(plain, x)).head == "Implies" and (span := span_from(x, conjuncts(claim.args[0]))):
            yield span, claim.args[1], is_opposite
    elif plain.head in ("Le", "Lt", "Ge", "Gt"):
        for extreme in (side for side in plain.args if side.head in ("Sup", "Inf") and side.has(outcome)):
            x, value, inside = reasoner.opened(extreme)
            each = plain.with_args(value if side is extreme else side for side in plain.args)
            bounds_all = (extreme is ascending(plain)[0]) == (extreme.head == "Sup")
            if span := span_from(x, conjuncts(inside)):
                yield span, each if bounds_all else negation(each), is_opposite == bounds_all


def _extremes(claim: Term) -> list[Term]:
    return [part for part in claim.walk() if part.head in ("Sup", "Inf")]


def _by_values(reasoner: Reasoner, goal: Term) -> Fact:
    """An extreme of finitely many values is a bound on them, and is one of them."""
    there = reasoner.copy()
    for extreme in distinct(_extremes(all_of(goal, *(fact.claim for fact in there.comparisons)))):
        there.add(attained_among_few(there, extreme))
        there.add(there.apply(convexity.extreme_is_bound, extreme))
    return there.prove(goal)


def _of_intersection(reasoner: Reasoner, chance: Term) -> Fact | None:
    outer = reasoner.span_of(chance)
    outcome, event = outer.variable, outer.body(chance).argument
    for span, each, is_opposite in _as_intersection(reasoner, event, outcome):
        denied = each.argument if each.head == "Not" else make("Eq", *each.args) if each.head == "Ne" else None
        factor = 1 - make("Indicator", denied) if denied else make("Indicator", each)
        if span.is_finite_sum and (family := independence_of(reasoner, span, factor, outcome)):
            i, (first, last) = span.variable, span.outer
            share = 1 - chance_of(denied, outcome) if denied else chance_of(each, outcome)
            functions = {name: bound_by("Lambda", (i, outcome), body) for name, body in (("A", each), ("X", factor))}
            values = {"U": make("Lambda", event, outcome), "p": make("Lambda", share, i), "m": first, "n": last}
            name = "some_independent" if is_opposite else "all_independent"
            theorem = law_at(reasoner, name, **functions, **values)
            about = (part for part in sequent_of(theorem).hypotheses if part.head == "ForAll" and _extremes(part))
            return reasoner.discharged(theorem, family.prove(), *(reasoner.within(part, _by_values) for part in about))
    return None


def _of_few_events(reasoner: Reasoner, chance: Term) -> Fact | None:
    """An intersection of events that are each about another member of an independent list."""
    span = reasoner.span_of(chance)
    outcome, events = span.variable, parts_of(span.body(chance).argument)
    factors = [1 - make("Indicator", e.argument) if e.head == "Not" else make("Indicator", e) for e in events]
    for listed in [fact.claim for fact in reasoner.others if fact.claim.head == "Independent" and events[1:]]:
        members = applied(subject_of(listed), outcome).args
        groups = [[factor for factor in factors if function_of(factor, member, outcome)] for member in members]
        if sum(map(len, groups)) == len(factors) and max(map(len, groups)) == 1:
            functions = (function_of(mul(*group), x, outcome) for group, x in zip(groups, members, strict=True))
            product = reasoner.apply(probability.independence, listed, tuple(functions))
            rewriting = Rewriting(reasoner, chance)
            rewriting.put_in(value_like(reasoner, chance, product))
            rewriting.put_in(product)
            return rewriting.link
    return None


def _of_constant(reasoner: Reasoner, binder: Term) -> Fact | None:
    """A product of like factors."""
    span = Span.of(binder, heads=("Product",))
    (first, last), factor = span.outer, span.body(binder)
    if factor.has(span.variable) or first != ONE:
        return None
    return reasoner.discharged(law_at(reasoner, "constant_product", c=factor, n=last))


def _explicit_value(reasoner: Reasoner, mean: Term) -> Fact | None:
    """Under a sum, that of a mean which the facts give. A mean of several intersections is taken apart."""
    chance = reasoner.span_of(mean)
    if not is_chance(mean) and any(part.head == "ForAll" for part in mean.body.walk()):
        return expansion(reasoner, mean)
    if not any(mean.has(index) for index in reasoner.variables):
        return None
    known = known_mean(there := reasoner.copy(), chance.body(mean), chance.variable, 0)
    known.add_to(there)
    return None if _has_means(known.value) else there.prove(compare(mean, "==", known.value))


def _has_means(term: Term) -> bool:
    return any(part.head == "Mean" and part.outer == (CHANCE,) for part in term.walk())


def value_of(reasoner: Reasoner, atom: Term) -> Fact | None:
    """One step towards the form in the moments of single members."""
    if atom.head in ("Sum", "Product") and Span.of(atom, heads=(atom.head,)).is_finite_sum:
        if not any(part.head in ("Mean", "Product") for part in atom.walk()):
            return None
        inside = in_terms(reasoner, atom, partial(Rewriting.exhaust, step=value_of))
        return inside or (_of_constant(reasoner, atom) if atom.head == "Product" else None)
    if atom.head != "Mean" or atom.outer != (CHANCE,):
        return None
    whole = (
        (_of_intersection(reasoner, atom) or _of_few_events(reasoner, atom))
        if is_chance(atom)
        else _of_power(reasoner, atom)
    )
    return whole or _explicit_value(reasoner, atom) or at_first_member(reasoner, atom)


def has_families(reasoner: Reasoner) -> bool:
    return any(statements(reasoner, ("IndependentFamily", "Identical", "Independent")))


def by_members(reasoner: Reasoner, goal: Term) -> Fact | None:
    if _DONE in reasoner.done or not _has_means(goal) or reasoner.shared.proves_a_lemma:
        return None
    is_summed = goal.head == "Eq" and [_has_means(side) for side in goal.args].count(True) == 1
    if not has_families(reasoner) and not (is_summed and any(atom.head == "Sum" for atom in atoms_of(goal))):
        return None
    there = reopened(reasoner, goal)
    there.done.add(_DONE)
    there.names |= goal.free
    there.goals.append(goal)
    draw_first_member(there)
    draw_copies(reasoner, goal)
    rewriting = Rewriting(there, goal)
    with there.at_most(CONDITION):
        rewriting.exhaust(value_of)
    return rewriting.concluded(there.prove(rewriting.current)) if rewriting.has_moved else None
