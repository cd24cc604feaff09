"""Proofs as JSON, and their replay.

A certificate lists rule applications in order. Replay applies each rule afresh, with no search, and compares what it
concludes with what the certificate says. Formulas are stored as text, in which each operator is a call. A symbol that
is no number stands as `` `x:2` ``, with the place of its sort in the certificate's list of sorts.
"""

from __future__ import annotations

from dataclasses import dataclass, fields, is_dataclass
from functools import cache, lru_cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import asymptotix.trusted.kernel.rules  # noqa: F401  (registers the rules)
from asymptotix.errors import CertificateError, InputError, NoAnswer
from asymptotix.support.work import counted_cache
from asymptotix.trusted.analysis.language import parser
from asymptotix.trusted.kernel.outcomes import Json, Outcome, Step
from asymptotix.trusted.kernel.statements import Expression, Fails, Holds, Statement, SymbolName
from asymptotix.trusted.kernel.stored_terms import StoredReader, StoredWriter
from asymptotix.trusted.kernel.theorems import RULES, Rule, Theorem, is_given
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.parser import STORED
from asymptotix.trusted.language.terms import Name, Term, symbol

FORMAT = "asymptotix-certificate"
VERSION = 2
MAX_STEPS = 100_000


def status_of(theorem: Theorem) -> str:
    return "proved" if isinstance(theorem.statement, Holds) else "refuted"


def to_certificate(theorem: Theorem) -> Json:
    """The certificate of a theorem that says `Holds` or `Fails`."""
    steps = theorem.steps()
    places = {step.key: place for place, step in enumerate(steps)}

    writer = StoredWriter()

    def encode(value: Any) -> Any:
        if isinstance(value, Theorem):
            return {"step": places[value.key]}
        if isinstance(value, Term | Name):
            return writer.text(value if isinstance(value, Term) else symbol(value))
        if isinstance(value, Relation | Approach):
            return repr(value)
        if is_dataclass(value):
            return {"kind": type(value).__name__, **{f.name: encode(getattr(value, f.name)) for f in fields(value)}}
        return [encode(item) for item in value] if isinstance(value, tuple) else value

    stored = [
        {
            "rule": step.rule,
            "where": encode(step.hypotheses),
            "arguments": dict(zip(RULES[step.rule].parameters, encode(step.arguments), strict=True)),
            "premises": [places[premise.key] for premise in step.premises],
            "conclusion": encode(step.statement),
        }
        for step in steps
    ]
    return {"format": FORMAT, "version": VERSION, "status": status_of(theorem), "sorts": writer.sorts, "steps": stored}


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
            f"this certificate has version {certificate.get('version')}; this release reads up to {VERSION}"
        )
    steps = certificate.get("steps")
    if not isinstance(steps, list) or not 0 < len(steps) <= MAX_STEPS:
        raise CertificateError(f"a certificate has between 1 and {MAX_STEPS:,} steps")
    theorems: list[Theorem] = []
    reader = StoredReader(certificate.get("sorts"))
    for place, step in enumerate(steps):
        try:
            theorems.append(_replay_step(step, _Decoder(theorems, reader)))
        except (NoAnswer, InputError, CertificateError) as error:
            name = step.get("rule") if isinstance(step, dict) else None
            raise CertificateError(f"step {place} ({name}) fails: {error}") from None
    last = theorems[-1]
    if not isinstance(last.statement, Holds | Fails) or certificate.get("status") != status_of(last):
        raise CertificateError(f"the last step does not show the status {certificate.get('status')!r}")
    return last


def _replay_step(step: Any, decoder: _Decoder) -> Theorem:
    if not isinstance(step, dict) or set(step) != {"rule", "where", "arguments", "premises", "conclusion"}:
        raise CertificateError("a step has the keys rule, where, arguments, premises and conclusion")
    rule = RULES.get(decoder.value(str, step["rule"]))
    if rule is None:
        raise CertificateError("there is no such rule")
    if not isinstance(step["arguments"], dict) or set(step["arguments"]) != set(rule.parameters):
        raise CertificateError(f"the rule takes the arguments {', '.join(rule.parameters)}")
    arguments = [decoder.value(hint, step["arguments"][name]) for name, hint in rule.parameters.items()]
    offered = tuple(map(decoder.theorem, decoder.value(tuple[int, ...], step["premises"])))
    theorem = _applied(rule, decoder.value(Conditions, step["where"]), tuple(arguments), offered)
    if theorem.statement != decoder.value(Statement, step["conclusion"]):
        raise CertificateError("the rule concludes something else")
    return theorem


@counted_cache(1 << 14)
def _applied(rule: Rule, hypotheses: Conditions, arguments: tuple[Any, ...], offered: tuple[Theorem, ...]) -> Theorem:
    """A certificate holds the proof of each lemma that it cites, so those of one paper share many steps."""
    return rule(hypotheses, *arguments, offered=offered, is_replay=True)


@cache
def _field_types(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


@dataclass(frozen=True)
class _Decoder:
    earlier: list[Theorem]
    reader: StoredReader

    def theorem(self, place: Any) -> Theorem:
        if type(place) is not int or not 0 <= place < len(self.earlier):
            raise CertificateError(f"there is no earlier step {place!r}")
        return self.earlier[place]

    def value(self, hint: Any, data: Any) -> Any:
        if isinstance(data, str) and hint == Expression:
            return self.reader.term(data)
        if isinstance(data, str) and hint == SymbolName and self.reader.term(data).head == "symbol":
            return self.reader.term(data).name
        if isinstance(data, dict) and data.keys() == {"step"} and is_given(hint):
            return self.theorem(data["step"])
        origin, options = get_origin(hint), get_args(hint)
        if origin in (UnionType, Union):
            kind = data.get("kind") if isinstance(data, dict) else Relation.__name__
            for option in options:
                if option.__name__ == kind:
                    return self.value(option, data)
        elif origin is tuple and isinstance(data, list):
            hints = [options[0]] * len(data) if options[-1] is Ellipsis else options
            if len(hints) == len(data):
                return tuple(self.value(h, item) for h, item in zip(hints, data, strict=True))
        elif hint in (str, int, bool):
            if type(data) is hint:
                return data
        elif hint in (Term, Relation, Approach):
            if isinstance(data, str):
                return _read(hint, data)
        elif origin is None and isinstance(hint, type) and is_dataclass(hint) and isinstance(data, dict):
            types = _field_types(hint)
            if set(data) == {"kind", *types} and data["kind"] == hint.__name__:
                return hint(**{name: self.value(types[name], data[name]) for name in types})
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
