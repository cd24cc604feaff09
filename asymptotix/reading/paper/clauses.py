"""What one sentence says: for each formula, whether it is supposed or claimed, and what the words add to it.

Mathematical English is narrow. A few words set the stance of all that follows them, until another changes it. Where
the stance is in doubt, the formula is neither a hypothesis nor a fact.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from asymptotix.reading.latex.atoms import Atom, has_relation
from asymptotix.reading.latex.notation import ARROWS
from asymptotix.reading.paper.document import Formula, Item, Reference, Sentence, Word
from asymptotix.reading.paper.reservations import is_reserved


class Stance(Enum):
    PLAIN = auto()  # no word says
    INTRODUCED = auto()  # let, fix, define, where
    SUPPOSED = auto()  # suppose, assume
    CONDITION = auto()  # if, whenever
    UNIVERSAL = auto()  # for all
    EXISTENT = auto()  # there is, for some
    ASSERTED = auto()  # then, hence, since
    DOUBTED = auto()  # to be shown, denied, or one of several options


S = Stance
HYPOTHETICAL = (S.INTRODUCED, S.SUPPOSED, S.CONDITION, S.UNIVERSAL)
FORMULA, DISPLAY, REFERENCE, CITATION = "$", "$$", "@", "@@"

_CUES = [
    (S.DOUBTED, r"(?:if and only if|iff|unless|whether|if not|only if|equivalent to|equivalently to|(?:suffices?"
     r"|sufficient|enough|remains?|need|needs|want|wish|like|aim|goal is|going|have|has|order|left|hope|try) (?:only "
     r"|just |now )?to(?! be)|must (?:show|prove|have|check|verify)|(?:will|shall|'ll|we) (?:now |first |next "
     r"|also )?(?:show|prove|argue|verify|check|claim|require|need|want|seek|solve)|to (?:show|prove|verify|check"
     r"|ensure|get|have)|claim is that|(?:not(?! (?:grow|increas|decreas|chang|exceed|depend))"
     r"|never|cannot|can't|isn't|doesn't|don't|no longer|neither|nor|false|wrong\w*"
     r"|incorrect\w*|mistaken\w*|bogus|naive\w*|might|would|could|conjecture\w*|expect|guess|solv\w+|instead of"
     r"|rather than|except|excluding|heuristic\w*|informal\w*|intuitive\w*|roughly|approximately|ignor\w+|neglect\w*"
     r"|otherwise|either|without(?! loss)|even (?:if|when)|unlike|until|may (?:\w+ )?(?:happen|be|fail)|typical\w*"
     r"|usually|often|sometimes|in practice|drop\w* the|relax\w*|resp\.?|(?:previous|prior|earlier) works?))"),
    (S.EXISTENT, r"(?:there (?:is|are|exists?|must be|must exist)|(?:for|and) some|for (?:a|an) (?:suitable|certain)"
     r"|we can find)"),
    (S.CONDITION, r"(?:if|when|whenever|provided|as long as|so long as|as soon as|once|after"
     r"|in (?:the )?(?:special )?(?:case|regime|range)|(?:the )?case|on the event|conditioned on|conditionally on"
     r"|for example|for instance|e\.g\.|say|at(?= \$ )|as(?= \$ ))"),
    (S.UNIVERSAL, r"(?:for|over all|any|every)"),
    (S.SUPPOSED, r"(?:suppose|supposing|assume|assuming|assumed|under the (?:assumption|condition|hypothesis)"
     r"|throughout(?=(?: th(?:e|is) \w+)? , \$ (?:and \$ )?(?:is|are) ))"),
    (S.INTRODUCED, r"(?:let(?! us| me)|letting|fix|fixing|consider|given(?! by| in| as)|take|taking(?= \$)|choose"
     r"|choosing|pick|picking|set(?= \$)|setting(?= \$)|put|putting(?= \$)|plugging(?: in)?(?= \$)|substituting(?= \$)"
     r"|write(?= \$)|writing(?= \$)|define|defining|denote|denoting|introduce|where|here(?= ,? ?\$ )|use the"
     r"|with(?= \$ ))"),
    (S.ASSERTED, r"(?:then|thus|hence|therefore|so(?: that)?|consequently|since|because|whence|which|note|notice"
     r"|observe|recall|clearly|follows?|gives?|giving|yields?|yielding|impl(?:y|ies|ying)|shows?|showing|using|uses?"
     r"|used|holds?|obtains?|gets?|conclude|leads?|becomes|means"
     r"|we (?:(?!not |never )\w+ ){0,2}?(?:have|see|find|know|can|arrive"
     r"|bound|compute)|one has|by(?! \$\$)|in (?:which|this|that) case|in particular|;)"),
]  # fmt: skip
_CUE = re.compile("|".join(f"(?P<{stance.name}>{pattern})(?= |$)" for stance, pattern in _CUES))
_DEFINES = re.compile(
    r"\b(?:defin(?:e|es|ed|ing)|denot(?:e|es|ed|ing)|introduce|given by|let|letting|put|set(?= \$)|setting|where"
    r"|write(?= \$ for)|choose|choosing|take|update\w*|called|notation|abbreviat\w+)\b"
)
_GOVERNS = re.compile(
    r"(?:if|and|that|with|satisfying|satisf(?:y|ies)|when|whenever|provided|where|case|condition\w*|event|is|are|be"
    r"|form|by|as|exists?|let|assume|suppose|assuming)(?: [,:])?$"
)
_REQUIRES = re.compile(
    r"\b(?:such that|so that|s\.t\.|with|satisfying|satisf(?:y|ies)|for which|where|be|i\.e\.|that is|defined (?:as|by)"
    r"|conditions?|equalities|constraints?)(?: [,:])?$"
)
_ONLY_FORMULAS = re.compile(r"(?:(?:\$|\$\$|and|,|:|that) ?)*")
_LEADS_TO_CLAIM = ("write", "writing", "use the", "plugging", "plugging in", "substituting")
_EXAMPLES = ("for example", "for instance", "e.g.")
_GOES_ON = re.compile(r"(?:and|where|with|such|satisfying|or|i\.e\.|that is)\b")
_END_DOUBT = (";", "since", "because", "where", "let", "hence", "thus", "therefore")
_DENIES = re.compile(
    r"(?:, which )?(?:(?:is|does|do|can|need|may) not|cannot|fails|is (?:false|impossible|violated|relaxed|dropped))"
)
_ASIDE = re.compile(r"^let (?:\$ (?:, |and )*)+be [\w ]+ , (?:on|in) which [\w ]+ ,$")  # with no formula in it
_VERB = re.compile(r"(?:is|was|are|were|has|can|will|follows|being|corresponds)\b")
_NOUN_OF_RELATION = re.compile(
    r"\b(?:(?:probability|chance|event|indicator) (?:that|of)|(?:set|number|fraction|class|collection|family) of)"
    r"(?: (?!,|;|where|then|let|we|is|size|and (?!\$))\S+)*$"
)
_NAMES_AN_EVENT = re.compile(r"\b(?:denotes?|be|is|define|consider) the (?:\S+ )?event(?: that)?(?: :)?$")
# After "we say that f is smooth if", all that follows is the criterion.
_NAMES_A_PROPERTY = re.compile(
    r"\b(?:we (?:\w+ )?(?:say|call)|(?:is|are) (?:called|said to)|recall that (?:an?|the|\$) .* is)\b[^;]*$"
)
_SOME_CONSTANT = re.compile(r"(?:(?!all |any |every |each )[a-z-]+ ){0,3}(?:constant|parameter)s? \$")
_SOME_STEP_SIZE = re.compile(r"an? (?:[a-z-]+ ){0,2}(?:step-?size|size|length|rate) \$")
_OBEYS = re.compile(r"satisf(?:y|ies)|fulfill?s?|obeys?|has|have")
_SUPPOSING = frozenset(("let", "suppose", "assume", "if", "for", "fix", "consider", "choose"))
_LONGEST_NOUN = 12  # words
_OPENS_MAIN_CLAUSE = re.compile(r"(?:we|it|this|the|one|there|our|they)\b")


@dataclass(eq=False)
class Mention:
    """A formula in its sentence. `clause` counts the changes of stance before it, and `outer` is the stance that a
    quantifier or a condition interrupts.
    """

    formula: Formula
    atoms: list[Atom]
    position: int
    stance: Stance
    outer: Stance
    clause: int
    cue: str
    is_defining: bool = False
    is_governed: bool = True  # for a display: the word that sets its stance is about it, and not about the words before


@dataclass(eq=False)
class Parsed:
    """`words` has one text for each item: a word in lower case, or a sign for a formula or a reference."""

    sentence: Sentence
    words: list[str]
    stances: list[Stance] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.words)


def _word_for(item: Item) -> str:
    match item:
        case Word(text=text):
            return text.lower().replace("’", "'").replace(" ", "").replace(FORMULA, "dollar").replace(REFERENCE, "at")
        case Reference(is_citation=is_citation):
            return CITATION if is_citation else REFERENCE
    return DISPLAY if item.is_display else FORMULA


class _Walk:
    def __init__(self, parsed: Parsed) -> None:
        self.parsed, self.words = parsed, parsed.words
        self.stance = self.outer = S.PLAIN
        self.clause, self.cue, self.start, self.skip_to = 0, "", 0, 0
        self.has_main_clause = self.doubts_condition = self.is_in_criterion = False
        self._before_brackets: list[tuple[Stance, Stance, str]] = []

    def _change(self, stance: Stance, cue: str, position: int) -> None:
        is_inner = stance in (S.UNIVERSAL, S.EXISTENT, S.CONDITION)
        if not is_inner or self.stance not in (S.UNIVERSAL, S.EXISTENT):
            self.outer = self.stance if is_inner else S.PLAIN
        self.stance, self.cue, self.start = stance, cue, position
        self.clause += 1

    def _stance_after(
        self, stance: Stance, cue: str, position: int, atoms_of: Callable[[Formula], list[Atom]]
    ) -> Stance | None:
        """ "As" gives a limit, a reason, or what is defined. After a formula, "for a constant" means "for some"."""
        following = next(iter(self.parsed.sentence.items[position + 1 :]), None)
        if cue == "after" and re.match(r"(?:observ|receiv|see|suffer|incurr)ing", " ".join(self.words[position + 1 :])):
            return S.INTRODUCED
        if cue == "given" and self.words[position - 1] == "independent":
            return None
        if cue == "there are" and re.match(r"\$ [a-z]+s\b(?<! is)(?<! as)", " ".join(self.words[position + 2 :])):
            return S.INTRODUCED if self.stance is S.PLAIN else stance  # so many experts, or rounds
        if cue == "as" and isinstance(following, Formula):
            if any(atom.is_sign(*ARROWS) for atom in atoms_of(following)):
                return stance
            return None if self.stance in HYPOTHETICAL else S.ASSERTED
        gap = self.words[self.parsed.mentions[-1].position + 1 : position] if self.parsed.mentions else None
        if cue == "for" and gap is not None and sum(word not in ("almost", "surely", "a.s.") for word in gap) <= 2:
            rest, last = " ".join(self.words[position + 1 : position + 6]), self.parsed.mentions[-1]
            is_given = not last.is_defining or bool(_SOME_STEP_SIZE.match(rest))
            is_given |= any(atom.is_sign("~") for atom in last.atoms) or not has_relation(last.atoms)
            is_supposed = last.stance in HYPOTHETICAL and is_given and rest.startswith(("a ", "an "))
            return S.EXISTENT if is_supposed or _SOME_CONSTANT.match(rest) else stance
        return stance

    def _is_main_verb(self, position: int) -> bool:
        """As in "every $x$ with $x > 0$ satisfies ...", where nothing else supposes what follows."""
        if self.cue not in ("with", "any", "every") or not _OBEYS.fullmatch(self.words[position]):
            return False
        is_plain = self.outer in (S.PLAIN, S.ASSERTED) and _SUPPOSING.isdisjoint(self.words[:position])
        return is_plain and self.words[position - 1] not in ("that", "which", "and")

    def _is_in_trailing_range(self) -> bool:
        """Of a hypothesis. A "where" after it speaks of the constants, and quantifies nothing."""
        has_owner = any(mention.stance is self.outer for mention in self.parsed.mentions)
        return self.stance is S.UNIVERSAL and self.outer in (S.INTRODUCED, S.SUPPOSED) and has_owner

    def _is_after_that(self) -> bool:
        return self.words[self.start - 1] in ("that", "suppose", "assume")

    def _has_supposed_nothing(self) -> bool:
        """As in "suppose that for each $t$ we have", where the supposition is still to come."""
        is_supposing = S.SUPPOSED in (self.stance, self.outer) and self.stance in (S.SUPPOSED, S.UNIVERSAL)
        start = max(
            (n for n, word in enumerate(self.words[: len(self.parsed.stances)]) if word in ("suppose", "assume")),
            default=-1,
        )
        has_only_ranges = all(each.stance is S.UNIVERSAL for each in self.parsed.mentions if each.position > start)
        return (
            is_supposing
            and start >= 0
            and self.words[start + 1 : start + 2] == ["that"]
            and self.words[start + 2] in ("for", ",")
            and has_only_ranges
        )

    def _is_supposed_on_event(self, position: int) -> bool:
        """As in "suppose that on $G$ we have"."""
        is_near = re.search(r"\bthat on (?:the event )?\$$", " ".join(self.words[:position]))
        return bool(is_near) and S.SUPPOSED in (self.stance, self.outer)

    def _obey(self, stance: Stance, cue: str, position: int) -> None:
        is_hypothesis = self.stance in HYPOTHETICAL
        if cue == "if" or stance in (S.ASSERTED, S.DOUBTED):
            self.is_in_criterion = cue == "if" and bool(_NAMES_A_PROPERTY.search(" ".join(self.words[:position])))
        if cue == "then" and self.stance is S.CONDITION and self.outer is S.SUPPOSED and self._is_after_that():
            stance = S.DOUBTED  # only the implication is supposed
        if cue == "then" and self.stance is S.DOUBTED and self.doubts_condition:
            self.stance = S.CONDITION
        if stance is S.DOUBTED and self.stance is not S.DOUBTED:
            self.doubts_condition = self.stance is S.CONDITION and not cue.startswith(("iff", "if ", "only"))
        if self.stance is S.DOUBTED and cue == "with" and _ASIDE.search(" ".join(self.words[:position])):
            self._change(S.INTRODUCED, cue, position)
        elif self.stance is S.DOUBTED and cue not in _END_DOUBT:
            if stance is S.UNIVERSAL:
                self._change(stance, cue, position)
        elif self._is_in_trailing_range() and (
            cue == "where" or self.words[position - 1 : position + 1] == [",", "with"]
        ):
            self._change(self.outer, cue, position)
        elif cue in ("with", "use the") and self.stance not in (S.PLAIN, S.ASSERTED):
            pass
        elif cue == "where" and self.stance in (S.CONDITION, S.UNIVERSAL, S.SUPPOSED) and not self.has_main_clause:
            self.cue, self.start = f"{self.cue} where", position
        elif (cue in ("any", "every") and (is_hypothesis or self.has_main_clause)) or (
            is_hypothesis and cue in ("by", "holds", "hold", "using", "use", "uses") and self.cue != "where"
        ):
            pass
        elif is_hypothesis and cue == "which" and self.words[position - 1] in ("for", "on", "in"):
            self.stance = self.outer if self.words[position - 1] == "for" else S.DOUBTED
        elif cue in ("we have", "one has") and (self._has_supposed_nothing() or self._is_supposed_on_event(position)):
            self._change(S.SUPPOSED, "suppose", position)
        elif cue == "so that" and is_hypothesis and self.words[position - 1] != ",":
            pass
        else:
            self._change(stance, cue, position)

    def _comma(self, position: int, atoms_of: Callable[[Formula], list[Atom]]) -> None:
        """After a condition, a comma may go on with its list, or start the main clause."""
        rest = " ".join(self.words[position + 1 :])
        is_list = rest.startswith(FORMULA + " ") and bool(re.search(r" (?:,|then|we|\$\$)(?: |$)", rest))
        is_list |= rest.startswith(FORMULA + " ") and self.has_main_clause
        is_list |= bool(re.match(r"an? (?:\w+ ){1,2}\$ (?:and|,) \$ ", rest))  # as in "an integer $n$ and $x > 0$"
        if self.stance in (S.CONDITION, S.UNIVERSAL) or (self.stance is S.EXISTENT and self.cue.startswith("for")):
            is_further = bool(re.match(r"and (?:let|that|suppose|assume|the|we)\b", rest))
            is_further |= self._is_in_trailing_range() and self._is_equation_next(position, atoms_of)
            if is_further or not (is_list or _GOES_ON.match(rest)):
                is_nested = self.outer in (S.INTRODUCED, S.SUPPOSED, S.DOUBTED, S.EXISTENT)
                is_nested |= self.outer is S.CONDITION and " then " in f" {rest}"
                self._change(self.outer if is_nested else S.ASSERTED, "", position)
                self.outer = S.PLAIN
        elif self.stance in (S.INTRODUCED, S.SUPPOSED):
            is_fronted = self.cue.endswith("ing") or self.cue in ("with", "given", "plugging in") or "under" in self.cue
            is_main = _OPENS_MAIN_CLAUSE.match(rest) or rest.startswith(DISPLAY) or (is_fronted and not is_list)
            goes_on = _GOES_ON.match(rest) or re.search(r"(?:that|i\.e\.|is|namely)$", self.words[position - 1])
            if is_main and not goes_on and not self._has_supposed_nothing():
                self._change(S.ASSERTED, "", position)

    def _is_equation_next(self, position: int, atoms_of: Callable[[Formula], list[Atom]]) -> bool:
        """As in "let $a_t > 0$ for all $t$, and $A = a_1 + a_2$", where a list would be a further range."""
        if self.words[position + 1 : position + 3] != ["and", FORMULA]:
            return False
        formula = self.parsed.sentence.items[position + 2]
        atoms = atoms_of(formula) if isinstance(formula, Formula) else []
        return any(atom.is_sign("=", ":=") for atom in atoms[:3]) and not any(atom.is_sign(",") for atom in atoms)

    def _bracket(self, word: str) -> None:
        """What a remark in brackets supposes or denies ends with it."""
        if word == "(":
            self._before_brackets.append((self.stance, self.outer, self.cue))
        elif self._before_brackets:
            self.stance, self.outer, self.cue = self._before_brackets.pop()

    def _is_parallel(self, position: int) -> bool:
        """Whether this is B in "A for ... and B for ...", and so is no part of the first range."""
        mentions, following = self.parsed.mentions, self.words[position + 1 : position + 2]
        is_trailing = (
            len(mentions) > 1 and mentions[-2].position + 2 >= self.start and mentions[-2].clause < self.clause
        )
        is_joined = self.words[position - 1] == "and" and following == self.cue.split()[:1]
        return self.stance in (S.UNIVERSAL, S.CONDITION) and is_trailing and is_joined

    def _governs(self, position: int) -> bool:
        lead = " ".join(self.words[self.start + len(self.cue.split()) : position])
        if self.cue in _LEADS_TO_CLAIM:
            return False
        return (bool(self.cue) and bool(_ONLY_FORMULAS.fullmatch(lead))) or bool(_REQUIRES.search(lead))

    def _stance_of_display(self, position: int) -> Stance:
        lead = " ".join(self.words[max(position - 3, 0) : position])
        if self.is_in_criterion and not self.has_main_clause:
            return S.CONDITION
        if self.stance in (S.CONDITION, S.UNIVERSAL) and self.cue not in _EXAMPLES:
            pattern = _GOVERNS if self.stance is S.CONDITION else _REQUIRES
            is_governed = bool(pattern.search(lead)) and not self.has_main_clause
            follows_at_once = position == self.start + len(self.cue.split())
            is_claimed_later = bool(re.search(r"\b(?:then|we)\b|\$\$", " ".join(self.words[position + 1 :])))
            if follows_at_once or (is_governed and is_claimed_later):
                return self.stance
            return self.outer if self.outer in (S.SUPPOSED, S.DOUBTED, S.INTRODUCED) else S.ASSERTED
        is_fronted = self.cue.endswith("ing") or self.cue in ("with", "given")
        if (
            self.stance in (S.INTRODUCED, S.SUPPOSED)
            and is_fronted
            and self.words[position - 1] not in (self.cue, "and", "that")
        ):
            return S.ASSERTED
        return S.ASSERTED if self.stance is S.PLAIN or self.cue in _EXAMPLES else self.stance

    def run(self, atoms_of: Callable[[Formula], list[Atom]]) -> None:
        words, text, offset = self.words, self.parsed.text, 0
        for position, (word, item) in enumerate(zip(words, self.parsed.sentence.items, strict=True)):
            if isinstance(item, Formula):
                if self._is_parallel(position):
                    self._change(self.outer, self.parsed.mentions[-2].cue, position)
                stance = self._stance_of_display(position) if item.is_display else self.stance
                lead = " ".join(words[self.start : position])
                is_defining = bool(_DEFINES.search(f"{lead} $"))
                mention = Mention(
                    item, atoms_of(item), position, stance, self.outer, self.clause, self.cue, is_defining
                )
                mention.is_governed = not item.is_display or self._governs(position)
                self.parsed.mentions.append(mention)
                if item.is_display and stance not in HYPOTHETICAL:
                    self.has_main_clause = True
                    self._change(S.DOUBTED if stance is S.DOUBTED else S.ASSERTED, "", position)
            elif word == ",":
                self._comma(position, atoms_of)
            elif self._is_main_verb(position):
                self._change(S.ASSERTED, "", position)
            elif word in ("(", ")"):
                self._bracket(word)
            elif position >= self.skip_to and (cue := _CUE.match(text, offset)) and cue.lastgroup:
                if stance_given := self._stance_after(Stance[cue.lastgroup], cue[0], position, atoms_of):
                    self._obey(stance_given, cue[0], position)
                self.skip_to = position + len(cue[0].split())
            self.parsed.stances.append(self.stance)
            offset += len(word) + 1


def _doubt_options(parsed: Parsed) -> None:
    """Of formulas that "or" or "if and only if" join, none is known to hold."""
    words = parsed.words
    is_equivalence = bool(re.search(r"\b(?:iff|if and only if|equivalent)\b", parsed.text))
    joined = {
        mention.clause
        for mention in parsed.mentions
        if "or" in words[max(mention.position - 2, 0) : mention.position + 3]
        and "equivalently" not in words[max(mention.position - 3, 0) : mention.position + 4]
    }
    for mention in parsed.mentions:
        if mention.stance in (S.SUPPOSED, S.CONDITION) and words[mention.position + 1 :][:1] == ["implies"]:
            joined |= {mention.clause, mention.clause + 1}
    joined |= {first.clause for first, second in pairwise(parsed.mentions) if _are_two_cases(first, second, words)}
    for mention in parsed.mentions:
        is_claim = mention.stance in (S.PLAIN, S.ASSERTED, S.CONDITION)
        if mention.clause in joined or (is_equivalence and is_claim) or _is_only_spoken_of(mention, words):
            mention.stance = S.DOUBTED
        before = " ".join(words[max(mention.position - _LONGEST_NOUN, 0) : mention.position])
        after = " ".join(words[mention.position + 1 : mention.position + _LONGEST_NOUN])
        is_brought_in = mention.stance in (S.INTRODUCED, S.EXISTENT)
        if is_reserved(before, mention.atoms, after, is_inline=not mention.formula.is_display, is_new=is_brought_in):
            mention.stance = S.DOUBTED


def _is_set_named(atoms: list[Atom]) -> bool:
    return any(atom.is_bracket("{") for atom in atoms) or any(atom.is_sign(":=") for atom in atoms)


def _are_two_cases(first: Mention, second: Mention, words: list[str]) -> bool:
    """In "for $k < 0$ and $k > n$", the letter may be meant to meet either bound."""
    is_joined = words[first.position + 1 : second.position] == ["and"] and first.stance is second.stance is S.UNIVERSAL
    if not is_joined or min(len(first.atoms), len(second.atoms)) < 3 or first.atoms[0].text != second.atoms[0].text:
        return False
    is_one_letter = all(each.atoms[0].kind == "letter" and each.atoms[0].is_plain for each in (first, second))
    return is_one_letter and first.atoms[1].is_sign("<", "<=", "=") and second.atoms[1].is_sign(">", ">=", "=")


def _is_only_spoken_of(mention: Mention, words: list[str]) -> bool:
    """Whether a relation is denied, asked, or part of a noun, as in "the probability that $X > t$"."""
    before = " ".join(words[max(mention.position - _LONGEST_NOUN, 0) : mention.position])
    following = " ".join(words[mention.position + 1 : mention.position + 5])
    if _DENIES.match(following) or words[-1] == "?" or following.startswith(("otherwise", "elsewhere")):
        return True
    if _NAMES_AN_EVENT.search(before) and has_relation(mention.atoms) and not _is_set_named(mention.atoms):
        return True
    if mention.formula.is_display or not has_relation(mention.atoms):
        return False
    is_case_named = before.endswith("case") and bool(_VERB.match(following))
    return is_case_named or (mention.cue not in ("on the event", "as") and bool(_NOUN_OF_RELATION.search(before)))


def parse(sentence: Sentence, atoms_of: Callable[[Formula], list[Atom]]) -> Parsed:
    parsed = Parsed(sentence, list(map(_word_for, sentence.items)))
    if FORMULA in parsed.words or DISPLAY in parsed.words:
        _Walk(parsed).run(atoms_of)
        _doubt_options(parsed)
    return parsed
