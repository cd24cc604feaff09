"""Where each statement holds.

A hypothesis is *sure* where the text plainly keeps it, and only there may a proof use it. It *may* hold further, up to
the next case, so a fact that is derived there carries it as a condition. And it *lingers* to the end of its block:
there it can still excuse a step that seems false.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from asymptotix.reading.latex.atoms import is_sum
from asymptotix.reading.paper.clauses import HYPOTHETICAL, Mention, Stance
from asymptotix.reading.paper.document import Role, Word
from asymptotix.reading.paper.outline import Outline, Passage, Stretch
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import letters_in, sides_of
from asymptotix.reading.paper.statements import Statement
from asymptotix.reading.paper.uses import head_of, subscripts_in

S = Stance
Span = tuple[int, int]
_LOOK_BACK = 40  # statements of one name
_NEW_CASE = re.compile(
    r"^\W*(?:otherwise|else|conversely|next|finally|lastly|second(?:ly)?|case|(?:sub)?cases?|step|part|similarly"
    r"|likewise|on the other hand|in (?:the )?(?:other|second|third|last|remaining|general|contrast)|more generally"
    r"|it remains|(?:for|to (?:prove|show|see)) (?:the )?(?:converse|other|second|general|reverse|opposite|induct\w+"
    r"|lower|upper)|(?:now|then|we (?:now|next|then))(?: ,)? (?:suppose|assume|consider|let|if|turn|prove|show|treat"
    r"|handle|drop|remove)|suppose|assume|if|when|induct\w+|base)\b|\b(?:either|both|all|any|each) cases?\b"
    r"|\bin general\b"
)
_CLOSES_CASE = re.compile(r"\bcontradict\w*|\babsurd\b|\bimpossible\b|\bwe are done\b|\bnothing to prove\b|\btrivial")
_OPENS_CASE = re.compile(r"\b(?:suppose|assume|case|if|when|first consider)\b")
_STANDING = re.compile(
    r"\b(?:throughout|henceforth|hereafter|from now on|in what follows|in the (?:sequel|rest|remainder)"
    r"|always assume)\b"
)
_SETTING = re.compile(
    r"(?:the |our )?(?:problem |formal )?(?:setting|set-? ?up|formulation|model)(?: and \w+)?|problem statement"
    r"|(?:\w+ and )?assumptions"
)
_ASSUMES = re.compile(r"^(?:we (?:also |further |will )?)?(?:assume|fix)\b")
_IN_PASSING = re.compile(r"\b(?:example|instance|case|moment|now|first|here|section|contradiction|simplicity)\b")
_JUSTIFIES = re.compile(r"(?:indeed|to see (?:this|why|it)|(?:this|that|it) (?:is|holds|follows) (?:since|because))\b")
_OF_THIS_PART = re.compile(r"\b(?:this|the) (?:sub)?(?:section|chapter|proof|lecture|appendix|part|example)\b")
_OF_THE_WHOLE = re.compile(r"\b(?:paper|article|work|thesis|book|notes|text|course|manuscript|document)\b")


def _covers(spans: Iterable[Span], position: int) -> bool:
    for start, end in spans:  # noqa: SIM110 (a generator takes three times as long, and this is called most)
        if start <= position < end:
            return True
    return False


@dataclass(eq=False)
class Scoped:
    """A statement with its spans. It `is_case` if what is derived under it needs it as a condition."""

    statement: Statement
    passage: Passage
    position: int
    sure: list[Span] = field(default_factory=list)
    maybe: list[Span] = field(default_factory=list)
    lingers: list[Span] = field(default_factory=list)
    is_case: bool = False

    @property
    def is_hypothesis(self) -> bool:
        return self.statement.stance in (*HYPOTHETICAL, S.EXISTENT)

    @property
    def is_update(self) -> bool:
        return bool(_updated(self.statement))

    @property
    def is_witnessed(self) -> bool:
        """Whether a "for some" belongs to a hypothesis, so that its letter may have any value that meets it."""
        return self.outer in HYPOTHETICAL

    @property
    def outer(self) -> Stance:
        return self._mention.outer

    @property
    def cue(self) -> str:
        return self._mention.cue

    @property
    def _mention(self) -> Mention:
        return next(mention for mention in self.passage.parsed.mentions if mention.formula is self.statement.formula)

    @property
    def introduces(self) -> frozenset[str]:
        """The names that begin a new life here. One member of a family, or a value of a function, begins none."""
        statement = self.statement
        is_introducing = statement.stance in (S.INTRODUCED, S.UNIVERSAL, S.EXISTENT) or statement.is_definition
        if not is_introducing or statement.is_attached or statement.is_limit:
            return frozenset()
        is_general = statement.is_definition and bool(statement.parameters)
        whole = (s.atoms[0] for s in statement.subjects if is_general or s.ends or len(s.atoms) == 1)
        return frozenset(name for name in map(head_of, whole) if is_general or not name.endswith("_"))

    def is_sure_at(self, position: int) -> bool:
        return _covers(self.sure, position)

    def may_hold_at(self, position: int) -> bool:
        return _covers(self.sure, position) or _covers(self.maybe, position)


class Scopes:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.all: list[Scoped] = []
        self.of_passage: dict[Passage, list[Scoped]] = {}
        self.of_label: dict[str, list[Scoped]] = defaultdict(list)
        self._by_name: dict[str, list[Scoped]] = defaultdict(list)
        self._far_reaching: dict[str, list[Scoped]] = defaultdict(list)
        self._case_ends: dict[Stretch, list[int]] = {}
        self._definitions = Counter(
            name for p in outline.passages for s in p.statements if s.is_definition for name in s.subject_names
        )
        self._updates = Counter(
            (name, p.stretch.home.section) for p in outline.passages for s in p.statements if (name := _updated(s))
        )
        for passage in outline.passages:
            self.of_passage[passage] = [self._scoped(statement, passage) for statement in passage.statements]
        for label, stretch in outline.labelled.items():
            if not stretch.is_text and stretch.home.role in (Role.THEOREM, Role.ASSUMPTION, Role.DEFINITION):
                inside = (each for passage in stretch.home.passages for each in self.of_passage[passage])
                self.of_label[label] += [each for each in inside if stretch.start <= each.position < stretch.end]

    def _scoped(self, statement: Statement, passage: Passage) -> Scoped:
        scoped = Scoped(statement, passage, passage.start + statement.start)
        if not statement.is_attached:
            (self._hypothesis if scoped.is_hypothesis else self._fact)(scoped)
            for name in statement.names | statement.subject_names:
                self._by_name[name].append(scoped)
                if scoped.is_hypothesis and passage.stretch.home.role is not Role.PROOF:
                    self._far_reaching[name].append(scoped)
        for label in (*statement.chain.labels, *statement.formula.group_labels) if statement.chain else ():
            self.of_label[label].append(scoped)
        self.all.append(scoped)
        return scoped

    def _end_of_case(self, passage: Passage) -> int:
        home = passage.stretch.home
        if home not in self._case_ends:
            starts = [each.start for each in home.passages if _NEW_CASE.search(each.parsed.text)]
            ends = [each.end for each in home.passages if _CLOSES_CASE.search(each.parsed.text)]
            self._case_ends[home] = sorted({*starts, *ends, home.end})
        ends = self._case_ends[home]
        if self._is_only_set_up(passage):
            return self._end_of_case(self.outline.passages[passage.number + 1])
        later = ends[bisect_left(ends, passage.end) :][:2]
        if later[0] == passage.end and re.search(r"\bcontradiction\b", passage.parsed.text):  # which opens the argument
            later = later[1:] or later
        return min(later[0], passage.stretch.end)

    def _is_only_set_up(self, passage: Passage) -> bool:
        """Whether "suppose" claims nothing, so that an "if" in the next sentence adds to it and opens no other case."""
        after = self.outline.passages[passage.number + 1 : passage.number + 2]
        goes_on = any(each.stretch is passage.stretch and each.parsed.words[:1] == ["if"] for each in after)
        is_supposed = passage.parsed.words[:1] in (["suppose"], ["assume"]) and set(passage.parsed.stances) <= {
            *HYPOTHETICAL
        }
        return (
            goes_on
            and is_supposed
            and not _CLOSES_CASE.search(passage.parsed.text)
            and "not" not in after[0].parsed.words
        )

    def _is_in_case(self, passage: Passage) -> bool:
        home = passage.stretch.home
        self._end_of_case(passage)
        ends = self._case_ends[home]
        start = max(ends[: bisect_right(ends, passage.start)], default=home.start)
        first, last = (
            bisect_left(home.passages, place, key=lambda each: each.start) for place in (start, passage.start)
        )
        return any(
            _OPENS_CASE.search(each.parsed.text) for each in home.passages[max(first, last - _LOOK_BACK) : last + 1]
        )

    def _fact(self, scoped: Scoped) -> None:
        passage, stretch = scoped.passage, scoped.passage.stretch
        is_inline = not scoped.statement.formula.is_display
        start = passage.start if is_inline else scoped.position + 1
        scoped.lingers = [(passage.start, stretch.home.end), *_proofs(stretch)]
        for following in self.outline.passages[passage.number + 1 : passage.number + 2]:
            start = following.paragraph_end if _JUSTIFIES.match(following.parsed.text) else start
        if scoped.statement.stance is not S.DOUBTED and stretch.home.role is not Role.THEOREM:
            end = stretch.home.end if stretch.role is Role.ITEM and stretch.home.role is Role.PROOF else stretch.end
            end = min(end, stretch.end) if self._is_in_case(passage) else end
            scoped.sure = [(start, self._end_of_case(passage) if self._is_in_case(passage) else end)]
        if scoped.statement.quality and not scoped.statement.values and stretch.home.role is Role.THEOREM:
            scoped.sure = [(start, passage.end)]

    def _hypothesis(self, scoped: Scoped) -> None:
        statement, passage, stretch = scoped.statement, scoped.passage, scoped.passage.stretch
        home, text, stance = stretch.home, passage.parsed.text, statement.stance
        is_local = stance in (S.CONDITION, S.UNIVERSAL, S.EXISTENT) or statement.is_limit
        is_local &= not (stance is S.EXISTENT and scoped.outer in (S.INTRODUCED, S.SUPPOSED))
        start = self._start_of(scoped)
        scoped.lingers = [(passage.start, home.end), *_proofs(stretch)]
        if home.role is Role.ASSUMPTION:
            scoped.lingers = [(passage.start, self.outline.whole.end)]
        is_value = statement.is_value and not (statement.gives_first_term and _is_setting(scoped))
        is_value &= not _completes_introduction(scoped)
        scoped.is_case = stance in (S.CONDITION, S.SUPPOSED) or (is_value and not statement.is_named_definition)
        if _sets_the_problem(scoped) and not is_local:
            scoped.sure, scoped.is_case = [(start, self._chapter_of(home).end)], False
        elif _STANDING.search(text) and not is_local:
            scoped.sure, scoped.is_case = [(start, self._reach_of_standing(home, text).end)], False
        elif home.role is Role.THEOREM:
            self._in_theorem(scoped, start, is_local=is_local)
        elif stance is S.INTRODUCED and statement.atoms and self._is_in_branch(scoped):
            scoped.sure, scoped.maybe = [(start, passage.end)], [(start, self._end_of_introduction(scoped))]
            scoped.is_case = True
        elif is_local:
            end = self._end_of_clause(scoped)
            goes_on = stance is not S.CONDITION and not statement.is_value and not statement.is_trailing
            goes_on &= stance is S.EXISTENT or _governs_formula(scoped)
            goes_on |= passage.parsed.words[0] == "at" and set(passage.parsed.stances) <= {*HYPOTHETICAL}  # a setting
            paragraph = min(passage.paragraph_end, self._end_of_case(passage))
            scoped.sure = [(start, paragraph if end >= passage.end and (goes_on or statement.is_limit) else end)]
            scoped.maybe = [(start, self._end_of_case(passage))] if end >= passage.end else []
        elif scoped.is_case or is_value or self._narrows(scoped):
            end, scoped.is_case = self._end_of_case(passage), True
            is_opening = not home.is_text and passage.paragraph_end == home.passages[0].paragraph_end
            scoped.sure, scoped.maybe = (
                [(start, end if is_opening else min(end, passage.paragraph_end))],
                [(start, end)],
            )
        else:
            is_mentioned = passage.parsed.stances[statement.start] in (S.PLAIN, S.ASSERTED)
            is_the_method = statement.formula.is_display and self._is_sole_update(scoped)
            is_lasting = statement.is_definition or is_the_method or _is_of_each_round(statement)
            is_passing = is_mentioned and home.is_text and not is_lasting
            scoped.sure = [(start, passage.paragraph_end if is_passing else self._end_of_introduction(scoped))]

    def _is_sole_update(self, scoped: Scoped) -> bool:
        """Whether it gives the next iterate, and nothing else in its section does."""
        return self._updates[_updated(scoped.statement), scoped.passage.stretch.home.section] == 1

    def _is_in_branch(self, scoped: Scoped) -> bool:
        """Whether a name gets its value in only one of several cases, as in "If ..., set ... Otherwise, set ..."."""
        passage, statement = scoped.passage, scoped.statement
        if passage.stretch.home.role is Role.ALGORITHM and _open_branches(passage):
            return True
        is_claim_free = S.ASSERTED not in (each.stance for each in passage.statements)
        if not (statement.is_definition or _updated(statement)) or not is_claim_free:
            return False
        after = [each.parsed.words[0] for each in self.outline.passages[passage.number + 1 : passage.number + 2]]
        has_other = not {"otherwise", "else"}.isdisjoint([*passage.parsed.words, *after])
        first = passage.parsed.words[0]
        return first in ("otherwise", "else") or (first in ("if", "when") and (has_other or bool(_updated(statement))))

    def _reach_of_standing(self, home: Stretch, text: str) -> Stretch:
        """In a book, "throughout" is for the chapter, unless it says otherwise."""
        if _OF_THIS_PART.search(text) or not home.is_text:
            return home
        return self.outline.whole if _OF_THE_WHOLE.search(text) else self._chapter_of(home)

    @staticmethod
    def _chapter_of(stretch: Stretch) -> Stretch:
        """The whole paper, if it has none."""
        while stretch.parent is not None and stretch.block.name != "Chapter":
            stretch = stretch.parent
        return stretch

    def _start_of(self, scoped: Scoped) -> int:
        """A "where", or a range that follows a formula, reaches back to it."""
        statement, passage = scoped.statement, scoped.passage
        earlier = [m for m in passage.parsed.mentions if m.position < statement.start]
        displays = [m.position for m in earlier if m.formula.is_display]
        own = next(m for m in passage.parsed.mentions if m.formula is statement.formula)
        if statement.formula.is_display and not (displays and own.cue == "where"):
            return scoped.position
        is_backward = statement.is_trailing or statement.is_limit or own.cue in ("where", "with", "here")
        if displays:
            return passage.start + (displays[-1] if is_backward else statement.start)
        is_explaining = own.cue == "here"
        before = passage.stretch.home.passages
        place = bisect_left(before, passage.start, key=lambda each: each.start)
        is_explaining |= own.cue == "where" and passage.parsed.words[0] == "where"
        return before[place - 1].start if is_explaining and place else passage.start

    def _end_of_clause(self, scoped: Scoped) -> int:
        """A condition ends where another follows its claim. One that ends in a colon is for the list after it."""
        statement, passage = scoped.statement, scoped.passage
        if statement.is_trailing:
            return scoped.position + 1
        has_claim, words = False, passage.parsed.words
        for mention in (m for m in passage.parsed.mentions if m.position >= statement.end):
            between = words[statement.end : mention.position]
            if not {"otherwise", "else"}.isdisjoint(between) or _is_other_range(statement, mention, passage):
                return passage.start + mention.position
            is_next = mention.stance is statement.stance is S.CONDITION
            if (
                has_claim
                and is_next
                and not any(s.is_trailing for s in passage.statements if s.formula is mention.formula)
            ):
                return passage.start + mention.position
            has_claim |= mention.stance is S.ASSERTED
        if ";" in passage.parsed.words[statement.end :] and has_claim:
            return passage.start + passage.parsed.words.index(";", statement.end)
        return passage.paragraph_end if passage.parsed.words[-1] == ":" and not has_claim else passage.end

    def _in_theorem(self, scoped: Scoped, start: int, *, is_local: bool) -> None:
        """The proof has the hypotheses that are for all of the theorem's claims."""
        stretch = scoped.passage.stretch
        end = self._end_of_clause(scoped) if is_local else stretch.end
        if not is_local and scoped.is_case and any(_claims(p) for p in stretch.home.passages if p.end <= start):
            end = self._end_of_case(scoped.passage)
        scoped.sure = [(start, end)]
        claims = [p.start + m.position for p in stretch.home.passages for m in _claims(p)]
        is_for_all = all(start <= claim < end for claim in claims) or (scoped.statement.is_definition and not is_local)
        is_for_all &= stretch.role is not Role.ASIDE
        is_for_all &= not (
            scoped.statement.stance is S.CONDITION and re.search("conversely|only if", _text(stretch.home))
        )
        is_unmarked = scoped.passage.parsed.stances[scoped.statement.start] in (S.PLAIN, S.ASSERTED)
        is_sought = scoped.statement.stance is S.EXISTENT and not scoped.is_witnessed
        is_sought |= is_unmarked and not any(claim > scoped.position for claim in claims)
        (scoped.sure if is_for_all and not is_sought else scoped.maybe).extend(_proofs(stretch))

    def _narrows(self, scoped: Scoped) -> bool:
        """Within a proof, "let x > 1" of an x that the theorem has already opens a case."""
        home = scoped.passage.stretch.home
        is_bound = any(sign.is_sign("<", "<=", ">", ">=") for sign in sides_of(scoped.statement.atoms)[1])
        return (
            home.role is Role.PROOF
            and is_bound
            and bool(re.search(r"\b(?:first|now|next|case)\b", scoped.passage.parsed.text))
        )

    def _end_of_introduction(self, scoped: Scoped) -> int:
        statement, stretch = scoped.statement, scoped.passage.stretch
        home = stretch.home
        if not statement.is_definition:
            is_the_method = home.role is Role.ALGORITHM and self._is_sole_update(scoped)
            return home.section.end if is_the_method else stretch.end
        if not (home.is_text or home.role in (Role.DEFINITION, Role.ALGORITHM)):
            return home.end
        (name,) = statement.subject_names
        is_unique = statement.is_named_definition and self._definitions[name] == 1
        is_distinct = len(name.rstrip("_")) > 1 or bool(statement.parameters)
        if not (is_unique and is_distinct):
            return home.section.end
        is_letter = statement.subjects[0].atoms[0].kind == "letter"
        return (self._chapter_of(home) if is_letter else self.outline.whole).end

    def definitions_of(self, name: str) -> list[Scoped]:
        """Those by a formula, outside the proofs."""
        own = (each for each in self._far_reaching.get(name, ()) if name in each.statement.subject_names)
        return [each for each in own if each.statement.is_definition and not (each.statement.is_value or each.is_case)]

    def are_in_one_chapter(self, first: Scoped, second: Scoped) -> bool:
        return self._chapter_of(first.passage.stretch) is self._chapter_of(second.passage.stretch)

    def about(self, name: str, position: int, end: int) -> Iterator[Scoped]:
        """The statements that have a name and may bear on a position, the nearest first. They start before `end`."""
        seen = set()
        for listed in (self._by_name.get(name, []), self._far_reaching.get(name, [])):
            last = bisect_left(listed, end, key=lambda each: each.passage.start)
            for each in reversed(listed[max(last - _LOOK_BACK, 0) : last]):
                if each not in seen and (each.may_hold_at(position) or _covers(each.lingers, position)):
                    seen.add(each)
                    yield each


def _completes_introduction(scoped: Scoped) -> bool:
    """As "with P(A) = 1/2" does, in the sentence that brings in the event A."""
    statement = scoped.statement
    new = {
        name
        for each in scoped.passage.statements
        if each.stance is S.INTRODUCED and each.quality in (Quality.EVENT, Quality.RANDOM)
        for name in each.subject_names
    }
    return not statement.subjects and bool(new & statement.names)


def _updated(statement: Statement) -> str:
    """The name of the iterates, if it gives the next one as in x_{t+1} = x_t - g_t."""
    if statement.stance not in HYPOTHETICAL or len(statement.atoms) < 3 or not statement.atoms[1].is_sign("=", ":="):
        return ""
    first = statement.atoms[0]
    return head_of(first) if first.kind == "letter" and is_sum(first.sub or first.sup or []) else ""


def _open_branches(line: Passage) -> int:
    """How many "if"s of its algorithm a line stands in. One that is never closed lasts to the end."""
    depth, has_just_closed = 0, False
    for words in (each.parsed.words for each in line.stretch.home.passages if each.start <= line.start):
        depth += words[0] == "if" or (words[0] == "else" and has_just_closed)
        has_just_closed = words == ["end", "if"]
        depth -= has_just_closed and depth > 0
    return depth


def _sets_the_problem(scoped: Scoped) -> bool:
    """Whether a section such as "Problem setup" assumes it, and not for the sake of an example or a case."""
    home, text = scoped.passage.stretch.home, scoped.passage.parsed.text
    title = " ".join(item.text for item in home.block.title if isinstance(item, Word)).lower()
    is_plain = not _IN_PASSING.search(text) and not scoped.statement.is_value and not scoped.statement.is_definition
    return home.role is Role.SECTION and bool(_SETTING.fullmatch(title)) and bool(_ASSUMES.search(text)) and is_plain


def _is_setting(first_term: Scoped) -> bool:
    """Whether a first term is where a sequence starts, and not one case of several."""
    name, others = head_of(first_term.statement.atoms[0]), first_term.passage.statements
    has_rule = any(name in each.names and each.is_equation and not each.gives_first_term for each in others)
    return (
        has_rule
        or first_term.cue in ("where", "with")
        or bool(re.search(r"\b(?:start|initiali[sz])", first_term.passage.parsed.text))
    )


def _is_of_each_round(statement: Statement) -> bool:
    r"""A range such as \ell_t \in [0, 1] describes the problem, for as long as a "let" would."""
    (left, *_), signs = sides_of(statement.atoms)
    is_term = len(left) == 1 and any(letters_in(index) for index in subscripts_in(left[0])[0])
    return is_term and len(signs) == 1 and signs[0].is_sign("in")


def _governs_formula(scoped: Scoped) -> bool:
    """A range that is only for words, as in "for $x > 0$ this is clear", ends with its sentence."""
    parsed, end = scoped.passage.parsed, scoped.statement.end
    later = (mention.stance for mention in parsed.mentions if mention.position >= end)
    return parsed.words[-1] == ":" or any(stance not in (S.UNIVERSAL, S.CONDITION) for stance in later)


def _is_other_range(statement: Statement, mention: Mention, passage: Passage) -> bool:
    """Whether a later "for" or "if" of the sentence gives the same letter a range of its own."""
    if mention.clause == statement.clause or mention.stance is not statement.stance or not statement.atoms:
        return False
    others = (each for each in passage.statements if each.formula is mention.formula and each.atoms)
    return any(each.subject_names & statement.subject_names and not each.is_trailing for each in others)


def _proofs(stretch: Stretch) -> list[Span]:
    return [(proof.start, proof.end) for proof in stretch.home.proofs]


def _text(stretch: Stretch) -> str:
    return " ".join(passage.parsed.text for passage in stretch.passages)


def _claims(passage: Passage) -> list[Mention]:
    claimed = {
        s.formula
        for s in passage.statements
        if (s.atoms and s.stance in (S.ASSERTED, S.DOUBTED)) or (s.links and s.stance is S.EXISTENT)
    }
    return [mention for mention in passage.parsed.mentions if mention.formula in claimed]
