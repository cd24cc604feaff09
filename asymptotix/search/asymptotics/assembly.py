"""Assembling a Mellin transform: split the range at kinks, decompose each part over the table, and add up."""

from collections.abc import Callable
from itertools import pairwise

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.decomposition import Decomposer, Pieces
from asymptotix.search.asymptotics.shapes import kinks, power_log_term, power_logs
from asymptotix.search.asymptotics.workspace import Workspace, transform_of
from asymptotix.trusted.kernel.residue_terms import Side
from asymptotix.trusted.kernel.rules import mapping
from asymptotix.trusted.kernel.rules import transforms as rules
from asymptotix.trusted.kernel.rules.mapping import NoStrip
from asymptotix.trusted.kernel.strips import is_below
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation, between
from asymptotix.trusted.language.terms import (
    INFINITY,
    ZERO,
    Term,
    add,
    is_infinite,
)


class Assembler:
    """Works from x to s, which the workspace does not mention. `whole` finds the transform of another function."""

    def __init__(self, space: Workspace, x: Term, s: Term, whole: Callable[[Term], Theorem]) -> None:
        self.space, self.x, self.s, self.whole = space, x, s, whole
        self.positive = space.assuming(Relation(x, ">"))

    def _decomposer(self, known: tuple[Theorem, ...] = (), end: Term | None = None, side: int = 1) -> Decomposer:
        return Decomposer(self.space, self.x, self.s, self.whole, known, end, side)

    def pieces(
        self, function: Term, known: tuple[Theorem, ...] = (), lower: Term = ZERO, upper: Term = INFINITY
    ) -> Pieces:
        """The pieces of the function that is the given one on the range, and 0 elsewhere."""
        points = (lower, *kinks(self.space, function, self.x, lower, upper), upper)
        if (lower, upper) == (ZERO, INFINITY):
            try:
                return self._decomposer(known).pieces(function)
            except NoAnswer:
                if len(points) == 2:
                    raise
        found = Pieces(breaks=list(points[1:-1]))
        for start, end in pairwise(points):
            part = self.space.assuming(*between(start, self.x, end)).tidy(function)
            if end == INFINITY:
                found += self._decomposer(end=start, side=-1).pieces(part)
            else:
                found += self._decomposer(end=end).pieces(part)
                found += self._decomposer(end=start).pieces(-part) if start != ZERO else Pieces()
        return found

    def total(self, pieces: Pieces) -> Theorem:
        if not pieces.theorems:
            if pieces.extra == ZERO:
                return self.space.apply(rules.mellin_zero, self.x, self.s)
            raise NoAnswer(f"{pieces.extra} is a sum of powers, whose Mellin integral diverges at 0 or at infinity")
        first = pieces.theorems[0]
        if len(pieces.theorems) == 1 and pieces.extra == ZERO and not _may_widen(first):
            return first
        return self.space.apply(mapping.mellin_sum, tuple(pieces.theorems), pieces.extra)

    def with_strip(self, pieces: Pieces) -> tuple[Theorem | None, Term]:
        """The transform of the function less as many of its terms at infinity as leave it a strip, and those terms."""
        if not pieces.theorems:
            return None, pieces.extra
        try:
            return self.total(pieces), ZERO
        except NoStrip as error:
            cut, context = error.strip.left, self.space.context
        powers = power_logs(self.positive, self.positive.element(pieces.extra), self.x) or []
        terms = [(c, power, logs) for c, power, logs in powers if is_below(context, -power, cut, "<=")]
        removed = [power_log_term(terms, self.x)]
        for transform in map(transform_of, pieces.theorems):
            if not is_infinite(transform.strip.right):
                side = Side(context, transform, 1)
                removed.append(side.sum_of(side.real_poles(cut)))
        total = add(*removed)
        extra = power_logs(self.positive, self.positive.element(pieces.extra - total), self.x) or []
        return self.total(Pieces(pieces.theorems, power_log_term(extra, self.x))), total


def _may_widen(theorem: Theorem) -> bool:
    """Whether a single piece's strip may be narrower than its function's behaviour allows."""
    for step in theorem.steps():
        if step.rule in ("mellin-continuation", "mellin-derivative"):
            return True
        if step.rule == "mellin-table":
            _, _, order, *_ = step.arguments
            if order > 0:
                return True
    return False
