"""The declarations of marks. They are those of the plain syntax, in which a paper's letters are its own."""

import copy
import re
from dataclasses import dataclass, field, fields

from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declaration_parser import ClaimParser
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.sorts import REAL, plain_name, spaces_in
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.tokens import Token

_LETTERS = ("gamma", "beta", "zeta", "Gamma", "P")  # which have a meaning before a bracket, unless they are declared


@dataclass
class Names(Declarations):
    """`families` has the stems that are declared with their subscript, as x is by x_t(t), each with that name."""

    families: dict[str, str] = field(default_factory=dict)

    def copy(self) -> "Names":
        return Names(**{part.name: copy.copy(getattr(self, part.name)) for part in fields(self)})

    @property
    def has_vectors(self) -> bool:
        return bool(spaces_in(*self.symbols.values()))

    @property
    def numbers(self) -> set[str]:
        """The declared names and the running variables that are real numbers, and the symbols of sizes."""
        sizes = free_in(space.size for space in self.spaces.values() if space.size is not None)
        return {name for name in (*self.symbols, *self.running) if self.sort_named(name) in (None, REAL)} | sizes

    def forget(self, name: str) -> None:
        if (old := self.symbols.pop(name, None)) is not None:
            self.implied = [part for part in self.implied if part.head == "Dimension" or not part.has(old)]
        self.abbreviations.pop(name, None)
        self.running.pop(name, None)
        self.mentioned.discard(name)
        self.families = {stem: family for stem, family in self.families.items() if family != name}


class DeclarationParser(ClaimParser):
    """A name of `earlier` may be declared again, which replaces it. It then leaves that set."""

    def __init__(self, text: str, names: Names, earlier: set[str]) -> None:
        super().__init__(text, ARITIES, {}, names)
        self.names: Names = names
        self._earlier = earlier

    def _is_known_call(self, name: str) -> bool:
        return name not in _LETTERS and super()._is_known_call(name)

    def _replace(self, name: str) -> None:
        if name in self._earlier:
            self._earlier.remove(name)
            self.names.forget(name)

    def _new_name(self) -> Token:
        self._replace(self._next.text)
        return super()._new_name()

    def _running(self) -> None:
        for name in re.split(r"\b(?:from|in|where)\b", self.text)[0].replace(",", " ").split()[1:]:
            if name in self._earlier:
                self.names.running.pop(name, None)
        super()._running()

    def _parameters(self) -> list[Term]:
        name = self.tokens[self.position - 1].text
        parameters = super()._parameters()
        letters = [plain_name(parameter.name) for parameter in parameters]
        for count in range(1, len(letters) + 1):
            if (stem := name.removesuffix("".join(f"_{letter}" for letter in letters[:count]))) != name:
                self.names.families[stem] = name
        return parameters
