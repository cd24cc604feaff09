"""What can still be said of a claim that is neither proved nor refuted: whether it survives numerical tests."""

from contextlib import suppress
from dataclasses import dataclass, replace
from operator import truediv
from typing import Any

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.refutation.counterexamples import Refuter
from asymptotix.search.scalar.sampling import Sampler, Values
from asymptotix.search.scalar.witnesses import allowed_points
from asymptotix.trusted.kernel.statements import Asymptotic
from asymptotix.trusted.language.conditions import COMPARISONS, NEGATIVE, NULL, POSITIVE, Relation
from asymptotix.trusted.language.terms import Term, at, outer_binders

_NUMERICAL_POINTS = 6
_SIZES = (10, 40, 160, 640)
_PLOTTED = (4, 7, 11, 18, 29, 47, 76, 123, 199, 322)


@dataclass(frozen=True)
class Trial:
    survived: bool
    account: str


def _place(values: Values) -> str:
    return " at " + ", ".join(f"{name} = {value}" for name, value in sorted(values.items())) if values else ""


def trial_of_relation(refuter: Refuter) -> Trial:
    """The outcome of a refuter's search, or of numerical quadrature where balls could not evaluate the claim."""
    if refuter.suspect is not None:
        return Trial(False, f"It seems false{_place(refuter.suspect)}, but no rule certifies that.")
    if refuter.passed:
        where = f"at {refuter.passed} allowed points" if refuter.relation.free else "as far as computed"
        return Trial(True, f"In ball arithmetic of up to 2048 bits, it holds {where}.")
    relation = refuter.closed
    if not outer_binders(relation.difference) or relation.op not in COMPARISONS:
        return Trial(False, "It could not be evaluated at any point tried.")
    from asymptotix.search.refutation.numerics import TOLERANCE, Estimator  # loads mpmath

    passed, failure = 0, ""
    for values in Sampler(refuter.space, relation.free).points(_NUMERICAL_POINTS):
        there = relation.substitute(values)
        try:
            left, right = Estimator().value(there.left), Estimator().value(there.right)
        except NoAnswer as error:
            failure = str(error)
            continue
        close = abs(left - right) <= TOLERANCE * max(abs(left), abs(right))
        if relation.op not in ("==", "!=") and abs((left - right).imag) > TOLERANCE * abs(left - right):
            return Trial(False, f"Numerically its sides are not real{_place(values)}.")
        sign = NULL if close else POSITIVE if (left - right).real > 0 else NEGATIVE
        if not sign & COMPARISONS[relation.op]:
            return Trial(False, f"Numerically it seems false{_place(values)}, but no rule certifies that.")
        passed += 1
    if failure:
        return Trial(False, f"It could not be tested: {failure}.")
    points = "1 point" if passed == 1 else f"{passed} points"
    where = f" at {points}" if relation.free else ""
    return Trial(passed > 0, f"Numerical evaluation to 15 digits, which is no proof, agrees with it{where}.")


def spot_values(space: Workspace, relation: Relation, count: int) -> list[tuple[Values, float, float]]:
    """Numerical values of both sides at a few allowed points, leaving out those that cannot be computed."""
    from asymptotix.search.refutation.numerics import Estimator  # loads mpmath

    rows = []
    for values in Sampler(space, relation.free).points(count):
        with suppress(NoAnswer, TypeError):
            there = relation.substitute(values)
            rows.append((values, float(Estimator().value(there.left)), float(Estimator().value(there.right))))
    return rows


def _error_and_order(bound: Asymptotic, size: int) -> tuple[Any, Any]:
    """Where X is `size`, for a statement with no other symbol."""
    from asymptotix.search.refutation.numerics import Estimator  # loads mpmath

    variable, value, estimator = bound.approach.variable, bound.approach.place(size), Estimator()
    function, error, order = (
        abs(estimator.value(at(term, variable, value)))
        for term in (bound.function, bound.function - bound.main, bound.order)
    )
    if not order or order < estimator.accuracy * function:
        raise NoAnswer("the remainder is too small to see numerically")
    return error, order


def error_table(space: Workspace, bound: Asymptotic) -> tuple[Values, list[tuple[float, ...]]]:
    """Values of the other symbols, and rows of X and the decimal logarithms of the error and of the order there."""
    from mpmath import log10

    values, rows = space.search.sample(space.without(bound.approach.variable).hypotheses, bound.free), []
    for size in _PLOTTED:
        try:
            rows.append((size, *(float(log10(part)) for part in _error_and_order(bound.substitute(values), size))))
        except NoAnswer as error:
            failure = error
    if len(rows) < 2:
        raise NoAnswer(f"the error could not be computed: {failure}")
    return values, rows


def trial_of_next_term(space: Workspace, bound: Asymptotic, following: Term) -> Trial:
    """Whether the error comes close to the first term left out."""
    values = allowed_points(space, bound.free, bound.approach)[0]
    there = replace(bound, order=following).substitute(values)
    try:
        ratios = [float(truediv(*_error_and_order(there, size))) for size in _SIZES[1:]]
    except NoAnswer as failure:
        return Trial(False, f"It could not be tested: {failure}.")
    shown, sizes = (", ".join(f"{x:.4g}" for x in row) for row in (ratios, _SIZES[1:]))
    account = f"At {sizes}{_place(values)}, the error divided by the next term is {shown}."
    return Trial(abs(ratios[-1] - 1) < min(0.1, abs(ratios[0] - 1) + 0.01), account)


def trial_of_bound(space: Workspace, bound: Asymptotic) -> Trial:
    """Whether the error, divided by the order, stays level as the limit is approached."""
    values = allowed_points(space, bound.free, bound.approach)[0]
    try:
        ratios = [truediv(*_error_and_order(bound.substitute(values), size)) for size in _SIZES]
    except NoAnswer as failure:
        return Trial(False, f"It could not be tested: {failure}.")
    shown = ", ".join(f"{float(ratio):.4g}" for ratio in ratios)
    # Slow growth, as of log log x, has steps that barely shrink; a ratio that converges has steps that halve.
    level = ratios[-1] <= max(ratios[:-1]) or ratios[-1] - ratios[-2] <= (ratios[-2] - ratios[-3]) * 0.6
    account = f"At four points ever nearer the limit{_place(values)}, the error divided by the order is {shown}"
    return Trial(bool(level), f"{account}, which {'seems bounded' if level else 'may be growing'}.")
