"""Proofs as JSON, and their replay.

A certificate lists rule applications in order. Replay applies each rule afresh, with no search, and compares what it
concludes with what the certificate says. Formulas are stored as text in the formula language.
"""

from __future__ import annotations

from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from types import UnionType
from typing import Any, Union, cast, get_args, get_origin, get_type_hints

import asymptotix.trusted.kernel.rules  # noqa: F401  (registers the rules)
from asymptotix.errors import CertificateError, InputError, NoAnswer
from asymptotix.trusted.analysis.language import parser, stored_expression
from asymptotix.trusted.kernel.outcomes import Json, Outcome, Step
from asymptotix.trusted.kernel.statements import Expression, Fails, Holds, Statement
from asymptotix.trusted.kernel.theorems import RULES, Theorem, is_given
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.parser import STORED
from asymptotix.trusted.language.terms import Term

FORMAT = "asymptotix-certificate"
VERSION = 1
MAX_STEPS = 100_000


def status_of(theorem: Theorem) -> str:
    return "proved" if isinstance(theorem.statement, Holds) else "refuted"


def to_certificate(theorem: Theorem) -> Json:
    """The certificate of a theorem that says `Holds` or `Fails`."""
    steps = theorem.steps()
    places = {step.key: place for place, step in enumerate(steps)}

    def encode(value: Any) -> Any:
        if isinstance(value, Theorem):
            return {"step": places[value.key]}
        if isinstance(value, Term | Relation | Approach):
            return repr(value)
        if is_dataclass(value):
            return {"kind": type(value).__name__, **{f.name: encode(getattr(value, f.name)) for f in fields(value)}}
        return [encode(item) for item in value] if isinstance(value, tuple) else value

    return {
        "format": FORMAT,
        "version": VERSION,
        "status": status_of(theorem),
        "steps": [
            {
                "rule": step.rule,
                "where": encode(step.hypotheses),
                "arguments": dict(zip(RULES[step.rule].parameters, encode(step.arguments), strict=True)),
                "premises": [places[premise.key] for premise in step.premises],
                "conclusion": encode(step.statement),
            }
            for step in steps
        ],
    }


def outcome_of(theorem: Theorem) -> Outcome:
    """The verdict of a theorem that says `Holds` or `Fails`, with its steps for reading and its certificate."""
    steps = theorem.steps()
    places = {step.key: place for place, step in enumerate(steps)}
    readable = (
        Step(s.rule, s.hypotheses, s.statement, s.reasons, tuple(dict.fromkeys(places[t.key] for t in s.supports)))
        for s in steps
    )
    certificate = to_certificate(theorem)
    return Outcome(certificate["status"], tuple(readable), certificate)


def replay(certificate: Any) -> Theorem:
    """The theorem that a certificate proves.

    A step may go unused, since a later release can see at once what an earlier one needed a premise for.
    """
    if not isinstance(certificate, dict) or certificate.get("format") != FORMAT:
        raise CertificateError("this is not an asymptotix certificate")
    if type(certificate.get("version")) is not int or certificate["version"] != VERSION:
        raise CertificateError(
            f"this certificate has version {certificate.get('version')}; this release reads {VERSION}"
        )
    steps = certificate.get("steps")
    if not isinstance(steps, list) or not 0 < len(steps) <= MAX_STEPS:
        raise CertificateError(f"a certificate has between 1 and {MAX_STEPS:,} steps")
    theorems: list[Theorem] = []
    for place, step in enumerate(steps):
        try:
            theorems.append(_replay_step(step, theorems))
        except (NoAnswer, InputError, CertificateError) as error:
            name = step.get("rule") if isinstance(step, dict) else None
            raise CertificateError(f"step {place} ({name}) fails: {error}") from None
    last = theorems[-1]
    if not isinstance(last.statement, Holds | Fails) or certificate.get("status") != status_of(last):
        raise CertificateError(f"the last step does not show the status {certificate.get('status')!r}")
    return last


def _replay_step(step: Any, earlier: list[Theorem]) -> Theorem:
    if not isinstance(step, dict) or set(step) != {"rule", "where", "arguments", "premises", "conclusion"}:
        raise CertificateError("a step has the keys rule, where, arguments, premises and conclusion")
    rule = RULES.get(_decode(str, step["rule"], earlier))
    if rule is None:
        raise CertificateError("there is no such rule")
    if not isinstance(step["arguments"], dict) or set(step["arguments"]) != set(rule.parameters):
        raise CertificateError(f"the rule takes the arguments {', '.join(rule.parameters)}")
    arguments = [_decode(hint, step["arguments"][name], earlier) for name, hint in rule.parameters.items()]
    offered = [_earlier(place, earlier) for place in _decode(tuple[int, ...], step["premises"], earlier)]
    theorem = rule(_decode(Conditions, step["where"], earlier), *arguments, offered=offered, is_replay=True)
    if theorem.statement != _decode(Statement, step["conclusion"], earlier):
        raise CertificateError("the rule concludes something else")
    return theorem


def _earlier(place: Any, earlier: list[Theorem]) -> Theorem:
    if type(place) is not int or not 0 <= place < len(earlier):
        raise CertificateError(f"there is no earlier step {place!r}")
    return earlier[place]


@cache
def _field_types(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def _decode(hint: Any, data: Any, earlier: list[Theorem]) -> Any:
    if isinstance(data, str) and hint == Expression:
        return stored_expression(data)
    if isinstance(data, dict) and "step" in data and len(data) == 1 and is_given(hint):
        return _earlier(data["step"], earlier)
    origin, options = get_origin(hint), get_args(hint)
    if origin in (UnionType, Union):
        kind = data.get("kind") if isinstance(data, dict) else Relation.__name__
        for option in options:
            if option.__name__ == kind:
                return _decode(option, data, earlier)
    elif origin is tuple and isinstance(data, list):
        hints = [options[0]] * len(data) if options[-1] is Ellipsis else options
        if len(hints) == len(data):
            return tuple(_decode(h, item, earlier) for h, item in zip(hints, data, strict=True))
    elif hint in (str, int, bool):
        if type(data) is hint:
            return data
    elif hint in (Term, Relation, Approach):
        if isinstance(data, str):
            return _read(hint, data)
    elif origin is None and is_dataclass(hint) and isinstance(data, dict):
        types = _field_types(cast(type, hint))
        if set(data) == {"kind", *types} and data["kind"] == hint.__name__:  # type: ignore[union-attr]
            return hint(**{name: _decode(types[name], data[name], earlier) for name in types})  # type: ignore[operator]
    raise CertificateError(f"malformed data: {str(data)[:80]}")


@lru_cache(maxsize=4096)
def _read(kind: type, text: str) -> Term | Relation | Approach:
    reader = parser(text, limits=STORED)
    if kind is Term:
        return reader.whole_term()
    if kind is Approach:
        return reader.approach()
    chain = reader.statement()
    if len(chain) != 1:
        raise CertificateError(f"not one relation: {text[:80]}")
    return chain[0]
