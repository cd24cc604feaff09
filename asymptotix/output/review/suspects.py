"""The suspects as a list in LaTeX. Formulas come from the certified claims, so none of the paper's code is run."""

from asymptotix.display.escaping import escape
from asymptotix.display.prose import LATEX
from asymptotix.display.verdicts import described
from asymptotix.output.templates import rendered
from asymptotix.refereeing.review import Review, Step


def _item(step: Step) -> str:
    verdict = step.verdict
    assert verdict is not None
    file, _, line = step.place.rpartition(":")
    label = rf" (\texttt{{{escape(step.labels[0])}}})" if step.labels else ""
    where, parts = verdict.failure or ("", ())
    sentences = [
        rf"In \texttt{{{escape(file)}}}, line {line}{label}, I read the step as",
        described(verdict.claim, verdict.where, LATEX) + ".",
        *(rf"Here \texttt{{{escape(name)}}} is \texttt{{{escape(latex)}}}." for name, latex in step.legend.items()),
        LATEX.sentence((f"This seems to fail {where}.", parts)) if where else "This seems to be false.",
    ]
    repair = [rf"Perhaps \texttt{{{escape(step.repair)}}} is meant."] if step.repair else []
    return "\n  ".join([*sentences, *repair])


def suspects_in_latex(review: Review) -> str:
    return rendered("review/suspects.tex.jinja", items=list(map(_item, review.suspects)))
