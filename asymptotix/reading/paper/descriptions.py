"""What the words beside a formula say of its names, as in "a convex function $f$" or "$X, Y$ are independent"."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from asymptotix.reading.latex.atoms import Atom, printed_word, split
from asymptotix.reading.latex.tokens import text_of
from asymptotix.reading.paper.clauses import DISPLAY, FORMULA, Mention, Parsed
from asymptotix.reading.paper.named_laws import cone_named, count_in, law_named, support_of_simplex, support_of_tuple
from asymptotix.reading.paper.phrases import (
    ALTERED_BY,
    COMPLEMENTS,
    IDLE,
    LIMITED_BY,
    LONGEST_PHRASE,
    NUMBER_NOUNS,
    OPTIMISING,
    PHRASES,
    PROCESSES,
    SPECIAL_POINTS,
    WEAKENING,
    WITH_PARAMETERS,
    Quality,
)
from asymptotix.reading.paper.printed import sides_of
from asymptotix.reading.paper.subjects import Subject, is_any_member, is_name, listed_subjects, subjects_of
from asymptotix.reading.paper.uses import FIELD_LETTERS, head_of

Q = Quality
_COPULAS = ("be", "is", "are", "denote", "denotes", "represents", "represent")
_PREPOSITIONS = frozenset((
    "of", "on", "in", "over", "for", "with", "to", "from", "at", "by", "between", "under", "into", "as", "w.r.t.",
    "that", "which", "where", "whose", "such", "satisfying", "if", "when", "then", "so", "s.t.", "given", "around",
    "near", "but", "onto",
))  # fmt: skip
_CONJUNCTIONS = frozenset(("that", "where", "if", "when", "then", "so"))
_STARTS = _PREPOSITIONS | {
    "let", "fix", "consider", "suppose", "assume", "take", "choose", "pick", "define", "write", "and", "or", ",", ".",
    ":", ";", "(", ")", "exists", "exist", "satisfy", "satisfies", "have", "has", "@", "@@", "we", *_COPULAS,
    *(word for word in OPTIMISING if not word.endswith("r")),
}  # fmt: skip
_ENDS = {*_PREPOSITIONS, *".:;()", "let", "we", "suppose", "assume", "or", "define", "put", "write", DISPLAY}
# What "on K" or "in x" after it would narrow.
_NARROWED = {
    Q.POSITIVE, Q.NONNEGATIVE, Q.NEGATIVE, Q.NONPOSITIVE, Q.NONZERO, Q.CONVEX, Q.CONCAVE, Q.STRONGLY_CONVEX, Q.SMOOTH,
    Q.LIPSCHITZ, Q.DIFFERENTIABLE, Q.INCREASING, Q.DECREASING, Q.INDEPENDENT, Q.CONSTANT, Q.SYMMETRIC, Q.INTEGRABLE,
    Q.DEFINITE, Q.SEMIDEFINITE, Q.CENTRED,
}  # fmt: skip
_OF_FUNCTIONS = {Q.CONVEX, Q.CONCAVE, Q.STRONGLY_CONVEX, Q.SMOOTH, Q.LIPSCHITZ, Q.DIFFERENTIABLE}
_PLAIN_NORM = re.compile(r"(?:\\left)?(?:\\\||\\lVert)\\cdot(?:\\right)?(?:\\\||\\rVert)(?:_2)?")
_IN_NORM = re.compile(
    r"(?:with respect to|w\.r\.t\.?|in) (?:the euclidean norm(?: \$)?|(?:(?:the|a|some) norm )?\$)(?= |$)(?! -| norm)"
)
# These may be part of a name, as in "the negative entropy", so they count only before a noun that is known.
_OF_NUMBERS = {Q.POSITIVE, Q.NEGATIVE, Q.INTEGER}
_KNOWN_WORDS = IDLE | NUMBER_NOUNS | {word for form in PHRASES for word in form}
_COUNTING = ("the", "total", "maximum", "minimum", "largest", "smallest", "be", "is", "denote", "denotes")
_DESCRIBING = ("with", "whose", "that", "which", "from", "drawn")
_VERBS = ("have", "has", "follow", "follows", "solve", "solves", "count", "counts", "partition", "partitions")
_NO_DESCRIPTION = ("obey", "evolve", "through", "along", "tend", "grow")  # after "let" and a formula
_CHOOSING = frozenset(("choose", "choosing", "pick", "picking", "take", "taking", "set", "select"))
_NOUNS = {Q.FUNCTION, Q.VECTOR, Q.MATRIX, Q.RANDOM, Q.SET, Q.REAL, Q.INTEGER, Q.EVENT, Q.SEQUENCE}
_WITH_MASSES = {Q.MASSES, Q.DISTRIBUTION}
_OF_EXPRESSIONS = {Q.FINITE, Q.INVERTIBLE, Q.SYMMETRIC, Q.SEMIDEFINITE, Q.DEFINITE}
# After any other word, as in "truncated Gaussian", the name of a law may be part of that of another.
_BEFORE_LAWS = frozenset((
    *_COPULAS, "a", "an", "and", ",", FORMULA, "each", "both", "all", "independent", "i.i.d.", "iid", "variable",
    "variables", "two", "zero-mean", "mean-zero", "centered", "centred",
))  # fmt: skip
_OF_WHOLE_FORMULAS = {Q.WITH_DENSITY, Q.ENSURES, Q.INDICATOR}
_BEFORE_SOURCES = ("i.i.d.", "iid", "independently", "drawn", "sampled", "samples", "draws")
_RANDOM_LETTERS = (*"UVWXYZ", "xi")  # what is independent of another letter may be a constant
_DEMANDS = ("satisfies", "satisfy")  # before one, "the" speaks of nothing earlier if the name is new
_NEW_CLAUSE = ("set", "denote", "hence", "thus", "therefore", "note", "recall", "since", "using", "let's")
_AFTER_LET = {
    *_STARTS,
    *_ENDS,
    *_VERBS,
    "range",
    "through",
    "vary",
    "tend",
    "go",
    "grow",
    "run",
    "stand",
    "equal",
    "hold",
}
_BEFORE_DENIED = ("assumed", "required", "known", "to", "be", "even", "always")  # as in "not assumed to be"
_BEFORE_NOUNS = ("sub", "one", "true")  # as in "sub-$\sigma$-algebra"
_LONGEST_COMPLEMENT = 18  # words
_HALF_BOUNDED = re.compile(r"(?:from )?(?:below|above)(?! and (?:below|above))|away|in\b")
_FURTHER_PIECE = re.compile(r"(?:, )?(?:(?:and|but|while) )?\$(?= (?:on|for|if|when|otherwise|elsewhere)\b)")
_LEADS = re.compile(r"(?:the )?(?:real )?numbers? (?:with|such that|satisfying) \$")  # the formulas say all of them

Found = tuple[Quality, list[list[Atom]], tuple[int, int]]  # with its values and its span


@dataclass(eq=False)
class Description:
    mention: Mention
    subjects: list[Subject]
    quality: Quality
    values: list[list[Atom]] = field(default_factory=list)
    span: tuple[int, int] = (0, 0)  # of the items of the sentence that say it


def _first_side(atoms: list[Atom]) -> list[Atom]:
    r"""In "with variance $\sigma^2 < \infty$", the relation is a statement of its own."""
    return sides_of(atoms)[0][0] or atoms


def _singular(word: str) -> str:
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "'s", "us")) else word


def _is_understood(word: str) -> bool:
    return word == FORMULA or _singular(word) in _KNOWN_WORDS


def _is_subfield(pieces: list[tuple[str, int]]) -> bool:
    return [_singular(word) for word, _ in pieces[:3]] in (["sub", FORMULA, "algebra"], ["sub", FORMULA, "field"])


def _marked(atoms: list[Atom]) -> str:
    """A formula as the patterns of complements know it."""
    members = listed_subjects(atoms)
    if len(members) == 1 and members[0].atoms[0].is_letter(*FIELD_LETTERS) and members[0].atoms[0].sub:
        return f"{FORMULA}field"
    if len(atoms) == 1 and atoms[0].is_letter("mu", "nu") and atoms[0].is_plain:
        return f"{FORMULA}measure"
    if len(atoms) == 1 and atoms[0].is_bracket("(") and atoms[0].is_plain and not split(atoms[0].inside, ",")[1]:
        return f"{FORMULA}bracket"
    return FORMULA + ("law" if law_named(atoms) else "count" if count_in(atoms) else "")


def _joined(found: list[Found]) -> list[Found]:
    """The set of a distribution, and the filtration of a process, become the values of what they belong to."""
    qualities = {quality for quality, _, _ in found}
    support, fields = (next((v for q, v, _ in found if q is wanted), None) for wanted in (Q.SUPPORT, Q.FILTERED))
    has_masses, joined = bool(qualities & {*_WITH_MASSES, Q.DENSITY}), list[Found]()
    for quality, values, span in found:
        if has_masses and quality in (Q.POSITIVE, Q.POSITIVE_ENTRIES):
            joined.append((Q.POSITIVE_ENTRIES, [], span))
        elif quality is Q.DISTRIBUTION and support is None:
            joined += [(Q.DESCRIBED, [], span), *([(Q.MEASURE, values, span)] if _NOUNS.isdisjoint(qualities) else [])]
        elif quality is Q.DENSITY:
            joined.append((quality, next((v for q, v, _ in found if q is Q.BASE), values), span))
        elif quality is Q.BASE:
            joined += [] if Q.DENSITY in qualities else [(Q.DESCRIBED, [], span)]
        elif quality in (*_WITH_MASSES, *PROCESSES):
            joined.append((quality, (fields if quality in PROCESSES else support) or [], span))
        elif quality is Q.SUPPORT:
            is_of_variable = Q.RANDOM in qualities and not has_masses
            joined += [(Q.FINITELY_VALUED, [], span)] if is_of_variable else []
            joined += [(Q.VALUES, values, span)] if is_of_variable and values else []
        elif quality is not Q.FILTERED:
            joined.append((quality, values, span))
        if (
            quality is Q.INDEPENDENT_OF
            and Q.RANDOM not in qualities
            and values[0][0].text not in (*_RANDOM_LETTERS, *FIELD_LETTERS)
        ):
            joined.append((Q.DESCRIBED, [], span))
    return joined


class _Reader:
    def __init__(self, parsed: Parsed, known: Container[str]) -> None:
        self.words, self.known = parsed.words, known
        self.mentions = {mention.position: mention for mention in parsed.mentions}
        self._complements_at: dict[int, tuple[tuple[Quality, ...], int] | None] = {}

    def _word(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else "."

    def _is_modifier(self, position: int) -> bool:
        r"""Whether a formula is part of an adjective, as in "$L$-smooth" or "$d \times d$ matrix"."""
        if self._word(position) != FORMULA:
            return False
        is_size = any(atom.is_sign("*") for atom in self.mentions[position].atoms)
        return self._word(position + 1).startswith("-") or (is_size and not sides_of(self.mentions[position].atoms)[1])

    def _qualities(self, start: int, end: int) -> Iterator[tuple[Quality, list[list[Atom]]]]:
        pieces = [(p, n) for n in range(start, end) for p in re.split("[-–]", self.words[n]) if p]
        place, is_weakened = 0, False
        while place < len(pieces):
            word, position = pieces[place]
            forms = (tuple(_singular(w) for w, _ in pieces[place : place + n]) for n in range(LONGEST_PHRASE, 0, -1))
            form = next((form for form in forms if form in PHRASES), None)
            follows_formula = bool(place) and pieces[place - 1][0] == FORMULA and self.words[position].startswith("-")
            if word == FORMULA:
                if not self._word(position + 1).startswith("-"):
                    yield Q.SIZED, [self.mentions[position].atoms]
            elif form and not is_weakened and PHRASES[form].takes_constant == follows_formula:
                values = [self.mentions[position - 1].atoms] if follows_formula else []
                rest = [later for later, _ in pieces[place + len(form) :]]
                is_of_number = all(map(_is_understood, rest))
                if form == ("bounded",) and _HALF_BOUNDED.match(" ".join(self.words[position + 1 : position + 4])):
                    yield Q.DESCRIBED, []
                    return
                for quality in PHRASES[form].qualities:
                    is_altered = any(earlier in ALTERED_BY.get(quality, ()) for earlier, _ in pieces[:place])
                    is_meant = not is_altered and (is_of_number or quality not in _OF_NUMBERS)
                    yield (quality, values) if is_meant else (Q.DESCRIBED, [])
            elif form or (_singular(word) not in IDLE and not _is_subfield(pieces[place:])):
                yield Q.DESCRIBED, []
            is_constant = word == FORMULA and self._is_modifier(position) and pieces[place - 1][0] not in _BEFORE_NOUNS
            is_weakened &= is_constant or word in _BEFORE_DENIED  # as in "locally $L$-smooth"
            is_weakened = form is None and (word in WEAKENING or is_weakened)
            place += len(form) if form else 1

    def _phrase_end(self, start: int) -> int:
        end = start
        while end < len(self.words) and self.words[end] not in _ENDS:
            word, after = self.words[end], self._word(end + 1)
            if (word == FORMULA and not self._is_modifier(end)) or self._complement_at(end):
                break
            is_new = (
                after in _STARTS - {"and"}
                or after in ("the", DISPLAY)
                or (after == FORMULA and not self._is_modifier(end + 1))
            )
            if word in ("and", ",") and (is_new or (word, after) == (",", "and")):
                break
            if word in _COPULAS:  # the phrase had run on into the next clause
                return next((n for n in range(end, start, -1) if self.words[n] in ("and", ",")), start)
            end += 1
        return end

    def _phrase_start(self, position: int) -> int:
        start = position
        while start and (self.words[start - 1] not in _STARTS or self._joins_adjectives(start - 1)):
            if self.words[start - 1] in (FORMULA, DISPLAY) and not self._is_modifier(start - 1):
                break
            start -= 1
            if self.words[start] in ("a", "an", "the", "any", "all", "every", "each", "some"):
                break
        return start

    def _joins_adjectives(self, position: int) -> bool:
        before = self._word(position - 1)
        phrase = PHRASES.get((before,)) or PHRASES.get(tuple(before.replace("-", " ").split()))
        is_adjective = phrase is not None and (phrase.takes_constant or not _NOUNS.issuperset(phrase.qualities))
        after = self._word(position + 1)
        is_continued = after not in ("a", "an", "the", FORMULA, DISPLAY) or self._is_modifier(position + 1)
        return self.words[position] in ("and", ",") and is_adjective and is_continued

    def _run_of_formulas(self, first: int) -> list[Mention]:
        """Formulas that commas and "and" join share their words. One with a relation stands alone before a comma."""
        run = [self.mentions[first]]
        while True:
            end = run[-1].position
            gap = next((n for n in (2, 3) if self._word(end + n) == FORMULA), 0)
            joint = self.words[end + 1 : end + gap] if gap else []
            if not gap and self._is_second_of_both(end + 4):
                return [*run, self.mentions[end + 4]]
            if joint not in (["and"], [","], [",", "and"]) or self._is_modifier(end + gap):
                return run
            has_relation = sides_of(run[-1].atoms)[1] or sides_of(self.mentions[end + gap].atoms)[1]
            is_shared = self._is_plural_for_one(end + gap) or self._is_measurable_too(run[-1], end + gap)
            if has_relation and not (joint == ["and"] and is_shared):
                return run
            run.append(self.mentions[end + gap])

    def _is_second_of_both(self, position: int) -> bool:
        """As in "$q_t$ and the reward $r_t$ are both"."""
        is_titled = self.words[position - 3 : position - 1] == ["and", "the"] and self._word(position) == FORMULA
        return is_titled and self.words[position + 1 : position + 3] == ["are", "both"]

    def _is_measurable_too(self, earlier: Mention, position: int) -> bool:
        """As in "let $p_t > 0$ and $r_t > 0$ be $F$-measurable", where the first is a member of a sequence too."""
        subjects = subjects_of(earlier.atoms, are_several=False)
        is_indexed = bool(subjects) and all(subject.atoms[0].sub for subject in subjects)
        return is_indexed and self.words[position + 1 : position + 4] == ["be", FORMULA, "-measurable"]

    def _is_plural_for_one(self, position: int) -> bool:
        """Whether a plural follows a single name, and so is also of the formula before it."""
        noun = self._word(self._phrase_end(position + 2) - 1)
        is_plural = self._word(position + 1) == "are" or (self._word(position + 1) == "be" and noun != _singular(noun))
        is_plural |= self._word(position + 1) == "be" and noun == "independent" and self._word(position + 3) != "of"
        subjects = subjects_of(self.mentions[position].atoms, are_several=True)
        return is_plural and len(subjects) == 1 and subjects[0].ends is None and not is_any_member(subjects[0])

    def _is_narrowed(self, end: int) -> bool:
        rest = " ".join(self.words[end : end + 4])
        return bool(re.match(r"(?:on|in|over|for|of|with respect|w\.r\.t\.|given|at|near|when|if|around)\b", rest))

    def _after_norm(self, start: int) -> int:
        """The end of words that only name the norm in use: the Euclidean one, or the one with no subscript."""
        found = _IN_NORM.match(" ".join(self.words[start : start + 9]))
        end = start + len(found[0].split()) if found else start
        if not found or self._word(end - 1) != FORMULA:
            return end
        printed = re.sub(r"[ {}]|\\[,;!]", "", text_of(self.mentions[end - 1].formula.tokens))
        return end if _PLAIN_NORM.fullmatch(printed) else start

    def _domain(self, end: int) -> tuple[list[list[Atom]], int]:
        """The set of "on $K$", unless that is a whole space, and the end of those words and of any on the norm."""
        end, found = self._after_norm(end), []
        if self._word(end) in ("on", "over") and self._word(end + 1) == FORMULA:
            atoms = self.mentions[end + 1].atoms
            is_space = len(atoms) == 1 and (atoms[0].kind, atoms[0].text) == ("set", "R") and not atoms[0].sub
            is_space = is_space and printed_word(atoms[0].sup or []) not in ("+", "*")
            is_name = len(atoms) == 1 and atoms[0].kind == "letter" and atoms[0].text[0].isupper()
            if is_space or is_name:
                end, found = end + 2, [] if is_space else [atoms]
        return found, self._after_norm(end)

    def _described(self, start: int, end: int, *, is_predicate: bool) -> list[tuple[Quality, list[list[Atom]]]]:
        found = list(self._qualities(start, end))
        domain, later = self._domain(end) if is_predicate else ([], end)
        if later > end and not _OF_FUNCTIONS.isdisjoint(quality for quality, _ in found):
            found = [(q, v + domain) if q in _OF_FUNCTIONS else (Q.DESCRIBED, []) if q in _NARROWED else (q, v)
                     for q, v in found]  # fmt: skip
        else:
            later = end
        is_subset = self._word(end - 1) == "subset" and self._word(end) == "of"
        if any(quality is Q.DENSITY for quality, _ in found):
            return self._of_density(found, end) if is_predicate else found
        needs_more = any(quality in (*_WITH_MASSES, *PROCESSES) for quality, _ in found)
        is_completed = (needs_more or self._word(end) == "of") and self._complement_at(end) is not None
        is_narrowed = is_predicate and self._is_narrowed(later) and not (is_subset or is_completed)
        last = PHRASES.get((_singular(self._word(end - 1)),))
        has_noun = (last is not None and not _NOUNS.isdisjoint(last.qualities)) or _singular(
            self._word(end - 1)
        ) in IDLE
        has_noun |= self._word(end - 1) in SPECIAL_POINTS
        is_on_domain = any(quality is Q.FUNCTION for quality, _ in found) or not has_noun
        if is_narrowed and is_on_domain:
            found = [(Q.DESCRIBED, []) if quality in _NARROWED else (quality, values) for quality, values in found]
        if is_predicate and self._word(later + (self._word(later) == ",")) == "or":
            return [(Q.DESCRIBED, [])]
        if not is_predicate and self._word(start - 1) == "or" and self._word(start - 2) not in (FORMULA, ","):
            return [(quality, values) for quality, values in found if quality not in _NARROWED] + [(Q.DESCRIBED, [])]
        if is_predicate and self._word(end) == "of" and not (is_subset or is_completed):  # "the number of edges"
            is_count = self._word(end - 1) == "number" and self._word(end - 2) in _COUNTING
            found = [(Q.INTEGER, []), (Q.NONNEGATIVE, [])] if is_count else [(q, v) for q, v in found if q in _NOUNS]
            found.append((Q.DESCRIBED, []))
        return found

    def _of_density(
        self, found: list[tuple[Quality, list[list[Atom]]]], end: int
    ) -> list[tuple[Quality, list[list[Atom]]]]:
        """It has its set as its value. After other words, it is not known what it is against."""
        if self._word(end) == "on" and self._word(end + 1) == FORMULA and not self._is_narrowed(end + 2):
            return [(q, [self.mentions[end + 1].atoms] if q is Q.DENSITY else v) for q, v in found]
        is_clear = not self._is_narrowed(end) or self._complement_at(end) is not None
        return found if is_clear else [(Q.DESCRIBED, [])]

    @cached_property
    def _marked_words(self) -> list[str]:
        return [_marked(self.mentions[n].atoms) if word == FORMULA else word for n, word in enumerate(self.words)]

    def _complement_at(self, position: int) -> tuple[tuple[Quality, ...], int] | None:
        """Its qualities and its end."""
        if position not in self._complements_at:
            text = " ".join(self._marked_words[position : position + _LONGEST_COMPLEMENT])
            fits = ((qualities, fit) for pattern, qualities in COMPLEMENTS if (fit := pattern.match(text)))
            ends = ((qualities, position + len(fit[0].split())) for qualities, fit in fits)
            found, before = next(ends, None), self._word(position - 1)
            is_other_law = found is not None and Q.RANDOM in found[0] and before not in _BEFORE_LAWS
            is_other_law &= self._word(position) not in ("that", "which")
            is_other_law |= found is not None and Q.SAMPLED in found[0] and before not in _BEFORE_SOURCES
            self._complements_at[position] = None if is_other_law or before in WEAKENING else found
        return self._complements_at[position]

    def _complements(self, position: int) -> Iterator[tuple[Quality, list[list[Atom]], int]]:
        r"""Such as "with mean $\mu$" or "minimise $f$ over $K$", each with its end."""
        has_other_name = False  # of which "which" may speak
        while True:
            position += self._word(position) == ","
            complement, end = self._complement_at(position), self._phrase_end(position + 1)
            if complement:
                qualities, last = complement
                if has_other_name and self._word(position) in ("which", "that") and Q.MEASURABLE in qualities:
                    return
                has_other_name |= Q.SUPPORT not in qualities and FORMULA in self.words[position:last]
                values = [_first_side(self.mentions[n].atoms) for n in range(position, last) if n in self.mentions]
                if not _OF_WHOLE_FORMULAS.isdisjoint(qualities):
                    values = [self.mentions[n].atoms for n in range(position, last) if n in self.mentions]
                if Q.INDEPENDENT_OF in qualities:
                    values = values[-1:]  # past the σ of "the σ-field"
                if Q.MASSES in qualities:
                    values = list(filter(None, map(support_of_simplex, values)))
                    yield Q.SUPPORT, values, last
                yield from ((quality, [] if quality is Q.RANDOM else values, last) for quality in qualities)
                if Q.DRAWN in qualities:  # what follows is about the distribution
                    return
                position = last
            elif self._word(position) in ("both", "each", "all") and self._is_all_known(position + 1, end):
                yield from ((quality, values, end) for quality, values in self._qualities(position + 1, end))
                position = end
            elif self._word(position) in OPTIMISING or self._word(position - 1) in OPTIMISING:
                yield from self._optimum(position - (self._word(position) not in OPTIMISING))
                return
            elif self._word(position) == "with" and self._word(end - 1) in (
                "gradient",
                "gradients",
                "moment",
                "variance",
            ):
                yield from ((quality, values, end) for quality, values in self._qualities(position + 1, end))
                position = end
            else:
                return

    def _is_all_known(self, start: int, end: int) -> bool:
        qualities = [quality for quality, _ in self._qualities(start, end)]
        return bool(qualities) and Q.DESCRIBED not in qualities

    def _goes_on(self, position: int) -> bool:
        """Whether a complement is followed by more of its kind, and not by a new clause or a new subject."""
        start = position + (self._word(position) == ",")
        if self._word(start) != "and" or self._word(start + 1) in (*_STARTS, *_ENDS, *_NEW_CLAUSE, FORMULA):
            return False
        has_article = self._word(start + 1) in ("a", "an", "the", "any", "all", "every", "each", "some")
        return not (has_article and self._word(self._phrase_end(start + 1)) == FORMULA)

    def _are_of_functions(self, start: int) -> bool:
        qualities = {quality for quality, _ in self._qualities(start, self._phrase_end(start))} - {Q.FUNCTION}
        return bool(qualities) and qualities <= _OF_FUNCTIONS

    def _is_elided_property(self, first: int, after: int) -> bool:
        """As in "$f$ is smooth and $g$ convex"."""
        before = set(self.words[:first])
        is_parallel = self._word(first - 1) == "and" and bool(before & {"be", "is"}) and "not" not in before
        return is_parallel and self._word(after) not in (*_COPULAS, "has", "have") and self._are_of_functions(after)

    def _has_smoothness(self, verb: int) -> bool:
        """As in "has an $L$-Lipschitz gradient"."""
        if self._word(verb) not in ("has", "have"):
            return False
        return _singular(self._word(self._phrase_end(verb + 1) - 1)) == "gradient" and self._are_of_functions(verb + 1)

    def _is_on_named_set(self, position: int) -> bool:
        is_on = self._word(position) in ("on", "over") and self._word(position + 1) == FORMULA
        return is_on and not self._complement_at(position) and is_name(self.mentions[position + 1].atoms)

    def _apposition(self, position: int) -> int:
        """Past words such as "of the two batches", if ", both" follows them."""
        rest = re.match(r"of(?: [a-z]+)+(?= , (?:both|each|all) )", " ".join(self.words[position:]))
        return position + len(rest[0].split()) if rest else position

    def _of_expression(self, mention: Mention, copula: int, end: int) -> Iterator[Description]:
        r"""As in "such that $A^\top A$ is invertible". It has the expression as its value, and no subject."""
        if self._word(end) in (".", ",", "and") and not sides_of(mention.atoms)[1] and not split(mention.atoms, ",")[1]:
            qualities = {quality for quality, _ in self._qualities(copula + 1, end)} - {Q.MATRIX}
            for quality in sorted(qualities) if qualities <= _OF_EXPRESSIONS else ():
                yield Description(mention, [], quality, [mention.atoms], (mention.position, end))

    def _optimum(self, position: int) -> Iterator[tuple[Quality, list[list[Atom]], int]]:
        function, quality = position + 1 + (self._word(position + 1) == "of"), OPTIMISING[self.words[position]]
        if "local" in self.words[max(position - 2, 0) : position] or self._word(position - 1) == "approximate":
            return
        if self._word(function) == FORMULA:
            has_set = self._word(function + 1) in ("over", "on", "in")
            domain = self._phrase_end(function + 2)
            if has_set and self._word(domain) == FORMULA:
                values = [self.mentions[function].atoms, _first_side(self.mentions[domain].atoms)]
                yield quality, values, domain + 1
            elif self._word(function + 1) in (".", ",", "and", ";"):
                yield quality, [self.mentions[function].atoms], function + 1
        elif "its" in self.words[max(position - 2, 0) : position] and self._word(function) in (".", ",", "and"):
            first = min(self.mentions)  # as in "let $f$ be convex, and $z$ its minimiser"
            if self._word(first + 1) in _COPULAS and not any(self.words[n] == "on" for n in range(first, position)):
                yield from ((quality, [subject.atoms[:1]], function) for subject in self._sole_subject(first))

    def _sole_subject(self, position: int) -> list[Subject]:
        subjects = subjects_of(self.mentions[position].atoms, are_several=False)
        are_others = any(
            self._word(n + 1) in _COPULAS for n in self.mentions if n != position and n < max(self.mentions)
        )
        return subjects if len(subjects) == 1 and not are_others else []

    def _special_point(self, end: int) -> Iterator[tuple[Quality, list[list[Atom]], int]]:
        """After the noun, as in "the projection of $y$ onto $K$"."""
        joints, quality = SPECIAL_POINTS.get(self._word(end - 1), ((), Q.DESCRIBED))
        is_plain = self._word(end - 2) in ("a", "any", "the", "euclidean", "orthogonal")
        has_both = self._word(end) == "of" and self._word(end + 1) == self._word(end + 3) == FORMULA
        if is_plain and has_both and self._word(end + 2) in joints and not self._is_narrowed(end + 4):
            yield quality, [self.mentions[n].atoms for n in (end + 1, end + 3)], end + 4

    def descriptions(self, run: list[Mention]) -> Iterator[Description]:
        first, after = run[0].position, run[-1].position + 1
        start = self._phrase_start(first)
        is_plural = self._word(first - 1) != _singular(self._word(first - 1)) and start < first
        copula = after + (self._word(after) in ("to", "all", "both"))
        if self.words[after : after + 4] in (["(", FORMULA, ")", "be"], [",", FORMULA, ",", "be"]):
            copula += 3 * bool(sides_of(self.mentions[after + 1].atoms)[1] and not sides_of(run[-1].atoms)[1])
        is_object = self._word(start - 1) in _PREPOSITIONS - _CONJUNCTIONS or (
            self._word(start - 1) == FORMULA and start < first
        )
        is_elided = self._word(first - 1) in ("and", ",") and (
            self._word(after) in ("a", "an") or self.words[after : after + 3] == ["the", "uniform", "distribution"]
        )
        if is_elided := (is_elided and "be" in self.words[:first]) or self._is_elided_property(first, after):
            copula = after - 1  # let $x$ be real, and $n$ an integer
        has_copula = (self._word(copula) in _COPULAS or is_elided or self._has_smoothness(copula)) and not is_object
        end = self._phrase_end(copula + 1) if has_copula else after
        is_plural |= has_copula and self._word(end - 1) != _singular(self._word(end - 1))
        subjects = [s for mention in run for s in subjects_of(mention.atoms, are_several=is_plural and len(run) == 1)]
        if not subjects:
            yield from self._of_expression(run[0], copula, end) if has_copula and len(run) == 1 else ()
            return
        is_verb = self._word(first - 1) == "set" and self._word(start) not in ("a", "an", "the", "any", "every")
        is_new = all(head_of(subject.atoms[0]) not in self.known for subject in subjects)
        start += is_new and self._word(start) == "the" and self._word(after) in _DEMANDS
        found = [(q, v, (start, after)) for q, v in self._described(start, first - is_verb, is_predicate=False)]
        if "the" in self.words[start:first]:
            found.append((Q.DESCRIBED, [], (start, after)))
        if has_copula and _LEADS.match(" ".join(self.words[copula + 1 :])):
            found.append((Q.REAL, [], (first, end)))
        elif has_copula:
            found += [(q, v, (first, end)) for q, v in self._described(copula + 1, end, is_predicate=True)]
        elif " ".join(self.words[after : after + 2]) in (
            "large enough",
            "small enough",
            "sufficiently large",
            "sufficiently small",
        ):
            found.append((Q.HEDGED, [], (first, after + 2)))
        elif self._word(first - 1) in ("write", "writing") and self._word(after) == "for":
            end = self._phrase_end(after + 1)
            found += [(q, v, (first, end)) for q, v in self._described(after + 1, end, is_predicate=True)]
        end = self._domain(end)[1] if not _OF_FUNCTIONS.isdisjoint(quality for quality, *_ in found) else end
        if has_copula and self._word(end) == "and" and self._has_smoothness(end + 1) and "not" not in self.words[:end]:
            last = self._phrase_end(end + 2)
            found += [(q, v, (first, last)) for q, v in self._described(end + 2, last, is_predicate=True)]
            end = self._domain(last)[1]
        if (found and found[-1][0] is Q.DISTRIBUTION) and self._is_on_named_set(end):
            found[-1], end = (Q.DISTRIBUTION, [self.mentions[end + 1].atoms], found[-1][2]), end + 2
        is_verbal = has_copula and end == copula + 1 and not self._complement_at(end)
        complements = list(self._complements(copula if is_verbal else self._apposition(end)))
        if has_copula and (special := list(self._special_point(end))):
            found, complements = [], special
        found += [(quality, values, (first, last)) for quality, values, last in complements]
        end = max([end, *(last for *_, last in complements)])
        has_verb = self._word(first - 1) == "let" and end == after and self._word(end).isalpha()
        if (complements and self._goes_on(end)) or (has_verb and self._word(end) not in _AFTER_LET):
            found.append((Q.FURTHER, [], (first, end + 1)))
        is_chosen = self._word(end) in ("to", "so", "as") and not _CHOOSING.isdisjoint(
            self.words[max(start - 1, 0) : first]
        )
        is_chosen |= self._word(end) in _VERBS and not is_object
        is_verb_of_let = self._word(start - 1) == "let" and end == after and self._word(end).isalpha()
        is_chosen |= is_verb_of_let and self._word(end) not in (*_STARTS, *_NO_DESCRIPTION)
        if self.words[end : end + 2] in ([",", "with"], ["with", FORMULA]):
            yield from self._with_optimiser(run[0], subjects, end + (self._word(end) == ","))
        if (is_chosen or self._word(end) in _DESCRIBING) and self._word(end + 1) != FORMULA:
            optimisers = list(self._with_optimiser(run[0], subjects, end))
            found += [] if optimisers else [(Q.DESCRIBED, [], (first, end + 2))]
            yield from optimisers
        limited = {quality for quality, _, _ in found if self._is_limited(quality, end)}
        limited |= {Q.WITH_DENSITY for quality, _, _ in found if quality is Q.BASE}
        found = [(Q.FURTHER, [], (first, end + 1)) if each[0] in limited else each for each in found]
        if subjects[1:] and "respectively" in self.words:
            found = [(Q.DESCRIBED, [], (start, end))]
        found += self._said_by_signs(run[0], found) if len(run) == 1 else []
        for quality, values, span in _joined(found):
            yield Description(run[0], subjects, quality, values, span)

    def _is_limited(self, quality: Quality, end: int) -> bool:
        """By the words after it. A density is so by a further piece, unless that is 0."""
        if quality not in LIMITED_BY:
            return False
        rest = " ".join(self.words[end : end + _LONGEST_COMPLEMENT])
        if quality is Q.WITH_DENSITY and (piece := _FURTHER_PIECE.match(rest)):
            return printed_word(sides_of(self.mentions[end + len(piece[0].split()) - 1].atoms)[0][-1]) != "0"
        return bool(LIMITED_BY[quality].match(rest))

    @staticmethod
    def _said_by_signs(mention: Mention, found: list[Found]) -> list[Found]:
        r"""What p \in \Delta_n or A \in S_+^n says, or p = (p_1, \dots, p_n) of a distribution."""
        (first, *others), signs = sides_of(mention.atoms)
        span = mention.position, mention.position + 1
        if len(signs) == 1 and signs[0].is_sign("in") and (support := support_of_simplex(*others)):
            return [(Q.MASSES, [], span), (Q.SUPPORT, [support], span)]
        if len(signs) == 1 and signs[0].is_sign("in") and (cone := cone_named(*others)):
            return [(Q.MATRIX, [], span), (cone[0], [], span), (Q.SIZED, cone[1], span)][: 2 + bool(cone[1])]
        has_masses = any(quality in _WITH_MASSES for quality, _, _ in found)
        if has_masses and len(signs) == 1 and signs[0].is_sign("=") and (support := support_of_tuple(first, *others)):
            return [(Q.SUPPORT, [support], span)]
        return []

    def _with_optimiser(self, mention: Mention, subjects: list[Subject], end: int) -> Iterator[Description]:
        """As in "$f$ is convex with minimiser $x^*$"."""
        end += 2 * (self.words[end : end + 3] == ["with", FORMULA, "and"])  # as in "with $L > 0$ and minimiser"
        noun = end + 1 + (self._word(end + 1) in ("a", "the"))
        if (
            self._word(noun) in OPTIMISING
            and self._word(noun + 1) == FORMULA
            and self._word(noun + 2) in (".", ",", "and")
        ):
            points = listed_subjects(self.mentions[noun + 1].atoms)
            yield Description(mention, points, OPTIMISING[self.words[noun]], [subjects[0].atoms[:1]], (end, noun + 2))

    def all(self) -> Iterator[Description]:
        taken: set[int] = set()
        for position, mention in self.mentions.items():
            if position not in taken and not mention.formula.is_display and not self._is_modifier(position):
                run = self._run_of_formulas(position)
                taken.update(each.position for each in run)
                for description in self.descriptions(run):
                    is_on_set = description.quality is Q.UNIFORM and "finite" in self.words[slice(*description.span)]
                    if description.quality in (*WITH_PARAMETERS, *PROCESSES, Q.COIN_DIVERGENCE) and not is_on_set:
                        taken.update(range(*description.span))  # its values are no subjects of what follows
                    yield description


def descriptions_in(parsed: Parsed, known: Container[str]) -> list[Description]:
    """`known` has the names of the earlier sentences."""
    return list(_Reader(parsed, known).all()) if parsed.mentions else []
