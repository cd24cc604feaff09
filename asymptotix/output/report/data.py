"""A checked derivation as JSON."""

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.runner import Run
from asymptotix.trusted.kernel.outcomes import Json
from asymptotix.verification.entries import HEAD, entry_of, summary_of


def _unchecked(checked: Checked) -> Json:
    """What is stated by a lemma with no result: an assumption's prose, and its formula if it has one."""
    lemma = checked.lemma
    formula = {} if checked.shown is None else {"formula": summary_of(checked.shown, lemma.where)}
    return {"statement": lemma.note if lemma.source else None, **formula}


def claim_entry(checked: Checked) -> Json:
    lemma, result = checked.lemma, checked.result
    return {
        "id": lemma.id,
        "title": lemma.title,
        "status": str(checked.status),
        "overall": str(checked.overall),
        "expect": str(lemma.expect),
        "uses": list(checked.uses),
        "evaluator": lemma.link.evaluator if lemma.link else None,
        "evaluator_agrees": checked.comparison.agrees if checked.comparison else None,
        "evaluator_compared_with": checked.comparison.target if checked.comparison else None,
        "corrected_by": lemma.corrected_by or None,
        "passage": lemma.passage or None,
        "origin": lemma.origin and str(lemma.origin),
        "reconstruction": lemma.reconstruction or None,
        "conditional_on": list(checked.given),
        "source": lemma.source or None,
        **({"place": lemma.place} if lemma.place else {}),
        **(entry_of(result) if result is not None else _unchecked(checked)),
        "account": checked.problem or (result is not None and result.outcome.account) or None,
        "certificate": None if result is None else result.certificate,
    }


def report_data(run: Run) -> Json:
    derivation = run.derivation
    head = {**HEAD, "name": derivation.name, "title": derivation.title}
    return {**head, "source": derivation.source, "claims": [claim_entry(checked) for checked in run.lemmas.values()]}
