"""Integrals and sums whose body changes its formula: split the range there, and write out each case."""

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.plans import Plan, Setting
from asymptotix.search.asymptotics.shapes import kinks, resolved
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.kernel.rules import integrals, sums
from asymptotix.trusted.kernel.strips import in_span
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.terms import ONE, Term, make, open_binder


def _has_cases(term: Term, t: Term) -> bool:
    return any(part.head in ("Abs", "Min", "Max") and part.has(t) for part in term.walk())


def _written_out(space: Workspace, binder: Term) -> Theorem | None:
    (body, t), ends = open_binder(binder, space.taken), binder.ends
    if not _has_cases(body, t):
        return None
    plain = resolved(space.assuming(*in_span(binder.head, t, *ends)), body)
    if _has_cases(plain, t):
        return None
    return space.apply(integrals.linearity, binder, ((ONE, make(binder.head, plain, t, *ends)),), ())


def by_known_cases(space: Workspace, binder: Term) -> Theorem:
    if (theorem := _written_out(space, binder)) is None:
        raise NoAnswer(f"no rule evaluates {binder}")
    return theorem


def by_kinks(setting: Setting, binder: Term) -> Plan | None:
    """For a sum. An integral is split by the methods that need it."""
    if binder.head != "Sum":
        return None
    close, (body, k) = setting.close, open_binder(binder, setting.close.taken)
    if (theorem := _written_out(close, binder)) is not None:
        return setting.rewriting(theorem)
    for point in kinks(close, body, k, *binder.ends):
        if not close.knows("p in Integers", p=point):
            raise NoAnswer(f"the terms have a kink at {point}; add the condition that it is in Integers")
        return setting.rewriting(close.apply(sums.split_sum, binder, point))
    return None
