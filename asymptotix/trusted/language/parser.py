"""The formula language, read by recursive descent. Text is never executed.

Python's own parser would refuse `lambda` as a symbol and overflow on long sums, and cannot name the mistakes that
mathematicians make, such as `2x`.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise
from typing import NoReturn

from flint import fmpq, fmpz

from asymptotix.errors import InputError
from asymptotix.trusted.language.conditions import COMPARISONS, Approach, Conditions, Relation
from asymptotix.trusted.language.terms import (
    BINDERS,
    CONSTANTS,
    HALF,
    INFINITY,
    MINUS_INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    add,
    make,
    mul,
    number,
    reciprocal,
    symbol,
)
from asymptotix.trusted.language.tokens import MISPLACED, Token, fail, tokenize


@dataclass(frozen=True)
class Limits:
    length: int = 100_000
    nesting: int = 50
    digits: int = 10_000
    total_digits: int = 200_000


TYPED = Limits()
# What rules derive from a formula, and store in certificates, may be larger than what was typed.
STORED = Limits(length=5_000_000, nesting=300, digits=1_000_000, total_digits=5_000_000)
_MAX_RANGES = 10

ALIASES = {
    "ln": "log", "abs": "Abs", "min": "Min", "max": "Max", "ceil": "ceiling", "arctan": "atan", "arcsin": "asin",
    "arccos": "acos", "Gamma": "gamma", "Γ": "gamma", "ζ": "zeta", "Order": "O",
}  # fmt: skip
_GREEK_FUNCTIONS = ("gamma", "beta", "zeta")  # also common as plain symbols
_KEYWORDS = ("in", "not", "and", "or")
_NOT_NUMBERS = ("nan", "zoo", "inf", "infinity", "True", "False", "None", "import")
_SET_MINIMA = {"Integers": None, "Naturals": ONE, "Naturals0": ZERO}
_BINDER_FORMS = {
    "Integral": "Integral(f, (x, a, b))",
    "Sum": "Sum(f, (k, a, b))",
    "Product": "Product(f, (k, a, b))",
    "Limit": "Limit(f, x, a)",
    "Derivative": "Derivative(f, x) or Derivative(f, x, n)",
    "Coeff": "Coeff(f, z, n)",
    "Mellin": "Mellin(f, x, s)",
    "Residue": "Residue(F, s, a)",
}
_BUILT_IN = (*BINDERS, "sqrt", "O")

Argument = Term | tuple[Term, ...] | str


class Parser:
    """Reads one text. `functions` gives the allowed argument counts of each function.

    `definitions` gives the argument counts of a user's own names, which become heads that start with `@`.
    """

    def __init__(
        self, text: str, functions: Mapping[str, Collection[int]], definitions: Mapping[str, int], limits: Limits
    ) -> None:
        if len(text) > limits.length:
            raise InputError(f"the formula has {len(text):,} characters; the limit is {limits.length:,}")
        self.text, self.functions, self.definitions, self.limits = text, functions, definitions, limits
        self.tokens = tokenize(text)
        self.position = self.depth = self.digits = 0

    def whole_term(self) -> Term:
        self._refuse_empty("formula")
        term = self._sum()
        self._finish()
        return term

    def statement(self) -> Conditions:
        """One relation, or a chain of them."""
        self._refuse_empty("statement")
        chain = self._chain()
        self._finish()
        return tuple(chain)

    def conditions(self) -> Conditions:
        found: list[Relation] = []
        while self._next.kind != "end":
            if self._next.text != ",":
                found += self._chain()
            if not self._take(",", "and"):
                break
        self._finish()
        return tuple(dict.fromkeys(c for c in found if not bounds_by_infinity(c)))

    def approach(self) -> Approach:
        self._refuse_empty("limit")
        side = 0
        if len(self.tokens) > 2 and self.tokens[-2].text in ("+", "-"):
            side = 1 if self.tokens.pop(-2).text == "+" else -1
        variable = self._sum()
        if variable.head != "symbol" or not self._take("->"):
            self._fail("write a limit as 'n -> oo' or 'x -> 0+'", self.tokens[0])
        start = self._next
        point = self._sum()
        self._finish()
        if point.has(variable):
            self._fail(f"the point that {variable} tends to cannot depend on {variable}", start)
        return Approach.to(variable, point, side)

    @property
    def _next(self) -> Token:
        return self.tokens[self.position]

    def _take(self, *texts: str) -> str:
        text = self.tokens[self.position].text
        if text not in texts:
            return ""
        self.position += 1
        return text

    def _fail(self, cause: str, token: Token | None = None) -> NoReturn:
        fail(self.text, (token or self._next).start, cause)

    def _refuse_empty(self, what: str) -> None:
        if self._next.kind == "end":
            raise InputError(f"the {what} is empty")

    def _finish(self) -> None:
        if self._next.text == ")":
            self._fail("this closing bracket has no opening bracket")
        if self._next.kind != "end":
            self._unexpected()

    def _unexpected(self) -> NoReturn:
        token, previous = self._next, self.tokens[self.position - 1]
        if token.text == "or":
            self._fail("'or' can stand only in a claim; here, take each case by itself")
        if token.text not in _KEYWORDS and (token.kind in ("name", "number") or token.text == "("):
            self._fail(f"an operator is missing: for a product, write {previous.text}*{token.text}")
        self._misplaced(token)

    def _misplaced(self, token: Token) -> NoReturn:
        advice = MISPLACED.get(token.text)
        self._fail(f"unexpected character {token.text!r}: {advice}" if advice else f"unexpected {token.text!r}")

    def _chain(self) -> list[Relation]:
        sides, ops = [self._sum()], []
        if self._next.text in ("in", "not"):
            return self._membership(sides[0])
        while op := self._take(*COMPARISONS):
            ops.append(op)
            sides.append(self._sum())
        if not ops:
            if self._next.kind != "end" and self._next.text not in (",", "and"):
                self._finish()
            self._fail("a relation is missing: expected ==, !=, <, <=, >, >= or 'in Integers'")
        return [Relation(left, op, right) for op, (left, right) in zip(ops, pairwise(sides), strict=True)]

    def _membership(self, member: Term) -> list[Relation]:
        negated = self._take("not")
        name = self._take("in") and self._take(*(["Integers"] if negated else ["Reals", *_SET_MINIMA]))
        if not name:
            self._fail("expected 'in Integers', 'not in Integers', 'in Naturals', 'in Naturals0' or 'in Reals'")
        if name == "Reals":
            return [Relation(member, "<=", member)]
        whole, minimum = Relation(member, "not in" if negated else "in"), _SET_MINIMA[name]
        return [whole] if minimum is None else [whole, Relation(member, ">=", minimum)]

    def _sum(self) -> Term:
        summands = [self._product()]
        while sign := self._take("+", "-"):
            summands.append(self._product() if sign == "+" else -self._product())
        return add(*summands)

    def _product(self) -> Term:
        factors = [self._signed()]
        while sign := self._take("*", "/"):
            factors.append(self._signed() if sign == "*" else reciprocal(self._signed()))
        return mul(*factors)

    def _signed(self) -> Term:
        self.depth += 1
        if self.depth > self.limits.nesting:
            self._fail(f"the formula is nested more than {self.limits.nesting} deep")
        if sign := self._take("+", "-"):
            term = self._signed() if sign == "+" else -self._signed()
        else:
            term = self._primary()
            if self._take("**"):
                term = term ** self._signed()
        self.depth -= 1
        return term

    def _primary(self) -> Term:
        token = self._next
        if token.kind not in ("number", "name") and token.text != "(":
            if token.kind == "end":
                self._fail("the formula ends too soon")
            self._misplaced(token)
        self.position += 1
        if token.kind == "number":
            return self._number(token)
        if token.kind == "name":
            return self._call(token) if self._next.text == "(" else self._name(token)
        inner = self._sum()
        self._close(token)
        return inner

    def _close(self, opening: Token) -> None:
        if self._take(")"):
            return
        ahead = [token.text for token in self.tokens[self.position :]]
        if ahead.count(")") <= ahead.count("("):
            self._fail("this bracket is never closed", opening)
        self._unexpected()

    def _number(self, token: Token) -> Term:
        mantissa, _, exponent = token.text.lower().partition("e")
        whole, _, decimals = mantissa.partition(".")
        shift = fmpz(exponent.removeprefix("+") or "0")
        digits = len(whole + decimals) + abs(shift)
        if digits > self.limits.digits:
            self._fail(f"a number may have at most {self.limits.digits:,} digits; write a larger one as a power", token)
        self.digits += int(digits)
        if self.digits > self.limits.total_digits:
            self._fail(f"the numbers of a formula may have at most {self.limits.total_digits:,} digits in all", token)
        return number(fmpz(whole + decimals) * fmpq(10) ** (int(shift) - len(decimals)))

    def _name(self, token: Token) -> Term:
        name = token.text
        if self.definitions.get(name) == 0:
            return Term(f"@{name}")
        if name in CONSTANTS:
            return CONSTANTS[name]
        is_function = (name in self.functions or name == "sqrt") and name not in _GREEK_FUNCTIONS
        if name in self.definitions or name in BINDERS or is_function:
            power = "**n for its power" if self._next.text == "**" else ""
            self._fail(f"{name} is a function: write {name}(...){power}", token)
        if name in _KEYWORDS or name in _NOT_NUMBERS:
            advice = "; infinity is oo" if name.startswith("inf") else ""
            self._fail(f"{name!r} cannot stand in a formula{advice}", token)
        if name[0] == "`":
            self._fail(f"no result is named {name}", token)
        return symbol(name)

    def _call(self, token: Token) -> Term:
        name = token.text if token.text in self.definitions else ALIASES.get(token.text, token.text)
        if name[0] == "`" or not any(name in names for names in (self.functions, self.definitions, _BUILT_IN)):
            known = [*(own for own in self.definitions if own[0] != "`"), *self.functions, *self._further_names()]
            near = get_close_matches(name, known, 1, 0.76) if len(name) > 1 else []
            advice = f"did you mean {near[0]}?" if near else f"for a product, write {name}*(...)"
            self._fail(f"unknown function {name!r}: {advice}", token)
        opening = self._next
        self.position += 1
        args = [self._argument(name, first=True)]
        while self._take(","):
            args.append(self._argument(name, first=False))
        self._close(opening)
        if name in BINDERS and name not in self.definitions:
            term = _binder(name, args)
            if term is None:
                self._fail(f"write {_BINDER_FORMS[name]}, with a symbol as the variable", token)
            return term
        return self._function(name, [arg for arg in args if isinstance(arg, Term)], token)

    def _further_names(self) -> Collection[str]:
        """Those that can stand before a bracket, besides the functions and the definitions."""
        return _BUILT_IN

    def _function(self, name: str, args: list[Term], token: Token) -> Term:
        if name in self.definitions:
            counts: Collection[int] = (self.definitions[name],)
            name = f"@{name}"
        elif name == "log" and len(args) == 2:
            return make("log", args[0]) / make("log", args[1])
        elif name in ("Min", "Max") and len(args) > 2:
            halves = args[: len(args) // 2], args[len(args) // 2 :]
            return make(name, *(self._function(name, half, token) if half[1:] else half[0] for half in halves))
        else:
            counts = self.functions.get(name, (1,))
        if len(args) not in counts:
            self._fail(f"{token.text} takes {' or '.join(map(str, counts))} argument(s), not {len(args)}", token)
        return args[0] ** HALF if name == "sqrt" else make(name, *args)

    def _argument(self, function: str, *, first: bool) -> Argument:
        if function == "Limit" and (side := self._take("'+'", "'-'", '"+"', '"-"')):
            return side[1]
        opening = self._next
        if first or function not in BINDERS or not self._opens_tuple():
            return self._sum()
        self.position += 1
        items = [self._sum()]
        while self._take(","):
            items.append(self._sum())
        self._close(opening)
        return tuple(items)

    def _opens_tuple(self) -> bool:
        ahead = self.tokens[self.position : self.position + 3]
        return len(ahead) == 3 and ahead[0].text == "(" and ahead[2].text == ","


def bounds_by_infinity(condition: Relation) -> bool:
    """Whether a condition, such as `x < oo`, says nothing about a real symbol."""
    if condition.op not in ("<", "<=", ">", ">="):
        return False
    low, high = (condition.left, condition.right) if "<" in condition.op else (condition.right, condition.left)
    return (high == INFINITY and low.head == "symbol") or (low == MINUS_INFINITY and high.head == "symbol")


def _binder(head: str, args: list[Argument]) -> Term | None:
    """The binder with these arguments, or None if they do not have its form."""
    body, *rest = args
    if not isinstance(body, Term) or not rest:
        return None
    if head in ("Integral", "Sum", "Product"):
        for span in rest[:_MAX_RANGES]:
            if not (isinstance(span, tuple) and len(span) == 3 and span[0].head == "symbol"):
                return None
            body = make(head, body, *span)
        return body if len(rest) <= _MAX_RANGES else None
    if head == "Limit":
        rest = [*rest[:2], MINUS_ONE if rest[2:] == ["-"] else ONE] if rest[2:] in ([], ["+"], ["-"]) else []
    if head == "Derivative":
        rest = list(rest[0]) if len(rest) == 1 and isinstance(rest[0], tuple) else rest
        rest = rest + [ONE, rest[0]][len(rest) - 1 :]
    terms = [arg for arg in rest if isinstance(arg, Term)]
    if len(terms) != len(rest) or len(terms) != 1 + len(BINDERS[head]) or terms[0].head != "symbol":
        return None
    if head == "Derivative" and (terms[1].integer is None or terms[1].integer < 0):
        return None
    return make(head, body, *terms)
