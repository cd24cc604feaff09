"""Bounds on the moment generating function of one variable: a stated one, or one from its range and its moments."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import expansion
from asymptotix.search.general.linear.statements import INEQUALITIES, Statement, by_law, law_at, statements
from asymptotix.search.general.matching import Found, matches
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.outcomes import plain_mean
from asymptotix.search.general.parts import distinct, monomials, replaced, simplified, subterms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import guards_of
from asymptotix.search.general.tails.forms import affine, cancelled, scaled_part, sign_of
from asymptotix.search.general.tails.named_laws import with_law
from asymptotix.search.general.tails.offers import Curve, Formula, Gamma, Gaussian, Growth, Limited, Poisson, Tilted
from asymptotix.search.general.tails.stated import Known, is_spoken, known_mean, range_of_values, spoken_means
from asymptotix.search.general.tails.tilts import new_tilt
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import TRUE, all_of, put, shape
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, substitute


def transferred(reasoner: Reasoner, fact: Fact, exponent: Term, outcome: Term, shift: Term) -> Fact:
    """From a bound on the mean of an exponential to one on that of another, whose exponent is larger by a constant."""
    mean, bound = ascending(fact.claim)
    if shape(mean) == shape(plain_mean(make("exp", exponent), outcome)):
        return fact
    values = {"X": make("Lambda", exponent, outcome), "Y": make("Lambda", mean.body.argument, mean.variable)}
    return reasoner.discharged(law_at(reasoner, "shifted_mgf", **values, c=cancelled(shift), g=bound.argument), fact)


def _slope(guard: Term, t: Term) -> Term:
    """The c for which a condition says that c*t is not negative, or else 0."""
    low, high = ascending(guard) if guard.head in INEQUALITIES else (t, t)
    return ZERO if (slope := cancelled((high - low) / t)).has(t) else slope


def _limit_in(reasoner: Reasoner, guards: list[Term], t: Term) -> Term | None:
    """The c for which some conditions on a positive t say that c*t < 1, or at most 1."""
    for guard in (guard for guard in guards if guard.head in INEQUALITIES):
        low, high = ascending(guard)
        parts = {monomial: c for c, monomial in monomials(high - low, t)}
        if parts.keys() == {ONE, t} and sign_of(reasoner, parts[t]) < 0:
            return cancelled(-parts[t] / parts[ONE])
    return None


def classified(reasoner: Reasoner, exponent: Term, guards: list[Term], t: Term) -> Growth:
    """The growth that an exponent is, for the positive t that meet some conditions."""
    parts = monomials(exponent, t)
    mean = add(*(c for c, monomial in parts if monomial == t))
    rest, limit = cancelled(exponent - mean * t), _limit_in(reasoner, guards, t)
    curve: Curve
    if not (size := cancelled(2 * rest / t**2)).has(t):
        return Growth(mean, size, Gaussian() if limit is None else Limited(limit))
    if limit is not None and not (size := cancelled(rest / (curve := Gamma(limit)).at(t))).has(t):
        return Growth(mean, size, curve)
    for jump in (cancelled(part.argument / t) for part in subterms(rest) if part.head == "exp"):
        size = cancelled(rest / (make("exp", cancelled(jump * t)) - 1))
        if limit is None and not jump.has(t) and not size.has(t):
            return Growth(mean + size * jump, size * _squared(jump), Poisson(jump))
    return Growth(mean, ONE, Formula(make("Lambda", rest, t), make("Lambda", all_of(*guards), t)))


def _exponential_mean(claim: Term) -> tuple[Term, Term] | None:
    """The mean of an exponential, and the bound on its logarithm that a claim gives."""
    low, high = claim.args if claim.head == "Eq" else ascending(claim)
    mean = low.argument if low.head == "log" else low
    if mean.head != "Mean" or mean.outer != (CHANCE,) or mean.body.head != "exp":
        return None
    return mean, high if mean is not low else high.argument if high.head == "exp" else make("log", high)


class _Variable:
    """A term as `scale*core + shift`."""

    def __init__(self, reasoner: Reasoner, term: Term, outcome: Term) -> None:
        self.reasoner, self.term, self.outcome = reasoner, term, outcome
        self.scale, self.core, self.shift = scaled_part(term, outcome)

    @cached_property
    def sign(self) -> int:
        return sign_of(self.reasoner, self.scale)

    @cached_property
    def ends(self) -> tuple[Term | None, Term | None]:
        return range_of_values(self.reasoner, self.core, self.outcome)

    @cached_property
    def mean(self) -> Known:
        """A bound on the side that matters will do, unless the term is centred by its mean."""
        own = plain_mean(self.core, self.outcome)
        if self.shift != ZERO and cancelled(self.scale * own + self.shift) == ZERO:
            return Known(own)
        is_centred = any(part.head == "Mean" for part in self.shift.walk())
        return known_mean(self.reasoner, self.core, self.outcome, 0 if is_centred else self.sign)

    def _offer(self, size: Term, curve: Curve, name: str, centre: Term, *known: Known, **values: Term) -> Tilted:
        """The lemma is about `core - centre`."""
        variable = self.core - centre

        def prove(there: Reasoner, t: Term) -> Fact:
            for each in (self.mean, *known):
                each.add_to(there)
            if centre != ZERO:
                there.add(expansion(there, plain_mean(variable, self.outcome)) or Fact(TRUE))
            fact = by_law(there, name, X=make("Lambda", variable, self.outcome), t=t * self.scale, **values)
            return transferred(there, fact, t * self.term, self.outcome, t * (self.shift + self.scale * centre))

        return Tilted(Growth(cancelled(self.scale * self.mean.value + self.shift), size, curve), prove)

    def by_range(self) -> Iterator[Tilted]:
        low, high = self.ends
        if low is None or high is None:
            return
        size = _squared(self.scale) * _squared(cancelled(high - low)) / 4
        yield self._offer(size, Gaussian(), "bounded_mgf", ZERO, a=low, b=high)
        if low == ZERO and self.sign:
            size, curve = _squared(self.scale) * high * self.mean.value, Poisson(cancelled(self.scale * high))
            yield self._offer(size, curve, "nonnegative_mgf", ZERO, b=high)

    def by_variance(self) -> Iterator[Tilted]:
        """About the mean or about 0, if the facts or the goal speak of that second moment."""
        if not any(mean.body.head == "pow" for mean in spoken_means(self.reasoner)) or not self.sign:
            return
        own, exact = plain_mean(self.core, self.outcome), known_mean(self.reasoner, self.core, self.outcome, 0)
        for centre in distinct([own, exact.value, ZERO]):
            square = (self.core - centre) ** 2
            moment = known_mean(self.reasoner, square, self.outcome, 1)
            is_known = moment.facts or is_spoken(self.reasoner, moment.value)
            if is_known and (jump := self._jump(exact.value if centre == own else centre)) is not None:
                name = "mgf_from_above" if self.sign > 0 else "mgf_from_below"
                size, curve = _squared(self.scale) * moment.value, Poisson(cancelled(self.sign * self.scale * jump))
                yield self._offer(size, curve, name, centre, exact, moment, b=jump)

    def _jump(self, centre: Term) -> Term | None:
        """How far the core can be from a centre, on the side that matters. A mean may be anywhere in the range."""
        low, high = self.ends
        if (end := high if self.sign > 0 else low) is None:
            return None
        jump = cancelled(self.sign * (end - centre))
        if low is not None and high is not None and jump.free & centre.free:
            return cancelled(high - low)
        return None if jump == ZERO else jump

    def as_stated(self) -> Iterator[Tilted]:
        for statement in statements(with_law(self.reasoner, self.core, self.outcome), ("Le", "Ge", "Eq")):
            if statement.variables and (sides := _exponential_mean(statement.claim)):
                mean, exponent = sides
                pairs, shift = affine(put(mean.body.argument, [mean.variable], [self.outcome]), self.outcome)
                if len(pairs) == 1:
                    (scale, pattern), unknown = pairs[0], free_in(statement.variables)
                    for found in matches(pattern, self.core, unknown)[:1]:
                        with suppress(NoAnswer):
                            yield from self._at_indices(statement, found, scale, shift, exponent)

    def _at_indices(
        self, statement: Statement, found: Found, scale: Term, shift: Term, exponent: Term
    ) -> Iterator[Tilted]:
        """The statement bounds the mean of `exp(scale*core + shift)`. The scale is a multiple of its last unknown."""
        match [x for x in statement.variables if x.name not in found]:
            case [tilt] if not (ratio := cancelled(self.scale * tilt / substitute(scale, found))).has(tilt):
                pass
            case _:
                return
        t = new_tilt(self.reasoner, self.term, exponent, self.outcome)

        def at(term: Term, value: Term) -> Term:
            return substitute(term, found | {tilt.name: value * ratio})

        def unsigned(term: Term) -> Term:
            sign = sign_of(self.reasoner, ratio) if any(part.head == "Abs" for part in term.walk()) else 0
            return at(replaced(term, make("Abs", tilt), sign * tilt) if sign else term, t)

        def prove(there: Reasoner, value: Term) -> Fact:
            fact = _as_exponential(there, statement.at(there, found | {tilt.name: value * ratio}))
            return transferred(there, fact, value * self.term, self.outcome, value * self.shift - at(shift, value))

        guards = [unsigned(guard) for guard in guards_of(statement.fact.claim) if guard.has(tilt)]
        if any(sign_of(self.reasoner, _slope(guard, t)) < 0 for guard in guards):
            return
        growth = classified(self.reasoner, unsigned(exponent - shift) + t * self.shift, guards, t)
        if own := [part for part in growth.mean.walk() if shape(part) == shape(plain_mean(self.core, self.outcome))]:
            mean, plain = self.mean, prove
            growth = Growth(cancelled(replaced(growth.mean, own[0], mean.value)), growth.size, growth.curve)

            def prove(there: Reasoner, value: Term) -> Fact:
                mean.add_to(there)
                return plain(there, value)

        yield Tilted(growth, prove)


def _squared(term: Term) -> Term:
    return term**2 if term.head == "add" else simplified(term**2)


def _as_exponential(reasoner: Reasoner, fact: Fact) -> Fact:
    """A bound on the mean of an exponential, in the form `mean <= exp(...)`."""
    claim = reasoner.remember(fact).claim
    (low, high), op = (claim.args, "==") if claim.head == "Eq" else (ascending(claim), "<=")
    if low.head == "log":
        return by_template(reasoner, "p <= exp(g)", f"log(p) {op} g, p > 0", fact, p=low.argument, g=high)
    if high.head == "exp":
        return fact if op == "<=" else by_template(reasoner, "p <= q", "p == q", fact, p=low, q=high)
    return by_template(reasoner, "p <= exp(log(q))", f"p {op} q, p > 0", fact, p=low, q=high)


def growths_of_one(reasoner: Reasoner, term: Term, outcome: Term) -> Iterator[Tilted]:
    variable = _Variable(reasoner, term, outcome)
    yield from variable.as_stated()
    if variable.core.head != "Sum":
        yield from variable.by_range()
        yield from variable.by_variance()
