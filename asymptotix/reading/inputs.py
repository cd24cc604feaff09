"""The arguments of a call, whether text, numbers or SymPy objects, as terms and conditions."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from numbers import Complex, Rational, Real
from typing import TYPE_CHECKING, Any, TypeVar

from flint import fmpz

from asymptotix.errors import InputError
from asymptotix.search.steering.outline_reader import read_outline
from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.analysis.language import parser
from asymptotix.trusted.language.conditions import Approach, Conditions, without
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.parser import Parser
from asymptotix.trusted.language.reader import Clauses, reading
from asymptotix.trusted.language.terms import Term

if TYPE_CHECKING:
    from asymptotix.search.symbolic.from_sympy import SympyReader

Parsed = TypeVar("Parsed")


class Named:
    """An object that stands in a formula as its `str`."""


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [] if given is None else [given]


def _texts(given: Any, what: str) -> list[str]:
    if not all(isinstance(item, str) for item in _listed(given)):
        raise InputError(f"{what} must be text, or a list of texts")
    return _listed(given)


class Inputs:
    """Reads the arguments of one call, and gathers the conditions that they imply."""

    def __init__(self, definitions: Mapping[str, int] | None = None) -> None:
        self.definitions = definitions
        self._sympy: SympyReader | None = None
        self._approach: Approach | None = None

    @property
    def symbols(self) -> dict[str, Any]:
        return self._sympy.symbols if self._sympy else {}

    def text(self, item: Any) -> str:
        if isinstance(item, str | Named):
            return str(item)
        if hasattr(item, "free_symbols") and (hasattr(item, "args") or hasattr(item, "as_immutable")):
            from asymptotix.search.symbolic.from_sympy import SympyReader  # SymPy is slow to load

            self._sympy = self._sympy or SympyReader()
            return self._sympy.text(item)
        if isinstance(item, bool):
            raise InputError(f"Python has already reduced this to {item}; pass it as text, or use sympy.Eq")
        if isinstance(item, Rational):
            return f"{fmpz(int(item.numerator))}/{fmpz(int(item.denominator))}"
        if isinstance(item, Real | Decimal):  # as printed: NumPy's float32(0.1) is 1/10 too
            return str(item).replace("Infinity", "oo").replace("inf", "oo")
        if isinstance(item, Complex):
            return f"{self.text(item.real)} + {self.text(item.imag)}*I"
        raise InputError(f"expected text or a SymPy object, not {type(item).__name__}")

    def _read(self, what: str, item: Any, method: Callable[[Parser], Parsed]) -> Parsed:
        with reading(what):
            return method(parser(self.text(item), self.definitions))

    def term(self, item: Any, what: str = "the formula") -> Term:
        term = self._read(what, item, Parser.whole_term)
        if has_order_term(term):
            raise InputError(f"in {what}: an O-term can only stand in a statement")
        return term

    def order(self, item: Any) -> Term:
        """An order, with or without O around it."""
        term = self._read("the order", item, Parser.whole_term)
        return term.argument if term.head == "O" else term

    def symbol(self, item: Any, what: str) -> Term:
        term = self.term(item, what)
        if term.head != "symbol":
            raise InputError(f"{what} must be a symbol, not {term}")
        return term

    def statement(self, item: Any) -> Conditions:
        return self._read("the statement", item, Parser.statement)

    def approach(self, item: Any) -> Approach:
        self._approach = self._read("the limit", item, Parser.approach)
        return self._approach

    def outline(
        self,
        statement: Any,
        *,
        where: Any = None,
        let: Any = None,
        limit: Any = None,
        depends_on: Any = None,
        hints: Any = None,
        proof: Any = None,
    ) -> Outline:
        """A claim, with what is said of its proof."""
        with reading("the statement"):
            text = self.text(statement)
        with reading("the conditions"):
            conditions = list(map(self.text, _listed(where)))
        with reading("the limit"):
            approach = self.text(limit) if limit else None
        symbols = None if depends_on is None else list(map(str, self.symbols_in(depends_on)))
        if not all(isinstance(hint, str) for hint in _listed(hints)):
            raise InputError("a hint is text, such as 'split x < 1'")
        conditions += self._sympy.conditions if self._sympy else ()
        clauses = Clauses(
            text,
            [*(self._sympy.declarations if self._sympy else ()), *_texts(let, "let")],
            conditions,
            approach,
            symbols,
        )
        outline = read_outline(clauses, _texts(proof, "proof"), _listed(hints), self.definitions)
        self._approach = outline.claim.limit
        self._require_same_limit()
        return outline

    def symbols_in(self, given: Any) -> tuple[Term, ...]:
        """The symbols in text such as "a, b", or in a collection, in alphabetical order."""
        if isinstance(given, str):
            given = given.replace(",", " ").split()
        items = given if isinstance(given, set | frozenset) else _listed(given)
        return tuple(sorted({self.symbol(item, "each entry of depends_on") for item in items}, key=str))

    def conditions(self, where: Any) -> Conditions:
        found = tuple(c for item in _listed(where) for c in self._read("the conditions", item, Parser.conditions))
        if any(has_order_term(c.difference) for c in found):
            raise InputError("in the conditions: an O-term can only stand in a statement")
        return found

    def hypotheses(self, where: Any, *, bound: tuple[Term, ...] = ()) -> Conditions:
        """The conditions given, and those of SymPy's symbols other than the bound ones."""
        given = self.conditions(where)
        self._require_same_limit()
        assumed = without(self.conditions(self._sympy.conditions), *bound) if self._sympy else ()
        return tuple(dict.fromkeys((*given, *assumed)))

    def _require_same_limit(self) -> None:
        """SymPy's O carries a limit of its own, and has already dropped the terms that are small there."""
        if self._sympy and (given := self._approach):
            for variable, point in self._sympy.order_limits:
                if variable == given.variable.name and self.term(point) != given.point:
                    raise InputError(
                        f"SymPy's O-term is for {variable} -> {point}, but the limit is {given}; "
                        f"write O(..., ({variable}, {given.point}))"
                    )
