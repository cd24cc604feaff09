"""The last step of every certificate, and the steps that only lead to it."""

from dataclasses import replace

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.expander import holds_eventually
from asymptotix.trusted.analysis.language import alternatives, record_of
from asymptotix.trusted.kernel.statements import (
    Assertion,
    Asymptotic,
    Conjunction,
    Diverges,
    Exceeds,
    Fails,
    Holds,
    Point,
    Sequent,
    Undefined,
    parts_of,
)
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    Term,
    is_infinite,
    outer_binders,
    split_coefficient,
)


def _approaches(claim: Assertion) -> list[Approach]:
    return list(dict.fromkeys(part.approach for part in parts_of(claim) if isinstance(part, Asymptotic)))


def _require_allowed(scope: Scope, point: Point, approaches: list[Approach]) -> dict[str, Term]:
    """The hypotheses hold at the point; with a limit, at points as near to it as one likes."""
    bare, values = scope.bare(), dict(point)
    if len(values) != len(point) or any(value.free for value in values.values()):
        raise NoAnswer("a point gives one constant to each symbol")
    if any(approach.variable.name in values for approach in approaches):
        raise NoAnswer("a point gives no value to the variable of a limit")
    bare.require(*(Relation(value, "<=", value) for value in values.values()), purpose="for the point to be real")
    for hypothesis in (h.substitute(values) for h in scope.hypotheses):
        moving = [approach for approach in approaches if approach.variable.name in hypothesis.free]
        if not moving:
            bare.require(hypothesis, purpose="for the point to be allowed")
        for approach in moving:
            variable, target = approach.variable, Relation(approach.point, "==").substitute(values).left
            on_lattice = hypothesis.op == "in" and split_coefficient(hypothesis.left)[1] == (variable,)
            if on_lattice and is_infinite(target):
                continue
            there = Approach(variable, target, approach.side)
            if not holds_eventually(bare, hypothesis, there):
                raise NoAnswer(f"cannot show that {hypothesis} as {there}")
    return values


@rule
def conjunction(scope: Scope, parts: tuple[Given[Relation | Asymptotic], ...]) -> Conjunction:
    """Statements that each hold, hold together. They are relations, or else bounds that each hold at every limit."""
    bounds = [part for part in parts if isinstance(part, Asymptotic)]
    every = {replace(bound, approach=other.approach) for bound in bounds for other in bounds}
    if bounds and every != set(parts):
        raise NoAnswer("the parts are not about the same limits")
    scope.say("Each part is shown.")
    return Conjunction(parts)


@rule
def holds(scope: Scope, claim: Given[Assertion], point: Point) -> Holds:
    """A proved claim is not vacuous if its hypotheses allow a point."""
    if isinstance(claim, Sequent):
        raise NoAnswer("a general claim has hypotheses of its own, and needs an instance")
    _require_allowed(scope, point, _approaches(claim))
    return Holds(claim, point)


@rule
def undefined(scope: Scope, term: Term, part: Term) -> Undefined:
    """A term is undefined if a part of it, outside its binders, lies outside its function's domain."""
    if part not in term.walk(into_binders=False):
        raise NoAnswer(f"{part} is not a part of {term}")
    for option in alternatives(record_of(part).without_value, part):
        if scope.holds(*option):
            if part.head == "pow" and option[0].op == "==":
                scope.say("It contains {}, a division by zero.", part)
            else:
                scope.say("It contains {}, which has no real value because {}.", part, list(option))
            return Undefined(term)
    raise NoAnswer(f"cannot show that {part} is undefined")


def _contradictions(relation: Relation) -> list[Relation | Undefined | Diverges]:
    """Statements that make a relation false. Beside an infinite side, it matters which way the other diverges."""
    sides = (relation.left, relation.right)
    if not any(map(is_infinite, sides)):
        return [relation.opposite(), *map(Undefined, sides)]
    found: list[Relation | Undefined | Diverges] = [relation.opposite()]
    low, high = sides[:: 1 if relation.op == "<" else -1]
    for side, bound, direction in ((low, high, 1), (high, low, -1)) if relation.op in ("<", ">") else ():
        if bound == (INFINITY if direction > 0 else MINUS_INFINITY):
            found.append(Diverges(side, direction))
            if not outer_binders(side) or (side.head == "Abs" and direction > 0):
                found.append(Undefined(side))
    return found


def counting(hypotheses: Conditions, approach: Approach) -> Conditions:
    return tuple(h for h in hypotheses if h == Relation(approach.variable, "in"))


@rule
def fails(scope: Scope, claim: Assertion, point: Point, why: Relation | Undefined | Diverges | Exceeds) -> Fails:
    """A claim is false if, at an allowed point, one of its parts has an undefined side or is contradicted.

    The premise `why` has no hypotheses, but for those that make the variable of its limit an integer.
    """
    scope.cite(counting(scope.hypotheses, why.bound.approach) if isinstance(why, Exceeds) else (), why)
    for part in parts_of(claim):
        if isinstance(part, Relation):
            there = part.substitute(dict(point))
            if why in _contradictions(there):
                _require_allowed(scope, point, [])
                return Fails(claim, point)
        elif isinstance(part, Asymptotic) and why == Exceeds(part.substitute(dict(point))):
            _require_allowed(scope, point, [part.approach])
            return Fails(claim, point)
    raise NoAnswer("the premise does not contradict the claim")
