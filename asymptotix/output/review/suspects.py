"""The suspects as a list in LaTeX. Formulas come from the certified claims, so none of the paper's code is run."""

from dataclasses import replace

from asymptotix.display.escaping import escape
from asymptotix.display.general import presented
from asymptotix.display.prose import LATEX
from asymptotix.display.verdicts import described
from asymptotix.output.templates import rendered
from asymptotix.refereeing.review import Origin, Review, Step
from asymptotix.results.verdicts import Verdict
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.terms import symbol


def _conclusion(verdict: Verdict) -> str:
    """The conditions are left out, since many are routine ones that the paper does not state."""
    claim = verdict.claim
    return described(replace(claim, hypotheses=()) if isinstance(claim, Sequent) else claim, (), LATEX, claim)


def _names(step: Step) -> list[str]:
    """What the names mean that were made up for a claim."""
    pairs = ((symbol(name), presented(value)) for name, value in step.values.items())
    values = [LATEX.sentence(("Here {} is {}.", pair)) for pair in pairs]
    parts = (rf"Here \texttt{{{escape(name)}}} is \texttt{{{escape(latex)}}}." for name, latex in step.legend.items())
    return [*values, *parts]


def _hypotheses(step: Step) -> list[str]:
    file = step.place.rpartition(":")[0]
    places = dict.fromkeys(each.place.rpartition(":") for each in step.hypotheses if each.origin is not Origin.STEP)
    lines = [f"line {line}" + (rf" of \texttt{{{escape(own)}}}" if own != file else "") for own, _, line in places]
    return [f"This takes the hypotheses at {', '.join(lines)} into account."] if lines else []


def _item(step: Step) -> str:
    verdict = step.verdict
    assert verdict is not None
    file, _, line = step.place.rpartition(":")
    label = rf" (in the display with the label \texttt{{{escape(step.labels[0])}}})" if step.labels else ""
    where, parts = step.failure or ("", ())
    sentences = [
        rf"In \texttt{{{escape(file)}}}, line {line}{label}, I read the step as",
        (described(verdict.claim, verdict.where, LATEX) if step.is_marked else _conclusion(verdict)) + ".",
        *_names(step),
        LATEX.sentence((f"This seems to fail {where}.", parts)) if where else "This seems to be false.",
        *_hypotheses(step),
    ]
    if step.repaired and (proved := step.repaired.verdict):
        repair = described(proved.claim, proved.where, LATEX)
        sentences += [f"The slip may be {step.slip}, since this holds: {repair}.", *_names(step.repaired)]
    if step.of_ends:
        sentences.append(f"{step.of_ends.capitalize()}.")
    return "\n  ".join(dict.fromkeys(sentences))


def suspects_in_latex(review: Review) -> str:
    return rendered("review/suspects.tex.jinja", items=list(map(_item, review.suspects)))
