"""From a step's reading and some premises to the claim that the search gets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from asymptotix.reading.latex.roots import with_real_roots
from asymptotix.reading.paper.links import Reading
from asymptotix.reading.paper.means import ONES
from asymptotix.reading.paper.norms import ANY_NORM, any_norm
from asymptotix.reading.paper.place import Unread
from asymptotix.reading.paper.spaces import with_own_spaces
from asymptotix.reading.paper.uses import Key
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.combining import indexed, sort_as_written
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.operators import is_concrete
from asymptotix.trusted.language.propositions import all_of, compare, concrete_relations, conjuncts, relation_of, shape
from asymptotix.trusted.language.sorts import (
    CHANCE,
    COMMON,
    OMEGA,
    REAL,
    declared,
    plain_name,
    sort_of_name,
    space_term,
)
from asymptotix.trusted.language.terms import BINDING, Term, fresh_symbol, make, symbol
from asymptotix.trusted.language.vocabulary.orders import NOTATION
from asymptotix.trusted.language.writing import text_of

_REMEMBERED = 1 << 12  # the claims that are tried for a step share most of their terms
_ARE_ONES = compare(make("Diagonal", ONES), "==", make("Identity", space_term(COMMON)))


def _sizes(reading: Reading, name: str) -> list[Term] | None:
    setting = reading.setting
    if (axis := setting.axes.get(name)) is not None:
        return [axis.whole, axis.size][: len(sort_of_name(name).spaces)]
    printed = setting.sizes(setting.keys[name]) if name in setting.keys else None
    try:
        sizes = [reading.grammar.read(size, "") for size in printed or ()]
    except Unread:
        return None
    is_plain = all(map(is_concrete, sizes)) and not free_in(sizes) & setting.legend.keys()
    return sizes if is_plain and len(sizes) == len(sort_of_name(name).spaces) else None


def sizes_in(terms: list[Term], reading: Reading) -> frozenset[str]:
    """The symbols in the declared sizes of their vectors and matrices."""
    wholes = (name for name in free_in(terms) if sort_of_name(name).spaces)
    return free_in(size for name in wholes for size in _sizes(reading, name) or ())


def has_loose_coordinates(terms: list[Term], reading: Reading) -> bool:
    """Whether a vector x stands beside numbers x_i that are not taken for its coordinates."""
    keys = reading.setting.keys
    sorts = {keys[name]: sort_of_name(name) for name in free_in(with_coordinates(terms, reading)) if name in keys}
    wholes = {key.name for key, sort in sorts.items() if key == Key(key.name) and sort.spaces}
    return any(key.name in wholes and key != Key(key.name) and not sort.spaces for key, sort in sorts.items())


def with_coordinates(terms: list[Term], reading: Reading) -> list[Term]:
    """Beside a vector x of a known size, a number x_i is its coordinate. So too for the entries of a matrix."""
    keys, free = reading.setting.keys, free_in(terms)
    wholes = {keys[n]: n for n in free if n in keys and sort_of_name(n).spaces and not sort_of_name(n).parameters}

    def changed(term: Term) -> Term:
        term = term.with_args(map(changed, term.args))
        key = keys.get(term.args[0].name) if term.head == "Call" and sort_as_written(term) == REAL else None
        whole = wholes.get(Key(key.name)) if key and not key.upper and not (key.lower and key.arguments) else None
        if whole is None or len(sort_of_name(whole).spaces) != len(term.args) - 1 or _sizes(reading, whole) is None:
            return term
        return (
            indexed(symbol(whole), term.args[1:])
            if all(sort_as_written(arg) == REAL for arg in term.args[1:])
            else term
        )

    return list(map(changed, terms)) if wholes else terms


@lru_cache(_REMEMBERED)
def _has_call(term: Term) -> bool:
    return term.head == "Call" or any(map(_has_call, term.args))


@lru_cache(_REMEMBERED)
def _is_about_numbers(proposition: Term) -> bool:
    def is_explicit(term: Term) -> bool:
        return all(map(is_explicit, term.args)) if term.head in (*NOTATION, "add", "mul") else is_concrete(term)

    return all(
        (relation_of(part) or part.head == "Lesssim") and all(map(is_explicit, part.args))
        for part in conjuncts(proposition)
    )


class Abstraction:
    """Gives a symbol to each value such as x_t or f(y), so that the provers of plain numbers can work."""

    def __init__(self, taken: frozenset[str], moving: frozenset[str]) -> None:
        self.symbols: dict[object, Term] = {}
        self.values: dict[str, Term] = {}
        self._taken, self._moving = set(map(plain_name, taken)), moving

    def _symbol_for(self, call: Term) -> Term:
        if shape(call) not in self.symbols:
            words = (
                text_of(call)
                .replace(" + ", "_plus_")
                .replace(" - ", "_minus_")
                .replace(", ", "_")
                .replace("(", "_")
                .replace(")", "")
            )
            name = (
                words
                if words.isidentifier() and words.isascii() and len(words) < 30
                else plain_name(call.args[0].name) + "_value"
            )
            self.symbols[shape(call)] = made = fresh_symbol(name, self._taken)
            self._taken.add(made.name)
            self.values[made.name] = call
        return self.symbols[shape(call)]

    def of(self, term: Term, bound: frozenset[str] = frozenset()) -> Term:
        if not _has_call(term):
            return term
        if term.head == "Call" and sort_as_written(term) == REAL and term.free.isdisjoint(bound | self._moving):
            return self._symbol_for(term)
        inner = bound | term.variable.free if term.head in BINDING else bound
        return term.with_args(self.of(arg, inner) for arg in term.args)

    @property
    def is_faithful(self) -> bool:
        """Whether any values of the symbols are those of some functions: no two can be at the same arguments."""
        calls = list(self.values.values())
        pairs = ((a, b) for n, a in enumerate(calls) for b in calls[:n] if a.args[0] == b.args[0])
        return all(any(_differ(x, y) for x, y in zip(a.args, b.args, strict=True)) for a, b in pairs)


def _differ(first: Term, second: Term) -> bool:
    rests = [[part for part in term.summands if part.value is None] for term in (first, second)]
    return first != second and rests[0] == rests[1]


def is_plain(reading: Reading, proposition: Term) -> bool:
    """Whether it is about numbers alone, once its values have symbols."""
    return _is_plain(proposition, reading.setting.moving)


@lru_cache(_REMEMBERED)
def _is_plain(proposition: Term, moving: frozenset[str]) -> bool:
    return _is_about_numbers(Abstraction(proposition.free, moving).of(proposition))


def with_distinct_names(terms: list[Term]) -> list[Term]:
    """A paper may have both w and w_t. The one with the fewest arguments keeps the name, and the other is w_at."""
    names = {part.name for term in terms for part in term.walk() if part.head == "symbol"} - CHANCE.free - OMEGA.free
    taken, kept, renamed = set(map(plain_name, names)), set[str](), dict[str, Term]()
    for name in sorted(names, key=lambda name: (len(sort_of_name(name).parameters), name)):
        if plain_name(name) in kept:
            spelling = fresh_symbol(f"{plain_name(name).rstrip('_')}_at", taken).name
            renamed[name] = declared(sort_of_name(name), spelling)
            taken.add(spelling)
        kept.add(plain_name(name))

    def changed(term: Term) -> Term:
        return renamed.get(term.name, term) if term.head == "symbol" else term.with_args(map(changed, term.args))

    return list(map(changed, terms)) if renamed else terms


def claim_for(
    reading: Reading, conclusion: Term, hypotheses: Sequence[Term], *, may_abstract: bool = True
) -> tuple[Claim, Abstraction]:
    """The first hypotheses of the claim are those given, in their order."""
    terms = [Declarations().closed(conclusion), *hypotheses]
    known = concrete_relations(hypotheses)
    terms = [with_real_roots(term, known) for term in terms]
    abstraction = Abstraction(free_in(terms), reading.setting.moving)
    numbers = list(map(abstraction.of, terms)) if may_abstract else terms
    if all(map(_is_about_numbers, numbers)):
        terms = numbers
    else:
        abstraction = Abstraction(frozenset(), frozenset())
        norms = [name for name in sorted(free_in(terms)) if plain_name(name) == ANY_NORM]
        terms += [make("IsNorm", any_norm(sort_of_name(name).parameters[0])) for name in norms]
        terms += [_ARE_ONES] if ONES.name in free_in(terms) else []
        terms = with_own_spaces(
            with_coordinates(terms, reading), lambda name: _sizes(reading, name), reading.setting.axes
        )
    terms = with_distinct_names(terms)
    claim = Claim(terms[0], tuple(terms[1:]), reading.limit)
    if reading.depends_on is not None:
        claim = replace(claim, depends_on=tuple(each for each in reading.depends_on if each.name in claim.free))
    return claim, abstraction


def whole_conclusion(reading: Reading) -> Term:
    """With the conditions under which its definitions could be put in."""
    obligations = list(dict.fromkeys(reading.trace.obligations))
    return all_of(*obligations, reading.conclusion) if obligations else reading.conclusion
