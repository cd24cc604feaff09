r"""What is said "with probability at least $1 - \delta$", as a bound on the probability of an event."""

import re
from dataclasses import replace

from asymptotix.reading.latex.atoms import Atom, has_relation
from asymptotix.reading.paper.clauses import HYPOTHETICAL, Parsed, Stance
from asymptotix.reading.paper.printed import enclosed, latex_of
from asymptotix.reading.paper.statements import Statement

_PHRASE = re.compile(r"(?:with (?:a )?probability|w\.p\.) (?:of )?(?:at least |no less than |not less than )?\$")
_LONGEST_PHRASE = 8  # words
# These change the measure, or move a quantifier into the event from before the phrase.
_UNCLEAR = re.compile(
    r"\b(?:condition\w*|given|unless|either|or|otherwise|exists?|some|high|except|whenever)\b"
    r"|\bunder (?:\$|the (?:\w+ )?(?:null|alternative|measure|law|distribution)\b)"
)
_LIMITS = re.compile(r"\b(?:if|when|provided|once|as (?:long|soon) as|large|small)\b")
_ALL_AT_ONCE = ("simultaneously", "uniformly")


def phrase_in(parsed: Parsed) -> tuple[int, int] | None:
    """The positions of its first word and of its formula, if the sentence has one such phrase."""
    starts = (n for n, word in enumerate(parsed.words) if word in ("with", "w.p."))
    found = [(n, fit) for n in starts if (fit := _PHRASE.match(" ".join(parsed.words[n : n + _LONGEST_PHRASE])))]
    return (found[0][0], found[0][0] + len(found[0][1][0].split()) - 1) if len(found) == 1 else None


def is_before_phrase(statement: Statement, parsed: Parsed, start: int) -> bool:
    """Whether a hypothesis is in an earlier clause, as in "if $X \\le 1$, then with probability ..."."""
    if statement.end > start or statement.stance not in HYPOTHETICAL:
        return False
    stance = parsed.stances[start]
    return stance is Stance.ASSERTED or (stance, statement.stance) == (Stance.SUPPOSED, Stance.INTRODUCED)


def _is_sole_claim(statement: Statement, others: list[Statement], level: int) -> bool:
    """Of a chain, only the first link may fail, or else the chances of failure would add up."""
    is_first = statement.chain is None or statement.links[0] is statement.chain.links[0]
    claims = (each for each in others if each.is_by_chance and each.stance is statement.stance and each.start != level)
    return is_first and all(
        each is statement or (each.chain is not None and each.chain is statement.chain)
        for each in claims
        if has_relation(each.atoms) and not each.is_definition
    )


def _as_event(statement: Statement, parsed: Parsed, atoms: list[Atom]) -> Statement | None:
    if not statement.is_by_chance or statement.quality or not (phrase := phrase_in(parsed)):
        return None
    _, position = phrase
    level = next(mention.atoms for mention in parsed.mentions if mention.position == position)
    is_least = level[0].is_sign(">=") or parsed.words[position - 1] in ("least", "than")
    is_least |= latex_of(level[:1]) == "1" and all(atom.is_sign("-") for atom in level[1:2])
    level = level[1:] if level[0].is_sign(">=") else level
    if statement.start == position or has_relation(level) or _UNCLEAR.search(parsed.text):
        return None
    if not is_least or parsed.words[position + 1 : position + 3] == ["at", "most"]:  # "with probability 1/2" is exact
        return None
    place = statement.place
    claim = [Atom("set", "P", place), enclosed(atoms), Atom("sign", ">=", place), *level]
    return replace(statement, atoms=claim, is_by_chance=False)


def as_premise(statement: Statement, parsed: Parsed, others: list[Statement]) -> Statement | None:
    """Its quantifiers stay outside the probability, where they say less."""
    is_plain = all(each.stance is Stance.UNIVERSAL for each in statement.over)
    start, level = phrase_in(parsed) or (0, 0)
    is_beside = parsed.words[statement.end : start] in ([], ["holds"]) and statement.end <= start
    is_governed = is_beside or _is_sole_claim(statement, others, level)
    has_loose_range = any(
        each.start > start and each.stance in (Stance.CONDITION, Stance.UNIVERSAL) and each not in statement.over
        for each in others
    )
    is_plain &= not has_loose_range and not _LIMITS.search(" ".join(parsed.words[start:]))
    return _as_event(statement, parsed, statement.atoms) if is_plain and is_governed else None


def as_claim(statement: Statement, parsed: Parsed, others: list[Statement]) -> Statement | None:
    """A quantifier after the phrase is a part of the event, which says more."""
    start, level = phrase_in(parsed) or (0, 0)
    later = (each for each in others if each.start > start and each.stance in (Stance.UNIVERSAL, Stance.CONDITION))
    ranges = [each for each in dict.fromkeys((*later, *statement.over)) if each.atoms or not each.quality]
    if any(each.stance is not Stance.UNIVERSAL or not each.atoms for each in ranges):
        return None
    if any(word in _ALL_AT_ONCE for word in parsed.words) and (not ranges or "for" in parsed.words[:start]):
        return None
    if parsed.words[start:].count("for") > len(ranges):  # as in "for all rounds"
        return None
    atoms, place = statement.atoms, statement.place
    for each in reversed(ranges):
        atoms = [Atom("unknown", r"\forall", place), *each.atoms, Atom("sign", ":", place), *atoms]
    claim = _as_event(statement, parsed, atoms) if _is_sole_claim(statement, others, level) else None
    return claim and replace(claim, over=[])
