"""The extreme of a Rayleigh quotient, or of a stretching, over all vectors or the unit ones."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.cases import with_one
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.matrices.basics import lemma
from asymptotix.search.general.parts import atoms_of, subterms
from asymptotix.search.general.reasoner import STEP, Reasoner
from asymptotix.search.general.specialising import at_points, axiom, draw_instances
from asymptotix.trusted.kernel.rules import convexity, deduction
from asymptotix.trusted.kernel.rules.rewriting import EXTREME_OF
from asymptotix.trusted.language.operators import is_vector
from asymptotix.trusted.language.propositions import compare, exists, for_all, put
from asymptotix.trusted.language.terms import ONE, Term, make


def _candidate(head: str, value: Term, x: Term) -> tuple[Term, str, dict[str, Term]] | None:
    """The extreme, and the lemma that some unit vector attains it."""
    for part in subterms(value):
        match part:
            case Term(head="dot", args=(u, Term(head="Apply", args=(matrix, v)))) if u == v == x and not matrix.has(x):
                own, name = (
                    ("LargestEigenvalue", "top_vector") if head == "Sup" else ("LeastEigenvalue", "bottom_vector")
                )
                return make(own, matrix), name, {"S": matrix}
            case Term(head="norm", args=(Term(head="Apply", args=(matrix, v)),)) if v == x and not matrix.has(x):
                return (make("OperatorNorm", matrix), "most_stretched", {"A": matrix}) if head == "Sup" else None
    return None


def _with_length(reasoner: Reasoner, goal: Term) -> Fact:
    x = reasoner.variables[-1]
    reasoner.add(axiom(reasoner, "norm", u=x))
    draw_instances(reasoner, [], ("Not",))
    return reasoner.prove(goal)


def _value(reasoner: Reasoner, atom: Term) -> Fact | None:
    pair, variable = (atom.argument if atom.head in EXTREME_OF else atom).args
    extreme = make(EXTREME_OF.get(atom.head, atom.head), pair, variable)
    x, value, inside = reasoner.opened(extreme)
    if not is_vector(x) or (candidate := _candidate(extreme.head, value, x)) is None:
        return None
    (best, name, matrices), op = candidate, "<=" if extreme.head == "Sup" else ">="
    attained = lemma(reasoner, name, **matrices)
    reasoner.remember(reasoner.within(for_all([x], inside, compare(value, op, best)), _with_length))

    def at_member(there: Reasoner, goal: Term) -> Fact:
        member = there.variables[-1]
        there.remember(there.prove(compare(make("dot", member, member), "!=")))
        allowed = there.prove(put(inside, [x], [member]))
        there.add(allowed)
        there.add(there.prove(compare(put(value, [x], [member]), "==", best)))
        there.remember(there.apply(convexity.extreme_exists, extreme, member, best))
        there.add(there.apply(convexity.extreme_is_best, extreme, ONE, best))
        there.add(at_points(there, there.apply(convexity.extreme_is_bound, extreme), [member]))
        there.add(there.prove(compare(extreme, "==", best)))
        if atom is not extreme and atom.head in EXTREME_OF:
            reached = there.prove(compare(put(value, [x], [member]), "==", extreme))
            somewhere = exists(x, inside, compare(value, "==", extreme))
            instance = by(deduction.specialisation, somewhere.argument, (member,))
            there.add(inferred(somewhere, allowed, reached, using=[instance]))
        return there.prove(goal)

    return with_one(reasoner, compare(atom, "==", best), attained, lambda there, goal: there.within(goal, at_member))


def extreme_values(reasoner: Reasoner, goal: Term) -> Iterator[Fact]:
    for atom in atoms_of(goal):
        if atom.head in ("Sup", "Inf", *EXTREME_OF) and ("quotient", atom) not in reasoner.done:
            reasoner.done.add(("quotient", atom))
            with reasoner.at_exactly(STEP), suppress(NoAnswer):
                yield from filter(None, [_value(reasoner.copy(), atom)])
