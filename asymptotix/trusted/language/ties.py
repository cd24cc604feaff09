"""Symbols that a condition ties to a variable that moves.

Under the condition `y == x**2`, the derivative of y is not 0, and under `n*p >= 1`, p need not stay fixed as n grows.
The rules hold every other symbol fixed, so a tie is honoured here, before any search, or the claim is refused.

- A definition `y == formula` is honoured in a derivative, a limit or an O-term: the formula takes the place of y.
- Any other equation leaves open which symbol is to move, or whether it names one point.
- An inequality lets a symbol stay fixed while the variable moves a little, as in a derivative. On the way to a limit
  it also lets the symbol move, and the claim would be about every such way.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from asymptotix.errors import InputError
from asymptotix.trusted.language.combining import sort_as_written
from asymptotix.trusted.language.conditions import Approach, free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, conjuncts, relation_of
from asymptotix.trusted.language.sorts import OUTCOME, TRUTH, is_variable, plain_name
from asymptotix.trusted.language.terms import BINDING, ONE, Term, is_infinite, substitute, symbol
from asymptotix.trusted.language.writing import text_of

_WEAK = {"Le": "Lt", "Ge": "Gt"}


def _text(condition: Term) -> str:
    return f"the condition {text_of(condition)}"


def _is_definition(condition: Term, variable: Term) -> bool:
    if condition.head != "Eq":
        return False
    name, formula = condition.args
    return name.head == "symbol" and name != variable and formula.has(variable) and not formula.has(name)


def _with_definitions(
    variable: Term, moving: frozenset[str], conditions: Sequence[Term]
) -> tuple[dict[str, Term], list[Term]]:
    """The formulas in the variable that the conditions give to moving symbols, and the other conditions with those.

    In `y == 2*u, u == x**2`, the first is a definition once the second is put in.
    """
    values, rest = dict[str, Term](), list(conditions)
    wanted = set(moving)
    for _ in conditions:
        wanted.update(*(c.args[1].free for c in conditions if c.head == "Eq" and c.args[0].name in wanted))
    while definition := next((c for c in rest if _is_definition(c, variable) and c.args[0].name in wanted), None):
        name, formula = definition.args
        new = {name.name: formula}
        values = {old: substitute(value, new) for old, value in values.items()} | new
        rest = [substitute(condition, new) for condition in rest if condition != definition]
    return values, rest


def _ties(variable: Term, conditions: Sequence[Term], fixed: Collection[str] = ()) -> dict[str, Term]:
    """Each symbol that the conditions join to the variable, directly or through others, and the one that does."""
    found, reached = dict[str, Term](), [variable.name]
    for name in reached:
        for condition in (c for c in conditions if name in c.free):
            for other in sorted(condition.free):
                if other not in reached and other not in fixed and is_variable(symbol(other)):
                    found[other] = condition
                    reached.append(other)
    return found


def _refuse(variable: Term, moving: frozenset[str], ties: dict[str, Term], advice: str) -> None:
    for name in (name for name in ties if name in moving):
        x, y = plain_name(variable.name), plain_name(name)
        raise InputError(
            f"{_text(ties[name])} ties {y} to {x}, so {y} need not stay fixed as {x} moves; {advice.format(x=x, y=y)}"
        )


def _towards_limit(variable: Term, point: Term, terms: Sequence[Term], conditions: Sequence[Term]) -> dict[str, Term]:
    values, rest = _with_definitions(variable, free_in(terms) - point.free, conditions)
    _refuse(
        variable,
        free_in(substitute(term, values) for term in terms),
        _ties(variable, rest, fixed=point.free),
        "if {y} is fixed, give conditions on it that do not mention {x}; if it is a formula in {x}, write {y} == ...; "
        "for a bound that holds for every allowed {y}, use big_o",
    )
    return values


def near_limit(approach: Approach, terms: Sequence[Term], conditions: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    """The terms of an O-statement or an expansion, and its conditions, with the definitions put in."""
    values = _towards_limit(approach.variable, approach.point, terms, conditions)
    filled = (substitute(condition, values) for condition in conditions)
    kept = [c for c, typed in zip(filled, conditions, strict=True) if c == typed or not _is_trivial(c)]
    return [substitute(term, values) for term in terms], kept


def _is_trivial(condition: Term) -> bool:
    return condition.head == "Eq" and condition.args[0] == condition.args[1]


@dataclass
class Honouring:
    """Puts definitions into derivatives and limits.

    `room` gathers conditions that must allow a point, or else weak inequalities add up to an equation.
    """

    room: list[tuple[Term, ...]] = field(default_factory=list)

    def claim(self, terms: Sequence[Term], conditions: Sequence[Term]) -> tuple[list[Term], list[Term]]:
        parts = [part for condition in conditions for part in conjuncts(condition)]
        others = ([other for other in parts if other != part] if _has_binder(part) else [] for part in parts)
        return [self.term(term, parts) for term in terms], list(map(self.term, parts, others))

    def term(self, term: Term, conditions: Sequence[Term], doubtful: Sequence[Term] = ()) -> Term:
        """`conditions` hold where the term stands, and `doubtful` ones may be meant to."""
        if not _has_binder(term):
            return term
        if term.head in BINDING:
            return self._binder(term, conditions, doubtful)
        if term.head == "Implies":
            condition, consequence = term.args
            inside = self.term(consequence, [*conditions, *conjuncts(condition)], doubtful)
            return term.with_args((self.term(condition, conditions, doubtful), inside))
        is_existential = term.head == "Not" and term.args[0].head in ("And", "ForAll")
        has_range = term.head == "Tuple" and sort_as_written(term.args[-1]) == TRUTH
        if term.head == "Or" or is_existential or has_range:
            doubtful = [*doubtful, *_relations_in(term)]
        return term.with_args(self.term(arg, conditions, doubtful) for arg in term.args)

    def _binder(self, binder: Term, conditions: Sequence[Term], doubtful: Sequence[Term]) -> Term:
        """Inner binders come first: a formula in x that is put into a derivative in x would have x renamed."""
        body, variable, *outer = binder.args
        outer = [self.term(part, conditions, doubtful) for part in outer]
        if binder.head not in ("Limit", "Derivative"):
            if binder.head != "ForAll" and sort_of(variable) != OUTCOME:
                advice = "write the formula for {y} in its place, or give the bound variable {x} another name"
                self._require_loose(variable, body, conditions, (), advice)
            body = self.term(body, [c for c in conditions if not c.has(variable)], doubtful)
            return binder.with_args((body, variable, *outer))
        naming_a_point = [c for c in conditions if c.head == "Eq" and c.args[0] == variable]
        body = self.term(body, [c for c in conditions if c not in naming_a_point], [*doubtful, *naming_a_point])
        if binder.head == "Derivative":
            body = self._differentiated(body, variable, conditions, doubtful)
        else:
            point, _ = outer
            _require_side(binder, conditions)
            body = substitute(body, _towards_limit(variable, point, [body], conditions))
            _refuse(variable, body.free, _ties(variable, doubtful, point.free), "write its formula in its place")
        return binder.with_args((body, variable, *outer))

    def _differentiated(self, body: Term, variable: Term, conditions: Sequence[Term], doubtful: Sequence[Term]) -> Term:
        values, rest = _with_definitions(variable, body.free, conditions)
        body = substitute(body, values)
        advice = (
            "if it is a formula in {x}, write {y} == ...; "
            "for the derivative at one point, write Derivative(f, {x}, 1, point)"
        )
        self._require_loose(variable, body, rest, doubtful, advice)
        return body

    def _require_loose(
        self, variable: Term, body: Term, conditions: Sequence[Term], doubtful: Sequence[Term], advice: str
    ) -> None:
        """The variable can move a little while the other symbols of the body stay fixed."""
        joining = [c for c in conditions if len(c.free) > 1 and c.head in (*_WEAK, "Eq", "Whole")]
        rigid = [c for c in joining if c.head not in _WEAK] + [c for c in doubtful if c.head in ("Eq", "Ne")]
        _refuse(variable, body.free, _ties(variable, rigid), advice)
        if not body.free.isdisjoint(_ties(variable, joining)):
            self.room.append(tuple(_strict(c) if c in joining and c.has(variable) else c for c in conditions))


def _strict(condition: Term) -> Term:
    return Term(_WEAK.get(condition.head, condition.head), condition.args)


@lru_cache(maxsize=8192)
def _has_binder(term: Term) -> bool:
    return term.head in BINDING or any(map(_has_binder, term.args))


def _relations_in(proposition: Term) -> Iterator[Term]:
    """Those of its comparisons that may be conditions on the others."""
    return (part for part in proposition.walk() if relation_of(part) and not _has_binder(part))


def _require_side(limit: Term, conditions: Sequence[Term]) -> None:
    _, variable, point, side = limit.args
    low, high = (variable, point) if side == ONE else (point, variable)
    for condition in (compare(low, "<", high), compare(high, ">", low)):
        if condition in conditions and not is_infinite(point):
            taken, other = ("above", "-") if side == ONE else ("below", "+")
            raise InputError(
                f"the limit in {variable} is from {taken}, which {_text(condition)} excludes; "
                f"write Limit(f, {variable}, {point}, '{other}')"
            )
