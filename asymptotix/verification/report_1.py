"""Reports of version 1. Their text has no declarations, and their certificates do not name the assumptions."""

from collections.abc import Iterator

from asymptotix.display.general import folded
from asymptotix.display.prose import as_formula
from asymptotix.errors import CertificateError
from asymptotix.results.verdicts import Result, Status
from asymptotix.trusted.kernel.outcomes import Json
from asymptotix.trusted.kernel.statements import Assertion, Sequent
from asymptotix.trusted.kernel.stored_terms import StoredReader
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.undeclared import constants_under_means
from asymptotix.verification.entries import counterexample_of


def _statement(claim: Assertion) -> str:
    return ", ".join(map(repr, as_formula(claim)[0]))


def entry_of(result: Result) -> Json:
    claim = result.claim
    for part in (claim.conclusion, *claim.hypotheses) if isinstance(claim, Sequent) else ():
        for name in constants_under_means(part):
            raise CertificateError(
                f"its certificate takes {name} as a constant, which its text does not say; check it again"
            )
    words, parts = as_formula(claim)[1]
    return {
        "status": str(result.status),
        "statement": _statement(claim),
        "scope": words.format(*(", ".join(map(repr, part)) if isinstance(part, list) else part for part in parts)),
        "where": ", ".join(map(repr, result.where)),
        "counterexample": counterexample_of(result),
    }


def _consequence(hypothesis: Term) -> Term:
    *_, consequence = hypothesis.args if hypothesis.head == "Implies" else (hypothesis,)
    return consequence


def _conditions(result: Result) -> Iterator[str]:
    """The hypotheses as such a report would state them: in full and abbreviated, with and without their own.

    Those at the end that make a count an integer are left out.
    """
    if not isinstance(result.claim, Sequent) or result.certificate is None:
        return
    hypotheses = list(result.claim.hypotheses)
    while hypotheses and hypotheses[-1].head == "Whole":
        hypotheses.pop()
    pairs = result.certificate["steps"][-1]["arguments"].get("names", ())
    reader = StoredReader(result.certificate["sorts"])
    abbreviations = {reader.term(full): reader.term(name) for full, name in pairs}
    for names in (dict[Term, Term](), abbreviations):
        shown = [folded(hypothesis, names) for hypothesis in hypotheses]
        for listed in (shown, list(map(_consequence, shown))):
            yield "".join(f", {_statement(Sequent((), hypothesis))}" for hypothesis in listed)


def granted_to(result: Result, entries: list[Json]) -> Iterator[str]:
    """The lemmas that are not proved, and whose statements are the last hypotheses of a proof.

    That is where a citation put them. An author's own conditions come first, and may say the same with no edge.
    """
    endings: dict[str, list[str]] = {}
    for entry in entries if result else ():
        formula = entry.get("formula") if entry["status"] == Status.ASSUMED else entry
        if entry["status"] != Status.PROVED and isinstance(formula, dict):
            endings.setdefault(f", {formula.get('statement')}", []).append(entry["id"])
    for text in _conditions(result):
        while ending := next(filter(text.endswith, endings), ""):
            text = text.removesuffix(ending)
            if len(endings[ending]) == 1:
                yield endings[ending][0]
