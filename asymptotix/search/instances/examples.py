"""An instance of a sequent's hypotheses that is easy to confirm, which shows that a proof is not about nothing.

It has one outcome and no tables, since a table cannot be checked for all real arguments. Most functions are constant.
"""

from contextlib import suppress
from dataclasses import replace

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.general.citations import given_values
from asymptotix.search.instances.walks import REALS, WHOLES, Walk, parameters_for
from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import TRUE, bound_by, zero
from asymptotix.trusted.language.sorts import CHANCE, LINEAR, REAL, Kind, plain_name, sort_of_name
from asymptotix.trusted.language.terms import ONE, Term, make

INSTANCE = "instance"  # cited like a lemma, it gives values to the claim's own symbols
_MAX_CHANGES = 6
_CERTAINTY = make("Atoms", 1, 1)
_PLAIN = (*LINEAR, Kind.TRUTH)


def apart_from_instance(outline: Outline) -> tuple[Outline, dict[str, Term]]:
    """The outline without the author's instance, and the values of that."""
    symbols = free_in((outline.claim.conclusion, *outline.claim.hypotheses)) - CHANCE.free
    given, moves = dict[str, Term](), []
    for move in outline.moves:
        for citation in (citation for citation in move.citations if citation.name == INSTANCE):
            given |= given_values(citation, symbols, "the claim")
        moves.append(replace(move, citations=tuple(c for c in move.citations if c.name != INSTANCE)))
    for name, value in given.items():
        try:
            Instance(1, {name: value}, None)
        except NoAnswer:
            raise InputError(
                f"in an instance, {plain_name(name)} needs a value that is explicit, and defined everywhere"
            ) from None
    return replace(outline, moves=tuple(moves)), given


class PlainWalk(Walk):
    """It starts from the simplest values. A change must mend a hypothesis, and may break one other at most."""

    _restarts = 0

    def _draw(self, name: str) -> Term:
        sort, parameters = sort_of_name(name).result, parameters_for(name)
        if name in self.compact:
            return bound_by("Lambda", parameters, self._ball(parameters[-1]))
        if name in self.norms:
            return super()._draw(name)
        if parameters and sort.kind in _PLAIN and self.random.random() < 0.3:
            return bound_by("Lambda", parameters, self._formula(sort, parameters))
        return bound_by("Lambda", parameters, self._entry(name, WHOLES if name in self.wholes else REALS))

    def _simplest(self, name: str) -> Term:
        sort, parameters = sort_of_name(name), parameters_for(name)
        if sort.kind not in _PLAIN or name in self.compact | self.norms | self.distributions:
            return self._draw(name)
        return ONE if sort == REAL else bound_by("Lambda", parameters, TRUE if sort.kind is Kind.TRUTH else zero(sort))

    def _restart(self) -> None:
        self.dimension = self.dimensions[self._restarts % len(self.dimensions)]
        start = self._draw if self._restarts else self._simplest
        self._start(_CERTAINTY, start)
        self._restarts += 1

    def _mend(self, failing: Term) -> None:
        """Try a few random values, and those that bring one side of a comparison near the other."""
        names, before = failing.free - self.fixed, self.values
        changes = [(name, self._draw(name)) for name in sorted(names)]
        for _, side, value in self._sides(failing):
            alike = sorted(name for name in names & side.free if sort_of_name(name).result == sort_of(side))
            changes += [(name, bound_by("Lambda", parameters_for(name), value)) for name in alike]
        self.random.shuffle(changes)
        for name, value in changes[:_MAX_CHANGES]:
            self.values = after = before | {name: value}
            with suppress(NoAnswer):
                if self._truth(failing) and self._failures(name, before) >= self._failures(name, after):
                    return
        self.values = before
        self._redraw(names)

    def _failures(self, name: str, values: dict[str, Term]) -> int:
        """Move to some values, and count the hypotheses about a name that fail there."""
        self.values = values
        return sum(not self._truth(h) for h in self.hypotheses if name in h.free)

    def broken(self) -> Term | None:
        """A hypothesis that the given values alone make false, in each dimension."""
        false = [h for h in self.hypotheses if h.free - CHANCE.free <= self.given.keys()]
        for _ in self.dimensions:
            self._restart()
            false = [h for h in false if self._truth(h) is False]
        return next(iter(false), None)
