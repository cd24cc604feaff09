"""Finding Mellin transforms: bring the integrals and sums to harmonic form, and assemble the rest from the table."""

from contextlib import suppress

from asymptotix.errors import NoAnswer, NotApplicable
from asymptotix.search.asymptotics.assembly import Assembler
from asymptotix.search.asymptotics.harmonic import as_harmonic
from asymptotix.search.asymptotics.plans import is_exponential
from asymptotix.search.asymptotics.shapes import gaps, in_order
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of, transform_of
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.zero_test import multiplied, reflected
from asymptotix.trusted.arithmetic.growth import power_of_x
from asymptotix.trusted.kernel.rules import mapping
from asymptotix.trusted.kernel.rules import transforms as rules
from asymptotix.trusted.kernel.rules.mapping import NoStrip
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import POSITIVE, Approach
from asymptotix.trusted.language.terms import (
    BINDERS,
    INFINITY,
    ZERO,
    Term,
    at,
    outer_binders,
    replace,
)

_MAX_RECURSION = 3


class MellinSearch:
    """Transforms from x to s. The workspace mentions neither."""

    def __init__(self, space: Workspace, x: Term, s: Term) -> None:
        self.space, self.x, self.s = space, x, s
        self.assembler = Assembler(space, x, s, self.transform)
        self.positive = self.assembler.positive
        self._recursion = 0

    def transform(self, function: Term) -> Theorem:
        """The transform of exactly this term, in the widest strip that the rules give."""
        if self._recursion > _MAX_RECURSION:
            raise NotApplicable(f"no rule gives the Mellin transform of {function}")
        self._recursion += 1
        try:
            rewrites, known = self._harmonic_parts(function)
            reduced = replace(function, {step.term: step.replacement for step in map(rewrite_of, rewrites)})
            pieces = self.assembler.pieces(reduced, known)
            theorem = self.assembler.total(pieces)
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
                growth, _ = expander.leading(expander.of(function))
            except NoAnswer:
                continue
            if is_exponential(growth) and expander.scale.compare(growth, power_of_x(10**9)) == POSITIVE:
                size = expander.growth_term(growth)
                raise NoAnswer(
                    f"the Mellin integral of {function} diverges for every {self.s}: as {approach} it grows like {size}"
                )

    def _harmonic_parts(self, function: Term) -> tuple[list[Theorem], tuple[Theorem, ...]]:
        rewrites: list[Theorem] = []
        known: list[Theorem] = []
        for binder in outer_binders(function):
            if binder.head in ("Integral", "Sum") and binder.has(self.x):
                try:
                    rewrite, transforms = as_harmonic(self.assembler, binder)
                except NoAnswer:
                    if self.space.search.rewrite(self.positive.hypotheses, binder) is None:
                        raise
                    continue
                rewrites += [rewrite] if rewrite else []
                leaves = (part for part in function.walk(into_binders=False) if not part.args or part.head in BINDERS)
                alone = sum(part.has(self.x) for part in leaves) == 1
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


def transform_binder(space: Workspace, binder: Term) -> Theorem:
    """The transform that a `Mellin` term names."""
    body, variable = binder.body, binder.variable
    x = variable if variable.name not in space.taken else space.fresh(variable.name, binder)
    return MellinSearch(space, x, space.fresh("sz", body, x)).transform(at(body, variable, x))
