"""Where a part of an unmarked formula stands: under which binders and means, and inside which definitions."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from asymptotix.errors import InputError
from asymptotix.reading.latex.atoms import NAMES, Atom
from asymptotix.reading.latex.letters import FURTHER_ORDERS, ORDER_SIGNS, name_of
from asymptotix.reading.latex.reader import Grammar
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.chance import names_by_mean
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import every_atom, latex_of
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.setting import Setting
from asymptotix.reading.paper.uses import Key, bound_in, head_of, heads_in, stands_free
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.sorts import (
    COMMON,
    OMEGA,
    OUTCOME,
    REAL,
    TRUTH,
    IllSorted,
    Kind,
    Sort,
    Space,
    matrix_in,
    vector_in,
)
from asymptotix.trusted.language.terms import Term, symbol

SORTS = {Kind.VECTOR: vector_in(COMMON), Kind.MATRIX: matrix_in(COMMON, COMMON)}
INDEX_LETTERS = frozenset("ijklmnst")
Unread = (InputError, IllSorted)
_MOST_FAILURES = 500


class OneSpace(dict[Hashable, Space]):
    """A step is first read with all its vectors in one space. Its spaces are told apart afterwards."""

    def get(self, *_: Any) -> Space:
        return COMMON


@dataclass(frozen=True)
class Place(Grammar):
    """`means` has the variable of each mean around it. `opaque_sort` is that of a summand with no evidence."""

    setting: Setting = field(kw_only=True)
    means: tuple[Term, ...] = ()
    drawn: frozenset[str] = frozenset()  # the names that those means run over
    events: frozenset[str] = frozenset()
    unfolding: tuple[Scoped, ...] = ()
    opaque_sort: Sort = REAL
    pointwise: Callable[["Place", Atom], Term | None] | None = None  # the value of a name that has no argument

    def attempt(self, read: Callable[[], Term]) -> Term | Exception:
        """A reading that fails leaves no trace. Failures are counted, since retries multiply in a nested formula."""
        before = self.setting.trace.copy()
        try:
            if self.setting.failures > _MOST_FAILURES:
                refuse("", "too many nested parts of this formula have no known meaning")
            return read()
        except Unread as error:
            self.setting.trace, self.setting.failures = before, self.setting.failures + 1
            return error

    def sort_named(self, name: str) -> Sort | None:
        if name in self.variables:
            return super().sort_named(name)
        if name in self.events:
            return TRUTH.of(OUTCOME)
        return SORTS.get(self.setting.kinds.get(Key(name), Kind.NUMBER))

    def is_event(self, atom: Atom) -> bool:
        """Whether the text calls a name an event, or takes its probability."""
        if atom.kind not in NAMES:
            return False
        head = head_of(atom)
        return Quality.EVENT in self.setting.qualities(head) or bool(self.setting.usage.notation.near.events[head])

    def finite_set(self, atoms: list[Atom], members: Sort) -> Term | None:
        if len(atoms) != 1 or atoms[0].kind != "letter" or not atoms[0].is_plain or not atoms[0].text[0].isupper():
            return None
        setting, head = self.setting, head_of(atoms[0])
        qualities = setting.qualities(head)
        if members != REAL or Quality.FINITE not in qualities or head in self.bound or setting.definitions(head):
            return None
        if Quality.RANDOM in qualities or not (Quality.SET in qualities or setting.usage.notation.near.sets[head]):
            return None
        if Quality.DESCRIBED in qualities:
            setting.trace.doubts[f"the range {latex_of(atoms)} is read as an unknown set"] = None
        return self.unknown("range", atoms, Sort(Kind.FINITE), (), latex_of(atoms))

    def is_field(self, head: str) -> bool:
        qualities, conditioning = self.setting.qualities(head), self.setting.usage.conditioning
        is_given = self.setting.usage.notation.near.fields[head] and Quality.EVENT not in qualities
        is_given = is_given or (conditioning is not None and head_of(conditioning.field) == head)
        return bool(is_given or qualities & {Quality.FIELD, Quality.FILTRATION})

    def is_standing(self, letter: str) -> bool:
        """Whether a letter has a value here already, from a sum around this place or from the formula as a whole."""
        return letter in self.bound or stands_free(letter, self.setting.printed)

    def under_mean(self, variable: Term, drawn: frozenset[str]) -> Self:
        return replace(self, means=tuple(dict.fromkeys((*self.means, variable))), drawn=self.drawn | drawn)

    def chance_variables(self, head: str) -> list[Term]:
        """Those on which a name depends here. The outcome comes last."""
        setting = self.setting
        if head.rstrip("_") in self.bound and self.variables[head.rstrip("_")] not in self.means:
            return []  # the values of a bound function, or the coordinates of a bound vector
        is_varying = head not in setting.fixed or head in self.drawn
        others = sorted((mean for mean in self.means if mean != OMEGA and is_varying), key=str)
        is_random = (OMEGA in self.means and is_varying) or head in setting.random
        return [*others, *([OMEGA] if is_random else [])]

    def bound_among(self, atoms: list[Atom]) -> list[Term]:
        """The bound variables that some atoms mention, even as the stem of a name."""
        printed = [atom for atom in every_atom(atoms) if atom.kind in NAMES]
        forms = (form for atom in printed for form in (atom, replace(atom, sub=None), replace(atom, sup=None)))
        names = {*(atom.text for atom in printed), *map(name_of, forms)}
        heads = set(map(head_of, printed))
        names |= {name for head in heads for name in self.hidden_variables(head)}
        return [self.variables.get(name, symbol(name)) for name in sorted(self.moving & names)]

    @property
    def moving(self) -> frozenset[str]:
        return self.bound | self.setting.moving

    def hidden_variables(self, head: str, *, has_arguments: bool = False) -> set[str]:
        """The bound variables on which a name depends by its definition, as p does on n after p = c/n."""
        found, seen, waiting = set[str](), set[str](), [head] if self.moving and head not in self.bound else []
        while waiting:
            seen.add(name := waiting.pop())
            for definition in self.setting.definitions(name)[:1]:
                shown = heads_in(definition.statement.subjects[0].atoms) if has_arguments and name == head else {name}
                used = definition.statement.names - shown
                found |= used & self.moving
                waiting += used - seen - self.moving
        return found

    def unknown(self, stem: str, atoms: list[Atom], result: Sort, last: tuple[Term, ...] = (), text: str = "") -> Term:
        """A quantity of which only the print is known. It depends on all that it mentions and that may vary."""
        setting, own = self.setting, bound_in(atoms)
        printed = [atom for atom in every_atom(atoms) if atom.kind in (*NAMES, "broken")]
        is_lost = any(atom.kind == "broken" for atom in printed)
        arguments = list(self.variables.values()) if is_lost else self.bound_among(atoms)
        indices = {atom.text for atom in printed if atom.text in INDEX_LETTERS} - own - self.moving
        arguments += [symbol(name) for name in sorted(indices) if stem not in ("law", "measure")]
        arguments = sorted(arguments, key=str) + [term for term in last if term not in arguments]
        outside = (name for name, mean in names_by_mean(atoms, setting.usage.notation) if name and mean is None)
        varying = {variable for name in outside if name not in self.bound for variable in self.chance_variables(name)}
        if stem == "part" and (
            is_lost or result == TRUTH or any(part.kind in ("unknown", "block") for part in every_atom(atoms))
        ):
            varying.update(self.means)
        if stem == "range" and varying:
            setting.trace.provisos[f"the range {text.strip()} is not random"], varying = None, set()
        arguments += sorted(varying - {OMEGA}, key=str) + ([OMEGA] if OMEGA in varying else [])
        has_order = any(atom.text in (*ORDER_SIGNS, *FURTHER_ORDERS) for atom in printed) and stem == "part"
        padding = " " * (len(setting.legend) + 1) if has_order else ""  # no two O-terms are equal
        latex = (text or latex_of(atoms)) + padding
        return setting.applied(setting.made_up(stem, latex), result, arguments, list(map(sort_of, arguments)))

    def opaque(self, atoms: list[Atom], result: Sort, cause: str) -> Term:
        term = self.unknown("part", atoms, result)
        name = term.args[0].name if term.args else term.name
        self.setting.trace.opaque.setdefault(name, cause)
        return term
