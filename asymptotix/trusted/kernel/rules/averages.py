"""Means pass through what is linear in the random part, also where that holds almost surely only."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules.deduction import sequent
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, defined, fresh_like, needs
from asymptotix.trusted.language.sorts import CHANCE, OMEGA
from asymptotix.trusted.language.terms import Term, make, mul
from asymptotix.trusted.language.vocabulary.fields import known_to

MULTILINEAR = ("mul", "dot", "Apply", "MatMul", "Outer", "Transposed", "Trace")


@rule
def linear_image(scope: Scope, mean: Expression) -> Sequent:
    """A finite sum of integrable functions is integrable, and so is a fixed linear map of one."""
    span = Span.of(mean, heads=("Mean",))
    body, x = span.body(mean), span.variable
    if body.head == "add":
        return sequent(defined(mean), *(defined(span.over(summand)) for summand in body.args))
    if body.head == "Sum" and (inner := Span.of(body, mean, x)).is_finite_sum and x.name not in free_in(inner.outer):
        each = inner.everywhere(defined(span.over(inner.body(body))))
        return sequent(defined(mean), each, *inner.conditions, *span.conditions)
    varying, fixed = ([arg for arg in body.args if arg.has(x) is kind] for kind in (True, False))
    if body.head not in MULTILINEAR or (body.head != "mul" and len(varying) != 1):
        raise NoAnswer(f"{body} is not linear in one part")
    return sequent(defined(mean), defined(span.over(mul(*varying))), *needs(*fixed))


class _Marked:
    """Reads a formula in which each part to be averaged stands as a mean given the σ-algebra `mark`."""

    def __init__(self, mark: Term, outcome: Term, field: tuple[Term, ...]) -> None:
        self.mark, self.outcome, self.field = mark, outcome, field

    def _known(self, part: Term) -> list[Term]:
        if not part.has(self.outcome):
            return []
        if not self.field:
            raise NoAnswer(f"{part} is random")
        return [known_to(*self.field, self.outcome, part)]

    def read(self, term: Term) -> tuple[Term, Term, list[Term]]:
        """The term with those parts themselves, the term with their means, and the conditions."""
        if not term.has(self.mark):
            return term, term, self._known(term)
        match term.head, term.args:
            case "MeanGiven", (variable, *rest) if rest == [self.mark, CHANCE, self.outcome]:
                if not variable.has(self.mark) and not variable.has(self.outcome):
                    part = applied(variable, self.outcome)
                    mean = make("Mean", part, self.outcome, CHANCE)
                    given = make("MeanGiven", variable, *self.field, CHANCE, self.outcome)
                    return part, given if self.field else mean, [defined(mean)]
            case "Sum", _ if (span := Span.of(term, self.outcome, *self.field)).is_finite_sum:
                if free_in(span.outer).isdisjoint(free_in((self.mark, self.outcome))):
                    inner, outer, conditions = self.read(span.body(term))
                    return span.over(inner), span.over(outer), [*map(span.everywhere, conditions), *span.conditions]
            case head, args if head == "add" or (head in MULTILINEAR and sum(arg.has(self.mark) for arg in args) == 1):
                return self.each(term)
        raise NoAnswer(f"{term} is not linear in the means")

    def each(self, term: Term) -> tuple[Term, Term, list[Term]]:
        inner, outer, conditions = zip(*map(self.read, term.args), strict=True)
        return term.with_args(inner), term.with_args(outer), [part for parts in conditions for part in parts]


@rule
def averaging(scope: Scope, marked: Expression, mark: Expression, field: tuple[Expression, ...]) -> Sequent:
    """A weak comparison that holds almost surely, and is linear in some integrable parts, holds of their means.

    `marked` is the comparison as a function of the outcome, with each of those parts as its mean given `mark`. If
    `field` has a σ-algebra, the means are conditional on it, all else must be measurable in it, and the result holds
    almost surely. The sides need not be integrable, since the coefficients are bounded on sets of the σ-algebra that
    cover all outcomes. If `field` is empty, nothing else may be random.
    """
    sort_of(make("AlmostSurely", marked, CHANCE))
    (outcome,) = fresh_like([OMEGA], free_in((marked, *field)))
    comparison = applied(marked, outcome)
    if comparison.head not in ("Eq", "Le", "Ge") or mark.head != "symbol" or len(field) > 1:
        raise NoAnswer("averaging takes a weak comparison, a symbol as its mark, and at most one σ-algebra")
    inner, outer, conditions = _Marked(mark, outcome, field).each(comparison)
    before, after = (make("AlmostSurely", make("Lambda", claim, outcome), CHANCE) for claim in (inner, outer))
    scope.say("linearity" if comparison.head == "Eq" else "monotonicity")
    return sequent(after if field else outer, before, *conditions, *needs(*field))
