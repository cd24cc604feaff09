"""Verdicts on random general claims, and damaged certificates, against independent finite models."""

import copy
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from asymptotix.errors import CertificateError, InputError
from asymptotix.reading.inputs import Inputs
from asymptotix.search.outlined_proofs import settle_sequent
from asymptotix.trusted.kernel.certificates import replay
from asymptotix.trusted.kernel.goals import sequent_of_claim
from asymptotix.trusted.kernel.statements import Holds
from asymptotix.trusted.language.claims import with_integers
from tests.trusted.general import LET
from tests.trusted.models import Model, drawn

# Claims near true ones. Each capital in braces is one random formula, which is the same wherever it stands.
_NEARLY_TRUE = [
    ("E({A}) <= E({B})", "{A} <= {B}"),
    ("E({A} + {B}) == E({A}) + E({B})", "Integrable({A}), Integrable({B})"),
    ("E({A}*{B}) == {A}*E({B})", "Integrable({B})"),
    ("E({A})**2 <= E(({A})**2)", "Integrable(({A})**2)"),
    ("Sum({A}, {R}) >= 0", "{A} >= 0"),
    ("Sum(Abs({A}), {R}) >= Sum({A}, {R})", ""),
    ("Sum({A} + 1, {R}) == Sum({A}, {R}) + n", "n >= 0"),
    ("Sup({A}, {R}) >= Inf({A}, {R})", "Defined(Sup({A}, {R})), Defined(Inf({A}, {R}))"),
    ("P({T}) + P(not {T}) == 1", ""),
    ("P({T} and X > 0) <= P({T})", ""),
    ("Implies(ForAll({T}, {R}), {T})", "x in Integers, i == 1, n == 2"),
    ("{A} <= {B} or {A} > {B}", ""),
    ("norm({A}*u) == Abs({A})*norm(u)", ""),
]


def _checked(statement, where, proof=None):
    outline = Inputs().outline(statement, where=where, let=LET, proof=proof)
    claim = with_integers(outline.claim)
    sequent = sequent_of_claim(claim.hypotheses, claim.conclusion)
    return sequent, settle_sequent(sequent, replace(outline, claim=claim), {})


def _is_false(claim, seeds):
    return any(Model(seed).judge(claim) is False for seed in range(seeds))


def test_no_model_contradicts_a_proof(count=26):
    rng, seen = random.Random(5), Counter()
    for place in range(count):
        kinds = {"A": "{number}", "B": "{number}", "R": "{range}", "T": "{comparison}"}
        parts = {name: drawn(rng, kind, rng.choice((1, 2))) for name, kind in kinds.items()}
        with suppress(InputError):
            claim, outcome = _checked(*(text.format(**parts) for text in _NEARLY_TRUE[place % len(_NEARLY_TRUE)]))
            seen[outcome.status] += 1
            assert not (outcome.status == "proved" and _is_false(claim, 100)), claim
    assert seen["proved"] >= 8 and seen["refuted"] >= 3, seen


_EDITS = [
    ("Le(", "Lt("), ("Ge(", "Gt("), ("Le(", "Ge("), ("Eq(", "Lt("), ("And(", "Or("), (" + ", " - "), ("1", "2"),
    ("0", "1"), ("`X:", "`Y:"), ("`P:", "`mu:"), ("Sum(", "Product("), ("**2", "**3"), (" n", " i"),
]  # fmt: skip
_OTHER_KINDS = [("probability measure", "measure"), ("probability measure", "finite set"), ("outcome", "number")]


def _edited(data, old, new):
    if isinstance(data, dict):
        return {key: _edited(item, old, new) for key, item in data.items()}
    if isinstance(data, list):
        return [_edited(item, old, new) for item in data]
    return data.replace(old, new) if isinstance(data, str) else data


def _damaged(rng, certificate, other):
    steps = copy.deepcopy(certificate["steps"])
    place, second, how = rng.randrange(len(steps)), rng.randrange(len(steps)), rng.randrange(8)
    if how == 0:
        del steps[place]
    elif how == 1:
        steps[place], steps[second] = steps[second], steps[place]
    elif how == 2:
        steps[place] = rng.choice(other["steps"])
    elif how == 3:
        steps[place] = _edited(steps[place], *rng.choice(_EDITS))
    elif how == 4:  # the same false claim from here on, so that no comparison of texts gives it away
        steps[place:] = _edited(steps[place:], *rng.choice(_EDITS))
    elif how == 5:
        steps = _edited(steps, *rng.choice(_EDITS))
    elif how == 6:
        return {**certificate, "sorts": _edited(certificate["sorts"], *rng.choice(_OTHER_KINDS))}
    else:
        last = steps[-1]["conclusion"]["claim"]
        steps = _without(steps, last, {**last, "hypotheses": last["hypotheses"][1:]})
    return {**certificate, "steps": steps}


def _without(data, claim, weaker):
    if isinstance(data, dict) and data.get("conclusion") == claim["conclusion"]:
        return {**weaker, "label": data["label"]}
    if isinstance(data, dict):
        return {key: _without(item, claim, weaker) for key, item in data.items()}
    return [_without(item, claim, weaker) for item in data] if isinstance(data, list) else data


def test_a_damaged_certificate_shows_nothing_false(count=300):
    claims = [
        ("P(X >= x) <= E(X)/x", "x > 0, X >= 0, Integrable(X)", "by markov"),
        ("Sum(f(i)**2 + 1, (i, 1, n)) >= n", "n >= 0"),
        ("E(X*Y) == E(X)*E(Y)", "Independent(X, Y), Integrable(X), Integrable(Y)"),
        ("E(X**2) <= E(X)", "X >= 0"),
    ]
    certificates = [_checked(*claim)[1].certificate for claim in claims]
    assert [certificate["status"] for certificate in certificates] == ["proved"] * 3 + ["refuted"]
    rng, refused = random.Random(6), 0
    for _ in range(count):
        original = rng.choice(certificates)
        damaged = _damaged(rng, original, rng.choice(certificates))
        try:
            verdict = replay(damaged).statement
        except CertificateError:
            refused += 1
        else:
            assert damaged == original or _is_false(verdict.claim, 300) != isinstance(verdict, Holds), verdict
    assert refused > count // 2
