"""A function of one variable with kinks and jumps, as smooth pieces between cuts."""

from collections.abc import Iterator

from asymptotix.errors import NoAnswer
from asymptotix.search.general.parts import distinct, monomials, simplified
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import compare, proposition_of, relation_of
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, is_infinite, make

_MAX_CUTS = 4


def solutions(term: Term, value: Term, x: Term) -> Iterator[Term]:
    """The x at which a term may have a value. They are only proposed."""
    if term == x:
        yield simplified(value)
    elif term.head in ("Abs", "log", "exp") or (term.head == "pow" and term.exponent.integer in (2, -1)):
        inverses = {"Abs": [-value, value], "log": [make("exp", value)], "exp": [make("log", value)]}
        roots = [1 / value] if term.args[-1].integer == -1 else [-(value**HALF), value**HALF]
        yield from (found for each in inverses.get(term.head, roots) for found in solutions(term.args[0], each, x))
    else:
        fixed = [part for part in term.args if not part.has(x)]
        varying = [part for part in term.args if part.has(x)]
        if term.head in ("add", "mul") and len(varying) == 1:
            for part in fixed:
                value = value - part if term.head == "add" else value / part
            yield from solutions(varying[0], value, x)
        elif (weights := {part: c for c, part in monomials(term, x)}).keys() - {ONE} == {x}:
            yield simplified((value - weights.get(ONE, ZERO)) / weights[x])
        else:
            raise NoAnswer("this cannot be solved")


def _switches(term: Term, x: Term) -> Iterator[Term]:
    """The comparisons on which the form of a term depends."""
    for part in (part for part in term.walk() if part.has(x)):
        if part.head in ("Lt", "Le", "Gt", "Ge", "Eq", "Ne"):
            yield part
        elif part.head in ("Abs", "Max", "Min"):
            yield compare(part.args[0], ">=", part.args[1] if part.args[1:] else ZERO)


def _whole_cuts(reasoner: Reasoner, switch: Term, root: Term, x: Term) -> list[Term]:
    """The first integers of the ranges that start near a root."""
    if not reasoner.attempt(compare(root, "in")):
        if root.free:
            raise NoAnswer("the range of the sum is not explicit")
        is_closed = (switch.head in ("Ge", "Lt")) == switch.args[0].has(x)
        return [make("ceiling", root) if is_closed else make("floor", root) + 1]
    is_plain = x in switch.args and switch.head not in ("Eq", "Ne")
    if not is_plain:
        return [root, simplified(root + 1)]
    return [root] if (switch.head in ("Ge", "Lt")) == (switch.args[0] == x) else [simplified(root + 1)]


def cuts_of(reasoner: Reasoner, term: Term, span: Span) -> list[Term]:
    """Those in the span, in their order."""
    x, (first, last), cuts = span.variable, span.outer, list[Term]()
    end = last + 1 if span.head == "Sum" and not is_infinite(last) else last

    def is_ordered(low: Term, high: Term) -> bool:
        return is_infinite(low) or is_infinite(high) or reasoner.attempt(compare(low, "<=", high)) is not None

    for switch in _switches(term, x):
        for root in solutions(switch.args[0] - switch.args[1], ZERO, x):
            cuts += _whole_cuts(reasoner, switch, root, x) if span.head == "Sum" else [root]
    if len(cuts := distinct(cuts)) > _MAX_CUTS:
        raise NoAnswer("there are too many pieces")
    inner = [cut for cut in cuts if is_ordered(first, cut) and is_ordered(cut, end) and cut not in (first, end)]
    return sorted(inner, key=lambda cut: sum(is_ordered(other, cut) for other in inner if other is not cut))


def _truth(reasoner: Reasoner, event: Term) -> bool:
    if event.head in ("And", "Or", "Not"):
        truths = [_truth(reasoner, part) for part in event.args]
        return all(truths) if event.head == "And" else any(truths) if event.head == "Or" else not any(truths)
    if (relation := relation_of(event)) is not None:
        for truth, claim in ((True, event), (False, proposition_of(relation.opposite()))):
            if fact := reasoner.attempt(claim, reasoner.effort):
                reasoner.add(fact)
                return truth
    raise NoAnswer("this changes within a piece")


def smooth_form(reasoner: Reasoner, term: Term, x: Term) -> Term:
    """What a term is where the reasoner knows x to lie."""
    if not term.has(x) or not term.args:
        return term
    if term.head == "Indicator":
        return ONE if _truth(reasoner, term.argument) else ZERO
    parts = [smooth_form(reasoner, arg, x) for arg in term.args]
    if term.head == "Abs" or (term.head in ("Max", "Min") and len(parts) == 2):
        first, second = parts if parts[1:] else (parts[0], -parts[0])
        is_first_larger = reasoner.attempt(compare(first, ">=", second), reasoner.effort) is not None
        return first if is_first_larger != (term.head == "Min") else second
    return term.with_args(parts)
