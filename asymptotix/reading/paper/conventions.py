"""What a paper says, or shows, of its notation: the sorts of its names, the base of its logarithm, and its orders."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from asymptotix.reading.latex.atoms import NAMES, Atom, is_dots, printed_word, split, standing_for
from asymptotix.reading.paper.clauses import Mention, Stance
from asymptotix.reading.paper.conditioning import Conditioning, conditionings_in
from asymptotix.reading.paper.kinds import IDENTITIES, MATRIX, NUMBER, VECTOR, Constraints, infer
from asymptotix.reading.paper.named_laws import count_in, first_integers, law_named
from asymptotix.reading.paper.outline import Outline, Passage, Stretch
from asymptotix.reading.paper.phrases import OF_ENTRIES, Quality
from asymptotix.reading.paper.printed import every_atom, latex_of, letters_in, sides_of
from asymptotix.reading.paper.statements import Statement
from asymptotix.reading.paper.subjects import Subject, listed_subjects
from asymptotix.reading.paper.uses import FIELD_LETTERS, Habits, Key, Notation, head_of, heads_in
from asymptotix.trusted.language.sorts import Kind
from asymptotix.trusted.language.terms import symbol

Q = Quality
Sizes = tuple[list[Atom], ...]
_KINDS = {
    **dict.fromkeys((Q.VECTOR, Q.MASSES), VECTOR),
    **dict.fromkeys((Q.MATRIX,), MATRIX),
    **dict.fromkeys((Q.INTEGER, Q.NATURAL), NUMBER),
}
_BINARY = re.compile(
    r"\blog\w*\b.*\b(?:base (?:2|two|\$)|binary)|\b(?:base.?2|binary) logarithm|\$ (?:\w+ ){1,4}(?:base.?2|binary) log"
)
_NATURAL = re.compile(r"\blog\w*\b.*\b(?:natural|base e)\b|\bnatural log|\bin nats\b")
_HALVED = re.compile(r"\\(?:operatorname\{)?(?:sup|max)\}?_\{ ?[A-Z]|\\t?frac\{1\}\{2\} (?:\\sum|\\int|\\\|)")
_NONCOMMUTING = re.compile(r"\b(?:matri(?:x|ces)|operators?|groups?|rings?|strings?|permutations?|quaternions?)\b")
_DEFINES_LIGHT_TAILS = re.compile(
    r"sub-? ?gaussian\b.* (?:if|when|norm|that is|i\.e|meaning|sense)\b|\b(?:say|call\w*)\b.*sub-? ?gaussian"
)
_PSEUDOINVERSE = re.compile(r"pseudo\W?inverse|penrose")
_OTHER_MEANINGS = {
    "+": re.compile(r"\b(?:positive part|iterate|updated?|projection (?:of \$ )?onto the (?:\S+ ){0,3}cone)\b"),
    r"\dagger": re.compile(r"\b(?:adjoint|conjugate|hermitian transpose)\b"),
}
_OTHER_ORDER = re.compile(
    r"\b(?:increasing|ascending|non\W?decreasing) order|smallest (?:eigen|singular)"
    r"|\b(?:order|sort|arrang|number|list)\w* (?:increasingly|from (?:the )?smallest)"
    r"|\beigenvalues?\b[^.]{0,50}\b(?:in|by) (?:\w+ ){0,3}(?:absolute value|modulus|magnitude)"
)
_LEAST_NONZERO = re.compile(
    r"\b(?:smallest|least|minimum|minimal) (?:non\W?zero|(?:strictly )?positive) (?:eigen|singular)"
)
_MOMENTS: dict[Quality | None, Kind] = {Q.MEAN: VECTOR, Q.COVARIANCE: MATRIX}  # of a vector
_OF_SQUARES = {Q.SYMMETRIC, Q.SQUARE, Q.DEFINITE, Q.SEMIDEFINITE}
_ANY_NORM = re.compile(r"\b(?:any|a|some|arbitrary|general|given|dual) norm\b|respect to (?:the|a) norm")


def sizes_of_space(atoms: list[Atom]) -> Sizes | None:
    r"""The sizes of \mathbb{R}^{m \times n} or the like: none for the reals, and None for any other set."""
    space = split(atoms, ("minus",))[0][0]
    if len(space) != 1 or not (space[0].text in ("R", "R_bf") and (space[0].kind == "set" or space[0].sup)):
        is_box = (
            len(space) == 1
            and space[0].is_bracket("[", "(", "{")
            and space[0].sup
            and "," in map(_text, space[0].inside)
        )
        if not is_box:
            return None
    script = space[0].sup or []
    return () if not script or script[0].is_sign("+", "*", ">", ">=") else tuple(split(script, "*")[0])


def _is_equation(atoms: list[Atom]) -> bool:
    return all(sign.is_sign("=", ":=") for sign in sides_of(atoms)[1])


def _text(atom: Atom) -> str:
    return atom.text


@dataclass
class Declared:
    """What the prose of a stretch says of names. `sizes` are those of values, and `domains` those of arguments."""

    kinds: dict[Key, Kind] = field(default_factory=dict)
    sizes: dict[Key, Sizes] = field(default_factory=dict)
    domains: dict[str, list[Atom]] = field(default_factory=dict)
    qualities: dict[str, set[Quality]] = field(default_factory=lambda: defaultdict(set))
    supports: dict[str, list[Atom]] = field(default_factory=dict)  # of distributions; none for a set with no name
    unclear: set[str] = field(default_factory=set)  # the names of distributions that are on several sets
    bases: dict[str, list[Atom]] = field(default_factory=dict)  # the measure or the set of each density or measure
    subsets: dict[str, list[Atom]] = field(default_factory=dict)  # each with the set that it is part of


class Usage:
    """The notation of one unit: a theorem with its proofs, or the text of a section."""

    def __init__(self, unit: Stretch, passages: list[Passage], notation: Notation, paper: "Conventions") -> None:
        self.unit, self.passages, self.notation, self.paper = unit, passages, notation, paper

    @cached_property
    def text(self) -> str:
        return " . ".join(passage.parsed.text for passage in self.passages)

    @cached_property
    def constraints(self) -> Constraints:
        found = Constraints(self.notation)
        for mention in (mention for passage in self.passages for mention in passage.parsed.mentions):
            if len(mention.atoms) > 1 or (mention.atoms and mention.atoms[0].kind not in NAMES):
                found.observe(mention.atoms)
        return found

    @cached_property
    def declared(self) -> Declared:
        found = Declared()
        for statement in (statement for passage in self.passages for statement in passage.statements):
            if statement.stance is not Stance.DOUBTED:
                self._declare(statement, found)
        for statement in (statement for passage in self.passages for statement in passage.statements):
            self._declare_moments(statement, found)
        for key, kind in found.kinds.items():
            if key not in found.sizes and (said := found.qualities.get(key.name, set())) & OF_ENTRIES:
                sides = ("size",) if kind is VECTOR else ("size",) * 2 if said & _OF_SQUARES else ("rows", "columns")
                found.sizes[key] = tuple([standing_for(symbol(f"{side}_of_{key.name}"), "")] for side in sides)
        return found

    def _keys(self, subjects: list[Subject]) -> Iterator[Key]:
        return (use.key for subject in subjects if (use := self.notation.lone_use(subject.atoms)))

    def _declare(self, statement: Statement, found: Declared) -> None:
        subjects, sizes, quality = statement.subjects, None, statement.quality
        sides, signs = sides_of(statement.atoms)
        if quality is Q.FUNCTION and statement.values:
            self._declare_function(statement, found)
        elif quality is Q.SIZED:
            sizes = tuple(split(statement.values[0], "*")[0])
            sizes = sizes if len(sizes) == 2 else None
        elif quality in (Q.MASSES, Q.DISTRIBUTION) and (statement.values or quality is Q.DISTRIBUTION):
            support = statement.values[0] if statement.values else []
            members = {latex_of(subject.atoms) for subject in subjects if subject.atoms[0].sub and not subject.ends}
            for name in statement.subject_names | members:
                is_same = latex_of(found.supports.setdefault(name, support)) == latex_of(support)
                found.unclear |= set() if is_same or not support else {name}
            is_vector = quality is Q.MASSES and not any(subject.atoms[0].sub for subject in subjects)
            sizes = (count,) if is_vector and (count := count_in(support)) else None
        elif quality in (Q.DENSITY, Q.MEASURE):
            found.bases |= dict.fromkeys(statement.subject_names, next(iter(statement.values), []))
        elif len(signs) == 1 and signs[0].closer in (r"\subset", r"\subseteq"):
            found.subsets |= {head_of(subject.atoms[0]): sides[1] for subject in listed_subjects(sides[0])}
        elif quality is Q.VALUES:
            sizes = sizes_of_space(statement.values[0])
        elif signs and signs[-1].is_sign("in"):
            subjects, sizes = listed_subjects(sides[0]), sizes_of_space(sides[-1])
            if sides[-1] and sides[-1][0].kind == "set" and sides[-1][0].text in ("C", "F", "H"):
                quality = Q.OTHER_OBJECT
        elif signs and signs[0].is_sign("~") and len(sides[0]) < 6 and not letters_in(sides[0]) & letters_in(sides[1]):
            subjects, quality = listed_subjects(sides[0]), Q.RANDOM
        for key in self._keys(subjects):
            if sizes is not None and len(sizes) <= 2:
                found.kinds.setdefault(key, (NUMBER, VECTOR, MATRIX)[len(sizes)])
                found.sizes.setdefault(key, sizes)
            elif quality in _KINDS and not (quality is Q.MASSES and key.lower):
                found.kinds.setdefault(key, _KINDS[quality])
        for subject in subjects if quality else ():
            found.qualities[head_of(subject.atoms[0])].add(quality or Q.DESCRIBED)

    def _declare_moments(self, statement: Statement, found: Declared) -> None:
        """The mean of a vector is a vector, and its covariance a matrix. A Gaussian with I in its law is a vector."""
        sides, signs = sides_of(statement.atoms)
        law = law_named(sides[1]) if len(signs) == 1 and signs[0].is_sign("~") else None
        if law and law[0] == "Gaussian":
            subjects, moments = listed_subjects(sides[0]), list(zip(law[1], (VECTOR, MATRIX), strict=True))
        elif statement.quality in _MOMENTS:
            subjects, moments = statement.subjects, [(statement.values[0], _MOMENTS[statement.quality])]
        else:
            return
        keys = list(self._keys(subjects))
        has_identity = any(run[-1].is_letter(*IDENTITIES) for run, kind in moments if kind is MATRIX)
        if has_identity or VECTOR in map(found.kinds.get, keys):
            named = (
                (key, kind)
                for run, kind in moments
                for key in self._keys([Subject(run[-1:] if has_identity and kind is MATRIX else run)])
            )
            for key, kind in (*((key, VECTOR) for key in keys), *named):
                found.kinds.setdefault(key, kind)

    def _declare_function(self, statement: Statement, found: Declared) -> None:
        sides, _ = sides_of(statement.values[0])
        sizes = sizes_of_space(sides[-1]) if len(sides) == 2 else None
        found.domains |= dict.fromkeys(statement.subject_names if len(sides) == 2 else (), sides[0])
        for key in self._keys(statement.subjects) if sizes is not None and len(sizes) <= 2 else ():
            assert sizes is not None
            found.kinds.setdefault(key._replace(arguments=1), (NUMBER, VECTOR, MATRIX)[len(sizes)])

    @cached_property
    def own_kinds(self) -> dict[Key, Kind]:
        return infer(self.constraints, self.declared.kinds)

    @cached_property
    def kinds(self) -> dict[Key, Kind]:
        return infer(self.constraints, self.declared.kinds, self.kind_elsewhere)

    def kind_elsewhere(self, key: Key) -> Kind | None:
        """The commonest in the section, or else one on which nearly all of the paper agrees."""
        for stretch in self.paper.sections_around(self.unit):
            if votes := self.paper.votes(stretch).get(key):
                (kind, count), *_ = votes.most_common()
                return kind if stretch is not self.paper.outline.whole or count >= 0.7 * votes.total() else None
        return None

    def qualities(self, head: str) -> set[Quality]:
        """What the unit says of a name, or else the text of the sections around it."""
        around = (self.paper.usage(section) for section in self.paper.sections_around(self.unit))
        return next((found for usage in (self, *around) if (found := usage.declared.qualities.get(head))), set())

    def domain(self, head: str) -> list[Atom]:
        """The set on which a function is declared, in the unit or in the sections around it."""
        around = (self.paper.usage(section) for section in self.paper.sections_around(self.unit))
        return next((found for usage in (self, *around) if (found := usage.declared.domains.get(head))), [])

    def sizes(self, key: Key) -> Sizes | None:
        around = (self.paper.usage(section) for section in self.paper.sections_around(self.unit))
        return next((usage.declared.sizes[key] for usage in (self, *around) if key in usage.declared.sizes), None)

    def support(self, head: str) -> list[Atom] | None:
        """The set that a distribution is on."""
        around = (self.paper.usage(section) for section in self.paper.sections_around(self.unit))
        for usage in (self, *around):
            if head in usage.declared.supports:
                return None if head in usage.declared.unclear else usage.declared.supports[head]
        if Q.MEASURE in self.qualities(head) and len(base := self.base(head)) == 1:
            return base if Q.FINITE in self.qualities(head_of(base[0])) else None
        sizes = self.sizes(Key(head)) if Q.MASSES in self.qualities(head) else None
        return first_integers(sizes[0]) if sizes else None

    def base(self, head: str) -> list[Atom]:
        """The measure or the set of a density, if one is said."""
        around = (self.paper.usage(section) for section in self.paper.sections_around(self.unit))
        return next((usage.declared.bases[head] for usage in (self, *around) if head in usage.declared.bases), [])

    @cached_property
    def conditioning(self) -> Conditioning | None:
        """What the unit says that the subscript of a mean stands for, or else all of the paper."""
        every = self.paper.conditionings
        said = [each for each in every if each.passage.stretch.unit is self.unit] or every
        return said[0] if len({each.printed for each in said}) == 1 else None

    @cached_property
    def has_any_norm(self) -> bool:
        """Whether a norm with no subscript may be another than the Euclidean one."""
        is_dual = self.notation.near.signs["dual norm"] or self.notation.section.signs["dual norm"]
        return bool(is_dual or _ANY_NORM.search(self.text))

    @cached_property
    def may_compare_matrices(self) -> bool:
        return "matri" in self.text or self.paper.has_definite_matrices

    @cached_property
    def has_noncommuting_things(self) -> bool:
        return bool(_NONCOMMUTING.search(self.text))


class Conventions:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._passages: dict[Stretch, list[Passage]] = defaultdict(list)
        self._units: dict[Stretch, list[Stretch]] = defaultdict(list)  # of each section, at any depth
        self._habits: dict[Stretch, Habits] = defaultdict(Habits)
        self._of_sections: dict[Stretch, Habits] = defaultdict(Habits)
        self._usages: dict[Stretch, Usage] = {}
        self._votes: dict[Stretch, dict[Key, Counter[Kind]]] = {}
        self.described: set[str] = set()  # the names to which words or a definition give a meaning, anywhere
        self._defined: set[str] = set()
        for passage in outline.passages:
            self._observe(passage)
        for unit in self._passages:
            for section in self.sections_around(unit):
                self._units[section].append(unit)
                self._of_sections[section].add(self._habits[unit])

    def _observe(self, passage: Passage) -> None:
        self._passages[passage.stretch.unit].append(passage)
        habits = self._habits[passage.stretch.unit]
        for mention in passage.parsed.mentions:
            habits.observe(mention.atoms)
            if "iterate" in passage.parsed.words and len(mention.atoms) == 1 and mention.atoms[0].sup:
                habits.iterate[head_of(mention.atoms[0])] += 1
        for statement in passage.statements:
            if statement.quality in (Q.SMOOTH, Q.LIPSCHITZ, Q.STRONGLY_CONVEX):
                habits.number.update(head_of(run[0]) for run in statement.values[:1] if len(run) == 1)
            if statement.quality is Q.FUNCTION:
                habits.called.update(statement.subject_names)
            elif statement.quality in (Q.REAL, Q.INTEGER, Q.CONSTANT) or _bounds_by_numbers(statement):
                habits.operand.update(statement.subject_names)
            if statement.subjects and statement.quality is None and statement.stance is not Stance.DOUBTED:
                habits.variable.update(statement.subject_names)
            self._defined |= statement.subject_names if statement.is_definition else set()
            if statement.quality is Q.MEASURABLE:
                habits.fields.update(
                    head_of(atom) for atom in statement.values[0][:1] if atom.is_letter(*FIELD_LETTERS)
                )
            if statement.is_definition or statement.quality is Q.DESCRIBED:
                self.described |= statement.subject_names

    @staticmethod
    def sections_around(unit: Stretch) -> Iterator[Stretch]:
        section: Stretch | None = unit.section
        while section is not None:
            yield section
            section = section.parent and section.parent.section

    def usage(self, unit: Stretch) -> Usage:
        if unit not in self._usages:
            sections = list(self.sections_around(unit))
            wide = sections[min(1, len(sections) - 1)] if len(sections) > 2 else sections[0]
            notation = Notation(self._habits[unit], self._of_sections[wide], self._of_sections[self.outline.whole])
            self._usages[unit] = Usage(unit, self._passages[unit], notation, self)
        return self._usages[unit]

    def is_defined(self, head: str) -> bool:
        return head in self._defined

    def votes(self, section: Stretch) -> dict[Key, Counter[Kind]]:
        if section not in self._votes:
            self._votes[section] = votes = defaultdict[Key, Counter[Kind]](Counter)
            for unit in self._units[section]:
                for key, kind in self.usage(unit).own_kinds.items():
                    votes[key][kind] += 1
        return self._votes[section]

    @cached_property
    def text(self) -> str:
        return " ".join(passage.parsed.text for passage in self.outline.passages)

    @cached_property
    def conditionings(self) -> list[Conditioning]:
        return [each for passage in self.outline.passages for each in conditionings_in(passage)]

    @cached_property
    def defines_light_tails(self) -> bool:
        return any(self._says(_DEFINES_LIGHT_TAILS))

    def _says(self, pattern: re.Pattern[str]) -> Iterator[Passage]:
        return (passage for passage in self.outline.passages if pattern.search(passage.parsed.text))

    def _mentions(self, pattern: re.Pattern[str]) -> Iterator[tuple[Mention, str]]:
        """Those of the sentences that say it, each with the words up to the next."""
        for passage in self._says(pattern):
            for mention in passage.parsed.mentions:
                yield mention, " ".join(passage.parsed.words[mention.position + 1 :]).partition("$")[0]

    @cached_property
    def pseudoinverse_signs(self) -> set[str]:
        """None if the paper speaks of no pseudoinverse, and not one that it gives another meaning."""
        return {
            sign
            for sign, other in _OTHER_MEANINGS.items()
            if _PSEUDOINVERSE.search(self.text)
            and not any(
                latex_of(atom.sup or []) == sign
                for mention, words in self._mentions(other)
                for atom in every_atom(mention.atoms)
                if not _PSEUDOINVERSE.search(words)
            )
        }

    @cached_property
    def has_other_spectral_order(self) -> bool:
        r"""Upward or by size, as words say or as \lambda_1 \le \dots shows."""
        mentions = (mention for passage in self.outline.passages for mention in passage.parsed.mentions)
        return bool(_OTHER_ORDER.search(self.text)) or any(_rises_from_first(each.atoms) for each in mentions)

    @cached_property
    def has_least_nonzero_eigenvalue(self) -> bool:
        r"""Whether that is what it may mean by \lambda_{\min}."""
        atoms = (atom for mention, _ in self._mentions(_LEAST_NONZERO) for atom in every_atom(mention.atoms))
        return any(
            atom.is_letter("lambda") and printed_word(atom.sub or []) == "min" and not atom.sup for atom in atoms
        )

    @cached_property
    def skips_zero_singular_values(self) -> bool:
        return any("singular" in passage.parsed.text for passage in self._says(_LEAST_NONZERO))

    @cached_property
    def has_binary_log(self) -> bool:
        r"""By a sentence that says so, or because the paper writes \log e."""
        for passage in self._says(_BINARY):
            words, mentions = passage.parsed.words, passage.parsed.mentions
            is_of_log = any(
                len(m.atoms) <= 2 and m.atoms[:1] and m.atoms[0].text == "log" and not m.atoms[0].sub for m in mentions
            )
            is_general = "logarithms" in words or "logs" in words
            bases = [printed_word(m.atoms) for m in mentions if words[m.position - 1] == "base"]
            if (is_of_log or is_general) and bases in ([], ["2"]):
                return True
        return bool(self._of_sections[self.outline.whole].signs["log e"]) and not self.has_nats

    @cached_property
    def halves_total_variation(self) -> bool:
        """Whether a formula defines it as half a sum, or as the largest difference on an event."""
        mentions = (mention.atoms for passage in self.outline.passages for mention in passage.parsed.mentions)
        firsts = (atoms for atoms in mentions if atoms and "TV" in latex_of(atoms[:1]))
        return any(
            _HALVED.match(latex_of(side)) for atoms in firsts for side in sides_of(atoms)[0][1:] if _is_equation(atoms)
        )

    @cached_property
    def has_nats(self) -> bool:
        return any(self._says(_NATURAL))

    @cached_property
    def may_count_bits(self) -> bool:
        return not self.has_binary_log and not self.has_nats and bool(re.search(r"\bbits?\b", self.text))

    @cached_property
    def may_have_binary_log(self) -> bool:
        signs = self._of_sections[self.outline.whole].signs
        return bool(signs["ln"] and signs["log"]) and not self.has_binary_log and not self.has_nats

    @cached_property
    def has_definite_matrices(self) -> bool:
        return bool(re.search(r"\b(?:positive[- ](?:semi-?)?definite|semidefinite|psd|l(?:oe|ö)wner)\b", self.text))

    @cached_property
    def matrix_norm(self) -> str:
        pattern = re.compile(
            r"\$ (?:\w+ ){1,10}(spectral|operator|frobenius) norm|(spectral|operator|frobenius) norm \$"
        )
        for passage in self._says(pattern):
            is_bare = any(map(_is_bare_norm, passage.parsed.mentions))
            if is_bare and ("frobenius" in passage.parsed.words) != bool(
                {"spectral", "operator"} & {*passage.parsed.words}
            ):
                return "F" if "frobenius" in passage.parsed.words else "op"
        return ""


def _rises_from_first(atoms: list[Atom]) -> bool:
    sides, signs = sides_of(atoms)
    return any(
        side[0].is_letter("lambda", "sigma")
        and printed_word(side[0].sub or []) in ("0", "1")
        and sign.is_sign("<", "<=")
        and (is_dots(after) or (after[0].text == side[0].text and printed_word(after[0].sub or []) in ("1", "2")))
        and (is_dots(after) or latex_of(after[1:]) == latex_of(side[1:]))
        for side, sign, after in zip(sides, signs, sides[1:], strict=False)
        if side and after
    )


def _is_bare_norm(mention: Mention) -> bool:
    r"""With no subscript. The bars of \|\cdot\| do not pair, since no quantity stands between them."""
    if mention.atoms and mention.atoms[0].is_bracket("||"):
        return mention.atoms[0].sub is None
    printed = "".join(token.text for token in mention.formula.tokens)
    return bool(re.fullmatch(r"(?:\\[|l]\w*|[{} ])+\\cdot(?:\\[|r]\w*|[{} ])+", printed))


def _bounds_by_numbers(statement: Statement) -> bool:
    sides, signs = sides_of(statement.atoms)
    is_interval = bool(signs) and signs[-1].is_sign("in") and bool(sides[-1]) and sides[-1][0].is_bracket("(", "[")
    is_real = len(signs) == 1 and signs[0].is_sign("in") and sizes_of_space(sides[1]) == ()
    return (is_interval and sides[-1][0].is_plain) or (is_real and all(len(s.atoms) == 1 for s in statement.subjects))


@dataclass(frozen=True)
class HiddenConstant:
    """What a sentence says that the constant of an order depends on: only on `names`, or else on none of them."""

    names: frozenset[str]
    is_exclusion: bool
    passage: Passage


_OF_CONSTANTS = re.compile(
    r"\b(?:impli(?:ed|cit)|hid(?:es?|den|ing)|suppress\w*|absorb\w*|omit\w*|up to)\b.*\bconstant"
    r"|\bconstants?\b.*\b(?:impli(?:ed|cit)|hidden)\b"
)


def hidden_constant(passage: Passage) -> HiddenConstant | None:
    parsed = passage.parsed
    if not _OF_CONSTANTS.search(parsed.text) and not re.search(r"\bconstant\b.*\b(?:depend|independent)", parsed.text):
        return None
    turn = re.search(r"\b(?:(independent|not depend\w*)|depend\w* (?:only|solely)|only depend\w*)\b", parsed.text)
    if turn is None:
        is_absolute = re.search(r"\b(?:absolute|universal|numerical)\b", parsed.text) and "depend" not in parsed.text
        return HiddenConstant(frozenset(), False, passage) if is_absolute else None
    start = parsed.text.count(" ", 0, turn.start())
    listed = [mention for mention in parsed.mentions if mention.position > start and not mention.formula.is_display]
    names = frozenset(name for mention in listed if not sides_of(mention.atoms)[1] for name in heads_in(mention.atoms))
    return HiddenConstant(names, bool(turn[1]), passage) if names else None
