"""What is in force at one step: its hypotheses, the definitions, and the earlier facts."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from asymptotix.reading.latex.atoms import Atom, printed_word
from asymptotix.reading.latex.notation import REFERENCES
from asymptotix.reading.latex.tokens import Stream, text_of
from asymptotix.reading.paper.chance import names_by_mean
from asymptotix.reading.paper.clauses import Stance
from asymptotix.reading.paper.conditioning import has_conditional_mean
from asymptotix.reading.paper.conventions import Conventions, HiddenConstant, Sizes, hidden_constant
from asymptotix.reading.paper.document import Document, Formula, Role
from asymptotix.reading.paper.meanings import index_letters
from asymptotix.reading.paper.outline import Outline, Passage
from asymptotix.reading.paper.phrases import PROCESSES, WITH_PARAMETERS, Quality
from asymptotix.reading.paper.printed import every_atom, latex_of, sides_of
from asymptotix.reading.paper.scopes import Scoped, Scopes
from asymptotix.reading.paper.statements import Statement
from asymptotix.reading.paper.uses import Habits, Key, head_of, heads_in


class Paper:
    def __init__(self, document: Document) -> None:
        self.document, self.outline = document, Outline(document)
        self.scopes, self.conventions = Scopes(self.outline), Conventions(self.outline)
        self.scoped = {each.statement: each for each in self.scopes.all}
        self.generic_letters: dict[Scoped, frozenset[str]] = {}  # as scenes find them
        self.steps = [each for each in self.scopes.all if len(each.statement.links) == 1]

    @cached_property
    def hidden_constants(self) -> list[HiddenConstant]:
        passages = (passage for passage in self.outline.passages if "constant" in passage.parsed.text)
        return list(filter(None, map(hidden_constant, passages)))


def _labels_cited_in(display: Formula) -> list[str]:
    stream, found = Stream(display.tokens), []
    while stream:
        token = stream.pop()
        if token.text in REFERENCES and "cite" not in token.text and stream.peek() == "{":
            found += text_of(stream.argument(token)).split(",")
    return found


def _is_moment(name: str, statement: Statement) -> bool:
    """Whether a statement makes a name the mean or the variance of something, or a parameter of its law."""
    sides, signs = sides_of(statement.atoms)
    if len(signs) == 1 and signs[0].is_sign("~") and len(sides[1]) == 2 and sides[1][1].is_bracket("(", "["):
        members = (atom for atom in every_atom(sides[1][1].inside) if atom.sub and head_of(atom) == name)
        are_numbered = all(printed_word(atom.sub or []).isdigit() for atom in members)  # a later one may be a posterior
        return name in heads_in(sides[1][1].inside) and are_numbered
    is_parameter = statement.quality in WITH_PARAMETERS or (statement.quality is Quality.VALUES and name[-1] != "_")
    return is_parameter and any(name in heads_in(value) for value in statement.values)


def _is_horizon(name: str, statement: Statement) -> bool:
    """Whether a sequence is said to be a martingale, or the like, up to that index."""
    ends = (end for subject in statement.subjects for end in subject.run or subject.ends or ())
    return statement.quality in PROCESSES and any(latex_of(end) == name for end in ends)


def _is_any_function(name: str, scoped: Scoped, habits: Habits) -> bool:
    """As in "for every bounded measurable $f$"."""
    statement = scoped.statement
    return statement.stance is Stance.UNIVERSAL and statement.subject_names == {name} and bool(habits.called[name])


def _is_singled_out(scoped: Scoped) -> bool:
    """Whether words pick one value of a letter. A bare noun before it, as in "expert $i$", only says what it counts."""
    statement, words = scoped.statement, scoped.passage.parsed.words
    said = [word for word in words[statement.start : statement.end] if word not in ("a", "an", "each", "every")]
    return statement.quality is Quality.DESCRIBED and not (
        len(said) == 2 and said[0].isalpha() and said[1] == "$" and said[0] != "the"
    )


class Scene:
    """A name that it `recalls` has its last definition, if it has none in force. `claim` restates the step."""

    def __init__(
        self,
        paper: Paper,
        step: Scoped,
        *,
        recalls: Callable[[str], bool] = lambda _: False,
        claim: Statement | None = None,
    ) -> None:
        self.paper, self.step, self.position, self.recalls = paper, step, step.position, recalls
        self.usage = paper.conventions.usage(step.passage.stretch.unit)
        self.statement = claim or step.statement
        self.ranges = [paper.scoped[each] for each in self.statement.over]
        self.names = heads_in(self.statement.printed)
        self._about: dict[str, list[Scoped]] = {}
        self._definitions: dict[str, list[Scoped]] = {}
        self._hypotheses: dict[str, list[Scoped]] = {}
        self._births: dict[str, Scoped | None] = {}
        self._qualities: dict[str, set[Quality]] = {}

    def about(self, name: str) -> list[Scoped]:
        """The other statements that have a name, the nearest first. A later "where" may explain the step."""
        if name not in self._about:
            end, home = self.step.passage.end, self.step.passage.stretch.home
            following = next((p for p in self._neighbours(1) if p.stretch.home is home), None)
            found = self.paper.scopes.about(name, self.position, following.end if following else end)
            own = [
                each
                for each in (*self.ranges, *self._assumed)
                if name in each.statement.names | each.statement.subject_names
            ]
            self._about[name] = [each for each in dict.fromkeys((*own, *found)) if each is not self.step]
        return self._about[name]

    def _neighbours(self, offset: int) -> list[Passage]:
        place = self.step.passage.number + offset
        return self.paper.outline.passages[place : place + 1] if place >= 0 else []

    @cached_property
    def cited(self) -> list[Scoped]:
        """What the sentence or the display refers to, if that stands before it."""
        formula = self.statement.formula
        labels = [*self.step.passage.labels_cited, *(_labels_cited_in(formula) if formula.is_display else [])]
        found = (each for label in labels for each in self.paper.scopes.of_label.get(label, ()))
        unit = self.step.passage.stretch.unit
        own = unit if unit.role is Role.THEOREM else None
        earlier = (each for each in dict.fromkeys(found) if each.position < self.position)
        return [each for each in earlier if each.passage.stretch.home is not own]

    @cached_property
    def _assumed(self) -> list[Scoped]:
        """The assumptions that the theorem names, or the sentence."""
        unit = self.step.passage.stretch.unit
        passages = [*(unit.passages if unit.role is Role.THEOREM else []), self.step.passage]
        found = (
            each for p in passages for label in p.labels_cited for each in self.paper.scopes.of_label.get(label, ())
        )
        are_assumptions = [each for each in found if each.passage.stretch.home.role is Role.ASSUMPTION]
        for passage in unit.passages if unit.role is Role.THEOREM else ():
            are_assumptions += self._borrowed(passage)
        lasting = (Stance.SUPPOSED, Stance.INTRODUCED)
        return [each for each in are_assumptions if each.statement.stance in lasting and not each.statement.is_attached]

    def _borrowed(self, passage: Passage) -> list[Scoped]:
        """After "under the assumptions of Theorem 1", those of its hypotheses that its own proof would have."""
        if not _BORROWS.match(passage.parsed.text) or len(passage.labels_cited) != 1 or passage.start > self.position:
            return []
        (label,) = passage.labels_cited
        stated = [each for each in self.paper.scopes.of_label.get(label, ()) if each.position < passage.start]
        claims = [each.position for each in stated if each.statement.links and not each.is_hypothesis]
        own = self.paper.scopes.of_passage[passage]
        anew = {name for each in own for name in each.introduces if each.statement.atoms}
        return [
            each
            for each in stated
            if each.passage.stretch.home.role is Role.THEOREM
            and all(map(each.is_sure_at, claims))
            and (claims or not each.is_case)
            and anew.isdisjoint(each.statement.names)
        ]

    def _is_in_force(self, scoped: Scoped) -> bool:
        return scoped.is_sure_at(self.position) or scoped in self.ranges or scoped in self._assumed

    def birth(self, name: str) -> Scoped | None:
        """The last statement in force that brings a name in."""
        if name not in self._births:
            own = (
                each
                for each in self.ranges
                if name in each.statement.subject_names and each.statement.stance is Stance.UNIVERSAL
            )
            others = (each for each in self.about(name) if name in each.introduces and each.may_hold_at(self.position))
            self._births[name] = next(own, None) or max(others, key=lambda each: each.position, default=None)
        return self._births[name]

    def is_void(self, scoped: Scoped) -> bool:
        """Whether one of its letters has been brought in anew since. Giving a letter its first value does not count."""
        statement = scoped.statement
        names = statement.subject_names if statement.is_definition else statement.names - self.generic_letters(scoped)
        for name in names:
            birth = self.birth(name)
            if birth is None or birth.passage.start <= scoped.passage.start or birth is scoped:
                continue
            is_near = birth.passage.stretch.unit is scoped.passage.stretch.unit
            is_explained = (
                birth.statement.quality is not None
                and not birth.statement.atoms
                and birth.passage is self.step.passage
                and birth.position > self.position
            )
            if not (is_near and (birth.statement.is_definition or is_explained)) or self._is_redefined(name, birth):
                return True
        return False

    def _is_redefined(self, name: str, birth: Scoped) -> bool:
        return any(
            each.position < birth.position and each.passage.stretch.unit is birth.passage.stretch.unit
            for each in self.about(name)
            if each.statement.is_definition and name in each.statement.subject_names
        )

    def generic_letters(self, scoped: Scoped) -> frozenset[str]:
        if scoped not in self.paper.generic_letters:
            self.paper.generic_letters[scoped] = self._generic_letters(scoped)
        return self.paper.generic_letters[scoped]

    def _generic_letters(self, scoped: Scoped) -> frozenset[str]:
        """The indices for which a statement is meant in general: those that nothing had fixed where it stands.

        A supposition in a proof is about one index. Taken for all, the hypothesis of an induction would prove its step.
        """
        statement, passage = scoped.statement, scoped.passage
        bounded = {name for each in statement.over if each.atoms for name in each.subject_names}
        for_all = {name for each in statement.over if each.stance is Stance.UNIVERSAL for name in each.subject_names}
        letters = index_letters(statement) & (statement.names | for_all - bounded)
        is_stated = passage.stretch.home.role in (Role.THEOREM, Role.ASSUMPTION) or passage.stretch.home.is_text
        is_ranged = any(each.stance is Stance.UNIVERSAL for each in statement.over)
        is_supposed = (
            statement.stance is Stance.CONDITION or (scoped.is_case and not is_stated) or scoped.cue == "given"
        )
        is_inductive = "induct" in self.paper.conventions.usage(passage.stretch.unit).text and not statement.is_equation
        is_inductive &= statement.stance is not Stance.INTRODUCED or passage.stretch.home.role is Role.PROOF
        is_inductive &= not self._follows_for_all(scoped, letters)
        if not letters or (
            not is_ranged and (is_supposed or (is_inductive and passage.stretch.home.role is not Role.THEOREM))
        ):
            return frozenset()
        scopes, position = self.paper.scopes, scoped.position

        def fixes(other: Scoped, letter: str) -> bool:
            own = other.statement
            is_particular = (
                own.is_definition or own.stance is Stance.EXISTENT or _is_singled_out(other) or other.is_case
            )
            return letter in own.subject_names and other.is_hypothesis and is_particular and other.may_hold_at(position)

        is_size = letters in ({"n"}, {"m"}) and not statement.is_equation and not is_ranged
        is_size &= not any(subject.is_family for subject in statement.subjects)
        is_size &= statement.quality not in (Quality.CONVEX, Quality.STRONGLY_CONVEX, Quality.SMOOTH, Quality.LIPSCHITZ)
        free = (
            letter
            for letter in letters
            if letter in for_all or not any(fixes(each, letter) for each in scopes.about(letter, position, passage.end))
        )
        return frozenset() if is_size else frozenset(free)

    def _follows_for_all(self, scoped: Scoped, letters: set[str]) -> bool:
        """Whether its sentence derives it "for all k >= 0". A range such as k <= n may be that of an induction."""
        said = (each for each in self.paper.scopes.of_passage[scoped.passage] if each.position < scoped.position)
        ranges = [each.statement for each in said if each.is_hypothesis]
        is_whole = all(each.stance is Stance.UNIVERSAL and each.names == letters for each in ranges)
        return bool(ranges) and is_whole and not scoped.is_hypothesis

    def holds(self, scoped: Scoped) -> bool:
        return self._is_in_force(scoped) and not self.is_void(scoped) and not self._is_reversed(scoped)

    def _is_reversed(self, scoped: Scoped) -> bool:
        """Whether a later hypothesis says the opposite, as "similarly, if f is decreasing" does."""
        quality = scoped.statement.quality
        opposite = next((pair - {quality} for pair in _OPPOSITES if quality in pair), None)
        others = (each for name in scoped.statement.subject_names for each in self.about(name)) if opposite else ()
        return any(
            each.statement.quality in (opposite or ())
            and each.is_hypothesis
            and each.passage.start > scoped.passage.start
            and each.statement.subject_names & scoped.statement.subject_names
            and self._is_in_force(each)
            for each in others
        )

    def hypotheses(self, name: str) -> list[Scoped]:
        if name not in self._hypotheses:
            self._hypotheses[name] = [each for each in self.about(name) if each.is_hypothesis and self.holds(each)]
        return self._hypotheses[name]

    def sizes(self, key: Key) -> Sizes | None:
        """A standing assumption keeps the sizes that it declares in later sections."""
        if (near := self.usage.sizes(key)) is not None:
            return near
        units = (each.passage.stretch.unit for each in self.hypotheses(key.name + "_" * bool(key.lower)))
        return next(filter(None, (self.usage.paper.usage(unit).declared.sizes.get(key) for unit in units)), None)

    def definitions(self, name: str) -> list[Scoped]:
        if name not in self._definitions:
            own = (
                each
                for each in self.about(name)
                if each.statement.is_definition and name in each.statement.subject_names
            )
            in_force = sorted(filter(self.holds, own), key=lambda each: -each.position)
            self._definitions[name] = in_force or (self.lapsed_definitions(name) if self.recalls(name) else [])
        return self._definitions[name]

    def lapsed_definitions(self, name: str) -> list[Scoped]:
        """The last, unless the name has been brought in anew. An equation would hardly hold with a wrong one. An
        inequality might, so it gets one only from its own chapter, and if the paper has no other.
        """
        scopes, birth = self.paper.scopes, self.birth(name)
        everywhere = scopes.definitions_of(name)
        last = next((each for each in reversed(everywhere) if each.position < self.position), None)
        if last is None or self.holds(last):
            return []
        is_sole = len({latex_of(each.statement.atoms) for each in everywhere}) == 1
        is_sole = is_sole and scopes.are_in_one_chapter(last, self.step)
        is_reborn = birth is not None and birth.position > last.position
        return [last] if not is_reborn and (is_sole or self.statement.is_equation) else []

    def qualities(self, name: str) -> set[Quality]:
        if name not in self._qualities:
            self._qualities[name] = self._qualities_of(name)
        return self._qualities[name]

    def _qualities_of(self, name: str) -> set[Quality]:
        said = (each for each in self.about(name) if each.statement.quality and name in each.statement.subject_names)
        found = {each.statement.quality for each in said if each.statement.quality and not self.is_void(each)}
        return found | self.usage.qualities(name) & _LASTING

    def first_indices(self, name: str) -> list[list[Atom]]:
        subjects = (subject for each in self.hypotheses(name) for subject in each.statement.subjects)
        return [subject.ends[0] for subject in subjects if subject.ends and head_of(subject.atoms[0]) == name]

    @cached_property
    def events_supposed(self) -> set[str]:
        """The names of the events on which the step is claimed."""
        passage = self.step.passage
        recent = passage.stretch.home.passages[max(passage.place_at_home - _RECENT, 0) : passage.place_at_home + 1]
        said = (each for near in recent for each in self.paper.scopes.of_passage[near])
        supposed = (each for each in said if each.statement.quality is Quality.HAPPENS and each.is_hypothesis)
        return {name for each in supposed if self._is_in_force(each) for name in each.statement.subject_names}

    def _names_outside_means(self, definition: Scoped) -> set[str]:
        (_, body), _ = sides_of(definition.statement.atoms)
        outside = {name for name, mean in names_by_mean(body, self.usage.notation) if name and mean is None}
        return outside & definition.statement.names - {"e", "pi"}

    def _is_conditional_mean(self, definition: Scoped) -> bool:
        (_, body), _ = sides_of(definition.statement.atoms)
        return has_conditional_mean(body, self.usage.notation, self.usage.conditioning)

    def is_random(self, name: str, depth: int = 0) -> bool:
        """By a declaration, or by a definition from what is."""
        if self.qualities(name) & {Quality.RANDOM, Quality.EVENT}:
            return True
        if any(
            not each.statement.subjects[0].atoms[1:] and self._is_conditional_mean(each)
            for each in self.definitions(name)[:1]
        ):
            return True
        parts = (part for each in self.definitions(name)[:1] for part in self._names_outside_means(each))
        return depth < _DEEPEST and any(self.is_random(part, depth + 1) for part in parts)

    def _equals_a_mean(self, name: str, statement: Statement) -> bool:
        r"""As \mathbb{E}[g] = m says of m."""
        sides, signs = sides_of(statement.atoms)
        if len(signs) != 1 or not signs[0].is_sign("=") or len(sides[1]) != 1 or heads_in(sides[1]) != {name}:
            return False
        is_plain = not any(part.is_sign("mid") for part in every_atom(sides[0]))
        return is_plain and {mean for _, mean in names_by_mean(sides[0], self.usage.notation)} == {""}

    def is_ranged_number(self, name: str) -> bool:
        """As after "for a level $B > 0$", or "where $B \\ge 0$"."""
        said = (each for each in self.hypotheses(name) if each.statement.atoms and each.statement.names == {name})
        return any(each.cue.split()[-1:] in (["for"], ["where"]) for each in said) and not name.endswith("_")

    def _is_fixed_object(self, name: str) -> bool:
        """A function or a finite set that "let" brings in. One with an index, or "the" one, may depend on the past."""
        if name.endswith("_") or not self.qualities(name) & {Quality.FUNCTION, Quality.FINITE}:
            return False
        said = [each for each in self.hypotheses(name) if name in each.statement.subject_names]
        words = {
            word for each in said for word in each.passage.parsed.words[each.statement.start : each.statement.end + 1]
        }
        return any(each.cue == "let" for each in said) and words.isdisjoint(("the", "whose", "that", "which", "from"))

    def _has_fixed_coordinates(self, name: str) -> bool:
        is_whole = bool(self.usage.sizes(Key(name))) or self.usage.support(name) is not None
        return is_whole and not self.qualities(f"{name}_") and self.is_constant(name)

    def is_constant(self, name: str, depth: int = 0) -> bool:
        """A number that "let" or "for" brings in, an index, or a size, is not random unless the text says so."""
        if self.is_random(name):
            return False
        for definition in self.definitions(name)[:1]:
            return depth < _DEEPEST and all(
                self.is_constant(part, depth + 1) for part in self._names_outside_means(definition)
            )
        birth = self.birth(name)
        if self._is_fixed_object(name) or (name.endswith("_") and self._has_fixed_coordinates(name.rstrip("_"))):
            return True
        is_ranged = birth is not None and bool(birth.statement.atoms) and (name[0].islower() or name in _FIXED_CAPITALS)
        habits = self.usage.notation.near
        is_size = name in _SIZES and bool(habits.number[name]) and not habits.signs[f"mean of {name}"]
        is_moment = any(_is_moment(name, each.statement) for each in self.hypotheses(name))
        is_moment |= any(self._equals_a_mean(name, each.statement) for each in self.about(name) if self.holds(each))
        lists = (subject.ends for each in self.hypotheses(name) for subject in each.statement.subjects if subject.ends)
        is_size |= name[0].islower() and any(latex_of(last) == name for _, last in lists)
        qualities = self.qualities(name)
        is_count = name[0].isupper() and Quality.DESCRIBED in qualities  # the number of heads, say
        is_moment |= any(
            _is_horizon(name, each.statement) or _is_any_function(name, each, habits) for each in self.hypotheses(name)
        )
        is_moment |= any(self._is_fixed_optimum(name, each.statement, depth) for each in self.about(name))
        is_number = Quality.CONSTANT in qualities or bool(qualities & _NUMBERS and not is_count)
        return is_ranged or (is_size and not is_count) or is_moment or is_number

    def _is_fixed_optimum(self, name: str, statement: Statement, depth: int) -> bool:
        """Whether it is said to minimise a function with no index, which is not said to be random."""
        if statement.quality not in (Quality.MINIMISER, Quality.MAXIMISER) or name not in statement.subject_names:
            return False
        others = statement.names - {name}
        return bool(others) and not any(other.endswith("_") or self.is_random(other, depth) for other in others)

    def may_cite(self, fact: Scoped) -> bool:
        """A claim that is cited from elsewhere is about the same things only if each of its names is defined alike."""
        there = Scene(self.paper, fact)
        return all(there.definitions(name)[:1] in ([], self.definitions(name)[:1]) for name in fact.statement.names)

    def conditions_of(self, fact: Scoped) -> list[Scoped]:
        """The hypotheses under which a fact was derived, and that are not known to hold here."""
        scopes, position, home = self.paper.scopes, fact.position, fact.passage.stretch.home
        recent = home.passages[max(fact.passage.place_at_home - _RECENT, 0) : fact.passage.place_at_home + 1]
        recent += home.proved.passages if home.proved else []
        cases = [each for passage in recent for each in scopes.of_passage[passage] if each.is_case]
        found: dict[Scoped, None] = {}
        names, seen = set(fact.statement.names), set[str]()
        candidates: Iterable[Scoped] = cases
        while True:
            for each in candidates:
                is_lapsed = each.is_hypothesis and each.may_hold_at(position) and not each.may_hold_at(self.position)
                if is_lapsed and each not in self._assumed and each is not fact:
                    found[each] = None
                    names |= each.statement.names
            if not (new := names - seen):
                return list(found)
            seen |= new
            candidates = [each for name in sorted(new) for each in scopes.about(name, position, fact.passage.end)]

    @cached_property
    def hidden_constant(self) -> HiddenConstant | None:
        """What the sentence says of the constant, or one beside it, or the theorem, or a convention of the paper."""
        passage = self.step.passage
        unit, constants = passage.stretch.unit, self.paper.hidden_constants
        near = (c for c in constants if abs(c.passage.number - passage.number) <= 1 and c.passage.stretch.unit is unit)
        stated = (c for c in constants if c.passage.stretch.home is unit and unit.role is Role.THEOREM)
        standing = (c for c in constants if "throughout" in c.passage.parsed.words and c.passage.start < passage.start)
        return next(near, None) or next(stated, None) or next(standing, None)


_DEEPEST = 4  # of definitions within definitions
_FIXED_CAPITALS = ("T", "N", "K", "Delta", "Delta_")
_SIZES = frozenset("ijklmnstdTNK")
_NUMBERS = {Quality.REAL, Quality.INTEGER, Quality.NATURAL}
_OPPOSITES = (
    {Quality.INCREASING, Quality.DECREASING}, {Quality.CONVEX, Quality.CONCAVE}, {Quality.POSITIVE, Quality.NEGATIVE},
    {Quality.NONNEGATIVE, Quality.NONPOSITIVE},
)  # fmt: skip
_BORROWS = re.compile(
    r"(?:under|with|in|assume|suppose|consider)(?: that)? the (?:same )?"
    r"(?:assumption|condition|hypothes[ie]|setting|setup)s? (?:of|as in|in) (?:[a-z]+ )?@"
    r"(?! (?:, )?(?:but|except|without|apart|save))"
)
_RECENT = 30  # sentences
_LASTING = {
    Quality.RANDOM, Quality.FUNCTION, Quality.FINITE, Quality.SET, Quality.LAMBERT, Quality.GAMMA, Quality.ZETA,
    Quality.HARMONIC, Quality.COIN_DIVERGENCE, Quality.COIN_ENTROPY, Quality.OTHER_OBJECT, Quality.EVENT,
    Quality.FIELD, Quality.FILTRATION,
}  # fmt: skip
