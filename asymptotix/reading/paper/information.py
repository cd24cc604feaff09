"""Divergences and entropies that a paper uses with no definition, of what it calls laws or random variables."""

from itertools import pairwise

from asymptotix.reading.latex.atoms import SEPARATORS, Atom, split
from asymptotix.reading.latex.context import Cursor
from asymptotix.reading.latex.information import divergence_named
from asymptotix.reading.paper.named_laws import law_named
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import Place
from asymptotix.reading.paper.printed import runs_in
from asymptotix.reading.paper.setting import Setting
from asymptotix.reading.paper.supports import support_of
from asymptotix.reading.paper.uses import head_of, heads_in
from asymptotix.reading.paper.usual_meanings import COIN_DIVERGENCE
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.language.combining import called, put_in, sort_as_written
from asymptotix.trusted.language.propositions import relation_of
from asymptotix.trusted.language.sorts import OMEGA, REAL, Kind
from asymptotix.trusted.language.terms import Term, make, symbol

Q = Quality
ENTROPIES = ("Entropy", "EntropyGiven", "Information", "InformationGiven")
# In the masses a and b. Authors differ on a factor of 2 in the total variation.
_SUMMANDS = {"KL": "xlogy(a, a) - xlogy(a, b)", "chi_square": "(a - b)**2/b", "TV": "Abs(a - b)/2"}
_HALVED = "the total variation is half the sum of the differences"
# The relative entropy of two laws, in the parameters of the first and then of the second. A Gaussian has its variance.
_OF_LAWS = {
    "Gaussian": "(b/d - 1 - log(b/d) + (a - c)**2/d)/2",
    "Bernoulli": COIN_DIVERGENCE,
    "Poisson": "xlogy(a, a/b) + b - a",
}
_OTHER_ENTROPIES = ("neumann", "quantum", "rényi", "renyi", "tsallis", "differential entrop", "min-entrop")


def _at(text: str, values: list[Term]) -> Term:
    return put_in(formula(text), [symbol(name) for name in "abcd"[: len(values)]], values)


def _between(place: Place, name: str, runs: list[list[Atom]], owner: Atom) -> Term | None:
    if support := support_of(place, *runs):
        return support.total(_at(_SUMMANDS[name], [support.mass(atom) for (atom,) in runs]))
    first, second = map(law_named, runs)
    if name == "KL" and first and second and first[0] == second[0] in _OF_LAWS:
        parameters = [place.read(run, owner.place) for run in (*first[1], *second[1])]
        return _at(_OF_LAWS[first[0]], parameters) if all(sort_as_written(p) == REAL for p in parameters) else None
    if owner.text == "kl" and not any(run and run[0].text[:1].isupper() and len(run) == 1 for run in runs):
        chances = [place.read(run, owner.place) for run in runs]
        if all(sort_as_written(chance) == REAL for chance in chances):
            return _at(_OF_LAWS["Bernoulli"], chances)
    if all(len(run) == 1 and Q.MASSES in place.setting.qualities(head_of(run[0])) for run in runs):
        vectors = [place.read(run, owner.place) for run in runs]
        return called(name, vectors) if all(sort_as_written(v).kind is Kind.VECTOR for v in vectors) else None
    return None


def _in_base(setting: Setting, term: Term) -> Term:
    return term / make("log", 2) if setting.usage.paper.has_binary_log else term


def _divergence(place: Place, atom: Atom, bracket: Atom) -> Term | None:
    setting, name = place.setting, divergence_named(atom, bracket, place)
    runs, _ = split(bracket.inside, SEPARATORS)
    if name is None or len(runs) != 2 or (term := _between(place, name, runs, atom)) is None:
        return None
    if name == "TV":
        setting.trace.provisos[_HALVED] = None
    if name == "KL" and setting.usage.paper.may_count_bits:
        setting.trace.provisos["the divergence is in nats"] = None
    return _in_base(setting, term) if name == "KL" else term


def _is_entropy(setting: Setting, atom: Atom, bracket: Atom) -> bool:
    """H(X), H(X | Y) or I(X; Y), of what the text calls random."""
    if not atom.is_letter("H", "H_rm", "I", "I_rm") or not atom.is_plain or not bracket.is_bracket("(", "["):
        return False
    runs, signs = split(bracket.inside, SEPARATORS)
    if setting.definitions(atom.text) or any(word in setting.usage.text for word in _OTHER_ENTROPIES):
        return False
    count = sum(sign.is_sign(";") for sign in signs)
    is_named = count == 1 if atom.text[0] == "I" else not count and "entrop" in setting.usage.text
    return is_named and all(any(Q.RANDOM in setting.qualities(head) for head in heads_in(run)) for run in runs)


def has_entropy(setting: Setting, atoms: list[Atom]) -> bool:
    return any(_is_entropy(setting, *pair) for run in runs_in(atoms) for pair in pairwise(run))


def _entropy(place: Place, atom: Atom, bracket: Atom) -> Term | None:
    if place.means or not _is_entropy(place.setting, atom, bracket):
        return None
    subject, *conditions = split(bracket.inside, ("mid",))[0]
    lists, given = (
        [tuple(place.read(run, atom.place) for run in split(part, ",")[0]) for part in parts]
        for parts in (split(subject, ";")[0], conditions)
    )
    if given[1:] or not all(member.has(OMEGA) for members in (*lists, *given) for member in members):
        return None
    return _in_base(place.setting, called("Information" if lists[1:] else "Entropy", lists, *given))


def read_information(reader: Cursor, place: Place, atom: Atom) -> Term | None:
    """The reader stands after the atom."""
    bracket = reader.peek()
    if atom.primes or not bracket.is_bracket("(", "[") or place.setting.definitions(head_of(atom)):
        return None
    term = _divergence(place, atom, bracket) or _entropy(place, atom, bracket)
    return None if term is None else reader.raised(term, reader.pop())


def _degree(term: Term) -> int | None:
    """The power by which a change in the base of the logarithm scales a term, if there is one."""
    if term.head in (*ENTROPIES, "log", "xlogy"):
        return 1
    degrees = [_degree(part) for part in (term.args[:1] if term.head == "Sum" else term.args)]
    if term.head in ("add", "Sum", "Abs", "Max", "Min"):
        return degrees[0] if len(set(degrees)) == 1 else None
    if term.head == "mul" and None not in degrees:
        return sum(filter(None, degrees))
    return 0 if set(degrees) <= {0} else None


def note_base(setting: Setting, proposition: Term) -> None:
    """Where the paper gives entropy no unit, a relation that depends on it is read in nats, and says so."""
    paper, relation = setting.usage.paper, relation_of(proposition)
    if not any(part.head in ENTROPIES for part in proposition.walk()) or paper.has_binary_log or paper.has_nats:
        return
    sides = [side for side in proposition.args if side.integer != 0] if relation else []
    if {_degree(side) for side in sides} != {1}:
        setting.trace.provisos["entropy is in nats"] = None
