"""A review as lines for a terminal."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from asymptotix.refereeing.pinning import Pins
from asymptotix.refereeing.review import Finding, Review, Step

_FEW = 3
_MOST_CHARACTERS = 160  # of a hypothesis
_QUALITY = re.compile(r" \\text\{(: [^}]*)\}")  # as in "n: integer"


def _clipped(text: str) -> str:
    text = _QUALITY.sub(r"\1", text)
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]} ..."


def printable(lines: Iterable[str]) -> str:
    """A paper's text must not steer the terminal."""
    return "\n".join("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line) for line in lines)


def _places(steps: list[Step]) -> str:
    places = list(dict.fromkeys(step.place for step in steps))
    return ", ".join([*places[:_FEW], "..."] if places[_FEW:] else places)


def step_lines(step: Step, review: Review) -> list[str]:
    """The first starts with `file:line`, which editors can follow."""
    details = step.why.splitlines()
    details += [f"repair: {step.repair}"] if step.repair else []
    details += [f"the repair needs {need}" for need in step.repaired.needs] if step.repaired else []
    details += [step.of_ends] if step.of_ends else []
    details += [f"later steps rest on it: {_places([review.by_id[id] for id in step.affects])}"] if step.affects else []
    details += [f"needs {need}" for need in step.needs]
    details += [f"given {_clipped(hypothesis.latex)} ({hypothesis.place})" for hypothesis in step.hypotheses]
    details += [f"{name} stands for {_clipped(latex)}" for name, latex in step.legend.items()]
    return [str(step), *(f"    {detail}" for detail in details)]


def _trouble_lines(review: Review, *, is_brief: bool) -> list[str]:
    shown = review.troubles[:_FEW] if is_brief else review.troubles
    lines = [f"{trouble.place}: not followed: {trouble.cause}" for trouble in shown]
    rest = len(review.troubles) - len(shown)
    return [*lines, f"and {rest} more, which --all lists"] if rest else lines


def summary(review: Review) -> str:
    return repr(review) + ("; no step is suspect" if review.steps and not review.suspects else "")


def review_lines(review: Review, *, is_brief: bool) -> list[str]:
    steps = review.suspects if is_brief else review.steps
    listed = [line for step in steps for line in step_lines(step, review)]
    return [*listed, *_trouble_lines(review, is_brief=is_brief), summary(review)]


def pin_lines(pins: Pins) -> list[str]:
    left_out = sum(map(len, pins.left_out.values()))
    fixed = sum(not pin.follows_edits for pin in pins.pinned)
    count = f"the patch pins {len(pins.pinned)} of {len(pins.pinned) + left_out} proved steps that had no marks"
    lines = [count + (f", {fixed} of them by a reading that is spelled out, with a checksum" if fixed else "")]
    lines += [f"{len(steps)} not pinned ({_places(steps)}): {cause}" for cause, steps in pins.left_out.items()]
    return lines + ([f"apply the patch in {pins.folder}"] if pins.folder and pins.pinned else [])


def _by_formula(review: Review) -> dict[Hashable, Step]:
    """An edit above a step changes its line and its id, so a step is known by its file and its formula."""
    seen, found = Counter[Hashable](), dict[Hashable, Step]()
    for step in review.steps:
        formula = step.place.rpartition(":")[0], step.latex
        seen[formula] += 1
        found[formula, seen[formula]] = step
    return found


def _outcome(step: Step) -> tuple[object, ...]:
    return step.finding, step.reading, step.needs, step.counterexample


def is_new_to(before: Review) -> Callable[[Step], bool]:
    known = {(step.latex, step.finding) for step in before.steps}
    return lambda step: (step.latex, step.finding) not in known


def change_lines(before: Review, after: Review) -> list[str]:
    old, new = _by_formula(before), _by_formula(after)
    gone = (step for key, step in old.items() if key not in new and step.finding is Finding.SUSPECT)
    lines = [f"the suspect at {step.place} is gone" for step in gone]
    for key, step in new.items():
        if key not in old or _outcome(old[key]) != _outcome(step):
            lines += step_lines(step, after)
            lines += [f"    it was {old[key].finding}"] if key in old and old[key].finding != step.finding else []
    known = {trouble.cause for trouble in before.troubles}
    lines += [f"{each.place}: not followed: {each.cause}" for each in after.troubles if each.cause not in known]
    return [*(lines or ["no finding has changed"]), summary(after)]
