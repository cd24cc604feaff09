"""Bounds on the moment generating function of a sum of independent variables, from those of its terms."""

from collections.abc import Iterator, Sequence
from functools import partial

from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import value_like
from asymptotix.search.general.linear.statements import Premise, law_at
from asymptotix.search.general.named_parts import ascending, subject_of
from asymptotix.search.general.outcomes import plain_mean
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.sums.rewriting import for_every
from asymptotix.search.general.tails.families import function_of, independence_of
from asymptotix.search.general.tails.forms import affine, cancelled, total_of
from asymptotix.search.general.tails.offers import Growth, Tail, Tilted
from asymptotix.search.general.tails.one_variable import growths_of_one, transferred
from asymptotix.search.general.tails.tilts import loosened
from asymptotix.trusted.kernel.rules import probability
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import applied, bound_by, compare
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make


def _summed(
    span: Span, body: Term, outcome: Term, family: Premise, each: Tilted, total: Growth, reasoner: Reasoner, t: Term
) -> Fact:
    i, growth, (first, last) = span.variable, each.growth, span.outer
    inner = reasoner.inside(i, span.inside)
    always = for_every(reasoner, i, span.inside, loosened(inner, each.prove(inner, t), growth.at(t)))
    functions = {"a": make("Lambda", growth.mean, i), "v": make("Lambda", growth.size, i)}
    values = {"t": t, "k": growth.curve.at(t), "m": first, "n": last, "M": total.mean, "V": total.size}
    theorem = law_at(reasoner, "mgf_of_sum", X=bound_by("Lambda", (i, outcome), body), **functions, **values)
    return reasoner.discharged(theorem, always, family.prove())


def _of_sum(reasoner: Reasoner, total: Term, outcome: Term) -> Iterator[Tilted]:
    span = reasoner.span_of(total)
    body = span.body(total)
    if any(end.has(outcome) for end in span.outer) or not (family := independence_of(reasoner, span, body, outcome)):
        return
    for each in growths(reasoner.inside(span.variable, span.inside), body, outcome):
        if not any(part.has(span.variable) for part in vars(each.growth.curve).values() if part is not None):
            growth = Growth(total_of(span, each.growth.mean), total_of(span, each.growth.size), each.growth.curve)
            yield Tilted(growth, partial(_summed, span, body, outcome, family, each, growth))


def _of_multiple(reasoner: Reasoner, scale: Term, total: Term, shift: Term, outcome: Term) -> Iterator[Tilted]:
    """The factor goes into the terms."""
    span = Span.of(total, scale)

    def prove(offer: Tilted, there: Reasoner, t: Term) -> Fact:
        return transferred(there, offer.prove(there, t), t * (scale * total + shift), outcome, t * shift)

    for offer in _of_sum(reasoner, span.over(scale * span.body(total)), outcome):
        growth = offer.growth
        yield Tilted(Growth(cancelled(growth.mean + shift), growth.size, growth.curve), partial(prove, offer))


def _multiplied(
    independent: Term,
    parts: Sequence[Term],
    offers: Sequence[Tilted],
    term: Term,
    outcome: Term,
    reasoner: Reasoner,
    t: Term,
) -> Fact:
    there, members = reasoner.copy(), applied(subject_of(independent), outcome).args
    facts = [offer.prove(there, t) for offer in offers]
    for fact in facts:
        there.add(fact)
    factors = [make("exp", t * part) if part != ZERO else ONE for part in parts]
    functions = tuple(function_of(factor, member, outcome) for factor, member in zip(factors, members, strict=True))
    there.add(product := there.apply(probability.independence, independent, functions))
    bound, *others = facts
    for fact in others:
        (p, a), (q, b) = ascending(bound.claim), ascending(fact.claim)
        values = {"p": p, "q": q, "a": a.argument, "b": b.argument}
        bound = by_template(there, "p*q <= exp(a + b)", "p <= exp(a), 0 <= q <= exp(b)", bound, fact, **values)
    there.add(bound)
    _, total = ascending(bound.claim)
    plain = plain_mean(make("exp", t * add(*parts)), outcome)
    there.add(value_like(there, plain, product))
    _, shift = affine(term, outcome)
    return transferred(there, there.prove(compare(plain, "<=", total)), t * term, outcome, t * shift)


def _of_few(reasoner: Reasoner, term: Term, outcome: Term) -> Iterator[Tilted]:
    """A sum of functions of the members of an independent list."""
    pairs, shift = affine(term, outcome)
    for independent in (fact.claim for fact in reasoner.others if fact.claim.head == "Independent"):
        members = applied(subject_of(independent), outcome).args
        groups = [[c * part for c, part in pairs if function_of(part, member, outcome)] for member in members]
        if sum(map(len, groups)) != len(pairs) or sum(map(bool, groups)) < 2:
            continue
        parts = [add(*group) for group in groups]
        for offers in zip(*(growths(reasoner, part, outcome) for part in parts if part != ZERO), strict=False):
            each = [offer.growth for offer in offers]
            if len({growth.curve for growth in each}) == 1:
                mean, size = add(shift, *(growth.mean for growth in each)), add(*(growth.size for growth in each))
                prove = partial(_multiplied, independent, parts, offers, term, outcome)
                yield Tilted(Growth(cancelled(mean), size, each[0].curve), prove)


def growths(reasoner: Reasoner, term: Term, outcome: Term) -> Iterator[Tilted]:
    pairs, shift = affine(term, outcome)
    match pairs:
        case [(scale, Term(head="Sum") as total)] if Span.of(total).is_finite_sum:
            is_plain = scale == ONE and shift == ZERO
            yield from (
                _of_sum(reasoner, total, outcome) if is_plain else _of_multiple(reasoner, scale, total, shift, outcome)
            )
        case [_, _, *_]:
            yield from _of_few(reasoner, term, outcome)
    if pairs:
        yield from growths_of_one(reasoner, term, outcome)


def of_tail(reasoner: Reasoner, tail: Tail) -> Iterator[Tilted]:
    if not tail.ranges and tail.variable.head != "Abs":
        yield from growths(reasoner, tail.variable, tail.outcome)
