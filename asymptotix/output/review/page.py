"""A review as one page: the suspects, then the paper's displays in reading order, each link with its details."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import count, pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from asymptotix.display import web
from asymptotix.display.prose import proof_paragraphs
from asymptotix.output.review.sentences import left_out, words_of
from asymptotix.output.review.typesetting import typeset, typeset_source
from asymptotix.output.templates import rendered
from asymptotix.reading.paper.document import Block, Formula, Role, Sentence
from asymptotix.refereeing.review import Finding, Hypothesis, Review, Step
from asymptotix.results.verdicts import Status

# A glyph tells the findings apart where colour does not.
_GLYPHS = {
    Finding.SUSPECT: "✗", Finding.PROVED: "✓", Finding.PROVED_IF: "✓if", Finding.OPEN: "?", Finding.GIVEN: "•",
    Finding.UNREAD: "∅",
}  # fmt: skip
_MEANINGS = {
    Finding.SUSPECT: "false as it is read, with a counterexample",
    Finding.PROVED: "proved from the hypotheses that it lists",
    Finding.PROVED_IF: "proved with routine conditions that the text does not give",
    Finding.OPEN: "read, but neither proved nor suspect",
    Finding.GIVEN: "a definition, a hypothesis or a cited result",
    Finding.UNREAD: "its notation is not read",
}
_OVERALL = {
    Status.PROVED: "Nothing unproved stands behind it.",
    Status.ASSUMED: "It rests on a routine condition, a remark or a cited result that is not proved here.",
    Status.UNDECIDED: "It rests on a step that is not settled.",
    Status.NOT_ESTABLISHED: "It rests on a suspect step.",
}
_SHOWN_WHOLE = (Role.THEOREM, Role.ASSUMPTION, Role.DEFINITION)
_RUN_IN = ("Paragraph", "Subparagraph")  # headings that are left out where they lead to no display


def _control(step: Step, sign: Element) -> Element:
    attributes = {"class": f"step {step.finding}", "data-step": step.id, "tabindex": "0", "role": "button"}
    control = Element("munder", {**attributes, "aria-label": f"{step.finding}: step {step.id}"})
    control.append(sign)
    SubElement(control, "mtext").text = _GLYPHS[step.finding]
    return control


def _caption(finding: Finding) -> str:
    return f"{_GLYPHS[finding][0]} {finding}"


def _label(finding: Finding) -> str:
    return f'<span class="label {finding}">{_caption(finding)}</span>'


def _chip(step: Step) -> str:
    """For a link whose sign is not on the page."""
    return f'<button class="step label {step.finding}" data-step="{step.id}">{_caption(step.finding)}</button>'


def _short(place: str) -> str:
    file, _, line = place.rpartition(":")
    return escape(f"{Path(file).name}:{line}")


def _in_sentence(hypothesis: Hypothesis) -> str:
    stressed, sentence = range(hypothesis.start, hypothesis.end), hypothesis.sentence
    if sentence is None:
        return f"<mark>{typeset_source(hypothesis.latex)}</mark>"

    def display(formula: Formula) -> str:
        """Of the display that says it, only that link is shown."""
        is_own = formula in sentence.items[stressed.start : stressed.stop]
        return typeset_source(hypothesis.latex) if is_own else left_out(formula)

    return words_of(sentence.items, display, stressed)


def _proof(step: Step) -> str:
    if step.verdict is None or not step.verdict.outcome.steps:
        return ""
    paragraphs = [text for _, text in proof_paragraphs(step.verdict.outcome, web.HTML)]
    return web.folded("Proof" if step.verdict else "Refutation", paragraphs) if paragraphs else ""


def _failure(step: Step) -> str:
    if step.failure is None:
        return "It is false."
    where, parts = step.failure
    return web.HTML.sentence((f"It fails {where}.", parts))


class _Reading:
    """The paper's sections and theorems, and the sentences that hold a display, lead up to one, or serve a step."""

    def __init__(self, review: Review) -> None:
        self.contents: list[tuple[int, str]] = []  # the main sections, by the numbers of their anchors
        self._anchors = count(1)
        self._steps = defaultdict[int, list[Step]](list)
        for step in review.steps:
            self._steps[step.display].append(step)
        self._used = {hypothesis.sentence for step in review.steps for hypothesis in step.hypotheses}

    def _display(self, formula: Formula) -> str:
        steps = self._steps[formula.number]
        signs = {id(step.sign): partial(_control, step) for step in steps if step.sign is not None}
        shown = typeset(formula.tokens, formula.environment, signs)
        chips = "".join(_chip(step) for step in steps if f'data-step="{step.id}"' not in shown)
        labels = "".join(f" [{escape(label)}]" for label in dict.fromkeys(x for step in steps for x in step.labels))
        margin = f'<div class="margin">{chips} {_short(formula.place)}{labels}</div>'
        return f'<div class="display"><div class="wide">{shown}</div>{margin}</div>'

    def _parts(self, block: Block, depth: int, is_whole: bool) -> Iterator[str]:
        for part, after in pairwise([*block.parts, None]):
            leads_up = isinstance(after, Sentence) and _has_display(after) and not after.starts_paragraph
            if isinstance(part, Block):
                yield self.block(part, depth + (part.role is Role.SECTION), is_whole=is_whole)
            elif part and (is_whole or leads_up or part in self._used or _has_display(part)):
                yield f'<div class="sentence">{words_of(part.items, self._display)}</div>'

    def block(self, block: Block, depth: int = 1, *, is_whole: bool = False) -> str:
        title, heading = words_of(block.title), ""
        if block.role is Role.SECTION and not (block.name in _RUN_IN and not any(map(_has_display, block.sentences()))):
            anchor, tag = next(self._anchors), f"h{min(depth, 6)}"
            self.contents += [(anchor, title)] if depth == 2 else []
            heading = f'<{tag} id="section-{anchor}">{title}</{tag}>'
        inside = "\n".join(filter(None, self._parts(block, depth, is_whole or block.role in _SHOWN_WHOLE)))
        if block.role in (Role.SECTION, Role.PAPER):
            return heading + inside
        name = [f"<b>{escape(block.name)}</b>"] if block.name and block.role is not Role.LIST else []
        name += [f"({title})"] if title else []
        name += [f'<span class="reference">[{escape(label)}]</span>' for label in block.labels[:1]]
        opening = f'<div class="name">{" ".join(name)}</div>' if name else ""
        return f'<div class="block {block.role}">{opening}{inside}</div>' if inside else ""


def _has_display(sentence: Sentence) -> bool:
    return any(isinstance(item, Formula) and item.is_display for item in sentence.items)


def page_of(review: Review) -> str:
    reading = _Reading(review)
    return rendered(
        "review/review.html.jinja", review=review, body=reading.block(review.document.body), contents=reading.contents,
        meanings=_MEANINGS, overall=_OVERALL, web=web, label=_label,
        short=_short, formula=typeset_source, in_sentence=_in_sentence, proof=_proof, failure=_failure,
    )  # fmt: skip
