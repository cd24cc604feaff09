"""The saddle point of a generating function on the positive axis."""

from contextlib import suppress

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.critical_points import critical_point, offset_of
from asymptotix.search.asymptotics.equations import real_roots
from asymptotix.search.asymptotics.plans import Plan, Setting
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.positive_series import CoefficientSigns
from asymptotix.trusted.kernel.rules import saddles
from asymptotix.trusted.kernel.summands import factors_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import INFINITY, ZERO, Term, add, open_binder


def guards_of(space: Workspace, factors: list[Term], z: Term) -> list[Term]:
    signs = CoefficientSigns(space.context, z)
    for factor in factors:
        with suppress(NoAnswer):
            signs.of(factor)
    return signs.guards


def saddle_of(setting: Setting, binder: Term) -> tuple[Term, Term] | None:
    """A radius near the saddle point, and the angular width. None if no factor is an exponential or a large power."""
    close = setting.close
    function, z = open_binder(binder, close.taken)
    factors = [factor for factor in factors_of(function, z, setting.x) if factor.has(z)]
    if not any(factor.heavy for factor in factors):
        return None
    (index,) = binder.outer
    slope = z * differentiate(add(*(factor.logarithm for factor in factors if factor.heavy)), z) - index
    guards = guards_of(close, [factor.term for factor in factors], z)
    roots = (root for guard in guards for root in real_roots(close.assuming(Relation(z, ">")), guard, z))
    edges = [root for root in roots if not root.has(setting.x) and setting.value(root) > 0]
    edge = min(edges, key=lambda root: float(setting.value(root)), default=INFINITY)

    def is_past(point: arb, size: fmpq) -> bool:
        return not all(setting.value(term, size, **{z.name: point}) > 0 for term in (*guards, -slope))

    offset, limit = offset_of(setting, ZERO, 1, is_past), edge
    if offset and edge != INFINITY and abs(setting.value(edge) / offset.factor - 1) < 0.01 and not offset.power:
        offset, limit = (
            offset_of(setting, edge, -1, lambda point, size: not point > 0 or not is_past(point, size)),
            ZERO,
        )
    if offset is None:
        raise NoAnswer(f"{function} has no saddle point on the positive axis before its first singularity")
    return critical_point(setting, slope, z, offset, limit, angular=True)


def by_saddle_point(setting: Setting, binder: Term) -> Plan | None:
    if binder.head != "Coeff" or (found := saddle_of(setting, binder)) is None:
        return None
    radius, width = found

    def leaf(wanted: Term | None, further: int) -> Theorem:
        return setting.space.apply(
            saddles.saddle_point, binder, setting.approach, setting.near, radius, width, further + 1
        )

    return Plan(leaves=[leaf])
