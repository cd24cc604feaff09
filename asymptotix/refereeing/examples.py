"""A counterexample as a referee would write it down: in the paper's names, and with both sides worked out."""

from collections.abc import Mapping
from typing import Any

from asymptotix.display.general import presented
from asymptotix.display.prose import TEXT
from asymptotix.reading.paper.uses import Key
from asymptotix.refereeing.proving import Attempt
from asymptotix.results.verdicts import Verdict
from asymptotix.trusted.kernel.outcomes import Sentence
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import Term, substitute, symbol


def _with_subscript(term: Term, keys: Mapping[str, Key]) -> Term:
    """x(1) as x_1, if the paper prints that argument below."""
    name, *arguments = term.args if term.head == "Call" else (term,)
    stem = name.name or name.head.removeprefix("@")
    if term.head.startswith("@"):
        arguments = list(term.args)
    key = keys.get(stem)
    if key is None or key.lower != 1 or len(arguments) != 1 + key.arguments:
        return term
    index, *rest = arguments
    if index.head != "symbol" and (index.integer is None or index.integer < 0):
        return term
    return Term(f"@{stem}_{index}", tuple(rest)) if rest else symbol(f"{stem}_{index}")


def failure_of(verdict: Verdict, attempt: Attempt | None = None) -> Sentence | None:
    """Words that can follow "it fails"."""
    calls = attempt.abstraction.values if attempt and attempt.abstraction else {}
    keys = {getattr(name, "text", name): key for name, key in attempt.reading.setting.keys.items()} if attempt else {}

    def renamed(item: Any) -> Any:
        if isinstance(item, list):
            return list(map(renamed, item))
        if not isinstance(item, Relation):
            return item
        return Relation(_with_subscript(presented(substitute(item.left, calls)), keys), item.op, item.right)

    text, parts = verdict.failure or ("", ())
    parts = tuple(map(renamed, parts))
    if not verdict.sides:
        return (text, parts) if text else None
    return f"{text}: {verdict.sides}" if text else f"since {verdict.sides}", parts


def it_fails(failure: Sentence | None) -> str:
    return "it" + TEXT.sentence((f" fails {failure[0]}", failure[1])) if failure else "it is false"
