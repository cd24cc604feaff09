"""Claims in the whole vocabulary: true ones and their false twins, and the same with random formulas put in.

The first kind has a known answer. The second is judged by the reference: a refutation at its own instance, and a proof
in random ones.
"""

import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from asymptotix.search.instances.walks import Walk
from asymptotix.trusted.kernel.statements import Sequent

from .cases import Case, known
from .finite_reference import Reference, Unknown

LET = (
    "vector x, y, z, p, q; vector u in R^m; vector v in R^n; matrix A, B; matrix M in R^(m, n); matrix S in R^(n, n); "
    "sequence a, b; function f(z); set K; finite set N; norm size; random X, Y; event U, V; sigma algebra G; "
    "filtration F"
)
# What may stand for a name. Some formulas may be undefined, and some have variables that the claims bind.
_FORMULAS = {
    "st": ["s", "t", "0", "-1", "{s} + {s}", "{s}*{s}", "1/{s}", "a({s})", "i", "r", "x[1]", "dot({x}, {x})",
           "det({A})", "trace({A})", "norm({x}, 1)", "E({X})", "Max(a(i), (i, 1, 2))", "Cases({s}, {s} > 0, {s})",
           "Card(N)"],
    "xypq": ["x", "y", "z", "{x} - {x}", "{s}*{x}", "{A}*{x}", "basis(1)", "Sum(i*{x}, (i, 1, 2))", "E({X}*{x})"],
    "AB": ["A", "B", "{A} + I", "{A}*{A}", "transpose({A})", "{A}**-1", "{s}*{A}", "{x}*transpose({x})", "diag({x})",
           "matrix_exp({A} + transpose({A}))",
           "{A} + transpose({A})", "transpose(A)*A"],
    "XY": ["X", "Y", "{X} + {X}", "{X}*{X}", "1/{X}", "Indicator({U})", "E({X} | G)", "E({X} | Y)", "{s}*{X}",
           "a({X})"],
    "UV": ["U", "V", "not {U}", "{U} and {U}", "{X} > {s}", "{X} == {X}"],
}  # fmt: skip
_SIMPLEST = 2
_INSTANCES = 12


class Stated(NamedTuple):
    text: str
    is_true: bool
    is_refutable: bool


def _read_topics():
    topics = {}
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            claims = topics.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            mark, text = line.split(" ", 1)
            claims.append(Stated(text, is_true=mark == "+", is_refutable=mark == "-"))
    return topics


TOPICS = _read_topics()


def _formula(rng, name, depth):
    (options,) = (options for names, options in _FORMULAS.items() if name in names)
    template = rng.choice(options if depth else options[:_SIMPLEST])
    text = re.sub(r"\{(\w)\}", lambda hole: _formula(rng, hole[1], depth - 1), template)
    return text if text.isalnum() else f"({text})"


def fails_in(claim, dimension, values):
    """None if a grid, or the reference's ignorance, leaves that open."""
    reference = Reference(dimension, values)
    try:
        fails = all(reference.truth(h, {}) for h in claim.hypotheses) and not reference.truth(claim.conclusion, {})
    except Unknown:
        return None
    return None if reference.is_sampled else fails


def _agrees_with_reference(verdict):
    claim = verdict.claim
    if not isinstance(claim, Sequent):
        return None
    if not verdict:
        failure = verdict.outcome.steps[-1].statement
        return fails_in(claim, failure.dimension, dict(failure.values))
    instances = islice(Walk(claim, {}).instances(20 * _INSTANCES), _INSTANCES)
    failures = {fails_in(claim, instance.dimension, instance.values) for instance in instances} - {None}
    return True not in failures if failures else None


def stated(topic):
    def case(rng):
        claim = rng.choice(TOPICS[topic])
        return known(claim.is_true, claim.text, let=LET)

    return case


def filled(topic):
    def case(rng):
        names = [name for names in _FORMULAS for name in names]
        formulas = {name: _formula(rng, name, rng.choice((1, 1, 2))) for name in names if rng.random() < 0.7}
        text = re.sub(r"\b\w\b", lambda name: formulas.get(name[0], name[0]), rng.choice(TOPICS[topic]).text)
        return Case("check", (text,), {"let": LET}, _agrees_with_reference)

    return case


# As in `campaign.FAMILIES`. An order has no finite instances, so the reference cannot judge one.
FAMILIES = {topic: (stated(topic), len(claims), 10) for topic, claims in TOPICS.items()}
FAMILIES |= {f"{topic}, filled": (filled(topic), 8 * len(TOPICS[topic]), 3) for topic in TOPICS if topic != "orders"}
