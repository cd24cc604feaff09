"""The two sides of a refuted comparison at its counterexample, for a person to check. No verdict rests on them."""

from contextlib import suppress

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.enclosure import enclose, precision, truth_of
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.kernel.statements import Fails, FailsIn, Sequent, parts_of
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.models import Bindings
from asymptotix.trusted.language.operators import COMPARING, sort_of
from asymptotix.trusted.language.propositions import TRUE, conjuncts
from asymptotix.trusted.language.sorts import OUTCOME, Kind, sort_of_name
from asymptotix.trusted.language.terms import Term

_BITS, _SHORT_BITS, _SMALL = 128, 12, 200
_DIGITS = (4, 8, 16, 24)


def _exact(value: Term) -> str:
    """Its value, if that is a short fraction."""
    found = enclose(value, _BITS)
    if not isinstance(found, fmpq) and value.size < _SMALL:
        found = Context().simplify(value).value
    return str(found) if isinstance(found, fmpq) and found.height_bits() <= _SHORT_BITS else ""


def _decimal(value: Term, digits: int) -> str:
    ball = enclose(value, _BITS)
    if not isinstance(ball, arb | fmpq):
        raise NoAnswer("a side is no real number")
    with precision(_BITS):
        text = arb(ball).str(digits, radius=False)
    if "[" in text or not arb(ball).is_finite():
        raise NoAnswer("a side is not known to enough digits")
    return f"about {text}"


def _of_numbers(left: Term, right: Term) -> str:
    """With as many digits as it takes to tell them apart."""
    first, second = _exact(left), _exact(right)
    if not (first and second):
        digits = next((n for n in _DIGITS if _decimal(left, n) != _decimal(right, n)), _DIGITS[0])
        first, second = first or _decimal(left, digits), second or _decimal(right, digits)
    return f"the left side is {first} and the right side is {second}"


def _false_comparison(instance: Instance, claim: Term, bound: Bindings) -> tuple[Term, Bindings]:
    """With the outcome or the index at which it is false."""
    if claim.head in COMPARING:
        return claim, bound
    places = [(part, bound) for part in conjuncts(claim) if part != claim]
    if claim.head in ("ForAll", "AlmostSurely"):
        body, variable = (claim if claim.head == "ForAll" else claim.args[0]).args
        condition, said = body.args if body.head == "Implies" else (TRUE, body)
        places = [(said, there) for there in instance.points(variable, condition, bound)]
    for part, there in places:
        if instance.truth(part, there) is False:
            return _false_comparison(instance, part, there)
    raise NoAnswer("no comparison is false")


def _in_instance(verdict: FailsIn) -> str:
    assert isinstance(verdict.claim, Sequent)
    instance = Instance(verdict.dimension, dict(verdict.values), Context())
    comparison, bound = _false_comparison(instance, verdict.claim.conclusion, {})
    lefts, rights = (instance.of(side, bound) for side in comparison.args)
    pairs = list(zip(lefts, rights, strict=True))
    place = next((n for n, (a, b) in enumerate(pairs) if truth_of(Relation(a, "!=", b), _BITS)), 0)
    text = _of_numbers(*pairs[place])
    sort = sort_of(comparison.args[0])
    if sort.kind is Kind.MATRIX:
        row, column = divmod(place, instance.size(sort.spaces[1]))
        text = f"in row {row + 1} and column {column + 1}, {text}"
    elif sort.kind is Kind.VECTOR:
        text = f"in coordinate {place + 1}, {text}"
    places = (f"outcome {x}" if sort_of_name(name) == OUTCOME else f"index {x}" for name, (x, *_) in bound.items())
    return "".join(f"at {place}, " for place in places) + text


def sides_at(verdict: Fails | FailsIn) -> str:
    """Nothing if the counterexample is a path, or has no finite instance, or the claim is no comparison."""
    with suppress(NoAnswer):
        if isinstance(verdict, FailsIn):
            return _in_instance(verdict) if verdict.dimension else ""
        there = [part.substitute(dict(verdict.point)) for part in parts_of(verdict.claim) if isinstance(part, Relation)]
        for relation in (part for part in there if not part.free and "in" not in part.op):
            if len(there) == 1 or truth_of(relation, _BITS) is False:
                return _of_numbers(relation.left, relation.right)
    return ""
