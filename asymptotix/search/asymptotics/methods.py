"""The methods that expand an integral, a sum or a coefficient, in the order in which they are tried."""

from collections.abc import Callable
from dataclasses import dataclass

from asymptotix.search.asymptotics import (
    generating_functions,
    grids,
    kinks,
    laplace,
    peaks,
    primitives,
    saddles,
    scalings,
    singularities,
)
from asymptotix.search.asymptotics.plans import Plan, Setting
from asymptotix.trusted.language.terms import Term


@dataclass(frozen=True)
class Method:
    """`plan` returns None if the method does not apply. Users choose among the `family` names; a method with none only
    restates the binder. `title` names one that gives no explicit remainder.
    `nesting` is how often it may serve what it leaves open."""

    plan: Callable[[Setting, Term], Plan | None]
    family: str = ""
    title: str = ""
    nesting: int = 1


def _by_closed_form(setting: Setting, binder: Term) -> Plan | None:
    closed = setting.space.search.rewrite(setting.close.hypotheses, binder)
    return None if closed is None else setting.rewriting(closed)


def _by_closed_sum(setting: Setting, binder: Term) -> Plan | None:
    if binder.head != "Sum":
        return None
    _, last = binder.ends
    return _by_closed_form(setting, binder) if last.has(setting.x) else None


METHODS = [
    Method(generating_functions.by_cauchy_integral),
    Method(scalings.by_poisson_approximation, "mellin", "Poisson approximation"),
    Method(laplace.by_laplace, "laplace", nesting=8),
    Method(scalings.by_mellin, "mellin"),
    Method(_by_closed_sum, nesting=3),
    Method(generating_functions.by_generating_function, "singularities"),
    Method(primitives.by_primitive, "euler-maclaurin"),
    Method(grids.by_riemann_sum, "euler-maclaurin", nesting=2),
    Method(kinks.by_kinks, nesting=4),
    Method(peaks.by_end_terms, "laplace", "the largest terms"),
    Method(peaks.by_peak, "laplace", "Laplace's method for sums and moving peaks", nesting=3),
    Method(grids.by_separating, nesting=2),
    Method(grids.by_dominated_series, "taylor", "Taylor's theorem under the sign"),
    Method(grids.by_small_parameter, "taylor", "Taylor's theorem under the sign"),
    Method(singularities.by_singularities, "singularities", "singularity analysis"),
    Method(saddles.by_saddle_point, "saddle-point", "the saddle-point method"),
    Method(generating_functions.by_cauchy_product),
    Method(generating_functions.by_coefficient_parts, nesting=3),
    Method(scalings.by_new_variable, title="a change of the limit's variable"),
    Method(_by_closed_form, nesting=4),
    Method(peaks.by_exponential_scale, "laplace", "Laplace's method for sums and moving peaks"),
]
FAMILIES = tuple(dict.fromkeys(method.family for method in METHODS if method.family))
