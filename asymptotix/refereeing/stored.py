"""A review as JSON."""

from collections.abc import Iterable

from asymptotix.reading.paper.document import Document
from asymptotix.refereeing.review import Hypothesis, Step
from asymptotix.trusted.kernel.outcomes import Json
from asymptotix.verification.entries import entry_of
from asymptotix.verification.review_entries import HEAD


def _hypothesis_entry(hypothesis: Hypothesis) -> Json:
    origin, steps = str(hypothesis.origin), list(hypothesis.steps)
    return {"latex": hypothesis.latex, "place": hypothesis.place, "origin": origin, "steps": steps}


def _step_entry(step: Step) -> Json:
    return {
        "id": step.id,
        "display": step.display,
        "place": step.place,
        "labels": step.labels,
        "latex": step.latex,
        "finding": str(step.finding),
        "why": step.why,
        "reading": step.reading,
        "legend": step.legend,
        "hypotheses": list(map(_hypothesis_entry, step.hypotheses)),
        "needs": step.needs,
        "counterexample": step.counterexample,
        "repair": step.repair,
        "uses": step.uses,
        "overall": str(step.overall),
        "claim": None if step.verdict is None else entry_of(step.verdict),
        "certificate": None if step.verdict is None else step.verdict.certificate,
    }


def review_data(document: Document, steps: Iterable[Step]) -> Json:
    return {
        **HEAD,
        "paper": str(document.main),
        "title": document.title,
        "troubles": [{"place": trouble.place, "cause": trouble.cause} for trouble in document.troubles],
        "steps": list(map(_step_entry, steps)),
    }
