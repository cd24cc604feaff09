"""The proof of a general claim, for reading: the author's steps, each with the theorems that its proof uses.

The logic and the side conditions between them stay in the certificate.
"""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from asymptotix.display.general import folded, listed_parts, meaning, presented
from asymptotix.display.lists import steps_text
from asymptotix.trusted.kernel.outcomes import Sentence, Step
from asymptotix.trusted.kernel.statements import FailsIn, Holds, Sequent
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.propositions import conjuncts, shape
from asymptotix.trusted.language.terms import Term

STEP, CITED, CLAIM, METHOD = "step", "by ", "claim", "method "
TELESCOPING, BY_PARTS = "telescoping", "summation by parts"
_BOOKKEEPING = ("splitting the range", "a change of the index")
_INDUCTION = "induction on {}"
_ROUTINE = ("evident", "real-algebra", "polynomial-witness")


@dataclass
class Paragraph:
    step: Step
    sentences: list[Sentence]
    formulas: list[Any] = field(default_factory=list)


def _label(step: Step) -> str:
    return step.statement.label if isinstance(step.statement, Sequent) else ""


def _sequent(step: Step) -> Sequent:
    stated = step.statement.claim if isinstance(step.statement, Holds) else step.statement
    assert isinstance(stated, Sequent)
    return stated


def _joined(items: list[Sentence]) -> Sentence:
    texts = [text for text, _ in items]
    text = " and ".join([", ".join(texts[:-1]), texts[-1]] if texts[1:] else texts)
    return text, tuple(part for _, parts in items for part in parts)


def _taken(steps: tuple[Step, ...], place: int, cited: Mapping[Hashable, str]) -> list[Sentence]:
    """The lemmas whose statements enter the proof at this step, as hypotheses that none of its premises has.

    The proof of a cited theorem is not shown, so all its hypotheses enter where it is cited.
    """
    premises = [] if _label(steps[place]).startswith(CITED) else [steps[at].statement for at in steps[place].uses]
    passed_on = {shape(h) for premise in premises if isinstance(premise, Sequent) for h in premise.hypotheses}
    own = (shape(h) for h in _sequent(steps[place]).hypotheses)
    return [("{}", (cited[h],)) for h in own if h in cited and h not in passed_on]


def _without_bookkeeping(reasons: list[Sentence]) -> list[Sentence]:
    """A person who says "telescoping" does not go on to say how the ranges were cut."""
    texts = {text for text, _ in reasons}
    if not texts.isdisjoint((TELESCOPING, BY_PARTS)):
        return [reason for reason in reasons if reason[0] not in (*_BOOKKEEPING, _INDUCTION, "linearity")]
    return [reason for reason in reasons if _INDUCTION not in texts or reason[0] not in _BOOKKEEPING]


def _grounds(
    steps: tuple[Step, ...], place: int, names: dict[Term, Term], cited: Mapping[Hashable, str]
) -> tuple[list[int], list[Sentence]]:
    """The author's steps that one step uses, and the theorems on the way to them."""
    used, reasons, seen, pending = [], list[Sentence](), set(), list(steps[place].uses)
    taken = _taken(steps, place, cited) if _label(steps[place]).startswith(STEP) else []
    while pending:
        if (at := pending.pop()) in seen:
            continue
        seen.add(at)
        step, label = steps[at], _label(steps[at])
        below = steps[step.uses[0]] if step.rule == "instantiation" else step
        if not isinstance(step.statement, Sequent):  # a side condition about numbers
            continue
        if label.startswith(STEP):
            used.append(at)
            continue
        if not label.startswith(CLAIM):  # which has every condition, used or not
            taken += _taken(steps, at, cited)
        if label.startswith(CITED):
            reasons.append(("{}", (label.removeprefix(CITED),)))
        elif label.startswith(METHOD):
            reasons.append((label.removeprefix(METHOD).partition(",")[0], ()))
            pending += step.uses
        elif below.rule == "from-scalars":
            claim = step.statement.conclusion
            if steps[below.uses[0]].rule not in _ROUTINE and len(set(claim.args)) == 2:
                is_all = bool(_label(steps[place])) and shape(claim) == shape(_sequent(steps[place]).conclusion)
                fact = "the fact that {}", (listed_parts(folded(claim, names)),)
                reasons.append(("calculus", ()) if is_all else fact)
        else:
            # A formula after a comma would read as one more reason.
            reasons += [(re.sub(r", \{\}$", " ({})", text), parts) for text, parts in step.reasons if text]
            pending += step.uses
    reasons = taken + _without_bookkeeping(reasons)
    return sorted(used), [reason for k, reason in enumerate(reasons) if reason not in reasons[:k]]


def _meanings(own: dict[Term, Term], names: dict[Term, Term], paragraphs: list[Paragraph]) -> list[Any]:
    """The first use of each of the outline's `own` abbreviations that the paragraphs show, written out."""
    first: dict[Term, tuple[Term, Term]] = {}
    for full, name in own.items():
        if any(_mentions(paragraph, presented(name)) for paragraph in paragraphs):
            first.setdefault((name.args or (name,))[0], (name, full.with_args(folded(arg, names) for arg in full.args)))
    return listed_parts(*(meaning(name, full) for name, full in first.values()))


def _setting(further: list[Any]) -> list[Sentence]:
    """What a step takes beyond the conditions: the range of a running variable, or a case."""
    if not further:
        return []
    is_range = (further[0].op if isinstance(further[0], Relation) else further[0].head) == "in"
    return [("Let {}." if is_range else "Suppose {}.", (further,))]


def general_paragraphs(
    steps: tuple[Step, ...], defined: Mapping[Term, Term], lemmas: Mapping[Term, str]
) -> list[Paragraph]:
    """`lemmas` names the lemma for which a hypothesis stands."""
    cited = {shape(hypothesis): name for hypothesis, name in lemmas.items()}
    top = steps[-1]
    steps = (*steps[:-1], replace(top, uses=top.uses[:1]))  # the others are about the instance
    if isinstance(top.statement, FailsIn):
        return [Paragraph(top, [("In this instance the conditions hold, and the claim does not.", ())])]
    claim = _sequent(top)
    dimension, _, pairs = top.reasons[0][1] if top.reasons else (0, (), ())
    names = {**defined, **dict(pairs)}
    given = {shape(part) for hypothesis in claim.hypotheses for part in conjuncts(hypothesis)}
    grounds, pending = {}, [len(steps) - 1]
    while pending:
        if (place := pending.pop()) not in grounds:
            grounds[place] = _grounds(steps, place, names, cited)
            pending += grounds[place][0]
    *shown, last = sorted(grounds)
    if len(grounds[last][0]) == 1 and not grounds[last][1]:  # that step is the claim itself
        *shown, last = shown
    paragraphs, numbers = list[Paragraph](), dict[int, int]()

    def because(place: int, stated: Sequent) -> Sentence:
        used, reasons = grounds[place]
        earlier = [(steps_text(numbers[k] for k in used), ())] if used else []
        return _joined([*earlier, *reasons] or [("the conditions" if stated.hypotheses else "algebra", ())])

    for place in shown:
        stated = _sequent(steps[place])
        further = listed_parts(*(folded(h, names) for h in stated.hypotheses if shape(h) not in given))
        text, parts = because(place, stated)
        sentences = [*_setting(further), (f"By {text}:", parts)]
        if not paragraphs or paragraphs[-1].sentences != sentences:  # neighbours with the same grounds are one step
            paragraphs.append(Paragraph(steps[place], sentences))
        paragraphs[-1].formulas += listed_parts(folded(stated.conclusion, names))
        numbers[place] = len(paragraphs)
    text, parts = because(last, claim)
    paragraphs.append(Paragraph(top, [(f"The claim follows from {text}.", parts)]))
    if claim.hypotheses:
        found = "A finite instance meets the conditions." if dimension else "No instance of the conditions was found."
        if top.rule == "holds-on-product-space":
            found = "Independent variables with these laws meet the conditions."
        paragraphs[-1].sentences.append((found, ()))
    if meanings := _meanings(dict(pairs), names, paragraphs):
        paragraphs[0].sentences.insert(0, ("Write {}.", (meanings,)))
    return paragraphs


def _mentions(paragraph: Paragraph, name: Term) -> bool:
    sides = (
        side
        for item in paragraph.formulas
        for side in ((item.left, item.right) if isinstance(item, Relation) else (item,))
    )
    return any(name in side.walk() for side in sides)
