"""A link as its author wrote it, and that text with one small edit.

An edit is made on the tokens, with no regard to meaning. What it says is found by reading it like any other link.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, permutations

from flint import fmpq

from asymptotix.display.latex import latex
from asymptotix.reading.latex import notation
from asymptotix.reading.latex.atoms import Atom
from asymptotix.reading.latex.tokens import Token, tokenize
from asymptotix.reading.paper.chains import Link, links_of, trimmed
from asymptotix.reading.paper.printed import latex_of
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.typeset import atoms_of
from asymptotix.reading.paper.uses import TRANSPOSING
from asymptotix.search.repairs.edits import Slip, exponents_for
from asymptotix.trusted.language.terms import ONE, Term, number

Texts = list[str]
Span = tuple[int, int]

_SIGNS = notation.SIGNS
_TURNED = {
    r"\le": r"\ge", r"\leq": r"\geq", r"\leqslant": r"\geqslant", "<": ">", r"\preceq": r"\succeq", r"\prec": r"\succ",
    r"\lesssim": r"\gtrsim",
}  # fmt: skip
_TURNED |= {turned: sign for sign, turned in _TURNED.items()}
_WEAKER = {
    "=": (r"\le", r"\ge"), "<": (r"\le",), ">": (r"\ge",), r"\prec": (r"\preceq",), r"\succ": (r"\succeq",),
    r"\sim": (r"\asymp",), r"\asymp": (r"\lesssim", r"\gtrsim"), r"\Theta": ("O", r"\Omega"), "o": ("O",),
    r"\max": (r"\min", r"\sum"), r"\min": (r"\max",), r"\sup": (r"\inf",), r"\inf": (r"\sup",),
}  # fmt: skip
_OTHER = {"+": "-", "-": "+"}
_LAYOUT = ("&", "\\\\", r"\nonumber", r"\notag")
_BREAKS = ("\\\\", r"\label", r"\tag", r"\text", r"\stackrel", r"\overset")
_ASIDE = re.compile(
    r"\\(?:tag\*?|label|[hv]?phantom)\{(?:[^{}]|\{[^{}]*\})*\}|\\text\{ *\(.*\) *\}|\\(?:enspace|q?quad)\b"
)
_OPENING = ("{", "(", "[", r"\{")
_CLOSING = ("}", ")", "]", r"\}")
_RANGED = (r"\sum", r"\prod", r"\int")
_SHORT = 8  # tokens, of a part that may be a missing factor


def _tokens(text: str) -> list[Token]:
    return list(tokenize(text, ""))


def atoms_in(text: str) -> list[Atom]:
    return trimmed(atoms_of(_tokens(text)))


def restated(scene: Scene, atoms: list[Atom]) -> Scene:
    """The scene of another formula in the same place."""
    statement = replace(scene.statement, atoms=atoms, links=tuple(links_of(atoms)))
    return Scene(scene.paper, replace(scene.step, statement=statement))


def _source(texts: Sequence[str]) -> str:
    """A space follows a command only where it is needed."""
    pairs = zip(texts, [*texts[1:], ""], strict=False)
    return " ".join(
        "".join(f"{a} " if a[1:].isalpha() and a[0] == "\\" and b[:1].isalnum() else a for a, b in pairs).split()
    )


def _side(beyond: list[Token], side: list[Atom], *, is_left: bool) -> str:
    """The fewest of the tokens beside a sign that print as its side does."""
    wanted, depth = latex_of(trimmed(side)), 0
    outward = [token.text for token in (beyond[::-1] if is_left else beyond) if token.text[0] not in "%\0"]
    for count, word in enumerate([*outward, ","]):
        if depth <= 0 and count and (word in _SIGNS or word in (*_BREAKS, *_OPENING, *_CLOSING)):
            near = [each for each in outward[:count] if each not in _LAYOUT]
            text = _source(near[::-1] if is_left else near)
            if text and latex_of(atoms_in(text)) == wanted:
                bare = _ASIDE.sub("", text).strip()
                return bare if bare and latex_of(atoms_in(bare)) == wanted else wanted
        depth += (word in (_CLOSING if is_left else _OPENING)) - (word in (_OPENING if is_left else _CLOSING))
    return wanted


@dataclass(frozen=True)
class Rewording:
    """With `old`, the text has blanks for a value, as a factor, a summand, or in place of that number."""

    slip: Slip
    texts: tuple[str, ...]
    old: Term | None = None
    is_whole: bool = False  # only a whole number would look right

    BLANK = "\0"

    def filled(self, value: str = "") -> str:
        texts = list(self.texts)
        for place in (place for place in reversed(range(len(texts))) if texts[place] == self.BLANK):
            after = next((text for text in texts[place + 1 :] if text != " "), "")
            is_factor = after[:1].isalpha() or after in (*notation.LETTERS, *notation.FRACTIONS, r"\sqrt", r"\|")
            is_after_letter = after in ("(", r"\left") and not value[-1:].isdigit() and value[-1:] != "}"
            is_unclear = after.isdigit() or is_after_letter or (after in notation.FRACTIONS and value.isdigit())
            texts[place] = "" if value == "1" and is_factor else rf"{value} \cdot " if is_unclear else value
            before = max((n for n in range(place) if texts[n] != " "), default=0)
            if value.startswith("-") and texts[before] in ("+", "-"):
                texts[before], texts[place] = "-" if texts[before] == "+" else "+", texts[place][1:]
        return _source([token.text for token in _tokens(_source(texts))])


class Wording:
    """`texts` are the tokens of the link, and `sign` is the place of its relation among them."""

    def __init__(self, link: Link, display: list[Token]) -> None:
        assert link.sign is not None
        token, relation = link.sign.token, latex_of([link.sign])
        place = next((n for n, each in enumerate(display) if each is token), None)
        sides = [latex_of(trimmed(side)) for side in (link.left, link.right)]
        if token is not None and place is not None and link.sign.is_plain:
            sides = [
                _side(display[:place], link.left, is_left=True),
                _side(display[place + 1 :], link.right, is_left=False),
            ]
            relation = token.text
        left, sign, right = ([token.text for token in _tokens(text)] for text in (sides[0], relation, sides[1]))
        self.texts, self.sign = [*left, " ", *sign, " ", *right], len(left) + 1

    def __str__(self) -> str:
        return _source(self.texts)

    def _with(self, slip: Slip, span: Span, *texts: str, old: Term | None = None) -> Rewording:
        start, end = span
        changed = (*self.texts[:start], *texts, *self.texts[end:])
        return Rewording(slip, changed, old, old is not None and self._is_in_fraction(start))

    def _next(self, place: int) -> int:
        return next((n for n in range(place, len(self.texts)) if self.texts[n] != " "), len(self.texts))

    def _before(self, place: int) -> str:
        return next((text for text in reversed(self.texts[:place]) if text != " "), "")

    def _argument(self, place: int) -> Span:
        """One token, or a bracket with what it holds."""
        start, depth = self._next(place), 0
        for end in range(start, len(self.texts)):
            depth += (self.texts[end] in _OPENING) - (self.texts[end] in _CLOSING)
            if depth <= 0:
                return start, end + 1
        return start, len(self.texts)

    def _inside(self, span: Span) -> Texts:
        texts = self.texts[slice(*span)]
        return texts[1:-1] if texts[:1] == ["{"] else texts

    def _places(self, *texts: str) -> list[int]:
        return [place for place, text in enumerate(self.texts) if text in texts]

    def _fractions(self) -> Iterator[tuple[int, Span, Span]]:
        for place in self._places(*notation.FRACTIONS):
            above = self._argument(place + 1)
            yield place, above, self._argument(above[1])

    def _is_in_fraction(self, place: int) -> bool:
        return self._before(place) == "/" or any(start < place < end for start, _, (_, end) in self._fractions())

    def _scripts(self) -> Iterator[tuple[Span, bool]]:
        """Each with whether it is an exponent."""
        is_on_range, last = False, -1
        for place in self._places("_", "^"):
            is_on_range = self._before(place) in _RANGED or (is_on_range and self._next(last) == place)
            span = self._argument(place + 1)
            last = span[1]
            yield span, self.texts[place] == "^" and not is_on_range

    def _is_in_index(self, place: int) -> bool:
        """A bare number as an exponent counts too."""
        scripts = ((span, is_exponent and self._value(span) is None) for span, is_exponent in self._scripts())
        return any(start <= place < end and not is_formula for (start, end), is_formula in scripts)

    def _value(self, span: Span) -> fmpq | None:
        above, _, below = "".join(self._inside(span)).replace(" ", "").partition("/")
        is_number = above.removeprefix("-").isdigit() and (not below or (below.isdigit() and int(below)))
        return fmpq(int(above), int(below or 1)) if is_number else None

    def _numbers(self) -> Iterator[tuple[Span, fmpq, bool]]:
        """Each with whether it needs braces."""
        taken = set[int]()
        for place, above, below in self._fractions():
            top, bottom = self._value(above), self._value(below)
            if top and bottom:
                taken.update(range(place, below[1]))
                yield (place, below[1]), top / bottom, False
        bare = {span for _, *spans in self._fractions() for span in spans}
        for start in self._places(*"0123456789"):
            end = next((n for n in range(start, len(self.texts)) if not self.texts[n].isdigit()), len(self.texts))
            is_bare = (start, start + 1) in bare or self._before(start) == r"\sqrt"
            end = start + 1 if is_bare else end
            if start not in taken and "." not in (self._before(start), *self.texts[end : end + 1]):
                taken.update(range(start, end))
                yield (start, end), fmpq(int("".join(self.texts[start:end]))), is_bare

    def _constants(self) -> Iterator[Rewording]:
        """One at a time, and then all that are alike, since a slip is often copied."""
        alike: dict[fmpq, list[tuple[Span, Texts]]] = {}
        for span, value, is_bare in self._numbers():
            if not self._is_in_index(span[0]):
                blank = ["{", Rewording.BLANK, "}"] if is_bare else [Rewording.BLANK]
                alike.setdefault(value, []).append((span, blank))
                yield self._with(Slip.CONSTANT, span, *blank, old=number(value))
        for value, places in alike.items():
            texts = list(self.texts)
            for span, blank in sorted(places, reverse=True):
                texts[slice(*span)] = blank
            yield from [Rewording(Slip.CONSTANT, tuple(texts), number(value), True)] if places[1:] else []

    def _signs(self) -> Iterator[Rewording]:
        for place in (place for place in self._places("+", "-") if not self._is_in_index(place)):
            is_leading = self._before(place) in ("", *_OPENING) or self._next(self.sign + 1) == place
            other = "-" if self.texts[place] == "+" else "" if is_leading else "+"
            yield self._with(Slip.SIGN, (place, place + 1), other)
        if self.texts[start := self._next(self.sign + 1)] != "-":
            yield self._with(Slip.SIGN, (start, start), "-")

    def _negated_exponents(self) -> Iterator[Rewording]:
        """One at a time, and then all."""
        spans = (span for span, is_exponent in self._scripts() if is_exponent and self._value(span) is None)
        starts = [start + 1 for start, end in spans if self.texts[start] == "{" and self._may_be_negated(start, end)]
        for chosen in dict.fromkeys((*((start,) for start in starts), tuple(starts))) if starts else ():
            texts = (each for n, text in enumerate(self.texts) for each in (["-", text] if n in chosen else [text]))
            yield Rewording(Slip.SIGN, tuple(texts))

    def _may_be_negated(self, start: int, end: int) -> bool:
        return self.texts[self._next(start + 1)] != "-" and self._is_arithmetic(self.texts[start:end])

    def _pairs_of_signs(self) -> Iterator[Rewording]:
        """Two in a row on the right side, as when a minus is not carried through a bracket."""
        depth, is_in_norm, places = 0, False, []
        for place, text in enumerate(self.texts):
            depth, is_in_norm = depth + (text in _OPENING) - (text in _CLOSING), is_in_norm != (text == r"\|")
            if text in ("+", "-") and place > self._next(self.sign + 1) and not (depth or is_in_norm):
                places.append(place)
        for pair in pairwise(places):
            yield Rewording(Slip.SIGNS, tuple(_OTHER[text] if n in pair else text for n, text in enumerate(self.texts)))

    def _shifted(self, texts: Texts) -> Iterator[str]:
        text = _source(texts)
        head, equals, index = text.rpartition("=")
        stem, shift = index.strip(), 0
        for sign in (sign for sign in "+-" if index.rpartition(sign)[2].strip().isdigit()):
            stem, _, digits = index.rpartition(sign)
            shift = int(digits) * (-1 if sign == "-" and sign in index else 1)
        for new in (shift + 1, shift - 1):
            yield head + equals + (f"{stem}{new:+}" if new and stem.strip() else stem.strip() or str(new))

    @staticmethod
    def _is_arithmetic(script: Texts) -> bool:
        r"""Unlike \top, a star or a word."""
        return not any(
            text in (*TRANSPOSING, *notation.TEXTS, r"\star", r"\dagger", r"\max", r"\min") for text in script
        )

    def _changed_scripts(self) -> Iterator[Rewording]:
        for (start, end), is_exponent in self._scripts():
            inside, value = self._inside((start, end)), self._value((start, end))
            if is_exponent and value is not None:
                for new in exponents_for(value):
                    yield self._with(Slip.EXPONENT, (start - 1, end), "" if new == 1 else f"^{{{new}}}")
            elif (
                self._before(start - 1) != r"\log"
                and self._is_arithmetic(inside)
                and not any(_SIGNS.get(text) in ("in", ",", "*") for text in inside)
            ):
                slip = Slip.EXPONENT if is_exponent else Slip.INDEX
                yield from (self._with(slip, (start, end), f"{{{new}}}") for new in self._shifted(inside))
        for place in self._places(r"\sqrt"):
            span = self._argument(place + 1)
            is_single = len(inside := self._inside(span)) == 1
            yield self._with(Slip.EXPONENT, (place, span[1]), *(inside if is_single else ["(", *inside, ")"]))

    def _squared_norms(self) -> Iterator[Rewording]:
        for place in (*self._places(r"\|")[1::2], *self._places(r"\rVert")):
            _, end = self._argument(place + 2) if self.texts[place + 1 : place + 2] == ["_"] else (0, place + 1)
            if self.texts[end : end + 1] != ["^"]:
                yield self._with(Slip.EXPONENT, (end, end), "^2")

    def _letters(self) -> list[int]:
        """The places of the letters that stand for themselves."""

        fonts = self._places(*notation.FONTS, *notation.BLACKBOARD, *notation.TEXTS, r"\operatorname")
        styled = {inside for place in fonts for inside in range(*self._argument(place + 1))}

        def is_free(place: int) -> bool:
            return place not in styled and not self._is_in_index(place) and self.texts[place + 1 : place + 2] != ["_"]

        is_letter = (text in notation.LETTERS or (len(text) == 1 and text.isalpha()) for text in self.texts)
        return [place for place, wanted in enumerate(is_letter) if wanted and is_free(place)]

    def _changed_letters(self) -> Iterator[Rewording]:
        places = self._letters()
        bare = {start for _, *spans in self._fractions() for start, _ in spans} | {s for (s, _), _ in self._scripts()}
        for place in (place for place in places if self.texts[place + 1 : place + 2] != ["^"]):
            square = f"{self.texts[place]}^2"
            yield self._with(Slip.EXPONENT, (place, place + 1), f"{{{square}}}" if place in bare else square)
        swaps = dict.fromkeys((one, self.texts[other]) for one, other in permutations(places, 2))
        yield from (self._with(Slip.LETTER, (n, n + 1), text) for n, text in swaps if text != self.texts[n])

    def _factors(self) -> Iterator[Rewording]:
        """Before each summand, and before a side that has several."""
        blank, ends = Rewording.BLANK, len(self.texts)
        starts = [self._next(self.sign + 1), 0, *(self._next(place + 1) for place in self._places("+", "-"))]
        starts += [start + 1 for _, _, (start, _) in self._fractions() if self.texts[start : start + 1] == ["{"]]
        starts += [place + 2 for place in self._places("^", r"\sqrt") if self.texts[place + 1 : place + 2] == ["{"]]
        for start in dict.fromkeys(start for start in starts if start < ends and self.texts[start] not in "+-"):
            for slip in () if self._is_in_index(start) else (Slip.COEFFICIENT, Slip.FACTOR):
                if slip is Slip.FACTOR or not self.texts[start].isdigit():
                    yield self._with(slip, (start, start), blank, old=ONE)
        right = self.texts[self.sign + 2 :]
        for slip in (
            (Slip.COEFFICIENT, Slip.FACTOR) if any(a.is_sign("+", "-") for a in atoms_in(_source(right))[1:]) else ()
        ):
            yield self._with(slip, (self.sign + 2, ends), blank, r"\left(", *right, r"\right)", old=ONE)
        yield self._with(Slip.TERM, (ends, ends), " ", "+", " ", blank, old=ONE)

    def parts(self) -> list[str]:
        """Its letters and its short sums, any of which may be missing elsewhere."""
        spans = [span for _, *spans in self._fractions() for span in spans]
        inner = (self._inside(span) for span in spans)
        sums = (texts for texts in inner if len(texts) <= _SHORT and not {"+", "-"}.isdisjoint(texts))
        return list(dict.fromkeys([*(self.texts[place] for place in self._letters()), *map(_source, sums)]))

    def rewordings(self) -> Iterator[Rewording]:
        sign = (self.sign, self.sign + 1)
        yield Rewording(Slip.HYPOTHESIS, tuple(self.texts))
        if self.texts[self.sign] in _TURNED:
            yield self._with(Slip.DIRECTION, sign, _TURNED[self.texts[self.sign]])
        for place in self._places(*_WEAKER):
            if place == self.sign or self.texts[place] not in _SIGNS:
                yield from (self._with(Slip.RELATION, (place, place + 1), new) for new in _WEAKER[self.texts[place]])
        for found in (
            self._signs(),
            self._negated_exponents(),
            self._pairs_of_signs(),
            self._constants(),
            self._changed_scripts(),
            self._squared_norms(),
            self._factors(),
            self._changed_letters(),
        ):
            yield from found


def value_latex(value: Term, spellings: dict[Term, str]) -> str:
    """`spellings` has the author's LaTeX of some quantities."""
    if value in spellings:
        return f"({spellings[value]})" if value.head == "add" else spellings[value]
    if value.head == "mul" and -value in spellings:
        return f"-{value_latex(-value, spellings)}"
    if value.head == "pow" and value.base in spellings and value.exponent.value is not None:
        base = spellings[value.base] if value.exponent.integer else rf"\sqrt{{{spellings[value.base]}}}"
        return base if value.exponent.value > 0 else rf"\frac{{1}}{{{base}}}"
    return latex(value)
