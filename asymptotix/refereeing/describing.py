"""A judgement as the step that a referee sees."""

from collections.abc import Mapping
from dataclasses import replace

from asymptotix.api.calls import verdict_of
from asymptotix.display.prose import TEXT
from asymptotix.reading.latex.roots import with_real_roots
from asymptotix.reading.latex.tokens import source_of
from asymptotix.reading.paper.chains import Link
from asymptotix.reading.paper.links import UNSAID_ORDER, Reading
from asymptotix.reading.paper.printed import latex_of
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.refereeing.claims import with_distinct_names
from asymptotix.refereeing.examples import failure_of, it_fails
from asymptotix.refereeing.judging import Judgement
from asymptotix.refereeing.proving import Attempt
from asymptotix.refereeing.review import Hypothesis, Origin, Step
from asymptotix.results.verdicts import Verdict
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.language.declaration_parser import known_calls
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.sorts import plain_name
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.writing import text_of, written


def _text(proposition: Term) -> str:
    return text_of(with_real_roots(proposition, ()))


def reading_text(reading: Reading) -> str:
    (conclusion,) = with_distinct_names([Declarations().closed(with_real_roots(reading.conclusion, ()))])
    text = written((), conclusion, known_calls(ARITIES)).statement
    if reading.limit is not None:
        return f"{text} as {reading.limit}"
    if reading.depends_on is None or UNSAID_ORDER in reading.trace.doubts:
        return text
    names = ", ".join(plain_name(symbol.name) for symbol in reading.depends_on)
    return f"{text} with " + (f"a constant that depends only on {names}" if names else "an absolute constant")


def _hypothesis(scoped: Scoped, ids: Mapping[Link, str]) -> Hypothesis:
    statement = scoped.statement
    if statement.is_definition:
        origin = Origin.DEFINITION
    elif scoped.is_hypothesis:
        origin = Origin.HYPOTHESIS
    else:
        origin = Origin.STEP if statement.links else Origin.REMARK
    if statement.atoms:
        latex = latex_of(statement.atoms)
    else:
        values = "".join(f"\\ {latex_of(value)}" for value in statement.values)
        latex = (
            rf"{source_of(statement.formula.tokens)} \text{{: {(statement.quality or '').replace('_', ' ')}}}{values}"
        )
    steps = tuple(ids[link] for link in statement.links)
    return Hypothesis(latex, statement.place, origin, steps, statement.sentence, statement.start, statement.end)


def _counterexample(verdict: Verdict, attempt: Attempt) -> dict[str, str]:
    """The values of the numbers. The verdict has the rest of the instance."""
    values = attempt.abstraction.values if attempt.abstraction else {}
    return {
        text_of(values[name]) if name in values else plain_name(name): repr(value)
        for name, value in verdict.point or ()
    }


def described(step: Step, judgement: Judgement, ids: Mapping[Link, str]) -> Step:
    step = replace(step, finding=judgement.finding, why=judgement.why)
    reading, attempt = judgement.reading, judgement.attempt
    if reading is not None:
        step.reading = reading_text(reading)
        step.legend = {name: latex.strip() for name, latex in reading.setting.legend.items() if name in step.reading}
    if attempt is None or attempt.claim is None:
        return step
    step.claim, step.verdict = attempt.claim, verdict_of(attempt.claim, attempt.outcome)
    step.values = attempt.abstraction.values if attempt.abstraction else {}
    stated = step.verdict.describe(TEXT)
    step.legend |= {
        name: latex.strip()
        for name, latex in attempt.reading.setting.legend.items()
        if name in stated and name not in step.legend
    }
    step.hypotheses = list(dict.fromkeys(_hypothesis(each, ids) for each in judgement.sources))
    if not step.verdict:
        step.counterexample, step.failure = _counterexample(step.verdict, attempt), failure_of(step.verdict, attempt)
        step.why = f"{step.why}; as read, {it_fails(step.failure)}" if step.why else it_fails(step.failure)
    else:
        step.needs = [*(_text(each.term) for each in attempt.conditions), *attempt.provisos]
    return step
