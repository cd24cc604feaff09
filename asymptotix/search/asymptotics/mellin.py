"""Finding Mellin transforms: split the range at kinks, decompose each part over the table, and add up."""

from contextlib import suppress
from itertools import pairwise

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.decomposition import Decomposer, Pieces
from asymptotix.search.asymptotics.shapes import gaps, in_order, kinks, power_log_term, power_logs
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of, transform_of
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.zero_test import multiplied, reflected
from asymptotix.trusted.arithmetic.growth import power_of_x
from asymptotix.trusted.kernel.residue_terms import Side
from asymptotix.trusted.kernel.rules import mapping
from asymptotix.trusted.kernel.rules import transforms as rules
from asymptotix.trusted.kernel.rules.mapping import NoStrip
from asymptotix.trusted.kernel.strips import is_below
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import POSITIVE, Approach, Relation, between
from asymptotix.trusted.language.terms import (
    BINDERS,
    INFINITY,
    ZERO,
    Term,
    add,
    at,
    is_infinite,
    outer_binders,
    replace,
)

_MAX_RECURSION = 3


class MellinSearch:
    """Transforms from x to s. The workspace mentions neither."""

    def __init__(self, space: Workspace, x: Term, s: Term) -> None:
        self.space, self.x, self.s = space, x, s
        self.positive = space.assuming(Relation(x, ">"))
        self._recursion = 0

    def transform(self, function: Term) -> Theorem:
        """The transform of exactly this term, in the widest strip that the rules give."""
        if self._recursion > _MAX_RECURSION:
            raise NoAnswer(f"no rule gives the Mellin transform of {function}")
        self._recursion += 1
        try:
            rewrites, known = self._harmonic_parts(function)
            reduced = replace(function, {step.term: step.replacement for step in map(rewrite_of, rewrites)})
            pieces = self.pieces(reduced, known)
            theorem = self.total(pieces)
        except NoStrip as error:
            raise NoStrip(f"no strip of convergence can be shown for {function}: {error}", error.strip) from None
        except NoAnswer:
            self._refuse_divergent(function)
            raise
        finally:
            self._recursion -= 1
        if transform_of(theorem).function == function:
            return theorem
        breaks = in_order(self.space, [*pieces.breaks, *gaps(self.space, function, self.x, ZERO, INFINITY)])
        return self.space.apply(rules.mellin_same, theorem, function, breaks, offered=rewrites)

    def _refuse_divergent(self, function: Term) -> None:
        """Name the cause, if the function outgrows every power at one end."""
        for approach in (Approach.to(self.x, ZERO), Approach.to(self.x, INFINITY)):
            try:
                expander = Expander(self.space.context, approach, 3)
                growth = expander.leading(expander.of(function))[0]
            except NoAnswer:
                continue
            if growth and growth[0][0] < 0 and expander.scale.compare(growth, power_of_x(10**9)) == POSITIVE:
                size = expander.growth_term(growth)
                raise NoAnswer(
                    f"the Mellin integral of {function} diverges for every {self.s}: as {approach} it grows like {size}"
                )

    def _harmonic_parts(self, function: Term) -> tuple[list[Theorem], tuple[Theorem, ...]]:
        from asymptotix.search.asymptotics.harmonic import as_harmonic

        rewrites: list[Theorem] = []
        known: list[Theorem] = []
        for binder in outer_binders(function):
            if binder.head in ("Integral", "Sum") and binder.has(self.x):
                try:
                    rewrite, transforms = as_harmonic(self, binder)
                except NoAnswer:
                    if self.space.search.rewrite(self.positive.hypotheses, binder) is None:
                        raise
                    continue
                rewrites += [rewrite] if rewrite else []
                alone = (
                    sum(
                        part.has(self.x)
                        for part in function.walk(into_binders=False)
                        if not part.args or part.head in BINDERS
                    )
                    == 1
                )
                known += (self._continued(theorem, alone and len(transforms) == 1) for theorem in transforms)
        return rewrites, tuple(known)

    def _continued(self, theorem: Theorem, alone: bool) -> Theorem:
        """The theorem with its reach extended, unless nothing can cancel the poles that bound its strip."""
        with suppress(NoAnswer):
            continued = self.space.apply(mapping.mellin_continuation, theorem)
            widened = self.space.apply(mapping.mellin_sum, (continued,), ZERO)
            if not alone or transform_of(widened).strip != transform_of(theorem).strip:
                return continued
        return theorem

    def _decomposer(self, known: tuple[Theorem, ...] = (), end: Term | None = None, side: int = 1) -> Decomposer:
        return Decomposer(self.space, self.x, self.s, self.transform, known, end, side)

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
        terms = [part for part in power_logs(self.positive, self.positive.element(pieces.extra), self.x) or []
                 if is_below(context, -part[1], cut, "<=")]  # fmt: skip
        removed = [power_log_term(terms, self.x)]
        for transform in map(transform_of, pieces.theorems):
            if not is_infinite(transform.strip.right):
                side = Side(context, transform, 1)
                removed.append(side.sum_of(side.real_poles(cut)))
        total = add(*removed)
        extra = power_logs(self.positive, self.positive.element(pieces.extra - total), self.x) or []
        return self.total(Pieces(pieces.theorems, power_log_term(extra, self.x))), total

    def neat(self, theorem: Theorem) -> Theorem:
        """The theorem with its formula shortened, if Euler's reflection or Gauss's multiplication formula does that."""
        transform = transform_of(theorem)
        with suppress(NoAnswer):
            context = self.space.context.assuming(generic=self.s)
            forms = context.forms
            element = context.value(transform.formula)
            best = transform.formula
            for values in (reflected(forms, element), multiplied(forms, element)):
                other = forms.term(element.numerator_at(values) / element.denominator.numerator_at(values))
                best = min(best, other, key=lambda term: term.size)
            if best != transform.formula:
                return self.space.apply(rules.mellin_form, theorem, best)
        return theorem


def _may_widen(theorem: Theorem) -> bool:
    """Whether a single piece's strip may be narrower than its function's behaviour allows."""
    return any(
        (step.rule == "mellin-table" and step.arguments[2] > 0)
        or step.rule in ("mellin-continuation", "mellin-derivative")
        for step in theorem.steps()
    )


def transform_binder(space: Workspace, binder: Term) -> Theorem:
    """The transform that a `Mellin` term names."""
    body, variable = binder.args[:2]
    x = variable if variable.name not in space.taken else space.fresh(variable.name, binder)
    return MellinSearch(space, x, space.fresh("sz", body, x)).transform(at(body, variable, x))
