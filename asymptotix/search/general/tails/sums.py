"""Means and probabilities of sums and of other functions of a whole independent family, from those of its members.

Each is replaced by its value, means of identically distributed variables are taken at the first of them, and the
search goes on.
"""

from collections.abc import Iterator
from functools import partial

from asymptotix.search.general.cases import reopened
from asymptotix.search.general.definedness import attained_among_few
from asymptotix.search.general.facts import Fact, sequent_of
from asymptotix.search.general.integrals import value_like
from asymptotix.search.general.linear.events import is_chance
from asymptotix.search.general.linear.statements import law_at, statements
from asymptotix.search.general.named_parts import ascending, body_at
from asymptotix.search.general.parts import distinct
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.sums.rewriting import Rewriting, for_every, in_terms
from asymptotix.search.general.tails.families import independence_of
from asymptotix.search.general.tails.forms import affine, cancelled, merged, scaled_part, span_from, total_of
from asymptotix.search.general.tails.identical import at_first_member, draw_first_member
from asymptotix.search.general.tails.offers import chance_of, mean_of
from asymptotix.search.general.tails.stated import Known, is_spoken, known_mean
from asymptotix.trusted.kernel.rules import convexity
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import is_vector
from asymptotix.trusted.language.propositions import all_of, bound_by, conjuncts, negation, shape
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make

_DONE = ("sums of independent terms",)


def _known_variance(reasoner: Reasoner, variable: Term, outcome: Term, mean: Known) -> Known:
    """In terms of the second moment that the facts or the goal speak of."""
    own = mean_of(variable, outcome)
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
    return add(*others) if shape(last) == shape(-mean_of(add(*others), outcome)) else None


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


def _of_centred(reasoner: Reasoner, name: str, base: Term, total: Term, outcome: Term) -> Fact | None:
    """A moment of a sum whose terms have the mean 0."""
    span = reasoner.span_of(total)
    i, term, (first, last) = span.variable, span.body(total), span.outer
    if (family := independence_of(reasoner, span, term, outcome)) is None:
        return None
    variables = {"X": bound_by("Lambda", (i, outcome), term), "Z": make("Lambda", base, outcome)}
    return reasoner.discharged(law_at(reasoner, name, **variables, m=first, n=last), family.prove())


def _of_power(reasoner: Reasoner, mean: Term) -> Fact | None:
    chance = reasoner.span_of(mean)
    outcome, (base, exponent) = chance.variable, chance.body(mean).base_and_exponent
    base = base.argument if base.head in ("norm", "Abs") else base
    pairs, shift = affine(base, outcome)
    if exponent.integer not in (2, 4) or not pairs or (total := merged(reasoner, pairs, outcome)).head != "Sum":
        return None
    if is_vector(base):
        if exponent.integer == 4:
            return None
        span = reasoner.span_of(total)
        if shift != ZERO:
            total = span.over(span.body(total) + shift / cancelled(span.mass()[0]))
        fact = _of_centred(reasoner, "square_of_sum_of_vectors", base, total, outcome)
    elif exponent.integer == 4:
        fact = _of_centred(reasoner, "fourth_moment_of_sum", base, total, outcome)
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
        is_denied = each.head == "Not"
        factor = 1 - make("Indicator", each.argument) if is_denied else make("Indicator", each)
        if span.is_finite_sum and (family := independence_of(reasoner, span, factor, outcome)):
            i, (first, last) = span.variable, span.outer
            share = 1 - chance_of(each.argument, outcome) if is_denied else chance_of(each, outcome)
            functions = {name: bound_by("Lambda", (i, outcome), body) for name, body in (("A", each), ("X", factor))}
            values = {"U": make("Lambda", event, outcome), "p": make("Lambda", share, i), "m": first, "n": last}
            name = "some_independent" if is_opposite else "all_independent"
            theorem = law_at(reasoner, name, **functions, **values)
            about = (part for part in sequent_of(theorem).hypotheses if part.head == "ForAll" and _extremes(part))
            return reasoner.discharged(theorem, family.prove(), *(reasoner.within(part, _by_values) for part in about))
    return None


def _of_constant(reasoner: Reasoner, binder: Term) -> Fact | None:
    """A product of like factors."""
    span = Span.of(binder, heads=("Product",))
    (first, last), factor = span.outer, span.body(binder)
    if factor.has(span.variable) or first != ONE:
        return None
    return reasoner.discharged(law_at(reasoner, "constant_product", c=factor, n=last))


def _has_means(term: Term) -> bool:
    return any(part.head == "Mean" and part.outer == (CHANCE,) for part in term.walk())


def value_of(reasoner: Reasoner, atom: Term) -> Fact | None:
    """One step towards the form in the moments of single members."""
    if atom.head in ("Sum", "Product") and _has_means(atom) and Span.of(atom, heads=(atom.head,)).is_finite_sum:
        inside = in_terms(reasoner, atom, partial(Rewriting.exhaust, step=value_of))
        return inside or (_of_constant(reasoner, atom) if atom.head == "Product" else None)
    if atom.head != "Mean" or atom.outer != (CHANCE,):
        return None
    whole = _of_intersection(reasoner, atom) if is_chance(atom) else _of_power(reasoner, atom)
    return whole or at_first_member(reasoner, atom)


def has_families(reasoner: Reasoner) -> bool:
    return any(statements(reasoner, ("IndependentFamily", "Identical")))


def by_members(reasoner: Reasoner, goal: Term) -> Fact | None:
    if _DONE in reasoner.done or not _has_means(goal) or reasoner.shared.proves_a_lemma or not has_families(reasoner):
        return None
    there = reopened(reasoner, goal)
    there.done.add(_DONE)
    there.names |= goal.free
    there.goals.append(goal)
    draw_first_member(there)
    rewriting = Rewriting(there, goal)
    with there.at_most(CONDITION):
        rewriting.exhaust(value_of)
    return rewriting.concluded(there.prove(rewriting.current)) if rewriting.has_moved else None
