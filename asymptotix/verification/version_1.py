"""Reports of version 1. Their text has no declarations, and their certificates do not name the assumptions."""

from collections.abc import Iterator

from asymptotix.analysis.language import stored_expression
from asymptotix.display.general import folded
from asymptotix.display.prose import as_formula
from asymptotix.errors import CertificateError
from asymptotix.kernel.outcomes import Json
from asymptotix.kernel.statements import Claim, Sequent
from asymptotix.results import Result, Status
from asymptotix.syntax.propositions import constants_under_means
from asymptotix.syntax.terms import Term
from asymptotix.verification.entries import counterexample_of


def _statement(claim: Claim) -> str:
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


def _conditions(result: Result) -> Iterator[str]:
    """The hypotheses as such a report would state them: in full and abbreviated, with and without their own."""
    if not isinstance(result.claim, Sequent) or result.certificate is None:
        return
    pairs = result.certificate["steps"][-1]["arguments"].get("names", ())
    abbreviations = {stored_expression(full): stored_expression(name) for full, name in pairs}
    for names in (dict[Term, Term](), abbreviations):
        shown = [folded(hypothesis, names) for hypothesis in result.claim.hypotheses]
        for hypotheses in (shown, [h.args[1] if h.head == "Implies" else h for h in shown]):
            yield ", ".join(_statement(Sequent((), hypothesis)) for hypothesis in hypotheses)


def granted_to(result: Result, entries: list[Json]) -> Iterator[str]:
    """The lemmas that are not proved, and whose whole statement is among the hypotheses of a proof."""
    conditions = [f", {text}, " for text in _conditions(result)] if result else []
    for entry in (entry for entry in entries if entry["status"] != Status.PROVED) if conditions else ():
        formula = entry.get("formula") if entry["status"] == Status.ASSUMED else entry
        if isinstance(formula, dict) and any(f", {formula.get('statement')}, " in text for text in conditions):
            yield entry["id"]
