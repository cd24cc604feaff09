"""What the marks so far have said about a paper's letters, and the doubts that one formula leaves open."""

import copy
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from asymptotix.display.names import short_name
from asymptotix.reading.latex.declaring import Names
from asymptotix.reading.latex.notation import ALWAYS, STANDARD
from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.language.combining import at_sort, put_in
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.terms import CONSTANTS, Term, substitute, symbol

MAX_SIZE = 20_000
CONDITIONAL_MEAN = r"\mathbb{E}"  # with a subscript, its meaning is the σ-algebra that it is conditioned on


def symbol_named(name: str) -> Term:
    """A paper's E, I and O are letters like any other, so they must not take the names of constants or of an order."""
    return symbol(f"{name}_" if name in (*CONSTANTS, "O") else name)


def meant_by(name: str, symbols: Collection[str], *, with_variants: bool = True) -> list[str]:
    """The symbols that a mark may mean by a plain name such as x1, epsilon or R_opt. Its own comes before all."""
    spellings = [name, f"{name}_", re.sub(r"(?<=[A-Za-z])(?=\d)", "_", name)]
    if own := [spelling for spelling in spellings if spelling in symbols]:
        return own[:1]
    variants = [f"var{name}", name.removeprefix("var")] if with_variants and name != "pi" else []
    for candidates in (spellings, variants):
        if found := sorted(other for other in symbols if {other, short_name(other)}.intersection(candidates)):
            return found
    return []


@dataclass(frozen=True)
class Meaning:
    """`parameters` are the subscripts and then the arguments. `of_order` is the meaning with a superscript (m)."""

    parameters: tuple[str, ...]
    body: Term
    of_order: Term | None = None
    is_authors: bool = True

    def is_like(self, other: "Meaning") -> bool:
        return (
            substitute(self.body, dict(zip(self.parameters, map(symbol, other.parameters), strict=True))) == other.body
        )

    def at(self, values: Iterable[Term], order: Term | None = None) -> Term:
        parameters = list(map(symbol, self.parameters))
        arguments = [at_sort(value, sort_of(parameter)) for parameter, value in zip(parameters, values, strict=True)]
        if order and self.of_order:
            return put_in(self.of_order, [*parameters, symbol("m")], [*arguments, order])
        return put_in(self.body, parameters, arguments)


class Vocabulary:
    def __init__(self) -> None:
        self.meanings: dict[tuple[str, int], dict[int, Meaning]] = {}  # by name and subscripts, then by arguments
        self.symbols: set[str] = set()
        self.confirmed: set[str] = set()  # letters that a mark has called symbols, or standard
        self.plain: dict[str, str] = {}  # names typed in lasting marks, each with the symbol that it was taken for
        self.throughout: tuple[Term, ...] = ()
        self.names = Names()
        self.matrix_norm = ""
        self.has_log_base = False  # from a mark, even if it is e
        self.has_eigenvalues = False
        self.log_base: Term | None = None
        for name in ALWAYS:
            self.make_standard(name)

    @property
    def numbers(self) -> set[str]:
        return self.symbols | free_in(self.throughout)

    @property
    def defined(self) -> set[str]:
        return {name for (name, _), forms in self.meanings.items() if any(m.is_authors for m in forms.values())}

    def copy(self) -> "Vocabulary":
        twin = copy.copy(self)
        twin.meanings = {name: dict(forms) for name, forms in self.meanings.items()}
        twin.symbols, twin.confirmed = set(self.symbols), set(self.confirmed)
        twin.plain, twin.names = dict(self.plain), self.names.copy()
        return twin

    def adopt(self, printed: Collection[str], place: str) -> None:
        """Tie each plain name to the symbol that it means. It means one symbol in the whole paper."""
        defined = self.defined
        named = self.numbers | defined
        meanings = (meaning for forms in self.meanings.values() for meaning in forms.values())
        in_use = named.union(*(meaning.body.free - set(meaning.parameters) for meaning in meanings))
        for name, taken in list(self.plain.items()):
            if not taken and name not in in_use:  # a parameter
                continue
            others = [other for other in printed if other in (name, taken) or other not in named]
            meant = meant_by(name, others, with_variants=name not in defined)
            if len(both := sorted({*meant, taken} - {""})) > 1:
                refuse(place, f"an earlier mark's {name} may be {' or '.join(both)}; write it in LaTeX, with braces")
            if meant == [name]:
                del self.plain[name]
            elif meant and not taken:
                self.plain[name] = meant[0]
                self._rename(name, meant[0])

    def _rename(self, old: str, new: str) -> None:
        def renamed(meaning: Meaning) -> Meaning:
            is_free = old not in meaning.parameters and new not in meaning.parameters
            return replace(meaning, body=substitute(meaning.body, {old: symbol(new)})) if is_free else meaning

        self.throughout = tuple(substitute(condition, {old: symbol(new)}) for condition in self.throughout)
        self.symbols = {new if name == old else name for name in self.symbols}
        self.meanings = {
            (new if name == old else name, subscripts): {count: renamed(meaning) for count, meaning in forms.items()}
            for (name, subscripts), forms in self.meanings.items()
        }

    def make_standard(self, name: str) -> None:
        self.has_eigenvalues |= name == "lambda"
        self.symbols.discard(name)
        for subscripts, arguments, *texts in (ALWAYS | STANDARD)[name]:
            body, *of_order = map(formula, texts)
            meaning = Meaning(tuple("ab"[: subscripts + arguments]), body, next(iter(of_order), None), False)
            self.meanings.setdefault((name, subscripts), {})[arguments] = meaning

    def make_symbol(self, name: str) -> None:
        self.meanings.pop((name, 0), None)
        self.symbols.add(symbol_named(name).name)

    def define(self, name: str, subscripts: int, meaning: Meaning) -> None:
        self.symbols.discard(symbol_named(name).name)
        self.meanings[name, subscripts] = {len(meaning.parameters) - subscripts: meaning}


@dataclass
class Doubts:
    """Readings that stand only if the rest of the formula, or its conditions, bear them out."""

    numbers: set[str] = field(default_factory=set)  # letters that stand somewhere as plain numbers
    scalars: set[str] = field(default_factory=set)  # the stems of all letters that are read as one number
    stated: set[str] = field(default_factory=set)  # symbols that a condition or a declaration names
    products: dict[str, tuple[str, str]] = field(default_factory=dict)  # each with a place and a complaint
    symbols: dict[str, tuple[str, str]] = field(default_factory=dict)
    indexed: dict[str, tuple[str, str, set[str]]] = field(default_factory=dict)  # and the letters of the subscript
    calls: dict[str, str] = field(default_factory=dict)  # letters read as standard functions, with a place
    labels: dict[str, str] = field(default_factory=dict)  # words read as labels of letters, with a place
    colours: dict[str, str] = field(default_factory=dict)  # in which each letter was first met
    moving: set[str] = field(default_factory=set)  # the variables of the formula's limits
    integers: frozenset[str] = frozenset()  # symbols that a condition calls so
    reals: frozenset[str] = frozenset()  # and those that one calls real, or puts in an interval
    euler: str = ""  # the place of an e that is read as Euler's number, but is no base of an exponential
    integrated: Term | None = None  # the variable of the last integral
    bare: set[str] = field(default_factory=set)  # letters that print somewhere with no bracket after them
    subscripts: list[Term] = field(default_factory=list)  # of declared names, in the order of reading
    binders: set[Term] = field(default_factory=set)  # the sums and the like that are printed, not written out
    transposed: str = ""  # the place of a T that is read as the transposition of a matrix
    identity: str = ""  # of an I that is read as the identity
    imaginary: str = ""  # of an imaginary unit
    nats: str = ""  # of an entropy or a divergence whose base no mark gives
    has_other_base: bool = False  # whether a logarithm is printed with one
    ranged: set[Term] = field(default_factory=set)  # the variables of extremes and quantifiers
    unranged: dict[Term, str] = field(default_factory=dict)  # those that are given no range, with a place

    def note_numbers(self, names: Iterable[str]) -> None:
        """Symbols that the author has plainly called numbers."""
        self.stated |= (found := set(names))
        self.numbers |= found

    def settle(self) -> None:
        for name, (place, complaint) in self.products.items():
            if name not in self.numbers:
                refuse(place, complaint)
        for name, (place, complaint) in self.symbols.items():
            if name not in self.stated:
                refuse(place, complaint)
        for name, (place, complaint, letters) in self.indexed.items():
            if letters & self.moving or (name not in self.stated and letters & (self.numbers | self.stated)):
                refuse(place, complaint)
        for name, place in self.labels.items():
            if name in self.numbers | self.stated:
                refuse(place, rf"the superscript {name} may be a label or a power; for a power, write ^{{1 \cdot ...}}")
        if self.transposed and "T" in self.numbers | self.stated:
            refuse(self.transposed, r"T is a number here, so A^T may be a power; write A^\top, or A^{1 \cdot T}")
        if self.nats and self.has_other_base:
            refuse(self.nats, "this may be in bits or in nats; mark 'log-base 2' or 'log-base e'")
        if self.euler and {"c", "d"} <= self.numbers:
            refuse(self.euler, "beside c and d, e may be a symbol; mark it with 'symbol e' or 'standard e'")
        for name, place in self.calls.items():
            if name in self.numbers | self.stated:
                advice = f"if it is a number throughout, mark it with 'symbol {name}'"
                refuse(place, f"{name} stands both as a number and as a function; {advice}")
