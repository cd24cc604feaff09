"""Puts seeded cases to asymptotix, and judges each verdict."""

from random import Random

from mpmath.libmp import NoConvergence

from asymptotix.errors import InputError, InternalError, NoAnswer

from . import derived, relations, ties
from .cases import OutOfTime, Trial, cpu_limit

# Each family has a weight, and a multiple of the time limit.
FAMILIES = {
    "near-miss": (relations.near_miss, 130, 1),
    "pinned": (relations.pinned, 20, 1),
    "one-point": (relations.one_point, 8, 1),
    "polynomial": (relations.polynomial, 5, 1),
    "growth": (relations.growth, 15, 1),
    "big-o": (relations.uniform_order, 3, 1),
    **{topic: (relations.fact(topic), len(facts) // 8, 1) for topic, facts in relations.FACTS.items()},
    "methods": (relations.fact("methods"), 3, 5),
    "tied": (ties.tied, 20, 1),
    "loosely-tied": (ties.loosely_tied, 3, 1),
    "real-in-end": (ties.real_in_end, 2, 1),
    "expansion": (derived.expansion, 60, 1),
    "error-bound": (derived.error_bound, 2, 2),
    "sum-bound": (derived.sum_bound, 1, 3),
    "special-bound": (derived.special_bound, 0.3, 8),
    "long-sum": (derived.long_sum, 1, 4),
    "laplace": (derived.laplace_integral, 1, 3),
    "coefficient": (derived.coefficient, 2, 2),
    "finite-sum": (derived.finite_sum, 2, 1),
    "quadrature": (derived.quadrature, 1, 2),
    "residue": (derived.residue, 15, 1),
    "mellin": (derived.transform, 1, 2),
    "threshold": (derived.threshold, 0.3, 4),
}
_REFERENCE_SECONDS = 2
_REFERENCE_FAILS = (OutOfTime, NoConvergence, OverflowError)


def family_of(seed, families=FAMILIES):
    return Random(seed).choices(list(families), [weight for _, weight, _ in families.values()])[0]


def trial(family, seed, seconds, families=FAMILIES):
    """The outcome is right, wrong, crash, open, late, refused, or unjudged if the reference fails."""
    make, _, allowance = families[family]
    try:
        with cpu_limit(_REFERENCE_SECONDS):
            case = make(Random(f"{family} {seed}"))
    except _REFERENCE_FAILS:
        return Trial(family, "unjudged")
    try:
        with cpu_limit(seconds * allowance):
            result = case.ask()
    except OutOfTime:
        return Trial(family, "late", str(case))
    except (NoAnswer, InputError, InternalError) as error:
        outcome = "open" if isinstance(error, NoAnswer) else "refused" if isinstance(error, InputError) else "crash"
        return Trial(family, outcome, str(case), str(error))
    if result.certificate is None:
        return Trial(family, "open", str(case))
    try:
        with cpu_limit(_REFERENCE_SECONDS):
            outcome = {True: "right", False: "wrong", None: "unjudged"}[case.is_right(result)]
    except _REFERENCE_FAILS:
        outcome = "unjudged"
    return Trial(family, outcome, str(case), repr(result) if outcome == "wrong" else "", result.certificate)


def stock_of(trials):
    """One certificate for each set of rules, so that rare rules are altered as often as common ones."""
    return list({done.rules: done.certificate for done in trials if done.certificate}.values())
