"""What a paper firmly says of its symbols, against which the reading of a marked display is held.

Nothing is guessed here. Evidence is a sentence that names a sort, or an unmarked formula that allows no other. The
nearest statement about a name decides, so a letter may be used again for a number.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import zip_longest

from asymptotix.reading.latex.atoms import NAMES, Atom, is_single, is_sum, split
from asymptotix.reading.paper.clauses import FORMULA, HYPOTHETICAL, Stance
from asymptotix.reading.paper.conventions import sizes_of_space
from asymptotix.reading.paper.document import Role
from asymptotix.reading.paper.outline import Passage, Stretch
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import latex_of, letters_in, runs_in, sides_of
from asymptotix.reading.paper.scene import Paper
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.statements import Statement
from asymptotix.reading.paper.subjects import listed_subjects
from asymptotix.reading.paper.uses import head_of, is_transposed


class Nature(Enum):
    NUMBER = auto()
    VECTOR = auto()
    MATRIX = auto()
    FUNCTION = auto()
    ITERATE = auto()
    RANDOM = auto()


# The word with which a description must end: "the matrix norm $c$" is no matrix.
_NOUNS = {
    Quality.VECTOR: (Nature.VECTOR, r"(?:eigen)?vectors?"),
    Quality.MATRIX: (Nature.MATRIX, r"matri(?:x|ces)|\S*definite|s?psd|spd|laplacian|hessian|operators?"),
    Quality.INVERTIBLE: (Nature.MATRIX, r"non-?singular"),
    Quality.DESCRIBED: (Nature.MATRIX, r"hermitian|unitary"),
    Quality.FUNCTION: (Nature.FUNCTION, r"functions?|map(?:ping)?s?|differentiable|\S*smooth|\S*lipschitz|convex"),
    Quality.RANDOM: (Nature.RANDOM, r"random|variables?|r\.v\.s?|martingale|i\.?i\.?d\.?|normal|gaussian|rademacher"),
    Quality.REAL: (Nature.NUMBER, r"reals?|numbers?|scalars?"),
    Quality.INTEGER: (Nature.NUMBER, r"integers?|numbers?"),
    Quality.NATURAL: (Nature.NUMBER, r"numbers?"),
    Quality.CONSTANT: (Nature.NUMBER, r"constants?|parameters?"),
}
_BY_SIZES = {0: Nature.NUMBER, 1: Nature.VECTOR, 2: Nature.MATRIX}
_OF_MATRICES = ("tr", "Tr", "trace", "det", "rank")
_TRANSPOSING = (r"\top", r"\intercal", "T_sf", "T_rm")
_ITERATING = re.compile(r"\b(?:iterat\w+|sequence|updates?|recurrence|recursion|algorithm|method|descent)\b")
_BASE_TWO = re.compile(r"\bbase.?(?:2|two|\$)|\bbinary log")
_LOOK_BACK = 60  # statements of one name


@dataclass(frozen=True)
class Evidence:
    """`atom` is the name as it stands there."""

    nature: Nature
    atom: Atom
    place: str
    passage: Passage


def _last_word(statement: Statement, passage: Passage) -> str:
    words = passage.parsed.words[statement.start : statement.end]
    return next((word for word in reversed(words) if word not in (FORMULA, ",", "and")), "")


def _has_index_above(atom: Atom) -> bool:
    return atom.kind == "letter" and not is_transposed(atom) and bool(letters_in(atom.sup or []))


def _is_capital(atom: Atom) -> bool:
    return atom.kind == "letter" and atom.text[0].isupper()


def _in_words(statement: Statement, passage: Passage) -> Nature | None:
    if statement.quality is Quality.FUNCTION and statement.values and _last_word(statement, passage) == "":
        return Nature.FUNCTION  # as in f : A \to B
    if statement.quality is Quality.MATRIX and _last_word(statement, passage) == "":
        return Nature.MATRIX  # as in A \in \mathbb{S}_+^n
    if statement.quality not in _NOUNS or statement.quality is None:
        return None
    nature, nouns = _NOUNS[statement.quality]
    return nature if re.fullmatch(nouns, _last_word(statement, passage)) else None


def _makes_matrix(sign: Atom, right: list[Atom]) -> bool:
    r"""As does \succeq 0, = \operatorname{diag}(v) or \in \mathbb{C}^{m \times n}."""
    if sign.is_sign("⪰", "≻"):
        return latex_of(right) == "0" or right[-1].is_letter("I")
    if sign.is_sign("=", ":="):
        return len(right) == 2 and right[0].text == "diag"
    is_set = sign.is_sign("in") and len(right) == 1 and right[0].kind == "set"
    return is_set and (right[0].text == "S" or len(split(right[0].sup or [], ("*",))[0]) == 2)


def _in_signs(statement: Statement) -> tuple[Nature | None, list[list[Atom]]]:
    sides, signs = sides_of(statement.atoms)
    if len(signs) == 1 and all(sides) and _is_capital(sides[0][0]) and _makes_matrix(signs[0], sides[1]):
        return Nature.MATRIX, [subject.atoms for subject in listed_subjects(sides[0])]
    if len(signs) == 1 and signs[0].is_sign("in") and (sizes := sizes_of_space(sides[1])) is not None:
        return _BY_SIZES.get(len(sizes)), [subject.atoms for subject in listed_subjects(sides[0])]
    if statement.is_definition and len(sides[0]) == 2 and sides[0][1].is_bracket("("):
        return Nature.FUNCTION, [sides[0][:1]]
    is_law = len(signs) == 1 and signs[0].is_sign("~") and len(sides[1]) == 2 and sides[1][0].kind in NAMES
    if is_law and statement.stance in HYPOTHETICAL and not letters_in(sides[0]) & letters_in(sides[1]):
        return Nature.RANDOM, [subject.atoms for subject in listed_subjects(sides[0])]
    return None, []


def _said(scoped: Scoped) -> Iterator[Evidence]:
    statement, passage = scoped.statement, scoped.passage
    nature, names = _in_signs(statement)
    is_listing = statement.formula.tokens[:1] and statement.formula.tokens[0].text in ("(", r"\{", r"\left")
    if statement.quality and not is_listing:  # of "the vector (x_i)_i", x_i is a number
        nature, names = _in_words(statement, passage), [subject.atoms for subject in statement.subjects]
    for atom, *call in names if statement.stance is not Stance.DOUBTED else ():
        if nature and (not call or nature is Nature.FUNCTION) and not (atom.sup and is_transposed(atom)):
            yield Evidence(nature, atom, statement.place, passage)


def _iterates(atoms: list[Atom], passage: Passage) -> Iterator[Atom]:
    """A lone x^k in a sentence on iterates, or the left side of x^{k+1} = x^k - ... in one on a method."""
    words = passage.parsed.words
    (left, *rest), signs = sides_of(atoms)
    if not signs and len(left) == 1 and _has_index_above(left[0]) and {"iterate", "iterates"} & {*words}:
        yield left[0]
    elif len(left) == 1 and signs and signs[0].is_sign("=", ":=") and _has_index_above(left[0]):
        has_earlier = any(_has_index_above(atom) and head_of(atom) == head_of(left[0]) for atom in rest[0])
        if has_earlier and is_sum(left[0].sup or []) and _ITERATING.search(passage.parsed.text):
            yield left[0]


def _shown(atoms: list[Atom], passage: Passage) -> Iterator[tuple[Nature, Atom]]:
    yield from ((Nature.ITERATE, atom) for atom in _iterates(atoms, passage))
    for run in runs_in(atoms):
        for atom, after, third in zip_longest(run, run[1:], run[2:]):
            if after and atom.kind == "name" and atom.text in _OF_MATRICES:
                operand = after.inside if after.is_bracket("(", "[") else [after]
                yield from ((Nature.MATRIX, each) for each in operand if len(operand) == 1 and _is_capital(each))
            if atom.kind != "letter":
                continue
            has_matrix = bool(after and third) and _is_capital(after) and third.kind == "letter"
            closing = third if has_matrix else after
            is_form = latex_of(atom.sup or []) == "T" and closing and head_of(closing) == head_of(atom)  # x^T A x
            if is_form or (atom.sup and atom.sup[-1].text in _TRANSPOSING):
                yield Nature.MATRIX if _is_capital(atom) else Nature.VECTOR, atom
                yield from [(Nature.MATRIX, after)] if has_matrix else []
            elif after and after.is_bracket("(") and not after.is_spaced and atom.is_plain and is_single(after.inside):
                yield Nature.FUNCTION, atom


class Testimony:
    """The evidence of a whole paper."""

    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        self._displays = defaultdict[str, list[tuple[Passage, int]]](list)  # with their positions, by their places
        self._uses = defaultdict[tuple[Stretch, str], list[Evidence]](list)
        self._by_name = defaultdict[str, list[Evidence]](list)
        for passage in self._paper.outline.passages:
            self._observe(passage)
        self._of_statement = {scoped: list(_said(scoped)) for scoped in self._paper.scopes.all}
        for evidence in (evidence for found in self._of_statement.values() for evidence in found):
            self._by_name[head_of(evidence.atom)].append(evidence)

    def _observe(self, passage: Passage) -> None:
        for mention in passage.parsed.mentions:
            place = mention.formula.place
            if mention.formula.is_display:
                self._displays[place].append((passage, passage.start + mention.position))
            for nature, atom in () if mention.formula.marks else _shown(mention.atoms, passage):
                self._uses[passage.stretch.unit, head_of(atom)].append(Evidence(nature, atom, place, passage))

    def _in_scope(self, head: str, passage: Passage, position: int) -> tuple[list[Evidence], bool]:
        """What is said of a name since it was last brought in, and whether that ends the search."""
        found, last = list[Evidence](), None
        statements = self._paper.scopes.about(head, position, passage.end)
        for scoped in sorted(statements, key=lambda each: -each.passage.start):
            if last is not None and scoped.passage is not last:
                break
            found += [each for each in self._of_statement[scoped] if head_of(each.atom) == head]
            if found or (head in scoped.introduces and self._is_as_number(scoped)):
                last = scoped.passage
        return found, last is not None

    @staticmethod
    def _is_as_number(scoped: Scoped) -> bool:
        """As in "for 0 < x < 1", or "let x = 2"."""
        statement = scoped.statement
        sides, signs = sides_of(statement.atoms)
        is_bound = any(sign.is_sign("<", "<=", ">", ">=") for sign in signs)
        is_ranged = bool(signs) and signs[-1].is_sign("in") and bool(sides[-1]) and sides[-1][0].is_plain
        is_ranged = is_ranged and (sides[-1][0].is_bracket("(", "[") or sides[-1][0].kind == "set")
        return statement.is_value or is_ranged or is_bound

    def _throughout(self, head: str, passage: Passage) -> list[Evidence]:
        """A matrix or a function that the running text has brought in, if the paper never calls it anything else."""
        said = self._by_name[head]
        natures = {each.nature for each in said[:_LOOK_BACK]}
        if natures not in ({Nature.MATRIX}, {Nature.FUNCTION}):
            return []
        lasting = (Role.PAPER, Role.SECTION, Role.DEFINITION, Role.ASSUMPTION)
        earlier = (each for each in said[:_LOOK_BACK] if each.passage.start <= passage.start)
        return [each for each in earlier if each.passage.stretch.home.role in lasting]

    def about(self, head: str, place: str) -> list[Evidence]:
        """What the paper has for a name at the displays that start at a place. `head` is as `head_of` gives it."""
        return [each for display in self._displays.get(place, ()) for each in self._at(head, *display)]

    def _at(self, head: str, passage: Passage, position: int) -> list[Evidence]:
        unit = passage.stretch.unit
        found, is_settled = self._in_scope(head, passage, position)
        uses = self._uses.get((unit, head), [])[:_LOOK_BACK]
        if not is_settled:
            found = uses or self._throughout(head, passage)
        elif found and all(each.nature is not Nature.NUMBER for each in found):
            found += uses
        above = [each for each in found if _has_index_above(each.atom) and each.nature is not Nature.ITERATE]
        found += [Evidence(Nature.ITERATE, each.atom, each.place, each.passage) for each in above]
        is_number_here = bool(self._paper.conventions.usage(unit).notation.near.number[head])
        return [
            each
            for each in found
            if not (each.nature is Nature.VECTOR and is_number_here and each.passage.stretch.unit is not unit)
        ]

    @cached_property
    def binary_log(self) -> str:
        r"""The place of a sentence that gives \log the base 2, if there is one."""
        if not self._paper.conventions.has_binary_log:
            return ""
        saying = (each.parsed for each in self._paper.outline.passages if _BASE_TWO.search(each.parsed.text))
        return next((parsed.sentence.items[0].place for parsed in saying), "")
