"""One use of a name: which of its scripts are indices, and whether the bracket after it holds its arguments.

Reading a product as a call, or a power as an iterate, only proves less. The reverse would misread the step, so a
product and a power each need evidence.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from zlib import crc32

from asymptotix.reading.latex.atoms import NAMES, SEPARATORS, Atom, has_relation, is_sum, printed_word, split
from asymptotix.reading.latex.chance import BLACKBOARD_OPERATORS, OPERATOR_WORDS
from asymptotix.reading.latex.letters import is_labelled, name_of
from asymptotix.reading.paper.printed import (
    bare,
    every_atom,
    is_lone_argument,
    is_relation,
    latex_of,
    letters_in,
    runs_in,
    sides_of,
    summands_of,
)

TRANSPOSING = (r"\top", r"\intercal", r"\transp", "T_sf", "T_rm", "T_tt", "t_sf", "t_rm")
_COUNTS = tuple("TNKMLHDBJ")
_FUNCTION_LETTERS = ("f", "g", "F", "phi", "varphi", "psi", "ell", "Phi", "Psi", "Gamma", "O", "o", "Omega", "Theta")
_INCREMENTS = ("Delta", "d", "d_rm")
FIELD_LETTERS = ("F_cal", "G_cal", "H_cal", "F_scr", "G_scr", "F_frak")
_SHORT_WORD = re.compile(r"(?!abc|def|stu|tuv|uvw)(?:[a-z]*[aeou][a-z]*|int|min|lin)")  # such as opt, and unlike ijk
_NEIGHBOURS = tuple("ijuvb")  # after \sim under a sum, the other end of an edge
_UPPER_INDICES = frozenset(("pi", "theta", "mu", "nu", "sigma", "phi"))  # on a capital, as in V^\pi
_ALIKE = (tuple("ijkl"), ("s", "t", "tau", "u"), tuple("xyzuvw"))  # letters that stand for one kind of thing
_INDEX_PAIR = re.compile(r"[i-nst\d]{2}|ab|ba|uv|vu|xy|yx|pq|qp|rs|sr|sa|(.)\1")
_OFTEN = 3
_OPERATIONS = ("+", "-", "*", "/")


class Key(NamedTuple):
    """A name with the numbers of its subscripts, upper indices and arguments. Each key is a quantity of its own."""

    name: str
    lower: int = 0
    upper: int = 0
    arguments: int = 0


@dataclass(frozen=True)
class Use:
    """`labels` are the scripts that are part of the name, and `power` is a superscript that is not."""

    key: Key
    atom: Atom
    indices: list[list[Atom]]
    labels: list[Atom]
    power: list[Atom] | None
    bracket: Atom | None

    @property
    def arguments(self) -> list[list[Atom]]:
        return split(self.bracket.inside, SEPARATORS)[0] if self.bracket else []

    @property
    def width(self) -> int:
        return 2 if self.bracket else 1


def _is_index_letter(atom: Atom) -> bool:
    return atom.kind == "letter" and (atom.text[0].islower() or atom.text in _COUNTS) and "_rm" not in atom.text


def _is_index(run: list[Atom]) -> bool:
    if not run or run[-1].kind == "sign" or run[0].is_sign("-", "*") or latex_of(run) in ("0 - 1", "0 / 1"):
        return False
    if len(run) == 1 and run[0].text in "AIJ" and run[0].kind == "letter" and not run[0].sup and run[0].sub:
        return all(map(_is_index_letter, run[0].sub))  # the action of a round
    return all(
        _is_index_letter(atom) or atom.kind in ("number", "frac", "term") or atom.is_bracket("(", "floor", "ceiling")
        or atom.is_sign(*_OPERATIONS) or (atom.kind == "letter" and len(run) > 1 and is_sum(run))
        for atom in run
    )  # fmt: skip


def subscripts_in(atom: Atom) -> tuple[list[list[Atom]], list[Atom]]:
    """The indices, and what is a label. Letters in a row are several indices, so that A_{ij} is not A_{ji}."""
    runs = split(atom.sub, ",")[0] if atom.sub else []
    if not all(map(_is_index, runs)) or any(part.is_bracket("(") for run in runs for part in run[:1]):
        return [], atom.sub or []
    if len(runs) == 1 and all(part.kind in ("letter", "number") for part in runs[0]):
        letters = "".join(part.text for part in runs[0])
        is_word = len(letters) == len(runs[0]) == 3 and bool(_SHORT_WORD.fullmatch(letters))
        is_word |= len(letters) == len(runs[0]) == 2 and letters.islower() and not _INDEX_PAIR.fullmatch(letters)
        return ([], runs[0]) if len(runs[0]) > 3 or is_word else ([[part] for part in runs[0]], [])
    return runs, []


def _is_upper_label(atom: Atom) -> bool:
    script = atom.sup or []
    is_sign = all(part.kind in ("sign", "unknown", "word", "name") or part.text == r"\infty" for part in script)
    is_sign |= len(script) == 3 and script[0].text in ("+", r"\dagger") and script[1].is_sign("/")  # as in L^{+/2}
    is_sign |= bool(script) and script[0].kind == "unknown" and not script[0].parts  # as in x^{\otimes n}
    is_fancy = len(script) == 1 and script[0].kind == "letter" and bool(re.search("_(cal|scr|frak)", script[0].text))
    return bool(script) and not is_transposed(atom) and (is_labelled(atom) or is_sign or is_fancy)


def is_transposed(atom: Atom) -> bool:
    return bool(atom.sup) and atom.sup is not None and atom.sup[-1].text in TRANSPOSING and len(atom.sup) <= 2


def _spelled(atom: Atom) -> str:
    """The name of an atom whose scripts are all labels."""
    usual = name_of(atom) if atom.sup is None or is_labelled(atom) else None
    if usual is not None:
        return usual
    printed = " ".join(latex_of(script) for script in (atom.sub or [], atom.sup or [])) + "'" * atom.primes
    words = {"+": "plus", "-": "minus", "*": "star", "'": "prime"}
    text = re.sub(r"[-+*']", lambda sign: f" {words[sign[0]]} ", printed)
    text = re.sub(r"\\(?:math(?:rm|it)|operatorname|boldsymbol)", "", text).replace("mathcal", "cal")
    digest = crc32(latex_of([atom]).encode()) % 9973  # so that no two prints get one name
    return "_".join([atom.text, *re.findall("[A-Za-z0-9]+", text), f"v{digest}"])


def has_digest(name: str) -> bool:
    """Whether a name does not show its print."""
    return bool(re.search(r"_v\d+(?:_|$)", name))


def head_of(atom: Atom) -> str:
    """What all uses of a name share, whatever the notation of the paper: x for x^2, and x_ for x_t and x_{t+1}."""
    if atom.is_plain:
        return atom.text
    if not atom.head:
        indices, labels = subscripts_in(atom)
        name = _spelled(replace(atom, sub=labels or None, sup=atom.sup if _is_upper_label(atom) else None))
        atom.head = f"{name}_" if indices else name
    return atom.head


def _variables_under(operator: Atom) -> Iterator[Atom]:
    for item in split(split(operator.sub or [], (":", "mid"))[0][0], (",", ";", "\\\\"))[0]:
        sides, signs = sides_of(item)
        is_edge = len(signs) == 1 and signs[0].is_sign("~") and latex_of(sides[1]) in _NEIGHBOURS
        is_between = len(signs) > 1 and signs[0].is_sign("<", "<=")
        for side in sides[1:-1] if is_between else sides[: 2 if is_edge else 1]:
            inside = side[0].inside if len(side) == 1 and side[0].kind == "bracket" else side
            yield from (atom for atom in inside if atom.kind == "letter" and (len(side) == 1 or side[0].is_sign("-")))


def variables_under(operator: Atom) -> list[Atom]:
    """The letters that a sum, an extreme or a limit runs over."""
    return list(_variables_under(operator))


def is_binder(atom: Atom) -> bool:
    is_extreme = atom.kind == "function" and atom.text in ("sup", "inf", "max", "min", "argmin", "argmax")
    return bool(atom.sub) and (is_extreme or (atom.kind == "operator" and atom.text != r"\int"))


def bound_in(atoms: list[Atom]) -> set[str]:
    found: set[str] = set()
    for run in runs_in(atoms):
        for atom, after in zip(run, [*run[1:], None], strict=False):
            if is_binder(atom):
                found.update(map(head_of, variables_under(atom)))
            elif after and atom.is_letter("d", "d_rm") and after.kind == "letter" and _has_integral(atoms):
                found.update((atom.text, head_of(after)))
    return found


def _has_integral(atoms: list[Atom]) -> bool:
    return any(atom.text == r"\int" for run in runs_in(atoms) for atom in run)


def heads_in(atoms: list[Atom]) -> frozenset[str]:
    """The names that are free in a formula."""
    heads = {head_of(atom) for run in runs_in(atoms) for atom in run if atom.kind in NAMES}
    return frozenset(heads - bound_in(atoms))


def stands_free(letter: str, atoms: list[Atom]) -> bool:
    """Whether a letter stands somewhere outside the sums and extremes that have it in their subscripts."""
    for side in sides_of(atoms)[0]:
        is_past_binder = False  # whose reach may go on over the later summands
        for atom in (atom for _, factors in summands_of(side) for atom in factors):
            is_past_binder |= letter in letters_in(atom.sub or []) if is_binder(atom) else atom.text == r"\sum"
            inner = (stands_free(letter, run) for run in (*atom.parts, atom.sub, atom.sup) if run)
            if not is_past_binder and (atom.is_letter(letter) or any(inner)):
                return True
    return False


def acronym_at(atoms: list[Atom], place: int) -> str:
    """The capitals that touch one another from here on, if they have a subscript or an argument as MSE(x) does."""
    end = place
    while end < len(atoms) and atoms[end].kind == "letter" and len(atoms[end].text) == 1 and atoms[end].text.isupper():
        if end > place and (atoms[end].is_apart or atoms[end].is_spaced or not atoms[end - 1].is_plain):
            break
        end += 1
    is_called = end < len(atoms) and atoms[end].is_bracket("(") and not atoms[end].is_spaced
    is_name = end - place > 1 and (is_called or bool(atoms[end - 1].sub))
    return "".join(atom.text for atom in atoms[place:end]) if is_name else ""


@dataclass
class Habits:
    """How often a stretch of the paper uses each name in each way."""

    called: Counter[str] = field(default_factory=Counter)  # as in f(x), which no product would need
    operand: Counter[str] = field(default_factory=Counter)  # beside a sign, with no bracket after it
    number: Counter[str] = field(default_factory=Counter)  # in an exponent, an index or a denominator
    unraised: Counter[str] = field(default_factory=Counter)
    iterate: Counter[str] = field(default_factory=Counter)
    zeroth: Counter[str] = field(default_factory=Counter)  # as in x^0, which is an iterate unless x^2 stands near
    squared: Counter[str] = field(default_factory=Counter)
    size: Counter[str] = field(default_factory=Counter)  # as the end of a sum, or a dimension
    variable: Counter[str] = field(default_factory=Counter)  # as an index or an argument, or declared
    sets: Counter[str] = field(default_factory=Counter)
    ranges: Counter[str] = field(default_factory=Counter)  # the printed sets over which sums run
    events: Counter[str] = field(default_factory=Counter)  # as in P(A)
    fields: Counter[str] = field(default_factory=Counter)  # as in E[X | F]
    signs: Counter[str] = field(default_factory=Counter)
    arguments: Counter[tuple[str, str]] = field(default_factory=Counter)  # each function with the letters in its calls
    spans: dict[tuple[str, str], Atom] = field(default_factory=dict)  # a sum from a number, by its letter and its print

    def add(self, other: Habits) -> None:
        for name, counts in vars(other).items():
            getattr(self, name).update(counts)

    def observe(self, atoms: list[Atom]) -> None:
        self._observe_recurrence(atoms)
        for run in runs_in(atoms):
            for place, atom in enumerate(run):
                if atom.kind in NAMES:
                    self._observe_name(atom, run[place - 1] if place else None, run[place + 1 : place + 2])
                self._observe_scripts(atom)
                self._observe_capitals(run, place)
                self._observe_quotient(atom, run[place - 1] if place else None)
                if place and atom.kind == "bracket":
                    self._observe_chance(run[place - 1], atom)
                if atom.kind == "function" and run[place + 1 : place + 2] and run[place + 1].is_letter("e"):
                    self.signs[f"{atom.text} e"] += run[place + 1].is_plain and atom.sub is None

    def _observe_name(self, atom: Atom, before: Atom | None, following: list[Atom]) -> None:
        head, after = head_of(atom), following[0] if following else None
        if atom.sup is None or _is_upper_label(atom) or printed_word(atom.sup).isdigit():
            self.unraised[head] += printed_word(atom.sup or []) not in ("0", "1")
        power = printed_word(atom.sup or [])
        self.signs["power of e"] += (
            atom.is_letter("e") and atom.sub is None and bool(letters_in(atom.sup or []) - {"T"})
        )
        self.signs["2 pi"] += head == "pi" and before is not None and before.text == "2" and not (after and after.parts)
        if atom.is_letter("P") and after is not None and after.kind == "bracket":
            self.signs["plain P"] += has_relation(after.inside)
        self.signs[f"{head}^("] += bool(atom.sup and len(atom.sup) == 1 and is_lone_argument(atom.sup[0]))
        self.zeroth[head] += power == "0"
        self.squared[head] += power.isdigit() and power not in ("0", "1")
        if atom.is_letter(*_INCREMENTS) and atom.sub is None:
            has_operand = after is not None and (after.kind == "letter" or after.is_bracket("("))
            self.signs[f"lone {atom.text}"] += not has_operand or not atom.is_plain
        if after is not None and after.is_bracket("(", "[") and not after.is_spaced:
            arguments = split(after.inside, SEPARATORS)[0]
            is_simple = (
                len(after.inside) == 1 and after.inside[0].kind in (*NAMES, "number") and not after.inside[0].sup
            )
            is_product = bool(after.sup and atom.sup) and not _is_upper_label(atom)  # as in a^2 (b)^3
            is_product |= _is_outer_square(atom, after)
            self.called[head] += (is_simple and not is_product) or len(arguments) > 1
            self.arguments.update((head, stem_of(part)) for part in every_atom(after.inside) if part.kind == "letter")
            self.variable.update(head_of(run[0]) for run in arguments if len(run) == 1 and run[0].is_plain)
        elif after is not None and after.is_sign(":"):
            self.called[head] += before is None
        elif before is None or before.text != r"\nabla":
            beside = [part for part in (before, after) if part is not None]
            self.operand[head] += any(not part.is_sign(",", "in", "~", "mid", "||") for part in beside)
        if after is not None and after.is_sign("in"):
            self.variable[head] += 1
        is_joined = any(
            part and (part.is_sign("cup", "cap", "minus") or "sub" in part.closer) for part in (before, after)
        )
        self.sets[head] += is_joined or (before is not None and before.is_sign("in") and after is None)

    def _observe_quotient(self, atom: Atom, before: Atom | None) -> None:
        r"""Whether a function stands above a bar, as in \frac{\log n}{s}, or is taken of a quotient."""
        runs = atom.parts if atom.kind == "frac" else split(atom.inside, "/")[0] if atom.kind == "bracket" else []
        if len(runs) != 2 or not all(runs):
            return
        (*leading, last), below = runs[0], runs[1][0]
        if before is not None and before.kind == "function":
            self.signs[f"{before.text}({last.text}/{below.text})"] += 1
        elif atom.kind == "frac" and leading and leading[-1].kind == "function":
            self.signs[f"{leading[-1].text}({last.text})/{below.text}"] += 1

    def _observe_capitals(self, run: list[Atom], place: int) -> None:
        if run[place].kind == "letter" and run[place].text.isupper():
            self.signs[f"{run[place].text} in {acronym_at(run, place) or 'none'}"] += 1

    def _observe_chance(self, operator: Atom, bracket: Atom) -> None:
        name = BLACKBOARD_OPERATORS.get(operator.text) if operator.kind == "set" else OPERATOR_WORDS.get(operator.text)
        subject, *given = split(bracket.inside, ("mid",))[0] if name else [[]]
        self.signs[f"{operator.text}["] += bool(name) and bracket.is_bracket("[")
        self.signs["round mean"] += name == "E" and bracket.is_bracket("(") and bracket.sup is None
        if name in ("E", "Var") and len(subject) == 1 and subject[0].kind in NAMES and subject[0].text[0].isupper():
            self.signs[f"mean of {head_of(subject[0])}"] += 1
        if name == "P" and not has_relation(subject):
            self.events.update(head_of(atom) for atom in subject if atom.kind in NAMES)
        self.fields.update(head_of(run[0]) for run in given if len(run) == 1 and run[0].is_letter(*FIELD_LETTERS))

    def _observe_scripts(self, atom: Atom) -> None:
        self.signs[atom.text] += atom.kind in ("function", "unknown") and atom.sub is None
        if atom.is_bracket("||") and printed_word(atom.sub or []) in ("*", r"\star"):
            self.signs["dual norm"] += 1
        runs = [atom.sup if not _is_upper_label(atom) else None, atom.parts[1] if atom.kind == "frac" else None]
        indices = subscripts_in(atom)[0] if atom.kind in NAMES else []
        runs += [run for run in indices if not (len(run) == 1 and run[0].text in _FUNCTION_LETTERS)]  # as in D_f
        for run in (run for run in runs if run and not any(map(_may_be_transposed, run))):
            is_transposition = run is atom.sup and printed_word(run) == "T" and atom.kind != "operator"
            for part, after in zip(run, [*run[1:], None], strict=False):
                may_be_call = (
                    after is not None and after.kind == "bracket" and not printed_word(part.sup or []).isdigit()
                )
                if part.kind == "letter" and not is_transposition and not may_be_call:
                    self.number[head_of(part)] += 1
        if atom.text in (r"\sum", r"\prod") or (atom.kind, atom.text) == ("set", "R"):
            ends = split(atom.sup or [], "*")[0]
            self.size.update(head_of(end[0]) for end in ends if len(end) == 1 and end[0].kind == "letter")
        if atom.text in (r"\sum", r"\prod") and atom.sup and len(atom.sub or []) > 2 and atom.sub:
            letter, sign, *first = atom.sub
            if letter.kind == "letter" and letter.is_plain and sign.is_sign("=") and not letters_in(first):
                self.spans[letter.text, latex_of([*first, sign, *atom.sup])] = atom
        self.signs["to the T"] += printed_word(atom.sup or []) == "T" and atom.kind != "operator"
        self.signs["turned ones"] += atom.kind == "set" and atom.text == "1" and is_transposed(atom)
        if atom.text == r"\sum" and len(atom.sub or []) == 3 and atom.sub and atom.sub[1].is_sign("in"):
            self.ranges[latex_of(atom.sub[2:])] += 1
        if atom.kind in NAMES and atom.sub:
            self.variable.update([*letters_in(atom.sub), *([atom.text] if atom.is_letter("pi") else [])])
        if atom.is_bracket("(") and atom.sup and len(atom.inside) == 1 and _has_letter_above(atom.inside[0]):
            self.iterate[head_of(atom.inside[0])] += printed_word(atom.sup).isdigit()

    def _observe_recurrence(self, atoms: list[Atom]) -> None:
        """x^{t+1} = x^t - ... defines an iterate. A law of powers has no sum on its right."""
        (left, *rest), signs = sides_of(atoms)
        if len(left) == 1 and rest and _has_letter_above(left[0]) and signs[0].is_sign("=", ":=") and rest[0]:
            first, head = rest[0][0], head_of(left[0])
            is_earlier = _has_letter_above(first) and head_of(first) == head and is_sum(left[0].sup or [])
            self.iterate[head] += is_earlier and len(rest[0]) > 2 and rest[0][1].is_sign("+", "-")


def _may_be_transposed(atom: Atom) -> bool:
    return is_transposed(atom) or (printed_word(atom.sup or []) == "T" and atom.kind == "letter")


def _has_letter_above(atom: Atom) -> bool:
    return atom.kind == "letter" and atom.text != "e" and not _is_upper_label(atom) and bool(letters_in(atom.sup or []))


@dataclass
class Notation:
    """The habits of one theorem with its proof, or of one stretch of text; of its section; and of the whole paper."""

    near: Habits
    section: Habits
    paper: Habits

    def is_constant(self, letter: str) -> bool:
        """Whether e or π is the number."""
        if letter == "pi" and self.near.signs["2 pi"]:
            return True
        is_base = letter == "e" and bool(self.near.signs["log e"] or self.near.signs["power of e"])
        habits = self.near if is_base else self.section
        return not habits.variable[letter] and not habits.called[letter]

    def is_operator(self, atom: Atom) -> bool:
        """Whether Δ or d is no number, since it never stands by itself."""
        is_alone = self.section.signs[f"lone {atom.text}"] and not atom.is_letter("d_rm")
        return atom.is_letter(*_INCREMENTS) and atom.is_plain and not is_alone

    def is_acronym(self, atoms: list[Atom], place: int) -> bool:
        """Whether some capitals are one name, since the section has the first of them in no other way."""
        word, letter = acronym_at(atoms, place), atoms[place].text
        others = (key for key in self.section.signs if key.startswith(f"{letter} in ") and key != f"{letter} in {word}")
        return bool(word) and not any(others)

    def has_bare_function(self, atoms: list[Atom]) -> bool:
        pairs = zip(atoms, [*atoms[1:], None], strict=False)
        heads = (head_of(a) for a, after in pairs if a.kind in NAMES and not (after and after.kind == "bracket"))
        return any(self.near.called[head] and not self.near.number[head] for head in heads)

    def may_take(self, head: str, variable: str) -> bool:
        """Whether a function that stands with no argument may be meant at a variable."""
        alike = next((group for group in _ALIKE if variable in group), (variable,))
        return any(self.near.arguments[head, letter] for letter in alike)

    def _is_call(self, atom: Atom, bracket: Atom) -> bool:
        head, inside = head_of(atom), bracket.inside
        if self.is_operator(atom) or not inside or any(map(is_relation, inside)) or split(inside, SEPARATORS)[1]:
            return True
        is_decorated = bool(atom.sup and atom.sup[0].is_bracket("(")) and bool(self.paper.called[head])
        has_unknown_operation = (
            not atom.is_plain and any(part.kind == "unknown" for part in inside[1:]) and not is_sum(inside)
        )
        if (is_decorated or has_unknown_operation) and not (self.near.number[head] or bracket.is_spaced):
            return True
        has_two_powers = bracket.sup and atom.sup and not (_is_upper_label(atom) or self.is_iterate(atom))
        if has_two_powers and not is_transposed(bracket) and self.near.operand[head] > self.near.called[head]:
            return False
        is_compound = is_sum(inside) or (atom.is_plain and len(inside) > 1 and all(p.kind == "letter" for p in inside))
        if self.near.called[head] and not (self.near.number[head] > self.near.called[head] and is_compound):
            return True
        is_raised = atom.sup is not None and not _is_upper_label(atom) and not self.is_iterate(atom)
        if is_raised or (atom.is_letter("e", "pi") and self.is_constant(head)):
            return False
        needs_no_bracket = bracket.is_plain and not any(part.kind == "sign" for part in inside)
        if needs_no_bracket and self.section.called[head] and not bracket.is_spaced:
            return True
        if self.near.number[head]:
            return False
        if (
            needs_no_bracket
            and len(inside) == 1
            and inside[0].kind in NAMES
            and not (atom.is_plain or bracket.is_spaced)
        ):
            return True
        if atom.kind != "letter" or atom.text in _FUNCTION_LETTERS or "_cal" in atom.text:
            return not self.near.operand[head] or atom.kind != "letter" or bool(self.paper.called[head])
        if self.near.operand[head] and (bracket.is_spaced or self.section.number[head] >= self.section.called[head]):
            return False
        if self.section.called[head]:
            return True
        if self.section.operand[head] or self.section.number[head]:
            return False
        return bool(self.paper.called[head]) or not (self.paper.operand[head] or self.paper.number[head])

    def is_iterate(self, atom: Atom) -> bool:
        script, head = atom.sup or [], head_of(atom)
        if not script or _is_upper_label(atom) or is_transposed(atom) or script[0].is_sign("-"):
            return False
        if len(script) == 1 and script[0].is_bracket("(", "[") and not atom.is_letter("e"):
            return not is_sum(script[0].inside) or not self.near.number[head] or bool(self.near.signs[f"{head}^("])
        if self.section.size[head] or self.near.number[head] > _OFTEN + self.near.iterate[head]:
            return False
        word = printed_word(script)
        near, section = (self._iterates(habits, head) for habits in (self.near, self.section))
        if word.isdigit():
            return word in ("0", "1") and not atom.is_letter("e") and (section or not self.near.squared[head])
        if atom.is_letter("e") or word == "T" or any(part.kind == "frac" or part.is_sign("/") for part in script):
            return near and word == "T"
        is_object = atom.text[0].isupper() and not self.section.number[head] and not self.section.size[head]
        is_index = bool(letters_in(script) & _UPPER_INDICES) or (bool(atom.sub) and word in ("i", "j"))
        if "_cal" in atom.text or (is_object and is_index):
            return True
        if atom.text[0].isupper() and word == "t" and +self.near.iterate + self.near.zeroth:
            return True  # beside other iterates
        is_always_raised = not self.section.unraised[head] and len(letters_in(script)) == 1 and len(script) != 2
        return near or (section and not self.near.number[head]) or is_always_raised

    def _iterates(self, habits: Habits, head: str) -> bool:
        return bool(habits.iterate[head] or (habits.zeroth[head] and not self.near.squared[head]))

    def use_at(self, atoms: list[Atom], place: int, *, is_iterate: bool = False) -> Use:
        atom, after = atoms[place], atoms[place + 1] if place + 1 < len(atoms) else None
        is_bracket = after is not None and after.is_bracket("(", "[") and not is_transposed(atom)
        is_bracket = is_bracket and after is not None and not _is_outer_square(atom, after)
        bracket = after if after is not None and is_bracket and self._is_call(atom, after) else None
        if atom.is_plain:
            return Use(Key(atom.text + _separators(bracket), 0, 0, _count(bracket)), atom, [], [], None, bracket)
        lower, labels = subscripts_in(atom)
        script, upper, power = atom.sup or [], [], None
        if script and (is_iterate or self.is_iterate(atom)):
            is_enclosed = len(script) == 1 and script[0].is_bracket("(", "[") and script[0].is_plain
            upper, script = split(script[0].inside if is_enclosed else script, ",")[0], []
        elif script and not _is_upper_label(atom) and bracket is None:
            power, script = script, []
        name = _spelled(replace(atom, sub=labels or None, sup=script or None))
        key = Key(name + _separators(bracket), len(lower), len(upper), _count(bracket))
        return Use(key, atom, lower + upper, [*labels, *script], power, bracket)

    def uses_in(self, atoms: list[Atom]) -> Iterable[Use]:
        return (self.use_at(run, n) for run in runs_in(atoms) for n, atom in enumerate(run) if atom.kind in NAMES)

    def lone_use(self, atoms: list[Atom]) -> Use | None:
        """The use that is all of a side, such as x_t or f(x)."""
        if not atoms or atoms[0].kind not in NAMES or len(atoms) > 2:
            return None
        use = self.use_at(atoms, 0)
        is_whole = use.width == len(atoms) and use.power is None and (use.bracket is None or use.bracket.is_plain)
        return use if is_whole else None


def _is_outer_square(atom: Atom, bracket: Atom) -> bool:
    r"""As in x^{(i)} (x^{(i)})^\top: nothing is a function of itself."""
    return is_transposed(bracket) and [part.text for part in bracket.inside] == [atom.text]


def _separators(bracket: Atom | None) -> str:
    """H(X | Y) is not H(X, Y)."""
    words = {",": "comma", ";": "semicolon", "mid": "given", "||": "against"}
    signs = [words[sign.text] for sign in split(bracket.inside, SEPARATORS)[1]] if bracket else []
    return "" if set(signs) <= {"comma"} else "_" + "_".join(signs)


def _count(bracket: Atom | None) -> int:
    return len(split(bracket.inside, SEPARATORS)[0]) if bracket else 0


def without_accents(atom: Atom) -> Atom:
    return replace(atom, text=stem_of(atom), piece=atom.piece and replace(atom.piece, accents=()))


def stem_of(atom: Atom) -> str:
    """The letter with its font, and with no accents or scripts."""
    return name_of(replace(bare(atom), piece=replace(atom.piece, accents=()))) or atom.text if atom.piece else atom.text
