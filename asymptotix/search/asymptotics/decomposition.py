"""Writing a function as a sum of powers of x and log(x), alone or times functions whose transforms are known."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from asymptotix.errors import NoAnswer, NotApplicable
from asymptotix.search.asymptotics import candidates
from asymptotix.search.asymptotics.candidates import Candidate
from asymptotix.search.asymptotics.shapes import groups, moving_factors, power_log_term, power_logs
from asymptotix.search.asymptotics.splittings import SPLITTINGS, linear_in_waves
from asymptotix.search.asymptotics.workspace import Workspace, transform_of
from asymptotix.trusted.analysis.depths import deepening
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.kernel.mellin_table import TABLE
from asymptotix.trusted.kernel.rules import transforms as rules
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import NEGATIVE, Approach, between
from asymptotix.trusted.language.terms import INFINITY, ONE, ZERO, Term, at, make, substitute

_MAX_NESTING = 8
_MAX_PIECES = 400


@dataclass(frozen=True)
class Source:
    """A function whose transform can be proved: `prove` gives that of a base function, to be taken at
    `factor*x**power`."""

    function: Term
    prove: Callable[[], Theorem]
    factor: Term = ONE
    power: Term = ONE
    singular: bool = False


Weights = list[tuple[Source, Element]]


@dataclass
class Pieces:
    """Theorems whose functions add up, with `extra`, to the function sought, except at the breaks."""

    theorems: list[Theorem] = field(default_factory=list)
    extra: Term = ZERO
    breaks: list[Term] = field(default_factory=list)

    def __add__(self, other: Pieces) -> Pieces:
        return Pieces(self.theorems + other.theorems, self.extra + other.extra, self.breaks + other.breaks)


class Decomposer:
    """Works on (0, oo), or with `end`, on the part below it (side 1) or above it (side -1).

    `whole` finds the transform of another function, and `known` holds transforms that are proved already.
    """

    def __init__(
        self,
        space: Workspace,
        x: Term,
        s: Term,
        whole: Callable[[Term], Theorem],
        known: tuple[Theorem, ...] = (),
        end: Term | None = None,
        side: int = 1,
    ) -> None:
        self.space, self.x, self.s, self.whole, self.known, self.end, self.side = space, x, s, whole, known, end, side
        lower, upper = (ZERO, INFINITY) if end is None else (ZERO, end) if side > 0 else (end, INFINITY)
        self.inside = space.assuming(*between(lower, x, upper))
        self._proofs: dict[tuple[str, tuple[Term, ...], int], Theorem] = {}
        self._reason = ""
        self._typed: list[Candidate] = []
        for theorem in known:
            self.inside.context.take_as_defined(transform_of(theorem).function)

    def pieces(self, function: Term) -> Pieces:
        self._typed = [] if self.end else list(candidates.for_logarithms(self.inside, function, self.x))
        element = linear_in_waves(self.inside, self.inside.element(function), self.x)
        weights, extra = self._decompose(element, _MAX_NESTING)
        if len(weights) > _MAX_PIECES:
            raise NoAnswer(f"{function} has more than {_MAX_PIECES} parts")
        merged: dict[Term, tuple[Source, Element]] = {}
        for source, ratio in weights:
            if source.function in merged:
                _, earlier = merged[source.function]
                ratio += earlier
            merged[source.function] = source, ratio
        found = Pieces(extra=power_log_term(power_logs(self.inside, extra, self.x) or [], self.x))
        for source, ratio in merged.values():
            for front, shift, logs in power_logs(self.inside, ratio, self.x) or []:
                found.theorems.append(self._prove(source, front, shift, logs))
            if source.singular:
                found.breaks.append(self.space.tidy(source.factor ** (-1 / source.power)))
        return found

    def _prove(self, source: Source, front: Term, shift: Term, logs: int) -> Theorem:
        theorem = source.prove()
        if (front, shift, source.factor, source.power) != (ONE, ZERO, ONE, ONE):
            theorem = self.space.apply(rules.mellin_scale, theorem, front, shift, source.factor, source.power)
        return self.space.apply(rules.mellin_logarithm, theorem, logs) if logs else theorem

    def _groups(self, element: Element) -> list[Element]:
        """The element split by everything in its numerator but powers of x and log(x)."""
        forms, x = self.inside.context.forms, self.x
        moving = forms.varying(element.numerator, x)
        others = [i for i in moving if power_logs(self.inside, element.field.generator(i), x) is None]
        return groups(self.inside, element, others)

    def _decompose(self, element: Element, nesting: int) -> tuple[Weights, Element]:
        weights: Weights = []
        extra, pending = element.field.zero, self._groups(element)
        while pending and len(weights) <= _MAX_PIECES:
            group = pending.pop(0)
            if self.end is None and power_logs(self.inside, group, self.x) is not None:
                extra += group
            elif match := self._match(group):
                weights.append(match)
                source, ratio = match
                if not (rest := group - ratio * self.inside.element(source.function)).is_zero:
                    pending = self._groups(sum(pending, rest))
            else:
                for part in self._split(group, nesting):
                    found, powers = self._decompose(part, nesting - 1)
                    weights, extra = weights + found, extra + powers
        return weights, extra

    def _match(self, group: Element) -> tuple[Source, Element] | None:
        for source in self._sources(group):
            with suppress(NoAnswer):
                if (ratio := self._ratio(group, source)) is not None:
                    return source, ratio
        return None

    def _split(self, group: Element, nesting: int) -> list[Element]:
        for splitting in SPLITTINGS if nesting else ():
            for parts in splitting(self.inside, group, self.x):
                if parts != [group]:
                    return parts
        raise NotApplicable(f"no rule gives the Mellin transform of {self.inside.term(group)}{self._reason}")

    def _ratio(self, group: Element, source: Source) -> Element | None:
        """The sum of powers and logarithms by which a part of the source must be multiplied to give the group."""
        for part in self._groups(self.inside.element(source.function)):
            if power_logs(self.inside, group / part, self.x) is not None:
                try:
                    source.prove()
                except NoAnswer as error:
                    self._reason = f": {error}"
                    return None
                return group / part
        return None

    def _sources(self, group: Element) -> Iterator[Source]:
        for theorem in self.known:
            yield Source(transform_of(theorem).function, lambda theorem=theorem: theorem)  # type: ignore[misc]
        factors = moving_factors(self.inside, group, self.x).moving
        if self.end is not None:
            yield from map(self._from_table, candidates.up_to(self.inside, factors, self.x, self.end, self.side))
            return
        for candidate in chain(self._typed, candidates.on_half_line(self.inside, factors, self.x)):
            if not any(term.has(self.x) for term in (*candidate.parameters, candidate.factor, candidate.power)):
                yield self._from_table(candidate)
                if candidate.entry == "lambert":
                    yield self._differentiated(self._from_table(candidate))
        for base, exponent in factors.items():
            if base.head in ("log", "atan", "asin") and exponent == ONE and base != make("log", self.x):
                yield from self._integrated(base)

    def _from_table(self, candidate: Candidate) -> Source:
        entry, key = TABLE[candidate.entry], (candidate.entry, candidate.parameters, candidate.order)
        function = formula(entry.function)
        if candidate.order and entry.member and 0 < candidate.order <= rules.MAX_ORDER:
            function, _ = entry.member(function, formula(entry.transform), candidate.order)
        values = {
            **dict(zip(entry.names, candidate.parameters, strict=False)),
            "x": candidate.factor * self.x**candidate.power,
        }

        def prove() -> Theorem:
            if key not in self._proofs:
                self._proofs[key] = self.space.apply(rules.mellin_table, *key, self.x, self.s)
            return self._proofs[key]

        singular = not entry.regular and candidate.entry != "sawtooth"
        return Source(substitute(function, values), prove, candidate.factor, candidate.power, singular)

    def _differentiated(self, source: Source) -> Source:
        theorem = self.space.apply(rules.mellin_derivative, source.prove())
        function = at(transform_of(theorem).function, self.x, source.factor * self.x**source.power)
        return Source(function, lambda: theorem, source.factor, source.power)

    def _integrated(self, call: Term) -> Iterator[Source]:
        """The call, less what does not vanish at one end, as an integral of its derivative."""
        for at_zero in (True, False):
            with suppress(NoAnswer):
                function = call - self._lasting_part(call, Approach.to(self.x, ZERO if at_zero else INFINITY))
                slope = self.whole(self.inside.tidy(self.x * differentiate(function, self.x)))
                theorem = self.space.apply(rules.mellin_antiderivative, slope, function, at_zero)
                yield Source(function, lambda theorem=theorem: theorem)  # type: ignore[misc]

    def _lasting_part(self, term: Term, approach: Approach) -> Term:
        def attempt(depth: int) -> Term:
            expander = Expander(self.space.context, approach, depth)
            series = expander.of(term)
            expander.split(series)
            return expander.sum_term({g: c for g, c in series.terms.items() if expander.scale.trend(g) != NEGATIVE})

        return deepening(attempt, limit=8)
