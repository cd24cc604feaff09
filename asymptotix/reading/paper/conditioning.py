r"""What a paper says that \mathbb{E}_t stands for: the mean given a σ-algebra."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from asymptotix.reading.latex.atoms import Atom, split
from asymptotix.reading.latex.chance import BLACKBOARD_OPERATORS, OPERATOR_WORDS
from asymptotix.reading.paper.chance import chance_operator
from asymptotix.reading.paper.clauses import Mention
from asymptotix.reading.paper.document import Formula
from asymptotix.reading.paper.outline import Passage
from asymptotix.reading.paper.printed import latex_of, sides_of
from asymptotix.reading.paper.uses import FIELD_LETTERS, Notation

SUBSCRIPTED_MEAN = r"\mathbb{E}_"  # is put in, or left as it is, as a defined name is
_IN_WORDS = re.compile(
    r"(?:to )?(?:is |be |denotes? |for |stands? for )?(?:the )?(?:conditional )?expectation(?: operator)? "
    r"(?:given|condition(?:al|ally|ed) on|with respect to) (?:the (?:history|filtration|past) )?\$(?= |$)"
)
_STANDS_FOR = re.compile(r"(?:to denote|denotes?|for|stands? for|(?:is|as|be) (?:a )?short(?:hand)? for) \$(?= |$)")
_TIME = re.compile(r"(\w)( [-+] \d+)?")


@dataclass(frozen=True)
class Conditioning:
    """The mean with the `subscript` is that given the `field`, as the `formula` says."""

    subscript: list[Atom]
    field: Atom
    formula: Formula
    passage: Passage

    @property
    def printed(self) -> str:
        return latex_of([*self.subscript, self.field])

    def covers(self, subscript: str) -> bool:
        """Whether a subscript is a time. Another letter may name a variable, or a law."""
        time, letter = _TIME.fullmatch(subscript), self.subscript[0].text
        return time is not None and time[1] in (letter, *("stT" if letter == "t" else ""))

    def field_at(self, subscript: list[Atom]) -> Atom:
        return replace(self.field, sub=[*subscript, *(self.field.sub or [])[len(self.subscript) :]])


def _is_mean(atom: Atom) -> bool:
    return (BLACKBOARD_OPERATORS if atom.kind == "set" else OPERATOR_WORDS).get(atom.text) == "E" and not atom.sup


def _has_any_argument(atoms: list[Atom]) -> bool:
    """Whether a mean stands alone, or with a dot or a plain letter."""
    inside = atoms[1].inside if len(atoms) == 2 and atoms[1].is_bracket("[", "(") else None
    return len(atoms) == 1 or (inside is not None and len(inside) == 1 and inside[0].is_plain)


def _field_in(mention: Mention, passage: Passage) -> list[Atom]:
    (left, *others), signs = sides_of(mention.atoms)
    following = passage.parsed.words[mention.position + 1 :]
    meant = (other for other in passage.parsed.mentions if other.position > mention.position)
    if not signs and (_STANDS_FOR.match(" ".join(following))):
        others = [next(meant).atoms]
    elif not signs:
        words = _IN_WORDS.match(" ".join(passage.parsed.words[mention.position + 1 :]))
        place = mention.position + len(words[0].split()) if words else None
        return next((other.atoms for other in passage.parsed.mentions if other.position == place), [])
    right = [atom for atom in others[0] if not atom.is_sign(".", ",")]
    if signs[1:] or not all(sign.is_sign("=", ":=") for sign in signs) or len(right) != 2:
        return []
    if not (_is_mean(right[0]) and right[0].is_plain and right[1].is_bracket("[", "(")):
        return []
    subject, *given = split(right[1].inside, ("mid",))[0]
    argument = latex_of(left[1].inside) if len(left) == 2 else r"\cdot"
    return given[0] if len(given) == 1 and latex_of(subject) == argument else []


def conditionings_in(passage: Passage) -> Iterator[Conditioning]:
    for mention in (each for each in passage.parsed.mentions if each.atoms and each.atoms[0].sub):
        (left, *_), _ = sides_of(mention.atoms)
        if not left or not _is_mean(left[0]) or not _has_any_argument(left):
            continue
        subscript, field = left[0].sub or [], _field_in(mention, passage)
        if len(field) == 1 and field[0].is_letter(*FIELD_LETTERS) and not field[0].sup:
            own, index = latex_of(subscript), latex_of(field[0].sub or [])
            if _TIME.fullmatch(own) and _TIME.fullmatch(index) and index.startswith(own):
                yield Conditioning(subscript, field[0], mention.formula, passage)


def has_conditional_mean(atoms: list[Atom], notation: Notation, conditioning: Conditioning | None) -> bool:
    """Whether a formula has, outside all other means, one that is given a σ-algebra."""
    for atom, after in pairwise(atoms):
        if chance_operator(atom, after, notation) in ("E", "P", "Var"):
            _, *given = split(after.inside, ("mid",))[0] if after.kind == "bracket" else [[]]
            is_timed = conditioning is not None and conditioning.covers(latex_of(atom.sub or []))
            if is_timed or any(len(run) == 1 and run[0].is_letter(*FIELD_LETTERS) for run in given):
                return True
    return False
