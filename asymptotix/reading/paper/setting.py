"""How the names of one step and of its hypotheses are read, and what its reading has drawn on."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from asymptotix.reading.latex.atoms import Atom
from asymptotix.reading.latex.vocabulary import symbol_named
from asymptotix.reading.paper.conditioning import SUBSCRIPTED_MEAN
from asymptotix.reading.paper.conventions import Sizes, Usage
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.uses import Key, Use
from asymptotix.trusted.language.sorts import Kind, Sort, declared
from asymptotix.trusted.language.terms import Term, make

AS_DENSITIES = "densities?"  # a name that unfolds if general probability measures are to be read by their densities
NO_PLAIN_MEAN = "?"  # the subscript of no mean


class Orders(Enum):
    """How the O-terms of a step are read."""

    AS_STATED = auto()  # with an absolute constant, if the text gives neither a limit nor what that depends on
    GROWING = auto()  # in that case, as a letter such as n grows
    SHARED = auto()  # each on the left is the very function that its partner on the right is


class Axis(NamedTuple):
    """A row or a column of a printed matrix: its size, that of the whole, and the place of a single line."""

    size: Term
    whole: Term
    place: Term


@dataclass
class Trace:
    """What one reading met."""

    uses: dict[Key, Use] = field(default_factory=dict)
    opaque: dict[str, str] = field(default_factory=dict)  # the name of each part with no known meaning, and the cause
    definitions: dict[Scoped, None] = field(default_factory=dict)  # that were put in
    obligations: list[Term] = field(default_factory=list)  # that the arguments of those lie in their domains
    conditions: list[Term] = field(default_factory=list)  # routine ones that the notation takes for granted
    provisos: dict[str, None] = field(default_factory=dict)  # routine conditions that are no formulas
    doubts: dict[str, None] = field(default_factory=dict)  # why the author may mean something narrower
    special_cases: set[str] = field(default_factory=set)  # the provisos under which a counterexample is still one

    def specialise(self, proviso: str) -> None:
        self.provisos[proviso] = None
        self.special_cases.add(proviso)

    def copy(self) -> "Trace":
        return Trace(**{name: part.copy() for name, part in vars(self).items()})


@dataclass
class Setting:
    """A name `is_fixed` if it does not depend on the outcome. Under a mean, every other name does.

    The means with the subscript `plain_mean` are those of the one probability space. Each other subscript gives a mean
    over a space of its own, of which nothing more is known.
    """

    usage: Usage
    kinds: dict[Key, Kind]
    definitions: Callable[[str], list[Scoped]]
    qualities: Callable[[str], set[Quality]]
    unfolds: Callable[[str], bool] = lambda _: False
    sizes: Callable[[Key], Sizes | None] = lambda _: None  # as declared nearby, or by a hypothesis in force
    is_introduced: Callable[[str], bool] = lambda _: False  # by the words around the step
    is_random: Callable[[str], bool] = lambda _: False  # as the text says, whatever the step shows
    is_constant: Callable[[str], bool] = lambda _: False
    first_indices: Callable[[str], list[list[Atom]]] = lambda _: []  # of the lists of a name
    printed: list[Atom] = field(default_factory=list)  # the formula that is being read
    fixed: set[str] = field(default_factory=set)
    random: set[str] = field(default_factory=set)  # even outside a mean
    presumed: set[str] = field(default_factory=set)  # those that are fixed only since they stand outside the means
    compared: frozenset[str] = frozenset()  # the names of which the step takes a divergence
    varying: set[str] = field(default_factory=set)  # only under means with other subscripts
    step: list[Atom] = field(default_factory=list)  # as printed
    has_means: bool = False
    has_entropy: bool = False
    by_moments: set[str] = field(default_factory=set)  # the Gaussian vectors, of whose law only two moments are read
    axes: dict[str, Axis] = field(default_factory=dict)  # by the name that stands for each until the sizes are known
    failures: int = 0  # of the attempts at the parts of one statement
    orders: Orders = Orders.AS_STATED
    plain_mean: str = ""
    moving: frozenset[str] = frozenset()  # the variable of the step's limit
    trace: Trace = field(default_factory=Trace)
    keys: dict[str, Key] = field(default_factory=dict)  # of each symbol, by its name
    unsure: set[str] = field(default_factory=set)  # the opaque parts that are read as numbers, and may be none
    legend: dict[str, str] = field(default_factory=dict)  # the LaTeX of each name that is made up
    _spellings: dict[tuple[str, int], list[Hashable]] = field(default_factory=dict)
    _made_up: dict[tuple[str, str], str] = field(default_factory=dict)

    def is_time(self, subscript: str) -> bool:
        """Whether a mean with this subscript is read as one given a σ-algebra."""
        conditioning = self.usage.conditioning if subscript and self.unfolds(SUBSCRIPTED_MEAN) else None
        return conditioning is not None and conditioning.covers(subscript)

    def applied(self, name: str, result: Sort, arguments: list[Term], sorts: list[Sort]) -> Term:
        function = declared(result.of(*sorts), symbol_named(name).name)
        return make("Call", function, *arguments) if arguments else function

    def spelling(self, key: Key, count: int, further: Hashable) -> str:
        """The name of a key with so many arguments in all. x_t and x(t) are two quantities, so they get two."""
        owners = self._spellings.setdefault((key.name, count), [])
        if (key, further) not in owners:
            owners.append((key, further))
        place = owners.index((key, further))
        return f"{key.name}_form_{place + 1}" if place else key.name

    def made_up(self, stem: str, latex: str) -> str:
        if (stem, latex) not in self._made_up:
            words = re.fullmatch(r"(?:\\mathcal\{)?\\?([A-Za-z]+)\}?", latex) if stem != "part" else None
            name = f"{stem}_{words[1]}" if words and f"{stem}_{words[1]}" not in self.legend else ""
            name = name or f"{stem}_{sum(own == stem for own, _ in self._made_up) + 1}"
            self._made_up[stem, latex], self.legend[name] = name, latex
        return self._made_up[stem, latex]


def is_plain_letter(atoms: list[Atom]) -> bool:
    return len(atoms) == 1 and atoms[0].kind == "letter" and atoms[0].sub is None
