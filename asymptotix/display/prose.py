"""Statements and proofs as sentences. One account serves plain text and LaTeX, through a `Style`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from asymptotix.display.escaping import escape
from asymptotix.display.general import sequent_formula
from asymptotix.display.latex import latex
from asymptotix.display.lists import chained, condensed, is_universal, steps_text, written
from asymptotix.display.outlines import general_paragraphs
from asymptotix.display.polish import for_plain_text
from asymptotix.trusted.analysis.language import alternatives, domain_of, record_of
from asymptotix.trusted.kernel.outcomes import Outcome, Sentence, Step
from asymptotix.trusted.kernel.statements import (
    Asymptotic,
    BigO,
    Bounds,
    Conjunction,
    Diverges,
    Estimate,
    Exceeds,
    Fails,
    Holds,
    Point,
    Rewrite,
    Sequent,
    Statement,
    Threshold,
    Transform,
    Undefined,
    parts_of,
)
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, between
from asymptotix.trusted.language.terms import ONE, ZERO, E, Term, make, symbol

Key = tuple[Conditions, Statement]
Citation = tuple[str, int]  # a lemma as the reader sees it, and the number of a step in its proof, or 0 for the whole

_MAX_RAW_SIZE = 90
_MAX_INLINE_SIZE = 55
_SHORT = 24  # nodes; a longer formula is displayed or, within a sentence, has no built-up fractions
_PLAIN_VALUES = {("exp", ZERO): ONE, ("cos", ZERO): ONE, ("log", ONE): ZERO, ("sin", ZERO): ZERO}


@dataclass(frozen=True)
class Style:
    """`inline` and `displayed` take an item of `chained`."""

    words: Callable[[str], str]
    inline: Callable[[Any], str]
    displayed: Callable[[Any], str]
    is_typeset: bool = False

    def part(self, part: Any) -> str:
        if not isinstance(part, list):
            return self.words(str(part)) if isinstance(part, str | int) else self.inline(part)
        if not self.is_typeset:
            return ", ".join(map(self.part, chained(part)))
        items = condensed(chained(part))  # a comma would not show where a quantifier's reach ends
        return ("; " if any(map(is_universal, items)) else ", ").join(map(self.part, items))

    def after_colon(self, items: list[Any]) -> str:
        if self.is_typeset and items and sum(map(_size, items)) <= _SHORT:
            return f" {', '.join(map(self.inline, items))}."
        return "".join(map(self.displayed, items))

    def sentence(self, sentence: Sentence) -> str:
        first, *others = map(self.words, sentence[0].split("{}"))
        text = first + "".join(self.part(part) + words for part, words in zip(sentence[1], others, strict=True))
        return text[:1].upper() + text[1:] if first else text


def _size(item: Any) -> int:
    if isinstance(item, tuple):
        return _size(item[0].left) + sum(_size(link.right) for link in item)
    return _size((item,)) if isinstance(item, Relation) else item.size if isinstance(item, Term) else 0


def _tidied(item: Any) -> Any:
    """A step's formulas without the traces of a substitution, such as `0*x` and `exp(0)`."""
    if isinstance(item, list | tuple):
        return type(item)(map(_tidied, item))
    if isinstance(item, Relation):
        return Relation(_tidied(item.left), item.op, _tidied(item.right))
    if not isinstance(item, Term) or not item.args:
        return item
    first, *others = args = _tidied(item.args)
    if item.head == "mul" and ZERO in args:
        return ZERO
    if item.head == "pow" and (first == ONE or others == [ZERO]):
        return ONE
    return _PLAIN_VALUES.get((item.head, first), item.with_args(args))


def chain_latex(relations: Sequence[Relation]) -> str:
    return r", \quad ".join(written(latex, run) for run in chained(list(relations)))


def typeset(words: Callable[[str], str], inline: Callable[[str], str], displayed: Callable[[str], str]) -> Style:
    """The style that writes formulas in LaTeX, and hands them to `inline` and `displayed`."""

    def in_line(item: Any) -> str:  # a fraction cannot be broken across lines
        if isinstance(item, Term) and any(summand.size > _MAX_INLINE_SIZE for summand in item.summands):
            return "(a long formula, which is in the certificate)"
        return inline(written(partial(latex, inline=_size(item) > _SHORT), item))

    return Style(words, in_line, lambda item: displayed(written(latex, item)), is_typeset=True)


def _text(item: Term | Relation | Approach) -> str:
    if isinstance(item, Relation):
        return repr(Relation(for_plain_text(item.left), item.op, for_plain_text(item.right)))
    return repr(for_plain_text(item) if isinstance(item, Term) else item)


TEXT = Style(str, lambda item: written(_text, item), lambda item: f"\n    {written(_text, item)}")
LATEX = typeset(escape, "${}$".format, "\n\\shown{{{}}}\n".format)


def as_formula(statement: Statement) -> tuple[list[Relation], Sentence]:
    """The relations that a statement asserts, and the words that qualify them."""
    match statement:
        case Relation():
            return [statement], ("", ())
        case Rewrite(term, replacement):
            return [Relation(term, "==", replacement)], ("", ())
        case Bounds(term, lower, upper):
            return [Relation(lower, "<=", term), Relation(term, "<=", upper)], ("", ())
        case Estimate():
            return [statement.relation], ("", ())
        case Threshold(relation, constant, valid, limit, least):
            values = Relation(constant, "==", valid), Relation(constant, "<" if least else ">", limit)
            return [relation], ("for {}, and fails somewhere for each {}", values)
        case Asymptotic(function, main, order, approach):
            return [Relation(function, "==", main + make("O", order))], ("as {}", (approach,))
        case BigO(function, order, depends_on):
            hidden = ("with a constant that depends only on {}", (list(depends_on),))
            absolute: Sentence = ("with an absolute constant", ())
            return [Relation(function, "==", make("O", order))], hidden if depends_on else absolute
        case Transform(function, x, s, formula, strip):
            ends = list(between(strip.left, make("re", s), strip.right))
            if len(ends) == 2:
                ends[0] = Relation(strip.left, "<", make("re", s))
            words = ("for {}", (ends,)) if ends else ("for all {}", (s,))
            return [Relation(make("Mellin", function, x, s), "==", formula)], words
        case Conjunction(parts):
            pairs = [as_formula(part) for part in parts]
            limits = list(dict.fromkeys(part.approach for part in parts if isinstance(part, Asymptotic)))
            relations = list(dict.fromkeys(relation for found, _ in pairs for relation in found))
            scopes = [scope for part, (_, scope) in zip(parts, pairs, strict=True) if isinstance(part, BigO)]
            return relations, ("as {}", (limits,)) if limits else scopes[0] if scopes else ("", ())
        case Sequent():
            return sequent_formula(statement)
        case Holds(claim):
            return as_formula(claim)
    return [], ("", ())


def equations(point: Point) -> list[Relation]:
    return [Relation(symbol(name), "==", value) for name, value in point]


def _conclusion(step: Step, style: Style) -> str:
    statement = step.statement
    if isinstance(statement, Undefined):
        return style.sentence(("So {} is undefined.", (statement.term,)))
    if isinstance(statement, Diverges):
        way = {1: " upward", -1: " downward", 0: ""}[statement.direction]
        return style.sentence((f"So {{}} diverges{way}.", (statement.term,)))
    if isinstance(statement, Exceeds):
        bound = statement.bound
        return style.sentence(("So as {} it outgrows {}.", (bound.approach, bound.order)))
    if isinstance(statement, Fails) and isinstance(statement.claim, BigO):
        return "So no such constant exists."
    if isinstance(statement, Fails):
        if not statement.point:
            return style.sentence(("So the claim fails.", ()))
        return style.sentence(("So the claim fails at {}, which the conditions allow.", (equations(statement.point),)))
    if isinstance(statement, Bounds):
        return "Hence:" + style.after_colon([tuple(as_formula(statement)[0])])
    if isinstance(statement, Asymptotic) and (statement.main + statement.order).size > _MAX_RAW_SIZE:
        return style.sentence(
            ("This expands {} as {}; the terms are collected below.", (statement.function, statement.approach))
        )
    relations, (words, parts) = as_formula(statement)
    relations = _tidied(relations) if isinstance(statement, Asymptotic | Estimate) else relations
    lead = style.sentence((f"Then, {words}:" if words else "Hence:", parts))
    return lead + style.after_colon(relations)


def _without_repeats(steps: tuple[Step, ...]) -> list[Step]:
    """The steps, with each one that only joins or restates others replaced, where it is used, by those."""
    passed_on: dict[int, tuple[int, ...]] = {}
    kept = []
    for place, step in enumerate(steps):
        uses = tuple(dict.fromkeys(source for used in step.uses for source in passed_on.get(used, (used,))))
        restates = len(step.uses) == 1 and as_formula(step.statement) == as_formula(steps[step.uses[0]].statement)
        if step.rule in ("chain", "conjunction", "holds") or (restates and step.rule == "evident"):
            passed_on[place] = uses
        kept.append(replace(step, uses=uses))
    return kept


def proof_paragraphs(
    outcome: Outcome,
    style: Style,
    earlier: Mapping[Key, Citation] | None = None,
    defined: Mapping[Term, Term] | None = None,
    lemmas: Mapping[Term, str] | None = None,
) -> list[tuple[Key, str]]:
    """One paragraph for each step. A step that `earlier` names is cited, and what only it needs is left out.

    An outline shows each term of `defined` by its name there, and cites each hypothesis in `lemmas` by its name.
    """
    if isinstance(getattr(outcome.steps[-1].statement, "claim", None), Sequent):
        return [
            (_key(p.step), " ".join(map(style.sentence, p.sentences)) + style.after_colon(chained(p.formulas)))
            for p in general_paragraphs(outcome.steps, defined or {}, lemmas or {})
        ]
    steps, earlier = _without_repeats(outcome.steps), earlier or {}
    top, proved = steps[-1], isinstance(steps[-1].statement, Holds)
    needed = set(top.uses if proved else [len(steps) - 1])
    for place in reversed(range(len(steps))):
        if place in needed and _key(steps[place]) not in earlier:
            needed.update(steps[place].uses)
    shown = [place for place in sorted(needed) if _key(steps[place]) not in earlier]
    numbers = {place: number for number, place in enumerate(shown, 1)}

    def sources(step: Step) -> str:
        own = [numbers[used] for used in step.uses if used in numbers]
        cited = _gathered([earlier[_key(steps[used])] for used in step.uses if used not in numbers])
        if own and cited:
            return " and ".join([f"{steps_text(own)} above", *cited])
        return steps_text(own) if own else " and ".join(cited)

    paragraphs, granted = [], set(top.hypotheses)
    for step in (steps[place] for place in shown):
        further = [h for h in step.hypotheses if h not in granted]
        # With no symbols, a term such as exp(0) may be just what the step is about.
        tidy = _tidied if isinstance(step.statement, Relation) and step.statement.free else lambda item: item
        sentences = [style.sentence(("Let {}.", (tidy(further),)))] if further else []
        if step.uses:
            sentences.append(f"Use {sources(step)}.")
        sentences += map(style.sentence, tidy(step.reasons))
        is_claim = proved and as_formula(step.statement) == as_formula(top.statement)
        closing = "So the claim holds there." if further else "This gives the claim."
        if not is_claim:
            sentences.append(_conclusion(replace(step, statement=tidy(step.statement)), style))
        elif len(shown) > 1:
            sentences.append(closing)
        paragraphs.append((_key(step), " ".join(sentences)))
    if proved and (len(top.uses) > 1 or not paragraphs):
        paragraphs.append((_key(top), f"The claim follows from {sources(top)}."))
    return paragraphs


def _gathered(citations: list[Citation]) -> list[str]:
    """Such as "steps 2, 3 of A"."""
    sources = dict.fromkeys(source for source, _ in citations)
    numbers = {source: [n for other, n in citations if other == source and n] for source in sources}
    return [f"{steps_text(steps)} of {source}" if steps else source for source, steps in numbers.items()]


def _key(step: Step) -> Key:
    return step.hypotheses, step.statement


def advice(outcome: Outcome) -> list[Sentence]:
    """What the author of a refuted claim may have meant."""
    verdict = outcome.steps[-1].statement if outcome.steps else None
    found: list[Sentence] = []
    if not isinstance(verdict, Fails):
        return []
    relations = [part for part in parts_of(verdict.claim) if isinstance(part, Relation)]
    typed = [part for relation in relations for part in relation.difference.walk(into_binders=False)]
    culprits = [step.reasons[0][1][0] for step in outcome.steps if step.rule == "undefined"]
    for part in typed if culprits else ():
        there = Relation(part, "==").substitute(dict(verdict.point)).left
        if there in culprits and part.free and (domain := _needed(part)):
            found.append(("To exclude such points, add the condition {}.", (domain,)))
            if part.head == "log" and there.argument == ZERO:
                found.append(("For {} with the value 0 at 0, write xlogy.", (part.argument * part,)))
            break
    if any(part.head == "pow" and part.base == symbol("e") for part in typed):
        found.append(("Here e is a free symbol; the constant is written {}, and its power exp(x).", (E.name,)))
    return found


def _needed(call: Term) -> list[Relation]:
    domain = list(domain_of(call)[0])
    domain = [condition for condition in domain if condition.free] or domain
    return domain or [
        option[0].opposite() for option in alternatives(record_of(call).undefined, call) if len(option) == 1
    ]


def explanation(outcome: Outcome) -> str:
    """The proof, or what was tried, in plain text."""
    paragraphs = [text for _, text in proof_paragraphs(outcome, TEXT)] if outcome.steps else [outcome.account]
    if len(paragraphs) > 1:
        paragraphs = [f"{number}. {text}" for number, text in enumerate(paragraphs, 1)]
    return "\n".join([*paragraphs, *map(TEXT.sentence, advice(outcome))])
