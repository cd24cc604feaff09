"""Entropy and mutual information of what a paper calls random variables, and the Markov chains among those."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from flint import fmpq

from asymptotix.reading.latex.atoms import SEPARATORS, Atom, has_relation, is_dots, printed_word, split, standing_for
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.divergences import OTHER_ENTROPIES, in_base
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import Place
from asymptotix.reading.paper.printed import every_atom, letters_in, runs_in, sides_of
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.setting import Setting
from asymptotix.reading.paper.subjects import Subject, listed_subjects
from asymptotix.reading.paper.uses import heads_in
from asymptotix.trusted.language.combining import called
from asymptotix.trusted.language.propositions import (
    all_of,
    bound_by,
    compare,
    defined,
    implication,
    in_range,
    relation_of,
)
from asymptotix.trusted.language.sorts import OMEGA
from asymptotix.trusted.language.terms import Term, fresh_symbol, make
from asymptotix.trusted.language.vocabulary.information import ENTROPIES

Q = Quality
_SHANNON = re.compile(r"entrop|mutual information|data.processing|fano")
_OTHER_QUANTITIES = re.compile(
    r"\b(?:collision|guessing|max|hartley|normali[sz]ed)[ -]entrop|\b(?:directed|common|lautum) information"
)
_CONTINUOUS = re.compile(r"\b(?:continuous (?:random|variable|distribution)|densit(?:y|ies)|gaussian)")
_DISCRETE = re.compile(r"\b(?:discrete|finite(?:ly)?|fano)")
_LETTERS = tuple(letter + font for letter in "HI" for font in ("", "_rm", "_sf", "_bf"))
_VARIABLES = frozenset("STUVWXYZ")


def _is_usual(definition: Scoped, setting: Setting) -> bool:
    """Whether the words call it entropy or information, and the formula is a sum or a mean in the paper's base."""
    atoms = list(every_atom(definition.statement.atoms))
    has_own_base = any(atom.text in ("lg", "ln") or (atom.text == "log" and atom.sub) for atom in atoms)
    is_in_base = not has_own_base or all(atom.text != "lg" and not (atom.text == "log" and atom.sub) for atom in atoms)
    is_in_base = is_in_base and not (has_own_base and setting.usage.paper.has_binary_log)
    is_named = bool(_SHANNON.search(definition.passage.parsed.text))
    is_shannons = all(atom.text != r"\int" for atom in atoms) and not _is_other_formula(definition.statement.atoms)
    return is_named and is_in_base and is_shannons


def _is_other_formula(atoms: list[Atom]) -> bool:
    r"""As one with X \log X of the variable itself, or with a fraction before its sum."""
    own = {name for name in letters_in(sides_of(atoms)[0][0][1:]) if name in _VARIABLES}
    return any(
        (atom.text == "log" and after.is_letter(*own)) or (atom.kind == "frac" and after.text == r"\sum")
        for run in runs_in(atoms)
        for atom, after in pairwise(run)
    )


def _block(atom: Atom) -> Subject | None:
    r"""X^n, X_1^n, X_{1:n}, X_{<i} or X_{\le i}, as the list that it stands for."""
    lower, one = atom.sub or [], [Atom("number", "1", atom.place)]
    if atom.sup and atom.sup[0].kind in ("sign", "unknown"):  # X^{-i} is all but one
        return None
    if atom.sup and letters_in(atom.sup) - {"c"} and not atom.sup[0].is_bracket("("):
        ends = lower or one, atom.sup
    elif len(parts := split(lower, ":")[0]) == 2 and not atom.sup:
        ends = parts[0], parts[1]
    elif lower[1:] and lower[0].is_sign("<", "<=") and not atom.sup:
        ends = one, [*lower[1:], *([Atom("sign", "-", atom.place), *one] if lower[0].is_sign("<") else [])]
    else:
        return None
    return Subject([replace(atom, sub=one, sup=None)], ends) if atom.kind == "letter" and all(ends) else None


def _lists(atoms: list[Atom]) -> Iterator[Subject]:
    """The members of a list. A run with dots, or a block, is one subject with its ends."""
    items = split(atoms, ",")[0]
    while items:
        item = items.pop(0)
        dots = next((n for n, later in enumerate(items[:2]) if is_dots(later) and items[n + 1 :]), None)
        run = [] if dots is None else [item, *items[: dots + 2]]
        found = listed_subjects([atom for each in run for atom in (*each, Atom("sign", ",", ""))][:-1]) if run else []
        if len(found) == 1 and found[0].ends:
            items = items[len(run) - 1 :]
            yield found[0]
        elif len(item) == 1 and item[0].is_bracket("(") and item[0].is_plain:
            yield from _lists(item[0].inside)
        else:
            yield (len(item) == 1 and _block(item[0])) or Subject(item)


def _subjects(bracket: Atom) -> list[Subject]:
    return [subject for run in split(bracket.inside, (";", "mid"))[0] for subject in _lists(run)]


def _is_unclear(setting: Setting, atom: Atom) -> bool:
    """An event in braces is one value of a condition, and a block that shows no start may have X_0."""
    if atom.kind != "letter" or not _block(atom) or (atom.sub and not atom.sub[0].is_sign("<", "<=")):
        return atom.is_bracket("{") and has_relation(atom.inside)
    return any(printed_word(first) != "1" for first in setting.first_indices(f"{atom.text}_"))


def _may_be_other(setting: Setting, atom: Atom, bracket: Atom) -> bool:
    """Whether the text around it suggests another quantity, such as a differential entropy or a cross-entropy."""
    text = setting.usage.text
    if OTHER_ENTROPIES.search(text) or _OTHER_QUANTITIES.search(text):
        return True
    if atom.text[0] == "I":
        return Q.DESCRIBED in setting.qualities(atom.text) and "information" not in setting.usage.paper.text
    is_cross = bool(split(bracket.inside, ",")[1] and re.search(r"\bcross[ -]?entrop", text))
    return is_cross or bool(_CONTINUOUS.search(text) and not _DISCRETE.search(text))


def _variables(setting: Setting, atom: Atom, bracket: Atom) -> set[str]:
    """The random names of H(X), H(X | Y) or I(X; Y). There are none if it may be anything else."""
    is_letter = atom.is_letter(*_LETTERS) or (atom.kind == "set" and atom.text in ("H", "I"))
    if not is_letter or not atom.is_plain or not bracket.is_bracket("(", "["):
        return set()
    usage, count = setting.usage, sum(sign.is_sign(";") for sign in split(bracket.inside, SEPARATORS)[1])
    is_near = bool(_SHANNON.search(usage.text))
    is_named = is_near or bool(_SHANNON.search(usage.paper.text) and not OTHER_ENTROPIES.search(usage.paper.text))
    is_own = not all(_is_usual(each, setting) for each in setting.definitions(atom.text))
    if is_own or (count != 1 if atom.text[0] == "I" else count or not is_named):
        return set()
    if _may_be_other(setting, atom, bracket) or any(_is_unclear(setting, each) for each in bracket.inside):
        return set()

    def is_random(head: str) -> bool:
        is_customary = is_near and head.rstrip("_") in _VARIABLES and "random variable" in usage.paper.text
        return setting.is_random(head) or (is_customary and setting.qualities(head) <= {Q.DESCRIBED})

    names = [set(filter(is_random, heads_in(subject.atoms))) for subject in _subjects(bracket)]
    return set().union(*names) if all(names) else set()


def under_entropies(setting: Setting, atoms: list[Atom]) -> set[str]:
    return {name for run in runs_in(atoms) for pair in pairwise(run) for name in _variables(setting, *pair)}


def _member(place: Place, subject: Subject) -> Term:
    first = subject.atoms[0]
    if subject.ends is None:
        return place.read(subject.atoms, first.place)
    ends = [place.read(end, first.place) for end in subject.ends]
    index = fresh_symbol("l", place.bound | ends[0].free | ends[1].free)
    general = place.read([replace(first, sub=[standing_for(index, first.place)]), *subject.atoms[1:]], first.place)
    if not general.has(OMEGA) or any(end.has(OMEGA) for end in ends):
        refuse(first.place, "this list of variables is not read")
    return make("History", bound_by("Lambda", (index, OMEGA), make("Tuple", general, in_range(index, *ends))))


def _members(place: Place, atoms: list[Atom]) -> tuple[Term, ...]:
    members = tuple(_member(place, subject) for subject in _lists(atoms))
    if not all(member.head == "History" or member.has(OMEGA) for member in members):
        refuse(atoms[0].place, "an entropy is taken of what seems not to be random")
    return members


def read_entropy(place: Place, atom: Atom, bracket: Atom) -> Term | None:
    setting = place.setting
    subject, *conditions = split(bracket.inside, ("mid",))[0]
    is_plain = not conditions[1:] and not sides_of(subject)[1] and not any(sides_of(run)[1] for run in conditions)
    if place.means or not is_plain or not (names := _variables(setting, atom, bracket)) or names & setting.fixed:
        return None
    setting.random |= names
    lists, given = ([_members(place, run) for run in runs] for runs in (split(subject, ";")[0], conditions))
    return in_base(setting, called("Information" if lists[1:] else "Entropy", lists, *given))


def _tells_nothing(first: tuple[Term, ...], second: tuple[Term, ...], given: tuple[Term, ...]) -> Term:
    """Conditional independence, as far as it bears on finite entropies."""
    information = called("Information", [first, second], given)
    return implication(defined(information), compare(information, "=="))


def markov_chain(place: Place, printed: list[list[Atom]]) -> Term:
    """Given each link, the next is independent of those before."""
    if not place.setting.has_entropy:
        refuse("", "a Markov chain is read only beside an entropy")
    links = [_members(place, run) for run in printed]
    return all_of(*(_tells_nothing(sum(links[:n], ()), links[n + 1], links[n]) for n in range(1, len(links) - 1)))


def independent_given(place: Place, subjects: list[Subject], given: list[Atom]) -> Term:
    if len(subjects) != 2 or any(subject.ends for subject in subjects):
        refuse("", "this conditional independence is not read")
    return markov_chain(place, [subjects[0].atoms, given, subjects[1].atoms])


def _degree(term: Term) -> fmpq | None:
    """The power by which a change in the base of the logarithm scales a term, if there is one."""
    if term.head in ENTROPIES:
        return fmpq(1)
    degrees = [_degree(part) for part in (term.args[:1] if term.head == "Sum" else term.args)]
    known = [degree for degree in degrees if degree is not None]
    if len(known) < len(degrees):
        return None
    if term.head in ("add", "Sum", "Abs", "Max", "Min"):
        return known[0] if len(set(known)) == 1 else None
    if term.head == "mul":
        return sum(known, fmpq(0))
    if term.head == "pow" and term.exponent.value is not None:
        return known[0] * term.exponent.value
    return None if any(known) else fmpq(term.head in ("log", "xlogy"))


def _depends_on_base(proposition: Term) -> bool:
    if not any(part.head in ENTROPIES for part in proposition.walk()):
        return False
    if relation_of(proposition) is None:
        return proposition.head in ENTROPIES or any(map(_depends_on_base, proposition.args))
    degrees = {_degree(side) for side in proposition.args if side.integer != 0}
    return len(degrees) > 1 or None in degrees


def note_base(setting: Setting, proposition: Term) -> None:
    """Where the paper gives entropy no unit, a relation that depends on it is read in nats, and says so."""
    paper = setting.usage.paper
    if paper.has_binary_log or paper.has_nats or not any(part.head in ENTROPIES for part in proposition.walk()):
        return
    has_ln = any(atom.text == "ln" for atom in every_atom(setting.printed))  # whose base does not follow the unit
    if _depends_on_base(proposition) or (has_ln and (paper.may_count_bits or paper.may_have_binary_log)):
        setting.trace.provisos["entropy is in nats"] = None
        setting.trace.doubts |= {"entropy may be in bits": None} if paper.may_count_bits else {}


def note_random_maps(setting: Setting, proposition: Term) -> None:
    """An estimator that is only not known to be a fixed function may not see more than its argument."""
    calls = (part.args for part in proposition.walk() if part.head == "Call" and setting.has_entropy)
    if any(arguments[-1] == OMEGA and any(each.has(OMEGA) for each in arguments[:-1]) for _, *arguments in calls):
        setting.trace.doubts["a function of a random variable may be meant to be a fixed one"] = None
