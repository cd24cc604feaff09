"""A review as lines for a terminal."""

from asymptotix.refereeing.review import Finding, Review, Step

_FEW_TROUBLES = 3


def step_lines(step: Step) -> list[str]:
    """The first starts with `file:line`, which editors can follow."""
    details = [f"{name} stands for {latex}" for name, latex in step.legend.items()]
    details += [f"given {hypothesis}" for hypothesis in step.hypotheses]
    details += [f"needs {need}" for need in step.needs]
    details += [step.why] if step.why else []
    details += [f"repair: {step.repair}"] if step.repair else []
    return [str(step), *(f"    {detail}" for detail in details)]


def trouble_lines(review: Review, *, is_brief: bool) -> list[str]:
    shown = review.troubles[:_FEW_TROUBLES] if is_brief else review.troubles
    lines = [f"{trouble.place}: not followed: {trouble.cause}" for trouble in shown]
    rest = len(review.troubles) - len(shown)
    return [*lines, f"and {rest} more, which --all lists"] if rest else lines


def summary(review: Review) -> str:
    counts = review.counts
    findings = ", ".join(f"{counts[finding]} {finding}" for finding in Finding if counts[finding])
    return f"{review.document.main}: {findings or 'no displays'}"
