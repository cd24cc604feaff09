"""SymPy objects as formula text, which the one parser then reads, and their symbols' assumptions as conditions."""

from contextlib import suppress
from typing import Any

import sympy
from flint import fmpz
from sympy.core.facts import InconsistentAssumptions
from sympy.core.function import AppliedUndef
from sympy.core.relational import Relational

from asymptotix.errors import InputError
from asymptotix.search.symbolic.matrices import declaration_of, matrix_text
from asymptotix.search.symbolic.to_sympy import OWN_FUNCTIONS, xlogy
from asymptotix.trusted.analysis.language import ARITIES, parser
from asymptotix.trusted.language.parser import TYPED
from asymptotix.trusted.language.terms import BINDERS, symbol

_CONSTANTS = {
    sympy.pi: "pi", sympy.E: "E", sympy.I: "I", sympy.oo: "oo", -sympy.oo: "(-oo)", sympy.EulerGamma: "EulerGamma",
    sympy.Catalan: "Catalan", sympy.GoldenRatio: "((1 + sqrt(5))/2)",
}  # fmt: skip
_SIGNS = {"positive": "> 0", "negative": "< 0", "nonnegative": ">= 0", "nonpositive": "<= 0", "nonzero": "!= 0"}
_EXPRESSED = (*_SIGNS, "real", "zero", "integer", "noninteger", "even", "odd")
_SETS = {
    sympy.S.Integers: "Integers",
    sympy.S.Naturals: "Naturals",
    sympy.S.Naturals0: "Naturals0",
    sympy.S.Reals: "Reals",
}
_OPERATORS = (Relational, sympy.And, sympy.Or, sympy.Not, sympy.Implies, sympy.Add, sympy.Mul, sympy.Pow, sympy.Tuple)


def _is_known_call(item: Any) -> bool:
    """A user's own Function("sin"), or class of that name, is not the sine."""
    name = type(item).__name__
    if isinstance(item, AppliedUndef | xlogy):
        return name in (*OWN_FUNCTIONS, "xlogy")
    return type(item).__module__.startswith("sympy.") and (name in ARITIES or name in BINDERS)


def _as_real(item: Any) -> Any:
    """SymPy draws no sign from `zero=False` or `negative=False` until it knows that the symbol is real."""
    if item.is_real is not False:
        with suppress(InconsistentAssumptions):
            return sympy.Symbol(item.name, **item.assumptions0 | {"real": True})
    raise InputError(f"the symbol {item} is declared not to be a real number")


def assumptions_of(item: Any) -> list[str]:
    """The conditions that a symbol carries."""
    is_called_real = item.assumptions0 == sympy.Symbol(item.name, real=True).assumptions0
    item = _as_real(item)
    signs = [text for name, text in _SIGNS.items() if getattr(item, f"is_{name}")]
    found = [f"{item.name} == 0"] if item.is_zero else [f"{item.name} {text}" for text in signs[:1]]
    found += [f"{item.name} in Reals"] * (is_called_real and not item.is_integer)
    found += [f"{item.name} in Integers"] * bool(item.is_integer)
    found += [f"{item.name} not in Integers"] * (item.is_integer is False)
    found += [f"{item.name}/2 in Integers"] * bool(item.is_even)
    found += [f"({item.name} + 1)/2 in Integers"] * bool(item.is_odd)
    expressed = {name: True for name in _EXPRESSED if getattr(item, f"is_{name}")}
    if sympy.Symbol(item.name, **expressed).assumptions0 != item.assumptions0:
        raise InputError(
            f"the symbol {item} has an assumption that no condition expresses; keep only its sign and integrality"
        )
    return found


class SympyReader:
    """Remembers the symbols that it meets, so that two different ones are never taken for the same."""

    def __init__(self) -> None:
        self.symbols: dict[str, Any] = {}
        self.conditions: list[str] = []
        self.order_limits: list[tuple[str, Any]] = []
        self.declarations: list[str] = []
        self._size = 0

    def text(self, item: Any) -> str:
        item = item.as_immutable() if isinstance(item, sympy.MatrixBase) else item
        text, wholes = self._text(item, 0), item.atoms(sympy.MatrixSymbol, sympy.Identity, sympy.ZeroMatrix)
        sizes = {free for whole in wholes for size in whole.shape for free in size.free_symbols}
        for free in sorted((item.free_symbols | sizes) - wholes, key=str):
            self.conditions += assumptions_of(free)
        return text

    def _symbol(self, item: Any) -> str:
        try:
            plain = parser(item.name).whole_term() == symbol(item.name)
        except InputError:
            plain = False
        if not plain:
            raise InputError(f"{item.name!r} cannot be the name of a symbol: it is reserved, or not a plain name")
        if self.symbols.setdefault(item.name, item) != item:
            raise InputError(f"two different SymPy symbols are both named {item.name}")
        return str(item.name)

    def _text(self, item: Any, depth: int) -> str:
        self._size += 1
        if depth > TYPED.nesting or self._size > TYPED.length:
            raise InputError(
                f"the expression is nested more than {TYPED.nesting} deep, or has over {TYPED.length:,} parts"
            )
        if item in (sympy.true, sympy.false):
            raise InputError(
                f"SymPy has already reduced this to {item}; pass it as text, or build it with evaluate=False"
            )
        if item in _CONSTANTS:
            return _CONSTANTS[item]
        if isinstance(item, sympy.Symbol):
            return self._symbol(item)
        if isinstance(item, sympy.MatrixSymbol):
            declaration = declaration_of(item, lambda size: self._text(size, depth + 1))
            self.declarations += [declaration] if declaration and declaration not in self.declarations else []
            return self._symbol(item)
        if (text := matrix_text(item, lambda part: self._text(part, depth + 1))) is not None:
            return text
        if isinstance(item, sympy.Rational):
            return str(fmpz(item.p)) if item.is_Integer and item >= 0 else f"({fmpz(item.p)}/{fmpz(item.q)})"
        if isinstance(item, sympy.Float):
            return f"({item})"
        if isinstance(item, sympy.Contains) and item.args[1] in _SETS:
            return f"{self._text(item.args[0], depth + 1)} in {_SETS[item.args[1]]}"
        if isinstance(item, sympy.Limit):
            if str(item.args[3]) == "+-":
                raise InputError("a Limit must be one-sided: give dir='+' or dir='-'")
            return f"Limit({', '.join(self._text(arg, depth + 1) for arg in item.args[:3])}, '{item.args[3]}')"
        if isinstance(item, sympy.Order):
            self.order_limits += zip(map(str, item.variables), item.point, strict=True)
            return f"O({self._text(item.expr, depth + 1)})"
        if isinstance(item, sympy.Poly) and item.domain.is_FiniteField:
            raise InputError("the formula language has nothing for a SymPy polynomial with a modulus")
        if isinstance(item, sympy.Sum | sympy.Product) and any((b - a + 1).is_negative for _, a, b in item.limits):
            raise InputError(
                f"SymPy gives a {type(item).__name__} with reversed limits a value of its own, but here its range is "
                "empty; put the limits in order"
            )
        if isinstance(item, sympy.Poly | sympy.UnevaluatedExpr):
            return self._text(item.args[0], depth + 1)
        if isinstance(item, sympy.Subs) and isinstance(item.expr, sympy.Derivative):
            (variable, order), *others = item.expr.variable_count
            if not others and item.variables == (variable,):
                parts = item.expr.expr, variable, order, item.point[0]
                return f"Derivative({', '.join(self._text(part, depth + 1) for part in parts)})"
        if isinstance(item, sympy.Heaviside) and item.args[1] == sympy.S.Half:
            return f"Heaviside({self._text(item.args[0], depth + 1)})"
        if not isinstance(item, _OPERATORS) and not _is_known_call(item):
            raise InputError(f"the formula language has nothing for SymPy's {type(item).__name__}")
        return self._compound(item, [self._text(arg, depth + 1) for arg in item.args], is_nested=depth > 0)

    def _compound(self, item: Any, args: list[str], *, is_nested: bool) -> str:
        if isinstance(item, Relational):
            return f" {item.rel_op} ".join(args)
        if isinstance(item, sympy.And):
            return " and ".join(f"({arg})" for arg in args) if is_nested else ", ".join(args)
        if isinstance(item, sympy.Or):
            return " or ".join(f"({arg})" for arg in args)
        if isinstance(item, sympy.Not):
            return f"not ({args[0]})"
        if isinstance(item, sympy.Derivative):
            text = args[0]
            for step in args[1:]:
                text = f"Derivative({text}, {step})"
            return text
        for kind, joint in ((sympy.Add, " + "), (sympy.Mul, "*"), (sympy.Pow, "**"), (sympy.Tuple, ", ")):
            if isinstance(item, kind):
                return f"({joint.join(args)})"
        return f"{type(item).__name__}({', '.join(args)})"
