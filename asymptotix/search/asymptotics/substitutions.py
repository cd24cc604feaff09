"""Changes of variable in integrals and sums, and the joining of rewrites."""

from collections.abc import Iterable

from asymptotix.search.asymptotics.shapes import changed_variable, gaps
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of
from asymptotix.trusted.kernel.rules import evaluation, integrals, sums
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import between
from asymptotix.trusted.language.terms import BINDERS, Term, at, is_infinite, make, open_binder


def new_integral(space: Workspace, integral: Term, u: Term, inner: Term, lower: Term, upper: Term) -> Term:
    """The integral in u over the new range, after the old variable is replaced by `inner`."""
    body, old = open_binder(integral, space.taken | u.free)
    return make(
        "Integral", changed_variable(space.assuming(*between(lower, u, upper)), body, old, inner, u), u, lower, upper
    )


def substituted(space: Workspace, integral: Term, new: Term, inner: Term) -> Theorem:
    body, old = open_binder(integral, space.taken | new.variable.free)
    breaks = gaps(space, at(body, old, inner) + new.body, new.variable, *new.ends)
    return space.apply(integrals.substitution, integral, new, inner, breaks)


def tidy_inside(space: Workspace, term: Term) -> Term:
    """The term with its polynomial parts multiplied out, and all else as it stands."""
    if all(part.head in ("add", "mul", "symbol", "number") for part in term.walk()):
        return space.tidy(term)
    return term if term.head in BINDERS else term.with_args(tidy_inside(space, arg) for arg in term.args)


def counted_from(space: Workspace, binder: Term, origin: Term, sign: int) -> Theorem:
    """The sum or integral in the distance from a point, on the side 1 or -1."""
    j = space.fresh("jimv" if binder.head == "Sum" else "uvy", binder, origin)
    inner, old = origin + j * sign, binder.ends if sign > 0 else reversed(binder.ends)
    ends = (end * sign if is_infinite(end) else space.tidy((end - origin) * sign) for end in old)
    new = make(binder.head, tidy_inside(space, at(binder.body, binder.variable, inner)), j, *ends)
    if binder.head == "Sum":
        return space.apply(sums.reindex, binder, new, origin, sign)
    return space.apply(integrals.substitution, binder, new, inner, ())


def joined(space: Workspace, first: Theorem, then: Iterable[Theorem | None]) -> Theorem:
    """One rewrite from a first and those that go on inside its replacement. None stands for no change."""
    steps = tuple(step for step in then if step is not None)
    return space.apply(evaluation.chain, first, steps) if steps else first


def result_of(rewrite: Theorem | None, binder: Term) -> Term:
    return binder if rewrite is None else rewrite_of(rewrite).replacement
