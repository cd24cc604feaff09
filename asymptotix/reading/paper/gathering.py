"""The statements of one sentence: its relations, the links of its displays, and what its words say of names."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import replace

from asymptotix.reading.latex.atoms import NAMES, Atom, has_relation, split
from asymptotix.reading.latex.chance import OPERATOR_WORDS
from asymptotix.reading.latex.notation import ARROWS
from asymptotix.reading.paper.chains import Chain, Link, chains_of, links_of, parts_of, trimmed
from asymptotix.reading.paper.clauses import CITATION, DISPLAY, FORMULA, HYPOTHETICAL, Mention, Parsed, Stance
from asymptotix.reading.paper.confidence import is_before_phrase, phrase_in
from asymptotix.reading.paper.descriptions import descriptions_in
from asymptotix.reading.paper.document import Role
from asymptotix.reading.paper.given_fields import GivenFields
from asymptotix.reading.paper.named_laws import cone_named, law_named, support_of_simplex, support_of_tuple
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import latex_of, letters_in, sides_of
from asymptotix.reading.paper.reasons import reasons_in
from asymptotix.reading.paper.statements import Statement
from asymptotix.reading.paper.subjects import Subject, links_of_chain, listed_subjects, subjects_of
from asymptotix.reading.paper.tidying import KNOWN_WORDS
from asymptotix.reading.paper.uses import head_of, heads_in

S = Stance
_BY_CHANCE = re.compile(
    r"\b(?:with (?:\w+ ){0,2}probability|w\.h\.p|whp|w\.p\.|(?:on|under) (?:the|this|that|an) (?:\w+ )?event"
    r"|condition(?:ed|ally|ing) on|in expectation|on average|in probability|in distribution)"
)
_ON_EVENT = re.compile(r"\b(?:on|under) (?:the )?(?:\w+ )?event \$")
_OFF_EVENT = re.compile(r"\b(?:except on|outside(?: of)?|off|depend\w* on|based on) (?:the (?:\w+ )?event )?\$$")
_OTHER_CASE = frozenset(("complement", "otherwise", "outside", "off", "elsewhere"))
_EVENT_LETTERS = ("E", "G", "A_cal", "B_cal", "E_cal", "G_cal")
_NOTHING = Atom("end", "", "")
_HEDGES = re.compile(
    r"\b(?:sufficiently|enough|eventually|asymptotic\w*|up to (?:a|an|constants?|log\w*|lower|first|second|terms?|some"
    r"|the)|approximat\w+|for (?:large|small)|first.order|leading|modulo|mod|exercise|(?:the|an|this"
    r"|following) (?:\w+ )?equations?|roots?|solutions?|without loss|w\.l\.o\.g|wlog)\b"
)
_MENTIONING = {
    "on", "onto", "of", "to", "in", "by", "from", "with", "than", "at", "over", "as", "is", "are", "be", "that",
    "replace", "replacing",
}  # fmt: skip
_DEFINING_SIGNS = (r"\doteq", r"\overset{.}{=}", r"\stackrel{.}{=}", r"\overset{\cdot }{=}", r"\leftarrow", r"\gets")
_STANDARD_LETTERS = ("lambda", "sigma", "Gamma", "zeta", "pi", "E", "P", "H", "I")  # known without a definition
_OF_RELATIONS = re.compile("equation|identity|equality|condition|case|relation|event|constraint|system|that|line|curve")
_UPDATES = re.compile(r"\b(?:algorithm|iterat\w+|dynamics|rule|descent|ascent|sgd|scheme|method|recursion)\b")
_DEFINES_NEXT = re.compile(
    r"\b(?:defined (?:recursively |inductively )?(?:as|by|to be|via|through)(?: follows)?|(?:we|let us) define)"
    r"(?: :)? \$\$$"
)
_METHOD = re.compile(
    r"\b(?:(?:with|using|and|consider|recall) (?:(?!we |that |then )[\w-]+ ){0,4}"
    r"(?:update(?: rule)?|iteration|step ?size|step-size|learning rate)s?"
    r"(?: of (?:[\w-]+ ){1,3}(?:form|descent|method))?|repeat)(?: :)?$"
)
_IS_MARKOV = re.compile(r"(?:be|is|forms?) (?:a )?markov\b")
_CITES = re.compile(
    rf"\b(?:by|from|see|in|of|to|following|theorem|lemma|result|inequality|proved?|shown?) (?:\S+ ){{0,3}}{CITATION}"
)


def _defines(left: list[Atom], right: list[Atom]) -> bool:
    """Whether one side is a name, or a name with letters as its arguments, and the other is free of it."""
    is_call = len(left) == 2 and left[1].is_bracket("(", "[") and left[1].is_plain
    if not left or left[0].kind not in NAMES or not (len(left) == 1 or is_call) or not right:
        return False
    if is_call and OPERATOR_WORDS.get(left[0].text) == "P":
        return False
    if any(part.kind == "number" or part.is_sign("-") for part in left[0].sup or []) and not is_call:
        return False
    items = split(left[1].inside, (",", ";", "||", "mid"))[0] if is_call else []
    are_letters = all(len(item) == 1 and item[0].kind == "letter" and not item[0].sup for item in items)
    is_list = any(atom.is_sign(",") for atom in right)
    return are_letters and not is_list and head_of(left[0]) not in heads_in(right)


def _is_coined(name: Atom) -> bool:
    """A short upright word, such as KL or Var, is known without a definition."""
    is_word = name.kind in NAMES and name.text.isalpha() and len(name.text) > 2
    return name.kind == "letter" or (is_word and name.text not in (*KNOWN_WORDS, *OPERATOR_WORDS))


def _is_recurrence(link: Link) -> bool:
    is_member = len(link.left) == 1 and link.left[0].kind in NAMES and not link.left[0].is_plain
    if len(link.left) == 2 and link.left[0].kind == "letter" and link.left[1].is_bracket("("):  # as in w(t + 1)
        is_member = bool(re.fullmatch(r"\([a-z] \+ 1\)", latex_of(link.left[1:])))
    return (
        is_member
        and link.sign is not None
        and link.sign.text not in ("<", "<=", ">", ">=")
        and head_of(link.left[0]) in heads_in(link.right)
    )


def _is_range(atoms: list[Atom]) -> bool:
    sides, signs = sides_of(atoms)
    if not signs:
        return True
    is_bound = all(sign.is_sign("<", "<=", ">", ">=") for sign in signs) and any(map(listed_subjects, sides))
    return is_bound or (len(signs) == 1 and signs[0].is_sign("in", "~", *ARROWS) and bool(listed_subjects(sides[0])))


class _Gathering:
    def __init__(self, parsed: Parsed, role: Role, known: Container[str]) -> None:
        self.parsed, self.role, self.known, self.found = parsed, role, known, list[Statement]()

    def _add(self, mention: Mention, stance: Stance, atoms: list[Atom]) -> Statement:
        position = mention.position
        made = Statement(stance, self.parsed.sentence, mention.formula, position, position + 1, mention.clause, atoms)
        self.found.append(made)
        return made

    def _stance_of(self, mention: Mention, atoms: list[Atom]) -> Stance:
        """With no word to say, a range after a noun brings in its name, and any other relation is claimed."""
        stance, before = mention.stance, self.parsed.words[mention.position - 1] if mention.position else ""
        if self.role is Role.ASSUMPTION and stance in (S.PLAIN, S.ASSERTED, S.EXISTENT):
            return S.SUPPOSED
        if stance not in HYPOTHETICAL and self._gives_the_method(mention, links_of(atoms)[0]):
            return S.INTRODUCED
        if self.role is Role.ALGORITHM and stance is S.PLAIN and _is_recurrence(links_of(atoms)[0]):
            return S.INTRODUCED
        if stance is S.ASSERTED and self._gives_law_of_new_name(atoms):
            return S.INTRODUCED
        if stance is S.CONDITION and self._is_heading_of_case():
            return S.SUPPOSED
        if stance in (S.PLAIN, S.ASSERTED) and self._is_inserted_range(mention, atoms):
            return S.INTRODUCED
        is_indefinite = not {"a", "an"}.isdisjoint(self.parsed.words[max(mention.position - 4, 0) : mention.position])
        if stance is S.PLAIN and is_indefinite and before.isalpha() and any(atom.is_sign(":") for atom in atoms[1:2]):
            return S.INTRODUCED  # as in "each client has a convex loss $f_m: X \to Y$"
        if stance is S.PLAIN:
            last = self.found[-1] if self.found else None
            is_like_last = before == "and" and last and last.end + 1 == mention.position and last.stance is S.INTRODUCED
            follows_verb = not is_like_last and before in ("satisfies", "satisfy", "that", "have", "and", ",", ":", "")
            is_assignment = (self._is_assignment(atoms) or _is_recurrence(links_of(atoms)[0])) and (
                before in ("is", "be") or not follows_verb
            )
            return S.INTRODUCED if (_is_range(atoms) and not follows_verb) or is_assignment else S.ASSERTED
        is_apposition = stance is S.ASSERTED and before.isalpha() and not mention.cue and _is_range(atoms)
        return S.INTRODUCED if is_apposition and sides_of(atoms)[1][:1] and before not in ("and", "that") else stance

    def _gives_law_of_new_name(self, atoms: list[Atom]) -> bool:
        (name, *laws), signs = sides_of(atoms)
        is_law = len(signs) == 1 and signs[0].is_sign("~") and law_named(*laws) is not None
        return is_law and len(name) == 1 and name[0].kind in NAMES and head_of(name[0]) not in self.known

    def _gives_the_method(self, mention: Mention, link: Link) -> bool:
        """As after "with the update rule", "with step size" or "repeat:", whatever the sentence claims of that."""
        is_equation = link.sign is not None and link.sign.is_sign("=")
        lead = " ".join(self.parsed.words[: mention.position])
        return is_equation and bool(_METHOD.search(lead)) and (_is_recurrence(link) or _defines(link.left, link.right))

    def _is_inserted_range(self, mention: Mention, atoms: list[Atom]) -> bool:
        r"""As in "replacing $u$ by $cu$, $c \in (0, 1)$, costs"."""
        position, (_, signs) = mention.position, sides_of(atoms)
        is_between = self.parsed.words[max(position - 2, 0) : position + 2] == ["$", ",", "$", ","]
        earlier = [other for other in self.parsed.mentions if other.position == position - 2]
        is_of_term = is_between and not sides_of(earlier[0].atoms)[1] and atoms[0].text in letters_in(earlier[0].atoms)
        return is_of_term and len(signs) == 1 and signs[0].is_sign("in")

    def _is_heading_of_case(self) -> bool:
        return bool(re.fullmatch(r"(?:sub)?case (?:\S+ ){0,4}?\$(?: (?:and|,) \$)*(?: [.:)])*", self.parsed.text))

    @staticmethod
    def _is_assignment(atoms: list[Atom]) -> bool:
        sides, signs = sides_of(atoms)
        return bool(signs) and signs[0].is_sign("=", ":=") and _defines(*sides[:2])

    def _is_brought_in(self, mention: Mention) -> bool:
        """Whether a name with no relation is what a word such as "let" is about, and is not merely mentioned."""
        words, position = self.parsed.words, mention.position
        earlier = [m for m in self.parsed.mentions if m.position < position and m.clause == mention.clause]
        start = (
            earlier[-1].position + 1
            if earlier
            else next((n + 1 for n in range(position - 1, -1, -1) if words[n] in mention.cue.split()), 0)
        )
        is_modifier = words[position + 1 : position + 2] and words[position + 1].startswith("-")
        return (
            not is_modifier
            and _MENTIONING.isdisjoint(words[start:position])
            and (not earlier or words[position - 1] in ("and", ",") or words[start] in ("and", ","))
        )

    def _is_named_subject(self, mention: Mention, atoms: list[Atom]) -> bool:
        """As in "the estimator $Y = X/p$ satisfies", where the name is new."""
        words, position = self.parsed.words, mention.position
        has_title = "the" in words[max(position - 4, 0) : max(position - 1, 0)] and words[position - 1].isalpha()
        is_subject = has_title and " ".join(words[position + 1 : position + 2]) in (
            "satisfies",
            "satisfy",
            "has",
            "obeys",
            "obey",
        )
        is_quantity = not _OF_RELATIONS.fullmatch(words[position - 1])
        return is_subject and is_quantity and self._is_assignment(atoms) and head_of(atoms[0]) not in self.known

    def _is_new_family(self, mention: Mention, atoms: list[Atom]) -> bool:
        """As in "the loss is fixed, and $y_t = x_t/p_t$". A plain letter is too often an example's value."""
        sides, signs = sides_of(atoms)
        if len(signs) != 1 or not signs[0].is_sign("=") or not sides[0] or not sides[0][0].sub:
            return False
        is_general = (indices := letters_in(sides[0][0].sub)) and indices <= letters_in(sides[1])
        return bool(is_general) and self._is_new_name(mention, Link(sides[0], signs[0], sides[1]))

    def _as_markov_chain(self, mention: Mention) -> bool:
        words, position = self.parsed.words, mention.position
        is_named = words[max(position - 2, 0) : position] == ["markov", "chain"]
        is_named |= bool(_IS_MARKOV.match(" ".join(words[position + 1 : position + 6])))
        if not is_named or not (links := links_of_chain(mention.atoms, may_be_dashed=True)):
            return False
        stance = S.SUPPOSED if mention.stance is S.INTRODUCED else self._stance_of(mention, mention.atoms)
        made = self._add(mention, stance, [])
        made.quality, made.values = Quality.MARKOV_CHAIN, links
        return True

    def _inline(self, mention: Mention) -> None:
        for atoms in parts_of(mention.atoms):
            stance = self._stance_of(mention, atoms)
            sides, signs = sides_of(atoms)
            if (
                signs and stance is not S.DOUBTED and (signs[0].is_sign(":=") or self._is_named_subject(mention, atoms))
            ) or self._is_new_family(mention, atoms):
                stance = S.INTRODUCED
            if self._is_assignment(atoms) and stance in HYPOTHETICAL:
                first = self._add(mention, stance, [*sides[0], signs[0], *sides[1]])
                first.subjects, first.is_definition = [Subject(sides[0])], stance is not S.UNIVERSAL or first.is_value
                first.is_named_definition = mention.is_defining or signs[0].is_sign(":=")
                if signs[1:]:
                    self._add(mention, stance, [*sides[0], *atoms[len(first.atoms) :]])
            elif signs or (stance in (*HYPOTHETICAL, S.EXISTENT) and self._is_brought_in(mention)):
                made = self._add(mention, stance, atoms if signs else [])
                made.subjects = subjects_of(atoms, are_several=False) if _is_range(atoms) or _is_listing(atoms) else []
                made.subjects = self._between_known_ends(sides) or made.subjects
                if any(atom.is_sign(":") for atom in atoms) and any(
                    sign.is_sign("->") or sign.closer for sign in signs
                ):
                    made.subjects, made.quality = subjects_of(atoms, are_several=False), Quality.FUNCTION
                    made.values, made.atoms = [split(atoms, ":")[0][1]], []

    def _between_known_ends(self, sides: list[list[Atom]]) -> list[Subject]:
        r"""In "let $l \le a \le b \le r$", where only the two ends are known already."""
        named = [subject for side in sides if len(side) == 1 for subject in listed_subjects(side)]
        are_known = [head_of(subject.atoms[0]) in self.known for subject in named]
        return named[1:-1] if len(named) == len(sides) and are_known == [True, *[False] * len(sides[2:]), True] else []

    def _is_defined_here(self, mention: Mention, chain: Chain, link: Link) -> bool:
        is_first, is_alone = link is chain.links[0], len(chain.links) == 1 and self.role is not Role.THEOREM
        if len(chain.links) == 1 and mention.stance is not S.CONDITION and self._gives_the_method(mention, link):
            return True
        if link.sign is None or (mention.stance is S.DOUBTED and not link.sign.is_sign(":=")):
            return False
        if link.sign.is_sign("=:") or (link.sign.is_sign(":=") and (is_first or _defines(link.right, link.left))):
            return True
        lead = " ".join(self.parsed.words[: mention.position + 1])
        is_announced = mention.is_defining or self.role in (Role.DEFINITION, Role.ALGORITHM)
        is_announced |= mention.stance in (S.INTRODUCED, S.SUPPOSED) and mention.cue not in ("write", "use the")
        is_announced |= (
            bool(re.search(r"\bdefin(?:e|ed|es|ing)\b[^$]*(?:\$ [^$]*)*\$\$$", lead)) and mention.cue != "by"
        )
        is_announced |= is_alone and not mention.cue and _is_recurrence(link) and bool(_UPDATES.search(lead))
        is_ranged = (
            len(link.left) == 1
            and link.left[0].is_plain
            and any(link.left[0].text in letters_in(sides_of(condition)[0][0]) for condition in chain.conditions)
        )
        is_announced |= link.sign.closer in _DEFINING_SIGNS or (self._is_new_name(mention, link) and not is_ranged)
        is_sign = link.sign.is_sign("=") or link.sign.closer in (r"\equiv", *_DEFINING_SIGNS)
        is_dotted = link.sign.closer in _DEFINING_SIGNS and 0 < len(link.left) <= 2 and link.left[0].kind != "frac"
        is_shaped = is_dotted or _defines(link.left, link.right) or _is_recurrence(link)
        is_told = bool(_DEFINES_NEXT.search(lead)) and len(chain.links) == 1
        return is_first and is_sign and (is_told or (is_announced and is_shaped))

    def _is_new_name(self, mention: Mention, link: Link) -> bool:
        """Nothing can be claimed of a name that the paper has never had, so an equation gives it its meaning."""
        is_plain = (not mention.cue and mention.stance in (S.PLAIN, S.ASSERTED)) or mention.cue == "write"
        is_plain &= self.role is not Role.THEOREM
        first = link.left[0] if link.left else None
        if not is_plain or first is None or not _is_coined(first) or not _defines(link.left, link.right):
            return False
        is_derivative = link.left[1:] and first.primes and head_of(replace(first, primes=0)) in self.known
        if is_derivative or (first.text in _STANDARD_LETTERS and (link.left[1:] or first.text == "pi")):
            return False
        return head_of(first) not in self.known and letters_in(link.left[1:]) <= letters_in(link.right)

    def _display(self, mention: Mention) -> None:
        is_cited = bool(_CITES.search(self.parsed.text))
        for chain in chains_of(mention.atoms, mention.formula.environment):
            ranges = [
                self._add(mention, S.UNIVERSAL, atoms if sides_of(atoms)[1] else []) for atoms in chain.conditions
            ]
            for each, atoms in zip(ranges, chain.conditions, strict=True):
                each.subjects, each.is_attached = subjects_of(atoms, are_several=False), True
            for link in chain.links:
                made = self._add(mention, self._stance_of_link(mention, chain, link), trimmed(link.atoms))
                made.links, made.chain, made.over = (link,), chain, list(ranges)
                made.is_cited = is_cited and len(chain.links) == 1 and self.role is not Role.THEOREM
                if self._is_defined_here(mention, chain, link):
                    self._define(made, link)
            self._join_ends(mention, chain, ranges)
        links = (link for each in self.found if each.formula is mention.formula for link in each.links)
        signs = [link.sign.token for link in links if link.sign and link.sign.token]
        for sign, atoms in reasons_in(mention.formula.tokens, signs):
            self._add(mention, S.DOUBTED, atoms).reason_for = sign

    def _stance_of_link(self, mention: Mention, chain: Chain, link: Link) -> Stance:
        """After a name is given its value, the rest of the chain is a calculation."""
        is_later = link is not chain.links[0]
        if chain.is_problem:
            return S.DOUBTED
        if is_later and self._is_defined_here(mention, chain, chain.links[0]) and mention.stance is not S.CONDITION:
            return S.ASSERTED
        if self.role in (Role.DEFINITION, Role.ALGORITHM) and len(chain.links) == 1 and self._is_demanded(mention):
            return S.CONDITION
        if self.role is Role.ASSUMPTION and not is_later:
            return S.SUPPOSED
        is_calculation = len(chain.links) > 1 and not _is_range(trimmed(chain.links[0].atoms))
        is_calculation &= any(each.sign and each.sign.is_sign("=") for each in chain.links[1:]) or len(chain.links) > 2
        if mention.stance is S.INTRODUCED and link.sign and (is_calculation or not mention.is_governed):
            return S.ASSERTED
        return mention.stance

    def _is_demanded(self, mention: Mention) -> bool:
        """A definition says what its term requires. A remark in it may still claim something."""
        lead = " ".join(self.parsed.words[: mention.position])
        return not re.search(r"\b(?:thus|hence|therefore|note|so that|follows|in particular|equivalently)\b", lead)

    @staticmethod
    def _define(made: Statement, link: Link) -> None:
        assert link.sign is not None
        is_reversed = link.sign.is_sign("=:") or not (_defines(link.left, link.right) or _is_recurrence(link))
        left, right = (
            (link.right, link.left) if is_reversed and _defines(link.right, link.left) else (link.left, link.right)
        )
        made.atoms = [*trimmed(left), Atom("sign", "=", link.sign.place), *trimmed(right)]
        made.is_definition = made.is_named_definition = _defines(trimmed(left), right)
        made.subjects = [Subject(trimmed(left))] if made.is_definition else []
        made.stance = (
            made.stance if made.stance in (S.CONDITION, S.SUPPOSED) and not made.is_definition else S.INTRODUCED
        )

    def _join_ends(self, mention: Mention, chain: Chain, ranges: list[Statement]) -> None:
        """What a chain is for is how its ends compare."""
        signs = [link.sign for link in chain.links if link.sign and not link.obstacle]
        kinds = {sign.text for sign in signs} - {"=", ":=", "=:"}
        if len(signs) == len(chain.links) > 1 and (kinds <= {"<", "<="} or kinds <= {">", ">="}):
            sign = Atom("sign", min(kinds, key=len, default="="), signs[-1].place)
            stance = S.DOUBTED if mention.stance is S.DOUBTED else S.ASSERTED
            if mention.stance not in HYPOTHETICAL or self._is_defined_here(mention, chain, chain.links[0]):
                made = self._add(mention, stance, [*chain.links[0].left, sign, *trimmed(chain.links[-1].right)])
                made.links, made.chain, made.over = tuple(chain.links), chain, list(ranges)

    def _describe(self) -> None:
        for description in descriptions_in(self.parsed, self.known):
            mention = description.mention
            own = next((each.stance for each in self.found if each.formula is mention.formula), mention.stance)
            made = self._add(mention, S.ASSERTED if own is S.PLAIN else own, [])
            is_setting = self.role is Role.THEOREM and description.quality is Quality.DRAWN and not mention.cue
            if (self.role is Role.ASSUMPTION or is_setting) and made.stance is S.ASSERTED:
                made.stance = S.SUPPOSED
            made.subjects, made.quality, made.values = description.subjects, description.quality, description.values
            made.start, made.end = description.span
            if made.quality is Quality.MATRIX or (
                made.quality in (Quality.MASSES, Quality.DISTRIBUTION) and made.values
            ):
                self._keep_only_names(mention, has_masses=made.quality is not Quality.MATRIX)

    def _keep_only_names(self, mention: Mention, *, has_masses: bool) -> None:
        r"""The description says all that p \in \Delta_n or p = (p_1, \dots, p_n) does."""
        for each in (each for each in self.found if each.formula is mention.formula and each.atoms):
            (first, *others), signs = sides_of(each.atoms)
            is_said = len(signs) == 1 and (support_of_simplex(*others) or cone_named(*others))
            if is_said or (len(signs) == 1 and has_masses and support_of_tuple(first, *others)):
                each.atoms, each.is_definition = [], False

    def _attach_ranges(self) -> None:
        """A range belongs to the formulas just before it that have its variable, or to a hypothesis around it."""
        words, mentions = self.parsed.words, self.parsed.mentions
        for clause in dict.fromkeys(m.clause for m in mentions if m.stance in (S.UNIVERSAL, S.CONDITION, S.EXISTENT)):
            first = next(m for m in mentions if m.clause == clause)
            ranges = [s for s in self.found if s.clause == clause and not s.is_attached and not s.links]
            earlier = [m for m in mentions if m.position < first.position]
            between = words[earlier[-1].position + 1 : first.position] if earlier else ["and"]
            cue = first.cue.split()[0] if first.cue else ""
            gap = between[: between.index(cue)] if cue in between else between
            is_trailing = bool(earlier) and all(
                word in (",", "(", "holds", "hold", "valid", "is", "true") for word in gap
            )
            is_trailing &= bool(earlier) and (earlier[-1].stance is not S.CONDITION or "," not in gap)
            if is_trailing:
                owners = [s for s in self.found if s.clause == earlier[-1].clause and not s.is_attached]
                owners = [s for s in owners if s.formula is earlier[-1].formula or not earlier[-1].formula.is_display]
                own = {name for each in ranges if each.stance is S.UNIVERSAL for name in each.subject_names}
                for owner in (s for s in owners if s.formula is earlier[-1].formula and "where" in earlier[-1].cue):
                    owner.over = [each for each in owner.over if own.isdisjoint(each.subject_names)]
            elif first.outer in (S.INTRODUCED, S.SUPPOSED, S.CONDITION) and first.stance is S.UNIVERSAL:
                owners = [s for s in self.found if s.clause in (clause, clause + 1) and s not in ranges]
            else:
                owners = [
                    s for s in self.found if s.clause > clause and s.is_definition and first.stance is S.UNIVERSAL
                ]
                self._attach(ranges, owners, is_sole=False)
                continue
            for each in ranges:
                each.is_trailing = is_trailing
            if first.stance is not S.EXISTENT:
                self._attach(ranges, owners, is_sole=True)

    @staticmethod
    def _attach(ranges: list[Statement], owners: list[Statement], *, is_sole: bool) -> None:
        variables = {name for each in ranges for name in each.subject_names or heads_in(each.printed)}
        for owner in (
            each for each in owners if each not in ranges and not any(each in other.over for other in ranges)
        ):
            if owner.quality is Quality.WITH_DENSITY:  # its range is that of the density
                continue
            is_condition = any(each.stance is S.CONDITION for each in ranges) and owner is owners[-1]
            if not variables.isdisjoint(heads_in(owner.printed)) or owner.links or is_condition:
                owner.over = [*owner.over, *ranges]
                for each in ranges:
                    each.is_attached |= is_sole

    def _leave_to_chance(self, start: int) -> None:
        """What is said from that word on holds only off some event."""
        for each in self.found:
            each.is_by_chance |= each.start >= start and has_relation(each.atoms) and not each.is_definition

    def _supposed_event(self, mention: Mention) -> Statement | None:
        """As in "if $G$ holds". After "on", it is a condition of the formula before it, or of those that follow."""
        words, position, (name, *rest) = self.parsed.words, mention.position, mention.atoms or [_NOTHING]
        before, after = " ".join(words[max(position - 5, 0) : position + 1]), words[position + 1 : position + 2]
        if rest or name.kind != "letter" or not ("event" in before or name.is_letter(*_EVENT_LETTERS)):
            return None
        if _OFF_EVENT.search(" ".join(words[: position + 1])):
            self._leave_to_chance(0)
            return None
        lead = _ON_EVENT.search(before) if "event" in before else re.search(r"\bon \$$", before)
        is_case = after in (["holds"], ["occurs"], ["happens"]) and mention.stance in (S.CONDITION, S.SUPPOSED)
        if not is_case and not (lead and lead.end() == len(before)):
            return None
        owners = []
        if lead and not is_case:
            start = position + 1 - len(lead[0].split())
            is_trailing = words[start - 1 : start] in ([FORMULA], [DISPLAY])
            claims = (each for each in self.found if has_relation(each.atoms) and not each.is_definition)
            turn = next((n for n in range(position, len(words)) if words[n] in _OTHER_CASE), len(words))
            self._leave_to_chance(turn)
            owners = [
                each for each in claims if (each.start == start - 1 if is_trailing else position < each.start < turn)
            ]
            if not (owners := [each for each in owners if each.stance not in (S.UNIVERSAL, S.INTRODUCED)]):
                return None
        self.found = [each for each in self.found if each.formula is not mention.formula]
        made = self._add(mention, mention.stance if is_case else S.CONDITION, [])
        made.subjects, made.quality, made.is_by_chance = [Subject(mention.atoms)], Quality.HAPPENS, True
        made.is_attached = bool(owners)
        for owner in owners:
            owner.over = [*(each for each in owner.over if each.formula is not mention.formula), made]
        return made

    def all(self) -> list[Statement]:
        for mention in self.parsed.mentions:
            if mention.formula.is_display:
                self._display(mention)
            elif not self._as_markov_chain(mention):
                self._inline(mention)
        for each in (statement for statement in self.found if statement.is_definition):
            lead = self.parsed.words[max(each.start - 2, 0) : each.start]
            is_equation = not {"that", "satisfying", "satisfies", "satisfy", "with", "s.t."}.isdisjoint(lead)
            each.is_general = each.stance is S.INTRODUCED and not is_equation
        self._describe()
        self._attach_ranges()
        fields = GivenFields(self.parsed)
        for statement in self.found:
            statement.given = fields.bearing_on(statement, self.found)
        events = list(filter(None, map(self._supposed_event, self.parsed.mentions)))
        if _BY_CHANCE.search(_ON_EVENT.sub("", fields.other_words) if events else fields.other_words):
            start, _ = phrase_in(self.parsed) or (0, 0)
            for statement in self.found:
                statement.is_by_chance |= not is_before_phrase(statement, self.parsed, start)
        return self.found


def _is_listing(atoms: list[Atom]) -> bool:
    sides, signs = sides_of(atoms)
    return len(signs) == 1 and signs[0].is_sign("=") and any(atom.is_sign(",") for atom in sides[1])


def is_hedged(parsed: Parsed, *, prints_condition: bool) -> bool:
    """Whether the sentence may say that its formulas hold only roughly, or only for some values.

    If the formula prints what it is conditioned on, "conditioning on" only names the method.
    """
    text = parsed.text.replace("conditioning on", "") if prints_condition else parsed.text
    return bool(_HEDGES.search(text) or _BY_CHANCE.search(text))


def statements_in(parsed: Parsed, role: Role, known: Container[str]) -> list[Statement]:
    """`role` is that of the theorem or the like that holds the sentence. `known` has the earlier names."""
    return _Gathering(parsed, role, known).all() if parsed.mentions else []
