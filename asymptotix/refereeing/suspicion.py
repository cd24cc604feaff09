"""Whether a step that is false as read has no excuse.

A step may rest on what the paper knows of its symbols and we do not. So it is suspect only if everything that is said
of them has been read, and a counterexample meets all of that, and the routine conditions too.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from asymptotix.reading.latex.tokens import source_of
from asymptotix.reading.paper.clauses import FORMULA, Stance
from asymptotix.reading.paper.gathering import is_hedged
from asymptotix.reading.paper.links import Reading
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import sides_of
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.uses import Use, head_of, heads_in, stem_of
from asymptotix.refereeing import routine
from asymptotix.refereeing.claims import has_loose_coordinates, is_plain, sizes_in, with_coordinates
from asymptotix.refereeing.efforts import BLIND_TRY, HOPEFUL_TRY, is_light
from asymptotix.refereeing.losses import has_twin_symbols, is_partly_read, is_told_of, moments_suffice
from asymptotix.refereeing.premises import Premise, Premises
from asymptotix.refereeing.proving import Attempt, Prover
from asymptotix.search.instances.horizons import up_to_horizon
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import compare, shape
from asymptotix.trusted.language.sorts import CHANCE, FIELD, OMEGA, Kind, plain_name, sort_of_name
from asymptotix.trusted.language.terms import substitute, symbol

Q = Quality
_SMALL = ("epsilon", "varepsilon", "delta", "eta", "p", "q", "alpha", "gamma", "beta", "rho")
# After these, an equation may be meant less than exactly.
_LOOSE = re.compile(r"\b(?:up to|approx\w*|asymptotic\w*|[pb]?mod(?:ulo)?|leading|first.order|exercise)\b|\d\.\d\d")
_OPTIMAL = {Q.MINIMISER, Q.MAXIMISER}
_RANGES_OF_MATRICES = (Q.DEFINITE, Q.SEMIDEFINITE)
_COMPARING = ("<", "<=", ">", ">=")
_MOST_PREMISES = 24


def _firm_excuse(scene: Scene, reading: Reading) -> str:
    """Why the step may not claim what was read at all."""
    statement = scene.statement
    made_up = (name for name in map(plain_name, reading.conclusion.free) if name in reading.setting.legend)
    if reading.trace.opaque or any(name.startswith(("norm_", "derivative_")) for name in made_up):
        return "it has parts with no known meaning"
    if statement.stance is not Stance.ASSERTED:
        return "the text does not claim it for all values"
    if statement.formula.doubt or statement.formula.unfollowed:
        return "TeX may typeset it otherwise"
    return ""


def excuse_in_words(scene: Scene, reading: Reading) -> str:
    statement, passage = scene.statement, scene.step.passage
    if statement.chain and (statement.chain.has_asides or any(link.obstacle for link in statement.chain.links)):
        return "words or formulas beside it were not read"
    has_bar = any(part.head.endswith(("Given", "OnEvent")) for part in reading.conclusion.walk())
    is_of_limit = reading.limit is not None and "probability" in passage.parsed.words
    if is_hedged(passage.parsed, prints_condition=has_bar) and not is_of_limit:
        return "its sentence may narrow it"
    return ""


def _excuse_in_reading(scene: Scene, reading: Reading) -> str:
    provisos = (each for each in reading.trace.provisos if each not in reading.trace.special_cases)
    if doubt := next(iter((*reading.trace.doubts, *provisos)), ""):
        return doubt if doubt in reading.trace.doubts else f"it is not known that {doubt}"
    return "it may say what a name stands for" if _may_be_naming(scene, reading) else ""


def _may_be_naming(scene: Scene, reading: Reading) -> bool:
    sides = sides_of(scene.statement.atoms)[0][: 1 if has_order_term(reading.conclusion) else None]  # O(n) is no name
    lone = (use for use in map(scene.usage.notation.lone_use, sides) if use and use.key in reading.trace.uses)
    known = {name for each in reading.trace.definitions for name in each.statement.subject_names}
    unknown = [head for use in lone if (head := head_of(use.atom)) not in known and not _recurs(scene, head)]
    is_ordering = len(unknown) == 2 and len(set(unknown)) == 1  # two members of one family, as in a_1 > a_2
    return bool(unknown) and not reading.limit and (scene.statement.is_equation or is_ordering)


def _recurs(scene: Scene, name: str) -> bool:
    """Whether a hypothesis gives its values by earlier ones."""
    equations = (sides_of(each.statement.atoms)[0] for each in scene.hypotheses(name) if each.statement.is_equation)
    return any(len(left) == 1 and head_of(left[0]) == name and name in heads_in(right) for left, right, *_ in equations)


def _has_range(scene: Scene, name: str) -> bool:
    said = (each.statement for each in scene.hypotheses(name) if name in each.statement.subject_names)
    return any((each.atoms and not each.is_definition) or each.quality in _RANGES_OF_MATRICES for each in said)


class _Gathering:
    """All that the text says of the step's names, whether or not it is sure to hold."""

    def __init__(self, scene: Scene, premises: Premises) -> None:
        self.scene, self.premises = scene, premises
        self.found: list[Premise] = []
        self.names, self.ranged = set(premises.names), set[str]()

    def _bears(self, scoped: Scoped) -> bool:
        statement, scene = scoped.statement, self.scene
        if statement.chain is not None and statement.chain is scene.statement.chain:
            return False
        if (conditioning := scene.usage.conditioning) and statement.formula is conditioning.formula:
            return False
        is_near = abs(scoped.passage.number - scene.step.passage.number) <= 1
        if (
            scoped.position > scene.position
            and not scoped.is_hypothesis
            and (statement.links or scoped.passage is not scene.step.passage)
        ):
            return False
        if statement.is_definition and scoped in self.premises.reading.trace.definitions:
            is_of_one_term = not statement.parameters and any(name.endswith("_") for name in statement.subject_names)
            return is_of_one_term and not statement.subject_names.isdisjoint(self.names)  # other terms may rest on it
        if statement.is_definition:
            return not statement.subject_names.isdisjoint(self.names)
        if (
            scoped.introduces
            and scoped.introduces.isdisjoint(self.names)
            and statement.subject_names == scoped.introduces
        ):
            is_unread = isinstance(self.premises.read(scoped), str)
            if is_unread and not any(atom.is_sign(*_COMPARING) for atom in statement.atoms):
                return False  # such as the law of another variable, with the step's symbols as its parameters
        if statement.is_limit:
            return scoped not in self.premises.reading.sources and (is_near or scoped.is_hypothesis)
        if statement.stance is Stance.DOUBTED:
            return is_near
        return (
            is_near
            or scoped in scene.cited
            or statement.names <= self.names
            or (scoped.is_hypothesis and not (statement.subject_names or statement.names).isdisjoint(self.names))
        )

    def _at_numbers(self, read: list[Premise], letters: frozenset[str]) -> Iterator[Premise]:
        """What is said of a_t may be meant of the a_1 in the step, though no proof takes it so."""
        calls = [part for part in self.premises.reading.conclusion.walk() if part.head == "Call"]
        for premise in read:
            patterns = (part for part in premise.term.walk() if part.head == "Call")
            pairs = (
                zip(p.args, call.args, strict=True) for p in patterns for call in calls if p.args[0] == call.args[0]
            )
            for index, value in dict.fromkeys(pair for each in pairs for pair in each):
                if index.name in letters & premise.term.free and value.integer is not None:
                    yield replace(premise, term=substitute(premise.term, {index.name: value}))

    def _take(self, scoped: Scoped) -> str:
        statement = scoped.statement
        unread = f"what {statement.place} says of its symbols is not read"
        if (
            scoped.is_hypothesis
            and not statement.subject_names.isdisjoint(self.names)
            and is_partly_read(self.scene, scoped, has_means=self.premises.reading.setting.has_means)
        ):
            return unread
        if statement.is_mere_description:
            return ""
        is_sought = (
            statement.stance is Stance.EXISTENT and not self.premises.reading.sources and not scoped.is_witnessed
        )
        if statement.stance is Stance.DOUBTED or is_sought:
            return f"it is not clear what {statement.place} says of its symbols"
        read = self.premises.read(scoped)
        is_unused = statement.is_definition and not statement.subject_names.isdisjoint(self.premises.names)
        is_unused &= not statement.gives_first_term and scoped not in self.premises.reading.trace.definitions
        if isinstance(read, str) or not all(premise.is_exact for premise in read) or is_unused:
            return unread
        if not read and scoped.is_hypothesis and any(atom.is_sign(*_COMPARING) for atom in statement.atoms):
            return unread
        self.found += [*read, *self._at_numbers(read, self.scene.generic_letters(scoped))]
        if scoped.is_hypothesis:
            self.ranged |= statement.subject_names | (statement.names if statement.atoms else frozenset())
        self.names |= statement.names if read else frozenset()
        return ""

    def gather(self) -> str:
        seen, done = set[Scoped](), set[str]()
        while waiting := sorted(self.names - done):
            done.update(waiting)
            about = [*self.scene.cited, *(each for name in sorted(done) for each in self.scene.about(name))]
            for scoped in (each for each in dict.fromkeys(about) if each not in seen and self._bears(each)):
                seen.add(scoped)
                if excuse := self._take(scoped):
                    return excuse
            if len(self.found) > _MOST_PREMISES:
                return "too much is said of its symbols"
        self.found += self.premises.for_other_terms(self.found, is_for_proof=False)
        return ""


def _ranging_freely(scene: Scene, reading: Reading, brought_in: set[str]) -> set[str]:
    """The vectors, matrices and random variables that the text brings in with no word that is not understood."""
    keys = reading.setting.keys
    sorts = {name: sort_of_name(name) for name in reading.conclusion.free}
    wide = (name for name, sort in sorts.items() if sort.spaces or sort.is_random or sort == FIELD)
    heads = {name: keys[name].name + "_" * bool(keys[name].lower) for name in wide if name in keys}
    return {name for name, head in heads.items() if head in brought_in and Q.DESCRIBED not in scene.qualities(head)}


def _sides_are_tied(reading: Reading, premises: list[Premise], free: set[str]) -> bool:
    """With a symbol on one side only, of which nothing more is known, the step is a fact about that symbol."""
    conclusion, *terms = with_coordinates([reading.conclusion, *(each.term for each in premises)], reading)
    if len(conclusion.args) != 2 or conclusion.head == "And":
        return True
    left, right = (side.free - CHANCE.free - OMEGA.free - reading.setting.moving for side in conclusion.args)
    sizes = {name: sizes_in([symbol(name)], reading) & conclusion.free for name in conclusion.free}
    tied = free_in(term for term in terms if len(term.free - CHANCE.free) > 1).union(*sizes.values())
    tied |= {name for name in free if sizes.get(name)}
    subsets = {name for name, text in reading.setting.legend.items() if text in reading.setting.usage.declared.subsets}
    ranged = free_in(terms) | free | {name for name in conclusion.free if plain_name(name) in subsets}
    is_datum = conclusion.head == "Eq" and not right and not left <= free_in(terms)  # as in P(A | B) = 0.99
    return not is_datum and (
        not left or (not right and left <= ranged) or (left ^ right) <= tied | (ranged if left & right else frozenset())
    )


def _is_settled(scene: Scene, name: str) -> bool:
    """Whether the text says how a name such as x^* or x^+ is chosen, so that it leaves the plain letter free."""
    return bool(scene.definitions(name) or scene.qualities(name) & _OPTIMAL)


def _is_only_titled(scene: Scene, name: str) -> bool:
    """As in "let the delay τ be an integer": the words that are not understood stand before it, and only name it."""

    def is_title(scoped: Scoped) -> bool:
        words, start, end = scoped.passage.parsed.words, scoped.statement.start, scoped.statement.end
        has_verb = not {"be", "partition"}.isdisjoint(words[end:])
        return "let" in (words[0], words[start - 1]) and has_verb and words[start] != FORMULA == words[end - 1]

    said = (each for each in scene.hypotheses(name) if each.statement.quality is Q.DESCRIBED)
    return all(is_title(each) for each in said if name in each.statement.subject_names)


def _has_only_roles(scene: Scene, reading: Reading, use: Use) -> bool:
    """Whether the words that are not understood say what it is for, as "the loss" and "a threshold" do of a number.

    Others, such as "uncorrelated" or "even", may narrow its range.
    """
    head, setting = head_of(use.atom), reading.setting
    is_random, is_number = head in setting.random, setting.kinds.get(use.key, Kind.NUMBER) is Kind.NUMBER

    def is_role(scoped: Scoped) -> bool:
        words = scoped.passage.parsed.words[scoped.statement.start : scoped.statement.end]
        has_noun = words[0] != FORMULA or not {"a", "an"}.isdisjoint(words)
        is_one_word = sum(word not in (FORMULA, "a", "an", "any", "every", "be") for word in words) == 1
        return "the" in words or (has_noun and not is_random and (is_number or is_one_word))

    said = (each for each in scene.hypotheses(head) if each.statement.quality is Q.DESCRIBED)
    return all(is_role(each) for each in said if head in each.statement.subject_names)


def _unknown_name(scene: Scene, reading: Reading, gathering: _Gathering) -> str:
    """A name that the paper gives a meaning, here or elsewhere, which is not among the premises."""
    conventions, uses = scene.paper.conventions, list(reading.trace.uses.values())
    for use in uses:
        head = head_of(use.atom)
        whole = head.rstrip("_")
        qualities = scene.qualities(head) | (scene.qualities(whole) if whole in gathering.names else set())
        is_brought_in = head in gathering.ranged or head.rstrip("_") in gathering.ranged
        has_range = _has_range(scene, head) and _has_only_roles(scene, reading, use)
        is_arbitrary = is_brought_in and (
            has_range
            or Q.DESCRIBED not in qualities
            or (Q.DESCRIBED in scene.qualities(head) and _is_only_titled(scene, head))
            or bool(qualities & _OPTIMAL)
        )
        is_bare = use.atom.kind == "letter" and not use.bracket and use.key.name == stem_of(use.atom)
        relatives = (other for other in uses if other.key != use.key and stem_of(other.atom) == stem_of(use.atom))
        has_relative = any(
            not (is_bare and use.atom.is_plain and _is_settled(scene, head_of(other.atom))) for other in relatives
        )
        if whole not in gathering.names and is_told_of(scene, whole):
            return f"what is said of {whole} as a whole is not read of its terms"
        is_described = head in conventions.described or Q.DESCRIBED in qualities
        if not is_arbitrary and (not is_bare or has_relative or is_described):
            return f"the paper may mean more by {use.key.name} than is read"
    return ""


def _usual_values(reading: Reading, ranged: frozenset[str]) -> list[Premise]:
    """With no stated range, a count may be meant to be large, and a letter such as ε to be small."""
    found, sizes = [], sizes_in([reading.conclusion], reading)
    for part, name, _ in routine.quantities_in(reading.conclusion):
        stem = plain_name(name).partition("_")[0]
        is_count = stem in routine.COUNTS or name in sizes
        if part.head == "symbol" and name not in ranged and (is_count or stem in _SMALL):
            found.append(Premise(compare(part, ">=", 3) if is_count else compare(part, "<", 1)))
    return found


def _routine_premises(
    premises: Premises, said: list[Premise], prover: Prover, left_alone: frozenset[str]
) -> list[Premise]:
    """That its parts exist, and that its letters have their usual values, unless the text rules those out."""
    reading, ranged = premises.reading, free_in(each.term for each in said)
    conclusion = reading.conclusion
    stated = {shape(each.term) for each in said}
    growing = (each for each in routine.filtrations([conclusion, *(p.term for p in said)]) if shape(each) not in stated)
    found = list(
        map(Premise, (*reading.trace.obligations, *reading.trace.conditions, *routine.to_exist(conclusion), *growing))
    )
    ends = routine.whole_ends([each.term for each in said])
    for premise in [
        *map(Premise, dict.fromkeys((*routine.signs(conclusion, left_alone), *ends))),
        *_usual_values(reading, ranged),
    ]:
        if prover.freezes(reading, said, premise):
            continue
        if not ranged & premise.term.free or prover.look(reading, [*said, *found, premise], conclusion).instances != 0:
            found.append(premise)
    return found


def _refutation(prover: Prover, reading: Reading, premises: list[Premise], units: int) -> Attempt | None:
    """One at which both sides are defined."""
    found = prover.attempt(reading, premises, units, reading.conclusion, is_for_proof=False)
    if found.outcome.status == "refuted" and found.abstraction and not found.abstraction.is_faithful:
        found = prover.attempt(reading, premises, units, reading.conclusion, may_abstract=False, is_for_proof=False)
    is_undefined = any(step.rule == "undefined" for step in found.outcome.steps)
    return found if found.outcome.status == "refuted" and not is_undefined else None


def _refutation_of_a_run(prover: Prover, reading: Reading, premises: list[Premise]) -> Attempt | None:
    """No table meets a recurrence for ever, so it is followed only as far as the step goes."""
    shortened = up_to_horizon(Claim(reading.conclusion, tuple(each.term for each in premises)))
    if shortened is None:
        return None
    kept = [replace(each, term=term) for each, term in zip(premises, shortened, strict=False)]
    kept += map(Premise, shortened[len(premises) :])
    is_false = prover.look(reading, kept, reading.conclusion).fails
    return _refutation(prover, reading, kept, HOPEFUL_TRY) if is_false else None


def failure_as_read(premises: Premises, prover: Prover, left_alone: frozenset[str]) -> Attempt | None:
    """For a step that is not suspect: a counterexample to what was read, if one is quick to find.

    A part with no known meaning must stand on both sides. Where no instance can be held against the earlier
    steps, only those about its own numbers are kept; last, intricate hypotheses about other symbols go too.
    """
    reading, hypotheses = premises.reading, premises.hypotheses()
    shared = frozenset.intersection(*(side.free for side in reading.conclusion.args or [reading.conclusion]))
    if not reading.trace.opaque.keys() <= shared or has_order_term(reading.conclusion):
        return None
    facts = premises.facts(hypotheses)
    own = [each for each in facts if each.term.free <= reading.conclusion.free and is_light(reading, each)]
    near = [each for each in hypotheses if is_light(reading, each) or each.term.free & reading.conclusion.free]
    for said in map(list, dict.fromkeys(((*hypotheses, *facts), (*hypotheses, *own), (*near, *own)))):
        given = [*said, *_routine_premises(premises, said, prover, left_alone)]
        look = prover.look(reading, given, reading.conclusion)
        is_refuted = look.instances < 0 and prover.last_failure and prover.last_failure.outcome.status == "refuted"
        if (look.fails or is_refuted) and (found := _refutation(prover, reading, given, BLIND_TRY)):
            return found
        if not look.fails and look.instances > 0:
            return None
    return None


def may_be_near_miss(scene: Scene, refutation: Attempt) -> bool:
    """Whether a small edit could mend a step that is false as read, and would show that it has a slip."""
    reading, conclusion = refutation.reading, refutation.reading.conclusion
    is_loose = _LOOSE.search(f"{scene.step.passage.parsed.text} {source_of(scene.statement.formula.tokens)}")
    if _firm_excuse(scene, reading) or is_loose or has_order_term(conclusion) or reading.limit:
        return False
    if any(proviso.startswith(r"\mathbb{N}") for proviso in reading.trace.provisos):  # it may start at 0
        return False
    may_be_solved = len(conclusion.free) == 1 and any(not side.free for side in conclusion.args)
    (left, *rest), _ = sides_of(scene.statement.atoms)
    is_on_both_sides = len(left) == 1 and any(head_of(left[0]) in heads_in(side) for side in rest)
    is_on_both_sides &= scene.statement.is_equation
    if (_may_be_naming(scene, reading) and not is_on_both_sides) or (scene.statement.is_equation and may_be_solved):
        return False
    tied = free_in(each.term for each in refutation.premises if len(each.term.free - CHANCE.free) > 1) | CHANCE.free
    sides = [side.free - tied for side in conclusion.args]
    return len(sides) != 2 or sides[0] <= sides[1] or sides[1] <= sides[0]


def counterexample(scene: Scene, premises: Premises, prover: Prover, left_alone: frozenset[str]) -> Attempt | str:
    """The refutation of a step that has no excuse, or else why it is not suspect."""
    reading = premises.reading
    gathering = _Gathering(scene, premises)
    if excuse := _firm_excuse(scene, reading) or excuse_in_words(scene, reading) or _excuse_in_reading(scene, reading):
        return excuse
    if excuse := gathering.gather() or _unknown_name(scene, reading, gathering):
        return excuse
    conclusion, said = reading.conclusion, list(dict.fromkeys(gathering.found))
    if has_twin_symbols([conclusion, *(each.term for each in said)]):
        return "one of its names is read in two ways"
    if not moments_suffice([conclusion, *(each.term for each in said)], reading.setting.by_moments):
        return "of a Gaussian vector, only the mean and the covariance are read"
    if has_loose_coordinates([conclusion, *(each.term for each in said)], reading):
        return "it is not said how many coordinates one of its vectors has"
    if not _sides_are_tied(reading, said, _ranging_freely(scene, reading, gathering.ranged) | {*reading.setting.axes}):
        return "nothing that was read relates its two sides"
    given = [*said, *_routine_premises(premises, said, prover, left_alone)]
    # Few steps get this far, and a slip may show only to a patient search.
    is_brief = is_plain(reading, conclusion) and prover.look(reading, given, conclusion).seems_true
    found = _refutation_of_a_run(prover, reading, given)
    return found or _refutation(prover, reading, given, BLIND_TRY if is_brief else HOPEFUL_TRY) or ""
